"""How a paper divides its sample: into parts of stated sizes, or into periods."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile

from mlappraise.intake.evidence.paper import Paper
from mlappraise.intake.evidence.periods import dated_samples
from mlappraise.intake.evidence.prose.counts import Count
from mlappraise.intake.evidence.prose.sizes import two_classes
from mlappraise.intake.evidence.sentences import Sentence
from mlappraise.intake.evidence.stated import SMALLEST_SAMPLE
from mlappraise.intake.statements.places import consequence_of, quoted
from mlappraise.intake.statements.shares import MAIN_COHORTS, share_after
from mlappraise.rules.screening.agreement import Division, Period, TemporalSplit
from mlappraise.rules.screening.shares import denominators
from mlappraise.study.fields import Validation
from mlappraise.study.stages import Stage

NEAR = 0.1
_INTERNAL = {Stage.TRAINING, Stage.VALIDATION, Stage.TEST, Stage.SPLIT, Stage.INTERNAL}
_LISTS_ITS_PARTS = re.compile(r"(?: [\w-]+){1,3}(?: \(|: |, (?:including |comprising |of whom )?)")
_UP_TO_COLON = re.compile(r"[^\d:;]{1,80}: ")
_UP_TO_AND = re.compile(r"[^\d:;,]{1,40} and ")
_LEAVES_SOME_OUT = re.compile(r"(?i)exclu|remov|missing|lost|undeterm|indetermin|unknown|neither|other")
_OPPOSITES = [
    (re.compile(rf"(?i)\b(?:{one})\b"), re.compile(rf"(?i)\b(?:{other})\b"))
    for one, other in (
        ("men|males?|boys", "women|females?|girls"),
        ("positive", "negative"),
        ("benign", "malignant"),
        ("survived|survivors", "died|non-?survivors"),
    )
]
_OWN_WORDS = re.compile(r"(?: [(\[][\d.]+ ?%[)\]])?((?: (?!and\b|or\b)[A-Za-z][\w/-]*){1,3})")


def divisions_in(paper: Paper) -> Iterator[Division | TemporalSplit]:
    printed = {count.n for count in paper.counts}
    earlier: list[Count] = []
    for sentence, of_sentence in groupby(paper.counts, key=lambda count: count.sentence):
        every = list(of_sentence)
        counts = [count for count in every if count.n >= SMALLEST_SAMPLE and not count.is_rough]
        before = [count for count in earlier if _in_one_paragraph(count.sentence, sentence)]
        for parts, totals in _parts(counts, before, paper) if counts else ():
            added = sum(part.n for part in parts)
            near = [
                total
                for total in totals
                if abs(total.n - added) <= NEAR * total.n and (total.unit or _are_shares_of(total, parts))
            ]
            total = min(near, key=lambda count: abs(count.n - added), default=None)
            has_third = total and any(count.n == total.n - added for count in every if count not in parts)
            is_explained = added in printed or has_third or _LEAVES_SOME_OUT.search(sentence.text)
            if total and total not in parts and (total.n == added or not is_explained):
                sources = [quoted(count.sentence, count.start, count.end) for count in (*parts, total)]
                yield Division(total.n, [part.n for part in parts], sources, consequence_of(sentence.section))
        earlier = counts
    yield from _by_date(paper)


def _are_shares_of(total: Count, parts: list[Count]) -> bool:
    """Whether the parts' own percentages show that they are of this number, whatever it counts."""
    shares = ((part, share_after(part)) for part in parts)
    return all(share and total.n in denominators(part.n, share) for part, share in shares)


def _in_one_paragraph(one: Sentence, other: Sentence) -> bool:
    return (one.file, one.paragraph) == (other.file, other.paragraph)


