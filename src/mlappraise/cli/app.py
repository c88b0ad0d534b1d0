"""The list of commands. Each is the `app` of its own module, imported only when it runs."""

import keyword
from importlib import import_module
from typing import Annotated, Any, ClassVar

import typer
from typer.core import TyperGroup

from mlappraise import __version__
from mlappraise.base.errors import suggest

COMMANDS = {
    "Review one paper": {
        "screen": "Check a manuscript's numbers, with no questions asked.",
        "review": "Be guided through an appraisal in the terminal.",
        "serve": "Do the whole job in your browser.",
        "draft": "Start a study file from a manuscript.",
        "check": "Print a study's flags and judgements.",
        "report": "Write the report, as HTML or PDF.",
        "letter": "Write the comments to the authors.",
        "diff": "See what a revision changed.",
    },
    "Run a journal club": {
        "worksheet": "Make a form to fill in or print, or a club's pack.",
        "compare": "Compare replies or raters, make slides, and start a consensus.",
        "record": "Write one page on what the club concluded.",
    },
    "Do a systematic review": {
        "import": "Turn a spreadsheet into study files.",
        "batch": "Appraise many studies into one table or overview.",
        "pool": "Meta-analyse AUCs, calibration, proportions or tables.",
        "export": "Write input for robvis, MetaDTA, mada or metamisc.",
    },
    "Check numbers": {
        "calc": "Answer one question, without a study file.",
        "reanalyse": "Recompute results from participant data.",
    },
    "Look up": {
        "checklists": "List the checklists, and choose one.",
        "explain": "Show a rule's reason, method and source.",
        "schema": "Print a JSON Schema for editors.",
    },
}


def command_line(**options: Any) -> typer.Typer:
    """The `app` of a command's module."""
    # Help without rich starts in two thirds of the time.
    return typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        **options,
    )


class LazyGroup(TyperGroup):
    """Lists its commands without importing any of them."""

    noun: ClassVar[str]
    sections: ClassVar[dict[str, dict[str, str]]]
    """Under each heading of the help, the commands with their summaries."""

    def load(self, name: str) -> typer.Typer:
        raise NotImplementedError

    def list_commands(self, ctx: Any) -> list[str]:
        return [name for commands in self.sections.values() for name in commands]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in (names := self.list_commands(ctx)):
            ctx.fail(f'There is no {self.noun} "{cmd_name}". {suggest(cmd_name, names)}')
        return typer.main.get_command(self.load(cmd_name))

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.list_commands(ctx)))
        for heading, commands in self.sections.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), summary) for name, summary in commands.items()])


class _Commands(LazyGroup):
    noun = "command"
    sections = COMMANDS

    def load(self, name: str) -> typer.Typer:
        module = f"{name}_" if keyword.iskeyword(name) else name
        command: typer.Typer = import_module(f"mlappraise.cli.{module}").app
        return command


app = command_line(cls=_Commands, no_args_is_help=True, epilog="Start with: mlappraise review paper.pdf")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"mlappraise {__version__}")
        raise typer.Exit


@app.callback()
def mlappraise(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Appraise machine-learning prediction papers. Nothing leaves this computer."""
