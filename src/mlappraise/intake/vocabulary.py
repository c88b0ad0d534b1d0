"""The words that drafting looks for, kept as data in `vocabulary.yaml`."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from mlappraise.base.words import WORD, lower_in_place, words_of
from mlappraise.base.yaml_tree import parse_tree

Terms = list[tuple[str, str]]
"""Each with its group."""


class Mention(NamedTuple):
    group: str
    """The term's keys in the vocabulary, joined by dots: `cues.best`."""
    term: str
    position: int
    """Counted in words."""

    @property
    def end(self) -> int:
        """The position of the word after it."""
        return self.position + self.term.count(" ") + 1

    @property
    def algorithm(self) -> str:
        """`random forest` for "extra trees". Empty for a cue."""
        return self.group.partition("algorithms.")[2]


@cache
def vocabulary(name: str = "vocabulary") -> dict[str, Any]:
    tree: dict[str, Any] = parse_tree(Path(__file__).with_name(f"{name}.yaml").read_text(encoding="utf-8"))[0]
    return tree


def entries_of(text: str) -> list[str]:
    """The entries of one of the vocabulary's comma-separated lists."""
    return [entry.strip() for entry in text.split(",")]


@cache
def word_list(name: str, file: str = "vocabulary") -> frozenset[str]:
    return frozenset(entries_of(vocabulary(file)["lists"][name]))


@lru_cache(maxsize=4096)
def sentence_words(text: str) -> tuple[str, ...]:
    """As `words_of`, kept for the several readers of one sentence."""
    return tuple(words_of(lower_in_place(text)))


def mentions_in(text: str) -> list[Mention]:
    """Every term of the vocabulary that stands in the text, in order."""
    words = sentence_words(text)
    found = []
    for position, terms in enumerate(map(_terms_starting, words)):
        if terms is None:
            continue
        alone, phrases = terms
        for group, term in alone:
            found.append(Mention(group, term, position))
        if phrases and position + 1 < len(words):
            for group, term in phrases.get(words[position + 1][:2], ()):
                if _is_term(" ".join(words[position : position + term.count(" ") + 1]), term):
                    found.append(Mention(group, term, position))
    return found


def cues_among(mentions: list[Mention]) -> frozenset[str]:
    """The lists under `cues` that these terms come from."""
    return frozenset(mention.group[5:] for mention in mentions if mention.group.startswith("cues."))


@lru_cache(maxsize=4096)
def cues_in(text: str) -> frozenset[str]:
    return cues_among(mentions_in(text))


def algorithms_in(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, (mention.algorithm for mention in mentions_in(text)))))


def positions_of(mentions: Iterable[Mention], *cues: str) -> list[int]:
    """Of the terms that come from these lists under `cues`."""
    return [mention.position for mention in mentions if mention.group.removeprefix("cues.") in cues]


def spans_of(mentions: Iterable[Mention], text: str, prefix: str) -> list[tuple[int, int]]:
    """The characters of each of the text's terms whose group starts so: `algorithms.` or `cues.best`."""
    chosen = [mention for mention in mentions if mention.group.startswith(prefix)]
    words = list(WORD.finditer(text)) if chosen else []
    return [(words[mention.position].start(), words[mention.end - 1].end()) for mention in chosen]


def _is_term(words: str, term: str) -> bool:
    return words.startswith(term[:-1]) if term[-1] == "*" else words == term


@lru_cache(maxsize=1 << 16)
def _terms_starting(word: str) -> tuple[Terms, dict[str, Terms] | None] | None:
    """The terms that are this word, and the phrases that it starts. None if there are neither."""
    singles, phrases = _index()
    alike = singles.get(word[:4])
    alone = [(group, term) for group, term in alike if _is_term(word, term)] if alike else []
    return (alone, phrases.get(word)) if alone or word in phrases else None


@cache
def _index() -> tuple[dict[str, Terms], dict[str, dict[str, Terms]]]:
    """Single words by their first four letters, and phrases by their first word and next two letters."""
    singles: dict[str, Terms] = {}
    phrases: dict[str, dict[str, Terms]] = {}
    for group, terms in _groups(vocabulary()["terms"]):
        for term in entries_of(terms):
            first, *others = term.split()
            if others:
                phrases.setdefault(first, {}).setdefault(others[0][:2], []).append((group, term))
            else:
                singles.setdefault(term[:4], []).append((group, term))
    return singles, phrases


def _groups(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in tree.items():
        if isinstance(value, str):
            yield prefix + key, value
        else:
            yield from _groups(value, f"{prefix}{key}.")
