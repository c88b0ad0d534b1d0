"""Gathering the answers, flags and confirmed questions that make one point, so that it is made once."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.checklist.conditions import Reference, read_condition, read_links
from mlappraise.checklist.options import FAULTS, SHORTFALLS, Outcome
from mlappraise.checklist.proposals import equivalents
from mlappraise.checklist.schema import CORE, Item, fold_id
from mlappraise.checklist.states import Assessment, ItemState
from mlappraise.rules.rule import Flag, Severity
from mlappraise.rules.runner import FlagGroup, grouped, is_arithmetic
from mlappraise.study.rows import RESAMPLED

ABSENT_IF_UNREPORTED = (
    "simple-baseline",
    "intervals",
    "calibration",
    "clinical-benefit",
    "subgroups",
    "reference-reliable",
)
"""Analyses, of which "not reported" and "no" mean the same to a reader."""
_ON_REPORTING = (
    "balance-reported",
    "algorithms-reported",
    "missing-reported",
    "predictors-counted",
    "metric-stated",
    "tuning-described",
)
"""Items that ask only whether something is told, so that "no" and "partly" are silences too."""
PART_OF = {
    "sites": "external-validation",
    "portable": "external-validation",
    "still-useful": "conclusions-supported",
    "independent-sources": "outcome-not-in-predictors",
    "use-in-practice": "clinical-need",
    "representative": "realistic-controls",
    "selection-method": "selection-after-split",
}
"""When both fail, the first is said within the comment on the second."""
_SAME_REMEDY = ("independent-sources",)
"""Parts that ask for what their whole does, and so join it even when that is partly met."""
_ITEM_OF_RESULT = {
    "chance-not-excluded": "enough-test-data",
    "no-gain-over-baseline": "simple-baseline",
    "miscalibrated": "calibration",
}
"""Flags on what an analysis found, with the item that asks whether it was done."""
_REASON_OF_FLAG = {"ppv-at-base-rate": "representative/enriched"}
"""Flags that give the numbers for a reason, and join its comment if it is ticked."""
_NO_ANSWER_SETTLES = ("ppv-at-base-rate", *_ITEM_OF_RESULT)


@dataclass(frozen=True, slots=True)
class Answered:
    """An item of any checklist, with the assessment in which it was answered."""

    assessment: Assessment
    state: ItemState
    model: str = ""
    """The model's name, if the answer is about one alone."""

    @property
    def is_fault(self) -> bool:
        state = self.state
        is_absent = self.is_core and state.item.id in ABSENT_IF_UNREPORTED
        return state.outcome in (SHORTFALLS if is_absent else FAULTS) and not state.is_echo

    @property
    def is_core(self) -> bool:
        return self.assessment.checklist.id == CORE


@dataclass
class Matter:
    """All that bears on one point."""

    id: str
    answers: list[Answered] = field(default_factory=list)
    """A core item comes first."""
    groups: list[FlagGroup] = field(default_factory=list)
    questions: list[Flag] = field(default_factory=list)
    """Screening's questions on the design that the reviewer confirmed."""
    parts: list["Matter"] = field(default_factory=list)
    """Lesser points that are made within this one."""
    items: set[str] = field(default_factory=set)
    """The core items that it bears on."""

    @property
    def faults(self) -> list[Answered]:
        return [answer for answer in self.answers if answer.is_fault]

    @property
    def has_note(self) -> bool:
        return any(answer.state.note for answer in self.answers)

    @property
    def is_ticked(self) -> bool:
        """The reviewer has said what is wrong here, which may not be what another point says."""
        return any(answer.state.reasons or answer.state.quotes for answer in self.answers)

    @property
    def is_unreported(self) -> bool:
        """The paper's silence is all that there is to say."""
        if not self.answers or self.groups or self.answers[0].state.is_echo:
            return False
        lead = self.answers[0]
        if lead.is_core and lead.state.item.id in _ON_REPORTING:
            return lead.state.outcome in SHORTFALLS
        return lead.state.outcome is Outcome.NOT_REPORTED and not self.faults

    @property
    def basis(self) -> list[str]:
        """Its facts, free of our wording."""
        states = [answer.state for answer in self.answers]
        return [
            *(
                f"{state.item.id}={state.answer} {state.note or ''}"
                for state in states
                if state.option or state.note
            ),
            *(f"{state.item.id} because {reason.id}" for state in states for reason in state.reasons),
            *(words for state in states for _, words in state.which),
            *(quote.text for state in states for quote in state.quotes),
            *(fact for group in self.groups for flag in group.flags for fact in flag_basis(flag)),
            *(fact for flag in self.questions for fact in flag_basis(flag)),
            *(fact for part in self.parts for fact in part.basis),
        ]


