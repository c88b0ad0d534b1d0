"""Which of the samples or models that a sentence names each of its values belongs to."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from mlappraise.intake.evidence.sentences import Sentence, Span
from mlappraise.study.metric_names import metric_mentions
from mlappraise.study.stages import Stage, stage_mentions

T = TypeVar("T")

_BETWEEN_VALUES = re.compile(r"[ ,)\]]*(?:and )?|[-–/]")
_BETWEEN_NAMES = re.compile(
    r"(?: ?\([^()]{0,30}\))?(?:,? (?:and|or|vs\.?|versus) |, |/)(?:(?:in|on|for) )?(?:the |an? |its |two "
    r"|three |four )?(?:[\w-]+ )?"
)
_LEADS_TO_NAME = re.compile(
    r"[)\]]*(?P<comma>,)?(?: respectively,?)? ?(?:(?:in|on|for|with|by|using|at|during|among) (?:(?!and "
    r"|than |compared )[\w-]+ ){0,4}|\()"
)
_OPENS_VALUE = re.compile(r" ?(?:[(\[][^\d]{0,90}|[:=,]? ?(?:AU\w+ ?(?:of |= ?|: )?)?)")
_COMPARED_WITH = re.compile(
    r"\b(?:than|outperform\w*|surpass\w*|superior|compared|comparable|similar|followed|vs|versus|beat)\b[^,;]*$"
)
_VERB = re.compile(r"(?:, which)? (?:had|has|was|showed|achieved|yielded|reached)\b")
_SEVERAL = re.compile(r"\b(?:two|three|four|five|[2-5]) (?:\w+ )?$")
_SOME_SAMPLE = re.compile(r"[)\] ]*(?:in|on|for) (?:[\w-]+ ){1,3}(?:cohort|set|data|group|sample)")
_AGAINST_A_SAMPLE = re.compile(r"(?:compared|than|versus|vs)\b.{0,50}\b(?:cohort|study|sample)\b")
_BARE = (Stage.TEST, Stage.VALIDATION, Stage.TRAINING, Stage.INTERNAL)
_BEFORE_BARE_STAGE = re.compile(r"(?:^|[(,;:] ?|\b(?:the|[Ii]n|[Oo]n|for|and|mean|during|after) )$")
_AFTER_BARE_STAGE = re.compile(r" ?[,:=)]| \.?\d| and | phase| stage|\.?$")
_ONE_SAMPLE = re.compile(r" (?:\w+ )?(?:(?:on|in|of|within|using|with|by) (?:the )?)?| ?\(")


class Named(NamedTuple, Generic[T]):
    name: T
    start: int
    end: int


def stages_named(sentence: Sentence) -> list[Named[Stage]]:
    """Beside a score, "(training 0.94, test 0.87)" names two samples. "DeLong test, p = 0.2" names none."""
    text = sentence.text
    mentions = list(stage_mentions(text, is_label=True))
    named: list[Named[Stage]] = []
    for stage, start, end in mentions:
        is_sure = any(start <= sure.start < end for sure in sentence.stage_mentions)
        if not (is_sure or (stage in _BARE and _is_bare_name(text, start, end, is_alone=len(mentions) == 1))):
            continue
        gap = _ONE_SAMPLE.fullmatch(text, named[-1].end, start) if named else None
        if gap and " and " not in gap[0]:
            # "Cross-validation on the training set" is one sample.
            named[-1] = Named(min(stage, named[-1].name, key=Stage.rank), named[-1].start, end)
        else:
            named.append(Named(stage, start, end))
    return named


def _is_bare_name(text: str, start: int, end: int, *, is_alone: bool) -> bool:
    """Whether a word such as "test" names a sample here: before a metric, or set off beside another."""
    if any(mention.start == 1 for mention in metric_mentions(text[end : end + 20])):
        return True
    is_set_off = _BEFORE_BARE_STAGE.search(text, 0, start) and _AFTER_BARE_STAGE.match(text, end)
    return bool(is_set_off) and (not is_alone or text[start:end] == "validation")


def runs_of(values: Sequence[Span], text: str) -> list[list[Span]]:
    """Values that follow one another, as in "0.81, 0.78 and 0.75"."""
    runs = [list(values[:1])]
    for before, value in pairwise(values):
        if not _BETWEEN_VALUES.fullmatch(text, before[1], value[0]):
            runs.append([])
        runs[-1].append(value)
    return runs


def assign(names: list[Named[T]], runs: list[list[Span]], text: str, *, carry: bool) -> list[Named[T] | None]:
    """The name of each value. With `carry`, a run that has none takes its neighbour's."""
    count = sum(map(len, runs))
    lists = _lists(names, text)
    if len(names) == count and (len(lists) == 1 or "respectively" in text):
        return list(names)
    if len(lists) == 1 and len(names) > 1 and all(len(run) == len(names) for run in runs):
        return [*names * len(runs)]
    chosen = list(_nearest(lists, runs, text))
    closing = lists[0] if len(lists) == 1 and lists[0][0].start > runs[-1][0][0] else []
    for position, run in enumerate(runs if carry else ()):
        is_another = position and _AGAINST_A_SAMPLE.search(text, runs[position - 1][-1][1], run[0][0])
        if not (chosen[position] or is_another or _SOME_SAMPLE.match(text, run[-1][1])):
            chosen[position] = (chosen[position - 1] if position else []) or closing
    in_turn = (_in_turn(listed, len(run), text) for run, listed in zip(runs, chosen, strict=True))
    return [name for names in in_turn for name in names]


