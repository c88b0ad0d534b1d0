"""Which lines of a table's column are one wrapped cell."""

import re
from collections import Counter
from itertools import pairwise

from mlappraise.intake.documents.pdf.phrases import Phrase, Span
from mlappraise.intake.documents.pdf.rulings import Rulings
from mlappraise.study.notation import open_brackets

DOUBLE_SPACING = 3.2
"""The widest step between two lines of one cell, in type sizes."""
_CUT_SHORT = ("±", "–", "-", "\ufffe", "/", "=", "<", ",", ";", " to")
_RUNS_ON = ("+", "&", " and", " or", " vs", " vs.", " with", " of", " in", " for")
_BIN = re.compile(r"\[[^][()]+,[^][()]+\)|\([^][()]+,[^][()]+\]")
"""A half-open interval, such as `[30, 48)`, is a category and no aside."""

Placed = dict[int, Phrase]
"""One line's phrases, by column."""


class Wrapping:
    """The evidence is, from the strongest: rulings, the order of drawing, spacing and wording."""

    def __init__(self, lines: list[Placed], columns: list[Span], rulings: Rulings, size: float) -> None:
        self.lines, self.columns, self.rulings, self.size = lines, columns, rulings, size
        self.orders = [sorted(phrase.order for phrase in line.values()) for line in lines]
        drawn = sorted((phrase.order, column) for line in lines for column, phrase in line.items())
        self.is_in_order = len(lines) < 3 or any(
            after < before for (_, before), (_, after) in pairwise(drawn)
        )
        """Whether the table was drawn row by row, and not column by column."""
        self.is_drawn_by_cell = self.is_in_order and any(
            lower[0] < upper[-1] for upper, lower in pairwise(self.orders)
        )
        ys = [min(phrase.y for phrase in line.values()) for line in lines]
        valued = [number for number, line in enumerate(lines) if _has_new_values(line)]
        steps = [ys[number] - ys[number - 1] for number in valued or range(len(ys)) if number]
        self.row_step = (min if valued else max)((step for step in steps if step > 0.9 * size), default=0)
        """From the last line of a row to the first of the next."""
        ruled = [bool(rulings.between(ys[upper], ys[lower] - size / 2)) for upper, lower in pairwise(valued)]
        self.is_ruled = sum(ruled) > 0.7 * len(ruled) if ruled else len(rulings.between(ys[0], ys[-1])) > 1
        """Whether rulings part nearly all rows."""
        self._labels = Counter(line[0].text for line in lines if 0 in line)

    def cells(self) -> list[tuple[int, list[Phrase]]]:
        """Each cell's column, and its lines."""
        cells: list[tuple[int, list[Phrase]]] = []
        lowest: dict[int, tuple[list[Phrase], int]] = {}
        for number, line in enumerate(self.lines):
            starts_row = False
            for column, phrase in sorted(line.items()):
                cell, its_line = lowest.get(column, ([], 0))
                if not (cell and self._wraps(cell, column, its_line, number, starts_row=starts_row)):
                    starts_row |= not cell or its_line == number - 1 or phrase.is_numeric
                    cell = []
                    cells.append((column, cell))
                cell.append(phrase)
                lowest[column] = cell, number
        return cells

    def _wraps(self, cell: list[Phrase], column: int, top: int, bottom: int, *, starts_row: bool) -> bool:
        """Whether the cell, which ends on line `top`, goes on at line `bottom`.

        `starts_row` says that a new cell stands further left on that line.
        """
        above, line = self.lines[top], self.lines[bottom]
        upper, lower = above[column], line[column]
        is_parted = self.rulings.between(upper.y, lower.y - self.size / 2, lower.middle)
        if is_parted or lower.y - upper.y > DOUBLE_SPACING * self.size:
            return False
        if _BIN.fullmatch(lower.text) and _are_two_rows(above, line, column):
            return False
        follows = self.is_in_order and lower.order == upper.order + 1
        text = " ".join(phrase.text for phrase in cell[-3:])
        if upper.is_numeric and lower.is_numeric:
            return _is_open(text) or (_adds_to(text, lower.text) and (follows or not starts_row))
        runs_on = _is_open(text) or upper.text.endswith(_RUNS_ON) or lower.text[0] in "(["
        goes_on = runs_on or lower.starts_mid_phrase
        if self.is_drawn_by_cell and not follows and not (runs_on and len(line) == 1):
            return False
        # The rest of the row was drawn after both lines, or before both.
        is_enclosed = (
            self.orders[top][-1] > lower.order or self.orders[bottom][0] < upper.order or bottom > top + 1
        )
        if _are_two_rows(above, line, column):
            # A label may stand beside several rows, but so may a list within one ruled cell.
            is_full = self._is_full(upper, lower, column) and (is_enclosed or column > 0)
            return follows and (goes_on or is_full) and not _is_list(above, line)
        if not (column or goes_on) and self._is_heading(above, line):
            return False
        if self.is_ruled or (follows and is_enclosed):
            # One ruled cell may list a variable and its categories, each beside its own values.
            is_listed = lower.is_numeric or not (column or self._is_full(upper, lower, column))
            return goes_on or not (is_listed and _has_new_values(line))
        if (
            starts_row
            or (upper.is_numeric and not runs_on)
            or (_has_new_values(above) and _has_new_values(line))
        ):
            return False
        return runs_on or self._looks_wrapped(column, top, bottom)

    def _looks_wrapped(self, column: int, top: int, bottom: int) -> bool:
        """By spacing and wording alone."""
        above, line = self.lines[top], self.lines[bottom]
        upper, lower = above[column], line[column]
        is_tight = lower.y - upper.y < 0.88 * self.row_step
        if is_tight and (
            len(above) + len(line) > 2 or lower.starts_mid_phrase or bottom + 1 == len(self.lines)
        ):
            return True
        is_full = self._is_full(upper, lower, column)
        if len(above) == 1 < len(line):
            return lower.starts_mid_phrase and is_full and not self._is_category(lower, bottom)
        is_indented = lower.left > upper.left + self.size / 3
        return (lower.starts_mid_phrase and (is_indented or is_full)) or (column > 0 and 0 not in line)

    def _is_heading(self, above: Placed, line: Placed) -> bool:
        """Whether a lone phrase overruns the labels' column, over a label that other groups have too."""
        if len(above) > 1 or above[0].right < self.columns[0][1] + 3 * self.size:
            return False
        return _has_new_values(line) and self._labels[line[0].text] > 1

    def _is_full(self, upper: Phrase, lower: Phrase, column: int) -> bool:
        """Whether the next word would not have fitted on the line."""
        left, right = self.columns[column]
        return upper.right - upper.left + lower.words[0].right - lower.left + self.size > right - left

    def _is_category(self, label: Phrase, number: int) -> bool:
        """Whether the next row's label is like this one, as `male` and `female` are under `Sex`."""
        following = self.lines[number + 1] if number + 1 < len(self.lines) else {}
        other = following.get(0) if _has_new_values(following) else None
        return bool(other and other.text[0].islower() and abs(other.left - label.left) < 1)


