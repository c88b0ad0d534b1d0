"""A drafted result or a passage in a few words, as a question shows it."""

import re
from collections.abc import Collection, Iterable

from mlappraise.study.facts import CELLS
from mlappraise.study.metrics import METRIC_KEYS, METRICS
from mlappraise.study.rows import VALIDATION_LABELS
from mlappraise.study.suggested import Passage, SuggestedResult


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
