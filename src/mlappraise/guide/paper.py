"""Questions about the paper, the reviewer's expectation and the design."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from mlappraise.base.errors import InputError
from mlappraise.base.yaml_edit import Changes
from mlappraise.guide.card_parts import PARTS
from mlappraise.guide.entries import design_fact_edit
from mlappraise.guide.question import YES_OR_NO, Choice, Edit, Question, ReviewState
from mlappraise.study.fields import Task

UNTITLED = "Untitled paper"
UNTOUCHED_KEYS = frozenset({"title", "id", "shown_as", "rater", "suggested"})
"""All that a draft has before its first answer."""

_CITATION = ("authors", "year", "doi")
_YES_NO_UNCLEAR = (*YES_OR_NO, Choice("unclear", "Unclear", "u"))


def citation_changes(at: ReviewState) -> Changes:
    """The manuscript's authors, year and DOI, while the file is an untouched draft.

    They are saved with the first answer, and never again, so that one which is cleared stays so.
    """
    if not at.tree.keys() <= UNTOUCHED_KEYS:
        return {}
    return {(key,): offers[0].value for key in _CITATION if (offers := at.offers_for(key))}


def citation(at: ReviewState) -> list[str]:
    """What is known of title, authors, year and DOI, in that order."""
    return [question.value for question in citation_questions(at) if question.value]


def citation_questions(at: ReviewState) -> Iterator[Question]:
    """They are there to be corrected. Only a missing title is asked for."""
    section, study, taken = "The paper", at.appraisal.study, citation_changes(at)

    def shown(key: str, text: str, **details: Any) -> Question:
        value = taken.get((key,)) or at.typed((key,))
        return at.fact((key,), section, text, value=value, settled=True, quick=True, **details)

    yield at.fact(
        ("title",),
        section,
        "What is the paper's title?",
        value="" if study.title == UNTITLED else study.title,
        answer=lambda value, _: Edit({("title",): value or UNTITLED}),
        settled=study.title != UNTITLED,
        quick=True,
    )
    yield shown("authors", "Who wrote it?")
    yield shown("year", "In which year?", answer=_shaped("year", r"\d{4}[a-z]?", "2024"))
    yield shown("doi", "What is its DOI?", answer=_shaped("doi", r".*10\.\d+/.+", "10.1000/xyz123"))


def outcome_questions(at: ReviewState) -> Iterator[Question]:
    section, study = "The outcome", at.appraisal.study
    outcome, population, inputs, task = (PARTS[name] for name in ("outcome", "population", "inputs", "task"))
    yield at.fact(("outcome",), section, outcome.question, hint=outcome.hint)
    yield at.fact(
        ("population",), section, population.question, hint="Such as: adults with sepsis", settled=True
    )
    yield at.fact(("inputs",), section, inputs.question, hint="Such as: chest radiographs", settled=True)
    stated = study.task if at.typed(("task",)) else ""
    yield at.fact(("task",), section, task.question, choices=task.choices, value=stated)
    if study.expected.auc:
        yield at.fact(("expected", "source"), section, "Where does your expected AUC come from?")


def _shaped(key: str, pattern: str, example: str) -> Callable[[str, str], Edit]:
    """Catches a typing slip, or an answer meant for another question."""

    def answer(value: str, _: str) -> Edit:
        if value and not re.fullmatch(pattern, value[:300]):
            raise InputError(
                f'"{value[:40]}" does not look right. Write it like {example}, or leave it empty.'
            )
        return Edit({(key,): value})

    return answer


def expectation_questions(at: ReviewState) -> Iterator[Question]:
    section, study = "The paper", at.appraisal.study
    if study.task is Task.REGRESSION:
        return
    yield at.fact(
        ("expected", "auc"),
        section,
        "Before the results: what AUC would you expect for this prediction?",
        hint="Such as 0.75, or skip. The letter cites it if theirs is far higher.",
        help=[
            ("Why it matters", "A result far above a field's track record needs explaining. Asking first "
             "keeps the paper's own figure from anchoring yours."),
            ("Where to look", "A meta-analysis of similar models, or the best tool in use today."),
            ("A rough scale", "0.5 is a coin toss, 0.7 is useful, 0.8 is good, and above 0.9 is rare."),
        ],
        quick=True,
    )  # fmt: skip


def base_rate_questions(at: ReviewState) -> Iterator[Question]:
    if at.appraisal.study.task is not Task.REGRESSION:
        yield at.fact(
            ("expected", "prevalence"),
            "Design",
            "How common is the outcome where the model would be used?",
            hint="Such as 5%. It shows how many positive results would be right. Skip this if unsure.",
        )


def design_fact_questions(at: ReviewState) -> Iterator[Question]:
    section, study = "Design", at.appraisal.study
    hints = at.hints_for(["realistic-controls"])
    hinted, passages = {hint.quote for hint in hints}, at.suggested.passages_for("realistic-controls")[:2]
    yield at.fact(
        ("design", "distilled_sample"),
        section,
        "Were clear cases compared with healthy controls?",
        hint="No if all came from one clinic or population, whatever their diagnosis.",
        choices=_YES_NO_UNCLEAR,
        value=study.design.distilled_sample or "",
        answer=lambda value, _: design_fact_edit(at, "realistic-controls", value),
        help=[("Why it matters", "Telling the sick from the well is easier than any decision in a clinic.")],
        hints=hints,
        passages=[passage for passage in passages if passage.quote not in hinted] or None,
        quick=True,
    )
    yield at.fact(
        ("design", "shared_method"),
        section,
        "Do the predictors and the outcome come from the same informant, instrument or record?",
        hint="As when self-report predicts self-report. Labels read off an image do not count.",
        choices=_YES_NO_UNCLEAR,
        value=study.design.shared_method or "",
        answer=lambda value, _: design_fact_edit(at, "independent-sources", value),
        help=[("Why it matters", "Two measures from one source agree partly because of the source.")],
        passages=at.suggested.passages_for("independent-sources")[:2] or None,
        quick=True,
    )


def standard_questions(at: ReviewState) -> Iterator[Question]:
    study = at.appraisal.study
    yield _standard(at, "description", "How was the outcome established?", "Such as: structured interview")
    yield _standard(
        at,
        "kappa",
        "What inter-rater kappa is reported for the outcome?",
        "Such as 0.85. It sets the AUC ceiling. Skip this if there is none.",
    )
    if study.reference_standard.kappa:
        yield _standard(at, "kappa_source", "If that kappa is from another study, which?", "Otherwise, skip.")


def _standard(at: ReviewState, name: str, text: str, hint: str) -> Question:
    # `reference_standard: biopsy` is short for its description, which a new key must not replace.
    shorthand = at.typed(("reference_standard",))
    key = ("reference_standard", name)
    kept: Changes = {("reference_standard", "description"): shorthand} if shorthand else {}
    return at.fact(
        key,
        "The outcome",
        text,
        hint=hint,
        value=at.typed(key) or (shorthand if name == "description" else ""),
        answer=lambda value, _: Edit({**kept, key: value}),
    )
