"""Which part of the paper each paragraph belongs to."""

import re

from mlappraise.intake.documents.document import CAPTION, Paragraph, Section
from mlappraise.intake.documents.wording import (
    ABSTRACT_ENDINGS,
    ABSTRACT_METHODS,
    ABSTRACT_OPENINGS,
    ABSTRACT_RESULTS,
    HEADINGS,
    is_boilerplate,
    is_methods_heading,
)

LONGEST_ABSTRACT = 7000
"""In characters, when its own headings show where it ends."""
LONGEST_PLAIN_ABSTRACT = 2800
SHORTEST_ABSTRACT = 350
LONGEST_FRONT = 20_000
LONGEST_HEADING = 90
LONGEST_REFERENCE = 400

_ABSTRACT_LABELS = ABSTRACT_OPENINGS | ABSTRACT_METHODS | ABSTRACT_RESULTS | ABSTRACT_ENDINGS | {"abstract"}
_LABEL_STARTS = {"a b", *(label[:3] for label in _ABSTRACT_LABELS)}
_NUMBERING = re.compile(r"(?:(?:\d{1,2}|[IVX]{1,4})(?:\.| ?\|| (?=[A-Z]))|[■▪#]+) ?(?!\d)")
_LABEL_END = re.compile(r" ?[:.—–]| (?=[A-Z0-9])|$")
_WORD_COUNT = re.compile(r"\w+:? (?:word count|words|length)?:? ?\d{3}\b", re.IGNORECASE)
_CITATION = re.compile(r"\d(?:\d{3}[a-z]?[;)] ?\d+ ?[:(]|[,:] ?e?\d+[–-]\d+(?:\.| \(\d{4}\)))")
_LINKS = ("doi.org/", "doi:10", "doi: 10", "PubMed")


def heading_section(text: str) -> Section | None:
    """The section that this heading opens, if it is one of the usual ones."""
    if len(text) > 70 or (not text[:1].isupper() and not _NUMBERING.match(text)):
        return None
    return _HEADINGS.get(_letters(_without_numbering(text)))


def looks_like_heading(text: str) -> bool:
    starts_well = text[0].isupper() or (text[0].isdigit() and text.lstrip("0123456789.| ")[:1].isupper())
    return 3 < len(text) <= LONGEST_HEADING and starts_well and text[-1] not in ".,;-" and "@" not in text


def run_in_label(text: str) -> str | None:
    """The label that opens a part of an abstract, as in `Methods: We…` or `RESULTS Of…`, without spaces."""
    if not text[:1].isupper() or text[:3].lower() not in _LABEL_STARTS:
        return None
    labels = [_letters(text[: end.start()]) for end in _LABEL_END.finditer(text, 0, 60)]
    return next((label for label in reversed(labels) if label in _ABSTRACT_LABELS), None)


def assign_sections(paragraphs: list[Paragraph], *, has_abstract: bool = True) -> None:
    """Set each paragraph's section from the headings. Captions and tables keep theirs."""
    for paragraph in paragraphs:
        if paragraph.section is Section.FRONT and CAPTION.match(paragraph.text):
            paragraph.section, paragraph.is_heading = Section.CAPTION, False
        elif (
            paragraph.section is Section.FRONT
            and (paragraph.page or 3) < 3
            and _is_small_print(paragraph.text)
        ):
            paragraph.section = Section.BACK
    prose = [paragraph for paragraph in paragraphs if paragraph.section is Section.FRONT]
    abstract = _abstract(prose) if has_abstract else range(0)
    section = Section.FRONT
    for position, paragraph in enumerate(prose):
        if position in abstract:
            paragraph.section = Section.ABSTRACT
            continue
        if position == abstract.stop and section is Section.FRONT:
            section = Section.INTRODUCTION
        section = _section_from(paragraph, section)
        paragraph.section = Section.REFERENCES if _is_reference_list(paragraph.text) else section
    claim_unheaded_text(prose)


def claim_unheaded_text(paragraphs: list[Paragraph]) -> None:
    """A letter or a supplement has no headings for methods and results, and all of it is its own work."""
    if not any(paragraph.section in (Section.METHODS, Section.RESULTS) for paragraph in paragraphs):
        for paragraph in paragraphs:
            if paragraph.section is Section.INTRODUCTION:
                paragraph.section = Section.RESULTS


def _is_reference_list(text: str) -> bool:
    citations = len(_CITATION.findall(text)) + sum(map(text.count, _LINKS))
    return citations > max(len(text) / LONGEST_REFERENCE, 1)


def _is_small_print(text: str) -> bool:
    """The licence, addresses and disclosures that interrupt the first pages."""
    is_note = text[0] in "*†‡©" or "@" in text[:300] or is_boilerplate(text[:120])
    return is_note and len(text) < 900 and not text[0].islower() and not run_in_label(text)


