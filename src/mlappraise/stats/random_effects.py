"""Random-effects meta-analysis and meta-regression: REML, with the Knapp–Hartung adjustment."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from mlappraise.stats.arrays import Floats
from mlappraise.stats.normal import Z_95
from mlappraise.stats.sampling_distributions import chi_square_p, f_p, t_quantile

REFIT_BUDGET = 250_000
"""Studies times refits: each of up to 500 studies gets its own τ² for its deleted residual."""
SMALLEST_ADJUSTMENT = 1 / 3
"""Our own limit. An interval far narrower than the studies' sizes allow shows only a chance agreement."""

_GRID = np.concatenate([[0], np.geomspace(1e-7, 1, 36)])
_GOLDEN = (math.sqrt(5) - 1) / 2
_GOLDEN_STEPS = 36


@dataclass(frozen=True)
class Fit:
    coefficients: Floats
    wald_covariance: Floats
    dispersion: float
    """Knapp and Hartung's factor on that covariance. As in metafor, it may fall below 1."""
    df: int
    """Of Q: the effects less the terms."""
    term_dfs: tuple[int, ...]
    tau2: float
    weights: Floats
    q: float
    typical_variance: float
    """Of sampling, against which I² sets τ²."""
    common_effect: tuple[float, float]
    """The intercept and its standard error if τ² were 0."""
    tau2_within: float | None = None
    """With three levels, the part of τ² that lies within studies."""

    @property
    def i2(self) -> float:
        return 100 * self.tau2 / (self.tau2 + self.typical_variance)

    @property
    def q_p(self) -> float:
        return chi_square_p(self.q, self.df)

    def estimate(self, contrast: Floats) -> tuple[float, float]:
        """A weighted sum of the coefficients, and its standard error."""
        variance = self.dispersion * (contrast @ self.wald_covariance @ contrast)
        return float(contrast @ self.coefficients), math.sqrt(variance)

    def interval(self, centre: float, se: float, level: float = 0.95) -> tuple[float, float]:
        """With the intercept's degrees of freedom."""
        reach = t_quantile((1 + level) / 2, self.term_dfs[0]) * se
        return centre - reach, centre + reach

    def interval_of(self, contrast: Floats) -> tuple[float, float]:
        centre, se = self.estimate(contrast)
        reach = t_quantile(0.975, min(compress(self.term_dfs, contrast))) * se
        return centre - reach, centre + reach

    @property
    def adjustment(self) -> float:
        """The width of Knapp and Hartung's interval over that of the ordinary one: 0 for equal effects."""
        return t_quantile(0.975, self.term_dfs[0]) * math.sqrt(self.dispersion) / Z_95

    @property
    def has_collapsed(self) -> bool:
        return self.adjustment < SMALLEST_ADJUSTMENT

    def ordinary_interval(self, more_variance: float = 0) -> tuple[float, float]:
        """Of the intercept, from the normal distribution."""
        reach = Z_95 * math.sqrt(self.wald_covariance[0, 0] + more_variance)
        return float(self.coefficients[0]) - reach, float(self.coefficients[0]) + reach

    def mean_interval(self, more_variance: float = 0) -> tuple[float, float]:
        """Knapp and Hartung's, unless it has collapsed. With τ² added, it is the prediction interval."""
        if self.has_collapsed:
            return self.ordinary_interval(more_variance)
        variance = self.dispersion * self.wald_covariance[0, 0] + more_variance
        return self.interval(float(self.coefficients[0]), math.sqrt(variance))

    @property
    def moderator_test(self) -> "Test":
        """The F test that every coefficient after the intercept is 0. NaN when the fit is perfect."""
        slopes, df = self.coefficients[1:], min(self.term_dfs[1:])
        if self.dispersion < 1e-18:
            return Test(math.nan, (len(slopes), df), math.nan)
        wald = float(slopes @ np.linalg.solve(self.wald_covariance[1:, 1:], slopes))
        f = wald / (self.dispersion * len(slopes))
        return Test(f, (len(slopes), df), f_p(f, len(slopes), df))


class Test(NamedTuple):
    statistic: float
    df: tuple[float, ...]
    """Two for F, and one for chi-square."""
    p: float


class Egger(NamedTuple):
    bias: float
    t: float
    df: int
    p: float


def fit_random_effects(y: Floats, v: Floats, moderators: Floats | None = None) -> Fit:
    """Effects `y` with variances `v`. Moderators are columns, and there must be more studies than terms."""
    x, plain = design_of(len(y), moderators), fit_without_variance(y, v, moderators)
    tau2 = float(_reml_tau2(y, v, x, np.ones((1, len(y))))[0])
    w = 1 / (v + tau2)
    coefficients, information, squares = _least_squares(y, x, w[None])
    return replace(
        plain,
        coefficients=coefficients[0],
        wald_covariance=np.linalg.inv(information[0]),
        dispersion=float(squares[0]) / plain.df,
        tau2=tau2,
        weights=w / w.sum(),
    )


