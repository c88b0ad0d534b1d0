"""Where the reviewer's own answer contradicts a fact or a flag, the answer stands and the other gives way."""

from dataclasses import replace
from typing import NamedTuple

from mlappraise.checklist.conditions import read_condition
from mlappraise.checklist.layering import by_scope
from mlappraise.checklist.options import YES, Option, Outcome
from mlappraise.checklist.schema import CORE, Checklist, Item
from mlappraise.checklist.scopes import Scope
from mlappraise.rules.dismissal import dismissal_entry
from mlappraise.rules.rule import Flag
from mlappraise.rules.runner import Findings
from mlappraise.study.fields import YesNo
from mlappraise.study.opinions import Dismissal
from mlappraise.study.schema import Study


class DesignFact(NamedTuple):
    """A key under `design` that says, the other way round, what a core item asks."""

    key: str
    rule: str


DESIGN_FACTS = {
    "realistic-controls": DesignFact("distilled_sample", "distilled-sample"),
    "independent-sources": DesignFact("shared_method", "shared-method"),
}
_FACT_OF_OUTCOME = {
    Outcome.PASS: YesNo.NO,
    Outcome.PARTLY: YesNo.YES,
    Outcome.FAIL: YesNo.YES,
    Outcome.HARMLESS: YesNo.YES,
    Outcome.NOT_REPORTED: YesNo.UNCLEAR,
}
_CLEARING = (Outcome.PASS, Outcome.HARMLESS)
EVIDENCE_ITEMS = ("external-validation", "held-out-test")
_SETTLED_BY_JUDGEMENT = {"believable": ("auc-too-good", "exceeds-benchmark")}
"""Flags that only ask for the reviewer's judgement, which a confirmed proposal does not give."""

OwnAnswers = dict[str, tuple[Item, Option]]


def design_fact_for(option: Option) -> YesNo | None:
    """What an answer to one of the `DESIGN_FACTS` items says of its fact: no, for a yes."""
    return _FACT_OF_OUTCOME.get(option.outcome)


def own_answers(study: Study, core: Checklist) -> OwnAnswers:
    """By id, the core items that the reviewer answered by hand, be it through a design fact."""
    words = {id: YES.word for id, fact in DESIGN_FACTS.items() if getattr(study.design, fact.key) is YesNo.NO}
    given = by_scope(study.answers, study).get(Scope(CORE), {})
    words |= {
        id: answer.answer
        for id, answer in given.items()
        if answer.answer and not (answer.basis and id in _SETTLED_BY_JUDGEMENT)
    }
    return {
        item.id: (item, option)
        for id, word in words.items()
        if (item := core.item(id)) and (option := item.option(word))
        if not (id in EVIDENCE_ITEMS and has_leaders_results(study))
    }


def has_leaders_results(study: Study) -> bool:
    """True of a club's consensus, where no vote can add a test that the leader did not enter."""
    return bool(study.consensus and study.consensus.club)


def with_design_as_answered(study: Study, own: OwnAnswers) -> Study:
    """A design fact gives way to its item's answer, unless its flag is dismissed already."""
    changes = {}
    for id, (key, rule) in DESIGN_FACTS.items():
        stated = getattr(study.design, key)
        is_contradicted = id in own and stated and stated is not design_fact_for(own[id][1])
        if is_contradicted and all(dismissal.rule != rule for dismissal in study.dismissed):
            changes[key] = design_fact_for(own[id][1])
    return study.model_copy(update={"design": study.design.model_copy(update=changes)}) if changes else study


def without_overruled(findings: Findings, own: OwnAnswers) -> Findings:
    """The flags that an answer settles are set aside like dismissed ones, with the answer as the reason."""
    clearing = [(item, option) for item, option in own.values() if option.outcome in _CLEARING]
    overruled = []
    for flag in findings.flags if clearing else ():
        for item, option in clearing:
            if _settles(item, option, flag):
                reason = f'The answer on "{item.title}" is "{option.label}".'
                flag.dismissal = Dismissal.model_validate(dismissal_entry(flag, reason))
                flag.is_overruled = True
                overruled.append(flag)
                break
    if not overruled:
        return findings
    standing = [flag for flag in findings.flags if not flag.dismissal]
    return replace(findings, flags=standing, dismissed=[*findings.dismissed, *overruled])


def _settles(item: Item, option: Option, flag: Flag) -> bool:
    """A yes settles what would have made it a no. A fault that is harmless draws none of its flags."""
    if flag.finding:
        return flag.finding.is_design_question and flag.finding.item == item.id
    if flag.rule not in item.rules:
        return False
    if flag.rule in _SETTLED_BY_JUDGEMENT.get(item.id, ()):
        return True
    failing = (text for word, text in item.derive if (to := item.option(word)) and to.outcome is Outcome.FAIL)
    statements = {statement for text in failing for statement in read_condition(text, CORE).statements}
    is_cause = not statements.isdisjoint((f"flag {flag.rule}", f"concern {flag.rule}"))
    return is_cause or option.outcome is Outcome.HARMLESS
