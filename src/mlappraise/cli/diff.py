from pathlib import Path
from typing import Annotated

import typer

from mlappraise.appraisal.judgements import Numbers, explain_numbers
from mlappraise.appraisal.opening import appraise_file
from mlappraise.base.prose import counted
from mlappraise.cli.app import command_line
from mlappraise.cli.options import ChecklistOption, Format, FormatOption, SettingsOption
from mlappraise.cli.output import bulleted, show, show_json, tell, wrapped
from mlappraise.settings import read_settings
from mlappraise.synthesis.revision import Revision, Status, revision

app = command_line()

_HEADINGS = {
    Status.RESOLVED: "Resolved",
    Status.OPEN: "Still open",
    Status.INTRODUCED: "Introduced",
    Status.DISMISSED: "Dismissed since",
    Status.NOT_RECHECKED: "Not checked again (the new file lacks the result, its inputs or the answer)",
}


@app.command(epilog="Example: mlappraise diff first-round.yaml second-round.yaml")
def diff(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="The study file of the earlier version.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The study file of the revision.")],
    checklist: ChecklistOption = None,
    output_format: FormatOption = Format.TEXT,
    settings: SettingsOption = None,
) -> None:
    """Show which flags and items a revision resolved, left open or introduced, and which numbers changed."""
    chosen = read_settings(settings)
    before, after = appraise_file(old, checklist, chosen), appraise_file(new, checklist, chosen)
    if before.study.title != after.study.title:
        tell(f'The titles differ: "{before.study.title}" and "{after.study.title}". Is this one paper?')
    if waiting := len(after.findings.waiting):
        tell(
            f"{new} has {counted(waiting, 'finding')} to confirm or reject. A new one counts once confirmed."
        )
    changes = revision(before, after)
    if output_format is Format.JSON:
        show_json(changes)
    else:
        show(_text(changes, explain_numbers(after.numbers, after.findings)))


def _text(changes: Revision, numbers_now: str) -> str:
    moves = {name: _change(**values) for name, values in changes.judgements.items()}
    old, new = changes.judgements["numbers"]["old"], changes.judgements["numbers"]["new"]
    if changes.numbers_corrected and new == Numbers.NOT_CHECKED:
        moves["numbers"] = f"{old} -> corrected\n" + wrapped(
            f"The rest is not checked. {numbers_now}", " " * 10
        )
    judgements = [f"{name.capitalize():10}{move}" for name, move in moves.items()]
    sections = {heading: _entries(changes, status) for status, heading in _HEADINGS.items()}
    sections["Numbers that changed"] = [
        f"{each.subject}, {each.name}: {_change(each.old, each.new)}" for each in changes.numbers
    ] or ["None of those entered."]
    blocks = [bulleted(heading, lines) for heading, lines in sections.items() if lines]
    return "\n\n".join(["\n".join(judgements), *blocks])


def _entries(changes: Revision, status: Status) -> list[str]:
    flags = [
        f"{each.rule} ({each.severity}): {each.message}" for each in changes.flags if each.status is status
    ]
    return flags + [
        f"{each.title} ({each.checklist} {each.item}): {_change(each.old, each.new)}"
        for each in changes.items
        if each.status is status
    ]


def _change(old: str | None, new: str | None) -> str:
    return f"still {old}" if old == new else f"{old or 'blank'} -> {new or 'blank'}"
