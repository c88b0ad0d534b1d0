"""Results that a paper prints in two places."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, groupby
from typing import NamedTuple

from mlappraise.base.words import words_of
from mlappraise.intake.documents.document import Section
from mlappraise.intake.evidence.cohorts import Cohort, Cohorts
from mlappraise.intake.evidence.paper import Paper
from mlappraise.intake.evidence.sentences import Sentence
from mlappraise.intake.evidence.stated import StatedResult, round_alike
from mlappraise.intake.statements.intervals import (
    Triple,
    estimates_in_table,
    score_at,
    scores_in_text,
    three_numbers,
)
from mlappraise.intake.statements.places import consequence_of, marking, quoted
from mlappraise.intake.statements.sizes import sizes_twice_in
from mlappraise.intake.statements.slips import CLOSE_SIZES, MOST_ALIKE, is_mistyped_size, is_typing_slip
from mlappraise.intake.statements.tables import tables_of
from mlappraise.intake.vocabulary import cues_in, word_list
from mlappraise.rules.screening.agreement import Repetition, differ
from mlappraise.study.metrics import METRICS
from mlappraise.study.notation import Notation, read_limits
from mlappraise.study.places import Source
from mlappraise.study.printed import Printed, read_number
from mlappraise.study.suggested import Consequence

MANY_RESULTS = 25
MOST_UNITS_APART = 3
FARTHEST_SCORES = 0.2
_ANY_RESULT = {"median", "mean", "interval", "confidence", "patients", "ratio"}
_NAMES = ("estimate", "lower limit", "upper limit")
_LIMITS_APART = re.compile(r"(?: \d?[A-Za-z]\w*){1,4} (\(95% CI[^()]{5,30}\))")
"""As after the estimate in "2.1% for the elastic net (95% CI 1.6–2.6%)"."""
_SPAN = re.compile(r"\b(?:between|from|rang\w+|up to) \d*\.?\d")
"""Before the scores of several results."""
_P_AFTER = re.compile(r"[,;]? ?\(?[Pp](?:[ -]value)? ?= ?(0?\.\d+)(?![\d×eE]| [×x])")


class _Placed(NamedTuple):
    numbers: Triple
    section: Section
    source: Source
    p: Printed | None = None
    sentence: Sentence | None = None
    label: str = ""
    score: str | None = None

    @property
    def values(self) -> tuple[float, ...]:
        return tuple(number.value for number in self.numbers)


def repetitions_in(paper: Paper) -> Iterator[Repetition]:
    yield from _same_interval(list(_triples(paper)))
    yield from _same_scores(paper)
    yield from _listed_models(paper)
    yield from sizes_twice_in(paper)
    if paper.results:
        # Elsewhere "training" may be the treatment.
        yield from _same_sample(paper.cohorts)


def _triples(paper: Paper) -> Iterator[_Placed]:
    scores = scores_in_text(paper)
    for sentence in paper.own_sentences:
        for notation in sentence.numbers:
            notation = _with_limits_apart(notation, sentence.text)
            if notation.limits and (numbers := three_numbers(notation, notation.limits)):
                after = _P_AFTER.match(sentence.text, notation.end)
                source = quoted(sentence, notation.start, after.end() if after else notation.end)
                p, score = read_number(after[1]) if after else None, score_at(sentence, notation, scores)
                yield _Placed(numbers, sentence.section, source, p, sentence, score=score)
    for placed in tables_of(paper):
        for numbers, source, p, label in estimates_in_table(placed):
            yield _Placed(numbers, Section.TABLE, source, p, label=label)


def _with_limits_apart(notation: Notation, text: str) -> Notation:
    apart = None if notation.limits or "." not in notation.value else _LIMITS_APART.match(text, notation.end)
    if apart and (limits := read_limits(apart[1])) and (numbers := three_numbers(notation, limits)):
        value, low, high = (number.value for number in numbers)
        # Limits in order that leave it out are another number's, or it is the size of a fall.
        if low <= value <= high or low > high:
            return replace(notation, limits=limits, end=apart.end())
    return notation


def _same_interval(triples: list[_Placed]) -> Iterator[Repetition]:
    """A sentence's estimate and interval, with the one other place that shares two of the three numbers."""
    by_pair: dict[tuple[int, int, float, float], list[_Placed]] = defaultdict(list)
    by_sentence: dict[Sentence | None, list[tuple[float, ...]]] = defaultdict(list)
    for triple in triples:
        by_sentence[triple.sentence].append(triple.values)
        for key in _pairs(triple):
            by_pair[key].append(triple)
    for triple in (triple for triple in triples if triple.section is not Section.TABLE):
        alike = dict.fromkeys(other for key in _pairs(triple) for other in by_pair[key][:MOST_ALIKE])
        elsewhere = [other for other in alike if other.section is not triple.section]
        same = [other for other in elsewhere if not any(map(differ, triple.numbers, other.numbers))]
        # The body speaks for the abstract, and a table or a caption for the text.
        shown = [other for other in elsewhere if other.section in (Section.TABLE, Section.CAPTION)]
        fuller = shown or (elsewhere if triple.section is Section.ABSTRACT else [])
        if same and (not shown or any(other in shown for other in same)):
            yield min((_repetition(triple, other) for other in same), key=_differences)
        elif len({other.values for other in fuller}) == 1 and (
            (_is_no_chance(triple, fuller[0], triples) and _is_borne_out(triple, fuller[0]))
            or _are_in_like_lists(triple, fuller[0], by_sentence)
        ):
            yield _repetition(triple, fuller[0])


