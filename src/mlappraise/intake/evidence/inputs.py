"""What a model predicts from, such as radiographs, where the title or the abstract leaves no doubt."""

import re
from collections.abc import Iterator

from mlappraise.base.prose import listed
from mlappraise.intake.evidence.phrases import Synopsis, Tagged
from mlappraise.intake.evidence.search import holds, padded, padded_words
from mlappraise.intake.vocabulary import entries_of, sentence_words, vocabulary
from mlappraise.study.suggested import SuggestedFact

MOST_KINDS = 3

_LEADS_TO_INPUT = re.compile(r" (?:using|from|based on|uses|used|utili[sz]\w+|inputs?) (?:\w+ ){0,7}$")
_FOLLOWS_INPUT = re.compile(
    r"\w* (?:\w+ ){0,8}(?:(?:were|was) used (?:to predict|as)|as inputs?) |\w* based "
)
_NO_INPUT_BEFORE = re.compile(
    r" (?:undergoing|underwent|after|before|without|need for|avoid\w*|reduc\w+|versus|than|referred for"
    r"|(?:predict|predicts|predicting|prediction of|confirmed (?:by|on|with)|diagnosed (?:by|on|with)))"
    r" (?:an? |the |\w+al |\w+ary |\w+ive )?$"
)
_NO_INPUT_AFTER = re.compile(r"\w* (?:confirmed|proven|defined|guided|diagnosed|detected|negative|positive) ")


def find_inputs(synopsis: Synopsis, outcome: str) -> SuggestedFact | None:
    """The title's, or else those that the abstract says that a model uses, or else its database's."""
    of_outcome = {kind for kind, _, _ in _mentions(outcome)}
    lines = (line for line in synopsis.abstract if line.is_own and _is_about_model(line))
    for line in (synopsis.title, *lines):
        kinds = dict.fromkeys(
            kind
            for kind, before, after in _mentions(line.text)
            if kind not in of_outcome
            and not (_NO_INPUT_BEFORE.search(before) or _NO_INPUT_AFTER.match(after))
            and (not line.sentence or _LEADS_TO_INPUT.search(before) or _FOLLOWS_INPUT.match(after))
        )
        if 0 < len(kinds) <= MOST_KINDS:
            return line.fact("inputs", listed(kinds), 0, len(line.words))
    for line in (synopsis.title, *synopsis.abstract):
        if holds(padded_words(sentence_words(line.text)), "hospital_database"):
            return line.fact("inputs", "hospital records", 0, len(line.words))
    return None


def _is_about_model(line: Tagged) -> bool:
    """False also for a sentence on how the outcome was established, or where people were found."""
    words = padded_words(sentence_words(line.text))
    is_other_use = any(holds(words, concept) for concept in ("outcome_defined", "recruited", "excluded"))
    return (holds(words, "modelling") or " predict" in words) and not is_other_use


def _mentions(text: str) -> Iterator[tuple[str, str, str]]:
    """Each kind of input that the text names, with the words before and after its first mention."""
    words = padded_words(sentence_words(text))
    for kind, terms in vocabulary("inputs").items():
        for term in entries_of(terms):
            before, found, after = words.partition(padded(term))
            if found:
                yield kind, f"{before} ", after if term[-1] == "*" else f" {after}"
                break
