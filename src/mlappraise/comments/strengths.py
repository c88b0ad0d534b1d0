"""What the letter and the report praise: nothing that a comment, a flag or a rating finds fault with."""

from collections.abc import Sequence

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.base.model import fold_word
from mlappraise.checklist.options import Level, Outcome
from mlappraise.checklist.schema import Item
from mlappraise.comments.names import main_measure
from mlappraise.comments.proposal import ProposedComment
from mlappraise.comments.reach import is_tested_only_later
from mlappraise.rules.rule import Severity
from mlappraise.study.fields import Validation
from mlappraise.study.precision import classes_of

_MOST_IN_LETTER = 4
_RAREST_FIRST = (
    "external-validation",
    "clinical-benefit",
    "calibration",
    "resampling-sound",
    "simple-baseline",
    "enough-test-data",
    "representative",
    "code-available",
    "subgroups",
    "selection-after-split",
    "tuning-after-split",
    "intervals",
)
_TAKEN_FOR_GRANTED = ("prediction-moment", "same-moment", "censoring", "data-available")
"""Met by most papers, and so not worth a sentence of a letter."""
_NEED_A_TEST = ("enough-test-data", "resampling-sound", "selection-after-split", "tuning-after-split")
_LEAKS = ("selection-after-split", "tuning-after-split", "oversampling-after-split", "imputation-after-split")
_SPOILED_BY = {
    "resampling-sound": (*_LEAKS, "test-data-untouched"),
    "simple-baseline": ("held-out-test",),
    "selection-after-split": (
        "selection-method",
        "tuning-after-split",
        "resampling-sound",
        "test-data-untouched",
        "split-by-person",
    ),
    "tuning-after-split": (
        "selection-after-split",
        "resampling-sound",
        "test-data-untouched",
        "split-by-person",
    ),
    "enough-test-data": ("intervals", "split-by-person", "enough-data"),
    "external-validation": ("sites", "test-data-untouched"),
    "intervals": ("split-by-person", "repeated-predictions"),
    "representative": ("realistic-controls", "eligibility"),
    "realistic-controls": ("representative",),
    "reference-reliable": ("reference-blind",),
    "reference-blind": ("outcome-not-in-predictors", "independent-sources"),
    "features-routine": ("features-available",),
    "prediction-moment": ("same-moment", "features-available"),
    "same-moment": ("prediction-moment", "features-available"),
    "conclusions-supported": ("still-useful", "sites"),
}
"""Praise for the first would sit badly beside a comment on any of the others."""


def proposed_strengths(appraisal: Appraisal, comments: Sequence[ProposedComment]) -> str:
    """The letter's paragraph of praise, or "" if there is none."""
    places = {id: place for place, id in enumerate(_RAREST_FIRST)}
    items = praised_items(appraisal, comments)
    items = [item for item in items if item.id not in _TAKEN_FOR_GRANTED]
    items.sort(key=lambda item: places.get(item.id, len(places)))
    return " ".join(_praise(item, appraisal) for item in items[:_MOST_IN_LETTER])


def _praise(item: Item, appraisal: Appraisal) -> str:
    """The checklist's sentence, unless the results allow a more exact one."""
    if item.id != "external-validation":
        return item.strength
    if is_tested_only_later(appraisal):
        return "The model was tested on data from a later period."
    if any(row.validation is Validation.EXTERNAL for row in appraisal.findings.case.main_rows):
        return "The model was tested on external data."
    return item.strength


def praised_items(appraisal: Appraisal, comments: Sequence[ProposedComment]) -> list[Item]:
    blamed = {id for comment in comments for id in comment.items}
    own = appraisal.study.comments.own.values()
    blamed |= {fold_word(edit.item) for edit in own if edit.item and edit.text and not edit.dropped}
    # A reworded comment outlasts the answer that it came from.
    kept = (name for name, edit in appraisal.study.comments.edits.items() if edit.text and not edit.dropped)
    blamed |= {fold_word(name).removeprefix("item-") for name in kept}
    flagged = {flag.rule for flag in appraisal.flags if flag.severity is not Severity.NOTE}
    unearned = _belied_by_results(appraisal)
    return [
        state.item
        for domain in appraisal.core.domains
        if not (domain.judgement.chosen and domain.rating.level in (Level.BAD, Level.CAUTION))
        for state in domain.items
        if state.outcome is Outcome.PASS
        and state.item.strength
        and state.item.id not in unearned
        and blamed.isdisjoint([state.item.id, *_SPOILED_BY.get(state.item.id, ())])
        and flagged.isdisjoint(state.item.rules)
    ]


def _belied_by_results(appraisal: Appraisal) -> set[str]:
    """A "yes" can silence a flag, but earns no praise that the paper's own numbers contradict."""
    belied = set() if _main_measure_has_interval(appraisal) else {"intervals"}
    rows = appraisal.findings.case.main_rows
    if rows and all(row.is_on_training_data for row in rows):
        belied.update(_NEED_A_TEST)
    controls = appraisal.core.by_id.get("realistic-controls")
    if controls and controls.derived_from:
        belied.add(controls.item.id)  # A cohort has no healthy controls, and no comparison group to praise.
    classes = classes_of(appraisal.headline) if appraisal.headline else None
    if classes and classes.smaller < appraisal.settings.thresholds.test_class_size:
        belied.add("enough-test-data")
    return belied


def _main_measure_has_interval(appraisal: Appraisal) -> bool:
    """True also if no result was entered, since only the reviewer's answer is then known."""
    measure = main_measure(appraisal.headline) if appraisal.headline else None
    return not measure or bool(measure[1].ci or measure[1].se or measure[1].other_ci)
