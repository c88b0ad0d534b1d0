"""One thing to ask the reviewer."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from pydantic import BaseModel

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.base.errors import InputError, KeyPath
from mlappraise.base.yaml_edit import Changes, value_at
from mlappraise.study.findings import FindingDecision, listed_findings
from mlappraise.study.suggested import Hint, Passage, Suggested

_NOTHING_SUGGESTED = Suggested.model_construct()


class Choice(NamedTuple):
    value: str
    label: str
    key: str = ""
    """Its key in a terminal. Without one, it gets a digit."""
    follow_up: str = ""
    """Asks for the text that this choice needs, such as a reason."""
    passage: Passage | None = None
    short_label: str = ""
    """For a button, if the label goes on to explain itself."""
    opens: "Question | None" = None
    """Choosing it answers nothing: this is asked, and then its own question again."""
    is_complete_alone: bool = False
    """Its follow-up is asked, but it is saved without one too."""


class Line(NamedTuple):
    """Something that a question shows, to be confirmed with the rest."""

    label: str
    text: str
    passage: Passage | None = None
    excerpt: str = ""
    """The few words of the passage that give the text."""
    warning: str = ""
    choice: str = ""
    """The value of the choice that corrects it."""


class Offer(NamedTuple):
    """A value that counts for nothing until the reviewer takes it."""

    value: str
    source: str
    passage: Passage | None = None


class Edit(NamedTuple):
    changes: Changes
    go_to: str | None = None
    """The id, or the start of the id, of the question to ask next, if not the following one."""
    asks_all: bool = False
    """Go through the answered questions of that one's group too."""


class Remarks(NamedTuple):
    """The notes and page of a checklist answer."""

    note: str
    where: str
    private: str
    change: Callable[[str, str], Changes]
    """From a key of `REMARK_LABELS`, and its new text."""


REMARK_LABELS = {
    "note": "Note for the report and, unless all is well, the authors",
    "where": "Page or table",
    "private": "Private note, for you alone",
}
"""Each says who reads it. A note and its page go into the report, and into the comment on a shortfall."""


class Which(NamedTuple):
    """A reason's request for a few words that name what is meant."""

    prompt: str
    words: str
    part: str
    """The name of its remark."""


class Ticks(NamedTuple):
    """What can be ticked, in any number, to say why an answer finds fault."""

    choices: tuple[Choice, ...]
    ticked: tuple[str, ...]
    faults: tuple[str, ...]
    """The answers after which they are shown."""
    change: Callable[[str], Changes]
    """From the values that are now ticked, parted by commas."""
    preview: str
    """What the ticked reasons say to the authors, since a label may fit where its sentence does not."""
    which: Mapping[str, Which]
    """By reason, ticked or not."""
    change_which: Callable[[str, str], Changes]
    """From a reason, and its new words."""


TICKS_LABEL = "Tick what the letter should say"
WHICH_KEY = "t"


class Citation(BaseModel):
    """A passage that the reviewer has picked from the manuscript."""

    where: str = ""
    quote: str = ""


class Quoting(NamedTuple):
    """Any passage can be quoted for an answer that finds fault."""

    faults: tuple[str, ...]
    change: Callable[[Citation], Changes]


