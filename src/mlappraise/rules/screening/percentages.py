"""Rules for a table's counts and their percentages."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import permutations

from mlappraise.rules.rule import Severity
from mlappraise.rules.screening.conventions import (
    follows_a_convention,
    is_counted_in_full,
    is_misrounded,
    is_proved_by_total,
    may_lack_data,
)
from mlappraise.rules.screening.count_tables import LEAST_PROOF, CountColumn, CountRow, CountTable
from mlappraise.rules.screening.finding import Doubt, Finding, Held, Verdicts, screens
from mlappraise.rules.screening.misfits import Misfit, may_be_misprint, rest_of_row_fits
from mlappraise.rules.screening.shares import (
    both_ways,
    common_denominator,
    listed_cases,
    rounding_excess,
)
from mlappraise.study.suggested import Consequence

LEAST_FITTING = 0.6
"""The share of a column's cells that must fit before the others are taken for misprints."""

Family = tuple[Finding, list[Misfit]]
"""Cells with one cause, and their finding."""


@screens(
    CountTable,
    "percentage-mismatch",
    "Count and percentage differ in a table",
    severity=Severity.ERROR,
    exception="a concern unless the variable's categories hold everyone in the column",
    needs="a table of counts with percentages",
)
def percentage_mismatch(table: CountTable) -> Verdicts:
    """A count in a table does not give its percentage.

    Why it matters: a number is misprinted, or stands in the wrong column, or has a denominator that the
    reader cannot see.
    Method: each count is divided by its column's size, from the header or as the other cells prove it. The
    percentage may be of its row, of everyone, of its block or of a parent row, or leave out missing values
    where the table allows that. A last digit that is cut off is a small slip if the others are rounded.
    Weighted percentages are not checked. Cells with one cause, such as swapped columns, make one finding.
    Source: arithmetic.
    """
    if table.is_weighted:
        return
    misfits: list[Misfit] = []
    by_convention: list[Misfit] = []
    fitting = dict.fromkeys(table.columns, 0)
    for at, row in enumerate(table.rows):
        for column, cell in row.counts.items():
            if not cell.share:
                continue
            if table.fits(row, column) and not cell.is_reversed:
                fitting[column] += bool(cell.n)
                if not column.sizes or any(size.n in cell.wholes for size in column.sizes):
                    yield Held(cell.source, 2)
            elif column in table.wholes:
                is_innocent = not cell.is_reversed and follows_a_convention(table, at, column)
                misfit = Misfit(row, column, cell, cell.share, table.whole_near(at, column))
                (by_convention if is_innocent else misfits).append(misfit)
    yield from _misrounded(table)
    families = list(_swapped_cells(table, misfits, by_convention, fitting))
    families += _shifted_cells(table, misfits, fitting)
    families += _proportions(misfits, fitting)
    yield from (Held(misfit.cell.source, 2) for misfit in _unexplained(by_convention, families))
    families += _other_groups_size(table, _unexplained(misfits, families), fitting)
    families += _beside_their_total(table, _unexplained(misfits, families), fitting)
    yield from (finding for finding, _ in families)
    yield from _single_cells(table, _unexplained(misfits, families), fitting)


def _unexplained(misfits: list[Misfit], families: list[Family]) -> list[Misfit]:
    explained = {misfit for _, cells in families for misfit in cells}
    return [misfit for misfit in misfits if misfit not in explained]


def _swapped_cells(
    table: CountTable, misfits: list[Misfit], by_convention: list[Misfit], fitting: dict[CountColumn, int]
) -> Iterator[Family]:
    """Rows in which each of two columns fits the other's size. A swapped block also fits its own sum."""
    by_row: dict[CountRow, list[Misfit]] = defaultdict(list)
    for misfit in (*misfits, *by_convention):
        by_row[misfit.row] += [misfit] if fitting[misfit.column] > 1 else []
    by_columns: dict[frozenset[CountColumn], list[Misfit]] = defaultdict(list)
    for cells in by_row.values():
        # Where three cells of a row misfit, the row has denominators of its own.
        if (
            len(cells) == 2
            and cells[1].whole in cells[0].cell.wholes
            and cells[0].whole in cells[1].cell.wholes
        ):
            by_columns[frozenset(cell.column for cell in cells)] += cells
    for swapped in by_columns.values():
        left, right = swapped[:2]
        is_sure = len(swapped) > 2 or (left in misfits and right in misfits)
        if is_sure and table.is_stated(left.column) and table.is_stated(right.column):
            rows = listed_cases([misfit.row.label for misfit in swapped[::2]])
            message = (
                f'"{left.column.label}" ({left.whole}) and "{right.column.label}" ({right.whole}) seem to '
                f"have changed places in these rows, whose percentages fit the other group's size: {rows}."
            )
            working = both_ways(left.cell.n, left.share, right.whole, left.whole)
            ask = "Please check which group these numbers belong to."
            yield _finding(message, swapped, working, ask), swapped


