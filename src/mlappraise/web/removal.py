"""Taking studies out of the folder, and bringing them back. Files are only ever moved."""

import filecmp
import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from mlappraise.base.errors import InputError
from mlappraise.base.files import read_bytes, read_text, saving, write_atomically
from mlappraise.base.set_aside import REMOVED_FOLDER
from mlappraise.base.yaml_tree import MAX_YAML_BYTES
from mlappraise.intake.documents.reading import MANUSCRIPT_SUFFIXES
from mlappraise.intake.sheets.updating.record import MAX_RECORD_BYTES, RECORD_NAME, sources_in
from mlappraise.study.editing import StudyFile
from mlappraise.study.reading import read_study
from mlappraise.study.schema import STUDY_SUFFIXES
from mlappraise.synthesis.batch.running import ScoredFile
from mlappraise.web.folder import Folder
from mlappraise.web.former import forget_contents
from mlappraise.web.workspace import Workspace

LABEL_NAME = ".what"
_MOMENT = "%Y-%m-%d %H.%M.%S.%f"


class Removal(NamedTuple):
    """A subfolder of `.removed`, laid out as the folder was, with all that one click removed."""

    path: Path
    moment: datetime
    label: str


def removals(folder: Folder) -> list[Removal]:
    """The latest first."""
    found = []
    for path in (folder.root / REMOVED_FOLDER).glob(f"*/{LABEL_NAME}"):
        if folder.holds(path) and path.is_file() and not path.parent.is_symlink():
            with suppress(ValueError, InputError):
                moment = datetime.strptime(path.parent.name, _MOMENT)
                found.append(Removal(path.parent, moment, read_text(path, MAX_YAML_BYTES)))
    return sorted(found, reverse=True)


def removal_named(folder: Folder, name: str | None) -> Removal | None:
    return next((removal for removal in removals(folder) if removal.path.name == name), None)


def remove_studies(current: Workspace, studies: Collection[Path], label: str) -> Removal:
    """With them go the manuscripts that no other study uses, and the record of an emptied import."""
    folder = current.folder
    with folder.writing:
        files = [*studies, *_unshared_manuscripts(current, set(studies)), *_spent_records(folder, studies)]
        removal = _new_removal(folder, label)
        try:
            _move_all({path: removal.path / path.relative_to(folder.root) for path in files})
        except InputError:
            _tidy(removal)
            raise
        forget_contents(folder.root, set(map(folder.name_of, studies)))
        for path in files:
            _drop_empty_folders(path.parent, folder.root)
    return removal


def keep_copies(folder: Folder, files: Collection[Path], label: str) -> None:
    """For a change that has no other way back."""
    removal = _new_removal(folder, label)
    for path in files:
        write_atomically(removal.path / path.relative_to(folder.root), read_bytes(path, MAX_RECORD_BYTES))


def _new_removal(folder: Folder, label: str) -> Removal:
    moment = datetime.now()
    # Windows' clock can stand still between two clicks.
    while os.path.lexists(path := folder.root / REMOVED_FOLDER / moment.strftime(_MOMENT)):
        moment += timedelta(microseconds=1)
    if not folder.holds(path):
        raise InputError(f"{REMOVED_FOLDER} leads out of the folder, so nothing was changed.")
    write_atomically(path / LABEL_NAME, label)
    return Removal(path, moment, label)


def _unshared_manuscripts(current: Workspace, leaving: set[Path]) -> list[Path]:
    going: set[Path] = set()
    used: set[Path] = set()
    unreadable = []
    for outcome in current.outcomes():
        study = Path(outcome.file)
        if isinstance(outcome, ScoredFile):
            for name in outcome.digest.manuscripts:
                with suppress(InputError):
                    path = current.folder.file(name, MANUSCRIPT_SUFFIXES, beside=study)
                    (going if study in leaving else used).add(path)
        elif study not in leaving:
            with suppress(InputError):
                unreadable.append(read_text(study, MAX_YAML_BYTES))
    return sorted(path for path in going - used if not any(path.name in text for text in unreadable))


