"""The folder's studies, and the way back to the last one worked on."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from mlappraise.appraisal.judgements import Numbers, Verdict
from mlappraise.base.errors import InputError
from mlappraise.base.yaml_tree import parse_tree
from mlappraise.checklist.ratings import Rating
from mlappraise.intake.documents.reading import MANUSCRIPT_SUFFIXES
from mlappraise.intake.grids.reading import SHEET_SUFFIXES
from mlappraise.synthesis.batch.ratings import gravity
from mlappraise.synthesis.batch.running import ScoredFile
from mlappraise.web.dropping import EXAMPLES
from mlappraise.web.listed_imports import listed_imports
from mlappraise.web.papers import ListedPaper, likely_homes, paper_with, papers_of
from mlappraise.web.removal import removals
from mlappraise.web.selections import listed_names
from mlappraise.web.workspace import address_of, render_page, workspace

_RANKS = {word: rank for kind in (Verdict, Numbers) for rank, word in enumerate(kind)}
"""For sorting, the worst first."""

routes = Blueprint("home", __name__)


@routes.get("/")
def start() -> ResponseReturnValue:
    current = workspace()
    studies = current.folder.studies()
    latest = max(studies, key=lambda name: studies[name].st_mtime_ns, default=None)
    # The home page says what is wrong with a file.
    with suppress(InputError):
        if latest and current.open(path := Path(latest)).appraisal.study.resume_at:
            # During a blind rating, whoever is at the keyboard may be the other rater.
            is_blind = len(studies) > 1 and paper_with(path, current.papers()).blind
            return redirect("home" if is_blind else address_of("study", path))
    return redirect("home")


@routes.get("/home")
def home() -> str:
    current = workspace()
    folder, outcomes = current.folder, current.outcomes()
    # A file's name can hold bytes that are no text.
    files = {found.file: folder.name_of(found.file).encode(errors="replace").decode() for found in outcomes}
    papers, removed, last = papers_of(outcomes), removals(folder), request.args.get("removed")
    return render_page(
        "home",
        papers=papers,
        files=files,
        names=listed_names(outcome for outcome in outcomes if isinstance(outcome, ScoredFile)),
        ranks=_RANKS,
        risks=_risk_ranks(papers),
        homes=likely_homes(papers),
        unreadable=[found for found in outcomes if not isinstance(found, ScoredFile) and found.is_fault],
        imports=listed_imports(folder, set(files.values())),
        removed=removed,
        just_removed=next((found for found in removed if found.path.name == last), None),
        sheets=_sheets_in(folder.root),
        examples=_example_titles(),
    )


def _risk_ranks(papers: Sequence[ListedPaper]) -> dict[Rating | None, int]:
    """For sorting, the worst first. Empty unless most have a risk of bias and no verdict, as in a review."""
    leads = [paper.lead.digest for paper in papers]
    if 2 * sum(bool(line.risk) and line.verdict is Verdict.INCOMPLETE for line in leads) <= len(leads):
        return {}
    risks = {rating.digest.risk for paper in papers for rating in paper.ratings}
    ordered = [*sorted(filter(None, risks), key=gravity, reverse=True), None]
    return {risk: rank for rank, risk in enumerate(ordered)}


def _sheets_in(folder: Path) -> list[str]:
    """A text file is more often a manuscript, and `~$` starts the lock of a workbook that is open."""
    suffixes = tuple(suffix for suffix in SHEET_SUFFIXES if suffix not in MANUSCRIPT_SUFFIXES)
    names = (path.name for path in folder.iterdir() if path.name.lower().endswith(suffixes))
    return sorted(name for name in names if name.isprintable() and not name.startswith((".", "~$")))


@cache
def _example_titles() -> dict[str, str]:
    trees = {path.name: parse_tree(path.read_text("utf-8"))[0] for path in sorted(EXAMPLES.glob("*.yaml"))}
    return {name: tree["title"] for name, tree in trees.items() if "results" in tree}
