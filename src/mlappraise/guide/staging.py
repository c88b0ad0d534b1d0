"""Several changes to a study's facts, each made in sight of those before it, and saved as one."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from mlappraise.base.errors import KeyPath
from mlappraise.base.yaml_edit import Changes, changed_tree, value_at
from mlappraise.guide.question import ReviewState
from mlappraise.study.reading import build_study
from mlappraise.study.rows import Row, rows_of
from mlappraise.study.schema import Study

_FACTS = ("title", "outcome", "population", "inputs", "task", "samples", "models", "results")


class Staged:
    """A study's outcome, samples, models and results as they would be. Nothing is written."""

    def __init__(self, tree: Mapping[str, Any], original: Mapping[str, Any] | None = None) -> None:
        self.tree = {key: value for key in _FACTS if (value := value_at(tree, (key,))) is not None}
        self._original = self.tree if original is None else original

    @classmethod
    def of(cls, at: ReviewState) -> "Staged":
        """With no change yet, so that the study need not be built again."""
        staged = cls(at.tree)
        staged.study, staged.rows = at.appraisal.study, at.appraisal.rows
        return staged

    def after(self, changes: Changes) -> "Staged":
        """The changes may append results, but not remove any."""
        return Staged(changed_tree(self.tree, changes), self._original) if changes else self

    @cached_property
    def study(self) -> Study:
        """Raises InputError if a study file could not hold it."""
        return build_study(self.tree)

    @cached_property
    def rows(self) -> list[Row]:
        return rows_of(self.study)

    def typed(self, *key: str | int) -> str:
        return str(value_at(self.tree, key) or "")

    @property
    def changes(self) -> dict[KeyPath, Any]:
        """All that has changed since the start."""
        return dict(_differences(self._original, self.tree, ()))


def _differences(old: Any, new: Any, key: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for name in {**new, **old}:
            yield from _differences(old.get(name), new.get(name), (*key, name))
    elif key == ("results",) and old:
        for position, result in enumerate(new):
            yield from _differences(value_at(old, (position,)), result, (*key, position))
    else:
        yield key, new
