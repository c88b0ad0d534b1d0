"""The page on which a study is appraised, and the one exchange that keeps it in step with the file."""

import re
from contextlib import suppress
from typing import Any

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from mlappraise.base.errors import InputError
from mlappraise.checklist.loading import built_in_ids, load_checklist
from mlappraise.guide.claims import claim_questions
from mlappraise.guide.paper import citation
from mlappraise.guide.question import REMARK_LABELS, TICKS_LABEL, WHICH_KEY, Edit
from mlappraise.guide.review import edit_for
from mlappraise.rendering.figures.auc import auc_figure, rows_with_auc
from mlappraise.rendering.letter.compose import to_authors
from mlappraise.rendering.report.content import gaps
from mlappraise.rules.runner import grouped, rule_named
from mlappraise.study.editing import StaleFileError
from mlappraise.study.findings import listed_findings, title_of
from mlappraise.study.rows import VALIDATION_LABELS
from mlappraise.web import card, grid, letter_step
from mlappraise.web.intake import replaced_manuscript, revised_manuscript
from mlappraise.web.screen import Screen, View, element_id, inputs_of, is_action, waits_for_whole_answer
from mlappraise.web.settling import follow_leader, late_votes
from mlappraise.web.steps import find, removable
from mlappraise.web.workspace import render_page, study_path, workspace

routes = Blueprint("study", __name__)
UNDO = "undo"


TEMPLATE_HELPERS = {
    each.__name__: each
    for each in (
        *(auc_figure, rows_with_auc, gaps, grouped, to_authors, built_in_ids, load_checklist),
        *(claim_questions, removable, listed_findings, rule_named, title_of),
        *(citation, element_id, inputs_of, is_action, waits_for_whole_answer),
    )
} | {
    "results_card": card.TEMPLATE_HELPERS,
    "results_grid": grid,
    "validation_labels": VALIDATION_LABELS,
    "remark_labels": REMARK_LABELS,
    "ticks_label": TICKS_LABEL,
    "which_key": WHICH_KEY,
}


class SentAnswer(BaseModel):
    question: str
    value: str
    follow_up: str = ""
    part: str = Field("", pattern=r"^(|note|where|private|ticks|quote|which\..+)$")
    typing: str = ""
    """The same for every save made while the cursor stays in one field."""


class Exchange(BaseModel):
    revision: str
    """Of the file as the page shows it."""
    answer: SentAnswer | None = None
    moved: bool = False
    """The page's address has changed since it was drawn."""
    held: set[str] = set()


def _view() -> View:
    """With the file's present name, if it has been renamed."""
    view = View(*(request.args.get(key, "") for key in View._fields))
    return view._replace(file=workspace().folder.name_of(study_path()))


@routes.get("/study")
def study() -> ResponseReturnValue:
    review = workspace().open(study_path())
    if review.file.study.consensus:
        # Changes that do not fit are mended on this very page. The record names them.
        with suppress(InputError):
            follow_leader(review.file.path)
        review = workspace().open(study_path())
    screen = Screen(review, _view())
    if screen.view.step:
        file = screen.review.file
        warning = replaced_manuscript(file) or revised_manuscript(file)
        return render_page("study", screen=screen, warning=warning, votes=late_votes(file))
    place = screen.review.appraisal.study.resume_at or ""
    if not screen.review.appraisal.study.disputed and (found := find(screen.at, screen.steps, place)):
        step, question = found
        return redirect(f"{screen.link(step=step.key, row=_row_in(place))}#{element_id(question.id)}")
    is_step = any(step.key == place for step in screen.steps)
    return redirect(screen.link(step=place) if is_step else screen.link())


@routes.post("/sync")
def sync() -> dict[str, Any]:
    """Saves an answer if there is one, and returns the page as it now is, if that differs."""
    asked, path = Exchange.model_validate_json(request.get_data()), study_path()
    with workspace().folder.writing:
        screen = Screen(workspace().review(path), _view(), asked.held)
        if screen.revision != asked.revision:
            return _drawn(screen, stale=True)
        try:
            if asked.answer and asked.answer.question == UNDO:
                return _undone(screen)
            if asked.answer:
                return _drawn(_answered(screen, asked.answer))
            return _drawn(screen) if asked.moved else {}
        except StaleFileError:
            return _drawn(Screen(workspace().open(path), screen.view, asked.held), stale=True)
        except InputError as error:
            if isinstance(error.__cause__, OSError):
                raise
            refusal = " ".join(re.sub(r"^\w+: ", "", str(problem)) for problem in error.problems)
            return _drawn(screen, refusal=refusal)


def _drawn(screen: Screen, **outcome: Any) -> dict[str, Any]:
    html = render_page("screen", screen=screen)
    return {"html": html, "revision": screen.revision, "address": screen.link(), **outcome}


def _answered(screen: Screen, answer: SentAnswer) -> Screen:
    found = find(screen.at, screen.steps, answer.question, screen.step.key)
    if not found:
        raise InputError("This question is no longer asked, so the answer has nowhere to go.")
    step, question = found
    if answer.part:
        edit = Edit(question.remark_changes(answer.part, answer.value))
    else:
        edit = edit_for(question, answer.value, answer.follow_up)
    # An answer that takes its own question away is no place to return to.
    is_fleeting = edit.go_to or question.repeats or step.key in ("disputes", "screening", "flags")
    place = step.key if is_fleeting else question.id
    if question.id.startswith(letter_step.PREFIX):
        place = screen.step.key  # A comment can be written beside any step.
    changes = {**edit.changes, ("resume_at",): place}
    review = screen.review.save(changes, question.title or question.text, question.id, answer.typing)
    return Screen(workspace().keep(review), _view_after(screen.view, edit.go_to or ""), screen.held)


def _undone(screen: Screen) -> dict[str, Any]:
    """Shows the step on which the change was made, so that nothing is undone unseen."""
    change = screen.review.last_change
    after = Screen(workspace().keep(screen.review.undo()), screen.view, screen.held)
    assert change
    if found := find(after.at, after.steps, change.place, after.step.key):
        after = Screen(after.review, screen.view._replace(step=found[0].key), screen.held)
    return _drawn(after, undone=change.label, place=element_id(change.place))


def _view_after(view: View, go_to: str) -> View:
    if go_to.startswith("answers."):
        return view._replace(step=go_to.removesuffix("."))
    if go_to.startswith(letter_step.PREFIX):
        return view._replace(comment=go_to.removeprefix(letter_step.PREFIX))
    return view._replace(row=_row_in(go_to)) if go_to.startswith("results.") else view


def _row_in(question_id: str) -> str:
    return match[1] if (match := re.match(r"results\.(\d+)\.", question_id)) else ""
