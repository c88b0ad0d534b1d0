"""One cell of a table for the paper: its text, and what a summary may count of it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mlappraise.study.metrics import METRICS, Estimate
from mlappraise.study.notation import says_not_reported
from mlappraise.study.printed import Approximate, Printed
from mlappraise.synthesis.digits import MOST_DECIMALS, decimals_for, rounded

DERIVED, CALCULATED, IMPOSSIBLE = "*†‡"
MOST_LISTED = 4
IN_THE_OUTCOMES_UNITS = ("rmse", "mae")


class Cell(NamedTuple):
    text: str
    number: float | None = None
    """Only of a value that can enter a median."""
    mark: str = ""
    """The sign of a footnote."""
    decimals: int = 0
    categories: tuple[str, ...] = ()
    """Of a cell of words: each that it holds."""

    def __str__(self) -> str:
        return self.text + self.mark

    @property
    def is_gap(self) -> bool:
        return self in _GAPS


NOT_EXTRACTED, NOT_REPORTED, RATERS_DIFFER = _GAPS = Cell("–"), Cell("NR"), Cell("Raters differ")


def words_cell(text: str | None) -> Cell:
    text = " ".join((text or "").split())
    if says_not_reported(text):
        return NOT_REPORTED
    return Cell(text, categories=(text,)) if text.strip("-–—") else NOT_EXTRACTED


def count_cell(count: int | None, mark: str = "") -> Cell:
    if count is None:
        return NOT_EXTRACTED
    about = "~" if isinstance(count, Approximate) else ""
    return Cell(f"{about}{int(count):,}", None if mark == IMPOSSIBLE else int(count), mark)


def estimate_cell(metric: str, estimate: Estimate) -> Cell:
    """`0.85 (0.80–0.90)`, also for `85% (80% to 90%)`. An impossible value keeps all its digits."""
    value, limits = estimate.value, estimate.limits or ()
    is_possible = METRICS[metric].allows(value)
    decimals = decimals_for([value, *limits]) if is_possible else None
    if metric in IN_THE_OUTCOMES_UNITS and value.decimals <= MOST_DECIMALS:
        decimals = None
    text = _digits(value, decimals)
    if limits:
        level = f"{estimate.other_ci.level}% CI " if estimate.other_ci else ""
        between = " to " if limits[0].value < 0 else "–"
        text += f" ({level}{between.join(_digits(limit, decimals) for limit in limits)})"
    elif spread := estimate.se or estimate.sd:
        text += f" ({'SE' if estimate.se else 'SD'}\u00a0{_digits(spread, _decimals_of_spread(spread))})"
    if not is_possible:
        return Cell(text, mark=IMPOSSIBLE)
    return Cell(text, None if value.is_limit else value.value, decimals=decimals or value.decimals)


def _decimals_of_spread(spread: Printed) -> int | None:
    """Three, or enough for two digits of 0.00571. None if it has no more than that."""
    enough = max(MOST_DECIMALS, spread.decimals - len(str(abs(spread.units))) + 2)
    return enough if enough < spread.decimals else None


def _digits(number: Printed, decimals: int | None) -> str:
    """With its own decimals, if none are given."""
    if decimals is None:
        # A bare 1 is held as 1.00.
        decimals = 0 if number.text.isdigit() else number.decimals
    return f"{number.relation}{rounded(number.value, decimals):,f}".replace("-", "−")


def listing(cells: Iterable[Cell]) -> Cell:
    """The different words of a study's rows in one cell, such as `Death; Stroke`."""
    cells = list(cells)
    words = {word.casefold(): word for cell in reversed(cells) for word in cell.categories}
    if not words:
        return NOT_REPORTED if NOT_REPORTED in cells else NOT_EXTRACTED
    every = tuple(words[key] for key in sorted(words))
    shown = (
        every if len(every) <= MOST_LISTED + 1 else (*every[:MOST_LISTED], f"{len(every) - MOST_LISTED} more")
    )
    return Cell("; ".join(shown), categories=every)


def agreed(cells: Sequence[Cell]) -> Cell:
    """Of one paper's raters. One who extracted nothing, or left out the interval, does not disagree."""
    given = [cell for cell in cells if cell != NOT_EXTRACTED]
    if not given:
        return NOT_EXTRACTED
    fullest = max(given, key=lambda cell: (len(cell.text), cell.text))

    def agrees(cell: Cell) -> bool:
        is_bare = cell.number is not None and "(" not in cell.text and "\n" not in fullest.text
        return cell.text.casefold() == fullest.text.casefold() or (is_bare and cell.number == fullest.number)

    return fullest if all(map(agrees, given)) else RATERS_DIFFER
