"""What is said of the whole study holds for each model and stage, until they say otherwise."""

from collections.abc import Mapping
from typing import TypeVar

from mlappraise.checklist.judging import overall_key
from mlappraise.checklist.schema import Checklist, fold_id
from mlappraise.checklist.scopes import Scope, read_scope
from mlappraise.study.opinions import Answer, Judgement
from mlappraise.study.schema import Study

T = TypeVar("T")
Groups = Mapping[Scope, Mapping[str, T]]


def by_scope(groups: Mapping[str, Mapping[str, T]], study: Study) -> Groups[T]:
    """The file's `answers` or `judgements`, with their keys read and their ids folded."""
    found: dict[Scope, dict[str, T]] = {}
    for key, group in groups.items():
        if scope := read_scope(key, study.models):
            found.setdefault(scope, {}).update({fold_id(id): entry for id, entry in group.items()})
    return found


def answers_at(scope: Scope, checklist: Checklist, answers: Groups[Answer]) -> dict[str, Answer]:
    found: dict[str, Answer] = {}
    for layer in scope.layers:
        own = answers.get(layer, {})
        if found and checklist.by_performance:
            # One model's answer for every kind of performance overrules the study's answers for single kinds.
            answered = {id for id, given in own.items() if given.answer}
            rows = {id: fold_id(checklist.row_id(id)) for id in found}
            found = {id: given for id, given in found.items() if rows[id] not in answered}
        for id, given in own.items():
            is_remark = id in found and not given.answer
            found[id] = (
                found[id].model_copy(update={key: value for key, value in given if value})
                if is_remark
                else given
            )
    return found


def ratings_at(
    scope: Scope, checklist: Checklist, answers: Groups[Answer], ratings: Groups[Judgement]
) -> dict[str, Judgement]:
    """A wider rating lapses where its grounds have changed, so that it cannot hide one model's fault."""
    found: dict[str, Judgement] = {}
    for layer in scope.layers:
        own = ratings.get(layer, {})
        answered = {
            fold_id(checklist.row_id(id)) for id, given in answers.get(layer, {}).items() if given.answer
        }
        for domain in checklist.domains if found else ():
            key, overall = fold_id(domain.id), overall_key(domain.part)
            if key in own or any(fold_id(item.id) in answered for item in domain.items):
                found.pop(key, None)
                found.pop(overall, None)
            if f"{key}-applicability" in own:
                found.pop(f"{overall}-applicability", None)
        found.update(own)
    return found
