"""Markdown's inline markup as plain text."""

import re
from collections.abc import Iterator

from mlappraise.intake.documents.equations import tex_pieces
from mlappraise.intake.documents.inline import LINE_BREAK, Lowered, Raised, joined, shifted
from mlappraise.intake.typography import unescaped, without_raised_marks

_MARKUP = re.compile(
    r"\\(?P<escaped>[^\w\s])"
    r"|\$\$(?P<display>[^$]{1,2000})\$\$|\$(?P<formula>[^\s$](?:[^$]{0,500}[^\s$])?)\$(?!\d)"
    r"|(?P<unseen>~~[^~]{1,2000}~~|<(?P<tag>del|s|strike)>.{0,2000}?</(?P=tag)>|<!--.{0,2000}?-->|\[\^\w{1,30}\]:?)"
    r"|<sup>(?P<sup>.{0,200}?)</sup>|\^(?P<raised>(?:[^\s^]|\\ ){1,100})\^"
    r"|<sub>(?P<sub>.{0,200}?)</sub>|(?<=[^\W\d])~(?P<lowered>[^\s~]{1,20})~"
    r"|(?P<line_break><br ?/?>)|</?(?:[biu]|em|strong|span|a|p|div)(?: [a-z-]+=\"[^\"]{0,200}\"){0,9}>"
    r"|!?\[(?P<link>(?:[^\[\]\\]|\\.){0,500})\]\((?:https?:|#|[\w./-]{1,200}\.[a-z]{3,4})[^)]{0,500}\)(?:\{[^{}]{0,200}\})?"
    r"|(?<![\w*])(?P<stars>\*{1,3}|_{1,3})(?![\s*_])(?P<stressed>(?:[^*_\\]|\\.){1,500})(?<!\s)(?P=stars)(?!\w)"
)


def plain_text(markdown: str) -> str:
    """`**0.85**^a^` gives `0.85`. Struck-out text and comments are left out, and formulas are read."""
    return without_raised_marks(joined(_pieces(markdown)))


def _pieces(text: str) -> Iterator[str]:
    end = 0
    for match in _MARKUP.finditer(text):
        yield unescaped(text[end : match.start()])
        end = match.end()
        inside = match[match.lastgroup] if match.lastgroup else ""
        match match.lastgroup:
            case "escaped":
                yield inside
            case "display" | "formula":
                yield from tex_pieces(inside)
            case "sup" | "raised":
                yield from shifted(_pieces(inside), Raised)
            case "sub" | "lowered":
                yield from shifted(_pieces(inside), Lowered)
            case "line_break":
                yield LINE_BREAK
            case "link" | "stressed":
                yield from _pieces(inside)
    yield unescaped(text[end:])
