"""Rules for the usual, symmetric interval: its estimate is at its middle, and its width gives the p-value."""

import math
from collections.abc import Callable

from mlappraise.rules.rule import Severity
from mlappraise.rules.screening.finding import Finding, Held, Verdicts, screens
from mlappraise.rules.screening.intervals import (
    CHECK_ALL_THREE,
    FEWEST_NEIGHBOURS,
    SHARE_IN_ORDER,
    EffectScale,
    Intervals,
    PaperIntervals,
    PrintedInterval,
    concern_about,
    point_slip,
)
from mlappraise.stats.normal import Z_95, normal_quantile, two_sided_p
from mlappraise.study.printed import Printed

OFF_CENTRE = 0.1
"""Of the interval's width on the log scale."""
WIDEST = 25
"""The upper limit of a ratio over its lower. Wider intervals come from small counts, and may be lopsided."""
NEARLY_AS_WIDE = 0.8
_OR_SAY_HOW = f"{CHECK_ALL_THREE} If the interval is not of the usual kind, please say how it was made."


@screens(
    PaperIntervals,
    "ratio-off-centre",
    "Ratio far from the middle of its interval",
    severity=Severity.CONCERN,
    needs="an odds, hazard or risk ratio with its interval",
)
def ratio_off_centre(stated: PaperIntervals) -> Verdicts:
    """An odds, hazard or risk ratio is far from the middle of its interval.

    Why it matters: the usual interval is symmetric on the log scale, so one of the three numbers is probably
    misprinted.
    Method: the ratio is over a tenth of the interval's log width from the geometric mean of the limits, for
    any values that round to those printed, and is not at their plain mean either. A twentieth is enough in a
    column or a paper whose other ratios are all centred.
    Limits: profile, exact and bootstrap intervals can be lopsided when counts are small. So very wide
    intervals are not checked, nor a table that names the bootstrap or has many that lean a little, nor a
    column where over a fifth are off centre.
    Source: Altman and Bland 2011, BMJ 343:d2304.
    """
    groups = (group for group in stated.groups if not group.is_bootstrapped)
    leaning = {ratio for members in stated.tables() if _lean_as_a_rule(members) for ratio in members}
    columns = [
        [ratio for ratio in group.members if _is_checkable_ratio(ratio) and ratio not in leaning]
        for group in groups
    ]
    in_paper = _widest_centred([ratio for ratios in columns for ratio in ratios], _is_exact_ratio, _log_width)
    for ratios in columns:
        is_proven = _widest_centred(ratios, _is_exact_ratio, _log_width) > 0
        lopsided = {
            ratio
            for ratio in ratios
            if _is_off_centre(ratio)
            or (
                _is_off_centre(ratio, OFF_CENTRE / 2)
                and (is_proven or NEARLY_AS_WIDE * _log_width(ratio) < in_paper)
            )
        }
        if len(lopsided) - 1 <= (1 - SHARE_IN_ORDER) * (len(ratios) - 1):
            yield from (
                _lopsided_ratio(ratio) if ratio in lopsided else Held(ratio.source, 0) for ratio in ratios
            )


def _lean_as_a_rule(intervals: list[PrintedInterval]) -> bool:
    """Whether so many of a table's ratios are not quite centred that its intervals are of another kind."""
    ratios = list(filter(_is_checkable_ratio, intervals))
    inexact = sum(not _is_exact_ratio(ratio) for ratio in ratios)
    return inexact > max(FEWEST_NEIGHBOURS, (1 - SHARE_IN_ORDER) * len(ratios))


def _lopsided_ratio(interval: PrintedInterval) -> Finding:
    value, low, high = interval[:3]
    middle = f"{math.sqrt(low.value * high.value):.{max(value.decimals, 2)}f}"
    return concern_about(
        interval,
        f"the interval {interval.limits} is centred on {middle} (on the log scale), not on {value}."
        f"{point_slip(interval)}",
        f"√({low} × {high}) = {middle}",
        _OR_SAY_HOW,
    )


