"""Many manuscripts, each screened on its own, and their table as CSV or a workbook."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from mlappraise.base.errors import InputError
from mlappraise.base.parallel import in_processes, processes_for
from mlappraise.base.prose import counted, listed
from mlappraise.intake.documents.reading import shown_name
from mlappraise.rendering.exports.writing import Cell, Workbook, excel_csv
from mlappraise.rendering.screening.summary import screen_files, summary, warm_up
from mlappraise.rules.rule import Severity
from mlappraise.settings import Thresholds

FEWEST_FILES_PER_CORE = 2
COLUMNS = {
    "file": 26,
    "title": 44,
    "result": 20,
    "checked": 8,
    "errors": 7,
    "concerns": 9,
    "questions": 9,
    "unread": 7,
    "weightiest": 70,
    "problem": 40,
}
"""Each with its width in a workbook."""


class ScreeningStatus(StrEnum):
    FINDINGS = "To look at"
    UNREAD = "Not read"
    UNCHECKED = "Nothing to check"
    NONE_FOUND = "No mismatch found"


_IN_TOTALS = {
    ScreeningStatus.FINDINGS: "to look at",
    ScreeningStatus.UNREAD: "not read",
    ScreeningStatus.UNCHECKED: "with nothing that could be checked",
    ScreeningStatus.NONE_FOUND: "with no mismatch among the numbers checked",
}


class Found(NamedTuple):
    severity: Severity
    title: str
    where: str
    quote: str
    message: str
    working: str
    ask: str


class Submission(NamedTuple):
    """What the table keeps of one manuscript."""

    file: str
    title: str = ""
    checked: int = 0
    findings: Sequence[Found] = ()
    """On numbers, the weightiest first."""
    questions: int = 0
    unread: Sequence[str] = ()
    problem: str = ""
    """Why it could not be screened."""

    def flagged(self, severity: str) -> int:
        return sum(finding.severity == severity for finding in self.findings)

    @property
    def counts(self) -> list[int | None]:
        """Checked, errors, concerns, questions and unread. Zeros for an unread file would seem a pass."""
        flagged = self.flagged(Severity.ERROR), self.flagged(Severity.CONCERN)
        counts = self.checked, *flagged, self.questions, len(self.unread)
        return [None if self.problem else count for count in counts]

    @property
    def result(self) -> ScreeningStatus:
        if self.problem:
            return ScreeningStatus.UNREAD
        if self.findings:
            return ScreeningStatus.FINDINGS
        return ScreeningStatus.NONE_FOUND if self.checked else ScreeningStatus.UNCHECKED

    @property
    def urgency(self) -> tuple[int, ...]:
        """Sorts those with findings first, and then those of which nothing is known."""
        return -self.flagged(Severity.ERROR), -len(self.findings), not self.problem, self.checked > 0


def screen_each(papers: Sequence[Path], thresholds: Thresholds) -> Iterator[dict[str, Any]]:
    """Each one's `summary`, or its `file` and `error`. Other processes read them, since PDFium can crash."""
    warm_up()  # Forked workers inherit what is loaded.
    screen_one = partial(_screen_one, thresholds)
    return in_processes(screen_one, papers, processes_for(len(papers), FEWEST_FILES_PER_CORE), _crashed)


def _screen_one(thresholds: Thresholds, paper: Path) -> dict[str, Any]:
    try:
        return summary(screen_files([paper], thresholds)) | _named(paper)
    except InputError as error:
        return _named(paper) | {"error": error.causes}
    except Exception as error:  # One paper must not cost an editor the other hundreds.
        return _named(paper) | {"error": f"A fault in mlappraise stopped this file's screening: {error!r}"}


def _crashed(paper: Path) -> dict[str, Any]:
    return _named(paper) | {"error": "Reading this file crashed. Save a new copy of it, and try that."}


def _named(paper: Path) -> dict[str, Any]:
    return {"file": shown_name(paper), "path": str(paper).encode(errors="ignore").decode()}


def submission_of(record: dict[str, Any], *, with_folder: bool) -> Submission:
    """From what `screen_each` gives."""
    file = record["path" if with_folder else "file"]
    if "error" in record:
        return Submission(file, problem=record["error"])
    on_numbers = [finding for finding in record["findings"] if not finding["is_question"]]
    findings = [Found(*(finding[key] for key in Found._fields)) for finding in on_numbers]
    questions = len(record["findings"]) - len(findings)
    return Submission(file, record["title"] or "", record["checked"], findings, questions, record["unread"])


def _rows(submissions: Sequence[Submission]) -> Iterator[list[Cell]]:
    for paper in submissions:
        weightiest = next((f"{found.where}: {found.message}" for found in paper.findings), None)
        yield [paper.file, paper.title, str(paper.result), *paper.counts, weightiest, paper.problem]


def submissions_csv(submissions: Sequence[Submission]) -> Iterator[bytes]:
    return excel_csv([list(COLUMNS), *_rows(submissions)])


def submissions_workbook(submissions: Sequence[Submission]) -> bytes:
    widths = {"file": 26, **dict(zip(Found._fields, (9, 30, 16, 24, 60, 44, 44), strict=True))}
    findings = ([paper.file, *map(str, found)] for paper in submissions for found in paper.findings)
    notices = ([paper.file, notice] for paper in submissions for notice in paper.unread)
    workbook = Workbook()
    wrapped = workbook.style(text_wrap=True, valign="top")
    workbook.table("Submissions", COLUMNS, _rows(submissions), wrapped)
    workbook.table("Findings", widths, findings, wrapped)
    workbook.table("Not read", {"file": 26, "notice": 110}, notices, wrapped)
    return workbook.finish()


def totals(submissions: Sequence[Submission]) -> str:
    """`12 files: 3 to look at, 1 not read and 8 with no mismatch found.`"""
    results = Counter(paper.result for paper in submissions)
    parts = [f"{results[result]:,} {words}" for result, words in _IN_TOTALS.items() if results[result]]
    return f"{counted(len(submissions), 'file')}: {listed(parts)}."
