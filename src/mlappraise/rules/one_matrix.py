"""Scores that must agree because they come from one two-by-two table, or from means of several."""

import math
from collections.abc import Iterator
from contextlib import suppress

from mlappraise.rules.mismatch import Mismatch, diagnose
from mlappraise.rules.readings import Stance, would_fit
from mlappraise.rules.reported import Reported
from mlappraise.rules.rule import PASSED, SKIPPED, Case, Flag, Needs, RuleResult, Severity, arithmetic
from mlappraise.rules.table_readings import STEPS_PER_READING, fits_mean_counts, readings_of
from mlappraise.stats.matrix_slice import StepBudget, Undecided
from mlappraise.study.fields import CLASS_AVERAGES, Averaged, ReadingKind, Task
from mlappraise.study.precision import classes_of
from mlappraise.study.rows import RESAMPLED, Row, points_to_means

NEEDS_BINARY = Needs("a yes/no outcome (task: binary)")
IF_POOLED = " (if they are pooled, set averaged: no)"
_USUAL_FOLDS = 10


@arithmetic.of_each_result(
    "matrix-inconsistent",
    "Scores fit no two-by-two table",
    severity=Severity.ERROR,
    exception="a concern if an innocent reading fits",
    needs="sensitivity, specificity or other scores of one two-by-two table, with n",
)
def matrix_inconsistent(row: Row, case: Case) -> RuleResult:
    """No two-by-two table of whole counts gives the sample's size and all the printed scores.

    Why it matters: the scores of one set of predictions all follow from the same four counts. Averages need
    not, and readers should be told of them. Where no such reading fits, a score is misprinted, or they come
    from different samples or cut-offs.
    Method: every table with the sample's rows, and its events if known, is considered in exact arithmetic.
    Each score may be one unit off in its last digit, which covers rounding and truncation. If none fits, each
    innocent reading that the reviewer has not ruled out is tried: a weighted, macro or micro average of the
    classes; means over runs (one table with fractional counts gives every score within 0.015 beyond
    rounding); padded zeros; scores worked out from rounded rates; the other class as positive; up to a tenth
    of either class unscored; 0 for an undefined score; 0.5 added to each cell; and a round rate that was the
    cut-off's target. If one produces the numbers, the flag is a concern that names it. Otherwise it is an
    error, with the nearest table and the single value that would mend the row, unless nothing is known of
    how the result was tested. Resampled scores may be pooled, so they pass if one table fits.
    Limits: scores that are known to be averages pass if they fit as such, and are otherwise listed as not
    checked, or queried if printed counts contradict them. Without an exact n, it finds only scores that clash
    at every sample size. With `prevalence`, scores that move with it are left out. A search that reaches its
    work limit never raises an error.
    Source: Fazekas and Kovács 2023, arXiv:2310.12527, describe the test for known class sizes.
    """
    reported = Reported.of(row)
    if not reported.could_clash:
        return SKIPPED
    if case.study.task is not Task.BINARY:
        return NEEDS_BINARY
    # An accepted reading alone does not excuse a row from the search: it must still fit.
    if row.averaged is not Averaged.NO and (row.result.averaged or points_to_means(row.result)):
        return _check_averages(row, reported)
    fits = reported.fit()
    if fits is None:
        return Needs("the four counts, as the search reached its work limit" if reported.n else "an exact n")
    if fits:
        return PASSED
    stance = Stance.of(row.result)
    mismatch = diagnose(reported, stance, _elsewhere(row, case))
    if stance.accepts_any(mismatch.readings):
        return PASSED
    # Means over small folds can stray further than the bound, and the validation may have been that.
    may_be_folds = ReadingKind.MEANS in stance.accepted or (
        row.validation is None and stance.allows(ReadingKind.MEANS)
    )
    return _flag(mismatch, Severity.ERROR if mismatch.is_error and not may_be_folds else Severity.CONCERN)


def _flag(mismatch: Mismatch, severity: Severity) -> Flag:
    return Flag(
        severity,
        mismatch.message,
        mismatch.working,
        mismatch.ask,
        mismatch.values,
        readings=mismatch.readings,
    )


def is_taken_for_means(row: Row) -> bool:
    """Whether only its resampling points to means. Its predictions may as well have been pooled."""
    result = row.result
    is_said = result.averaged or result.explained_by or any(score.sd for score in result.metrics.values())
    return row.validation in RESAMPLED and not is_said


def _check_averages(row: Row, reported: Reported) -> RuleResult:
    """Averages obey no exact rule, so they can pass, but only printed counts can speak against them."""
    stance, may_be_pooled = Stance.of(row.result), is_taken_for_means(row)
    if may_be_pooled and reported.fit(STEPS_PER_READING):
        return PASSED
    unchecked = Needs(f"the scores of one table, not means over {row.averaged}{IF_POOLED * may_be_pooled}")
    unknowns = 3 if reported.events is None or reported.n is None else 2
    if len(reported.limits) <= unknowns and not reported.missed_by_cells() and not stance.accepted:
        return unchecked
    # Cross-validation may as well have been pooled, so it alone earns no slack.
    is_stated = row.result.averaged is Averaged.FOLDS or ReadingKind.MEANS in stance.accepted
    with suppress(Undecided):
        if fits_mean_counts(reported, StepBudget(STEPS_PER_READING), with_slack=is_stated):
            return PASSED
    if not reported.cells:
        averages = {*CLASS_AVERAGES, ReadingKind.MEANS, ReadingKind.PADDED}
        others = stance.ruled_out | (frozenset(ReadingKind) - averages)
        readings = readings_of(reported, Stance(others))[0] if row.averaged is Averaged.CLASSES else []
        if not points_to_means(row.result):
            readings = [reading for reading in readings if reading.kinds != (ReadingKind.MEANS,)]
        return PASSED if readings else unchecked
    return _check_against_counts(row, Reported(reported.printed, None, None), stance) or unchecked


