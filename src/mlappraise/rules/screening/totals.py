"""Rules for the sizes in a table's header, and for its Total column."""

from collections.abc import Iterator, Sequence
from itertools import product

from mlappraise.rules.rule import Severity
from mlappraise.rules.screening.conventions import is_counted_in_full
from mlappraise.rules.screening.count_tables import (
    LEAST_PROOF,
    Breakdown,
    CountColumn,
    CountRow,
    CountTable,
)
from mlappraise.rules.screening.finding import Finding, Held, Verdicts, screens
from mlappraise.rules.screening.percentages import percentage_mismatch
from mlappraise.rules.screening.shares import both_ways, listed_cases
from mlappraise.study.places import Source
from mlappraise.study.printed import Printed
from mlappraise.study.suggested import Consequence

NEAR = 0.1
"""A denominator that is further from the header's size, as a share of it, may count something else."""


@screens(
    CountTable,
    "column-size-mismatch",
    "Group sizes and percentages disagree",
    severity=Severity.CONCERN,
    needs="a table of counts with percentages, and sizes in its header",
)
def column_size_mismatch(table: CountTable) -> Verdicts:
    """The size in a column's header is not the one that its percentages use.

    Why it matters: the header is misprinted, two headers are swapped, or the table describes other people
    than it says.
    Method: the denominator is the one that fits most of the column's cells. It is questioned if it is another
    column's size and the reverse holds too, or if only it makes the groups add up to the total. So is one
    that is up to a tenth larger than the header's, or smaller for every variable alike with no word of
    missing values.
    Source: arithmetic.
    """
    if table.is_weighted:
        return
    used: dict[CountColumn, int] = {}
    for column, whole in table.wholes.items():
        stated = next((size for size in column.sizes if size.n == whole), None)
        if stated and sum(whole in cell.wholes for cell in table.shares_in(column)) >= LEAST_PROOF:
            yield Held(stated.source, 1)
        elif column.sizes and not stated and whole not in table.sizes:
            used[column] = whole
    swapped = [
        column
        for column, whole in used.items()
        if any((other.sizes[0].n, used[other]) == (whole, column.sizes[0].n) for other in used)
    ]
    if swapped:
        yield _other_size(table, swapped, "The sizes, or the columns, seem to have changed places.")
    if doubted := [column for column in used if column not in swapped and _is_contradicted(table, column)]:
        yield _other_size(table, doubted, "")


def _is_contradicted(table: CountTable, column: CountColumn) -> bool:
    stated, whole = column.sizes[0].n, table.wholes[column]
    if list(table.wholes.values()).count(whole) > 1 and abs(whole - stated) > NEAR * stated:
        return False
    if not stated / 2 <= whole <= 2 * stated:
        return False
    do_headers_add_up = False
    for breakdown in table.breakdowns_with(column):
        total, groups = breakdown
        if all(other.sizes and other in table.wholes for other in breakdown.columns):
            do_headers_add_up = total.sizes[0].n == sum(group.sizes[0].n for group in groups)
            if not do_headers_add_up and table.wholes[total] == sum(table.wholes[group] for group in groups):
                return True
    if whole > stated:
        return whole <= (1 + NEAR) * stated + 1
    if do_headers_add_up or table.mentions_missing or whole < (1 - NEAR) * stated:
        return False
    # Missing values would differ from one variable to the next.
    variables = {rows[0] for rows in table.categories.values() if is_counted_in_full(table, rows[0], column)}
    return len(variables) >= 3 and all(whole in cell.wholes for cell in table.shares_in(column))


def _other_size(table: CountTable, columns: list[CountColumn], cause: str) -> Finding:
    cases, workings, cells = [], [], []
    for column in columns:
        stated, whole = column.sizes[0].n, table.wholes[column]
        telling = [
            cell for cell in table.shares_in(column) if whole in cell.wholes and stated not in cell.wholes
        ]
        cases.append(
            f'"{column.label}" is headed {stated}, but {len(telling)} of its percentages are of {whole}'
        )
        workings += [both_ways(cell.n, cell.share, whole, stated) for cell in telling[:1] if cell.share]
        cells += telling
    return Finding(
        Severity.CONCERN,
        Consequence.RESULT,
        f"{listed_cases(cases)}. {cause}".strip(),
        [*(column.sizes[0].source for column in columns), *(cell.source for cell in cells)],
        "; ".join(workings),
        "Please check how many people each column describes.",
    )


