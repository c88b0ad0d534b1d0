"""The parts of the main result's card: how each is read from a study, and written into it."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from mlappraise.base.errors import InputError, KeyPath
from mlappraise.base.yaml_edit import Changes
from mlappraise.guide.models import CANDIDATES_QUESTION, INEXACT
from mlappraise.guide.naming import (
    SAMPLE_NAMES,
    known_model,
    new_model,
    new_sample,
    renamed_model,
    usual_sample_name,
)
from mlappraise.guide.numbers import pairs_text, pairs_values
from mlappraise.guide.question import Choice
from mlappraise.guide.results import (
    AVERAGES,
    TASKS,
    USUAL_METRICS,
    VALIDATION_HINT,
    VALIDATIONS,
    result_changes,
    validation_changes,
    validation_text,
)
from mlappraise.guide.scored_rows import events_kept
from mlappraise.guide.staging import Staged
from mlappraise.study.fields import NOT_STATED, Validation
from mlappraise.study.printed import read_count
from mlappraise.study.rows import RESAMPLED, Row

COUNTS = ("n", "events", "training", "training_events", "candidate_predictors")
_WITH_EVENTS = re.compile(r"(.+?) \((.+) events\)")
_ON_TRAINING_ROWS = (Validation.APPARENT, *RESAMPLED)


class Part(NamedTuple):
    label: str
    key: str
    """Its key in a terminal."""
    question: str
    read: Callable[[Staged, Row], str]
    write: Callable[[Staged, Row, str], Changes]
    hint: str = ""
    choices: Sequence[Choice] = ()
    events: str = ""
    """For a size: the part that holds its events, which change with it."""


def with_events(n: str, events: str | None) -> str:
    """`188 (103 events)`, which a size takes as both counts."""
    return f"{n} ({events} events)" if events else n


def without_events(text: str) -> tuple[str, str | None]:
    """The two counts of `188 (103 events)`."""
    both = _WITH_EVENTS.fullmatch(text)
    return (both[1], both[2]) if both else (text, None)


def written(staged: Staged, position: int, name: str, text: str) -> Staged:
    """The study with one part of this result's card changed. Raises InputError if the text does not suit."""
    staged = staged.after(PARTS[name].write(staged, staged.rows[position], text))
    if name in ("validation", "sample", "n", "events"):
        staged = staged.after(_training_rows(staged.rows[position]))
    return staged


def parts_of(staged: Staged, row: Row) -> dict[str, str]:
    """The text of each part that this result has a use for."""
    has_events = staged.study.task.has_events
    is_trained_apart = row.validation not in _ON_TRAINING_ROWS or row.model.trained_on not in (
        *(None, NOT_STATED, row.result.sample),
    )
    texts = {name: part.read(staged, row) for name, part in PARTS.items()}
    is_needed = {
        "events": has_events or texts["events"],
        "sample": texts["sample"] or texts["n"],
        "label": texts["label"],
        "averaged": texts["averaged"],
        "training": is_trained_apart,
        "training_events": is_trained_apart
        and has_events
        and (texts["training"] or texts["training_events"]),
    }
    return {name: text for name, text in texts.items() if is_needed.get(name, True)}


def _training_rows(row: Row) -> Changes:
    """A resampled model was built on the rows that it was scored on. One with a held-out test was not."""
    trained_on, sample = row.model.trained_on, row.result.sample
    key = ("models", str(row.result.model), "trained_on")
    if not row.result.model:
        return {}
    if row.validation in _ON_TRAINING_ROWS:
        return {key: sample} if trained_on in (None, NOT_STATED) else {}
    # Left out, it would stand for the only sample.
    return {key: NOT_STATED} if trained_on in (None, sample) else {}


def _count(text: str) -> str:
    try:
        if text:
            read_count(text)
    except ValueError as error:
        raise InputError(str(error)) from None
    return text


