"""How a finding names its row and its places, so that its message is a plain sentence."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mlappraise.base.prose import listed, sentence
from mlappraise.study.metric_names import metric_mentions
from mlappraise.study.places import Source

_PLAIN_START = re.compile(r"(?:The|These|An?|No|However|With|Sensitivity|Specificity|Accuracy) (?![\d.])")
"""Before its value, a score's name is spelled as the paper's header spells it."""
_INTERVAL_HEADER = re.compile(r"\s*[(\[](?:95 ?% ?CI|CI 95 ?%)[)\]]", re.IGNORECASE)
_LABEL = re.compile(r'For "(.+?)", ')
_RATIOS = {
    "OR": "odds ratio",
    "aOR": "adjusted odds ratio",
    "HR": "hazard ratio",
    "aHR": "adjusted hazard ratio",
    "RR": "relative risk",
}
_COLUMNS = {words: column for column, words in _RATIOS.items()}
_RATIO_LABEL = re.compile(rf'For the ({"|".join(_COLUMNS)}) of (?:"(.+?)"|([\w-]+)), ')
_MORE = re.compile(r" The table has (\d+) more of this kind\.$")
MOST_SPELLED_OUT = 12


def about(label: str | None, text: str) -> str:
    """`For "Age", the …`, or `For the odds ratio of Age, the …` from `Age, OR`. The label may be absent."""
    if not label:
        return sentence(text) if text[:2].isascii() and text[:2].islower() else text
    text = text[0].lower() + text[1:] if _PLAIN_START.match(text) else text
    label = _INTERVAL_HEADER.sub("", label) or label
    if [(name.start, name.end) for name in metric_mentions(label)] == [(0, len(label))]:
        return f"For the {label.lower() if label.istitle() and label.isalpha() else label}, {text}"
    row, _, column = label.rpartition(", ")
    if row and (ratio := _RATIOS.get(column) or (column.lower() in _COLUMNS and column.lower())):
        name = row if re.fullmatch(r"[\w-]+", row) else f'"{row}"'
        return f"For the {ratio} of {name}, {text}"
    return f'For "{label}", {text}'


def label_in(message: str) -> str:
    """`Age, OR` from what `about` wrote, or "" if it names no row."""
    if match := _RATIO_LABEL.match(message):
        return f"{match[2] or match[3]}, {_COLUMNS[match[1]]}"
    return match[1] if (match := _LABEL.match(message)) else ""


def with_more(message: str, more: int) -> str:
    """The message of a finding that stands for others in its table."""
    return f"{message} The table has {more} more of this kind."


class Family(NamedTuple):
    """A finding taken apart again, since a study file keeps only its text."""

    first: str
    """The message on its first case."""
    sums: list[str]
    """The working of that case."""
    more: int
    others: list[str]
    """The messages on the other cases."""

    @classmethod
    def of(cls, message: str, working: str) -> "Family":
        lines = [line for line in working.splitlines() if line.strip()]
        if not (match := _MORE.search(message)):
            return cls(message, lines, 0, [])
        more = int(match[1])
        start = max(len(lines) - min(more, MOST_SPELLED_OUT + 1), 0)
        return cls(message[: match.start()], lines[:start], more, lines[start:])


class TwoValues(NamedTuple):
    """Numbers that differ between two places."""

    subject: str
    names: tuple[str, ...]
    first: tuple[str, ...]
    second: tuple[str, ...]

    def message(self, here: Sequence[Source], there: Sequence[Source]) -> str:
        """`The AUC is 0.90 in the abstract, but 0.92 in Table 2.`"""
        one, other = in_parts(here), in_parts(there)
        if one == other:
            one, other = f"at one point {one}", "at another"
        verb, what = "are" if self.names[1:] else "is", listed(self.names, "and the")
        if len(set(self.names)) < len(self.names):
            what = re.sub(r"\b(size|group|value)\b", r"\1s", self.names[0])
        return about(
            self.subject, f"the {what} {verb} {listed(self.first)} {one}, but {listed(self.second)} {other}."
        )


def in_parts(sources: Iterable[Source]) -> str:
    return f"in {listed(dict.fromkeys(map(_part, sources)))}"


def _part(source: Source) -> str:
    """`Table 2`, `the abstract` or `the Results`, without the page, which a revision may move."""
    part = re.sub(r"(?:^|, )p\. \d+$", "", source.where or "")
    if not any(map(str.isdecimal, part)):
        usual = {"": "the text", "Abstract": "the abstract", "Caption": "a caption", "Table": "a table"}
        part = usual.get(part, f"the {part}")
    return f"{part} of the supplement" if source.file else part
