"""The sentences in which a paper draws its conclusions."""

import re
from collections.abc import Iterable, Sequence

from mlappraise.intake.documents.document import Section
from mlappraise.intake.evidence.sentences import Sentence

_FROM_ABSTRACT = 2
_FEWEST_WORDS = 8
_HEADING = re.compile(r"(?i)[\d. ]*(?:conclusions?|interpretation|significance|discussion)\b")
_NO_CLAIM = re.compile(
    r"(?i)^(?:future|further) |https?:|www\.|©|@"
    r"|\b(?:registration|registered|key ?words|funding|funded|copyright|licen[cs]e"
    r"|available (?:at|from|online)|supplementary|received|(?:is|are) (?:needed|required|warranted))\b"
)


def conclusions(sentences: Sequence[Sentence], claiming: Iterable[int]) -> list[int]:
    """The positions of the abstract's, and then of those of the `claiming` that stand in the discussion."""
    later = (position for position in claiming if sentences[position].section is Section.DISCUSSION)
    return [*_in_abstract(sentences), *later]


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
