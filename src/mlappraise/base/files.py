"""Bounded reads and atomic writes."""

import codecs
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from mlappraise.base.errors import InputError, Problem

MEGABYTE = 1_000_000
_PACKAGE = Path(__file__).parent.parent
DATA_FOLDER = _PACKAGE if (_PACKAGE / "checklists").is_dir() else _PACKAGE.parent.parent
"""Holds `checklists`, `templates` and `examples`: the installed package, or the top of a checkout."""

IS_WINDOWS = os.name == "nt"

Content = str | bytes | Iterable[bytes]
T = TypeVar("T")

_RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with _retried(lambda: path.open("rb")) as file:
            # Asking for `limit` bytes outright would allocate that much for every small file.
            raw = file.read(min(os.fstat(file.fileno()).st_size or limit, limit) + 1)
    except OSError as error:
        raise InputError(f"Cannot read this file: {error.strerror}.", source=path) from error
    if len(raw) > limit:
        raise InputError(f"The file is larger than the limit of {limit / MEGABYTE:g} MB.", source=path)
    return raw


def decode(raw: bytes, source: Path | str | None = None) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252 bytes."""
    is_utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if is_utf16 else ("utf-8-sig", "cp1252"):
        with suppress(UnicodeDecodeError):
            return raw.decode(encoding)
    raise InputError("This is not a text file. Save it as plain text in UTF-8.", source=source)


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), path)


def real_path(path: Path) -> Path:
    """With links followed. Unlike `Path.resolve`, it does not raise on a loop of them."""
    return Path(os.path.realpath(path))


def each_once(paths: Iterable[Path]) -> list[Path]:
    """In their order, without further names of one file."""
    return list({real_path(path): path for path in paths}.values())


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Turn the system's refusal to write into a message about this file."""
    try:
        yield
    except OSError as error:
        is_in_use = isinstance(error, PermissionError) and IS_WINDOWS
        advice = "If another program has it open, close it there and try again." if is_in_use else ""
        if is_in_use and os.path.isfile(path) and not os.access(path, os.W_OK):  # noqa: PTH113
            advice = "It is marked read-only. Clear that mark in its Properties, or choose another name."
        cause = f"Cannot save: {error.strerror}. Nothing was changed."
        raise InputError(Problem(cause, advice), source=path) from error


def write_beside(target: Path, content: Content) -> Path:
    """A new hidden file in the target's folder, with the target's permissions and safely on disk."""
    raw = content.encode(errors="replace") if isinstance(content, str) else content
    temporary = target.with_name(f".mlappraise-{os.urandom(6).hex()}.tmp")
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with temporary.open("xb") as file:
            # All that Windows would copy is "read-only", and it refuses to delete such a file.
            if target.is_file() and not IS_WINDOWS:
                temporary.chmod(target.stat().st_mode)
            file.writelines([raw] if isinstance(raw, bytes) else raw)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        temporary.unlink(missing_ok=True)
        raise
    return temporary


def replace_file(temporary: Path, target: Path) -> None:
    _retried(lambda: temporary.replace(target))


def _retried(action: Callable[[], T]) -> T:
    """Windows denies access while a virus scanner, an indexer or a sync client has the file open."""
    for pause in _RETRY_SECONDS if IS_WINDOWS else ():
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def write_atomically(path: Path, content: Content) -> None:
    """Leave either the old file or the whole new one, whenever the process dies."""
    with saving(path):
        swap_in(real_path(path), content)


def swap_in(path: Path, content: Content) -> None:
    """Likewise, but a link in the file's place is replaced, never followed. Raises OSError."""
    temporary = write_beside(path, content)
    try:
        replace_file(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


def check_suffix(path: Path, suffixes: Iterable[str]) -> str:
    """The lower-case suffix of a file to be written, once it is known to be allowed."""
    allowed = list(suffixes)
    if path.suffix.lower() not in allowed:
        raise InputError(f"The output's name must end in one of: {', '.join(allowed)}.", source=path)
    return path.suffix.lower()
