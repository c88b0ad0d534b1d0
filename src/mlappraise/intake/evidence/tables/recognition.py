"""Whether a metric's name means that metric: recall may be of words, and an AUC of a drug's concentration."""

from collections.abc import Sequence
from statistics import median

from mlappraise.intake.evidence.stated import HIGHEST_PERCENTAGE, LOWEST_AUC
from mlappraise.intake.evidence.tables import words
from mlappraise.intake.evidence.tables.caption import Caption
from mlappraise.intake.evidence.tables.labels import BRACKETS, names_algorithm, stage_of, tidy_name
from mlappraise.intake.evidence.tables.panels import Panel, TableLine
from mlappraise.intake.vocabulary import cues_in
from mlappraise.study.facts import CELLS
from mlappraise.study.metric_names import is_ambiguous_name
from mlappraise.study.metrics import DISCRIMINATION
from mlappraise.study.notation import Notation

LIKELIHOOD_RATIOS = frozenset({"lr_positive", "lr_negative"})
_USED_IN_OTHER_FIELDS = frozenset({"accuracy", "ppv", "mcc", "r2", "calibration_slope"})
"""Two of these prove no more than one: an assay has an accuracy and a precision."""


def metrics_among(lines: list[TableLine]) -> set[str]:
    """The keys that these lines name. Empty if they may be variables, as NLR is among blood counts."""
    named = [line for line in lines if line.label.metrics or set(line.label.keys) & set(CELLS)]
    keys = {key for line in named for key in line.label.keys}
    are_ambiguous = all(is_ambiguous_name(line.text) or not line.label.metrics for line in named)
    are_few = 3 * len(named) < len(lines) and len(keys - LIKELIHOOD_RATIOS) < 2
    return set() if are_ambiguous and (are_few or keys <= LIKELIHOOD_RATIOS) else keys


class Subject:
    """What a panel's other labels and its caption show it to be about."""

    def __init__(self, panel: Panel, caption: Caption) -> None:
        lines = [*panel.rows.lines, *panel.columns.lines]
        labels = {*panel.rows.headings, *(cell for line in lines for cell in line.cells)}
        wording = " ".join([caption.text, *sorted(labels)])
        self._caption = caption
        self._metrics = {key for line in lines for key in line.label.metrics}
        self._is_of_trial = "drug_levels" in cues_in(wording) or words.TRIAL_ARM.occur_in(wording)
        self._lists_models = any(names_algorithm(text) or words.BUILT.occur_in(text) for text in labels)
        self._is_of_prediction = (
            words.PREDICTION.occur_in(caption.text) or names_algorithm(caption.text)
        ) and not (self._is_of_trial or words.NOT_THE_METRIC.occur_in(caption.title))

    def is_of_performance(self, measures: list[TableLine]) -> bool:
        """Two metrics make a table of performance. With one, something else must speak of prediction."""
        named = [line for line in measures if line.label.metrics]
        keys = {key for line in named for key in line.label.metrics}
        has_cells = any(set(line.label.keys) & set(CELLS) for line in measures)
        if has_cells or keys & set(DISCRIMINATION):
            return True
        if (len(keys) > 1 and not keys <= _USED_IN_OTHER_FIELDS) or (keys and self._lists_models):
            return True
        return any(map(self._may_stand_alone, named))

    def is_roc_area(self, line: TableLine, values: Sequence[Notation]) -> bool:
        """Whether a line of "AUCs" has their scale, and is of no drug's or symptom's curve over time."""
        usual = median(abs(value.number) for value in values) if values else 0.5
        if not (LOWEST_AUC <= usual < 2 or 100 * LOWEST_AUC <= usual <= HIGHEST_PERCENTAGE):
            return False
        if len(self._metrics) > 1 or words.ROC.occur_in(f"{line.text} {self._caption.text}"):
            return True
        if self._is_of_trial:
            return usual <= 1 and self._lists_models
        is_of_prediction = self._lists_models or words.PREDICTION.occur_in(line.text)
        return usual <= 1 or is_of_prediction or self._may_stand_alone(line)

    def _may_stand_alone(self, line: TableLine) -> bool:
        return _is_plain(line) and (self._is_of_prediction or not self._caption.text)


def _is_plain(line: TableLine) -> bool:
    """Whether nothing beside the metric's name changes its sense, as "Story" does before "recall"."""
    beside = [rest for cell, rest in zip(line.cells, line.label.rest, strict=True) if cell != rest]
    rest = BRACKETS.sub("", tidy_name(" ".join(beside)))
    kinds = (words.MEAN, words.HORIZON, words.OPERATING_POINT, words.THRESHOLD, words.CONDITION)
    is_bare = not rest or words.FILLER.make_up(rest)
    return is_bare or bool(stage_of(rest)) or any(kind.occur_in(rest) for kind in kinds)
