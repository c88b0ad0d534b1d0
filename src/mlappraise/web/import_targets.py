"""Where a sheet's studies can go: to its earlier import, to a folder of the same studies, or to a new one."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from mlappraise.base.file_names import slug
from mlappraise.intake.sheets.sheet_file import SheetFile
from mlappraise.intake.sheets.updating.planning import source_of
from mlappraise.intake.sheets.updating.record import RECORD_NAME, sources_in
from mlappraise.study.schema import Study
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
    ids, updates, others = {study.id for study in studies}, [], []
    for path, names in _folders(folder, has_raters=len(ids) < len(studies)).items():
        sources = sources_in(path)
        has_its_studies = len(ids & names) * 2 >= min(len(ids), len(names)) > 0
        # A folder without a record shows its sheet only by its name.
        has_its_name = path != folder.root and slug(sheet.path.stem).startswith(
            re.sub(r"-[0-9]+$", "", path.name)
        )
        name = "." if path == folder.root else folder.name_of(path)
        if source_of(sheet, sources, studies) or (has_its_studies and has_its_name and not sources):
            updates.append(Target(path, name, "update"))
        elif has_its_studies:
            others.append(Target(path, name, "add"))
    new = folder.free_path(sheet.path.stem, "")
    return [*updates, Target(new, new.name, "new"), *others]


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
