"""Why a shortfall matters in this study: one sentence, from the numbers that the reviewer confirmed."""

from collections.abc import Callable

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.base.prose import listed
from mlappraise.checklist.options import FAULTS
from mlappraise.comments.names import is_scored_repeatedly, main_result, score, setting, size
from mlappraise.comments.phrases import with_article
from mlappraise.comments.rivals import close_scores
from mlappraise.study.fields import Averaged, Task, Validation
from mlappraise.study.metrics import DISCRIMINATION, METRICS
from mlappraise.study.precision import auc_interval, classes_of, operating_point
from mlappraise.study.rows import INTERNAL, NEW_DATA, Row

LOW_PPV = 0.5
"""Under it, most positive results are false."""
_MANY_PREDICTORS = 20
_CLEAR_FALL = 0.05
"""A smaller change in a rate is not worth a reader's attention."""

Stake = Callable[[Row, Appraisal], str]


def stakes(item: str, appraisal: Appraisal) -> list[str]:
    """The sentences that could follow a core item's problem, the most telling first. There may be none."""
    row = main_result(appraisal)
    return [text for stake in _STAKES.get(item, ()) if row and score(row) and (text := stake(row, appraisal))]


def _internal_result(row: Row, appraisal: Appraisal) -> Row | None:
    """The main model's result within its own sample, which is the one that a leak inflates."""
    return _sibling(row, appraisal, INTERNAL)


def _sibling(row: Row, appraisal: Appraisal, kinds: tuple[Validation, ...]) -> Row | None:
    """This result, or the same model's with one of these validations. None if that could be several."""
    if row.validation in kinds:
        return row
    alike = [
        other
        for other in appraisal.rows
        if (other.result.model, other.result.outcome) == (row.result.model, row.result.outcome)
        and other.validation in kinds
        and other.metrics.keys() & row.metrics.keys()
    ]
    return alike[0] if len(alike) == 1 else None


def _is_one_table(row: Row) -> bool:
    return row.task is Task.BINARY and row.averaged is not Averaged.CLASSES


def inflated_result(appraisal: Appraisal) -> str:
    """`the AUC of 0.82 in cross-validation`, which a leak would inflate, or "" if that is unknown."""
    main = main_result(appraisal)
    row = main and _internal_result(main, appraisal)
    return f"the {score(row)} {setting(row)}" if row and score(row) else ""


def _not_independent(row: Row, appraisal: Appraisal) -> str:
    tested = _internal_result(row, appraisal)
    return f"The {score(tested)} {setting(tested)} is then not an independent estimate." if tested else ""


def _many_candidates(row: Row, appraisal: Appraisal) -> str:
    candidates, tested = row.model.candidate_predictors or 0, _internal_result(row, appraisal)
    if not tested or candidates < _MANY_PREDICTORS:
        return ""
    return (
        f"Among {candidates:,} candidates some will fit the test data by chance, so the {score(tested)} "
        f"{setting(tested)} is not an independent estimate."
    )


def _reads_outcome_back(row: Row, _: Appraisal) -> str:
    return (
        f"The {score(row)} may then show how well the outcome is read back, and not how well it is foreseen."
    )


def _easier_than_clinic(row: Row, _: Appraisal) -> str:
    """Only for a measure that the choice of controls bears on, which sensitivity is not."""
    if not row.discrimination and next(iter(row.metrics)) == "sensitivity":
        return ""
    return f"Among those who would be tested in practice, I would expect less than the reported {score(row)}."


def _implied_interval(row: Row, appraisal: Appraisal) -> str:
    interval = auc_interval(row)
    is_said = any(flag.row is row and "low" in {**flag.values, **flag.also_shown} for flag in appraisal.flags)
    is_printed = any(estimate.ci for name, estimate in row.result.metrics.items() if name in DISCRIMINATION)
    if not (interval and interval.implied) or is_said or is_printed:
        return ""
    return (
        f"For the {score(row)}, I estimate a 95% interval of about {interval.low:.2f} to {interval.high:.2f}."
    )


def _dependent_predictions(_: Row, appraisal: Appraisal) -> str:
    samples = appraisal.study.samples.values()
    has_several = any(sample.subjects and sample.n and sample.subjects < sample.n for sample in samples)
    is_confirmed = any(flag.rule == "several-rows-a-person" for flag in appraisal.flags)
    if not (has_several or is_confirmed or is_scored_repeatedly(appraisal)):
        return ""
    return "Predictions for one person are not independent, and the intervals must allow for that."


