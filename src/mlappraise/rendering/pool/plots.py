"""Every plot of a meta-analysis, ready to be drawn at any width."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from mlappraise.rendering.figures.bubble import bubble_figure
from mlappraise.rendering.figures.funnel import funnel_figure
from mlappraise.rendering.figures.layout import Chart
from mlappraise.rendering.figures.sroc import MOST_GROUPS, grouped_sroc_figure, sroc_figure
from mlappraise.rendering.pool.forests import forest_of, grouped_forest, leave_one_out_forest, with_lights
from mlappraise.rendering.pool.view import PlotKind, PoolPlot
from mlappraise.settings import Settings
from mlappraise.synthesis.pooling.analysis import Analysis, GroupedPools
from mlappraise.synthesis.pooling.effects import FEW_FOR_EGGER, EffectPool
from mlappraise.synthesis.pooling.study_set import StudySet
from mlappraise.synthesis.pooling.tables import TablePool

_FUNNEL = (
    "Precise studies stand at the top. A gap on one side at the bottom may mean that poor results of small "
    "studies went unpublished."
)
_SROC = (
    "The confidence region is for the mean of the studies. The prediction region is for the true values in a "
    "new setting."
)


def plots_of(analysis: Analysis, lights_from: tuple[StudySet, Settings] | None = None) -> list[PoolPlot]:
    """The forest plot first. `lights_from` adds these studies' risk of bias to it, or raises InputError."""
    if isinstance(analysis, GroupedPools):
        forest, selection, others = grouped_forest(analysis), analysis.groups.whole, _of_groups(analysis)
    else:
        forest, selection, others = forest_of(analysis), analysis.selection, _others(analysis)
    if lights_from:
        forest = with_lights(forest, selection.members, *lights_from)
    return [PoolPlot(PlotKind.FOREST, forest.chart()), *others]


def _others(pool: EffectPool | TablePool) -> Iterator[PoolPlot]:
    if not isinstance(pool, EffectPool):
        yield PoolPlot(PlotKind.FUNNEL, Chart("Summary ROC plot", partial(sroc_figure, pool)), _SROC)
        return
    yield PoolPlot(PlotKind.FUNNEL, Chart("Funnel plot", partial(funnel_figure, pool)), _FUNNEL)
    for regression in pool.regressions:
        chart = Chart(f"Bubble plot by {regression.moderator}", partial(bubble_figure, regression))
        yield PoolPlot(PlotKind.BUBBLE, chart)
    if pool.leave_one_out:
        chart = replace(leave_one_out_forest(pool).chart(), name="Leave-one-out plot")
        yield PoolPlot(PlotKind.LEAVE_ONE_OUT, chart)


def _of_groups(grouped: GroupedPools[Any, Any]) -> Iterator[PoolPlot]:
    if not grouped.is_of_effects and len(grouped.pools) <= MOST_GROUPS:
        draw = partial(grouped_sroc_figure, grouped.titled, grouped.groups.counted)
        yield PoolPlot(PlotKind.FUNNEL, Chart("Summary ROC plot", draw))
        return
    if grouped.overall:
        for plot in _others(grouped.overall):
            yield plot._replace(chart=replace(plot.chart, name=f"{plot.chart.name} of all groups"))
    for name, pool in grouped.titled.items():
        for plot in _others(pool):
            # A funnel of a few points shows nothing.
            is_sparse = grouped.is_of_effects and len(pool.selection.members) < FEW_FOR_EGGER
            if not (plot.kind is PlotKind.FUNNEL and is_sparse):
                yield plot._replace(
                    chart=replace(plot.chart, name=f"{plot.chart.name} in {name}"), is_of_one_group=True
                )
