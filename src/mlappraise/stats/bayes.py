"""From the probability before a test to the probability after it (Youngstrom et al. 2018)."""

import math
from collections.abc import Iterable
from enum import StrEnum

# Youngstrom et al. offer these as a rough guide. The real thresholds depend on the stakes.
WAIT_TEST = 0.2
TEST_TREAT = 0.8


class Zone(StrEnum):
    WAIT = "wait"
    TEST = "test"
    TREAT = "treat"


def posterior(prior: float, likelihood_ratios: Iterable[float]) -> float:
    """Several ratios are multiplied, which assumes that the findings are independent."""
    ratio = math.prod(likelihood_ratios)
    return 1.0 if math.isinf(ratio) else _share(prior * ratio, 1 - prior)


def zone_of(probability: float, wait_test: float = WAIT_TEST, test_treat: float = TEST_TREAT) -> Zone:
    """A probability on a threshold calls for more testing."""
    # Rounding error must not carry 50% with a ratio of 4 across 80%.
    probability = round(probability, 12)
    if probability < wait_test:
        return Zone.WAIT
    return Zone.TREAT if probability > test_treat else Zone.TEST


def ppv_at(sensitivity: float, specificity: float, prevalence: float) -> float:
    """NaN if nobody tests positive."""
    return _share(sensitivity * prevalence, (1 - specificity) * (1 - prevalence))


def npv_at(sensitivity: float, specificity: float, prevalence: float) -> float:
    """NaN if nobody tests negative."""
    return _share(specificity * (1 - prevalence), (1 - sensitivity) * prevalence)


def prevalence_from(sensitivity: float, specificity: float, ppv: float) -> float:
    """The prevalence at which these rates give this PPV. 0 where any would."""
    cases, others = ppv * (1 - specificity), sensitivity * (1 - ppv)
    return cases / (cases + others or 1)


def _share(right: float, wrong: float) -> float:
    return right / (right + wrong) if right + wrong else math.nan
