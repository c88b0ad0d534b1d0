"""The cells of a table that was copied from Word, Excel, a web page or a PDF."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element

from mlappraise.base.errors import InputError
from mlappraise.intake.documents.cells import NO_VALUE, NOTE, SourceCell, SourceTable, cell_of, spread
from mlappraise.intake.documents.document import CAPTION
from mlappraise.intake.documents.html_tree import parse_html
from mlappraise.intake.documents.inline import LINE_BREAK
from mlappraise.intake.documents.markdown import plain_text
from mlappraise.intake.documents.markup import cell_rows, text_of
from mlappraise.intake.grids.lines import cells_from_lines, is_row
from mlappraise.intake.grids.spaced import is_header_cell
from mlappraise.intake.limits import MAX_PASTED_CHARACTERS, MAX_PASTED_HTML, MAX_TABLE_CELLS
from mlappraise.intake.typography import tidy, without_raised_marks
from mlappraise.study.notation import is_value

_PARAGRAPHS = frozenset({"p", "figcaption", *(f"h{level}" for level in range(1, 7))})


def bare_numbers(source: SourceTable) -> list[list[str]] | None:
    """Each cell in its place, empty ones too. None if some cell holds words."""
    texts = [["" if cell.text in NO_VALUE else cell.text for cell in row] for row in spread(source.rows)]
    filled = [text for row in texts for text in row if text]
    return texts if filled and all(map(is_value, filled)) else None


def read_clipboard(text: str, html: str = "") -> SourceTable:
    """From the HTML if it holds a table, since only that shows where each cell ends."""
    if len(text) > MAX_PASTED_CHARACTERS or len(html) > MAX_PASTED_HTML:
        raise InputError(f"Paste one table at a time: the limit is {MAX_PASTED_CHARACTERS:,} characters.")
    copied = (html and _from_html(parse_html(html))) or _from_text(text.strip("\ufeff"))
    if not spread(copied.rows):
        raise InputError(f"The table has more than the limit of {MAX_TABLE_CELLS:,} cells. Paste part of it.")
    return copied


def _from_html(root: Element) -> SourceTable | None:
    tables = list(_tables(root))
    # A web page may hold a second copy of the header, to keep it in sight.
    with_values = [rows for _, rows in tables if any(is_value(cell.text) for row in rows for cell in row)]
    if len(with_values) > 1:
        raise InputError(f"This holds {len(with_values)} tables. Paste one at a time.")
    if not with_values:
        return None
    position = next(at for at, (_, rows) in enumerate(tables) if rows is with_values[0])
    element, rows = tables[position]
    if position and any(is_value(cell.text) for cell in rows[0]):
        rows = tables[position - 1][1] + rows
    before, after = _text_around(root, element)
    starts = [at for at, line in enumerate(before) if CAPTION.match(line)]
    caption = [*before[starts[-1] :][:3]] if starts else []
    caption += map(text_of, element.findall("caption"))
    return SourceTable(_with_missing_start(rows), " ".join(caption), " ".join(filter(NOTE.match, after)))


def _tables(element: Element) -> Iterator[tuple[Element, list[list[SourceCell]]]]:
    """Without those that only lay others out. Excel may leave out the `table` tag itself."""
    if any(child.tag in ("tr", "thead", "tbody") for child in element):
        inner = [len(table.findall(".//td")) for table in element.findall(".//table")]
        if 2 * max(inner, default=0) <= len(element.findall(".//td")):
            yield element, cell_rows(element)
            return
    for child in element:
        yield from _tables(child)


def _text_around(root: Element, table: Element) -> tuple[list[str], list[str]]:
    """The paragraphs and headings before the table, and those after it."""
    elements = list(root.iter())
    start = elements.index(table)
    before, after = elements[:start], elements[start + len(list(table.iter())) :]

    def texts(part: list[Element]) -> list[str]:
        return [text for element in part if element.tag in _PARAGRAPHS and (text := text_of(element))]

    return texts([element for element in before if element.find(".//tr") is None]), texts(after)


def _with_missing_start(rows: list[list[SourceCell]]) -> list[list[SourceCell]]:
    """A selection on a web page that starts inside the first row lacks the cells before it."""
    grid = spread(rows)
    width = sum(cell.columns for cell in rows[0])
    missing = len(grid[0]) - width if grid else 0
    if not missing or width < 2:
        return rows
    if missing == 1 and (is_header_cell(rows[0][0].text) or rows[0][0].columns > 1):
        return [[SourceCell([]), *rows[0]], *rows[1:]]
    if any(cell.lines for row in grid for cell in row[width:]) and not CAPTION.match(rows[0][0].text):
        raise InputError(
            "The first row has fewer cells than the others. Select the whole table, and copy it again."
        )
    return rows


def _from_text(text: str) -> SourceTable:
    # Word puts a vertical tab for a line break in a cell.
    lines = [
        line.replace("\v", LINE_BREAK) for line in text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    ]
    filled = [at for at, line in enumerate(lines) if line.strip()]
    if filled and all(is_value(tidy(lines[at])) and "\t" not in lines[at] for at in filled):
        return SourceTable(_one_column(lines[: filled[-1] + 1]))
    lines = [line for line in lines if line.strip(" ")]
    caption = tidy(lines.pop(0)) if lines and CAPTION.match(tidy(lines[0])) else ""
    notes: list[str] = []
    while len(lines) > 2 and not is_row(lines[-1]) and NOTE.match(tidy(lines[-1])):
        notes.insert(0, tidy(lines.pop()))
    is_markdown = all(line.lstrip().startswith("|") for line in lines)
    try:
        rows = cells_from_lines(lines, plain_text) if is_markdown else cells_from_lines(lines)
    except InputError:
        if not (rows := _separated(lines)):
            raise
    return SourceTable(rows, caption, " ".join(notes))


def _separated(lines: list[str]) -> list[list[SourceCell]]:
    """The cells of CSV text, if a metric heads a column and every line has as many cells. Else none."""
    for separator in (
        ";," if len(lines) > 1 and not any("\t" in line or "|" in line for line in lines) else ""
    ):
        with suppress(csv.Error):
            rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
            is_even = len(set(map(len, rows))) == 1 and len(rows[0]) > 1
            has_whole_brackets = all(text.count("(") == text.count(")") for row in rows for text in row)
            if is_even and has_whole_brackets and any(is_header_cell(tidy(text)) for text in rows[0]):
                return [[cell_of(without_raised_marks(text)) for text in row] for row in rows]
    return []


def _one_column(lines: list[str]) -> list[list[SourceCell]]:
    """An interval on a line of its own belongs to the number over it."""
    cells: list[SourceCell] = []
    for cell in map(cell_of, lines):
        if cells and cells[-1].lines and cell.text.startswith(("(", "[", "±")):
            cells[-1].lines += cell.lines
        else:
            cells.append(cell)
    return [[cell] for cell in cells]
