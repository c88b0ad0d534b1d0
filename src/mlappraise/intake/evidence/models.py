"""The models that a paper names, and which of its spellings mean the same one."""

import re
from collections.abc import Iterable

from mlappraise.base.words import words_of
from mlappraise.intake.vocabulary import algorithms_in, cues_in, mentions_in, word_list

MOST_KNOWN_NAMES = 200
LONGEST_KNOWN_NAME = 40

_SCORE_BY_ACRONYM = re.compile(r"\b(?:NEWS|GRACE)\b|[A-Z]{3}\S* (?:\S+ )?(?:[Ss]core|[Ss]cale|criteria|tool)")
_LAST_WORDS = {"machine", "machines", "network", "networks", "regression", "analysis"}
"""These end an algorithm's full name, and tell no two models apart."""


class ModelNames:
    """A table's spelling is preferred, so that its rows and the text agree."""

    def __init__(self, in_tables: Iterable[str], long_forms: dict[str, str]) -> None:
        self._long_forms = long_forms
        names = list(dict.fromkeys(in_tables))[:MOST_KNOWN_NAMES]
        self._spellings = {self.key(name): name for name in reversed(names)}
        longest_first = sorted((name for name in names if 1 < len(name) < LONGEST_KNOWN_NAME), key=len)[::-1]
        alternatives = "|".join(map(re.escape, longest_first)) or "(?!)"
        self.in_tables = re.compile(rf"(?<![\w-])(?:{alternatives})(?![\w-])")

    def key(self, name: str) -> str:
        """Equal for `RF`, `random forest` and `the Random Forest model`, but not `clinical random forest`."""
        plain = _distinctive(name)
        plain = _distinctive(self._long_forms.get(plain, plain)) or name.lower()
        algorithms = algorithms_in(plain)
        named = (mention for mention in mentions_in(plain) if mention.algorithm)
        covered = {position for mention in named for position in range(mention.position, mention.end)}
        others = {word for position, word in enumerate(plain.split()) if position not in covered}
        return algorithms[0] if algorithms and others <= _LAST_WORDS else plain

    def spelling(self, name: str) -> str:
        """The name that the paper's results go by. Empty for one such as "the final model"."""
        if word_list("no_model").issuperset(words_of(name)):
            return ""
        return self._spellings.setdefault(self.key(name), name)


def is_published_score(name: str) -> bool:
    """Whether it is a well-known score, or is called one by an acronym, as in "the ABC score"."""
    return "known_score" in cues_in(name) or bool(_SCORE_BY_ACRONYM.search(name))


def _distinctive(name: str) -> str:
    return " ".join(word for word in words_of(name) if word not in word_list("no_model"))
