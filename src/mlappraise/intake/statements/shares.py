"""Counts with their percentages in the text, where the sentence says what they are part of."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from mlappraise.intake.evidence.paper import Paper
from mlappraise.intake.evidence.prose.counts import Count
from mlappraise.intake.evidence.sentences import Sentence
from mlappraise.intake.evidence.stated import SMALLEST_SAMPLE
from mlappraise.intake.statements.count_cells import percentage
from mlappraise.intake.statements.count_tables import ESTIMATED
from mlappraise.intake.statements.places import consequence_of, quoted
from mlappraise.rules.screening.fractions import Fraction, Shares
from mlappraise.rules.screening.shares import denominators
from mlappraise.study.printed import Printed
from mlappraise.study.suggested import Consequence

MAIN_COHORTS = 3
NEARBY = 3
"""Sentences on each side whose numbers may be the denominator."""
_PERCENT = r"(?P<share>\d{1,3}(?:\.\d{1,3})? ?%)"
_AFTER_COUNT = re.compile(rf"(?: (?!and|or|of|in)[a-z-]+){{0,2}} ?[(\[]{_PERCENT}[)\]]")
_IN_BRACKETS = re.compile(rf"(?: [a-z-]+){{1,2}}, (?:(?:[a-z-]+ )?rate (?:of )?)?{_PERCENT}[;)]")
_OF = re.compile(r" (?:out )?of (?:the )?")
_AFTER_WORDS = re.compile(rf"(?: (?!and\b|or\b)[A-Za-z-]+){{3,6}} [(\[]{_PERCENT}[)\]]")
_AMONG = re.compile(
    r"(?:^|[;:] |, )(?:[Oo]f|[Aa]mong(?:st)?|[Oo]ut of) (?:(?:the|these|all|a|total|of) ){0,3}$"
)
_HOLDS = re.compile(r"(?: [\w-]+){1,3}(?: \(|,? (?:including|of whom|of which|among whom),? )")
_OWN_WHOLE = re.compile(r"(?: [a-z]+){0,2},? (?:out )?of\b|.{0,60}\b(?:group|arm)s?\b")
_MISSING = re.compile(r"(?i)missing|available|unknown|respon|evaluable")


class _Part(NamedTuple):
    counted: Count
    share: Printed
    end: int

    def of(self, whole: int) -> Fraction:
        sentence = self.counted.sentence
        source = quoted(sentence, self.counted.start, self.end)
        consequence = consequence_of(sentence.section, Consequence.DETAIL)
        return Fraction(self.counted.n, whole, self.share, source, consequence)


def shares_in(paper: Paper) -> Iterator[Shares]:
    by_sentence: dict[Sentence, list[Count]] = {}
    for count in paper.counts:
        by_sentence.setdefault(count.sentence, []).append(count)
    cohorts = {cohort.n for cohort in paper.cohorts.all}
    main_cohorts = [cohort.n for cohort in paper.cohorts.all[:MAIN_COHORTS]]
    for at, sentence in enumerate(paper.sentences):
        counts = by_sentence.get(sentence, []) if "%" in sentence.text else []
        if not counts:
            continue
        parts = [part for count in counts if (part := _part(count))]
        named = [*_fractions(parts, counts), *_wordy_fractions(counts)]
        fractions = named or _of_a_cohort(parts, main_cohorts)
        if fractions and not ESTIMATED.search(sentence.text):
            nearby = paper.sentences[max(at - NEARBY, 0) : at + NEARBY + 1]
            others = {count.n for other in nearby for count in by_sentence.get(other, ())}
            fractions = [with_other_counts(fraction, sentence, paper) for fraction in fractions]
            yield Shares(
                fractions, frozenset(cohorts | others), not named or bool(_MISSING.search(sentence.text))
            )


def with_other_counts(fraction: Fraction, sentence: Sentence, paper: Paper) -> Fraction:
    """A misfit with the counts of each other sentence that prints its whole and its percentage."""
    if fraction.fits:
        return fraction
    share = re.compile(rf"(?<![\d.]){re.escape(fraction.share.text.rstrip('% '))} ?%")
    repeating = {
        count.sentence
        for count in paper.counts
        if count.n == fraction.whole and count.sentence is not sentence and share.search(count.sentence.text)
    }
    counts = (count for count in paper.counts if count.sentence in repeating and not count.is_rough)
    return fraction._replace(counts_of_whole=tuple((count.n, count.source) for count in counts))


def share_after(count: Count) -> Printed | None:
    return part.share if (part := _part(count)) else None


def _part(count: Count) -> _Part | None:
    """As in `61 (50.8%)`, `61 women (50.8%)` or `(61 women, 50.8%)`."""
    text, notation = count.sentence.text, count.notation
    if notation and (notation.fraction or notation.limits):
        return None
    end = notation.span[1] if notation else count.end
    match = _AFTER_COUNT.match(text, end) or (count.is_bracketed and _IN_BRACKETS.match(text, end))
    if not match or count.is_rough or not (share := percentage(match["share"].replace(" ", ""))):
        return None
    return _Part(count, share, match.end() if match.re is _AFTER_COUNT else match.end("share"))


def _wordy_fractions(counts: list[Count]) -> Iterator[Fraction]:
    """Those with more words than the grammar of numbers takes: "83 of 191 cases of delirium (43.5%)"."""
    for count, whole in pairwise(counts):
        text = count.sentence.text
        match = _OF.fullmatch(text, count.end, whole.start) and _AFTER_WORDS.match(text, whole.end)
        if match and not count.is_rough and (share := percentage(match["share"].replace(" ", ""))):
            yield _Part(count, share, match.end()).of(whole.n)


def _of_a_cohort(parts: list[_Part], cohorts: list[int]) -> list[Fraction]:
    """The parts as shares of the sample that all of them fit, or all but one of three or more."""
    for whole in cohorts:
        misfits = [part for part in parts if whole not in denominators(part.counted.n, part.share)]
        if not misfits or (len(misfits) == 1 and len(parts) > 2 and not _has_own_whole(misfits[0])):
            return [part.of(whole) for part in parts if part.counted.n <= whole]
    return []


def _has_own_whole(part: _Part) -> bool:
    return bool(_OWN_WHOLE.match(part.counted.sentence.text, part.end))


def _fractions(parts: list[_Part], counts: list[Count]) -> Iterator[Fraction]:
    """Each part with the last whole that is named before it."""
    text = counts[0].sentence.text
    by_count = {part.counted: part for part in parts}
    whole: Count | None = None
    for count, following in zip(counts, [*counts[1:], None], strict=True):
        part = by_count.get(count)
        if part and whole and count.n <= whole.n:
            if _has_own_whole(part) and whole.n not in denominators(count.n, part.share):
                continue
            yield part.of(whole.n)
        elif count.n >= SMALLEST_SAMPLE and not part:
            holds_next = following and count.unit and _HOLDS.fullmatch(text, count.end, following.start)
            is_named = holds_next or _AMONG.search(text, max(count.start - 30, 0), count.start)
            whole = (
                count
                if is_named and not count.is_rough and "/" not in text[count.start : count.end]
                else None
            )
