"""The files in `format-1/` were written by release 0.1.0. Never edit them: every release must open them."""

import html
import shutil
from pathlib import Path

import pytest
from pydantic import BaseModel

from mlappraise.appraisal.opening import appraise_file
from mlappraise.base.yaml_tree import parse_tree
from mlappraise.rendering.report.page import render_report
from mlappraise.settings import read_settings
from mlappraise.study.editing import StudyFile

FOLDER = Path(__file__).parent / "format-1"
NO_STUDIES = {"own", "tailored", "settings"}
each_study = pytest.mark.parametrize(
    "path",
    [path for path in sorted(FOLDER.glob("*.yaml")) if path.stem not in NO_STUDIES],
    ids=lambda p: p.stem,
)


def stored(path):
    return parse_tree(path.read_text(encoding="utf-8"))[0]


def leaves(value):
    if isinstance(value, BaseModel):
        value = dict(value)
    if isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from leaves(part)
    elif isinstance(value, bool):
        yield "yes" if value else "no"
    elif value is not None:
        yield from str(value).removesuffix(".0").split()


def stored_opinions(path, section):
    for scope, opinions in stored(path).get(section, {}).items():
        for key, opinion in opinions.items():
            yield scope, key, opinion


@each_study
def test_every_stored_value_is_read(path):
    tree = stored(path)
    tree.pop("format", None)
    # A consensus's notice is split into its public and its private part, which the report test follows.
    tree.pop("notice", None)
    assert set(leaves(tree)) <= set(leaves(appraise_file(path).study))


@each_study
def test_no_answer_is_orphaned_and_no_dismissal_lapses(path):
    appraisal = appraise_file(path)
    assert [orphan for assessment in appraisal.assessments.values() for orphan in assessment.orphans] == []
    assert appraisal.findings.lapsed == []
    assert len(appraisal.findings.dismissed) >= len(stored(path).get("dismissed", []))


def test_every_answer_still_counts_with_its_note_and_page():
    path = FOLDER / "every-checklist.yaml"
    counted = {
        (assessment.checklist.id, state.answer, state.note, state.where)
        for assessment in appraise_file(path).assessments.values()
        for state in assessment.items
    }
    answers = list(stored_opinions(path, "answers"))
    assert len(answers) > 450
    for scope, item, given in answers:
        assert (scope.partition("/")[0], given["answer"], given["note"], given.get("where")) in counted, item


def test_every_rating_still_counts_with_its_reason():
    path = FOLDER / "every-checklist.yaml"
    counted = {
        (state.rating.word, state.reason)
        for assessment in appraise_file(path).assessments.values()
        for state in assessment.judgements
    }
    ratings = [(given["rating"], given["reason"]) for _, _, given in stored_opinions(path, "judgements")]
    assert len(ratings) > 50
    assert set(ratings) <= counted


@each_study
def test_the_report_shows_every_note_and_reason(path):
    report = html.unescape(render_report(appraise_file(path)))
    opinions = [given for key in ("answers", "judgements") for _, _, given in stored_opinions(path, key)]
    for given in (*opinions, *stored(path).get("dismissed", [])):
        if isinstance(given, dict):
            # A comment puts its page before the full stop.
            assert given.get("note", given.get("reason", "")).removesuffix(".") in report
    if path.stem == "consensus":
        assert "Private reason of rater A. Private reason of rater B." in report
        assert "Neither the study nor its raters exist." in report


@each_study
def test_a_save_keeps_every_other_value(path, tmp_path):
    copy = Path(shutil.copytree(FOLDER, tmp_path / "copy")) / path.name
    StudyFile.open(copy).save({("year",): "2027"})
    assert set(leaves(stored(path))) - {"1", stored(path).get("year")} <= set(leaves(stored(copy)))
    assert appraise_file(copy).study.year == "2027"


def test_settings_still_apply():
    settings = read_settings(FOLDER / "settings.yaml")
    appraisal = appraise_file(FOLDER / "rater.yaml", settings=settings)
    assert (settings.name, settings.thresholds.events_per_predictor) == ("An invented journal", 20)
    assert {"tripod-ai", "own"} <= set(appraisal.assessments)
