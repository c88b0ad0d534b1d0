"""What the page needs to start a comment from a passage that was selected in the manuscript."""

from typing import Any

from flask import Blueprint, request

from mlappraise.intake.documents.document import Document
from mlappraise.study.places import Place, places_in
from mlappraise.web.manuscript_pane import shown_file
from mlappraise.web.read_manuscripts import document_at

routes = Blueprint("selecting", __name__)


@routes.get("/words")
def words() -> dict[str, Any]:
    """A PDF page's words in reading order, each with its boxes, since the page itself is a picture."""
    from mlappraise.intake.documents.pdf.pages import words_on

    path, page = shown_file((".pdf",)), request.args.get("page", 0, type=int)
    found = words_on(path, document_at(path), page)
    return {
        "where": _cited(page=page),
        "words": [{"text": text, "boxes": [box._asdict() for box in boxes]} for text, boxes in found],
    }


@routes.get("/where")
def where() -> dict[str, str]:
    """How to cite a `place` in the text, such as `p12:30-30`."""
    document = document_at(shown_file())
    return {"where": "".join(_where(document, place) for place in places_in(request.args["place"])[:1])}


def _where(document: Document, place: Place) -> str:
    """The table or page or, in a file without pages, the heading above."""
    if place.cell:
        tables = document.tables[place.block : place.block + 1]
        return "".join(_cited(table.label, table.page_of(place.cell[0])) for table in tables)
    before = document.paragraphs[: place.block + 1]
    if before and (page := before[-1].page_at(place.start)):
        return _cited(page=page)
    return _cited(next((paragraph.text for paragraph in reversed(before) if paragraph.is_heading), None))


def _cited(part: str | None = None, page: int | None = None) -> str:
    """`4` for a page alone, as a reviewer would type it, and else such as `Supplement, Table 2, page 4`."""
    names = [name for name in (request.args.get("supplement") and "Supplement", part) if name]
    if page:
        names.append(f"page {page}" if names else str(page))
    return ", ".join(names)
