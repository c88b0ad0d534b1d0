"""Estimates with their intervals and medians with their quartiles, in tables and in the text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from mlappraise.intake.documents.document import Table
from mlappraise.intake.evidence.paper import Paper
from mlappraise.intake.evidence.sentences import Sentence
from mlappraise.intake.statements.places import consequence_of, quoted
from mlappraise.intake.statements.tables import BodyCell, HeadedColumn, PlacedTable, tables_of
from mlappraise.intake.typography import UNREADABLE
from mlappraise.rules.screening.intervals import (
    FEWEST_NEIGHBOURS,
    EffectScale,
    Intervals,
    PaperIntervals,
    PrintedInterval,
)
from mlappraise.study.metric_names import metric_mentions
from mlappraise.study.metrics import METRICS, SHARES
from mlappraise.study.notation import (
    Limits,
    Notation,
    Spread,
    is_spread_name,
    legend_of,
    read_limits,
    read_notation,
)
from mlappraise.study.places import Source
from mlappraise.study.printed import Printed, quantity_in
from mlappraise.study.suggested import Consequence

_RATIO = re.compile(
    r"\b(?:a?[OHR]R|I?RR|s?HR)s?\b|(?i:\b(?:odds|hazards?|risk|rate) ratios?\b|\brelative risks?\b"
    r"|exp ?\(b\))"
)
_NO_RATIO = re.compile(
    r"(?i)β|\b(?:beta|log|ln|MD)\b|coefficient|difference|reduction|bpm|/ ?min|beats|heart|respirat"
)
_LOWER = re.compile(r"(?i)\b(?:lower|LL|LCL|2\.5 ?%)")
_UPPER = re.compile(r"(?i)\b(?:upper|UL|UCL|97\.5 ?%)")
_NO_ESTIMATE = re.compile(r"(?i)[ztfn]|df|wald.*|.*(?:statistic|\b[zt].value|error)")
_NAME_BEFORE = re.compile(r"[\])]?(?: (?:of|was|were|is)|[ ,:=]*)[ (\[]*$")
_OTHER_NAME = re.compile(r"(?:(?i:\b(?:median|difference|coefficient|beta))|β|\b(?:[rdbB]|S?MD|ICC))$")
_CHANGE = re.compile(r"(?i)Δ|∆|diff|change|increase|improve|higher")
_MINUS = re.compile(r"(?<![\w%)])[-−–]\.?\d")
_NOT_ITS_ESTIMATE = re.compile(
    r"(?i)(?:\b(?:[pztfn]|s[de]m?|vs\.?|versus|to|and|value|error|deviation)|[<>±2²])$"
)
_MEAN = re.compile(r"(?i)mean|average")
_SPACED_LIMITS = re.compile(
    r"(?P<value>\S+) \[(?P<low>[-−]?[\d.]+(?:e[-−]?\d)?) (?P<high>[-−]?[\d.]+(?:e[-−]?\d)?)\]"
)
_COMMA_LIMITS = re.compile(r"(?P<value>\d{1,4});? ?[(\[](?P<low>\d{1,4}), ?(?P<high>[1-9]\d{0,3})[)\]]")
_MEASURE_IN_CELL = re.compile(r"(?:a?[OHR]R|IRR|MD)[ :=]+(?=[-−\d])")
_P_AFTER = re.compile(r"[,;] ?[Pp] ?[=<>] ?[\d.]+$")

Triple = tuple[Printed, Printed, Printed]
"""An estimate and its two limits."""
ScoresByPlace = dict[tuple[str | None, int, int], str]
"""The metric of each score in the text, by its file, block and first character."""


def intervals_in(paper: Paper) -> Iterator[Intervals | PaperIntervals]:
    groups = list(_groups(paper))
    yield from groups
    yield PaperIntervals(groups)


def _groups(paper: Paper) -> Iterator[Intervals]:
    is_resampled = any(sentence.has("bootstrap") for sentence in paper.sentences)
    for placed in tables_of(paper):
        table, columns = placed.table, placed.columns()
        is_sure = are_signs_sure(table)
        is_bootstrapped = "bootstrap" in f"{table.caption} {table.notes}".lower()
        for at in range(1, len(columns)):
            if members := list(_in_column(columns, at, table)):
                yield Intervals(members, is_sure, is_resampled, is_bootstrapped)
    scores = scores_in_text(paper)
    for sentence in paper.own_sentences:
        if any(number.limits for number in sentence.numbers):
            is_sure = sentence.page is None or (
                UNREADABLE not in sentence.text and bool(_MINUS.search(sentence.text))
            )
            yield from (
                Intervals([interval], is_sure, is_resampled) for interval in _in_sentence(sentence, scores)
            )


def scores_in_text(paper: Paper) -> ScoresByPlace:
    return {
        (stated.source.file, place.block, place.start): name
        for stated in paper.statements
        for name, place in zip(stated.scores, stated.source.places, strict=False)
        if not place.cell
    }


def score_at(sentence: Sentence, notation: Notation, scores: ScoresByPlace) -> str | None:
    """The metric that this number was read as."""
    place = next(sentence.places(*notation.span))
    return scores.get((sentence.file, place.block, place.start))


def estimates_in_table(placed: PlacedTable) -> Iterator[tuple[Triple, Source, Printed | None, str]]:
    """Every estimate with its limits, whatever they are called, the p-value beside it, and its labels."""
    columns = placed.columns()
    for at in range(1, len(columns)):
        p_cells = _p_cells(columns, at)
        for cell, _, numbers, source in _with_limits(columns, at):
            p = _read_p(p_cells[cell.row]) if cell.row in p_cells else None
            yield numbers, source, p, columns[at].label_of(cell)


def _p_cells(columns: list[HeadedColumn], at: int) -> dict[int, BodyCell]:
    """Those after the estimate, unless the table puts each p-value before its estimate."""
    if columns[at - 1].holds_p_values and not columns[-1].holds_p_values:
        return {}
    following = columns[at + 1 + len(_limit_columns(columns, at)) :][:1]
    return following[0].cells if following and following[0].holds_p_values else {}


def _read_p(cell: BodyCell) -> Printed | None:
    return quantity_in(cell.text.rstrip("*"))


def _with_limits(columns: list[HeadedColumn], at: int) -> Iterator[tuple[BodyCell, Limits, Triple, Source]]:
    column, apart = columns[at], _limit_columns(columns, at)
    if _NO_ESTIMATE.fullmatch(column.name) or column.holds_p_values or is_spread_name(column.name):
        apart = []
    for row, cell in column.cells.items():
        above = column.cells.get(row - 1)
        # A cell that spans rows is repeated in each.
        notation = (
            None
            if above and above.text == cell.text and not apart and not cell.label
            else _read_like_its_row(cell, column.placed.table) or _read_cell(cell.text)
        )
        if not notation or notation.plus_minus or notation.sd or notation.fraction or notation.bracketed:
            continue
        beside = [] if notation.limits else [other.cells[row] for other in apart if row in other.cells]
        limits = notation.limits or _limits_in([other.text for other in beside])
        if limits and (numbers := three_numbers(notation, limits)):
            yield cell, limits, numbers, column.source(cell, *beside)


def _read_like_its_row(cell: BodyCell, table: Table) -> Notation | None:
    """`4 (5,9)` may have a decimal comma, unless three or more others in its row are limits in order."""
    if not (match := _COMMA_LIMITS.fullmatch(cell.text)):
        return None
    row = filter(None, map(_COMMA_LIMITS.fullmatch, table.rows[cell.row]))
    in_order = [int(other["low"]) <= int(other["value"]) <= int(other["high"]) for other in row]
    notation = read_notation(match["value"])
    if notation and sum(in_order) >= max(FEWEST_NEIGHBOURS, len(in_order) - 1):
        return replace(notation, limits=Limits(match["low"], match["high"]))
    return None


def _read_cell(text: str) -> Notation | None:
    """Also `OR 0.56 (0.12 to 2.61), p = 0.52`, and `4.7 [3.2 6.0]` as MATLAB prints it."""
    if spaced := _SPACED_LIMITS.fullmatch(text):
        notation = read_notation(spaced["value"])
        return notation and replace(notation, limits=Limits(spaced["low"], spaced["high"]))
    name = _MEASURE_IN_CELL.match(text)
    return read_notation(text) or read_notation(_P_AFTER.sub("", text[name.end() if name else 0 :]))


def _limit_columns(columns: list[HeadedColumn], at: int) -> list[HeadedColumn]:
    return list(takewhile(_holds_limits, columns[at + 1 : at + 3]))


def are_signs_sure(table: Table) -> bool:
    """A PDF's minus sign may be drawn and not written. One that was read shows that they can be."""
    cells = [cell for row in table.rows for cell in row]
    return table.page is None or (
        any(map(_MINUS.search, cells)) and not any(UNREADABLE in cell for cell in cells)
    )


