"""Where a table starts and ends on a PDF's page, and which lines are its notes."""

import math
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile

from mlappraise.intake.documents.document import CAPTION, CONTINUED
from mlappraise.intake.documents.pdf.captions import starts_table_caption
from mlappraise.intake.documents.pdf.lines import TextLine
from mlappraise.intake.documents.pdf.phrases import Phrase, Span, has_values, levels, phrases_of
from mlappraise.intake.documents.pdf.rulings import Rulings
from mlappraise.intake.documents.pdf.sheet import Sheet, Strip, is_prose
from mlappraise.intake.documents.sections import heading_section

GAP_UNDER_CAPTION = 6
GAP_BETWEEN_ROWS = 3.6
GAP_WITHIN_RULINGS = 12
"""The widest gaps within a table, in type sizes."""

LONGEST_NOTES = 10
"""In lines, between a table and the caption under it."""

_NOTE = re.compile(
    r"(?i:Notes?|Abbreviations?|Legend|Source) ?[:.]|[*∗†‡§]+ ?[A-Za-z]|https?:|doi:"
    r"|(?:Data|Values) (?:are|is|were|expressed|presented|shown) "
)
_GLOSS = re.compile(r"[A-Z]{2}[\w-]{0,8} ?[,:=] ?[A-Za-z]")
"""As in "IQR, interquartile range"."""
_LETTERED_NOTE = re.compile(r"[a-z] ?[A-Z][A-Za-z]+:? \w+ \w")


