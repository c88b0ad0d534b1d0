"""The performance measures that a result can hold, and how their values are read."""

import math
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from mlappraise.base.model import several_errors
from mlappraise.study.notation import (
    USUAL_LEVEL,
    Limits,
    Notation,
    Spread,
    is_fraction,
    plain_text,
    read_limits,
    read_notation,
    spread_of,
)
from mlappraise.study.printed import (
    Printed,
    read_coefficient,
    read_count,
    read_number,
    read_proportion,
    read_quantity,
)


@dataclass(frozen=True, slots=True)
class Metric:
    label: str
    read: Callable[[str], Printed] = read_proportion
    lowest: float = 0
    highest: float = 1

    def allows(self, number: Printed) -> bool:
        # Rounding never carries a possible value past a limit, so the printed value itself decides.
        above = number.value > self.highest and number.relation != "<"
        below = number.value < self.lowest and number.relation != ">"
        return not (above or below)


METRICS = {
    "auc": Metric("AUC"),
    "c_index": Metric("C-index"),
    "auprc": Metric("AUPRC"),
    "sensitivity": Metric("sensitivity"),
    "specificity": Metric("specificity"),
    "ppv": Metric("PPV"),
    "npv": Metric("NPV"),
    "accuracy": Metric("accuracy"),
    "balanced_accuracy": Metric("balanced accuracy"),
    "f1": Metric("F1"),
    "mcc": Metric("MCC", read_coefficient, -1),
    "kappa": Metric("kappa", read_coefficient, -1),
    "lr_positive": Metric("LR+", read_quantity, 0, math.inf),
    "lr_negative": Metric("LR−", read_quantity, 0, math.inf),
    # Summed over classes, as Brier defined it, the score reaches 2.
    "brier": Metric("Brier score", read_coefficient, 0, 2),
    "calibration_slope": Metric("calibration slope", read_number, -math.inf, math.inf),
    "calibration_intercept": Metric("calibration intercept", read_number, -math.inf, math.inf),
    "oe_ratio": Metric("O/E ratio", read_number, 0, math.inf),
    "r": Metric("r", read_coefficient, -1),
    "r2": Metric("R²", read_coefficient, -math.inf),
    "d": Metric("d", read_number, -math.inf, math.inf),
    "rmse": Metric("RMSE", read_quantity, 0, math.inf),
    "mae": Metric("MAE", read_quantity, 0, math.inf),
}
METRIC_KEYS = {
    f"{name}_{part}".removesuffix("_value"): (name, part)
    for name in METRICS
    for part in ("value", "ci", "se", "sd")
}
"""Every metric key of a result, such as `auc_ci`, with its metric and its field of `Estimate`."""

SHARES = frozenset(name for name, metric in METRICS.items() if metric.read is read_proportion)
"""The metrics that are printed as a fraction or as a percentage."""
DISCRIMINATION = ("auc", "c_index")
SAME_SCALE = SHARES.difference(DISCRIMINATION)
"""A paper prints these all as fractions or all as percentages, whatever it does with its AUC."""
CELLS_BEHIND = {
    "sensitivity": ("tp", "fn"),
    "specificity": ("tn", "fp"),
    "ppv": ("tp", "fp"),
    "npv": ("tn", "fn"),
}
"""The two cells of the two-by-two table that each rate is made of: those counted, and the others."""
_PLAIN_NUMBER = re.compile(r"[0-9.]+%?")
_FRACTION = re.compile(r"0?[.,·][0-9]+(?![0-9]| ?%)")


class OtherInterval(NamedTuple):
    """A confidence interval at a level other than 95%, which must never pass for one."""

    level: str
    low: Printed
    high: Printed

    def __str__(self) -> str:
        return f"{self.level}% CI {self.low} to {self.high}"


class Estimate(NamedTuple):
    value: Printed
    ci: tuple[Printed, Printed] | None = None
    se: Printed | None = None
    sd: Printed | None = None
    other_ci: OtherInterval | None = None

    @property
    def limits(self) -> tuple[Printed, Printed] | None:
        """Of its interval, whatever the level."""
        return self.other_ci[1:] if self.other_ci else self.ci

    @property
    def in_full(self) -> str:
        """With all that is known beside it, as it can be typed: `0.85 (0.81 to 0.89; SE 0.02)`."""
        interval = f"{self.ci[0]} to {self.ci[1]}" if self.ci else self.other_ci and str(self.other_ci)
        spreads = [f"{name} {size}" for name, size in (("SE", self.se), ("SD", self.sd)) if size]
        beside = "; ".join(filter(None, (interval, *spreads)))
        return f"{self.value} ({beside})" if beside else str(self.value)

    def __str__(self) -> str:
        if self.ci:
            return f"{self.value} (95% CI {self.ci[0]} to {self.ci[1]})"
        if self.other_ci:
            return f"{self.value} ({self.other_ci})"
        if self.se or self.sd:
            return f"{self.value} (SE {self.se})" if self.se else f"{self.value} (SD {self.sd})"
        return str(self.value)


