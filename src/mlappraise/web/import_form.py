"""The import page's form: a worksheet as controls, and the controls as choices again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from mlappraise.base.digests import short_digest
from mlappraise.checklist.assessment import FOREIGN_PREFIX, blank_assessment
from mlappraise.checklist.loading import built_in_ids, load_checklist
from mlappraise.checklist.schema import Checklist
from mlappraise.intake.grids.table import Column, Sheet
from mlappraise.intake.sheets.column_names import Meaning
from mlappraise.intake.sheets.first_rows import ReadCell, first_rows
from mlappraise.intake.sheets.key_words import KEY_GROUPS, PART_WORDS, STAGE_WORDS, in_words
from mlappraise.intake.sheets.mapping import IGNORE, KEEP, NO_CHECKLIST, Choices, meaning_of_key
from mlappraise.intake.sheets.rated_column import by_exact_key, without_part
from mlappraise.intake.sheets.records import Record
from mlappraise.intake.sheets.worksheets import LONGEST_SERIES, Worksheet
from mlappraise.study.metrics import METRICS

Options = dict[str, str]
"""The words for each value of a select."""

IN_DOUBT, IN_USE, UNUSED = "doubt", "used", "unused"
_UNINTERPRETED = {KEEP: "Keep as written, to filter and group by", IGNORE: "Skip this column"}
_OTHER_TOOL = "Another tool’s rating, as written"


@dataclass
class ColumnControl:
    name: str
    """Ends the names of its fields."""
    column: Column
    cells: list[str]
    doubt: str
    unchosen: str
    """The words for leaving it to its header."""
    chosen: str = ""
    found: str = ""
    """The key that was found for a column of numbers, for which a part or a stage can be chosen alone."""
    own: Options = field(default_factory=dict)
    """Options that this column has and the others do not."""
    subject: str = ""
    part: str = ""
    parts: Options = field(default_factory=dict)
    stage: str = ""
    stages: Options = field(default_factory=dict)


class FirstRows(NamedTuple):
    headings: list[str]
    rows: dict[int, list[ReadCell]]


@dataclass
class WorksheetForm:
    number: int
    worksheet: Worksheet
    checklists: Options
    options: dict[str, Options]
    """What any of its columns can be read as, by heading."""
    sections: dict[str, list[ColumnControl]]
    """Those in doubt, those in use, each long series of a checklist's, and the unused."""
    first: FirstRows


def layout_of(tables: Sequence[Sheet]) -> str:
    """Fields are named by position, so they mean nothing once the sheet's columns have changed."""
    return short_digest(repr([(table.name, table.columns) for table in tables]))


def choices_from(form: Mapping[str, str], tables: Sequence[Sheet]) -> list[Choices]:
    choices = []
    for number, table in enumerate(tables):
        keys = {column: _key_from(form, f"{number}-{column.position}") for column in table.columns}
        is_ticked, unchosen = f"read-{number}" in form, form.get(f"unchosen-{number}")
        is_read = None if len(tables) == 1 or unchosen == str(is_ticked) else is_ticked
        checklists = tuple(form.get(f"checklist-{number}", "").split())
        choices.append(Choices({column: key for column, key in keys.items() if key}, checklists, is_read))
    return choices


def _key_from(form: Mapping[str, str], name: str) -> str:
    chosen, found = form.get(f"as-{name}", ""), form.get(f"found-{name}", "")
    key = chosen or form.get(f"subject-{name}", "")
    if not Meaning(key).is_number:
        return chosen
    part = form.get(f"part-{name}", "") if _has_parts(key) else ""
    composed = str(Meaning(key, part, form.get(f"stage-{name}", "")))
    return composed if chosen or composed != found else ""


def _has_parts(key: str) -> bool:
    return key in METRICS or key == "value"


