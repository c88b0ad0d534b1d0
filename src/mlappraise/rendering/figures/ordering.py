"""The order of a figure's rows."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from mlappraise.checklist.options import Level
from mlappraise.checklist.ratings import Rating
from mlappraise.rendering.figures.layout import Order
from mlappraise.synthesis.batch.ratings import gravity
from mlappraise.synthesis.labels import alphabetical, year_of

T = TypeVar("T")


class SortKeys(NamedTuple):
    name: str
    year: str | None
    estimate: float | None
    size: int | None
    ratings: Sequence[Rating]
    """Of risk of bias."""


def in_order(rows: Sequence[T], order: Order, keys_of: Callable[[T], SortKeys]) -> list[T]:
    """Rows that lack the value come last, and equal ones go by name."""
    if order is Order.GIVEN:
        return list(rows)

    def key(row: T) -> tuple[Any, ...]:
        keys = keys_of(row)
        value = _value(keys, order)
        return value is None, value or 0, alphabetical(keys.name)

    return sorted(rows, key=key)


def _value(keys: SortKeys, order: Order) -> Any:
    match order:
        case Order.YEAR:
            return year_of(keys.year, keys.name)
        case Order.ESTIMATE:
            return keys.estimate
        case Order.SIZE:
            return None if keys.size is None else -keys.size
        case Order.RISK:
            rated = [gravity(rating)[:2] for rating in keys.ratings if rating.level is not Level.NONE]
            return sorted(rated, reverse=True) or None
    return 0
