"""Which topics a paper reports, each with the sentence that shows it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from mlappraise.base.words import words_of
from mlappraise.intake.documents.document import Document, Paragraph, Section
from mlappraise.intake.evidence.assertion import contexts, is_denied, is_planned
from mlappraise.intake.evidence.models import is_published_score
from mlappraise.intake.evidence.paper import Paper
from mlappraise.intake.evidence.results import PaperResult
from mlappraise.intake.evidence.search import SentenceIndex, holds, padded_words, terms_of
from mlappraise.intake.evidence.sentences import OWN_WORK, Sentence, sentences_of
from mlappraise.intake.vocabulary import algorithms_in, cues_in, vocabulary
from mlappraise.study.metric_names import metric_mentions
from mlappraise.study.metrics import DISCRIMINATION
from mlappraise.study.places import Source
from mlappraise.study.suggested import ItemPassage, Passage, Topic

MOST_TRIED = 30
"""Sentences for each query, so that a text full of denials takes no longer than another."""
LONG_SENTENCE = 350

_AVAILABILITY = (Topic.CODE, Topic.DATA, Topic.MODEL)
_IN_TABLE_NOTES = (*_AVAILABILITY, Topic.MISSING, Topic.CALIBRATION, Topic.DECISION_CURVE, Topic.REBALANCING)
"""The other topics' words are mostly used there of the rivals in the table."""
_SECTION_ORDER = {Section.METHODS: 0, Section.BACK: 0, Section.RESULTS: 1, Section.ABSTRACT: 2}
_CALIBRATION_METRICS = frozenset(("calibration_slope", "calibration_intercept", "oe_ratio"))
_SIMPLE_ALGORITHMS = frozenset(("logistic regression", "linear regression", "Cox regression", "LASSO"))
_SIMPLE_WORDS = frozenset(("lr", "base", "baseline", "clinical", "alone", "only", "null"))

# Compiled on first use, since most papers need few of them.
_DATA_HEADING = (
    r"(?:(?:data|code)(?: and \w+)? (?:availability|sharing|accessibility|access)"
    r"|availability of (?:the |supporting )?data(?: and \w+)?)(?: statement| and \w+)?(?: ?[:.]|$)"
)
_AVAILABILITY_NOTE = r"availability|data sharing|(?:is|are|be|made|ly) available"
_THEN_THE_DATA = r"( https? .{1,200}?) and (?:the )?data.*"
_PRINTED_INTERVAL = r"\d[.·]\d+%? ?(?:[–,-]|to) ?\d*[.·]\d"
_PRINTED_EQUATION = (
    r"(?i)\b(?:logit|log.odds|score|prognostic index|linear predictor)\b[^=.]{0,30}="
    r"(?:[^=]{0,80}?\d\.\d+\)? ?[×*]){2}"
)
_PAST_PASSIVE = r" (?:was|were) (?:\w+ly )?\w+ed\b"
_CITED_PRACTICE = r" (?:has|have) (?:\w+ )?been (?:\w+ly )?\w+ed\b.{0,200}?[\[(]\d{1,3}[\]),–-]"
_CITATION = r"[\[(]\d+[\]),–-]|[a-z][.,]\d"


def find_reported(paper: Paper, index: SentenceIndex) -> dict[str, Passage]:
    """The topics that were found. `index` holds the paper's sentences."""
    small_print = SentenceIndex([*chain.from_iterable(map(_small_print, paper.documents))])
    reported = {}
    for topic in Topic:
        if source := next(_sources(topic, paper, index, small_print), None):
            reported[topic.value] = Passage(**source.passage())
    return reported


def restricts_data(statement: str) -> bool:
    """True of "available on request" and "cannot be shared", unless the statement also gives an address."""
    words = padded_words(words_of(statement))
    return (holds(words, "on_request") or holds(words, "withheld")) and not holds(words, "address")


