"""Innocent readings: ordinary ways of reporting under which numbers that seem to clash are all correct."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from mlappraise.study.facts import Result
from mlappraise.study.fields import CLASS_AVERAGES, Averaged, ReadingKind
from mlappraise.study.printed import Printed
from mlappraise.study.rows import points_to_means

MEANS_SLACK = 0.015
"""How far beyond rounding a mean over runs may lie from the score of one table with fractional counts."""


class Reading(NamedTuple):
    """One that has been shown to produce the printed numbers."""

    kinds: tuple[ReadingKind, ...]
    """Several, where it takes them together."""
    text: str
    """Completes "These numbers would fit if …"."""
    working: str = ""

    @property
    def key(self) -> str:
        """As the study file's `explained_by` takes it: `macro`, or `macro+padded`."""
        return "+".join(self.kinds)

    def as_json(self) -> dict[str, str]:
        return {"kind": self.key, "text": self.text}


@dataclass(frozen=True, slots=True)
class Stance:
    """What the reviewer has said of the readings. To have said nothing rules out nothing."""

    ruled_out: frozenset[ReadingKind] = frozenset()
    accepted: frozenset[ReadingKind] = frozenset()
    has_no_folds: bool = False
    """Its scores may still be means over repeated runs, so they are not blamed. But nothing suggests it."""

    @classmethod
    def of(cls, result: Result) -> Self:
        ruled_out, accepted = set(result.ruled_out), frozenset(result.explained_by)
        if result.averaged is Averaged.NO:
            ruled_out |= {ReadingKind.MEANS, *CLASS_AVERAGES}
        has_no_folds = bool(result.validation) and not (result.averaged or points_to_means(result))
        return cls(frozenset(ruled_out - accepted), accepted, has_no_folds)

    def allows(self, kind: ReadingKind) -> bool:
        return kind not in self.ruled_out

    def worth_naming(self, readings: Sequence[Reading]) -> list[Reading]:
        return [one for one in readings if not (self.has_no_folds and ReadingKind.MEANS in one.kinds)]

    def accepts_any(self, readings: Sequence[Reading]) -> bool:
        return any(self.accepted.issuperset(reading.kinds) for reading in readings)


PADDED = Reading((ReadingKind.PADDED,), "the trailing zeros were added after rounding")
MEANS = Reading((ReadingKind.MEANS,), "they are means over folds or runs")
ASK_HOW = "Please say how these numbers were calculated."


def would_fit(readings: Sequence[Reading]) -> str:
    """`These numbers would fit if they are means over folds or runs, or if …`."""
    return f"These numbers would fit if {', or if '.join(reading.text for reading in readings[:3])}."


def unpadded(numbers: Mapping[str, Printed]) -> dict[str, Printed] | None:
    """The numbers without trailing zeros, so 70.00% as 70%. None if the zeros could well be chance."""
    shorter = {name: number.without_zeros() for name, number in numbers.items()}
    zeros = [numbers[name].decimals - number.decimals for name, number in shorter.items()]
    return shorter if sum(zeros) > 1 or zeros == [1] else None
