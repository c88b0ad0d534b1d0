"""The one grammar of printed numbers: `0.85 (95% CI 0.80–0.90)`, `85.0 ± 2.1`, `61 (50.8)`, `31/33 (94%)`.

It says which characters are the value and what stands beside it. `printed` turns each number into a value.
Reading finds the value first, and then takes one thing after another that belongs to it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from mlappraise.study import notation_patterns as patterns

LONGEST_NOTATION = 200
USUAL_LEVEL = "95"
FOOTNOTE_MARKS = patterns.FOOTNOTE_MARKS
WIDE_FORMS = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
"""What East Asian keyboards type. NFKC would also make a digit of a footnote's ²."""

# One character for one, so that positions hold.
_PLAIN = WIDE_FORMS | str.maketrans("‐‑‒〜\t\n\r\u00a0\u2009\u202f", "--–~      ")


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """Compiled on first use: most study files hold plain numbers only."""
    return re.compile(pattern)


class Spread(StrEnum):
    CI = "ci"
    SD = "sd"
    SE = "se"
    RANGE = "range"
    """Quartiles, or the least and the greatest: no confidence interval."""


class Legend(NamedTuple):
    """What a header, caption or footnote says stands beside the values under it."""

    kinds: frozenset[Spread] = frozenset()
    level: str | None = None


NO_LEGEND = Legend()


class Limits(NamedTuple):
    low: str
    high: str
    kind: Spread | None = None
    """None if the limits are printed without a name."""
    level: str | None = None


@dataclass(frozen=True, slots=True)
class Notation:
    """A number with whatever is printed beside it. Numbers are text, without spaces."""

    value: str
    span: tuple[int, int]
    """Of the value alone."""
    start: int
    end: int
    limits: Limits | None = None
    sd: str | None = None
    se: str | None = None
    plus_minus: str | None = None
    bracketed: str | None = None
    """One unnamed number in brackets: a percentage after a count, or a spread that a legend names."""
    fraction: tuple[int, int] | None = None
    remark: str = ""
    """Anything else in a cell's brackets."""

    @property
    def number(self) -> float:
        return _float(self.value)

    @property
    def count(self) -> int | None:
        """The value, if it is a whole number."""
        return integer_in(self.value) if _compiled(patterns.COUNT).fullmatch(self.value) else None


def says_not_reported(cell: str) -> bool:
    """True of `NR` and `not stated`. A dash, `NA` or an empty cell does not say what the paper reports."""
    words = r"n[./ ]?[rm]\.?|not[ _-](?:reported|stated|mentioned|specified|given|provided)|unreported"
    return cell[:1] in "nNuU" and bool(re.fullmatch(rf"(?:{words})\**", cell, re.IGNORECASE))


def plain_text(text: str) -> str:
    """With single plain spaces, and `0.85` for `０．８５`."""
    return " ".join(text.translate(_PLAIN).split())


def split_name(text: str) -> tuple[str, str]:
    """`F1` and `0.71 ± 0.02` for `F1 = 0.71 ± 0.02`. The name is empty if the text starts with none."""
    text = plain_text(text)
    named = _compiled(patterns.NAME_BEFORE_VALUE).match(text[:LONGEST_NOTATION])
    return (named["name"], text[named.end() :]) if named else ("", text)


@lru_cache(maxsize=4096)
def legend_of(text: str) -> Legend:
    """`AUC, mean (SD)` names an SD, and `AUC (90% CI)` an interval and its level."""
    matches = list(_compiled(patterns.LEGEND).finditer(text.translate(_PLAIN)))
    kinds = frozenset(Spread(kind) for match in matches for kind in Spread if match[kind])
    levels = (_level(match["level"] or match["level_after"]) for match in matches)
    return Legend(kinds, next(filter(None, levels), None))


