"""Every word for which rows a result was scored on: training, test, external and so on."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from mlappraise.base.words import lower_in_place
from mlappraise.study.fields import Validation


class Stage(StrEnum):
    """Of two that are named together the earlier holds, as in "external test set"."""

    TEMPORAL = "temporal"
    EXTERNAL = "external"
    CROSS_VALIDATION = "cross-validation"
    BOOTSTRAP = "bootstrap"
    SPLIT = "split"
    APPARENT = "apparent"
    INTERNAL = "internal"
    TEST = "test"
    VALIDATION = "validation"
    TRAINING = "training"

    def rank(self) -> int:
        """Its place in that order."""
        return list(Stage).index(self)

    @property
    def stated_validation(self) -> Validation | None:
        """None for a word such as "test", which does not say what was done."""
        return next((kind for kind in Validation if kind.value == self.value), None)

    @property
    def usual_validation(self) -> Validation:
        """What a paper most often means by the word."""
        return self.stated_validation or (Validation.APPARENT if self is Stage.TRAINING else Validation.SPLIT)


HELD_OUT_STAGES = (Stage.TEMPORAL, Stage.EXTERNAL, Stage.SPLIT, Stage.INTERNAL, Stage.TEST, Stage.VALIDATION)
"""Those that are rows set apart, unlike a fold or a bootstrap sample."""
VERBS = {
    "trained": Stage.TRAINING,
    "developed": Stage.TRAINING,
    "derived": Stage.TRAINING,
    "tested": Stage.TEST,
    "evaluated": Stage.TEST,
    "validated": Stage.VALIDATION,
}
"""These name a stage only before a count, as in "tested on 300 patients"."""

_ROWS = (
    r"(?:data ?sets?|(?:sub)?sets?|cohorts?|data|(?:sub)?samples?|groups?|populations?|sites?|splits?|series)"
)
_USE = r"(?:validations?|val|test(?:ing)?|evaluation|verification)"
_PHRASES = {
    Stage.TEMPORAL: rf"(?:external )?temporal(?:ly)? (?:external |independent |distinct )?"
    rf"(?:{_USE}|validated|{_ROWS}(?<!data))"
    rf"|prospective {_USE}|out of time",
    Stage.EXTERNAL: rf"external(?:ly)?(?: (?:independent )?(?:{_USE}|validated|tested))?"
    rf"|geographic(?:al)? {_USE}|independent (?:validation|cohort|hospital|site)s?|replication {_ROWS}",
    Stage.CROSS_VALIDATION: r"(?:(?:[0-9]+|k) ?folds? )?(?:cross ?validat(?:ions?|ed|ing)|cv)"
    r"|loo ?cv|leave (?:one|1)(?: \w+)? out|out of fold",
    Stage.BOOTSTRAP: rf"(?:optimism|bias|bootstrap) (?:corrected|adjusted)"
    rf"|bootstrap(?:ped|ping)? {_USE}|out of bag",
    Stage.SPLIT: rf"h[eo]ld ?out(?: {_USE})?|leave out test|unseen {_ROWS}",
    Stage.APPARENT: r"resubstitution|in sample"
    r"|apparent(?= (?:auc|auroc|c|performance|discrimination|validation)\b)",
    Stage.INTERNAL: rf"internal(?:ly)? (?:{_USE}|validated|{_ROWS})|internal(?= (?:and|or|vs) )",
    Stage.TEST: rf"test(?:ing)?(?= [ 0-9]{{3,8}}{_ROWS})|test(?:ing)? {_ROWS}|for testing"
    r"|(?:independent|blind) (?:test(?:ing)?|data ?set)"
    rf"|(?:(?<=training and )|(?<=validation and )|(?<=train and ))test(?:ing)?"
    r"|test(?:ing)?(?= and (?:val|ext|train))",
    Stage.VALIDATION: rf"(?:validat(?:ion|ing)|verification|evaluation) {_ROWS}"
    rf"|validation(?= [ 0-9]{{3,8}}{_ROWS})"
    r"|for validation|(?<=and )validation"
    r"|validation(?= and (?:test|train|ext))",
    Stage.TRAINING: rf"training|derivation|(?:train|development|discovery|modell?ing|construction) {_ROWS}"
    r"|(?:train|development|discovery)(?= (?:and )?(?:val|test|int|ext))",
}
"""Safe in a sentence. Lower case, with one space for any punctuation."""

_ONLY_IN_LABELS = {
    Stage.TEMPORAL: r"temporal|prospective",
    Stage.EXTERNAL: rf"ext(?: {_USE})?|geographic(?:al)?",
    Stage.CROSS_VALIDATION: r"(?:[0-9]+|k) ?folds?|loo",
    Stage.BOOTSTRAP: r"bootstrap(?:ped|ping)?",
    Stage.SPLIT: r"(?:(?:train(?:ing)? )?(?:validation |val )?(?:test(?:ing)? )?|random )splits?(?: sample)?",
    Stage.APPARENT: r"apparent",
    Stage.INTERNAL: rf"int(?:ernal)?(?: {_USE})?",
    Stage.TEST: r"test(?:ing)?",
    Stage.VALIDATION: r"val(?:id(?:ate)?)?|validation|evaluation",
    Stage.TRAINING: r"train|dev(?:elopment)?|discovery",
}

_PUNCTUATION = re.compile(r"[^\w ]|_")


class StageMention(NamedTuple):
    stage: Stage
    start: int
    end: int


def stage_mentions(text: str, *, is_label: bool = False) -> Iterator[StageMention]:
    """In a label a bare "Test" or "Dev" is enough, and in a sentence it is not."""
    plain = _PUNCTUATION.sub(" ", lower_in_place(text))
    for match in _names(is_label).finditer(plain):
        yield StageMention(Stage[match.lastgroup or ""], *match.span())


@lru_cache(maxsize=4096)
def split_stage(words: str) -> tuple[Stage | None, str]:
    """The stage that a header's words name, and its other words: `auc in the test set` leaves `auc`."""
    mention = min(stage_mentions(words, is_label=True), key=lambda found: found.stage.rank(), default=None)
    if not mention:
        return None, words
    before = re.sub(r"\b(?:in|on|for|of) (?:the )?$", "", words[: mention.start])
    return mention.stage, " ".join(f"{before} {words[mention.end :]}".split())


def whole_stage(label: str) -> Stage | None:
    """The stage that a label names with no other word: `Test set`, but not `test 2`."""
    stage, rest = split_stage(label.lower())
    return None if rest else stage


def is_tuning(label: str) -> bool:
    """Whether a label of participant data marks the rows on which a model was tuned."""
    words = _PUNCTUATION.sub(" ", label.lower())
    return bool(re.fullmatch(rf"(?:val|valid|validation|tune|tuning)(?: {_ROWS})?", words))


@cache
def _names(is_label: bool) -> re.Pattern[str]:
    groups = (
        f"(?P<{stage.name}>{phrase}{f'|{_ONLY_IN_LABELS[stage]}' if is_label else ''})"
        for stage, phrase in _PHRASES.items()
    )
    return re.compile(rf"\b(?=\w)(?:{'|'.join(groups)})(?: {_ROWS})?\b")
