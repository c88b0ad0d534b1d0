"""The three judgements. They are never summed, so that a typo cannot rank a sound study under a leaky one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Self

from mlappraise.base.prose import counted, listed
from mlappraise.checklist.options import Level, Outcome
from mlappraise.checklist.overruling import EVIDENCE_ITEMS, has_leaders_results
from mlappraise.checklist.schema import Item
from mlappraise.checklist.states import Assessment
from mlappraise.rules.one_matrix import is_taken_for_means
from mlappraise.rules.reported import Reported
from mlappraise.rules.rule import Flag, Rule, Severity
from mlappraise.rules.runner import Findings, is_arithmetic, rule_named
from mlappraise.study.fields import Validation
from mlappraise.study.rows import HELD_OUT_RANK, INTERNAL, Row


class Judged(StrEnum):
    """A judgement's word, with its label and a sentence for the reader."""

    label: str
    meaning: str

    def __new__(cls, word: str, label: str, meaning: str) -> Self:
        member = str.__new__(cls, word)
        member._value_, member.label, member.meaning = word, label, meaning
        return member


class Verdict(Judged):
    HIGH_CONCERN = "high-concern", "High concern", "The design could account for the reported performance."
    INCOMPLETE = "incomplete", "Incomplete", "A critical question is unanswered, so there is no verdict yet."
    SOME_CONCERN = "some-concern", "Some concern", "No critical flaw was found, but points need an answer."
    LOW_CONCERN = "low-concern", "Low concern", "Nothing that was appraised casts doubt on the results."


class Numbers(Judged):
    HEADLINE_AFFECTED = (
        "headline-affected",
        "Headline affected",
        "The numbers of the headline result cannot all be true as printed.",
    )
    CORRECTION_NEEDED = (
        "correction-needed",
        "Correction needed",
        "Some numbers outside the headline result cannot all be true as printed.",
    )
    QUERIED = "queried", "Queried", "Some numbers could not be reconciled, and need an explanation."
    CONSISTENT = "consistent", "Consistent", "The numbers that were set against each other agree."
    NOT_CHECKED = "not-checked", "Not checked", "Too few numbers were entered to check one against another."


class Evidence(Judged):
    EXTERNAL = "external", "External validation", "The main model was tested on data from elsewhere."
    TEMPORAL = "temporal", "Temporal validation", "The main model was tested on later data from its setting."
    INTERNAL = "internal", "Internal validation", "The main model was tested only within its own sample."
    APPARENT = "apparent", "Training data only", "The main model was scored only on its training data."
    UNKNOWN = "unknown", "Unknown", "How the main model was tested is not known."


_COMPARISONS = {
    "matrix-inconsistent": "scores against a two-by-two table",
    "averages-inconsistent": "mean scores",
    "auc-vs-operating-point": "AUC against cut-off",
    "ci-excludes-estimate": "intervals",
    "ci-too-narrow": "intervals",
    "parts-exceed-whole": "sample sizes",
    "recomputed-differs": "recomputed values",
}
_MOST_NAMED_IN_BRIEF = 3
_TOO_GOOD = ("auc-too-good", "auc-ceiling")
_INFLATING = {
    "distilled-sample": "clear cases were set against healthy controls",
    "shared-method": "predictors and outcome share a source",
    "few-events": "the model was built on few events",
}


def judge_verdict(
    findings: Findings, core: Assessment, *, in_brief: bool = False
) -> tuple[Verdict, list[str]]:
    """The verdict, and the reasons for it. A rating of the reviewer's own can raise it, but not lower it.

    `in_brief` counts the items that are not critical, where there are too many to name.
    """
    concerns = [
        flag for flag in findings.flags if flag.severity is Severity.CONCERN and not is_arithmetic(flag.rule)
    ]
    critical: defaultdict[Outcome, list[Item]] = defaultdict(list)
    others: defaultdict[Outcome, list[Item]] = defaultdict(list)
    for state in core.items:
        if state.item.critical or not state.is_echo:
            (critical if state.item.critical else others)[state.outcome].append(state.item)
    faults = [*map(_fault, critical[Outcome.FAIL]), *_too_good_with_cause(findings, concerns, others)]
    if reasons := [*faults, *_own_ratings(core, Level.BAD)]:
        return Verdict.HIGH_CONCERN, reasons
    if unanswered := critical[Outcome.UNANSWERED]:
        return Verdict.INCOMPLETE, _listed("Critical items unanswered", unanswered)
    reasons = [
        *_listed("Critical items met only in part", critical[Outcome.PARTLY]),
        *_own_ratings(core, Level.CAUTION),
        *_listed("Concerns", [rule_named(flag.rule) for flag in concerns]),
        *_listed("Critical items that the paper does not report", critical[Outcome.NOT_REPORTED]),
        *_lesser_items(others[Outcome.FAIL], others[Outcome.PARTLY], in_brief),
    ]
    harmless = _listed("Not met, but shown to be harmless", critical[Outcome.HARMLESS])
    return (Verdict.SOME_CONCERN if reasons else Verdict.LOW_CONCERN), [*reasons, *harmless]


