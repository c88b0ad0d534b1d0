"""Assessing a study with each of its checklists."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from mlappraise.base.errors import Problem, suggest
from mlappraise.checklist.answering import Answered, item_states
from mlappraise.checklist.asking_apart import Apart
from mlappraise.checklist.conditions import Reference, read_condition, statements_in
from mlappraise.checklist.copies import without_copies
from mlappraise.checklist.facts import Known, what_is_known
from mlappraise.checklist.judging import judge_domain, judge_overall, weighted_score
from mlappraise.checklist.layering import Groups, answers_at, by_scope, ratings_at
from mlappraise.checklist.performance import Performance
from mlappraise.checklist.proposals import Proposer
from mlappraise.checklist.ratings import rating_named
from mlappraise.checklist.schema import Checklist, fold_id
from mlappraise.checklist.scopes import Scope, checklist_id, read_scope
from mlappraise.checklist.states import Assessment, ItemState, Orphan
from mlappraise.rules.runner import Findings
from mlappraise.study.model_names import names_for_imported_keys
from mlappraise.study.opinions import Answer, Judgement
from mlappraise.study.schema import Study

FOREIGN_PREFIX = "custom-"
"""Marks imported ratings of a tool that has no checklist here."""
_NOT_IN_USE = "Its checklist is not in use: give its file with --checklist or --settings."


class _Input(NamedTuple):
    """What is known when one checklist is answered for one scope."""

    checklist: Checklist
    scope: Scope
    known: Known


def assess_all(findings: Findings, checklists: Sequence[Checklist]) -> dict[str, Assessment]:
    """Each checklist's plain assessment, followed by those that the file has for a model or stage."""
    study = findings.case.study
    answers, choices = by_scope(study.answers, study), by_scope(study.judgements, study)
    answers = without_copies(checklists, answers)
    inputs = tuple(
        _Input(checklist, scope, _known(findings, checklist, scope, answers.get(scope, {})))
        for checklist in checklists
        for scope in dict.fromkeys([Scope(checklist.id), *answers, *choices])
        if scope.checklist == checklist.id
    )
    assessments = _assessed(inputs, answers, choices) if answers else dict(_unanswered(inputs))
    for checklist, scope, _ in inputs if choices and not answers else ():
        if ratings := ratings_at(scope, checklist, answers, choices):
            assessments[scope.key] = _rated(assessments[scope.key], ratings)
    for key, orphans in _orphans(study, assessments).items():
        assessments[key] = replace(assessments[key], orphans=orphans)
    names = names_for_imported_keys(study) if any(given.scope.model for given in inputs) else {}
    for key, assessment in assessments.items():
        if assessment.model in names:
            assessments[key] = replace(assessment, model_name=names[assessment.model])
    return assessments


def _known(findings: Findings, checklist: Checklist, scope: Scope, answers: Mapping[str, Answer]) -> Known:
    kinds = tuple(Performance) if checklist.by_performance else ()
    bases = (read_condition(given.basis, checklist.id) for given in answers.values() if given.basis)
    wanted = statements_in(checklist).union(*(basis.statements for basis in bases))
    return what_is_known(findings, wanted, scope.model, scope.stage, kinds)


def blank_assessment(checklist: Checklist) -> Assessment:
    """The checklist with nothing answered, for its list of `judgements` or a form to print."""
    return _unanswered((_Input(checklist, Scope(checklist.id), Known()),))[checklist.id]


@lru_cache(maxsize=1024)
def _unanswered(inputs: tuple[_Input, ...]) -> dict[str, Assessment]:
    """Most studies of a batch have no answers, and fall into a few patterns of facts."""
    return _assessed(inputs, {}, {})


def _assessed(
    inputs: tuple[_Input, ...],
    answers: Groups[Answer],
    choices: Groups[Judgement],
) -> dict[str, Assessment]:
    answered = {
        scope: item_states(checklist, answers_at(scope, checklist, answers), known.statements)
        for checklist, scope, known in inputs
    }
    checklists = tuple(dict.fromkeys(given.checklist for given in inputs))
    if lapsed := set(_lapsed(inputs, checklists, answers, answered)):
        # What rested on these may lapse in turn.
        return _assessed(inputs, _reopened(answers, lapsed), choices)
    assessments = {}
    for checklist, scope, known in inputs:
        proposer = Proposer(checklists, scope, known, _seen_from(scope, checklists, answered))
        rows = [proposer.offered(reference) for reference in answered[scope].states]
        unasked = [state for apart in answered[scope].apart.values() for state in apart.unasked]
        ratings = ratings_at(scope, checklist, answers, choices)
        assessments[scope.key] = _judged(checklist, scope, rows, unasked, ratings)
    return assessments


def _lapsed(
    inputs: tuple[_Input, ...],
    checklists: Sequence[Checklist],
    answers: Groups[Answer],
    answered: Mapping[Scope, Answered],
) -> Iterator[tuple[Scope, str]]:
    """The confirmed proposals whose basis no longer holds. An item that is not in use changes nothing."""
    for _, scope, known in inputs:
        bases = {
            id: given.basis for id, given in answers.get(scope, {}).items() if given.answer and given.basis
        }
        if not bases:
            continue
        states = _seen_from(scope, checklists, answered).states
        true = known.statements.union(*(statements for _, statements in known.by_performance))
        for id, basis in bases.items():
            statements, sources = read_condition(basis, scope.checklist)
            has_changed = any(link in states and states[link].answer != word for link, word in sources)
            if has_changed or not true.issuperset(statements):
                yield scope, id


