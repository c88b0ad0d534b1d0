"""Rules for a regression table, whose other columns follow from the coefficient and its standard error."""

import math
from collections.abc import Callable
from typing import NamedTuple

from mlappraise.rules.rule import Severity
from mlappraise.rules.screening.centring import Bounds, gap_between, z_bounds
from mlappraise.rules.screening.finding import Finding, Held, Verdicts, screens
from mlappraise.rules.screening.intervals import FEWEST_NEIGHBOURS, SHARE_IN_ORDER
from mlappraise.rules.screening.wording import about
from mlappraise.stats.normal import two_sided_p
from mlappraise.study.places import Source
from mlappraise.study.printed import Printed
from mlappraise.study.suggested import Consequence

LARGEST_COEFFICIENT = 10
"""Beyond it, a model has not converged."""


class CoefficientRow(NamedTuple):
    label: str
    numbers: dict[str, Printed]
    """Those of `coefficient`, `error`, `ratio`, `wald`, `z` and `p` that are printed."""
    sources: dict[str, Source]


class CoefficientTable(NamedTuple):
    rows: list[CoefficientRow]
    are_signs_sure: bool


class _Comparison(NamedTuple):
    gap: float
    """Beyond rounding, in steps of what is worth a query. Up to 0 the numbers agree."""
    working: str
    name: str
    """Of the number that does not follow."""


@screens(
    CoefficientTable,
    "coefficient-mismatch",
    "A regression table's row does not fit together",
    severity=Severity.CONCERN,
    needs="a table of coefficients with their ratios, or with standard errors and tests",
)
def coefficient_mismatch(stated: CoefficientTable) -> Verdicts:
    """A ratio, a Wald statistic or a p-value does not follow from the coefficient in its row.

    Why it matters: readers build the model from these coefficients, so a misprint changes their predictions.
    Method: the odds or hazard ratio is e to the power of the coefficient, z is the coefficient over its
    standard error, and the Wald statistic is z squared. At least three other rows, and four in five of
    them, must agree to the last digit.
    Limits: a ratio may be given for another step of the predictor than its coefficient is. So the only
    row with a footnote mark is not queried.
    Source: the definition of the Wald test.
    """
    queried = set()
    checks: tuple[tuple[Callable[[CoefficientRow], _Comparison], tuple[str, ...]], ...] = (
        (lambda row: _ratio(row, are_signs_sure=stated.are_signs_sure), ("ratio", "coefficient")),
        (_wald, ("wald", "coefficient", "error")),
        (_z, ("z", "coefficient", "error")),
        (_p, ("p", "coefficient", "error")),
    )
    for compare, needed in checks:
        rows = {at: row for at, row in enumerate(stated.rows) if _is_checkable(row, needed)}
        comparisons = {at: compare(row) for at, row in rows.items()}
        agreeing = sum(comparison.gap <= 0 for comparison in comparisons.values())
        if agreeing < max(FEWEST_NEIGHBOURS, SHARE_IN_ORDER * (len(rows) - 1)):
            continue
        # Stars for significance stand in several rows. A mark in one row points to its own footnote.
        marked = {at for at, row in rows.items() if any(_is_marked(row, name) for name in needed)}
        for at, comparison in comparisons.items():
            if comparison.gap <= 0:
                yield Held(rows[at].sources[needed[0]], 1)
            elif comparison.gap > 1 and at not in queried and marked != {at}:
                queried.add(at)
                yield _mismatch(rows[at], comparison, needed)


def _is_marked(row: CoefficientRow, name: str) -> bool:
    last = row.sources[name].quote[-1]
    return not (last.isdecimal() or last in ")]")


def _is_checkable(row: CoefficientRow, needed: tuple[str, ...]) -> bool:
    if not all(name in row.numbers for name in needed):
        return False
    are_exact = not any(row.numbers[name].relation for name in needed if name != "p")
    are_positive = all(row.numbers[name].low > 0 for name in ("ratio", "error") if name in needed)
    is_probability = "p" not in needed or 0 <= row.numbers["p"].value <= 1
    is_finite = abs(row.numbers["coefficient"].value) < LARGEST_COEFFICIENT
    return are_exact and are_positive and is_probability and is_finite


def _mismatch(row: CoefficientRow, comparison: _Comparison, needed: tuple[str, ...]) -> Finding:
    printed, coefficient = row.numbers[needed[0]], row.numbers["coefficient"]
    basis = (
        f"{coefficient} and its standard error of {row.numbers['error']}"
        if "error" in needed
        else coefficient
    )
    return Finding(
        Severity.CONCERN,
        Consequence.RESULT,
        about(
            row.label, f"the {comparison.name} of {printed} does not follow from the coefficient of {basis}."
        ),
        [row.sources[name] for name in needed],
        comparison.working,
        "Please check the numbers of this row.",
    )


def _size(number: Printed) -> Bounds:
    return max(abs(number.value) - number.unit, 0), abs(number.value) + number.unit


def _own_z(row: CoefficientRow) -> tuple[Bounds, float]:
    """The sizes that z can have, and its value from the numbers as printed."""
    coefficient, error = row.numbers["coefficient"], row.numbers["error"]
    least, most = _size(coefficient)
    return (least / error.high, most / error.low), coefficient.value / error.value


def _quotient(row: CoefficientRow) -> str:
    return f"{row.numbers['coefficient']} ÷ {row.numbers['error']}"


def _ratio(row: CoefficientRow, *, are_signs_sure: bool) -> _Comparison:
    coefficient, ratio = row.numbers["coefficient"], row.numbers["ratio"]
    logs = math.log(ratio.low), math.log(ratio.high)
    gap = gap_between(logs, (coefficient.low, coefficient.high))
    if not are_signs_sure:
        gap = min(gap, gap_between(logs, (-coefficient.high, -coefficient.low)))
    return _Comparison(
        gap / 0.02, f"exp({coefficient}) = {math.exp(coefficient.value):.{max(ratio.decimals, 2)}f}", "ratio"
    )


def _wald(row: CoefficientRow) -> _Comparison:
    own, z = _own_z(row)
    least, most = map(math.sqrt, _size(row.numbers["wald"]))
    return _Comparison(
        gap_between(own, (least, most)) / 0.1, f"({_quotient(row)})² = {z**2:.2f}", "Wald statistic"
    )


def _z(row: CoefficientRow) -> _Comparison:
    own, z = _own_z(row)
    return _Comparison(
        gap_between(own, _size(row.numbers["z"])) / 0.1, f"{_quotient(row)} = {z:.2f}", "test statistic"
    )


def _p(row: CoefficientRow) -> _Comparison:
    """A p-value of 0.001 may stand for any smaller one, and a t test gives a somewhat larger one than z."""
    own, z = _own_z(row)
    p = row.numbers["p"]
    least, most = z_bounds(p)
    gap = gap_between(own, (least, math.inf if p.value <= 0.001 or p.units == 1 else most))
    return _Comparison(
        gap / max(0.3, 0.2 * abs(z)),
        f"z = {_quotient(row)} = {z:.2f}, so p ≈ {two_sided_p(abs(z)):.2g}",
        "p-value",
    )
