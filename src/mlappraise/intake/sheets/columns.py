"""Deciding what each column of a table holds, from its header, its neighbours and its cells."""

import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

from mlappraise.intake.grids.table import NOT_CALCULATED, Column, Sheet
from mlappraise.intake.sheets.cells import (
    is_missing,
    read_estimate,
    read_task,
    read_whole_number,
)
from mlappraise.intake.sheets.column_names import (
    COUNT_KEYS,
    Meaning,
    counts_paired,
    legend_in,
    meaning_of,
    words_of,
)
from mlappraise.intake.sheets.key_words import in_words
from mlappraise.intake.sheets.mapping import IGNORE, KEEP, meaning_of_key
from mlappraise.study.metrics import METRICS, SHARES
from mlappraise.study.notation import read_limits, read_notation, split_level
from mlappraise.study.printed import read_number, read_proportion

NAME_KEYS = ("study", "authors", "id", "title", "doi")
CELLS_SAMPLED = 200

_LIMITS = ("ci", "low", "high")
_OF_NO_METRIC = "It does not say of which metric."
_CITES = re.compile(r"[^\W\d_]{2}[\s,.(_]*(?:19|20)[0-9]{2}|\bet al\b")
_DESCRIBES = re.compile(
    r"\b(?:settings?|country|countries|region|continent|population|design|disease|disorder|condition|diagnosis"
    r"|special(?:ty|ity)|modality|journal|language|category|type|group|sex|funding|notes?|comments?)\b"
)
"""Headers whose cells many studies share."""
_COUNTS_PEOPLE = re.compile(
    r"(?:n|no|number|total)\b.*\b(?:analy[sz]ed|included|patients|participants|subjects|people|cases|events)\b"
)


