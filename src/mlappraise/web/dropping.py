"""Files that are dropped on the home page: manuscripts, spreadsheets, study files and replies."""

from contextlib import suppress
from pathlib import Path
from typing import TypedDict

from flask import Blueprint, abort, redirect, request
from flask.typing import ResponseReturnValue
from pydantic import TypeAdapter

from mlappraise.base.digests import short_digest
from mlappraise.base.errors import InputError
from mlappraise.base.file_names import slug
from mlappraise.base.files import DATA_FOLDER, decode, replace_file, saving, write_atomically
from mlappraise.base.prose import first_few
from mlappraise.intake.documents.reading import MANUSCRIPT_SUFFIXES
from mlappraise.intake.grids.reading import SHEET_SUFFIXES, read_tables
from mlappraise.intake.revisions import is_same_paper
from mlappraise.intake.stored_findings import DIGEST_LENGTH
from mlappraise.intake.supplements import papers_by_supplement
from mlappraise.study.reading import parse_study, read_study
from mlappraise.study.schema import STUDY_SUFFIXES, Study
from mlappraise.synthesis.labels import name_of
from mlappraise.web.backup import BACKUP_SUFFIX, files_in, restore
from mlappraise.web.dropped_studies import copy_of, other_versions
from mlappraise.web.former import forget_contents, note_content
from mlappraise.web.intake import add_file, draft_of, manuscripts_of, stored, uploaded
from mlappraise.web.papers import ListedPaper, paper_with
from mlappraise.web.removal import keep_copies, remove_studies
from mlappraise.web.returning import ReturningWork
from mlappraise.web.workspace import address_of, home_at, workspace

UPLOAD_SUFFIXES = tuple(dict.fromkeys((*MANUSCRIPT_SUFFIXES, *SHEET_SUFFIXES, *STUDY_SUFFIXES)))
EXAMPLES = DATA_FOLDER / "examples"
_NAMES = TypeAdapter(list[str])

routes = Blueprint("dropping", __name__)


class Taken(TypedDict, total=False):
    """What became of a dropped file."""

    address: str
    """The page to go on at."""
    study: str
    """The file that its supplements join. Without it, that of `address`."""
    notes: list[str]
    replies: list[tuple[str, str]]
    """Who answered, and on which paper."""
    question: str
    """Nothing was kept. The file is to be sent again with `versions`, as `replace` or `both`."""


@routes.post("/example")
def example() -> ResponseReturnValue:
    source = next((each for each in EXAMPLES.iterdir() if each.name == request.form["name"]), None)
    if not source or not source.is_file():
        abort(404)
    return redirect(_take(source.name, source.read_bytes()).get("address", "home"), 303)


@routes.post("/upload")
def upload() -> Taken:
    """The file is the whole body. As part of a form, it would be spooled to the system's temporary folder."""
    name, folder = request.args["name"], workspace().folder
    if paper := request.args.get("supplement_of"):
        study = folder.file(paper, STUDY_SUFFIXES)
        add_file(study, name, uploaded())
        return {"address": address_of("study", study)}
    return _take(name, uploaded())


@routes.post("/supplements")
def supplements() -> dict[str, str]:
    """For files that are dropped together: by each supplement's name, that of its paper."""
    return papers_by_supplement(_NAMES.validate_json(request.get_data()))


def _take(name: str, content: bytes) -> Taken:
    from mlappraise.web.dropped_replies import take_replies

    current, suffix = workspace(), Path(name).suffix.lower()
    if suffix == BACKUP_SUFFIX:
        return _take_backup(name, content)
    if suffix in STUDY_SUFFIXES:
        return take_study(name, content)
    if taken := take_replies(current, name, content):
        address = home_at(taken.files[0]) if taken.files else "home"
        return {"address": address, "replies": taken.added, "notes": taken.notes}
    if suffix in MANUSCRIPT_SUFFIXES and (known := _drafted_from(content)):
        return _rated_before(known)
    with stored(current.folder, name, content, UPLOAD_SUFFIXES) as path:
        if path.suffix in MANUSCRIPT_SUFFIXES:
            return _study_of(path)
        read_tables(path)
        return {"address": address_of("import", path)}


