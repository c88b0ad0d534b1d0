import sys
from pathlib import Path
from typing import Annotated

import typer

from mlappraise.base.errors import InputError, Problem
from mlappraise.cli.app import command_line
from mlappraise.cli.appraisal_text import judgements_text
from mlappraise.cli.opening import appraise_up_to_date
from mlappraise.cli.options import ChecklistOption, ForceOption, SamePaperOption, SettingsOption
from mlappraise.cli.output import as_typed, show, tell
from mlappraise.guide.paper import UNTITLED
from mlappraise.guide.review import Review
from mlappraise.guide.walk import Walk
from mlappraise.rendering.document import DOCUMENT_SUFFIXES, write_document
from mlappraise.rendering.outputs import Outputs
from mlappraise.rendering.report.page import render_report
from mlappraise.settings import Thresholds, read_settings
from mlappraise.study.editing import StudyFile
from mlappraise.study.schema import STUDY_SUFFIXES

app = command_line()


@app.command(epilog="Example: mlappraise review paper.pdf")
def review(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A study file, new or to resume, or a manuscript.")
    ] = Path("study.yaml"),
    quick: Annotated[bool, typer.Option("--quick", help="A ten-minute pass over the essentials.")] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="The report: .html (default, beside FILE) or .pdf."
        ),
    ] = None,
    same_paper: SamePaperOption = False,
    checklist: ChecklistOption = None,
    force: ForceOption = False,
    settings: SettingsOption = None,
) -> None:
    """Be guided through an appraisal, and get its report.

    Every answer is saved at once. Stop whenever you like, and run the same command to go on.
    """
    path = file if file.suffix.lower() in STUDY_SUFFIXES else file.with_suffix(".yaml")
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        advice = f'Edit the study file {path} and run "mlappraise report" on it, or use "mlappraise serve".'
        raise InputError(Problem("The guided review needs a terminal.", advice))
    output = output or path.with_suffix(".html")
    outputs = Outputs(force=force, studies=[path], inputs=[file, *(checklist or ())], settings=settings)
    outputs.claim(output, "report", DOCUMENT_SUFFIXES)
    chosen_settings = read_settings(settings)
    _prepare(file, path, same_paper, chosen_settings.thresholds)
    opened = Review.open(path, checklist or (), chosen_settings)
    if opened.file.study.consensus:
        try:
            appraise_up_to_date(path, checklist, chosen_settings, saves=True)
        except InputError as error:  # The wizard is where the two files can be made to fit.
            tell(str(error))
        opened = Review.open(path, checklist or (), chosen_settings)
    walk = Walk(opened, quick=quick)
    if not _guide(walk):
        tell(f"Saved in {path}. To go on: mlappraise {as_typed(*sys.argv[1:])}")
        return
    show(judgements_text(walk.review.appraisal))
    try:
        with outputs:
            write_document(outputs, output, render_report(walk.review.appraisal))
    except InputError:
        tell(f"\nYour answers are in {path}. For the report: mlappraise report {as_typed(path)}")
        raise
    tell(f"\nYour answers are in {path}, and the report is {output}.")
    letter = as_typed(path, "-o", path.with_name(f"{path.stem}-letter.docx"))
    tell(f"For the comments to the authors: mlappraise letter {letter}")
    if walk.review.appraisal.study.consensus:
        tell(f"For one page on what was concluded: mlappraise record {as_typed(path)}")


def _guide(walk: Walk) -> bool:
    """The short path, the letter, and the rest for whoever goes on. False if the reviewer quit."""
    from mlappraise.cli.wizard.letter_session import LetterSession
    from mlappraise.cli.wizard.letter_terminal import LetterTerminal
    from mlappraise.cli.wizard.session import Session
    from mlappraise.cli.wizard.terminal import Terminal

    wants_to_jump = False
    while True:
        session = Session(walk)
        if wants_to_jump:
            session.open_menu_over_letter()
        if walk.current:
            Terminal(session).run()
        if walk.current:
            return False
        # Later answers may have outdated a comment that the reviewer reworded.
        if walk.is_finished and not LetterSession(walk.review).letter.to_look_at:
            return True
        if not walk.only_disputes:
            letter = LetterSession(walk.review)
            is_done = LetterTerminal(letter).run()
            walk.review, wants_to_jump = letter.review, letter.wants_to_jump
            if not is_done:
                return False
        if not (wants_to_jump or walk.offer_to_go_on()):
            return True


def _prepare(file: Path, path: Path, same_paper: bool, thresholds: Thresholds) -> None:
    """Make sure that the study file exists, and holds what was found in a manuscript."""
    if file.suffix and file != path:
        from mlappraise.intake.saving_drafts import (
            check_manuscript,
            draft_study_file,
            is_revised,
            screen_again,
        )

        begun = StudyFile.open(path) if path.exists() else None
        if not (begun and begun.study.suggested):
            draft_study_file(file, (), path, thresholds, same_paper=same_paper)
            return
        named = (file.parent / Path(name).name for name in begun.study.suggested.files[1:])
        supplements = list(filter(Path.is_file, named))
        if same_paper:
            draft_study_file(file, supplements, path, thresholds, same_paper=True)
        elif file.is_file() and is_revised([file, *supplements], begun.study):
            screen_again([file, *supplements], begun, thresholds)
        else:
            check_manuscript(file, begun)
    elif not path.exists():
        StudyFile.create(path, {"title": UNTITLED})
