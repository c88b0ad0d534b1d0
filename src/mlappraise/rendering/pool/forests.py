"""Pools as forest plots."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from mlappraise.base.prose import MAX_NAMED, counted, sentence
from mlappraise.rendering.figures.forest import (
    Forest,
    ForestAxis,
    ForestGroup,
    ForestRow,
    ForestSummary,
    PlottedEstimate,
)
from mlappraise.rendering.pool import effects, tables
from mlappraise.rendering.pool.groups import OVERALL, difference_in_words
from mlappraise.rendering.svg.text import shorten
from mlappraise.settings import Settings
from mlappraise.stats.two_by_two import wilson
from mlappraise.synthesis.columns import heading_of
from mlappraise.synthesis.digits import decimals_for
from mlappraise.synthesis.pooling.analysis import GroupedPools
from mlappraise.synthesis.pooling.effects import EffectPool, PooledResult, moved_meaning
from mlappraise.synthesis.pooling.inputs import Effect
from mlappraise.synthesis.pooling.measures import Quantity
from mlappraise.synthesis.pooling.members import Member
from mlappraise.synthesis.pooling.scales import LOG
from mlappraise.synthesis.pooling.study_set import StudySet
from mlappraise.synthesis.pooling.tables import TablePool

_OUTLIER, _DERIVED, _IMPOSSIBLE, _MOVED = "*†‡§"
_DERIVATION = "derived from a standard error, an interval at another level, or the counts"


def forest_of(pool: EffectPool | TablePool) -> Forest:
    return _forest([pool], [_group(pool)], pool.selection.counted)


def grouped_forest(grouped: GroupedPools[Any, Any]) -> Forest:
    """With a diamond for each group."""
    column = heading_of(grouped.groups.column)
    groups = [
        replace(_group(pool), heading=f"{column}: {name} ({pool.selection.counted})")
        for name, pool in grouped.pools.items()
    ]
    last = ForestGroup()
    if grouped.overall:
        last = _group(grouped.overall)
        last = replace(last, rows=(), summaries=[replace(last.summaries[0], label=OVERALL)])
    groups.append(replace(last, notes=[*last.notes, difference_in_words(grouped)]))
    forest = _forest(list(grouped.pools.values()), groups, grouped.groups.counted)
    return replace(
        forest,
        footnotes=[*(["Weights are within each group."] if grouped.is_of_effects else []), *forest.footnotes],
    )


def leave_one_out_forest(pool: EffectPool) -> Forest:
    years = {member.paper: member.study.year for member in pool.selection.members}
    rows = [
        ForestRow(f"Without {fit.study}", [PlottedEstimate(fit.estimate, *fit.ci)], year=years[fit.study])
        for fit in pool.leave_one_out
    ]
    every = ForestSummary("All studies", [PlottedEstimate(pool.estimate, *pool.ci)])
    return Forest(
        title=f"The pooled {pool.measure.name} with each study left out in turn",
        measures=[f"Pooled {pool.measure.name}"],
        groups=[ForestGroup("", rows, [every])],
        counted=f"pools that each leave out one of {counted(len(rows), 'study', 'studies')}",
        axis=_axis(pool.measure),
        fewest_decimals=3,
    )


def with_lights(
    forest: Forest, members: Sequence[Member[Any]], studies: StudySet, settings: Settings
) -> Forest:
    """`members` are those of its rows, in their order."""
    from mlappraise.synthesis.batch.risk_of_bias import risk_of_bias

    lights = risk_of_bias(
        [(studies.papers[member.paper], member.row.result.model) for member in members], settings
    )
    ratings = iter(lights.ratings)
    return replace(
        forest,
        groups=[
            replace(group, rows=[replace(row, lights=next(ratings)) for row in group.rows])
            for group in forest.groups
        ],
        domains=lights.domains,
        domains_title=lights.title,
        footnotes=[*filter(None, [lights.note]), *forest.footnotes],
    )


def _axis(measure: Quantity) -> ForestAxis:
    return ForestAxis(measure.scale.lowest, measure.scale.highest, measure.scale is LOG, measure.ideal)


def _forest(pools: Sequence[EffectPool | TablePool], groups: list[ForestGroup], what: str) -> Forest:
    effect_pools = [pool for pool in pools if isinstance(pool, EffectPool)]
    if not effect_pools:
        return Forest(
            title=f"Forest plot of the sensitivity and specificity of {what}",
            measures=["Sensitivity", "Specificity"],
            groups=groups,
            counted=what,
            footnotes=["Each interval of a study is derived from its table, by Wilson's method."],
        )
    measure = effect_pools[0].measure
    members = [member for pool in effect_pools for member in pool.selection.members]
    meanings = {
        _OUTLIER: "Outlier",
        _DERIVED: f"Interval {_DERIVATION}",
        _IMPOSSIBLE: f"Interval derived, as the printed one cannot be that of this {measure.name}",
        _MOVED: moved_meaning(measure),
    }
    is_all_derived = all(_DERIVED in row.marks for group in groups for row in group.rows)
    if is_all_derived:
        groups = [
            replace(group, rows=[replace(row, marks=row.marks.replace(_DERIVED, "")) for row in group.rows])
            for group in groups
        ]
    marks = {mark for group in groups for row in group.rows for mark in row.marks}
    misprints = [
        f"{_IMPOSSIBLE} {shorten(member.label, 200)} prints {member.input.printed}."
        for member in members
        if member.input.has_impossible_interval
    ]
    return Forest(
        title=f"Forest plot of the {measure.name} of {what}",
        measures=[sentence(measure.name)],
        groups=groups,
        counted=what,
        footnotes=[
            *([f"Each row's interval is {_DERIVATION}."] if is_all_derived else []),
            *(f"{mark} {text}." for mark, text in meanings.items() if mark in marks),
            *misprints[:MAX_NAMED],
        ],
        axis=_axis(measure),
        fewest_decimals=min(
            max(shown.decimals if (shown := member.input.shown) else 2 for member in members), 3
        ),
    )


def _group(pool: EffectPool | TablePool) -> ForestGroup:
    return _effect_group(pool) if isinstance(pool, EffectPool) else _table_group(pool)


def _effect_group(pool: EffectPool) -> ForestGroup:
    rows, (common, common_ci) = list(map(_effect_row, pool.results)), pool.common_effect
    # Results of one study often share their people, who cannot then be added up.
    totals = (None, None) if pool.effects.is_nested and pool.effects.has_siblings else _totals(rows)
    model = "Three-level model" if pool.effects.is_nested else "Random effects"
    summaries = [
        ForestSummary(model, [PlottedEstimate(pool.estimate, *pool.ci)], pool.prediction, *totals),
        ForestSummary("Common effect", [PlottedEstimate(common, *common_ci)]),
    ]
    return ForestGroup("", rows, summaries, [effects.heterogeneity(pool)])


def _effect_row(result: PooledResult) -> ForestRow:
    taken = result.member.input
    value, (low, high) = taken.shown.value if taken.shown else taken.value, taken.printed_ci or result.ci
    point = PlottedEstimate(value, low, high, _decimals(taken, high - low))
    source = _IMPOSSIBLE if taken.has_impossible_interval else "" if taken.printed_ci else _DERIVED
    marks = (_OUTLIER if result.is_outlier else "") + source + (_MOVED if taken.is_moved else "")
    return _row(result.member, [point], result.weight, marks)


def _decimals(taken: Effect, width: float) -> list[int]:
    """As in the review's tables. A derived interval takes its estimate's, if those show its width."""
    if not taken.shown:
        return []
    limits = taken.printed.ci or () if taken.printed and taken.printed_ci else ()
    decimals = decimals_for([taken.shown, *limits])
    return [decimals, *[decimals if taken.printed_ci or width >= 0.02 else max(decimals, 3)] * 2]


def _table_group(pool: TablePool) -> ForestGroup:
    rows = []
    for member in pool.members:
        matrix = member.input.matrix
        shares = wilson(matrix.tp, matrix.positives), wilson(matrix.tn, matrix.negatives)
        rows.append(_row(member, _points(shares)))
    pooled = _points(map(pool.estimates.__getitem__, pool.common_effect))
    summaries = [
        ForestSummary("Bivariate model", pooled, None, *_totals(rows)),
        ForestSummary("Common effect", _points(pool.common_effect.values())),
    ]
    return ForestGroup("", rows, summaries, [tables.heterogeneity(pool)])


def _points(estimates: Iterable[tuple[float, float, float]]) -> list[PlottedEstimate]:
    return [PlottedEstimate(*estimate) for estimate in estimates]


def _row(
    member: Member[Any], points: list[PlottedEstimate], weight: float | None = None, marks: str = ""
) -> ForestRow:
    n, events = member.input.counts
    return ForestRow(member.label, points, weight, _OUTLIER in marks, marks, n, events, member.study.year)


def _totals(rows: Sequence[ForestRow]) -> tuple[int | None, int | None]:
    """The people and the events, where every row has them."""

    def total(counts: list[int | None]) -> int | None:
        return None if None in counts else sum(filter(None, counts))

    return total([row.n for row in rows]), total([row.events for row in rows])
