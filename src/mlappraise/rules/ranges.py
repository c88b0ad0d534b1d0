"""Numbers that are impossible in themselves, and samples that are smaller than their parts."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from mlappraise.base.prose import sentence
from mlappraise.rules.claimed import CLAIMED, claimed_value
from mlappraise.rules.rule import PASSED, Case, Flag, RuleResult, Severity, about, arithmetic
from mlappraise.study.facts import Claim, Sample
from mlappraise.study.fields import Task, Validation, YesNo
from mlappraise.study.metrics import METRICS, Metric
from mlappraise.study.printed import Approximate, Printed
from mlappraise.study.rows import Row, counts_of, impossible_spreads

_SPREADS = {"se": "standard error", "sd": "standard deviation"}
_REFERENCE_KAPPA = Metric("reference standard's kappa", lowest=-1)
_RELIABILITY = Metric("reliability", lowest=float("-inf"))
_RESULT_FIELDS = {
    "reference_kappa": _REFERENCE_KAPPA,
    "prevalence": Metric("base rate"),
    "p_vs_baseline": Metric("p-value"),
}


@arithmetic.of_study("out-of-range", "Impossible value", severity=Severity.ERROR, needs="any reported number")
def out_of_range(case: Case) -> Iterator[RuleResult]:
    """A number lies outside the values that it can take, or a sample has more events than rows.

    Why it matters: it is nearly always a slip of the keyboard, but readers cannot know the right value. The
    other rules leave it out.
    Method: each metric, kappa and claim is compared with its own limits, such as 0 and 1 for a proportion.
    Limits: a symmetric interval may honestly overshoot a limit, so its end is flagged only when it lies more
    than twice as far from the estimate as the other end. With an approximate count, or with events
    that may recur in a survival study, the flag is a concern.
    Source: the definition of each measure.
    """
    study = case.study
    for name, sample in study.samples.items():
        if sample.n is not None and sample.events is not None:
            yield _events_within(sample.n, sample.events, sentence(sample.in_paper), name, case)
    if kappa := study.reference_standard.kappa:
        yield _within(_REFERENCE_KAPPA, "kappa", kappa)
    for row in case.rows:
        yield from (about(row, outcome) for outcome in _of_result(row, case))
    for claim in study.claims:
        yield from (about(claim, outcome) for outcome in _of_claim(claim))


def _of_result(row: Row, case: Case) -> Iterator[RuleResult]:
    result = row.result
    if result.metrics:
        yield PASSED
    for name, estimate in result.metrics.items():
        if row.metrics.get(name) is estimate:
            continue
        metric = METRICS[name]
        if name not in row.metrics:
            yield _within(metric, name, estimate.value)
            continue
        for part, number in impossible_spreads(name, estimate).items():
            if part == "ci":
                yield _within(metric, f"{name}_ci", number, f"A limit of the {metric.label}'s interval")
            else:
                spread = Metric(f"{metric.label}'s {_SPREADS[part]}", highest=float("inf"))
                yield _within(spread, f"{name}_{part}", number)
    for name, metric in _RESULT_FIELDS.items():
        if number := getattr(result, name):
            yield _within(metric, name, number)
    if result.n is not None or result.events is not None:
        n, events = counts_of(result, row.sample)
        if n is not None and events is not None and (n, events) != (row.sample.n, row.sample.events):
            yield _events_within(n, events, "This result", None, case)


def _of_claim(claim: Claim) -> Iterator[RuleResult]:
    yield _within(CLAIMED[claim.kind], "value", claimed_value(claim))
    for reliability in claim.reliabilities or ():
        yield _within(_RELIABILITY, "reliability", reliability)


def _within(metric: Metric, key: str, number: Printed, subject: str = "") -> RuleResult:
    if metric.allows(number):
        return PASSED
    side, limit = ("above", metric.highest) if number.value > metric.highest else ("below", metric.lowest)
    shown = f"{limit:.0%}" if number.is_percentage else f"{limit:g}"
    return Flag(
        Severity.ERROR,
        f"{subject or f'The {metric.label}'} is given as {number}, but it cannot be {side} {shown}.",
        f"{number} is {side} {shown}, which rounding cannot explain.",
        f"Please check and correct the value {number}.",
        {key: number.value},
    )


def _events_within(n: int, events: int, subject: str, sample: str | None, case: Case) -> RuleResult:
    if events <= n:
        return PASSED
    is_rough = isinstance(n, Approximate) or isinstance(events, Approximate)
    may_recur = case.study.task is Task.SURVIVAL
    return Flag(
        Severity.CONCERN if is_rough or may_recur else Severity.ERROR,
        f"{subject} has {events:,} with the outcome, out of only {n:,}."
        + (" That is possible only if one person can have several events." if may_recur else ""),
        f"{events:,} is more than {n:,}.",
        "Please check the sample size and the number with the outcome.",
        {"sample": sample, "n": n, "events": events},
        _headline_on(sample, case) if sample else None,
    )


def _headline_on(sample: str, case: Case) -> Row | None:
    """The headline, if it was scored on this sample. A flag on another row would name it for no reason."""
    return case.headline if case.headline and case.headline.result.sample == sample else None


def _rows(sample: Sample) -> int | None:
    return sample.n if type(sample.n) is int and (sample.events or 0) <= sample.n else None


def _events(sample: Sample) -> int | None:
    is_possible = sample.n is None or (sample.events or 0) <= sample.n
    return sample.events if type(sample.events) is int and is_possible else None


def _non_events(sample: Sample) -> int | None:
    rows, events = _rows(sample), _events(sample)
    return None if rows is None or events is None else rows - events


_COUNTS = {"rows": _rows, "events": _events, "rows without the outcome": _non_events}


@arithmetic.of_study(
    "parts-exceed-whole",
    "Parts larger than their sample",
    severity=Severity.ERROR,
    exception="a concern if the parts may overlap, or one may have been oversampled",
    needs="a sample with its size, and parts of it (part_of)",
)
def parts_exceed_whole(case: Case) -> Iterator[RuleResult]:
    """The parts of a sample hold more rows, or more of one class, than the sample does.

    Why it matters: either a count is misprinted, or the parts overlap. If training and test rows overlap,
    the test flatters the model.
    Method: the exact counts of the samples that are `part_of` another are added up. A part without a count
    stands for its own parts. Parts may add up to less than the whole, and one with `overlaps: yes`, such as
    a subgroup, is set against the whole alone. It is an error only for parts known to be separate: those with
    `overlaps: no`, or a model's training sample and its held-out split.
    Limits: approximate counts, and parts counted in another unit, are left out.
    Source: addition.
    """
    samples, flagged = case.study.samples, set()
    if not any(sample.part_of for sample in samples.values()):
        return
    for what, count_of in _COUNTS.items():
        for name, parts in _counted_parts(samples, count_of).items():
            outcome = _parts_within(name, count_of(samples[name]) or 0, parts, what, case)
            if outcome is PASSED:
                yield outcome
            elif name not in flagged:
                flagged.add(name)
                yield outcome


def _parts_within(name: str, whole: int, counts: Mapping[str, int], what: str, case: Case) -> RuleResult:
    samples = case.study.samples
    # From the strongest evidence to the weakest: one part alone, parts known to be separate, then all.
    groups = [[part] for part in counts] + _separate_parts(list(counts), case)
    unknown = [part for part in counts if samples[part].overlaps is not YesNo.YES]
    group = next((group for group in (*groups, unknown) if sum(map(counts.__getitem__, group)) > whole), None)
    if group is None:
        return PASSED
    parts = {part: counts[part] for part in group}
    total, may_overlap = sum(parts.values()), group not in groups
    oversampled = [part for part in group if _looks_oversampled(samples[part], samples[name])]
    called, unit = samples[name].in_paper, what.replace("rows", "records")
    message = f"The parts of {called} hold {total:,} {unit}, but it has only {whole:,}."
    ask = "Please check these counts, and say whether anyone is in more than one part."
    if may_overlap or oversampled:
        reading = (
            "some parts overlap, as a subgroup does with a training and a test set"
            if may_overlap
            else f"{samples[oversampled[0]].in_paper} was balanced by oversampling"
        )
        message = (
            f"These counts would fit if {reading}. The parts of {called} add up to "
            f"{total:,} {unit}, and it has {whole:,}."
        )
        ask = "Please say whether any records are in more than one part, or were added by oversampling."
    terms = " + ".join(
        f"{count:,} ({samples[part].name})" if samples[part].name else f"{count:,}"
        for part, count in parts.items()
    )
    return Flag(
        Severity.CONCERN if may_overlap or oversampled else Severity.ERROR,
        message,
        f"{terms} = {total:,}, which is {total - whole:,} more than {whole:,}.",
        ask,
        {"sample": name, "counted": what, "whole": whole, "parts": total},
        next((row for sample in (name, *parts) if (row := _headline_on(sample, case))), None),
        also_shown={f"part {position}": count for position, count in enumerate(parts.values(), 1)},
        may_overlap=group if may_overlap else (),
    )


def _separate_parts(parts: list[str], case: Case) -> list[list[str]]:
    """The groups of parts that are known to share no rows."""
    overlaps = {part: case.study.samples[part].overlaps for part in parts}
    splits = {
        (row.model.trained_on, row.result.sample) for row in case.rows if row.validation is Validation.SPLIT
    }
    free = [part for part in parts if overlaps[part] is not YesNo.YES]
    apart = [part for part in parts if overlaps[part] is YesNo.NO]
    pairs = [[one, other] for one in free for other in free if one != other and (one, other) in splits]
    # A part that overlaps no other is separate from each of the rest too.
    return [list(dict.fromkeys([*group, *apart])) for group in (*pairs, *([part] for part in free))]


def _looks_oversampled(part: Sample, whole: Sample) -> bool:
    """Its classes are equal, and it has more of the scarcer one than the whole has."""
    rows, events, others = _rows(part), _events(whole), _non_events(whole)
    if rows is None or events is None or others is None or part.events != rows / 2:
        return False
    return min(events, others) < rows / 2 <= max(events, others)


def _counted_parts(
    samples: Mapping[str, Sample], count_of: Callable[[Sample], int | None]
) -> dict[str, dict[str, int]]:
    """Each sample that has this count, with the outermost of its parts that have it too."""
    parts: dict[str, dict[str, int]] = defaultdict(dict)
    for name, sample in samples.items():
        if (count := count_of(sample)) is None:
            continue
        whole = sample.part_of
        while whole and whole in samples and count_of(samples[whole]) is None:
            whole = samples[whole].part_of
        if whole and whole in samples and _same_unit(sample, samples[whole]):
            parts[whole][name] = count
    return parts


def _same_unit(part: Sample, whole: Sample) -> bool:
    """A part that names no unit has its whole's. One that names its own may count something else."""
    return not part.unit or part.unit.lower().rstrip("s") == (whole.unit or "").lower().rstrip("s")
