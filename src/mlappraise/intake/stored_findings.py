"""Screening's findings as a study file keeps them, and carrying decisions over to a new draft."""

from pathlib import Path
from typing import Any

from mlappraise.base.digests import file_digest
from mlappraise.base.errors import KeyPath
from mlappraise.rules.screening.finding import Finding
from mlappraise.study.findings import ReviewedFinding, finding_entry, has_grown_from, paired, places_within
from mlappraise.study.schema import Study
from mlappraise.study.suggested import FindingPlace, Suggested, SuggestedFinding

DIGEST_LENGTH = 12


def stored(finding: Finding) -> SuggestedFinding:
    return SuggestedFinding(
        rule=finding.rule,
        severity=finding.severity.value,
        consequence=finding.consequence,
        message=finding.message,
        working=finding.working,
        ask=finding.ask,
        item=finding.item,
        places=tuple(FindingPlace(where=source.where, **source.passage()) for source in finding.sources),
    )


def digest_of(path: Path) -> str:
    """Tells a revised file from the one that was screened."""
    return file_digest(path, DIGEST_LENGTH)


def carried_over(study: Study, new: Suggested) -> tuple[tuple[SuggestedFinding, ...], dict[KeyPath, Any]]:
    """The new draft's findings that are still to be decided, and the changes to those that have been.

    A decided finding takes the page and wording that it has now. If the draft lacks it, it is gone only
    where its file was revised: leaving out a supplement, or a new release of the rules, resolves nothing.
    A family that has gained places is offered again, and the decision stands for those that were seen.
    """
    revised = {id for id, old in study.findings.items() if _is_revised(old, study.suggested, new)}
    pairs = paired(study.findings, new.findings, revised=revised)
    changes: dict[KeyPath, Any] = {}
    for id, old in study.findings.items():
        if id in pairs:
            now = finding_entry(new.findings[pairs[id]])
            if old.gone or now != finding_entry(old):
                changes["findings", id] = {"decision": old.decision, **now}
        elif id in revised and (grown := [big for big in new.findings if has_grown_from(big, old)]):
            moved = old.model_copy(update={"places": places_within(old, grown[0])})
            changes["findings", id] = {"decision": old.decision, **finding_entry(moved)}
        elif id in revised:
            changes["findings", id, "gone"] = True
    taken = set(pairs.values())
    return tuple(finding for at, finding in enumerate(new.findings) if at not in taken), changes


def _is_revised(finding: ReviewedFinding, earlier: Suggested | None, new: Suggested) -> bool:
    before, after = earlier.digest_by_file if earlier else {}, new.digest_by_file
    # A revised supplement often comes under a new name.
    has_new_supplement = any(name and name not in before for name in after)
    return any(
        after[name] != before.get(name) if name in after else name in before and has_new_supplement
        for name in {place.file for place in finding.places}
    )
