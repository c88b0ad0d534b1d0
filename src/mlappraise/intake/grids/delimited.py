"""CSV and its relatives, whatever their separator."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from mlappraise.base.errors import InputError, Problem
from mlappraise.intake.grids.header_rows import ROWS_LOOKED_AT, Header, find_header
from mlappraise.intake.grids.table import MAX_CELLS, MAX_COLUMNS, Column, RawSheet, SheetRow

SEPARATORS = "\t;,|"
SAMPLE_CHARACTERS = 200_000
NO_HEADER = "No row names the columns. Add a header row above the data."

_DECLARED = re.compile(r'"?sep=([\t;,|])"?\r?$', re.IGNORECASE | re.MULTILINE)
_DECIMAL_COMMA = re.compile(r"[-−+]?(?:0?,[0-9]+|[0-9]+,(?:[0-9]{1,2}|[0-9]{4,}))(?:[eE][-+]?[0-9]+)?\s*%?")


@dataclass(frozen=True)
class Layout:
    separator: str
    decimal_comma: bool
    columns: list[Column]
    lines_before_data: int
    """Lines of text, counting titles, empty lines and the header."""


def find_layout(head: str, source: Path | str | None = None) -> Layout:
    """How a file is laid out, from its first whole lines, for a reader that takes the rest itself."""
    separator = find_separator(head)
    records = list(islice(_records(head, separator, strict=False), ROWS_LOOKED_AT))
    header = _header_of(RawSheet("", [line for line, _ in records]), source)
    cells = (cell for line, _ in records[header.end :] for cell in line.cells)
    decimal_comma = any(map(_DECIMAL_COMMA.fullmatch, cells))
    return Layout(separator, decimal_comma, header.columns, records[header.end - 1][1])


def find_separator(head: str) -> str:
    if declared := _DECLARED.match(head):
        return declared[1]
    return max(SEPARATORS, key=lambda separator: _clean_cells(head[:SAMPLE_CHARACTERS], separator))


def read_delimited(text: str, source: Path | str | None = None) -> tuple[RawSheet, Header]:
    separator = find_separator(text)
    lines: list[SheetRow] = []
    cells = 0
    # A space after a closing quote is harmless, but strict reading would refuse it.
    tidied = re.sub(rf'" +(?=[{separator}\r\n]|\Z)', '"', unicodedata.normalize("NFC", text))
    for line, _ in _records(tidied, separator, strict=True, source=source):
        cells += len(line.cells)
        if len(line.cells) > MAX_COLUMNS or cells > MAX_CELLS:
            limits = f"{MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells"
            raise InputError(f"The sheet has more than the limit of {limits}.", source=source)
        lines.append(line)
    grid = RawSheet("", lines)
    header = _header_of(grid, source)
    _refuse_overflow(lines, header, separator, source)
    return grid, header


def _header_of(grid: RawSheet, source: Path | str | None) -> Header:
    if header := find_header(grid):
        return header
    raise InputError(NO_HEADER if grid.lines else "The file is empty.", source=source)


def _records(
    text: str, separator: str, strict: bool, source: Path | str | None = None
) -> Iterator[tuple[SheetRow, int]]:
    """The rows that hold anything, each with the line of text on which it ends."""
    stream = io.StringIO(text, newline=None)
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=strict)
    ended = 0
    try:
        for number, record in enumerate(reader, 1):
            cells, ended = [cell.strip() for cell in record], reader.line_num
            if any(cells) and not (number == 1 and _DECLARED.match(text)):
                yield SheetRow(number, cells), ended
    except csv.Error as error:
        if strict:
            cause = "A quotation mark is out of place or never closed, or a cell is far too long."
            advice = "Open the file in a spreadsheet program, check this row, and save it again."
            raise InputError(Problem(cause, advice, ended + 1), source=source) from error


def _clean_cells(head: str, separator: str) -> int:
    """How many cells stand in rows of the usual width and hold no sign of another separator."""
    rows = [line.cells for line, _ in islice(_records(head, separator, strict=False), ROWS_LOOKED_AT)]
    clean: Counter[int] = Counter()
    for cells in rows:
        if len(cells) > 1:
            clean[len(cells)] += sum(not re.search('[\t;"]', cell) for cell in cells)
    return max(clean.values(), default=0)


def _refuse_overflow(
    lines: list[SheetRow], header: Header, separator: str, source: Path | str | None
) -> None:
    """A stray separator moves every later value of its row under the wrong header."""
    width = max(len(line.cells) for line in lines[max(header.end - 2, 0) : header.end])
    for number, cells in lines[header.end :]:
        if any(cells[width:]) and sum(map(bool, cells)) > 1:
            cause = f"Row {number} has {len(cells)} cells, but the header has {width}."
            advice = f'Put any value that contains "{separator}" in double quotes, or name every column.'
            raise InputError(Problem(cause, advice), source=source)
