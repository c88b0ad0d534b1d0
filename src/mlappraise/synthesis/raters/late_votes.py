"""Adding to a consensus the votes that came after it was started, without losing what was settled."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mlappraise.appraisal.opening import appraise_checked
from mlappraise.base.errors import InputError, KeyPath, Problem
from mlappraise.base.yaml_edit import Changes, changed_tree, value_at
from mlappraise.study.editing import StudyFile
from mlappraise.study.schema import Study
from mlappraise.synthesis.raters.comparison import NO_VOTER, RatedPaper, compare_raters, opinions_of
from mlappraise.synthesis.raters.consensus import consensus_values, dispute_entry, point_entry, vote_record
from mlappraise.synthesis.raters.leaders_facts import leads, with_leaders_changes
from mlappraise.synthesis.raters.roll import is_same_paper
from mlappraise.synthesis.raters.votes import Ballot, Point, PointKind, Rater, merged
from mlappraise.synthesis.same_paper import is_consensus

_LISTS = ("results", "claims")


def is_consensus_on(study: Study, paper: RatedPaper) -> bool:
    """Whether it is this paper's consensus, and like the paper either a club's or not."""
    is_club = bool(study.consensus and study.consensus.club)
    is_same = any(is_same_paper(study, rater.study) for rater in filter(None, (paper.leader, *paper.raters)))
    is_same = is_same or bool(paper.leader and leads(paper.leader.study, study))
    return is_consensus(study) and is_same and is_club == bool(paper.leader)


def late_raters(consensus: Study, raters: Sequence[Rater]) -> list[Rater]:
    """Those whose present votes it does not hold. All of them, if it does not say whose it has."""
    counted = consensus.consensus.raters if consensus.consensus else ()
    return [rater for rater in raters if rater.digest not in counted]


def withdrawn_count(consensus: Study, raters: Sequence[Rater]) -> int:
    """How many of the files that it was made from have since been removed or changed."""
    counted = consensus.consensus.raters if consensus.consensus else ()
    return len(set(counted) - {rater.digest for rater in raters})


def with_late_votes(file: StudyFile, paper: RatedPaper, *, names: bool) -> StudyFile:
    """Saves the consensus with the votes of all the paper's raters.

    A settled point stays so, unless a new vote differs. It is then open again, and keeps its value.
    """
    if not is_consensus_on(file.study, paper):
        cause = "This is no consensus of these raters on this paper, and was left as it is."
        raise InputError(Problem(cause, "A club's consensus needs its leader's file too."), source=file.path)
    if paper.leader:
        file = with_leaders_changes(file, StudyFile.open(paper.leader.path))
    settings = paper.raters[0].appraisal.settings
    agreed = Rater(NO_VOTER, file.path, appraise_checked(file.study, file.path.parent, None, settings))
    late = {rater.name for rater in late_raters(file.study, paper.raters)}
    # The consensus leads, so that every key is the one that it uses itself.
    joint = compare_raters([agreed, *paper.raters], paper.name)
    settled = {point.key: vote for point in joint.points for vote in point.votes if vote.rater == NO_VOTER}
    disputes: dict[tuple[str, ...], Any] = {
        dispute.key: dispute.model_dump(exclude_none=True) for dispute in file.study.disputed
    }
    discussed = set(file.study.consensus.differences if file.study.consensus else ())
    fresh = consensus_values(joint, file.path.parent)
    changes = _new_entries(file, fresh, with_facts=not paper.leader)
    for point in opinions_of(joint.points) if paper.leader else _without_consensus(joint.points):
        name, own = tuple(map(str, point.key)), settled.get(point.key)
        own = None if own and own.is_derived else own
        late_votes = [vote for vote in point.votes if vote.rater in late and not vote.is_derived]
        if not (late_votes or name in disputes):
            continue
        if own and name not in disputes and point.digest in discussed:
            changes |= _late_notes(file, point, late_votes)
            continue
        is_contested = own and any(vote.meaning != own.meaning for vote in late_votes)
        is_split = point.is_disputed and (name in disputes or not own)
        waits = point.needs and tuple(map(str, point.needs)) in disputes
        if is_contested or is_split or waits:
            disputes[name] = dispute_entry(point, names=names)
        elif own and name not in disputes:
            changes |= _late_notes(file, point, late_votes)
        elif point.votes:
            disputes.pop(name, None)
            changes[point.key] = point_entry(point)
    record = vote_record(paper, file.path.parent)
    if file.study.consensus:
        record["conclusion"] = file.study.consensus.conclusion
    return file.save({**changes, ("disputed",): list(disputes.values()) or None, ("consensus",): record})


def _without_consensus(points: Sequence[Point]) -> list[Point]:
    """A late rater cannot undo a dismissal or the benchmark, which the others agreed on by discussion."""
    return [
        replace(point, ballots=[ballot for ballot in point.ballots if ballot.rater != NO_VOTER])
        for point in points
        if point.kind not in (PointKind.DISMISSAL, PointKind.EXPECTATION)
    ]


def _new_entries(file: StudyFile, fresh: dict[str, Any], *, with_facts: bool) -> dict[KeyPath, Any]:
    """The samples, models, results and so on that the consensus lacks as a whole."""
    changes: dict[KeyPath, Any] = {}
    for section in ("samples", "models", "findings") if with_facts else ():
        entries = fresh.get(section, {}).items()
        changes |= {
            (section, name): entry for name, entry in entries if name not in getattr(file.study, section)
        }
    for section in (*_LISTS, "checklists") if with_facts else ("checklists",):
        entries = list(enumerate(fresh.get(section, [])))[len(getattr(file.study, section)) :]
        changes |= {(section, position): entry for position, entry in entries}
    return changes


def _late_notes(file: StudyFile, point: Point, votes: Sequence[Ballot]) -> Changes:
    """Adds them to a settled answer's own note."""
    old = value_at(file.tree, point.key)
    note = value_at(old, ("note",)) or ""
    added = [vote.note for vote in votes if vote.note and vote.note not in note]
    if not added or point.kind is not PointKind.ANSWER:
        return {}
    entry = old if isinstance(old, dict) else {"answer": old}
    return {point.key: changed_tree(entry, {("note",): merged([note, *added])})}
