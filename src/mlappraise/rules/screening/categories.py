"""The rule for percentages of a variable's categories that are printed without their counts."""

from typing import NamedTuple

from mlappraise.rules.rule import Severity
from mlappraise.rules.screening.finding import Finding, Held, Verdicts, screens
from mlappraise.rules.screening.wording import about
from mlappraise.study.places import Source
from mlappraise.study.printed import Printed
from mlappraise.study.suggested import Consequence

FEWEST_WHOLE = 2
"""How many columns must make 100% to show that the categories do not overlap."""
LEAST_EXCESS = 5
"""In percentage points, beyond rounding."""


class CategoryShares(NamedTuple):
    """As in `20.5/49.5/30.0`, on the scale of 0 to 100."""

    shares: list[Printed]
    label: str
    source: Source

    @property
    def total(self) -> float:
        return sum(share.value for share in self.shares)

    @property
    def rounding(self) -> float:
        return sum(share.unit for share in self.shares) * 0.51


class CategoryRow(NamedTuple):
    cells: list[CategoryShares]


@screens(
    CategoryRow,
    "categories-exceed-whole",
    "Percentages add up to over 100",
    severity=Severity.CONCERN,
    needs="a table's row with the percentages of several categories in each cell",
)
def categories_exceed_whole(row: CategoryRow) -> Verdicts:
    """The percentages of a variable's categories make far more than 100% in one column of a table.

    Why it matters: one of them is misprinted, or is a count.
    Method: at least two columns of the row, and most of them, must make 100%, which shows that the categories
    do not overlap. The odd one must be over 105%.
    Limits: a sum under 100% may come from missing values, and is not queried. Only percentages that share a
    cell, as in 20/50/30, are read.
    Source: arithmetic.
    """
    whole = [cell for cell in row.cells if abs(cell.total - 100) <= cell.rounding]
    if len(whole) < FEWEST_WHOLE or 2 * len(whole) <= len(row.cells):
        return
    yield from (Held(cell.source, len(cell.shares)) for cell in whole)
    for cell in row.cells:
        if cell.total - cell.rounding > 100 + LEAST_EXCESS:
            total = f"{cell.total:.{max(share.decimals for share in cell.shares)}f}"
            yield Finding(
                Severity.CONCERN,
                Consequence.DETAIL,
                about(cell.label, f"the percentages {cell.source.quote} add up to {total}%."),
                [cell.source],
                f"{' + '.join(map(str, cell.shares))} = {total}",
                "Please check these percentages.",
            )
