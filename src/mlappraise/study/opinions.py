"""What the reviewer says of a paper: answers, ratings and dismissals."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from mlappraise.base.model import FileModel, fold_word
from mlappraise.study.fields import Validation

# Which words are allowed is the checklist's affair.
ChecklistWord = Annotated[str, AfterValidator(fold_word)]


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _one_or_several(value: Any) -> Any:
    return value.split(",") if isinstance(value, str) else value


class Quotation(FileModel):
    text: str
    where: str = Field("", description="Its page, such as p. 4.")

    @classmethod
    def from_shorthand(cls, value: Any) -> Any:
        return {"text": value}


class Answer(FileModel):
    answer: ChecklistWord | None = None
    because: Annotated[tuple[ChecklistWord, ...], BeforeValidator(_one_or_several)] = Field(
        (), description="On a no or a partly: which of the item's usual reasons apply."
    )
    which: dict[ChecklistWord, str] = Field(
        {}, description="By reason: a few words that name what is meant, for the comment to put in brackets."
    )
    quotes: Annotated[tuple[Quotation, ...], BeforeValidator(_as_list)] = Field(
        (), description="On a no or a partly: the manuscript's words, for the comment to quote."
    )
    note: str | None = Field(None, description="For the report and, on a shortfall, for the authors.")
    private: str | None = Field(None, description="For the reviewer alone: in no letter and no report.")
    where: str | None = Field(None, description="The page, table or section.")
    basis: str | None = Field(None, description="What a confirmed proposal rests on, and lapses without.")

    @classmethod
    def from_shorthand(cls, value: Any) -> Any:
        return {"answer": value}


class Judgement(FileModel):
    rating: ChecklistWord
    reason: str | None = None

    @classmethod
    def from_shorthand(cls, value: Any) -> Any:
        return {"rating": value}


class Dismissal(FileModel):
    """Sets aside a rule's flags: all of them, or those that match every key given."""

    rule: ChecklistWord
    reason: str
    result: str | None = Field(None, description="A result's id.")
    claim: str | None = Field(None, description="A claim's id.")
    model: str | None = None
    sample: str | None = None
    validation: Validation | None = None
    label: str | None = None
    severity: Annotated[
        Literal["error", "concern", "note"] | None, BeforeValidator(lambda word: fold_word(str(word)))
    ] = Field(None, description="The flag's when it was dismissed. A worse one stands.")
    numbers: dict[str, str] = Field({}, description="The dismissal lapses unless these are the flag's.")

    @property
    def is_open_ended(self) -> bool:
        """Written by hand, with no record of what was seen, so it covers whatever its flags say."""
        return not (self.severity or self.numbers)
