"""Markers, traffic lights and legends: symbols that differ by shape as well as by colour."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from mlappraise.rendering.palette import AMBER, BLUE, GREEN, GRID, INK, MUTED, PAPER, RED, RULE, Light
from mlappraise.rendering.svg.figure import FONT_SIZE, Figure
from mlappraise.rendering.svg.text import shorten, text_width


class Shape(Enum):
    CIRCLE = auto()
    SQUARE = auto()
    DIAMOND = auto()
    TRIANGLE = auto()
    DOWN_TRIANGLE = auto()


_CORNERS = {
    Shape.SQUARE: ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    Shape.DIAMOND: ((0, -1.25), (1.25, 0), (0, 1.25), (-1.25, 0)),
    Shape.TRIANGLE: ((0, -1.2), (1.15, 0.85), (-1.15, 0.85)),
    Shape.DOWN_TRIANGLE: ((0, 1.2), (1.15, -0.85), (-1.15, -0.85)),
}


@dataclass(frozen=True, slots=True)
class Marker:
    shape: Shape = Shape.CIRCLE
    colour: str = BLUE
    hollow: bool = False
    radius: float = 4

    def draw(self, figure: Figure, x: float, y: float) -> None:
        fill = PAPER if self.hollow else self.colour
        if self.shape is Shape.CIRCLE:
            figure.circle(x, y, self.radius, fill, stroke=self.colour, stroke_width=1.3)
        else:
            corners = [(x + dx * self.radius, y + dy * self.radius) for dx, dy in _CORNERS[self.shape]]
            figure.polygon(corners, fill, stroke=self.colour, stroke_width=1.3)


@dataclass(frozen=True, slots=True)
class Stroke:
    """A kind of line. `draw` gives its sample in a legend."""

    colour: str = BLUE
    dash: str | None = None
    width: float = 1.8

    def draw(self, figure: Figure, x: float, y: float) -> None:
        figure.line(x - 10, y, x + 10, y, self.colour, stroke_width=self.width, stroke_dasharray=self.dash)


@dataclass(frozen=True, slots=True)
class Swatch:
    """A filled area's sample in a legend."""

    fill: str

    def draw(self, figure: Figure, x: float, y: float) -> None:
        figure.rect(x - 7, y - 5, 14, 10, self.fill, stroke=RULE, stroke_width=0.6)


# Fill, ink, and the sign as a path within a radius of 10: a font might lack it or set it off-centre.
_LIGHT_LOOKS = {
    Light.LOW: (GREEN, PAPER, "M-5 0H5M0 -5V5"),
    Light.SOME: (AMBER, INK, "M0 -5.5V1.5M0 5.3v.2"),
    Light.HIGH: (RED, PAPER, "M-4 -4L4 4M4 -4L-4 4"),
    Light.UNCLEAR: (GRID, INK, "M-3 -3C-3 -7 3.2 -7 3.2 -3C3.2 -.6 0 -.8 0 1.8M0 5.5v.2"),
    Light.OPEN: (PAPER, MUTED, ""),
    Light.NOT_APPLICABLE: (PAPER, MUTED, "M-4 0H4"),
}


@dataclass(frozen=True, slots=True)
class TrafficLight:
    light: Light
    radius: float = 8

    @property
    def fill(self) -> str:
        return _LIGHT_LOOKS[self.light][0]

    def draw(self, figure: Figure, x: float, y: float) -> None:
        fill, ink, sign = _LIGHT_LOOKS[self.light]
        figure.circle(x, y, self.radius, fill, stroke=RULE if fill in (PAPER, GRID) else None)
        if sign:
            place = f"translate({x:.2f} {y:.2f}) scale({self.radius / 10:.3g})"
            figure.path(sign, stroke=ink, stroke_width=2.2, stroke_linecap="round", transform=place)


Symbol = Marker | Stroke | Swatch | TrafficLight
LEGEND_ROW = 19


def legend(
    figure: Figure,
    x: float,
    y: float,
    entries: Iterable[tuple[Symbol, str]],
    *,
    stacked: bool = False,
) -> float:
    """Draw rows of entries up to the figure's edge, starting at (x, y). Returns the y below."""
    width, size, offset = figure.width - x, FONT_SIZE - 1, 0.0
    for symbol, name in entries:
        room = 26 if isinstance(symbol, Stroke) else 20
        label = shorten(name, width - room, size)
        needed = room + text_width(label, size)
        if offset and (stacked or offset + needed > width):
            offset, y = 0, y + LEGEND_ROW
        symbol.draw(figure, x + offset + room / 2 - 2, y + LEGEND_ROW / 2)
        figure.text(x + offset + room, y + LEGEND_ROW / 2, label, size=size)
        offset += needed + 12
    return y + LEGEND_ROW
