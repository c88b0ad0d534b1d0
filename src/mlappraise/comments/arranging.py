"""The proposed comments with the reviewer's edits applied: the letter as it will be sent."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, count, pairwise

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.base.digests import short_digest
from mlappraise.base.errors import KeyPath
from mlappraise.base.model import fold_word
from mlappraise.base.prose import sentence
from mlappraise.comments.lists import LISTS, in_lists
from mlappraise.comments.phrases import full_stop, page_reference
from mlappraise.comments.proposal import ProposedComment
from mlappraise.comments.proposing import proposed_comments
from mlappraise.comments.strengths import proposed_strengths
from mlappraise.comments.summary import proposed_summary
from mlappraise.study.comments import OWN_PREFIX, REST, CommentEdit, CommentLevel, Comments, Rewording
from mlappraise.study.findings import numbers_in

BULLET = "- "
NO_BASIS = "none"
"""Stored as the basis of a comment that the reviewer keeps although it is no longer proposed."""
_UNEDITED = CommentEdit.model_construct()


@dataclass(frozen=True)
class Point:
    """One proposed or added comment, as the reviewer has left it. A merged comment has several."""

    id: str
    key: KeyPath
    """Where its edits stand in the study file."""
    proposal: ProposedComment | None
    edit: CommentEdit

    @property
    def is_own(self) -> bool:
        return self.key[1] == "own"

    @property
    def is_section(self) -> bool:
        """It is the summary or the strengths, which have no number, heading or level of the reviewer's."""
        return self.key[1] in ("summary", "strengths")

    @property
    def level(self) -> CommentLevel:
        proposed = CommentLevel.MAJOR if self.proposal and self.proposal.is_major else CommentLevel.MINOR
        return self.edit.level or proposed

    @property
    def is_major(self) -> bool:
        return self.level is CommentLevel.MAJOR

    @property
    def heading(self) -> str:
        return self.edit.heading or (self.proposal.heading if self.proposal else "")

    @property
    def proposed_text(self) -> str:
        """With each bullet on a line of its own, as the reviewer would type it."""
        if not self.proposal:
            return ""
        return "\n".join([self.proposal.text, *(BULLET + text for text in self.proposal.bullets)]).strip()

    @property
    def text(self) -> str:
        return self.edit.text or self.proposed_text

    @property
    def citation(self) -> str:
        """`The manuscript says: "We removed outliers" (p. 5).`, or `Page 5:` without a passage, or ""."""
        where = self.edit.where or ""
        if quote := without_marks(self.edit.quote or ""):
            return f'The manuscript says: "{quote}"' + (f" ({page_reference(where)})." if where else ".")
        place = f"Page {where}" if where.isdecimal() else sentence(where)
        return place and f"{place}:"

    @property
    def lines(self) -> list[str]:
        """Its paragraphs and bullets in the letter. There are none if it is dropped or still has no text."""
        lines = [] if self.edit.dropped else [line.strip() for line in self.text.splitlines() if line.strip()]
        return _opening_with(self.citation, lines)

    @property
    def lines_with_heading(self) -> list[str]:
        """For a later part of a merged comment. An added one's heading may be what states its point."""
        return _opening_with(full_stop(self.heading), self.lines) if self.is_own else self.lines

    @property
    def is_reworded(self) -> bool:
        """It differs from a proposal that could take its place."""
        proposed = self.proposal and (self.proposal.heading, self.proposed_text)
        return bool(proposed) and (self.heading, self.text) != proposed

    @property
    def basis(self) -> str:
        """A digest of the facts behind today's proposal, which outlasts a change in our wording."""
        if not self.proposal:
            return NO_BASIS
        # The reviewer's version may repeat any number or page that the proposal cites.
        cited = numbers_in(self.proposed_text)
        facts = sorted({*(self.proposal.basis or [self.proposed_text]), *cited})
        return short_digest("\n".join(facts), 10)

    @property
    def needs_look(self) -> bool:
        """The facts changed after the reviewer reworded, merged or dropped it."""
        edit = self.edit
        if self.is_own or edit.basis == self.basis:
            return False
        if self.proposal:
            return bool(edit.basis and (edit.text or edit.dropped))
        # Words that rest on nothing matter only while they reach the authors: themselves, or in a merger.
        is_sent = bool(edit.merged_into) if edit.dropped else bool(edit.text)
        return is_sent and (not self.is_section or bool(edit.basis))


