"""The results that drafting found: which wait, which were accepted, and which were left out."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any, Literal

from mlappraise.base.errors import KeyPath
from mlappraise.study.facts import CELLS
from mlappraise.study.metrics import METRIC_KEYS, METRICS, metric_keys
from mlappraise.study.rows import VALIDATION_LABELS
from mlappraise.study.schema import Study
from mlappraise.study.suggested import Passage, Suggested, SuggestedResult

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


def draft_subject(draft: SuggestedResult, without: Collection[str] = ()) -> str:
    """Such as `SVM · Test set · cut-off 0.4 · held-out split`."""
    values = {key: value for key, value in draft.values.items() if key not in without}
    validation = "validation" in values and VALIDATION_LABELS.get(values["validation"])
    cut_off = "threshold" in values and f"cut-off {values['threshold']}"
    parts = [*map(values.get, ("model", "sample", "outcome", "label")), cut_off, validation]
    return " · ".join(map(str, filter(None, parts)))


def draft_scores(draft: SuggestedResult, *, in_full: bool = True) -> dict[str, str]:
    """By label, the weightiest first: `{"AUC": "0.80 (SE 0.02)"}`."""
    scores: dict[str, str] = {}
    for key, (name, part) in METRIC_KEYS.items():
        if (value := draft.values.get(key)) is None or not (in_full or part == "value"):
            continue
        text = " to ".join(map(str, value)) if isinstance(value, list) else str(value)
        beside = {"value": text, "ci": f"({text})"}.get(part, f"({part.upper()} {text})")
        scores[METRICS[name].label] = f"{scores.get(METRICS[name].label, '')} {beside}".lstrip()
    cells = {cell.upper(): draft.values.get(cell) for cell in CELLS}
    return scores | {cell: str(count) for cell, count in cells.items() if count is not None}


def in_words(scores: Iterable[tuple[str, str]]) -> str:
    return ", ".join(f"{label} {text}" for label, text in scores)


def position_of(count: str, passage: Passage) -> int | None:
    """Where the passage prints this count, as `1215`, `1,215` or `1 215`, and not inside another number."""
    digits = re.sub(r"\D", "", count)
    grouped = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", r"[,.\\s]?", digits)
    match = digits and re.search(rf"(?<!\d)(?<!\d[.,]){grouped}(?![.,]?\d| ?%)", passage.quote)
    return match.start() if match else None


def excerpt(passage: Passage, value: str, before: int = 24, after: int = 5) -> str:
    """The value, after up to `before` characters and with `after` more words: `… of 188 men …`."""
    text, lead = passage.quote, value.partition(" (")[0]
    start = position_of(lead, passage) if lead.isdecimal() else None
    if start is None:
        start = max(text.lower().find(lead.lower()), 0)
    words = list(re.finditer(r"\S+", text))
    own = max(sum(word.start() <= start for word in words) - 1, 0)
    first = min(sum(word.start() < start - before for word in words), own)
    shown = [word[0] for word in words[first : own + after + 1]]
    return " ".join(["…"] * (first > 0) + shown + ["…"] * (own + after + 1 < len(words)))


def draft_name(draft: SuggestedResult, without: Collection[str] = ()) -> str:
    """Its subject or, for a sentence that names no model, the words before its first score."""
    subject = draft_subject(draft, without)
    if draft.values.keys() & {"model", "label", "sample", "threshold"}:
        return subject or str(draft.values.get("model") or "The main model")
    first = next(iter(draft_scores(draft, in_full=False).values()), "")
    return " · ".join(filter(None, (f"“{excerpt(draft, first, 40, 0)}”", subject)))
