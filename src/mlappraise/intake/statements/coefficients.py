"""Regression tables: each coefficient with its standard error, ratio and test."""

import re
from collections.abc import Iterator
from contextlib import suppress

from mlappraise.intake.evidence.paper import Paper
from mlappraise.intake.statements.intervals import are_signs_sure
from mlappraise.intake.statements.tables import P_HEADER, HeadedColumn, tables_of
from mlappraise.rules.screening.coefficients import CoefficientRow, CoefficientTable
from mlappraise.study.notation import read_notation
from mlappraise.study.printed import read_quantity

_HEADERS = {
    "coefficient": re.compile(
        r"(?i)(?:[bβß]|beta|estimate|(?:regression |[bβ][ -]|beta )?coef(?:f|ficients?)?\.?)"
        r"(?: value| \((?:[bβ]|S\.?E\.?)\))?"
    ),
    "error": re.compile(r"(?i)s\.? ?e\.?|st(?:andar)?d\.? err(?:or)?\.?(?: \(SE\))?"),
    "ratio": re.compile(
        r"(?i)(?:adjusted )?(?:a?[OH]R|(?:odds|hazard) ratio|exp ?\((?:[bβ]|coef)\))"
        r"(?: value)?(?:,? ?[(\[]?95.*)?"
    ),
    "wald": re.compile(r"(?i)wald.{0,14}"),
    "z": re.compile(r"(?i)[zt](?:[ -](?:value|score|statistic))?"),
    "p": P_HEADER,
}


def coefficient_tables_in(paper: Paper) -> Iterator[CoefficientTable]:
    for placed in tables_of(paper):
        if any(_HEADERS["coefficient"].fullmatch(cell) for row in placed.table.rows[:4] for cell in row):
            for model in _models(placed.columns()):
                yield CoefficientTable(list(_rows(model)), are_signs_sure(placed.table))


def _models(columns: list[HeadedColumn]) -> Iterator[dict[str, HeadedColumn]]:
    """The columns of each model, by their role. Another model starts with a role that this one has filled."""
    model: dict[str, HeadedColumn] = {}
    for column in columns[1:]:
        role = next((role for role, header in _HEADERS.items() if header.fullmatch(column.name)), None)
        if role in model:
            yield model
            model = {}
        if role:
            model[role] = column
    yield model


def _rows(model: dict[str, HeadedColumn]) -> Iterator[CoefficientRow]:
    for at, coefficient in model["coefficient"].cells.items() if "coefficient" in model else ():
        row = CoefficientRow(coefficient.label, {}, {})
        for role, column in model.items():
            if (cell := column.cells.get(at)) and (notation := read_notation(cell.text)):
                with suppress(ValueError):
                    row.numbers[role], row.sources[role] = read_quantity(notation.value), column.source(cell)
                    if notation.bracketed and column.name.replace(".", "").endswith("(SE)"):
                        row.numbers["error"] = read_quantity(notation.bracketed)
                        row.sources["error"] = row.sources[role]
        yield row
