"""One result from each study, chosen as `pool` chooses it, in the columns of MetaDTA, mada and metamisc."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from mlappraise.appraisal.opening import appraise_checked
from mlappraise.base.errors import InputError
from mlappraise.checklist.options import Level
from mlappraise.rendering.exports.author_order import sorted_names
from mlappraise.rendering.exports.writing import Cell, Export
from mlappraise.settings import DEFAULT_SETTINGS, Settings
from mlappraise.study.printed import Printed
from mlappraise.synthesis.labels import about
from mlappraise.synthesis.pooling.inputs import Effect, Input, Measure, SeSource, TableInput
from mlappraise.synthesis.pooling.measures import AUC, TABLE
from mlappraise.synthesis.pooling.members import Member
from mlappraise.synthesis.pooling.selection import DEFAULT_OPTIONS, Options, reason_lines
from mlappraise.synthesis.pooling.study_set import (
    StudySet,
    read_studies,
    select,
    set_of_files,
    set_of_studies,
)
from mlappraise.synthesis.same_paper import Signature

QUADAS = "quadas-2"
_QUALITY_COLUMNS = {
    "rob_PS": "patient-selection",
    "rob_IT": "index-test",
    "rob_RS": "reference-standard",
    "rob_FT": "flow-and-timing",
    "ac_PS": "patient-selection-applicability",
    "ac_IT": "index-test-applicability",
    "ac_RS": "reference-standard-applicability",
}
_QUALITY_CODES = {Level.GOOD: 1, Level.BAD: 2, Level.UNCLEAR: 3}

_LARGEST_R_INTEGER = 2**31 - 1
_VALMETA = (
    "valmeta(cstat = c.index, cstat.se = se.c.index, cstat.cilb = c.index.95CIl, "
    "cstat.ciub = c.index.95CIu, N = n, O = n.events, slab = Study, data = d)"
)

Columns = dict[str, Cell]


def for_mada(
    paths: Sequence[Path], options: Options = DEFAULT_OPTIONS, names: Mapping[Signature, str] = {}
) -> Export:
    export, members = _chosen(set_of_files(paths, names).choosing(options), TABLE, "a two-by-two table")
    export.tables[""] = _table([{"study": member.label, **_counts(member)} for member in members], members)
    return export


def for_metadta(
    paths: Sequence[Path],
    settings: Settings = DEFAULT_SETTINGS,
    options: Options = DEFAULT_OPTIONS,
    names: Mapping[Signature, str] = {},
) -> Export:
    studies, errors = read_studies(paths)
    export, chosen = _chosen(
        set_of_studies([*studies.values()], errors, names).choosing(options), TABLE, "a two-by-two table"
    )
    authors = sorted_names([member.label for member in chosen])
    members = [chosen[position] for position, _ in authors]
    files = {id(study): path for path, study in studies.items()}
    qualities: list[Columns] = []
    derived: list[str] = []
    for member in members:
        file = files[id(member.study)]
        try:
            qualities.append(_quality(member, file.parent, settings, derived))
        except InputError as error:
            export.problems.append(str(InputError(*error.problems, source=error.source or file)))
            qualities.append({})
    if any(qualities) and not all(qualities):
        unrated = [member.label for member, quality in zip(members, qualities, strict=True) if not quality]
        export.notes += about(unrated, "QUADAS-2 was left out, as MetaDTA needs all seven ratings, also of")
        qualities = [{} for _ in members]
    elif all(qualities):
        export.notes += about(derived, "Derived from the answers, and not rated by the reviewer")
    rows: list[Columns] = [
        {"author": author, "year": member.study.year, **_counts(member), **quality}
        for (_, author), member, quality in zip(authors, members, qualities, strict=True)
    ]
    export.tables[""] = _table(rows, members)
    return export


def for_metamisc(
    paths: Sequence[Path], options: Options = DEFAULT_OPTIONS, names: Mapping[Signature, str] = {}
) -> Export:
    """Rows from which `valmeta` finds the same standard errors as `pool`."""
    export, members = _chosen(set_of_files(paths, names).choosing(options), AUC, "an AUC with its precision")
    rows, worked_out = [_discrimination(member) for member in members], []
    for row, member in zip(rows, members, strict=True):
        if not _gives_precision(row, member.input):
            row["se.c.index"] = f"{member.input.se * AUC.scale.step(member.input.value):.6g}"
            worked_out.append(member.label)
    export.notes += about(worked_out, "The standard error is the one that pool works out, as valmeta cannot")
    perfect = [member.label for member in members if member.input.is_moved]
    export.notes += about(perfect, "An AUC of 1 has no logit, and is written as just under it")
    export.tables[""] = _table(rows, members)
    export.r_calls[""] = [_VALMETA]
    return export


def _chosen(studies: StudySet, measure: Measure[Input], what: str) -> tuple[Export, list[Member[Input]]]:
    selection = select(studies, measure)
    notes = [f"Left out {line}" for line in reason_lines(selection.left_out)] + selection.notes
    problems = list(map(str, studies.errors))
    if not selection.members:
        raise InputError(f"No study has {what}.", *problems, *notes)
    return Export(notes=notes, problems=problems), selection.members


def _table(rows: list[Columns], members: Sequence[Member[Input]]) -> list[Sequence[Cell]]:
    """With the covariates after the tool's own columns."""
    own = {name.lower() for name in rows[0]}
    every = dict.fromkeys(name for member in members for name in member.covariates)
    names: list[str] = [name for name in every if name.lower() not in own]
    return [
        [*rows[0], *names],
        *(
            [*row.values(), *map(member.covariates.get, names)]
            for row, member in zip(rows, members, strict=True)
        ),
    ]


