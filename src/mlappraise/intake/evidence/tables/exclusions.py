"""The rows and columns of a grid that are not taken, each with the cause."""

import re

from mlappraise.intake.evidence.stated import SMALLEST_SAMPLE
from mlappraise.intake.evidence.tables import words
from mlappraise.intake.evidence.tables.caption import Caption
from mlappraise.intake.evidence.tables.labels import BRACKETS
from mlappraise.intake.evidence.tables.orientation import ScoreGrid
from mlappraise.intake.evidence.tables.panels import TableAxis, TableLine
from mlappraise.intake.evidence.tables.roles import Name, Role
from mlappraise.intake.vocabulary import cues_in
from mlappraise.study.notation import count_in, read_limits, read_notation

ANOTHER_STUDY = "it is another study's"
NO_SCORE = "it holds no score"
NO_MEASURE = "it is no measure that a study file holds"
NOT_OF_THE_SCORES = "it is not clear that it is of the same rows as the scores"

_AUTHORS = re.compile(r"\bet\.? al\b")
_CITATION = re.compile(r"\[\d[\d, –-]*\]|\b(?:19|20)\d\d[a-z]?\b")


def excluded_entries(grid: ScoreGrid, caption: Caption) -> dict[TableLine, str]:
    """The rows (or, with the metrics down, the columns) that hold none of this paper's scores."""
    causes = dict.fromkeys(other_studies(grid.entries, caption), ANOTHER_STUDY)
    for entry in grid.entries.lines:
        kind, keys = entry.label.kind, set(entry.label.keys)
        texts = grid.texts_of_entry(entry)
        holds_counts = keys & {"n", "events"} and all(map(count_in, texts))
        holds_ranges = bool(texts) and all(read_limits(text) and not read_notation(text) for text in texts)
        if holds_ranges or not entry.label.heads_values:
            causes[entry] = "it holds differences, spreads or p-values, and no scores"
        elif holds_counts or (grid.is_metric_implied and (kind or keys == {"threshold"})):
            causes[entry] = NO_SCORE
    return causes


def excluded_measures(grid: ScoreGrid, names: list[Name], caption: Caption) -> dict[TableLine, str]:
    """Other studies' columns, and counts that may be of something else. `names` are those of all entries."""
    keys = {key for measure in grid.measures.lines for key in measure.label.keys}
    has_controls = any("control" in measure.text.lower() for measure in grid.measures.lines)
    causes = {}
    for measure in grid.measures.lines:
        if _is_quoted(measure):
            causes[measure] = ANOTHER_STUDY
        elif not measure.label.keys:
            causes[measure] = NO_MEASURE
        elif measure.label.keys == ("events",) and "case" in measure.text.lower():
            # On their own, "cases" may be all the patients.
            if "n" not in keys and not has_controls:
                causes[measure] = NOT_OF_THE_SCORES
        elif measure.label.keys == ("n",) and "events" not in keys:
            sizes = [size for text in grid.texts_of_measure(measure) if (size := count_in(text))]
            if not _are_rows_scored(sizes, names, caption):
                causes[measure] = NOT_OF_THE_SCORES
    return causes


def _are_rows_scored(sizes: list[int], names: list[Name], caption: Caption) -> bool:
    """Whether a column headed "N" counts the rows scored, rather than a class, a training set or features."""
    roles = {name.role for name in names}
    if not sizes or min(sizes) < SMALLEST_SAMPLE or caption.lists_training_sizes or Role.CLASS in roles:
        return False
    if len(set(sizes)) == 1 and len(sizes) > 1:
        return True
    if Role.THRESHOLD in roles:
        return False
    if roles & {Role.SAMPLE, Role.SUBGROUP}:
        return True
    if any(name.role is Role.OTHER and words.CONDITION.occur_in(name.text) for name in names):
        return False
    # Missing values make the sizes of models differ a little, and numbers of features a lot.
    return Role.OTHER in roles or max(sizes) <= 2 * min(sizes)


def other_studies(axis: TableAxis, caption: Caption) -> list[TableLine]:
    """`Framingham (2008)` and `qSOFA [12]` are scores that the authors tried, except in a list of studies."""
    others = [line for line in axis.lines if not words.OWN.occur_in(line.text)]
    has_own = len(others) < len(axis.lines)
    has_study_column = any(map(_heads_studies, axis.headings))
    if caption.is_about_other_work and (
        has_own or has_study_column or "own_work" not in cues_in(caption.text)
    ):
        return others
    lists_studies = has_study_column and (has_own or bool(caption.text))
    return [
        line
        for line in others
        if _names_authors(line, axis) or _is_quoted(line) or (lists_studies and _CITATION.search(line.text))
    ]


def _is_quoted(line: TableLine) -> bool:
    """Whether it stands under a heading such as "Original study"."""
    return any(map(words.QUOTED.make_up, line.cells))


def _heads_studies(heading: str) -> bool:
    return words.STUDY_HEADING.occur_in(heading) and not words.SAMPLE_HEADING.occur_in(heading)


def _names_authors(line: TableLine, axis: TableAxis) -> bool:
    """In brackets authors only credit a method, and under "Data set" they name the data that were scored."""
    return any(
        _AUTHORS.search(BRACKETS.sub("", cell) or cell) and not words.SAMPLE_HEADING.occur_in(heading)
        for cell, heading in zip(line.cells, axis.headings, strict=True)
    )
