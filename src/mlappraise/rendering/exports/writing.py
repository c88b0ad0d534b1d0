"""CSV and XLSX in which a person's text stays text, whatever it starts with."""

import codecs
import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mlappraise.base.archives import NO_DATE
from mlappraise.base.prose import counted

Cell = str | int | float | None

_FORMULA = re.compile(r"\s*(?:[=@]|[+-](?![0-9.]+%?$))|[\t\r]")
_NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\']")
_HEADER = {"bold": True, "text_wrap": True, "valign": "top", "font_color": "#ffffff", "bg_color": "#14568c"}


@dataclass
class Export:
    tables: dict[str, list[Sequence[Cell]]] = field(default_factory=dict)
    """Each with its header row, by a word that tells it from the others."""
    r_calls: dict[str, list[str]] = field(default_factory=dict)
    """By table, how to use it in R once it has been read as `d`."""
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """Of the files that could not be read."""

    def paths(self, first: Path) -> dict[str, Path]:
        """By table, its file: `rob.csv`, and then such as `rob-applicability.csv`."""
        return {
            table: first.with_stem(f"{first.stem}-{table}") if position else first
            for position, table in enumerate(self.tables)
        }

    def csv(self, table: str) -> str:
        return "".join(csv_lines(self.tables[table]))

    def size(self, table: str) -> str:
        """`12 rows (applicability)`."""
        return counted(len(self.tables[table]) - 1, "row") + (f" ({table})" if table else "")

    def r_code(self, table: str, path: Path) -> list[str]:
        """The lines that read the table's file and use it."""
        name = json.dumps(path.as_posix(), ensure_ascii=False)
        return [f'd <- read.csv({name}, encoding = "UTF-8")', *self.r_calls[table]]


def csv_lines(rows: Iterable[Sequence[Cell]]) -> Iterator[str]:
    """Text that a spreadsheet program would run as a formula gets an apostrophe before it."""
    line = io.StringIO()
    writer = csv.writer(line)
    for row in rows:
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row
        )
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def excel_csv(rows: Iterable[Sequence[Cell]]) -> Iterator[bytes]:
    """With the byte order mark, without which Excel would garble accented names."""
    yield codecs.BOM_UTF8
    yield from (line.encode(errors="replace") for line in csv_lines(rows))


class Workbook:
    """Rows must be written from the top down: they go to a temporary file, not into memory."""

    def __init__(self) -> None:
        import xlsxwriter

        self._file = io.BytesIO()
        options = {"strings_to_formulas": False, "strings_to_urls": False, "constant_memory": True}
        self._book = xlsxwriter.Workbook(self._file, options)
        self._book.set_properties({"created": NO_DATE})
        self._header = self.style(**_HEADER)
        self.as_typed = self.style(num_format="@")
        """Stops Excel from turning 0.90 into 0.9."""

    def style(self, **properties: object) -> Any:
        return self._book.add_format(properties)

    def sheet(self, name: str, columns: Sequence[tuple[str, int]], style: Any = None) -> Any:
        """A worksheet whose headers, each given with its width, stay in view with the first column."""
        name = _NOT_IN_SHEET_NAMES.sub("-", name)[:27]
        taken = {each.name.lower() for each in self._book.worksheets()}
        sheet = self._book.add_worksheet(f"{name} {len(taken)}" if name.lower() in taken else name)
        # `write` would still take "{=…}" for a formula.
        sheet.add_write_handler(str, lambda sheet, *arguments: sheet.write_string(*arguments))
        lines = max(sum(len(line) // width + 1 for line in header.split("\n")) for header, width in columns)
        sheet.set_row(0, 15 * min(lines, 6) + 4)
        for position, (header, width) in enumerate(columns):
            sheet.set_column(position, position, width + 2, style)
            sheet.write_string(0, position, header, self._header)
        sheet.freeze_panes(1, 1)
        return sheet

    def table(
        self, name: str, widths: Mapping[str, int], rows: Iterable[Sequence[Cell]], style: Any = None
    ) -> None:
        """A worksheet of these rows, with a filter on each header."""
        sheet, number = self.sheet(name, list(widths.items())), 0
        for number, cells in enumerate(rows, 1):
            sheet.write_row(number, 0, [None if cell == "" else cell for cell in cells], style)
        sheet.autofilter(0, 0, number, len(widths) - 1)

    def finish(self) -> bytes:
        self._book.close()
        return self._file.getvalue()
