"""A review's columns as a study file holds them: each result's cell under any header of its sheet."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from mlappraise.base.errors import InputError, suggest
from mlappraise.base.prose import sentence
from mlappraise.checklist.assessment import FOREIGN_PREFIX
from mlappraise.checklist.scopes import read_scope
from mlappraise.study.facts import Result
from mlappraise.study.metrics import METRICS
from mlappraise.study.precision import classes_of
from mlappraise.study.printed import read_count, read_number
from mlappraise.study.row_marks import without_row_mark
from mlappraise.study.rows import Row, row_of, rows_of
from mlappraise.study.schema import Study
from mlappraise.study.stages import whole_stage
from mlappraise.synthesis.labels import alphabetical, name_of, year_of

_UNKNOWN = frozenset({"", "-", "–", "?", "na", "n/a", "nr", "not reported", "unknown"})


def _stage(row: Row) -> str | None:
    """A sheet's `Internal` or `Training` does not say what was done, so it arrives as a label."""
    return whole_stage(without_row_mark(row.result.label or "").partition(", ")[0])


def counts_in(row: Row) -> tuple[int | None, int | None]:
    """The people and the events, as printed or else from the two-by-two table."""
    classes = None if row.n and row.events is not None else classes_of(row)
    if classes and not classes.assumed:
        return classes.positives + classes.negatives, classes.positives
    return row.n, row.events


FACTS: dict[str, Callable[[Study, Row], object]] = {
    "outcome": lambda study, row: row.result.outcome or study.outcome,
    "model": lambda _, row: without_row_mark(row.model_name or ""),
    "algorithm": lambda _, row: row.model.algorithm,
    "validation": lambda _, row: row.validation or _stage(row),
    "stage": lambda _, row: _stage(row) or row.validation,
    "sample": lambda _, row: row.sample_name or "",
    "label": lambda _, row: without_row_mark(row.result.label or ""),
    "threshold": lambda _, row: row.result.threshold,
    "reference_standard": lambda study, _: study.reference_standard.description,
    "distilled_sample": lambda study, _: study.design.distilled_sample,
    "shared_method": lambda study, _: study.design.shared_method,
    "year": lambda study, _: study.year or year_of(None, name_of(study)),
    "n": lambda _, row: counts_in(row)[0],
    "events": lambda _, row: counts_in(row)[1],
    "predictors": lambda _, row: row.model.predictors,
    "candidate_predictors": lambda _, row: row.model.candidate_predictors,
    "folds": lambda _, row: row.result.folds,
    "task": lambda study, _: study.task if "task" in study.model_fields_set else None,
    "headline": lambda _, row: "yes" if row.result.headline else "no",
    "baseline": lambda _, row: "yes" if row.model.baseline else "no",
    "metric": lambda _, row: ", ".join(sorted(row.result.metrics)),
    "study": lambda study, _: name_of(study),
    "id": lambda study, _: study.id,
    "title": lambda study, _: study.title,
    "authors": lambda study, _: study.authors,
    "doi": lambda study, _: study.doi,
    "rater": lambda study, _: study.rater,
}
"""The columns that import gives a key of their own. The others are `covariates` or judgements."""


@dataclass(frozen=True)
class Column:
    name: str
    read_as: str = ""
    """The key under which import stores a column with this header: `algorithm` for `Classifier`."""

    @property
    def key(self) -> str:
        """Of the fact, metric or judgement that fills the column where no covariate has its name."""
        own = _folded(self.name)
        return own if own in FACTS or own in METRICS or not self.read_as else _folded(self.read_as)

    def cell(self, study: Study, row: Row) -> str:
        """On one line. Empty where the result has none."""
        own, key = _folded(self.name), self.key
        for covariates in (row.result.covariates, study.covariates):
            for header, text in covariates.items():
                if _folded(header) == own:
                    return " ".join(text.split())
        if key in FACTS:
            value = FACTS[key](study, row)
        elif key in METRICS:
            value = estimate.value.value if (estimate := row.result.metrics.get(key)) else None
        else:
            ratings = {_folded(name): rating for name, rating in _judgements(study, row).items()}
            value = ratings.get(own) or ratings.get(key)
        return "" if value is None else " ".join(str(value).split())

    def require_in(self, studies: Iterable[Study]) -> None:
        """Raises InputError, with the nearest name, unless it is a fact or some study has such a column."""
        if self.key in FACTS or self.key in METRICS:
            return
        names: dict[str, None] = {}
        for study in studies:
            names |= dict.fromkeys(own := own_columns(study))
            if {_folded(self.name), self.key}.intersection(map(_folded, own)):
                return
        raise InputError(
            f'The studies have no fact or column "{self.name}". {suggest(self.name, [*names, *FACTS])}'
        )


