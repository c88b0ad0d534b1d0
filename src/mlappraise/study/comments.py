"""The reviewer's own words, and what the reviewer has done with the proposed comments."""

from typing import Any

from pydantic import Field, field_validator

from mlappraise.base.model import FileModel, Word, fold_word, several_errors

OWN_PREFIX = "own-"
"""Before its name under `own`, this makes the id of a reviewer's own comment."""
REST = "rest"
"""In `order`, it stands for all the comments that are not named."""


class CommentLevel(Word):
    MAJOR = "major"
    MINOR = "minor"


class Rewording(FileModel):
    text: str | None = Field(None, description='One line a paragraph. "- " starts a bullet.')
    dropped: bool = Field(False, description="Leaves it out of the letter. It changes no judgement.")
    basis: str | None = Field(
        None, description="A digest of the facts that it rested on. The guided review writes this."
    )

    @classmethod
    def from_shorthand(cls, value: Any) -> Any:
        return {"text": value}

    @property
    def lacks_basis(self) -> bool:
        """It was written by hand, with no record of the facts at that time."""
        return bool(self.text or self.dropped) and not self.basis


class CommentEdit(Rewording):
    heading: str | None = None
    level: CommentLevel | None = None
    merged_into: str | None = Field(None, description="The id of the comment that it continues.")
    apart: bool = Field(False, description="Keeps it out of a list, as any other edit does.")
    where: str | None = Field(None, description="The page, table or section that it opens with.")
    quote: str | None = Field(None, description="The passage of the manuscript that it opens with.")
    item: str | None = Field(None, description="The core item that an added comment finds fault with.")


class Comments(FileModel):
    authors: str | None = Field(None, description="Follows the summary, in the letter and in the report.")
    editor: str | None = Field(None, description="Confidential: never in the report or the authors' letter.")
    private: str | None = Field(None, description="For the reviewer alone: in no letter and no report.")
    summary: Rewording = Rewording.model_construct()
    strengths: Rewording = Rewording.model_construct()
    edits: dict[str, CommentEdit] = Field(default_factory=dict, description="By the proposed comment's id.")
    own: dict[str, CommentEdit] = Field(
        default_factory=dict, description=f'Added comments, by any name. The id is "{OWN_PREFIX}" and that.'
    )
    order: tuple[str, ...] = Field(
        (), description=f'Ids. The others go in by rank, or where "{REST}" stands.'
    )

    @field_validator("edits")
    @classmethod
    def _holds_only_proposals(cls, edits: dict[str, CommentEdit]) -> dict[str, CommentEdit]:
        for name in edits:
            if (id := fold_word(name)) in cls.model_fields or id.startswith(OWN_PREFIX):
                place = '"own"' if id.startswith(OWN_PREFIX) else '"comments" itself'
                raise several_errors(
                    [(name, ValueError(f"This is no proposed comment. Write it under {place}."))]
                )
        return edits

    @field_validator("edits", "own")
    @classmethod
    def _has_distinct_names(cls, entries: dict[str, CommentEdit]) -> dict[str, CommentEdit]:
        first_spelling: dict[str, str] = {}
        for name in entries:
            if (other := first_spelling.setdefault(fold_word(name), name)) != name:
                raise several_errors(
                    [(name, ValueError(f'This is "{other}" again. Keep one, or rename one.'))]
                )
        return entries