def _has_new_values(line: Placed) -> bool:
    return any(column and phrase.starts_value for column, phrase in line.items())


def _are_two_rows(above: Placed, line: Placed, besides: int) -> bool:
    """Whether two values stand over each other in some other column."""
    pairs = [(above[column], line[column]) for column in above.keys() & line.keys() - {besides}]
    return any(
        upper.is_numeric
        and lower.starts_value
        and not (_is_open(upper.text) or _adds_to(upper.text, lower.text))
        for upper, lower in pairs
    )


def _is_list(above: Placed, line: Placed) -> bool:
    shared = above.keys() & line.keys()
    return any(line[column].is_numeric and line[column].order == above[column].order + 1 for column in shared)


def _is_open(text: str) -> bool:
    """As `0.85 (0.80–` and `n =` are. A dash alone stands for no value."""
    return open_brackets(text) > 0 or (text.endswith(_CUT_SHORT) and any(map(str.isalnum, text)))


def _adds_to(value: str, text: str) -> bool:
    """As an interval under its estimate does."""
    is_range = any(dash in text[1:-1] for dash in ("–", "-", " to ")) and "(" not in text and "." in text
    is_plain = value.lstrip("-−").replace(".", "").rstrip("%").isdigit()
    is_repeated = text[0] + value[-1] in ("()", "[]")
    return (text[0] in "([±=" and not is_repeated) or (is_range and is_plain)
