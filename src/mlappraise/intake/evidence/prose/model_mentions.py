"""Where a sentence names a model: an algorithm, "the clinical model", or an acronym beside a score."""

import re
from collections.abc import Iterator

from mlappraise.intake.evidence.models import ModelNames
from mlappraise.intake.evidence.outcome import PredictedOutcome
from mlappraise.intake.evidence.prose.attribution import Named
from mlappraise.intake.evidence.sentences import Sentence, Span
from mlappraise.intake.vocabulary import algorithms_in, spans_of, word_list
from mlappraise.study.metric_names import metric_mentions
from mlappraise.study.notation import is_spread_name

MOST_MODIFIERS = 4

_ACRONYM = r"(?<![\w.-])(?P<name>\d?[A-Za-z][a-z\d]*-?[A-Z\d][\w+-]*(?: I{1,3}\b| IV\b)?)"
_PATTERNS = (
    re.compile(
        rf"(?:\b(?:of|for|by|with|than|and|while|whereas) (?:the )?|, (?:the )?|^The ){_ACRONYM}"
        r"(?! (?:cohort|data|set|sample|group|patients|test|study|trial|hospital))"
    ),
    re.compile(
        rf"{_ACRONYM}\)?(?: (?=[(\[]|ha[ds] |AU|show|achiev|yield|exhibit|reach|perform)|[:,;=]? (?=0?\.\d))"
    ),
    re.compile(r"\b(?P<name>[A-Za-z][\w-]+) alone\b"),
    re.compile(r"\bAU\w+ (?:of|for) (?P<name>[a-z]{3,}) (?:was\b|\()"),
    re.compile(r"\b(?P<name>[Mm]odel (?:\d\b(?!\.\d)|[A-E]\b))"),
)
_STATISTICS = ("ROC", "OR", "HR", "IQR")
_KINDS_OF_DATA = ("data", "features", "variables", "predictors", "factors")
"""In "clinical data alone", the words before these tell the model."""
_GIVEN = re.compile(r"\b(?:treated|treatment|therapy|patients|subjects|participants|diagnosed) with $")
_MODIFIER = re.compile(r"(?<![^ (])([A-Za-z][\w+/.’'-]*) $")
_COORDINATED = re.compile(r"([A-Za-z][\w-]+)(?:,|,? and) $")
_SAME_NAME = re.compile(r"[ )-]*\(?")
_OWN_ABBREVIATION = re.compile(r" \(([^()]+)")


def models_named(sentence: Sentence, names: ModelNames, outcome: PredictedOutcome) -> list[Named[str]]:
    """A bare "the model" is named as empty text."""
    text = sentence.text
    taken = [mention[1:] for mention in (*metric_mentions(text), *sentence.stage_mentions)]
    spans = [*_by_vocabulary(sentence), *_by_position(text, outcome)]
    spans += (match.span() for match in names.in_tables.finditer(text))
    merged: list[Span] = []
    for start, end in sorted(spans):
        if any(start < other_end and other_start < end for other_start, other_end in taken):
            continue
        if merged and (start <= merged[-1][1] or _goes_on(text, merged[-1][1], (start, end))):
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    closed = (
        (start, end + (text.count("(", start, end) > text.count(")", start, end))) for start, end in merged
    )
    return [Named(names.spelling(_name(text[start:end])), start, end) for start, end in closed]


def _goes_on(text: str, end_of_name: int, following: Span) -> bool:
    """True in "forest (RF)", and false in "higher than A (B AUC 0.8, A AUC 0.7)"."""
    start, end = following
    gap = _SAME_NAME.fullmatch(text, end_of_name, start)
    heads_score = any(mention.start == 1 for mention in metric_mentions(text[end : end + 20]))
    return gap is not None and not ("(" in gap[0] and heads_score)


def _name(printed: str) -> str:
    """`NEWS` from "Early Warning Score (NEWS)", but `random forest` from "random forest (RF) models"."""
    long = printed.partition(" (")[0].replace(")", "").rstrip(", ")
    short = _OWN_ABBREVIATION.search(printed)
    is_abbreviated = short and short[1].isupper() and not algorithms_in(long) and " " in long
    return short[1] if short and is_abbreviated else re.sub(r"(model|score|classifier)s$", r"\1", long)


def _by_vocabulary(sentence: Sentence) -> Iterator[Span]:
    text = sentence.text
    for prefix in ("algorithms.", "cues.known_score", "cues.clinicians"):
        yield from spans_of(sentence.mentions, text, prefix)
    for start, end in spans_of(sentence.mentions, text, "cues.model_noun"):
        if re.search(r"(?i)(?:F-?1|Brier|Youden\S*|\bC|\bz)[ -]$", text[max(start - 12, 0) : start]):
            continue
        first = _with_modifiers(text, start)
        yield first, end
        # "The clinical, imaging and fused models" are three.
        is_plural = text[end - 1] == "s" and first < start
        while (
            is_plural
            and (other := _COORDINATED.search(text, max(first - 40, 0), first))
            and _is_modifier(other[1])
        ):
            first = _with_modifiers(text, other.start(1))
            yield first, other.end(1)


def _by_position(text: str, outcome: PredictedOutcome) -> Iterator[Span]:
    for pattern in _PATTERNS:
        for match in pattern.finditer(text):
            name = match["name"]
            is_treatment = _GIVEN.search(text, max(match.start("name") - 25, 0), match.start("name"))
            if outcome.is_named_in(name) or is_spread_name(name) or name in _STATISTICS or is_treatment:
                continue
            start, end = match.span("name")
            yield _with_modifiers(text, start) if name in _KINDS_OF_DATA else start, end


def _with_modifiers(text: str, start: int) -> int:
    """Where the name starts whose last word starts here."""
    for _ in range(MOST_MODIFIERS):
        word = _MODIFIER.search(text, max(start - 40, 0), start)
        if not word or not _is_modifier(word[1]):
            break
        start = word.start()
    return start


def _is_modifier(word: str) -> bool:
    return word.lower() not in word_list("function_words") and not metric_mentions(word)
