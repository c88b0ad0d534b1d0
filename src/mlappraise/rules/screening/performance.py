"""Performance rows through the rules on ranges, AUCs and means. Those of one table are in another module."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from mlappraise.rules.auc_and_cutoff import auc_vs_operating_point
from mlappraise.rules.intervals import ci_too_narrow
from mlappraise.rules.one_matrix import averages_inconsistent
from mlappraise.rules.ranges import out_of_range
from mlappraise.rules.rule import PASSED, Case, Flag, RuleResult, Severity
from mlappraise.rules.screening.finding import Finding, Held, Verdicts, screens_as
from mlappraise.rules.screening.performance_rows import Performance, PerformanceRow
from mlappraise.study.metric_names import metric_mentions
from mlappraise.study.metrics import DISCRIMINATION, METRICS
from mlappraise.study.rows import Row

MOST_FLAGS = 20
"""For each rule. Seeking a flag's innocent readings takes milliseconds."""
LEAST_USUAL_SCORE = 0.3
_CONCENTRATION = re.compile(r"(?:mol|g|U) ?/ ?[mdµμ]?[Ll]\b")
"""An AUC with such a unit is a drug's or a hormone's."""
_ONLY_ITS_VALUE = re.compile(r"\)?(?:(?: (?:of|for|in)(?: \w+){1,3})? was| of|:| ?=)? ?[\d.]+%?")


@screens_as(Performance, "out-of-range")
def impossible_scores(stated: Performance) -> Verdicts:
    """A column that is mostly impossible holds something other than what we took it for."""
    flags = (flag for flag in out_of_range(stated.case) if isinstance(flag, Flag))
    found = [(stated.rows[flag.row.position], key, flag) for flag in flags if flag.row for key in flag.values]
    found = [(row, key, flag) for row, key, flag in found if key in METRICS]
    impossible = Counter((row.source.where, key) for row, key, _ in found)
    printed = Counter((row.source.where, key) for row in stated.rows for key in row.scores)
    has_usual_auc = _has_usual_auc(stated)
    for row, key, flag in found:
        column = row.source.where, key
        if not _is_surely_a_score(row, key, has_usual_auc=has_usual_auc):
            continue
        if not row.is_in_table or 2 * impossible[column] <= printed[column]:
            yield _finding(row, flag, [key])
        else:
            yield row.doubt(
                f"the values of {row.label(key)} are not on its usual scale, and were not checked."
            )


def _is_surely_a_score(row: PerformanceRow, key: str, *, has_usual_auc: bool) -> bool:
    """An impossible value is likelier our misreading than a misprint, so the wording must leave no doubt.

    A bare 102 in a table may be a count, and a lone sensitivity of 1.5 in the text a ratio.
    """
    quote = row.sources_of([key])[0].quote
    if row.is_in_table:
        return not (quote.isdigit() or _CONCENTRATION.search(row.source.quote))
    has_company = any(LEAST_USUAL_SCORE <= score.value.value <= 1 for score in row.scores.values())
    names = [mention for mention in metric_mentions(quote) if mention.key == key]
    is_named = bool(names) and bool(_ONLY_ITS_VALUE.fullmatch(quote, names[-1].end))
    return has_company or (is_named and key in DISCRIMINATION and has_usual_auc)


def _has_usual_auc(stated: Performance) -> bool:
    """Or has no other. A paper on drug levels has many AUCs, and none on this scale."""
    aucs = [row.scores["auc"].value for row in stated.rows if "auc" in row.scores]
    return len(aucs) < 2 or any(map(METRICS["auc"].allows, aucs))


@screens_as(Performance, "auc-vs-operating-point")
def auc_and_cutoff(stated: Performance) -> Verdicts:
    keys = ("auc", "sensitivity", "specificity")
    for row, flag in _run(auc_vs_operating_point, stated):
        if not flag:
            yield row.held(keys)
        elif row.is_in_table:
            yield _finding(row, flag, keys)
        else:
            yield replace(_finding(row, flag, keys), severity=Severity.CONCERN)


@screens_as(Performance, "averages-inconsistent")
def mean_scores(stated: Performance) -> Verdicts:
    keys = ("accuracy", "sensitivity", "specificity")
    for row, flag in _run(averages_inconsistent, stated):
        if not flag:
            yield row.held(keys)
        elif row.has_own_events:
            yield _finding(row, flag, keys)
        else:
            yield row.doubt(f"the mean accuracy does not fit {row.cohort}, which may be the wrong sample.")


@screens_as(Performance, "ci-too-narrow")
def narrow_intervals(stated: Performance) -> Verdicts:
    """The spread of a mean over runs is narrow by nature, so means are left alone."""
    for row, flag in _run(ci_too_narrow, stated, lambda row: not row.may_be_means):
        if not flag:
            yield Held(row.held(["auc"]).source, 2)
        elif row.has_own_n:
            yield _finding(row, flag, ["auc"])
        else:
            yield row.doubt(
                f"an AUC’s interval is too narrow for {row.cohort}, which may be the wrong sample."
            )


def _run(
    rule: Callable[[Row, Case], RuleResult],
    stated: Performance,
    wanted: Callable[[PerformanceRow], bool] = bool,
) -> Iterator[tuple[PerformanceRow, Flag | None]]:
    """The rows that pass, with None, and those that no innocent reading excuses, with their flags."""
    flagged = 0
    for row, result in zip(stated.rows, stated.case.rows, strict=True):
        outcome = rule(result, stated.case) if wanted(row) and flagged < MOST_FLAGS else None
        if outcome is PASSED:
            yield row, None
        elif isinstance(outcome, Flag):
            flagged += 1
            if not outcome.readings:
                yield row, outcome


def _finding(row: PerformanceRow, flag: Flag, keys: Sequence[str]) -> Finding:
    return Finding(
        flag.severity, row.consequence, row.named(flag.message), row.sources_of(keys), flag.working, flag.ask
    )
