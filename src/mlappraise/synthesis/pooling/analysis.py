"""A whole meta-analysis as a person asks for it: one pool, or one for each group with a test between them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from mlappraise.base.errors import InputError
from mlappraise.comments.phrases import with_article
from mlappraise.stats.random_effects import Test
from mlappraise.stats.subgroups import Subgroup, robust_difference
from mlappraise.synthesis.columns import Column, cell_title
from mlappraise.synthesis.pooling.effects import EffectPool
from mlappraise.synthesis.pooling.fitting import Effects
from mlappraise.synthesis.pooling.groups import FEWEST_STUDIES, Groups, select_groups
from mlappraise.synthesis.pooling.inputs import Effect, Input, TableInput
from mlappraise.synthesis.pooling.measures import AUC, QUANTITIES, TABLE, Quantity
from mlappraise.synthesis.pooling.members import Selection
from mlappraise.synthesis.pooling.moderators import indicators, regress
from mlappraise.synthesis.pooling.study_set import StudySet, select
from mlappraise.synthesis.pooling.tables import TablePool, difference_between, pool_tables, table_pool

MOST_GROUPS_COMPARED = 50

Pool = TypeVar("Pool", bound=EffectPool | TablePool)


@dataclass(frozen=True)
class Plan:
    measure: str | None = None
    """`2x2` or a key of QUANTITIES. By default, the first that two studies have."""
    group: Column | None = None
    fewest_studies: int = FEWEST_STUDIES
    """In a group."""
    moderators: Sequence[Column] = ()
    leave_one_out: bool = False
    correct_every_study: bool = True
    """If some two-by-two table has an empty cell."""


class Difference(NamedTuple):
    """Between groups."""

    test: Test | None
    why_not: str = ""
    given_one_tau2: Test | None = None
    """By meta-regression, where each study has one result. It is more powerful if the groups vary alike."""


@dataclass(frozen=True)
class GroupedPools(Generic[Input, Pool]):
    groups: Groups[Input]
    pools: dict[str, Pool]
    overall: Pool | None
    """None where one pool of all groups would count a study twice, or mix training scores with others."""
    difference: Difference

    @property
    def titled(self) -> dict[str, Pool]:
        """The pools under names that can stand alone."""
        return {cell_title(self.groups.column, name): pool for name, pool in self.pools.items()}

    @property
    def is_of_effects(self) -> bool:
        return isinstance(next(iter(self.pools.values())), EffectPool)

    def summary(self) -> dict[str, Any]:
        """The JSON of `pool --group`. Scripts rely on its keys."""
        whole, (test, why_not, given_one_tau2) = self.groups.whole, self.difference
        groups = [{"name": name, **pool.summary()} for name, pool in self.pools.items()]
        return {
            "measure": groups[0]["measure"],
            "group": self.groups.column,
            **whole.counts(),
            "groups": groups,
            "too_small": [{"name": name, "k_studies": size} for name, size in self.groups.too_small.items()],
            "shared_studies": self.groups.shared_studies,
            "difference": test and test._asdict(),
            "difference_given_one_tau2": given_one_tau2 and given_one_tau2._asdict(),
            "overall": self.overall and self.overall.summary(),
            **whole.account(in_groups=True),
            "notes": whole.notes_with(filter(None, [why_not])),
        }


Analysis = EffectPool | TablePool | GroupedPools[Any, Any]


def analyse(studies: StudySet, plan: Plan) -> Analysis:
    """Raises InputError where there is too little to pool, and UnchosenError where a choice is needed."""
    if plan.fewest_studies < FEWEST_STUDIES:
        raise InputError(f"A group needs at least {FEWEST_STUDIES} studies to be pooled.")
    key = plan.measure or usual_measure(studies)
    if key == TABLE.key:
        return _analyse_tables(studies, plan)
    if plan.group is None:
        return pool_effects(studies, QUANTITIES[key], plan.moderators, leave_one_out=plan.leave_one_out)
    return _grouped_effects(studies, QUANTITIES[key], plan.group, plan)


def usual_measure(studies: StudySet) -> str:
    """AUCs if two studies have one, or else tables, or else the next measure that two studies have."""

    def count(has_it: Callable[[str], bool]) -> int:
        return len(list(islice(filter(has_it, studies.papers), 2)))

    def usable(key: str) -> int:
        measure = QUANTITIES[key]
        return count(lambda paper: any(file.inputs for file in studies.contributions(paper, measure)))

    def has_table(paper: str) -> bool:
        results = (row.result for rows in studies.rows[paper] for row in rows)
        return any(result.tp is not None or "sensitivity" in result.metrics for result in results)

    aucs = usable(AUC.key)
    if aucs == 2:
        return AUC.key
    if count(has_table) > aucs:
        return TABLE.key
    has_any_auc = any(row.discrimination for files in studies.rows.values() for rows in files for row in rows)
    return AUC.key if has_any_auc else next((key for key in QUANTITIES if usable(key) == 2), AUC.key)


def pool_effects(
    studies: StudySet,
    measure: Quantity = AUC,
    moderators: Sequence[Column] = (),
    *,
    leave_one_out: bool = False,
) -> EffectPool:
    """Raises InputError unless two studies have the measure."""
    selection = select(studies, measure)
    selection.require_two(f"{with_article(measure.name)} of known precision")
    for column in moderators:
        column.require_in(studies.files())
    measure = measure.named_for(member.input for member in selection.members)
    pool = _pool_of(selection, measure, leave_one_out)
    return replace(pool, regressions=[regress(column, pool.effects) for column in moderators])


def _pool_of(selection: Selection[Effect], measure: Quantity, leave_one_out: bool = False) -> EffectPool:
    effects = Effects.of(selection.members, measure, is_nested=selection.options.all_results)
    return EffectPool(selection, effects, leaves_one_out=leave_one_out)


def _grouped_effects(
    studies: StudySet, measure: Quantity, column: Column, plan: Plan
) -> GroupedPools[Effect, EffectPool]:
    for moderator in plan.moderators:
        moderator.require_in(studies.files())
    groups = select_groups(studies, measure, column, plan.fewest_studies)
    measure = measure.named_for(member.input for member in groups.whole.members)
    pools = {
        name: _with_regressions(_pool_of(selection, measure, plan.leave_one_out), plan.moderators)
        for name, selection in groups.pooled.items()
    }
    overall = _pool_of(groups.whole, measure) if groups.can_be_one_pool and len(pools) > 1 else None
    if why_not := _why_no_test(groups):
        return GroupedPools(groups, pools, overall, Difference(None, why_not))
    return GroupedPools(groups, pools, overall, _difference(groups, pools, measure))


def _difference(groups: Groups[Effect], pools: dict[str, EffectPool], measure: Quantity) -> Difference:
    numbers = {paper: number for number, paper in enumerate(sorted(groups.whole.papers))}
    test = robust_difference(
        [
            Subgroup(
                pool.effects.y, np.array([numbers[member.paper] for member in pool.effects.members]), pool.fit
            )
            for pool in pools.values()
        ]
    )
    why_not = "" if test else "The groups have too few studies for a robust test of their difference."
    if groups.whole.options.all_results or groups.shared_studies:
        return Difference(test, why_not)
    group_of = {member.label: name for member, name in zip(groups.whole.members, groups.names, strict=True)}
    effects = Effects.of(groups.whole.members, measure, is_nested=False)
    fit = effects.fit(indicators([group_of[member.label] for member in effects.members], list(pools)))
    return Difference(test, why_not, fit.moderator_test)


def _with_regressions(pool: EffectPool, moderators: Sequence[Column]) -> EffectPool:
    """One group's being too small for a meta-regression does not stop the others."""
    regressions, notes = [], list(pool.selection.notes)
    for column in moderators:
        try:
            regressions.append(regress(column, pool.effects))
        except InputError as error:
            notes.append(str(error))
    return replace(pool, selection=replace(pool.selection, notes=notes), regressions=regressions)


