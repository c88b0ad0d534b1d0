"""What the three reanalyses share: their options, and how their results are shown and saved."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mlappraise.base.errors import InputError
from mlappraise.cli.options import Format, file_option, output_option
from mlappraise.cli.output import printable, show, show_json, table, tell, wrapped

if TYPE_CHECKING:
    from mlappraise.reanalysis.dataset import Ask
    from mlappraise.reanalysis.recording import Recording
    from mlappraise.rendering.analysis_page import Page, TextTable
    from mlappraise.rendering.outputs import Outputs
    from mlappraise.study.editing import StudyFile


def column(flag: str, meaning: str) -> Any:
    return typer.Option(flag, metavar="COLUMN", help=meaning, show_default=False)


DataArgument = Annotated[
    Path, typer.Argument(metavar="DATA", help="A CSV or XLSX file, or book.xlsx#Sheet.", show_default=False)
]
OutcomeOption = Annotated[str, column("--outcome", "The true outcome, with two labels.")]
PositiveOption = Annotated[str | None, typer.Option(metavar="LABEL", help="The outcome's positive label.")]
PersonOption = Annotated[str | None, column("--person", "Who each row belongs to, if people have several.")]
MissingOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="[COLUMN=]CODE",
        help="A code for a missing value, such as 999, or none if every number is real. May be repeated.",
    ),
]
SeedOption = Annotated[
    int, typer.Option(min=0, metavar="NUMBER", help="The same seed repeats a run exactly.")
]
StudyOption = Annotated[
    Path | None, file_option("Compare with this study file, and record the outcome in it.", "--study")
]
ResultOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="The study's result: id, or model/sample.")
]
ReportOption = Annotated[Path | None, output_option("Write a report with figures, as .html or .pdf.")]


def asker() -> "Ask | None":
    """None where nobody is there to answer."""
    return _ask if sys.stdin and sys.stdin.isatty() and sys.stderr.isatty() else None


def _ask(question: str, labels: Sequence[str]) -> str:
    tell(wrapped(question))
    by_lower = {printable(label).lower(): label for label in labels}
    while (
        answer := typer.prompt(f"Type {printable(' or '.join(labels))}", err=True).strip().lower()
    ) not in by_lower:
        tell("That is neither label.")
    return by_lower[answer]


@dataclass(frozen=True)
class Delivery:
    """Where the results go. Opened before the analysis, so that a slip costs no waiting."""

    output_format: Format
    output: Path | None
    outputs: "Outputs"
    study: "StudyFile | None"
    settings: Path | None

    @classmethod
    def open(
        cls,
        analysis: str,
        output_format: Format,
        output: Path | None,
        force: bool,
        settings: Path | None,
        study: Path | None,
        result: str | None,
        *inputs: Path | None,
    ) -> "Delivery":
        from mlappraise.rendering.outputs import Outputs

        if result and not study:
            raise InputError("--result names a result of a study file. Give that file with --study.")
        opened = None
        if study:
            from mlappraise.study.editing import StudyFile

            opened = StudyFile.open(study)
        # The data may be named as book.xlsx#Sheet.
        files = [str(path).rsplit("#", 1)[0] for path in inputs if path]
        outputs = Outputs(
            force=force, studies=[study] if study else [], inputs=[*inputs, *files], settings=settings
        )
        if output:
            from mlappraise.rendering.document import DOCUMENT_SUFFIXES

            outputs.claim(output, f"{analysis} report", DOCUMENT_SUFFIXES)
        return cls(output_format, output, outputs, opened, settings)

    def deliver(self, summary: Mapping[str, Any], page: "Page", record: "Recording | None") -> None:
        if self.output:
            from mlappraise.rendering.document import write_document
            from mlappraise.settings import read_settings

            html = page.html(read_settings(self.settings), record)
            with self.outputs:
                write_document(self.outputs, self.output, html)
        if record:
            record.save()
        if self.output_format is Format.JSON:
            show_json({**summary, "study": record and record.summary()})
        else:
            show("\n\n".join(_paragraphs(page, record)))
        if self.output:
            tell(f"Wrote {self.output}")
        if record:
            tell(f"Recorded in {record.file.path}")


def _paragraphs(page: "Page", record: "Recording | None") -> Iterator[str]:
    yield wrapped(page.lead)
    yield from (wrapped(warning, "! ") for warning in page.warnings)
    if page.notes:
        yield "\n".join(wrapped(note, "- ") for note in page.notes)
    for section in page.sections:
        yield _titled(section.title, _rows(section.table) if section.table else [], section.remark)
    if record:
        verdicts = {True: "agrees", False: "DIFFERS", None: "not compared"}
        rows = [
            [line.label, line.reported or "–", line.recomputed, verdicts[line.agrees]]
            for line in record.comparison.lines
        ]
        yield _titled("Beside the study", [["", "Reported", "Recomputed", ""], *rows], " ".join(record.notes))


def _rows(grid: "TextTable") -> list[list[str]]:
    rows = [list(grid.headings), *map(list, grid.rows)]
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    return [
        [cell.rjust(widths[at]) if at in grid.number_columns else cell for at, cell in enumerate(row)]
        for row in rows
    ]


def _titled(title: str, rows: list[list[str]], remark: str) -> str:
    return "\n".join(filter(None, (title, table(rows, "  "), wrapped(remark, "  "))))