def flag_basis(flag: Flag) -> list[str]:
    if flag.finding:
        return [f"{flag.finding.rule} {place.quote}" for place in flag.finding.places]
    numbers = {name: value for name, value in flag.values.items() if isinstance(value, int | float)}
    return [f"{flag.rule} {name}={value:.4g}" for name, value in numbers.items()] or [flag.rule]


def gather(appraisal: Appraisal) -> tuple[list[Matter], list[Answered]]:
    """One matter for each core item and for each other point, and the answers that belong to none."""
    core = appraisal.core
    matters = {
        state.item.id: Matter(f"item-{state.item.id}", [Answered(core, state)], items={state.item.id})
        for state in core.items
    }
    others = [answer for answer in _other_answers(appraisal) if not _file(answer, matters, appraisal)]
    for group in grouped(flag for flag in appraisal.flags if _is_about_design(flag)):
        _file_flags(group, matters)
    for flag in appraisal.flags:
        if flag.finding and flag.finding.is_design_question:
            _file_question(flag, matters)
    for part, whole in PART_OF.items():
        failing = FAULTS if part in _SAME_REMEDY else (Outcome.FAIL,)
        is_failed = whole in matters and matters[whole].answers[0].state.outcome in failing
        if is_failed and part in matters and matters[part].faults and not matters[part].is_ticked:
            lesser = matters.pop(part)
            matters[whole].parts.append(lesser)
            matters[whole].groups += lesser.groups
            matters[whole].items |= lesser.items
    return list(matters.values()), others


def _other_answers(appraisal: Appraisal) -> Iterator[Answered]:
    """Those with a shortfall or a note. One that a model shares with the whole study comes once."""
    for assessment in appraisal.assessments.values():
        general = appraisal.assessments[assessment.checklist.id]
        model = appraisal.study.models.get(assessment.model or "")
        name = (model and (model.name or model.algorithm)) or assessment.model or ""
        for state in assessment.items if assessment is not appraisal.core else ():
            is_own = assessment is general or state != general.by_id[state.item.id]
            if is_own and state.applies and (state.outcome in SHORTFALLS or state.note):
                yield Answered(assessment, state, name)


def _file(answer: Answered, matters: dict[str, Matter], appraisal: Appraisal) -> bool:
    """Adds it to the matter that makes its point, or to a new one. False if it stays with its checklist."""
    state, checklist = answer.state, answer.assessment.checklist
    if state.outcome not in SHORTFALLS:
        return False
    reference = Reference(checklist.id, fold_id(checklist.row_id(state.item.id)))
    twins = equivalents(appraisal.checklists).get(reference, [reference])
    causes = [id for id in _core_causes(state.item, twins, appraisal.core) if id in matters]
    for matter in (matters[id] for id in causes):
        lead = matter.answers[0]
        if lead.is_fault or (lead.state.outcome is Outcome.NOT_REPORTED and not answer.is_fault):
            matter.answers.append(answer)
            return True
    if not (answer.is_fault and state.item.problem):
        return False
    first = min(twins, key=lambda twin: (twin.checklist != CORE, twin))
    key = first.item if first.checklist == CORE else f"{first.checklist}-{first.item}"
    matter = matters.setdefault(key, Matter(f"item-{key}"))
    matter.answers.append(answer)
    matter.items.update(causes)
    return True


