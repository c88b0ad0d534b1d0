"""How far raters agree on categories, beyond what chance would give."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from mlappraise.stats.normal import Z_95

Ratings = Sequence[Sequence[Hashable]]
"""For each subject, the two or more ratings that it got. Subjects may differ in how many."""


class Coefficient(NamedTuple):
    """Either number is NaN where it is undefined, as kappa is when only one category was used."""

    value: float
    se: float

    @property
    def ci(self) -> tuple[float, float]:
        return max(self.value - Z_95 * self.se, -1), min(self.value + Z_95 * self.se, 1)


UNDEFINED = Coefficient(math.nan, math.nan)


class Weighting(IntEnum):
    """The power to which the distance between two ordered categories is raised."""

    NONE = 0
    LINEAR = 1
    QUADRATIC = 2


def cross_table(pairs: Iterable[Sequence[Hashable]], categories: Sequence[Hashable]) -> list[list[int]]:
    """Counts with the first rater's categories as rows, and the second's as columns."""
    counts = Counter(map(tuple, pairs))
    return [[counts[row, column] for column in categories] for row in categories]


def cohen_kappa(
    table: Sequence[Sequence[float]], weighting: Weighting = Weighting.NONE, points: Sequence[float] = ()
) -> Coefficient:
    """For two raters, with the standard error of Fleiss, Cohen and Everitt 1969.

    `points` are the categories' places on their scale, in rising order. By default they are evenly spaced.
    """
    n, span = sum(map(sum, table)), range(len(table))
    if not n:
        return UNDEFINED
    cells = [(i, j) for i in span for j in span]
    at = points or span
    credit = {
        (i, j): 1 if i == j else 1 - (abs(at[i] - at[j]) / (at[-1] - at[0])) ** weighting for i, j in cells
    }
    rows = [sum(row) / n for row in table]
    columns = [sum(column) / n for column in zip(*table, strict=True)]
    row_credit = [sum(credit[i, j] * columns[j] for j in span) for i in span]
    column_credit = [sum(credit[i, j] * rows[i] for i in span) for j in span]
    observed = sum(credit[i, j] * table[i][j] for i, j in cells) / n
    chance = sum(rows[i] * row_credit[i] for i in span)
    if chance >= 1:
        return UNDEFINED
    centre = observed * chance - 2 * chance + observed
    spread = sum(
        table[i][j]
        * (credit[i, j] * (1 - chance) - (row_credit[i] + column_credit[j]) * (1 - observed) - centre) ** 2
        for i, j in cells
    )
    return Coefficient((observed - chance) / (1 - chance), math.sqrt(spread) / (n * (1 - chance) ** 2))


def observed_agreement(ratings: Ratings) -> float:
    """The share of pairs of raters who agree, averaged over subjects."""
    return sum(map(_agreeing_pairs, ratings)) / len(ratings) if ratings else math.nan


def fleiss_kappa(ratings: Ratings) -> Coefficient:
    """For any number of raters, who need not be the same for every subject."""
    shares = _shares(ratings)
    return _beyond_chance(ratings, shares) if len(shares) > 1 else UNDEFINED


def gwet_ac1(ratings: Ratings, categories: int) -> Coefficient:
    """Gwet 2008. Unlike kappa, it holds up when one category dominates. Unused categories count."""
    if not ratings or categories < 2:
        return UNDEFINED
    chances = {category: (1 - share) / (categories - 1) for category, share in _shares(ratings).items()}
    return _beyond_chance(ratings, chances)


def _agreeing_pairs(subject: Sequence[Hashable]) -> float:
    return sum(count * (count - 1) for count in Counter(subject).values()) / math.perm(len(subject), 2)


def _shares(ratings: Ratings) -> dict[Hashable, float]:
    shares: dict[Hashable, float] = {}
    for subject in ratings:
        for category in subject:
            shares[category] = shares.get(category, 0) + 1 / (len(subject) * len(ratings))
    return shares


def _beyond_chance(ratings: Ratings, chance_by_category: dict[Hashable, float]) -> Coefficient:
    """The standard error is Gwet's linearisation, which does not assume that the true value is 0."""
    n = len(ratings)
    agreements = [_agreeing_pairs(subject) for subject in ratings]
    chances = [sum(chance_by_category[rating] for rating in subject) / len(subject) for subject in ratings]
    chance = sum(chances) / n
    value = (sum(agreements) / n - chance) / (1 - chance)
    squares = sum(
        ((agreement - chance - 2 * (1 - value) * (own_chance - chance)) / (1 - chance) - value) ** 2
        for agreement, own_chance in zip(agreements, chances, strict=True)
    )
    return Coefficient(value, math.sqrt(squares / (n * (n - 1))) if n > 1 else math.nan)
