"""A table as panels of labelled rows and labelled columns, whatever it is about."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from mlappraise.intake.documents.document import Table
from mlappraise.intake.evidence.tables import words
from mlappraise.intake.evidence.tables.cells import (
    MOST_LEVELS,
    holds_numbers,
    is_blank,
    is_group_heading,
    joined_label,
    label_cells,
    names_metrics,
    names_sample,
)
from mlappraise.intake.evidence.tables.labels import Label, LabelKind, names_algorithm, read_label, stage_of
from mlappraise.intake.evidence.tables.layout import header_and_body
from mlappraise.intake.evidence.tables.row_labels import row_labels
from mlappraise.study.metric_names import spelled_out
from mlappraise.study.notation import is_spread_name

_NUMBERED = re.compile(r"(?:(?<=[^\W\d]{3})|[ _]| ?\()([1-4]|(?<![^\W_])[A-D])\)?(?=$| \()")
_Headers = dict[int, tuple[str, ...]]
"""The cells over each column, by its position."""


class Half(NamedTuple):
    """Which of a cell's two values is meant, and whether a slash or a bracket parts them."""

    sign: str
    position: int


@dataclass(slots=True, eq=False)
class TableLine:
    """A row or a column of values."""

    position: int
    """Its number in the table."""
    cells: tuple[str, ...]
    """What labels it, outermost first. Every row of a panel has as many, and so has every column."""
    label: Label
    spreads: dict[LabelKind, "TableLine"] = field(default_factory=dict)
    """The lines that hold its interval, SD or SE."""
    half: Half | None = None

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


class TableAxis(NamedTuple):
    """The rows of a panel, or its columns."""

    lines: list[TableLine]
    headings: tuple[str, ...]
    """What heads each level of their labels, such as "Model" or "Outcome"."""


class Panel(NamedTuple):
    """The part of a table that stands under one header."""

    table: Table
    rows: TableAxis
    columns: TableAxis


def panels_of(table: Table) -> Iterator[Panel]:
    parts = list(header_and_body(table))
    corners = [{row[0] for row in header} for header, _ in parts]
    common = set.intersection(*corners) if corners else set()
    for header, body in parts:
        # Corners that differ, as "Training set" and "Test set" do, are the titles of their panels.
        titles = [
            row[0]
            for row in header
            if row[0] not in common or (is_group_heading(row) and names_sample(row[0]))
        ]
        own = [row for row in header if not is_group_heading(row)] or header[-1:]
        own = [["" if cell in titles else cell for cell in row] for row in own[-MOST_LEVELS:]]
        numbered = _numbered_models(own)
        if numbered:
            own[-1] = [_NUMBERED.sub("", name) for name in own[-1]]
        for positions in numbered or _side_by_side(own, len(table.rows[0])):
            yield _panel(table, own, body, positions, joined_label(titles))


def _numbered_models(header: list[list[str]]) -> list[list[int]]:
    """The columns of each model in `Model 1, Model 2, AUC 1, AUC 2, p`, with those that have no number."""
    names = header[-1] if len(header) == 1 else []
    numbers = [match[1] if (match := _NUMBERED.search(name)) else "" for name in names]
    stems = [(_NUMBERED.sub("", name), number) for name, number in zip(names, numbers, strict=True) if number]
    of_models = {number for stem, number in stems if words.MODEL_HEADING.make_up(stem)}
    if len(of_models) < 2 or of_models != {number for stem, number in stems if names_metrics([stem])}:
        return []
    return [[at for at, number in enumerate(numbers) if number in (own, "")] for own in sorted(of_models)]


def _side_by_side(header: list[list[str]], width: int) -> list[Sequence[int]]:
    """The columns of each half, where a long table is folded in two: `Model, AUC, Model, AUC`."""
    names, half = header[-1] if header else [""], width // 2
    is_folded = half > 1 and names[0] and names[:half] == names[half:] and not read_label((names[0],)).keys
    return [range(half), range(half, width)] if is_folded else [range(width)]


def _panel(
    table: Table, header: list[list[str]], body: list[int], positions: Sequence[int], title: str
) -> Panel:
    with_values = [table.rows[number] for number in body if not is_group_heading(table.rows[number])]
    header = _with_sample_spread(header)
    over = {position: label_cells([row[position] for row in header]) for position in positions}
    columns = _lines(_with_metrics_over_values(_with_legends_joined(over), with_values), table.caption)
    named = _label_columns(with_values, columns)
    of_values = [column for column in columns if column not in named]
    labelled = [column.position for column in named]
    rows = _lines(dict(row_labels(table, body, labelled, positions, title)), table.caption)
    shared = {cell for column in of_values for cell in column.cells}
    headings = [" ".join(cell for cell in column.cells if cell and cell not in shared) for column in named]
    # In a stacked header, the corner of a row says what the row lists: "Day" beside 1, 2 and 3.
    corner = named[-1].cells if named else ("",) * len(header)
    return Panel(table, TableAxis(rows, ("", "", "", *headings)), TableAxis(of_values, corner))


