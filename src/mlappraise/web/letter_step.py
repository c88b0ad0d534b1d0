"""The letter, edited in place: the questions behind its fields and buttons, and what its templates need."""

from collections.abc import Iterator
from typing import cast, get_args

from mlappraise.comments.arranging import arranged_letter
from mlappraise.comments.editing import (
    Operation,
    TextField,
    citing_changes,
    new_comment,
    operation_changes,
    operations_for,
    rewording_changes,
)
from mlappraise.comments.ready import Library
from mlappraise.guide.letter import (
    FREE_TEXTS,
    NEW_COMMENT,
    READY_HINT,
    STILL_COUNTS,
    SUGGESTED,
    adding_label,
    change_label,
    citing_label,
    name_of,
    operation_label,
    why_look_again,
)
from mlappraise.guide.question import Citation, Edit, Question, ReviewState

_SECTION = "Letter"
PREFIX = "letter."
_READY = "ready"

TEMPLATE_HELPERS = {
    helper.__name__: helper
    for helper in (Library, arranged_letter, name_of, operation_label, operations_for, why_look_again)
} | {"still_counts": STILL_COUNTS, "ready_hint": READY_HINT, "suggested_title": SUGGESTED}


def free_text_questions(at: ReviewState) -> Iterator[Question]:
    for key, free in FREE_TEXTS.items():
        yield at.fact(("comments", key), _SECTION, free.title, hint=free.readers)


def letter_question(at: ReviewState, id: str) -> Question | None:
    """The question with an id such as `letter.own-1.text`, `letter.add` or `letter.ready.ethics`."""
    if not id.startswith(PREFIX):
        return None
    letter = arranged_letter(at.appraisal)
    point_id, _, action = id.removeprefix(PREFIX).rpartition(".")

    def add(value: str, _: str) -> Edit:
        new_id, changes = new_comment(letter, **Citation.model_validate_json(value or "{}").model_dump())
        return Edit(changes, go_to=PREFIX + new_id)

    def cite(value: str, _: str) -> Edit:
        return Edit(citing_changes(letter, point_id, **Citation.model_validate_json(value).model_dump()))

    def reword(text: str, _: str) -> Edit:
        return Edit(rewording_changes(letter, point_id, cast(TextField, action), text))

    def operate(target: str, _: str) -> Edit:
        return Edit(operation_changes(letter, point_id, Operation(action), target))

    if not point_id:
        return Question(id, _SECTION, NEW_COMMENT, add) if action == "add" else None
    if point_id == _READY:
        return _ready_question(id, Library(at.appraisal, letter), action)
    if action == "cite":
        return Question(id, _SECTION, citing_label(letter, point_id), cite, repeats=True)
    if action in get_args(TextField):
        return Question(id, _SECTION, change_label(letter, point_id), reword)
    if action in list(Operation):
        return Question(
            id, _SECTION, change_label(letter, point_id, Operation(action)), operate, repeats=True
        )
    return None


def _ready_question(id: str, library: Library, ready_id: str) -> Question:
    def add(value: str, _: str) -> Edit:
        return Edit(library.adding(ready_id, is_quoted=value == "quoted"))

    return Question(id, _SECTION, adding_label(library, ready_id), add, repeats=True)
