"""How reliable the reference standard is, from two or more raters' columns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from mlappraise.reanalysis.dataset import Dataset, fold_label
from mlappraise.reanalysis.missing_codes import is_usual_code, likely_codes, named_columns
from mlappraise.reanalysis.reading import read_dataset
from mlappraise.reanalysis.scored import with_width
from mlappraise.stats import agreement
from mlappraise.stats.arrays import Floats
from mlappraise.stats.ceiling import auc_ceiling
from mlappraise.stats.icc import intraclass_correlations
from mlappraise.stats.two_by_two import Index, with_intervals

MAX_RATING_CATEGORIES = 30
MAX_ORDINAL_LEVELS = 10
"""Whole numbers with at most so many levels may be categories or a scale, so they get kappa and ICCs."""


@dataclass(frozen=True)
class Raters:
    raters: list[str]
    n: int
    coefficients: dict[str, Index]
    notes: list[str]

    @property
    def reliability(self) -> tuple[str, float]:
        """What stands for one rater's reliability: ICC(2,1) for a scale, and kappa for categories.

        A few whole numbers can be either, so the higher counts: a ceiling set too low would blame a paper.
        """
        names = [name for name in ("ICC2", "kappa") if name in self.coefficients]
        name = max(names, key=lambda name: np.nan_to_num(self.coefficients[name].value, nan=-np.inf))
        return name, self.coefficients[name].value

    @property
    def ceiling(self) -> float:
        value = self.reliability[1]
        return auc_ceiling(value) if value > 0 else math.nan

    def summary(self) -> dict[str, Any]:
        estimates = with_intervals({name.lower(): index for name, index in self.coefficients.items()})
        return {
            "raters": self.raters,
            "n": self.n,
            **estimates,
            "auc_ceiling": self.ceiling,
            "notes": self.notes,
        }


def analyse_raters(
    path: Path, names: Sequence[str], missing: Sequence[str] = (), unordered: bool = False
) -> Raters:
    """`unordered` says that numbers are only the names of categories."""
    data = read_dataset(path, [*names, *named_columns(missing)], missing)
    raters = list(dict.fromkeys(map(data.name, names)))
    if len(raters) < 2:
        raise data.error("Agreement needs two or more raters.", "Give --rater once for each one's column.")
    ratings, are_numbers = _ratings(data, raters)
    given = (~np.isnan(ratings)).sum(axis=1)
    notes = []
    if lost := int((given < 2).sum()):
        notes.append(f"Left out for fewer than two ratings: {lost:,} of {len(data):,} rows.")
    ratings, complete = ratings[given >= 2], ratings[given == len(raters)]
    levels = np.unique(ratings[~np.isnan(ratings)])
    if len(ratings) < 3 or len(levels) < 2:
        raise data.error("Agreement needs three or more rows with two ratings, and ratings that vary.")
    is_scale = are_numbers and len(levels) > 2 and not unordered
    if not is_scale and len(levels) > MAX_RATING_CATEGORIES:
        raise data.error(
            f"The ratings hold {len(levels):,} labels, above the limit of {MAX_RATING_CATEGORIES}."
        )
    coefficients: dict[str, Index] = {}
    if not is_scale or (len(levels) <= MAX_ORDINAL_LEVELS and not (levels % 1).any()):
        coefficients |= _on_categories(ratings, levels, is_scale)
    if is_scale and len(complete) >= 3:
        coefficients |= intraclass_correlations(complete)
        if len(complete) < len(ratings):
            notes.append(f"The ICCs use only the {len(complete):,} rows that every rater rated.")
    if not coefficients:
        raise data.error("The ICCs need three or more rows that every rater rated.")
    if "kappa" in coefficients and "ICC2" in coefficients:
        notes.append(
            "Weighted kappas and ICCs take the numbers as a scale. If they are not, add --unordered."
        )
    shown = {name: Index(value, *with_width(low, high)) for name, (value, low, high) in coefficients.items()}
    if any(math.isnan(index.low) for name, index in shown.items() if name != "agreement"):
        notes.append("There is no interval where agreement is perfect, or a rater never varies.")
    return Raters(raters, len(ratings), shown, notes)


def _ratings(data: Dataset, raters: Sequence[str]) -> tuple[Floats, bool]:
    """A column for each rater, with NaN where missing, and whether they are numbers or stand for labels."""
    readings = [data.numbers_where_possible(rater) for rater in raters]
    if sum(np.isfinite(numbers).sum() - unread.sum() for numbers, unread in readings) > 0:
        ratings = np.column_stack([data.unscreened_numbers(rater) for rater in raters])
        # One rater may never have used the levels that join another's 9 to the rest of the scale.
        codes = likely_codes(ratings.ravel())
        for rater, column in zip(raters, ratings.T, strict=True):
            data.refuse_codes(rater, column, codes)
        return ratings, True
    groups = [data.groups(rater) for rater in raters]
    used = [[fold_label(label) for label in each.labels] for each in groups]
    places = {label: place for place, label in enumerate(sorted({label for own in used for label in own}))}
    for rater, own, group in zip(raters, used, groups, strict=True):
        odd = [code for code, label in enumerate(own) if is_usual_code(label)]
        if odd and not data.trusts_values(rater):
            row = int(np.isin(group.codes, odd).argmax())
            raise data.code_error(rater, [own[code] for code in odd], row)
    for rater, own in zip(raters[1:], used[1:], strict=True):
        if min(len(own), len(used[0])) > 1 and not {*own} & {*used[0]}:
            raise data.error(f"{rater} and {raters[0]} share no label.", "Code both columns alike.")
    columns = (
        np.array([*(places[label] for label in own), np.nan])[group.codes]
        for own, group in zip(used, groups, strict=True)
    )
    return np.column_stack(list(columns)), False


def _scale_length(levels: Floats) -> int:
    """With the levels that nobody used: 5 for 1, 2, 4 and 5. Levels far apart are taken as they come."""
    steps = [round(level - levels[0]) for level in levels]
    length = steps[-1] // math.gcd(*steps) + 1
    return length if length <= MAX_ORDINAL_LEVELS + 1 else len(levels)


def _on_categories(ratings: Floats, levels: Floats, is_ordered: bool) -> dict[str, Index]:
    subjects = [[rating for rating in row if not math.isnan(rating)] for row in ratings.tolist()]
    if ratings.shape[1] == 2:
        points = levels.tolist()
        table = agreement.cross_table(subjects, points)
        found = {"kappa": agreement.cohen_kappa(table)}
        if is_ordered:
            found["linear_kappa"] = agreement.cohen_kappa(table, agreement.Weighting.LINEAR, points)
            found["weighted_kappa"] = agreement.cohen_kappa(table, agreement.Weighting.QUADRATIC, points)
    else:
        found = {"kappa": agreement.fleiss_kappa(subjects)}
    found["ac1"] = agreement.gwet_ac1(subjects, _scale_length(levels) if is_ordered else len(levels))
    observed = {"agreement": Index(agreement.observed_agreement(subjects))}
    return observed | {name: Index(each.value, *each.ci) for name, each in found.items()}