def _core_causes(item: Item, twins: list[Reference], core: Assessment) -> list[str]:
    """The core items whose shortfall would be this item's too. One that only helps it to pass is not."""
    home = twins[0].checklist
    links = [*twins, *(link for text in (*item.fails_with, *item.all_of) for link in read_links(text, home))]
    for word, text in item.propose:
        if (option := item.option(word)) and option.outcome in SHORTFALLS:
            links += [link for link, _ in read_condition(text, home).answers]
    links += [Reference.read(text, home) for text in item.described_in]
    own = [link.item for link in links if link.checklist == CORE]
    by_core = [
        state.item.id
        for state in core.items
        if any(link in twins for text in state.item.fails_with for link in read_links(text, CORE))
    ]
    return list(dict.fromkeys([*own, *by_core]))


def _is_about_design(flag: Flag) -> bool:
    return not flag.finding and not flag.has_innocent_reading and not is_arithmetic(flag.rule)


def _file_flags(group: FlagGroup, matters: dict[str, Matter]) -> None:
    """A failed item has the first claim on a flag that several items share."""
    rule = group.rule.id
    linked = [
        matter
        for matter in matters.values()
        if any(rule in answer.state.item.rules for answer in matter.answers)
    ]
    related = [matters[id] for id in [_ITEM_OF_RESULT.get(rule)] if id in matters]
    linked = [*_with_reason(_REASON_OF_FLAG.get(rule), matters), *linked]
    at_fault = next((matter for matter in (*linked, *related) if matter.faults), None)
    home = at_fault or next(iter(linked), None)
    if not at_fault and _repeats_few_events(group, matters):
        return
    if not at_fault and not _is_worth_raising(group, home.answers[0].state if home else None):
        return
    if not home:
        items = {id for matter in related for id in matter.items}
        home = matters[f"rule-{rule}"] = Matter(f"rule-{rule}", items=items)
    home.groups.append(group)


def _with_reason(name: str | None, matters: dict[str, Matter]) -> list[Matter]:
    """The item's matter, if this `item/reason` is ticked."""
    item, _, reason = (name or "").partition("/")
    ticked = matters[item].answers[0].state.reasons if item in matters else ()
    return [matters[item]] if any(each.id == reason for each in ticked) else []


def _repeats_few_events(group: FlagGroup, matters: dict[str, Matter]) -> bool:
    """Under resampling, a small test sample is the training sample, on which there may be a comment."""
    row, training = group.flags[0].row, matters.get("enough-data")
    is_resampled = row is not None and row.validation in RESAMPLED
    return group.rule.id == "small-test-set" and is_resampled and bool(training and training.faults)


def _is_worth_raising(group: FlagGroup, state: ItemState | None) -> bool:
    """Authors need every concern. A note earns a place unless the reviewer's answer has settled it."""
    flag, rule = group.flags[0], group.rule
    is_settled = bool(state and state.option and not state.derived_from and state.outcome not in SHORTFALLS)
    if group.severity is not Severity.NOTE:
        return True
    is_excused = rule.usual_severity is not Severity.NOTE and rule.id != "few-events"
    if is_excused or (is_settled and rule.id not in _NO_ANSWER_SETTLES):
        return False
    has_improved = rule.id == "validation-gap" and flag.values["q"] < 0
    return not has_improved and (flag.is_on_headline or not flag.is_routine)


def _file_question(flag: Flag, matters: dict[str, Matter]) -> None:
    """Its item's comment quotes it. A question on no item, or on one that is unanswered, leads its own."""
    assert flag.finding
    if matter := matters.get(flag.finding.item or ""):
        matter.questions.append(flag)
    else:
        matters.setdefault(f"rule-{flag.rule}", Matter(f"rule-{flag.rule}")).questions.append(flag)
