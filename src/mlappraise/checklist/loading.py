"""Finding and reading checklists, built in or a journal's own."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from mlappraise.base.errors import InputError, KeyPath, Problem, suggest
from mlappraise.base.files import DATA_FOLDER, read_text
from mlappraise.base.model import fold_word, parse_model, read_model
from mlappraise.base.yaml_tree import with_lines
from mlappraise.checklist.assembling import completed, merged
from mlappraise.checklist.schema import CORE, Checklist
from mlappraise.checklist.scopes import checklist_id
from mlappraise.settings import Settings
from mlappraise.study.schema import STUDY_SUFFIXES, Study

FOLDER = DATA_FOLDER / "checklists"
MAX_CHECKLIST_BYTES = 500_000
MAX_EXTENSIONS = 8
"""How many files may extend one another in a row."""


@cache
def built_in_ids() -> tuple[str, ...]:
    ids = sorted(path.stem for path in FOLDER.glob("*.yaml"))
    return (CORE, *(id for id in ids if id != CORE))


def is_path(name: str) -> bool:
    return name.lower().endswith(STUDY_SUFFIXES)


def load_checklist(id_or_path: str | Path) -> Checklist:
    name = str(id_or_path)
    return _from_file(Path(name)) if is_path(name) else _built_in(name)


@cache
def _built_in(name: str) -> Checklist:
    id = fold_word(name.replace("+", " "))
    if id not in built_in_ids():
        advice = f"{suggest(id, built_in_ids())} For your own checklist, give the path of its .yaml file."
        raise InputError(Problem(f'There is no checklist "{name}".', advice))
    if id != name:
        return _built_in(id)
    return completed(read_model(Checklist, FOLDER / f"{id}.yaml"), None if id == CORE else _built_in(CORE))


def _from_file(path: Path, depth: int = 0, within: Path | None = None) -> Checklist:
    # Reading the text each time lets a running server see an edit; the work on it is cached.
    text = read_text(path, MAX_CHECKLIST_BYTES)
    own = _parsed(text, path)
    try:
        if own.extends and depth >= MAX_EXTENSIONS:
            cause = f"Checklists extend one another in a circle, or more than {MAX_EXTENSIONS} deep."
            raise InputError(Problem(cause, 'Correct "extends".', key=("extends",)))
        base = _named(own.extends, ("extends",), path.parent, within, depth + 1) if own.extends else None
        return _assembled(own, base, path.stem)
    except InputError as error:
        if error.source:
            raise
        raise InputError(*with_lines(error.problems, text), source=path) from error


@lru_cache(maxsize=64)
def _parsed(text: str, path: Path) -> Checklist:
    return parse_model(Checklist, text, path)


def _named(name: str, key: KeyPath, folder: Path, within: Path | None, depth: int = 0) -> Checklist:
    """A checklist that a file in `folder` names at `key`, which is where any fault then lies."""
    if not is_path(name):
        try:
            return _built_in(name)
        except InputError as error:
            raise InputError(replace(error.problems[0], key=key)) from error
    path = folder / name
    if within and not _lies_within(path, within):
        advice = "Put it in that folder, or give it with --checklist or in the settings file."
        raise InputError(Problem(f'"{name}" lies outside the study file\'s folder.', advice, key=key))
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on an overlong name)
        advice = "A path starts from the folder of the file that gives it."
        raise InputError(Problem(f'There is no checklist file "{name}".', advice, key=key))
    return _from_file(path, depth, within)


def _lies_within(path: Path, folder: Path) -> bool:
    """Study files are passed around, so one must not be able to open any file on this computer."""
    # The text is tested first, since following links would already contact a network share.
    return "\0" not in str(path) and all(
        Path(full(path)).is_relative_to(full(folder)) for full in (os.path.abspath, os.path.realpath)
    )


def _asked_for(name: str, source: str) -> Checklist:
    try:
        return load_checklist(name)
    except InputError as error:
        raise InputError(*error.problems, source=error.source or source) from error


@lru_cache(maxsize=64)
def _assembled(own: Checklist, base: Checklist | None, file_name: str) -> Checklist:
    from mlappraise.checklist.checking import checklist_problems

    checklist = completed(merged(own, base, file_name), _built_in(CORE))
    if checklist.id in built_in_ids() and not (base and base.id == checklist.id):
        advice = f'Give it another id, or add "extends: {checklist.id}" to tailor the built-in one.'
        raise InputError(Problem(f'"{checklist.id}" is a built-in checklist.', advice, key=("id",)))
    if problems := checklist_problems(own, base, checklist, _find_built_in):
        raise InputError(*problems)
    return checklist


def _find_built_in(id: str) -> Checklist | None:
    return _built_in(id) if id in built_in_ids() else None


def checklists_for(
    study: Study, extra: Sequence[str], settings: Settings, folder: Path = Path()
) -> list[Checklist]:
    """Core first. Paths in the study's own list start from `folder`, the file's, and must stay inside it."""
    always = [_asked_for(name, "settings") for name in settings.checklists]
    added = [_asked_for(name, "--checklist") for name in extra]
    supplied = {checklist.id: checklist for checklist in (*always, *added)}
    answered = [checklist_id(key) for key in (*study.answers, *study.judgements)]
    listed = [
        supplied.get(fold_word(name)) or _named(name, ("checklists", position), folder, within=folder)
        for position, name in enumerate(study.checklists)
        # Answers to a journal's checklist are reported as orphans when its file is not at hand.
        if is_path(name) or fold_word(name) not in set(answered) - {*supplied, *built_in_ids()}
    ]
    implied = [_built_in(id) for id in answered if id in built_in_ids()]
    chosen: dict[str, Checklist] = {}
    for checklist in (_built_in(CORE), *always, *listed, *implied, *added):
        # A file that tailors a built-in checklist under the same id takes its place.
        if checklist.id not in chosen or checklist.extends:
            chosen[checklist.id] = checklist
    return list(chosen.values())
