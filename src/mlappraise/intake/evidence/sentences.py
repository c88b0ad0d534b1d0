"""A manuscript's own sentences, each with the vocabulary's terms in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from mlappraise.intake.documents.document import CAPTION, Document, Run, Section, label_of
from mlappraise.intake.limits import LONGEST_QUOTE
from mlappraise.intake.vocabulary import Mention, cues_among, mentions_in, word_list
from mlappraise.study.notation import Notation, notations_in
from mlappraise.study.places import Place, Source
from mlappraise.study.stages import Stage, StageMention, stage_mentions

LONGEST_SENTENCE = 1500
LONGEST_INTERRUPTION = 12
"""How many paragraphs of footnotes, captions and tables may part the two halves of a sentence."""

OWN_WORK = (Section.ABSTRACT, Section.METHODS, Section.RESULTS, Section.CAPTION)
_NOT_READ = (Section.FRONT, Section.TABLE, Section.REFERENCES)
# Raised citation numbers may follow the full stop.
_END = re.compile(
    r"[.?!](?:(?<=[a-z)%].) ?\d{1,3}(?:[,–-]\d{1,3}){0,9}| ?\[[\d,– -]{1,30}\])?"
    r"[”\"]? (?=[A-Z]|\d[\d,]* [a-z]{3})"
)
_ABBREVIATION = re.compile(
    r"\b(?:al|Figs?|vs|e\.g|i\.e|No|Dr|St|Eq|Inc|approx|[A-Z]|(?<=[ (=–-])0|Table \w+|Figure \w+)$"
)
_ABBREVIATED = re.compile(r"\(([A-Za-z]*[A-Z][\w-]*[A-Z\d][\w-]*)\)")

Span = tuple[int, int]


class Piece(NamedTuple):
    """The part of a sentence that stands in one paragraph."""

    offset: int
    """Where it starts in the sentence."""
    paragraph: int
    start: int
    """Where it starts in the paragraph."""


@dataclass(eq=False)
class Sentence:
    text: str
    page: int | None
    file: str | None
    section: Section
    heading: str
    pieces: list[Piece]
    next_page: tuple[int, int] | None = None
    """If it runs over a page's end: the first character after that, and its page."""

    @property
    def paragraph(self) -> int:
        return self.pieces[0].paragraph

    @cached_property
    def mentions(self) -> list[Mention]:
        return mentions_in(self.text)

    @cached_property
    def cues(self) -> frozenset[str]:
        return cues_among(self.mentions)

    @cached_property
    def numbers(self) -> list[Notation]:
        return list(notations_in(self.text))

    @cached_property
    def stage_mentions(self) -> list[StageMention]:
        return list(stage_mentions(self.text))

    @cached_property
    def stages(self) -> frozenset[Stage]:
        return frozenset(mention.stage for mention in self.stage_mentions)

    def has(self, *cues: str) -> bool:
        """Whether it holds a term from any of these lists of `cues` in the vocabulary."""
        return not self.cues.isdisjoint(cues)

    @property
    def is_about_other_work(self) -> bool:
        return self.has("other_work") and not self.has("own_work")

    @cached_property
    def is_own_work(self) -> bool:
        return self.section in OWN_WORK and not self.is_about_other_work

    def places(self, start: int, end: int) -> Iterator[Place]:
        ends = [*(piece.offset for piece in self.pieces[1:]), len(self.text)]
        for (offset, paragraph, first), stop in zip(self.pieces, ends, strict=True):
            if start < stop and end > offset:
                yield Place(paragraph, first + max(start - offset, 0), first + min(end, stop) - offset)

    def source(self, *spans: Span) -> Source:
        """Marks these spans, or else the whole quotation. A long sentence is cut to the part around them."""
        around = spans[0][0] if spans else 0
        start = max(min(around - LONGEST_QUOTE // 2, len(self.text) - LONGEST_QUOTE), 0)
        quote = self.text[start : start + LONGEST_QUOTE]
        page = self.next_page[1] if self.next_page and around >= self.next_page[0] else self.page
        caption = CAPTION.match(self.text)
        where = label_of(caption) if caption else self.section.capitalize() + (f", p. {page}" if page else "")
        shown = [span for span in spans if span[1] <= start + len(quote)] or [(start, start + len(quote))]
        places = tuple(place for span in shown for place in self.places(*span))
        return Source(quote, page, self.file, where, places)


def _turn_page(sentences: list[Sentence], first_on_page: Run) -> None:
    for sentence in sentences:
        if 0 < (offset := first_on_page.offset - sentence.pieces[0].start) < len(sentence.text):
            sentence.next_page = offset, first_on_page.page


def sentences_of(document: Document) -> list[Sentence]:
    """One that runs into the next column or page is put together."""
    sentences: list[Sentence] = []
    heading = ""
    unfinished = None
    for number, paragraph in enumerate(document.paragraphs):
        if paragraph.section in _NOT_READ or not paragraph.text:
            continue
        if paragraph.is_heading:
            heading = paragraph.text
            if len(heading.split()) < 7:
                continue
        spans = list(_split(paragraph.text))
        if unfinished and not paragraph.text[0].isupper() and _may_go_on(unfinished, number):
            start = unfinished.text
            start = start[:-1] if start[-1] == "-" and start[-2:-1].islower() else f"{start} "
            unfinished.pieces.append(Piece(len(start), number, 0))
            if paragraph.page and paragraph.page != unfinished.page:
                unfinished.next_page = unfinished.next_page or (len(start), paragraph.page)
            unfinished.text = start + paragraph.text[: spans.pop(0)[1]]
            unfinished = None
        origin = document.file, paragraph.section, heading
        sentences += [
            Sentence(paragraph.text[start:end], paragraph.page_at(start), *origin, [Piece(0, number, start)])
            for start, end in spans
        ]
        for before, run in pairwise(paragraph.runs):
            if run.page != before.page:
                _turn_page(sentences[len(sentences) - len(spans) :], run)
        is_body = paragraph.section is not Section.CAPTION and len(paragraph.text) > 80
        if spans and is_body and paragraph.page and "." not in sentences[-1].text[-2:]:
            unfinished = sentences[-1]
    return sentences


def long_forms(sentences: list[Sentence]) -> dict[str, str]:
    """Each abbreviation in lower case, with the words before it: `rf` from "a random forest (RF)"."""
    found: dict[str, str] = {}
    for sentence in sentences:
        for match in _ABBREVIATED.finditer(sentence.text):
            letters = re.sub(r"[\W_]|s$", "", match[1]).lower()
            words = sentence.text[max(match.start() - 90, 0) : match.start()].split()[-len(letters) - 3 :]
            starts = [
                at
                for at, word in enumerate(words)
                if word[0].lower() == letters[0] and word not in word_list("function_words")
            ]
            if starts:
                start = min(starts, key=lambda at: (abs(len(words) - at - len(letters)), -at))
                found.setdefault(match[1].lower(), " ".join(words[start:]))
    return found


def _may_go_on(sentence: Sentence, paragraph: int) -> bool:
    return paragraph - sentence.paragraph <= LONGEST_INTERRUPTION and len(sentence.text) < LONGEST_SENTENCE


def _split(text: str) -> Iterator[Span]:
    start = 0
    ends = [
        match.end() - 1
        for match in _END.finditer(text)
        if not _ABBREVIATION.search(text, max(match.start() - 10, 0), match.start())
    ]
    for end in (*ends, len(text)):
        while end - start > LONGEST_SENTENCE:
            cut = max(text.rfind(" ", start, start + LONGEST_SENTENCE), start + LONGEST_QUOTE)
            yield start, cut
            start = cut + (text[cut] == " ")
        if end > start:
            yield start, end
        start = end + 1
