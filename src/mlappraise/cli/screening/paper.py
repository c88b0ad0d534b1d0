"""Screening one manuscript with its supplements."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from mlappraise.base.errors import InputError, Problem
from mlappraise.base.prose import first_few
from mlappraise.cli.options import Format
from mlappraise.cli.output import show, show_json, tell, wrapped
from mlappraise.cli.screening.text import screening_text
from mlappraise.intake.documents.document import Document
from mlappraise.intake.supplements import has_abstract
from mlappraise.rendering.screening.summary import Screened, screen_documents, summary, warm_up
from mlappraise.settings import Settings, read_settings

if TYPE_CHECKING:
    from mlappraise.cli.screen import Options
    from mlappraise.rendering.outputs import Outputs

SUFFIXES = (".pdf", ".html")


def screen_paper_files(
    paths: list[Path], documents: Callable[[], list[Document]], options: "Options"
) -> set[str]:
    """Prints and writes what was asked for, and returns the severities found."""
    settings = read_settings(options.settings)
    outputs = _claimed(paths, options) if options.files else None
    warm_up()
    screened = screen_documents(paths, documents(), settings.thresholds)
    _check_supplements(screened)
    if options.output_format is Format.JSON:
        show_json(summary(screened))
    else:
        show(screening_text(screened))
    if outputs:
        _write(outputs, options.files, screened, options.as_list, settings)
    return {finding.severity for finding in screened.findings}


def _claimed(paths: list[Path], options: "Options") -> "Outputs":
    from mlappraise.rendering.outputs import Outputs

    outputs = Outputs(force=options.force, inputs=paths, settings=options.settings)
    for file in options.files:
        is_copy = _is_marked_copy(file, options.as_list)
        if is_copy and paths[0].suffix.lower() != ".pdf":
            way = f"For a list of the findings, give -o {file.with_suffix('.html')}, or add --as-list."
            raise InputError(Problem("Only a PDF can be marked.", way), source=paths[0])
        outputs.claim(file, "marked copy" if is_copy else "list of findings", SUFFIXES)
    return outputs


def _is_marked_copy(file: Path, as_list: bool) -> bool:
    return file.suffix.lower() == ".pdf" and not as_list


def _check_supplements(screened: Screened) -> None:
    """`screen *.pdf` would set the numbers of different papers against each other."""
    others = [
        document.file or ""
        for document in screened.documents[1:]
        if document.details.get("title") != screened.title and has_abstract(document)
    ]
    way = "To screen each file as a paper of its own, add --separately."
    if len(others) > 1:
        cause = f"Files after the first are its supplements, but these have abstracts: {first_few(others)}."
        raise InputError(Problem(cause, way))
    if others:
        tell(f"Warning: {others[0]} has an abstract, but was read as a supplement of {screened.name}. {way}")


def _write(
    outputs: "Outputs", files: list[Path], screened: Screened, as_list: bool, settings: Settings
) -> None:
    from mlappraise.rendering.screening.files import write_list, write_marked_copy

    remarks = []
    with outputs:
        for file in files:
            if _is_marked_copy(file, as_list):
                remarks += write_marked_copy(outputs, file, screened)
            else:
                write_list(outputs, file, screened, settings)
    sys.stdout.flush()
    tell("\n".join(["", *map(wrapped, remarks), *(f"Wrote {file}" for file in files)]))
