"""A PDF's tables, each put together from its parts on one or more pages."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice, pairwise

from mlappraise.intake.documents.document import (
    CONTINUED,
    Section,
    Table,
    caption_label,
    within_limit,
)
from mlappraise.intake.documents.pdf.captions import caption_from, caption_starts, starts_table_caption
from mlappraise.intake.documents.pdf.continuation import goes_on, stacked_by_header
from mlappraise.intake.documents.pdf.grid import Grid, grid_of, is_tangled
from mlappraise.intake.documents.pdf.header import LONGEST_HEADER, sections_of
from mlappraise.intake.documents.pdf.lines import PageText, TextLine
from mlappraise.intake.documents.pdf.paragraphs import TextBlock
from mlappraise.intake.documents.pdf.phrases import has_values
from mlappraise.intake.documents.pdf.regions import Region, region_for, region_over, region_under
from mlappraise.intake.documents.pdf.sheet import Sheet, Strip, is_prose
from mlappraise.intake.typography import Hyphens
from mlappraise.study.metric_names import result_key

MOST_CAPTIONS = 20
MOST_TRIES = 6
"""For a table without a caption. Both are for one page."""

_SUPPLEMENTARY = re.compile(r"^(?!Table|TABLE)| [A-Z]-?\d")
"""A paper lists such captions without their tables."""
_LAST_SCORE = re.compile(r"(?:\.\d\d+|\d\d\.\d)[ ±%)\]*†‡–a-f,\u200b]{0,3}$")
"""With more digits than the ticks of an axis."""
_TICK = re.compile(r"[0-9]{1,3}(?:\.[0-9]{1,2})?")


@dataclass(eq=False)
class _Found:
    caption: str
    page: int
    parts: list[Region] = field(default_factory=list)
    notes: list[TextLine] = field(default_factory=list)
    is_open: bool = False
    """Whether nothing follows it in its column, so that it may run on."""
    is_cut: bool = False
    """Whether rows seem to follow that were not read."""

    @property
    def label(self) -> str | None:
        return caption_label(self.caption)


class TableFinder:
    def __init__(self, plain: Callable[[str], str], hyphens: Hyphens, prose_size: float) -> None:
        self._plain, self._hyphens, self._prose_size = plain, hyphens, prose_size
        self._found: list[_Found] = []
        self._pages: list[tuple[PageText, list[TextLine]]] = []
        self.taken: set[TextLine] = set()
        """The lines of the tables, with their captions and notes."""
        self.asides: dict[int, list[TextBlock]] = defaultdict(list)
        """The captions and notes, by page."""
        self.notices: list[str] = []

    def read(self, page: PageText, lines: list[TextLine]) -> None:
        """Pages must come in order."""
        self._pages.append((page, lines))
        running = next((found for found in self._found[-1:] if found.is_open), None)
        if not (running or caption_starts(lines) or _rows_of_scores(lines)):
            return
        for turns, _ in Counter(line.turns for line in lines).most_common():
            sheet = Sheet(page, lines, turns, self._plain)
            if running and turns == (running.parts[-1].sheet.turns if running.parts else turns):
                running.is_open = False
                self._run_on(running, sheet, -math.inf)
                running = None
            for first in sorted(caption_starts(sheet.lines), key=lambda line: (line.y, line.left))[
                :MOST_CAPTIONS
            ]:
                self._captioned(sheet, first)
            self._uncaptioned(sheet)
            self.taken |= sheet.taken
        if running:
            running.is_open = False

    def tables(self) -> list[Table]:
        """A caption without rows gives an empty table, unless its table stands elsewhere."""
        read = {found.label for found in self._found if found.parts}
        tables: list[Table] = []
        cells = 0
        for found in self._found:
            if found.parts or not (found.label in read or _SUPPLEMENTARY.search(found.label or "")):
                own = self._tables(found)
                cells = within_limit(cells + sum(len(row) for table in own for row in table.rows))
                tables += own
        return tables

    def _captioned(self, sheet: Sheet, first: TextLine) -> None:
        lines = caption_from(first, sheet)
        sheet.taken.update(lines)
        self.asides[first.page].append(TextBlock(lines, Section.CAPTION))
        found = _Found(self._text(lines), first.page)
        region = region_for(lines, sheet)
        for earlier in self._found[-5:]:
            runs_on = CONTINUED.search(found.caption) or (earlier.caption == found.caption and earlier.parts)
            if earlier.label == found.label and runs_on:
                found = earlier
                self._found.remove(earlier)
                break
        last = self._found[-1] if self._found else None
        # A caption under a table of several pages comes after its rows were read.
        end = last.parts[-1] if last and not last.caption else None
        if last and end and end.sheet is sheet and 0 < first.y - end.strips[-1].y < 6 * first.size:
            last.caption = found.caption
            return
        self._found.append(found)
        if region:
            is_over_caption = region.strips[-1].y < first.y
            if not found.parts and is_over_caption:
                found.parts = self._earlier_parts(region)
            self._add(found, region, is_last=is_over_caption and not CONTINUED.search(self._text(lines)))
        else:
            found.is_open = not sheet.strips(sheet.column_of(first), lines[-1].y + first.size)

    def _earlier_parts(self, last: Region) -> list[Region]:
        """The rows on the pages before, of a table that opens its page and has its caption under it."""
        parts = [last]
        while (number := parts[0].sheet.page.number) > 1:
            later = parts[0]
            above = later.sheet.strips(later.span, -math.inf, later.strips[0].y - later.size / 2)
            if any(is_prose(strip.text) for strip in above) or len(above) > LONGEST_HEADER:
                break
            page, lines = self._pages[number - 2]
            sheet = Sheet(
                page, [line for line in lines if line not in self.taken], later.sheet.turns, self._plain
            )
            lowest = max(sheet.lines, key=lambda line: line.y, default=None)
            bottom = lowest.y + lowest.size / 2 if lowest else 0
            span = sheet.frame(later.span, bottom + 3 * later.size, -math.inf) or later.span
            part = region_over(sheet, span, bottom)
            if not (part and goes_on(part, later)):
                break
            self.taken.update(line for strip in part.strips for line in strip.lines)
            parts.insert(0, part)
        return parts[:-1]

    def _uncaptioned(self, sheet: Sheet) -> None:
        """Only where two scores are named, since the labels in a figure can look like rows."""
        tried = set(sheet.taken)
        rows = _rows_of_scores([line for line in sheet.lines if line not in tried])
        for row in islice((row for row in rows if row not in tried), MOST_TRIES):
            span = sheet.column_of(row)
            above = region_over(sheet, span, row.y + row.size / 2)
            if region := above and region_under(sheet, span, above.strips[0].y - row.size / 2):
                tried.update(line for strip in region.strips for line in strip.lines)
                grid = grid_of(region.lines, region.rulings, region.size)
                cells = grid.table("", "", self._hyphens).rows if grid and grid.header else []
                names_scores = _count_scores({text for texts in cells for text in texts}) > 1
                if len(cells) > 2 and names_scores and not any(map(_is_axis, cells)):
                    self._found.append(_Found("", row.page))
                    self._add(self._found[-1], region)

    def _add(self, found: _Found, region: Region, *, is_last: bool = False) -> None:
        """`is_last` says that its caption closes it, so that a table on the next page is another."""
        sheet, notes = region.sheet, region.notes(self._prose_size)
        found.parts.append(region)
        sheet.taken.update(line for strip in (*region.strips, *notes) for line in strip.lines)
        kept = [strip for strip in notes if len(strip.text) > 40 or not CONTINUED.search(strip.text)]
        if lines := [line for strip in kept for line in strip.lines]:
            found.notes += lines
            self.asides[sheet.page.number].append(TextBlock(lines, Section.TABLE))
        rest = region.following[len(notes) :]
        if rest and not notes and rest[0].y - region.strips[-1].y < 5 * region.size:
            found.is_cut |= _is_like_row(rest[0], region)
        found.is_cut |= any(len(strip.phrases) > 2 and _is_like_row(strip, region) for strip in notes)
        is_lowest = len(rest) < 3 and all(strip.lines[0].in_margin and not sheet.turns for strip in rest)
        found.is_open = is_lowest and not is_last
        if found.is_open:
            self._run_on(found, sheet, region.span[1])

    def _run_on(self, found: _Found, sheet: Sheet, left: float) -> None:
        """Adds the rows at the top of the next page, or of the next column, if they belong to the table."""
        lines = [line for line in sheet.lines if line.left > left and line not in sheet.taken]
        top = sorted(lines, key=lambda line: (round(line.y / 4), line.left))[:4]
        is_text = sum(is_prose(line.text) and not line.text[-1].isdigit() for line in top) > 2
        if not top or is_text or starts_table_caption(top[0]):
            return
        first = top[0]
        frame = sheet.frame((first.left, first.right), first.y - 3 * first.size, first.y + 5 * first.size)
        region = region_under(sheet, frame or sheet.column_of(first), first.y - first.size)
        if region and (not found.parts or goes_on(found.parts[-1], region)):
            self._add(found, region)
        elif region and not found.notes:
            found.is_cut |= any(_is_like_row(strip, found.parts[-1]) for strip in region.strips[:2])

    def _tables(self, found: _Found) -> list[Table]:
        """One table, or more if its parts have different headers."""
        grids: list[Grid] = []
        for lines, rulings, size in stacked_by_header(found.parts):
            for section in sections_of(lines, rulings, size):
                grid = grid_of(section, rulings, size)
                if not grid:
                    found.is_cut = True
                elif grids and grids[-1].is_continued_by(grid):
                    grids[-1].extend(grid)
                else:
                    grids.append(grid)
        notes = self._text(found.notes)
        tables = [
            part.table(found.caption, notes, self._hyphens) for grid in grids for part in grid.by_subheader()
        ]
        name = f"{found.label or 'A table'} (p. {found.page})"
        if tables and found.is_cut:
            self.notices.append(f"{name} seems to run on, and some of its rows were not read.")
        if any(map(is_tangled, tables)):
            self.notices.append(f"{name} has cells that may be run together. Compare it with the page.")
        return tables or [Table(found.caption, [], found.page)]

    def _text(self, lines: list[TextLine]) -> str:
        return self._hyphens.join([text for line in lines if (text := self._plain(line.text))])


def _is_like_row(strip: Strip, region: Region) -> bool:
    is_alike = abs(strip.size - region.size) < 0.2 and (
        len(strip.phrases) > 2 or not strip.lines[0].in_margin
    )
    return is_alike and has_values(strip.phrases) and not strip.phrases[0].is_numeric


def _rows_of_scores(lines: list[TextLine]) -> list[TextLine]:
    """The lines that betray a table with no caption."""
    rows = [line for line in lines if not line.text[-1].isalpha() and _LAST_SCORE.search(line.text[-12:])]
    rows = [line for line in rows if not is_prose(line.text)]
    if len(rows) < 2:
        return []
    words = {word for line in lines if not is_prose(line.text) for word in line.text.split()}
    return rows if _count_scores({word for word in words if word[0].isupper()}) > 1 else []


def _is_axis(row: list[str]) -> bool:
    """Whether it is only numbers at even steps, as the ticks under a plot are: `0.0, 0.2, 0.4, 0.6`."""
    ticks = [text for text in row if text]
    if len(ticks) < 4 or not all(_TICK.fullmatch(text) for text in ticks):
        return False
    steps = {Decimal(after) - Decimal(before) for before, after in pairwise(ticks)}
    return len(steps) == 1 and 0 not in steps and Decimal(0) in set(map(Decimal, ticks))


def _count_scores(labels: set[str]) -> int:
    return len(set(map(result_key, labels)) - {None, "n", "r", "d"})
