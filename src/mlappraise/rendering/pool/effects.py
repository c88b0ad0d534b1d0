"""A pool of one measure in words and tables, for the terminal and the page alike."""

from collections.abc import Iterator, Sequence

from mlappraise.base.prose import sentence
from mlappraise.rendering.analysis_page import PageSection, TextTable
from mlappraise.rendering.chances import p_value
from mlappraise.rendering.pool.view import PoolView
from mlappraise.rendering.wording import estimate, fixed, interval
from mlappraise.stats.random_effects import Fit, Test
from mlappraise.synthesis.columns import heading_of
from mlappraise.synthesis.labels import about
from mlappraise.synthesis.pooling.effects import FEW_FOR_EGGER, EffectPool, PooledResult
from mlappraise.synthesis.pooling.measures import Quantity
from mlappraise.synthesis.pooling.members import counted_members
from mlappraise.synthesis.pooling.moderators import Regression
from mlappraise.synthesis.pooling.scales import LOGIT

_KNAPP_HARTUNG = "and Knapp–Hartung intervals. The prediction interval has k − 1 degrees of freedom."
_ORDINARY = "normal intervals, as the Knapp–Hartung interval had under a third of their width."
_THREE_LEVELS = (
    "a three-level model, with results nested in studies and both variances by restricted maximum "
    "likelihood. Intervals use the t distribution, with one degree of freedom fewer than there are studies. "
    "Sampling errors were taken as independent, even of results on the same people, and the common-effect "
    "estimate ignores the nesting."
)
_REGRESSION_REMARK = (
    "Each feature was fitted on its own. A difference between studies does not show its cause."
)


def effects_view(pool: EffectPool) -> PoolView:
    name, (common, common_ci) = pool.measure.name, pool.common_effect
    return PoolView(
        title=f"Pooled {name} of {pool.selection.counted}",
        counted=pool.selection.counted,
        figures=[
            (f"Pooled {name}", estimate(pool.estimate, pool.ci, named=True)),
            ("In a new setting", f"{interval(pool.prediction)} (95% prediction interval)"),
            ("Common effect", f"{estimate(common, common_ci, named=True)}, if all had one true value"),
            ("Heterogeneity", heterogeneity(pool)),
        ],
        findings=[*outlier_findings(pool), _small_studies(pool), *influence(pool)],
        tables=list(regression_sections(pool)),
        studies=lambda: results_table([pool]),
        rule=pool.selection.options.rule(),
        left_out=pool.selection.left_out,
        notes=pool.notes,
        method=method_of([pool]),
    )


def heterogeneity(pool: EffectPool) -> str:
    fit = pool.fit
    q = f"Q = {fixed(fit.q, 1)} on {fit.df:,} df, {p_value(fit.q_p)}"
    scale = f" ({pool.measure.scale.name} scale)" if pool.measure.scale.name else ""
    return f"{_variances(fit)}{scale}, I² = {fit.i2:.0f}%, {q}"


def test_in_words(test: Test) -> str:
    """`F = 3.10 on 2 and 17 df, p = 0.071`."""
    name, df = (
        "F" if len(test.df) == 2 else "χ²",
        " and ".join(f"{df:,.1f}".removesuffix(".0") for df in test.df),
    )
    return f"{name} = {fixed(test.statistic)} on {df} df, {p_value(test.p)}"


def method_of(pools: Sequence[EffectPool]) -> str:
    measure, is_nested = pools[0].measure, pools[0].effects.is_nested
    scale = f"on the {measure.scale.name} scale " if measure.scale.name else ""
    collapsed = [pool.fit.has_collapsed for pool in pools]
    intervals = f"and {_ORDINARY}" if all(collapsed) else _KNAPP_HARTUNG
    intervals += f" Some groups have {_ORDINARY}" if any(collapsed) and not all(collapsed) else ""
    model = f"a random-effects model, with τ² by restricted maximum likelihood {intervals}"
    counts = f", or else from {measure.counts_method}" if measure.counts_method else ""
    residuals = (
        "standardized residuals"
        if is_nested
        else "studentized deleted residuals (Viechtbauer and Cheung 2010)"
    )
    return (
        f"The {measure.name} was pooled {scale}in {_THREE_LEVELS if is_nested else model} "
        f"A missing standard error was taken from the interval{counts}. "
        f"Outliers were sought with {residuals}, against a t limit with Bonferroni's correction."
    )


def results_table(pools: Sequence[EffectPool]) -> TextTable:
    name = sentence(pools[0].measure.name)
    return TextTable(
        ["Study", "Result", "n", "Events", name, "Residual", "Precision from"],
        [_result_row(result) for pool in pools for result in pool.results],
        numbers=(2, 3, 4, 5),
    )


def _result_row(result: PooledResult) -> list[str]:
    taken = result.member.input
    numbers = fixed(taken.n, 0), fixed(taken.events, 0), fixed(taken.value, 3), fixed(result.residual)
    return [result.member.label, result.member.result_name, *numbers, taken.se_from]


