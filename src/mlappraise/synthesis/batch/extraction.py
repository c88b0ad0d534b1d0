"""What one study file gives the tables for the paper: a row for itself, each model and each result.

Nothing is assumed. A value is the file's own, or plain arithmetic on the file's own, or a gap.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.base.prose import sentence
from mlappraise.study.facts import CELLS, Result, Sample
from mlappraise.study.fields import NOT_STATED, Task, Validation, keys_in
from mlappraise.study.metrics import CELLS_BEHIND, METRICS
from mlappraise.study.model_names import ModelName, model_names
from mlappraise.study.row_marks import without_row_mark
from mlappraise.study.rows import RESAMPLED, VALIDATION_LABELS, Row, counts_of
from mlappraise.study.schema import Study
from mlappraise.study.stages import whole_stage
from mlappraise.synthesis.batch.cells import (
    CALCULATED,
    IMPOSSIBLE,
    MOST_LISTED,
    NOT_EXTRACTED,
    NOT_REPORTED,
    Cell,
    count_cell,
    estimate_cell,
    listing,
    words_cell,
)
from mlappraise.synthesis.columns import Column, sheet_rows

PICKED = "column:"
"""Starts the key of a column that the reviewer picked."""

_SETTING = re.compile(r"(?:(?:study|care|clinical|health ?care)[ _-])?settings?", re.IGNORECASE)
_VALIDATIONS = {
    **{kind.value: sentence(label) for kind, label in VALIDATION_LABELS.items() if kind},
    "internal": "Internal validation",
    "test": "Test set",
    "training": "Training set",
    "validation": "Validation set",
}
_ALWAYS_SHOWN = [
    "study",
    "model",
    "algorithm",
    "outcome",
    "validation",
    "n",
    "events",
    "predictors",
    "candidate_predictors",
]
_ON_ITS_TRAINING_ROWS = (Validation.APPARENT, *RESAMPLED)
_DEVELOPMENT = "Development"
_USES: dict[Validation | None, str] = {
    **dict.fromkeys(_ON_ITS_TRAINING_ROWS, _DEVELOPMENT),
    Validation.SPLIT: "Held out",
    Validation.TEMPORAL: "Temporal",
    Validation.EXTERNAL: "External",
}

Cells = dict[str, Cell]
"""By column. One that is missing was not extracted."""
Counts = tuple[Cell, Cell]
"""Of a sample's rows, and of its events."""


class Extraction(NamedTuple):
    study: Cells
    models: dict[str, Cells]
    """By key."""
    results: dict[tuple[str, ...], Cells]
    """By what tells the result from others in any rater's file."""


def extraction_of(appraisal: Appraisal, columns: Sequence[Column] = ()) -> Extraction:
    study, names = appraisal.study, model_names(appraisal.study)
    rows = appraisal.kept_rows
    described = [
        (row, _description(study, row, columns))
        for row in rows or sheet_rows(study)
        if appraisal.keeps_model(row.result.model)
    ]
    results, seen = {}, Counter[tuple[str, ...]]()
    for row, cells in described if rows else ():
        identity = _identity(row.result)
        seen[identity] += 1
        results[*identity, str(seen[identity])] = cells | _result(study, row, names)
    scored: dict[str, list[tuple[Row, Cells]]] = {
        names[key].original: [] for key in study.models if appraisal.keeps_model(key) and names[key].name
    }
    for row, cells in described:
        if row.result.model and names[row.result.model].name:
            scored[names[row.result.model].original].append((row, cells))
    models = {key: _model(study, key, names[key].name, own) for key, own in scored.items()}
    own = {key: listing(cells[key] for _, cells in described) for key in described[0][1]} if described else {}
    own |= _with_unreported(_sizes(_samples(appraisal, models)), _unreported(study), study.results)
    return Extraction(own, models, results)


def pickable_columns(studies: Iterable[Study]) -> list[str]:
    """The imported columns that the tables leave out unless they are picked."""
    names: dict[str, str] = {}
    for study in studies:
        for name in (*study.covariates, *(name for result in study.results for name in result.covariates)):
            names.setdefault(name.casefold(), name)
    return [name for name in names.values() if not _SETTING.fullmatch(name)]


def is_always_shown(column: Column, imported: Iterable[str]) -> bool:
    """Whether picking it would only repeat a column of the tables. `imported` are the `pickable_columns`."""
    is_own = column.key in (*_ALWAYS_SHOWN, *METRICS, *CELLS)
    return is_own and column.name.strip().casefold() not in map(str.casefold, imported)


