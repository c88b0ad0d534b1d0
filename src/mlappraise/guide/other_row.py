"""The drafted row that the reviewer means by retyping the card's row, outcome or scores."""

from mlappraise.base.words import words_of
from mlappraise.guide.drafts import drafted_place, is_of_other_row
from mlappraise.guide.retyped import source_of_scores
from mlappraise.study.facts import Result
from mlappraise.study.suggested import Suggested, SuggestedResult


def row_named(suggested: Suggested, draft: SuggestedResult, label: str) -> SuggestedResult | None:
    named = [other for other in _other_rows(suggested, draft) if _label_of(other) == _words(label)]
    return named[0] if len(named) == 1 else None


def row_of_outcome(suggested: Suggested, draft: SuggestedResult, outcome: str) -> SuggestedResult | None:
    """The only one whose whole label is in the outcome, unless the card's own is too and says as much."""
    words, own = _words(outcome), _label_of(draft)
    named = [
        other
        for other in _other_rows(suggested, draft)
        if (label := _label_of(other)) and label <= words and (not own <= words or own < label)
    ]
    return named[0] if len(named) == 1 else None


def row_of_scores(suggested: Suggested, draft: SuggestedResult, result: Result) -> SuggestedResult | None:
    """One that prints the leading score, if the card's own does not."""
    if source_of_scores(suggested, draft, result) == draft:
        return None
    rows = _other_rows(suggested, draft)
    printing = [other for other in rows if source_of_scores(suggested, other, result) is other]
    return printing[0] if len(printing) == 1 else None


def _other_rows(suggested: Suggested, draft: SuggestedResult) -> list[SuggestedResult]:
    """The same model's, in the same table and test."""
    return [
        other
        for other in (*suggested.results, *suggested.accepted, *suggested.left_out)
        if is_of_other_row(draft, other)
        and (other.file, drafted_place(other)) == (draft.file, drafted_place(draft))
        and all(other.values.get(key) == draft.values.get(key) for key in ("model", "sample", "validation"))
    ]


def _label_of(draft: SuggestedResult) -> set[str]:
    return _words(str(draft.values.get("label") or ""))


def _words(text: str) -> set[str]:
    return set(words_of(text.lower()))
