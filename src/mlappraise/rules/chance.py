"""Results that chance or the base rate could explain."""

import re
from collections.abc import Iterator

from mlappraise.rules.rule import (
    PASSED,
    SKIPPED,
    Case,
    Flag,
    Needs,
    RuleResult,
    Severity,
    concern_if_headline,
    needs_if_headline,
    plausibility,
)
from mlappraise.stats.auc_precision import chance_limit
from mlappraise.stats.bayes import ppv_at
from mlappraise.study.fields import NOT_STATED, Averaged, Task
from mlappraise.study.metric_names import metric_mentions
from mlappraise.study.precision import (
    Classes,
    auc_interval,
    classes_of,
    compared_groups,
    operating_point,
    reported_auc_se,
)
from mlappraise.study.rows import Row, scored_rows

_SET_BY_RATE = re.compile(r"\b(?:sensitive|youden|rule.out)", re.IGNORECASE)


@plausibility.of_each_result(
    "chance-not-excluded",
    "Compatible with guessing",
    severity=Severity.CONCERN,
    needs="a held-out AUC with its interval, standard error or counts",
)
def chance_not_excluded(row: Row, case: Case) -> RuleResult:
    """A held-out AUC's 95% interval reaches 0.5.

    Why it matters: the data do not show that the model does better than a coin toss.
    Method: the paper's interval is used. Without one, it is worked out on the logit scale from the printed
    standard error, or from the class sizes by Hanley and McNeil's formula. Baselines are left out.
    Limits: in a survival study the events are set against the whole sample, which is an approximation.
    Source: Hanley and McNeil 1982, Radiology.
    """
    auc = row.discrimination
    if not auc or not row.is_held_out or (row.model.baseline and not row.is_headline):
        return SKIPPED
    interval = auc_interval(row)
    if not interval:
        return needs_if_headline(row, "the AUC's interval or standard error, or n and events")
    if interval.low > 0.5:
        return PASSED
    classes = None if auc.ci or reported_auc_se(row) else classes_of(row)
    limits = f"{auc.ci[0]} to {auc.ci[1]}" if auc.ci else f"about {interval.low:.2f} to {interval.high:.2f}"
    printed = f"the standard error of {auc.se}" if auc.se else f"the {auc.other_ci}"
    origin = f"{classes} (Hanley and McNeil)" if classes else printed
    is_main = case.headline and row.result.model == case.headline.result.model
    model = "the model" if is_main else "this other model"
    return Flag(
        concern_if_headline(row),
        f"The {row.discrimination_name} of {auc.value} has a 95% interval of {limits}, so {model} is not "
        "shown to beat chance (0.5).",
        f"The interval follows from {origin}.{classes.caveat if classes else ''}" if interval.implied else "",
        ("Please give this interval beside the estimate, and " if interval.implied else "Please ")
        + "word the conclusions to allow for this, or test on more people.",
        {"auc": auc.value.value, "low": interval.low, "high": interval.high},
    )


@plausibility.of_study(
    "best-of-many",
    "Best of many could be luck",
    severity=Severity.CONCERN,
    needs="a held-out AUC, and two or more models or models_tried",
)
def best_of_many(case: Case) -> Iterator[RuleResult]:
    """The best of several models scores no higher than the best of as many useless ones might.

    Why it matters: when models are compared on one small test set, the winner's AUC holds its share of luck.
    Method: with P and N people in the two classes and m models, the limit is
    0.5 + √((P + N + 1)/(12·P·N))·Φ⁻¹(0.95^(1/m)). For P = 15, N = 35 and m = 20 it is 0.752. It is applied
    to the sample of the headline result.
    Limits: the models are taken as independent. Similar models have less room for luck.
    Source: the Mann–Whitney statistic's variance under chance, with Šidák's correction.
    """
    headline = case.headline
    if not headline or not headline.is_held_out or headline.result.sample == NOT_STATED:
        return
    rivals = [(auc, row) for auc, row in scored_rows(case.rows) if row.test == headline.test]
    models = max(
        case.study.models_tried or 0, len({row.result.model or row.result.label for _, row in rivals})
    )
    if not rivals or models < 2:
        return
    auc, best = max(rivals, key=lambda rival: rival[0].value)
    if not (classes := classes_of(best)):
        yield Needs("n and events of the headline result")
    elif auc.value >= (limit := chance_limit(*compared_groups(best, classes), models)):
        yield PASSED
    else:
        positives, negatives = compared_groups(best, classes)
        yield Flag(
            Severity.CONCERN,
            f"The best {best.discrimination_name} of {models} models is {auc}. With {classes}, the best of "
            f"{models} useless models could reach {min(limit, 1):.3f} by chance.",
            f"0.5 + √({positives + negatives + 1} / (12 × {positives} × {negatives})) × "
            f"Φ⁻¹(0.95^(1/{models})) = {limit:.3f}.{classes.caveat}",
            "Please say how many models were tried, and confirm the chosen one on data that played no part "
            "in choosing it.",
            {"auc": auc.value, "models": models, "limit": limit},
            best,
        )


