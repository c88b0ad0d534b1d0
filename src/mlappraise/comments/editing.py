"""What the reviewer can do with the letter's comments, each as changes to the study file."""

from enum import StrEnum
from itertools import count
from typing import Any, Literal

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.base.errors import InputError
from mlappraise.base.model import fold_word
from mlappraise.base.yaml_edit import Changes
from mlappraise.comments.arranging import Comment, Letter, Point, arranged_letter
from mlappraise.comments.lists import list_of
from mlappraise.study.comments import OWN_PREFIX, CommentEdit, CommentLevel

TextField = Literal["heading", "text", "where", "quote"]
_FILE_ORDER = (
    *("heading", "where", "quote", "text", "item"),
    *("level", "merged_into", "apart", "dropped", "basis"),
)


class Operation(StrEnum):
    TOP = "top"
    """To the head of the comments of its level."""
    UP = "up"
    DOWN = "down"
    PROMOTE = "promote"
    DEMOTE = "demote"
    MERGE = "merge"
    UNMERGE = "unmerge"
    SPLIT = "split"
    """A list becomes a comment for each of its members."""
    JOIN = "join"
    DROP = "drop"
    RESTORE = "restore"
    KEEP = "keep"
    """The reviewer's version stands, although the facts behind it have changed."""
    TAKE = "take"
    """Today's proposal takes the place of the reviewer's version."""


def operations_for(letter: Letter, point: Point) -> list[Operation]:
    """Those that can be done now."""
    comment, is_dropped = letter.comment_of(point), point.edit.dropped
    possible = {
        Operation.DROP: not is_dropped and bool(comment or point.text),
        Operation.RESTORE: is_dropped,
        Operation.KEEP: point in letter.to_look_at,
        Operation.TAKE: point.is_reworded,
    }
    if comment and comment.id != point.id:
        possible[Operation.UNMERGE] = True
    elif comment and not is_dropped:
        possible |= {
            Operation.TOP: bool(letter.neighbour(comment, -1)),
            Operation.UP: bool(letter.neighbour(comment, -1)),
            Operation.DOWN: bool(letter.neighbour(comment, 1)),
            Operation.DEMOTE if comment.is_major else Operation.PROMOTE: True,
            Operation.MERGE: bool(comment.number and len(letter.numbered) > 1),
            Operation.SPLIT: bool(point.proposal and point.proposal.members and not point.edit.text),
            Operation.JOIN: bool(_only_set_apart(letter, point)),
        }
    return [operation for operation in Operation if possible.get(operation)]


def merge_targets(letter: Letter, comment: Comment) -> list[Comment]:
    return [other for other in letter.numbered if other.id != comment.id] if comment.number else []


def operation_changes(letter: Letter, id: str, operation: Operation, target: str = "") -> Changes:
    """`target` is the id of the comment to merge into. Raises InputError if this cannot be done now."""
    point = letter.points.get(id)
    if not point or operation not in operations_for(letter, point):
        raise InputError("That cannot be done with this comment as it now stands.")
    comment = letter.comment_of(point) or Comment([point])
    match operation:
        case Operation.TOP:
            first = next(other for other in letter.comments if other.is_major == comment.is_major)
            return _moved(letter, comment, first)
        case Operation.UP | Operation.DOWN:
            neighbour = letter.neighbour(comment, -1 if operation is Operation.UP else 1)
            return _moved(letter, comment, neighbour or comment)
        case Operation.PROMOTE | Operation.DEMOTE:
            level = CommentLevel.MINOR if point.is_major else CommentLevel.MAJOR
            return _stored(letter, point, level=level)
        case Operation.MERGE:
            return _merged(letter, comment, target)
        case Operation.UNMERGE:
            freed = _stored(letter, point, is_merged=False, merged_into=None, dropped=False)
            return {**_stored(letter, comment.first, is_merged=len(comment.points) > 2), **freed}
        case Operation.SPLIT:
            members = point.proposal.members if point.proposal else ()
            apart = {"apart": True, **({"level": point.edit.level} if point.edit.level else {})}
            return {point.key: None, **{("comments", "edits", member.id): apart for member in members}}
        case Operation.JOIN:
            return {other.key: None for other in _only_set_apart(letter, point)}
        case Operation.DROP | Operation.RESTORE:
            return _stored(letter, point, dropped=operation is Operation.DROP)
        case Operation.KEEP:
            return _stored(letter, point, basis=point.basis)
        case Operation.TAKE:
            return _stored(letter, point, heading=None, text=None, dropped=False, basis=None)


