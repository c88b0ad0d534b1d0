"""The value types and fixed words of a study file."""

import re
from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PlainValidator, ValidationInfo, WithJsonSchema

from mlappraise.base.errors import suggest
from mlappraise.base.model import Word
from mlappraise.base.yaml_tree import fold_key
from mlappraise.study.metrics import single_value
from mlappraise.study.printed import Printed, read_coefficient, read_count, read_proportion, read_quantity

NOT_STATED = "not-stated"
UNNAMED_COMPARATOR = "comparator"
"""Stands for the name of a model that the main one is set against, where none was found."""
NUMBER_SCHEMA = {"type": ["number", "string"]}


class NoFact(Enum):
    """Marks a key on which raters cannot disagree. `compare` puts every other key to a vote."""

    WORDING = auto()
    """A consensus takes the first rater's."""
    BOOKKEEPING = auto()
    """It is about the file, and not about the paper."""


Wording = Annotated[str | None, NoFact.WORDING]
Unreported = Annotated[
    Wording,
    BeforeValidator(
        lambda keys: ", ".join(map(str, keys)) if isinstance(keys, list) else keys, str | list[str]
    ),
    Field(
        description="Keys, such as events or auc, that the paper does not report. Tables show NR for them."
    ),
]


def keys_in(not_reported: str | None) -> list[str]:
    return re.findall(r"[\w:-]+", (not_reported or "").lower())


def _reading(read: Callable[[str], object]) -> PlainValidator:
    return PlainValidator(lambda value: read(single_value(value)))


Count = Annotated[int, _reading(read_count), WithJsonSchema(NUMBER_SCHEMA)]
Proportion = Annotated[Printed, _reading(read_proportion), WithJsonSchema(NUMBER_SCHEMA)]
Coefficient = Annotated[Printed, _reading(read_coefficient), WithJsonSchema(NUMBER_SCHEMA)]
Quantity = Annotated[Printed, _reading(read_quantity), WithJsonSchema(NUMBER_SCHEMA)]


def _name_in(section: str, *others: str) -> PlainValidator:
    """Accepts a key of `samples` or `models`, which `Study` has put in the context."""

    def resolve(value: Any, info: ValidationInfo) -> str:
        names: Mapping[str, Any] = (info.context or {}).get(section, {})
        text = str(value)
        if text in names:
            return text
        for name in (*names, *others):
            if fold_key(name) == fold_key(text):
                return name
        advice = suggest(text, [*names, *others]) if names else f'Add it under "{section}:".'
        raise ValueError(f'"{text}" is not among the {section}. {advice}')

    return PlainValidator(resolve, json_schema_input_type=str)


SampleName = Annotated[str, _name_in("samples", NOT_STATED)]
ModelName = Annotated[str, _name_in("models")]


class Task(Word):
    BINARY = "binary"
    MULTICLASS = "multiclass"
    SURVIVAL = "survival"
    REGRESSION = "regression"

    @property
    def has_events(self) -> bool:
        return self in (Task.BINARY, Task.SURVIVAL)

    @classmethod
    def synonyms(cls) -> Mapping[str, str]:
        return {"multi-class": "multiclass"}


class YesNo(Word):
    YES = "yes"
    NO = "no"
    UNCLEAR = "unclear"

    @classmethod
    def synonyms(cls) -> Mapping[str, str]:
        return {"true": "yes", "y": "yes", "false": "no", "n": "no"}


class Validation(Word):
    APPARENT = "apparent"
    SPLIT = "split"
    CROSS_VALIDATION = "cross-validation"
    BOOTSTRAP = "bootstrap"
    TEMPORAL = "temporal"
    EXTERNAL = "external"

    @classmethod
    def synonyms(cls) -> Mapping[str, str]:
        return {"cv": "cross-validation", "crossvalidation": "cross-validation"}


class Averaged(Word):
    FOLDS = "folds"
    CLASSES = "classes"
    NO = "no"

    @classmethod
    def synonyms(cls) -> Mapping[str, str]:
        return {"false": "no"}


class ReadingKind(Word):
    """An ordinary way of reporting under which scores need not fit one two-by-two table as printed."""

    WEIGHTED = "class-weighted"
    MACRO = "macro"
    MICRO = "micro"
    MEANS = "means"
    PADDED = "padded"
    ROUNDED = "rounded"
    OTHER_CLASS = "other-class"
    UNSCORED = "unscored"
    UNDEFINED = "undefined"
    HALF_CELL = "half-cell"
    TARGET = "target"

    @classmethod
    def synonyms(cls) -> Mapping[str, str]:
        return {"weighted": "class-weighted", "mean": "means"}


CLASS_AVERAGES = (ReadingKind.MICRO, ReadingKind.WEIGHTED, ReadingKind.MACRO)


def read_reading_kinds(words: Any) -> tuple[ReadingKind, ...]:
    """From a list, from text such as `macro, padded` or `macro+padded`, or from `all`."""
    text = ",".join(map(str, words)) if isinstance(words, list | tuple) else single_value(words)
    parts = [part.strip().lower() for part in text.replace("+", ",").split(",") if part.strip()]
    kinds = [ReadingKind.read(part) for part in parts if part != "all"]
    return tuple(ReadingKind if "all" in parts else kinds)


ReadingKinds = Annotated[
    tuple[ReadingKind, ...],
    PlainValidator(read_reading_kinds),
    WithJsonSchema({"type": ["array", "string"], "items": {"enum": [*map(str, ReadingKind), "all"]}}),
]


class ClaimKind(Word):
    ALPHA = "alpha"
    INTER_RATER = "inter-rater"
    RETEST = "retest"
    D = "d"
    R = "r"
    CROSS_INFORMANT = "cross-informant"
    LOADING = "loading"
    SD = "sd"
