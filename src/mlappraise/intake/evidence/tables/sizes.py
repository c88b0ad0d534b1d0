"""The sample sizes and class counts in a table's headers and rows."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from mlappraise.intake.documents.document import Table
from mlappraise.intake.evidence.events import LEAST_WEIGHT
from mlappraise.intake.evidence.outcome import PredictedOutcome
from mlappraise.intake.evidence.stated import SMALLEST_SAMPLE, StatedClass, StatedSize
from mlappraise.intake.evidence.tables.labels import SIZE, stage_of
from mlappraise.intake.evidence.tables.layout import header_and_body
from mlappraise.intake.vocabulary import cues_in
from mlappraise.study.metric_names import result_key
from mlappraise.study.notation import count_in, integer_in, read_notation
from mlappraise.study.places import Place, Source
from mlappraise.study.printed import read_number

MOST_COLUMNS = 30
BARE_SIZE = re.compile(r"(?<=[A-Za-z)]) \((\d{1,3}(?:,\d{3})+|\d{2,9})\)$")
_NO_OUTCOME = re.compile(
    r"(?i)cohort|site|cent(?:er|re)|hospital|data|\bset\b|\barm\b|placebo|treat|intervention|male|\bm[ae]n\b"
    r"|\bage|year|includ|exclud|[<>≤≥]"
)
_SIZES = re.compile(
    r"(?i)(?:total|all|overall|number|no\.?|#|n|patients?|participants|subjects)\b(?:[ ,(]*(?:of \w+|n"
    r"|no\.?|%|number|count|patients)\)?)*"
)


class _Group(NamedTuple):
    """The people of one column or row."""

    label: str
    outer: str
    """What stands over the label."""
    n: int
    place: Place


def sizes_in(
    table: Table, position: int, file: str | None, outcome: PredictedOutcome
) -> Iterator[StatedSize | StatedClass]:
    header, body = next(header_and_body(table), ([], []))
    if not header or len(header[0]) > MOST_COLUMNS:
        return

    def source(*groups: _Group) -> Source:
        quote = "; ".join(f"{group.label[:200]} {group.n}" for group in groups)
        places = tuple(group.place for group in groups)
        return Source(f"{table.label or 'Table'}: {quote}", table.page, file, table.label, places)

    columns = [list(dict.fromkeys(filter(None, column))) for column in zip(*header, strict=True)]
    groups = [*_in_headers(table, body[0], position), *_in_cells(table, columns, body, position, outcome)]
    for group in (group for group in groups if group.n >= SMALLEST_SAMPLE):
        if side := outcome.side_of(group.label):
            weight = outcome.weight_of(group.label)
            yield StatedClass(group.n, side > 0, weight, stage=stage_of(group.outer), source=source(group))
            continue
        is_whole = "whole" in cues_in(group.label)
        stage = stage_of(group.label) or (stage_of(group.outer) if is_whole else None)
        yield StatedSize(
            group.n, source(group), 2 if stage or is_whole else 1, stage, group.label if stage else None
        )
    for one, other in pairwise(groups):
        sides = outcome.side_of(one.label), outcome.side_of(other.label)
        if one.outer == other.outer and min(sides) < 0 <= max(sides):
            is_sure, total = outcome.divides(f"{one.label} {other.label}"), one.n + other.n
            cases = other if sides[0] < 0 else one
            yield StatedClass(cases.n, True, 3 if is_sure else 1, total, source=source(cases))
            stage = stage_of(one.outer) or stage_of(one.label)
            yield StatedSize(total, source(one, other), 2 if is_sure else 0.5, stage, is_sum=True)
    everyone = sum(group.n for group in groups)
    if len(compared := [group for group in groups if len(groups) < 3 or 2 * group.n != everyone]) == 2:
        yield from _two_groups(compared[0], compared[1], outcome, source(*compared))
    yield from _outcome_rows(table, body, groups, outcome, position, file)


def _two_groups(
    one: _Group, other: _Group, outcome: PredictedOutcome, source: Source
) -> Iterator[StatedSize | StatedClass]:
    """A table that compares just two groups, neither a sample, mostly divides people by their outcome."""
    labels = f"{one.outer} {one.label} {other.label}"
    sides = outcome.side_of(one.label), outcome.side_of(other.label)
    if min(sides) < 0 or stage_of(one.label) or stage_of(other.label) or _NO_OUTCOME.search(labels):
        return
    total = one.n + other.n
    if sides[0] != sides[1]:
        yield StatedClass((one if sides[0] else other).n, True, 3, total, source=source)
        yield StatedSize(total, source, 4, is_sum=True)
    else:
        yield StatedClass(min(one.n, other.n), True, LEAST_WEIGHT, total, source=source)


def _in_headers(table: Table, first_of_body: int, position: int) -> Iterator[_Group]:
    """As in "Survivors (n = 103)"."""
    seen = set()
    for number, row in enumerate(table.rows[:first_of_body]):
        for column, cell in enumerate(row):
            above = [earlier[column] for earlier in table.rows[:number] if earlier[column] not in ("", cell)]
            match = SIZE.search(cell) or BARE_SIZE.search(cell)
            if match and (cell, *above) not in seen:
                seen.add((cell, *above))
                label = (cell[: match.start()] + cell[match.end() :]).strip(" ,()")
                label = above.pop() if above and not any(map(str.isalnum, label)) else label
                place = Place(position, *match.span(1), (number, column))
                yield _Group(label, " ".join(above), integer_in(match[1]), place)


def _in_cells(
    table: Table, columns: list[list[str]], body: list[int], position: int, outcome: PredictedOutcome
) -> Iterator[_Group]:
    """A first row such as "No. of patients", or the rows of a table that lists the samples."""
    first_sizes = next((number for number in body[:3] if names_sizes(table.rows[number][0])), None)
    for number in body:
        row = table.rows[number]
        if number != first_sizes and not stage_of(row[0]):
            continue
        for column, (cell, headers) in enumerate(zip(row, columns, strict=True)):
            if not (column and headers and (n := count_in(cell))):
                continue
            place = Place(position, 0, len(cell), (number, column))
            if number == first_sizes:
                yield _Group(headers[-1], " ".join(headers[:-1]), n, place)
            elif names_sizes(headers[-1]):
                yield _Group(row[0], "", n, place)
            elif outcome.side_of(headers[-1]):
                yield _Group(headers[-1], row[0], n, place)


def names_sizes(label: str) -> bool:
    return result_key(label) == "n" or bool(_SIZES.fullmatch(label))


def _outcome_rows(
    table: Table,
    body: list[int],
    groups: list[_Group],
    outcome: PredictedOutcome,
    position: int,
    file: str | None,
) -> Iterator[StatedClass]:
    """Rows such as "Died, n (%)", or "Yes" under "Readmission"."""
    sizes = {group.place.cell[1]: group.n for group in groups if group.place.cell}
    heading, is_first = "", True
    for number in body:
        row = table.rows[number]
        label = next((cell for cell in reversed(row[:2]) if re.search("[A-Za-z]{2}", cell)), "")
        is_denial = label.lower() in ("no", "absent", "negative")
        if not is_denial and label.lower() not in ("yes", "present", "positive"):
            heading = label
        elif row[0] not in ("", label):
            heading = row[0]
        weight = 0 if is_denial else outcome.weight_of(heading)
        if weight > 2:
            # The outcome itself is listed before its kinds and before secondary outcomes.
            weight, is_first = weight if is_first else 0.75 * weight, False
        for column, cell in enumerate(row) if weight else ():
            if not (notation := read_notation(cell)):
                continue
            quote = f"{table.label or 'Table'}: {heading[:200]} {cell}"
            source = Source(
                quote, table.page, file, table.label, (Place(position, 0, len(cell), (number, column)),)
            )
            if notation.fraction:
                yield StatedClass(notation.fraction[0], True, weight, notation.fraction[1], source=source)
            elif (events := count_in(cell)) and notation.bracketed:
                share = read_number(notation.bracketed).as_percentage()
                yield StatedClass(events, True, weight, share=share, source=source)
            elif events and column in sizes:
                yield StatedClass(events, True, 0.7 * weight, sizes[column], source=source)
