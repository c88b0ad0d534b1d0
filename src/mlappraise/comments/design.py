"""A comment on the design or the analysis: what and where, why it matters here, and what to do."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.base.prose import listed
from mlappraise.checklist.options import SHORTFALLS, Level, Outcome
from mlappraise.comments import ranking
from mlappraise.comments.flags import Wording, worded
from mlappraise.comments.matters import Answered, Matter
from mlappraise.comments.notes import Said, asks_something
from mlappraise.comments.phrases import cited, full_stop, page_reference, prose
from mlappraise.comments.proposal import ProposedComment
from mlappraise.comments.reach import is_overstated
from mlappraise.comments.stakes import LOW_PPV, stakes
from mlappraise.rules.rule import Flag, Severity
from mlappraise.rules.runner import rule_named
from mlappraise.study.findings import numbers_in
from mlappraise.study.suggested import FindingPlace

_WITHIN_ANOTHER = {
    "sites": "The conclusions nevertheless reach beyond the setting studied.",
    "portable": "Nor does the paper say where else the model could be expected to work.",
    "still-useful": "In particular, they claim more than the performance on new data supports.",
    "independent-sources": "The predictors and the outcome also come from the same source.",
    "use-in-practice": "Nor does the paper set out when and for whom the model would be used.",
    "representative": "The sample is therefore unlike the population for which the model is meant.",
    "selection-method": "The method of selection also favours chance findings.",
}
"""How a failed item is put when it is part of another item's comment: see `matters.PART_OF`."""
_OWN_REQUEST = ("random-part-called-external", "optimism-bootstrap-of-flexible-model")
"""Questions of screening that ask for something other than their item does."""
_SAID_IN_NUMBERS = {"believable": "too-high"}
"""By item, the reason that its flag gives too."""
_PARTLY = "The paper deals with this only in part."
_MOST_RUN_ON = 2
"""More reasons than this are listed."""
_FEW_TESTED = 50
"""In the smaller class. Under it, a rate is known only to 10 points or more either way."""
_HARDLY_TESTED = 20
"""Under it, chance outweighs most faults of design."""
_HARDLY_TRAINED = 2
"""Events per predictor. Under it, and with few events, the same holds."""
_LONGEST_QUOTATION = 35
"""In words. The authors know their text, so a longer sentence is only pointed to."""


class _Sentences(NamedTuple):
    what: list[str]
    """What is wrong, and where."""
    why: str
    request: str
    bullets: Sequence[str] = ()
    """Where several reasons each have a request of their own."""
    briefly: Sequence[str] | None = None
    """`what`, a line for each fault, if that differs."""
    is_stock: bool = False
    """`what` is the checklist's own sentence, which says no more than the request does."""


def design_comment(matter: Matter, appraisal: Appraisal, said: Said) -> ProposedComment:
    """For a matter with a fault, a flag or a confirmed question."""
    notes = notes_on(matter, said)
    flags = worded(matter.groups, appraisal)
    told = (
        _on_fault(matter, notes, flags, appraisal, said) if matter.faults else _on_flags(matter, notes, flags)
    )
    rank, is_major = _weight(matter, appraisal)
    request = "" if asks_something(notes) else told.request
    text = prose(*told.what, told.why, request)
    return ProposedComment(
        matter.id,
        is_major,
        _heading(matter, flags),
        text,
        told.bullets,
        basis=matter.basis,
        rank=rank,
        items=matter.items,
        gist=prose(*(told.briefly if told.bullets and told.briefly else told.what), told.why),
        # A question that was only asked must not stand under an opening that finds fault.
        as_faults=(told.briefly or [prose(*told.what)]) if matter.faults or flags else (),
        as_requests=[prose(told.why, request) if told.is_stock else text],
        is_outright=any(answer.state.outcome is Outcome.FAIL for answer in matter.faults),
    )


def notes_on(matter: Matter, said: Said) -> str:
    """The reviewer's notes that have not been said yet, each with its page and, if need be, its scope."""
    scopes_by_note: dict[str, list[Answered]] = {}
    for answer in matter.answers:
        if answer.state.note and answer.state.outcome in SHORTFALLS:
            scopes_by_note.setdefault(answer.state.note, []).append(answer)
    notes = []
    for note, answers in scopes_by_note.items():
        if text := cited(said.once(note), (answer.state.where for answer in answers)):
            scopes = [_scope(answer) for answer in answers]
            is_narrower = all(scopes) and len(answers) < len(matter.faults)
            notes.append(f"On {listed(scopes)}: {text}" if is_narrower else text)
    return prose(*notes)


def quotation(question: Flag) -> str:
    """`The manuscript says: "…" (p. 4).` The reviewer saw these words when confirming the question."""
    assert question.finding
    place = question.finding.places[0]
    if _is_long(place):
        return f"See {place.cited()}."
    where = f" ({place.cited()})" if place.cited() else ""
    return f'The manuscript says: "{place.quote.removesuffix(".")}"{where}.'


