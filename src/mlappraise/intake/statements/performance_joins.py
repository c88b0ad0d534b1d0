"""What belongs to a performance row but was not read with it: a confusion matrix, and two more scores."""

import re
from collections import Counter

from mlappraise.intake.documents.document import Document
from mlappraise.intake.evidence.stated import StatedResult
from mlappraise.rules.reported import Reported
from mlappraise.rules.screening.performance_rows import PerformanceRow
from mlappraise.stats.confusion import Matrix
from mlappraise.study.facts import CELLS
from mlappraise.study.notation import read_notation
from mlappraise.study.places import Place, Source
from mlappraise.study.printed import quantity_in

MOST_MATRICES = 12
TELLING_DIGITS = 6
"""So many digits of a row's scores must agree with a matrix before it is taken for that row's."""
_DERIVED = {
    "youden": re.compile(r"(?i)youden(?:['’]s)?(?: j)?(?: index| statistic)?(?: \(j\))?(?P<rest>.*)"),
    "dor": re.compile(r"(?:DOR|(?i:diagnostic (?:odds ratio|OR)))(?P<rest>.*)"),
}
_NOTHING_ELSE = re.compile(r"(?i)(?:[\W\d]|CI|DOR)*")


def add_matrices(rows: dict[StatedResult, PerformanceRow]) -> None:
    """Gives a confusion matrix's counts to the rows that it fits, or else to the one that it nearly fits."""
    matrices = [stated for stated in rows if not stated.scores and stated.counts.keys() >= set(CELLS)]
    if not matrices:
        return
    scored = {
        stated: Reported.exact({key: score.value for key, score in stated.scores.items()}, None, None)
        for stated, row in rows.items()
        if len(stated.scores) > 1 and not row.cells
    }
    tables = {stated: Matrix(*(stated.counts[key] for key in CELLS)) for stated in matrices[:MOST_MATRICES]}
    misses = {
        (matrix, stated): missed
        for matrix, table in tables.items()
        for stated, reported in scored.items()
        if _is_near(reported, missed := reported.missed_by(table)) and _may_be_one(matrix, stated)
    }
    exact = [pair for pair, missed in misses.items() if not missed]
    uses = Counter(stated for pair in misses for stated in pair)
    for matrix, stated in exact:
        _join(rows[stated], tables[matrix], matrix.source)
    for (matrix, stated), missed in misses.items():
        if missed and uses[matrix] == uses[stated] == 1:
            _join(rows[stated], tables[matrix], matrix.source)


def _is_near(reported: Reported, missed: list[str]) -> bool:
    agreeing = sum(score.decimals for key, score in reported.scores.items() if key not in missed)
    return len(missed) <= 1 and agreeing >= TELLING_DIGITS


def _may_be_one(matrix: StatedResult, stated: StatedResult) -> bool:
    pairs = (matrix.model, stated.model), (matrix.stage, stated.stage)
    return all(not one or not other or one.lower() == other.lower() for one, other in pairs)


def _join(row: PerformanceRow, table: Matrix, source: Source) -> None:
    row.cells = table._asdict()
    row.sources |= {key: [source] for key in CELLS}


def add_derived_scores(rows: list[PerformanceRow], document: Document) -> None:
    """Gives a table's rows their Youden's index and diagnostic odds ratio, if one line holds each."""
    places = {row: row.sources["specificity"][0].places[0] for row in rows if "specificity" in row.scores}
    if not places:
        return
    position = next(iter(places.values())).block
    table = document.tables[position]
    header = [
        (0, at, text) for cells in table.rows[: table.header_rows or 1] for at, text in enumerate(cells)
    ]
    labels = [(1, at, cells[0]) for at, cells in enumerate(table.rows) if cells]
    for key, pattern in _DERIVED.items():
        lines = {(axis, at) for axis, at, text in (*header, *labels) if _names(pattern, text)}
        if len(lines) != 1:
            continue
        [(axis, at)] = lines
        sharing = Counter(place.cell[axis] for place in places.values() if place.cell)
        for row, place in places.items():
            if place.cell and sharing[place.cell[axis]] == 1:
                cell = (at, place.cell[1]) if axis else (place.cell[0], at)
                _add_derived(row, key, table.rows[cell[0]][cell[1]], Place(position, 0, 0, cell))


def _names(pattern: re.Pattern[str], header: str) -> bool:
    match = pattern.match(header[:80])
    return bool(match and _NOTHING_ELSE.fullmatch(match["rest"]))


def _add_derived(row: PerformanceRow, key: str, text: str, place: Place) -> None:
    if not ((notation := read_notation(text)) and (score := quantity_in(notation.value))):
        return
    row.derived[key] = score.as_percentage() if key == "youden" and score.value >= 2 else score
    marked = place._replace(start=notation.span[0], end=notation.span[1])
    row.sources[key] = [row.sources["specificity"][0]._replace(quote=text, places=(marked,))]
