"""What a test on resampled or leaked data may and may not show."""

import pytest

from mlappraise.appraisal.appraise import appraise
from support import study_from

WIDE = """
    models: {m: {trained_on: a, candidate_predictors: 300}}
    samples: {a: {n: 500, events: 200}}
    results: [{model: m, validation: %s, n: 400, events: 150, auc: 0.8}]
    answers: {core: {%s}}
"""
SCORED = "results: [{validation: cross-validation, n: 100, events: 20, specificity: 0.900, %s}]"


@pytest.mark.parametrize(
    ("validation", "answer", "severity"),
    [
        ("split", "", "note"),
        ("external", "selection-after-split: yes", "note"),
        ("split", "selection-after-split: not-reported", "note"),
        ("cross-validation", "", "concern"),
        ("bootstrap", "", "concern"),
        ("split", "selection-after-split: no", "concern"),
        ("split", "tuning-after-split: partly", "concern"),
        ("temporal", "split-by-person: no", "concern"),
    ],
)
def test_only_an_independent_test_excuses_few_events(validation, answer, severity):
    [flag] = [
        flag for flag in appraise(study_from(WIDE % (validation, answer))).flags if flag.rule == "few-events"
    ]
    assert flag.severity == severity
    assert ("large enough" in flag.message) is (severity == "note")


def test_cross_validated_scores_that_fit_one_table_are_consistent():
    assert appraise(study_from(SCORED % "sensitivity: 0.850")).numbers == "consistent"


def test_those_that_fit_none_may_be_means_until_the_reviewer_says_otherwise():
    appraisal = appraise(study_from(SCORED % "sensitivity: 0.870"))
    assert appraisal.numbers == "not-checked"
    assert "may be means over folds" in appraisal.numbers_meaning
    assert any("averaged: no" in gap.needs for gap in appraisal.findings.not_checked)
    assert appraise(study_from(SCORED % "sensitivity: 0.870, averaged: no")).numbers != "not-checked"


def test_scores_that_are_said_to_be_means_are_not_passed_as_one_table():
    assert appraise(study_from(SCORED % "sensitivity: 0.850, averaged: folds")).numbers == "not-checked"
