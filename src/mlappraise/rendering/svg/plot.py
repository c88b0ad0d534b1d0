"""Scales, axes and the frame of an x-y plot."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from mlappraise.rendering.palette import GRID, MUTED
from mlappraise.rendering.svg.figure import FONT_SIZE, Coordinates, Figure
from mlappraise.rendering.svg.symbols import Marker, Stroke
from mlappraise.rendering.svg.text import text_width

TICK = 4


@dataclass(frozen=True, slots=True)
class Scale:
    """Maps values from `low` to `high` onto pixels from `start` to `end`. A y axis starts at the bottom."""

    low: float
    high: float
    start: float
    end: float
    log: bool = False

    def __call__(self, value: float) -> float:
        """The pixel of a value, held within the scale's ends."""
        value = min(max(value, self.low), self.high)
        spread = math.log if self.log else float
        span = spread(self.high) - spread(self.low)
        share = (spread(value) - spread(self.low)) / span if span else 0.5
        return self.start + share * (self.end - self.start)

    def ticks(self, about: int = 5) -> list[float]:
        if self.log:
            return _log_ticks(self.low, self.high, about)
        step = _nice_step(self.high - self.low, about)
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        return [float(f"{count * step:.12g}") for count in range(first, last + 1)]


def _nice_step(span: float, about: int) -> float:
    rough = (span or 1) / about
    power = 10.0 ** math.floor(math.log10(rough))
    return min((power * factor for factor in (1, 2, 5, 10)), key=lambda step: abs(math.log(step / rough)))


def _log_ticks(low: float, high: float, about: int) -> list[float]:
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for factors in ((1, 2, 5), (1, 3), (1,)):
        candidates = (float(f"{factor}e{power}") for power in powers for factor in factors)
        ticks = [tick for tick in candidates if low <= tick <= high]
        if len(ticks) <= 2 * about:
            return ticks
    return ticks[:: math.ceil(len(ticks) / (2 * about))]


def nice_range(low: float, high: float) -> tuple[float, float]:
    """The range widened to round numbers."""
    step = _nice_step(high - low, 5)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return first * step, max(last, first + 1) * step


def percent_tick(value: float) -> str:
    return f"{100 * value:.6g}%"


@dataclass(frozen=True, slots=True)
class Axis:
    scale: Scale
    label: str = ""
    ticks: Sequence[float] | None = None
    format: Callable[[float], str] | None = None

    def marks(self) -> list[tuple[float, str]]:
        """Each tick's pixel and text. On a linear scale all have as many decimals."""
        ticks = self.scale.ticks() if self.ticks is None else self.ticks
        decimals = [len(f"{tick:.10f}".rstrip("0").partition(".")[2]) for tick in ticks]
        if not self.scale.log:
            decimals = [max(decimals, default=0)] * len(ticks)
        return [
            (
                self.scale(tick),
                (self.format(tick) if self.format else f"{tick:,.{places}f}").replace("-", "−"),
            )
            for tick, places in zip(ticks, decimals, strict=True)
        ]

    def spaced(self) -> "Axis":
        """With the most ticks whose numbers stand clear of each other along an x axis."""
        for about in range(max(round(abs(self.scale.end - self.scale.start) / 60), 3), 0, -1):
            axis = replace(self, ticks=self.scale.ticks(about))
            ends = [(x, text_width(text, FONT_SIZE - 1) / 2) for x, text in axis.marks()]
            if all(x + half + 5 < next_x - next_half for (x, half), (next_x, next_half) in pairwise(ends)):
                break
        return axis

    def draw_below(self, figure: Figure, y: float, grid_to: float | None = None) -> None:
        """As an x axis along `y`. It needs 22 pixels below that, or 40 with a label."""
        start, end = self.scale.start, self.scale.end
        marks = self.marks()
        if grid_to is not None:
            figure.path("".join(f"M{x:.1f} {y:.1f}V{grid_to:.1f}" for x, _ in marks), stroke=GRID)
        ticks = "".join(f"M{x:.1f} {y:.1f}v{TICK}" for x, _ in marks)
        figure.path(f"M{start:.1f} {y:.1f}H{end:.1f}{ticks}", stroke=MUTED)
        for x, text in marks:
            figure.text(x, y + 13, text, anchor="middle", size=FONT_SIZE - 1, fill=MUTED)
        if self.label:
            figure.text((start + end) / 2, y + 31, self.label, anchor="middle")

    def draw_left(self, figure: Figure, x: float, grid_to: float | None = None) -> None:
        """As a y axis along `x`. It needs 40 pixels to the left of that, or 56 with a label."""
        start, end = self.scale.start, self.scale.end
        marks = self.marks()
        if grid_to is not None:
            figure.path("".join(f"M{x:.1f} {y:.1f}H{grid_to:.1f}" for y, _ in marks), stroke=GRID)
        ticks = "".join(f"M{x:.1f} {y:.1f}h{-TICK}" for y, _ in marks)
        figure.path(f"M{x:.1f} {start:.1f}V{end:.1f}{ticks}", stroke=MUTED)
        for y, text in marks:
            figure.text(x - TICK - 3, y, text, anchor="end", size=FONT_SIZE - 1, fill=MUTED)
        if self.label:
            figure.text(x - 47, (start + end) / 2, self.label, anchor="middle", rotate=-90)


@dataclass(frozen=True, slots=True)
class Plot:
    """Draws on a figure in the units of two axes."""

    figure: Figure
    x: Axis
    y: Axis

    def at(self, x: float, y: float) -> Coordinates:
        return self.x.scale(x), self.y.scale(y)

    def frame(self, grid: bool = True) -> None:
        """The axes. Call it after shaded areas and before lines and markers."""
        self.y.draw_left(self.figure, self.x.scale.start, self.x.scale.end if grid else None)
        self.x.draw_below(self.figure, self.y.scale.start, self.y.scale.end if grid else None)

    def line(self, points: Iterable[Coordinates], stroke: Stroke) -> None:
        self.figure.polyline(
            (self.at(*point) for point in points),
            stroke.colour,
            stroke_width=stroke.width,
            stroke_dasharray=stroke.dash,
            stroke_linejoin="round",
        )

    def area(self, outline: Iterable[Coordinates], fill: str) -> None:
        self.figure.polygon((self.at(*point) for point in outline), fill)

    def mark(self, x: float, y: float, marker: Marker) -> None:
        marker.draw(self.figure, *self.at(x, y))
