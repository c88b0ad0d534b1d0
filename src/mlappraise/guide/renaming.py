"""Renaming and removing models and samples, and removing results, with all that refers to them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from mlappraise.base.errors import InputError, KeyPath
from mlappraise.base.prose import counted
from mlappraise.base.yaml_edit import Changes
from mlappraise.checklist.scopes import read_scope
from mlappraise.guide.drafts import accepted_drafts, moved
from mlappraise.guide.naming import free_name, known_model, renamed_model
from mlappraise.guide.question import Choice, Edit, Question, ReviewState
from mlappraise.study.fields import NOT_STATED
from mlappraise.study.schema import Study

SECTION = "Names"
_CONFIRM = "Type yes to remove it."


def removing_results(at: ReviewState, positions: Collection[int]) -> dict[KeyPath, Any]:
    """One that came from the manuscript is then among those left out, and can be brought back."""
    drafts = accepted_drafts(at.appraisal.study)
    left_out = [drafts[position] for position in positions if position in drafts]
    gone: Changes = {("results", position): None for position in sorted(positions, reverse=True)}
    return {**gone, **moved(at.suggested, {"left_out": left_out})}


def confirm_removal(confirmation: str) -> None:
    if confirmation.lower() != "yes":
        raise InputError(f"Nothing was removed. {_CONFIRM}")


def removal_question(
    id: str, section: str, text: str, removable: Iterable[Choice], remove: Callable[[str], Edit]
) -> Question:
    """`remove` is given the value of the choice, once the reviewer has typed yes."""

    def answer(value: str, confirmation: str) -> Edit:
        if value in ("", "no"):
            return Edit({})
        confirm_removal(confirmation)
        return remove(value)

    removals = (choice._replace(follow_up=_CONFIRM) for choice in removable)
    choices = [Choice("no", "No, keep them all", "n"), *removals]
    return Question(id, section, text, answer, choices=choices, settled=True)


def renaming_model(study: Study, key: str, words: str) -> Changes:
    """The name of another model joins the two, as when a paper calls one model by two names."""
    other = known_model(study, words)
    if not other or other == key:
        return renamed_model(study, key, words)
    if not study.models[key].primary:
        return joining_models(study, other, key)
    return {**joining_models(study, key, other), **renamed_model(study, key, words)}


def replacing_model(study: Study, key: str, words: str) -> Changes:
    """For a name that was wrong: an algorithm that was only that name goes too.

    So does the key, until there are answers or comments that may refer to it.
    """
    model = study.models[key]
    is_only_a_name = model.algorithm in (None, model.shown_as(key))
    values = {"name": words, "algorithm": words if is_only_a_name else model.algorithm}
    new = free_name(words, key, study.models.keys() - {key})
    has_opinions = study.answers or study.judgements or study.dismissed or study.partly_dismissed
    if new == key or has_opinions or study.disputed or study.comments.model_fields_set:
        return {("models", key, name): value for name, value in values.items()}
    kept = model.model_dump(exclude_defaults=True)
    return {("models", new): kept | values, **_following(study, "model", key, new), ("models", key): None}


def joining_models(study: Study, kept: str, joined: str) -> Changes:
    """The model that is kept gets the other's results, and whatever only the other says."""
    _refuse_if_assessed(study, joined)
    known = study.models[joined].model_dump(exclude_defaults=True, exclude={"name", "primary", "baseline"})
    lacking = (fact for fact in known if getattr(study.models[kept], fact) in (None, NOT_STATED))
    facts: Changes = {("models", kept, fact): known[fact] for fact in lacking}
    return {**_following(study, "model", joined, kept), **facts, ("models", joined): None}


def removing_model(at: ReviewState, key: str) -> Changes:
    """With its results, and what was dismissed or recomputed for it."""
    study = at.appraisal.study
    _refuse_if_assessed(study, key)
    records: Changes = {
        (section, position): None
        for section in ("dismissed", "recomputed")
        for position, entry in reversed(list(enumerate(getattr(study, section))))
        if entry.model == key
    }
    own = [position for position, result in enumerate(study.results) if result.model == key]
    return {**records, **removing_results(at, own), ("models", key): None}


def _refuse_if_assessed(study: Study, model: str) -> None:
    scopes = (read_scope(key, study.models) for key in (*study.answers, *study.judgements))
    if scope := next((scope for scope in scopes if scope and scope.model == model), None):
        name = study.models[model].shown_as(model)
        raise InputError(f'"{name}" has answers of its own in {scope.checklist}. Clear those first.')


def removing_sample(study: Study, key: str) -> Changes:
    """What was scored or trained on it no longer says on what. Its parts become parts of its whole."""
    changes = _following(study, "sample", key, NOT_STATED)
    for name, model in study.models.items():
        # Left out, it would stand for the only sample that remains.
        if model.trained_on in (None, key):
            changes["models", name, "trained_on"] = NOT_STATED
    for name, sample in study.samples.items():
        if sample.part_of == key:
            changes["samples", name, "part_of"] = study.samples[key].part_of
    return changes | {("samples", key): None}


def _following(study: Study, field: str, old: str, new: str) -> dict[KeyPath, Any]:
    return {
        (section, position, field): new
        for section in ("results", "dismissed", "recomputed")
        for position, entry in enumerate(getattr(study, section))
        if getattr(entry, field) == old
    }


def result_counts(study: Study) -> dict[str, str]:
    """By model, such as `2 results`."""
    totals = Counter(result.model for result in study.results)
    return {key: counted(totals[key], "result") for key in study.models}


def name_questions(at: ReviewState) -> Iterator[Question]:
    """One for each model's and each sample's name, and one that removes any of them."""
    study = at.appraisal.study
    removals = []
    for key, results in result_counts(study).items():
        yield _model_name_question(study, key)
        shown = study.models[key].shown_as(key)
        removals.append(Choice(f"models.{key}", f"{shown}, with {results}"))
    for key, sample in study.samples.items():
        size = f"n = {sample.n:,}" if sample.n else ""
        shared: dict[str, Any] = {"value": sample.shown_as(key), "about": size, "settled": True}
        yield at.fact(("samples", key, "name"), SECTION, "What is this sample called?", **shared)
        removals.append(Choice(f"samples.{key}", sample.shown_as(key)))

    def remove(value: str) -> Edit:
        section, _, key = value.partition(".")
        return Edit(removing_model(at, key) if section == "models" else removing_sample(study, key))

    if removals:
        yield removal_question("names.remove", SECTION, "Remove a model or sample?", removals, remove)


def _model_name_question(study: Study, key: str) -> Question:
    return Question(
        f"models.{key}.name",
        SECTION,
        "What is this model called?",
        lambda words, _: Edit(renaming_model(study, key, words)),
        value=study.models[key].shown_as(key),
        hint="Another model's name joins the two.",
        settled=True,
    )
