"""The results that drafting found: which wait, which were accepted, and which were left out."""

from collections.abc import Collection, Mapping
from typing import Any, Literal

from mlappraise.base.errors import KeyPath
from mlappraise.study.metrics import metric_keys
from mlappraise.study.schema import Study
from mlappraise.study.suggested import Suggested, SuggestedResult

Pile = Literal["results", "accepted", "left_out"]
_PILES: tuple[Pile, ...] = ("results", "accepted", "left_out")


def moved(suggested: Suggested, piles: Mapping[Pile, Collection[SuggestedResult]]) -> dict[KeyPath, Any]:
    """The changes that put each of these drafts at the end of its new pile."""
    moving = [draft for drafts in piles.values() for draft in drafts]
    changes: dict[KeyPath, Any] = {}
    for pile in _PILES:
        before = list(getattr(suggested, pile))
        after = [*(draft for draft in before if draft not in moving), *piles.get(pile, ())]
        if after != before:
            changes["suggested", pile] = [draft.model_dump(exclude_defaults=True) for draft in after] or None
    return changes


def result_values(draft: SuggestedResult) -> dict[str, Any]:
    """Its keys as a result, with its place. Which result is the headline is not the draft's to say."""
    values = {"where": draft.page and f"p. {draft.page}", **draft.values}
    return {key: value for key, value in values.items() if value and key != "headline"}


def accepted_drafts(study: Study) -> dict[int, SuggestedResult]:
    """By the position of the result that each became: the one in its place that shares most with it."""
    if not (drafts := study.suggested.accepted if study.suggested else ()):
        return {}
    held = [
        {**metric_keys(result.metrics), "label": result.label, "threshold": result.threshold}
        for result in study.results
    ]
    pairs = [
        (sum(held[position].get(key) == value for key, value in values.items()), -position, -number)
        for number, values in enumerate(map(result_values, drafts))
        for position, result in enumerate(study.results)
        if result.where == values.get("where")
    ]
    matched: dict[int, int] = {}
    for _, position, number in sorted(pairs, reverse=True):
        if -position not in matched and -number not in matched.values():
            matched[-position] = -number
    return {position: drafts[number] for position, number in matched.items()}
