"""The short path's questions on design: the facts, the critical items, and what experts most often raise."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from mlappraise.base.errors import KeyPath
from mlappraise.checklist.schema import Item
from mlappraise.comments.phrases import prose, sentences_of
from mlappraise.guide.items import checklist_questions
from mlappraise.guide.paper import base_rate_questions, design_fact_questions, standard_questions
from mlappraise.guide.question import Choice, Edit, Question, ReviewState
from mlappraise.guide.readings import reading_questions
from mlappraise.guide.reasons import with_ticks
from mlappraise.guide.relevance import Exemption, exemption, what_is_lacking
from mlappraise.study.rows import NEW_DATA
from mlappraise.study.suggested import Passage, Topic

SECTION = "Design"
SHORT = "short."
"""Starts the id of an item's question on the short path. The full checklist asks it again if it is open."""
LEFT_OUT = "left-out"
"""The group of the questions that seem not to apply, and the id of the one that asks whether that is so."""

_MOST_PASSAGES = 2
_MOST_CLAIMS = 3
NEW_DATA_ITEM = "external-validation"
_ORDER = (
    *("representative", "eligibility", "clinical-need", "reference-reliable"),
    *("prediction-moment", "same-moment", "repeated-predictions", "censoring"),
    *("outcome-not-in-predictors", "missing-handled", "selection-method"),
    *("held-out-test", "split-by-person", "oversampling-after-split", "imputation-after-split"),
    *("selection-after-split", "tuning-after-split", "test-data-untouched", "external-validation"),
    *("confounders", "believable", "conclusions-supported"),
)
"""As a paper tells it: the people, the outcome, the moment, the predictors, the testing, and the claims."""


def design_questions(at: ReviewState) -> Iterator[Question]:
    """Those that seem not to apply come last, behind one question that can settle them all."""
    left_out = []
    for question in (*design_fact_questions(at), *_key_item_questions(at)):
        if exempt := exemption(at, question.id.removeprefix(SHORT)):
            left_out.append((question, exempt))
        else:
            yield question
    yield from _new_data_questions(at)
    yield from _paired_test_questions(at)
    if _has_predictive_values(at):
        yield from base_rate_questions(at)
    if left_out:
        yield _leaving_out(left_out)
        yield from (replace(question, settled=True, group=LEFT_OUT) for question, _ in left_out)


def _key_item_questions(at: ReviewState) -> Iterator[Question]:
    core = at.appraisal.core
    # A checklist of one's own may add critical or quick items.
    asked = dict.fromkeys(
        (*_ORDER, *(item.id for item in core.checklist.items if item.critical or item.quick))
    )
    asked.pop("realistic-controls", None)  # The design fact asks the same.
    if Topic.MISSING not in at.suggested.reported:
        del asked["missing-handled"]  # The reporting screen takes up the paper's silence.
    believable = core.by_id.get("believable")
    if believable and believable.proposal and believable.proposal.answer == "yes":
        del asked["believable"]  # The result is near what the reviewer expected.
    if at.appraisal.rows:
        del asked[NEW_DATA_ITEM]  # It follows from the results, and can be overruled on that screen.
    for id, question in item_questions(at, asked).items():
        if question.applies and not question.derived_from:
            item, hinted = core.by_id[id].item, {hint.quote for hint in question.hints}
            most = _MOST_CLAIMS if id == "conclusions-supported" else _MOST_PASSAGES
            passages = [
                passage for passage in (question.passages or ())[:most] if passage.quote not in hinted
            ]
            is_unplaced = question.passages is not None and not (passages or hinted)
            question = replace(
                question,
                section=SECTION,
                hint=_brief_hint(item, is_unplaced=is_unplaced),
                passages=passages or None,
                quick=question.quick or question.critical,
            )
            yield with_ticks(question, core.by_id[id], at)