@screens(
    CountTable,
    "total-mismatch",
    "Groups do not add up to the total",
    severity=Severity.CONCERN,
    needs="a table with groups and their total",
)
def total_mismatch(table: CountTable) -> Verdicts:
    """The groups' counts in a row, or their sizes, do not add up to the Total column's.

    Why it matters: a number is misprinted, or some people are in two groups or in none.
    Method: a row is checked only where the groups' sizes add up to the total's and most other rows do too,
    which leaves out groups that overlap. The sizes are questioned where every row adds up and they do not.
    Source: arithmetic.
    """
    for breakdown in table.breakdowns if not table.is_weighted else ():
        gaps = {row: gap for row, gap in table.gaps(breakdown) if _holds_counts(table, row, breakdown)}
        off = [row for row, gap in gaps.items() if gap]
        # Rows of zeros prove nothing, and a column that is not called a total needs more proof.
        agreeing = sum(not gap and row.counts[breakdown.total].n > 0 for row, gap in gaps.items())
        share = 0.6 if breakdown.total.is_total else 0.8
        if agreeing < max(LEAST_PROOF - 1, share * (agreeing + len(off))):
            continue
        for row in (row for row, gap in gaps.items() if not gap):
            yield _held([row.counts[column].source for column in breakdown.columns])
        unexplained = _without_wrong_percentage(table, off)
        if unexplained and table.sizes_add_up(breakdown):
            yield _rows_off(unexplained, breakdown)
        elif not off and all(column.sizes for column in breakdown.columns):
            yield from _sizes_off(table, breakdown)


def _holds_counts(table: CountTable, row: CountRow, breakdown: Breakdown) -> bool:
    """`61 (12)` may be a mean and its SD."""
    columns = breakdown.columns
    fitting = sum(table.fits(row, column) for column in columns)
    are_bare = not any(row.counts[column].share for column in columns)
    exceeds_groups = all(row.counts[breakdown.total].n > row.counts[group].n for group in breakdown.groups)
    if row.names_percentages and (fitting or exceeds_groups):
        return True
    return are_bare or 2 * fitting > len(columns)


def _without_wrong_percentage(table: CountTable, rows: list[CountRow]) -> list[CountRow]:
    """The rows in which `percentage_mismatch` does not point to the very cell."""
    queried = {
        source
        for verdict in (percentage_mismatch(table) if rows else ())
        if isinstance(verdict, Finding) and verdict.consequence is not Consequence.TRIVIAL
        for source in verdict.sources
    }
    return [row for row in rows if queried.isdisjoint(cell.source for cell in row.counts.values())]


def _rows_off(rows: list[CountRow], breakdown: Breakdown) -> Finding:
    total, groups = breakdown
    cases, workings = [], []
    for row in rows:
        counts = [row.counts[group].n for group in groups]
        workings.append(f"{' + '.join(map(str, counts))} = {sum(counts)}")
        cases.append(f"{workings[-1]}, but {row.counts[total].n} is printed ({row.label})")
    name = f'"{total.label}"' if total.label else "their total"
    return Finding(
        Severity.CONCERN,
        Consequence.DETAIL,
        f"The groups do not add up to {name}: {listed_cases(cases)}.",
        [row.counts[column].source for row in rows for column in (total, *groups)],
        "; ".join(workings),
        "Please check the counts of the groups and their total.",
    )


def _sizes_off(table: CountTable, breakdown: Breakdown) -> Iterator[Finding]:
    """Where the percentages use other sizes than the header's, `column_size_mismatch` speaks."""
    total, *groups = sizes = [column.sizes[0] for column in breakdown.columns]
    are_used = all(table.wholes.get(column) == column.sizes[0].n for column in breakdown.columns)
    added = sum(size.n for size in groups)
    if are_used and 0 < abs(added - total.n) <= NEAR * total.n + 1:
        working = f"{' + '.join(str(size.n) for size in groups)} = {added}"
        yield Finding(
            Severity.CONCERN,
            Consequence.RESULT,
            f'The groups\' sizes make {added}, but "{breakdown.total.label}" is headed {total.n}, '
            "though every row of counts adds up.",
            [size.source for size in sizes],
            working,
            "Please check the size of each group and of the total.",
        )