def _why_no_test(groups: Groups[Input]) -> str:
    if len(groups.pooled) < 2:
        return "Only one group was pooled, so there is no difference to test."
    if len(groups.pooled) > MOST_GROUPS_COMPARED:
        return f"More than {MOST_GROUPS_COMPARED} groups are not tested for a difference."
    return ""


def _analyse_tables(studies: StudySet, plan: Plan) -> "TablePool | GroupedPools[TableInput, TablePool]":
    asked = {
        "Meta-regression": plan.moderators,
        "Leaving one out": plan.leave_one_out,
        "Pooling all results": studies.options.all_results,
    }
    for what in filter(asked.get, asked):
        raise InputError(
            f"{what} works on one measure, not on two-by-two tables. Choose sensitivity or specificity."
        )
    if plan.group is None:
        return pool_tables(studies, correct_every_study=plan.correct_every_study)
    groups = select_groups(studies, TABLE, plan.group, plan.fewest_studies)
    everywhere = plan.correct_every_study
    pools = {name: table_pool(selection, everywhere) for name, selection in groups.pooled.items()}
    overall = table_pool(groups.whole, everywhere) if groups.can_be_one_pool and len(pools) > 1 else None
    why_not = _why_no_test(groups)
    if groups.shared_studies and not why_not:
        why_not = (
            "The groups are not tested for a difference, as some studies feed several of them. "
            "To allow for that, compare sensitivity and specificity one at a time."
        )
    test = None if why_not else difference_between(groups, everywhere)
    return GroupedPools(groups, pools, overall, Difference(test, why_not))
