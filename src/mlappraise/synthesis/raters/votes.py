"""One point of a study file, and what each rater put there."""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import Path

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.base.digests import short_digest
from mlappraise.base.errors import KeyPath
from mlappraise.checklist.options import Level
from mlappraise.checklist.schema import Item
from mlappraise.study.schema import Study
from mlappraise.synthesis.same_paper import CONSENSUS
from mlappraise.synthesis.standing import votes_digest

_NO_DIFFERENCE = re.compile("[\u0300-\u036f\\s.,'’-]+")
"""Accents, spaces and punctuation. The marks of other scripts are letters."""


def folded_name(name: str) -> str:
    """One spelling for `Ana Müller` and `ana muller`."""
    return _NO_DIFFERENCE.sub("", unicodedata.normalize("NFKD", name).casefold())


@dataclass(frozen=True)
class Rater:
    """One person's file on one paper."""

    name: str
    path: Path
    appraisal: Appraisal

    @property
    def study(self) -> Study:
        return self.appraisal.study

    @property
    def is_consensus(self) -> bool:
        return self.name.casefold() == CONSENSUS

    @cached_property
    def digest(self) -> str:
        return votes_digest(self.study)

    @property
    def sent(self) -> str:
        """When a reply was last changed, as in `2024-05-01 12:30`. Empty where that is unknown."""
        reply = self.study.reply
        return ((reply and reply.sent) or "")[:16].replace("T", " ")


class PointKind(StrEnum):
    """In the order of settling: facts first, since answers and flags follow from them."""

    FACT = "fact"
    FINDING = "finding"
    ANSWER = "answer"
    JUDGEMENT = "judgement"
    DISMISSAL = "dismissal"
    EXPECTATION = "expectation"


@dataclass(frozen=True, slots=True)
class Ballot:
    rater: str
    value: str | None
    """As a study file would hold it. None where the rater left only a note."""
    meaning: Hashable
    """Equal for two ballots that agree, as 0.85 and 85% do."""
    label: str
    level: Level | None = None
    note: str | None = None
    where: str | None = None
    is_derived: bool = False
    """It follows from the rater's other entries, and was not given by hand."""
    is_provisional: bool = False
    """A rating that was suggested while some of its items were still unanswered."""

    @property
    def word(self) -> str:
        """For a list: `not reported`, and `harmless` for a label that has a comma of its own."""
        return (
            (self.value or "").replace(",", "").replace("-", " ") if "," in self.label else self.label.lower()
        )


@dataclass(frozen=True)
class Point:
    kind: PointKind
    key: KeyPath
    subject: str
    """The sample, model, result or checklist that it belongs to."""
    title: str
    ballots: list[Ballot]
    checklist: str = ""
    """The title of its checklist, without the model or stage."""
    item: Item | None = None
    is_required: bool = False
    """No study file is valid without it, so the commonest vote stands in while it is open."""
    needs: KeyPath | None = None
    """The point without which it makes no sense, as an interval needs its estimate."""

    @cached_property
    def votes(self) -> list[Ballot]:
        return [ballot for ballot in self.ballots if ballot.value is not None]

    @cached_property
    def camps(self) -> list[list[Ballot]]:
        """The votes that agree with each other, the largest group first."""
        camps: dict[Hashable, list[Ballot]] = {}
        for vote in self.votes:
            camps.setdefault(vote.meaning, []).append(vote)
        return sorted(camps.values(), key=len, reverse=True)

    @property
    def is_derived(self) -> bool:
        return all(vote.is_derived for vote in self.votes)

    @property
    def is_disputed(self) -> bool:
        """Derived values differ only because of a difference that is listed itself."""
        return len(self.camps) > 1 and not self.is_derived

    @property
    def digest(self) -> str:
        """Of its key and the votes on it, without who cast them."""
        return short_digest(ascii([*map(str, self.key), sorted(str(vote.value) for vote in self.votes)]), 10)

    @property
    def majority(self) -> Ballot | None:
        """A vote of the one largest camp. None on a tie."""
        sizes = [len(camp) for camp in self.camps]
        return self.camps[0][0] if sizes and sizes.count(sizes[0]) == 1 else None

    @property
    def camps_as_listed(self) -> list[list[Ballot]]:
        """In the order of the item's answers, so that two tallies can be compared."""
        places = {option.word: place for place, option in enumerate(self.item.options if self.item else ())}
        return sorted(self.camps, key=lambda camp: places.get(camp[0].value or "", 0))

    @property
    def tally(self) -> str:
        """`2 yes, 1 not reported`."""
        return ", ".join(f"{len(camp)} {camp[0].word}" for camp in self.camps_as_listed)

    @property
    def name(self) -> str:
        return f"{self.subject}: {self.title}" if self.subject else self.title


def usual_spelling(camp: Iterable[Ballot]) -> str:
    """On a tie the one with fewer digits, which claims less precision and so can raise no false error."""
    spellings = Counter(vote.value or "" for vote in camp)
    return min(spellings, key=lambda text: (-spellings[text], sum(map(str.isdigit, text.lstrip("0")))))


def merged(texts: Iterable[str | None], between: str = " ") -> str | None:
    """Everyone's text, each once and without names, since it may reach the authors."""
    return between.join(dict.fromkeys(filter(None, texts))) or None
