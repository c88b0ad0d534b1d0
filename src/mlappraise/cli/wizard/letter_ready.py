"""The list of ready comments in the wizard: which is chosen, and its screen as styled lines."""

from collections.abc import Iterator
from dataclasses import dataclass

from mlappraise.cli.wizard.lines import BLANK, StyledLine, quoted, wrapped_lines
from mlappraise.comments.ready import Library, OfferedComment
from mlappraise.guide.letter import READY_HINT, SUGGESTED
from mlappraise.intake.limits import LONGEST_QUOTE


@dataclass
class ReadyList:
    library: Library
    position: int = 0
    typed: str = ""
    """Only comments with these words are listed."""

    @property
    def offers(self) -> list[OfferedComment]:
        return self.library.matching(self.typed)

    @property
    def chosen(self) -> OfferedComment:
        offers = self.offers
        return offers[min(self.position, len(offers) - 1)]

    def choose(self, distance: int) -> None:
        self.position = min(max(self.position + distance, 0), len(self.offers) - 1)

    def header(self) -> str:
        if self.typed:
            return f' Ready comments with "{self.typed}": {len(self.offers)}'
        return (
            f" Ready comments: {len(self.library.suggested)} suggested for this paper, of {len(self.offers)}"
        )

    def keys(self) -> list[str]:
        offer = self.chosen
        adding = ["Enter add", *(["c add with the quotation"] if offer.passage else [])]
        return ["↑↓ choose", *([] if offer.added else adding), "/ filter"]

    def rows(self) -> Iterator[StyledLine]:
        for offer in self.offers:
            group = "Suggested" if offer in self.library.suggested else offer.ready.group.split()[0]
            state = f"[comment {offer.added.number}] " if offer.added else ""
            yield "italic" if offer.added else "", f" {group:16}{state}{offer.ready.heading}"

    def details(self, width: int) -> Iterator[StyledLine]:
        offer = self.chosen
        yield from wrapped_lines("bold", f"{offer.ready.heading} ({offer.ready.level})", width)
        yield from wrapped_lines("", offer.text, width, "  ")
        if offer.passage or offer.reason:
            yield "ansicyan", SUGGESTED
            yield from wrapped_lines("", offer.reason, width, "  ")
            yield from quoted(filter(None, [offer.passage]), width, length=LONGEST_QUOTE)
        yield BLANK
        yield from wrapped_lines("ansicyan", READY_HINT, width)