def _take_backup(name: str, content: bytes) -> Taken:
    """Work that comes back from the other edition may take the place of its earlier state."""
    current, versions = workspace(), request.args.get("versions")
    folder, label = current.folder, f"the files that {name} replaced"
    files, notes = files_in(name, content, UPLOAD_SUFFIXES)
    with folder.writing:
        changed, renamed = {}, []
        if versions != "both":
            work = ReturningWork(folder, files).aligned()
            files, changed, renamed = work.files, work.changed(), work.renamed(current.ratings())
        if (changed or renamed) and not versions:
            earlier = sorted([*changed, *renamed], key=lambda path: path.suffix not in STUDY_SUFFIXES)
            names = first_few(list(map(folder.name_of, earlier)), between=", ")
            return {"question": f"{name} holds another version of files that are here: {names}."}
        if changed:
            keep_copies(folder, changed, label)
            forget_contents(folder.root, set(map(folder.name_of, changed)))
            for path, raw in changed.items():
                write_atomically(path, raw)
        notes[:0] = restore(folder, name, files)
        # Last, so that their manuscripts are known to be still in use.
        if renamed:
            remove_studies(current, renamed, label)
    if changed or renamed:
        notes.append("The earlier versions are now under Removed.")
    return {"address": "home", "notes": notes}


def take_study(name: str, content: bytes, *, is_members: bool = False) -> Taken:
    """A member's file that names no rater is never the leader's, though drafting gives both one name."""
    current, versions, notes = workspace(), request.args.get("versions"), []
    folder, earlier = current.folder, []
    with folder.writing:
        # Storing it says what is wrong with a file that cannot be read.
        with suppress(InputError):
            study = parse_study(decode(content), slug(Path(name).stem))
            if same := copy_of(current, study):
                note = f"{name} was here already, as {folder.name_of(same)}, and counts once."
                return {"address": home_at(same), "study": folder.name_of(same), "notes": [note]}
            earlier = other_versions(current, study) if study.rater or not is_members else []
            if earlier and not versions:
                whose = f"the rating by {study.rater}" if study.rater else "the version"
                return {"question": f"{name} differs from {whose} that is here."}
        with stored(folder, name, content, UPLOAD_SUFFIXES) as path:
            study = current.open(path).appraisal.study
        if earlier and versions == "replace":
            path = _in_place_of(earlier, path, slug(Path(name).stem), study)
            notes.append(f"The earlier file of {study.rater or name_of(study)} is now under Removed.")
        forget_contents(folder.root, [folder.name_of(path)])
        note_content(folder.root, study, folder.name_of(path))
    # Opening a colleague's rating would unblind one's own.
    stays_home = notes or paper_with(path, current.papers()).blind
    address = home_at(path) if stays_home else address_of("study", path)
    return {"address": address, "study": folder.name_of(path), "notes": notes}


def _in_place_of(earlier: list[Path], new: Path, stem: str, study: Study) -> Path:
    """Returns where the new file is. It keeps the name that it came with, by which a consensus knows it."""
    current, label = workspace(), f"{name_of(study)}, as {study.rater or 'you'} rated it earlier"
    if namesake := next((path for path in earlier if slug(path.stem) == stem), None):
        keep_copies(current.folder, [namesake], label)
        with saving(namesake):
            replace_file(new, namesake)
    if others := [path for path in earlier if path != namesake]:
        remove_studies(current, others, label)
    return namesake or new


def _drafted_from(content: bytes) -> ListedPaper | None:
    """The paper whose manuscript has these bytes, under whatever name."""
    digest = short_digest(content, DIGEST_LENGTH)
    for paper in workspace().papers():
        if digest == paper.lead.digest.manuscript_digest:
            manuscript = next(manuscripts_of(Path(paper.lead.file)), None)
            if manuscript and manuscript.read_bytes() == content:
                return paper
    return None


def _rated_before(paper: ListedPaper) -> Taken:
    """Whoever drops it again may be another rater, who must not be shown the first one's answers."""
    study = Path(paper.lead.file)
    if len(paper.ratings) == 1 and paper.lead.digest.is_untouched_draft:
        return {"address": address_of("study", study)}
    address = f"{address_of('second-rating', study)}&dropped=1"
    return {"address": address, "study": workspace().folder.name_of(study)}


def _study_of(manuscript: Path) -> Taken:
    """A study that names the manuscript is returned to, unless another paper has taken that name since."""
    from mlappraise.intake.saving_drafts import save_draft

    current, draft = workspace(), draft_of(manuscript)
    with current.folder.writing:
        for paper in current.papers():
            study = Path(paper.lead.file)
            names_it = study.parent == manuscript.parent and manuscript.name in paper.lead.digest.manuscripts
            if names_it and is_same_paper(draft.suggested, read_study(study)):
                return _rated_before(paper)
        created = save_draft(draft, current.folder.free_path(manuscript.stem, ".yaml"))
    return {"address": address_of("study", created.path)}
