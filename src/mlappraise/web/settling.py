"""Starting the consensus of a paper's raters, or going on with it. Whoever it would lack is offered."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from mlappraise.base.errors import InputError
from mlappraise.study.editing import StudyFile
from mlappraise.study.schema import STUDY_SUFFIXES
from mlappraise.synthesis.raters.votes import Rater
from mlappraise.synthesis.same_paper import is_consensus
from mlappraise.synthesis.titles import titles_are_alike
from mlappraise.web.folder import NoSuchFileError
from mlappraise.web.papers import ListedPaper, likely_homes, paper_with
from mlappraise.web.relabelling import include_file
from mlappraise.web.selections import chosen_studies
from mlappraise.web.workspace import address_of, render_page, workspace

if TYPE_CHECKING:
    from mlappraise.synthesis.raters.comparison import Comparison

_ONE_PAPER = "Tick the files of two or more raters on one paper, and no other paper's."

routes = Blueprint("settling", __name__)


class Missing(NamedTuple):
    """A rater whom the consensus would lack."""

    rater: Rater
    reason: str
    is_likely: bool = True
    can_wait: bool = False
    """The consensus's own page will offer it, so it is no reason to ask first."""


class Participants(NamedTuple):
    included: list[Rater]
    missing: list[Missing]
    agreed: StudyFile | None
    first: Path
    """The file whose title counts."""


@routes.post("/consensus")
def consensus() -> ResponseReturnValue:
    from mlappraise.synthesis.raters.consensus import save_consensus
    from mlappraise.synthesis.raters.late_votes import with_late_votes

    folder = workspace().folder
    with folder.writing:
        participants = _participants(chosen_studies())
        if not all(found.can_wait for found in participants.missing) and "asked" not in request.form:
            return render_page("settling", participants=participants, files=request.form["files"])
        wanted = {folder.file(name, STUDY_SUFFIXES) for name in request.form.getlist("add")}
        added = [
            _joined(found.rater, participants.first)
            for found in participants.missing
            if found.rater.path in wanted
        ]
        if participants.agreed and not added:
            return redirect(address_of("study", participants.agreed.path), 303)
        [paper] = _compared(
            list(dict.fromkeys([*(rater.path for rater in participants.included), *added])), same_paper=True
        ).papers
        if participants.agreed:
            file = with_late_votes(participants.agreed, paper, names=True)
        else:
            # Among its raters' files, so that whatever takes their folder takes it too.
            place = Path(os.path.commonpath([rater.path.parent for rater in paper.raters]))
            file = save_consensus(paper, folder.free_path(f"{paper.study.id} consensus", ".yaml", place))
    return redirect(address_of("study", file.path), 303)


def _compared(paths: list[Path], *, same_paper: bool = False) -> "Comparison":
    from mlappraise.synthesis.raters.comparison import compare_files

    current = workspace()
    compared = compare_files(paths, current.checklists, current.settings, same_paper=same_paper)
    if compared.errors:
        raise compared.errors[0]
    if same_paper and not compared.papers:
        raise InputError(_ONE_PAPER)
    return compared


def _participants(chosen: list[Path]) -> Participants:
    from mlappraise.synthesis.raters.late_votes import late_raters

    compared = _compared(chosen)
    singles = [rater for rater in compared.single if not rater.is_consensus]
    ticked = compared.papers[0].raters if compared.papers else singles[:1]
    title = ticked[0].study.title if ticked else ""
    alike = [rater for rater in singles[1:] if titles_are_alike(rater.study.title, title)]
    if len(compared.papers) > 1 or not (compared.papers or alike):
        raise InputError(_ONE_PAPER)
    papers = workspace().papers()
    own, homes = paper_with(ticked[0].path, papers), likely_homes(papers)
    agreed = _consensus_of(own)
    seen = {rater.digest for rater in ticked}
    unticked = [rater for rater in _raters_of([own]) if rater.digest not in seen]
    likely = _raters_of([paper for paper, home in homes.items() if home is own])
    strays = {rater.path: rater for rater in (*likely, *alike, *(found.rater for found in compared.left_out))}
    missing = [
        Missing(rater, f'Its title is "{rater.study.title}".', titles_are_alike(rater.study.title, title))
        for rater in strays.values()
        if all(rater.path != other.path for other in ticked)
    ]
    if not agreed:
        unticked_ones = [Missing(rater, "It was not ticked.", can_wait=True) for rater in unticked]
        return Participants(ticked, [*unticked_ones, *missing], None, ticked[0].path)
    late = late_raters(agreed.study, [*ticked, *unticked])
    is_known = bool(agreed.study.consensus)
    reason = (
        "It came or changed later." if is_known else "The consensus does not say whether it has these votes."
    )
    included = [rater for rater in (*ticked, *unticked) if not (is_known and rater in late)]
    late_ones = [Missing(rater, reason, is_likely=is_known, can_wait=is_known) for rater in late]
    return Participants(included, [*late_ones, *missing], agreed, ticked[0].path)


def _consensus_of(paper: ListedPaper) -> StudyFile | None:
    """The raters' own. That of a club belongs to the club's page."""
    files = (StudyFile.open(Path(rating.file)) for rating in paper.ratings if rating not in paper.raters)
    return next((file for file in files if not (file.study.consensus and file.study.consensus.club)), None)


def _raters_of(papers: list[ListedPaper]) -> list[Rater]:
    from mlappraise.synthesis.raters.roll import read_raters

    current, paths = workspace(), [Path(rating.file) for paper in papers for rating in paper.raters]
    return read_raters(paths, current.checklists, current.settings).raters


def _joined(rater: Rater, first: Path) -> Path:
    """Gives a stray the paper's title for good, so that it is not offered again."""
    papers = workspace().papers()
    is_stray = paper_with(rater.path, papers) is not paper_with(first, papers)
    return include_file(workspace().folder, papers, rater.path, first) if is_stray else rater.path


def follow_leader(path: Path) -> None:
    """Gives a club's consensus the facts that its leader has changed since. Any other file is left alone."""
    file, folder = StudyFile.open(path), workspace().folder
    if not (name := file.study.consensus and file.study.consensus.facts_from):
        return
    from mlappraise.synthesis.raters.leaders_facts import leads, with_leaders_changes

    try:
        source = folder.file(folder.name_of(os.path.normpath(path.parent / name)), STUDY_SUFFIXES)
    except NoSuchFileError:
        return
    with folder.writing:
        if leads((leader := StudyFile.open(source)).study, file.study):
            with_leaders_changes(StudyFile.open(path), leader)


class LateVotes(NamedTuple):
    late: list[Rater]
    everyone: list[Rater]


def late_votes(file: StudyFile) -> LateVotes | None:
    """If this is a consensus, and the folder has votes on its paper that it does not hold."""
    if not (is_consensus(file.study) and file.study.consensus):
        return None
    from mlappraise.synthesis.raters.late_votes import late_raters
    from mlappraise.web.club import open_club

    try:
        if file.study.consensus.club:
            raters = open_club(workspace(), file.path).roll.raters
        else:
            raters = _raters_of([paper_with(file.path, workspace().papers())])
    except InputError:
        return None
    late = late_raters(file.study, raters)
    return LateVotes(late, raters) if late else None
