"""Confusion matrices that are laid out as such: predicted classes against actual ones."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, product
from typing import NamedTuple

from mlappraise.intake.evidence.tables import words
from mlappraise.intake.evidence.tables.caption import Caption
from mlappraise.intake.evidence.tables.cells import CELL_NAME
from mlappraise.intake.evidence.tables.labels import SIZE, names_algorithm, read_label, tidy_name
from mlappraise.intake.evidence.tables.panels import Panel, TableAxis, TableLine
from mlappraise.intake.vocabulary import cues_in
from mlappraise.study.facts import CELLS
from mlappraise.study.notation import count_in
from mlappraise.study.places import Place
from mlappraise.study.stages import stage_mentions

MOST_CELLS = 2000
_NEGATIVE = re.compile(r"(?i)(?:^|[ (=])(?:0|[-−–]|[-−–]ve|false)\)?$|[a-z][-−–]$|\blow[- ]risk")
_SHARES = re.compile(r"(?i)normali[sz]ed|percent|proportion|(?<!\d)(?<!\d )%")
_NUMBER = re.compile(r"\d+(?:[, ]\d{3})*")
_PLAIN = 2
"""How much a word such as "predicted" says, where a hint such as "model" says 1."""


class ClassLines(NamedTuple):
    """Two neighbouring rows, or columns."""

    positive: TableLine
    negative: TableLine

    @property
    def shared(self) -> tuple[str, ...]:
        """The labels that they have in common, such as "Predicted" and the model's name."""
        pairs = zip(self.positive.cells, self.negative.cells, strict=True)
        return tuple(one if one == other else "" for one, other in pairs)


class _Cell(NamedTuple):
    text: str
    number: int | None
    key: str | None
    place: Place
    quote: str


class PrintedMatrix(NamedTuple):
    counts: dict[str, int]
    """tp, fp, fn and tn."""
    places: tuple[Place, ...]
    quote: str
    down: TableLine
    """Its rows as one line, with the labels that name neither a class nor a side."""
    across: TableLine


def matrices_in(panel: Panel, caption: Caption, position: int) -> Iterator[PrintedMatrix]:
    """Only where the labels say which side is predicted and which class is negative."""
    rows, columns = _lines_of_counts(panel)
    for down, across in product(_pairs(rows, caption), _pairs(columns, caption)):
        cells = [_cell(panel, row, column, position) for row, column in product(down, across)]
        counts = [cell.number for cell in cells if cell.number is not None]
        keys = _printed_keys(cells) or _keys_by_side(down, across, panel, caption)
        wording = f"{caption.text} {across.positive.text}"
        if keys and len(counts) == len(keys) and not _are_shares(cells, wording):
            yield PrintedMatrix(
                dict(zip(keys, counts, strict=True)),
                tuple(cell.place for cell in cells),
                "; ".join(cell.quote for cell in cells),
                _as_one(down, has_rivals=len(rows) > 2),
                _as_one(across, has_rivals=len(columns) > 2),
            )


def _cell(panel: Panel, row: TableLine, column: TableLine, position: int) -> _Cell:
    text = panel.table.rows[row.position][column.position]
    key = CELL_NAME.search(text)
    number = _NUMBER.search(text)
    place = Place(position, *(number.span() if number else (0, 0)), (row.position, column.position))
    count = count_in(CELL_NAME.sub("", text).strip())
    return _Cell(text, count, key[1].lower() if key else None, place, f"{row.text}, {column.text}: {text}")


def _printed_keys(cells: list[_Cell]) -> Sequence[str]:
    """Those of cells such as `TP = 40`, if all four have one."""
    keys = [cell.key for cell in cells if cell.key]
    return keys if set(keys) == set(CELLS) else ()


def _keys_by_side(down: ClassLines, across: ClassLines, panel: Panel, caption: Caption) -> Sequence[str]:
    """Those of the four cells, row by row with the positive class first. Empty if the sides are not known."""
    are_rows_predicted = _are_rows_predicted(down.positive, across.positive, panel, caption)
    if are_rows_predicted is None:
        return ()
    return ("tp", "fp", "fn", "tn") if are_rows_predicted else ("tp", "fn", "fp", "tn")


def why_unread(panel: Panel, caption: Caption) -> str | None:
    """For a panel that gave no matrix: the cause, if it is a confusion matrix all the same."""
    rows, columns = _lines_of_counts(panel)
    if len(rows) < 2 or len(columns) < 2:
        return None
    is_called_one = words.CONFUSION_MATRIX.occur_in(caption.text)
    has_sides = _are_rows_predicted(rows[0], columns[0], panel, caption) is not None
    classes = set(map(_class_of, rows)) & set(map(_class_of, columns))
    if len(classes) > 2 and (is_called_one or has_sides):
        return f"a confusion matrix of {len(classes)} classes was not read: only two-by-two tables are."
    if is_called_one or (has_sides and len(classes) == 2):
        return (
            "a confusion matrix was not read: it does not show beyond doubt that it holds counts, "
            "which side is predicted and which class is positive."
        )
    return None


def _lines_of_counts(panel: Panel) -> tuple[list[TableLine], list[TableLine]]:
    """Its rows and its columns, without totals, percentages and scores."""
    if len(panel.rows.lines) * len(panel.columns.lines) > MOST_CELLS:
        return [], []
    rows, columns = _possible_classes(panel.rows), _possible_classes(panel.columns)
    counted = [
        (row, column)
        for row, column in product(rows, columns)
        if _cell(panel, row, column, 0).number is not None
    ]
    used = {line for cell in counted for line in cell}
    return [row for row in rows if row in used], [column for column in columns if column in used]


