"""Everything that a manuscript and its supplements state, read once."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from mlappraise.base.parallel import meanwhile
from mlappraise.intake.documents.document import Document, Section
from mlappraise.intake.evidence.attaching import Attacher
from mlappraise.intake.evidence.cohorts import Cohorts
from mlappraise.intake.evidence.design import ValidationDesign, find_design
from mlappraise.intake.evidence.events import EventCounts
from mlappraise.intake.evidence.headline import likeliest
from mlappraise.intake.evidence.models import ModelNames
from mlappraise.intake.evidence.outcome import PredictedOutcome, find_outcome
from mlappraise.intake.evidence.prose.counts import Count, counts_in
from mlappraise.intake.evidence.prose.model_mentions import models_named
from mlappraise.intake.evidence.prose.results import results_in_text
from mlappraise.intake.evidence.prose.scores import has_broken_number
from mlappraise.intake.evidence.prose.sizes import shares_of_outcome, stated_counts
from mlappraise.intake.evidence.results import PaperResult, ScoreIndex, joined
from mlappraise.intake.evidence.sentences import Sentence, long_forms, sentences_of
from mlappraise.intake.evidence.stated import StatedClass, StatedResult, StatedSize
from mlappraise.intake.evidence.tables.reading import read_tables
from mlappraise.intake.evidence.tables.sizes import sizes_in
from mlappraise.intake.limits import MAX_FOUND
from mlappraise.intake.vocabulary import algorithms_in
from mlappraise.study.averaging import averaging_in
from mlappraise.study.fields import UNNAMED_COMPARATOR, Averaged, Validation
from mlappraise.study.metric_names import metric_mentions
from mlappraise.study.printed import Printed
from mlappraise.study.rows import NEW_DATA

LONG_PAPER = 1500
"""In sentences. For a longer one, sharing the work with another core saves more than it costs."""
_COMBINING = re.compile(r"(?i)\b(?:ensembl|voting|stack|combin)")
"""An average of several models' outputs is a model, and no average of its scores."""
_BY_FOLDS = re.compile(r"(?i)folds?\b|cross.validat")
_CONTRAST = re.compile(r"(?:distinguish|differentiat|discriminat)\w* (?:\S+ ){1,4}from those with ")


@dataclass(frozen=True)
class Paper:
    documents: list[Document]
    """The manuscript, then its supplements."""
    sentences: list[Sentence]
    counts: list[Count]
    outcome: PredictedOutcome
    design: ValidationDesign
    cohorts: Cohorts
    statements: list[StatedResult]
    results: list[PaperResult]
    """The headline first, then its rivals, then the rest as the paper has them."""
    score_index: ScoreIndex
    notices: list[str]
    """What could not be read."""

    @cached_property
    def own_sentences(self) -> list[Sentence]:
        """Those that report the authors' own work."""
        return [sentence for sentence in self.sentences if sentence.is_own_work]


def read_paper(documents: list[Document]) -> Paper:
    title = documents[0].details.get("title", "")
    sentences = [sentence for document in documents for sentence in sentences_of(document)]
    with meanwhile(lambda: read_tables(documents), is_worth_it=len(sentences) > LONG_PAPER) as tables:
        own = [sentence for sentence in sentences if sentence.is_own_work]
        outcome = find_outcome(title, own)
        counts = [found for sentence in own if (found := counts_in(sentence))]
        cohorts = _cohorts(documents, own, counts, outcome)
        design = find_design(title, own, cohorts)
        in_tables, notices = tables()
    models = ModelNames((row.model for row in in_tables if row.model), long_forms(own))
    statements = [*in_tables, *islice(results_in_text(own, models, outcome, design), MAX_FOUND)]
    averaged_in_print = {statement for statement in statements if statement.averaged}
    averaging = list(filter(_is_about_averaging, own))
    _apply_methods(statements, own, averaging, design)
    results, index = joined(statements)
    attacher = Attacher(results, design, cohorts)
    for result in results:
        attacher.attach(result)
    attacher.share_validation(results, next(iter(likeliest(results, design)), None))
    if any(_BY_FOLDS.search(sentence.text) for sentence in averaging):
        for result in results:
            result.is_one_run = result.fullest not in averaged_in_print and _is_one_test(result)
    leaders = likeliest(results, design)
    results = [*leaders, *(result for result in results if result not in leaders)]
    _name_models(results, _main_name(own, models, outcome))
    _drop_pooled_cohorts(results, own, counts)
    _give_counts(results, counts)
    broken = (sentence.source().where for sentence in own if has_broken_number(sentence))
    notices += [
        f"A number with a space after its point could not be read ({where})."
        for where in dict.fromkeys(broken)
    ]
    every_count = [count for found in counts for count in found]
    return Paper(
        documents, sentences, every_count, outcome, design, cohorts, statements, results, index, notices
    )


