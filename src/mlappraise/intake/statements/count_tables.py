"""Tables of counts, percentages and means by group, with the sizes that they state."""

import re
from collections.abc import Iterator
from itertools import pairwise

from mlappraise.intake.documents.document import Table
from mlappraise.intake.evidence.paper import Paper
from mlappraise.intake.evidence.tables.labels import SIZE
from mlappraise.intake.evidence.tables.sizes import BARE_SIZE, MOST_COLUMNS, names_sizes
from mlappraise.intake.statements.count_cells import (
    COUNT_HEADER,
    SHARE_HEADER,
    Content,
    average_in,
    content_of,
    counted_in,
    share_beside,
)
from mlappraise.intake.statements.tables import PlacedTable, tables_of
from mlappraise.rules.screening.count_tables import (
    LEAST_PROOF,
    CountCell,
    CountColumn,
    CountRow,
    CountTable,
    MeanCell,
    Size,
)
from mlappraise.rules.screening.shares import denominators
from mlappraise.study.notation import FOOTNOTE_MARKS, integer_in, read_notation
from mlappraise.study.printed import read_number

LONGEST_LABEL = 60
LONGEST_LEGEND = 3000
MOST_SIZES = 8
"""For one column. A table with more gives each row its own."""
ESTIMATED = re.compile(
    r"(?i)weight(?:ed|ing)|(?:sampl\w+|survey) weights|imput|kaplan|standardi[sz]ed (?:to|for|by)|IPTW"
    r"|\bper 1[, ]?000|(?:person|patient).(?:\w+.)?(?:year|month|week|day)s|cumulative|actuarial"
)
"""Wording for percentages that are no plain shares."""
_TOTAL = re.compile(r"(?i)\b(?:total|all|overall|entire|whole|full|combined|both)\b")
_MISSING = re.compile(r"(?i)missing|available|unknown|not (?:recorded|reported|known|done)|\bn/?a\b|no data")
_FOOTNOTE = re.compile(rf"[{FOOTNOTE_MARKS}¹²³⁴]|[)\] ][a-h]$")
_LEVEL = re.compile(
    r"(?i)yes|no(?:ne)?|others?|positive|negative|high|low|unknown|[^a-z]*(?:[a-z]{1,2}[^a-z]*)?"
)
_MEASURE = re.compile(r"(?i)^age\b(?![^a-z]*\d)|\b(?:years|days|months|score|kg|cm|mmHg)(?:\) ?.?)?$")
_WITH_PROPORTION = re.compile(r"(\d[\d,]{0,12}) ?\((0?\.\d{2,4})\)")
_UNIT_AND_N = re.compile(r"(?i)[a-z-]+s(?:, (?:n|no\.?)| \((?:n|no\.?)\))")
_IMPUTED_VALUES = re.compile(r"(?i)imput\w+ (?:of missing|strateg|method)")
"""How gaps were filled, which leaves each count a plain share."""
_RANGE_GOES_ON = re.compile(r" ?(?:[–/-]|to) ?\d")
_NAME = re.compile(r"^(?!\(?\d+\.\d+\)?$).*\w")
"""A bare decimal at the top of a column is a first row's value, in a table without a header."""
_SUBLABEL = re.compile(r"[A-Za-z]{2}|[<>≤≥]")
_LEGEND = re.compile(
    r"(?i)[(\[] ?n ?=[^)\]]*[)\]]|\bn ?= ?[\d,]+|[(\[]% ?[)\]]"
    r"|[(\[]?\b(?:n|no\.?|number),? ?[(\[]?% ?[)\]]{0,2}"
    r"|[(\[]?(?:or )?\bmean ?[±(] ?s\.?[de]\.?[)\]]{0,2}(?: or\b)?"
)


def count_tables_in(paper: Paper) -> Iterator[CountTable]:
    cohorts = [cohort.n for cohort in paper.cohorts.all]
    readers = list(_readers(paper))
    for before, reader in pairwise(readers):
        reader.carry_sizes_from(before)
    tables = (reader.read(cohorts) for reader in readers)
    return (table for table in tables if table.columns)


