"""A checklist as answered for one study: what interfaces and templates read."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mlappraise.base.prose import listed, sentence
from mlappraise.checklist.options import Level, Option, Outcome
from mlappraise.checklist.ratings import Rating, Scale
from mlappraise.checklist.schema import Checklist, ChecklistKind, Domain, Item, Reason
from mlappraise.study.opinions import Quotation


@dataclass(frozen=True, slots=True)
class Proposal:
    """An answer offered for confirmation. It counts for nothing until then."""

    answer: str
    where: str | None
    source: str
    basis: tuple[str, ...] = ()
    """The clauses of a condition that holds for as long as the proposal does, such as `core/sites is no`."""


@dataclass(frozen=True, slots=True)
class ItemState:
    item: Item
    option: Option | None = None
    outcome: Outcome = Outcome.UNANSWERED
    note: str | None = None
    where: str | None = None
    applies: bool = True
    """False when a condition has switched the item off. It is then not asked."""
    derived_from: str | None = None
    """Why the item has this answer or is switched off, unless the reviewer gave the answer."""
    proposal: Proposal | None = None
    is_reopened: bool = False
    """The file has a confirmed proposal for it, whose basis is gone."""
    is_echo: bool = False
    """Its answer follows from another item's alone, so it makes no point of its own."""
    reasons: tuple[Reason, ...] = ()
    """Those that the reviewer ticked. Like the quotes, they count only while the answer is a fault."""
    which: tuple[tuple[str, str], ...] = ()
    """A ticked reason's id, and the reviewer's words for what it means here."""
    quotes: tuple[Quotation, ...] = ()

    @property
    def ticked(self) -> list[Reason]:
        """The ticked reasons with their sentences. Those that are only names become one, which lists them."""
        item, is_partly = self.item, self.outcome is Outcome.PARTLY
        reasons = []
        for reason in (reason for reason in self.reasons if reason.problem):
            worded = _as_doubt(reason, item) if is_partly and not reason.plain else reason
            problem = worded.problem.replace("{which}", self._bracket(reason))
            reasons.append(worded.model_copy(update={"problem": problem}))
        if named := [reason for reason in self.reasons if not reason.problem]:
            names = listed(reason.label + self._bracket(reason) for reason in named)
            requests = (item.named_request or item.request, *(reason.request for reason in named))
            problem, request = item.named_problem.replace("{}", names), " ".join(filter(None, requests))
            if is_partly and not _is_doubt(item.named_problem):
                problem = _hedged(problem)
            reasons.insert(0, Reason.model_construct(id="", problem=sentence(problem), request=request))
        return reasons

    def _bracket(self, reason: Reason) -> str:
        words = " ".join(dict(self.which).get(reason.id, "").split()).removesuffix(".")
        return f" ({words})" if words else ""

    @property
    def account(self) -> str | None:
        """What the reviewer ticked and noted, as one text."""
        quotes = (f'"{quote.text}"' + (f" ({quote.where})" if quote.where else "") for quote in self.quotes)
        return " ".join(filter(None, (*(r.problem for r in self.ticked), *quotes, self.note))) or None

    @property
    def answer(self) -> str | None:
        return self.option.word if self.option else None

    @property
    def label(self) -> str:
        if self.option:
            return self.option.label
        return "Not answered" if self.applies else "Not applicable"

    @property
    def level(self) -> Level:
        return self.option.level if self.option else Level.NONE

    @property
    def is_counted(self) -> bool:
        """Whether it enters ratings and scores, as conditions and items that do not apply never do."""
        return self.outcome is not Outcome.NOT_APPLICABLE and not self.item.condition


def _as_doubt(reason: Reason, item: Item) -> Reason:
    """Its request then applies only if the doubt is founded."""
    if _is_doubt(reason.problem):
        return reason
    request = re.sub("^Please", "If so, please", reason.request or item.request)
    return reason.model_copy(update={"problem": _hedged(reason.problem), "request": request})


def _is_doubt(text: str) -> bool:
    return text.startswith("I ") or " may " in text.partition(",")[0]


def _hedged(text: str) -> str:
    return f"It seems that {text[0].lower()}{text[1:]}"


@dataclass(frozen=True, slots=True)
class JudgementState:
    """A rating, which the reviewer can set under `key` in `judgements` if it has options."""

    key: str
    title: str
    options: Scale
    suggested: Rating
    chosen: Rating | None = None
    reason: str | None = None
    question: str = ""
    """For applicability, which is judged directly and so has no suggestion."""
    advice: str = ""

    @property
    def rating(self) -> Rating:
        return self.chosen or self.suggested

    @property
    def is_overridden(self) -> bool:
        return self.suggested.level is not Level.NONE and self.rating != self.suggested


