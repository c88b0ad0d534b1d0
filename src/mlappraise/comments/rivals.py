"""The paper's other models, set beside its main one."""

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.base.prose import listed
from mlappraise.comments import ranking
from mlappraise.comments.names import main_result, model_called, score
from mlappraise.comments.phrases import prose
from mlappraise.comments.proposal import ProposedComment
from mlappraise.study.fields import NOT_STATED
from mlappraise.study.rows import Row

_MOST_RIVALS = 3
_CLOSE = 0.02
"""A gap in AUC up to this is too small to be read as a difference without a test."""


def rivals_of(main: Row, appraisal: Appraisal) -> list[Row]:
    """One result for each other model that was scored in the same way: baselines first, then the best."""
    by_model: dict[str, list[Row]] = {}
    for row in appraisal.rows:
        is_other = row.result.model != main.result.model and (row.model.baseline or _is_named(row))
        if row.result.model and is_other and _is_same_test(row, main):
            by_model.setdefault(row.result.model, []).append(row)
    rivals = []
    for rows in by_model.values():
        alike = [row for row in rows if row.result.label == main.result.label] or rows
        rivals += alike if len(alike) == 1 else []
    return sorted(rivals, key=lambda row: (not row.model.baseline, -_auc(row)))


def scores_of(rivals: list[Row]) -> str:
    """`0.91 for random forest and 0.85 for age and sex`."""
    named = rivals[:_MOST_RIVALS]
    return listed(
        f"{row.discrimination.value} for {model_called(row)}" for row in named if row.discrimination
    )


def close_scores(main: Row, appraisal: Appraisal) -> str:
    """A sentence on the models that do about as well, or "". A baseline has its own rule."""
    close = _close_rivals(main, appraisal)
    if close and all(_auc(row) == _auc(main) for row in close):
        others = listed(map(model_called, close[:_MOST_RIVALS]))
        return f"The {score(main)} is the same as that of {others}."
    return f"The {score(main)} is close to the {scores_of(close)}." if close else ""


def rivals_comment(appraisal: Appraisal) -> ProposedComment | None:
    main = main_result(appraisal)
    if not (main and (close := _close_rivals(main, appraisal))):
        return None
    finding = close_scores(main, appraisal)
    request = "Any claim that one is better needs the paired difference, with its confidence interval."
    return ProposedComment(
        "close-rivals",
        False,
        "Differences between the models",
        prose(finding, request),
        basis=[f"{row.result.model}={_auc(row)}" for row in (main, *close)],
        rank=ranking.rank_of([ranking.CLOSE_RIVALS]),
        items={"simple-baseline"},
        gist=finding,
        as_requests=[prose(finding, request)],
    )


def _close_rivals(main: Row, appraisal: Appraisal) -> list[Row]:
    if main.result.p_vs_baseline or main.model.baseline or not main.is_held_out:
        return []
    return [
        row
        for row in rivals_of(main, appraisal)
        if not (row.model.baseline or row.result.p_vs_baseline)
        and round(abs(_auc(row) - _auc(main)), 6) <= _CLOSE
    ]


def _is_same_test(row: Row, main: Row) -> bool:
    """A result whose sample is not stated counts if it stands in the same table."""
    if not (row.discrimination and main.discrimination) or row.discrimination.value.is_limit:
        return False
    if (row.discrimination_name, row.averaged) != (main.discrimination_name, main.averaged):
        return False
    own, other = main.result, row.result
    is_beside = other.sample == NOT_STATED and bool(other.where) and other.where == own.where
    return row.test == main.test or (
        is_beside and (other.validation, other.outcome) == (own.validation, own.outcome)
    )


def _is_named(row: Row) -> bool:
    return bool(row.model.name or row.model.algorithm)


def _auc(row: Row) -> float:
    assert row.discrimination
    return row.discrimination.value.value
