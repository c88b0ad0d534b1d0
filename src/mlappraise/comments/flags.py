"""Flags on a study's design and plausibility, in a reviewer's words."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.base.prose import counted, listed, sentence
from mlappraise.checklist.options import Outcome
from mlappraise.comments.names import placed, score
from mlappraise.comments.phrases import cited, prose, sentences_of
from mlappraise.rules.rule import Flag
from mlappraise.rules.runner import FlagGroup, rule_named
from mlappraise.stats.two_by_two import wilson
from mlappraise.study.fields import Averaged
from mlappraise.study.precision import auc_interval, classes_of
from mlappraise.study.rows import RESAMPLED, Row

_TOO_GOOD = ("auc-too-good", "exceeds-benchmark", "auc-ceiling")
_NARROW = 0.06
"""An interval of the AUC that is narrower than this is no argument for a larger sample."""
_INFLATING = ("realistic-controls", "independent-sources", "same-moment", "features-available", "confounders")


class Wording(NamedTuple):
    heading: str
    finding: str
    why: str
    request: str
    has_numbers: bool = True
    """Without any, it only restates the answer that raised it."""


def worded(groups: Sequence[FlagGroup], appraisal: Appraisal) -> list[Wording]:
    """One for each rule, or one for several that find the same result too good."""
    first = next((group.flags[0].row for group in groups if group.rule.id in _TOO_GOOD), None)
    high = {
        flag.rule: flag
        for group in groups
        for flag in group.flags
        if flag.rule in _TOO_GOOD and flag.row is first and "auc" in flag.values
    }
    others = [group for group in groups if group.rule.id not in high]
    if {group.rule.id for group in others} == {"chance-not-excluded", "small-test-set"}:
        return [_too_few_to_beat_chance({group.rule.id: group for group in others}, appraisal)]
    return [
        *([_too_good(high, appraisal)] if high else []),
        *(_WORDINGS.get(group.rule.id, _as_the_rule_says)(group, appraisal) for group in others),
    ]


def _as_the_rule_says(group: FlagGroup, appraisal: Appraisal) -> Wording:
    flag, *others = (flag for flag in group.flags if flag.severity is group.severity)
    finding = _located(flag, flag.message, appraisal)
    if others:
        finding += (
            f" The same applies to {counted(len(others), 'other result' if flag.row else 'other case')}."
        )
    why = sentences_of(group.rule.sections.get("Why it matters", ""))[0] if flag.values else ""
    return Wording(group.rule.title, finding, sentence(why), flag.ask, bool(flag.values))


def _located(flag: Flag, text: str, appraisal: Appraisal) -> str:
    """The main result needs only its page. Any other is named first."""
    if flag.is_on_headline and not appraisal.tied_for_headline:
        if flag.where and (main := score(flag.row)) and f"{main} " in text:
            return text.replace(f"{main} ", f"{cited(main, [flag.where])} ", 1)
        first, *rest = sentences_of(text)
        return " ".join([cited(first, [flag.where]), *rest])
    return placed(flag, text, appraisal)


def _named(flag: Flag, text: str, appraisal: Appraisal) -> str:
    """For counts and derived figures, which need not stand on the main result's page."""
    return text if flag.is_on_headline and not appraisal.tied_for_headline else placed(flag, text, appraisal)


def _at_base_rate(group: FlagGroup, appraisal: Appraisal) -> Wording:
    wording, flag = _as_the_rule_says(group, appraisal), group.flags[0]
    if len(group.flags) > 1:
        return wording
    return wording._replace(finding=_named(flag, flag.message, appraisal))


def _too_good(flags: dict[str, Flag], appraisal: Appraisal) -> Wording:
    study, flag = appraisal.study, next(iter(flags.values()))
    assert flag.row
    clauses = ["higher than clinical prediction usually reaches"] if "auc-too-good" in flags else []
    if "exceeds-benchmark" in flags:
        source = f" ({study.expected.source})" if study.expected.source else ""
        clauses.append(f"far above the {study.expected.auc} that I would expect{source}")
    if "auc-ceiling" in flags:
        ceiling, kappa = flags["auc-ceiling"].values["ceiling"], flag.row.reference_kappa
        clauses.append(f"above the {ceiling:.3f} that a second rater would reach, given the kappa of {kappa}")
    finding = _located(flag, f"The {score(flag.row)} is {listed(clauses)}.", appraisal)
    failed = (state.item for state in appraisal.core.items if state.outcome is Outcome.FAIL)
    if any(item.critical or item.id in _INFLATING for item in failed):
        why = "The design may account for some of this."
        request = "Please discuss how much of it is likely to remain in a stricter test."
    else:
        why = "Such results can be real, but they often shrink on further testing."
        request = "Please discuss why it is so high, and whether it is likely to hold elsewhere."
    return Wording(rule_named(_TOO_GOOD[0]).title, finding, why, request)


