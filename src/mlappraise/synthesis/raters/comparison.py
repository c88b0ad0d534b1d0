"""Several raters' files, paper by paper: where they differ, and how far they agree."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from mlappraise.base.errors import InputError
from mlappraise.checklist.overruling import DESIGN_FACTS
from mlappraise.checklist.schema import CORE
from mlappraise.settings import DEFAULT_SETTINGS, Settings
from mlappraise.study.printed import Printed
from mlappraise.study.schema import Study
from mlappraise.synthesis.labels import about, distinct, name_of, names_of
from mlappraise.synthesis.raters.agreement import Agreement, agreement_on, agreement_summary
from mlappraise.synthesis.raters.facts import fact_points
from mlappraise.synthesis.raters.findings import finding_points
from mlappraise.synthesis.raters.matching import Matches, match_studies
from mlappraise.synthesis.raters.opinions import dismissals, opinion_points
from mlappraise.synthesis.raters.roll import (
    LeftOut,
    Roll,
    is_named,
    read_raters,
    without_copies,
)
from mlappraise.synthesis.raters.votes import Ballot, Point, PointKind, Rater
from mlappraise.synthesis.reply_fit import Other
from mlappraise.synthesis.same_paper import group_by_paper, signature_of
from mlappraise.synthesis.titles import titles_are_alike

MAX_RATERS = 60
"""Of one paper."""
MIN_PAPERS_BY_DOMAIN = 5
NO_VOTER = "\0"
"""Names a file that is compared only to lend its names and order: a leader's, or a consensus."""
_NO_RATERS = "Consensus files were not counted as raters."


@dataclass(frozen=True)
class RatedPaper:
    name: str
    raters: list[Rater]
    matches: Matches
    points: list[Point]
    dismissed: list[dict[str, Any]]
    """The dismissals that every rater made."""
    findings: dict[str, dict[str, Any]]
    """By id, those of screening that any rater decided. The decisions are among the points."""
    leader: Rater | None = None
    """Of a journal club. The facts are then the leader's, and the points only the members' opinions."""

    @property
    def study(self) -> Study:
        return (self.leader or self.raters[0]).study

    @property
    def guesses(self) -> dict[str, Printed]:
        """The expected AUCs, by rater."""
        return {rater.name: auc for rater in self.raters if (auc := rater.study.expected.auc)}

    @cached_property
    def disagreements(self) -> list[Point]:
        """Expectations are each rater's own, so it is no disagreement when they differ."""
        return [
            point for point in self.points if point.is_disputed and point.kind is not PointKind.EXPECTATION
        ]

    @cached_property
    def unconfirmed(self) -> list[Point]:
        """What only one rater entered."""
        entered = (
            point for point in self.points if point.kind is not PointKind.EXPECTATION and not point.is_derived
        )
        return [point for point in entered if len(point.votes) == 1]


