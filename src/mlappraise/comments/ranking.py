"""Which points weigh most on a paper's main claim. A point is named by its core item or its rule."""

from collections.abc import Iterable

OTHER_CRITICAL = "other-critical"
HEADLINE_ERROR = "headline-error"
TINY_TEST = "tiny-test"
TINY_TRAINING = "tiny-training"
LIKELY_LEAK = "likely-leak"
PARTIAL_LEAK = "partial-leak"
LESSER_REASON = "lesser-reason"
CLOSE_RIVALS = "close-rivals"
UNREPORTED_TEST = "unreported-test"
UNREPORTED_CRITICAL = "unreported-critical"
UNREPORTED_MILD_LEAK = "unreported-mild-leak"
OVERSTATED_REACH = "overstated-reach"
OTHER_CONCERN = "other-concern"
CORRECTION = "correction"
OTHER = "other"
UNREPORTED = "unreported"
MISPRINTS = "misprints"
MILD_LEAKS = ("imputation-after-split",)
"""Critical for the verdict, but they seldom move a result as far as a fault of design does."""
LESSER_REASONS = ("eligibility/unaccounted", "missing-handled/constant", "missing-handled/unclear")
"""If only these are ticked, the point is a minor one."""

_MAJOR = (
    # The main result is not what it claims to be.
    "outcome-not-in-predictors",
    "split-by-person",
    "selection-after-split",
    "oversampling-after-split",
    "held-out-test",
    "same-moment",
    "features-available",
    "prediction-moment/too-late",
    "prediction-moment/after-start",
    "tuning-after-split",
    OTHER_CRITICAL,
    HEADLINE_ERROR,
    # It does not show that the model works.
    "chance-not-excluded",
    "best-of-many",
    "no-gain-over-baseline",
    # The design may have inflated it.
    UNREPORTED_TEST,
    "realistic-controls",
    "eligibility/hindsight",
    "consistent-measurement",
    TINY_TEST,
    TINY_TRAINING,
    "resampling-sound",
    "verification-weighted",
    LIKELY_LEAK,
    "independent-sources",
    "reference-reliable/unblinded",
    "prediction-moment/after-test",
    "confounders",
    "believable",
    # It will not hold in practice as it is presented.
    "clinical-need/known",
    "ppv-at-base-rate",
    "repeated-predictions",
    "censoring",
    "test-data-untouched",
    "representative",
    "eligibility",
    "reference-reliable",
    PARTIAL_LEAK,
    "imputation-after-split",
    "enough-test-data",
    "enough-data",
    "selection-method",
    "sites",
    OVERSTATED_REACH,
    # The faults above are the grounds for this.
    "conclusions-supported",
    "still-useful",
    UNREPORTED_CRITICAL,
    "missing-handled",
    "simple-baseline",
    OTHER_CONCERN,
)
_MINOR = (
    "external-validation",
    "prediction-moment",
    LESSER_REASON,
    UNREPORTED_MILD_LEAK,
    "clinical-need",
    CORRECTION,
    "intervals",
    CLOSE_RIVALS,
    "calibration",
    "reference-blind",
    "imbalance-handled",
    "overfitting-controlled",
    "clinical-benefit",
    "subgroups",
    OTHER,
    UNREPORTED,
    "code-available",
    MISPRINTS,
)
_RANKS = {name: rank for rank, name in enumerate((*_MAJOR, *_MINOR))}


def rank_of(names: Iterable[str]) -> int:
    """The weightiest of these points, where 0 is first."""
    return min((_RANKS[name] for name in names if name in _RANKS), default=_RANKS[OTHER])


def is_major(rank: int) -> bool:
    return rank < len(_MAJOR)
