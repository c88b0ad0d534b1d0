"""A colleague's study file that is dropped on the home page: each is kept once."""

from contextlib import suppress
from pathlib import Path

from mlappraise.base.errors import InputError
from mlappraise.study.reading import read_study
from mlappraise.study.schema import STUDY_SUFFIXES, Study
from mlappraise.synthesis.same_paper import (
    Signature,
    citations_of,
    group_by_paper,
    signature_of,
    was_made_from,
)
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


def is_same_rating(signature: Signature, study: Study) -> bool:
    """Whether the study is that very file, worked on elsewhere: one id, paper and rater, be it unnamed."""
    is_same_file = was_made_from(signature, study.id, citations_of(study))
    return is_same_file and signature.rater == signature_of(study).rater and not study.reply


def other_versions(current: Workspace, study: Study) -> list[Path]:
    """The files in which the same rater has rated the same paper."""
    files, signature = current.ratings(), signature_of(study)
    if itself := [Path(file.file) for file in files if is_same_rating(file.signature, study)]:
        return itself
    if not signature.rater:
        return []
    # As somebody else's, so that a DOI or title joins it to the paper whatever its id.
    groups = group_by_paper([signature._replace(rater="\0"), *(file.signature for file in files)])
    same_paper = (files[position - 1] for position in groups[0][1:])
    return [
        Path(file.file)
        for file in same_paper
        if file.signature.rater == signature.rater
        and (file.signature.title == signature.title or (signature.doi and file.signature.doi))
    ]
