"""A sheet's mapping as a file beside it, which names columns by their headers and never by their places."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import Field

from mlappraise.base.errors import InputError
from mlappraise.base.files import read_text, write_atomically
from mlappraise.base.model import FileModel, read_model
from mlappraise.base.yaml_edit import edited_text
from mlappraise.base.yaml_text import document
from mlappraise.base.yaml_tree import MAX_YAML_BYTES, parse_tree
from mlappraise.checklist.loading import built_in_ids
from mlappraise.checklist.schema import Texts
from mlappraise.intake.grids.table import Column, Sheet
from mlappraise.intake.sheets.fingerprint import Fingerprint
from mlappraise.intake.sheets.mapping import Choices, columns_headed, meaning_of_key
from mlappraise.intake.sheets.rated_column import mapped_column
from mlappraise.intake.sheets.sheet_file import SheetFile, reading

SUFFIX = ".mapping"
NO_MAPPING = Path("none")

_HEADING = "# How mlappraise reads this sheet. Each column is given as HEADER: KEY, with the keys of --map.\n"


class WorksheetMapping(FileModel):
    read: bool | None = None
    checklist: Texts = ()
    columns: dict[str, str] = Field(default_factory=dict)


class SheetMapping(WorksheetMapping):
    """Its own keys hold for every worksheet."""

    worksheets: dict[str, WorksheetMapping] = Field(default_factory=dict)
    fingerprint: str = ""


@dataclass
class SavedChoices:
    choices: list[Choices]
    """One for each table."""
    path: Path | None = None
    notes: list[str] = field(default_factory=list)
    """On what no longer fits the sheet."""


def saved_choices(sheet: SheetFile, path: Path | None = None) -> SavedChoices:
    """From the file given, or else the sheet's own, or else that of the sheet that it is a correction of."""
    path = None if path == NO_MAPPING else path or _find(sheet)
    mapping = read_model(SheetMapping, path) if path else SheetMapping.model_construct()
    choices, notes = choices_in(mapping, sheet.tables)
    if path:
        with reading(path):
            for table, chosen in zip(sheet.tables, choices, strict=True):
                _check_keys(table, chosen)
    return SavedChoices(choices, path, notes)


def _check_keys(table: Sheet, choices: Choices) -> None:
    """Raises InputError for a mistyped key, while it is still known which file holds it."""
    for column, key in choices.columns.items():
        is_of_own_checklist = key.partition(":")[0] in set(choices.checklists) - set(built_in_ids())
        if not is_of_own_checklist and not mapped_column(table, column, key, ()):
            meaning_of_key(key, column.group)


def _find(sheet: SheetFile) -> Path | None:
    own = sheet.path.with_suffix(SUFFIX)
    if own.is_file():
        return own
    fingerprint, fitting = Fingerprint(sheet), []
    for path in sheet.path.parent.glob(f"*{SUFFIX}"):
        try:
            likeness = fingerprint.likeness(
                read_model(SheetMapping, path).fingerprint if path.is_file() else ""
            )
        except InputError:
            continue  # Another sheet's fault is reported when that sheet is read.
        if likeness.is_same_sheet or (likeness.has_headers and fingerprint.is_named_after(path.name)):
            fitting.append(path)
    return max(fitting, key=lambda path: (path.stat().st_mtime_ns, path), default=None)


def choices_in(mapping: SheetMapping, tables: Sequence[Sheet]) -> tuple[list[Choices], list[str]]:
    """The choices for each table, and a note on each entry that names nothing in the sheet."""
    choices = [Choices() for _ in tables]
    notes = []
    scopes: list[tuple[WorksheetMapping, Sequence[int]]] = [(mapping, range(len(tables)))]
    taken = set(map(str.lower, mapping.worksheets))
    for name, entry in mapping.worksheets.items():
        if named := _worksheet_called(name, entry, taken, tables):
            scopes.append((entry, named))
        elif entry.read is not False:
            notes.append(f'The mapping is for a worksheet "{name}", which this sheet does not have.')
    for entry, positions in scopes:
        unmatched = list(entry.columns)
        for position in positions:
            found = _columns_called(entry.columns, tables[position])
            columns = {column: entry.columns[header] for header, column in found.items()}
            unmatched = [header for header in unmatched if header not in found]
            choices[position] |= Choices(columns, tuple(map(str.lower, entry.checklist)), entry.read)
        notes += [
            f'The mapping names a column "{name}", and no one column has that header.' for name in unmatched
        ]
    return choices, notes


def _worksheet_called(
    name: str, entry: WorksheetMapping, taken: set[str], tables: Sequence[Sheet]
) -> list[int]:
    """Its position. A renamed worksheet is known as the only one with all its mapped columns."""
    named = [position for position, table in enumerate(tables) if table.name.lower() == name.lower()]
    if named or not entry.columns:
        return named
    fitting = [
        position
        for position, table in enumerate(tables)
        if table.name.lower() not in taken
        and len(_columns_called(entry.columns, table)) == len(entry.columns)
    ]
    return fitting if len(fitting) == 1 else []


def _columns_called(headers: Collection[str], table: Sheet) -> dict[str, Column]:
    """Of the headers that name just one column."""
    exact = {name.lower(): [column] for column, name in _headers(table).items()} if headers else {}
    found = {
        header: exact.get(header.lower())
        or [column for column in columns_headed(table, header) if column.name]
        for header in headers
    }
    return {header: columns[0] for header, columns in found.items() if len(columns) == 1}


def _headers(table: Sheet) -> dict[Column, str]:
    """A name for each column that no inserted column changes: `Outcome (2 of 2)` where a header repeats."""
    alike: dict[str, list[Column]] = {}
    for column in table.columns:
        if column.name or table.values(column):
            alike.setdefault(column.label.lower() if column.name else "", []).append(column)
    return {
        column: (column.label if column.name else "(no header)")
        + (f" ({number} of {len(columns)})" if len(columns) > 1 else "")
        for columns in alike.values()
        for number, column in enumerate(columns, 1)
    }


def mapping_values(tables: Sequence[Sheet], choices: Sequence[Choices]) -> dict[str, Any]:
    """The keys and text of a mapping's file."""
    entries = {}
    for table, chosen in zip(tables, choices, strict=True):
        headers = _headers(table) if chosen.columns else {}
        entry = {
            "read": chosen.is_read,
            "checklist": chosen.checklists[0] if len(chosen.checklists) == 1 else list(chosen.checklists),
            "columns": {
                name: chosen.columns[column] for column, name in headers.items() if column in chosen.columns
            },
        }
        if filled := {key: value for key, value in entry.items() if value or value is False}:
            entries[table.name] = filled
    return {"worksheets": entries} if entries and len(tables) > 1 else next(iter(entries.values()), {})


def save_mapping(sheet: SheetFile, choices: Sequence[Choices]) -> Path:
    """Writes the sheet's own mapping file, and keeps the comments of one that is there."""
    path = sheet.path.with_suffix(SUFFIX)
    values = mapping_values(sheet.tables, choices) | {"fingerprint": str(Fingerprint(sheet))}
    if path.is_symlink():
        raise InputError("This is a link to another file, so the mapping was not saved.", source=path)
    if path.exists():
        read_model(SheetMapping, path)  # A file of any other kind is never replaced.
        text = read_text(path, MAX_YAML_BYTES)
        stale = dict.fromkeys(parse_tree(text)[0] or ())
        write_atomically(path, edited_text(text, {(key,): value for key, value in (stale | values).items()}))
    else:
        write_atomically(path, _HEADING + document(values))
    return path
