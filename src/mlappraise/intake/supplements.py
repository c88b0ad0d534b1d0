"""Telling supplements from papers, by their file names or their abstracts."""

import re
from collections.abc import Sequence
from os.path import commonprefix
from pathlib import PurePath

from mlappraise.intake.documents.document import Document
from mlappraise.intake.documents.reading import MANUSCRIPT_SUFFIXES

_SUPPLEMENT = re.compile(
    r"(?<![a-z])(?:supp(?:s|l|mat|info|data|file|tables?|orting|lements?|lemental|lementary)?|appendi(?:x|ces)"
    r"|e(?:appendix|tables?|methods)|(?:mo)?esm|mmc|additional.?file|data.?sheet|si|app\d+)(?![a-z])"
    r"|(?<![a-z\d])s\d{1,3}(?![a-z\d])"
)
_SHORTEST_SHARED = 4
_ABSTRACT = re.compile(r"a ?b ?s ?t ?r ?a ?c ?t\b", re.IGNORECASE)
_FRONT_PARAGRAPHS = 40


def has_abstract(document: Document) -> bool:
    return any(_ABSTRACT.match(paragraph.text) for paragraph in document.paragraphs[:_FRONT_PARAGRAPHS])


def papers_by_supplement(names: Sequence[str]) -> dict[str, str]:
    """`{"smith-appendix.docx": "smith.pdf"}`. One whose paper cannot be told is left out."""
    stems = {
        name: re.sub(r"(?<=[a-z])(?=[A-Z])", " ", PurePath(name).stem).lower()
        for name in names
        if PurePath(name).suffix.lower() in MANUSCRIPT_SUFFIXES
    }
    papers = [name for name, stem in stems.items() if not _SUPPLEMENT.search(stem)]
    paired = {}
    for name in (name for name in stems if name not in papers):
        shared = {paper: len(commonprefix([stems[name], stems[paper]])) for paper in papers}  # noqa: RUF071
        closest = [paper for paper in papers if shared[paper] == max(shared.values())]
        if len(closest) == 1 and (len(papers) == 1 or shared[closest[0]] >= _SHORTEST_SHARED):
            paired[name] = closest[0]
    return paired
