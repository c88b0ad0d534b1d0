"""Sentences that quote a table's rows by name, as "age (0.73) and lactate (0.69)" does."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mlappraise.base.words import words_of
from mlappraise.intake.evidence.paper import Paper
from mlappraise.intake.evidence.sentences import Sentence
from mlappraise.intake.statements.places import consequence_of, quoted
from mlappraise.intake.statements.tables import BodyCell, HeadedColumn, tables_of
from mlappraise.rules.screening.agreement import Repetition, differ
from mlappraise.study.notation import Notation
from mlappraise.study.printed import Printed, read_number

MOST_WORDS = 6
"""In a row's name."""
MOST_ROWS = 12
"""Of one name."""

_UNSIGNED = re.compile(r"\d{1,3}(?:,\d{3})+(?![\d.])|\d*\.\d+|\d+")
_END_OF_NAME = re.compile(r"[,(\[]")
_LINK = re.compile(
    r"(?: (?:of )?(?:data|model|score|level|group)s?)?(?: ?[(\[:=]| was| of| had an?| with an?)"
    r" ?(?:(?:AUC|AUROC|a?[OH]R|RR)(?: of| ?[:=,])? ?)?$"
)
"""What stands between a name and its value."""
_VERSUS = re.compile(r" ?(?:vs\.?|versus) ?")

Name = tuple[str, ...]
Slot = tuple[int, int]
"""A column, and which of a cell's numbers."""


@dataclass
class _Row:
    table: tuple[str | None, int]
    label: str
    cells: dict[int, tuple[HeadedColumn, BodyCell]]

    @cached_property
    def numbers(self) -> dict[Slot, Printed]:
        return {
            (column, at): number
            for column, (_, cell) in self.cells.items()
            for at, number in enumerate(_numbers_in(cell))
        }

    def holds(self, number: Printed) -> bool:
        return not all(differ(number, own) for own in self.numbers.values())


class _Quoted(NamedTuple):
    """A sentence's number, after the name of a row."""

    name: Name
    number: Printed
    notation: Notation
    turn: int
    """1 for the second number of "118 vs 106"."""


def listed_rows_in(paper: Paper) -> Iterator[Repetition]:
    rows = _rows_by_name(paper)
    for sentence in paper.own_sentences if rows else ():
        if len(sentence.numbers) > 1 and "respectively" not in sentence.text:
            listed = list(_quoted_in(sentence, rows))
            if len({item.name for item in listed}) > 1:
                yield from _against_tables(sentence, listed, rows)


def _unsigned(text: str) -> Printed | None:
    with suppress(ValueError):
        return read_number(text.replace(",", "").strip("-%"))
    return None


def _numbers_in(cell: BodyCell) -> Iterator[Printed]:
    return filter(None, map(_unsigned, _UNSIGNED.findall(cell.text)))


def _rows_by_name(paper: Paper) -> dict[Name, list[_Row]]:
    by_name: dict[Name, list[_Row]] = defaultdict(list)
    for placed in tables_of(paper):
        rows: dict[int, _Row] = {}
        for column in placed.columns()[1:]:
            for cell in column.cells.values():
                row = rows.setdefault(cell.row, _Row((placed.file, placed.position), cell.label, {}))
                row.cells[cell.column] = column, cell
        for row in rows.values():
            label = _END_OF_NAME.split(row.label)[0]
            if any(map(str.isalpha, label)):
                by_name[tuple(words_of(label))].append(row)
    return {name: rows for name, rows in by_name.items() if len(rows) <= MOST_ROWS}


def _quoted_in(sentence: Sentence, rows: dict[Name, list[_Row]]) -> Iterator[_Quoted]:
    text, last = sentence.text, None
    for notation in sentence.numbers:
        if notation.value[0] in "<>≤≥~≈" or notation.fraction or not (number := _unsigned(notation.value)):
            continue
        start = max(notation.start - 100, 0)
        if last and not last.turn and _VERSUS.fullmatch(text, last.notation.end, notation.start):
            yield (last := _Quoted(last.name, number, notation, 1))
        elif link := _LINK.search(text, max(notation.start - 35, 0), notation.start):
            words = tuple(words_of(text[start : link.start()])[-MOST_WORDS:])
            if name := next((words[at:] for at in range(len(words)) if words[at:] in rows), None):
                yield (last := _Quoted(name, number, notation, 0))


