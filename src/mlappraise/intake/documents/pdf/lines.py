"""The lines and words of a PDF's page, with their places."""

import ctypes
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from string import ascii_lowercase
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from mlappraise.intake.documents.pdf.file import characters_of, text_page_of
from mlappraise.intake.documents.pdf.rulings import Rulings, rulings_of, turned
from mlappraise.intake.documents.pdf.signs import Signs
from mlappraise.intake.typography import SUPERSCRIPTS

MARGIN = 0.1
"""The share of a page's height, at its top and bottom, where running heads stand."""
LONGEST_MARK = 25
"""In characters, of a raised list of citations."""
SLANTED = -1
"""In place of quarter turns, for a watermark."""
DROPPED = "\u200b"
"""Stands for a raised mark, so that the other characters keep their positions until `tidy` removes it."""

_LINE = re.compile(r"[^\r\n \ufffe][^\r\n\ufffe]*\ufffe?")
_WORD = re.compile(r"[^ \t\xa0\u2002-\u200a\u202f]+")
_GLUED_NUMBER = re.compile(r"\d(?:(?<=[^\s\d(\[–-]\d)|(?<=[a-z.,] \d)(?=\d?\b[^.%])|\d\d)(?:[,–-]?\d)*")
_POWER_BASE = re.compile(r"(?:\b(?:[RrIχXx]|[ckm]?m)|/[a-zA-Z]{1,3}|(?<![\d.])10[-−–]?)$")
_NO_MARK = re.compile(r"^(?:st|nd|rd|th)$|\.\d|\w{4}")
_LOWER_CASE_LABEL = re.compile(r"(?:table|figure) \d+[.:]? +[A-Z]")


class Style(NamedTuple):
    size: float
    turns: int
    y: float


@dataclass(slots=True, eq=False)
class PdfWord:
    """In the direction of reading, with the baseline's `y` growing down the page."""

    text: str
    page: int
    start: int
    end: int
    """The indices of its characters on the page."""
    left: float
    right: float
    y: float


@dataclass(slots=True, eq=False)
class TextLine(PdfWord):
    size: float
    turns: int
    """Quarter turns away from the page's own direction."""
    in_margin: bool


