"""Arguments and options that mean the same in every command."""

from collections.abc import Collection
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


class FailOn(StrEnum):
    ERROR = "error"
    CONCERN = "concern"

    def exit_if_among(self, severities: Collection[str]) -> None:
        """Ends with status 1 if one of them is at least this severe."""
        if FailOn.ERROR in severities or self in severities:
            raise typer.Exit(1)


def file_option(meaning: str, *names: str) -> Any:
    return typer.Option(*names, metavar="FILE", help=meaning)


def output_option(meaning: str, metavar: str = "FILE") -> Any:
    return typer.Option("-o", "--output", metavar=metavar, help=meaning)


def paths_argument(meaning: str = "Study files, folders or globs.") -> Any:
    return typer.Argument(metavar="PATH", help=meaning)


StudyArgument = Annotated[Path, typer.Argument(metavar="FILE", help="The study file.", show_default=False)]
FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print results.")]
SettingsOption = Annotated[
    Path | None,
    typer.Option("--settings", envvar="MLAPPRAISE_SETTINGS", metavar="FILE", help="A settings file."),
]
ChecklistOption = Annotated[
    list[str] | None,
    typer.Option("--checklist", metavar="ID", help="Add a checklist, by id or file. May be repeated."),
]
FailOnOption = Annotated[
    FailOn | None,
    typer.Option("--fail-on", case_sensitive=False, help="Exit with 1 if a flag is at least this severe."),
]
MapOption = Annotated[
    list[str] | None,
    typer.Option(
        "--map",
        metavar="COLUMN=KEY",
        help="What a column holds, by its header or letter, or as WORKSHEET!COLUMN. May be repeated.",
    ),
]
MappingFileOption = Annotated[
    Path | None, file_option("A saved mapping, or none. Default: the one beside the sheet.", "--mapping")
]
WorksheetOption = Annotated[
    list[str] | None, typer.Option("--sheet", metavar="NAME", help="Read only this worksheet.")
]
ForceOption = Annotated[
    bool,
    typer.Option("--force", help="Replace a file that is in the way, unless it is a study file or an input."),
]
SamePaperOption = Annotated[
    bool,
    typer.Option("--same-paper", help="The manuscript is a revision of the study's, whatever its title."),
]
