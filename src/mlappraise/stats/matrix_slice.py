"""The confusion matrices with given class sizes that keep their scores within limits.

With the class sizes fixed, a matrix is a point (tp, called), where called = tp + fp. Every score but MCC is
then a ratio of two linear functions, so a limit on it is a half-plane, and the matrices are the whole-number
points of a polygon. At one value of `called`, MCC is linear in tp too. All arithmetic is on integers.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, gcd, inf, isqrt
from typing import NamedTuple

from mlappraise.stats.confusion import RATIOS, Matrix

Span = tuple[int, int]
"""The first and last of a run of whole numbers. It is empty if the first is the larger."""

_Plane = tuple[int, int, int]
"""(a, b, c) stands for a·tp + b·called + c ≥ 0."""

QUANTITIES = RATIOS | {
    "tp": lambda tp, fp, fn, tn: (tp, 1),
    "fp": lambda tp, fp, fn, tn: (fp, 1),
    "fn": lambda tp, fp, fn, tn: (fn, 1),
    "tn": lambda tp, fp, fn, tn: (tn, 1),
}
_EMPTY = (1, 0)
_NO_TP: list[_Plane] = [(-1, 0, 0)]
"""Set against this, a half-plane without tp stays as it is."""
_FLOAT_NOISE = 1e-8
_SHORT_SPAN = 8
_MAX_HALVINGS = 8


class Limit(NamedTuple):
    """A score or a cell lies from low/scale to high/scale, both included. None is an open end."""

    name: str
    low: int | None
    high: int | None
    scale: int = 1

    def admits(self, matrix: Matrix) -> bool:
        name, low, high, scale = self
        top, bottom = QUANTITIES[name](*matrix)
        if not bottom:
            return top > 0 and high is None
        if name == "mcc":
            low, high, scale = low and low * abs(low), high and high * abs(high), scale * scale
        return (low is None or low * bottom <= top * scale) and (high is None or top * scale <= high * bottom)

    def distance(self, matrix: Matrix) -> int:
        """How far outside a matrix falls, in units of the scale, rounded up. Undefined counts as 0."""
        name, low, high, scale = self
        value = (matrix.score(name) or 0) if name in RATIOS else getattr(matrix, name)
        short = 0 if low is None else low - value * scale
        over = 0 if high is None else value * scale - high
        return ceil(max(short, over, 0) - _FLOAT_NOISE)

    @property
    def ends(self) -> tuple[float, float]:
        """As values of the score. An open end is infinite."""
        _, low, high, scale = self
        return -inf if low is None else low / scale, inf if high is None else high / scale

    def finer(self, factor: int) -> "Limit":
        """The same limit, in units that are `factor` times smaller."""
        name, low, high, scale = self
        return Limit(name, low and low * factor, high and high * factor, scale * factor)

    def widened(self, units: int) -> "Limit":
        name, low, high, scale = self
        return Limit(
            name, None if low is None else low - units, None if high is None else high + units, scale
        )


class Undecided(Exception):
    """The search used up its allowance of work."""


@dataclass(slots=True)
class StepBudget:
    """An allowance, counted in steps so that the answer is the same on every computer."""

    steps: int

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise Undecided


class Slice:
    """With `whole` false the cells may be fractions, and only `is_empty` has a meaning."""

    __slots__ = ("called", "ceilings", "floors", "mcc", "negatives", "positives", "whole", "work")

    def __init__(
        self, limits: Iterable[Limit], positives: int, negatives: int, work: StepBudget, *, whole: bool = True
    ) -> None:
        self.positives, self.negatives, self.work, self.whole = positives, negatives, work, whole
        self.mcc: Limit | None = None
        planes: list[_Plane] = []
        # Fractional searches widen their limits anew each time, so nothing is gained by keeping those.
        planes_of = _planes_of if whole else _planes_of.__wrapped__
        for limit in limits:
            if limit[0] == "mcc":
                self.mcc = limit
            planes += planes_of(limit, positives, negatives, whole)
        work.spend(20 + 5 * len(planes))
        self.floors: list[_Plane] = [(1, 0, 0), (1, -1, negatives + (not whole))]
        self.ceilings: list[_Plane] = [(-1, 0, positives), (-1, 1, not whole)]
        self.called = self._cut((0, positives + negatives), planes, self.floors, self.ceilings)

    def first(self) -> Matrix | None:
        """A matrix that fits, from near the middle of those that do."""
        for called, low, high in self._runs():
            return self._matrix((low + high) // 2, called)
        return None

    def matrices(self) -> Iterator[Matrix]:
        for called, low, high in self._runs():
            for tp in range(low, high + 1):
                self.work.spend(20)
                yield self._matrix(tp, called)

    def is_empty(self, precision: float) -> bool:
        """True only if nothing fits. MCC's curved border is followed to about this precision."""
        n = self.positives + self.negatives
        spans = [(self.called, 0)]
        while spans:
            span, halvings = spans.pop()
            first, last = self._narrowed_by_mcc(span)
            if first > last:
                continue
            middle = (first + last) // 2
            nearly_straight = (span[1] - span[0]) ** 2 <= 8 * precision * min(middle, n - middle) ** 2
            if not self.mcc or nearly_straight or halvings == _MAX_HALVINGS:
                return False
            spans += [((first, middle), halvings + 1), ((middle, last), halvings + 1)]
        return True

    def _matrix(self, tp: int, called: int) -> Matrix:
        return Matrix(tp, called - tp, self.positives - tp, self.negatives - called + tp)

    def _runs(self) -> Iterator[tuple[int, int, int]]:
        """Each value of `called` that has matrices, with their lowest and highest tp."""
        spans = [self.called]
        while spans:
            first, last = spans.pop()
            if last - first > _SHORT_SPAN:
                first, last = self._narrowed_by_mcc((first, last))
            if first <= last:
                called = (first + last) // 2
                low, high = self._tp_span(called)
                if low <= high:
                    yield called, low, high
                spans += [(first, called - 1), (called + 1, last)]

    def _tp_span(self, called: int) -> Span:
        self.work.spend(10 + 2 * len(self.floors))
        low, high = 0, self.positives
        for a, b, c in self.floors:
            if a * low + (rest := b * called + c) < 0:
                low = -(rest // a)
        for a, b, c in self.ceilings:
            if a * high + (rest := b * called + c) < 0:
                high = rest // -a
        if self.mcc and low <= high:
            # MCC = (n·tp − positives·called) / √(the product of the four margins)
            _, least, most, scale = self.mcc
            n, chance = self.positives + self.negatives, self.positives * called * scale
            margins = self._margins(called)
            if least is not None:
                low = max(low, -((_floor_times_root(-least, margins) - chance) // (n * scale)))
            if most is not None:
                high = min(high, (_floor_times_root(most, margins) + chance) // (n * scale))
        return low, high

    def _margins(self, called: int) -> int:
        return self.positives * self.negatives * called * (self.positives + self.negatives - called)

    def _narrowed_by_mcc(self, span: Span) -> Span:
        """The root in MCC is concave in `called`, so it lies above its chord and under its tangent."""
        first, last = span
        if not self.mcc or last - first < 2:
            return span
        _, least, most, scale = self.mcc
        n, classes = self.positives + self.negatives, self.positives * self.negatives
        middle = (first + last) // 2
        start, end = isqrt(self._margins(first)), isqrt(self._margins(last))
        # Each line is (slope·called + intercept) / divisor.
        chord = end - start, start * last - end * first, last - first
        tangent = classes * (n - 2 * middle), classes * middle * n, 2 * isqrt(self._margins(middle))
        planes = []
        for sign, bound in ((1, least), (-1, most)):
            if bound is not None:
                slope, intercept, divisor = chord if sign * bound >= 0 else tangent
                a, b = n * scale * divisor, -self.positives * scale * divisor - bound * slope
                planes.append(_fitted(sign * a, sign * b, -sign * bound * intercept, self.whole))
        self.work.spend(50)
        return self._cut(span, planes, self.floors.copy(), self.ceilings.copy())

    def _cut(self, span: Span, planes: list[_Plane], floors: list[_Plane], ceilings: list[_Plane]) -> Span:
        """Add half-planes to the floors and ceilings of tp, and give the span of `called` that is left."""
        first, last = span
        for plane in planes:
            a, b, c = plane
            # Eliminating tp between a floor and a ceiling leaves slope·called + rest ≥ 0.
            if a > 0:
                floors.append(plane)
                opposites = ceilings
            elif a < 0:
                ceilings.append(plane)
                opposites, a, b, c = floors, -a, -b, -c
            else:
                opposites = _NO_TP
            for p, q, r in opposites:
                slope, rest = a * q - p * b, a * r - p * c
                if slope * first + rest < 0:
                    if slope <= 0 or (first := -(rest // slope)) > last:
                        return _EMPTY
                elif slope * last + rest < 0 and (last := rest // -slope) < first:
                    return _EMPTY
        self.work.spend(2 * len(planes) * len(floors))
        return first, last


@lru_cache(maxsize=256)
def _planes_of(limit: Limit, positives: int, negatives: int, whole: bool) -> tuple[_Plane, ...]:
    """Kept, since the searches on one row try the same limits in many combinations."""
    name, low, high, scale = limit
    if name == "mcc":
        last = positives + negatives - 1 if positives and negatives else 0
        return ((0, 1, -1), (0, -1, last)) if whole else ()
    ratio = QUANTITIES[name]
    top, bottom = ratio(0, 0, positives, negatives)
    top_a, bottom_a = ratio(1, -1, positives - 1, negatives + 1)
    top_b, bottom_b = ratio(0, 1, positives, negatives - 1)
    a, b, c = (top_a - top) * scale, (top_b - top) * scale, top * scale
    bottom_a, bottom_b = bottom_a - bottom, bottom_b - bottom
    planes = []
    if low is not None:
        planes.append(_fitted(a - low * bottom_a, b - low * bottom_b, c - low * bottom, whole))
    if high is not None:
        planes.append(_fitted(high * bottom_a - a, high * bottom_b - b, high * bottom - c, whole))
    if whole and (bottom_a or bottom_b < 0 or bottom < 1):
        # The score must be defined, though an infinite ratio meets a limit with no upper end.
        if high is None:
            bottom_a, bottom_b, bottom = bottom_a + a, bottom_b + b, bottom + c
        planes.append(_fitted(bottom_a, bottom_b, bottom - 1, whole))
    return tuple(planes)


def _fitted(a: int, b: int, c: int, whole: bool) -> _Plane:
    """The half-plane drawn tight around its whole points, or else with room for fractional ones."""
    if not whole:
        # With this much room, a fractional point that fits has whole neighbours that do.
        return a, b, c + abs(a) + abs(b)
    common = gcd(a, b)
    return (a // common, b // common, c // common) if common > 1 else (a, b, c)


def _floor_times_root(factor: int, square: int) -> int:
    """⌊factor·√square⌋, for a positive square."""
    product = factor * factor * square
    return isqrt(product) if factor >= 0 else -isqrt(product - 1) - 1
