"""The checklists' items and ratings, as questions."""

from collections.abc import Iterator
from dataclasses import replace

from mlappraise.checklist.options import FAULTS, Level
from mlappraise.checklist.schema import CORE, Item
from mlappraise.checklist.states import Assessment, DomainState, ItemState, JudgementState, Proposal
from mlappraise.guide.entries import answer_changes, entry_changes, entry_key, implied_design, page_changes
from mlappraise.guide.models import algorithm_help
from mlappraise.guide.naming import main_model
from mlappraise.guide.question import Choice, Edit, Offer, Question, Remarks, ReviewState
from mlappraise.study.suggested import Passage

MOST_PASSAGES = 3
_REOPENED = "You confirmed a proposal here, but what it rested on has changed."
_WHY = "Why? The report shows this."
_WHY_OF_CORE = "Why? The report shows this, and so does the letter if you rate it as a concern."


def checklist_questions(at: ReviewState, assessment: Assessment) -> Iterator[Question]:
    for domain in assessment.domains:
        heading = domain.domain.title
        for state in _with_unasked(at, assessment, domain):
            yield _item_question(at, assessment, state, heading)
        for judgement in filter(None, (domain.judgement, domain.applicability)):
            yield from _rating_questions(at, assessment, judgement, heading)
    for judgement in assessment.overall:
        yield from _rating_questions(at, assessment, judgement, "Overall")


def _section(assessment: Assessment, heading: str) -> str:
    return heading if assessment.key == CORE else f"{assessment.title}: {heading}"


def _with_unasked(at: ReviewState, assessment: Assessment, domain: DomainState) -> Iterator[ItemState]:
    """An answer that holds for every kind of performance is followed by each kind, to be overruled there."""
    asked = {state.item.id for state in domain.items}
    for item in domain.domain.items:
        # A dispute borrows its wording from the question, even one that is now asked apart.
        if item.id in asked or at.appraisal.study.disputed:
            yield assessment.by_id[item.id]
        for narrower in assessment.checklist.by_performance.get(item.id, {}).values():
            state = assessment.by_id[narrower.id]
            if narrower.id in asked:
                yield state
            elif state.applies:
                yield replace(state, note=None, where=None, derived_from=f"the answer to item {item.id}")


def _item_question(at: ReviewState, assessment: Assessment, state: ItemState, heading: str) -> Question:
    item, proposal = state.item, state.proposal
    key = entry_key(at, "answers", assessment.key, item.id)
    core_ids = [item.id] if assessment.key == CORE else item.core_ids
    passages = _passages(at, core_ids)

    def answer(value: str, _: str) -> Edit:
        option = item.option(value)
        is_fault = bool(option and option.outcome in FAULTS)
        values = {"answer": value, "basis": None, **page_changes(state, passages or (), is_fault=is_fault)}
        if proposal and value == proposal.answer:
            values |= {"where": state.where or proposal.where, "basis": _basis(at, item, proposal)}
        return Edit({**answer_changes(at, key, values), **implied_design(at, key, value)})

    hint = f"{item.how} {item.where and f'Where to look: {item.where}'}".strip()
    if state.is_reopened:
        hint = f"{_REOPENED} {hint}".strip()
    help = {"Why it matters": item.why, "Where to look": item.where, "Good": item.good, "Bad": item.bad}
    help["What to ask of the authors"] = item.request
    return Question(
        f"answers.{assessment.key}.{item.id}",
        _section(assessment, heading),
        item.question,
        answer,
        heading=heading,
        about="" if assessment.key == CORE or item.condition else f"Item {item.id}",
        value=state.answer or "",
        hint=hint,
        choices=[Choice(option.word, option.label, option.key) for option in item.options],
        help=[*((title, text) for title, text in help.items() if text), *_algorithm_help(at, core_ids)],
        offers=[Offer(proposal.answer, proposal.source)] if proposal else (),
        passages=passages,
        hints=at.hints_for(core_ids),
        remarks=Remarks(
            at.typed((*key, "note")) or state.note or "",
            state.where or "",
            at.typed((*key, "private")),
            lambda name, text: answer_changes(at, key, {name: text}),
        ),
        derived_from=state.derived_from,
        settled=not state.applies,
        applies=state.applies,
        quick=item.quick and assessment.key == CORE,
        critical=item.critical,
    )


def _basis(at: ReviewState, item: Item, proposal: Proposal) -> str:
    """With the flags that make the item's point, since dismissing one takes that point back."""
    option = item.option(proposal.answer)
    is_fault = option and option.outcome in FAULTS
    flags = (f"flag {flag.rule}" for flag in at.appraisal.flags if is_fault and flag.rule in item.rules)
    return " and ".join(dict.fromkeys((*proposal.basis, *flags)))


def _core_domains(at: ReviewState, core_ids: list[str]) -> list[str]:
    domains = at.appraisal.core.checklist.domains
    return [domain.id for domain in domains if any(item.id in core_ids for item in domain.items)]


def _passages(at: ReviewState, core_ids: list[str]) -> list[Passage] | None:
    """None if no manuscript was searched for this."""
    suggested = at.suggested
    if suggested.passages:
        domains = _core_domains(at, core_ids)
        return list(suggested.passages.get(domains[0], ())) if domains else None
    if not (suggested.files and core_ids):
        return None
    return suggested.passages_for_all(core_ids)[:MOST_PASSAGES]


def _algorithm_help(at: ReviewState, core_ids: list[str]) -> list[tuple[str, str]]:
    study = at.appraisal.study
    name = main_model(study)
    is_about_it = name and "algorithm" in _core_domains(at, core_ids)
    return algorithm_help(study.models[name].algorithm) if name and is_about_it else []


def _rating_questions(
    at: ReviewState, assessment: Assessment, judgement: JudgementState, heading: str
) -> Iterator[Question]:
    if not judgement.options:
        return
    key = entry_key(at, "judgements", assessment.key, judgement.key)
    suggested = judgement.suggested if judgement.suggested in judgement.options else None

    def rate(value: str, reason: str) -> Edit:
        values = {"rating": value, "reason": reason}
        return Edit(entry_changes(at, key, "rating", values) if value else {key: None})

    # Applicability is the reviewer's own call. Any other rating asks for a reason, and needs it to overrule.
    overrules_nothing = judgement.suggested.level is Level.NONE
    why = "" if judgement.question else _WHY_OF_CORE if assessment.key == CORE else _WHY

    yield Question(
        f"judgements.{assessment.key}.{judgement.key}",
        _section(assessment, heading),
        judgement.question or f"Your rating: {judgement.title}",
        rate,
        heading=heading,
        about=judgement.title if judgement.question else "",
        value=judgement.rating.word if judgement.chosen or suggested else "",
        follow_up=judgement.reason or "",
        hint=f"Your reason: {judgement.reason}" if judgement.reason else judgement.advice,
        choices=[
            Choice(
                rating.word,
                rating.label,
                rating.key,
                "" if rating == suggested else why,
                is_complete_alone=overrules_nothing,
            )
            for rating in judgement.options
        ],
        derived_from="the answers above suggest it" if suggested and not judgement.chosen else None,
        settled=not judgement.question,
    )
