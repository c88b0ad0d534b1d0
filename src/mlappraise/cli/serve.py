import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from mlappraise.base.errors import InputError
from mlappraise.checklist.loading import load_checklist
from mlappraise.cli.app import command_line
from mlappraise.cli.options import ChecklistOption, SettingsOption
from mlappraise.cli.output import tell
from mlappraise.settings import read_settings
from mlappraise.web.folder import Folder
from mlappraise.web.server import listen
from mlappraise.web.workspace import Workspace

app = command_line()


@app.command(epilog="Example: mlappraise serve my-reviews")
def serve(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="The folder that holds your studies. A new one is made.")
    ] = Path(),
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="NUMBER", help="Default: 8642, or any free one.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    checklist: ChecklistOption = None,
    settings: SettingsOption = None,
) -> None:
    """Do the whole job in your browser. Only this computer can reach the page, and nothing leaves it."""
    chosen_settings = read_settings(settings)
    for name in (*chosen_settings.checklists, *(checklist or ())):
        load_checklist(name)
    _make(folder)
    workspace = Workspace(Folder(folder.resolve()), checklist or (), chosen_settings)
    server, gate = listen(workspace, port)
    print(gate.address, flush=True)
    tell(f"Your work is saved in {folder.resolve()}. Keep this window open, and press Ctrl-C to stop.")
    # Until a thread starts, workers can be forked, which is far quicker. The home page reports any error.
    with suppress(InputError):
        workspace.outcomes()
    if browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[gate.one_time_address], daemon=True).start()
    server.serve_forever()


def _make(folder: Path) -> None:
    if folder.is_file():
        raise InputError("This is a file. Name the folder that holds it.", source=folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make this folder: {error.strerror}.", source=folder) from error