def header_sizes_in(paper: Paper) -> Iterator[list[Size]]:
    """For each table, the sizes that its header gives, from left to right."""
    for reader in _readers(paper):
        yield [column.sizes[0] for column in reader.columns.values() if column.sizes]


def _readers(paper: Paper) -> Iterator["_Reader"]:
    for placed in tables_of(paper):
        if (rows := placed.table.rows) and 1 < len(rows[0]) <= MOST_COLUMNS:
            yield _Reader(placed)


class _Reader:
    def __init__(self, placed: PlacedTable) -> None:
        self.placed = placed
        self.table = table = placed.table
        self.first_of_body = _first_of_body(table)
        header = table.rows[: self.first_of_body]
        self.headers = [
            list(dict.fromkeys(row[at][:400] for row in header if row[at]))
            for at in range(len(table.rows[0]))
        ]
        self.shared = set(_over_several_groups(table, self.first_of_body))
        self.columns = {at: self._column(at) for at in range(1, len(self.headers))}
        # The header over the labels may speak for the whole table.
        whole = content_of(" ".join(self.headers[0])) or content_of(table.caption[:400])
        whole = whole if whole in (Content.COUNT_FIRST, Content.SHARE_FIRST) else None
        self.contents = [content_of(" ".join(texts)) or whole for texts in self.headers]
        self.of_proportions = {at for at in self.columns if self._gives_proportions(at)}

    def carry_sizes_from(self, before: "_Reader") -> None:
        """A new page repeats a table's first header, though its rows go on under the last one."""
        has_its_caption = self.table.caption and self.table.caption == before.table.caption
        if (
            has_its_caption
            and self.placed.file == before.placed.file
            and self.table.page != before.table.page
        ):
            for column, earlier in zip(self.columns.values(), before.columns.values(), strict=False):
                if column.label == earlier.label and len(column.sizes) == 1:
                    column.sizes += [size for size in earlier.sizes[:1] if size.n != column.sizes[0].n]

    def _gives_proportions(self, at: int) -> bool:
        """Whether the column's counts are followed by shares of 1, as in `61 (0.51)` of 120."""
        sizes = [size.n for size in self.columns[at].sizes]
        cells = (_WITH_PROPORTION.fullmatch(row[at]) for row in self.table.rows[self.first_of_body :])
        stated = [(integer_in(cell[1]), read_number(cell[2])) for cell in cells if cell and cell[1] != "0"]
        fitting = sum(any(size in denominators(*pair) for size in sizes) for pair in stated)
        return fitting >= max(LEAST_PROOF, len(stated) / 2)

    def read(self, cohorts: list[int]) -> CountTable:
        rows = list(self._rows())
        filled = {column for row in rows for column in row.means}
        filled |= {
            column for row in rows for column, cell in row.counts.items() if cell.share or column.sizes
        }
        legend = f"{self.table.caption[:LONGEST_LEGEND]} {self.table.notes[:LONGEST_LEGEND]}"
        shared = " ".join((legend, *self.headers[0], *(self.table.rows[row][at] for row, at in self.shared)))
        wording = _IMPUTED_VALUES.sub("", " ".join((legend, *map(" ".join, self.headers))))
        return CountTable(
            [column for column in self.columns.values() if column in filled],
            rows,
            sizes=_sizes_in(shared),
            cohorts=cohorts,
            is_weighted=bool(ESTIMATED.search(wording)),
            mentions_missing=bool(_MISSING.search(legend) or _sizes_in(self.table.notes)),
        )

    def _column(self, at: int) -> CountColumn:
        own = [row for row in reversed(range(self.first_of_body)) if (row, at) not in self.shared]
        sizes = [size for row in own for size in self._sizes(row, at)]
        names = (_plain(header) for header in self.headers[at] if not COUNT_HEADER.fullmatch(header))
        label = _plain(", ".join([name for name in names if _NAME.search(name)][-2:]))
        return CountColumn(label, sizes[:MOST_SIZES], is_total=bool(_TOTAL.search(label)))

    def _sizes(self, row: int, at: int) -> Iterator[Size]:
        """Those that a cell gives as `n = 30`, or a header as `Survivors (30)`."""
        text = re.sub(r"\s", " ", self.table.rows[row][at][:400])
        for match in (SIZE if "=" in text else BARE_SIZE).finditer(text):
            if (n := integer_in(match[1])) and not _RANGE_GOES_ON.match(text, match.end(1)):
                quote = text[max(match.end() - 100, 0) : match.end()]
                yield Size(n, self.placed.marking(row, at, match.span(1), quote))

    def _rows(self) -> Iterator[CountRow]:
        """The rows of numbers. One that gives the columns' sizes goes to the columns instead."""
        indents = self.table.indents
        heading, heading_row, block, outer = "", 0, 0, ""
        is_at_top = not any(column.sizes for column in self.columns.values())
        for number, cells in enumerate(self.table.rows[self.first_of_body :], self.first_of_body):
            for at, column in self.columns.items():
                if "=" in cells[at] and len(column.sizes) < MOST_SIZES:
                    column.sizes += self._sizes(number, at)
            labels = 2 if self._has_sublabel(cells) else 1
            content = content_of(cells[labels - 1][:400])
            is_heading = not any(_is_data(_with_plus_minus(cell, content)) for cell in cells[labels:])
            # A heading may carry a count far to its right, such as that of missing values.
            names_counts = not cells[1] and content_of(cells[0][:400]) is Content.COUNT_FIRST
            if is_heading or names_counts or (labels == 2 and cells[0] not in ("", outer)):
                heading, heading_row, block = cells[0] or cells[labels - 1], number, block + 1
            elif indents.get(heading_row + 1, 0) > indents.get(heading_row, 0) >= indents.get(number, 0):
                heading, heading_row, block = "", number, block + 1
            outer = cells[0] or outer
            if is_heading:
                continue
            label = cells[labels - 1][:400]
            row = self._row(number, labels, heading[:400], label, block)
            is_size = names_sizes(label.strip(FOOTNOTE_MARKS + " :")) and label.lower() != "no"
            is_at_top = is_at_top and (is_size or _counts_the_sample(label, row))
            if not is_size and not is_at_top:
                yield row
                continue
            block += 1
            for column, cell in row.counts.items():
                if cell.n and len(column.sizes) < MOST_SIZES:
                    column.sizes.append(Size(cell.n, cell.source))

    def _has_sublabel(self, cells: list[str]) -> bool:
        """Whether the second cell names a category of the first, as in `Sex | Male | 61 (50.8)`."""
        if len(cells) < 3 or cells[1] in ("", cells[0]) or SIZE.search(cells[1]):
            return False
        if set(self.headers[1]) <= set(self.headers[0]):
            return bool(self.headers[2]) or not read_notation(cells[1])
        return bool(_SUBLABEL.search(cells[1])) and not read_notation(cells[1])

    def _row(self, number: int, labels: int, heading: str, label: str, block: int) -> CountRow:
        row = CountRow(
            _row_label(heading, label),
            block,
            sizes=_sizes_in(f"{heading} {label}"),
            is_missing=bool(_MISSING.search(label)),
            has_footnote=bool(_FOOTNOTE.search(heading) or _FOOTNOTE.search(label)),
        )
        if not ESTIMATED.search(label):
            content = content_of(label) or content_of(heading)
            for at in range(labels, len(self.headers)):
                self._read_cell(row, number, at, content)
        if row.means and not any("%" in cell.source.quote for cell in row.counts.values()):
            # Among `60.6 (13.8)` and `61.2 (10.1)`, `61 (12.5)` is a mean too.
            row.counts = {column: cell for column, cell in row.counts.items() if not cell.share}
        return row

    def _read_cell(self, row: CountRow, number: int, at: int, of_row: Content | None) -> None:
        cells, column, content = self.table.rows[number], self.columns[at], of_row or self.contents[at]
        notation = read_notation(_with_plus_minus(cells[at], content)) if cells[at] else None
        if not notation or (not notation.bracketed and SHARE_HEADER.fullmatch(self._lowest_header(at))):
            return
        counted = counted_in(notation, content)
        if counted and at in self.of_proportions and (proportion := _WITH_PROPORTION.fullmatch(cells[at])):
            counted = counted._replace(share=read_number(proportion[2]))
        if not counted or (counted.is_reversed and not of_row):
            if mean := average_in(notation, content):
                is_named = content is Content.MEAN or (
                    bool(notation.plus_minus) and content is not Content.MEDIAN
                )
                row.means[column] = MeanCell(mean, self.placed.whole_cells(number, at), is_named)
            return
        count, share, is_reversed = counted
        source = self.placed.whole_cells(number, at)
        if share:
            row.has_footnote |= cells[at][-1] not in ")]"
            row.names_percentages |= "%" in cells[at] or of_row in (
                Content.COUNT_FIRST,
                Content.SHARE_FIRST,
                Content.SHARE,
            )
        elif (
            at + 1 < len(cells)
            and not self._follows_its_share(at)
            and (share := share_beside(cells[at + 1], self._lowest_header(at + 1), self._lowest_header(at)))
        ):
            source = self.placed.whole_cells(number, at, at + 1)
            row.names_percentages |= "%" in cells[at + 1] or cells[at + 1][0] != "("
        # A header's "n (%)" often stands over a mean age too.
        row.names_percentages |= (
            bool(share) and content is Content.COUNT_FIRST and not _MEASURE.search(row.label)
        )
        wholes = denominators(count, share) if share else range(0)
        row.counts[column] = CountCell(count, share, wholes, source, is_reversed)

    def _follows_its_share(self, at: int) -> bool:
        """Under `% | n | % | n`, the percentage after a count is the next group's."""
        names = [self._lowest_header(column) for column in range(1, len(self.headers))]
        first = next(
            (name for name in names if SHARE_HEADER.fullmatch(name) or COUNT_HEADER.fullmatch(name)), ""
        )
        return bool(SHARE_HEADER.fullmatch(first) and SHARE_HEADER.fullmatch(self._lowest_header(at - 1)))

    def _lowest_header(self, at: int) -> str:
        return self.headers[at][-1] if self.headers[at] else ""


