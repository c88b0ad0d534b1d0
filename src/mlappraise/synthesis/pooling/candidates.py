"""Which of a study's results a meta-analysis could take. Their order in the file never decides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise
from typing import Generic

from mlappraise.settings import DEFAULT_SETTINGS, Thresholds
from mlappraise.study.fields import Task
from mlappraise.study.precision import classes_of
from mlappraise.study.row_marks import by_size, without_row_mark
from mlappraise.study.rows import Row, headline_candidates, rows_of
from mlappraise.study.schema import Study
from mlappraise.study.stages import split_stage
from mlappraise.synthesis.pooling.inputs import Input, Measure, fullest
from mlappraise.synthesis.pooling.wording import excluding_column, names_analysis, names_everyone
from mlappraise.synthesis.same_paper import is_consensus

FILTERED_OUT = "None of its results meets the conditions."
_FACTS_POOLED = ("results", "samples", "models", "task")
_MOST_DETAILS, _LONGEST_DETAIL = 3, 40
_LIKE_IN_SIZE = 0.8


class Take(StrEnum):
    """A rule for choosing among a study's equal results."""

    LARGEST = "largest"
    MEDIAN = "median"
    HIGHEST = "highest"
    LOWEST = "lowest"


TAKE_WORDS = {
    Take.LARGEST: "the one from the largest sample",
    Take.MEDIAN: "the middle one",
    Take.HIGHEST: "the highest",
    Take.LOWEST: "the lowest",
}


@dataclass(frozen=True, slots=True)
class Candidate(Generic[Input]):
    input: Input | str
    """What would be pooled, or why it cannot be."""
    name: str = ""
    cohort: str = ""
    """Set where the study's candidates were scored on separate people, and so all count."""
    stands_in: bool = False
    handle: str = ""
    """A name that no other result has, by which it can be preferred: `li-2020#2`."""
    is_by_rule: bool = False


@dataclass(frozen=True, slots=True)
class Contribution(Generic[Input]):
    """What one study file has to pool."""

    candidates: tuple[Candidate[Input], ...]
    rater: str = ""
    is_disputed: bool = False
    handle: str = ""
    """By which the file can be preferred for its own paper alone: `li-2020/ann`."""
    is_settled: bool = False
    is_late: bool = False
    """It came or changed after its paper's consensus was made, and so counts beside that."""

    @property
    def is_filtered_out(self) -> bool:
        return self.candidates[0].input == FILTERED_OUT

    @property
    def needs_choice(self) -> bool:
        return len(self.candidates) > 1 and not self.candidates[0].cohort

    @property
    def inputs(self) -> list[Input]:
        return [candidate.input for candidate in self.candidates if not isinstance(candidate.input, str)]


def contribution_of(
    study: Study,
    measure: Measure[Input],
    thresholds: Thresholds = DEFAULT_SETTINGS.thresholds,
    prefer: Sequence[str] = (),
    rows: Sequence[Row] | None = None,
    take: Take | None = None,
) -> Contribution[Input]:
    """`prefer` holds names of models, cohorts and the like, which decide among equal candidates.

    `take` decides after them. `rows` are the results to choose from, if not all.
    """
    return contribution_from(
        study,
        rows_of(study) if rows is None else rows,
        lambda kept: _candidates(study, kept, measure, thresholds, prefer, take),
    )


def contribution_from(
    study: Study, rows: Sequence[Row], candidates: Callable[[list[Row]], list[Candidate[Input]]]
) -> Contribution[Input]:
    """`candidates` is asked about the rows that may be pooled, if there are any."""
    is_disputed = _has_open_results(study)
    columns = {row: excluding_column(study.covariates | row.result.covariates) for row in rows}
    reason = ""
    if is_disputed:
        reason = "Its raters have yet to settle its results. Run review on it."
    elif study.results and not rows:
        reason = FILTERED_OUT
    elif study.task in (Task.MULTICLASS, Task.REGRESSION):
        reason = f"It is a {study.task} task, whose measures mean something else."
    elif not study.results:
        reason = "It has no results."
    elif all(columns.values()):
        reason = f'Your column "{min(map(str, columns.values()))}" leaves it out.'
    found: list[Candidate[Input]]
    found = [Candidate(reason)] if reason else candidates([row for row in rows if not columns[row]])
    return Contribution(tuple(found), study.rater or "", is_disputed, handle_of(study), is_settled(study))


