"""The names of rows that sum up a sheet's studies."""

import re
from functools import lru_cache

from mlappraise.base.words import words_of
from mlappraise.study.metric_names import metric_mentions

_SUMMING = (
    r"(?:sub ?)?totals?|sum|mean|median|average|overall|all|pooled|summary|combined|meta ?analysis"
    r"|(?:random|fixed|common|mixed) effects?|[rf]e model|bivariate|prediction interval"
    r"|(?:ins)?gesamt|summe|totale|totaal|ensemble des études|合计|总计|合計"
)
_BESIDE = (
    r"grand|weighted|included|of|for|the|across|studies|cohorts|models?|estimates?|effects?|results?|events"
    r"|analysis|ci|dl|iv|reml|sd|[kni]|[0-9]{1,3}"
)
_SUMMARY = re.compile(
    rf"(?:(?:{_BESIDE}) )*(?:{_SUMMING})(?: (?:{_SUMMING}|{_BESIDE}))*"
    r"|(?:pooled(?! cohort equation)|summary|sub ?total)(?: (?!19|20)\w+){0,4}"
    r"|(?:heterogeneity (?:tau|chi|τ|χ|[iq])[2²]?|test for (?:overall|subgroup|heterogeneity))\b.*"
)
_BRACKETS_WITHOUT_YEAR = re.compile(r"[(\[](?!(?:19|20)[0-9]{2}[a-z]?[)\]])[^()\[\]]*[)\]]")


@lru_cache(maxsize=64)
def is_summary(name: str) -> bool:
    """True of `Total (95% CI)` and `Random-effects model`, and not of `Overall 1962`, which is an author."""
    text = _BRACKETS_WITHOUT_YEAR.sub(" ", name[:120])
    for metric in reversed(metric_mentions(text)):
        text = f"{text[: metric.start]} result {text[metric.end :]}"
    return bool(_SUMMARY.fullmatch(" ".join(words_of(text))))
