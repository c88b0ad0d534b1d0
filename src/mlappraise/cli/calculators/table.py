"""`calc table`: every index of a two-by-two table."""

import math
from typing import Annotated

from mlappraise.base.errors import InputError
from mlappraise.cli.calculators.shared import PROBABILITY, answer, count_from, number
from mlappraise.cli.options import Format, FormatOption
from mlappraise.rendering.chances import chance, p_value
from mlappraise.rendering.wording import fixed, interval
from mlappraise.stats.confusion import Matrix
from mlappraise.stats.normal import normal_quantile
from mlappraise.stats.two_by_two import Index, McNemar, corrected_indices, indices, mcnemar, with_intervals

_LABELS = {
    "prevalence": "Prevalence",
    "sensitivity": "Sensitivity",
    "specificity": "Specificity",
    "ppv": "PPV",
    "npv": "NPV",
    "accuracy": "Accuracy",
    "balanced_accuracy": "(Se + Sp)/2",
    "f1": "F1",
    "lr_positive": "LR+",
    "lr_negative": "LR−",
    "odds_ratio": "Odds ratio",
    "yules_q": "Yule's Q",
    "kappa": "Kappa",
    "mcc": "MCC",
    "d_prime": "d′",
}


def table(
    tp: Annotated[int, number(count_from(0), "True positives: cases found.")],
    fp: Annotated[int, number(count_from(0), "False positives: false alarms.")],
    fn: Annotated[int, number(count_from(0), "False negatives: cases missed.")],
    tn: Annotated[int, number(count_from(0), "True negatives: non-cases cleared.")],
    level: Annotated[float, number(PROBABILITY, "The confidence level of the intervals.")] = 0.95,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Give every index of a two-by-two table, with its interval.

    \b
    Example:
      mlappraise calc table --tp 21 --fp 5 --fn 2 --tn 119
    """
    matrix = Matrix(tp, fp, fn, tn)
    if not matrix.n:
        raise InputError("All four counts are 0, so the table holds nobody.")
    if level < 0.5:
        raise InputError(f"A --level of {chance(level)} is too low. For the usual intervals, write 95%.")
    z = normal_quantile((1 + level) / 2)
    found, corrected, bias = indices(matrix, z), corrected_indices(matrix, z), mcnemar(fp, fn)
    answer(
        output_format,
        {
            **matrix._asdict(),
            "n": matrix.n,
            "events": matrix.positives,
            "level": level,
            **with_intervals(found),
            "mcnemar": bias._asdict(),
            "corrected": with_intervals(corrected) or None,
        },
        [
            ["", "Cases", "Non-cases"],
            ["Test positive", f"{tp:,}", f"{fp:,}"],
            ["Test negative", f"{fn:,}", f"{tn:,}"],
        ],
        _rows("", found, level),
        _rows("With ½ added to each cell", corrected, level) if corrected else [],
        [["McNemar", f"χ² = {fixed(bias.chi2)}, {p_value(bias.p)}; exact {p_value(bias.p_exact)}"]]
        if fp + fn
        else [],
        meaning=_meaning(matrix, found, bias),
    )


def _rows(heading: str, found: dict[str, Index], level: float) -> list[list[str]]:
    rows = [[heading, "Value", f"{chance(level)} interval"]]
    for name, (value, low, high) in found.items():
        decimals = 1 if value >= 100 else 5 if 0 < value < 0.01 else 3
        limits = interval((low, high), decimals) if low < high else ""
        rows.append([_LABELS[name], "undefined" if math.isnan(value) else fixed(value, decimals), limits])
    return rows


def _meaning(matrix: Matrix, found: dict[str, Index], bias: McNemar) -> str:
    if not (matrix.positives and matrix.negatives):
        missing = "non-cases" if matrix.positives else "cases"
        return f"The table holds no {missing}, so it cannot show how well the test tells the two apart."
    shares = {name: chance(found[name].value) for name in ("sensitivity", "specificity", "prevalence", "ppv")}
    sentences = [
        "The test finds {sensitivity} of cases and clears {specificity} of non-cases.".format(**shares)
    ]
    if matrix.tp + matrix.fp:
        sentences.append(
            "At this prevalence of {prevalence}, {ppv} of its positives are right.".format(**shares)
        )
    if found["balanced_accuracy"].value <= 0.5:
        sentences.append("That is no better than chance.")
    if bias.p_exact < 0.05:
        direction = "more" if matrix.fp > matrix.fn else "fewer"
        sentences.append(f"It calls clearly {direction} people positive than the reference standard does.")
    return " ".join(sentences)
