"""What `import` prints: doubts first, and whatever is long or alike as a count."""

from collections.abc import Sequence
from itertools import groupby

from mlappraise.base.prose import counted, first_few
from mlappraise.base.set_aside import REMOVED_FOLDER
from mlappraise.checklist.assessment import FOREIGN_PREFIX
from mlappraise.cli.output import bulleted, table, wrapped
from mlappraise.intake.sheets.importing import Imported
from mlappraise.intake.sheets.updating.summary import Change, Summary
from mlappraise.intake.sheets.worksheets import LONGEST_SERIES, ColumnUse

MOST_NOTES = 6
MOST_COLUMNS = 24
MOST_CHANGES = 25
MOST_NAMES = 6


def preview_text(imported: Imported, in_full: bool, with_columns: bool) -> str:
    sheets = list(dict.fromkeys(use.sheet for use in imported.columns))
    prefixes = {sheet: f"{sheet}, " if len(sheets) > 1 else "" for sheet in sheets}
    doubts = [
        f'{prefixes[use.sheet]}"{use.header}" (column {use.letter}): {use.why_not}'
        for use in imported.columns
        if use.why_not
    ]
    lists = {
        "In doubt, so not used (say what one holds with --map COLUMN=KEY)": doubts,
        "Notes": imported.remarks,
        "Left out": imported.cell_notes,
    }
    parts = [bulleted(heading, _cut(lines, MOST_NOTES, in_full)) for heading, lines in lists.items() if lines]
    for sheet in sheets if with_columns else ():
        parts.append(_columns(sheet, [use for use in imported.columns if use.sheet == sheet], in_full))
    return "".join(f"{part}\n\n" for part in parts).removesuffix("\n")


def _cut(lines: Sequence[str], most: int, in_full: bool) -> list[str]:
    if in_full or len(lines) <= most + 1:
        return list(lines)
    return [*lines[:most], f"… and {len(lines) - most:,} more, which --all lists."]


def _named(names: Sequence[str], in_full: bool) -> str:
    return first_few(names, len(names) if in_full else MOST_NAMES, ", ")


def _columns(sheet: str, columns: list[ColumnUse], in_full: bool) -> str:
    rows = []
    for series, run in groupby((use for use in columns if use.key), lambda use: use.series):
        uses = list(run)
        if series and len(uses) > LONGEST_SERIES and not in_full:
            first, last = uses[0], uses[-1]
            rows.append(
                [
                    f"{first.letter}–{last.letter}",
                    f"{first.header[:20]} … {last.header[:20]}",
                    f"→ {len(uses)} {series}",
                ]
            )
        else:
            rows += [[use.letter, use.header, f"→ {use.mapped_as}"] for use in uses]
    lines = [f'Columns of "{sheet}"' if sheet else "Columns"]
    lines += [f"  {line}" for line in _cut(table(rows).splitlines(), MOST_COLUMNS, in_full)]
    if any(use.mapped_as.startswith(FOREIGN_PREFIX) for use in columns):
        lines.append("  If another tool's ratings are a checklist's, name it with --checklist.")
    for is_kept, fate in ((True, "kept as written, to filter and group by"), (False, "left out")):
        if names := [f'"{use.header}"' for use in columns if not use.key and use.is_kept is is_kept]:
            lines.append(
                wrapped(f"{counted(len(names), 'column')} {fate}: {_named(names, in_full)}.", "  ", "    ")
            )
    return "\n".join(lines)


def changes_text(summary: Summary, in_full: bool, sheet_wins: bool, is_update: bool) -> str:
    will = "" if is_update else " by --update"
    kept = "Edits that the sheet overrules" if sheet_wins else "Kept as in the file (--sheet-wins overrules)"
    lists = {
        "Not updated": summary.unreadable,
        # No edit is overruled unseen.
        kept: _cut([_kept(change) for change in summary.kept], MOST_CHANGES, in_full or sheet_wins),
        f"Changed{will}": _cut([_changed(change) for change in summary.changed], MOST_CHANGES, in_full),
    }
    parts = [bulleted(heading, lines) for heading, lines in lists.items() if lines]
    names = {
        "Added": summary.added,
        f"No longer in the sheet, and moved to {REMOVED_FOLDER}{will}": summary.removed,
        "Not in the sheet, and left alone": summary.strangers,
    }
    parts += [
        wrapped(f"{heading}: {_named(found, in_full)}.", "", "  ")
        for heading, found in names.items()
        if found
    ]
    return "\n\n".join(parts or [summary.sentence]) + "\n"


def _changed(change: Change) -> str:
    return f"{change.subject}, {change.place}: {change.in_file or '(none)'} → {change.in_sheet or '(none)'}"


def _kept(change: Change) -> str:
    values = f"{change.in_file or 'none'} in the file, {change.in_sheet or 'none'} in the sheet"
    return f"{change.subject}, {change.place}: {values} ({change.kept})"
