"""Questions about the reported results."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from mlappraise.base.yaml_edit import Changes
from mlappraise.guide.models import role_questions
from mlappraise.guide.naming import main_model, model_named
from mlappraise.guide.numbers import metric_text, metric_values, pairs_text, pairs_values
from mlappraise.guide.question import Choice, Edit, Offer, Question, ReviewState
from mlappraise.guide.renaming import removal_question, removing_results
from mlappraise.guide.retyped import with_new_place
from mlappraise.guide.scored_rows import sample_questions
from mlappraise.study.facts import Result
from mlappraise.study.fields import NOT_STATED, Averaged, Task, Validation
from mlappraise.study.metrics import DISCRIMINATION, METRICS
from mlappraise.study.rows import RESAMPLED, Row
from mlappraise.study.schema import Study
from mlappraise.study.stages import whole_stage

SECTION = "Results"
TASKS = (
    Choice(Task.BINARY, "Yes or no, such as a diagnosis or a readmission", short_label="Yes or no"),
    Choice(Task.MULTICLASS, "One of three or more classes", short_label="Several classes"),
    Choice(Task.SURVIVAL, "Time to an event (survival)", short_label="Time to an event"),
    Choice(Task.REGRESSION, "A quantity, such as a symptom score", short_label="A quantity"),
)
VALIDATIONS = (
    Choice(Validation.EXTERNAL, "External: data from another site or source", short_label="External"),
    Choice(Validation.TEMPORAL, "Temporal: later data from the same site", short_label="Temporal"),
    Choice(Validation.SPLIT, "Split: a part of the same sample, held out", short_label="Split"),
    Choice(Validation.CROSS_VALIDATION, "Cross-validation"),
    Choice(Validation.BOOTSTRAP, "Bootstrap, or out-of-bag if the paper says so", short_label="Bootstrap"),
    Choice(Validation.APPARENT, "Apparent: the very data that it was trained on", short_label="Apparent"),
    Choice(NOT_STATED, "Not stated"),
)
VALIDATION_HINT = "Go by what was done, not by its name: a random split is no external validation."
AVERAGES = (
    Choice(Averaged.NO, "No: they are the positive class's own, from one run", short_label="No"),
    Choice(Averaged.FOLDS, "Yes, over folds, runs or imputations", short_label="Over folds or runs"),
    Choice(Averaged.CLASSES, "Yes, over classes (macro or weighted)", short_label="Over classes"),
)
USUAL_METRICS = {
    Task.BINARY: ("auc", "sensitivity", "specificity", "ppv", "npv", "accuracy"),
    Task.MULTICLASS: ("auc", "accuracy", "f1"),
    Task.SURVIVAL: ("c_index",),
    Task.REGRESSION: ("r2", "r", "rmse"),
}


def result_changes(position: int, values: Mapping[str, Any]) -> Changes:
    return {("results", position, key): value for key, value in values.items()}


def validation_text(result: Result) -> str:
    """The value of its choice among `VALIDATIONS`. Empty until the reviewer has said."""
    return result.validation or (NOT_STATED if "validation" in result.unreported_keys else "")


def validation_changes(row: Row, choice: str) -> Changes:
    """That the paper does not say is kept in `not_reported`, and the result then has no validation."""
    is_silent, keys = choice == NOT_STATED, row.result.unreported_keys
    values = {"validation": None if is_silent else choice}
    if is_silent != ("validation" in keys):
        kept = [*keys, "validation"] if is_silent else [key for key in keys if key != "validation"]
        values["not_reported"] = ", ".join(kept) or None
    return result_changes(row.position, values)


def headline_changes(rows: Iterable[Row], position: int | None) -> Changes:
    """Marks the result at this position, and no other."""
    return {("results", row.position, "headline"): row.position == position or None for row in rows}


def new_result(study: Study, values: Mapping[str, Any]) -> Changes:
    """Append a result, whose `model` may be a paper's words for one. Its sample is left to be asked."""
    model, changes = model_named(study, str(values.get("model") or ""))
    rest = {key: value for key, value in values.items() if key not in ("model", "sample")}
    return {**changes, ("results", len(study.results)): {"model": model, "sample": NOT_STATED, **rest}}


