"""Rules for fractions that are printed with their percentages."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from mlappraise.rules.rule import Severity
from mlappraise.rules.screening.finding import Finding, Held, Verdicts, screens
from mlappraise.rules.screening.shares import (
    common_denominator,
    denominators,
    division,
    exact_share,
    is_trivial,
    listed_cases,
    slip_in,
)
from mlappraise.rules.screening.wording import in_parts
from mlappraise.study.places import Source
from mlappraise.study.printed import Printed
from mlappraise.study.suggested import Consequence

FEW_MISSING = 0.03
MOST_SWAPPED = 6
"""Among more misfits, two fit each other's numbers by chance."""


class Fraction(NamedTuple):
    """As in `31/33 (94%)`."""

    part: int
    whole: int
    share: Printed
    source: Source
    consequence: Consequence
    counts_of_whole: tuple[tuple[int, Source], ...] = ()
    """The counts of other sentences that print both this whole and this percentage."""

    @property
    def exact(self) -> str:
        return exact_share(self.part, self.whole, self.share)

    @property
    def fits(self) -> bool:
        return self.whole in denominators(self.part, self.share)

    @property
    def is_trivial(self) -> bool:
        return is_trivial(self.part, self.whole, self.share)


class Fractions(NamedTuple):
    """All of a paper's, since the abstract may repeat a misprint of the text."""

    sentences: list[list[Fraction]]
    tables: list[list[Fraction]]


@screens(
    Fractions,
    "fraction-mismatch",
    "Fraction and percentage differ",
    severity=Severity.CONCERN,
    needs="a fraction with its percentage",
)
def fraction_mismatch(stated: Fractions) -> Verdicts:
    """A fraction does not give the percentage beside it.

    Why it matters: one of the three numbers is misprinted, or the percentage has another denominator.
    Method: the percentage may be less than one unit off in its last digit. The two counts may also be two
    groups, and the percentage may be of those who are left. In a table, most other fractions must fit.
    Estimates, such as Kaplan–Meier rates, are not checked. A sentence, a table or a repeated misprint makes
    one finding.
    Source: arithmetic.
    """
    for fractions in (*stated.sentences, *stated.tables):
        yield from (Held(fraction.source, 3) for fraction in fractions if fraction.fits)
    tables = [table for table in stated.tables if 3 * sum(map(_has_a_reading, table)) >= 2 * len(table)]
    misfits = [
        [fraction for fraction in fractions if not _has_a_reading(fraction)]
        for fractions in (*stated.sentences, *tables)
    ]
    yield from findings_of(misfits, "Please check the counts and the percentage.")


def _has_a_reading(fraction: Fraction) -> bool:
    """`30/70 (30%)` may be two groups, and "fell by 70% (30/100)" gives what is left."""
    part, whole, share, *_ = fraction
    readings = (part, whole), (part, part + whole), (whole, part + whole), (whole - part, whole)
    return any(count >= 0 and total in denominators(count, share) for count, total in readings)


def findings_of(passages: list[list[Fraction]], ask: str) -> Iterator[Finding]:
    """One for the misfits of each sentence or table, with wherever else they are printed."""
    places: dict[tuple[int, int, float], list[Fraction]] = {}
    for misfits in passages:
        for fraction in misfits:
            places.setdefault(_numbers(fraction), []).append(fraction)
    for misfits in passages:
        repeats = [places.pop(_numbers(fraction)) for fraction in misfits if _numbers(fraction) in places]
        distinct = [printed[0] for printed in repeats]
        if len(distinct) > 1 and _cause(distinct):
            yield _finding(repeats, all(fraction.is_trivial for fraction in distinct), ask)
            continue
        for are_trivial in (False, True):
            if chosen := [printed for printed in repeats if printed[0].is_trivial is are_trivial]:
                yield _finding(chosen, are_trivial, ask)


def _numbers(fraction: Fraction) -> tuple[int, int, float]:
    return fraction.part, fraction.whole, fraction.share.value


