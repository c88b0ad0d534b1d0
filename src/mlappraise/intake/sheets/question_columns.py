"""Columns that are headed by a checklist's own questions, as in the export of a survey."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from mlappraise.base.words import words_of
from mlappraise.checklist.loading import built_in_ids, load_checklist
from mlappraise.checklist.schema import CORE, Checklist, Item, fold_id
from mlappraise.intake.grids.table import Column
from mlappraise.intake.sheets.rating_cells import item_id, performance_in

LEAST_LIKENESS = 0.72
LEAST_LEAD = 0.08
"""Over the next likeliest question."""
FEWEST_WORDS = 4
FEWEST_TO_RECOGNISE = 3
"""Questions of a built-in checklist that nobody named."""

Words = tuple[str, ...]

_TURNING = frozenset(
    ("no", "not", "never", "without", "before", "after", "unlikely", "likely", "free", "same", "different")
)
"""One of these added, dropped or swapped can turn a good answer into a bad one."""
_OPPOSITES = (("training", "test"), ("internal", "external"), ("one", "both"), ("enough", "few"))
_NUMBERING = re.compile(r"^\W*(?:q(?:uestion)? ?|dev-|eval-)?[0-9]+(?:[._][0-9]+)?[a-z]?\b", re.IGNORECASE)
_ASKS_FOR_WORDS = re.compile(
    r"^\W*(?:notes?|comments?|reasons?)\b|(?:[-–:(\[]|\?)\s*(?:notes?|comments?|reasons?|why|text)\W*$",
    re.IGNORECASE,
)


def question_columns(
    columns: Sequence[Column], given: Sequence[Checklist]
) -> tuple[Checklist, dict[Column, Item]]:
    """The checklist that most of the headers come from, and each one's item. `given` and core go first."""
    worded = [column for column in columns if len(_words(column.name)) >= FEWEST_WORDS or "?" in column.name]
    found = [(checklist, _items(worded, checklist)) for checklist in (*given, load_checklist(CORE))]
    checklist, items = max(found, key=lambda pair: len(pair[1]))
    if sum("?" in column.name and column not in items for column in worded) < FEWEST_TO_RECOGNISE:
        return checklist, items
    others = [(other, _items(worded, other)) for other in map(load_checklist, built_in_ids()[1:])]
    others.sort(key=lambda pair: (-len(pair[1]), pair[0].size))
    is_better = len(others[0][1]) >= max(FEWEST_TO_RECOGNISE, len(items) + 1)
    return others[0] if is_better else (checklist, items)


def is_word_for_word(column: Column, item: Item) -> bool:
    return any(_words(text) in _readings(column.name) for text in (item.question, *item.also_asked_as))


def asks_for_words(column: Column) -> bool:
    """True of `Was it calibrated? - Comments`, which holds a note on that question."""
    return bool(_ASKS_FOR_WORDS.search(column.name[:1000]))


def _items(columns: Sequence[Column], checklist: Checklist) -> dict[Column, Item]:
    """Items that share one wording, as in development and evaluation, go by number or else by order."""
    matches = {column: items for column in columns if (items := _likeliest(column.name, checklist))}
    found = {}
    for column, items in matches.items():
        alike = [other for other in matches if matches[other] == items and not asks_for_words(other)]
        numbered = [item for item in items if fold_id(item.id) == item_id(column)]
        if len(items) == 1 or numbered:
            item = (numbered or items)[0]
        elif len(alike) == len(items) and column in alike:
            item = items[alike.index(column)]
        else:
            continue
        kind = performance_in(column)
        found[column] = checklist.by_performance.get(item.id, {}).get(kind, item) if kind else item
    return found


def _likeliest(header: str, checklist: Checklist) -> list[Item]:
    """Empty if no question is close, or if two different ones are."""
    readings = _readings(header)
    scores = {
        item.id: max(
            _likeness(words, _words(text))
            for text in (item.question, *item.also_asked_as)
            for words in readings
        )
        for item in checklist.items
    }
    best = max(scores.values(), default=0)
    # The question word for word needs no lead.
    close = [item for item in checklist.items if scores[item.id] > best - (LEAST_LEAD if best < 1 else 0.001)]
    return close if best >= LEAST_LIKENESS and len({item.question for item in close}) == 1 else []


def _readings(header: str) -> set[Words]:
    """The header, and the question within it: after a number or a grid's title, and before any help."""
    header = _NUMBERING.sub("", header[:1000])
    texts = {header, *re.findall(r"\[(.+)\]", header), re.split(r": | [-–] ", header, maxsplit=1)[-1]}
    texts |= {text.partition("?")[0] for text in texts}
    is_cut = header.endswith(("...", "…"))
    return {(*_words(text)[:-1], "…") if is_cut else _words(text) for text in texts}


@lru_cache(maxsize=4096)
def _words(text: str) -> Words:
    """In one spelling for `synthesised` and `synthesized`, and for `wasn't` and `was not`."""
    text = re.sub(r"n['’]t\b", " not", text[:1000].lower())
    return tuple(word.replace("iz", "is") for word in words_of(re.sub("['’]", "", text)))


def _likeness(header: Words, question: Words) -> float:
    """From 0 to 1, and 0 if the header may ask the opposite."""
    if header[-1:] == ("…",):
        return 0.9 if len(header) > 2 * FEWEST_WORDS and question[: len(header) - 1] == header[:-1] else 0
    own, wanted = set(header), set(question)
    if 2 * len(own & wanted) < len(wanted):
        return 0
    if any(_are_opposites(new, old) for new in own - wanted for old in wanted - own):
        return 0
    matcher = SequenceMatcher(None, header, question, autojunk=False)
    # A header may leave off the end of a question, with any turning word there.
    change, _, _, last_start, _ = matcher.get_opcodes()[-1]
    kept = question[:last_start] if change == "insert" else question
    return matcher.ratio() if _TURNING & own == _TURNING.intersection(kept) else 0


def _are_opposites(word: str, other: str) -> bool:
    short, long = sorted((word, other), key=len)
    is_negated = long in (prefix + short for prefix in ("un", "in", "im", "non", "dis"))
    return is_negated or (word, other) in _OPPOSITES or (other, word) in _OPPOSITES
