"""The studies that are taken together, under a short address, so that Back can return to a page of them."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from flask import current_app, request

from mlappraise.base.digests import short_digest
from mlappraise.base.errors import InputError
from mlappraise.study.schema import STUDY_SUFFIXES
from mlappraise.synthesis.labels import NamedFile, paper_names
from mlappraise.synthesis.pooling.study_set import StudySet, set_of_files
from mlappraise.synthesis.same_paper import Signature
from mlappraise.web.papers import Rating
from mlappraise.web.workspace import workspace

MOST_KEPT = 200


def _selections() -> dict[str, str]:
    """By key, the lines of file names that the home page's form sent."""
    selections: dict[str, str] = current_app.extensions.setdefault("selections", {})
    return selections


def chosen_key() -> str:
    """Stands for the chosen studies in an address, as `?studies=KEY`."""
    if "files" not in request.form:
        return request.args.get("studies", "")
    names, selections = request.form["files"], _selections()
    key = short_digest(names)
    selections.pop(key, None)
    selections[key] = names
    for old in list(selections)[:-MOST_KEPT]:
        selections.pop(old, None)
    return key


def chosen_studies() -> list[Path]:
    """Those that the home page's form names, or that the address has the key of."""
    if (names := _selections().get(chosen_key())) is None:
        raise InputError("This page is from an earlier run of mlappraise. Choose the studies again.")
    if not (paths := [workspace().folder.file(name, STUDY_SUFFIXES) for name in names.splitlines()]):
        raise InputError("No study was chosen. Tick some, or clear the filter.")
    return paths


def chosen_set() -> StudySet:
    paths = chosen_studies()
    return set_of_files(paths, names_around(paths))


def names_around(paths: Sequence[Path]) -> dict[Signature, str]:
    """The `paper_names` of all studies in the folders of these, so that choosing some renames none."""
    folders = {path.parent for path in paths}
    return _names_of(file for file in workspace().ratings() if Path(file.file).parent in folders)


def listed_names(files: Iterable[Rating]) -> dict[str, str]:
    """By file, its paper's name among those of its own folder."""
    folders: dict[str, list[Rating]] = {}
    for file in files:
        folders.setdefault(os.path.dirname(file.file), []).append(file)  # noqa: PTH120
    names = {folder: _names_of(own) for folder, own in folders.items()}
    return {file.file: names[folder][file.signature] for folder, own in folders.items() for file in own}


def _names_of(files: Iterable[Rating]) -> dict[Signature, str]:
    return paper_names(NamedFile(file.signature, file.digest.name, file.digest.id) for file in files)
