"""A survey's timestamps, in whichever order its country writes a date."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

_TIME = re.compile(
    r"([0-9]{1,4})([-/.]) ?([0-9]{1,2})[-/.] ?([0-9]{1,4})\.?"
    r"(?:[T, ]+([0-9]{1,2})[:.]([0-9]{2})(?:[:.]([0-9]{2}))?\s*(?:([ap])\.? ?m)?)?",
    re.IGNORECASE,
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_WORDED_DATE = re.compile(
    rf"^(?:[a-z]+, )?(?:{_MONTH} ([0-9]{{1,2}})|([0-9]{{1,2}})[ -]{_MONTH})"
    rf",?[ -]([0-9]{{4}}|[0-9]{{2}})\b(?: at)?",
    re.IGNORECASE | re.ASCII,
)
_DAYS_IN_EXCEL = re.compile(r"[45][0-9]{4}(?:[.,][0-9]+)?")
"""A date's cell that has lost its format holds the days since `_DAY_ZERO`."""
_DAY_ZERO = datetime(1899, 12, 30)


def read_times(cells: Sequence[str]) -> list[str]:
    """Each as `2024-05-01T15:08:44`, or "" if it is no time. A zone is ignored, as one export has but one.

    `1/5/2024` is read whichever way makes dates of most cells and, after that, keeps them closest together.
    """
    readings = [[_time(cell, day_first) for cell in cells] for day_first in (False, True)]
    return [time.isoformat() if time else "" for time in min(readings, key=_implausibility)]


def _implausibility(times: Sequence[datetime | None]) -> tuple[int, float]:
    known = [time for time in times if time]
    return -len(known), (max(known) - min(known)).total_seconds() if known else 0


def _in_digits(date: re.Match[str]) -> str:
    """`13.5.2024` for `May 13, 2024` and `13 May 2024`."""
    month = (date[1] or date[4]).lower()
    return f"{date[2] or date[3]}.{_MONTHS.index(month) + 1}.{date[5]}"


def _time(cell: str, day_first: bool) -> datetime | None:
    if _DAYS_IN_EXCEL.fullmatch(cell):
        return _DAY_ZERO + timedelta(seconds=round(float(cell.replace(",", ".")) * 24 * 3600))
    if not (match := _TIME.match(_WORDED_DATE.sub(_in_digits, cell))):
        return None
    first, separator, second, third, hour, minute, seconds, half = match.groups("0")
    if len(first) == 4:
        year, month, day = first, second, third
    else:
        year, month, day = (third, second, first) if day_first or separator == "." else (third, first, second)
    hours = int(hour) if half == "0" else int(hour) % 12 + (12 if half in "pP" else 0)
    try:
        return datetime(
            int(year.rjust(3, "0").rjust(4, "2")), int(month), int(day), hours, int(minute), int(seconds)
        )
    except ValueError:
        return None
