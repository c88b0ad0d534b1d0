"""How one performance row stands to a two-by-two table: of any size, and of its sample's."""

import math
from contextlib import suppress
from enum import Enum, auto

from mlappraise.rules.mismatch import Mismatch, diagnose
from mlappraise.rules.readings import Stance
from mlappraise.rules.reported import Reported
from mlappraise.rules.screening.performance_causes import COPIED_FROM, Cause, Numbers, is_overdetermined
from mlappraise.rules.screening.performance_ratios import RATES, SUMS
from mlappraise.rules.screening.performance_rows import PerformanceRow
from mlappraise.rules.table_readings import fits_mean_counts, widened
from mlappraise.stats.matrix_slice import StepBudget, Undecided
from mlappraise.study.facts import CELLS
from mlappraise.study.fields import CLASS_AVERAGES, ReadingKind
from mlappraise.study.metrics import METRICS
from mlappraise.study.printed import Printed

STEPS = 20_000
"""For one search, a few milliseconds."""
SMALL_FOLDS_SLACK = 0.05
"""Means over small folds stray further from one table than other means."""
LARGEST_SMALL_SAMPLE = 1000
"""In a larger one, some count gives nearly any rate."""
PREDICTIVE_VALUES = ("ppv", "npv")


class Standing(Enum):
    FITS = auto()
    CONTRADICTS_ITSELF = auto()
    MISFITS_SAMPLE = auto()
    UNTESTED = auto()


class RowFit:
    def __init__(self, row: PerformanceRow, *, assumes_prevalence: bool) -> None:
        self.row = row
        scores = {
            key: score.value
            for key, score in row.scores.items()
            if key not in SUMS and METRICS[key].allows(score.value)
        }
        if assumes_prevalence and (row.cells or scores.keys() & {"accuracy", "f1", "mcc", "kappa"}):
            scores = {key: score for key, score in scores.items() if key not in PREDICTIVE_VALUES}
        positives = row.cells["tp"] + row.cells["fn"] if len(row.cells) == len(CELLS) else None
        self.alone = Reported.exact({**scores, **row.cells}, None, positives)
        self.numbers = self.alone.printed
        is_adjusted = assumes_prevalence and not scores.keys().isdisjoint(PREDICTIVE_VALUES)
        has_sample = row.n and not row.cells and not is_adjusted and (row.events or 0) < row.n
        self.sized = Reported.exact(self.numbers, row.n, row.events) if has_sample else None
        self.is_overdetermined = is_overdetermined(self.numbers)
        self.standing = self._standing()

    def _standing(self) -> Standing:
        rates = [self.alone.scores[key].value for key in RATES if key in self.alone.scores]
        # Two rates under 1% are fractions with a stray percent sign.
        if len(self.numbers) < 2 or not self.alone.scores or (len(rates) == 2 and max(rates) <= 0.01):
            return Standing.UNTESTED
        with_sample = self.sized.fit(STEPS) if self.sized else None
        if with_sample:
            return Standing.FITS
        if len(self.numbers) > 2 and self.alone.fit(STEPS) is False:
            return Standing.CONTRADICTS_ITSELF
        if with_sample is False:
            return Standing.MISFITS_SAMPLE
        return Standing.FITS if self.is_overdetermined else Standing.UNTESTED

    @property
    def clashing(self) -> Reported:
        """The numbers that fit no table: with the sample only if it takes that."""
        return self.sized if self.sized and self.standing is Standing.MISFITS_SAMPLE else self.alone

    @property
    def may_be_of_several_classes(self) -> bool:
        """Averaged over three or more, recall is near precision, and specificity errs far less often."""
        value = {key: score.value for key, score in self.alone.scores.items()}
        if "sensitivity" not in value or self.row.cells or self.row.scores.keys() & SUMS.keys():
            return False
        recall = value["sensitivity"]
        if abs(value.get("accuracy", math.inf) - recall) <= self.alone.scores["sensitivity"].unit:
            return True
        errs_less = "specificity" in value and 1 - value["specificity"] < 0.7 * (1 - recall)
        are_near = all(
            abs(value[key] - value.get(rate, value[key])) < 0.1
            for key, rate in COPIED_FROM.items()
            if key in value
        )
        return errs_less and are_near and not self.row.has_own_events

    @property
    def _shows_one_class(self) -> bool:
        """Averaged over both classes, sensitivity would equal specificity or accuracy."""
        scores = self.alone.scores
        if not scores.keys() >= set(RATES):
            return False
        recall, others = scores["sensitivity"], (scores.get("accuracy"), scores["specificity"])
        return not any(other and other.low <= recall.value <= other.high for other in others)

    def fits_as_means(self) -> bool:
        """True also if the search was undecided."""
        numbers = self.clashing
        if self.row.may_be_means and not numbers.cells:
            numbers = numbers.with_limits(widened(numbers.limits, SMALL_FOLDS_SLACK))
        with suppress(Undecided):
            return fits_mean_counts(numbers, StepBudget(STEPS), with_slack=True)
        return True

    def mismatch(self, *, among_exact_rows: bool = False) -> Mismatch:
        """With every innocent reading tried but means, which `fits_as_means` tries faster."""
        ruled_out = {ReadingKind.MEANS} if self.row.cells or not self.row.may_be_means else set()
        if (self.row.cells and not self.alone.table) or (among_exact_rows and self._shows_one_class):
            ruled_out |= set(CLASS_AVERAGES)
        mismatch = diagnose(self.clashing, Stance(frozenset(ruled_out)))
        if mismatch.is_error and self.sized and self.clashing is not self.sized:
            # The working is easier to follow in the row's own sample, if its other scores fit that.
            in_sample = diagnose(self.sized, Stance(frozenset(ReadingKind)))
            return in_sample if in_sample.mending else mismatch
        return mismatch

    def is_mended_by(self, cause: Cause) -> bool:
        return self.would_fit(cause.undone(self.numbers))

    def is_surely_off(self, cause: Cause) -> bool:
        return self.is_mended_by(cause) or not self.fits_as_means()

    def would_fit(self, numbers: Numbers) -> bool:
        """Whether these fit where the printed numbers did not. Either class may be the positive one."""
        if not self.sized or self.standing is Standing.CONTRADICTS_ITSELF:
            return Reported(numbers, None, None).fit(STEPS) is not False
        n, events = self.sized.n or 0, self.sized.events
        classes = (None,) if events is None else (events, n - events)
        return any(Reported(numbers, n, positives).fit(STEPS) for positives in classes)

    def rate_of_no_count(self) -> str | None:
        """The one rate that no count gives, in the larger class or in any smaller group.

        None if both are such, since they are then more likely of lesions or images than of people.
        """
        n, events, scores = self.row.n or 0, self.row.events or 0, self.alone.scores
        if not 0 < events < n <= LARGEST_SMALL_SAMPLE or not all(key in scores for key in RATES):
            return None
        sizes = range(1, max(events, n - events) + 1)
        odd = [key for key in RATES if not any(is_share_of(scores[key], size) for size in sizes)]
        return odd[0] if len(odd) == 1 and not scores[odd[0]].relation else None


def is_share_of(rate: Printed, size: int) -> bool:
    """Whether some count out of `size` is less than one unit from it, its trailing zeros aside."""
    short = rate.without_zeros()
    return bool(abs(round(rate.value * size) * 10**short.decimals - short.units * size) < size)
