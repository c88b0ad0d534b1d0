"""A paper's tables with their places, and their columns under the headers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mlappraise.intake.documents.document import Table
from mlappraise.intake.evidence.paper import Paper
from mlappraise.intake.evidence.tables.layout import header_and_body
from mlappraise.study.notation import is_value
from mlappraise.study.places import Place, Source

LONGEST_LABEL = 80
P_HEADER = re.compile(r"(?i)(?:adjusted |unadjusted )?p(?:[ -]*val(?:ue)?s?)?[ *†‡a-d]{0,3}|sig\.?")
_NUMBERS = re.compile(r"[-−]?\d*\.\d[-−\de]* [(\[][-−.\d]")
"""The start of an estimate with its interval, whatever follows."""


class PlacedTable(NamedTuple):
    table: Table
    position: int
    """Among its document's tables."""
    file: str | None

    def marking(self, row: int, column: int, span: tuple[int, int], quote: str) -> Source:
        """Some characters of one cell."""
        return self._in_row(row, quote, (Place(self.position, *span, (row, column)),))

    def whole_cells(self, row: int, *columns: int) -> Source:
        """Cells of one row, such as a count and the percentage in the next."""
        cells = self.table.rows[row]
        places = tuple(Place(self.position, 0, len(cells[at]), (row, at)) for at in columns)
        return self._in_row(row, " ".join(cells[at] for at in columns), places)

    def _in_row(self, row: int, quote: str, places: tuple[Place, ...]) -> Source:
        return Source(quote, self.table.page_of(row), self.file, self.table.label or "A table", places)

    def columns(self) -> list["HeadedColumn"]:
        """Those of the table's first part."""
        rows = self.table.rows
        header, body = next(header_and_body(self.table), ([], []))
        labels = {row: _label(rows[row]) for row in body}
        columns = []
        for at, texts in enumerate(zip(*header[: self.table.header_rows or None], strict=True)):
            headers = list(dict.fromkeys(filter(None, texts))) or [""]
            cells = {row: BodyCell(rows[row][at], row, at, labels[row]) for row in body if rows[row][at]}
            columns.append(HeadedColumn(" ".join(headers), headers[-1][:LONGEST_LABEL], cells, self))
        return columns


class BodyCell(NamedTuple):
    text: str
    row: int
    column: int
    label: str
    """Its row's."""


class HeadedColumn(NamedTuple):
    header: str
    """Every header over it."""
    name: str
    """The lowest."""
    cells: dict[int, BodyCell]
    """By row, without the empty ones."""
    placed: PlacedTable

    @property
    def holds_p_values(self) -> bool:
        return bool(P_HEADER.fullmatch(self.name))

    def label_of(self, cell: BodyCell) -> str:
        """As in `Smoking, OR (95% CI)`."""
        return ", ".join(filter(None, (cell.label, self.name)))

    def source(self, *cells: BodyCell) -> Source:
        """These cells of one row, which may be other columns' too."""
        return self.placed.whole_cells(cells[0].row, *(cell.column for cell in cells))


def tables_of(paper: Paper) -> Iterator[PlacedTable]:
    """The manuscript's, and then its supplements'."""
    for document in paper.documents:
        for position, table in enumerate(document.tables):
            yield PlacedTable(table, position, document.file)


def _label(row: list[str]) -> str:
    words = (text for text in row[:2] if text and not is_value(text) and not _NUMBERS.match(text))
    return " ".join(dict.fromkeys(words))[:LONGEST_LABEL]
