"""Which result, model or sample of one version of a study is which of another. Never by position alone."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from mlappraise.intake.sheets.updating.values import (
    NAMED,
    OPINIONS,
    Values,
    entries,
    folded,
    leaves,
    model_in,
    plain,
    results_of,
)
from mlappraise.study.facts import CELLS
from mlappraise.study.metrics import METRIC_KEYS

Old = TypeVar("Old", bound=Hashable)
New = TypeVar("New", bound=Hashable)

_DESCRIPTION = ("model", "validation", "sample", "label", "outcome", "threshold")
_NO_NAMES = {"", "model", "unnamed model", "sample"}


def best_pairs(candidates: Iterable[tuple[tuple[float, ...], Old, New]]) -> dict[Old, New]:
    """The pairs of the highest ranks, with nothing in two of them."""
    pairs: dict[Old, New] = {}
    taken = set()
    for _, old, new in sorted(candidates, key=lambda candidate: candidate[0], reverse=True):
        if old not in pairs and new not in taken:
            pairs[old] = new
            taken.add(new)
    return pairs


def count_alike(one: Mapping[Any, Any], other: Mapping[Any, Any]) -> int:
    return sum(other.get(key) == value for key, value in one.items())


def scores_in(result: Values) -> Values:
    return {key: value for key, value in result.items() if key in METRIC_KEYS or key in CELLS}


class _Traits(NamedTuple):
    description: tuple[str, ...]
    names: tuple[str | None, ...]
    """As written, with any row's number."""
    scores: Values
    counts: Values
    covariates: Values


def _traits(study: Values) -> list[_Traits]:
    top, samples = folded(study), entries(study, "samples")
    return [
        _Traits(
            tuple(
                plain(result.get(key) or (top.get(key) if key == "outcome" else "")).lower()
                for key in _DESCRIPTION
            ),
            tuple(result.get(key) for key in ("model", "sample", "label")),
            scores_in(result),
            samples.get(result.get("sample", ""), {}),
            top.get("covariates", {}) | result.get("covariates", {}),
        )
        for result in results_of(study)
    ]


def paired_results(old: Values, new: Values) -> dict[int, int]:
    """By position in `old`, the position in `new` of each result that is in both, corrected or not."""
    before, after = _traits(old), _traits(new)
    analyses = [Counter(traits.description[:2] for traits in side) for side in (before, after)]
    # Most results are unchanged, and need not be set against all the others.
    firsts, seconds = _unique(before), _unique(after)
    same = {first: seconds[text] for text, first in firsts.items() if text in seconds}
    taken = set(same.values())
    others = [(second, other) for second, other in enumerate(after) if second not in taken]
    candidates = []
    for first, one in enumerate(before):
        for second, other in () if first in same else others:
            analysis = one.description[:2]
            is_only_one = len(before) == len(after) == 1 or (
                analysis == other.description[:2] and analyses[0][analysis] == analyses[1][analysis] == 1
            )
            if is_only_one or _shares_scores(one, other) or _is_described_alike(one, other):
                candidates.append(((*_rank(one, other), -abs(first - second)), first, second))
    return same | best_pairs(candidates)


def _unique(results: list[_Traits]) -> dict[str, int]:
    """By all that it says, the position of each result that has no twin."""
    texts = [repr(traits._replace(names=())) for traits in results]
    totals = Counter(texts)
    return {text: position for position, text in enumerate(texts) if totals[text] == 1}


def repeated_results(
    old: Values, new: Values, of_old: Iterable[int], of_new: Iterable[int]
) -> dict[int, int]:
    """The same among some results, for those that are plainly one: described alike, and with like scores."""
    before, after, seconds = _traits(old), _traits(new), list(of_new)
    return best_pairs(
        (_rank(before[first], after[second]), first, second)
        for first in of_old
        for second in seconds
        if _is_described_alike(before[first], after[second])
        and (_shares_scores(before[first], after[second]) or before[first].scores == after[second].scores)
    )


def _shares_scores(one: _Traits, other: _Traits) -> bool:
    alike = count_alike(one.scores, other.scores)
    return alike > 0 and alike * 2 >= len(one.scores.keys() & other.scores.keys())


def _is_described_alike(one: _Traits, other: _Traits) -> bool:
    if one.description != other.description:
        return False
    shared = len(one.covariates.keys() & other.covariates.keys())
    has_same_counts = bool(one.counts) and one.counts == other.counts
    return count_alike(one.covariates, other.covariates) >= shared - (shared > 1 and has_same_counts)


def _rank(one: _Traits, other: _Traits) -> tuple[float, ...]:
    parts = ((one.scores, other.scores), (one.counts, other.counts), (one.covariates, other.covariates))
    alike = sum(count_alike(*part) for part in parts) + sum(
        map(str.__eq__, one.description, other.description)
    )
    return alike, one.description == other.description, one.names == other.names


def paired_names(old: Values, new: Values, section: str, results: Mapping[int, int]) -> dict[str, str]:
    """By its name in `old`, the name in `new` of each model or sample. `results` are the paired ones."""
    key, of_old, of_new = NAMED[section], results_of(old), results_of(new)
    votes = Counter((of_old[first].get(key), of_new[second].get(key)) for first, second in results.items())
    in_use = {result.get(key) for result in of_old}
    before, after = _contents(old, section), _contents(new, section)
    word_for = {name: plain(name).lower() for name in (*before, *after)}
    words = [{word_for[name] for name in side} for side in (before, after)]
    gone, arrived = words[0] - words[1], words[1] - words[0] - _NO_NAMES
    candidates = []
    for first, one in before.items():
        for second, other in after.items():
            was, now, shared = word_for[first], word_for[second], votes[first, second]
            if was == now:
                # A removed row's sample is not that of an added row, though both are just "sample".
                fits = bool(shared) or one == other or section == "models" or first not in in_use
            else:
                is_only_one = len(gone) == len(arrived) == 1 and first not in in_use and one == other
                fits = was in gone and now in arrived and (bool(shared) or is_only_one)
            if fits:
                candidates.append(
                    ((shared, one == other, count_alike(one, other), first == second), first, second)
                )
    return best_pairs(candidates)


def _contents(study: Values, section: str) -> dict[str, dict[Any, Any]]:
    """What is said of each entry, a model's answers and ratings included."""
    contents: dict[str, dict[Any, Any]] = {
        name: {key: value for key, value in entry.items() if key != "trained_on"}
        for name, entry in entries(study, section).items()
    }
    for opinions in OPINIONS if section == "models" else ():
        for scope, words in entries(study, opinions).items():
            if model := model_in(scope, contents):
                contents[model] |= leaves(words, (scope.replace(f"/{model}", "", 1),))
    return contents
