"""A colleague's study file that is dropped on the home page: each is kept once."""

from contextlib import suppress
from pathlib import Path

from mlappraise.base.errors import InputError
from mlappraise.study.reading import read_study
from mlappraise.study.schema import STUDY_SUFFIXES, Study
from mlappraise.synthesis.same_paper import group_by_paper, signature_of
from mlappraise.web.former import content_key, read_former
from mlappraise.web.workspace import Workspace


def copy_of(current: Workspace, study: Study) -> Path | None:
    """The file that holds this very rating, or that did before it was renamed or worked on here."""
    key, signature = content_key(study), signature_of(study)
    with suppress(InputError):
        path = current.folder.file(read_former(current.folder.root).contents.get(key, ""), STUDY_SUFFIXES)
        if study.rater in (None, read_study(path).rater):
            return path
    alike = (
        Path(rating.file)
        for rating in current.ratings()
        if rating.signature._replace(id=signature.id) == signature
    )
    return next((path for path in alike if content_key(read_study(path)) == key), None)


def other_versions(current: Workspace, study: Study) -> list[Path]:
    """The files in which the same rater has rated the same paper."""
    if not (signature := signature_of(study)).rater:
        return []
    files = current.ratings()
    # As somebody else's, so that a DOI or title joins it to the paper whatever its id.
    groups = group_by_paper([signature._replace(rater="\0"), *(file.signature for file in files)])
    same_paper = (files[position - 1] for position in groups[0][1:])
    return [
        Path(file.file)
        for file in same_paper
        if file.signature.rater == signature.rater
        and (file.signature.title == signature.title or (signature.doi and file.signature.doi))
    ]
