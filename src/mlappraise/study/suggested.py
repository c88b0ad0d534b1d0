"""What drafting found in a manuscript. None of it counts until the reviewer confirms it."""

import re
from collections.abc import Iterable
from enum import StrEnum
from itertools import chain, zip_longest
from typing import Any, Literal

from pydantic import Field

from mlappraise.base.digests import short_digest
from mlappraise.base.model import FileModel, Word
from mlappraise.study.stages import Stage, split_stage


class Topic(StrEnum):
    """What a paper may report."""

    CALIBRATION = "calibration"
    INTERVALS = "intervals"
    MISSING = "missing"
    TUNING = "tuning"
    REBALANCING = "rebalancing"
    CODE = "code"
    DATA = "data"
    DECISION_CURVE = "decision_curve"
    SAMPLE_SIZE = "sample_size"
    BASELINE = "baseline"
    SUBGROUPS = "subgroups"
    MODEL = "model"


class Trait(Word):
    """What a study may have, and some questions apply only if it does."""

    IMPUTATION = "imputation"
    REBALANCING = "rebalancing"
    SELECTION = "selection"
    TUNING = "tuning"
    SEVERAL_ROWS = "several-rows"
    FOLLOW_UP = "follow-up"
    REPEATED_PREDICTIONS = "repeated-predictions"
    CASE_CONTROL = "case-control"
    JUDGED_OUTCOME = "judged-outcome"


TOPIC_OF_ITEM = {
    "enough-data": Topic.SAMPLE_SIZE,
    "imbalance-handled": Topic.REBALANCING,
    "simple-baseline": Topic.BASELINE,
    "missing-handled": Topic.MISSING,
    "tuning-described": Topic.TUNING,
    "intervals": Topic.INTERVALS,
    "calibration": Topic.CALIBRATION,
    "subgroups": Topic.SUBGROUPS,
    "clinical-benefit": Topic.DECISION_CURVE,
    "code-available": Topic.CODE,
    "data-available": Topic.DATA,
    "model-available": Topic.MODEL,
}
"""The core items that a topic's quotation answers."""


class Passage(FileModel):
    quote: str
    page: int | None = None
    file: str | None = Field(
        default=None, description="A supplement's file name; left out for the manuscript."
    )
    marks: str | None = Field(default=None, description="The places of its numbers or words, for Show.")


class ItemPassage(Passage):
    items: dict[str, int] = Field(description="The core items that it bears on, with its rank for each.")


class SuggestedFact(Passage):
    key: str = Field(description="The study key that it would set, with dots: reference_standard.kappa.")
    value: str


class SuggestedSample(Passage):
    n: str
    events: str | None = None
    name: str | None = Field(default=None, description="What the paper calls these rows, such as training.")
    role: str | None = Field(default=None, description="all, training, test, external and so on.")
    part_of: str | None = Field(default=None, description="The n of the sample that these rows are part of.")

    @property
    def is_whole(self) -> bool:
        return self.role == "all"

    @property
    def stage(self) -> Stage | None:
        """A draft of 0.1.0 gives its samples a name and no role."""
        return split_stage((self.role or self.name or "").lower())[0]

    @property
    def paper_name(self) -> str:
        """`Discovery cohort` as printed, and `test set` for a bare `test`. Empty if it has no role."""
        if self.is_whole:
            return "whole sample"
        name = self.name if self.name and self.stage else ""
        return f"{name} set" if name.islower() and " " not in name else name


class SuggestedModel(Passage):
    name: str = Field(description="As printed.")
    role: str = Field(description="main or comparator.")


def lists_settings(model: str) -> bool:
    """Whether a drafted name is none: a table's row may be headed `depth = 3; trees = 500`."""
    return bool(re.search(r"[=;]|.{60}", model))


class SuggestedResult(Passage):
    values: dict[str, Any] = Field(description="Keys of a result, as they would be written under results.")
    corrected: dict[str, str] | None = Field(
        default=None, description="What the reviewer has changed on its card, by part."
    )


class Hint(Passage):
    """Wording or numbers that deserve a look, put as a question."""

    question: str
    item: str | None = Field(default=None, description="The core checklist item that it bears on.")


class Consequence(Word):
    """What a finding's number bears on, the weightiest first."""

    HEADLINE = "headline"
    """The main result, its sample, or anything else in the abstract."""
    RESULT = "result"
    """Another score, a cohort's size, or an effect estimate."""
    DETAIL = "detail"
    """A cell of a descriptive table, or a count in the text."""
    TRIVIAL = "trivial"
    """A last digit that changes nothing. These are gathered into one finding."""

    def rank(self) -> int:
        """0 for the weightiest. Order by this, since the words themselves compare by the alphabet."""
        return list(Consequence).index(self)


