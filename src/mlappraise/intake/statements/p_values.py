"""P-values, alone and with their test statistics."""

import re
from collections.abc import Iterator
from contextlib import suppress

from mlappraise.intake.evidence.paper import Paper
from mlappraise.intake.evidence.sentences import Sentence
from mlappraise.intake.statements.places import consequence_of, quoted
from mlappraise.intake.statements.tables import HeadedColumn, tables_of
from mlappraise.rules.screening.intervals import FEWEST_NEIGHBOURS, SHARE_IN_ORDER
from mlappraise.rules.screening.p_values import PValue, PValues, StatedTest
from mlappraise.study.notation import Notation, read_notation
from mlappraise.study.printed import read_number
from mlappraise.study.suggested import Consequence

MOST_DEGREES = 100_000

_P = re.compile(r"\b[Pp](?:[ -]value)? ?(?:= ?)?$")
_TEST = re.compile(
    r"(?<![\w-])(?:(?P<name>[tFr]|χ ?[2²]|[Cc]hi-squared?) ?[(\[](?:df ?= ?)?(?P<first>\d+(?:\.\d+)?)"
    r"(?:, ?(?:(?P<second>\d+(?:\.\d+)?)|[Nn] ?= ?[\d,]+))?[)\]]|(?P<z>[Zz])) ?= ?"
    r"(?P<statistic>[-−–]? ?\d*\.\d+)[,;] ?"
    r"[Pp] ?(?:= ?)?$"
)
_END_OF_P = re.compile(r" ?(?:[)\];]|,(?!\d)|\.(?! ?\d)|$)| (?:and|for|in|vs|respectively)\b")
"""After anything else, a power of ten may follow in signs that we cannot read, or p counts something."""
_CORRECTION = re.compile(
    r"(?i)bonferroni|holm\b|tukey|scheff|sidak|greenhouse|huynh|false discovery|corrected|permutation"
)


def p_values_in(paper: Paper) -> Iterator[PValues | StatedTest]:
    found = list(_in_paper(paper))
    yield from (stated for stated in found if isinstance(stated, StatedTest))
    yield PValues([stated for stated in found if isinstance(stated, PValue)])


def _in_paper(paper: Paper) -> Iterator[PValue | StatedTest]:
    with_p = [
        sentence for sentence in paper.sentences if re.search(r"[Pp](?:.value)? ?[=<>≤≥]", sentence.text)
    ]
    tested = [stated for sentence in with_p for stated in _in_sentence(sentence)]
    has_tests = any(isinstance(stated, StatedTest) for stated in tested)
    is_corrected = has_tests and any(_CORRECTION.search(sentence.text) for sentence in paper.sentences)
    for stated in tested:
        yield stated._replace(may_be_corrected=is_corrected) if isinstance(stated, StatedTest) else stated
    for placed in tables_of(paper):
        for column in placed.columns()[1:]:
            yield from _odd_one_out(column) if column.holds_p_values else ()


def _odd_one_out(column: HeadedColumn) -> Iterator[PValue]:
    """The one value of a column of p-values that is none. A short integer may be a footnote's mark."""
    filled = [cell for cell in column.cells.values() if any(map(str.isdigit, cell.text))]
    values = {
        cell: notation for cell in filled if (notation := read_notation(cell.text)) and _is_bare(notation)
    }
    odd = [cell for cell, notation in values.items() if not 0 <= notation.number <= 1]
    is_of_p_values = len(values) > max(FEWEST_NEIGHBOURS, SHARE_IN_ORDER * len(filled))
    if len(odd) == 1 and is_of_p_values and len(values[odd[0]].value) > 2:
        with suppress(ValueError):
            yield PValue(read_number(values[odd[0]].value), column.source(odd[0]), Consequence.DETAIL)


def _is_bare(notation: Notation) -> bool:
    return not (
        notation.limits
        or notation.bracketed
        or notation.plus_minus
        or notation.remark
        or "%" in notation.value
    )


def _in_sentence(sentence: Sentence) -> Iterator[PValue | StatedTest]:
    text = sentence.text
    for notation in sentence.numbers:
        window = max(notation.start - 60, 0), notation.start
        name = _P.search(text, *window)
        is_stated = name and ("=" in name[0] or notation.value[0] in "<>≤≥")
        if not (name and is_stated) or "%" in notation.value or not _END_OF_P.match(text, notation.span[1]):
            continue
        with suppress(ValueError):
            p, consequence = read_number(notation.value), consequence_of(sentence.section)
            if (
                0 <= p.value <= 1
                and (test := _TEST.search(text, *window))
                and (degrees := _degrees(test)) is not None
            ):
                symbol = "z" if test["z"] else test["name"] if len(test["name"]) == 1 else "χ²"
                source = quoted(sentence, test.start(), notation.span[1])
                yield StatedTest(
                    symbol, degrees, read_number(test["statistic"]), p, False, source, consequence
                )
            elif (
                not p.is_limit
                and (p.decimals or p.text.startswith("0"))
                and _is_probability(sentence, name.start())
            ):
                yield PValue(p, quoted(sentence, name.start(), notation.span[1]), consequence)


def _degrees(test: re.Match[str]) -> tuple[float, ...] | None:
    """None if they are not as many as this test has."""
    degrees = tuple(float(test[name]) for name in ("first", "second") if test[name])
    wanted = 0 if test["z"] else 2 if test["name"] == "F" else 1
    return (
        degrees if len(degrees) == wanted and all(1 <= number <= MOST_DEGREES for number in degrees) else None
    )


def _is_probability(sentence: Sentence, start: int) -> bool:
    """As after a bracket or a comma. In "with p = 1.5" it may be a parameter."""
    return sentence.text[:start].rstrip().endswith(("(", ",", ";", "gave", "["))
