"""Noun phrases, found by giving each word a one-letter tag and matching patterns of tags.

    300 adults admitted to the ICU with suspected sepsis were studied.
    0   p      k        t  d   n   w    n         n      b    e      .

n noun or adjective   p people       0 number       d article      r adverb     c and, or
e past participle     g "-ing" form  k verb of care  b auxiliary   h who        x any other word
w with, without       o of           t to           f for          i in, at     a after
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from mlappraise.intake.documents.document import Section
from mlappraise.intake.evidence.outcome import stems_of
from mlappraise.intake.evidence.sentences import Sentence, Span, long_forms
from mlappraise.intake.limits import LONGEST_QUOTE
from mlappraise.intake.vocabulary import entries_of, vocabulary, word_list
from mlappraise.study.suggested import SuggestedFact

MOST_PHRASES = 60
"""Of one kind, in a paper. Each is compared with all the others."""
GROUP = r"(?:r?e|r)?(?:n0?|r(?=n)){0,6}n"
"""As in "newly diagnosed type 2 diabetes"."""
GROUPS = rf"{GROUP}(?:(?:,{GROUP}){{0,3}},?c{GROUP}(?![nbpek]))?"
"""One or a list, unless the last starts a new clause."""

_TOKEN = re.compile(
    r"(?P<bracketed>\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])"
    r"|(?:\w+-)?[A-Z]\. [a-z][\w-]{2,}|\w+(?:[’'/.,–‐-]\w+)*\+?|[^\s~“”\"]"
)
_CAPITALISED = re.compile(
    r"(?<![\w’'])[A-Z][a-z]+(?:[’']s)?(?: (?:of |and )?[A-Z][a-z]+(?:[’']s)?)*\b|^An?(?= )"
)
_PLURAL = re.compile(r"^[a-z]{3,}[b-hj-rtv-z]s$(?<!ics)")
_OWN = re.compile(r"\b(?:we|our|aim\w*|purpose|goal|study|paper|were|was|included)\b|^(?:\w+ [:.—]? ?)?to ")
_WITHIN_SENTENCE = re.compile(r"(?: [a-z\d-]+,? |[a-z]-)$")
_NUMBER = re.compile(r"[\d,.–-]+k?")
_SENTENCES_READ = 400
_LONGEST_LONG_FORM = 6


class Tagged:
    """A title or a sentence, without what stands in brackets."""

    def __init__(self, text: str, sentence: Sentence | None = None) -> None:
        self.text, self.sentence = text, sentence
        self.words = [match for match in _TOKEN.finditer(text) if not match["bracketed"]]
        self.lower = [word[0].lower() for word in self.words]
        self.plain = " ".join(self.lower) + " "
        tags = "".join(map(_tag, self.lower))
        if sentence:
            # "Massachusetts" is no plural.
            words = zip(tags, self.words, strict=True)
            tags = "".join(
                "n" if tag == "s" and word.start() and word[0].istitle() else tag for tag, word in words
            )
        # "Suspected" describes the noun after it, and is otherwise a verb.
        tags = re.sub(r"j(?=j*[nps])", "n", tags).replace("j", "e")
        # A plural seldom does, so "enhances" is a verb before a noun or an article.
        self.tags = re.sub(r"s(?=[ndps])", "x", tags).replace("s", "n")

    @property
    def is_own(self) -> bool:
        """Whether it tells what the authors aimed at or did, as against the background."""
        return bool(_OWN.search(self.plain))

    def span(self, start: int, end: int) -> Span:
        """The characters of these words."""
        return self.words[start].start(), self.words[end - 1].end()

    def position(self, offset: int) -> int:
        """Of the word at this character of `plain`."""
        return self.plain.count(" ", 0, offset)

    def texts(self, start: int, end: int) -> list[str]:
        """These words, without the count of a second group: "… and 40 controls"."""
        return [
            self.words[at][0] for at in range(start, end) if self.tags[at - 1 : at + 2] not in ("c0p", "c0w")
        ]

    def before(self, position: int, count: int = 1) -> str:
        """So many words before this one, in lower case."""
        return " ".join(self.lower[max(position - count, 0) : position])

    def fact(self, key: str, value: str, start: int, end: int) -> SuggestedFact:
        passage = (
            self.sentence.source(self.span(start, end)).passage()
            if self.sentence
            else {"quote": self.text[:LONGEST_QUOTE]}
        )
        return SuggestedFact(key=key, value=value, **passage)


class Synopsis:
    """A paper's title and abstract, and how it writes its words."""

    def __init__(self, title: str, sentences: list[Sentence]) -> None:
        self.sentences = sentences[:_SENTENCES_READ]
        self.title = Tagged(title)
        abstract = [sentence for sentence in self.sentences if sentence.section is Section.ABSTRACT][:40]
        self.abstract = [Tagged(sentence.text, sentence) for sentence in abstract]
        self.text = " ".join(sentence.text for sentence in self.sentences).replace(title, "")
        self._in_own_case = cache(self._cased)

    def in_methods(self, wording: re.Pattern[str]) -> Iterator[Tagged]:
        for sentence in self.sentences:
            if sentence.section is Section.METHODS and wording.search(sentence.text) and sentence.is_own_work:
                yield Tagged(sentence.text, sentence)

    @cached_property
    def long_forms(self) -> dict[str, str]:
        """Those whose letters bear the abbreviation out, by its singular in lower case."""
        found = long_forms(self.sentences).items()
        return {short.removesuffix("s"): long for short, long in reversed(found) if _abbreviates(short, long)}

    def in_full(self, word: str) -> str:
        """`pulmonary nodules` for `PNs`, if the paper defines it. Any other word is returned as it is."""
        is_abbreviation = sum(map(str.isupper, word)) > 1
        long = self.long_forms.get(word.lower().removesuffix("s")) if is_abbreviation else None
        return long or word

    def worded(self, words: Iterable[str]) -> str:
        """As within a sentence: abbreviations spelled out, and no capitals but those of names."""
        known = words_for("known_abbreviations")
        spelled = " ".join(word if word.lower() in known else self.in_full(word) for word in words)
        # The authors' "our clinic" is not the reviewer's.
        spelled = re.sub(r"\b[Oo]ur (?=([aeiouI])?)", lambda match: "an " if match[1] else "a ", spelled)
        return self.in_own_case(spelled.replace(" ,", ","))

    def in_own_case(self, text: str) -> str:
        """Without the capitals of a title or a sentence's start."""
        return _CAPITALISED.sub(lambda match: self._in_own_case(match[0]), text)

    def _cased(self, words: str) -> str:
        """They keep their capitals if the text has them so within a sentence, more often than not."""
        if words.endswith(("’s", "'s")) and " " not in words:
            return words
        title = self.title.text
        is_title_case = sum(word.istitle() for word in title.split()) > title.count(" ") / 2
        before = (
            title.partition(words)[0] if words in title.split() and not is_title_case else "",
            *self.text.split(words)[:-1],
        )
        capitalised = sum(bool(_WITHIN_SENTENCE.search(text[-30:])) for text in before)
        is_heading = is_title_case and " " in words and words in title
        is_ordinary = words.lower() in words_for("illnesses") | words_for("settings")
        plain = self.text.count(f" {words.lower()}")
        is_only_capitalised = not plain and any(text[-2:-1].isalpha() for text in before[1:])
        if (capitalised > plain or is_only_capitalised) and not (is_heading or is_ordinary):
            return words
        return " ".join(map(self._in_own_case, words.split())) if " " in words else words.lower()


