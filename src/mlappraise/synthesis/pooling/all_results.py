"""Every result of a study as a candidate, each named by what tells it from the others."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from mlappraise.settings import Thresholds
from mlappraise.study.row_marks import by_size, is_made_up, without_row_mark
from mlappraise.study.rows import VALIDATION_LABELS, Row
from mlappraise.study.schema import Study
from mlappraise.synthesis.columns import cell_title
from mlappraise.synthesis.labels import alphabetical
from mlappraise.synthesis.pooling.candidates import Candidate, Contribution, contribution_from, sample_name
from mlappraise.synthesis.pooling.inputs import Input, Measure
from mlappraise.synthesis.pooling.wording import calibration_columns, names_analysis

_MOST_DETAILS, _LONGEST_DETAIL = 3, 40
_alphabetical = lru_cache(maxsize=4096)(alphabetical)


def all_results_of(
    study: Study, measure: Measure[Input], thresholds: Thresholds, rows: Sequence[Row]
) -> Contribution[Input]:
    def candidates(kept: list[Row]) -> list[Candidate[Input]]:
        taken = {row: value for row in kept if (value := measure.take(study, row, thresholds))}
        if not taken:
            return [Candidate(f"It has no {measure.name}.")]
        values = {row: () if isinstance(value, str) else value.values for row, value in taken.items()}
        by_value = sorted(taken, key=values.__getitem__)
        names = dict(zip(by_value, _names(by_value), strict=True))
        by_name = sorted(by_value, key=lambda row: _alphabetical(names[row]))
        return [Candidate(taken[row], names[row], cohort=names[row]) for row in by_name]

    return contribution_from(study, rows, candidates)


def _names(rows: Sequence[Row]) -> list[str]:
    """Such as `Lasso, stroke`. Rows that nothing tells apart are `result 1` and so on."""
    if len(rows) == 1:
        return [""]
    details = list(map(_details, rows))
    names: list[tuple[str, ...]] = [()] * len(rows)
    used = 0
    for kind in dict.fromkeys(kind for own in details for kind in own):
        texts = [own.get(kind) or "" for own in details]
        if used == _MOST_DETAILS or not any(texts):
            continue
        longer = [(*name, text) for name, text in zip(names, texts, strict=True)]
        if len(set(longer)) > len(set(names)):
            names, used = longer, used + 1
    joined = [", ".join(filter(None, name)) for name in names]
    totals, seen = Counter(map(str.casefold, joined)), Counter[str]()
    for at, name in enumerate(joined):
        if totals[name.casefold()] > 1 or not name:
            seen[name.casefold()] += 1
            joined[at] = f"{name}, result {seen[name.casefold()]}".removeprefix(", ")
    return joined


def details_of(row: Row) -> dict[str, str | None]:
    """What a reader would call it by, without the row numbers that import adds."""
    result, model = row.result, row.model_name or ""
    return {
        "model": "" if is_made_up(model) else without_row_mark(model),
        "outcome": result.outcome,
        "validation": row.validation and VALIDATION_LABELS[row.validation],
        "sample": sample_name(row),
        "label": without_row_mark(result.label or ""),
        "threshold": result.threshold and f"cut-off {result.threshold}",
    }


def _details(row: Row) -> dict[str, str | None]:
    """In the order in which they are tried."""
    result, details = row.result, details_of(row) | {"n": by_size(row.n) if row.n else None}
    if not result.covariates:
        return details
    figures = calibration_columns(result.covariates).values()
    columns = {
        f"column {header}": text
        for header, cell in sorted(result.covariates.items())
        if header not in figures and len(text := cell_title(header, cell)) <= _LONGEST_DETAIL
    }
    analyses = {kind: text for kind, text in columns.items() if names_analysis(kind.removeprefix("column "))}
    return details_of(row) | analyses | details | columns
