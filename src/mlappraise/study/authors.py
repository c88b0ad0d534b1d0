"""The first author's surname, however a list of authors is written."""

import re

FEWEST_FULL_NAMES = 3
"""Fewer names of two words may be double surnames."""
_INITIALS = re.compile(r"^.*\b[A-Z]\.\s*(?=\w\w)|\s+(?:[A-Z]\.?){1,3}\s*$")
"""They stand either before the surname, with any given names, or after it."""
NAME_PARTICLES = r"van|von|de[lnr]?|d[aiu]|dos|l[ae]|te[nr]|al|el"
_LAST_NAME = re.compile(rf"(?i)(?:\b(?:{NAME_PARTICLES}) )*\S+$")


def first_surname(authors: str) -> str:
    """`van Dam` for `van Dam AB; Li C`, and for `Anna van Dam, Chen Li, Omar Said`."""
    names = [name.strip() for name in re.split(r"[,;&]| and | et al\.?", authors[:200])]
    # Initials are never this long, so in `ANNA LOE, SUSAN MURRAY` the short word is a surname too.
    if authors.isupper() and any(re.search(r" \w{4,}$", name) for name in names[:3]):
        names = [name.title() for name in names]
    surname = _INITIALS.sub("", names[0]).strip()
    are_in_full = surname == names[0] and sum(" " in name for name in names[:3]) >= FEWEST_FULL_NAMES
    last = _LAST_NAME.search(surname) if are_in_full else None
    return last[0] if last else surname
