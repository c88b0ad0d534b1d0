"""The arithmetic of a count and the percentage that is printed for it."""

import math
from collections.abc import Iterator, Sequence
from enum import StrEnum

from mlappraise.study.printed import Printed

TRIVIAL_GAP = 0.005
"""Half a percentage point."""
MOST_LISTED = 4
"""How many cases a message spells out. The sources hold them all."""
_SLACK = 1e-9


class ShareSlip(StrEnum):
    """A slip of the pen that turns the right numbers into the printed ones."""

    POINT = "The decimal point seems to have slipped."
    TRANSPOSED = "Two digits seem to have changed places."
    COMPLEMENT = "That is the percentage of the others."
    SWAPPED = "The count and the percentage seem to have changed places."


def share_range(share: Printed) -> tuple[float, float]:
    """What a percentage may stand for: less than a unit either way, and `33.0%` may be a padded `33%`."""
    unit = share.unit
    low, high = share.value - unit, share.value + unit
    digits, decimals = share.units, share.decimals
    # A percentage is never rounded to a single digit and then padded: `2.00%` may be `2.0%`, but not `2%`.
    while digits % 10 == 0 and digits >= 100 and decimals > 2:
        digits, decimals, unit = digits // 10, decimals - 1, unit * 10
        low, high = min(low, share.value - unit / 2), max(high, share.value + unit / 2)
    return low + _SLACK, high - _SLACK


def denominators(count: int, share: Printed) -> range:
    """Every whole of which the count makes this percentage: 3 and `30%` give 10 alone."""
    low, high = share_range(share)
    if not count:
        return range(1, 10**15) if low <= 0 else range(0)
    most = math.floor(count / low) if low > _SLACK else 10**15
    return range(max(math.ceil(count / high), count), most + 1)


def common_denominator(wholes: Sequence[range]) -> int | None:
    """The only one that fits every one of several cells."""
    shared = range(max(fitting.start for fitting in wholes), min(fitting.stop for fitting in wholes))
    return shared[0] if len(shared) == 1 and len(wholes) > 1 else None


def exact_share(count: int, whole: int, share: Printed) -> str:
    """The true percentage, with the printed one's decimals or at least one: `50.8%`."""
    if not share.is_percentage:
        # One more decimal where the printed ones would show a single digit.
        return f"{count / whole + _SLACK:.{share.decimals + (share.units < 10)}f}"
    decimals = min(max(share.decimals - 2, 1), 2)
    # A half goes up, as on a calculator.
    return f"{100 * count / whole + _SLACK:.{decimals}f}%"


def division(count: int, whole: int, share: Printed) -> str:
    """`61 ÷ 120 = 50.8%`."""
    return f"{count} ÷ {whole} = {exact_share(count, whole, share)}"


def both_ways(count: int, share: Printed, used: int, stated: int) -> str:
    """The working of a percentage that is of another denominator than the stated one."""
    return f"{division(count, used, share)}, as printed, but {division(count, stated, share)}"


def rounding_excess(count: int, whole: int, share: Printed) -> float:
    """By how many units of its last digit the percentage is too high: 0.33 for 2 of 3 as `67%`."""
    return (share.value - count / whole) / share.unit


def is_trivial(count: int, whole: int, share: Printed) -> bool:
    """Whether the printed percentage is so near the true one that no reader is misled."""
    gap = abs(count / whole - share.value)
    return gap < max(TRIVIAL_GAP, 1.5 * share.unit) and gap < 0.2 * share.value


def slip_in(count: int, whole: int, share: Printed) -> ShareSlip | None:
    """`157 (84.18)` of 1,865 has a slipped point, and `61 (58.0)` of 120 two transposed digits."""
    exact = count / whole
    for factor in (10, 100, 0.1, 0.01) if share.units >= 10 and count <= whole else ():
        if abs(exact * factor - share.value) < max(share.unit, min(factor, 10) * share.unit / 2):
            return ShareSlip.POINT
    rounded = round(exact * 10**share.decimals)
    if rounded in _transposed(share.units) or any(
        round(other / whole * 10**share.decimals) == share.units for other in _transposed(count)
    ):
        return ShareSlip.TRANSPOSED
    if abs(exact - 0.5) > 0.02 and abs(1 - exact - share.value) <= share.unit / 2:
        return ShareSlip.COMPLEMENT
    return None


def _transposed(number: int) -> Iterator[int]:
    digits = str(number)
    for at in range(len(digits) - 1):
        if at or digits[1] != "0":
            yield int(digits[:at] + digits[at + 1] + digits[at] + digits[at + 2 :])


def listed_cases(cases: Sequence[object]) -> str:
    """`a; b; c; d; and 2 more`. A case is a clause, so the count stands apart, unlike in `first_few`."""
    rest = len(cases) - MOST_LISTED
    return "; ".join(map(str, cases[:MOST_LISTED])) + (f"; and {rest} more" if rest > 0 else "")
