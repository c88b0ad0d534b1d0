"""The two letters, as blocks that any format can print. Neither makes a recommendation."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.base.prose import counted
from mlappraise.comments.arranging import BULLET, Comment, arranged_letter
from mlappraise.comments.phrases import full_stop, sentences_of

_NO_COMMENTS = "I have no specific requests."
_POINTER = "(The calculation is in the appendix.)"
_NAMES_APPENDIX = re.compile(r"(?i)\b(?:the|my|see) appendix\b(?! (?:table|fig))")
_PLACE = re.compile(r"^[^:\"]*\b(?:[Pp]age|Table) \w+: ")
_OPENING_WORDS = 12


class BlockStyle(Enum):
    TITLE = auto()
    HEADING = auto()
    PARAGRAPH = auto()
    COMMENT = auto()
    """The first paragraph of a numbered comment."""
    CONTINUATION = auto()
    BULLET = auto()


class LetterBlock(NamedTuple):
    style: BlockStyle
    text: str
    lead: str = ""
    """Bold words before the text. A comment's start with its number."""


def to_authors(appraisal: Appraisal) -> list[LetterBlock]:
    study, letter = appraisal.study, arranged_letter(appraisal)
    major = [comment for comment in letter.numbered if comment.is_major]
    return [
        LetterBlock(BlockStyle.TITLE, f"Comments to the authors: {study.title}"),
        *_paragraphs(study.notice),
        *_section("Summary", [*map(_block, letter.summary.lines), *_paragraphs(study.comments.authors)]),
        *_section("Strengths", list(map(_block, letter.strengths.lines))),
        *_section("Major comments", list(_numbered(major))),
        *_section("Minor comments", list(_numbered(letter.numbered[len(major) :]))),
        *_paragraphs(None if letter.numbered or study.comments.authors else _NO_COMMENTS),
        *_section("Appendix: calculations", list(_appendix(letter.numbered))),
    ]


def to_editor(appraisal: Appraisal) -> list[LetterBlock]:
    core = appraisal.core
    judgements = (
        ("Design", appraisal.verdict, " ".join([appraisal.verdict.meaning, *appraisal.reasons_in_brief])),
        ("Numbers", appraisal.numbers, appraisal.numbers_meaning),
        ("Evidence", appraisal.evidence, appraisal.evidence_meaning),
    )
    lines = [
        LetterBlock(BlockStyle.BULLET, meaning, f"{name}: {judged.label.lower()}.")
        for name, judged, meaning in judgements
    ]
    letter = arranged_letter(appraisal)
    if major := "; ".join(_name(comment) for comment in letter.numbered if comment.is_major):
        lines.insert(0, LetterBlock(BlockStyle.BULLET, full_stop(major), "My major comments:"))
    lines.append(LetterBlock(BlockStyle.BULLET, f"{core.answered} of {core.total} core items were answered."))
    if left_out := "; ".join(comment.heading for comment in letter.left_out):
        text = f"{left_out}. Leaving a point out changes none of the judgements above."
        lines.append(LetterBlock(BlockStyle.BULLET, text, "Left out of the letter to the authors:"))
    lines += [LetterBlock(BlockStyle.BULLET, text) for text in loose_ends(appraisal)]
    return [
        LetterBlock(BlockStyle.TITLE, f"Confidential comments to the editor: {appraisal.study.title}"),
        *_paragraphs(appraisal.study.comments.editor),
        *_section("The appraisal in brief", lines),
    ]


def loose_ends(appraisal: Appraisal) -> list[str]:
    """What nobody has decided yet, and the authors' letter is silent on."""
    disputes = counted(len(appraisal.study.disputed), "point")
    unsettled = appraisal.study.disputed and f"The raters have not yet settled {disputes}."
    caveat = appraisal.caveat_naming(lambda row: row.name_in_paper)
    return [text for text in (unsettled, caveat) if text]


def _name(comment: Comment) -> str:
    """Its heading, or else its first words in quotation marks."""
    if comment.heading:
        return comment.heading.removesuffix(".")
    point = next(point for point in comment.points if point.lines)
    words = sentences_of(point.text.strip().splitlines()[0].removeprefix(BULLET))[0].split()
    opening = " ".join(words[:_OPENING_WORDS]).rstrip(".,;:")
    return f'"{opening}{" …" if words[_OPENING_WORDS:] else ""}"'


def _paragraphs(text: str | None) -> list[LetterBlock]:
    return [
        LetterBlock(BlockStyle.PARAGRAPH, line.strip()) for line in (text or "").splitlines() if line.strip()
    ]


def _section(heading: str, blocks: list[LetterBlock]) -> list[LetterBlock]:
    return [LetterBlock(BlockStyle.HEADING, heading), *blocks] if blocks else []


def _block(line: str, style: BlockStyle = BlockStyle.PARAGRAPH) -> LetterBlock:
    return LetterBlock(BlockStyle.BULLET if line.startswith(BULLET) else style, line.removeprefix(BULLET))


def _numbered(comments: list[Comment]) -> Iterator[LetterBlock]:
    for comment in comments:
        blocks = [_block(line, BlockStyle.CONTINUATION) for line in comment.lines]
        opening = "" if blocks[0].style is BlockStyle.BULLET else blocks.pop(0).text
        own_words = (point.edit.text or "" for point in comment.points if point.lines)
        pointer = _POINTER if _working(comment) and not any(map(_NAMES_APPENDIX.search, own_words)) else ""
        yield LetterBlock(BlockStyle.COMMENT, f"{opening} {pointer}".strip(), comment.lead)
        yield from blocks


def _working(comment: Comment) -> list[str]:
    """Its lines for the appendix, without what the comment says itself. Each of several keeps its subject."""
    said = " ".join(comment.lines)

    def unsaid(line: str) -> str:
        parts = sentences_of(line)
        return " ".join(part for part in parts if _PLACE.sub("", part).removesuffix(".") not in said)

    lines = [line for line in comment.working if unsaid(line)]
    return lines if comment.working[1:] else list(map(unsaid, lines))


def _appendix(comments: list[Comment]) -> Iterator[LetterBlock]:
    for comment in comments:
        if working := _working(comment):
            is_list = len(working) > 1
            yield LetterBlock(BlockStyle.PARAGRAPH, "" if is_list else working[0], f"Comment {comment.lead}")
            yield from (LetterBlock(BlockStyle.BULLET, line) for line in working if is_list)
