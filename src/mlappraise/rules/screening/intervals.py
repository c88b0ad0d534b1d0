"""Rules for an estimate with its interval, or a median with its quartiles."""

import math
from collections import defaultdict
from collections.abc import Iterable
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from mlappraise.rules.rule import Severity
from mlappraise.rules.screening.finding import Doubt, Finding, Held, Verdicts, screens
from mlappraise.rules.screening.wording import about
from mlappraise.study.places import Source
from mlappraise.study.printed import Printed
from mlappraise.study.suggested import Consequence

FEWEST_NEIGHBOURS = 3
SHARE_IN_ORDER = 0.8
CHECK_ALL_THREE = "Please check the estimate and both limits."


class EffectScale(Enum):
    RATIO = auto()
    """Of odds, hazards or risks."""
    SHARE = auto()
    """An AUC, a sensitivity or the like."""
    MEDIAN = auto()
    OTHER = auto()
    UNNAMED = auto()
    """In a sentence, where the number before an interval may not be its estimate."""


class PrintedInterval(NamedTuple):
    value: Printed
    low: Printed
    high: Printed
    measure: EffectScale
    label: str
    """The row and column, or the measure's name in the sentence."""
    source: Source
    consequence: Consequence
    p: Printed | None = None
    p_source: "Source | None" = None

    @property
    def limits(self) -> str:
        return f"{self.low} to {self.high}"

    @property
    def whole(self) -> int:
        """The most that a share can be, on the scale in which it is printed."""
        return 100 if self.value.value >= 2 else 1

    @property
    def holds_value(self) -> bool:
        """A reduction may have its limits in reverse order."""
        low, high = sorted((self.low, self.high), key=lambda limit: limit.value)
        if low.decimals == self.value.decimals == high.decimals and not self.value.relation:
            # Rounding keeps numbers in their order.
            return (low.is_limit or low.value <= self.value.value) and (
                high.is_limit or self.value.value <= high.value
            )
        return self.value.high >= low.low and self.value.low <= high.high


class Intervals(NamedTuple):
    """Those of one table's column, which show its conventions; or the one of a sentence."""

    members: list[PrintedInterval]
    are_signs_sure: bool
    """False where a PDF may have lost its minus signs."""
    may_be_resampled: bool
    is_bootstrapped: bool = False
    """Their own table says so."""


class PaperIntervals(NamedTuple):
    """All of them, for rules that learn from the others how an interval was made."""

    groups: list[Intervals]

    def tables(self) -> Iterable[list[PrintedInterval]]:
        """Each table's, where their signs are sure or they can have none."""
        by_table = defaultdict(list)
        for group in self.groups:
            for interval in group.members:
                place = interval.source.places[0]
                if place.cell and (group.are_signs_sure or interval.measure is not EffectScale.OTHER):
                    by_table[interval.source.file, place.block].append(interval)
        return by_table.values()


@screens(
    Intervals,
    "estimate-outside-interval",
    "Estimate and interval do not fit",
    severity=Severity.ERROR,
    exception="a concern where it may come from resampling, or lies on a limit",
    needs="an estimate with its interval, or a median with its quartiles or range",
)
def estimate_outside_interval(stated: Intervals) -> Verdicts:
    """An estimate lies outside the interval beside it, or a median outside its quartiles.

    Why it matters: one of the three numbers is misprinted, most often by a lost sign or decimal point.
    Method: a gap within the rounding of the three numbers is at most a concern. In a table, four in five of
    the column's other cells must be in order, which shows that the brackets hold an interval. A limit that
    lacks its decimal point is queried too, and so is an estimate of three digits that lies on one limit,
    ten or more units of the last digit from the other.
    Limits: a mean may lie outside its quartiles, and is not checked against them. A coefficient may stand
    beside the interval of its ratio.
    Source: the definitions of an interval and of a median.
    """
    outside = [interval for interval in stated.members if not interval.holds_value]
    others = len(stated.members) - 1
    if others and len(outside) - 1 > (1 - SHARE_IN_ORDER) * others:
        return
    for interval in stated.members:
        if not interval.holds_value:
            is_its_own = interval.measure is not EffectScale.UNNAMED or _is_just_outside(interval)
            if is_its_own and not _is_of_its_exponential(interval):
                yield _outside(interval, stated)
        elif interval.high.decimals == 0 < interval.value.decimals - 1 and (slip := point_slip(interval)):
            yield concern_about(
                interval, f"the interval of {interval.value} is printed as {interval.limits}.{slip}"
            )
        elif _lies_on_a_limit(interval):
            yield concern_about(
                interval, f"{interval.value} equals a limit of its own interval, {interval.limits}."
            )
        else:
            yield Held(interval.source, 3)


def concern_about(
    interval: PrintedInterval, message: str, working: str = "", ask: str = CHECK_ALL_THREE
) -> Finding:
    text = about(interval.label, message)
    return Finding(Severity.CONCERN, interval.consequence, text, [interval.source], working, ask)


