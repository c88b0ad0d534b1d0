"""A document from its paragraphs and tables in reading order."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from mlappraise.intake.documents.cells import NOTE, SourceTable, continued, table_of
from mlappraise.intake.documents.document import (
    CAPTION,
    CONTINUED,
    Document,
    Paragraph,
    Section,
    Table,
    caption_label,
    within_limit,
)
from mlappraise.intake.documents.front_matter import front_matter
from mlappraise.intake.documents.sections import assign_sections

Block = Paragraph | SourceTable

_MOST_NOTES = 12
_MOST_CAPTION_PARAGRAPHS = 3


class Picture:
    """Stands where a file has a picture, or an object from another program."""


def document_from(blocks: Iterable[Block | Picture], *, is_supplement: bool) -> Document:
    """For formats in which nothing marks a caption, a note or a section."""
    paragraphs, tables, pictures = _placed(blocks)
    places = [table.position or 0 for table in tables]
    for table, caption in zip(tables, _captions(paragraphs, places), strict=True):
        table.caption = table.caption or caption
    for table, (place, following) in zip(tables, pairwise([*places, len(paragraphs)]), strict=True):
        notes = list(_notes(paragraphs[place : min(following, place + _MOST_NOTES)], table.caption))
        table.notes = " ".join(filter(None, (table.notes, *(note.text for note in notes))))
        for note in notes:
            note.section, note.is_heading = Section.CAPTION, False
    labels = {table.label for table in tables}
    pictured = [caption_label(caption) for caption in _captions(paragraphs, pictures) if caption]
    notices = picture_notices([label for label in pictured if label not in labels])
    assign_sections(paragraphs, has_abstract=not is_supplement)
    return Document(paragraphs, _joined(tables, paragraphs), front_matter(paragraphs), notices)


def sorted_out(blocks: Iterable[Block]) -> tuple[list[Paragraph], list[Table]]:
    """For a format that marks its captions and sections."""
    paragraphs, tables, _ = _placed(blocks)
    return paragraphs, _joined(tables, paragraphs)


def _placed(blocks: Iterable[Block | Picture]) -> tuple[list[Paragraph], list[Table], list[int]]:
    """The paragraphs, the tables with their positions, and the positions of the pictures."""
    paragraphs: list[Paragraph] = []
    tables: list[Table] = []
    pictures: list[int] = []
    cells = 0
    for block in blocks:
        if isinstance(block, Picture):
            pictures.append(len(paragraphs))
        elif isinstance(block, Paragraph):
            paragraphs.append(block)
        else:
            cells = within_limit(cells + block.size)
            table = table_of(block)
            if table.caption != block.caption:
                # It was set as the first row.
                paragraphs.append(Paragraph(table.caption, table.page, Section.CAPTION))
            table.position = len(paragraphs)
            tables.append(table)
    return paragraphs, tables, pictures


def picture_notices(labels: Sequence[str | None]) -> list[str]:
    return [f"{label or 'A table'} is only a picture, so it was not read." for label in dict.fromkeys(labels)]


def _joined(tables: list[Table], paragraphs: list[Paragraph]) -> list[Table]:
    """With the parts of a table as one. A part with other columns stays apart, under the same caption."""
    whole: list[Table] = []
    end = 0
    for table in tables:
        between = paragraphs[end : table.position]
        end = table.position or 0
        if whole and _is_next_part(whole[-1], table, between):
            if merged := continued(whole[-1], table):
                whole[-1] = merged
                continue
            if not table.caption or CONTINUED.search(table.caption):
                table.caption = whole[-1].caption
        whole.append(table)
    return whole


def _is_next_part(last: Table, table: Table, between: list[Paragraph]) -> bool:
    if table.label:
        is_marked = table.caption == last.caption or CONTINUED.search(table.caption)
        return table.label == last.label and bool(is_marked)
    only_marks_between = all(len(line.text) < 40 and CONTINUED.search(line.text) for line in between)
    return bool(last.caption) and table.caption in ("", last.caption) and only_marks_between


def _notes(following: list[Paragraph], caption: str) -> Iterator[Paragraph]:
    for paragraph in following:
        if paragraph.section is Section.CAPTION or NOTE.match(paragraph.text):
            yield paragraph
        elif paragraph.text != caption:
            return


def _captions(paragraphs: list[Paragraph], places: list[int]) -> list[str]:
    """For the table before each of these paragraphs. A file has its captions all above, or all below."""
    above = [
        _last_caption(paragraphs[max(previous, place - _MOST_CAPTION_PARAGRAPHS) : place])
        for previous, place in pairwise([0, *places])
    ]
    below = [
        _last_caption(paragraphs[place : min(place + 1, following)])
        for place, following in pairwise([*places, len(paragraphs)])
    ]
    return max(above, below, key=lambda captions: sum(map(bool, captions)))


def _last_caption(paragraphs: list[Paragraph]) -> str:
    """Empty if the last caption among them is a figure's."""
    matches = {at: match for at, line in enumerate(paragraphs) if (match := CAPTION.match(line.text))}
    if not matches or not matches[max(matches)]["table"]:
        return ""
    return " ".join(line.text for line in paragraphs[max(matches) :])
