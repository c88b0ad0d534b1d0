"""The two-by-two table of a yes/no prediction, and the eleven scores that follow from it."""

import math
from collections.abc import Callable
from typing import NamedTuple


class Matrix(NamedTuple):
    tp: int
    fp: int
    fn: int
    tn: int

    @classmethod
    def nearest(cls, sensitivity: float, specificity: float, n: int, events: int) -> "Matrix":
        """The table of this sample whose two rates are nearest to these."""
        tp, tn = round(sensitivity * events), round(specificity * (n - events))
        return cls(tp, n - events - tn, events - tp, tn)

    @property
    def n(self) -> int:
        return self.tp + self.fp + self.fn + self.tn

    @property
    def positives(self) -> int:
        return self.tp + self.fn

    @property
    def negatives(self) -> int:
        return self.tn + self.fp

    def score(self, name: str) -> float | None:
        """None where the score is undefined or infinite."""
        top, bottom = RATIOS[name](*self)
        if not bottom:
            return None
        return math.copysign(math.sqrt(abs(top) / bottom), top) if name == "mcc" else top / bottom

    def scores(self) -> dict[str, float | None]:
        return {name: self.score(name) for name in SCORES}


def _signed_square_of_mcc(tp: int, fp: int, fn: int, tn: int) -> tuple[int, int]:
    cross = tp * tn - fp * fn
    return cross * abs(cross), (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)


RATIOS: dict[str, Callable[[int, int, int, int], tuple[int, int]]] = {
    "sensitivity": lambda tp, fp, fn, tn: (tp, tp + fn),
    "specificity": lambda tp, fp, fn, tn: (tn, tn + fp),
    "ppv": lambda tp, fp, fn, tn: (tp, tp + fp),
    "npv": lambda tp, fp, fn, tn: (tn, tn + fn),
    "accuracy": lambda tp, fp, fn, tn: (tp + tn, tp + fp + fn + tn),
    "balanced_accuracy": lambda tp, fp, fn, tn: (tp * (tn + fp) + tn * (tp + fn), 2 * (tp + fn) * (tn + fp)),
    "f1": lambda tp, fp, fn, tn: (2 * tp, 2 * tp + fp + fn),
    "mcc": _signed_square_of_mcc,
    "kappa": lambda tp, fp, fn, tn: (2 * (tp * tn - fp * fn), (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn)),
    "lr_positive": lambda tp, fp, fn, tn: (tp * (tn + fp), fp * (tp + fn)),
    "lr_negative": lambda tp, fp, fn, tn: (fn * (tn + fp), tn * (tp + fn)),
}
"""Each score's numerator and denominator from the four cells. MCC has a root, so it is given as MCC·|MCC|."""

SCORES = tuple(RATIOS)
