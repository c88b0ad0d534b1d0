"""Laying out a forest plot for a width, and breaking it across pages."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate
from string import ascii_uppercase

from mlappraise.rendering.figures.forest import Forest, ForestGroup, ForestRow, ForestSummary, PlottedEstimate
from mlappraise.rendering.figures.layout import Layout
from mlappraise.rendering.figures.ordering import SortKeys, in_order
from mlappraise.rendering.figures.signals import draw_key, signal_of
from mlappraise.rendering.paging import share_among_pages
from mlappraise.rendering.palette import BLUE, INK, MUTED, PAPER, RULE
from mlappraise.rendering.svg.figure import FONT_SIZE, LINE_HEIGHT, Figure
from mlappraise.rendering.svg.plot import Axis, Scale, nice_range
from mlappraise.rendering.svg.text import text_width, wrap, wrap_name
from mlappraise.rendering.wording import MISSING, fixed
from mlappraise.synthesis.digits import rounded

SIZE = FONT_SIZE - 1
ROW = 18

_LINE = SIZE * LINE_HEIGHT
_GAP, _LIGHT_STEP, _LIGHT_RADIUS, _AXIS_HEIGHT = 10, 14, 6, 42
_NARROWEST_PANEL, _ROOMY_PANEL = 105, 200
_NARROWEST_LABEL, _WIDEST_LABEL = 100, 260
_PREDICTION = "Prediction interval"


@dataclass(frozen=True)
class _Band:
    """A strip across the plot: a heading, a row, a summary or a note."""

    height: float
    draw: Callable[[Figure, float], None]
    """Takes the y of its top."""
    group: ForestGroup
    stays_with_previous: bool = False
    has_line: bool = False
    """Whether the dashed line of its group's summary runs through it."""
    is_plotted: bool = True
    """False for one of words alone."""


