"""A comment as the program proposes it, before the reviewer has touched it."""

from collections.abc import Sequence, Set
from dataclasses import dataclass


@dataclass(frozen=True)
class ProposedComment:
    id: str
    """What it is about, such as `item-calibration`. The reviewer's edits are stored under it, so it must not
    change with the wording, the rank or the order of the results."""
    is_major: bool
    heading: str
    text: str
    bullets: Sequence[str] = ()
    working: Sequence[str] = ()
    """Sums that are too long for the comment. They go into the letter's appendix."""
    basis: Sequence[str] = ()
    """The facts behind it, free of our wording: answers, notes and printed numbers. When they change, the
    reviewer's version is marked for another look. Without any, the text stands for them."""
    rank: int = 0
    """Its weight on the paper's main claim, where 0 is first: see `ranking`."""
    items: Set[str] = frozenset()
    """The core items that it bears on, none of which may then be praised."""
    gist: str = ""
    """What is wrong, without the request, for readers who are not the authors. Default: all of it."""
    as_faults: Sequence[str] = ()
    """Its lines in a list whose opening says why they matter and what to do: see `lists`."""
    as_requests: Sequence[str] = ()
    """Its lines in a list whose opening says only that something is lacking."""
    members: Sequence["ProposedComment"] = ()
    """If it is such a list: the comments that it stands for."""
    is_outright: bool = False
    """The reviewer answered no, and not just partly."""
