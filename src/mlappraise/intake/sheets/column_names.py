"""What one header says that its column holds, before the rest of the sheet is considered."""

import re
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from mlappraise.base.words import WORD
from mlappraise.study.averaging import averaging_in, without_averaging
from mlappraise.study.facts import CELLS
from mlappraise.study.fields import Validation
from mlappraise.study.metric_names import MAX_NAME_LENGTH, result_key
from mlappraise.study.metrics import METRICS
from mlappraise.study.notation import Legend, legend_of, split_level
from mlappraise.study.stages import split_stage

_NUMBER_OF = r"(?:(?:n|no|nb|num|number|total) (?:of )?)"
_PAPER = r"(?:study|studies|paper|article|publication)"
_AUTHOR = r"(?:(?:first|1 st|lead) )?authors?(?: s)?(?: (?:last )?names?| surname)?"
_YEAR = r"(?:(?:publication|published|pub|study) )?year(?: of publication| published)?"
_ML = r"(?:(?:ml|ai|machine learning) )?"
_AUC = r"(?:auc|auroc|c statistic|c index|area under the (?:roc )?curve)"
PATTERNS = {
    "id": rf"{_PAPER} ?(?:id|no|nr|number|code|key)|ref(?:erence)? ?(?:id|no)|covidence|pmid",
    "study": rf"(?:included )?{_PAPER}(?: ?(?:name|label|reference|ref|citation))?"
    r"|slab|studlab|identifier|citation(?: key)?"
    rf"|(?:{_PAPER} )?(?:id )?(?:{_AUTHOR}|study) ?(?:and |et al )?{_YEAR}(?: ref(?:erence)?| country)?"
    rf"|ref(?:erence)?s?|(?:{_PAPER}|{_AUTHOR}) (?:ref(?:erence)?|country|author)",
    "title": rf"(?:{_PAPER} )?title",
    "authors": _AUTHOR,
    "year": _YEAR,
    "doi": r"doi",
    "rater": r"(?:rater|reviewer|assessor|extractor)(?: name| id| initials)?",
    "expected_auc": rf"(?:your |my )?(?:expected|guessed|anticipated) {_AUC}(?: before .*| 0 .*)?"
    rf"|{_AUC} (?:guess|expected|expectation)|(?:your |my )?{_AUC} that you expect.*"
    rf"|.*\b(?:what|which|how high an?) {_AUC} .*\byou (?:[a-z]+ )?"
    r"(?:expect|guess|predict|anticipate|think).*"
    rf"|.*\b(?:you expect|your guess|guess)(?: (?:at|for|of))?(?: the)? {_AUC}\b.*",
    "outcome": r"(?:predicted |primary )?outcome(?: predicted)?|target condition",
    "task": r"task(?: type)?",
    "reference_standard": r"(?:reference|gold) standard",
    "reference_kappa": r"(?:reference(?: standard)?|inter ?rater) kappa",
    "distilled_sample": r"distilled(?: sample)?",
    "shared_method": r"shared method",
    "model": rf"(?:(?:best|final|prediction) )?(?:performing )?{_ML}model(?: name(?: or .*)?)?",
    "algorithm": rf"(?:best )?{_ML}(?:algorithm|classifier|architecture)s?(?: used)?"
    r"|model type|(?:modell?ing|ml|model development) method",
    "baseline": r"baseline model",
    "predictors": rf"{_NUMBER_OF}?(?:final )?(?:predictors|features)(?: in (?:the )?final model)?(?: n)?",
    "candidate_predictors": rf"{_NUMBER_OF}?(?:candidate|cand) (?:predictors|features)(?: n)?",
    "sample": r"sample|(?:sample|cohort|data ?set) name|cohort|data ?set",
    "validation": r"(?:(?:type|kind|method) of |model )?validation"
    r"(?: (?:type|method|strategy|approach|scheme))?|val (?:type|method)",
    "stage": r"(?:assessment |study )?(?:stage|phase)",
    "folds": rf"{_NUMBER_OF}?folds",
    "averaged": r"averag(?:ed|ing)(?: (?:over|method|type))?|type of average|average type",
    "headline": r"headline(?: result)?",
    "label": r"(?:result )?label|subgroup",
    "threshold": r"(?:threshold|cut ?off|cut ?point)(?: value)?",
    "where": r"where(?: in the paper)?",
    "metric": r"(?:performance )?(?:metric|measure)(?: name)?",
    "value": r"(?:metric )?value|result|estimate|mean metric|metric score",
    "n": r"n scored|total|total (?:n|number)|n (?:samples?|obs|analy[sz]ed)|size|ntotal",
    "events": r"n ?(?:diseased|pos(?:itives?)?)|diseased|observed events"
    r"|(?:n|number of) outcomes?(?: events)?",
    "non_events": rf"{_NUMBER_OF}?(?:non ?(?:events?|diseased|cases)|controls)(?: n)?",
}
"""Besides the names of metrics and counts, which papers use too."""

_LIMIT = (
    r"(?:95 )?(?:c[il] ?)?(?:95 )?(?:{})(?: (?:bound|limit))?(?: 95)?(?: c[il])?(?: 95)?|(?:95 )?ci ?{}[bl]?"
)
PARTS = {
    "low": _LIMIT.format("lower|low|lb|ll|lo|lci|lcl|lwr", "l"),
    "high": _LIMIT.format("upper|high|ub|ul|hi|up|uci|ucl|upr", "u"),
    "ci": r"(?:95 )?(?:ci|confidence intervals?|interval)(?: 95)?",
    "se": r"se|s e|sem|std ?err(?:or)?|standard error",
    "sd": r"sd|s d|std(?: ?dev)?|standard deviation",
}
"""What may stand beside an estimate, in a column of its own."""