@plausibility.of_each_result(
    "accuracy-vs-base-rate",
    "Accuracy no better than the base rate",
    severity=Severity.CONCERN,
    exception="a note beside other metrics",
    needs="accuracy, n and events of a yes/no outcome",
)
def accuracy_vs_base_rate(row: Row, case: Case) -> RuleResult:
    """Always guessing the larger class would be at least as accurate.

    Why it matters: when an outcome is rare, accuracy is high for a model that finds nobody.
    Method: accuracy is compared with the share of the larger class.
    A cut-off that finds at least half of the smaller class and beats chance, or that was set by its
    sensitivity, gives up accuracy on purpose, and draws no remark.
    Source: McFall and Treat 1999, Annu Rev Psychol.
    """
    accuracy = row.value("accuracy")
    if not accuracy or accuracy.relation == ">" or row.averaged is Averaged.CLASSES:
        return SKIPPED
    classes = classes_of(row)
    if not classes or case.study.task is Task.MULTICLASS:
        return needs_if_headline(row, "n and events of a yes/no outcome")
    larger, n = max(classes.positives, classes.negatives), classes.positives + classes.negatives
    if accuracy.value > larger / n:
        return PASSED
    if row.result.prevalence or _trades_accuracy(row, classes):
        return SKIPPED
    stands_alone = len(row.metrics) == 1 and not row.cells
    return Flag(
        concern_if_headline(row) if stands_alone else Severity.NOTE,
        f"The accuracy of {accuracy} does not beat the {larger / n:.1%} of always guessing the larger class.",
        f"{larger:,} / {n:,} = {larger / n:.3f}.{classes.caveat}",
        "Please give the base rate beside accuracy, and judge the model by sensitivity, specificity and PPV.",
        {"accuracy": accuracy.value, "base_rate": larger / n},
        is_routine=not stands_alone,
        also_shown={"n": n, "events": classes.positives},
    )


def _trades_accuracy(row: Row, classes: Classes) -> bool:
    """Whether the cut-off was set to find the smaller class, which always guessing the larger never does."""
    wording = f"{row.result.threshold} {row.result.label}"
    if _SET_BY_RATE.search(wording) or any(named.key == "sensitivity" for named in metric_mentions(wording)):
        return True
    if rates := operating_point(row):
        return sum(rates) > 1 and rates[classes.positives > classes.negatives] >= 0.5
    found = row.value("sensitivity" if classes.positives <= classes.negatives else "specificity")
    accuracy = row.value("accuracy")
    if not found or not accuracy or found.value < 0.5:
        return False
    share = classes.smaller / (classes.positives + classes.negatives)
    return found.value + (accuracy.value - share * found.value) / (1 - share) > 1


@plausibility.of_each_result(
    "ppv-at-base-rate",
    "More false alarms in practice",
    severity=Severity.NOTE,
    needs="expected.prevalence, with sensitivity, specificity, n and events",
)
def ppv_at_base_rate(row: Row, case: Case) -> RuleResult:
    """The outcome is much rarer in practice than in the study, so fewer positive results will be true.

    Why it matters: predictive values do not carry over to another base rate, even where sensitivity and
    specificity do.
    Method: when the sample's prevalence is at least 1.5 times `expected.prevalence` (p), the PPV is restated
    as Se·p / (Se·p + (1 − Sp)·(1 − p)).
    Source: McFall and Treat 1999, Annu Rev Psychol.
    """
    expected = case.study.expected.prevalence
    if not expected or row.result.outcome:
        return SKIPPED
    rates, classes = operating_point(row), classes_of(row)
    if not rates or not classes or not rates[0]:
        return needs_if_headline(row, "sensitivity, specificity, n and events")
    if classes.prevalence < case.thresholds.base_rate_ratio * expected.value or rates[1] == 1:
        return PASSED
    sensitivity, specificity, p = *rates, expected.value
    in_study, in_practice = ppv_at(*rates, classes.prevalence), ppv_at(*rates, p)
    return Flag(
        Severity.NOTE,
        f"At the expected base rate of {expected}, {_percent(in_practice)} of positive results would be "
        f"true, against {_percent(in_study)} in the sample, where {classes.prevalence:.0%} have the outcome.",
        f"{sensitivity:.3g} × {p:g} / ({sensitivity:.3g} × {p:g} + {1 - specificity:.3g} × {1 - p:g}) = "
        f"{in_practice:.3f}.{classes.caveat}",
        "Please report the predictive values at the base rate of the intended setting.",
        {"prevalence": classes.prevalence, "expected_prevalence": p, "ppv": in_practice},
        also_shown={"sensitivity": sensitivity, "specificity": specificity},
    )


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 else f"{100 * share:.2g}%"