@dataclass(frozen=True)
class Comment:
    points: Sequence[Point]
    """The first gives its id, heading and level. The others were merged into it."""
    number: int | None = None
    """None if it is not in the letter."""

    @property
    def first(self) -> Point:
        return self.points[0]

    @property
    def id(self) -> str:
        return self.first.id

    @property
    def heading(self) -> str:
        return self.first.heading

    @property
    def lead(self) -> str:
        """`3. Calibration.`, which the letter prints in bold before the text."""
        return f"{self.number}. {full_stop(self.heading)}".strip()

    @property
    def is_major(self) -> bool:
        return self.first.is_major

    @property
    def is_dropped(self) -> bool:
        return self.first.edit.dropped

    @property
    def lines(self) -> list[str]:
        """Paragraphs, and bullets that start with `BULLET`."""
        later = (line for point in self.points[1:] for line in point.lines_with_heading)
        return [] if self.is_dropped else [*self.first.lines, *later]

    @property
    def working(self) -> list[str]:
        """For the appendix."""
        return [line for point in self.points if point.proposal for line in point.proposal.working]

    @property
    def to_look_at(self) -> list[Point]:
        return [
            point for point in self.points if point.needs_look and (point.proposal or not self.is_dropped)
        ]


@dataclass(frozen=True)
class Letter:
    summary: Point
    strengths: Point
    comments: Sequence[Comment]
    """In order, the major ones first. Those that are dropped or have no text yet keep their place."""

    @cached_property
    def numbered(self) -> list[Comment]:
        return [comment for comment in self.comments if comment.number]

    @property
    def left_out(self) -> list[ProposedComment]:
        """The dropped proposals, which still count in the judgements."""
        dropped = (point for comment in self.comments if comment.is_dropped for point in comment.points)
        return [point.proposal for point in dropped if point.proposal]

    @cached_property
    def to_look_at(self) -> list[Point]:
        """What the reviewer reworded, merged or dropped before the facts behind it changed."""
        sections = [point for point in (self.summary, self.strengths) if point.needs_look]
        return [*sections, *(point for comment in self.comments for point in comment.to_look_at)]

    @cached_property
    def points(self) -> dict[str, Point]:
        in_comments = (point for comment in self.comments for point in comment.points)
        return {point.id: point for point in (self.summary, self.strengths, *in_comments)}

    def comment_of(self, point: Point) -> Comment | None:
        """None for the summary and the strengths."""
        return self._comments_by_point.get(point.id)

    @cached_property
    def _comments_by_point(self) -> dict[str, Comment]:
        return {point.id: comment for comment in self.comments for point in comment.points}

    def neighbour(self, comment: Comment, direction: int) -> Comment | None:
        """The one before (-1) or after (1) it at its level, leaving aside those that are dropped."""
        return self._neighbours.get((comment.id, direction))

    @cached_property
    def _neighbours(self) -> dict[tuple[str, int], Comment]:
        kept = (comment for comment in self.comments if not comment.is_dropped)
        pairs = [(first, second) for first, second in pairwise(kept) if first.is_major == second.is_major]
        return {(a.id, 1): b for a, b in pairs} | {(b.id, -1): a for a, b in pairs}


def arranged_letter(appraisal: Appraisal, *, only_edited_lists: bool = False) -> Letter:
    stored = appraisal.study.comments
    edited = set(map(fold_word, stored.edits))
    lists = [kind for kind in LISTS if not only_edited_lists or kind.id in (*edited, *stored.order)]
    proposals = proposed_comments(appraisal)
    return arrange(
        in_lists(proposals, appraisal, lists, edited),
        stored,
        summary=proposed_summary(appraisal),
        strengths=proposed_strengths(appraisal, proposals),
    )


def arrange(
    proposals: Sequence[ProposedComment], stored: Comments, *, summary: str = "", strengths: str = ""
) -> Letter:
    """`proposals` come weightiest first."""
    points = _points(proposals, stored)
    order = _order(points, stored.order, [proposal.id for proposal in proposals])
    merged: dict[str, list[Point]] = {id: [] for id in order}
    hosts = _hosts(points)
    for id in order:
        merged[hosts[id]].append(points[id])
    comments = [
        Comment([points[id], *(point for point in members if point.id != id)])
        for id, members in merged.items()
        if members
    ]
    comments.sort(key=lambda comment: not comment.is_major)
    numbers = count(1)
    return Letter(
        _section("summary", summary, stored.summary),
        _section("strengths", strengths, stored.strengths),
        [replace(comment, number=next(numbers)) if comment.lines else comment for comment in comments],
    )


