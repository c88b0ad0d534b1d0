"""The letter in the wizard: which line is chosen, and what each action does. Knows nothing of keys."""

from collections.abc import Callable
from dataclasses import replace

from mlappraise.base.errors import InputError
from mlappraise.base.yaml_edit import Changes
from mlappraise.cli.wizard.letter_ready import ReadyList
from mlappraise.cli.wizard.session import CANCELLED, Prompt
from mlappraise.comments.arranging import Point, arranged_letter
from mlappraise.comments.editing import (
    Operation,
    TextField,
    new_comment,
    operation_changes,
    operations_for,
    rewording_changes,
)
from mlappraise.comments.ready import Library
from mlappraise.guide.letter import FREE_TEXTS, NEW_COMMENT, STILL_COUNTS, adding_label, change_label, name_of
from mlappraise.guide.review import Review
from mlappraise.guide.steps import LETTER
from mlappraise.study.editing import StaleFileError

_FIELD_NAMES = {"text": "Text", "heading": "Heading", "where": "Page or table", "quote": "Quoted passage"}
READERS = "The authors read this."


class LetterSession:
    def __init__(self, review: Review) -> None:
        self.ready: ReadyList | None = None
        """While the ready comments are shown in the letter's place."""
        self.shows_help = False
        self._show(review)
        marked = self.letter.to_look_at
        self.chosen = marked[0].id if marked else self.rows[0]
        self.entry: Prompt | None = None
        self.status = self.error = ""
        self.wants_to_jump = False
        self._cancelled: Prompt | None = None

    def _show(self, review: Review) -> None:
        self.review, self.letter = review, arranged_letter(review.appraisal)
        self.library = Library(review.appraisal, self.letter)
        if self.ready:
            self.ready.library = self.library

    @property
    def rows(self) -> list[str]:
        """The ids of the letter's points, and the keys of the free texts, in the order shown."""
        shown = (
            comment.points[:1] if comment.is_dropped else comment.points for comment in self.letter.comments
        )
        ids = (point.id for points in shown for point in points)
        return ["summary", "authors", "strengths", *ids, "editor", "private"]

    @property
    def point(self) -> Point | None:
        """None on a free text."""
        return self.letter.points.get(self.chosen)

    @property
    def operations(self) -> list[Operation]:
        return operations_for(self.letter, self.point) if self.point else []

    @property
    def fields(self) -> list[TextField]:
        """Those of the chosen row that can be edited."""
        point = self.point
        comment = self.letter.comment_of(point) if point else None
        if not (point and comment):
            return ["text"]
        return ["text", "heading", "where", "quote"] if comment.id == point.id else ["text", "where", "quote"]

    def free_text(self, key: str) -> str:
        return getattr(self.review.appraisal.study.comments, key) or ""

    def attempt(self, action: Callable[[], None]) -> bool:
        """Run an action. If it is refused, show why, and keep what is being typed."""
        self.status = self.error = ""
        self.shows_help = False
        position = self.rows.index(self.chosen)
        try:
            try:
                action()
            except StaleFileError:
                old = self.review
                self._show(Review.open(old.file.path, old.checklists, old.appraisal.settings, old.history))
                self.error = "The file was changed elsewhere, and has been read again. Please repeat that."
        except InputError as error:
            self.error = error.causes
        if self.chosen not in self.rows:
            self.chosen = self.rows[min(position, len(self.rows) - 1)]
        return not self.error

    def choose(self, distance: int) -> None:
        if self.ready:
            self.ready.choose(distance)
            return
        position = self.rows.index(self.chosen) + distance
        self.chosen = self.rows[min(max(position, 0), len(self.rows) - 1)]

    def edit(self, field: TextField) -> None:
        id, point = self.chosen, self.point
        if field not in self.fields:
            raise InputError(f"This has no {_FIELD_NAMES[field].lower()}.")
        if not point:
            title, readers = FREE_TEXTS[id]
            self.entry = Prompt(
                f"{title}. {readers}",
                self.free_text(id),
                lambda text: self._save({("comments", id): text.strip()}, title),
                is_multiline=True,
            )
            return
        now = {
            "text": point.text,
            "heading": point.heading,
            "where": point.edit.where,
            "quote": point.edit.quote,
        }
        self.entry = Prompt(
            f"{_FIELD_NAMES[field]} of {name_of(self.letter, point)}. {READERS}",
            now[field] or "",
            lambda text: self._save(
                rewording_changes(self.letter, id, field, text), change_label(self.letter, id)
            ),
            is_multiline=field == "text",
        )

    def add(self) -> None:
        def save(text: str) -> None:
            if text.strip():
                id, changes = new_comment(self.letter, text=text)
                self._save(changes, NEW_COMMENT)
                self.chosen = id
            self.entry = None

        self.entry = Prompt(f"Your comment. {READERS}", "", save, is_multiline=True)

    def show_help(self) -> None:
        self.shows_help = True

    def toggle_ready(self) -> None:
        self.ready = None if self.ready else ReadyList(self.library)

    def add_ready(self, *, is_quoted: bool = False) -> None:
        assert self.ready
        offer = self.ready.chosen
        if is_quoted and not offer.passage:
            raise InputError("This has no quotation. Enter adds it without one.")
        self._save(self.library.adding(offer.id, is_quoted=is_quoted), adding_label(self.library, offer.id))
        if added := self.library.offers[offer.id].added:
            self.chosen, self.status = added.id, f"Added as comment {added.number}."

    def filter_ready(self) -> None:
        def keep(typed: str) -> None:
            filtered = ReadyList(self.library, typed=typed.strip())
            if not filtered.offers:
                raise InputError("No comment has these words.")
            self.ready, self.entry = filtered, None

        self.entry = Prompt("Words to look for, or nothing to list them all.", "", keep)

    def operate(self, *candidates: Operation) -> None:
        """Does the first of these that can be done with the chosen row."""
        operation = next((operation for operation in candidates if operation in self.operations), None)
        id = self.chosen
        if not operation:
            raise InputError("That cannot be done with this line.")

        def save(target: str = "") -> None:
            changes = operation_changes(self.letter, id, operation, target)
            self._save(changes, change_label(self.letter, id, operation))

        if operation is Operation.MERGE:
            # The numbers are those on the screen now, even if the file is read again meanwhile.
            ids = {str(comment.number): comment.id for comment in self.letter.numbered}
            self.entry = Prompt(
                "Merge it into which number?", "", lambda text: save(ids.get(text.strip(" ."), ""))
            )
            return
        save()
        if operation is Operation.DROP and self.point and self.point.proposal in self.letter.left_out:
            self.status = STILL_COUNTS

    def cancel(self, typed: str) -> None:
        """Closes the text box at once. The next undo reopens it with what was typed."""
        entry, self.entry = self.entry, None
        if entry and typed != entry.text:
            self._cancelled, self.status = replace(entry, text=typed), CANCELLED

    def undo(self) -> None:
        if self._cancelled:
            self.entry, self._cancelled = self._cancelled, None
            return
        change = self.review.last_change
        self._show(self.review.undo())
        self.status = f"Undone. {change.label if change else ''}"

    def _save(self, changes: Changes, label: str) -> None:
        self._show(self.review.save({**changes, ("resume_at",): LETTER}, label, LETTER))
        self.entry, self._cancelled, self.status = None, None, "Saved."
