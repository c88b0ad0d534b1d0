"""`record`: what a journal club concluded, on one page."""

from pathlib import Path
from typing import Annotated

import typer

from mlappraise.appraisal.opening import appraise_file
from mlappraise.base.errors import InputError
from mlappraise.base.prose import counted
from mlappraise.cli.app import command_line
from mlappraise.cli.opening import appraise_up_to_date
from mlappraise.cli.options import ChecklistOption, ForceOption, SettingsOption, output_option
from mlappraise.cli.output import as_typed, tell
from mlappraise.rendering.club.record import record_html
from mlappraise.rendering.document import DOCUMENT_SUFFIXES, write_document
from mlappraise.rendering.outputs import Outputs
from mlappraise.settings import read_settings
from mlappraise.study.editing import StudyFile
from mlappraise.synthesis.same_paper import is_consensus

app = command_line()


@app.command(
    epilog='Example: mlappraise record agreed.yaml --conclusion "Not yet for our ward." -o record.pdf'
)
def record(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The consensus file.", show_default=False)],
    output: Annotated[Path | None, output_option("An .html or .pdf file. Default: FILE-record.html.")] = None,
    conclusion: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The closing words. They are saved in the file.")
    ] = None,
    checklist: ChecklistOption = None,
    force: ForceOption = False,
    settings: SettingsOption = None,
) -> None:
    """Write one page on what a journal club concluded."""
    house = read_settings(settings)
    appraisal = appraise_file(file, checklist, house)
    output = output or file.with_name(f"{file.stem}-record.html")
    with Outputs(force=force, studies=[file], inputs=checklist or (), settings=settings) as outputs:
        outputs.claim(output, "record", DOCUMENT_SUFFIXES)
        if not is_consensus(appraisal.study):
            advice = "Start one with: mlappraise compare REPLIES --study FILE --consensus agreed.yaml"
            raise InputError(f"This is no consensus file. {advice}", source=file)
        if conclusion is not None:
            StudyFile.open(file).save({("consensus", "conclusion"): conclusion.strip()})
        appraisal = appraise_up_to_date(file, checklist, house, saves=True)
        write_document(outputs, output, record_html(appraisal))
    tell(f"Wrote {output}")
    if open_points := len(appraisal.study.disputed):
        tell(f"It has {counted(open_points, 'open point')}. To settle: mlappraise review {as_typed(file)}")
