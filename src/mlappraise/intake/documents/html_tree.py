"""HTML as programs put it on the clipboard, as a tree. Nothing in it is loaded or run."""

import re
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement

from mlappraise.base.errors import InputError
from mlappraise.intake.limits import MAX_HTML_ELEMENTS, MAX_XML_DEPTH

_EMPTY = frozenset({"br", "col", "hr", "img", "input", "link", "meta", "wbr", "area", "base", "source"})
_CELL_ENDS = frozenset({"td", "th", "caption"})
_ROW_GROUPS = frozenset({"thead", "tbody", "tfoot"})
_ENDED_BY = {
    **dict.fromkeys(("td", "th"), _CELL_ENDS),
    "tr": _CELL_ENDS | {"tr", "colgroup"},
    **dict.fromkeys(_ROW_GROUPS, _CELL_ENDS | _ROW_GROUPS | {"tr", "colgroup"}),
    **{tag: frozenset({tag}) for tag in ("p", "li")},
}
"""The open elements that each start tag closes, since their end tags are optional."""
_CLASS_SELECTOR = re.compile(r"\w*\.([\w-]+)")


def parse_html(text: str) -> Element:
    """With the rules that a style sheet has for a class, as Excel's does, put into each element's `style`."""
    builder = _Builder()
    try:
        # The parser would search for the end of each unfinished tag afresh.
        tags, end, rest = text.rpartition(">")
        builder.feed(tags + end + rest.replace("<", "&lt;"))
        builder.close()
    except (AssertionError, ValueError) as error:  # For an unknown `<![`, and for an absurd `&#…;`.
        raise InputError("The HTML is damaged.") from error
    root = builder.open[0]
    rules: dict[str, str] = {}
    for sheet in root.iter("style"):
        for rule in (sheet.text or "").split("}"):
            selectors, _, declarations = rule.rpartition("{")
            rules |= dict.fromkeys(_CLASS_SELECTOR.findall(selectors[-200:]), declarations[:1000])
    for element in root.iter() if rules else ():
        if shared := [rules[name] for name in element.get("class", "").split()[:5] if name in rules]:
            element.set("style", ";".join([*shared, element.get("style", "")]))
    return root


class _Builder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("html")]
        self.count = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.count += 1
        if self.count > MAX_HTML_ELEMENTS or len(self.open) > MAX_XML_DEPTH:
            raise InputError("The HTML is too large, or nests too deeply, to be one table.")
        if tag in _ENDED_BY:
            self._close(_ENDED_BY[tag], outermost=True)
        attributes = {name: value or "" for name, value in attrs}
        element = SubElement(self.open[-1], tag.removeprefix("mml:"), attributes)
        if tag not in _EMPTY:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        self._close(frozenset({tag.removeprefix("mml:")}), outermost=False)

    def handle_data(self, data: str) -> None:
        parent = self.open[-1]
        if len(parent):
            parent[-1].tail = (parent[-1].tail or "") + data
        else:
            parent.text = (parent.text or "") + data

    def _close(self, tags: frozenset[str], *, outermost: bool) -> None:
        """Nothing outside the table that is open."""
        for depth in reversed(range(1, len(self.open))):
            tag = self.open[depth].tag
            if tag in tags:
                del self.open[depth:]
            if tag == "table" or (tag in tags and not outermost):
                return
