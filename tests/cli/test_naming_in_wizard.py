"""Saying which thing a reason means, quoting any sentence, and cancelling or jumping, in the wizard."""

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from mlappraise.base.errors import InputError
from mlappraise.cli.review import _guide
from mlappraise.cli.wizard import page
from mlappraise.cli.wizard.session import Session
from mlappraise.comments.arranging import arranged_letter
from mlappraise.guide.review import Review
from mlappraise.guide.walk import Walk
from mlappraise.intake.saving_drafts import draft_study_file
from mlappraise.settings import DEFAULT_SETTINGS
from mlappraise.study.editing import StudyFile
from mlappraise.study.reading import read_study
from support import run

ESC, QUIT = "\x1b", "\x03"
ELIGIBILITY = "short.answers.core.eligibility"
PAPER = """# A score that ends all fevers

## Methods

We enrolled 300 adults at one clinic. Sailors who went to sea were set aside. Sailors are common there.

## Results

The AUC was 0.80.
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "study.md").write_text(PAPER)
    draft_study_file(tmp_path / "study.md", (), tmp_path / "study.yaml", DEFAULT_SETTINGS.thresholds)
    return tmp_path / "study.yaml"


def walk_at(path, place):
    StudyFile.open(path).save({("resume_at",): place})
    return Walk(Review.open(path, (), DEFAULT_SETTINGS))


def press(path, place, keys):
    """The keys must end by quitting."""
    walk = walk_at(path, place)
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        keyboard.send_text(keys)
        keyboard.close()
        assert not _guide(walk)
    return walk


def answer(path, item="eligibility"):
    return read_study(path).answers["core"][item]


def letter(path):
    comments = arranged_letter(Review.open(path, (), DEFAULT_SETTINGS).appraisal).numbered
    return " ".join(line for comment in comments for line in comment.lines)


def test_one_key_asks_each_ticked_reason_and_an_unticked_one_says_nothing(path):
    press(path, ELIGIBILITY, "n13t40 of 340\rwent to sea: {no}, #1\rq")
    assert answer(path).which == {"incomplete": "40 of 340", "hindsight": "went to sea: {no}, #1"}
    assert "(40 of 340)" in letter(path)
    press(path, ELIGIBILITY, "1q")
    assert ("40 of 340" in letter(path), "(went to sea: {no}, #1)" in letter(path)) == (False, True)
    press(path, ELIGIBILITY, "1t\r\x15\rq")
    assert answer(path).which == {"incomplete": "40 of 340"}


def test_the_key_is_shown_only_while_a_reason_that_asks_is_ticked(path):
    session = Session(walk_at(path, ELIGIBILITY))
    for key, is_shown in (("n", False), ("1", True), ("1", False)):
        session.choose(key)
        assert ("t say which" in str(page.body(session, 78))) == is_shown
    with pytest.raises(InputError):
        session.choose("t")


def test_the_words_reach_the_report_and_a_comparison_as_text(path):
    press(path, ELIGIBILITY, "n3t<b>at sea</b>\rq")
    other = path.with_name("other.yaml")
    other.write_text(path.read_text().replace("at sea", "on land"))
    run("report", path, "-o", report := path.with_suffix(".html"))
    assert "(&lt;b&gt;at sea&lt;/b&gt;)" in report.read_text(encoding="utf-8")
    run("compare", path, other, "--consensus", agreed := path.with_name("agreed.yaml"))
    assert all(f"(<b>{words}</b>)" in answer(agreed).note for words in ("at sea", "on land"))


def test_a_sentence_is_found_quoted_once_and_unticked(path):
    press(path, ELIGIBILITY, "n/whales\r\x15sailor\r2/common\r1q")
    assert [quote.text for quote in answer(path).quotes] == ["Sailors are common there"]
    assert 'says: "Sailors are common there"' in letter(path)
    session = Session(walk_at(path, ELIGIBILITY))
    session.choose(list(session.ticks)[-1])
    assert "Sailors" not in letter(path)


def test_no_search_is_made_of_a_manuscript_that_has_changed_or_gone(path):
    path.with_suffix(".md").write_text("Another paper on sailors.")
    session = Session(walk_at(path, ELIGIBILITY))
    for key in "n/":
        session.choose(key)
    with pytest.raises(InputError, match="has changed"):
        session.enter("sailors")
    path.with_suffix(".md").unlink()
    assert "/ quote" not in str(page.body(Session(walk_at(path, ELIGIBILITY)), 78))


@pytest.mark.parametrize(("title", "is_offered"), [("A score that ends all fevers", True), ("study", False)])
def test_the_title_can_be_quoted_on_the_conclusions_unless_it_is_the_files_name(path, title, is_offered):
    StudyFile.open(path).save({("title",): title})
    session = Session(walk_at(path, "short.answers.core.conclusions-supported"))
    session.choose("n")
    session.choose(list(session.ticks)[-1])
    assert (f'"{title}" (title)' in letter(path)) == is_offered


def test_one_escape_closes_a_box_and_undo_brings_its_text_back(path):
    press(path, ELIGIBILITY, f"cDropped.{ESC}n{QUIT}")
    assert (answer(path).answer, answer(path).note) == ("no", None)
    press(path, ELIGIBILITY, f"cKept.{ESC}z\rq")
    assert answer(path).note == "Kept."
    press(path, "finish", f"aDropped.{ESC}q")
    press(path, "finish", f"aKept.{ESC}z\rq")
    assert [own.text for own in read_study(path).comments.own.values()] == ["Kept."]


def test_the_letter_jumps_to_a_part_and_a_cancelled_jump_returns_to_it(path):
    assert press(path, "finish", f"j1\r{QUIT}").current.section == "The paper"
    assert press(path, "finish", "jj\raMine.\rq").current is None
    assert read_study(path).comments.own["1"].text == "Mine."


def test_an_answer_on_the_reporting_screen_moves_one_row_down(path):
    settled = {("answers", "core", item): "yes" for item in ("calibration", "simple-baseline")}
    StudyFile.open(path).save(settled)
    session = Session(walk_at(path, "short.answers.core.intervals"))
    session.choose("y")
    assert session.question.id == "short.answers.core.calibration"