def rewording_changes(letter: Letter, id: str, field: TextField, text: str) -> Changes:
    """Emptying the text drops it. Words for a comment that has just gone are stored all the same."""
    point, text = letter.points.get(id) or _absent(id), text.strip()
    comment = letter.comment_of(point)
    if point.is_section and field != "text":
        raise InputError(f"The {id} has only a text.")
    if field != "text":
        one_line: dict[str, Any] = {field: " ".join(text.split()) or None}
        return _stored(letter, point, **one_line)
    if text:
        return _stored(letter, point, text=text, dropped=False)
    if comment and comment.id == id and any(other.lines for other in comment.points[1:]):
        raise InputError(
            "A merged comment needs its first text. Move the words here, and empty the later text."
        )
    return _stored(letter, point, dropped=True) if point.text else {}


def citing_changes(letter: Letter, id: str, *, where: str, quote: str) -> Changes:
    """Gives a comment this passage, in the place of any earlier one."""
    point = letter.points.get(id)
    if not point or point.is_section or not point.lines:
        raise InputError("That comment is no longer in the letter.")
    return _stored(letter, point, where=where.strip() or None, quote=" ".join(quote.split()) or None)


def new_comment(letter: Letter, *, where: str = "", quote: str = "", text: str = "") -> tuple[str, Changes]:
    """The id of a comment of the reviewer's own, and what starts it. The text may follow later."""
    name = next(name for name in map(str, count(1)) if OWN_PREFIX + name not in letter.points)
    entry = {
        "where": where.strip() or None,
        "quote": " ".join(quote.split()) or None,
        "text": text.strip() or None,
    }
    return OWN_PREFIX + name, {("comments", "own", name): {**entry, "level": CommentLevel.MINOR}}


def basis_changes(appraisal: Appraisal) -> Changes:
    """Gives each edit that was written by hand today's basis, so that a later change is noticed."""
    stored = appraisal.study.comments
    if not any(edit.lacks_basis for edit in (stored.summary, stored.strengths, *stored.edits.values())):
        return {}
    return {
        point.key: _entry(point.edit.model_copy(update={"basis": point.basis}))
        for point in arranged_letter(appraisal).points.values()
        if point.proposal and point.edit.lacks_basis
    }


def _only_set_apart(letter: Letter, point: Point) -> list[Point]:
    """The members of its list that were split off and not edited since. Empty unless it is one of several."""
    kind = list_of(point.id)
    members = (letter.points.get(id) for id in kind.member_ids) if kind else ()
    unedited = [member for member in members if member and _entry(member.edit) == {"apart": True}]
    return unedited if len(unedited) > 1 and point in unedited else []


def _absent(id: str) -> Point:
    name = fold_word(id)
    key = ("own", name.removeprefix(OWN_PREFIX)) if name.startswith(OWN_PREFIX) else ("edits", name)
    return Point(name, ("comments", *key), None, CommentEdit.model_construct())


def _stored(letter: Letter, point: Point, *, is_merged: bool | None = None, **values: Any) -> Changes:
    """The point's entry with these values, and with no more of the proposal than has to be held fixed."""
    comment, edit = letter.comment_of(point), point.edit.model_copy(update=values)
    if is_merged is None:
        is_merged = bool(comment and len(comment.points) > 1)
    if point.is_own:
        is_void = edit.dropped and not (edit.text or edit.heading)
        return {point.key: None if is_void else _entry(edit) or {"level": CommentLevel.MINOR}}
    changed = Point(point.id, point.key, point.proposal, edit)
    # The reviewer's version is stored whole, so that it outlasts the proposal.
    is_fixed = is_merged or changed.is_reworded or not point.proposal
    has_own_level = is_fixed or (point.proposal and changed.is_major != point.proposal.is_major)
    fixed = {
        "heading": changed.heading if is_fixed and not point.is_section else None,
        "text": changed.text if is_fixed else None,
        "level": changed.level if has_own_level and not point.is_section else None,
        "basis": (edit.basis or point.basis) if is_fixed or edit.dropped else None,
    }
    return {point.key: _entry(edit.model_copy(update=fixed)) or None}


def _entry(edit: CommentEdit) -> dict[str, Any]:
    return {name: value for name in _FILE_ORDER if (value := getattr(edit, name))}


def _merged(letter: Letter, comment: Comment, target: str) -> Changes:
    host = next((other.first for other in merge_targets(letter, comment) if other.id == target), None)
    if not host:
        raise InputError("Choose another comment of the letter to merge this into.")
    # A major point must not become minor by being merged.
    level = {"level": CommentLevel.MAJOR} if comment.is_major else {}
    return {
        **_stored(letter, host, is_merged=True, merged_into=None, **level),
        **_stored(letter, comment.first, is_merged=True, merged_into=host.id),
    }


def _moved(letter: Letter, comment: Comment, place: Comment) -> Changes:
    comments = list(letter.comments)
    here, there = comments.index(comment), comments.index(place)
    comments.insert(there, comments.pop(here))
    return {("comments", "order"): [point.id for other in comments for point in other.points]}
