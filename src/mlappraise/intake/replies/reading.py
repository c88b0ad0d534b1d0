"""The one way in for reply files, pasted messages and the exports of online surveys."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from mlappraise.base.errors import InputError, Problem
from mlappraise.base.files import MEGABYTE, decode, read_bytes
from mlappraise.checklist.schema import Checklist
from mlappraise.intake.grids.reading import parse_tables
from mlappraise.intake.replies.code import Answers, Unreadable, has_code, read_codes
from mlappraise.intake.replies.mail import texts_in_mail
from mlappraise.intake.replies.repeats import answered_twice, ballot_of, digest_of, replaces
from mlappraise.intake.replies.studies import ReadReply, reply_of
from mlappraise.intake.replies.survey_columns import is_survey, survey_in
from mlappraise.intake.replies.surveys import read_survey
from mlappraise.study.schema import Study

REPLY_SUFFIXES = (".txt", ".eml", ".csv", ".tsv", ".xlsx")
MAX_REPLY_FILE_BYTES = 10 * MEGABYTE
MAX_REPLIES = 2_000
"""In one file."""

_MAIL_HEADER = re.compile(r"^Content-Transfer-Encoding: ", re.MULTILINE | re.IGNORECASE)
_NO_REPLY = Problem(
    "This holds no reply.",
    "A form's reply runs from MLAPPRAISE REPLY to END OF REPLY. "
    "A survey's export needs the checklist's questions, or the expected AUC, among its headers.",
)


@dataclass
class Replies:
    replies: list[ReadReply] = field(default_factory=list)
    """One for each member, paper and checklist. Those with a `mismatch` are among them."""
    notes: list[str] = field(default_factory=list)
    """Who answered twice, and which cells or columns were not used. Mismatches are not repeated here."""
    problems: list[InputError] = field(default_factory=list)
    """The files and replies that could not be read, so that a vote is missing."""


def read_replies(
    paths: Iterable[Path], leader: Study | None = None, checklists: Sequence[Checklist] = ()
) -> Replies:
    """Never raises for one bad file. `leader` is the study that the replies should be about."""
    files, problems = [], []
    for path in paths:
        try:
            files.append((str(path), read_bytes(path, MAX_REPLY_FILE_BYTES)))
        except InputError as error:
            problems.append(error)
    read = parse_replies(files, leader, checklists)
    read.problems[:0] = problems
    return read


def reply_files(folder: Path, checklists: Sequence[Checklist] = ()) -> list[Path]:
    """The files directly in a folder that hold replies, by name."""
    return [path for path in sorted(folder.glob("[!.]*")) if is_reply_file(path, checklists)]


def is_reply_file(path: Path, checklists: Sequence[Checklist] = ()) -> bool:
    if path.suffix.lower() not in REPLY_SUFFIXES:
        return False
    try:
        return holds_replies(path.name, read_bytes(path, MAX_REPLY_FILE_BYTES), checklists)
    except InputError:
        return False


def parse_replies(
    files: Iterable[tuple[str, bytes]], leader: Study | None = None, checklists: Sequence[Checklist] = ()
) -> Replies:
    """The same for uploads and pasted text, each as a name and its bytes."""
    read, damaged = Replies(), []
    for name, raw in files:
        try:
            entered = _entered(name, raw, checklists, read.notes)
        except InputError as error:
            read.problems.append(InputError(*error.problems, source=name))
            continue
        for given in entered:
            try:
                if isinstance(given, Unreadable):
                    damaged.append((name, given))
                else:
                    read.replies.append(reply_of(given, name, leader, checklists))
            except InputError as error:
                read.problems.append(InputError(*error.problems, source=name))
    read.problems += [
        InputError(broken.cause, source=name)
        for name, broken in dict.fromkeys(damaged)
        if not _was_sent_again(broken, read.replies)
    ]
    return _one_for_each_member(read)


def holds_replies(name: str, raw: bytes, checklists: Sequence[Checklist] = ()) -> bool:
    """Whether a file is for `parse_replies`, and no manuscript or review's spreadsheet."""
    if not name.lower().endswith(REPLY_SUFFIXES) or len(raw) > MAX_REPLY_FILE_BYTES:
        return False
    try:
        if name.lower().endswith(".eml") or _texts_with_codes(name, raw):
            return True
        return any(is_survey(table, checklists) for table in parse_tables(raw))
    except InputError:
        return False


def _texts_with_codes(name: str, raw: bytes) -> list[str]:
    if name.lower().endswith(".xlsx"):
        return []
    # A code is ASCII, so a chat's export with stray bytes in it is still read.
    raw = decode(raw).encode() if raw.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else raw.removeprefix(BOM_UTF8)
    text = raw.decode("latin-1")
    is_mail = name.lower().endswith(".eml") or _MAIL_HEADER.search(text)
    in_mail = list(filter(has_code, texts_in_mail(raw.lstrip()))) if is_mail else []
    return in_mail or list(filter(has_code, [text]))


def _entered(
    name: str, raw: bytes, checklists: Sequence[Checklist], notes: list[str]
) -> Sequence[Answers | Unreadable]:
    if len(raw) > MAX_REPLY_FILE_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_REPLY_FILE_BYTES // MEGABYTE} MB.")
    if texts := _texts_with_codes(name, raw):
        entered = list(islice(chain.from_iterable(map(read_codes, texts)), MAX_REPLIES + 1))
        _check_count(len(entered))
        return entered
    try:
        tables = parse_tables(raw)
    except InputError:
        if name.lower().endswith((".txt", ".eml")):
            raise InputError(_NO_REPLY) from None
        raise
    surveys = [survey_in(table, checklists) for table in tables]
    if not (survey := next((survey for survey in surveys if survey.has_replies), None)):
        doubts = [why for survey in surveys for why in survey.unused.values() if why]
        raise InputError(Problem("No column could be used.", doubts[0]) if doubts else _NO_REPLY)
    _check_count(len(survey.table.rows))
    replies, own_notes = read_survey(survey, name)
    if not replies:
        raise InputError("Nobody has answered this survey yet.")
    notes += own_notes
    notes += [
        f'Worksheet "{other.table.name}" was skipped: only the first with replies is read.'
        for other in surveys
        if other.has_replies and other is not survey
    ]
    return replies


def _check_count(replies: int) -> None:
    if replies > MAX_REPLIES:
        raise InputError(f"The file holds more than the limit of {MAX_REPLIES:,} replies.")


def _was_sent_again(broken: Unreadable, replies: Sequence[ReadReply]) -> bool:
    """Whether the very reply is there whole too, as in a thread that quotes a part of it."""
    return bool(broken.sent) and any(
        reply.study.rater == broken.name and reply.study.reply and reply.study.reply.sent == broken.sent
        for reply in replies
    )


def _one_for_each_member(read: Replies) -> Replies:
    distinct = {digest_of(reply.study): reply for reply in read.replies}
    latest: dict[tuple[str, ...], ReadReply] = {}
    for reply in distinct.values():
        earlier = latest.setdefault(ballot := ballot_of(reply.study), reply)
        if earlier is not reply:
            latest[ballot] = reply if replaces(reply.study, earlier.study) else earlier
            read.notes.append(answered_twice(latest[ballot].study))
    notes = [*read.notes, *(note for reply in latest.values() for note in reply.notes)]
    return Replies(list(latest.values()), list(dict.fromkeys(notes)), read.problems)
