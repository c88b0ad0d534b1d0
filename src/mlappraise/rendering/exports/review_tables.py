"""A batch as CSV and as a formatted workbook."""

from collections.abc import Iterator, Sequence
from typing import Any

from mlappraise.checklist.schema import CORE
from mlappraise.rendering.exports.writing import Cell, Workbook, excel_csv
from mlappraise.rendering.palette import GRID, Light, light_of
from mlappraise.rendering.paper.model import Paper
from mlappraise.rendering.paper.worksheets import add_paper
from mlappraise.rules.rule import Severity
from mlappraise.rules.runner import rule_named
from mlappraise.synthesis.batch.ratings import Lights
from mlappraise.synthesis.batch.review import SystematicReview

COLUMNS = {
    "study": 24,
    "id": 18,
    "title": 44,
    "year": 6,
    "doi": 16,
    "verdict": 13,
    "numbers": 17,
    "evidence": 10,
    "answered": 9,
    "items": 6,
    "headline": 32,
    "validation": 15,
    "n": 8,
    "events": 8,
    "auc": 7,
    "auc_low": 8,
    "auc_high": 8,
    "sensitivity": 10,
    "specificity": 10,
    "accuracy": 9,
    "outlier_residual": 15,
    "errors": 7,
    "concerns": 9,
    "notes": 7,
    "flags": 44,
    "file": 24,
}
"""Each with its width in a workbook."""

_FILLS = {Light.LOW: "#cfe8df", Light.SOME: "#fdf0c4", Light.HIGH: "#f3c9c3", Light.UNCLEAR: GRID}


def _study_rows(review: SystematicReview) -> Iterator[list[Cell]]:
    for position, entry in enumerate(review.entries):
        outlier = review.outliers.get(position)
        cells: dict[str, Any] = entry.headline._asdict() | entry._asdict()
        cells |= {
            "study": review.names[position],
            "headline": entry.headline.name,
            "outlier_residual": outlier and round(outlier.residual, 2),
            **{f"{severity}s": entry.flagged(severity) for severity in Severity},
            "flags": "; ".join(entry.flags),
            "file": review.files[position],
        }
        yield [cells[name] for name in COLUMNS]


def review_csv(review: SystematicReview) -> Iterator[bytes]:
    """A row for each file. Where a study has several assessments of a domain, its cell names each."""
    keys = [f"{plot.checklist}:{heading.key}" for plot in review.lights for heading in plot.headings]

    def rows() -> Iterator[Sequence[Cell]]:
        yield [*COLUMNS, *keys, "derived_ratings", "problem"]
        problems = dict(review.problems)
        for entry, file, cells in zip(review.entries, review.files, _study_rows(review), strict=True):
            words: dict[str, list[str]] = {}
            for strip in entry.strips:
                for heading, rating in zip(strip.headings, strip.ratings, strict=True):
                    word = f"{strip.scope}: {rating}" if strip.scope else rating.word
                    words.setdefault(f"{strip.checklist}:{heading.key}", []).append(word)
            derived = {f"{strip.checklist}:{key}" for strip in entry.strips for key in strip.derived}
            ratings = ("; ".join(words.get(key, ())) for key in keys)
            yield [
                *cells,
                *ratings,
                "; ".join(key for key in keys if key in derived),
                problems.pop(file, None),
            ]
        for file, cause in problems.items():
            yield [*[None] * (len(COLUMNS) - 1), file, *[None] * (len(keys) + 1), cause]

    return excel_csv(rows())


def review_workbook(review: SystematicReview, paper: Paper | None = None) -> bytes:
    workbook = Workbook()
    fills = {light: workbook.style(bg_color=colour) for light, colour in _FILLS.items()}
    plots = [plot for plot in review.lights if not plot.is_blank]
    first = [plot for plot in plots if review.opens_with_instrument and plot.checklist != CORE]
    for plot in first:
        _add_lights(workbook, review, plot, fills)
    sheet = workbook.sheet("Studies", list(COLUMNS.items()))
    judged = [list(COLUMNS).index(name) for name in ("verdict", "numbers")]
    for number, cells in enumerate(_study_rows(review), 1):
        for position, cell in enumerate(cells):
            fill = fills.get(light_of(str(cell))) if position in judged else None
            sheet.write(number, position, _plain(cell), fill)
    sheet.autofilter(0, 0, len(review.entries), len(COLUMNS) - 1)
    for plot in plots[len(first) :]:
        _add_lights(workbook, review, plot, fills)
    if paper:
        add_paper(workbook, paper)
    flags: list[list[Cell]] = [
        [rule_named(rule).title, rule, *(counts[severity] for severity in Severity)]
        for rule, counts in review.flag_counts.items()
    ]
    if flags:
        by_severity = {f"Studies with {severity}s": 12 for severity in Severity}
        workbook.table("Flags", {"Flag": 44, "Rule": 26, **by_severity}, flags)
    if review.problems:
        workbook.table("Problems", {"File": 30, "Problem": 110}, review.problems)
    return workbook.finish()


def _plain(cell: Cell) -> Cell:
    """The workbook tells text from numbers by their exact types."""
    if isinstance(cell, str):
        return str(cell)
    return int(cell) if isinstance(cell, int) else cell


def _add_lights(workbook: Workbook, review: SystematicReview, plot: Lights, fills: dict[Light, Any]) -> None:
    has_aspects = len({each.aspect for each in plot.headings}) > 1
    headers = [
        f"{each.title} ({each.aspect.lower()})" if has_aspects else each.title for each in plot.headings
    ]
    last = (
        [("Derived, and not rated by the reviewer", 44)]
        if any(strip.derived for _, strip in plot.strips)
        else []
    )
    sheet = workbook.sheet(plot.title, [("Study", 34), *((header, 15) for header in headers), *last])
    for number, (position, strip) in enumerate(plot.strips, 1):
        sheet.write_string(number, 0, review.row_name(position, strip))
        for column, rating in enumerate(plot.ratings(strip), 1):
            sheet.write_string(number, column, rating.label, fills.get(light_of(rating.level)))
        derived = [
            header for header, each in zip(headers, plot.headings, strict=True) if each.key in strip.derived
        ]
        sheet.write(number, len(headers) + 1, "; ".join(derived) or None)
    sheet.autofilter(0, 0, len(plot.strips), len(headers))
