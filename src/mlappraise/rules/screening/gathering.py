"""Saying each thing once: findings of one cause, place or kind become one, and the weightiest comes first."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace

from mlappraise.rules.rule import SEVERITY_ORDER, Severity
from mlappraise.rules.screening.finding import Finding
from mlappraise.rules.screening.wording import MOST_SPELLED_OUT, with_more
from mlappraise.study.findings import SLIPS_MESSAGE
from mlappraise.study.suggested import Consequence

MOST_APART = 2
"""More findings of one rule in one table are gathered."""


def gathered(findings: list[Finding]) -> list[Finding]:
    notes = [finding for finding in findings if finding.severity is Severity.NOTE]
    numeric = sorted(
        (finding for finding in findings if finding.severity is not Severity.NOTE), key=_weightiest_first
    )
    numeric = _merged(numeric, _discrepancy, _repeated)
    numeric = _merged(_once_for_each_place(numeric), _rule_and_table, _alike)
    numeric = _merged(numeric, lambda finding: finding.consequence is Consequence.TRIVIAL, _trivial)
    return [*sorted(numeric, key=_weightiest_first), *sorted(notes, key=_weightiest_first)]


def _weightiest_first(finding: Finding) -> tuple[int, int, int]:
    return finding.consequence.rank(), SEVERITY_ORDER[finding.severity], finding.sources[0].page or 0


def _merged(
    findings: list[Finding],
    key: Callable[[Finding], Hashable],
    merge: Callable[[list[Finding]], list[Finding]],
) -> list[Finding]:
    """Those with an equal key go to `merge`. An empty key keeps a finding apart."""
    groups: dict[Hashable, list[Finding]] = defaultdict(list)
    for finding in findings:
        groups[key(finding) or id(finding)].append(finding)
    return [finding for group in groups.values() for finding in (merge(group) if len(group) > 1 else group)]


def _as_one(group: list[Finding], **changes: str) -> Finding:
    sources = list(dict.fromkeys(source for finding in group for source in finding.sources))
    severity = min((finding.severity for finding in group), key=SEVERITY_ORDER.__getitem__)
    return replace(group[0], sources=sources, severity=severity, **changes)  # type: ignore[arg-type]


def _discrepancy(finding: Finding) -> Hashable:
    if values := finding.two_values:
        return values.first, values.second, finding.sources[1].where
    return finding.rule, finding.working or finding.message


def _repeated(group: list[Finding]) -> list[Finding]:
    """The same numbers, printed in several places."""
    if not (values := group[0].two_values):
        return [_as_one(group)]
    here, there = ([finding.sources[side] for finding in group] for side in (0, 1))
    return [_as_one(group, message=values.message(here, there))]


def _once_for_each_place(findings: list[Finding]) -> list[Finding]:
    """A misprint breaks every sum that it enters. The finding that explains most of them stands for all."""
    taken: dict[Hashable, list[range]] = defaultdict(list)
    kept = set()
    for finding in sorted(
        findings, key=lambda finding: (finding.severity is not Severity.ERROR, -len(finding.sources))
    ):
        spans = list(_spans(finding))
        is_said = [
            any(span.start < other.stop and other.start < span.stop for other in taken[block])
            for block, span in spans
        ]
        if not spans or not all(is_said):
            kept.add(id(finding))
            for block, span in spans:
                taken[block].append(span)
    return [finding for finding in findings if id(finding) in kept]


def _spans(finding: Finding) -> Iterator[tuple[Hashable, range]]:
    for source in finding.sources:
        for place in source.places:
            yield (source.file, place.block, place.cell), range(place.start, place.end)


def _rule_and_table(finding: Finding) -> Hashable:
    source = finding.sources[0]
    table = next((place.block for place in source.places if place.cell), None)
    is_trivial = finding.consequence is Consequence.TRIVIAL
    return table is not None and (
        finding.rule,
        source.file,
        table,
        is_trivial,
        finding.consequence is Consequence.HEADLINE,
    )


def _alike(group: list[Finding]) -> list[Finding]:
    if len(group) <= MOST_APART or group[0].consequence is Consequence.TRIVIAL:
        return group
    message = with_more(group[0].message, len(group) - 1)
    working = "\n".join(filter(None, (group[0].working, _spelled_out(group[1:]))))
    return [_as_one(group, message=message, working=working)]


def _trivial(group: list[Finding]) -> list[Finding]:
    """They are not counted, since a finding also cites the right numbers that show up the wrong one."""
    return [
        _as_one(
            group,
            message=SLIPS_MESSAGE,
            working=_spelled_out(group, with_place=True),
            ask="Please correct these small slips.",
        )
    ]


def _spelled_out(findings: list[Finding], *, with_place: bool = False) -> str:
    lines = [
        f"{finding.sources[0].where}: {finding.message}"
        if with_place and not finding.two_values
        else finding.message
        for finding in findings[:MOST_SPELLED_OUT]
    ]
    rest = len(findings) - len(lines)
    return "\n".join([*lines, *([f"… and {rest} more."] if rest else [])])
