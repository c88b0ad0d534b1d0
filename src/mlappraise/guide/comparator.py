"""Which model is the simple one that the main model should beat."""

import re
from collections.abc import Iterator

from mlappraise.base.yaml_edit import Changes
from mlappraise.guide.accepting import adding_drafts
from mlappraise.guide.drafted import are_together
from mlappraise.guide.drafts import moved
from mlappraise.guide.naming import model_named
from mlappraise.guide.question import Choice, Edit, Offer, Question, ReviewState
from mlappraise.guide.renaming import joining_models
from mlappraise.guide.results import result_changes, validation_changes, validation_text
from mlappraise.guide.retyped import standing_draft
from mlappraise.guide.scored_rows import clashes_of
from mlappraise.guide.staging import Staged
from mlappraise.study.fields import NOT_STATED
from mlappraise.study.rows import Row
from mlappraise.study.suggested import SuggestedResult

_SIMPLE = re.compile(r"\b(?:score|scale|index|criteria|baseline|comparator|logistic|logreg|lr|cox)\b")
_COMPARING = re.compile(r"\b(?:significant(?:ly)? differen\w+|compared (?:with|to)|than|versus|vs)\b")
_UNNAMED = "baseline model"
_MOST_UNNAMED = 4
# No model's key has a colon.
_NONE, _SAME, _DRAFT, _APART = "none:", "same:", "draft:", "apart:"


def comparator_questions(at: ReviewState, section: str) -> Iterator[Question]:
    """Asked once there is another score to set against the main one."""
    study, headline = at.appraisal.study, at.appraisal.headline
    if not headline:
        return
    main, unnamed = headline.result.model, _unnamed_beside(at)
    rows = (row for row in at.appraisal.rows if row.discrimination and row.result.model != main)
    others = {row.result.model: row.model_name or "" for row in rows if row.result.model}
    if not (others or unnamed):
        return

    unplaced = {key: row for key in others if (row := _unplaced_result(at, key, headline))}

    def choices_for(key: str) -> Iterator[Choice]:
        """A row of the main result's table is taken to be on its people. Of any other, the reviewer says."""
        row = unplaced.get(key)
        is_same = row or any(
            own.test == headline.test for own in at.appraisal.rows if own.result.model == key
        )
        is_said = row or (is_same and study.models[key].baseline)
        yield Choice(key, f"{others[key]}, on the same people" if is_said else others[key])
        is_alike = row and _is_in_same_table(row, headline) and row.validation in (None, headline.validation)
        if row and (study.models[key].baseline or not is_alike):
            yield Choice(f"{_APART}{key}", f"{others[key]}, on other people or not stated")

    def choose(value: str, _: str) -> Edit:
        chosen = value.removeprefix(_APART)
        marks: Changes = {("models", key, "baseline"): (key == chosen) if value else None for key in others}
        if row := unplaced.get(value):
            return Edit({**marks, **_on_same_people(at, row, headline)})
        if value.startswith(_DRAFT):
            return Edit({**marks, **_as_baseline(at, unnamed[int(value.removeprefix(_DRAFT))])})
        if value == _NONE and not others:
            return Edit(moved(at.suggested, {"left_out": unnamed}))
        return Edit({} if value == _SAME else marks)

    def join(key: str, _: str) -> Edit:
        return Edit(joining_models(study, str(main), key) if key else {})

    is_answered = any(at.typed(("models", key, "baseline")) for key in others)
    named = (f"{_APART}{key}" if key in unplaced else key for key in others if study.models[key].baseline)
    own_words = set(_SIMPLE.findall((headline.model_name or "").lower()))
    simple = [key for key, name in others.items() if set(_SIMPLE.findall(name.lower())) - own_words]
    models = [Choice(key, name) for key, name in others.items()]
    same = Question("comparator.same", section, "Which is the main model too?", join, choices=models)
    own = standing_draft(at) if unnamed else None
    scores = (
        f"{headline.discrimination_name} {_score(draft)}, in the same "
        + ("sentence" if own and draft.quote == own.quote else "paragraph")
        for draft in unnamed
    )
    yield Question(
        "comparator",
        section,
        "Which model is the simple comparator?",
        choose,
        value=next(named, _NONE if is_answered else ""),
        hint="An existing score or a plain regression, which the main model should beat.",
        choices=(
            *(choice for key in others for choice in choices_for(key)),
            *(Choice(f"{_DRAFT}{number}", score) for number, score in enumerate(scores)),
            Choice(_NONE, "None of these", "n"),
            *([Choice(_SAME, "One is the main model, by another name", "m", opens=same)] if models else []),
        ),
        offers=[Offer(key, "its name") for key in simple[:1]],
        passages=unnamed[:1] or None,
        # A main model that is itself simple has no simpler one to beat.
        settled=bool(own_words) and not (simple or unnamed),
        quick=True,
    )


