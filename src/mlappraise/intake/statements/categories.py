"""Rows of a table that give the percentages of several categories in each cell."""

import re
from collections.abc import Iterator

from mlappraise.intake.evidence.paper import Paper
from mlappraise.intake.statements.tables import LONGEST_LABEL, tables_of
from mlappraise.rules.screening.categories import CategoryRow, CategoryShares
from mlappraise.study.printed import read_number

_SHARE = r"\d{1,3}(?:\.\d{1,2})?"
_SHARES = re.compile(rf"{_SHARE}%?(?: ?/ ?{_SHARE}%?){{1,9}}")
_COUNTS = re.compile(r"(?i)\b(?:n|no|number|count)\b")
_BRACKETS = re.compile(r" ?[(\[][^()\[\]]*[)\]]|,? ?%")


def category_rows_in(paper: Paper) -> Iterator[CategoryRow]:
    for placed in tables_of(paper):
        rows = placed.table.rows
        if not any("/" in cell and _SHARES.fullmatch(cell) for row in rows for cell in row[1:]):
            continue
        by_row: dict[int, list[CategoryShares]] = {}
        for column in placed.columns()[1:]:
            for at, cell in column.cells.items():
                heading = rows[at][0][:LONGEST_LABEL]
                is_percent = "%" in cell.text or ("%" in heading and not _COUNTS.search(heading))
                if is_percent and _SHARES.fullmatch(cell.text):
                    shares = list(map(read_number, re.findall(_SHARE, cell.text)))
                    names = (_BRACKETS.sub("", text).strip() for text in (heading, column.name))
                    label = ", ".join(filter(None, names))
                    by_row.setdefault(at, []).append(CategoryShares(shares, label, column.source(cell)))
        yield from map(CategoryRow, by_row.values())
