"""A ZIP file of work that was here before: where its files belong, and which they would replace."""

import os
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from mlappraise.base.errors import InputError
from mlappraise.base.files import decode
from mlappraise.base.set_aside import REMOVED_FOLDER
from mlappraise.intake.documents.reading import MANUSCRIPT_SUFFIXES
from mlappraise.study.reading import parse_study, read_study
from mlappraise.study.schema import STUDY_SUFFIXES, Study
from mlappraise.synthesis.same_paper import signature_of
from mlappraise.web import former
from mlappraise.web.backup import Files, fits
from mlappraise.web.dropped_studies import is_same_rating
from mlappraise.web.folder import Folder
from mlappraise.web.papers import Rating

Shift = tuple[tuple[str, ...], tuple[str, ...]]
"""The leading folders that a path loses, and those that it gains."""
_UNMOVED: Shift = ((), ())


@dataclass(frozen=True)
class ReturningWork:
    folder: Folder
    files: Files

    def aligned(self) -> "ReturningWork":
        """With `reviews/a.yaml` as `a.yaml`, or the reverse, if that is where the study is here.

        Compressing a folder puts its name before every path.
        """
        shifts: dict[PurePosixPath, Counter[Shift]] = {}
        for path, shift in self._known.items():
            shifts.setdefault(path.parent, Counter())[shift] += 1
        commonest = [shift for shift, _ in Counter(self._known.values()).most_common()]

        def moved(path: PurePosixPath) -> PurePosixPath:
            own = [shift for shift, _ in shifts.get(path.parent, Counter()).most_common(1)]
            fitting = ((lost, gained) for lost, gained in own or commonest if path.parts[: len(lost)] == lost)
            lost, gained = next(fitting, _UNMOVED)
            return PurePosixPath(*gained, *path.parts[len(lost) :])

        files = {moved(path): raw for path, raw in self.files.items()}
        has_clash = len({str(path).lower() for path in files}) < len(files)
        return self if has_clash or files.keys() == self.files.keys() else ReturningWork(self.folder, files)

    def changed(self) -> dict[Path, bytes]:
        """The files here of which it holds another version. Empty if any other name clashes too."""
        clashing = {
            path: raw
            for path, raw in self.files.items()
            if REMOVED_FOLDER not in path.parts
            and path.name != former.RECORD_NAME
            and not fits(self.folder, self.folder.root / path, raw)
        }
        are_versions = all(map(self._may_replace, clashing))
        return {self.folder.root / path: raw for path, raw in clashing.items()} if are_versions else {}

    def renamed(self, ratings: Iterable[Rating]) -> list[Path]:
        """Those of the folder's ratings that it holds under another name."""
        places = {self.folder.root / path: path for path in self._study_paths}
        absent = {}
        for rating in ratings:
            if (file := Path(rating.file)) not in places:
                absent[file.parent, rating.digest.id, rating.signature.rater] = rating
        found = []
        for place, path in places.items() if absent else ():
            with suppress(InputError):
                if path not in self._known:
                    study = self._study(path)
                    own = absent.get((place.parent, study.id, signature_of(study).rater))
                    if own and own.digest.shown_as != study.shown_as and is_same_rating(own.signature, study):
                        found.append(Path(own.file))
        return list(dict.fromkeys(found))

    def _may_replace(self, path: PurePosixPath) -> bool:
        """A sheet, its mapping and the record of its import go with the studies. A manuscript never does."""
        if path.suffix.lower() in STUDY_SUFFIXES:
            return self._known.get(path) == _UNMOVED
        is_of_import = path.suffix.lower() not in MANUSCRIPT_SUFFIXES and self._is_plain_file(path)
        return is_of_import and any(study.is_relative_to(path.parent) for study in self._known)

    @cached_property
    def _known(self) -> dict[PurePosixPath, Shift]:
        """Its studies that are here already, each with the shift that leads to it."""
        tops = sorted(path.name for path in self.folder.root.glob("[!.]*") if path.is_dir())
        known = {}
        for path in self._study_paths:
            losing = [(path.parts[:depth], ()) for depth in range(len(path.parts))]
            for lost, gained in (*losing, *(((), (top,)) for top in tops)):
                if self._is_version(path, PurePosixPath(*gained, *path.parts[len(lost) :])):
                    known[path] = lost, gained
                    break
        return known

    def _is_version(self, path: PurePosixPath, name_here: PurePosixPath) -> bool:
        if not self._is_plain_file(name_here):
            return False
        if fits(self.folder, place := self.folder.root / name_here, self.files[path]):
            return True
        with suppress(InputError):
            here, study = signature_of(read_study(place)), self._study(path)
            # Starting a second rating gives the first its rater's name.
            if not here.rater and study.rater and self._ratings[path.parent, study.id] > 1:
                here = here._replace(rater=signature_of(study).rater)
            return is_same_rating(here, study)
        return False

    def _is_plain_file(self, name: PurePosixPath) -> bool:
        path = self.folder.root / name
        return os.path.isfile(path) and self.folder.holds(path) and not path.is_symlink()  # noqa: PTH113 (never raises)

    @cached_property
    def _ratings(self) -> Counter[tuple[PurePosixPath, str]]:
        """How many files each of its folders has for a study's id."""
        totals: Counter[tuple[PurePosixPath, str]] = Counter()
        for path in self._study_paths:
            with suppress(InputError):
                totals[path.parent, self._study(path).id] += 1
        return totals

    @cached_property
    def _study_paths(self) -> list[PurePosixPath]:
        present = (path for path in self.files if REMOVED_FOLDER not in path.parts)
        return [path for path in present if path.suffix.lower() in STUDY_SUFFIXES]

    def _study(self, path: PurePosixPath) -> Study:
        return parse_study(decode(self.files[path]), Path(path))
