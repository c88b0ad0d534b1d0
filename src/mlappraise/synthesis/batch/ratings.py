"""Many studies' traffic lights together: each paper once, by its consensus or else by all its raters."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from mlappraise.base.prose import counted
from mlappraise.checklist.options import Level
from mlappraise.checklist.ratings import UNANSWERED, Rating
from mlappraise.checklist.schema import CORE
from mlappraise.synthesis.batch.strips import OVERALL, RISK_OF_BIAS, Heading, Strip

RATERS_DIFFER = Rating("raters-differ", "Raters differ", Level.NONE)
GRAVEST_WORDS = ("critical", "very-high")
"""ROBINS-I and ROBINS-E have a level beyond high."""

_BEST_TO_WORST = (Level.NONE, Level.GOOD, Level.UNCLEAR, Level.CAUTION, Level.BAD)


class RatedRow(NamedTuple):
    """One assessment of one paper, by all its raters together."""

    paper: int
    scope: str
    ratings: list[Rating]
    derived: frozenset[str]

    @property
    def is_rated(self) -> bool:
        return any(rating.level is not Level.NONE or rating == RATERS_DIFFER for rating in self.ratings)


@dataclass
class Lights:
    """One traffic-light plot: a checklist's domains across, and the studies down."""

    checklist: str
    title: str
    part: str
    papers: Mapping[int, int]
    """By position, the paper of each file that counts. Beside a consensus, its raters' files do not."""
    headings: list[Heading] = field(default_factory=list)
    strips: list[tuple[int, Strip]] = field(default_factory=list)
    """Each with its study's position."""

    def ratings(self, strip: Strip) -> list[Rating]:
        """One for each heading."""
        given = dict(zip((each.key for each in strip.headings), strip.ratings, strict=True))
        return [given.get(each.key, UNANSWERED) for each in self.headings]

    @cached_property
    def _files(self) -> dict[int, dict[int, list[Strip]]]:
        papers: dict[int, dict[int, list[Strip]]] = {}
        for position, strip in self.strips:
            if position in self.papers:
                papers.setdefault(self.papers[position], {}).setdefault(position, []).append(strip)
        return dict(sorted(papers.items()))

    def by_paper(self) -> list[dict[int, list[Strip]]]:
        """For each paper, the strips of each of its files that count."""
        return list(self._files.values())

    @cached_property
    def rows(self) -> list[RatedRow]:
        """Where a paper's raters assessed different models, its one row has each rater's worst."""
        rows = []
        for paper, files in self._files.items():
            rated = [strips for strips in files.values() if any(strip.rated for strip in strips)]
            scopes = [{strip.scope.casefold(): strip for strip in own} for own in rated or files.values()]
            if any(own.keys() != scopes[0].keys() for own in scopes):
                rows.append(self.of_paper(paper))
                continue
            for key, strip in scopes[0].items():
                rows.append(self._together(paper, strip.scope, [[own[key]] for own in scopes]))
        return rows

    @property
    def counted(self) -> str:
        """`12 studies`, or `7 assessments of 3 studies`."""
        studies = counted(len(self._files), "study", "studies")
        return (
            studies if len(self.rows) == len(self._files) else f"{len(self.rows):,} assessments of {studies}"
        )

    @property
    def citation(self) -> str:
        return self.strips[0][1].citation

    @property
    def has_several_assessments(self) -> bool:
        return any(len(strips) > 1 for files in self._files.values() for strips in files.values())

    @property
    def overall_columns(self) -> dict[int, str]:
        """By position, what each overall rating is of, such as `Risk of bias`."""
        return {
            at: heading.aspect or OVERALL for at, heading in enumerate(self.headings) if heading.is_overall
        }

    def as_assessed(self) -> "Lights":
        """Without an aspect, such as applicability, that no study was rated for."""
        rated = {
            heading.aspect
            for _, strip in self.strips
            for heading, rating in zip(strip.headings, strip.ratings, strict=True)
            if rating.level is not Level.NONE
        }
        return replace(self, headings=[heading for heading in self.headings if heading.aspect in rated])

    def of_paper(self, paper: int) -> RatedRow:
        """By its worst assessment in each domain."""
        return self._together(paper, "", list(self._files.get(paper, {}).values()))

    def of_model(self, paper: int, model: str | None, *, with_copies: bool = False) -> RatedRow:
        """By the model's own assessments, or else by the whole paper's."""
        files = [
            [strip for strip in strips if (strip.original if with_copies else strip.model) == model]
            or [strip for strip in strips if not strip.model]
            for strips in self._files.get(paper, {}).values()
        ]
        return self._together(paper, "", list(filter(None, files))) if model else self.of_paper(paper)

    def _together(self, paper: int, scope: str, files: list[list[Strip]]) -> RatedRow:
        worst = [self._worst(strips) for strips in files] or [[UNANSWERED] * len(self.headings)]
        ratings = worst[0] if len(worst) == 1 else list(map(_agreed, zip(*worst, strict=True)))
        derived = frozenset(key for strips in files for strip in strips for key in strip.derived)
        return RatedRow(paper, scope, ratings, derived)

    def counts(self) -> list[Counter[Rating]]:
        """For each heading, the papers by rating. A paper with several models counts by its worst."""
        rows = [self.of_paper(paper).ratings for paper in self._files]
        return [Counter(column) for column in zip(*rows, strict=True)]

    def derived_counts(self) -> Counter[str]:
        """By a heading's key, the papers with a derived rating."""
        return Counter(
            key
            for files in self.by_paper()
            for key in {key for strips in files.values() for strip in strips for key in strip.derived}
        )

    def _worst(self, strips: list[Strip]) -> list[Rating]:
        if len(strips) == 1:
            return self.ratings(strips[0])
        return [max(column, key=gravity) for column in zip(*map(self.ratings, strips), strict=True)]

    @property
    def is_blank(self) -> bool:
        return not any(strip.rated for _, strip in self.strips)