def offers_code_on_request(passages: Iterable[ItemPassage]) -> bool:
    """Whether the first passage on the code says that one may ask for it."""
    quotes = (passage.quote for passage in passages if passage.items.get("code-available") == 1)
    return any(
        holds(before + after, "on_request") and not is_denied(before, after)
        for quote in quotes
        for before, after in contexts(quote, terms_of("code"))
        if not holds(before + after, "other_codes")
    )


def _sources(
    topic: Topic, paper: Paper, index: SentenceIndex, small_print: SentenceIndex
) -> Iterator[Source]:
    """What shows the topic, the surest first."""
    if topic is Topic.INTERVALS:
        yield from _headline_intervals(paper.results, index)
        return
    if topic is Topic.DATA:
        yield from _under_data_heading([*index.sentences, *small_print.sentences])
    yield from (sentence.source() for sentence in _stating(topic, index))
    for sentence in _stating(topic, small_print) if small_print.sentences else ():
        if topic in (_IN_TABLE_NOTES if sentence.section is Section.CAPTION else _AVAILABILITY):
            yield sentence.source()
    if topic is Topic.CALIBRATION:
        scored = (stated for stated in paper.statements if not _CALIBRATION_METRICS.isdisjoint(stated.scores))
        yield from (stated.source for stated in scored)
    elif topic is Topic.MODEL:
        own = (sentence for sentence in index.sentences if "=" in sentence.text and sentence.is_own_work)
        yield from (sentence.source() for sentence in own if re.search(_PRINTED_EQUATION, sentence.text))
    elif topic is Topic.BASELINE:
        yield from _simpler_rivals(paper.results)


def _stating(topic: Topic, index: SentenceIndex) -> Iterator[Sentence]:
    """The sentences in which the authors say it of their own study, those of the methods first."""
    sentences = index.sentences
    for query in vocabulary("reported")[topic]:
        terms = index.with_concept(query.split()[0])
        found = sorted(
            index.matching(query), key=lambda position: (_remoteness(sentences[position]), position)
        )
        for position in found[:MOST_TRIED]:
            sentence = sentences[position]
            if _is_own(sentence, topic, terms[position]) and _is_affirmed(sentence, topic, terms[position]):
                yield sentence


def _remoteness(sentence: Sentence) -> int:
    return _SECTION_ORDER.get(sentence.section, 3) + 2 * (len(sentence.text) > LONG_SENTENCE)


def _is_own(sentence: Sentence, topic: Topic, terms: list[str]) -> bool:
    """False for a sentence about other studies or the field at large, and for a list of abbreviations."""
    text = sentence.text
    if text.startswith("Abbreviation") or (text.count(";") > 4 and "=" in text):
        return False
    if sentence.is_about_other_work:
        # "As Riley et al. advise" may follow the authors' own method, but a study named first did the thing.
        is_theirs = any(holds(before, "others") for before, _ in contexts(text, terms))
        return sentence.section is Section.METHODS and not is_theirs
    if topic not in _AVAILABILITY and re.search(_CITED_PRACTICE, text) and not sentence.has("own_work"):
        return False
    if sentence.section in OWN_WORK:
        return True
    if topic in _AVAILABILITY and (sentence.section is not Section.INTRODUCTION or topic is Topic.CODE):
        return True
    if sentence.has("own_work"):
        return not sentence.has("other_work")
    return (
        bool(re.search(_PAST_PASSIVE, text))
        and not re.search(_CITATION, text)
        and topic is not Topic.BASELINE
    )


def _is_affirmed(sentence: Sentence, topic: Topic, terms: list[str]) -> bool:
    """A denial answers two topics: "values were not imputed", and "the data cannot be shared"."""
    if topic is Topic.DATA:
        return True
    for before, after in contexts(sentence.text, terms):
        if topic is not Topic.MISSING and is_denied(before, after):
            continue
        if _offers_code(before, after, terms) if topic is Topic.CODE else not is_planned(before, after):
            return True
    return False


