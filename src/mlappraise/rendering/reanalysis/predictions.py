"""The page of `reanalyse predictions`."""

import math
from collections.abc import Callable, Iterator, Sequence

from mlappraise.base.prose import counted, sentence
from mlappraise.reanalysis.decisions import ScoreBand
from mlappraise.reanalysis.predictions import Predictions, ScoreResult
from mlappraise.reanalysis.scored import AucDifference
from mlappraise.rendering.analysis_page import Page, PageSection, TextTable
from mlappraise.rendering.chances import chance, p_in_table, p_value
from mlappraise.rendering.figures.net_benefit import net_benefit_figure
from mlappraise.rendering.reanalysis.figures import (
    WIDTH,
    calibration_figure,
    precision_recall_figure,
    roc_figure,
)
from mlappraise.rendering.wording import MISSING, estimate, fixed, percent
from mlappraise.stats.confusion import SCORES
from mlappraise.study.facts import CELLS
from mlappraise.study.metrics import METRICS

_SHOWN_RISKS = (0.05, 0.1, 0.2, 0.3, 0.5, 0.8)
_CRITERIA = {"youden": "Youden's index", "utility": "Utility", "information": "Information"}

Measures = dict[str, Callable[[ScoreResult], str]]


def predictions_page(found: Predictions) -> Page:
    first = found.scores[0]
    counts = first.discrimination
    lead = (
        f"{first.score} has an AUC of {estimate(counts.auc, counts.auc_ci, named=True)} "
        f"on {counts.n:,} rows with {counted(counts.events or 0, 'event')} "
        f"({chance(found.tally.prevalence)})."
    )
    return Page("Predictions", lead, found.findings, found.notes, list(_sections(found)))


def _sections(found: Predictions) -> Iterator[PageSection]:
    yield _discrimination(found)
    if found.comparisons:
        rows = [[each.first, each.second, _kind(each), *_gap(each)] for each in found.comparisons]
        yield PageSection(
            "Comparison of AUCs",
            TextTable(["Score", "Against", "Test", "Difference (95% CI)", "p"], rows, (3, 4)),
        )
    if probabilities := [each for each in found.scores if not each.why_no_calibration]:
        yield _calibration(probabilities)
        yield _net_benefit(probabilities)
    if cut := [each for each in found.scores if each.at_threshold]:
        yield _at_threshold(cut)
    first = found.scores[0]
    yield _cutoffs(first, found)
    yield _likelihood_ratios(first)
    yield from (_subgroups(each) for each in found.scores if each.subgroups)


def _by_score(scores: Sequence[ScoreResult], measures: Measures) -> TextTable:
    rows = [[label, *map(text_of, scores)] for label, text_of in measures.items()]
    return TextTable(["", *(each.score for each in scores)], rows)


def _discrimination(found: Predictions) -> PageSection:
    measures: Measures = {
        "Rows / events": lambda s: f"{s.discrimination.n:,} / {s.discrimination.events:,}",
        "AUC (95% CI)": lambda s: estimate(s.discrimination.auc, s.discrimination.auc_ci),
        "Standard error": lambda s: fixed(s.discrimination.auc_se, 4),
        "AUPRC": lambda s: fixed(s.auprc, 3),
        "d′": lambda s: fixed(s.d_prime),
        "Binormal a, b": lambda s: ", ".join(fixed(s.binormal[k]) for k in "ab") if s.binormal else MISSING,
        "Binormal AUC": lambda s: fixed(s.binormal["auc"], 3) if s.binormal else MISSING,
    }
    roc = {s.score: [(1 - at.specificity, at.sensitivity) for at in s.roc_curve] for s in found.scores}
    precision = {s.score: [(at.sensitivity, at.ppv) for at in s.roc_curve[1:]] for s in found.scores}
    figures = [
        (roc_figure(roc), "ROC curve. The grey line is chance."),
        (
            precision_recall_figure(precision, found.tally.prevalence),
            "Precision–recall curve. The grey line is the base rate.",
        ),
    ]
    remark = "d′ assumes that both classes are equally spread, which holds when the binormal b is near 1."
    return PageSection("Discrimination", _by_score(found.scores, measures), remark, figures)


def _calibration(scores: Sequence[ScoreResult]) -> PageSection:
    measures: Measures = {
        "Intercept (ideal 0)": lambda s: estimate(
            s.calibrated.calibration_intercept, s.calibrated.calibration_intercept_ci, 2
        ),
        "Slope (ideal 1)": lambda s: estimate(
            s.calibrated.calibration_slope, s.calibrated.calibration_slope_ci, 2
        ),
        "O/E ratio (ideal 1)": lambda s: estimate(s.calibrated.oe_ratio, s.calibrated.oe_ratio_ci, 2),
        "Brier score": lambda s: fixed(s.calibrated.brier, 4),
        "Spiegelhalter's z": lambda s: _tested(s.calibrated.spiegelhalter_z, s.calibrated.spiegelhalter_p),
        "Hosmer–Lemeshow χ²": lambda s: _tested(
            s.calibrated.hosmer_lemeshow_chi2, s.calibrated.hosmer_lemeshow_p
        ),
    }
    remark = (
        "An intercept under 0, or O/E under 1, means that the risks are too high on average. "
        "A slope under 1 means that they are too extreme."
    )
    figures = [
        (
            calibration_figure(each.calibration_curve, each.score),
            f"{each.score}, in groups of similar risk. The grey line is ideal.",
        )
        for each in scores
    ]
    return PageSection("Calibration", _by_score(scores, measures), remark, figures)


