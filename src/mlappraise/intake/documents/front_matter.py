"""Title, authors, year and DOI, where a file does not state them as such."""

import re
from collections import Counter
from collections.abc import Sequence

from mlappraise.base.words import words_of
from mlappraise.intake.documents.document import Paragraph, Section
from mlappraise.intake.documents.sections import heading_section, run_in_label
from mlappraise.intake.documents.wording import DEGREES, is_affiliation, is_boilerplate, is_masthead
from mlappraise.study.authors import NAME_PARTICLES

MOST_AUTHORS = 30
CANDIDATES = 60
"""The paragraphs at the start of a file that may be its title."""

_TITLE_LABEL = re.compile(r"(?:(?:full|manuscript|article) )?title(?: ?: ?|$)", re.IGNORECASE)
_PARTICLE = re.compile(f"{NAME_PARTICLES}|bin")
"""In lower case. With a capital, "Bin" is a given name."""
_SUBTITLE = re.compile(r"An? \w\w[^.]{5,120}")
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"<>|]{3,100}")
_BROKEN_DOI = re.compile(r"(10\.\d{4,9}/(?:\S{1,60}(?= [./-]\w))?) ")
"""A line may end after its slash, or before a dot within it."""
_YEAR = r"(?<![\d./–-])((?:19[89]|20[0-4])\d)(?![\d/–-])"


def front_matter(
    paragraphs: list[Paragraph],
    sizes: Sequence[float] = (),
    stated_title: str = "",
    heads: Sequence[str] = (),
) -> dict[str, str]:
    """`sizes` are the paragraphs' type sizes, and `heads` the running heads, where the format has them."""
    opening = [paragraph for paragraph in paragraphs[:CANDIDATES] if (paragraph.page or 1) <= 3]
    position, title = _title(opening, sizes, stated_title)
    first_page = [
        paragraph.text
        for paragraph in paragraphs
        if (paragraph.page == 1 if paragraph.page else paragraph.section is Section.FRONT)
        and (
            paragraph.section in (Section.FRONT, Section.BACK, Section.REFERENCES)
            or len(paragraph.text) < 300
            or "©" in paragraph.text
        )
    ]
    details = {
        "title": title,
        "authors": next(
            filter(None, (_names(paragraph.text) for paragraph in opening[position + 1 : position + 6])), ""
        ),
        "year": _year(" ".join(first_page), " ".join(heads)),
        "doi": _doi([*heads, *first_page]) or _doi(_self_citations(paragraphs)),
    }
    return {key: value for key, value in details.items() if value}


def _title(paragraphs: list[Paragraph], sizes: Sequence[float], stated: str) -> tuple[int, str]:
    """By its label, else by the file's metadata, else by the largest type or the first place."""
    texts = [paragraph.text for paragraph in paragraphs]
    for position, text in enumerate(texts[:-1]):
        if label := _TITLE_LABEL.match(text):
            rest = text[label.end() :]
            return (position, _unmarked(rest)) if rest else (position + 1, _unmarked(texts[position + 1]))
    if _may_be_title(stated) and (printed := _as_printed(stated, texts)):
        return printed
    candidates = [position for position, text in enumerate(texts) if _may_be_title(text)]
    if not candidates:
        return -1, ""
    first_page = [at for at in candidates if paragraphs[at].page == paragraphs[candidates[0]].page]
    position = max(first_page, key=lambda at: round(sizes[at])) if sizes else candidates[0]
    following = texts[position + 1] if position + 1 < len(texts) else ""
    if sizes and _SUBTITLE.fullmatch(following) and 12 < sizes[position + 1] < sizes[position]:
        return position + 1, f"{_unmarked(texts[position]).rstrip(':')}: {_unmarked(following)}"
    return position, _unmarked(texts[position])


def _as_printed(stated: str, texts: list[str]) -> tuple[int, str] | None:
    """Metadata counts only if the page bears it out, since it is often stale or cut short."""
    wanted = "".join(words_of(stated))
    letters = ["".join(words_of(text[:500])) for text in texts]
    for position, own in enumerate(letters):
        if 0 <= "".join(letters[position : position + 4]).find(wanted) < len(own):
            text = texts[position]
            is_cut = own.startswith(wanted) and len(own) > len(wanted) + 2 and not _names(text[len(stated) :])
            return position, _unmarked(text) if is_cut and _may_be_title(text) else stated
    return None


def _may_be_title(text: str) -> bool:
    words = [word for word in words_of(text[:400]) if len(word) > 1 and word.isalpha()]
    if (
        len(words) < 3
        or len(text) > 350
        or heading_section(text)
        or (run_in_label(text) and ":" in text[:25])
    ):
        return False
    return not (is_boilerplate(text) or is_masthead(text[:60]) or "http" in text) and (
        len(words) > 3 or len(text) > 30
    )


def _unmarked(title: str) -> str:
    return re.split(r" (?:Running|Short) (?:[Tt]itle|[Hh]ead)", title)[0].rstrip("*†‡☆✩⋆ ")


def _names(text: str) -> str:
    """`A. Name1,2, MD; B. Other3*` without its marks. Empty unless it starts as a list of names."""
    names: list[str] = []
    text = re.sub(r"^Authors?:? ", "", text[:1500])
    for part in re.split(r"[,;·|•&]| and |\d[\d,*†‡]* (?=[A-Z])", text):
        words = re.sub(r"[^\w .'’-]|\d|\b[a-z]\b|(?<=[a-z])ID\b|(?<=[a-z]{3})\.+", "", part).split()
        words = [word for word in words if word.lower().replace(".", "") not in DEGREES]
        if not words or (len(words) == 1 and names):
            continue
        is_name = 2 <= len(words) <= 5 and all(
            word[0].isupper() or _PARTICLE.fullmatch(word) for word in words
        )
        if not is_name or is_affiliation(part) or is_masthead(part):
            break
        names.append(" ".join(words))
    if len(names) < 2:
        return ""
    return ", ".join(names[:MOST_AUTHORS]) + (" et al." if len(names) > MOST_AUTHORS else "")


def _year(first_page: str, heads: str) -> str:
    if in_heads := Counter(re.findall(_YEAR, re.sub(r"(?:Downloaded|available in PMC).{0,120}", "", heads))):
        return str(in_heads.most_common(1)[0][0])
    for cue in ("[Pp]ublished|PUBLISHED|Posted", "©|Copyright"):
        if match := re.search(rf"(?:{cue}).{{0,70}}?{_YEAR}", first_page):
            return match[1]
    return ""


def _self_citations(paragraphs: list[Paragraph]) -> list[str]:
    """Some journals give the DOI only at the end, under "Cite this article", or after the abstract."""
    ending = " ".join(paragraph.text for paragraph in paragraphs[-CANDIDATES:])
    return re.findall(r"(?:[Pp]lease cite as|[Cc]ite this article).{0,700}", ending)[:1] or [
        paragraph.text[-100:]
        for paragraph in paragraphs
        if paragraph.section is Section.ABSTRACT and paragraph.page == 1
    ]


def _doi(texts: list[str]) -> str:
    joined = (_BROKEN_DOI.sub(r"\1", text) for text in texts if "10." in text)
    found = Counter(doi.rstrip(".,;:)]") for text in joined for doi in _DOI.findall(text))
    own = [doi for doi, _ in found.most_common() if not re.search("zenodo|dryad|figshare|osf", doi)]
    # A published paper may name its preprint.
    return min(own, key=lambda doi: doi.startswith("10.1101/"), default="")
