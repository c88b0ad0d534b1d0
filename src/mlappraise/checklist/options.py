"""The answers that an item can take, and the scales that instruments share."""

from dataclasses import dataclass

from mlappraise.base.errors import suggest
from mlappraise.base.model import Word, fold_word
from mlappraise.base.prose import sentence

MAX_OPTIONS = 9
"""A scale of one's own is answered with the keys 1 to 9."""


class Outcome(Word):
    """What an answer means, whatever word its instrument uses."""

    PASS = "pass"
    HARMLESS = "harmless"
    """Not met, but shown to make no difference. It is neither a fault nor a strength."""
    PARTLY = "partly"
    FAIL = "fail"
    NOT_REPORTED = "not-reported"
    NOT_APPLICABLE = "not-applicable"
    UNANSWERED = "unanswered"


FAULTS = (Outcome.FAIL, Outcome.PARTLY)
"""What was found wrong, wholly or in part."""

SHORTFALLS = (*FAULTS, Outcome.NOT_REPORTED)
"""What the authors can be asked to put right."""

WORST_FIRST = (
    *FAULTS,
    Outcome.UNANSWERED,
    Outcome.NOT_REPORTED,
    Outcome.HARMLESS,
    Outcome.PASS,
    Outcome.NOT_APPLICABLE,
)
"""Of several answers that make up one, the first of these decides."""


class Level(Word):
    """The traffic light that every answer and rating has."""

    GOOD = "good"
    CAUTION = "caution"
    BAD = "bad"
    UNCLEAR = "unclear"
    NONE = "none"


@dataclass(frozen=True, slots=True)
class Option:
    word: str
    label: str
    key: str
    outcome: Outcome
    level: Level
    synonyms: tuple[str, ...] = ()

    @property
    def is_hedged(self) -> bool:
        return self.word in ("probably-yes", "probably-no")


_SILENT = ("not-reported", "no-information", "unclear", "ni", "nr")

YES = Option("yes", "Yes", "y", Outcome.PASS, Level.GOOD, ("y", "true"))
NO = Option("no", "No", "n", Outcome.FAIL, Level.BAD, ("n", "false"))
PARTLY = Option("partly", "Partly", "p", Outcome.PARTLY, Level.CAUTION, ("partial", "partially", "in-part"))
HARMLESS = Option(
    "harmless",
    "No, but shown to be harmless",
    "h",
    Outcome.HARMLESS,
    Level.GOOD,
    ("no-but-harmless", "no,-but-harmless", "no-but-shown-to-be-harmless", "no,-but-shown-to-be-harmless"),
)
NOT_REPORTED = Option("not-reported", "Not reported", "r", Outcome.NOT_REPORTED, Level.UNCLEAR, _SILENT)
UNCLEAR = Option("unclear", "Unclear", "u", Outcome.NOT_REPORTED, Level.UNCLEAR, _SILENT)
NOT_APPLICABLE = Option(
    "not-applicable", "Not applicable", "a", Outcome.NOT_APPLICABLE, Level.NONE, ("na", "n/a")
)

SCALES = {
    "appraisal": (YES, NO, NOT_REPORTED, NOT_APPLICABLE),
    "graded": (YES, PARTLY, NO, NOT_REPORTED, NOT_APPLICABLE),
    "safeguard": (YES, PARTLY, NO, HARMLESS, NOT_REPORTED, NOT_APPLICABLE),
    "yes-no": (YES, NO),
    "yes-no-unclear": (YES, NO, UNCLEAR),
    "signalling": (
        YES,
        Option("probably-yes", "Probably yes", "p", Outcome.PASS, Level.GOOD, ("py",)),
        Option("probably-no", "Probably no", "o", Outcome.FAIL, Level.BAD, ("pn",)),
        NO,
        Option("no-information", "No information", "i", Outcome.NOT_REPORTED, Level.UNCLEAR, _SILENT),
    ),
    "reporting": (
        Option("yes", "Reported", "y", Outcome.PASS, Level.GOOD, (*YES.synonyms, "reported")),
        Option("partly", "Partly reported", "p", Outcome.NOT_REPORTED, Level.CAUTION, ("partial",)),
        Option("not-reported", "Not reported", "n", Outcome.NOT_REPORTED, Level.BAD, ("no", "n", "nr")),
        NOT_APPLICABLE,
    ),
    "reporting-yes-no": (
        Option("yes", "Yes", "y", Outcome.PASS, Level.GOOD, (*YES.synonyms, "reported")),
        Option("no", "No", "n", Outcome.NOT_REPORTED, Level.BAD, (*NO.synonyms, "not-reported", "nr")),
        NOT_APPLICABLE,
    ),
    "fault": (
        Option("ruled-out", "Ruled out", "r", Outcome.PASS, Level.GOOD, ("absent",)),
        Option("present", "Present", "p", Outcome.FAIL, Level.BAD),
        UNCLEAR,
        NOT_APPLICABLE,
    ),
}
"""Each runs from its best answer to its worst, then the answers that are neither."""

CONDITION_SCALE = (
    Option("yes", "Yes", "y", Outcome.NOT_APPLICABLE, Level.NONE, YES.synonyms),
    Option("no", "No", "n", Outcome.NOT_APPLICABLE, Level.NONE, NO.synonyms),
)
"""A condition only says which items apply, so neither answer is good or bad."""

_LEVELS = {option.outcome: option.level for option in SCALES["safeguard"]}


def read_options(value: object) -> tuple[Option, ...]:
    """From the name of a scale, or from words and their meanings: `{always: pass, never: fail}`."""
    if isinstance(value, str):
        if fold_word(value) not in SCALES:
            raise ValueError(f'There is no scale "{value}". {suggest(fold_word(value), SCALES)}')
        return SCALES[fold_word(value)]
    if not isinstance(value, dict) or not 2 <= len(value) <= MAX_OPTIONS:
        raise ValueError(
            f"Name a scale, or give 2 to {MAX_OPTIONS} answers with their meanings: "
            "{always: pass, never: fail}."
        )
    options = tuple(_own_option(str(key), *entry) for key, entry in enumerate(value.items(), 1))
    if len({option.word for option in options} - {""}) < len(options):
        raise ValueError("Give each answer a word of its own.")
    return options


def _own_option(key: str, label: str, meaning: object) -> Option:
    outcome = next((kind for kind in _LEVELS if kind == fold_word(str(meaning))), None)
    if outcome is None:
        raise ValueError(f'Say what "{label}" means. Use one of: {", ".join(_LEVELS)}.')
    return Option(fold_word(label), sentence(label), key, outcome, _LEVELS[outcome])