@dataclass(frozen=True)
class Comparison:
    papers: list[RatedPaper]
    """Those with two or more raters."""
    single: list[Rater]
    """The only file of each other paper."""
    errors: list[InputError]
    notes: list[str]
    left_out: list[LeftOut] = field(default_factory=list)

    @property
    def raters(self) -> list[str]:
        return list(dict.fromkeys(rater.name for paper in self.papers for rater in paper.raters))

    @cached_property
    def overall(self) -> Agreement | None:
        points = self._rated(PointKind.ANSWER)
        return agreement_on("All answers", points) if points else None

    @cached_property
    def agreements(self) -> list[Agreement]:
        """On each checklist's answers and ratings, and in a whole review on each single rating too."""
        groups: dict[str, list[Point]] = {}
        for point in self._rated(PointKind.ANSWER):
            groups.setdefault(f"{point.checklist}: answers", []).append(point)
        lead = [self.overall] if self.overall and len(groups) > 1 else []
        for point in self._rated(PointKind.JUDGEMENT):
            groups.setdefault(f"{point.checklist}: ratings", []).append(point)
        if len(self.papers) >= MIN_PAPERS_BY_DOMAIN:
            for point in self._rated(PointKind.JUDGEMENT):
                groups.setdefault(f"{point.checklist}: {point.title}", []).append(point)
        return lead + [agreement_on(name, points) for name, points in groups.items()]

    @property
    def facts(self) -> tuple[int, int]:
        """How many facts were agreed, of those that two or more raters entered."""
        points = self._rated(PointKind.FACT)
        return sum(not point.is_disputed for point in points), len(points)

    def _rated(self, kind: PointKind) -> list[Point]:
        # An answer that was derived for everyone would count one shared fact twice.
        points = (point for paper in self.papers for point in paper.points if point.kind is kind)
        # Of a half-answered domain only a fault is rated, and raters who both have a rating could only agree.
        firm = (
            replace(point, ballots=[vote for vote in point.votes if not vote.is_provisional])
            if kind is PointKind.JUDGEMENT
            else point
            for point in points
        )
        return [
            point
            for point in firm
            if len(point.votes) > 1 and not (kind is PointKind.ANSWER and point.is_derived)
        ]

    def summary(self) -> dict[str, Any]:
        """The JSON of `compare`. Scripts rely on its keys."""
        agreed, compared = self.facts
        return {
            "raters": self.raters,
            "papers": [
                {
                    "id": paper.study.id,
                    "title": paper.study.title,
                    "raters": [rater.name for rater in paper.raters],
                }
                for paper in self.papers
            ],
            "disagreements": [
                _point_summary(paper, each) for paper in self.papers for each in paper.disagreements
            ],
            "unconfirmed": [
                _point_summary(paper, each) for paper in self.papers for each in paper.unconfirmed
            ],
            **agreement_summary(self.overall),
            "agreement": [{"name": each.name, **agreement_summary(each)} for each in self.agreements],
            "facts": {"compared": compared, "agreed": agreed},
            "unpaired": [rater.study.id for rater in self.single],
            "left_out": [
                {"rater": found.rater.name, "file": str(found.rater.path), "reason": found.message}
                for found in self.left_out
            ],
            "notes": [*self.notes, *(found.message for found in self.left_out)],
        }


def compare_files(
    paths: Sequence[Path],
    checklists: Sequence[str] | None = None,
    settings: Settings = DEFAULT_SETTINGS,
    *,
    same_paper: bool = False,
) -> Comparison:
    """A file that cannot be read is listed in `errors`. Raises InputError unless two others can."""
    return compare_roll(read_raters(paths, checklists, settings), same_paper=same_paper)


def compare_roll(roll: Roll, *, same_paper: bool = False, include: Collection[str] = ()) -> Comparison:
    """Paper by paper. Those whom `include` names join the paper that has the most raters."""
    teams, notes = [], list(roll.notes)
    for group in [roll.raters] if same_paper else _by_paper(roll.raters, include):
        voters = [rater for rater in group if not rater.is_consensus]
        team, copies = without_copies(voters or group[:1], named_only=True)
        teams.append(team)
        notes += copies
        if voters and len(voters) < len(group) and _NO_RATERS not in notes:
            notes.append(_NO_RATERS)
    if sum(map(len, teams)) < 2:
        raise InputError(
            *map(str, roll.errors),
            *notes,
            "Give two or more study files: several raters', or several papers'.",
        )
    shared = [team for team in teams if len(team) > 1]
    single = [team[0] for team in teams if len(team) == 1]
    names = names_of([team[0].study for team in shared])
    papers = [compare_raters(_within_limit(team), name) for team, name in zip(shared, names, strict=True)]
    # In a review whose second rating has only begun, the lone files are simply other papers.
    is_one_paper = len(papers) == 1 and len(single) <= len(papers[0].raters)
    left_out = [found for rater in single if (found := _missing_from(papers, rater, is_one_paper))]
    if papers:
        named = {found.rater.path for found in left_out}
        unpaired = [
            name_of(rater.study) + ("" if rater.name == rater.study.id else f" ({rater.name})")
            for rater in single
            if rater.path not in named
        ]
        notes += about(unpaired, "Only one rater has a file on")
    return Comparison(papers, single, roll.errors, [*_unreadable(roll), *notes], left_out)


def compare_members(leader: Rater, roll: Roll) -> Comparison:
    """Of a journal club, whose `roll` comes from `members_of`. Raises InputError if nobody is on it."""
    if not roll.raters:
        reasons = [*map(str, roll.errors), *(found.message for found in roll.left_out)]
        raise InputError(*reasons, f'There is no reply on "{leader.study.title}" yet.')
    paper = compare_raters(
        [replace(leader, name=NO_VOTER), *_within_limit(roll.raters)], name_of(leader.study)
    )
    paper = replace(paper, raters=paper.raters[1:], points=opinions_of(paper.points), leader=leader)
    return Comparison([paper], [], roll.errors, [*_unreadable(roll), *roll.notes], roll.left_out)


