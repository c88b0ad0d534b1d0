"""Results and counts as one place in the paper states them, before the places are joined."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from mlappraise.intake.documents.document import Section
from mlappraise.study.fields import Averaged
from mlappraise.study.metrics import DISCRIMINATION, METRICS, SHARES, Estimate, read_metrics
from mlappraise.study.notation import NO_LEGEND, Legend, Notation, spread_of
from mlappraise.study.places import Place, Source
from mlappraise.study.printed import Printed, read_quantity
from mlappraise.study.stages import Stage

SMALLEST_SAMPLE = 10
LOWEST_AUC = 0.25
"""A smaller number beside "AUC" is a difference, an error or a p-value."""
HIGHEST_PERCENTAGE = 110
"""A little over 100, since an impossible value is a finding."""


@dataclass(slots=True, eq=False)
class StatedResult:
    """The scores of one table row, or those that belong together in one sentence."""

    scores: dict[str, Estimate]
    source: Source
    section: Section = Section.TABLE
    counts: dict[str, int] = field(default_factory=dict)
    """Those of `n`, `events`, `tp`, `fp`, `fn` and `tn` that are printed with the scores."""
    model: str | None = None
    sample: str | None = None
    stage: Stage | None = None
    context: Stage | None = None
    """The stage of the sentence before, or of the heading."""
    label: str | None = None
    """An outcome, a horizon, a subgroup or whatever else tells it from the model's other results."""
    threshold: str | None = None
    averaged: Averaged | None = None
    is_best: bool = False
    """The wording calls it the best, the final or the authors' own."""
    is_comparator: bool = False
    is_subgroup: bool = False
    places: dict[str, Place] = field(default_factory=dict)
    """Where each score or count stands, by key."""

    @property
    def discrimination(self) -> Printed | None:
        return next((self.scores[name].value for name in DISCRIMINATION if name in self.scores), None)


class StatedSize(NamedTuple):
    """A number of people or rows."""

    n: int
    source: Source
    weight: float
    """How much this mention says that it is an analysed sample."""
    stage: Stage | None = None
    name: str | None = None
    unit: str | None = None
    is_rough: bool = False
    is_in_abstract: bool = False
    is_sum: bool = False
    """Not printed, but the sum of cases and controls that are counted side by side."""


class StatedClass(NamedTuple):
    """A number of people with the outcome, or without it, and what shows which cohort they are part of."""

    n: int
    has_outcome: bool
    weight: float
    """How surely the wording is about the paper's outcome, from 0 to 4."""
    total: int | None = None
    share: Printed | None = None
    stage: Stage | None = None
    source: Source | None = None


def estimate_of(
    metric: str, notation: Notation, legend: Legend = NO_LEGEND, *, in_percent: bool = False
) -> Estimate | None:
    """None if it is no number on this metric's scale. An impossible value is kept: it is a finding."""
    try:
        number = read_quantity(notation.value)
    except ValueError:
        return None
    if not number.is_percentage and (metric in SHARES or metric in ("mcc", "kappa")):
        if abs(number.value) > HIGHEST_PERCENTAGE:
            return None
        number = number.as_percentage() if number.value >= 2 or in_percent else number
    # A Brier score of 12 is on some other scale.
    if metric in ("brier", "r2") and number.value > METRICS[metric].highest:
        return None
    spread = {f"{metric}_{part}": size for part, size in spread_of(notation, legend).items()}
    for beside in (spread, *({key: size} for key, size in spread.items()), {}):
        try:
            return read_metrics({metric: number.text, **beside}, among_fractions=True)[metric]
        except ValueError:
            continue
    return None


def round_alike(one: Printed, other: Printed, *, or_cut: bool = True) -> bool:
    """Whether two printed numbers can be one value, rounded or cut to different lengths."""
    if one.decimals == other.decimals:
        return one.units == other.units
    coarse, fine = sorted((one, other), key=lambda number: number.decimals)
    return -0.5001 <= (fine.value - coarse.value) / coarse.unit < (0.9999 if or_cut else 0.5001)


def is_count_of(share: Printed, total: int) -> bool:
    """Whether some whole number out of `total` rounds to this share."""
    return math.isclose(round(share.value * total) / total, share.value, abs_tol=0.51 * share.unit)
