"""The study file that holds what a paper's raters agree on, and lists what they do not."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from mlappraise.base.errors import InputError, KeyPath, Problem
from mlappraise.base.file_names import FileNames
from mlappraise.base.files import read_text, real_path, write_atomically
from mlappraise.base.model import FileModel
from mlappraise.base.yaml_edit import value_at
from mlappraise.base.yaml_text import as_text
from mlappraise.checklist.loading import MAX_CHECKLIST_BYTES, is_path
from mlappraise.checklist.schema import CORE
from mlappraise.checklist.scopes import read_scope
from mlappraise.comments.arranging import arranged_letter
from mlappraise.study.disputed import WITHOUT_A_VOTE
from mlappraise.study.editing import StudyFile
from mlappraise.study.facts import Claim, Design, Expected, Model, ReferenceStandard, Result, Sample
from mlappraise.study.schema import FORMAT, STUDY_SUFFIXES, Study
from mlappraise.synthesis.raters.comparison import RatedPaper, opinions_of
from mlappraise.synthesis.raters.keys import wording_keys
from mlappraise.synthesis.raters.leaders_facts import facts_in, origin_of_facts
from mlappraise.synthesis.raters.talking_points import unvoted_flaws
from mlappraise.synthesis.raters.votes import Point, PointKind, Rater, merged, usual_spelling
from mlappraise.synthesis.same_paper import CONSENSUS


def consensus_paths(papers: Sequence[RatedPaper], target: Path) -> list[Path]:
    """`target` is the file for one paper, or a folder for any number."""
    if target.suffix.lower() not in STUDY_SUFFIXES:
        if target.suffix and not target.is_dir():
            raise InputError("Give a name that ends in .yaml, or a folder.", source=target)
        names = FileNames()
        return [target / f"{names.new(paper.study.id)}.yaml" for paper in papers]
    if len(papers) > 1:
        raise InputError(
            f"There are {len(papers)} papers, so give a folder for their consensus files.", source=target
        )
    return [target]


def save_consensus(paper: RatedPaper, path: Path, *, names: bool = True) -> StudyFile:
    """Raises InputError if the file exists: it may hold decisions that were taken since."""
    return StudyFile.create(path, consensus_values(paper, path.parent, names=names))


def consensus_values(paper: RatedPaper, folder: Path, *, names: bool = True) -> dict[str, Any]:
    """For a new study file in `folder`. What only some entered is kept, as nobody contradicts it.

    `names` says whether the votes on its open points name their raters.
    """
    values = _leaders_facts(paper, paper.leader, folder) if paper.leader else _wording(paper, folder)
    open_keys = {point.key for point in paper.points if point.is_disputed}
    disputed = []
    for point in (point for point in paper.points if point.kind is not PointKind.DISMISSAL):
        is_open = point.key in open_keys or point.needs in open_keys
        if is_open:
            disputed.append(dispute_entry(point, names=names))
        if (not is_open or point.is_required) and (entry := point_entry(point)):
            _put(values, point.key, entry)
    if paper.leader:
        # The slides put these before the club, which must be able to conclude on them.
        disputed += [
            {"key": ["answers", CORE, item.id], "about": item.title, "votes": []}
            for item in unvoted_flaws(paper.leader.appraisal, paper.points)
        ]
    values |= {"disputed": disputed, "consensus": vote_record(paper, folder)}
    return {key: value for key, value in values.items() if _has_content(key, value)}


def vote_record(paper: RatedPaper, folder: Path) -> dict[str, Any]:
    """The `consensus` section. Its lists are sorted, so that no order ties a vote to a rater."""
    votes: dict[str, dict[str, dict[str | None, int]]] = {}
    for point in opinions_of(paper.points):
        if point.item and point.votes:
            tally = {camp[0].value: len(camp) for camp in point.camps}
            votes.setdefault(str(point.key[1]), {})[point.item.id] = tally
    guesses = sorted(paper.guesses.values(), key=lambda guess: guess.value)
    return {
        "club": bool(paper.leader) or None,
        "raters": sorted(rater.digest for rater in paper.raters),
        "differences": (not paper.leader and sorted(point.digest for point in paper.disagreements)) or None,
        "expected_aucs": guesses or None,
        "votes": votes or None,
        **(origin_of_facts(StudyFile.open(paper.leader.path), folder) if paper.leader else {}),
    }


def _leaders_facts(paper: RatedPaper, leader: Rater, folder: Path) -> dict[str, Any]:
    """The leader's file as it was typed, without the leader's opinions."""
    file = StudyFile.open(leader.path)
    values = facts_in(file) | {"suggested": as_text(value_at(file.tree, ("suggested",)))}
    models: dict[str, Any] = {name: {} for name in paper.matches.models} | values.get("models", {})
    scopes = [read_scope(str(point.key[1]), models) for point in paper.points]
    # A member's answers for a model that the leader did not enter need that model.
    needed = {*leader.study.models, *(scope.model for scope in scopes if scope)}
    return {
        **dict.fromkeys(Study.model_fields),
        **values,
        "format": FORMAT,
        "id": leader.study.id,
        "rater": CONSENSUS,
        "models": {name: model for name, model in models.items() if name in needed},
        "checklists": _checklists([leader, *paper.raters], folder),
    }


def _checklists(raters: Iterable[Rater], folder: Path) -> list[str]:
    names = (
        _brought_into(folder, rater.path.parent / name) if is_path(name) else name
        for rater in raters
        for name in rater.study.checklists
    )
    return list(dict.fromkeys(names))


def _brought_into(folder: Path, checklist: Path) -> str:
    """Its name from `folder`. One from elsewhere is copied there, since a study can use no file outside."""
    if real_path(checklist).is_relative_to(real_path(folder)):
        return real_path(checklist).relative_to(real_path(folder)).as_posix()
    copy, text = folder / checklist.name, read_text(checklist, MAX_CHECKLIST_BYTES)
    if not os.path.lexists(copy):
        write_atomically(copy, text)
    elif read_text(copy, MAX_CHECKLIST_BYTES).splitlines() != text.splitlines():
        cause = f"The consensus needs the checklist {checklist} beside it, but this file differs from that."
        raise InputError(Problem(cause, "Make the two the same, or rename one."), source=copy)
    return copy.name


def _partly_dismissed(paper: RatedPaper) -> list[dict[str, str | None]]:
    """With those of any earlier consensus from which a rater's file was copied."""
    earlier = [(entry.flag, entry.reason) for rater in paper.raters for entry in rater.study.partly_dismissed]
    new = [
        (point.title, merged(vote.note for vote in point.votes))
        for point in paper.points
        if point.kind is PointKind.DISMISSAL
    ]
    return [{"flag": flag, "reason": reason} for flag, reason in dict.fromkeys([*earlier, *new])]


