"""Reading some scores as worked out from rounded rates, whose error a ratio magnifies."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from mlappraise.base.prose import listed
from mlappraise.rules.readings import Reading
from mlappraise.rules.reported import Reported, label_of, labels_of
from mlappraise.stats.matrix_search import rules_out
from mlappraise.stats.matrix_slice import Limit, StepBudget
from mlappraise.study.fields import ReadingKind

Formula = Callable[[float, float], float]
"""From two rates. It must never fall as the second rises."""

_RATIOS = ("lr_positive", "lr_negative")
_GROUPS = (
    _RATIOS,
    (*_RATIOS, "ppv", "npv"),
    (*_RATIOS, "ppv", "npv", "f1"),
    (*_RATIOS, "ppv", "npv", "f1", "accuracy", "balanced_accuracy"),
)
"""The scores that are worked out together from sensitivity and specificity."""
_UNPRINTED_SCALES = (100, 1000)


def from_rounded_rates(reported: Reported, work: StepBudget) -> Reading | None:
    """The reading, if the other numbers fit a table whose rounded rates, printed or not, give the rest."""
    if reported.n is None:
        return None
    limits = reported.limits
    attempts: list[tuple[tuple[str, str], tuple[str, ...]]] = [
        (("sensitivity", "specificity"), group) for group in _GROUPS
    ]
    if not limits.keys() >= {"sensitivity", "specificity"}:
        # Some pair of unprinted rates gives any accuracy.
        attempts.pop()
    attempts.insert(1, (("sensitivity", "ppv"), ("f1",)))
    clashing = set()
    for rates, names in dict.fromkeys((rates, tuple(filter(limits.get, group))) for rates, group in attempts):
        others = [limit for name, limit in limits.items() if name not in names]
        derived = [limits[name] for name in names]
        if not names or rates in clashing:
            continue
        if not _could_agree(reported, rates, derived, work):
            clashing.add(rates)  # Each later group holds this one.
            continue
        if not reported.find(others, work):
            continue
        for first, second in _rounded_pairs(reported, rates, derived, others, work):
            work.spend(20)
            if reported.find([*others, first.widened(1), second.widened(1)], work):
                shown = listed(f"{label_of(r.name)} {(r.low or 0) / r.scale:g}" for r in (first, second))
                subject = f"{labels_of(names)} {'was' if len(names) == 1 else 'were'}"
                text = f"{subject} worked out from rounded rates"
                return Reading((ReadingKind.ROUNDED,), text, f"The rates that give them are {shown}.")
    return None


def _could_agree(reported: Reported, rates: Sequence[str], derived: list[Limit], work: StepBudget) -> bool:
    """A quick test with fractional counts, the printed rates taken as exact, and a rounded prevalence."""
    n, (fewest, most) = reported.n or 0, reported.event_span
    fewest, most = max(fewest - n // 200 - 1, 0), min(most + n // 200 + 1, n)
    exact = [rate for name in rates if (rate := _as_printed(reported, name))]
    return not rules_out([*exact, *derived], (fewest, most), (n - most, n - fewest), work)


def _as_printed(reported: Reported, name: str) -> Limit | None:
    limit = reported.limits.get(name)
    return limit.widened(-1) if limit and limit.low is not None and limit.high is not None else None


def _rounded_pairs(
    reported: Reported, rates: Sequence[str], derived: list[Limit], others: list[Limit], work: StepBudget
) -> Iterator[tuple[Limit, Limit]]:
    """The pairs of rounded rates from which the formulas give every derived score."""
    printed = [_as_printed(reported, name) for name in rates]
    needs_prevalence = rates[1] == "specificity" and any(limit.name not in _RATIOS for limit in derived)
    if needs_prevalence and reported.events is None:
        # Any prevalence may have been used, and `_could_agree` has found one.
        yield from [(printed[0], printed[1])] if printed[0] and printed[1] else []
        return
    share = (reported.events or 0) / (reported.n or 1)
    prevalences = dict.fromkeys((share, round(share, 3), round(share, 2)) if needs_prevalence else (share,))
    for scale in _UNPRINTED_SCALES[: 1 if all(printed) else None]:
        (firsts, first_scale), (seconds, second_scale) = (
            (range(rate.low or 0, (rate.low or 0) + 1), rate.scale)
            if rate
            else (_near_some_table(reported, others, name, scale, work), scale)
            for name, rate in zip(rates, printed, strict=True)
        )
        for prevalence in prevalences:
            formulas = _formulas(rates[1], prevalence)
            for first in firsts:
                work.spend(20 * len(derived))
                fitting = seconds
                for limit in derived:
                    fitting = _within(
                        limit, partial(formulas[limit.name], first / first_scale), fitting, second_scale
                    )
                for second in fitting:
                    yield (
                        Limit(rates[0], first, first, first_scale),
                        Limit(rates[1], second, second, second_scale),
                    )


def _near_some_table(
    reported: Reported, limits: list[Limit], rate: str, scale: int, work: StepBudget
) -> range:
    """The rounded values, in units of the scale, that an unprinted rate may have had."""
    units = range(scale + 1)

    def fits(low: int, high: int) -> bool:
        return reported.find([*limits, Limit(rate, low, high, scale)], work) is not None

    if (table := reported.table) and (value := table.score(rate)) is not None:
        return units[int(value * scale) : int(value * scale) + 2]
    first = bisect_left(units, True, key=lambda unit: fits(0, unit + 1))
    return units[first : bisect_left(units, True, first, key=lambda unit: not fits(unit - 1, scale))]


def _within(limit: Limit, formula: Callable[[float], float], units: range, scale: int) -> range:
    """The part of a run of rounded rates that gives a score strictly within one unit of the printed one."""
    low, high = limit.ends
    if limit.name == "lr_negative":
        low, high = -high, -low

    def score(rate: int) -> float:
        return formula(rate / scale)

    return units[bisect_right(units, low, key=score) : bisect_left(units, high, key=score)]


def _formulas(second_rate: str, w: float) -> Mapping[str, Formula]:
    """LR− falls as specificity rises, so it is given negated. `w` is the prevalence."""
    if second_rate == "ppv":
        return {"f1": lambda se, ppv: _ratio(2 * se * ppv, se + ppv)}
    return {
        "lr_positive": lambda se, sp: _ratio(se, 1 - sp),
        "lr_negative": lambda se, sp: -_ratio(1 - se, sp),
        "ppv": lambda se, sp: _ratio(se * w, se * w + (1 - sp) * (1 - w)),
        "npv": lambda se, sp: _ratio(sp * (1 - w), sp * (1 - w) + (1 - se) * w),
        "f1": lambda se, sp: _ratio(2 * se * w, se * w + w + (1 - sp) * (1 - w)),
        "accuracy": lambda se, sp: se * w + sp * (1 - w),
        "balanced_accuracy": lambda se, sp: (se + sp) / 2,
    }


def _ratio(top: float, bottom: float) -> float:
    return top / bottom if bottom else math.inf if top else 0
