"""An instrument, as its YAML file gives it."""

import re
import zlib
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from mlappraise.base.errors import suggest
from mlappraise.base.model import FileModel, Word, fold_word
from mlappraise.checklist.options import SCALES, Option, read_options
from mlappraise.checklist.performance import Performance
from mlappraise.checklist.ratings import JUDGEMENT_RULES

CORE = "core"
LINKS = ("same_as", "passes_with", "fails_with", "all_of", "described_in")
"""The keys of an item that name other items."""
MAX_REASONS = 6
"""With three quotations, each still has a key from 1 to 9."""
_CORE_LINK = re.compile(rf"(?<!\S){CORE}/(\S+)")
_SEPARATORS = re.compile(r"[\s_#-]+")


def fold_id(text: str) -> str:
    """One spelling for `10A` and `10a`, and for `Item#3` and `3`."""
    return _SEPARATORS.sub("-", text.strip().lower()).removeprefix("item-")


def _rule_name(text: str) -> str:
    if (word := fold_word(text)) not in JUDGEMENT_RULES:
        raise ValueError(f'There is no judgement rule "{text}". {suggest(word, JUDGEMENT_RULES)}')
    return word


def _checked_id(text: str) -> str:
    if not re.fullmatch(r"\w[\w.-]{0,79}", text):
        raise ValueError(f'"{text[:80]}" cannot be an id. Use up to 80 letters, digits, dots and hyphens.')
    return text


def _texts(value: Any) -> tuple[str, ...]:
    entries = value if isinstance(value, list) else [value]
    if not all(isinstance(entry, str) for entry in entries):
        raise ValueError("This should be some text, or a list of texts. Quote a text that has a colon.")
    return tuple(entry.strip() for entry in entries)


def _answers_by_condition(value: Any) -> tuple[tuple[str, str], ...]:
    if not isinstance(value, dict):
        raise ValueError("Give each answer with its conditions, as in {no: concern few-events}.")
    return tuple((fold_word(word), text) for word, texts in value.items() for text in _texts(texts))


Id = Annotated[str, AfterValidator(_checked_id)]
Texts = Annotated[tuple[str, ...], PlainValidator(_texts)]
Options = Annotated[tuple[Option, ...], PlainValidator(read_options)]
RuleName = Annotated[str, AfterValidator(_rule_name)]
AnswersByCondition = Annotated[tuple[tuple[str, str], ...], PlainValidator(_answers_by_condition)]


class ChecklistKind(Word):
    APPRAISAL = "appraisal"
    RISK_OF_BIAS = "risk-of-bias"
    REPORTING = "reporting"
    SCORE = "score"


class StudyKind(Word):
    PREDICTION = "prediction"
    DIAGNOSTIC = "diagnostic"
    IMAGING = "imaging"
    RADIOMICS = "radiomics"
    BIOLOGY = "biology"
    ANY = "any"


KIND_DEFAULTS = {
    ChecklistKind.APPRAISAL: (SCALES["appraisal"], "concern"),
    ChecklistKind.RISK_OF_BIAS: (SCALES["signalling"], "risk-of-bias"),
    ChecklistKind.REPORTING: (SCALES["reporting"], "completeness"),
    ChecklistKind.SCORE: (SCALES["yes-no"], "weighted-score"),
}
"""The scale and the judgement rule of a checklist that names none."""


class Reason(FileModel):
    """A usual form of an item's fault, which the reviewer can tick instead of describing it."""

    id: Annotated[Id, AfterValidator(fold_word)]
    label: str
    problem: str = Field("", description="For the authors. Without it, the label goes into named_problem.")
    request: str = Field("", description="For the authors. Default: the item's request.")
    which: str = Field("", description="Asks what is meant. The answer goes at {which}, or after the label.")
    plain: bool = Field(False, description="A paper states this outright, so a partly does not hedge it.")


class Item(FileModel):
    id: Id
    question: str = ""
    also_asked_as: Texts = Field((), description="Other wordings by which a survey's header is known.")
    title: str = Field("", description="A short, neutral topic. Default: the question.")
    critical: bool = False
    quick: bool = Field(False, description="Asked in the ten-minute pass.")
    condition: bool = Field(False, description="Only decides which items apply, and is never counted.")
    options: Options = ()
    optional: bool = Field(False, description="Adds not-applicable to the scale.")
    per_performance: bool = Field(False, description="Asked apart for each kind of performance reported.")
    weight: float = Field(1, gt=0, le=1e6)
    why: str = ""
    how: str = Field("", description="How to answer, such as when the item does not apply.")
    where: str = ""
    good: str = ""
    bad: str = ""
    problem: str = Field("", description="For the authors: the shortfall, when the item fails.")
    in_brief: str = Field("", description="The problem of a critical item, as the verdict's short reason.")
    request: str = Field("", description="For the authors: what to do, when the item fails.")
    partly_problem: str = Field("", description="For the authors: the shortfall, when it is partly met.")
    partly_request: str = Field("", description="For the authors, when it is partly met. Default: request.")
    not_reported_request: str = Field("", description="For the authors, when the paper is silent.")
    reasons: tuple[Reason, ...] = Field((), max_length=MAX_REASONS)
    named_problem: str = Field("{}.", description="For the authors: {} lists the labels of ticked reasons.")
    named_request: str = Field("", description="For the authors, after named_problem. Default: request.")
    strength: str = Field("", description="For the list of strengths, when the item passes.")
    rules: Texts = Field((), description="The flags that make the same point.")
    skip_if: Texts = ()
    derive: AnswersByCondition = ()
    propose: AnswersByCondition = ()
    same_as: Texts = Field((), description="Equivalent items, each as checklist/item.")
    passes_with: Texts = Field((), description='Items whose pass implies a pass here. "and" joins several.')
    fails_with: Texts = Field((), description="Items whose failure implies a failure here.")
    all_of: Texts = Field((), description="Items that together make up this one.")
    described_in: Texts = Field((), description="Items whose yes or no shows that this is reported.")

    @classmethod
    def from_shorthand(cls, value: Any) -> Any:
        raise ValueError('An item needs an id to keep its answers under. Write {id: name, question: "…"}.')

    @property
    def is_linked(self) -> bool:
        """Whether it names anything that an answer could be proposed from."""
        links = self.same_as or self.passes_with or self.fails_with or self.all_of or self.described_in
        return bool(links or self.propose)

    @property
    def core_ids(self) -> list[str]:
        """The core items that this one is linked to, or takes a proposal from."""
        texts = [text for name in LINKS for text in getattr(self, name)] + [text for _, text in self.propose]
        return list(dict.fromkeys(id for text in texts for id in _CORE_LINK.findall(text.lower())))

    def for_performance(self, kind: Performance) -> "Item":
        """The item as it is asked of one kind: `eval-4.2` becomes `eval-4.2-external`."""
        changes = {
            "id": f"{self.id}-{kind}",
            "title": f"{self.title} ({kind.label.lower()})",
            "question": f"{kind.label}: {self.question}",
            "skip_if": (*self.skip_if, f"{kind.condition} is no"),
            "per_performance": False,
        }
        return self.model_copy(update=changes)

    def option(self, word: str) -> Option | None:
        """The option that a folded word or one of its synonyms names."""
        for option in self.options:
            if option.word == word:
                return option
        return next((option for option in self.options if word in option.synonyms), None)


