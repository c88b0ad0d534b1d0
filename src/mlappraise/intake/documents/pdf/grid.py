"""From the lines of a table to its cells' text and places."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate, pairwise

from mlappraise.intake.documents.document import Run, Table, spans_of
from mlappraise.intake.documents.pdf.cells import Body, PdfCell, Row
from mlappraise.intake.documents.pdf.columns import Lines, columns_of, split_at_gaps
from mlappraise.intake.documents.pdf.header import PdfHeader, header_length
from mlappraise.intake.documents.pdf.rulings import Rulings
from mlappraise.intake.limits import MAX_TABLE_CELLS
from mlappraise.intake.typography import Hyphens

_TWO_VALUES = re.compile(
    r"[-−]?\d*\.\d+%? [-−<]?\d*\.\d+%?(?: |$)|\d[\d.,]* ?\([^a-z]*\) ?\d[^a-z]*$|[^a-z]*\d\.\d+\.\d"
)
_GROUP = re.compile(r"[A-Za-z].*\b[nN] ?= ?\d")


@dataclass
class Grid:
    header: list[Row]
    body: list[Row]
    indents: list[int]
    """Of each row of the body."""

    def is_continued_by(self, other: "Grid") -> bool:
        """Whether its headings are the same, however they are wrapped. That of the labels may be left out."""
        (label, *own), (other_label, *others) = self._headings(), other._headings()
        return own == others and other_label in label

    def _headings(self) -> list[str]:
        """The letters over the first column, and those of each other heading."""
        labels = list(dict.fromkeys(row[0] for row in self.header if 0 in row))
        others = [[cell] for row in self.header for column, cell in sorted(row.items()) if column]
        texts = (
            "".join(phrase.text for cell in cells for phrase in cell.phrases) for cells in (labels, *others)
        )
        return [re.sub(r"\W", "", text) for text in texts]

    def extend(self, other: "Grid") -> None:
        """Adds rows that have the same headings, though perhaps fewer columns of labels."""
        columns = (sorted(grid.header[-1], reverse=True) if grid.header else [] for grid in (other, self))
        moved = dict(zip(*columns, strict=False)) | {0: 0}
        self.body += [{moved.get(column, column): cell for column, cell in row.items()} for row in other.body]
        self.indents += other.indents

    def by_subheader(self) -> list["Grid"]:
        """Cut where a row renames the columns, as `Specificity` may `Sensitivity` under spanning headings."""
        renames = self._renames if len(self.header) > 1 else self._names_groups
        cuts = [at for at in range(1, len(self.body) - 1) if self.header and renames(at)]
        headers = [self.header, *([*self.header[:-1], self.header[-1] | self.body[at]] for at in cuts)]
        parts = [slice(start + 1, end) for start, end in pairwise([-1, *cuts, len(self.body)])]
        return [
            Grid(header, self.body[part], self.indents[part])
            for header, part in zip(headers, parts, strict=True)
        ]

    def _names_groups(self, position: int) -> bool:
        """Whether the row heads columns with groups and their sizes, as the header does."""
        header, above, row = (
            sum(bool(_GROUP.match(" ".join(part.text for part in cell.phrases))) for cell in cells.values())
            for cells in (self.header[0], *self.body[position - 1 : position + 1])
        )
        has_values = any(cell.phrases[0].starts_value for cell in self.body[position].values())
        return header > 1 and row > 1 and not (above or has_values)

    def _renames(self, position: int) -> bool:
        above, row, below = self.body[position - 1 : position + 2]
        words = {column for column, cell in row.items() if not cell.phrases[0].is_numeric}
        values = [
            {column for column, cell in other.items() if cell.phrases[0].is_numeric}
            for other in (above, below)
        ]
        return 0 not in row and len(words) == len(row) > 1 and all(words <= columns for columns in values)

    def table(self, caption: str, notes: str, hyphens: Hyphens) -> Table:
        rows = self.header + self.body
        pages = [max(cell.phrases[0].words[0].page for cell in row.values()) for row in rows]
        width = 1 + max(map(max, rows))
        texts = [[""] * width for _ in rows]
        places: dict[PdfCell, list[tuple[int, int]]] = defaultdict(list)
        for number, row in enumerate(rows):
            for column in sorted(row):
                places[row[column]].append((number, column))
        runs = {}
        for cell, covered in places.items():
            text, its_runs = _text_of(cell, hyphens)
            for number, column in covered:
                texts[number][column], runs[number, column] = text, its_runs
        spans = spans_of(places.values())
        indents = {row: steps for row, steps in enumerate(self.indents, len(self.header)) if steps}
        later = {row: page for row, page in enumerate(pages) if page != pages[0]}
        return Table(caption, texts, pages[0], len(self.header), notes, indents, later, runs, spans)


def is_tangled(table: Table) -> bool:
    """Whether a cell holds two values, as when the gap between two columns or rows was missed."""
    return any(_TWO_VALUES.match(text) for row in table.rows[table.header_rows :] for text in row[1:])


def grid_of(lines: Lines, rulings: Rulings, size: float) -> Grid | None:
    """None if the lines are no table, or too large a one."""
    length = header_length(lines, rulings, size)
    header, body = lines[:length], lines[length:]
    if not body or max(map(len, lines)) * len(lines) > MAX_TABLE_CELLS:
        return None
    columns = columns_of(header, body, rulings, size)
    if not 1 < len(columns) <= MAX_TABLE_CELLS / len(lines):
        return None
    header = [split_at_gaps(line, columns, size, 0.36) for line in header]
    body = [
        split_at_gaps(line, columns, size, 0.15 if len(line) > 1 and line[-1].is_numeric else 0.45)
        if len(line) > 1
        else line
        for line in body
    ]
    phrases = [phrase for line in (*header, *body) for phrase in line]
    for order, phrase in enumerate(
        sorted(phrases, key=lambda phrase: (phrase.words[0].page, phrase.words[0].start))
    ):
        phrase.order = order
    rows = Body(body, columns, rulings, size).rows()
    return Grid(PdfHeader(header, columns, rulings, size).rows(), rows, _indents(rows, size))


def _text_of(cell: PdfCell, hyphens: Hyphens) -> tuple[str, list[Run]]:
    parts = hyphens.spaced([phrase.text for phrase in cell.phrases])
    runs = []
    for offset, phrase in zip(accumulate(map(len, parts), initial=0), cell.phrases, strict=False):
        within = 0
        for word in phrase.words:
            within = phrase.text.index(word.text, within)
            runs.append(Run(offset + within, word.page, word.start, word.end - word.start))
            within += len(word.text)
    return "".join(parts), runs


def _indents(body: list[Row], size: float) -> list[int]:
    """By how many steps each row's label is indented. Centred labels are not."""
    labels = [row[0].phrases[0] for row in body if 0 in row]
    edges = zip(
        *((round(label.left), round(label.middle), round(label.right)) for label in labels), strict=True
    )
    counts = [len(set(edge)) for edge in edges]
    lefts = sorted(label.left for label in labels)
    steps = [(before + left) / 2 for before, left in pairwise(lefts) if left - before > size / 4]
    if not counts or counts[0] > min(counts[1:]) or len(steps) > 4:
        steps = []
    return [sum(row[0].phrases[0].left > step for step in steps) if 0 in row else 0 for row in body]
