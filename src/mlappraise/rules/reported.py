"""The printed numbers of one yes/no result, as limits on its confusion matrix."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

from mlappraise.base.prose import listed
from mlappraise.stats.confusion import Matrix
from mlappraise.stats.matrix_odds import narrowed_events
from mlappraise.stats.matrix_search import find_matrix, rules_out
from mlappraise.stats.matrix_slice import Limit, Span, StepBudget, Undecided
from mlappraise.study.facts import CELLS
from mlappraise.study.metrics import CELLS_BEHIND, METRICS
from mlappraise.study.printed import Printed
from mlappraise.study.rows import Row

MAX_SEARCH_STEPS = 5_000_000
"""The work after which a result is "not checked"."""
MAX_DECIMALS = 6
"""Digits beyond these are often a spreadsheet's floating-point noise."""
ANY_SIZE = (0, 10**12)
STAND_IN_N = 100_000

TRUST_ORDER = (
    *CELLS,
    *("sensitivity", "specificity", "accuracy", "balanced_accuracy", "ppv", "npv"),
    *("f1", "kappa", "mcc", "lr_positive", "lr_negative"),
)
"""Later numbers are worked out from earlier ones, so where two clash the later is the one queried."""
_NAMES = frozenset(TRUST_ORDER)

CELL_LABELS = {
    "tp": "true positives",
    "fp": "false positives",
    "fn": "false negatives",
    "tn": "true negatives",
}
CELLS_NEEDED = {name: set(cells) for name, cells in CELLS_BEHIND.items()} | {"f1": {"tp", "fp", "fn"}}
"""The scores that need only some of the cells."""
_AROUND = (0, 1, -1, 2, -2, 3, -3, 4, -4)
_MOVE_WITH_PREVALENCE = ("ppv", "npv", "accuracy", "f1", "mcc", "kappa")


@dataclass(slots=True)
class Reported:
    printed: Mapping[str, Printed | int]
    """Scores and cells, by name."""
    n: int | None
    events: int | None
    limits: dict[str, Limit] = field(init=False)
    scores: dict[str, Printed] = field(init=False)
    cells: dict[str, int] = field(init=False)
    _found: Matrix | None = field(init=False, default=None, compare=False)

    def __post_init__(self) -> None:
        printed = self.printed
        self.limits, self.scores, self.cells = {}, {}, {}
        for name in filter(printed.__contains__, TRUST_ORDER):
            value = printed[name]
            self.limits[name] = limit_of(name, value)
            if isinstance(value, Printed):
                self.scores[name] = value
            elif name in CELLS:
                self.cells[name] = value
        if self.n is None and (table := self.table):
            self.n = table.n if self.events is None else table.negatives + self.events

    @classmethod
    @lru_cache(maxsize=256)
    def of(cls, row: Row) -> Self:
        """Kept, as several rules and the report ask it of one row."""
        adjusted = _MOVE_WITH_PREVALENCE if row.result.prevalence else ()
        scores = {
            name: row.metrics[name].value for name in row.metrics if name in _NAMES and name not in adjusted
        }
        return cls.exact(scores | row.cells, row.n, row.events)

    @classmethod
    def exact(cls, printed: Mapping[str, Printed | int], n: int | None, events: int | None) -> Self:
        """Without other metrics, and without anything approximate."""
        usable = {name: value for name, value in printed.items() if name in _NAMES and _is_exact(value)}
        if 1 in [value.decimals for value in usable.values() if isinstance(value, Printed)]:
            usable |= _ends_of_scale(usable)
        return cls(usable, n if n and _is_exact(n) else None, events if _is_exact(events) else None)

    def _copy(self) -> Self:
        """`copy.copy` takes many times as long with slots, and every reading makes copies."""
        twin = object.__new__(type(self))
        twin.printed, twin.n, twin.events = self.printed, self.n, self.events
        twin.limits, twin.scores, twin.cells = self.limits, self.scores, self.cells
        twin._found = None
        return twin

    def with_limits(self, limits: dict[str, Limit]) -> Self:
        changed = self._copy()
        changed.limits = limits
        changed.scores = {name: score for name, score in self.scores.items() if name in limits}
        return changed

    def with_stand_in_n(self) -> Self:
        """Itself if n is known, or else the same limits in a large sample with any number of events."""
        if self.n is not None:
            return self
        sized = self._copy()
        sized.n, sized.events = STAND_IN_N, None
        return sized

    @property
    def table(self) -> Matrix | None:
        """The matrix, if all four cells are printed."""
        return Matrix(**self.cells) if len(self.cells) == len(CELLS) else None

    @property
    def event_span(self) -> Span:
        return (0, self.n or 0) if self.events is None else (self.events, self.events)

    def find(self, limits: Iterable[Limit], work: StepBudget) -> Matrix | None:
        """A matrix of this sample, whose n must be known, that meets these limits."""
        assert self.n is not None
        return find_matrix(list(limits), self.n, self.event_span, work)

    def fitting_matrix(self, steps: int = MAX_SEARCH_STEPS) -> Matrix | None:
        """One that gives every number, for a known n. Once found it is kept."""
        self._found = self._found or self._from_rates() or self.find(self.limits.values(), StepBudget(steps))
        return self._found

    def _from_rates(self) -> Matrix | None:
        """A table that sensitivity and specificity point to, if it fits, as most honest ones do."""
        se, sp, n = self.scores.get("sensitivity"), self.scores.get("specificity"), self.n
        if not (se and sp and n):
            return None
        limits = self.limits.values()
        low, high = self.event_span if self.events is not None else narrowed_events(limits, n, (0, n))
        middle = (low + high) // 2
        for events in (middle + step for step in _AROUND if low <= middle + step <= high):
            table = Matrix.nearest(se.value, sp.value, n, events)
            if min(table) >= 0 and self.admits(table):
                return table
        return None

    def admits(self, matrix: Matrix) -> bool:
        return all(limit.admits(matrix) for limit in self.limits.values())

    def missed_by(self, matrix: Matrix) -> list[str]:
        return [name for name, limit in self.limits.items() if not limit.admits(matrix)]

    def fit(self, steps: int = MAX_SEARCH_STEPS) -> bool | None:
        """Whether some matrix gives every number. None if the work ran out, or if only n could settle it."""
        if table := self.table:
            return table.n == self.n and self.events in (None, table.positives) and not self.missed_by(table)
        try:
            if self.n is None:
                return False if self.fit_no_sample(StepBudget(steps)) else None
            return self.fitting_matrix(steps) is not None
        except Undecided:
            return None

    @property
    def could_clash(self) -> bool:
        """False for a lone score that any sample of this size can give, which no search could fault."""
        if len(self.limits) != 1 or self.cells:
            return bool(self.limits)
        ((name, _, _, scale),) = self.limits.values()
        fewest, most = self.event_span
        size = {"sensitivity": most, "specificity": (self.n or 0) - fewest}.get(name, self.n or 0)
        return self.n is not None and 2 * size < scale

    def fit_no_sample(self, work: StepBudget) -> bool:
        """True only if the numbers clash whatever n is."""
        cells = self.cells
        if self.missed_by_cells():
            return True
        positives, negatives = _class_size(cells, "tp", "fn"), _class_size(cells, "tn", "fp")
        if self.events is not None:
            if not positives[0] <= self.events <= positives[1]:
                return True
            positives = self.event_span
        return rules_out(list(self.limits.values()), positives, negatives, work)

    @property
    def partial_table(self) -> Matrix:
        """The printed cells, with 0 for the others."""
        return Matrix(**dict.fromkeys(CELLS, 0) | self.cells)

    def missed_by_cells(self) -> list[str]:
        """The scores that differ from what the printed cells alone give."""
        given = self.limits.keys()
        return [
            name
            for name, needed in CELLS_NEEDED.items()
            if name in given and needed <= given and not self.limits[name].admits(self.partial_table)
        ]


