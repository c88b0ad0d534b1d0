"""What importing a sheet into a folder would do to each file. Nothing is written here."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain, count
from pathlib import Path

from mlappraise.base.digests import short_digest
from mlappraise.base.errors import InputError
from mlappraise.base.file_names import FileNames, slug
from mlappraise.base.files import real_path
from mlappraise.base.model import validate
from mlappraise.base.yaml_text import as_text, document
from mlappraise.intake.sheets.fingerprint import Fingerprint
from mlappraise.intake.sheets.importing import Imported
from mlappraise.intake.sheets.mapping import Choices
from mlappraise.intake.sheets.records import YEAR
from mlappraise.intake.sheets.saved_mapping import SavedChoices, SheetMapping, choices_in, mapping_values
from mlappraise.intake.sheets.sheet_file import SheetFile
from mlappraise.intake.sheets.updating.merging import Difference, Merge
from mlappraise.intake.sheets.updating.record import ImportedStudy, Source, sources_in
from mlappraise.intake.sheets.updating.same_study import Traits, is_another_paper, same_names, same_studies
from mlappraise.intake.sheets.updating.values import Values
from mlappraise.study.editing import StudyFile
from mlappraise.study.schema import STUDY_SUFFIXES, Study
from mlappraise.synthesis.labels import name_of


class Action(StrEnum):
    ADD = "add"
    MERGE = "merge"
    REMOVE = "remove"
    """Its rows are gone, and nobody has worked on its file."""
    STAY = "stay"
    """Its rows are gone, but somebody has."""
    STAY_DELETED = "stay-deleted"
    UNREADABLE = "unreadable"


@dataclass
class StudyPlan:
    action: Action
    path: Path
    name: str
    values: Values | None = None
    """The sheet's, with the file's id."""
    sheet_id: str = ""
    earlier: ImportedStudy | None = None
    file: StudyFile | None = None
    merge: Merge | None = None
    """None where the file is just what the sheet says."""
    problem: str = ""

    @property
    def differences(self) -> list[Difference]:
        return self.merge.differences if self.merge else []

    @property
    def is_untouched(self) -> bool:
        """The file is still, to the letter, what an import wrote."""
        if not (self.file and self.earlier):
            return False
        return self.file.text == document(self.earlier.values | {"id": self.earlier.id})


@dataclass
class FolderPlan:
    folder: Path
    source: Source
    studies: list[StudyPlan] = field(default_factory=list)
    strangers: list[Path] = field(default_factory=list)
    """Files that no recorded import wrote, and that are none of the sheet's studies."""

    def note_choices(
        self, sheet: SheetFile, choices: Sequence[Choices], typed: Sequence[Choices] = ()
    ) -> None:
        self.source.mapping = as_text(mapping_values(sheet.tables, choices))
        self.source.options = as_text(mapping_values(sheet.tables, typed)) if typed else {}

    @property
    def changes_files(self) -> bool:
        return any(
            study.action in (Action.ADD, Action.REMOVE) or any(not found.kept for found in study.differences)
            for study in self.studies
        )

    @property
    def digest(self) -> str:
        """Changes with the sheet and with any file, so that only what was shown is confirmed."""
        states = [
            (study.action, study.path, study.values, study.file and study.file.revision)
            for study in self.studies
        ]
        return short_digest(repr(states))


def source_of(
    sheet: SheetFile,
    sources: Iterable[Source],
    studies: Sequence[Study] | None = None,
    *,
    is_correction: bool = False,
) -> Source | None:
    """The earlier import that this sheet corrects: by its cells, or by its name and one of its studies.

    Where the person says that it `is_correction`, its headers stand in for its name.
    """
    fingerprint, ranked = Fingerprint(sheet), []
    ids, raters = {study.id for study in studies or ()}, {slug(study.rater or "") for study in studies or ()}
    for source in sources:
        known = [study.values for study in source.studies.values()]
        overlap = len(ids & {values.get("id") for values in known})
        own_raters = {slug(values.get("rater", "")) for values in known} - {""}
        is_another_raters = bool(own_raters and raters - {""}) and not own_raters & raters
        likeness = fingerprint.likeness("" if is_another_raters else source.fingerprint)
        has_its_name = Path(source.name).stem.lower() == sheet.path.stem.lower()
        is_akin = likeness.has_headers and (is_correction or fingerprint.is_named_after(source.name))
        if likeness.is_same_sheet or ((has_its_name or is_akin) and (overlap or studies is None)):
            ranked.append(((has_its_name, sum(likeness), overlap), source))
    return max(ranked, key=lambda entry: entry[0])[1] if ranked else None


