from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from mlappraise.base.errors import suggest
from mlappraise.cli.app import command_line
from mlappraise.cli.opening import appraise_up_to_date
from mlappraise.cli.options import (
    ChecklistOption,
    ForceOption,
    Format,
    FormatOption,
    SettingsOption,
    StudyArgument,
    output_option,
)
from mlappraise.cli.output import as_typed, show, show_json, table, tell, wrapped
from mlappraise.comments.arranging import Letter, arranged_letter, unmatched_ids
from mlappraise.guide.letter import name_of, why_look_again
from mlappraise.rendering.letter.compose import loose_ends, to_authors, to_editor
from mlappraise.rendering.letter.formats import LETTER_SUFFIXES, letter_file, plain_text
from mlappraise.rendering.outputs import Outputs
from mlappraise.settings import read_settings
from mlappraise.study.comments import Comments

app = command_line()


@app.command(epilog="Example: mlappraise letter examples/youngstrom-2018.yaml -o letter.docx")
def letter(
    file: StudyArgument,
    output: Annotated[Path | None, output_option("A .txt, .md or .docx file. Default: print it.")] = None,
    editor: Annotated[
        bool, typer.Option("--editor", help="Write the confidential comments to the editor instead.")
    ] = False,
    ids: Annotated[
        bool, typer.Option("--ids", help="Print each comment's id instead, to edit it in the study file.")
    ] = False,
    checklist: ChecklistOption = None,
    force: ForceOption = False,
    output_format: FormatOption = Format.TEXT,
    settings: SettingsOption = None,
) -> None:
    """Write numbered comments to the authors, worst first. The recommendation stays yours."""
    appraisal = appraise_up_to_date(file, checklist, read_settings(settings))
    blocks = (to_editor if editor else to_authors)(appraisal)
    arranged = arranged_letter(appraisal)
    if output:
        with Outputs(force=force, studies=[file], inputs=checklist or (), settings=settings) as outputs:
            purpose = "letter to the editor" if editor else "letter to the authors"
            outputs.write(output, letter_file(blocks, outputs.claim(output, purpose, LETTER_SUFFIXES)))
        tell(f"Wrote {output}.")
    if output_format is Format.JSON:
        show_json({"text": plain_text(blocks), "comments": _comments(arranged)})
    elif ids:
        show(table([row for entry in _comments(arranged) for row in _id_rows(entry)]))
    elif not output:
        show(plain_text(blocks).rstrip())
    if not editor and (undecided := loose_ends(appraisal)):
        tell(
            f"{' '.join(undecided)} To decide before you send the letter: mlappraise review {as_typed(file)}"
        )
    if not editor:
        for warning in _warnings(arranged, appraisal.study.comments, file):
            tell(warning)
    if appraisal.study.comments.editor and not editor:
        tell("Your confidential comments are not in this letter. Add --editor to get them.")


def _comments(letter: Letter) -> list[dict[str, Any]]:
    return [
        {
            "id": point.id,
            "number": comment.number if point.lines else None,
            "level": comment.first.level,
            "heading": point.heading,
            "needs_look": point in comment.to_look_at,
            "members": [member.id for member in point.proposal.members] if point.proposal else [],
        }
        for comment in letter.comments
        for point in comment.points
    ]


def _id_rows(entry: dict[str, Any]) -> Iterator[list[str]]:
    yield [str(entry["number"] or "left out"), entry["level"], entry["id"], entry["heading"]]
    yield from (["", "", id, "(in that list)"] for id in entry["members"])


def _warnings(letter: Letter, stored: Comments, file: Path) -> Iterator[str]:
    for id in unmatched_ids(letter, stored):
        advice = suggest(id, letter.points) if letter.comments else ""
        yield f'No comment has the id "{id}", so that edit does nothing. {advice}'
    for point in letter.to_look_at:
        yield wrapped(f"Look again at {name_of(letter, point)}. {why_look_again(point)}")
        if point.proposal:
            yield wrapped(f"Now proposed: {point.proposed_text}", "  ")
        yield wrapped(f'To keep yours, write "basis: {point.basis}" under {point.key[-1]}.', "  ")
    if letter.to_look_at:
        yield f"Or decide with: mlappraise review {as_typed(file)}"