def _offers_code(before: str, after: str, terms: list[str]) -> bool:
    """Whether this clause makes code public. "It will be at https://…" does, since it gives the address."""
    clause = re.sub(_THEN_THE_DATA, r"\1 ", before + " ".join(terms) + after)
    if holds(clause, "on_request") or not (holds(clause, "code") or holds(clause, "analysis")):
        return False
    return " http" in clause or not is_planned(before, after)


def _headline_intervals(results: list[PaperResult], index: SentenceIndex) -> Iterator[Source]:
    """Where the headline is printed with its interval, then where the paper says that it computed one."""
    printed = set()
    for stated in results[0].statements if results else ():
        areas = [stated.scores[name] for name in DISCRIMINATION if name in stated.scores]
        printed |= {area.value.text for area in areas}
        if any(area.limits or area.se or area.sd for area in areas):
            yield stated.source
    for sentence in _stating(Topic.INTERVALS, index):
        before_intervals = [
            sentence.text[: match.start()][-50:] for match in re.finditer(_PRINTED_INTERVAL, sentence.text)
        ]
        is_of_headline = any(value in text for value in printed for text in before_intervals)
        is_general = not before_intervals if printed else _names_area(sentence)
        if is_of_headline or is_general:
            yield sentence.source()


def _names_area(sentence: Sentence) -> bool:
    return any(mention.key in DISCRIMINATION for mention in metric_mentions(sentence.text))


def _simpler_rivals(results: list[PaperResult]) -> Iterator[Source]:
    """The results of a regression, an existing score or clinicians, where another model has results too."""
    by_model = {result.model: result for result in reversed(results) if result.model}
    for name, result in by_model.items() if len(by_model) > 1 else ():
        is_simple = _SIMPLE_WORDS.intersection(words_of(name)) or _SIMPLE_ALGORITHMS & {*algorithms_in(name)}
        if is_simple or is_published_score(name) or "clinicians" in cues_in(name):
            yield result.fullest.source


def _under_data_heading(sentences: list[Sentence]) -> Iterator[Source]:
    """The first sentence after "Data availability", be that a heading or the start of a paragraph."""
    headings = set(filter(_is_data_heading, {sentence.heading for sentence in sentences}))
    for sentence, following in zip(sentences, [*sentences[1:], None], strict=False):
        if sentence.pieces[0].start == 0 and _is_data_heading(sentence.text):
            is_bare = re.fullmatch(_DATA_HEADING, sentence.text.lower())
            yield (following if is_bare and following else sentence).source()
        elif sentence.heading in headings:
            yield sentence.source()


def _is_data_heading(text: str) -> bool:
    start = text[:80].lower().lstrip("0123456789.| ")
    heading = re.match(_DATA_HEADING, start) if start.startswith(("data", "code", "availab")) else None
    return heading is not None and "data" in heading[0]


def _small_print(document: Document) -> list[Sentence]:
    """The notes under a PDF's tables, and availability statements in a sidebar or after the references."""
    kept = {}
    notes = " ".join(table.notes for table in document.tables)
    for number, paragraph in enumerate(document.paragraphs):
        if paragraph.section is Section.TABLE and len(paragraph.text) > 30 and paragraph.text[:30] in notes:
            kept[number] = replace(paragraph, section=Section.CAPTION)
        elif paragraph.section in (Section.FRONT, Section.REFERENCES):
            follows_heading = number - 1 in kept and len(document.paragraphs[number - 1].text) < 50
            if follows_heading or re.search(_AVAILABILITY_NOTE, paragraph.text.lower()):
                kept[number] = replace(paragraph, section=Section.BACK)
    if not kept:
        return []
    blank = Paragraph("")
    return sentences_of(
        replace(document, paragraphs=[kept.get(number, blank) for number in range(max(kept) + 1)])
    )
