"""The letter's screen in the wizard, as styled lines."""

import textwrap
from collections.abc import Iterator

from mlappraise.cli.output import printable
from mlappraise.cli.wizard.letter_session import READERS, LetterSession
from mlappraise.cli.wizard.lines import StyledLine, wrapped_lines
from mlappraise.comments.editing import Operation, TextField
from mlappraise.guide.letter import FREE_TEXTS, operation_label, why_look_again

OPERATION_KEYS = {
    "U": (Operation.TOP,),
    "u": (Operation.UP,),
    "d": (Operation.DOWN,),
    "l": (Operation.PROMOTE, Operation.DEMOTE),
    "m": (Operation.MERGE, Operation.UNMERGE),
    "s": (Operation.SPLIT, Operation.JOIN),
    "x": (Operation.DROP, Operation.RESTORE),
    "k": (Operation.KEEP,),
    "t": (Operation.TAKE,),
}
FIELD_KEYS: dict[str, tuple[TextField, str]] = {
    "Enter": ("text", "edit"),
    "h": ("heading", "heading"),
    "w": ("where", "page"),
    "c": ("quote", "cite a passage"),
}

_HELP = (
    "Each line is a part of your letter, shown here in full when chosen. Every change is saved at once.",
    "The keys below act on the chosen line. Only those that it allows are listed.",
    "r opens finished comments to add, with those suggested for this paper first. a starts one of your own.",
    "n ends the review and offers the letter. q quits, and you can come back to this page.",
)


def header(session: LetterSession) -> str:
    if session.ready:
        return session.ready.header()
    numbered, marked = session.letter.numbered, len(session.letter.to_look_at)
    major = sum(comment.is_major for comment in numbered)
    tally = f" Your letter: {major} major, {len(numbered) - major} minor"
    return tally + (f", {marked} to look at again (!)" if marked else "")


def keys(session: LetterSession) -> list[str]:
    """Only those that do something now."""
    if entry := session.entry:
        return ["Enter save", *(["Ctrl-J new line"] if entry.is_multiline else []), "Esc cancel"]
    undo = ["z undo"] if session.review.last_change else []
    if session.ready:
        return [*session.ready.keys(), *undo, "Esc back to the letter", "q quit"]
    edits = [f"{key} {name}" for key, (field, name) in FIELD_KEYS.items() if field in session.fields]
    operations = [
        f"{key} {operation_label(session.letter, session.point, operation).lower()}"
        for key, candidates in OPERATION_KEYS.items()
        for operation in candidates
        if session.point and operation in session.operations
    ]
    waiting = session.library.waiting
    ready = f"r ready comments ({waiting} suggested)" if waiting else "r ready comments"
    return ["↑↓ choose", *edits, *operations, "a add", ready, *undo, "j jump", "? help", "n done", "q quit"]


def rows(session: LetterSession, width: int) -> list[StyledLine]:
    """One line for each of the session's rows, or for each ready comment."""
    lines, chosen = [], chosen_row(session)
    listed = session.ready.rows() if session.ready else (_row(session, id) for id in session.rows)
    for position, (style, text) in enumerate(listed):
        text = printable(text.replace("\n", " "))
        if len(text) >= width:
            text = f"{text[: width - 2].rsplit(' ', 1)[0]} …"
        lines.append(("reverse", f"▸{text}".ljust(width)) if position == chosen else (style, f" {text}"))
    return lines


def chosen_row(session: LetterSession) -> int:
    ready = session.ready
    return ready.offers.index(ready.chosen) if ready else session.rows.index(session.chosen)


def _row(session: LetterSession, id: str) -> StyledLine:
    letter = session.letter
    if not (point := letter.points.get(id)):
        return "", f"{'':12}{FREE_TEXTS[id].title}: {session.free_text(id) or '(none)'}"
    comment, is_marked = letter.comment_of(point), point in letter.to_look_at
    if not comment:
        lead, title = "", id.capitalize()
    elif comment.id == id:
        lead, title = f"{comment.number or '':>2}  {point.level}", point.heading
    else:
        lead, title = "    +", point.heading
    state = "dropped" if point.edit.dropped else "yours" if point.is_own or point.is_reworded else ""
    words = ": ".join(filter(None, [title, point.text or "(none)"]))
    style = "ansimagenta" if is_marked else "italic" if point.edit.dropped else ""
    return style, f"{'!' if is_marked else ' '}{lead:11}{state and f'[{state}] '}{words}"


def details(session: LetterSession, width: int) -> Iterator[StyledLine]:
    """The chosen row in full, with who will read it."""
    if session.shows_help:
        yield from _paragraphs(list(_HELP), width)
        return
    if session.ready:
        yield from session.ready.details(width)
        return
    if not (point := session.point):
        yield from wrapped_lines("ansicyan", FREE_TEXTS[session.chosen].readers, width)
        yield from _paragraphs(session.free_text(session.chosen).splitlines(), width)
        return
    is_marked = point in session.letter.to_look_at
    if is_marked:
        yield from wrapped_lines("bold ansimagenta", f"Look again. {why_look_again(point)}", width)
    yield "ansicyan", "This is not in the letter." if point.edit.dropped else READERS
    if not session.entry:
        yield from _paragraphs(point.lines or point.text.splitlines(), width)
    if is_marked and point.proposal:
        yield "ansicyan", "Now proposed"
        yield from _paragraphs(point.proposed_text.splitlines(), width)


def key_lines(session: LetterSession, width: int) -> str:
    """Broken only between keys."""
    joined = " · ".join(key.replace(" ", "\xa0") for key in keys(session))
    return "\n".join(f" {line}" for line in textwrap.wrap(joined, width)).replace("\xa0", " ")


def _paragraphs(lines: list[str], width: int) -> Iterator[StyledLine]:
    for line in lines:
        yield from wrapped_lines("", line, width, "  ")