def _is_borne_out(one: _Placed, other: _Placed) -> bool:
    """Two shared numbers do not make one result: the words must agree, or the third look like a slip.

    A near miss proves less, since a related result, such as an adjusted one, is also near.
    """
    odd = [
        (here.units, there.units)
        for here, there in zip(one.numbers, other.numbers, strict=True)
        if differ(here, there)
    ]
    # A fall may be given by its size, and a dash before a number may be no sign.
    if all(here == -there for here, there in odd):
        return False
    if all(abs(here - there) <= MOST_UNITS_APART for here, there in odd):
        has_other_p = one.p and other.p and differ(one.p, other.p)
        return _may_be_about(one, other) and not has_other_p
    is_slip = all(is_typing_slip(str(here), str(there)) for here, there in odd)
    return is_slip or _share_a_word(one.source.quote, other)


def _may_be_about(one: _Placed, other: _Placed) -> bool:
    """Whether it is the abstract's, which only repeats, or its sentence names the other's subject."""
    return one.section is Section.ABSTRACT or bool(one.sentence and _share_a_word(one.sentence.text, other))


def _share_a_word(text: str, other: _Placed) -> bool:
    there = other.sentence.text if other.sentence else other.label.partition(",")[0]
    shared = set(words_of(there)) & set(words_of(text))
    return any(len(word) > 3 for word in shared - word_list("function_words") - _ANY_RESULT)


def _differences(repetition: Repetition) -> int:
    return sum(differ(one, other) for _, one, other in repetition.pairs)


def _are_in_like_lists(
    one: _Placed, other: _Placed, by_sentence: dict[Sentence | None, list[tuple[float, ...]]]
) -> bool:
    """Whether they stand at one place in two lists whose other estimates, two or more, agree in order."""
    if not (one.sentence and other.sentence):
        return False
    here, there = by_sentence[one.sentence], by_sentence[other.sentence]
    rest = [pair for pair in zip(here, there, strict=False) if pair != (one.values, other.values)]
    are_aligned = 1 < len(rest) < min(len(here), len(there))
    estimates_agree = all(first[0] == second[0] for first, second in rest)
    return are_aligned and estimates_agree and any(first == second for first, second in rest)


def _pairs(triple: _Placed) -> Iterator[tuple[int, int, float, float]]:
    for first, second in combinations(range(3), 2):
        yield first, second, triple.values[first], triple.values[second]


def _is_no_chance(one: _Placed, other: _Placed, triples: list[_Placed]) -> bool:
    """Among many short numbers, such as AUCs to two decimals, two agree by chance."""
    shared = [
        number for number, twin in zip(one.numbers, other.numbers, strict=True) if not differ(number, twin)
    ]
    if len(shared) < 2 or any(number.decimals == 0 or number.value in (0, 1, 100) for number in shared):
        return False
    width = abs(one.values[2] - one.values[1])
    near = sum(abs(triple.values[0] - one.values[0]) <= width for triple in triples[: 50 * MOST_ALIKE])
    # Each shared number could have fallen on any of the values across the interval.
    return near * shared[0].unit * shared[1].unit < 0.03 * width**2


