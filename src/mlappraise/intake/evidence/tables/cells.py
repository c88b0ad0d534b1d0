"""What one cell or row of a table holds: numbers, nothing, or a heading."""

import re
from collections.abc import Sequence
from functools import lru_cache

from mlappraise.intake.evidence.tables import words
from mlappraise.intake.evidence.tables.labels import LONGEST_LABEL, SIZE, read_label, stage_of
from mlappraise.study.notation import LONGEST_NOTATION, is_value, read_notation

MOST_LEVELS = 4
"""Of header rows, and of columns of labels."""
_THEN_P_VALUE = re.compile(r"(?i)[ ,;]+\(?p ?[<=>≤] ?[\d.]+\)?\W*$")
_BETWEEN_VALUES = re.compile(r" ?(?:/|;|&| and |, ) ?(?![^(\[]*[)\]])")
_THEN_SHARE = re.compile(r"(?:[,;] [\d.]+ ?%\))?")
CELL_NAME = re.compile(r"\(?\b(TP|FP|FN|TN)\b\)? ?[=:]?")


@lru_cache(maxsize=4096)
def holds_numbers(cell: str) -> bool:
    """Whether it is a value, an interval, or several values such as `0.81/0.72`."""
    if not 0 < len(cell) < LONGEST_NOTATION:
        return False
    bare = CELL_NAME.sub("", without_p_value(cell)).strip()
    return is_value(bare) or all(map(read_notation, values_in(cell)))


def without_p_value(cell: str) -> str:
    return _THEN_P_VALUE.sub("", cell) if len(cell) < LONGEST_NOTATION else cell


def values_in(cell: str) -> list[str]:
    return _BETWEEN_VALUES.split(cell)


@lru_cache(maxsize=4096)
def is_blank(cell: str) -> bool:
    """Whether it is empty, a dash or "N/A"."""
    return not any(map(str.isalnum, cell)) or words.NO_VALUE.make_up(cell)


def is_group_heading(row: Sequence[str]) -> bool:
    return bool(row[0]) and len(row) > 1 and set(row) <= {row[0], ""}


def names_sample(text: str) -> bool:
    return bool(stage_of(text)) and not words.MODEL_HEADING.make_up(text)


def names_metrics(row: list[str]) -> bool:
    return any(read_label((cell,)).metrics for cell in row)


def label_cells(cells: Sequence[str]) -> tuple[str, ...]:
    """With a spanning cell only in its last place, and a size joined to the name before it."""
    kept = ["" if text in cells[level + 1 :] else text[:LONGEST_LABEL] for level, text in enumerate(cells)]
    for level in range(1, len(kept)):
        size = SIZE.match(kept[level])
        if kept[level - 1] and size and _THEN_SHARE.fullmatch(kept[level], size.end()):
            kept[level - 1 : level + 1] = f"{kept[level - 1]} {kept[level]}", ""
    return tuple(kept)


def joined_label(cells: Sequence[str]) -> str:
    return " ".join(filter(None, label_cells(cells[-MOST_LEVELS:])))
