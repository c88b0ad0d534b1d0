"""The groups of people that a sentence describes: "adults admitted to intensive care with sepsis"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mlappraise.intake.evidence.phrases import GROUP, GROUPS, Tagged, words_for

MOST_WORDS = 13

_PEOPLE = re.compile(r"(?:n0(?=n)|[nre]){0,6}(?P<noun>p+)(?:cp(?!n))?")
_THING = rf"d?{GROUPS}(?:0(?![n0p]))?(?:od?{GROUP})?(?![np])"
_CONDITION = re.compile(rf"(?:wcw|w(?!d)){_THING}(?:,?c0?p?w{GROUP})?|[wa]d?{GROUP}(?:[fo]{GROUP})?(?![np])")
"""As in "with asthma or eczema" and "after surgery for hip fracture"."""
_CARE = re.compile(rf"(?:hb{{0,2}})?r?(?P<verb>[ke])[wtfi]?0?{_THING}(?:f{GROUP}(?![npo]))?")
"""As in "who were treated with insulin"."""
_STATE = re.compile(rf"i(?P<risk>n?n[of])?{GROUP}(?:0(?![n0p]))?(?![np])")
"""As in "on dialysis" and "at high risk of stroke"."""
_SETTING = re.compile(rf"(?:(?:hb)?[ke])?(?:i{{1,2}}|t)d?0?({GROUP})(c{GROUP})?")
_GOES_ON = re.compile(r",n+[,c]|on")
"""A list or a name of which only the start was read."""
_AGE = re.compile(
    r"(?:aged? (?:[≥≤<>] )?[\d–-]+ (?:(?:to|and) \d+ )?(?:years )?|[≥≤<>] \d+ years (?:of age |old ))"
    r"(?:(?:and|or) (?:older|over|above) )?"
)


class People(NamedTuple):
    """Places are counted in words."""

    opening: int
    """The first of any words before the noun, whether or not they describe it."""
    start: int
    noun_end: int
    end: int
    has_condition: bool
    """Whether a clause gives their illness or their care."""


class Clause(NamedTuple):
    end: int
    is_condition: bool


def people_in(line: Tagged) -> Iterator[People]:
    for match in _PEOPLE.finditer(line.tags):
        start = first_describing(line, match.start(), match.start("noun"))
        follows_and = line.tags[:start].endswith("nc") and start < match.start("noun")
        if follows_and and line.lower[start - 2].endswith(("al", "ic")):
            start -= 2  # "Medical and surgical patients"
        end, has_condition = _described_until(line, start, match.end())
        is_possessive = line.lower[end : end + 1] in (["’"], ["'"])
        if line.tags[end : end + 1] != "n" and not is_possessive:
            yield People(min(match.start(), start), start, match.end(), end, has_condition)


def first_describing(line: Tagged, start: int, noun: int) -> int:
    """Where the words before the noun begin to describe it: after "enrolled 40 consecutive"."""
    for position in range(noun - 1, start - 1, -1):
        word, tag = line.lower[position], line.tags[position]
        is_verb = tag == "e" and not line.tags[:position].endswith(tuple("0riod"))
        if is_verb or word in words_for("undescriptive") or (tag == "0" and len(word) > 1):
            return position + 1
    return start


def _described_until(line: Tagged, start: int, end: int) -> Clause:
    """All the clauses from `end` on as one, as far as the whole stays short."""
    has_condition = False
    while True:
        if age := _AGE.match(" ".join(line.lower[end : end + 9]) + " "):
            end += age[0].count(" ")
            continue
        clause = _setting(line, end) or _state(line, end) or _condition(line, end)
        # A second "with" tends to bring the method: "after cardiac arrest with neural networks".
        is_method = has_condition and line.tags.startswith("w", end) and "k" not in line.tags[start:end]
        if not clause or is_method or clause.end - start > MOST_WORDS:
            return Clause(end, has_condition)
        end, has_condition = clause.end, has_condition or clause.is_condition


def _setting(line: Tagged, start: int) -> Clause | None:
    """As in "seen at two hospitals" and "from the ADNI study", but not "in the study"."""
    match = _SETTING.match(line.tags, start)
    for end in (match.end(group) for group in (2, 1) if match[group]) if match else ():
        is_named = not " ".join(line.texts(start, end - 1)).islower() and line.sentence is not None
        last = line.lower[end - 1]
        if last in words_for("settings") or (is_named and last in words_for("sources")):
            return Clause(end, "k" in line.tags[start:end])
    return None


def _state(line: Tagged, start: int) -> Clause | None:
    if not (match := _STATE.match(line.tags, start)):
        return None
    is_treated = line.lower[start] == "on" and line.lower[match.end() - 1] in words_for("treatments")
    is_at_risk = match["risk"] and line.lower[match.end("risk") - 2] == "risk"
    return Clause(match.end(), True) if is_treated or is_at_risk else None


def _condition(line: Tagged, start: int) -> Clause | None:
    match = _CONDITION.match(line.tags, start)
    if not match and (care := _CARE.match(line.tags, start)):
        is_care = care["verb"] == "k" or line.lower[care.start("verb")] in words_for("care")
        match = care if is_care else None
    if not match or _GOES_ON.match(line.tags, match.end()):
        return None
    if set(line.lower[match.end() : match.end() + 1]) & set("≥≤<>="):
        return None  # "With a score" says nothing without its threshold.
    nouns = {line.lower[position] for position in range(start, match.end()) if line.tags[position] in "ne"}
    return (
        None if nouns & words_for("about_data") or nouns <= words_for("vague") else Clause(match.end(), True)
    )
