"""Finding a confusion matrix whose scores, averaged over its two classes, lie within limits.

With the class sizes and `called` = tp + fp fixed, every score and every class average is linear in tp, so the
limits leave one interval of tp. Its overlap changes smoothly with `called` and with the number of events, and
the search closes in on where it is largest. A matrix that is returned always meets the limits.
"""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from mlappraise.stats.confusion import Matrix
from mlappraise.stats.matrix_slice import QUANTITIES, Limit, Span, StepBudget

_FLOAT_NOISE = 1e-9
_GRID = tuple((1 - math.cos(math.pi * step / 16)) / 2 for step in range(17))
"""Shares of a span, closer together at its ends, where a rare class lies."""
_MOST_DIPS = 3
_STEEPEST_FALL = 4
"""Between three points, the shortfall is taken to fall at most this many times as far as they differ."""


_MIXES = {
    "sensitivity": (0, 1.0),
    "specificity": (0, 0.0),
    "accuracy": (0, 1.0),
    "balanced_accuracy": (0, 0.5),
    "ppv": (1, 1.0),
    "npv": (1, 0.0),
    "f1": (2, 1.0),
}
"""What a score divides tp and tn by (the classes, the calls, or their mean), and the weight that tp has.

Accuracy is the weighted average of the sensitivities.
"""


class _PairOfRates(NamedTuple):
    divisor: int
    weight: float
    of_share: float
    """Times the share of positives, this adds to the weight."""
    is_average: bool
    """An undefined rate then counts as 0, as in scikit-learn."""
    least: float
    most: float


@dataclass(frozen=True)
class AverageSearch:
    limits: Sequence[Limit]
    averaged: Collection[str]
    """The scores that are means over both classes. The others are the positive class's own."""
    weighted: bool
    """By class size, as in scikit-learn's "weighted avg" row. Otherwise it is the macro average."""
    n: int
    work: StepBudget
    auc: tuple[float, float] | None = None
    """The matrix must also lie on some ROC curve with an area in this range."""

    def find(self, events: Span, calls: Span) -> Matrix | None:
        """With its events, and its `called`, in these spans. Raises `Undecided` if the work runs out."""

        @cache
        def shortfall_at(positives: int) -> Callable[[int], float]:
            return cache(lambda called: self._shortfall(positives, called))

        def least_shortfall(positives: int) -> float:
            shortfall = shortfall_at(positives)
            return min(map(shortfall, _dips(shortfall, *calls)), default=self.n)

        for positives in _near_zero(cache(least_shortfall), max(events[0], 1), min(events[1], self.n - 1)):
            for called in _near_zero(shortfall_at(positives), *calls):
                low, high = self._tp_range(positives, called)
                first, last = math.ceil(low - _FLOAT_NOISE), math.floor(high + _FLOAT_NOISE)
                if first <= last:
                    tp = (first + last) // 2
                    return Matrix(tp, called - tp, positives - tp, self.n - positives - called + tp)
        return None

    def _shortfall(self, positives: int, called: int) -> float:
        """By how many true positives the limits miss each other. At most 0 where they overlap."""
        low, high = self._tp_range(positives, called)
        return low - high

    def _tp_range(self, positives: int, called: int) -> tuple[float, float]:
        self.work.spend(10 + 5 * len(self.limits))
        negatives = self.n - positives
        low, high = float(max(called - negatives, 0)), float(min(called, positives))
        pairs_of_rates, others = self._sorted_limits
        share, spare, uncalled = positives / self.n, negatives - called, self.n - called
        divisors = (
            (positives, negatives),
            (called, uncalled),
            ((positives + called) / 2, (negatives + uncalled) / 2),
        )
        for divisor, weight, of_share, is_average, least, most in pairs_of_rates:
            # The score is weight·tp/first + (1 − weight)·tn/second, where tn = tp + spare.
            first, second = divisors[divisor]
            weight += of_share * share
            of_tn = (1 - weight) / second if second else 0
            slope = (weight / first if first else 0) + of_tn
            if slope:
                start = of_tn * spare
                if (bound := (least - start) / slope) > low:
                    low = bound
                if (bound := (most - start) / slope) < high:
                    high = bound
            elif not (is_average and least <= 0 <= most):
                return self.n, 0
        for slope, rest in self._constraints(others, positives, negatives, called) if others else ():
            if slope > 0:
                if (bound := -rest / slope) > low:
                    low = bound
            elif slope < 0:
                if (bound := -rest / slope) < high:
                    high = bound
            elif rest < 0:
                return self.n, 0
        if self.auc:
            # The roots of Se·Sp = the highest area, and of (1 − Se)(1 − Sp) = 1 − the lowest.
            pairs = positives * negatives
            high = min(high, (math.sqrt(spare**2 + 4 * self.auc[1] * pairs) - spare) / 2)
            root = math.sqrt((positives - called) ** 2 + 4 * (1 - self.auc[0]) * pairs)
            low = max(low, (positives + called - root) / 2)
        return low, high

    @cached_property
    def _sorted_limits(self) -> tuple[list[_PairOfRates], list[Limit]]:
        """Those on a mix of two rates, which take a shorter way, and the others."""
        pairs, others = [], []
        for limit in self.limits:
            if (name := limit.name) not in _MIXES:
                others.append(limit)
                continue
            divisor, weight = _MIXES[name]
            is_average, of_share = name in self.averaged or name == "accuracy", 0.0
            if is_average and (self.weighted or name == "accuracy"):
                weight, of_share = 1 - weight, 2 * weight - 1
            elif is_average:
                weight = 0.5
            pairs.append(_PairOfRates(divisor, weight, of_share, is_average, *limit.ends))
        return pairs, others

    def _constraints(
        self, limits: list[Limit], positives: int, negatives: int, called: int
    ) -> Iterator[tuple[float, float]]:
        """Each (slope, rest) stands for slope·tp + rest ≥ 0."""
        at_zero = 0, called, positives, negatives - called
        at_one = 1, called - 1, positives - 1, negatives - called + 1
        bottom: float
        next_bottom: float
        for name, low, high, scale in limits:
            if name == "mcc":
                top, next_top = -positives * called, self.n - positives * called
                bottom = next_bottom = math.sqrt(positives * negatives * called * (self.n - called)) or 1
            else:
                top, bottom = QUANTITIES[name](*at_zero)
                next_top, next_bottom = QUANTITIES[name](*at_one)
            if not (bottom or next_bottom):
                yield 0, -1
            if low is not None:
                rest = top * scale - low * bottom
                yield next_top * scale - low * next_bottom - rest, rest
            if high is not None:
                rest = high * bottom - top * scale
                yield high * next_bottom - next_top * scale - rest, rest


