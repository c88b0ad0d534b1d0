"""`mlappraise draft`."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from mlappraise.base.errors import InputError
from mlappraise.base.parallel import meanwhile
from mlappraise.cli.app import command_line
from mlappraise.cli.options import Format, FormatOption, SamePaperOption, SettingsOption, output_option
from mlappraise.intake.documents.reading import read_documents

app = command_line()


@app.command()
def draft(
    paper: Annotated[Path, typer.Argument(metavar="PAPER", help="PDF, DOCX, JATS XML or text; or a folder.")],
    supplements: Annotated[
        list[Path] | None, typer.Argument(metavar="SUPPLEMENT", help="Its supplements.")
    ] = None,
    output: Annotated[
        Path | None, output_option("The study file, or a folder for them. Default: beside the paper.", "PATH")
    ] = None,
    same_paper: SamePaperOption = False,
    output_format: FormatOption = Format.TEXT,
    settings: SettingsOption = None,
) -> None:
    """Find the facts, results and key passages in a manuscript, and store them as suggestions.

    Nothing counts until you confirm it with `review`, and drafting again keeps what you entered.
    With --format json, a file is written only if you give -o.

    \b
    Example:
      mlappraise draft paper.pdf supplement.docx -o study.yaml
    """
    is_saved = bool(output) or output_format is Format.TEXT
    if paper.is_dir():
        if supplements:
            raise InputError("Supplements belong to one paper. Draft that paper on its own.")
        from mlappraise.cli.drafting.folder import draft_folder

        draft_folder(paper, (output or paper) if is_saved else None, same_paper, output_format, settings)
        return
    path = output or paper.with_suffix(".yaml")
    if output and output.is_dir():
        path = output / f"{paper.stem}.yaml"
    paths = [paper, *(supplements or ())]
    gc.disable()  # One paper leaves next to no garbage, and the process then ends.
    with meanwhile(lambda: read_documents(paths)) as documents:
        from mlappraise.cli.drafting.paper import draft_paper_files

        draft_paper_files(paths, documents, path if is_saved else None, same_paper, output_format, settings)
