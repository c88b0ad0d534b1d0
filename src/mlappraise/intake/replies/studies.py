"""From what a member entered to an ordinary study."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from mlappraise.base.digests import short_digest
from mlappraise.base.errors import InputError
from mlappraise.base.file_names import MAX_NAME_LENGTH, slug
from mlappraise.base.yaml_text import as_text, document
from mlappraise.base.yaml_tree import MAX_YAML_BYTES
from mlappraise.checklist.assessment import answer_problems
from mlappraise.checklist.loading import built_in_ids
from mlappraise.checklist.schema import CORE, Checklist
from mlappraise.intake.replies.code import Answers
from mlappraise.intake.replies.repeats import is_name
from mlappraise.intake.sheets.cells import read_guess
from mlappraise.study.reading import build_study
from mlappraise.study.reply import NamedBy
from mlappraise.study.schema import FORMAT, Study
from mlappraise.synthesis.reply_fit import Mismatch, checklist_named, is_about, mismatch

UNNAMED_PAPER = "Unnamed paper"

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_DOI = re.compile(r"\b10\.\d{4,9}/\S*\w")


@dataclass(frozen=True)
class ReadReply:
    study: Study
    values: dict[str, Any]
    """Its keys and text, as they are written to a file."""
    source: str
    """The name of the file that it came in."""
    mismatch: Mismatch | None
    notes: tuple[str, ...]
    """What in it could not be used."""


def reply_of(given: Answers, source: str, leader: Study | None, checklists: Sequence[Checklist]) -> ReadReply:
    """A reply about the leader's paper takes its id, title and DOI. Raises InputError for no valid study."""
    # A second download of a survey has another file name, and so another stand-in for the title.
    varying = {"title"} if given.named_by is NamedBy.NOBODY and given.sent else None
    digest = short_digest(given.model_dump_json(exclude=varying), 12)
    name = _line(given.name)
    rater = name if is_name(name) else f"Anonymous {(slug(given.sender) or digest)[:6]}"
    notes: list[str] = []
    try:
        expected = given.auc and read_guess(given.auc)
    except ValueError as error:
        expected = ""
        notes.append(f'{rater} expects an AUC of "{_line(given.auc)}". {error} It is not counted.')
    checklist = given.checklist.lower()
    answers = _entries(given.answers, "answer", note=given.notes, where=given.pages)
    ratings = _entries(given.ratings, "rating", reason=given.reasons)
    values: dict[str, Any] = {
        "format": FORMAT,
        **_paper_keys(given),
        "rater": rater,
        "expected": expected and {"auc": expected},
        "checklists": [checklist] if checklist != CORE and checklist in built_in_ids() else None,
        "answers": {checklist: answers} if answers else None,
        "judgements": {checklist: ratings} if ratings else None,
        "reply": {
            "paper_named_by": given.named_by if _line(given.title) else NamedBy.NOBODY,
            "checklist": checklist,
            "version": given.version,
            "quick": given.quick or None,
            "sent": given.sent,
            "sender": given.sender,
            "digest": digest,
            **{key: _prose(getattr(given, key)) for key in ("strength", "concern", "question")},
        },
    }
    notes += _reasons_without_rating(values, rater)
    study = build_study(_filled(values))
    if leader and is_about(study, leader):
        values |= {"title": leader.title, "id": leader.id, "doi": leader.doi}
        values["reply"]["paper_named_by"] = NamedBy.LEADER
    if known := checklist_named(checklist, checklists):
        notes += _unknown_words(values, study, known)
    values = _filled(values)
    if len(document(values).encode()) > MAX_YAML_BYTES:
        raise InputError(f"The reply from {rater} is too long for a study file.")
    study = build_study(values)
    return ReadReply(study, values, source, mismatch(study, leader, checklists), tuple(notes))


def _paper_keys(given: Answers) -> dict[str, str | None]:
    title = _line(given.title) or UNNAMED_PAPER
    doi = _DOI.search(given.doi or title)
    id = _line(given.id) or slug(title)[:MAX_NAME_LENGTH].rstrip("-") or "paper"
    return {"title": title, "id": id, "doi": doi and doi[0]}


def _entries(chosen: Mapping[str, list[str]], key: str, **texts: Mapping[str, str]) -> dict[str, Any]:
    """`{"sites": "no"}`, or `{"sites": {"answer": "no", "note": "…"}}` where there is more than a word."""
    entries = {id: {key: word} for word, ids in chosen.items() for id in ids if word and id}
    for name, by_id in texts.items():
        for id, text in by_id.items():
            if id and (text := _prose(text)):
                entries.setdefault(id, {})[name] = text
    return {id: entry[key] if list(entry) == [key] else entry for id, entry in entries.items()}


def _reasons_without_rating(values: dict[str, Any], rater: str) -> list[str]:
    """Takes them out, since a study has no place for them, and returns a note that quotes each."""
    notes = []
    for ratings in (values["judgements"] or {}).values():
        for key, entry in list(ratings.items()):
            if isinstance(entry, dict) and "rating" not in entry:
                notes.append(f'{rater} did not rate {key}, but wrote: "{ratings.pop(key)["reason"]}"')
    return notes


def _unknown_words(values: dict[str, Any], study: Study, checklist: Checklist) -> list[str]:
    """Takes out the answers that this version of the checklist lacks, and returns a note on each."""
    notes = []
    for problem in answer_problems(study, [checklist]):
        section, key, id = map(str, problem.key)
        entry = values[section][key].pop(id)
        if section == "answers" and isinstance(entry, dict):
            values[section][key][id] = entry | {"answer": None}
        notes.append(f"{study.rater}: {problem.cause} It was left out.")
    return notes


def _filled(values: dict[str, Any]) -> dict[str, Any]:
    # The first pass turns empty text into None, and the second drops its key.
    filled: dict[str, Any] = as_text(as_text(values))
    return filled


def _prose(text: str) -> str:
    return _CONTROLS.sub("", text).strip()


def _line(text: str) -> str:
    return " ".join(_prose(text).split())