def _widest_centred(
    intervals: list[PrintedInterval],
    is_centred: Callable[[PrintedInterval], bool],
    width: Callable[[PrintedInterval], float],
) -> float:
    """The width up to which intervals are symmetric. It is 0 if few are, or if several are not."""
    distinct = {interval[:3]: interval for interval in intervals}.values()
    widths = [width(interval) for interval in distinct if is_centred(interval)]
    is_the_rule = len(widths) > FEWEST_NEIGHBOURS and len(distinct) - len(widths) <= 1 + len(widths) // 20
    return max(widths) if is_the_rule else 0


def _log_width(interval: PrintedInterval) -> float:
    return math.log(interval.high.value / interval.low.value)


def _is_exact_ratio(interval: PrintedInterval) -> bool:
    return not _is_off_centre(interval, OFF_CENTRE / 10)


@screens(
    PaperIntervals,
    "estimate-off-centre",
    "Estimate away from the middle of its interval",
    severity=Severity.CONCERN,
    needs="a table of scores or differences with symmetric intervals",
)
def estimate_off_centre(stated: PaperIntervals) -> Verdicts:
    """A score or a difference is not at the middle of its interval, in a table whose other estimates are.

    Why it matters: one method made all the intervals, so one of the three numbers is probably misprinted.
    Method: at least four others must be centred to the last digit. This one must be off by three units of
    that digit, and by a twentieth of its width.
    Limits: a score's interval may be cut at 0 or 1, or be longer on the side away from them.
    Source: arithmetic.
    """
    for members in stated.tables():
        for scale in (EffectScale.SHARE, EffectScale.OTHER):
            alike = [
                interval for interval in members if interval.measure is scale and _may_be_symmetric(interval)
            ]
            widest = _widest_centred(alike, _is_symmetric, _width_in_units)
            for interval in alike:
                width = _width_in_units(interval)
                is_shown = NEARLY_AS_WIDE * width < 2 * widest
                if (
                    is_shown
                    and abs(_offset_in_units(interval)) >= max(3, width / 20)
                    and not _may_lean(interval)
                ):
                    yield _lopsided_estimate(interval)


def _may_be_symmetric(interval: PrintedInterval) -> bool:
    is_plain = not any(number.relation for number in interval[:3])
    return is_plain and interval.low.value < interval.high.value and interval.holds_value


def _unit(interval: PrintedInterval) -> float:
    return max(number.unit for number in interval[:3])


def _width_in_units(interval: PrintedInterval) -> float:
    return (interval.high.value - interval.low.value) / _unit(interval)


def _offset_in_units(interval: PrintedInterval) -> float:
    """How far the estimate lies above the middle."""
    return (interval.value.value - (interval.low.value + interval.high.value) / 2) / _unit(interval)


def _is_symmetric(interval: PrintedInterval) -> bool:
    return abs(_offset_in_units(interval)) < 1.01


def _may_lean(interval: PrintedInterval) -> bool:
    """Whether it is lopsided in the way that the interval of a share, a ratio or a correlation is."""
    value, low, high = (number.value for number in interval[:3])
    leans_down = _offset_in_units(interval) > 0
    if interval.measure is EffectScale.SHARE:
        whole = interval.whole
        return leans_down == (value > whole / 2) or low <= 0 or high >= whole
    return low >= 0 and not leans_down and value**2 > 0.8 * low * high


def _lopsided_estimate(interval: PrintedInterval) -> Finding:
    value, low, high = interval[:3]
    middle = f"{(low.value + high.value) / 2:.{value.decimals}f}"
    return concern_about(
        interval,
        f"the interval {interval.limits} is centred on {middle}, not on {value}, unlike the table's others."
        + point_slip(interval),
        f"({low} + {high}) ÷ 2 = {middle}",
        _OR_SAY_HOW,
    )


def _is_checkable_ratio(interval: PrintedInterval) -> bool:
    """A ratio of 1 may mark the reference row."""
    value, low, high = interval[:3]
    are_positive = all(number.low > 0 and not number.relation for number in interval[:3])
    if interval.measure is not EffectScale.RATIO or not are_positive or value.value == 1:
        return False
    return low.value < high.value < WIDEST * low.value and interval.holds_value


