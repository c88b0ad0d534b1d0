"""Pooled two-by-two tables in words and tables, for the terminal and the page alike."""

from collections.abc import Sequence

from mlappraise.rendering.analysis_page import TextTable
from mlappraise.rendering.pool.view import PoolView
from mlappraise.rendering.wording import estimate, fixed
from mlappraise.synthesis.pooling.tables import TablePool

METHOD = (
    "Logit sensitivity and specificity were pooled in the bivariate random-effects model "
    "(Reitsma et al. 2005), by restricted maximum likelihood. Single studies have Wilson intervals."
)
_CURVE = "A summary curve is that of Rutter and Gatsonis (2001), over the studies' own range of specificity."
_ESTIMATES = {
    "sensitivity": ("Sensitivity", 3),
    "specificity": ("Specificity", 3),
    "lr_positive": ("LR+", 2),
    "lr_negative": ("LR−", 2),
    "odds_ratio": ("Odds ratio", 1),
}


def tables_view(pool: TablePool) -> PoolView:
    estimates = pool.estimates
    figures = [
        (label, estimate(estimates[name].value, estimates[name][1:], places, named=True))
        for name, (label, places) in _ESTIMATES.items()
    ]
    common = ", ".join(
        f"{name} {estimate(index.value, index[1:])}" for name, index in pool.common_effect.items()
    )
    return PoolView(
        title=f"Pooled sensitivity and specificity of {pool.selection.counted}",
        counted=pool.selection.counted,
        figures=[*figures, ("Common effect", common), ("Heterogeneity", heterogeneity(pool))],
        findings=[],
        tables=[],
        studies=lambda: cells_table([pool]),
        rule=pool.selection.options.rule(),
        left_out=pool.selection.left_out,
        notes=pool.notes,
        method=f"{METHOD} {_CURVE}",
    )


def heterogeneity(pool: TablePool) -> str:
    first, second = pool.fit.between.diagonal()
    text = f"τ² = {first:.3f} for sensitivity and {second:.3f} for specificity (logit scale)"
    return text if pool.fit.correlation is None else f"{text}, correlation {fixed(pool.fit.correlation)}"


def cells_table(pools: Sequence[TablePool]) -> TextTable:
    rows = [
        [member.label, member.result_name, *(f"{cell:,}" for cell in member.input.matrix)]
        for pool in pools
        for member in pool.members
    ]
    return TextTable(["Study", "Result", "TP", "FP", "FN", "TN"], rows, numbers=(2, 3, 4, 5))
