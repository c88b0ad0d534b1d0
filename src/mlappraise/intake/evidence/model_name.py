"""What to call the main result's model in a sentence, where a table's row or an acronym will not do."""

import re

from mlappraise.intake.documents.document import Section
from mlappraise.intake.evidence.algorithms import leading_algorithm
from mlappraise.intake.evidence.design import ValidationDesign
from mlappraise.intake.evidence.paper import Paper
from mlappraise.intake.evidence.phrases import Synopsis, words_for
from mlappraise.intake.vocabulary import algorithms_in, cues_in
from mlappraise.study.metric_names import metric_mentions
from mlappraise.study.suggested import SuggestedFact, lists_settings

LONGEST_ABBREVIATION = 4
MOST_WORDS_OF_A_LABEL = 3
FEWEST_MARKERS = 4
_COINED = re.compile(r"[a-z][A-Z]|[A-Z]-Net|[A-Z]{2}[a-z]{3}|\d[A-Z]{3}")
"""As in SpikeNet and TREWScore."""
_OURS = re.compile(r"(?i) \((?:ours|proposed)\)")
_METHOD = re.compile(
    r"(?i)\b(?:regression|boost\w*|trees?|forests?|learning|neural|bayes\w*|stepwise|method)\b"
)


def find_model_name(paper: Paper, synopsis: Synopsis) -> SuggestedFact | None:
    """`random forest` for `RF`, and the paper's algorithm for a heading such as `Cases vs. controls`."""
    if not paper.results:
        return None
    main = paper.results[0]
    printed, passage = main.model or "", main.fullest.source.passage()
    name = _OURS.sub("", printed)
    is_settings = lists_settings(printed)
    # The paper's own algorithm is no name for what it is compared with.
    is_comparator = all(stated.is_comparator for stated in main.statements)
    if printed and not is_settings and (is_comparator or _names_a_model(name, paper, synopsis)):
        return SuggestedFact(key="model", value=_in_words(name, synopsis), **passage)
    rivals = (result.model or "" for result in paper.results if printed and result.model != printed)
    others = {algorithm for rival in rivals for algorithm in algorithms_in(rival)}
    if not (is_settings or others) and _is_among_markers(paper):
        return SuggestedFact(key="model", value=printed, **passage)
    algorithm = leading_algorithm(paper.own_sentences)
    if algorithm and algorithm.value not in others and not _is_a_baseline(algorithm.value, paper.design):
        return algorithm.model_copy(update={"key": "model", "value": _in_words(algorithm.value, synopsis)})
    if not printed:
        return None
    is_in_title = any(
        words.lower() in synopsis.title.text.lower() for words in (printed, synopsis.in_full(printed))
    )
    is_label = not (is_settings or metric_mentions(printed) or printed.startswith("Our "))
    if is_label and is_in_title and not paper.design.builds_model:
        value = printed  # A single marker or test.
    elif is_label and len(printed.split()) <= MOST_WORDS_OF_A_LABEL and len(printed) > LONGEST_ABBREVIATION:
        value = f"{synopsis.in_own_case(printed)} model"
    else:
        value = "prediction model"
    return SuggestedFact(key="model", value=value, **passage)


def _is_among_markers(paper: Paper) -> bool:
    """Whether the main result is a row in a table of markers. A regression elsewhere is another analysis."""
    main = paper.results[0]
    where = main.fullest.source.where
    names = {result.model for result in paper.results if result.fullest.source.where == where} - {None}
    is_listed = main.fullest.section is Section.TABLE and main.model in names
    return is_listed and len(names) >= FEWEST_MARKERS and not paper.design.builds_model


def _is_a_baseline(algorithm: str, design: ValidationDesign) -> bool:
    """A paper on machine learning names its regression in the abstract, if that is the main model."""
    return (
        design.uses_machine_learning
        and algorithm in ("logistic regression", "linear regression")
        and algorithm not in design.algorithms
    )


def _names_a_model(printed: str, paper: Paper, synopsis: Synopsis) -> bool:
    in_full = synopsis.in_full(printed).partition(" (")[0]
    if metric_mentions(printed) or (printed.istitle() and len(printed) < LONGEST_ABBREVIATION):
        return False
    if algorithms_in(in_full) or _METHOD.search(in_full) or cues_in(in_full) & {"model_noun", "known_score"}:
        return True
    is_data = printed.lower() in words_for("known_abbreviations") or paper.outcome.is_named_in(printed)
    if is_data or " " in printed:
        return False
    name = re.escape(printed)
    is_introduced = re.search(
        rf"{name}\)? (?:model|score|index|algorithm|achieved)"
        rf"|(?:called|named|termed|coined|algorithms?:) {name}",
        synopsis.text,
    )
    return bool(_COINED.search(printed) or (is_introduced and in_full == printed and printed[0].isupper()))


def _in_words(printed: str, synopsis: Synopsis) -> str:
    """An algorithm's abbreviation is spelled out, and only names keep their capitals."""
    in_full = synopsis.in_full(printed)
    algorithm = next(iter(algorithms_in(in_full)), "")
    name = in_full.removesuffix("s") if algorithm and len(printed) <= LONGEST_ABBREVIATION else printed
    if algorithm.lower().startswith(name.lower()) or (algorithm and " using " in name):
        name = algorithm
    elif not (_COINED.search(name) or name[-1].isdigit()):
        name = synopsis.in_own_case(name)
    return f"{name} model" if name in ("ensemble", "deep learning") else name
