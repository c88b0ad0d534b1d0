"""The traffic-light plot and the summary bars of one checklist."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from mlappraise.base.prose import counted
from mlappraise.checklist.ratings import Rating
from mlappraise.rendering.figures.layout import Layout
from mlappraise.rendering.figures.ordering import SortKeys, in_order
from mlappraise.rendering.figures.signals import Signal, best_first, draw_key, signal_of
from mlappraise.rendering.paging import even_parts, share_among_pages
from mlappraise.rendering.palette import INK, MUTED, PAPER, RULE, WASH, Light
from mlappraise.rendering.svg.figure import Figure
from mlappraise.rendering.svg.plot import Axis, Scale, percent_tick
from mlappraise.rendering.svg.text import text_width, wrap, wrap_name
from mlappraise.synthesis.batch.ratings import Lights, RatedRow
from mlappraise.synthesis.batch.strips import APPLICABILITY, Heading

MOST_COLUMNS = 20

_SIZE = 11
_LINE = 13.2
_ROW = 20
_NAME_WIDTH = 250
_NARROWEST_STEP, _WIDEST_STEP, _ASPECT_GAP = 20, 84, 10

_DERIVED = "* Derived from the answers or the other domains, and not rated by a reviewer"


class NamedRatings(NamedTuple):
    name: list[str]
    """Broken to fit."""
    ratings: list[Rating]
    derived: Collection[str] = ()


def traffic_lights(plot: Lights, papers: Sequence[SortKeys], layout: Layout) -> list[Figure]:
    """As many figures as it takes pages, each with the headings and the key. `papers` are the review's."""

    def keys_of(row: RatedRow) -> SortKeys:
        paper = papers[row.paper]
        ratings = [
            rating
            for heading, rating in zip(plot.headings, row.ratings, strict=True)
            if heading.aspect != APPLICABILITY
        ]
        return paper._replace(
            name=f"{paper.name} ({row.scope})" if row.scope else paper.name, ratings=ratings
        )

    name_width = min(_NAME_WIDTH, 0.37 * layout.width)
    rows = [
        NamedRatings(wrap_name(keys_of(row).name, name_width, _SIZE), row.ratings, row.derived)
        for row in in_order(plot.rows, layout.order, keys_of)
    ]
    left = max(text_width(line, _SIZE) for row in rows for line in row.name) + 14
    most = min(int((layout.width - left - 2 * _ASPECT_GAP) / _NARROWEST_STEP), MOST_COLUMNS)
    title = f"Traffic-light plot of {plot.title}: each study's rating in each domain."
    figures: list[Figure] = []
    for columns in even_parts(len(plot.headings), most):
        headings = plot.headings[columns]
        own = [row._replace(ratings=row.ratings[columns]) for row in rows]
        frame = Figure(layout.width, 0, title)
        _draw_grid(frame, headings, [], left)
        _draw_notes(frame, plot, headings, own)
        for page in share_among_pages([_height(row.name) for row in own], layout.page_height - frame.height):
            if layout.page_height_mm or not figures:
                figures.append(Figure(layout.width, 0, title))
            _draw_grid(figures[-1], headings, own[page], left)
            _draw_notes(figures[-1], plot, headings, own)
    return figures


def _height(lines: list[str]) -> float:
    return _ROW + _LINE * (len(lines) - 1)


def _draw_grid(figure: Figure, headings: list[Heading], rows: list[NamedRatings], left: float) -> None:
    """Under whatever the figure already holds."""
    aspects = [
        (aspect, len(list(group))) for aspect, group in groupby(heading.aspect for heading in headings)
    ]
    room = figure.width - left - _ASPECT_GAP * (len(aspects) - 1)
    step = min(room / len(headings), max(_WIDEST_STEP, room / 6))
    gaps = [index for index, (_, count) in enumerate(aspects) for _ in range(count)]
    centres = [left + step * (position + 0.5) + _ASPECT_GAP * gap for position, gap in enumerate(gaps)]
    right = centres[-1] + step / 2
    top = figure.height + 16 * bool(figure.height)
    if any(aspect for aspect, _ in aspects):
        top = _draw_aspects(figure, aspects, centres, step, top)
    y = _draw_headings(figure, headings, centres, step, top)
    figure.text(3, y - 11, "Study", size=_SIZE - 1, bold=True)
    figure.line(0, y, right, y, MUTED)
    for number, row in enumerate(rows):
        height = _height(row.name)
        if number % 2:
            figure.rect(0, y, right, height, WASH)
        figure.text(3, y + height / 2, row.name, size=_SIZE)
        for x, heading, rating in zip(centres, headings, row.ratings, strict=True):
            signal_of(rating).draw(figure, x, y + height / 2)
            if heading.key in row.derived:
                figure.text(x + 7, y + height / 2 - 2, "*", size=_SIZE + 2)
        y += height
    figure.line(0, y, right, y, RULE)
    figure.height = y + 6


