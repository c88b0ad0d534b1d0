"""Each AUC with its interval, against chance, the benchmark, the too-good line and the ceiling."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.rendering.palette import AMBER_WASH, BLUE, GREEN, MUTED, ORANGE, RED, WASH
from mlappraise.rendering.svg.figure import PAGE_WIDTH, Figure
from mlappraise.rendering.svg.plot import Axis, Scale
from mlappraise.rendering.svg.symbols import Marker, Shape, Stroke, Symbol, legend
from mlappraise.rendering.svg.text import text_width, wrap
from mlappraise.stats.effect_sizes import z_to_auc
from mlappraise.study.fields import Validation
from mlappraise.study.metrics import Estimate
from mlappraise.study.precision import auc_interval
from mlappraise.study.rows import HELD_OUT_RANK, VALIDATION_LABELS, Row

NARROW_WIDTH = 340
"""For a phone or a side panel. At this width labels stand above their rows."""

_SIZE = 11
_LINE = 13
_PADDING = 5
_FEW_ROWS_PADDING = 28
_MAX_LABEL_WIDTH = 250
_MARKERS = {
    Validation.EXTERNAL: Marker(Shape.DIAMOND),
    Validation.TEMPORAL: Marker(Shape.TRIANGLE),
    Validation.SPLIT: Marker(Shape.SQUARE),
    Validation.CROSS_VALIDATION: Marker(Shape.CIRCLE),
    Validation.BOOTSTRAP: Marker(Shape.DOWN_TRIANGLE),
    Validation.APPARENT: Marker(Shape.CIRCLE, hollow=True),
    None: Marker(Shape.SQUARE, hollow=True),
}
_REPORTED, _IMPLIED = Stroke(BLUE), Stroke(BLUE, "2 2", 1.2)


class _Reference(NamedTuple):
    label: str
    auc: float
    stroke: Stroke
    applies_to: Callable[[Row], bool] = lambda _: True


class _Lane(NamedTuple):
    """A row's place in the figure. Its marker stands between `track` and `bottom`."""

    row: Row
    auc: Estimate
    label: list[str]
    top: float
    track: float
    bottom: float


def rows_with_auc(appraisal: Appraisal, at_most: int | None = None) -> list[Row]:
    """In file order. Where there are too many, those that say most about the main model."""
    main_model = appraisal.headline.result.model if appraisal.headline else None

    def interest(row: Row) -> tuple[bool, bool, int, bool]:
        is_main = row.result.model == main_model and not row.result.label
        return row.is_headline, is_main, HELD_OUT_RANK[row.validation], row.model.baseline

    rows = sorted((row for row in appraisal.rows if row.discrimination), key=interest, reverse=True)
    return sorted(rows[:at_most], key=lambda row: row.position)


def auc_figure(
    appraisal: Appraisal, rows: Sequence[Row] | None = None, width: int = PAGE_WIDTH
) -> Figure | None:
    """Of these rows, or of all that have an AUC. None if there is none."""
    aucs = {row: auc for row in (appraisal.rows if rows is None else rows) if (auc := row.discrimination)}
    if not aucs:
        return None
    references = _references(appraisal)
    is_narrow = width <= NARROW_WIDTH
    widest_value = max(text_width(_value(auc), _SIZE, bold=True) for auc in aucs.values())
    widest_label = max(text_width(_label(row), _SIZE, row.is_headline) for row in aucs)
    label_width = width - widest_value - 16 if is_narrow else min(widest_label + 1, _MAX_LABEL_WIDTH)
    left, right = (12, width - 12) if is_narrow else (label_width + 18, width - widest_value - 18)
    scale = Scale(_lowest(aucs, references), 1, left, right)
    lanes = _lanes(aucs, label_width, is_narrow)

    measure = " or ".join(dict.fromkeys(row.discrimination_name for row in aucs))
    figure = Figure(
        width, 0, f"The {measure} of each result, against: {'; '.join(r.label for r in references)}."
    )
    _draw_backdrop(figure, scale, lanes, references, _too_good(appraisal))
    for lane in lanes:
        _draw_lane(figure, scale, lane)
    bottom = lanes[-1].bottom
    Axis(scale).draw_below(figure, bottom)
    if not is_narrow:
        figure.text(left - 16, bottom + 13, measure, anchor="end", size=_SIZE, fill=MUTED)
    below = legend(figure, 0, bottom + 24, [(each.stroke, each.label) for each in references])
    figure.height = legend(figure, 0, below, _key(list(aucs)))
    return figure


def _too_good(appraisal: Appraisal) -> float:
    return z_to_auc(appraisal.settings.thresholds.too_good_z)


