"""Running every rule on a study."""

import pkgutil
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from mlappraise import rules
from mlappraise.base.errors import KeyPath, Problem, suggest
from mlappraise.rules.confirmed import confirmed_flags, said_once
from mlappraise.rules.dismissal import apply_dismissals
from mlappraise.rules.rule import PASSED, REGISTRY, SEVERITY_ORDER, Case, Flag, Needs, Rule, Severity, Theme
from mlappraise.settings import Thresholds
from mlappraise.study.findings import title_of, waiting_findings
from mlappraise.study.opinions import Dismissal
from mlappraise.study.rows import Row, rows_of
from mlappraise.study.schema import Study
from mlappraise.study.suggested import SuggestedFinding


@dataclass(frozen=True, slots=True)
class NotChecked:
    rule: str
    needs: str
    rows: tuple[Row, ...] = ()
    """The results that lack it. Empty when it is the study that does."""

    @property
    def awaits_claim(self) -> bool:
        """Most papers make no such claim, so interfaces fold these rules into one line."""
        rule = all_rules()[self.rule]
        return rule.theme is Theme.CLAIMS and self.needs == rule.needs


@dataclass(frozen=True, slots=True)
class Findings:
    case: Case
    flags: list[Flag]
    """Those that stand, worst first, and the headline's first among equals."""
    dismissed: list[Flag]
    lapsed: list[Dismissal]
    """Dismissals that no longer match any flag."""
    not_checked: list[NotChecked]
    checked: set[str]
    """The rules that had their inputs at least once."""

    @property
    def raised(self) -> set[str]:
        """The rules that found something, whether it stands, is dismissed or is said by a finding."""
        return {raised.rule for flag in (*self.flags, *self.dismissed) for raised in (flag, *flag.twins)}

    @property
    def waiting(self) -> list[SuggestedFinding]:
        """What screening found and the reviewer has yet to decide on. It counts for nothing."""
        return waiting_findings(self.case.study)


@dataclass(frozen=True, slots=True)
class FlagGroup:
    """One rule's flags, worst first: people see one entry per rule."""

    rule: Rule
    flags: list[Flag]

    @property
    def severity(self) -> Severity:
        return self.flags[0].severity

    @property
    def title(self) -> str:
        """The rule's, unless the group is only gathered slips, which come from several rules."""
        titles = {title_of(flag.finding, self.rule.title) if flag.finding else "" for flag in self.flags}
        return (len(titles) == 1 and titles.pop()) or self.rule.title


@cache
def all_rules() -> dict[str, Rule]:
    """Every rule by id. A module in this package registers its rules by being there."""
    for module in pkgutil.iter_modules(rules.__path__):
        import_module(f"{rules.__name__}.{module.name}")
    themes = list(Theme)
    return dict(sorted(REGISTRY.items(), key=lambda entry: (themes.index(entry[1].theme), entry[0])))


def every_rule() -> dict[str, Rule]:
    """With screening's rules, which take time to import and which most studies never need."""
    from mlappraise.rules.screening.runner import screening_rules

    return all_rules() | {id: screening.rule for id, screening in screening_rules().items()}


@cache
def rule_named(id: str) -> Rule:
    """A stored finding outlives its rule, and then goes under its id."""
    unknown = Rule(id, id.replace("-", " ").capitalize(), Theme.STATEMENTS, Severity.CONCERN, "", "", "")
    return all_rules().get(id) or every_rule().get(id, unknown)


def unknown_rule(id: str, key: KeyPath = ()) -> Problem | None:
    """None if there is a rule with this id."""
    is_known = id in all_rules() or id in every_rule()
    return None if is_known else Problem(f'There is no rule "{id}".', suggest(id, all_rules()), key=key)


def is_arithmetic(rule: str) -> bool:
    return rule_named(rule).theme in (Theme.ARITHMETIC, Theme.STATEMENTS)


def run_rules(study: Study, thresholds: Thresholds, *, has_leak: bool = False) -> Findings:
    rows = rows_of(study)
    case = Case(study, rows, next((row for row in rows if row.is_headline), None), thresholds, has_leak)
    flags: list[Flag] = []
    not_checked: list[NotChecked] = []
    checked: set[str] = set()
    for rule in all_rules().values():
        lacking: dict[str, list[Row]] = {}
        for outcome, row in rule.run(case) if rule.run else ():
            if outcome is PASSED:
                checked.add(rule.id)
            elif isinstance(outcome, Flag):
                checked.add(rule.id)
                outcome.rule, outcome.row = rule.id, outcome.row or row
                flags.append(outcome)
            elif isinstance(outcome, Needs):
                lacking.setdefault(outcome.what, []).extend([row] if row else [])
        if lacking:
            not_checked += [NotChecked(rule.id, what, tuple(these)) for what, these in lacking.items()]
        elif rule.id not in checked:
            not_checked.append(_not_run(rule.id))
    flags += confirmed_flags(study)
    flags.sort(key=_urgency)
    lapsed = apply_dismissals(study.dismissed, flags)
    standing = sorted(said_once([flag for flag in flags if not flag.dismissal]), key=_urgency)
    return Findings(case, standing, [flag for flag in flags if flag.dismissal], lapsed, not_checked, checked)


@cache
def _not_run(rule: str) -> NotChecked:
    return NotChecked(rule, all_rules()[rule].needs)


def _urgency(flag: Flag) -> tuple[int, bool, bool, tuple[int, ...]]:
    is_side_issue = bool(flag.row or flag.finding) and not flag.is_on_headline
    rank = flag.finding.rank if flag.finding else ()
    return SEVERITY_ORDER[flag.severity], flag.is_routine, is_side_issue, rank


def grouped(flags: Iterable[Flag]) -> list[FlagGroup]:
    by_rule: dict[str, list[Flag]] = {}
    for flag in flags:
        by_rule.setdefault(flag.rule, []).append(flag)
    return [FlagGroup(rule_named(rule), members) for rule, members in by_rule.items()]
