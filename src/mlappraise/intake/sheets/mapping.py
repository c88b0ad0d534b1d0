"""The person's word on what a column holds, which overrides its header."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

from mlappraise.base.errors import InputError, Problem, suggest
from mlappraise.base.yaml_tree import fold_key
from mlappraise.intake.grids.table import Column, Sheet
from mlappraise.intake.sheets.column_names import PARTS, PATTERNS, Meaning, words_of
from mlappraise.study.facts import CELLS
from mlappraise.study.metrics import METRICS
from mlappraise.study.stages import Stage

IGNORE = "ignore"
KEEP = "keep"
"""The column is not interpreted, and stays with its rows as a covariate."""
READ = "read"
NO_CHECKLIST = "none"
KEYS = [*PATTERNS, *CELLS, *METRICS, KEEP, IGNORE]


@dataclass(frozen=True)
class Choices:
    """For one worksheet. What is not chosen is left to its headers and cells."""

    columns: Mapping[Column, str] = field(default_factory=dict)
    checklists: tuple[str, ...] = ()
    is_read: bool | None = None

    def __or__(self, later: "Choices") -> "Choices":
        """A key that a later choice gives to another column is taken from the column that had it."""
        moved = set(later.columns.values()) - {KEEP, IGNORE}
        columns = {column: KEEP if key in moved else key for column, key in self.columns.items()}
        is_read = self.is_read if later.is_read is None else later.is_read
        return Choices({**columns, **later.columns}, later.checklists or self.checklists, is_read)


def layered(*layers: Sequence[Choices]) -> list[Choices]:
    """For each worksheet, its choices in every layer, the later overruling the earlier."""
    return [reduce(or_, choices) for choices in zip(*layers, strict=True)]


def parse_mapping(pairs: Iterable[str]) -> dict[str, str]:
    """From `COLUMN=KEY` texts."""
    mapping = {}
    for pair in pairs:
        column, _, key = pair.rpartition("=")
        if not column.strip() or not key.strip():
            raise InputError(f'"{pair}" is no mapping. Write COLUMN=KEY, such as "Area=auc".')
        mapping[column.strip()] = key.strip()
    return mapping


def columns_headed(table: Sheet, name: str) -> list[Column]:
    """By their whole header, or the last row of it."""
    for spelling in (str, words_of):
        wanted = spelling(unicodedata.normalize("NFC", name))
        by_label = [column for column in table.columns if spelling(column.label) == wanted]
        found = by_label or [column for column in table.columns if spelling(column.name) == wanted]
        if wanted and found:
            return found
    return []


def columns_named(table: Sheet, name: str) -> list[Column]:
    """By their header, or else by letter."""
    by_letter = [column for column in table.columns if name in (column.letter, f"column {column.letter}")]
    return columns_headed(table, name) or by_letter


def typed_choices(
    tables: Sequence[Sheet],
    mapping: Mapping[str, str],
    checklists: Sequence[str] = (),
    worksheets: Sequence[str] = (),
) -> list[Choices]:
    """For each table, what `--map`, `--checklist` and `--sheet` say of it.

    `Results!Area` names a column of one worksheet, and `Results!` that worksheet itself.
    """
    wanted = {_position_of(name, tables) for name in worksheets}
    is_read: dict[int, bool] = {each: False for each in range(len(tables)) if wanted and each not in wanted}
    is_read |= dict.fromkeys(wanted, True) if len(wanted) == 1 else {}
    mapped: list[dict[Column, str]] = [{} for _ in tables]
    # What is said of one worksheet overrules what is said of all.
    for name, key in sorted(mapping.items(), key=lambda pair: "!" in pair[0]):
        positions, header = _addressed(name, tables)
        if not header:
            if key.lower() not in (IGNORE, READ):
                raise InputError(f'A worksheet can be mapped to {IGNORE} or {READ}, and not to "{key}".')
            is_read[positions[0]] = key.lower() == READ
            continue
        positions = [each for each in positions if each in wanted] or positions
        matches = {position: columns_named(tables[position], header) for position in positions}
        if not any(matches.values()):
            labels = [column.label for position in positions for column in tables[position].columns]
            raise InputError(Problem(f'There is no column "{name}".', suggest(header, labels)))
        for position, found in matches.items():
            if len(found) > 1 and key.lower() not in (IGNORE, KEEP):
                letters = " or ".join(column.letter for column in found)
                raise InputError(Problem(f'Several columns are called "{name}".', f"Use {letters}."))
            mapped[position].update(dict.fromkeys(found, key))
    return [Choices(keys, tuple(checklists), is_read.get(position)) for position, keys in enumerate(mapped)]


def _position_of(worksheet: str, tables: Sequence[Sheet]) -> int:
    names = [table.name.strip().lower() for table in tables]
    if worksheet.strip().lower() not in names:
        advice = suggest(worksheet, [table.name for table in tables if table.name])
        raise InputError(Problem(f'There is no worksheet "{worksheet}".', advice))
    return names.index(worksheet.strip().lower())


def _addressed(name: str, tables: Sequence[Sheet]) -> tuple[list[int], str]:
    """The positions of the tables that a mapping is for, and its header."""
    is_header = any(name in (column.name, column.label) for table in tables for column in table.columns)
    if "!" not in name or is_header:
        return list(range(len(tables))), name
    # A worksheet's own name may hold the sign too.
    own = [table.name for table in tables if name.lower().startswith(f"{table.name.lower()}!")]
    worksheet = max(own, key=len, default=name.partition("!")[0])
    return [_position_of(worksheet.strip("'"), tables)], name[len(worksheet) + 1 :].strip()


def meaning_of_key(text: str, group: str = "") -> Meaning:
    """`auc`, `auc_low` or `external:auc`. The header over the column, `group`, can stand for a stage."""
    stage, _, key = text.lower().rpartition(":")
    if stage and stage not in set(Stage):
        if stage != group.lower():
            raise InputError(Problem(f'"{stage}" is neither a stage nor a checklist.', suggest(stage, Stage)))
        stage = group
    key = fold_key(key)
    subject, _, part = key.rpartition("_")
    if part in PARTS and subject in (*METRICS, "value"):
        return Meaning(subject, part, stage)
    if key not in KEYS:
        raise InputError(Problem(f'"{text}" is not a key that a column can fill.', suggest(key, KEYS)))
    return Meaning(key, "", stage)
