"""What a sentence's counts are: sizes of samples, or of the classes within them."""

import re
from collections.abc import Iterator
from itertools import filterfalse, pairwise

from mlappraise.intake.documents.document import Section
from mlappraise.intake.evidence.events import LEAST_WEIGHT
from mlappraise.intake.evidence.outcome import PredictedOutcome
from mlappraise.intake.evidence.prose.counts import LONGEST_GAP, WERE_INCLUDED, Count, counts_something_else
from mlappraise.intake.evidence.sentences import Sentence
from mlappraise.intake.evidence.stated import SMALLEST_SAMPLE, StatedClass, StatedSize
from mlappraise.intake.vocabulary import cues_in
from mlappraise.study.printed import Printed, read_number

_BETWEEN_CLASSES = re.compile(r"(?:\band|,|\bvs\.?|versus) (?:(?:[\w-]+ ){1,6}\([nN] ?= ?)?$")
_CLAUSE_END = re.compile(r"[;:]|,(?!\d)|\b(?:and|while|whereas|versus|vs)\b")
_LEADS_TO_CASES = re.compile(
    r"\b(?:occurred|observed|diagnosed|developed|detected|found|present|seen|identified|confirmed|existed"
    r"|was|were|of) (?:in |as |estimated (?:as|at) )?$"
)
_LEADS_TO_SAMPLE = re.compile(r"\b(?:trained|tested|validated|evaluated) (?:on|in|with|using) $")
_WEIGHT_OF_SECTION = {Section.ABSTRACT: 3.0, Section.METHODS: 1.0, Section.RESULTS: 1.0, Section.CAPTION: 0.7}


def stated_counts(counts: list[Count], outcome: PredictedOutcome) -> Iterator[StatedSize | StatedClass]:
    sentence = counts[0].sentence
    is_in_abstract = sentence.section is Section.ABSTRACT
    pairs = [] if sentence.has("hypothetical") else list(two_classes(counts, outcome))
    for cases, controls, is_sure in pairs:
        total = cases.n + controls.n
        yield StatedClass(cases.n, True, 3 if is_sure else 1, total, source=cases.source)
        is_printed = any(count.n == total for count in counts)
        if is_sure and not is_printed and total >= SMALLEST_SAMPLE:
            source = sentence.source(*sorted((count.start, count.end) for count in (cases, controls)))
            stage = cases.stage or controls.stage
            yield StatedSize(total, source, 1.2 * max(_weight(cases), _weight(controls)), stage, is_sum=True)
    classes = {count for *pair, is_sure in pairs if is_sure for count in pair}
    for count in counts:
        if count.n >= SMALLEST_SAMPLE and (count.unit or (count.stage and not counts_something_else(count))):
            source = sentence.source(count.notation.span) if count.notation else count.source
            weight, stage = (
                (0.5 * _weight(count), None) if count in classes else (_weight(count), count.stage)
            )
            yield StatedSize(count.n, source, weight, stage, None, count.unit, count.is_rough, is_in_abstract)
    if not sentence.has("hypothetical"):
        yield from _classes(counts, outcome)


def _weight(count: Count) -> float:
    text = count.sentence.text
    before, after = text[max(count.start - 45, 0) : count.start], text[count.end : count.end + 45]
    cues = cues_in(f"{before.rpartition(', ')[2]} {after.partition(', ')[0]}")
    weight = _WEIGHT_OF_SECTION[count.sentence.section] * (1.8 if "included" in cues else 1)
    is_source = re.search(
        r"(?i)(?:^|: )(?:of|from|among) (?:the |these )?$", before
    ) and WERE_INCLUDED.search(text, count.end)
    if count.is_rough or is_source or ("left_out" in cues and "included" not in cues):
        weight *= 0.25
    is_share = not count.stage and _share_beside(count)
    is_one_class = count.unit in ("controls", "cases", "males", "females", "men")
    return weight * (1.5 if count.stage else 1) * (0.5 if is_one_class or is_share or not count.unit else 1)


def _classes(counts: list[Count], outcome: PredictedOutcome) -> Iterator[StatedClass]:
    text = counts[0].sentence.text
    for count in filterfalse(counts_something_else, counts):
        clause, share = _clause(text, count.start, count.end), _share_beside(count)
        if outcome.side_of(_own_words(count, counts)) < 0:
            yield StatedClass(count.n, False, 0)
        elif not (weight := outcome.weight_of(clause)):
            if share:
                yield StatedClass(count.n, True, _unnamed_weight(count, clause), share=read_number(share))
        elif whole := _whole_before_bracket(count, counts):
            yield StatedClass(count.n, True, weight, whole.n, source=count.source)
        else:
            before = text[max(count.start - 30, 0) : count.start]
            is_sample = "included" in cues_in(before) or _LEADS_TO_SAMPLE.search(before)
            stage, printed = None if is_sample else count.stage, read_number(share) if share else None
            yield StatedClass(count.n, True, weight, share=printed, stage=stage, source=count.source)
            # It may be one of the sample that the sentence starts from, or of the groups that it lists.
            totals = [
                other.n for other in counts if other.n > count.n and other.unit and other.end < count.start
            ]
            listed = sum(other.n for other in counts if not other.is_bracketed)
            yield from (StatedClass(count.n, True, 0.7 * weight, total) for total in totals[-1:] or [listed])