class Domain(FileModel):
    id: Id
    title: str = ""
    part: str | None = Field(None, description="Domains of one part share their overall judgements.")
    judgement: RuleName | None = None
    applicability: str = Field("", description="The question, if applicability is judged here.")
    skip_if: Texts = ()
    items: tuple[Item, ...] = ()


class Part(NamedTuple):
    """Domains that are judged together. Most instruments are one part, without a name."""

    name: str | None
    domains: tuple[Domain, ...]


class Checklist(FileModel):
    id: Annotated[Id, BeforeValidator(lambda text: fold_word(text) if isinstance(text, str) else text)] = ""
    title: str = ""
    extends: str | None = None
    remove: Texts = Field((), description="Items of the extended checklist to leave out.")
    kind: ChecklistKind = ChecklistKind.APPRAISAL
    purpose: str = ""
    studies: tuple[StudyKind, ...] = Field((), description="The kinds of study that it suits.")
    superseded_by: str | None = None
    citation: str = ""
    notes: Texts = ()
    options: Options = ()
    judgement: RuleName | None = None
    per_model: bool = Field(False, description="Offer an assessment for each model.")
    per_stage: bool = Field(False, description="Offer one for development and one for evaluation.")
    overall_advice: str = Field("", description="Shown beside a suggested overall rating of low.")
    domains: tuple[Domain, ...] = ()

    @classmethod
    def file_keys(cls) -> frozenset[str]:  # type: ignore[override]
        return frozenset({*cls.model_fields, "items"})

    @classmethod
    def regroup(cls, values: dict[str, Any], context: Any) -> dict[str, Any]:
        if "items" in values and "domains" in values:
            raise ValueError('There are both "items" and "domains". Move the items into a domain.')
        if "items" in values:
            values["domains"] = [{"id": "questions", "title": "Questions", "items": values.pop("items")}]
        return values

    @classmethod
    def adjust_json_schema(cls, schema: dict[str, Any]) -> dict[str, Any]:
        # Pydantic has yet to shorten the reference, so it is taken from the one for domains.
        domain = schema["properties"]["domains"]["items"]["$ref"]
        items = {"type": "array", "items": {"$ref": domain.replace("Domain", "Item")}}
        return {**schema, "properties": schema["properties"] | {"items": items}}

    # Assessments are cached by checklist, and comparing every item would cost more than that saves.
    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other

    @cached_property
    def items(self) -> tuple[Item, ...]:
        """In the order of asking, conditions included."""
        return tuple(item for domain in self.domains for item in domain.items)

    @cached_property
    def size(self) -> int:
        """The instrument's rows: its items without the conditions."""
        return sum(not item.condition for item in self.items)

    @cached_property
    def version(self) -> str:
        """Eight digits that change whenever an item's id, question or answers do."""
        asked = [(item.id, item.question, [option.word for option in item.options]) for item in self.items]
        return f"{zlib.crc32(ascii(asked).encode()):08x}"

    @cached_property
    def by_performance(self) -> dict[str, dict[Performance, Item]]:
        """By id, the items that are asked apart, with what each becomes for each kind of performance."""
        return {
            item.id: {kind: item.for_performance(kind) for kind in Performance}
            for item in self.items
            if item.per_performance
        }

    @cached_property
    def _rows(self) -> dict[str, str]:
        return {fold_id(item.id): id for id, kinds in self.by_performance.items() for item in kinds.values()}

    def row_id(self, id: str) -> str:
        """`eval-4.2` for `eval-4.2-external`. Any other id is returned as it is."""
        return self._rows.get(fold_id(id), id) if self._rows else id

    @cached_property
    def _by_id(self) -> dict[str, Item]:
        items = (*(item for kinds in self.by_performance.values() for item in kinds.values()), *self.items)
        return {spelling: item for item in items for spelling in (item.id, fold_id(item.id))}

    def item(self, id: str) -> Item | None:
        return self._by_id.get(id) or self._by_id.get(fold_id(id))

    @property
    def parts(self) -> Iterator[Part]:
        for name in dict.fromkeys(domain.part for domain in self.domains):
            yield Part(name, tuple(domain for domain in self.domains if domain.part == name))
