"""Domain judgements as robvis reads them, in its release 0.3.0 and its development version alike."""

from collections.abc import Sequence
from typing import NamedTuple

from mlappraise.base.errors import InputError, Problem, suggest
from mlappraise.checklist.options import Level
from mlappraise.checklist.ratings import AT_RISK, NOT_APPLICABLE, Rating
from mlappraise.checklist.schema import CORE
from mlappraise.rendering.exports.writing import Cell, Export
from mlappraise.synthesis.batch.ratings import Lights
from mlappraise.synthesis.batch.review import SystematicReview
from mlappraise.synthesis.batch.strips import APPLICABILITY, Strip
from mlappraise.synthesis.labels import about
from mlappraise.synthesis.pooling.selection import CHOOSE_RATER, UnchosenError

NO_INFORMATION = "No information"
WEIGHT = "Weight"
UNRATED = "NA"
"""R's missing value. Release 0.3.0 takes any other word for a judgement, which can displace a real one."""


class Template(NamedTuple):
    tool: str
    domains: int
    words: dict[str, str]
    """Its spelling of the ratings that their level alone does not give. robvis goes by the first letter."""


_UNKNOWN_TO_RELEASE = (NO_INFORMATION, "Not applicable")
_WORDS = {
    "moderate": "Moderate",
    "critical": "Critical",
    "no-information": NO_INFORMATION,
    NOT_APPLICABLE.word: "Not applicable",
}
# Both versions know the generic template as ROB1. In 0.3.0 it would read "Serious" as "Some concerns".
_GENERIC = Template("ROB1", 0, _WORDS | {"very-high": "Critical"})
_TEMPLATES = {
    "quadas-2": Template("QUADAS-2", 4, _WORDS),
    "custom-rob-2": Template("ROB2", 5, _WORDS),
    "custom-robins-i": Template("ROBINS-I", 7, _WORDS | {"serious": "Serious"}),
    "custom-robins-e": Template("ROBINS-E", 7, _WORDS | {"very-high": "Very high"}),
}
_BY_LEVEL = {Level.GOOD: "Low", Level.CAUTION: "Some concerns", Level.BAD: "High", Level.NONE: UNRATED}


def for_robvis(review: SystematicReview, checklist: str | None, weights: bool) -> Export:
    """A table for each part of the checklist, and another for its applicability."""
    export = Export(problems=[f"{file}: {cause}" for file, cause in review.problems])
    export.notes += review.outdated
    if all(plot.is_blank for plot in review.lights):
        raise InputError(*export.problems, "No study has a rated domain, so there is nothing to plot.")
    plots = _plots_of(review, checklist)
    for plot in plots:
        part = (plot.part or plot.title) if len(plots) > 1 else ""
        for aspect in dict.fromkeys(heading.aspect for heading in plot.headings):
            template = _template(plot, aspect)
            if rows := _rows(review, plot, aspect, template, weights):
                name = "-".join(filter(None, (part, "applicability" if aspect == APPLICABILITY else "")))
                export.tables[name] = rows
                export.r_calls[name] = _calls(template, rows, weights)
    present = {position for plot in plots for position, strip in plot.strips if strip.rated}
    absent = [paper for paper, files in review.papers.items() if present.isdisjoint(files)]
    export.notes += about(absent, "Left out, as they have no rating")
    export.notes += [note for plot in plots for note in _derived(review, plot)]
    if any(UNRATED in row[1:] for rows in export.tables.values() for row in rows):
        export.notes.append(f"A domain without a rating is written as {UNRATED}, which robvis draws in grey.")
    return export


def _assessments(review: SystematicReview, plot: Lights) -> list[tuple[str, Strip]]:
    """Each with its row's name. Raises UnchosenError where raters differ, since robvis counts rows."""
    names, rows, disputed = list(review.papers), list[tuple[str, Strip]](), []
    for files in plot.by_paper():
        name = names[plot.papers[min(files)]]
        rated = [strips for strips in files.values() if any(strip.rated for strip in strips)]
        if len({frozenset((strip.scope, *plot.ratings(strip)) for strip in strips) for strips in rated}) > 1:
            disputed.append(name)
        own = min(rated, key=lambda strips: sum(len(strip.derived) for strip in strips), default=[])
        rows += [(f"{name} ({strip.scope})" if strip.scope else name, strip) for strip in own]
    if disputed:
        error = UnchosenError(
            *about(disputed, f"The files of one study differ on {plot.title}"), CHOOSE_RATER
        )
        error.choices = dict.fromkeys(disputed, ())
        raise error
    return rows


