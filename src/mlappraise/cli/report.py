from pathlib import Path
from typing import Annotated

from mlappraise.cli.app import command_line
from mlappraise.cli.opening import appraise_up_to_date
from mlappraise.cli.options import ChecklistOption, ForceOption, SettingsOption, StudyArgument, output_option
from mlappraise.cli.output import tell
from mlappraise.rendering.document import DOCUMENT_SUFFIXES, write_document
from mlappraise.rendering.outputs import Outputs
from mlappraise.rendering.report.page import render_report
from mlappraise.settings import read_settings

app = command_line()


@app.command(epilog="Example: mlappraise report examples/youngstrom-2018.yaml -o report.pdf")
def report(
    file: StudyArgument,
    output: Annotated[
        Path | None, output_option("An .html or .pdf file. Default: HTML beside the study.")
    ] = None,
    checklist: ChecklistOption = None,
    force: ForceOption = False,
    settings: SettingsOption = None,
) -> None:
    """Write a study's report, as one HTML file or as a PDF."""
    appraisal = appraise_up_to_date(file, checklist, read_settings(settings))
    output = output or file.with_suffix(".html")
    with Outputs(force=force, studies=[file], inputs=checklist or (), settings=settings) as outputs:
        outputs.claim(output, "report", DOCUMENT_SUFFIXES)
        write_document(outputs, output, render_report(appraisal))
    tell(f"Wrote {output}")
