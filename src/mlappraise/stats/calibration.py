"""Whether predicted probabilities match how often the event occurs. What is undefined is NaN."""

import math
from typing import NamedTuple

import numpy as np

from mlappraise.stats.arrays import Codes, Flags, Floats
from mlappraise.stats.logistic import LogisticFit, expit, fit_logistic, logit
from mlappraise.stats.roc import Tally


class Calibration(NamedTuple):
    brier: float
    oe_ratio: float
    log_oe_se: float
    intercept: float
    """With the slope fixed at 1."""
    intercept_se: float
    slope: float
    slope_se: float
    joint_intercept: float
    """The one fitted together with the slope."""
    spiegelhalter_z: float
    certain_rows: int
    """Rows with a probability of exactly 0 or 1. If all are right, intercept and slope leave them out."""
    wrong_certain_rows: int
    clipped_to: float
    """If any is wrong, the distance from 0 and 1 at which intercept and slope take them. Otherwise 0."""


class HosmerLemeshow(NamedTuple):
    rows: Floats
    observed: Floats
    expected: Floats
    chi2: float


class Repeats(NamedTuple):
    """The rows behind a tally, for standard errors that allow for several rows of one person."""

    outcome: Flags
    probabilities: Floats
    persons: Codes


def calibration(tally: Tally, repeats: Repeats | None = None) -> Calibration:
    p, rows = tally.scores, tally.events + tally.non_events
    n, observed = float(rows.sum()), tally.positives
    brier = float(tally.events @ (1 - p) ** 2 + tally.non_events @ p**2) / n
    variance = p * (1 - p)
    # Spiegelhalter's sum of (y − p)(1 − 2p) is the Brier score's excess over its expectation.
    excess = n * brier - float(rows @ variance)
    uncertain = slice(int(p[0] == 0), len(p) - int(p[-1] == 1))
    wrong = round(tally.events[: uncertain.start].sum() + tally.non_events[uncertain.stop :].sum())
    # Leaving out the worst mistakes that a model can make would flatter it.
    margin, fitted = (_margin(p[uncertain]), slice(None)) if wrong else (0, uncertain)
    shifted, sloped = _fits(_clipped_logit(p[fitted], margin), tally.events[fitted], tally.non_events[fitted])
    result = Calibration(
        brier=brier,
        oe_ratio=_ratio(observed, float(rows @ p)),
        log_oe_se=math.sqrt(_ratio(1 - observed / n, observed)),
        intercept=float(shifted.coefficients[0]),
        intercept_se=math.sqrt(shifted.covariance[0, 0]),
        slope=float(sloped.coefficients[1]),
        slope_se=math.sqrt(sloped.covariance[1, 1]),
        joint_intercept=float(sloped.coefficients[0]),
        spiegelhalter_z=_ratio(excess, math.sqrt(rows @ (variance * (1 - 4 * variance)))),
        certain_rows=round(n - rows[uncertain].sum()),
        wrong_certain_rows=wrong,
        clipped_to=margin,
    )
    return _by_person(result, shifted, sloped, repeats) if repeats else result


def _margin(uncertain: Floats) -> float:
    """0.01, or the first smaller power of ten that keeps 0 and 1 beyond every other probability."""
    nearest = min(uncertain.min(initial=0.5), 1 - uncertain.max(initial=0.5))
    return next((10.0**-power for power in range(2, 15) if 10.0**-power < 0.999 * nearest), 1e-15)


def _clipped_logit(p: Floats, margin: float) -> Floats:
    return logit(p.clip(margin, 1 - margin) if margin else p)


def _ratio(top: float, bottom: float) -> float:
    return top / bottom if bottom else math.nan


def _fits(log_odds: Floats, events: Floats, non_events: Floats) -> tuple[LogisticFit, LogisticFit]:
    """With the slope fixed, and with it free. A fit without a finite answer holds NaN."""
    shifted = sloped = LogisticFit(np.full(2, math.nan), np.full((2, 2), math.nan))
    if events.any() and non_events.any():
        column = log_odds[:, None]
        shifted = fit_logistic(column[:, :0], events, non_events, offset=log_odds)
        with_event, without = np.flatnonzero(events)[[0, -1]], np.flatnonzero(non_events)[[0, -1]]
        if without[1] > with_event[0] and with_event[1] > without[0]:
            sloped = fit_logistic(column, events, non_events)
    return shifted, sloped


def _by_person(
    result: Calibration, shifted: LogisticFit, sloped: LogisticFit, repeats: Repeats
) -> Calibration:
    """Sandwich standard errors."""
    y, p, persons = repeats
    people = int(np.count_nonzero(np.bincount(persons)))

    def se(influence: Floats, of: Codes) -> float:
        totals = np.bincount(of, influence)
        return math.sqrt(_ratio(people, people - 1) * (totals @ totals))

    fitted = ((p > 0) & (p < 1)) | bool(result.clipped_to)
    x = _clipped_logit(p[fitted], result.clipped_to)
    of_intercept = (y[fitted] - expit(result.intercept + x)) * shifted.covariance[0, 0]
    residuals = y[fitted] - expit(sloped.log_odds(x[:, None]))
    excess = (y - p) * (1 - 2 * p)
    return result._replace(
        log_oe_se=_ratio(se(y - p * result.oe_ratio, persons), int(y.sum())),
        intercept_se=se(of_intercept, persons[fitted]),
        slope_se=se(residuals * (sloped.covariance[1, 0] + sloped.covariance[1, 1] * x), persons[fitted]),
        spiegelhalter_z=_ratio(float(excess.sum()), se(excess - excess.mean(), persons)),
    )


def hosmer_lemeshow(tally: Tally, groups: int = 10) -> HosmerLemeshow:
    """Groups end at the quantiles of the probabilities, so ties can leave fewer than were asked for."""
    counts = tally.events + tally.non_events
    reached = np.cumsum(counts)
    # A quantile between two rows parts them, so the row at or under it ends the group.
    last_rows = (round(reached[-1]) - 1) * np.arange(1, groups + 1)
    ends = reached.searchsorted(last_rows // groups, side="right") + 1
    # A quantile equal to the lowest value ends no group.
    is_lowest = last_rows <= (reached[0] - 1) * groups
    starts = np.unique(np.append(0, ends[~is_lowest & (ends < len(counts))]))
    rows, observed, expected = (
        np.add.reduceat(column, starts) for column in (counts, tally.events, counts * tally.scores)
    )
    with np.errstate(all="ignore"):
        chi2 = np.sum((observed - expected) ** 2 / (expected * (1 - expected / rows)))
    return HosmerLemeshow(rows, observed, expected, float(chi2))
