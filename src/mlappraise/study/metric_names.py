"""What papers and spreadsheets call the keys of a result."""

import re
from collections.abc import Collection
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from mlappraise.base.words import lower_in_place, words_of

MAX_NAME_LENGTH = 120
SHORTEST_BROKEN_WORD = 7
MOST_NEIGHBOURS = 40

_AREA = r"areas? under (?:the |an? )?"
_ROC = r"(?:receiv(?:er|ing) (?:operat(?:ing|or|ion)(?: characteristics?)?|characteristics?)(?: roc)?|roc)"
_PRECISION_RECALL = r"(?:precision (?:and )?recall|prc?)"
_NAME_PATTERNS = {
    "auprc": r"au ?prc?|prc? ?auc|auc ?prc?|average precision"
    r"|precision recall (?:auc|area under (?:the )?curve|curve)"
    rf"|{_AREA}{_PRECISION_RECALL}(?: curves?)?",
    "auc": rf"au ?c ?roc|roc ?auc|au ?rocc?|auc|roc area|a ?roc|{_AREA}(?:{_ROC}(?: curves?)?|curves?)"
    rf"|under {_ROC} curve",
    "c_index": r"(?:(?:harrell|uno) ?s? )?(?:c|concordance) ?(?:index|indices|indexes|statistic)"
    r"|(?:harrell|uno) ?s? c",
    "balanced_accuracy": r"bal(?:anced)? ?acc(?:uracy|uracies)?|bacc?",
    "sensitivity": r"sensitivit(?:y|ies)|sens?|recall|true positive rate|tpr",
    "specificity": r"specificit(?:y|ies)|spec?|true negative rate|tnr",
    "ppv": r"positive predict(?:ive|ion|ed) values?|precision|ppv",
    "npv": r"negative predict(?:ive|ion|ed) values?|npv",
    "accuracy": r"accurac(?:y|ies)|correct classification rate",
    "f1": r"f ?1(?: ?score| ?measure)?|f ?(?:score|measure)",
    "mcc": r"matthews? ?s? correlation(?: coefficient)?|mcc",
    "kappa": r"(?:cohen ?s? )?(?:kappa|κ)(?: coefficient| statistic)?",
    "lr_positive": r"positive (?:likelihood ratio|lr)|(?:likelihood ratio|d?lr) pos(?:itive)?|plr",
    "lr_negative": r"negative (?:likelihood ratio|lr)|(?:likelihood ratio|d?lr) neg(?:ative)?|nlr",
    "brier": r"brier(?: score)?",
    "calibration_slope": r"calibration slope",
    "calibration_intercept": r"calibration (?:intercept|in the large)|citl",
    "oe_ratio": r"(?:o ?e|observed (?:to )?expected)(?: o e)? ratio|o e",
    "r2": r"r ?[2²]|r squared?|coefficient of determination",
    "rmse": r"rmse|root mean squared? error",
    "mae": r"mae|mean absolute error",
}
"""Names that mean the metric in running text too. Lower case, with one space for any punctuation."""

_ONLY_IN_HEADERS = {
    "auprc": rf"(?:au ?c|area under (?:the )?curve) {_PRECISION_RECALL}|aupr curve|avg? prec(?:ision)?",
    "auc": rf"{_ROC}(?: curve)?(?: area| auc)?|az|a ?u ?c score|auroc curve|auc of roc",
    "c_index": r"c ?stat|c idx",
    "balanced_accuracy": r"b acc",
    # Misspelt and translated headers are common: "Sensibility", "Specifity".
    "sensitivity": r"se|sn|sensi|sensit|rec|hit rate|tp rate|sens[a-z]{2,5}ty",
    "specificity": r"sp|spc|speci|specif|tn rate|spec[a-z]{2,5}ty",
    "ppv": r"prec|pre[cs]+i[cs]+ion|pos(?:itive)? pred(?:ictive|ictivity)?(?: value| rate)?|pv positive",
    "npv": r"neg(?:ative)? pred(?:ictive|ictivity)?(?: value| rate)?|pv negative",
    "accuracy": r"acc|accu|acc?ur+ac?y|correctly classified|correct classification|accuracy rate",
    "f1": r"f1 ?s|f ?1 value",
    "brier": r"brier ?s score|brier loss",
    "calibration_slope": r"slope|cal(?:ib)? slope|calibration slop",
    "calibration_intercept": r"cal(?:ib)? intercept",
    "r": r"(?:pearson ?s? )?r",
    "d": r"cohen ?s? d|d",
    "tp": r"tp|true pos(?:itive)?",
    "fp": r"fp|false pos(?:itive)?",
    "fn": r"fn|false neg(?:ative)?",
    "tn": r"tn|true neg(?:ative)?",
    "events": r"(?:(?:n|no|number) (?:of )?)?(?:outcome )?(?:event|case)s?(?: n)?",
    "n": r"n|n total|(?:sample|cohort|study) size(?: n)?"
    r"|(?:(?:n|no|number) (?:of )?)?(?:participant|patient|subject)s(?: n)?",
}
_BESIDE_OTHERS = (
    ("SE", "Sensitivity", r"\bsp\b"),
    ("Pre|PRE|Pr|PR|P", "Precision", r"\b(?:rec?|r|recall)\b.*\bf ?-?(?:1|score|measure)\b"),
    ("Pre|PRE|Pr", "Precision", r"^(?!.*\bpost).*\b(?:rec|recall|f1|acc)\b"),
    ("Re|RE|R", "Recall", r"\b(?:pre?|p|prec|precision)\b.*\bf ?-?(?:1|score|measure)\b"),
    ("F", "F1", r"\b(?:prec|precision)\b.*\b(?:rec|recall)\b"),
    ("PRC?", "AUPRC", r"\b(?:au)?roc\b"),
    ("AP", "AUPRC", r"\b(?:auroc|auc)\b"),
    ("BA", "Balanced accuracy", r"\b(?:auroc|auc|sensitivity|mcc)\b"),
    ("Area", "AUC", r"\broc\b|under the curve|receiver operat|\basymptotic\b"),
    ("Intercept", "Calibration intercept", r"\bcalibration\b.*\bslope\b"),
)
"""Headers that name a metric only beside certain others: each with its full name, and those others."""
_FILLER = re.compile(
    r"\b(?:95 ?(?:ci|confidence intervals?)|ci|mean(?! (?:abs|squ))|median|average(?! precision)|avg|overall"
    r"|total(?= \w)|reported|estimate|percent(?:age)?|value(?<!tive value)(?<!tion value)(?<!ted value))\b"
)
_FOOTNOTE_OR_SPREAD = re.compile(r"±.*|\+/-.*|\bSE\b|[*†‡§¶ᵃᵇᶜᵈ]+")
_SIGNED_RATIO = re.compile(
    r"\(?[-−–+](?:ve)?\)? ?(d?lr|likelihood ratio|pv)\b"
    r"|\b(d?lr|likelihood ratio|pv) ?\(?[-−–+](?:ve)?\)?(?!\w)"
)
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_AMBIGUOUS = re.compile(r"(?i)\b(?:[np]lr|mcc|bac|ppv|mae|sen|spe|se|sp|sn|rec|acc|slope|kappa|κ|az|o/e)\b")
_PUNCTUATION = re.compile(r"[^\w,; ]|_")
_BOTH_AREAS = (
    r"(?:roc|receiver operating characteristic) and (?:prc?|precision recall) "
    r"(?:curves? (?:with |had )?)?(?:auc|areas? under the curve)"
)
"""One phrase that names two metrics: "ROC and PR AUCs"."""