def _first_of_body(table: Table) -> int:
    """A header goes on while its rows have no label, as a row of `(n = 30)` has none."""
    for number, row in enumerate(table.rows[table.header_rows :], table.header_rows):
        is_labelled = row[0] and (table.header_rows or (number and set(row) <= {row[0], ""}))
        if is_labelled or any(map(_is_data, row[1:])):
            return number
    return len(table.rows)


def _counts_the_sample(label: str, row: CountRow) -> bool:
    """Whether a row at the top of a table may give its sizes, as `Admissions, n | 1,200` does."""
    return bool(_UNIT_AND_N.fullmatch(label)) and not any(cell.share for cell in row.counts.values())


def _with_plus_minus(cell: str, content: Content | None) -> str:
    """Beside a mean, an underlined plus stands for ±, and its line is no text."""
    return cell.replace(" + ", " ± ") if content is Content.MEAN else cell


def _is_data(cell: str) -> bool:
    """A lone decimal, such as a heading's p-value, is none."""
    notation = read_notation(cell) if cell else None
    return bool(
        notation and (notation.count is not None or notation.end > notation.span[1] or notation.fraction)
    )


def _over_several_groups(table: Table, first_of_body: int) -> Iterator[tuple[int, int]]:
    """The header cells that span groups, and not just one group's count and percentage."""
    for (top, left), (height, width) in table.spans.items():
        if width > 1 and top + height < first_of_body:
            under = table.rows[top + height][left : left + width]
            if len(set(under)) > 1 and not any(map(SHARE_HEADER.fullmatch, under)):
                yield from ((row, at) for row in range(top, top + height) for at in range(left, left + width))


def _sizes_in(text: str) -> list[int]:
    return [integer_in(match[1]) for match in SIZE.finditer(text)][: 4 * MOST_SIZES] if "=" in text else []


def _row_label(heading: str, label: str) -> str:
    """A label such as "Yes" or "≥65" needs its heading."""
    return f"{_plain(heading)}: {_plain(label)}" if heading and _LEVEL.fullmatch(label) else _plain(label)


def _plain(label: str) -> str:
    """`Male, n (%)` is `Male`."""
    label = " ".join(_LEGEND.sub("", label).split()).replace(" ]", "]").strip(" ,;:—–" + FOOTNOTE_MARKS)
    return label if len(label) <= LONGEST_LABEL else f"{label[: LONGEST_LABEL - 1].rstrip()}…"
