"""What the label of a table's row or column says about the numbers in it."""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from mlappraise.intake.evidence.tables import words
from mlappraise.intake.vocabulary import algorithms_in
from mlappraise.study.metric_names import metric_mentions, result_key
from mlappraise.study.metrics import DISCRIMINATION, METRICS
from mlappraise.study.notation import FOOTNOTE_MARKS, is_spread_name, legend_of, split_level
from mlappraise.study.stages import Stage, stage_mentions

LONGEST_LABEL = 200
SIZE = re.compile(r"[(\[,]? ?\b[nN] ?= ?(\d{1,3}(?:[, ]\d{3})+(?!\d)|\d{1,9})(?: ?[a-z]*[)\]])?")
BRACKETS = re.compile(r" ?[(\[]([^()\[\]]*)[)\]]")

_LIMIT = re.compile(
    r"(?i)\W*(?:95 ?% ?)?(?:ci\W*)?(?:(?P<low>lower|low(?=\W*(?:95|ci))|lcl|lci|ll|2\.5 ?%)"
    r"|upper|high(?=\W*(?:95|ci))|ucl|uci|ul|97\.5 ?%)(?:\W|bound|limit|95|ci|cl)*"
)
_NO_SAMPLE = re.compile(r"(?i)\b(?:pre|self|co|no|without)[- ]training|\bCV (?:death|mortal|event|risk|dis)")
_EVENTS_OF_TOTAL = re.compile(r"(?i)(?:no\.? of )?(?:events?|cases|deaths) ?/ ?(?:n|total|patients)\b.{0,8}")


class LabelKind(StrEnum):
    """What a row or column holds, if it is no score."""

    CI = "ci"
    LOW = "low"
    HIGH = "high"
    SD = "sd"
    SE = "se"
    RANGE = "range"
    P_VALUE = "p-value"
    DIFFERENCE = "difference"
    OTHER_MEASURE = "other measure"


SPREADS = frozenset({LabelKind.CI, LabelKind.LOW, LabelKind.HIGH, LabelKind.SD, LabelKind.SE})


class Label(NamedTuple):
    keys: tuple[str, ...] = ()
    """Result keys: two for "Sensitivity / Specificity"."""
    kind: LabelKind | None = None
    rest: tuple[str, ...] = ()
    """Each of its cells without the metric's name: what is left may name a model or a sample."""

    @property
    def metrics(self) -> set[str]:
        return {key for key in self.keys if key in METRICS}

    @property
    def is_only_a_name(self) -> bool:
        """It does not say what its numbers are, as "SVM" does not."""
        return not (self.keys or self.kind)

    @property
    def heads_values(self) -> bool:
        """As opposed to their spreads, differences or p-values."""
        return self.kind in (None, LabelKind.OTHER_MEASURE)


@lru_cache(maxsize=4096)
def stage_of(label: str) -> Stage | None:
    """The sample that a label names. A bare "Test" names one; "Blood test" and "Train + test" do not."""
    label = _NO_SAMPLE.sub("", label)
    mentions = list(stage_mentions(label, is_label=True))
    if len(mentions) == 1 and not any(stage_mentions(label)):
        is_opening = not re.search(r"[^\W\d_] ?$", label[: mentions[0].start])
        is_closing = not re.match(r" ?[^\W\d_]{2}", label[mentions[0].end :])
        if not ((is_opening and is_closing) or names_algorithm(label) or metric_mentions(label)):
            return None
    stages = {mention.stage for mention in mentions}
    if {Stage.TRAINING, Stage.TEST} <= stages:
        return None
    return min(stages, key=Stage.rank, default=None)


@lru_cache(maxsize=4096)
def names_algorithm(text: str) -> bool:
    return bool(algorithms_in(text)) or words.SHORT_ALGORITHM.occur_in(text)


@lru_cache(maxsize=4096)
def tidy_name(text: str) -> str:
    """Without footnote marks and words about notation: `SVM*, mean (95% CI)` is `SVM`."""
    text = BRACKETS.sub(lambda aside: "" if _is_notation(aside[1]) else aside[0], _balanced(text))
    text = re.sub(rf"[{FOOTNOTE_MARKS}]+(?![\w ]*\d)|,? (?:with )?9[059] ?% ?CIs?$", "", text)
    name, comma, last = text.rpartition(",")
    return (
        " ".join((name if comma and _is_notation(last) else text).split()).strip(" ,:;•").removeprefix("- ")
    )


def _is_notation(text: str) -> bool:
    return words.NOTATION.make_up(text) or not text.strip(" %±,;")


