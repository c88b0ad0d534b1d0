"""Formatted text as plain text, in which a citation or footnote mark never becomes a digit."""

import re
from collections.abc import Iterable
from itertools import groupby

from mlappraise.intake.typography import SUPERSCRIPTS, UNREADABLE, tidy

LINE_BREAK = "\u2028"
"""Between the lines or paragraphs of a cell. A file's own line ends are only white space."""

_CONTEXT = 12
"""The characters on either side that say what raised text means."""
_EXPONENT = re.compile(r"[-−–]?[0-9]{1,3}")
_SQUARED = re.compile(r"(?:(?<![A-Za-z])(?:[RrIXxχΧητωσ]|[ckmµμd]?m)|[Cc]hi|[a-z]R)$")
_TEN = re.compile(r"(?P<times>[×xX*·⋅] ?)?(?<![\d.,])10$")
_ISOTOPE = re.compile(r"(?:[CFHINOP]|m?Tc|Ga|In|Cu|Lu|Zr|Rb|Tl)\b")
_DECIMAL = re.compile(r"\d?[.·]\d|%|±")
# Adobe's Symbol encoding, from the space on. Word also stores these codes from U+F020 on.
_SYMBOL_CHARACTERS = {
    0x20: " !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}~",
    0xA0: "€ϒ′≤/∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…",
    0xC4: "⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑",
}
_SYMBOL_FONT = {
    start + position: character
    for start, characters in _SYMBOL_CHARACTERS.items()
    for position, character in enumerate(characters)
}
_PRIVATE_SYMBOLS = {0xF000 + code: character for code, character in _SYMBOL_FONT.items()}
_WINGDINGS = {0x9F: "•", 0xA7: "•", 0xE0: "→", 0xFB: "✗", 0xFC: "✓", 0xFD: "☒", 0xFE: "☑", 0xA8: "☐"}


class Raised(str):
    """Text that is set above the line."""


class Lowered(str):
    """Text that is set below the line."""


def shifted(pieces: Iterable[str], kind: type[str]) -> list[str]:
    return [piece if piece == LINE_BREAK else kind(piece) for piece in pieces]


def in_font(text: str, font: str) -> str:
    """What these characters show in a font of symbols: `k ³ 0.8` in Symbol is `κ ≥ 0.8`."""
    font = font.lower()
    if font in ("symbol", "symbolmt", "symbol mt"):
        return text.translate(_SYMBOL_FONT | _PRIVATE_SYMBOLS)
    if font.startswith(("wingdings", "webdings")):
        known = _WINGDINGS if font == "wingdings" else {}
        return "".join(sign if sign.isspace() else known.get(ord(sign) & 0xFF, UNREADABLE) for sign in text)
    return text if text.isascii() else text.translate(_PRIVATE_SYMBOLS)


def line_of(pieces: Iterable[str]) -> str:
    return tidy(joined(pieces))


def joined(pieces: Iterable[str]) -> str:
    """`0.85` and a raised `12` give `0.85`; `R` and a raised `2` give `R²`. White space is left as it is."""
    runs = [(kind, "".join(group)) for kind, group in groupby(filter(None, pieces), type)]
    parts: list[str] = []
    before = ""
    for position, (kind, text) in enumerate(runs, 1):
        if kind is not str:
            after = runs[position][1][:_CONTEXT] if position < len(runs) else ""
            own = (_raised if kind is Raised else _lowered)(" ".join(text.split()), before, after)
            runs_together = not own and before[-1:].isdecimal() and after[:1].isdecimal()
            text = own + " " * (runs_together or text[-1] == " ")
        parts.append(text)
        before = (before + text)[-_CONTEXT:]
    return "".join(parts)


def _raised(text: str, before: str, after: str) -> str:
    """What stays of raised text: powers, signs, ordinals and values, but no marks."""
    last = before[-1:]
    if _EXPONENT.fullmatch(text):
        if not last.isalnum() and after[:1] in ("/", "⁄") and last not in (")", "%"):
            return text
        return text.translate(SUPERSCRIPTS) if _is_power(text, before, after) else ""
    if _DECIMAL.search(text) and not re.fullmatch(r"\d+\.\d+", text if last.isalpha() else ""):
        return f" {text}" if last.strip() else text
    if text in (".", "·"):
        return "." if last.isdecimal() or after[:1].isdecimal() else ""
    if text in ("+", "-", "−", "–", "++", "+/-", "+/−"):
        return (
            text if re.search(r"[A-Za-z]\d*$", before) or (not last.strip() and after[:1].isdecimal()) else ""
        )
    if text in ("o", "°", "º") and after[:1] in ("C", "F"):
        return "°"
    if text in ("st", "nd", "rd", "th", "°", "®", "™"):
        return text
    # Footnote letters come in order, as in "abc".
    if re.fullmatch("[A-Za-z]{3,}", text) and list(text) != sorted(text) and text.strip("ivx"):
        return f" {text}" if last.isdecimal() else text
    return ""


def _is_power(text: str, before: str, after: str) -> bool:
    is_negative = not text[0].isdecimal()
    if ten := _TEN.search(before):
        return bool(ten["times"] or is_negative or after.strip()[:1] == "/" or after[1:2].isalpha())
    if not before[-1:].strip("([ "):
        return bool(_ISOTOPE.match(after))
    return (is_negative and before[-1].isalpha()) or (text in ("2", "3") and bool(_SQUARED.search(before)))


def _lowered(text: str, before: str, _after: str) -> str:
    """`F` and a lowered `1` give `F1`. After a number it is a spread, as in `0.85 (0.02)`, or a mark."""
    if not re.search(r"(?<![A-Za-z\d])\d+%?$", before):
        return text
    if not _DECIMAL.search(text):
        return "" if text[:1].isdecimal() else text
    return f" {text}" if text[0] in "([±" else f" ({text})"