def _names(here: _Placed, there: _Placed) -> tuple[str, ...]:
    """Of the three numbers: with the metric's name, if the text gives one and only one."""
    scores = {score for score in (here.score, there.score) if score}
    if len(scores) != 1:
        return _NAMES
    label = METRICS[scores.pop()].label
    return label, *(f"{limit} of the {label}" for limit in _NAMES[1:])


def _repetition(here: _Placed, there: _Placed) -> Repetition:
    pairs = list(zip(_names(here, there), here.numbers, there.numbers, strict=True))
    # Short numbers, such as a median of 0 (0–2), may be several results'.
    decimals = min(number.decimals for number in here.numbers)
    is_one = decimals > 2 or (decimals == 2 and _may_be_about(here, there))
    if here.p and there.p and not there.p.relation and is_one:
        pairs.append(("p-value", here.p, there.p))
    return Repetition(pairs, here.source, there.source, consequence_of(here.section), there.label)


def _same_scores(paper: Paper) -> Iterator[Repetition]:
    for result in paper.results:
        stated = result.fullest
        for other in result.statements[1:]:
            agreeing = [pair for pair in _paired(other, stated) if not differ(*pair[1:])]
            yield Repetition(agreeing, other.source, stated.source, Consequence.RESULT)
        is_alone = len(result.statements) == 1 and stated.section is not Section.TABLE
        if is_alone and (twin := _alike_but_for_one(stated, paper) or _only_row(stated, paper)):
            shared = stated.scores.keys() & twin.scores.keys()
            odd = {name for name in shared if differ(stated.scores[name].value, twin.scores[name].value)}
            here, there = marking(stated, odd), marking(twin, odd)
            yield Repetition(
                _paired(stated, twin), here, there, consequence_of(stated.section), twin.model or ""
            )


def _alike_but_for_one(stated: StatedResult, paper: Paper) -> StatedResult | None:
    """The one result elsewhere that shares all but one of a sentence's scores."""
    near = [
        other.fullest
        for other in paper.score_index.near(stated)
        if _may_be_one(stated, other.fullest, other.stage)
    ]
    odd = {other: sum(differ(*pair[1:]) for pair in _paired(stated, other)) for other in near}
    if any(not odd[other] and len(_paired(stated, other)) > 1 for other in near):
        return None
    # Among many results, two numbers agree by chance.
    needed = 2 if len(paper.results) <= MANY_RESULTS else 3
    alike = [other for other in near if odd[other] == 1 and _telling(_paired(stated, other)) >= needed]
    is_fuller = len(alike) == 1 and (stated.section is Section.ABSTRACT or alike[0].section is Section.TABLE)
    return alike[0] if is_fuller and _are_near(stated, alike[0]) else None


def _are_near(one: StatedResult, other: StatedResult) -> bool:
    """A value that is far from its twin is more likely a gain, or another measure."""
    return all(abs(here.value - there.value) <= FARTHEST_SCORES for _, here, there in _paired(one, other))


def _only_row(stated: StatedResult, paper: Paper) -> StatedResult | None:
    """For the abstract, the only other result on the sample that it names, if that is a table's row."""
    if stated.section is not Section.ABSTRACT or not stated.stage or _SPAN.search(stated.source.quote):
        return None
    others = [
        result.fullest
        for result in paper.results
        if result.stage == stated.stage and result.fullest is not stated
    ]
    is_only = len(others) == 1 and others[0].section is Section.TABLE and _paired(stated, others[0])
    return others[0] if is_only and (not stated.model or others[0].model in (None, stated.model)) else None


def _may_be_one(stated: StatedResult, other: StatedResult, stage: object) -> bool:
    return stated.section is not other.section and (not stated.stage or not stage or stated.stage == stage)


def _paired(one: StatedResult, other: StatedResult) -> list[tuple[str, Printed, Printed]]:
    shared = (name for name in one.scores if name in other.scores)
    return [(METRICS[name].label, one.scores[name].value, other.scores[name].value) for name in shared]


def _telling(pairs: list[tuple[str, Printed, Printed]]) -> int:
    """How many agree, leaving aside values such as 100% that many results share."""
    return sum(round_alike(one, other) and one.value < 0.99 and one.decimals > 1 for _, one, other in pairs)