def _outside(interval: PrintedInterval, stated: Intervals) -> Finding | Doubt:
    value = interval.value
    lacks_sign = interval.measure is EffectScale.OTHER and _is_centred_with_other_signs(interval)
    if (
        interval.measure is EffectScale.OTHER
        and not stated.are_signs_sure
        and (lacks_sign or interval.low.value > interval.high.value)
    ):
        where, quote = interval.source.where, interval.source.quote
        return Doubt(f'{where}: "{quote}" was not checked, as the PDF may hide a minus sign from us.')
    low, high = sorted((interval.low, interval.high), key=lambda limit: limit.value)
    cause = " A minus sign may be lost or misplaced." if lacks_sign else point_slip(interval)
    is_near = min(abs(value.value - limit.value) for limit in (low, high)) < high.value - low.value
    may_be_honest = (
        stated.may_be_resampled and interval.measure is EffectScale.SHARE and is_near and not cause
    )
    cause = " A bootstrap can do this." if may_be_honest else cause
    subject = f"the median of {value}" if interval.measure is EffectScale.MEDIAN else value
    bounds = "quartiles or range" if interval.measure is EffectScale.MEDIAN else "interval"
    finding = concern_about(
        interval,
        f"{subject} lies outside its own {bounds}, {interval.limits}.{cause}",
        f"{value} is under {low}" if value.value < low.value else f"{value} is over {high}",
    )
    gap = max(low.value - value.value, value.value - high.value)
    is_within_rounding = gap < 1.5 * max(number.unit for number in interval[:3])
    finding.severity = Severity.CONCERN if may_be_honest or is_within_rounding else Severity.ERROR
    return finding


def _is_of_its_exponential(interval: PrintedInterval) -> bool:
    """A coefficient may stand beside the interval of its odds or rate ratio."""
    value, low, high = (number.value for number in interval[:3])
    if interval.measure is not EffectScale.OTHER or not 0 < low < high:
        return False
    return abs(value - math.log(low * high) / 2) < math.log(high / low) / 20


def _is_just_outside(interval: PrintedInterval) -> bool:
    """Whether the three numbers are so alike that they must belong together."""
    value, low, high = interval[:3]
    gap = max(low.value - value.value, value.value - high.value)
    return (
        value.decimals == low.decimals == high.decimals > 1 and low.value > 0 and gap < high.value - low.value
    )


def _is_centred(value: float, one: float, other: float) -> bool:
    return one != other and 0.3 < (value - one) / (other - one) < 0.7


def _is_centred_with_other_signs(interval: PrintedInterval) -> bool:
    value, low, high = (number.value for number in interval[:3])
    return any(_is_centred(value * a, low * b, high * c) for a, b, c in product((1, -1), repeat=3))


def point_slip(interval: PrintedInterval) -> str:
    """A sentence, if one number has fewer decimals than the others, and would fit with as many."""
    printed = interval[:3]
    decimals = max(number.decimals for number in printed)
    short = [number for number in printed if number.decimals < decimals]
    mended = (number.units / 10**decimals for number in printed)
    return (
        f" The decimal point of {short[0]} may be lost or misplaced."
        if len(short) == 1 and _is_centred(*mended)
        else ""
    )


def _lies_on_a_limit(interval: PrintedInterval) -> bool:
    value, low, high = interval[:3]
    if interval.measure is EffectScale.MEDIAN or not value.decimals == low.decimals == high.decimals > 0:
        return False
    is_on_limit = value.units in (low.units, high.units) and high.units - low.units >= 10
    # A share of none or all lies on its limit, and so may other round numbers, such as a median.
    is_fine = value.units > 100 and value.value % 0.5 > 0
    return is_on_limit and is_fine


@screens(
    PaperIntervals,
    "impossible-limit",
    "Interval reaches past what is possible",
    severity=Severity.CONCERN,
    needs="an AUC, a sensitivity or another share with its interval",
)
def impossible_limit(stated: PaperIntervals) -> Verdicts:
    """The interval of an AUC, a sensitivity or another share reaches above 100%.

    Why it matters: a limit is misprinted, or the interval is the estimate ± 1.96 standard errors, which is
    too narrow on its other side when a share is high or the counts are small.
    Method: the estimate is from 50% to 100%, and its upper limit is above 100%.
    Source: Brown, Cai and DasGupta 2001, Stat Sci 16:101–133.
    """
    shares = (
        interval
        for group in stated.groups
        for interval in group.members
        if interval.measure is EffectScale.SHARE
    )
    too_high = [
        share
        for share in shares
        if share.holds_value
        and share.low.value > 0
        and share.whole / 2 <= share.value.value <= share.whole < share.high.value
    ]
    for share in too_high:
        if share.high.value > 5 * share.whole and share.low.value > share.whole / 2 and not point_slip(share):
            yield concern_about(
                share, f"the upper limit of {share.value} is printed as {share.high}, which is over 100%."
            )
    if overshooting := [share for share in too_high if share.high.value < 1.25 * share.whole]:
        first, *others = overshooting
        more = f" So do {len(others)} more." if len(others) > 1 else " So does one more." * len(others)
        finding = concern_about(
            first,
            f"the interval {first.limits} reaches above 100%, which is impossible.{more}",
            ask="Please check the limits, and use a method that stays within bounds, such as Wilson's.",
        )
        finding.sources += [share.source for share in others]
        yield finding


@screens(
    PaperIntervals,
    "limits-reversed",
    "Limits in reverse order",
    severity=Severity.CONCERN,
    needs="a table of estimates with intervals",
)
def limits_reversed(stated: PaperIntervals) -> Verdicts:
    """An interval gives its upper limit first, in a table whose other intervals do not.

    Why it matters: the limits are swapped, or one of them is misprinted.
    Method: at least four others are in order, and no other is reversed. It counts as a small slip, unless the
    first limit repeats the estimate.
    Limits: falls are often ordered by their size, so a table with two reversed intervals is not queried.
    Source: the definition of an interval.
    """
    for members in stated.tables():
        backwards = [interval for interval in members if interval.low.value > interval.high.value]
        if len(backwards) == 1 and len(members) > FEWEST_NEIGHBOURS + 1 and backwards[0].holds_value:
            odd = backwards[0]
            if odd.value.value == odd.low.value:
                yield concern_about(odd, f"the interval {odd.limits} starts at its own estimate, and falls.")
            else:
                slight = odd._replace(consequence=Consequence.TRIVIAL)
                yield concern_about(slight, f"the limits {odd.limits} are in reverse order.")
