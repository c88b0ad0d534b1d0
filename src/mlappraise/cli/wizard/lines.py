"""Text as the styled lines of which the wizard's screens are made."""

import textwrap
from collections.abc import Iterable, Iterator

from prompt_toolkit.formatted_text import StyleAndTextTuples

from mlappraise.cli.output import MAX_WIDTH, printable
from mlappraise.study.suggested import Passage

StyledLine = tuple[str, str]
"""A prompt_toolkit style, and text."""

BLANK: StyledLine = ("", "")
MORE_BELOW: StyledLine = ("reverse", " More below: PgDn or Ctrl-V ")
_QUOTE_LENGTH = 320


def text_width(columns: int) -> int:
    """What a window of so many columns leaves between its margins."""
    return max(min(columns, MAX_WIDTH) - 2, 20)


def fragments(lines: Iterable[StyledLine]) -> StyleAndTextTuples:
    return [(style, f" {text}\n") for style, text in lines]


def wrapped_lines(style: str, text: str, width: int, indent: str = "") -> list[StyledLine]:
    lines = textwrap.wrap(printable(text), width, initial_indent=indent, subsequent_indent=" " * len(indent))
    return [(style, line) for line in lines]


def shortened(text: str, length: int) -> str:
    return textwrap.shorten(text, max(length, 20), placeholder=" …")


def quoted(
    passages: Iterable[Passage], width: int, indent: str = "  ", length: int = _QUOTE_LENGTH
) -> Iterator[StyledLine]:
    for passage in passages:
        place = ", ".join(filter(None, (passage.file, f"p. {passage.page}" if passage.page else None)))
        quote = shortened(passage.quote, length)
        yield from wrapped_lines("", f"{place}: “{quote}”" if place else f"“{quote}”", width, indent)


def side_by_side(cells: Iterable[str], width: int) -> Iterator[StyledLine]:
    """As many on a line as fit, and none broken."""
    line = ""
    for cell in cells:
        if line and len(line) + len(cell) + 1 > width:
            yield "", printable(line)
            line = ""
        line += f" {cell} "
    yield "", printable(line.rstrip())