def is_settled(study: Study) -> bool:
    """Whether it is a consensus that speaks for its raters, as it does once its results are agreed."""
    return is_consensus(study) and not _has_open_results(study)


def that_count(files: Sequence[Contribution[Input]]) -> list[int]:
    """The positions of a paper's settled consensus and of the files that it lacks, or else of all."""
    has_consensus = any(file.is_settled for file in files)
    return [at for at, file in enumerate(files) if file.is_settled or file.is_late or not has_consensus]


def _has_open_results(study: Study) -> bool:
    return any(dispute.key[0] in _FACTS_POOLED for dispute in study.disputed)


def handle_of(study: Study, row: Row | None = None) -> str:
    """In lower case: `li-2020`, with `/ann` for a rater's file, and `#2` for its second result."""
    rater, number = f"/{study.rater}" if study.rater else "", f"#{row.position + 1}" if row else ""
    return f"{study.id}{rater}{number}".casefold()


def cohort_names(rows: Sequence[Row]) -> list[str] | None:
    """A name for each row if they are one analysis of separate groups of people, such as `sample of 818`."""
    if len(rows) < 2 or len({(*_subject(row), *_method(row)) for row in rows}) > 1:
        return None
    sizes, names = [_size(row) for row in rows], [sample_name(row) for row in rows]
    counts = [(size, row.events) for size, row in zip(sizes, rows, strict=True) if size]
    has_whole = any(map(_is_everyone, rows)) or (
        len(rows) > 2 and all(sizes) and 2 * max(sizes) == sum(sizes)
    )
    has_part = any(
        row.sample.part_of == other.result.sample for row in rows for other in rows if row.sample.part_of
    )
    if has_whole or has_part or len(set(counts)) < len(counts):
        return None
    if not all(names) and _may_be_several_analyses(rows):
        return None
    names = [name or (by_size(size) if size else "") for name, size in zip(names, sizes, strict=True)]
    return names if all(names) and len(set(map(str.casefold, names))) == len(names) else None


def _may_be_several_analyses(rows: Sequence[Row]) -> bool:
    """Two tests or horizons on one group of people often differ a little in size.

    A blank under `Horizon` may hide another one, but not on a sample of quite another size.
    """
    stated = frozenset().union(*map(_analysis, rows))
    return len(dict(stated)) < len(stated) or any(
        _analysis(smaller) != _analysis(larger) and _size(smaller) >= _LIKE_IN_SIZE * _size(larger)
        for smaller, larger in pairwise(sorted(rows, key=_size))
    )


def _candidates(
    study: Study,
    rows: list[Row],
    measure: Measure[Input],
    thresholds: Thresholds,
    prefer: Sequence[str],
    take: Take | None,
) -> list[Candidate[Input]]:
    leaders = headline_candidates(rows)
    subjects = set(map(_subject, leaders))
    taken = {
        row: value
        for row in rows
        if _subject(row) in subjects
        and (leaders[0].is_on_training_data or not row.is_on_training_data)
        and (value := measure.take(study, row, thresholds))
    }
    equals = [row for subject in subjects for row in _best(subject, taken, leaders)]
    if len(equals) > 1:
        equals = _distinct(_without_subgroups(_preferred(study, equals, prefer)), taken)
    usable = {row: value for row in equals if not isinstance(value := taken[row], str)}
    if not usable:
        if equals:
            return [Candidate(min(str(taken[row]) for row in equals))]
        has_another = any(measure.take(study, row, thresholds) for row in rows)
        return [Candidate(f"{'Its headline result' if has_another else 'It'} has no {measure.name}.")]
    cohorts = cohort_names(equals)
    if not cohorts and len(usable) == len(equals) and (one := fullest([*usable.values()])):
        equals = [row for row in equals if taken[row] is one]
    is_by_rule = bool(take) and not cohorts and len(equals) > 1
    if take and is_by_rule:
        equals = [_by_rule(usable, take)]
    candidates = [
        Candidate(
            taken[row], _name_among(row, equals), "", row not in leaders, handle_of(study, row), is_by_rule
        )
        for row in equals
    ]
    if cohorts:
        return [replace(candidate, cohort=name) for candidate, name in zip(candidates, cohorts, strict=True)]
    return candidates


