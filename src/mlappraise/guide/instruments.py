"""Adding a checklist, or a separate assessment of one model or stage."""

from collections.abc import Iterator

from mlappraise.checklist.loading import built_in_ids, load_checklist
from mlappraise.checklist.scopes import possible_keys
from mlappraise.guide.question import Choice, Edit, Question, ReviewState


def instrument_questions(at: ReviewState) -> Iterator[Question]:
    study, assessments = at.appraisal.study, at.appraisal.assessments
    in_use = {assessment.checklist.id: assessment.checklist for assessment in assessments.values()}
    narrower = [
        key
        for checklist in in_use.values()
        for key in possible_keys(checklist, study)
        if key not in assessments
    ]

    def add(value: str, _: str) -> Edit:
        if value in ("", "no"):
            return Edit({})
        key = ("answers", value) if value in narrower else ("checklists", len(study.checklists))
        return Edit({key: {} if value in narrower else value}, f"answers.{value}.")

    yield Question(
        "checklists.more",
        "More checklists",
        "Add another checklist?",
        add,
        hint='Answers that you have given are offered again. "mlappraise checklists" helps to choose.',
        choices=(
            Choice("no", "No, go on", "n"),
            *(Choice(id, load_checklist(id).title) for id in built_in_ids() if id not in in_use),
            *(Choice(key, f"{key}, assessed apart") for key in narrower),
        ),
        repeats=True,
    )
