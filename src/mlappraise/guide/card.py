"""The main result as one card: as drafted and corrected until it is accepted, and then as the file has it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from mlappraise.base.errors import InputError, KeyPath
from mlappraise.base.yaml_edit import Changes
from mlappraise.guide import card_sources
from mlappraise.guide.card_parts import PARTS, made_primary, parts_of, with_events, written
from mlappraise.guide.draft_wording import position_of
from mlappraise.guide.drafts import accepted_drafts, moved, result_values
from mlappraise.guide.naming import known_model
from mlappraise.guide.other_row import row_named, row_of_outcome, row_of_scores
from mlappraise.guide.question import ReviewState
from mlappraise.guide.renaming import replacing_model
from mlappraise.guide.results import headline_changes, new_result
from mlappraise.guide.retyped import place_of, source_of_scores, with_new_place
from mlappraise.guide.scored_rows import clashes_of
from mlappraise.guide.staging import Staged
from mlappraise.study.fields import NOT_STATED
from mlappraise.study.rows import Row
from mlappraise.study.suggested import SuggestedResult, lists_settings

_OF_THE_STUDY = ("outcome", "population", "inputs", "task")
_OF_THE_PAPER = (*_OF_THE_STUDY, "training", "training_events", "candidate_predictors")
"""Corrections that still hold when another result is put on the card."""


@dataclass(frozen=True)
class Card:
    at: ReviewState
    staged: Staged
    """The study with this result in it."""
    position: int
    draft: SuggestedResult | None
    """What it was read from. None if it is typed."""
    is_pending: bool = False
    """It is a draft that counts for nothing yet."""
    withheld: str = ""
    """The drafted size, if it was left blank because the scores do not fit it."""
    texts: dict[str, str] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "texts", parts_of(self.staged, self.row))

    @property
    def row(self) -> Row:
        return self.staged.rows[self.position]

    @property
    def source(self) -> SuggestedResult | None:
        """The draft that prints its scores, which is another or none if they were typed over."""
        return self.draft and source_of_scores(self.at.suggested, self.draft, self.row.result)

    def acceptance(self) -> Changes:
        if not (self.draft and self.is_pending):
            return {}
        return self.staged.changes | moved(self.at.suggested, {"accepted": [self.draft]})

    def correction(self, name: str, text: str) -> Changes:
        """Kept beside the draft until that is accepted. Raises InputError if the text does not suit."""
        if text == self.texts.get(name) and not (name == "task" and not self.staged.typed("task")):
            return {}
        if other := self._row_meant(name, text):
            return self._turning_to(other, {} if name == "label" else {name: text})
        if name in _OF_THE_STUDY and not self.is_pending:
            return {(name,): text}  # A blank card need not become a result for these.
        study, model = self.staged.study, self.row.result.model
        is_drafted_name = name == "model" and self.draft and not self.is_pending
        if is_drafted_name and model and text and known_model(study, text) in (None, model):
            return replacing_model(study, model, text)
        after = written(self.staged, self.position, name, text)
        row = after.rows[self.position]
        if not self.is_pending:
            return (
                with_new_place(self.at, self.position, after.changes) if name == "scores" else after.changes
            )
        # The other count is kept as the reviewer saw it, where a new guess could otherwise take its place.
        pairs = ([size, part.events] for size, part in PARTS.items() if part.events)
        names = next((pair for pair in pairs if name in pair), [name])
        corrected = {key: PARTS[key].read(after, row) or NOT_STATED for key in names}
        if name == "scores" and self.draft:
            corrected["where"] = place_of(source_of_scores(self.at.suggested, self.draft, row.result))
        corrected = self._counts_at_stake(corrected) | corrected
        return {("suggested", "results", 0, "corrected", key): text for key, text in corrected.items()}

    def _row_meant(self, name: str, text: str) -> SuggestedResult | None:
        """Another row of its table. Typing over the card would lose one row, and give the other twice."""
        suggested, draft = self.at.suggested, self.draft
        if draft and name == "label":
            return row_named(suggested, draft, text)
        if not (draft and self.is_pending):
            return None
        if name == "scores":
            result = written(self.staged, self.position, name, text).rows[self.position].result
            other = row_of_scores(suggested, draft, result)
        else:
            other = row_of_outcome(suggested, draft, text) if name == "outcome" else None
        return other if other in suggested.results else None

    def _turning_to(self, other: SuggestedResult, typed: dict[str, str]) -> Changes:
        """What the reviewer typed goes along to the other row, and what we guessed does not."""
        assert self.draft
        waiting = self.at.suggested.results
        if not (self.is_pending and other in waiting):
            held = [row for row, draft in accepted_drafts(self.at.appraisal.study).items() if draft == other]
            return self.showing_row(held[0]) if held else self._adding(other)
        kept = {
            key: text
            for key, text in (self.draft.corrected or {}).items()
            if key not in ("label", "scores", "where")
        }
        swapped = {
            0: other.model_copy(update={"corrected": kept | typed or None}),
            waiting.index(other): self.draft.model_copy(update={"corrected": None}),
        }
        return _in_places(swapped)

    def _adding(self, draft: SuggestedResult) -> Changes:
        staged = _with_draft(self.at, draft, {})[0]
        return _as_headline(staged, len(staged.rows) - 1) | moved(self.at.suggested, {"accepted": [draft]})

    def _counts_at_stake(self, corrected: dict[str, str]) -> dict[str, str]:
        """The counts on show that would be withheld after this correction. Once seen, they must stay."""
        assert self.draft
        if not _with_draft(self.at, self.draft, (self.draft.corrected or {}) | corrected)[1]:
            return {}
        return {key: text for key in ("n", "events") if (text := self.texts.get(key))}

    def showing(self, draft: SuggestedResult) -> Changes:
        """The changes that put another waiting draft on the card."""
        waiting = self.at.suggested.results
        if not (self.draft and self.is_pending):
            return self._adding(draft)
        kept = {name: text for name, text in (self.draft.corrected or {}).items() if name in _OF_THE_PAPER}
        chosen = draft.model_copy(update={"corrected": (draft.corrected or {}) | kept or None})
        return _in_places({0: chosen, waiting.index(draft): self.draft})

    def showing_row(self, position: int) -> Changes:
        return _as_headline(Staged(self.at.tree), position)


def card_of(at: ReviewState) -> Card:
    """The headline result, or else the likeliest draft, or else a blank to type into."""
    study, staged = at.appraisal.study, Staged.of(at)
    if headline := at.appraisal.headline:
        return Card(at, staged, headline.position, accepted_drafts(study).get(headline.position))
    for draft in at.suggested.results[:1]:
        try:
            staged, withheld = _with_draft(at, draft, draft.corrected or {})
        except InputError:
            break  # It was edited by hand into something that no result can hold.
        return Card(at, staged, 0, draft, is_pending=True, withheld=withheld)
    return Card(at, staged.after(new_result(study, {"headline": True})), 0, None)


def _in_places(drafts: Mapping[int, SuggestedResult]) -> Changes:
    return {
        ("suggested", "results", position): draft.model_dump(exclude_defaults=True)
        for position, draft in drafts.items()
    }


def _as_headline(staged: Staged, position: int) -> dict[KeyPath, Any]:
    marks = headline_changes(staged.rows, position)
    model = staged.rows[position].result.model
    return staged.after({**marks, **(made_primary(staged, model) if model else {})}).changes


def _with_draft(at: ReviewState, draft: SuggestedResult, corrected: Mapping[str, str]) -> tuple[Staged, str]:
    """The study with the draft added, and its size if that is a guess that would make its scores clash."""
    texts = {
        name: "" if text == NOT_STATED and name != "validation" else text
        for name, text in corrected.items()
        if name in PARTS
    }
    staged = _filled(at, draft, texts)
    counts = {key: str(draft.values[key]) for key in ("n", "events") if key in draft.values}
    guessed = {key: "" for key in counts if key not in texts and position_of(counts[key], draft) is None}
    thresholds, position = at.appraisal.settings.thresholds, len(staged.rows) - 1
    if guessed and (clashes := clashes_of(staged.study, thresholds).get(position)):
        without = _filled(at, draft, texts | guessed | {"events": texts.get("events", "")})
        if clashes - clashes_of(without.study, thresholds).get(position, set()):
            return without, with_events(counts.get("n", ""), counts.get("events"))
    return staged, ""


def _filled(at: ReviewState, draft: SuggestedResult, corrected: Mapping[str, str]) -> Staged:
    suggested, values = at.suggested, result_values(draft)
    position = len(at.appraisal.rows)
    facts = {fact.key: fact.value for fact in reversed(suggested.facts)}
    texts: dict[str, str] = {key: str(values.pop(key)) for key in ("sample", "n", "events") if key in values}
    texts |= {"validation": str(values.get("validation", "")), **corrected}
    # Events that have outlived a correction of n show that the rows are still the drafted ones.
    is_same = "events" in texts and texts["events"] == draft.values.get("events")
    sizes = [texts.get("n", ""), *([str(draft.values.get("n", ""))] if is_same else [])]
    names = (size.paper_name for n in sizes for size in card_sources.sizes_of(suggested, n))
    if name := next(filter(None, names), None):
        texts.setdefault("sample", name)
    staged = _with_model(at, draft, values, texts)
    training = card_sources.training_size(suggested, texts.get("n", ""))
    guesses = {name: facts.get(name) for name in ("outcome", "population", "inputs", "candidate_predictors")}
    if card_sources.may_be_a_marker(staged.rows[position]):
        guesses["candidate_predictors"] = None
    guesses["task"] = None if staged.typed("task") else facts.get("task", staged.study.task)
    guesses["training"] = with_events(training.n, training.events) if training else None
    for name in PARTS:
        shown = parts_of(staged, staged.rows[position])
        is_blank = name == "task" or shown.get(name) == ""
        text = None if name == "model" else texts.get(name, guesses.get(name) if is_blank else None)
        if text is not None and (name in shown or name in ("label", "averaged", "sample")):
            staged = written(staged, position, name, text)
    return staged


def _with_model(
    at: ReviewState, draft: SuggestedResult, values: Mapping[str, Any], texts: Mapping[str, str]
) -> Staged:
    """The study with the draft's values as a result, of the model that is corrected or else drafted."""
    staged, position = Staged(at.tree), len(at.appraisal.rows)

    def added(model: object) -> Staged:
        return staged.after(new_result(staged.study, {**values, "model": model, "headline": True}))

    if corrected := texts.get("model"):
        return added(corrected)
    if "scores" in texts:
        # Scores that the paper gives for another model take that one's name.
        retyped = written(added(None), position, "scores", texts["scores"]).rows[position].result
        source = source_of_scores(at.suggested, draft, retyped)
        draft = source if source and "model" in source.values else draft
    printed = None if lists_settings(str(draft.values.get("model"))) else draft.values.get("model")
    name = None if staged.study.models else card_sources.model_name(at.suggested, draft)
    # The printed name makes the model's key, by which the rest of its table finds it.
    staged = added(printed or name)
    return written(staged, position, "model", name) if printed and name and name != printed else staged
