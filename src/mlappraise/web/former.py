"""What study files were called, and what they held, before the home page changed them."""

from collections.abc import Collection
from pathlib import Path

from pydantic import BaseModel, ValidationError

from mlappraise.base.errors import InputError
from mlappraise.base.files import MEGABYTE, read_bytes, saving, swap_in
from mlappraise.study.digest import study_digest
from mlappraise.study.schema import Study

RECORD_NAME = ".mlappraise-former"
MAX_RECORD_BYTES = 50 * MEGABYTE


class Former(BaseModel):
    """Every value is a file's present name within the folder."""

    about: str = "By this mlappraise finds a renamed study for an open tab, and knows a file dropped twice."
    names: dict[str, str] = {}
    contents: dict[str, str] = {}
    """By `content_key`."""

    def note_renaming(self, old: str, new: str) -> None:
        self.names = {key: new if name == old else name for key, name in self.names.items()} | {old: new}
        self.names.pop(new, None)
        self.contents = {key: new if name == old else name for key, name in self.contents.items()}


def content_key(study: Study) -> str:
    """The same for two copies of a rating, whatever their layout, file name and place of resuming."""
    return study_digest(study, without=("id", "resume_at"))


def note_content(root: Path, study: Study, name: str) -> None:
    """So that this state of the file is known if it is dropped again, whatever has been done to it since."""
    former = read_former(root)
    former.contents[content_key(study)] = name
    save_former(root, former)


def forget_contents(root: Path, names: Collection[str]) -> None:
    """For names that another study may take."""
    former = read_former(root)
    if any(name in names for name in former.contents.values()):
        former.contents = {key: name for key, name in former.contents.items() if name not in names}
        save_former(root, former)


def read_former(root: Path) -> Former:
    path = root / RECORD_NAME
    try:
        is_plain = path.is_file() and not path.is_symlink()
        return Former.model_validate_json(read_bytes(path, MAX_RECORD_BYTES)) if is_plain else Former()
    except (InputError, ValidationError):
        return Former()


def save_former(root: Path, former: Former) -> None:
    with saving(path := root / RECORD_NAME):
        swap_in(path, former.model_dump_json())
