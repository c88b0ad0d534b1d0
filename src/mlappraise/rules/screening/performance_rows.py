"""A manuscript's performance rows, in the form that the arithmetic rules of study files take."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from mlappraise.base.prose import listed, sentence
from mlappraise.rules.reported import label_of
from mlappraise.rules.rule import Case
from mlappraise.rules.screening.finding import Doubt, Held
from mlappraise.rules.screening.wording import about
from mlappraise.settings import Thresholds
from mlappraise.study.facts import Result
from mlappraise.study.fields import Averaged, Task, Validation
from mlappraise.study.metric_names import metric_mentions
from mlappraise.study.metrics import Estimate
from mlappraise.study.places import Source
from mlappraise.study.printed import Printed
from mlappraise.study.rows import RESAMPLED, rows_of
from mlappraise.study.schema import Study
from mlappraise.study.suggested import Consequence

DERIVED_LABELS = {"youden": "Youden’s index", "dor": "diagnostic odds ratio"}
"""Scores that screening checks, and that a study file has no key for."""


@dataclass(slots=True, eq=False)
class PerformanceRow:
    """The scores of one table row, or of one model in a sentence."""

    name: str
    """In the paper's words: `XGBoost, test set`. It may be empty."""
    scores: dict[str, Estimate]
    source: Source
    sources: dict[str, list[Source]]
    """By key, wherever the paper prints that number."""
    consequence: Consequence
    cells: dict[str, int] = field(default_factory=dict)
    derived: dict[str, Printed] = field(default_factory=dict)
    """Those of `DERIVED_LABELS`."""
    n: int | None = None
    events: int | None = None
    has_own_n: bool = False
    """The row or its table prints n. Otherwise we inferred it, and may be wrong."""
    has_own_events: bool = False
    is_of_only_cohort: bool = False
    """The abstract gives it and its n, and the paper neither splits nor resamples that sample."""
    sample: tuple[str | None, ...] = ()
    """Equal for rows of one table that were scored on the same people."""
    averaged: Averaged | None = None
    validation: Validation | None = None
    is_in_table: bool = True

    @property
    def may_be_means(self) -> bool:
        return self.averaged is not None or self.validation in RESAMPLED

    @property
    def cohort(self) -> str:
        """`a sample of 200 (50 with the outcome)`. Without n, only its counts can have given a size."""
        if self.n is None:
            return "the printed counts"
        return f"a sample of {self.n:,}" + (f" ({self.events:,} with the outcome)" if self.events else "")

    def label(self, key: str) -> str:
        """What the paper calls a score: `Recall` for `sensitivity`."""
        quote = self.source.quote
        names = (
            quote[mention.start : mention.end] for mention in metric_mentions(quote) if mention.key == key
        )
        return next(names, None) or DERIVED_LABELS.get(key) or label_of(key)

    def shown(self, keys: Iterable[str]) -> str:
        """`Recall 0.80 and Precision 0.70`."""
        return listed(f"{self.label(key)} {self.scores[key].value}" for key in keys)

    def named(self, text: str) -> str:
        return about(self.name, text) if self.name else sentence(text)

    def labelled(self, working: str) -> str:
        return f"{self.name}: {working}" if self.name else sentence(working)

    def sources_of(self, keys: Iterable[str]) -> list[Source]:
        found = dict.fromkeys(source for key in keys for source in self.sources.get(key, ()))
        return list(found) or [self.source]

    def held(self, keys: Iterable[str]) -> Held:
        own = [self.sources[key][0] for key in keys if key in self.sources] or [self.source]
        places = tuple(place for source in own for place in source.places)
        return Held(self.source._replace(places=places), len(own))

    def doubt(self, reason: str) -> Doubt:
        return Doubt(f"{self.source.where or 'A table'}: {reason}")


@dataclass
class Performance:
    passages: list[list[PerformanceRow]]
    """The rows of each table or sentence."""
    thresholds: Thresholds
    is_binary: bool = True
    """False if the paper speaks of more than two classes."""
    assumes_prevalence: bool = False
    """Its predictive values may be for another prevalence than the sample's."""

    @cached_property
    def rows(self) -> list[PerformanceRow]:
        return [row for passage in self.passages for row in passage]

    @cached_property
    def case(self) -> Case:
        """As a study whose results are `rows`, in that order."""
        blank = Result.model_construct(metrics={})
        results = [
            blank.model_copy(
                update={"metrics": row.scores, "n": row.n, "events": row.events, **row.cells}
                | {"averaged": row.averaged, "validation": row.validation}
            )
            for row in self.rows
        ]
        task = Task.BINARY if self.is_binary else Task.MULTICLASS
        study = Study.model_construct(title="", task=task, results=results)
        return Case(study, rows_of(study), None, self.thresholds)
