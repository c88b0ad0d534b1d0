"""The finished letter within another document, which then neither repeats it nor brings back what it cut."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.checklist.options import SHORTFALLS
from mlappraise.checklist.states import ItemState
from mlappraise.comments.arranging import BULLET, Comment, arranged_letter
from mlappraise.comments.notes import asks_something
from mlappraise.comments.phrases import sentences_of
from mlappraise.comments.proposal import ProposedComment


class Account(NamedTuple):
    """What to print under an answer."""

    text: str | None
    comment: Comment | None = None
    """The comment that says the rest."""


class LetterExcerpt:
    """It holds nothing that the authors are not sent, but for the headings of dropped comments."""

    def __init__(self, appraisal: Appraisal) -> None:
        letter = arranged_letter(appraisal)
        self.summary = letter.summary.lines if letter.summary.edit.text else []
        """Only in the reviewer's own words, since the proposed one restates the results."""
        self.remarks = appraisal.study.comments.authors
        self.strengths = letter.strengths.lines
        self.comments = letter.numbered
        self.left_out = letter.left_out
        self._core = appraisal.core
        self._sent = [(_folded(comment.lines), comment) for comment in self.comments]
        self._proposed = [
            (_folded([point.proposed_text]), comment)
            for comment in letter.comments
            for point in comment.points
        ]
        self._by_item: dict[str, Comment] = {}
        proposals = [
            (proposal, comment) for comment in letter.comments for proposal in _proposals_in(comment)
        ]
        for proposal, comment in proposals:
            for item in proposal.items:
                if item not in self._by_item or proposal.id == f"item-{item}":
                    self._by_item[item] = comment

    @property
    def has_content(self) -> bool:
        return bool(self.summary or self.remarks or self.strengths or self.comments or self.left_out)

    def saying(self, text: str) -> Comment | None:
        """The comment that has this text word for word."""
        return _first_with(text, self._sent)

    def unsaid(self, text: str) -> str:
        """Without the sentences that a comment has."""
        return _without(text, self._sent)

    def account_of(self, state: ItemState) -> Account:
        """The reasons and the note give way to the comment that was made of them, however it was reworded."""
        if state.outcome not in SHORTFALLS:
            return Account(state.account)
        on_item = self._by_item.get(state.item.id) if self._core.by_id.get(state.item.id) is state else None
        # A note of a few words may also stand in another comment by chance.
        likeliest = sorted(self._proposed, key=lambda pair: pair[1] is not on_item) if state.note else []
        on_note = _first_with(state.note or "", likeliest)
        comment = on_note or on_item
        if not comment:
            return Account(state.account)
        if comment.number:
            note = None if on_note else _without(state.note or "", self._proposed)
            quotes = tuple(quote for quote in state.quotes if not _first_with(quote.text, self._proposed))
            return Account(replace(state, reasons=(), quotes=quotes, note=note).account, comment)
        # A dropped point still counts, so its grounds stay. Its requests go.
        grounds = (part for part in sentences_of(state.note or "") if not asks_something(part))
        return Account(replace(state, note=" ".join(grounds)).account)


def _proposals_in(comment: Comment) -> Iterator[ProposedComment]:
    for point in comment.points:
        if point.proposal:
            yield from (point.proposal, *point.proposal.members)


def _without(text: str, comments: Sequence[tuple[str, Comment]]) -> str:
    return " ".join(part for part in sentences_of(text) if not _first_with(part, comments))


def _first_with(text: str, comments: Iterable[tuple[str, Comment]]) -> Comment | None:
    if not (wanted := _folded([text]).rstrip(".")):
        return None
    whole_words = rf"(?<!\w){re.escape(wanted)}(?!\w)"
    return next((one for said, one in comments if wanted in said and re.search(whole_words, said)), None)


def _folded(lines: Iterable[str]) -> str:
    return " ".join(word for line in lines for word in line.removeprefix(BULLET).casefold().split())