def with_passage(text: str, places: list[str | None], matter: Matter) -> list[str]:
    """The text with its pages, and the passage of a confirmed question. No page is given twice."""
    if not matter.questions:
        return [cited(text, places)]
    question = matter.questions[0]
    assert question.finding
    passage = question.finding.places[0]
    others = [place for place in places if page_reference(place) != f"p. {passage.page}"]
    if _is_long(passage):
        return [cited(text, [passage.cited(), *others])]
    return [cited(text, others), quotation(question)]


def _is_long(passage: FindingPlace) -> bool:
    return bool(passage.cited()) and len(passage.quote.split()) > _LONGEST_QUOTATION


def _on_fault(
    matter: Matter, notes: str, flags: list[Wording], appraisal: Appraisal, said: Said
) -> _Sentences:
    """Ticked reasons and a note take the place of our description."""
    lead = min(matter.faults, key=lambda answer: answer.state.outcome is Outcome.PARTLY)
    item, is_partly = lead.state.item, lead.state.outcome is Outcome.PARTLY
    measured = [flag for flag in flags if flag.has_numbers]
    findings = [flag.finding for flag in measured if not _repeats(flag, notes)]
    flags_speak = bool(measured) and (bool(lead.state.derived_from) or _has_concern(matter))
    places = [answer.state.where for answer in matter.faults]
    quotes, parts = _ticked_quotes(matter), list(_parts(matter, said))
    request = (is_partly and item.partly_request) or (measured[0].request if flags_speak else item.request)
    asks = prose(*(flag.ask for flag in matter.questions if flag.rule in _OWN_REQUEST))
    # A partial leak need not have reached the main result.
    needs_stake = not (
        notes or measured or any(part.has_note for part in matter.parts) or (is_partly and item.critical)
    )
    stake = _new_stake(item.id, appraisal, said) if needs_stake else ""
    if reasons := matter.answers[0].state.ticked:
        quotes = quotes or [quotation(question) for question in matter.questions[:1]]
        first = reasons[0].problem if quotes or notes else cited(reasons[0].problem, places)
        problems = [first, *(reason.problem for reason in reasons[1:])]
        if findings and reasons[0].id == _SAID_IN_NUMBERS.get(item.id):
            problems[0] = findings.pop(0)
        rest = [notes, *parts, *findings]
        briefly = [*problems[:-1], prose(problems[-1], *quotes, *rest)]
        if len(reasons) > _MOST_RUN_ON or len({reason.request for reason in reasons} - {""}) > 1:
            last_with = {reason.request: reason for reason in reasons}
            own = (reason.request if last_with[reason.request] is reason else "" for reason in reasons)
            bullets = list(map(prose, problems, own))
            closing = "" if all(reason.request for reason in reasons) else request
            return _Sentences([*quotes, *rest], stake, prose(closing, asks), bullets, briefly)
        requests = (reason.request or request for reason in reasons)
        # A request such as "report performance without it" must follow its problem, and not a quotation.
        is_single = [bool(reason.problem) for reason in matter.answers[0].state.reasons] == [True]
        what = [*quotes, *problems] if is_single else [*problems, *quotes]
        return _Sentences([*what, *rest], stake, prose(*requests, asks), (), briefly)
    request = prose(request, asks)
    if notes:
        # A note on one model or one kind of performance does not describe the others.
        is_partial = all(_scope(answer) for answer in matter.answers if answer.state.note)
        unnoted = [answer.state.where for answer in matter.faults if is_partial and not answer.state.note]
        ours = cited(item.problem, unnoted) if unnoted else ""
        return _Sentences([ours, notes, *quotes, *findings, *parts], "", request)
    if flags_speak:
        return _Sentences(
            [cited(findings[0], places), *parts, *quotes, *findings[1:]], measured[0].why, request
        )

    def told(problem: str) -> list[str]:
        first, *passage = [problem, *quotes] if quotes else with_passage(problem, places, matter)
        return [first, *passage, *parts, *findings]

    problem = (item.partly_problem or _PARTLY) if is_partly else item.problem
    briefly = [prose(*told(problem if is_partly else item.in_brief or problem))]
    is_stock = told(problem) == [problem]
    return _Sentences(told(problem), stake, request, (), briefly, is_stock)


def _ticked_quotes(matter: Matter) -> list[str]:
    """`The manuscript says: "…" (p. 1) and "…" (p. 9).`"""
    quotes = [
        f'"{quote.text.removesuffix(".")}"' + (f" ({quote.where})" if quote.where else "")
        for answer in matter.faults
        for quote in answer.state.quotes
    ]
    return [f"The manuscript says: {listed(dict.fromkeys(quotes))}."] if quotes else []


def _on_flags(matter: Matter, notes: str, flags: list[Wording]) -> _Sentences:
    """No answer finds fault, so a note may be about something else, and follows what the flags say."""
    if flags:
        what = [flag.finding for flag in flags if not _repeats(flag, notes)]
        quotes = [quotation(question) for question in matter.questions[:1]]
        return _Sentences(
            [*what, *([notes] if notes else quotes)], "" if notes else flags[0].why, flags[0].request
        )
    what = [text for question in matter.questions for text in (quotation(question), question.message)]
    return _Sentences([*what, notes], "", prose(*(question.ask for question in matter.questions)))