def _in_column(columns: list[HeadedColumn], at: int, table: Table) -> Iterator[PrintedInterval]:
    column, apart = columns[at], _limit_columns(columns, at)
    header = " ".join(other.header for other in (column, *apart))
    p_cells = _p_cells(columns, at)
    for cell, limits, numbers, source in _with_limits(columns, at):
        own_name = _MEASURE_IN_CELL.match(cell.text)
        measure = _measure(
            limits,
            f"{header} {own_name[0]}" if own_name else header,
            cell.label,
            f"{table.caption} {table.notes}",
        )
        # The quartiles of a negative quantity are often given as magnitudes.
        if measure and not (measure is EffectScale.MEDIAN and numbers[0].value < 0 < numbers[1].value):
            consequence = Consequence.DETAIL if measure is EffectScale.MEDIAN else Consequence.RESULT
            interval = PrintedInterval(*numbers, measure, column.label_of(cell), source, consequence)
            if p_cell := p_cells.get(cell.row):
                interval = interval._replace(p=_read_p(p_cell), p_source=column.source(p_cell))
            yield interval


def _holds_limits(column: HeadedColumn) -> bool:
    """Whether it belongs to the column on its left, as "95% CI" or "Lower" does."""
    if _LOWER.search(column.name) or _UPPER.search(column.name):
        return Spread.CI in legend_of(column.header).kinds or len(column.name.split()) < 3
    cells = [cell.text for cell in column.cells.values() if any(map(str.isdigit, cell.text))]
    is_named = legend_of(column.header).kinds & {Spread.CI, Spread.RANGE}
    return bool(is_named and cells) and all(
        read_limits(text) and not read_notation(text) for text in cells[:3]
    )


