"""The main result's card as the browser shows it: every part is a field of its own."""

from collections.abc import Iterator
from dataclasses import replace

from mlappraise.guide.card import card_of
from mlappraise.guide.card_parts import COUNTS
from mlappraise.guide.comparator import comparator_questions
from mlappraise.guide.draft_wording import draft_scores, excerpt
from mlappraise.guide.drafted import DraftedTable, tables_of
from mlappraise.guide.main_result import (
    CARD,
    SECTION,
    card_question,
    line_of,
    part_question,
    which_question,
)
from mlappraise.guide.question import Question, ReviewState


def card_part_named(at: ReviewState, id: str) -> Question | None:
    section, _, name = id.partition(".")
    if section != CARD or not name:
        return None
    card = card_of(at)
    if name == "which":
        return which_question(card)
    return part_question(card, name) if name in card.texts else None


def comparators(at: ReviewState) -> Iterator[Question]:
    """Without the choice that joins two models, which is done here by renaming one."""
    for question in comparator_questions(at, SECTION):
        yield replace(question, choices=[choice for choice in question.choices if not choice.opens])


def score_columns(table: DraftedTable) -> list[str]:
    return list(dict.fromkeys(label for draft in table.waiting for label in draft_scores(draft)))


TEMPLATE_HELPERS = {
    helper.__name__: helper
    for helper in (
        *(card_of, card_question, part_question, which_question, line_of, excerpt, comparators),
        *(tables_of, draft_scores, score_columns),
    )
} | {"counts": COUNTS}
