"""The tables with a row for each study, model, result and assessment."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from mlappraise.base.prose import counted, first_few, listed, sentence
from mlappraise.checklist.options import Level
from mlappraise.checklist.ratings import Rating
from mlappraise.rendering.paper.model import Heading, PaperTable, TableRow
from mlappraise.rendering.paper.units import Unit, Units
from mlappraise.study.facts import CELLS
from mlappraise.study.metrics import METRICS
from mlappraise.synthesis.batch.cells import DERIVED, NOT_EXTRACTED, Cell
from mlappraise.synthesis.batch.extraction import PICKED
from mlappraise.synthesis.batch.ratings import Lights, RatedRow

MOST_METRIC_COLUMNS = 4
MOST_DOMAINS = 12

Columns = dict[str, Heading]

STUDY_COLUMNS = {
    "setting": Heading("Setting"),
    "population": Heading("Population"),
    "outcome": Heading("Outcome"),
    "use": Heading("Sample"),
    "n": Heading("n", True),
    "events": Heading("Events", True),
    "models": Heading("Models", True),
    "validation": Heading("Validation"),
}
MODEL_COLUMNS = {
    "model": Heading("Model"),
    "outcome": Heading("Outcome"),
    "algorithm": Heading("Algorithm"),
    "training_n": Heading("n", True, "Development"),
    "training_events": Heading("Events", True, "Development"),
    "candidate_predictors": Heading("Candidate", True, "Predictors"),
    "predictors": Heading("Final", True, "Predictors"),
    "events_per_candidate_predictors": Heading("Candidate", True, "Events per predictor"),
    "events_per_predictors": Heading("Final", True, "Events per predictor"),
    "validation": Heading("Validation"),
}
RESULT_COLUMNS = {
    "model": Heading("Model"),
    "outcome": Heading("Outcome"),
    "detail": Heading("Sample or analysis"),
    "validation": Heading("Validation"),
    "n": Heading("n", True),
    "events": Heading("Events", True),
    **{cell: Heading(cell.upper(), True) for cell in CELLS},
}
_CELLS_SPELT_OUT = "TP, FP, FN and TN are true and false positives, and false and true negatives."
_IN_PARENTHESES = (
    "Parentheses hold the 95% confidence interval, or the standard error (SE) or deviation (SD)."
)
_OTHER_METRICS = "other metrics"


def studies_table(units: Units, plot: Lights | None) -> PaperTable:
    columns = _filled(STUDY_COLUMNS, units.studies) | picked_for_studies(units)
    if not any("\n" in study.cell("use").text for study in units.studies):
        columns.pop("use", None)
    rated = [plot.of_paper(study.paper) for study in units.studies] if plot else []
    has_several = any("\n" in study.cell(key).text for study in units.studies for key in ("n", "events"))
    absent = [
        STUDY_COLUMNS[key].title.lower()
        for key in ("setting", "outcome", "n", "events")
        if key not in columns
    ]
    remarks = [
        "Each row is a study.",
        "A study’s samples, which may overlap, have a line each or are given as a range."
        if has_several
        else "",
        "A study with several assessments has the worst of them."
        if plot and plot.has_several_assessments
        else "",
        _not_extracted(absent),
    ]
    title = f"Characteristics of the {counted(len(units.studies), 'study', 'studies')}"
    return _table("Study characteristics", title, units.studies, columns, remarks, plot, rated)


def models_table(units: Units, plot: Lights | None) -> PaperTable | None:
    """None if no more than their names is known."""
    columns = _filled(MODEL_COLUMNS, units.models)
    if columns.keys() <= {"model", "outcome", "validation"}:
        return None
    if "outcome" not in varying(units):
        columns.pop("outcome", None)
    if all(model.cell("model").text == model.cell("algorithm").text for model in units.models):
        del columns["model"]
    words = {
        "algorithm": "algorithm",
        "training_n": "development sample size",
        "training_events": "events in development",
    }
    words |= {"candidate_predictors": "candidate predictors", "predictors": "final predictors"}
    remarks = [
        "Each row is a model.",
        "Events per predictor divides the development sample’s events, or its non-events if they are fewer, "
        "by the number of predictors."
        if any(key.startswith("events_per") for key in columns)
        else "",
        _not_extracted([name for key, name in words.items() if key not in columns]),
        _unmatched(units),
    ]
    rated = (
        [plot.of_model(model.paper, model.model, with_copies=True) for model in units.models] if plot else []
    )
    title = f"Characteristics of the {counted_from(units.models, 'model')}"
    return _table("Model characteristics", title, units.models, columns, remarks, plot, rated)


def results_table(units: Units) -> PaperTable | None:
    if not units.results:
        return None
    within, metrics = varying(units), metrics_of(units.results)
    columns = _filled(RESULT_COLUMNS, units.results)
    if "outcome" not in within:
        columns.pop("outcome", None)
    columns |= {key: heading for key, heading in picked_columns(units).items() if key in within}
    if "setting" in within:
        columns["setting"] = STUDY_COLUMNS["setting"]
    own = metrics if len(metrics) <= MOST_METRIC_COLUMNS + 1 else metrics[:MOST_METRIC_COLUMNS]
    columns |= {metric: Heading(metric_label(metric)) for metric in METRICS if metric in own}
    results = units.results
    others = metrics[len(own) :]
    if 2 * sum(has_any([unit], "tp") for unit in results) < len(results) and columns.keys() & set(CELLS):
        # Four columns are too many for the tables of a few results.
        columns = {key: heading for key, heading in columns.items() if key not in CELLS}
        others = [*others, *CELLS]
    if others:
        columns[_OTHER_METRICS] = Heading("Other measures")
        results = [
            unit._replace(cells=unit.cells | {_OTHER_METRICS: _in_one(unit, others)}) for unit in results
        ]
    has_cells = any(has_any(results, cell) for cell in CELLS)
    estimates = [unit.cells[metric] for unit in results for metric in metrics if metric in unit.cells]
    remarks = [
        "Each row is a result: one model, scored once.",
        "Estimates are rounded as their digits allow, and percentages are given as proportions."
        if any(not cell.mark for cell in estimates)
        else "",
        _IN_PARENTHESES if any("(" in cell.text for cell in estimates) else "",
        _CELLS_SPELT_OUT if has_cells else "",
        "" if metrics or has_cells else _not_extracted(["performance"]),
        _unmatched(units),
    ]
    name = "Performance" if metrics or has_cells else "Analyses"
    title = f"{name}: {counted_from(results, 'result')}"
    return _table(name, title, results, columns, remarks)


def ratings_table(units: Units, plot: Lights) -> PaperTable | None:
    """None for a checklist with more domains than a page has room for."""
    if len(plot.headings) > MOST_DOMAINS:
        return None
    places = {study.paper: (place, study.name) for place, study in enumerate(units.studies)}
    rated = sorted(plot.rows, key=lambda row: places[row.paper])
    scopes = [Heading("Assessment")] if any(row.scope for row in rated) else []
    rows = [
        TableRow(
            [
                Cell(places[row.paper][1]),
                *(Cell(sentence(row.scope) or "Whole study") for _ in scopes),
                *(_rating_cell(plot, row, at) for at in range(len(plot.headings))),
            ],
            continues=place > 0 and rated[place - 1].paper == row.paper,
        )
        for place, row in enumerate(rated)
    ]
    headings = [Heading(heading.title, group=heading.aspect) for heading in plot.headings]
    unit = "an assessment" if scopes else "a study"
    return PaperTable(
        f"{sentence(plot.part) or plot.title[:19]} ratings",
        f"Ratings with {plot.title} ({plot.counted})",
        [Heading("Study"), *scopes, *headings],
        rows,
        [f"Each row is {unit}."],
    )


def has_any(units: Iterable[Unit], key: str) -> bool:
    return any(unit.cell(key) != NOT_EXTRACTED for unit in units)


def counted_from(units: Sequence[Unit], noun: str) -> str:
    """`23 results of 21 studies`."""
    return (
        f"{counted(len(units), noun)} of {counted(len({unit.paper for unit in units}), 'study', 'studies')}"
    )


def picked_columns(units: Units) -> Columns:
    keys = dict.fromkeys(key for study in units.studies for key in study.cells if key.startswith(PICKED))
    return {key: Heading(_in_words(key.removeprefix(PICKED))) for key in keys}


def picked_for_studies(units: Units) -> Columns:
    """Without those that differ within a study, and that the table of results has for every study."""
    within = varying(units)
    unscored = [study for study in units.studies if study.cell("results").is_gap]
    picked = picked_columns(units)
    return {key: picked[key] for key in picked if key not in within or has_any(unscored, key)}


def varying(units: Units) -> set[str]:
    """The columns of words in which some study's results differ from each other."""
    keys = ("setting", "outcome", *picked_columns(units))
    texts = {
        (key, result.paper, result.cell(key).text.casefold()) for result in units.results for key in keys
    }
    return {key for (key, _), count in Counter(text[:2] for text in texts).items() if count > 1}


