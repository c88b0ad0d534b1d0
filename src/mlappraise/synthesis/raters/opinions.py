"""What several raters made of one paper: their answers, ratings and dismissals."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from mlappraise.checklist.options import Level, Outcome
from mlappraise.checklist.scopes import Scope, read_scope
from mlappraise.checklist.states import Assessment, ItemState, JudgementState
from mlappraise.rules.runner import rule_named
from mlappraise.synthesis.raters.matching import Matches, shared_names
from mlappraise.synthesis.raters.votes import Ballot, Point, PointKind, Rater, merged

_Assessments = dict[Scope, Assessment]


def opinion_points(raters: Sequence[Rater], matches: Matches) -> list[Point]:
    by_rater = {
        rater.name: _by_shared_scope(rater, shared_names(matches.models, at))
        for at, rater in enumerate(raters)
    }
    points: list[Point] = []
    for scope in dict.fromkeys(scope for own in by_rater.values() for scope in own):
        # Whoever has no answers of their own for a model has given those that hold for all models.
        nearest = {
            name: found[-1]
            for name, own in by_rater.items()
            if (found := [own[layer] for layer in scope.layers if layer in own])
        }
        wider = [point for point in points if point.key[1] in {layer.key for layer in scope.layers}]
        points += _unless_repeated([*_answers(scope, nearest), *_judgements(scope, nearest)], wider)
    return [point for point in points if point.ballots] + list(_strays(raters))


def _by_shared_scope(rater: Rater, models: dict[str, str]) -> _Assessments:
    return {
        Scope(each.checklist.id, each.model and models[each.model], each.stage): each
        for each in rater.appraisal.assessments.values()
    }


def _unless_repeated(points: list[Point], wider: list[Point]) -> list[Point]:
    """An answer that holds for every model counts once, not once more for each."""
    inherited = {(point.kind, point.key[2]): point.ballots for point in wider}
    return [point for point in points if point.ballots != inherited.get((point.kind, point.key[2]))]


def _title(scope: Scope, assessment: Assessment) -> str:
    return replace(assessment, model=scope.model, stage=scope.stage).title


def _answers(scope: Scope, assessments: dict[str, Assessment]) -> Iterator[Point]:
    first = next(iter(assessments.values()))
    title = _title(scope, first)
    items = {state.item.id: state.item for each in assessments.values() for state in each.items}
    for id, item in items.items():
        if all(each.is_covered_by(id, items) for each in assessments.values()):
            continue
        states = [(name, each.by_id[id]) for name, each in assessments.items() if id in each.by_id]
        ballots = [
            _answer(name, state) for name, state in states if state.option or state.note or state.where
        ]
        yield Point(
            PointKind.ANSWER,
            ("answers", scope.key, id),
            title,
            item.title,
            ballots,
            first.checklist.title,
            item,
        )


def _answer(rater: str, state: ItemState) -> Ballot:
    is_derived = state.derived_from is not None
    return Ballot(
        rater, state.answer, state.answer, state.label, state.level, state.account, state.where, is_derived
    )


def _judgements(scope: Scope, assessments: dict[str, Assessment]) -> Iterator[Point]:
    first = next(iter(assessments.values()))
    title = _title(scope, first)
    by_key: dict[str, dict[str, JudgementState]] = {}
    for name, assessment in assessments.items():
        for state in assessment.judgements:
            by_key.setdefault(state.key, {})[name] = state
    for key, states in by_key.items():
        ballots = [
            Ballot(
                name,
                rating.word,
                rating.word,
                rating.label,
                rating.level,
                state.reason,
                None,
                not state.chosen,
                not state.chosen and _has_blanks(assessments[name], key),
            )
            for name, state in states.items()
            if (rating := state.rating).level is not Level.NONE
        ]
        yield Point(
            PointKind.JUDGEMENT,
            ("judgements", scope.key, key),
            title,
            next(iter(states.values())).title,
            ballots,
            first.checklist.title,
        )


def _has_blanks(assessment: Assessment, key: str) -> bool:
    """Whether an item behind this rating is unanswered: one of its domain, or any for an overall rating."""
    domain = next((domain for domain in assessment.domains if domain.judgement.key == key), None)
    states = domain.items if domain else assessment.items
    return any(state.outcome is Outcome.UNANSWERED and not state.item.condition for state in states)


def _strays(raters: Sequence[Rater]) -> Iterator[Point]:
    """Entries that no checklist in use has are compared by their bare words, so that none is lost."""
    found: dict[tuple[PointKind, str, str], list[Ballot]] = {}
    for rater in raters:
        study, assessments = rater.study, rater.appraisal.assessments
        orphans = {
            (each.key, each.item) for assessment in assessments.values() for each in assessment.orphans
        }
        entries = [
            *(
                (PointKind.ANSWER, key, id, each.answer, each.note, each.where)
                for key, group in study.answers.items()
                for id, each in group.items()
            ),
            *(
                (PointKind.JUDGEMENT, key, id, each.rating, each.reason, None)
                for key, group in study.judgements.items()
                for id, each in group.items()
            ),
        ]
        for kind, key, id, word, note, where in entries:
            scope = read_scope(key, study.models)
            if (key, id) in orphans or not scope or scope.key not in assessments:
                found.setdefault((kind, key, id), []).append(
                    Ballot(rater.name, word, word, word or "", None, note, where)
                )
    for (kind, key, id), ballots in found.items():
        yield Point(kind, (f"{kind}s", key, id), key, id, ballots, key)


def dismissals(raters: Sequence[Rater], matches: Matches) -> tuple[list[dict[str, Any]], list[Point]]:
    """The entries for flags that every rater dismissed, and a point for each that only some did."""
    shared: dict[tuple[str, ...], dict[str, dict[str, Any]]] = {}
    for at, rater in enumerate(raters):
        names = {"model": shared_names(matches.models, at), "sample": shared_names(matches.samples, at)}
        for dismissal in rater.study.dismissed:
            entry = dismissal.model_dump(exclude_defaults=True)
            entry |= {key: own[entry[key]] for key, own in names.items() if entry.get(key) in own}
            target = tuple(
                str(value).lower()
                for key, value in entry.items()
                if key not in ("reason", "severity", "numbers")
            )
            shared.setdefault(target, {})[rater.name] = entry
    agreed, points = [], []
    for target, entries in shared.items():
        if len(entries) == len(raters):
            agreed.append(
                entries[raters[0].name] | {"reason": merged(each["reason"] for each in entries.values())}
            )
            continue
        ballots = [
            Ballot(name, "dismissed", True, "Dismissed", note=entries[name]["reason"])
            if name in entries
            else Ballot(name, "not-dismissed", False, "Not dismissed")
            for name in (rater.name for rater in raters)
        ]
        points.append(
            Point(PointKind.DISMISSAL, ("dismissed", *target), "Flag", rule_named(target[0]).title, ballots)
        )
    return agreed, points