def _references(appraisal: Appraisal) -> list[_Reference]:
    ceiling, benchmark, headline = appraisal.ceiling, appraisal.study.expected.auc, appraisal.headline
    too_good = _too_good(appraisal)
    kappa = f"if κ were {ceiling.kappa:g}" if ceiling.assumed else f"κ = {ceiling.kappa:g}"
    references = [
        _Reference("Chance 0.5", 0.5, Stroke(MUTED, width=1)),
        _Reference(f"Unusually high above {too_good:.3f}", too_good, Stroke(ORANGE, "6 3", 1.4)),
    ]
    if ceiling.applies:
        references.append(
            _Reference(
                f"Ceiling {ceiling.auc:.3f} ({kappa})",
                ceiling.auc,
                Stroke(MUTED, "1 3", 1.4) if ceiling.assumed else Stroke(RED, width=2),
                lambda row: headline is None or row.reference_kappa == headline.reference_kappa,
            )
        )
    if benchmark:
        stroke = Stroke(GREEN, "9 2 2 2", 1.4)
        label = f"{'Benchmark' if appraisal.study.expected.source else 'Expected'} {benchmark}"
        references.insert(1, _Reference(label, benchmark.value, stroke, lambda row: not row.result.outcome))
    return references


def _label(row: Row) -> str:
    cut_off = row.cut_off and f"cut-off {row.cut_off}"
    return ", ".join(filter(None, (row.subject, row.result.outcome, row.label, cut_off)))


def _value(auc: Estimate) -> str:
    return f"{auc.value} ({auc.ci[0]}–{auc.ci[1]})" if auc.ci else str(auc.value)


def _lowest(aucs: dict[Row, Estimate], references: list[_Reference]) -> float:
    values = [auc.value.value for auc in aucs.values()] + [each.auc for each in references]
    values += [interval.low for row in aucs if (interval := auc_interval(row))]
    return max(math.floor(20 * (min(values) - 0.01)) / 20, 0)


def _lanes(aucs: dict[Row, Estimate], label_width: float, is_narrow: bool) -> list[_Lane]:
    padding = _PADDING if is_narrow else max(_PADDING, _FEW_ROWS_PADDING // len(aucs))
    lanes, top = [], 0
    for row, auc in aucs.items():
        label = wrap(_label(row), label_width, _SIZE, row.is_headline, max_lines=2)
        below_label = top + _LINE * len(label) + padding
        bottom = below_label + _LINE + 2 if is_narrow else below_label
        lanes.append(_Lane(row, auc, label, top, below_label if is_narrow else top, bottom))
        top = bottom
    return lanes


def _draw_backdrop(
    figure: Figure, scale: Scale, lanes: list[_Lane], references: list[_Reference], too_good: float
) -> None:
    for lane in lanes[::2]:
        figure.rect(0, lane.top, figure.width, lane.bottom - lane.top, WASH)
    for top, bottom in _spans(lanes, lambda _: True):
        figure.rect(scale(too_good), top, scale(1) - scale(too_good), bottom - top, AMBER_WASH)
    for _, auc, stroke, applies_to in references:
        commands = "".join(f"M{scale(auc):.1f} {top}V{bottom}" for top, bottom in _spans(lanes, applies_to))
        figure.path(commands, stroke=stroke.colour, stroke_width=stroke.width, stroke_dasharray=stroke.dash)


def _spans(lanes: list[_Lane], applies_to: Callable[[Row], bool]) -> list[tuple[float, float]]:
    """The tracks of these rows, joined where they touch so that dashes run on."""
    spans: list[tuple[float, float]] = []
    for lane in lanes:
        if applies_to(lane.row):
            top = spans.pop()[0] if spans and spans[-1][1] == lane.track else lane.track
            spans.append((top, lane.bottom))
    return spans


def _draw_lane(figure: Figure, scale: Scale, lane: _Lane) -> None:
    row, y = lane.row, (lane.track + lane.bottom) / 2
    text_y = y if lane.track == lane.top else (lane.top + lane.track) / 2
    figure.text(4, text_y, lane.label, size=_SIZE, bold=row.is_headline)
    figure.text(figure.width - 4, text_y, _value(lane.auc), anchor="end", size=_SIZE, bold=row.is_headline)
    if interval := auc_interval(row):
        stroke = _IMPLIED if interval.implied else _REPORTED
        low, high = scale(interval.low), scale(interval.high)
        figure.line(low, y, high, y, stroke.colour, stroke_width=stroke.width, stroke_dasharray=stroke.dash)
        figure.path(f"M{low:.1f} {y - 3}v6M{high:.1f} {y - 3}v6", stroke=stroke.colour)
    _MARKERS[row.validation].draw(figure, scale(lane.auc.value.value), y)


def _key(rows: list[Row]) -> list[tuple[Symbol, str]]:
    used = {row.validation for row in rows}
    key: list[tuple[Symbol, str]] = [
        (marker, VALIDATION_LABELS[kind].capitalize()) for kind, marker in _MARKERS.items() if kind in used
    ]
    implied = {interval.implied for row in rows if (interval := auc_interval(row))}
    kinds = ((False, _REPORTED, "Reported 95% CI"), (True, _IMPLIED, "Implied 95% CI"))
    return key + [(stroke, label) for is_implied, stroke, label in kinds if is_implied in implied]
