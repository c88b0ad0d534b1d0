"""The numbers of people or rows in a sentence, each with its noun and its stage."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from mlappraise.base.words import WORD
from mlappraise.intake.evidence.sentences import Sentence
from mlappraise.intake.evidence.stated import SMALLEST_SAMPLE
from mlappraise.intake.vocabulary import vocabulary, word_list
from mlappraise.study.metric_names import metric_mentions
from mlappraise.study.notation import Notation
from mlappraise.study.places import Source
from mlappraise.study.stages import VERBS, Stage, StageMention, stage_mentions

LONGEST_GAP = 70
"""Characters between the counts of one list."""
MOST_COUNTS = 30
_FIRST_OF_TWO = re.compile(r"\d[\d,]*00 and $")
ROUGHLY = (
    *("over ", "than ", "approximately ", "about ", "nearly "),
    *("around ", "~", "almost ", "roughly ", "some "),
)

_NO_COUNT = re.compile(r"[ -](?:fold|(?:per)?centile|times)\b")
_LEADS_TO_SCORE = re.compile(r"\)?(?: (?:was|were|is|of|reached)|[:,]| ?=)? ?")
_FOLLOWING = re.compile(r"(?:[ -][A-Za-z][\w’'+/–-]*){1,5}")
_LEADS_TO_STAGE = re.compile(
    r"(?: ?\(?[\d.]+ ?%\)?)?(?:[ -](?!and|split|divided|into)[\w-]+){0,6} \(?"
    r"|(?:(?: \w+)? \([^()]{1,60})?\) (?:for|as|in) (?:the |an? )?"
)
_LEADS_TO_COUNT = re.compile(
    r"[,:]? (?:(?!and\b)[A-Za-z-]+[,:]? ){0,5}[(\[]?(?:[\d.]+ ?%[,;] )?(?:[nN] ?[=:] ?)?"
)
_AFTER_VERB = re.compile(rf"\b({'|'.join(VERBS)}) (?:on|in|with|using|among) (?:(?!and )[a-z-]+ ){{0,6}}$")
WERE_INCLUDED = re.compile(
    r" (?:were |was )?(?:finally |ultimately )?(?:included|enrolled|analy[sz]ed|eligible|met the inclusion)"
)
_WAS_USED = re.compile(
    r"\b(?:used|served|reserved|kept|retained|assigned|allocated) (?:for|as|to) (?:the |an? )?$"
)


@dataclass(slots=True, eq=False)
class Count:
    n: int
    start: int
    end: int
    sentence: Sentence
    unit: str | None = None
    """The noun that it counts, or `n` for "n = 50". None where the wording does not say."""
    stage: Stage | None = None
    notation: Notation | None = None

    @property
    def source(self) -> Source:
        return self.sentence.source((self.start, self.end))

    @property
    def is_bracketed(self) -> bool:
        text = self.sentence.text
        return text.count("(", 0, self.start) > text.count(")", 0, self.start)

    @property
    def is_rough(self) -> bool:
        """Also the second of "roughly 27,000 and 42,000"."""
        text = self.sentence.text
        first = self.n % 100 == 0 and _FIRST_OF_TWO.search(text, max(self.start - 20, 0), self.start)
        return text.endswith(ROUGHLY, 0, first.start() if first else self.start)


def counts_in(sentence: Sentence) -> list[Count]:
    text = sentence.text
    counts = [Count(n, 0, end, sentence) for n, end in _in_words(text)]
    for number in sentence.numbers[: 4 * MOST_COUNTS]:
        is_glued = re.match(r"[\w/–]|-\d", text[number.end : number.end + 2]) or text.endswith(
            ("-", "–", "/", "±"), 0, number.start
        )
        if number.count and not (is_glued or number.plus_minus or number.sd):
            counts.append(Count(number.count, number.start, number.end, sentence, notation=number))
    counts = [count for count in counts if not (_is_a_name_or_year(count) or _is_a_score(count))][
        :MOST_COUNTS
    ]
    for count, following in pairwise([*counts, None]):
        if count:
            count.unit = _unit(count, following)
    for whole, one, other in zip(counts, counts[1:], counts[2:], strict=False):
        # Whatever "47 weans (23 successful, 24 not)" counts, it is a sample.
        if whole.n == one.n + other.n and other.is_bracketed and not whole.is_bracketed:
            whole.unit = whole.unit or (None if counts_something_else(whole) else "n")
    _give_stages([count for count in counts if count.n >= SMALLEST_SAMPLE], sentence)
    return counts


def counts_something_else(count: Count) -> bool:
    """As in "200 bootstrap resamples" or "40 features"."""
    following = set(WORD.findall(count.sentence.text[count.end : count.end + 20].lower())[:1])
    return bool(following & word_list("not_counted") - word_list("function_words"))


def _in_words(text: str) -> Iterator[tuple[int, int]]:
    """A sentence may not start with a digit, so a count there is spelled out."""
    spelled = vocabulary()["numbers"]
    total = part = end = 0
    for match in WORD.finditer(text, 0, 80):
        word = match[0].lower()
        if word in spelled:
            part += int(spelled[word])
        elif word == "hundred" and part:
            part *= 100
        elif word == "thousand" and part:
            total, part = total + part * 1000, 0
        elif word == "and" or (
            not end and (match[0].isupper() or text[match.end() : match.end() + 1] == ":")
        ):
            continue
        else:
            break
        end = match.end()
    if end:
        yield total + part, end


def _is_a_name_or_year(count: Count) -> bool:
    text = count.sentence.text
    before = text[max(count.start - 14, 0) : count.start].lower().split()
    last = before[-1].strip("().") if before else ""
    is_year = 1950 <= count.n < 2040 and text[count.start : count.end].isdigit()
    following = WORD.findall(text[count.end : count.end + 14].lower())[:1]
    has_unit = text[count.end : count.end + 1] in " -" and not word_list("units").isdisjoint(following)
    is_citation = text.endswith("[", 0, count.start) and text.startswith("]", count.end)
    return (
        has_unit
        or is_citation
        or bool(_NO_COUNT.match(text, count.end))
        or last in word_list("namers")
        or (is_year and (last in word_list("before_a_year") or last[:-1].isdecimal()))
    )


def _is_a_score(count: Count) -> bool:
    """The 45 of "sensitivity was 45 (90%)" counts correct predictions, and is no sample."""
    if not (count.notation and (count.notation.bracketed or "").endswith("%")):
        return False
    before = count.sentence.text[max(count.start - 50, 0) : count.start]
    return any(_LEADS_TO_SCORE.fullmatch(before, name.end) for name in metric_mentions(before))


def _unit(count: Count, following: Count | None) -> str | None:
    text = count.sentence.text
    before = text[max(count.start - 14, 0) : count.start].lower()
    if re.search(r"\bn(?: ?[=:] ?| [-\ufffd] )$", before):
        return "n"
    if WERE_INCLUDED.match(text, count.end):
        return "n"
    # In "400 and 100 patients", both count patients.
    has_partner = (
        following and text[count.end : following.start] == " and " and not before.endswith("between ")
    )
    words = _FOLLOWING.match(text, following.end if following and has_partner else count.end)
    for word in words[0][1:].lower().split() if words else ():
        if word in word_list("people") or word in word_list("rows"):
            return word
        if word in word_list("units") or word in word_list("not_counted"):
            break
    return None


def _give_stages(counts: list[Count], sentence: Sentence) -> None:
    if not counts:
        return
    resampled = (Stage.CROSS_VALIDATION, Stage.BOOTSTRAP)
    samples = [mention for mention in sentence.stage_mentions if mention.stage not in resampled]
    text = sentence.text
    if samples or (len(counts) > 1 and "train" in text.lower()):
        # Beside one sample's name, another may stand bare: "training (n = 70) and test (n = 30)".
        bare = stage_mentions(text, is_label=True)
        samples = [
            mention
            for mention in bare
            if mention.stage not in resampled
            and (
                text.startswith(" (", mention.end)
                or any(mention.start < sure.end and sure.start < mention.end for sure in samples)
            )
        ]
    are_listed = any(
        not re.search(r"\d", text[a.end : b.start]) and b.start - a.end < 16 for a, b in pairwise(samples)
    )
    if len(samples) > 1 and (are_listed or "respectively" in text) and _give_in_order(samples, counts):
        return
    for count in counts:
        after = [
            stage
            for stage, start, _ in samples
            if start > count.end and _LEADS_TO_STAGE.fullmatch(text, count.end, start)
        ]
        before = [
            stage
            for stage, _, end in samples
            if end < count.start and _LEADS_TO_COUNT.fullmatch(text, end, count.start)
        ]
        is_last_word = bool(before) and text[count.start - 1] in "(= " and count.is_bracketed
        count.stage = before[-1] if is_last_word else after[0] if after else before[-1] if before else None
        is_open = count.unit and not count.stage
        if is_open and (verb := _AFTER_VERB.search(text, max(count.start - 90, 0), count.start)):
            count.stage = VERBS[verb[1]]
    if len(counts) == len(samples) == 1 and counts[0].unit and _WAS_USED.search(text, 0, samples[0].start):
        counts[0].stage = samples[0].stage
    if are_listed and len({count.stage for count in counts} - {None}) < 2:
        for count in counts:
            count.stage = None


def _give_in_order(samples: list[StageMention], counts: list[Count]) -> bool:
    """Samples that are named together take the counts in turn, after any total, if they are as many."""
    for chosen in (counts, [count for count in counts if not count.is_bracketed]):
        has_total = bool(chosen) and chosen[0].n == sum(count.n for count in chosen[1:])
        parts = chosen[has_total:]
        if len(parts) == len(samples) and all(b.start - a.end < LONGEST_GAP for a, b in pairwise(parts)):
            for count, sample in zip(parts, samples, strict=True):
                count.stage = sample.stage
            return True
    return False
