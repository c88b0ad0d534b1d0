"""Short SHA-256 digests. Users' files hold many of them, so the same input must always give the same one."""

import hashlib
from pathlib import Path


def short_digest(content: str | bytes, length: int = 16) -> str:
    """The first hexadecimal digits: `ba7816` for `abc` and 6. Text is taken as UTF-8."""
    raw = content.encode(errors="replace") if isinstance(content, str) else content
    return hashlib.sha256(raw).hexdigest()[:length]


def file_digest(path: Path, length: int) -> str:
    """As `short_digest` of the file's bytes, without holding them all in memory."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:length]
