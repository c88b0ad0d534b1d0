"""What of the leader's file reaches a club's consensus and its record, then and later."""

import shutil

import pytest

from mlappraise.appraisal.opening import appraise_file
from mlappraise.base.errors import InputError
from mlappraise.guide.review import Review
from mlappraise.guide.walk import Walk
from mlappraise.settings import DEFAULT_SETTINGS
from mlappraise.study.editing import StudyFile
from mlappraise.study.reading import read_study
from mlappraise.synthesis.raters.leaders_facts import with_leaders_changes
from support import EXAMPLES, run

LEAK = "oversampling-after-split"


def compare(folder, *more):
    done = run(
        "compare", "replies", "--study", "leader.yaml", "--consensus", "agreed.yaml", *more, cwd=folder
    )
    assert done.returncode == 0, done.stderr
    return folder / "agreed.yaml"


def record(folder):
    done = run("record", "agreed.yaml", "-o", "record.html", "--force", cwd=folder)
    assert done.returncode == 0, done.stderr
    return (folder / "record.html").read_text("utf-8")


def followed(agreed, leader):
    return with_leaders_changes(StudyFile.open(agreed), StudyFile.open(leader)).study


@pytest.fixture
def agreed(tmp_path, reply):
    reply("Ana", {LEAK: "no"}, notes={LEAK: "Dr Quentin told me so."})
    return compare(tmp_path)


def test_the_record_has_a_fact_that_was_corrected_after_the_meeting(tmp_path, leader, agreed):
    StudyFile.open(leader).save({("results", 0, "auc"): "0.83"})
    page = record(tmp_path)
    assert "an AUC of 0.83 " in page
    assert "0.84 " not in page[page.index("<body") :]


def test_an_update_takes_a_new_title_and_drops_a_removed_result(tmp_path, leader, agreed):
    title = f"{read_study(leader).title}: a cohort study"
    StudyFile.open(leader).save({("title",): title, ("results", 1): None})
    study = read_study(compare(tmp_path, "--update"))
    assert (study.title, study.results) == (title, read_study(leader).results)
    assert study.answers["core"][LEAK].answer == "no"


def test_the_clubs_own_corrections_stay_with_their_result(leader, agreed):
    StudyFile.open(agreed).save({("results", 1, "where"): "Table 9", ("samples", "all", "n"): "1201"})
    own = StudyFile.open(leader)
    forest, logistic = own.tree["results"]
    own.save({("results",): [logistic | {"auc": "0.82"}, forest], ("samples", "all", "events"): "301"})
    study = followed(agreed, leader)
    assert [(result.model, str(result.metrics["auc"].value), result.where) for result in study.results] == [
        ("logistic", "0.82", "Table 9"),
        ("forest", "0.84", "Table 1"),
    ]
    assert (study.samples["all"].n, study.samples["all"].events) == (1201, 301)


def test_the_later_correction_of_one_fact_stands(leader, agreed):
    StudyFile.open(agreed).save({("outcome",): "The club's"})
    StudyFile.open(leader).save({("outcome",): "The leader's"})
    assert followed(agreed, leader).outcome == "The leader's"
    StudyFile.open(agreed).save({("outcome",): "The club's again"})
    assert followed(agreed, leader).outcome == "The club's again"


def test_changes_that_do_not_fit_are_named_and_lose_nothing(leader, agreed):
    StudyFile.open(agreed).save({("results", 2): {"model": "logistic", "sample": "training", "auc": "0.9"}})
    StudyFile.open(leader).save({("results", 1): None, ("models", "logistic"): None})
    before = agreed.read_text("utf-8")
    with pytest.raises(InputError, match="do not fit"):
        followed(agreed, leader)
    assert agreed.read_text("utf-8") == before


def test_a_missing_leader_or_another_paper_in_its_place_changes_nothing(tmp_path, leader, agreed):
    before = record(tmp_path)
    leader.unlink()
    assert record(tmp_path) == before
    shutil.copy(EXAMPLES / "chekroud-2016.yaml", leader)
    assert record(tmp_path) == before


def test_a_members_note_stays_off_the_record(tmp_path, agreed):
    assert read_study(agreed).answers["core"][LEAK].note == "Dr Quentin told me so."
    assert "Quentin" not in record(tmp_path)


def test_the_leaders_expected_auc_is_taken_only_with_a_source(leader, agreed):
    expected = read_study(agreed).expected
    assert (expected.auc, str(expected.prevalence)) == (None, "0.10")
    StudyFile.open(leader).save({("expected", "source"): "A review of such models"})
    assert str(followed(agreed, leader).expected.auc) == "0.75"


def test_a_main_flaw_that_nobody_was_asked_about_is_put_to_the_club(tmp_path, leader, reply):
    StudyFile.open(leader).save({("answers", "core"): {"same-moment": "no"}})
    reply("Ana", {"sites": "yes"})
    compare(tmp_path)
    reply("Ben", {"sites": "yes"})
    agreed = compare(tmp_path, "--update")
    assert "same-moment" not in read_study(agreed).answers["core"]
    walk = Walk(Review.open(agreed, (), DEFAULT_SETTINGS))
    assert "nobody has voted" in walk.current.hint
    assert walk.current.offers == []
    walk.answer(walk.current, "no")
    assert "Timing for cases and controls" in record(tmp_path)


@pytest.mark.parametrize("command", ["report", "check", "letter"])
def test_every_command_on_the_consensus_has_the_correction(tmp_path, leader, agreed, command):
    StudyFile.open(leader).save({("results", 0, "auc"): "0.97"})
    before = agreed.read_bytes()
    done = run(command, "agreed.yaml", cwd=tmp_path)
    assert agreed.read_bytes() == before
    shown = agreed.with_suffix(".html").read_text("utf-8") if command == "report" else done.stdout
    assert "0.97 " in shown
    assert "facts that you changed in leader.yaml" in done.stderr


@pytest.mark.parametrize(
    ("entered", "vote", "evidence", "said"),
    [
        ("split", "yes", "internal", "no result shows one"),
        ("apparent", "yes", "apparent", "no result shows one"),
        ("external", "yes", "external", "from elsewhere"),
        ("external", "no", "internal", "the club says"),
    ],
)
def test_votes_can_lower_the_evidence_but_not_raise_it(
    tmp_path, leader, reply, entered, vote, evidence, said
):
    StudyFile.open(leader).save({("results", 0, "validation"): entered})
    reply("Ana", {"external-validation": vote, "held-out-test": "yes"})
    appraisal = appraise_file(compare(tmp_path))
    assert appraisal.evidence == evidence
    assert said in appraisal.evidence_meaning
    if entered == "split":
        assert "no-external-validation" in [flag.rule for flag in appraisal.flags]