def _has_content(key: str, value: Any) -> bool:
    return (
        any(value.values()) if isinstance(value, dict) and key not in ("samples", "models") else bool(value)
    )


def _first_wording(section: type[FileModel], entries: Iterable[FileModel]) -> dict[str, Any]:
    listed = list(entries)
    return {
        key: next(filter(None, (getattr(entry, key) for entry in listed)), None)
        for key in wording_keys(section)
    }


def _wording(paper: RatedPaper, folder: Path) -> dict[str, Any]:
    """The file's skeleton, with the first rater's wording wherever there is nothing to vote on."""
    studies, matches = [rater.study for rater in paper.raters], paper.matches
    expects_alike = not any(point.is_disputed for point in paper.points if point.key == ("expected", "auc"))
    return {
        **dict.fromkeys(Study.model_fields),
        **_first_wording(Study, studies),
        "format": FORMAT,
        "rater": CONSENSUS,
        "notice": merged(study.notice for study in studies),
        "reference_standard": _first_wording(ReferenceStandard, (s.reference_standard for s in studies)),
        "design": _first_wording(Design, (study.design for study in studies)),
        "expected": {
            **_first_wording(Expected, (study.expected for study in studies)),
            "source": merged((study.expected.source for study in studies if expects_alike), "; "),
        },
        "samples": {
            name: _first_wording(Sample, (studies[at].samples[own] for at, own in match.items()))
            for name, match in matches.samples.items()
        },
        "models": {
            name: _first_wording(Model, (studies[at].models[own] for at, own in match.items()))
            for name, match in matches.models.items()
        },
        "results": _listed(Result, matches.results, ("model", "sample", "validation")),
        "claims": _listed(Claim, matches.claims, ("kind", "value")),
        "checklists": _checklists(paper.raters, folder),
        "dismissed": paper.dismissed,
        "partly_dismissed": _partly_dismissed(paper),
        "answers": {},
        "judgements": {},
        "findings": {id: dict(entry) for id, entry in paper.findings.items()},
        "comments": {
            "authors": merged((study.comments.authors for study in studies), "\n\n"),
            "own": _own_comments(paper) or None,
        },
    }


