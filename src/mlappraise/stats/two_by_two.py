"""Every index of a two-by-two table, with its confidence interval. What is undefined is NaN."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from mlappraise.stats.confusion import RATIOS, Matrix
from mlappraise.stats.normal import Z_95, normal_quantile, two_sided_p

MAX_EXACT_DISCORDANT = 2000
"""Above this many errors, McNemar's exact test gives way to its continuity-corrected approximation."""

PROPORTIONS = ("sensitivity", "specificity", "ppv", "npv", "accuracy")


class Index(NamedTuple):
    value: float
    low: float = math.nan
    high: float = math.nan

    def through(self, increasing: Callable[[float], float]) -> "Index":
        return Index(*(number if math.isnan(number) else increasing(number) for number in self))


class McNemar(NamedTuple):
    chi2: float
    p: float
    p_exact: float


def indices(matrix: Matrix, z: float = Z_95) -> dict[str, Index]:
    """By study-file name. `z` is the normal quantile of the interval's upper limit."""
    tp, fp, fn, _ = matrix
    proportions = {name: wilson(*RATIOS[name](*matrix), z) for name in PROPORTIONS}
    rates = proportions["sensitivity"], proportions["specificity"]
    of_ratios = ratios(*matrix, z)
    return {
        "prevalence": wilson(matrix.positives, matrix.n, z),
        **proportions,
        "balanced_accuracy": _sum_of(*rates).through(lambda total: total / 2),
        "f1": wilson(tp, tp + fp + fn, z).through(lambda overlap: 2 * overlap / (1 + overlap)),
        **of_ratios,
        "yules_q": of_ratios["odds_ratio"].through(lambda ratio: 1 - 2 / (ratio + 1)),
        "kappa": _kappa(matrix, z),
        "mcc": _mcc(matrix, z),
        "d_prime": _d_prime(*rates),
    }


def corrected_indices(matrix: Matrix, z: float = Z_95) -> dict[str, Index]:
    """What an empty cell spoils, with a half added to every cell. Nothing for a full table or one class."""
    if all(matrix) or not (matrix.positives and matrix.negatives):
        return {}
    tp, fp, fn, tn = (cell + 0.5 for cell in matrix)
    rates = wilson(tp, tp + fn, z), wilson(tn, tn + fp, z)
    return ratios(tp, fp, fn, tn, z) | {"d_prime": _d_prime(*rates)}


def wilson(successes: float, trials: float, z: float = Z_95) -> Index:
    if not trials:
        return Index(math.nan)
    centre = successes + z * z / 2
    reach = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4)
    low = (centre - reach) / (trials + z * z) if successes else 0.0
    high = (centre + reach) / (trials + z * z) if successes < trials else 1.0
    return Index(successes / trials, low, high)


def ratios(tp: float, fp: float, fn: float, tn: float, z: float = Z_95) -> dict[str, Index]:
    """The likelihood ratios and the odds ratio, with intervals on the log scale."""
    positives, negatives = tp + fn, fp + tn

    def ratio(top: float, bottom: float, variance_of_log: Callable[[], float]) -> Index:
        if not (top and bottom):
            return Index(0.0 if bottom else math.inf if top else math.nan)
        spread = math.exp(z * math.sqrt(variance_of_log()))
        return Index(top / bottom, top / bottom / spread, top / bottom * spread)

    return {
        "lr_positive": ratio(
            tp * negatives, fp * positives, lambda: fn / tp / positives + tn / fp / negatives
        ),
        "lr_negative": ratio(
            fn * negatives, tn * positives, lambda: tp / fn / positives + fp / tn / negatives
        ),
        "odds_ratio": ratio(tp * tn, fp * fn, lambda: 1 / tp + 1 / fp + 1 / fn + 1 / tn),
    }


def mcnemar(fp: int, fn: int) -> McNemar:
    """Whether the test calls more, or fewer, people positive than the reference standard does."""
    errors, gap = fp + fn, abs(fp - fn)
    if not errors:
        return McNemar(math.nan, math.nan, math.nan)
    if errors <= MAX_EXACT_DISCORDANT:
        exact = sum(math.comb(errors, count) for count in range(min(fp, fn) + 1)) / 2 ** (errors - 1)
    else:
        exact = two_sided_p(max(gap - 1, 0) / math.sqrt(errors))
    return McNemar(gap * gap / errors, two_sided_p(gap / math.sqrt(errors)), min(exact, 1.0))


def _sum_of(first: Index, second: Index) -> Index:
    """Independent estimates, by squaring and adding the arms of their intervals (Newcombe 1998)."""
    total = first.value + second.value
    if not math.isfinite(total):
        return Index(total)
    return Index(
        total,
        total - math.hypot(first.value - first.low, second.value - second.low),
        total + math.hypot(first.high - first.value, second.high - second.value),
    )


def _d_prime(sensitivity: Index, specificity: Index) -> Index:
    return _sum_of(sensitivity.through(normal_quantile), specificity.through(normal_quantile))


def _kappa(matrix: Matrix, z: float) -> Index:
    kappa, se = _with_standard_error(matrix, "kappa")
    return Index(kappa, max(kappa - z * se, -1), min(kappa + z * se, 1)) if se else Index(kappa)


def _mcc(matrix: Matrix, z: float) -> Index:
    mcc, se = _with_standard_error(matrix, "mcc")
    if not se:
        return Index(mcc)
    centre, reach = math.atanh(mcc), z * se / (1 - mcc * mcc)
    return Index(mcc, math.tanh(centre - reach), math.tanh(centre + reach))


def _with_standard_error(matrix: Matrix, score: str) -> tuple[float, float]:
    """The multinomial delta method. For kappa it is the formula of Fleiss, Cohen and Everitt 1969."""
    value = matrix.score(score)
    if value is None:
        return math.nan, 0
    # Multiplying the table keeps its scores, and makes one more person a small enough step.
    scale, variance = max(10**7 // matrix.n, 1), 0.0
    for position, count in enumerate(matrix):
        nudged = Matrix(*(cell * scale + (other == position) for other, cell in enumerate(matrix)))
        variance += count * (((nudged.score(score) or 0) - value) * scale) ** 2
    return value, math.sqrt(variance)


def with_intervals(estimates: Mapping[str, Index]) -> dict[str, object]:
    """For JSON: `{"ppv": 0.8, "ppv_ci": (0.6, 0.9)}`."""
    values: dict[str, object] = {}
    for name, (value, low, high) in estimates.items():
        values |= {name: value, f"{name}_ci": (low, high)}
    return values
