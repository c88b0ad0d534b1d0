"""Which labels name a model, which a sample or a threshold, and which only tell results apart."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from mlappraise.intake.evidence.tables import words
from mlappraise.intake.evidence.tables.caption import Caption
from mlappraise.intake.evidence.tables.cells import holds_numbers, is_blank
from mlappraise.intake.evidence.tables.labels import BRACKETS, SIZE, names_algorithm, stage_of, tidy_name
from mlappraise.intake.evidence.tables.panels import TableAxis, TableLine
from mlappraise.intake.vocabulary import cues_in, word_list
from mlappraise.study.averaging import averaging_in
from mlappraise.study.fields import Averaged
from mlappraise.study.metric_names import is_ambiguous_name, result_key
from mlappraise.study.metrics import METRICS
from mlappraise.study.notation import integer_in
from mlappraise.study.stages import Stage, stage_mentions

LONGEST_USUAL_NAME = 30
"""A further column of longer texts holds descriptions."""
_COUNT_OF_ROWS = re.compile(r"[(\[](\d{1,3}(?:,\d{3})+|\d{2,9}) [A-Za-z]+[)\]]")
_SIZE_THEN_REMARK = re.compile(r"\(([nN] ?= ?[\d,]*\d)[,;] (?=[\d.,]+(?: ?%| events| deaths)|events)")
_CUT_OFF = re.compile(r"[<>≤≥]=? ?-?[\d.]+.{0,10}")
_SEPARATORS = " ,:;_–—-"


class Role(Enum):
    MODEL = auto()
    SAMPLE = auto()
    THRESHOLD = auto()
    SUBGROUP = auto()
    CLASS = auto()
    """An outcome or a diagnosis, whose count is not the number of rows scored."""
    WHOLE = auto()
    """All of the sample, beside its subgroups or classes."""
    MEAN = auto()
    OTHER = auto()


class Name(NamedTuple):
    text: str
    role: Role
    stage: Stage | None = None
    n: int | None = None
    """The rows scored, if its label gives them."""


Names = dict[TableLine, list[Name]]


@dataclass(slots=True, eq=False)
class _Level:
    """The labels that stand in one column, or in one row of the header."""

    heading: str
    texts: dict[TableLine, str]
    is_over_metrics: bool


def names_of(entries: TableAxis, measures: TableAxis, caption: Caption) -> Names:
    """What each line's labels name, outermost first. The labels of one level at most are models."""
    levels = [*_levels(entries, is_over_metrics=False), *_levels(measures, is_over_metrics=True)]
    scores = {level: score for level in reversed(levels) if (score := _model_score(level, caption)) >= 0}
    of_models = max(scores, key=scores.__getitem__, default=None)
    names: Names = {line: [] for line in (*entries.lines, *measures.lines)}
    for level in levels:
        distinct = set(level.texts.values())
        usual = Role.MODEL if level is of_models else _usual_role(level, caption)
        has_samples = any(map(stage_of, distinct))
        sorted_out = {text: list(_names_in(text, level.heading, usual, has_samples)) for text in distinct}
        for line, text in level.texts.items():
            names[line] += sorted_out[text]
    return names


def _levels(axis: TableAxis, *, is_over_metrics: bool) -> Iterator[_Level]:
    lines = [line for line in axis.lines if line.label.keys or not is_over_metrics]
    above, has_names = "", False
    for depth, heading in enumerate(axis.headings):
        printed = {
            line: tidy_name((line.label.rest if is_over_metrics else line.cells)[depth]) for line in lines
        }
        printed = {line: _unwrapped(text) for line, text in printed.items() if _may_name(text)}
        distinct = set(printed.values())
        # One cell over all the others, such as "Day" over 1, 2 and 3, is their heading.
        is_alone = len(distinct) == 1 and len(printed) == len(lines) > 1 and depth < len(axis.headings) - 1
        if is_alone and _is_heading(min(distinct)):
            above = min(distinct)
            continue
        keeps_means = len(distinct) > 1 and not is_over_metrics
        texts = {
            line: text
            for line, text in printed.items()
            if not words.FILLER.make_up(text)
            or (keeps_means and words.FILLER.occur_in(text) and _is_entry(text))
        }
        if texts and not (has_names and heading and _are_descriptions(distinct)):
            # What heads the metrics' names does not head the words beside them.
            is_leftover = is_over_metrics and any(
                line.cells[depth] != line.label.rest[depth] for line in lines
            )
            yield _Level(above or ("" if is_leftover else heading), texts, is_over_metrics)
            above, has_names = "", has_names or bool(heading)


def _may_name(text: str) -> bool:
    """A heading such as "Area under the curve" names no result, though NLR may name a predictor."""
    return not is_blank(text) and (
        result_key(text) not in METRICS or len(text) < 3 or is_ambiguous_name(text)
    )


