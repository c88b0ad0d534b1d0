"""All that a review prints: its tables, and a methods paragraph that says how they were made."""

import platform
from collections.abc import Iterator

from mlappraise import __version__
from mlappraise.base.prose import counted, listed, sentence
from mlappraise.checklist.schema import CORE
from mlappraise.rendering.figures.layout import Order
from mlappraise.rendering.paper.characteristics import (
    has_any,
    models_table,
    ratings_table,
    results_table,
    studies_table,
)
from mlappraise.rendering.paper.model import Paper
from mlappraise.rendering.paper.summary import ratings_summary, summary_table
from mlappraise.rendering.paper.units import Units
from mlappraise.synthesis.batch.ratings import Lights
from mlappraise.synthesis.batch.review import SystematicReview

CHARMS = "Moons, de Groot, Bouwmeester et al., PLoS Med 2014;11:e1001744. doi:10.1371/journal.pmed.1001744."


def paper_of(review: SystematicReview, order: Order = Order.GIVEN) -> Paper:
    """Of a review whose entries have their `extraction`."""
    units = Units.of(review, order)
    plots = [
        plot.as_assessed()
        for plot in review.lights
        if not plot.is_blank and (plot.checklist != CORE or review.uses_core)
    ]
    tables = [
        studies_table(units, review.instrument),
        models_table(units, review.instrument),
        results_table(units),
        summary_table(units),
        *(table for plot in plots for table in (ratings_table(units, plot), ratings_summary(plot))),
    ]
    references = list(dict.fromkeys(filter(None, (CHARMS, *(plot.citation for plot in plots)))))
    methods = " ".join([*_on_data(review, units), *_on_ratings(plots, references), *_on_summaries(units)])
    warnings = [f"{file}: {cause}" for file, cause in review.problems] + review.outdated
    return Paper([table for table in tables if table], methods, references, warnings)


def _on_data(review: SystematicReview, units: Units) -> Iterator[str]:
    parts = [
        counted(len(own), noun) for own, noun in ((units.models, "model"), (units.results, "result")) if own
    ]
    studies = counted(len(units.studies), "study", "studies") + (f" ({listed(parts)})" if parts else "")
    program = f"mlappraise {__version__} (Python {platform.python_version()})"
    yield f"Data from {studies} were tabulated with {program}, under headings from the CHARMS checklist [1]."
    if review.where:
        yield f"Only results whose {review.where} were included."
    if several := [name for name, files in review.files_by_paper.items() if len(files) > 1]:
        settled = sum(
            all(review.entries[at].to_pool.is_settled for at in review.papers[name]) for name in several
        )
        yield (
            f"For {counted(len(several), 'study', 'studies')} there was more than one rater’s record. "
            f"Each counts once: by its consensus ({settled:,}), or else by the values on which the "
            f"records do not disagree ({len(several) - settled:,})."
        )
    yield "No missing value was imputed."


def _on_ratings(plots: list[Lights], references: list[str]) -> Iterator[str]:
    for plot in plots:
        aspects = listed(dict.fromkeys(heading.aspect.lower() for heading in plot.headings if heading.aspect))
        tool = "the core checklist of mlappraise" if plot.checklist == CORE else plot.title
        cited = f" [{references.index(plot.citation) + 1}]" if plot.citation else ""
        rated = len({row.paper for row in plot.rows if row.is_rated})
        what = (
            f"{sentence(aspects)} {'were' if ' and ' in aspects else 'was'}"
            if aspects
            else "Further items were"
        )
        yield f"{what} rated with {tool}{cited} in {counted(rated, 'study', 'studies')}."
    if any(plot.derived_counts() for plot in plots):
        yield "A rating that no reviewer gave was derived from the answers or other domains, and is marked."
    if any(plot.has_several_assessments for plot in plots):
        yield "In summaries, a study with several assessments counts once, by its worst in each domain."


def _on_summaries(units: Units) -> Iterator[str]:
    ratios = ("events_per_candidate_predictors", "events_per_predictors")
    if any(model.cell(key).number is not None for model in units.models for key in ratios):
        yield (
            "Events per predictor were calculated from the smaller outcome group of the development sample "
            "(from the events, for a time-to-event outcome)."
        )
    has_numbers = units.results or has_any(units.studies, "n")
    medians = (
        ", and numbers as medians with quartiles (by linear interpolation) and ranges" if has_numbers else ""
    )
    yield f"Categories are summarised as counts and percentages{medians}."
