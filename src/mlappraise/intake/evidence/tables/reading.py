"""The results in all of a paper's tables, and notices of the tables and figures that gave none."""

import math
import re
from collections.abc import Iterator

from mlappraise.intake.documents.document import CAPTION, Document, Section, Table, label_of
from mlappraise.intake.evidence.stated import StatedResult
from mlappraise.intake.evidence.tables.results import read_table
from mlappraise.intake.limits import MAX_FOUND, MAX_UNREAD_CELLS
from mlappraise.intake.vocabulary import cues_in
from mlappraise.study.metric_names import metric_mentions


def read_tables(documents: list[Document]) -> tuple[list[StatedResult], list[str]]:
    results: list[StatedResult] = []
    notices = []
    for document in documents:
        own, labels = list(document.notices), set()
        for position, table in sorted(enumerate(document.tables), key=lambda pair: _number_of(pair[1])):
            read = read_table(table, position, document.file, document.paragraphs)
            results += read.results[: MAX_FOUND - len(results)]
            own += [f"{table.label or 'A table'}, {problem}" for problem in read.unread[:MAX_UNREAD_CELLS]]
            if read.results or read.unread or (table.rows and not metric_mentions(table.caption[:400])):
                labels.add(table.label)
        own += _unread(document, labels)
        if any(not table.rows and not table.caption for table in document.tables):
            own.append("A table without a caption could not be read.")
        notices += [f"{document.file}: {notice}" if document.file else notice for notice in own]
    return results, notices


def _number_of(table: Table) -> float:
    """A page may draw Table 3 before Table 2."""
    number = re.fullmatch(r"(?i)table (\d{1,3})\D?", table.label or "")
    return int(number[1]) if number else math.inf


def _unread(document: Document, read: set[str | None]) -> Iterator[str]:
    figures = {}
    for paragraph in document.paragraphs:
        caption = CAPTION.match(paragraph.text) if paragraph.section is Section.CAPTION else None
        if not caption or (label := label_of(caption)) in read:
            continue
        text = paragraph.text[:400]
        if metric_mentions(text) or "performance" in cues_in(text):
            read.add(label)
            place = f"{label} (p. {paragraph.page})" if paragraph.page else label
            if caption["table"]:
                yield f"{place} may hold results, but could not be read."
            else:
                figures[label] = place
    if figures:
        yield f"Figures are not read, and these may hold numbers: {', '.join(figures.values())}."
