"""Wording that hints at leakage, a weak design or a method that misleads."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from mlappraise.intake.documents.document import Document, Section
from mlappraise.intake.evidence.design import random_split_called_external
from mlappraise.intake.evidence.paper import Paper
from mlappraise.intake.evidence.prose.counts import Count
from mlappraise.intake.evidence.sentences import Sentence
from mlappraise.intake.evidence.stated import SMALLEST_SAMPLE, round_alike
from mlappraise.intake.evidence.steps import is_blind_filter, resamples_a_signal
from mlappraise.intake.vocabulary import positions_of, word_list
from mlappraise.rules.screening import design
from mlappraise.study.fields import Validation
from mlappraise.study.metrics import METRICS, SHARES
from mlappraise.study.printed import Printed, read_number
from mlappraise.study.stages import Stage

_STEPS = {
    "oversampling": ("Oversampling", "oversampling-after-split"),
    "selecting": ("Feature selection", "selection-after-split"),
    "imputing": ("Imputation", "imputation-after-split"),
}
_HARMLESS = {"oversampling": resamples_a_signal, "selecting": is_blind_filter}
_FLEXIBLE = ("random forest", "XGBoost", "LightGBM", "CatBoost", "gradient boosting", "neural network")
_REPEATED_ROWS = 1.1
"""More rows than people by this factor."""
_DENIAL = re.compile(r"\b(?:no|not|without|avoid\w*)\b")
_OTHER_GROUP = re.compile(
    r"(?i)\b(?:controls?|patients|cases|versus|vs|compared|matched)\b"
    r"|\bwith\b.{1,80}\b(?:and|from) (?:\S+ ){0,2}(?:healthy|typically)"
    r"|(?:healthy|developing) \w+ and (?:\S+ ){1,3}with\b"
)
_HEALTHY_COHORT = re.compile(r"(?i)(?:relatively|generally|otherwise|previously) healthy (?!control)")


def design_wording_in(paper: Paper) -> Iterator[design.Wording | design.LearningStep]:
    own = paper.own_sentences
    yield from _steps_before_the_split(own)
    signs = {
        design.HealthyControls: next(filter(_sets_against_the_healthy, own), None),
        design.SeveralRowsAPerson: _several_rows_a_person(own, paper.counts),
        design.RandomPartCalledExternal: random_split_called_external(own),
        design.ChoiceOnTestSet: next(filter(_chooses_on_the_test_set, own), None),
    }
    yield from (kind(sentence.source()) for kind, sentence in signs.items() if sentence)
    yield from _in_abstract(paper)
    yield from _misleading_pairs(paper, own)


def _sets_against_the_healthy(sentence: Sentence) -> bool:
    """False for a cohort in which everyone is healthy."""
    text = sentence.text
    return (
        sentence.has("healthy_controls")
        and bool(_OTHER_GROUP.search(text))
        and not _HEALTHY_COHORT.search(text)
    )


def _steps_before_the_split(sentences: list[Sentence]) -> Iterator[design.LearningStep]:
    body = [sentence for sentence in sentences if sentence.section in (Section.METHODS, Section.RESULTS)]
    split = next(filter(_describes_split, body), None)
    for cue, (name, item) in _STEPS.items():
        done = [sentence for sentence in body if _is_step(sentence, cue) and _says_it_was_done(sentence)]
        on_all = next(filter(_uses_all_data, done), None)
        is_confined = any(sentence.has("training_only") for sentence in done if sentence is not split)
        if on_all:
            yield design.LearningStep(on_all.source(), name, item, used_all_data=True)
        elif done and split and body.index(done[0]) < body.index(split) and not is_confined:
            yield design.LearningStep(done[0].source(), name, item, used_all_data=False)


def _is_step(sentence: Sentence, cue: str) -> bool:
    is_harmless = _HARMLESS.get(cue)
    return sentence.has(cue) and not (is_harmless and is_harmless(sentence))


def _says_it_was_done(sentence: Sentence) -> bool:
    """False for a heading such as "Feature selection." and for "We did not impute."."""
    return sentence.text.count(" ") > 4 and not _DENIAL.search(sentence.text)


def _uses_all_data(sentence: Sentence) -> bool:
    """The final model may rightly be fitted to everything."""
    return (
        sentence.has("whole_data") and not sentence.has("training_only") and "inal model" not in sentence.text
    )


def _describes_split(sentence: Sentence) -> bool:
    is_division = sentence.has("split", "random_split") and Stage.TRAINING in sentence.stages
    return is_division or Stage.CROSS_VALIDATION in sentence.stages


def _several_rows_a_person(sentences: list[Sentence], counts: list[Count]) -> Sentence | None:
    about_split = (sentence for sentence in sentences if sentence.has("split", "random_split", "validating"))
    if any(sentence.has("split_by_person") for sentence in about_split):
        return None
    for rows, people in pairwise(count for count in counts if count.unit and count.n >= SMALLEST_SAMPLE):
        between = (
            rows.sentence.text[rows.end : people.start].split() if rows.sentence is people.sentence else []
        )
        are_linked = 0 < len(between) < 8 and between[-1] in ("from", "of", "in")
        are_two_units = rows.unit in word_list("rows") and people.unit in word_list("people")
        if are_linked and are_two_units:
            # "60 recordings from 30 patients with epilepsy and 30 without"
            groups = (
                count.n
                for count in counts
                if count.sentence is people.sentence and count.start > people.start
            )
            if rows.n > _REPEATED_ROWS * people.n and rows.n not in accumulate(groups, initial=people.n):
                return rows.sentence
    several = (sentence for sentence in sentences if sentence.has("per_person") and sentence.has("several"))
    return next((sentence for sentence in several if word_list("rows") & set(sentence.text.split())), None)


def _chooses_on_the_test_set(sentence: Sentence) -> bool:
    choices = positions_of(sentence.mentions, "choosing")
    tests = positions_of(sentence.mentions, "on_test")
    is_close = any(0 < test - choice < 7 for choice in choices for test in tests)
    return is_close and not sentence.has("not_done", "training_only") and " and " not in sentence.text


def _in_abstract(paper: Paper) -> Iterator[design.Wording]:
    pairs = [(result, stated) for result in paper.results for stated in result.stated_in(Section.ABSTRACT)]
    with_auc = [pair for pair in pairs if "auc" in pair[1].scores]
    if not (leading := with_auc or [pair for pair in pairs if set(pair[1].scores) <= SHARES]):
        return
    result, stated = leading[0]
    name = "auc" if with_auc else next(iter(stated.scores))
    value = stated.scores[name].value
    subject = f"{METRICS[name].label} of {value}"
    if all(other.stage and other.validation is Validation.APPARENT for other, _ in leading):
        yield design.TrainingScoreInAbstract(stated.source, subject)
    if len(result.statements) == 1 and not _stands_elsewhere(value, paper.documents):
        yield design.ScoreOnlyInAbstract(stated.source, subject)


def _stands_elsewhere(number: Printed, documents: list[Document]) -> bool:
    """True also if there is nothing but an abstract to look in."""
    parts = (Section.METHODS, Section.RESULTS, Section.CAPTION, Section.TABLE)
    texts = [block.text for document in documents for block in document.paragraphs if block.section in parts]
    texts += [" ".join(row) for document in documents for table in document.tables for row in table.rows]
    digits = set(re.findall(r"[0-9]{0,3}\.[0-9]{1,6}|[0-9]{2,3}(?= ?%)", " ".join(texts)))
    printed = (read_number(text + sign) for text in digits for sign in ("", "%"))
    fine_enough = (other for other in printed if other.decimals >= min(number.decimals, 2))
    return not texts or any(round_alike(number, other) for other in fine_enough)


def _misleading_pairs(paper: Paper, sentences: list[Sentence]) -> Iterator[design.Wording]:
    flexible = [name for name in paper.design.algorithms if name in _FLEXIBLE]
    optimism = next((sentence for sentence in sentences if "optimism" in sentence.text.lower()), None)
    if flexible and optimism and set(paper.design.kinds) == {Validation.BOOTSTRAP}:
        yield design.OptimismOfFlexibleModel(optimism.source(), flexible[0])
    about_design = (
        sentence for sentence in sentences if sentence.section in (Section.ABSTRACT, Section.METHODS)
    )
    is_case_control = any(sentence.has("case_control_design") for sentence in about_design)
    if is_case_control and not any(sentence.has("adjusted_prevalence") for sentence in paper.sentences):
        values = (
            (result.fullest, name)
            for result in paper.results
            for name in ("ppv", "npv")
            if name in result.scores
        )
        for stated, name in [*values][:1]:
            subject = f"{METRICS[name].label} of {stated.scores[name].value}"
            yield design.PredictiveValueOfCasesAndControls(stated.source, subject)
