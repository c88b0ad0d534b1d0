"""A manuscript as paragraphs and tables, whatever its file format."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from mlappraise.base.errors import InputError
from mlappraise.intake.limits import MAX_CELLS
from mlappraise.study.places import Place

CAPTION = re.compile(
    r"(?P<label>(?:(?i:supplementa\w+|extended data|appendix|online) |S\d+ )?"
    r"(?:(?P<table>e?Table|T ?A ?B ?L ?E)|e?Fig(?:ure|\.)?|F ?I ?G(?: ?U ?R ?E|\.)) ?"
    r"(?:(?:[A-Z]\.|[A-Z]?-?)\d+[a-z]?|[IVX]+\b|(?=\.)))"
    r"(?: ?[.:|\]–—-]| [A-Z(“]| \d+[-% ][A-Za-z ]| cont(?:inued|\.)|$)"
)
"""How a caption starts. A sentence goes on in lower case: "Table 2 shows"."""
CONTINUED = re.compile(r"(?i)\bcont(?:inue[ds]|\.|['’]d|d\b)")


def label_of(caption: re.Match[str]) -> str:
    """`Table 2` or `Figure 1`, however the journal sets it."""
    return re.sub(
        "F ?I ?G ?U ?R ?E ?", "Figure ", re.sub("T ?A ?B ?L ?E ?", "Table ", caption["label"])
    ).strip()


def caption_label(caption: str) -> str | None:
    """`Table 2` for `TABLE 2. Patients`, or None if it starts with no label."""
    match = CAPTION.match(caption)
    return label_of(match) if match else None


class Section(StrEnum):
    FRONT = "front"
    ABSTRACT = "abstract"
    INTRODUCTION = "introduction"
    METHODS = "methods"
    RESULTS = "results"
    DISCUSSION = "discussion"
    CAPTION = "caption"
    TABLE = "table"
    BACK = "back"
    REFERENCES = "references"


class Run(NamedTuple):
    """A stretch of a paragraph or cell that stands unbroken in the text layer of a PDF's page."""

    offset: int
    """Where it starts in the paragraph's or cell's own text."""
    page: int
    first: int
    """Its first character on that page."""
    length: int


@dataclass(slots=True)
class Paragraph:
    text: str
    page: int | None = None
    section: Section = Section.FRONT
    is_heading: bool = False
    runs: Sequence[Run] = ()

    def page_at(self, offset: int) -> int | None:
        """The page of this character, since a PDF's paragraph may run on to a later page."""
        return next((run.page for run in reversed(self.runs) if run.offset <= offset), self.page)


@dataclass(slots=True)
class Table:
    caption: str
    rows: list[list[str]]
    """Of one length, headers first. A spanning cell stands in each place. Empty if it was unreadable."""
    page: int | None = None
    header_rows: int = 0
    """0 where the file does not show where the header ends."""
    notes: str = ""
    """The footnotes and legend under it."""
    indents: Mapping[int, int] = field(default_factory=dict)
    """By row, how many steps its label is indented, as a category is under its variable."""
    row_pages: Mapping[int, int] = field(default_factory=dict)
    """By row, for those on a later page."""
    runs: Mapping[tuple[int, int], Sequence[Run]] = field(default_factory=dict)
    """By row and column."""
    spans: Mapping[tuple[int, int], tuple[int, int]] = field(default_factory=dict)
    """By its first row and column, how many rows and columns a spanning cell covers."""
    position: int | None = None
    """How many paragraphs stand before it, where the file shows that."""

    def page_of(self, row: int) -> int | None:
        return self.row_pages.get(row, self.page)

    @property
    def label(self) -> str | None:
        return caption_label(self.caption)


def spans_of(cells: Iterable[Sequence[tuple[int, int]]]) -> dict[tuple[int, int], tuple[int, int]]:
    """A table's `spans`, from each cell's places in reading order. One that is no rectangle is left out."""
    spans = {}
    for covered in cells:
        (top, left), (bottom, right) = covered[0], covered[-1]
        height, width = bottom - top + 1, right - left + 1
        if 1 < len(covered) == height * width and all(left <= column <= right for _, column in covered):
            spans[top, left] = height, width
    return spans


def within_limit(cells: int) -> int:
    """Spans let a small file describe huge tables, so readers count cells as they go."""
    if cells > MAX_CELLS:
        raise InputError(f"The file's tables hold more than the limit of {MAX_CELLS:,} cells.")
    return cells


@dataclass(slots=True)
class Document:
    paragraphs: list[Paragraph]
    tables: list[Table] = field(default_factory=list)
    details: dict[str, str] = field(default_factory=dict)
    """Whichever of `title`, `authors`, `year` and `doi` were found."""
    notices: list[str] = field(default_factory=list)
    file: str | None = None
    """A supplement's file name."""

    def text_at(self, place: Place) -> str:
        """The whole paragraph or cell that the place lies in. Empty if the document has none there."""
        try:
            if place.cell:
                return self.tables[place.block].rows[place.cell[0]][place.cell[1]]
            return self.paragraphs[place.block].text
        except IndexError:
            return ""