@dataclass
class Plan:
    table: Sheet
    meanings: dict[Column, Meaning] = field(default_factory=dict)
    doubts: dict[Column, str] = field(default_factory=dict)
    """Why a column with a familiar name is not used."""
    mapped: Mapping[Column, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    names_are_assumed: bool = False
    _samples: dict[Column, list[str]] = field(default_factory=dict)

    @property
    def has_names(self) -> bool:
        return any(map(self.column_of, NAME_KEYS))

    def column_of(self, key: str) -> Column | None:
        return next((column for column, each in self.meanings.items() if each.key == key), None)

    def cells(self, column: Column) -> list[str]:
        """An even sample of the column's filled cells, which is the same in any order of the rows."""
        if column not in self._samples:
            cells = sorted(cell for cell in self.table.values(column) if not is_missing(cell))
            self._samples[column] = cells[:: len(cells) // CELLS_SAMPLED + 1]
        return self._samples[column]

    def share(self, column: Column, read: Callable[[str], object]) -> float:
        """Of the column's filled cells, those that the reader takes."""
        cells = self.cells(column)
        return sum(_succeeds(read, cell) for cell in cells) / len(cells) if cells else 1

    def doubt(self, column: Column, why: str) -> None:
        if column not in self.mapped:
            del self.meanings[column]
            self.doubts[column] = why


def plan_columns(table: Sheet, mapped: Mapping[Column, str], taken: Collection[Column] = ()) -> Plan:
    """`taken` are the columns of judgements and answers."""
    plan = Plan(table, mapped=mapped)
    for column in table.columns:
        if column in taken or mapped.get(column) in (IGNORE, KEEP):
            continue
        meaning = (
            meaning_of_key(mapped[column], column.group)
            if column in mapped
            else meaning_of(column.name, column.group)
        )
        if meaning:
            plan.meanings[column] = meaning
    unnamed = [column for column, meaning in plan.meanings.items() if not meaning.key]
    _attach_parts(plan)
    _follow_limits(plan, unnamed)
    _drop_misleading(plan)
    _settle_rivals(plan)
    _drop_orphans(plan)
    _ask_about_counts(plan, taken)
    if not plan.has_names:
        _name_by_first_column(plan, taken)
    return plan


def _succeeds(read: Callable[[str], object], cell: str) -> bool:
    try:
        return bool(read(cell))
    except ValueError:
        return False


def _attach_parts(plan: Plan) -> None:
    """Give `95% CI` or `SE` to the metric on its left, and see that `AUC (95% CI)` holds the AUC itself."""
    keys = {meaning.key for meaning in plan.meanings.values()}
    subjects = keys & {*METRICS, "value"}
    for column, meaning in list(plan.meanings.items()):
        if column in plan.mapped or not meaning.part:
            continue
        if meaning.key:
            if _holds_estimates(plan, column, meaning):
                plan.meanings[column] = meaning._replace(part="")
        elif words_of(column.name) == "se" and "specificity" in keys and _lacks_sensitivity(plan, meaning):
            plan.meanings[column] = Meaning("sensitivity", "", meaning.stage)
        elif owner := _metric_on_left(plan, column):
            plan.meanings[column] = owner._replace(part=meaning.part)
        elif len(subjects) == 1 and words_of(column.name) not in ("low", "high", "sd", "interval"):
            plan.meanings[column] = meaning._replace(key=next(iter(subjects)))
        else:
            plan.doubt(column, _OF_NO_METRIC)


def _follow_limits(plan: Plan, unnamed: list[Column]) -> None:
    """An interval that mostly misses the metric on its left goes to the one metric that it always holds.

    As in `AUC, Sensitivity, Specificity, 95% CI`. `unnamed` are the parts whose headers name no metric.
    """
    intervals: dict[Meaning, dict[str, Column]] = {}
    for column in unnamed:
        if (meaning := plan.meanings.get(column)) and meaning.part in _LIMITS:
            intervals.setdefault(meaning._replace(part=""), {})[meaning.part] = column
    for owner, limits in intervals.items():
        own = _rows_within(plan, owner, limits)
        if len(own) < 2 or 2 * sum(own) >= len(own):
            continue
        present = set(plan.meanings.values())
        fitting = [
            other
            for other in (owner._replace(key=key) for key in METRICS)
            if present.isdisjoint(other._replace(part=part) for part in _LIMITS)
            and len(rows := _rows_within(plan, other, limits)) > 1
            and all(rows)
        ]
        for part, column in limits.items():
            if len(fitting) == 1:
                plan.meanings[column] = fitting[0]._replace(part=part)
            elif fitting:
                plan.doubt(column, _OF_NO_METRIC)


def _rows_within(plan: Plan, estimate: Meaning, limits: Mapping[str, Column]) -> list[bool]:
    """Whether the estimate lies between the limits, for an even sample of the rows that have all three."""
    columns = [column for column, meaning in plan.meanings.items() if meaning == estimate]
    if estimate.key not in METRICS or len(columns) != 1:
        return []
    positions = [column.position for column in (*columns, *limits.values())]
    rows = sorted([row.cells[at] for at in positions] for row in plan.table.rows)
    read, found = read_proportion if estimate.key in SHARES else read_number, []
    for cell, *others in rows[:: len(rows) // CELLS_SAMPLED + 1]:
        texts = dict(zip(limits, others, strict=True))
        low, high, *_ = read_limits(texts.get("ci", "")) or (texts.get("low", ""), texts.get("high", ""))
        with suppress(ValueError):
            value = read_estimate(cell, estimate.key).value
            found.append(read(low).value <= read(value).value <= read(high).value)
    return found


def _lacks_sensitivity(plan: Plan, meaning: Meaning) -> bool:
    return not any(
        each.key == "sensitivity" and each.stage == meaning.stage for each in plan.meanings.values()
    )


def _metric_on_left(plan: Plan, column: Column) -> Meaning | None:
    left = plan.meanings.get(plan.table.columns[column.position - 1]) if column.position else None
    return left if left and (left.key in METRICS or left.key == "value") else None


def _has_spread(cell: str) -> bool:
    """Whether anything stands beside the value, as in `0.85 (0.02)`."""
    number = read_notation(cell)
    return bool(
        number
        and any(
            (
                number.limits,
                number.sd,
                number.se,
                number.plus_minus,
                number.bracketed,
                number.fraction,
                number.remark,
            )
        )
    )


def _holds_estimates(plan: Plan, column: Column, meaning: Meaning) -> bool:
    if meaning.part == "ci":
        with_interval = plan.share(column, lambda cell: read_estimate(cell, meaning.key).spread)
        is_aside = bool(re.search(r"[(\[]\s*(?:95|CI)", split_level(column.name)[1]))
        return with_interval > plan.share(column, read_limits) or (
            is_aside and _is_alone(plan, column, meaning)
        )
    return meaning.part in ("se", "sd") and (
        any(map(_has_spread, plan.cells(column))) or ("(" in column.name and _is_alone(plan, column, meaning))
    )


def _is_alone(plan: Plan, column: Column, meaning: Meaning) -> bool:
    """No other column of its group holds the estimate."""
    estimate = meaning._replace(part="")
    return not any(each == estimate and other.group == column.group for other, each in plan.meanings.items())


def _drop_misleading(plan: Plan) -> None:
    keys = {meaning.key for meaning in plan.meanings.values()}
    for column, meaning in list(plan.meanings.items()):
        if why := _why_misleading(plan, column, meaning, keys):
            plan.doubt(column, why)


def _why_misleading(plan: Plan, column: Column, meaning: Meaning, keys: set[str]) -> str | None:
    key, header = meaning.key, words_of(column.name)
    if counts_paired(column.name) or NOT_CALCULATED in plan.cells(column):
        return None
    if key in (*COUNT_KEYS, "predictors", "candidate_predictors", "folds"):
        if plan.share(column, read_whole_number) < 0.25:
            return "It does not hold whole numbers."
        if re.search(r"%|percent|rate", column.name) and not re.search(r"\b(?:n|no|number)\b", header):
            with_counts = any("(" in cell for cell in plan.cells(column))
            return None if with_counts else "It may hold percentages."
    if key == "n" and _counts_rows(plan.table.values(column)):
        return "It numbers the rows."
    if key == "n" and plan.cells(column).count("1") >= max(2, len(plan.cells(column)) / 5):
        return "It is often 1, so it seems to count something other than a sample."
    if key == "n" and "patients" in header and "non_events" in keys and "events" not in keys:
        return "Beside controls, it could be n or events."
    if key == "events" and "case" in header and not keys & {"n", "non_events"}:
        return "It could be n or events."
    if key in METRICS and not meaning.part:
        legend = legend_in(column.label)
        if not plan.share(column, lambda cell: read_estimate(cell, key, legend)):
            return "No cell holds one number, with or without its interval."
        if {"0", "1"} == set(plan.cells(column)):
            return "It seems to say whether this was reported."
    if key == "task" and plan.share(column, read_task) < 0.5:
        return "It does not name the kind of prediction."
    if key == "title" and all(len(cell) < 4 for cell in plan.cells(column)) and plan.cells(column):
        return "It does not hold titles."
    return None


def _counts_rows(cells: list[str]) -> bool:
    return len(cells) > 2 and set(cells) == {str(number) for number in range(1, len(cells) + 1)}


def _settle_rivals(plan: Plan) -> None:
    """Several columns with one meaning are several results if their upper headers tell them apart."""
    numbers = [(column, each) for column, each in plan.meanings.items() if each.is_number]
    groups: dict[Meaning, set[str]] = {}
    for column, meaning in numbers:
        groups.setdefault(meaning, set()).add(column.group)
    apart = {group for each in groups.values() if len(each) > 1 for group in each}
    apart |= {
        column.group for column, meaning in numbers if meaning.stage == column.group and column in plan.mapped
    }
    rivals: dict[Meaning, list[Column]] = {}
    for column, meaning in plan.meanings.items():
        if meaning.is_number and column.group in apart and column.group and column not in plan.mapped:
            meaning = plan.meanings[column] = meaning._replace(stage=meaning.stage or column.group)
        rivals.setdefault(meaning, []).append(column)
    for meaning, columns in rivals.items():
        if len(columns) > 1:
            _keep_one(plan, meaning, columns)


def _keep_one(plan: Plan, meaning: Meaning, columns: list[Column]) -> None:
    chosen = [column for column in columns if column in plan.mapped]
    filled = [column for column in columns if plan.cells(column)]
    if not chosen:
        alike = len({tuple(plan.table.values(column)) for column in filled}) <= 1
        chosen = (filled or columns)[:1] if alike or not meaning.is_number else []
    letters = " and ".join(column.letter for column in columns)
    for column in columns:
        if chosen != [column]:
            del plan.meanings[column]
            plan.doubts[column] = f"Columns {letters} could each be read as: {in_words(meaning)}."


def _drop_orphans(plan: Plan) -> None:
    """A limit needs its estimate, and a column of values one that says what they are."""
    if not (plan.column_of("metric") and plan.column_of("value")):
        for column in plan.mapped:
            if column in plan.meanings and plan.meanings[column].key in ("metric", "value"):
                plan.doubts[column] = "This needs one column with the metric’s name, and one with its value."
        plan.meanings = {
            column: each for column, each in plan.meanings.items() if each.key not in ("metric", "value")
        }
    present = set(plan.meanings.values())
    for column, meaning in list(plan.meanings.items()):
        if meaning.part and meaning._replace(part="") not in present:
            del plan.meanings[column]
            plan.doubts[column] = f"No column is read as its estimate: {in_words(meaning._replace(part=''))}."


def _ask_about_counts(plan: Plan, taken: Collection[Column]) -> None:
    """Scores without a sample size cannot be checked, so a column that may hold it is not passed over."""
    keys = {meaning.key for meaning in plan.meanings.values()}
    if keys.isdisjoint({*METRICS, "value"}) or "tp" in keys or len(keys & {"n", "events", "non_events"}) > 1:
        return
    used = {*plan.meanings, *plan.doubts, *plan.mapped, *taken}
    for column in (column for column in plan.table.columns if column not in used and plan.cells(column)):
        if _COUNTS_PEOPLE.match(words_of(column.name)) and plan.share(column, read_whole_number) > 0.5:
            plan.doubts[column] = "It may hold the number scored, or the number with the outcome."


def _could_be_names(column: Column, cells: list[str]) -> bool:
    """Names with a year may stand anywhere. Others come in one run of rows each, as categories seldom do."""
    texts = [cell for cell in cells if not re.fullmatch(r"[0-9.,%\s]+", cell)]
    if 2 * len(texts) <= len(cells) or 2 * len(set(cells)) <= len(cells):
        return False
    if 2 * sum(bool(_CITES.search(text[:200])) for text in texts) > len(texts):
        return True
    is_in_runs = len(list(groupby(cells))) == len(set(cells))
    return is_in_runs and not _DESCRIBES.search(words_of(column.name))


def _name_by_first_column(plan: Plan, taken: Collection[Column]) -> None:
    for column in plan.table.columns:
        cells = plan.table.values(column)
        if not cells:
            continue
        is_free = all(column not in used for used in (plan.meanings, plan.doubts, plan.mapped, taken))
        is_id = words_of(column.name) in ("id", "name", "no", "record id", "")
        if is_free and (is_id or _could_be_names(column, cells)):
            plan.meanings[column] = Meaning("study")
            plan.names_are_assumed = bool(column.name) and not is_id
            plan.notes.append(f'No header names the studies, so "{column.label}" was taken for their names.')
        return
