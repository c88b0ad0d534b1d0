"""`screen`: a manuscript's numbers, or those of a folder of submissions, with no study file."""

from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from mlappraise.base.files import each_once
from mlappraise.base.parallel import meanwhile
from mlappraise.cli.app import command_line
from mlappraise.cli.options import (
    FailOnOption,
    ForceOption,
    Format,
    FormatOption,
    SettingsOption,
    output_option,
    paths_argument,
)
from mlappraise.intake.documents.reading import read_documents


class Options(NamedTuple):
    files: list[Path]
    """The outputs."""
    as_list: bool
    force: bool
    output_format: Format
    settings: Path | None


app = command_line()


@app.command()
def screen(
    paths: Annotated[
        list[Path],
        paths_argument("A manuscript (PDF, DOCX, JATS XML or text) and its supplements; or folders."),
    ],
    output: Annotated[
        list[Path] | None,
        output_option(
            "For a paper, .pdf is a marked copy and .html a list with pictures. "
            "For a folder, a table as .csv, .xlsx, .html or .pdf. May be repeated."
        ),
    ] = None,
    as_list: Annotated[
        bool, typer.Option("--as-list", help="Make the .pdf the list of findings, not a marked copy.")
    ] = False,
    separately: Annotated[
        bool, typer.Option("--separately", help="Each file is a paper of its own, as in a folder.")
    ] = False,
    fail_on: FailOnOption = None,
    force: ForceOption = False,
    output_format: FormatOption = Format.TEXT,
    settings: SettingsOption = None,
) -> None:
    """Set a manuscript's numbers against each other. It asks nothing, and writes a file only with -o.

    In a folder, a bad file is named, the rest are screened, and the exit status is then 2.

    \b
    Examples:
      mlappraise screen paper.pdf supplement.docx -o marked.pdf
      mlappraise screen submissions -o table.xlsx
    """
    options = Options(output or [], as_list, force, output_format, settings)
    if separately or any(path.is_dir() for path in paths):
        from mlappraise.cli.screening.folder import screen_folders

        severities = screen_folders(paths, options)
    else:
        paths = each_once(paths)
        # Importing the rules takes as long as reading a PDF, so each gets a core.
        with meanwhile(lambda: read_documents(paths)) as documents:
            from mlappraise.cli.screening.paper import screen_paper_files

            severities = screen_paper_files(paths, documents, options)
    if fail_on:
        fail_on.exit_if_among(severities)
