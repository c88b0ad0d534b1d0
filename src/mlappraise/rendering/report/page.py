"""The report on one paper."""

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.checklist.assessment import FOREIGN_PREFIX
from mlappraise.rendering.document import render_html
from mlappraise.rendering.figures.auc import auc_figure, rows_with_auc
from mlappraise.rendering.letter.excerpt import LetterExcerpt
from mlappraise.rendering.paging import even_parts
from mlappraise.rendering.report import content
from mlappraise.rendering.report.clinic import clinic_section
from mlappraise.rendering.report.front import FrontPage
from mlappraise.rendering.report.results import result_lines
from mlappraise.rendering.svg.figure import Figure
from mlappraise.rules.runner import grouped, rule_named
from mlappraise.study.findings import gone_findings
from mlappraise.study.rows import Row
from mlappraise.study.side_by_side import side_by_side

_ROWS_PER_FIGURE = 25


def render_report(appraisal: Appraisal) -> str:
    """One self-contained HTML document, which `write_document` also turns into the PDF."""
    study, findings = appraisal.study, appraisal.findings
    front = FrontPage(appraisal)
    aucs = rows_with_auc(appraisal)
    return render_html(
        "report/report.html.j2",
        appraisal.settings,
        appraisal=appraisal,
        study=study,
        front=front,
        rule_named=rule_named,
        gone=gone_findings(study),
        flags=grouped(findings.flags),
        dismissed=grouped(findings.dismissed),
        gaps=content.gaps(findings),
        passed=content.passed_rules(findings),
        letter=LetterExcerpt(appraisal),
        models=content.described_models(study),
        guidance=content.algorithm_guidance(appraisal),
        results=result_lines(appraisal),
        every_auc=_auc_figures(appraisal, aucs) if len(front.rows) < len(aucs) else [],
        recomputed=side_by_side(study, appraisal.rows),
        clinic=clinic_section(appraisal),
        instruments=content.instruments(appraisal),
        foreign_prefix=FOREIGN_PREFIX,
        thresholds=content.thresholds(appraisal.settings),
        references=content.references(findings),
    )


def _auc_figures(appraisal: Appraisal, rows: list[Row]) -> list[Figure | None]:
    """A figure cannot break across pages, so many rows are shared evenly among several."""
    return [auc_figure(appraisal, rows[part]) for part in even_parts(len(rows), _ROWS_PER_FIGURE)]
