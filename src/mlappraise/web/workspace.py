"""What every request works on: the folder, and what has been read from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from flask import current_app, request

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.appraisal.opening import appraise_file
from mlappraise.base.errors import InputError
from mlappraise.base.files import read_text
from mlappraise.base.yaml_tree import MAX_YAML_BYTES
from mlappraise.guide.history import History
from mlappraise.guide.review import Review
from mlappraise.rendering.document import render_html
from mlappraise.settings import Settings
from mlappraise.study.schema import STUDY_SUFFIXES
from mlappraise.synthesis.batch.running import ScoredFile, Unscored
from mlappraise.web.folder import Folder
from mlappraise.web.listing import ListedStudy, Listing
from mlappraise.web.papers import ListedPaper, Rating, papers_of


@dataclass
class Workspace:
    folder: Folder
    checklists: Sequence[str]
    settings: Settings
    listing: Listing = field(default_factory=Listing)
    _latest: Review | None = None
    _histories: dict[Path, History] = field(default_factory=dict)

    def open(self, path: Path) -> Review:
        history = self._histories.get(path, ())
        self._latest = review = Review.open(path, self.checklists, self.settings, history)
        return review

    def review(self, path: Path) -> Review:
        """As the file stands now. A run of answers to one study does not appraise it twice for each."""
        latest = self._latest
        if latest and latest.file.path == path and latest.file.text == read_text(path, MAX_YAML_BYTES):
            return latest
        return self.open(path)

    def keep(self, saved: Review) -> Review:
        """Remembers a state that has just been saved, and the way back from it."""
        self._latest, self._histories[saved.file.path] = saved, saved.history
        return saved

    def appraise(self, path: Path) -> Appraisal:
        return appraise_file(path, self.checklists, self.settings)

    def outcomes(self) -> list[ScoredFile[ListedStudy] | Unscored]:
        return self.listing.outcomes(self.folder, self.checklists, self.settings)

    def ratings(self) -> list[Rating]:
        """The study files that can be opened."""
        return [outcome for outcome in self.outcomes() if isinstance(outcome, ScoredFile)]

    def papers(self) -> list[ListedPaper]:
        return papers_of(self.outcomes())

    def describe(self, error: InputError) -> str:
        return str(InputError(*error.problems, source=error.source and self.folder.name_of(error.source)))


def workspace() -> Workspace:
    current: Workspace = current_app.extensions["workspace"]
    return current


def study_path() -> Path:
    """The study file that the request is about."""
    return workspace().folder.file(request.args.get("file", ""), STUDY_SUFFIXES)


def address_of(page: str, path: Path) -> str:
    return f"{page}?{urlencode({'file': workspace().folder.name_of(path)})}"


def home_at(study: Path) -> str:
    """The home page, with this study in sight."""
    return f"home?{urlencode({'at': workspace().folder.name_of(study)})}"


def render_page(template: str, /, **context: Any) -> str:
    current = workspace()
    return render_html(f"web/{template}.html.j2", current.settings, folder=current.folder, **context)
