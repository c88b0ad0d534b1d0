"""A screen whose proposals are confirmed together, as a list with one current row."""

from collections.abc import Iterator

from mlappraise.cli.output import printable
from mlappraise.cli.wizard.lines import StyledLine, quoted, shortened, wrapped_lines
from mlappraise.guide.question import Question
from mlappraise.guide.together import Together

_ANSWER_WIDTH = 30


def row_lines(together: Together, current: Question, width: int) -> Iterator[StyledLine]:
    """A line for each question, with its answer or, before a question mark, its proposal."""
    yield from wrapped_lines("italic", together.advice, width)
    names = [shortened(member.title or member.text, width - _ANSWER_WIDTH) for member in together.members]
    for name, member in zip(names, together.members, strict=True):
        answer = member.label_of(member.value)
        if proposal := member.proposal:
            page = proposal.passage and proposal.passage.page
            answer = f"{member.label_of(proposal.value)}?" + (f"  p. {page}" if page else "")
            answer += "  (but see its passage)" if member.search and member.passages else ""
        elif member.search and member.is_open:
            answer = "Unsure: read its passage"
        is_current = member.id == current.id
        line = f"{'▸' if is_current else ' '} {name:<{max(map(len, names))}}  {answer}"
        yield (
            f"{'reverse' if is_current else ''} {'ansimagenta' if proposal else ''}",
            printable(line[:width]),
        )
    if together.proposed:
        yield "bold ansicyan", "↓ and ↑ show each row, a key below corrects it, and Enter confirms every “?”."


def guess_lines(question: Question, width: int) -> Iterator[StyledLine]:
    """What a guess rests on, in the four lines that a small window has left."""
    if question.hint and question.is_open:
        yield from wrapped_lines("ansimagenta", question.hint, width, "  ")
    elif question.passages:
        lead = "  Nearest: " if question.search else "  "
        yield from quoted(question.passages, width, lead, 4 * (width - len(lead) - 12))
        return
    yield from wrapped_lines("", question.text, width, "  ")
    if question.derived_from:
        yield from wrapped_lines("ansicyan", f"Filled in because {question.derived_from}.", width, "  ")
    elif question.search and question.is_open:
        yield from wrapped_lines("ansimagenta", f"To check, search for: {question.search}", width, "  ")
