"""Scores that follow from sensitivity and specificity alone: likelihood and odds ratios, Youden's index."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from mlappraise.base.prose import counted, listed
from mlappraise.rules.readings import unpadded
from mlappraise.rules.rule import Severity
from mlappraise.rules.screening.finding import Finding, Verdicts
from mlappraise.rules.screening.performance_rows import PerformanceRow
from mlappraise.rules.screening.shares import listed_cases
from mlappraise.stats.confusion import Matrix
from mlappraise.study.printed import Printed
from mlappraise.study.suggested import Consequence

SUMS = {
    "lr_positive": "{se} ÷ (1 − {sp})",
    "lr_negative": "(1 − {se}) ÷ {sp}",
    "dor": "({se} × {sp}) ÷ ((1 − {se}) × (1 − {sp}))",
    "youden": "{se} + {sp} − 1",
}
RATES = ("sensitivity", "specificity")
LEEWAY = 0.05
"""The share by which a ratio may be off, as when it comes from a model or from rates with fewer digits."""


def score_from_rates(key: str, sensitivity: float, specificity: float) -> float:
    """One of `SUMS`. Infinite where its denominator is 0."""
    if key == "youden":
        return sensitivity + specificity - 1
    table = Matrix(sensitivity, 1 - specificity, 1 - sensitivity, specificity)  # type: ignore[arg-type]
    if key == "dor":
        return table.tp * table.tn / (table.fp * table.fn) if table.fp and table.fn else math.inf
    return math.inf if (score := table.score(key)) is None else score


class Derived(NamedTuple):
    row: PerformanceRow
    key: str
    printed: Printed
    sensitivity: Printed
    specificity: Printed

    def fits_as(self, key: str) -> bool:
        numbers = {"score": self.printed, "se": self.sensitivity, "sp": self.specificity}
        printed, *rates = (unpadded(numbers) or numbers).values()
        ends = [score_from_rates(key, *corner) for corner in product(*(rate.rate_range for rate in rates))]
        leeway = 0 if key == "youden" else LEEWAY
        return (
            printed.high >= min(ends) * (1 - leeway) - 1e-9 and printed.low <= max(ends) * (1 + leeway) + 1e-9
        )

    @property
    def expected(self) -> str:
        value = score_from_rates(self.key, self.sensitivity.value, self.specificity.value)
        return f"{value:.{min(max(self.printed.decimals, 2), 4)}f}"

    @property
    def working(self) -> str:
        terms = SUMS[self.key].format(se=f"{self.sensitivity.value:g}", sp=f"{self.specificity.value:g}")
        return self.row.labelled(
            f"{self.row.label(self.key)} = {terms} = {self.expected} (printed: {self.printed})"
        )


def derived_scores(rows: list[PerformanceRow]) -> Verdicts:
    """One finding for all that do not follow, among the rows of a table or a sentence."""
    scores = [score for row in rows if not row.averaged for score in _derived_in(row)]
    fitting = [score for score in scores if score.fits_as(score.key)]
    yield from (score.row.held([score.key]) for score in fitting)
    misfits = []
    for key in SUMS:
        sound = sum(score.key == key for score in fitting)
        faulty = [score for score in scores if score.key == key and not score.fits_as(key)]
        # A column headed "Youden" may hold the cut-off, and an odds ratio may be adjusted.
        if key.startswith("lr_") or sound > len(faulty):
            misfits += faulty
    if misfits:
        yield _finding(misfits)


def _derived_in(row: PerformanceRow) -> Iterator[Derived]:
    rates = [row.scores[key].value for key in RATES if key in row.scores]
    # With an empty cell, authors add a half to each, and the ratios then depend on the sample's size.
    if len(rates) == 2 and all(0 < rate.value < 1 and not rate.relation for rate in rates):
        printed = {key: row.scores[key].value for key in SUMS if key in row.scores} | row.derived
        yield from (Derived(row, key, score, *rates) for key, score in printed.items())


def _finding(misfits: list[Derived]) -> Finding:
    first = misfits[0]
    row, rows = first.row, {score.row for score in misfits}
    labels = listed(map(row.label, dict.fromkeys(score.key for score in misfits)))
    message = row.named(
        f"{row.shown(RATES)} give {row.label(first.key)} {first.expected}, but {first.printed} is printed."
    )
    if len(misfits) > 1:
        message = (
            f"The values of {labels} do not follow from the rates in {counted(len(rows), 'row')}. {message}"
        )
    other = {"lr_positive": "lr_negative", "lr_negative": "lr_positive"}
    if len(misfits) > 1 and all(score.key in other and score.fits_as(other[score.key]) for score in misfits):
        message += " The two likelihood ratios seem to have changed places."
    sources = [source for score in misfits for source in score.row.sources_of([score.key])]
    return Finding(
        Severity.ERROR if row.is_in_table and not row.may_be_means else Severity.CONCERN,
        min((score.row.consequence for score in misfits), key=Consequence.rank),
        message,
        sources + row.sources_of(RATES),
        f"{listed_cases([score.working for score in misfits])}.",
        f"Please check {labels} against the sensitivity and specificity, and say how they were calculated.",
    )
