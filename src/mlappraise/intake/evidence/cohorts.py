"""A paper's cohorts: how large each is, how many had the outcome, and what it is a part of."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from mlappraise.intake.evidence.events import EventCounts
from mlappraise.intake.evidence.stated import StatedSize
from mlappraise.study.places import Source
from mlappraise.study.stages import Stage

MOST_COHORTS = 15
CASES_PLUS_CONTROLS = "cases plus controls"
ADDS_UP = 3.0
"""The weight that a size gains from being a whole, or one of the parts that add up to it."""
MOST_SHARES = 5
"""Each percentage that has a size as its denominator speaks for that size, up to so many."""
LEAST_STAGE_SHARE = 0.2
MOST_STEPS = 5
"""So many larger sizes may be the steps of exclusion that led to the analysed sample."""


@dataclass(slots=True, eq=False)
class Cohort:
    n: int
    weight: float
    """How much the paper's mentions of it say that it is an analysed sample."""
    stages: dict[Stage, float]
    """The weight of the mentions that give it each stage, the greatest first. Equal halves have two."""
    mentions: list[StatedSize]
    events: int | None = None
    part_of: "Cohort | None" = None

    @property
    def stage(self) -> Stage | None:
        return next(iter(self.stages), None)

    @property
    def source(self) -> Source:
        return next((size for size in self.mentions if size.stage is self.stage), self.mentions[0]).source

    @property
    def name(self) -> str | None:
        """As a table's header gives it."""
        if not self.stages and all(size.is_sum for size in self.mentions):
            return CASES_PLUS_CONTROLS
        return next((size.name for size in self.mentions if size.name and size.stage is self.stage), None)

    @property
    def is_rough(self) -> bool:
        return all(size.is_rough for size in self.mentions)

    @property
    def is_in_abstract(self) -> bool:
        return any(size.is_in_abstract for size in self.mentions)

    @property
    def units(self) -> set[str]:
        """Such as "patients" or "images"."""
        return {size.unit for size in self.mentions if size.unit}

    @property
    def quotes(self) -> set[str]:
        return {size.source.quote for size in self.mentions}

    def stands_beside(self, other: "Cohort") -> bool:
        """Whether one sentence gives both."""
        return not self.quotes.isdisjoint(other.quotes)


class Cohorts:
    def __init__(self, sizes: Iterable[StatedSize], events: EventCounts) -> None:
        self.events = events
        by_size: dict[int, list[StatedSize]] = defaultdict(list)
        for size in sizes:
            by_size[size.n].append(size)
        ranked = sorted(map(_cohort, by_size.values()), key=_likeliest_first)[: 3 * MOST_COHORTS]
        _add_up(ranked)
        for cohort in ranked:
            cohort.events = events.among(cohort.n, cohort.stage)
            cohort.weight += min(events.shares_of(cohort.n), MOST_SHARES)
            cohort.weight *= 1.5 if cohort.events else 1
        self.all = sorted(ranked, key=_likeliest_first)
        self._samples = _without_classes(self.all)

    def of_stages(self, *stages: Stage) -> list[tuple[Cohort, float]]:
        """Each with the weight of the claim, the greatest first."""
        weights = ((cohort, sum(cohort.stages.get(stage, 0) for stage in stages)) for cohort in self._samples)
        found = [(cohort, weight + 0.3 * cohort.weight) for cohort, weight in weights if weight]
        return sorted(found, key=lambda pair: -pair[1])

    def wholes(self) -> list[tuple[Cohort, float]]:
        """Those that may be the whole analysed sample."""
        return [(cohort, cohort.weight) for cohort in self._samples if not cohort.stage]

    def whole(self) -> Cohort | None:
        """The likeliest, unless it is only one group among many larger ones."""
        first = next((cohort for cohort, _ in self.wholes()), None)
        if not first or first.is_in_abstract or any(cohort.part_of is first for cohort in self.all):
            return first
        others = self.all[:MOST_COHORTS]
        larger = sum(cohort.n > first.n for cohort in others)
        return None if larger > max(len(others) / 2, MOST_STEPS) else first


def _likeliest_first(cohort: Cohort) -> tuple[float, int]:
    return -cohort.weight, -cohort.n


def _cohort(mentions: list[StatedSize]) -> Cohort:
    mentions = sorted(mentions, key=lambda size: -size.weight)
    # Each repetition adds less, and the larger of two like samples is likelier to be the whole.
    weights = [size.weight / (1 + position / 2) for position, size in enumerate(mentions)]
    by_stage: dict[Stage, float] = defaultdict(float)
    for size, weight in zip(mentions, weights, strict=True):
        if size.stage:
            by_stage[size.stage] += weight
    ranked = sorted(by_stage.items(), key=lambda pair: -pair[1])
    stages = {stage: weight for stage, weight in ranked if weight >= LEAST_STAGE_SHARE * sum(weights)}
    return Cohort(mentions[0].n, sum(weights) * mentions[0].n ** 0.08, stages, mentions)


def _add_up(cohorts: list[Cohort]) -> None:
    """Parts of different stages that add up to a printed size confirm one another and their whole."""
    by_size = {cohort.n: cohort for cohort in cohorts}
    staged = [cohort for cohort in cohorts if cohort.stage][:12]
    halves = [(cohort, cohort) for cohort in staged if len(cohort.stages) > 1]
    for parts in (*combinations(staged, 2), *combinations(staged, 3), *halves):
        whole = by_size.get(sum(part.n for part in parts))
        differ = len({stage for part in parts for stage in part.stages}) >= len(parts)
        if whole and differ and not any(part.part_of for part in parts):
            _divide(whole, parts)
    # The rest of a whole, once its training part is taken out, was held out.
    for training in (cohort for cohort in staged if cohort.stage is Stage.TRAINING and not cohort.part_of):
        for whole in cohorts[:4]:
            rest = by_size.get(whole.n - training.n)
            if rest and not rest.stage and not whole.stage and rest.stands_beside(training):
                rest.stages[Stage.TEST] = 0
                _divide(whole, (training, rest))
                break


def _divide(whole: Cohort, parts: tuple[Cohort, ...]) -> None:
    whole.weight += ADDS_UP
    for part in set(parts):
        part.part_of, part.weight = whole, part.weight + 1
        part.stages = {stage: weight + ADDS_UP for stage, weight in part.stages.items()}


def _without_classes(cohorts: list[Cohort]) -> list[Cohort]:
    """Without rough sizes, nor the cases or controls of one of the likeliest cohorts."""
    classes = {
        n for cohort in cohorts[:5] if cohort.events for n in (cohort.events, cohort.n - cohort.events)
    }
    return [
        cohort
        for cohort in cohorts
        if not cohort.is_rough and (cohort.n not in classes or cohort.events or cohort.part_of)
    ]