def split_level(label: str) -> tuple[str | None, str]:
    """`90` and `CI lower` for `90% CI lower`, the label of a column of limits."""
    if "%" not in label or not (match := _compiled(patterns.LEVEL_OF_LIMITS).search(label)):
        return None, label
    return _level(match["level"]), f"{label[: match.start()]}{label[match.end() :].lstrip(' -')}".strip()


def is_spread_name(label: str) -> bool:
    """Whether a whole label is `95% CI`, `SD` or the like, and so belongs to the value before it."""
    return bool(_compiled(patterns.SPREAD_NAME).fullmatch(label))


def spread_of(notation: Notation, legend: Legend = NO_LEGEND) -> dict[str, str | list[str]]:
    """What a study file keeps beside the value, under `ci`, `sd` and `se`.

    After ± stands an SD, unless the legend names something else. A number in brackets needs the legend.
    """
    spread: dict[str, str | list[str]] = {}
    if limits := notation.limits:
        is_range = Spread.RANGE in legend.kinds and Spread.CI not in legend.kinds
        if limits.kind is Spread.CI or not (limits.kind or is_range):
            spread["ci"] = interval_value(limits._replace(level=limits.level or legend.level))
    if unnamed := notation.plus_minus or notation.bracketed:
        named = legend.kinds & {Spread.SD, Spread.SE}
        if named == {Spread.SE}:
            spread["se"] = unnamed
        elif named or (notation.plus_minus and (notation.limits or Spread.CI not in legend.kinds)):
            spread["sd"] = unnamed
    return spread | {name: size for name, size in (("sd", notation.sd), ("se", notation.se)) if size}


def interval_value(limits: Limits) -> str | list[str]:
    """As a study file holds an interval: its two limits, or text if its level is not the usual one."""
    if limits.level in (None, USUAL_LEVEL):
        return [limits.low, limits.high]
    return f"{limits.level}% CI {limits.low} to {limits.high}"


def count_in(cell: str) -> int | None:
    """The whole number in `1,949` or `232 (4.2%)`."""
    notation = read_notation(cell)
    return (
        notation.count if notation and not (notation.limits or notation.plus_minus or notation.sd) else None
    )


def is_fraction(text: str) -> bool:
    """Whether it is two counts and nothing else, as `31/33` is."""
    return len(text) <= LONGEST_NOTATION and bool(_compiled(patterns.FRACTION).fullmatch(plain_text(text)))


def is_value(text: str) -> bool:
    """Whether a cell holds numbers and no words."""
    return read_notation(text) is not None or read_limits(text) is not None


@lru_cache(maxsize=8192)
def read_notation(text: str) -> Notation | None:
    """A whole cell or typed answer. None unless it is one number with what belongs to it."""
    text = text.translate(_PLAIN).rstrip() if len(text) <= LONGEST_NOTATION else ""
    notation = _notation_at(text, len(text) - len(text.lstrip()), in_cell=True)
    return notation if notation and notation.end == len(text) else None


@lru_cache(maxsize=4096)
def read_limits(text: str) -> Limits | None:
    """An interval that stands alone: `0.80–0.90`, `(0.80, 0.90)` or `90% CI 80 to 90`."""
    if len(text) > LONGEST_NOTATION:
        return None
    text = plain_text(text).rstrip(FOOTNOTE_MARKS)
    match = _compiled(patterns.INTERVAL).match(text)
    return _limits(match) if match and text[match.end() :] in ("", ")", "]") else None


def notations_in(text: str) -> Iterator[Notation]:
    """Each number in running text. An interval's level and limits are no numbers of their own."""
    position = 0
    while start := _compiled(patterns.VALUE_IN_TEXT).search(text, position):
        if level := _compiled(patterns.LEVEL_IN_TEXT).match(text, start.start()):
            # An interval that stands apart from its estimate.
            position = (_compiled(patterns.INTERVAL).match(text, start.start()) or level).end()
        elif notation := _notation_at(text, start.start(), in_cell=False):
            position = notation.end
            yield notation
        else:
            position = start.end()


