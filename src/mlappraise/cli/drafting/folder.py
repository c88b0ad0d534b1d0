"""Drafting every paper in a folder."""

from pathlib import Path
from typing import Any

import typer

from mlappraise.base.errors import InputError
from mlappraise.base.prose import counted
from mlappraise.cli import BAD_INPUT
from mlappraise.cli.options import Format
from mlappraise.cli.output import show, show_json, tell
from mlappraise.intake.documents.reading import papers_in, shown_name
from mlappraise.intake.drafting import draft_from
from mlappraise.intake.saving_drafts import save_draft
from mlappraise.settings import read_settings
from mlappraise.study.schema import STUDY_SUFFIXES


def draft_folder(
    folder: Path, output: Path | None, same_paper: bool, output_format: Format, settings: Path | None
) -> None:
    if output and (output.is_file() or output.suffix.lower() in STUDY_SUFFIXES):
        raise InputError("A folder of papers gives a folder of study files. Name a folder.", source=output)
    papers, thresholds = papers_in(folder), read_settings(settings).thresholds
    records: list[dict[str, Any]] = []
    for number, (paper, name) in enumerate(papers.items(), 1):
        try:
            found = draft_from(paper, (), thresholds)
            if output:
                save_draft(found, output / name, same_paper=same_paper)
        except InputError as error:
            records.append({"file": shown_name(paper), "error": error.causes})
            tell(f"[{number}/{len(papers)}] {error}")
        else:
            records.append(
                {"file": shown_name(paper), **(found.summary() if output_format is Format.JSON else {})}
            )
            results = counted(len(found.suggested.results), "result")
            tell(f"[{number}/{len(papers)}] {shown_name(paper)}: {results}")
    failures = sum("error" in record for record in records)
    if output_format is Format.JSON:
        show_json(records)
    else:
        show(f"Drafted {len(papers) - failures} of {len(papers)} papers into {output}.")
    if failures:
        raise typer.Exit(BAD_INPUT)