def _draw_notes(figure: Figure, plot: Lights, headings: list[Heading], rows: list[NamedRatings]) -> None:
    figure.height = draw_key(figure, figure.height, (rating for row in rows for rating in row.ratings))
    figure.footnote(f"The rows are {plot.counted}, rated with {plot.title}.")
    if any(heading.key in row.derived for row in rows for heading in headings):
        figure.footnote(f"{_DERIVED}.")


def _draw_aspects(
    figure: Figure, aspects: list[tuple[str, int]], centres: list[float], step: float, top: float
) -> float:
    start = 0
    for aspect, count in aspects:
        first, last = centres[start] - step / 2, centres[start + count - 1] + step / 2
        half = text_width(aspect, _SIZE, bold=True) / 2
        figure.text(
            min((first + last) / 2, figure.width - half),
            top + 8,
            aspect,
            anchor="middle",
            size=_SIZE,
            bold=True,
        )
        figure.line(first + 2, top + 17, last - 2, top + 17, RULE)
        start += count
    return top + 21


def _draw_headings(
    figure: Figure, headings: list[Heading], centres: list[float], step: float, top: float
) -> float:
    """Level where every word fits its column, and else upright. Returns the y below them."""
    size = _SIZE - 1
    words = [word for heading in headings for word in heading.title.split()]
    is_level = all(text_width(word, size) <= step - 2 for word in words) and len(words) <= 4 * len(headings)
    if is_level:
        texts = [wrap(heading.title, step - 2, size, max_lines=8) for heading in headings]
        bottom = top + 12 * max(map(len, texts)) + 2
    else:
        length, most_lines = (150, int(step // 13)) if step >= 26 else (260, 1)
        texts = [wrap(heading.title, length, size, max_lines=most_lines) for heading in headings]
        bottom = top + max(text_width(line, size, bold=True) for lines in texts for line in lines) + 2
    for heading, lines, x in zip(headings, texts, centres, strict=True):
        if is_level:
            figure.text(
                x, bottom - 6 * len(lines), lines, anchor="middle", size=size, bold=heading.is_overall
            )
        else:
            figure.text(x, bottom, lines, size=size, bold=heading.is_overall, rotate=-90)
    return bottom + 5


def summary_bars(plot: Lights, layout: Layout) -> list[Figure]:
    derived, counts = plot.derived_counts(), plot.counts()
    titles = [
        wrap_name(
            f"{heading.title} ({derived[heading.key]:,}*)" if derived[heading.key] else heading.title,
            min(_NAME_WIDTH, 0.37 * layout.width),
            _SIZE,
        )
        for heading in plot.headings
    ]
    left = max(60, *(text_width(line, _SIZE, bold=True) for lines in titles for line in lines)) + 12
    bars = list(zip(plot.headings, titles, counts, strict=True))
    room = layout.page_height - 220
    return [
        _bars(plot, bars[page], left, layout) for page in share_among_pages(list(map(_height, titles)), room)
    ]


def _bars(
    plot: Lights, bars: list[tuple[Heading, list[str], Counter[Rating]]], left: float, layout: Layout
) -> Figure:
    scale = Scale(0, 1, left, layout.width - 16)
    figure = Figure(layout.width, 0, f"Summary of {plot.title}: the share of each rating in each domain.")
    y, aspect = 0.0, ""
    for heading, lines, ratings in bars:
        if heading.aspect != aspect:
            aspect = heading.aspect
            figure.text(left, y + 12, aspect, size=_SIZE, bold=True)
            y += 22
        height = _height(lines)
        figure.text(left - 8, y + height / 2, lines, anchor="end", size=_SIZE, bold=heading.is_overall)
        _draw_bar(figure, scale, y + height / 2, ratings)
        y += height
    studies = counted(bars[0][2].total(), "study", "studies")
    Axis(scale, f"Share of {studies}", (0, 0.25, 0.5, 0.75, 1), percent_tick).draw_below(figure, y + 2)
    figure.height = draw_key(figure, y + 44, (rating for _, _, ratings in bars for rating in ratings))
    worst = (
        " A study with several assessments counts once, by its worst." if plot.has_several_assessments else ""
    )
    figure.footnote(f"The bars count {studies}, rated with {plot.title}.{worst}")
    derived = plot.derived_counts()
    if any(derived[heading.key] for heading, _, _ in bars):
        figure.footnote(f"{_DERIVED}, in this many studies.")
    return figure


def _draw_bar(figure: Figure, scale: Scale, y: float, ratings: Counter[Rating]) -> None:
    signals: Counter[Signal] = Counter()
    for rating, count in ratings.items():
        signals[signal_of(rating)] += count
    done = 0
    for signal in best_first(signals):
        start = scale(done / ratings.total())
        done += signals[signal]
        end = scale(done / ratings.total())
        outline = RULE if signal.fill == PAPER else PAPER
        figure.rect(start, y - 8, end - start, 16, signal.fill, stroke=outline, stroke_width=0.8)
        if text_width(count_text := f"{signals[signal]:,}", _SIZE - 1) + 1 < end - start:
            ink = PAPER if signal.is_disputed or signal.light in (Light.LOW, Light.HIGH) else INK
            figure.text((start + end) / 2, y, count_text, anchor="middle", size=_SIZE - 1, fill=ink)
