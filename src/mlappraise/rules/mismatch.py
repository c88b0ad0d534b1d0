"""Why printed numbers fit no confusion matrix: the nearest one, and the numbers at odds with it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any

from mlappraise.base.prose import listed
from mlappraise.rules.readings import ASK_HOW, Reading, Stance, would_fit
from mlappraise.rules.reported import CELL_LABELS, STAND_IN_N, Reported, label_of
from mlappraise.rules.slips import Slip, slips_behind
from mlappraise.rules.table_readings import readings_of
from mlappraise.rules.table_wording import describe_count, describe_matrix, describe_sum, value_like
from mlappraise.stats.confusion import Matrix
from mlappraise.stats.matrix_search import approach
from mlappraise.stats.matrix_slice import Limit, StepBudget, Undecided
from mlappraise.study.fields import CLASS_AVERAGES, ReadingKind

_MAX_SLIPS = 3
_STEPS_PER_PROBE = 40_000


@dataclass(frozen=True, slots=True)
class Mismatch:
    reported: Reported
    nearest: Matrix | None = None
    missed: list[str] = field(default_factory=list)
    """The numbers that the nearest matrix does not give."""
    mending: list[str] = field(default_factory=list)
    """Each of these, changed alone, would make the rest fit. The likeliest comes first."""
    slips: list[Slip] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    """The innocent readings that fit. With any, no number is blamed."""
    undecided: list[ReadingKind] = field(default_factory=list)
    """The readings whose search reached its work limit."""
    averages_tried: bool = False
    """False if the reviewer ruled any of them out."""
    stance: Stance = field(default_factory=Stance)

    @property
    def is_error(self) -> bool:
        return not (self.readings or self.undecided)

    @property
    def message(self) -> str:
        if named := self.stance.worth_naming(self.readings):
            n, events = self.reported.n, self.reported.events
            size = (
                f" for a sample of {n:,}" + ("" if events is None else f" ({events:,} with the outcome)")
                if n
                else ""
            )
            return f"{would_fit(named)} As they stand, no single table{size} gives {self._numbers()}."
        if self.readings:
            return self._clash()
        if self.undecided:
            return f"{self._clash()} The search for an innocent reading reached its work limit."
        sentences = [self._clash(), self._odd_one_out()]
        if self.slips:
            sentences.append(f"They would fit if {', or if '.join(slip.text for slip in self.slips)}.")
        return " ".join(filter(None, sentences))

    @property
    def ask(self) -> str:
        counts = "the four counts behind them (true and false positives and negatives)"
        if self.reported.table:
            return "Please check these numbers against the printed counts." if self.is_error else ASK_HOW
        if not self.is_error:
            return f"{ASK_HOW} Giving {counts} would settle it."
        return f"Please check these numbers and give {counts}, or say if their samples or cut-offs differ."

    @property
    def working(self) -> str:
        if self.readings and self.readings[0].working:
            return self.readings[0].working
        reported, table = self.reported, self.nearest or self.reported.partial_table
        shown = [name for name in reported.scores if self.nearest or name in self.missed]
        sums = "; ".join(describe_sum(reported.scores[name], name, table) for name in shown)
        sentences = [] if self.readings else _counts_allowed(reported)
        if self.nearest:
            lead = (
                "The nearest table"
                if reported.n
                else f"For a sample of {STAND_IN_N:,}, say, the nearest table"
            )
            sentences.append(f"{'The printed table' if table == reported.table else lead} has")
            sentences.append(f"{describe_matrix(table)}.")
        elif not sums:
            printed = [f"{label_of(name)} {reported.printed[name]}" for name in reported.limits]
            printed += [] if reported.events is None else [f"events {reported.events}"]
            sentences.append(f"As they stand, no counts give {listed(printed)} together.")
        if sums:
            sentences.append(f"From these counts, {sums}. Each score may be one unit off in its last digit.")
        if self.is_error and self.averages_tried and reported.scores:
            sentences.append("Reading the scores as averages over the two classes does not make them fit.")
        return " ".join(sentences)

    @property
    def values(self) -> dict[str, Any]:
        reported = self.reported
        return {
            "n": reported.n,
            "events": reported.events,
            **reported.cells,
            **{name: score.value for name, score in reported.scores.items()},
            "nearest": self.nearest and self.nearest._asdict() | self.nearest.scores(),
            "mending": self.mending,
            "explanations": [*map(Reading.as_json, self.readings), *map(Slip._asdict, self.slips)],
        }

    def _clash(self) -> str:
        n, events, table = self.reported.n, self.reported.events, self.reported.table
        if n is None:
            return f"No two-by-two table, whatever its size, gives {self._numbers()}."
        if table and events not in (None, table.positives):
            return f"The counts hold {table.positives:,} with the outcome, but the sample has {events:,}."
        if table and table.n != n:
            return f"The four counts add up to {table.n:,}, but the sample size is {n:,}."
        if events is None:
            return f"However many of {n:,} had the outcome, no two-by-two table gives {self._numbers()}."
        sample = f"a sample of {n:,} ({events:,} with the outcome)"
        return f"No two-by-two table for {sample} gives {self._numbers()}."

    def _numbers(self) -> str:
        """`sensitivity 0.86, specificity 0.84 and PPV 0.64`."""
        return listed(f"{label_of(name)} {number}" for name, number in self.reported.printed.items())

    def _odd_one_out(self) -> str:
        printed, table = self.reported.printed, self.nearest or self.reported.partial_table
        if not self.missed:
            return ""
        differences = listed(
            f"{label_of(name)} {value_like(printed[name], name, table)} (printed: {printed[name]})"
            for name in self.missed
        )
        is_printed = not self.nearest or table == self.reported.table
        text = f"{'The printed counts give' if is_printed else 'The nearest gives'} {differences}."
        if self.mending and len(printed) > 1:
            text += f" One mistyped value ({listed(map(label_of, self.mending), 'or')}) could explain it."
        return text


def diagnose(reported: Reported, stance: Stance, elsewhere: Iterable[tuple[str, Reported]] = ()) -> Mismatch:
    """For numbers that fit no matrix. `elsewhere` names other samples and counts that they may belong to."""
    readings, undecided = readings_of(reported, stance)
    if readings:
        return Mismatch(reported, readings=readings, stance=stance)
    unexplained = partial(
        Mismatch, reported, undecided=undecided, averages_tried=all(map(stance.allows, CLASS_AVERAGES))
    )
    sized = reported
    if reported.n is None:
        sized = Reported(reported.scores, STAND_IN_N, None)
        if (missed := reported.missed_by_cells()) or sized.fit(10 * _STEPS_PER_PROBE) is not False:
            return unexplained(None, missed, missed if len(missed) == 1 else [])
    nearest, mending = _nearest(sized)
    slips = list(islice(slips_behind(sized, elsewhere if reported.n else ()), _MAX_SLIPS))
    return unexplained(nearest, sized.missed_by(nearest), mending, slips)


def _nearest(reported: Reported) -> tuple[Matrix, list[str]]:
    """The nearest matrix, and the numbers each of which is all that stands in the way of a fit."""
    limits, table = list(reported.limits.values()), reported.table
    if table and table.n == reported.n and reported.events in (None, table.positives):
        missed = reported.missed_by(table)
        return table, missed if len(missed) == 1 else []
    nearest, mending = None, []
    for odd in reversed(limits):
        others = [limit for limit in limits if limit is not odd]
        if matrix := _probe(reported, others):
            mending.append(odd.name)
            nearest = nearest or _towards(odd, matrix, others, reported)
    return nearest or _most_trusted_first(reported), mending


def _most_trusted_first(reported: Reported) -> Matrix:
    """Meets each number in turn, or comes as near to it as the earlier ones allow."""
    positives = sum(reported.event_span) // 2
    matrix = Matrix(positives, 0, 0, (reported.n or 0) - positives)
    kept: list[Limit] = []
    for limit in reported.limits.values():
        if not limit.admits(matrix):
            matrix = _probe(reported, [*kept, limit]) or _towards(limit, matrix, kept, reported)
        kept.append(_finer(limit).widened(_finer(limit).distance(matrix)))
    return matrix


def _towards(limit: Limit, start: Matrix, kept: list[Limit], reported: Reported) -> Matrix:
    return approach(_finer(limit), start, kept, reported.event_span, _STEPS_PER_PROBE // 4)[0]


def _finer(limit: Limit) -> Limit:
    """The nearest matrix is sought to one more digit than was printed."""
    return limit if limit.name in CELL_LABELS else limit.finer(10)


def _probe(reported: Reported, limits: list[Limit]) -> Matrix | None:
    with suppress(Undecided):
        return reported.find(limits, StepBudget(_STEPS_PER_PROBE))
    return None


def _counts_allowed(reported: Reported) -> list[str]:
    """The first step that an author would take: from each rate to the counts that it allows."""
    n, events = reported.n, reported.events
    if n is None or reported.table:
        return []
    rates = [("accuracy", n, "correct")]
    if events is not None:
        rates += [("sensitivity", events, CELL_LABELS["tp"]), ("specificity", n - events, CELL_LABELS["tn"])]
    sentences = []
    for name, size, what in rates:
        if name in reported.limits:
            _, low, high, scale = reported.limits[name]
            fewest = max(-(-(low or 0) * size // scale), 0)
            most = size if high is None else min(high * size // scale, size)
            score = reported.scores[name]
            counts = describe_count(fewest, most) if fewest <= most else f"{score.value * size:,.2f}"
            remark = "" if fewest <= most else ", which is no whole number"
            sentences.append(f"{name.capitalize()} {score} of {size:,} means {counts} {what}{remark}.")
    return sentences
