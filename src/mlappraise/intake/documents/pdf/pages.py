"""A PDF's pages as pictures, and where a quotation stands on one."""

import math
import re
import unicodedata
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from mlappraise.base.errors import InputError
from mlappraise.base.png import png_of
from mlappraise.intake.documents.document import Document, Run
from mlappraise.intake.documents.pdf.file import characters_of, open_pdf, rotation_of, text_page_of
from mlappraise.intake.limits import LONGEST_QUOTE
from mlappraise.study.places import Place

LONGEST_SIDE = 1800
"""Of a page's picture, in pixels."""
SHORTEST_MATCH = 10
"""In letters and digits. A shorter piece of a quotation could match anywhere."""
LONGEST_PAGE = 30_000
WIDEST_SPACE = 8
"""Between two words of a line, in points."""

_DECIMAL = re.compile(r"\d{0,3}[.·]\d+")

Span = tuple[int, int]
"""The start and length of some characters in a page's text layer."""
Area = tuple[float, float, float, float]
"""Left, bottom, right and top, in the page's own points, which no rotation or cropping changes."""


class Box(NamedTuple):
    """As fractions of the page's picture, from its top left corner."""

    left: float
    top: float
    width: float
    height: float


def page_count(path: Path) -> int:
    with open_pdf(path) as pdf:
        return len(pdf)


def page_png(path: Path, page: int) -> bytes:
    """Pages count from 1."""
    with open_pdf(path) as pdf:
        return png_of(pixel_rows(_page(pdf, page, path)))


def pixel_rows(sheet: pdfium.PdfPage, turns: int = 0, scale: float | None = None) -> list[bytes]:
    """The page's picture as rows of RGB bytes, after so many clockwise quarter turns."""
    scale = scale or LONGEST_SIDE / max(*sheet.get_size(), 1)
    bitmap = sheet.render(scale, 90 * turns, rev_byteorder=True, force_bitmap_format=raw.FPDFBitmap_BGR)
    pixels, stride, length = bytes(bitmap.buffer), bitmap.stride, 3 * bitmap.width
    bitmap.close()
    return [pixels[start : start + length] for start in range(0, len(pixels), stride)]


def boxes_of(path: Path, document: Document, places: Sequence[Place]) -> tuple[int | None, list[Box]]:
    """The page of the first of these places, and the boxes of their characters on that page.

    `(None, [])` if the document has no such places, as when the file has changed since they were noted.
    """
    [pages] = boxes_by_page(path, document, [places])
    return next(iter(pages.items()), (None, []))


def boxes_by_page(
    path: Path, document: Document, groups: Sequence[Sequence[Place]]
) -> list[dict[int, list[Box]]]:
    """For each group of places, the boxes of their characters by page, in the order of the places."""
    found: list[dict[int, list[Box]]] = [{} for _ in groups]
    on_page: dict[int, list[tuple[Sequence[Place], list[Box]]]] = {}
    for pages, places in zip(found, groups, strict=True):
        for page in pages_of(document, places):
            on_page.setdefault(page, []).append((places, pages.setdefault(page, [])))
    if not on_page:
        return found
    with open_pdf(path) as pdf:
        for page, wanted in on_page.items():
            layer = TextLayer(_page(pdf, page, path), page)
            for places, boxes in wanted:
                boxes += map(layer.box, layer.areas(layer.spans_of(document, places)))
    return found


def quote_boxes(path: Path, page: int, quote: str) -> list[Box]:
    """The pieces of line that hold the quotation. Empty if it is not on this page."""
    with open_pdf(path) as pdf:
        layer = TextLayer(_page(pdf, page, path), page)
        return [layer.box(area) for area in layer.areas(layer.spans_like(quote))]


def words_on(path: Path, document: Document, page: int) -> list[tuple[str, list[Box]]]:
    """The words of a page in reading order, as they were read: without line numbers or breaks in words."""
    texts = [(Place(at, 0, 0), line.text, line.runs) for at, line in enumerate(document.paragraphs)]
    for at, table in enumerate(document.tables):
        cells = sorted(table.runs.items())
        texts += [(Place(at, 0, 0, cell), table.rows[cell[0]][cell[1]], runs) for cell, runs in cells]
    words = [
        (word[0], place._replace(start=word.start(), end=word.end()))
        for place, text, runs in texts
        if any(run.page == page for run in runs)
        for word in re.finditer(r"\S+", text)
    ]
    found = boxes_by_page(path, document, [[place] for _, place in words])
    return [(word, boxes[page]) for (word, _), boxes in zip(words, found, strict=True) if boxes.get(page)]


def pages_of(document: Document, places: Sequence[Place]) -> list[int]:
    """Each page on which some of these places stand, in their order."""
    return list(dict.fromkeys(piece.run.page for place in places for piece in _pieces_of(place, document)))


