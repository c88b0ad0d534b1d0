"""Whether a member's reply answers what the leader asked."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from mlappraise.base.file_names import slug
from mlappraise.checklist.loading import built_in_ids, load_checklist
from mlappraise.checklist.schema import Checklist
from mlappraise.checklist.scopes import checklist_id
from mlappraise.study.reply import NamedBy
from mlappraise.study.schema import Study
from mlappraise.synthesis.same_paper import citations_of, signature_of, was_made_from

SHORTEST_START = 30
"""Letters of a title. Many papers start alike, as with "Machine learning to predict"."""


class Other(Enum):
    PAPER = auto()
    CHECKLIST = auto()
    VERSION = auto()
    """Of the same checklist. The answers to the items that remain can still count."""


class Mismatch(NamedTuple):
    other: Other
    message: str


def mismatch(study: Study, leader: Study | None, checklists: Sequence[Checklist] = ()) -> Mismatch | None:
    """What a reply is for, if not for the leader's paper and checklists. None for a study that is no reply.

    `checklists` are those in use. Any that the leader's file names are added to them.
    """
    if not (reply := study.reply):
        return None
    who = f"The reply from {study.rater}"
    if leader and not is_about(study, leader):
        return Mismatch(Other.PAPER, f'{who} is about another paper: "{study.title}".')
    if not reply.checklist:
        return None
    checklist = checklist_named(reply.checklist, checklists)
    in_use = {given.id for given in checklists}
    if leader:
        in_use |= {"core", *map(checklist_id, (*leader.checklists, *leader.answers, *leader.judgements))}
    if leader and reply.checklist not in in_use:
        title = checklist.title if checklist else reply.checklist
        return Mismatch(Other.CHECKLIST, f"{who} answers another checklist: {title}.")
    if checklist and reply.version not in (None, checklist.version):
        return Mismatch(Other.VERSION, f"{who} answers another version of the checklist {checklist.title}.")
    return None


def is_about(study: Study, paper: Study) -> bool:
    """By DOI where both have one, else by title. An id alone is often just a file's name, such as `paper`."""
    if study.reply and study.reply.paper_named_by is NamedBy.NOBODY:
        return True
    own, wanted = signature_of(study), signature_of(paper)
    if study.reply and was_made_from(own, paper.id, citations_of(paper)):
        return True
    if own.doi and wanted.doi:
        return own.doi == wanted.doi
    shorter, longer = sorted((own.title, wanted.title), key=len)
    # The leader may have completed the title since, or a member have typed only its start.
    if shorter and longer.startswith(shorter) and (own.id == wanted.id or len(shorter) >= SHORTEST_START):
        return True
    is_by_hand = not study.reply or study.reply.paper_named_by is NamedBy.MEMBER
    return own.title == wanted.title or (
        is_by_hand and slug(study.title) in map(slug, (paper.short_name, paper.id))
    )


def handed_out(asked: Iterable[str | None]) -> list[str]:
    """Of the checklists that replies answer, the one that most do. The leader need not have answered it."""
    counts = Counter(filter(None, asked))
    return [id for id, count in counts.items() if count > counts.total() / 2]


def checklist_named(id: str, checklists: Sequence[Checklist]) -> Checklist | None:
    """One of those given, or else a built-in one."""
    given = next((checklist for checklist in checklists if checklist.id == id), None)
    return given or (load_checklist(id) if id in built_in_ids() else None)