def earlier_choices(sheet: SheetFile, folder: Path, saved: SavedChoices) -> list[Choices]:
    """What was chosen for the sheet when it was imported into the folder, so that it needs no repeating.

    Notes on those that no longer fit are added to `saved`.
    """
    source = source_of(sheet, sources_in(folder), is_correction=True)
    values = {} if not source else source.options if saved.path else source.mapping
    choices, notes = choices_in(validate(SheetMapping, values), sheet.tables)
    saved.notes += notes
    return choices


def plan_import(
    imported: Imported, folder: Path, *, is_correction: bool = False, taken: Collection[str] = ()
) -> FolderPlan:
    """Where a paper has several raters, each gets a folder, as `compare` takes them.

    `taken` are the ids of other papers, in folders that are listed together with this one.
    """
    if folder.is_file() or folder.suffix.lower() in STUDY_SUFFIXES:
        raise InputError("The output must be a folder: each study gets a file in it.", source=folder)
    sheet, sources = imported.sheet, sources_in(folder)
    keys = {known.key for known in sources}
    source = source_of(sheet, sources, imported.studies, is_correction=is_correction)
    source = source or Source(key=next(str(n) for n in count(1) if str(n) not in keys), name="")
    now = {"name": sheet.path.name, "fingerprint": str(Fingerprint(sheet)), "read_as": imported.read_as}
    plan = FolderPlan(folder, source.model_copy(update=now))
    of_other_sheets = {folder / name for other in sources if other is not source for name in other.studies}
    subfolders = _subfolders(imported.studies)
    recorded = {folder / name: study for name, study in source.studies.items() if _is_inside(name)}
    files = _Files(folder, {*subfolders, *(path.parent.name for path in recorded if path.parent != folder)})
    recorded = files.followed(recorded)
    traits = dict(enumerate(map(Traits, imported.values)))
    pairs = same_studies(
        {path: Traits(study.values) for path, study in recorded.items()}, traits, is_recorded=True
    )
    paths = {position: path for path, position in pairs.items()}
    if left := {position: own for position, own in traits.items() if position not in paths}:
        found = same_studies(files.unrecorded(recorded), left, is_recorded=False)
        paths |= {position: path for path, position in found.items()}
    claimed = {*recorded, *paths.values()}
    for position, (study, values) in enumerate(zip(imported.studies, imported.values, strict=True)):
        path, id = paths.get(position), study.id
        if path is None:
            path, id = _free_place(study, folder, subfolders[position], claimed, files, taken)
            claimed.add(path)
        one = StudyPlan(
            Action.ADD, path, name_of(study), as_text(values) | {"id": id}, study.id, recorded.get(path)
        )
        plan.studies.append(_compared(one, files, path in of_other_sheets))
    for path, earlier in recorded.items():
        if path not in pairs and path in files.paths:
            plan.studies.append(_left_over(path, earlier, files, path in of_other_sheets))
    plan.strangers = sorted(files.paths - claimed - of_other_sheets)
    return plan


class _Files:
    """The study files of the folder and of its raters' folders, each opened once at most."""

    def __init__(self, folder: Path, subfolders: Iterable[str]) -> None:
        folders = {folder, *(folder / name for name in subfolders)}
        found = (path for inside in folders for path in inside.glob("[!.]*"))
        self.paths = {path for path in found if path.suffix.lower() in STUDY_SUFFIXES}
        self._root = real_path(folder)
        self._opened: dict[Path, StudyFile | InputError] = {}

    def open(self, path: Path) -> StudyFile | InputError:
        if path not in self._opened:
            try:
                if not real_path(path).is_relative_to(self._root):
                    raise InputError("It is a link that leads out of the folder.")
                self._opened[path] = StudyFile.open(path)
            except InputError as error:
                self._opened[path] = error
        return self._opened[path]

    def unrecorded(self, recorded: Iterable[Path]) -> dict[Path, Traits]:
        opened = map(self.open, sorted(self.paths - set(recorded)))
        return {
            file.path: Traits(file.tree | {"id": file.study.id})
            for file in opened
            if isinstance(file, StudyFile)
        }

    def followed(self, recorded: dict[Path, ImportedStudy]) -> dict[Path, ImportedStudy]:
        """By where each file is now: one that was renamed is known by its id and rater."""
        if recorded.keys() <= self.paths:
            return recorded
        moved = {(traits.id, traits.rater): path for path, traits in self.unrecorded(recorded).items()}
        return {
            path if path in self.paths else moved.pop((study.id, Traits(study.values).rater), path): study
            for path, study in recorded.items()
        }