def _interval_without_width(_: Row, appraisal: Appraisal) -> str:
    for row in appraisal.rows:
        auc = row.discrimination
        if auc and auc.ci and auc.ci[0].value == auc.ci[1].value < 1:
            return f"The {score(row)} has an interval of {auc.ci[0]} to {auc.ci[1]}."
    return ""


def _last_known_state(_: Row, appraisal: Appraisal) -> str:
    if not is_scored_repeatedly(appraisal):
        return ""
    return "If the outcome can persist, the person's last known state is the obvious alternative."


def _depends_on_prevalence(row: Row, appraisal: Appraisal) -> str:
    name = next((name for name in ("ppv", "auprc") if row.value(name)), None)
    if not (name and row.n and row.events and row.task is Task.BINARY) or is_scored_repeatedly(appraisal):
        return ""
    return (
        f"The {METRICS[name].label} of {row.value(name)} holds only where the outcome is as common as it is "
        f"here ({row.events:,} of {row.n:,})."
    )


def _rebalanced(_: Row, appraisal: Appraisal) -> str:
    state = appraisal.core.by_id.get("oversampling-after-split")
    if not state or state.outcome not in FAULTS:
        return ""
    return "Rebalancing the classes, as was done here, distorts predicted risks."


def _many_predictors(row: Row, _: Appraisal) -> str:
    if (row.model.predictors or 0) < _MANY_PREDICTORS:
        return ""
    return f"The model uses {row.model.predictors:,} predictors, and a few of them might do nearly as well."


def _errors_at_cut_off(row: Row, _: Appraisal) -> str:
    sensitivity, ppv = row.value("sensitivity"), row.value("ppv")
    if not (_is_one_table(row) and sensitivity and ppv) or sensitivity.is_limit or ppv.is_limit:
        return ""
    if not all(0.01 < rate.value < 0.99 for rate in (sensitivity, ppv)):
        return ""
    return (
        f"A sensitivity of {sensitivity} and a PPV of {ppv} mean that about {1 - sensitivity.value:.0%} of "
        f"cases are missed, and that about {1 - ppv.value:.0%} of positive results are false."
    )


def _mostly_false(row: Row, appraisal: Appraisal) -> str:
    ppv = row.value("ppv")
    return _errors_at_cut_off(row, appraisal) if ppv and ppv.value < LOW_PPV else ""


def _evidence_for_claims(row: Row, appraisal: Appraisal) -> str:
    """Beside the paper's own words or the reviewer's reasons, the summary's figures need not recur."""
    state = appraisal.core.by_id.get("conclusions-supported")
    return "" if state and (state.quotes or state.reasons) else _test_size(row, appraisal)


def _missed_and_mistaken(row: Row, appraisal: Appraisal) -> str:
    sensitivity, specificity = row.value("sensitivity"), row.value("specificity")
    if not (_is_one_table(row) and sensitivity and specificity) or is_scored_repeatedly(appraisal):
        return ""
    if _errors_at_cut_off(row, appraisal):
        return ""
    if any(rate.is_limit or not 0 < rate.value < 0.99 for rate in (sensitivity, specificity)):
        return ""
    return (
        f"At the reported cut-off the model misses about {1 - sensitivity.value:.0%} of cases and wrongly "
        f"flags about {1 - specificity.value:.0%} of the others."
    )


def _no_better_than_guessing(row: Row, appraisal: Appraisal) -> str:
    accuracy, classes = row.value("accuracy"), classes_of(row)
    if not (_is_one_table(row) and accuracy and classes) or classes.assumed or accuracy.is_limit:
        return ""
    is_said = any(flag.rule == "accuracy-vs-base-rate" for flag in appraisal.flags)
    larger = 1 - classes.smaller / (classes.positives + classes.negatives)
    if is_said or accuracy.value > larger or row.result.prevalence or is_scored_repeatedly(appraisal):
        return ""
    return (
        f"The accuracy of {accuracy} is no better than that of putting everyone in the larger "
        f"group ({larger:.1%})."
    )


