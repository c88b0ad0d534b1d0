"""The innocent reasons why a table's percentage is not of its column's size."""

from collections.abc import Iterator

from mlappraise.rules.screening.count_tables import (
    MOST_CATEGORIES,
    MOST_GROUPS,
    CountCell,
    CountColumn,
    CountRow,
    CountTable,
)
from mlappraise.rules.screening.shares import denominators, rounding_excess
from mlappraise.study.printed import read_number

TWICE_ROUNDED = 0.56
"""43.46 may become 43.5 and then 44, which is this many units off at most."""


def follows_a_convention(table: CountTable, at: int, column: CountColumn) -> bool:
    """Whether the percentage in row `at` is of another denominator that the table shows, or of itself."""
    row = table.rows[at]
    cell = row.counts[column]
    return (
        (cell.n in cell.wholes and not is_counted_in_full(table, row, column))
        or any(size in cell.wholes for size in row.sizes)
        or any(not other.share and other.n in cell.wholes for other in row.counts.values())
        or _is_percentage_first(table, row, column)
        or _is_of_its_row(row, column)
        or _is_of_everyone(table, row, column)
        or _is_of_its_block(table, at, column)
        or _is_of_an_earlier_row(table, at, column)
        or _shares_a_parent(table, at, column)
    )


def _is_percentage_first(table: CountTable, row: CountRow, column: CountColumn) -> bool:
    """`40 (12)` may be 40% and 12 people, if the whole row reads so."""

    def fits(column: CountColumn, cell: CountCell) -> bool:
        if not cell.share or cell.share.decimals != 2 or cell.n > 100:
            return False
        return table.wholes.get(column, 0) in denominators(cell.share.units, read_number(f"{cell.n}%"))

    return all(fits(other, cell) for other, cell in row.counts.items() if cell.n or other is column)


def _is_of_its_row(row: CountRow, column: CountColumn) -> bool:
    """Whether it is one of some adjacent cells in its row whose percentages are all of their own sum."""
    cells, at = list(row.counts.values()), list(row.counts).index(column)
    return any(_sums_that_fit(cells[:at][::-1][:MOST_GROUPS], cells[at], cells[at + 1 :][:MOST_GROUPS]))


def _is_of_everyone(table: CountTable, row: CountRow, column: CountColumn) -> bool:
    """Whether it is of the whole sample. One such cell among others that fit their columns is a slip."""
    cell = row.counts[column]
    others = [other for other in row.counts if other is not column and row.counts[other].share]
    beside = [row.counts[other] for other in others if not table.fits(row, other)]
    # A zero fits any denominator, and so shows nothing.
    if others and not any(row.counts[other].n for other in others) and is_counted_in_full(table, row, column):
        return False
    for whole in table.everyone:
        does_row_fit = all(whole in row.counts[other].wholes for other in others)
        if whole in cell.wholes and (does_row_fit or any(whole in other.wholes for other in beside)):
            return True
    return False


def _is_of_its_block(table: CountTable, at: int, column: CountColumn) -> bool:
    """Whether it is one of some adjacent cells whose percentages are all of their own sum."""
    whole = table.wholes[column] if table.is_stated(column) else None
    above, below = list(_neighbours(table, at, column, -1)), list(_neighbours(table, at, column, 1))
    sums = _sums_that_fit(above, table.rows[at].counts[column], below)
    # Answers may outnumber people, but a Yes and a No that make one or two more than all are a miscount.
    return any(not (whole and length == 2 and whole < total <= whole + 2) for total, length in sums)


def _sums_that_fit(
    before: list[CountCell], cell: CountCell, after: list[CountCell]
) -> Iterator[tuple[int, int]]:
    """The sum and length of each run of cells around this one whose percentages are of that sum."""
    for taken in range(len(before) + 1):
        run = before[:taken]
        total = sum(member.n for member in run)
        for following in (cell, *after):
            run.append(following)
            total += following.n
            if total >= cell.wholes.stop:
                break
            if len(run) > 1 and all(total in member.wholes for member in (cell, *run) if member.share):
                yield total, len(run)


def _neighbours(table: CountTable, at: int, column: CountColumn, step: int) -> Iterator[CountCell]:
    for position in range(at + step, at + step * MOST_CATEGORIES, step):
        if not 0 <= position < len(table.rows) or table.rows[position].block != table.rows[at].block:
            return
        if cell := table.rows[position].counts.get(column):
            yield cell


