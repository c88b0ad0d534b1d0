"""Reliabilities and effect sizes that are too good to be true."""

import math
from collections.abc import Iterator

from mlappraise.base.model import fold_word
from mlappraise.rules.rule import (
    PASSED,
    SKIPPED,
    Case,
    Flag,
    Needs,
    RuleResult,
    Severity,
    about,
    claims,
    concern_if_headline,
)
from mlappraise.stats.effect_sizes import d_to_z, r_to_z, z_to_d
from mlappraise.stats.reliability import highest_correlation, mean_inter_item_r
from mlappraise.study.facts import Claim
from mlappraise.study.fields import ClaimKind
from mlappraise.study.metrics import METRICS, Metric
from mlappraise.study.printed import Printed

CLAIMED = {
    ClaimKind.ALPHA: Metric("alpha", lowest=-math.inf),
    ClaimKind.INTER_RATER: Metric("inter-rater reliability", lowest=-math.inf),
    ClaimKind.RETEST: Metric("retest reliability", lowest=-math.inf),
    ClaimKind.D: METRICS["d"],
    ClaimKind.R: METRICS["r"],
    ClaimKind.CROSS_INFORMANT: Metric("correlation between informants", lowest=-1),
    ClaimKind.LOADING: Metric("loading", lowest=-math.inf, highest=math.inf),
    ClaimKind.SD: Metric("standard deviation", highest=math.inf),
}
"""The name and limits of each kind of claim."""

SCALE_SDS = {"t": 10, "standard": 15, "iq": 15, "scaled": 3, "z": 1, "stanine": 2, "sten": 2}
_SUSPECT_D = 3
_SMALL_SD_SHARE = 0.5


def claimed_value(claim: Claim) -> Printed:
    """As everywhere in a study file, a bare coefficient from 2 up is a percentage."""
    is_coefficient = CLAIMED[claim.kind].highest == 1
    return claim.value.as_percentage() if is_coefficient and claim.value.value >= 2 else claim.value


def _usable(claim: Claim) -> Printed | None:
    """None for a value that is impossible, or only known to be under something."""
    value = claimed_value(claim)
    return value if CLAIMED[claim.kind].allows(value) and value.relation != "<" else None


def _exceeds(value: Printed, limit: float) -> bool:
    return value.value > limit or (value.relation == ">" and value.value == limit)


@claims.of_each_claim("alpha-too-high", "Very high alpha", ClaimKind.ALPHA, severity=Severity.NOTE)
def alpha_too_high(claim: Claim, case: Case) -> RuleResult:
    """Cronbach's alpha is above 0.90.

    Why it matters: such a scale may be longer than it needs to be, or too narrow for what it is meant to
    measure. Alpha rises with a scale's length, and with items that repeat each other.
    Method: with k items, the mean correlation between items is alpha / (k − (k − 1)·alpha), by the
    Spearman–Brown formula.
    Source: Youngstrom et al. 2019, J Clin Child Adolesc Psychol, Table 1.
    """
    if not (alpha := _usable(claim)):
        return SKIPPED
    if not _exceeds(alpha, case.thresholds.alpha):
        return PASSED
    message = f"An alpha of {alpha} suggests a long scale, or items that repeat each other."
    working = f"{alpha} is above {case.thresholds.alpha:g}."
    values: dict[str, float] = {"alpha": alpha.value}
    if (items := claim.items) and items > 1:
        r = mean_inter_item_r(alpha.value, items)
        message += f" With {items} items, it means that they correlate {r:.2f} on average."
        working = f"{alpha.value:g} / ({items} − {items - 1} × {alpha.value:g}) = {r:.3f}."
        values |= {"items": items, "mean_inter_item_r": r}
    counts = "" if "items" in values else "give the number of items and their mean correlation, and "
    ask = f"Please {counts}say what the items cover."
    return Flag(Severity.NOTE, message, working, ask, values)