def _balanced(text: str) -> str:
    """With an unclosed bracket closed, and one that was never opened removed."""
    kept, awaited = [], []
    for character in text.rstrip("([ "):
        if character in "([":
            awaited.append(")" if character == "(" else "]")
        elif character in ")]" and not (awaited and awaited.pop()):
            continue
        kept.append(character)
    return "".join([*kept, *reversed(awaited)])


@lru_cache(maxsize=4096)
def read_label(cells: tuple[str, ...]) -> Label:
    """From the header cells over a column, or the text cells of a row, outermost first.

    `("Test set", "Macro F1 (95% CI)")` has the key `f1`, and leaves `("Test set", "Macro")`.
    """
    cells = tuple(text[:LONGEST_LABEL] for text in cells)
    filled = [level for level, text in enumerate(cells) if text]
    if not filled:
        return Label(rest=cells)
    if kind := _kind_of([cells[level] for level in filled]):
        return Label((), kind, cells)
    for upper, lower in pairwise(filled):
        if key := _key_across(cells[upper], cells[lower]):
            return Label((key,), None, _replaced(cells, {upper: "", lower: ""}))
    named = {level: found for level in filled if (found := _keys_in(cells[level]))[0]}
    innermost = cells[filled[-1]]
    if not named or (filled[-1] not in named and words.OTHER_MEASURE.occur_in(innermost)):
        return Label((), LabelKind.OTHER_MEASURE if words.OTHER_MEASURE.occur_in(innermost) else None, cells)
    if len(named) > 1 and cells[max(named)] in ("NLR", "PLR"):
        del named[max(named)]  # Under "AUC" it is a blood count.
    level = max(named)

    keys, rest = named[level]
    if keys == ("n",) and len(named) > 1:
        return Label((), LabelKind.OTHER_MEASURE, cells)  # Under "Sensitivity", n counts the cases found.
    if set(keys) & {"mae", "rmse"} and words.DIFFERENCE.occur_in(cells[level]):
        return Label((), LabelKind.DIFFERENCE, cells)  # Any other word beside these is taken for a unit.
    if set(keys) & set(METRICS) and (kind := _kind_beside_metric(rest)):
        return Label((), kind, cells)
    # A heading that only repeats the metric, as "AUC" over "AUROC" does, names nothing.
    outer = {other: "" for other, (_, words_left) in named.items() if not tidy_name(words_left)}
    return Label(keys, None, _replaced(cells, outer | {level: rest}))


def _replaced(cells: tuple[str, ...], changes: dict[int, str]) -> tuple[str, ...]:
    return tuple(changes.get(level, text) for level, text in enumerate(cells))


def _kind_of(cells: Sequence[str]) -> LabelKind | None:
    """The kind that whole cells name. "Difference" is one, and "ΔSOFA" is a predictor."""
    last = cells[-1].rstrip(FOOTNOTE_MARKS)
    for text in cells:
        if words.DIFFERENCE.make_up(words.QUALIFIER.pattern.sub("", tidy_name(text))):
            return LabelKind.DIFFERENCE
        if words.P_VALUE.open(text) and (text is cells[-1] or not result_key(last)):
            return LabelKind.P_VALUE
    if words.P_VALUE.open(cells[0]):
        return LabelKind.P_VALUE
    if limit := _LIMIT.fullmatch(last) or _LIMIT.fullmatch(split_level(last)[1]):
        return LabelKind.LOW if limit["low"] else LabelKind.HIGH
    if is_spread_name(last):
        return LabelKind(min(legend_of(last).kinds, default=LabelKind.SE))
    return LabelKind.RANGE if last.lower().rstrip(".") in ("min", "max", "minimum", "maximum") else None


def _kind_beside_metric(rest: str) -> LabelKind | None:
    """What `AUC difference`, `p for AUC` or `AUC lower limit` holds, from the words beside the metric."""
    outside = BRACKETS.sub("", rest).strip(" ,_-")
    if words.DIFFERENCE.occur_in(outside):
        return LabelKind.DIFFERENCE
    kind = _kind_of([re.sub(r" (?:of|for)$", "", outside) or rest.strip(" ()")])
    # "AUC 95% CI" may head values with their intervals, and "AUC (SD)" does.
    is_apart = outside and "±" not in outside and kind is not LabelKind.CI
    return kind if is_apart or kind in (LabelKind.LOW, LabelKind.HIGH, LabelKind.DIFFERENCE) else None