@dataclass(frozen=True, slots=True)
class DomainState:
    domain: Domain
    items: list[ItemState]
    judgement: JudgementState
    applicability: JudgementState | None

    @property
    def rating(self) -> Rating:
        return self.judgement.rating

    @property
    def suggested(self) -> Rating:
        return self.judgement.suggested

    @property
    def reason(self) -> str | None:
        return self.judgement.reason


@dataclass(frozen=True, slots=True)
class ChecklistScore:
    percent: float
    band: Rating
    provisional: bool
    """Some items are unanswered, and count as no."""


@dataclass(frozen=True, slots=True)
class Completeness:
    """A count of a reporting guideline's rows, which is no score."""

    reported: int
    partly: int
    not_reported: int
    unanswered: int

    @property
    def applicable(self) -> int:
        return self.reported + self.partly + self.not_reported + self.unanswered


@dataclass(frozen=True, slots=True)
class Orphan:
    """An answer or rating whose item, domain or checklist is gone. It stays in the file."""

    key: str
    item: str
    answer: str | None
    note: str | None
    where: str | None
    reason: str


@dataclass(frozen=True)
class Assessment:
    """Studies with the same answers and facts share one, so it must not be changed."""

    checklist: Checklist
    key: str
    model: str | None
    stage: str | None
    items: list[ItemState]
    domains: list[DomainState]
    overall: list[JudgementState]
    score: ChecklistScore | None
    orphans: list[Orphan]
    unasked: list[ItemState] = field(default_factory=list)
    """Of an item that is asked apart, the forms that are not among `items`, since others stand for them."""
    model_name: str | None = None
    """Where the model's key means nothing to a reader."""

    @property
    def title(self) -> str:
        subject = ", ".join(filter(None, (self.model_name or self.model, self.stage)))
        return f"{self.checklist.title} ({subject})" if subject else self.checklist.title

    @property
    def total(self) -> int:
        return self.checklist.size

    @cached_property
    def answered(self) -> int:
        """Rows that need no more attention: answered, derived or switched off."""
        return self.total - self._rows(state for state in self.items if state.outcome is Outcome.UNANSWERED)

    def _rows(self, states: Iterable[ItemState]) -> int:
        """An item that is asked for several kinds of performance counts once."""
        return len({self.checklist.row_id(state.item.id) for state in states if not state.item.condition})

    @cached_property
    def by_id(self) -> dict[str, ItemState]:
        return {state.item.id: state for state in (*self.items, *self.unasked)}

    def state_of(self, id: str) -> ItemState:
        """By any spelling of an item's id."""
        item = self.checklist.item(id)
        return self.by_id[item.id if item else id]

    def is_covered_by(self, id: str, others: Container[str]) -> bool:
        """Whether the other items, one for each kind of performance, say all that this item's answer does."""
        if id not in self.checklist.by_performance:
            return False
        plain, narrower = self.by_id[id], self.checklist.by_performance[id].values()
        kinds = [item.id for item in narrower if self.by_id[item.id].applies]
        if not plain.option:
            return not (plain.note or plain.where)
        return bool(kinds) and all(kind in others for kind in kinds)

    @cached_property
    def judgements(self) -> list[JudgementState]:
        """Every rating that the reviewer can set or override, in the order of asking."""
        of_domains = [state for domain in self.domains for state in (domain.judgement, domain.applicability)]
        return [state for state in (*of_domains, *self.overall) if state and state.options]

    @cached_property
    def completeness(self) -> Completeness | None:
        if self.checklist.kind is not ChecklistKind.REPORTING:
            return None
        levels = [state.level for state in self.items if state.is_counted]
        reported, partly, unanswered = map(levels.count, (Level.GOOD, Level.CAUTION, Level.NONE))
        return Completeness(reported, partly, len(levels) - reported - partly - unanswered, unanswered)

    def summary(self) -> dict[str, Any]:
        """Its entry under `checklists` in the JSON of `check`."""
        return dict(self._summary)

    @cached_property
    def _summary(self) -> dict[str, Any]:
        counts, score = self.completeness, self.score
        extras = {
            "applicability": {
                rated.domain.id: rated.applicability.rating.word
                for rated in self.domains
                if rated.applicability
            },
            "overall": {judgement.key: judgement.rating.word for judgement in self.overall},
            "completeness": counts
            and {"reported": counts.reported, "partly": counts.partly, "applicable": counts.applicable},
            "score": score
            and {"percent": score.percent, "band": score.band.word, "provisional": score.provisional},
            "proposed": self._rows(state for state in self.items if state.proposal),
            "orphans": [
                {"checklist": stray.key, "item": stray.item, "answer": stray.answer, "reason": stray.reason}
                for stray in self.orphans
            ],
        }
        return {
            "items": self.total,
            "answered": self.answered,
            "domains": {rated.domain.id: rated.rating.word for rated in self.domains},
            **{name: value for name, value in extras.items() if value},
        }