def _limits_in(cells: list[str]) -> Limits | None:
    if len(cells) == 2 and all(notation and not notation.limits for notation in map(read_notation, cells)):
        return Limits(cells[0], cells[1], Spread.CI)
    return read_limits(cells[0]) if len(cells) == 1 else None


def _measure(limits: Limits, header: str, label: str, legend: str) -> EffectScale | None:
    """None unless the nearest wording that names the brackets calls them an interval."""
    wording = next((text for text in (label, header, legend) if legend_of(text).kinds), "")
    kinds = {limits.kind} if limits.kind else legend_of(wording).kinds
    if Spread.RANGE in kinds and Spread.CI not in kinds:
        says = f"{label} {header} {legend}".lower()
        is_mean = "mean" in wording.lower() and "median" not in wording.lower()
        return EffectScale.MEDIAN if "median" in says and not is_mean else None
    if Spread.CI not in kinds:
        return None
    named = {mention.key for mention in metric_mentions(f"{header} {label}")}
    if named:
        return (
            EffectScale.SHARE if named <= SHARES and not _CHANGE.search(header + label) else EffectScale.OTHER
        )
    return EffectScale.RATIO if _RATIO.search(header) and not _NO_RATIO.search(header) else EffectScale.OTHER


def _in_sentence(sentence: Sentence, scores: ScoresByPlace) -> Iterator[PrintedInterval]:
    """The nearest number is often not the estimate, so one without a name is marked as such."""
    text = sentence.text
    for notation in sentence.numbers:
        limits = notation.limits
        if not (limits and (numbers := three_numbers(notation, limits))):
            continue
        before = _NAME_BEFORE.sub("", text[max(notation.start - 60, 0) : notation.start], count=1)
        score = score_at(sentence, notation, scores)
        scale = EffectScale.SHARE if score in SHARES else EffectScale.OTHER
        measure, name = (scale, METRICS[score].label) if score else _named(before)
        if limits.kind is Spread.RANGE:
            may_be_median = measure is EffectScale.SHARE or "median" in text[: notation.start].lower()
            measure = EffectScale.MEDIAN if may_be_median and not _MEAN.search(text) else None
        elif limits.kind and not measure and not name and not _NOT_ITS_ESTIMATE.search(before):
            measure = EffectScale.UNNAMED
        value, low, high = (number.value for number in numbers)
        is_size_of_a_fall = (
            measure is EffectScale.OTHER and min(low, high) <= -value <= max(low, high) and "iffer" in name
        )
        is_named = limits.kind or measure in (EffectScale.RATIO, EffectScale.SHARE)
        if measure and is_named and not is_size_of_a_fall:
            source = quoted(sentence, notation.start, notation.end)
            yield PrintedInterval(*numbers, measure, name, source, consequence_of(sentence.section))


def _named(before: str) -> tuple[EffectScale | None, str]:
    """The measure whose name ends this text."""
    if (metric := next(reversed(metric_mentions(before)), None)) and metric.end == len(before):
        is_change = _CHANGE.search(before, max(metric.start - 25, 0))
        scale = EffectScale.SHARE if metric.key in SHARES and not is_change else None
        return scale, METRICS[metric.key].label
    if ratio := next((match for match in _RATIO.finditer(before) if match.end() == len(before)), None):
        is_log = _NO_RATIO.search(before, max(ratio.start() - 8, 0))
        return EffectScale.OTHER if is_log else EffectScale.RATIO, ratio[0]
    other = _OTHER_NAME.search(before)
    return (EffectScale.OTHER, other[0]) if other else (None, "")


def three_numbers(notation: Notation, limits: Limits) -> Triple | None:
    """On one scale, whichever of them carry the % sign. None if they seem to be on two."""
    value, low, high = (
        quantity_in(text.removesuffix("%")) for text in (notation.value, limits.low, limits.high)
    )
    if not (value and low and high):
        return None
    if (
        any(low.low <= value.value * factor <= high.high for factor in (100, 0.01))
        and "%" in notation.value + limits.high
    ):
        return None
    return value, low, high
