"""The passages most likely to answer each item of the core checklist, and each of its domains."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from heapq import nlargest
from itertools import islice

from mlappraise.intake.documents.document import Section
from mlappraise.intake.evidence.conclusions import conclusions
from mlappraise.intake.evidence.search import SentenceIndex, expanded
from mlappraise.intake.evidence.sentences import OWN_WORK, Sentence
from mlappraise.intake.evidence.steps import is_blind_filter
from mlappraise.intake.limits import LONGEST_QUOTE
from mlappraise.intake.vocabulary import entries_of, vocabulary
from mlappraise.study.places import Source
from mlappraise.study.suggested import TOPIC_OF_ITEM, ItemPassage, Passage
from mlappraise.study.telltales import TELLTALES

PER_ITEM = 2
PER_DOMAIN = 3
WEIGHTS = {"strong": 3.0, "fair": 1.2, "weak": 0.4}
LOWEST_ITEM_SCORE = 0.4
LOWEST_DOMAIN_SCORE = 0.7
"""Below these, "nothing found" serves the reviewer better than a passage."""
LATER_QUERY = 0.75
"""What a match counts for, beside one for the item's query before."""
RUNNER_UP = 0.6
"""The share of the best passage's score that another needs."""
ELSEWHERE = 0.6
OTHERS_WORK = 0.4
CONTEXT = 0.35
"""What a term counts for in a neighbouring sentence, or in the heading."""
SHORTEST_SENTENCE = 30
_ON_SELECTION = ("selection-method", "selection-after-split")

Scores = dict[int, float]
"""By the sentence's position."""


def core_items() -> list[str]:
    """The ids of the items for which passages are sought."""
    return [item for items in vocabulary("passages")["items"].values() for item in items]


def passages_by_item(index: SentenceIndex, reported: Mapping[str, Passage]) -> tuple[ItemPassage, ...]:
    """Each sentence once, with the items that it bears on. A topic's quotation is left to `reported`."""
    ranks: dict[int, dict[str, int]] = defaultdict(dict)
    for domain, items in vocabulary("passages")["items"].items():
        for item, queries in items.items():
            best = _best_for_item(index, item, queries, _usual_sections(item, domain))
            if item == "conclusions-supported":
                best = conclusions(index, best)[:PER_DOMAIN]
            if item == "eligibility":
                best = list(dict.fromkeys((*_excluded_later(index), *best)))[:PER_ITEM]
            if lead := reported.get(TOPIC_OF_ITEM.get(item, "")):
                best = [position for position in best if lead.quote not in index.sentences[position].text]
                del best[PER_ITEM - 1 :]
            for rank, position in enumerate(best, 1):
                ranks[position][item] = rank
    placed = {item for items in ranks.values() for item in items}
    for item, words in TELLTALES.items():
        if item not in placed and TOPIC_OF_ITEM.get(item) not in reported:
            for position in islice(_mentioning(index, words), 1):
                ranks[position][item] = 1
    return tuple(
        ItemPassage(items=ranks[position], **index.sentences[position].source().passage())
        for position in sorted(ranks)
    )


def _excluded_later(index: SentenceIndex) -> list[int]:
    """The first sentence that leaves people out for what befell them later, which biases the sample most."""
    found = sorted(index.matching("any_exclusion gone_early -others"))
    return [position for position in found if index.sentences[position].section in OWN_WORK][:1]


def _mentioning(index: SentenceIndex, words: Iterable[str]) -> Iterator[int]:
    """The sentences with any of the words, by the words' order and the study's own account first.

    They let a reviewer see at once whether a topic that was not found is there after all.
    """
    for _, positions in index.with_terms(words):
        own = (
            position
            for position in positions
            if index.sentences[position].section is not Section.INTRODUCTION
        )
        yield from sorted(
            own, key=lambda position: (index.sentences[position].section not in OWN_WORK, position)
        )


def _usual_sections(*names: str) -> list[str]:
    """Those of the first of these items or domains that has any."""
    sections = vocabulary("passages")["usual_sections"]
    return entries_of(next(sections[name] for name in names if name in sections))


def _best_for_item(index: SentenceIndex, item: str, queries: list[str], usual: list[str]) -> list[int]:
    scores: Scores = {}
    for tier, query in enumerate(queries):
        found = index.matching(query) - scores.keys()
        if item in _ON_SELECTION:
            found = {position for position in found if not is_blind_filter(index.sentences[position])}
        if found:
            concepts = [index.with_concept(name.lstrip("~")) for name in query.split() if name[0] != "-"]
            for position in sorted(found):
                # More terms from each list make a closer match, with falling returns.
                closeness = sum([2 - 1 / len(terms[position]) for terms in concepts]) / len(concepts)
                scores[position] = LATER_QUERY**tier * closeness * _standing(index, position, usual)
    best = nlargest(PER_ITEM, scores, key=scores.__getitem__)
    lowest = max(RUNNER_UP * scores[best[0]], LOWEST_ITEM_SCORE) if best else 0
    return [position for position in best if scores[position] >= lowest]


