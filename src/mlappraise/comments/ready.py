"""The ready comments as they are offered for one study. None counts for anything until it is added."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.base.errors import InputError
from mlappraise.base.words import words_of
from mlappraise.base.yaml_edit import Changes
from mlappraise.checklist.ready_comments import ReadyComment, ready_comments
from mlappraise.comments.arranging import Comment, Letter, Point
from mlappraise.comments.editing import Operation, operation_changes
from mlappraise.comments.names import is_a_method, main_result, model_called
from mlappraise.study.comments import OWN_PREFIX
from mlappraise.study.fields import Validation
from mlappraise.study.precision import classes_of
from mlappraise.study.rows import NEW_DATA, RESAMPLED, Row
from mlappraise.study.suggested import FindingPlace, Passage, Topic

MOST_SUGGESTED = 6
_SMALL_SPLIT = 2000
"""In rows. A larger test set leaves little to the luck of the split."""
_AMPLE_EVENTS = 500
_RARE = 0.2
_MANY_RESULTS = 20
_RUN_IN_HEADING = re.compile(r"(?i)^(?:background|objectives?|methods|results|findings|conclusions?): ")


class State(NamedTuple):
    reason: str
    holds: Callable[[Row, Appraisal], object]
    """From the main result."""


def _is_small_split(main: Row, appraisal: Appraisal) -> bool:
    has_more = any(row.validation in (*RESAMPLED, *NEW_DATA) for row in _of_main_model(appraisal))
    return not has_more and (main.n or 0) < _SMALL_SPLIT


def _gives_accuracy_of_rare_outcome(main: Row, _: Appraisal) -> bool:
    return "accuracy" in main.metrics and bool(main.n and main.events and main.events < _RARE * main.n)


def _has_unjustified_size(main: Row, appraisal: Appraisal) -> bool:
    """Nobody asks this of a very large study."""
    suggested = appraisal.study.suggested
    is_silent = suggested and suggested.has_topics and Topic.SAMPLE_SIZE not in suggested.reported
    return bool(is_silent) and (main.events or (main.n or 0) // 10) < _AMPLE_EVENTS


def _gives_apparent_too(main: Row, appraisal: Appraisal) -> bool:
    return main.is_held_out and any(row.is_on_training_data for row in _of_main_model(appraisal))


def _of_main_model(appraisal: Appraisal) -> list[Row]:
    return appraisal.findings.case.main_rows


def _has_small_external_sample(_: Row, appraisal: Appraisal) -> bool:
    external = (row for row in _of_main_model(appraisal) if row.validation is Validation.EXTERNAL)
    sizes = [classes.smaller if (classes := classes_of(row)) else row.n and row.n // 2 for row in external]
    enough = appraisal.settings.thresholds.test_class_size
    return bool(sizes) and all(size and size < enough for size in sizes)


def _lacks_operating_point(main: Row, appraisal: Appraisal) -> bool:
    rows = _of_main_model(appraisal)
    return "auc" in main.metrics and not any(row.cells or "sensitivity" in row.metrics for row in rows)


STATES = {
    "small-external": State("Each external sample has few in its smaller class.", _has_small_external_sample),
    "no-operating-point": State("The main model has an AUC but no sensitivity.", _lacks_operating_point),
    "several-per-person": State(
        "The main result has more records than people.",
        lambda main, _: main.sample.subjects and main.sample.subjects < (main.sample.n or 0),
    ),
    "unjustified-size": State("We found no calculation of the sample size.", _has_unjustified_size),
    "apparent-too": State("Some results are from the training data.", _gives_apparent_too),
    "small-split": State("The main model was not resampled or tested on new data.", _is_small_split),
    "external": State(
        "The main result is from external validation.", lambda main, _: main.validation is Validation.EXTERNAL
    ),
    "internal": State(
        "The main model was not tested on new data.",
        lambda _, appraisal: not any(row.validation in NEW_DATA for row in _of_main_model(appraisal)),
    ),
    "accuracy-of-rare-outcome": State(
        "The main result gives accuracy, and under a fifth have the outcome.", _gives_accuracy_of_rare_outcome
    ),
    "many-results": State(
        f"There are {_MANY_RESULTS} or more results.",
        lambda _, appraisal: len(appraisal.rows) >= _MANY_RESULTS,
    ),
}


@dataclass(frozen=True)
class OfferedComment:
    ready: ReadyComment
    text: str
    """With the study's own names."""
    passage: Passage | None
    """The sentence that suggests it."""
    reason: str
    """What suggests it, where no sentence does."""
    added: Comment | None
    """The comment of the letter that holds it."""

    @property
    def id(self) -> str:
        return self.ready.id

    @property
    def shown(self) -> tuple[object, ...]:
        place = self.added and (self.added.id, self.added.number)
        return self.id, self.text, repr(self.passage), self.reason, place

    def matches(self, typed: str) -> bool:
        searched = f"{self.ready.group} {self.ready.heading} {self.text}".lower()
        return all(word in searched for word in typed.lower().split())


