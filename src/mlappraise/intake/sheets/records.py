"""One row of a sheet, read: whose it is, its facts, its results and its judgements."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from mlappraise.base.prose import first_few
from mlappraise.checklist.performance import PERFORMANCE_OF, Performance
from mlappraise.intake.grids.table import NOT_CALCULATED, Column, SheetRow
from mlappraise.intake.sheets.cells import (
    is_missing,
    one_line,
    read_averaged,
    read_guess,
    read_task,
    read_validation,
    read_whole_number,
    read_yes_no,
)
from mlappraise.intake.sheets.column_names import is_validation, stage_in, words_of
from mlappraise.intake.sheets.columns import NAME_KEYS, Plan
from mlappraise.intake.sheets.mapping import IGNORE
from mlappraise.intake.sheets.rated_column import RatedColumn
from mlappraise.intake.sheets.results import LeaveOut, ResultReader, Staged
from mlappraise.intake.sheets.summary_rows import is_summary
from mlappraise.study.averaging import averaging_in
from mlappraise.study.fields import Averaged, Validation
from mlappraise.study.notation import says_not_reported
from mlappraise.study.printed import read_coefficient
from mlappraise.study.stages import Stage

ROWS_NAMED = 12
"""In one message."""
YEAR = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?:[a-z](?![a-z]))?(?![0-9])")

_MAY_STATE_AVERAGING = ("validation", "stage", "label", "sample")
_SUMS_UP = "The row seems to sum up the others."
_UNVALIDATED = re.compile(
    r"none|no|(?:no|without) validation|(?:not |un|non-?)validated|not (?:done|performed)", re.IGNORECASE
)
_NAME_AND_YEAR = re.compile(r"[^\W\d][^\d:]{1,40}(?:19|20)[0-9]{2}[a-z]?\)?")


class LeftOutCell(NamedTuple):
    sheet: str
    row: int
    column: str
    """Empty when it is the whole row."""
    text: str
    cause: str


class Rated(NamedTuple):
    section: str
    group: str
    key: str


@dataclass
class Record:
    sheet: str
    number: int
    facts: dict[str, str] = field(default_factory=dict)
    staged: list[Staged] = field(default_factory=list)
    ratings: dict[Rated, str] = field(default_factory=dict)
    staged_groups: set[str] = field(default_factory=set)
    """The checklists that are filled in once for development and once for evaluation."""
    answers_for: Performance | None = None
    """The kind of performance that some of its answers were stored for."""
    others: dict[str, str] = field(default_factory=dict)
    unreported: set[str] = field(default_factory=set)
    """The keys, such as `training:n`, of the cells that say `NR`."""
    averaged: set[Averaged] = field(default_factory=set)
    """What its wording says that all its scores are means over."""
    is_one_metric: bool = False
    """The sheet gives each metric a row, so neighbours may be one result."""
    continues: bool = False
    """It names no study, and belongs to the one above."""

    @property
    def place(self) -> str:
        return f"{self.sheet} row {self.number}".strip()

    @property
    def is_nameless(self) -> bool:
        return self.facts.keys().isdisjoint(NAME_KEYS)

    @property
    def has_scores(self) -> bool:
        return any(each.scores for each in self.staged)

    @property
    def n(self) -> int | None:
        count = self.staged[0].counts.get("n", "") if self.staged else ""
        return int(count) if count.isdigit() else None

    @property
    def performance(self) -> Performance | None:
        """The kind of performance that the row is about, if it says."""
        if validation := self.facts.get("validation"):
            return PERFORMANCE_OF[Validation(validation)]
        return Performance.INTERNAL if self.facts.get("stage") == Stage.INTERNAL else None

    @property
    def is_development(self) -> bool:
        return self.facts.get("stage") == Stage.TRAINING


class RecordReader:
    def __init__(self, plan: Plan, rated: list[RatedColumn]) -> None:
        self.plan = plan
        self.rated = rated
        self.left_out: list[LeftOutCell] = []
        self.results = ResultReader(plan)
        self.name_columns = [column for column, meaning in plan.meanings.items() if meaning.key in NAME_KEYS]
        used = {*plan.meanings, *(each.column for each in rated)}
        unused = [column for column in plan.table.columns if column not in used and plan.table.values(column)]
        names = [column.name.lower() for column in unused]
        self.covariates = {
            column: column.name
            if column.name and names.count(column.name.lower()) == 1
            else f"{column.label} ({column.letter})"
            for column in unused
            if plan.mapped.get(column) != IGNORE and (column.name or column in plan.mapped)
        }

    def records(self) -> Iterator[Record]:
        table = self.plan.table
        has_names = self.plan.has_names
        above: dict[str, str] = {}
        continued = []
        sizes: list[int] = []
        for row in map(self._without_formulas, table.rows):
            if not any(row.cells) or (all(map(is_missing, row.cells)) and not self.rated):
                continue
            if cause := self._why_no_study(row):
                self.left_out.append(
                    LeftOutCell(table.name, row.number, "", next(filter(None, row.cells)), cause)
                )
                above = {}
                continue
            record = self._read(row)
            if not record.is_nameless:
                above = {
                    key: record.facts[key] for key in (*NAME_KEYS, "year", "rater") if key in record.facts
                }
            elif has_names and not (record.staged or record.ratings):
                text = next(filter(None, row.cells))
                self.left_out.append(LeftOutCell(table.name, row.number, "", text, "The row names no study."))
                continue
            elif has_names and len(sizes) > 1 and record.n == sum(sizes) and record.n not in sizes:
                self.left_out.append(LeftOutCell(table.name, row.number, "", str(record.n), _SUMS_UP))
                continue
            elif above:
                record.facts, record.continues = above | record.facts, True
                continued.append(str(row.number))
            sizes += [record.n] if record.n else []
            yield record
        if continued:
            rows = first_few(continued, ROWS_NAMED, ", ")
            self.plan.notes.append(f"Rows that name no study were taken to continue the one above: {rows}.")

    def _without_formulas(self, row: SheetRow) -> SheetRow:
        if NOT_CALCULATED not in row.cells:
            return row
        table, cause = (
            self.plan.table,
            "This formula was never calculated. Open the workbook in Excel and save it.",
        )
        self.left_out += [
            LeftOutCell(table.name, row.number, column.short_label, "", cause)
            for column in table.columns
            if row.cells[column.position] == NOT_CALCULATED
        ]
        return row._replace(cells=["" if cell == NOT_CALCULATED else cell for cell in row.cells])

    def _why_no_study(self, row: SheetRow) -> str | None:
        filled = [column for column in self.plan.table.columns if row.cells[column.position]]
        meaning = self.plan.meanings.get(filled[0])
        is_data = (meaning and meaning.is_number) or any(each.column == filled[0] for each in self.rated)
        text, is_name = row.cells[filled[0].position], meaning and meaning.key in NAME_KEYS
        if len(filled) == 1 and not is_data and not (is_name and _NAME_AND_YEAR.fullmatch(text)):
            return "The row holds nothing else, so it was taken for a heading or a note."
        names = [row.cells[column.position] for column in self.name_columns if row.cells[column.position]]
        is_label = not is_data and not filled[0].position
        return _SUMS_UP if (names or is_label) and all(map(is_summary, names or [text])) else None

    def _read(self, row: SheetRow) -> Record:
        record = Record(self.plan.table.name, row.number, is_one_metric=bool(self.results.metric_column))

        def leave_out(column: Column, text: str, cause: str) -> None:
            self.left_out.append(LeftOutCell(record.sheet, row.number, column.short_label, text, cause))

        for column, meaning in self.plan.meanings.items():
            cell = row.cells[column.position]
            if cell and not meaning.part and says_not_reported(cell):
                record.unreported.add(str(meaning))
            if meaning.key == "validation" and _UNVALIDATED.fullmatch(cell.rstrip(".")):
                record.facts["validation"] = Validation.APPARENT.value
            elif not meaning.is_number and meaning.key != "metric" and not is_missing(cell):
                try:
                    record.facts |= _read_fact(meaning.key, cell)
                except ValueError as error:
                    leave_out(column, cell, f"{error} It is kept as written.")
                    record.others[column.name or column.label] = cell
                if meaning.key in _MAY_STATE_AVERAGING and (averaged := averaging_in(cell[:200])):
                    record.averaged.add(averaged)
        record.facts = _stage_named(record.facts.get("sample", "")) | record.facts
        if record.facts.get("folds") == "1" and record.facts.get("validation") == Validation.CROSS_VALIDATION:
            record.facts["validation"] = Validation.SPLIT.value
        record.staged = self.results.read(row, leave_out)
        if record.is_one_metric and not record.has_scores:
            record.others |= self._other_metric(row)
        for each in self.rated:
            _read_rating(record, each, row.cells[each.column.position], leave_out)
        record.others |= {
            name: cell for column, name in self.covariates.items() if (cell := row.cells[column.position])
        }
        return record

    def _other_metric(self, row: SheetRow) -> dict[str, str]:
        """The row's metric and value as written, where a study file has no key for that metric."""
        columns = filter(None, map(self.plan.column_of, ("metric", "value")))
        cells = {column.name or column.label: row.cells[column.position] for column in columns}
        return {} if any(map(is_missing, cells.values())) else cells


