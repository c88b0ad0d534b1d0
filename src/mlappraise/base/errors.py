"""The one error that a person is meant to read."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

KeyPath = tuple[str | int, ...]
"""The keys and list positions that lead to a value in a YAML file."""

MAX_SHOWN_PROBLEMS = 50


@dataclass(frozen=True, slots=True)
class Problem:
    cause: str
    suggestion: str = ""
    line: int | None = None
    key: KeyPath = ()

    def __str__(self) -> str:
        return f"{self.cause} {self.suggestion}".strip()


class InputError(Exception):
    """Something the person can put right. Interfaces show it without a traceback."""

    def __init__(self, *problems: Problem | str, source: Path | str | None = None) -> None:
        super().__init__(*problems)
        self.problems = tuple(Problem(given) if isinstance(given, str) else given for given in problems)
        self.source = source

    def __str__(self) -> str:
        lines = [self._describe(problem) for problem in self.problems[:MAX_SHOWN_PROBLEMS]]
        if len(self.problems) > MAX_SHOWN_PROBLEMS:
            lines.append(f"… and {len(self.problems) - MAX_SHOWN_PROBLEMS} more.")
        return "\n".join(lines)

    @property
    def causes(self) -> str:
        """On one line, without the file and its line numbers."""
        return " ".join(map(str, self.problems))

    def _describe(self, problem: Problem) -> str:
        place = [str(self.source or ""), f"line {problem.line}" if problem.line else ""]
        return ": ".join(filter(None, [", ".join(filter(None, place)), str(problem)]))


class InputWarning(UserWarning):
    """The input was read, but perhaps not as its writer meant."""


def suggest(word: str, choices: Iterable[str]) -> str:
    """The nearest choice as a question, or else the first few of them."""
    from difflib import get_close_matches

    by_lower = {choice.lower(): choice for choice in choices}
    if nearest := get_close_matches(word.lower()[:80], by_lower, n=1):
        return f'Did you mean "{by_lower[nearest[0]]}"?'
    names = list(by_lower.values())
    return f"Use one of: {', '.join(names[:16])}{', …' if len(names) > 16 else '.'}" if names else ""