@claims.of_each_claim(
    "inter-rater-too-high",
    "Very high agreement between raters",
    ClaimKind.INTER_RATER,
    severity=Severity.NOTE,
)
def inter_rater_too_high(claim: Claim, case: Case) -> RuleResult:
    """Inter-rater reliability is above 0.85.

    Why it matters: such values usually come from the most generous kind of intraclass correlation, or from
    raters who scored the same notes or recording. Two separate interviews agree less.
    Method: the printed value is compared with the threshold.
    Source: Youngstrom et al. 2019, J Clin Child Adolesc Psychol.
    """
    if not (value := _usable(claim)):
        return SKIPPED
    if not _exceeds(value, case.thresholds.inter_rater):
        return PASSED
    return Flag(
        Severity.NOTE,
        f"An inter-rater reliability of {value} is more than separate interviews usually reach.",
        f"{value} is above {case.thresholds.inter_rater:g}.",
        "Please say which kappa or ICC this is (consistency or absolute agreement, fixed or random raters), "
        "and whether the raters re-interviewed people or re-read the same material.",
        {"reliability": value.value},
    )


@claims.of_study(
    "effect-too-large",
    "Very large effect",
    severity=Severity.CONCERN,
    needs="a d or r, as a claim or in a result",
)
def effect_too_large(case: Case) -> Iterator[RuleResult]:
    """A standardised difference is above about 1.8, or a correlation above about 0.66.

    Why it matters: effects this large are rare in clinical research. They tend to come from extreme groups,
    or from two measures that share a source. A d above 3 is more often a slip, such as a standard error used
    as a standard deviation.
    Method: d and r are put on Fisher's z′ scale, and flagged above 0.8 in either direction. In a result other
    than the headline, the flag is a note.
    Limits: two measures of the same thing, such as a short and a long form, rightly correlate this highly.
    Source: Youngstrom et al. 2019, J Clin Child Adolesc Psychol, Table 2.
    """
    for claim in case.study.claims:
        if claim.kind in (ClaimKind.D, ClaimKind.R) and (value := _usable(claim)):
            yield about(claim, _effect(claim.kind, value, Severity.CONCERN, case))
    for row in case.rows:
        for kind in ("d", "r"):
            if (value := row.value(kind)) and value.relation != "<":
                yield about(row, _effect(kind, value, concern_if_headline(row), case))


def _effect(kind: str, value: Printed, severity: Severity, case: Case) -> RuleResult:
    size, limit = abs(value.value), case.thresholds.too_good_z
    if kind == "d":
        name, z, usual, formula = "A d", d_to_z(size), z_to_d(limit), f"asinh({size:g} / 2)"
    else:
        name, z, usual, formula = "An r", r_to_z(size), math.tanh(limit), f"atanh({size:g})"
    if z <= limit:
        return PASSED
    message = f"{name} of {value} is very large: few real effects pass {usual:.2f}."
    if kind == "d" and size > _SUSPECT_D:
        message += " Above 3, a slip is likely, such as a standard error used as a standard deviation."
    return Flag(
        severity,
        message,
        f"z′ = {formula} = {z:.2f}, which is above {limit:g}.",
        "Please check how this effect was worked out, compare it with earlier studies, and say whether "
        "extreme groups or a shared source of information could have raised it.",
        {str(kind): value.value, "z": z if math.isfinite(z) else None},
    )


@claims.of_each_claim(
    "r-exceeds-reliability",
    "Correlation above what reliability allows",
    ClaimKind.R,
    severity=Severity.CONCERN,
)
def r_exceeds_reliability(claim: Claim, case: Case) -> RuleResult:
    """A correlation is higher than the reliability of its two measures allows.

    Why it matters: random error weakens a correlation. One above this limit suggests that the measures share
    items, an informant or a method.
    Method: r is compared with √(reliability of x × reliability of y), after allowing for rounding.
    Limits: alpha can understate reliability, and a small sample can pass the limit by chance.
    Source: Youngstrom et al. 2019, J Clin Child Adolesc Psychol.
    """
    if not (r := _usable(claim)):
        return SKIPPED
    if not claim.reliabilities or not all(0 <= reliability.value <= 1 for reliability in claim.reliabilities):
        return Needs("the reliabilities of both measures")
    x, y = claim.reliabilities
    if abs(r.value) - r.unit <= highest_correlation(min(x.high, 1), min(y.high, 1)):
        return PASSED
    limit = highest_correlation(x.value, y.value)
    return Flag(
        Severity.CONCERN,
        f"An r of {r} is above the {limit:.2f} that reliabilities of {x} and {y} allow.",
        f"√({x.value:g} × {y.value:g}) = {limit:.3f}.",
        "Please check these numbers, and say whether the two measures share items, an informant or a method.",
        {"r": r.value, "reliability_x": x.value, "reliability_y": y.value, "limit": limit},
    )


