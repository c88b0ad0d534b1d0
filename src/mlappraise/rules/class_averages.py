"""Reading a result's scores as averages over its two classes."""

import math
from collections.abc import Mapping
from functools import lru_cache

from mlappraise.rules.readings import Reading
from mlappraise.rules.reported import CELLS_NEEDED, Reported, labels_of
from mlappraise.rules.table_wording import describe_matrix
from mlappraise.stats.matrix_averages import AverageSearch
from mlappraise.stats.matrix_slice import Limit, Slice, Span, StepBudget
from mlappraise.study.fields import ReadingKind
from mlappraise.study.printed import Printed

_HOW = {
    ReadingKind.WEIGHTED: "over both classes, weighted by class size",
    ReadingKind.MACRO: "over both classes (a macro average)",
    ReadingKind.MICRO: "over all predictions (a micro average, which equals accuracy)",
}
_EQUAL_AVERAGES = {
    ReadingKind.WEIGHTED: [("sensitivity", "accuracy")],
    ReadingKind.MACRO: [("sensitivity", "specificity"), ("sensitivity", "balanced_accuracy"), ("ppv", "npv")],
}


def class_average(
    reported: Reported, kind: ReadingKind, work: StepBudget, auc: tuple[float, float] | None = None
) -> Reading | None:
    """The reading, if some table gives the scores as this kind of average, with an AUC in this range."""
    if reported.n is None and reported.cells:
        return None
    if reading := _search(reported, kind, work, auc):
        return reading
    if kind is ReadingKind.MICRO or not _f1_is_harmonic_mean(reported.limits):
        return None
    # Papers define a macro F1 in both ways (Opitz and Burst 2019, arXiv:1911.03347).
    others = reported.with_limits({name: limit for name, limit in reported.limits.items() if name != "f1"})
    reading = _search(others, kind, work, auc)
    return reading and reading._replace(text=f"{reading.text}, with F1 worked out from those averages")


def _f1_is_harmonic_mean(limits: Mapping[str, Limit]) -> bool:
    if not limits.keys() >= {"sensitivity", "ppv", "f1"}:
        return False
    f1_low, f1_high = _ends(limits["f1"])
    ends = zip(_ends(limits["sensitivity"]), _ends(limits["ppv"]), strict=True)
    low, high = (2 * se * ppv / (se + ppv or 1) for se, ppv in ends)
    return low < f1_high and f1_low < high


def _ends(rate: Limit) -> tuple[float, float]:
    return max(rate.low or 0, 0) / rate.scale, 1 if rate.high is None else rate.high / rate.scale


def _search(
    reported: Reported, kind: ReadingKind, work: StepBudget, auc: tuple[float, float] | None
) -> Reading | None:
    sized = reported.with_stand_in_n()
    assert sized.n
    for names in _averaged_together(tuple(sized.limits)):
        if not _equal_where_they_must_be(sized.scores, names, kind):
            continue
        own = [limit for name, limit in sized.limits.items() if name not in names]
        linear = [*own, *_linear_limits({name: sized.limits[name] for name in names}, kind)]
        if auc:
            # Se + Sp − 1 ≤ AUC ≤ Se + Sp.
            linear.append(Limit("balanced_accuracy", int(auc[0] * 500), math.ceil((1 + auc[1]) * 500), 1000))
        table = sized.find(linear, work)
        if table and (auc or kind is not ReadingKind.MICRO):
            limits, averaged = (
                (linear, []) if kind is ReadingKind.MICRO else ([*sized.limits.values()], names)
            )
            search = AverageSearch(limits, averaged, kind is ReadingKind.WEIGHTED, sized.n, work, auc)
            table = search.find(sized.event_span, _called(sized, linear, work))
        if table:
            subject = f"{labels_of(names)} {'is' if len(names) == 1 else 'are'}"
            working = f"Averaged that way, they follow from {describe_matrix(table)}." if reported.n else ""
            return Reading((kind,), f"{subject} averaged {_HOW[kind]}", working)
    return None


def _equal_where_they_must_be(scores: Mapping[str, Printed], averaged: list[str], kind: ReadingKind) -> bool:
    """Some averages equal another score in every run, and so in a mean over runs too."""
    if kind is ReadingKind.MICRO:
        # Equal sensitivity and specificity alone are far more often just a balanced cut-off.
        is_telling = scores.keys() & {"ppv", "f1", "accuracy"}
        return (
            bool(is_telling)
            and len({scores[name].value for name in (*averaged, "accuracy") if name in scores}) == 1
        )
    if kind is ReadingKind.MACRO and averaged == ["sensitivity"] and "specificity" in scores:
        return False
    return all(
        scores[one].low <= scores[other].high and scores[other].low <= scores[one].high
        for one, other in _EQUAL_AVERAGES[kind]
        if one in averaged and other in scores and (other in averaged or other not in CELLS_NEEDED)
    )


def _called(reported: Reported, limits: list[Limit], work: StepBudget) -> Span:
    """How many may have been called positive."""
    n, events = reported.n or 0, reported.events
    return (0, n) if events is None else Slice(limits, events, n - events, work).called


@lru_cache(maxsize=256)
def _averaged_together(given: tuple[str, ...]) -> list[list[str]]:
    """The sets of scores that papers average, the largest first. scikit-learn has no specificity or NPV."""
    groups = [set(CELLS_NEEDED)]
    if {"ppv", "f1", "accuracy"}.intersection(given):
        groups.append({"sensitivity", "ppv", "f1"})
    if "f1" in given:
        groups += [{"ppv", "f1"}, {"f1"}]
    sets = dict.fromkeys(tuple(name for name in given if name in group) for group in groups)
    return [list(names) for names in sets if names]


def _linear_limits(averaged: Mapping[str, Limit], kind: ReadingKind) -> list[Limit]:
    """What the averages say of accuracy or balanced accuracy, which rules out most rows at once."""
    if kind is ReadingKind.MICRO:
        return [limit._replace(name="accuracy") for limit in averaged.values()]
    sensitivity, specificity = averaged.get("sensitivity"), averaged.get("specificity")
    if kind is ReadingKind.MACRO:
        return [limit._replace(name="balanced_accuracy") for limit in (sensitivity, specificity) if limit]
    linear = [sensitivity._replace(name="accuracy")] if sensitivity else []
    return [*linear, _mean_of(sensitivity, specificity)] if sensitivity and specificity else linear


def _mean_of(first: Limit, second: Limit) -> Limit:
    low, high = (
        None if one is None or other is None else one * second.scale + other * first.scale
        for one, other in ((first.low, second.low), (first.high, second.high))
    )
    return Limit("balanced_accuracy", low, high, 2 * first.scale * second.scale)
