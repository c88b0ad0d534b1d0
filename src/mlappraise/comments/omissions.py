"""What the paper does not say, gathered into a few comments."""

from collections.abc import Sequence
from dataclasses import replace

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.base.prose import listed
from mlappraise.checklist.options import Outcome
from mlappraise.comments import ranking
from mlappraise.comments.design import notes_on, with_passage
from mlappraise.comments.matters import Matter
from mlappraise.comments.notes import Said, asks_something
from mlappraise.comments.phrases import prose, within_sentence
from mlappraise.comments.proposal import ProposedComment
from mlappraise.comments.stakes import inflated_result

_MODEL = "item-model-available"
MATERIALS = {
    "item-code-available": "the code",
    "item-data-available": "the data",
    _MODEL: "the fitted model",
}
GRAVE_SILENCES = {
    "item-realistic-controls": (
        ranking.UNREPORTED_CRITICAL,
        "I could not tell who the people without the condition were. If they were healthier than those who "
        "would be tested in practice, performance is overstated.",
    ),
    "item-held-out-test": (
        ranking.UNREPORTED_TEST,
        "I could not tell how the performance was estimated. If it was measured on the data that the model "
        "was fitted to, it is likely to be optimistic.",
    ),
}
"""These weigh more than other details, so each has its own rank and opening."""
OTHER_STEPS = "item-test-data-untouched"
"""Not critical, but asked with the critical steps if there is a comment on them."""
_STEPS = {
    "item-selection-after-split": "selecting predictors",
    "item-oversampling-after-split": "rebalancing the classes",
    "item-tuning-after-split": "tuning",
    "item-imputation-after-split": "imputing missing values",
    OTHER_STEPS: "choosing the cut-off",
}
_OTHER_DOUBTS = {
    "item-outcome-not-in-predictors": "whether the predictors are free of the outcome",
    "item-split-by-person": "whether the same people appear in the training and the test data",
}
UNREPORTED_DETAILS = "I could not find some details that readers need to judge or repeat the work."
_IN_FULL = "Please give the fitted model in full, so that others can compute its predictions."
_LONGEST_LIST = 6
"""More requests than this are gathered by subject."""


def leakage_comment(matters: Sequence[Matter], appraisal: Appraisal, said: Said) -> ProposedComment:
    """For the critical items that the paper does not report."""
    result = inflated_result(appraisal) or "the reported performance"
    doubts = [_OTHER_DOUBTS[matter.id] for matter in matters if matter.id in _OTHER_DOUBTS]
    if steps := [_STEPS[matter.id] for matter in matters if matter.id in _STEPS]:
        doubts.append(f"whether the test data played a part in {listed(steps, 'or')}")
    doubt = listed(doubts) if doubts else "whether the test was independent of the model's development"
    opening = f"I could not tell from the methods {doubt}. This matters because {result} could be too high."
    # Silence weighs less than a fault that is known, unless the paper's own words point to a grave leak.
    grave = [matter for matter in matters if matter.id != OTHER_STEPS and not _is_mild(matter)]
    name = ranking.UNREPORTED_CRITICAL if grave else ranking.UNREPORTED_MILD_LEAK
    if any(matter.questions for matter in grave):
        name = ranking.LIKELY_LEAK
    comment = _listing("unreported-separation", "Independence of the test", name, opening, matters, said)
    if any(matter.has_note or matter.questions for matter in matters):
        return replace(comment, as_faults=comment.as_requests)
    return replace(comment, as_faults=[f"I could not tell {doubt}. Please make that clear."])


def _is_mild(matter: Matter) -> bool:
    return matter.answers[0].state.item.id in ranking.MILD_LEAKS


def grave_silence_comment(matter: Matter, said: Said) -> ProposedComment:
    name, opening = GRAVE_SILENCES[matter.id]
    return _listing(matter.id, matter.answers[0].state.item.title, name, opening, [matter], said)


