"""Showing how a sheet is read and what it would change, and then doing just that."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlencode

from flask import redirect, request
from flask.typing import ResponseReturnValue

from mlappraise.base.errors import InputError
from mlappraise.checklist.loading import is_path, load_checklist
from mlappraise.intake.grids.reading import SHEET_SUFFIXES
from mlappraise.intake.sheets.importing import Imported, read_worksheets
from mlappraise.intake.sheets.mapping import Choices, layered
from mlappraise.intake.sheets.saved_mapping import SUFFIX, SavedChoices, save_mapping, saved_choices
from mlappraise.intake.sheets.saving import update_studies
from mlappraise.intake.sheets.sheet_file import SheetFile, open_sheet
from mlappraise.intake.sheets.updating.planning import FolderPlan, earlier_choices, plan_import
from mlappraise.intake.sheets.updating.summary import summary_of
from mlappraise.intake.sheets.worksheets import plan_worksheets
from mlappraise.web.import_form import choices_from, layout_of, worksheet_form
from mlappraise.web.import_targets import earlier_folder, namesakes_elsewhere, targets_for
from mlappraise.web.workspace import render_page, workspace

_OUTDATED = "The sheet or the studies changed while this page was open, so nothing was saved. Look again."


def import_page() -> ResponseReturnValue:
    current = workspace()
    folder = current.folder
    sheet = open_sheet(folder.file(request.args.get("file", ""), SHEET_SUFFIXES))
    own = [
        load_checklist(name) for name in (*current.settings.checklists, *current.checklists) if is_path(name)
    ]
    form = request.form if request.form.get("layout") == layout_of(sheet.tables) else {}
    saved = SavedChoices(choices_from(form, sheet.tables)) if form else _saved(sheet)
    worksheets = plan_worksheets(sheet, saved.choices, own)
    imported, problems = None, []
    try:
        imported = read_worksheets(sheet, worksheets, saved)
    except InputError as error:
        problems = [str(error.problems[0])]
    # A second click waits here, and then finds nothing left to do.
    with folder.writing:
        targets = targets_for(folder, sheet, imported.studies) if imported else []
        target = next((found for found in targets if found.name == form.get("into")), None)
        plan = imported and _planned(imported, (target or targets[0]).path)
        if imported and plan and "confirm" in request.form:
            is_as_shown = target and (target.kind == "new" or form["plan"] == plan.digest)
            if is_as_shown or (target and not plan.changes_files and not _is_overruling(plan)):
                problems = _carry_out(
                    plan, imported, saved.choices, request.form.getlist("take") if is_as_shown else []
                )
                if not problems:
                    return redirect(_next_address(plan.folder), 303)
                plan = _planned(imported, plan.folder)
            else:
                problems = [_OUTDATED]
    records = imported.records if imported else []
    return render_page(
        "import",
        name=folder.name_of(sheet.path),
        layout=layout_of(sheet.tables),
        imported=imported,
        problems=problems,
        forms=[worksheet_form(number, found, records, own, form) for number, found in enumerate(worksheets)],
        mapping=_has_choices(saved.choices) and sheet.path.with_suffix(SUFFIX).name,
        targets=targets,
        target=target or next(iter(targets), None),
        digest=plan and plan.digest,
        summary=plan and summary_of(plan),
        taken=request.form.getlist("take") if plan and form.get("plan") == plan.digest else [],
        waiting=request.args.getlist("then"),
        onward=_next_address(None),
    )


def _planned(imported: Imported, into: Path) -> FolderPlan:
    return plan_import(imported, into, taken=namesakes_elsewhere(workspace().folder, into, imported.studies))


def _saved(sheet: SheetFile) -> SavedChoices:
    saved = saved_choices(sheet)
    if earlier := earlier_folder(workspace().folder, sheet):
        saved.choices = layered(saved.choices, earlier_choices(sheet, earlier, saved))
    return saved


def _has_choices(choices: Sequence[Choices]) -> bool:
    return any(chosen != Choices() for chosen in choices)


def _is_overruling(plan: FolderPlan) -> bool:
    """Whether a ticked value is still to be taken, as it is not after the first of two clicks."""
    return not {change.key for change in summary_of(plan).kept}.isdisjoint(request.form.getlist("take"))


def _carry_out(
    plan: FolderPlan, imported: Imported, choices: Sequence[Choices], taken: Sequence[str]
) -> list[str]:
    """Returns why any file could not be updated."""
    if _has_choices(choices) or saved_choices(imported.sheet).path:
        save_mapping(imported.sheet, choices)
    plan.note_choices(imported.sheet, choices)
    overruled = {
        (plan.folder / change.file, change.number) for change in summary_of(plan).kept if change.key in taken
    }
    return update_studies(plan, lambda study, number: (study.path, number) in overruled).problems


def _next_address(written: Path | None) -> str:
    """The next of the sheets that were dropped together, or else the studies."""
    folder = workspace().folder
    if waiting := request.args.getlist("then"):
        return f"import?{urlencode({'file': waiting[0], 'then': waiting[1:], 'all': 1}, doseq=True)}"
    is_one_folder = written and written != folder.root and "all" not in request.args
    return f"home?{urlencode({'filter': folder.name_of(written or '') + '/'})}" if is_one_folder else "home"
