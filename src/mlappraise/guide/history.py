"""The changes made to a study file in one sitting, so that they can be undone."""

import re
from typing import NamedTuple

from mlappraise.base.digests import short_digest

MOST_CHANGES = 100
_PLACE = re.compile(r"^resume_at:.*\n?", re.MULTILINE)


class Change(NamedTuple):
    before: str
    """The file's whole text."""
    after: str
    """The file's revision. If it has another now, undoing would discard somebody else's change."""
    label: str
    place: str
    """The id of the question that was answered."""
    typing: str = ""
    """Shared by the saves made while one text is typed, which are undone as one."""


History = tuple[Change, ...]


def revision_of(text: str) -> str:
    """A digest of a study file's text, without the place at which its review goes on."""
    return short_digest(_PLACE.sub("", text).rstrip())


def with_change(history: History, change: Change) -> History:
    """The history after one more save. A save that changed nothing leaves it as it was."""
    start = revision_of(change.before)
    if start == change.after:
        return history
    if change.typing and history and (history[-1].typing, history[-1].after) == (change.typing, start):
        return with_change(history[:-1], change._replace(before=history[-1].before))
    return (*history[1 - MOST_CHANGES :], change)
