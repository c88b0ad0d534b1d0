"""One model's rows at several cut-offs, which are of the same people and so share a prevalence."""

from itertools import groupby, pairwise

from mlappraise.rules.rule import Severity
from mlappraise.rules.screening.finding import Finding, Verdicts, screens
from mlappraise.rules.screening.performance_rows import Performance, PerformanceRow
from mlappraise.rules.screening.shares import listed_cases
from mlappraise.stats.bayes import prevalence_from
from mlappraise.study.suggested import Consequence

KEYS = ("sensitivity", "specificity", "ppv")
FEWEST_CUTOFFS = 3
"""Two samples may share an AUC by chance."""
LEAST_RATIO = 1.5
"""Of the odds that two rows need. Unmarked means over folds can differ by less."""


@screens(
    Performance,
    "cutoffs-need-two-prevalences",
    "One model’s cut-offs imply different prevalences",
    severity=Severity.CONCERN,
    needs="sensitivity, specificity and PPV at three or more cut-offs",
)
def cutoffs_need_two_prevalences(stated: Performance) -> Verdicts:
    """The PPVs of one model at several cut-offs cannot all come from one sample.

    Why it matters: a cut-off does not change how many people have the outcome, so a score is misprinted or
    was calculated on other people.
    Method: three or more adjacent rows of a table share an AUC, and their sensitivity falls as their
    specificity rises. Each row's sensitivity, specificity and PPV give the odds of the outcome. Two rows'
    odds must differ by half, after rounding is allowed for. Means and adjusted PPVs are not checked.
    Source: Bayes’ theorem.
    """
    for passage in stated.passages if stated.is_binary and not stated.assumes_prevalence else ():
        curves = (list(rows) for key, rows in groupby(passage, key=_curve) if key)
        clashing = []
        for rows in filter(_are_cutoffs, curves):
            rarest = min(rows, key=lambda row: _odds_range(row)[1])
            commonest = max(rows, key=lambda row: _odds_range(row)[0])
            if _odds_range(commonest)[0] > LEAST_RATIO * _odds_range(rarest)[1]:
                clashing.append((rows, rarest, commonest))
        if clashing:
            cases = [
                f"about {_prevalence(one):.1%} ({one.name}) and {_prevalence(other):.1%} ({other.name})"
                for _, one, other in clashing
            ]
            involved = [row for rows, _, _ in clashing for row in rows]
            yield Finding(
                Severity.CONCERN,
                min((row.consequence for row in involved), key=Consequence.rank),
                f"Rows with one AUC have PPVs that need different prevalences: {listed_cases(cases)}.",
                [source for row in involved for source in row.sources_of(KEYS)],
                "; ".join(map(_working, clashing[0][1:])),
                "Please check these scores, and say whether every cut-off was applied to the same people.",
            )


def _curve(row: PerformanceRow) -> tuple[object, ...] | None:
    """What the rows of one ROC curve share. None if the row gives no prevalence."""
    if not row.is_in_table or row.may_be_means or not row.scores.keys() >= {"auc", *KEYS}:
        return None
    if any(row.scores[key].value.relation for key in KEYS) or not all(0 < rate < 1 for rate in _rates(row)):
        return None
    sample, _, stage = row.sample
    areas = [score.value for key, score in row.scores.items() if key in ("auc", "auprc")]
    return *areas, sample, stage, row.has_own_n and row.n, row.has_own_events and row.events


def _are_cutoffs(rows: list[PerformanceRow]) -> bool:
    trade_off = all(
        one[0] < other[0] and one[1] > other[1] for one, other in pairwise(sorted(map(_rates, rows)))
    )
    return len(rows) >= FEWEST_CUTOFFS and trade_off


def _rates(row: PerformanceRow) -> list[float]:
    return [row.scores[key].value.value for key in KEYS]


def _odds(sensitivity: float, specificity: float, ppv: float) -> float:
    return ppv * (1 - specificity) / max((1 - ppv) * sensitivity, 1e-12)


def _odds_range(row: PerformanceRow) -> tuple[float, float]:
    sensitivity, specificity, ppv = (row.scores[key].value.rate_range for key in KEYS)
    return _odds(sensitivity[1], specificity[1], ppv[0]), _odds(sensitivity[0], specificity[0], ppv[1])


def _prevalence(row: PerformanceRow) -> float:
    return prevalence_from(*_rates(row))


def _working(row: PerformanceRow) -> str:
    sensitivity, specificity, ppv = rates = _rates(row)
    return (
        f"{row.shown(KEYS)} give odds of {ppv:g} × {1 - specificity:g} ÷ ({1 - ppv:g} × {sensitivity:g}) "
        f"= {_odds(*rates):.3f}, or {_prevalence(row):.1%}"
    )
