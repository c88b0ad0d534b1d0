"""`import`: a spreadsheet in, study files out."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from mlappraise.base.errors import InputError
from mlappraise.base.prose import counted
from mlappraise.base.set_aside import REMOVED_FOLDER
from mlappraise.checklist.loading import load_checklist
from mlappraise.checklist.schema import Checklist
from mlappraise.cli.app import command_line
from mlappraise.cli.import_replies import are_messages, import_replies
from mlappraise.cli.import_text import changes_text, preview_text
from mlappraise.cli.options import (
    ForceOption,
    Format,
    FormatOption,
    MapOption,
    MappingFileOption,
    WorksheetOption,
    file_option,
    output_option,
)
from mlappraise.cli.output import show, show_json, tell
from mlappraise.intake.replies.survey_columns import is_survey
from mlappraise.intake.sheets.importing import Imported, read_worksheets
from mlappraise.intake.sheets.mapping import layered, parse_mapping, typed_choices
from mlappraise.intake.sheets.saved_mapping import NO_MAPPING, save_mapping, saved_choices
from mlappraise.intake.sheets.saving import Saved, add_studies, update_studies
from mlappraise.intake.sheets.sheet_file import open_sheet, reading
from mlappraise.intake.sheets.updating.planning import earlier_choices, plan_import
from mlappraise.intake.sheets.updating.summary import Summary, summary_of
from mlappraise.intake.sheets.worksheets import plan_worksheets

app = command_line()


@app.command("import")
def import_(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="SHEET", help="A CSV, TSV or XLSX file, or members' replies or their folder."),
    ],
    output: Annotated[
        Path | None, output_option("The folder to write to. Without it, a preview.", "DIR")
    ] = None,
    update: Annotated[
        bool, typer.Option("--update", help="Bring the folder's studies in line with a corrected sheet.")
    ] = False,
    sheet_wins: Annotated[
        bool,
        typer.Option("--sheet-wins", help="With --update: take the sheet's values even over edited ones."),
    ] = False,
    yes: Annotated[
        bool, typer.Option("--yes", help="With --update: do not ask, even in a terminal.")
    ] = False,
    mapping: MapOption = None,
    keep_mapping: Annotated[
        bool, typer.Option("--save-mapping", help="Save --map, --checklist and --sheet beside the sheet.")
    ] = False,
    mapping_file: MappingFileOption = None,
    checklist: Annotated[
        list[str] | None,
        typer.Option("--checklist", metavar="ID", help="The checklist of the judgements, by id or file."),
    ] = None,
    worksheet: WorksheetOption = None,
    study: Annotated[Path | None, file_option("For replies: the study that they should be about.")] = None,
    blank: Annotated[
        bool, typer.Option("--blank", help="Create SHEET as an empty extraction form (.xlsx).")
    ] = False,
    show_all: Annotated[bool, typer.Option("--all", help="List every column, note and change.")] = False,
    force: ForceOption = False,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Turn a spreadsheet, one row per study or per result, into study files. Only --update changes one.

    \b
    Examples:
      mlappraise import examples/review-sheet.csv -o studies
      mlappraise import mine.xlsx --map "Area=auc" --map "Results!F=external:n" --save-mapping
      mlappraise import corrected.xlsx -o studies --update
      mlappraise import replies.txt survey.csv --study paper.yaml -o club
      mlappraise import form.xlsx --blank --checklist probast

    Usual keys: study, year, model, validation, n, events, tp, fp, fn, tn, auc, auc_ci, auc_low, auc_high,
    auc_se, any other metric of a study file, probast:analysis, probast:4.1, keep and ignore.
    """
    checklists = [load_checklist(name) for name in checklist or ()]
    sheet, has_sheet_options = files[0], any((blank, mapping, keep_mapping, mapping_file, worksheet))
    if (study or files[1:]) and has_sheet_options:
        raise InputError("--blank, --map, --mapping and --sheet are for one review's sheet, not for replies.")
    if blank:
        _write_form(sheet, checklists, force, output_format)
        return
    if update and not (output and output.is_dir()):
        raise InputError("--update needs the folder of the earlier import, as in -o studies.", source=output)
    if sheet_wins and not update:
        raise InputError("--sheet-wins goes with --update.")
    if study or files[1:] or (not has_sheet_options and are_messages(sheet)):
        import_replies(files, study, checklist or (), output, output_format)
        return
    opened = open_sheet(sheet)
    stored = saved_choices(opened, mapping_file)
    if not (has_sheet_options or stored.path) and any(
        is_survey(table, checklists) for table in opened.tables
    ):
        import_replies(files, None, checklist or (), output, output_format)
        return
    with reading(sheet):
        ids = [own.id for own in checklists]
        typed = typed_choices(opened.tables, parse_mapping(mapping or ()), ids, worksheet or ())
    if output and update and mapping_file != NO_MAPPING:
        typed = layered(earlier_choices(opened, output, stored), typed)
    choices = layered(stored.choices, typed)
    imported = read_worksheets(opened, plan_worksheets(opened, choices, checklists), stored)
    plan = plan_import(imported, output, is_correction=update) if output else None
    if keep_mapping:
        tell(f"Wrote {save_mapping(opened, choices)}")
    is_text = output_format is Format.TEXT
    if is_text:
        show(preview_text(imported, show_all, with_columns=show_all or not update))
    saved, summary = Saved(), summary_of(plan) if plan else None
    if plan and summary:
        if update or not (summary.changed or summary.kept) or not plan.source.mapping:
            plan.note_choices(opened, choices, () if keep_mapping else typed)
        if not update:
            saved = add_studies(plan)
        if is_text and (update or saved.kept):
            show(changes_text(summary, show_all, sheet_wins, is_update=update))
        if update:
            is_change = plan.changes_files or (sheet_wins and bool(summary.kept))
            if (
                is_change
                and is_text
                and not yes
                and sys.stdin.isatty()
                and not typer.confirm("Make these changes?")
            ):
                show("Nothing was changed.")
                return
            saved = update_studies(plan, lambda *_: sheet_wins)
    if is_text:
        show(_outcome(imported, saved, is_saved=bool(plan)))
    else:
        _show_json(imported, saved, summary)
    if saved.problems:
        raise InputError(*saved.problems)
    if saved.kept:
        cause = "This file exists already and differs from the sheet. It was left as it is."
        raise InputError(*(f"{path}: {cause}" for path in saved.kept), "To make the changes, add --update.")


