"""From the cells that a file lists to a `Table`: spans, header, indents, caption and notes."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from mlappraise.intake.documents.document import CAPTION, Table, spans_of
from mlappraise.intake.documents.inline import LINE_BREAK
from mlappraise.intake.limits import MAX_TABLE_CELLS
from mlappraise.intake.typography import tidy
from mlappraise.study.metric_names import result_key
from mlappraise.study.notation import is_value, legend_of, read_limits, read_notation

NO_VALUE = frozenset({"-", "–", "—", "−", "NA", "N/A", "NR", "n/a"})
"""What stands in a cell that has no number."""
NOTE = re.compile(
    r"[*∗†‡§¶#]|\(?[a-h][).]? [A-Z]|(?i:notes?|abbreviations?|legend|key|source)s? ?[:.—–]"
    r"|(?:All )?(?i:data|values|results|numbers|figures|variables) "
    r"(?:represent|indicate|(?:\w+ )?are (?:\w+ as|mean|median|n\b|N[o ]|number|percent|count))"
    r"|(?:The )?(?i:bold)|(?=\S*[A-Z]\S*[A-Z])[\w+/-]{2,12}(?: ?[,:=]| indicates) ?[\w'’ -]{4,70}(?:;|\.?$)"
)
"""How a note under a table starts: `Data are n (%)`, `*P < .05`, `AUC, area under the curve;`."""

_SPACE_WIDTHS = {"\u2003": 12, "\u3000": 12, "\u2002": 6, "\t": 12, "\xa0": 3, " ": 3, "\u2009": 2}
_SMALLEST_INDENT = 2.5
_LONGEST_HEADING = 80
_WIDEST_GROUP = 20
_CI = re.compile(r"\bCI\b")


@dataclass(slots=True, eq=False)
class SourceCell:
    lines: list[str]
    columns: int = 1
    rows: int = 1
    indent: float = 0
    """In points."""
    is_header: bool = False
    is_note: bool = False
    first_column: int | None = None
    """Where the file names it. Otherwise the cell takes the next free place."""

    @property
    def text(self) -> str:
        """Its lines as one. Two numbers stay two: `12` over `345` is not `12 345`."""
        parts = self.lines[:1]
        for last, line in pairwise(self.lines):
            if re.fullmatch(r"\w[-–/]", last[-2:]) and not line.startswith(("and ", "or ")):
                parts.append(line)
            elif last[-1].isdecimal() and line[0].isdecimal() and read_notation(line) and is_value(last):
                parts.append(f"; {line}")
            else:
                parts.append(f" {line}")
        return "".join(parts)


Grid = list[list[SourceCell]]
"""A spanning cell stands in each place that it covers."""


@dataclass(slots=True)
class SourceTable:
    """A table as its file lists it: each row with the cells that start in it."""

    rows: Sequence[Sequence[SourceCell]]
    caption: str = ""
    notes: str = ""
    page: int | None = None

    @property
    def size(self) -> int:
        """The places that its cells cover, up to the limit at which it is left unread."""
        widths = (sum(cell.columns for cell in row) for row in self.rows)
        ends = ((cell.first_column or 0) + 1 for row in self.rows for cell in row)
        return min(len(self.rows) * max([*widths, *ends], default=0), MAX_TABLE_CELLS)


def cell_of(text: str, indent: float = 0) -> SourceCell:
    """From text as `inline.joined` gives it. Spaces at its start add to its indent."""
    start = text[: len(text) - len(text.lstrip())].rpartition(LINE_BREAK)[2]
    # White space after a line end only lays out the file.
    spaces = re.sub(r"[ \t]*[\r\n][ \t\r\n]*", "", start)
    width = 0 if spaces == " " else sum(_SPACE_WIDTHS.get(space, 0) for space in spaces)
    return SourceCell(list(filter(None, map(tidy, text.split(LINE_BREAK)))), indent=indent + width)


def spread(rows: Sequence[Iterable[SourceCell]]) -> Grid:
    """Empty for a table past the limit of cells."""
    places: list[dict[int, SourceCell]] = [{} for _ in rows]
    room = MAX_TABLE_CELLS
    for position, cells in enumerate(rows):
        column = 0
        for cell in cells:
            column = column if cell.first_column is None else cell.first_column
            while column in places[position]:
                column += 1
            covered = places[position : position + cell.rows]
            room -= cell.columns * len(covered)
            if room < 0 or (column + cell.columns) * len(rows) > MAX_TABLE_CELLS:
                return []
            for row in covered:
                row.update(dict.fromkeys(range(column, column + cell.columns), cell))
    width = max((max(row, default=-1) + 1 for row in places), default=0)
    return [[row.get(column) or SourceCell([]) for column in range(width)] for row in places]


def table_of(source: SourceTable) -> Table:
    """Without rules and spacers, and with a caption or notes that are set as rows moved to their fields."""
    grid, caption = _without_blanks(spread(source.rows)), source.caption
    if grid and not caption and _is_one_cell(grid[0]) and CAPTION.match(grid[0][0].text):
        caption = grid.pop(0)[0].text
    under: list[str] = []
    while len(grid) > 1 and _is_note(grid[-1]):
        under.insert(0, " ".join(cell.text for cell in dict.fromkeys(grid.pop()) if cell.lines))
    grid = _without_blanks(grid)
    header_rows = _header_rows(grid)
    for upper, lower in pairwise(grid[:header_rows]):
        _widen_headings(upper, lower)
    grid[header_rows:] = [line for row in grid[header_rows:] for line in _unstacked(row)]
    if sum(map(len, grid)) > MAX_TABLE_CELLS:
        grid, header_rows = [], 0
    texts = {cell: cell.text for row in grid for cell in row}
    return Table(
        caption,
        [[texts[cell] for cell in row] for row in grid],
        page=source.page,
        header_rows=header_rows,
        notes=" ".join(filter(None, (*under, source.notes))),
        indents=_indents(grid, header_rows),
        spans=_spans(grid),
    )


def continued(first: Table, rest: Table) -> Table | None:
    """The two as one, if the second has the same columns under the same header, or under none."""
    if not first.rows or not rest.rows or len(first.rows[0]) != len(rest.rows[0]):
        return None
    skipped = rest.header_rows
    shift = len(first.rows) - skipped
    is_too_large = (shift + len(rest.rows)) * len(rest.rows[0]) > MAX_TABLE_CELLS
    if is_too_large or (skipped and rest.rows[:skipped] != first.rows[: first.header_rows]):
        return None
    spans = {(row + shift, column): size for (row, column), size in rest.spans.items() if row >= skipped}
    pages = {row + shift: rest.page for row in range(skipped, len(rest.rows)) if rest.page}
    return replace(
        first,
        rows=first.rows + rest.rows[skipped:],
        notes=" ".join(dict.fromkeys(filter(None, (first.notes, rest.notes)))),
        indents={**first.indents, **{row + shift: steps for row, steps in rest.indents.items()}},
        spans={**first.spans, **spans},
        row_pages={**first.row_pages, **(pages if rest.page != first.page else {})},
    )


def _without_blanks(grid: Grid) -> Grid:
    """Only the rows and columns in which some text starts."""
    starts: dict[SourceCell, tuple[int, int]] = {}
    for row, cells in enumerate(grid):
        for column, cell in enumerate(cells):
            if cell.lines:
                starts.setdefault(cell, (row, column))
    columns = sorted({column for _, column in starts.values()})
    return [[grid[row][column] for column in columns] for row in sorted({row for row, _ in starts.values()})]


def _is_one_cell(row: list[SourceCell]) -> bool:
    return all(cell is row[0] or not cell.lines for cell in row)


def _is_note(row: list[SourceCell]) -> bool:
    if len(row) < 2 or not _is_one_cell(row):
        return False
    text = row[0].text
    return row[0].is_note or bool(NOTE.match(text)) or (row[0] is row[1] and len(text) > _LONGEST_HEADING)


def _has_values(row: list[SourceCell]) -> bool:
    cells = (cell for cell in row if cell.lines and (cell is not row[0] or len(row) == 1))
    return any(is_value(cell.lines[0]) or cell.text in NO_VALUE for cell in cells)


def _header_rows(grid: Grid) -> int:
    """Those that the file marks, or else the first, and the rows that divide their headings further."""
    marked = len(list(takewhile(lambda row: all(cell.is_header for cell in row if cell.lines), grid)))
    count = marked if marked < len(grid) else 0
    # The heading of the first group of rows is often marked too.
    while count > 1 and _is_one_cell(grid[count - 1]) and len(grid[0]) > 1:
        count -= 1
    if not count:
        start = len(list(takewhile(_is_one_cell, grid))) if grid and len(grid[0]) > 1 else 0
        if start >= len(grid) - 1 or (_has_values(grid[start]) and not _heads_numbers(grid[start])):
            return 0
        count = start + 1
    # In a table of words, nothing but its spans tells a header from the rows under it.
    holds_numbers = any(map(_has_values, grid[count:]))
    while count < len(grid) - 1 and _goes_on(grid[count - 1], grid[count]):
        if not holds_numbers and len(set(grid[count - 1])) == len(grid[0]):
            break
        count += 1
    return count


def _heads_numbers(row: list[SourceCell]) -> bool:
    """A first row with an empty corner is a header, even of years or cut-offs."""
    return not row[0].lines and all(cell.lines for cell in row[1:])


def _goes_on(above: list[SourceCell], row: list[SourceCell]) -> bool:
    """Whether the header takes in this row too."""
    if _is_one_cell(row) and len(row) > 1:
        return False
    has_own_label = bool(row[0].lines) and row[0] is not above[0]
    divides = any(
        above[column] is above[column + 1] and above[column].lines and row[column] is not row[column + 1]
        for column in range(len(row) - 1)
        if above[column] is not above[0] or above[0] is above[-1]
    )
    own = [cell for cell, upper in zip(row, above, strict=True) if cell is not upper]
    if _has_values([row[0], *own]):
        return divides and row[0] is above[0]
    names_metric = any(result_key(cell.text) for cell in row[1:] if cell.lines)
    return (
        not has_own_label
        or (divides and not above[0].lines)
        or (names_metric and (divides or not above[0].lines))
    )


def _widen_headings(upper: list[SourceCell], lower: list[SourceCell]) -> None:
    """A heading that is typed over one of its columns, with empty cells beside it, spans them all."""
    places = [at for at in range(1, len(upper)) if upper[at].lines and upper[at] is not lower[at]]
    if len({upper[at] for at in places}) < len(places):
        return
    labels = [cell.text for cell in lower]
    groups = repeated_groups(labels, len(places))
    if groups and all(place in group for place, group in zip(places, groups, strict=True)):
        for place, group in zip(places, groups, strict=True):
            upper[group.start : group.stop] = [upper[place]] * len(group)
        return
    uses = Counter(labels)
    for at in range(2, len(upper)):
        belongs = uses[labels[at]] > 1 or result_key(labels[at]) or _CI.search(labels[at])
        if (
            belongs
            and labels[at]
            and labels[at - 1]
            and not upper[at].lines
            and upper[at - 1] is not lower[at - 1]
        ):
            upper[at] = upper[at - 1] if upper[at - 1].lines else upper[at]


def repeated_groups(labels: list[str], count: int) -> list[range]:
    """The columns of `count` like groups in a row: 1–2 and 3–4 for `Model, AUC, F1, AUC, F1, p`."""
    for size in range(min(len(labels) // count, _WIDEST_GROUP), 0, -1) if count > 1 else ():
        for start in range(min(len(labels) - size * count + 1, _WIDEST_GROUP)):
            if labels[start] and labels[start : start + size] * count == labels[start : start + size * count]:
                return [range(first, first + size) for first in range(start, start + size * count, size)]
    return []


def _unstacked(row: list[SourceCell]) -> Grid:
    """Several rows that were typed as the lines of one: `Male⏎Female` beside `61⏎59`."""
    stacks = [cell for cell in row if len(cell.lines) > 1]
    values = [
        cell for cell in stacks if all(_stands_alone(line) for line in cell.lines) and cell is not row[0]
    ]
    labels = [cell for cell in stacks if cell is row[0] or not is_value(cell.lines[0])]
    if not values or not labels or any(cell.rows > 1 for cell in stacks):
        return [row]
    depth, height = len(values[0].lines), len(labels[-1].lines)
    is_wrapped = (
        labels[-1].lines[0][0].isupper() and labels[-1].lines[-1][0] in "abcdefghijklmnopqrstuvwxyz(["
    )
    # An interval under its estimate is a row only if it has a label of its own.
    has_intervals = any(read_notation(cell.lines[0]) and read_limits(cell.lines[1]) for cell in values)
    if has_intervals and not legend_of(" ".join(labels[-1].lines[1:])).kinds:
        return [row]
    if (is_wrapped and height == depth) or height - depth not in (0, 1):
        return [row]
    if any(len(cell.lines) not in (depth, height) for cell in values) or height * len(row) > MAX_TABLE_CELLS:
        return [row]
    outer = set(row[: min(row.index(values[0]), row.index(labels[-1]))])
    divided = {labels[-1], *values}

    def split(cell: SourceCell) -> list[SourceCell]:
        if cell in outer:
            return [cell] * height
        blanks: list[list[str]] = [[] for _ in range(height)]
        if cell in divided:
            lines = [*blanks, *([line] for line in cell.lines)][-height:]
        else:
            lines = [cell.lines, *blanks[1:]]
        # A first line without values is the heading of the others.
        step = _SPACE_WIDTHS["\t"] * (height - depth)
        return [SourceCell(own, indent=cell.indent + step * bool(line)) for line, own in enumerate(lines)]

    columns = {cell: split(cell) for cell in row}
    return [[columns[cell][line] for cell in row] for line in range(height)]


def _stands_alone(line: str) -> bool:
    return line in NO_VALUE or (line[0] not in "([" and is_value(line))


def _indents(grid: Grid, header_rows: int) -> dict[int, int]:
    widths = {row: cells[0].indent for row, cells in enumerate(grid) if row >= header_rows and cells[0].lines}
    levels: list[float] = []
    for width in sorted(set(widths.values())):
        if not levels or width - levels[-1] >= _SMALLEST_INDENT:
            levels.append(width)
    steps = {row: sum(level <= width for level in levels[1:10]) for row, width in widths.items()}
    return {row: step for row, step in steps.items() if step}


def _spans(grid: Grid) -> dict[tuple[int, int], tuple[int, int]]:
    places: dict[SourceCell, list[tuple[int, int]]] = {}
    for row, cells in enumerate(grid):
        for column, cell in enumerate(cells):
            places.setdefault(cell, []).append((row, column))
    return spans_of(places.values())
