"""The sentences of a manuscript that suggest a ready comment."""

from mlappraise.checklist.ready_comments import ReadyComment, ready_comments
from mlappraise.intake.evidence.assertion import contexts, is_denied
from mlappraise.intake.evidence.search import SentenceIndex
from mlappraise.intake.evidence.sentences import Sentence
from mlappraise.study.suggested import Passage

MOST_CUES = 12
"""More than are suggested at once, since the letter or the study's state will rule some out."""
_QUOTABLE = range(40, 400)
"""In characters. Anything shorter is a heading, and anything longer mostly a table read as text."""
_MOST_READ = 20
"""Of the sentences that match one cue."""


def find_cues(index: SentenceIndex) -> dict[str, Passage]:
    """By the comment's id, the likeliest first."""
    found = {}
    for comment in sorted(ready_comments(), key=lambda comment: comment.rank):
        if sentence := _prompting(comment, index):
            found[comment.id] = Passage(**sentence.source().passage())
        if len(found) == MOST_CUES:
            break
    return found


def _prompting(comment: ReadyComment, index: SentenceIndex) -> Sentence | None:
    if any(index.with_terms(comment.absent)):
        return None
    for cue in comment.cues:
        first, *others = (part.split(", ") for part in cue.split(" & "))
        matches = (index.sentences[position] for position in sorted(_matching(first, others, index)))
        quotable = [sentence for sentence in matches if _is_quotable(sentence, comment)]
        quotable.sort(key=lambda sentence: comment.sections.index(sentence.section))
        for sentence in quotable[:_MOST_READ]:
            if not any(is_denied(*context) for context in contexts(sentence.text, first)):
                return sentence
    return None


def _matching(first: list[str], others: list[list[str]], index: SentenceIndex) -> set[int]:
    found = _holding(first, index)
    for head, *rest in others:
        if not found:
            break
        holding = _holding([head.removeprefix("-"), *rest], index)
        found = found - holding if head.startswith("-") else found & holding
    return found


def _holding(terms: list[str], index: SentenceIndex) -> set[int]:
    return set().union(*(positions for _, positions in index.with_terms(terms)))


def _is_quotable(sentence: Sentence, comment: ReadyComment) -> bool:
    is_in_place = sentence.section in comment.sections
    return is_in_place and len(sentence.text) in _QUOTABLE and not sentence.is_about_other_work
