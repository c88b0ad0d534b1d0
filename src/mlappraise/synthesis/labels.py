"""What studies are called, alone and in a list."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, product
from string import ascii_lowercase
from typing import NamedTuple, Self

from mlappraise.base.file_names import slug
from mlappraise.base.prose import first_few, sentence
from mlappraise.study.schema import Study
from mlappraise.synthesis.same_paper import Signature, group_by_paper, signature_of

LONGEST_TITLE_AS_NAME = 40
_YEAR = r"(?<![0-9])(?:19|20)[0-9]{2}(?:[a-z](?![a-z]))?(?![0-9])"
_AUTHOR_AND_YEAR = re.compile(
    rf"(?P<author>[^\W\d_][^\d(\[]*?)[\s,_(\[-]*(?P<year>{_YEAR})[)\]]?(?:\s*(?:[-_,]\s*|\()(?P<rest>[^()]+)\)?)?"
)
_NAME_AND_COHORT = re.compile(rf"(?:[^\W\d]\S* ){{1,2}}{_YEAR} .{{1,50}}")
_OTHER_AUTHORS = re.compile(r"\s*(?:[,;&]| and |\bet\.? ?al\b).*")
_CITATION = re.compile(
    rf"(?P<author>[^\d,.:]{{2,40}}?)(?:, [^\W\d_]\.|,? [A-Z]{{1,3}}[,.] ).*?(?P<year>{_YEAR})"
)


def name_of(study: Study) -> str:
    """`Li 2020` wherever author and year can be told, as from `Li_2020`, `Li et al. (2020)` or a citation.

    A study without them goes by its title, cut short.
    """
    if study.shown_as:
        return " ".join(study.shown_as.split())
    name = _as_cited(study)
    # A key such as `dong2018` is in lower case, but so is the start of `van der Berg`.
    return sentence(name) if re.fullmatch(rf"[a-z-]+ {_YEAR}", name) else name


def _as_cited(study: Study) -> str:
    if study.short_name != study.id:
        words = study.short_name.split()
        # Only the id, `lekkas-2021`, shows that `Damien Lekkas` starts with a given name.
        has_given_name = len(words) == 3 and words[0].istitle() and len(words[0]) > 3
        return " ".join(
            words[1:] if has_given_name and slug(" ".join(words[1:])) == slug(study.id) else words
        )
    title = " ".join(study.title.split())[:1000]
    if study.authors and slug(study.authors) == study.id:
        return _restyled(study.authors) or study.authors
    if len(title) <= LONGEST_TITLE_AS_NAME:
        return _restyled(title) or title
    if cited := _CITATION.match(title):
        author = cited["author"]
        return f"{author.title() if author.isupper() else author} {cited['year']}"
    if slug(title)[:25] == study.id[:25]:
        return _restyled(title) or (title if _NAME_AND_COHORT.fullmatch(title) else _cut_short(title))
    # A file is often named `li-2020`. A longer name with a year in it is no author's.
    if len(study.id.split("-")) <= 3 and (name := _restyled(study.id)):
        return sentence(name)
    return _OTHER_AUTHORS.sub("", " ".join((study.authors or "").split())) or _cut_short(title)


def _restyled(name: str) -> str | None:
    """`Li 2020 (derivation)` for `Li2020-derivation`. None unless it starts with an author and a year."""
    found = _AUTHOR_AND_YEAR.fullmatch(name[:200])
    author = found and _OTHER_AUTHORS.sub("", found["author"].replace("_", " ")).strip()
    if not (found and author):
        return None
    return f"{author} {found['year']}" + (f" ({found['rest'].replace('_', ' ')})" if found["rest"] else "")


def _cut_short(title: str) -> str:
    start = title[: LONGEST_TITLE_AS_NAME + 1]
    return f"{(start.rpartition(' ')[0] or start).rstrip(' ,:;')}…"


class NamedFile(NamedTuple):
    signature: Signature
    name: str
    """From `name_of`."""
    id: str

    @classmethod
    def of(cls, study: Study) -> Self:
        return cls(signature_of(study), name_of(study), study.id)


def paper_names(files: Iterable[NamedFile]) -> dict[Signature, str]:
    """The name of each file's paper. Namesakes become `Li 2020a` and `Li 2020b`, by title.

    Name every study before any filter drops some, and a filter changes no name.
    """
    own_names = {file.signature: file for file in sorted(files, reverse=True)}
    signatures = sorted(own_names)
    papers = [[signatures[position] for position in group] for group in group_by_paper(signatures)]
    # One rater may have left out the year, or the authors.
    firsts = [min(map(own_names.__getitem__, paper), key=_fullest_first) for paper in papers]
    totals = Counter(first.name.casefold() for first in firsts)
    namesakes: dict[str, list[tuple[str, list[Signature]]]] = {}
    for first, paper in zip(firsts, papers, strict=True):
        name = first.id if totals[first.name.casefold()] > 1 and _is_told_by_id(first) else first.name
        namesakes.setdefault(name.casefold(), []).append((name, paper))
    taken = set(namesakes)
    lettered = {name[:-1] for name in taken if re.search(r" [0-9]{4}[a-z]$", name)}
    names: dict[Signature, str] = {}
    for twins in namesakes.values():
        twins.sort(key=lambda twin: (not _own_letter(*twin), twin[1][0].title, twin[1][0].doi))
        letters = ("".join(word) for length in count(1) for word in product(ascii_lowercase, repeat=length))
        for name, paper in twins:
            if len(twins) > 1 or name.casefold() in lettered:
                options = (_with_letter(name, letter) for letter in chain(_own_letter(name, paper), letters))
                name = next(option for option in options if option.casefold() not in taken)
                taken.add(name.casefold())
            names |= dict.fromkeys(paper, name)
    return names


def names_of(studies: Sequence[Study]) -> list[str]:
    """Each one's paper's name, with a number where that stands twice."""
    files = list(map(NamedFile.of, studies))
    names = paper_names(files)
    return distinct([names[file.signature] for file in files])


def _fullest_first(file: NamedFile) -> tuple[bool, str, str]:
    return not re.search(_YEAR, file.name), file.name, file.id


def _is_told_by_id(file: NamedFile) -> bool:
    """Whether it has no author and year, and an id that a person chose, not one made from its name."""
    return not re.search(_YEAR, file.name) and slug(file.id)[:3] != slug(file.name)[:3]


def _own_letter(name: str, paper: list[Signature]) -> str:
    """`c` for `Li 2020` with the id `li2020c`, which the review's reference list probably uses too."""
    found = re.search(r"(?<![0-9])([0-9]{4})([a-z])$", paper[0].id)
    return found[2] if found and name.endswith(found[1]) else ""


