"""What a study's models, and the assessments of them, are called in tables and figures.

Ratings belong to a model, so import copies one that is rated on several rows. A copy is no further model.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from mlappraise.base.prose import counted
from mlappraise.study.facts import Model
from mlappraise.study.row_marks import by_size, is_from_import, is_made_up, without_row_mark
from mlappraise.study.rows import VALIDATION_LABELS, Row, rows_of
from mlappraise.study.schema import Study

_OF_MODEL: list[Callable[[Model], str | None]] = [
    lambda model: model.algorithm,
    lambda model: counted(model.predictors, "predictor") if model.predictors else None,
]
_OF_ROW: list[Callable[[Row], str | None]] = [
    lambda row: row.result.outcome,
    lambda row: row.validation and VALIDATION_LABELS[row.validation],
    lambda row: row.sample_name or "",
    lambda row: without_row_mark(row.result.label or ""),
    lambda row: by_size(row.n) if row.n else None,
]


class ModelName(NamedTuple):
    original: str
    """The key of the model that this one copies, or else its own."""
    name: str
    """Empty for one that import made up for a row that names no model."""
    assessment: str = ""
    """What tells it from the model's other copies, such as `external validation`."""

    @property
    def in_full(self) -> str:
        """`Lasso, external validation`."""
        return ", ".join(filter(None, (self.name, self.assessment))) or "the model"


def model_names(study: Study) -> dict[str, ModelName]:
    """By key. Namesakes become `Lasso, 6 predictors` and `Lasso, 9 predictors`."""
    namesakes: dict[str, dict[str, list[str]]] = {}
    for key, model in study.models.items():
        shown = model.shown_as(key)
        originals = namesakes.setdefault("" if is_made_up(shown) else without_row_mark(shown), {})
        is_marked = is_from_import(key)
        original = next((first for first in originals if is_marked and study.models[first] == model), key)
        originals.setdefault(original, []).append(key)
    names: dict[str, ModelName] = {}
    for shared, originals in namesakes.items():
        models = [study.models[key] for key in originals]
        versions = _telling(
            len(models), ([detail(model) for model in models] for detail in _OF_MODEL), "version"
        )
        for (original, copies), version in zip(originals.items(), versions, strict=True):
            name = ", ".join(filter(None, (shared, version)))
            assessments = _telling(len(copies), _details_of_results(study, copies), "assessment")
            names |= {
                key: ModelName(original, name, own) for key, own in zip(copies, assessments, strict=True)
            }
    return names


def names_for_imported_keys(study: Study) -> dict[str, str]:
    """By key, a name that tells each model from the others. Empty if import made up or marked no key."""
    if not any(map(is_from_import, study.models)):
        return {}
    return {key: name.in_full for key, name in model_names(study).items()}


def _details_of_results(study: Study, keys: Sequence[str]) -> Iterable[list[str | None]]:
    """For each kind of detail, what each model's results all say, leaving aside those on training data."""
    scored: dict[str | None, list[Row]] = {}
    for row in rows_of(study):
        scored.setdefault(row.result.model, []).append(row)
    rows = [scored.get(key, []) for key in keys]
    rows = [[row for row in own if not row.is_on_training_data] or own for own in rows]
    for detail in _OF_ROW:
        yield [texts.pop() if len(texts := set(map(detail, own))) == 1 else None for own in rows]


def _telling(count: int, details: Iterable[Sequence[str | None]], noun: str) -> list[str]:
    """The first of the details in which all differ, or else `version 1` and so on. One alone needs none."""
    if count == 1:
        return [""]
    for texts in details:
        if len({text.casefold() for text in texts if text}) == count:
            return list(filter(None, texts))
    return [f"{noun} {number}" for number in range(1, count + 1)]
