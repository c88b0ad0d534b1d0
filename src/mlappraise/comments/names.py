"""A study's models and results in the words of someone who has the paper, but not the study file."""

import re

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.checklist.algorithms import guidance_for
from mlappraise.checklist.options import FAULTS, Outcome
from mlappraise.comments.phrases import capitalised, page_reference, with_article
from mlappraise.rules.rule import Flag
from mlappraise.study.facts import Model
from mlappraise.study.fields import Validation
from mlappraise.study.metrics import METRICS, Estimate
from mlappraise.study.rows import VALIDATION_LABELS, Row

_SETTINGS = {
    Validation.EXTERNAL: "in external validation",
    Validation.TEMPORAL: "in temporal validation",
    Validation.SPLIT: "in the test set",
    Validation.CROSS_VALIDATION: "in cross-validation",
    Validation.BOOTSTRAP: "under bootstrap resampling",
    Validation.APPARENT: "on the training data",
    None: "",
}
_A_HELD_OUT_PART = re.compile(
    r"(?:internal )?(?:validation|test(?:ing)?|hold-?out) (?:set|cohort|sample|group)"
)
_A_NAME = r"(?i)\b(?:model|score|scale|index|nomogram|signature|classifier|comparator|baseline)\b"
"""Words of what a paper calls its model, as against the method that it used."""
_ONE_OF_A_KIND = re.compile(
    r"(?i)\b(?:tree|forest|network|net|machine|perceptron|ensemble|algorithm|system|rule|test|panel)"
    r"(?: \(.*\))?$"
)
"""These take an article. Regression, boosting and XGBoost take none."""
_A_METHOD = re.compile(
    r"(?i)\b(?:regression|boosting|learning|analysis|technology|trees|forests|networks|machines|neighbou?rs)\b"
)
_ORDINARY_WORD = re.compile(
    r"(?:Logistic|Linear|Random|Gradient|Boosted|Support|Neural|Neuro|Decision|Deep|Elastic|Ridge|Lasso|Multi\w*"
    r"|Convolutional|Penali[sz]ed|Classification|Regression|Artificial|Recurrent|Extreme|Stacked|Ensemble"
    r"|Machine|Fuzzy|Clinical|Combined|Final|Full|Simple|Baseline|Comparator|Radiomics?|Nomogram|Risk|Age)"
    r"(?:[ -][a-z]|$)"
)
"""A first word that has its capital only from heading a row. Any other may be someone's name."""


def main_result(appraisal: Appraisal) -> Row | None:
    """None among equal results: a guess would tell the authors that their paper was misread."""
    return None if appraisal.tied_for_headline else appraisal.headline


def is_scored_repeatedly(appraisal: Appraisal) -> bool:
    """Whether the reviewer has said so. A sample's size may then count people, and its AUC predictions."""
    state = appraisal.core.by_id.get("repeated-predictions")
    return bool(state and (state.outcome in FAULTS or state.outcome is Outcome.PASS))


def is_single_marker(model: Model) -> bool:
    """One measurement is used as it stands, so nothing was trained."""
    return model.candidate_predictors == 1


def is_a_method(words: str) -> bool:
    """True for `boosted trees` and `XGBoost`, and false for `boosted tree model` and `Kp-specific SOFA`."""
    is_known = guidance_for(words) or _A_METHOD.search(words) or _ONE_OF_A_KIND.search(words)
    return bool(is_known) and not re.search(_A_NAME, words)


def method_in_sentence(method: str, *, is_new: bool = False) -> str:
    """`logistic regression`, `the LACE index`, `the random forest`; or `a random forest` if it is new."""
    if _ORDINARY_WORD.match(method):
        method = method[0].lower() + method[1:]
    if re.match(r"(?i)(?:the|an?|our) ", method):
        return re.sub(r"^(?:The|[Oo]ur) ", "the ", method)
    if re.search(f"{_A_NAME}(?:$| with | \\()", method):
        return f"the {method}"
    if _ONE_OF_A_KIND.search(method):
        return with_article(method) if is_new else f"the {method}"
    return method


def model_called(row: Row) -> str:
    """As it is put within a sentence."""
    return method_in_sentence(row.model.name or row.model.algorithm or "the simpler model")


def main_measure(row: Row) -> tuple[str, Estimate] | None:
    """The label and estimate of the AUC or C-index, or else of the first measure."""
    if row.discrimination:
        return row.discrimination_name, row.discrimination
    return next(((METRICS[name].label, estimate) for name, estimate in row.metrics.items()), None)


def score(row: Row | None) -> str:
    """`AUC of 0.82`, or "" if the result has no measure."""
    measure = main_measure(row) if row else None
    return f"{measure[0]} of {measure[1].value}" if measure else ""


def setting(row: Row) -> str:
    """`in cross-validation`, or "" if that is unknown."""
    name = (row.sample.name or "").lower()
    if row.validation is Validation.SPLIT and _A_HELD_OUT_PART.fullmatch(name):
        return f"in the {name}"
    if row.validation is Validation.APPARENT and is_single_marker(row.model):
        return "in the study's own sample"
    return _SETTINGS[row.validation]


def size(row: Row) -> str:
    """`n = 600; 35 with the outcome`, or "" if that is unknown."""
    events = "" if row.events is None else f"; {row.events:,} with the outcome"
    return f"n {'=' if row.exact_n else 'about'} {row.n:,}{events}" if row.n else ""


def described(row: Row, appraisal: Appraisal) -> list[str]:
    """As much as tells a result from the paper's others: `["XGBoost", "external validation"]`."""
    result, others = row.result, [other.result for other in appraisal.rows]
    details = (
        any(other.model != result.model for other in others) and row.model_in_paper,
        any(other.sample != result.sample for other in others) and row.sample.name,
        any(other.validation != result.validation for other in others)
        and result.validation
        and VALIDATION_LABELS[result.validation],
        result.outcome,
        any(other.label != result.label for other in others) and result.label,
        row.cut_off and f"cut-off {row.cut_off}",
    )
    return [detail for detail in details if detail]


def place_of(flag: Flag, appraisal: Appraisal) -> str:
    """`Table 2, XGBoost, external validation`, or "" for a flag on the whole study."""
    where = re.sub(r"^p\. ?", "page ", page_reference(flag.where))
    details = described(flag.row, appraisal) if flag.row else [flag.claim.label if flag.claim else None]
    return capitalised(", ".join(filter(None, [where, *details])))


def placed(flag: Flag, text: str, appraisal: Appraisal) -> str:
    """The text after the flag's place, if it has one."""
    place = place_of(flag, appraisal)
    return f"{place}: {text}" if place else text
