"""What a consensus file keeps of its raters: their votes, and what they have yet to agree on."""

import re
from typing import Any

from pydantic import Field

from mlappraise.base.model import FileModel
from mlappraise.study.fields import Count, Proportion

WITHOUT_A_VOTE = "From a rater who did not vote: "
"""Starts such a note under another's vote, until the point is settled."""

_DISMISSAL_IN_NOTICE = re.compile(r'The\s+flag\s+"([^"]*)"\s+stands\.\s+Some\s+raters\s+dismissed\s+it:')


class Vote(FileModel):
    rater: str | None = Field(None, description="Left out where votes are anonymous.")
    value: str
    note: str | None = None
    where: str | None = None


class Dispute(FileModel):
    key: tuple[str, ...] = Field(
        min_length=1, description="The path to the open value: [answers, core, ITEM]."
    )
    about: str | None = Field(None, description="The same in words.")
    votes: tuple[Vote, ...] = Field((), description="None for a flaw that only a club's leader raised.")


class Consensus(FileModel):
    """Holds no voter's name."""

    club: bool = Field(False, description="The facts are a leader's, and the answers the members'.")
    raters: tuple[str, ...] = Field(
        (), description="A digest of each file that is counted, to tell a late one."
    )
    differences: tuple[str, ...] = Field(
        (), description="A digest of the votes on each disputed point, to tell whether they have changed."
    )
    expected_aucs: tuple[Proportion, ...] = ()
    votes: dict[str, dict[str, dict[str, Count]]] = Field({}, description="By checklist, item and answer.")
    conclusion: str | None = Field(None, description="The closing words. They are in the record alone.")
    facts_from: str | None = Field(None, description="A club's leader's file, from this one's folder.")
    facts_as_copied: dict[str, Any] = Field({}, description="To tell what the leader has changed since.")


class PartialDismissal(FileModel):
    """A flag that stands because only some raters dismissed it."""

    flag: str = Field(description="The rule's title.")
    reason: str | None = Field(None, description="In the report, and never in a letter.")


def split_notice(notice: str) -> tuple[str | None, list[dict[str, str]]]:
    """A notice's public text, and the partial dismissals that release 0.1.0 appended to it.

    Nothing marks the end of a reason, so all that follows the first one counts as private.
    """
    public, *parts = _DISMISSAL_IN_NOTICE.split(notice)
    entries = [{"flag": flag, "reason": reason} for flag, reason in zip(parts[::2], parts[1::2], strict=True)]
    return public.strip() or None, entries