def _unwrapped(text: str) -> str:
    """`(test set)` and `in the test set`, as they are left beside a metric's name, are `test set`."""
    aside = BRACKETS.fullmatch(text)
    return re.sub(r"^(?:in|on|for|of) (?:the )?", "", aside[1] if aside else text)


def _is_entry(text: str) -> bool:
    """Among other names, "Mean" and "Algorithm" tell a result from the rest, and "Value" does not."""
    return words.MEAN.open(text) or words.MODEL_HEADING.make_up(text)


def _is_heading(text: str) -> bool:
    kinds = (words.MODEL_HEADING, words.SAMPLE_HEADING, words.CLASS_HEADING, words.OTHER_HEADING)
    return _heads_thresholds(text) or any(kind.make_up(BRACKETS.sub("", text)) for kind in kinds)


def _heads_thresholds(text: str) -> bool:
    return words.THRESHOLD.occur_in(text) and not any(map(str.isdigit, text))


def _are_descriptions(texts: set[str]) -> bool:
    return fmean(map(len, texts)) > LONGEST_USUAL_NAME and not any(map(names_algorithm, texts))


def _model_score(level: _Level, caption: Caption) -> float:
    """How much a level looks like one of models. Under 0, it is none."""
    texts = {text for text in level.texts.values() if not _is_threshold(text)}
    texts = {model for text in texts if (model := _model_and_sample(SIZE.sub("", text).strip())[0])}
    if not texts or any(stage_mentions(level.heading)):
        return -1
    score = fmean(map(_model_likeness, texts))
    if words.MODEL_HEADING.occur_in(level.heading) and not words.CLASS_HEADING.open(level.heading):
        return score + 0.6
    if _role_under(level.heading) or words.OTHER_HEADING.occur_in(level.heading):
        return score - 0.6
    # A name that nothing explains is a model's, unless it heads metrics or the caption lists something else.
    is_doubtful = level.is_over_metrics or caption.lists_subgroups or caption.lists_classes
    return score - 0.1 * is_doubtful


@lru_cache(maxsize=4096)
def _model_likeness(text: str) -> float:
    if names_algorithm(text):
        return 1.2
    cues = cues_in(re.sub(r"(?i)\b[zt].score", "", BRACKETS.sub("", text)))
    if cues & {"model_noun", "known_score"} or words.OWN.occur_in(text) or words.READER.occur_in(text):
        return 1
    is_label = (
        not re.search(r"[^\W\d_]", text)
        or _CUT_OFF.fullmatch(text)
        or cues & {"demographic", "whole"}
        or any(kind.occur_in(text) for kind in (words.HORIZON, words.CONDITION, words.PLACE, words.AGE_BAND))
    )
    return -1 if is_label else 0


def _role_under(heading: str) -> Role | None:
    if _heads_thresholds(heading):
        return Role.THRESHOLD
    if words.SUBGROUP_HEADING.occur_in(heading):
        return Role.SUBGROUP
    if words.TRAINING_SIZE.occur_in(heading) or stage_of(heading) is Stage.TRAINING:
        return Role.OTHER
    if words.SAMPLE_HEADING.occur_in(heading):
        return Role.SAMPLE
    return Role.CLASS if words.CLASS_HEADING.occur_in(heading) else None


def _usual_role(level: _Level, caption: Caption) -> Role:
    if role := _role_under(level.heading):
        return role
    texts = set(level.texts.values())
    may_be_cut_offs = words.MODEL_HEADING.occur_in(level.heading) or words.THRESHOLD.occur_in(caption.title)
    are_numbers = all(_CUT_OFF.fullmatch(text) or holds_numbers(text) for text in texts)
    if may_be_cut_offs and are_numbers and any(map(_CUT_OFF.fullmatch, texts)):
        return Role.THRESHOLD
    if words.MODEL_HEADING.occur_in(level.heading):
        return Role.OTHER
    if caption.lists_subgroups:
        return Role.SUBGROUP
    has_class_mean = (
        any(_is_mean(text) and averaging_in(text) is not Averaged.FOLDS for text in texts) and len(texts) > 2
    )
    return Role.CLASS if caption.lists_classes or has_class_mean else Role.OTHER


def _names_in(printed: str, heading: str, usual: Role, has_samples: bool) -> Iterator[Name]:
    """One label's names: two for `SVM (test set)`. A size stays in the text unless it is the rows scored."""
    text, n = _without_size(printed)
    model, sample = _model_and_sample(text)
    if sample:
        if model:
            yield Name(model, Role.MODEL if usual is Role.MODEL else Role.OTHER)
        yield Name(sample, Role.SAMPLE, stage_of(sample), n)
        return
    role = _role_of(text, usual, has_samples)
    if role is Role.THRESHOLD:
        yield Name(_threshold_in(printed), role)
    elif role is Role.SAMPLE:
        yield Name(text, role, stage_of(heading), n)
    elif n and text and role in (Role.SUBGROUP, Role.WHOLE):
        yield Name(text, role, None, n)
    elif role is not Role.MODEL and (holds_numbers(text) or stage_of(heading) is Stage.TRAINING):
        yield Name(f"{tidy_name(heading)} {printed}".strip(), role)
    else:
        yield Name(printed, role)


