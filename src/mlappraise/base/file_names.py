"""Names from a person's text that are safe for a file on any system."""

import re
from functools import lru_cache

from mlappraise.base.words import without_accents, words_of

MAX_NAME_LENGTH = 60

_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(?:com|lpt)[0-9]")


@lru_cache(maxsize=1024)
def slug(text: str) -> str:
    """`Muñoz et al. (2020)` as `munoz-et-al-2020`."""
    return "-".join(words_of(without_accents(text)))


class FileNames:
    """Hands out each name once."""

    def __init__(self) -> None:
        self._last_numbers: dict[str, int] = {}

    def new(self, text: str) -> str:
        stem = slug(text)[:MAX_NAME_LENGTH].rstrip("-")
        name = stem = f"study-{stem}".rstrip("-") if not stem or _WINDOWS_DEVICES.fullmatch(stem) else stem
        while name in self._last_numbers:
            self._last_numbers[stem] += 1
            name = f"{stem}-{self._last_numbers[stem]}"
        self._last_numbers[name] = 1
        return name