def _counts(member: Member[TableInput]) -> Columns:
    matrix = member.input.matrix
    return {"TP": matrix.tp, "FN": matrix.fn, "FP": matrix.fp, "TN": matrix.tn}


def _quality(member: Member[TableInput], folder: Path, settings: Settings, derived: list[str]) -> Columns:
    """All seven codes, or none. Adds to `derived` those that the reviewer did not give."""
    study = member.study
    if not any(key.lower().startswith(QUADAS) for key in (*study.answers, *study.judgements)):
        return {}
    assessments = appraise_checked(study, folder, (), settings).assessments
    model = study.results[member.input.chosen.position].model
    assessment = assessments.get(f"{QUADAS}/{model}") or assessments[QUADAS]
    levels = {judgement.key: judgement.rating.level for judgement in assessment.judgements}
    codes: Columns = {
        name: _QUALITY_CODES.get(levels.get(key, Level.NONE)) for name, key in _QUALITY_COLUMNS.items()
    }
    unrated = {judgement.key for judgement in assessment.judgements if not judgement.chosen}
    if names := [name for name, key in _QUALITY_COLUMNS.items() if key in unrated]:
        derived.append(f"{member.label} ({', '.join(names)})")
    return codes if all(codes.values()) else {}


def _discrimination(member: Member[Effect]) -> Columns:
    taken = member.input
    row = member.row
    auc = row.discrimination
    # Where `pool` finds the printed precision unusable, metamisc too should go by the counts.
    is_printed = auc and taken.se_from in (SeSource.REPORTED, SeSource.INTERVAL)
    limits = auc.ci if auc and is_printed else None
    # A limit of 0 or 1 has no logit, which stops valmeta.
    low, high = (
        limits if limits and 0 < limits[0].value <= taken.value <= limits[1].value < 1 else (None, None)
    )
    n, events = taken.n, taken.events
    return {
        "Study": member.label,
        "n": n and int(n),
        "n.events": events and int(events),
        "c.index": f"{taken.value:.10g}" if taken.is_moved else _digits(auc.value if auc else None),
        "se.c.index": _digits(auc.se if auc and taken.se_from is SeSource.REPORTED else None),
        "c.index.95CIl": _digits(low),
        "c.index.95CIu": _digits(high),
        "OE": _digits(row.value("oe_ratio")),
        "citl": _digits(row.value("calibration_intercept")),
    }


def _gives_precision(row: Columns, taken: Effect) -> bool:
    """Whether valmeta can find the standard error in this row, from the source that `pool` uses."""
    if taken.se_from is not SeSource.COUNTS:
        return bool(row["se.c.index"] or row["c.index.95CIl"])
    n, events = row["n"], row["n.events"]
    # It multiplies the two groups' sizes as integers, which overflow in a large cohort.
    return isinstance(n, int) and isinstance(events, int) and events * (n - events) <= _LARGEST_R_INTEGER


def _digits(number: Printed | None) -> str | None:
    """As R reads it, with the decimals that were printed."""
    return f"{number.value:.{number.decimals}f}" if number and number.relation not in ("<", ">") else None
