"""A table's words, joined into the phrases that stand on each of its lines."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from mlappraise.intake.documents.pdf.lines import PdfWord
from mlappraise.intake.documents.pdf.rulings import Rulings
from mlappraise.study.notation import is_value, open_brackets

WIDEST_SPACE = 0.62
"""Between two words of a cell, in type sizes."""

Span = tuple[float, float]
_Placed = TypeVar("_Placed", bound=PdfWord)

_NUMERIC = re.compile(
    r"[^\w]{0,4}\d(?:[^A-Za-z]|to|CI|[A-Za-z](?![A-Za-z]))*$|[-–—−]+$|N/?[AR]$|[Rr]ef(?:erence|\.)?$"
)


@dataclass(slots=True, eq=False)
class Phrase:
    words: list[PdfWord]
    text: str
    left: float
    right: float
    y: float
    is_numeric: bool
    """Whether it is a value, a part of one, or what stands for none."""
    order: int = 0
    """Its position among the table's phrases as they were drawn, which is mostly cell by cell."""

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    @property
    def starts_value(self) -> bool:
        """Not an interval, a spread or the end of a bracket, which go on from the line above."""
        return self.is_numeric and self.text[0] not in "([±=" and open_brackets(self.text) >= 0

    @property
    def starts_mid_phrase(self) -> bool:
        return self.text[0].islower() or self.text[0] in "([="

    def is_aligned(self, other: "Phrase", shift: float = 0, tolerance: float = 1.5) -> bool:
        """Whether their lefts, middles or rights agree, once this one is moved by `shift`."""
        offsets = other.left - self.left, other.middle - self.middle, other.right - self.right
        return any(abs(offset - shift) < tolerance for offset in offsets)

    def overlap(self, span: Span) -> float:
        return min(self.right, span[1]) - max(self.left, span[0])


def phrase_of(words: list[PdfWord], size: float) -> Phrase:
    text = words[0].text + "".join(
        (" " if is_spaced(before, word, size) else "") + word.text for before, word in pairwise(words)
    )
    middle = words[len(words) // 2]
    # A single character may be a raised mark.
    y = (middle if len(middle.text) > 1 else max(words, key=lambda word: len(word.text))).y
    return Phrase(words, text, words[0].left, words[-1].right, y, bool(_NUMERIC.match(text)))


def is_spaced(before: PdfWord, word: PdfWord, size: float) -> bool:
    return word.left - before.right > size / 12


def levels(words: list[_Placed], size_of: Callable[[_Placed], float]) -> list[list[_Placed]]:
    """Words or lines, grouped by their baseline, from the top down."""
    groups: list[list[_Placed]] = []
    for word in sorted(words, key=lambda word: word.y):
        if groups and word.y - groups[-1][0].y < 0.45 * size_of(word):
            groups[-1].append(word)
        else:
            groups.append([word])
    return groups


def phrases_of(words: list[PdfWord], size: float, rulings: Rulings) -> list[Phrase]:
    """One line's words, joined where only a space parts them."""
    groups: list[list[PdfWord]] = []
    for word in sorted(words, key=lambda word: word.left):
        if groups and _is_one_cell(groups[-1][-1], word, size, rulings):
            groups[-1].append(word)
        else:
            groups.append([word])
    return [phrase_of(group, size) for group in groups]


def _is_one_cell(before: PdfWord, word: PdfWord, size: float, rulings: Rulings) -> bool:
    gap = (word.left - before.right) / size
    if gap > WIDEST_SPACE or (rulings.upright and rulings.walls(before.right - 1, word.left + 1, word.y - 1)):
        return False
    # Two values may stand as close as the words of one cell.
    starts_value = gap > 0.3 and word.text.lstrip(".<−")[:1].isdigit()
    return not (starts_value and (before.text[-1] in ")]" or is_value(before.text)))


def has_values(line: list[Phrase]) -> bool:
    """Whether a number stands after the line's first phrase."""
    return any(phrase.is_numeric for phrase in line[1:])