def _identity(result: Result) -> tuple[str, ...]:
    parts = result.model, result.sample, result.validation, result.outcome, result.label, result.threshold
    return tuple(without_row_mark(part or "").casefold() for part in parts)


def _unreported(study: Study, result: Result | None = None) -> set[str]:
    return {*keys_in(study.not_reported), *(result.unreported_keys if result else ())}


def _with_unreported(cells: Cells, unreported: set[str], results: Sequence[Result] = ()) -> Cells:
    """An empty cell becomes NR if its key is among `unreported`, or if all these results mark it so."""
    if results:
        unreported = unreported | set.intersection(*(set(result.unreported_keys) for result in results))
    keys = {key.replace("training:", "training_") for key in unreported}
    return cells | {key: NOT_REPORTED for key in keys if cells.get(key) == NOT_EXTRACTED}


def _description(study: Study, row: Row, columns: Sequence[Column]) -> Cells:
    """The cells of words, which the study's own row lists for all its results."""
    covariates = study.covariates | row.result.covariates
    validation = Column("validation").cell(study, row)
    cells = {
        "setting": words_cell(
            next((covariates[name] for name in covariates if _SETTING.fullmatch(name)), "")
        ),
        "population": words_cell(study.population),
        "outcome": words_cell(row.result.outcome or study.outcome),
        "algorithm": words_cell(row.model.algorithm),
        "validation": words_cell(_VALIDATIONS.get(validation, validation)),
    }
    unreported = _unreported(study, row.result)
    for column in (column for column in columns if not _SETTING.fullmatch(column.name)):
        cell = words_cell(column.cell(study, row))
        cells[PICKED + column.name] = NOT_REPORTED if cell.is_gap and column.key in unreported else cell
    return _with_unreported(cells, unreported)


def _result(study: Study, row: Row, names: dict[str, ModelName]) -> Cells:
    result = row.result
    n, events = _counts(row)
    sample = row.sample_name or ""
    details = [
        *(part for part in (sample, *without_row_mark(result.label or "").split(", ")) if _says_more(part)),
        *([f"cut-off {result.threshold}"] if result.threshold else []),
    ]
    cells = {
        "model": words_cell(result.model and names[result.model].name),
        "detail": words_cell(sentence(", ".join(details))),
        "n": n,
        "events": events,
        **{cell: count_cell(getattr(result, cell)) for cell in CELLS},
        **dict.fromkeys(METRICS.keys() & _unreported(study, result), NOT_EXTRACTED),
    }
    for metric in ("sensitivity", "specificity"):
        hits, misses = map(row.cells.get, CELLS_BEHIND[metric])
        if hits is not None and misses is not None and hits + misses:
            cells[metric] = Cell(f"{hits / (hits + misses):.2f}", hits / (hits + misses), CALCULATED, 2)
    cells |= {metric: estimate_cell(metric, estimate) for metric, estimate in result.metrics.items()}
    return _with_unreported(cells, _unreported(study, result))


def _says_more(name: str) -> bool:
    """False of `sample`, and of `Test set`, which the column on validation already says."""
    return name not in ("", "sample", NOT_STATED) and not whole_stage(name)


def _counts(row: Row) -> Counts:
    n, events = counts_of(row.result, row.sample)
    if n is not None and events is not None:
        return _pair(n, events)
    table = row.cells
    total = sum(table.values()) if len(table) == 4 else None
    positives = table["tp"] + table["fn"] if "tp" in table and "fn" in table else None
    return (
        count_cell(total, CALCULATED) if n is None else count_cell(n),
        count_cell(positives, CALCULATED) if events is None else count_cell(events),
    )


def _pair(n: int | None, events: int | None) -> Counts:
    mark = IMPOSSIBLE if n is not None and events is not None and events > n else ""
    return count_cell(n, mark), count_cell(events, mark)


def _model(study: Study, key: str, name: str, described: list[tuple[Row, Cells]]) -> Cells:
    model, rows = study.models[key], [row for row, _ in described]
    sample = _training_sample(study, key)
    outcomes = {row.result.outcome for row in rows}
    # A sample's events are those of the study's own outcome.
    is_other_outcome = len(outcomes) > 1 or (study.outcome and outcomes - {None})
    n, events = _pair(sample.n, None if is_other_outcome else sample.events)
    cells = {
        "model": words_cell(name),
        "algorithm": words_cell(model.algorithm),
        "outcome": listing([cells["outcome"] for _, cells in described] or [words_cell(study.outcome)]),
        "validation": listing(cells["validation"] for _, cells in described),
        "training_n": n,
        "training_events": events,
        "candidate_predictors": count_cell(model.candidate_predictors),
        "predictors": count_cell(model.predictors),
    }
    cells = _with_unreported(cells, _unreported(study), [row.result for row in rows])
    for predictors in ("candidate_predictors", "predictors"):
        cells[f"events_per_{predictors}"] = _per_predictor(study, cells, cells[predictors])
    return cells