def metrics_of(results: Sequence[Unit]) -> list[str]:
    """The commonest first."""
    given = Counter(key for result in results for key in result.cells if key in METRICS)
    return sorted(given, key=lambda metric: (-given[metric], list(METRICS).index(metric)))


def metric_label(metric: str) -> str:
    label = METRICS[metric].label
    return sentence(label) if len(label) > 1 else label


def rating_words(rating: Rating) -> str:
    """`Low` for `Low risk`, under a heading that says of what."""
    return (
        rating.label.removesuffix(" risk").removesuffix(" concern")
        if rating.word in ("low", "high")
        else rating.label
    )


def _rating_cell(plot: Lights, row: RatedRow, column: int) -> Cell:
    rating = row.ratings[column]
    is_derived = plot.headings[column].key in row.derived and rating.level is not Level.NONE
    return Cell(rating_words(rating), mark=DERIVED if is_derived else "")


def _in_words(header: str) -> str:
    """`Mean age` for `mean.age`. One with capitals, such as `eGFR`, keeps them as they are."""
    words = header if " " in header else re.sub(r"(?<=[^\W\d])\.(?=\w)|_", " ", header)
    return sentence(words) if words.partition(" ")[0].islower() else words


def _filled(columns: Columns, units: Sequence[Unit]) -> Columns:
    return {key: heading for key, heading in columns.items() if has_any(units, key)}


