"""Printing HTML with a Chrome, Edge or Chromium that is already on the computer."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from mlappraise.base.archives import NO_DATE
from mlappraise.base.files import each_once

MAX_SECONDS = 120.0
GRACE_SECONDS = 10.0
"""A launcher may end at once, and leave the printing to a process that it started."""

_ON_WINDOWS = (
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "Chromium/Application/chrome.exe",
)
_ON_MACOS = ("Google Chrome", "Microsoft Edge", "Chromium")
_ON_LINUX = ("/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge")
_ON_PATH = (
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
    "chromium",
    "chromium-browser",
)

_SWITCHES = (
    "--headless",
    "--no-pdf-header-footer",
    "--generate-pdf-document-outline",
    "--disable-gpu",
    # No name or address can be reached, directly or through a proxy.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    # Nor does the browser run errands of its own.
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-edgeupdater",
    "--disable-extensions",
    "--disable-features=MediaRouter",
    "--disable-sync",
    "--disable-updater-scheduler",
    # It asks the person nothing, not even for the keychain.
    "--no-first-run",
    "--no-default-browser-check",
    "--password-store=basic",
    "--use-mock-keychain",
    # On Windows it would start itself anew, as a process that we cannot stop.
    "--do-not-de-elevate",
    "--edge-skip-compat-layer-relaunch",
)
_PROLOGUE = (
    '<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy"'
    " content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">"
)
"""Whatever policy follows, the page runs no script and loads no file."""
_DATES = re.compile(rb"(/(?:CreationDate|ModDate) \(D:)\d{14}")


class PrintingError(Exception):
    """Says what the browser did instead, as in "took over 120 seconds"."""


def installed_browsers() -> list[Path]:
    """The programs to try: those in the system's usual places, then those on PATH."""
    found = (shutil.which(name) for name in (*map(str, _usual_places()), *_ON_PATH))
    # Windows also searches the current folder, which holds files from strangers.
    return each_once(Path(path) for path in found if path and Path(path).is_absolute())


def _usual_places() -> Iterator[Path]:
    if sys.platform == "win32":
        roots = [os.environ.get(name) for name in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")]
        yield from (Path(root, program) for program in _ON_WINDOWS for root in roots if root)
    elif sys.platform == "darwin":
        folders = (Path("/Applications"), Path.home() / "Applications")
        yield from (folder / f"{app}.app/Contents/MacOS/{app}" for app in _ON_MACOS for folder in folders)
    else:
        yield from map(Path, _ON_LINUX)


def print_with(browser: Path, html: str, identifier: bytes) -> bytes:
    """A tagged PDF, the same bytes for the same HTML. The page and the browser's profile are then deleted."""
    try:
        with TemporaryDirectory(prefix="mlappraise-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            page, pdf = folder / "page.html", folder / "page.pdf"
            page.write_bytes((_PROLOGUE + html).encode(errors="replace"))
            process = _start(browser, folder, f"--print-to-pdf={pdf}", page.as_uri())
            try:
                return _stamped(_wait_for(pdf, process), identifier)
            finally:
                _stop(process)
    except OSError as error:
        raise PrintingError(f"could not be run: {error.strerror}") from error


def _start(browser: Path, folder: Path, *arguments: str) -> subprocess.Popen[bytes]:
    # The browser refuses to start its sandbox as root.
    is_root = sys.platform != "win32" and os.geteuid() == 0
    switches = [*_SWITCHES, f"--user-data-dir={folder / 'profile'}", *["--no-sandbox"] * is_root]
    # Caches and crash reports, which can hold the page, ignore the profile's place.
    places = dict.fromkeys(("XDG_CACHE_HOME", "BREAKPAD_DUMP_LOCATION"), str(folder))
    return subprocess.Popen(
        [str(browser), *switches, *arguments],
        env=os.environ | places,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def _wait_for(pdf: Path, process: subprocess.Popen[bytes]) -> bytes:
    """The file, once it is whole. On macOS the browser often stays after printing, so its end is no sign."""
    deadline = time.monotonic() + MAX_SECONDS
    while True:
        exit_code = process.poll()
        with suppress(OSError):  # It is not there yet, or Windows keeps it for the writer.
            if (content := pdf.read_bytes()).rstrip().endswith(b"%%EOF"):
                return content
        if exit_code == 0:
            deadline = min(deadline, time.monotonic() + GRACE_SECONDS)
        if exit_code or time.monotonic() > deadline:
            is_running = exit_code is None
            raise PrintingError(
                f"took over {MAX_SECONDS:g} seconds" if is_running else "ended without printing"
            )
        time.sleep(0.02)


def _stop(process: subprocess.Popen[bytes]) -> None:
    """With its children, which would otherwise write to the profile while it is deleted."""
    with suppress(subprocess.TimeoutExpired):
        process.wait(2)  # It tidies up if it ends by itself.
    if sys.platform == "win32":
        process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _stamped(pdf: bytes, identifier: bytes) -> bytes:
    """With our identifier, and without the time of printing. No object moves, so the index stays right."""
    undated = _DATES.sub(rf"\g<1>{NO_DATE:%Y%m%d%H%M%S}".encode(), pdf)
    return re.sub(
        rb"(?s)^(.*\ntrailer\s*<<)", rb"\1/ID [(%b) (%b)]\n" % (identifier, identifier), undated, count=1
    )
