"""What a rule is: one decorated function whose docstring is its manual."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Any, TypeVar

from mlappraise.rules.readings import Reading
from mlappraise.settings import Thresholds
from mlappraise.study.facts import Claim
from mlappraise.study.fields import ClaimKind
from mlappraise.study.metrics import Estimate
from mlappraise.study.opinions import Dismissal
from mlappraise.study.rows import Row
from mlappraise.study.schema import Study
from mlappraise.study.suggested import Consequence, SuggestedFinding


class Severity(StrEnum):
    """Worst first."""

    ERROR = "error"
    CONCERN = "concern"
    NOTE = "note"


SEVERITY_ORDER = {severity: position for position, severity in enumerate(Severity)}


class Theme(StrEnum):
    """Arithmetic flags decide `numbers`; the others enter the `verdict`."""

    PLAUSIBILITY = "plausibility"
    ARITHMETIC = "arithmetic"
    CLAIMS = "claims"
    STATEMENTS = "statements"
    """Screening's arithmetic on the manuscript's own numbers."""
    DESIGN = "design"
    """Screening's questions about the manuscript's wording."""


@dataclass(frozen=True, slots=True)
class Case:
    """Everything that a rule may look at."""

    study: Study
    rows: list[Row]
    headline: Row | None
    thresholds: Thresholds
    has_leak: bool = False
    """The reviewer has found that the test data helped to build the model."""

    @property
    def main_rows(self) -> list[Row]:
        """The results of the headline's model. How another model was tested says nothing of this one."""
        model = self.headline and self.headline.result.model
        return [row for row in self.rows if row.result.model == model]


@dataclass(slots=True)
class Flag:
    """What the numbers show. It never speaks of misconduct. The runner fills in `rule` and below."""

    severity: Severity
    message: str
    """Plain words with the numbers in them. Interfaces put `subject` before it."""
    working: str = ""
    """The sum, so that an author can redo it on a calculator."""
    ask: str = ""
    """The request to put to the authors."""
    values: Mapping[str, Any] = field(default_factory=dict)
    """The numbers behind it, fit for JSON. A dismissal lapses when a top-level number changes."""
    row: Row | None = None
    claim: Claim | None = None
    is_routine: bool = False
    """Most papers get it, so it goes after other flags of its severity."""
    readings: Sequence[Reading] = ()
    """The innocent readings that produce the numbers. With any, the flag is a question and blames nothing."""
    also_shown: Mapping[str, object] = field(default_factory=dict)
    """Numbers in the message or working that `values` lacks. A dismissal lapses when these change too."""
    may_overlap: Sequence[str] = ()
    """The samples that would fit their whole if they shared rows."""
    finding: SuggestedFinding | None = None
    """What screening found in the manuscript, if the flag stands because the reviewer confirmed that."""
    twins: Sequence["Flag"] = ()
    """The study's own flags on the same numbers, for which a confirmed finding speaks."""
    rule: str = ""
    dismissal: Dismissal | None = None
    is_overruled: bool = False
    """Its dismissal is not in the file, but follows from the reviewer's answer to a core item."""

    @property
    def has_innocent_reading(self) -> bool:
        return bool(self.readings or self.may_overlap)

    @property
    def is_on_headline(self) -> bool:
        by_screening = self.finding is not None and self.finding.consequence is Consequence.HEADLINE
        return by_screening or (self.row is not None and self.row.is_headline)

    @property
    def subject(self) -> str:
        if self.finding:
            return self.finding.places[0].cited()
        if self.claim:
            return self.claim.label or self.claim.id or f"{self.claim.kind} {self.claim.value}"
        return self.row.name if self.row else ""

    @property
    def sentence(self) -> str:
        return f"{self.subject}: {self.message}" if self.subject else self.message

    @property
    def where(self) -> str | None:
        source = self.claim or (self.row and self.row.result)
        return source.where if source and not self.finding else None


@dataclass(frozen=True, slots=True)
class Needs:
    """There is something to check, but an input is missing."""

    what: str


class Quiet(Enum):
    PASSED = "the rule had its inputs, and found nothing"
    SKIPPED = "there is nothing here for this rule"


PASSED, SKIPPED = Quiet.PASSED, Quiet.SKIPPED
RuleResult = Flag | Needs | Quiet
Outcomes = Iterable[tuple[RuleResult, Row | None]]


