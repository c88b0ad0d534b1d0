"""Who votes: each person once, and nobody left out without a word."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from mlappraise.appraisal.opening import appraise_file
from mlappraise.base.errors import InputError
from mlappraise.base.file_names import slug
from mlappraise.checklist.schema import Checklist
from mlappraise.settings import Settings
from mlappraise.study.schema import Study
from mlappraise.synthesis.raters.votes import Rater, folded_name
from mlappraise.synthesis.reply_fit import Other, checklist_named, handed_out, is_about, mismatch
from mlappraise.synthesis.same_paper import signature_of
from mlappraise.synthesis.study_paths import other_kind
from mlappraise.synthesis.titles import titles_are_alike


@dataclass(frozen=True)
class LeftOut:
    rater: Rater
    other: Other
    message: str


@dataclass(frozen=True)
class Roll:
    """The files and replies at hand. Whatever is not among `raters` is named in one of the other lists."""

    raters: list[Rater]
    errors: list[InputError] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)


def read_raters(paths: Sequence[Path], checklists: Sequence[str] | None, settings: Settings) -> Roll:
    """Of study files. One that cannot be read is listed in `errors`."""
    appraisals, errors = {}, []
    for path in paths:
        try:
            appraisals[path] = appraise_file(path, checklists, settings)
        except InputError as error:
            if error.source != path:
                raise
            if not other_kind(path):
                errors.append(error)
    by_folder = _has_a_folder_for_each_rater({path: found.study for path, found in appraisals.items()})
    raters = [
        Rater(found.study.rater or (path.resolve().parent.name if by_folder else path.stem), path, found)
        for path, found in appraisals.items()
    ]
    return Roll(raters, errors)


def _has_a_folder_for_each_rater(studies: Mapping[Path, Study]) -> bool:
    """Rather than one folder for all, or one for each paper. It decides what an unnamed rater is called."""
    folders = {path.resolve().parent for path in studies}
    titles = {(path.resolve().parent, signature_of(study).title) for path, study in studies.items()}
    return len(folders) > 1 and not len(titles) == len(folders) < len(studies)


def without_copies(raters: Sequence[Rater], *, named_only: bool) -> tuple[list[Rater], list[str]]:
    """One paper's raters with each vote once, and a note on every copy and on namesakes.

    With `named_only`, equal files that name no rater count as two people's.
    """
    kept: dict[object, Rater] = {}
    notes, files = [], Counter(rater.study.rater for rater in raters)
    for position, rater in enumerate(raters):
        # A digest takes time, and a whole review has hundreds of files.
        may_repeat = files[rater.study.rater] > 1 and (rater.study.rater or not named_only)
        first = kept.setdefault(rater.digest if may_repeat else position, rater)
        if first is not rater:
            notes.append(f"{rater.path.name} repeats {first.path.name}, so {first.name} votes once.")
    by_name: dict[str, list[Rater]] = {}
    for rater in (rater for rater in kept.values() if rater.study.rater):
        by_name.setdefault(folded_name(rater.name), []).append(rater)
    return list(kept.values()), [*notes, *(_on_namesakes(group) for group in by_name.values() if group[1:])]


def _on_namesakes(raters: Sequence[Rater]) -> str:
    if not all(rater.sent for rater in raters):
        advice = "If one is out of date, remove it."
        return f"{len(raters)} different files are by {raters[0].name}, and each votes. {advice}"
    first = min(raters, key=lambda rater: rater.sent)
    return (
        f"{len(raters)} replies from {first.name} were filled in separately, so they count as {len(raters)} "
        f"members'. If one member answered again, remove the earlier: {first.path.name}, of {first.sent}."
    )


def is_named(rater: Rater, names: Collection[str]) -> bool:
    """By their name or their file, whatever the case and accents."""
    own = {slug(text) or text for text in (rater.name, rater.path.name, rater.path.stem, str(rater.path))}
    return any((slug(name) or name) in own for name in names)


def is_same_paper(study: Study, paper: Study) -> bool:
    """By DOI or title, or by an id with a title that is alike. An id alone is often just a file's name."""
    own, wanted = signature_of(study), signature_of(paper)
    shares_id = own.id == wanted.id and not (own.doi and wanted.doi)
    return is_about(study, paper) or (shares_id and titles_are_alike(study.title, paper.title))


def members_of(leader: Rater, roll: Roll, include: Collection[str] = (), *, everyone: bool = False) -> Roll:
    """Those who answered on the leader's paper and checklists. `include` names others who count anyway."""
    others = [
        rater
        for rater in roll.raters
        if not rater.is_consensus and rater.digest != leader.digest and rater.path != leader.path
    ]
    checklists = [assessment.checklist for assessment in leader.appraisal.assessments.values()]
    replies = (rater.study.reply for rater in others if is_about(rater.study, leader.study))
    asked = handed_out(reply.checklist for reply in replies if reply)
    usual = list(filter(None, (checklist_named(id, ()) for id in asked)))
    notes = [
        f"The replies answer {checklist.title}, which the leader's file does not use."
        for checklist in usual
        if checklist.id not in leader.appraisal.assessments
    ]
    checklists += usual
    members, left_out = [], []
    for rater in others:
        misfit = _misfit(rater, leader.study, checklists)
        is_wanted = is_named(rater, include) or (everyone and misfit and misfit.other is Other.PAPER)
        if misfit and misfit.other is not Other.VERSION and not is_wanted:
            left_out.append(misfit)
            continue
        members.append(rater)
        if misfit:
            notes.append(f"{misfit.message} It counts all the same.")
    members, copies = without_copies(members, named_only=False)
    return replace(roll, raters=members, notes=[*roll.notes, *notes, *copies], left_out=left_out)


def _misfit(rater: Rater, paper: Study, checklists: Sequence[Checklist]) -> LeftOut | None:
    study = rater.study
    if study.reply:
        found = mismatch(study, paper, checklists)
        return found and LeftOut(rater, found.other, found.message)
    if is_same_paper(study, paper):
        return None
    message = f'The file of {rater.name}, {rater.path.name}, is about another paper: "{study.title}".'
    return LeftOut(rater, Other.PAPER, message)