def _finding(repeats: list[list[Fraction]], are_trivial: bool, ask: str) -> Finding:
    distinct = [printed[0] for printed in repeats]
    everywhere = [fraction for printed in repeats for fraction in printed]
    cases = [f"{one.part}/{one.whole} is {one.exact}, but {one.share} is printed" for one in distinct]
    return Finding(
        Severity.CONCERN,
        Consequence.TRIVIAL
        if are_trivial
        else min((fraction.consequence for fraction in everywhere), key=Consequence.rank),
        f"{listed_cases(cases)}. {'' if are_trivial and len(distinct) == 1 else _cause(distinct)}".strip(),
        [fraction.source for fraction in everywhere],
        working="; ".join(division(one.part, one.whole, one.share) for one in distinct),
        ask=ask,
    )


def _cause(misfits: Sequence[Fraction]) -> str:
    """What explains them all, if anything does."""
    if all(one.part > one.whole and one.part in denominators(one.whole, one.share) for one in misfits):
        return "The two counts seem to have changed places."
    if 1 < len(misfits) <= MOST_SWAPPED:
        pairs = permutations(misfits, 2)
        mended = {one for one, other in pairs if one.whole in denominators(one.part, other.share)}
        if len(mended) == len(misfits):
            return "The percentages seem to have changed places."
    if shared := common_denominator([denominators(one.part, one.share) for one in misfits]):
        return f"They all fit a denominator of {shared}."
    if len(misfits) == 1 and (other := _other_count(misfits[0])):
        return other
    slips = {slip_in(one.part, one.whole, one.share) for one in misfits}
    return (slips.pop() or "") if len(slips) == 1 else ""


def _other_count(fraction: Fraction) -> str:
    """A sentence, if the paper prints the same percentage of the same whole with one count that gives it."""
    fitting = [
        (count, source)
        for count, source in fraction.counts_of_whole
        if fraction.whole in denominators(count, fraction.share)
    ]
    if len({count for count, _ in fitting}) != 1:
        return ""
    count, source = fitting[0]
    return f"The percentage fits the count of {count} that is given {in_parts([source])}."


class Shares(NamedTuple):
    """Counts with percentages, each with the whole that its sentence gives: "Of 120, 61 (50.8%) died"."""

    fractions: list[Fraction]
    others: frozenset[int]
    """The other numbers nearby, and the paper's samples: any may be the denominator that is meant."""
    may_lack_data: bool


@screens(
    Shares,
    "count-percentage-mismatch",
    "Count and percentage differ in the text",
    severity=Severity.CONCERN,
    needs="a count with its percentage, in a sentence that gives the whole",
)
def count_percentage_mismatch(stated: Shares) -> Verdicts:
    """A count in the text is not the printed percentage of the whole that its sentence names.

    Why it matters: a number is misprinted, or the percentage has a denominator that the reader cannot see.
    Method: the whole is named, as in "Among 240 patients, …" or "240 patients (150 men, 62.5%)", or is the
    sample that the sentence's other percentages fit. The percentage may be less than one unit off in its
    last digit. It may also be of any other number nearby, of the counts' own sum or of one of the paper's
    samples, or leave out a few missing values.
    Source: arithmetic.
    """
    misfits = []
    counts = [fraction.part for fraction in stated.fractions]
    sums = {sum(counts[start:end]) for end in range(len(counts) + 1) for start in range(end - 1)}
    for fraction in stated.fractions:
        if fraction.fits:
            yield Held(fraction.source, 2)
            continue
        wholes = denominators(fraction.part, fraction.share)
        others = {*stated.others, *sums, *(fraction.whole - other for other in stated.others)}
        is_of_fewer = bool(wholes) and wholes.start < fraction.whole
        lacks_data = is_of_fewer and (
            stated.may_lack_data or wholes[-1] >= (1 - FEW_MISSING) * fraction.whole
        )
        if not lacks_data and not any(other in wholes for other in others):
            misfits.append(fraction)
    yield from findings_of([misfits], "Please check the count, the percentage and what it is a share of.")
