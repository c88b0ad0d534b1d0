"""The hidden subfolder that keeps what a command takes out of a folder of studies."""

import os
from itertools import chain, count
from pathlib import Path

from mlappraise.base.files import saving

REMOVED_FOLDER = ".removed"
"""For removed studies, and files as they were before an edit was overruled. No command looks in it."""


def place_aside(path: Path, folder: Path) -> Path:
    """A free name for the file in that subfolder: `.removed/li.yaml`, or else `.removed/li-2.yaml`."""
    with saving(path):
        (folder / REMOVED_FOLDER).mkdir(exist_ok=True)
    names = chain([path.stem], (f"{path.stem}-{number}" for number in count(2)))
    places = (folder / REMOVED_FOLDER / f"{name}{path.suffix}" for name in names)
    return next(place for place in places if not os.path.lexists(place))


def set_aside(path: Path, folder: Path) -> None:
    with saving(path):
        path.rename(place_aside(path, folder))
