"""What a paper reports: its samples, models, results and other claims."""

from functools import cache
from typing import Annotated, Any

from pydantic import Field, PlainValidator, ValidationInfo, field_validator

from mlappraise.base.file_names import slug
from mlappraise.base.model import FileModel
from mlappraise.study.fields import (
    NOT_STATED,
    NUMBER_SCHEMA,
    Averaged,
    ClaimKind,
    Coefficient,
    Count,
    ModelName,
    Proportion,
    Quantity,
    ReadingKinds,
    SampleName,
    Unreported,
    Validation,
    Wording,
    YesNo,
    keys_in,
)
from mlappraise.study.metrics import METRIC_KEYS, Estimate, read_metrics, typed_cells
from mlappraise.study.printed import Printed
from mlappraise.study.row_marks import UNNAMED_SAMPLE, by_size, without_row_mark

CELLS = ("tp", "fp", "fn", "tn")


class ReferenceStandard(FileModel):
    description: Wording = None
    kappa: Coefficient | None = Field(None, description="Inter-rater reliability of the outcome labels.")
    kappa_source: Wording = Field(None, description="Only if kappa was measured in another study.")

    @classmethod
    def from_shorthand(cls, value: Any) -> Any:
        return {"description": value}


class Design(FileModel):
    distilled_sample: YesNo | None = Field(None, description="Clear cases set against healthy controls.")
    shared_method: YesNo | None = Field(None, description="Predictors and outcome share one source.")


class Expected(FileModel):
    auc: Proportion | None = Field(None, description="The AUC that earlier evidence leads you to expect.")
    auc_se: Coefficient | None = None
    prevalence: Proportion | None = Field(None, description="The base rate where the model would be used.")
    source: Wording = None

    @field_validator("auc", "prevalence")
    @classmethod
    def _is_possible(cls, number: Printed) -> Printed:
        # The reviewer's own figure, so an impossible one is a typing slip and no finding.
        if not 0 < number.value < 1:
            raise ValueError(f"{number} is not between 0 and 1. Write it as 0.78 or 78%.")
        return number


class Sample(FileModel):
    name: Wording = Field(None, description="What the paper calls it. Reports and letters show this.")
    n: Count | None = Field(None, description="Rows in the sample.")
    events: Count | None = Field(None, description="Rows with the outcome.")
    subjects: Count | None = Field(None, description="People, if rows are not people.")
    unit: Wording = Field(None, description="What one row is, such as an image.")
    part_of: SampleName | None = Field(None, description="The sample that holds all these rows.")
    overlaps: YesNo | None = Field(None, description="It shares rows with other parts of that sample.")

    def shown_as(self, key: str) -> str:
        """Its name, or else its key. Import's `sample (row 7)` gives way to `sample of 300`."""
        plain = without_row_mark(key)
        is_made_up = plain != key or key == UNNAMED_SAMPLE
        return self.name or (by_size(self.n, plain or UNNAMED_SAMPLE) if is_made_up and self.n else key)

    @property
    def in_paper(self) -> str:
        """`sample "Leeds"`, or else `the sample of 300`: the authors do not know its key."""
        if self.name:
            return f'sample "{self.name}"'
        return f"the sample of {self.n:,}" if self.n else "one sample"


class Model(FileModel):
    name: Wording = Field(None, description="What the paper calls it. Reports and letters show this.")
    algorithm: Wording = None
    trained_on: SampleName | None = None
    candidate_predictors: Count | None = Field(None, description="Predictors before any selection.")
    predictors: Count | None = Field(None, description="Predictors in the final model.")
    primary: bool = Field(False, description="The paper's main model.")
    baseline: bool = Field(False, description="A simple comparator.")

    def shown_as(self, key: str) -> str:
        """Its name, or else its key. A key that was made from the algorithm gives way to `Random forest`."""
        return self.name or (self.algorithm if self.algorithm and slug(self.algorithm) == key else key)


