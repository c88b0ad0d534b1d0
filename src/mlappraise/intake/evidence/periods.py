"""The dates between which a paper's training and held-out samples were collected."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mlappraise.intake.evidence.sentences import Sentence, Span
from mlappraise.study.stages import HELD_OUT_STAGES, Stage, stage_mentions

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(
    rf"(?i)(?:\b(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?,? (?:\d\d?(?:st|nd|rd|th)?,? )?(?:of )?)?"
    r"(?<![\d,.=])(?P<year>199\d|20[0-3]\d)\b(?! (?:patients|participants))"
)
_CLAUSE = re.compile(r";|\b(?:whereas|while)\b|,? and (?=(?:the|an?|those|data|patients)\b)")


class DatedSample(NamedTuple):
    is_training: bool
    first: tuple[int, int]
    last: tuple[int, int]
    """Year and month. Where no month is printed, the one that makes the period shortest."""
    sentence: Sentence
    span: Span


def dated_samples(sentences: list[Sentence]) -> Iterator[DatedSample]:
    """From each clause that names one sample and one or two dates."""
    dated = (sentence for sentence in sentences if "20" in sentence.text or "199" in sentence.text)
    for sentence in (sentence for sentence in dated if sentence.stages):
        text, start = sentence.text, 0
        for end in (*(match.end() for match in _CLAUSE.finditer(text)), len(text)):
            stages = {mention.stage for mention in stage_mentions(text[start:end])} - {Stage.EXTERNAL}
            dates = list(_DATE.finditer(text, start, end))
            is_training = stages == {Stage.TRAINING}
            if 0 < len(dates) <= 2 and stages and (is_training or stages <= set(HELD_OUT_STAGES)):
                span = dates[0].start(), dates[-1].end()
                yield DatedSample(is_training, _month(dates[0], 12), _month(dates[-1], 1), sentence, span)
            start = end


def _month(date: re.Match[str], default: int) -> tuple[int, int]:
    return int(date["year"]), _MONTHS.index(date["month"].lower()) + 1 if date["month"] else default
