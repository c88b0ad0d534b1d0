"""A decision curve: a model against treating everyone, or nobody."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from mlappraise.rendering.chances import chance
from mlappraise.rendering.palette import BLUE, INK, ORANGE
from mlappraise.rendering.svg.figure import Coordinates, Figure
from mlappraise.rendering.svg.plot import Axis, Plot, Scale, percent_tick
from mlappraise.rendering.svg.symbols import Stroke, legend
from mlappraise.stats.net_benefit import net_benefit_of_treating_all

_HEIGHT = 205
_MODEL, _ALL, _NONE = Stroke(BLUE, width=2.2), Stroke(ORANGE, "7 4"), Stroke(INK, "2 3", 1.3)


def net_benefit_figure(curve: Sequence[Coordinates], prevalence: float, width: float = 325) -> Figure:
    """`curve` holds the model's (threshold, net benefit) pairs, by rising threshold."""
    title = f"Net benefit of the model against treating all or none, at a base rate of {chance(prevalence)}."
    figure = Figure(width, _HEIGHT, title)
    last, floor = curve[-1][0], -0.15 * prevalence
    benefits = Scale(floor, 1.05 * prevalence, _HEIGHT - 42, 26)
    plot = Plot(
        figure,
        Axis(Scale(0, last, 58, width - 16), "Risk at which you would act", format=percent_tick),
        Axis(benefits, "Net benefit per 1,000", benefits.ticks(4), lambda share: f"{1000 * share:.6g}"),
    )
    plot.frame()
    treating_all = [(threshold, net_benefit_of_treating_all(prevalence, threshold)) for threshold, _ in curve]
    plot.line([(0, 0), (last, 0)], _NONE)
    plot.line(_down_to(floor, treating_all), _ALL)
    plot.line(_down_to(floor, curve), _MODEL)
    legend(figure, 58, 0, [(_MODEL, "Model"), (_ALL, "Treat all"), (_NONE, "Treat none")])
    return figure


def _down_to(floor: float, curve: Sequence[Coordinates]) -> Iterator[Coordinates]:
    """The curve as far as where it leaves the plot for good."""
    end = max((position for position, (_, y) in enumerate(curve) if y >= floor), default=0)
    yield from curve[: end + 1]
    for (x1, y1), (x2, y2) in pairwise(curve[end : end + 2]):
        if y1 >= floor:
            yield x1 + (x2 - x1) * (y1 - floor) / (y1 - y2), floor
