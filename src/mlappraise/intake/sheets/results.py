"""The results in one row of a sheet, as the keys and text of a study file."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import filterfalse
from typing import Any

from pydantic import ValidationError

from mlappraise.intake.grids.table import Column, SheetRow
from mlappraise.intake.sheets.cells import (
    is_missing,
    narrow,
    read_estimate,
    read_whole_number,
)
from mlappraise.intake.sheets.column_names import COUNT_KEYS, Meaning, counts_paired, legend_in, words_of
from mlappraise.intake.sheets.columns import Plan
from mlappraise.intake.sheets.missing_codes import MissingCodes
from mlappraise.study.averaging import averaging_in, without_averaging
from mlappraise.study.facts import CELLS
from mlappraise.study.fields import Averaged
from mlappraise.study.metric_names import result_key
from mlappraise.study.metrics import (
    CELLS_BEHIND,
    METRIC_KEYS,
    METRICS,
    SAME_SCALE,
    SHARES,
    read_metrics,
)
from mlappraise.study.notation import Limits, Spread, interval_value, read_limits, split_level
from mlappraise.study.printed import is_missing_code, read_number, read_proportion
from mlappraise.study.stages import Stage

LeaveOut = Callable[[Column, str, str], None]
"""Names a cell that is not imported: its column, its text and the cause."""

_DECIMAL = re.compile(r"0?([.,])[0-9]|[0-9]+([.,])(?:[0-9]{1,2}|[0-9]{4,})(?![0-9])")
_BARE_DECIMAL = re.compile(r"[0-9]*[.,][0-9]+ ?%?")
_ROUND_THOUSANDS = re.compile(r"^([1-9][0-9]{0,2})\.000(?![0-9.,])")
_THOUSANDS = re.compile(r"[0-9]{1,3}([.,])[0-9]{3}(?![0-9.,])")
_UNKNOWN_SPREAD = "Only the estimate was taken: the rest could be an SD, an SE, a range or counts."
_POINT_ESTIMATE = ("mean metric", "metric mean")
"""Headers of each row's estimate, whatever its metric. They say nothing of how a paper came by it."""
_UNKNOWN_SCALE = "Among percentages, this could be a fraction or a small percentage. Give it a % sign."


class SizeMeaning(Enum):
    """What a header says that n counts."""

    ROWS_SCORED = auto()
    EITHER = auto()
    WHOLE_STUDY = auto()


@dataclass
class Staged:
    """The numbers that a row gives for one stage."""

    stage: str
    counts: dict[str, str] = field(default_factory=dict)
    scores: dict[str, Any] = field(default_factory=dict)
    """Metrics, their spreads, and the cells of the two-by-two table."""
    n_counts: SizeMeaning = SizeMeaning.EITHER
    averaged: set[Averaged] = field(default_factory=set)
    """What the headers and cells of its scores say that they are means over."""


