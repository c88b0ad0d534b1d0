"""Study names that R sorts alike in every locale.

MetaDTA numbers its tick boxes by sorting the authors, and then takes those numbers for rows. A file in any
other order makes a box leave out the wrong study.
"""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from mlappraise.base.prose import sentence
from mlappraise.base.words import without_accents
from mlappraise.synthesis.labels import distinct

# Unicode does not take these apart into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    dict(zip("ØøŁłĐđÐðı’‘–—", "OoLlDdDdi''--", strict=True))
    | {"Æ": "Ae", "æ": "ae", "Œ": "Oe", "œ": "oe", "ß": "ss", "Þ": "Th", "þ": "th"}
)
# Locales differ on case, on the order of punctuation marks, and on whether those or spaces count at all.
_SORT_KEYS: tuple[Callable[[str], str], ...] = (
    str,
    lambda name: re.sub(r"[^a-z0-9]", " ", name.lower()),
    lambda name: re.sub(r"[^a-z0-9]", "", name.lower()),
    lambda name: re.sub(r"[^a-z0-9]", " ", re.sub(r"['-]", "", name.lower())),
)


def sorted_names(labels: Sequence[str]) -> list[tuple[int, str]]:
    """Each label's position and new name, in the order to write them.

    `van Dijk` and `Álvarez` give `Alvarez`, then `Van Dijk`. Where locales would still disagree, as on
    `DeLong` and `Dean`, every name gets its row number before it.
    """
    names = distinct([_plain(label) for label in labels])
    ordered = sorted(enumerate(names), key=lambda entry: entry[1].casefold())
    if _sorts_alike([name for _, name in ordered]):
        return ordered
    width = len(str(len(ordered)))
    return [(position, f"{row:0{width}} {name}") for row, (position, name) in enumerate(ordered, start=1)]


def _plain(label: str) -> str:
    """In ASCII with a capital first letter. A name in another script stays as it is."""
    plain = without_accents(label).translate(_PLAIN_LETTERS).strip()
    return sentence(plain) if plain.isascii() else label


def _sorts_alike(names: Sequence[str]) -> bool:
    # R would sort a column of bare numbers by their size.
    are_words = all(name.isascii() and name[:1].isalpha() for name in names)
    return are_words and all(key(a) < key(b) for key in _SORT_KEYS for a, b in pairwise(names))
