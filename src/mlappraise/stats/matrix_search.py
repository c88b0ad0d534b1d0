"""Whether any confusion matrix meets a set of limits, even where the class sizes are not known.

Whole stretches of prevalence are ruled out at once: at a fixed sensitivity and specificity, a score can drift
only so far as the log odds of the outcome change. What is left is searched exactly.
Every function here raises `Undecided` when its allowance of work runs out.
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import itemgetter

from mlappraise.stats.confusion import Matrix
from mlappraise.stats.matrix_odds import narrowed_events, odds_range
from mlappraise.stats.matrix_slice import Limit, Slice, Span, StepBudget, Undecided

_STEADY = ("sensitivity", "specificity", "balanced_accuracy", "lr_positive", "lr_negative")
"""The scores that do not depend on prevalence."""
_GRID = 2**30
"""The smaller class is given this many rows to stand for a continuum."""
_EMPTY_CLASS = 1e-9
_ROUNDING = 1e-8
_ROOM = math.ceil(_ROUNDING * _GRID)
"""Covers the grid, floating-point logarithms, and taking an empty class for a very small one."""
_FEW = 4
_NAME = itemgetter(0)


def find_matrix(limits: Sequence[Limit], n: int, events: Span, work: StepBudget) -> Matrix | None:
    """A matrix of n rows, with a number of events in this span, that meets every limit."""
    if table := _whole_table(limits):
        is_of_sample = table.n == n and events[0] <= table.positives <= events[1]
        return table if is_of_sample and all(limit.admits(table) for limit in limits) else None
    if events[0] == events[1]:
        return _first(limits, events[0], n - events[0], work)
    # Two common clashes hold at every prevalence, and would otherwise be found anew at each.
    if _f1_clashes(limits) or not all(_is_count_of(n, limit) for limit in limits if limit.name == "accuracy"):
        return None
    low, high = narrowed_events(limits, n, events)
    if low > high:
        return None
    # Numbers that were honestly printed mostly fit in the very middle, so nothing is ruled out first.
    middle = (low + high) // 2
    if matrix := _first(limits, middle, n - middle, work):
        return matrix
    # Breadth first, so that a wide stretch of fits is hit long before its edges are explored.
    spans = deque([(low, high)])
    while spans:
        low, high = spans.popleft()
        if low > high:
            continue
        if high - low >= _FEW:
            positives, negatives = (low, high), (n - high, n - low)
            if _is_empty(limits, positives, negatives, *_log_odds(positives, negatives), work):
                continue
        middle = (low + high) // 2
        if matrix := _first(limits, middle, n - middle, work):
            return matrix
        spans += [(low, middle - 1), (middle + 1, high)]
    return None


def rules_out(limits: Sequence[Limit], positives: Span, negatives: Span, work: StepBudget) -> bool:
    """True only if not even fractional cells meet the limits, at any class sizes in these spans."""
    if _f1_clashes(limits):
        return True
    (low, high), (lowest, highest) = _log_odds(positives, negatives), odds_range(limits)
    low, high = max(low, math.log(lowest)) if lowest else low, min(high, math.log(highest))
    if low > high:
        return True
    stretches = deque([(low, high)])
    while stretches:
        low, high = stretches.popleft()
        if _is_empty(limits, positives, negatives, low, high, work):
            continue
        middle = (low + high) / 2
        if high - low < _ROUNDING or not _is_empty(limits, positives, negatives, middle, middle, work):
            return False
        stretches += [(low, middle), (middle, high)]
    return True


def find_smaller_matrix(
    limits: Sequence[Limit], n: int, events: int | None, work: StepBudget
) -> Matrix | None:
    """A matrix that meets the limits once up to a tenth of each class is left out."""
    if events is None:
        positives = negatives = (0, n)
        most = n // 10
    else:
        positives, negatives = (events - events // 10, events), (n - events - (n - events) // 10, n - events)
        most = n - positives[0] - negatives[0]
    if table := _whole_table(limits):
        is_near = 0 < n - table.n <= most and positives[0] <= table.positives <= positives[1]
        is_near = is_near and negatives[0] <= table.negatives <= negatives[1]
        return table if is_near and all(limit.admits(table) for limit in limits) else None
    if not most or rules_out(limits, positives, negatives, work):
        return None
    for left_out in chain(range(1, min(most, _FEW) + 1), _coarse_to_fine(_FEW + 1, most)):
        rows = n - left_out
        span = max(positives[0], rows - negatives[1]), min(positives[1], rows - negatives[0])
        work.spend(10)
        if matrix := find_matrix(limits, rows, span, work):
            return matrix
    return None


def approach(
    target: Limit, start: Matrix, limits: Sequence[Limit], events: Span, steps: int
) -> tuple[Matrix, int]:
    """From a matrix that meets the limits, move to the one that comes nearest to a further limit.

    Also gives a distance, in units of the target's scale, that no matrix can beat. It is the true distance,
    rounded up, unless a search of this many steps was undecided.
    """
    best, least, most = start, 0, target.distance(start)
    is_check = True
    while least < most:
        # In a small sample the matrix in hand is often the best, so every other search asks just that.
        trial = most - 1 if is_check else (least + most) // 2
        try:
            matrix = find_matrix([target.widened(trial), *limits], start.n, events, StepBudget(steps))
        except Undecided:
            most, is_check = trial, False
            continue
        if matrix:
            best, most = matrix, min(target.distance(matrix), trial)
        else:
            least = trial + 1
        is_check = not is_check
    return best, least


def _first(limits: Sequence[Limit], positives: int, negatives: int, work: StepBudget) -> Matrix | None:
    """In a small class most rates belong to no whole count, which is far quicker to see than to search."""
    sizes = {"sensitivity": positives, "specificity": negatives, "accuracy": positives + negatives}
    for limit in limits:
        if (size := sizes.get(limit[0])) and not _is_count_of(size, limit):
            work.spend(20 + 10 * len(limits))
            return None
    return Slice(limits, positives, negatives, work).first()


def _whole_table(limits: Sequence[Limit]) -> Matrix | None:
    """The only candidate, if the limits fix all four cells."""
    if "tn" not in map(_NAME, limits):
        return None
    cells = {
        name: low
        for name, low, high, _ in limits
        if name in Matrix._fields and low is not None and low == high
    }
    return Matrix(**cells) if len(cells) == len(Matrix._fields) else None


def _f1_clashes(limits: Sequence[Limit]) -> bool:
    """F1 is the harmonic mean of sensitivity and PPV."""
    if "f1" not in map(_NAME, limits):
        return False
    closed = {
        name: (low, high, scale) for name, low, high, scale in limits if low and high and 0 < low <= high
    }
    if not closed.keys() >= {"sensitivity", "ppv", "f1"}:
        return False
    (se_low, se_high, se_scale), (ppv_low, ppv_high, ppv_scale) = closed["sensitivity"], closed["ppv"]
    low, high, scale = closed["f1"]
    is_under = high * (se_low * ppv_scale + ppv_low * se_scale) < 2 * se_low * ppv_low * scale
    return is_under or low * (se_high * ppv_scale + ppv_high * se_scale) > 2 * se_high * ppv_high * scale


def _is_count_of(n: int, limit: Limit) -> bool:
    _, low, high, scale = limit
    return low is None or high is None or -(-low * n // scale) <= high * n // scale


def _coarse_to_fine(first: int, last: int) -> Iterator[int]:
    spans = deque([(first, last)])
    while spans:
        low, high = spans.popleft()
        if low <= high:
            middle = (low + high) // 2
            yield middle
            spans += [(low, middle - 1), (middle + 1, high)]


def _log_odds(positives: Span, negatives: Span) -> tuple[float, float]:
    return (
        math.log((positives[0] or _EMPTY_CLASS) / (negatives[1] or _EMPTY_CLASS)),
        math.log((positives[1] or _EMPTY_CLASS) / (negatives[0] or _EMPTY_CLASS)),
    )


def _is_empty(
    limits: Sequence[Limit], positives: Span, negatives: Span, low: float, high: float, work: StepBudget
) -> bool:
    """Whether a stretch of log odds holds no fit: its middle is tried, with limits widened by the drift."""
    odds, reach = math.exp((low + high) / 2), (high - low) / 2
    sizes = round(_GRID * max(odds, 1)), round(_GRID * max(1 / odds, 1))
    widened = []
    for limit in limits:
        name, least, most, scale = limit
        if name in Matrix._fields:
            size, (fewest, largest) = (sizes[0], positives) if name in ("tp", "fn") else (sizes[1], negatives)
            least = least * size // largest if least and largest else None
            most = -(-most * size // fewest) if most is not None and fewest else None
            limit = Limit(name, least, most, scale)
        elif name not in _STEADY:
            if least is not None:
                least = math.floor(_drifted(name, least / scale, -reach, odds) * _GRID) - _ROOM
            if most is not None:
                most = math.ceil(_drifted(name, most / scale, reach, odds) * _GRID) + _ROOM
            limit = Limit(name, least, most, _GRID)
        widened.append(limit)
    work.spend(40 + 20 * len(limits))
    return Slice(widened, *sizes, work, whole=False).is_empty(precision=max(reach, 1e-5))


def _drifted(name: str, score: float, reach: float, odds: float) -> float:
    """How far up (or down, for a negative reach) a score can be, this far in log odds from the given odds."""
    if name in ("mcc", "kappa"):
        return score + (reach / 2 if name == "mcc" else reach)
    # The log odds of a proportion move no faster than those of the outcome.
    factor, share = math.exp(reach), min(max(score, _ROUNDING), 1 - _ROUNDING)
    shift = abs(share * factor / (1 - share + share * factor) - share)
    if name == "accuracy":
        # Nor does accuracy move faster than the prevalence, which hardly moves far out.
        shift = min(
            shift, max(abs(1 / (1 + odds * change) - 1 / (1 + odds)) for change in (factor, 1 / factor))
        )
    return score + math.copysign(shift, reach)
