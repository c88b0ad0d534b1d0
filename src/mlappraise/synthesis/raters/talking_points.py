"""What is most worth a journal club's time: the paper's weightiest faults, and where the room is split."""

import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.checklist.options import Level
from mlappraise.checklist.schema import CORE, Item
from mlappraise.comments.arranging import BULLET, Comment, arranged_letter
from mlappraise.comments.names import main_result
from mlappraise.stats.effect_sizes import auc_to_z
from mlappraise.study.printed import Printed
from mlappraise.synthesis.raters.votes import Point

TO_DISCUSS = 3
_FAULTS_FIRST = 2
"""How many of the paper's faults go before the room's own differences."""


class TalkingPoint(NamedTuple):
    heading: str
    text: str
    is_major: bool = False
    """It is a major comment of the letter."""
    item: str = ""
    """The id of the core item that it is about, if there is one."""
    tally: str = ""
    """How the members answered that item."""
    question: str = ""
    """What they were asked, unless that is the text. Under a flaw's heading, a bare "yes" would mislead."""


_ALWAYS = (
    TalkingPoint("Would this model change a decision in our own clinic?", ""),
    TalkingPoint("Would it do as well on our own patients?", ""),
    TalkingPoint("What should the next study do differently?", ""),
)


def talking_points(appraisal: Appraisal) -> list[TalkingPoint]:
    """The letter's comments as the reviewer left them, the main flaw first, without their requests."""
    items = {f"item-{state.item.id}": state.item.id for state in appraisal.core.items}
    # The room votes on single items, so they are not gathered as they are for the authors.
    return [
        TalkingPoint(comment.heading, _gist(comment), comment.is_major, items.get(comment.id, ""))
        for comment in arranged_letter(appraisal, only_edited_lists=True).numbered
    ]


def points_to_discuss(
    appraisal: Appraisal, votes: Sequence[Point], guesses: Sequence[Printed]
) -> list[TalkingPoint]:
    """Three, from: two major comments, splits on critical items, a surprising AUC, and then the rest."""
    voted = {
        point.item.id: (point.tally, point.item.question) for point in votes if point.item and _core_id(point)
    }
    comments = []
    for comment in talking_points(appraisal):
        tally, question = voted.get(comment.item, ("", ""))
        comments.append(comment._replace(tally=tally, question=question))
    major = [point for point in comments if point.is_major]
    splits = sorted(
        (point for point in votes if point.item and point.is_disputed), key=_division, reverse=True
    )
    candidates = [
        *(major[:_FAULTS_FIRST] or comments[:1]),
        *(_on_split(point) for point in splits if point.item and point.item.critical),
        *_on_surprise(appraisal, guesses),
        *major,
        *map(_on_split, splits),
        *comments,
        *_ALWAYS,
    ]
    by_item = {point.item: point for point in comments if point.item}
    # A split on an item that has a comment is told as that comment, which shows the votes too.
    return list(dict.fromkeys(by_item.get(point.item, point) for point in candidates))[:TO_DISCUSS]


def unvoted_flaws(leader: Appraisal, votes: Sequence[Point]) -> list[Item]:
    """The items behind the flaws that lead the discussion, where only the leader has answered them."""
    major = [point.item for point in talking_points(leader) if point.is_major][:_FAULTS_FIRST]
    voted = {_core_id(point) for point in votes if point.votes}
    states = (leader.core.by_id[id] for id in major if id and id not in voted)
    return [state.item for state in states if not state.derived_from]


def _gist(comment: Comment) -> str:
    lines: list[str] = []
    for point in comment.points:
        is_as_proposed = point.lines and not (point.edit.text or point.citation)
        gist = point.proposal.gist if point.proposal and is_as_proposed else ""
        lines += [gist] if gist else point.lines
    return " ".join(line.removeprefix(BULLET) for line in lines)


def _core_id(point: Point) -> str:
    return point.item.id if point.item and point.key[1] == CORE else ""


def _division(point: Point) -> tuple[bool, float]:
    """Whether some say good and others bad, and the share of votes outside the largest camp."""
    is_opposed = {Level.GOOD, Level.BAD} <= {vote.level for vote in point.votes}
    return is_opposed, 1 - len(point.camps[0]) / len(point.votes)


def _on_split(point: Point) -> TalkingPoint:
    assert point.item
    heading = "We differ" if point.title == point.item.question else f"We differ: {point.title}"
    return TalkingPoint(heading, point.item.question, item=_core_id(point), tally=point.tally)


def _on_surprise(appraisal: Appraisal, guesses: Sequence[Printed]) -> Iterator[TalkingPoint]:
    row = main_result(appraisal)
    if not (row and row.discrimination and guesses):
        return
    reported, median = row.discrimination.value, statistics.median(guess.value for guess in guesses)
    gap = auc_to_z(reported.value) - auc_to_z(median)
    if abs(gap) >= appraisal.settings.thresholds.surprising_q:
        direction = "higher" if gap > 0 else "lower"
        yield TalkingPoint(
            f"Why is the {row.discrimination_name} so much {direction} than we expected?",
            f"The paper reports {reported}, and our median guess was {median:.2f}.",
            item="believable" if gap > 0 else "",
        )
