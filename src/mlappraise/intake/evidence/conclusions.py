"""The sentences in which a paper draws its conclusions."""

import re
from collections.abc import Iterable, Sequence

from mlappraise.intake.documents.document import Section
from mlappraise.intake.evidence.search import SentenceIndex
from mlappraise.intake.evidence.sentences import Sentence

_FROM_ABSTRACT = 2
_FROM_DISCUSSION = 2
_FEWEST_WORDS = 8
_CONCLUDING = (Section.ABSTRACT, Section.DISCUSSION)
_CITES = re.compile(r"\[\d|\(\d{1,3}[),–-]|[a-z][.,]?\d{1,3}(?:[,–-]\d{1,3})*\.?$")
_HEADING = re.compile(r"(?i)[\d. ]*(?:conclusions?|interpretation|significance|discussion)\b")
_NO_CLAIM = re.compile(
    r"(?i)^(?:future|further) |https?:|www\.|©|@|95% CI"
    r"|\b(?:registration|registered|key ?words|funding|funded|copyright|licen[cs]e"
    r"|available (?:at|from|online)|supplementary|received|(?:is|are) (?:needed|required|warranted))\b"
)


def conclusions(index: SentenceIndex, claiming: Iterable[int]) -> list[int]:
    """Positions: the abstract's claim, one of equivalence, the discussion's boldest, and then the rest."""
    sentences = index.sentences
    abstract = _in_abstract(sentences)
    claims = [position for position in abstract if position in index.with_concept("claiming")] or abstract[:1]
    later = (position for position in claiming if sentences[position].section is Section.DISCUSSION)
    equating = sorted(index.matching("equating -others"))
    equal = [position for position in equating if sentences[position].section in _CONCLUDING][:1]
    boldest = _boldest(index)
    return list(dict.fromkeys((*claims[:1], *equal, *boldest[:1], *claims, *boldest, *abstract, *later)))


def _boldest(index: SentenceIndex) -> list[int]:
    """The discussion's promises for the authors' own model: those about care first, and the later first."""
    found = (
        position
        for position in index.matching("overclaiming our_model -hedging -others -explaining")
        if index.sentences[position].section is Section.DISCUSSION
        and not _CITES.search(index.sentences[position].text)
    )
    care = index.with_concept("care").keys() | index.with_concept("clinical").keys()
    return sorted(found, key=lambda position: (position in care, position), reverse=True)[:_FROM_DISCUSSION]


def _in_abstract(sentences: Sequence[Sentence]) -> list[int]:
    """The first under a heading such as "Conclusions", or else the abstract's last."""
    claims = [
        position
        for position, sentence in enumerate(sentences)
        if sentence.section is Section.ABSTRACT
        and not sentence.file
        and sentence.text.count(" ") >= _FEWEST_WORDS
        and not _NO_CLAIM.search(sentence.text)
    ]
    for number, sentence in enumerate(sentences[position] for position in claims):
        if _HEADING.match(sentence.heading) or _HEADING.match(sentence.text):
            return claims[number : number + _FROM_ABSTRACT]
    return claims[-_FROM_ABSTRACT:]
