"""Numbers as a paper printed them: the digits say how exact they are."""

import math
import re
from dataclasses import dataclass, field
from functools import lru_cache

MAX_NUMBER_LENGTH = 40

_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "·": ".", "∙": ".", "⋅": ".", "’": "'", "％": "%", "≈": "~"})
_NUMBER = re.compile(
    r"(?P<relation>[<>]=?|[≤≥~])?\s*(?P<sign>[-+])?\s*(?P<whole>[0-9]*)(?:[.,](?P<fraction>[0-9]+))?"
    r"(?:[eE](?P<exponent>[-+]?[0-9]{1,2}))?\s*(?P<percent>%)?"
)
_RELATIONS = {">=": ">", "≥": ">", "<=": "<", "≤": "<", None: ""}
_COUNT = re.compile(
    r"(?P<about>~)?\s*(?:(?P<plain>[0-9]+)(?:[.,]0{1,2})?"
    r"|(?P<grouped>[1-9][0-9]{0,2}(?P<separator>[,.'\s])[0-9]{3}(?:(?P=separator)[0-9]{3})*))"
)


@dataclass(frozen=True, slots=True)
class Printed:
    """The number `units / 10**decimals`, known to one unit either way. `87%` is 87 units at 2 decimals."""

    text: str
    units: int
    decimals: int
    relation: str = ""
    """`>` or `<` for an open range, `~` for an approximate value."""
    value: float = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "value", self.units / 10**self.decimals)

    def __str__(self) -> str:
        return self.text

    @property
    def unit(self) -> float:
        return 10.0**-self.decimals

    @property
    def is_percentage(self) -> bool:
        return self.text.endswith("%")

    @property
    def is_limit(self) -> bool:
        """`>0.99` says where a value lies, and not what it is."""
        return self.relation in (">", "<")

    @property
    def low(self) -> float:
        """The least that rounding or truncation allows. Infinite at an open end, as `high` is."""
        return -math.inf if self.relation in ("<", "~") else (self.units - 1) / 10**self.decimals

    @property
    def high(self) -> float:
        return math.inf if self.relation in (">", "~") else (self.units + 1) / 10**self.decimals

    @property
    def rate_range(self) -> tuple[float, float]:
        """`low` and `high`, kept from 0 to 1."""
        return max(self.low, 0), min(self.high, 1)

    def without_zeros(self) -> "Printed":
        """`0.700` as exact as `0.70`, and `70.0%` as `70%`. Two decimals always stay."""
        units, decimals = self.units, self.decimals
        while decimals > 2 and not units % 10:
            units, decimals = units // 10, decimals - 1
        return self if decimals == self.decimals else Printed(self.text, units, decimals, self.relation)

    def as_percentage(self) -> "Printed":
        if self.is_percentage:
            return self
        return Printed(f"{self.text}%", self.units, self.decimals + 2, self.relation)


class Approximate(int):
    """A count such as `~1200`, which no exact check may use."""

    def __str__(self) -> str:
        return f"~{int(self)}"


@lru_cache(maxsize=8192)
def read_number(text: str) -> Printed:
    """Any printed number. A comma is a decimal mark."""
    text = text.strip()
    match = len(text) <= MAX_NUMBER_LENGTH and _NUMBER.fullmatch(text.translate(_TYPOGRAPHY))
    if not match or not (match["whole"] or match["fraction"]):
        raise ValueError(f'"{text[:60]}" is not a number. Write it as printed, such as 0.87 or 87%.')
    fraction = match["fraction"] or ""
    decimals = len(fraction) - int(match["exponent"] or 0) + (2 if match["percent"] else 0)
    if decimals < 0:
        raise ValueError(f'Write "{text}" out in full, without the exponent.')
    units = int(match["whole"] + fraction) * (-1 if match["sign"] == "-" else 1)
    shown = text.replace("％", "%")
    return Printed(shown, units, decimals, _RELATIONS.get(match["relation"], match["relation"]))


def read_quantity(text: str) -> Printed:
    """A number without an upper limit, where `1,234` could mean two things."""
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", text.strip()):
        readings = f"{text.replace(',', '')} or {text.replace(',', '.')}"
        raise ValueError(f'"{text}" is ambiguous. Write {readings}.')
    number = read_number(text)
    return _in_hundredths(number) if number.value == 0 else number


def quantity_in(text: str) -> Printed | None:
    """As `read_quantity`, for a paper's own text, which may be no number or an ambiguous one."""
    try:
        return read_quantity(text)
    except ValueError:
        return None


def read_coefficient(text: str) -> Printed:
    """A number of at most 1, so that a bare value of 2 or more is a percentage."""
    number = read_number(text)
    return number.as_percentage() if number.value >= 2 else _in_hundredths(number)


def _in_hundredths(number: Printed) -> Printed:
    """A bare 1 or 0 is the end of the scale, as 1.00 or 0.00 is. One whole unit would allow every value."""
    return number if number.decimals else Printed(number.text, number.units * 100, 2, number.relation)


def read_proportion(text: str) -> Printed:
    number = read_coefficient(text)
    if 1 < number.value < 2 and not number.is_percentage:
        digits = f"{number.value * 100:.{max(number.decimals - 2, 0)}f}"
        raise ValueError(
            f'"{text}" is ambiguous. Write {text}% for a percentage, or {digits}% if it really is above 1.'
        )
    return number


@lru_cache(maxsize=8192)
def read_count(text: str) -> int:
    match = len(text) <= MAX_NUMBER_LENGTH and _COUNT.fullmatch(text.strip().translate(_TYPOGRAPHY))
    if not match:
        raise ValueError(f'"{text[:60]}" is not a count. Write a whole number, such as 1949 or ~2000.')
    if re.fullmatch(r"[0-9]+\.000", match["grouped"] or ""):
        raise ValueError(f'"{text}" is ambiguous. Write {text[:-4]} or {text.replace(".", "")}.')
    digits = match["plain"] or match["grouped"].replace(match["separator"], "")
    if len(digits.lstrip("0")) > 12:
        raise ValueError(f'"{text}" is too large. A count has at most 12 digits.')
    return Approximate(digits) if match["about"] else int(digits)


def count_or_none(text: str | None) -> int | None:
    """As `read_count`, for text that may be empty or no count."""
    try:
        return read_count(text or "")
    except ValueError:
        return None


def is_missing_code(text: str, *, however_small: bool = False) -> bool:
    """Whether it is a number of the kind that marks a missing value, such as -99 or 999.

    9 or 98 counts only `however_small`: it takes the rest of a column to tell those from values.
    """
    if text.startswith("0"):
        return False
    code = re.fullmatch(r"(?:[-−]1|[-−]?(?:([789])\1{0,8}|9{1,8}[678]))(?:[.,]0+)?|[-−]?9+\.9+", text)
    return bool(code) and (however_small or bool(re.match(r"[-−]|[0-9]{3}", text)))
