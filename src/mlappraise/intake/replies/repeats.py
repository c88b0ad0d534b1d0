"""One vote for each member: the same reply twice is one, and a later reply replaces an earlier."""

import re

from mlappraise.study.schema import Study
from mlappraise.synthesis.raters.votes import folded_name
from mlappraise.synthesis.same_paper import signature_of

_NO_NAME = re.compile(r"anonym(?:ous|e|us)?|anon\.?|n/a|[-–.?]*", re.IGNORECASE)


def is_name(text: str) -> bool:
    return not _NO_NAME.fullmatch(text)


def ballot_of(study: Study) -> tuple[str, ...]:
    """Whose vote a reply is, on which paper and checklist.

    A sender stands for one form in one browser. It tells namesakes apart, and outlasts a corrected title.
    """
    name, paper = folded_name(study.rater or ""), signature_of(study)
    if study.reply and study.reply.sender:
        return name, study.reply.sender, paper.id, study.reply.checklist or ""
    return name, paper.doi or paper.title, (study.reply and study.reply.checklist) or ""


def digest_of(study: Study) -> str | None:
    """The same for two copies of a reply, even after the title or rater in its file was corrected."""
    return study.reply.digest if study.reply else None


def is_same_reply(study: Study, other: Study) -> bool:
    return bool(digest_of(study)) and digest_of(study) == digest_of(other)


def replaces(study: Study, earlier: Study) -> bool:
    """By when they were sent. Where that is unknown or equal, the one that was read last counts."""
    times = [reply.sent if reply else None for reply in (study.reply, earlier.reply)]
    return not (times[0] and times[1]) or times[0] >= times[1]


def answered_twice(study: Study) -> str:
    note = f"{study.rater} answered more than once, and only the latest reply counts."
    if study.reply and study.reply.sender:
        return note
    return f"{note} If two members share this name, ask one to send theirs again with an initial."
