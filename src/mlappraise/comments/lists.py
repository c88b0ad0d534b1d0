"""Comments that an expert would make as one: a sentence or two, and a line for each."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.comments.omissions import OTHER_STEPS, UNREPORTED_DETAILS
from mlappraise.comments.phrases import prose
from mlappraise.comments.proposal import ProposedComment
from mlappraise.comments.stakes import inflated_result

Opening = Callable[[Sequence[ProposedComment], Appraisal], str]


class CommentList(NamedTuple):
    id: str
    heading: str
    member_ids: tuple[str, ...]
    opening: Opening
    is_of_faults: bool
    """If not, it is of requests, and a major comment stays out of it."""


def _on_independence(members: Sequence[ProposedComment], appraisal: Appraisal) -> str:
    if not any(member.is_outright for member in members):
        return (
            "I am not sure that the data which gave the reported performance were kept apart from the "
            "model's development. Please clarify the points below, and repeat within the training data any "
            "step that drew on the test data."
        )
    # A partial leak need not have reached the main result, and a cut-off does not move an AUC.
    is_reached = any(member.is_outright and member.id != OTHER_STEPS for member in members)
    result = (is_reached and inflated_result(appraisal)) or "some estimates"
    return (
        "The data that gave the reported performance were not kept fully apart from the model's development, "
        f"so {result} may be too high. Please confine each step below to the training data (in every split "
        "or fold), and report the resulting performance."
    )


def _fixed(text: str) -> Opening:
    return lambda *_: text


def _items(*ids: str) -> tuple[str, ...]:
    return tuple(f"item-{id}" for id in ids)


LISTS = (
    CommentList(
        "independence",
        "Independence of the test",
        (
            *_items("selection-after-split", "oversampling-after-split", "tuning-after-split"),
            *_items("test-data-untouched", "imputation-after-split"),
            "unreported-separation",
        ),
        _on_independence,
        is_of_faults=True,
    ),
    CommentList(
        "sample-size",
        "Sample size",
        _items("enough-data", "enough-test-data"),
        _fixed(
            "The sample is small both for building the model and for testing it. Please justify its size, "
            "show how much the model varies across resamples, and word the conclusions to fit."
        ),
        is_of_faults=True,
    ),
    CommentList(
        "further-analyses",
        "Further analyses",
        (
            *_items("simple-baseline", "intervals", "calibration", "clinical-benefit"),
            *_items("subgroups", "simplification"),
            "close-rivals",
        ),
        _fixed("Without these, readers cannot judge what the model would add in practice."),
        is_of_faults=False,
    ),
    CommentList(
        "reporting",
        "Reporting",
        ("unreported-details", "availability"),
        _fixed(UNREPORTED_DETAILS),
        is_of_faults=False,
    ),
)


def list_of(comment_id: str) -> CommentList | None:
    return next((kind for kind in LISTS if comment_id in kind.member_ids), None)


def in_lists(
    comments: Sequence[ProposedComment],
    appraisal: Appraisal,
    lists: Sequence[CommentList],
    edited: Container[str],
) -> list[ProposedComment]:
    """Each list takes the place of its weightiest member. A comment with an edit of its own stays out."""
    gathered = list(comments)
    for kind in lists:
        members = [
            comment
            for comment in comments
            if comment.id in kind.member_ids and comment.id not in edited and _lines(comment, kind)
        ]
        # An edited list stays one, or its last member would come back beside the reviewer's words.
        if len(members) > (0 if kind.id in edited else 1):
            gathered[gathered.index(members[0])] = _as_list(kind, members, appraisal)
            gathered = [comment for comment in gathered if comment not in members]
    return gathered


def _lines(comment: ProposedComment, kind: CommentList) -> Sequence[str]:
    if kind.is_of_faults:
        return comment.as_faults
    return () if comment.is_major else comment.as_requests


def _as_list(kind: CommentList, members: Sequence[ProposedComment], appraisal: Appraisal) -> ProposedComment:
    return ProposedComment(
        kind.id,
        members[0].is_major,
        kind.heading,
        kind.opening(members, appraisal),
        bullets=[line for member in members for line in _lines(member, kind)],
        basis=[fact for member in members for fact in member.basis],
        rank=members[0].rank,
        items={item for member in members for item in member.items},
        gist=prose(*(member.gist for member in members)),
        members=members,
    )