def passages_by_domain(index: SentenceIndex) -> dict[str, tuple[Passage, ...]]:
    """Up to three for each core domain, best first, each with the sentences around it."""
    sentences = index.sentences
    titles = list({sentence.heading for sentence in sentences})
    headings = SentenceIndex([Sentence(title, None, None, Section.FRONT, "", []) for title in titles])
    passages = {}
    for domain, terms in vocabulary("passages")["domains"].items():
        usual = _usual_sections(domain)
        own, candidates = _term_scores(index, terms)
        in_heading = {titles[position]: score for position, score in _term_scores(headings, terms)[0].items()}
        scores = {}
        for position in sorted(candidates):
            around = sum([own.get(neighbour, 0) for neighbour in _neighbours(sentences, position, position)])
            context = min(around, 2 * own[position]) + 2 * in_heading.get(sentences[position].heading, 0)
            scores[position] = (own[position] + CONTEXT * context) * _standing(index, position, usual)
        passages[domain] = tuple(_best_for_domain(sentences, scores, own))
    return passages


def _term_scores(index: SentenceIndex, terms: Mapping[str, str]) -> tuple[Scores, set[int]]:
    """Each sentence's score, and the sentences that have more than weak terms."""
    scores: Scores = defaultdict(float)
    candidates = set()
    for strength, weight in WEIGHTS.items():
        for _, positions in index.with_terms(expanded(terms[strength])):
            # A term that a paper uses all the time says less about any one sentence.
            score = weight / (1 + 0.2 * math.log(len(positions)))
            for position in positions:
                scores[position] += score
            if strength != "weak":
                candidates |= positions
    return scores, candidates


def _standing(index: SentenceIndex, position: int, usual: list[str]) -> float:
    """From 0 to 1: less for a sentence in an unusual section, a long one, or one about other studies."""
    sentence = index.sentences[position]
    if sentence.section in usual:
        standing = 1.0
    elif sentence.section is Section.BACK:
        return 0
    else:
        standing = (
            ELSEWHERE**2 if sentence.section in (Section.INTRODUCTION, Section.DISCUSSION) else ELSEWHERE
        )
    is_others = position in index.with_concept("other_work") and position not in index.with_concept(
        "own_work"
    )
    if is_others or sentence.text.startswith("Abbreviation") or len(sentence.text) < SHORTEST_SENTENCE:
        standing *= OTHERS_WORK
    return standing if len(sentence.text) <= 300 else standing * math.sqrt(300 / len(sentence.text))


def _best_for_domain(sentences: list[Sentence], scores: Scores, own: Scores) -> Iterator[Passage]:
    shown: set[int] = set()
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    fresh = (
        position for position in ranked if scores[position] >= LOWEST_DOMAIN_SCORE and position not in shown
    )
    for position in islice(fresh, PER_DOMAIN):
        span = _with_context(sentences, position, own, shown)
        shown.update(span)
        quoted = sentences[span.start : span.stop]
        quote = " ".join(sentence.text for sentence in quoted)[:LONGEST_QUOTE]
        places = tuple(place for sentence in quoted for place in sentence.places(0, LONGEST_QUOTE))
        yield Passage(**Source(quote, quoted[0].page, quoted[0].file, places=places).passage())


def _neighbours(sentences: list[Sentence], first: int, last: int) -> list[int]:
    """The sentences on either side, unless a heading, a caption or a new page comes between."""

    def follows(position: int) -> bool:
        before, after = sentences[position - 1], sentences[position]
        is_next = after.paragraph - before.paragraph in (0, 1) and after.section is before.section
        return is_next and (before.page, before.file) == (after.page, after.file)

    after = [last + 1] if last + 1 < len(sentences) and follows(last + 1) else []
    return [*after, first - 1] if first > 0 and follows(first) else after


def _with_context(sentences: list[Sentence], position: int, own: Scores, shown: set[int]) -> range:
    """Add neighbouring sentences while they fit, the more relevant first."""
    first = last = position
    room = LONGEST_QUOTE - len(sentences[position].text)
    while fitting := [
        neighbour
        for neighbour in _neighbours(sentences, first, last)
        if neighbour not in shown and len(sentences[neighbour].text) < room
    ]:
        chosen = max(fitting, key=lambda neighbour: own.get(neighbour, 0))
        first, last = min(first, chosen), max(last, chosen)
        room -= len(sentences[chosen].text) + 1
    return range(first, last + 1)
