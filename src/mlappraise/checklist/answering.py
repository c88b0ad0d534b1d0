"""From the reviewer's answers and what is known of a study to the state of each item."""

from collections.abc import Iterable, Iterator, Mapping, Set
from functools import lru_cache
from typing import NamedTuple

from mlappraise.checklist.asking_apart import Apart, ask_apart
from mlappraise.checklist.conditions import Reference, looked_ahead_to, read_condition, references_of
from mlappraise.checklist.facts import in_words
from mlappraise.checklist.options import FAULTS, Outcome
from mlappraise.checklist.performance import Performance
from mlappraise.checklist.schema import Checklist, Item, fold_id
from mlappraise.checklist.states import ItemState
from mlappraise.study.opinions import Answer

States = Mapping[Reference, ItemState]

_NO_ANSWER = Answer.model_construct()


class Answered(NamedTuple):
    states: States
    """One for each item of the checklist."""
    apart: Mapping[Reference, Apart]


def item_states(checklist: Checklist, answers: Mapping[str, Answer], known: Set[str]) -> Answered:
    """From answers by folded id. It goes in order, so a condition sees the items before its own."""
    states = dict(_given_ahead(checklist, answers))
    apart = {}

    def state_of(item: Item) -> ItemState:
        return _state(item, answers.get(fold_id(item.id), _NO_ANSWER), checklist.id, known, states)

    def is_in_file(item: Item) -> bool:
        return fold_id(item.id) in answers

    for reference, item, blank in _with_blanks(checklist):
        if blank and reference.item not in answers:
            states[reference] = blank
            continue
        state = _state(item, answers.get(reference.item, _NO_ANSWER), checklist.id, known, states)
        if item.per_performance:
            items, reported = checklist.by_performance[item.id], _reported(checklist.id, states)
            apart[reference] = ask_apart(state, items, reported, state_of, is_in_file)
            state = apart[reference].as_one(item)
        states[reference] = state
    return Answered({reference: states[reference] for reference in references_of(checklist)}, apart)


@lru_cache(maxsize=64)
def _with_blanks(checklist: Checklist) -> list[tuple[Reference, Item, ItemState | None]]:
    """Each item with its unanswered state, if no condition can change that."""
    return [
        (reference, item, None if item.skip_if or item.derive or item.per_performance else ItemState(item))
        for reference, item in zip(references_of(checklist), checklist.items, strict=True)
    ]


def _given_ahead(
    checklist: Checklist, answers: Mapping[str, Answer]
) -> Iterator[tuple[Reference, ItemState]]:
    """Items that follow from one another may be answered in either order."""
    for reference in looked_ahead_to(checklist):
        item, word = checklist.item(reference.item), answers.get(reference.item, _NO_ANSWER).answer
        if item and word and (option := item.option(word)):
            yield reference, ItemState(item, option, option.outcome)


def _reported(home: str, states: States) -> list[Performance]:
    conditions = {kind: states.get(Reference(home, kind.condition)) for kind in Performance}
    return [kind for kind, state in conditions.items() if state and state.answer == "yes"]


def _state(item: Item, given: Answer, home: str, known: Set[str], states: States) -> ItemState:
    for text in item.skip_if:
        if reason := reason_if_true(text, home, known, states):
            return ItemState(item, None, Outcome.NOT_APPLICABLE, given.note, given.where, False, reason)
    if given.answer and (option := item.option(given.answer)):
        if option.outcome not in FAULTS:
            return ItemState(item, option, option.outcome, given.note, given.where)
        reasons = tuple(reason for reason in item.reasons if reason.id in given.because)
        return ItemState(
            item,
            option,
            option.outcome,
            given.note,
            given.where,
            reasons=reasons,
            which=tuple((id, words) for id, words in given.which.items() if id in given.because),
            quotes=given.quotes,
        )
    for word, text in item.derive:
        if (reason := reason_if_true(text, home, known, states)) and (option := item.option(word)):
            is_echo = not read_condition(text, home).statements
            return ItemState(
                item, option, option.outcome, given.note, given.where, True, reason, is_echo=is_echo
            )
    return ItemState(item, None, Outcome.UNANSWERED, given.note, given.where, is_reopened=bool(given.basis))


def reason_if_true(text: str, home: str, known: Set[str], states: States) -> str | None:
    """The condition in plain words, if it holds."""
    statements, answers = read_condition(text, home)
    if not all(statement in known for statement in statements):
        return None
    if not all(item in states and states[item].answer == word for item, word in answers):
        return None
    return " and ".join([*map(in_words, statements), *_answers_in_words(states[item] for item, _ in answers)])


def _answers_in_words(states: Iterable[ItemState]) -> list[str]:
    return [f'the answer on "{state.item.title}" is {state.label.lower()}' for state in states]
