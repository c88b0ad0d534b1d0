"""Writing a sheet's studies to a folder: the new ones alone, or its corrections too."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from mlappraise.base.errors import InputError
from mlappraise.base.files import write_atomically
from mlappraise.base.set_aside import place_aside, set_aside
from mlappraise.base.yaml_text import document
from mlappraise.intake.sheets.updating.planning import Action, FolderPlan, StudyPlan
from mlappraise.intake.sheets.updating.record import ImportedStudy, remember
from mlappraise.study.editing import StudyFile
from mlappraise.study.reading import parse_study, read_study_text

Overrule = Callable[[StudyPlan, int | None], bool]
"""Whether the sheet wins over the file: in a study's difference of this number, or as to the whole file."""


@dataclass
class Saved:
    written: list[Path] = field(default_factory=list)
    unchanged: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)
    """These differ from the sheet, and were left as they are."""
    updated: list[Path] = field(default_factory=list)
    removed: list[Path] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """Why files could not be updated."""


def add_studies(plan: FolderPlan) -> Saved:
    """Writes the files that are missing, and changes none that is there."""
    saved, settled = Saved(), []
    for study in plan.studies:
        if study.values is None:
            continue
        if study.action in (Action.ADD, Action.STAY_DELETED):
            saved.written.append(StudyFile.create(study.path, study.values).path)
        elif study.differences or study.problem:
            saved.kept.append(study.path)
            continue
        else:
            saved.unchanged.append(study.path)
        settled.append(study)
    _record(plan, settled, {study.path for study in settled if study.merge}, saved)
    return saved


def update_studies(plan: FolderPlan, overrules: Overrule = lambda *_: False) -> Saved:
    """The record is written last. After a kill, files that are ahead of it simply agree with the sheet."""
    saved, settled, spliced = Saved(), [], set()
    for study in plan.studies:
        try:
            if study.values is None:
                if study.action is Action.REMOVE or overrules(study, None):
                    if study.file and read_study_text(study.path) != study.file.text:
                        raise InputError("It was changed elsewhere meanwhile.")
                    set_aside(study.path, plan.folder)
                    saved.removed.append(study.path)
                continue
            if study.action is Action.UNREADABLE:
                raise InputError(study.problem)
            if study.file:
                if _update(study, study.file, plan.folder, overrules, saved):
                    spliced.add(study.path)
            elif study.action is Action.ADD or overrules(study, None):
                saved.written.append(StudyFile.create(study.path, study.values).path)
            settled.append(study)
        except InputError as error:
            saved.kept.append(study.path)
            saved.problems.append(f"{study.name} was left as it is. {error.problems[0]}")
    _record(plan, settled, spliced, saved)
    return saved


def _update(study: StudyPlan, file: StudyFile, folder: Path, overrules: Overrule, saved: Saved) -> bool:
    """Returns whether the file keeps its own names and layout, and was not written afresh."""
    merge = None if study.is_untouched and study.differences else study.merge
    chosen = [found for at, found in enumerate(study.differences) if not found.kept or overrules(study, at)]
    text = merge.applied_to(file.text, chosen) if merge else document(study.values or {})
    if text != file.text:
        edited = StudyFile(file.path, text, parse_study(text, file.path))
        if any(found.kept for found in chosen):
            write_atomically(place_aside(file.path, folder), file.text)
        file.replace_with(edited)
    (saved.unchanged if text == file.text else saved.updated).append(file.path)
    return merge is not None


def _record(plan: FolderPlan, settled: list[StudyPlan], spliced: set[Path], saved: Saved) -> None:
    """A study that was not brought in line keeps its earlier entry, so that it can be next time."""
    entries = {study.path: study.earlier for study in plan.studies if study.earlier}
    entries |= {study.path: _entry(study, study.path in spliced) for study in settled}
    present = sorted(entries.keys() - set(saved.removed))
    studies = {path.relative_to(plan.folder).as_posix(): entries[path] for path in present}
    if studies or plan.source.studies:
        remember(plan.folder, plan.source.model_copy(update={"studies": studies}))


def _entry(study: StudyPlan, is_spliced: bool) -> ImportedStudy:
    values, earlier = study.values or {}, study.earlier
    entry = ImportedStudy(values=values | {"id": study.sheet_id}, id=values["id"])
    if is_spliced and earlier and study.is_untouched:
        # Only the order of rows has changed, and the file must still be known as untouched.
        entry.values = earlier.values | {"id": study.sheet_id}
    elif is_spliced and study.merge:
        for section, names in study.merge.names.items():
            if other := {name: in_file for name, in_file in names.items() if name != in_file}:
                entry.names[section] = other
        entry.is_adopted = (not earlier or earlier.is_adopted) and any(
            found.kept for found in study.differences
        )
    return entry
