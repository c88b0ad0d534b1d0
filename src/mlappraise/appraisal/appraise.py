"""A study in, its appraisal out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mlappraise.appraisal.ceiling import Ceiling, ceiling_of
from mlappraise.appraisal.judgements import (
    Evidence,
    Numbers,
    Verdict,
    explain_evidence,
    explain_numbers,
    judge_evidence,
    judge_numbers,
    judge_verdict,
)
from mlappraise.checklist.assessment import assess_all
from mlappraise.checklist.loading import checklists_for
from mlappraise.checklist.options import FAULTS
from mlappraise.checklist.overruling import (
    OwnAnswers,
    own_answers,
    with_design_as_answered,
    without_overruled,
)
from mlappraise.checklist.schema import Checklist
from mlappraise.checklist.states import Assessment
from mlappraise.rules.rule import Flag
from mlappraise.rules.runner import Findings, run_rules
from mlappraise.settings import DEFAULT_SETTINGS, Settings
from mlappraise.study.rows import Row, headline_candidates
from mlappraise.study.schema import Study

_KEEP_TEST_APART = (
    "held-out-test",
    "split-by-person",
    "oversampling-after-split",
    "imputation-after-split",
    "selection-after-split",
    "tuning-after-split",
    "test-data-untouched",
)


class Subset(NamedTuple):
    """The part of a study that a review's filter keeps."""

    positions: frozenset[int]
    models: frozenset[str | None]


@dataclass(frozen=True, slots=True)
class Appraisal:
    study: Study
    settings: Settings
    findings: Findings
    assessments: dict[str, Assessment]
    """By checklist, core first. Answers for one model stand under a key such as `probast/lasso`."""
    ceiling: Ceiling
    verdict: Verdict
    reasons: list[str]
    """Why the verdict is what it is."""
    numbers: Numbers
    evidence: Evidence
    subset: Subset | None = None
    """What a review's tables show. Flags and judgements are always those of the whole paper."""

    @property
    def kept_rows(self) -> list[Row]:
        subset = self.subset
        return [row for row in self.rows if row.position in subset.positions] if subset else self.rows

    def keeps_model(self, model: str | None) -> bool:
        """Also true of None, which stands for the whole paper."""
        return not (self.subset and model) or model in self.subset.models

    @property
    def reasons_in_brief(self) -> list[str]:
        """`reasons`, with a long list of lesser items given as a count."""
        return judge_verdict(self.findings, self.core, in_brief=True)[1]

    @property
    def numbers_meaning(self) -> str:
        """What `numbers` means for this study, such as `Checked: intervals, but no two-by-two table.`"""
        return explain_numbers(self.numbers, self.findings)

    @property
    def evidence_meaning(self) -> str:
        """What `evidence` means for this study. It says so if that rests on an answer and not a result."""
        return explain_evidence(self.evidence, self.findings, self.core)

    @property
    def flags(self) -> list[Flag]:
        return self.findings.flags

    @property
    def rows(self) -> list[Row]:
        return self.findings.case.rows

    @property
    def headline(self) -> Row | None:
        return self.findings.case.headline

    @property
    def tied_for_headline(self) -> list[Row]:
        """The results with an equal claim to be the headline, which is their first. Empty if one leads."""
        candidates = headline_candidates(self.rows)
        has_rival = any(row.metrics or row.cells for row in candidates[1:])
        return candidates if has_rival else []

    @property
    def headline_caveat(self) -> str:
        """A sentence for wherever the judgements are shown, or "" if the headline is not in doubt."""
        return self.caveat_naming(lambda row: row.name)

    def caveat_naming(self, name: Callable[[Row], str]) -> str:
        """`headline_caveat`, with the result called as `name` calls it."""
        if not (tied := self.tied_for_headline):
            return ""
        return (
            f"{len(tied):,} results could each be the headline, and the judgements rest on the first: "
            f"{name(tied[0])}."
        )

    @property
    def checklists(self) -> tuple[Checklist, ...]:
        """Those in use, each once, however many models it is answered for."""
        return tuple(dict.fromkeys(assessment.checklist for assessment in self.assessments.values()))

    @property
    def core(self) -> Assessment:
        return self.assessments["core"]


def appraise(
    study: Study, checklists: Sequence[Checklist] | None = None, settings: Settings = DEFAULT_SETTINGS
) -> Appraisal:
    """Pure. `checklists` come from `checklists_for`; by default, those that the study and settings name."""
    checklists = checklists or checklists_for(study, (), settings)
    own = own_answers(study, checklists[0])
    study = with_design_as_answered(study, own)
    findings = without_overruled(run_rules(study, settings.thresholds, has_leak=_has_leak(own)), own)
    assessments = assess_all(findings, checklists)
    verdict, reasons = judge_verdict(findings, assessments["core"])
    return Appraisal(
        study=study,
        settings=settings,
        findings=findings,
        assessments=assessments,
        ceiling=ceiling_of(findings.case),
        verdict=verdict,
        reasons=reasons,
        numbers=judge_numbers(findings),
        evidence=judge_evidence(findings, assessments["core"]),
    )


def _has_leak(own: OwnAnswers) -> bool:
    return any(own[id][1].outcome in FAULTS for id in _KEEP_TEST_APART if id in own)
