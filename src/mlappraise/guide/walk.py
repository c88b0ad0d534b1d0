"""Going through a review one question at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from mlappraise.base.errors import InputError
from mlappraise.base.yaml_edit import Changes
from mlappraise.guide.question import Choice, Edit, Question
from mlappraise.guide.reporting import KEY as REPORTING
from mlappraise.guide.review import Review, edit_for
from mlappraise.guide.steps import LETTER
from mlappraise.guide.together import CONFIRM, Together
from mlappraise.rules.implied import implied_by
from mlappraise.rules.rule import Flag, Severity
from mlappraise.study.editing import StaleFileError

ONWARD = Question(
    "onward",
    "The short path is done",
    "Go on to the details and the full checklist?",
    lambda *_: Edit({}),
    hint="What was not asked stays unanswered. You can go on later, with the same command.",
    choices=(Choice("no", "No, finish and write the report", "n"), Choice("yes", "Yes, go on", "y")),
    repeats=True,
)
_MOST_ROWS = 14
"""Of a screen whose proposals are confirmed together, so that nothing is confirmed unseen."""


class Walk:
    """Holds the place in a review. Every answer is on disk before its method returns.

    So is every move, once an answer has changed the file: only looking through it writes nothing.
    `current` is None where the letter is due: at the end of the short path, and at the end of the rest.
    """

    def __init__(self, review: Review, *, quick: bool = False) -> None:
        self.review = review
        self.quick = quick
        self.only_disputes = bool(review.appraisal.study.disputed)
        self.new_flags: list[Flag] = []
        self.is_finished = False
        """The reviewer wants neither the letter nor more questions."""
        self._has_gone_on = False
        self._is_browsing = False
        """After going back or jumping, answered questions are shown too, up to the next blank."""
        self._editing = ""
        """A group whose answered questions are shown too."""
        self._trail: list[str] = []
        self._has_changed_file = False
        self.current: Question | None = None
        if review.appraisal.study.resume_at != LETTER or self.only_disputes:
            self._move(self._resumed() or self._next_among(self.questions, group=""))

    def _resumed(self) -> Question | None:
        """Release 0.1.0 asked the details first. Whoever stopped among them has the short path ahead."""
        study = self.review.appraisal.study
        details = (questions for step, questions in self.review.by_step if step.key == "details")
        if not study.results and any(question.id == study.resume_at for question in next(details)):
            return None
        return self._asked(study.resume_at)

    @property
    def questions(self) -> list[Question]:
        if self.only_disputes:
            return [question for id, question in self.review.questions.items() if id.startswith("disputed.")]
        if self.quick:
            return [question for question in self._part(is_short=True) if question.quick]
        return [*self._part(is_short=True), ONWARD, *self._part(is_short=False)]

    def _part(self, *, is_short: bool) -> list[Question]:
        steps = (questions for step, questions in self.review.by_step if step.is_short == is_short)
        return [question for questions in steps for question in questions if question.applies]

    def _asked(self, id: str | None) -> Question | None:
        """None unless this walk asks it."""
        return next((question for question in self.questions if question.id == id), None)

    def _question(self, id: str) -> Question | None:
        return ONWARD if id == ONWARD.id else self.review.questions.get(id)

    @property
    def progress(self) -> tuple[int, int]:
        """The current screen's number and the count of screens, on the short path or else in the rest."""
        is_whole = self.only_disputes or self.quick
        questions = self.questions if is_whole else self._part(is_short=not self._has_gone_on)
        asked = (question for question in questions if not _is_passed_over(question))
        screens = dict.fromkeys(question.together or question.id for question in asked)
        if not self.current or self.current is ONWARD:
            return len(screens), len(screens)
        earlier = set(self._ids_up_to(self.current))
        reached = {question.together or question.id for question in questions if question.id in earlier}
        return max(len(reached & screens.keys()), 1), max(len(screens), 1)

    @property
    def together(self) -> Together | None:
        """The screen that the current question shares with others."""
        if not (self.current and self.current.together):
            return None
        key = self.current.together
        whole = next(step.together(questions) for step, questions in self.review.by_step if step.key == key)
        position = [member.id for member in whole.members].index(self.current.id)
        return replace(whole, members=whole.members[position - position % _MOST_ROWS :][:_MOST_ROWS])

    def offer_to_go_on(self) -> bool:
        """After the letter, asks whether to go on. False if there is nothing to go on to."""
        if self.is_finished or self._has_gone_on or self.quick or self.only_disputes:
            return False
        self._is_browsing = False
        self._move(ONWARD)
        return True

    def implied_by(self, question: Question) -> str:
        """The table that follows from the figures of the result that a question is about, if they fit one."""
        rows = (
            row for row in self.review.appraisal.rows if question.group.startswith(f"results.{row.position}.")
        )
        implied = next((implied_by(row) for row in rows if row.exact_events is not None), None)
        return implied.description if implied else ""

    def answer(self, question: Question, value: str, follow_up: str = "") -> None:
        edit = edit_for(question, value, follow_up)
        if question is ONWARD and value != "yes":
            self.finish()
            return
        earlier = self._ids_up_to(question)
        before = {_identity(flag) for flag in self.review.appraisal.flags}
        self._save(edit.changes, question)
        # A finding that was confirmed just now is no news.
        flags = (flag for flag in self.review.appraisal.flags if not flag.finding)
        self.new_flags = [flag for flag in flags if _identity(flag) not in before]
        self._is_browsing &= bool(question.value)
        self._trail.append(question.id)
        questions = self.questions
        ids = [asked.id for asked in questions]
        if edit.go_to and (targets := [asked for asked in questions if asked.id.startswith(edit.go_to)]):
            exact = self.review.questions.get(edit.go_to)
            self._editing = targets[0].group if edit.asks_all else ""
            self._move(exact or self._next_among(questions[questions.index(targets[0]) :], group=""))
            return
        # The answer may have removed its own question, so go on from the last earlier one that is left.
        last = next((ids.index(id) for id in reversed(earlier) if id in ids), -1)
        later = questions[last + 1 :]
        # A list of guesses is read row by row, so the next key must not land further down.
        if question.together == REPORTING and later and later[0].together == REPORTING:
            self._move(later[0])
            return
        following = self._next_among(later, question.group)
        if not (following and following.together == question.together):
            # Correcting a list's last row must not leave its other proposals behind.
            self.current = self._asked(question.id)
            following = self.current if self.together and self.together.proposed else following
        self._move(following)

    def remark(self, question: Question, name: str, text: str) -> None:
        self._save(question.remark_changes(name, text), question)
        self.new_flags = []

    def confirm(self, together: Together) -> None:
        """Saves the screen's proposals, and goes on to whatever it still leaves open."""
        confirmation, first = together.confirmation, together.members[0]
        self._save(edit_for(confirmation, CONFIRM).changes, together.proposed[0], confirmation.text)
        self.new_flags, self._is_browsing = [], False
        self._trail.append(first.id)
        self._move(self._next_among(self.questions[len(self._ids_up_to(first)) - 1 :], group=""))

    def undo(self) -> str:
        """Takes back the last change, returns to its question, and says what it was."""
        change = self.review.last_change
        with self._reading_again_if_stale():
            self.review = self.review.undo()
        assert change
        self.new_flags, self._is_browsing = [], False
        self._move(self._asked(change.place) or self.current)
        return change.label

    def finish(self) -> None:
        """The offer to go on is kept as the place to resume at."""
        self.is_finished = True
        if self.current is ONWARD:
            self.current = None
        else:
            self._move(None)

    def skip(self, question: Question, *, by_row: bool = True) -> None:
        """On a list, to the row below, or without `by_row` to whatever is next left open."""
        self.new_flags = []
        self._trail.append(question.id)
        later = self.questions[len(self._ids_up_to(question)) :]
        self._is_browsing &= by_row
        is_row_below = by_row and question.together and later and later[0].together == question.together
        self._move(later[0] if is_row_below else self._next_among(later, question.group))

    def back(self, question: Question) -> None:
        """To the question that was last shown, which need not be the one before this."""
        earlier = self._ids_up_to(question)[:-1] or [question.id]
        while self._trail and self._trail[-1] not in earlier:
            self._trail.pop()
        above = self._question(earlier[-1])
        is_row_above = question.together and above and above.together == question.together
        self.go_to(self._trail.pop() if self._trail and not is_row_above else earlier[-1])

    def go_to(self, id: str | None) -> None:
        """None goes to the letter."""
        self.new_flags = []
        self._move(self._question(id) if id else None)
        self._is_browsing = True

    def _ids_up_to(self, question: Question) -> list[str]:
        ids = [asked.id for asked in self.questions]
        return ids[: ids.index(question.id) + 1]

    def _next_among(self, questions: Sequence[Question], group: str) -> Question | None:
        for question in questions:
            if question is ONWARD:
                return None
            is_blank_in_group = not question.value and question.group and group.startswith(question.group)
            if (
                question.is_open
                or is_blank_in_group
                or self._is_browsing
                or (self._editing and question.group.startswith(self._editing))
            ):
                self._is_browsing &= not question.is_open
                return question
        return None

    def _move(self, question: Question | None) -> None:
        self.current = question
        if question and not (self.quick or self.only_disputes):
            self._has_gone_on = ONWARD.id in self._ids_up_to(question)[:-1]
        if self._has_changed_file:
            at_end = None if self.is_finished or self.only_disputes else LETTER
            with self._reading_again_if_stale():
                self.review = self.review.save_place(question.id if question else at_end)

    def _save(self, changes: Changes, question: Question, label: str = "") -> None:
        before = self.review.file.text
        with self._reading_again_if_stale():
            self.review = self.review.save(changes, label or question.title or question.text, question.id)
        self._has_changed_file |= self.review.file.text != before

    @contextmanager
    def _reading_again_if_stale(self) -> Iterator[None]:
        try:
            yield
        except StaleFileError:
            review = self.review
            self.review = Review.open(review.file.path, review.checklists, review.appraisal.settings)
            raise InputError(
                "The file was changed elsewhere, and has been read again. Please repeat that."
            ) from None
        finally:
            if self.current:
                self.current = self._asked(self.current.id) or next(iter(self.questions), None)


def _is_passed_over(question: Question) -> bool:
    return bool(question.derived_from) or question.repeats or question.settled


def _identity(flag: Flag) -> tuple[object, ...]:
    """An error is shown again whenever its numbers change."""
    by_row = flag.row is not None and flag.severity is not Severity.ERROR
    return flag.rule, flag.severity, flag.row and flag.row.position, by_row or flag.message