def _parts(
    counts: list[Count], before: list[Count], paper: Paper
) -> Iterator[tuple[list[Count], list[Count]]]:
    """Each set of parts, with the counts that may be their total."""
    staged = [count for count in counts if count.stage in _INTERNAL]
    stages = {count.stage for count in staged}
    if Stage.TRAINING in stages and len(stages) == len(staged) > 1:
        yield staged, [*before, *counts]
    for cases, controls, is_sure in two_classes(counts, paper.outcome):
        first = min(cases.start, controls.start)
        totals = [
            count
            for count in counts
            if count.end < first and _LISTS_ITS_PARTS.fullmatch(count.sentence.text, count.end, first)
        ]
        if is_sure and min(cases.n, controls.n) > NEAR / 2 * max(cases.n, controls.n):
            yield [cases, controls], totals
    paired: list[Count] = []
    for at, one in enumerate(counts):
        # As in "70 positive patients with 90 visits and 52 negative patients".
        other = next((count for count in counts[at + 1 : at + 3] if _are_opposites(one, count)), None)
        if other and one not in paired:
            before_it = [count for count in counts[max(at - 1, 0) : at] if count not in paired]
            yield [one, other], [*before_it, *_samples_of(one, paper)]
            paired.append(other)
    yield from _making_100(counts)
    yield from _after_a_colon(counts)


def _are_opposites(one: Count, other: Count) -> bool:
    """As in "70 men and 52 women"."""
    first, second = (_OWN_WORDS.match(count.sentence.text, count.end) for count in (one, other))
    if not first or not second or not one.sentence.text.endswith(" and ", 0, other.start):
        return False
    is_one_kind = one.unit == other.unit or not re.search(r"\d", one.sentence.text[first.end() : other.start])
    return is_one_kind and any(
        left.search(first[1]) and right.search(second[1]) and not left.search(second[1])
        for pair in _OPPOSITES
        for left, right in (pair, pair[::-1])
    )


def _samples_of(count: Count, paper: Paper) -> list[Count]:
    """A mention of each main sample that the count's own percentage is of."""
    if not (share := share_after(count)):
        return []
    sizes = {cohort.n for cohort in paper.cohorts.all[:MAIN_COHORTS]}
    wholes = denominators(count.n, share)
    return [other for other in paper.counts if other.n in sizes and other.n in wholes and other.unit][:1]


def _making_100(counts: list[Count]) -> Iterator[tuple[list[Count], list[Count]]]:
    """Counts that follow their whole, with percentages that make 100, where they hold more than all."""
    shares = [share_after(count) for count in counts] if "%" in counts[0].sentence.text else []
    for at in (at for at, share in enumerate(shares) if not share):
        following = list(takewhile(bool, shares[at + 1 :]))
        parts = counts[at + 1 : at + 1 + len(following)]
        make_100 = abs(sum(share.value for share in following if share) - 1) < 1e-9
        if len(parts) > 1 and make_100 and sum(part.n for part in parts) > counts[at].n:
            yield parts, [counts[at]]


def _after_a_colon(counts: list[Count]) -> Iterator[tuple[list[Count], list[Count]]]:
    """As in "We used 900 slides: 600 of tumours and 301 normal ones", where they hold just more than all."""
    if len(counts) == 3:
        total, one, other = counts
        text = total.sentence.text
        is_listed = _UP_TO_COLON.fullmatch(text, total.end, one.start) and _UP_TO_AND.fullmatch(
            text, one.end, other.start
        )
        if is_listed and 0 <= one.n + other.n - total.n <= min(one.n, other.n, total.n * NEAR) * NEAR:
            yield [one, other], [total]


def _by_date(paper: Paper) -> Iterator[TemporalSplit]:
    kinds = paper.design.kinds
    if Validation.TEMPORAL not in kinds or Validation.EXTERNAL in kinds or Validation.SPLIT in kinds:
        return
    dated = list(dated_samples(paper.own_sentences))
    periods = [
        [
            Period(
                sample.first,
                sample.last,
                sample.sentence.source(sample.span)._replace(quote=sample.sentence.text[slice(*sample.span)]),
            )
            for sample in dated
            if sample.is_training is side
        ]
        for side in (True, False)
    ]
    if (
        all(len({period[:2] for period in side}) == 1 for side in periods)
        and periods[0][0][:2] != periods[1][0][:2]
    ):
        yield TemporalSplit(periods[0][0], periods[1][0])