def _near_zero(shortfall: Callable[[int], float], first: int, last: int) -> Iterator[int]:
    """The points around each dip whose shortfall is at most one count, the deepest first."""
    for dip in _dips(shortfall, first, last):
        sides = [iter(range(dip, last + 1)), iter(range(dip - 1, first - 1, -1))]
        while sides:
            side = sides.pop(0)
            if (point := next(side, None)) is not None and shortfall(point) <= 1:
                yield point
                sides.append(side)


def _dips(shortfall: Callable[[int], float], first: int, last: int) -> Iterator[int]:
    """The lowest points of a function with few turns, each found by halving around a point of a grid."""
    if first > last:
        return
    grid = sorted({first + round(share * (last - first)) for share in _GRID})
    around = [
        (grid[max(at - 1, 0)], point, grid[min(at + 1, len(grid) - 1)]) for at, point in enumerate(grid)
    ]
    lowest = [points for points in around if shortfall(points[1]) <= min(map(shortfall, points))]
    for left, best, right in sorted(lowest, key=lambda points: shortfall(points[1]))[:_MOST_DIPS]:
        halvings = 0
        while max(best - left, right - best) > 1:
            rise = max(shortfall(left), shortfall(right)) - shortfall(best)
            if halvings and shortfall(best) > 1 + _STEEPEST_FALL * rise:
                break
            halvings += 1
            points = sorted({left, (left + best) // 2, best, (best + right + 1) // 2, right})
            at = points.index(best := min(points, key=shortfall))
            left, right = points[max(at - 1, 0)], points[min(at + 1, len(points) - 1)]
        yield best