def _shifted_cells(
    table: CountTable, misfits: list[Misfit], fitting: dict[CountColumn, int]
) -> Iterator[Family]:
    """Rows in which three or four cells each fit the size of another of their columns."""
    by_row: dict[CountRow, list[Misfit]] = defaultdict(list)
    for misfit in misfits:
        if fitting[misfit.column] >= LEAST_PROOF and table.is_stated(misfit.column):
            by_row[misfit.row].append(misfit)
    for row, cells in by_row.items():
        for homes in permutations(cells) if len(cells) in (3, 4) else ():
            moves = list(zip(cells, homes, strict=True))
            if all(home.whole in misfit.cell.wholes for misfit, home in moves):
                cases = [f'{misfit.cell.source.quote} fits "{home.column.label}"' for misfit, home in moves]
                message = (
                    f'The cells of "{row.label}" seem to be in the wrong columns: {listed_cases(cases)}.'
                )
                working = "; ".join(misfit.division_by(home.whole) for misfit, home in moves)
                ask = "Please check which group these numbers belong to."
                yield _finding(message, cells, working, ask), cells
                break


def _proportions(misfits: list[Misfit], fitting: dict[CountColumn, int]) -> Iterator[Family]:
    """Shares of 1 that carry a percent sign, as `6 (0.05%)` of 120 does."""
    cells = [
        misfit
        for misfit in misfits
        if fitting[misfit.column] >= LEAST_PROOF
        and "%" in misfit.cell.source.quote
        and misfit.share.units
        and abs(misfit.cell.n / misfit.whole / 100 - misfit.share.value) < misfit.share.unit
    ]
    if len(cells) >= LEAST_PROOF:
        message = (
            f"{len(cells)} percentages are a hundred times too small, and seem to be proportions: "
            f"{listed_cases(cells)}."
        )
        yield _finding(message, cells, _working(cells), "Please check these percentages."), cells


def _beside_their_total(
    table: CountTable, misfits: list[Misfit], fitting: dict[CountColumn, int]
) -> Iterator[Family]:
    """A column of mostly wrong percentages, whose counts are proved by the Total column.

    Missing values cannot be the cause if one of them needs more people than the column has.
    """
    by_column: dict[CountColumn, list[Misfit]] = defaultdict(list)
    for misfit in misfits:
        if is_proved_by_total(table, misfit.row, misfit.column) and rest_of_row_fits(table, misfit):
            by_column[misfit.column].append(misfit)
    for column, cells in by_column.items():
        needs_more = any(cell.cell.wholes.start > cell.whole and not cell.is_trivial for cell in cells)
        if needs_more and len(cells) > 1 and not _is_proved(fitting[column], len(cells), LEAST_FITTING):
            message = (
                f'{len(cells)} percentages of "{column.label}" do not follow from its counts, '
                f"which add up with the other columns: {listed_cases(cells)}."
            )
            ask = "Please check the percentages of this column."
            yield _finding(message, cells, _working(cells), ask), cells


def _is_proved(fitting: int, against: int, share: float) -> bool:
    return fitting >= max(LEAST_PROOF, share * (fitting + against))


