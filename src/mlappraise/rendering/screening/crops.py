"""A picture of the part of a PDF's page that holds some numbers, with those numbers highlighted."""

import base64
from collections.abc import Sequence
from typing import NamedTuple

from mlappraise.base.png import png_of
from mlappraise.intake.documents.pdf.pages import Span
from mlappraise.rendering.screening.places import OpenPdf

MARGIN = 14
"""In pixels, like the next three."""
LEADING = 5
MARK_PADDING = 3
LONGEST_GAP = 170
"""A longer stretch between a table's header and its row is cut out."""

_STEP = 8
_INK = 110
"""A green level under this is print, and not a pale rule or shading."""
_HIGHLIGHT = (255, 224, 102)
_TINTS = [bytes(level * part // 255 for level in range(256)) for part in _HIGHLIGHT]
_DASH = b"\xaa\xb2\xbc" * 8 + b"\xff" * 3 * 8


class _Pixels(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


def crop_of(pdf: OpenPdf, page: int, marks: Sequence[Span], around: Sequence[Span]) -> tuple[str, int] | None:
    """A PNG that holds the marks and what stands `around` them, upright: its data URI and its width.

    None if the marks are outside the visible page.
    """
    layer = pdf.layer(page)
    turns = layer.turns_to_upright(marks[0])
    picture = pdf.picture(page, turns)
    width, height = len(picture[0]) // 3, len(picture)

    def rectangles(spans: Sequence[Span], across: int, down: int) -> list[_Pixels]:
        padded = (
            _Pixels(
                max(round(box.left * width) - across, 0),
                max(round(box.top * height) - down, 0),
                min(round((box.left + box.width) * width) + across, width),
                min(round((box.top + box.height) * height) + down, height),
            )
            for box in (layer.box(area, turns) for area in layer.areas(spans))
        )
        return [box for box in padded if box.left < box.right and box.top < box.bottom]

    if not (marked := rectangles(marks, MARK_PADDING, MARK_PADDING)):
        return None
    picture = _highlighted(picture, marked)
    shown = rectangles([*marks, *around], MARGIN, LEADING)
    bands = _bands(shown)
    lines = [row for top, bottom in bands for row in picture[top:bottom]]
    left = _clear_of_ink(lines, range(min(box.left for box in shown), -1, -_STEP), 0) if around else 0
    right = (
        _clear_of_ink(lines, range(max(box.right for box in shown), width, _STEP), width) if around else width
    )
    length = 3 * (right - left)
    space = [b"\xff" * length] * 8
    cut = [*space, *[(_DASH * length)[:length]] * 2, *space]
    rows: list[bytes] = []
    for top, bottom in bands:
        rows += [*(cut if rows else space), *(row[3 * left : 3 * right] for row in picture[top:bottom])]
    png = png_of([*rows, *space], compression=6)
    return f"data:image/png;base64,{base64.b64encode(png).decode()}", right - left


def _clear_of_ink(lines: Sequence[bytes], edges: range, last: int) -> int:
    """The first of these edges that cuts through no word, such as a long label in a row between two marks."""
    for edge in edges:
        greens = slice(3 * max(edge - _STEP // 2, 0) + 1, 3 * (edge + _STEP // 2), 3)
        if all(min(line[greens]) >= _INK for line in lines):
            return edge
    return last


def _highlighted(picture: Sequence[bytes], boxes: Sequence[_Pixels]) -> list[bytes]:
    """As a marker pen does, which leaves the ink black."""
    marked = {y: bytearray(picture[y]) for box in boxes for y in range(box.top, box.bottom)}
    for box in boxes:
        for y in range(box.top, box.bottom):
            for channel, tint in enumerate(_TINTS):
                part = slice(3 * box.left + channel, 3 * box.right, 3)
                marked[y][part] = picture[y][part].translate(tint)
    return [bytes(marked.get(y, row)) for y, row in enumerate(picture)]


def _bands(boxes: Sequence[_Pixels]) -> list[tuple[int, int]]:
    """The top and bottom of each stretch of the page that holds some of them."""
    bands: list[tuple[int, int]] = []
    for top, bottom in sorted((box.top, box.bottom) for box in boxes):
        if bands and top - bands[-1][1] <= LONGEST_GAP:
            bands[-1] = bands[-1][0], max(bottom, bands[-1][1])
        else:
            bands.append((top, bottom))
    return bands