class FindingPlace(Passage):
    where: str | None = Field(default=None, description="The table or section.")

    def cited(self, page_word: str = "p.") -> str:
        """`Table 2, p. 5`. A supplement's file name is the reviewer's own, so it is left out."""
        part = re.sub(r"(?:^|, )p\. \d+$", "", self.where or "")
        page = f"{page_word} {self.page}" if self.page else ""
        return ", ".join(filter(None, (self.file and "Supplement", part, page)))


class SuggestedFinding(FileModel):
    """Numbers in the manuscript that do not agree, or a question about its design."""

    rule: str
    severity: Literal["error", "concern", "note"]
    consequence: Consequence = Field(description="What the number bears on.")
    message: str
    working: str = ""
    ask: str = Field(default="", description="The request to put to the authors.")
    item: str | None = Field(default=None, description="The core checklist item that it bears on.")
    places: tuple[FindingPlace, ...] = Field(min_length=1, description="The first is where to look.")

    @property
    def id(self) -> str:
        """Such as `fraction-mismatch-3fa2c1`: its key in the study's `findings`, once it is decided."""
        said = [
            self.message,
            self.working,
            *((place.quote, place.file, place.marks) for place in self.places),
        ]
        return f"{self.rule}-{short_digest(ascii(said), 6)}"

    @property
    def is_design_question(self) -> bool:
        return self.severity == "note"

    def as_hint(self) -> Hint:
        return Hint(question=self.message, item=self.item, **self.places[0].model_dump(exclude={"where"}))

    @property
    def rank(self) -> tuple[int, ...]:
        """Sorts the weightiest first, and then in the order of the pages."""
        first, weight = self.places[0], self.consequence.rank()
        position = bool(first.file), first.page or 0, *map(int, re.findall(r"\d{1,7}", first.marks or ""))
        return self.is_design_question, weight, self.severity != "error", *position


class Suggested(FileModel):
    files: tuple[str, ...] = Field((), description="File names of the manuscript and its supplements.")
    digests: tuple[str, ...] = Field((), description="Of each file as it was screened, to tell a revision.")
    facts: tuple[SuggestedFact, ...] = ()
    samples: tuple[SuggestedSample, ...] = ()
    models: tuple[SuggestedModel, ...] = ()
    results: tuple[SuggestedResult, ...] = Field((), description="Those that wait. The first is on the card.")
    accepted: tuple[SuggestedResult, ...] = Field(default=(), description="The sources of their results.")
    left_out: tuple[SuggestedResult, ...] = Field(default=(), description="They can be brought back.")
    reported: dict[str, Passage] = Field({}, description="By topic. One that was not found is left out.")
    data_restricted: bool = Field(False, description="The data are not shared, or only on request.")
    code_on_request: bool = Field(False, description="The code is not public, but may be asked for.")
    lacks: tuple[Trait, ...] = Field((), description="What the study shows no sign of.")
    item_passages: tuple[ItemPassage, ...] = ()
    cues: dict[str, Passage] = Field({}, description="By the id of the ready comment that each suggests.")
    passages: dict[str, tuple[Passage, ...]] = Field(
        default={}, description="By core domain, as 0.1.0 drafted them."
    )
    hints: tuple[Hint, ...] = Field(
        default=(), description="In files of release 0.1.0, which had no findings."
    )
    checked: int = Field(0, description="How many numbers screening set against others.")
    findings: tuple[SuggestedFinding, ...] = Field((), description="Those that await a decision.")
    notices: tuple[str, ...] = Field((), description="What could not be read.")

    @property
    def digest_by_file(self) -> dict[str | None, str]:
        """Keyed as a passage names its file: None for the manuscript. Empty if nothing was screened."""
        return dict(zip((None, *self.files[1:]), self.digests, strict=False))

    @property
    def has_topics(self) -> bool:
        """Whether a manuscript was searched for them, as none was by release 0.1.0."""
        return bool(self.digests or self.reported)

    def passages_for(self, item: str) -> list[Passage]:
        """For a core item, best first: its topic's quotation, then the other sentences that bear on it."""
        lead = self.reported.get(TOPIC_OF_ITEM.get(item, ""))
        found = [passage for passage in self.item_passages if item in passage.items]
        found.sort(key=lambda passage: passage.items[item])
        return [lead, *found] if lead else [*found]

    def passages_for_all(self, items: Iterable[str]) -> list[Passage]:
        """For several core items: the best of each comes first, and none comes twice."""
        ranked = chain.from_iterable(zip_longest(*map(self.passages_for, items)))
        return list({passage.quote: passage for passage in ranked if passage}.values())