def fit_without_variance(y: Floats, v: Floats, moderators: Floats | None = None) -> Fit:
    """The common-effect model, which also gives every other model its Q."""
    x, w = design_of(len(y), moderators), 1 / v
    df = len(y) - x.shape[1]
    (coefficients,), (information,), (q,) = _least_squares(y, x, w[None])
    covariance = np.linalg.inv(information)
    leverage = w * ((x @ covariance) * x).sum(axis=1)
    return Fit(
        coefficients=coefficients,
        wald_covariance=covariance,
        dispersion=1,
        df=df,
        term_dfs=(df,) * x.shape[1],
        tau2=0,
        weights=w / w.sum(),
        q=float(q),
        typical_variance=df / max(float(w @ (1 - leverage)), float(w.min()) * 1e-9),
        common_effect=(float(coefficients[0]), math.sqrt(covariance[0, 0])),
    )


def middle(values: Floats) -> float:
    """A median. NumPy's takes longer to load than a fit takes to run."""
    return float(np.sort(values)[len(values) // 2])


def design_of(effects: int, moderators: Floats | None) -> Floats:
    return np.column_stack([np.ones(effects), *([] if moderators is None else [moderators])])


def deleted_residuals(y: Floats, v: Floats, tau2: float) -> Floats:
    """Each study's distance from the others' mean, in standard deviations (Viechtbauer and Cheung 2010).

    Among thousands, only an extreme study moves τ² by leaving. So once refitting for every study
    would exceed REFIT_BUDGET, the least extreme keep the `tau2` of the whole set.
    """
    w = 1 / (v + tau2)
    others = np.maximum(w.sum() - w, np.finfo(float).tiny)
    residuals: Floats = (y - (w @ y - w * y) / others) / np.sqrt(1 / w + 1 / others)
    extreme = np.argsort(-np.abs(residuals))[: max(REFIT_BUDGET // len(y), 1)]
    included = (np.arange(len(y)) != extreme[:, None]).astype(float)
    own_tau2 = _reml_tau2(y, v, np.ones((len(y), 1)), included)
    w = included / (v + own_tau2[:, None])
    others = w.sum(axis=1)
    residuals[extreme] = (y[extreme] - w @ y / others) / np.sqrt(v[extreme] + own_tau2 + 1 / others)
    return residuals


def outlier_limit(studies: int) -> float:
    """The deleted residual that chance exceeds, anywhere among this many studies, in 1 review of 20."""
    return t_quantile(1 - 0.025 / studies, studies - 2)


def egger_test(y: Floats, v: Floats) -> Egger | None:
    """Egger's regression of effect on standard error. None unless both vary over three or more studies."""
    se, df = np.sqrt(v), len(y) - 2
    if df < 1 or np.ptp(se) < 1e-6 * se.max():
        return None
    design = np.column_stack([np.ones(len(y)), se - se.mean()])
    coefficients, information, squares = _least_squares(y, design, 1 / v[None])
    if squares[0] < 1e-18:
        return None
    bias = float(coefficients[0, 1])
    t = bias / math.sqrt(squares[0] / df * np.linalg.inv(information[0])[1, 1])
    return Egger(bias, t, df, f_p(t * t, 1, df))


def _least_squares(y: Floats, x: Floats, w: Floats) -> tuple[Floats, Floats, Floats]:
    """Coefficients, X′WX and the weighted sum of squared residuals, for each row of weights."""
    information = (x.T * w[:, None, :]) @ x
    coefficients = np.linalg.solve(information, ((w * y) @ x)[..., None])[..., 0].astype(float)
    return coefficients, information, (w * (y - coefficients @ x.T) ** 2).sum(axis=1)


def _reml_tau2(y: Floats, v: Floats, x: Floats, included: Floats) -> Floats:
    """τ² for several subsets of the studies at once. Each row of `included` marks one with ones."""

    def deviance(tau2: Floats) -> Floats:
        total = v + tau2[:, None]
        _, information, squares = _least_squares(y, x, included / total)
        result: Floats = (included * np.log(total)).sum(axis=1) + np.linalg.slogdet(information)[1] + squares
        return result

    # The likelihood can have two peaks, so a grid picks the higher before the search closes in on it.
    grid = _GRID * (len(y) * np.var(y) + middle(v)) * 2
    on_grid = np.array([deviance(np.full(len(included), trial)) for trial in grid])
    best = on_grid.argmin(axis=0)
    tau2 = _minimum(deviance, grid[np.maximum(best - 1, 0)], grid[np.minimum(best + 1, len(grid) - 1)])
    return np.where(deviance(tau2) < on_grid[0] - 1e-11, tau2, 0)


def _minimum(function: Callable[[Floats], Floats], low: Floats, high: Floats) -> Floats:
    """Golden-section search in many intervals at once."""
    inner = low + _GOLDEN * (high - low)
    value = function(inner)
    for _ in range(_GOLDEN_STEPS):
        # `inner` always lies nearer to `high`, so the ends swap whenever the probe does not win.
        probe = low + _GOLDEN * (inner - low)
        probed = function(probe)
        wins = probed < value
        low, high = np.where(wins, low, high), np.where(wins, inner, probe)
        inner, value = np.where(wins, probe, inner), np.where(wins, probed, value)
    return inner
