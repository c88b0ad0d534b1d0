"""The numbers in the cells of one result, on the scale that their column shows."""

import re
from dataclasses import dataclass, field, replace
from statistics import median

from mlappraise.intake.evidence.stated import StatedResult, estimate_of
from mlappraise.intake.evidence.tables.caption import Caption
from mlappraise.intake.evidence.tables.cells import is_blank, values_in, without_p_value
from mlappraise.intake.evidence.tables.labels import LabelKind
from mlappraise.intake.evidence.tables.orientation import GridCell, ScoreGrid
from mlappraise.intake.evidence.tables.panels import TableLine
from mlappraise.intake.evidence.tables.selection import ResultCells
from mlappraise.study.facts import CELLS
from mlappraise.study.fields import Averaged
from mlappraise.study.metrics import METRICS, SHARES, Estimate, cells_behind
from mlappraise.study.notation import (
    Legend,
    Limits,
    Notation,
    count_in,
    legend_of,
    notations_in,
    read_limits,
    read_notation,
    split_level,
)
from mlappraise.study.places import Place, Source

SMALL_PERCENTAGE = 15
"""In a column that reaches under this, 0.9 may be a percentage too."""
LONGEST_THRESHOLD = 40
_COUNT_THEN_SHARE = re.compile(r"(?i)\b(?:n|no\.?|number) ?[(\[]%")
_IN_BRACKETS = re.compile(r"([^()]+) ?\(([^()]+)\)")


@dataclass(slots=True)
class RowNumbers:
    """What was read for one result."""

    scores: dict[str, Estimate] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    threshold: str | None = None
    places: dict[str, Place] = field(default_factory=dict)
    """By key."""
    unread: list[str] = field(default_factory=list)
    """Each cell that could not be read, after its measure's label."""

    @property
    def are_a_result(self) -> bool:
        return bool(self.scores) or set(CELLS) <= set(self.counts)

    def as_result(self, source: Source) -> StatedResult:
        return StatedResult(
            self.scores, source, counts=self.counts, threshold=self.threshold, places=self.places
        )


