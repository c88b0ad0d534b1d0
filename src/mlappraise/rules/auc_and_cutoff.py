"""What one cut-off's sensitivity and specificity say about the AUC."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mlappraise.rules.class_averages import class_average
from mlappraise.rules.one_matrix import NEEDS_BINARY
from mlappraise.rules.readings import (
    ASK_HOW,
    MEANS,
    MEANS_SLACK,
    PADDED,
    Reading,
    Stance,
    unpadded,
    would_fit,
)
from mlappraise.rules.reported import Reported
from mlappraise.rules.rule import PASSED, SKIPPED, Case, Flag, Needs, RuleResult, Severity, arithmetic
from mlappraise.rules.table_readings import STEPS_PER_READING
from mlappraise.stats.matrix_slice import StepBudget, Undecided
from mlappraise.study.fields import CLASS_AVERAGES, Averaged, ReadingKind, Task
from mlappraise.study.printed import Printed
from mlappraise.study.rows import Row

_FLOAT_NOISE = 1e-12
_TELLING_DECIMALS = 3


class _Rate(NamedTuple):
    text: str
    value: float
    low: float
    high: float


def _rate(row: Row, metric: str, right: int | None, wrong: int | None) -> _Rate | None:
    if printed := row.value(metric):
        return _Rate(printed.text, printed.value, *printed.rate_range)
    if type(right) is int and type(wrong) is int and right + wrong:
        value = right / (right + wrong)
        return _Rate(f"{right}/{right + wrong}", value, value, value)
    return None


def _rates(row: Row) -> tuple[_Rate, _Rate] | None:
    result = row.result
    sensitivity = _rate(row, "sensitivity", result.tp, result.fn)
    specificity = sensitivity and _rate(row, "specificity", result.tn, result.fp)
    return (sensitivity, specificity) if sensitivity and specificity else None


@arithmetic.of_each_result(
    "auc-vs-operating-point",
    "AUC and cut-off do not agree",
    severity=Severity.ERROR,
    exception="a concern for means over folds, or if an innocent reading fits",
    needs="an AUC with sensitivity and specificity",
)
def auc_vs_operating_point(row: Row, case: Case) -> RuleResult:
    """No ROC curve through the printed sensitivity and specificity has the printed area.

    Why it matters: the curve passes through every cut-off and never falls, so one point limits its area. An
    AUC outside those limits belongs to another model or sample, or one of the three is misprinted.
    Method: the AUC must lie from Se·Sp to 1 − (1 − Se)·(1 − Sp), for some values within one unit of each
    last printed digit. For means over folds the limits are Se + Sp − 1 and Se + Sp, and the flag is only a
    concern, since a fold may lack a class. It is a concern too if the numbers would fit as class averages, as
    means over runs (within 0.015), or without padded zeros.
    Limits: the curve is not assumed to be concave, so the limits are wide. A C-index is not tested.
    Source: the AUC as the area under a rising curve; Hanley and McNeil 1982, Radiology.
    """
    auc = row.value("auc")
    if not auc or not (rates := _rates(row)):
        return SKIPPED
    if case.study.task is not Task.BINARY:
        return NEEDS_BINARY
    if row.averaged is Averaged.CLASSES:
        return Needs("the scores of one class, not means over classes")
    se, sp = rates
    are_means = row.averaged is Averaged.FOLDS
    least = se.low + sp.low - 1 if are_means else se.low * sp.low
    most = se.high + sp.high if are_means else 1 - (1 - se.high) * (1 - sp.high)
    if auc.high < least - _FLOAT_NOISE:
        side, limit = "at least", least
        terms = f"{se.low:g} + {sp.low:g} − 1" if are_means else f"{se.low:g} × {sp.low:g}"
    elif auc.low > most + _FLOAT_NOISE:
        side, limit = "at most", most
        terms = f"{se.high:g} + {sp.high:g}" if are_means else f"1 − (1 − {se.high:g}) × (1 − {sp.high:g})"
    else:
        return PASSED
    stance = Stance.of(row.result)
    try:
        readings, is_certain = list(_readings(row, auc, rates, stance)), not are_means
    except Undecided:
        readings, is_certain = [], False
    if stance.accepts_any(readings):
        return PASSED
    values = {"auc": auc.value, "sensitivity": se.value, "specificity": sp.value, "limit": limit}
    shown = f"{limit:.{max(auc.decimals, 3)}f}"
    point = f"sensitivity of {se.text} with a specificity of {sp.text}"
    working = f"With the rounding that is kindest to the paper, {terms} = {shown}."
    if readings:
        named = stance.worth_naming(readings)
        message = f"Read as they stand, a {point} and an AUC of {auc} lie on no one curve."
        message = f"{would_fit(named)} {message}" if named else message
        return Flag(Severity.CONCERN, message, working, ASK_HOW, values, readings=readings)
    return Flag(
        Severity.ERROR if is_certain else Severity.CONCERN,
        f"A {point} means an AUC of {side} {shown}, but the AUC is given as {auc}.",
        working,
        "Please check these three numbers, and say whether they come from the same model and the same rows.",
        values,
    )


def _readings(row: Row, auc: Printed, rates: tuple[_Rate, _Rate], stance: Stance) -> Iterator[Reading]:
    ranges = {"sensitivity": rates[0][2:], "specificity": rates[1][2:], "auc": auc.rate_range}
    shorter = unpadded({name: number for name in ranges if (number := row.value(name))})
    wider = {name: number.rate_range for name, number in (shorter or {}).items()}
    if wider and stance.allows(ReadingKind.PADDED) and _on_one_curve(ranges | wider):
        yield PADDED
    for kind in filter(stance.allows, CLASS_AVERAGES):
        if reading := class_average(Reported.of(row), kind, StepBudget(STEPS_PER_READING), ranges["auc"]):
            yield reading
    if (
        row.averaged is Averaged.NO
        and stance.allows(ReadingKind.MEANS)
        and _on_one_curve(ranges, MEANS_SLACK)
    ):
        yield MEANS


def _on_one_curve(ranges: Mapping[str, tuple[float, ...]], slack: float = 0) -> bool:
    se, sp, auc = (
        (max(ranges[name][0] - slack, 0), min(ranges[name][1] + slack, 1))
        for name in ("sensitivity", "specificity", "auc")
    )
    return se[0] * sp[0] <= auc[1] + _FLOAT_NOISE and auc[0] - _FLOAT_NOISE <= 1 - (1 - se[1]) * (1 - sp[1])


@arithmetic.of_each_result(
    "auc-from-labels",
    "AUC may come from yes/no predictions",
    severity=Severity.NOTE,
    needs="an AUC to three decimals, with sensitivity and specificity",
)
def auc_from_labels(row: Row, case: Case) -> RuleResult:
    """The AUC equals the mean of sensitivity and specificity, to three or more decimals.

    Why it matters: that is what software gives when it is handed yes/no predictions in place of scores. The
    number is then the balanced accuracy at one cut-off, and is usually lower than the model's real AUC.
    Method: an AUC printed to three or more decimals is compared with (Se + Sp)/2, or else with the printed
    balanced accuracy. An AUC that may be 1 is left alone.
    Limits: a predictor with only two values gives this AUC rightly, and it can also be a coincidence.
    Source: Muschelli 2019, J Classif, doi:10.1007/s00357-019-09345-1.
    """
    auc = row.value("auc")
    if not auc or auc.relation or auc.decimals < _TELLING_DECIMALS or auc.high >= 1:
        return SKIPPED
    if rates := _rates(row):
        se, sp = rates
        mean, terms = (se.value + sp.value) / 2, f"({se.text} + {sp.text}) / 2"
        unit = max(auc.unit, (se.high - se.low) / 2, (sp.high - sp.low) / 2)
    elif balanced := row.value("balanced_accuracy"):
        mean, terms, unit = balanced.value, "Balanced accuracy", max(auc.unit, balanced.unit)
    else:
        return SKIPPED
    if case.study.task is not Task.BINARY:
        return NEEDS_BINARY
    if abs(auc.value - mean) >= min(unit, 10**-_TELLING_DECIMALS) - _FLOAT_NOISE:
        return PASSED
    return Flag(
        Severity.NOTE,
        f"The AUC of {auc} equals the mean of sensitivity and specificity, so it probably comes from "
        "yes/no predictions and not from the model's scores.",
        f"{terms} = {mean:.4f}.",
        "Please say whether the AUC was worked out from predicted probabilities, and show the ROC curve.",
        {"auc": auc.value, "balanced_accuracy": mean},
        also_shown={"sensitivity": rates[0].text, "specificity": rates[1].text} if rates else {},
    )