def _cohorts(
    documents: list[Document], sentences: list[Sentence], counts: list[list[Count]], outcome: PredictedOutcome
) -> Cohorts:
    stated: list[StatedSize | StatedClass | Printed] = []
    for in_sentence in counts:
        stated += stated_counts(in_sentence, outcome)
    for sentence in (sentence for sentence in sentences if "%" in sentence.text):
        stated += shares_of_outcome(sentence, outcome)
    for document in documents:
        for position, table in enumerate(document.tables):
            stated += sizes_in(table, position, document.file, outcome)
    classes = islice((count for count in stated if isinstance(count, StatedClass)), MAX_FOUND)
    events = EventCounts(classes, (rate for rate in stated if isinstance(rate, Printed)))
    return Cohorts((size for size in stated if isinstance(size, StatedSize)), events)


def _is_about_averaging(sentence: Sentence) -> bool:
    is_of_scores = sentence.section is Section.METHODS and sentence.has("averaging")
    return is_of_scores and bool(
        metric_mentions(sentence.text) or (sentence.has("scoring") and not _COMBINING.search(sentence.text))
    )


def _is_one_test(result: PaperResult) -> bool:
    """Whether it was scored once on held-out rows, although the paper averages its folds."""
    has_spread = any(estimate.sd for estimate in result.scores.values())
    is_held_out = result.validation in (Validation.SPLIT, *NEW_DATA)
    return is_held_out and not has_spread and result.fullest.averaged is Averaged.FOLDS


def _apply_methods(
    statements: list[StatedResult],
    sentences: list[Sentence],
    averaging: list[Sentence],
    design: ValidationDesign,
) -> None:
    """The methods may say that all scores are means. A binary outcome's C-statistic is its AUC."""
    kinds = {averaging_in(sentence.text) for sentence in averaging}
    averaged = next((kind for kind in (Averaged.CLASSES, Averaged.FOLDS) if kind in kinds), None)
    is_logistic = any("logistic" in sentence.text for sentence in sentences)
    for statement in statements:
        statement.averaged = statement.averaged or averaged
        is_binary = not design.is_survival and (is_logistic or "tatistic" in statement.source.quote)
        if is_binary and design.is_described and "auc" not in statement.scores:
            statement.scores = {
                "auc" if name == "c_index" else name: score for name, score in statement.scores.items()
            }


def _drop_pooled_cohorts(
    results: list[PaperResult], sentences: list[Sentence], counts: list[list[Count]]
) -> None:
    """A model that tells one group from another was not scored on a cohort of three or more groups."""
    pooled = {sum(count.n for count in found) for found in counts if len(found) > 2}
    contrasts = {(own.file, own.paragraph) for own in sentences if _CONTRAST.search(own.text)}
    quotes = {own.text for own in sentences if (own.file, own.paragraph) in contrasts}
    for result in results:
        is_whole = result.cohort and not result.cohort.stage and result.cohort.n in pooled
        if is_whole and result.fullest.source.quote in quotes:
            result.cohort = None


def _give_counts(results: list[PaperResult], counts: list[list[Count]]) -> None:
    """A row with a label of its own may be another outcome's or a subgroup's, and gets no cohort's counts."""
    lists = [[count.n for count in found] for found in counts if len(found) > 2]
    for result in results:
        if (cohort := result.cohort) and result.fullest.label in (None, results[0].fullest.label):
            # Of "300 people, 180 with one illness and 70 with another", either count may be the label's.
            is_one_of_several = result.fullest.label and any(
                cohort.n == whole and cohort.events in parts and sum(parts) != whole
                for whole, *parts in lists
            )
            result.n, result.events = cohort.n, None if is_one_of_several else cohort.events


def _main_name(sentences: list[Sentence], models: ModelNames, outcome: PredictedOutcome) -> str | None:
    """The one algorithm or nomogram that the abstract names most."""
    abstract = (sentence for sentence in sentences[:40] if sentence.section is Section.ABSTRACT)
    names = (name.name for sentence in abstract for name in models_named(sentence, models, outcome))
    uses = Counter(name for name in names if algorithms_in(name) or "nomogram" in name)
    (first, most), (_, next_most) = [*uses.most_common(2), (None, 0), (None, 0)][:2]
    return first if most > next_most else None


def _name_models(results: list[PaperResult], main_name: str | None) -> None:
    """A comparator without a name must not pass for the main model, as any other unnamed result does."""
    if results:
        results[0].model = results[0].model or main_name
    for result in results[1:]:
        is_comparator = all(
            statement.is_comparator for statement in result.telling if statement.section is not Section.TABLE
        )
        is_misnamed = result.model in (None, results[0].model) and result.fullest.section is not Section.TABLE
        if is_comparator and is_misnamed:
            result.model = UNNAMED_COMPARATOR
