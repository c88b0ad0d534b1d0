"""What goes on page one, cut to fit one sheet of A4. All that is cut stands in full further on."""

import re
from dataclasses import dataclass, replace

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.checklist.options import Level
from mlappraise.checklist.states import Assessment
from mlappraise.rendering.figures.auc import NARROW_WIDTH, auc_figure, rows_with_auc
from mlappraise.rendering.report.results import printed_numbers
from mlappraise.rendering.svg.figure import PAGE_WIDTH, Figure
from mlappraise.rendering.svg.text import shorten, text_width, wrap
from mlappraise.rules.rule import Severity
from mlappraise.rules.runner import FlagGroup, grouped
from mlappraise.study.rows import Row

MAX_MAIN_FLAGS = 5

# In pixels, as report.css prints them.
_ROOM = 602
"""What the masthead, judgements, domains, headings and captions leave of the page."""
_SMALL_SIZE, _TEXT_SIZE, _TITLE_SIZE, _LONG_TITLE_SIZE = 11, 12.4, 22, 17
_LEADING = 1.36
_SERIF_BOLD = 1.12
_FLAG_WIDTH = PAGE_WIDTH - 66
_CARD_WIDTH, _CARD_LINES = PAGE_WIDTH / 4 - 22, 3
"""The text of a judgement's card, as far as `_ROOM` allows for it."""
_FLAG_FRAME = 24
_GAP = 6
_LOGO_HEIGHT = 14
_SMALLEST_FIGURE = 150
_INSTRUMENT_LINES = 6


@dataclass(frozen=True, slots=True)
class MainFlag:
    group: FlagGroup
    subject: str
    message: str


class FrontPage:
    """The texts take their room first, then the flags, and the figure has what is left."""

    def __init__(self, appraisal: Appraisal) -> None:
        study, ceiling, headline = appraisal.study, appraisal.ceiling, appraisal.headline
        self.has_long_title = text_width(study.title, _TITLE_SIZE, bold=True) > 1.8 * PAGE_WIDTH
        self._title_size = (_LONG_TITLE_SIZE if self.has_long_title else _TITLE_SIZE) * _SERIF_BOLD
        self.title = shorten(study.title, 3.7 * PAGE_WIDTH, self._title_size)
        authors = shorten(study.authors or "", PAGE_WIDTH)
        self.byline = _within(" · ".join(filter(None, (authors, study.year, study.doi))), 2)
        self.notice = _within(study.notice or "", 3)
        self.reasons = _within(" ".join(appraisal.reasons), 3)
        self.instruments = _other_instruments(appraisal)
        described = _within(_described(headline), 2) if headline and not headline.discrimination else ""
        self.headline = " ".join(filter(None, (_within(appraisal.headline_caveat, 2), described)))
        self._numbers = appraisal.numbers_meaning
        self.ceiling = str(replace(ceiling, source=shorten(ceiling.source or "", PAGE_WIDTH / 2)))

        groups = grouped(appraisal.flags)
        main = [group for group in groups if not _is_aside(group, headline)]
        self.flags, room = _flags_within(main, self._room_after_texts(bool(appraisal.settings.logo)))
        self.more_flags = len(groups) - len(self.flags)
        self.rows, self.figure = _figure_within(appraisal, room)
        self.narrow_figure = auc_figure(appraisal, self.rows, NARROW_WIDTH)

    def _room_after_texts(self, has_logo: bool) -> float:
        texts = (self.byline, self.notice, self.reasons, self.headline, self.ceiling)
        taken = _height(self.title, self._title_size) + sum(_height(text) + _GAP for text in texts if text)
        taken += sum(map(_height, self.instruments)) + (_GAP if self.instruments else 0)
        taken += max(
            _height(self._numbers, _SMALL_SIZE, _CARD_WIDTH) - _CARD_LINES * _SMALL_SIZE * _LEADING, 0
        )
        return _ROOM - taken - (_LOGO_HEIGHT if has_logo else 0)


def _is_aside(group: FlagGroup, headline: Row | None) -> bool:
    """Whether it holds only notes on other models than the main one."""
    model = headline and headline.result.model
    is_on_others = all(flag.row and flag.row.result.model != model for flag in group.flags)
    return group.severity is Severity.NOTE and is_on_others


def _described(row: Row) -> str:
    numbers = "; ".join(" ".join(pair) for pair in printed_numbers(row)) or "no numbers were entered"
    return f"Headline result, {shorten(row.name, PAGE_WIDTH * 0.7)}: {numbers}."


def _other_instruments(appraisal: Appraisal) -> list[str]:
    """A text for each. Those for the whole study come before those for one model or stage."""
    others = [assessment for assessment in appraisal.assessments.values() if assessment is not appraisal.core]
    others.sort(key=lambda assessment: bool(assessment.model or assessment.stage))
    texts = [f"{assessment.title}: {outcome}." for assessment in others if (outcome := _outcome(assessment))]
    if len(texts) > _INSTRUMENT_LINES:
        more = len(texts) - _INSTRUMENT_LINES + 1
        texts[-more:] = [f"{more} more assessments are under Answers."]
    return [_within(text, 2 if 2 * len(texts) <= _INSTRUMENT_LINES else 1) for text in texts]


def _outcome(assessment: Assessment) -> str:
    if score := assessment.score:
        return f"{score.percent:g}% ({'provisional' if score.provisional else score.band.label.lower()})"
    if (counts := assessment.completeness) and assessment.answered:
        unanswered = f", {counts.unanswered} not assessed" if counts.unanswered else ""
        return f"{counts.reported} of {counts.applicable} items reported{unanswered}"
    rated = (each for each in assessment.overall if each.rating.level is not Level.NONE)
    return "; ".join(f"{each.title.replace(':', '')}, {each.rating.label}".lower() for each in rated)


def _flags_within(groups: list[FlagGroup], room: float) -> tuple[list[MainFlag], float]:
    flags: list[MainFlag] = []
    for flag in map(_main_flag, groups[:MAX_MAIN_FLAGS]):
        needed = _FLAG_FRAME + _height(flag.message, width=_FLAG_WIDTH)
        if flags and room - needed < _SMALLEST_FIGURE:
            break
        flags.append(flag)
        room -= needed
    return flags, room


def _main_flag(group: FlagGroup) -> MainFlag:
    first, *others = group.flags
    more = f" and {len(others)} more" if others else ""
    room = _FLAG_WIDTH - text_width(group.title + more, _TEXT_SIZE, bold=True)
    subject = shorten(first.subject, room, _SMALL_SIZE) + more
    return MainFlag(group, subject.strip(), _within(first.message, 3, _FLAG_WIDTH))


def _figure_within(appraisal: Appraisal, room: float) -> tuple[list[Row], Figure | None]:
    count = max(int(room // 18), 1)
    while True:
        rows = rows_with_auc(appraisal, count)
        figure = auc_figure(appraisal, rows)
        if figure is None or figure.height <= room or len(rows) == 1:
            return rows, figure
        count = max(len(rows) - 1 - int((figure.height - room) // 31), 1)


def _within(text: str, lines: int, width: float = PAGE_WIDTH) -> str:
    """As many whole sentences as fit, or else the start of the first."""
    cut = shorten(" ".join(text.split()), lines * width * 0.95, _TEXT_SIZE)
    sentences = re.match(r".{60,}\.(?= [A-Z])", cut) if cut.endswith("…") else None
    return f"{sentences[0]} …" if sentences else cut


def _height(text: str, size: float = _TEXT_SIZE, width: float = PAGE_WIDTH) -> float:
    return len(wrap(text, width, size, max_lines=9)) * size * _LEADING if text else 0