def _own_comments(paper: RatedPaper) -> dict[str, dict[str, Any]]:
    """Those that the raters' letters send, once each. Their names, and edits to proposals, stay behind."""
    entries: dict[tuple[str, ...], dict[str, Any]] = {}
    for rater in (rater for rater in paper.raters if rater.study.comments.own):
        for comment in arranged_letter(rater.appraisal).numbered:
            for point in (point for point in comment.points if point.is_own and point.lines):
                words = point.edit.model_dump(include={"heading", "where", "quote", "text", "item"})
                entries.setdefault(tuple(point.lines), {**words, "level": comment.first.level})
    return {str(number): entry for number, entry in enumerate(entries.values(), 1)}


def _listed(
    section: type[FileModel], matches: Sequence[dict[int, Any]], leading: Sequence[str]
) -> list[dict[str, Any]]:
    """`leading` keys are voted on later, but hold their place at the top of the entry."""
    entries, taken = [], set()
    for match in matches:
        id = next((each.id for each in match.values() if each.id and each.id.lower() not in taken), None)
        taken.add(id and id.lower())
        where = merged((each.where for each in match.values()), "; ")
        skeleton = dict.fromkeys(("id", *leading)) | _first_wording(section, match.values())
        entries.append(skeleton | {"id": id, "where": where})
    return entries


def point_entry(point: Point) -> Any:
    """What stands at the point's key. A value that was derived for everyone will be derived again."""
    value = None if point.is_derived else usual_spelling(point.camps[0])
    remarks = _remarks(point)
    if point.kind is PointKind.JUDGEMENT and value:
        reason = merged(ballot.note for ballot in point.ballots)
        return {"rating": value, "reason": reason} if reason else value
    return {"answer": value, **remarks} if remarks else value


def _remarks(point: Point) -> dict[str, str | None]:
    note, where = (
        merged(each.note for each in point.ballots),
        merged((each.where for each in point.ballots), "; "),
    )
    return {"note": note, "where": where} if point.kind is PointKind.ANSWER and (note or where) else {}


def dispute_entry(point: Point, *, names: bool) -> dict[str, Any]:
    """Its entry under `disputed`."""
    spellings = {camp[0].meaning: usual_spelling(camp) for camp in point.camps}
    # A note needs a vote to stand under, so those of raters who did not vote go with the first.
    aside = [
        replace(ballot, note=ballot.note and f"{WITHOUT_A_VOTE}{ballot.note}")
        for ballot in point.ballots
        if ballot.value is None
    ]
    votes = []
    for position, vote in enumerate(point.votes):
        ballots = [vote, *aside] if position == 0 else [vote]
        note, where = merged(each.note for each in ballots), merged((each.where for each in ballots), "; ")
        rater = vote.rater if names else None
        votes.append({"rater": rater, "value": spellings[vote.meaning], "note": note, "where": where})
    if not names:
        # The order of the files would give the names away.
        votes.sort(key=lambda vote: (vote["value"], vote["note"] or ""))
    return {"key": list(map(str, point.key)), "about": point.name, "votes": votes}


def _put(tree: Any, key: KeyPath, value: Any) -> None:
    for part, following in pairwise(key):
        if isinstance(tree, dict) and tree.get(part) is None:
            # The only list that is not in the skeleton is a claim's pair of reliabilities.
            tree[part] = [None, None] if isinstance(following, int) else {}
        tree = tree[part]
    tree[key[-1]] = value