def _with_sample_spread(header: list[list[str]]) -> list[list[str]]:
    """A sample's name that is centred over a column of no score heads all the columns."""
    filled = [position for position, cell in enumerate(header[0]) if cell] if len(header) == 2 else []
    if len(filled) != 1 or not names_sample(name := header[0][filled[0]]):
        return header
    lower, under = header[1], header[1][filled[0]]
    is_centred = filled[0] and under and names_metrics(lower) and not names_metrics([under])
    return [["", *[name] * (len(lower) - 1)], lower] if is_centred else header


def _with_legends_joined(over: _Headers) -> _Headers:
    """Under "AUC", "(95% CI)" is the rest of one header, unless the column before is under "AUC" too."""
    joined = dict(over)
    for position, cells in over.items():
        *upper, last = [level for level, text in enumerate(cells) if text] or [0]
        before = over.get(position - 1, ("",) * len(cells))
        is_first = bool(upper) and any(cells[level] != before[level] for level in upper)
        if is_first and is_spread_name(cells[last]):
            texts = list(cells)
            texts[upper[-1]], texts[last] = "", f"{cells[upper[-1]]} {cells[last]}"
            joined[position] = tuple(texts)
    return joined


def _with_metrics_over_values(over: _Headers, rows: list[list[str]]) -> _Headers:
    """A metric that is set too far left stands over names, and leaves its values without a header."""
    moved = dict(over)
    for left, right in pairwise(list(over)[1:]):
        is_stray = read_label(over[left]).metrics and not any(over[right])
        if is_stray and _is_text(rows, left) and not _is_text(rows, right):
            moved[left], moved[right] = over[right], over[left]
    return moved


def _lines(labels: dict[int, tuple[str, ...]], caption: str) -> list[TableLine]:
    full = spelled_out(dict.fromkeys(text for cells in labels.values() for text in cells), caption)
    return [
        TableLine(position, cells, read_label(tuple(full.get(text, text) for text in cells)))
        for position, cells in labels.items()
    ]


def _label_columns(rows: list[list[str]], columns: list[TableLine]) -> list[TableLine]:
    """The columns that say what each row is."""
    scores = [column.position for column in columns if column.label.metrics]
    named = [column for column in columns if _holds_labels(column, rows, columns[0], scores)]
    for column in columns[:MOST_LEVELS]:
        is_before_scores = bool(scores) and column.position < scores[0]
        if is_before_scores and column not in named and _tells_rows_apart(column, named, rows):
            named.append(column)
    return sorted(named, key=lambda column: column.position)[:MOST_LEVELS]


def _tells_rows_apart(column: TableLine, named: list[TableLine], rows: list[list[str]]) -> bool:
    """Whether it holds settings, such as horizons of 1, 3 and 5, without which rows look alike."""
    labels = [tuple(row[known.position] for known in named) for row in rows]
    if column.label.keys or (len(set(labels)) == len(labels) and all(map(any, labels))):
        return False
    headings = (words.OTHER_HEADING, words.CLASS_HEADING, words.MODEL_HEADING, words.TRAINING_SIZE)
    settings = [row[column.position] for row in rows]
    do_recur = 2 * len(set(settings)) <= len(settings) and not column.label.kind
    return do_recur or any(heading.occur_in(column.text) for heading in headings)


def _is_text(rows: list[list[str]], position: int) -> bool:
    filled = [row[position] for row in rows if not is_blank(row[position])]
    return 2 * sum(map(holds_numbers, filled)) < len(filled)


def _holds_labels(column: TableLine, rows: list[list[str]], first: TableLine, scores: list[int]) -> bool:
    filled = [row[column.position] for row in rows if not is_blank(row[column.position])]
    is_text = _is_text(rows, column.position)
    if column.label.keys == ("threshold",):
        return not scores and column.position <= first.position + 1
    if column is first:
        return is_text or column.label.is_only_a_name
    if column.position == first.position + 1 and not column.text and set(filled) == {"0", "1"}:
        return True
    if not is_text or column.label.keys or not column.label.heads_values:
        return False
    # Text to the right of the scores is a comment, unless it names the model or the sample.
    is_after_scores = bool(scores) and column.position > scores[-1]
    is_only_name = bool(first.label.keys) and words.MODEL_HEADING.make_up(column.text)
    return (
        not is_after_scores or is_only_name or all(names_algorithm(text) or stage_of(text) for text in filled)
    )