def _check_against_counts(row: Row, counted: Reported, stance: Stance) -> RuleResult | None:
    """Counts summed over folds or resamples have a size of their own, so only the scores are held to them."""
    fits = counted.fit(STEPS_PER_READING)
    if fits is not False:
        return PASSED if fits else None
    mismatch = diagnose(counted, stance)
    stated = {ReadingKind.MEANS, *(CLASS_AVERAGES if row.averaged is Averaged.CLASSES else ())}
    if Stance(accepted=stance.accepted | stated).accepts_any(mismatch.readings):
        return PASSED
    # Without the table's size, a class average of it cannot be tried.
    return (
        None if row.averaged is Averaged.CLASSES and not counted.table else _flag(mismatch, Severity.CONCERN)
    )


def _elsewhere(row: Row, case: Case) -> Iterator[tuple[str, Reported]]:
    """Where a misplaced score may have come from: another result's counts, or another sample."""
    for other in case.rows:
        if other is not row and other.test == row.test and len(cells := other.cells) == 4:
            yield f"the counts of {other.name_in_paper}", Reported(cells, None, cells["tp"] + cells["fn"])
    seen = {(row.n, row.events)}
    for sample in case.study.samples.values():
        n, events = sample.n, sample.events
        if type(n) is int and type(events) is int and events <= n and (n, events) not in seen:
            seen.add((n, events))
            yield sample.in_paper, Reported({}, n, events)


@arithmetic.of_each_result(
    "averages-inconsistent",
    "Mean scores do not agree",
    severity=Severity.CONCERN,
    needs="accuracy, sensitivity and specificity as means over folds, with n and events",
)
def averages_inconsistent(row: Row, case: Case) -> RuleResult:
    """The mean accuracy over folds is too far from what the mean sensitivity and specificity give.

    Why it matters: in each fold, accuracy is the mix of sensitivity and specificity that the fold's base rate
    sets. Their means can drift apart only as far as the folds' base rates differ.
    Method: with w = events/n and k folds (10 if unknown), accuracy must lie within √(k·w·(1 − w)/n) of
    w·Se + (1 − w)·Sp, after allowing for rounding.
    Limits: the bound is statistical, so this is never an error. Folds that were rebalanced, or split by site,
    can pass it honestly.
    Source: Forman and Scholz 2010, SIGKDD Explor, on how means over folds differ from pooled scores.
    """
    if row.averaged is not Averaged.FOLDS:
        return SKIPPED
    accuracy, sensitivity, specificity = map(row.value, ("accuracy", "sensitivity", "specificity"))
    if not (accuracy and sensitivity and specificity):
        return SKIPPED
    if case.study.task is not Task.BINARY:
        return NEEDS_BINARY
    if not (classes := classes_of(row)):
        return Needs("n and events")
    w, n, folds = classes.prevalence, classes.positives + classes.negatives, row.result.folds or _USUAL_FOLDS
    drift = math.sqrt(folds * w * (1 - w) / n)
    low, high = (
        w * found + (1 - w) * cleared
        for found, cleared in zip(sensitivity.rate_range, specificity.rate_range, strict=True)
    )
    if accuracy.high >= low - drift and accuracy.low <= high + drift:
        return PASSED
    expected = w * sensitivity.value + (1 - w) * specificity.value
    message = (
        f"The mean accuracy is {accuracy}, but mean sensitivity and specificity give about {expected:.3f}."
    )
    stance = Stance.of(row.result)
    readings = [
        reading
        for reading in readings_of(Reported.of(row), stance)[0]
        if reading.kinds[0] in (*CLASS_AVERAGES, ReadingKind.OTHER_CLASS, ReadingKind.PADDED)
    ]
    if stance.accepts_any(readings):
        return PASSED
    return Flag(
        Severity.CONCERN,
        f"{would_fit(readings)} {message}" if readings else message,
        f"With w = {classes.positives:,} / {n:,} = {w:.3f}: {w:.3f} × {sensitivity} + {1 - w:.3f} × "
        f"{specificity} = {expected:.3f}. Differences between {folds} folds explain up to "
        f"√({folds} × {w:.3f} × {1 - w:.3f} / {n}) = {drift:.3f} either way.{classes.caveat}",
        "Please say how these scores were averaged, and whether the test folds were rebalanced. The counts "
        "summed over folds would settle it.",
        {
            "n": n,
            "events": classes.positives,
            "accuracy": accuracy.value,
            "sensitivity": sensitivity.value,
            "specificity": specificity.value,
            "expected_accuracy": expected,
        },
        readings=readings,
        also_shown={"folds": folds},
    )
