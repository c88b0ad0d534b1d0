"""The bivariate model of sensitivity and specificity (Reitsma et al. 2005), fitted by REML."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from mlappraise.stats.arrays import Codes, Floats
from mlappraise.stats.logistic import expit, logit
from mlappraise.stats.random_effects import Test
from mlappraise.stats.sampling_distributions import chi_square_p

MIN_TAU2 = 0.001
"""Below this between-study variance, the correlation and the summary curve are not defined."""

_CHI_SQUARE_95 = -2 * math.log(0.05)
_STARTING_CORRELATIONS = (-0.9, 0, 0.9)
_MOST_STEPS = 500


@dataclass(frozen=True)
class BivariateFit:
    """Every pair is (sensitivity, specificity). The fields are on the logit scale."""

    mean: Floats
    covariance: Floats
    between: Floats
    """The covariance of the studies' true values."""

    @property
    def correlation(self) -> float | None:
        variances = self.between.diagonal()
        return (
            float(self.between[0, 1] / math.sqrt(variances.prod())) if variances.min() >= MIN_TAU2 else None
        )

    def region(self, *, of_new_study: bool) -> Floats:
        """The outline of the 95% confidence or prediction region, as pairs of proportions."""
        variances, axes = np.linalg.eigh(self.covariance + self.between if of_new_study else self.covariance)
        angles = np.linspace(0, 2 * math.pi, 121)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        return expit(self.mean + circle * np.sqrt(_CHI_SQUARE_95 * variances) @ axes.T)

    def curve(self, lowest_specificity: float, highest_specificity: float) -> Floats:
        """The summary ROC curve of Rutter and Gatsonis 2001, as pairs of proportions. Empty if undefined."""
        if self.correlation is None:
            return np.empty((0, 2))
        start, stop = logit(np.array([lowest_specificity, highest_specificity]))
        specificity = np.linspace(start, stop, 61)
        slope = -math.sqrt(self.between[0, 0] / self.between[1, 1])
        sensitivity = self.mean[0] + slope * (specificity - self.mean[1])
        return expit(np.column_stack([sensitivity, specificity]))


def without_zeros(tables: Floats, *, in_every_study: bool) -> Floats:
    """Rows of tp, fp, fn and tn, with 0.5 added to each that holds a zero, or then to all of them."""
    has_zero = (tables == 0).any(axis=1, keepdims=True)
    corrected: Floats = tables + 0.5 * (has_zero.any() if in_every_study else has_zero)
    return corrected


def logits_of(tables: Floats) -> tuple[Floats, Floats]:
    """Each table's logit sensitivity and specificity, and their variances."""
    right, wrong = tables[:, [0, 3]], tables[:, [2, 1]]
    return np.log(right / wrong), 1 / right + 1 / wrong


def fit_bivariate(tables: Floats) -> BivariateFit:
    """From two or more rows of tp, fp, fn and tn, none of which is zero."""
    return _fit_groups(tables, np.zeros(len(tables), np.intp))[0]


def group_difference(tables: Floats, groups: Codes) -> Test:
    """Wald's test that all groups share both means, given one covariance between studies."""
    fits = _fit_groups(tables, groups)
    means, weights = np.array([fit.mean for fit in fits]), np.linalg.inv([fit.covariance for fit in fits])
    gaps = means - np.linalg.solve(weights.sum(axis=0), np.einsum("gij,gj->i", weights, means))
    wald, df = float(np.einsum("gi,gij,gj->", gaps, weights, gaps)), 2 * (len(fits) - 1)
    return Test(wald, (df,), chi_square_p(wald, df))


def _fit_groups(tables: Floats, groups: Codes) -> list[BivariateFit]:
    """Each group has its own mean."""
    y, variances = logits_of(tables)
    within = variances[:, :, None] * np.eye(2)
    membership = np.eye(groups.max() + 1)[groups]

    def evaluate(factor: Floats) -> tuple[float, Floats, list[BivariateFit]]:
        # As a Cholesky factor, the covariance stays valid and can reach a correlation of ±1.
        lower = np.array([[factor[0], 0], factor[1:]])
        between = lower @ lower.T
        w = np.linalg.inv(within + between)
        covariances = np.linalg.inv(np.einsum("kg,kij->gij", membership, w))
        means = np.einsum("gij,gj->gi", covariances, membership.T @ np.einsum("kij,kj->ki", w, y))
        residuals = y - means[groups]
        pulls = np.einsum("kij,kj->ki", w, residuals)
        deviance = (
            (pulls * residuals).sum()
            - np.linalg.slogdet(w)[1].sum()
            - np.linalg.slogdet(covariances)[1].sum()
        )
        slope = 2 * ((w - w @ covariances[groups] @ w).sum(axis=0) - pulls.T @ pulls) @ lower
        fits = [BivariateFit(mean, own, between) for mean, own in zip(means, covariances, strict=True)]
        return deviance, slope[np.tril_indices(2)], fits

    first, second = y.std(axis=0, ddof=1) + 0.05
    starts = [(first, second * r, second * math.sqrt(1 - r * r)) for r in _STARTING_CORRELATIONS]
    lowest = [_minimum(lambda factor: evaluate(factor)[:2], np.array(start)) for start in starts]
    return min(map(evaluate, lowest), key=lambda found: found[0])[2]


def _minimum(value_and_slope: Callable[[Floats], tuple[float, Floats]], point: Floats) -> Floats:
    """By the BFGS method from this point, halving each step until it leads far enough downhill."""
    value, slope = value_and_slope(point)
    identity = np.eye(len(point))
    inverse_curvature = identity / max(1.0, float(np.linalg.norm(slope)))
    for _ in range(_MOST_STEPS):
        step = -inverse_curvature @ slope
        while (found := value_and_slope(point + step))[0] > value + 1e-4 * (slope @ step):
            step /= 2
        change, gain = found[1] - slope, value - found[0]
        point, (value, slope) = point + step, found
        if np.abs(slope).max() < 1e-7 or not gain > 0:
            break
        if (bend := step @ change) > 0:
            shear = identity - np.outer(step, change) / bend
            inverse_curvature = shear @ inverse_curvature @ shear.T + np.outer(step, step) / bend
        else:
            inverse_curvature *= 2  # The ground curves away, so longer steps pay.
    return point
