"""Writing replies to a folder of studies, each only once."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from mlappraise.base.errors import InputError
from mlappraise.base.file_names import FileNames, slug
from mlappraise.base.set_aside import set_aside
from mlappraise.intake.replies.repeats import answered_twice, ballot_of, digest_of, replaces
from mlappraise.intake.replies.studies import ReadReply
from mlappraise.study.editing import StudyFile
from mlappraise.study.reading import parse_study, read_study_text
from mlappraise.study.schema import STUDY_SUFFIXES, Study


@dataclass
class SavedReplies:
    written: list[Path] = field(default_factory=list)
    unchanged: list[Path] = field(default_factory=list)
    """These hold the same reply already, or a later one from that member."""
    removed: list[Path] = field(default_factory=list)
    """Earlier replies that gave way to a later one. They are now in the folder of removed studies."""
    notes: list[str] = field(default_factory=list)


def save_replies(replies: Iterable[ReadReply], folder: Path) -> SavedReplies:
    return ReplyFolder(folder).save(replies)


class ReplyFolder:
    """Reads the folder's replies once, for a caller that saves several in turn."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._by_digest: dict[object, Path] = {}
        self._by_ballot: dict[object, tuple[Path, Study]] = {}
        for file, study in _stored_replies(path):
            self._note(file, study)

    def _note(self, path: Path, study: Study) -> None:
        self._by_digest[digest_of(study)], self._by_ballot[ballot_of(study)] = path, (path, study)

    def save(self, replies: Iterable[ReadReply]) -> SavedReplies:
        """No file is overwritten, and only a file that came from a reply ever gives way."""
        saved, folder = SavedReplies(), self.path
        for reply in replies:
            study = reply.study
            if same := self._by_digest.get(digest_of(study)):
                saved.unchanged.append(same)
                continue
            earlier_path, earlier = self._by_ballot.get(ballot_of(study), (None, None))
            if earlier_path and earlier:
                saved.notes.append(answered_twice(study))
                if not replaces(study, earlier):
                    saved.unchanged.append(earlier_path)
                    continue
            path = _free_path(folder, f"{slug(study.id)[:30]} {study.rater}")
            saved.written.append(StudyFile.create(path, reply.values).path)
            self._note(path, study)
            if earlier_path and earlier:
                self._by_digest.pop(digest_of(earlier), None)
                set_aside(earlier_path, folder)
                saved.removed.append(earlier_path)
        return saved


def _stored_replies(folder: Path) -> Iterator[tuple[Path, Study]]:
    for path in sorted(folder.glob("*")):
        if path.suffix.lower() in STUDY_SUFFIXES:
            with suppress(InputError):
                if "reply:" in (text := read_study_text(path)) and (study := parse_study(text, path)).reply:
                    yield path, study


def _free_path(folder: Path, name: str) -> Path:
    names = FileNames()
    paths = (folder / f"{names.new(name)}.yaml" for _ in count())
    return next(path for path in paths if not path.exists())
