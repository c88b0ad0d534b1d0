"""Recomputed values beside those that the paper reports."""

from collections.abc import Sequence
from typing import NamedTuple

from mlappraise.study.facts import CELLS
from mlappraise.study.metrics import METRICS
from mlappraise.study.printed import Approximate, Printed
from mlappraise.study.recomputed import Analysis, Recomputed
from mlappraise.study.rows import Row
from mlappraise.study.schema import Study

RATERS_SOURCE = "the raters' data, recomputed"
"""As a `kappa_source`, it marks a kappa that the paper did not report."""

COUNTS = {"n": "rows", "events": "events"} | {cell: cell.upper() for cell in CELLS}
RUNGS = {
    "base_rate": "Base rate",
    "take_the_best": "Take the best",
    "nomogram": "Nomogram",
    "naive_bayes": "Naive Bayes",
    "logistic_one": "Logistic, one",
    "logistic_few": "Logistic, a few",
    "lasso_1se": "LASSO, one SE",
    "lasso_min": "LASSO, minimum",
}
"""The ladder of Youngstrom et al. 2018, from simple to complex."""

_LABELS = {
    **COUNTS,
    **{name: metric.label for name, metric in METRICS.items()},
    **{f"auc_{name}": f"AUC ({label})" for name, label in RUNGS.items()},
    "icc": "ICC(2,1)",
}
_ALWAYS_SHOWN = ("n", "events", "auc", "calibration_slope", "oe_ratio")
_TITLES = {
    Analysis.PREDICTIONS: "Predictions",
    Analysis.LADDER: "Model ladder",
    Analysis.CONCORDANCE: "Concordance with the reference standard",
    Analysis.RATERS: "Agreement between raters",
}


class MetricComparison(NamedTuple):
    metric: str
    label: str
    reported: str | None
    recomputed: str
    value: float
    agrees: bool | None
    """None where there is nothing exact to compare with."""


class SideBySide(NamedTuple):
    entry: Recomputed
    row: Row | None
    """None for raters, and when the entry's result is no longer in the file or is there twice."""
    lines: list[MetricComparison]

    @property
    def title(self) -> str:
        title = _TITLES[self.entry.analysis]
        return f"{title}: {self.row.name}" if self.row else title

    @property
    def is_orphan(self) -> bool:
        return self.row is None and any((self.entry.result, *self.entry.names))


def side_by_side(study: Study, rows: Sequence[Row]) -> list[SideBySide]:
    return [compared(entry, study, rows) for entry in study.recomputed]


def compared(entry: Recomputed, study: Study, rows: Sequence[Row]) -> SideBySide:
    row, reported = None, {}
    if entry.analysis is Analysis.RATERS:
        standard = study.reference_standard
        # A kappa borrowed from another study says nothing of these raters.
        if standard.kappa and not standard.kappa_source:
            reported = {"kappa": _Claim(standard.kappa, True), "icc": _Claim(standard.kappa, False)}
    elif len(matches := [candidate for candidate in rows if entry.belongs_to(candidate.result)]) == 1:
        row = matches[0]
        reported = _claims(row)
        if entry.analysis is Analysis.LADDER and "auc" in reported:
            # No rung is the authors' own model, so their AUC only stands beside each.
            context = _Claim(reported["auc"].number, False)
            reported |= {name: context for name in entry.metrics if name.startswith("auc_")}
    lines = [
        _line(name, value, entry.variants.get(name, value), reported.get(name))
        for name, value in entry.metrics.items()
        if name in reported or name in _ALWAYS_SHOWN or entry.analysis is not Analysis.PREDICTIONS
    ]
    if entry.analysis is Analysis.CONCORDANCE:
        # The paper's AUC may be that of the score behind the yes/no test.
        lines = [
            line._replace(agrees=line.agrees or None) if line.metric == "auc" else line for line in lines
        ]
    return SideBySide(entry, row, lines)


class _Claim(NamedTuple):
    number: Printed | int
    is_comparable: bool


def _claims(row: Row) -> dict[str, _Claim]:
    counts = {"n": row.n, "events": row.events, **row.cells}
    claims = {
        name: _Claim(count, not isinstance(count, Approximate))
        for name, count in counts.items()
        if count is not None
    }
    for name, estimate in row.metrics.items():
        is_adjusted = row.result.prevalence is not None and name in ("ppv", "npv")
        claims[name] = _Claim(estimate.value, estimate.value.relation != "~" and not is_adjusted)
    if "c_index" in claims:
        # With censoring it is another quantity than the AUC.
        claims.setdefault("auc", _Claim(claims["c_index"].number, False))
    return claims


def _line(name: str, value: float, variant: float, claim: _Claim | None) -> MetricComparison:
    label = _LABELS.get(name, name.replace("_", " "))
    if claim is None:
        return MetricComparison(name, label, None, _text(name, value, None), value, None)
    number = claim.number
    low, high = (number.low, number.high) if isinstance(number, Printed) else (number, number)
    # The record is rounded too, to eight significant digits.
    fitting = [
        version
        for version in (value, variant)
        if low - abs(version) * 1e-7 <= version <= high + abs(version) * 1e-7
    ]
    text = _text(name, value, number)
    if claim.is_comparable and fitting and fitting[0] != value:
        text += f", or {_text(name, variant, number)} by its other definition"
    return MetricComparison(
        name, label, str(number), text, value, bool(fitting) if claim.is_comparable else None
    )


def _text(name: str, value: float, like: Printed | int | None) -> str:
    """With one more digit than the paper printed, so that a difference can be seen."""
    if name in COUNTS:
        return f"{value:.0f}"
    decimals = max(like.decimals + 1, 3) if isinstance(like, Printed) else 3
    if isinstance(like, Printed) and like.is_percentage:
        return f"{value:z.{decimals - 2}%}".replace("-", "−")
    return f"{value:z.{decimals}f}".replace("-", "−")
