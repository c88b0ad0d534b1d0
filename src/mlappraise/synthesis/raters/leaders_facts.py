"""The paper's facts in a club's consensus, which follow the leader's file."""

import os
from collections import Counter
from pathlib import Path
from typing import Any

from mlappraise.base.errors import InputError, KeyPath, Problem
from mlappraise.base.yaml_edit import value_at
from mlappraise.base.yaml_text import as_text
from mlappraise.study.editing import StudyFile
from mlappraise.study.schema import Study
from mlappraise.synthesis.raters.roll import is_same_paper
from mlappraise.synthesis.same_paper import citations_of, is_consensus, signature_of, was_made_from

_OPINIONS = ("answers", "judgements", "comments", "disputed", "consensus", "reply")
_ABOUT_THE_FILE = ("format", "id", "rater", "blind", "checklists", "suggested", "resume_at")
_FACTS = [key for key in Study.model_fields if key not in (*_OPINIONS, *_ABOUT_THE_FILE)]
_NAMING_AN_ENTRY = ("id", "model", "sample", "validation", "label", "kind", "rule")


def facts_in(leader: StudyFile) -> dict[str, Any]:
    """As they were typed. An expected AUC without a source is the leader's guess, and is left out."""
    facts = {key: as_text(value_at(leader.tree, (key,))) for key in _FACTS}
    if not leader.study.expected.source:
        prevalence = value_at(leader.tree, ("expected", "prevalence"))
        facts["expected"] = prevalence and {"prevalence": prevalence}
    return {key: value for key, value in facts.items() if value}


def origin_of_facts(leader: StudyFile, folder: Path) -> dict[str, Any]:
    """The keys of `consensus` by which a file in `folder` can tell what the leader changes later."""
    try:
        name = Path(os.path.relpath(leader.path, folder)).as_posix()
    except ValueError:  # On Windows, another drive.
        name = leader.path.resolve().as_posix()
    return {"facts_from": name, "facts_as_copied": facts_in(leader)}


def leads(leader: Study, consensus: Study) -> bool:
    """Whether it is still an appraisal of that paper, and not another file that took its name."""
    copied = consensus.consensus.facts_as_copied if consensus.consensus else {}
    is_retitled = was_made_from(signature_of(consensus), leader.id, citations_of(leader)) or (
        leader.id == consensus.id
        and any(copied.get(key) and copied[key] == getattr(leader, key) for key in ("authors", "outcome"))
    )
    return not (leader.reply or is_consensus(leader)) and (is_retitled or is_same_paper(leader, consensus))


def with_leaders_changes(file: StudyFile, leader: StudyFile) -> StudyFile:
    """Saves the consensus with what the leader changed since."""
    edited = following_leader(file, leader)
    return file if edited is file else file.replace_with(edited)


def following_leader(file: StudyFile, leader: StudyFile) -> StudyFile:
    """The consensus as it would be with those changes, unsaved. Its own other corrections stay."""
    copied = file.study.consensus.facts_as_copied if file.study.consensus else {}
    if (facts := facts_in(leader)) == copied:
        return file
    changes: dict[KeyPath, Any] = {
        (key,): _merged(copied.get(key), facts.get(key), as_text(value_at(file.tree, (key,))))
        for key in _FACTS
        if copied.get(key) != facts.get(key)
    }
    try:
        return file.edited({**changes, ("consensus", "facts_as_copied"): facts})
    except InputError as error:
        cause = f"The changes in {leader.path.name} do not fit those made in the consensus."
        advice = "Make the two files name the same models and samples."
        raise InputError(Problem(cause, advice), *error.problems, source=file.path) from error


def _merged(copied: Any, leaders: Any, own: Any) -> Any:
    """Whichever changed since it was copied. Where both did, the leader's."""
    if leaders == copied:
        return own
    if own == copied or own is None:
        return leaders
    sides = [side for side in (copied, leaders, own) if side is not None]
    if all(isinstance(side, list) for side in sides):
        return list((_merged(*map(_by_name, (copied, leaders, own))) or {}).values()) or None
    if not all(isinstance(side, dict) for side in sides):
        return leaders
    copied, leaders = copied or {}, leaders or {}
    entries = {key: _merged(copied.get(key), leaders.get(key), own.get(key)) for key in leaders | own}
    # An entry that the leader removed goes whole, whatever was added to it.
    kept = (key for key, entry in entries.items() if entry is not None)
    return {key: entries[key] for key in kept if key in leaders or key not in copied} or None


def _by_name(entries: list[Any] | None) -> dict[tuple[str, int], Any]:
    """So that a correction stays with its result when the list is reordered."""
    seen: Counter[str] = Counter()
    named = {}
    for entry in entries or ():
        name = str([entry.get(key) for key in _NAMING_AN_ENTRY] if isinstance(entry, dict) else entry)
        named[name, seen[name]] = entry
        seen[name] += 1
    return named