@claims.of_each_claim(
    "cross-informant-too-high",
    "Informants agree unusually well",
    ClaimKind.CROSS_INFORMANT,
    severity=Severity.CONCERN,
)
def cross_informant_too_high(claim: Claim, case: Case) -> RuleResult:
    """Two informants agree far better than the usual r of 0.28.

    Why it matters: parents, teachers and young people see different things. Much closer agreement suggests
    that their reports were not made independently.
    Method: Cohen's q, the difference of the two correlations on Fisher's z′ scale, is 0.30 or more.
    Limits: two informants in the same role, such as two parents, usually reach 0.5 to 0.6.
    Source: Youngstrom et al. 2019, J Clin Child Adolesc Psychol, who take the 0.28 from two meta-analyses.
    """
    if not (r := _usable(claim)):
        return SKIPPED
    usual = case.thresholds.cross_informant_r
    q = r_to_z(r.value) - r_to_z(usual)
    if q < case.thresholds.surprising_q:
        return PASSED
    return Flag(
        Severity.CONCERN,
        f"The informants correlate {r}, far above the {usual:g} that is usual.",
        f"q = atanh({r.value:g}) − atanh({usual:g}) = {q:.2f}, and {case.thresholds.surprising_q:g} is a "
        "surprising difference.",
        "Please say who the informants were, and whether they answered without seeing or helping each other.",
        {"r": r.value, "usual_r": usual, "q": q if math.isfinite(q) else None},
    )


@claims.of_each_claim(
    "loading-above-one", "Factor loading above 1", ClaimKind.LOADING, severity=Severity.CONCERN
)
def loading_above_one(claim: Claim, case: Case) -> RuleResult:
    """A standardised factor loading is above 1.

    Why it matters: it often means a negative error variance, and so a model that is wrong, however good its
    overall fit indices look.
    Method: the size of the printed loading is compared with 1.
    Limits: an item that loads on several correlated factors can rightly pass 1.
    Source: Youngstrom et al. 2019, J Clin Child Adolesc Psychol.
    """
    if not (loading := _usable(claim)):
        return SKIPPED
    if not _exceeds(loading, 1) and loading.value >= -1:
        return PASSED
    return Flag(
        Severity.CONCERN,
        f"A standardised loading of {loading} is beyond 1, which good overall fit does not excuse.",
        f"On one factor, the error variance is 1 − {abs(loading.value):g}² = {1 - loading.value**2:.3f}.",
        "Please give all the estimates, with error variances and factor correlations, and the local fit "
        "(the residual correlations).",
        {"loading": loading.value},
    )


@claims.of_each_claim("se-as-sd", "SD may be a standard error", ClaimKind.SD, severity=Severity.CONCERN)
def se_as_sd(claim: Claim, case: Case) -> RuleResult:
    """A standard deviation is under half of what its scale has by design.

    Why it matters: a standard error printed as a standard deviation makes every effect size built on it too
    large.
    Method: the value is compared with the scale's own: 10 for `t-score`, 15 for `standard-score` and `iq`,
    3 for `scaled-score`, 2 for `stanine` and `sten`, and 1 for `z-score`.
    Limits: a group chosen for its scores, or one near the scale's floor, can honestly vary this little.
    Source: Youngstrom et al. 2019, J Clin Child Adolesc Psychol.
    """
    sd = claim.value
    if sd.value < 0 or sd.relation == ">":
        return SKIPPED
    scale = fold_word(claim.scale or "").removesuffix("s").removesuffix("score").removesuffix("-")
    if not (usual := SCALE_SDS.get(scale)):
        return Needs("a scale with a known SD, such as t-score, standard-score or iq")
    if sd.value >= _SMALL_SD_SHARE * usual:
        return PASSED
    working = f"{sd} / {usual} = {sd.value / usual:.2f}."
    if claim.n:
        implied = sd.value * math.sqrt(claim.n)
        working += f" If it is a standard error, the SD is {sd} × √{claim.n} = {implied:.1f}."
    return Flag(
        Severity.CONCERN,
        f"An SD of {sd} is far under the {usual} that this scale has by design. It may be a standard error.",
        working,
        "Please check whether this is an SD or a standard error, and check any effect size that uses it.",
        {"sd": sd.value, "scale_sd": usual},
        also_shown={"n": claim.n},
    )
