"""Performance above what experience, the labels or a benchmark allow."""

import math

from mlappraise.rules.rule import (
    PASSED,
    SKIPPED,
    Case,
    Flag,
    RuleResult,
    Severity,
    concern_if_headline,
    needs_if_headline,
    plausibility,
)
from mlappraise.stats.ceiling import auc_ceiling, central_ceiling
from mlappraise.stats.effect_sizes import auc_to_d, auc_to_z, d_to_auc, d_to_z, z_to_auc
from mlappraise.stats.normal import normal_quantile, two_sided_p
from mlappraise.study.fields import Averaged
from mlappraise.study.precision import classes_of, operating_point, reported_auc_se
from mlappraise.study.printed import Printed
from mlappraise.study.rows import Row

# Without the class size, a rate of 0 or 1 is corrected as if this many had been tested.
_ASSUMED_CLASS_SIZE = 50
_SPREAD_RATIOS = (0.5, 2)
"""How much the spread of scores may differ between the classes."""
_LOPSIDED_Z = 0.5


def _at_least(row: Row) -> Printed | None:
    """The row's AUC, unless the paper gives only an upper limit for it."""
    estimate = row.discrimination
    return estimate.value if estimate and estimate.value.relation != "<" else None


def _benchmark(row: Row, case: Case) -> Printed | None:
    return None if row.result.outcome else case.study.expected.auc


def _z_text(z: float) -> str:
    return f"{z:.2f}" if math.isfinite(z) else "infinite"


@plausibility.of_each_result(
    "auc-too-good",
    "Unusually high performance",
    severity=Severity.CONCERN,
    needs="an AUC, or sensitivity and specificity",
)
def auc_too_good(row: Row, case: Case) -> RuleResult:
    """The model separates the groups better than clinical prediction usually can.

    Why it matters: results this high often shrink in practice, because they tend to come from leakage,
    an easy comparison group or overfitting. Some are real, so this asks for an explanation.
    Method: the AUC is turned into d = √2·Φ⁻¹(AUC), r = d/√(d² + 4) and Fisher's z′ = atanh r, and is flagged
    above z′ = 0.8 (AUC 0.895). Without an AUC, d′ comes from sensitivity and specificity, with
    (x + 0.5)/(n + 1) for a rate of 0 or 1, but no more than a printed 1.00 vouches for.
    It is a note for any result but the headline, when your expected AUC makes the result ordinary (q under
    0.30), and for a strict or lax cut-off that is ordinary if one class's scores spread twice as widely.
    Limits: the line was drawn for psychological and clinical measures. Imaging and laboratory tests can
    pass it honestly: enter the AUC that you expect as `expected.auc`. Your own yes to `believable`
    overrules the flag.
    Source: Youngstrom, Salcedo, Frazier and Perez Algorta 2019, J Clin Child Adolesc Psychol, Table 2.
    """
    modest_d = None
    if auc := _at_least(row):
        d, values = auc_to_d(auc.value), {"auc": auc.value}
    elif row.averaged is not Averaged.CLASSES and (rates := operating_point(row)):
        z_scores = _z_scores(row, *rates)
        modest_d = _lowest_d(*z_scores)
        d, values = sum(z_scores), {"sensitivity": rates[0], "specificity": rates[1]}
    else:
        return needs_if_headline(row, "an AUC, or sensitivity and specificity")
    z, limit = d_to_z(d), case.thresholds.too_good_z
    if z <= limit:
        return PASSED
    if auc:
        finding = f"The {row.discrimination_name} of {auc} is"
        working = f"d = √2 × Φ⁻¹({auc}) = {_z_text(d)}"
    else:
        finding = (
            f"Sensitivity {values['sensitivity']:.1%} with specificity {values['specificity']:.1%} "
            f"corresponds to an AUC of about {d_to_auc(d):.2f},"
        )
        working = f"d′ = Φ⁻¹(sensitivity) + Φ⁻¹(specificity) = {d:.2f}"
    message = f"{finding} above {z_to_auc(limit):.3f}, a level that clinical prediction seldom reaches."
    is_unsure = modest_d is not None and d_to_z(modest_d) <= limit
    if modest_d is not None and is_unsure:
        message = (
            f"Sensitivity {values['sensitivity']:.1%} with specificity {values['specificity']:.1%} is a "
            f"one-sided cut-off, which says little of the AUC. That may be {d_to_auc(modest_d):.2f} or "
            f"lower, or above the {z_to_auc(limit):.3f} that clinical prediction seldom reaches."
        )
        working += " if both classes spread equally"
    benchmark = _benchmark(row, case)
    is_ordinary = benchmark is not None and z - auc_to_z(benchmark.value) < case.thresholds.surprising_q
    return Flag(
        Severity.NOTE if is_ordinary or is_unsure else concern_if_headline(row),
        f"{message} It is in line with the expected AUC of {benchmark}." if is_ordinary else message,
        f"{working}, so Fisher's z′ is {_z_text(z)}, above the limit of {limit:g}.",
        "Please report the AUC."
        if is_unsure
        else "Please explain why performance is this high, and how leakage and an easy comparison group "
        "were ruled out.",
        {**values, "z": z},
        also_shown={"benchmark": benchmark if is_ordinary else None},
    )