def _self_explaining(group: FlagGroup, appraisal: Appraisal) -> Wording:
    return _as_the_rule_says(group, appraisal)._replace(why="")


def _no_gain(group: FlagGroup, appraisal: Appraisal) -> Wording:
    flag = group.flags[0]
    p = flag.row.result.p_vs_baseline if flag.row else None
    message = cited(flag.message, [f"paired test, p {'' if p.relation else '= '}{p}"]) if p else flag.message
    why = "On these figures, the model has not been shown to add anything to the simpler alternative."
    return Wording(group.rule.title, message if p else _located(flag, message, appraisal), why, flag.ask)


def _clustered_rows(group: FlagGroup, appraisal: Appraisal) -> Wording:
    flag = max(group.flags, key=lambda flag: flag.values["n"])
    unit = appraisal.study.samples[flag.values["sample"]].unit
    rows = f"{flag.values['n']:,} records" + (f" (one per {unit})" if unit else "")
    finding = f"The data hold {rows} from {flag.values['subjects']:,} people."
    return _as_the_rule_says(group, appraisal)._replace(finding=finding)


def _small_test_set(group: FlagGroup, appraisal: Appraisal) -> Wording:
    flag = group.flags[0]
    assert flag.row
    counts, *rest = sentences_of(flag.message)
    finding = prose(counts, *_precision(flag.row, rest))
    return _on_test_size(flag, _named(flag, finding, appraisal), flag.ask)


def _precision(row: Row, as_the_rule_says: list[str]) -> list[str]:
    """What so few people leave uncertain."""
    if rate := _uncertain_rate(row):
        return [rate]
    if not (interval := auc_interval(row)):
        return ["That is too few for a precise estimate."]
    if interval.high - interval.low < _NARROW:
        return []
    if not interval.implied:
        return as_the_rule_says
    span = f"{interval.low:.2f} to {interval.high:.2f}"
    return [f"With so few, I estimate a 95% interval of about {span} for the {row.discrimination_name}."]


def _on_test_size(flag: Flag, finding: str, request: str) -> Wording:
    """Under resampling there is no test sample that the authors would know by that name."""
    if flag.row and flag.row.validation in RESAMPLED:
        return Wording("Sample size", finding.replace("The test sample", "The sample"), "", request)
    return Wording("Size of the test sample", finding, "", request)


def _too_few_to_beat_chance(groups: dict[str, FlagGroup], appraisal: Appraisal) -> Wording:
    """Both flags would give the same interval, so it is said once."""
    small, chance = groups["small-test-set"].flags[0], groups["chance-not-excluded"].flags[0]
    counts = _named(small, sentences_of(small.message)[0], appraisal)
    finding = chance.message if chance.row is small.row else _located(chance, chance.message, appraisal)
    request = "Please word the conclusions to allow for this, or test the model on more people."
    return _on_test_size(small, prose(counts, finding), request)


def _uncertain_rate(row: Row) -> str:
    """On the rate that rests on the smaller class, with the paper's interval or else Wilson's."""
    classes = classes_of(row)
    name = "specificity" if classes and classes.negatives < classes.positives else "sensitivity"
    rate = row.metrics.get(name)
    if not (classes and rate) or rate.value.is_limit or row.averaged is Averaged.CLASSES:
        return ""
    if rate.ci:
        span = f"{rate.ci[0]} to {rate.ci[1]}"
    else:
        _, low, high = wilson(round(rate.value.value * classes.smaller), classes.smaller)
        span = (
            f"about {low:.0%} to {high:.0%}" if "%" in str(rate.value) else f"about {low:.2f} to {high:.2f}"
        )
    return f"With so few, the {name} of {rate.value} is compatible with anything from {span}."


_WORDINGS: dict[str, Callable[[FlagGroup, Appraisal], Wording]] = {
    "chance-not-excluded": _self_explaining,
    "alpha-too-high": _self_explaining,
    "validation-gap": _self_explaining,
    "no-gain-over-baseline": _no_gain,
    "clustered-rows": _clustered_rows,
    "ppv-at-base-rate": _at_base_rate,
    "small-test-set": _small_test_set,
}
