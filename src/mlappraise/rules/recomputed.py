"""Reported values against those recomputed from the authors' data."""

from collections.abc import Iterator

from mlappraise.rules.rule import PASSED, Case, Flag, Needs, RuleResult, Severity, arithmetic
from mlappraise.study.fields import Averaged
from mlappraise.study.side_by_side import MetricComparison, SideBySide, side_by_side


@arithmetic.of_study(
    "recomputed-differs",
    "The data give other values than the paper",
    severity=Severity.CONCERN,
    needs="participant data, through `reanalyse --study`",
)
def recomputed_differs(case: Case) -> Iterator[RuleResult]:
    """A value recomputed from the participant data differs from the reported one by more than rounding.

    Why it matters: recomputing is the most direct check of a result. A difference means that the value is
    misprinted, or that the shared data or the method are not those behind it.

    Method: `mlappraise reanalyse --study` records summary numbers in the study file. Each must lie within
    one unit of the reported value's last digit, and counts must be equal. Where a metric has two usual
    definitions (AUPRC, the calibration intercept), either may match, and so may any cut-off that rounds to
    the stated one.

    Limits: never an error, because the data may not be the same rows. For a mean over folds or classes it
    is a note, since such a mean need not equal the value of all the data together. Approximate counts, and
    predictive values adjusted to another base rate, are shown but not compared. Nor is the
    calibration slope or intercept of risks that reach 0 or 1, or a paper's AUC against that of a yes/no test.

    Source: Collins et al. 2024 (TRIPOD+AI), BMJ 385:e078378, on sharing data so that results can be checked.
    """
    for comparison in side_by_side(case.study, case.rows):
        if differing := [line for line in comparison.lines if line.agrees is False]:
            yield _flag(comparison, differing)
        elif any(line.agrees for line in comparison.lines):
            yield PASSED
        elif comparison.is_orphan:
            yield Needs("the one result that a recomputation names: run `reanalyse --study` again")


def _flag(comparison: SideBySide, differing: list[MetricComparison]) -> Flag:
    row = comparison.row
    pairs = "; ".join(f"{line.label} {line.recomputed} (reported: {line.reported})" for line in differing)
    message = f"The {'participant' if row else 'raters’'} data give {pairs}."
    has_other_rows = any(line.metric in ("n", "events") for line in differing)
    is_mean = row is not None and row.averaged is not Averaged.NO
    if has_other_rows:
        message += " The counts differ, so these may not be the rows that the paper analysed."
    if any(line.metric == "auc" and line.value < 0.5 for line in differing):
        message += " An AUC under 0.5 suggests that the other label was taken as positive."
    if row and is_mean:
        message += f" A mean over {row.averaged} need not equal the value of all the data together."
    entry = comparison.entry
    cutoff = "" if entry.threshold is None else f", calling {entry.threshold:g} or more positive"
    return Flag(
        Severity.NOTE if is_mean and not has_other_rows else Severity.CONCERN,
        message,
        working=f"Recomputed from {entry.columns or 'the shared data'}{cutoff}.",
        ask="Please say whether these values come from the shared data, and how they were computed.",
        values={line.metric: line.value for line in differing},
        row=row,
        also_shown={f"reported {line.metric}": line.reported for line in differing},
    )
