"""The worksheets of an XLSX file, each cell as the text that Excel displays."""

import datetime
import io
import re
import unicodedata
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils import coordinate_to_tuple, range_boundaries

from mlappraise.base.archives import open_archive
from mlappraise.base.errors import InputError
from mlappraise.intake.grids.table import MAX_CELLS, MAX_COLUMNS, NOT_CALCULATED, RawSheet, SheetRow

MAX_WORKBOOK_ROWS = 1_048_576

# openpyxl's streaming reader, which alone bounds time and memory, reports none of these.
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+[0-9]+:[A-Z]+[0-9]+)"')
_HIDDEN_ROW = re.compile(rb'<row (?=[^>]*\bhidden="(?:1|true)")[^>]*?\br="([0-9]+)"')
_FORMULA = re.compile(
    rb'<c r="([A-Z]+[0-9]+)"([^>]*)><f(?: [^>]*)?(?:/>|>[^<]*</f>)(?:<v ?/>|<v>([^<]*)</v>)?</c>'
)
_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].')
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def read_workbook(
    raw: bytes, source: Path | str | None = None, stored_numbers: bool = False
) -> list[RawSheet]:
    """Every worksheet. A hidden one has no rows."""
    archive = open_archive(raw, source)
    budget = _Budget(source)
    text_of = _stored if stored_numbers else displayed
    try:
        with warnings.catch_warnings(action="ignore"):
            workbook = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
            awaits_calculation = bool(
                re.search(rb'fullCalcOnLoad="(?:1|true)"', archive.read("xl/workbook.xml"))
            )
            may_strike = not stored_numbers and any(font.strike for font in workbook._fonts)
            return [
                _grid(
                    sheet,
                    archive.read(sheet._worksheet_path),
                    text_of,
                    budget,
                    awaits_calculation,
                    may_strike,
                )
                if sheet.sheet_state == "visible"
                else RawSheet(sheet.title.strip(), [], is_hidden=True)
                for sheet in workbook.worksheets
            ]
    except InputError:
        raise
    except Exception as error:  # openpyxl answers a damaged file with errors of a dozen kinds.
        cause = "This is not an Excel workbook, or it is damaged. Save it again as .xlsx or .csv."
        raise InputError(cause, source=source) from error


class _Budget:
    def __init__(self, source: Path | str | None) -> None:
        self.source = source
        self.cells = 0

    def spend(self, cells: int, columns: int = 0, row: int = 0) -> None:
        self.cells += cells
        if self.cells > MAX_CELLS or columns > MAX_COLUMNS or row > MAX_WORKBOOK_ROWS:
            limits = f"{MAX_COLUMNS:,} columns, {MAX_WORKBOOK_ROWS:,} rows or {MAX_CELLS:,} cells"
            raise InputError(f"The workbook has more than the limit of {limits}.", source=self.source)


def _grid(
    sheet: Any,
    xml: bytes,
    text_of: Callable[[object, str], str],
    budget: _Budget,
    awaits_calculation: bool,
    may_strike: bool,
) -> RawSheet:
    # Some programs write a size that leaves out most of the sheet.
    sheet.reset_dimensions()
    rows: dict[int, list[str]] = {}
    struck: dict[int, set[int]] = {}
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = ["" if cell.value is None else text_of(cell.value, cell.number_format) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        budget.spend(len(row), len(cells), number)
        if cells:
            rows[number] = cells
        if may_strike and (
            positions := {at for at, text in enumerate(cells) if text and row[at].font.strike}
        ):
            struck[number] = positions
    for reference, attributes, value in _FORMULA.findall(xml) if b"<f" in xml else ():
        # Libraries that write workbooks store no result, or 0, and ask Excel to calculate on opening.
        if (value == b"0" and awaits_calculation) or not (value or b't="str"' in attributes):
            number, column = coordinate_to_tuple(reference.decode())
            _put(rows.setdefault(number, []), column - 1, NOT_CALCULATED, budget)
    numbers = sorted(rows)
    merged_until = {}
    for reference in _MERGED.findall(xml):
        left, top, right, bottom = range_boundaries(reference.decode())
        text = "".join(rows.get(top, [])[left - 1 : left])
        for number in numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]:
            # What a cell held before the merge may still be stored, though nobody sees it.
            covered = len(rows[number][left - 1 : right])
            budget.spend(covered)
            rows[number][left - 1 : right] = [""] * covered
            # A cell merged downwards holds for each of its rows. Merged sideways, it is still one value.
            if text:
                _put(rows[number], left - 1, text, budget)
                merged_until[number, left - 1] = right - 1
                if left - 1 in struck.get(top, ()):
                    struck.setdefault(number, set()).add(left - 1)
    for number, positions in struck.items():
        rows[number] = _without_struck(rows[number], positions)
    lines = [SheetRow(number, rows[number]) for number in numbers if any(rows[number])]
    hidden_rows = set(map(int, _HIDDEN_ROW.findall(xml))) if b"hidden=" in xml else ()
    return RawSheet(sheet.title.strip(), lines, merged_until, hidden_rows, struck_rows=sorted(struck))


def _without_struck(cells: list[str], struck: set[int]) -> list[str]:
    """To strike a row's first cell, which names it, is to strike the row."""
    if next((at for at, text in enumerate(cells) if text), None) in struck:
        return []
    return ["" if at in struck else text for at, text in enumerate(cells)]


def _put(cells: list[str], position: int, text: str, budget: _Budget) -> None:
    missing = max(position + 1 - len(cells), 0)
    budget.spend(missing + 1, position + 1)
    cells += [""] * missing
    cells[position] = text


def _stored(value: object, number_format: str) -> str:
    return repr(value) if type(value) in (int, float) else displayed(value, number_format)


def displayed(value: object, number_format: str | None) -> str:
    """The digits that a paper printed, as far as the cell shows them: 0.9 shown as `0.90` gives `0.90`.

    One format serves a whole column, so the zeros that it adds beyond hundredths are no one's digits:
    `0.850` gives `0.85`, and `87.0%` gives `87%`. Nor may it round a fraction to less than hundredths.
    """
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if not isinstance(value, int | float):
        return unicodedata.normalize("NFC", str(value).strip())
    fewest, most, scale, suffix = _digits_shown(number_format or "General")
    number = (Decimal(f"{value:.15g}") * scale).normalize()
    # A format without decimals would turn an AUC of 0.85 into 1, which no paper printed.
    if most is None or (most == 0 and not suffix):
        return f"{Decimal(f'{value:.10g}') if isinstance(value, float) and value % 1 else number:f}"
    hundredths = 0 if suffix or abs(number) >= 2 else 2
    places = min(max(-int(number.as_tuple().exponent), min(fewest, hundredths)), max(most, hundredths))
    return f"{number.quantize(Decimal(1).scaleb(-places), context=_ROUNDING):f}{suffix}"


@lru_cache(maxsize=256)
def _digits_shown(number_format: str) -> tuple[int, int | None, int, str]:
    """The fewest and most decimals, the factor applied, and the sign that follows."""
    section = number_format.partition(";")[0]
    code = _LITERALS.sub("", section)
    digits = re.search(r"[0#](?:\.(0*)([#?]*))?(?![0#.,])", code)
    if not digits or re.search("[Ee/]", code):
        return 0, None, 1, ""
    fewest = len(digits[1] or "")
    return fewest, fewest + len(digits[2] or ""), 100 if "%" in code else 1, "%" if "%" in section else ""
