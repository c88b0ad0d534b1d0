"""Results go to standard output, and all else to standard error."""

import re
import shlex
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from subprocess import list2cmdline
from typing import Any

from pydantic_core import to_json

from mlappraise.base.files import IS_WINDOWS

MAX_WIDTH = 100

# Text from a study or a manuscript must not steer the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CONTROL.sub("", text)


def show(text: str = "") -> None:
    print(printable(text))


def tell(text: str) -> None:
    print(printable(text), file=sys.stderr)


def as_typed(*arguments: object) -> str:
    """To paste into this system's shell: `review 'Li 2020.yaml'`, with double quotes on Windows."""
    words = list(map(str, arguments))
    return list2cmdline(words) if IS_WINDOWS else shlex.join(words)


def show_progress(text: str) -> None:
    """On one line of a terminal, which "" clears."""
    if sys.stderr.isatty():
        print(f"\r{text:40}\r", end="", file=sys.stderr, flush=True)


def show_json_array(lines: Iterable[bytes]) -> None:
    """Each element as it arrives."""
    opening = "["
    for line in lines:
        print(opening, line.decode().rstrip(), sep="\n", end="")
        opening = ","
    print("[]" if opening == "[" else "\n]")


def show_json(value: Any) -> None:
    """Dataclasses become objects. An infinite or undefined number becomes null."""
    print(to_json(value, indent=2, inf_nan_mode="null", ensure_ascii=True).decode())


def wrapped(text: str, indent: str = "", hanging: str | None = None) -> str:
    return textwrap.fill(
        text,
        max(min(shutil.get_terminal_size().columns, MAX_WIDTH), 40),
        initial_indent=indent,
        subsequent_indent=" " * len(indent) if hanging is None else hanging,
        break_on_hyphens=False,
    )


def bulleted(heading: str, entries: Iterable[str]) -> str:
    return "\n".join([heading, *(wrapped(entry, "  - ") for entry in entries)])


def table(rows: Sequence[Sequence[str]], indent: str = "") -> str:
    """Rows of cells in aligned columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(indent + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
