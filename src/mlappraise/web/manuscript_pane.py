"""The manuscript beside the questions: its pages, its text, and where a quotation stands."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, request
from pydantic import BaseModel

from mlappraise.base.errors import InputError
from mlappraise.intake.documents.document import Document, Section, Table
from mlappraise.intake.documents.locating import Location, locate
from mlappraise.intake.documents.reading import MANUSCRIPT_SUFFIXES
from mlappraise.study.editing import StudyFile
from mlappraise.study.places import Place
from mlappraise.web.intake import refuse_another_paper
from mlappraise.web.read_manuscripts import document_at
from mlappraise.web.tables import first_places
from mlappraise.web.workspace import render_page, study_path, workspace

routes = Blueprint("manuscript", __name__)


class Quotation(BaseModel):
    """It comes in a request's body, since an address has a limit of length."""

    quote: str = ""
    marks: str = ""
    page: int | None = None


def shown_file(suffixes: tuple[str, ...] = MANUSCRIPT_SUFFIXES) -> Path:
    return workspace().folder.file(request.args["name"], suffixes, beside=study_path())


def shows_pages(path: Path) -> bool:
    return path.suffix.lower() == ".pdf" and not request.args.get("text")


@routes.get("/manuscript")
def manuscript() -> str:
    path = shown_file()
    refuse_another_paper(path, StudyFile.open(study_path()))
    if shows_pages(path):
        from mlappraise.intake.documents.pdf.pages import page_count

        return render_page("pages", pages=page_count(path), query=request.args.to_dict())
    document = document_at(path)
    tables: dict[int, list[tuple[int, Table]]] = {}
    for number, table in enumerate(document.tables):
        tables.setdefault(_position_of(table, document), []).append((number, table))
    return render_page("text", document=document, tables=tables)


def _position_of(table: Table, document: Document) -> int:
    """A PDF's table goes under its caption, or else at the end."""
    if table.position is not None:
        return table.position
    captions = (
        position
        for position, paragraph in enumerate(document.paragraphs, 1)
        if paragraph.section is Section.CAPTION
        and table.caption
        and paragraph.text[:30] == table.caption[:30]
    )
    return next(captions, len(document.paragraphs))


@routes.get("/page.png")
def page() -> Response:
    from mlappraise.intake.documents.pdf.pages import page_png

    picture = page_png(shown_file((".pdf",)), request.args.get("page", 0, type=int))
    return Response(picture, mimetype="image/png")


@routes.post("/locate")
def location() -> dict[str, Any]:
    """The `passage` and its `marks`: boxes on a PDF's `page`, or else stretches of the text's elements."""
    path, asked = shown_file(), Quotation.model_validate_json(request.get_data())
    if shows_pages(path):
        return _on_page(path, asked)
    document = document_at(path)
    found = locate(document, asked.quote, asked.marks, asked.page)
    return {
        name: [stretch_of(place, document) for place in places] for name, places in found._asdict().items()
    }


def stretch_of(place: Place, document: Document) -> dict[str, Any]:
    if place.cell:
        place = place._replace(cell=first_places(document.tables[place.block]).get(place.cell, place.cell))
    return {"id": str(place).partition(":")[0], "start": place.start, "end": place.end}


def _on_page(path: Path, asked: Quotation) -> dict[str, Any]:
    from mlappraise.intake.documents.pdf.pages import boxes_of, quote_boxes

    document, found = Document([]), Location([], [])
    with suppress(InputError):  # The pages of a file that cannot be drafted from can still be shown.
        document = document_at(path)
        found = locate(document, asked.quote, asked.marks, asked.page)
    page, marks = boxes_of(path, document, found.marks)
    passage_page, passage = boxes_of(path, document, found.passage)
    page = page or passage_page or asked.page
    if page and not (passage and passage_page == page):
        passage = quote_boxes(path, page, asked.quote) if not marks else []
    return {
        "page": page,
        "passage": [box._asdict() for box in passage],
        "marks": [box._asdict() for box in marks],
    }
