"""XML from strangers: nothing outside the file is loaded, and no entity of its own is expanded."""

import unicodedata
from html.entities import html5
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from mlappraise.base.errors import InputError
from mlappraise.intake.limits import MAX_XML_DEPTH
from mlappraise.intake.typography import UNREADABLE

_GREEK_NAMES = "a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh"
_GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξοπρςστυφχψω", strict=True))


class _NamedCharacters(dict[str, str]):
    """The DTD is never loaded, so this supplies HTML's names, and the Greek ones of ISO 8879."""

    def __missing__(self, name: str) -> str:
        if character := html5.get(f"{name.removeprefix('b.')};"):
            return character
        stem = name.removesuffix("gr").removesuffix("ac")
        if not name.endswith("gr") or stem.lower() not in _GREEK:
            return UNREADABLE
        letter = unicodedata.normalize("NFC", _GREEK[stem.lower()] + "\u0301" * name.endswith("acgr"))
        return letter.upper() if stem.isupper() else letter


def parse_xml(content: bytes) -> Element:
    """The tree, with no namespaces in the names of its tags and attributes."""
    parser = ElementTree.XMLParser()
    parser.entity = _NamedCharacters()
    # Otherwise a named character is an error in a file that has lost its DOCTYPE.
    parser.parser.UseForeignDTD(True)
    try:
        # XML that was copied into a file may start with an empty line.
        parser.feed(content.lstrip())
        root: Element = parser.close()
    except DefusedXmlException as error:
        cause = "The XML declares entities of its own, which are not safe to expand. Use the PDF instead."
        raise InputError(cause) from error
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise InputError(f"The XML is damaged: {error}.") from error
    level = [root]
    for _ in range(MAX_XML_DEPTH):
        level = [child for element in level for child in element]
    if level:
        raise InputError(f"The XML nests deeper than {MAX_XML_DEPTH} levels.")
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        if element.attrib:
            element.attrib = {name.rpartition("}")[2]: value for name, value in element.items()}
    return root


def whole_number(attribute: str | None, default: int = 0) -> int:
    text = (attribute or "").strip()
    return int(text) if text.removeprefix("-").isdecimal() and len(text) < 8 else default