def _is_of_an_earlier_row(table: CountTable, at: int, column: CountColumn) -> bool:
    """Whether the whole row is of a parent row's counts, or of those who are left without a nearby row's."""
    row = table.rows[at]
    shares = {other: cell for other, cell in row.counts.items() if cell.share and cell.n}
    for other in table.rows[max(at - 2 * MOST_CATEGORIES, 0) : at + MOST_CATEGORIES]:
        if other is row or column not in other.counts:
            continue
        pairs = [(key, cell, other.counts[key].n) for key, cell in shares.items() if key in other.counts]
        if all(count in cell.wholes for _, cell, count in pairs):
            return True
        may_be_left_out = other.is_missing or not is_counted_in_full(table, row, column)
        if may_be_left_out and all(
            table.wholes.get(key, 0) - count in cell.wholes for key, cell, count in pairs
        ):
            return True
    return False


def _shares_a_parent(table: CountTable, at: int, column: CountColumn) -> bool:
    """Whether it is of a count above it, as every cell between them is, whatever the rest of its row does."""
    run = [table.rows[at].counts[column]]
    for row in reversed(table.rows[max(at - MOST_CATEGORIES, 0) : at]):
        if not (cell := row.counts.get(column)):
            break
        if len(run) > 1 and all(cell.n in member.wholes for member in run):
            return True
        if cell.n:
            run.append(cell)
    return False


def may_lack_data(table: CountTable, row: CountRow, column: CountColumn) -> bool:
    """Whether some people without a value would explain the percentage, and the table allows that."""
    cell, whole = row.counts[column], table.wholes[column]
    # Where the size is our own inference, more people may have a value in this row than in most.
    is_everyone = table.is_stated(column) or whole == max(table.cohorts, default=0)
    most = whole if is_everyone else 3 * whole // 2
    fewer = range(max(cell.wholes.start, whole // 2), min(cell.wholes.stop, most))
    if not fewer or is_counted_in_full(table, row, column):
        return False
    for breakdown in table.breakdowns_with(column):
        others = breakdown.opposite(column)
        is_filled = all(other in row.counts and other in table.wholes for other in breakdown.columns)
        if is_filled and _shares_fit(table, row, others):
            # Whoever is missing from a group is missing from the total.
            room = sum(table.wholes[other] - row.counts[other].wholes.start for other in others)
            return whole - fewer[-1] <= room
    return True


def is_proved_by_total(table: CountTable, row: CountRow, column: CountColumn) -> bool:
    """Whether the groups' counts make the total's, and the other side of that sum fits its stated sizes."""
    return any(
        all(other in row.counts and table.is_stated(other) for other in breakdown.columns)
        and table.sizes_add_up(breakdown)
        and row.counts[breakdown.total].n == sum(row.counts[group].n for group in breakdown.groups)
        and _shares_fit(table, row, breakdown.opposite(column))
        for breakdown in table.breakdowns_with(column)
    )


def _shares_fit(table: CountTable, row: CountRow, columns: list[CountColumn]) -> bool:
    return all(row.counts[column].share and table.fits(row, column) for column in columns)


def is_misrounded(table: CountTable, row: CountRow, column: CountColumn) -> bool:
    """Whether no rounding gives the last digit, nor a missing value, nor making the categories reach 100%."""
    cell, whole = row.counts[column], table.wholes[column]
    # A final 0 may be padding.
    if not cell.share or not cell.n or cell.share.units % 10 == 0 or row.sizes:
        return False
    excess = rounding_excess(cell.n, whole, cell.share)
    if abs(excess) <= TWICE_ROUNDED or (excess > 0 and not is_counted_in_full(table, row, column)):
        return False
    # A bare count, such as that of admissions, may be the denominator of the rows under it.
    bare = (other.n for other in table.bare_counts[column] if other.n in cell.wholes)
    wholes = (*(size.n for size in column.sizes), *bare)
    if any(abs(rounding_excess(cell.n, other, cell.share)) <= TWICE_ROUNDED for other in wholes):
        return False
    cells = [other.counts[column] for other in table.categories.get(row, ()) if column in other.counts]
    excesses = [rounding_excess(other.n, whole, other.share) for other in cells if other.share]
    is_adjusted = len(excesses) > 2 and abs(sum(excesses)) < 0.01
    total = sum(other.n for other in cells)
    return not is_adjusted and not (total and abs(rounding_excess(cell.n, total, cell.share)) <= 0.5)


def is_counted_in_full(table: CountTable, row: CountRow, column: CountColumn) -> bool:
    """Whether the row is one of some categories that hold everyone in the column."""
    rows = [other for other in table.categories.get(row, ()) if column in other.counts]
    if len(rows) < 2:
        return False
    excess = sum(other.counts[column].n for other in rows) - table.wholes.get(column, 0)
    if not excess or (excess > 0 and table.is_stated(column)):
        return True
    shares = [share for other in rows if (share := other.counts[column].share)]
    make_100 = abs(sum(share.value for share in shares) - 1) <= sum(share.unit for share in shares) / 1.9
    return make_100 and all(table.fits(other, column) for other in rows if other is not row)
