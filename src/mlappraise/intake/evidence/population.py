"""Who a paper studied, in its own words: "adults admitted with sepsis"."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from mlappraise.intake.documents.document import Section
from mlappraise.intake.evidence.people import People, first_describing, people_in
from mlappraise.intake.evidence.phrases import (
    GROUPS,
    MOST_PHRASES,
    Synopsis,
    Tagged,
    content_stems,
    words_for,
)
from mlappraise.intake.vocabulary import algorithms_in, vocabulary
from mlappraise.study.suggested import SuggestedFact

LEAST_WEIGHT = 3.0
"""A phrase weighs what its place says for it (up to 3) plus what it tells of the people (up to 2)."""
MOST_METHODS_SENTENCES = 8

_SOUGHT = re.compile(
    r"(?:identif|detect|classif|distinguish|differentiat|discriminat|predict|diagnos|stratif|select)"
    r"(?:y|ies|e?s?|ing|(?:ic)?ation of|ion of)(?: between| which)?$"
)
"""The words before those whom a model looks for, who are only a part of its sample."""
_ONE_ARM = re.compile(r"control|^healthy|^non-|risk population")
_INCLUDING = re.compile(
    r"\b(?:includ(?:ed|es)|enroll?(?:ed)?|recruited|eligible|consecutive|compris\w+|consist\w+|involving"
    r"|cohort (?:study )?of|sample of|data (?:\w+ ){0,2}from|participants were"
    r"|(?:we|were) (?:\w+ly )?(?:identified|analy[sz]ed|studied|reviewed|selected|collected))\b"
    r"|^(?:patients|participants|subjects) :"
)
_DEFINING = re.compile(
    r"(?:\b[Ww]e|were|study|analysis|cohort|population) (?:\w+ly )?"
    r"(?:included|enrolled|recruited|selected|comprised|consisted|eligible)"
    r"|nclusion criteria|(?:cohort|observational|spective) study (?:consisting )?of"
    r"|[Dd]ata (?:were )?(?:\w+ )?from"
    r"|\d\d (?:\w+ )?(?:patients|adults|children|women|men) (?:under|who under|admit)"
)
"""Stricter, for the methods, in which much else is included."""
_SHARE_BEFORE = re.compile(r"%\)? (?:of )?(?:the |all )?$")
_SHARE_AFTER = re.compile(r" ?[(\[][\d.]+ ?%")
_CONTROLS = re.compile(
    r"(?i)(?:\b(?:and|from|versus|vs\.?)|\d) (?:\d[\d,]* )?(?:[\w-]+ ){0,3}?"
    r"((?:healthy|typically developing|neurotypical) (?:control )?"
    r"(?:controls|volunteers|subjects|individuals|participants|children|adults|women|men|donors)"
    r"|(?:normal )?controls|control (?:subjects|children|participants|patients))\b"
)
_NAMED_STUDY = re.compile(
    r"(?:from|in|part of) the ((?:[A-Z][\w’'-]+ (?:and |of )?){2,6}(?:Study|Survey|Cohort|Trial))\b"
)
_LEADING_IN = ("in", "among", "for", "of", "from")


class Candidate(NamedTuple):
    fact: SuggestedFact
    weight: float
    stems: frozenset[str] = frozenset()
    """Of the words that describe the people."""


def find_population(synopsis: Synopsis, outcome: str) -> list[SuggestedFact]:
    """The likeliest first, or none if that is doubtful."""
    methods = list(islice(synopsis.in_methods(_DEFINING), MOST_METHODS_SENTENCES))
    reader = _Reader(synopsis, methods, outcome)
    described = (
        found for line in (synopsis.title, *synopsis.abstract, *methods) for found in reader.read(line)
    )
    candidates = [*islice(described, MOST_PHRASES), *reader.implied_by_title(), *reader.implied_by_controls()]
    ranked = sorted((_supported(found, candidates) for found in candidates), key=lambda found: -found.weight)
    if not ranked or ranked[0].weight < LEAST_WEIGHT:
        return list(islice(chain(_in_data_set(synopsis), reader.records()), 1))
    return [found.fact for found in ranked if found.weight >= LEAST_WEIGHT - 1]


def _in_data_set(synopsis: Synopsis) -> Iterator[SuggestedFact]:
    for line in synopsis.abstract:
        is_of_test = line.sentence and line.sentence.has("validating")
        if line.is_own and not is_of_test and (study := _NAMED_STUDY.search(line.text)):
            yield line.fact("population", f"participants in the {study[1]}", 0, len(line.words))
    for name, people in vocabulary("grammar")["data_sets"].items():
        naming = list(islice(synopsis.in_methods(re.compile(name)), 2)) if name in synopsis.text else []
        if len(naming) > 1:
            yield naming[0].fact("population", people, 0, len(naming[0].words))


def _supported(candidate: Candidate, others: list[Candidate]) -> Candidate:
    """It gains a little from each other sentence that describes the same people."""
    agreeing = {other.fact.quote for other in others if other.stems and other.stems <= candidate.stems}
    return candidate._replace(weight=candidate.weight + 0.3 * min(len(agreeing - {candidate.fact.quote}), 3))


class _Reader:
    def __init__(self, synopsis: Synopsis, methods: list[Tagged], outcome: str) -> None:
        self.synopsis, self.outcome = synopsis, outcome
        own = (line for line in (*synopsis.abstract, *methods) if line.is_own)
        found = ((match[1].lower(), line) for line in own if (match := _CONTROLS.search(line.text)))
        self.controls, self.naming_controls = next(found, ("", synopsis.title))

    def read(self, line: Tagged) -> Iterator[Candidate]:
        for people in people_in(line):
            is_one_arm = _ONE_ARM.search(" ".join(line.lower[people.start : people.noun_end]))
            if is_one_arm or _SOUGHT.search(line.before(people.opening, 3)):
                continue
            if (detail := _detail(line, people)) and (place := _place(line, people)):
                yield from self._candidate(
                    line, people.start, people.end, place + detail, _article(line, people)
                )

    def implied_by_title(self) -> Iterator[Candidate]:
        """Such as "patients with heart failure", from "Predicting death in heart failure"."""
        title = self.synopsis.title
        for match in re.finditer(rf"(?<=n)[ia]d?({GROUPS})(?![np])", title.tags):
            word, last = title.lower[match.start()], title.lower[match.end() - 1]
            if match[0][0] == "a" or (word == "in" and last in words_for("settings")):
                yield from self._candidate(title, match.start(), match.end(), 3.4, "patients")
            elif word == "in" and _is_illness(last):
                yield from self._candidate(title, match.start(1), match.end(), 3.9, "patients with")

    def implied_by_controls(self) -> Iterator[Candidate]:
        """Bare "controls" may be just those of a cohort who had no event."""
        is_case_control = self.controls != "controls" or _is_illness(self.outcome)
        if self.outcome and self.controls and is_case_control:
            text, line = f"people with {self.outcome} and {self.controls}", self.naming_controls
            yield Candidate(line.fact("population", text, 0, len(line.words)), 3.5)

    def records(self) -> Iterator[SuggestedFact]:
        """Such as "head CT scans", for a paper that does not describe its people."""
        for line in (line for line in self.synopsis.abstract if line.is_own):
            for match in re.finditer(r"(?<=0)(?<!c0)n{1,5}(?![np])", line.tags):
                start = first_describing(line, match.start(), match.end() - 1)
                if line.lower[match.end() - 1] in words_for("records") and match.end() - start > 1:
                    end = match.end()
                    yield line.fact("population", self.synopsis.worded(line.texts(start, end)), start, end)

    def _candidate(
        self, line: Tagged, start: int, end: int, weight: float, opening: str
    ) -> Iterator[Candidate]:
        """Those with the outcome are only a part of a sample, and count only with their controls."""
        text = self.synopsis.worded([*opening.split(), *line.texts(start, end)])
        stems = content_stems(text) - content_stems(" ".join(words_for("anyone")))
        outcome = content_stems(self.outcome)
        is_event = self.outcome.rpartition(" ")[2] in words_for("relational")
        are_cases = len(outcome & stems) > 0.6 * len(outcome) and not (
            is_event or re.search("without|suspected", text)
        )
        if algorithms_in(text) or (are_cases and not self.controls):
            return
        if self.controls and (are_cases or _CONTROLS.search(line.text)):
            text = f"{text} and {self.controls}"
        yield Candidate(line.fact("population", text, start, end), weight + 1.5 * are_cases, stems)


def _detail(line: Tagged, people: People) -> float:
    """How much the phrase tells: 2 for "patients with sepsis", and 0 for "patients"."""
    if people.has_condition:
        return 2
    if words_for("anyone").issuperset(line.lower[people.start : people.noun_end]):
        return 0.7 if people.end > people.noun_end else 0.6 * line.lower[people.start].startswith("adult")
    return 1.6 if people.end - people.start > 1 else 0.7


def _place(line: Tagged, people: People) -> float:
    """How surely these people are the paper's sample: from 0 up to 3, for "in adults" in the title."""
    tags_before = line.tags[: people.opening]
    is_led_in = line.before(people.opening - tags_before.endswith("d")) in _LEADING_IN
    if not (sentence := line.sentence):
        return 3 if is_led_in else 0
    start, end = line.span(people.opening, people.noun_end)
    is_share = _SHARE_BEFORE.search(line.text, 0, start) or _SHARE_AFTER.match(line.text, end)
    if is_share or sentence.has("left_out"):
        return 0
    if sentence.section is not Section.ABSTRACT:
        return 0 if "p" in tags_before and not tags_before.endswith("0") else 1.3
    is_included = bool(_INCLUDING.search(line.plain))
    if sentence.is_about_other_work and not is_included:
        return 0
    if tags_before.endswith("0"):
        # "40 men were obese" counts a part.
        return 2.6 if is_included else 1 if line.tags.startswith("b", people.noun_end) else 2.4
    if is_included:
        return 0.6 if "p" in tags_before[2:] else 2.4
    if re.search(r"\d\.\d|%", line.text):
        return 0
    return (2 if is_led_in else 0.9) if line.is_own else 0.6 * is_led_in


def _article(line: Tagged, people: People) -> str:
    if line.lower[people.noun_end - 1] != "population":
        return ""
    return line.before(people.start) if line.tags[: people.start].endswith("d") else "the"


def _is_illness(name: str) -> bool:
    last = name.rpartition(" ")[2]
    return last.endswith(("itis", "osis", "oma", "emia", "pathy")) or last in words_for("illnesses")
