"""A table's cell whose percentage is not of its column's size, and whether it is safe to query alone."""

from typing import NamedTuple

from mlappraise.rules.screening.conventions import is_counted_in_full, is_proved_by_total, may_lack_data
from mlappraise.rules.screening.count_tables import CountCell, CountColumn, CountRow, CountTable
from mlappraise.rules.screening.shares import ShareSlip, division, exact_share, is_trivial, slip_in
from mlappraise.study.printed import Printed

FARTHEST_BARE_SHARE = 0.05


class Misfit(NamedTuple):
    row: CountRow
    column: CountColumn
    cell: CountCell
    share: Printed
    whole: int

    @property
    def slip(self) -> ShareSlip | None:
        return ShareSlip.SWAPPED if self.cell.is_reversed else slip_in(self.cell.n, self.whole, self.share)

    @property
    def is_trivial(self) -> bool:
        return not self.cell.is_reversed and is_trivial(self.cell.n, self.whole, self.share)

    @property
    def implied_whole(self) -> float:
        """The denominator that the printed percentage points to."""
        return self.cell.n / self.share.value if self.share.value else self.whole

    @property
    def beside(self) -> list[CountColumn]:
        """The other columns in which its row has a count above zero with a percentage."""
        cells = self.row.counts.items()
        return [column for column, cell in cells if column is not self.column and cell.share and cell.n]

    def __str__(self) -> str:
        place = ", ".join(filter(None, (self.row.label, self.column.label)))
        exact = exact_share(self.cell.n, self.whole, self.share)
        printed = self.cell.source.quote if self.cell.is_reversed else self.share
        return f"{self.cell.n} of {self.whole} is {exact}, but {printed} is printed ({place})"

    def division_by(self, whole: int) -> str:
        return division(self.cell.n, whole, self.share)


def may_be_misprint(table: CountTable, misfit: Misfit, *, is_alone: bool) -> bool:
    """False if the cell may be no count, or have a denominator of its own. `is_alone` in its column."""
    row, column, cell, _, whole = misfit
    if cell.is_reversed:
        return whole in cell.wholes and bool(misfit.beside) and rest_of_row_fits(table, misfit)
    if _is_nearer_another_size(misfit) or _has_own_denominators(table, misfit):
        return False
    if is_counted_in_full(table, row, column):
        return row.names_percentages or any(table.fits(row, other) for other in misfit.beside)
    return not row.sizes and (_is_belied_by_total(table, misfit) or _stands_out(table, misfit, is_alone))


def rest_of_row_fits(table: CountTable, misfit: Misfit) -> bool:
    return all(
        table.fits(misfit.row, other) and not cell.is_reversed
        for other, cell in misfit.row.counts.items()
        if other is not misfit.column and cell.share and other in table.wholes
    )


def _is_nearer_another_size(misfit: Misfit) -> bool:
    """A column may count patients in some rows and admissions in others."""
    sizes, implied = misfit.column.sizes, misfit.implied_whole
    return len(sizes) > 1 and any(abs(size.n - implied) < abs(misfit.whole - implied) for size in sizes)


def _has_own_denominators(table: CountTable, misfit: Misfit) -> bool:
    """Whether no cell of the row fits its column, and a footnote or missing values would explain that."""
    row, others = misfit.row, misfit.beside
    if not others or misfit.implied_whole >= misfit.whole or any(table.fits(row, other) for other in others):
        return False
    return row.has_footnote or all(
        other in table.wholes and may_lack_data(table, row, other) for other in others
    )


def _is_belied_by_total(table: CountTable, misfit: Misfit) -> bool:
    """Whether the Total column proves the count, and missing values are too few to give the percentage."""
    may_be_of_fewer = misfit.whole / 2 <= misfit.implied_whole <= misfit.whole
    return not may_be_of_fewer and is_proved_by_total(table, misfit.row, misfit.column)


def _stands_out(table: CountTable, misfit: Misfit, is_alone: bool) -> bool:
    """Whether the rest of its row fits, and it cannot well be of a part of its column."""
    row, column, cell, _, whole = misfit
    has_neighbour = bool(misfit.beside)
    if (cell.n == whole and not has_neighbour) or not rest_of_row_fits(table, misfit):
        return False
    if may_lack_data(table, row, column):
        is_qualified = row.has_footnote or table.mentions_missing or not table.is_stated(column)
        return is_alone and has_neighbour and not (is_qualified or misfit.is_trivial) and bool(misfit.slip)
    is_of_subgroup = bool(cell.wholes) and cell.wholes.stop <= whole
    if is_of_subgroup and (row.has_footnote or not has_neighbour):
        return misfit.slip is ShareSlip.POINT and not _may_be_mean_and_sd(misfit)
    return _is_shown_to_be_a_share(misfit) and not _may_be_mean_and_sd(misfit)


def _is_shown_to_be_a_share(misfit: Misfit) -> bool:
    """By its row's label, by two neighbours, or by one neighbour and a decimal of its own."""
    return misfit.row.names_percentages or len(misfit.beside) >= (1 if misfit.share.decimals > 2 else 2)


def _may_be_mean_and_sd(misfit: Misfit) -> bool:
    """As `61 (12)` may, with no percent sign and no neighbour."""
    row, _, cell, share, whole = misfit
    is_bare = not misfit.beside and share.decimals == 2 and "%" not in f"{row.label}{cell.source.quote}"
    return is_bare and abs(cell.n / whole - share.value) > FARTHEST_BARE_SHARE