def _reopened(answers: Groups[Answer], lapsed: Set[tuple[Scope, str]]) -> Groups[Answer]:
    return {
        scope: {
            id: given.model_copy(update={"answer": None}) if (scope, id) in lapsed else given
            for id, given in group.items()
        }
        for scope, group in answers.items()
    }


def _seen_from(scope: Scope, checklists: Sequence[Checklist], answered: Mapping[Scope, Answered]) -> Answered:
    """Every checklist's items, as answered for the nearest model and stage."""
    states: dict[Reference, ItemState] = {}
    apart: dict[Reference, Apart] = {}
    for checklist in checklists:
        layers = scope._replace(checklist=checklist.id).layers
        nearest = next(answered[layer] for layer in reversed(layers) if layer in answered)
        states.update(nearest.states)
        apart.update(nearest.apart)
    return Answered(states, apart)


def _judged(
    checklist: Checklist,
    scope: Scope,
    rows: list[list[ItemState]],
    unasked: list[ItemState],
    choices: Mapping[str, Judgement],
) -> Assessment:
    in_order = iter(rows)
    domains = [
        judge_domain(domain, [state for _ in domain.items for state in next(in_order)], choices)
        for domain in checklist.domains
    ]
    items = [state for domain in domains for state in domain.items]
    overall, score = judge_overall(checklist, domains, choices), weighted_score(checklist, items)
    return Assessment(
        checklist, scope.key, scope.model, scope.stage, items, domains, overall, score, [], unasked
    )


def _rated(unrated: Assessment, choices: Mapping[str, Judgement]) -> Assessment:
    """A review's sheet often has ratings without answers, and those leave every item as it is."""
    domains = [judge_domain(state.domain, state.items, choices) for state in unrated.domains]
    return replace(unrated, domains=domains, overall=judge_overall(unrated.checklist, domains, choices))


def _orphans(study: Study, assessments: Mapping[str, Assessment]) -> dict[str, list[Orphan]]:
    """By the key of the assessment that reports them: the first one, where their own is gone."""
    found: dict[str, list[Orphan]] = {}
    for key in dict.fromkeys([*study.answers, *study.judgements]):
        scope = read_scope(key, study.models)
        home = assessments.get(scope.key) if scope else None
        is_foreign = key.startswith(FOREIGN_PREFIX) and not home and key not in study.answers
        if not is_foreign and (strays := list(_strays(study, key, home))):
            found.setdefault(home.key if home else next(iter(assessments)), []).extend(strays)
    return found


def _strays(study: Study, key: str, home: Assessment | None) -> Iterator[Orphan]:
    def reason(what: str) -> str:
        return f"{home.checklist.title} has no such {what}." if home else _NOT_IN_USE

    for id, answer in study.answers.get(key, {}).items():
        if not (home and home.checklist.item(id)):
            yield Orphan(key, id, answer.answer, answer.note, answer.where, reason("item"))
    for id, choice in study.judgements.get(key, {}).items():
        if not (home and any(fold_id(judgement.key) == fold_id(id) for judgement in home.judgements)):
            yield Orphan(key, id, choice.rating, choice.reason, None, reason("rating"))


def answer_problems(study: Study, checklists: Sequence[Checklist]) -> list[Problem]:
    """Words that are no option, and models that the study lacks. An unknown item is an orphan instead."""
    problems: list[Problem] = []
    by_id = {checklist.id: checklist for checklist in checklists}
    for section, groups in (("answers", study.answers), ("judgements", study.judgements)):
        for key in groups:
            if not (checklist := by_id.get(checklist_id(key))):
                continue
            if read_scope(key, study.models) is None:
                name = key.partition("/")[2]
                advice = suggest(name, study.models) or 'Add it under "models:".'
                problems.append(Problem(f'"{name}" is not among the models.', advice, key=(section, key)))
            check = _bad_answers if section == "answers" else _bad_ratings
            problems += check(study, key, checklist)
    return problems


def _bad_answers(study: Study, key: str, checklist: Checklist) -> Iterator[Problem]:
    for id, given in study.answers[key].items():
        if not (item := checklist.item(id)):
            continue
        known = [reason.id for reason in item.reasons]
        for word in dict.fromkeys(word for word in (*given.because, *given.which) if word not in known):
            advice = f"Use any of: {', '.join(known)}." if known else 'Write it under "note".'
            cause = f'"{word}" is not a reason of {checklist.id} item {item.id}.'
            yield Problem(
                cause, advice, key=("answers", key, id, "because" if word in given.because else "which")
            )
        if given.answer and not item.option(given.answer):
            advice = f"Use one of: {', '.join(option.word for option in item.options)}."
            cause = f'"{given.answer}" is not an answer to {checklist.id} item {item.id}.'
            yield Problem(cause, advice, key=("answers", key, id))


def _bad_ratings(study: Study, key: str, checklist: Checklist) -> Iterator[Problem]:
    scales = {fold_id(state.key): state.options for state in blank_assessment(checklist).judgements}
    for id, choice in study.judgements[key].items():
        if (scale := scales.get(fold_id(id))) and not rating_named(choice.rating, scale):
            advice = f"Use one of: {', '.join(rating.word for rating in scale)}."
            yield Problem(f'"{choice.rating}" is not a rating of {id}.', advice, key=("judgements", key, id))
