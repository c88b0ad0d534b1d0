"""A paper's results: what its abstract, text and tables say of each, joined, with its model and cohort."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from mlappraise.intake.documents.document import Section
from mlappraise.intake.evidence.cohorts import Cohort
from mlappraise.intake.evidence.stated import StatedResult, round_alike
from mlappraise.study.fields import Validation
from mlappraise.study.metrics import Estimate, metric_keys
from mlappraise.study.printed import Printed
from mlappraise.study.rows import HELD_OUT_RANK
from mlappraise.study.stages import Stage

MOST_NEAR = 50
"""Results compared for each value, so that a paper full of one number takes no quadratic time."""


@dataclass(slots=True, eq=False)
class PaperResult:
    statements: list[StatedResult]
    """Every place that gives it, the fullest first."""
    model: str | None = None
    stage: Stage | None = None
    validation: Validation | None = None
    cohort: Cohort | None = None
    n: int | None = None
    events: int | None = None
    is_one_run: bool = False
    """What the methods say of averaging over folds is not about this result."""

    @classmethod
    def alone(cls, stated: StatedResult) -> "PaperResult":
        """From a pasted row, with no methods to say what its sample served for."""
        return cls(
            [stated], stated.model, stated.stage, stated.stage.usual_validation if stated.stage else None
        )

    @property
    def fullest(self) -> StatedResult:
        return self.statements[0]

    @property
    def telling(self) -> list[StatedResult]:
        """Without any lone sensitivity or the like, which agrees with some row by chance too often."""
        others = self.statements[1:MOST_NEAR]
        return [self.fullest, *(other for other in others if other.discrimination or len(other.scores) > 1)]

    @property
    def scores(self) -> dict[str, Estimate]:
        """Those of its fullest statement, with any interval that only another gives."""
        scores = dict(self.fullest.scores)
        for statement in self.statements[1:]:
            for name, estimate in statement.scores.items():
                own, other = scores[name].value, estimate.value
                is_printed_alike = (own.is_percentage, own.decimals) == (other.is_percentage, other.decimals)
                if is_printed_alike and not scores[name].limits:
                    scores[name] = scores[name]._replace(ci=estimate.ci, other_ci=estimate.other_ci)
        return scores

    def values(self) -> dict[str, Any]:
        """As the keys and text of a result in a study file, with the paper's words for model and sample."""
        fullest = self.fullest
        counts = fullest.counts | {
            name: n for name, n in (("n", self.n), ("events", self.events)) if n is not None
        }
        averaged = next(filter(None, (statement.averaged for statement in self.statements)), None)
        values = {
            "model": self.model,
            "sample": fullest.sample,
            "label": fullest.label,
            **metric_keys(self.scores),
            "threshold": fullest.threshold,
            **{name: str(count) for name, count in counts.items()},
            "validation": self.validation and self.validation.value,
            "averaged": averaged and not self.is_one_run and averaged.value,
            "where": fullest.source.where,
        }
        return {key: value for key, value in values.items() if value}

    def stated_in(self, section: Section) -> list[StatedResult]:
        return [statement for statement in self.statements if statement.section is section]


class ScoreIndex:
    """Results by their scores, for finding those that come close to a statement."""

    def __init__(self) -> None:
        self._by_value: dict[tuple[str, int], list[PaperResult]] = defaultdict(list)

    def add(self, result: PaperResult) -> None:
        for name, estimate in result.fullest.scores.items():
            self._by_value[name, round(estimate.value.value * 100)].append(result)

    def near(self, statement: StatedResult) -> list[PaperResult]:
        keys = [
            (name, round(estimate.value.value * 100) + step)
            for name, estimate in statement.scores.items()
            for step in (0, 1, -1)
        ]
        return list(
            dict.fromkeys(result for key in keys for result in self._by_value.get(key, ())[:MOST_NEAR])
        )


def joined(statements: list[StatedResult]) -> tuple[list[PaperResult], ScoreIndex]:
    """The distinct results in the order of their fullest statements, each with its repetitions."""
    results: dict[StatedResult, PaperResult] = {}
    index = ScoreIndex()
    for statement in sorted(statements, key=_fullest_first):
        near = [] if statement.section is Section.TABLE else index.near(statement)
        if result := _repeated(statement, near):
            result.statements.append(statement)
        else:
            result = results[statement] = PaperResult([statement])
            index.add(result)
        stages = filter(None, (telling.stage for telling in result.telling))
        result.stage = min(stages, key=Stage.rank, default=None)
        result.model = min(result.telling, key=_surest_name_first).model
    for result in results.values():
        _learn_from_twin(result, index)
        result.stage = result.stage or next(
            filter(None, (telling.context for telling in result.telling)), None
        )
    return [results[statement] for statement in statements if statement in results], index


def _surest_name_first(statement: StatedResult) -> tuple[bool, bool, bool]:
    section = statement.section
    return not statement.model, section is not Section.TABLE, section is not Section.ABSTRACT


def _fullest_first(statement: StatedResult) -> tuple[bool, int, bool]:
    return (
        statement.section is not Section.TABLE,
        -len(statement.scores),
        statement.section is Section.ABSTRACT,
    )


def _repeated(statement: StatedResult, near: list[PaperResult]) -> PaperResult | None:
    """The result that it gives again. An AUC of 0.97 is neither of two rows with 0.968 and 0.973."""
    likeness = {result: _likeness(statement, result) for result in near if _repeats(statement, result)}
    most = max(likeness.values(), default=None)
    likest = [result for result in likeness if likeness[result] == most]
    values = {auc.value for result in likest if (auc := result.fullest.discrimination)}
    return likest[0] if likest and (len(values) < 2 or not statement.discrimination) else None


def _repeats(statement: StatedResult, result: PaperResult) -> bool:
    held_out = {
        stage is not Stage.TRAINING
        for stage in (statement.stage, result.stage)
        if stage and stage is not Stage.CROSS_VALIDATION
    }
    is_same_sentence = any(other.source.quote == statement.source.quote for other in result.statements)
    scores = result.fullest.scores
    return (
        len(held_out) < 2
        and not is_same_sentence
        and all(
            name in scores and round_alike(estimate.value, scores[name].value, or_cut=False)
            for name, estimate in statement.scores.items()
        )
    )


def _likeness(statement: StatedResult, result: PaperResult) -> tuple[int, ...]:
    scores = result.fullest.scores
    return (
        sum(_same_limits(estimate, scores[name]) for name, estimate in statement.scores.items()),
        result.model == statement.model,
        result.fullest.is_subgroup == statement.is_subgroup,
        all(scores[name].value.value == estimate.value.value for name, estimate in statement.scores.items()),
        result.stage == statement.stage,
        HELD_OUT_RANK[result.stage.usual_validation if result.stage else None],
    )


def _same_limits(one: Estimate, other: Estimate) -> bool:
    return bool(one.ci and other.ci and all(map(round_alike, one.ci, other.ci)))


def _learn_from_twin(result: PaperResult, index: ScoreIndex) -> None:
    """A sentence with more scores than the table's row is a result of its own, but of that row's sample."""
    auc = result.fullest.discrimination
    if auc and not result.stage and result.fullest.section is not Section.TABLE:
        others = (other for other in index.near(result.fullest) if other is not result)
        twins = [other for other in others if _same(auc, other.fullest.discrimination)]
        if len({twin.stage for twin in twins}) == 1:
            result.stage, result.model = twins[0].stage, result.model or twins[0].model


def _same(one: Printed, other: Printed | None) -> bool:
    return other is not None and round_alike(one, other, or_cut=False)