def sheet_rows(study: Study) -> list[Row]:
    """Its results. A study that was only rated has an empty one for each model, so that it can be found."""
    return rows_of(study) or [
        row_of(study, 0, Result.model_construct(model=model, metrics={})) for model in study.models or [None]
    ]


def own_columns(study: Study) -> list[str]:
    """The names of its covariates and judgements."""
    names = (
        name
        for row in sheet_rows(study)
        for name in (*study.covariates, *row.result.covariates, *_judgements(study, row))
    )
    return list(dict.fromkeys(names))


def heading_of(name: str) -> str:
    """`Reference standard` for the key `reference_standard`. A header such as `t.val` stays as it is."""
    words = name.replace("_", " ") if name in FACTS else name
    return (
        sentence(words) if len(words) > 1 and words.islower() and words.replace(" ", "").isalpha() else words
    )


def cell_title(header: str, cell: str) -> str:
    """The cell alone where it can stand so, like `Primary care`, and else as in `horizon 5`."""
    return cell if len(cell) > len("unclear") and cell[0].isalpha() else f"{header} {cell}"


def is_unknown(cell: str) -> bool:
    return cell.casefold() in _UNKNOWN


def one_spelling(cells: Sequence[str]) -> list[str]:
    """`Clinic` for `clinic` too, `5` for `5.0`, and "" for `NR` or the like."""
    firsts: dict[object, str] = {}
    spellings = {
        cell: "" if is_unknown(cell) else firsts.setdefault(_same_for(cell), cell)
        for cell in sorted(set(cells))
    }
    return [spellings[cell] for cell in cells]


def in_order(cells: Iterable[str]) -> list[str]:
    """Each once: numbers by size, then words, then the empty one."""

    def key(cell: str) -> tuple[bool, bool, float, list[str], str]:
        number = number_in(cell)
        return not cell, number is None, number or 0, alphabetical(cell), cell

    return sorted(set(cells), key=key)


def _same_for(cell: str) -> object:
    return plain(cell) if (number := number_in(cell)) is None else number


@lru_cache(maxsize=4096)
def plain(cell: str) -> str:
    """One spelling for `In-hospital death` and `in hospital  Death.`."""
    return re.sub(
        r"(?<=\w)[\s_‐–-]+(?=\w)|\s+", " ", unicodedata.normalize("NFKC", cell).casefold()
    ).removesuffix(".")


@lru_cache(maxsize=4096)
def number_in(cell: str) -> float | None:
    return numbers[0] if cell and (numbers := as_numbers([cell])) else None


def as_numbers(cells: Sequence[str]) -> list[float] | None:
    """None unless each is one number."""
    # A comma is a decimal mark, unless every one in the column stands where a thousands mark would.
    has_thousands = all(re.fullmatch(r"~?[1-9]\d{0,2}(,\d{3})+", cell) for cell in cells if "," in cell)
    numbers = []
    for cell in cells:
        try:
            if (has_thousands and "," in cell) or re.fullmatch(r"[1-9]\d{0,2}(\s\d{3})+", cell):
                numbers.append(float(read_count(cell)))
            elif not (number := read_number(cell.removesuffix("%"))).is_limit:
                numbers.append(number.value)
        except ValueError:
            return None
    return numbers if len(numbers) == len(cells) else None


@lru_cache(maxsize=1024)
def _folded(header: str) -> str:
    """One spelling for `Follow-up  (years)` and `follow_up (years)`."""
    return re.sub(r"[\s_-]+", "_", header.strip().casefold())


def _judgements(study: Study, row: Row) -> dict[str, str]:
    """Those entered for the paper, overruled by those for the row's stage and model: `probast:analysis`."""
    stage = "development" if row.is_on_training_data else "evaluation"
    found: dict[str, str] = {}
    scopes = [(scope, group) for group in study.judgements if (scope := read_scope(group, study.models))]
    for scope, group in sorted(scopes, key=lambda own: (bool(own[0].model), bool(own[0].stage), own[1])):
        if scope.model in (None, row.result.model) and scope.stage in (None, stage):
            # Another tool's ratings go by their column's header alone.
            prefix = "" if scope.checklist.startswith(FOREIGN_PREFIX) else f"{scope.checklist}:"
            found |= {prefix + key: judgement.rating for key, judgement in study.judgements[group].items()}
    return found
