"""How many decimals an extracted estimate has in a review's tables and forest plots."""

from collections.abc import Sequence
from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal

from mlappraise.study.printed import Printed

FEWEST_DECIMALS, MOST_DECIMALS = 2, 3


def rounded(number: float, decimals: int) -> Decimal:
    """Halves go up, as by hand, whatever their binary form."""
    return Decimal(repr(round(number, 12))).quantize(
        Decimal(10) ** -decimals, ROUND_HALF_UP, Context(prec=MAX_PREC)
    )


def decimals_for(numbers: Sequence[Printed]) -> int:
    """The decimals that an estimate and its limits share: 2 for `0.7 (0.62 to 0.78)`, 3 for `0.679281`.

    A spreadsheet drops the zero of 0.70, but no zero is added beyond hundredths unless the interval needs it.
    There are more where rounding would close the interval, or turn a number into 0 or 1.
    """
    given = [number.decimals for number in numbers if not number.text.isdigit()] or [0]
    decimals = min(max(min(given), FEWEST_DECIMALS), MOST_DECIMALS)
    while decimals < max(given) and _misleads(numbers, decimals):
        decimals += 1
    return decimals


def _misleads(numbers: Sequence[Printed], decimals: int) -> bool:
    shown = {number.value: rounded(number.value, decimals) for number in numbers}
    is_closed = len(shown) > 1 and len(set(shown.values())) == 1
    return is_closed or any(short in (0, 1) and value not in (0, 1) for value, short in shown.items())
