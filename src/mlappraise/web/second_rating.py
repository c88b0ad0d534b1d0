"""A blind rating of a paper that somebody has rated already."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.base.errors import InputError
from mlappraise.base.file_names import MAX_NAME_LENGTH, slug
from mlappraise.checklist.loading import built_in_ids, is_path
from mlappraise.checklist.schema import CORE
from mlappraise.checklist.scopes import checklist_id
from mlappraise.guide.paper import citation_changes
from mlappraise.intake.revisions import is_same_paper
from mlappraise.study.editing import StudyFile
from mlappraise.study.schema import Study
from mlappraise.study.suggested import Suggested
from mlappraise.web.intake import draft_of, manuscripts_of
from mlappraise.web.workspace import Workspace


def blind_values(current: Workspace, first: Path) -> dict[str, Any]:
    """What a second rating starts with: the paper's citation, the checklists in use, and a fresh draft.

    The first file's own suggestions would tell which of them its rater accepted, corrected or left out.
    """
    review = current.open(first)
    study, suggested = review.appraisal.study, _fresh_draft(first, review.appraisal)
    citation = {key: getattr(study, key) for key in ("title", "id", "shown_as", "authors", "year", "doi")}
    return {
        **citation,
        **{str(key[0]): value for key, value in citation_changes(review.at).items()},
        "blind": True,
        "checklists": _checklists(study) or None,
        "suggested": suggested and suggested.model_dump(exclude_defaults=True),
    }


def start_rating(current: Workspace, first: Path, values: dict[str, Any], rater: str) -> Path:
    """The new file stands beside the first, whose manuscript and checklist files it shares."""
    paper = slug(values["shown_as"] or values["id"])[: MAX_NAME_LENGTH // 2]
    path = current.folder.free_path(f"{paper} {rater}", ".yaml", first.parent)
    return StudyFile.create(path, {"title": values["title"], "rater": rater, **values}).path


def _fresh_draft(first: Path, appraisal: Appraisal) -> Suggested | None:
    if files := list(manuscripts_of(first)):
        with suppress(InputError):
            suggested = draft_of(*files).suggested
            return suggested if is_same_paper(suggested, appraisal.study) else None
    return None


def _checklists(study: Study) -> list[str]:
    """An answer to a built-in checklist puts it in use, though the file does not list it."""
    answered = [checklist_id(key) for key in (*study.answers, *study.judgements)]
    missing = {id for id in answered if id not in built_in_ids()}
    listed = (name for name in study.checklists if is_path(name) or name not in missing)
    return list(dict.fromkeys([*listed, *(id for id in answered if id not in (*missing, CORE))]))
