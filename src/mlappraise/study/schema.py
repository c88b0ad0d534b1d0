"""One person's appraisal of one paper."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, field_validator

from mlappraise.base.model import FileModel, several_errors
from mlappraise.study.authors import first_surname
from mlappraise.study.comments import Comments
from mlappraise.study.disputed import Consensus, Dispute, PartialDismissal, split_notice
from mlappraise.study.facts import Claim, Design, Expected, Model, ReferenceStandard, Result, Sample
from mlappraise.study.fields import Count, NoFact, Task, Unreported, Wording
from mlappraise.study.findings import ReviewedFinding
from mlappraise.study.opinions import Answer, Dismissal, Judgement
from mlappraise.study.recomputed import Recomputed
from mlappraise.study.reply import Reply
from mlappraise.study.suggested import Suggested

FORMAT = 1
MAX_PART_DEPTH = 16
STUDY_SUFFIXES = (".yaml", ".yml")
_NO_COMMENTS = Comments.model_construct()
"""Shared, since pydantic would copy a default that holds dicts for every study."""


class Study(FileModel):
    format: Annotated[int, NoFact.BOOKKEEPING] = FORMAT
    title: Annotated[str, NoFact.WORDING]
    id: Annotated[str, NoFact.WORDING] = Field(
        "study", description="Default: the file's name without its extension."
    )
    shown_as: Wording = Field(None, description="Its name in lists, tables and plots. Default: author, year.")
    rater: Annotated[str | None, NoFact.BOOKKEEPING] = Field(
        None, description="With id, identifies a file. Shown only in comparisons."
    )
    blind: Annotated[bool, NoFact.BOOKKEEPING] = Field(
        False, description="While it is unfinished, the home page shows no judgement of this paper."
    )
    authors: Wording = None
    year: str | None = None
    doi: Wording = None
    notice: Wording = Field(None, description="Public: printed under the report's and letter's title.")
    outcome: Wording = None
    population: Wording = Field(None, description="Who was studied, such as: adults admitted with sepsis.")
    inputs: Wording = Field(None, description="What it predicts from, such as: chest radiographs.")
    task: Task = Task.BINARY
    reference_standard: ReferenceStandard = ReferenceStandard.model_construct()
    design: Design = Design.model_construct()
    expected: Expected = Expected.model_construct()
    samples: dict[str, Sample] = Field(default_factory=dict)
    models: dict[str, Model] = Field(default_factory=dict)
    models_tried: Count | None = Field(None, description="If more were tried than are listed.")
    results: tuple[Result, ...] = ()
    claims: tuple[Claim, ...] = ()
    covariates: dict[str, str] = Field(default_factory=dict, description="Other columns of a review's sheet.")
    not_reported: Unreported = None
    checklists: Annotated[tuple[str, ...], NoFact.BOOKKEEPING] = Field(
        (), description="Ids of checklists to use beside the core one."
    )
    answers: dict[str, dict[str, Answer]] = Field(default_factory=dict)
    judgements: dict[str, dict[str, Judgement]] = Field(default_factory=dict)
    findings: dict[str, ReviewedFinding] = Field(
        default_factory=dict, description="Screening's findings that were confirmed or rejected, by any name."
    )
    dismissed: tuple[Dismissal, ...] = ()
    partly_dismissed: tuple[PartialDismissal, ...] = ()
    comments: Comments = Field(default_factory=lambda: _NO_COMMENTS)
    suggested: Suggested | None = None
    recomputed: tuple[Recomputed, ...] = ()
    disputed: tuple[Dispute, ...] = ()
    consensus: Consensus | None = Field(None, description="Only in a file that several raters share.")
    reply: Reply | None = Field(None, description="Only in a file made from a form's or a survey's reply.")
    resume_at: Annotated[str | None, NoFact.BOOKKEEPING] = Field(
        None, description="The question at which a guided review goes on."
    )

    @classmethod
    def regroup(cls, values: dict[str, Any], context: Any) -> dict[str, Any]:
        if context is not None:
            # Names are checked against the file's own keys, so that one bad sample hides no other error.
            for section in ("samples", "models"):
                context[section] = values[section] if isinstance(values.get(section), dict) else {}
            if source := context.get("source"):
                values.setdefault("id", Path(source).stem)
        if isinstance(values.get("notice"), str):
            values["notice"], entries = split_notice(values["notice"])
            if entries and isinstance(listed := values.get("partly_dismissed", []), list):
                values["partly_dismissed"] = [*entries, *listed]
        return values

    @field_validator("format")
    @classmethod
    def _is_known(cls, number: int) -> int:
        if number != FORMAT:
            raise ValueError(f"This release reads format {FORMAT}, not {number}. Upgrade mlappraise.")
        return number

    @field_validator("authors", mode="before", json_schema_input_type=str | list[str])
    @classmethod
    def _join_names(cls, names: Any) -> Any:
        return ", ".join(map(str, filter(None, names))) if isinstance(names, list) else names

    @field_validator("answers", "judgements", mode="before")
    @classmethod
    def _drop_empty(cls, groups: Any) -> Any:
        if not isinstance(groups, dict):
            return groups
        return {
            name: {key: entry for key, entry in group.items() if entry is not None}
            if isinstance(group, dict)
            else group
            for name, group in groups.items()
            if group is not None
        }

    @field_validator("samples")
    @classmethod
    def _has_no_circle(cls, samples: dict[str, Sample]) -> dict[str, Sample]:
        for start, sample in samples.items():
            if not (name := sample.part_of):
                continue
            for _ in range(MAX_PART_DEPTH):
                name = samples[name].part_of if name and name in samples else None
            if name:
                cause = (
                    f'It is a part of itself, or lies over {MAX_PART_DEPTH} parts deep. Correct "part_of".'
                )
                raise several_errors([(start, ValueError(cause))])
        return samples

    @field_validator("results", "claims")
    @classmethod
    def _has_distinct_ids(cls, entries: tuple[Result | Claim, ...]) -> tuple[Result | Claim, ...]:
        seen: set[str] = set()
        for name in (entry.id.lower() for entry in entries if entry.id):
            if name in seen:
                raise ValueError(f'Two entries have the id "{name}". Rename one.')
            seen.add(name)
        return entries

    @property
    def short_name(self) -> str:
        """`Youngstrom 2018` where author and year are known, else the id, unless it was given a name."""
        if self.shown_as:
            return self.shown_as
        surname = first_surname(self.authors or "")
        return f"{surname} {self.year}" if surname and self.year else self.id
