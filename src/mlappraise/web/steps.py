"""The steps of guide/ as the browser shows them, with the actions that only it has."""

from collections.abc import Iterator
from dataclasses import replace

from mlappraise.checklist.schema import CORE
from mlappraise.checklist.scopes import checklist_id
from mlappraise.guide.disputes import majority_question
from mlappraise.guide.question import Choice, Edit, Question, ReviewState
from mlappraise.guide.review import Review
from mlappraise.guide.steps import LETTER, RESULT_DETAILS, Source, Step, steps_of
from mlappraise.guide.together import CONFIRM
from mlappraise.study.schema import Study
from mlappraise.web.card import card_part_named
from mlappraise.web.grid import cell_named, grid_actions
from mlappraise.web.intake import supplement_questions
from mlappraise.web.letter_step import free_text_questions, letter_question


def browser_steps(review: Review) -> list[Step]:
    """A club's consensus keeps its first step when all is settled, for the closing words and the record."""
    study = review.appraisal.study
    is_club = bool(study.consensus and study.consensus.club)

    def disputes(at: ReviewState) -> Iterator[Question]:
        if not is_club and (majority := majority_question(at)):
            yield majority
        yield from (question for id, question in review.questions.items() if id.startswith("disputed."))

    title = "What the club concludes" if is_club else "Where the raters disagree"
    settling = Step("disputes", "Disputes", title, (disputes,), is_short=True)
    steps = (replace(step, sources=_sources_of(step)) for step in steps_of(review.at))
    return [*([settling] if study.disputed or is_club else []), *steps]


def _sources_of(step: Step) -> tuple[Source, ...]:
    """All about the results is on their own step, around the grid."""
    own = (source for source in step.sources if source not in RESULT_DETAILS)
    return *own, *_BROWSER_ONLY.get(step.key, ())


def find(at: ReviewState, steps: list[Step], id: str, likely: str = "") -> tuple[Step, Question] | None:
    """A question and its step, looking first in the step whose key is `likely`."""
    if cell := cell_named(at, id) or card_part_named(at, id):
        return next(step for step in steps if step.key == "results"), cell
    if in_letter := letter_question(at, id):
        return next(step for step in steps if step.key == LETTER), in_letter
    if shared := next((step for step in steps if id == f"{CONFIRM}.{step.key}"), None):
        return shared, shared.together(shared.questions(at)).confirmation
    in_order = sorted(steps, key=lambda step: step.key != likely)
    return next(((step, each) for step in in_order for each in step.questions(at) if each.id == id), None)


def removable(study: Study) -> list[str]:
    """The added checklists that hold no answer yet."""
    answered = {checklist_id(key) for key in (*study.answers, *study.judgements)}
    return [id for id in study.checklists if id not in answered]


def _removal(at: ReviewState) -> Iterator[Question]:
    study = at.appraisal.study
    yield Question(
        "checklists.remove",
        "",
        "Remove a checklist?",
        lambda id, _: Edit(
            {("checklists", study.checklists.index(id)): None} if id else {}, f"answers.{CORE}."
        ),
        choices=[Choice(id, id) for id in removable(study)],
    )


def _rater(at: ReviewState) -> Iterator[Question]:
    hint = "Needed only to compare several raters of one paper. It is in no report or letter."
    yield at.fact(("rater",), "Comments", "Your name or initials as a rater?", hint=hint)


_BROWSER_ONLY: dict[str, tuple[Source, ...]] = {
    "results": (grid_actions, *RESULT_DETAILS, supplement_questions),
    LETTER: (free_text_questions, _rater),
    "checklists": (_removal,),
}
"""By the key of their step."""
