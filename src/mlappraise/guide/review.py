"""A study file under review: its appraisal, its questions, and saving an answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.appraisal.opening import appraise_checked, appraise_text
from mlappraise.base.errors import InputError
from mlappraise.base.yaml_edit import Changes
from mlappraise.comments.editing import basis_changes
from mlappraise.guide.disputes import dispute_questions
from mlappraise.guide.flags import pinning_changes
from mlappraise.guide.history import Change, History, revision_of, with_change
from mlappraise.guide.paper import citation_changes
from mlappraise.guide.question import Edit, Question, ReviewState
from mlappraise.guide.steps import Step, steps_of
from mlappraise.settings import Settings
from mlappraise.study.editing import StudyFile
from mlappraise.study.reading import parse_study, read_study_text


@dataclass(frozen=True)
class Review:
    """One state of the file. Saving gives the next."""

    file: StudyFile
    appraisal: Appraisal
    checklists: Sequence[str]
    history: History = ()

    @classmethod
    def open(
        cls, path: Path, checklists: Sequence[str], settings: Settings, history: History = ()
    ) -> "Review":
        text = read_study_text(path)
        appraisal = appraise_text(text, path, checklists, settings)
        return cls(StudyFile(path, text, appraisal.study), appraisal, checklists, history)

    def save(self, changes: Changes, label: str = "", place: str = "", typing: str = "") -> "Review":
        """An invalid change raises InputError, and writes nothing. The other arguments are a `Change`'s."""
        incidental = {**citation_changes(self.at), **basis_changes(self.appraisal)}
        edited = self.file.edited({**incidental, **changes} if changes else {})
        appraisal = self._appraised(edited)
        if pins := pinning_changes(self.appraisal.findings, appraisal.findings):
            edited = edited.edited(pins)
            appraisal = self._appraised(edited)
        self.file.replace_with(edited)
        change = Change(self.file.text, revision_of(edited.text), label, place, typing)
        return Review(edited, appraisal, self.checklists, with_change(self.history, change))

    @property
    def last_change(self) -> Change | None:
        """What `undo` would take back. None once another program has changed the file."""
        is_latest = self.history and self.history[-1].after == revision_of(self.file.text)
        return self.history[-1] if is_latest else None

    def undo(self) -> "Review":
        """Gives the file back the very text that it had before the last change."""
        if not (change := self.last_change):
            raise InputError("There is nothing to undo.")
        path = self.file.path
        earlier = StudyFile(path, change.before, parse_study(change.before, path))
        appraisal = self._appraised(earlier)
        return Review(self.file.replace_with(earlier), appraisal, self.checklists, self.history[:-1])

    def save_place(self, question_id: str | None) -> "Review":
        """Where to go on. That bears on no judgement and no question, so neither is worked out again."""
        moved = replace(self, file=self.file.save({("resume_at",): question_id}))
        vars(moved)["by_step"] = self.by_step
        return moved

    def _appraised(self, file: StudyFile) -> Appraisal:
        return appraise_checked(file.study, file.path.parent, self.checklists, self.appraisal.settings)

    @cached_property
    def at(self) -> ReviewState:
        return ReviewState(self.file.tree, self.appraisal)

    @cached_property
    def by_step(self) -> list[tuple[Step, list[Question]]]:
        return [(step, list(step.questions(self.at))) for step in steps_of(self.at)]

    @cached_property
    def questions(self) -> dict[str, Question]:
        """By id, in the order of asking: any disputes, the short path, and then the rest."""
        ordinary = {question.id: question for _, questions in self.by_step for question in questions}
        return {question.id: question for question in dispute_questions(self.at, ordinary)} | ordinary


def edit_for(question: Question, value: str, follow_up: str = "") -> Edit:
    """What an answer changes, once it is known to be one that the question offers."""
    value, follow_up = value.strip(), follow_up.strip()
    choice = next((choice for choice in question.choices if choice.value == value), None)
    if value and question.choices and not choice:
        raise InputError(f'"{value}" is not one of the choices.')
    if choice and choice.follow_up and not (follow_up or choice.is_complete_alone):
        raise InputError(f"This needs an answer: {choice.follow_up}")
    return question.answer(value, follow_up)
