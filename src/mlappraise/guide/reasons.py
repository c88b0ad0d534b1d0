"""Why an answer is no: the item's usual reasons and the manuscript's own words, to tick instead of typing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import PurePath
from textwrap import shorten

from mlappraise.base.digests import short_digest
from mlappraise.base.errors import InputError
from mlappraise.base.prose import sentence
from mlappraise.base.yaml_edit import Changes
from mlappraise.checklist.options import FAULTS
from mlappraise.checklist.schema import CORE
from mlappraise.checklist.states import ItemState
from mlappraise.comments.arranging import without_marks
from mlappraise.comments.phrases import page_reference, prose
from mlappraise.guide.entries import answer_changes, entry_key, page_of
from mlappraise.guide.paper import UNTITLED
from mlappraise.guide.question import Choice, Citation, Question, Quoting, ReviewState, Ticks, Which
from mlappraise.study.opinions import Quotation
from mlappraise.study.suggested import Passage

_TICK_KEYS = "1234567890deghiklmo"
"""After the digits, the letters that are no command of the wizard's."""
_MOST_QUOTES = 3
_LONGEST_QUOTE = 400
"""In characters. Authors know their own text, and need no more than a sentence of it."""
_SHOWN_OF_QUOTE = 52
_RUN_IN_HEADING = re.compile(
    r"^(?i:conclusions?(?: and relevance)?|interpretation|discussion)[:.]? (?=[A-Z])"
)


def with_ticks(question: Question, state: ItemState, at: ReviewState) -> Question:
    key = entry_key(at, "answers", CORE, state.item.id)
    quotes = _quotable(question.passages or (), [*_title(state, at), *state.quotes])
    faults = tuple(option.word for option in state.item.options if option.outcome in FAULTS)
    given = at.appraisal.study.answers.get(str(key[1]), {}).get(str(key[2]))
    # Those of an unticked reason stay in the file, so that a slip of the hand loses nothing.
    words = given.which if given else {}

    def add_quote(citation: Citation) -> Changes:
        if not (text := without_marks(citation.quote)):
            raise InputError("There are no words to quote.")
        same = (quote for quote in quotes.values() if without_marks(quote.text) == text)
        added = next(same, Quotation(text=text, where=page_reference(citation.where.strip())))
        return answer_changes(at, key, {"quotes": _entries(dict.fromkeys([*state.quotes, added]))})

    def change_which(reason: str, text: str) -> Changes:
        changed = {**words, reason: " ".join(text.split())}
        return answer_changes(at, key, {"which": {id: said for id, said in changed.items() if said} or None})

    def change(text: str) -> Changes:
        ticked = [value for value in text.split(",") if value]
        if not labels.keys() >= set(ticked):
            raise InputError("That is no longer one of the reasons shown.")
        kept = _entries(quote for value, quote in quotes.items() if value in ticked)
        because = [reason.id for reason in state.item.reasons if reason.id in ticked]
        return answer_changes(at, key, {"because": because or None, "quotes": kept})

    labels = {reason.id: sentence(reason.label) for reason in state.item.reasons}
    labels |= {value: _quote_label(quote) for value, quote in quotes.items()}
    keys = _free_keys(question)
    quoted = (value for value, quote in quotes.items() if quote in state.quotes)
    ticks = Ticks(
        choices=tuple(Choice(value, label, next(keys, "")) for value, label in labels.items()),
        ticked=(*(reason.id for reason in state.reasons), *quoted),
        faults=faults,
        change=change,
        preview=prose(*(text for reason in state.ticked for text in (reason.problem, reason.request))),
        which={
            reason.id: Which(reason.which, words.get(reason.id, ""), f"which.{reason.id}")
            for reason in state.item.reasons
            if reason.which
        },
        change_which=change_which,
    )
    return replace(question, ticks=ticks if labels else None, quoting=Quoting(faults, add_quote))


def _free_keys(question: Question) -> Iterator[str]:
    """Those that no answer has."""
    numbers = map(str, count(1))
    taken = {choice.key or next(numbers) for choice in question.choices}
    return (key for key in _TICK_KEYS if key not in taken)


def _title(state: ItemState, at: ReviewState) -> list[Quotation]:
    """A title often makes the boldest claim. A draft that found none is named after its file."""
    title = at.appraisal.study.title
    stand_ins = (UNTITLED, *(PurePath(name).stem for name in at.suggested.files))
    is_offered = state.item.id == "conclusions-supported" and title not in stand_ins
    return [Quotation(text=title, where="title")] if is_offered else []


def _quotable(passages: Sequence[Passage], others: Sequence[Quotation]) -> dict[str, Quotation]:
    """By the value of its tick, which stays the same when another quotation comes or goes."""
    shown = [
        Quotation(text=_RUN_IN_HEADING.sub("", passage.quote), where=page_of([passage]))
        for passage in passages[:_MOST_QUOTES]
        if len(passage.quote) <= _LONGEST_QUOTE
    ]
    return {f"quote.{short_digest(quote.where + quote.text, 10)}": quote for quote in (*shown, *others)}


def _entries(quotes: Iterable[Quotation]) -> list[dict[str, str]] | None:
    return [quote.model_dump(exclude_defaults=True) for quote in quotes] or None


def _quote_label(quote: Quotation) -> str:
    words = shorten(quote.text, _SHOWN_OF_QUOTE, placeholder=" …")
    return f"Quote “{words}”" + (f" ({quote.where})" if quote.where else "")
