"""A club's pack from the leader's appraisal: the members' form, and the leader's key."""

from collections.abc import Iterable

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.checklist.schema import CORE, Checklist, Item
from mlappraise.comments.names import main_result
from mlappraise.rendering.club.wording import byline
from mlappraise.rendering.document import render_html
from mlappraise.rendering.letter.excerpt import LetterExcerpt
from mlappraise.rendering.report.results import printed_numbers
from mlappraise.rendering.worksheet import PaperOnForm, asked_items, worksheet_html
from mlappraise.rules.runner import grouped
from mlappraise.settings import Settings
from mlappraise.study.fields import Task
from mlappraise.study.findings import waiting_findings
from mlappraise.study.suggested import Passage
from mlappraise.synthesis.raters.talking_points import points_to_discuss

FORM_NAME, KEY_NAME = "form.html", "key.html"
MAIN_COMMENTS = 5
"""At least this many, where the letter has fewer major ones."""
PASSAGES_SHOWN = 2


def form_html(
    appraisal: Appraisal,
    settings: Settings | None = None,
    checklist: Checklist | None = None,
    quick: bool = True,
    hints: bool = False,
) -> str:
    """By default the quick pass of the core checklist. It is the same whatever the leader answered."""
    return worksheet_html(
        checklist or appraisal.core.checklist,
        settings or appraisal.settings,
        quick=quick,
        hints=hints,
        paper=_paper_on_form(appraisal),
    )


def key_html(
    appraisal: Appraisal,
    settings: Settings | None = None,
    checklist: Checklist | None = None,
    quick: bool = True,
) -> str:
    """`checklist` is one of the appraisal's. No private note or word to the editor is in it."""
    assessment = appraisal.assessments[checklist.id] if checklist else appraisal.core
    asked = {item.id for item in asked_items(assessment.checklist, quick)}
    states = [state for state in assessment.items if assessment.checklist.row_id(state.item.id) in asked]
    letter = LetterExcerpt(appraisal)
    return render_html(
        "club/key.html.j2",
        settings or appraisal.settings,
        appraisal=appraisal,
        paper=_paper_on_form(appraisal),
        points=points_to_discuss(appraisal, votes=(), guesses=()),
        flags=grouped(appraisal.flags),
        waiting=waiting_findings(appraisal.study),
        comments=[
            comment for at, comment in enumerate(letter.comments) if comment.is_major or at < MAIN_COMMENTS
        ],
        letter=letter,
        checklist=assessment.checklist,
        states=states,
        passages={state.item.id: _passages(appraisal, state.item, assessment.checklist) for state in states},
    )


def _passages(appraisal: Appraisal, item: Item, checklist: Checklist) -> list[Passage]:
    suggested = appraisal.study.suggested
    core_ids = [item.id] if checklist.id == CORE else item.core_ids
    return suggested.passages_for_all(core_ids)[:PASSAGES_SHOWN] if suggested else []


def _paper_on_form(appraisal: Appraisal) -> PaperOnForm:
    """How the result was validated is left out, since the form asks that."""
    study, headline = appraisal.study, main_result(appraisal)
    result = []
    if headline and (numbers := printed_numbers(headline)):
        result = _given([("Model", headline.model_in_paper), *numbers, ("Where", headline.result.where)])
    return PaperOnForm(
        title=study.title,
        id=study.id,
        doi=study.doi or "",
        byline=byline(study),
        facts=_given([("Outcome predicted", study.outcome), ("People studied", study.population)]),
        has_auc=study.task is not Task.REGRESSION,
        result=result,
    )


def _given(pairs: Iterable[tuple[str, str | None]]) -> list[tuple[str, str]]:
    return [(label, text) for label, text in pairs if text]
