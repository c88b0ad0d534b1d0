"""Drafting one manuscript with its supplements."""

from collections.abc import Callable, Iterator
from pathlib import Path

from mlappraise.base.files import check_suffix
from mlappraise.cli.options import Format
from mlappraise.cli.output import as_typed, bulleted, show, show_json, tell, wrapped
from mlappraise.intake.documents.document import Document
from mlappraise.intake.drafting import Draft, draft_documents, warm_up
from mlappraise.intake.revisions import doubt_about_supplement
from mlappraise.intake.saving_drafts import save_draft
from mlappraise.rules.runner import all_rules
from mlappraise.settings import read_settings
from mlappraise.study.findings import gone_findings, waiting_findings
from mlappraise.study.metrics import METRICS
from mlappraise.study.schema import STUDY_SUFFIXES, Study
from mlappraise.study.suggested import SuggestedFinding, Topic

MOST_SHOWN = 5
TOPIC_NAMES = {
    Topic.CALIBRATION: "calibration",
    Topic.INTERVALS: "an interval for the headline",
    Topic.MISSING: "handling of missing data",
    Topic.TUNING: "tuning",
    Topic.REBALANCING: "class rebalancing",
    Topic.CODE: "public code",
    Topic.DATA: "data availability",
    Topic.DECISION_CURVE: "a decision curve",
    Topic.SAMPLE_SIZE: "a reason for the sample size",
    Topic.BASELINE: "a baseline",
    Topic.SUBGROUPS: "performance in subgroups",
    Topic.MODEL: "a model that others can use",
}


def draft_paper_files(
    paths: list[Path],
    documents: Callable[[], list[Document]],
    output: Path | None,
    same_paper: bool,
    output_format: Format,
    settings: Path | None,
) -> None:
    """Prints the draft, and saves it if there is an output."""
    if output:
        check_suffix(output, STUDY_SUFFIXES)
    warm_up()
    if output_format is Format.TEXT:
        all_rules()  # These too load while the documents are being read.
        Study.model_rebuild()
    found = draft_documents(paths, documents(), read_settings(settings).thresholds)
    manuscript, *supplements = found.paper.documents
    for doubt in filter(None, (doubt_about_supplement(added, manuscript) for added in supplements)):
        tell(f"Warning: {doubt} It was read as a supplement. If it is none, draft again without it.")
    saved = save_draft(found, output, same_paper=same_paper) if output else None
    if saved and output_format is Format.TEXT:
        show("\n".join([*_overview(found), *_queries(found, saved.study)]))
        tell(
            f"\nSaved to {output}. Nothing counts until you confirm it: mlappraise review {as_typed(output)}"
        )
    else:
        show_json(found.summary())


def _overview(found: Draft) -> Iterator[str]:
    suggested = found.suggested
    sizes = [f"{each.n} ({each.name})" if each.name else each.n for each in suggested.samples[:MOST_SHOWN]]
    headline = suggested.results[0].values if suggested.results else {}
    scores = [f"{METRICS[key].label} {text}" for key, text in headline.items() if key in METRICS]
    about = [headline[key] for key in ("model", "validation", "where") if key in headline]
    rows = {
        "Headline": f"{', '.join(scores[:3])} ({', '.join(about)})" if scores else "",
        "Results": str(len(suggested.results) or ""),
        "Sample sizes": ", ".join(sizes),
        "Algorithms": ", ".join(found.facts("algorithm")),
        "Validation": ", ".join(found.facts("validation")),
        "Reports": ", ".join(name for topic, name in TOPIC_NAMES.items() if topic in suggested.reported),
        "Not found": ", ".join(name for topic, name in TOPIC_NAMES.items() if topic not in suggested.reported)
        or "–",
    }
    yield wrapped(found.fact("title") or "No title was found.")
    yield ""
    yield from (wrapped(text or "nothing found", f"  {name:<14}") for name, text in rows.items())


def _queries(found: Draft, study: Study) -> Iterator[str]:
    lists = {
        "Findings to confirm or reject": [_finding_line(finding) for finding in waiting_findings(study)],
        "Confirmed before, and now gone": [finding.message for finding in gone_findings(study)],
        "Not read": list(found.suggested.notices),
    }
    for heading, entries in lists.items():
        if entries:
            yield "\n" + bulleted(heading, entries[:MOST_SHOWN])
        if len(entries) > MOST_SHOWN:
            yield f"  … and {len(entries) - MOST_SHOWN} more."


def _finding_line(finding: SuggestedFinding) -> str:
    place = finding.places[0].cited()
    return f"{finding.severity.capitalize()}{f' ({place})' if place else ''}: {finding.message}"
