"""What a review's studies can be ordered by."""

from mlappraise.rendering.figures.ordering import SortKeys
from mlappraise.synthesis.batch.review import SystematicReview
from mlappraise.synthesis.batch.strips import APPLICABILITY


def sort_keys(review: SystematicReview) -> list[SortKeys]:
    """For each paper, by its headline result and the review's own instrument."""
    keys, plot = [], review.instrument
    for paper, (name, files) in enumerate(review.papers.items()):
        entry = review.entries[files[0]]
        rated = zip(plot.headings, plot.of_paper(paper).ratings, strict=True) if plot else ()
        ratings = [rating for heading, rating in rated if heading.aspect != APPLICABILITY]
        size = max((headline.n for headline in (entry.headline, *entry.equals) if headline.n), default=None)
        keys.append(SortKeys(name, entry.year, entry.headline.auc, size, ratings))
    return keys
