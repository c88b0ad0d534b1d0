"""The findings that the reviewer confirmed, as flags. The manuscript is not needed for that."""

from decimal import Decimal

from mlappraise.rules.rule import REGISTRY, SEVERITY_ORDER, Flag, Severity, Theme
from mlappraise.study.findings import has_grown_from, numbers_in
from mlappraise.study.schema import Study
from mlappraise.study.suggested import SuggestedFinding


def confirmed_flags(study: Study) -> list[Flag]:
    """A family that was confirmed again after it had grown is one flag."""
    standing = [finding for finding in study.findings.values() if finding.counts]
    return [
        Flag(
            Severity(finding.severity),
            finding.message,
            finding.working,
            finding.ask,
            rule=finding.rule,
            finding=finding,
        )
        for finding in standing
        if not any(has_grown_from(other, finding) for other in standing)
    ]


def said_once(flags: list[Flag]) -> list[Flag]:
    """Without the study's own flags on numbers that a confirmed finding is about.

    That happens when the reviewer also enters the row as a result. The finding has the page, so it stays.
    It takes the row, and the words of a more severe flag, which had the reviewer's sample size to go on.
    """
    confirmed = [(flag, flag.finding) for flag in flags if flag.finding]
    if not confirmed:
        return flags
    kept = []
    for flag in flags:
        twin = next((twin for twin, finding in confirmed if _repeats(flag, finding)), None)
        if twin is None:
            kept.append(flag)
            continue
        twin.twins = [*twin.twins, flag]
        if twin.row is None or (flag.row and flag.row.is_headline):
            twin.row = flag.row
        if SEVERITY_ORDER[flag.severity] < SEVERITY_ORDER[twin.severity]:
            twin.rule, twin.severity = flag.rule, flag.severity
            twin.message, twin.working, twin.ask = flag.message, flag.working, flag.ask
    return kept


def _repeats(flag: Flag, finding: SuggestedFinding) -> bool:
    """Whether the finding speaks of most numbers that the flag rests on, and quotes one of them."""
    if flag.finding or finding.is_design_question:
        return False
    is_same_rule = flag.rule == finding.rule
    if not is_same_rule and REGISTRY[flag.rule].theme is not Theme.ARITHMETIC:
        return False
    scores = _scores_behind(flag)
    rests_on = scores or _values_in(flag.message)
    # Under another rule, a whole number that equals a percentage is most likely a count.
    read = _scores_in if scores and not is_same_rule else _values_in
    at_places = read(" ".join(place.quote for place in finding.places))
    said = at_places | read(f"{finding.message} {finding.working}")
    shared = {number for number in rests_on if number in said or (scores and 100 * number in said)}
    is_quoted = any(number in at_places or 100 * number in at_places for number in shared)
    enough = max(2, len(rests_on) / 2 if scores else len(rests_on) - 1)
    is_only_number = len(rests_on) == 1 and (is_same_rule or len(at_places) == 1)
    return is_quoted and (len(shared) >= enough or is_only_number)


def _scores_behind(flag: Flag) -> set[Decimal]:
    """As shares, with the limits of an interval if the flag is about that."""
    metrics = flag.row.result.metrics if flag.row else {}
    estimates = [metrics[name] for name in metrics.keys() & flag.values.keys()]
    limits = [limit for estimate in estimates if "low" in flag.values for limit in estimate.limits or ()]
    printed = [*(estimate.value for estimate in estimates), *limits]
    for name, estimate in metrics.items():
        if f"{name}_ci" in flag.values:
            printed += [estimate.value, *(estimate.limits or ())]
    return {Decimal(abs(number.units)).scaleb(-number.decimals) for number in printed}


def _values_in(text: str) -> set[Decimal]:
    return set(map(Decimal, numbers_in(text)))


def _scores_in(text: str) -> set[Decimal]:
    """Those with decimals or a percent sign."""
    return {Decimal(number) for number in numbers_in(text) if "." in number or f"{number}%" in text}
