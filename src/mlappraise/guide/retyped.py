"""Where a drafted result stands in the manuscript, once the reviewer has typed over its scores."""

import re
from collections.abc import Iterable
from contextlib import suppress

from mlappraise.base.yaml_edit import Changes
from mlappraise.guide.drafts import accepted_drafts, drafted_place
from mlappraise.guide.question import ReviewState
from mlappraise.guide.staging import Staged
from mlappraise.study.facts import Result
from mlappraise.study.fields import NOT_STATED
from mlappraise.study.metrics import DISCRIMINATION, METRICS
from mlappraise.study.printed import Printed, read_number
from mlappraise.study.suggested import Suggested, SuggestedResult

_NUMBER = re.compile(r"\d*\.?\d+%?")


def source_of_scores(suggested: Suggested, draft: SuggestedResult, result: Result) -> SuggestedResult | None:
    """The draft that prints the result's leading score: its own if it can, and None if in doubt."""
    name = next((name for name in (*DISCRIMINATION, *METRICS) if name in result.metrics), None)
    if not name:
        return draft
    score = result.metrics[name].value
    drafts = (draft, *suggested.results, *suggested.accepted, *suggested.left_out)
    alike = [other for other in drafts if _is_among(score, [str(other.values.get(name, ""))])]
    if draft in alike:
        return draft
    if beside := [other for other in alike if other.quote == draft.quote]:
        return beside[0]
    if _is_among(score, _NUMBER.findall(draft.quote.replace(" %", "%"))):
        return draft
    return alike[0] if len(set(map(drafted_place, alike))) == 1 else None


def standing_draft(at: ReviewState) -> SuggestedResult | None:
    """The draft of the main result as it now stands. One that was typed over has no say in what is near."""
    headline = at.appraisal.headline
    draft = accepted_drafts(at.appraisal.study).get(headline.position) if headline else None
    return source_of_scores(at.suggested, draft, headline.result) if headline and draft else None


def place_of(source: SuggestedResult | None) -> str:
    """As it is kept among a draft's corrections."""
    return (source and drafted_place(source)) or NOT_STATED


def with_new_place(at: ReviewState, position: int, changes: Changes) -> Changes:
    """Changes to an accepted result's scores, with the place that they then have."""
    if not (changes and (draft := accepted_drafts(at.appraisal.study).get(position))):
        return changes
    result = Staged(at.tree).after(changes).rows[position].result
    place = place_of(source_of_scores(at.suggested, draft, result))
    if place == (result.where or NOT_STATED):
        return changes
    # The draft follows, since its place is what ties it to the result.
    key = ("suggested", "accepted", at.suggested.accepted.index(draft), "corrected", "where")
    return {**changes, ("results", position, "where"): None if place == NOT_STATED else place, key: place}


def _is_among(score: Printed, texts: Iterable[str]) -> bool:
    """`.84` is `0.840` and `84%`."""
    for text in texts:
        with suppress(ValueError):
            if abs(read_number(text).value - score.value) < 1e-9:
                return True
    return False