def limit_of(name: str, printed: Printed | int) -> Limit:
    if isinstance(printed, int):
        return Limit(name, printed, printed)
    decimals, units = printed.decimals, printed.units
    if decimals > MAX_DECIMALS:
        decimals, units = MAX_DECIMALS, round(printed.value * 10**MAX_DECIMALS)
    low = None if printed.relation == "<" else units - 1
    high = None if printed.relation == ">" else units + 1
    return Limit(name, low, high, 10**decimals)


def label_of(name: str) -> str:
    return CELL_LABELS.get(name) or METRICS[name].label


def labels_of(names: Iterable[str]) -> str:
    """`PPV and NPV`."""
    return listed(map(label_of, names))


def _ends_of_scale(numbers: Mapping[str, Printed | int]) -> dict[str, Printed]:
    """Programs drop the zeros of 1.00 and 0.00, so `1` and `1.0` are as exact as the scores beside them.

    Beside 0.85, both stand for 1.00. Beside only such scores as 0.8 and 0.9, both stand for 1.0.
    """
    scores = {name: value for name, value in numbers.items() if isinstance(value, Printed)}
    bare = {name: score.text for name, score in scores.items() if score.text in ("0", "1") and score.decimals}
    if all(score.decimals <= 1 for name, score in scores.items() if name not in bare):
        return {name: Printed(text, 10 * int(text), 1) for name, text in bare.items()}
    # Likelihood ratios are printed to other digits than rates.
    rates = {name: score for name, score in scores.items() if not name.startswith("lr_")}
    if all(rate.decimals <= 1 for name, rate in rates.items() if name not in bare):
        return {}
    return {
        name: Printed(rate.text, 10 * rate.units, 2, rate.relation)
        for name, rate in rates.items()
        if rate.decimals == 1 and rate.units in (0, 10)
    }


def _is_exact(number: Printed | int | None) -> bool:
    return number.relation != "~" if isinstance(number, Printed) else type(number) is int


def _class_size(cells: Mapping[str, int], *members: str) -> Span:
    known = [cells[name] for name in members if name in cells]
    return sum(known), sum(known) if len(known) == len(members) else ANY_SIZE[1] + sum(known)
