"""The risk-of-bias ratings that stand beside the rows of a forest plot."""

from collections.abc import Sequence
from typing import NamedTuple

from mlappraise.appraisal.appraise import appraise
from mlappraise.base.errors import InputError
from mlappraise.checklist.ratings import Rating
from mlappraise.settings import DEFAULT_SETTINGS, Settings
from mlappraise.study.schema import Study
from mlappraise.synthesis.batch.ratings import leading_plot, lights_of
from mlappraise.synthesis.batch.strips import APPLICABILITY, strips_of
from mlappraise.synthesis.pooling.candidates import is_settled
from mlappraise.synthesis.standing import late_files

MOST_DOMAINS = 8


class RowLights(NamedTuple):
    title: str
    domains: list[str]
    ratings: list[list[Rating]]
    """For each row, one for each domain."""
    note: str
    """A footnote on derived ratings, or nothing."""


def risk_of_bias(
    rows: Sequence[tuple[Sequence[Study], str | None]], settings: Settings = DEFAULT_SETTINGS
) -> RowLights:
    """A row is a paper's files, and the key of its result's model. Raises InputError if none is rated."""
    papers = {id(files[0]): files for files, _ in rows}
    numbers = {key: number for number, key in enumerate(papers)}
    owned = [(numbers[key], study) for key, files in papers.items() for study in _that_count(files)]
    strips = [strips_of(appraise(study, (), settings)) for _, study in owned]
    plot = leading_plot(lights_of(strips, {position: paper for position, (paper, _) in enumerate(owned)}))
    columns = (
        [at for at, heading in enumerate(plot.headings) if heading.aspect != APPLICABILITY] if plot else []
    )
    if not plot or not 0 < len(columns) <= MOST_DOMAINS:
        raise InputError(
            "No study has ratings of risk of bias, such as PROBAST's, so there are no lights to draw."
        )
    rated = [plot.of_model(numbers[id(files[0])], model) for files, model in rows]
    derived = [
        plot.headings[at].title
        for at in columns
        if any(plot.headings[at].key in row.derived for row in rated)
    ]
    return RowLights(
        f"{plot.headings[columns[0]].aspect or 'Ratings'} ({plot.title})",
        [plot.headings[at].title for at in columns],
        [[row.ratings[at] for at in columns] for row in rated],
        f"Derived from answers or other domains where no reviewer rated it: {', '.join(derived)}."
        if derived
        else "",
    )


def _that_count(files: Sequence[Study]) -> Sequence[Study]:
    settled = list(filter(is_settled, files))
    return [*settled, *(files[at] for at in late_files(files))] if settled else files
