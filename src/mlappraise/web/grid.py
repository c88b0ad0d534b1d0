"""The results as a grid, and what can be done to its rows."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.guide.pasting import adding_results
from mlappraise.guide.question import Choice, Edit, Question, ReviewState
from mlappraise.guide.renaming import result_counts
from mlappraise.guide.results import SECTION, USUAL_METRICS, metric_question, new_result, result_questions
from mlappraise.guide.scored_rows import events_kept
from mlappraise.rules.rule import Severity
from mlappraise.study.facts import CELLS, Result
from mlappraise.study.fields import NOT_STATED, Task
from mlappraise.study.metrics import METRICS
from mlappraise.study.rows import Row
from mlappraise.study.schema import Study

_SELDOM_NEEDED = ("averaged", "other", "where", "label", "baseline")
_MOST_METRICS = 9
_COUNTS = {"n": "n", "events": "events", **{cell: cell.upper() for cell in CELLS}}


def columns(study: Study) -> dict[str, str]:
    """Headings by key: the metrics in use, the task's usual ones if there is room, and the counts."""
    used = [name for name in METRICS if any(name in result.metrics for result in study.results)]
    names = list(dict.fromkeys([*USUAL_METRICS[study.task], *used]))
    if len(names) > _MOST_METRICS:
        names = [name for name in names if name in used]
    always = ("n",) if study.task is Task.REGRESSION else ("n", "events")
    counts = [
        key
        for key in _COUNTS
        if key in always or any(getattr(result, key) is not None for result in study.results)
    ]
    return {name: METRICS[name].label for name in names} | {key: _COUNTS[key] for key in counts}


def inputs_of(row: Row) -> Hashable:
    """All of a result that its row shows."""
    counts = (getattr(row.result, key) for key in _COUNTS)
    shown = row.name, row.is_headline, row.result.threshold, str(row.n), str(row.events)
    return *shown, *map(str, counts), *row.result.metrics.items()


def names_of(study: Study) -> tuple[tuple[str, str, str, str], ...]:
    """Each model and sample: its section of the file, its key, its name, and its results or its size."""
    models = (
        ("models", key, study.models[key].shown_as(key), results)
        for key, results in result_counts(study).items()
    )
    samples = (
        ("samples", key, sample.shown_as(key), f"n = {sample.n}" if sample.n else "")
        for key, sample in study.samples.items()
    )
    return *models, *samples


def at_rest(row: Row, key: str) -> tuple[str, str]:
    """What a cell shows while nobody types in it: its value, and beneath that any interval."""
    if key not in METRICS:
        count = getattr(row.result, key)
        count = getattr(row, key, None) if count is None else count
        return "" if count is None else str(count), ""
    if not (estimate := row.result.metrics.get(key)):
        return "", ""
    return str(estimate.value), estimate.in_full.partition(" (")[2].removesuffix(")").replace(" to ", "–")


def worst_flags(appraisal: Appraisal) -> dict[int, Severity]:
    """By position, for the results with an error or a concern."""
    flags = (flag for flag in reversed(appraisal.flags) if flag.severity is not Severity.NOTE)
    return {flag.row.position: flag.severity for flag in flags if flag.row}


def cell_question(at: ReviewState, row: Row, key: str) -> Question:
    if key in METRICS:
        return metric_question(at, row, key, section=SECTION)
    path = ("results", row.position)

    def retype(value: str, _: str) -> Edit:
        # A result inherits its sample's events only while it has the sample's n.
        events = events_kept(row.n, row.events, value) if key == "n" and row.result.events is None else None
        is_inherited = events is None or value == str(row.sample.n)
        return Edit({(*path, key): value} | ({} if is_inherited else {(*path, "events"): str(events)}))

    return at.fact((*path, key), SECTION, _COUNTS[key], answer=retype)


def cell_named(at: ReviewState, id: str) -> Question | None:
    section, position, key = [*id.split("."), "", ""][:3]
    rows = {str(row.position): row for row in at.appraisal.rows}
    is_cell = section == "results" and position in rows and (key in METRICS or key in _COUNTS)
    return cell_question(at, rows[position], key) if is_cell else None


def detail_questions(at: ReviewState, row: Row) -> Iterator[Question]:
    """All that is asked of a result beside its cells."""
    asked = {each.id.rpartition(".")[2]: replace(each, about="") for each in result_questions(at, row)}
    # The row's own events are a cell of the grid.
    asked = {
        key: question for key, question in asked.items() if question.id != f"results.{row.position}.events"
    }
    yield from [asked.pop("model")] if "model" in asked else []
    yield replace(asked.pop("validation"), offers=at.offers_for("validation"))
    # Which rows were scored matters most, since the arithmetic is checked against them.
    keys = sorted((key for key in asked if key not in METRICS), key=lambda key: key in _SELDOM_NEEDED)
    yield from (asked[key] for key in keys)


def grid_actions(at: ReviewState) -> Iterator[Question]:
    study = at.appraisal.study
    yield Question("results.add", SECTION, "Add a result", lambda *_: _added(study))
    yield Question("results.paste", SECTION, "Paste a table", lambda text, html: _pasted(at, text, html))
    yield Question(
        "results.alike",
        SECTION,
        "Test the others alike",
        lambda position, _: _spread(study, study.results[int(position)]) if position else Edit({}),
        choices=[Choice(str(row.position), row.name) for row in at.appraisal.rows],
    )


def _added(study: Study) -> Edit:
    return Edit(new_result(study, {}), f"results.{len(study.results)}.")


def _pasted(at: ReviewState, text: str, html: str) -> Edit:
    """The clipboard's two forms, once the reviewer has seen how they are read."""
    from mlappraise.intake.pasted import results_from_text

    return adding_results(at.tree, results_from_text(text, html))


def without_rows(study: Study, example: Result) -> list[int]:
    """The results whose rows are not stated, and whose testing does not rule out the example's rows."""
    if not example.validation or example.sample not in study.samples:
        return []
    return [
        position
        for position, each in enumerate(study.results)
        if each.sample in (None, NOT_STATED) and each.validation in (None, example.validation)
    ]


def _spread(study: Study, example: Result) -> Edit:
    values = {"validation": example.validation, "sample": example.sample}
    positions = without_rows(study, example)
    return Edit({("results", each, key): value for each in positions for key, value in values.items()})
