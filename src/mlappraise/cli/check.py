from typing import Annotated

import typer

from mlappraise.appraisal.summary import summary
from mlappraise.cli.app import command_line
from mlappraise.cli.appraisal_text import appraisal_text
from mlappraise.cli.opening import appraise_up_to_date
from mlappraise.cli.options import (
    ChecklistOption,
    FailOnOption,
    Format,
    FormatOption,
    SettingsOption,
    StudyArgument,
)
from mlappraise.cli.output import show, show_json
from mlappraise.settings import read_settings

app = command_line()


@app.command(epilog="Example: mlappraise check examples/youngstrom-2018.yaml")
def check(
    file: StudyArgument,
    checklist: ChecklistOption = None,
    working: Annotated[
        bool, typer.Option("--working", help="Show every row, and every flag's working.")
    ] = False,
    fail_on: FailOnOption = None,
    output_format: FormatOption = Format.TEXT,
    settings: SettingsOption = None,
) -> None:
    """Print a study's judgements, ceiling and flags, and what could not be checked."""
    appraisal = appraise_up_to_date(file, checklist, read_settings(settings))
    if output_format is Format.JSON:
        show_json(summary(appraisal))
    else:
        show(appraisal_text(appraisal, working=working))
    if fail_on:
        fail_on.exit_if_among({flag.severity for flag in appraisal.flags})
