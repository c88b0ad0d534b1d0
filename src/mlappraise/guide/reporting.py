"""One screen of what the paper does and does not seem to report, with our guesses to correct and confirm."""

from collections.abc import Iterator
from dataclasses import replace

from mlappraise.checklist.options import NOT_APPLICABLE, NOT_REPORTED
from mlappraise.guide.key_items import NEW_DATA_ITEM, item_questions, new_data_mentions, reopened_for_new_data
from mlappraise.guide.question import Choice, Offer, Question, ReviewState
from mlappraise.guide.relevance import exemption, likely_answer, why_needless
from mlappraise.study.suggested import Topic
from mlappraise.study.telltales import TELLTALES

KEY = "reporting"
SECTION = "What the paper reports"
GUESSES = (
    "These are our guesses, and count for nothing until you confirm them. Check each “Not reported”: "
    "we can miss other wording, figures and supplements."
)

_TITLES = {
    "intervals": "Confidence intervals",
    "calibration": "Calibration",
    "simple-baseline": "A simple comparator",
    "external-validation": "A test on new data",
    "subgroups": "Performance in subgroups",
    "clinical-benefit": "Clinical benefit",
    "missing-reported": "Amount of missing data",
    "tuning-described": "How it was tuned",
    "code-available": "Access to the code",
    "data-available": "Access to the data",
    "model-available": "Access to the model",
}
_CRITICISED = (
    *("intervals", "calibration", "simple-baseline"),
    *("subgroups", "clinical-benefit", "model-available"),
)
"""The letter says of these that the paper lacks them. So where a sentence comes near, we make no guess."""
_CHOICES = (
    Choice("yes", "Reported", "y"),
    Choice("partly", "Partly", "p"),
    Choice("not-reported", "Not reported", "n"),
    Choice("not-applicable", "Does not apply", "a"),
)
_NEW_DATA_CHOICES = (*_CHOICES[:2], Choice("no", "Not done", "d"), *_CHOICES[2:])


def reporting_questions(at: ReviewState) -> Iterator[Question]:
    questions = item_questions(at, _TITLES)
    for id, title in _TITLES.items():
        if not ((question := questions.get(id)) and question.applies and _is_asked(at, id)):
            continue
        if id == NEW_DATA_ITEM:
            yield replace(
                _new_data_row(at, question), section=SECTION, together=KEY, title=title, quick=False
            )
        else:
            guess, passages = _guess(at, id), (question.passages or ())[:1]
            is_not_found = any(offer.value == NOT_REPORTED.word for offer in guess)
            needless = next((offer.source for offer in guess if offer.value == NOT_APPLICABLE.word), "")
            yield replace(
                question,
                section=SECTION,
                together=KEY,
                title=title,
                hint=f"We guess that {needless}." if needless else "",
                search=", ".join(TELLTALES[id]).replace("*", "…") if is_not_found else "",
                passages=passages or None,
                choices=_choices(question),
                offers=() if is_not_found and passages and id in _CRITICISED else guess,
                quick=False,
            )


def _new_data_row(at: ReviewState, question: Question) -> Question:
    """A test that was not done differs from one that is not described, so both answers are on offer."""
    row = reopened_for_new_data(at, question) or replace(question, hint="")
    allowed = {choice.value for choice in question.choices}
    is_silent = at.suggested.has_topics and not new_data_mentions(at)
    return replace(
        row,
        passages=(row.passages or ())[:1] or None,
        choices=[choice for choice in _NEW_DATA_CHOICES if choice.value in allowed],
        offers=[Offer("no", "we found no mention of one")] if is_silent else (),
    )


def _choices(question: Question) -> list[Choice]:
    """With any other answer that the item has been given. A "no" stands in the place of "not reported"."""
    allowed = {choice.value: choice for choice in question.choices}
    choices = [
        Choice("no", "Not done", "n") if (choice.value, question.value) == ("not-reported", "no") else choice
        for choice in _CHOICES
        if choice.value in allowed
    ]
    if question.value and all(choice.value != question.value for choice in choices):
        choices.append(allowed[question.value]._replace(key=""))
    return choices


def _is_asked(at: ReviewState, item: str) -> bool:
    if item == NEW_DATA_ITEM:
        return bool(at.appraisal.rows)
    if item == "tuning-described":
        return not exemption(at, "answers.core.tuning-after-split")
    return item != "missing-reported" or Topic.MISSING not in at.suggested.reported


def _guess(at: ReviewState, item: str) -> list[Offer]:
    """Nothing, unless the manuscript was searched for this item's topic."""
    is_silent_on_missing = item == "missing-reported" and at.suggested.has_topics
    if not (answer := "not-reported" if is_silent_on_missing else likely_answer(at, item)):
        return []
    if answer == "not-reported" and (why := why_needless(at, item)):
        return [Offer(NOT_APPLICABLE.word, why)]
    if answer == "not-reported":
        return [Offer(answer, "we found no clear statement")]
    return [Offer(answer, "this passage", next(iter(at.suggested.passages_for(item)), None))]
