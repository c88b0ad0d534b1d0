"""A table that describes groups of people, and the denominators and categories that its cells prove."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, groupby
from typing import NamedTuple

from mlappraise.study.places import Source
from mlappraise.study.printed import Printed

LEAST_PROOF = 4
"""How many cells must agree before they prove anything about another."""
MOST_CATEGORIES = 15
MOST_GROUPS = 8


class Size(NamedTuple):
    n: int
    source: Source


class CountCell(NamedTuple):
    """As in `61 (50.8)`, or a bare `61`."""

    n: int
    share: Printed | None
    wholes: range
    """The denominators that give the percentage. Empty without one."""
    source: Source
    is_reversed: bool = False
    """The percentage stands first, though the label says `n (%)`."""


class MeanCell(NamedTuple):
    mean: Printed
    source: Source
    is_named: bool
    """Its label or a ± says that it is a mean. Else it may be a median."""


@dataclass(slots=True, eq=False)
class CountColumn:
    label: str
    sizes: list[Size]
    """From its header, then from rows such as "No. of patients"."""
    is_total: bool = False
    """Its header calls it so."""


@dataclass(slots=True, eq=False)
class CountRow:
    label: str
    block: int
    """The rows under one heading share it."""
    counts: dict[CountColumn, CountCell] = field(default_factory=dict)
    means: dict[CountColumn, MeanCell] = field(default_factory=dict)
    sizes: Sequence[int] = ()
    """Those that its label or heading gives, as in "Smoking (n = 98)"."""
    names_percentages: bool = False
    is_missing: bool = False
    """It counts those without a value."""
    has_footnote: bool = False


class Breakdown(NamedTuple):
    """A Total column and the groups that make it up."""

    total: CountColumn
    groups: list[CountColumn]

    @property
    def columns(self) -> list[CountColumn]:
        return [self.total, *self.groups]

    def opposite(self, column: CountColumn) -> list[CountColumn]:
        """The other side of the sum: the groups for the total, and the total for a group."""
        return self.groups if column is self.total else [self.total]


@dataclass(eq=False)
class CountTable:
    columns: list[CountColumn]
    rows: list[CountRow]
    sizes: Sequence[int] = ()
    """Those that its caption, its notes and headers over several columns give."""
    cohorts: Sequence[int] = ()
    """The sizes of the paper's samples."""
    is_weighted: bool = False
    """Its percentages are weighted, imputed or otherwise estimated."""
    mentions_missing: bool = False

    def shares_in(self, column: CountColumn) -> list[CountCell]:
        """The column's cells that say something about its denominator."""
        cells = (row.counts.get(column) for row in self.rows)
        return [cell for cell in cells if cell and cell.share and cell.n]

    @cached_property
    def wholes(self) -> dict[CountColumn, int]:
        """The denominator that each column uses: the stated one, unless its cells prove another."""
        found = {column: self._whole_of(column) for column in self.columns}
        return {column: whole for column, whole in found.items() if whole}

    @cached_property
    def bare_counts(self) -> dict[CountColumn, list[CountCell]]:
        """Each column's first few counts that have no percentage."""
        cells = {column: [row.counts.get(column) for row in self.rows] for column in self.columns}
        return {
            column: [cell for cell in of_column if cell and cell.n and not cell.share][:MOST_CATEGORIES]
            for column, of_column in cells.items()
        }

    @cached_property
    def everyone(self) -> set[int]:
        """The numbers that may be the whole sample's size."""
        totals = (self.wholes.get(breakdown.total, 0) for breakdown in self.breakdowns)
        return {*self.sizes, *totals, sum(self.wholes.values())}

    def is_stated(self, column: CountColumn) -> bool:
        """Whether the table gives the column one size, and its cells use that."""
        sizes = {size.n for size in column.sizes}
        return len(sizes) <= 2 and self.wholes.get(column) in sizes

    def whole_near(self, at: int, column: CountColumn) -> int:
        """The denominator for row `at`. Of a column's two sizes, the one that both neighbours use."""
        rows = (*self.rows[max(at - 1, 0) : at], *self.rows[at + 1 : at + 2])
        cells = [row.counts[column] for row in rows if column in row.counts]
        used = {size.n for size in column.sizes if sum(size.n in cell.wholes for cell in cells) == 2}
        return used.pop() if len(used) == 1 and self.is_stated(column) else self.wholes[column]

    def _whole_of(self, column: CountColumn) -> int | None:
        cells = self.shares_in(column)

        def support(whole: int) -> int:
            return sum(whole in cell.wholes for cell in cells)

        stated = max((size.n for size in column.sizes), key=support, default=None)
        if stated and 3 * support(stated) >= 2 * len(cells):
            return stated
        best, most = _likeliest_wholes(cells)
        if most < LEAST_PROOF or 2 * most < len(cells) or (stated and most < support(stated) + 3):
            return stated
        if len(best) == 1:
            return best[0]
        others = (size.n for other in self.columns for size in other.sizes)
        of_all = (cell.n for cell in cells if cell.share and cell.share.value == 1)
        known = (*of_all, *self._block_sums(column), *others, *self.sizes, *self.cohorts)
        likeliest = Counter(whole for whole in known if whole in best).most_common(1)
        return likeliest[0][0] if likeliest else None

    def _block_sums(self, column: CountColumn) -> Iterator[int]:
        for _, rows in groupby(self.rows, key=lambda row: row.block):
            yield from accumulate(row.counts[column].n for row in rows if column in row.counts)

    @cached_property
    def categories(self) -> dict[CountRow, list[CountRow]]:
        """For each row that is one of a variable's categories, all of them, such as Male and Female."""
        found: dict[CountRow, list[CountRow]] = {}
        for _, of_block in groupby(self.rows, key=lambda row: row.block):
            block = [row for row in of_block if row.counts]
            for start, first in enumerate(block):
                if first not in found:
                    rows = self._categories_from(block[start : start + MOST_CATEGORIES], len(block))
                    found |= dict.fromkeys(rows, rows)
        return found

    def _categories_from(self, rows: list[CountRow], in_block: int) -> list[CountRow]:
        """The first rows, if they make up the whole in most columns. One column may do so by chance."""
        columns = [column for column in rows[0].counts if column in self.wholes]
        lengths = Counter(_length_of_whole(rows, column, self.wholes[column]) for column in columns)
        for length, votes in lengths.most_common():
            if (
                length > 1
                and 2 * votes >= len(columns)
                and (votes > 1 or length == in_block or (length == 2 and len(columns) == 1))
            ):
                return rows[:length]
        return []

    @cached_property
    def breakdowns(self) -> list[Breakdown]:
        """Each column whose neighbours add up to it, in their sizes or in most rows."""
        found = []
        for at, total in enumerate(self.columns):
            after = (self.columns[at + 1 : end] for end in range(at + 3, at + 2 + MOST_GROUPS))
            before = (self.columns[start:at] for start in range(at - 2, max(at - MOST_GROUPS, 0) - 1, -1))
            breakdowns = [Breakdown(total, groups) for groups in (*after, *before) if len(groups) > 1]
            by_rows = filter(self._rows_add_up, breakdowns if total.is_total else ())
            if breakdown := next(filter(self.sizes_add_up, breakdowns), None) or next(by_rows, None):
                found.append(breakdown)
        return found

    def breakdowns_with(self, column: CountColumn) -> Iterator[Breakdown]:
        return (breakdown for breakdown in self.breakdowns if column in breakdown.columns)

    def sizes_add_up(self, breakdown: Breakdown) -> bool:
        """As the percentages use them, or as the headers state them."""
        used = [self.wholes.get(column, 0) for column in breakdown.columns]
        stated = [column.sizes[0].n if column.sizes else 0 for column in breakdown.columns]
        return any(all(sizes) and sizes[0] == sum(sizes[1:]) for sizes in (used, stated))

    def _rows_add_up(self, breakdown: Breakdown) -> bool:
        gaps = [gap for row, gap in self.gaps(breakdown) if row.counts[breakdown.total].n > 1]
        return gaps.count(0) >= max(LEAST_PROOF, 0.8 * len(gaps))

    def gaps(self, breakdown: Breakdown) -> Iterator[tuple[CountRow, int]]:
        """Each row of counts, and by how much its groups exceed its total."""
        for row in self.rows:
            total = row.counts.get(breakdown.total)
            if total and all(group in row.counts for group in breakdown.groups):
                counts = [row.counts[group].n for group in breakdown.groups]
                # A bare number that lies among its groups' may be a median.
                if total.share or total.n > max(counts) or total.n == sum(counts):
                    yield row, sum(counts) - total.n

    def fits(self, row: CountRow, column: CountColumn) -> bool:
        """Whether the cell's percentage is of its column's size. A bare 0 is."""
        cell = row.counts[column]
        if not cell.share:
            return not cell.n
        is_of_whole = column in self.wholes and self.wholes[column] in cell.wholes
        return is_of_whole or any(size.n in cell.wholes for size in column.sizes)


def _likeliest_wholes(cells: list[CountCell]) -> tuple[range, int]:
    """The denominators that fit the most cells, and how many those are."""
    edges: Counter[int] = Counter()
    for cell in (cell for cell in cells if cell.wholes):
        edges[cell.wholes.start] += 1
        edges[cell.wholes.stop] -= 1
    points = sorted(edges)
    depths = list(accumulate(edges[point] for point in points))
    if not depths:
        return range(0), 0
    deepest = depths.index(max(depths))
    return range(points[deepest], points[deepest + 1]), depths[deepest]


def _length_of_whole(rows: list[CountRow], column: CountColumn, whole: int) -> int:
    """How many of the first rows have counts that make the whole, or percentages that make 100. Else 0."""
    count, share, rounding = 0, 0.0, 0.0
    for length, row in enumerate(rows, 1):
        if not (cell := row.counts.get(column)):
            break
        count += cell.n
        if cell.share:
            share, rounding = share + cell.share.value, rounding + 0.51 * cell.share.unit
        if count == whole or abs(share - 1) <= rounding:
            # Empty categories at the end belong to it.
            while length < len(rows) and (cell := rows[length].counts.get(column)) and not cell.n:
                length += 1
            return length
        if count > whole and share > 1:
            break
    return 0
