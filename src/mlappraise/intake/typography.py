"""Undoing what typesetting did to the text, without touching a digit."""

import html
import re
import unicodedata
from collections import Counter
from itertools import pairwise

from mlappraise.study.notation import WIDE_FORMS

UNREADABLE = "\ufffd"
LINE_END_HYPHEN = "\ufffe"
SUPERSCRIPTS = str.maketrans("0123456789-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻")

_LIGATURES = ("fi", "ff", "fl", "ffi", "Th", "ft", "tt", "ti")
_LIGATURE_WORD = re.compile(
    "affect|after|artific|benefi|classifi|coeffic|conflict|confir|confid|cutoff|defin|diffic|"
    "differ|effect|effic|field|fig|filt|final|find|first|fit|five|fix|flex|flow|fluid|"
    "identifi|inflam|influ|insuffic|left|modifi|offer|offic|often|overfit|profil|quantifi|reflect|"
    "signific|software|specific|staff|stratifi|suffer|suffic|the|this|thus|verifi|workflow"
)
"""Starts of words with a ligature, which show what an unreadable character stands for."""
_HYPHENATED_START = re.compile("cross|self|well|held|leave|one|high|low|long|short|follow|time|real|ten|five")
_PLAIN = {
    **{chr(wide): chr(narrow) for wide, narrow in WIDE_FORMS.items()},
    "（": " (",
    "，": ", ",
    "〜": "~",
    "‐": "-",
    "‑": "-",
    "‒": "–",
    "ﬀ": "ff",
    "ﬁ": "fi",
    "ﬂ": "fl",
    "ﬃ": "ffi",
    "ﬄ": "ffl",
    "ﬅ": "st",
    "ﬆ": "st",
    **dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff", ""),
}
_TYPESET = re.compile(f"[{''.join(_PLAIN)}·∙⋅¼]")
_RAISED_MARK = re.compile(r"(?:(?<=[\d%)])|(?<=[a-z]{4}))(?<!(?<![\d.])10)[⁰¹²³⁴-⁹ᵃᵇᶜᵈᵉᶠ]+")
"""A citation or footnote, but not the power in "R²", "kg/m²" or "10³"."""
_UNMAPPED = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_ABSURD_CODE = re.compile("&#[0-9]{100,};?")
_NEIGHBOURS = 12


def tidy(text: str) -> str:
    """One line of plain characters, with ordinary spaces and decimal points."""
    if not text.isascii():
        text = _TYPESET.sub(_plain, unicodedata.normalize("NFC", text))
    if text.isprintable() and "  " not in text:
        return text.strip()
    text = " ".join(text.split())
    return text if text.isprintable() else _UNMAPPED.sub(UNREADABLE, text)


def unescaped(text: str) -> str:
    """`±` for `&plusmn;` and `&#177;`. `html.unescape` alone raises on a code of thousands of digits."""
    return html.unescape(_ABSURD_CODE.sub(UNREADABLE, text)) if "&" in text else text


def without_raised_marks(text: str) -> str:
    return text if text.isascii() else _RAISED_MARK.sub("", text)


def _plain(match: re.Match[str]) -> str:
    before, after = (
        match.string[match.start() - 1 : match.start()],
        match.string[match.end() : match.end() + 1],
    )
    if match[0] == "¼":
        # Several publishers' symbol fonts keep "=" at this code.
        return "=" if before.isspace() and after.isspace() else "¼"
    return _PLAIN.get(match[0], "." if before.isdigit() and after.isdigit() else match[0])


class Ligatures:
    """Restores ligatures that a PDF's font gives as meaningless codes, from the words they stand in."""

    def __init__(self, text: str) -> None:
        self._votes: dict[str, Counter[str]] = {}
        self._known: dict[tuple[str, str], str | None] = {}
        for match in _UNMAPPED.finditer(text):
            if letters := self._from_spelling(match):
                self._votes.setdefault(match[0], Counter())[letters] += 1

    def restore(self, text: str) -> str:
        return text if text.isascii() and text.isprintable() else _UNMAPPED.sub(self._letters, text)

    def _letters(self, match: re.Match[str]) -> str:
        if letters := self._from_spelling(match):
            return letters
        votes = self._votes.get(match[0])
        return votes.most_common(1)[0][0] if votes and any(_letters_around(match)) else UNREADABLE

    def _from_spelling(self, match: re.Match[str]) -> str | None:
        around = before, after = _letters_around(match)
        if around not in self._known:
            self._known[around] = next((tried for tried in _LIGATURES if _spells(before, tried, after)), None)
        return self._known[around]


def _letters_around(match: re.Match[str]) -> tuple[str, str]:
    before = match.string[max(match.start() - _NEIGHBOURS, 0) : match.start()]
    after = match.string[match.end() : match.end() + _NEIGHBOURS]
    return re.split("[^A-Za-z]", before)[-1], re.split("[^A-Za-z]", after)[0]


def _spells(before: str, ligature: str, after: str) -> bool:
    known = _LIGATURE_WORD.match((before + ligature + after).lower())
    return bool(known and known.end() >= len(before + ligature))


class Hyphens:
    """Joins lines. A word that was broken keeps its hyphen only if it is a compound."""

    def __init__(self, text: str) -> None:
        words = (word for line in text.splitlines() if "-" in line for word in line.split())
        self._compounds = {word.strip(".,;:()[]").lower() for word in words if "-" in word}

    def join(self, lines: list[str]) -> str:
        return "".join(self.spaced(lines))

    def spaced(self, lines: list[str]) -> list[str]:
        """Each line with the ending that joins it to the next: a space, a hyphen or nothing."""
        parts = [self._ended(line, following) for line, following in pairwise(lines)] + lines[-1:]
        return [part.replace(LINE_END_HYPHEN, "-") for part in parts]

    def _ended(self, line: str, following: str) -> str:
        if line.endswith((LINE_END_HYPHEN, "-")) and line[-2:-1].isalnum():
            return line[:-1] + self._hyphen(line[:-1].rpartition(" ")[2], following.partition(" ")[0])
        return line if line.endswith(("–", "/")) and line[-2:-1].isalnum() else f"{line} "

    def _hyphen(self, start: str, end: str) -> str:
        is_compound = (
            not (start[-1:].islower() and end[:1].islower())
            or _HYPHENATED_START.fullmatch(start.lower())
            or f"{start}-{end}".strip(".,;:()[]").lower() in self._compounds
        )
        return "-" if is_compound else ""
