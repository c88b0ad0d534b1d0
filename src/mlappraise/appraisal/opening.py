"""Appraising a study that a person wrote, whose answers may not fit its checklists."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from mlappraise.appraisal.appraise import Appraisal, appraise
from mlappraise.base.errors import InputError, Problem
from mlappraise.base.yaml_edit import value_at
from mlappraise.base.yaml_tree import parse_tree, with_lines
from mlappraise.checklist.assessment import answer_problems
from mlappraise.checklist.loading import checklists_for
from mlappraise.rules.runner import unknown_rule
from mlappraise.settings import DEFAULT_SETTINGS, Settings
from mlappraise.study.reading import build_study, parse_study, read_study_text
from mlappraise.study.schema import Study


def appraise_file(
    path: Path, checklists: Sequence[str] | None = None, settings: Settings = DEFAULT_SETTINGS
) -> Appraisal:
    """`checklists` are ids or files to use beside those that the study and settings name."""
    return appraise_text(read_study_text(path), path, checklists, settings)


def appraise_text(text: str, path: Path, checklists: Sequence[str] | None, settings: Settings) -> Appraisal:
    """Raises InputError with every problem at once, each with its line."""
    problems: Sequence[Problem] = ()
    try:
        study = parse_study(text, path)
    except InputError as error:
        problems = error.problems
        if not (partial := _answers_alone(text)):
            raise
        study = partial
    try:
        appraisal = appraise_checked(study, path.parent, checklists, settings)
    except InputError as error:
        if error.source:
            raise
        problems = [*problems, *error.problems]
    if problems:
        raise InputError(*with_lines(problems, text), source=path)
    return appraisal


def _answers_alone(text: str) -> Study | None:
    """As much of a faulty file as is needed to check its answers too."""
    with warnings.catch_warnings(action="ignore"), suppress(InputError):
        tree, _ = parse_tree(text)
        models = value_at(tree, ("models",))
        kept = {key: value_at(tree, (key,)) for key in ("checklists", "answers", "judgements")}
        return build_study(
            {"title": "-", "models": dict.fromkeys(models) if isinstance(models, dict) else {}, **kept}
        )
    return None


def appraise_checked(
    study: Study, folder: Path, checklists: Sequence[str] | None, settings: Settings
) -> Appraisal:
    """Raises InputError for an answer that its checklist does not offer. `folder` is the study file's."""
    loaded = checklists_for(study, checklists or (), settings, folder)
    if problems := [*answer_problems(study, loaded), *_unknown_rules(study)]:
        raise InputError(*problems)
    return appraise(study, loaded, settings)


def _unknown_rules(study: Study) -> list[Problem]:
    """A stored finding outlives its rule, and can still be dismissed."""
    stored = {finding.rule for finding in study.findings.values()}
    return [
        problem
        for position, dismissal in enumerate(study.dismissed)
        if dismissal.rule not in stored and (problem := unknown_rule(dismissal.rule, ("dismissed", position)))
    ]
