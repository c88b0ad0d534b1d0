"""Zip files, such as XLSX and DOCX: opened within limits, and written without dates."""

import io
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from mlappraise.base.errors import InputError
from mlappraise.base.files import MEGABYTE

MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_MEMBERS = 10_000
NO_DATE = datetime(2000, 1, 1, tzinfo=UTC)
"""Stands for the time of writing, so that the same content gives the same bytes."""

_DAMAGED = "The file is damaged or cut short. Save it again."
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""zipfile unpacks the others without any bound on memory."""
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def open_archive(raw: bytes, source: Path | str | None, limit: int = MAX_UNPACKED_BYTES) -> zipfile.ZipFile:
    """The archive, once it is known to be safe to hand to a library that unpacks it."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(raw))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise InputError(_DAMAGED, source=source) from error
    members = archive.infolist()
    if len(members) > MAX_MEMBERS:
        raise InputError(f"The file holds more than the limit of {MAX_MEMBERS:,} parts.", source=source)
    if any(member.compress_type not in _METHODS or member.flag_bits & _ENCRYPTED for member in members):
        cause = "The file has a password, or is packed in an unusual way. Save it again, without a password."
        raise InputError(cause, source=source)
    # zipfile stops reading a member at its declared size.
    if sum(member.file_size for member in members) > limit:
        raise InputError(
            f"The file unpacks to more than the limit of {limit / MEGABYTE:g} MB.", source=source
        )
    return archive


def unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, source: Path | str | None = None) -> bytes:
    try:
        with archive.open(member) as stream:
            # Asking for one byte more reaches the end, where the checksum is compared.
            return stream.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError) as error:
        raise InputError(_DAMAGED, source=source) from error


def name_of_member(member: zipfile.ZipInfo) -> str:
    """With forward slashes. macOS writes names in UTF-8 without saying so, and Windows may write `a\\b`."""
    name = member.filename.replace("\\", "/")
    with suppress(UnicodeError):
        return name if member.flag_bits & _UTF8_NAME else name.encode("cp437").decode()
    return name


def archive_of(files: Iterable[tuple[str, bytes]]) -> bytes:
    """A zip file of these names and contents, without the time at which each was written."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files:
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