def _is_inside(name: str) -> bool:
    """Folders are passed around, so a record must not lead to a file elsewhere."""
    path = Path(name)
    is_inside = not path.anchor and len(path.parts) <= 2 and not any(part[0] == "." for part in path.parts)
    return is_inside and path.suffix.lower() in STUDY_SUFFIXES


def _subfolders(studies: list[Study]) -> list[str]:
    """One for each study: its rater's, or none if no paper has two raters."""
    if len({study.id for study in studies}) == len(studies):
        return [""] * len(studies)
    raters, names = [(study.rater or "no rater").lower() for study in studies], FileNames()
    # In order of name, so that sorting the sheet moves nobody to another's folder.
    folders = {rater: names.new(rater) for rater in sorted(set(raters))}
    return [folders[rater] for rater in raters]


def _free_place(
    study: Study, folder: Path, subfolder: str, claimed: set[Path], files: _Files, taken: Collection[str]
) -> tuple[Path, str]:
    """A new study's file and id. A file that is there, and is plainly another's, makes it take the next."""
    for id in chain([study.id], (f"{study.id}-{number}" for number in count(2))):
        path = folder / subfolder / f"{id}.yaml"
        other = files.open(path) if path in files.paths else None
        other_rater = isinstance(other, StudyFile) and other.study.rater
        if study.rater and other_rater and slug(other_rater) != slug(study.rater) and not subfolder:
            return _free_place(study, folder, FileNames().new(study.rater), claimed, files, taken)
        is_namesake = isinstance(other, StudyFile) and is_another_paper(
            Traits(other.tree), Traits(study.model_dump(include={"title", "doi"}))
        )
        if path not in claimed and not is_namesake and id not in taken:
            break
    return path, id


def _compared(plan: StudyPlan, files: _Files, is_of_other_sheet: bool) -> StudyPlan:
    earlier, values = plan.earlier, plan.values or {}
    if plan.path not in files.paths and not plan.path.exists():
        plan.action = Action.STAY_DELETED if earlier else Action.ADD
        plan.values = values | {"id": earlier.id} if earlier else values
    elif isinstance(file := files.open(plan.path), InputError):
        plan.action, plan.problem = Action.UNREADABLE, str(file.problems[0])
    else:
        plan.action, plan.file, plan.values = Action.MERGE, file, values | {"id": file.study.id}
        title, in_file = plan.values["title"], file.study.title
        if is_of_other_sheet and _is_short_for(title, name_of(file.study)):
            plan.values["title"], plan.name = in_file, name_of(file.study)
        if file.text != document(plan.values):
            # A value that counts as imported gives way to the sheet's.
            replaced = {"title": in_file} if _is_short_for(in_file, plan.name) else {}
            imported = earlier.values if earlier else replaced if is_of_other_sheet else None
            plan.merge = Merge(imported, earlier.names if earlier else {}, plan.values, file.tree)
    return plan


def _is_short_for(title: str, name: str) -> bool:
    """Whether one sheet's title, such as `Peng et al.`, says no more than another's name, `Peng 2020`."""
    return bool(YEAR.search(name) and same_names([slug(title)], [slug(name)]))


def _left_over(path: Path, earlier: ImportedStudy, files: _Files, is_of_other_sheet: bool) -> StudyPlan:
    file = files.open(path)
    if isinstance(file, InputError):
        return StudyPlan(Action.STAY, path, path.stem, earlier=earlier)
    plan = StudyPlan(Action.STAY, path, name_of(file.study), earlier=earlier, file=file)
    plan.action = Action.REMOVE if plan.is_untouched and not is_of_other_sheet else Action.STAY
    return plan
