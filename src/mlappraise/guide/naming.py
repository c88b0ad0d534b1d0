"""Adding samples and models to a study without changing what its results refer to."""

from collections.abc import Collection, Mapping
from itertools import count
from typing import Any

from mlappraise.base.errors import KeyPath
from mlappraise.base.file_names import slug
from mlappraise.base.yaml_tree import fold_key
from mlappraise.checklist.algorithms import guidance_for
from mlappraise.study.fields import NOT_STATED, Validation
from mlappraise.study.schema import Study

SAMPLE_NAMES = {
    Validation.EXTERNAL: "external sample",
    Validation.TEMPORAL: "later sample",
    Validation.SPLIT: "test set",
    None: "study sample",
}
"""For a sample that the paper gives no name, by how it served."""
_LONGEST_NAME = 32


def usual_sample_name(validation: Validation | None) -> str:
    return SAMPLE_NAMES.get(validation, SAMPLE_NAMES[None])


def _spelling(words: str) -> str:
    """Equal for `Random Forest` and `random-forest`, but not for `NEWS` and `NEWS+`."""
    return slug(words.replace("+", " plus "))


def free_name(words: str, default: str, taken: Collection[str]) -> str:
    wish = _spelling(words)[:_LONGEST_NAME].rstrip("-") or default
    folded = {fold_key(name) for name in (*taken, NOT_STATED)}
    names = (f"{wish}-{number}" if number > 1 else wish for number in count(1))
    return next(name for name in names if fold_key(name) not in folded)


def new_sample(study: Study, wish: str, values: Mapping[str, Any]) -> tuple[str, dict[KeyPath, Any]]:
    """Its name, and the changes that add it. Results that left the only sample unnamed now name it."""
    name = free_name(wish, "sample", study.samples)
    pinned: dict[KeyPath, Any] = {
        ("results", position, "sample"): result.sample or NOT_STATED
        for position, result in enumerate(study.results)
    }
    return name, {("samples", name): dict(values), **pinned}


def new_model(study: Study, wish: str, values: Mapping[str, Any]) -> tuple[str, dict[KeyPath, Any]]:
    """The first model is the primary one, and owns the results so far."""
    name = free_name(wish, "model", study.models)
    # Among several models, every result names its own already.
    unnamed = study.results if len(study.models) < 2 else ()
    pinned: dict[KeyPath, Any] = {
        ("results", position, "model"): result.model or name for position, result in enumerate(unnamed)
    }
    # A key that is the algorithm's own spelling is shown as the algorithm.
    shown = wish if wish and name != slug(values.get("algorithm") or "") else None
    return name, {
        ("models", name): {"name": shown, **values, "primary": None if study.models else True},
        **pinned,
    }


def model_named(study: Study, words: str) -> tuple[str, dict[KeyPath, Any]]:
    """The model that a paper's words stand for, with the changes that add it if it is new."""
    main = main_model(study)
    if main and not words:
        return main, {}
    if known := known_model(study, words):
        return known, {}
    for name, model in study.models.items():
        if _spelling(words) in (_spelling(name), _spelling(model.algorithm or name)):
            return name, {}
    if main and all(result.model != main for result in study.results):
        # The first result is the main model's, unless it is plainly of another kind.
        algorithm = study.models[main].algorithm
        if not algorithm or guidance_for(algorithm) == (guidance_for(words) or None):
            return main, {("models", main, "algorithm"): algorithm or words}
    return new_model(study, words, {"algorithm": words or None})


def known_model(study: Study, words: str) -> str | None:
    """The key of the model that is shown by this name."""
    names = {_spelling(model.shown_as(key)): key for key, model in study.models.items()}
    return names.get(_spelling(words)) if words else None


def renamed_model(study: Study, key: str | None, words: str) -> dict[KeyPath, Any]:
    """The key stays, and so does all that refers to it. Without a key, the study's first model is added."""
    if key is None:
        return new_model(study, words, {"algorithm": words})[1]
    model = study.models[key]
    # "RF" says more of the algorithm than "final model" does.
    is_only_a_name = model.algorithm in (None, model.shown_as(key))
    follows = words and is_only_a_name and (guidance_for(words) or not guidance_for(model.algorithm))
    return {("models", key, "name"): words, **({("models", key, "algorithm"): words} if follows else {})}


def main_model(study: Study) -> str | None:
    models = study.models
    return max(models, key=lambda name: (models[name].primary, not models[name].baseline), default=None)
