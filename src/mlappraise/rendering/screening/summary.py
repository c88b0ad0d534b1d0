"""A screened manuscript in the words that every output shares, and as JSON."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from mlappraise import __version__
from mlappraise.base.prose import counted, listed
from mlappraise.intake.documents.document import Document
from mlappraise.intake.documents.invented import invented_document
from mlappraise.intake.documents.reading import read_documents, shown_name
from mlappraise.intake.evidence.paper import read_paper
from mlappraise.intake.screening import screen_paper
from mlappraise.rules.rule import Rule, Severity
from mlappraise.rules.runner import every_rule, is_arithmetic, rule_named
from mlappraise.rules.screening.finding import Finding
from mlappraise.rules.screening.runner import Screening
from mlappraise.settings import Thresholds
from mlappraise.study.findings import SLIPS_TITLE
from mlappraise.study.places import Source
from mlappraise.study.suggested import Consequence, FindingPlace

LIMITS = (
    "Screening sets the printed numbers against each other. It does not read figures, and numbers that agree "
    "can still be wrong, so it says nothing of whether the study is sound."
)
CAUTION = (
    "These were read by a program: compare each with the page before you pass it on. "
    "They speak of numbers, and say nothing of anyone’s conduct."
)
_SCORES = "a model’s scores, with each other and with its sample"


@dataclass
class Screened:
    paths: Sequence[Path]
    """The manuscript, then its supplements."""
    documents: list[Document]
    screening: Screening

    @property
    def name(self) -> str:
        return shown_name(self.paths[0])

    @property
    def title(self) -> str:
        return self.documents[0].details.get("title", "")

    @property
    def supplements(self) -> list[str]:
        return [document.file for document in self.documents if document.file]

    @cached_property
    def findings(self) -> list[Finding]:
        """The weightiest first, and the design questions last. Every output numbers them in this order."""
        return sorted(self.screening.findings, key=is_question)

    @property
    def on_numbers(self) -> list[Finding]:
        return [finding for finding in self.findings if not is_question(finding)]

    @property
    def questions(self) -> list[Finding]:
        return [finding for finding in self.findings if is_question(finding)]

    @property
    def unread(self) -> list[str]:
        return list(dict.fromkeys(self.screening.unread))

    @cached_property
    def checked_by_kind(self) -> dict[str, int]:
        """How many numbers of each kind were checked, the most first: `{"a p-value": 12}`."""
        kinds: Counter[str] = Counter()
        for rule, held in self.screening.held.items():
            kinds[_kind(rule_named(rule))] += Screening(held={rule: held}).checked
        for finding in self.findings:
            kinds[_kind(rule_named(finding.rule))] += Screening([finding]).checked
        return {kind: numbers for kind, numbers in kinds.most_common() if numbers}

    @property
    def outcome(self) -> str:
        """`Checked 120 numbers, and found 1 error and 2 concerns.`"""
        if not self.screening.checked and not self.on_numbers:
            return "Nothing could be checked: no numbers were found that can be set against each other."
        checked = f"Checked {counted(self.screening.checked, 'number')}"
        severities = Counter(finding.severity for finding in self.on_numbers)
        found = [counted(severities[severity], severity) for severity in Severity if severities[severity]]
        if not found:
            return f"{checked}, and found no mismatch among them. The paper’s other numbers were not checked."
        return f"{checked}, and found {listed(found)}."

    def position_of(self, source: Source) -> int:
        """Which of the files holds it."""
        return [document.file for document in self.documents].index(source.file)


def warm_up() -> None:
    """Loads all that screening needs, which is worth doing while a file is still being read."""
    screen_paper(read_paper([invented_document()]))
    every_rule()


def screen_files(paths: Sequence[Path], thresholds: Thresholds | None = None) -> Screened:
    """The first is the manuscript, and the others are its supplements."""
    return screen_documents(paths, read_documents(paths), thresholds)


def screen_documents(
    paths: Sequence[Path], documents: list[Document], thresholds: Thresholds | None = None
) -> Screened:
    names: Counter[str | None] = Counter()
    for document in documents[1:]:
        names[document.file] += 1
        if names[document.file] > 1:  # A place knows its file by name only.
            document.file = f"{document.file} ({names[document.file]})"
    return Screened(paths, documents, screen_paper(read_paper(documents), thresholds))


def is_question(finding: Finding) -> bool:
    """Whether it asks about the design, and not about a number."""
    return finding.severity is Severity.NOTE and not is_arithmetic(finding.rule)


def title_of(finding: Finding) -> str:
    """Its rule's, except for small slips, which are gathered from every rule."""
    is_slip = finding.consequence is Consequence.TRIVIAL and not is_question(finding)
    return SLIPS_TITLE if is_slip else rule_named(finding.rule).title


def _kind(rule: Rule) -> str:
    return rule.needs if rule.run is None else _SCORES


def cited(source: Source) -> str:
    """`Table 2, p. 5`, after the name of its file if that is a supplement."""
    place = FindingPlace.model_construct(quote=source.quote, where=source.where, page=source.page)
    return ", ".join(filter(None, (source.file, place.cited())))


def summary(screened: Screened) -> dict[str, Any]:
    """What `screen --format json` prints."""
    return {
        "version": __version__,
        "file": screened.name,
        "supplements": screened.supplements,
        "title": screened.title or None,
        "outcome": screened.outcome,
        "checked": screened.screening.checked,
        "checked_by_kind": screened.checked_by_kind,
        "findings": [_finding_json(finding) for finding in screened.findings],
        "unread": screened.unread,
    }


def _finding_json(finding: Finding) -> dict[str, Any]:
    places = [
        {"page": source.page, "quote": source.quote, "file": source.file, "where": cited(source)}
        for source in finding.sources
    ]
    return {
        "rule": finding.rule,
        "title": title_of(finding),
        "severity": finding.severity,
        "consequence": finding.consequence.value,
        "is_question": is_question(finding),
        **places[0],
        "message": finding.message,
        "working": finding.working,
        "ask": finding.ask,
        "places": places,
    }
