"""How each result was validated, and on which cohort. Of two equally likely answers, neither is given."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable

from mlappraise.intake.documents.document import Section
from mlappraise.intake.evidence.cohorts import Cohort, Cohorts
from mlappraise.intake.evidence.design import ValidationDesign
from mlappraise.intake.evidence.events import CLEAR_LEAD
from mlappraise.intake.evidence.models import is_published_score
from mlappraise.intake.evidence.results import PaperResult
from mlappraise.intake.evidence.stated import is_count_of
from mlappraise.study.fields import Validation
from mlappraise.study.rows import NEW_DATA, RESAMPLED
from mlappraise.study.stages import HELD_OUT_STAGES, Stage, stage_mentions

NEARLY_EQUAL = 0.1
FIRM_WEIGHT = 3.2
_DAY = re.compile(r"(?i)\b(?:day[ -]?|d)(\d{1,2})\b(?![.,]\d)")

Candidates = list[tuple[Cohort, float]]


class Attacher:
    def __init__(self, results: list[PaperResult], design: ValidationDesign, cohorts: Cohorts) -> None:
        self._design, self._cohorts = design, cohorts
        self._stages = {result.stage for result in results if result.stage}
        # A sample cannot be the external one if another is called that.
        claimed = {stage.stated_validation for stage in self._stages}
        self._unclaimed = [kind for kind in design.kinds if kind not in claimed]
        self._sites = _sites(results)
        self._has_split = Validation.SPLIT in {*design.kinds, *map(self._validation, self._stages)}

    def attach(self, result: PaperResult) -> None:
        result.validation = self._validation(result.stage) if result.stage else self._unstated(result)
        self._attach_counts(result)

    def share_validation(self, results: list[PaperResult], main: PaperResult | None) -> None:
        """Results that stand together were tested alike, unless the paper says of one how it was tested."""
        groups: dict[Hashable, list[PaperResult]] = defaultdict(list)
        for result in results:
            stated, source = result.fullest, result.fullest.source
            if not (stated.section is Section.TABLE and stated.stage):
                place = source.where if stated.section is Section.TABLE else source.quote
                groups[source.file, place, stated.sample].append(result)
        for group in groups.values():
            guessed = [result for result in group if not result.stage]
            # A published score alone would pass for externally validated. Among others it is a comparator.
            leader = min(
                guessed, key=lambda own: (own is not main, own.validation in (*NEW_DATA, None)), default=None
            )
            for result in guessed:
                is_beside_main = main in group and main and main.fullest.label == result.fullest.label
                source_of_kind = main if is_beside_main else leader
                if source_of_kind and result.validation is not source_of_kind.validation:
                    result.validation = source_of_kind.validation
                    self._attach_counts(result)

    def _attach_counts(self, result: PaperResult) -> None:
        own = result.fullest.counts
        if "n" in own:
            result.n = own["n"]
            result.events = own.get("events") or (
                None if result.fullest.label else self._cohorts.events.among(result.n)
            )
        elif not own and not (result.stated_in(Section.ABSTRACT) or result.statements)[0].is_subgroup:
            candidates, sample = self._candidates(result), result.fullest.sample
            # Of several sites or data sets, none is the whole cohort unless it bears its name.
            if sample and sample in self._sites:
                candidates = [pair for pair in candidates if (pair[0].name or "").lower() == sample.lower()]
            chosen = _chosen(result, candidates)
            result.cohort = None if chosen and self._is_in_passing(chosen) else chosen
            if result.cohort and (left := self._left_on_its_day(result, result.cohort)):
                is_plain = len(left) == 1 and not _days_of(result) & _days_in(*result.cohort.quotes)
                result.cohort = left[0] if is_plain else None

    def _left_on_its_day(self, result: PaperResult, cohort: Cohort) -> list[Cohort]:
        """A score of day 4 is of those still there, if the paper gives a smaller size for that day."""
        days = _days_of(result)
        return [
            other
            for other, _ in (self._cohorts.wholes() if days else ())
            if cohort.n / 2 < other.n < cohort.n and days & _days_in(*other.quotes)
        ]

    def _is_in_passing(self, cohort: Cohort) -> bool:
        """Whether the paper barely mentions this size, beside others, and no sum bears it out."""
        return not cohort.part_of and cohort.weight < min(FIRM_WEIGHT, self._cohorts.all[0].weight / 2)

    def _validation(self, stage: Stage) -> Validation:
        """What the paper calls a sample counts only as far as its methods bear it out."""
        kinds = self._design.kinds
        if stage is Stage.EXTERNAL and Validation.EXTERNAL not in kinds:
            return Validation.TEMPORAL if Validation.TEMPORAL in kinds else Validation.SPLIT
        if stage is Stage.VALIDATION and self._design.is_about_published_score and not kinds:
            return Validation.EXTERNAL
        if stage is Stage.SPLIT and Validation.SPLIT not in kinds:
            stage = Stage.TEST
        if stage not in (Stage.INTERNAL, Stage.VALIDATION, Stage.TEST) or Validation.SPLIT in kinds:
            return stage.usual_validation
        new_data = [] if stage is Stage.INTERNAL else [kind for kind in self._unclaimed if kind in NEW_DATA]
        if stage is Stage.INTERNAL:
            resampled = [kind for kind in kinds if kind in RESAMPLED]
        else:
            resampled = [kind for kind in self._unclaimed if kind is Validation.CROSS_VALIDATION]
        has_size = bool(self._cohorts.of_stages(stage))
        return next(
            iter(new_data + resampled if has_size or not resampled else resampled + new_data),
            Validation.SPLIT,
        )

    def _unstated(self, result: PaperResult) -> Validation | None:
        design = self._design
        kinds = [kind for kind in design.kinds if kind is not Validation.BOOTSTRAP]
        if design.uses_machine_learning and design.kinds and not kinds:
            return Validation.BOOTSTRAP
        if not design.builds_model and Validation.SPLIT not in kinds:
            is_published = (
                is_published_score(result.model) if result.model else design.is_about_published_score
            )
            if is_published or self._unclaimed[:1] == [Validation.EXTERNAL]:
                return Validation.EXTERNAL
        if not kinds:
            # Machine learning is hardly reported on its training data alone, so the wording was missed.
            is_missed = design.names_a_learner or self._stages or not design.is_described
            # A paper that tests published scores has no training data.
            return None if is_missed or design.is_about_published_score else Validation.APPARENT
        if len(kinds) == 1 and kinds[0] is Validation.CROSS_VALIDATION:
            return kinds[0]
        # Beside a held-out sample, cross-validation served for tuning; and new data would have been named.
        internal = [kind for kind in kinds if kind not in NEW_DATA] or kinds
        is_held_out = design.uses_machine_learning or (
            result.stated_in(Section.ABSTRACT) and not self._stages
        )
        # An abstract that gave a result on new data would say that it had some.
        may_be_new_data = internal is not kinds and any(
            not result.stated_in(Section.ABSTRACT) or design.kinds[kind].section is Section.ABSTRACT
            for kind in self._unclaimed
            if kind in NEW_DATA
        )
        return internal[0] if is_held_out and not may_be_new_data else None

    def _candidates(self, result: PaperResult) -> Candidates:
        cohorts, kinds = self._cohorts, self._design.kinds
        held_out = cohorts.of_stages(*HELD_OUT_STAGES)
        if result.validation in (Validation.APPARENT, *RESAMPLED):
            training = cohorts.of_stages(Stage.TRAINING)
            has_new_data = training and held_out and any(kind in NEW_DATA for kind in kinds)
            return training if self._has_split or has_new_data else cohorts.wholes() or training
        if not self._design.builds_model and not held_out and result.stage in (None, Stage.VALIDATION):
            return [] if result.validation is Validation.SPLIT else cohorts.wholes()
        if not result.validation:
            return [] if kinds else cohorts.wholes()
        if result.stage and (same := cohorts.of_stages(result.stage)):
            return same
        # Papers call one sample now a test set, now a validation set.
        alike = [stage for stage in HELD_OUT_STAGES if self._may_be_called(stage, result)]
        is_final = {Stage.TEST, Stage.SPLIT} & set(alike) and cohorts.of_stages(Stage.TEST, Stage.SPLIT)
        return cohorts.of_stages(*(stage for stage in alike if not (is_final and stage is Stage.VALIDATION)))

    def _may_be_called(self, stage: Stage, result: PaperResult) -> bool:
        if result.validation in NEW_DATA and stage in (Stage.VALIDATION, Stage.TEST):
            return Validation.SPLIT not in self._design.kinds
        return self._validation(stage) is result.validation


def _days_in(*texts: str) -> set[str]:
    return set(_DAY.findall(" ".join(texts)))


def _days_of(result: PaperResult) -> set[str]:
    """The day on which the model's inputs are measured, where its name has one."""
    return _days_in(result.model or "")