def _with_letter(name: str, letter: str) -> str:
    return f"{name}{letter}" if re.search(r" (?:19|20)[0-9]{2}$", name) else f"{name} ({letter})"


def is_called(wanted: str, name: str, ids: Iterable[str]) -> bool:
    """Whether a person's `li_2020` means the study of this name, whose files have these ids."""
    wanted = wanted.strip()
    spellings = {wanted.casefold(), slug(wanted), slug(_restyled(wanted) or wanted)} - {""}
    return not spellings.isdisjoint([name.casefold(), slug(name), *(id.casefold() for id in ids)])


def alphabetical(name: str) -> list[str]:
    """A sort key that ignores case and accents, and puts `Study 2` before `Study 10`."""
    words = re.findall(r"[0-9]+|[^0-9-]+", slug(re.sub(r"(?<=[0-9]),(?=[0-9]{3})", "", name)))
    return [word.zfill(12) if word.isdigit() else word for word in words]


def year_of(year: str | None, name: str) -> int | None:
    """To order by. A sheet often has it only in the study's name, as in `Li 2020 (cohort of 2015)`."""
    found = re.search(r"\b(?:19|20)[0-9]{2}(?![0-9])", year or name.partition(" (")[0])
    return int(found[0]) if found else None


def distinct(labels: Sequence[str]) -> list[str]:
    """The labels, with a number after those that occur more than once."""
    totals, numbers = Counter(labels), defaultdict[str, Iterator[int]](lambda: count(1))
    return [
        label
        if totals[label] == 1
        else next(name for number in numbers[label] if (name := f"{label} ({number})") not in totals)
        for label in labels
    ]


def about(labels: Sequence[str], statement: str, advice: str = "") -> list[str]:
    """One note on these studies, or none if there are none."""
    return [f"{statement}: {first_few(labels)}. {advice}".strip()] if labels else []