@dataclass(frozen=True)
class Rule:
    id: str
    title: str
    theme: Theme
    usual_severity: Severity
    exception: str
    """When a flag has another severity, such as `a note for bootstrap results`."""
    needs: str
    """Shown when the rule found nothing at all to check."""
    manual: str
    run: Callable[[Case], Outcomes] | None = None
    """None for a screening rule, which needs the manuscript."""

    @property
    def severity(self) -> str:
        """For the manual: `error; a note for bootstrap results`."""
        return "; ".join(filter(None, (self.usual_severity, self.exception)))

    @property
    def summary(self) -> str:
        return self.manual.partition("\n\n")[0].replace("\n", " ")

    @property
    def sections(self) -> dict[str, str]:
        """The manual's paragraphs by heading: `Why it matters`, `Method`, `Limits`, `Source`."""
        parts = re.split(r"^(Why it matters|Method|Limits|Source): ", self.manual, flags=re.MULTILINE)
        return {name: " ".join(text.split()) for name, text in zip(parts[1::2], parts[2::2], strict=True)}


REGISTRY: dict[str, Rule] = {}

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class RuleSet:
    """The decorators that register a theme's rules."""

    theme: Theme

    def _register(
        self,
        id: str,
        title: str,
        severity: Severity,
        exception: str,
        needs: str,
        run: Callable[[Any, Case], Outcomes],
    ) -> Callable[[F], F]:
        def register(check: F) -> F:
            manual = inspect.getdoc(check) or ""
            REGISTRY[id] = Rule(
                id, title, self.theme, severity, exception, needs, manual, lambda case: run(check, case)
            )
            return check

        return register

    def of_study(
        self, id: str, title: str, *, severity: Severity, needs: str, exception: str = ""
    ) -> Callable[[F], F]:
        """For `check(case) -> Iterable[RuleResult]`. A flag names its own row, if it has one."""

        def run(check: Callable[[Case], Iterable[RuleResult]], case: Case) -> Outcomes:
            return [(outcome, None) for outcome in check(case)]

        return self._register(id, title, severity, exception, needs, run)

    def of_each_result(
        self, id: str, title: str, *, severity: Severity, needs: str, exception: str = ""
    ) -> Callable[[F], F]:
        """For `check(row, case) -> RuleResult`."""

        def run(check: Callable[[Row, Case], RuleResult], case: Case) -> Outcomes:
            return [(outcome, row) for row in case.rows if (outcome := check(row, case)) is not SKIPPED]

        return self._register(id, title, severity, exception, needs, run)

    def of_each_claim(self, id: str, title: str, *kinds: ClaimKind, severity: Severity) -> Callable[[F], F]:
        """For `check(claim, case) -> RuleResult`, on the claims of these kinds."""

        def run(check: Callable[[Claim, Case], RuleResult], case: Case) -> Outcomes:
            of_kind = (claim for claim in case.study.claims if claim.kind in kinds)
            return [(about(claim, check(claim, case)), None) for claim in of_kind]

        return self._register(id, title, severity, "", f"a claim of kind {' or '.join(kinds)}", run)


plausibility = RuleSet(Theme.PLAUSIBILITY)
arithmetic = RuleSet(Theme.ARITHMETIC)
claims = RuleSet(Theme.CLAIMS)


def about(subject: Row | Claim, outcome: RuleResult) -> RuleResult:
    """The outcome, which names this result or claim if it is a flag."""
    if isinstance(outcome, Flag):
        if isinstance(subject, Row):
            outcome.row = subject
        else:
            outcome.claim = subject
    return outcome


def concern_if_headline(row: Row) -> Severity:
    return Severity.CONCERN if row.is_headline else Severity.NOTE


def needs_if_headline(row: Row, what: str) -> RuleResult:
    """Other rows often hold one metric only, and listing each of them would bury the real gaps."""
    return Needs(what) if row.is_headline else SKIPPED


def shown_limits(estimate: Estimate | None) -> dict[str, object]:
    """For `Flag.also_shown`: the ends of a printed interval."""
    return {"low": estimate.ci[0], "high": estimate.ci[1]} if estimate and estimate.ci else {}