def _variances(fit: Fit) -> str:
    if fit.tau2_within is None:
        return f"τ² = {fixed(fit.tau2, 3)}"
    return (
        f"τ² = {fixed(fit.tau2 - fit.tau2_within, 3)} between and {fixed(fit.tau2_within, 3)} within studies"
    )


def outlier_findings(pool: EffectPool) -> Iterator[str]:
    if pool.outlier_limit is None:
        yield "Outliers cannot be told among two studies."
        return
    name, limit = pool.measure.name, f"±{pool.outlier_limit:.2f}"
    residual = "standardized residual" if pool.effects.is_nested else "deleted residual"
    named = [
        f"{member.label} ({name} {fixed(member.input.value, 3)}, residual {fixed(size)})"
        for member, _, _, size, _ in pool.outliers
    ]
    advice = "Look for a difference in design, or a slip in the numbers."
    if (without := pool.without_outliers) is not None:
        advice += f" Outliers stay in the pool; without them its {name} would be {fixed(without, 3)}."
    yield from about(named, f"Outliers, with a {residual} beyond {limit}", advice)
    if not named:
        furthest = max(pool.results, key=lambda result: abs(result.residual or 0))
        yield (
            f"No outlier: the largest {residual} is {fixed(furthest.residual)} "
            f"({furthest.member.label}), within the limit of {limit}."
        )


def influence(pool: EffectPool) -> Iterator[str]:
    if fits := sorted(pool.leave_one_out, key=lambda fit: (fit.estimate, fit.study)):
        lowest, highest = (f"{fixed(fit.estimate, 3)} (without {fit.study})" for fit in (fits[0], fits[-1]))
        yield f"Leaving out one study at a time, the estimate runs from {lowest} to {highest}."
    elif pool.leaves_one_out:
        yield "Leaving one out needs three or more studies."


def _small_studies(pool: EffectPool) -> str:
    name = pool.measure.name
    if pool.egger is None:
        return f"Egger's test needs three or more studies that differ in {name} and in precision."
    bias, t, df, p = pool.egger
    model = " in three levels" if pool.effects.is_nested else ""
    test = f"Egger's test{model} (t = {fixed(t)} on {df:,} df, {p_value(p)})"
    if len(pool.selection.papers if pool.effects.is_nested else pool.results) < FEW_FOR_EGGER:
        return f"{test} says little with fewer than {FEW_FOR_EGGER} studies."
    if p >= 0.05:
        return f"{test} shows no clear link between a study's {name} and its precision."
    other = f"; another is that the standard error of a logit grows with the {name}"
    return (
        f"{test} finds a {'higher' if bias > 0 else 'lower'} {name} in the less precise studies. Selective "
        f"publication is one possible cause{other if pool.measure.scale is LOGIT and bias > 0 else ''}."
    )


def regression_sections(pool: EffectPool, group: str = "") -> Iterator[PageSection]:
    title = f"Meta-regression in {group}" if group else "Meta-regression"
    for place, regression in enumerate(pool.regressions, start=1):
        yield PageSection(
            title if place == 1 else "",
            _regression_table(regression).without_blank_columns(),
            _REGRESSION_REMARK if place == len(pool.regressions) else "",
            text=_regression_text(regression, pool.measure),
        )


def _regression_text(regression: Regression, measure: Quantity) -> str:
    effects, fit = regression.effects, regression.fit
    explained = "" if regression.r2 is None else f" It explains {regression.r2:.0f}% of τ²."
    text = (
        f"By {regression.moderator}, in {counted_members(effects.members, effects.is_nested)}: "
        f"{test_in_words(fit.moderator_test)}.{explained} Residual {_variances(fit)}, I² = {fit.i2:.0f}%."
    )
    if regression.is_numeric:
        slope = regression.terms[1]
        value, low, high = (f"{number:.3g}".replace("-", "−") for number in (slope.estimate, *slope.ci))
        on_scale = f"{measure.scale.name} {measure.name}".strip()
        text += f" Each unit changes the {on_scale} by {value} (95% CI {low} to {high})."
    return " ".join([text, *about(regression.missing, "Without a value")])


def _regression_table(regression: Regression) -> TextTable:
    effects, scale = regression.effects, regression.effects.measure.scale
    unit = "Results" if effects.is_nested else "Cohorts" if effects.has_siblings else "Studies"
    rows = [
        [
            level.name,
            "" if regression.is_numeric else f"{level.k:,}",
            fixed(scale.back(level.estimate), 3),
            interval(scale.limits(level.ci)),
        ]
        for level in regression.levels
    ]
    return TextTable(
        [heading_of(regression.moderator), unit, f"Fitted {effects.measure.name}", "95% CI"], rows, (1, 2, 3)
    )