def read_metrics(texts: Mapping[str, Any], *, among_fractions: bool = False) -> dict[str, Estimate]:
    """A result's metric keys as estimates. Raises one error that lists every bad key."""
    estimates: dict[str, Estimate] = {}
    errors: list[tuple[str, ValueError]] = []
    bare_percentage = False
    spreads = []
    for key, text in texts.items():
        if key not in METRICS:
            spreads.append((key, text))
            continue
        if type(text) is str and (fraction := _plain_fraction(key, text)):
            estimates[key] = fraction
            continue
        try:
            text = single_value(text)
            if not _PLAIN_NUMBER.fullmatch(text):
                beside = typed_metric(key, text, in_file=True)
                text = beside.pop(key)
                spreads += beside.items()
            try:
                value = METRICS[key].read(text)
            except ValueError:
                # Beside other fractions, 1.04 is no percentage but an impossible value.
                if key not in SHARES or not (among_fractions or _has_fraction(texts)):
                    raise
                value = read_number(text)
        except ValueError as error:
            errors.append((key, error))
            continue
        estimates[key] = Estimate(value)
        was_given_its_sign = value.is_percentage and not text.rstrip().endswith(("%", "％"))
        bare_percentage |= was_given_its_sign and key in SAME_SCALE
    if bare_percentage:
        errors += _fractions_among_percentages(estimates)
    for key, text in spreads:
        name, part = METRIC_KEYS[key]
        try:
            if name not in texts:
                raise ValueError(f'There is no "{name}" for it to belong to. Add "{name}: …".')
            if name in estimates:
                estimates[name] = _with_spread(estimates[name], name, part, text)
        except ValueError as error:
            errors.append((key, error))
    if errors:
        raise several_errors(errors)
    return estimates


@lru_cache(maxsize=8192)
def _plain_fraction(name: str, text: str) -> Estimate | None:
    """Of a text such as `0.85`, as most values are, which no other key of its result can alter."""
    if re.fullmatch(r"0?\.[0-9]{1,6}", text):
        with suppress(ValueError):
            return Estimate(METRICS[name].read(text))
    return None


def _has_fraction(texts: Mapping[str, Any]) -> bool:
    return any(_FRACTION.match(str(texts.get(name))) for name in SAME_SCALE)


def metric_keys(estimates: Mapping[str, Estimate]) -> dict[str, Any]:
    """The keys of a study file from which `read_metrics` gives these estimates."""
    keys: dict[str, Any] = {}
    for name, (value, ci, se, sd, other_ci) in estimates.items():
        limits = [limit.text for limit in ci] if ci else other_ci and str(other_ci)
        spreads = {"ci": limits, "se": se and se.text, "sd": sd and sd.text}
        keys |= {name: value.text} | {f"{name}_{part}": size for part, size in spreads.items() if size}
    if not _has_fraction(keys):
        for name, (value, *_) in estimates.items():
            if name in SHARES and value.value > 1 and not value.is_percentage:
                # On its own it would be ambiguous, and its spread would be read on the wrong scale.
                keys = {key: text for key, text in keys.items() if METRIC_KEYS[key][0] != name}
                keys[name] = f"{value.value * 100:.{max(value.decimals - 2, 0)}f}%"
    return keys


def cells_behind(name: str, notation: Notation) -> dict[str, int]:
    """A sensitivity printed as `94% (31/33)` gives tp 31 and fn 2."""
    right, total = notation.fraction or (1, 0)
    is_usable = name in CELLS_BEHIND and right <= total
    return dict(zip(CELLS_BEHIND[name], (right, total - right), strict=True)) if is_usable else {}


def typed_cells(texts: Mapping[str, Any]) -> dict[str, str]:
    """The cells that a result's rates give, as `sensitivity: 94% (31/33)` does, and that it has no key for.

    Raises an error if a cell is given twice and differently, since either count could be the right one.
    """
    cells: dict[str, str] = {}
    for name in CELLS_BEHIND:
        if (text := texts.get(name)) is None:
            continue
        notation = isinstance(text, str) and not _PLAIN_NUMBER.fullmatch(text) and _typed_notation(text)
        for cell, count in cells_behind(name, notation).items() if notation else ():
            other = texts.get(cell) or cells.setdefault(cell, str(count))
            with suppress(ValueError):  # A count that cannot be read has an error of its own.
                other = read_count(single_value(other))
            if isinstance(other, int) and other != count:
                raise several_errors([(name, ValueError(cell_conflict(cell, count, other)))])
    return cells


def cell_conflict(cell: str, count: int, other: int) -> str:
    return (
        f"Its counts make {cell.upper()} {count}, and this result also has {cell.upper()} {other}. "
        "Correct one, or leave these counts out if the paper prints both."
    )


