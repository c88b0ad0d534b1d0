"""Running every screening rule on a manuscript's statements."""

import pkgutil
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module

from mlappraise.rules import screening
from mlappraise.rules.rule import Severity
from mlappraise.rules.screening.finding import SCREENING_RULES, Doubt, Finding, Held, ScreeningRule, Verdicts
from mlappraise.rules.screening.gathering import gathered


@dataclass(slots=True)
class Screening:
    findings: list[Finding] = field(default_factory=list)
    """The weightiest first."""
    held: dict[str, list[Held]] = field(default_factory=lambda: defaultdict(list))
    """By rule."""
    unread: list[str] = field(default_factory=list)

    @property
    def checked(self) -> int:
        """How many numbers were set against others. One that several rules use counts once."""
        flagged = (finding for finding in self.findings if finding.severity is not Severity.NOTE)
        used = [Held(source, 1) for finding in flagged for source in finding.sources]
        used += (held for of_rule in self.held.values() for held in of_rule)
        at_place: dict[object, float] = defaultdict(float)
        for source, numbers in used:
            spots: set[object] = {
                (source.file, place.block, place.cell or place.start) for place in source.places
            }
            for spot in spots or {source}:
                at_place[spot] = max(at_place[spot], numbers / max(len(spots), 1))
        return round(sum(at_place.values()))

    def add(self, rule: str, verdicts: Verdicts) -> None:
        for verdict in verdicts:
            if isinstance(verdict, Held):
                self.held[rule].append(verdict)
            elif isinstance(verdict, Doubt):
                self.unread.append(verdict.notice)
            else:
                verdict.rule = rule
                self.findings.append(verdict)


@cache
def screening_rules() -> dict[str, ScreeningRule]:
    for module in pkgutil.iter_modules(screening.__path__):
        import_module(f"{screening.__name__}.{module.name}")
    return dict(sorted(SCREENING_RULES.items()))


def screen_statements(statements: Iterable[object]) -> Screening:
    by_type: dict[type, list[object]] = defaultdict(list)
    for statement in statements:
        by_type[type(statement)].append(statement)
    found = Screening()
    for id, (_, takes, check) in screening_rules().items():
        for statement in by_type[takes]:
            found.add(id, check(statement))
    found.findings = gathered(found.findings)
    return found
