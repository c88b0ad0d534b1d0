"""Numbers that stand once, and are a typing slip away from what the paper prints elsewhere."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from mlappraise.intake.evidence.paper import Paper
from mlappraise.intake.evidence.prose.scores import Score, scores_in
from mlappraise.intake.evidence.stated import StatedResult, round_alike
from mlappraise.intake.statements.places import consequence_of, marking, quoted
from mlappraise.intake.statements.tables import tables_of
from mlappraise.rules.screening.agreement import Repetition
from mlappraise.study.metrics import METRICS
from mlappraise.study.places import Source
from mlappraise.study.printed import Printed, read_number

MOST_ALIKE = 20
CLOSE_SIZES = 1.1
_DECIMAL = re.compile(r"\d*\.\d+")
_LONG_P = re.compile(r"\b[Pp] ?= ?(0?\.\d{5,12})(?!\d)")


def slips_in(paper: Paper) -> Iterator[Repetition]:
    yield from _in_scores(paper)
    yield from _in_p_values(paper)


def is_typing_slip(one: str, other: str) -> bool:
    """Whether one digit is changed, added or dropped, or two are swapped, as in `91.05` for `91.5`."""
    if len(one) != len(other):
        return other in _one_digit_less(one) or one in _one_digit_less(other)
    changed = sum(first != second for first, second in zip(one, other, strict=True))
    return changed == 1 or (changed == 2 and sorted(one) == sorted(other))


def is_mistyped_size(one: int, other: int, least: int) -> bool:
    """Whether two sizes, both of at least `least` and within a tenth, are a typing slip apart."""
    smaller, larger = sorted((one, other))
    return smaller >= least and larger < CLOSE_SIZES * smaller and is_typing_slip(str(one), str(other))


def _one_digit_less(number: str) -> set[str]:
    return {number[:at] + number[at + 1 :] for at in range(len(number))}


def _digits(number: str) -> str:
    """`85` for `0.850`, `.85` and `85%` alike."""
    return re.sub(r"\D", "", number).strip("0")


def _in_scores(paper: Paper) -> Iterator[Repetition]:
    """A sentence of any section that shares one score with a result, and nearly shares another."""
    by_score: dict[tuple[str, float], list[StatedResult]] = defaultdict(list)
    for stated in paper.statements:
        for name, score in stated.scores.items():
            # Many results share a round value, such as a sensitivity that was fixed at 90.0%.
            if score.value.decimals > 2 and round(score.value.value * 1000, 3) % 50:
                by_score[name, score.value.value].append(stated)
    known = {_digits(score.value.text) for twins in by_score.values() for score in twins[0].scores.values()}
    printed: Counter[str] | None = None
    for sentence in paper.sentences if by_score else ():
        decimals = set(map(_digits, _DECIMAL.findall(sentence.text)))
        if len(decimals) < 2 or known.isdisjoint(decimals) or sentence.is_about_other_work:
            continue
        scores = scores_in(sentence)
        if len(scores) > len({score.key for score in scores}):
            continue
        for odd, twin in _near_twins(scores, by_score):
            printed = printed or _count_decimals(paper)
            if printed[_digits(odd.notation.value)] == 1:
                pairs = [(METRICS[odd.key].label, odd.estimate.value, twin.scores[odd.key].value)]
                here = quoted(sentence, odd.start, odd.end)
                yield Repetition(pairs, here, marking(twin, {odd.key}), consequence_of(sentence.section))
                break


def _near_twins(
    scores: list[Score], by_score: dict[tuple[str, float], list[StatedResult]]
) -> Iterator[tuple[Score, StatedResult]]:
    """Each result that shares a score with these and differs in just one, by a slip; and that one."""
    for shared in scores:
        for twin in by_score.get((shared.key, shared.estimate.value.value), [])[:MOST_ALIKE]:
            both = [(score, twin.scores[score.key].value) for score in scores if score.key in twin.scores]
            odd = [(score, value) for score, value in both if not round_alike(score.estimate.value, value)]
            if len(odd) == 1 and is_typing_slip(str(odd[0][0].estimate.value.units), str(odd[0][1].units)):
                yield odd[0][0], twin


def _count_decimals(paper: Paper) -> Counter[str]:
    cells = (cell for placed in tables_of(paper) for row in placed.table.rows for cell in row)
    text = " ".join((*cells, *(sentence.text for sentence in paper.sentences)))
    return Counter(map(_digits, _DECIMAL.findall(text)))


def _in_p_values(paper: Paper) -> Iterator[Repetition]:
    """A long p-value that no table holds, and that is a table's with one digit added or dropped."""
    in_text = [
        (sentence, match) for sentence in paper.own_sentences for match in _LONG_P.finditer(sentence.text)
    ]
    in_tables = dict(_long_p_cells(paper)) if in_text else {}
    for sentence, match in in_text[: MOST_ALIKE * 5]:
        p = read_number(match[1])
        if any(round_alike(p, other) for other in in_tables):
            continue
        twins = [
            other
            for other in in_tables
            if other.decimals != p.decimals and is_typing_slip(p.text, other.text)
        ]
        if len(twins) == 1:
            here = quoted(sentence, *match.span(1))
            yield Repetition(
                [("p-value", p, twins[0])], here, in_tables[twins[0]], consequence_of(sentence.section)
            )


def _long_p_cells(paper: Paper) -> Iterator[tuple[Printed, Source]]:
    for placed in tables_of(paper):
        for column in placed.columns():
            for cell in column.cells.values() if column.holds_p_values else ():
                if re.fullmatch(r"0?\.\d{3,12}", cell.text) and (p := read_number(cell.text)).units >= 100:
                    yield p, column.source(cell)
