"""Where a sheet's studies can go: to its earlier import, to a folder of the same studies, or to a new one."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from mlappraise.base.file_names import slug
from mlappraise.intake.sheets.sheet_file import SheetFile
from mlappraise.intake.sheets.updating.planning import source_of
from mlappraise.intake.sheets.updating.record import RECORD_NAME, Source, sources_in
from mlappraise.intake.sheets.updating.same_study import Traits, same_names
from mlappraise.intake.sheets.updating.values import OPINIONS, Values
from mlappraise.study.schema import Study
from mlappraise.synthesis.labels import LONGEST_TITLE_AS_NAME
from mlappraise.web.folder import Folder


class Target(NamedTuple):
    path: Path
    name: str
    kind: str
    """`update`, `new`, or `add` for studies that came from another sheet."""


def earlier_folder(folder: Folder, sheet: SheetFile) -> Path | None:
    return next((path for path in _folders(folder) if source_of(sheet, sources_in(path))), None)


def targets_for(folder: Folder, sheet: SheetFile, studies: Sequence[Study]) -> list[Target]:
    """The likeliest first."""
    ids = {study.id for study in studies}
    updates, halves, others = list[Target](), list[Target](), list[Target]()
    for path, names in _folders(folder, has_raters=len(ids) < len(studies)).items():
        sources = sources_in(path)
        has_its_studies = _are_mostly_alike(ids, names)
        # A folder without a record shows its sheet only by its name.
        has_its_name = path != folder.root and slug(sheet.path.stem).startswith(
            re.sub(r"-[0-9]+$", "", path.name)
        )
        name = "." if path == folder.root else folder.name_of(path)
        if source_of(sheet, sources, studies) or (has_its_studies and has_its_name and not sources):
            updates.append(Target(path, name, "update"))
        elif has_its_studies:
            (halves if _is_other_half(studies, sources) else others).append(Target(path, name, "add"))
    new = folder.free_path(sheet.path.stem, "")
    return [*updates, *halves, Target(new, new.name, "new"), *others]


def namesakes_elsewhere(folder: Folder, target: Path, studies: Sequence[Study]) -> set[str]:
    """The ids in the folder's other reviews, but for those that a DOI or a full title shows to be the same.

    Two reviews often each have a Zhang 2024, whose files would else pass for two ratings of one paper.
    """
    own, taken = {study.id: study for study in studies}, set()
    for path in _folders(folder).keys() - {target}:
        known = {found.id: found.values for source in sources_in(path) for found in source.studies.values()}
        if not _are_mostly_alike(own.keys(), known.keys()):
            taken |= {id for id in known if not (id in own and _is_cited_alike(own[id], known[id]))}
    return taken


def _is_cited_alike(study: Study, values: Values) -> bool:
    other = Traits(values)
    has_its_title = len(other.title) > LONGEST_TITLE_AS_NAME and slug(study.title) == other.title
    return has_its_title or bool(study.doi and slug(study.doi) == other.doi)


def _are_mostly_alike(ids: Collection[str], others: Collection[str]) -> bool:
    return len(same_names(ids, others)) * 2 >= min(len(ids), len(others)) > 0


def _is_other_half(studies: Sequence[Study], sources: Sequence[Source]) -> bool:
    """Whether the sheet has only the ratings and the folder only the results, or the other way round."""
    parts = ("results", "samples", *OPINIONS)
    own = {part for study in studies for part in parts if getattr(study, part)}
    known = (study.values for source in sources for study in source.studies.values())
    there = {part for values in known for part in parts if part in values}
    are_rated_alike = own.isdisjoint(OPINIONS) == there.isdisjoint(OPINIONS)
    has_raters = any(study.rater for study in studies)
    return bool(there) and not are_rated_alike and not has_raters and "results" not in own & there


def _folders(folder: Folder, has_raters: bool = False) -> dict[Path, set[str]]:
    """Each that holds studies or a record, with its files' stems. The one last imported into comes first.

    The studies of several raters stand one folder deeper.
    """
    found: dict[Path, set[str]] = {}
    for path in map(Path, folder.studies()):
        found.setdefault(path.parents[has_raters], set()).add(path.stem)
        found.setdefault(path.parents[not has_raters], set())
    inside = (path for path in found if path.is_relative_to(folder.root))
    return {path: found[path] for path in sorted(inside, key=_imported_at, reverse=True)}


def _imported_at(path: Path) -> int:
    record = path / RECORD_NAME
    return record.stat().st_mtime_ns if record.is_file() else 0
