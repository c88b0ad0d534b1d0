"""How a model holds up on held-out and new data."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from mlappraise.rules.rule import PASSED, SKIPPED, Case, Flag, Needs, RuleResult, Severity, plausibility
from mlappraise.stats.effect_sizes import auc_to_z
from mlappraise.stats.normal import Z_95
from mlappraise.study.fields import UNNAMED_COMPARATOR
from mlappraise.study.metrics import METRICS
from mlappraise.study.precision import auc_se
from mlappraise.study.printed import Printed
from mlappraise.study.rows import (
    HELD_OUT_RANK,
    INTERNAL,
    NEW_DATA,
    VALIDATION_LABELS,
    Row,
    Scored,
    scored_rows,
)

_MISCALIBRATION = {"calibration_slope": ("too extreme", "too moderate"), "oe_ratio": ("too high", "too low")}
"""What a value under, and over, the acceptable range says of the predictions."""


class _ZTest(NamedTuple):
    z: float
    working: str


def _z_test(first: Scored, second: Scored) -> _ZTest | None:
    """Unpaired, of the first less the second."""
    (first_auc, first_row), (second_auc, second_row) = first, second
    first_se, second_se = auc_se(first_row), auc_se(second_row)
    if not first_se or not second_se:
        return None
    z = (first_auc.value - second_auc.value) / math.hypot(first_se, second_se)
    return _ZTest(z, f"z = ({first_auc} − {second_auc}) / √({first_se:.3f}² + {second_se:.3f}²) = {z:.2f}")


@plausibility.of_study(
    "validation-gap",
    "Performance changed on new data",
    severity=Severity.NOTE,
    needs="one model's internally validated and external AUCs",
)
def validation_gap(case: Case) -> Iterator[RuleResult]:
    """A model's AUC on new data differs from its internally validated one.

    Why it matters: the external number is the better guide to practice. A drop is usual, and reporting it
    is to the authors' credit, so this is only ever a note.
    Method: the two differ by Cohen's q of 0.30 or more, or by a z test at the 5% level. Standard errors are
    the paper's, or else Hanley and McNeil's. Temporal validation counts as new data.
    Source: Youngstrom et al. 2018, Clin Psychol Sci; Grzenda et al. 2021, Am J Psychiatry.
    """
    scored = scored_rows(case.rows)
    internal: dict[tuple[str | None, str | None], Scored] = {}
    for auc, row in sorted(scored, key=lambda pair: -HELD_OUT_RANK[pair[1].validation]):
        if row.validation in INTERNAL:
            internal.setdefault((row.result.model, row.result.outcome), (auc, row))
    for auc, row in scored:
        if row.validation in NEW_DATA and (before := internal.get((row.result.model, row.result.outcome))):
            yield _gap(before, (auc, row), case)


def _gap(internal: Scored, external: Scored, case: Case) -> RuleResult:
    (before, earlier_row), (after, row) = internal, external
    q = 0 if before.value == after.value else auc_to_z(before.value) - auc_to_z(after.value)
    test = _z_test(internal, external)
    if abs(q) < case.thresholds.surprising_q and not (test and abs(test.z) > Z_95):
        return PASSED
    useful = case.thresholds.useful_auc
    standing = f"{'still ' if q > 0 else ''}at or above" if after.value >= useful else "under"
    return Flag(
        Severity.NOTE,
        f"The {row.discrimination_name} {'fell' if q > 0 else 'rose'} from {before} "
        f"({VALIDATION_LABELS[earlier_row.validation]}) to {after} on new data, which is {standing} "
        f"the {useful:.2f} commonly taken as useful.",
        f"q = z′({before}) − z′({after}) = {q:.2f}" + (f"; {test.working}." if test else "."),
        "Please make sure that the conclusions rest on the new data, and that the change is explained.",
        {"internal": before.value, "external": after.value, "q": q, **({"z": test.z} if test else {})},
        row,
    )


@plausibility.of_study(
    "no-gain-over-baseline",
    "No clear gain over a simple model",
    severity=Severity.NOTE,
    needs="held-out AUCs of the main model and of a baseline, on one sample",
)
def no_gain_over_baseline(case: Case) -> Iterator[RuleResult]:
    """On held-out data, the main model does not clearly beat a simple one.

    Why it matters: a simple model is cheaper, easier to check and often travels better.
    Method: the headline's model is set against the best baseline on each held-out sample that they share.
    The authors' paired test (`p_vs_baseline`) decides where there is one, and otherwise an unpaired z test.
    Limits: an unpaired test is cautious for two models scored on the same people.
    Source: Youngstrom et al. 2018, Clin Psychol Sci.
    """
    if not case.headline or case.headline.model.baseline:
        return
    scored = [(auc, row) for auc, row in scored_rows(case.rows) if row.is_held_out]
    baselines = {row.test: (auc, row) for auc, row in sorted(scored, key=_auc) if row.model.baseline}
    others = (row for _, row in scored if row.result.model != case.headline.result.model)
    if not baselines and any(row.test == case.headline.test for row in others):
        yield Needs("one of the other models to be marked as the simple baseline")
    for auc, row in scored:
        if row.result.model == case.headline.result.model and (baseline := baselines.pop(row.test, None)):
            yield _gain((auc, row), baseline)


def _auc(scored: Scored) -> float:
    return scored[0].value


def _gain(main: Scored, baseline: Scored) -> RuleResult:
    (auc, row), (simple_auc, simple_row) = main, baseline
    p = row.result.p_vs_baseline
    if auc.value <= simple_auc.value:
        is_clear, working = False, ""
    elif p:
        is_clear = p.relation != ">" and (p.value < 0.05 or (p.relation == "<" and p.value == 0.05))
        working = f"The authors' paired test gives p {'' if p.relation else '= '}{p}."
    elif test := _z_test(main, baseline):
        is_clear = test.z > Z_95
        working = f"{test.working}. This test is unpaired; a paired one may be sharper."
    else:
        return Needs("the AUCs' intervals, n and events, or p_vs_baseline")
    if is_clear:
        return PASSED
    name = simple_row.model_in_paper
    is_named = name.lower() not in ("", UNNAMED_COMPARATOR, "baseline", "baseline model", "model")
    simple = f"the baseline ({name})" if is_named else "the simpler model"
    return Flag(
        Severity.NOTE,
        f"The {row.discrimination_name} of {auc} is not clearly above the {simple_auc} of {simple}.",
        working,
        "Please give the difference with its confidence interval, and word the conclusions to match."
        if p
        else "Please compare the two directly, on the same people, and word the conclusions to match."
        if auc.value > simple_auc.value
        else "Please say what the more complex model adds.",
        {"auc": auc.value, "baseline": simple_auc.value},
        row,
        also_shown={"p_vs_baseline": p, "se": auc_se(row), "baseline_se": auc_se(simple_row)},
    )


@plausibility.of_each_result(
    "miscalibrated",
    "Predictions are off",
    severity=Severity.NOTE,
    needs="a held-out calibration_slope or oe_ratio",
)
def miscalibrated(row: Row, case: Case) -> RuleResult:
    """On held-out data, the predicted risks do not match the observed ones.

    Why it matters: a model can rank people well and still give each the wrong risk, and it is the risk that
    a clinician acts on.
    Method: the calibration slope or the ratio of observed to expected events lies outside 0.8 to 1.25.
    Limits: a bound such as >0.7, which leaves room for an acceptable value, is not judged.
    Source: Youngstrom et al. 2018, Clin Psychol Sci.
    """
    if not row.is_held_out:
        return SKIPPED
    low, high = case.thresholds.calibration_low, case.thresholds.calibration_high
    printed = {
        name: number
        for name in _MISCALIBRATION
        if (number := row.value(name)) and _is_telling(number, low, high)
    }
    faults = [
        _miscalibration(name, number, high)
        for name, number in printed.items()
        if not low <= number.value <= high
    ]
    if not faults:
        return PASSED if printed else SKIPPED
    return Flag(
        Severity.NOTE,
        " ".join(faults),
        f"The ideal is 1, and {low:g} to {high:g} is taken as acceptable.",
        "Please show a calibration plot, and say whether the model needs recalibrating before use.",
        {name: number.value for name, number in printed.items()},
    )


def _is_telling(number: Printed, low: float, high: float) -> bool:
    """A bound says something only if it points away from the acceptable range."""
    if number.relation == "<":
        return number.value < low
    return number.relation != ">" or number.value > high


def _miscalibration(name: str, number: Printed, high: float) -> str:
    under, over = _MISCALIBRATION[name]
    fault = "reversed" if number.value < 0 else over if number.value > high else under
    return f"The {METRICS[name].label} of {number} means that the predictions are {fault}."
