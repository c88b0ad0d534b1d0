"""Pools by group in words and tables, and the view of any analysis."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from mlappraise.base.prose import counted, first_few, sentence
from mlappraise.rendering.analysis_page import PageSection, TextTable
from mlappraise.rendering.pool import effects
from mlappraise.rendering.pool.tables import METHOD, cells_table, tables_view
from mlappraise.rendering.pool.view import PoolView
from mlappraise.rendering.wording import estimate, fixed, interval
from mlappraise.synthesis.columns import heading_of
from mlappraise.synthesis.pooling.analysis import Analysis, GroupedPools, Pool
from mlappraise.synthesis.pooling.effects import EffectPool
from mlappraise.synthesis.pooling.tables import TablePool

OVERALL = "All groups"


def view_of(analysis: Analysis) -> PoolView:
    if isinstance(analysis, EffectPool):
        return effects.effects_view(analysis)
    if isinstance(analysis, TablePool):
        return tables_view(analysis)
    return _effect_groups(analysis) if analysis.is_of_effects else _table_groups(analysis)


def difference_in_words(grouped: GroupedPools[Any, Any]) -> str:
    """The tests, or why there is none."""
    test, why_not, given_one_tau2 = grouped.difference
    sentences = [why_not]
    if test:
        kind = "Robust test" if grouped.is_of_effects else "Test"
        sentences = [f"{kind} of a difference between the groups: {effects.test_in_words(test)}."]
        if shared := len(grouped.groups.shared_studies):
            sentences.append(f"It allows for the {counted(shared, 'study', 'studies')} in several groups.")
    if given_one_tau2:
        sentences.append(f"Assuming one τ² for all groups: {effects.test_in_words(given_one_tau2)}.")
    return " ".join(sentences)


def _effect_groups(grouped: GroupedPools[Any, EffectPool]) -> PoolView:
    pools = list(grouped.pools.values())
    name = pools[0].measure.name
    rows = [
        [
            estimate(pool.estimate, pool.ci),
            interval(pool.prediction),
            fixed(pool.common_effect[0], 3),
            fixed(pool.fit.tau2, 3),
            f"{pool.fit.i2:.0f}%",
        ]
        for _, pool in _with_overall(grouped)
    ]
    table = TextTable(
        [f"{sentence(name)} (95% CI)", "Prediction interval", "Common effect", "τ²", "I²"], rows
    )
    test = "a cluster-robust F test, with studies as clusters and small-sample corrections (CR2, HTZ)"
    view = _view(grouped, name, table, lambda: effects.results_table(pools), effects.method_of(pools), test)
    regressions = [
        section
        for group, pool in grouped.titled.items()
        for section in effects.regression_sections(pool, group)
    ]
    return replace(
        view,
        findings=[*view.findings, *_findings(grouped)],
        tables=[*view.tables, *regressions],
    )


def _findings(grouped: GroupedPools[Any, EffectPool]) -> Iterator[str]:
    for group, pool in grouped.titled.items():
        outliers = effects.outlier_findings(pool) if pool.outliers else ()
        yield from (f"In {group}: {text}" for text in (*outliers, *effects.influence(pool)))


def _table_groups(grouped: GroupedPools[Any, TablePool]) -> PoolView:
    rows = [
        [estimate(index.value, index[1:]) for index in map(pool.estimates.__getitem__, pool.common_effect)]
        + [fixed(pool.estimates[ratio].value) for ratio in ("lr_positive", "lr_negative")]
        for _, pool in _with_overall(grouped)
    ]
    table = TextTable(["Sensitivity (95% CI)", "Specificity (95% CI)", "LR+", "LR−"], rows)
    test = "Wald's test of both measures together, with one covariance between studies for all groups"
    pools = list(grouped.pools.values())
    return _view(grouped, "sensitivity and specificity", table, lambda: cells_table(pools), METHOD, test)


def _with_overall(grouped: GroupedPools[Any, Pool]) -> list[tuple[str, Pool]]:
    return [*grouped.pools.items(), *([(OVERALL, grouped.overall)] if grouped.overall else [])]


def _view(
    grouped: GroupedPools[Any, Pool],
    measure: str,
    estimates: TextTable,
    studies: Callable[[], TextTable],
    method: str,
    test: str,
) -> PoolView:
    """`estimates` has a row for each group and then for all, and `studies` one for each result."""
    groups, whole = grouped.groups, grouped.groups.whole
    selections = [(name, pool.selection) for name, pool in _with_overall(grouped)]
    counts = {"Studies": [len(selection.papers) for _, selection in selections]}
    if whole.options.all_results or any(len(own.members) > len(own.papers) for _, own in selections):
        unit = "Results" if whole.options.all_results else "Cohorts"
        counts[unit] = [len(selection.members) for _, selection in selections]
    rows = [
        [name, *(f"{column[at]:,}" for column in counts.values()), *estimates.rows[at]]
        for at, (name, _) in enumerate(selections)
    ]
    table = TextTable([heading_of(groups.column), *counts, *estimates.headings], rows)
    apart = (
        ""
        if grouped.overall or len(grouped.pools) < 2
        else "There is no pool of all groups: it would "
        + (
            "count some studies twice."
            if groups.counts_studies_twice
            else "mix scores on training data with others."
        )
    )

    def with_groups() -> TextTable:
        plain = studies()
        rows = [[name, *row] for name, row in zip(groups.names, plain.rows, strict=True)]
        return TextTable(
            [heading_of(groups.column), *plain.headings], rows, [at + 1 for at in plain.number_columns]
        )

    compared = f" Groups were compared by {test}." if grouped.difference.test else ""
    return PoolView(
        title=f"Pooled {measure} by {groups.column}, of {groups.counted}",
        counted=groups.counted,
        figures=[],
        findings=[difference_in_words(grouped)],
        tables=[PageSection("Groups", table, apart)],
        studies=with_groups,
        rule=whole.options.rule(in_groups=True),
        left_out=whole.left_out,
        notes=whole.notes_with(_notes_of_groups(grouped)),
        method=f"{method} Each group was pooled on its own.{compared}",
    )


def _notes_of_groups(grouped: GroupedPools[Any, Pool]) -> Iterator[str]:
    """A note that several groups have is given once."""
    names: dict[str, list[str]] = {}
    for name, pool in grouped.titled.items():
        for note in pool.notes:
            names.setdefault(note, []).append(name)
    return (f"In {first_few(groups)}: {note}" for note, groups in names.items())
