"""HTML from a template, PDF from that HTML, and both onto disk."""

import base64
import contextlib
import hashlib
import importlib
import io
import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import BytecodeCache, Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket

from mlappraise import __version__
from mlappraise.base.digests import short_digest
from mlappraise.base.errors import InputError
from mlappraise.base.files import DATA_FOLDER, MEGABYTE, read_bytes
from mlappraise.rendering.outputs import Outputs
from mlappraise.rendering.palette import light_of
from mlappraise.rendering.wording import FILTERS
from mlappraise.settings import DEFAULT_SETTINGS, Settings
from mlappraise.study.printed import Approximate

DOCUMENT_SUFFIXES = (".html", ".pdf")
MAX_LOGO_BYTES = 2 * MEGABYTE

_LOGO_TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".svg": "image/svg+xml"}
_SCREEN_ONLY = re.compile(r"<!--screen-->.*?<!--/screen-->", re.DOTALL)
"""WeasyPrint is slow to parse and style even what it then hides. A study's text cannot hold these marks."""
_LONG_WORD = re.compile(r"\S{100}")
_OTHER_WAYS = """\
Save it as HTML instead (SVG for a figure), open that in any browser, and choose Print, then Save as PDF.
To have it made in one step, install Chrome, Edge or Chromium."""


class NoPrinterError(InputError):
    """No program could make the PDF. In mlappraise.html, the open browser then prints `html`."""

    def __init__(self, cause: str, html: str = "") -> None:
        super().__init__(cause)
        self.html = html


class _CompiledTemplates(FileSystemBytecodeCache):
    """Compiling takes longer than all the rest of a report. The cache holds no study's text."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(OSError):
            super().dump_bytecode(bucket)


def _template_cache() -> BytecodeCache | None:
    try:
        return _CompiledTemplates(pattern=f"mlappraise-{__version__}-%s.cache")
    except (OSError, RuntimeError):  # There is no private temporary folder.
        return None


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(DATA_FOLDER / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        bytecode_cache=_template_cache(),
    )
    jinja.globals.update(version=__version__, light_of=light_of)
    jinja.filters.update(FILTERS, data_uri=_logo_uri, sha256=_sha256)
    jinja.tests["approximate"] = lambda count: isinstance(count, Approximate)
    return jinja


def _logo_uri(path: Path) -> str:
    if path.suffix.lower() not in _LOGO_TYPES:
        raise InputError("The logo must be a PNG, JPEG or SVG file.", source=path)
    encoded = base64.b64encode(read_bytes(path, MAX_LOGO_BYTES)).decode()
    return f"data:{_LOGO_TYPES[path.suffix.lower()]};base64,{encoded}"


def _sha256(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def render_html(template: str, /, settings: Settings = DEFAULT_SETTINGS, **context: Any) -> str:
    return environment().get_template(template).render(context, settings=settings)


def render_pdf(html: str) -> bytes:
    """A tagged PDF, from WeasyPrint or else a browser. It loads no file and no URL."""
    identifier = f"mlappraise-{short_digest(html)}".encode()
    print_pdf = _print_with_weasyprint if _has_weasyprint() else _print_with_a_browser
    return print_pdf(_SCREEN_ONLY.sub("", html), identifier)


@cache
def _has_weasyprint() -> bool:
    try:
        # Without Pango it prints a banner, and raises OSError.
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            importlib.import_module("weasyprint")
    except (ImportError, OSError):
        return False
    return True


def _print_with_a_browser(html: str, identifier: bytes) -> bytes:
    from mlappraise.rendering.browser_pdf import PrintingError, installed_browsers, print_with

    failures = []
    for browser in installed_browsers():
        try:
            return print_with(browser, html, identifier)
        except PrintingError as error:
            failures.append(f"{browser} {error}")
    cause = "; ".join(failures) or "neither a suitable browser nor the Pango library was found"
    raise NoPrinterError(f"Cannot make a PDF or PNG: {cause}.\n{_OTHER_WAYS}", html)


def _print_with_weasyprint(html: str, identifier: bytes) -> bytes:
    import weasyprint

    from mlappraise.rendering.joined_scripts import lift_labels

    fetcher = weasyprint.urls.URLFetcher(allowed_protocols={"data"})
    document = weasyprint.HTML(string=html, url_fetcher=fetcher)
    lift_labels(document.etree_element)
    _break_long_words(document.etree_element)
    pdf: bytes = document.write_pdf(pdf_variant="pdf/ua-1", pdf_identifier=identifier)
    return pdf


def _break_long_words(root: Any) -> None:
    """WeasyPrint takes quadratic time to wrap a word that is many lines long."""
    for element in root.find("body").iter():
        element.text, element.tail = (
            text and _LONG_WORD.sub("\\g<0>\u200b", text) for text in (element.text, element.tail)
        )


def write_document(outputs: Outputs, path: Path, html: str) -> None:
    """As HTML or PDF, by the extension of the path, which `outputs` has claimed."""
    outputs.write(path, render_pdf(html) if path.suffix.lower() == ".pdf" else html)
