"""Telling a revision or a supplement of a study's manuscript from another paper."""

import re

from mlappraise.intake.documents.document import Document
from mlappraise.intake.supplements import has_abstract
from mlappraise.study.schema import Study
from mlappraise.study.suggested import Suggested
from mlappraise.synthesis.same_paper import bare_doi
from mlappraise.synthesis.titles import title_words

FEWEST_TITLE_WORDS = 3
"""Fewer make a nickname such as "Ke 2024", or a heading such as "Original Article"."""
RELATED_TITLES = 0.5
CLOSE_TITLES = 0.75
"""Shares of their words that two titles have in common."""
SAME_TEXT = 0.25
"""The share of quoted phrases that even a heavy revision keeps."""
FEWEST_PHRASES = 30

_PHRASE_WORDS = 5


def drafted_fact(suggested: Suggested | None, key: str) -> str | None:
    return next((fact.value for fact in suggested.facts if fact.key == key), None) if suggested else None


def is_same_paper(new: Suggested, study: Study) -> bool:
    """True unless the new draft's title or text shows it to be of another paper than the study's.

    A reworded title needs the text to agree, since "Predicting sepsis in intensive care" is
    also close to "Predicting delirium in intensive care".
    """
    earlier, doi = study.suggested, bare_doi(drafted_fact(new, "doi"))
    earlier_dois = {bare_doi(study.doi), bare_doi(drafted_fact(earlier, "doi"))} - {""}
    if doi in earlier_dois:
        return True
    earlier_title = drafted_fact(earlier, "title")
    likeness = _title_likeness(drafted_fact(new, "title"), earlier_title, study.title)
    shared_text = _shared_text(new, earlier) if earlier else None
    if likeness == 1:
        return True
    # A typed title may be the reviewer's own wording, so it tells against a paper only beside another DOI.
    if likeness is None or not (earlier_title or (doi and earlier_dois)):
        return shared_text is None or shared_text >= SAME_TEXT
    if shared_text is None:
        return likeness >= CLOSE_TITLES
    return likeness >= RELATED_TITLES and shared_text >= SAME_TEXT


def doubt_about_supplement(added: Document, manuscript: Document) -> str:
    """A sentence, if its DOI or its title shows it to be a paper of its own. Otherwise ""."""
    doi, own_doi = (bare_doi(document.details.get("doi")) for document in (added, manuscript))
    if own_doi and (doi == own_doi or doi.startswith((f"{own_doi}.", f"{own_doi}/"))):
        return ""
    title = added.details.get("title")
    likeness = _title_likeness(title, manuscript.details.get("title"))
    # A supplement may have any heading, but it has no abstract or DOI of its own.
    if likeness is not None and likeness < CLOSE_TITLES and (doi or has_abstract(added)):
        return f'{added.file} seems to be another paper: its title is "{title}".'
    is_another_doi = doi and own_doi and likeness != 1
    return f"{added.file} seems to be another paper: its DOI is {doi}." if is_another_doi else ""


def _title_words(title: str | None) -> set[str]:
    words = title_words(title or "")
    return words if len(words) >= FEWEST_TITLE_WORDS else set()


def _title_likeness(title: str | None, *earlier_titles: str | None) -> float | None:
    """From 0 to 1, which a shortened title also reaches. None without a title on each side."""
    new = _title_words(title)
    shares = (
        len(new & old) / min(len(new), len(old)) for old in map(_title_words, earlier_titles) if new and old
    )
    return max(shares, default=None)


def _shared_text(new: Suggested, earlier: Suggested) -> float | None:
    """None if either quotes too little to tell."""
    ours, theirs = _phrases(new), _phrases(earlier)
    fewer = min(len(ours), len(theirs))
    return len(ours & theirs) / fewer if fewer >= FEWEST_PHRASES else None


def _phrases(suggested: Suggested) -> set[tuple[str, ...]]:
    """Runs of words in the quotations from the manuscript itself. Numbers change in a revision."""
    by_domain = (passage for found in suggested.passages.values() for passage in found)
    passages = [*suggested.facts, *suggested.item_passages, *by_domain]
    quotes = (re.findall(r"[^\W\d_]+", passage.quote.casefold()) for passage in passages if not passage.file)
    return {
        tuple(words[start : start + _PHRASE_WORDS])
        for words in quotes
        for start in range(len(words) - _PHRASE_WORDS + 1)
    }