class Library:
    def __init__(self, appraisal: Appraisal, letter: Letter) -> None:
        self._appraisal, self._letter = appraisal, letter
        self._own_by_heading = {point.heading: point for point in letter.points.values() if point.is_own}
        self.offers = {ready.id: self._offer(ready) for ready in ready_comments()}

    @cached_property
    def suggested(self) -> list[OfferedComment]:
        """The likeliest first. One that was added keeps its place, so that the list holds still."""
        prompted = (offer for offer in self.offers.values() if offer.passage or offer.reason)
        fresh = (offer for offer in prompted if offer.added or not self._is_said(offer.ready))
        return sorted(fresh, key=lambda offer: offer.ready.rank)[:MOST_SUGGESTED]

    @property
    def waiting(self) -> int:
        """How many of the suggested ones are not in the letter."""
        return sum(not offer.added for offer in self.suggested)

    @property
    def others(self) -> dict[str, list[OfferedComment]]:
        """By group."""
        groups: dict[str, list[OfferedComment]] = {}
        for offer in self.offers.values():
            if offer not in self.suggested:
                groups.setdefault(offer.ready.group, []).append(offer)
        return groups

    def matching(self, typed: str) -> list[OfferedComment]:
        """Those with the phrase in their heading first, then those with its words there, then the rest."""
        words = typed.lower().split()

        def distance(offer: OfferedComment) -> tuple[bool, bool]:
            heading = offer.ready.heading.lower()
            return " ".join(words) not in heading, not all(word in heading for word in words)

        offers = (*self.suggested, *(offer for group in self.others.values() for offer in group))
        return sorted((offer for offer in offers if offer.matches(typed)), key=distance)

    @property
    def digest(self) -> int:
        """Changes whenever what is shown of the other comments does."""
        others = (offer for offers in self.others.values() for offer in offers)
        return hash(tuple(offer.shown for offer in others))

    def adding(self, id: str, *, is_quoted: bool = False) -> Changes:
        """One that was added and dropped comes back as the reviewer left it."""
        if not (offer := self.offers.get(id)):
            raise InputError("There is no such ready comment.")
        if offer.added:
            raise InputError(f"This is comment {offer.added.number} of your letter already.")
        point = self._point_of(offer.ready)
        if point and point.text:
            comment = self._letter.comment_of(point)
            is_merged = comment and comment.id != point.id
            return operation_changes(
                self._letter, point.id, Operation.UNMERGE if is_merged else Operation.RESTORE
            )
        ready = offer.ready
        citation = _citation(offer.passage) if is_quoted and offer.passage else {}
        entry = {
            "heading": ready.heading,
            **citation,
            "text": offer.text,
            "item": ready.item,
            "level": ready.level,
        }
        key = point.key if point else ("comments", "own", id)
        return {key: {name: value for name, value in entry.items() if value}}

    def _point_of(self, ready: ReadyComment) -> Point | None:
        """The heading finds one that was renamed, as in a consensus of several raters."""
        return self._letter.points.get(OWN_PREFIX + ready.id) or self._own_by_heading.get(ready.heading)

    def _offer(self, ready: ReadyComment) -> OfferedComment:
        suggested, state = self._appraisal.study.suggested, STATES.get(ready.when or "")
        headline = self._appraisal.headline
        applies = not state or bool(headline and state.holds(headline, self._appraisal))
        point = self._point_of(ready)
        comment = self._letter.comment_of(point) if point else None
        return OfferedComment(
            ready,
            ready.text.replace("{model}", self._model),
            passage=suggested.cues.get(ready.id) if suggested and applies else None,
            reason=state.reason if state and applies and not ready.cues else "",
            added=comment if comment and comment.number else None,
        )

    @cached_property
    def _model(self) -> str:
        """Only a name that stands alone, as `LACE` does. A method may serve several models."""
        main = main_result(self._appraisal)
        name = (main.model.name or main.model.algorithm) if main and not main.model.baseline else None
        is_proper = name and not is_a_method(name) and " " not in name and name[1:] != name[1:].lower()
        return model_called(main) if main and is_proper else "the model"

    @cached_property
    def _letter_words(self) -> str:
        """Of its comments, without what they quote from the manuscript."""
        points = (point for comment in self._letter.numbered for point in comment.points if point.lines)
        parts = (part for point in points for part in (point.heading, *point.text.split('"')[::2]))
        return f" {' '.join(words_of(' '.join(parts)))} "

    def _is_said(self, ready: ReadyComment) -> bool:
        terms = (f" {term[:-1]}" if term.endswith("*") else f" {term} " for term in ready.said)
        return any(term in self._letter_words for term in terms)


def _citation(passage: Passage) -> dict[str, str]:
    place = FindingPlace(quote=passage.quote, page=passage.page, file=passage.file)
    return {"where": place.cited().removeprefix("p. "), "quote": _RUN_IN_HEADING.sub("", passage.quote)}