@screens(
    CountTable,
    "total-mean-mismatch",
    "A total mean does not follow from its groups",
    severity=Severity.CONCERN,
    needs="a table with the means of groups and of their total",
)
def total_mean_mismatch(table: CountTable) -> Verdicts:
    """The mean of everyone is not the weighted mean of the groups.

    Why it matters: a mean is misprinted, or stands in the wrong column.
    Method: the groups' sizes must add up to the total's, and most other means of the table must follow. Up
    to half of each group may lack a value, and any number where the table speaks of missing values. A number
    that may be a median need only lie between the groups'. Adjusted and geometric means are not checked.
    Source: arithmetic.
    """
    for breakdown in table.breakdowns if not table.is_weighted else ():
        sizes = [table.wholes.get(group, 0) for group in breakdown.groups]
        if not breakdown.total.is_total or not all(sizes) or sum(sizes) != table.wholes.get(breakdown.total):
            continue
        rows = [row for row in table.rows if _holds_means(row, breakdown)]
        off = dict.fromkeys(row for row in rows if not _may_be_mean(table, row, breakdown))
        if len(rows) >= 3 * len(off):
            yield from (
                _held([row.means[column].source for column in breakdown.columns])
                for row in rows
                if row not in off
            )
            if off:
                yield _means_off(list(off), breakdown, sizes)


def _holds_means(row: CountRow, breakdown: Breakdown) -> bool:
    """Numbers that add up to their total are counts or sums, whatever their label."""
    if not all(column in row.means for column in breakdown.columns):
        return False
    total, *groups = (row.means[column].mean.value for column in breakdown.columns)
    return abs(sum(groups) - total) > 0.05 * abs(total)


def _means_off(rows: list[CountRow], breakdown: Breakdown, sizes: list[int]) -> Finding:
    cases, workings, are_trivial = [], [], True
    for row in rows:
        printed, *means = (row.means[column].mean for column in breakdown.columns)
        exact = _weighted_mean(means, sizes)
        shown = f"{exact:.{max(printed.decimals, 1)}f}"
        are_trivial &= abs(printed.value - exact) < 0.01 * abs(exact)
        terms = " + ".join(f"{mean} × {size}" for mean, size in zip(means, sizes, strict=True))
        cases.append(f"{' and '.join(map(str, means))} give {shown}, but {printed} is printed ({row.label})")
        workings.append(f"({terms}) ÷ {sum(sizes)} = {shown}")
    return Finding(
        Severity.CONCERN,
        Consequence.TRIVIAL if are_trivial else Consequence.DETAIL,
        f'"{breakdown.total.label}" does not follow from the groups: {listed_cases(cases)}.',
        [row.means[column].source for row in rows for column in breakdown.columns],
        "; ".join(workings),
        "Please check the averages of the groups and of their total.",
    )


def _held(cells: list[Source]) -> Held:
    places = tuple(place for cell in cells for place in cell.places)
    return Held(cells[0]._replace(quote="; ".join(cell.quote for cell in cells), places=places), len(cells))


def _may_be_mean(table: CountTable, row: CountRow, breakdown: Breakdown) -> bool:
    means = [row.means[group].mean for group in breakdown.groups]
    printed = row.means[breakdown.total].mean
    is_plain = row.means[breakdown.total].is_named and not (
        table.mentions_missing or row.has_footnote or row.sizes
    )
    # With weights near 0 it need only lie between the groups', as a median does too.
    least = 0.5 if is_plain else 0.001
    choices = [(least * table.wholes[group], table.wholes[group]) for group in breakdown.groups]
    possible = [_weighted_mean(means, sizes) for sizes in product(*choices)]
    rounding = _rounding(printed) + max(map(_rounding, means))
    return min(possible) - rounding <= printed.value <= max(possible) + rounding


def _weighted_mean(means: list[Printed], sizes: Sequence[float]) -> float:
    return sum(mean.value * size for mean, size in zip(means, sizes, strict=True)) / sum(sizes)


def _rounding(mean: Printed) -> float:
    """`320` may have two significant digits, and `61.0` be a padded `61`."""
    return mean.unit * (5 if mean.units % 10 == 0 else 1)
