"""The hidden file in which a folder remembers what was imported into it, so that study files need not."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from mlappraise.base.digests import short_digest
from mlappraise.base.errors import InputError
from mlappraise.base.files import MEGABYTE, read_bytes, real_path, saving, swap_in
from mlappraise.base.locking import locked
from mlappraise.intake.sheets.updating.values import Names, Values

RECORD_NAME = ".mlappraise-imports"
MAX_RECORD_BYTES = 500 * MEGABYTE


class ImportedStudy(BaseModel):
    values: Values
    """As the sheet gave them."""
    id: str
    """Its file's, which stays when the sheet renames the study."""
    names: Names = {}
    """What the file calls the models and samples, where the sheet calls them otherwise."""
    is_adopted: bool = False
    """The file was there before any record, and differed, so a difference need not be an edit."""


class Source(BaseModel):
    """One sheet, through all its corrections."""

    key: str
    name: str
    fingerprint: str = ""
    mapping: dict[str, Any] = {}
    """All that was chosen for its columns, for when no saved mapping is found beside a corrected sheet."""
    options: dict[str, Any] = {}
    """The part of that which options said, over and above a saved mapping."""
    read_as: dict[str, str] = {}
    """By header, the key of each column that was used, so that a filter can name it as the sheet does."""
    studies: dict[str, ImportedStudy] = {}
    """By the file's path within the folder."""


class _Record(BaseModel):
    about: str = "By this mlappraise tells a corrected sheet's changes from yours. Keep it with the studies."
    sources: list[Source] = []
    digests: list[str] = []
    """One for each source, so that damage is noticed even where it leaves valid JSON."""


def _digest_of(source: Source) -> str:
    return short_digest(source.model_dump_json(exclude_defaults=True))


def sources_in(folder: Path) -> list[Source]:
    """A missing or damaged record vouches for nothing, so that no value is replaced on its word."""
    path = folder / RECORD_NAME
    try:
        record = _Record.model_validate_json(read_bytes(path, MAX_RECORD_BYTES) if path.is_file() else "{}")
    except (InputError, ValidationError):
        return []
    return [source for source in record.sources if _digest_of(source) in record.digests]


def headers_read(files: Iterable[Path | str]) -> dict[str, str]:
    """The `read_as` of the sheets that were imported into these files' folders, or those above a rater's."""
    folders = {Path(file).absolute().parent for file in files}
    return {
        header: key
        for folder in (*sorted({folder.parent for folder in folders} - folders), *sorted(folders))
        for source in sources_in(folder)
        for header, key in source.read_as.items()
    }


def remember(folder: Path, source: Source) -> None:
    path = folder / RECORD_NAME
    with saving(path), locked(real_path(folder)):
        known = sources_in(folder)
        if source not in known:
            sources = list({other.key: other for other in (*known, source)}.values())
            swap_in(path, _Record(sources=sources, digests=list(map(_digest_of, sources))).model_dump_json())
