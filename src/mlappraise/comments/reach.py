"""How far the tests of a model reach, and whether the conclusions go further."""

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.appraisal.judgements import Evidence
from mlappraise.checklist.options import Outcome
from mlappraise.comments import ranking
from mlappraise.comments.phrases import prose
from mlappraise.comments.proposal import ProposedComment
from mlappraise.study.fields import Validation

ON_REACH = ("external-validation", "sites")


def is_overstated(appraisal: Appraisal) -> bool:
    state = appraisal.core.by_id.get("conclusions-supported")
    if state and state.reasons:
        return any(reason.id in ("use", "reach") for reason in state.reasons)
    return bool(state and state.outcome is Outcome.FAIL)


def is_tested_only_later(appraisal: Appraisal) -> bool:
    """From its results. A bare "yes" to new data does not tell another site from a later period."""
    kinds = {row.validation for row in appraisal.findings.case.main_rows}
    is_only_temporal = Validation.TEMPORAL in kinds and Validation.EXTERNAL not in kinds
    return is_only_temporal and appraisal.evidence is Evidence.TEMPORAL


def same_setting_comment(appraisal: Appraisal) -> ProposedComment | None:
    """None once the reviewer has said that the sites, or the limits of the conclusions, suffice."""
    tested, sites = map(appraisal.core.by_id.get, ON_REACH)
    if not (tested and is_tested_only_later(appraisal)) or (sites and sites.outcome is Outcome.PASS):
        return None
    rank = ranking.rank_of([ranking.OVERSTATED_REACH if is_overstated(appraisal) else "external-validation"])
    finding = (
        "The test on later data is welcome, but those data come from the same source as the training data, "
        "so performance elsewhere is unknown."
    )
    return ProposedComment(
        "same-setting",
        ranking.is_major(rank),
        "External validation",
        prose(finding, tested.item.request),
        basis=[Validation.TEMPORAL.value],
        rank=rank,
        items={"external-validation"},
        gist=finding,
    )