class Result(FileModel):
    id: Wording = None
    model: ModelName | None = None
    sample: SampleName | None = Field(None, description="The rows it was scored on, or not-stated.")
    validation: Validation | None = Field(None, description="What was done, whatever the paper calls it.")
    folds: Count | None = None
    averaged: Averaged | None = Field(None, description="A mean over folds or classes, or one matrix (no).")
    explained_by: ReadingKinds = Field((), description="The innocent reading that the paper confirms.")
    ruled_out: ReadingKinds = Field((), description="Innocent readings that the paper rules out, or all.")
    headline: bool = False
    label: Wording = Field(None, description="Tells apart results of one model on one sample.")
    where: Wording = None
    n: Count | None = None
    events: Count | None = None
    outcome: Wording = None
    reference_kappa: Coefficient | None = None
    threshold: str | None = None
    prevalence: Proportion | None = Field(None, description="PPV and NPV were adjusted to this base rate.")
    p_vs_baseline: Quantity | None = Field(None, description="The authors' paired test.")
    tp: Count | None = None
    fp: Count | None = None
    fn: Count | None = None
    tn: Count | None = None
    covariates: dict[str, str] = Field(
        default_factory=dict, description="Other columns of its row in a sheet."
    )
    not_reported: Unreported = None
    metrics: Annotated[dict[str, Estimate], PlainValidator(read_metrics)]
    """In the file, each metric is a key of the result: `auc`, `auc_ci`, `auc_se`, `auc_sd` and so on."""

    @classmethod
    @cache
    def file_keys(cls) -> frozenset[str]:
        return frozenset({*cls.model_fields, *METRIC_KEYS} - {"metrics"})

    @classmethod
    def regroup(cls, values: dict[str, Any], context: Any) -> dict[str, Any]:
        values |= typed_cells(values)
        values["metrics"] = {key: values.pop(key) for key in list(values) if key in METRIC_KEYS}
        for key, section in (("model", "models"), ("sample", "samples")):
            if key not in values and (names := (context or {}).get(section)):
                values[key] = next(iter(names)) if len(names) == 1 else _Omitted(section)
        return values

    @classmethod
    def adjust_json_schema(cls, schema: dict[str, Any]) -> dict[str, Any]:
        interval = {"type": ["array", "string"], "items": NUMBER_SCHEMA, "minItems": 2, "maxItems": 2}
        metrics = {key: interval if key.endswith("_ci") else NUMBER_SCHEMA for key in METRIC_KEYS}
        del schema["properties"]["metrics"], schema["required"]
        return {**schema, "properties": schema["properties"] | metrics}

    @field_validator("model", "sample", mode="before")
    @classmethod
    def _is_named(cls, name: Any, info: ValidationInfo) -> Any:
        if isinstance(name, _Omitted):
            choices = [*(info.context or {})[name], *([NOT_STATED] if name == "samples" else [])]
            raise ValueError(f"There are several {name}, so say which: {', '.join(choices[:16])}.")
        return name

    @property
    def unreported_keys(self) -> list[str]:
        return keys_in(self.not_reported)

    @property
    def identity(self) -> tuple[str, ...]:
        """What tells this result from others, in any file about the paper. Never its position."""
        parts = (self.id,) if self.id else (self.model, self.sample, self.validation, self.label)
        return tuple((part or "").lower() for part in parts)


class _Omitted(str):
    """Stands in for a name that was left out where there is a choice."""


class Claim(FileModel):
    id: Wording = None
    kind: ClaimKind
    value: Quantity
    label: Wording = None
    items: Count | None = Field(None, description="For alpha: the number of items.")
    n: Count | None = None
    reliabilities: tuple[Coefficient, Coefficient] | None = Field(
        None, title="reliability", description="For r: both measures'."
    )
    scale: str | None = Field(None, description="For sd: the scale, such as t-score.")
    where: Wording = None