def _write_form(sheet: Path, checklists: list[Checklist], force: bool, output_format: Format) -> None:
    from mlappraise.rendering.exports.form import blank_form
    from mlappraise.rendering.outputs import Outputs

    with Outputs(force=force) as outputs:
        outputs.claim(sheet, "blank form", [".xlsx"])
        outputs.write(sheet, blank_form(checklists))
    if output_format is Format.JSON:
        show_json({"written": [sheet]})
    else:
        show(f"Wrote {sheet}.")


def _show_json(imported: Imported, saved: Saved, summary: Summary | None) -> None:
    show_json(
        {
            "studies": imported.values,
            "columns": [use._asdict() for use in imported.columns],
            "left_out": [cell._asdict() for cell in imported.left_out],
            "notes": imported.remarks,
            "mapping": imported.mapping,
            "changes": [change._asdict() for change in (*summary.kept, *summary.changed)] if summary else [],
            **vars(saved),
        }
    )


def _outcome(imported: Imported, saved: Saved, is_saved: bool) -> str:
    results = counted(imported.results, "result")
    found = f"Read {counted(imported.papers, 'study', 'studies')} with {results}."
    if not is_saved:
        return f"{found} Nothing was written: add -o DIR to save them."
    parts = [
        f"Wrote {counted(len(saved.written), 'file')}",
        saved.updated and f"updated {len(saved.updated):,}",
        saved.removed and f"moved {len(saved.removed):,} to {REMOVED_FOLDER}",
        saved.unchanged and f"{len(saved.unchanged):,} had been imported before",
    ]
    return f"{found} {'; '.join(part for part in parts if isinstance(part, str))}."
