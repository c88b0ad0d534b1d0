"""What a review's own columns and labels say about whether, and with what, a result may be pooled."""

import math
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from mlappraise.base.words import words_of

_ANALYSIS = re.compile(
    r"(?:index |diagnostic |screening |prediction |risk )?"
    r"(?:test|assay|score|tool|instrument|modality|(?:bio)?marker|reader|version|feature set)(?: name| type)?"
    r"|(?:\w+ )?(?:horizon|time ?(?:point|frame)|window|lead time|follow ?up)(?: \w+){0,2}|t val"
)
_INCLUSION = re.compile(
    r"(?P<verb>in|ex)clu(?:ded?|sion)"
    r"(?: (?:in|into|from|for) (?:the )?(?:meta ?analysis|ma|analysis|pool(?:ing)?|synthesis|review))?"
)
_YES, _NO = ("yes", "y", "1", "true", "x"), ("no", "n", "0", "false")
_EVERYONE = re.compile(
    r"(?:all|overall|whole|entire|total|full|combined|pooled)(?: study)?"
    r"(?: (?:cohorts?|samples?|population|patients|participants|subjects|sites|centres|centers|data ?set))?"
)
_EVENTS = r"(?: (?:number of )?(?:events|deaths|cases|outcomes))?(?: n| [oe])?"
_RISK = r" (?:risk|probability|proportion|(?:event |mortality )?rate|mortality|incidence)(?: p[oe])?"
_CALIBRATION = {
    "observed": rf"(?:n )?(?:o|obs|observed){_EVENTS}",
    "expected": rf"(?:n )?(?:e|exp|expected|predicted){_EVENTS}",
    "observed_risk": rf"p ?o|observed{_RISK}",
    "expected_risk": rf"p ?e|(?:mean |average )?(?:expected|predicted){_RISK}",
}


class CalibrationFigures(NamedTuple):
    observed: float | None = None
    expected: float | None = None
    observed_risk: float | None = None
    expected_risk: float | None = None


def calibration_columns(covariates: Mapping[str, str]) -> dict[str, str]:
    """By field of `CalibrationFigures`, the header that holds it, such as `Expected events` or `Pe`."""
    return {field: header for header in sorted(covariates) if (field := _calibration_field(header))}


def calibration_figures(covariates: Mapping[str, str], events: int | None) -> CalibrationFigures:
    """A risk is a fraction, unless its cell or header has a % sign. No count has one.

    `1,250` has two readings, a thousand times apart. Expected events take that nearer to the observed ones.
    """
    figures: dict[str, list[float]] = {}
    for field, header in calibration_columns(covariates).items():
        is_percentage = "%" in header + covariates[header]
        name = f"{field.removesuffix('_risk')}_risk" if is_percentage else field
        numbers = [number / 100 if is_percentage else number for number in _readings(covariates[header])]
        if numbers := [number for number in numbers if number < 1 or not name.endswith("_risk")]:
            figures[name] = numbers
    chosen = {
        name: min(numbers) if name.endswith("_risk") else max(numbers) for name, numbers in figures.items()
    }
    if "expected" in figures:
        observed = chosen.get("observed", events or 0) + 1
        chosen["expected"] = min(
            figures["expected"], key=lambda number: abs(math.log((number + 1) / observed))
        )
    return CalibrationFigures(**chosen)


def _readings(cell: str) -> list[float]:
    """With a decimal point, and with a decimal comma."""
    text = re.sub(r"[\s%'’]", "", cell[:40])
    return [
        float(text.replace(group, "").replace(point, "."))
        for group, point in (",.", ".,")
        if re.fullmatch(
            rf"(?=.?[0-9])(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{3}})+)(?:[{point}][0-9]+)?", text
        )
    ]


@lru_cache(maxsize=256)
def _calibration_field(header: str) -> str | None:
    words = _words(header)
    return next((field for field, pattern in _CALIBRATION.items() if re.fullmatch(pattern, words)), None)


def names_analysis(header: str) -> bool:
    """True of `Index test` or `Horizon (years)`, in which results on the same people may differ."""
    return bool(_ANALYSIS.fullmatch(_words(header)))


def excluding_column(covariates: Mapping[str, str]) -> str | None:
    """The header by which the reviewer left a result out, as with `no` under `Include in meta-analysis`."""
    for header, cell in sorted(covariates.items()):
        match = _INCLUSION.fullmatch(_words(header))
        if match and _words(cell) in (*(_NO if match["verb"] == "in" else _YES), "exclude", "excluded"):
            return header
    return None


def names_everyone(name: str) -> bool:
    """True of `Whole cohort` or `All patients`."""
    return bool(_EVERYONE.fullmatch(_words(name)))


def _words(text: str) -> str:
    return " ".join(words_of(text[:100]))