def _unplaced_result(at: ReviewState, model: str, headline: Row) -> Row | None:
    """The model's score to set against the main one, if nothing says on whom it was scored."""
    rows = [row for row in at.appraisal.rows if row.result.model == model and row.discrimination]
    if any(_is_set_beside(row, headline) for row in rows):
        return None
    rows = [
        row
        for row in rows
        if row.result.sample in (None, NOT_STATED, headline.result.sample)
        # A model's only row in the main result's table may have been given its validation by a wrong guess.
        and (
            row.validation in (None, headline.validation)
            or (len(rows) == 1 and _is_in_same_table(row, headline))
        )
        and row.n in (None, headline.n)
        and row.result.outcome == headline.result.outcome
    ]
    rows = [row for row in rows if _is_in_same_table(row, headline)] or rows
    rows = [row for row in rows if row.label == headline.label] or rows
    return rows[0] if len(rows) == 1 else None


def _is_in_same_table(row: Row, headline: Row) -> bool:
    return row.result.where == headline.result.where and "table" in (row.result.where or "").lower()


def _is_set_beside(row: Row, headline: Row) -> bool:
    """Whether the letter compares the two already."""
    is_beside = _is_in_same_table(row, headline) and row.result.sample == NOT_STATED
    return row.test == headline.test or (is_beside and row.validation == headline.validation)


def _on_same_people(at: ReviewState, row: Row, headline: Row) -> Changes:
    """A row of the same table goes without the counts if its scores clash with them: they are our guess."""
    main, thresholds = headline.result, at.appraisal.settings.thresholds
    tested = validation_changes(row, validation_text(main))
    counts = {key: Staged(at.tree).typed("results", headline.position, key) for key in ("n", "events")}
    placed = {**tested, **result_changes(row.position, {"sample": main.sample, **counts})}
    before, after = (
        clashes_of(Staged(at.tree).after(changes).study, thresholds).get(row.position, set())
        for changes in (tested, placed)
    )
    return tested if after - before and _is_in_same_table(row, headline) else placed


def _score(draft: SuggestedResult) -> object:
    return draft.values.get("auc") or draft.values.get("c_index")


def _unnamed_beside(at: ReviewState) -> list[SuggestedResult]:
    """Scores without a model's name: of "0.60, 0.64 and 0.65, respectively", or of a comparison close by."""
    main = standing_draft(at)
    if not (main and _score(main)):
        return []
    return [
        draft
        for draft in at.suggested.results
        if (
            draft.quote == main.quote
            or ("model" not in draft.values and _COMPARING.search(draft.quote) and are_together(main, draft))
        )
        and draft != main
        and _score(draft)
        and draft.values.get("model") in (None, main.values.get("model"))
        and all(draft.values.get(key) == main.values.get(key) for key in ("validation", "sample", "label"))
    ][:_MOST_UNNAMED]


def _as_baseline(at: ReviewState, draft: SuggestedResult) -> Changes:
    named = draft.model_copy(update={"values": draft.values | {"model": _UNNAMED}})
    key = model_named(at.appraisal.study, _UNNAMED)[0]
    added = adding_drafts(at, [named]) | {("models", key, "baseline"): True}
    return added | moved(at.suggested, {"accepted": [draft]})