def with_sample_label(values: Mapping[str, Any], others: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """With its sample's name in its label, if its table has another sample that was tested in the same way.

    `new_result` leaves the name out, and "Hospital A" could then not be told from "Hospital B".
    """
    sample = values.get("sample")
    is_named = sample and not whole_stage(sample)
    has_twin = is_named and any(
        other.get("sample") not in (None, sample)
        and all(other.get(key) == values.get(key) for key in ("validation", "where"))
        for other in others
    )
    label = ", ".join(filter(None, (sample, values.get("label"))))
    return {**values, "label": label} if has_twin else dict(values)


def result_questions(at: ReviewState, only: Row | None = None) -> Iterator[Question]:
    """About every result, or only one."""
    rows, study = at.appraisal.rows, at.appraisal.study
    identities = Counter(row.result.identity for row in rows)
    first_of_model, main = {row.result.model: row for row in reversed(rows)}, main_model(study)
    models = [Choice(f"model:{name}", model.shown_as(name)) for name, model in study.models.items()]
    for row in [only] if only else rows:
        # A result that has numbers is asked about again only by someone who goes to it.
        shared = {
            "section": SECTION,
            "group": f"results.{row.position}.",
            "settled": bool(row.result.metrics or row.cells),
            "about": f"Result {row.position + 1} of {len(rows)}: {row.name}",
        }
        if models:
            yield _model_question(at, row, models, shared)
        yield from _questions_about(at, row, shared, has_twin=identities[row.result.identity] > 1)
        if (model := row.result.model) and row is first_of_model[model] and model != main:
            yield from role_questions(at, model, **shared)


def _questions_about(
    at: ReviewState, row: Row, shared: dict[str, Any], *, has_twin: bool
) -> Iterator[Question]:
    key, result, usual = ("results", row.position), row.result, USUAL_METRICS[at.appraisal.study.task]
    yield at.fact(
        (*key, "validation"),
        text="How was this result tested?",
        hint=VALIDATION_HINT,
        choices=VALIDATIONS,
        value=validation_text(result),
        answer=lambda choice, _: Edit(validation_changes(row, choice)),
        **shared,
    )
    numbers = {**shared, "group": f"{shared['group']}numbers"}
    for name in usual:
        yield metric_question(at, row, name, **numbers)
    yield at.fact(
        (*key, "other"),
        text="Any other numbers for this result?",
        hint="Such as: F1 0.71, MCC 0.45, calibration slope 0.9, TP 21, FP 5",
        value=pairs_text(result, without=usual),
        answer=lambda text, _: Edit(result_changes(row.position, pairs_values(text, result, usual))),
        **numbers,
    )
    has_scores = bool(row.cells or result.metrics.keys() - set(DISCRIMINATION))
    if result.averaged or has_scores or result.validation in RESAMPLED:
        yield at.fact(
            (*key, "averaged"),
            text="Are these numbers averages?",
            hint="Averages need not fit one confusion matrix, so they are checked more leniently.",
            choices=AVERAGES,
            value=result.averaged or "",
            **shared,
        )
    yield from sample_questions(at, row, shared)
    if row.task is Task.MULTICLASS and (result.label or result.outcome):
        hint = "Skip this unless the result is for one class against the others."
        yield at.fact((*key, "events"), text="How many rows are in this result's class?", hint=hint, **shared)
    yield at.fact((*key, "where"), text="Where is this result?", hint="Such as: Table 3", **shared)
    if result.label or has_twin:
        hint = "Such as: at the best cut-off"
        yield at.fact(
            (*key, "label"), text="What tells it from the model's other results?", hint=hint, **shared
        )


def _model_question(at: ReviewState, row: Row, known: list[Choice], shared: dict[str, Any]) -> Question:
    study, key = at.appraisal.study, ("results", row.position, "model")

    def choose(value: str, words: str) -> Edit:
        name, changes = model_named(study, words) if value == "new" else (value.removeprefix("model:"), {})
        return Edit({**changes, key: name} if value else {})

    return at.fact(
        key,
        text="Which model gave this result?",
        choices=(*known, Choice("new", "Another model", "m", "What is its algorithm, or its name?")),
        value=f"model:{row.result.model}" if row.result.model else "",
        answer=choose,
        **shared,
    )


def metric_question(at: ReviewState, row: Row, name: str, **details: Any) -> Question:
    def retype(text: str, _: str) -> Edit:
        changes = result_changes(row.position, metric_values(name, text, row.result))
        return Edit(with_new_place(at, row.position, changes))

    return at.fact(
        ("results", row.position, name),
        text=f"What {METRICS[name].label} is reported?",
        hint="As printed, with its interval if given: 0.80 (0.75 to 0.85), 87%, or 0.80 (SE 0.02)",
        value=metric_text(row.result, name),
        answer=retype,
        **details,
    )


def more_results_questions(at: ReviewState) -> Iterator[Question]:
    study, rows = at.appraisal.study, at.appraisal.rows
    if not rows:
        return

    def correct(position: str, _: str) -> Edit:
        return Edit({}, f"results.{position}.", asks_all=True) if position else Edit({})

    def add(value: str, words: str) -> Edit:
        if value in ("", "no", "correct"):
            return Edit({})
        model = words if value == "new" else value.removeprefix("model:")
        return Edit(new_result(study, {"model": model}), f"results.{len(rows)}.validation")

    def mark(value: str, _: str) -> Edit:
        return Edit(headline_changes(rows, int(value) if value else None))

    def remove(position: str) -> Edit:
        return Edit(removing_results(at, [int(position)]), "results.more")

    by_position = [Choice(str(row.position), named_with_value(row)) for row in rows]
    which = Question("results.correct", SECTION, "Which result?", correct, choices=by_position)
    yield Question(
        "results.more",
        SECTION,
        "Is there another result to enter?",
        add,
        hint="Most useful: the same model's internal or external result, and a simple comparator's.",
        choices=(
            Choice("no", "No, go on", "n"),
            Choice("correct", "No, but correct one", "e", opens=which),
            Choice("new", "Yes, for another model", "m", "What is that model's algorithm?"),
            *(
                Choice(f"model:{name}", f'Yes, for "{model.shown_as(name)}"')
                for name, model in study.models.items()
            ),
        ),
        repeats=True,
    )
    headline = next(row for row in rows if row.is_headline)
    likeliest = Offer(str(headline.position), "It is the main model's most independent test.")
    yield Question(
        "results.headline",
        SECTION,
        "Which is the headline result?",
        mark,
        value=str(headline.position) if headline.result.headline or len(rows) == 1 else "",
        hint="The verdict rests on it. Choose the paper's main result, and not a subgroup's.",
        choices=by_position,
        offers=[] if at.appraisal.tied_for_headline else [likeliest],
    )
    yield removal_question("results.remove", SECTION, "Remove a result?", by_position, remove)


def named_with_value(row: Row) -> str:
    first = "auc" if "auc" in row.metrics else next(iter(row.metrics), None)
    details = (first and f"{METRICS[first].label} {row.value(first)}", row.result.where)
    return ", ".join(filter(None, (row.name, *details)))
