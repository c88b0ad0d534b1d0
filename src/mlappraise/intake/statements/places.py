"""Where a statement stands: a span of a sentence, and how much that section weighs."""

from mlappraise.intake.documents.document import Section
from mlappraise.intake.evidence.sentences import Sentence
from mlappraise.intake.evidence.stated import StatedResult
from mlappraise.study.places import Source
from mlappraise.study.suggested import Consequence

LEAD_IN = 24
"""Characters before a number that its quotation may hold."""


def with_lead_in(text: str, start: int, end: int) -> str:
    """These characters, after the few whole words before them."""
    first = text.find(" ", start - LEAD_IN, start) + 1 if start > LEAD_IN else 0
    return text[first if first or start <= LEAD_IN else start : end]


def quoted(sentence: Sentence, start: int, end: int) -> Source:
    """Marks these characters, and quotes them with the few words before them."""
    text = sentence.text
    quote = with_lead_in(text, start, end)
    closes = quote.count("(") > quote.count(")") and text[end : end + 1] == ")"
    return sentence.source((start, end))._replace(quote=quote + ")" * closes)


def marking(stated: StatedResult, metrics: set[str]) -> Source:
    """A result's source, marking only these of its scores; or all, if it has none of them."""
    places = zip(stated.scores, stated.source.places, strict=False)
    chosen = tuple(place for metric, place in places if metric in metrics)
    return stated.source._replace(places=chosen or stated.source.places)


def consequence_of(section: Section, elsewhere: Consequence = Consequence.RESULT) -> Consequence:
    """Any number in the abstract bears on the headline."""
    return Consequence.HEADLINE if section is Section.ABSTRACT else elsewhere
