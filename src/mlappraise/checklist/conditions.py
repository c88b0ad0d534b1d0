"""Conditions in a checklist: `concern few-events`, `external-result and oversampling is no`."""

from functools import lru_cache
from typing import NamedTuple

from mlappraise.base.model import fold_word
from mlappraise.checklist.schema import Checklist, fold_id


class Reference(NamedTuple):
    """An item, written `checklist/item`, or by its id alone within its own checklist."""

    checklist: str
    item: str

    @classmethod
    @lru_cache(maxsize=4096)
    def read(cls, text: str, home: str) -> "Reference":
        checklist, _, item = text.rpartition("/")
        return cls(fold_word(checklist) or home, fold_id(item))

    def __str__(self) -> str:
        return f"{self.checklist}/{self.item}"


@lru_cache(maxsize=4096)
def read_links(text: str, home: str) -> tuple[Reference, ...]:
    """The items of `core/representative and core/eligibility`."""
    return tuple(Reference.read(part, home) for part in " ".join(text.split()).split(" and "))


class Condition(NamedTuple):
    """It holds when all of its statements are true and all of its answers were given."""

    statements: tuple[str, ...]
    answers: tuple[tuple[Reference, str], ...]


@lru_cache(maxsize=4096)
def read_condition(text: str, home: str) -> Condition:
    clauses = [clause.partition(" is ") for clause in " ".join(text.lower().split()).split(" and ")]
    return Condition(
        tuple(subject for subject, verb, _ in clauses if not verb),
        tuple((Reference.read(subject, home), fold_word(word)) for subject, verb, word in clauses if verb),
    )


@lru_cache(maxsize=64)
def statements_in(checklist: Checklist) -> frozenset[str]:
    """Every statement about facts and flags that the checklist's conditions use."""
    texts = [text for item in checklist.items for text in item.skip_if]
    texts += [text for item in checklist.items for _, text in (*item.derive, *item.propose)]
    return frozenset(said for text in texts for said in read_condition(text, checklist.id).statements)


@lru_cache(maxsize=64)
def looked_ahead_to(checklist: Checklist) -> frozenset[Reference]:
    """The items whose answer, if given by hand, derives an earlier item's."""
    ahead: set[Reference] = set()
    later = set(references_of(checklist))
    for reference, item in zip(references_of(checklist), checklist.items, strict=True):
        later.discard(reference)
        for _, text in item.derive:
            ahead |= later.intersection(link for link, _ in read_condition(text, checklist.id).answers)
    return frozenset(ahead)


@lru_cache(maxsize=64)
def references_of(checklist: Checklist) -> tuple[Reference, ...]:
    return tuple(Reference(checklist.id, fold_id(item.id)) for item in checklist.items)
