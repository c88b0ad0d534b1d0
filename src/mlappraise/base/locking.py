"""One writer at a time in a folder, among threads and processes alike."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from mlappraise.base.digests import short_digest
from mlappraise.base.errors import InputError

MAX_WAIT_SECONDS = 30.0

if sys.platform == "win32":
    import msvcrt
    import tempfile

    def _open(folder: Path) -> int:
        # Windows cannot lock a folder, so an empty file elsewhere stands for it.
        name = short_digest(os.fsencode(os.path.normcase(folder.resolve())))
        return os.open(Path(tempfile.gettempdir(), f"mlappraise-{name}.lock"), os.O_CREAT | os.O_RDWR)

    def _try_lock(descriptor: int) -> bool:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True

else:
    import fcntl

    def _open(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY | os.O_DIRECTORY)

    def _try_lock(descriptor: int) -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold the folder's lock, which leaves no file in it and ends with the process. Not re-entrant."""
    deadline = time.monotonic() + MAX_WAIT_SECONDS
    with ExitStack() as stack:
        # Some network drives have no locks, and saving must still work there.
        with suppress(OSError):
            descriptor = _open(folder)
            stack.callback(os.close, descriptor)
            while not _try_lock(descriptor):
                if time.monotonic() > deadline:
                    cause = "Another command is still saving in this folder. Try again when it has ended."
                    raise InputError(cause, source=folder)
                time.sleep(0.005)
        yield