COUNT_KEYS = ("n", "events", "non_events", *CELLS)
_VALIDATIONS = frozenset(Validation)
_NUMBERING = re.compile(r"^[0-9]+\.(?:[0-9]+\.?)* +")
_ASIDES = re.compile(r"^(?:model )?(?:performance|discrimination)\b|[(\[= ]+T[PN] ?/.*", re.IGNORECASE)
"""What may stand around a metric's name: `Performance (AUC)`, `Sensitivity (TP/(TP+FN))`."""


class Meaning(NamedTuple):
    key: str
    """A key of PATTERNS, a count or a metric. Empty for a part that does not say of what."""
    part: str = ""
    stage: str = ""

    def __str__(self) -> str:
        return f"{self.stage}:".lstrip(":") + "_".join(filter(None, (self.key, self.part)))

    @property
    def is_number(self) -> bool:
        return self.key in METRICS or self.key in (*COUNT_KEYS, "value") or bool(self.part)


@lru_cache(maxsize=4096)
def words_of(header: str) -> str:
    """`c.index.95CIl` as `c index 95 cil`, and `AuthorYear` as `author year`."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[0-9])(?=[A-Za-z])|(?<=[A-Za-z])(?=[0-9])", " ", header)
    return " ".join(WORD.findall(spaced.lower()))


def stage_in(text: str) -> tuple[str, str]:
    """The stage that the words name, or else nothing, and the other words."""
    stage, rest = split_stage(text)
    return stage.value if stage else "", rest


def is_validation(stage: str) -> bool:
    """Other stages, such as `test` and `internal`, do not say what was done."""
    return stage in _VALIDATIONS


def legend_in(header: str) -> Legend:
    """What the header says stands beside each estimate. An opening `Se` is the metric's own name."""
    return legend_of(re.sub(r"^\W*[^\W\d_]+", "", header.replace("_", " ")))


def counts_paired(header: str) -> list[str]:
    """The two keys of a header such as `Events/Total` or `Cases/controls (n)`, or none."""
    halves = re.sub(r"\(n\)", "", header[:MAX_NAME_LENGTH]).split("/")
    keys = [result_key(half) or _key_of(words_of(half)) or "" for half in halves] if len(halves) == 2 else []
    return keys if sorted(keys) in (["events", "n"], ["events", "non_events"]) else []


def meaning_of(name: str, group: str = "") -> Meaning | None:
    """By the column's own name, or else together with the header over it."""
    name, group = (_NUMBERING.sub("", text[: MAX_NAME_LENGTH * 2]) for text in (name, group))
    meaning = Meaning("events") if counts_paired(name) else _meaning(name) or _averaged_score(name)
    if not group:
        return meaning
    nearest = group.rpartition(" / ")[2]
    over = _meaning(nearest) or _averaged_score(nearest)
    if over and over.key in METRICS:
        stage, rest = stage_in(words_of(name))
        if meaning and not meaning.key:
            meaning = over._replace(part=meaning.part, stage=meaning.stage or over.stage)
        elif without_averaging(rest) in ("", "value", "estimate", "point estimate"):
            meaning = over._replace(part="", stage=stage or over.stage)
    elif over and over.key in COUNT_KEYS and words_of(name) in ("n", "no", "number"):
        meaning = over
    elif over and over.key in COUNT_KEYS and (not meaning or meaning.key not in COUNT_KEYS):
        meaning = _meaning(f"{name} {group.rpartition(' / ')[2]}")
    if meaning and meaning.is_number and not meaning.stage:
        return meaning._replace(stage=_stage_of_group(group))
    return meaning


def _averaged_score(name: str) -> Meaning | None:
    """Of a header such as `Macro F1` or `Accuracy over 10 runs`."""
    meaning = _meaning(without_averaging(words_of(name))) if averaging_in(words_of(name)) else None
    return meaning if meaning and meaning.key in METRICS else None


def _stage_of_group(group: str) -> str:
    stage, rest = stage_in(words_of(group))
    # "Index test" and "Test accuracy" name no stage, and "Development and validation" names two.
    return "" if stage_in(rest)[0] or re.search(r"index|diagnostic|accuracy|character", rest) else stage


def _meaning(name: str) -> Meaning | None:
    name = _ASIDES.sub("", split_level(name)[1]).replace("#", " no ")
    name = re.sub(r"(?i)(?<![a-z])c[ ._-]?stat(?![a-z])", "c-statistic", name)
    text = words_of(name)
    for candidate in (text, words_of(name.partition("(")[0])):
        key = _key_of(candidate)
        if key and (candidate == text or not Meaning(key).is_number):
            return Meaning(key)
    stage, rest = stage_in(text)
    outside = stage_in(words_of(name.partition("(")[0]))[1]
    for words, (part, pattern) in product((rest, outside), PARTS.items()):
        match = re.fullmatch(rf"(?:(.+?) )??(?:{pattern})|(?:{pattern})(?: of| for)? (.+)", words)
        subject = (match[1] or match[2] or "") if match else None
        if subject == "":
            return Meaning("", part, stage)
        if subject and (key := result_key(subject)) in METRICS:
            return Meaning(key or "", part, stage)
    key = (stage and (result_key(rest) or _key_of(rest))) or result_key(name) or result_key(text)
    if not key and len(synonyms := set(map(result_key, text.split()))) == 1:
        key = synonyms.pop()
    # A lone D is as likely to be a cell of a two-by-two table, and a lone R a rater.
    return Meaning(key, "", stage) if key and Meaning(key).is_number and text not in ("d", "r") else None


def _key_of(text: str) -> str | None:
    return next((key for key, pattern in PATTERNS.items() if re.fullmatch(pattern, text)), None)
