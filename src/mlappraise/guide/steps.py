"""The order of a review, for wizard and browser alike: the short path to the letter, and what may follow."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from mlappraise.checklist.schema import CORE
from mlappraise.checklist.states import Assessment, DomainState
from mlappraise.guide.claims import claim_questions
from mlappraise.guide.drafted import drafted_questions
from mlappraise.guide.findings import finding_questions
from mlappraise.guide.flags import flag_questions
from mlappraise.guide.instruments import instrument_questions
from mlappraise.guide.items import checklist_questions
from mlappraise.guide.key_items import design_questions, other_design_questions
from mlappraise.guide.main_result import main_result_questions
from mlappraise.guide.models import model_questions
from mlappraise.guide.paper import citation_questions, expectation_questions, outcome_questions
from mlappraise.guide.question import Question, ReviewState
from mlappraise.guide.reasons import with_ticks
from mlappraise.guide.renaming import name_questions
from mlappraise.guide.reporting import GUESSES, reporting_questions
from mlappraise.guide.results import more_results_questions, result_questions
from mlappraise.guide.together import Together

Source = Callable[[ReviewState], Iterable[Question]]
LETTER = "finish"
"""The key of the step in which the letter is edited. It has a screen of its own, and no questions."""


@dataclass(frozen=True)
class Step:
    key: str
    tab: str
    """Its name in one word, which all checklists share."""
    title: str
    sources: tuple[Source, ...]
    is_short: bool = False
    """It is on the short path."""
    assessment: Assessment | None = None
    domain: DomainState | None = None
    """None for a checklist's overall ratings."""
    caution: str = "Proposed answers count for nothing until you confirm them."

    def questions(self, at: ReviewState) -> Iterator[Question]:
        """Lazily, since building all of a large study's questions takes longer than appraising it."""
        for source in self.sources:
            yield from source(at)

    def together(self, questions: Iterable[Question]) -> Together:
        """Those of its questions that share one screen."""
        members = [question for question in questions if question.together == self.key and question.applies]
        return Together(self.key, members, self.caution)


RESULT_DETAILS = (drafted_questions, result_questions, more_results_questions, name_questions)
_DETAILS = (outcome_questions, other_design_questions, model_questions, *RESULT_DETAILS, claim_questions)

# Findings quote results, which must not anchor the expectation.
_SHORT_PATH = (
    Step("paper", "Paper", "The paper, and what you expect", (citation_questions, expectation_questions)),
    Step("screening", "Screening", "What screening found", (finding_questions,)),
    Step("results", "Results", "The reported results", (main_result_questions,)),
    Step("design", "Design", "How the study was done", (design_questions,)),
    Step("reporting", "Reporting", "What the paper reports", (reporting_questions,), caution=GUESSES),
    Step(LETTER, "Letter", "Your letter", ()),
)


def steps_of(at: ReviewState) -> list[Step]:
    study = at.appraisal.study
    is_screened = study.findings or at.suggested.digests or at.suggested.findings
    return [
        *(replace(step, is_short=True) for step in _SHORT_PATH if is_screened or step.key != "screening"),
        Step("details", "Details", "More about the outcome and the model", _DETAILS),
        *(step for assessment in at.appraisal.assessments.values() for step in _checklist_steps(assessment)),
        Step("checklists", "Checklists", "Add a checklist", (instrument_questions,)),
        Step("flags", "Flags", "Review the flags", (flag_questions,)),
    ]


def _checklist_steps(assessment: Assessment) -> Iterator[Step]:
    """A domain to a step, and then one for any overall ratings."""

    def step(name: str, title: str, domain: DomainState | None) -> Step:
        key = f"answers.{assessment.key}.{name}"
        source = partial(_domain_questions, key, assessment, domain)
        return Step(key, "Checklists", title, (source,), assessment=assessment, domain=domain)

    for domain in assessment.domains:
        yield step(domain.domain.id, domain.domain.title, domain)
    if any(judgement.options for judgement in assessment.overall):
        yield step("", "Overall", None)


def _domain_questions(
    key: str, assessment: Assessment, domain: DomainState | None, at: ReviewState
) -> Iterator[Question]:
    part = replace(assessment, domains=[domain], overall=[]) if domain else replace(assessment, domains=[])
    for question in checklist_questions(at, part):
        state = assessment.by_id.get(question.id.removeprefix(f"answers.{assessment.key}."))
        question = replace(question, together=key, title=state.item.title if state else "")
        is_core = assessment.key == CORE
        yield with_ticks(question, state, at) if state and is_core and state.item.reasons else question
