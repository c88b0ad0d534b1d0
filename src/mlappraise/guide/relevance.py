"""What the manuscript suggests before a question is asked: that it cannot apply, or how it will be answered.

Nothing here counts until the reviewer confirms it, and in doubt a question applies.
"""

from collections.abc import Iterable
from typing import NamedTuple

from mlappraise.base.prose import listed
from mlappraise.checklist.options import NOT_APPLICABLE, NOT_REPORTED, PARTLY, YES
from mlappraise.guide.question import ReviewState
from mlappraise.study.fields import Task, YesNo
from mlappraise.study.precision import classes_of
from mlappraise.study.schema import Study
from mlappraise.study.suggested import TOPIC_OF_ITEM, Topic, Trait

_NAMES = {
    Trait.IMPUTATION: "imputation",
    Trait.REBALANCING: "rebalancing of the classes",
    Trait.SELECTION: "selection of predictors",
    Trait.TUNING: "tuning",
    Trait.SEVERAL_ROWS: "repeated records of one person",
    Trait.FOLLOW_UP: "follow-up over time",
    Trait.REPEATED_PREDICTIONS: "repeated predictions",
    Trait.CASE_CONTROL: "separate control group",
    Trait.JUDGED_OUTCOME: "outcome that needs judgement",
}


class _Need(NamedTuple):
    traits: tuple[Trait, ...]
    """The question applies to a study with any of these."""
    answer: str = NOT_APPLICABLE.word
    item: str = ""
    """The core item that a question about the design stands for."""


_NEEDS = {
    "answers.core.imputation-after-split": _Need((Trait.IMPUTATION,)),
    "answers.core.oversampling-after-split": _Need((Trait.REBALANCING,)),
    "answers.core.selection-method": _Need((Trait.SELECTION,)),
    "answers.core.selection-after-split": _Need((Trait.SELECTION,)),
    "answers.core.tuning-after-split": _Need((Trait.TUNING,)),
    "answers.core.split-by-person": _Need((Trait.SEVERAL_ROWS,)),
    "answers.core.censoring": _Need((Trait.FOLLOW_UP,)),
    "answers.core.repeated-predictions": _Need((Trait.REPEATED_PREDICTIONS,)),
    "answers.core.same-moment": _Need((Trait.CASE_CONTROL, Trait.REPEATED_PREDICTIONS)),
    "answers.core.reference-blind": _Need((Trait.JUDGED_OUTCOME,)),
    # A control group is often not called one, so its lack is believed only where the outcome is death.
    "design.distilled_sample": _Need(
        (Trait.CASE_CONTROL, Trait.JUDGED_OUTCOME), YesNo.NO.value, "realistic-controls"
    ),
    "reference_standard.kappa": _Need((Trait.JUDGED_OUTCOME,), ""),
}


class Exemption(NamedTuple):
    """Why a question seems not to apply."""

    lacks: tuple[Trait, ...]
    answer: str
    """To give the question once the reviewer agrees. Empty if it is just left blank, as kappa is."""


def exemption(at: ReviewState, question_id: str) -> Exemption | None:
    """None if the question, such as `answers.core.censoring`, may apply, be it answered or not."""
    need = _NEEDS.get(question_id)
    if not need or not set(need.traits) <= set(at.suggested.lacks) - _entered_traits(at.appraisal.study):
        return None
    if at.hints_for([need.item or question_id.rpartition(".")[2]]):
        return None
    return Exemption(need.traits, need.answer)


def what_is_lacking(exemptions: Iterable[Exemption]) -> str:
    """`The paper seems to have no imputation, tuning or repeated predictions.` Empty without exemptions."""
    lacking = {trait for exempt in exemptions for trait in exempt.lacks}
    names = [name for trait, name in _NAMES.items() if trait in lacking]
    return f"The paper seems to have no {listed(names, 'or')}." if names else ""


def _entered_traits(study: Study) -> set[Trait]:
    """What the reviewer has entered outweighs the manuscript's silence."""
    samples, models = study.samples.values(), study.models.values()
    entered = {
        Trait.FOLLOW_UP: study.task is Task.SURVIVAL,
        Trait.SEVERAL_ROWS: any(sample.subjects and sample.subjects != sample.n for sample in samples),
        Trait.SELECTION: any(0 < (m.predictors or 0) < (m.candidate_predictors or 0) for m in models),
        Trait.CASE_CONTROL: study.design.distilled_sample is YesNo.YES,
        Trait.JUDGED_OUTCOME: study.reference_standard.kappa is not None,
    }
    return {trait for trait, is_entered in entered.items() if is_entered}


_OF_RISKS = frozenset({"auc", "c_index", "auprc", "brier"})
_ASKS_IF_REPORTED = frozenset(
    {
        *("intervals", "calibration", "simple-baseline", "tuning-described", "subgroups", "clinical-benefit"),
        *("code-available", "data-available", "model-available"),
    }
)


def likely_answer(at: ReviewState, item_id: str) -> str | None:
    """For a core item on whether the paper reports something. None for others, or with no manuscript."""
    suggested = at.suggested
    if item_id not in _ASKS_IF_REPORTED or not suggested.has_topics:
        return None
    topic = TOPIC_OF_ITEM[item_id]
    if topic not in suggested.reported:
        return PARTLY.word if topic is Topic.CODE and suggested.code_on_request else NOT_REPORTED.word
    return PARTLY.word if topic is Topic.DATA and suggested.data_restricted else YES.word


def why_needless(at: ReviewState, item_id: str) -> str:
    """Why an expert would not ask this study for an analysis that it lacks. Empty if one would."""
    appraisal, headline = at.appraisal, at.appraisal.headline
    classes = classes_of(headline) if headline else None
    if item_id == "subgroups" and classes and classes.smaller < appraisal.settings.thresholds.test_class_size:
        return "the test sample is too small to divide"
    if item_id == "calibration" and headline and headline.task is not Task.REGRESSION:
        drafted = (name for result in at.suggested.results for name in result.values)
        if _OF_RISKS.isdisjoint([*drafted, *(name for row in appraisal.rows for name in row.metrics)]):
            return "the model gives only a class, and no risk"
    return ""