def _read_year(cell: str) -> str:
    years: list[str] = YEAR.findall(cell[:100])
    if len(years) != 1:
        raise ValueError("This is not one year.")
    return years[0]


_READERS: dict[str, Callable[[str], str]] = {
    "year": _read_year,
    "task": read_task,
    "expected_auc": read_guess,
    "averaged": read_averaged,
    "reference_kappa": lambda cell: read_coefficient(cell).text,
    **dict.fromkeys(("distilled_sample", "shared_method", "headline", "baseline"), read_yes_no),
    **dict.fromkeys(("predictors", "candidate_predictors", "folds"), read_whole_number),
}


def _read_fact(key: str, cell: str) -> dict[str, str]:
    if key == "study" and cell.isdigit():
        return {"id": cell}
    if key not in ("validation", "stage"):
        return {key: _READERS.get(key, one_line)(cell)}
    named = _stage_named(cell)
    return named if "stage" in named else read_validation(cell)


def _stage_named(cell: str) -> dict[str, str]:
    """Of a cell that says no more than `Training set` or `External validation 2`."""
    stage, rest = stage_in(words_of(cell[:200]))
    if not stage or not re.fullmatch(r"|only|model|group|sample|[0-9]", rest):
        return {}
    return {"validation" if is_validation(stage) else "stage": stage}


def _read_rating(record: Record, rated: RatedColumn, cell: str, leave_out: LeaveOut) -> None:
    key, read = rated.slot(record.is_development)
    if rated.checklist and (kinds := rated.checklist.by_performance.get(key)) and record.performance:
        key = kinds[record.performance].id
        record.answers_for = record.performance
    if word := read(cell):
        record.ratings[Rated(rated.section, rated.group, key)] = word
        if rated.checklist and rated.checklist.per_stage:
            record.staged_groups.add(rated.group)
    elif not is_missing(cell):
        owner = rated.checklist.title if rated.checklist else "the column"
        leave_out(rated.column, cell, f"This is not one of the {rated.section} that {owner} allows.")