def _best(subject: tuple[str, ...], taken: dict[Row, Input | str], leaders: list[Row]) -> list[Row]:
    """Of one model and outcome, the rows that rank with the best usable one, or else with the best."""
    ranks = {row: (row in leaders, row.held_out_rank) for row in taken if _subject(row) == subject}
    usable = [rank for row, rank in ranks.items() if not isinstance(taken[row], str)]
    best = max(usable or ranks.values(), default=None)
    return [row for row, rank in ranks.items() if rank == best]


def _preferred(study: Study, rows: list[Row], names: Sequence[str]) -> list[Row]:
    for name in names:
        rows = [row for row in rows if name.strip().casefold() in tags_of(study, row)] or rows
    return rows


def _by_rule(inputs: dict[Row, Input], take: Take) -> Row:
    """Of two middle ones the lower. Among samples of one size, `LARGEST` too takes the middle one."""
    rows = sorted(inputs, key=lambda row: inputs[row].score)
    if take is Take.LARGEST:
        largest = max(map(_size, rows))
        rows = [row for row in rows if _size(row) == largest]
    return rows[{Take.HIGHEST: -1, Take.LOWEST: 0}.get(take, (len(rows) - 1) // 2)]


def _without_subgroups(rows: list[Row]) -> list[Row]:
    """Without those that were scored on fewer people than the same analysis of `All patients`."""

    def analysis(row: Row) -> tuple[object, ...]:
        return _subject(row), row.validation, row.result.threshold, _analysis(row)

    wholes = {analysis(row): _size(row) for row in sorted(filter(_is_everyone, rows), key=_size)}
    return [row for row in rows if not 0 < _size(row) < wholes.get(analysis(row), 0)]


def _is_everyone(row: Row) -> bool:
    return any(names_everyone(without_row_mark(name or "")) for name in (row.result.sample, row.result.label))


def _name_among(row: Row, equals: list[Row]) -> str:
    """With the cut-off and columns in which it differs, such as `result 2, Test HC2`."""

    def details(of: Row) -> dict[str, str | None]:
        return {"cut-off": of.result.threshold, **of.result.covariates}

    others = [details(other) for other in equals[: _MOST_DETAILS + 1]]
    own = sorted(details(row).items(), key=lambda detail: not names_analysis(detail[0]))
    differing = [
        text
        for header, value in own
        if value and any(other.get(header) != value for other in others)
        if len(text := f"{header} {value}") <= _LONGEST_DETAIL
    ]
    return ", ".join([row.name, *differing[:_MOST_DETAILS]])


def tags_of(study: Study, row: Row) -> set[str]:
    """The names by which it can be preferred, in lower case."""
    result = row.result
    texts = [result.id, result.model, result.sample, result.outcome, result.threshold, row.model.algorithm]
    texts += [row.model_name, row.sample_name, handle_of(study, row)]
    texts += [result.label, *(result.label or "").split(", "), *result.covariates.values()]
    texts += [f"{header}={cell}" for header, cell in result.covariates.items()]
    return {form.casefold() for text in texts if text for form in (text, without_row_mark(text))}


def _distinct(rows: list[Row], taken: dict[Row, Input | str]) -> list[Row]:
    """In an order of their own, and without a row that only repeats another."""

    def content(row: Row) -> tuple[object, ...]:
        details = _method(row), sample_name(row), sorted(row.result.covariates.items())
        return _subject(row), -_size(row), _values(taken[row]), *details

    firsts: dict[object, Row] = {}
    for row in sorted(rows, key=content):
        firsts.setdefault((_values(taken[row]), _size(row), sample_name(row), _subject(row)), row)
    return list(firsts.values())


def _values(taken: Input | str) -> tuple[float, ...]:
    return () if isinstance(taken, str) else tuple(taken.values)


def _subject(row: Row) -> tuple[str, ...]:
    return without_row_mark(row.result.model or "").casefold(), (row.result.outcome or "").casefold()


def _method(row: Row) -> tuple[str, ...]:
    return (
        row.validation or "",
        row.result.threshold or "",
        without_row_mark(row.result.label or "").casefold(),
    )


def _analysis(row: Row) -> frozenset[tuple[str, str]]:
    columns = row.result.covariates.items()
    return frozenset((header, cell.casefold()) for header, cell in columns if names_analysis(header))


def _size(row: Row) -> int:
    classes = None if row.n else classes_of(row)
    return classes.positives + classes.negatives if classes else int(row.n or 0)


def sample_name(row: Row) -> str:
    """Empty where the name, such as `sample` or `test set`, does not say who the people were."""
    name = row.sample_name or ""
    return "" if name == "sample" or not split_stage(name.lower())[1] else name
