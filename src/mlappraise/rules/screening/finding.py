"""What a screening rule is, and what it can say of a statement."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from mlappraise.rules.rule import REGISTRY, Rule, Severity, Theme
from mlappraise.rules.screening.wording import TwoValues
from mlappraise.study.places import Source
from mlappraise.study.suggested import Consequence

S = TypeVar("S")


@dataclass(slots=True)
class Finding:
    """It speaks of numbers, never of conduct. The runner fills in `rule`."""

    severity: Severity
    consequence: Consequence
    message: str
    """Plain words with the numbers in them. Interfaces put the place before it."""
    sources: list[Source]
    """Each with the numbers as printed for its quote. The first is where to look."""
    working: str = ""
    """The sum, so that an author can redo it on a calculator."""
    ask: str = ""
    """The request to put to the authors."""
    item: str | None = None
    """The core checklist item that it bears on."""
    rule: str = ""
    two_values: TwoValues | None = None
    """If it sets its two sources against each other, so that a third place can join its message."""


class Held(NamedTuple):
    """Numbers that were set against each other, and agree."""

    source: Source
    numbers: int


class Doubt(NamedTuple):
    """Our own reading may be at fault, so this is a notice and never a finding."""

    notice: str


Verdicts = Iterable[Finding | Held | Doubt]
Check = Callable[[S], Verdicts]


class ScreeningRule(NamedTuple):
    rule: Rule
    takes: type
    check: Callable[[Any], Verdicts]


SCREENING_RULES: dict[str, ScreeningRule] = {}


def screens(
    takes: type[S],
    id: str,
    title: str,
    *,
    severity: Severity,
    needs: str,
    exception: str = "",
    theme: Theme = Theme.STATEMENTS,
) -> Callable[[Check[S]], Check[S]]:
    """Registers `check(statement)` for each statement of this type. Its docstring is the rule's manual."""

    def register(check: Check[S]) -> Check[S]:
        rule = Rule(id, title, theme, severity, exception, needs, inspect.getdoc(check) or "")
        SCREENING_RULES[id] = ScreeningRule(rule, takes, check)
        return check

    return register


def screens_as(takes: type[S], id: str) -> Callable[[Callable[[S], Verdicts]], Callable[[S], Verdicts]]:
    """Registers `check(statement)` under a rule of study files, whose title and manual it shares."""

    def register(check: Callable[[S], Verdicts]) -> Callable[[S], Verdicts]:
        SCREENING_RULES[id] = ScreeningRule(REGISTRY[id], takes, check)
        return check

    return register