def typed_metric(name: str, text: str, *, in_file: bool = False) -> dict[str, Any]:
    """The keys that `0.85 (0.80–0.90)` or `0.85 ± 0.02` stands for. Other text is left for its reader."""
    with suppress(ValueError):
        read_number(text)
        return {name: text}
    if not (notation := _typed_notation(text)):
        if is_fraction(text):
            raise ValueError("Write the score as it is printed, with its counts after it: 94% (31/33).")
        return {name: text}
    unnamed = notation.remark or notation.bracketed
    # Format 1 takes any two numbers in brackets for limits, even the 2 and 5 of `85 (2,5)`.
    if in_file and unnamed and not notation.limits and (limits := read_limits(unnamed)):
        notation, unnamed = replace(notation, limits=limits, bracketed=None), None
    spread = spread_of(notation)
    if unnamed:
        raise ValueError(
            f'It is not clear what "{unnamed[:40]}" is. '
            "Write 0.85 (0.80 to 0.90) for an interval, or 0.85 (SD 0.02), or 0.85 (SE 0.02)."
        )
    if notation.limits and "ci" not in spread:
        raise ValueError(
            "A range is no confidence interval, and a study file has no key for it. Leave it out."
        )
    if notation.fraction and notation.fraction[0] > notation.fraction[1]:
        raise ValueError("The first count is greater than the second. Write them as in 94% (31/33).")
    return {name: notation.value} | {f"{name}_{part}": size for part, size in spread.items()}


def _typed_notation(text: str) -> Notation | None:
    """In an answer, unlike a table, the dash of `- 0.12` can only be a sign."""
    return read_notation(re.sub(r"^([<>=≤≥~≈ ]*[-–+]) ", r"\1", plain_text(text)))


def _with_spread(estimate: Estimate, name: str, part: str, text: Any) -> Estimate:
    value, ci, se, sd, other_ci = estimate
    if part == "se":
        return Estimate(value, ci, _read_spread(text, name, value), sd, other_ci)
    if part == "sd":
        return Estimate(value, ci, se, _read_spread(text, name, value), other_ci)
    limits = _limits_in(text)
    low, high = _read_interval(limits, value)
    if limits.level in (None, USUAL_LEVEL):
        return Estimate(value, (low, high), se, sd)
    return Estimate(value, None, se, sd, OtherInterval(limits.level or "", low, high))


def single_value(text: Any) -> str:
    if isinstance(text, list | dict) or text is None:
        raise ValueError("This should be one number.")
    return str(text)


def _fractions_among_percentages(estimates: Mapping[str, Estimate]) -> list[tuple[str, ValueError]]:
    advice = (
        'Beside bare percentages, "{0}" could be {0}% or {1:g}%. Write the one you mean, with its % sign.'
    )
    return [
        (name, ValueError(advice.format(value, value.value * 100)))
        for name, (value, *_) in estimates.items()
        if name in SAME_SCALE and not value.is_percentage and value.value > 0
    ]


def _on_scale_of(estimate: Printed, text: Any) -> Printed:
    number = read_number(single_value(text))
    return number.as_percentage() if estimate.is_percentage else number


def _read_spread(text: Any, name: str, estimate: Printed) -> Printed:
    """One typed on the other scale would make an honest interval look far too narrow, or too wide."""
    bare = read_number(single_value(text))
    is_off_scale = 0 < bare.value < 0.1 if estimate.is_percentage else bare.value > 1 == METRICS[name].highest
    if is_off_scale and not bare.is_percentage:
        percentages = f"{bare}% or {bare.value * 100:g}%" if estimate.is_percentage else f"{bare}%"
        raise ValueError(f'Beside {estimate}, "{bare}" is ambiguous. Write it with its sign: {percentages}.')
    return _on_scale_of(estimate, text)


def _limits_in(texts: Any) -> Limits:
    if isinstance(texts, list) and len(texts) == 1:
        texts = texts[0]
    if isinstance(texts, list | tuple) and len(texts) == 2:
        return Limits(single_value(texts[0]), single_value(texts[1]))
    limits = read_limits(texts) if isinstance(texts, str) else None
    if not limits or limits.kind is Spread.RANGE:
        raise ValueError('Write the two limits as [0.80, 0.90]. Quote a limit with a decimal comma: "0,80".')
    return limits


def _read_interval(limits: Limits, estimate: Printed) -> tuple[Printed, Printed]:
    low, high = _on_scale_of(estimate, limits[0]), _on_scale_of(estimate, limits[1])
    if "%" in str(limits[1]) and low.value >= 1:
        low = low.as_percentage()
    # Limits typed on the other scale would otherwise be held against the paper.
    factor = 100 if estimate.is_percentage else 0.01
    far_off = high.value < estimate.value / 10 or low.value > estimate.value * 10 > 0
    if far_off and low.low * factor <= estimate.value <= high.high * factor and "%" not in str(limits):
        raise ValueError(f"These limits are not on the scale of {estimate}. Write all three alike.")
    return (high, low) if low.value >= estimate.value >= high.value else (low, high)
