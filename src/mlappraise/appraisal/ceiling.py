"""The AUC ceiling shown for a study."""

import re
from dataclasses import dataclass

from mlappraise.rules.rule import Case
from mlappraise.stats.ceiling import auc_ceiling, central_ceiling
from mlappraise.study.metrics import METRICS
from mlappraise.study.precision import classes_of

_DEATH = re.compile(r"(?i)\b(?:deaths?|mortality|died|overall survival)\b")
_JUDGED_TOO = re.compile(
    r"(?i)\b(?:or|and|from|due|cause of|composite|specific|related|cardi\w+|suicide|sudden|brain|cell)\b"
)
"""A composite, or a cause of death, does need judgement."""


@dataclass(frozen=True, slots=True)
class Ceiling:
    auc: float
    central: float
    kappa: float
    assumed: bool
    source: str | None
    """Where the kappa was measured, if not in this study."""
    applies: bool = True
    """False for an outcome such as death, on which raters do not differ."""

    def __str__(self) -> str:
        if not self.applies:
            return "The outcome needs no rater's judgement, so its labels set no ceiling on the AUC."
        if self.assumed:
            return (
                f"No kappa was entered for the outcome labels. A kappa of {self.kappa:g} would put the "
                f"AUC ceiling at {self.auc:.3f}; this is context only."
            )
        borrowed = f" (from {self.source})" if self.source else ""
        return (
            f"Outcome labels with a kappa of {self.kappa:g}{borrowed} put the AUC ceiling at {self.auc:.3f}, "
            f"or about {self.central:.3f} if raters err independently."
        )


def ceiling_of(case: Case) -> Ceiling:
    """For the headline result's outcome."""
    headline, standard = case.headline, case.study.reference_standard
    reported = headline.reference_kappa if headline else standard.kappa
    if reported and not METRICS["kappa"].allows(reported):
        reported = None
    kappa = reported.value if reported else case.thresholds.assumed_kappa
    classes = classes_of(headline) if headline else None
    return Ceiling(
        auc=round(auc_ceiling(kappa), 12),
        central=central_ceiling(kappa, classes.prevalence if classes else 0.5),
        kappa=kappa,
        assumed=reported is None,
        source=standard.kappa_source if reported and reported is standard.kappa else None,
        applies=reported is not None or not _is_death(case),
    )


def _is_death(case: Case) -> bool:
    """By the outcome as entered, which may not be the one that was read from the manuscript."""
    outcome = (case.headline and case.headline.result.outcome) or case.study.outcome or ""
    return bool(_DEATH.search(outcome)) and not _JUDGED_TOO.search(outcome)
