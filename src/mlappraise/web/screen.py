"""One state of the page on which a study is appraised: what its templates show."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby
from operator import attrgetter
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from markupsafe import Markup

from mlappraise.base.digests import short_digest
from mlappraise.guide.flags import flag_questions
from mlappraise.guide.history import revision_of
from mlappraise.guide.question import Question, ReviewState
from mlappraise.guide.review import Review
from mlappraise.guide.steps import LETTER, Step
from mlappraise.guide.together import Together
from mlappraise.rules.rule import Flag
from mlappraise.study.findings import listed_findings
from mlappraise.web.steps import browser_steps

_ACTS_AT_ONCE = re.compile(r"disputed\..*|results\.\d+\.(?:sample|model)")


class View(NamedTuple):
    """Where the reviewer is. It stands in the page's address, so that reloading returns there."""

    file: str
    step: str = ""
    row: str = ""
    """The position of the result that is unfolded."""
    side: str = ""
    held: str = ""
    """Whether the numbers that hold are marked in the manuscript."""
    comment: str = ""
    """The id of the comment that is being written beside the manuscript."""

    @property
    def query(self) -> str:
        return urlencode({key: value for key, value in self._asdict().items() if value})


def _digest_of(row: Any) -> str:
    content = (
        {key: value for key, value in row.items() if key != "headline"} if isinstance(row, dict) else row
    )
    return short_digest(ascii(content), 10)


@dataclass(frozen=True)
class Screen:
    review: Review
    view: View
    held: Collection[str] = ()
    """The digests of the pieces that the browser has already."""

    @cached_property
    def at(self) -> ReviewState:
        return self.review.at

    @cached_property
    def revision(self) -> str:
        return revision_of(self.review.file.text)

    @property
    def row_digests(self) -> dict[str, list[str]]:
        """By these the page finds a row again when a change made elsewhere has given it a new position."""
        tree = self.review.file.tree
        return {name: [_digest_of(row) for row in tree.get(name) or ()] for name in ("results", "claims")}

    @cached_property
    def steps(self) -> list[Step]:
        return browser_steps(self.review)

    @cached_property
    def step(self) -> Step:
        """A checklist's key, such as `answers.core`, stands for its first domain."""
        wanted = self.view.step
        named = (step for step in self.steps if step.key == wanted)
        within = (
            step for step in self.steps if step.assessment and wanted == f"answers.{step.assessment.key}"
        )
        return next(chain(named, within), self.steps[0])

    @cached_property
    def together(self) -> Together:
        has_shared_screen = self.step.assessment or self.step.key == "reporting"
        return self.step.together(self.step.questions(self.at) if has_shared_screen else ())

    def neighbour(self, distance: int) -> Step | None:
        position = self.steps.index(self.step) + distance
        return self.steps[position] if 0 <= position < len(self.steps) else None

    @cached_property
    def sides(self) -> list[str]:
        always = ["manuscript", "findings"]
        return [*always, "report", "letter"] if self.step.key == LETTER else always

    @cached_property
    def side(self) -> str:
        if self.view.side in self.sides:
            return self.view.side
        return "manuscript" if self.at.suggested.files else "findings"

    @property
    def marks(self) -> str:
        """Changes whenever the manuscript's marks do. Empty while they could anchor the expected AUC."""
        study = self.review.appraisal.study
        is_blind = self.step.key == "paper" and not (study.expected.auc or study.findings)
        if is_blind or not any(step.key == "screening" for step in self.steps):
            return ""
        states = [(entry.id, entry.state) for entry in listed_findings(study)]
        return _digest_of([self.at.suggested.digests, states])

    def link(self, **changes: Any) -> str:
        # The letter shows every comment, so none stays open beside the manuscript.
        comment = "" if self.step.key == LETTER else self.view.comment
        view = self.view._replace(step=self.step.key, comment=comment)._replace(**changes)
        return f"study?{view.query}"

    def about_file(self, **more: str) -> str:
        """The query for another address that is about this study."""
        return urlencode({"file": self.view.file, **more})

    def sections(self, questions: Iterable[Question]) -> Iterator[tuple[str, list[Question]]]:
        """A passage that several questions in a row share is kept with the first."""
        for title, members in groupby(questions, attrgetter("section")):
            seen, kept = None, []
            for each in members:
                kept.append(
                    replace(each, passages=None) if seen is not None and each.passages == seen else each
                )
                seen = each.passages
            yield kept[0].heading or title, kept

    @cached_property
    def _flag_questions(self) -> dict[tuple[str, str], Question]:
        return {(each.id.split(".", 2)[2], each.text): each for each in flag_questions(self.at)}

    def question_about(self, flag: Flag) -> Question:
        return self._flag_questions[flag.rule, flag.sentence]

    def piece(self, id: str, *inputs: Hashable, caller: Callable[[Markup], str]) -> str:
        """For a template's `call`: renders its body only if the browser lacks it for these inputs.

        The body puts what it is given among the attributes of its one outer element.
        """
        digest = f"{hash((id, inputs)):x}"
        if digest in self.held:
            return Markup('<template id="{}" data-kept></template>').format(id)
        return caller(Markup('id="{}" data-digest="{}"').format(id, digest))


def element_id(name: str) -> str:
    """Names from a file can hold spaces, which an id cannot."""
    return quote(name, safe="/:").replace("%", "_")


def inputs_of(question: Question) -> Hashable:
    """All of a question that is shown."""
    texts = (question.text, question.about, question.hint, question.derived_from, question.critical)
    # Any of these may hold a passage with a mapping in it, which has no hash.
    lists = repr((question.choices, question.offers, question.hints, question.passages))
    remarks = question.remarks and question.remarks[:3]
    return (
        question.value,
        question.follow_up,
        question.settled,
        question.title,
        question.search,
        texts,
        lists,
        remarks,
        question.ticks and (*question.ticks[:3], question.ticks.preview, *question.ticks.which.values()),
        tuple(question.help),
    )


def is_action(question: Question) -> bool:
    """Its choices add or remove something, so passing over them with the arrow keys must not choose them."""
    return question.repeats or bool(_ACTS_AT_ONCE.fullmatch(question.id))


def waits_for_whole_answer(question: Question) -> bool:
    """The first letters would otherwise become a model's name for good."""
    return question.id == "model.algorithm" and not question.value
