"""`batch`: many studies into one table or overview."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.base.errors import InputError
from mlappraise.base.prose import counted
from mlappraise.cli import BAD_INPUT
from mlappraise.cli.app import command_line
from mlappraise.cli.choosing import WhereOption, column_named, filter_of, imported_headers
from mlappraise.cli.figure_options import (
    FigureFormat,
    FigureFormatOption,
    OrderOption,
    TitleOption,
    WidthOption,
)
from mlappraise.cli.options import (
    ChecklistOption,
    FailOnOption,
    ForceOption,
    Format,
    FormatOption,
    SettingsOption,
    output_option,
    paths_argument,
)
from mlappraise.cli.output import show, show_json_array, show_progress, table, tell
from mlappraise.rendering.outputs import Outputs
from mlappraise.rules.rule import Severity
from mlappraise.settings import Settings, read_settings
from mlappraise.synthesis.batch.extraction import is_always_shown, pickable_columns
from mlappraise.synthesis.batch.lines import json_lines, summary_json
from mlappraise.synthesis.batch.review import Entry, SystematicReview, entry_of, problem_of
from mlappraise.synthesis.batch.running import (
    ScoredFile,
    Unscored,
    appraise_many,
    names_before,
    readable_studies,
)
from mlappraise.synthesis.filters import Filter
from mlappraise.synthesis.same_paper import Signature, count_papers
from mlappraise.synthesis.study_paths import find_study_names

if TYPE_CHECKING:
    from mlappraise.rendering.figures.layout import Chart

SUFFIXES = (".jsonl", ".csv", ".xlsx", ".docx", ".html", ".pdf")
_WITH_TABLES = (".docx", ".xlsx")

app = command_line()


@dataclass
class _Run:
    """Appraises the files, and keeps what the last line and the exit status need."""

    files: list[str]
    checklists: list[str] | None
    settings: Settings
    where: Filter
    scored: list[Signature] = field(default_factory=list)
    faults: int = 0
    severities: set[Severity] = field(default_factory=set)
    """Of each study's worst flag."""

    def outcomes(self, digest: Callable[[Appraisal], Any]) -> Iterator[ScoredFile[Any] | Unscored]:
        outcomes = appraise_many(self.files, digest, self.checklists, self.settings, self.where)
        for done, each in enumerate(outcomes, 1):
            if isinstance(each, ScoredFile):
                self.scored.append(each.signature)
                if each.worst:
                    self.severities.add(each.worst)
            if problem := problem_of(each):
                if isinstance(each, ScoredFile) or each.is_fault:
                    self.faults += 1
                show_progress("")
                tell("\n".join(f"{each.file}: {line}" for line in problem.split("\n")))
            if done % 10 == 1 and len(self.files) > 1:
                show_progress(f"Appraising {done:,} of {len(self.files):,}")
            yield each
        show_progress("")

    def review(self, outcomes: Iterable[ScoredFile[Entry] | Unscored]) -> SystematicReview:
        return SystematicReview.of(outcomes, str(self.where), names_before(self.where, self.files))


@app.command(epilog="Example: mlappraise batch examples -o overview.html")
def batch(
    paths: Annotated[list[str], paths_argument()],
    output: Annotated[Path | None, output_option(f"A file ending in: {', '.join(SUFFIXES)}.")] = None,
    checklist: ChecklistOption = None,
    where: WhereOption = None,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Add this imported column to the tables of .docx or .xlsx. May be repeated."
        ),
    ] = None,
    reports: Annotated[
        bool, typer.Option(help="Beside an HTML overview, write each study's report and link to it.")
    ] = True,
    figures: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Also save each of the overview's figures here.")
    ] = None,
    figure: Annotated[
        str | None,
        typer.Option(metavar="WORDS", help='Save only the figures so named, such as "traffic lights".'),
    ] = None,
    figure_format: FigureFormatOption = None,
    width: WidthOption = None,
    order: OrderOption = None,
    title: TitleOption = None,
    fail_on: FailOnOption = None,
    force: ForceOption = False,
    output_format: FormatOption = Format.TEXT,
    settings: SettingsOption = None,
) -> None:
    """Appraise many studies. A bad file is reported, the rest are scored, and the exit status is then 2."""
    names = find_study_names(paths)
    run = _Run(names, checklist, read_settings(settings), filter_of(where, imported_headers(names)))
    outputs = Outputs(force=force, studies=run.files, inputs=checklist or (), settings=settings)
    suffix = outputs.claim(output, "overview", SUFFIXES)
    if output_format is Format.JSON and output:
        raise InputError("Choose --format json, which prints, or -o, which writes a file.")
    if figures and (suffix == ".jsonl" or output_format is Format.JSON):
        raise InputError("--figures does not go with JSON. Run batch once more for them.")
    if column and suffix not in _WITH_TABLES:
        raise InputError("--column adds to the tables for a paper. Write them with -o tables.docx, or .xlsx.")
    if not figures and (figure or figure_format or width or title or (order and suffix not in _WITH_TABLES)):
        raise InputError("These options shape saved figures. Name a folder for them with --figures DIR.")
    saved: list[Path] = []
    with outputs:
        if output_format is Format.JSON:
            show_json_array(json_lines(run.outcomes(summary_json)))
        elif output and suffix == ".jsonl":
            outputs.write(output, json_lines(run.outcomes(summary_json)))
        else:
            from mlappraise.rendering.figures.layout import Layout

            layout = Layout.chosen(width, order, title)
            if output and suffix in _WITH_TABLES:
                review = _write_tables(run, outputs, output, column or [], order)
            else:
                review = _write(run, outputs, output, reports) if output else _print_table(run)
            if figures:
                from mlappraise.rendering.figures.saving import save_figures

                charts = _charts(review, run.settings, figure, title)
                kinds = ["overview figure"] * len(charts)
                saved = save_figures(
                    outputs, charts, layout, figures, f".{figure_format or FigureFormat.SVG}", kinds
                )
    for path in saved:
        tell(f"Wrote {path}")
    if figures and not saved:
        tell("There is no figure to save: no study has a rating, a flag, or an AUC with its sample size.")
    problems = f" {counted(run.faults, 'file')} had problems." if run.faults else ""
    written = f" Wrote {output}" if output else ""
    papers = count_papers(run.scored)
    files = f" in {len(run.scored):,} files" if papers < len(run.scored) else ""
    kept = f" with a result whose {run.where}" if run.where else ""
    tell(f"Appraised {counted(papers, 'study', 'studies')}{files}{kept}.{problems}{written}")
    if run.faults or not run.scored:
        raise typer.Exit(BAD_INPUT)
    if fail_on:
        fail_on.exit_if_among(run.severities)