def _lowest_d(z_sensitivity: float, z_specificity: float) -> float | None:
    """The least separation that a one-sided cut-off allows with unequal spreads. None for a balanced one."""
    if abs(z_sensitivity - z_specificity) < _LOPSIDED_Z:
        return None
    return min((z_sensitivity + b * z_specificity) * math.sqrt(2 / (1 + b * b)) for b in _SPREAD_RATIOS)


def _z_scores(row: Row, sensitivity: float, specificity: float) -> tuple[float, float]:
    if classes := classes_of(row):
        positives, negatives = classes.positives, classes.negatives
    else:
        positives = negatives = row.n // 2 if row.n else _ASSUMED_CLASS_SIZE
    return (
        normal_quantile(_corrected(sensitivity, positives, row.value("sensitivity"))),
        normal_quantile(_corrected(specificity, negatives, row.value("specificity"))),
    )


def _corrected(rate: float, size: int, printed: Printed | None) -> float:
    if 0 < rate < 1:
        return rate
    corrected = (rate * size + 0.5) / (size + 1)
    # In a large sample, a printed 1.00 may well be 0.99, and d′ hangs on the difference.
    return min(corrected, max(printed.low, 0.99)) if printed else corrected


@plausibility.of_each_result(
    "auc-ceiling",
    "Better than the labels allow",
    severity=Severity.CONCERN,
    needs="an AUC and reference_standard.kappa",
)
def auc_above_ceiling(row: Row, case: Case) -> RuleResult:
    """The model agrees with the outcome labels better than a second rater would.

    Why it matters: a model is scored against labels that are themselves unreliable. One that beats a second
    expert may have seen information that went into the labels.
    Method: the ceiling is (1 + κ)/2, so κ = 0.85 gives 0.925. Beside it stands what a perfect model would
    reach if raters err independently at one rate e: with prevalence w, e(1 − e) = (1 − κ)·w(1 − w),
    p = (w − e)/(1 − 2e), and the AUC is (1 − e)·(p/w + (1 − p)/(1 − w))/2.
    Limits: this is the lowest ceiling that a kappa allows, so passing it is never impossible. Without a
    reported kappa nothing is flagged, because an outcome such as death has no such limit.
    Source: Youngstrom, Salcedo, Frazier and Perez Algorta 2019, J Clin Child Adolesc Psychol.
    """
    auc, kappa = _at_least(row), row.reference_kappa
    if not auc:
        return needs_if_headline(row, "an AUC")
    if not kappa or kappa.relation == ">":
        return needs_if_headline(row, "reference_standard.kappa")
    ceiling = round(auc_ceiling(kappa.value), 12)
    if auc.value <= ceiling:
        return PASSED
    classes = classes_of(row)
    central = central_ceiling(kappa.value, classes.prevalence if classes else 0.5)
    source = None if row.result.reference_kappa else case.study.reference_standard.kappa_source
    return Flag(
        concern_if_headline(row),
        f"The {row.discrimination_name} of {auc} is above {ceiling:.3f}, which is how well a second rater "
        f"would match outcome labels with a kappa of {kappa}."
        + (f" That kappa comes from {source}." if source else ""),
        f"(1 + {kappa}) / 2 = {ceiling:.3f}. If raters err independently, a perfect model would reach "
        f"about {central:.3f}.",
        "Please explain how the model can agree with the reference standard better than its own raters do, "
        "and whether any predictor informed the outcome labels.",
        {"auc": auc.value, "kappa": kappa.value, "ceiling": ceiling, "central": central},
    )


@plausibility.of_each_result(
    "exceeds-benchmark", "Far above the expected AUC", severity=Severity.CONCERN, needs="expected.auc"
)
def exceeds_benchmark(row: Row, case: Case) -> RuleResult:
    """The AUC is far above the one that you expect, from experience or from earlier evidence.

    Why it matters: a jump over a field's track record is more often a matter of design than a breakthrough.
    Method: both AUCs are turned into Fisher's z′, and flagged when they differ by Cohen's q of 0.30 or more.
    A z test is added when both have a standard error. Your own yes to `believable` overrules the flag.
    Source: Youngstrom, Salcedo, Frazier and Perez Algorta 2019, J Clin Child Adolesc Psychol.
    """
    auc, benchmark, expected = _at_least(row), _benchmark(row, case), case.study.expected
    if not expected.auc:
        return SKIPPED
    if not auc or not benchmark:
        return needs_if_headline(row, "an AUC for the study's own outcome")
    observed_z, expected_z = auc_to_z(auc.value), auc_to_z(benchmark.value)
    q = observed_z - expected_z
    if q < case.thresholds.surprising_q:
        return PASSED
    working = f"q = z′({auc}) − z′({benchmark}) = {_z_text(observed_z)} − {expected_z:.2f} = {_z_text(q)}."
    values = {"auc": auc.value, "expected": benchmark.value, "q": q}
    if expected.auc_se and (se := reported_auc_se(row)):
        z = (auc.value - benchmark.value) / math.hypot(se, expected.auc_se.value)
        working += f" With both standard errors, z = {z:.2f} (p = {two_sided_p(z):.2g})."
        values |= {"z": z, "p": two_sided_p(z)}
    source = f" ({expected.source})" if expected.source else ""
    return Flag(
        concern_if_headline(row),
        f"The {row.discrimination_name} of {auc} is far above the expected {benchmark}{source}.",
        working,
        "Please set this result beside earlier work on the same question, and explain the difference.",
        values,
    )