def _derived(review: SystematicReview, plot: Lights) -> list[str]:
    """robvis has no mark for these, so they are named for the figure's caption."""
    rows = _assessments(review, plot)
    return [
        note
        for heading in plot.headings
        for note in about(
            [name for name, strip in rows if heading.key in strip.derived],
            f"{heading.title} ({heading.aspect.lower()}) is derived, and was not rated by the reviewer",
        )
    ]


def _template(plot: Lights, aspect: str) -> Template:
    """A tool's own template goes by position, so it fits only all that tool's domains and an overall one."""
    own = _TEMPLATES.get(plot.checklist, _GENERIC)
    overall = sorted(heading.is_overall for heading in plot.headings if heading.aspect == aspect)
    return own if aspect != APPLICABILITY and overall == [False] * own.domains + [True] else _GENERIC


def _calls(template: Template, rows: list[Sequence[Cell]], weights: bool) -> list[str]:
    """R code that draws both plots rightly in either version."""
    unknown = [word for word in _UNKNOWN_TO_RELEASE if any(word in row[1:] for row in rows[1:])]
    # With other arguments, the summary of 0.3.0 drops the last columns without a word.
    plain, weighted = ("d[-ncol(d)]", "d") if weights else ("d", f"cbind(d, {WEIGHT} = 1)")
    return [
        *(f'if (packageVersion("robvis") <= "0.3.0") d[d == "{word}"] <- NA' for word in unknown),
        f'rob_traffic_light({plain}, "{template.tool}")',
        f'rob_summary({weighted}, "{template.tool}", overall = TRUE, weighted = TRUE)',
    ]


def _plots_of(review: SystematicReview, checklist: str | None) -> list[Lights]:
    rated = [plot for plot in review.lights if not plot.is_blank]
    ids = list(dict.fromkeys(plot.checklist for plot in rated))
    if checklist is None and len(set(ids) - {CORE}) > 1:
        raise InputError(f"Several checklists have ratings. Choose one with --checklist: {', '.join(ids)}.")
    if checklist is not None and checklist not in ids:
        raise InputError(Problem(f'No study has a rating for "{checklist}".', suggest(checklist, ids)))
    return [plot for plot in rated if plot.checklist == (checklist or ids[0])]


def _rows(
    review: SystematicReview, plot: Lights, aspect: str, template: Template, weights: bool
) -> list[Sequence[Cell]]:
    positions = [position for position, heading in enumerate(plot.headings) if heading.aspect == aspect]
    # robvis takes the last column for the overall judgement.
    positions.sort(key=lambda position: plot.headings[position].is_overall)
    weight_heading, weight = ([WEIGHT], [1]) if weights else ([], [])
    rows: list[Sequence[Cell]] = []
    for name, strip in _assessments(review, plot):
        every = plot.ratings(strip)
        ratings = [every[position] for position in positions]
        if any(rating.level is not Level.NONE for rating in ratings):
            words = [_word(rating, ratings, plot.checklist, template) for rating in ratings]
            rows.append([name, *words, *weight])
    titles = [plot.headings[position].title for position in positions]
    return [["Study", *titles, *weight_heading], *rows] if rows else []


def _word(rating: Rating, row: Sequence[Rating], checklist: str, template: Template) -> str:
    level = rating.level
    if rating == AT_RISK:
        level = Level.BAD if any(each.level is Level.BAD for each in row) else Level.UNCLEAR
    if word := template.words.get(rating.word.removesuffix("-risk")):
        return word
    if level is not Level.UNCLEAR:
        return _BY_LEVEL[level]
    # Only the generic template has "Unclear", which it would merge with the core list's "Some concerns".
    if template is not _GENERIC:
        return "Some concerns"
    return NO_INFORMATION if checklist == CORE else "Unclear"
