"""Slips that put the wrong numbers under a score's name: a copied column, a swap, or a complement."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from mlappraise.base.prose import listed
from mlappraise.rules.screening.performance_rows import PerformanceRow
from mlappraise.study.printed import Printed

Numbers = Mapping[str, Printed | int]

COPIED_FROM = {"ppv": "sensitivity", "npv": "specificity"}
_RATES = ("npv", "ppv", "specificity", "sensitivity")
_COLUMNS = (*_RATES, "accuracy", "f1")
_IDENTITIES = ({"sensitivity", "ppv", "f1"}, {"sensitivity", "specificity", "balanced_accuracy"})


class Swap(NamedTuple):
    pairs: tuple[tuple[str, str], ...]

    @property
    def keys(self) -> list[str]:
        return [key for pair in self.pairs for key in pair]

    def undone(self, numbers: Numbers) -> Numbers:
        other = {one: two for pair in self.pairs for one, two in (pair, pair[::-1])}
        return {other.get(key, key): number for key, number in numbers.items()}

    def text(self, row: PerformanceRow) -> str:
        pairs = [f"{row.label(one)} and {row.label(other)}" for one, other in self.pairs]
        return f"{pairs[0]} had changed places" + "".join(f", and {pair} too" for pair in pairs[1:])


class Complement(NamedTuple):
    key: str

    @property
    def keys(self) -> list[str]:
        return [self.key]

    def undone(self, numbers: Numbers) -> Numbers:
        number = numbers.get(self.key)
        if not isinstance(number, Printed) or number.relation:
            return numbers
        rest = Printed(f"1 − {number}", 10**number.decimals - number.units, number.decimals)
        return {**numbers, self.key: rest}

    def text(self, row: PerformanceRow) -> str:
        return f"what is printed as {row.label(self.key)} were really 1 − {row.label(self.key)}"


class Stray(NamedTuple):
    """One score is at odds with the others, which bear one another out."""

    key: str

    @property
    def keys(self) -> list[str]:
        return [self.key]

    def undone(self, numbers: Numbers) -> Numbers:
        rest = {key: number for key, number in numbers.items() if key != self.key}
        return rest if is_overdetermined(rest) else numbers

    def text(self, row: PerformanceRow) -> str:
        return f"{row.label(self.key)} were left out"


Cause = Swap | Complement | Stray
TRANSPOSED = Swap((("sensitivity", "ppv"), ("specificity", "npv")))
"""What comes of reading a two-by-two table along its rows in place of its columns."""


def causes_among(numbers: Numbers) -> Iterator[Cause]:
    """Those that could have befallen these scores, the likeliest first."""
    if numbers.keys() >= {"sensitivity", "specificity", "ppv"}:
        yield TRANSPOSED
    yield from (Complement(key) for key in _RATES if key in numbers)
    yield from (Swap((pair[::-1],)) for pair in combinations(filter(numbers.__contains__, _COLUMNS), 2))
    yield from map(Stray, reversed(list(numbers)))


def is_overdetermined(numbers: Numbers) -> bool:
    """Whether some score follows from the others, with no sample to go by."""
    return len(numbers) > 3 or numbers.keys() in _IDENTITIES


def copies_in(row: PerformanceRow) -> list[str]:
    """The predictive values that equal the rate they are mistaken for.

    Empty where accuracy does too, as in a micro or weighted average, and for a perfect score.
    """
    values = {key: (score.value.units, score.value.decimals) for key, score in row.scores.items()}
    if not values.keys() >= set(COPIED_FROM.values()) or values["sensitivity"] in (
        values.get("accuracy"),
        values["specificity"],
    ):
        return []
    copies = [key for key, rate in COPIED_FROM.items() if values.get(key) == values[rate]]
    return [key for key in copies if 0 < row.scores[key].value.value < 1]


def copies_text(row: PerformanceRow, keys: list[str]) -> str:
    return listed(f"{row.label(key)} repeats {row.label(COPIED_FROM[key])}" for key in keys)


def need_different_samples(rows: list[PerformanceRow]) -> bool:
    """Whether no one prevalence lets all these rows have a PPV equal to their sensitivity.

    The two are equal only with as many false positives as false negatives, which fixes the outcome's odds.
    """
    lows, highs = [], []
    for row in rows:
        sensitivity, specificity = (row.scores[key].value.rate_range for key in COPIED_FROM.values())
        lows.append((1 - specificity[1]) / (1 - sensitivity[0]))
        highs += [(1 - specificity[0]) / (1 - sensitivity[1])] if sensitivity[1] < 1 else []
    return bool(highs) and max(lows) > min(highs)
