"""The comments that the program proposes for a letter, the weightiest first."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.checklist.options import SHORTFALLS
from mlappraise.comments.design import design_comment
from mlappraise.comments.instruments import instrument_comments
from mlappraise.comments.matters import Matter, gather
from mlappraise.comments.notes import Said
from mlappraise.comments.numbers import number_comments
from mlappraise.comments.omissions import (
    GRAVE_SILENCES,
    MATERIALS,
    OTHER_STEPS,
    availability_comment,
    grave_silence_comment,
    leakage_comment,
    reporting_comment,
)
from mlappraise.comments.proposal import ProposedComment
from mlappraise.comments.ranking import rank_of
from mlappraise.comments.ratings import rating_comments
from mlappraise.comments.reach import ON_REACH, same_setting_comment
from mlappraise.comments.rivals import rivals_comment


def proposed_comments(appraisal: Appraisal) -> list[ProposedComment]:
    comments = [*_on_answers_and_design(appraisal), *number_comments(appraisal)]
    is_compared = any("simple-baseline" in comment.items for comment in comments)
    if not is_compared and (on_rivals := rivals_comment(appraisal)):
        comments.append(on_rivals)
    is_reach_raised = any(not comment.items.isdisjoint(ON_REACH) for comment in comments)
    if not is_reach_raised and (on_reach := same_setting_comment(appraisal)):
        comments.append(on_reach)
    return list(_told_apart(sorted(comments, key=lambda comment: (not comment.is_major, comment.rank))))


def _on_answers_and_design(appraisal: Appraisal) -> Iterator[ProposedComment]:
    """In this order, so that a note which stands under several items is said at the weightiest."""
    said = Said()
    matters, others = gather(appraisal)
    materials: list[Matter] = []
    leaks: list[Matter] = []
    details: list[Matter] = []
    for matter in sorted(matters, key=lambda matter: (not matter.faults, rank_of(matter.items))):
        if matter.id in MATERIALS and matter.answers[0].state.outcome in SHORTFALLS:
            materials.append(matter)
        elif matter.is_unreported and matter.id in GRAVE_SILENCES:
            yield grave_silence_comment(matter, said)
        elif matter.is_unreported:
            (leaks if matter.answers[0].state.item.critical else details).append(matter)
        elif matter.faults or matter.groups or matter.questions:
            yield design_comment(matter, appraisal, said)
    if leaks:
        leaks += [matter for matter in details if matter.id == OTHER_STEPS]
        details = [matter for matter in details if matter.id != OTHER_STEPS]
        yield leakage_comment(leaks, appraisal, said)
    if details:
        yield reporting_comment(details, appraisal, said)
    if materials:
        yield availability_comment(materials, said)
    yield from instrument_comments(others, said)
    yield from rating_comments(appraisal, said)


def _told_apart(comments: Iterable[ProposedComment]) -> Iterator[ProposedComment]:
    """Numbers any id that recurs, as when the same figures are misprinted in two tables."""
    seen: Counter[str] = Counter()
    for comment in comments:
        seen[comment.id] += 1
        yield replace(comment, id=f"{comment.id}-{seen[comment.id]}") if seen[comment.id] > 1 else comment
