"""Too few people to build a model, or to test one."""

import math
from collections.abc import Iterator

from mlappraise.rules.rule import (
    PASSED,
    Case,
    Flag,
    Needs,
    RuleResult,
    Severity,
    concern_if_headline,
    plausibility,
)
from mlappraise.stats.normal import Z_95
from mlappraise.stats.sample_size import DEFAULT_NAGELKERKE, r2_from_auc, r2_from_nagelkerke, required_sample
from mlappraise.study.facts import Model, Sample
from mlappraise.study.fields import Task
from mlappraise.study.precision import Classes, auc_interval, classes_from, classes_of
from mlappraise.study.rows import HELD_OUT_RANK, RESAMPLED, Row, parent_prevalence

_NEEDS_FOR_FEW_EVENTS = "the main model's predictors, and n and events of the sample that it was trained on"


def _scarcer(classes: Classes, task: Task) -> int:
    """Censored rows add little, so in a survival study only the events count."""
    return classes.positives if task is Task.SURVIVAL else classes.smaller


@plausibility.of_study(
    "few-events",
    "Few events for so many predictors",
    severity=Severity.CONCERN,
    exception="a note if an independent test has 100 of each class",
    needs=_NEEDS_FOR_FEW_EVENTS,
)
def few_events(case: Case) -> Iterator[RuleResult]:
    """The training sample has under 10 of the smaller class for each predictor considered.

    Why it matters: with too few events, a model fits noise, and which predictors it picks is partly luck.
    Method: the smaller class of the training sample is divided by the candidate predictors, or else by the
    final ones, for the primary model (else any but a baseline). Riley's shrinkage criterion stands beside it.
    Cross-validation and the bootstrap are no independent test, nor is one that the reviewer found to leak.
    Limits: both guides were derived for regression. Penalised models may cope with less, and flexible ones
    usually need more.
    Source: Peduzzi et al. 1996, J Clin Epidemiol; Riley et al. 2019, Stat Med.
    """
    study = case.study
    if study.task is Task.REGRESSION:
        yield Needs("an outcome with events")
        return
    main = {name: model for name, model in study.models.items() if model.primary}
    for name, model in (main or study.models).items():
        if main or not model.baseline:
            only_sample = next(iter(study.samples)) if len(study.samples) == 1 else ""
            sample = study.samples.get(model.trained_on or only_sample)
            yield _events_per_predictor(name, model, sample, case) if sample else Needs(_NEEDS_FOR_FEW_EVENTS)


def _events_per_predictor(name: str, model: Model, sample: Sample, case: Case) -> RuleResult:
    task, predictors = case.study.task, model.candidate_predictors or model.predictors
    if not predictors or not sample.n or (sample.events or 0) > sample.n:
        return Needs(_NEEDS_FOR_FEW_EVENTS)
    classes = classes_from(sample.n, sample.events, parent_prevalence(case.study, sample))
    at_most = sample.n if task is Task.SURVIVAL else sample.n // 2
    events = _scarcer(classes, task) if classes else at_most
    ratio, wanted = events / predictors, case.thresholds.events_per_predictor
    if ratio >= wanted:
        return PASSED if classes else Needs(_NEEDS_FOR_FEW_EVENTS)
    tests = [row for row in case.rows if row.result.model == name and row.is_held_out]
    independent = [] if case.has_leak else [row for row in tests if row.validation not in RESAMPLED]
    sizes = [_scarcer(tested, task) for row in independent if (tested := classes_of(row))]
    is_well_tested = max(sizes, default=0) >= case.thresholds.test_class_size
    count = f"at most {events:,} of its {sample.n:,} rows"
    if classes:
        count = f"about {events:,}" if classes.assumed else f"{events:,}"
    members = "events" if classes and events == classes.positives else "in the smaller outcome group"
    kind = "candidate predictors" if model.candidate_predictors else "predictors"
    is_main = model.primary or len(case.study.models) == 1
    subject = "The modelling" if is_main else f'Model "{model.name or model.algorithm or name}"'
    return Flag(
        Severity.NOTE if is_well_tested else Severity.CONCERN,
        f"{subject} had {predictors:,} {kind}, but {count} {members} to learn from: {_floored(ratio)} per "
        f"predictor, where {wanted:g} is the usual minimum for regression."
        + (" Its held-out test is large enough to show overfitting." if is_well_tested else ""),
        f"{events:,} / {predictors:,} = {_floored(ratio)}."
        + (classes.caveat if classes else "")
        + (_riley(classes, predictors, tests) if classes and task is Task.BINARY else "")
        + " These guides were derived for regression models.",
        "Please justify the sample size for this many predictors, and show how stable the model is across "
        "resamples.",
        {"model": name, "events": events, "predictors": predictors, "events_per_predictor": ratio},
        also_shown={"n": sample.n},
    )


