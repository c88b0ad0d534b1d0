"""Picking one result from a list, to correct one part of it or to remove it."""

from collections.abc import Iterator, Sequence

from mlappraise.guide.numbers import pairs_text, pairs_values
from mlappraise.guide.question import Choice, Edit, Question, ReviewState
from mlappraise.guide.renaming import removing_results
from mlappraise.guide.results import (
    SECTION,
    VALIDATIONS,
    named_with_value,
    result_changes,
    validation_changes,
    validation_text,
)
from mlappraise.guide.retyped import with_new_place
from mlappraise.study.rows import Row

_PICK = "one-result"
_REMOVE, _REST = "remove", "rest"


def picking_choices(at: ReviewState, rows: Sequence[Row], key: str) -> Iterator[Choice]:
    """The choice that opens the list, if there are any rows."""
    if rows:
        yield Choice(_PICK, "Correct or remove one result", key, opens=picking_question(at, rows))


def picking_question(at: ReviewState, rows: Sequence[Row]) -> Question:
    return Question(
        _PICK,
        SECTION,
        "Which result is to be corrected or removed?",
        lambda *_: Edit({}),
        choices=[Choice(str(row.position), named_with_value(row), opens=_parts(at, row)) for row in rows],
        settled=True,
        repeats=True,
    )


def _parts(at: ReviewState, row: Row) -> Question:
    position, result, id = row.position, row.result, f"{_PICK}.{row.position}"

    def decide(value: str, _: str) -> Edit:
        if value == _REST:
            return Edit({}, f"results.{position}.", asks_all=True)
        return Edit(removing_results(at, [position]) if value == _REMOVE else {})

    def retype(text: str, _: str) -> Edit:
        return Edit(with_new_place(at, position, result_changes(position, pairs_values(text, result))))

    validation = Question(
        f"{id}.validation",
        SECTION,
        "How was this result tested?",
        lambda choice, _: Edit(validation_changes(row, choice)),
        validation_text(result),
        about=row.name,
        choices=VALIDATIONS,
    )
    scores = Question(
        f"{id}.scores", SECTION, "Which scores are reported?", retype, pairs_text(result), about=row.name
    )
    choices = (
        Choice("validation", "How it was tested", "t", opens=validation),
        Choice("scores", "Its scores", "r", opens=scores),
        Choice(_REST, "Its model, sample or place", "e"),
        Choice(_REMOVE, "Remove it", "d", short_label="the result is removed"),
    )
    return Question(id, SECTION, "What is to be changed?", decide, about=row.name, choices=choices)
