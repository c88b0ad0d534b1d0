"""The letter's screen in the wizard, driven by keys."""

import shutil
from pathlib import Path

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from mlappraise.cli.wizard import letter_page
from mlappraise.cli.wizard.letter_session import LetterSession
from mlappraise.cli.wizard.letter_terminal import LetterTerminal
from mlappraise.guide.review import Review
from mlappraise.guide.walk import Walk
from mlappraise.settings import DEFAULT_SETTINGS
from mlappraise.study.editing import StudyFile
from mlappraise.study.reading import read_study
from support import EXAMPLES

UP, DOWN, END, ENTER, NEW_LINE, CLEAR, QUIT = "\x1b[A", "\x1b[B", "\x1b[F", "\r", "\n", "\x15", "\x03"
FIRST_COMMENT = DOWN * 3


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(EXAMPLES / "invented-too-good.yaml", tmp_path / "study.yaml"))


def opened(path):
    return LetterSession(Review.open(path, (), DEFAULT_SETTINGS))


def press(session, keys):
    """The keys must end by leaving the screen. Returns whether that was as done."""
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        keyboard.send_text(keys)
        keyboard.close()
        return LetterTerminal(session).run()


def ids_in(path):
    return [comment.id for comment in opened(path).letter.numbered]


def test_each_operation_has_a_key_and_all_can_be_undone(path):
    session, before = opened(path), path.read_text(encoding="utf-8")
    first, second, third, *rest = ids_in(path)
    assert press(session, f"{FIRST_COMMENT}dd{UP}u{DOWN}xn")
    assert ids_in(path) == [third, first, *rest]
    press(session, f"x{DOWN}m1{ENTER}q")
    assert ids_in(path) == [third, second, *rest]
    press(session, "mlq")
    assert next(comment.id for comment in opened(path).letter.numbered if not comment.is_major) == first
    assert not press(session, "z" * 8 + "q")
    assert path.read_text(encoding="utf-8") == before


def test_texts_of_several_lines_are_typed_or_pasted_and_the_review_resumes_at_the_letter(path):
    pasted = "\x1b[200~- Two\r\n- Three\x1b[201~"
    keys = f"aOne{NEW_LINE}{pasted}{ENTER}hUnits{ENTER}w4{ENTER}{END}{ENTER}For me.{NEW_LINE}Only.{ENTER}q"
    press(opened(path), keys)
    session = opened(path)
    added = session.letter.numbered[-1]
    assert (added.heading, added.lines) == ("Units", ["Page 4: One", "- Two", "- Three"])
    assert read_study(path).comments.private == "For me.\nOnly."
    assert Walk(session.review).current is None


def test_one_key_moves_a_comment_to_the_top(path):
    first, second, third, *rest = ids_in(path)
    press(opened(path), f"{FIRST_COMMENT}{DOWN}{DOWN}Uq")
    assert ids_in(path) == [third, first, second, *rest]


def test_a_question_mark_explains_the_page_until_the_next_key(path):
    session = opened(path)
    with pytest.raises(EOFError):
        press(session, "?")
    assert not session.error
    assert "Every change is saved" in " ".join(text for _, text in letter_page.details(session, 200))
    press(session, f"{DOWN}q")
    assert not session.shows_help


def test_ready_comments_are_added_by_key_once_each_and_can_be_undone(path):
    cues = {"hosmer-lemeshow": {"quote": "Fit was good by the Hosmer-Lemeshow test.", "page": 4}}
    StudyFile.open(path).save({("suggested",): {"cues": cues}})
    session, before = opened(path), ids_in(path)
    assert any(key.startswith("r ready comments (") for key in letter_page.keys(session))
    press(session, f"rc/ethical{ENTER}{ENTER}rq")
    assert ids_in(path) == [*before, "own-hosmer-lemeshow", "own-ethics"]
    assert session.chosen == "own-ethics"
    assert session.letter.numbered[-2].lines[0].startswith('The manuscript says: "Fit was good')
    with pytest.raises(EOFError):
        press(session, f"r{ENTER}")
    assert session.error == f"This is comment {len(before) + 1} of your letter already."
    assert "[comment" in letter_page.rows(session, 100)[0][1]
    press(session, "zzq")
    assert ids_in(path) == before


def test_the_ready_list_refuses_a_filter_that_leaves_nothing_and_the_letters_own_keys(path):
    session, before = opened(path), path.read_text(encoding="utf-8")
    with pytest.raises(EOFError):
        press(session, f"{FIRST_COMMENT}r/zebra{ENTER}")
    assert session.error == "No comment has these words."
    session.entry = None
    with pytest.raises(EOFError):
        press(session, "x")
    assert "not one of the keys" in session.error
    assert path.read_text(encoding="utf-8") == before


def test_typed_text_survives_one_control_c_and_a_file_changed_elsewhere(path):
    session = opened(path)
    StudyFile.open(path).save({("year",): "1999"})
    press(session, f"{ENTER}{CLEAR}Mine.{QUIT}{ENTER}{ENTER}q")
    assert (read_study(path).year, read_study(path).comments.summary.text) == ("1999", "Mine.")


def test_a_sentence_typed_on_the_list_does_nothing(path):
    session, before = opened(path), path.read_text(encoding="utf-8")
    press(session, f"{FIRST_COMMENT}Please explain the model{QUIT}")
    assert path.read_text(encoding="utf-8") == before


def test_the_screen_opens_at_what_needs_another_look_and_shows_the_new_proposal(path):
    StudyFile.open(path).save(
        {("comments", "edits"): {"item-calibration": {"text": "Mine.", "basis": "old"}}}
    )
    session = opened(path)
    shown = " ".join(text.strip() for _, text in letter_page.details(session, 2000))
    assert shown.startswith("Look again.")
    assert f"Mine. Now proposed {session.point.proposal.text}" in shown
    press(session, "kq")
    assert (opened(path).letter.to_look_at, opened(path).letter.points["item-calibration"].text) == (
        [],
        "Mine.",
    )


def test_rows_end_between_words_and_the_chosen_one_is_marked_without_colour(path):
    session = opened(path)
    first, *others = (text for _, text in letter_page.rows(session, 50))
    assert first.startswith("▸")
    assert max(map(len, others)) <= 50
    assert first.split()[-1] == "…"
    assert first.split()[-2] in session.letter.points["summary"].text.split()