def _is_off_centre(interval: PrintedInterval, share: float = OFF_CENTRE) -> bool:
    value, low, high = interval[:3]
    margin = share * math.log(high.value / low.value)
    least, most = math.log(low.low * high.low) / 2, math.log(low.high * high.high) / 2
    is_log_centred = least - margin <= math.log(value.high) and math.log(value.low) <= most + margin
    plain_margin = 0.05 * (high.value - low.value) + value.unit + max(low.unit, high.unit)
    return not is_log_centred and abs(value.value - (low.value + high.value) / 2) > plain_margin


@screens(
    Intervals,
    "interval-contradicts-p",
    "Interval and p-value disagree",
    severity=Severity.CONCERN,
    needs="a table of ratios with intervals and p-values",
)
def interval_contradicts_p(stated: Intervals) -> Verdicts:
    """A ratio's interval and its p-value lead to opposite conclusions, in a table whose other rows agree.

    Why it matters: readers will take the effect as shown, or as not shown, by whichever they look at.
    Method: the interval gives a z value, and so does the p-value. They must lie on opposite sides of 1.96 and
    over 1 apart, while at least half of the column's other rows agree.
    Limits: a p-value in running text often belongs to another test, and is not checked.
    Source: Altman and Bland 2011, BMJ 343:d2304.
    """
    bounds = {interval: both for interval in stated.members if (both := _z_values(interval))}
    agreeing = {interval for interval, (own, of_p) in bounds.items() if gap_between(own, of_p) <= 0.3}
    if len(agreeing) < max(FEWEST_NEIGHBOURS, len(bounds) / 2):
        return
    for interval, (own, of_p) in bounds.items():
        lower, upper = sorted((own, of_p))
        includes_one = interval.low.value <= 1 <= interval.high.value
        are_opposed = lower[1] < Z_95 < upper[0] and (own is lower) == includes_one
        if interval.p_source and are_opposed and gap_between(own, of_p) > 1:
            value, low, high = interval[:3]
            z = abs(math.log(value.value)) / (math.log(high.value / low.value) / (2 * Z_95))
            verb = "includes" if includes_one else "excludes"
            finding = concern_about(
                interval,
                f"the interval {interval.limits} {verb} 1, but p is printed as {interval.p}.",
                f"z = |ln {value}| ÷ (ln({high} ÷ {low}) ÷ 3.92) = {z:.1f}, so p ≈ {two_sided_p(z):.2g}",
                "Please check the interval and the p-value.",
            )
            finding.sources.append(interval.p_source)
            yield finding
        elif interval.p_source and interval in agreeing:
            yield Held(interval.p_source, 1)


Bounds = tuple[float, float]


def gap_between(one: Bounds, other: Bounds) -> float:
    return max(one[0] - other[1], other[0] - one[1])


def _z_values(interval: PrintedInterval) -> tuple[Bounds, Bounds] | None:
    """The least and greatest z that the interval allows, and those that the p-value allows."""
    value, low, high = interval[:3]
    p = interval.p
    if not p or not 0 <= p.value <= 1 or not _is_checkable_ratio(interval) or _is_off_centre(interval):
        return None
    widest, narrowest = math.log(high.high / low.low), max(math.log(high.low / low.high), 1e-9)
    logs = abs(math.log(value.low)), abs(math.log(value.high))
    least = 0 if value.low <= 1 <= value.high else min(logs)
    return (least / widest * 2 * Z_95, max(logs) / narrowest * 2 * Z_95), z_bounds(p)


def z_bounds(p: Printed) -> Bounds:
    """The least and greatest z of a two-sided test that a printed p-value allows."""
    return z_of_p(p.value if p.relation == "<" else p.high), z_of_p(p.value if p.relation == ">" else p.low)


def z_of_p(p: float) -> float:
    """Of a two-sided test."""
    return math.inf if p < 1e-300 else -normal_quantile(min(p, 1) / 2)