def _notation_at(text: str, start: int, *, in_cell: bool) -> Notation | None:
    """The longest notation that starts here."""
    notation = _share_of_counts(text, start, in_cell=in_cell) or _bare_value(text, start)
    while notation and notation.end < len(text):
        longer = (
            _with_interval(notation, text, in_cell=in_cell)
            or _with_fraction(notation, text)
            or _with_spread(notation, text, in_cell=in_cell)
            or _with_marks(notation, text, in_cell=in_cell)
            or (_with_remark(notation, text) if in_cell else None)
        )
        if not longer:
            break
        notation = longer
    return notation


def _bare_value(text: str, start: int) -> Notation | None:
    value = _compiled(patterns.VALUE).match(text, start)
    return Notation(_compact(value[0]), value.span(), start, value.end()) if value else None


def _share_of_counts(text: str, start: int, *, in_cell: bool) -> Notation | None:
    """In `31/33 (94%)` and `31 (94%) of 33` the value is the percentage."""
    if match := _compiled(patterns.SHARE_WITHIN_FRACTION).match(text, start):
        value = _compact(match["value"])
        return Notation(value, match.span("value"), start, match.end(), fraction=_counts(match))
    fraction = _compiled(patterns.FRACTION).match(text, start)
    share = fraction and _compiled(patterns.SHARE_AFTER_FRACTION).match(text, fraction.end())
    if not (fraction and share):
        return None
    (part, total), value = _counts(fraction), _compact(share["value"])
    if not value.endswith("%"):
        is_ratio = _float(value) <= 1 and part * 50 > total
        # In a sentence, the number in brackets could as well be a citation.
        fits = "." in value and abs(_float(value) * total / (1 if is_ratio else 100) - part) <= total / 100
        if not (fits or (in_cell and share["close"])):
            return None
        value += "" if is_ratio else "%"
    return Notation(value, share.span("value"), start, share.end(), fraction=(part, total))


def _with_interval(notation: Notation, text: str, *, in_cell: bool) -> Notation | None:
    interval = None if notation.limits else _compiled(patterns.INTERVAL).match(text, notation.end)
    if not interval or not _is_its_interval(interval, notation, text, in_cell=in_cell):
        return None
    return replace(notation, limits=_limits(interval, notation.value), end=_end_of(interval, notation, text))


def _is_its_interval(interval: re.Match[str], notation: Notation, text: str, *, in_cell: bool) -> bool:
    """Unnamed limits might instead be a citation, a list, or one number with a decimal comma."""
    if _compiled(f"{patterns.P_NAME}[<>≤≥]?$").search(text, max(notation.start - 12, 0), notation.start):
        return False
    if not interval["p"] and (interval["ci"] or interval["range"] or interval["level_last"]):
        return True
    low, high = _float(interval["low"]), _float(interval["high"])
    holds_value = low <= notation.number <= high
    if interval["p"]:
        # In "t = 2.3, p = .03, 95% CI 0.1 to 0.5" the interval is of something else.
        return bool(interval["ci"]) and holds_value
    have_decimals = "." in interval["low"] and "." in interval["high"]
    if interval["between"] == "," and not have_decimals:
        is_one_number = interval["low"].isdigit() and ("," in notation.value or interval["high"][0] == "0")
        if is_one_number or not holds_value:
            return False
    if interval["open"] or interval["inner"]:
        return in_cell or holds_value or (have_decimals and low < high and bool(interval["close"]))
    if open_brackets(text[notation.start : notation.end]) > 0 and holds_value and interval["close"]:
        return True
    # In a cell of two lines, the interval may lack its brackets.
    return in_cell and interval[0].startswith(" ") and have_decimals


def _with_fraction(notation: Notation, text: str) -> Notation | None:
    match = None if notation.fraction else _compiled(patterns.FRACTION_AFTER_VALUE).match(text, notation.end)
    if not match or not (match["open"] or open_brackets(text[notation.start : notation.end]) > 0):
        return None
    return replace(notation, fraction=_counts(match), end=_end_of(match, notation, text))