def _against_tables(
    sentence: Sentence, listed: list[_Quoted], rows: dict[Name, list[_Row]]
) -> Iterator[Repetition]:
    """Each number that no row of its name holds, with the cell where the sentence's others say it belongs."""
    uses = Counter((item.name, item.turn) for item in listed)
    listed = [item for item in listed if uses[item.name, item.turn] == 1]
    unmatched = [item for item in listed if not any(row.holds(item.number) for row in rows[item.name])]
    while unmatched:
        item = unmatched.pop(0)
        for row in rows[item.name]:
            in_table = _rows_in_table(row, [other for other in listed if other.turn == item.turn], rows)
            if item not in in_table:
                continue
            if swap := _swapped(item, in_table):
                other, slot = swap
                unmatched = [rest for rest in unmatched if rest is not other]
                yield _repetition(sentence, {item: row, other: in_table[other]}, slot)
                break
            if (shown := _shown_by_others(item, in_table)) and not _is_of_another_row(item, shown, in_table):
                yield _repetition(sentence, {item: row}, shown)
                break


def _rows_in_table(row: _Row, listed: list[_Quoted], rows: dict[Name, list[_Row]]) -> dict[_Quoted, _Row]:
    """The row that each number names in this row's table, if there is just one."""
    named = {item: [other for other in rows[item.name] if other.table == row.table] for item in listed}
    return {item: found[0] for item, found in named.items() if len(found) == 1}


def _repetition(sentence: Sentence, odd: dict[_Quoted, _Row], slot: Slot) -> Repetition:
    pairs = [(f'value for "{row.label}"', item.number, row.numbers[slot]) for item, row in odd.items()]
    start, end = min(item.notation.start for item in odd), max(item.notation.end for item in odd)
    column, cell = next(iter(odd.values())).cells[slot[0]]
    return Repetition(
        pairs, quoted(sentence, start, end), column.source(cell), consequence_of(sentence.section)
    )


def _is_same(one: Printed, other: Printed | None) -> bool:
    return other is not None and (one.units, one.decimals) == (other.units, other.decimals)


def _swapped(item: _Quoted, in_table: dict[_Quoted, _Row]) -> tuple[_Quoted, Slot] | None:
    """Another number, and the column in which each of the two stands in the other's row."""
    for other, row in in_table.items():
        for slot, own in in_table[item].numbers.items():
            is_crossed = _is_same(item.number, row.numbers.get(slot)) and _is_same(other.number, own)
            if is_crossed and slot[1] == 0 and min(item.number.units, own.units) > 20:
                return other, slot
    return None


def _shown_by_others(item: _Quoted, in_table: dict[_Quoted, _Row]) -> Slot | None:
    """The one column from which the sentence's other numbers are taken."""
    matches = [
        (slot, number)
        for other, row in in_table.items()
        for slot, number in row.numbers.items()
        if _is_same(other.number, number) and number.units >= 10
    ]
    votes = Counter(slot for slot, _ in matches).most_common(2)
    if not votes or (len(votes) > 1 and votes[0][1] == votes[1][1]):
        return None
    slot, count = votes[0]
    is_shown = count > 1 or all(number.decimals > 2 for at, number in matches if at == slot)
    own = in_table[item].numbers.get(slot)
    is_alike = (
        own and own.decimals == item.number.decimals and own.value / 2 < item.number.value < own.value * 2
    )
    return slot if is_shown and is_alike and 2 * count >= len(in_table) else None


def _is_of_another_row(item: _Quoted, slot: Slot, in_table: dict[_Quoted, _Row]) -> bool:
    """Whether a row that the sentence does not name holds it, as "ICU admission" may for "ICU"."""
    column, _ = in_table[item].cells[slot[0]]
    named = {row.cells[slot[0]][1] for row in in_table.values() if slot[0] in row.cells}
    unnamed = (cell for cell in column.cells.values() if cell not in named)
    return any(_is_same(item.number, number) for cell in unnamed for number in _numbers_in(cell))
