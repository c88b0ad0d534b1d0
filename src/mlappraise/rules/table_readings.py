"""The innocent readings of scores that fit no one confusion matrix."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice

from mlappraise.rules.class_averages import class_average
from mlappraise.rules.readings import MEANS, MEANS_SLACK, PADDED, Reading, Stance, unpadded
from mlappraise.rules.reported import MAX_SEARCH_STEPS, Reported, labels_of
from mlappraise.rules.rounded_rates import from_rounded_rates
from mlappraise.rules.table_wording import describe_matrix
from mlappraise.stats.bayes import prevalence_from
from mlappraise.stats.confusion import Matrix
from mlappraise.stats.matrix_search import find_smaller_matrix, rules_out
from mlappraise.stats.matrix_slice import Limit, Slice, StepBudget, Undecided
from mlappraise.study.facts import CELLS
from mlappraise.study.fields import CLASS_AVERAGES, ReadingKind

STEPS_PER_READING = MAX_SEARCH_STEPS // 12
_ZERO_IF_UNDEFINED = ("ppv", "npv", "mcc")
_RATIO_SLACK = 10
"""A mean of likelihood ratios strays further than a mean of rates: by up to this many slacks of itself."""
_SLACK_SCALE = 1000
_MOST_TABLES = 1000
_PARTS_OF_A_ROW = 100_000
"""Whole counts of so many parts stand for fractions of a row."""
_USUAL_TARGETS = frozenset((*range(50, 100, 5), 98, 99))
"""The percentages at which papers fix a sensitivity or specificity."""
_SIZE_GROWTH = 1.1
_MOST_TIMES_THE_COUNTS = 200

Search = Callable[[Reported, StepBudget], Reading | None]


def readings_of(reported: Reported, stance: Stance) -> tuple[list[Reading], list[ReadingKind]]:
    """The readings that produce the numbers, likeliest first, and the kinds whose search ran out of work."""
    readings: list[Reading] = []
    undecided: list[ReadingKind] = []

    def attempt(kind: ReadingKind, numbers: Reported) -> Reading | None:
        try:
            return _SEARCHES[kind](numbers, StepBudget(STEPS_PER_READING))
        except Undecided:
            undecided.append(kind)
            return None

    failed = []
    for kind in filter(stance.allows, _SEARCHES):
        if reading := attempt(kind, reported):
            readings.append(reading)
        else:
            failed.append(kind)
    # Class averages are often padded too, or averaged again over runs.
    for first, loosened in ((PADDED, _unpadded), (MEANS, _as_means)):
        if first.kinds[0] not in failed or not (numbers := loosened(reported)):
            continue
        for kind in [kind for kind in failed if kind in CLASS_AVERAGES and kind not in undecided]:
            if reading := attempt(kind, numbers):
                readings.append(Reading((kind, *first.kinds), f"{reading.text}, and {first.text}"))
                failed.remove(kind)
    # Almost any one or two scores are the class average of some table, so that says least.
    is_loose = len(reported.limits) < 3
    readings.sort(key=lambda reading: is_loose and reading.kinds[0] in CLASS_AVERAGES)
    return readings, undecided


def _undefined_as_zero(reported: Reported, work: StepBudget) -> Reading | None:
    zeros = [
        name for name, score in reported.scores.items() if name in _ZERO_IF_UNDEFINED and not score.units
    ]
    for cells, undefined in ((("tp", "fp"), ("ppv", "mcc")), (("tn", "fn"), ("npv", "mcc"))):
        names = [name for name in zeros if name in undefined]
        others = [limit for limit in reported.limits.values() if limit.name not in names]
        if names and reported.with_stand_in_n().find([*(Limit(cell, 0, 0) for cell in cells), *others], work):
            text = (
                f"the model gave everyone the same answer, and 0 stands for an undefined {labels_of(names)}"
            )
            return Reading((ReadingKind.UNDEFINED,), text)
    return None


def _unpadded(reported: Reported) -> Reported | None:
    scores = unpadded(reported.scores)
    return Reported({**reported.cells, **scores}, reported.n, reported.events) if scores else None


def _padded(reported: Reported, work: StepBudget) -> Reading | None:
    if not (shorter := _unpadded(reported)):
        return None
    if shorter.n is None:
        return None if shorter.fit_no_sample(work) else PADDED
    table = shorter.find(shorter.limits.values(), work)
    return table and PADDED._replace(working=f"Without the zeros, they follow from {describe_matrix(table)}.")


def _half_cell(reported: Reported, work: StepBudget) -> Reading | None:
    """The usual way to keep a likelihood ratio finite when a cell is empty."""
    ratios = [limit for name, limit in reported.limits.items() if name in ("lr_positive", "lr_negative")]
    others = [limit for limit in reported.limits.values() if limit not in ratios]
    if not ratios or not others:
        return None
    names = labels_of([limit.name for limit in ratios])
    reading = Reading((ReadingKind.HALF_CELL,), f"0.5 was added to each cell for {names}")
    sized = reported.with_stand_in_n()
    for cell in CELLS:
        limits = [Limit(cell, 0, 0), *others]
        if not (first := sized.find(limits, work)):
            continue
        if reported.n is None or (reported.events is None and not reported.table):
            # The half weighs by the class's size, and any size is possible.
            if _is_certain_of_empty(reported, cell) and sized.find([*limits, *_unmoved(ratios, cell)], work):
                return reading
            continue
        for table in islice(Slice(limits, first.positives, first.negatives, work).matrices(), _MOST_TABLES):
            corrected = Matrix(*(2 * count + 1 for count in table))
            if all(ratio.admits(table) or ratio.admits(corrected) for ratio in ratios):
                return reading
    return None


def _unmoved(ratios: list[Limit], empty: str) -> list[Limit]:
    """The ratio that an empty cell leaves finite, which the half moves only a little."""
    name = "lr_negative" if empty == "fp" else "lr_positive"
    return list(widened({ratio.name: ratio for ratio in ratios if ratio.name == name}).values())


def _is_certain_of_empty(reported: Reported, cell: str) -> bool:
    """Whether the paper prints a count of 0, or a perfect rate, for a kind of mistake."""
    rate = reported.scores.get({"fp": "specificity", "fn": "sensitivity"}.get(cell, ""))
    return reported.cells.get(cell) == 0 or (rate is not None and rate.value == 1)


def _other_class(reported: Reported, work: StepBudget) -> Reading | None:
    n, events, cells = reported.n, reported.events, reported.cells
    if n is None or not (reported.scores or reported.table):
        return None
    mirrored = dict(zip(CELLS, reversed(CELLS), strict=True))
    # A printed table may follow the scores' positive class, or the sample's.
    flipped = {mirrored[name]: count for name, count in cells.items()}
    for counts in (cells, flipped) if reported.table else (cells,):
        other = Reported({**counts, **reported.scores}, n, None if events is None else n - events)
        if (cells or events is not None) and (table := other.find(other.limits.values(), work)):
            text = f"the other class (n = {table.positives:,}) was counted as positive"
            return Reading(
                (ReadingKind.OTHER_CLASS,), text, f"They then follow from {describe_matrix(table)}."
            )
    return None


def _as_means(reported: Reported) -> Reported | None:
    """With each score's slack, and with so many rows that whole counts stand for fractions."""
    if not reported.scores:
        return None
    loose = reported.with_limits(widened(reported.limits))
    if loose.n and not loose.cells:
        factor = -(-_PARTS_OF_A_ROW // loose.n)
        loose.n, loose.events = loose.n * factor, loose.events and loose.events * factor
    return loose


def widened(limits: Mapping[str, Limit], slack: float = MEANS_SLACK) -> dict[str, Limit]:
    """The limits, with room for each score to be a mean over runs."""
    loose = dict(limits)
    for name, low, high, scale in limits.values():
        if name not in CELLS:
            size = max(scale, _RATIO_SLACK * (high or low or 0)) if name.startswith("lr_") else scale
            loose[name] = limits[name].finer(_SLACK_SCALE).widened(round(slack * _SLACK_SCALE * size))
    return loose


def fits_mean_counts(reported: Reported, work: StepBudget, *, with_slack: bool) -> bool:
    """Whether one table with fractional counts, or else with the printed ones, gives every score."""
    loose = reported.with_limits(widened(reported.limits)) if with_slack else reported
    n, (fewest, most) = loose.n, loose.event_span
    if n is None:
        return not loose.fit_no_sample(work)
    if loose.cells:
        return loose.find(loose.limits.values(), work) is not None
    events = fewest if fewest == most else _implied_prevalence(reported) * n
    positives = round(events * _PARTS_OF_A_ROW)
    if Slice(loose.limits.values(), positives, n * _PARTS_OF_A_ROW - positives, work).first():
        return True
    return fewest < most and not rules_out(
        list(loose.limits.values()), (fewest, most), (n - most, n - fewest), work
    )


def _implied_prevalence(reported: Reported) -> float:
    """A first guess, which saves most of a search."""
    scores = reported.scores
    se, sp, ppv = (
        scores[name].value if name in scores else 0.5 for name in ("sensitivity", "specificity", "ppv")
    )
    return prevalence_from(se, sp, ppv)


def _means(reported: Reported, work: StepBudget) -> Reading | None:
    n, events, table = reported.n, reported.events, reported.table
    if n and table and table.n > n and not table.n % n:
        runs = table.n // n
        summed = Reported(reported.printed, table.n, events and events * runs)
        is_summed = fits_mean_counts(summed, work, with_slack=True)
        return MEANS._replace(text=f"the counts are summed over {runs} runs") if is_summed else None
    fits = fits_mean_counts(reported, work, with_slack=True)
    working = f"Each score lies within {MEANS_SLACK} of what one table of mean counts gives, beyond rounding."
    return MEANS._replace(working=working) if fits else None


def _unscored(reported: Reported, work: StepBudget) -> Reading | None:
    kinds = (ReadingKind.UNSCORED,)
    if reported.n is None:
        # Without n, the only sure sign is that the event count is all that stands in the way.
        unsized = Reported(reported.printed, None, None)
        is_events = reported.events is not None and not unsized.fit_no_sample(work)
        return Reading(kinds, "those who were scored are not all those of the sample") if is_events else None
    table = find_smaller_matrix(list(reported.limits.values()), reported.n, reported.events, work)
    return table and Reading(
        kinds,
        f"only {table.n:,} of the {reported.n:,} were scored ({table.positives:,} with the outcome)",
        f"They then follow from {describe_matrix(table)}.",
    )


def _target(reported: Reported, work: StepBudget) -> Reading | None:
    """With 24 events, "at 90% sensitivity" means 21 or 22 of them, and neither is 90%."""
    n, events = reported.n, reported.events
    if n is None or events is None:
        return None
    for name, size in (("sensitivity", events), ("specificity", n - events)):
        rate = reported.scores.get(name)
        if not (rate and size) or rate.is_limit:
            continue
        percent, rest = divmod(100 * rate.units, 10**rate.decimals)
        others = [limit for limit in reported.limits.values() if limit.name != name]
        nearest = Limit(name, percent * size // 100, -(-percent * size // 100), size)
        if not rest and percent in _USUAL_TARGETS and (table := reported.find([nearest, *others], work)):
            return Reading(
                (ReadingKind.TARGET,),
                f"the {name} of {rate} is the target for which the cut-off was set, and was not met exactly",
                f"They then follow from {describe_matrix(table)}.",
            )
    return None


def _class_average(kind: ReadingKind, reported: Reported, work: StepBudget) -> Reading | None:
    if reported.n is not None or not reported.cells:
        return class_average(reported, kind, work)
    # Some cells are missing and n is unknown, so sizes are tried. The right one may lie between two of them.
    is_near = False
    for n in _sizes_above(sum(reported.cells.values()) + (reported.events or 0) - _counted_events(reported)):
        sized = Reported(reported.printed, n, reported.events).with_limits(reported.limits)
        if class_average(sized.with_limits(widened(sized.limits)), kind, work):
            if reading := class_average(sized, kind, work):
                return reading._replace(working=f"Suppose that {n:,} were scored. {reading.working}")
            is_near = True
    if is_near:
        raise Undecided
    return None


def _counted_events(reported: Reported) -> int:
    """How many of the sample's known events the printed cells already hold."""
    return min(reported.partial_table.positives, reported.events or 0)


def _sizes_above(fewest: int) -> Iterator[int]:
    """Sample sizes from `fewest` up, one apart at first and then a tenth of the added rows apart."""
    added = 0
    while added <= _MOST_TIMES_THE_COUNTS * fewest:
        if fewest + added > 1:
            yield fewest + added
        added = max(added + 1, round(added * _SIZE_GROWTH), fewest // _MOST_TIMES_THE_COUNTS)


_SEARCHES: dict[ReadingKind, Search] = {
    ReadingKind.UNDEFINED: _undefined_as_zero,
    ReadingKind.PADDED: _padded,
    ReadingKind.HALF_CELL: _half_cell,
    ReadingKind.ROUNDED: from_rounded_rates,
    **{kind: partial(_class_average, kind) for kind in CLASS_AVERAGES},
    ReadingKind.OTHER_CLASS: _other_class,
    ReadingKind.TARGET: _target,
    ReadingKind.MEANS: _means,
    ReadingKind.UNSCORED: _unscored,
}
"""Those that leave nothing to chance come before those with a number to choose."""
