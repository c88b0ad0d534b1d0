"""Sizes that nearly match another place's, where the wording says that they count the same people."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, pairwise

from mlappraise.intake.documents.document import Section
from mlappraise.intake.evidence.paper import Paper
from mlappraise.intake.evidence.prose.counts import Count
from mlappraise.intake.statements.count_tables import header_sizes_in
from mlappraise.intake.statements.places import consequence_of, quoted
from mlappraise.intake.statements.slips import is_mistyped_size
from mlappraise.intake.statements.tables import tables_of
from mlappraise.rules.screening.agreement import Repetition
from mlappraise.rules.screening.count_tables import Size
from mlappraise.study.places import Source
from mlappraise.study.printed import read_number
from mlappraise.study.suggested import Consequence

LEAST_SIZE = 100
"""Smaller counts lie side by side by chance."""
MOST_APART = 2
MOST_COMPARED = 200
_WHOLE_NUMBER = re.compile(r"(?<![\d.])(?:\d{1,3}(?:,\d{3})+|\d{1,9})(?!\.?\d)")
_NAME = re.compile(r"[a-z][a-z-]+")
_UNQUALIFIED = re.compile(
    r" [a-z]+(?:,| (?:included |enrolled )?in (?:the|this|our) (?:data ?set|database|study|cohort|sample),)"
)
"""After a size: its noun, and nothing that would make it a subgroup."""


def is_near_miss(one: int, other: int) -> bool:
    """Whether two sizes are one or two apart or, if long, differ by one digit or two swapped ones."""
    return is_mistyped_size(one, other, least=1000) or 0 < abs(one - other) <= MOST_APART


def sizes_twice_in(paper: Paper) -> Iterator[Repetition]:
    return iter(_NearMisses(paper))


class _NearMisses:
    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.counts = [count for count in paper.counts if count.n >= LEAST_SIZE and not count.is_rough]
        del self.counts[MOST_COMPARED:]
        self.headers = list(islice(header_sizes_in(paper), MOST_COMPARED))

    def __iter__(self) -> Iterator[Repetition]:
        yield from self._referred_to()
        yield from self._in_abstract()
        yield from self._shares_of_sample()
        yield from self._pairs()

    @cached_property
    def printed(self) -> Counter[int]:
        """How often each whole number stands in the paper."""
        texts = [sentence.text for sentence in self.paper.sentences]
        for table, _, _ in tables_of(self.paper):
            texts += [table.caption, table.notes, *(cell for row in table.rows for cell in row)]
        return Counter(int(number.replace(",", "")) for number in _WHOLE_NUMBER.findall(" | ".join(texts)))

    def _alike(self, count: Count) -> list[Count]:
        return [
            other
            for other in self.counts
            if other.unit == count.unit and other.sentence is not count.sentence
            if is_near_miss(other.n, count.n)
        ]

    def _referred_to(self) -> Iterator[Repetition]:
        """As "Of the 1,232 patients, …", where the paper has only ever named 1,234."""
        for count in self.counts:
            text = count.sentence.text
            is_definite = text.endswith((" of the ", "Of the ", "Among the "), 0, count.start)
            if is_definite and count.unit and _UNQUALIFIED.match(text, count.end):
                alike = self._alike(count)
                if len({other.n for other in alike}) == 1 and self.printed[count.n] == 1:
                    yield _repetition(count, _size(alike[0]))

    def _in_abstract(self) -> Iterator[Repetition]:
        """A size that only the abstract has, where the body has a near one that the abstract lacks."""
        abstract = [count for count in self.counts if count.sentence.section is Section.ABSTRACT]
        for count in (count for count in abstract if count.unit):
            columns = (size for sizes in self.headers for size in sizes if is_near_miss(size.n, count.n))
            alike = [*map(_size, self._alike(count)), *columns]
            if (
                len({size.n for size in alike}) == 1
                and all(other.n != alike[0].n for other in abstract)
                and self.printed[count.n] == 1 < self.printed[alike[0].n]
            ):
                yield _repetition(count, alike[0])

    def _shares_of_sample(self) -> Iterator[Repetition]:
        """As "164 of 7,000", where a table of 7,000 has 165 with the outcome."""
        for sentence in self.paper.own_sentences:
            for number in sentence.numbers:
                part, whole = number.fraction or (0, 0)
                for sizes in self.headers if part >= LEAST_SIZE else ():
                    alike = [size for size in sizes if is_near_miss(size.n, part) and self._has_outcome(size)]
                    is_of_table = whole in {sum(size.n for size in sizes), *(size.n for size in sizes)}
                    if alike and is_of_table and self.printed[part] == 1:
                        here = Size(part, quoted(sentence, number.start, number.end))
                        yield _compared([(here, alike[0])], consequence_of(sentence.section))
                        break

    def _has_outcome(self, size: Size) -> bool:
        label = size.source.quote
        return self.paper.outcome.side_of(label) > 0 or label.lower().startswith("with ")

    def _pairs(self) -> Iterator[Repetition]:
        """Two groups with the sum of two columns, but one or two people on the wrong side."""
        columns = {
            (one.n, other.n): (one, other)
            for sizes in self.headers
            for pair in pairwise(sizes)
            for one, other in (pair, pair[::-1])
        }
        in_tables = {n for pair in columns for n in pair}
        for one, other in pairwise(self.counts):
            if one.sentence is other.sentence and one.n != other.n and not {one.n, other.n} & in_tables:
                for shift in range(-MOST_APART, MOST_APART + 1):
                    sizes = columns.get((one.n + shift, other.n - shift))
                    if sizes and all(map(_is_named_alike, (one, other), sizes)):
                        pairs = list(zip((_size(one), _size(other)), sizes, strict=True))
                        yield _compared(pairs, consequence_of(one.sentence.section))


def _is_named_alike(count: Count, size: Size) -> bool:
    """Whether the words after a count hold a word of the column's header."""
    beside = count.sentence.text[count.end : count.end + 20]
    return not set(_NAME.findall(beside.lower())).isdisjoint(_NAME.findall(size.source.quote.lower()))


def _size(count: Count) -> Size:
    return Size(count.n, quoted(count.sentence, count.start, count.end))


def _repetition(count: Count, other: Size) -> Repetition:
    return _compared([(_size(count), other)], consequence_of(count.sentence.section))


def _compared(pairs: list[tuple[Size, Size]], consequence: Consequence) -> Repetition:
    numbers = [
        ("size of the group", read_number(str(one.n)), read_number(str(other.n))) for one, other in pairs
    ]
    here, there = (_joined([size.source for size in side]) for side in zip(*pairs, strict=True))
    return Repetition(numbers, here, there, consequence)


def _joined(sources: list[Source]) -> Source:
    places = tuple(place for source in sources for place in source.places)
    return sources[0]._replace(
        quote=" … ".join(dict.fromkeys(source.quote for source in sources)), places=places
    )
