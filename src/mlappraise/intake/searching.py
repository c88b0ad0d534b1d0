"""Finding a manuscript's passages by the words that a reviewer types."""

import re
from collections.abc import Iterable, Iterator

from mlappraise.intake.documents.document import Document
from mlappraise.intake.evidence.sentences import sentences_of
from mlappraise.study.suggested import Passage

MOST_SHOWN = 30


def matching(passages: Iterable[Passage], typed: str) -> list[Passage]:
    """Those in which a word starts with any of the terms, which commas part."""
    words = [word for term in typed.split(",") if (word := _folded(term))]
    return [passage for passage in passages if any(map(_folded(passage.quote).count, words))]


def sentence_passages(document: Document) -> Iterator[Passage]:
    for sentence in sentences_of(document):
        yield Passage(**sentence.source().passage()).model_copy(update={"quote": sentence.text})


def table_passages(document: Document) -> Iterator[Passage]:
    """The rows and notes of its tables."""
    for table in document.tables:
        for number, row in enumerate(table.rows):
            yield Passage(quote=" ".join(filter(None, row)), page=table.page_of(number), file=document.file)
        yield Passage(quote=table.notes, page=table.page, file=document.file)


def _folded(text: str) -> str:
    """` hosmer lemeshow` for `Hosmer–Lemeshow…`: a space marks the start of each word."""
    return "".join(f" {word}" for word in re.findall(r"\w+", text.casefold()))
