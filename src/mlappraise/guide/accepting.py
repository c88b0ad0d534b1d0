"""Adding drafted results beside the main one, each with only those counts that are no guess."""

from collections.abc import Mapping, Sequence
from typing import Any

from mlappraise.base.errors import KeyPath
from mlappraise.base.yaml_edit import Changes
from mlappraise.guide.draft_wording import position_of
from mlappraise.guide.drafts import accepted_drafts, is_of_other_cohort, is_of_other_row, result_values
from mlappraise.guide.naming import known_model, new_sample
from mlappraise.guide.question import ReviewState
from mlappraise.guide.results import new_result, with_sample_label
from mlappraise.guide.retyped import source_of_scores, standing_draft
from mlappraise.guide.scored_rows import clashes_of
from mlappraise.guide.staging import Staged
from mlappraise.study.metrics import METRICS, metric_keys
from mlappraise.study.printed import count_or_none
from mlappraise.study.rows import Row
from mlappraise.study.schema import Study
from mlappraise.study.suggested import SuggestedResult

Values = Mapping[str, Any]


def adding_drafts(at: ReviewState, drafts: Sequence[SuggestedResult]) -> dict[KeyPath, Any]:
    """A draft that the study holds already is not added again.

    Each shares a sample that the reviewer has confirmed if it seems to be of the same rows, unless its
    scores would then clash: that may be the paper's slip, but it may be our guess.
    """
    thresholds, headline = at.appraisal.settings.thresholds, at.appraisal.headline
    assert headline, "the main result comes first"
    main = standing_draft(at) or accepted_drafts(at.appraisal.study).get(headline.position)
    new = [_like_main(at, draft, main, headline) for draft in drafts]
    new = [(values, sample) for values, sample in new if not _is_held(at, values)]
    staged = _added(at, new)
    if not any(sample for _, sample in new) or not (clashes := clashes_of(staged.study, thresholds)):
        return staged.changes
    without = clashes_of(_added(at, [(values, None) for values, _ in new]).study, thresholds)
    doubted = {position for position, rules in clashes.items() if rules - without.get(position, set())}
    numbered = enumerate(new, len(at.appraisal.rows))
    return _added(at, [(values, None if row in doubted else key) for row, (values, key) in numbered]).changes


def _like_main(
    at: ReviewState, draft: SuggestedResult, main: SuggestedResult | None, headline: Row
) -> tuple[Values, str | None]:
    """Its values, with the card's corrections where they apply, and the key of its likely sample."""
    study, values = at.appraisal.study, result_values(draft)
    own = result_values(main) if main else {}
    guessed = [key for key in ("n", "events") if position_of(str(values.get(key, "")), draft) is None]
    # Counts that were guessed for one row say nothing of another, once that is the main one.
    is_apart = main and is_of_other_row(main, draft) and "n" in guessed and "n" not in own
    if own and all(values.get(key) == own.get(key) for key in ("where", "validation", "averaged")):
        values["averaged"] = headline.result.averaged
    drafted_counts = count_or_none(values.get("n")), count_or_none(values.get("events"))
    samples = (key for key, sample in study.samples.items() if (sample.n, sample.events) == drafted_counts)
    sample = next(samples, None) if drafted_counts[0] and not is_apart else None
    if main and is_of_other_cohort(main, draft):
        # Its size may be only the main result's, guessed again.
        sample = None if sample == headline.result.sample else sample
    elif own and _is_same_test(values, own):
        has_same_rows = all(values.get(key) == own.get(key) for key in ("n", "events")) and (
            "n" in own or values.get("label") == own.get("label")
        )
        if has_same_rows and headline.result.sample in study.samples:
            sample = headline.result.sample
        if has_same_rows or values.get("where") == own.get("where"):
            values["validation"] = headline.validation
    # A name that was corrected to another drafted model's was misplaced, and not misspelled.
    is_misplaced = _is_replaced(at, main, headline) or any(
        model.name != own.get("model") and known_model(study, model.name) == headline.result.model
        for model in at.suggested.models
    )
    if "model" not in values or (values["model"] == own.get("model") and not is_misplaced):
        values["model"] = headline.model_name
    return {key: value for key, value in values.items() if key not in guessed}, sample


def _is_replaced(at: ReviewState, main: SuggestedResult | None, headline: Row) -> bool:
    """Whether both the name and the scores were typed over, so that the draft was of another model."""
    is_renamed = main and "model" in (main.corrected or {})
    return bool(main and is_renamed and source_of_scores(at.suggested, main, headline.result) != main)


def _is_same_test(values: Values, main: Values) -> bool:
    names = {values.get("sample"), main.get("sample")} - {None}
    return values.get("validation") == main.get("validation") and len(names) < 2


def _is_held(at: ReviewState, values: Values) -> bool:
    """Whether it was typed or pasted before. Two accepted rows of a table may well have the same scores."""
    study = at.appraisal.study
    scores = {key: value for key, value in values.items() if key in METRICS}
    model, drafted = known_model(study, str(values.get("model") or "")), accepted_drafts(study)
    return bool(scores) and any(
        position not in drafted
        and result.model == model
        and scores.items() <= metric_keys(result.metrics).items()
        for position, result in enumerate(study.results)
    )


def _added(at: ReviewState, results: Sequence[tuple[Values, str | None]]) -> Staged:
    staged = Staged(at.tree)
    others = [draft.values for draft in (*at.suggested.results, *at.suggested.accepted)]
    for values, sample in results:
        if not sample and "sample" in values and "n" in values and "label" not in values:
            sample, changes = _named_sample(staged.study, values)
            staged = staged.after(changes)
        position = len(staged.rows)
        if sample:
            staged = staged.after(new_result(staged.study, {**values, "n": None, "events": None}))
            staged = staged.after({("results", position, "sample"): sample})
        else:
            staged = staged.after(new_result(staged.study, with_sample_label(values, others)))
    return staged


def _named_sample(study: Study, values: Values) -> tuple[str, Changes]:
    """For a row that prints its sample's name and size."""
    wanted = values["sample"], count_or_none(values["n"]), count_or_none(values.get("events"))
    for key, sample in study.samples.items():
        if (sample.name, sample.n, sample.events) == wanted:
            return key, {}
    counts = {"n": values["n"], "events": values.get("events")}
    return new_sample(study, values["sample"], {"name": values["sample"], **counts})
