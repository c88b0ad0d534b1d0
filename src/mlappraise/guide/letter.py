"""What the wizard and the browser say while the letter is edited."""

from typing import NamedTuple

from mlappraise.comments.arranging import Letter, Point
from mlappraise.comments.editing import Operation
from mlappraise.comments.ready import Library


class FreeText(NamedTuple):
    """A key under `comments` that holds nothing but the reviewer's words."""

    title: str
    readers: str


FREE_TEXTS = {
    "authors": FreeText(
        "General remarks", "The authors read this, after the summary. It is in the report too."
    ),
    "editor": FreeText("Confidential to the editor", "Only the editor reads this, in a document of its own."),
    "private": FreeText("Private notes", "Only you read this. It is in the study file, and in no document."),
}
_OPERATION_LABELS = {
    Operation.TOP: "Move to the top",
    Operation.UP: "Move up",
    Operation.DOWN: "Move down",
    Operation.PROMOTE: "Make major",
    Operation.DEMOTE: "Make minor",
    Operation.MERGE: "Merge",
    Operation.UNMERGE: "Unmerge",
    Operation.SPLIT: "Split up",
    Operation.JOIN: "Back into a list",
    Operation.DROP: "Drop",
    Operation.RESTORE: "Restore",
    Operation.KEEP: "Keep mine",
    Operation.TAKE: "Use the proposal",
}
NEW_COMMENT = "Add a comment"
SUGGESTED = "Suggested for this paper"
READY_HINT = (
    "Add one only if it is true of this paper: nothing here has been checked. You can then reword it."
)
STILL_COUNTS = (
    "A dropped comment still counts in the judgements, and the editor is told that you left it out. "
    "If it is wrong, change the answer or dismiss the flag."
)


def name_of(letter: Letter, point: Point) -> str:
    """`comment 3`, `the summary`, or the heading of a comment that has no number."""
    if not (comment := letter.comment_of(point)):
        return f"the {point.id}"
    if not comment.number:
        return f'"{point.heading}"' if point.heading else "your comment"
    position = [member.id for member in comment.points].index(point.id)
    return f"part {position + 1} of comment {comment.number}" if position else f"comment {comment.number}"


def why_look_again(point: Point) -> str:
    if not point.proposal:
        return "This is no longer proposed: the answer or flag behind it is gone."
    done = "dropped" if point.edit.dropped else "edited"
    return f"The answers or numbers behind this have changed since you {done} it."


def operation_label(letter: Letter, point: Point, operation: Operation) -> str:
    comment = letter.comment_of(point)
    # The later part of a merged comment leaves the letter, but its point does not.
    if operation is Operation.DROP and comment and comment.id != point.id:
        return "Covered above"
    if operation is Operation.KEEP and point.edit.dropped:
        return "Leave it out"
    return _OPERATION_LABELS[operation]


def adding_label(library: Library, id: str) -> str:
    """What Undo calls the adding of a ready comment."""
    offer = library.offers.get(id)
    return f"Add: {offer.ready.heading}" if offer else NEW_COMMENT


def citing_label(letter: Letter, id: str) -> str:
    """What Undo calls the attaching of a passage."""
    point = letter.points.get(id)
    return f"Quote a passage: {name_of(letter, point)}" if point else "Quote a passage"


def change_label(letter: Letter, id: str, operation: Operation | None = None) -> str:
    """What Undo calls an edit: `Drop: comment 3`, or without an operation `Reword: comment 3`."""
    if not (point := letter.points.get(id)):
        return NEW_COMMENT
    return f"{operation_label(letter, point, operation) if operation else 'Reword'}: {name_of(letter, point)}"