def _size(text: str, old_n: int | None, old_events: int | None) -> dict[str, str]:
    """The old events stay only beside a slightly corrected n: other rows have other events."""
    n, events = without_events(text)
    if events:
        return {"n": _count(n), "events": _count(events)}
    is_kept = not _count(text) or events_kept(old_n, old_events, text) is not None
    return {"n": text} if is_kept else {"n": text, "events": ""}


def _in_sample(staged: Staged, row: Row, values: dict[str, str]) -> Changes:
    """Sets keys of the result's sample, which is added if there is none."""
    study, key = staged.study, row.result.sample
    if key in study.samples:
        return {("samples", str(key), name): text for name, text in values.items()}
    if not any(values.values()):
        return {}
    name = values.get("name") or usual_sample_name(row.validation)
    key, changes = new_sample(study, name, {"name": name, **values})
    return {**changes, ("results", row.position, "sample"): key}


def _has_own(row: Row, count: str) -> bool:
    """Whether this count stands in the result, and not in its sample."""
    result = row.result
    return result.n is not None or (count == "events" and bool(result.outcome or result.events is not None))


def _read_count(count: str) -> Callable[[Staged, Row], str]:
    def read(staged: Staged, row: Row) -> str:
        is_inherited = count == "events" and row.events is not None and row.result.events is None
        if _has_own(row, count) and not is_inherited:
            return staged.typed("results", row.position, count)
        return staged.typed("samples", str(row.result.sample), count)

    return read


def _write_counts(staged: Staged, row: Row, counts: dict[str, str]) -> Changes:
    own: Changes = {
        ("results", row.position, key): text for key, text in counts.items() if _has_own(row, key)
    }
    return {**_in_sample(staged, row, {key: counts[key] for key in counts if not _has_own(row, key)}), **own}


def _write_validation(_: Staged, row: Row, validation: str) -> Changes:
    changes: dict[KeyPath, Any] = dict(validation_changes(row, validation))
    if row.sample.name in SAMPLE_NAMES.values():
        name = usual_sample_name(None if validation in ("", NOT_STATED) else Validation(validation))
        changes["samples", str(row.result.sample), "name"] = name
    return changes


def _write_model(staged: Staged, row: Row, words: str) -> Changes:
    """The name of another of the study's models gives the result to that one. Any other renames its own."""
    study, own = staged.study, row.result.model
    if own and (other := known_model(study, words)) and other != own:
        return {("results", row.position, "model"): other, **made_primary(staged, other)}
    return renamed_model(study, own, words)


def made_primary(staged: Staged, model: str) -> Changes:
    """It takes over the training sample, unless it has its own."""
    models = staged.study.models
    earlier = next((other.trained_on for other in models.values() if other.primary), None)
    changes: dict[KeyPath, Any] = {("models", key, "primary"): key == model or None for key in models}
    changes["models", model, "trained_on"] = models[model].trained_on or earlier
    return changes | {("models", model, "baseline"): None}


def _write_scores(staged: Staged, row: Row, text: str) -> Changes:
    if re.match(r"[<>~.\d]", text):
        text = f"{USUAL_METRICS[staged.study.task][0]} {text}"
    return result_changes(row.position, pairs_values(text, row.result))


def _in_model(staged: Staged, row: Row, key: str, text: str) -> Changes:
    if model := row.result.model:
        return {("models", model, key): text}
    return new_model(staged.study, "", {key: text})[1]


def _in_training(staged: Staged, row: Row, counts: dict[str, str]) -> Changes:
    study, key = staged.study, row.model.trained_on
    if key in study.samples:
        return {("samples", str(key), name): text for name, text in counts.items()}
    if not any(counts.values()):
        return {}
    key, changes = new_sample(study, "training", {"name": "training set", **counts})
    return {**changes, **_in_model(staged, row, "trained_on", key)}


def _write_training(staged: Staged, row: Row, text: str) -> Changes:
    sample = staged.study.samples.get(row.model.trained_on or "")
    n, events = (sample.n, sample.events) if sample else (None, None)
    return _in_training(staged, row, _size(text, n, events))