def unmatched_ids(letter: Letter, stored: Comments) -> list[str]:
    """Ids, written by hand, that name no comment, so that dropping or merging by them does nothing."""
    points = letter.points
    edited = [name for name, edit in stored.edits.items() if edit.lacks_basis]
    hosts = [point.edit.merged_into for point in points.values()]
    return [name for name in dict.fromkeys([*edited, *hosts]) if name and not _named(name, points)]


def without_marks(passage: str) -> str:
    """Without its closing stop or its own enclosing marks, and with single marks for any within it."""
    text = " ".join(passage.split()).rstrip(" .,;:")
    if enclosed := re.fullmatch(r'["“]([^"“”]*)["”]', text):
        text = enclosed[1].rstrip(" .,;:")
    return re.sub('["“”‘’]', "'", text)


def _opening_with(opening: str, lines: list[str]) -> list[str]:
    """It runs into a first paragraph, and stands alone above a bullet."""
    if not (opening and lines):
        return lines
    if lines[0].startswith(BULLET):
        return [opening, *lines]
    return [f"{opening} {lines[0]}", *lines[1:]]


def _section(id: str, text: str, stored: Rewording) -> Point:
    proposal = ProposedComment(id, False, sentence(id), text) if text else None
    return Point(id, ("comments", id), proposal, CommentEdit.model_construct(**dict(stored)))


def _points(proposals: Iterable[ProposedComment], stored: Comments) -> dict[str, Point]:
    """The proposals, then the reviewer's words on what is no longer proposed, then the added comments."""
    names = {fold_word(name): name for name in stored.edits}
    points = {}
    for proposal in proposals:
        name = names.pop(fold_word(proposal.id), proposal.id)
        edit = stored.edits.get(name, _UNEDITED)
        points[proposal.id] = Point(proposal.id, ("comments", "edits", name), proposal, edit)
    for id, name in names.items():
        if stored.edits[name].text:
            points[id] = Point(id, ("comments", "edits", name), None, stored.edits[name])
    for name, edit in stored.own.items():
        id = OWN_PREFIX + fold_word(name)
        points[id] = Point(id, ("comments", "own", name), None, edit)
    return points


def _named(name: str | None, points: Mapping[str, Point]) -> str | None:
    """The id that a name in the file stands for, however it is spelled."""
    spellings = (name, fold_word(name)) if name else ()
    return next((id for id in spellings if id in points), None)


def _hosts(points: Mapping[str, Point]) -> dict[str, str]:
    """By id, the comment in which each point stands: itself, unless it is merged into one that exists."""
    hosts: dict[str, str] = {}
    for id in points:
        chain: dict[str, None] = {}
        step: str | None = id
        while step and step not in hosts and step not in chain:
            chain[step] = None
            step = _named(points[step].edit.merged_into, points)
        ids = list(chain)
        # A chain that was written by hand may run in a circle.
        host = hosts.get(step) or min(ids[ids.index(step) :]) if step else ids[-1]
        hosts |= dict.fromkeys(ids, host)
    return hosts


def _order(points: Mapping[str, Point], chosen: Sequence[str], ranked: Sequence[str]) -> list[str]:
    """The reviewer's order, with every other proposal where it contradicts our ranking least."""
    named = [REST if fold_word(name) == REST else _named(name, points) for name in chosen]
    order = list(dict.fromkeys(filter(None, named)))
    others = [id for id in points if id not in order]
    if REST in order:
        position = order.index(REST)
        return [*order[:position], *others, *order[position + 1 :]]
    ranks = {id: rank for rank, id in enumerate(ranked)}
    for id in others:
        order.insert(_best_position(ranks[id], order, ranks) if id in ranks else len(order), id)
    return order


def _best_position(rank: int, order: Sequence[str], ranks: Mapping[str, int]) -> int:
    """Where the fewest weightier comments follow it, and the fewest lighter ones precede it.

    Of equal positions it takes one that leaves the reviewer's first and last comments in their places.
    """
    signs = [0 if id not in ranks else 1 if ranks[id] > rank else -1 for id in order]
    costs = list(accumulate(signs, initial=0))
    first_ranked = next((position for position, sign in enumerate(signs) if sign), len(order))
    positions = range(first_ranked, len(costs))
    return min(positions, key=lambda position: (costs[position], position == first_ranked))