def _possible_classes(axis: TableAxis) -> list[TableLine]:
    return [
        line
        for line in axis.lines
        if not (line.label.metrics or line.label.kind or "whole" in cues_in(_class_of(line)))
        and line.cells[-1:] != ("%",)
        and "correct" not in line.text.lower()
    ]


def _class_of(line: TableLine) -> str:
    """Its innermost label, without the side: `cancer` for "Predicted cancer (n = 40)"."""
    names = (
        tidy_name(SIZE.sub("", cell)) for cell in reversed(line.cells) if not words.NOTATION.make_up(cell)
    )
    name = next(filter(None, names), "")
    return (_without_side(name).strip(" :") or name).lower()


def _without_side(label: str) -> str:
    return words.ACTUAL.pattern.sub("", words.PREDICTED.pattern.sub("", label))


def _pairs(lines: list[TableLine], caption: Caption) -> list[ClassLines]:
    """Empty unless every line is one of a positive and a negative class."""
    pairs = []
    for _, run in groupby(lines, key=_outer_labels):
        alike = list(run)
        if len(alike) % 2 or len({_class_of(line).rpartition(" ")[2] for line in alike}) > 2:
            return []
        for one, other in zip(alike[::2], alike[1::2], strict=True):
            if _is_negative(one) == _is_negative(other):
                return []
            pairs.append(ClassLines(other, one) if _is_negative(one) else ClassLines(one, other))
    return [pair for pair in pairs if not _is_predicted_class(pair.negative, caption)]


def _is_predicted_class(line: TableLine, caption: Caption) -> bool:
    """In a table on "predicting non-response", the non-responders may be the positive class."""
    negated = re.match(r"non?[- ]?(\w{4})", _class_of(line))
    return bool(
        negated
        and re.search(rf"(?i)(?:predict|detect|identif)\w* (?:of )?non?[- ]?{negated[1]}", caption.text)
    )


def _outer_labels(line: TableLine) -> list[str]:
    return [cell for cell in line.cells if cell and not words.NOTATION.make_up(cell)][:-1]


def _is_negative(line: TableLine) -> bool:
    name = _class_of(line)
    cues = cues_in(name)
    if re.match(r"non.?surviv", name):
        return False
    return "without_outcome" in cues or bool(_NEGATIVE.search(name)) or bool(re.match(r"non\w{4}", name))


def _are_rows_predicted(row: TableLine, column: TableLine, panel: Panel, caption: Caption) -> bool | None:
    """None unless both sides hint at what they are, or one says so plainly and both have the same classes."""
    down = _side_in(row.text) or _side_in(" ".join(panel.rows.headings))
    across = _side_in(column.text)
    if stated := re.search(r"(?i)\brows\b((?:(?!column)[^.;,])*)", f"{caption.text}. {caption.notes}"):
        down = down or _side_in(stated[1])
    if down * across < 0:
        return down > 0
    if down * across > 0:
        # "True" outweighs the "disease" of "disease found by CT"; two tests side by side have no truth.
        return None if down > 0 or down == across else across < down
    is_called_one = words.CONFUSION_MATRIX.occur_in(caption.text)
    is_plain = abs(down + across) == _PLAIN and _class_of(row) == _class_of(column)
    return down > across if (is_called_one or is_plain) and down != across else None


def _side_in(text: str) -> int:
    """Over 0 for the predicted side and under 0 for the actual one, by 2 if the wording is plain."""
    for mention in reversed(list(stage_mentions(text))):
        text = text[: mention.start] + text[mention.end :]  # A "test set" is no test.
    if words.PREDICTED.occur_in(text) or words.ACTUAL.occur_in(text):
        return _PLAIN * (words.PREDICTED.occur_in(text) - words.ACTUAL.occur_in(text))
    return (words.MAYBE_PREDICTED.occur_in(text) or names_algorithm(text)) - words.MAYBE_ACTUAL.occur_in(text)


def _are_shares(cells: list[_Cell], wording: str) -> bool:
    """Whole percentages look like counts, but are announced, and come to 100 for each class or for all."""
    a, b, c, d = (cell.number or 0 for cell in cells)
    sums = ((a + b, c + d), (a + c, b + d), (a + b + c + d,))
    make_100 = any(all(abs(total - 100) <= 1 for total in totals) for totals in sums)
    return make_100 and all(cell.text.isdigit() for cell in cells) and bool(_SHARES.search(wording))


def _as_one(classes: ClassLines, *, has_rivals: bool) -> TableLine:
    """With the labels that name a model or a sample, or tell the matrix from its rivals."""
    cells = list(classes.shared)
    if not any(cells):
        # "SVM positive" and "SVM negative" have their model in common.
        common = _class_of(classes.positive).rpartition(" ")[0]
        printed = re.search(re.escape(common), classes.negative.text, re.IGNORECASE)
        cells[-1] = printed[0] if printed else ""
    names = [tidy_name(re.sub(r"^\W*by ", "", _without_side(cell))) for cell in cells]
    kept = tuple(
        name if has_rivals or names_algorithm(name) or any(stage_mentions(name)) else "" for name in names
    )
    return TableLine(classes.positive.position, kept, read_label(kept))
