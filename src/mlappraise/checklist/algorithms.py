"""What to know of each family of algorithms, found from the name that a paper gives it."""

import re
from dataclasses import dataclass
from functools import cache

from mlappraise.base.files import DATA_FOLDER
from mlappraise.base.yaml_tree import parse_tree

GUIDANCE_FILE = DATA_FOLDER / "checklists" / "guidance" / "algorithms.yaml"


@dataclass(frozen=True, slots=True)
class Guidance:
    name: str
    description: str
    strengths: tuple[str, ...]
    weaknesses: tuple[str, ...]
    check: tuple[str, ...]


@cache
def _families() -> list[tuple[re.Pattern[str], Guidance]]:
    return [
        (
            re.compile(rf"\b(?:{'|'.join(entry['spellings'])})s?\b"),
            Guidance(
                entry["name"],
                entry["description"],
                tuple(entry["strengths"]),
                tuple(entry["weaknesses"]),
                tuple(entry["check"]),
            ),
        )
        for entry in parse_tree(GUIDANCE_FILE.read_text(encoding="utf-8"))[0]
    ]


def guidance_for(algorithm: str | None) -> list[Guidance]:
    """One entry for each family that the text names, in its order."""
    if not algorithm:
        return []
    text = re.sub(r"[\s_–‐-]+", " ", algorithm.lower())
    found = []
    for pattern, guidance in _families():
        if match := pattern.search(text):
            found.append((match.start(), guidance))
            # Narrow families come first, so that "boosted decision trees" is not also a decision tree.
            text = pattern.sub(lambda name: "." * len(name[0]), text)
    return [guidance for _, guidance in sorted(found, key=lambda entry: entry[0])]
