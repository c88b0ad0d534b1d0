"""Rules for p-values: against their test statistics, and against what a probability can be."""

import math
import re
from typing import NamedTuple

from mlappraise.rules.rule import Severity
from mlappraise.rules.screening.centring import z_bounds, z_of_p
from mlappraise.rules.screening.finding import Doubt, Finding, Held, Verdicts, screens
from mlappraise.stats.normal import two_sided_p
from mlappraise.stats.sampling_distributions import chi_square_p, f_p
from mlappraise.study.places import Source
from mlappraise.study.printed import Printed
from mlappraise.study.suggested import Consequence

LEAST_GAP = 0.1
"""On the z scale."""
_FLATTENED_POWER = re.compile(r"[<>]?[1-9][.·∙⋅]10\d{0,3}")
"""2·10⁻⁹ without its minus sign, or without its whole exponent."""


class PValue(NamedTuple):
    p: Printed
    source: Source
    consequence: Consequence


class PValues(NamedTuple):
    """Those of one paper."""

    members: list[PValue]


class StatedTest(NamedTuple):
    """As in `t(28) = 1.20, p = .24`."""

    name: str
    """t, F, r, z or χ²."""
    degrees: tuple[float, ...]
    statistic: Printed
    p: Printed
    may_be_corrected: bool
    """The paper speaks of a correction, which makes a p-value larger."""
    source: Source
    consequence: Consequence

    @property
    def wording(self) -> str:
        degrees = ", ".join(f"{number:g}" for number in self.degrees)
        return f"{self.name}({degrees}) = {self.statistic}" if degrees else f"{self.name} = {self.statistic}"

    def p_at(self, statistic: float) -> float:
        match self.name, self.degrees:
            case "F", (between, within):
                return f_p(statistic, between, within)
            case "t", (degrees,):
                return f_p(statistic**2, 1, degrees)
            case "r", (degrees,):
                return f_p(degrees * statistic**2 / max(1 - statistic**2, 1e-12), 1, degrees)
            case "χ²", (degrees,):
                return chi_square_p(statistic, round(degrees))
        return two_sided_p(statistic)


@screens(
    StatedTest,
    "statistic-contradicts-p",
    "Test statistic and p-value disagree",
    severity=Severity.CONCERN,
    needs="a t, F, r or χ² statistic with its degrees of freedom, or a z, and its p-value",
)
def statistic_contradicts_p(stated: StatedTest) -> Verdicts:
    """A p-value does not follow from the test statistic beside it.

    Why it matters: the statistic, its degrees of freedom or the p-value is misprinted, and the conclusion may
    depend on which.
    Method: p is recomputed over the rounding of the statistic. A one-sided p is accepted, and so is a gap
    under 0.1 on the z scale.
    Limits: where the paper speaks of a correction, a larger p-value is accepted, unless its decimal point has
    plainly slipped. Two p-values that are both over .2 are not queried.
    Source: Nuijten et al. 2016, Behav Res Methods 48:1205–1226.
    """
    size, p = abs(stated.statistic.value), stated.p
    most, least = (stated.p_at(max(size + step * stated.statistic.unit, 0)) for step in (-1, 1))
    least_z, most_z = z_bounds(p)
    has_sides = stated.name in ("t", "r", "z") or stated.degrees[:1] == (1,)
    is_too_small = least_z > z_of_p(least / 2 if has_sides else least) + LEAST_GAP
    is_too_large = most_z < z_of_p(most) - LEAST_GAP and p.value > 0.001
    exact = stated.p_at(size)
    has_slipped = not p.relation and p.units > 9 and math.isclose(p.value, 10 * exact, abs_tol=p.unit)
    is_at_odds = is_too_small or (is_too_large and (has_slipped or not stated.may_be_corrected))
    if not is_at_odds:
        yield Held(stated.source, 2)
    elif min(exact, p.value) <= 0.2:
        changes_verdict = (exact < 0.05) != (p.value < 0.05 or p.relation == "<")
        tails = "both tails" if stated.name in ("t", "r", "z") else "upper tail"
        yield Finding(
            Severity.CONCERN,
            stated.consequence
            if changes_verdict
            else max(stated.consequence, Consequence.DETAIL, key=Consequence.rank),
            f"{stated.wording} gives p = {exact:.2g}, but {p} is printed.",
            [stated.source],
            working=f"{stated.wording}, {tails}: p = {exact:.2g}",
            ask="Please check the statistic, its degrees of freedom and p, and say if p was adjusted.",
        )


@screens(PValues, "impossible-p", "P-value outside 0 to 1", severity=Severity.ERROR, needs="a p-value")
def impossible_p(stated: PValues) -> Verdicts:
    """A p-value is negative or above 1.

    Why it matters: it is misprinted, most often by a lost decimal point.
    Method: in a table, the column's other p-values must lie from 0 to 1. Powers of ten, and a p that counts
    something, are left out.
    Limits: several such values in one paper are more likely misread than misprinted, and give a notice.
    Source: the definition of a probability.
    """
    impossible = [
        member
        for member in stated.members
        if not 0 <= member.p.value <= 1 and not _FLATTENED_POWER.fullmatch(member.p.text)
    ]
    if len({member.p.value for member in impossible}) > 1:
        where = impossible[0].source.where or "The text"
        yield Doubt(f"{where}: several p-values were read as outside 0 to 1, and may have been misread.")
        return
    for p, source, consequence in impossible:
        cause = " Its decimal point may be lost." if re.fullmatch(r"[<>]?\d+", p.text) else ""
        message = f"A p-value of {p} is printed, but a probability lies from 0 to 1.{cause}"
        yield Finding(Severity.ERROR, consequence, message, [source], ask="Please correct the p-value.")
