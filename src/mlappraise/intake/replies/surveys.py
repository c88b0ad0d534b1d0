"""The rows of an online survey's export, as what each member entered."""

import re
from collections import Counter
from pathlib import PurePath
from typing import Any

from mlappraise.base.digests import short_digest
from mlappraise.base.prose import first_few
from mlappraise.intake.grids.table import SheetRow
from mlappraise.intake.replies.code import Answers
from mlappraise.intake.replies.repeats import is_name
from mlappraise.intake.replies.survey_columns import Survey
from mlappraise.intake.replies.survey_times import read_times
from mlappraise.intake.sheets.cells import is_missing
from mlappraise.intake.sheets.question_columns import FEWEST_WORDS, is_word_for_word
from mlappraise.intake.sheets.summary_rows import is_summary
from mlappraise.study.reply import NamedBy
from mlappraise.synthesis.raters.votes import folded_name

LONGEST_NAME = 120

_NO_REPLY = re.compile(r"survey (?:preview|test)|spam", re.IGNORECASE)
_EXPORT_WORDS = re.compile(r"(?: ?\((?:responses|[0-9-]+)\)| - Form Responses ?[0-9]*)+$", re.IGNORECASE)


def read_survey(survey: Survey, name: str) -> tuple[list[Answers], list[str]]:
    """Each row that holds a reply, and notes on what was not used. `name` is the file's."""
    notes = [*survey.table.notes, *_on_altered(survey), *_on_unused(survey)]
    rows, left_out = [], dict[str, list[str]]()
    for row in survey.table.rows:
        if cause := _why_no_reply(survey, row):
            left_out.setdefault(cause, []).append(str(row.number))
        else:
            rows.append(row)
    notes += [
        f"Rows that {cause} were left out: {first_few(at, between=', ')}." for cause, at in left_out.items()
    ]
    times = read_times([_cell(survey, row, "time") for row in rows])
    stand_in = _EXPORT_WORDS.sub("", PurePath(name).stem[:200])
    replies, seen = [], Counter[tuple[str, ...]]()
    for row, sent, member in zip(rows, times, _members(survey, rows), strict=True):
        entered = _entered(survey, row, member or f"Row {row.number}", notes)
        if not any(entered.values()):
            notes.append(f"{member or f'Row {row.number}'} answered nothing, and is not counted.")
            continue
        # Equal rows without a name are different people, and each is the same one in the next export.
        seen[content := (_cell(survey, row, "time"), ascii(entered))] += 1
        title = _cell(survey, row, "title") or _cell(survey, row, "doi")
        replies.append(
            Answers(
                name=member,
                sender="" if member else short_digest(f"{content}{seen[content]}", 6),
                sent=sent,
                title=title or stand_in,
                doi=_cell(survey, row, "doi")[:200],
                named_by=NamedBy.MEMBER if title else NamedBy.NOBODY,
                checklist=survey.checklist.id if survey.checklist else "",
                **entered,
            )
        )
    return replies, notes


def _why_no_reply(survey: Survey, row: SheetRow) -> str | None:
    if _NO_REPLY.fullmatch(_cell(survey, row, "status")):
        return "the survey marks as a preview, a test or spam"
    # A leader may add the mean of the guesses below. Unlike a member called Sum, it answers no question.
    has_answers = any(
        rated.slot(is_development=False)[1](row.cells[rated.column.position]) for rated in survey.rated
    )
    is_sum = not has_answers and is_summary(next(filter(None, row.cells), ""))
    return "seem to sum up the others" if is_sum else None


def _cell(survey: Survey, row: SheetRow, role: str) -> str:
    """The last that holds more than `anonymous` or a dash: the leader's columns follow the service's."""
    cells = (row.cells[column.position] for column in reversed(survey.roles.get(role, [])))
    return next((cell for cell in cells if is_name(cell)), "")


def _members(survey: Survey, rows: list[SheetRow]) -> list[str]:
    """Each row's name, or "". One address is one member, and two addresses are two, whatever the names."""
    names = [
        _cell(survey, row, "name") or f"{_cell(survey, row, 'first')} {_cell(survey, row, 'last')}".strip()
        for row in rows
    ]
    emails = [_cell(survey, row, "email").lower() for row in rows]
    by_email = {email: name for email, name in zip(emails, names, strict=True) if email and name}
    namesakes = Counter(map(folded_name, by_email.values()))
    by_email |= {
        email: f"{name} ({email})" for email, name in by_email.items() if namesakes[folded_name(name)] > 1
    }
    return [
        (by_email.get(email) or name or email)[:LONGEST_NAME]
        for email, name in zip(emails, names, strict=True)
    ]


def _entered(survey: Survey, row: SheetRow, who: str, notes: list[str]) -> dict[str, Any]:
    entered: dict[str, Any] = {role: _cell(survey, row, role) for role in ("strength", "concern", "question")}
    entered |= {"auc": _cell(survey, row, "auc")[:200], "answers": {}, "ratings": {}}
    entered["notes"] = {
        id: cell for column, id in survey.notes.items() if (cell := row.cells[column.position])
    }
    for rated in survey.rated:
        (id, read), cell = rated.slot(is_development=False), row.cells[rated.column.position]
        if word := read(cell):
            entered["answers" if rated.section == "answers" else "ratings"].setdefault(word, []).append(id)
        elif not is_missing(cell):
            shown = " ".join(cell[:60].split())
            notes.append(f'{who}: "{shown}" is no answer to "{rated.words}", and is not counted.')
            if rated.section == "answers":
                entered["notes"].setdefault(id, cell)
    return entered


def _on_altered(survey: Survey) -> list[str]:
    """An altered question may have changed its sense, which only a person can tell."""
    items = {
        rated.column: rated.checklist.item(rated.slots[-1][0]) for rated in survey.rated if rated.checklist
    }
    return [
        f'"{column.name[:200]}" was read as "{item.question}"'
        for column, item in items.items()
        if item and len(column.name.split()) >= FEWEST_WORDS and not is_word_for_word(column, item)
    ]


def _on_unused(survey: Survey) -> list[str]:
    notes = [f'"{column.short_label}" was not used. {why}' for column, why in survey.unused.items() if why]
    if unknown := [f'"{column.short_label}"' for column, why in survey.unused.items() if not why]:
        notes.append(
            f"These columns were not recognised, and are not used: {first_few(unknown, 12, ', ')}. "
            "To count one, head it with the form's question, or with a key such as core:calibration."
        )
    return notes
