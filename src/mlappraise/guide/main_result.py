"""The short path's results: the card, what it lacks, the tables beside it, and the simple comparator."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from operator import itemgetter

from mlappraise.base.errors import InputError
from mlappraise.checklist.options import NOT_REPORTED
from mlappraise.checklist.schema import CORE
from mlappraise.guide import card_sources
from mlappraise.guide.card import Card, card_of
from mlappraise.guide.card_parts import COUNTS, PARTS, without_events
from mlappraise.guide.comparator import comparator_questions
from mlappraise.guide.draft_wording import draft_name, draft_scores, excerpt, in_words
from mlappraise.guide.drafted import table_question, tables_of
from mlappraise.guide.entries import answer_changes, entry_key
from mlappraise.guide.one_result import picking_choices
from mlappraise.guide.question import Choice, Edit, Line, Offer, Question, ReviewState
from mlappraise.guide.results import named_with_value, new_result
from mlappraise.rules.implied import fits_sample
from mlappraise.study.printed import count_or_none
from mlappraise.study.rows import Row
from mlappraise.study.suggested import Passage, SuggestedResult

SECTION = "The main result"
CARD = "card"
ACCEPT = "accept"
_RIVALS = 2
_ALWAYS_NEEDED = ("outcome", "task", "validation", "scores")
_PICK_KEYS = "adegh"
"""Letters that the wizard has no other use for. Digits are for typing a count."""
TYPED = "other:"
_NONE = "none:"
_EVENTS_REPORTED = "balance-reported"


def main_result_questions(at: ReviewState) -> Iterator[Question]:
    card = card_of(at)
    if card.draft or at.appraisal.rows:
        yield card_question(card)
    if card.is_pending:
        return
    for name in _blanks(card):
        question = replace(
            _with_picks(part_question(card, name), name, is_drafted=bool(card.draft)), value=""
        )
        yield _with_silence(at, question) if name == "events" else question
    yield from (
        replace(table_question(at, table), section=SECTION) for table in tables_of(at) if table.is_near
    )
    yield from comparator_questions(at, SECTION)


def _with_silence(at: ReviewState, question: Question) -> Question:
    """Keeps "The paper does not say" as an answer, so that the letter asks. Events entered later void it."""
    if not (question.choices and (state := at.appraisal.core.by_id.get(_EVENTS_REPORTED))):
        return question
    key, is_silent = entry_key(at, "answers", CORE, _EVENTS_REPORTED), state.answer == NOT_REPORTED.word

    def answer(value: str, typed: str) -> Edit:
        if value == _NONE:
            return Edit(answer_changes(at, key, {"answer": NOT_REPORTED.word, "basis": "no-events"}))
        withdrawn = answer_changes(at, key, {"answer": None, "basis": None}) if is_silent else {}
        return Edit({**question.answer(value, typed).changes, **withdrawn})

    return replace(question, answer=answer, value=_NONE if is_silent else "")


def _blanks(card: Card) -> list[str]:
    """The blank parts that a check or the letter could use, given those that are known."""
    texts, is_typed, has_result = card.texts, not card.draft, bool(card.at.appraisal.rows)
    predictors = card_sources.offers_for("candidate_predictors", texts, card.at.suggested)
    is_needed = dict.fromkeys(_ALWAYS_NEEDED, True) | {
        "model": is_typed,
        "population": is_typed and bool(card.at.offers_for("population")),
        "n": has_result,
        "events": bool(texts["n"]),
        "training": has_result and (is_typed or bool(texts["candidate_predictors"] or predictors)),
        "candidate_predictors": bool(texts.get("training", texts["n"])) and "events" in texts,
    }
    is_blank = {name: not text for name, text in texts.items()} | {"task": not card.staged.typed("task")}
    blanks = [name for name in texts if is_blank[name] and is_needed.get(name)]
    # Last, since it is the count of predictors that calls for it.
    return [*blanks, "training_events"] if _lacks_training_events(card) else blanks


def _lacks_training_events(card: Card) -> bool:
    """Without them, the letter has only a bound on the events per predictor."""
    texts = card.texts
    return texts.get("training_events") == "" and bool(texts["training"] and texts["candidate_predictors"])


def card_question(card: Card) -> Question:
    rivals = rival_drafts(card)

    def decide(value: str, _: str) -> Edit:
        if not value:
            raise InputError("The card cannot be cleared. Correct its lines, choose another result, or undo.")
        if value.isdecimal():
            return Edit(card.showing(rivals[int(value)]), CARD)
        return Edit(card.acceptance() if value == ACCEPT else {})

    parts = (
        Choice(name, "", PARTS[name].key, opens=_with_picks(part_question(card, name), name))
        for name in card.texts
    )
    which = which_question(card)
    return Question(
        CARD,
        SECTION,
        f"{'Is this the main result?' if card.is_pending else 'The main result.'} A line's key corrects it.",
        decide,
        value="" if card.is_pending else ACCEPT,
        title="The main result",
        lines=[line_of(card, name) for name in card.texts],
        choices=(
            Choice(
                ACCEPT,
                "Accept it all (Enter)" if card.is_pending else "Go on (Enter)",
                "y",
                short_label="the main result",
            ),
            *(Choice(str(number), f"Rather: {_briefly(rival, card)}") for number, rival in enumerate(rivals)),
            *([Choice("which", "Another result", "d", opens=which)] if which.choices else []),
            *picking_choices(card.at, [row for row in card.at.appraisal.rows if not row.is_headline], "u"),
            *parts,
        ),
        offers=[Offer(ACCEPT, "")],
        quick=True,
    )


def rival_drafts(card: Card) -> list[SuggestedResult]:
    return list(card.at.suggested.results[1 : 1 + _RIVALS]) if card.is_pending else []


def _briefly(draft: SuggestedResult, card: Card) -> str:
    scores = in_words(islice(draft_scores(draft, in_full=False).items(), 1))
    alike = ["validation"] if draft.values.get("validation") == card.row.validation else []
    return " · ".join(filter(None, (scores, draft_name(draft, alike), draft.values.get("where"))))


def which_question(card: Card) -> Question:
    """Every other result that could be the main one."""
    at = card.at
    drafts = at.suggested.results[1:] if card.is_pending else at.suggested.results

    def choose(value: str, _: str) -> Edit:
        kind, _, number = value.partition(":")
        if kind == "row":
            return Edit(card.showing_row(int(number)))
        if kind == "draft":
            return Edit(card.showing(drafts[int(number)]))
        return Edit(new_result(at.appraisal.study, {"headline": True}) if value else {})

    rows = (row for row in at.appraisal.rows if not row.is_headline)
    choices = (
        *([Choice("typed", "None of these: I will type it", "t")] if card.is_pending else []),
        *(Choice(f"row:{row.position}", named_with_value(row)) for row in rows),
        *(Choice(f"draft:{number}", _briefly(draft, card)) for number, draft in enumerate(drafts)),
    )
    return Question(f"{CARD}.which", SECTION, "Which is the main result?", choose, choices=choices)


def part_question(card: Card, name: str) -> Question:
    part, offers = PARTS[name], card_sources.offers_for(name, card.texts, card.at.suggested, card.source)
    marker = card_sources.SINGLE_MARKER
    is_doubted = name == "candidate_predictors" and card.draft and card_sources.may_be_a_marker(card.row)
    if is_doubted and card.texts[name] != marker.value:
        offers = [marker, *offers]
    return Question(
        f"{CARD}.{name}",
        SECTION,
        part.question,
        lambda text, _: Edit(card.correction(name, text)),
        value=card.texts[name],
        title=f"{part.label} of the main result",
        hint=_warning(card, name) or part.hint,
        choices=part.choices,
        offers=_with_fit(offers, card.row) if name == "n" else offers,
        quick=True,
    )


def _with_fit(sizes: list[Offer], row: Row) -> list[Offer]:
    """Says which sizes the scores rule out, and puts those last."""
    marked = []
    for size in sizes:
        n, events = map(count_or_none, without_events(size.value))
        is_ruled_out = bool(n) and fits_sample(row, n or 0, events) is False
        source = ", ".join(filter(None, (size.source, "the scores do not fit" if is_ruled_out else "")))
        marked.append((is_ruled_out, size._replace(source=source)))
    return [size for _, size in sorted(marked, key=itemgetter(0))]


def _with_picks(question: Question, name: str, *, is_drafted: bool = False) -> Question:
    """The other values that were found, as a list to pick from. None is taken by Enter: each is a guess."""
    is_sought = name == "events" and is_drafted
    if question.choices or not (question.offers or is_sought):
        return replace(question, offers=())
    picks = [
        Choice(offer.value, f"{offer.value}: {offer.source}".removesuffix(": "), key, passage=_cut(offer))
        for key, offer in zip(_PICK_KEYS, question.offers, strict=False)
    ]

    def choose(value: str, typed: str) -> Edit:
        return question.answer({TYPED: typed, _NONE: ""}.get(value, value), "")

    choices = (
        *([Choice(question.value, f"{question.value}: keep it", "y")] if question.value else []),
        *picks,
        Choice(TYPED, "Type it", "t", ">"),
        Choice(_NONE, "The paper does not say", "u"),
    )
    return replace(
        question, answer=choose, choices=choices, offers=(), digits_for=TYPED if name in COUNTS else ""
    )


def _cut(offer: Offer) -> Passage | None:
    passage = offer.passage
    return passage and passage.model_copy(update={"quote": excerpt(passage, offer.value)})


def line_of(card: Card, name: str) -> Line:
    text, part = card.texts[name], PARTS[name]
    passage = card_sources.source_of(
        name, card.texts, card.at.suggested, card.source if name == "scores" else card.draft
    )
    choice = next((choice for choice in part.choices if choice.value == text), None)
    shown = (choice.short_label or choice.label) if choice else text
    sought = {"scores": next(iter(re.findall(r"\d*\.\d+|\d\d+", text)), ""), "validation": text[:5]}
    words = excerpt(passage, sought.get(name, text), before=10) if passage else ""
    return Line(part.label, shown, passage, words, _warning(card, name), name)


def _warning(card: Card, name: str) -> str:
    if card.withheld and name == ("events" if card.texts["n"] else "n"):
        found = without_events(card.withheld)[1] if name == "events" else card.withheld
        return f"The scores do not fit the {found} found. Pick it only if it is right."
    if name == "inputs" and card_sources.names_a_source(card.texts[name]):
        return "That is where the data came from. Say what they are, such as hospital records."
    if name == "training_events" and _lacks_training_events(card):
        return "Needed for events per predictor."
    if not (card.draft and card.is_pending):
        return ""
    if name not in (card.draft.corrected or {}):
        return card_sources.doubt_about(name, card.texts, card.at.suggested)
    row = card.row
    is_at_odds = name == "n" and row.n and row.exact_n and fits_sample(row, row.n, row.events) is False
    return "The scores do not fit these counts. Keep them only if they are right." if is_at_odds else ""
