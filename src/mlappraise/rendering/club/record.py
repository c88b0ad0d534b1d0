"""The one page that records what a club concluded. It names nobody."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from mlappraise.appraisal.appraise import Appraisal, appraise
from mlappraise.base.prose import counted
from mlappraise.checklist.options import SHORTFALLS, Level
from mlappraise.checklist.schema import CORE
from mlappraise.checklist.states import Assessment, ItemState
from mlappraise.comments.phrases import prose
from mlappraise.rendering.chances import chance
from mlappraise.rendering.club.wording import byline, expected_sentence, people_sentence, reported_sentence
from mlappraise.rendering.document import render_html
from mlappraise.rendering.report.clinic import clinic_section
from mlappraise.rendering.svg.figure import PAGE_WIDTH
from mlappraise.rendering.svg.text import fitted, line_count, shorten
from mlappraise.study.disputed import Consensus
from mlappraise.synthesis.raters.talking_points import talking_points

# In pixels, as templates/club/record.html.j2 prints them.
_ROOM = 690
"""What the masthead, the judgements and the headings leave of the page."""
_TEXT_SIZE, _SMALL_SIZE, _TITLE_SIZE = 12.4, 11, 19
_LEADING, _PARAGRAPH_GAP, _ROW_FRAME = 1.36, 7, 4
_QUESTION_WIDTH, _LABEL_WIDTH, _LEAST_FOR_ANSWERS = 490, 110, 70
_FIRST_CONCERNS, _MOST_CONCERNS = 3, 5


class RecordedAnswer(NamedTuple):
    question: str
    level: Level
    label: str
    votes: str
    """`2 of 3`, for those who gave this answer."""
    is_notable: bool

    @property
    def height(self) -> float:
        return line_count(self.question, _QUESTION_WIDTH, _SMALL_SIZE) * _SMALL_SIZE * _LEADING + _ROW_FRAME


def record_html(appraisal: Appraisal) -> str:
    """Of a consensus file. The closing words are never cut, and the lists take the room that they leave."""
    study = appraisal.study
    meeting = study.consensus or Consensus.model_construct()
    title = fitted(study.title, PAGE_WIDTH, _TITLE_SIZE * 1.12, bold=True, max_lines=5)
    closing = (meeting.conclusion or "").strip()
    texts = {
        "byline": _within(byline(study), 1),
        "notice": _within(study.notice or "", 2),
        "reasons": _within(" ".join(appraisal.reasons), 2),
        "result": _result(appraisal, meeting),
    }
    room = _ROOM - line_count(title, PAGE_WIDTH, _TITLE_SIZE * 1.12, bold=True) * _TITLE_SIZE * 1.2
    room -= sum(map(_height, texts.values())) + sum(_height(line or " ") for line in closing.splitlines())
    points = talking_points(_without_notes(appraisal) if meeting.club else appraisal)
    answers = _answers(appraisal, meeting)
    concerns = [(shorten(point.heading, PAGE_WIDTH / 2), _within(point.text, 2)) for point in points]
    heights = [_height(f"{heading}. {text}", PAGE_WIDTH - 40) for heading, text in concerns[:_MOST_CONCERNS]]
    # The weightiest concerns come first, then the answers, and then further concerns.
    first = max(_fitting(heights[:_FIRST_CONCERNS], room - _LEAST_FOR_ANSWERS), 1)
    room -= sum(heights[:first])
    shown = answers[: _fitting([answer.height for answer in answers], room)]
    room -= sum(answer.height for answer in shown)
    concerns = concerns[: first + _fitting(heights[first:], room)]
    return render_html(
        "club/record.html.j2",
        appraisal.settings,
        appraisal=appraisal,
        title=title,
        closing=closing,
        raters=counted(len(meeting.raters), "member" if meeting.club else "rater") if meeting.raters else "",
        concerns=concerns,
        more_concerns=len(points) - len(concerns),
        answers=shown,
        more_answers=answers[len(shown) :],
        **texts,
    )


def _without_notes(appraisal: Appraisal) -> Appraisal:
    """A member's note is neither the club's conclusion nor meant for its notice board."""
    study = appraisal.study
    answers = {
        key: {id: answer.model_copy(update={"note": None, "where": None}) for id, answer in entries.items()}
        for key, entries in study.answers.items()
    }
    judgements = {
        key: {id: judgement.model_copy(update={"reason": None}) for id, judgement in entries.items()}
        for key, entries in study.judgements.items()
    }
    bare = study.model_copy(update={"answers": answers, "judgements": judgements})
    return appraise(bare, appraisal.checklists, appraisal.settings)


def _result(appraisal: Appraisal, meeting: Consensus) -> str:
    clinic = clinic_section(appraisal)
    at = clinic.settings[-1] if clinic.row and clinic.row.is_headline else None
    sentences = [expected_sentence(meeting.expected_aucs), reported_sentence(appraisal)]
    if at:
        sentences += [f"Take the {at.name} base rate of {chance(at.prevalence)}.", people_sentence(at)]
    if at and clinic.warning:
        sentences.append("These counts are provisional, since the result's numbers are in doubt.")
    return prose(*sentences)


def _answers(appraisal: Appraisal, meeting: Consensus) -> list[RecordedAnswer]:
    """What was voted on or answered by hand. Open points and shortfalls come first."""
    open_keys = {dispute.key for dispute in appraisal.study.disputed}
    found = []
    for key, assessment in appraisal.assessments.items():
        for state in assessment.by_id.values():
            tally = meeting.votes.get(key, {}).get(state.item.id, {})
            is_open = ("answers", key, state.item.id) in open_keys
            is_own = state.option and not state.derived_from and assessment.key == assessment.checklist.id
            if is_open or (state.option and (tally or is_own)):
                found.append(_answer(assessment, state, tally, is_open))
    return sorted(found, key=lambda answer: not answer.is_notable)


def _answer(assessment: Assessment, state: ItemState, tally: dict[str, int], is_open: bool) -> RecordedAnswer:
    question = state.item.question if assessment.key == CORE else f"{assessment.title}: {state.item.question}"
    # A point that a late vote opened again keeps its answer meanwhile, and the judgements rest on that.
    is_blank = is_open and (not state.option or bool(state.derived_from))
    votes = f"{tally.get(state.answer or '', 0)} of {sum(tally.values())}" if tally else ""
    return RecordedAnswer(
        fitted(question, _QUESTION_WIDTH, _SMALL_SIZE, max_lines=3),
        Level.NONE if is_blank else state.level,
        shorten("Still open" if is_blank else state.label, _LABEL_WIDTH, _SMALL_SIZE),
        "" if is_blank else "open" if is_open else votes,
        is_open or state.outcome in SHORTFALLS,
    )


def _fitting(heights: Sequence[float], room: float) -> int:
    """How many of the first fit."""
    return sum(total <= room for total in accumulate(heights))


def _within(text: str, lines: int) -> str:
    return fitted(text, PAGE_WIDTH, _TEXT_SIZE, max_lines=lines)


def _height(text: str, width: float = PAGE_WIDTH - 24) -> float:
    return line_count(text, width, _TEXT_SIZE) * _TEXT_SIZE * _LEADING + _PARAGRAPH_GAP if text else 0
