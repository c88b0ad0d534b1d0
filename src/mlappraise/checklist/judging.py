"""Domain ratings, overall ratings and the score, from the states of a checklist's items."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from mlappraise.checklist.conditions import read_condition
from mlappraise.checklist.options import Level, Outcome
from mlappraise.checklist.ratings import (
    JUDGEMENT_RULES,
    NOT_APPLICABLE,
    SCORE_BANDS,
    UNANSWERED,
    AnswerTally,
    JudgementRule,
    rating_named,
)
from mlappraise.checklist.schema import Checklist, Domain, fold_id
from mlappraise.checklist.states import ChecklistScore, DomainState, ItemState, JudgementState
from mlappraise.study.opinions import Judgement

Choices = Mapping[str, Judgement]
"""The reviewer's ratings, by folded key."""


def _rule_of(domain: Domain) -> JudgementRule:
    return JUDGEMENT_RULES[domain.judgement or ""]


def _with_choice(state: JudgementState, choices: Choices) -> JudgementState:
    if choice := choices.get(fold_id(state.key)):
        return replace(state, chosen=rating_named(choice.rating, state.options), reason=choice.reason)
    return state


def judge_domain(domain: Domain, items: list[ItemState], choices: Choices) -> DomainState:
    rule = _rule_of(domain)
    counted = [state for state in items if state.is_counted]
    tally = AnswerTally(
        frozenset(state.outcome for state in counted),
        frozenset(state.level for state in counted),
        any(state.item.critical and state.outcome is Outcome.FAIL for state in counted),
    )
    judgement = JudgementState(domain.id, f"{domain.title}: {rule.aspect}", rule.scale, rule.of_domain(tally))
    applicability = None
    if domain.applicability:
        applicability = JudgementState(
            f"{domain.id}-applicability",
            f"{domain.title}: applicability",
            rule.applicability,
            UNANSWERED if counted else NOT_APPLICABLE,
            question=domain.applicability,
        )
        applicability = _with_choice(applicability, choices)
    return DomainState(domain, items, _with_choice(judgement, choices), applicability)


def judge_overall(checklist: Checklist, domains: list[DomainState], choices: Choices) -> list[JudgementState]:
    return [
        _with_choice(state, choices)
        for part in checklist.parts
        for state in _of_part(
            part.name, [rated for rated in domains if rated.domain.part == part.name], checklist
        )
    ]


def overall_key(part: str | None) -> str:
    return f"{fold_id(part)}-overall" if part else "overall"


def _of_part(part: str | None, domains: list[DomainState], checklist: Checklist) -> Iterator[JudgementState]:
    rule = _rule_of(domains[0].domain)
    if rule.combine is None:
        return
    key = overall_key(part)
    title = f"{part}: overall" if part else "Overall"
    suggested = rule.overall([rated.rating for rated in domains], rule.scale)
    advice = checklist.overall_advice if suggested.level is Level.GOOD else ""
    options = rule.scale + rule.overall_extras
    yield JudgementState(key, f"{title} {rule.aspect}", options, suggested, advice=advice)
    if concerns := [rated.applicability.rating for rated in domains if rated.applicability]:
        options = rule.applicability + rule.overall_extras
        suggested = rule.overall(concerns, rule.applicability)
        yield JudgementState(f"{key}-applicability", f"{title} applicability", options, suggested)


def weighted_score(checklist: Checklist, items: list[ItemState]) -> ChecklistScore | None:
    """As in the METRICS calculator, a condition or an item left alone counts as no."""
    if checklist.judgement != "weighted-score":
        return None
    blank = {fold_id(state.item.id) for state in items if state.outcome is Outcome.UNANSWERED}

    def awaits_condition(state: ItemState) -> bool:
        conditions = [read_condition(text, checklist.id) for text in state.item.skip_if]
        return not state.option and any(
            on.item in blank for condition in conditions for on, _ in condition.answers
        )

    active = [state for state in items if state.is_counted and not awaits_condition(state)]
    if not any(state.option for state in active):
        return None
    earned = sum(state.item.weight for state in active if state.outcome is Outcome.PASS)
    percent = round(100 * earned / sum(state.item.weight for state in active), 1)
    return ChecklistScore(
        percent, next(band for lowest, band in SCORE_BANDS if percent >= lowest), bool(blank)
    )
