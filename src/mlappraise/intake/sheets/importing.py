"""From a spreadsheet to studies, with an account of every column and of each cell that was left out."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from mlappraise.base.errors import InputError
from mlappraise.base.prose import first_few
from mlappraise.checklist.schema import Checklist
from mlappraise.intake.sheets.assembly import study_values
from mlappraise.intake.sheets.cells import one_line
from mlappraise.intake.sheets.columns import NAME_KEYS, Plan
from mlappraise.intake.sheets.grouping import PaperRows, papers_of
from mlappraise.intake.sheets.joining import joined
from mlappraise.intake.sheets.mapping import layered, typed_choices
from mlappraise.intake.sheets.records import ROWS_NAMED, LeftOutCell, Record
from mlappraise.intake.sheets.saved_mapping import SavedChoices, saved_choices
from mlappraise.intake.sheets.sheet_file import SheetFile, open_sheet, reading
from mlappraise.intake.sheets.worksheets import ColumnUse, Worksheet, plan_worksheets
from mlappraise.intake.sheets.written_once import fill_written_once
from mlappraise.study.reading import build_study
from mlappraise.study.schema import Study
from mlappraise.synthesis.labels import about

COLUMNS_NAMED = 20

_LIKE_AN_AUC = re.compile(r"0?[.,][5-9]")


@dataclass
class Imported:
    sheet: SheetFile
    values: list[dict[str, Any]] = field(default_factory=list)
    """Each study's keys and text, as they are written to its file."""
    columns: list[ColumnUse] = field(default_factory=list)
    left_out: list[LeftOutCell] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    asides: set[str] = field(default_factory=set)
    """The remarks that have no bearing on a pool of the results."""
    records: list[Record] = field(default_factory=list)
    mapping: Path | None = None
    """The saved mapping that was followed."""

    @cached_property
    def studies(self) -> list[Study]:
        with reading(self.sheet.path):
            return [build_study(values) for values in self.values]

    @property
    def papers(self) -> int:
        """Fewer than `studies` where several raters have a file each."""
        return len({study.id for study in self.studies})

    @property
    def results(self) -> int:
        """Several raters' copies of a paper's results count once."""
        most: dict[str, int] = {}
        for study in self.studies:
            most[study.id] = max(most.get(study.id, 0), len(study.results))
        return sum(most.values())

    @property
    def read_as(self) -> dict[str, str]:
        """By header, the key of each column that is used."""
        return {use.header: use.key for use in self.columns if use.key}

    @property
    def cell_notes(self) -> list[str]:
        """One line for the cells of a column that were left out for one cause."""
        return _described(self.left_out)

    @property
    def notes(self) -> list[str]:
        """Everything that was in doubt or left out."""
        doubts = [f'"{each.header}" was not used. {each.why_not}' for each in self.columns if each.why_not]
        return [*self.remarks, *doubts, *self.cell_notes]


def import_sheet(
    path: Path,
    mapping: Mapping[str, str] | None = None,
    *,
    checklists: Sequence[Checklist] = (),
    worksheets: Sequence[str] = (),
    mapping_file: Path | None = None,
) -> Imported:
    """Rows that name one paper become one study. The arguments overrule the sheet's saved mapping."""
    sheet = open_sheet(path)
    saved = saved_choices(sheet, mapping_file)
    with reading(path):
        typed = typed_choices(sheet.tables, mapping or {}, [own.id for own in checklists], worksheets)
    worksheets_read = plan_worksheets(sheet, layered(saved.choices, typed), checklists)
    return read_worksheets(sheet, worksheets_read, saved)


def read_worksheets(sheet: SheetFile, worksheets: Sequence[Worksheet], saved: SavedChoices) -> Imported:
    imported = Imported(sheet, mapping=saved.path)
    imported.remarks += [f"The columns were read as {saved.path.name} says."] if saved.path else []
    imported.remarks += saved.notes
    imported.remarks += [note for worksheet in worksheets for note in worksheet.notes]
    with reading(sheet.path):
        _require_findings(worksheets)
        imported.records = _records_of([worksheet for worksheet in worksheets if worksheet.is_read], imported)
        papers = papers_of(imported.records)
        imported.remarks += fill_written_once(papers)
        for paper in papers:
            _add_studies(paper, imported)
    namesakes = about(
        [paper.name for paper in papers if _has_like_rows(paper)],
        "These names stand on several rows that no column tells apart, and are one study each",
        "If they are different papers, name them apart, as in Li 2020a and Li 2020b.",
    )
    imported.remarks += namesakes
    imported.asides.update(namesakes)
    return imported


