"""Manuscripts as they were read, for drafting and for the page alike. Each is kept until its file changes."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock

from flask import request

from mlappraise.intake.documents.document import Document
from mlappraise.intake.documents.reading import read_document

Version = tuple[int, int, int]
_reading = Lock()


def version_of(path: Path) -> Version:
    status = path.stat()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def document_at(path: Path, *, is_supplement: bool | None = None) -> Document:
    """The request says whether it is a supplement, unless the caller does."""
    if is_supplement is None:
        is_supplement = bool(request.args.get("supplement"))
    with _reading:
        return _read(path, is_supplement, version_of(path))


def documents_at(paths: Sequence[Path]) -> list[Document]:
    """The first is the manuscript, and the others are its supplements."""
    return [document_at(path, is_supplement=position > 0) for position, path in enumerate(paths)]


@lru_cache(maxsize=6)
def _read(path: Path, is_supplement: bool, _version: Version) -> Document:
    return read_document(path, is_supplement=is_supplement)
