"""Changing a study file while keeping its comments, order and printed digits."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from mlappraise.base.digests import short_digest
from mlappraise.base.errors import InputError
from mlappraise.base.files import real_path, saving, write_atomically
from mlappraise.base.locking import locked
from mlappraise.base.yaml_edit import Changes, edited_text
from mlappraise.base.yaml_text import document
from mlappraise.base.yaml_tree import MAX_YAML_BYTES, parse_tree
from mlappraise.study.reading import parse_study, read_study_text
from mlappraise.study.schema import Study


class StaleFileError(InputError):
    """The file changed on disk after the caller last saw it."""


def _locked_for(path: Path) -> AbstractContextManager[None]:
    return locked(real_path(path).parent)


@dataclass(frozen=True)
class StudyFile:
    """One state of a study file on disk."""

    path: Path
    text: str
    study: Study

    @classmethod
    def open(cls, path: Path) -> "StudyFile":
        text = read_study_text(path)
        return cls(path, text, parse_study(text, path))

    @classmethod
    def create(cls, path: Path, values: Mapping[str, Any]) -> "StudyFile":
        text = document(values)
        created = cls(path, text, parse_study(text, path))
        with saving(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        with _locked_for(path):
            if path.exists():
                raise InputError("This file exists already, and was left as it is.", source=path)
            write_atomically(path, text)
        return created

    @property
    def revision(self) -> str:
        return short_digest(self.text)

    @cached_property
    def tree(self) -> dict[str, Any]:
        """The file's values as typed."""
        tree: dict[str, Any] = parse_tree(self.text)[0]
        return tree

    def edited(self, changes: Changes) -> "StudyFile":
        """The state after the changes, not yet saved. Raises InputError if that is no valid study."""
        text = edited_text(self.text, changes)
        if len(text.encode()) > MAX_YAML_BYTES:
            raise InputError("The change would make the file too large to open.", source=self.path)
        return StudyFile(self.path, text, parse_study(text, self.path))

    def replace_with(self, edited: "StudyFile") -> "StudyFile":
        """Raises StaleFileError if the file no longer holds this state, so that no writer undoes another."""
        with _locked_for(self.path):
            if read_study_text(self.path) != self.text:
                cause = "The file was changed elsewhere, so this was not saved."
                raise StaleFileError(cause, source=self.path)
            return self._written(edited)

    def update(self, changes_for: Callable[["StudyFile"], Changes]) -> "StudyFile":
        """Change the file as it stands now, for long work during which another writer may have saved."""
        with _locked_for(self.path):
            current = StudyFile.open(self.path)
            return current._written(current.edited(changes_for(current)))

    def save(self, changes: Changes) -> "StudyFile":
        return self.replace_with(self.edited(changes))

    def _written(self, edited: "StudyFile") -> "StudyFile":
        if edited.text != self.text:
            write_atomically(self.path, edited.text)
        return edited
