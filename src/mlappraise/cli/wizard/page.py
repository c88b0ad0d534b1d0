"""The wizard's screen, as styled lines."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.base.prose import counted
from mlappraise.cli.output import printable
from mlappraise.cli.wizard.card import card_lines
from mlappraise.cli.wizard.lines import BLANK, StyledLine, quoted, shortened, side_by_side, wrapped_lines
from mlappraise.cli.wizard.pasting import PASTE
from mlappraise.cli.wizard.quoting import SEARCH_KEY
from mlappraise.cli.wizard.rows import guess_lines, row_lines
from mlappraise.cli.wizard.session import Session
from mlappraise.guide import reporting
from mlappraise.guide.paper import citation
from mlappraise.guide.question import REMARK_LABELS, TICKS_LABEL, WHICH_KEY, Question
from mlappraise.rules.rule import Flag, Severity
from mlappraise.rules.runner import grouped

_BAR = 16
_SHORT_LIST = 10
_SEVERITY_STYLES = {Severity.ERROR: "ansired", Severity.CONCERN: "ansimagenta", Severity.NOTE: "ansiblue"}


def header(session: Session, width: int) -> str:
    walk = session.walk
    number, total = walk.progress
    done = round(_BAR * (number - 1) / max(total, 1))
    flags = len(grouped(walk.review.appraisal.flags))
    waiting = len(walk.review.appraisal.findings.waiting)
    tally = counted(flags, "flag") + (f", {waiting} to decide" if waiting else "")
    right = f"{tally}  {'█' * done}{'░' * (_BAR - done)} {number}/{total} "
    room = max(width - len(right) - 1, 0)
    section = session.question.section
    # The end of a long name tells one part of a checklist from another.
    shown = section if len(section) < room else f"…{section[len(section) - room + 2 :]}"
    return printable(f" {shown}".ljust(room + 1) + right)


def keys(session: Session) -> str:
    question = session.question
    if session.prompt:
        return "Enter save · Esc cancel"
    if session.menu or session.opened:
        return "Enter save · Esc cancel" if session.is_typing else "Esc cancel"
    if session.is_typing:
        return "Enter save or skip · ↑ back · Tab jump · ? help · Ctrl-Z undo · Ctrl-C quit"
    remarks = "c note · v private · w page · " if question.remarks else ""
    # Beside ticks, the keys that an answer brings stand together below them.
    clear = "x clear · " if question.value and not (question.derived_from or session.ticks) else ""
    moves = "↑↓" if remarks else "↑ back · ↓ skip"  # All must fit in 80 columns.
    return f"{remarks}{clear}{moves} · z undo · j jump · ? help · q quit"


def body(session: Session, width: int) -> list[StyledLine]:
    question, appraisal = session.question, session.walk.review.appraisal
    if session.panel == "help":
        below = _headed(question.help or [("Help", "There is no more to say on this question.")], width)
    elif session.panel == "flags":
        below = _flags_so_far(appraisal, width)
    else:
        below = _context(session, width)
    status = wrapped_lines("ansigreen", textwrap.shorten(session.status, width), width)
    if (together := session.together) and not session.panel:
        top = [*(status or [BLANK]), *row_lines(together, question, width)]
        if together.key == reporting.KEY:
            return [
                *top,
                *_choices(session, width),
                *_remarks(question, width),
                *guess_lines(question, width),
            ]
        return [*top, BLANK, *_question(session, width), *below]
    if question.lines and not session.panel:
        return [*status, *_question(session, width), *below]
    return [*(status or [BLANK]), *_citation(session, width), *_question(session, width), BLANK, *below]


def _citation(session: Session, width: int) -> Iterator[StyledLine]:
    if session.question.id == "expected.auc":
        title, *others = citation(session.walk.review.at) or [""]
        yield from wrapped_lines("ansicyan", title, width)
        yield from wrapped_lines("", " · ".join(shortened(text, 60) for text in others), width)
        yield "italic", "↑ corrects these details."
        yield BLANK


def _question(session: Session, width: int) -> Iterator[StyledLine]:
    question, offer = session.question, session.offer
    yield from wrapped_lines("ansicyan", question.about, width)
    yield from wrapped_lines(
        "bold", f"Critical: {question.text}" if question.critical else question.text, width
    )
    yield from wrapped_lines("italic", question.hint, width)
    if question.derived_from:
        yield from wrapped_lines("ansicyan", f"Filled in because {question.derived_from}.", width)
    if question.lines and session.panel != "help":
        yield from card_lines(question, width)
    if question.choices:
        yield from () if session.together else [BLANK]
        yield from _choices(session, width)
    yield from _ticks(session, width)
    yield from _remarks(question, width)
    if offer and session.together:
        yield from wrapped_lines("ansimagenta", f"Proposed from: {offer.source}", width)
    elif offer and not question.lines:
        yield BLANK
        yield from wrapped_lines("bold ansicyan", f"Suggested: {question.label_of(offer.value)}", width)
        if offer.passage and offer.passage.quote != offer.value:
            yield from quoted([offer.passage], width)
        else:
            yield from wrapped_lines("", f"Basis: {offer.source}", width, "  ")
        others = " · Ctrl-N next suggestion" if len(question.offers) > 1 else ""
        edit = " · → edit" if session.is_typing else ""
        yield "ansicyan", f"Enter accept{edit}{others} · ↓ skip"


def _ticks(session: Session, width: int) -> Iterator[StyledLine]:
    if session.prompt and (ticks := session.question.shown_ticks):
        yield from wrapped_lines("italic", ticks.preview, width, "  → ")
    elif (ticks := session.question.ticks) and session.ticks:
        yield from wrapped_lines("bold ansicyan", f"{TICKS_LABEL}. Enter goes on.", width)
        for key, choice in session.ticks.items():
            box = "[x]" if choice.value in ticks.ticked else "[ ]"
            yield from wrapped_lines("", choice.label, width, f"  {key} {box} ")
        yield from wrapped_lines("italic", ticks.preview, width, "  → ")
    extras = {
        f"{WHICH_KEY} say which": bool(session.which),
        f"{SEARCH_KEY} quote a sentence": session.can_search,
        "x clear": bool(session.ticks) and not session.question.derived_from,
    }
    shown = " · ".join(key for key, works in extras.items() if works)
    yield from wrapped_lines("ansicyan", shown, width, "  ")


def _remarks(question: Question, width: int) -> Iterator[StyledLine]:
    if remarks := question.remarks:
        for name, label in REMARK_LABELS.items():
            text = getattr(remarks, name)
            yield from wrapped_lines("", text and f"{label}: {text}", width)


def _choices(session: Session, width: int) -> Iterator[StyledLine]:
    value = session.question.value
    in_lines = {line.choice for line in session.question.lines}
    choices = {key: choice for key, choice in session.choices.items() if choice.value not in in_lines}
    texts = [f"{'●' if each.value == value else ' '}{key:>2}  {each.label}" for key, each in choices.items()]
    if session.together or session.question.remarks:
        # That leaves room for the passage.
        yield from side_by_side((f"{text[0]}{text[1:3].strip()} {text[5:]}" for text in texts), width)
        return
    if session.question.lines:
        # One line each, so that a card fits a terminal of 24.
        yield from (
            ("", printable(text if len(text) <= width else f"{text[: width - 1]}…")) for text in texts
        )
        return
    if len(texts) > _SHORT_LIST and max(map(len, texts)) <= width // 2:
        half = (len(texts) + 1) // 2
        for left, right in zip(texts[:half], [*texts[half:], ""], strict=False):
            yield "", printable(left.ljust(width // 2) + right)
        return
    for text, choice in zip(texts, choices.values(), strict=True):
        yield from wrapped_lines("bold" if choice.value == value else "", text[5:], width, text[:5])
        yield from quoted([choice.passage] if choice.passage else [], width, " " * 7, 2 * (width - 16))


def _context(session: Session, width: int) -> Iterator[StyledLine]:
    question: Question = session.question
    if question.id == PASTE:
        yield from _headed(question.help, width)
        return
    if question.id in ("card.scores", "results.more") and not session.opened:
        yield from wrapped_lines("italic", "Or paste a table of results here, with its header.", width)
    yield from _flags(session.walk.new_flags, "New ", width)
    yield from _headed(session.aside, width)
    for hint in question.hints:
        yield from wrapped_lines("ansimagenta", hint.question, width)
        yield from quoted([hint], width)
    hinted = {hint.quote for hint in question.hints}
    passages = [passage for passage in question.passages or () if passage.quote not in hinted]
    if passages or (question.passages is not None and not hinted):
        yield "ansicyan", "In the manuscript" + ("" if passages else ": nothing found")
        yield from quoted(passages, width)


def _flags_so_far(appraisal: Appraisal, width: int) -> Iterator[StyledLine]:
    if waiting := len(appraisal.findings.waiting):
        yield from wrapped_lines("bold", f"To decide under Screening: {counted(waiting, 'finding')}.", width)
    elif not appraisal.flags:
        yield "", "No flags so far."
    yield from _flags(appraisal.flags, "", width)


def _flags(flags: Iterable[Flag], lead: str, width: int) -> Iterator[StyledLine]:
    for group in grouped(flags):
        heading = f"{lead}{group.severity}".capitalize()
        yield from wrapped_lines(
            f"bold {_SEVERITY_STYLES[group.severity]}", f"{heading}: {group.title}", width
        )
        # An accepted table may bring one flag for each of its rows.
        shown = group.flags[:1] if lead and group.severity is not Severity.ERROR else group.flags
        # Without numbers, a new flag only restates the answer that raised it.
        for flag in (flag for flag in shown if flag.values or flag.finding or not lead):
            yield from wrapped_lines("", flag.sentence, width, "  ")
        if more := len(group.flags) - len(shown):
            yield "", f"  And {more} more: Ctrl-F lists them."


def _headed(paragraphs: Sequence[tuple[str, str]], width: int) -> Iterator[StyledLine]:
    for heading, text in paragraphs:
        yield "ansicyan", heading
        yield from wrapped_lines("", text, width, "  ")
