"""What a paper predicts, as far as is needed to tell its event counts from other counts."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from mlappraise.base.words import words_of
from mlappraise.intake.documents.document import Section
from mlappraise.intake.evidence.sentences import Sentence, long_forms
from mlappraise.intake.vocabulary import cues_in, word_list

_STEM = 6
_NAMED_AFTER = re.compile(
    r"(?i)\b(?:(?:predict|detect|identify|forecast|classify|distinguish)(?:s|ing|ed)?"
    r"|(?:diagnos|discriminat|differentiat)(?:e|ing)|screen(?:ing)? for"
    r"|(?:prediction|predictors?|detection|diagnosis|identification|risk|probability|presence) (?:of|for)"
    r"|(?:risk factors?|(?:predictive|prognostic) (?:value|accuracy|validity)|nomogram|models?) for"
    r"|(?:outcome|endpoint|end point)(?: measure| of interest| of the study)? (?:was|is)) "
    r"(?:(?:the|an?|early|future|between|patients|individuals|those|with|(?:at )?risk (?:of|for)"
    r"|presence of) )*"
    r"([\w-]+(?: [\w-]+){0,4})"
)
_NAMED_BEFORE = re.compile(r"(?i)\b((?:[\w-]+ ){1,2})(?:risk )?(?:prediction|detection)\b")
_HORIZON = re.compile(r"(?i)(\d+[ -](?:day|month|year)s?|hospital|ICU)[ -](?:all.cause )?(?:mortality|death)")
_DISEASE = re.compile(r"(?:\d (?:had |with )?|\bnon-?|\bwith(?:out)? )([A-Z]{2,6})s?\b")


@dataclass(frozen=True)
class PredictedOutcome:
    stems: frozenset[str] = frozenset()
    is_death: bool = False
    horizon: str | None = None
    """Of a death: `30 day` or `hospital`."""
    controls: frozenset[str] = frozenset()
    """Abbreviations for those without it, such as HC for healthy controls."""

    def is_named_in(self, text: str) -> bool:
        return "death" in cues_in(text) if self.is_death else not self.stems.isdisjoint(stems_of(text))

    def divides(self, labels: str) -> bool:
        """Whether two groups with these labels are those with and without the outcome."""
        has_controls = "case_control" in cues_in(labels) or not self.controls.isdisjoint(stems_of(labels))
        return self.is_named_in(labels) or (has_controls and not self.is_death)

    def weight_of(self, text: str) -> float:
        """How surely these words count people with the outcome, from 0 to 4."""
        cues = cues_in(text)
        if self.side_of(text) < 0 or cues & {"demographic", "left_out"}:
            return 0
        if self.is_named_in(text):
            is_other_horizon = self.horizon and _horizon(text) not in (None, self.horizon)
            return 1 if is_other_horizon else 4 if self.horizon and _horizon(text) else 3
        if "had_outcome" not in cues and "death" not in cues:
            return 0
        # In a paper on something else, a death is one more fact about the sample.
        return 1 if self.is_death or (self.stems and "death" in cues) else 2

    def side_of(self, label: str) -> int:
        """1 for a group with the outcome, −1 for one without, and 0 if the label does not say."""
        cues = cues_in(label)
        if "death" in cues and not re.match(r"(?i)(?:no|without)\b", label):
            return 1
        is_negated = re.search(r"(?i)\bnon[a-z]{3}|\bun(?:succ|favou?r|affect|complic)", label)
        if "without_outcome" in cues or is_negated or not self.controls.isdisjoint(stems_of(label)):
            return -1
        return int(self.is_named_in(label) or "had_outcome" in cues)


def find_outcome(title: str, sentences: list[Sentence]) -> PredictedOutcome:
    """From what the title and the abstract say is predicted, detected or diagnosed."""
    abstract = [sentence for sentence in sentences if sentence.section is Section.ABSTRACT]
    texts = [title, title, *(sentence.text for sentence in abstract)]
    phrases = [phrase for text in texts for phrase in _phrases(text)]
    deaths = sum(bool(re.search(r"mortality|death|survival", phrase)) for phrase in phrases)
    if deaths and 3 * deaths >= len(phrases):
        horizons = Counter(filter(None, map(_horizon, [*phrases, *texts])))
        return PredictedOutcome(is_death=True, horizon=max(horizons, key=horizons.__getitem__, default=None))
    spelled_out = {_stem(short): _specific(long) for short, long in long_forms(abstract).items()}
    # An abbreviation counts as its words, so that "PTSD" and "stress disorder" add up.
    uses = Counter(stem for phrase in phrases for stem in _with_long_forms(_specific(phrase), spelled_out))
    most = max(uses.values(), default=0)
    stems = {stem for stem, count in uses.items() if 2 * count > most}
    stems |= {
        short
        for short, words in spelled_out.items()
        if len(stems.intersection(words)) >= min(len(words), 2) > 0
    }
    diseases = Counter(_stem(name) for name in _DISEASE.findall(" ".join(texts)))
    controls = {
        _stem(short)
        for short, long in long_forms(sentences).items()
        if "case_control" in cues_in(long.split()[-1])
    }
    if not stems & set(spelled_out):
        stems |= {name for name, count in diseases.most_common(1) if count > 1} - controls
    return PredictedOutcome(frozenset(stems), controls=frozenset(controls))


def _phrases(text: str) -> Iterator[str]:
    """Such as "postoperative delirium", from "to predict postoperative delirium in older adults"."""
    function_words = word_list("function_words")
    after = (phrase.lower().split() for phrase in _NAMED_AFTER.findall(text))
    before = (phrase.lower().split()[::-1] for phrase in _NAMED_BEFORE.findall(text))
    for words in (*after, *before):
        if phrase := " ".join(takewhile(lambda word: word not in function_words, words)):
            yield phrase


def _horizon(text: str) -> str | None:
    match = _HORIZON.search(text)
    return " ".join(words_of(match[1])).removesuffix("s") if match else None


def _with_long_forms(stems: list[str], spelled_out: dict[str, list[str]]) -> set[str]:
    return {word for stem in stems for word in (stem, *spelled_out.get(stem, ()))}


def _specific(phrase: str) -> list[str]:
    ignored = word_list("no_outcome") | word_list("function_words")
    return [
        _stem(word)
        for word in words_of(phrase)
        if len(word) > 1 and not word.isdigit() and word not in ignored
    ]


@lru_cache(maxsize=4096)
def stems_of(text: str) -> frozenset[str]:
    return frozenset(map(_stem, words_of(text)))


def _stem(word: str) -> str:
    word = word.lower()
    return (word.removesuffix("s") if len(word) > 2 else word)[:_STEM]