def reporting_comment(matters: Sequence[Matter], appraisal: Appraisal, said: Said) -> ProposedComment:
    """For the other items that it does not report."""
    places = {state.item.id: place for place, state in enumerate(appraisal.core.items)}
    matters = sorted(matters, key=lambda matter: places.get(matter.answers[0].state.item.id, len(places)))
    comment = _listing(
        "unreported-details", "Reporting", ranking.UNREPORTED, UNREPORTED_DETAILS, matters, said
    )
    if len(matters) <= _LONGEST_LIST:
        return comment
    subjects = {
        state.item.id: domain.domain.id for domain in appraisal.core.domains for state in domain.items
    }
    by_subject: dict[str, list[str]] = {}
    for matter, request in zip(matters, comment.bullets, strict=True):
        by_subject.setdefault(subjects.get(matter.answers[0].state.item.id, ""), []).append(request)
    bullets = [prose(*requests) for requests in by_subject.values()]
    return replace(comment, bullets=bullets, as_requests=bullets)


def availability_comment(matters: Sequence[Matter], said: Said) -> ProposedComment:
    """One comment on whichever of the code, the data and the model cannot be had."""
    matters = sorted(matters, key=lambda matter: list(MATERIALS).index(matter.id))
    notes = {matter.id: notes_on(matter, said) for matter in matters}
    absent, limited, is_model_partial = _by_access([matter for matter in matters if not notes[matter.id]])
    requests = _requests_to_share([matter for matter in matters if not asks_something(notes[matter.id])])
    text = prose(
        *notes.values(),
        f"I could not find a way for readers to obtain {listed(absent, 'or')}." if absent else "",
        f"Access to {listed(limited)} is limited." if limited else "",
        "The fitted model is not fully specified." if is_model_partial else "",
        *requests,
    )
    things = listed(MATERIALS[matter.id].removeprefix("the ") for matter in matters)
    comment = _about(matters, "availability", f"Availability of the {things}", "code-available", text)
    lines = [prose(*notes.values(), *requests)] if any(notes.values()) else requests
    return replace(comment, as_requests=lines)


def _by_access(matters: Sequence[Matter]) -> tuple[list[str], list[str], bool]:
    """What cannot be had; the code and data that can in part; and whether the model can in part."""
    partly = [matter.id for matter in matters if matter.answers[0].state.outcome is Outcome.PARTLY]
    absent = [MATERIALS[matter.id] for matter in matters if matter.id not in partly]
    return absent, [MATERIALS[id] for id in partly if id != _MODEL], _MODEL in partly


def _requests_to_share(matters: Sequence[Matter]) -> list[str]:
    """The authors may have given their terms or reasons, so they are not asked for those."""
    absent, limited, is_model_partial = _by_access(matters)
    requests = (
        absent and f"Please make {listed(absent)} available, or offer another way to check the results.",
        limited and f"Please widen access to {listed(limited)} as far as possible.",
        is_model_partial and _IN_FULL,
    )
    return [request for request in requests if isinstance(request, str)]


def _listing(
    id: str, heading: str, name: str, opening: str, matters: Sequence[Matter], said: Said
) -> ProposedComment:
    notes = [notes_on(matter, said) for matter in matters]
    requests = [_request(matter, note) for matter, note in zip(matters, notes, strict=True)]
    if len(matters) > 1:
        comment = _about(matters, id, heading, name, opening, requests)
    else:
        comment = _about(matters, id, heading, name, prose("" if notes[0] else opening, *requests))
    topics = listed(within_sentence(matter.answers[0].state.item.title) for matter in matters)
    return replace(comment, gist=prose(f"The paper is unclear on {topics}.", *notes), as_requests=requests)


def _request(matter: Matter, notes: str) -> str:
    state = matter.answers[0].state
    item = state.item
    by_outcome = {Outcome.FAIL: item.request, Outcome.PARTLY: item.partly_request or item.request}
    request = by_outcome.get(state.outcome, item.not_reported_request)
    if notes:
        return prose(notes, "" if asks_something(notes) else request)
    request, *quoted = with_passage(request, [state.where], matter)
    return prose(*quoted, request)


def _about(
    matters: Sequence[Matter], id: str, heading: str, name: str, text: str, bullets: Sequence[str] = ()
) -> ProposedComment:
    rank = ranking.rank_of([name])
    basis = [fact for matter in matters for fact in matter.basis]
    items = {item for matter in matters for item in matter.items}
    return ProposedComment(
        id, ranking.is_major(rank), heading, text, bullets, basis=basis, rank=rank, items=items
    )
