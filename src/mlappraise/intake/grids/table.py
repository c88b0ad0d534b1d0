"""A worksheet as text cells under named columns."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mlappraise.base.files import MEGABYTE

MAX_SHEET_BYTES = 50 * MEGABYTE
MAX_COLUMNS = 2_000
MAX_CELLS = 5_000_000
NOT_CALCULATED = "#FORMULA-WITHOUT-VALUE"
"""The text of a formula's cell in a workbook that no spreadsheet program has opened and saved."""


class SheetRow(NamedTuple):
    number: int
    """The row's number as a spreadsheet program shows it."""
    cells: list[str]


@dataclass(frozen=True)
class RawSheet:
    """The rows that hold anything, before a header is looked for."""

    name: str
    lines: list[SheetRow]
    merged_until: Mapping[tuple[int, int], int] = field(default_factory=dict)
    """The last position that a merged cell covers, by its row's number and its own position."""
    hidden_rows: Collection[int] = ()
    is_hidden: bool = False
    struck_rows: Sequence[int] = ()
    """Those from which struck-through cells were taken out."""


@dataclass(frozen=True)
class Column:
    position: int
    name: str
    """Empty for a column without a header."""
    group: str = ""
    """What stands over it in earlier header rows."""

    @property
    def letter(self) -> str:
        letters, number = "", self.position + 1
        while number:
            number, last = divmod(number - 1, 26)
            letters = chr(ord("A") + last) + letters
        return letters

    @property
    def label(self) -> str:
        return " / ".join(filter(None, (self.group, self.name))) or f"column {self.letter}"

    @property
    def short_label(self) -> str:
        """For messages: some headers are whole paragraphs."""
        parts = (text if len(text) <= 44 else f"{text[:40].rstrip()}…" for text in (self.group, self.name))
        return " / ".join(filter(None, parts)) or self.label


@dataclass(frozen=True)
class Sheet:
    name: str
    """The worksheet's name. Empty for a text file."""
    columns: list[Column]
    rows: list[SheetRow]
    """Each has one cell for every column, stripped of outer spaces, with accents composed (NFC)."""
    notes: Sequence[str] = ()
    """What the file holds that a person who opens it does not see."""

    def values(self, column: Column) -> list[str]:
        return [cell for row in self.rows if (cell := row.cells[column.position])]
