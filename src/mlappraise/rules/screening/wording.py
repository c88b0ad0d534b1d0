"""How a finding names its row and its places, so that its message is a plain sentence."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mlappraise.base.prose import listed, sentence
from mlappraise.study.places import Source

_PLAIN_START = re.compile(r"(?:The|These|An?|No|However|With|Sensitivity|Specificity|Accuracy) ")
_INTERVAL_HEADER = re.compile(r"\s*[(\[](?:95 ?% ?CI|CI 95 ?%)[)\]]", re.IGNORECASE)


def about(label: str | None, text: str) -> str:
    """`For "Age, OR", the interval is …`. Without a label, the text as a sentence."""
    if not label:
        return sentence(text) if text[:2].isascii() and text[:2].islower() else text
    text = text[0].lower() + text[1:] if _PLAIN_START.match(text) else text
    return f'For "{_INTERVAL_HEADER.sub("", label) or label}", {text}'


class TwoValues(NamedTuple):
    """Numbers that differ between two places."""

    subject: str
    names: tuple[str, ...]
    first: tuple[str, ...]
    second: tuple[str, ...]

    def message(self, here: Sequence[Source], there: Sequence[Source]) -> str:
        """`The AUC is 0.90 in the abstract, but 0.92 in Table 2.`"""
        one, other = _in_parts(here), _in_parts(there)
        if one == other:
            one, other = f"at one point {one}", "at another"
        verb, what = "are" if self.names[1:] else "is", listed(self.names, "and the")
        if len(set(self.names)) < len(self.names):
            what = re.sub(r"\b(size|group|value)\b", r"\1s", self.names[0])
        return about(
            self.subject, f"the {what} {verb} {listed(self.first)} {one}, but {listed(self.second)} {other}."
        )


def _in_parts(sources: Iterable[Source]) -> str:
    return f"in {listed(dict.fromkeys(map(_part, sources)))}"


def _part(source: Source) -> str:
    """`Table 2`, `the abstract` or `the Results`, without the page, which a revision may move."""
    part = re.sub(r"(?:^|, )p\. \d+$", "", source.where or "")
    if not any(map(str.isdecimal, part)):
        usual = {"": "the text", "Abstract": "the abstract", "Caption": "a caption", "Table": "a table"}
        part = usual.get(part, f"the {part}")
    return f"{part} of the supplement" if source.file else part
