"""Reading JATS XML, the format of PubMed Central and most publishers."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from mlappraise.base.errors import InputError
from mlappraise.base.files import read_bytes
from mlappraise.intake.documents.blocks import Block, picture_notices, sorted_out
from mlappraise.intake.documents.cells import SourceTable
from mlappraise.intake.documents.document import Document, Paragraph, Section, caption_label
from mlappraise.intake.documents.markup import BLOCKS, cell_rows, text_of
from mlappraise.intake.documents.sections import claim_unheaded_text, heading_section
from mlappraise.intake.documents.xml_tree import parse_xml
from mlappraise.intake.limits import MAX_XML_BYTES
from mlappraise.intake.typography import tidy

_TEXT = ("p", "title", "disp-formula")


def read_jats(path: Path, *, is_supplement: bool) -> Document:
    root = parse_xml(read_bytes(path, MAX_XML_BYTES))
    article = next(root.iter("article"), None)
    if article is None:
        raise InputError("This XML is not a JATS article: it has no <article> element.")
    details = _details(article)
    paragraphs, tables = sorted_out(_article(article, details, has_abstract=not is_supplement))
    claim_unheaded_text(paragraphs)
    notices = picture_notices(
        [caption_label(_caption(wrap)) for wrap in article.iter("table-wrap") if _is_picture(wrap)]
    )
    if article.find("body") is None:
        notices.append("The XML holds no full text, only the front matter.")
    return Document(paragraphs, tables, details, notices)


def _details(article: Element) -> dict[str, str]:
    def first(place: str) -> str:
        found = article.find(f"front/article-meta/{place}")
        return "" if found is None else text_of(found)

    details = {
        "title": ": ".join(filter(None, (first("title-group/article-title"), first("title-group/subtitle")))),
        "authors": ", ".join(_authors(article)),
        "year": first("pub-date/year"),
        "doi": first("article-id[@pub-id-type='doi']"),
    }
    return {key: value for key, value in details.items() if value}


def _authors(article: Element) -> Iterator[str]:
    for group in article.findall("front/article-meta/contrib-group"):
        for person in group.findall("contrib"):
            if person.get("contrib-type", group.get("content-type", "author")) in ("author", "authors"):
                for name in person.findall(".//name") or person.findall(".//string-name"):
                    yield tidy(
                        f"{name.findtext('given-names', '')} {name.findtext('surname', '')}"
                    ) or text_of(name)


def _article(article: Element, details: dict[str, str], *, has_abstract: bool) -> Iterator[Block]:
    if "title" in details:
        yield Paragraph(details["title"], is_heading=True)
    abstracts = article.findall("front/article-meta/abstract")
    if abstracts and has_abstract:
        main = min(abstracts, key=lambda abstract: "abstract-type" in abstract.attrib)
        yield from _blocks(main, Section.ABSTRACT)
    for part in article:
        if part.tag == "body":
            yield from _body(part)
        elif part.tag in ("back", "floats-group", "floats-wrap"):
            yield from _blocks(part, Section.BACK)
    yield from _front_notes(article)


def _front_notes(article: Element) -> Iterator[Block]:
    """Some journals, such as PLOS's, keep the data availability statement in the front matter."""
    for notes in article.findall("front/notes"):
        yield from _blocks(notes, Section.BACK)
    for meta in article.findall("front/article-meta/custom-meta-group/custom-meta"):
        name, value = meta.findtext("meta-name", ""), meta.find("meta-value")
        if "availability" in name.lower() and value is not None:
            yield Paragraph(tidy(name), section=Section.BACK, is_heading=True)
            yield Paragraph(text_of(value), section=Section.BACK)


def _body(body: Element) -> Iterator[Block]:
    section = Section.INTRODUCTION
    is_first = True
    for child in body:
        if child.tag == "sec":
            section = _section_of(child, section, is_first=is_first)
        for block in _blocks(child, section):
            is_first = False
            yield block


def _section_of(element: Element, current: Section, *, is_first: bool) -> Section:
    """One with an unusual title goes on from the one before, except that methods follow an introduction."""
    title = " ".join(map(text_of, element.findall("title")))
    kind = element.get("sec-type", "").replace("|", " and ").capitalize()
    follows_introduction = current is Section.INTRODUCTION and not is_first
    return (
        heading_section(title)
        or heading_section(kind)
        or (Section.METHODS if follows_introduction else current)
    )


def _blocks(element: Element, section: Section, group_caption: str = "") -> Iterator[Block]:
    if element.tag in ("fig", "table-wrap", "array", "table"):
        yield from _display(element, group_caption)
    elif element.tag == "table-wrap-group":
        for wrap in element.findall("table-wrap"):
            yield from _blocks(wrap, section, _caption(element))
    elif element.tag in _TEXT:
        if text := text_of(element):
            yield Paragraph(text, section=section, is_heading=element.tag == "title")
        for block in _outermost(element, BLOCKS):
            yield from _blocks(block, section)
    elif element.tag != "ref-list":
        for child in element:
            yield from _blocks(child, section)


def _outermost(element: Element, tags: frozenset[str]) -> Iterator[Element]:
    for child in element:
        yield from [child] if child.tag in tags else _outermost(child, tags)


def _display(element: Element, group_caption: str) -> Iterator[Block]:
    """A figure or table: its caption, its tables and its notes."""
    caption = ". ".join(filter(None, (group_caption, _caption(element))))
    if caption:
        yield Paragraph(caption, section=Section.CAPTION)
    feet = element.findall("table-wrap-foot")
    texts = (note for foot in feet for note in list(_outermost(foot, frozenset({"p", "def-item"}))) or [foot])
    notes = list(filter(None, map(text_of, texts)))
    grids = list(_grids(element))
    for grid in grids:
        yield SourceTable(cell_rows(grid), caption, " ".join(notes))
    if element.tag == "table-wrap" and not grids:
        yield SourceTable([], caption, " ".join(notes))
        for text in _outermost(element, frozenset({"caption", "table-wrap-foot", "list", "def-list"})):
            if text.tag.endswith("list"):
                yield from _blocks(text, Section.CAPTION)
    yield from (Paragraph(note, section=Section.CAPTION) for note in notes)


def _grids(element: Element) -> Iterator[Element]:
    """The elements that hold rows. Of alternatives, only the first."""
    if any(child.tag in ("tr", "row", "thead", "tbody") for child in element):
        yield element
        return
    for child in element:
        grids = list(_grids(child))
        yield from grids
        if grids and element.tag == "alternatives":
            return


def _is_picture(wrap: Element) -> bool:
    return next(_grids(wrap), None) is None and wrap.find(".//graphic") is not None


def _caption(element: Element) -> str:
    parts = (text_of(part) for part in element if part.tag in ("label", "caption"))
    return ". ".join(part.rstrip(".:") for part in parts if part)