def _require_findings(worksheets: Sequence[Worksheet]) -> None:
    if any(worksheet.is_read and worksheet.has_findings for worksheet in worksheets):
        return
    plans = [worksheet.reader.plan for worksheet in worksheets if worksheet.choices.is_read is not False]
    if not plans:
        raise InputError("Every worksheet is skipped.")
    if not (filled := [plan for plan in plans if plan.table.rows]):
        raise InputError("There are no rows under the header.")
    raise _refusal(max(filled, key=lambda plan: len(plan.meanings)))


def _refusal(plan: Plan) -> InputError:
    filled = [column for column in plan.table.columns if plan.cells(column)]
    free = [column for column in filled if column not in plan.meanings]
    numeric = [column for column in free if plan.share(column, _LIKE_AN_AUC.match) > 0.5]
    examples = [] if plan.has_names else [f'--map "{(free or plan.table.columns)[0].label}=study"']
    examples += [f'--map "{column.label}=auc"' for column in numeric[:1]]
    names = [f'--map "{column.label}={key}"' for column, key in plan.meanings.items() if key.key in NAME_KEYS]
    example = " ".join(examples) or f"{names[0]} (which imports the names alone)"
    headers = first_few([f'"{column.short_label}"' for column in filled], COLUMNS_NAMED, ", ")
    return InputError(
        f"No column was recognised as a result, a count or a judgement. The columns are: {headers}.",
        *(f'"{column.label}": {why}' for column, why in plan.doubts.items()),
        f"Say what they hold with `mlappraise import`, as in {example}, or rename them.",
    )


def _records_of(worksheets: Sequence[Worksheet], imported: Imported) -> list[Record]:
    records: list[Record] = []
    for worksheet in worksheets:
        reader, plan, sheet = worksheet.reader, worksheet.reader.plan, worksheet.table.name
        records += reader.records()
        imported.left_out += reader.left_out
        imported.columns += worksheet.uses.values()
        imported.asides.update(worksheet.ratings.notes)
        rated = {(sheet, each.column.short_label) for each in reader.rated}
        imported.asides.update(
            _described([each for each in imported.left_out if (each.sheet, each.column) in rated])
        )
        prefix = f"{sheet}: " if len(worksheets) > 1 else ""
        imported.remarks += [prefix + note for note in plan.notes]
        imported.asides |= {prefix + note for note in plan.notes if note in imported.asides}
    if not records:
        raise InputError("No row holds a study.", *imported.cell_notes)
    imported.remarks += _name_the_nameless(records)
    return records


def _name_the_nameless(records: Sequence[Record]) -> list[str]:
    """Each such row becomes a study, numbered from 1. Returns the note that says so."""
    nameless = [record for record in records if record.is_nameless]
    name = "Study" if len(nameless) == len(records) else "Unnamed study"
    for number, record in enumerate(nameless, 1):
        record.facts["id"] = f"{name} {number}"
    places = first_few([record.place for record in nameless], 3, ", ")
    return (
        [f"Rows without a name are one study each, called {name} 1 and so on: {places}."] if nameless else []
    )


def _has_like_rows(paper: PaperRows) -> bool:
    rows = [
        (record.sheet, *sorted(record.facts.items()))
        for record in paper.records
        if (record.has_scores or record.ratings) and not record.is_one_metric
    ]
    return len(set(rows)) < len(rows)


def _add_studies(paper: PaperRows, imported: Imported) -> None:
    """One for each rater. Rows that name no rater hold for all of them."""
    raters = {record.facts["rater"].lower() for record in paper.records if "rater" in record.facts}
    for rater in sorted(raters) or [""]:
        records = [record for record in paper.records if record.facts.get("rater", rater).lower() == rater]
        values = study_values(paper, joined(records), imported.left_out)
        imported.values.append(values)


def _described(left_out: Sequence[LeftOutCell]) -> list[str]:
    groups: dict[tuple[str, str, str], list[LeftOutCell]] = {}
    for each in left_out:
        groups.setdefault((each.sheet, each.column, each.cause), []).append(each)
    return [_describe(cells) for cells in groups.values()]


def _describe(cells: list[LeftOutCell]) -> str:
    sheet, _, column, text, cause = cells[0]
    numbers = list(dict.fromkeys(str(each.row) for each in cells))
    are_several = len(numbers) > 1
    rows = f"{'rows' if are_several else 'row'} {first_few(numbers, ROWS_NAMED, ', ')}"
    place = ", ".join(filter(None, (sheet, column and f'"{column}"', rows)))
    example = f" ({_excerpt(text)}{', …' if are_several else ''})" if text else ""
    return f"{place if sheet or column else place.capitalize()}{example}: {cause}"


def _excerpt(cell: str) -> str:
    text = one_line(cell[:200])
    return f'"{text}"' if len(text) <= 40 else f'"{text[:40]}…"'
