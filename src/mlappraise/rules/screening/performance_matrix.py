"""Performance rows that fit no two-by-two table, and which of them are safe to report.

A row that contradicts itself needs no sample. One that only misfits a sample that we inferred is reported
if the table's other rows fit that sample, or if one slip explains it exactly. Otherwise it is a doubt.
"""

import math
from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from itertools import count

from mlappraise.base.prose import listed
from mlappraise.rules.mismatch import Mismatch
from mlappraise.rules.rule import Severity
from mlappraise.rules.screening.finding import Doubt, Finding, Verdicts, screens_as
from mlappraise.rules.screening.performance_causes import (
    COPIED_FROM,
    TRANSPOSED,
    Cause,
    Complement,
    Stray,
    Swap,
    causes_among,
    copies_in,
    copies_text,
    need_different_samples,
)
from mlappraise.rules.screening.performance_fits import PREDICTIVE_VALUES, RowFit, Standing, is_share_of
from mlappraise.rules.screening.performance_ratios import RATES, derived_scores
from mlappraise.rules.screening.performance_rows import Performance
from mlappraise.rules.table_wording import describe_matrix, describe_sum, value_like
from mlappraise.stats.confusion import Matrix
from mlappraise.study.fields import CLASS_AVERAGES, Averaged
from mlappraise.study.suggested import Consequence

MOST_DIAGNOSED = 24
"""Rows of one paper. Each takes milliseconds."""
FEWEST_WITNESSES = 3
"""So many rows that fit show how a table's scores were calculated."""
ASK = "Please check these scores, and give the true and false positives and negatives behind them."


@screens_as(Performance, "matrix-inconsistent")
def one_table(stated: Performance) -> Verdicts:
    diagnosed = count(1)
    for passage in stated.passages:
        rows = [
            row for row in passage if row.cells or (stated.is_binary and row.averaged is not Averaged.CLASSES)
        ]
        yield from derived_scores(rows)
        fits = [RowFit(row, assumes_prevalence=stated.assumes_prevalence) for row in rows]
        yield from _Passage(fits, diagnosed).verdicts()


