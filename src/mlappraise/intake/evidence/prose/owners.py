"""Whose each of a sentence's values is: which model's, whether a comparator's, and for which outcome."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from mlappraise.intake.evidence.prose.attribution import Named, assign
from mlappraise.intake.evidence.sentences import Span
from mlappraise.intake.vocabulary import cues_in, word_list
from mlappraise.study.metric_names import metric_mentions
from mlappraise.study.stages import Stage

RANGE = re.compile(r"\b(?:rang|var[yi])")
_STARTING_POINT = re.compile(r"\bfrom (?:an? (?:\w+ )?(?:AU|area under)[^,]*)?$")
_THAN = re.compile(r"\bthan (?:that|those) (?:of|for) [^,;()]{1,50}\([^()]*$")
_SAMPLE = re.compile(r"\b(?:cohort|set|data|group|sample)s?\b")
_VERSUS = re.compile(r" (?:vs\.?|versus) ")
_WORDS = r"[A-Za-z\d][\w-]*(?: [A-Za-z][\w-]*){0,4}"
_LABEL_AFTER = re.compile(rf"[)\]]* (?:for|in|at) (?:the |predicting )?({_WORDS})")
_LABEL_BEFORE = re.compile(rf"({_WORDS}) [(\[][^()]*$")

Stages = list[Named[Stage] | None]


class Owner(NamedTuple):
    model: str | None
    is_comparator: bool
    label: str | None


def owners_of(names: list[Named[str]], runs: list[list[Span]], stages: Stages, text: str) -> list[Owner]:
    spans = [span for run in runs for span in run]
    models = _models(names, runs, stages, text)
    comparators = _comparators(runs, stages, names, text)
    for position, (before, span) in enumerate(pairwise(spans), 1):
        is_versus = _VERSUS.fullmatch(text[before[1] : span[0]]) and stages[position] == stages[position - 1]
        if models[position] is None and is_versus:
            # In "A was better than B (0.8 vs 0.7)", the name before the pair is the second value's.
            rival = next((name for name in reversed(names) if name.end <= before[0]), None)
            if rival and "comparator" in cues_in(text[max(rival.start - 30, 0) : rival.start]):
                models[position] = rival.name
                models[position - 1] = names[0].name if names[0] != rival else None
        elif models[position] is None and not comparators[position]:
            models[position] = models[position - 1]
        elif position == 1 and models[0] is None and stages[0] != stages[1]:
            models[0] = models[1]
    alike = Counter(zip(models, stages, comparators, strict=True))
    return [
        Owner(
            model or None,
            is_comparator,
            _label(span, names, text) if alike[model, stage, is_comparator] > 1 else None,
        )
        for model, stage, is_comparator, span in zip(models, stages, comparators, spans, strict=True)
    ]


def _models(names: list[Named[str]], runs: list[list[Span]], stages: Stages, text: str) -> list[str | None]:
    """Values that differ in their sample alone, as "0.9 and 0.8 in training and testing", are one model's."""
    in_turn = iter(stages)
    units: list[list[Span]] = []
    sizes: list[int] = []
    for run in runs:
        own = [next(in_turn) for _ in run]
        is_one_model = all(own) and len(set(own)) > 1
        units.append([(run[0][0], run[-1][1])] if is_one_model else run)
        sizes += [len(run)] if is_one_model else [1] * len(run)
    found = zip(assign(names, units, text, carry=False), sizes, strict=True)
    return [name.name if name else None for name, size in found for _ in range(size)]


def _comparators(runs: list[list[Span]], stages: Stages, names: list[Named[str]], text: str) -> list[bool]:
    """For each value, whether the wording sets it against the sentence's main one."""
    opening = text[: runs[0][0][0]]
    is_opened = len(runs) > 1 and _opens_with_comparator(opening, text)
    marks = [" alone " in opening or is_opened or _ends_with_rival(opening, names, runs)] * len(runs[0])
    for before, run in pairwise(runs):
        start, end = before[-1][1], run[0][0]
        # "0.9 in training versus 0.8 in testing" compares samples, and not models.
        names_a_model = any(start <= name.start < end and name.name for name in names)
        is_other_stage = stages[len(marks)] != stages[0] and not (stages[0] is None and names_a_model)
        is_new_sample = is_other_stage or bool(_SAMPLE.search(text, start, end) and not names_a_model)
        is_set_against = not is_new_sample and "comparator" in cues_in(text[start:end])
        goes_on = marks[-1] and end - start < 120 and ";" not in text[start:end]
        marks += [not all(marks) and (is_set_against or goes_on)] * len(run)
    return marks


def _ends_with_rival(opening: str, names: list[Named[str]], runs: list[list[Span]]) -> bool:
    """Whether a lone value is that of B in "the AUC was lower than that of B (0.93)"."""
    rival = _THAN.search(opening[-120:]) if len(runs) == len(runs[0]) == 1 else None
    if not rival:
        return False
    start = len(opening) - len(rival[0])
    return len({name.name for name in names if start <= name.start < len(opening)} - {""}) == 1


def _opens_with_comparator(opening: str, text: str) -> bool:
    """As in "Compared with age (0.70), …" or "rose from 0.70 to 0.80"."""
    is_change = bool(_STARTING_POINT.search(opening)) and not RANGE.search(text)
    return is_change or (opening.startswith("Compared ") and "," not in opening)


def _label(span: Span, names: list[Named[str]], text: str) -> str | None:
    """`death` from "0.78 for death" or "death (AUC 0.78)", where nothing else tells the values apart."""
    function_words = word_list("function_words")
    if after := _LABEL_AFTER.match(text, span[1]):
        words = after[1].split()
        label = " ".join(words[: next((at for at, word in enumerate(words) if word in function_words), None)])
    elif before := _LABEL_BEFORE.search(text, max(span[0] - 120, 0), span[0]):
        words = before[1].split()
        last = max((at for at, word in enumerate(words) if word.lower() in function_words), default=-1)
        label = " ".join(words[last + 1 :])
    else:
        return None
    return None if metric_mentions(label) or any(name.name == label for name in names) else label or None
