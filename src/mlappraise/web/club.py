"""A journal club as the folder holds it: the leader's study, the replies, and any consensus."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from mlappraise.base.errors import InputError
from mlappraise.intake.raters import read_handed_in, read_leader
from mlappraise.study.editing import StudyFile
from mlappraise.synthesis.batch.running import ScoredFile
from mlappraise.synthesis.raters.comparison import Comparison, compare_members
from mlappraise.synthesis.raters.late_votes import late_raters, withdrawn_count
from mlappraise.synthesis.raters.leaders_facts import leads
from mlappraise.synthesis.raters.roll import Roll, members_of
from mlappraise.synthesis.raters.votes import Rater
from mlappraise.synthesis.same_paper import signature_of
from mlappraise.web.dropped_studies import is_same_rating
from mlappraise.web.papers import ListedPaper, likely_homes, paper_with, papers_of
from mlappraise.web.workspace import Workspace


@dataclass(frozen=True)
class Club:
    leader: Rater
    roll: Roll
    consensus: StudyFile | None
    unreadable: list[str]
    """Files beside the leader's that cannot be opened. One of them may be a member's."""

    @cached_property
    def comparison(self) -> Comparison:
        """Raises InputError while nobody has replied."""
        return compare_members(self.leader, self.roll)

    @property
    def late(self) -> list[Rater]:
        """The members whose votes the consensus lacks."""
        return late_raters(self.consensus.study, self.roll.raters) if self.consensus else []

    @property
    def withdrawn(self) -> int:
        """How many replies in the consensus were removed since. A replaced one counts as late instead."""
        gone = withdrawn_count(self.consensus.study, self.roll.raters) if self.consensus else 0
        return max(gone - len(self.late), 0)


def open_club(current: Workspace, path: Path, dropped: Collection[str] = ()) -> Club:
    """`path` is the leader's file, a reply or the consensus. `dropped` names files that came for it."""
    outcomes = current.outcomes()
    papers = papers_of(outcomes)
    own = paper_with(path, papers)
    leader = read_leader(path, current.checklists, current.settings)
    if leader.study.reply or leader.is_consensus:
        leader = read_leader(Path(own.lead.file), current.checklists, current.settings)
    if leader.study.reply or leader.is_consensus:
        raise InputError(
            "A club starts from its leader's own appraisal of the paper, and this folder has none."
        )
    homes, copies = likely_homes(papers), _folders_of_copies(own, leader)
    files = [
        Path(rating.file)
        for paper in papers
        for rating in paper.ratings
        if Path(rating.file).parent not in copies
        if paper is own
        or homes.get(paper) is own
        or _may_belong(paper, leader)
        or current.folder.name_of(rating.file) in dropped
    ]
    roll = read_handed_in(files, leader, current.checklists, current.settings)
    agreed = (
        rater.path
        for rater in roll.raters
        if rater.is_consensus and rater.study.consensus and rater.study.consensus.club
        if leads(leader.study, rater.study)
    )
    unreadable = [
        current.folder.name_of(found.file)
        for found in outcomes
        if not isinstance(found, ScoredFile)
        and found.is_fault
        and Path(found.file).parent == leader.path.parent
    ]
    return Club(leader, members_of(leader, roll), next(map(StudyFile.open, agreed), None), unreadable)


def _folders_of_copies(paper: ListedPaper, leader: Rater) -> set[Path]:
    """Those with this very club in another state, as from a ZIP file. Its leader would else get a vote."""
    leading = {Path(own.file).parent for own in paper.ratings if is_same_rating(own.signature, leader.study)}
    led = {Path(own.file).parent for own in paper.ratings if own.digest.has_leader}
    return (leading & led) - {leader.path.parent}


def _may_belong(paper: ListedPaper, leader: Rater) -> bool:
    """It has the leader's title or DOI, or it is a club's files, which lie here for want of a leader."""
    own, wanted = paper.lead.signature, signature_of(leader.study)
    lacks_leader = all(rating.digest.has_leader for rating in paper.ratings)
    is_orphan = lacks_leader and Path(paper.lead.file).parent == leader.path.parent
    return is_orphan or own.title == wanted.title or bool(own.doi and own.doi == wanted.doi)