class ForestDrawing:
    """Where the columns leave too little for the plot, counts go under names, and then numbers over lines."""

    def __init__(self, forest: Forest, layout: Layout) -> None:
        self._forest, self._layout, self._width = forest, layout, layout.width
        self._rows = forest.rows
        self._summaries = [summary for group in forest.groups for summary in group.summaries]
        self._entries: list[ForestRow | ForestSummary] = [*self._rows, *self._summaries]
        self._heaviest = max((row.weight or 0 for row in self._rows), default=0)
        self._has_n = any(row.n is not None for row in self._rows)
        self._has_events = any(row.events is not None for row in self._rows)
        points = [point for entry in self._entries for point in entry.points]
        # Two decimals could show an interval without width, or a share under 1 as 1.00.
        needs_three = any(
            point.high - point.low < 0.02 or (forest.axis.highest == 1 and 0.995 <= point.value < 1)
            for point in points
            if len(point.decimals) < 3
        )
        self._decimals = 3 if needs_three else max(forest.fewest_decimals, 2)
        self._dash = " to " if any(min(self._limits(at)) < 0 for at in range(len(forest.measures))) else "–"
        self._place_columns()

    def pages(self) -> list[Figure]:
        bands = [band for group in self._forest.groups for band in self._bands(group)]
        room = self._layout.page_height - self._page([], is_last=False).height - 2 * ROW
        parts = share_among_pages(
            [band.height for band in bands], room, [band.stays_with_previous for band in bands]
        )
        pages = []
        for part in parts:
            own = bands[part]
            if part.start and own[0].group is bands[part.start - 1].group and own[0].group.heading:
                own.insert(0, self._heading(own[0].group, " (continued)"))
            pages.append(self._page(own, is_last=part is parts[-1]))
        return pages

    def _place_columns(self) -> None:
        forest, panels = self._forest, len(self._forest.measures)
        labels = [f"{row.label} {row.marks}" for row in self._rows]
        longest = max(
            *(
                text_width(label, SIZE, bold=row.is_bold)
                for label, row in zip(labels, self._rows, strict=True)
            ),
            *(text_width(summary.label, SIZE, bold=True) for summary in self._summaries),
            _NARROWEST_LABEL,
        )
        counts = _column_width(self._counts_heading, [self._counts(entry) for entry in self._entries])
        weights = _column_width("Weight", ["100.0%"]) if self._heaviest else 0
        texts = [self._text(point) for entry in self._entries for point in entry.points]
        numbers = _column_width("(95% CI)", texts)
        lights = len(forest.domains) * _LIGHT_STEP + _GAP / 2 if forest.domains else 0
        self._lights_left = self._width - len(forest.domains) * _LIGHT_STEP
        right = self._width - lights
        free = right - counts - weights - panels * (numbers + _GAP)
        self._is_stacked = free - min(longest, 1.3 * _NARROWEST_LABEL) < panels * _NARROWEST_PANEL
        if self._is_stacked:
            longest = max(longest, *(text_width(self._second_line(row), SIZE - 1) for row in self._entries))
            beside = right - panels * (numbers + _GAP + _NARROWEST_PANEL)
            self._has_numbers_above = beside < min(longest, _NARROWEST_LABEL)
            room = right - panels * (numbers + _GAP) if self._has_numbers_above else beside
            left = self._label_width = max(min(longest, 0.34 * right, room), 70)
        else:
            self._has_numbers_above = False
            self._label_width = min(
                longest, max(free - panels * _ROOMY_PANEL, 1.3 * _NARROWEST_LABEL), _WIDEST_LABEL
            )
            left = self._counts_right = self._label_width + counts
            self._weights_right = right
            right -= weights
        step = (right - left) / panels
        self._panels = []
        for at in range(panels):
            start, end = left + at * step + _GAP + 4, left + (at + 1) * step
            scale = self._scale(at, start, end - 10 if self._has_numbers_above else end - numbers - 4)
            self._panels.append((scale, (scale.start + scale.end) / 2 if self._has_numbers_above else end))

    def _limits(self, panel: int) -> list[float]:
        limits = [limit for entry in self._entries for limit in entry.points[panel][:3]]
        limits += [limit for summary in self._summaries for limit in summary.prediction or ()]
        return [limit for limit in limits if math.isfinite(limit)]

    def _scale(self, panel: int, start: float, end: float) -> Scale:
        axis = self._forest.axis
        anchors = [entry.points[panel].value for entry in self._entries]
        anchors += [] if axis.reference is None else [axis.reference]
        limits = self._limits(panel) + anchors
        if axis.log:
            # One wild limit would squeeze all the rest: it ends in an arrow instead.
            anchors = [anchor for anchor in anchors if anchor > 0] or [1]
            low, high = max(min(limits), min(anchors) / 10), min(max(limits), max(anchors) * 10)
            low, high = min(low, *anchors), max(high, *anchors)
            rounded = [factor * 10.0**power for power in range(-12, 13) for factor in (1, 2, 5)]
            low = max((tick for tick in rounded if tick < low), default=low)
            return Scale(low, min((tick for tick in rounded if tick > high), default=high), start, end, True)
        if math.isinf(axis.highest):
            reach = 3 * max(max(anchors) - min(anchors), 0.5)
            limits = [min(max(limit, min(anchors) - reach), max(anchors) + reach) for limit in limits]
        low, high = nice_range(min(limits), max(limits))
        return Scale(max(low, axis.lowest), min(high, axis.highest), start, end)

    @property
    def _counts_heading(self) -> str:
        return "/".join(filter(None, ["Events" * self._has_events, "n" * self._has_n]))

    def _counts(self, entry: ForestRow | ForestSummary) -> str:
        if isinstance(entry, ForestSummary) and entry.n is None and entry.events is None:
            return ""
        shown = [entry.events] * self._has_events + [entry.n] * self._has_n
        return "/".join(fixed(count, 0) for count in shown) if set(shown) != {None} else MISSING

    def _weight(self, entry: ForestRow | ForestSummary) -> str:
        if isinstance(entry, ForestSummary) or entry.weight is None:
            return ""
        return f"{entry.weight:.1f}%" if entry.weight >= 0.05 else "<0.1%"

    def _second_line(self, entry: ForestRow | ForestSummary) -> str:
        return "; ".join(filter(None, (self._counts(entry), self._weight(entry))))

    def _text(self, point: PlottedEstimate) -> str:
        decimals = [*point.decimals, *[self._decimals] * 3]
        value, low, high = map(_half_up, point[:3], decimals)
        return value if math.isnan(point.low + point.high) else f"{value} ({low}{self._dash}{high})"

    def _bands(self, group: ForestGroup) -> Iterator[_Band]:
        if group.heading:
            yield self._heading(group)
        for at, row in enumerate(in_order(group.rows, self._layout.order, _sort_keys)):
            lines = wrap_name(row.label, self._label_width + 1, SIZE, bold=row.is_bold, end=row.marks)
            draw = partial(self._draw_row, row, lines)
            yield _Band(self._height(row, lines), draw, group, at == 0 and bool(group.heading), True)
        follows = bool(group.heading or group.rows)
        if not follows:
            yield _Band(8, self._draw_rule, group, is_plotted=False)
        for at, summary in enumerate(group.summaries):
            lines = wrap_name(summary.label, self._label_width + 1, SIZE, bold=True)
            draw = partial(self._draw_summary, summary, lines, at == 0)
            yield _Band(self._height(summary, lines), draw, group, True, at == 0)
            if summary.prediction:
                lines = wrap(_PREDICTION, self._label_width + 1, SIZE)
                height = ROW + _LINE * max(self._has_numbers_above, len(lines) - 1)
                yield _Band(height, partial(self._draw_prediction, summary.prediction, lines), group, True)
        for note in group.notes:
            lines = wrap(note, self._width, SIZE - 1, max_lines=12)
            draw = partial(_draw_lines, lines, SIZE - 1, False)
            yield _Band(_LINE * len(lines) + 2, draw, group, True, is_plotted=False)

    def _heading(self, group: ForestGroup, suffix: str = "") -> _Band:
        lines = wrap(group.heading + suffix, self._width, SIZE, bold=True, max_lines=4)
        return _Band(
            _LINE * len(lines) + 9,
            lambda figure, top: _draw_lines(lines, SIZE, True, figure, top + 6),
            group,
            is_plotted=False,
        )

    def _height(self, entry: ForestRow | ForestSummary, lines: list[str]) -> float:
        count = len(lines) + bool(self._is_stacked and self._second_line(entry))
        return ROW + max(count - 1, self._has_numbers_above) * _LINE

    def _page(self, bands: Sequence[_Band], is_last: bool) -> Figure:
        figure = Figure(self._width, 0, self._forest.title)
        # The axis belongs right under what is plotted, so notes on all groups go below it.
        end = max(
            (at for at, band in enumerate(bands, 1) if band.is_plotted or band.group.heading), default=0
        )
        bands, below = bands[:end], bands[end:]
        tops = list(accumulate((band.height for band in bands), initial=self._draw_header(figure) + 3))
        self._draw_guides(figure, bands, tops)
        for band, top in zip(bands, tops, strict=False):
            band.draw(figure, top)
        for measure, (scale, _) in zip(self._forest.measures, self._panels, strict=True):
            label = f"{measure} (log scale)" if scale.log else measure
            Axis(scale, label).spaced().draw_below(figure, tops[-1] + 4)
        figure.height = tops[-1] + 4 + _AXIS_HEIGHT
        for band in below:
            band.draw(figure, figure.height)
            figure.height += band.height
        if self._forest.domains:
            ratings = (rating for row in self._rows for rating in row.lights)
            figure.height = draw_key(figure, figure.height, ratings, _LIGHT_RADIUS)
        for note in self._footnotes(is_last):
            figure.footnote(note)
        return figure

    @cached_property
    def _has_gap(self) -> bool:
        return bool(self._counts_heading) and any(MISSING in self._counts(row) for row in self._rows)

    def _footnotes(self, is_last: bool) -> Iterator[str]:
        forest = self._forest
        if forest.domains:
            domains = "; ".join(map("{}, {}".format, ascii_uppercase, forest.domains))
            yield f"{forest.domains_title}: {domains}."
        gap = " A dash stands for a count that is not known." if self._has_gap else ""
        yield f"The rows are {forest.counted}{'' if is_last else ', and continue on the same scale'}.{gap}"
        yield from forest.footnotes

    def _draw_header(self, figure: Figure) -> float:
        """Returns the y of the rule under it."""
        columns = []
        for measure, (scale, x) in zip(self._forest.measures, self._panels, strict=True):
            room = scale.end - scale.start + 20 if self._has_numbers_above else x - scale.start
            columns.append((x, wrap(f"{measure} (95%\u00a0CI)", room, SIZE, bold=True)))
        below = "; ".join(filter(None, (self._counts_heading, "weight" if self._heaviest else "")))
        has_two_lines = self._is_stacked and below
        bottom = _LINE * max(2 if has_two_lines else 1, *(len(lines) for _, lines in columns)) + 6
        y = bottom - 10
        for x, lines in columns:
            middle = y - _LINE * (len(lines) - 1) / 2
            figure.text(
                x, middle, lines, anchor="middle" if self._has_numbers_above else "end", size=SIZE, bold=True
            )
        figure.text(0, y - _LINE if has_two_lines else y, "Study", size=SIZE, bold=True)
        if has_two_lines:
            figure.text(0, y, below, size=SIZE - 1, fill=MUTED)
        elif not self._is_stacked:
            self._draw_numbers(figure, y, self._counts_heading, "Weight" if self._heaviest else "", True)
        for at, letter in enumerate(ascii_uppercase[: len(self._forest.domains)]):
            figure.text(self._light_x(at), y, letter, anchor="middle", size=SIZE, bold=True)
        figure.line(0, bottom, self._width, bottom, INK, stroke_width=0.8)
        return bottom

    def _draw_guides(self, figure: Figure, bands: Sequence[_Band], tops: list[float]) -> None:
        """The reference line, and each group's dashed line. Neither crosses text."""
        reference = self._forest.axis.reference
        for at, (scale, _) in enumerate(self._panels):
            solid: list[list[float]] = []
            dashed: list[list[float]] = []
            for band, top in zip(bands, tops, strict=False):
                bottom = top + band.height
                top += _LINE + 3 if self._has_numbers_above else 0
                if reference is not None and band.is_plotted and top < bottom:
                    _extend(solid, scale(reference), top, bottom)
                if band.has_line and band.group.rows and band.group.summaries:
                    _extend(dashed, scale(band.group.summaries[0].points[at].value), top, bottom)
            for pieces, dash in ((solid, None), (dashed, "3 3")):
                if path := "".join(f"M{x:.1f} {top:.1f}V{bottom:.1f}" for x, top, bottom in pieces):
                    figure.path(path, stroke=MUTED, stroke_width=0.8, stroke_dasharray=dash)

    def _draw_rule(self, figure: Figure, top: float) -> None:
        figure.line(0, top + 4, self._width, top + 4, RULE, stroke_width=0.6)

    def _draw_numbers(self, figure: Figure, y: float, counts: str, weight: str, bold: bool) -> None:
        for x, text in (
            (self._counts_right, counts if self._counts_heading else ""),
            (self._weights_right, weight),
        ):
            if text:
                figure.text(x, y, text, anchor="end", size=SIZE, bold=bold)

    def _draw_words(
        self, entry: ForestRow | ForestSummary, lines: list[str], figure: Figure, top: float
    ) -> float:
        """The label and the numbers. Returns the y at which to plot."""
        is_summary = isinstance(entry, ForestSummary)
        is_bold = isinstance(entry, ForestSummary) or entry.is_bold
        middle = top + (ROW + (len(lines) - 1) * _LINE) / 2
        figure.text(0, middle, lines, size=SIZE, bold=is_bold)
        y = top + (ROW if self._has_numbers_above else self._height(entry, lines)) / 2
        if not self._is_stacked:
            self._draw_numbers(figure, y, self._counts(entry), self._weight(entry), is_summary)
        elif below := self._second_line(entry):
            figure.text(0, top + ROW / 2 + len(lines) * _LINE, below, size=SIZE - 1, fill=MUTED)
        for point, (_, x) in zip(entry.points, self._panels, strict=True):
            self._draw_estimate(figure, x, y, self._text(point), is_summary)
        return y + _LINE if self._has_numbers_above else y

    def _draw_estimate(self, figure: Figure, x: float, y: float, text: str, bold: bool = False) -> None:
        figure.text(x, y, text, anchor="middle" if self._has_numbers_above else "end", size=SIZE, bold=bold)

    def _draw_row(self, row: ForestRow, lines: list[str], figure: Figure, top: float) -> None:
        y = self._draw_words(row, lines, figure, top)
        side = max(10 * math.sqrt(row.weight / self._heaviest), 3) if row.weight else 6
        for point, (scale, _) in zip(row.points, self._panels, strict=True):
            self._draw_interval(figure, scale, y, (point.low, point.high), INK, 1)
            figure.rect(scale(point.value) - side / 2, y - side / 2, side, side, INK)
        for at, rating in enumerate(row.lights):
            signal_of(rating, _LIGHT_RADIUS).draw(
                figure, self._light_x(at), top + self._height(row, lines) / 2
            )

    def _light_x(self, position: int) -> float:
        return self._lights_left + (position + 0.5) * _LIGHT_STEP

    def _draw_interval(
        self, figure: Figure, scale: Scale, y: float, limits: tuple[float, float], colour: str, width: float
    ) -> None:
        """With an arrow where it runs off the axis."""
        low, high = limits
        if math.isnan(low) or math.isnan(high):
            return
        figure.line(scale(low), y, scale(high), y, colour, stroke_width=width)
        for is_cut, x, back in (
            (low < scale.low - 1e-9, scale.start, 5),
            (high > scale.high + 1e-9, scale.end, -5),
        ):
            if is_cut:
                tip = x - back / 2
                figure.polygon([(tip, y), (tip + back, y - 2 - width), (tip + back, y + 2 + width)], colour)

    def _draw_summary(
        self, summary: ForestSummary, lines: list[str], is_first: bool, figure: Figure, top: float
    ) -> None:
        y = self._draw_words(summary, lines, figure, top)
        for point, (scale, _) in zip(summary.points, self._panels, strict=True):
            value, low, high = map(scale, point[:3])
            corners = [(low, y), (value, y - 6), (high, y), (value, y + 6)]
            figure.polygon(corners, BLUE if is_first else PAPER, stroke=BLUE)

    def _draw_prediction(
        self, limits: tuple[float, float], lines: list[str], figure: Figure, top: float
    ) -> None:
        (scale, x), y = self._panels[0], top + ROW / 2
        figure.text(0, y + _LINE * (len(lines) - 1) / 2, lines, size=SIZE)
        self._draw_estimate(
            figure, x, y, f"({self._dash.join(fixed(end, self._decimals) for end in limits)})"
        )
        self._draw_interval(figure, scale, y + _LINE * self._has_numbers_above, limits, BLUE, 3)


def _sort_keys(row: ForestRow) -> SortKeys:
    return SortKeys(row.label, row.year, row.points[0].value, row.n, row.lights)


def _column_width(heading: str, texts: list[str]) -> float:
    """With the gap before it, or 0 for a column without a heading."""
    return max(text_width(text, SIZE, bold=True) for text in (heading, *texts)) + _GAP / 2 if heading else 0


def _draw_lines(lines: list[str], size: float, bold: bool, figure: Figure, top: float) -> None:
    figure.text(0, top + 1 + _LINE * len(lines) / 2, lines, size=size, bold=bold)


def _extend(pieces: list[list[float]], x: float, top: float, bottom: float) -> None:
    """Adds a piece of a vertical line, joined to the last if they meet."""
    if pieces and pieces[-1][0] == x and abs(pieces[-1][2] - top) < 0.01:
        pieces[-1][2] = bottom
    else:
        pieces.append([x, top, bottom])


def _half_up(number: float, decimals: int) -> str:
    """0.93 for a printed 0.925, as in the tables."""
    return fixed(float(rounded(number, decimals)) if math.isfinite(number) else number, decimals)