class ResultReader:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.stages: dict[str, list[tuple[Column, Meaning]]] = {}
        for column, meaning in plan.meanings.items():
            if meaning.is_number:
                self.stages.setdefault(meaning.stage, []).append((column, meaning))
        self.metric_column = plan.column_of("metric")
        self.legends = {column: legend_in(column.label) for column in plan.meanings}
        self.of_percentages = {column for column in plan.meanings if self._holds_percentages(column)}
        self.averaging = {column: _averaging_of(column) for column in plan.meanings}
        self.missing_codes = MissingCodes(plan)
        self.pairs = {column: keys for column in plan.meanings if (keys := counts_paired(column.name))}
        sizes = [each for each, meaning in plan.meanings.items() if meaning.key == "n" or each in self.pairs]
        self.sizes = {each: self._counts(each) for each in sizes}

    def read(self, row: SheetRow, leave_out: LeaveOut) -> list[Staged]:
        every = (self._read_stage(row, stage, leave_out) for stage in self.stages)
        return [staged for staged in every if staged.counts or staged.scores]

    @cached_property
    def _decimal_marks(self) -> set[str]:
        """Of the columns that are read as numbers, and of any other that mostly holds decimals."""
        marks = set()
        for column in self.plan.table.columns:
            cells, meaning = self.plan.cells(column), self.plan.meanings.get(column)
            found = [match[1] or match[2] for cell in cells if (match := _DECIMAL.match(cell))]
            is_decimal = 2 * sum(bool(_BARE_DECIMAL.fullmatch(cell)) for cell in cells) >= len(cells)
            if meaning.is_number if meaning else is_decimal:
                marks.update(found)
        return marks

    def _may_mark_decimals(self, mark: str, column: Column) -> bool:
        """In a sheet with both marks, only where every count ends alike, as in `200.000` and `35.000`."""
        cells = self.plan.cells(column)
        is_padded = all(cell.endswith(f"{mark}000") for cell in cells)
        return self._decimal_marks == {mark} or (mark in self._decimal_marks and is_padded)

    def _holds_percentages(self, column: Column) -> bool:
        bare = []
        for cell in filterfalse(is_missing_code, self.plan.cells(column)):
            with suppress(ValueError):
                number = read_number(read_estimate(cell, self.plan.meanings[column].key).value)
                bare += [] if number.is_percentage else [number.value]
        above_one = sum(value >= 2 for value in bare)
        return above_one * 2 > len(bare) or bool(above_one and re.search(r"(?<!95)(?<!95 )%", column.label))

    def _counts(self, column: Column) -> SizeMeaning:
        if words_of(column.name) == "n scored" or column in self.plan.mapped or self._is_no_total(column):
            return SizeMeaning.ROWS_SCORED
        return SizeMeaning.EITHER if words_of(column.name) == "n" else SizeMeaning.WHOLE_STUDY

    def _is_no_total(self, column: Column) -> bool:
        """Whether it equals the training sample, the only other size, or is often too small to hold it."""
        others = [
            other for other, meaning in self.plan.meanings.items() if meaning.key == "n" and meaning.stage
        ]
        if column in others or [self.plan.meanings[other].stage for other in others] != [Stage.TRAINING]:
            return False
        spare = []
        for row in self.plan.table.rows:
            with suppress(ValueError):
                n, training = (int(read_whole_number(row.cells[of.position])) for of in (column, *others))
                spare.append(n - training)
        return set(spare) == {0} or 5 * sum(count < 0 for count in spare) > len(spare)

    def _read_stage(self, row: SheetRow, stage: str, leave_out: LeaveOut) -> Staged:
        staged = Staged(stage)
        origins: dict[str, Column] = {}
        for column, meaning in self.stages[stage]:
            cell = row.cells[column.position]
            if is_missing(cell):
                continue
            try:
                key = self._metric_of(row) if meaning.key == "value" else meaning.key
                if self.missing_codes.holds(cell, column, key):
                    raise ValueError("This was taken for a code that marks a missing value.")
                for name, value in self._read_cell(cell, column, key, meaning.part, leave_out).items():
                    is_size = name in COUNT_KEYS and name not in CELLS
                    (staged.counts if is_size else staged.scores).setdefault(name, value)
                    origins.setdefault(name, column)
                staged.n_counts = self.sizes.get(column, staged.n_counts)
                if key in METRICS and not meaning.part:
                    staged.averaged |= self._averaged(row, column, meaning)
            except ValueError as error:
                leave_out(column, cell, str(error))

        def drop(name: str, cause: str) -> None:
            del staged.scores[name]
            leave_out(origins[name], row.cells[origins[name].position], cause)

        _join_limits(staged.scores, origins, drop)
        self._settle_scale(staged.scores, origins, drop)
        _drop_unreadable(staged.scores, drop)
        _drop_tiny_errors(staged.scores, drop)
        for name in [name for name in CELLS_BEHIND if name in staged.scores]:
            _add_cells(staged.scores, name, row, origins[name], leave_out)
        _add_up_classes(staged.counts)
        return staged

    def _averaged(self, row: SheetRow, column: Column, meaning: Meaning) -> set[Averaged]:
        """By the score's header, its own cell, and the cell that names its metric."""
        named = (
            row.cells[self.metric_column.position] if self.metric_column and meaning.key == "value" else ""
        )
        worded = [text for text in (row.cells[column.position], named) if text.lower().islower()]
        return set(filter(None, (self.averaging[column], *map(averaging_in, worded))))

    def _metric_of(self, row: SheetRow) -> str:
        name = row.cells[self.metric_column.position] if self.metric_column else ""
        if key := result_key(name) or result_key(without_averaging(words_of(name))):
            return key
        raise ValueError(f'"{name[:40]}" is not a metric that a study file holds.')

    def _read_cell(
        self, cell: str, column: Column, key: str, part: str, leave_out: LeaveOut
    ) -> dict[str, Any]:
        if key in COUNT_KEYS:
            return self._read_counts(cell, column, self.pairs.get(column, [key]))
        legend = self.legends[column]
        if part and Spread.RANGE in legend.kinds:
            raise ValueError("Limits in columns of their own must be those of a confidence interval.")
        if part == "ci":
            if limits := read_limits(cell):
                level = limits.level or split_level(column.label)[0] or legend.level
                return {f"{key}_ci": interval_value(limits._replace(level=level))}
            raise ValueError("This is not an interval, such as 0.80–0.90.")
        if part:
            return {f"{key}_{part}": read_number(narrow(cell).strip("()[]± ")).text}
        value, spread, _, doubt = read_estimate(cell, key, legend)
        if doubt:
            leave_out(column, cell, _UNKNOWN_SPREAD)
        return {key: value} | {f"{key}_{name}": each for name, each in spread.items()}

    def _read_counts(self, cell: str, column: Column, keys: list[str]) -> dict[str, str]:
        texts = [text.strip() for text in cell.split("/", len(keys) - 1)]
        if len(texts) < len(keys):
            raise ValueError("This is not two counts, such as 40/100.")
        for grouped in filter(None, map(_THOUSANDS.match, texts)):
            if self._may_mark_decimals(grouped[1], column):
                raise ValueError(
                    f'In this sheet "{grouped[1]}" marks decimals, so this may be no whole number.'
                )
        if any(map(_ROUND_THOUSANDS.match, texts)) and "," in self._decimal_marks:
            # Alone, 12.000 could be twelve. Beside decimal commas it is not.
            texts = [_ROUND_THOUSANDS.sub(r"\g<1>000", text) for text in texts]
        counts = zip(keys, map(read_whole_number, texts), strict=True)
        return {key: count for key, count in counts if (key, count) != ("n", "0")}

    def _settle_scale(
        self, scores: dict[str, Any], origins: dict[str, Column], drop: Callable[[str, str], None]
    ) -> None:
        shares = {name: read_number(text) for name, text in scores.items() if name in SAME_SCALE}
        fractions = [name for name, number in shares.items() if number.value < 2 and not number.is_percentage]
        # A row that gives all its proportions as fractions was copied from a paper that did.
        if len(fractions) == len(shares) > 1:
            return
        for name in fractions:
            if origins[name] in self.of_percentages and shares[name].value:
                drop(name, _UNKNOWN_SCALE)


