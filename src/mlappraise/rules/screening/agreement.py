"""Rules for what a paper says in two places: a result, a cohort's size, or the periods of its samples."""

from typing import NamedTuple

from mlappraise.rules.rule import Severity
from mlappraise.rules.screening.finding import Finding, Held, Verdicts, screens
from mlappraise.rules.screening.wording import TwoValues
from mlappraise.study.places import Source
from mlappraise.study.printed import Printed
from mlappraise.study.suggested import Consequence


class Repetition(NamedTuple):
    """One result in two places, as pairs of numbers with their names."""

    pairs: list[tuple[str, Printed, Printed]]
    here: Source
    there: Source
    consequence: Consequence
    subject: str = ""
    """The row or model that the numbers belong to."""


class Division(NamedTuple):
    """A sample, and the parts that it is said to fall into."""

    total: int
    parts: list[int]
    sources: list[Source]
    consequence: Consequence


class Period(NamedTuple):
    first: tuple[int, int]
    last: tuple[int, int]
    """Year and month. Where no month is printed, the one that makes the period shortest."""
    source: Source


class TemporalSplit(NamedTuple):
    training: Period
    test: Period


def differ(one: Printed, other: Printed) -> bool:
    """Whether they cannot be one number. With as many decimals they are rounded alike, or one is cut."""
    return (
        abs(one.value - other.value) > 1.001 * max(one.unit, other.unit)
        if one.decimals != other.decimals
        else one.units != other.units
    )


@screens(
    Repetition,
    "printed-twice",
    "One number with two values",
    severity=Severity.CONCERN,
    needs="a result that stands in two places",
)
def printed_twice(stated: Repetition) -> Verdicts:
    """One result or size is printed with different numbers in two places.

    Why it matters: readers cannot tell which is right, and most will quote the abstract's.
    Method: two places give one result if they share two of an estimate's three numbers, or all but one of
    several scores, or if a sentence lists models or rows whose other values match one column of a table, or
    if the abstract names a sample that has one row. One shared score is enough if the odd one stands only
    once and is a typing slip away. The p-values beside one interval are compared too.
    A difference of one unit in the last digit is a small slip.
    Two sizes are one sample's if they differ in a single digit or by two swapped ones, and the odd one stands
    once; or if a table's total is a little above the size that the text gives for the whole sample. Sizes
    of 100 or more that are one or two apart are queried where the wording says that they count one group.
    Limits: a number that merely stands nowhere else is not queried, since most are honest.
    Source: arithmetic.
    """
    odd = [(name, one, other) for name, one, other in stated.pairs if differ(one, other)]
    if not odd:
        yield Held(stated.here, len(stated.pairs))
        return
    is_slight = all(abs(one.value - other.value) < 1.5 * max(one.unit, other.unit) for _, one, other in odd)
    names, firsts, seconds = (tuple(map(str, column)) for column in zip(*odd[:2], strict=True))
    values = TwoValues(stated.subject, names, firsts, seconds)
    yield Finding(
        Severity.CONCERN,
        Consequence.TRIVIAL if is_slight else stated.consequence,
        values.message([stated.here], [stated.there]),
        [stated.here, stated.there],
        two_values=values,
        ask="Please say which is right, or explain the difference.",
    )


@screens(
    Division,
    "parts-do-not-add-up",
    "Parts of a sample do not add up",
    severity=Severity.CONCERN,
    needs="a sample's size with those of its parts",
)
def parts_do_not_add_up(stated: Division) -> Verdicts:
    """The parts into which a sample is divided do not add up to it.

    Why it matters: a size is misprinted, or some people were left out or counted twice without a word.
    Method: training and test sets, two classes such as men and women, two groups after a colon, or counts
    whose percentages make 100 are added up where one passage gives them with their total. The sum must be
    within a tenth of the total, and stand nowhere in the paper.
    Limits: a larger gap more often means other units or a further group, and is not queried.
    Source: arithmetic.
    """
    added = sum(stated.parts)
    if added == stated.total:
        yield Held(stated.sources[0], len(stated.parts) + 1)
        return
    terms = " + ".join(f"{part:,}" for part in stated.parts)
    yield Finding(
        Severity.CONCERN,
        stated.consequence,
        f"The groups add up to {added:,}, but the sample is given as {stated.total:,}.",
        stated.sources,
        working=f"{terms} = {added:,}",
        ask="Please correct the sizes, or account for the difference.",
    )


@screens(
    TemporalSplit,
    "periods-overlap",
    "Training and test periods overlap",
    severity=Severity.CONCERN,
    needs="the dates of the training sample and of a later test sample",
)
def periods_overlap(stated: TemporalSplit) -> Verdicts:
    """The test sample is said to come later, but its period begins before that of the training sample ends.

    Why it matters: a date is misprinted, or the same people may be in both samples.
    Method: the periods are compared by month, or by year where no month is printed. Samples that were split
    at random, or come from different places, may share their period and are not checked.
    Source: Altman and Royston 2000, Stat Med 19:453–473.
    """
    training, test = stated
    if test.first >= training.last or test.last <= training.first:
        yield Held(test.source, 2)
        return
    yield Finding(
        Severity.CONCERN,
        Consequence.HEADLINE,
        f"The training period ({training.source.quote}) and the test period ({test.source.quote}) overlap.",
        [test.source, training.source],
        ask="Please check the dates, and say whether anyone is in both samples.",
    )
