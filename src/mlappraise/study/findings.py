"""What the reviewer made of screening's findings, and how a finding is known again in another reading."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import Field

from mlappraise.base.model import Word
from mlappraise.study.suggested import Consequence, FindingPlace, SuggestedFinding

if TYPE_CHECKING:
    from mlappraise.study.schema import Study

SLIPS_TITLE = "Slightly off"
SLIPS_MESSAGE = "Some numbers are slightly off, by too little to change any conclusion."
"""Of the finding that gathers several, each a line of its working."""
_NUMBER = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)|\d*[.·]\d+|\d+")


class FindingDecision(Word):
    CONFIRMED = "confirmed"
    REJECTED = "rejected"


class ReviewedFinding(SuggestedFinding):
    """A finding in the reviewer's own part of the file, which drafting again never removes."""

    decision: FindingDecision | None = Field(default=None, description="Only a confirmed finding counts.")
    gone: bool = Field(default=False, description="A revised manuscript no longer gives it.")

    @property
    def counts(self) -> bool:
        return self.decision is FindingDecision.CONFIRMED and not self.gone


class ListedFinding(NamedTuple):
    id: str
    finding: SuggestedFinding
    decision: FindingDecision | None = None
    gone: bool = False

    @property
    def is_waiting(self) -> bool:
        return not (self.decision or self.gone)

    @property
    def state(self) -> str:
        """`waiting`, `confirmed`, `rejected` or `gone`."""
        return "gone" if self.gone else self.decision or "waiting"


def listed_findings(study: "Study") -> list[ListedFinding]:
    """Decided or not, the weightiest first, in an order that deciding does not change."""
    suggested = study.suggested.findings if study.suggested else ()
    if not (suggested or study.findings):
        return []
    listed = {finding.id: ListedFinding(finding.id, finding) for finding in suggested}
    for id, finding in study.findings.items():
        listed[id] = ListedFinding(id, finding, finding.decision, finding.gone)
    return sorted(listed.values(), key=lambda entry: (entry.gone, entry.finding.rank, entry.id))


def waiting_findings(study: "Study") -> list[SuggestedFinding]:
    return [entry.finding for entry in listed_findings(study) if entry.is_waiting]


def gone_findings(study: "Study") -> list[ReviewedFinding]:
    """Those that were confirmed, and that a revised manuscript no longer gives."""
    return [
        found
        for found in study.findings.values()
        if found.gone and found.decision is FindingDecision.CONFIRMED
    ]


def title_of(finding: SuggestedFinding, rule_title: str) -> str:
    """Gathered slips come from several rules."""
    return SLIPS_TITLE if finding.consequence is Consequence.TRIVIAL else rule_title


def finding_entry(finding: SuggestedFinding) -> dict[str, Any]:
    """What screening said, as the study file holds it, without any decision."""
    return finding.model_dump(mode="json", include=set(SuggestedFinding.model_fields), exclude_defaults=True)


def numbers_in(text: str) -> list[str]:
    """`["31", "1033", "80.5"]` for `31/1,033 (80.5%)`."""
    return [number.replace(",", "").replace("·", ".") for number in _NUMBER.findall(text)]


def quoted(finding: SuggestedFinding) -> set[tuple[str, ...]]:
    """What stands at each place, wherever that is: its numbers, or a design question's words."""
    return {_content(place, finding) for place in finding.places}


def places_within(finding: SuggestedFinding, grown: SuggestedFinding) -> tuple[FindingPlace, ...]:
    """Where a finding's numbers stand now, according to one that has grown from it."""
    own = quoted(finding)
    return tuple(place for place in grown.places if _content(place, grown) in own)


def _content(place: FindingPlace, finding: SuggestedFinding) -> tuple[str, ...]:
    numbers = [] if finding.is_design_question else numbers_in(place.quote)
    return tuple(numbers or place.quote.casefold().split())


def covers(finding: SuggestedFinding, other: SuggestedFinding) -> bool:
    """Whether it is of the same kind, and quotes all that the other does or says the very same."""
    return _kind(finding) == _kind(other) and (
        _says_the_same(finding, other) or quoted(other) <= quoted(finding)
    )


def has_grown_from(finding: SuggestedFinding, other: SuggestedFinding) -> bool:
    return covers(finding, other) and not covers(other, finding)


def overlaps(finding: SuggestedFinding, other: SuggestedFinding) -> bool:
    shares_a_place = not quoted(finding).isdisjoint(quoted(other))
    return _kind(finding) == _kind(other) and (shares_a_place or _says_the_same(finding, other))


def _says_the_same(finding: SuggestedFinding, other: SuggestedFinding) -> bool:
    """A quotation has a few words and numbers around it, which a revision may change."""
    return (finding.message, finding.working) == (other.message, other.working)


def _kind(finding: SuggestedFinding) -> object:
    """Trivial slips are gathered under the rule of whichever comes first."""
    return Consequence.TRIVIAL if finding.consequence is Consequence.TRIVIAL else (finding.rule, finding.item)


def paired(
    earlier: Mapping[str, SuggestedFinding], later: Sequence[SuggestedFinding], *, revised: Iterable[str] = ()
) -> dict[str, int]:
    """By id, the position in `later` of each earlier finding that is still there. None is taken twice.

    Pages and wording may have changed, and a family may have lost cells. For the ids in `revised` the
    working must hold no new number either: a percentage that stays wrong under a new N is a new finding.
    """
    revised = set(revised)
    candidates = []
    for id, old in earlier.items():
        seen = set(numbers_in(f"{old.working} {old.message}"))
        for position, new in enumerate(later):
            if not covers(old, new):
                continue
            is_whole = covers(new, old)
            if is_whole and id in revised and not seen.issuperset(numbers_in(new.working)):
                continue
            first, now = old.places[0], new.places[0]
            likeness = (is_whole, first == now, first.where == now.where, first.quote == now.quote)
            candidates.append((likeness, id, position))
    pairs: dict[str, int] = {}
    for _, id, position in sorted(candidates, key=lambda candidate: candidate[0], reverse=True):
        if id not in pairs and position not in pairs.values():
            pairs[id] = position
    return pairs
