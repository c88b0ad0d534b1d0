"""`worksheet`: a checklist as a form or to print, and a club's pack."""

from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from mlappraise.appraisal.opening import appraise_file
from mlappraise.base.errors import InputError
from mlappraise.checklist.loading import is_path, load_checklist
from mlappraise.cli.app import command_line
from mlappraise.cli.options import ForceOption, SettingsOption, file_option, output_option
from mlappraise.cli.output import as_typed, tell
from mlappraise.rendering.club.pack import FORM_NAME, KEY_NAME, form_html, key_html
from mlappraise.rendering.document import DOCUMENT_SUFFIXES, write_document
from mlappraise.rendering.outputs import Outputs
from mlappraise.rendering.worksheet import worksheet_html
from mlappraise.settings import Settings, read_settings

app = command_line()


class _Page(NamedTuple):
    path: Path
    purpose: str
    html: str
    advice: str = ""


@app.command()
def worksheet(
    checklist: Annotated[
        str | None, typer.Argument(metavar="CHECKLIST", help="A checklist's id or file. Default: core.")
    ] = None,
    output: Annotated[
        Path | None,
        output_option(".html or .pdf, or with --study a folder. Default: ID-worksheet.html.", "PATH"),
    ] = None,
    study: Annotated[
        Path | None, file_option("Your own appraisal: make a form on its paper, and a key for yourself.")
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Only the items of the ten-minute pass.")] = False,
    hints: Annotated[
        bool, typer.Option("--hints", help="Also in print, say why each item matters and where to look.")
    ] = False,
    named: Annotated[str, typer.Option("--checklist", metavar="ID", help="The same as CHECKLIST.")] = "core",
    force: ForceOption = False,
    settings: SettingsOption = None,
) -> None:
    """Write a checklist as a form, to fill in with any browser or to print.

    \b
    Examples:
      mlappraise worksheet probast -o probast.pdf
      mlappraise worksheet --study paper.yaml --quick -o club
    """
    name, house = checklist or named, read_settings(settings)
    loaded = load_checklist(name)
    if study:
        pages = _pack(study, name, loaded.id, output, house, quick, hints)
    else:
        html = worksheet_html(loaded, house, quick=quick, hints=hints)
        pages = [_Page(output or Path(f"{loaded.id}-worksheet.html"), "worksheet", html)]
    with Outputs(force=force, studies=[study] if study else [], inputs=[name], settings=settings) as outputs:
        for page in pages:
            outputs.claim(page.path, page.purpose, DOCUMENT_SUFFIXES)
            write_document(outputs, page.path, page.html)
    for page in pages:
        tell(f"Wrote {page.path}{page.advice}")
    if study and is_path(name):
        tell(f"Unless your file uses that checklist, compare the replies with --checklist {as_typed(name)}.")


def _pack(
    study: Path, name: str, id: str, output: Path | None, house: Settings, quick: bool, hints: bool
) -> list[_Page]:
    """The form and the key in a folder, or the form alone if `output` names a document."""
    appraisal = appraise_file(study, [name], house)
    # The study or the settings may tailor a checklist under its own id.
    checklist = appraisal.assessments[id].checklist
    form = form_html(appraisal, house, checklist, quick, hints)
    if output and output.suffix.lower() in DOCUMENT_SUFFIXES:
        return [_Page(output, "worksheet", form)]
    folder = output or Path(f"{study.stem}-club")
    if folder.is_file():
        raise InputError("This is a file. Name a folder for the form and the key.", source=folder)
    key = key_html(appraisal, house, checklist, quick)
    return [
        _Page(folder / FORM_NAME, "worksheet", form, ", to send to the members."),
        _Page(folder / KEY_NAME, "key for the leader", key, ", for you alone: it holds your answers."),
    ]