def _model_name(_: Staged, row: Row) -> str:
    """Empty for a model that has only the key that we gave it."""
    is_unnamed = row.result.model == "model" and not row.model.name
    return (row.model.algorithm if is_unnamed else row.model_name) or ""


def _of_result(key: str) -> Callable[[Staged, Row, str], Changes]:
    return lambda _, row, text: {("results", row.position, key): text}


PARTS = {
    "outcome": Part(
        "Outcome", "o", "What does the model predict?",
        lambda staged, _: staged.study.outcome or "",
        lambda _, __, text: {("outcome",): text},
        "Such as: readmission in 30 days",
    ),
    "population": Part(
        "Studied in", "h", "Who was studied?",
        lambda staged, _: staged.study.population or "",
        lambda _, __, text: {("population",): text},
        "The letter's summary names them: adults with sepsis",
    ),
    "inputs": Part(
        "Inputs", "f", "What does the model predict from?",
        lambda staged, _: staged.study.inputs or "",
        lambda _, __, text: {("inputs",): text},
        "The letter's summary names it: chest radiographs",
    ),
    "task": Part(
        "Kind", "k", "What kind of outcome is that?",
        lambda staged, _: staged.study.task,
        lambda _, __, text: {("task",): text},
        choices=TASKS,
    ),
    "model": Part("Model", "m", "What does the paper call its main model?", _model_name, _write_model),
    "label": Part(
        "Row", "l", "What tells it from the model's other results?",
        lambda _, row: row.result.label or "",
        _of_result("label"),
    ),
    "validation": Part(
        "Validation", "v", "How was it tested?",
        lambda _, row: validation_text(row.result),
        _write_validation,
        VALIDATION_HINT,
        VALIDATIONS,
    ),
    "scores": Part(
        "Scores", "r", "Which scores are reported?",
        lambda _, row: pairs_text(row.result),
        _write_scores,
        "As printed: AUC 0.80 (0.75 to 0.85), sensitivity 87%, specificity 71%",
    ),
    "averaged": Part(
        "Averaged", "g", "Are these numbers averages?",
        lambda _, row: row.result.averaged or "",
        _of_result("averaged"),
        choices=AVERAGES,
    ),
    "sample": Part(
        "Sample", "a", "What does the paper call the sample that it was tested on?",
        lambda _, row: row.sample_name or "",
        lambda staged, row, text: _in_sample(staged, row, {"name": text}),
    ),
    "n": Part(
        "n", "n", "On how many rows (people, scans or visits) was it tested?",
        _read_count("n"),
        lambda staged, row, text: _write_counts(staged, row, _size(text, row.n, row.events)),
        "The arithmetic is checked against this, so do not guess.",
        events="events",
    ),
    "events": Part(
        "Events", "e", "How many of those tested had the outcome?",
        _read_count("events"),
        lambda staged, row, text: _write_counts(staged, row, {"events": _count(text)}),
    ),
    "training": Part(
        "Training n", "t", "On how many rows was it trained?",
        lambda staged, row: staged.typed("samples", str(row.model.trained_on), "n"),
        _write_training,
        INEXACT,
        events="training_events",
    ),
    "training_events": Part(
        "Training events", "i", "How many of the training rows had the outcome?",
        lambda staged, row: staged.typed("samples", str(row.model.trained_on), "events"),
        lambda staged, row, text: _in_training(staged, row, {"events": _count(text)}),
    ),
    "candidate_predictors": Part(
        "Predictors", "p", CANDIDATES_QUESTION,
        lambda staged, row: staged.typed("models", str(row.result.model), "candidate_predictors"),
        lambda staged, row, text: _in_model(staged, row, "candidate_predictors", _count(text)),
    ),
}  # fmt: skip
"""In the order of the card, in which each may rest on those before it."""