def _unnamed_weight(count: Count, clause: str) -> float:
    """An abstract seldom gives a count with its percentage for anything but the outcome, or sex and race."""
    is_a_sample = count.stage or count.sentence.text.lower().endswith(
        ("among ", "of the ", "in the "), 0, count.start
    )
    is_telling = count.sentence.section is Section.ABSTRACT and not is_a_sample and not count.is_bracketed
    return LEAST_WEIGHT * (is_telling and not cues_in(clause) & {"demographic", "left_out", "included"})


def _whole_before_bracket(count: Count, counts: list[Count]) -> Count | None:
    """The 400 of "400 patients (52 cases)"."""
    text = count.sentence.text
    opening = text.rfind("(", 0, count.start) if count.is_bracketed else 0
    before = (other for other in counts if other.n > count.n and other.end < opening)
    return next(
        (other for other in before if re.fullmatch(r"(?: [\w-]+){1,2} ", text[other.end : opening])), None
    )


def shares_of_outcome(sentence: Sentence, outcome: PredictedOutcome) -> Iterator[StatedClass | Printed]:
    """As in "mortality was 57%", or "136/487 (27.9%) died"."""
    for number in sentence.numbers:
        if number.value.endswith("%") and number.value[0].isdigit():
            weight = outcome.weight_of(_clause(sentence.text, number.start, number.end))
            if weight and number.fraction:
                yield StatedClass(
                    number.fraction[0], True, weight, number.fraction[1], source=sentence.source(number.span)
                )
            elif weight > 2:
                yield read_number(number.value)


def two_classes(counts: list[Count], outcome: PredictedOutcome) -> Iterator[tuple[Count, Count, bool]]:
    """Cases and controls, as in "80 with asthma and 45 healthy adults", and whether they surely are."""
    text = counts[0].sentence.text
    for before, (one, other) in zip([None, *counts], pairwise(counts), strict=False):
        between = text[one.end : other.start]
        stays_in_brackets = between.count(")") <= between.count("(") or one.unit == "n"
        words = [_own_words(count, counts) for count in (one, other)]
        sides = [outcome.side_of(own) for own in words]
        if not (_BETWEEN_CLASSES.search(between) and stays_in_brackets and min(sides) < 0 <= max(sides)):
            continue
        is_after_a_group = (
            before
            and before.n != one.n + other.n
            and re.fullmatch(r"[^()\d]{0,60}, ", text[before.end : one.start])
        )
        has_third_group = is_after_a_group or re.match(r"[^()\d,]{0,40},? and \d", text[other.end :])
        is_sure = outcome.divides(" ".join(words)) and not has_third_group
        if len(between) < LONGEST_GAP:
            yield (other, one, is_sure) if sides[0] < 0 else (one, other, is_sure)


def _clause(text: str, start: int, end: int) -> str:
    before = _CLAUSE_END.split(text[max(start - 70, 0) : start].removesuffix(", "))[-1]
    after = _CLAUSE_END.split(re.sub(r"^ \(\d[^()]*\)", "", text[end : end + 140])[:70])[0]
    # What follows a count says what it counts, unless the count is an aside.
    is_aside = (
        text.endswith(("(", "= ", "="), 0, start)
        or after.lstrip().startswith((")", "patients)"))
        or len(after.strip(" .")) < 3
    )
    return f"{before} {after}" if is_aside or _LEADS_TO_CASES.search(before) else after


def _own_words(count: Count, counts: list[Count]) -> str:
    """What a count is of: "with cancer" in "20 with cancer", or "controls" in "controls (n = 80)"."""
    text = count.sentence.text
    if count.unit == "n":
        return " ".join(_CLAUSE_END.split(text[max(count.start - 50, 0) : count.start])[-1].split()[-6:])
    stop = next((other.start for other in counts if other.start > count.start), len(text))
    return _CLAUSE_END.split(text[count.end : min(stop, count.end + 60)])[0].partition(")")[0]


def _share_beside(count: Count) -> str | None:
    """The percentage in "33 (22.6%)", "33 patients (22.6%)" or "22.6% (n = 33)"."""
    if count.notation and (count.notation.bracketed or "").endswith("%"):
        return count.notation.bracketed
    text = count.sentence.text
    for number in count.sentence.numbers:
        if not number.value.endswith("%") or number.value[0] in "<>≤≥":
            continue
        if number.start > count.end and re.fullmatch(
            r"(?: [\w-]+){0,4}(?: [(\[](?:\w+ )?|[,;] )", text[count.end : number.start]
        ):
            return number.value
        if number.end < count.start and re.fullmatch(
            r"(?: [\w-]+){0,3}(?: [(\[]|[,;] )(?:[nN] ?= ?)?", text[number.end : count.start]
        ):
            return number.value
    return None
