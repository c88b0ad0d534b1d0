"""The single facts that a paper states: what it predicts, in whom, from how many predictors, and the like."""

import re
from collections.abc import Iterable, Iterator

from mlappraise.intake.documents.document import Section
from mlappraise.intake.evidence.inputs import find_inputs
from mlappraise.intake.evidence.model_name import find_model_name
from mlappraise.intake.evidence.outcome_name import find_outcome_names
from mlappraise.intake.evidence.paper import Paper
from mlappraise.intake.evidence.phrases import Synopsis
from mlappraise.intake.evidence.population import find_population
from mlappraise.intake.evidence.sentences import Sentence
from mlappraise.intake.vocabulary import word_list
from mlappraise.study.metric_names import metric_mentions
from mlappraise.study.notation import Notation
from mlappraise.study.suggested import SuggestedFact

MOST_OF_A_KIND = 4
FARTHEST_KAPPA = 40
"""Characters between the name and its value."""

_PREDICTORS = re.compile(
    r"(?<![\w.,/–-])(\d{1,3}(?:,\d{3}){1,2}|\d{1,7}) ((?:[A-Za-z-]+ ){0,3}?)"
    r"(?:predictors|features|variables|covariates|risk factors|parameters|biomarkers)\b"
)
_CANDIDATE = re.compile(r"(?i)\b(?:candidate|potential|possible|initial|original)")
_ALL_OF_THEM = re.compile(r"(?i)\b(?:total of|extracted|considered|(?:from|of|among) (?:the|all)|input)\b")


def find_facts(paper: Paper) -> Iterator[SuggestedFact]:
    yield from _agreement(paper.own_sentences)
    yield from _task(paper.own_sentences)
    yield from _subject(paper)
    yield from _predictor_counts(paper.own_sentences)
    yield from _event_counts(paper)


def _predictor_counts(sentences: list[Sentence]) -> Iterator[SuggestedFact]:
    """`candidate_predictors` where the wording says so, as in "40 candidate variables"; else `predictors`."""
    found: list[tuple[int, SuggestedFact]] = []
    for sentence in sentences:
        for match in _PREDICTORS.finditer(sentence.text):
            between, before = match[2], sentence.text[max(match.start() - 25, 0) : match.start()].lower()
            is_name = word_list("namers").intersection(before.split()[-1:])
            if (
                is_name
                or word_list("function_words").intersection(between.split())
                or match[1] in ("0", "1", "01")
            ):
                continue
            is_candidate = bool(_CANDIDATE.search(between))
            key = "candidate_predictors" if is_candidate else "predictors"
            passage = sentence.source(match.span(1)).passage()
            fact = SuggestedFact(key=key, value=match[1].replace(",", ""), **passage)
            found.append((2 * is_candidate + bool(_ALL_OF_THEM.search(before)), fact))
    found.sort(key=lambda pair: (-pair[0], -int(pair[1].value)))
    return _distinct(fact for _, fact in found)


def _subject(paper: Paper) -> Iterator[SuggestedFact]:
    """The model's name and inputs, and the outcome and the population with their alternatives."""
    synopsis = Synopsis(paper.documents[0].details.get("title", ""), paper.sentences)
    if model := find_model_name(paper, synopsis):
        yield model
    outcomes = list(_distinct(find_outcome_names(synopsis)))
    yield from outcomes
    outcome = outcomes[0].value if outcomes else ""
    yield from _distinct(find_population(synopsis, outcome))
    if inputs := find_inputs(synopsis, outcome):
        yield inputs


def _event_counts(paper: Paper) -> Iterator[SuggestedFact]:
    """Those that a cohort was given come first, so that each has its passage."""
    given = {cohort.events for cohort in paper.cohorts.all} | {result.events for result in paper.results[:3]}
    counts = sorted(
        paper.cohorts.events.with_outcome, key=lambda count: (count.n not in given, -count.weight)
    )
    facts = (
        SuggestedFact(key="events", value=str(count.n), **count.source.passage())
        for count in counts
        if count.source
    )
    return _distinct(facts, 2 * MOST_OF_A_KIND)


def _distinct(facts: Iterable[SuggestedFact], most: int = MOST_OF_A_KIND) -> Iterator[SuggestedFact]:
    seen: set[str] = set()
    for fact in facts:
        if len(seen) == most:
            return
        if fact.value.casefold() not in seen:
            seen.add(fact.value.casefold())
            yield fact


def _kappa_in(sentence: Sentence) -> Notation | None:
    """The 0.82 of "agreement was good (κ = 0.82)"."""
    for name in metric_mentions(sentence.text):
        number = next((number for number in sentence.numbers if number.start >= name.end), None)
        is_near = name.key == "kappa" and number and number.start - name.end <= FARTHEST_KAPPA
        if number and is_near and 0 < number.number < 1 and not number.value.endswith("%"):
            return number
    return None


def _agreement(sentences: list[Sentence]) -> Iterator[SuggestedFact]:
    for sentence in sentences:
        if sentence.has("raters") and (kappa := _kappa_in(sentence)):
            yield SuggestedFact(
                key="reference_standard.kappa", value=kappa.value, **sentence.source(kappa.span).passage()
            )
            return


def _task(sentences: list[Sentence]) -> Iterator[SuggestedFact]:
    survival = [sentence for sentence in sentences if sentence.has("survival")]
    multiclass = [sentence for sentence in sentences if sentence.has("multiclass")]
    if len(survival) > 2 and survival[0].section is Section.ABSTRACT:
        yield SuggestedFact(key="task", value="survival", **survival[0].source().passage())
    elif len(multiclass) > 1:
        # Missing this task would hold scores over several classes to the arithmetic of two.
        yield SuggestedFact(key="task", value="multiclass", **multiclass[0].source().passage())