def _training_sample(study: Study, key: str) -> Sample:
    """The one that it names, or else the one that it was resampled or scored on as its training data."""
    scored_on = {
        result.sample
        for result in study.results
        if result.model == key and result.validation in _ON_ITS_TRAINING_ROWS
    }
    name = study.models[key].trained_on or (scored_on.pop() if len(scored_on) == 1 else None)
    return study.samples.get(name or "") or Sample.model_construct()


def _per_predictor(study: Study, cells: Cells, predictors: Cell) -> Cell:
    n, events = cells["training_n"].number, cells["training_events"].number
    if events is None or not predictors.number or study.task is Task.REGRESSION:
        return NOT_REPORTED if NOT_REPORTED in (cells["training_events"], predictors) else NOT_EXTRACTED
    ratio = (
        events if n is None or study.task is Task.SURVIVAL else min(events, n - events)
    ) / predictors.number
    return Cell(f"{ratio:,.1f}" if ratio >= 0.1 or not ratio else "<0.1", ratio, decimals=1)


def _samples(appraisal: Appraisal, models: Iterable[str]) -> dict[Counts, str]:
    """Each whole sample once, without its parts, and with its use. They may overlap, so none are added up."""
    study, rows = appraisal.study, appraisal.kept_rows
    used = [*(row.result.sample for row in rows), *(study.models[key].trained_on for key in models)]
    keys = used if appraisal.subset and rows else study.samples
    wholes = dict.fromkeys(_whole_of(study, key) for key in keys if key in study.samples)
    found: dict[Counts, str] = {}
    for key in wholes:
        sample = study.samples[key]
        n, events = _pair(sample.n, sample.events)
        on_all = {_counts(row) for row in rows if row.result.sample == key and row.n in (sample.n, None)}
        if events.is_gap and len(on_all) == 1:
            n, events = on_all.pop()
        if not (n.is_gap and events.is_gap):
            # A sheet gives a cross-validation's rows twice: as the training sample, and as the one scored.
            found[n, events] = found.get((n, events)) or _use_of(study, key, rows)
    own = (counts for counts in map(_counts, rows) if not all(cell.is_gap for cell in counts))
    return found or dict.fromkeys(own, "")


def _use_of(study: Study, key: str, rows: Sequence[Row]) -> str:
    """Such as `Development` or `External`. Empty unless the study says just one thing."""
    uses = {_USES.get(row.validation) for row in rows if row.result.sample == key} - {None}
    if any(model.trained_on == key for model in study.models.values()):
        uses.add(_DEVELOPMENT)
    return uses.pop() or "" if len(uses) == 1 else ""


def _whole_of(study: Study, key: str | None) -> str:
    """The outermost sample around this one that has a size."""
    whole = key = key or ""
    while (parent := study.samples[key].part_of) and parent in study.samples:
        key = parent
        whole = key if study.samples[key].n is not None else whole
    return whole


def _sizes(uses: dict[Counts, str]) -> Cells:
    """A line for each sample, development first, or their range. The number is that of the largest."""
    samples = sorted(uses, key=lambda counts: (-(counts[0].number or 0), -(counts[1].number or 0)))
    n, events = samples[0] if samples else (NOT_EXTRACTED, NOT_EXTRACTED)
    samples.sort(key=lambda counts: uses[counts] != _DEVELOPMENT)
    if len(samples) > 1:
        n = _several([counts[0] for counts in samples], n.number)
        events = _several([counts[1] for counts in samples], events.number)
    lines = [uses[counts] or "Not stated" for counts in samples]
    is_told = any(uses.values()) and len(samples) <= MOST_LISTED
    return {"n": n, "events": events, "use": Cell("\n".join(lines)) if is_told else NOT_EXTRACTED}


def _several(cells: list[Cell], number: float | None) -> Cell:
    given = sorted((cell for cell in cells if not cell.is_gap), key=lambda cell: cell.number or 0)
    if not given:
        return NOT_EXTRACTED
    lines = list(map(str, cells))
    if len(cells) > MOST_LISTED:
        some = "" if len(given) == len(cells) else f"{len(given)} of "
        lines = ["–".join(dict.fromkeys(map(str, (given[0], given[-1])))), f"({some}{len(cells)} samples)"]
    return Cell("\n".join(lines), number)