def _lesser_items(failed: list[Item], partly: list[Item], in_brief: bool) -> list[str]:
    if not in_brief or len(failed) + len(partly) <= _MOST_NAMED_IN_BRIEF:
        return [*_listed("Items not met", failed), *_listed("Items met only in part", partly)]
    counts = (
        f"{counted(len(items), 'is', 'are')} {state}"
        for items, state in ((failed, "not met"), (partly, "met only in part"))
        if items
    )
    return [f"Of the items that are not critical, {listed(counts)}."]


def _own_ratings(core: Assessment, level: Level) -> Iterator[str]:
    """Such as `Missing data was rated high concern: …`, where the answers alone do not suggest that."""
    for state in core.domains:
        chosen = state.judgement.chosen
        if chosen and chosen.level is level and chosen != state.suggested:
            rated = f'"{state.domain.title}" was rated {chosen.label.lower()}'
            yield (f"{rated}: {' '.join(state.reason.split())}" if state.reason else rated).rstrip(".") + "."


def _fault(item: Item) -> str:
    return (item.in_brief or item.problem or f"Critical item not met: {item.title}").removesuffix(".") + "."


def _listed(heading: str, things: Sequence[Item | Rule]) -> list[str]:
    return [f"{heading}: {'; '.join(dict.fromkeys(thing.title for thing in things))}."] if things else []


def _too_good_with_cause(
    findings: Findings, concerns: list[Flag], items: Mapping[Outcome, list[Item]]
) -> list[str]:
    if not any(flag.rule in _TOO_GOOD for flag in concerns):
        return []
    headline = findings.case.headline
    # Too few events in another model do not explain the headline's result.
    standing = {
        flag.rule
        for flag in concerns
        if not headline
        or flag.values.get("model") in (None, headline.result.model or flag.values.get("model"))
    }
    standing -= {rule for item in items[Outcome.PARTLY] for rule in item.rules}
    causes = [cause for rule, cause in _INFLATING.items() if rule in standing]
    if any(item.id == "same-moment" for item in items[Outcome.FAIL]):
        causes.append("cases and controls were scored at different moments")
    if headline and headline.validation is Validation.APPARENT:
        causes.append("it was scored on the training data")
    return (
        [f"The headline result is unusually high, in a study where {' and '.join(causes)}."] if causes else []
    )


def judge_numbers(findings: Findings) -> Numbers:
    errors = [flag for flag in findings.flags if flag.severity is Severity.ERROR]
    if errors:
        hits_headline = any(flag.is_on_headline for flag in errors)
        return Numbers.HEADLINE_AFFECTED if hits_headline else Numbers.CORRECTION_NEEDED
    if any(flag.severity is Severity.CONCERN and is_arithmetic(flag.rule) for flag in findings.flags):
        return Numbers.QUERIED
    if any(flag.finding and not flag.finding.is_design_question for flag in findings.flags):
        return Numbers.QUERIED
    is_checked = comparisons_made(findings) and not _untried(findings) and not _undecided(findings)
    return Numbers.CONSISTENT if is_checked else Numbers.NOT_CHECKED


def _undecided(findings: Findings) -> int:
    return sum(not finding.is_design_question for finding in findings.waiting)


def comparisons_made(findings: Findings) -> list[str]:
    """The rules that set numbers against each other at least once. That one is in range says nothing."""
    return [rule for rule in _COMPARISONS if rule in findings.checked]


def _untried(findings: Findings) -> list[Row]:
    """The results whose scores could clash, but were set against no table."""
    gaps = (gap for gap in findings.not_checked if gap.rule == "matrix-inconsistent")
    return [row for gap in gaps for row in gap.rows]


