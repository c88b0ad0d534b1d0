"""Fractions with their percentages, in the text and in tables."""

import re
from collections.abc import Iterator
from dataclasses import replace

from mlappraise.intake.documents.document import Section
from mlappraise.intake.evidence.paper import Paper
from mlappraise.intake.evidence.prose.counts import ROUGHLY
from mlappraise.intake.evidence.sentences import Sentence
from mlappraise.intake.statements.count_cells import percentage
from mlappraise.intake.statements.count_tables import ESTIMATED
from mlappraise.intake.statements.places import consequence_of, quoted
from mlappraise.intake.statements.shares import with_other_counts
from mlappraise.intake.statements.tables import PlacedTable, tables_of
from mlappraise.rules.screening.fractions import Fraction, Fractions
from mlappraise.rules.screening.shares import denominators
from mlappraise.study.metric_names import metric_mentions
from mlappraise.study.notation import Notation, notations_in, read_notation
from mlappraise.study.printed import Printed
from mlappraise.study.suggested import Consequence

LONGEST_CELL = 200
LIMITS = (*ROUGHLY, "below ", "above ", "under ", "least ", "most ", "up to ")
_LEVELS = re.compile(r"(?i)\b(?:grades?|stages?|class(?:es)?|types?|scores?|levels?|phases?|[A-Z]{2,5}) ?$")
_LEVELS_AFTER = re.compile(r"(?i)\d ?/ ?\d+ ?(?:grade|stage|mg|[µμ]g|mm)")
_GOES_ON = re.compile(r" ?(?:vs|versus|and|to|[,–-]) ?[\d.]+ ?%(?! ?C)| (?!with|vs|versus|and)[a-z]")
"""After the percentage, in its brackets: another one, or words that say what it is of."""
_CORRECTED = re.compile(
    r"(?: [a-z]+){0,2} (?:minus|less|excluding|plus)\b|(?<![)\]])[^()\[\]]{1,90}\d(?:/| of )\d"
)
"""After `82% (26 of 29`: more that goes into the percentage."""
_NAME_THEN_FRACTION = re.compile(
    r" (?P<name>[A-Za-z ]{3,30}) \((?P<part>\d{1,6})(?:/| of )(?P<whole>\d{1,6})(?![\d/]|[.,]\d)"
)


def fractions_in(paper: Paper) -> Iterator[Fractions]:
    sentences = [
        [with_other_counts(fraction, sentence, paper) for fraction in _in_sentence(sentence)]
        for sentence in paper.sentences
        if "%" in sentence.text and sentence.section is not Section.INTRODUCTION
    ]
    tables = [list(_in_table(placed)) for placed in tables_of(paper)]
    yield Fractions(list(filter(None, sentences)), list(filter(None, tables)))


def _in_sentence(sentence: Sentence) -> Iterator[Fraction]:
    text, consequence = sentence.text, consequence_of(sentence.section, Consequence.DETAIL)
    for number in (_with_fraction_apart(number, text) for number in sentence.numbers):
        if (stated := _stated(number, text)) and not ESTIMATED.search(text):
            yield Fraction(*stated, quoted(sentence, number.start, number.end), consequence)


def _with_fraction_apart(number: Notation, text: str) -> Notation:
    """In `94% sensitivity (31 of 33)`, only the metric's name stands between them."""
    match = None if number.fraction else _NAME_THEN_FRACTION.match(text, number.end)
    if not match or not any(
        (name.start, name.end) == (0, len(match["name"])) for name in metric_mentions(match["name"])
    ):
        return number
    return replace(number, fraction=(int(match["part"]), int(match["whole"])), end=match.end())


def _in_table(placed: PlacedTable) -> Iterator[Fraction]:
    table = placed.table
    for row, cells in enumerate(table.rows):
        for column, cell in enumerate(cells):
            is_spanned = column and cell == cells[column - 1]
            for number in () if is_spanned else _fractions_of(cell):
                wording = f"{table.caption[:400]} {table.rows[0][column][:400]} {cells[0][:400]}"
                if (stated := _stated(number, cell)) and not ESTIMATED.search(wording):
                    span = number.start, number.end
                    source = placed.marking(row, column, span, cell[slice(*span)])
                    yield Fraction(*stated, source, Consequence.DETAIL)


def _fractions_of(cell: str) -> list[Notation]:
    """In a cell with nothing else, `31/33 (94)` needs no percent sign."""
    if ("/" not in cell and " of " not in cell) or len(cell) > LONGEST_CELL:
        return []
    if whole := read_notation(cell):
        return [whole]
    return list(notations_in(cell)) if "%" in cell else []


def _stated(number: Notation, text: str) -> tuple[int, int, Printed] | None:
    """The part, the whole and the percentage. None for "grade 3/4 (18%)", a limit or a list."""
    if not number.fraction or not number.value.endswith("%") or not (share := percentage(number.value)):
        return None
    part, whole = number.fraction
    before = text[max(number.start - 15, 0) : number.start]
    are_levels = whole == part + 1 <= 5 and _LEVELS.search(before)
    if not whole or are_levels or _LEVELS_AFTER.search(text, number.start, number.end):
        return None
    if number.span[0] == number.start and _CORRECTED.match(text, number.end):
        return None
    if any(text[max(at - 15, 0) : at].lower().endswith(LIMITS) for at in (number.span[0], number.start)):
        return None
    if number.span[0] > number.start and number.span[1] == number.end and _GOES_ON.match(text, number.end):
        return None
    # A larger first number is a pair or a ratio, unless the words say "of".
    is_reversed = " of " in text[number.start : number.end] and part in denominators(whole, share)
    return (part, whole, share) if part <= whole or is_reversed else None