class TextLayer:
    """The characters of an open page, and where they are drawn."""

    def __init__(self, sheet: pdfium.PdfPage, page: int) -> None:
        self.sheet, self.page = sheet, page
        self._text_page = text_page_of(sheet)
        self.characters = characters_of(self._text_page)

    def spans_of(self, document: Document, places: Sequence[Place]) -> list[Span]:
        """Of those parts of the places that stand on this page."""
        pieces = (piece for place in places for piece in _pieces_of(place, document))
        spans = (_on_page(piece, self.characters) for piece in pieces if piece.run.page == self.page)
        return [span for span in spans if span[1]]

    def spans_like(self, quote: str) -> list[Span]:
        return _matches(quote[:LONGEST_QUOTE], self.characters[:LONGEST_PAGE])

    def areas(self, spans: Sequence[Span]) -> list[Area]:
        """One for each stretch of a line. PDFium gives one for each word or letter that is drawn apart."""
        if not spans:
            return []
        text_page = self._text_page
        pieces = (text_page.get_rect(at) for span in spans for at in range(text_page.count_rects(*span)))
        turns = self.turns_to_upright(spans[0]) + rotation_of(self.sheet) // 90
        return _joined_by_line(pieces, is_sideways=turns % 2 == 1)

    def turns_to_upright(self, span: Span) -> int:
        """The clockwise quarter turns of the page's picture after which this text reads upright."""
        clockwise = math.degrees(max(raw.FPDFText_GetCharAngle(self._text_page.raw, span[0]), 0))
        turns: int = -round((clockwise + rotation_of(self.sheet)) / 90) % 4
        return turns

    def box(self, area: Area, turns: int = 0) -> Box:
        left, bottom, right, top = self.sheet.get_bbox()
        xs = [(x - left) / (right - left) for x in area[0::2]]
        ys = [(top - y) / (top - bottom) for y in area[1::2]]
        for _ in range(rotation_of(self.sheet) // 90 + turns):
            xs, ys = [1 - y for y in ys], xs
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


class _Piece(NamedTuple):
    """The part of a place that lies in one run."""

    run: Run
    text: str
    """Of the whole run, as it was read."""
    start: int
    end: int


def _pieces_of(place: Place, document: Document) -> Iterator[_Piece]:
    if not (text := document.text_at(place)):
        return
    block = place.block
    runs = document.tables[block].runs.get(place.cell, ()) if place.cell else document.paragraphs[block].runs
    for run, end in zip(runs, [*(run.offset for run in runs[1:]), len(text)], strict=False):
        if max(place.start, run.offset) < min(place.end, end):
            yield _Piece(run, text[run.offset : end], place.start - run.offset, place.end - run.offset)


def _on_page(piece: _Piece, characters: str) -> Span:
    """The start and length in the text layer, where ligatures, spaces and raised marks may differ."""
    printed = characters[piece.run.first : piece.run.first + min(piece.run.length, LONGEST_QUOTE)]
    found = [
        min(first + at - start, last - 1)
        for _, start, end, first, last in _edits(piece.text[:LONGEST_QUOTE], printed)
        for at in range(max(start, piece.start), min(end, piece.end))
        if last > first
    ]
    return (piece.run.first + found[0], found[-1] - found[0] + 1) if found else (0, 0)


@lru_cache(maxsize=8)
def _edits(text: str, printed: str) -> Sequence[tuple[str, int, int, int, int]]:
    return SequenceMatcher(None, text, printed, autojunk=False).get_opcodes()


def _joined_by_line(pieces: Iterable[Area], *, is_sideways: bool) -> list[Area]:
    lines: list[Area] = []
    for piece in pieces:
        if lines:
            last = lines[-1]
            gaps = [max(last[axis], piece[axis]) - min(last[axis + 2], piece[axis + 2]) for axis in (0, 1)]
            along, across = reversed(gaps) if is_sideways else gaps
            if across < 0 and along < WIDEST_SPACE:
                lines[-1] = (
                    min(last[0], piece[0]),
                    min(last[1], piece[1]),
                    max(last[2], piece[2]),
                    max(last[3], piece[3]),
                )
                continue
        lines.append(piece)
    return lines


def _page(pdf: pdfium.PdfDocument, page: int, path: Path) -> pdfium.PdfPage:
    if not 1 <= page <= len(pdf):
        raise InputError(f"There is no page {page}: the PDF has {len(pdf)}.", source=path)
    return pdf[page - 1]


def _letters(text: str) -> tuple[str, list[int]]:
    """Letters and digits only, with the position of each: drafting has changed spaces and hyphens."""
    pairs = [
        (letter, position)
        for position, character in enumerate(text)
        for letter in unicodedata.normalize("NFKC", character).lower()
        if letter.isalnum()
    ]
    return "".join(letter for letter, _ in pairs), [position for _, position in pairs]


def _matches(quote: str, text: str) -> list[Span]:
    """The start and length of each piece. Line numbers or lost ligatures may interrupt a quotation."""
    wanted, (letters, positions) = _letters(quote)[0], _letters(text)
    pieces = []
    done = 0
    while done < len(wanted):
        size = _longest_start(wanted[done:], letters)
        if size >= min(SHORTEST_MATCH, len(wanted)):
            pieces.append((letters.find(wanted[done : done + size]), size))
            done += size
        else:
            done += 1
    found = sum(size for _, size in pieces)
    starts_here = pieces and pieces[0][1] > 4 * SHORTEST_MATCH
    if found < 0.85 * len(wanted) and not starts_here:
        return _table_cells(quote, text)
    return [(positions[start], positions[start + size - 1] - positions[start] + 1) for start, size in pieces]


def _longest_start(wanted: str, letters: str) -> int:
    return bisect(range(1, len(wanted) + 1), False, key=lambda size: wanted[:size] not in letters)


def _table_cells(quote: str, text: str) -> list[Span]:
    """A table's quotation is put together from its headers and cells, so only its numbers are marked."""
    printed = [(match[0].replace("·", "."), match.start()) for match in _DECIMAL.finditer(text)]
    places = {number: [at for own, at in printed if own == number] for number in _DECIMAL.findall(quote)}
    if not places or not all(places.values()):
        return []

    def nearest(anchor: int) -> list[Span]:
        return [
            (min(starts, key=lambda at: abs(at - anchor)), len(number)) for number, starts in places.items()
        ]

    anchors = min(places.values(), key=len)[:20]
    return min(map(nearest, anchors), key=lambda cells: max(cells)[0] - min(cells)[0])
