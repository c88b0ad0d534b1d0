"""The tables that sum up a review in counts and medians."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from statistics import quantiles

from mlappraise.base.prose import counted, sentence
from mlappraise.checklist.options import Level
from mlappraise.rendering.paper.characteristics import (
    counted_from,
    has_any,
    metric_label,
    metrics_of,
    picked_columns,
    picked_for_studies,
    rating_words,
    varying,
)
from mlappraise.rendering.paper.model import Heading, PaperTable, TableRow
from mlappraise.rendering.paper.units import Unit, Units
from mlappraise.study.metrics import METRICS
from mlappraise.synthesis.batch.cells import (
    IN_THE_OUTCOMES_UNITS,
    NOT_EXTRACTED,
    NOT_REPORTED,
    RATERS_DIFFER,
    Cell,
    count_cell,
)
from mlappraise.synthesis.batch.ratings import Lights, gravity
from mlappraise.synthesis.columns import as_numbers, is_unknown
from mlappraise.synthesis.digits import MOST_DECIMALS, rounded
from mlappraise.synthesis.labels import alphabetical

MOST_CATEGORIES = 10

_BLANK = Cell("")
_WHOLE_FROM = 100
_BY_VALIDATION = ("auc", "c_index", "accuracy")
_OF_STUDIES = {
    "setting": "Setting",
    "outcome": "Outcome",
    "n": "Size of the largest sample",
    "events": "Events in the largest sample",
}
_OF_MODELS = {
    "algorithm": "Algorithm",
    "training_n": "Development sample size",
    "training_events": "Events in the development sample",
    "candidate_predictors": "Candidate predictors",
    "predictors": "Final predictors",
    "events_per_candidate_predictors": "Events per candidate predictor",
    "events_per_predictors": "Events per final predictor",
}
_OF_RESULTS = {"validation": "Validation", "n": "Sample size", "events": "Events"}
_GAPS = {NOT_REPORTED: "Not reported", NOT_EXTRACTED: "Not extracted", RATERS_DIFFER: "Raters differ"}


def summary_table(units: Units) -> PaperTable | None:
    within = varying(units)
    picked = {key: heading.title for key, heading in picked_columns(units).items()}
    of_studies = _OF_STUDIES | {"validation": "Validation"}
    of_studies |= {key: heading.title for key, heading in picked_for_studies(units).items()}
    of_results = _OF_RESULTS | {key: title for key, title in picked.items() if key in within}
    metrics = [metric for metric in METRICS if metric in metrics_of(units.results)]
    of_results |= {metric: metric_label(metric) for metric in metrics if metric not in IN_THE_OUTCOMES_UNITS}
    if len(units.results) == len(units.studies) == len({result.paper for result in units.results}):
        # With one result to a study, the two would say the same.
        del of_studies["validation"]
        for key in ("n", "events"):
            if [study.cell(key) for study in units.studies] == [result.cell(key) for result in units.results]:
                del of_studies[key]
    sections = (
        (counted(len(units.studies), "study", "studies"), units.studies, of_studies),
        (counted_from(units.models, "model"), units.models, _OF_MODELS),
        (counted_from(units.results, "result"), units.results, of_results),
    )
    rows = []
    for heading, own, titles in sections:
        if lines := [row for key in titles if has_any(own, key) for row in _rows(titles[key], key, own)]:
            rows += [TableRow([Cell(heading)], is_section=True), *lines]
    if not rows:
        return None
    headings = [
        Heading("Characteristic"),
        Heading("Count (%), or median (quartiles)", True),
        Heading("Range", True),
    ]
    headings += [Heading(title, True) for title in ("With a value", *_GAPS.values())]
    shown = [at for at in range(len(headings)) if at < 2 or any(_is_used(row, at) for row in rows)]
    remarks = [
        "Each part counts what its heading names, and percentages are of all those.",
        "One that has several values counts under each." if _has_several(sections) else "",
        "A median of estimates describes them, and is no pooled estimate." if metrics else "",
        "Limits such as >0.9, and impossible values, are in no count." if _has_uncounted(units) else "",
    ]
    rows = [row if row.is_section else row._replace(cells=[row.cells[at] for at in shown]) for row in rows]
    return PaperTable(
        "Summary", "Summary of the characteristics", [headings[at] for at in shown], rows, remarks
    )


def ratings_summary(plot: Lights) -> PaperTable:
    counts, derived = plot.counts(), plot.derived_counts()
    ratings = sorted(
        {rating for own in counts for rating in own},
        key=lambda rating: (rating.level is Level.NONE, rating.level is Level.UNCLEAR, gravity(rating)),
    )
    words = list(dict.fromkeys(map(rating_words, ratings)))
    rows, aspect = [], ""
    for heading, own in zip(plot.headings, counts, strict=True):
        if heading.aspect != aspect:
            aspect = heading.aspect
            rows.append(TableRow([Cell(aspect)], is_section=True))
        shares = [
            _share(sum(count for rating, count in own.items() if rating_words(rating) == word), own.total())
            for word in words
        ]
        rows.append(
            TableRow([Cell(heading.title), *shares, *([count_cell(derived[heading.key])] if derived else [])])
        )
    remarks = [
        "Cells are numbers of studies.",
        "A study with several assessments counts once, by its worst." if plot.has_several_assessments else "",
        "The last column counts those whose rating follows from the answers or the other domains, and was "
        "given by no reviewer."
        if derived
        else "",
    ]
    headings = [Heading(title, True) for title in (*words, *(["Derived"] if derived else []))]
    title = f"Summary of the ratings with {plot.title} ({counted(counts[0].total(), 'study', 'studies')})"
    return PaperTable(
        f"{sentence(plot.part) or plot.title[:19]} summary",
        title,
        [Heading("Domain"), *headings],
        rows,
        remarks,
    )


def _is_used(row: TableRow, column: int) -> bool:
    return not row.is_section and row.cells[column].text not in ("", "0")


def _has_uncounted(units: Units) -> bool:
    cells = (unit.cell(key) for unit in units.results for key in ("n", "events", *METRICS))
    return any(cell.number is None and not cell.is_gap for cell in cells)


def _has_several(sections: Sequence[tuple[str, list[Unit], dict[str, str]]]) -> bool:
    return any(
        len(unit.cell(key).categories) > 1 for _, own, titles in sections for unit in own for key in titles
    )


def _rows(title: str, key: str, units: Sequence[Unit]) -> Iterator[TableRow]:
    cells = _with_numbers([unit.cell(key) for unit in units])
    if any(cell.categories for cell in cells):
        yield TableRow(
            [Cell(title), _BLANK, _BLANK, *_completeness(cells, sum(not cell.is_gap for cell in cells))]
        )
        for name, count in _categories(cells):
            yield TableRow([Cell(name), _share(count, len(cells)), *[_BLANK] * 5], is_indented=True)
        return
    decimals = min(max(cell.decimals for cell in cells), MOST_DECIMALS)
    yield TableRow([Cell(title), *_spread(cells, decimals)])
    by_validation: dict[str, list[Cell]] = {}
    for unit, cell in zip(units, cells, strict=True):
        if key in _BY_VALIDATION and cell.number is not None:
            kind = unit.cell("validation")
            by_validation.setdefault("Validation not known" if kind.is_gap else kind.text, []).append(cell)
    for name in sorted(by_validation) if len(by_validation) > 1 else ():
        yield TableRow(
            [Cell(name), *_spread(by_validation[name], decimals)[:3], *[_BLANK] * 3], is_indented=True
        )


def _with_numbers(cells: list[Cell]) -> list[Cell]:
    """A picked column is summed up as numbers if all its cells are numbers on one scale."""
    texts = list({cell.text for cell in cells if cell.categories and not is_unknown(cell.text)})
    is_one_scale = len({text.endswith("%") for text in texts}) == 1
    # A column of 0 and 1 holds codes.
    if not is_one_scale or set(texts) <= {"0", "1"} or not (numbers := as_numbers(texts)):
        return cells
    read = {
        text: Cell(text, number, decimals=max(-int(Decimal(str(number)).normalize().as_tuple().exponent), 0))
        for text, number in zip(texts, numbers, strict=True)
    }
    return [read.get(cell.text, cell if cell.is_gap else NOT_EXTRACTED) for cell in cells]


def _categories(cells: Sequence[Cell]) -> list[tuple[str, int]]:
    """The commonest first, whatever their case, and the rare ones together if there are many."""
    spellings = Counter(word for cell in cells for word in cell.categories)
    names = {word.casefold(): word for word in sorted(spellings, key=lambda word: (spellings[word], word))}
    counts = Counter(word.casefold() for cell in cells for word in cell.categories)
    keys = sorted(counts, key=lambda key: (-counts[key], alphabetical(key)))
    own = (
        keys
        if len(keys) <= MOST_CATEGORIES + 1
        else [key for key in keys[:MOST_CATEGORIES] if counts[key] > 1]
    )
    rest = set(keys) - set(own)
    others = sum(any(word.casefold() in rest for word in cell.categories) for cell in cells)
    last = [(f"{len(rest):,} {'others' if own else 'different values'}", others)] if rest else []
    return [(names[key], counts[key]) for key in own] + last


def _spread(cells: Sequence[Cell], decimals: int) -> list[Cell]:
    numbers = sorted(cell.number for cell in cells if cell.number is not None)
    if not numbers:
        return [_BLANK, _BLANK, *_completeness(cells, 0)]
    sign = "%" if all(cell.text.endswith("%") for cell in cells if cell.number is not None) else ""
    is_year = all(cell.text.isdigit() for cell in cells if cell.number is not None) and numbers[0] > 999
    between = " to " if numbers[0] < 0 else "–"

    def shown(number: float) -> str:
        """A count's quartile keeps its fraction while that matters: 2.25, but 3,053."""
        places = decimals or (2 if abs(number) < _WHOLE_FROM else 0)
        text = f"{rounded(number, places):{'' if is_year else ','}f}".replace("-", "−")
        return (text.rstrip("0").rstrip(".") if places > decimals else text) + sign

    if len(numbers) == 1:
        own = next(cell for cell in cells if cell.number is not None)
        return [Cell(own.text.split()[0]), _BLANK, *_completeness(cells, 1)]
    low, median, high = map(shown, quantiles(numbers, method="inclusive"))
    extremes = Cell(f"{shown(numbers[0])}{between}{shown(numbers[-1])}")
    return [Cell(f"{median} ({low}{between}{high})"), extremes, *_completeness(cells, len(numbers))]


def _completeness(cells: Sequence[Cell], given: int) -> list[Cell]:
    return [count_cell(given), *(count_cell(cells.count(gap)) for gap in _GAPS)]


def _share(count: int, total: int) -> Cell:
    percent = rounded(100 * count / total, 0)
    return Cell(f"{count:,} ({'<1' if count and not percent else percent}%)")
