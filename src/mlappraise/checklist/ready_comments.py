"""The library of finished comments. The file's opening lines say what each key means."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from mlappraise.base.files import DATA_FOLDER
from mlappraise.base.yaml_tree import parse_tree
from mlappraise.study.comments import CommentLevel

LIBRARY_FILE = DATA_FOLDER / "checklists" / "guidance" / "comments.yaml"
_USUAL_SECTIONS = "abstract, results, methods, discussion"


@dataclass(frozen=True, slots=True)
class ReadyComment:
    id: str
    group: str
    heading: str
    text: str
    level: CommentLevel
    item: str | None
    cues: tuple[str, ...]
    sections: tuple[str, ...]
    absent: tuple[str, ...]
    when: str | None
    said: tuple[str, ...]
    weight: int

    @property
    def rank(self) -> tuple[int, bool]:
        """Sorts first those most likely to be true, and of those the major ones."""
        return -self.weight, self.level is not CommentLevel.MAJOR


@cache
def ready_comments() -> tuple[ReadyComment, ...]:
    """In the file's order, group by group."""
    groups = parse_tree(LIBRARY_FILE.read_text(encoding="utf-8"))[0]
    return tuple(_comment(group, entry) for group, entries in groups.items() for entry in entries)


def _comment(group: str, entry: dict[str, Any]) -> ReadyComment:
    return ReadyComment(
        id=entry["id"],
        group=group,
        heading=entry["heading"],
        text=entry["text"],
        level=CommentLevel(entry["level"]),
        item=entry.get("item"),
        cues=tuple(entry.get("cues", ())),
        sections=_listed(entry.get("in", _USUAL_SECTIONS)),
        absent=_listed(entry.get("absent")),
        when=entry.get("when"),
        said=_listed(entry.get("said")),
        weight=int(entry.get("weight", 1)),
    )


def _listed(text: str | None) -> tuple[str, ...]:
    return tuple(text.split(", ")) if text else ()
