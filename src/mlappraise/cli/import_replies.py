"""`import` for members' replies: the form's files, pasted messages and surveys."""

from collections.abc import Sequence
from pathlib import Path

from mlappraise.base.errors import InputError
from mlappraise.base.prose import counted, first_few
from mlappraise.base.set_aside import REMOVED_FOLDER
from mlappraise.checklist.loading import checklists_for, load_checklist
from mlappraise.cli.options import Format
from mlappraise.cli.output import bulleted, show, show_json, table
from mlappraise.intake.replies.reading import is_reply_file, read_replies, reply_files
from mlappraise.intake.replies.saving import SavedReplies, save_replies
from mlappraise.intake.replies.studies import ReadReply
from mlappraise.settings import DEFAULT_SETTINGS
from mlappraise.study.reading import read_study
from mlappraise.study.schema import Study
from mlappraise.synthesis.reply_fit import is_about


def are_messages(path: Path) -> bool:
    """True of a folder, and of a text with replies. A sheet is told by its tables, once it is open."""
    return path.is_dir() or (path.suffix.lower() in (".txt", ".eml") and is_reply_file(path))


def import_replies(
    paths: Sequence[Path], study: Path | None, names: Sequence[str], output: Path | None, style: Format
) -> None:
    """Saves all that can be read, and then raises InputError if any reply could not be."""
    leader = read_study(study) if study else None
    if study and leader:
        checklists = checklists_for(leader, names, DEFAULT_SETTINGS, study.parent)
    else:
        checklists = [load_checklist(name) for name in names]
    files = []
    for path in paths:
        if not (found := reply_files(path, checklists) if path.is_dir() else [path]):
            raise InputError("There are no replies here.", source=path)
        files += found
    read = read_replies(files, leader, checklists)
    saved = save_replies(read.replies, output) if output else SavedReplies()
    mismatches = [reply.mismatch.message for reply in read.replies if reply.mismatch]
    mismatches += [] if leader else _differences(read.replies)
    notes = list(dict.fromkeys([*mismatches, *read.notes, *saved.notes]))
    if style is Format.JSON:
        unused: dict[str, object] = {"columns": [], "left_out": [], "kept": []}
        show_json(
            {"studies": [reply.values for reply in read.replies], **unused, **vars(saved), "notes": notes}
        )
    elif read.replies:
        show(table([("Member", "Expected AUC", "Answers", "Paper"), *map(_row, read.replies)], "  ") + "\n")
        if notes:
            show(bulleted("Notes", notes) + "\n")
        show(f"Read {counted(len(read.replies), 'reply', 'replies')}. {_outcome(saved, bool(output))}")
    if read.problems:
        raise InputError(*map(str, read.problems))


def _differences(replies: Sequence[ReadReply]) -> list[str]:
    """Without a leader's file none is the odd one. A lone rater's many papers need no remark."""
    by_paper: dict[str, list[Study]] = {}
    by_checklist: dict[str, list[Study]] = {}
    for study in (reply.study for reply in replies):
        title = next((title for title, group in by_paper.items() if is_about(study, group[0])), study.title)
        by_paper.setdefault(title, []).append(study)
        if study.reply and study.reply.checklist:
            by_checklist.setdefault(study.reply.checklist, []).append(study)
    if len({reply.study.rater for reply in replies}) == 1:
        return []
    return [
        f"The replies {differ}: {first_few([_with_raters(name, group) for name, group in groups.items()])}."
        for differ, groups in (
            ("are about different papers", by_paper),
            ("answer different checklists", by_checklist),
        )
        if len(groups) > 1
    ]


def _with_raters(name: str, studies: Sequence[Study]) -> str:
    raters = first_few([study.rater or "" for study in studies], between=", ")
    return f"{name} ({raters})"


def _row(reply: ReadReply) -> tuple[str, ...]:
    study = reply.study
    answers = sum(bool(given.answer) for group in study.answers.values() for given in group.values())
    title = study.title if len(study.title) <= 40 else f"{study.title[:39]}…"
    return study.rater or "", str(study.expected.auc or "–"), str(answers), title


def _outcome(saved: SavedReplies, is_saved: bool) -> str:
    if not is_saved:
        return "Nothing was written: add -o DIR to save them."
    parts = [f"Wrote {counted(len(saved.written), 'file')}"]
    parts += [f"moved {len(saved.removed):,} earlier to {REMOVED_FOLDER}"] if saved.removed else []
    parts += [f"{len(saved.unchanged):,} had been imported before"] if saved.unchanged else []
    return f"{'; '.join(parts)}."
