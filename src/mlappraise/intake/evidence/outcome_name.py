"""What a paper predicts, in its own words: "postoperative delirium"."""

import math
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from mlappraise.intake.evidence.phrases import (
    GROUP,
    GROUPS,
    MOST_PHRASES,
    Synopsis,
    Tagged,
    content_stems,
    words_for,
)
from mlappraise.intake.vocabulary import algorithms_in
from mlappraise.study.metric_names import metric_mentions
from mlappraise.study.suggested import SuggestedFact

LEAST_SUPPORT = 1.8
LEAST_FOR_AN_ALTERNATIVE = 1.4
MOST_DEFINITIONS = 2

_PRIMARY = r"(?:primary|main) (?:study )?(?:outcome|end ?point)s?"
_ANNOUNCING = (
    (1.0, rf"{_PRIMARY}(?: measures?| of interest| of th(?:e|is) study)? (?:was|were|is)(?: defined as)?"),
    (1.0, r"predict(?:s|ing)?|forecast(?:s|ed|ing)?|(?:prediction|prognostication|forecasting) (?:of|for)"),
    (0.9, r"detect(?:s|ing)?|diagnos(?:e|ing)|screen(?:ing)? for|(?:detection|diagnosis|screening) of"),
    (0.8, r"(?:model|score|nomogram|index|rule|tool|classifier|system|(?:bio)?marker"
          r"|predictor|factor)s? (?:for|of)"),
    (0.7, r"predicted|biomarkers? in|main outcomes and measures"),
    (0.7, r"classify(?:ing)?|(?:classification|phenotyping|recognition|grading|tracking|extraction) of"),
    (0.7, r"(?:distinguish|differentiat|discriminat)(?:e?s?|ing)|identif(?:y|ies|ying|ication of)"),
    (0.7, r"(?:differentiation|discrimination)(?= between)|(?:monitoring|scoring|differentiation) of"),
    (0.6, r"(?:risk|probability|likelihood) (?:of|for)|estimat(?:e|ing|ion of)|assess|infer|detected"),
)  # fmt: skip
"""The words before an outcome, each with how surely they announce one."""
_ANNOUNCED = re.compile(r"\b(?:" + "|".join(f"({words})" for _, words in _ANNOUNCING) + ") ")
_LEAD_IN = re.compile(
    r"(?:(?:the|an?|future|between|both|developing|subsequent|their|individual|possible|diagnosed"
    r"|(?:\S+ ){0,2}(?:risks?|probability|likelihood|odds|presence|occurrence|incidence|onset|development"
    r"|diagnosis|prediction|detection|screening) (?:of|for)"
    r"|(?:which |whether )?(?:an? )?"
    r"(?:patients?|individuals?|those|people|persons|participants|subjects|children|adults|women|men)"
    r" (?:diagnosed with|with|at|(?:who |that )?(?:will |would )?(?:develop|experience|have))) )*"
)
"""As in "to identify patients at high risk of developing"."""
_ADJECTIVE = re.compile(r"(?:ic|ous|ive|[ia]ble|lar|ed|(?:ic|ion|im|ur|nt|ri|ci)al)$")
_NARROWING = re.compile(r"(?:who|that|likely) |at (?:\w+ ){0,2}risk|(?!using)\w+ing ")
"""In "identify patients with asthma who will relapse", asthma is not the outcome."""
_COMPLEMENT = re.compile(rf"i{GROUP}t{GROUP}|[otf]d?{GROUP}(?![np])")
_GROUPS = re.compile(rf"{GROUPS}(?:0(?![n0px]))?")


class OutcomeName(NamedTuple):
    stems: frozenset[str]
    weight: float
    fact: SuggestedFact


def find_outcome_names(synopsis: Synopsis) -> list[SuggestedFact]:
    """The likeliest first. None unless the title or the paper's aim gives it, or the abstract repeats it."""
    defining = islice(synopsis.in_methods(re.compile(_PRIMARY)), MOST_DEFINITIONS)
    lines = (synopsis.title, *synopsis.abstract, *defining)
    names = list(islice((name for line in lines for name in _names_in(line, synopsis)), MOST_PHRASES))
    in_title = content_stems(synopsis.worded(synopsis.title.texts(0, len(synopsis.title.words))))

    def support(name: OutcomeName) -> float:
        agreeing = sum(other.weight * _likeness(name, other) for other in names)
        return agreeing + name.weight / 2 + len(name.stems & in_title) / len(name.stems) - 0.5

    ranked = sorted(((support(name), name) for name in names), key=lambda pair: -pair[0])
    if not ranked or ranked[0][0] < LEAST_SUPPORT:
        return []
    return [name.fact for weight, name in ranked if weight >= LEAST_FOR_AN_ALTERNATIVE]


