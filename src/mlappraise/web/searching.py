"""Searching a study's manuscript and supplements, to check that something is really not reported."""

import re
from collections.abc import Iterator

from flask import Blueprint, request

from mlappraise.intake.documents.document import Document
from mlappraise.intake.evidence.sentences import sentences_of
from mlappraise.study.suggested import Passage
from mlappraise.web.intake import manuscripts_of, refuse_another_paper
from mlappraise.web.read_manuscripts import document_at
from mlappraise.web.workspace import render_page, study_path, workspace

routes = Blueprint("searching", __name__)
MOST_SHOWN = 30


@routes.post("/search")
def search() -> str:
    """The passages in which a word starts with any of the terms, which commas part."""
    study = workspace().review(study_path()).file
    words = [word for typed in request.form["words"].split(",") if (word := _folded(typed))]
    found = []
    for position, path in enumerate(manuscripts_of(study.path)):
        refuse_another_paper(path, study)
        passages = _passages_of(document_at(path, is_supplement=position > 0))
        found += [passage for passage in passages if any(map(_folded(passage.quote).count, words))]
    return render_page("search", passages=found[:MOST_SHOWN], count=len(found))


def _passages_of(document: Document) -> Iterator[Passage]:
    """Its sentences, and then the rows and notes of its tables."""
    for sentence in sentences_of(document):
        yield Passage(**sentence.source().passage()).model_copy(update={"quote": sentence.text})
    for table in document.tables:
        for number, row in enumerate(table.rows):
            yield Passage(quote=" ".join(filter(None, row)), page=table.page_of(number), file=document.file)
        yield Passage(quote=table.notes, page=table.page, file=document.file)


def _folded(text: str) -> str:
    """` hosmer lemeshow` for `Hosmer–Lemeshow…`: a space marks the start of each word."""
    return "".join(f" {word}" for word in re.findall(r"\w+", text.casefold()))
