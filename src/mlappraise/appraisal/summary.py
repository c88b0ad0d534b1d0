"""An appraisal as the JSON object that `check` and `batch` print. Scripts rely on its keys."""

from typing import Any

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.appraisal.judgements import comparisons_made
from mlappraise.rules.implied import implied_by
from mlappraise.rules.rule import Flag
from mlappraise.rules.runner import NotChecked


def summary(appraisal: Appraisal) -> dict[str, Any]:
    study, findings, ceiling = appraisal.study, appraisal.findings, appraisal.ceiling
    return {
        "id": study.id,
        "title": study.title,
        "verdict": appraisal.verdict.value,
        "numbers": appraisal.numbers.value,
        "numbers_meaning": appraisal.numbers_meaning,
        "numbers_checked": comparisons_made(findings),
        "evidence": appraisal.evidence.value,
        "reasons": appraisal.reasons,
        "headline": appraisal.headline.position if appraisal.headline else None,
        "tied_for_headline": [row.position for row in appraisal.tied_for_headline],
        "ceiling": {
            "auc": ceiling.auc,
            "central": ceiling.central,
            "kappa": ceiling.kappa,
            "assumed": ceiling.assumed,
        },
        "flags": [flag_summary(flag) for flag in findings.flags],
        "dismissed": [flag_summary(flag) for flag in findings.dismissed],
        "lapsed": [{"rule": dismissal.rule, "reason": dismissal.reason} for dismissal in findings.lapsed],
        "findings_waiting": len(findings.waiting),
        "not_checked": [_gap_summary(gap) for gap in findings.not_checked],
        "implied": [
            {"result": row.position, "matrix": implied.found._asdict(), "unique": implied.is_unique}
            for row in appraisal.rows
            if (implied := implied_by(row))
        ],
        "checklists": {key: assessment.summary() for key, assessment in appraisal.assessments.items()},
        **({"kept": [row.position for row in appraisal.kept_rows]} if appraisal.subset else {}),
    }


def flag_summary(flag: Flag) -> dict[str, Any]:
    entry: dict[str, Any] = {
        "rule": flag.rule,
        "severity": flag.severity.value,
        "result": flag.row.position if flag.row else None,
        "message": flag.message,
        "working": flag.working,
        "ask": flag.ask,
        "values": flag.values,
        "readings": [reading.as_json() for reading in flag.readings],
    }
    if flag.finding:
        entry |= flag.finding.model_dump(mode="json", include={"consequence", "places"})
    return {**entry, "reason": flag.dismissal.reason} if flag.dismissal else entry


def _gap_summary(gap: NotChecked) -> dict[str, Any]:
    if gap.rows:
        return {"rule": gap.rule, "needs": gap.needs, "results": [row.position for row in gap.rows]}
    return {"rule": gap.rule, "needs": gap.needs}