def _likeness(name: OutcomeName, other: OutcomeName) -> float:
    """From 0 to 1. "Delirium" speaks for "postoperative delirium" more than the other way round."""
    shared = len(name.stems & other.stems)
    return shared / len(other.stems) * math.pow(shared / len(name.stems), 0.25)


def _names_in(line: Tagged, synopsis: Synopsis) -> Iterator[OutcomeName]:
    place = (
        3.0 if line is synopsis.title else 2.0 if line.is_own or line.plain.startswith("objective") else 1.0
    )
    for start, longest, sureness in (*_announced(line), *_before_a_task(line)):
        if not (end := _end_of_name(line, start, longest)):
            continue
        text = synopsis.worded(line.texts(start, end))
        if line.before(start) == "between":
            text = text.replace(" and ", " versus ", 1)
        is_before_a_noun = " " not in text or longest > end
        if is_before_a_noun and synopsis.text.count(f"{text}s") > 2:
            text += "s"  # "Seizures", from "seizure prediction".
        stems = content_stems(text)
        if stems and not (algorithms_in(text) or metric_mentions(text)):
            yield OutcomeName(stems, place * sureness, line.fact("outcome", text, start, end))


def _end_of_name(line: Tagged, start: int, end: int) -> int | None:
    """Without a last "risk" or "prediction". None if these words name no outcome."""
    while end > start and (
        line.lower[end - 1] in words_for("trailing") | words_for("tasks") or line.tags[end - 1] in "c,"
    ):
        end -= 1
    last = max(line.tags.rfind("c", start, end) + 1, start)
    words = [line.lower[at] for at in range(last, end) if line.tags[at] in "ne"]
    if words_for("vague").issuperset(words) or _is_a_means(words) or _ADJECTIVE.search(words[-1]):
        return _end_of_name(line, start, last - 1) if last > start else None
    return end


def _is_a_means(words: list[str]) -> bool:
    """Whether they end as "serum biomarkers" does, which a paper identifies but does not predict."""
    return words[-1].removesuffix("s") in words_for("means")


def _announced(line: Tagged) -> Iterator[tuple[int, int, float]]:
    """The first word and the end of each phrase after a word such as "predict"."""
    for match in _ANNOUNCED.finditer(line.plain):
        lead_in = _LEAD_IN.match(line.plain, match.end())
        start = line.position(lead_in.end() if lead_in else match.end())
        if not (group := _GROUPS.match(line.tags, start)):
            continue
        following = " ".join(line.lower[group.end() : group.end() + 5])
        if line.before(start) == "with" and (_is_after_a_name(line, match) or _NARROWING.match(following)):
            continue  # These people are the population.
        is_of_people = line.tags[group.end() : group.end() + 1] == "p"
        if following.startswith("as a") or (is_of_people and not match[0].startswith(("screen", "diagnos"))):
            continue
        end = group.end()
        if (joint := line.tags.rfind("c", start, end)) > 0 and line.tags[joint + 1] == "e":
            end = joint  # "… detected spikes and classified recordings"
        is_relational = line.lower[end - 1] in words_for("relational")
        if is_relational and (complement := _COMPLEMENT.match(line.tags, end)):
            end = complement.end()
        yield start, end, _ANNOUNCING[(match.lastindex or 1) - 1][0]


def _is_after_a_name(line: Tagged, announcing: re.Match[str]) -> bool:
    """True for the "diagnosis of" in "lung cancer diagnosis of patients with nodules"."""
    return any(end == line.position(announcing.start()) for _, end, _ in _before_a_task(line))


def _before_a_task(line: Tagged) -> Iterator[tuple[int, int, float]]:
    """As in "a septic shock prediction model"."""
    vague = words_for("vague")
    for end, word in enumerate(line.lower):
        if word in words_for("tasks") and (group := re.search(r"n{1,5}$", line.tags[:end])):
            is_announcing = line.tags[end + 1 : end + 2] == "o" and line.tags[end + 2 : end + 3] != "p"
            start = group.start()
            while start < end and (
                line.lower[start] in vague or line.lower[start].endswith(("-based", "-level"))
            ):
                start += 1
            if start < end and not is_announcing:
                yield start, end, 0.8