def _lists(names: list[Named[T]], text: str) -> list[list[Named[T]]]:
    lists: list[list[Named[T]]] = []
    for name in names:
        gap = _BETWEEN_NAMES.fullmatch(text, lists[-1][-1].end, name.start) if lists else None
        opens_clause = gap and " and " not in gap[0] and _VERB.match(text, name.end)
        if gap and not opens_clause:
            lists[-1].append(name)
        else:
            lists.append([name])
    return lists


def _nearest(lists: list[list[Named[T]]], runs: list[list[Span]], text: str) -> Iterator[list[Named[T]]]:
    """For each run the names that follow it, as in "0.8 in the test set", or else those before it."""
    taken = 0
    stops = [*(run[0][0] for run in runs[1:]), len(text)]
    for run, stop in zip(runs, stops, strict=True):
        start, end = run[0][0], run[-1][1]
        unused = ([name for name in names if taken <= name.start < start] for names in lists)
        before = [names for names in unused if names]
        after = next((names for names in lists if end <= names[0].start < stop), [])
        link = _LEADS_TO_NAME.fullmatch(text, end, after[0].start) if after else None
        opens_next = link and stop < len(text) and _OPENS_VALUE.fullmatch(text, after[-1].end, stop)
        if link and not (before and (link["comma"] or opens_next)):
            # In "0.9 for A and B 0.8", B belongs to the next run; "respectively" may list unknown others.
            after = after[: len(run)]
            taken = after[-1].end
            yield [] if len(after) == 1 < len(run) and "respectively" in link[0] else after
        else:
            taken = end
            yield _subject(before, start, text)


def _subject(lists: list[list[Named[T]]], start: int, text: str) -> list[Named[T]]:
    """In "A outperformed B, with an AUC of 0.9" it is A, and in "A outperformed B (AUC 0.7)" it is B."""
    if not lists:
        return []
    last = lists[-1]
    is_object = _COMPARED_WITH.search(text, max(last[0].start - 40, 0), last[0].start)
    is_adjacent = _OPENS_VALUE.fullmatch(text, last[-1].end, start) or _VERB.match(text, last[-1].end)
    if is_adjacent or not is_object:
        return last
    return lists[0] if len(lists) > 1 else []


def _in_turn(names: list[Named[T]], count: int, text: str) -> list[Named[T] | None]:
    if len(names) == count:
        return list(names)
    if len(names) == 1:
        return [names[0]] * count
    if 1 < len(names) < count and _SEVERAL.search(text, 0, names[-1].start):
        return [*names, *names[-1:] * (count - len(names))]
    return [names[-1] if names and count == 1 else None] * count