@dataclass(frozen=True)
class Question:
    id: str
    section: str
    text: str
    answer: Callable[[str, str], Edit]
    """From a value (empty to clear it) and the text of its follow-up. May raise InputError."""
    value: str = ""
    follow_up: str = ""
    """The text that was saved with its value, such as a rating's reason."""
    about: str = ""
    """What the question refers to, such as one result."""
    heading: str = ""
    """Its section without the checklist's title, for a page that shows one checklist."""
    hint: str = ""
    choices: Sequence[Choice] = ()
    """Without any, the answer is typed."""
    digits_for: str = ""
    """The value of the choice whose follow-up can be typed straight away, as a number."""
    lines: Sequence[Line] = ()
    help: Sequence[tuple[str, str]] = ()
    offers: Sequence[Offer] = ()
    passages: Sequence[Passage] | None = None
    """From the manuscript. Empty if it was searched and nothing was found."""
    hints: Sequence[Hint] = ()
    remarks: Remarks | None = None
    ticks: Ticks | None = None
    quoting: Quoting | None = None
    derived_from: str | None = None
    """Why it has its value without having been answered. The reviewer can overrule it."""
    settled: bool = False
    """It needs no attention even without a value."""
    applies: bool = True
    """False for an item that an earlier answer has switched off."""
    group: str = ""
    """After a question, the blanks of every group that its own starts with are asked, settled or not."""
    repeats: bool = False
    """Declining it is not stored, so it stays open and does not count towards progress."""
    quick: bool = False
    critical: bool = False
    together: str = ""
    """Shared by the questions of one screen, whose proposals can be confirmed at once."""
    title: str = ""
    """A few words for its row on such a screen."""
    search: str = ""
    """For something that was not found: the words, parted by commas, with which to look again."""

    @property
    def proposal(self) -> Offer | None:
        """The offer that confirming its screen would take."""
        whole = {choice.value for choice in self.choices if not choice.follow_up}
        return next((offer for offer in self.offers if offer.value in whole), None) if self.is_open else None

    @property
    def shown_ticks(self) -> Ticks | None:
        return self.ticks if self.ticks and self.value in self.ticks.faults else None

    @property
    def takes_quotes(self) -> bool:
        return bool(self.quoting and self.value in self.quoting.faults)

    def remark_changes(self, name: str, text: str) -> Changes:
        """`name` is a key of `REMARK_LABELS`, `ticks`, a `Which`'s part, or `quote`: a `Citation` in JSON."""
        if name == "ticks" and self.ticks:
            return self.ticks.change(text)
        if self.ticks and (reasons := [id for id, which in self.ticks.which.items() if which.part == name]):
            return self.ticks.change_which(reasons[0], text)
        if name == "quote" and self.quoting and self.takes_quotes:
            return self.quoting.change(Citation.model_validate_json(text))
        if name not in REMARK_LABELS or not self.remarks:
            raise InputError("This question takes no such remark.")
        return self.remarks.change(name, text.strip())

    @property
    def is_open(self) -> bool:
        return not (self.value or self.settled)

    def label_of(self, value: str, *, short: bool = False) -> str:
        choice = next((choice for choice in self.choices if choice.value == value), Choice(value, value))
        return (short and choice.short_label) or choice.label


@dataclass(frozen=True)
class ReviewState:
    """What the questions are made from."""

    tree: dict[str, Any]
    appraisal: Appraisal

    @property
    def suggested(self) -> Suggested:
        return self.appraisal.study.suggested or _NOTHING_SUGGESTED

    def hints_for(self, core_ids: Collection[str]) -> list[Hint]:
        """What screening has to say on these core items, unless the reviewer rejected it."""
        return [hint for hint in self._hints if hint.item in core_ids]

    @cached_property
    def _hints(self) -> list[Hint]:
        listed = listed_findings(self.appraisal.study)
        found = (
            entry.finding for entry in listed if not entry.gone and entry.decision != FindingDecision.REJECTED
        )
        return [*self.suggested.hints, *(finding.as_hint() for finding in found)]

    def typed(self, key: KeyPath) -> str:
        value = value_at(self.tree, key)
        if isinstance(value, list):
            return ", ".join(map(str, value))
        return value if isinstance(value, str) else ""

    def offers_for(self, name: str) -> list[Offer]:
        return [
            Offer(fact.value, "the manuscript", fact) for fact in self.suggested.facts if fact.key == name
        ]

    def fact(self, key: KeyPath, section: str, text: str, **details: Any) -> Question:
        """A question whose answer is the value at one key."""
        name = dotted(key)
        defaults: dict[str, Any] = {
            "answer": lambda value, _: Edit({key: value}),
            "value": self.typed(key),
            "offers": self.offers_for(name),
        }
        return Question(name, section, text, **defaults | details)


def dotted(key: KeyPath) -> str:
    return ".".join(map(str, key))


YES_OR_NO = (Choice("yes", "Yes", "y"), Choice("no", "No", "n"))
