"""What is done to one paper from the home page: a second rating, a new name, inclusion in another."""

import re
from pathlib import Path

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from mlappraise.base.errors import InputError
from mlappraise.study.editing import StudyFile
from mlappraise.study.schema import STUDY_SUFFIXES
from mlappraise.synthesis.same_paper import CONSENSUS
from mlappraise.web.papers import ListedPaper, Rating, is_consensus, likeliest_first, paper_with
from mlappraise.web.relabelling import include_in, name_rater, rename_paper
from mlappraise.web.workspace import address_of, home_at, render_page, study_path, workspace

LONGEST_NAME = 80

routes = Blueprint("papers", __name__)


def _paper_of(path: Path) -> tuple[ListedPaper, Rating]:
    paper = paper_with(path, workspace().papers())
    return paper, next(rating for rating in paper.ratings if rating.file == str(path))


def _typed(field: str) -> str:
    """On one line, without control characters."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", request.form.get(field, "")).split())


def _checked_name(name: str) -> str:
    if not name or len(name) > LONGEST_NAME:
        raise InputError(f"Type a name of up to {LONGEST_NAME} characters.")
    return name


def _checked_rater(name: str, paper: ListedPaper, own: Rating | None = None) -> str:
    if _checked_name(name).casefold() == CONSENSUS:
        raise InputError(f'"{name}" is kept for what the raters agree on. Choose another name.')
    if (other := paper.rated_by(name)) and other is not own:
        raise InputError(f"{other.digest.rater} has rated this paper. For a namesake, add an initial.")
    return name


def _form(template: str, error: InputError | None = None, **context: object) -> ResponseReturnValue:
    """The page, with what was typed and why it was refused."""
    context |= {"problem": error and workspace().describe(error), "typed": request.form}
    return render_page(f"folder/{template}", longest=LONGEST_NAME, **context), 422 if error else 200


@routes.route("/second-rating", methods=["GET", "POST"])
def second_rating() -> ResponseReturnValue:
    paper, _ = _paper_of(study_path())
    context = {"paper": paper, "was_dropped": "dropped" in request.args}
    if request.method == "GET":
        return _form("second_rating", None, **context)
    try:
        return redirect(address_of("study", _started(Path(paper.lead.file))), 303)
    except InputError as error:
        return _form("second_rating", error, **context)


def _started(first: Path) -> Path:
    """A second click, or the form sent again after Back, returns to the rating that the first began."""
    from mlappraise.web.second_rating import blind_values, start_rating

    current, rater, first_rater = workspace(), _typed("rater"), _typed("first_rater")
    values = blind_values(current, first)
    with current.folder.writing:
        paper, own = _paper_of(first)
        if (begun := paper.rated_by(rater)) and begun in paper.blind:
            return Path(begun.file)
        _checked_rater(rater, paper)
        if first_rater and not own.digest.rater:
            if first_rater.casefold() == rater.casefold():
                raise InputError("The two raters need different names.")
            name_rater(current.folder, first, _checked_rater(first_rater, paper))
        return start_rating(current, first, values, rater)


@routes.post("/finished")
def finished() -> ResponseReturnValue:
    """Ends a rating's blindness."""
    with workspace().folder.writing:
        path = study_path()
        StudyFile.open(path).update(lambda _: {("blind",): None})
    return redirect(home_at(path), 303)


@routes.route("/rename", methods=["GET", "POST"])
def rename() -> ResponseReturnValue:
    folder = workspace().folder
    with folder.writing:
        paper, own = _paper_of(path := study_path())
        has_rater = not is_consensus(own) and bool(own.digest.rater or len(paper.ratings) > 1)
        context = {"paper": paper, "own": own, "has_rater": has_rater}
        if request.method == "GET":
            return _form("rename", None, **context)
        # Only what was typed over is saved, so that a form left open undoes nothing.
        name, title, rater = (
            _typed(field) if _typed(field) != _typed(f"old_{field}") else None
            for field in ("name", "title", "rater")
        )
        try:
            if title == "":
                raise InputError("The paper needs a title.")
            if name is not None:
                _checked_name(name)
            if rater is not None and has_rater:
                name_rater(folder, path, _checked_rater(rater, paper, own))
            return redirect(home_at(rename_paper(folder, paper, name, title)), 303)
        except InputError as error:
            return _form("rename", error, **context)


@routes.route("/include", methods=["GET", "POST"])
def include() -> ResponseReturnValue:
    current = workspace()
    with current.folder.writing:
        papers = current.papers()
        stray = paper_with(study_path(), papers)
        wanted = request.values.get("paper")
        home = paper_with(current.folder.file(wanted, STUDY_SUFFIXES), papers) if wanted else None
        context = {"stray": stray, "home": home, "others": list(likeliest_first(stray, papers))}
        if request.method == "GET":
            return _form("include", None, **context)
        try:
            if not home:
                raise InputError("Choose the paper.")
            if home is not stray:
                include_in(current.folder, stray, home)
        except InputError as error:
            return _form("include", error, **context)
    return redirect(home_at(Path(home.lead.file)), 303)
