"""Starting a study, and giving it its manuscript and supplements."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from mlappraise.base.errors import InputError, Problem
from mlappraise.guide.paper import UNTITLED
from mlappraise.guide.question import Choice, Edit, Question, ReviewState
from mlappraise.guide.renaming import confirm_removal
from mlappraise.intake.documents.reading import MANUSCRIPT_SUFFIXES
from mlappraise.intake.limits import MAX_MANUSCRIPT_BYTES
from mlappraise.intake.revisions import doubt_about_supplement, is_same_paper
from mlappraise.settings import Thresholds
from mlappraise.study.editing import StudyFile
from mlappraise.web.folder import Folder, NoSuchFileError
from mlappraise.web.read_manuscripts import Version, documents_at, version_of
from mlappraise.web.workspace import address_of, study_path, workspace

if TYPE_CHECKING:
    from mlappraise.intake.drafting import Draft

MAX_UPLOAD_BYTES = MAX_MANUSCRIPT_BYTES
_ANOTHER_PAPER = (
    "To start a study of its own, drop it on the home page. "
    "If it is a revision, enter its new title under Paper, and reload."
)

routes = Blueprint("intake", __name__)


class _DoubtfulSupplementError(Exception):
    """It is not kept unless the reviewer vouches for it."""


@routes.post("/new")
def new() -> ResponseReturnValue:
    folder, title = workspace().folder, request.form["title"].strip() or UNTITLED
    with folder.writing:
        created = StudyFile.create(folder.free_path(title, ".yaml"), {"title": title})
    return redirect(address_of("study", created.path), 303)


def uploaded() -> bytes:
    request.max_content_length = MAX_UPLOAD_BYTES
    return request.get_data()


@contextmanager
def stored(folder: Folder, name: str, content: bytes, suffixes: tuple[str, ...]) -> Iterator[Path]:
    """A file that turns out to be of no use is not left behind."""
    if Path(name).suffix.lower() not in suffixes:
        advice = f"Save it as one of: {', '.join(suffixes)}."
        raise InputError(Problem("This kind of file cannot be read.", advice), source=name)
    path, is_new = folder.store(name, content)
    try:
        yield path
    except InputError as error:
        if is_new:
            path.unlink()
        raise InputError(*error.problems, source=name) from error
    except _DoubtfulSupplementError:
        if is_new:
            path.unlink()
        raise


@routes.post("/attach")
def attach() -> Mapping[str, bool | str]:
    """A reply with a `question` has kept nothing. The file is to be sent again as `vouched`, or left out."""
    try:
        return add_file(study_path(), request.args["name"], uploaded(), is_vouched="vouched" in request.args)
    except _DoubtfulSupplementError as doubt:
        return {"question": f"{doubt} To start a study of its own, drop it on the home page."}


def add_file(study: Path, name: str, content: bytes, *, is_vouched: bool = True) -> dict[str, bool]:
    """Gives a study its manuscript, or else one more supplement. One that it has is screened again."""
    from mlappraise.intake.saving_drafts import (
        AnotherPaperError,
        is_revised,
        save_with_added_file,
        screen_again,
    )

    folder = workspace().folder
    beside = replace(folder, root=study.parent)
    with stored(beside, name, content, MANUSCRIPT_SUFFIXES) as path:
        present = list(manuscripts_of(study))
        try:
            if path not in present:
                if present and not is_vouched:
                    manuscript, added = documents_at([present[0], path])
                    if doubt := doubt_about_supplement(added, manuscript):
                        raise _DoubtfulSupplementError(doubt)
                draft = draft_of(*present, path)
                with folder.writing:
                    save_with_added_file(draft, path, study)
            elif is_revised(present, (file := StudyFile.open(study)).study):
                with folder.writing:
                    screen_again(present, file, workspace().settings.thresholds)
                return {"screened_again": True}
        except AnotherPaperError as error:
            raise InputError(Problem(error.problems[0].cause, _ANOTHER_PAPER)) from error
    return {}


def supplement_questions(at: ReviewState) -> Iterator[Question]:
    def remove(name: str, confirmation: str) -> Edit:
        from mlappraise.intake.saving_drafts import removing_supplement

        confirm_removal(confirmation)
        study = study_path()
        kept = [own for position, own in enumerate(at.suggested.files) if own != name or not position]
        files = [workspace().folder.file(own, MANUSCRIPT_SUFFIXES, beside=study) for own in kept]
        return Edit(removing_supplement(files, name, at.appraisal.study, at.appraisal.settings.thresholds))

    choices = [Choice(name, name) for name in at.suggested.files[1:]]
    yield Question("supplements.remove", "", "Remove a supplement", remove, choices=choices)


def replaced_manuscript(file: StudyFile) -> str:
    """A warning if another paper has taken the name of the study's manuscript since the last answer."""
    paper = next(manuscripts_of(file.path), None)
    # Copying a file can keep its time of modification, but not that of its last change of status.
    if not paper or max(paper.stat().st_mtime, paper.stat().st_ctime) <= file.path.stat().st_mtime:
        return ""
    try:
        refuse_another_paper(paper, file)
    except InputError as error:
        return str(error)
    return ""


def revised_manuscript(file: StudyFile) -> str:
    """A warning if the findings are those of an earlier version of the manuscript or a supplement."""
    if not (file.study.suggested and file.study.suggested.digests):
        return ""
    from mlappraise.intake.saving_drafts import is_revised

    advice = "The manuscript has changed since it was screened. Drop it on this page to screen it again."
    return advice if is_revised(list(manuscripts_of(file.path)), file.study) else ""


def refuse_another_paper(path: Path, file: StudyFile) -> None:
    """Raises InputError if `path` has the name of the study's manuscript, but is another paper."""
    from mlappraise.intake.saving_drafts import AnotherPaperError, is_revised

    files, suggested = list(manuscripts_of(file.path)), file.study.suggested
    is_unchanged = suggested and suggested.digests and not is_revised(files, file.study)
    if files[:1] != [path] or is_unchanged:
        return
    try:
        draft = draft_of(path)
    except InputError:
        return  # The pages of a file that cannot be drafted from can still be shown.
    if not is_same_paper(draft.suggested, file.study):
        raise InputError(Problem(AnotherPaperError(draft, file).problems[0].cause, _ANOTHER_PAPER))


def draft_of(*files: Path) -> "Draft":
    """Of a manuscript and any supplements. It is made again only when one of them has changed."""
    return _drafted(files, workspace().settings.thresholds, tuple(map(version_of, files)))


@lru_cache(maxsize=6)
def _drafted(files: tuple[Path, ...], thresholds: Thresholds, _versions: tuple[Version, ...]) -> "Draft":
    from mlappraise.intake.drafting import draft_documents

    return draft_documents(files, documents_at(files), thresholds)


def manuscripts_of(study: Path) -> Iterator[Path]:
    """Up to the first that is not at hand."""
    suggested = StudyFile.open(study).study.suggested
    try:
        for name in suggested.files if suggested else ():
            yield workspace().folder.file(name, MANUSCRIPT_SUFFIXES, beside=study)
    except NoSuchFileError:
        return