def _brief_hint(item: Item, *, is_unplaced: bool) -> str:
    """The help has the rest. A question that starts with "If" says itself when it does not apply."""
    is_plain = item.question.startswith("If ") and item.how.startswith("Not applicable")
    where = f"Where to look: {sentences_of(item.where)[0]}" if is_unplaced and item.where else ""
    return prose("" if is_plain else item.how, where)


def new_data_mentions(at: ReviewState) -> list[Passage]:
    """Where the paper speaks of a test on new data."""
    suggested = at.suggested
    return [
        *(fact for fact in suggested.facts if fact.key == "validation" and fact.value in NEW_DATA),
        *(draft for draft in suggested.results if draft.values.get("validation") in NEW_DATA),
    ]


def reopened_for_new_data(at: ReviewState, question: Question) -> Question | None:
    """Where the paper speaks of a test on new data and no such result is entered, "no" does not follow."""
    said, rows = new_data_mentions(at), at.appraisal.rows
    if not (said and rows) or any(row.validation in NEW_DATA for row in rows):
        return None
    return replace(
        question,
        value="" if question.derived_from else question.value,
        derived_from=None,
        hint="The paper seems to speak of one, but no such result is entered.",
        passages=said[:1],
    )


def _new_data_questions(at: ReviewState) -> Iterator[Question]:
    question = item_questions(at, [NEW_DATA_ITEM]).get(NEW_DATA_ITEM)
    if question := question and reopened_for_new_data(at, question):
        yield replace(question, id=NEW_DATA_ITEM, section=SECTION, quick=True)


def _paired_test_questions(at: ReviewState) -> Iterator[Question]:
    """Without it, the letter could ask the authors for a test that they ran."""
    headline = at.appraisal.headline
    for question in reading_questions(at):
        if headline and question.id == f"readings.{headline.position}.p_vs_baseline":
            yield replace(question, id=SHORT + question.id, section=SECTION, repeats=False)


def _leaving_out(left_out: Sequence[tuple[Question, Exemption]]) -> Question:
    blank = [(question, exempt) for question, exempt in left_out if not question.value]
    agreed = [(question, exempt) for question, exempt in left_out if question.value == exempt.answer]

    def decide(value: str, _: str) -> Edit:
        if value == "no":
            return Edit({}, go_to=left_out[0][0].id, asks_all=True)
        changes: dict[KeyPath, Any] = {}
        for question, exempt in blank if value else agreed:
            changes |= question.answer(value and exempt.answer, "").changes
        return Edit(changes)

    lacking = what_is_lacking(exempt for _, exempt in blank or agreed or left_out)
    return Question(
        LEFT_OUT,
        SECTION,
        f"{lacking} Is that right?",
        decide,
        value="" if blank else "yes" if agreed else "no",
        hint="This is our guess from its wording. Until you answer, the questions on these stay open.",
        choices=(Choice("yes", "Yes, so those questions do not apply", "y"), Choice("no", "No, ask me", "n")),
        quick=any(question.quick for question, _ in left_out),
        title="What does not apply",
    )


def other_design_questions(at: ReviewState) -> Iterator[Question]:
    """The facts that the short path leaves for later."""
    if not _has_predictive_values(at):
        yield from (replace(question, section="The outcome") for question in base_rate_questions(at))
    for question in standard_questions(at):
        if question.value or not exemption(at, question.id):
            yield question


def item_questions(at: ReviewState, item_ids: Iterable[str]) -> dict[str, Question]:
    """The short path's questions for those of these items that the core has, by item and in their order."""
    core = at.appraisal.core
    questions = {question.id: question for question in checklist_questions(at, core)}
    return {
        id: replace(question, id=SHORT + question.id, heading="", title=core.by_id[id].item.title)
        for id in item_ids
        if (question := questions.get(f"answers.core.{id}"))
    }


def _has_predictive_values(at: ReviewState) -> bool:
    """Whether the main result can be restated at another base rate."""
    headline = at.appraisal.headline
    return bool(headline and (headline.cells or {"sensitivity", "specificity"} <= headline.metrics.keys()))