def worksheet_form(
    number: int,
    worksheet: Worksheet,
    records: Sequence[Record],
    own: Sequence[Checklist],
    sent: Mapping[str, str],
) -> WorksheetForm:
    """A column stays in the section that `sent` had it in, so that none moves from under the pointer."""
    known = {checklist.id: checklist for checklist in (*map(load_checklist, built_in_ids()), *own)}
    in_use = list(dict.fromkeys(rated.checklist for rated in worksheet.reader.rated if rated.checklist))
    chosen = [known[id] for id in worksheet.choices.checklists if id in known]
    options = {"Not interpreted": _UNINTERPRETED}
    for checklist in dict.fromkeys((*chosen, *in_use)):
        options |= _checklist_options(checklist)
    options |= KEY_GROUPS
    offered = {key for group in options.values() for key in group}
    series = [use.series for use in worksheet.uses.values()]
    sections: dict[str, list[ColumnControl]] = {IN_DOUBT: [], IN_USE: []}
    shown = []
    for column in worksheet.table.columns:
        if not (use := worksheet.uses.get(column)) and column not in worksheet.choices.columns:
            continue
        control = _control(f"{number}-{column.position}", worksheet, column, offered)
        section = IN_DOUBT if control.doubt else IN_USE if use and use.key else UNUSED
        if use and use.series and series.count(use.series) > LONGEST_SERIES:
            section = use.series
        sections.setdefault(sent.get(f"section-{control.name}", section), []).append(control)
        shown += [column] if use and use.key else []
    sections[UNUSED] = sections.pop(UNUSED, [])
    names = [column for column in shown if column in worksheet.reader.name_columns]
    shown = list(dict.fromkeys((*names, *shown)))
    of_other_tool = {rated.column for rated in worksheet.reader.rated if not rated.checklist}
    headings = [
        column.short_label if column in of_other_tool else worksheet.uses[column].words for column in shown
    ]
    first = FirstRows(headings, first_rows(worksheet, records, shown))
    return WorksheetForm(number, worksheet, _checklists(worksheet, known, in_use), options, sections, first)


def _checklists(worksheet: Worksheet, known: Mapping[str, Checklist], in_use: Sequence[Checklist]) -> Options:
    chosen = worksheet.choices.checklists
    found = " and ".join(checklist.title for checklist in in_use)
    options = {"": "As the sheet says" if chosen else f"{found} (as found)" if found else "None was found"}
    options |= {id: checklist.title for id, checklist in known.items()}
    options[NO_CHECKLIST] = "Another tool: keep its ratings as written"
    return options | {" ".join(chosen): " and ".join(options.get(id, id) for id in chosen) or options[""]}


@lru_cache(maxsize=32)
def _checklist_options(checklist: Checklist) -> dict[str, Options]:
    ratings = [state.key for state in blank_assessment(checklist).judgements if state.options]
    items = [item.id for item in checklist.items if not item.condition]
    groups = {}
    for kind, keys in (("ratings", ratings), ("items", items)):
        by_row = list(dict.fromkeys(without_part(key) for key in keys if without_part(key) != key))
        for heading, names in ((f"{kind}, by each row’s stage", by_row), (kind, keys)):
            columns = filter(None, (by_exact_key(Column(0, ""), checklist, name) for name in names))
            groups[f"{checklist.title} {heading}"] = {
                rated.key: rated.words for rated in columns if names is keys or len(rated.slots) > 1
            }
    return {heading: options for heading, options in groups.items() if options}


def _control(name: str, worksheet: Worksheet, column: Column, offered: set[str]) -> ColumnControl:
    use, key = worksheet.uses.get(column), worksheet.choices.columns.get(column, "")
    meaning = worksheet.reader.plan.meanings.get(column)
    control = ColumnControl(
        name, column, worksheet.table.values(column)[:3], use.why_not if use else "", "As its header says"
    )
    control.own = {f"{FOREIGN_PREFIX}ratings:{column.name or column.label}": _OTHER_TOOL}
    if key:
        meaning = None if use and use.series else _meaning_of(key, column)
        control.chosen = meaning.key if meaning else key
        if control.chosen not in offered:
            control.own = {control.chosen: (use and use.words) or key}
    elif use and meaning and meaning.is_number:
        control.found = str(meaning)
        control.unchosen = in_words(Meaning(meaning.key)) if meaning.part or meaning.stage else use.words
    elif use:
        control.unchosen = use.words or ("Kept as written" if use.is_kept else "Left out: it has no header")
    if meaning and meaning.is_number:
        control.subject, control.part, control.stage = meaning
        control.parts = PART_WORDS if _has_parts(meaning.key) else {}
        control.stages = STAGE_WORDS | (
            {meaning.stage: meaning.stage} if meaning.stage not in STAGE_WORDS else {}
        )
        is_staged = any(other.stage == column.group for other in worksheet.reader.plan.meanings.values())
        control.stages |= {column.group: column.group} if column.group and is_staged else {}
    return control


def _meaning_of(key: str, column: Column) -> Meaning | None:
    """None for a checklist's key, such as `probast:outcome`."""
    is_rating = key.rpartition(":")[0].lower() not in (*STAGE_WORDS, column.group.lower())
    return None if is_rating else meaning_of_key(key, column.group)
