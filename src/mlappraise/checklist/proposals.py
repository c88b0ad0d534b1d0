"""Asking once: an answer that follows from another checklist's, or from the facts, is offered.

A proposal rests on answers that count, never on another proposal, and is no firmer than they are.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from mlappraise.checklist.answering import Answered, reason_if_true
from mlappraise.checklist.conditions import Reference, read_condition, read_links, references_of
from mlappraise.checklist.facts import STAGES, Known
from mlappraise.checklist.options import WORST_FIRST, Level, Option, Outcome
from mlappraise.checklist.performance import Performance
from mlappraise.checklist.schema import CORE, Checklist, Item, fold_id
from mlappraise.checklist.scopes import Scope
from mlappraise.checklist.states import ItemState, Proposal

_SAYS_NEW_DATA = frozenset({(CORE, "external-validation"), ("probast-ai", Performance.EXTERNAL.condition)})


@lru_cache(maxsize=64)
def equivalents(checklists: tuple[Checklist, ...]) -> dict[Reference, list[Reference]]:
    """`same_as` holds both ways, and through a third item even if its checklist is not in use."""
    groups: dict[Reference, list[Reference]] = {}
    for checklist in checklists:
        for reference, item in zip(references_of(checklist), checklist.items, strict=True):
            for text in item.same_as:
                other = Reference.read(text, checklist.id)
                first, second = groups.setdefault(other, [other]), groups.setdefault(reference, [reference])
                if first is not second:
                    first += second
                    groups.update(dict.fromkeys(second, first))
    return groups


@lru_cache(maxsize=64)
def _stages(checklists: tuple[Checklist, ...]) -> dict[Reference, str]:
    """The stage of each item that is asked once of development and again of evaluation."""
    stages = {
        Reference(checklist.id, fold_id(item.id)): stage
        for checklist in checklists
        for domain in checklist.domains
        if (stage := fold_id(domain.part or "")) in STAGES
        for item in domain.items
    }
    return {
        reference: stage
        for reference, stage in stages.items()
        if any(stages.get(other, stage) != stage for other in equivalents(checklists).get(reference, ()))
    }


class _Source(NamedTuple):
    """An answer that a proposal can rest on."""

    reference: Reference
    state: ItemState
    is_hedged: bool

    @classmethod
    def of(cls, reference: Reference, state: ItemState, *, is_doubtful: bool = False) -> "_Source":
        is_hedged = state.outcome is Outcome.PARTLY or bool(state.option and state.option.is_hedged)
        return cls(reference, state, is_doubtful or is_hedged)

    @property
    def outcome(self) -> Outcome:
        """An item that is partly met has failed, if not firmly: elsewhere it is a "probably no"."""
        return Outcome.FAIL if self.state.outcome is Outcome.PARTLY else self.state.outcome

    @property
    def is_partly_reported(self) -> bool:
        """This says too little to become a whole answer on another scale."""
        return self.outcome is Outcome.NOT_REPORTED and self.state.level is Level.CAUTION


@dataclass(frozen=True)
class Proposer:
    checklists: tuple[Checklist, ...]
    scope: Scope
    known: Known
    seen: Answered

    def offered(self, reference: Reference) -> list[ItemState]:
        """The item's state with any proposal, or one for each kind of performance where it is asked apart."""
        apart, whole = self.seen.apart.get(reference), self.seen.states[reference]
        is_open = whole.outcome is Outcome.UNANSWERED
        if not (apart or (is_open and (whole.item.is_linked or reference in self._groups))):
            return [whole]
        asked = apart.asked if apart else {None: whole}
        states = []
        for kind, state in asked.items():
            proposal = None
            if state.outcome is Outcome.UNANSWERED:
                is_alone = sum(other.applies for other in asked.values()) == 1
                proposals = (
                    self._for_performance(reference, state.item, kind, is_alone=is_alone)
                    if kind
                    else self._proposals(reference, state.item, self.known.statements)
                )
                proposal = next(proposals, None)
            states.append(replace(state, proposal=proposal) if proposal else state)
        return states

    def _for_performance(
        self, reference: Reference, item: Item, kind: Performance, *, is_alone: bool
    ) -> Iterator[Proposal]:
        """An answer about the whole study does not say which of several kinds it is true of."""
        for other in self._equivalents(reference):
            if (apart := self.seen.apart.get(other)) and (
                state := apart.asked.get(kind, apart.asked.get(None))
            ):
                yield from self._same(item, _Source.of(other, state))
        known = dict(self.known.by_performance).get(kind, frozenset())
        if is_alone:
            yield from self._proposals(reference, item, known | {"whole-evaluation"})
        else:
            yield from self._by_condition(item, known)

    def _proposals(self, reference: Reference, item: Item, known: Set[str]) -> Iterator[Proposal]:
        """The closest source first, and a failure before a pass."""
        for source in self._sources(reference, reference):
            yield from self._same(item, source)
        shortfalls = [
            source
            for links in self._links(reference, "fails_with")
            for link in links
            for source in self._sources(link, reference)
        ]
        yield from self._implied(item, shortfalls, Outcome.FAIL)
        yield from self._by_condition(item, known)
        for texts, also_passing in ((item.all_of, ()), (item.described_in, (Outcome.FAIL, Outcome.HARMLESS))):
            if texts:
                links = [Reference.read(text, reference.checklist) for text in texts]
                yield from self._combined(item, self._parts(links, reference), also_passing)
        for joined in self._links(reference, "passes_with"):
            parts = self._parts(joined, reference)
            if all(part and part.state.outcome in (Outcome.PASS, Outcome.NOT_APPLICABLE) for part in parts):
                yield from self._implied(item, list(filter(None, parts)), Outcome.PASS)
        yield from self._implied(item, shortfalls, Outcome.NOT_REPORTED)

    def _equivalents(self, reference: Reference) -> list[Reference]:
        """Itself first."""
        others = self._groups.get(reference)
        return [reference, *(other for other in others if other != reference)] if others else [reference]

    @cached_property
    def _groups(self) -> dict[Reference, list[Reference]]:
        return equivalents(self.checklists)

    def _links(self, reference: Reference, key: str) -> Iterator[tuple[Reference, ...]]:
        """The one-way links of an item and of its equivalents."""
        for other in self._equivalents(reference):
            if state := self.seen.states.get(other):
                yield from (read_links(text, other.checklist) for text in getattr(state.item, key))

    def _sources(self, link: Reference, target: Reference) -> Iterator[_Source]:
        """The answers to an item and its equivalents, as far as they speak of the target's data.

        With new data, development says nothing of evaluation. A fault of the whole study may lie in
        either, and a pass in one is no pass of the whole.
        """
        for other in self._equivalents(link):
            state = self.seen.states.get(other)
            if not (state and state.option):
                continue
            theirs = ours = None
            if self._has_new_data:
                theirs, ours = (self._stage_of(reference) for reference in (other, target))
                ours = (ours or self.scope.stage) if theirs else ours
            if theirs == ours or (not ours and state.outcome is not Outcome.PASS):
                yield _Source.of(other, state)
            elif not theirs:
                yield _Source.of(other, state, is_doubtful=state.outcome is Outcome.FAIL)

    def _stage_of(self, reference: Reference) -> str | None:
        return _stages(self.checklists).get(reference)

    @cached_property
    def _has_new_data(self) -> bool:
        states = (self.seen.states.get(Reference(*item)) for item in _SAYS_NEW_DATA)
        return self.known.has_new_data or any(state and state.answer == "yes" for state in states)

    def _parts(self, links: Iterable[Reference], target: Reference) -> list[_Source | None]:
        """An answer for each link, or None where it is still open."""

        def switched_off(link: Reference) -> Iterator[_Source]:
            if (state := self.seen.states.get(link)) and not state.applies:
                yield _Source.of(link, state)

        return [next(chain(switched_off(link), self._sources(link, target)), None) for link in links]

    def _same(self, item: Item, source: _Source) -> Iterator[Proposal]:
        if not (answer := source.state.option):
            return
        option = next((offered for offered in item.options if _is_same_answer(offered, answer)), None)
        if source.is_hedged and not answer.is_hedged:
            option = None
        if answer.level is Level.CAUTION:
            option = option or _partly(item)
        if not (option or source.is_partly_reported or item.condition):
            option = _meaning(source.outcome, item, is_hedged=source.is_hedged)
        if option:
            yield self._proposal(option, [source])

    def _implied(self, item: Item, sources: list[_Source], outcome: Outcome) -> Iterator[Proposal]:
        deciding = [
            source for source in sources if source.outcome is outcome and not source.is_partly_reported
        ]
        if deciding and (option := _meaning(outcome, item, is_hedged=_is_hedged(deciding, outcome))):
            yield self._proposal(option, deciding)

    def _by_condition(self, item: Item, known: Set[str]) -> Iterator[Proposal]:
        home, states = self.scope.checklist, self.seen.states
        for word, text in item.propose:
            reason = reason_if_true(text, home, known, states)
            if reason and (option := item.option(word)):
                statements, answers = read_condition(text, home)
                proposal = self._proposal(option, [_Source.of(link, states[link]) for link, _ in answers])
                yield replace(proposal, source=reason, basis=(*statements, *proposal.basis))

    def _combined(
        self, item: Item, parts: Sequence[_Source | None], also_passing: Sequence[Outcome]
    ) -> Iterator[Proposal]:
        by_outcome: dict[Outcome, list[_Source]] = {Outcome.UNANSWERED: []} if None in parts else {}
        for part in filter(None, parts):
            outcome = Outcome.PASS if part.outcome in also_passing else part.outcome
            by_outcome.setdefault(outcome, []).append(part)
        outcome = next(kind for kind in WORST_FIRST if kind in by_outcome)
        if not (deciding := by_outcome[outcome]):
            return
        option = _meaning(outcome, item, is_hedged=_is_hedged(deciding, outcome))
        is_partial = Outcome.PASS in by_outcome or any(part.state.level is Level.CAUTION for part in deciding)
        if option and outcome is not Outcome.PASS and is_partial:
            option = item.option("partly") or option
        if option:
            yield self._proposal(option, deciding)

    def _proposal(self, option: Option, sources: Sequence[_Source]) -> Proposal:
        places = "; ".join(dict.fromkeys(source.state.where for source in sources if source.state.where))
        titles = {checklist.id: checklist.title for checklist in self.checklists}
        topics: dict[str, list[str]] = {}
        for source in sources:
            topics.setdefault(titles[source.reference.checklist], []).append(f'"{source.state.item.title}"')
        source_text = "; ".join(
            f"{title}, {' and '.join(dict.fromkeys(names))}" for title, names in topics.items()
        )
        words = {source.reference: self.seen.states[source.reference].answer for source in sources}
        basis = tuple(f"{reference} is {word}" for reference, word in words.items() if word)
        return Proposal(option.word, places or None, source_text, basis)


def _is_same_answer(one: Option, other: Option) -> bool:
    return (one.word, one.outcome) == (other.word, other.outcome)


def _partly(item: Item) -> Option | None:
    return next((option for option in item.options if option.level is Level.CAUTION), None)


def _is_hedged(sources: Sequence[_Source], outcome: Outcome) -> bool:
    """A pass is as firm as its weakest part, and a failure as its firmest."""
    return (any if outcome is Outcome.PASS else all)(source.is_hedged for source in sources)


def _meaning(outcome: Outcome, item: Item, *, is_hedged: bool) -> Option | None:
    """The item's answer with this outcome: its "probably" if hedged, and None if it has no such answer.

    A scale with one bad answer uses it for both a failure and silence.
    """
    other = {Outcome.FAIL: Outcome.NOT_REPORTED, Outcome.NOT_REPORTED: Outcome.FAIL}.get(outcome)
    for wanted in (outcome, other):
        if options := [
            offered
            for offered in item.options
            if offered.outcome is wanted and (offered.is_hedged or not is_hedged)
        ]:
            return options[0] if outcome is Outcome.PASS else options[-1]
    return None