def _other_groups_size(
    table: CountTable, misfits: list[Misfit], fitting: dict[CountColumn, int]
) -> Iterator[Family]:
    """Several cells of one block that were divided by another column's size."""
    blocks = defaultdict(list)
    for misfit in misfits:
        blocks[misfit.row.block, misfit.column].append(misfit)
    for (_, column), block in blocks.items():
        for other, whole in table.wholes.items() if fitting[column] > 1 and len(block) > 1 else ():
            are_explained = all(whole in misfit.cell.wholes for misfit in block)
            if are_explained and not any(
                may_lack_data(table, misfit.row, column) or not rest_of_row_fits(table, misfit)
                for misfit in block
            ):
                message = (
                    f'{len(block)} percentages of "{column.label}" ({block[0].whole}) seem to be of {whole}, '
                    f'the size of "{other.label}": {listed_cases(block)}.'
                )
                working = both_ways(block[0].cell.n, block[0].share, whole, block[0].whole)
                yield _finding(message, block, working, "Please check the denominator of these rows."), block
                break


def _single_cells(table: CountTable, misfits: list[Misfit], fitting: dict[CountColumn, int]) -> Verdicts:
    """The misfits whose neighbours prove the denominator, gathered by cause."""
    in_column = Counter(misfit.column for misfit in misfits)
    suspects = [
        misfit for misfit in misfits if may_be_misprint(table, misfit, is_alone=in_column[misfit.column] == 1)
    ]
    by_column: dict[CountColumn, list[Misfit]] = defaultdict(list)
    for misfit in suspects:
        by_column[misfit.column].append(misfit)
    by_cause: dict[tuple[str | None, bool], list[Misfit]] = defaultdict(list)
    for column, cells in by_column.items():
        # A size that we inferred needs more proof than one that is printed.
        share, against = (LEAST_FITTING, len(cells)) if table.is_stated(column) else (0.75, in_column[column])
        if _is_proved(fitting[column], against, share):
            shared = common_denominator([*dict.fromkeys(misfit.cell.wholes for misfit in cells)])
            for misfit in cells:
                if shared:
                    cause = f"They all fit a denominator of {shared}."
                    by_cause[cause, all(cell.is_trivial for cell in cells)].append(misfit)
                else:
                    by_cause[None if misfit.is_trivial else misfit.slip, misfit.is_trivial].append(misfit)
        elif column.sizes and len(cells) >= LEAST_PROOF:
            where = column.sizes[0].source.where
            yield Doubt(f'{where}: the denominators of "{column.label}" could not be worked out.')
    for (slip, are_trivial), cells in by_cause.items():
        message = f"{listed_cases(cells)}. {slip or ''}".strip()
        working = "; ".join(dict.fromkeys(misfit.division_by(misfit.whole) for misfit in cells))
        finding = _finding(
            message, cells, working, "Please check the count, the percentage and the denominator."
        )
        if are_trivial:
            finding.consequence = Consequence.TRIVIAL
        elif all(
            table.is_stated(cell.column) and is_counted_in_full(table, cell.row, cell.column)
            for cell in cells
        ):
            finding.severity = Severity.ERROR
        yield finding


def _misrounded(table: CountTable) -> Iterator[Finding]:
    """Last digits that are cut off, or raised, in a table that rounds its other percentages."""
    slips, rounded_up = [], 0
    for row in table.rows:
        for column, cell in row.counts.items():
            whole = table.wholes.get(column, 0)
            if not (cell.share and whole in cell.wholes and table.is_stated(column)) or cell.is_reversed:
                continue
            excess = rounding_excess(cell.n, whole, cell.share)
            rounded_up += 0 < excess < 0.5
            if is_misrounded(table, row, column):
                slips.append(Misfit(row, column, cell, cell.share, whole))
    if slips and _is_proved(rounded_up, len(slips), 0.75):
        finding = _finding(
            f"{listed_cases(slips)}. The table's other percentages are rounded.",
            slips,
            _working(slips),
            "Please check the rounding.",
        )
        finding.consequence = Consequence.TRIVIAL
        yield finding


def _working(misfits: list[Misfit]) -> str:
    return "; ".join(misfit.division_by(misfit.whole) for misfit in misfits)


def _finding(message: str, misfits: list[Misfit], working: str, ask: str) -> Finding:
    sources = [misfit.cell.source for misfit in misfits]
    return Finding(Severity.CONCERN, Consequence.DETAIL, message, sources, working, ask)
