"""What the calculators share: numbers read as people print them, and the shape of an answer."""

import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mlappraise.base.errors import InputError
from mlappraise.cli.options import Format, output_option
from mlappraise.cli.output import show, show_json, table, tell, wrapped
from mlappraise.study.printed import Printed, read_coefficient, read_count, read_proportion, read_quantity

if TYPE_CHECKING:
    from mlappraise.rendering.svg.figure import Figure

SMALLEST_SHARE = 1e-8
"""How near to 0 or 1 a probability or a correlation may be."""
LARGEST_NUMBER = 1e9
"""The largest ratio, utility or effect size. Its inverse is the smallest, other than 0."""

Reader = Callable[[str], float]


def _reader(read: Callable[[str], Printed], is_allowed: Callable[[float], bool], allowed: str) -> Reader:
    def parse(text: str) -> float:
        number = read(text)
        if number.relation in ("<", ">"):
            raise ValueError(f'"{number}" is a range. Give one value.')
        if not is_allowed(number.value):
            hint = " For one per cent, write 1%." if text.strip() == "1" and read is read_proportion else ""
            raise ValueError(f"{number} is not {allowed}.{hint}")
        if number.value and not 1 / LARGEST_NUMBER <= abs(number.value) <= LARGEST_NUMBER:
            raise ValueError(f"{number} is too extreme to calculate with. Check the number.")
        return number.value

    return parse


def _is_inside(share: float) -> bool:
    return SMALLEST_SHARE <= share <= 1 - SMALLEST_SHARE


PROBABILITY = _reader(read_proportion, _is_inside, "strictly between 0 and 1 (100%)")
PROPORTION = _reader(read_proportion, lambda value: 0 <= value <= 1, "from 0 to 1 (100%)")
COEFFICIENT = _reader(read_coefficient, lambda value: abs(value) <= 1, "from -1 to 1")
CORRELATION = _reader(
    read_coefficient, lambda value: abs(value) <= 1 - SMALLEST_SHARE, "strictly between -1 and 1"
)
POSITIVE = _reader(read_quantity, lambda value: value > 0, "above 0")
ANY_NUMBER = _reader(read_quantity, math.isfinite, "a number")
FISHER_Z = _reader(read_quantity, lambda value: abs(value) <= 20, "from -20 to 20")


def count_from(least: int) -> Reader:
    def parse(text: str) -> int:
        if (count := read_count(text)) < least:
            raise ValueError(f"It must be at least {least}, and {count} is not.")
        return int(count)

    return parse


def number(read: Reader, meaning: str, *names: str) -> Any:
    """An option that holds a printed number."""

    def parse(text: object) -> float:
        try:
            return read(str(text))
        except ValueError as error:
            raise typer.BadParameter(str(error)) from error

    return typer.Option(*names, parser=parse, metavar="NUMBER", help=meaning)


BASE_RATE = ("--prevalence", "--base-rate")
PrevalenceOption = Annotated[float, number(PROBABILITY, "The share of people with the outcome.", *BASE_RATE)]
FigureOption = Annotated[Path | None, output_option("Draw the picture, as .svg, .pdf or .png.")]


def the_one_given(options: Mapping[str, float | None]) -> tuple[str, float]:
    """The name and value of the only one of these options that was typed."""
    given = [(name, value) for name, value in options.items() if value is not None]
    if len(given) != 1:
        raise InputError(f"Give {'only ' if given else ''}one of these: {', '.join(options)}.")
    return given[0]


def answer(output_format: Format, values: Mapping[str, Any], *tables: list[list[str]], meaning: str) -> None:
    """The figures, and then what they mean."""
    if output_format is Format.JSON:
        show_json({**values, "meaning": meaning})
    else:
        show("\n\n".join([*(table(rows) for rows in tables if rows), wrapped(meaning)]))


def save(path: Path, figure: "Figure", purpose: str, force: bool) -> None:
    from mlappraise.rendering.figures.saving import FIGURE_SUFFIXES, write_figure
    from mlappraise.rendering.outputs import Outputs

    with Outputs(force=force) as outputs:
        outputs.claim(path, purpose, FIGURE_SUFFIXES)
        write_figure(outputs, path, figure)
    tell(f"Wrote {path}")
