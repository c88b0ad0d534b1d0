"""Searching the manuscript for a sentence to quote."""

from functools import cached_property
from pathlib import Path

from mlappraise.base.errors import InputError
from mlappraise.guide.entries import page_of
from mlappraise.guide.question import Choice, Citation, Edit, Question
from mlappraise.study.editing import StudyFile
from mlappraise.study.suggested import Passage

QUOTE = "quote"
SEARCH_KEY = "/"


class Manuscript:
    """With its supplements. They are read at the first search."""

    def __init__(self, file: StudyFile) -> None:
        self._study = file.study
        self._paths: list[Path] = []
        for name in file.study.suggested.files if file.study.suggested else ():
            if not (path := file.path.parent / name).is_file():
                break
            self._paths.append(path)

    @property
    def is_at_hand(self) -> bool:
        return bool(self._paths)

    @cached_property
    def _sentences(self) -> list[Passage]:
        from mlappraise.intake.documents.reading import read_document
        from mlappraise.intake.saving_drafts import is_revised
        from mlappraise.intake.searching import sentence_passages

        if is_revised(self._paths, self._study):
            raise InputError(f'The paper has changed. Quit, and run "mlappraise review" on {self._paths[0]}.')
        documents = (read_document(path, is_supplement=path != self._paths[0]) for path in self._paths)
        return [passage for document in documents for passage in sentence_passages(document)]

    def menu_for(self, words: str) -> Question:
        """The value of each choice is a `Citation` in JSON."""
        from mlappraise.intake.searching import MOST_SHOWN, matching

        if not (found := matching(self._sentences, words)):
            raise InputError("No sentence has these words.")
        hint = f"The first {MOST_SHOWN} of {len(found)}." if len(found) > MOST_SHOWN else ""
        choices = [_choice(passage) for passage in found[:MOST_SHOWN]]
        return Question(QUOTE, "Search", "Quote which?", lambda *_: Edit({}), hint=hint, choices=choices)


def _choice(passage: Passage) -> Choice:
    where = page_of([passage]) or ("Supplement" if passage.file else "")
    label = f"“{passage.quote}”" + (f" ({where})" if where else "")
    return Choice(Citation(where=where, quote=passage.quote).model_dump_json(), label)