def _new_stake(item: str, appraisal: Appraisal, said: Said) -> str:
    return next(filter(None, map(said.once, stakes(item, appraisal))), "")


def _parts(matter: Matter, said: Said) -> Iterator[str]:
    for part in matter.parts:
        state = part.faults[0].state
        is_whole = state.outcome is Outcome.FAIL and state.item.id in _WITHIN_ANOTHER
        ours = _WITHIN_ANOTHER[state.item.id] if is_whole else state.item.partly_problem or state.item.problem
        is_implied = state.item.id == "representative" and not is_whole
        yield notes_on(part, said) or ("" if is_implied else cited(full_stop(ours), [state.where]))


def _repeats(flag: Wording, notes: str) -> bool:
    """Whether the reviewer's note gives the flag's numbers itself."""
    return len(set(numbers_in(flag.finding)) & set(numbers_in(notes))) > 1


def _has_concern(matter: Matter) -> bool:
    return any(group.severity is not Severity.NOTE for group in matter.groups)


def _scope(answer: Answered) -> str:
    """`the external validation` or a model's name, for an answer that is not about the whole study."""
    checklist, id = answer.assessment.checklist, answer.state.item.id
    kinds = checklist.by_performance.get(checklist.row_id(id), {})
    return next((f"the {kind.label.lower()}" for kind, item in kinds.items() if item.id == id), answer.model)


def _heading(matter: Matter, flags: list[Wording]) -> str:
    if not matter.faults:
        return flags[0].heading if flags else rule_named(matter.questions[0].rule).title
    lead = matter.faults[0]
    if flags and matter.id == "item-enough-test-data" and lead.state.derived_from:
        return flags[0].heading
    checklist = lead.assessment.checklist
    item = next(item for item in checklist.items if item.id == checklist.row_id(lead.state.item.id))
    scopes = list(dict.fromkeys(_scope(answer).removeprefix("the ") for answer in matter.faults))
    return f"{item.title} ({listed(scopes)})" if all(scopes) else item.title


def _weight(matter: Matter, appraisal: Appraisal) -> tuple[int, bool]:
    """Its rank, and whether it is major. As with the verdict, a domain's rating can only raise it."""
    faults = [answer.state for part in (matter, *matter.parts) for answer in part.faults]
    is_open = any(answer.state.outcome in SHORTFALLS for answer in matter.answers)
    reasons = [f"{state.item.id}/{reason.id}" for state in faults for reason in state.reasons]
    names = [*(matter.items if is_open or _has_concern(matter) else ()), *reasons]
    if reasons and set(reasons) <= set(ranking.LESSER_REASONS) and not matter.has_note:
        names = [ranking.LESSER_REASON]
    names += [group.rule.id for group in matter.groups]
    if any(state.item.critical and state.item.id not in ranking.MILD_LEAKS for state in faults):
        names.append(ranking.OTHER_CRITICAL)
    for flag in (group.flags[0] for group in matter.groups if group.rule.id == "small-test-set"):
        if _is_grave(flag):
            is_tiny = flag.values["smaller_class"] < _HARDLY_TESTED
            names.append(ranking.TINY_TEST if is_tiny else "enough-test-data")
    few = (flag for group in matter.groups if group.rule.id == "few-events" for flag in group.flags)
    if _has_concern(matter) and any(map(_is_hardly_trained, few)):
        names.append(ranking.TINY_TRAINING)
    if _has_concern(matter):
        names.append(ranking.OTHER_CONCERN)
    if matter.faults and "external-validation" in matter.items and is_overstated(appraisal):
        names.append(ranking.OVERSTATED_REACH)
    rank = ranking.rank_of(names)
    if faults and all(state.outcome is Outcome.PARTLY for state in faults):
        rank = max(rank, ranking.rank_of([ranking.PARTIAL_LEAK]))
    is_outright = any(state.outcome is not Outcome.PARTLY or state.item.critical for state in faults)
    is_grave = (
        is_outright or _has_concern(matter) or any(_is_grave(group.flags[0]) for group in matter.groups)
    )
    for domain in appraisal.core.domains:
        is_raised = domain.judgement.is_overridden and domain.rating.level is Level.BAD
        if is_raised and any(state in faults for state in domain.items):
            return rank, True
    return rank, is_grave and ranking.is_major(rank) and not _is_believed(matter)


def _is_hardly_trained(flag: Flag) -> bool:
    return bool(flag.values["events"] < _FEW_TESTED and flag.values["events_per_predictor"] < _HARDLY_TRAINED)


def _is_believed(matter: Matter) -> bool:
    """Whether the reviewer has seen that the result is high, and finds it believable."""
    return matter.id == "item-believable" and matter.answers[0].state.outcome is Outcome.PASS


def _is_grave(note: Flag) -> bool:
    """Whether a flag that enters no verdict still undoes the main claim."""
    if note.rule == "ppv-at-base-rate":
        return note.is_on_headline and note.values["ppv"] < LOW_PPV
    if note.rule == "small-test-set":
        return note.is_on_headline and note.values["smaller_class"] < _FEW_TESTED
    return note.is_on_headline and note.rule == "no-gain-over-baseline"