def _charts(
    review: SystematicReview, settings: Settings, name: str | None, title: str | None
) -> list["Chart"]:
    from mlappraise.rendering.overview.charts import charts_named, overview_charts

    charts = overview_charts(review, settings)
    charts = charts_named(charts, name) if name else charts
    if title and len(charts) > 1:
        names = "; ".join(chart.name for chart in charts)
        raise InputError(f"A title is for one figure. Choose it with --figure: {names}.")
    return charts


def _write_tables(
    run: _Run, outputs: Outputs, output: Path, names: list[str], order: str | None
) -> SystematicReview:
    from mlappraise.rendering.figures.layout import Layout, Order
    from mlappraise.rendering.overview.page import check_size
    from mlappraise.rendering.paper.files import tables_file

    check_size(len(run.files), output.suffix.lower())
    read_as = imported_headers(run.files)
    columns = [column_named(name, read_as) for name in names]
    for column in columns:
        column.require_in(readable_studies(run.files))
    imported = pickable_columns(readable_studies(run.files)) if columns else []
    columns = [column for column in columns if not is_always_shown(column, imported)]
    review = run.review(run.outcomes(partial(entry_of, columns=columns)))
    outputs.write(
        output, tables_file(review, Layout.chosen(order=order or Order.NAME).order, output.suffix.lower())
    )
    return review


def _write(run: _Run, outputs: Outputs, output: Path, with_reports: bool) -> SystematicReview:
    suffix = output.suffix.lower()
    if suffix == ".csv":
        from mlappraise.rendering.exports.review_tables import review_csv

        review = run.review(run.outcomes(entry_of))
        outputs.write(output, review_csv(review))
        return review
    from mlappraise.rendering.document import write_document
    from mlappraise.rendering.overview.files import Reports, entry_and_report
    from mlappraise.rendering.overview.page import check_size, render_overview

    check_size(len(run.files), suffix)
    reports = Reports(outputs, output)
    is_linked = with_reports and suffix == ".html"
    review = run.review(reports.save(run.outcomes(entry_and_report)) if is_linked else run.outcomes(entry_of))
    write_document(outputs, output, render_overview(review, run.settings, reports.links))
    return review


def _print_table(run: _Run) -> SystematicReview:
    review = run.review(run.outcomes(entry_of))
    overall = review.overall_ratings
    verdict = ["Verdict"] if review.shows_verdicts else []
    rows = [["Study", *overall, *verdict, "Numbers", "Evidence", "AUC", "Errors", "Concerns"]]
    for position, (name, entry) in enumerate(zip(review.names, review.entries, strict=True)):
        ratings = [own[position].rating.word + own[position].mark for own in overall.values()] + [
            entry.verdict for _ in verdict
        ]
        auc = entry.shown_auc + (" (outlier)" if position in review.outliers else "")
        flags = [str(entry.flagged(severity)) for severity in (Severity.ERROR, Severity.CONCERN)]
        rows.append([" ".join(name.split()), *ratings, entry.numbers, entry.evidence, auc, *flags])
    if overall and review.instrument:
        derived = (
            " A * marks a derived one." if any(mark for own in overall.values() for _, mark in own) else ""
        )
        show(f"Overall ratings with {review.instrument.title}, by each study's worst assessment.{derived}\n")
    show(table(rows))
    return review
