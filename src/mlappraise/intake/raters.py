"""Everything that raters hand in, read at once: study files, replies, pasted texts and surveys' exports."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from mlappraise.appraisal.opening import appraise_checked, appraise_file
from mlappraise.base.errors import InputError
from mlappraise.base.files import each_once
from mlappraise.checklist.loading import checklists_for
from mlappraise.intake.replies.reading import (
    REPLY_SUFFIXES,
    is_reply_file,
    read_replies,
)
from mlappraise.intake.replies.repeats import answered_twice, ballot_of, is_same_reply, replaces
from mlappraise.settings import Settings
from mlappraise.study.reading import build_study
from mlappraise.synthesis.raters.roll import Roll, read_raters
from mlappraise.synthesis.raters.votes import Rater
from mlappraise.synthesis.study_paths import find_study_files


def find_handed_in(arguments: Iterable[Path], *, has_leader: bool) -> list[Path]:
    """Study files and replies, from files, folders and globs.

    In a folder with a leader, every file of a reply's kind is taken, so that a damaged one is named.
    Without one, only those that hold a reply are, since a review's folder has its papers and sheets too.
    """
    found = []
    for argument in arguments:
        for path in find_study_files([argument], also=REPLY_SUFFIXES):
            if has_leader or path == argument or not has_reply_suffix(path) or is_reply_file(path):
                found.append(path)
    return each_once(found)


def has_reply_suffix(path: Path) -> bool:
    return path.suffix.lower() in REPLY_SUFFIXES


def read_leader(path: Path, checklists: Sequence[str] | None, settings: Settings) -> Rater:
    appraisal = appraise_file(path, checklists, settings)
    return Rater(appraisal.study.rater or path.stem, path, appraisal)


def read_handed_in(
    paths: Sequence[Path], leader: Rater | None, checklists: Sequence[str] | None, settings: Settings
) -> Roll:
    """Of a member's several replies only the latest is kept, be it a text or a study file made from one."""
    roll = read_raters([path for path in paths if not has_reply_suffix(path)], checklists, settings)
    texts = [path for path in paths if has_reply_suffix(path)]
    if texts:
        paper = leader.study if leader else build_study({"title": "-"})
        in_use = checklists_for(paper, checklists or (), settings, leader.path.parent if leader else Path())
        read = read_replies(texts, leader.study if leader else None, in_use)
        roll.errors.extend(read.problems)
        roll.notes.extend(read.notes)
        for reply in read.replies:
            source = Path(reply.source)
            try:
                appraisal = appraise_checked(reply.study, source.parent, checklists, settings)
            except InputError as error:
                roll.errors.append(InputError(*error.problems, source=source))
            else:
                roll.raters.append(Rater(reply.study.rater or source.stem, source, appraisal))
    return _latest_only(roll)


def _latest_only(roll: Roll) -> Roll:
    latest: dict[object, Rater] = {}
    notes = []
    for rater in roll.raters:
        ballot = ballot_of(rater.study) if rater.study.reply else rater.path
        earlier = latest.setdefault(ballot, rater)
        if earlier is not rater and not is_same_reply(rater.study, earlier.study):
            latest[ballot] = rater if replaces(rater.study, earlier.study) else earlier
            notes.append(answered_twice(rater.study))
    return replace(roll, raters=list(latest.values()), notes=list(dict.fromkeys([*roll.notes, *notes])))
