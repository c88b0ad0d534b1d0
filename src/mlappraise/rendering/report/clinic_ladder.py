"""Which results stand on the ladder of models, and in what order."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.rendering.figures.ladder import ReportedRung, ScoredRow, ladder_figure
from mlappraise.rendering.svg.figure import Figure
from mlappraise.study.model_names import names_for_imported_keys
from mlappraise.study.row_marks import without_row_mark
from mlappraise.study.rows import HELD_OUT_RANK, NEW_DATA, Row
from mlappraise.study.stages import split_stage

MAX_RUNGS = 16


class ReportedLadder(NamedTuple):
    rungs: list[ReportedRung]
    figure: Figure
    is_by_predictors: bool
    """Otherwise some counts are unknown, and the order is the study file's, with baselines first."""
    left_off: int
    mixes_samples: bool
    """A column holds results from different tests, which cannot be compared directly."""


def ladder_of(appraisal: Appraisal) -> ReportedLadder | None:
    """None unless two models have an AUC for the headline's outcome."""
    headline = appraisal.headline
    if not headline:
        return None
    scores: dict[str, list[ScoredRow]] = {name: [] for name in appraisal.study.models}
    for row in appraisal.rows:
        if row.result.model and row.discrimination and _is_of_same_outcome(row, headline):
            scores[row.result.model].append(ScoredRow(row.discrimination.value, row))
    for key, own in scores.items():
        # On one sample, a result under the headline's label is a surer match than one without a label.
        labelled = {row.result.sample for _, row in own if _topic(row)}
        scores[key] = [
            scored for scored in own if _topic(scored.row) or scored.row.result.sample not in labelled
        ]
    models_by_test = Counter(test for each in scores.values() for test in {row.test for _, row in each})
    names = {key: model.shown_as(key) for key, model in appraisal.study.models.items()}
    names |= names_for_imported_keys(appraisal.study)
    rungs = [_rung(names[key], own, models_by_test) for key, own in scores.items() if own]
    if len(rungs) < 2:
        return None
    main = names.get(headline.result.model or "")
    kept = sorted(rungs, key=lambda rung: (rung.name != main, not rung.is_baseline))[:MAX_RUNGS]
    shown = [rung for rung in rungs if rung in kept]
    is_by_predictors = all(rung.predictors is not None for rung in shown)
    shown.sort(key=lambda rung: (rung.predictors if is_by_predictors else 0, not rung.is_baseline))
    ceiling = None if appraisal.ceiling.assumed else appraisal.ceiling.auc
    return ReportedLadder(
        shown,
        ladder_figure(shown, main, ceiling),
        is_by_predictors,
        left_off=len(rungs) - len(shown),
        mixes_samples=_differ(rung.internal for rung in shown) or _differ(rung.external for rung in shown),
    )


def _is_of_same_outcome(row: Row, headline: Row) -> bool:
    """A table's row label often names the outcome, so a result under another label is left off."""
    return row.result.outcome == headline.result.outcome and _topic(row) in ("", _topic(headline))


def _topic(row: Row) -> str:
    """What its label says beyond the stage of validation."""
    return split_stage(without_row_mark(row.result.label or "").lower())[1].strip()


def _rung(name: str, scores: list[ScoredRow], models_by_test: Counter[tuple[object, ...]]) -> ReportedRung:
    def merit(scored: ScoredRow) -> tuple[bool, bool, int, int]:
        """Like is compared with like: of held-out results, the one from the test that most models took."""
        row = scored.row
        return row.is_headline, row.is_held_out, models_by_test[row.test], HELD_OUT_RANK[row.validation]

    model = scores[0].row.model
    return ReportedRung(
        name,
        model.baseline,
        model.predictors if model.candidate_predictors is None else model.candidate_predictors,
        internal=max(
            (each for each in scores if each.row.validation not in NEW_DATA), key=merit, default=None
        ),
        external=max((each for each in scores if each.row.validation in NEW_DATA), key=merit, default=None),
    )


def _differ(column: Iterable[ScoredRow | None]) -> bool:
    return len({scored.row.test for scored in column if scored}) > 1