def _key_across(upper: str, lower: str) -> str | None:
    """The metric that two cells name only together, as "AUC" over "PR" do."""
    upper, lower = tidy_name(upper), tidy_name(lower)
    key = result_key(f"{upper} {lower}") or result_key(f"{lower} {upper}")
    return key if key in METRICS and key not in (result_key(upper), result_key(lower)) else None


def _keys_in(text: str) -> tuple[tuple[str, ...], str]:
    """The keys that one cell names, and its other words."""
    if words.NOT_THE_METRIC.occur_in(text):
        return (), text
    if _EVENTS_OF_TOTAL.fullmatch(text):
        return ("events", "n"), ""
    if _is_threshold_heading(text):
        return ("threshold",), ""
    outside, asides = BRACKETS.sub("", text), BRACKETS.findall(text)
    if key := _whole_key(text):
        others = [other for aside in asides if (other := result_key(aside)) in METRICS and other != key]
        if key == "accuracy" and others in (["auc"], ["c_index"]):
            return (others[0],), ""  # "Accuracy" in its everyday sense.
        if key in METRICS or not others:
            remarks = [aside for aside in asides if len(aside) > 3 and not result_key(aside)]
            is_unit = key in ("mae", "rmse") and not stage_of(" ".join(remarks))
            return (key, *others), "" if is_unit else " ".join(f"({remark})" for remark in remarks)
    listed = [_whole_key(name.strip()) for name in re.split(r"[/&,;]| and ", outside)]
    if len(listed) > 1 and len(set(listed) - {None, "n"}) == len(listed):
        return tuple(filter(None, listed)), " ".join(f"({aside})" for aside in asides)
    return _key_among_words(text)


def _is_threshold_heading(text: str) -> bool:
    """`Optimal cut-off (ng/mL)` heads cut-offs, and `Cut-off 0.5` is one."""
    outside = BRACKETS.sub("", text)
    is_short = len(outside.split()) <= 4 and not re.search(r"\d|\b(?:at|above|below)\b", outside)
    is_last = re.search(r"(?i)(?:off|point|old|value|score|level|criterion)s?\W*(?:,.*)?$", outside)
    return bool(words.THRESHOLD.occur_in(outside) and is_short and is_last and not metric_mentions(outside))


def _key_among_words(text: str) -> tuple[tuple[str, ...], str]:
    text = re.sub(r"[Δ∆]", "Δ ", text).replace("iAUC", "Integrated AUC")
    if not (mentions := metric_mentions(text)):
        # Abbreviations such as "Acc" are safe beside a sample's name, and not elsewhere.
        pieces = re.split(r"[ _]", tidy_name(text))
        for name, others in ((pieces[-1], pieces[:-1]), (pieces[0], pieces[1:])):
            rest = " ".join(others)
            if (key := _whole_key(name)) and (stage_of(rest) or words.MEAN.make_up(rest)) and key in METRICS:
                return (key,), rest
        return (), text
    # In "At 90% specificity, sensitivity" the first name only fixes the threshold.
    fixed = words.OPERATING_POINT.pattern.search(text)
    free = [mention for mention in mentions if not (fixed and fixed.start() <= mention.start < fixed.end())]
    if not free or re.match(r" ?[:=≥≤<>] ?[\d.]", text[free[0].end :]):
        return (), text  # "Specificity: 0.96" states a value, and heads none.
    key, start, end = free[0]
    keys: tuple[str, ...] = (key,)
    for other in free[1:]:
        between = text[end : other.start].strip()
        if key == "accuracy" and between == "(" and other.key in DISCRIMINATION:
            keys, end = (other.key,), other.end + 1  # "Accuracy" in its everyday sense.
        elif between in ("/", "&", "and", ",", ";"):
            keys, end = tuple(dict.fromkeys((*keys, other.key))), other.end
    after = BRACKETS.sub(lambda aside: "" if result_key(aside[1]) == key else aside[0], text[end:])
    if key in ("mae", "rmse") and not stage_of(after):
        after = ""  # Its unit.
    return keys, f"{text[:start].rstrip(' _-:')} {after.lstrip(' _-').replace('@', 'at ')}".strip()


def _whole_key(text: str) -> str | None:
    """In a paper's table, "d" and "r" are more often a group, a parameter or a footnote than a metric."""
    # Copied text has its footnote marks on the line, as in "AUCa".
    key = result_key(text) or result_key(
        re.sub(r"(?<=[^\W\d]{3})[a-h1-9¹²³⁴-⁹](?=$|[ ,(])", "", text, count=1)
    )
    return None if key in ("d", "r") else key
