"""The matrix check on numbers typed into a calculator."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from mlappraise.base.errors import InputError
from mlappraise.rules.implied import Implied, implied_from
from mlappraise.rules.mismatch import Mismatch, diagnose
from mlappraise.rules.readings import Stance
from mlappraise.rules.reported import Reported, label_of, labels_of
from mlappraise.rules.table_wording import describe_count, describe_span
from mlappraise.study.metrics import METRICS, read_metrics
from mlappraise.study.printed import Printed

_ADVICE = "Check your typing. If the paper prints this, ask the authors to correct it."


@dataclass(frozen=True, slots=True)
class Check:
    consistent: bool | None
    """None if it could not be told."""
    meaning: str
    values: Mapping[str, Any]
    working: str = ""
    table: list[list[str]] = field(default_factory=list)


def check_typed_scores(
    texts: Mapping[str, str], cells: Mapping[str, int], n: int | None, events: int | None, stance: Stance
) -> Check:
    if n == 0:
        raise InputError("--n must be at least 1.")
    if n is not None and events is not None and events > n:
        raise InputError(f"There cannot be {events:,} events in {n:,} rows. {_ADVICE}")
    reported = Reported.exact({**_read_scores(texts), **cells}, n, events)
    if not reported.limits:
        raise InputError("Give at least one exact score or count, such as --sensitivity .87.")
    sizes = {"n": reported.n, "events": reported.events}
    fits = reported.fit()
    if fits and (implied := implied_from(reported)):
        return _consistent(implied, reported)
    if fits is False:
        return _mismatched(diagnose(reported, stance), stance)
    if reported.n is None:
        return Check(
            None, "Not checked. The numbers may fit some sample: give an exact --n to test them.", sizes
        )
    advice = "Give --events to narrow it." if reported.events is None else "Ask for the four counts."
    return Check(None, f"Not checked. The search reached its work limit. {advice}", sizes)


def _read_scores(texts: Mapping[str, str]) -> dict[str, Printed]:
    try:
        scores = {name: estimate.value for name, estimate in read_metrics(texts).items()}
    except ValidationError as error:
        problems = (f"{_option(str(found['loc'][0]))}: {found['ctx']['error']}" for found in error.errors())
        raise InputError(*problems) from error
    for name, score in scores.items():
        if not METRICS[name].allows(score):
            raise InputError(f"{_option(name)}: the {label_of(name)} cannot be {score}. {_ADVICE}")
    return scores


def _option(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _mismatched(mismatch: Mismatch, stance: Stance) -> Check:
    if stance.accepts_any(mismatch.readings):
        accepted = next(reading for reading in mismatch.readings if stance.accepts_any([reading]))
        values = {**mismatch.values, "explanations": [accepted.as_json()]}
        return Check(True, f"Consistent, given that {accepted.text}.", values, accepted.working)
    if mismatch.is_error:
        values = {**mismatch.values, "severity": "error"}
        return Check(False, f"Inconsistent. {mismatch.message}", values, mismatch.working)
    meaning = f"Queried. {mismatch.message}"
    if mismatch.readings:
        first = mismatch.readings[0].key
        meaning += (
            f" If the paper says so, add --explained-by {first}; if it rules that out, --ruled-out {first}."
        )
    return Check(False, meaning, {**mismatch.values, "severity": "concern"}, mismatch.working)


def _consistent(implied: Implied, reported: Reported) -> Check:
    names, is_cut = implied.not_rounded
    values = {
        "n": reported.n,
        "events": reported.events,
        "truncated": names if is_cut else [],
        "matrix": implied.matrix._asdict(),
        "unique": implied.is_unique,
        "cells": implied.cells,
        "implied": implied.left_out,
    }
    rows = [[label_of(name), describe_count(*span)] for name, span in implied.cells.items()]
    rows += [[f"implied {label_of(name)}", describe_span(*span)] for name, span in implied.left_out.items()]
    count = "One two-by-two table gives" if implied.is_unique else "Several two-by-two tables give"
    labels, verb = labels_of(names), "was" if len(names) == 1 else "were"
    if not names:
        allowance = "allowing for rounding"
    elif is_cut:
        allowance = f"but only if {labels} {verb} truncated (cut off) and not rounded"
    else:
        allowance = f"but only if {labels} {verb} rounded up by more than half a unit in the last digit"
    meaning = f"Consistent. {count} all these numbers, {allowance}."
    if not reported.could_clash and not names:
        meaning += " But so would any value of one score alone: give a second to test it."
    return Check(True, meaning, values, table=rows)