def _role_of(text: str, usual: Role, has_samples: bool) -> Role:
    if _is_mean(text):
        return Role.MEAN
    if _is_threshold(text):
        return Role.THRESHOLD
    is_no_model = _model_likeness(text) < 0
    if has_samples and is_no_model and (words.PLACE.occur_in(text) or _is_whole(text)):
        return Role.SAMPLE
    if _is_whole(text):
        return Role.WHOLE
    if usual is Role.MODEL:
        is_only_label = any(kind.make_up(text) for kind in (words.HORIZON, words.CONDITION))
        return Role.OTHER if is_only_label or not text else usual
    is_demographic = "demographic" in cues_in(text) or words.AGE_BAND.occur_in(text)
    is_part = is_demographic or "subgroup" in cues_in(text) or re.fullmatch(r"(?i)fold\W?\d+", text)
    if usual is Role.OTHER and is_no_model and is_part:
        return Role.SUBGROUP
    return usual


def _is_whole(text: str) -> bool:
    """`Overall` and `All patients` are, and `Overall survival` is not."""
    first, *others = text.lower().split() or [""]
    are_rows = all(word in word_list("people") or words.SAMPLE_HEADING.make_up(word) for word in others)
    return "whole" in cues_in(first) and are_rows


def _is_mean(text: str) -> bool:
    """`Macro avg` and `Mean of 5 folds` are, and `Mean platelet volume` is not."""
    rest = re.sub(r"(?i)\b(?:of|over|across|all|the|\d+|folds?|runs|classes|total|overall)\b", "", text)
    return words.MEAN.make_up(words.NOTATION.pattern.sub("mean", rest)) and words.MEAN.occur_in(text)


def _is_threshold(text: str) -> bool:
    if names_algorithm(text) or "known_score" in cues_in(text):
        return False
    last = text.rpartition(" ")[2]
    is_named = words.THRESHOLD.open(text) or (words.THRESHOLD.make_up(last) and len(text) > len(last))
    return (
        is_named or words.OPERATING_POINT.open(text) or bool(re.match(r"(?i)at (?:a )?(?:cut|thresh)", text))
    )


def _threshold_in(text: str) -> str:
    """`0.47` from `Threshold A = 0.47`. One in words stays whole."""
    number = re.fullmatch(
        r"(?i)(?:at )?(?:a )?(?:cut|thresh)[^\d<>≤≥]*?([<>≤≥]?=? ?-?\d*\.?\d+ ?%?)\)?", text
    )
    return number[1].lstrip("= ") if number else text


def _without_size(text: str) -> tuple[str, int | None]:
    """`Test set (n = 300)` gives the name and 300. A count of anything but rows is left in the name."""
    text = _SIZE_THEN_REMARK.sub(r"(\1) (", text)
    size = SIZE.search(text) or _COUNT_OF_ROWS.search(text)
    if not size or len(SIZE.findall(text)) > 1 or not (size[0][-1] in ")]" or size.end() == len(text)):
        return text, None
    noun = text[size.end(1) : size.end()].strip(" )]").lower()
    if noun and not _counts_rows(noun):
        return text, None
    return tidy_name(text[: size.start()] + text[size.end() :]), integer_in(size[1])


def _counts_rows(noun: str) -> bool:
    return noun in word_list("people") | word_list("rows") and noun not in ("cases", "controls")


@lru_cache(maxsize=4096)
def _model_and_sample(text: str) -> tuple[str, str]:
    """`SVM (test set)` is both, `MGH test set` only a sample, and `SVM` only a possible model."""
    if not stage_of(text):
        return text, ""
    mentions = list(stage_mentions(text, is_label=True))
    before, after = text[: mentions[0].start], text[mentions[-1].end :]
    sample = text[len(before) : len(text) - len(after)]
    if re.fullmatch(r"(?i) (?:model|score|nomogram)\b.*", after):
        return text, ""  # "Bootstrap model" and "External score" are names.
    if not after.strip(" )]") and _model_likeness(before) > 0:
        return re.sub(r" (?:in|on)(?: the)?$", "", before.rstrip(f"{_SEPARATORS}([")), sample
    if not before and _model_likeness(after) > 0:
        return _unwrapped(after.strip(_SEPARATORS)), sample
    return "", text