def gravity(rating: Rating) -> tuple[int, bool, str]:
    return _BEST_TO_WORST.index(rating.level), rating.word in GRAVEST_WORDS, rating.word


def _agreed(ratings: tuple[Rating, ...]) -> Rating:
    """Of one paper's raters. One who gave no rating does not disagree."""
    given = {rating.word for rating in ratings if rating.level is not Level.NONE}
    return RATERS_DIFFER if len(given) > 1 else max(ratings, key=gravity)


def lights_of(studies: Sequence[Sequence[Strip]], papers: Mapping[int, int]) -> list[Lights]:
    """The instruments that the reviewer chose come before the core checklist."""
    plots: dict[tuple[str, str], Lights] = {}
    for position, strips in enumerate(studies):
        for strip in strips:
            plot = plots.get(strip.plot) or plots.setdefault(
                strip.plot, Lights(*strip.plot, strip.part, papers)
            )
            if not plot.strips or strip.headings != plot.strips[-1][1].headings:
                _add_headings(plot.headings, strip.headings)
            plot.strips.append((position, strip))
    return sorted(plots.values(), key=lambda plot: plot.checklist == CORE)


def leading_plot(plots: Sequence[Lights]) -> Lights | None:
    """The instrument that the review chose: one for risk of bias before others, and then the most used."""

    def claim(plot: Lights) -> tuple[bool, bool, int]:
        has_overall = any(heading.is_overall for heading in plot.headings)
        return plot.headings[0].aspect == RISK_OF_BIAS, has_overall, len(plot.by_paper())

    chosen = [plot.as_assessed() for plot in plots if plot.checklist != CORE and not plot.is_blank]
    return max(chosen, key=claim, default=None)


def _add_headings(headings: list[Heading], more: Sequence[Heading]) -> None:
    """A domain that earlier studies left empty takes its place after the one that it follows."""
    keys = [each.key for each in headings]
    place = 0
    for heading in more:
        if heading.key not in keys:
            keys.insert(place, heading.key)
            headings.insert(place, heading)
        place = keys.index(heading.key) + 1
