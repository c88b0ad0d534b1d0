"""Whether a panel holds scores, and whether its metrics are its columns or its rows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import median
from typing import NamedTuple

from mlappraise.intake.documents.document import Table
from mlappraise.intake.evidence.tables import words
from mlappraise.intake.evidence.tables.caption import Caption
from mlappraise.intake.evidence.tables.cells import holds_numbers, is_blank
from mlappraise.intake.evidence.tables.labels import (
    SPREADS,
    Label,
    LabelKind,
    read_label,
    stage_of,
    tidy_name,
)
from mlappraise.intake.evidence.tables.paired_samples import by_sample, span_of_half
from mlappraise.intake.evidence.tables.panels import Panel, TableAxis, TableLine
from mlappraise.intake.evidence.tables.recognition import LIKELIHOOD_RATIOS, Subject, metrics_among
from mlappraise.study.metrics import DISCRIMINATION, SHARES
from mlappraise.study.notation import Notation, Spread, legend_of, read_limits, read_notation

_ON_A_UNIT_SCALE = SHARES | {"mcc", "kappa", "r2"}


class GridCell(NamedTuple):
    text: str
    row: int
    column: int
    offset: int = 0
    """Where the text starts, if it is only half of the cell."""
    is_unassigned: bool = False
    """Whether it is one value where two samples have one each."""


@dataclass(frozen=True, slots=True)
class ScoreGrid:
    """A panel, seen so that each of its `measures` holds one metric or count for all of its `entries`."""

    table: Table
    measures: TableAxis
    entries: TableAxis
    has_metrics_down: bool = False
    is_metric_implied: bool = False
    """No label names the metric: the caption or the corner does."""

    def cell(self, measure: TableLine, entry: TableLine) -> GridCell:
        row, column = (measure, entry) if self.has_metrics_down else (entry, measure)
        text = self.table.rows[row.position][column.position]
        half = measure.half or entry.half
        if half and (span := span_of_half(text, half)):
            return GridCell(text[span[0] : span[1]], row.position, column.position, span[0])
        return GridCell(text, row.position, column.position, is_unassigned=bool(half))

    def texts_of_measure(self, measure: TableLine) -> list[str]:
        texts = (self.cell(measure, entry).text for entry in self.entries.lines)
        return [text for text in texts if not is_blank(text)]

    def texts_of_entry(self, entry: TableLine) -> list[str]:
        measures = (measure for measure in self.measures.lines if measure.label.metrics)
        texts = (self.cell(measure, entry).text for measure in measures)
        return [text for text in texts if not is_blank(text)]

    def values_of(self, measure: TableLine) -> list[Notation]:
        """Those of its scores, and none of the differences or p-values that stand among them."""
        entries = (entry for entry in self.entries.lines if entry.label.heads_values)
        cells = (self.cell(measure, entry) for entry in entries)
        return [notation for cell in cells if (notation := read_notation(cell.text))]


def score_grid(panel: Panel, caption: Caption) -> ScoreGrid | None:
    """None for a panel without scores, such as one of baseline characteristics."""
    panel = _without_criteria(panel, caption)
    across, down = metrics_among(panel.columns.lines), metrics_among(panel.rows.lines)
    if down and (not across or len(down - LIKELIHOOD_RATIOS) > len(across)):
        grid = ScoreGrid(panel.table, panel.rows, panel.columns, has_metrics_down=True)
    else:
        # The corner heads the rows, and says nothing of what stands over the metrics.
        measures = panel.columns._replace(headings=("",) * len(panel.columns.headings))
        grid = ScoreGrid(panel.table, measures, panel.rows)
    grid = _with_samples_apart(_without_false_spreads(grid))
    if across or down:
        grid = _with_measures(grid, list(_with_spanning_metric(grid)))
    elif (metric := _corner_metric(panel) or caption.metric) and not _is_pairwise(panel):
        grid = replace(_with_measures(grid, list(_with_implied(grid, metric))), is_metric_implied=True)
    else:
        return None
    subject = Subject(panel, caption)
    grid = _without_other_areas(grid, subject)
    return _with_spreads_joined(grid) if subject.is_of_performance(grid.measures.lines) else None


def _without_criteria(panel: Panel, caption: Caption) -> Panel:
    """Among the methods that a table of AUCs compares, "RMSE" is what one of them minimises."""
    rows = panel.rows.lines
    named = {key for row in rows for key in row.label.metrics}
    if not named or not named <= {"mae", "rmse"} or not any(row.label.is_only_a_name for row in rows):
        return panel
    if caption.metric not in _ON_A_UNIT_SCALE - {"accuracy", "r2"}:
        return panel
    methods = [replace(row, label=Label(rest=row.cells)) if row.label.metrics else row for row in rows]
    return panel._replace(rows=panel.rows._replace(lines=methods))


def _without_false_spreads(grid: ScoreGrid) -> ScoreGrid:
    """A row "SE" or "SD" whose values have intervals of their own is a predictor, such as stable disease."""
    entries = [
        replace(entry, label=Label(rest=entry.cells))
        if entry.label.kind in (LabelKind.SD, LabelKind.SE) and _have_intervals(grid.texts_of_entry(entry))
        else entry
        for entry in grid.entries.lines
    ]
    return _with_entries(grid, entries)


def _have_intervals(texts: list[str]) -> bool:
    return 2 * sum(bool(value and value.limits) for value in map(read_notation, texts)) > len(texts)


def _with_samples_apart(grid: ScoreGrid) -> ScoreGrid:
    measures = [half for line in grid.measures.lines for half in by_sample(line, grid.texts_of_measure(line))]
    if len(measures) > len(grid.measures.lines):
        return _with_measures(grid, measures)
    entries = [half for line in grid.entries.lines for half in by_sample(line, grid.texts_of_entry(line))]
    return _with_entries(grid, entries)


def _without_other_areas(grid: ScoreGrid, subject: Subject) -> ScoreGrid:
    measures = [
        replace(line, label=Label(kind=LabelKind.OTHER_MEASURE, rest=line.cells))
        if line.label.metrics & set(DISCRIMINATION) and not subject.is_roc_area(line, grid.values_of(line))
        else line
        for line in grid.measures.lines
    ]
    return _with_measures(grid, measures)


def _with_spreads_joined(grid: ScoreGrid) -> ScoreGrid:
    entries = _with_spreads([(entry, grid.texts_of_entry(entry)) for entry in grid.entries.lines])
    grid = _with_entries(grid, entries)
    measures = _with_spreads([(measure, grid.texts_of_measure(measure)) for measure in grid.measures.lines])
    return _with_measures(grid, measures)


def _with_measures(grid: ScoreGrid, lines: list[TableLine]) -> ScoreGrid:
    return replace(grid, measures=grid.measures._replace(lines=lines))


def _with_entries(grid: ScoreGrid, lines: list[TableLine]) -> ScoreGrid:
    return replace(grid, entries=grid.entries._replace(lines=lines))


def _corner_metric(panel: Panel) -> str | None:
    metrics = read_label(panel.rows.headings).metrics
    return metrics.pop() if len(metrics) == 1 else None


def _is_pairwise(panel: Panel) -> bool:
    """With the same models down and across, the cells compare their AUCs and are none."""
    down, across = ({line.text for line in axis.lines} for axis in (panel.rows, panel.columns))
    is_site = any(words.PLACE.occur_in(text) or stage_of(text) for text in (*panel.rows.headings, *down))
    return len(down & across - {""}) > 1 and not is_site


def _with_implied(grid: ScoreGrid, metric: str) -> Iterator[TableLine]:
    for line in grid.measures.lines:
        is_score = line.label.is_only_a_name and _look_like_scores(grid, line, metric)
        yield replace(line, label=line.label._replace(keys=(metric,))) if is_score else line


def _look_like_scores(grid: ScoreGrid, line: TableLine, metric: str) -> bool:
    """Whether they are mostly what a model scores, as fractions or as percentages, and no counts."""
    entries = [entry for entry in grid.entries.lines if entry.label.is_only_a_name]
    texts = (grid.cell(line, entry).text for entry in entries)
    values = [notation for text in texts if (notation := read_notation(text))]
    if not values or metric not in _ON_A_UNIT_SCALE or any(value.value[0] in "<>" for value in values):
        return False
    numbers = [value.number for value in values]
    least = 0.45 if metric in (*DISCRIMINATION, "accuracy") else 0.1
    if max(numbers) <= 1:
        return median(numbers) >= least and min(numbers) > 0
    are_counts = all(value.count is not None for value in values)
    return metric in SHARES and not are_counts and max(numbers) <= 100 and median(numbers) >= 45


def _with_spanning_metric(grid: ScoreGrid) -> Iterator[TableLine]:
    """In `AUC Training set | Test set`, the metric was set over both columns and read with the first."""
    lines = grid.measures.lines
    named = [line for line in lines if line.label.metrics]
    source = named[0] if len(named) == 1 and not grid.has_metrics_down else None
    rest = tidy_name(source.label.rest[-1]) if source else ""
    for line in lines:
        is_sibling = any(
            is_of_kind(rest) and is_of_kind(line.text)
            for is_of_kind in (stage_of, words.HORIZON.occur_in, words.CONDITION.occur_in)
        )
        is_bare = line.label.is_only_a_name
        if source and is_sibling and is_bare and _look_like_scores(grid, line, source.label.keys[0]):
            yield replace(line, label=line.label._replace(keys=source.label.keys))
        else:
            yield line


def _with_spreads(lines: list[tuple[TableLine, list[str]]]) -> list[TableLine]:
    """The lines, given with their texts, without those that hold the interval or spread of one before."""
    kept: list[TableLine] = []
    owner = None
    for line, texts in lines:
        kind = _spread_in(line, texts, owner) if owner else None
        if owner and kind and kind not in owner.spreads:
            owner.spreads[kind] = line
            continue
        kept.append(line)
        # In the order of SPSS, a p-value stands between an AUC and its interval.
        if texts and line.label.kind is not LabelKind.P_VALUE:
            is_value = line.label.heads_values and any(map(holds_numbers, texts))
            owner = line if is_value else None
    return kept


def _spread_in(line: TableLine, texts: list[str], owner: TableLine) -> LabelKind | None:
    kind = line.label.kind
    if kind is LabelKind.CI and texts and not any(map(read_limits, texts)):
        # "95% CI" over two columns.
        return LabelKind.HIGH if LabelKind.LOW in owner.spreads else LabelKind.LOW
    if kind in SPREADS:
        return kind
    if not texts or kind:
        return None
    is_unnamed = set(line.cells) <= {*owner.cells, ""}
    is_named_interval = Spread.CI in legend_of(line.text).kinds and line.label.keys in ((), owner.label.keys)
    if (
        (is_unnamed or is_named_interval)
        and all(map(read_limits, texts))
        and not all(map(read_notation, texts))
    ):
        return LabelKind.CI
    return LabelKind.SD if is_unnamed and all(text.lstrip("(").startswith("±") for text in texts) else None
