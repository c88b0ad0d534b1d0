"""The results that were chosen for a pool, and how they are counted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from mlappraise.base.errors import InputError
from mlappraise.base.prose import counted
from mlappraise.study.rows import Row
from mlappraise.study.schema import Study
from mlappraise.synthesis.pooling.all_results import details_of
from mlappraise.synthesis.pooling.inputs import Input
from mlappraise.synthesis.pooling.selection import LeftOutStudy, Options, reason_lines

FEW_STUDIES = 5


@dataclass(frozen=True, slots=True)
class Member(Generic[Input]):
    label: str
    """No other member of the pool has it."""
    paper: str
    study: Study
    row: Row
    input: Input

    @property
    def result_name(self) -> str:
        """Which of the study's results it is, such as `Lasso, stroke, external validation`."""
        return ", ".join(filter(None, details_of(self.row).values()))

    @property
    def covariates(self) -> dict[str, str]:
        return self.study.covariates | self.row.result.covariates


@dataclass(frozen=True)
class Selection(Generic[Input]):
    members: list[Member[Input]]
    left_out: list[LeftOutStudy]
    notes: list[str]
    sheet_notes: Sequence[str]
    """On how the sheet was read."""
    options: Options

    @property
    def papers(self) -> list[str]:
        return list(dict.fromkeys(member.paper for member in self.members))

    @property
    def counted(self) -> str:
        return counted_members(self.members, self.options.all_results)

    def notes_with(self, cautions: Iterable[str]) -> list[str]:
        """On the choice of results, then on their analysis, and last on the sheet."""
        return [*self.notes, *cautions, *self.sheet_notes]

    def counts(self) -> dict[str, int]:
        """For JSON: `k` counts the rows of the pool."""
        return {"k": len(self.members), "k_studies": len(self.papers)}

    def account(self, *, in_groups: bool = False) -> dict[str, Any]:
        """For JSON: which results count, and which do not."""
        left_out = [entry._asdict() for entry in self.left_out]
        return {"rule": self.options.rule(in_groups=in_groups), "left_out": left_out}

    def require_two(self, what: str) -> None:
        if count_studies(self.members, self.options.all_results) < 2:
            found = f"only {self.members[0].paper} has one" if self.members else "none has one"
            raise InputError(
                f"Pooling needs two or more studies with {what}, and {found}.",
                *reason_lines(self.left_out),
                *self.notes_with(()),
            )


def count_studies(members: Sequence[Member[Input]], is_nested: bool) -> int:
    """As a model counts them: without nesting, each separate cohort is one."""
    return len({member.paper for member in members}) if is_nested else len(members)


def counted_members(members: Sequence[Member[Input]], is_nested: bool) -> str:
    """`21 studies`, `23 cohorts from 21 studies`, or with nesting `40 results from 21 studies`."""
    papers = len({member.paper for member in members})
    studies = counted(papers, "study", "studies")
    if papers == len(members) and not is_nested:
        return studies
    return f"{counted(len(members), 'result' if is_nested else 'cohort')} from {studies}"


def few_studies_note(members: Sequence[Member[Input]], is_nested: bool, what: str) -> list[str]:
    is_few = count_studies(members, is_nested) < FEW_STUDIES
    return [f"With only {counted_members(members, is_nested)}, {what} are very uncertain."] if is_few else []