def explain_numbers(numbers: Numbers, findings: Findings) -> str:
    """The judgement's meaning, with what was and was not checked."""
    made = comparisons_made(findings)
    if undecided := _undecided(findings):
        waiting = (
            f"{counted(undecided, 'finding of screening awaits', 'findings of screening await')} a decision."
        )
        return waiting if numbers is Numbers.NOT_CHECKED else f"{numbers.meaning} {waiting}"
    if numbers not in (Numbers.CONSISTENT, Numbers.NOT_CHECKED):
        return numbers.meaning
    dismissed = [flag for flag in findings.dismissed if is_arithmetic(flag.rule)]
    if untried := _untried(findings):
        rest = " What could be checked agrees." if made and not dismissed else ""
        results = counted(len(untried), "result")
        why = "may be means over folds, and " if all(map(is_taken_for_means, untried)) else ""
        return f"The scores of {results} {why}were not set against a two-by-two table.{rest}"
    if not made:
        return numbers.meaning
    text = f"Checked: {listed(dict.fromkeys(_COMPARISONS[rule] for rule in made))}"
    if "matrix-inconsistent" not in made:
        text += ", but no two-by-two table"
    elif any(
        row.exact_events is None and not row.cells and Reported.of(row).could_clash
        for row in findings.case.rows
    ):
        text += ", with events unknown"
    return (
        f"Leaves aside {_by_severity(dismissed)} that the reviewer dismissed. {text}."
        if dismissed
        else f"{text}."
    )


def _by_severity(flags: Sequence[Flag]) -> str:
    """`1 error and 2 concerns`."""
    counts = Counter(flag.severity.value for flag in flags)
    return listed(counted(count, severity) for severity, count in counts.items())


def judge_evidence(findings: Findings, core: Assessment) -> Evidence:
    """From the main model's results, unless an answer says otherwise, as of a validation in a supplement."""
    entered, answered = _evidence_entered(findings), _evidence_answered(findings, core)
    can_only_fall = entered in (Evidence.EXTERNAL, Evidence.TEMPORAL)
    return entered if has_leaders_results(findings.case.study) and not can_only_fall else answered


def _evidence_answered(findings: Findings, core: Assessment) -> Evidence:
    entered = _evidence_entered(findings)
    new_data, held_out = (_given(core, id) for id in EVIDENCE_ITEMS)
    if entered in (Evidence.EXTERNAL, Evidence.TEMPORAL):
        return Evidence.INTERNAL if new_data is Outcome.FAIL else entered
    if new_data is Outcome.PASS:
        return Evidence.EXTERNAL
    return Evidence.INTERNAL if entered is Evidence.APPARENT and held_out is Outcome.PASS else entered


def _given(core: Assessment, id: str) -> Outcome | None:
    """None for an answer that was derived, since the reviewer did not say it."""
    state = core.by_id.get(id)
    return state.outcome if state and not state.derived_from else None


def explain_evidence(evidence: Evidence, findings: Findings, core: Assessment) -> str:
    if evidence is not _evidence_answered(findings, core):
        return "Members voted for a further test, but no result shows one."
    if evidence is Evidence.UNKNOWN and _is_validation_unstated(findings, core):
        return "The paper does not say how the main model was tested."
    if evidence is _evidence_entered(findings):
        return evidence.meaning
    if evidence is Evidence.EXTERNAL:
        return "The reviewer found a test on new data. Its result has not been entered."
    who = "club" if has_leaders_results(findings.case.study) else "reviewer"
    return f"{evidence.meaning.removesuffix('.')}, the {who} says."


def _is_validation_unstated(findings: Findings, core: Assessment) -> bool:
    headline = findings.case.headline
    is_marked = headline is not None and "validation" in headline.result.unreported_keys
    return is_marked or _given(core, "held-out-test") is Outcome.NOT_REPORTED


def _evidence_entered(findings: Findings) -> Evidence:
    stages = [row.validation for row in findings.case.main_rows]
    furthest = max(stages, key=HELD_OUT_RANK.__getitem__, default=None)
    return Evidence.INTERNAL if furthest in INTERNAL else _STAGES[furthest]


_STAGES = {
    Validation.EXTERNAL: Evidence.EXTERNAL,
    Validation.TEMPORAL: Evidence.TEMPORAL,
    Validation.APPARENT: Evidence.APPARENT,
    None: Evidence.UNKNOWN,
}
