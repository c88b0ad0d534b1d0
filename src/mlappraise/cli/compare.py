"""`compare`: a club's replies, several raters of the same papers, or different papers side by side."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from mlappraise.base.errors import InputError, Problem, suggest
from mlappraise.base.prose import counted, listed
from mlappraise.cli.app import command_line
from mlappraise.cli.consensus import check_consensus, save_consensuses
from mlappraise.cli.options import (
    ChecklistOption,
    ForceOption,
    Format,
    FormatOption,
    SettingsOption,
    file_option,
    output_option,
    paths_argument,
)
from mlappraise.cli.output import as_typed, bulleted, show, show_json, table, tell, wrapped
from mlappraise.intake.raters import find_handed_in, has_reply_suffix, read_handed_in, read_leader
from mlappraise.rendering.club.slides import slides_html
from mlappraise.rendering.comparison import (
    AGREEMENT_HEADINGS,
    KIND_HEADINGS,
    agreement_note,
    agreement_rows,
    comparison_html,
    own_words,
    remark,
    unconfirmed_lines,
)
from mlappraise.rendering.document import DOCUMENT_SUFFIXES, write_document
from mlappraise.rendering.outputs import Outputs
from mlappraise.settings import Settings, read_settings
from mlappraise.synthesis.raters.comparison import Comparison, RatedPaper, compare_members, compare_roll
from mlappraise.synthesis.raters.primer_table import primer_table
from mlappraise.synthesis.raters.roll import is_named, members_of
from mlappraise.synthesis.raters.votes import Point

app = command_line()

_DIFFERENT_PAPERS = "No two of these files share an id, a DOI or a title."
_SAME_PAPER = "If they are about one paper, add --same-paper."


@app.command()
def compare(
    paths: Annotated[
        list[Path], paths_argument("Replies, pasted texts, a survey's export, study files, or their folders.")
    ],
    study: Annotated[
        Path | None, file_option("The leader's file. It gives the paper's facts, and has no vote.")
    ] = None,
    output: Annotated[Path | None, output_option("Write the comparison: .html or .pdf.")] = None,
    slide: Annotated[
        Path | None, file_option("Write the slides to project: .html or .pdf.", "--slides", "--slide")
    ] = None,
    names: Annotated[bool, typer.Option("--names", help="Show who voted what.")] = False,
    consensus: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH", help="Start a consensus file (.yaml), or a folder of them. Never overwrites."
        ),
    ] = None,
    update: Annotated[
        bool, typer.Option("--update", help="Add late votes to the consensus, and keep what is settled.")
    ] = False,
    include: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Count this rater or file, whatever its title. May be repeated."),
    ] = None,
    same_paper: Annotated[
        bool,
        typer.Option("--same-paper", help="The files are about one paper, whatever their ids and titles."),
    ] = False,
    checklist: ChecklistOption = None,
    force: ForceOption = False,
    output_format: FormatOption = Format.TEXT,
    settings: SettingsOption = None,
) -> None:
    """Show where raters disagree and how far they agree. Files on different papers are set side by side.

    \b
    Examples:
      mlappraise compare replies/ --study leader.yaml --slides slides.html
      mlappraise compare a.yaml b.yaml -o comparison.html --consensus agreed.yaml
    """
    if update and not consensus:
        raise InputError("--update needs the file to add the votes to: give it with --consensus.")
    files, house = find_handed_in(paths, has_leader=bool(study)), read_settings(settings)
    studies = [path for path in (*files, study) if path and not has_reply_suffix(path)]
    outputs = Outputs(force=force, studies=studies, inputs=[*files, *(checklist or ())], settings=settings)
    outputs.claim(output, "comparison", DOCUMENT_SUFFIXES)
    outputs.claim(slide, "slide", DOCUMENT_SUFFIXES)
    comparison = _compared(files, study, checklist, house, include or (), same_paper)
    problems = [str(error) for error in comparison.errors]
    if (slide or consensus) and not comparison.papers:
        raise InputError(*problems, f"{_DIFFERENT_PAPERS} {_SAME_PAPER}")
    if consensus and not update:
        check_consensus(comparison, consensus)
    # A club's members vote in confidence. Two raters of a review must know whom to talk to.
    shows_names, done = names or not study, []
    with outputs:
        if output:
            write_document(outputs, output, comparison_html(comparison, house, names=shows_names))
        if slide:
            write_document(outputs, slide, slides_html(comparison, house, names=names))
        done += [f"Wrote {target}" for target in (output, slide) if target]
    if consensus and problems:
        problems.append("No consensus was written, since it would lack the votes in these files.")
    elif consensus:
        saved, problems = save_consensuses(comparison, consensus, names=shows_names, update=update)
        done += saved
    if not comparison.papers:
        _show_side_by_side(comparison, output_format)
    elif output_format is Format.JSON:
        show_json(comparison.summary())
    else:
        _show_comparison(comparison, shows_names)
    for found in comparison.left_out:
        tell(wrapped(f"Not counted: {found.message} To count it: --include {as_typed(found.rater.name)}"))
    for line in done:
        tell(line)
    if problems:
        raise InputError(*problems)


def _compared(
    files: list[Path],
    study: Path | None,
    checklists: list[str] | None,
    settings: Settings,
    include: Sequence[str],
    same_paper: bool,
) -> Comparison:
    leader = read_leader(study, checklists, settings) if study else None
    roll = read_handed_in(files, leader, checklists, settings)
    for name in include:
        if not any(is_named(rater, [name]) for rater in roll.raters):
            known = suggest(name, (rater.name for rater in roll.raters))
            raise InputError(Problem(f'No rater or file is called "{name}".', known), source="--include")
    if leader:
        return compare_members(leader, members_of(leader, roll, include, everyone=same_paper))
    return compare_roll(roll, same_paper=same_paper, include=include)


def _show_comparison(comparison: Comparison, names: bool) -> None:
    for paper in comparison.papers:
        _show_paper(paper, names)
    show("Agreement")
    if comparison.agreements:
        show(table([AGREEMENT_HEADINGS, *agreement_rows(comparison.agreements)], "  "))
        show(wrapped(agreement_note(comparison), "  "))
    else:
        show("  No item has been answered by two raters.")
    agreed, compared = comparison.facts
    if compared:
        show(f"  Facts: {agreed} of {compared} agree.")
    for note in comparison.notes:
        show("\n" + wrapped(note))


def _show_paper(paper: RatedPaper, names: bool) -> None:
    raters = listed(rater.name for rater in paper.raters)
    show(wrapped(f"{paper.name}: {counted(len(paper.disagreements), 'disagreement')} among {raters}") + "\n")
    for kind, heading in KIND_HEADINGS.items():
        lines = []
        for point in (point for point in paper.disagreements if point.kind is kind):
            lines.append(wrapped(point.name + (f" [{point.key[-1]}]" if point.item else ""), "  "))
            lines += [wrapped(text, " " * 4, " " * 6) for text in _vote_lines(point, names)]
        if lines:
            show("\n".join([heading, *lines, ""]))
    if paper.unconfirmed and names:
        show(bulleted("Entered by one rater only", unconfirmed_lines(paper)) + "\n")
    for heading, texts in own_words(paper, names=names).items():
        show(bulleted(heading, texts) + "\n")


def _vote_lines(point: Point, names: bool) -> list[str]:
    if names:
        return [
            " – ".join(filter(None, (f"{vote.rater}: {vote.label}", remark(vote)))) for vote in point.votes
        ]
    return [point.tally, *sorted(f"{vote.label} – {remark(vote)}" for vote in point.votes if remark(vote))]


def _show_side_by_side(comparison: Comparison, output_format: Format) -> None:
    primer = primer_table([rater.appraisal for rater in comparison.single])
    if output_format is Format.JSON:
        show_json(primer.summary())
    else:
        for row in primer.rows:
            show(row.title)
            for name, cell in zip(primer.names, row.cells, strict=True):
                facts = f"{'; '.join(cell.facts)}. " if cell.facts else ""
                notes = " ".join([*cell.notes, f"[{cell.rating_label}]"])
                show(wrapped(f"{name}: {facts}{notes}", "  ", "    "))
            show()
    tell(wrapped(f"{_DIFFERENT_PAPERS} They stand side by side, as different papers. {_SAME_PAPER}"))