def _sites(results: list[PaperResult]) -> set[str]:
    """The samples that share a table and a stage with another, and whose names give no stage: `Leeds`."""
    groups: dict[Hashable, set[str]] = defaultdict(set)
    for result in results:
        if sample := result.fullest.sample:
            groups[result.fullest.source.file, result.fullest.source.where, result.stage].add(sample)
    names = {name for group in groups.values() if len(group) > 1 for name in group}
    return {name for name in names if not any(stage_mentions(name, is_label=True))}


def _chosen(result: PaperResult, candidates: Candidates) -> Cohort | None:
    """By its name or its size beside the scores, as the only one that they fit, or as the clear favourite."""
    sample = (result.fullest.sample or "").lower()
    quotes = {statement.source.quote for statement in result.statements}
    tests: tuple[Callable[[Cohort], bool], ...] = (
        lambda cohort: (cohort.name or "-").lower() == sample,
        lambda cohort: not quotes.isdisjoint(cohort.quotes),
        lambda cohort: _fits(result, cohort),
    )
    for test in tests:
        if len(passing := [cohort for cohort, _ in candidates[:5] if test(cohort)]) == 1:
            return passing[0]
    if len(candidates) < 2:
        return candidates[0][0] if candidates else None
    (first, weight), (second, next_weight) = candidates[:2]
    # A paper gives one sample before and after the last exclusions, and counts events in the analysed one.
    if abs(first.n - second.n) < NEARLY_EQUAL * first.n and bool(first.events) != bool(second.events):
        return first if first.events else second
    are_two_units = first.stands_beside(second) and not first.units & second.units
    is_ahead = weight >= CLEAR_LEAD * next_weight or first.is_in_abstract > second.is_in_abstract
    return first if is_ahead or are_two_units else None


def _fits(result: PaperResult, cohort: Cohort) -> bool:
    """Whether its sensitivity and specificity are whole counts of this cohort's two classes."""
    scores = result.fullest.scores
    if not cohort.events or not {"sensitivity", "specificity"} <= set(scores):
        return False
    classes = (("sensitivity", cohort.events), ("specificity", cohort.n - cohort.events))
    is_telling = all(total * scores[name].value.unit < 0.5 for name, total in classes)
    return is_telling and all(is_count_of(scores[name].value, total) for name, total in classes)
