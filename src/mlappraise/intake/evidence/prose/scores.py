"""Which of a sentence's numbers are scores, and of which metric."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from mlappraise.base.words import words_of
from mlappraise.intake.evidence.sentences import Sentence
from mlappraise.intake.evidence.stated import LOWEST_AUC, estimate_of
from mlappraise.intake.vocabulary import cues_in, word_list
from mlappraise.study.metric_names import MetricMention, is_ambiguous_name, metric_mentions
from mlappraise.study.metrics import DISCRIMINATION, SHARES, Estimate
from mlappraise.study.notation import Legend, Notation, Spread, legend_of

FARTHEST = 170
"""Characters between a metric, or its last value, and its next value."""
FARTHEST_IMPOSSIBLE = 50
"""The same for a first value that the metric cannot have."""

_MAY_HOLD_SCORE = re.compile(r"\.\d|0,\d|%|0\. \d")
_BROKEN_NUMBER = re.compile(r"(?:of|was|were|[=:])[ (]*0\. \d+")
_NOT_A_VALUE = re.compile(
    r"(?:[<>≤≥±]|\b(?:[PpnrZztF]|OR|HR|RR|SD|SE|[Pp][- ]values?)(?: ?=| of)"
    r"|\b(?:by|above|over|below|exceed\w*|least|(?:greater|more|less|higher|lower) than|top|within)) ?$"
)
_LIST_GAP = re.compile(
    r"(?:[ ,/()\[\]%]|and\b|the\b|an?\b|mean\b|average\b|overall\b"
    r"|score\b|values?\b|for\b|receiver[ -]operat\w+ characteristics? curve|ROC\b)*"
)
_QUALIFIED_AFTER = re.compile(
    r" (?:of |had |were |increase|decrease|improve|higher|lower|reduc|points?\b|percent)"
)
_NOT_THE_METRIC = re.compile(
    r"(?i)(?:Δ|∆|(?:difference|change|gain|drop)s? (?:in|of) (?:the )?|(?:free|cued|delayed|immediate) )$"
)
"""A difference in it, or the recall of a memory test."""
_ANOTHER_QUANTITY = re.compile(r"\ban? (?!value|mean|median|range|max|min|high|low)(?:[\w-]+ ){1,2}of $")
_NAMED_AFTER = re.compile(r"[)\]]? (?:mean |overall |for |in )?")
_VALUE_FOLLOWS = re.compile(r"\)?(?: of| was| were|:| ?=)? ?\(?\.?\d")
_VALUE_IN_BRACKETS = re.compile(r"(?: of|[:,]| ?=)? ?\.?\d")
_AXIS = re.compile(r"(?:[01]\.\d+ ){2,}[01]\.\d+")
"""The ticks of a figure's axis, which a PDF's text can hold."""
_AT_A_CUTOFF = re.compile(r"\bat (?:[\w-]+ ){1,5}(?=(?:was|were|is|are)$)")
_REST_OF_RANGE = re.compile(r"^ ?(?:[–-]|to) ?\d[\d.]*")
_GLUED = re.compile(r"\w|/[a-zA-Z]|\.\d")
_ENDS_VALUE = re.compile(r" ?(?:[,;)]|\.$|for\b|in\b)")
_LABELLED_ASIDE = re.compile(r"\)[^(]*\(.*[:=] ?$")

MetricList = list[MetricMention]
"""Names that follow one another, as in "the AUC, sensitivity and specificity"."""


@dataclass(slots=True, eq=False)
class _Number:
    notation: Notation
    start: int
    end: int
    key: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Score:
    key: str
    estimate: Estimate
    notation: Notation
    start: int
    end: int


@lru_cache(maxsize=4096)
def scores_in(sentence: Sentence) -> list[Score]:
    """Kept, since screening asks again."""
    text = sentence.text
    if not _MAY_HOLD_SCORE.search(text) or not (mentions := _metrics_named(sentence)):
        return []
    lists = _lists(mentions, text)
    numbers = list(_numbers(sentence))
    _take_those_before_their_names(numbers, lists, text)
    scopes = _scopes(lists, numbers, text)
    for (names, start), (_, stop) in pairwise([*scopes, ([], len(text))]):
        if names and names[0].key and not _means_something_else(names[0], text):
            _pair_off(names, [number for number in numbers if start <= number.start < stop], start, text)
    # A sentence that names its interval's level once means it for the unnamed intervals too.
    kinds, level = legend_of(text)
    legend = Legend(kinds if kinds == {Spread.SE} else frozenset(), level)
    return [score for number in numbers if number.key and (score := _score(number, legend))]


def has_broken_number(sentence: Sentence) -> bool:
    """Whether a score has a space after its point, as in "an AUC of 0. 85"."""
    return bool(_BROKEN_NUMBER.search(sentence.text) and metric_mentions(sentence.text))


def _metrics_named(sentence: Sentence) -> list[MetricMention]:
    """An abbreviation such as NLR is a metric only beside another."""
    mentions = metric_mentions(sentence.text)
    names = [sentence.text[mention.start : mention.end] for mention in mentions]
    is_clear = (
        any(not is_ambiguous_name(name) for name in names) or len({mention.key for mention in mentions}) > 1
    )
    if sentence.has("drug_levels"):
        return [mention for mention in mentions if mention.key != "auc"]
    if not any(mention.key in ("sensitivity", "specificity") for mention in mentions):
        mentions = [
            mention
            for mention, name in zip(mentions, names, strict=True)
            if name.upper() not in ("NLR", "PLR")
        ]
    return mentions if is_clear or {mention.key for mention in mentions} & {"ppv", "oe_ratio"} else []


def _pair_off(names: MetricList, numbers: list[_Number], start: int, text: str) -> None:
    """Gives the values of "PPV and NPV were 80% and 90%" their keys, if they go round evenly."""
    keys = list(dict.fromkeys(name.key for name in names))
    run = _unbroken([number for number in numbers if not number.key], start, text, keys)
    if len(run) % len(keys) == 0:
        for position, number in enumerate(run):
            number.key = keys[position % len(keys)]


def _scopes(lists: list[MetricList], numbers: list[_Number], text: str) -> list[tuple[MetricList, int]]:
    """Where each list of names starts to govern. After "AUC 0.8 (accuracy 75%)" the AUC governs again."""
    scopes: list[tuple[MetricList, int]] = []
    outer: MetricList = []
    for names, following in pairwise([*lists, []]):
        if not names:
            continue
        scopes.append((names, names[-1].end))
        closing = text.find(")", names[-1].end, following[0].start if following else len(text))
        is_aside = (
            text[names[0].start - 1 : names[0].start] == "(" and "(" not in text[names[0].start : closing]
        )
        if outer and is_aside and any(names[-1].end < number.start < closing for number in numbers):
            scopes.append((outer, closing))
        elif not is_aside:
            outer = names
    return scopes


def _lists(mentions: list[MetricMention], text: str) -> list[MetricList]:
    lists: list[MetricList] = []
    for mention in mentions:
        last = lists[-1][-1] if lists else None
        # In "the highest accuracy (AUC 0.85)" the value is the AUC alone.
        is_explanation = text.endswith("(", 0, mention.start) and _VALUE_IN_BRACKETS.match(text, mention.end)
        if last and _LIST_GAP.fullmatch(text, last.end, mention.start) and not is_explanation:
            lists[-1].append(mention)
        else:
            lists.append([mention])
    return lists


def _numbers(sentence: Sentence) -> Iterator[_Number]:
    """Decimals and percentages that may be a score."""
    text = sentence.text
    ticks = [match.span() for match in _AXIS.finditer(text)]
    for notation in sentence.numbers:
        if notation.count is not None and (share := notation.bracketed or "").endswith("%"):
            at = text.find(share[:-1], notation.span[1])
            notation = replace(notation, value=share, span=(at, text.index("%", at) + 1), bracketed=None)
        if _may_be_score(notation, text) and not any(start <= notation.start < end for start, end in ticks):
            yield _Number(notation, notation.start, notation.end)


def _may_be_score(notation: Notation, text: str) -> bool:
    value, before = notation.value, text[max(notation.start - 20, 0) : notation.start]
    if value[0] in "<>≤≥+" or _NOT_A_VALUE.search(before) or _GLUED.match(text, notation.end):
        return False
    if text.startswith((" percentage point", " points"), notation.end):
        return False
    if "%" in value:
        return not _QUALIFIED_AFTER.match(text, notation.end)
    if value == "1":
        return before.endswith((" of ", "= ", "=", " was ", " and ")) and bool(
            _ENDS_VALUE.match(text, notation.end)
        )
    return "." in value or value.startswith("0,")


def _take_those_before_their_names(numbers: list[_Number], lists: list[MetricList], text: str) -> None:
    """As in "84% sensitivity and 91% specificity". Such a name takes no later value."""
    for names in lists:
        name = names[0]
        number = next((number for number in reversed(numbers) if number.end <= name.start), None)
        if not number or number.key or _VALUE_FOLLOWS.match(text, name.end):
            continue
        if _NAMED_AFTER.fullmatch(text, number.end, name.start):
            number.key = name.key
            names[:] = names[1:] or [name._replace(key="")]


def _unbroken(numbers: list[_Number], position: int, text: str, keys: list[str]) -> list[_Number]:
    """The numbers up to the point where the sentence turns to something else."""
    run: list[_Number] = []
    is_aside = text.count("(", 0, position) > text.count(")", 0, position)
    for number in numbers:
        between, value = text[position : number.start], number.notation.number
        last_words = _AT_A_CUTOFF.sub("", " ".join(between.split()[-8:])).split()[-4:]
        if len(between) > FARTHEST or "other_statistic" in cues_in(" ".join(last_words)):
            break
        opens_another_aside = is_aside and _LABELLED_ASIDE.search(between)
        if run and (_ANOTHER_QUANTITY.search(between) or opens_another_aside):
            break
        is_other_scale = run and len(keys) == 1 and (run[0].notation.number >= 2) != (value >= 2)
        # A value that cannot be is believed only straight after its name, or its neighbour in a list.
        reach = 12 if run else FARTHEST_IMPOSSIBLE if keys[0] in SHARES else FARTHEST
        is_far_fetched = (value < 0 or 1 < value < 2) and len(between) > reach
        if not (is_other_scale or is_far_fetched or _has_unit(number, text)):
            run.append(number)
            position = number.end
    return run


def _has_unit(number: _Number, text: str) -> bool:
    """As in "1.5 hours" and "1.5–2.8 hours"."""
    after = _REST_OF_RANGE.sub("", text[number.end : number.end + 30])
    return after.startswith(" ") and not word_list("units").isdisjoint(words_of(after)[:1])


def _means_something_else(name: MetricMention, text: str) -> bool:
    before, after = text[max(name.start - 22, 0) : name.start], text[name.end : name.end + 12]
    is_gain = re.search(
        r"(?:increase|decrease|improvement)s? (?:in|of) (?:the )?$", before
    ) and after.startswith((" of ", " by ", " was "))
    return bool(_NOT_THE_METRIC.search(before) or is_gain) or after.startswith((" analys", " differ"))


def _score(number: _Number, legend: Legend) -> Score | None:
    """None if it is plainly a difference or on another scale. A value just past its limits is kept."""
    estimate = estimate_of(number.key, number.notation, legend)
    if not estimate or (number.key in DISCRIMINATION and abs(estimate.value.value) < LOWEST_AUC):
        return None
    if number.key in SHARES and (abs(estimate.value.value) > 2 or -LOWEST_AUC < estimate.value.value < 0):
        return None
    return Score(number.key, estimate, number.notation, number.start, number.end)
