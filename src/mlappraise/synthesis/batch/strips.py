"""One study's traffic lights, as plain values that can cross between processes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.checklist.assessment import FOREIGN_PREFIX
from mlappraise.checklist.options import Level
from mlappraise.checklist.ratings import JUDGEMENT_RULES, Rating
from mlappraise.checklist.schema import CORE, Checklist, Domain, fold_id
from mlappraise.checklist.states import Assessment
from mlappraise.study.model_names import ModelName, model_names
from mlappraise.study.opinions import Judgement
from mlappraise.study.schema import Study

RISK_OF_BIAS, APPLICABILITY = "Risk of bias", "Applicability"
OVERALL = "Overall"

_TOOL_TITLES = {"rob-2": "RoB 2", "ratings": "Other ratings"}
_CUSTOM_LEVELS = {
    Level.GOOD: "low yes probably-yes",
    Level.CAUTION: "some some-concerns moderate partial partly at-risk",
    Level.BAD: "high serious critical very-high no probably-no",
    Level.UNCLEAR: "unclear no-information insufficient-information not-reported",
}


class Heading(NamedTuple):
    key: str
    title: str
    aspect: str
    """Such as `Risk of bias` or `Applicability`."""

    @property
    def is_overall(self) -> bool:
        return self.title.lower() == OVERALL.lower()


class Strip(NamedTuple):
    """One row of one traffic-light plot."""

    checklist: str
    title: str
    """The plot's: the checklist, and its part if it has several."""
    scope: str
    """The model or stage that was assessed, if not the whole paper."""
    headings: tuple[Heading, ...]
    ratings: tuple[Rating, ...]
    derived: frozenset[str] = frozenset()
    """The keys of the ratings that follow from answers or other ratings, and that no reviewer gave."""
    part: str = ""
    """Of the checklist, such as `model development`."""
    model: str = ""
    """The key of the model in `scope`."""
    citation: str = ""
    original: str = ""
    """The key of the model that this one copies, or else its own."""

    @property
    def plot(self) -> tuple[str, str]:
        return self.checklist, self.title

    @property
    def rated(self) -> int:
        return sum(rating.level is not Level.NONE for rating in self.ratings)


def checklists_used(study: Study) -> set[str]:
    """The ids of those with an answer or a rating."""
    groups = (*study.answers.items(), *study.judgements.items())
    return {key.partition("/")[0].lower() for key, group in groups if group}


def strips_of(appraisal: Appraisal) -> tuple[Strip, ...]:
    by_plot: dict[tuple[str, str], list[Strip]] = {}
    used = checklists_used(appraisal.study)
    for assessment in appraisal.assessments.values():
        if not appraisal.keeps_model(assessment.model):
            continue
        # A review that chose another instrument has no use for pages of unanswered core domains.
        if assessment.checklist.id != CORE or CORE in used or not used:
            for strip in _strips(assessment):
                by_plot.setdefault(strip.plot, []).append(strip)
    strips = [strip for strips in by_plot.values() for strip in _worth_showing(strips)]
    strips += [
        _custom_strip(key, group)
        for key, group in appraisal.study.judgements.items()
        if key.lower().startswith(FOREIGN_PREFIX) and appraisal.keeps_model(key.partition("/")[2])
    ]
    return (
        _with_models_named(strips, appraisal.study) if any(strip.model for strip in strips) else tuple(strips)
    )


def _with_models_named(strips: Sequence[Strip], study: Study) -> tuple[Strip, ...]:
    """An assessment is told from the model's others only in a plot that has those too."""
    names = {strip.model: ModelName(strip.model, strip.model) for strip in strips} | model_names(study)
    totals = Counter((strip.plot, strip.scope, names[strip.model].original) for strip in strips)
    named = []
    for strip in strips:
        original, name, assessment = names[strip.model]
        has_twin = totals[strip.plot, strip.scope, original] > 1
        parts = (
            name,
            (assessment or "assessment") if has_twin or (strip.model and not name) else "",
            strip.scope,
        )
        named.append(strip._replace(scope=", ".join(filter(None, parts)), original=original))
    return tuple(named)


def _worth_showing(strips: list[Strip]) -> list[Strip]:
    """Beside assessments of single models, the paper's own often holds just the answers that they share."""
    whole, *narrower = strips
    rated = [strip for strip in narrower if strip.ratings != whole.ratings or whole.rated]
    return [whole, *rated] if not rated or whole.rated == len(whole.ratings) else rated


def _strips(assessment: Assessment) -> Iterator[Strip]:
    checklist = assessment.checklist
    ratings = {each.domain.id: each.rating for each in assessment.domains}
    ratings |= {each.key: each.rating for each in assessment.judgements}
    derived = frozenset(
        each.key for each in assessment.judgements if not each.chosen and each.rating.level is not Level.NONE
    )
    for title, part, headings in _plots(checklist):
        own = derived and derived.intersection(each.key for each in headings)
        yield Strip(
            checklist.id,
            title,
            assessment.stage or "",
            headings,
            tuple(ratings[each.key] for each in headings),
            own,
            part,
            assessment.model or "",
            checklist.citation,
        )


@lru_cache(maxsize=64)
def _plots(checklist: Checklist) -> list[tuple[str, str, tuple[Heading, ...]]]:
    """The title, part and headings of each."""
    parts: dict[str | None, list[Domain]] = {}
    for domain in checklist.domains:
        parts.setdefault(domain.part, []).append(domain)
    return [
        (
            f"{checklist.title}: {part.lower()}" if part else checklist.title,
            (part or "").lower(),
            _headings(part, domains),
        )
        for part, domains in parts.items()
    ]


def _headings(part: str | None, domains: list[Domain]) -> tuple[Heading, ...]:
    rule = JUDGEMENT_RULES[domains[0].judgement or ""]
    aspect = rule.aspect.capitalize()
    overall = f"{fold_id(part)}-overall" if part else "overall"
    titles = {each.id: each.title.removesuffix(f" ({part})".lower()) or each.id for each in domains}
    first = [Heading(each.id, titles[each.id], aspect) for each in domains]
    second = [
        Heading(f"{each.id}-applicability", titles[each.id], APPLICABILITY)
        for each in domains
        if each.applicability
    ]
    if rule.combine:
        first.append(Heading(overall, OVERALL, aspect))
        second += [Heading(f"{overall}-applicability", OVERALL, APPLICABILITY)] if second else []
    return (*first, *second)


def _custom_strip(key: str, group: Mapping[str, Judgement]) -> Strip:
    id, _, model = key.partition("/")
    tool = id.lower().removeprefix(FOREIGN_PREFIX)
    headings = tuple(Heading(name.lower(), name, "") for name in group)
    ratings = tuple(_custom_rating(each.rating) for each in group.values())
    return Strip(
        id.lower(),
        _TOOL_TITLES.get(tool, tool.upper()),
        "",
        headings,
        ratings,
        model=model,
    )


@cache
def _custom_rating(word: str) -> Rating:
    plain = word.removesuffix("-risk")
    level = next((level for level, words in _CUSTOM_LEVELS.items() if plain in words.split()), Level.NONE)
    return Rating(word, word.replace("-", " ").capitalize(), level)
