"""An appraisal's findings and answers, gathered into the report's sections."""

import re
from dataclasses import dataclass

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.checklist.algorithms import Guidance, guidance_for
from mlappraise.checklist.options import Outcome
from mlappraise.checklist.scopes import checklist_id
from mlappraise.checklist.states import Assessment, DomainState, ItemState
from mlappraise.rules.one_matrix import IF_POOLED
from mlappraise.rules.rule import Rule
from mlappraise.rules.runner import Findings, all_rules
from mlappraise.settings import Settings, Thresholds
from mlappraise.study.facts import Model
from mlappraise.study.model_names import model_names
from mlappraise.study.row_marks import is_from_import, is_made_up
from mlappraise.study.rows import Row
from mlappraise.study.schema import Study

# An editor who reads the report has never seen a study file.
_KEYS_IN_WORDS = {
    "reference_standard.kappa": "the reliability (kappa) of the outcome labels",
    "expected.auc": "an expected AUC",
    "expected.prevalence": "the base rate in practice",
    "design.distilled_sample": "the reviewer’s answer",
    "design.shared_method": "the reviewer’s answer",
    "models_tried": "the number tried",
    "calibration_slope": "calibration slope",
    "oe_ratio": "O/E ratio",
    "p_vs_baseline": "the authors’ paired test",
    IF_POOLED: " (unless the reviewer marks them as not averaged)",
    " (part_of)": "",
    " (task: binary)": "",
    ", through `reanalyse --study`": "",
}
_FILE_KEYS = re.compile("|".join(map(re.escape, _KEYS_IN_WORDS)))
_WORK = re.compile(r"(?:^|(?<=; ))(?P<author>[A-Z]\w+)[^;]*? (?P<year>(?:19|20)\d\d)[^,;]*, [^,;(]*[^,;(. ]")
"""Authors, year and journal, without the remark that a rule may add."""


@dataclass(frozen=True, slots=True)
class Gap:
    """The rules that lacked one input."""

    needs: str
    rules: list[str]
    rows: tuple[Row, ...]


def gaps(findings: Findings) -> list[Gap]:
    found: dict[tuple[str, tuple[Row, ...]], Gap] = {}
    for gap in findings.not_checked:
        if gap.awaits_claim:
            needs = "a reported reliability, correlation, effect size, loading or SD"
        else:
            needs = _FILE_KEYS.sub(lambda key: _KEYS_IN_WORDS[key[0]], gap.needs)
        entry = found.setdefault((needs, gap.rows), Gap(needs, [], gap.rows))
        entry.rules.append(all_rules()[gap.rule].title)
    return list(found.values())


def passed_rules(findings: Findings) -> list[Rule]:
    """Those that had all their inputs, and found nothing."""
    mentioned = findings.raised | {gap.rule for gap in findings.not_checked}
    return [rule for rule in all_rules().values() if rule.id in findings.checked - mentioned]


def described_models(study: Study) -> list[tuple[str, Model]]:
    """With their names. Import's copies of a model are left out, as is one of which nothing is known."""
    names = model_names(study)
    return [
        (names[key].name if is_from_import(key) else model.shown_as(key), model)
        for key, model in study.models.items()
        if names[key].original == key and (model.model_fields_set or not is_made_up(key))
    ]


def algorithm_guidance(appraisal: Appraisal) -> list[Guidance]:
    """For the models marked primary, or else for the headline's."""
    models = [model for model in appraisal.study.models.values() if model.primary]
    if not models:
        models = [appraisal.headline.model] if appraisal.headline else list(appraisal.study.models.values())
    return list(dict.fromkeys(each for model in models for each in guidance_for(model.algorithm)))


@dataclass(frozen=True, slots=True)
class Instrument:
    """An assessment, sorted so that what says nothing takes a line and not a page."""

    assessment: Assessment
    answers: list[tuple[DomainState, list[ItemState]]]
    """The domains that have an answer, note or rating to show."""
    unanswered: list[ItemState]
    switched_off: list[ItemState]
    has_shared_answers: bool
    """Some answers are left out, because they stand under the assessment for all models."""


def instruments(appraisal: Appraisal) -> list[Instrument]:
    assessments = appraisal.assessments
    return [_instrument(each, assessments[checklist_id(key)]) for key, each in assessments.items()]


def _instrument(assessment: Assessment, general: Assessment) -> Instrument:
    def says_something(state: ItemState) -> bool:
        is_moot = state.derived_from and state.outcome is Outcome.NOT_APPLICABLE
        return bool(state.note or state.where or (state.option and not is_moot))

    def is_shared(state: ItemState) -> bool:
        return assessment is not general and state == general.by_id[state.item.id]

    answers = []
    for domain in assessment.domains:
        shown = [state for state in domain.items if says_something(state) and not is_shared(state)]
        if shown or domain.judgement.chosen:
            answers.append((domain, shown))
    silent = [state for state in assessment.items if not (says_something(state) or state.item.condition)]
    return Instrument(
        assessment,
        answers,
        unanswered=[state for state in silent if state.outcome is Outcome.UNANSWERED],
        switched_off=[state for state in silent if state.outcome is Outcome.NOT_APPLICABLE],
        has_shared_answers=any(says_something(state) and is_shared(state) for state in assessment.items),
    )


def thresholds(settings: Settings) -> list[tuple[str, float, float]]:
    """Each one's meaning, its value in force and its default."""
    return [
        (field.description or name, getattr(settings.thresholds, name), field.default)
        for name, field in Thresholds.model_fields.items()
    ]


def references(findings: Findings) -> list[str]:
    """The works behind every rule that ran."""
    works: dict[tuple[str, str], str] = {}
    for rule in sorted(findings.checked):
        for work in _WORK.finditer(all_rules()[rule].sections.get("Source", "")):
            works.setdefault((work["author"], work["year"]), f"{work[0]}.")
    return sorted(works.values())
