"""What a forest plot shows: groups of rows, each with its summaries. `forest_drawing` lays it out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mlappraise.checklist.ratings import Rating
from mlappraise.rendering.figures.layout import IN_PAGE, Chart, Layout, Order
from mlappraise.rendering.svg.figure import Figure


class PlottedEstimate(NamedTuple):
    value: float
    low: float
    high: float
    decimals: Sequence[int] = ()
    """As the paper printed them: of the value alone, or of the value and both limits."""


@dataclass(frozen=True)
class ForestRow:
    label: str
    points: Sequence[PlottedEstimate]
    """One for each panel."""
    weight: float | None = None
    """In percent."""
    is_bold: bool = False
    marks: str = ""
    """The signs of its footnotes."""
    n: int | None = None
    events: int | None = None
    year: str | None = None
    """To order by. It is not shown."""
    lights: Sequence[Rating] = ()
    """One for each of the plot's `domains`, or none."""


@dataclass(frozen=True)
class ForestSummary:
    """A diamond. The first of a group's also gives the dashed line through its rows."""

    label: str
    points: Sequence[PlottedEstimate]
    prediction: tuple[float, float] | None = None
    n: int | None = None
    events: int | None = None


@dataclass(frozen=True)
class ForestGroup:
    """Any part may be empty: a last group of summaries and notes alone stands for all the others."""

    heading: str = ""
    rows: Sequence[ForestRow] = ()
    summaries: Sequence[ForestSummary] = ()
    notes: Sequence[str] = ()
    """Lines of text under the summaries, such as the heterogeneity."""


class ForestAxis(NamedTuple):
    """The default suits a share. `ForestAxis(0, math.inf, log=True, reference=1)` suits a ratio."""

    lowest: float = 0
    highest: float = 1
    log: bool = False
    reference: float | None = None


@dataclass(frozen=True)
class Forest:
    title: str
    """The alternative text."""
    measures: Sequence[str]
    """One for each panel."""
    groups: Sequence[ForestGroup]
    counted: str
    """What the rows are, such as `23 results of 21 studies`."""
    footnotes: Sequence[str] = ()
    axis: ForestAxis = ForestAxis()  # noqa: RUF009 (it is immutable)
    fewest_decimals: int = 2
    domains: Sequence[str] = ()
    """The titles of the columns of traffic lights."""
    domains_title: str = "Risk of bias"

    @property
    def rows(self) -> list[ForestRow]:
        return [row for group in self.groups for row in group.rows]

    def pages(self, layout: Layout = IN_PAGE) -> list[Figure]:
        """On one scale, each with the headings, the axis and the footnotes."""
        from mlappraise.rendering.figures.forest_drawing import ForestDrawing

        return ForestDrawing(self, layout).pages()

    def chart(self) -> Chart:
        orders = [order for order in Order if order is not Order.RISK or self.domains]
        return Chart("Forest plot", self.pages, orders)
