"""The words in which a checklist speaks of a study's facts and flags.

Each is a positive statement. A key that the study file lacks makes none of them true.
"""

from collections.abc import Callable
from typing import NamedTuple

from mlappraise.checklist.event_counts import development_band, evaluation_band
from mlappraise.checklist.performance import PERFORMANCE_OF, Performance
from mlappraise.rules.rule import Flag, Severity
from mlappraise.rules.runner import Findings, rule_named
from mlappraise.study.fields import Task, Validation, YesNo
from mlappraise.study.rows import INTERNAL, NEW_DATA, RESAMPLED, Row
from mlappraise.study.schema import Study

CALIBRATION = frozenset({"calibration_slope", "calibration_intercept", "oe_ratio"})
STAGES = ("development", "evaluation")


class Fact(NamedTuple):
    words: str
    holds: Callable[[Study, list[Row]], object] | None = None


def _any_row(words: str, holds: Callable[[Row], object]) -> Fact:
    return Fact(words, lambda _study, rows: any(map(holds, rows)))


def _design(key: str, value: YesNo, words: str) -> Fact:
    return Fact(words, lambda study, _rows: getattr(study.design, key) is value)


def _has_interval(row: Row) -> bool:
    """On the headline's AUC or C-index or, where it has neither, on each of its scores."""
    if not row.is_headline:
        return False
    main = [row.discrimination] if row.discrimination else list(row.metrics.values())
    return bool(main) and all(estimate.limits or estimate.se for estimate in main)


def _none_of(kind: Performance, words: str) -> Fact:
    def holds(_study: Study, rows: list[Row]) -> bool:
        kinds = {PERFORMANCE_OF.get(row.validation) for row in rows}
        return bool(kinds) and kinds.isdisjoint({kind, None})

    return Fact(words, holds)


def _is_only_split(_study: Study, rows: list[Row]) -> bool:
    validations = {row.validation for row in rows}
    return Validation.SPLIT in validations and validations.isdisjoint({*RESAMPLED, None})


def _is_main_on_new_data(_study: Study, rows: list[Row]) -> bool:
    main = {row.result.model for row in rows if row.is_headline}
    return any(row.validation in NEW_DATA and row.result.model in main for row in rows)


def _meets_baseline(_study: Study, rows: list[Row]) -> bool:
    def samples(baseline: bool) -> set[str | None]:
        return {row.result.sample for row in rows if row.model.baseline is baseline}

    return not samples(baseline=True).isdisjoint(samples(baseline=False))


FACTS = {
    "external-result": _any_row(
        "a result comes from external data", lambda row: row.validation is Validation.EXTERNAL
    ),
    "temporal-result": _any_row(
        "a result comes from a later period", lambda row: row.validation is Validation.TEMPORAL
    ),
    "main-model-on-new-data": Fact(
        "the main model has a result from another place or period", _is_main_on_new_data
    ),
    "internal-result": _any_row(
        "a result comes from a split or from resampling", lambda row: row.validation in INTERNAL
    ),
    "split-result": _any_row(
        "a result comes from a held-out split", lambda row: row.validation is Validation.SPLIT
    ),
    "apparent-result": _any_row(
        "a result comes from the training data", lambda row: row.validation is Validation.APPARENT
    ),
    "no-apparent-result": _none_of(Performance.APPARENT, "no result entered comes from the training data"),
    "no-internal-result": _none_of(
        Performance.INTERNAL, "no result entered comes from a split or resampling"
    ),
    "no-external-result": _none_of(Performance.EXTERNAL, "no result entered comes from new data"),
    "only-split": Fact("the only internal validation entered is one split", _is_only_split),
    "held-out-headline": _any_row(
        "the headline result comes from held-out data", lambda row: row.is_headline and row.is_held_out
    ),
    "headline-interval": _any_row("the headline result has an interval or standard error", _has_interval),
    "calibration-result": _any_row(
        "a result has a measure of calibration", lambda row: not CALIBRATION.isdisjoint(row.metrics)
    ),
    "baseline-result": _any_row("a baseline model has a result", lambda row: row.model.baseline),
    "baseline-compared": Fact("a baseline and another model have results on one sample", _meets_baseline),
    "confusion-matrix": _any_row(
        "a result has all four cells of its table",
        lambda row: row.result.tp is not None and len(row.cells) == 4,
    ),
    "counts": _any_row(
        "the headline result has its numbers of rows and events",
        lambda row: row.is_headline and row.exact_n and row.exact_events,
    ),
    "no-events": _any_row(
        "the headline result lacks its number of events", lambda row: row.is_headline and not row.events
    ),
    "several-algorithms": Fact(
        "the models use more than one algorithm",
        lambda study, _rows: len({m.algorithm.lower() for m in study.models.values() if m.algorithm}) > 1,
    ),
    "predictor-counts": _any_row(
        "the headline model has its numbers of candidate and final predictors",
        lambda row: row.is_headline and row.model.candidate_predictors and row.model.predictors,
    ),
    "regression-task": Fact("the outcome is a quantity", lambda study, _rows: study.task is Task.REGRESSION),
    "no-follow-up-time": Fact(
        "the outcome is not a time to an event",
        lambda study, _rows: "task" in study.model_fields_set and study.task is not Task.SURVIVAL,
    ),
    "epv-20": Fact("the model had 20 or more events for each candidate predictor"),
    "epv-10-to-20": Fact("the model had 10 to 20 events for each predictor"),
    "epv-under-10": Fact("the model had under 10 events for each predictor"),
    "epv-unknown": Fact("the events for each candidate predictor are not known"),
    "test-events-100": Fact("the model was evaluated on 100 or more events"),
    "test-events-under-100": Fact("the model was evaluated on under 100 events"),
    "test-events-unknown": Fact("the events in the evaluation are not known"),
    "reference-kappa": Fact(
        "the reference standard's kappa was measured in this study",
        lambda study, _rows: study.reference_standard.kappa and not study.reference_standard.kappa_source,
    ),
    "sample-not-distilled": _design("distilled_sample", YesNo.NO, "the sample is not distilled"),
    "sample-unclear": _design("distilled_sample", YesNo.UNCLEAR, "it is unclear if the sample is distilled"),
    "method-not-shared": _design("shared_method", YesNo.NO, "predictors and outcome have separate sources"),
    "method-unclear": _design(
        "shared_method", YesNo.UNCLEAR, "it is unclear if predictors and outcome share a source"
    ),
    "whole-study": Fact("this assessment covers both development and evaluation"),
    "whole-evaluation": Fact("this answer covers the whole evaluation"),
    "development-stage": Fact("this assessment is of the model's development"),
    "evaluation-stage": Fact("this assessment is of the model's evaluation"),
}
_COUNTED = frozenset(name for name in FACTS if name.startswith(("epv-", "test-events-")))
RULE_STATES = {
    "flag": 'the check "{}" raised a flag',
    "concern": 'the check "{}" raised a concern',
    "passed": 'the check "{}" found nothing',
}
"""Written before a rule's id, as in `concern few-events`. A dismissed flag makes none of them true."""


