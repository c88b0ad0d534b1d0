"""Where a finding's numbers stand: in the document as it was read, and on the pages of a PDF."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from mlappraise.intake.documents.document import Document
from mlappraise.intake.documents.locating import locate
from mlappraise.study.places import Place, Source

if TYPE_CHECKING:
    import pypdfium2 as pdfium

    from mlappraise.intake.documents.pdf.pages import Span, TextLayer

SHORTEST_LOOSE_QUOTE = 40
"""In characters. A shorter quotation is marked only where it stands exactly, and once."""
OPEN_PAGES = 4


def places_of(source: Source, document: Document) -> list[Place]:
    if source.places:
        return list(source.places)
    found = locate(document, source.quote, page=source.page)
    is_sure = len(source.quote) >= SHORTEST_LOOSE_QUOTE or _occurrences(source.quote, document) == 1
    return found.marks or found.passage if is_sure else []


def _occurrences(quote: str, document: Document) -> int:
    paragraphs = (paragraph.text for paragraph in document.paragraphs)
    cells = (text for table in document.tables for row in table.rows for text in row)
    return sum(text.count(quote) for text in (*paragraphs, *cells))


class OpenPdf:
    """Finds sources on the pages of one file, and keeps only a few of them open."""

    def __init__(self, pdf: "pdfium.PdfDocument", document: Document) -> None:
        self.pdf, self.document = pdf, document
        self.layer = lru_cache(OPEN_PAGES)(self._layer)
        self.picture = lru_cache(OPEN_PAGES)(self._picture)

    def _layer(self, page: int) -> "TextLayer":
        from mlappraise.intake.documents.pdf.pages import TextLayer

        return TextLayer(self.pdf[page - 1], page)

    def _picture(self, page: int, turns: int) -> list[bytes]:
        from mlappraise.intake.documents.pdf.pages import pixel_rows

        return pixel_rows(self.layer(page).sheet, turns)

    def spans_of(self, source: Source) -> Iterator[tuple[int, list["Span"]]]:
        """Each page with its characters. Nothing where the place is in doubt: a wrong mark would accuse."""
        from mlappraise.intake.documents.pdf.pages import pages_of

        places = places_of(source, self.document)
        pages = pages_of(self.document, places)
        for page in pages:
            if spans := self.layer(page).spans_of(self.document, places):
                yield page, spans
        if not pages and source.page and (spans := self._searched(source.quote, source.page)):
            yield source.page, spans

    def _searched(self, quote: str, page: int) -> list["Span"]:
        layer = self.layer(page)
        if len(quote) >= SHORTEST_LOOSE_QUOTE:
            return layer.spans_like(quote)
        pattern = r"\s*".join(map(re.escape, quote.split()))
        matches = list(re.finditer(rf"(?<![\d.,]){pattern}(?![.,]?\d)", layer.characters))
        return [(match.start(), len(match[0])) for match in matches if len(matches) == 1]