class MetricMention(NamedTuple):
    key: str
    start: int
    end: int


def metric_mentions(text: str) -> list[MetricMention]:
    """Where a metric is named within longer text."""
    plain = _PUNCTUATION.sub(" ", lower_in_place(text))
    mentions = []
    for match in _names_in_text().finditer(plain):
        start, end = match.span()
        if match.lastgroup == "both_areas":
            mentions += [MetricMention("auc", start, start + 3), MetricMention("auprc", start + 3, end)]
        else:
            mentions.append(MetricMention(match.lastgroup or "", start, end))
    return mentions


def is_ambiguous_name(text: str) -> bool:
    """Whether it uses an abbreviation that medicine also has for something else, as NLR is a blood count."""
    return bool(_AMBIGUOUS.search(text))


@lru_cache(maxsize=4096)
def result_key(header: str) -> str | None:
    """The result key that a whole header names: `AUROC (95% CI)` is `auc`, and `Sens, %` is `sensitivity`.

    Beside the metrics, it knows `n`, `events`, `tp`, `fp`, `fn` and `tn`. A bare `SE` may be a standard
    error, so only `Se` counts as sensitivity. A header that names anything else as well gives None.
    """
    if len(header) > MAX_NAME_LENGTH:
        return None
    text = _SIGNED_RATIO.sub(_spell_sign, _FOOTNOTE_OR_SPREAD.sub("", header).lower())
    outside = _BRACKETS.sub(" ", text)
    synonyms = {_key_of(part) for part in re.split(r"/| or ", outside)}
    return _key_of(text) or _key_of(outside) or (synonyms.pop() if len(synonyms) == 1 else None)


def spelled_out(headers: Collection[str], caption: str = "") -> dict[str, str]:
    """Full names for headers that only their neighbours explain: beside `SP`, `SE` is a sensitivity."""
    full: dict[str, str] = {}
    for short, name, others in _BESIDE_OTHERS:
        pattern = re.compile(rf"(?:{short})\.?(?= ?[(\[,%]|$)")
        if found := [header for header in headers if pattern.match(header)]:
            # Twice, so that the order of the headers does not matter.
            context = " ".join([caption[:MAX_NAME_LENGTH], *islice(headers, MOST_NEIGHBOURS)] * 2).lower()
            if re.search(others, context):
                full = {header: pattern.sub(name, header, count=1) for header in found} | full
    return full


def _spell_sign(match: re.Match[str]) -> str:
    name = "pv" if "pv" in match[0] else "lr"
    return f"{name} positive" if "+" in match[0] else f"{name} negative"


def _key_of(text: str) -> str | None:
    words = " ".join(_FILLER.sub(" ", " ".join(words_of(text))).split())
    match = _names().fullmatch(words)
    if not match and len(words) > SHORTEST_BROKEN_WORD:
        match = _names().fullmatch(words.replace(" ", "", 1))  # A narrow column breaks "Speci- ficity".
    return match.lastgroup if match else None


@cache
def _names() -> re.Pattern[str]:
    groups = []
    for key in _NAME_PATTERNS | _ONLY_IN_HEADERS:
        names = "|".join(filter(None, (_NAME_PATTERNS.get(key), _ONLY_IN_HEADERS.get(key))))
        groups.append(f"(?P<{key}>(?:{names}){'s?' if key not in ('n', 'r', 'd') else ''})")
    return re.compile("|".join(groups))


@cache
def _names_in_text() -> re.Pattern[str]:
    patterns = {"both_areas": _BOTH_AREAS, **_NAME_PATTERNS}
    names = "|".join(f"(?P<{key}>(?:{pattern})s?)" for key, pattern in patterns.items())
    # Here each mark of punctuation has become a space of its own.
    spaced = re.sub(r" (\?)?", lambda match: " {0,3}" if match[1] else " {1,3}", names)
    return re.compile(rf"\b(?=\w)(?:{spaced})\b")
