"""A finding's places as the reader would see them: a crop of the page, or the marked words or table rows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from mlappraise.intake.documents.document import Document, Table
from mlappraise.rendering.screening.places import OpenPdf, places_of
from mlappraise.rendering.screening.summary import Screened, cited
from mlappraise.study.places import Place, Source

CONTEXT = 160
"""Characters on each side of a place in a paragraph."""
MOST_CROPS = 150
"""Further places are shown as text, so that the file stays small enough to send."""


class Stretch(NamedTuple):
    text: str
    is_marked: bool = False


class ExcerptCell(NamedTuple):
    stretches: list[Stretch]
    columns: int


@dataclass
class Crop:
    kind: ClassVar = "crop"
    where: str
    quotes: list[str]
    uri: str
    width: int
    """In pixels, of which two or so go to a point."""


@dataclass
class TextExcerpt:
    kind: ClassVar = "words"
    where: str
    stretches: list[Stretch]


@dataclass
class Rows:
    kind: ClassVar = "rows"
    where: str
    header: list[list[ExcerptCell]]
    body: list[list[ExcerptCell]]


Excerpt = Crop | TextExcerpt | Rows


def excerpts_of(screened: Screened) -> list[list[Excerpt]]:
    """For each finding, one for each table or passage that it touches."""
    groups = [
        (number, sources)
        for number, finding in enumerate(screened.findings)
        for sources in _by_passage(finding.sources)
    ]
    crops: dict[int, list[Crop]] = {}
    for position, path in enumerate(screened.paths):
        in_file = {
            at: sources
            for at, (_, sources) in enumerate(groups[:MOST_CROPS])
            if screened.position_of(sources[0]) == position
        }
        if in_file and path.suffix.lower() == ".pdf":
            from mlappraise.intake.documents.pdf.file import open_pdf

            with open_pdf(path) as pdf:
                opened = OpenPdf(pdf, screened.documents[position])
                crops |= {at: list(_crops(opened, sources)) for at, sources in in_file.items()}
    excerpts: list[list[Excerpt]] = [[] for _ in screened.findings]
    for at, (number, sources) in enumerate(groups):
        excerpts[number] += crops.get(at) or _as_text(
            screened.documents[screened.position_of(sources[0])], sources
        )
    return excerpts


def _by_passage(sources: Sequence[Source]) -> list[list[Source]]:
    groups = defaultdict(list)
    for source in sources:
        passage = (source.places[0].block, source.places[0].cell is None) if source.places else source.quote
        groups[source.file, source.page, passage].append(source)
    return list(groups.values())


def _crops(pdf: OpenPdf, sources: list[Source]) -> Iterator[Crop]:
    from mlappraise.rendering.screening.crops import crop_of

    marks: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for source in sources:
        for page, spans in pdf.spans_of(source):
            marks[page] += spans
    places = [place for source in sources for place in places_of(source, pdf.document)]
    around = list(dict.fromkeys(near for place in places for near in _surroundings(place, pdf.document)))
    for page, spans in marks.items():
        if crop := crop_of(pdf, page, spans, pdf.layer(page).spans_of(pdf.document, around)):
            where = cited(sources[0]) + ("" if page == sources[0].page else f", shown from p. {page}")
            yield Crop(where, [source.quote for source in sources], *crop)


def _surroundings(place: Place, document: Document) -> Iterator[Place]:
    """What a reader needs beside it: some of its paragraph, or its table's header and its row."""
    if not place.cell:
        yield place._replace(start=max(place.start - CONTEXT, 0), end=place.end + CONTEXT)
        return
    table = document.tables[place.block]
    for row in _rows_for(table, [place.cell[0]]):
        for column, text in enumerate(table.rows[row]):
            yield Place(place.block, 0, len(text), (row, column))


def _rows_for(table: Table, marked: Sequence[int]) -> list[int]:
    """With the header, and with the heading of each that is indented under one."""
    rows = {*range(table.header_rows or 1), *marked}
    for row in marked:
        above = (at for at in reversed(range(row)) if table.indents.get(at, 0) < table.indents.get(row, 0))
        rows.add(next(above, row))
    return sorted(rows)


def _as_text(document: Document, sources: list[Source]) -> Iterator[Excerpt]:
    where = cited(sources[0])
    blocks = defaultdict(list)
    for source in sources:
        places = places_of(source, document)
        for place in places:
            blocks[place.block, place.cell is not None].append(place)
        if not places:
            yield TextExcerpt(where, [Stretch(source.quote, is_marked=True)])
    for (block, is_table), places in blocks.items():
        if is_table:
            yield _marked_rows(where, document.tables[block], places)
        else:
            yield TextExcerpt(where, _shortened(_stretches(document.paragraphs[block].text, places)))


def _stretches(text: str, places: Sequence[Place]) -> list[Stretch]:
    """Unmarked and marked by turns, starting and ending with unmarked ones that may be empty."""
    stretches, done = [], 0
    for start, end in sorted((place.start, place.end) for place in places):
        if end > done:
            start = max(start, done)
            stretches += [Stretch(text[done:start]), Stretch(text[start:end], is_marked=True)]
            done = end
    return [*stretches, Stretch(text[done:])]


def _shortened(stretches: list[Stretch]) -> list[Stretch]:
    before, *middle, after = stretches if len(stretches) > 1 else (Stretch(""), *stretches)
    if len(before.text) > CONTEXT:
        before = Stretch("… " + before.text[-CONTEXT:].partition(" ")[2])
    if len(after.text) > CONTEXT:
        after = Stretch(after.text[:CONTEXT].rpartition(" ")[0] + " …")
    return [before, *middle, after]


def _marked_rows(where: str, table: Table, places: Sequence[Place]) -> Rows:
    by_cell = defaultdict(list)
    for place in places:
        by_cell[place.cell].append(place)
    widths = {
        (row, left): columns
        for (top, left), (rows, columns) in table.spans.items()
        for row in range(top, top + rows)
    }

    def cells(row: int) -> Iterator[ExcerptCell]:
        column = 0
        while column < len(table.rows[row]):
            width = widths.get((row, column), 1)
            marked = [place for at in range(column, column + width) for place in by_cell[row, at]]
            is_repeated = row < header_rows and (row, column) in widths and (row, column) not in table.spans
            text = "" if is_repeated and not marked else table.rows[row][column]
            yield ExcerptCell(_stretches(text, marked), width)
            column += width

    shown = _rows_for(table, [place.cell[0] for place in places if place.cell])
    header_rows = table.header_rows or 1
    rows = [list(cells(row)) for row in shown]
    return Rows(where, rows[:header_rows], rows[header_rows:])