def opinions_of(points: Iterable[Point]) -> list[Point]:
    """The answers and ratings that people gave themselves, without facts and what follows from them."""
    opinions = []
    for point in (point for point in points if point.kind in (PointKind.ANSWER, PointKind.JUDGEMENT)):
        # A guided review asks these two items as facts, so the fact is the rater's answer.
        is_asked_as_fact = point.key[1] == CORE and point.key[2] in DESIGN_FACTS
        ballots = [
            replace(ballot, is_derived=False)
            if is_asked_as_fact or not ballot.is_derived
            else replace(ballot, value=None)
            for ballot in point.ballots
            if ballot.rater != NO_VOTER
        ]
        if ballots := [ballot for ballot in ballots if ballot.value or ballot.note or ballot.where]:
            opinions.append(replace(point, ballots=ballots))
    return opinions


def _by_paper(raters: Sequence[Rater], include: Collection[str]) -> list[list[Rater]]:
    joining = [rater for rater in raters if is_named(rater, include)]
    others = [rater for rater in raters if not is_named(rater, include)]
    positions = group_by_paper([signature_of(rater.study, rater.name) for rater in others])
    groups = [[others[position] for position in group] for group in positions] or [[]]
    max(groups, key=len).extend(joining)
    return groups


def _missing_from(papers: Sequence[RatedPaper], rater: Rater, is_one_paper: bool) -> LeftOut | None:
    """A lone file may belong to a paper that lacks its rater: the only one, or one titled alike."""
    lacking = [paper for paper in papers if all(other.name != rater.name for other in paper.raters)]
    title = rater.study.title
    likely = [paper for paper in lacking if is_one_paper or titles_are_alike(title, paper.study.title)]
    if not likely or rater.is_consensus:
        return None
    message = (
        f'The file of {rater.name}, {rater.path.name}, is titled "{title}", '
        f'and does not count for "{likely[0].study.title}".'
    )
    return LeftOut(rater, Other.PAPER, message)


def _unreadable(roll: Roll) -> list[str]:
    names = dict.fromkeys(Path(error.source or "").name for error in roll.errors)
    return about(list(names), "Left out, since they cannot be read")


def _within_limit(raters: list[Rater]) -> list[Rater]:
    if len(raters) > MAX_RATERS:
        raise InputError(
            f"{len(raters)} files are about {name_of(raters[0].study)}, and the limit is "
            f"{MAX_RATERS} raters. If they are different papers, give each its own id."
        )
    return raters


def compare_raters(raters: Sequence[Rater], name: str) -> RatedPaper:
    """Samples and models take the first rater's names, and results that rater's order."""
    names = distinct([rater.name for rater in raters])
    raters = [replace(rater, name=name) for rater, name in zip(raters, names, strict=True)]
    matches = match_studies([rater.study for rater in raters])
    dismissed, contested = dismissals(raters, matches)
    findings, decisions = finding_points(raters)
    opinions = opinion_points(raters, matches)
    # Settling a core item settles its design fact too.
    open_items = {point.key for point in opinions if point.is_disputed}
    implied = {
        ("design", fact.key) for id, fact in DESIGN_FACTS.items() if ("answers", CORE, id) in open_items
    }
    facts = [
        point for point in fact_points(raters, matches) if not (point.key in implied and point.is_disputed)
    ]
    points = [*facts, *decisions, *opinions, *contested]
    return RatedPaper(
        name,
        raters,
        matches,
        sorted(points, key=lambda point: list(PointKind).index(point.kind)),
        dismissed,
        findings,
    )


def _point_summary(paper: RatedPaper, point: Point) -> dict[str, Any]:
    votes = [_vote_summary(vote) for vote in point.votes]
    return {"paper": paper.study.id, "kind": point.kind, "key": point.key, "name": point.name, "votes": votes}


def _vote_summary(vote: Ballot) -> dict[str, Any]:
    return {
        "rater": vote.rater,
        "value": vote.value,
        "note": vote.note,
        "where": vote.where,
        "derived": vote.is_derived,
    }
