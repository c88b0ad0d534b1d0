"""Searching all the sentences of a paper for the terms and concepts of `concepts.yaml`."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from mlappraise.intake.evidence.sentences import Sentence
from mlappraise.intake.vocabulary import sentence_words, vocabulary

NEAR = 60
"""In characters, from the start of one term to the start of another."""


class SentenceIndex:
    """Sentences by their words, so that a search reads only those that can match.

    A search returns positions in `sentences`.
    """

    def __init__(self, sentences: list[Sentence]) -> None:
        self.sentences = sentences
        self._texts = []
        self._by_word: dict[str, list[int]] = defaultdict(list)
        for position, sentence in enumerate(sentences):
            words = sentence_words(sentence.text)
            self._texts.append(padded_words(words))
            for word in words:
                self._by_word[word].append(position)
        self._words = sorted(self._by_word)
        self._by_concept: dict[str, dict[int, list[str]]] = {}

    def with_terms(self, terms: Iterable[str]) -> Iterator[tuple[str, set[int]]]:
        """Each term that the paper uses, such as `missing value*`, with the sentences that hold it."""
        by_word, texts = self._by_word, self._texts
        for term in terms:
            if " " in term:
                first, second = term.split(" ", 2)[:2]
                if first not in by_word:
                    continue
                positions = by_word[first]
                if second[-1] != "*" and len(fewer := by_word.get(second, [])) < len(positions):
                    positions = fewer
                wanted = padded(term)
                positions = [position for position in positions if wanted in texts[position]]
            else:
                positions = self._starting(term[:-1]) if term[-1] == "*" else by_word.get(term, [])
            if positions:
                yield term, set(positions)

    def with_concept(self, name: str) -> dict[int, list[str]]:
        """The sentences that hold any of the concept's terms, with those terms."""
        if name not in self._by_concept:
            found = self._by_concept[name] = {}
            for term, positions in self.with_terms(terms_of(name)):
                for position in positions:
                    found.setdefault(position, []).append(term)
        return self._by_concept[name]

    def matching(self, query: str) -> set[int]:
        """`code ~public -on_request`: a term of the first, one of the second near it, none of the third."""
        first, *others = query.split()
        found = set(self.with_concept(first))
        for name in others:
            if not found:
                break
            holding = self.with_concept(name.lstrip("-~")).keys()
            found = found - holding if name[0] == "-" else found & holding
            if name[0] == "~":
                found = {position for position in found if self._are_near(position, first, name[1:])}
        return found

    def _are_near(self, position: int, concept: str, other: str) -> bool:
        text = self._texts[position]
        others = [padded(term) for term in self.with_concept(other)[position]]
        for term in map(padded, self.with_concept(concept)[position]):
            start = -1
            while (start := text.find(term, start + 1)) >= 0:
                for wanted in others:
                    if wanted in text[max(start - NEAR, 0) : start + NEAR + len(wanted)]:
                        return True
        return False

    def _starting(self, prefix: str) -> list[int]:
        words, positions = self._words, []
        place = bisect_left(words, prefix)
        while place < len(words) and words[place].startswith(prefix):
            positions += self._by_word[words[place]]
            place += 1
        return positions


@cache
def terms_of(concept: str) -> list[str]:
    """A list of `concepts.yaml`, or one of the vocabulary's `cues`, or all its `algorithms`."""
    terms = vocabulary()["terms"]
    if concept == "algorithms":
        return expanded(", ".join(terms["algorithms"].values()))
    return expanded(vocabulary("concepts").get(concept) or terms["cues"][concept])


def expanded(text: str) -> list[str]:
    """The terms of a list, in which `+name` stands for those of a concept."""
    entries = text.split(", ")
    if "+" not in text:
        return entries
    return [term for entry in entries for term in (terms_of(entry[1:]) if entry[0] == "+" else [entry])]


def holds(words: str, concept: str) -> bool:
    """Whether these `padded_words` have any of the concept's terms."""
    return any(padded(term) in words for term in terms_of(concept))


def padded_words(words: Iterable[str]) -> str:
    """As text in which a `padded` term can be sought."""
    return f" {' '.join(words)} "


def padded(term: str) -> str:
    """As it stands among words that have a space on either side."""
    return f" {term[:-1]}" if term[-1] == "*" else f" {term} "