def _listed_models(paper: Paper) -> Iterator[Repetition]:
    """A sentence that lists several models' AUCs, where the others match one table by name and value."""
    rows: dict[tuple[str | None, str], list[StatedResult]] = defaultdict(list)
    printed: dict[str | None, list[Printed]] = defaultdict(list)
    for stated in paper.statements:
        if stated.section is Section.TABLE and (auc := stated.discrimination):
            rows[stated.source.where, stated.model or ""].append(stated)
            printed[stated.source.where].append(auc)
    in_text = (
        stated
        for stated in paper.statements
        if stated.section is not Section.TABLE and stated.model and stated.discrimination
    )
    for _, of_sentence in groupby(in_text, key=lambda stated: stated.source.quote):
        listed = list(of_sentence)
        if len({stated.model for stated in listed}) < 3:
            continue
        # A table that prints every value of the list is the one meant, whatever we took its names to be.
        aucs = [auc for stated in listed if (auc := stated.discrimination)]
        meant = [
            table
            for table, values in printed.items()
            if all(any(not differ(auc, value) for value in values) for auc in aucs)
        ]
        for table in meant or printed:
            twins = {
                stated: found[0]
                for stated in listed
                if len(found := rows.get((table, stated.model or ""), [])) == 1
            }
            odd = [
                stated
                for stated, twin in twins.items()
                if any(differ(*pair[1:]) for pair in _paired(stated, twin))
            ]
            if len(twins) - len(odd) >= max(2, len(odd)):
                for stated in odd:
                    pairs = [
                        (f"{name} of {stated.model}", one, other)
                        for name, one, other in _paired(stated, twins[stated])
                    ]
                    yield Repetition(
                        pairs, stated.source, twins[stated].source, consequence_of(stated.section)
                    )


def _same_sample(cohorts: Cohorts) -> Iterator[Repetition]:
    """Two sizes for one sample, where the odd one looks like a slip and not like a subgroup."""
    exact = [
        cohort
        for cohort in cohorts.all[:MOST_ALIKE]
        if not cohort.is_rough and not all(size.is_sum for size in cohort.mentions)
    ]
    whole = next((cohort for cohort, _ in cohorts.wholes()), None)
    for usual, odd in combinations(exact, 2):
        if usual.stands_beside(odd) or odd.part_of or usual.stage != odd.stage:
            continue
        if cohorts.events.is_share_of(odd.n, usual.n) or _is_told_apart(usual, odd):
            continue
        places = {size.source.where for size in odd.mentions}
        is_in_table = all(size.source.places[0].cell for size in odd.mentions)
        is_too_large = usual is whole and is_in_table and usual.n < odd.n < CLOSE_SIZES * usual.n
        is_slip = (
            usual.stage
            and len(places) == 1
            and not odd.units - usual.units - {"n"}
            and is_mistyped_size(usual.n, odd.n, least=100)
            and _quotes(exact, besides=odd).isdisjoint(odd.quotes)
        )
        if (is_too_large and any("whole" in cues_in(quote) for quote in odd.quotes)) or is_slip:
            name = f"size of the {usual.stage} sample" if usual.stage else "size of the sample"
            pairs = [(name, read_number(str(odd.n)), read_number(str(usual.n)))]
            yield Repetition(pairs, odd.source, usual.source, Consequence.RESULT)


def _quotes(cohorts: list[Cohort], *, besides: Cohort) -> set[str]:
    """Where the others of its stage stand. A sentence that gives two such sizes speaks of parts."""
    others = (cohort for cohort in cohorts if cohort is not besides and cohort.stage == besides.stage)
    return {quote for cohort in others for quote in cohort.quotes}


def _is_told_apart(usual: Cohort, odd: Cohort) -> bool:
    """Whether a table is headed by both sizes, or a sentence names the rest: "186 plain and 10 enhanced"."""
    in_tables = [
        {size.source.where for size in cohort.mentions if size.source.places[0].cell and not size.is_sum}
        for cohort in (usual, odd)
    ]
    smaller = min(usual, odd, key=lambda cohort: cohort.n)
    rest = re.compile(rf"\b(?:and|plus|another|further) {abs(usual.n - odd.n)} [A-Za-z]")
    return bool(in_tables[0] & in_tables[1]) or any(map(rest.search, smaller.quotes))
