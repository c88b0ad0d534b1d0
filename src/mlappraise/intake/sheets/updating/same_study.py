"""Which of a sheet's studies is which of a folder's, though rows were sorted or a name was corrected."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from difflib import SequenceMatcher
from functools import cached_property
from typing import TypeVar

from mlappraise.base.file_names import slug
from mlappraise.intake.sheets.records import YEAR
from mlappraise.intake.sheets.updating.pairing import best_pairs, scores_in
from mlappraise.intake.sheets.updating.values import OPINIONS, Values, entries, folded, leaves, results_of
from mlappraise.synthesis.labels import LONGEST_TITLE_AS_NAME

MOST_COMPARED = 250_000
"""Pairs of studies, in the search for renamed ones."""

_CITED = re.compile(r"([^0-9]+?)(?:-et-al)?(?:-([0-9]{4}[a-z]?)(?:-[0-9])?)?(?:-[a-z]{1,2}[0-9]{1,3})?")
"""An id's author and year, without the code of `peng-et-al-s01`."""

Key = TypeVar("Key")


class Traits:
    """What tells a study from the others."""

    def __init__(self, values: Values) -> None:
        self._values = top = folded(values)
        self.id, self.rater, self.doi, self.title = (
            slug(str(top.get(key, ""))) for key in ("id", "rater", "doi", "title")
        )

    @cached_property
    def numbers(self) -> set[tuple[str, str]]:
        parts = (*map(scores_in, results_of(self._values)), *entries(self._values, "samples").values())
        return {(key, str(value)) for part in parts for key, value in part.items()}

    @cached_property
    def words(self) -> set[tuple[object, str]]:
        parts = {key: self._values.get(key) for key in (*OPINIONS, "covariates", "outcome", "authors")}
        return {(path[-1], str(value)) for path, value in leaves(parts).items()}


def same_studies(
    known: Mapping[Key, Traits], sheet: Mapping[int, Traits], *, is_recorded: bool
) -> dict[Key, int]:
    """For each known study, the sheet's. An unrecorded file may be anyone's, so it must show more."""
    ids = {traits.id for traits in (*known.values(), *sheet.values())}
    namesakes: dict[tuple[str, str], list[int]] = {}
    for position, traits in sheet.items():
        namesakes.setdefault((_family(traits.id, ids), traits.rater), []).append(position)
    pairs = best_pairs(
        (_rank(old, sheet[position]), key, position)
        for key, old in known.items()
        for position in namesakes.get((_family(old.id, ids), old.rater), ())
        if not is_another_paper(old, sheet[position])
    )
    taken = set(pairs.values())
    gone = {key: old for key, old in known.items() if key not in pairs}
    arrived = {position: new for position, new in sheet.items() if position not in taken}
    pairs |= best_pairs(_renamings(gone, arrived, is_recorded))
    if is_recorded:
        return pairs
    named = same_names({old.id for old in known.values()}, {new.id for new in sheet.values()})
    taken = set(pairs.values())
    free = {(new.id, new.rater): position for position, new in sheet.items() if position not in taken}
    for key, old in known.items():
        at = None if key in pairs else free.pop((named.get(old.id, ""), old.rater), None)
        if at is not None and not is_another_paper(old, sheet[at]):
            pairs[key] = at
    return pairs


def same_names(ids: Collection[str], others: Collection[str]) -> dict[str, str]:
    """For each id, the other that can only mean the same paper: `peng-et-al` for `peng-2020`.

    A review's results and ratings are often in two files, of which one gives no years.
    """
    by_author: dict[str, list[tuple[str, str | None]]] = {}
    for other in others:
        if cited := _CITED.fullmatch(other):
            by_author.setdefault(cited[1], []).append((other, cited[2]))
    fitting = {
        id: [other for other, year in by_author.get(cited[1], ()) if cited[2] in (year, None) or not year]
        for id in ids
        if (cited := _CITED.fullmatch(id))
    }
    claims = Counter(other for found in fitting.values() for other in found)
    sure = {id: found[0] for id, found in fitting.items() if len(found) == 1 and claims[found[0]] == 1}
    return sure | {id: id for id in ids if id in others}


def _family(id: str, ids: set[str]) -> str:
    """`li-2020` for `li-2020-2`: namesakes are numbered in the order of their rows."""
    first = re.sub(r"-[0-9]{1,2}$", "", id)
    return first if first in ids else id


def _share(one: set[Key], other: set[Key]) -> float:
    return len(one & other) / max(len(one), len(other), 1)


def _rank(old: Traits, new: Traits) -> tuple[float, ...]:
    alike = len(old.numbers & new.numbers) + len(old.words & new.words)
    return old.doi == new.doi, old.title == new.title, alike, old.id == new.id


def is_another_paper(old: Traits, new: Traits) -> bool:
    if old.doi and old.doi == new.doi:
        return False
    has_titles = min(len(old.title), len(new.title)) > LONGEST_TITLE_AS_NAME
    differs = (
        not _is_spelled_alike(old.title, new.title)
        if has_titles
        else bool(old.doi and new.doi and not _is_spelled_alike(old.doi, new.doi, 0.93))
    )
    return differs and _share(old.numbers, new.numbers) < 0.5


def _is_spelled_alike(one: str, other: str, least: float = 0.7) -> bool:
    return one == other or SequenceMatcher(None, one[:300], other[:300], autojunk=False).ratio() >= least


def _renamings(
    gone: Mapping[Key, Traits], arrived: Mapping[int, Traits], is_recorded: bool
) -> Iterator[tuple[tuple[float, ...], Key, int]]:
    for key, old in gone.items() if len(gone) * len(arrived) <= MOST_COMPARED else ():
        for position, new in arrived.items():
            is_same_rater = not (old.rater and new.rater) or _is_spelled_alike(old.rater, new.rater, 0.8)
            if is_same_rater and _is_renamed(old, new, is_recorded):
                yield _rank(old, new), key, position


def _is_renamed(old: Traits, new: Traits, is_recorded: bool) -> bool:
    """Like ratings alone show nothing: many studies are at low risk in every domain."""
    if (old.doi and old.doi == new.doi) or (
        old.title == new.title and len(old.title) > LONGEST_TITLE_AS_NAME
    ):
        return True
    has_same_numbers = len(old.numbers & new.numbers) >= 2 and _share(old.numbers, new.numbers) > 0.6
    is_alike = is_recorded and _share(old.numbers | old.words, new.numbers | new.words) >= 0.5
    return (has_same_numbers or (is_alike and _is_named_alike(old.id, new.id))) and not is_another_paper(
        old, new
    )


def _is_named_alike(one: str, other: str) -> bool:
    """True where the year or the author's spelling was corrected, and not of `Study 8` and `Study 9`."""
    years = [YEAR.findall(name) for name in (one, other)]
    authors = [re.sub(r"-|et-al", "", YEAR.sub("", name)) for name in (one, other)]
    return authors[0] == authors[1] or (
        bool(years[0]) and years[0] == years[1] and _is_spelled_alike(authors[0], authors[1])
    )
