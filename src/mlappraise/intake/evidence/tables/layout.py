"""Where a table's header ends, and where a new one starts within it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from mlappraise.intake.documents.document import Table
from mlappraise.intake.evidence.tables import words
from mlappraise.intake.evidence.tables.cells import (
    MOST_LEVELS,
    holds_numbers,
    is_blank,
    is_group_heading,
    joined_label,
    names_metrics,
    names_sample,
)
from mlappraise.intake.evidence.tables.labels import read_label, stage_of

LONGEST_HEADER = 66
"""A longer cell that mentions a metric is a remark."""


def header_and_body(table: Table) -> Iterator[tuple[list[list[str]], list[int]]]:
    """The header's rows and the body's row numbers, for the table and for each new header within it."""
    first_body_row = table.header_rows - _ends_with_group_heading(table, table.header_rows)
    header: list[list[str]] = []
    above: list[int] = []  # The rows since the last one with values.
    body: list[int] = []
    for number, row in enumerate(table.rows):
        if number < first_body_row or not _has_values(row, is_under_header=bool(number)):
            above += [number] if any(row) else []
            continue
        last_values = table.rows[body[-1]] if body else None
        if last_values is None:
            end = _end_of_header(table, above, first_body_row)
            header, above = [table.rows[earlier] for earlier in above[:end]], above[end:]
        elif any(
            _is_new_header(table.rows[earlier], header[-MOST_LEVELS:], last_values) for earlier in above
        ):
            yield header, body
            end = _end_of_header(table, above, first_body_row)
            header = _completed([table.rows[earlier] for earlier in above[:end]], header)
            body, above = [], above[end:]
        body += [*above, number]
        above = []
    if body:
        yield header, body + above


def _has_values(row: list[str], *, is_under_header: bool) -> bool:
    return any(map(holds_numbers, row[1:] or row)) or (is_under_header and holds_numbers(row[0]))


def _end_of_header(table: Table, rows: list[int], first_body_row: int) -> int:
    """How many of the rows over the first values are the header. The others head the first group of rows."""
    end = len(rows)
    # Under the metrics, a row with a label of its own is of the body, even if it has words for values.
    for at, (upper, lower) in enumerate(pairwise(table.rows[number] for number in rows), 1):
        is_labelled = rows[at] >= first_body_row and lower[0] not in ("", upper[0]) and bool(upper[0])
        if is_labelled and names_metrics(upper[1:]) and not any(map(_is_header_word, lower[1:])):
            return at

    while end > 1 and rows[end - 1] >= first_body_row:
        last = rows[end - 1]
        if not (is_group_heading(table.rows[last]) or _ends_with_group_heading(table, last + 1)):
            break
        end -= 1
    return end


def _is_header_word(cell: str) -> bool:
    return not read_label((cell,)).is_only_a_name or bool(stage_of(cell)) or words.NOTATION.make_up(cell)


def _ends_with_group_heading(table: Table, end: int) -> bool:
    """Whether the row before `end` is a sample's name, centred under the names of the columns."""
    if not 1 < end <= len(table.rows):
        return False
    over, row = table.rows[end - 2 : end]
    texts = set(row) - {""}
    is_centred = len(texts) == 1 and len(set(over[1:]) - {""}) > 1 and "" not in row[1:]
    return is_centred and names_sample(min(texts))


def _is_new_header(row: list[str], header: list[list[str]], values: list[str]) -> bool:
    """Whether, over the values of the row before, it names metrics or follows the old header's pattern."""
    over_values = [cell for cell, above in zip(row[1:], values[1:], strict=True) if holds_numbers(above)]
    texts = [cell for cell in over_values if not is_blank(cell)]
    if not texts or is_group_heading(row):
        return False
    named = [text for text in texts if read_label((text,)).keys and len(text) < LONGEST_HEADER]
    if len(named) > 1 or (named and len(texts) <= 2):
        return True
    if any(_without_digits(row[1:]) == _without_digits(above[1:]) for above in header):
        return True
    corners = {above[0] for above in header} | {joined_label([above[0] for above in header])}
    is_like_header = row[0] in corners and len(set(texts)) > 1
    return is_like_header and (bool(row[0]) or len(texts) == len(over_values) or all(map(stage_of, texts)))


def _without_digits(cells: list[str]) -> list[str]:
    return [re.sub(r"\d+", "", cell) for cell in cells]


def _completed(header: list[list[str]], earlier: list[list[str]]) -> list[list[str]]:
    """A later header of one row may replace only the metrics, or only the headings over them."""
    own = [row for row in header if not is_group_heading(row)]
    old = [row for row in earlier if not is_group_heading(row)]
    if len(own) != 1 or len(old) != 2:
        return header
    if not names_metrics(own[0]):
        return [*header, old[1]] if names_metrics(old[1]) else header
    names_samples = any(map(stage_of, [*old[0], *own[0]]))
    return header if names_samples else [old[0], *header]