def _section_from(paragraph: Paragraph, current: Section) -> Section:
    opened = heading_section(paragraph.text)
    if opened is Section.ABSTRACT or (
        opened is Section.BACK and current in (Section.FRONT, Section.INTRODUCTION)
    ):
        return current
    if opened is Section.INTRODUCTION and current not in (Section.FRONT, Section.BACK):
        return current
    if opened:
        paragraph.is_heading = True
        return opened
    if paragraph.is_heading and current in (Section.INTRODUCTION, Section.BACK):
        is_second = current is Section.INTRODUCTION and re.match(r"(?:[23]|III?)\.? [A-Z]", paragraph.text)
        if (is_second or is_methods_heading(paragraph.text)) and len(paragraph.text) < 60:
            return Section.METHODS
    return current


def _abstract(paragraphs: list[Paragraph]) -> range:
    start = _abstract_start(paragraphs)
    if start is None:
        return range(0)
    return range(start, _structured_end(paragraphs, start) or _plain_end(paragraphs, start))


def _within(paragraphs: list[Paragraph], start: int, characters: int) -> range:
    end = start
    while end < len(paragraphs) and characters > 0:
        characters -= len(paragraphs[end].text)
        end += 1
    return range(start, end)


def _abstract_start(paragraphs: list[Paragraph]) -> int | None:
    front = _within(paragraphs, 0, LONGEST_FRONT)
    labels = [run_in_label(paragraphs[position].text) for position in front]
    for position in front:
        if labels[position] == "abstract" and not _WORD_COUNT.match(paragraphs[position].text):
            return position
    for position in front:
        text = paragraphs[position].text
        if heading_section(text) in (Section.INTRODUCTION, Section.METHODS):
            return position if _structured_end(paragraphs, position) else None
        # A title may start with "Objective" too, but it has no full stop.
        is_opening = labels[position] in ABSTRACT_OPENINGS and (
            "." in text or ":" in text[:30] or len(text) < 30
        )
        if is_opening or _is_running_text(text):
            return position
    return None


def _is_running_text(text: str) -> bool:
    words = text.split()
    in_lower_case = sum(word.islower() for word in words) > 0.65 * len(words)
    return len(text) >= SHORTEST_ABSTRACT and in_lower_case and not is_boilerplate(text[:300])


def _structured_end(paragraphs: list[Paragraph], start: int) -> int | None:
    """The end of the conclusion that follows the results, if both come soon enough."""
    end = None
    has_results = False
    in_labelled_part = False
    unlabelled = 0
    for position in _within(paragraphs, start, LONGEST_ABSTRACT):
        text = paragraphs[position].text
        label = run_in_label(text)
        is_bare = len(text) < 45
        if label and is_bare and unlabelled > (2 if in_labelled_part else 0):
            break  # These are the headings of the paper itself.
        if label in ABSTRACT_RESULTS:
            has_results, end = True, None if is_bare else position + 1
        elif has_results and label in ABSTRACT_ENDINGS:
            return position + 1 + is_bare
        if label and (label != "abstract" or run_in_label(text[8:].lstrip(" :.—–"))):
            in_labelled_part, unlabelled = True, 0
        elif not text[0].islower():  # After a page break, the same paragraph goes on.
            unlabelled += len(text) > 200 or (not in_labelled_part and text.endswith("."))
    return end


def _plain_end(paragraphs: list[Paragraph], start: int) -> int:
    """At the keywords or the first heading. Without either, the introduction follows unannounced."""
    shortest = _within(paragraphs, start, SHORTEST_ABSTRACT).stop
    near = _within(paragraphs, start, LONGEST_PLAIN_ABSTRACT)
    has_notes = False
    for position in _within(paragraphs, start, LONGEST_ABSTRACT)[1:]:
        text = paragraphs[position].text
        opened = heading_section(text)
        # Disclosures at the foot of the first page push the end further off.
        has_notes |= opened is Section.BACK and position in near
        if _letters(text[:20]).startswith(("keyword", "indexterms")):
            return position if has_notes or position in near else shortest
        if opened not in (None, Section.BACK):
            return position if position in near else shortest
    return shortest


def _without_numbering(text: str) -> str:
    match = _NUMBERING.match(text)
    return text[match.end() :] if match else text


def _letters(text: str) -> str:
    """Headings are compared without spaces, which letter-spacing adds."""
    return text.lower().replace("&", "and").replace(" ", "").replace(",", "").replace("(s)", "s").rstrip(".:")


_HEADINGS = {_letters(name): section for section, names in HEADINGS.items() for name in names}
