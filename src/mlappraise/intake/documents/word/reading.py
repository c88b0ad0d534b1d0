"""Reading a DOCX file as it would be with its tracked changes accepted."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from mlappraise.base.archives import open_archive, unpack
from mlappraise.base.errors import InputError
from mlappraise.base.files import MEGABYTE, read_bytes
from mlappraise.intake.documents.blocks import Block, Picture, document_from
from mlappraise.intake.documents.cells import NOTE, SourceTable
from mlappraise.intake.documents.document import CAPTION, Document, Paragraph, Section
from mlappraise.intake.documents.inline import Raised, line_of
from mlappraise.intake.documents.sections import looks_like_heading
from mlappraise.intake.documents.word.tables import cell_rows, is_frame
from mlappraise.intake.documents.word.text import NOT_SHOWN, Styles, pieces_of, setting
from mlappraise.intake.documents.xml_tree import parse_xml
from mlappraise.intake.limits import MAX_MANUSCRIPT_BYTES, MAX_UNPACKED_DOCX_BYTES, MAX_XML_BYTES

_OLD_OR_ENCRYPTED = b"\xd0\xcf\x11\xe0"
_PART = re.compile(r"word/(document|styles|footnotes|endnotes)\d?\.xml")
_NOTE_STYLE = re.compile(r"table.*(?:foot|note|legend)")


def read_docx(path: Path, *, is_supplement: bool) -> Document:
    parts = _parts(path)
    styles = Styles(parts.get("styles"))
    document = document_from(_blocks(parts["document"], styles), is_supplement=is_supplement)
    _add_notes(document, parts, styles)
    return document


def _parts(path: Path) -> dict[str, Element]:
    content = read_bytes(path, MAX_MANUSCRIPT_BYTES)
    if content.startswith(_OLD_OR_ENCRYPTED):
        cause = "The file is encrypted, or in Word's old format. Save a copy as .docx, without a password."
        raise InputError(cause)
    with open_archive(content, path, MAX_UNPACKED_DOCX_BYTES) as archive:
        members = {
            match[1]: member
            for member in reversed(archive.infolist())
            if (match := _PART.fullmatch(member.filename))
        }
        if "document" not in members:
            raise InputError("This is not a Word document, whatever its name says.")
        if sum(member.file_size for member in members.values()) > MAX_XML_BYTES:
            cause = f"Its text unpacks to more than the limit of {MAX_XML_BYTES / MEGABYTE:g} MB."
            raise InputError(cause)
        return {name: parse_xml(unpack(archive, member)) for name, member in members.items()}


def _blocks(element: Element, styles: Styles) -> Iterator[Block | Picture]:
    """A text box follows the paragraph that it is anchored in."""
    is_under_table = False
    for child in element:
        if child.tag == "tbl" and not is_frame(child):
            is_under_table = True
            if (rows := cell_rows(child, styles)) and any(cell.lines for row in rows for cell in row):
                yield SourceTable(rows)
            elif child.find(".//drawing") is not None:
                yield Picture()
        elif child.tag in ("drawing", "pict", "object") and child.find(".//txbxContent") is None:
            yield Picture()
        elif child.tag not in NOT_SHOWN and child.tag not in ("pPr", "rPr"):
            pieces = pieces_of(child, styles) if child.tag == "p" else []
            if text := line_of(pieces):
                style = styles.name(setting(child, "pPr/pStyle"))
                has_mark = isinstance(next(filter(str.strip, pieces)), Raised)
                is_note = (is_under_table and has_mark) or (
                    _NOTE_STYLE.search(style) and not CAPTION.match(text)
                )
                is_under_table &= bool(is_note or NOTE.match(text))
                is_heading = style.startswith(("heading", "title")) or looks_like_heading(text)
                yield (
                    Paragraph(text, section=Section.CAPTION)
                    if is_note
                    else Paragraph(text, is_heading=is_heading)
                )
            yield from _blocks(child, styles)


def _add_notes(document: Document, parts: dict[str, Element], styles: Styles) -> None:
    """Footnotes and endnotes follow the text, each in the section that refers to it."""
    for kind in ("footnote", "endnote"):
        notes = {note.get("id"): note for note in parts.get(f"{kind}s", ())}
        sections = {line.text: line.section for line in document.paragraphs} if notes else {}
        for paragraph in parts["document"].iter("p") if notes else ():
            for reference in _references(paragraph, f"{kind}Reference"):
                note = notes.pop(reference.get("id"), None)
                if note is not None and (text := line_of(pieces_of(note, styles))):
                    section = sections.get(line_of(pieces_of(paragraph, styles)), Section.CAPTION)
                    document.paragraphs.append(Paragraph(text, section=_section_of_note(text, section)))


def _references(element: Element, tag: str) -> Iterator[Element]:
    for child in element:
        if child.tag not in NOT_SHOWN:
            yield from [child] if child.tag == tag else _references(child, tag)


def _section_of_note(text: str, referring: Section) -> Section:
    """A note that cites other work is a reference, and none is a part of the abstract."""
    if re.search(r"et al\b|\bdoi\b|(?:19|20)\d\d[a-z]?[;)]", text):
        return Section.REFERENCES
    return Section.BACK if referring in (Section.FRONT, Section.ABSTRACT) else referring
