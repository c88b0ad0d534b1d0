"""Meta-analysis of two-by-two tables."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlappraise.stats.arrays import Floats
from mlappraise.stats.bivariate import BivariateFit, fit_bivariate, group_difference, logits_of, without_zeros
from mlappraise.stats.normal import Z_95
from mlappraise.stats.random_effects import Test, fit_without_variance
from mlappraise.stats.two_by_two import Index, with_intervals
from mlappraise.synthesis.labels import about
from mlappraise.synthesis.pooling.groups import Groups
from mlappraise.synthesis.pooling.inputs import TableInput
from mlappraise.synthesis.pooling.measures import TABLE
from mlappraise.synthesis.pooling.members import Member, Selection, few_studies_note
from mlappraise.synthesis.pooling.scales import inverse_logit
from mlappraise.synthesis.pooling.study_set import StudySet, select


@dataclass(frozen=True)
class TablePool:
    selection: Selection[TableInput]
    fit: BivariateFit
    curve: Floats
    """The summary ROC curve as (sensitivity, specificity), over the studies' own range of specificity."""
    common_effect: dict[str, Index]
    """Sensitivity and specificity."""
    cautions: list[str]

    @property
    def members(self) -> list[Member[TableInput]]:
        return self.selection.members

    @property
    def notes(self) -> list[str]:
        return self.selection.notes_with(self.cautions)

    @property
    def estimates(self) -> dict[str, Index]:
        """By study-file name. The ratios' intervals come from the delta method."""
        first, second = self.fit.mean.tolist()
        sensitivity, specificity = inverse_logit(first), inverse_logit(second)
        miss, false_alarm = inverse_logit(-first), inverse_logit(-second)

        def normal(centre: float, *gradient: float) -> Index:
            reach = Z_95 * math.sqrt(np.array(gradient) @ self.fit.covariance @ gradient)
            return Index(centre, centre - reach, centre + reach)

        return {
            "sensitivity": normal(first, 1, 0).through(inverse_logit),
            "specificity": normal(second, 0, 1).through(inverse_logit),
            "lr_positive": normal(math.log(sensitivity / false_alarm), miss, specificity).through(math.exp),
            "lr_negative": normal(math.log(miss / specificity), sensitivity, false_alarm).through(math.exp),
            "odds_ratio": normal(first + second, 1, 1).through(math.exp),
        }

    def summary(self) -> dict[str, Any]:
        """The JSON of `pool`. Scripts rely on its keys."""
        return {
            "measure": TABLE.key,
            **self.selection.counts(),
            **with_intervals(self.estimates),
            "common_effect": with_intervals(self.common_effect),
            "tau2_sensitivity": float(self.fit.between[0, 0]),
            "tau2_specificity": float(self.fit.between[1, 1]),
            "rho": self.fit.correlation,
            "sroc": [{"sensitivity": first, "specificity": second} for first, second in self.curve.tolist()],
            "studies": [
                {"study": each.label, "id": each.study.id, "result": each.input.chosen.position}
                | each.input.matrix._asdict()
                | {"implied": each.input.is_implied}
                for each in self.members
            ],
            **self.selection.account(),
            "notes": self.notes,
        }


def pool_tables(studies: StudySet, *, correct_every_study: bool = True) -> TablePool:
    """Raises InputError unless two studies have a table. An empty cell brings a correction of 0.5."""
    selection = select(studies, TABLE)
    selection.require_two("a two-by-two table")
    return table_pool(selection, correct_every_study)


def table_pool(selection: Selection[TableInput], correct_every_study: bool) -> TablePool:
    members = selection.members
    tables = without_zeros(
        np.array(sorted(each.input.matrix for each in members), float), in_every_study=correct_every_study
    )
    fit = fit_bivariate(tables)
    specificities = tables[:, 3] / (tables[:, 1] + tables[:, 3])
    notes = [
        *about(
            [each.label for each in members if each.input.is_implied],
            "Rebuilt from the printed scores, which fit one table only",
        ),
        *about(
            [each.label for each in members if not all(each.input.matrix)],
            "A cell is empty",
            f"0.5 was added to each cell of {'every study' if correct_every_study else 'these studies'}, "
            "which draws the estimates towards 0.5.",
        ),
        *few_studies_note(members, False, "the variances and the curve"),
    ]
    if fit.correlation is None:
        notes.append(
            "Sensitivity or specificity hardly varies between studies, so there is no summary curve."
        )
    curve = fit.curve(specificities.min(), specificities.max())
    return TablePool(selection, fit, curve, _common_effect(tables), notes)


def difference_between(groups: Groups[TableInput], correct_every_study: bool) -> Test:
    numbers = {name: number for number, name in enumerate(groups.pooled)}
    members = zip(groups.whole.members, groups.names, strict=True)
    rows = np.array(sorted((*member.input.matrix, numbers[name]) for member, name in members), float)
    tables = without_zeros(rows[:, :-1], in_every_study=correct_every_study)
    return group_difference(tables, rows[:, -1].astype(np.intp))


def _common_effect(tables: Floats) -> dict[str, Index]:
    logits, variances = logits_of(tables)
    estimates = {}
    for name, y, v in zip(("sensitivity", "specificity"), logits.T, variances.T, strict=True):
        mean, se = fit_without_variance(y, v).common_effect
        estimates[name] = Index(mean, mean - Z_95 * se, mean + Z_95 * se).through(inverse_logit)
    return estimates
