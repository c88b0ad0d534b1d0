"""The results that drafting found: which wait, which were accepted, and which were left out."""

import re
from collections.abc import Collection, Mapping
from typing import Any, Literal

from mlappraise.base.errors import KeyPath
from mlappraise.study.fields import NOT_STATED
from mlappraise.study.metrics import metric_keys
from mlappraise.study.schema import Study
from mlappraise.study.stages import whole_stage
from mlappraise.study.suggested import Suggested, SuggestedResult

Pile = Literal["results", "accepted", "left_out"]
_PILES: tuple[Pile, ...] = ("results", "accepted", "left_out")
_COHORT = re.compile(
    r"(?i)\b(?:cohort|(?:data ?)?set|site|cent(?:re|er)|(?<!in.)hospital|clinic|department|registry|database"
    r"|test|validation)s?\b(?! (?:mortality|death|stay))"
)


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
    where = (draft.corrected or {}).get("where") or drafted_place(draft)
    values = {**draft.values, "where": None if where == NOT_STATED else where}
    return {key: value for key, value in values.items() if value and key != "headline"}


def drafted_place(draft: SuggestedResult) -> str:
    """Where its own numbers are printed, whatever has been typed over them."""
    return str(draft.values.get("where") or (f"p. {draft.page}" if draft.page else ""))


def cohort_of(draft: SuggestedResult) -> str:
    """What it calls its rows, in its sample or in a label such as `emergency department cohort`."""
    label = str(draft.values.get("label") or "")
    return str(draft.values.get("sample") or (label if _COHORT.search(label) else ""))


def is_of_other_cohort(main: SuggestedResult, draft: SuggestedResult) -> bool:
    """Whether it names rows that are not the main result's. A bare `test set` may be either."""
    own, other = cohort_of(main).lower(), cohort_of(draft).lower()
    return bool(other) and other != own and not whole_stage(other) and bool(own or draft.quote == main.quote)


def is_of_other_row(main: SuggestedResult, draft: SuggestedResult) -> bool:
    """Whether both have a label, and not the same: each may then have its own outcome or subgroup."""
    labels = {main.values.get("label"), draft.values.get("label")}
    return len(labels) == 2 and None not in labels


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
