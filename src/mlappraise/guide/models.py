"""Questions about the models, and the sample that the main one was trained on."""

from collections.abc import Iterator
from typing import Any

from mlappraise.checklist.algorithms import guidance_for
from mlappraise.guide.naming import main_model, model_named, new_model, new_sample
from mlappraise.guide.question import YES_OR_NO, Edit, Offer, Question, ReviewState
from mlappraise.study.fields import NOT_STATED, Task
from mlappraise.study.stages import Stage

_SECTION = "The model"

INEXACT = "Write ~1200 if the paper gives no exact number."
CANDIDATES_QUESTION = "How many candidate predictors were there, before any selection?"
SAMPLE_QUESTIONS = {
    "n": ("How many rows (people, scans or visits) {}?", INEXACT),
    "events": ("How many of those rows had the outcome?", "Skip this unless the paper gives the number."),
    "subjects": (
        "If one person can have several rows: how many people?",
        "Skip this if each row is a person.",
    ),
}


def sample_keys(task: Task) -> list[str]:
    return ["n", "events", "subjects"] if task.has_events else ["n", "subjects"]


def algorithm_help(algorithm: str | None) -> list[tuple[str, str]]:
    return [
        (f"{guidance.name}: {heading}", " ".join(points))
        for guidance in guidance_for(algorithm)
        for heading, points in (
            ("strengths", guidance.strengths),
            ("weaknesses", guidance.weaknesses),
            ("what to check", guidance.check),
        )
    ]


def model_questions(at: ReviewState) -> Iterator[Question]:
    study = at.appraisal.study
    name = main_model(study)

    def name_algorithm(value: str, _: str) -> Edit:
        if name:
            return Edit({("models", name, "algorithm"): value})
        return Edit(new_model(study, value, {"algorithm": value})[1] if value else {})

    algorithm = study.models[name].algorithm if name else None
    yield Question(
        "model.algorithm",
        _SECTION,
        "Which algorithm does the main model use?",
        name_algorithm,
        value=algorithm or "",
        hint="Such as: random forest, LASSO, XGBoost",
        help=algorithm_help(algorithm),
        offers=at.offers_for("algorithm"),
    )
    for key in sample_keys(study.task):
        yield _training_question(at, key)
    yield _model_question(at, "candidate_predictors", CANDIDATES_QUESTION)
    yield _model_question(at, "predictors", "How many predictors does the final model keep?")
    yield at.fact(
        ("models_tried",), _SECTION, "How many models did the authors compare?", hint="Skip this if only one."
    )


def _model_question(at: ReviewState, key: str, text: str) -> Question:
    name, creation = model_named(at.appraisal.study, "")
    path = ("models", name, key)
    return Question(
        f"model.{key}", _SECTION, text, lambda value, _: Edit({**creation, path: value}), at.typed(path)
    )


def _training_question(at: ReviewState, key: str) -> Question:
    study = at.appraisal.study
    model, changes = model_named(study, "")
    sample = study.models[model].trained_on if model in study.models else None
    if sample in (None, NOT_STATED):
        sample, creation = new_sample(study, "training", {"name": "training set"})
        changes = {**changes, **creation, ("models", model, "trained_on"): sample}
    path = ("samples", str(sample), key)
    text, hint = SAMPLE_QUESTIONS[key]
    sizes = sorted(at.suggested.samples, key=lambda size: size.stage is not Stage.TRAINING)
    if key == "n":
        offers = [Offer(size.n, "the manuscript", size) for size in sizes]
    else:
        same = [size for size in sizes if key == "events" and size.n == at.typed((*path[:2], "n"))]
        offers = [Offer(size.events, "the manuscript", size) for size in same if size.events]
    return Question(
        f"model.training.{key}",
        _SECTION,
        text.format("was it trained on"),
        lambda value, _: Edit({**changes, path: value}),
        value=at.typed(path),
        hint=hint,
        offers=offers[:3],
    )


def role_questions(at: ReviewState, name: str, **details: Any) -> Iterator[Question]:
    """For a model other than the main one."""
    model, key = at.appraisal.study.models[name], ("models", name)
    yield at.fact(
        (*key, "baseline"),
        text=f'Is "{model.shown_as(name)}" a simple comparator, '
        "such as an existing score or a plain regression?",
        choices=YES_OR_NO,
        value=("yes" if model.baseline else "no") if at.typed((*key, "baseline")) else "",
        **details,
    )
