"""Telling which study files are about one paper."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from mlappraise.study.schema import Study

CONSENSUS = "consensus"
"""The rater of a file that several raters have settled."""


class Signature(NamedTuple):
    """Which paper a file is about and whose it is, without case or punctuation. Empty where unknown."""

    id: str
    doi: str
    title: str
    rater: str


def signature_of(study: Study, rater: str | None = None) -> Signature:
    return Signature(
        id=study.id.casefold(),
        doi=bare_doi(study.doi),
        title=_plain_title(study.title),
        rater=(rater or study.rater or "").casefold(),
    )


def bare_doi(text: str | None) -> str:
    """`10.1/ab` for `https://doi.org/10.1/AB.`, and empty if the text holds none."""
    doi = re.search(r"10\.\d+/\S*\w", text or "")
    return doi[0].casefold() if doi else ""


def _plain_title(text: str) -> str:
    return re.sub(r"\W+", "", text.casefold())


def citations_of(study: Study) -> frozenset[str]:
    """Its title and DOI as in a `Signature`, both as they stand and as they were drafted."""
    drafted = [(fact.key, fact.value) for fact in study.suggested.facts] if study.suggested else []
    plain = {"title": _plain_title, "doi": bare_doi}
    pairs = [("title", study.title), ("doi", study.doi), *drafted]
    return frozenset(plain[key](text) for key, text in pairs if key in plain and text) - {""}


def was_made_from(file: Signature, id: str, citations: Collection[str]) -> bool:
    """Whether a reply or consensus stems from the study with this id, even one corrected since."""
    return file.id == id.casefold() and (file.doi in citations or file.title in citations)


def is_consensus(study: Study) -> bool:
    return (study.rater or "").casefold() == CONSENSUS


def group_by_paper(signatures: Sequence[Signature]) -> list[list[int]]:
    """The positions of each paper's files.

    Files belong together if they share an id. Raters often name their files differently, so those of
    different raters also do if they share a DOI or a title. Two DOIs always mean two papers.
    """
    groups: list[list[int]] = []
    known: dict[tuple[str, str], list[int]] = {}
    # In an order of their own, so that the order of the files decides nothing.
    for position, each in sorted(enumerate(signatures), key=lambda file: (not file[1].doi, file[1])):
        keys = [(each.id, name) for name in (each.doi, each.title) if name] + [(each.id, "")]
        group = next((known[key] for key in keys if key in known and _fits(each, known[key], signatures)), [])
        if not group:
            groups.append(group)
        group.append(position)
        for key in keys:
            known.setdefault(key, group)
    return sorted(map(sorted, _joined_across_raters(groups, signatures)))


def count_papers(signatures: Sequence[Signature]) -> int:
    """Without raters only a shared id joins files, and grouping 100,000 of them takes much memory."""
    if any(file.rater for file in signatures) or len({file.id for file in signatures}) < len(signatures):
        return len(group_by_paper(signatures))
    return len(signatures)


def _fits(file: Signature, group: list[int], signatures: Sequence[Signature]) -> bool:
    """An id is often just the file's name, which one rater may use in every paper's folder."""
    if file.doi and (doi := _doi_of(group, signatures)):
        return file.doi == doi
    first = signatures[group[0]]
    return file.title == first.title or file.rater != first.rater


def _joined_across_raters(groups: list[list[int]], signatures: Sequence[Signature]) -> list[list[int]]:
    papers: list[list[int]] = []
    latest: dict[str, list[int]] = {}
    for group in groups:
        doi, raters = _doi_of(group, signatures), {signatures[position].rater for position in group}
        names = [name for name in (doi, signatures[group[0]].title) if name and "" not in raters]
        for paper in (latest[name] for name in names if name in latest):
            same_doi = not doi or _doi_of(paper, signatures) in ("", doi)
            if same_doi and raters.isdisjoint(signatures[position].rater for position in paper):
                paper += group
                break
        else:
            papers.append(paper := group)
        latest |= dict.fromkeys(names, paper)
    return papers


def _doi_of(group: list[int], signatures: Sequence[Signature]) -> str:
    return next((signatures[position].doi for position in group if signatures[position].doi), "")
