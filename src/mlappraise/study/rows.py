"""Results joined with their samples and models: the view that rules, figures and pooling read."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from mlappraise.study.facts import CELLS, Model, Result, Sample
from mlappraise.study.fields import CLASS_AVERAGES, NOT_STATED, Averaged, ReadingKind, Task, Validation
from mlappraise.study.metrics import METRICS, Estimate
from mlappraise.study.printed import Approximate, Printed
from mlappraise.study.row_marks import UNNAMED_SAMPLE, is_made_up, without_row_mark
from mlappraise.study.schema import Study
from mlappraise.study.stages import Stage, split_stage

RESAMPLED = (Validation.CROSS_VALIDATION, Validation.BOOTSTRAP)
INTERNAL = (Validation.SPLIT, *RESAMPLED)
NEW_DATA = (Validation.EXTERNAL, Validation.TEMPORAL)
HELD_OUT_RANK = {
    Validation.EXTERNAL: 5,
    Validation.TEMPORAL: 4,
    Validation.SPLIT: 3,
    Validation.CROSS_VALIDATION: 2,
    Validation.BOOTSTRAP: 2,
    None: 1,
    Validation.APPARENT: 0,
}
VALIDATION_LABELS = {
    Validation.EXTERNAL: "external validation",
    Validation.TEMPORAL: "temporal validation",
    Validation.SPLIT: "held-out split",
    Validation.CROSS_VALIDATION: "cross-validation",
    Validation.BOOTSTRAP: "bootstrap",
    Validation.APPARENT: "training data",
    None: "validation unknown",
}

_NO_SAMPLE = Sample.model_construct()
_NO_MODEL = Model.model_construct()


@dataclass(slots=True, eq=False)
class Row:
    """One result, without the values that cannot be true: only `out-of-range` looks at those."""

    position: int
    result: Result
    model: Model
    sample: Sample
    metrics: dict[str, Estimate]
    n: int | None
    events: int | None
    """Either count may be `Approximate`: see `exact_n` and `exact_events`."""
    parent_prevalence: float | None
    """For a part without an event count. Rules that raise no error may assume it, and say so."""
    reference_kappa: Printed | None
    averaged: Averaged
    task: Task
    is_headline: bool = False
    has_twin: bool = False
    cut_off: str | None = None
    """Its threshold, if nothing else tells it from another result."""

    @property
    def validation(self) -> Validation | None:
        return self.result.validation

    @property
    def is_held_out(self) -> bool:
        return self.result.validation not in (None, Validation.APPARENT)

    @property
    def is_on_training_data(self) -> bool:
        """A sheet's "training" does not say whether it was resampled, so it arrives as a label."""
        if self.validation or not self.result.label:
            return self.validation is Validation.APPARENT
        return split_stage(self.result.label.lower())[0] in (Stage.TRAINING, Stage.APPARENT)

    @property
    def held_out_rank(self) -> int:
        return HELD_OUT_RANK[Validation.APPARENT if self.is_on_training_data else self.validation]

    @property
    def exact_n(self) -> int | None:
        return None if isinstance(self.n, Approximate) else self.n

    @property
    def exact_events(self) -> int | None:
        return None if isinstance(self.events, Approximate) else self.events

    @property
    def cells(self) -> dict[str, int]:
        """The printed cells of the confusion matrix."""
        result = self.result
        return {cell: count for cell in CELLS if type(count := getattr(result, cell)) is int}

    @property
    def discrimination(self) -> Estimate | None:
        """The AUC, or else the C-index, which counts as one for plausibility but never for arithmetic."""
        return self.metrics.get("auc") or self.metrics.get("c_index")

    @property
    def discrimination_name(self) -> str:
        return "AUC" if "auc" in self.metrics else "C-index"

    @property
    def test(self) -> tuple[object, ...]:
        """Equal for results that were scored on the same rows, in the same way."""
        return self.result.sample, self.result.validation, self.result.outcome, self.n, self.events

    @property
    def subject(self) -> str:
        """`Random forest on community`."""
        sample = self.sample.shown_as(self.result.sample or "") if self.sample_name else ""
        model = self.model_name or ""
        model = "" if is_made_up(model) else without_row_mark(model)
        parts = (model, "" if sample == UNNAMED_SAMPLE else sample)
        return " on ".join(filter(None, parts)) or f"result {self.position + 1}"

    @property
    def sample_name(self) -> str | None:
        """As the paper or the sheet gives it, so two samples may share one."""
        key = self.result.sample
        return self.sample.name or without_row_mark(key) if key and key != NOT_STATED else None

    @property
    def label(self) -> str | None:
        """With import's row number only where nothing else tells the result from another."""
        label = self.result.label
        return label and (label if self.has_twin else without_row_mark(label) or None)

    @property
    def model_name(self) -> str | None:
        return self.result.model and self.model.shown_as(self.result.model)

    @property
    def name(self) -> str:
        """`lasso on community (external validation, at the best cut-off)`."""
        result, subject = self.result, self.subject
        validation = result.validation and VALIDATION_LABELS[result.validation]
        details = (validation, result.outcome, self.label, self.cut_off and f"cut-off {self.cut_off}")
        return f"{subject} ({', '.join(filter(None, details))})" if any(details) else subject

    @property
    def model_in_paper(self) -> str:
        """For someone without the study file. The key serves only where there is no name or algorithm."""
        return self.model.name or self.model.algorithm or self.result.model or ""

    @property
    def name_in_paper(self) -> str:
        """`XGBoost (external validation, Table 2)`."""
        result, subject = self.result, self.model_in_paper or f"result {self.position + 1}"
        validation = result.validation and VALIDATION_LABELS[result.validation]
        details = (self.sample.name, validation, result.outcome, result.label, result.where)
        return f"{subject} ({', '.join(filter(None, details))})" if any(details) else subject

    def value(self, metric: str) -> Printed | None:
        estimate = self.metrics.get(metric)
        return estimate.value if estimate else None


