"""Where screening's findings, and the numbers that hold, stand in the manuscript that the page shows."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import Blueprint, request

from mlappraise.guide.findings import question_id
from mlappraise.intake.documents.document import Document
from mlappraise.intake.documents.locating import locate
from mlappraise.rules.rule import Severity
from mlappraise.study.findings import listed_findings
from mlappraise.study.places import Place
from mlappraise.study.suggested import Passage
from mlappraise.web.intake import manuscripts_of
from mlappraise.web.manuscript_pane import shown_file, shows_pages, stretch_of
from mlappraise.web.read_manuscripts import document_at, documents_at, version_of
from mlappraise.web.screen import element_id
from mlappraise.web.workspace import study_path, workspace

routes = Blueprint("marks", __name__)


@routes.get("/marks")
def findings() -> list[dict[str, Any]]:
    """One mark for each place of each finding in this file, with the id of the finding on the page."""
    path, study = shown_file(), workspace().review(study_path()).appraisal.study
    document, supplement = document_at(path), _supplement_name()
    marks, places = [], []
    for number, entry in enumerate(listed_findings(study), 1):
        label = f"Finding {number}, {entry.state}: {entry.finding.message}"
        for place in entry.finding.places:
            if place.file == supplement and not entry.gone:
                marks.append({"finding": element_id(question_id(entry)), "kind": entry.state, "label": label})
                places.append(_places_of(place, document))
    return _positioned(marks, places, path, document)


@routes.get("/held")
def held() -> list[dict[str, Any]]:
    """These are too many for the study file, so the manuscript is screened again."""
    path = shown_file()
    files = tuple((file, version_of(file)) for file in manuscripts_of(study_path()))
    agreeing = [[place] for file, place in _held(files) if file == _supplement_name()]
    marks = [{"kind": "held", "label": "Checked, and it holds"} for _ in agreeing]
    return _positioned(marks, agreeing, path, document_at(path))


@lru_cache(maxsize=2)
def _held(files: tuple[tuple[Path, object], ...]) -> list[tuple[str | None, Place]]:
    from mlappraise.intake.evidence.paper import read_paper
    from mlappraise.intake.screening import screen_paper

    if not files:
        return []
    documents = documents_at([path for path, _ in files])
    screening = screen_paper(read_paper(documents), workspace().settings.thresholds)
    # A number may pass one check and fail another, or pass several.
    queried = (finding for finding in screening.findings if finding.severity is not Severity.NOTE)
    sources = [source for finding in queried for source in finding.sources]
    taken = {
        spot for source in sources for place in source.places for spot in _characters(source.file, place)
    }
    agreeing = []
    for source in (agreement.source for of_rule in screening.held.values() for agreement in of_rule):
        for place in source.places:
            if taken.isdisjoint(characters := _characters(source.file, place)):
                taken |= characters
                agreeing.append((source.file, place))
    return agreeing


def _characters(file: str | None, place: Place) -> set[object]:
    return {(file, place.block, place.cell, position) for position in range(place.start, place.end)}


def _supplement_name() -> str | None:
    return request.args["name"] if request.args.get("supplement") else None


def _places_of(passage: Passage, document: Document) -> list[Place]:
    found = locate(document, passage.quote, passage.marks or "", passage.page)
    return found.marks or found.passage


def _positioned(
    marks: list[dict[str, Any]], places: Sequence[Sequence[Place]], path: Path, document: Document
) -> list[dict[str, Any]]:
    """Each mark with its `boxes` on a PDF's pages, or else its `stretches` of the text's elements."""
    if not shows_pages(path):
        stretches = ([stretch_of(place, document) for place in own] for own in places)
        return [mark | {"stretches": own} for mark, own in zip(marks, stretches, strict=True)]
    from mlappraise.intake.documents.pdf.pages import boxes_by_page

    return [
        mark | {"boxes": [{"page": page, **box._asdict()} for page, boxes in pages.items() for box in boxes]}
        for mark, pages in zip(marks, boxes_by_page(path, document, places), strict=True)
    ]