class _Passage:
    """The rows of one table or sentence."""

    def __init__(self, fits: list[RowFit], diagnosed: Iterator[int]) -> None:
        self._fits, self._diagnosed = fits, diagnosed
        self._sound = [fit for fit in fits if fit.standing is Standing.FITS]
        self._open = [fit for fit in fits if fit.standing not in (Standing.FITS, Standing.UNTESTED)]
        selfsame = [fit for fit in fits if fit.is_overdetermined]
        faulty = sum(fit.standing is Standing.CONTRADICTS_ITSELF for fit in selfsame)
        self._is_proven = _outnumber(len(selfsame) - faulty, faulty)

    def verdicts(self) -> Verdicts:
        for fit in self._fits:
            if fit.row.is_of_only_cohort and not fit.row.may_be_means and (key := fit.rate_of_no_count()):
                self._close([fit])
                yield _no_count(fit, key)
        yield from self._copies()
        yield from (fit.row.held(fit.numbers) for fit in self._sound)
        while self._open:
            fit = self._open.pop(0)
            if fit.standing is Standing.CONTRADICTS_ITSELF:
                yield from self._contradiction(fit)
            else:
                yield from self._misfit(fit)

    def _close(self, fits: list[RowFit]) -> None:
        """These rows have been spoken of."""
        closed = set(fits)
        self._open = [fit for fit in self._open if fit not in closed]
        self._sound = [fit for fit in self._sound if fit not in closed]

    def _copies(self) -> Verdicts:
        """An equal PPV and sensitivity can be chance, but hardly in a row that then fits nothing."""
        candidates = [fit for fit in self._fits if not fit.numbers.keys().isdisjoint(COPIED_FROM)]
        copied = [fit for fit in candidates if copies_in(fit.row)]
        if not copied or 2 * len(copied) <= len(candidates):
            return
        row, keys = copied[0].row, copies_in(copied[0].row)
        digits = sum(fit.row.scores[key].value.decimals for fit in copied for key in copies_in(fit.row))
        clashing = [fit for fit in copied if fit in self._open and not fit.fits_as_means()]
        # Means over several classes are often equal, and only a count of events shows that there are two.
        clashing = [fit for fit in clashing if fit.row.events or not fit.may_be_of_several_classes]
        by_sample = defaultdict(list)
        for fit in copied:
            by_sample[fit.row.sample].append(fit.row)
        is_everywhere = len(copied) == len(candidates) and digits >= 6
        if clashing and (digits >= 3 or clashing[0].row.has_own_events):
            row = clashing[0].row
            keys, working = copies_in(row), _working_of_copy(clashing[0])
        elif is_everywhere and any(map(need_different_samples, by_sample.values())):
            working = (
                "They are equal only if false positives and false negatives are equally many. "
                "No one prevalence makes that true of all these rows."
            )
        else:
            return
        self._close(copied)
        lead = f"In {len(copied)} rows, " if len(copied) > 1 else f'For "{row.name}", ' if row.name else ""
        values = listed(str(row.scores[key].value) for key in keys)
        example = f"{row.name or 'one'} has {values}" if len(copied) > 1 else values
        message = f"{lead}{copies_text(row, keys)} ({example}), which the other numbers do not allow."
        marked = [*keys, *(COPIED_FROM[key] for key in keys)]
        yield _finding(copied, marked, Severity.CONCERN, message, working)

    def _contradiction(self, fit: RowFit) -> Verdicts:
        row = fit.row
        is_exact = not row.may_be_means and (self._is_proven or bool(row.cells))
        # Papers often print means over runs or resamples without saying so.
        is_counted = is_exact and bool(row.cells)
        if (not is_counted and fit.fits_as_means()) or (
            fit.may_be_of_several_classes and not self._is_proven
        ):
            return
        if not (mismatch := (yield from self._diagnosis(fit))):
            return
        alike = [fit, *(other for other in self._open if other.standing is fit.standing)]
        cause, family = _best_cause(alike)
        is_sure = row.is_in_table and not row.may_be_means
        if cause and len(family) > 1:
            # Where most rows fail, those that the slip does not mend are part of the same story.
            members = family if self._is_proven else [other for other in alike if other.is_surely_off(cause)]
            severity = Severity.ERROR if is_sure and not isinstance(cause, Stray) else Severity.CONCERN
            yield self._family(members, cause, mismatch, severity)
        elif len(alike) > 2 and not self._is_proven:
            self._close(alike)
            yield row.doubt("most rows of scores do not add up, so the table may have been misread.")
        else:
            severity = Severity.ERROR if is_sure and is_exact else Severity.CONCERN
            finding = _single(fit, mismatch, cause, severity)
            if row.consequence is not Consequence.HEADLINE and fit.fits_as_means():
                finding.severity, finding.consequence = Severity.CONCERN, Consequence.TRIVIAL
            yield finding

    def _misfit(self, fit: RowFit) -> Verdicts:
        row = fit.row
        if len(fit.numbers) < 3 or row.may_be_means or fit.fits_as_means() or fit.would_fit(fit.numbers):
            return
        peers = [other for other in self._fits if (other.row.n, other.row.events) == (row.n, row.events)]
        alike = [fit, *(other for other in self._open if other in peers and other.standing is fit.standing)]
        witnesses = sum(other.standing is Standing.FITS and len(other.numbers) > 2 for other in peers)
        cause, family = _best_cause(alike)
        # Scores that agree among themselves are more likely another sample's than misprinted.
        is_borne_out = _outnumber(witnesses, len(alike)) and not fit.is_overdetermined
        is_explained = isinstance(cause, Swap | Complement) and (
            len(family) > 2 or (cause is TRANSPOSED and _is_telling(fit) and len(family) == len(alike))
        )
        if not (row.has_own_events or is_borne_out or is_explained) or _is_for_another_prevalence(fit, cause):
            self._close(alike)
            yield row.doubt(f"some scores do not fit {row.cohort}, which may be the wrong sample.")
        elif mismatch := (yield from self._diagnosis(fit)):
            if cause and len(family) > 1:
                yield self._family(family, cause, mismatch, Severity.CONCERN)
            else:
                yield _single(fit, mismatch, cause, Severity.CONCERN)

    def _diagnosis(self, fit: RowFit) -> Generator[Doubt, None, Mismatch | None]:
        """None if an innocent reading fits. A table with one class average has others."""
        if next(self._diagnosed) > MOST_DIAGNOSED:
            self._open = []
            yield fit.row.doubt("not every row of scores was checked, as too many do not fit.")
            return None
        mismatch = fit.mismatch(among_exact_rows=self._is_proven)
        if not self._is_proven and any(reading.kinds[0] in CLASS_AVERAGES for reading in mismatch.readings):
            self._open = []
        return mismatch if mismatch.is_error else None

    def _family(self, family: list[RowFit], cause: Cause, mismatch: Mismatch, severity: Severity) -> Finding:
        self._close(family)
        row = family[0].row
        mended = sum(fit.is_mended_by(cause) for fit in family)
        which = "They" if mended == len(family) else f"{mended} of them"
        message = f"The scores of {len(family)} rows do not fit {_what(family[0])}. "
        message += f"{which} would if {cause.text(row)}."
        return _finding(family, cause.keys, severity, message, row.labelled(mismatch.working))


def _outnumber(sound: int, faulty: int) -> bool:
    return sound >= max(FEWEST_WITNESSES, 2 * faulty)


def _is_telling(fit: RowFit) -> bool:
    """Whether the sample is so small, beside the digits printed, that a fit is no chance."""
    return bool(fit.row.events) and all(
        (fit.row.n or 0) * rate.unit < 0.5 for rate in fit.alone.scores.values()
    )


