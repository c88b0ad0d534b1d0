"""The wording that marks a score as a mean, which need not fit any one two-by-two table."""

import re
from functools import lru_cache

from mlappraise.base.words import words_of
from mlappraise.study.fields import Averaged

_OTHER_MEANINGS = re.compile(
    r"average (?:precision|risk)|mean (?:absolute|squared?|age)|median age|weighted kappa"
    r"|(?:g|harmonic|geometric) mean"
    r"|repeated measure|(?:ensembles?|predictions|probabilities) (?:that |which )?(?:were|was|are) averaged"
    r"|(?:above|below) the (?:\w+ )?(?:mean|median|average)"
)
_OVER_CLASSES = re.compile(
    r"\b(?:macro|micro)(?:\b|av)"
    r"|\bweighted (?:av(?:era)?ge?d?|mean|prec\w*|recall|f ?1?|sens\w*|spec\w*|ppv|npv)\b"
    r"|\b(?:precision|recall|f ?1|score|sens\w*|spec\w*|ppv|npv) weighted\b|^weighted$"
    r"|\b(?:across|over) (?:the |all |both |two )*classes\b|\bclass (?:averaged?|weighted (?!loss))"
)
_OVER_RUNS = re.compile(
    r"\b(?:means?|average[ds]?|avg|median|runs|seeds|repe(?:titions|ats|ated)|iterations|folds)\b"
    r"|\b(?:imputations|resamples|monte carlo|random splits)\b"
    r"|\b(?:[0-9]+|two|three|five|ten|twenty) (?:\w+ ){0,2}splits\b"
)
_AVERAGING_WORDS = re.compile(
    r"\b(?:(?:over|across|of) (?:\w+ ){0,3}?"
    r"(?:classes|runs|seeds|folds|splits|repe(?:titions|ats)|iterations)"
    r"|m[ai]cro(?:av\w*)?|weighted|means?|median|average[ds]?|avg)\b"
)


def without_averaging(words: str) -> str:
    """`f1` for `macro averaged f1`, and `auc` for `mean auc over 10 runs`. `words` are in lower case."""
    return " ".join(_AVERAGING_WORDS.sub(" ", words).split())


@lru_cache(maxsize=4096)
def averaging_in(wording: str) -> Averaged | None:
    """`Weighted F1` is a mean over classes, and `Mean AUC` or `100 random splits` one over runs."""
    words = _OTHER_MEANINGS.sub("", " ".join(words_of(wording)))
    if _OVER_CLASSES.search(words):
        return Averaged.CLASSES
    return Averaged.FOLDS if _OVER_RUNS.search(words) else None