def _with_spread(notation: Notation, text: str, *, in_cell: bool) -> Notation | None:
    if not (match := _compiled(patterns.SPREAD).match(text, notation.end)):
        return None
    size, longer = _compact(match["size"]), replace(notation, end=_end_of(match, notation, text))
    if match["sd"] or match["sd_after"]:
        return None if notation.sd else replace(longer, sd=size)
    if match["se"] or match["se_after"]:
        return None if notation.se else replace(longer, se=size)
    if match["sign"]:
        return None if notation.plus_minus else replace(longer, plus_minus=size)
    # In a sentence, "model 2 (0.85)" holds two numbers, and "33 (22.6%)" one.
    is_apart = not in_cell and notation.value.isdigit() and "%" not in size
    is_bracketed = match["open"] and match["close"] and not is_apart
    return replace(longer, bracketed=size) if is_bracketed and not notation.bracketed else None


def _with_marks(notation: Notation, text: str, *, in_cell: bool) -> Notation | None:
    marks = _compiled(patterns.MARKS_IN_CELL if in_cell else patterns.MARKS_IN_TEXT).match(text, notation.end)
    return replace(notation, end=marks.end()) if marks else None


def _with_remark(notation: Notation, text: str) -> Notation | None:
    remark = None if notation.remark else _compiled(patterns.REMARK).match(text, notation.end)
    return replace(notation, remark=remark[0].strip(" ,;"), end=remark.end()) if remark else None


def open_brackets(text: str) -> int:
    """How many more it opens than it closes: 1 for `0.85 (0.80–`."""
    return text.count("(") + text.count("[") - text.count(")") - text.count("]")


def _end_of(match: re.Match[str], notation: Notation, text: str) -> int:
    """Where the match ends, with as many closing brackets as the notation opened."""
    end = match.start("close") if match["close"] else match.end()
    while text[end : end + 2].lstrip()[:1] in (")", "]") and open_brackets(text[notation.start : end]) > 0:
        end += 1
    return end


def _limits(interval: re.Match[str], value: str = "") -> Limits:
    level = _level(interval["level"] or interval["level_after"] or interval["level_last"])
    kind = Spread.CI if interval["ci"] or level else Spread.RANGE if interval["range"] else None
    low, high = _compact(interval["low"]), _compact(interval["high"])
    # In "1.05––14.2" the dash is doubled, as some typesetters do at the end of a line.
    is_doubled = interval["high"][0] in "-–" and interval["between"].strip() in ("-", "–")
    if is_doubled and low[0] != "-" and _float(low) < -_float(high) and _float(value or low) >= _float(low):
        high = high[1:]
    return Limits(low, high, kind, level)


def _level(printed: str | None) -> str | None:
    """`95` for `95.0`."""
    return f"{float(printed):g}" if printed else None


def _counts(fraction: re.Match[str]) -> tuple[int, int]:
    return integer_in(fraction["part"]), integer_in(fraction["total"])


def _compact(number: str) -> str:
    """`-1234.5%` for `−1,234.5 %`."""
    number = number.replace(" ", "").replace("–", "-").replace("−", "-")
    return _compiled(patterns.SURE_THOUSANDS).sub("", number) if "," in number else number


@lru_cache(maxsize=4096)
def integer_in(count: str) -> int:
    """1949 for `1,949` or `1 949`, which must hold a digit."""
    return int(re.sub(r"\D", "", count)[:18])


@lru_cache(maxsize=4096)
def _float(number: str) -> float:
    """Near enough to place a value between limits. `printed` is exact, and refuses what is ambiguous."""
    digits = re.sub(r"^[<>=≤≥~≈]+|['’%]", "", _compact(number))
    if _compiled(patterns.COUNT).fullmatch(re.split("[eE]", digits)[0].lstrip("+-")):
        return float(digits.replace(",", ""))
    return float(re.sub("[,·∙⋅]", ".", digits))