def _above_expectation(row: Row, appraisal: Appraisal) -> str:
    expected, auc = appraisal.study.expected.auc, row.discrimination
    if not (expected and auc) or auc.value.value - expected.value < _CLEAR_FALL:
        return ""
    return f"I would have expected about {expected}, where the paper reports {with_article(score(row))}."


def _false_alarms(row: Row, _: Appraisal) -> str:
    rates = operating_point(row)
    if not rates or rates[1] > 0.99:
        return ""
    return (
        f"At the reported cut-off, about {1 - rates[1]:.0%} of the predictions for non-cases raise an alarm."
    )


def _weakest_class(row: Row, appraisal: Appraisal) -> str:
    overall = row.value("sensitivity")
    classes = [
        (rate, other.result.label)
        for other in appraisal.rows
        if (other.result.model, other.validation) == (row.result.model, row.validation)
        and other.averaged is not Averaged.CLASSES
        and other.result.label
        and (rate := other.value("sensitivity"))
    ]
    if not _class_average(row, appraisal) or not (overall and classes):
        return ""
    rate, label = min(classes, key=lambda pair: pair[0].value)
    if overall.value - rate.value < _CLEAR_FALL:
        return ""
    return (
        f'The {score(row)} is an average over the classes, and the sensitivity for "{label}" is only {rate}.'
    )


def _class_average(row: Row, _: Appraisal) -> str:
    if row.task is not Task.MULTICLASS or row.averaged is not Averaged.CLASSES:
        return ""
    return f"The {score(row)} is an average over the classes, which can hide a poor result in a small one."


def _fall_on_new_data(row: Row, appraisal: Appraisal) -> str:
    before, after = _internal_result(row, appraisal), _sibling(row, appraisal, NEW_DATA)
    if not (before and after) or any(flag.rule == "validation-gap" for flag in appraisal.flags):
        return ""
    falls = [
        f"the {METRICS[name].label} from {old} to {new}"
        for name in ("auc", "c_index", "sensitivity", "specificity", "ppv")
        if (old := before.value(name)) and (new := after.value(name)) and old.value - new.value >= _CLEAR_FALL
    ]
    return f"On the new data, {listed(falls).replace(' from ', ' fell from ', 1)}." if falls else ""


def _fall_from_training(row: Row, appraisal: Appraisal) -> str:
    fitted, tested = _sibling(row, appraisal, (Validation.APPARENT,)), _internal_result(row, appraisal)
    if not (fitted and tested and fitted.discrimination and tested.discrimination):
        return ""
    if fitted.discrimination.value.value <= tested.discrimination.value.value:
        return ""
    return (
        f"The {score(fitted)} on the training data falls to {tested.discrimination.value} {setting(tested)}."
    )


def _rests_on(row: Row, _: Appraisal) -> str:
    result = " ".join(filter(None, (with_article(score(row)), setting(row), size(row) and f"({size(row)})")))
    return f"The main evidence is {result}."


def _test_size(row: Row, appraisal: Appraisal) -> str:
    return _rests_on(row, appraisal) if row.n else ""


_STAKES: dict[str, tuple[Stake, ...]] = {
    "outcome-not-in-predictors": (_reads_outcome_back,),
    "split-by-person": (_not_independent,),
    "selection-after-split": (_many_candidates, _not_independent),
    "oversampling-after-split": (_not_independent,),
    "tuning-after-split": (_not_independent,),
    "resampling-sound": (_not_independent,),
    "realistic-controls": (_easier_than_clinic,),
    "representative": (_depends_on_prevalence,),
    "intervals": (_dependent_predictions, _interval_without_width, _implied_interval),
    "calibration": (_rebalanced,),
    "simple-baseline": (_last_known_state, close_scores, _no_better_than_guessing, _many_predictors),
    "simplification": (_many_predictors,),
    "clinical-benefit": (_errors_at_cut_off, _missed_and_mistaken),
    "repeated-predictions": (_false_alarms,),
    "imbalance-handled": (_weakest_class, _class_average),
    "conclusions-supported": (
        _weakest_class,
        _class_average,
        _fall_on_new_data,
        _mostly_false,
        _evidence_for_claims,
    ),
    "still-useful": (_fall_on_new_data, _rests_on),
    "change-explained": (_fall_on_new_data,),
    "overfitting-controlled": (_fall_from_training,),
    "believable": (_above_expectation, _rests_on),
    "enough-test-data": (_test_size,),
}
