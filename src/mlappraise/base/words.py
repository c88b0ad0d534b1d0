"""A text's words, for comparing it whatever its case, accents and punctuation."""

import re
import unicodedata

WORD = re.compile(r"[^\W_]+")
_ASCII_WORDS = bytes(byte if chr(byte).isalnum() else ord(" ") for byte in range(256)).lower()


def words_of(text: str) -> list[str]:
    """Its runs of letters and digits, in lower case: `["f1", "score"]` for `F1-score`."""
    if text.isascii():
        # Five times as fast as the pattern, and every sentence of a paper passes here.
        return text.encode().translate(_ASCII_WORDS).decode().split()
    return WORD.findall(text.lower())


def lower_in_place(text: str) -> str:
    """In lower case, with every character at its position. `"İ".lower()` alone would be longer."""
    return text.replace("İ", "I").lower()


def without_accents(text: str) -> str:
    """`Munoz` for `Muñoz`."""
    bare = "".join(sign for sign in unicodedata.normalize("NFKD", text) if not unicodedata.combining(sign))
    return unicodedata.normalize("NFC", bare)