def _in_one(result: Unit, keys: Sequence[str]) -> Cell:
    given = [key for key in keys if result.cell(key) != NOT_EXTRACTED]
    lines = [f"{metric_label(key)} {result.cells[key]}" for key in given if key in METRICS]
    counts = ", ".join(f"{key.upper()}\u00a0{result.cells[key]}" for key in given if key in CELLS)
    lines += [counts] if counts else []
    return Cell("\n".join(lines)) if lines else NOT_EXTRACTED


def _not_extracted(names: Sequence[str]) -> str:
    return f"Not extracted for any row: {listed(names)}." if names else ""


def _unmatched(units: Units) -> str:
    cause = "Left out until their raters agree on which models and results there are"
    return f"{cause}: {first_few(units.unmatched)}." if units.unmatched else ""


def _table(
    name: str,
    title: str,
    units: Sequence[Unit],
    columns: Columns,
    remarks: Sequence[str],
    plot: Lights | None = None,
    rated: Sequence[RatedRow] = (),
) -> PaperTable:
    """With the plot's overall ratings last. `rated` has a row for each unit."""
    overall = plot.overall_columns if plot else {}
    rows = [
        TableRow(
            [
                Cell(unit.name),
                *map(unit.cell, columns),
                *(_rating_cell(plot, rated[place], column) for column in overall if plot),
            ],
            continues=place > 0 and units[place - 1].paper == unit.paper,
        )
        for place, unit in enumerate(units)
    ]
    ratings = [Heading(title, group=plot.title) for title in overall.values() if plot]
    return PaperTable(name, title, [Heading("Study"), *columns.values(), *ratings], rows, remarks)