def _averaging_of(column: Column) -> Averaged | None:
    """`Weighted` may stand alone in any row of the header."""
    texts = map(words_of, (column.name, *column.group.split(" / ")))
    found = {averaging_in(text) for text in texts if text not in _POINT_ESTIMATE}
    return Averaged.CLASSES if Averaged.CLASSES in found else next(filter(None, found), None)


def _join_limits(
    scores: dict[str, Any], origins: dict[str, Column], drop: Callable[[str, str], None]
) -> None:
    for name in [name for name in scores if name.endswith("_low")]:
        metric = name.removesuffix("_low")
        if f"{metric}_high" in scores:
            level = split_level(origins[name].label)[0] or split_level(origins[f"{metric}_high"].label)[0]
            limits = Limits(scores.pop(name), scores.pop(f"{metric}_high"), level=level)
            scores.setdefault(f"{metric}_ci", interval_value(limits))
            origins.setdefault(f"{metric}_ci", origins[name])
    for name in [name for name in scores if name.endswith(("_low", "_high"))]:
        drop(name, "The interval's other limit is missing.")


def _drop_unreadable(scores: dict[str, Any], drop: Callable[[str, str], None]) -> None:
    """Leave out what a study file would refuse, and then whatever depended on it."""
    while True:
        try:
            read_metrics({name: text for name, text in scores.items() if name in METRIC_KEYS})
            return
        except ValidationError as error:
            for name, cause in {str(each["loc"][0]): each["ctx"]["error"] for each in error.errors()}.items():
                has_estimate = METRIC_KEYS[name][0] in scores
                drop(name, str(cause) if has_estimate else "Its estimate is missing, or was left out.")


def _drop_tiny_errors(scores: dict[str, Any], drop: Callable[[str, str], None]) -> None:
    """Beside an AUC of 85, an SE of 0.02 would be read as 0.02%, and outweigh every other study."""
    for name in [name for name in scores if name.endswith("_se") and name[:-3] in SHARES]:
        error = read_number(scores[name])
        if read_proportion(scores[name[:-3]]).is_percentage and not error.is_percentage and error.value < 0.1:
            drop(name, _UNKNOWN_SCALE)


def _add_cells(scores: dict[str, Any], name: str, row: SheetRow, column: Column, leave_out: LeaveOut) -> None:
    """Those that a rate's own counts give, unless the row has other counts for them."""
    text = row.cells[column.position]
    cells = {cell: str(count) for cell, count in read_estimate(text, name).cells.items()}
    if all(scores.get(cell, count) == count for cell, count in cells.items()):
        scores |= cells
    else:
        leave_out(column, text, "Only the estimate was taken: its counts differ from the row's other counts.")


def _add_up_classes(counts: dict[str, str]) -> None:
    others = counts.pop("non_events", "")
    if others.isdigit() and counts.get("events", "").isdigit():
        counts.setdefault("n", str(int(others) + int(counts["events"])))
    elif others.isdigit() and counts.get("n", "").isdigit() and int(counts["n"]) >= int(others):
        counts.setdefault("events", str(int(counts["n"]) - int(others)))