class ValueReader:
    """Reads the cells of one grid. `position` is its table's in the document."""

    def __init__(self, grid: ScoreGrid, caption: Caption, position: int) -> None:
        self._grid, self._caption, self._position = grid, caption, position
        self._numbers = {
            measure: [abs(notation.number) for notation in grid.values_of(measure)] or [0.5]
            for measure in grid.measures.lines
            if measure.label.metrics
        }
        self._usual = {measure: median(numbers) for measure, numbers in self._numbers.items()}
        self._has_percentages = any(
            usual >= 2 for measure, usual in self._usual.items() if measure.label.metrics <= SHARES
        )
        self._reach_under_one = set(filter(self._may_reach_under_one, self._numbers))

    def read(self, selection: ResultCells) -> RowNumbers:
        numbers, entry = RowNumbers(), selection.entry
        for measure in selection.measures:
            cell = self._grid.cell(measure, entry)
            if is_blank(cell.text):
                continue
            keys = selection.keys or measure.label.keys
            pieces = [] if cell.is_unassigned and keys != ("threshold",) else _pieces(cell.text, len(keys))
            if not (pieces or cell.is_unassigned) and self._are_equal(keys):
                pieces = _pieces(cell.text, 1) * len(keys)
            taken = [
                self._take(numbers, key, piece, measure, entry, cell)
                for key, piece in zip(keys, pieces, strict=False)
            ]
            if not (taken and all(taken)) and any(map(str.isdigit, cell.text)):
                numbers.unread.append(f'{measure.text} "{cell.text[:40]}"')
        return numbers

    def _are_equal(self, keys: tuple[str, ...]) -> bool:
        """Averaged over two classes, sensitivity and specificity are one number, which is printed once."""
        return set(keys) == {"sensitivity", "specificity"} and self._caption.averaged is Averaged.CLASSES

    def _take(
        self,
        numbers: RowNumbers,
        key: str,
        piece: slice,
        measure: TableLine,
        entry: TableLine,
        cell: GridCell,
    ) -> bool:
        """Add one value. False if it cannot be what its label says."""
        text = cell.text[piece]
        start, end = 0, len(text)
        if key == "threshold":
            numbers.threshold = text[:LONGEST_THRESHOLD]
        elif key not in METRICS:
            is_share = "%" in measure.text and not _COUNT_THEN_SHARE.search(measure.text) and "(" not in text
            if is_share or (count := count_in(text)) is None:
                return False
            numbers.counts[key] = count
            end = len(text.partition("(")[0].rstrip())
        elif notation := read_notation(without_p_value(text)):
            notation = self._with_spreads(_share_after_count(notation, text, measure), measure, entry)
            estimate = estimate_of(
                key,
                notation,
                self._legend_of(measure, entry),
                in_percent=self._is_percentage(notation, measure),
            )
            if not estimate:
                return False
            numbers.scores[key] = estimate
            numbers.counts = cells_behind(key, notation) | numbers.counts
            start, end = notation.span
        elif behind := _cells_in_fraction(key, text):
            numbers.counts = behind | numbers.counts
        else:
            return False
        offset = cell.offset + piece.start
        numbers.places[key] = Place(self._position, offset + start, offset + end, (cell.row, cell.column))
        return True

    def _may_reach_under_one(self, measure: TableLine) -> bool:
        """Whether 0.9 is 0.9% here: beside small percentages, or under "%" in a table of percentages."""
        over_one = [number for number in self._numbers[measure] if number > 1]
        if self._usual[measure] >= 2:
            return min(over_one) < SMALL_PERCENTAGE
        is_rare_by_nature = measure.label.metrics <= {"ppv", "f1", "auprc"}
        is_headed = bool(re.search(r"(?<!\d)(?<!\d )%", measure.text))
        return is_headed and self._has_percentages and is_rare_by_nature

    def _is_percentage(self, notation: Notation, measure: TableLine) -> bool:
        """Among percentages 1.5 is one too, but .87 and 1.00 are fractions."""
        if measure in self._reach_under_one:
            return not notation.value.startswith(".")
        return self._usual[measure] >= 2 and notation.number > 1

    def _legend_of(self, measure: TableLine, entry: TableLine) -> Legend:
        """The nearest wording that says what stands beside the value."""
        lines = (*measure.spreads.values(), *entry.spreads.values(), measure, entry)
        legends = (
            legend_of(line.text) for line in lines if line.label.kind not in (LabelKind.SD, LabelKind.SE)
        )
        legend = next((legend for legend in legends if legend.kinds), self._caption.legend)
        levels = (
            split_level(line.text)[0] for line in lines if line.label.kind in (LabelKind.LOW, LabelKind.HIGH)
        )
        return legend._replace(level=next(filter(None, levels), legend.level))

    def _with_spreads(self, notation: Notation, measure: TableLine, entry: TableLine) -> Notation:
        """With the interval, SD or SE that stands in a row or column of its own."""
        if not (measure.spreads or entry.spreads):
            return notation
        texts = {kind: self._grid.cell(line, entry).text for kind, line in measure.spreads.items()}
        texts |= {kind: self._grid.cell(measure, line).text for kind, line in entry.spreads.items()}
        values = {
            kind: own.value for kind, text in texts.items() if (own := read_notation(text.strip("()[]±, ")))
        }
        limits = (
            Limits(values[LabelKind.LOW], values[LabelKind.HIGH])
            if {LabelKind.LOW, LabelKind.HIGH} <= set(values)
            else None
        )
        return replace(
            notation,
            limits=notation.limits or limits or read_limits(texts.get(LabelKind.CI, "")),
            sd=values.get(LabelKind.SD, notation.sd),
            se=values.get(LabelKind.SE, notation.se),
        )


def _pieces(text: str, count: int) -> list[slice]:
    """Where each value stands in `0.81/0.72` or `0.81 (0.72)`. Empty unless there are `count` of them."""
    if count == 1:
        return [slice(0, len(text))]
    values = values_in(text)
    if len(values) == 1 and (nested := _IN_BRACKETS.fullmatch(text)):
        values = list(nested.groups())
    pieces, end = [], 0
    for value in values:
        start = text.index(value, end)
        end = start + len(value)
        pieces.append(slice(start, end))
    return pieces if len(pieces) == count else []


def _share_after_count(notation: Notation, text: str, measure: TableLine) -> Notation:
    """In `562 (90.8%)`, and in `562 (90.8)` under "n (%)", the score is in the brackets."""
    count_end = notation.span[1]
    rest = text[count_end:] if notation.count is not None and (notation.bracketed or notation.remark) else ""
    share = next(notations_in(rest), None)
    # The words of `85 (90% specificity)` show that the score stands first.
    if not share or re.search(r"[^\W\d]{2}", f"{rest[: share.start]} {rest[share.end :].partition(')')[0]}"):
        return notation
    if not (share.value.endswith("%") or _COUNT_THEN_SHARE.search(measure.text)):
        return notation
    span = count_end + share.span[0], count_end + share.span[1]
    value, limits = f"{share.value.rstrip('%')}%", notation.limits or share.limits
    return replace(notation, value=value, span=span, limits=limits, bracketed=None)


def _cells_in_fraction(key: str, text: str) -> dict[str, int]:
    """A sensitivity printed only as `31/33` gives tp 31 and fn 2."""
    fraction = re.fullmatch(r"(\d{1,9}) ?/ ?(\d{1,9})", text)
    if not fraction:
        return {}
    return cells_behind(key, Notation("", (0, 0), 0, 0, fraction=(int(fraction[1]), int(fraction[2]))))
