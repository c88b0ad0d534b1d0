"""The row number that import adds to a name or label that is taken. No reader of a paper needs it."""

import re

UNNAMED_SAMPLE, UNNAMED_MODEL = "sample", "unnamed model"
"""The keys that import gives where the sheet has no name."""

_ROW_ALONE = re.compile(r"(?:.{1,31} )?row [0-9]+")
_ROW_MARK = re.compile(r"(?: \((?:[^()]{1,40} )?row [0-9]+\))+$|(?:^|,? )row [0-9]+$")


def without_row_mark(name: str) -> str:
    """`sample` for `sample (row 17)`."""
    return _ROW_MARK.sub("", name) if "row " in name else name


def by_size(n: int, name: str = UNNAMED_SAMPLE) -> str:
    """`sample of 1,372`, for one that has no name of its own."""
    return f"{name} of {int(n):,}"


def is_made_up(model: str) -> bool:
    """Whether import made this key for a row that names no model, as it does `Ratings row 8`."""
    return model == UNNAMED_MODEL or bool(_ROW_ALONE.fullmatch(model))


def is_from_import(model: str) -> bool:
    """True of `Ratings row 8` and of `Lasso (row 8)`."""
    return without_row_mark(model) != model or is_made_up(model)
