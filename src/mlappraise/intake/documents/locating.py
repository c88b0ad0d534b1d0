"""Where a quoted passage stands in a document: by its stored places if they still hold, or else by search."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from mlappraise.intake.documents.document import Document, Table
from mlappraise.intake.limits import LONGEST_QUOTE
from mlappraise.study.notation import is_value
from mlappraise.study.places import Place, places_in

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_DECIMAL = re.compile(r"\d*\.\d+")
_ENOUGH_WORDS = 0.6
"""The share of a quotation's words that a paragraph must have to be its source."""
_ENOUGH_WORDS_IN_TABLE = 0.85
_CONTEXT = 15
"""In characters."""


class Location(NamedTuple):
    passage: list[Place]
    """The quotation within its paragraph, or whole cells."""
    marks: list[Place]
    """The very numbers or words."""


def locate(document: Document, quote: str, marks: str = "", page: int | None = None) -> Location:
    """Both lists are empty if the document has no such passage."""
    quote = quote[:LONGEST_QUOTE].strip(" …")
    stored = places_in(marks)
    holding = [place for place in stored if _still_holds(document, place, quote)]
    if holding and 2 * len(holding) >= len(stored):
        return Location(list(dict.fromkeys(_around(document, place, quote) for place in holding)), holding)
    return _searched(document, quote, page) if quote else Location([], [])


def _still_holds(document: Document, place: Place, quote: str) -> bool:
    """The file, or the way that it is read, may have changed since the place was stored."""
    whole = document.text_at(place)
    text = whole[place.start : place.end]
    if not text.strip() or place.end > len(whole) or not _count_in(quote, text):
        return False
    if place.cell:
        # Another row may have come to stand here, with the same number.
        rows = document.tables[place.block].rows
        own = next(filter(None, rows[place.cell[0]]))
        is_quoted = own in quote or any(
            text in quote for text in rows[place.cell[0]] if text and not is_value(text)
        )
        return is_quoted or not any(
            row[0] and not is_value(row[0]) and _count_in(quote, row[0]) for row in rows
        )
    # The same number may stand elsewhere in the paragraph, but not beside the same words.
    sides = whole[max(place.start - _CONTEXT, 0) : place.end], whole[place.start : place.end + _CONTEXT]
    around = _around(document, place, quote)
    is_inside = around.start <= place.start and place.end <= around.end
    has_context = any(side != text and side in quote for side in sides)
    return is_inside and (has_context or _share(quote, whole) >= _ENOUGH_WORDS)


def _around(document: Document, place: Place, quote: str) -> Place:
    """The occurrence of the quotation that is nearest to this place, or else all of its paragraph or cell."""
    whole = document.text_at(place)
    starts = [] if place.cell else [match.start() for match in re.finditer(re.escape(quote), whole)]
    if not starts:
        return place._replace(start=0, end=len(whole))
    start = max((start for start in starts if start <= place.start), default=starts[0])
    return place._replace(start=start, end=start + len(quote))


def _searched(document: Document, quote: str, page: int | None) -> Location:
    paragraphs = sorted(enumerate(document.paragraphs), key=lambda pair: pair[1].page != page)
    exact = next(((at, line.text.find(quote)) for at, line in paragraphs if quote in line.text), None)
    if exact:
        return Location([Place(exact[0], exact[1], exact[1] + len(quote))], [])
    lines = (
        (share, table.page == page, places)
        for position, table in enumerate(document.tables)
        for share, places in _table_lines(table, position, quote)
    )
    in_table, _, cells = max(lines, key=lambda line: line[:2], default=((0.0, 0), False, []))
    in_text, nearest = max(
        ((_share(quote, line.text), Place(at, 0, len(line.text))) for at, line in paragraphs),
        key=lambda pair: pair[0],
        default=(0.0, None),
    )
    if cells and in_table[0] >= max(min(in_text, _ENOUGH_WORDS_IN_TABLE), _ENOUGH_WORDS):
        return Location(cells, [place for place in cells if is_value(document.text_at(place))])
    named = [at for at, table in enumerate(document.tables) if quote.startswith(f"{table.label}:")]
    if named:
        return Location(_closest_cell(document.tables[named[0]], named[0], quote.partition(":")[2]), [])
    return Location([nearest] if nearest and in_text >= _ENOUGH_WORDS else [], [])


def _closest_cell(table: Table, position: int, quote: str) -> list[Place]:
    """For a quotation of a header, such as `Training (n = 200)`: the cell that has most of its words."""
    shares = {
        Place(position, 0, len(text), (row, column)): _share(quote, text)
        for row, texts in enumerate(table.rows)
        for column, text in enumerate(texts)
    }
    return [place for place in sorted(shares, key=lambda place: -shares[place])[:1] if shares[place]]


def _table_lines(table: Table, position: int, quote: str) -> Iterator[tuple[tuple[float, int], list[Place]]]:
    """Each row and column that holds the quotation's numbers: how well it fits, and its quoted cells.

    A table's quotation is put together from labels, headers and cells: `SVM: AUC 0.85; F1 0.60`.
    """
    counts = {text: _count_in(quote, text) for text in {text for row in table.rows for text in row}}
    values = {text for text, count in counts.items() if count and is_value(text)}
    labels = {text for text, count in counts.items() if count} - values
    printed = {number for text in (*values, *labels) for number in _DECIMAL.findall(text)}
    if not values or not printed >= set(_DECIMAL.findall(quote.rpartition(" ")[0])):
        return
    share = _share(quote, " ".join([table.caption, *values, *labels]))
    places = [[(row, column) for column in range(len(cells))] for row, cells in enumerate(table.rows)]
    for line in [*places, *zip(*places, strict=True)]:
        found = [(row, column) for row, column in line if table.rows[row][column] in values]
        context = {cell: _labels_of(table, *cell) for cell in found}
        # Of cells with the same text, those whose labels are all quoted.
        left = Counter(counts)
        taken = []
        for row, column in sorted(found, key=lambda cell: (len(context[cell] - labels), -len(context[cell]))):
            left[table.rows[row][column]] -= 1
            if left[table.rows[row][column]] >= 0:
                taken.append((row, column))
        if taken:
            texts = [table.rows[row][column] for row, column in sorted(taken)]
            named = set().union(*(context[cell] for cell in taken))
            fit = 3 * sum(map(len, texts)) + sum(map(len, named & labels)) - len(named - labels)
            cells = zip(sorted(taken), texts, strict=True)
            yield (round(share, 1), fit), [Place(position, 0, len(text), cell) for cell, text in cells]


def _labels_of(table: Table, row: int, column: int) -> set[str]:
    """The headers over a cell, the words before it, and the heading of its group of rows."""
    over = [cells[column] for cells in table.rows[: table.header_rows or 1]]
    before = [
        next((cells[at] for cells in reversed(table.rows[table.header_rows : row + 1]) if cells[at]), "")
        for at in range(min(column, 3))
    ]
    heading = next((cells[0] for cells in reversed(table.rows[:row]) if set(cells) <= {cells[0], ""}), "")
    return {
        text for text in (*over, *before, heading) if text and not (text in before[1:] and is_value(text))
    }


def _count_in(quote: str, text: str) -> int:
    """As a whole: `0.8` is not in `0.85`."""
    if not text or text not in quote:
        return 0
    return len(re.findall(rf"(?<!\d)(?<!\d\.){re.escape(text)}(?!\.?\d)", quote))


def _share(quote: str, text: str) -> float:
    wanted, words = _WORD.findall(quote.lower()), set(_WORD.findall(text.lower()))
    return sum(word in words for word in wanted) / max(len(wanted), 1)
