"""Opening a PDF, and saying why not."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from mlappraise.base.errors import InputError
from mlappraise.base.files import read_bytes
from mlappraise.intake.limits import MAX_MANUSCRIPT_BYTES, MAX_PAGES
from mlappraise.intake.typography import LINE_END_HYPHEN, UNREADABLE

_MARKED_HYPHEN = re.compile(f"{LINE_END_HYPHEN}(?=[a-z])")
# PDFium must never run in two threads at once, even on different files.
PDFIUM_LOCK = threading.Lock()


@contextmanager
def open_pdf(path: Path) -> Iterator[pdfium.PdfDocument]:
    content = read_bytes(path, MAX_MANUSCRIPT_BYTES)
    try:
        with PDFIUM_LOCK, pdfium.PdfDocument(content) as pdf:
            if len(pdf) > MAX_PAGES:
                raise InputError(f"The PDF has {len(pdf)} pages, and the limit is {MAX_PAGES}.", source=path)
            yield pdf
    except pdfium.PdfiumError as error:
        raise InputError(_cause(error, content), source=path) from error


def _cause(error: pdfium.PdfiumError, content: bytes) -> str:
    if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
        return "The PDF is encrypted. Open it with its password, and save a copy without one."
    if b"%PDF" not in content[:1024]:
        return "This is not a PDF, whatever its name says. Download it again."
    return "The PDF is damaged or incomplete. Download it again."


def rotation_of(page: pdfium.PdfPage) -> int:
    """In degrees. For a damaged page PDFium gives −1, on which pypdfium2's own method fails."""
    return 90 * max(int(raw.FPDFPage_GetRotation(page.raw)), 0)


def text_page_of(page: pdfium.PdfPage) -> pdfium.PdfTextPage:
    """PDFium orders lines as they are shown, and so reads a page that was turned in a viewer backwards."""
    text_page, rotation = page.get_textpage(), rotation_of(page)
    is_drawn_upright = raw.FPDFText_GetCharAngle(text_page.raw, text_page.count_chars() // 2) == 0
    if rotation and is_drawn_upright:
        page.set_rotation(0)
        text_page = page.get_textpage()
        page.set_rotation(rotation)
    return text_page


def characters_of(text_page: pdfium.PdfTextPage) -> str:
    """The page's text, with each character at the index that PDFium knows it by."""
    text: str = text_page.get_text_range()
    count = text_page.count_chars()
    if len(text) == count:
        # PDFium gives a glyph without a character, such as a ligature, the mark of a hyphen too.
        return _MARKED_HYPHEN.sub(
            lambda mark: mark[0] if raw.FPDFText_GetUnicode(text_page.raw, mark.start()) else "\0", text
        )
    codes = (raw.FPDFText_GetUnicode(text_page.raw, index) for index in range(count))
    return "".join(map(_character, codes))


def _character(code: int) -> str:
    if code == 2:  # PDFium's mark for a hyphen that ends a line.
        return LINE_END_HYPHEN
    return UNREADABLE if 0xD800 <= code <= 0xDFFF or code > 0x10FFFF else chr(code)
