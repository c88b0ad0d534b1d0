"""From a table's cells to results, with an account of the numbers that were not taken."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from mlappraise.intake.documents.document import Paragraph, Table
from mlappraise.intake.evidence.stated import StatedResult
from mlappraise.intake.evidence.tables.caption import Caption
from mlappraise.intake.evidence.tables.cells import holds_numbers
from mlappraise.intake.evidence.tables.confusion import matrices_in, why_unread
from mlappraise.intake.evidence.tables.exclusions import (
    ANOTHER_STUDY,
    NO_SCORE,
    NOT_OF_THE_SCORES,
    excluded_entries,
    excluded_measures,
    other_studies,
)
from mlappraise.intake.evidence.tables.grouping import Group, groups_of
from mlappraise.intake.evidence.tables.in_cells import scores_in_cells
from mlappraise.intake.evidence.tables.labels import tidy_name
from mlappraise.intake.evidence.tables.naming import averaging_of, mark_comparators, name_result, tell_apart
from mlappraise.intake.evidence.tables.orientation import ScoreGrid, score_grid
from mlappraise.intake.evidence.tables.panels import Panel, TableAxis, TableLine, panels_of
from mlappraise.intake.evidence.tables.roles import Name, Role, names_of
from mlappraise.intake.evidence.tables.selection import ResultCells, selections_of
from mlappraise.intake.evidence.tables.values import RowNumbers, ValueReader
from mlappraise.intake.limits import LONGEST_QUOTE, MAX_FOUND
from mlappraise.study.places import Place, Source

MOST_REPEATED = 20
"""How far back a remark is not made again, on a column that several panels share."""
_NO_LINES = TableAxis([], ())


@dataclass(slots=True)
class TableResults:
    results: list[StatedResult] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """A sentence for each row, column or cell that holds numbers and was not taken."""
    unread: list[str] = field(default_factory=list)
    """Those of them that may be a score of this paper."""


def read_table(
    table: Table, position: int = 0, file: str | None = None, paragraphs: Sequence[Paragraph] = ()
) -> TableResults:
    """`position` is the table's among those of its document, and `file` a supplement's name.

    The document's `paragraphs` may say which metric the table holds.
    """
    reader = _TableReader(table, Caption.of(table, paragraphs), position, file)
    for panel in panels_of(table):
        reader.read_panel(panel)
    mark_comparators(reader.found.results)
    tell_apart(reader.found.results)
    return reader.found


def _quote(grid: ScoreGrid, selection: ResultCells) -> str:
    """`SVM: Test set AUC 0.8; F1 0.7`. A heading is said once for the cells that it stands over."""
    parts: list[str] = []
    headings: list[str] = []
    for measure in selection.measures:
        if text := grid.cell(measure, selection.entry).text:
            *outer, own = [cell for cell in measure.cells if cell] or [""]
            parts.append(f"{own if outer == headings else measure.text} {text}")
            headings = outer
    return f"{selection.entry.text}: {'; '.join(parts)}".removeprefix(": ")


class _TableReader:
    def __init__(self, table: Table, caption: Caption, position: int, file: str | None) -> None:
        self._table, self._position, self._file = table, position, file
        self._caption = caption
        self._tops: dict[tuple[int, int] | None, tuple[int, int]] = {
            (row, column): (top, column)
            for (top, left), (height, width) in table.spans.items()
            for row in range(top, top + height)
            for column in range(left, left + width)
        }
        self._spanning: dict[tuple[object, ...], tuple[int, ResultCells, RowNumbers]] = {}
        self.found = TableResults()

    def read_panel(self, panel: Panel) -> None:
        matrices = list(self._matrices(panel))
        if grid := score_grid(panel, self._caption):
            self._read_grid(grid)
        else:
            self.found.results += self._named_in_cells(panel)
        has_counts = grid and any(measure.label.keys == ("tp",) for measure in grid.measures.lines)
        if not (matrices or has_counts) and (cause := why_unread(panel, self._caption)):
            self._report_unread(cause)
        self.found.results += matrices

    def _read_grid(self, grid: ScoreGrid) -> None:
        excluded = excluded_entries(grid, self._caption)
        entries = [entry for entry in grid.entries.lines if entry not in excluded]
        names = names_of(grid.entries._replace(lines=entries), grid.measures, self._caption)
        excluded |= excluded_measures(
            grid, [name for entry in entries for name in names[entry]], self._caption
        )
        groups = groups_of([measure for measure in grid.measures.lines if measure not in excluded], names)
        self._report_unused(grid, groups, excluded)
        values = ValueReader(grid, self._caption, self._position)
        for entry, selections in selections_of(grid, entries, groups, names).items():
            if len(self.found.results) >= MAX_FOUND:
                self._report_unread(f'from "{entry.text}" on, nothing was read: there are too many results.')
                return
            read = [(selection, values.read(selection)) for selection in selections]
            for problem in dict.fromkeys(problem for _, numbers in read for problem in numbers.unread):
                self._report_unread(f"{entry.text}: {problem} could not be read.".removeprefix(": "))
            if not any(numbers.are_a_result or numbers.unread for _, numbers in read):
                self._leave_out(entry, NO_SCORE)
            for selection, numbers in read:
                if numbers.are_a_result:
                    self._add(grid, selection, numbers)

    def _add(self, grid: ScoreGrid, selection: ResultCells, numbers: RowNumbers) -> None:
        """Cells that span several rows are one result, with the names that those rows share."""
        cells = [(self._tops.get(place.cell), place.start) for place in numbers.places.values()]
        owners = [name for name in selection.names if name.role in (Role.MODEL, Role.SAMPLE)]
        key = (*cells, *owners) if all(top for top, _ in cells) else ()
        if key in self._spanning:
            position, first, its_numbers = self._spanning[key]
            first.names[:] = [name for name in first.names if name in selection.names]
            self.found.results[position] = self._result(grid, first, its_numbers)
            return
        if key:
            self._spanning[key] = len(self.found.results), selection, numbers
        self.found.results.append(self._result(grid, selection, numbers))

    def _report_unused(self, grid: ScoreGrid, groups: list[Group], causes: dict[TableLine, str]) -> None:
        used = {measure for group in groups for measure in group.measures}
        for measure in grid.measures.lines:
            if measure not in used and any(map(holds_numbers, grid.texts_of_measure(measure))):
                self._leave_out(measure, causes.get(measure, NOT_OF_THE_SCORES))
        for entry in grid.entries.lines:
            if entry in causes:
                self._leave_out(entry, causes[entry])

    def _result(self, grid: ScoreGrid, selection: ResultCells, numbers: RowNumbers) -> StatedResult:
        source = self._source(_quote(grid, selection), numbers.places.values())
        result = numbers.as_result(source)
        name_result(result, selection.names, self._caption)
        result.averaged = averaging_of(result, selection, self._caption)
        if set(numbers.scores) in ({"sensitivity"}, {"specificity"}):
            result.counts.pop("n", None)  # The row may count only the cases, or only the controls.
        return result

    def _named_in_cells(self, panel: Panel) -> Iterator[StatedResult]:
        quoted = set(other_studies(panel.rows, self._caption))
        for row, text, numbers in scores_in_cells(panel, self._position):
            if row in quoted:
                self._leave_out(row, ANOTHER_STUDY)
                continue
            result = numbers.as_result(self._source(text, numbers.places.values()))
            label = tidy_name(next((cell for cell in row.cells if not text.startswith(cell)), ""))
            name_result(result, [Name(label, Role.OTHER)], self._caption)
            yield result

    def _matrices(self, panel: Panel) -> Iterator[StatedResult]:
        matrices = list(matrices_in(panel, self._caption, self._position))
        down = TableAxis([matrix.down for matrix in matrices], ("",) * len(panel.rows.headings))
        across = TableAxis([matrix.across for matrix in matrices], ("",) * len(panel.columns.headings))
        names = names_of(down, _NO_LINES, self._caption) | names_of(across, _NO_LINES, self._caption)
        for matrix in matrices:
            result = StatedResult({}, self._source(matrix.quote, matrix.places), counts=matrix.counts)
            name_result(result, [*names[matrix.down], *names[matrix.across]], self._caption)
            yield result

    def _source(self, quote: str, places: Iterable[Place]) -> Source:
        marked = tuple(places)
        page = self._table.page_of(min(place.cell[0] for place in marked if place.cell))
        return Source(quote[:LONGEST_QUOTE], page, self._file, self._table.label, marked)

    def _leave_out(self, line: TableLine, cause: str) -> None:
        *outer, own = [cell for cell in line.cells if cell] or [""]
        name = f'"{own}"' if own else "A row or column without a label"
        where = f" ({', '.join(outer)})" if outer else ""
        if (sentence := f"{name}{where} was left out: {cause}.") not in self.found.left_out[-MOST_REPEATED:]:
            self.found.left_out.append(sentence)

    def _report_unread(self, problem: str) -> None:
        self.found.unread.append(problem)
        self.found.left_out.append(problem[0].upper() + problem[1:])