def _floored(ratio: float) -> str:
    """Never rounded up to the limit that it misses."""
    return f"{math.floor(ratio * 10) / 10:g}" if ratio >= 1 else f"{ratio:.2g}"


def _riley(classes: Classes, predictors: int, tests: list[Row]) -> str:
    ranked = sorted(tests, key=lambda row: -HELD_OUT_RANK[row.validation])
    auc = next((row.discrimination.value for row in ranked if row.discrimination), None)
    r2 = r2_from_auc(auc.value, classes.prevalence) if auc else 0
    basis = f"an AUC of {auc}" if r2 else f"an assumed Nagelkerke R² of {DEFAULT_NAGELKERKE}"
    r2 = r2 or r2_from_nagelkerke(DEFAULT_NAGELKERKE, classes.prevalence)
    needed = required_sample(r2, classes.prevalence, predictors).for_shrinkage
    n = classes.positives + classes.negatives
    return f" For {basis}, Riley's shrinkage criterion asks for a sample of {needed:,}; this one has {n:,}."


@plausibility.of_study(
    "small-test-set",
    "Small test set",
    severity=Severity.NOTE,
    exception="concern under 30",
    needs="n and events of a held-out result",
)
def small_test_set(case: Case) -> Iterator[RuleResult]:
    """A held-out sample has under 100 in one of its classes.

    Why it matters: with so few in one class, a modest model and a good one can give the same result. It is
    the smaller class that sets the precision.
    Method: each held-out sample is looked at once. Under 200 rows, one class must be under 100 even if the
    events are not given. The interval shown is the paper's, or else follows from the counts.
    Source: Wolff et al. 2019, Ann Intern Med (PROBAST); Hanley and McNeil 1982, Radiology.
    """
    is_main_tested = any(row.is_held_out for row in case.main_rows)
    seen = set()
    for row in sorted(case.rows, key=lambda row: not row.is_headline):
        if row.is_held_out and (sample := (row.result.sample, row.n, row.events)) not in seen:
            seen.add(sample)
            outcome = _test_size(row, case)
            # Another model's ample test is no pass for a main model that had none.
            if row.is_headline or isinstance(outcome, Flag) or (outcome is PASSED and is_main_tested):
                yield outcome


def _test_size(row: Row, case: Case) -> RuleResult:
    task, limits, classes = case.study.task, case.thresholds, classes_of(row)
    if classes:
        size, described = _scarcer(classes, task), str(classes)
    elif row.n and task is not Task.REGRESSION:
        size = row.n if task is Task.SURVIVAL else row.n // 2
        described = f"a size of {row.n:,}, so at most {size:,} in the smaller class"
    else:
        return Needs("n and events of the headline result")
    if size >= limits.test_class_size:
        return PASSED if classes else Needs("the events of the headline result")
    shown: dict[str, object] = {"events": row.events}
    if row.discrimination and (interval := auc_interval(row)):
        shown |= {"low": interval.low, "high": interval.high}
        span = f"{'about ' if interval.implied else ''}{interval.low:.2f} to {interval.high:.2f}"
        precision = f"The {row.discrimination_name}'s 95% interval is {span}."
    else:
        margin = Z_95 * math.sqrt(0.8 * 0.2 / max(size, 1))
        precision = f"A rate near 80% in that class is known only to about ±{margin * 100:.0f} points."
    return Flag(
        concern_if_headline(row) if size < limits.tiny_test_class_size else Severity.NOTE,
        f"The test sample has {described}. {precision}",
        f"{size:,} is under the {limits.test_class_size:g} of each class that a precise test needs."
        + (classes.caveat if classes else ""),
        "Please word the conclusions to fit this precision, or test on a larger sample.",
        {"smaller_class": size, "n": row.n},
        row,
        is_routine=size >= limits.tiny_test_class_size,
        also_shown=shown,
    )
