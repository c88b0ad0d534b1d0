"""A folder's work as one ZIP file, and back again."""

import os
import re
from collections.abc import Collection, Iterator
from itertools import chain, count
from pathlib import Path, PurePosixPath

from mlappraise.base.archives import archive_of, name_of_member, open_archive, unpack
from mlappraise.base.errors import InputError
from mlappraise.base.file_names import FileNames
from mlappraise.base.files import IS_WINDOWS, MEGABYTE, write_atomically
from mlappraise.base.prose import first_few
from mlappraise.base.set_aside import REMOVED_FOLDER
from mlappraise.intake.limits import MAX_MANUSCRIPT_BYTES
from mlappraise.intake.sheets.updating.record import RECORD_NAME
from mlappraise.study.schema import STUDY_SUFFIXES
from mlappraise.web import former
from mlappraise.web.folder import Folder
from mlappraise.web.removal import LABEL_NAME

BACKUP_SUFFIX = ".zip"
MAX_UNPACKED_BYTES = 1000 * MEGABYTE
_LONGEST_NAME = 255
_MOST_NAMED = 5
_UNUSABLE = re.compile(r'[\x00-\x1f:<>"|?*]' if IS_WINDOWS else r"[\x00-\x1f:]")

Files = dict[PurePosixPath, bytes]


def backup_of(folder: Folder) -> bytes:
    """Oldest first, so that the study that was worked on last is the newest again once it is restored."""
    paths = sorted((path for path in folder.root.rglob("*") if path.is_file()), key=os.path.getmtime)
    return archive_of((folder.name_of(path), path.read_bytes()) for path in paths)


def restore(folder: Folder, name: str, files: Files) -> list[str]:
    """Unpacks the files, and says where to.

    No file is replaced. Studies name their manuscripts, so if any name is taken, all go into a new subfolder.
    """
    files, notes = dict(files), []
    with folder.writing:
        # This record is no reason to set the studies apart.
        for path in [path for path in files if path.name == former.RECORD_NAME]:
            if os.path.lexists(folder.root / path):
                del files[path]
        removed = {path: files.pop(path) for path in list(files) if _is_in_removal(path)}
        names = FileNames()
        for subfolder in chain([""], (names.new(Path(name).stem) for _ in count())):
            places = {folder.root / subfolder / path: raw for path, raw in files.items()}
            if all(fits(folder, place, raw) for place, raw in places.items()):
                break
        of_removed = dict(_places_of_removed(folder, subfolder, removed))
        for place, raw in (places | of_removed).items():
            if not place.exists():
                write_atomically(place, raw)
    where = (
        f" into the subfolder {subfolder}, since other files here have the same names" if subfolder else ""
    )
    if any(place.name == LABEL_NAME for place in of_removed):
        notes.append("The studies that had been removed are under Removed, below the list.")
    return [f"{name} was unpacked{where}.", *notes]


def _is_in_removal(path: PurePosixPath) -> bool:
    """True of `.removed/2024-05-01 12.00/a.yaml`. What a command set aside lies in `.removed` itself."""
    return REMOVED_FOLDER in path.parts[:-2]


def _places_of_removed(folder: Folder, subfolder: str, removed: Files) -> Iterator[tuple[Path, bytes]]:
    """In the folder's own `.removed`, laid out so that each comes back beside the others of its ZIP file."""
    # A label comes last, so that a removal with one is whole, and need not be unpacked again.
    for path in sorted(removed, key=lambda path: path.name == LABEL_NAME):
        at = path.parts.index(REMOVED_FOLDER)
        removal = folder.root.joinpath(*path.parts[at : at + 2])
        label, inside = removal / LABEL_NAME, (subfolder, *path.parts[:at], *path.parts[at + 2 :])
        if not os.path.lexists(label):
            place = label if path.name == LABEL_NAME else removal.joinpath(*inside)
            if not fits(folder, place, removed[path]):
                raise InputError(f"{folder.name_of(place)} is in the way, so nothing was unpacked.")
            yield place, removed[path]


def files_in(name: str, content: bytes, suffixes: Collection[str]) -> tuple[Files, list[str]]:
    """The contents by name, and a sentence for each reason why files of these kinds were left out."""
    files: Files = {}
    left_out: dict[str, list[str]] = {}
    taken: set[str] = set()
    with open_archive(content, name, MAX_UNPACKED_BYTES) as archive:
        for member in archive.infolist():
            path = PurePosixPath(written := name_of_member(member))
            if written.endswith("/") or not _is_ours(path, suffixes):
                continue
            if not (reason := _reason_to_leave(path, member.file_size, taken)):
                files[path] = unpack(archive, member, name)
                taken.add(str(path).lower())
            elif not path.name.startswith("."):
                left_out.setdefault(reason, []).append(path.name)
    if any(str(parent).lower() in taken for path in files for parent in path.parents):
        raise InputError("The file is damaged: it has one name for a file and a folder.", source=name)
    notes = [
        f"Left out, {reason}: {first_few(names, _MOST_NAMED, ', ')}." for reason, names in left_out.items()
    ]
    # The home page lists only studies, so anything else would be kept out of sight.
    if not any(path.suffix.lower() in STUDY_SUFFIXES for path in files):
        advice = "This ZIP file holds no study file to add. Unpack it, and drop the files that you need."
        raise InputError(" ".join([advice, *notes]), source=name)
    return files, notes


def _is_ours(path: PurePosixPath, suffixes: Collection[str]) -> bool:
    is_known = not path.name.startswith(".") and path.suffix.lower() in (*suffixes, ".mapping")
    is_label = path.name == LABEL_NAME and path.parent.parent.name == REMOVED_FOLDER
    return is_known or is_label or path.name in (RECORD_NAME, former.RECORD_NAME)


def _reason_to_leave(path: PurePosixPath, size: int, taken: Collection[str]) -> str | None:
    """`taken` are in lower case, since Windows and macOS take `A.yaml` and `a.yaml` for one file."""
    name = str(path)
    is_plain = not _UNUSABLE.search(name) and len(name.encode()) <= _LONGEST_NAME
    # A hidden folder, or one that could lead out of ours.
    is_hidden = any(part.startswith(".") and part != REMOVED_FOLDER for part in path.parent.parts)
    if not is_plain or is_hidden or path.is_absolute():
        return "for a name or folder that cannot be used here"
    if name.lower() in taken:
        return "as a second file of the same name"
    if size > MAX_MANUSCRIPT_BYTES:
        return f"as larger than {MAX_MANUSCRIPT_BYTES / MEGABYTE:g} MB"
    return None


def fits(folder: Folder, path: Path, content: bytes) -> bool:
    """Whether the path is free, or has this content already."""
    if not folder.holds(path) or any(parent.is_file() for parent in path.parents):
        return False
    return not os.path.lexists(path) or (path.is_file() and path.read_bytes() == content)