def _is_no_chance(fit: RowFit) -> bool:
    """Among few digits, one of the many slips that are tried mends a row by chance."""
    digits = sum(score.decimals for score in fit.alone.scores.values())
    return digits >= (8 if fit.clashing is fit.sized else 10) and not fit.fits_as_means()


def _is_for_another_prevalence(fit: RowFit, cause: Cause | None) -> bool:
    """Whether only its two predictive values misfit, and they agree on some prevalence."""
    rest = {key: number for key, number in fit.numbers.items() if key not in PREDICTIVE_VALUES}
    is_slip = isinstance(cause, Swap | Complement)
    return not is_slip and len(rest) == len(fit.numbers) - 2 and fit.would_fit(rest)


def _best_cause(fits: Sequence[RowFit]) -> tuple[Cause | None, list[RowFit]]:
    """The slip that mends the first row and most of the others, with the rows that it mends."""
    causes = [cause for cause in causes_among(fits[0].alone.scores) if fits[0].is_mended_by(cause)]
    families = [(cause, [fit for fit in fits if fit.is_mended_by(cause)]) for cause in causes]
    cause, family = max(families, key=lambda pair: len(pair[1]), default=(None, [fits[0]]))
    is_shown = 2 * len(family) > len(fits) or (len(family) > 1 and isinstance(cause, Complement))
    return (cause, family) if is_shown else (None, [fits[0]])


def _what(fit: RowFit) -> str:
    if fit.row.cells:
        return "the printed counts"
    return fit.row.cohort if fit.standing is Standing.MISFITS_SAMPLE else "one another"


def _single(fit: RowFit, mismatch: Mismatch, cause: Cause | None, severity: Severity) -> Finding:
    row, scores = fit.row, fit.alone.scores
    odd = [key for key in mismatch.missed if key in scores]
    table = mismatch.nearest or fit.alone.partial_table
    shown = odd if row.cells and odd else list(scores)
    sentences = [f"{row.shown(shown)} {'does' if len(shown) == 1 else 'do'} not fit {_what(fit)}."]
    is_determined = fit.is_overdetermined or bool(mismatch.reported.events)
    if odd == ["accuracy"] and not row.cells and not is_determined and scores.keys() >= set(RATES):
        sentences.append("Accuracy always lies between sensitivity and specificity.")
    elif odd and (row.cells or (len(odd) == 1 and is_determined)):
        values = listed(f"{row.label(key)} {value_like(scores[key], key, table)}" for key in odd)
        sentences.append(
            f"Those give {values}." if row.cells else f"If the others are right, expect about {values}."
        )
    if isinstance(cause, Swap | Complement) and _is_no_chance(fit):
        sentences.append(f"They would fit if {cause.text(row)}.")
    keys = [*odd, *(row.cells or fit.numbers)]
    return _finding([fit], keys, severity, row.named(" ".join(sentences)), mismatch.working)


def _no_count(fit: RowFit, key: str) -> Finding:
    row, rate = fit.row, fit.alone.scores[key]
    classes = dict(zip(RATES, (row.events or 0, (row.n or 0) - (row.events or 0)), strict=True))
    # Which class is the positive one is our inference, which the other rate must bear out.
    if not all(is_share_of(fit.alone.scores[other], classes[other]) for other in RATES if other != key):
        message = f"no count out of {max(classes.values())} people or fewer gives {row.shown([key])}."
        working = f"Neither class is larger in a sample of {' + '.join(map(str, classes.values()))}."
        return _finding([fit], [key, *RATES], Severity.CONCERN, row.named(message), working)
    size = classes[key]
    below = math.floor(rate.value * size)
    working = " and ".join(
        f"{right} ÷ {size} = {right / size:.{rate.decimals + 1}f}" for right in (below, below + 1)
    )
    group = f"{size} {'with' if key == 'sensitivity' else 'without'} the outcome"
    message = row.named(f"no count out of the {group} gives {row.shown([key])}.")
    working = f"The nearest are {working}. No smaller group gives it either."
    return _finding([fit], [key, *RATES], Severity.CONCERN, message, working)


def _working_of_copy(fit: RowFit) -> str:
    """The predictive values of the table that the row's other numbers give."""
    row, copies = fit.row, copies_in(fit.row)
    if not (fit.sized and row.n and row.events):
        return fit.mismatch().working
    sensitivity, specificity = (row.scores[key].value.value for key in RATES)
    table = Matrix.nearest(sensitivity, specificity, row.n, row.events)
    sums = "; ".join(describe_sum(row.scores[key].value, key, table) for key in copies)
    return f"In {row.cohort}, {row.shown(RATES)} mean about {describe_matrix(table)}. So {sums}."


def _finding(fits: list[RowFit], keys: list[str], severity: Severity, message: str, working: str) -> Finding:
    sources = [source for fit in fits for source in fit.row.sources_of(keys)]
    consequence = min((fit.row.consequence for fit in fits), key=Consequence.rank)
    return Finding(severity, consequence, message, sources, working, ASK)