class PageText:
    """PDFium's characters for one page. It is asked about few of them, since each call takes time."""

    # PDFium answers into these, for one thread at a time.
    _box, _matrix = raw.FS_RECTF(), raw.FS_MATRIX()
    _x, _y = ctypes.c_double(), ctypes.c_double()

    def __init__(self, pdf: pdfium.PdfDocument, number: int, signs: Signs) -> None:
        self.number = number
        self.pdf = pdf
        self._size = 0.0
        self._shows_figures = True
        text_page = self._open()
        _, self._bottom, _, self._top = self._page.get_bbox()
        self.drawings: int = raw.FPDFPage_CountObjects(self._page)
        self.text = signs.restore(characters_of(text_page), text_page)

    def __getstate__(self) -> dict[str, object]:
        """It reaches another process closed, and needs its `pdf` set there."""
        return self.__dict__ | dict.fromkeys(("pdf", "_page", "_text_page", "_handle"))

    def _open(self) -> pdfium.PdfTextPage:
        self._page = self.pdf[self.number - 1]
        self._text_page = text_page_of(self._page)
        self._handle = self._text_page.raw
        return self._text_page

    def close(self) -> None:
        """Frees its drawings. It opens again if it is asked for words or rulings."""
        if self._handle:
            self._page.close()
            self._handle = None

    def lines(self) -> list[TextLine]:
        """Without watermarks."""
        lines: list[TextLine] = []
        for match in _LINE.finditer(self.text):
            start, end = match.start(), match.start() + len(match[0].rstrip(" \t\xa0"))
            whole = start < end and self.line(start, end)
            for line in [whole] if whole else self._untangled(start, end):
                if lines and line.size < 0.93 * (last := lines[-1]).size and self._is_mark(line, last):
                    last.text += DROPPED * (line.start - last.end) + line.text
                    last.end, last.right = line.end, line.right
                elif line.turns != SLANTED:
                    lines.append(line)
        return lines

    def _is_mark(self, line: TextLine, before: TextLine) -> bool:
        """PDFium may start a new line for a superscript."""
        if line.turns != before.turns or line.size < before.size / 2 or len(line.text) > LONGEST_MARK:
            return False
        rise = self._origin(before.end - 1, before.turns)[1] - line.y
        return 0.15 < rise / before.size < 0.7 and -0.5 < (line.left - before.right) / before.size < 0.6

    def hide_figures(self) -> None:
        """Blanks the text inside placed figures: one cut from another page keeps all that page's text."""
        own = {
            ctypes.addressof(raw.FPDFPage_GetObject(self._page, position).contents)
            for position in range(self.drawings)
        }
        holders = (raw.FPDFText_GetTextObject(self._handle, index) for index in range(len(self.text)))
        shown = [not holder or ctypes.addressof(holder.contents) in own for holder in holders]
        if sum(is_shown for is_shown, letter in zip(shown, self.text, strict=True) if letter.isalnum()) > 200:
            self._shows_figures = False
            self.text = "".join(
                letter if is_shown else "\n" for is_shown, letter in zip(shown, self.text, strict=True)
            )

    def line(self, start: int, end: int, style: Style | None = None) -> TextLine | None:
        """None if the ends of these characters do not stand on one line."""
        is_checked = style is not None
        if not style:
            style = self._style_near((2 * start + end) // 3)
            if style.size != self._size:
                style = max(style, self._style_near((start + 2 * end) // 3))
            # In a short label, both may have fallen on a subscript or a footnote's mark.
            if style.size < 0.85 * self._size and end - start < LONGEST_MARK:
                first = self._style(start)
                style = first if first.size == self._size else style
        self._size, turns, y = style
        size = self._size or 1
        left, _, first_y, first_height = self._edges(start, turns)
        height = (self._box.top - self._bottom) / ((self._top - self._bottom) or 1)
        _, right, last_y, last_height = self._edges(end - 1, turns)
        is_level = abs(first_y - y) < 1.1 * size and abs(last_y - y) < 1.1 * size
        is_even = max(first_height, last_height, size) < 2.5 * min(first_height, last_height)
        if not is_checked and (turns == SLANTED or not (is_level and is_even)):
            return None
        in_margin = not MARGIN < height < 1 - MARGIN
        return TextLine(self.text[start:end], self.number, start, end, left, right, y, size, turns, in_margin)

    def _untangled(self, start: int, end: int) -> Iterator[TextLine]:
        """PDFium may run a watermark, or another line, into a line of text."""
        pieces: list[tuple[int, int, Style]] = []
        for match in _WORD.finditer(self.text, start, end):
            for index in range(*match.span()):
                style = self._style(index)
                first, _, main = pieces[-1] if pieces else (index, index, style)
                is_near = (
                    abs(style.y - main.y) < 0.8 * max(style.size, main.size) < 2 * min(style.size, main.size)
                )
                if pieces and style.turns == main.turns and is_near:
                    pieces[-1] = first, index + 1, style if style.size > main.size else main
                else:
                    pieces.append((index, index + 1, style))
        return filter(None, (self.line(*piece) for piece in pieces))

    def drop_citations(self, line: TextLine) -> None:
        """Takes raised numbers out of the line, so that none becomes a digit of the number before it."""
        for match in _GLUED_NUMBER.finditer(line.text):
            end = start = match.end()
            first = max(end - LONGEST_MARK, 0)
            while (
                start > first and self._origin(line.start + start - 1, line.turns)[1] < line.y - line.size / 5
            ):
                start -= 1
            if first < start < end:
                marks = _as_marks(line.text[max(start - 6, 0) : start], line.text[start:end])
                line.text = line.text[:start] + marks + line.text[end:]

    def drop_raised_letters(self, line: TextLine) -> None:
        """Such as mark an author's affiliation."""
        top = line.y - line.size / 5
        line.text = "".join(
            " " if letter.islower() and self._origin(index, line.turns)[1] < top else letter
            for index, letter in enumerate(line.text, line.start)
        )

    def capitalise_caption(self, line: TextLine) -> None:
        """Small capitals come as "table 1." Unlike the end of a sentence, they have a font of their own."""
        label = _LOWER_CASE_LABEL.match(line.text)
        if label and self._font(line.start) != self._font(line.start + label.end() - 1):
            line.text = line.text[0].upper() + line.text[1:]

    def _font(self, index: int) -> bytes:
        name = ctypes.create_string_buffer(128)
        raw.FPDFText_GetFontInfo(self._handle, index, name, len(name), None)
        return name.value

    def rulings(self, turns: int) -> Rulings:
        if not self._handle:
            self._open()
        return rulings_of(self._page, turns, with_figures=self._shows_figures)

    def words(self, line: TextLine) -> Iterator[PdfWord]:
        """The line's words, without raised footnote letters and numbers."""
        if not self._handle:
            self._open()
        for match in _WORD.finditer(self.text, line.start, line.end):
            text, (start, end) = match[0], match.span()
            left, y = self._origin(start, line.turns)
            right = self._edges(end - 1, line.turns)[1]
            last_y = self._origin(end - 1, line.turns)[1] if len(text) > 1 else y
            is_even = abs(last_y - y) < line.size / 8 and (abs(y - line.y) < line.size / 8 or len(text) > 8)
            may_be_mark = start == line.start and len(text) < 3 and (text.islower() or text.isdigit())
            if (
                is_even
                and not may_be_mark
                and 0.2 < (right - left) / len(text) / line.size < 0.62 + 0.6 / len(text)
            ):
                yield PdfWord(text, self.number, start, end, left, right, y)
            else:
                yield from self.pieces(start, end, line)

    def pieces(self, start: int, end: int, line: TextLine) -> Iterator[PdfWord]:
        """Words from single characters: cells that were drawn out of order have no space between them."""
        words: list[list[tuple[PdfWord, Style]]] = []
        for index in range(start, end):
            style = self._style(index)
            left, right, *_ = self._edges(index, line.turns)
            if style.turns != line.turns or style.size > 2.5 * line.size or self.text[index] in "\r\n":
                continue
            last = words[-1][-1][0] if words else None
            if not (last and last.left <= right and left < last.right + line.size / 2):
                words.append([])
            words[-1].append(
                (PdfWord(self.text[index], self.number, index, index + 1, left, right, style.y), style)
            )
        for characters in words:
            size, _, y = max((style for _, style in characters), key=lambda style: round(style.size))
            first, last = characters[0][0], characters[-1][0]
            before = self.text[max(first.start - 8, 0) : first.start].rstrip()
            if size < 0.93 * line.size and before:
                # A mark that stands apart is raised over the word before it.
                base = self._origin(max(first.start - 8, 0) + len(before) - 1, line.turns)[1]
                y = next((level for level in (base, line.y) if 0 < abs(level - y) < 0.7 * line.size), y)
            if (
                len(characters) == 1
                and size < 0.85 * line.size
                and first.text in ascii_lowercase
                and y <= line.y
            ):
                continue
            text = ""
            for is_raised, group in groupby(characters, key=lambda pair: pair[1].y < y - line.size / 6):
                part = "".join(character.text for character, _ in group)
                text += _as_marks(text or before, part) if is_raised else part
            yield PdfWord(text, self.number, first.start, last.end, first.left, last.right, y)

    def _style_near(self, index: int) -> Style:
        # A space that PDFium supplied has no size.
        return self._style(index - (self.text[index] == " "))

    def _style(self, index: int) -> Style:
        matrix = self._matrix
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        size = abs(raw.FPDFText_GetFontSize(self._handle, index) * math.hypot(matrix.c, matrix.d))
        if not matrix.b and matrix.a > 0:
            return Style(size, 0, -matrix.f)
        angle = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        turns = round(angle) % 4
        return Style(
            size, turns if abs(angle - round(angle)) < 0.1 else SLANTED, self._origin(index, turns)[1]
        )

    def _origin(self, index: int, turns: int) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
        return turned(self._x.value, self._y.value, turns) if turns else (self._x.value, -self._y.value)

    def _edges(self, index: int, turns: int) -> tuple[float, float, float, float]:
        """A character's left and right, the `y` of its middle, and its height."""
        box = self._box
        raw.FPDFText_GetLooseCharBox(self._handle, index, box)
        left, right, bottom, top = box.left, box.right, box.bottom, box.top
        while turns > 0:
            left, right, bottom, top, turns = bottom, top, -right, -left, turns - 1
        return left, right, -(top + bottom) / 2, top - bottom


def _as_marks(before: str, raised: str) -> str:
    """Raised characters, one for one: a power stays, as does `*`, but a footnote's letter or number goes."""
    before = before.rstrip(DROPPED)
    if _POWER_BASE.search(before) and raised.replace(DROPPED, "").lstrip("-−–").isdigit():
        return raised.translate(SUPERSCRIPTS) if "10" in before[-3:] else raised
    if _NO_MARK.search(raised) or not any(map(str.isalnum, raised)):
        return raised
    return re.sub(r"[\w,()–-]", DROPPED, raised)