def _spent_records(folder: Folder, studies: Collection[Path]) -> Iterator[Path]:
    """Left behind, they would make a new import of the sheet leave its studies out as deleted."""
    leaving = set(studies)
    for place in sorted({place for study in studies for place in study.parents[:2] if folder.holds(place)}):
        recorded = {place / name for source in sources_in(place) for name in source.studies}
        if recorded & leaving and not any(map(os.path.lexists, recorded - leaving)):
            yield place / RECORD_NAME


def restore(folder: Folder, removal: Removal) -> list[Path]:
    """Returns the studies, where they now are. Nothing is replaced.

    A study whose name is taken gets a number. If another file has taken the name of a manuscript or of an
    import's record, all come back in a new subfolder, since studies find those by name.
    """
    with folder.writing:
        held = _files_of(removal)
        names = {path: path.relative_to(removal.path) for path in held}
        studies = dict.fromkeys(path for path in held if path.suffix.lower() in STUDY_SUFFIXES)
        is_blocked = any(
            not _has_room(folder, folder.root / name)
            or (path not in studies and not _is_free_for(folder.root / name, path))
            for path, name in names.items()
        )
        top = folder.free_path("brought back", "") if is_blocked else folder.root
        places = {path: top / name for path, name in names.items()}
        namesakes = [path for path in studies if not _is_free_for(places[path], path)]
        _move_all({path: place for path, place in places.items() if path not in namesakes})
        for path in namesakes:
            _keep_id(path)
            places[path] = folder.free_path(path.stem, path.suffix, places[path].parent)
            _move_all({path: places[path]})
        _tidy(removal)
        for path in studies:
            _fetch_manuscripts(folder, places[path])
    return [places[path] for path in studies]


def _files_of(removal: Removal) -> list[Path]:
    found = (Path(place, name) for place, _, names in os.walk(removal.path) for name in names)
    return sorted(path for path in found if path.name != LABEL_NAME)


def _has_room(folder: Folder, place: Path) -> bool:
    """False if a file, or a link that leads outside, stands where one of its folders should."""
    return folder.holds(place.parent) and not any(parent.is_file() for parent in place.parents)


def _is_free_for(place: Path, file: Path) -> bool:
    """Whether nothing is there, or the very same bytes."""
    if not os.path.lexists(place):
        return True
    are_plain = all(path.is_file() and not path.is_symlink() for path in (place, file))
    return are_plain and filecmp.cmp(place, file, shallow=False)


def _keep_id(study: Path) -> None:
    """An id that is left out follows the file's name, and would no longer be that of the other ratings."""
    with suppress(InputError):
        if not study.is_symlink():
            StudyFile.open(study).update(lambda file: {("id",): file.study.id})


def _fetch_manuscripts(folder: Folder, study: Path) -> None:
    """A shared manuscript leaves with its last study, which may not be the first to come back."""
    try:
        suggested = read_study(folder.file(folder.name_of(study), STUDY_SUFFIXES)).suggested
    except InputError:
        return
    for name in suggested.files if suggested else ():
        place = study.parent / name
        if Path(name).name == name and not os.path.lexists(place):
            held = (removal.path / place.relative_to(folder.root) for removal in removals(folder))
            if found := next((path for path in held if folder.holds(path) and path.is_file()), None):
                _move_all({found: place})


def _move_all(places: dict[Path, Path]) -> None:
    """All or none. A place is free, or holds the same bytes."""
    done: list[tuple[Path, bool]] = []
    try:
        for path, place in places.items():
            with saving(path):
                place.parent.mkdir(parents=True, exist_ok=True)
                if not (is_there := os.path.lexists(place)):
                    path.rename(place)
            done.append((path, is_there))
    except InputError:
        for path in (path for path, was_there in done if not was_there):
            places[path].rename(path)
        raise
    for path in (path for path, was_there in done if was_there):
        path.unlink()


def _tidy(removal: Removal) -> None:
    (removal.path / LABEL_NAME).unlink()
    for place, _, _ in os.walk(removal.path, topdown=False):
        _drop_empty_folders(Path(place), removal.path.parents[1])


def _drop_empty_folders(place: Path, root: Path) -> None:
    with suppress(OSError):
        while place != root:
            place.rmdir()
            place = place.parent