def _tested(statistic: float, p: float) -> str:
    return fixed(statistic) if math.isnan(p) else f"{fixed(statistic)} ({p_value(p)})"


def _net_benefit(scores: Sequence[ScoreResult]) -> PageSection:
    rows = [
        [
            percent(at[0].threshold),
            *(fixed(1000 * each.net_benefit, 0) for each in at),
            fixed(1000 * at[0].treat_all, 0),
        ]
        for at in zip(*(each.net_benefit for each in scores), strict=True)
        if at[0].threshold in _SHOWN_RISKS
    ]
    figures = [
        (
            net_benefit_figure(
                [(at.threshold, at.net_benefit) for at in each.net_benefit],
                (each.discrimination.events or 0) / each.discrimination.n,
                WIDTH,
            ),
            f"Decision curve of {each.score}.",
        )
        for each in scores
    ]
    grid = TextTable(["Risk at which you would act", *(each.score for each in scores), "Treat all"], rows)
    remark = "A score helps where it beats both treating all and treating none, which gives 0."
    return PageSection("Net benefit per 1,000 people", grid, remark, figures)


def _at_threshold(scores: Sequence[ScoreResult]) -> PageSection:
    rows = [[cell.upper(), *(fixed(each.at_threshold[cell], 0) for each in scores)] for cell in CELLS]
    rows += [
        [sentence(METRICS[name].label), *(fixed(each.at_threshold[name], 3) for each in scores)]
        for name in SCORES
    ]
    title = f"Calling {_score(scores[0].threshold or 0)} or more positive"
    return PageSection(title, TextTable(["", *(each.score for each in scores)], rows))


def _score(value: float) -> str:
    return f"{value:z.6g}".replace("-", "−")


def _cutoffs(score: ScoreResult, found: Predictions) -> PageSection:
    rows = [
        [
            _CRITERIA[each.criterion],
            "any" if each.criterion == "youden" else chance(each.base_rate),
            _positive_from(each.cutoff),
            *map(fixed, (each.sensitivity, each.specificity, each.ppv, each.npv)),
        ]
        for each in score.cutoffs
    ]
    hit, miss, false_alarm, rejection = map(_score, found.utilities)
    remark = (
        f"Utilities: hit {hit}, miss {miss}, false alarm {false_alarm}, correct rejection {rejection}. "
        "The first base rate is the sample's, and gives Youden's PPV and NPV. A cut-off chosen on these rows "
        "will do worse on new ones."
    )
    headings = ["Best by", "Base rate", "Positive from", "Sensitivity", "Specificity", "PPV", "NPV"]
    return PageSection(f"Cut-offs for {score.score}", TextTable(headings, rows), remark)


def _positive_from(cutoff: float) -> str:
    if math.isfinite(cutoff):
        return _score(cutoff)
    return "nobody" if cutoff > 0 else "everybody"


def _likelihood_ratios(score: ScoreResult) -> PageSection:
    rows = [
        [
            _range(band),
            f"{band.n:,}",
            f"{band.events:,}",
            estimate(band.likelihood_ratio, band.likelihood_ratio_ci, 2),
        ]
        for band in score.likelihood_ratios
    ]
    return PageSection(
        f"Likelihood ratios of {score.score}", TextTable(["Score", "Rows", "Events", "Ratio (95% CI)"], rows)
    )


def _range(band: ScoreBand) -> str:
    if math.isinf(band.low):
        return "any" if math.isinf(band.high) else f"under {_score(band.high)}"
    return (
        f"over {_score(band.low)}" if math.isinf(band.high) else f"{_score(band.low)} to {_score(band.high)}"
    )


def _subgroups(score: ScoreResult) -> PageSection:
    rows = [
        [
            f"{each.column}: {each.group}",
            f"{each.discrimination.n:,} / {fixed(each.discrimination.events, 0)}",
            estimate(each.discrimination.auc, each.discrimination.auc_ci, 2),
            fixed(each.calibrated.calibration_slope),
            fixed(each.calibrated.oe_ratio),
            *(_gap(each.against_largest, 2) if each.against_largest else (MISSING, MISSING)),
        ]
        for each in score.subgroups
    ]
    headings = ["Group", "Rows / events", "AUC (95% CI)", "Slope", "O/E", "AUC less largest group's", "p"]
    remark = "The p values are not adjusted for the number of groups."
    return PageSection(f"Subgroups for {score.score}", TextTable(headings, rows), remark)


def _kind(contrast: AucDifference) -> str:
    return f"{'paired' if contrast.paired else 'unpaired'}, {contrast.n:,} rows"


def _gap(contrast: AucDifference, decimals: int = 3) -> tuple[str, str]:
    p = MISSING if math.isnan(contrast.p) else p_in_table(contrast.p)
    return estimate(contrast.difference, contrast.difference_ci, decimals), p