def words_for(name: str) -> frozenset[str]:
    """One of the lists in `grammar.yaml`."""
    return word_list(name, "grammar")


def content_stems(phrase: str) -> frozenset[str]:
    """The stems of its words, but for "of", "with" and the like."""
    return stems_of(" ".join(word for word in phrase.split() if word not in word_list("function_words")))


def _abbreviates(short: str, long: str) -> bool:
    """Whether its letters stand in the long form in their order, and that is a noun phrase."""
    letters = iter(long.lower())
    is_phrase = (
        re.fullmatch(r"[nerg][nergo0ct]*", Tagged(long).tags) and len(long.split()) <= _LONGEST_LONG_FORM
    )
    return bool(is_phrase) and all(
        letter in letters for letter in short.removesuffix("s") if letter.isalpha()
    )


@cache
def _tags() -> dict[str, str]:
    others = dict.fromkeys(word_list("function_words"), "x") | dict.fromkeys(vocabulary()["numbers"], "0")
    return others | {
        word: tag for tag, words in vocabulary("grammar")["tags"].items() for word in entries_of(words)
    }


def _tag(word: str) -> str:
    if tag := _tags().get(word):
        return tag
    if not word[0].isalnum():
        return "," if word == "," else "."
    if _NUMBER.fullmatch(word) or ("-" in word and all(_tags().get(part) == "0" for part in word.split("-"))):
        return "0"
    if word.endswith("ed") and len(word) > 4 and not word.endswith("eed"):
        return "j" if "-" in word or word.startswith(("un", "non")) else "e"
    if word.endswith("ing") and len(word) > 5 and "-" not in word:
        return "g"
    if _PLURAL.search(word):
        return "s"
    return "r" if word.endswith("ly") and not word.endswith("aly") else "n"