@dataclass
class Region:
    """One page's part of a table."""

    sheet: Sheet
    span: Span
    strips: list[Strip]
    following: list[Strip]
    """What stands under it."""

    @cached_property
    def size(self) -> float:
        return sorted(strip.size for strip in self.strips)[len(self.strips) // 2]

    @cached_property
    def lines(self) -> list[list[Phrase]]:
        """By their words' own baselines, since PDFium runs cells of different heights into one line."""
        placed = [
            (word, strip.y) for strip in self.strips for phrase in strip.phrases for word in phrase.words
        ]
        if all(abs(word.y - y) < 0.45 * self.size for word, y in placed):
            return [strip.phrases for strip in self.strips if strip.phrases]
        by_baseline = levels([word for word, _ in placed], lambda _: self.size)
        return [phrases_of(words, self.size, self.sheet.rulings) for words in by_baseline]

    @property
    def rulings(self) -> Rulings:
        reach = 3 * self.size
        return self.sheet.rulings.within(*self.span, self.strips[0].y - reach, self.strips[-1].y + reach)

    @property
    def is_running_text(self) -> bool:
        """Whether it is mostly prose, as two columns of text are that pass for a table."""
        lines = [line for strip in self.strips for line in strip.lines]
        return 3 * sum(is_prose(line.text) for line in lines) > 2 * len(lines)

    def notes(self, prose_size: float) -> list[Strip]:
        """The small print under the table."""
        notes: list[Strip] = []
        for before, strip in pairwise([self.strips[-1], *self.following]):
            gap = (strip.y - before.y) / strip.size
            is_small = strip.size < min(prose_size - 0.3, self.size + 0.6)
            is_marked = (
                _NOTE.match(strip.text) or _GLOSS.match(strip.text) or CONTINUED.search(strip.text[:30])
            )
            goes_on = notes and abs(strip.size - before.size) < 0.2 and (gap < 1.5 or strip.text[0].islower())
            if _has_caption(strip) or gap > (2.6 if notes else 4) or not (is_small or is_marked or goes_on):
                break
            notes.append(strip)
        return notes


def region_for(caption: list[TextLine], sheet: Sheet) -> Region | None:
    """The table under the caption, beside it or above it."""
    first, size = caption[0], caption[0].size
    own = _, right = min(line.left for line in caption), max(line.right for line in caption)
    top, bottom = first.y - size / 2, caption[-1].y
    under = sheet.frame(own, bottom, bottom + GAP_UNDER_CAPTION * size)
    beside = sheet.frame((right + size, right + 14 * size), first.y - 2 * size, first.y + size / 2)
    if beside and beside[0] > right and not under and (region := region_under(sheet, beside, top - size)):
        return region
    if not under and (region := _region_left_of(caption, sheet)):
        return region
    over = sheet.frame(own, top, top - 8 * size)
    below = region_under(sheet, under or sheet.column_of(first), bottom + size / 2)
    if under and not below:  # Its rulings may be those of one column only.
        below = region_under(sheet, sheet.column_of(first), bottom + size / 2)
    if below and under and not over:
        return below
    above = region_over(sheet, over or sheet.column_of(first), top)
    if not (above and below):
        return below or above
    if below.is_running_text and not above.is_running_text:
        return above
    gap_above = first.y - [*above.strips, *above.following][-1].y
    is_nearer = gap_above < below.strips[0].y - bottom + size
    is_labelled = any(has_values(line) and not line[0].is_numeric for line in above.lines)
    return above if is_nearer and (is_labelled or (over and len(above.lines) > 2)) else below


def _region_left_of(caption: list[TextLine], sheet: Sheet) -> Region | None:
    """The table whose top ruling is level with a caption in the right margin."""
    first, size = caption[0], caption[0].size
    frame = sheet.frame((first.left - 6 * size, first.left - size), first.y - 2 * size, first.y + size / 2)
    if not frame or frame[1] > first.left:
        return None
    margin = frame[1], math.inf
    own = (
        region_under(sheet, margin, caption[-1].y + size / 2),
        region_over(sheet, margin, first.y - size / 2),
    )
    if any(region and not region.is_running_text for region in own):
        return None
    return region_under(sheet, frame, first.y - 1.5 * size)


def region_under(sheet: Sheet, span: Span, y: float, bottom: float = math.inf) -> Region | None:
    strips = sheet.strips(span, y, bottom)
    length = _Walk(sheet, span).length(strips, y)
    return Region(sheet, span, strips[:length], strips[length:]) if length else None


def region_over(sheet: Sheet, span: Span, y: float) -> Region | None:
    """The table that ends at this height, or whose notes do, unless it has a caption over it."""
    strips = sheet.strips(span, -math.inf, y)[::-1]
    notes = len(list(takewhile(lambda strip: len(strip.phrases) < 2, strips[:LONGEST_NOTES])))
    top = notes + _Walk(sheet, span).length(strips[notes:], strips[notes - 1].y if notes else y)
    if top == notes:
        return None
    over = [line for strip in strips[top : top + 1] for line in strip.lines]
    if any(starts_table_caption(line) and strips[top - 1].y - line.y < 2 * line.size for line in over):
        return None
    # It starts under its top ruling, or after the last full stop.
    first = max(position for position in range(notes, top) if len(strips[position].phrases) > 1)
    for lower, upper in pairwise(strips[first:top]):
        if upper.text.endswith(".") or sheet.is_ruled(span, upper.y, lower.y - lower.size / 2):
            break
        first += 1
    return region_under(sheet, span, strips[first].y - strips[first].size / 2, y)


class _Walk:
    """Goes through strips for as long as they belong to one table."""

    def __init__(self, sheet: Sheet, span: Span) -> None:
        self.sheet, self.span = sheet, span
        self.rows = self.rows_of_values = 0
        self.left, self.right, self.widest_gap = math.inf, -math.inf, 0.0
        self.sizes: set[float] = set()
        # Since the last row:
        self.long_lines = 0
        self.is_closed = False

    @property
    def is_numeric(self) -> bool:
        return 2 * self.rows_of_values > self.rows

    def length(self, strips: list[Strip], y: float) -> int:
        """How many strips are the table. A lone phrase counts if a row follows it, or it ends a cell."""
        length = 0
        for position, strip in enumerate(strips):
            gap, (upper, lower) = abs(strip.y - y) / strip.size, sorted((y, strip.y))
            y = strip.y
            is_ruled = self.rows > 1 and self.sheet.is_ruled(self.span, upper, lower - strip.size / 2)
            if is_ruled and not (self.long_lines or self.is_closed):
                length = position
            self.is_closed |= is_ruled
            if self._is_apart(strip, gap) or _has_caption(strip):
                return length
            if not strip.phrases:
                continue
            if self._is_row(strip):
                self._add_row(strip, gap if position else 0)
                length = position + 1
            elif self._is_text(strip, strips[position + 1 : position + 2]):
                return length
            elif length == position and self._ends_cell(strip, gap):
                length += 1
        is_boxed = (
            self.rows and not (self.long_lines or self.is_closed) and self._has_ruling_under(strips[-1], 2)
        )
        return len(strips) if is_boxed else length

    def _is_apart(self, strip: Strip, gap: float) -> bool:
        """Whether a gap, a ruling or its type sets the strip off from the rows so far."""
        is_resized = self._is_resized(strip)
        if gap > max(GAP_BETWEEN_ROWS if self.rows > 2 else GAP_UNDER_CAPTION, 1.8 * self.widest_gap):
            is_inside = self.rows and not (self.is_closed or is_resized) and gap < GAP_WITHIN_RULINGS
            return not (is_inside and strip.has_columns and self._has_ruling_under(strip))
        if self.rows < 3:
            return False
        if is_resized and (gap > 2 or self.is_closed) and not has_values(strip.phrases):
            return True
        is_spaced = self.is_closed and gap > max(2.6, 1.5 * self.widest_gap)
        return is_spaced and (is_resized or not self._has_ruling_under(strip))

    def _is_row(self, strip: Strip) -> bool:
        """Not a numbered paragraph, notes side by side, or running text in two columns."""
        phrases = strip.phrases
        if len(phrases) < 2 or has_values(phrases):
            return len(phrases) > 1
        is_numbered = (
            len(phrases) == 2 and self._is_long(strip, 0.85) and not self._has_ruling_under(strip, 12)
        )
        is_worded = self.is_numeric and sum(is_prose(phrase.text) for phrase in phrases)
        return not (is_numbered or self._is_note(strip) or (is_worded and (self.long_lines or is_worded > 1)))

    def _add_row(self, strip: Strip, gap: float) -> None:
        self.rows += 1
        self.rows_of_values += has_values(strip.phrases)
        self.left, self.right = (
            min(self.left, strip.phrases[0].left),
            max(self.right, strip.phrases[-1].right),
        )
        self.widest_gap = max(self.widest_gap, gap)
        self.sizes.add(round(strip.size, 1))
        self.sizes.update(round(line.size, 1) for line in strip.lines if len(line.text) > 3)
        self.long_lines, self.is_closed = 0, False

    def _is_text(self, strip: Strip, following: list[Strip]) -> bool:
        """One or two long lines between rows are a heading within the table. More are prose."""
        self.long_lines += len(strip.text) > 42 and (
            not self.rows or len(strip.phrases) > 1 or self._is_long(strip, 0.7)
        )
        allowed = 0 if self._is_resized(strip) else 1 if self.is_closed or not self.rows else 2
        is_heading = heading_section(strip.text) and not any(other.has_columns for other in following)
        says_continued = self.rows and len(strip.text) < 40 and CONTINUED.search(strip.text)
        heads_rows = not _NOTE.match(strip.text) and any(map(self._has_usual_values, following))
        is_note = self._is_note(strip) and not heads_rows
        return self.long_lines > allowed or is_note or bool(is_heading or says_continued)

    def _has_usual_values(self, strip: Strip) -> bool:
        return not self._is_resized(strip) and sum(phrase.is_numeric for phrase in strip.phrases[1:]) > 1

    def _ends_cell(self, strip: Strip, gap: float) -> bool:
        phrase = strip.phrases[0]
        if (
            self.is_closed
            or self.long_lines
            or self._is_resized(strip)
            or gap > max(self.widest_gap, 1.2) + 0.1
        ):
            return False
        is_inner = phrase.left > self.left + 4 * strip.size
        return bool(self.rows) and (
            phrase.text[0].islower() or phrase.text[0] in "([" or phrase.is_numeric or is_inner
        )

    def _is_note(self, strip: Strip) -> bool:
        is_explained = _LETTERED_NOTE.match(strip.text) or (_GLOSS.match(strip.text) and ";" in strip.text)
        return bool(self.rows and (_NOTE.match(strip.text) or (self.is_closed and is_explained)))

    def _is_long(self, strip: Strip, share: float) -> bool:
        last = strip.phrases[-1]
        is_flush = strip.phrases[0].left < self.left + 3 * strip.size
        return is_flush and last.right - last.left > share * (self.right - self.left) > 0

    def _is_resized(self, strip: Strip) -> bool:
        return bool(self.sizes) and all(abs(strip.size / size - 1) > 0.08 for size in self.sizes)

    def _has_ruling_under(self, strip: Strip, reach: float = 60) -> bool:
        return self.sheet.is_ruled(self.span, strip.y, strip.y + reach * strip.size)


def _has_caption(strip: Strip) -> bool:
    return any(CAPTION.match(line.text) or starts_table_caption(line) for line in strip.lines)