Scored = tuple[Printed, Row]


def scored_rows(rows: list[Row]) -> list[Scored]:
    """The rows whose AUC or C-index is a value and no mere limit, each with that value."""
    return [(auc.value, row) for row in rows if (auc := row.discrimination) and not auc.value.is_limit]


def rows_of(study: Study) -> list[Row]:
    rows = [row_of(study, position, result) for position, result in enumerate(study.results)]
    if rows:
        max(rows, key=_claim_to_be_headline).is_headline = True
    if any(result.threshold for result in study.results):
        _mark_cut_offs(rows)
    if len(rows) > 1 and any(result.label and "row " in result.label for result in study.results):
        _mark_twins(rows)
    return rows


def _mark_twins(rows: list[Row]) -> None:
    names = [
        (row.subject if row.result.model or row.sample_name else "", row.label, *row.test) for row in rows
    ]
    totals = Counter(names)
    for row, name in zip(rows, names, strict=True):
        row.has_twin = totals[name] > 1


def _mark_cut_offs(rows: list[Row]) -> None:
    alike: dict[tuple[str | None, ...], list[Row]] = {}
    for row in rows:
        result = row.result
        key = result.model, result.sample, result.validation, result.outcome, result.label
        alike.setdefault(key, []).append(row)
    for twins in alike.values():
        if len({row.result.threshold for row in twins}) > 1:
            for row in twins:
                row.cut_off = row.result.threshold


def headline_candidates(rows: list[Row]) -> list[Row]:
    """The rows with the best claim to be the headline. Of several, `is_headline` marks the first."""
    best = max(map(_claim_to_be_headline, rows), default=None)
    return [row for row in rows if _claim_to_be_headline(row) == best]


def _claim_to_be_headline(row: Row) -> tuple[bool, bool, bool, int, bool]:
    has_scores = bool(row.result.metrics) or row.result.tp is not None
    return row.result.headline, row.model.primary, not row.model.baseline, row.held_out_rank, has_scores


def row_of(study: Study, position: int, result: Result) -> Row:
    sample = study.samples.get(result.sample or "", _NO_SAMPLE)
    n, events = counts_of(result, sample)
    if n is not None and events is not None and events > n:
        n = events = None
    kappa = result.reference_kappa or (None if result.outcome else study.reference_standard.kappa)
    return Row(
        position=position,
        result=result,
        model=study.models.get(result.model or "", _NO_MODEL),
        sample=sample,
        metrics=_possible_metrics(result),
        n=n,
        events=events,
        parent_prevalence=None if result.outcome or events is not None else parent_prevalence(study, sample),
        reference_kappa=kappa if kappa and METRICS["kappa"].allows(kappa) else None,
        averaged=result.averaged or _apparent_averaging(result),
        task=study.task,
    )


def _apparent_averaging(result: Result) -> Averaged:
    """`NO` only says that nothing points to an average: the rules still try those readings."""
    if result.explained_by and not set(CLASS_AVERAGES).isdisjoint(result.explained_by):
        return Averaged.CLASSES
    are_means = points_to_means(result) or ReadingKind.MEANS in result.explained_by
    return Averaged.FOLDS if are_means else Averaged.NO


def points_to_means(result: Result) -> bool:
    """Whether the result was resampled, or prints a standard deviation."""
    return result.validation in RESAMPLED or any(estimate.sd for estimate in result.metrics.values())


def counts_of(result: Result, sample: Sample) -> tuple[int | None, int | None]:
    """The rows and events that a result was scored on, as printed."""
    n = sample.n if result.n is None else result.n
    inherits_events = not result.outcome and n == sample.n
    return n, sample.events if result.events is None and inherits_events else result.events


def parent_prevalence(study: Study, sample: Sample) -> float | None:
    while sample.part_of in study.samples:
        sample = study.samples[sample.part_of]
        if sample.n and sample.events is not None and sample.events <= sample.n:
            return sample.events / sample.n
    return None


def _possible_metrics(result: Result) -> dict[str, Estimate]:
    possible = {}
    for name, estimate in result.metrics.items():
        metric = METRICS[name]
        if metric.allows(estimate.value):
            possible[name] = estimate
            if any(estimate[1:]) and (faulty := impossible_spreads(name, estimate)):
                withheld: dict[str, Any] = dict.fromkeys([*faulty, "other_ci"] if "ci" in faulty else faulty)
                possible[name] = estimate._replace(**withheld)
    return possible


def impossible_spreads(name: str, estimate: Estimate) -> dict[str, Printed]:
    """Which of its `ci` (at any level), `se` and `sd` no method can give, with the number at fault."""
    value, ci, se, sd = estimate.value, estimate.limits, estimate.se, estimate.sd
    impossible = {}
    if ci:
        # A symmetric (Wald) interval may honestly overshoot, but only as far as it is wide on its other side.
        for limit, other in (ci, ci[::-1]):
            reach = 2 * abs(value.value - other.value) + 2 * value.unit + limit.unit + other.unit
            if not METRICS[name].allows(limit) and abs(limit.value - value.value) > reach:
                impossible["ci"] = limit
    if se and se.value < 0:
        impossible["se"] = se
    if sd and sd.value < 0:
        impossible["sd"] = sd
    return impossible
