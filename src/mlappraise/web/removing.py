"""The home page's Remove and Undo."""

import os
from pathlib import Path
from urllib.parse import urlencode

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from mlappraise.base.errors import InputError
from mlappraise.base.prose import counted, first_few
from mlappraise.study.schema import STUDY_SUFFIXES
from mlappraise.web.folder import NoSuchFileError
from mlappraise.web.removal import Removal, removal_named, removals, remove_studies, restore
from mlappraise.web.workspace import home_at, workspace

routes = Blueprint("removing", __name__)


@routes.post("/remove")
def remove() -> ResponseReturnValue:
    """A study that a first click, or another tab, has removed already is passed over."""
    current, studies, earlier = workspace(), [], None
    with current.folder.writing:
        past = removals(current.folder)
        for name in dict.fromkeys(request.form["files"].splitlines()):
            try:
                studies.append(current.folder.file(name, STUDY_SUFFIXES))
            except NoSuchFileError:
                if not (earlier := next((found for found in past if _holds(found, name)), None)):
                    raise
        studies = list(dict.fromkeys(studies))
        if not (removal := remove_studies(current, studies, _label(studies)) if studies else earlier):
            raise InputError("No study was ticked, so none was removed.")
    return redirect(f"home?{urlencode({'removed': removal.path.name})}", 303)


def _holds(removal: Removal, name: str) -> bool:
    is_plain = not Path(name).anchor and ".." not in Path(name).parts and "\0" not in name
    return is_plain and os.path.lexists(removal.path / name)


def _label(studies: list[Path]) -> str:
    """Such as `Li 2020, rated by Ana`, or `12 studies from review.csv`."""
    total = counted(len(studies), "study", "studies")
    if sheet := request.form.get("sheet"):
        return f"{total} from {sheet[:200]}"
    lines = {rating.file: rating.digest for rating in workspace().ratings()}
    listed = [lines.get(str(path)) for path in studies]
    names = [line.name if line else path.name for line, path in zip(listed, studies, strict=True)]
    if len(studies) > 1:
        return f"{total} ({first_few(list(dict.fromkeys(names)), 3)})"
    return f"{names[0]}, rated by {line.rater}" if (line := listed[0]) and line.rater else names[0]


@routes.post("/restore")
def bring_back() -> ResponseReturnValue:
    """A removal that is no longer there has been undone already."""
    folder = workspace().folder
    with folder.writing:
        removal = removal_named(folder, request.form["removal"])
        studies = restore(folder, removal) if removal else []
    return redirect(home_at(studies[0]) if studies else "home", 303)
