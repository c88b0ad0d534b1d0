"""A letter as a Word document, with real headings and numbering, so that it stays tidy when it is edited."""

import re
from collections.abc import Sequence

from mlappraise.rendering.letter.compose import BlockStyle, LetterBlock
from mlappraise.rendering.word import KEEP_WITH_NEXT, Style, paragraph, run, word_document

_TEXT = Style("Normal", 10.5, after=7, line_height=1.12)
_STYLES = {
    BlockStyle.PARAGRAPH: _TEXT,
    BlockStyle.TITLE: Style("Title", 15, after=6, is_heading=True),
    BlockStyle.HEADING: Style("Heading 1", 12.5, before=14, after=6, is_heading=True),
    BlockStyle.COMMENT: _TEXT._replace(name="List Number", indent=0.9, hanging=0.9, marker="%1."),
    BlockStyle.CONTINUATION: _TEXT._replace(name="List Continue", indent=0.9),
    BlockStyle.BULLET: _TEXT._replace(name="List Bullet 2", indent=1.5, hanging=0.6, marker="•"),
}
_KEPT_TOGETHER = re.compile(r"\b(?:\w+ [=<>≤≥]|pp?\.|[Pp]ages?|Table|Figure|Fig\.) (?=[-−.]?S?\d)")


def docx(blocks: Sequence[LetterBlock]) -> bytes:
    body = map(_paragraph, blocks, [*blocks[1:], None])
    return word_document(body, list(_STYLES.values()), margin_cm=2.4)


def _unbroken(text: str) -> str:
    """With no-break spaces in `n = 595` and `p. 3`. Plain text has none, as journals' forms garble them."""
    return _KEPT_TOGETHER.sub(lambda match: match[0].replace(" ", "\N{NO-BREAK SPACE}"), text)


def _paragraph(block: LetterBlock, following: LetterBlock | None) -> str:
    # Word numbers the comments itself.
    lead = block.lead.partition(" ")[2] if block.style is BlockStyle.COMMENT else block.lead
    is_before_bullet = following is not None and following.style is BlockStyle.BULLET
    opens_list = is_before_bullet and block.style is not BlockStyle.BULLET
    runs = (run(f"{lead} ", bold=True) if lead else "") + run(_unbroken(block.text))
    return paragraph(runs, _STYLES[block.style].name, KEEP_WITH_NEXT * opens_list)