class Known(NamedTuple):
    statements: frozenset[str] = frozenset()
    by_performance: tuple[tuple[Performance, frozenset[str]], ...] = ()
    """The same, from the results of one kind alone."""
    has_new_data: bool = False
    """The model was evaluated on other people than it was developed on."""


def what_is_known(
    findings: Findings,
    wanted: frozenset[str],
    model: str | None,
    stage: str | None,
    kinds: tuple[Performance, ...],
) -> Known:
    """Those of the wanted statements that are true of the study, or of one of its models."""
    rows = findings.case.rows

    def of_kind(kind: Performance) -> frozenset[str]:
        own = [row for row in rows if PERFORMANCE_OF.get(row.validation) is kind]
        return _statements(findings, own, wanted, model, stage) - {"whole-evaluation"}

    return Known(
        _statements(findings, rows, wanted, model, stage),
        tuple((kind, of_kind(kind)) for kind in kinds),
        any(row.validation in NEW_DATA for row in rows),
    )


def _statements(
    findings: Findings, rows: list[Row], wanted: frozenset[str], model: str | None, stage: str | None
) -> frozenset[str]:
    study, flags = findings.case.study, findings.flags
    if model:
        rows = [row for row in rows if row.result.model == model]
        flags = [flag for flag in flags if _is_true_of(flag, model, rows)]
    true = {name for name, (_, holds) in FACTS.items() if name in wanted and holds and holds(study, rows)}
    for flag in flags:
        true.add(f"flag {flag.rule}")
        if flag.severity is not Severity.NOTE:
            true.add(f"concern {flag.rule}")
    if not model or any(row.is_headline for row in rows):
        # Rules look at the headline first, so their silence says little of any other model.
        unsettled = findings.raised
        unsettled.update([gap.rule for gap in findings.not_checked])
        true.update([f"passed {rule}" for rule in findings.checked - unsettled])
    true.update([f"{stage}-stage" if stage else "whole-study", "whole-evaluation"])
    if not wanted.isdisjoint(_COUNTED):
        true.update(filter(None, (development_band(study, rows, model), evaluation_band(study, rows))))
    return wanted & true


def _is_true_of(flag: Flag, model: str, rows: list[Row]) -> bool:
    """How the main model was tested holds for another only if that was tested no further."""
    if flag.row:
        return flag.row.result.model == model
    if flag.rule == "apparent-only":
        return all(row.validation is Validation.APPARENT for row in rows)
    return flag.rule != "no-external-validation" or not any(row.validation in NEW_DATA for row in rows)


def in_words(statement: str) -> str:
    if statement in FACTS:
        return FACTS[statement].words
    state, _, rule = statement.partition(" ")
    return RULE_STATES[state].format(rule_named(rule).title)
