"""The hidden file that says which of a folder's files a command wrote, and for what.

It holds digests and purposes only: no file name, and nothing of any study.
"""

import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mlappraise.base.digests import file_digest, short_digest
from mlappraise.base.errors import InputError
from mlappraise.base.files import MEGABYTE, read_bytes, swap_in

RECORD_NAME = ".mlappraise-outputs"
MAX_RECORD_BYTES = 50 * MEGABYTE

_HEADING = "# By this list mlappraise knows its own outputs, which it may replace. It is safe to delete.\n"
_LINE = re.compile(r"^([0-9a-f]{32}) ([0-9a-f]{32}) ([a-z -]{1,60})\r?$", re.MULTILINE)


class Written(NamedTuple):
    digest: str
    purpose: str


def digest_of(path: Path) -> str:
    return file_digest(path, 32)


def _key(name: str) -> str:
    # macOS may hand back a name with its accents decomposed.
    return short_digest(os.fsencode(unicodedata.normalize("NFC", name)), 32)


class OutputRecord:
    """A missing or damaged record vouches for nothing, so that nothing is replaced on its word."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / RECORD_NAME
        self._versions: dict[str, list[Written]] = {}
        self._added: set[str] = set()
        with suppress(InputError, OSError):
            if self._path.is_file():
                text = read_bytes(self._path, MAX_RECORD_BYTES).decode("ascii", "replace")
                for key, digest, purpose in _LINE.findall(text):
                    self._versions.setdefault(key, []).append(Written(digest, purpose))

    def versions(self, name: str) -> list[Written]:
        """What was last written under this name, and what that replaced."""
        return self._versions.get(_key(name), [])

    def add(self, name: str, written: Written, replaced_digest: str | None) -> None:
        """The replaced version stays listed, since the record is saved first and the process may then die."""
        replaced = [old for old in self.versions(name) if old.digest == replaced_digest]
        self._versions[_key(name)] = list(dict.fromkeys([*replaced, written]))
        self._added.add(_key(name))

    def save(self) -> None:
        """Forgets the files that are gone. The caller holds the folder's lock."""
        present = self._added | {_key(path.name) for path in self._path.parent.iterdir()}
        lines = (
            f"{key} {digest} {purpose}\n"
            for key, versions in self._versions.items()
            if key in present
            for digest, purpose in versions
        )
        swap_in(self._path, _HEADING + "".join(lines))
