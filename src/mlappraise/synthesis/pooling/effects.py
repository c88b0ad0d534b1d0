"""Meta-analysis of any measure that is one number, on its own scale."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from mlappraise.base.prose import sentence
from mlappraise.stats.normal import Z_95
from mlappraise.stats.random_effects import Egger, Fit
from mlappraise.synthesis.labels import about
from mlappraise.synthesis.pooling.fitting import Effects
from mlappraise.synthesis.pooling.inputs import Effect
from mlappraise.synthesis.pooling.measures import AUC, Quantity
from mlappraise.synthesis.pooling.members import Member, Selection, count_studies, few_studies_note
from mlappraise.synthesis.pooling.moderators import Regression
from mlappraise.synthesis.pooling.scales import LOG

FEW_FOR_EGGER = 10

Limits = tuple[float, float]


class PooledResult(NamedTuple):
    member: Member[Effect]
    ci: Limits
    """From the standard error that was pooled."""
    weight: float
    """In percent."""
    residual: float | None
    is_outlier: bool


class WithoutStudy(NamedTuple):
    """The pool of all the other studies."""

    study: str
    estimate: float
    ci: Limits
    tau2: float
    i2: float


@dataclass(frozen=True)
class EffectPool:
    selection: Selection[Effect]
    effects: Effects
    regressions: Sequence[Regression] = ()
    leaves_one_out: bool = False

    @property
    def measure(self) -> Quantity:
        return self.effects.measure

    @cached_property
    def fit(self) -> Fit:
        return self.effects.fit()

    @cached_property
    def results(self) -> list[PooledResult]:
        """In the order of the studies."""
        effects, scale = self.effects, self.measure.scale
        residuals = effects.residuals(self.fit)
        limit = self.outlier_limit or math.inf
        by_label = {
            member.label: PooledResult(
                member,
                scale.limits((y - Z_95 * member.input.se, y + Z_95 * member.input.se)),
                100 * weight,
                residual,
                abs(residual or 0) > limit,
            )
            for member, y, weight, residual in zip(
                effects.members, effects.y.tolist(), self.fit.weights.tolist(), residuals, strict=True
            )
        }
        return [by_label[member.label] for member in self.selection.members]

    @property
    def on_scale(self) -> tuple[float, float]:
        """The pooled estimate and its standard error, before they are transformed back."""
        return self.fit.estimate(np.ones(1))

    @property
    def estimate(self) -> float:
        return self.measure.scale.back(self.on_scale[0])

    @property
    def ci(self) -> Limits:
        return self.measure.scale.limits(self.fit.mean_interval())

    @property
    def prediction(self) -> Limits:
        return self.measure.scale.limits(self.fit.mean_interval(self.fit.tau2))

    @property
    def common_effect(self) -> tuple[float, Limits]:
        (mean, se), scale = self.fit.common_effect, self.measure.scale
        return scale.back(mean), scale.limits((mean - Z_95 * se, mean + Z_95 * se))

    @cached_property
    def egger(self) -> Egger | None:
        return self.effects.egger()

    @property
    def outlier_limit(self) -> float | None:
        return self.effects.outlier_limit

    @property
    def outliers(self) -> list[PooledResult]:
        return [result for result in self.results if result.is_outlier]

    @cached_property
    def without_outliers(self) -> float | None:
        usual = [result.member for result in self.results if not result.is_outlier]
        if len(usual) == len(self.results) or count_studies(usual, self.effects.is_nested) < 2:
            return None
        return self.measure.scale.back(self.effects.of_others(usual).fit().coefficients[0])

    @cached_property
    def leave_one_out(self) -> list[WithoutStudy]:
        """A study leaves with all its results. Empty unless asked for, and two or more always stay."""
        members, scale = self.selection.members, self.measure.scale
        papers = list(dict.fromkeys(member.paper for member in members))
        if not self.leaves_one_out or len(papers) < 3:
            return []
        fits = (self.effects.without(paper).fit() for paper in papers)
        return [
            WithoutStudy(
                paper, scale.back(fit.coefficients[0]), scale.limits(fit.mean_interval()), fit.tau2, fit.i2
            )
            for paper, fit in zip(papers, fits, strict=True)
        ]

    @property
    def notes(self) -> list[str]:
        return self.selection.notes_with(self.cautions)

    @cached_property
    def cautions(self) -> list[str]:
        members, fit, name = self.selection.members, self.fit, self.measure.name
        impossible = [f"{m.label}, {m.input.printed}" for m in members if m.input.has_impossible_interval]
        stand_ins = [member.label for member in members if member.input.metric != self.measure.key]
        notes = [
            *about(
                list(dict.fromkeys(f"{m.paper}, as {m.input.value:g}" for m in members if m.input.is_moved)),
                moved_meaning(self.measure),
            ),
            *about(
                impossible,
                f"The printed interval cannot be that of its {name}, and was not used",
                "Check it.",
            ),
            *about(stand_ins if len(stand_ins) < len(members) else [], "A C-index is pooled as an AUC"),
            *few_studies_note(members, self.effects.is_nested, "τ², I² and both intervals"),
        ]
        if self.effects.is_nested and not self.effects.has_siblings:
            notes.append(
                "Each study has one result, so variance within studies counts as variance between them."
            )
        if fit.adjustment < 1:
            low, high = self.measure.scale.limits(fit.ordinary_interval())
            sequel = (
                "so the intervals are the ordinary ones, and not those of Knapp and Hartung."
                if fit.has_collapsed
                else f"which narrows the Knapp–Hartung interval. The ordinary one is {low:.3f} to {high:.3f}."
            )
            notes.append(f"The studies agree more closely than the model expects, {sequel}")
        return notes

    def summary(self) -> dict[str, Any]:
        """The JSON of `pool`. Scripts rely on its keys."""
        key, fit, (common, common_ci) = self.measure.key, self.fit, self.common_effect
        prefix = f"{self.measure.scale.name}_".lstrip("_")
        summary = {
            "measure": key,
            **self.selection.counts(),
            key: self.estimate,
            f"{key}_ci": self.ci,
            f"{key}_pi": self.prediction,
            f"{prefix}{key}": self.on_scale[0],
            f"{prefix}se": self.on_scale[1],
            "tau2": fit.tau2,
            "q": fit.q,
            "q_p": fit.q_p,
            "i2": fit.i2,
            "common_effect": {key: common, f"{key}_ci": common_ci},
            "egger": self.egger._asdict() if self.egger else None,
            "outliers": [result.member.label for result in self.outliers],
            "outlier_limit": self.outlier_limit,
            f"{key}_without_outliers": self.without_outliers,
            "regressions": [regression.summary() for regression in self.regressions],
        }
        if fit.tau2_within is not None:
            summary |= {"tau2_between": fit.tau2 - fit.tau2_within, "tau2_within": fit.tau2_within}
        if self.leaves_one_out:
            summary["leave_one_out"] = [
                {"study": study, key: estimate, f"{key}_ci": ci, "tau2": tau2, "i2": i2}
                for study, estimate, ci, tau2, i2 in self.leave_one_out
            ]
        studies = list(map(self._result_summary, self.results))
        return summary | {"studies": studies, **self.selection.account(), "notes": self.notes}

    def _result_summary(self, result: PooledResult) -> dict[str, Any]:
        taken, key = result.member.input, self.measure.key
        return {
            "study": result.member.label,
            "id": result.member.study.id,
            "result": taken.chosen.position,
            "validation": taken.chosen.validation,
            key: taken.value,
            f"{key}_se": taken.se * self.measure.scale.step(taken.value),
            f"{key}_ci": result.ci,
            "printed_ci": taken.printed_ci,
            "se_from": taken.se_from.name.lower().replace("_", "-"),
            "weight": result.weight,
            "residual": result.residual,
            "outlier": result.is_outlier,
        }


def moved_meaning(measure: Quantity) -> str:
    """Why an estimate `is_moved`, without a full stop."""
    if measure.key == AUC.key:
        return "An AUC of 1 has no logit, and is pooled as just under it"
    if measure.scale is LOG:
        return "No events were observed, so 0.5 was added to the observed and the expected ones"
    return f"{sentence(measure.name)} of 0 or 1 has no logit, and is pooled as just inside that limit"
