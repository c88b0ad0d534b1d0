"""Numbers and fixed words as documents print them."""

import math
from collections.abc import Callable, Sequence

from mlappraise.base.prose import counted, first_few, listed, sentence

MISSING = "–"


def fixed(value: float | None, decimals: int = 2) -> str:
    if value is None or math.isnan(value):
        return MISSING
    return f"{float(value):z,.{decimals}f}".replace("inf", "∞").replace("-", "−")


def percent(share: float | None, decimals: int = 0) -> str:
    return MISSING if share is None or math.isnan(share) else f"{fixed(100 * share, decimals)}%"


def interval(limits: Sequence[float], decimals: int = 3) -> str:
    low, high = limits
    return MISSING if math.isnan(low + high) else f"{fixed(low, decimals)} to {fixed(high, decimals)}"


def estimate(value: float, limits: Sequence[float], decimals: int = 3, *, named: bool = False) -> str:
    """`0.812 (0.750 to 0.861)`, or if `named` with `95% CI` before the limits."""
    shown = interval(limits, decimals)
    return fixed(value, decimals) + ("" if shown == MISSING else f" ({'95% CI ' * named}{shown})")


def words(fixed_word: str) -> str:
    """`some-concern` as "Some concern"."""
    return sentence(fixed_word.replace("-", " ").replace("_", " "))


FILTERS: dict[str, Callable[..., str]] = {
    each.__name__: each for each in (fixed, percent, counted, sentence, words, listed, first_few)
}
