"""Why an answer is no: the item's usual reasons and the manuscript's own words, to tick instead of typing."""

import re
from collections.abc import Sequence
from dataclasses import replace
from textwrap import shorten

from mlappraise.base.errors import InputError
from mlappraise.base.prose import sentence
from mlappraise.base.yaml_edit import Changes
from mlappraise.checklist.options import FAULTS
from mlappraise.checklist.schema import CORE
from mlappraise.checklist.states import ItemState
from mlappraise.comments.phrases import prose
from mlappraise.guide.entries import answer_changes, entry_key, page_of
from mlappraise.guide.question import Choice, Question, ReviewState, Ticks
from mlappraise.study.opinions import Quotation
from mlappraise.study.suggested import Passage

_MOST_QUOTES = 3
_LONGEST_QUOTE = 400
"""In characters. Authors know their own text, and need no more than a sentence of it."""
_SHOWN_OF_QUOTE = 52
_RUN_IN_HEADING = re.compile(
    r"^(?i:conclusions?(?: and relevance)?|interpretation|discussion)[:.]? (?=[A-Z])"
)


def with_ticks(question: Question, state: ItemState, at: ReviewState) -> Question:
    key = entry_key(at, "answers", CORE, state.item.id)
    quotes = _quotable(question.passages or (), state.quotes)
    choices = [Choice(reason.id, sentence(reason.label)) for reason in state.item.reasons]
    choices += [Choice(value, _quote_label(quote)) for value, quote in quotes.items()]
    if not choices:
        return question

    def change(text: str) -> Changes:
        ticked = [value for value in text.split(",") if value]
        if not {choice.value for choice in choices}.issuperset(ticked):
            raise InputError("That is no longer one of the reasons shown.")
        kept = [quote.model_dump(exclude_defaults=True) for value, quote in quotes.items() if value in ticked]
        because = [reason.id for reason in state.item.reasons if reason.id in ticked]
        return answer_changes(at, key, {"because": because or None, "quotes": kept or None})

    quoted = (value for value, quote in quotes.items() if quote in state.quotes)
    faults = tuple(option.word for option in state.item.options if option.outcome in FAULTS)
    ticked = (*(reason.id for reason in state.reasons), *quoted)
    preview = prose(*(text for reason in state.ticked for text in (reason.problem, reason.request)))
    return replace(question, ticks=Ticks(tuple(choices), ticked, faults, change, preview))


def _quotable(passages: Sequence[Passage], quoted: Sequence[Quotation]) -> dict[str, Quotation]:
    """By the value of its tick. What is quoted already stays on offer, even from an earlier manuscript."""
    shown = [
        Quotation(text=_RUN_IN_HEADING.sub("", passage.quote), where=page_of([passage]))
        for passage in passages[:_MOST_QUOTES]
        if len(passage.quote) <= _LONGEST_QUOTE
    ]
    return {f"quote.{number}": quote for number, quote in enumerate(dict.fromkeys([*shown, *quoted]), 1)}


def _quote_label(quote: Quotation) -> str:
    words = shorten(quote.text, _SHOWN_OF_QUOTE, placeholder=" …")
    return f"Quote “{words}”" + (f" ({quote.where})" if quote.where else "")
