import os
import signal
import sys
import time

import pytest

from mlappraise.study.reading import read_study
from support import run

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
REDRAW = "\x0c"


def wizard(folder, *arguments, file="study.yaml"):
    command = ["-m", "mlappraise", "review", file, *arguments]
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "LANG": "C.UTF-8"}
    return pexpect.spawn(sys.executable, command, cwd=folder, env=environment, encoding="utf-8", timeout=60)


def reply(child, question, keys):
    """The screen is drawn by its changes, so a whole one is asked for before it is read."""
    deadline = time.monotonic() + 60
    while child.expect_exact([question, pexpect.TIMEOUT], timeout=0.2):
        assert time.monotonic() < deadline, child.before[-2000:]
        child.send(REDRAW)
    child.send(keys)


def test_a_killed_review_loses_nothing_resumes_and_ends_in_a_report(tmp_path):
    child = wizard(tmp_path, "--quick")
    reply(child, "title?", "A study: of things\r")
    reply(child, "would you expect", "0.70\r")
    reply(child, "the model predict?", "\r")
    reply(child, "kind of outcome", "1")
    reply(child, "its main model?", "\r")
    reply(child, "How was it tested?", "3")
    reply(child, "Which scores are reported?", "0.970\r")
    reply(child, "Unusually high performance", "")
    child.kill(signal.SIGKILL)
    child.wait()
    study = read_study(tmp_path / "study.yaml")
    assert (study.title, study.results[0].metrics["auc"].value.text) == ("A study: of things", "0.970")

    child = wizard(tmp_path, "--quick")
    reply(child, "was it tested?", "many\r")
    reply(child, "is not a", "\x15\r")
    reply(child, "was it trained?", "\r")
    reply(child, "healthy controls?", "y")
    reply(child, "same informant", "n")
    reply(child, "people studied", "cAdds little.\rw2\rn")
    reply(child, "tell a clinician", "jr")
    child.expect("High concern")
    child.expect(pexpect.EOF)
    answer = read_study(tmp_path / "study.yaml").answers["core"]["representative"]
    assert (answer.answer, answer.note, answer.where) == ("no", "Adds little.", "2")
    assert "Adds little (p. 2)." in (tmp_path / "study.html").read_text(encoding="utf-8")


def test_findings_follow_the_expectation_and_one_key_takes_each_to_the_letter(tmp_path):
    paper = "An invented study of fever\n\nResults\n\nIt found 31/33 (80.5%).\n\nIt missed 12/80 (51%).\n"
    (tmp_path / "paper.txt").write_text(paper)
    child = wizard(tmp_path, "--quick", file="paper.txt")
    reply(child, "would you expect", "\r")
    assert "31/33" not in child.before
    reply(child, "31/33 is 93.9%", "y")
    reply(child, "12/80 is 15.0%", "n")
    reply(child, "the model predict?", "\tr")
    child.expect("Queried")
    child.expect(pexpect.EOF)
    letter = run("letter", tmp_path / "paper.yaml").stdout
    assert ("31/33 is 93.9%" in letter, "12/80" in letter) == (True, False)

    (tmp_path / "paper.txt").write_text(paper.replace("80.5", "93.9"))
    child = wizard(tmp_path, "--quick", file="paper.txt")
    reply(child, "would you expect", "\x03")
    child.expect(pexpect.EOF)
    assert "31/33" not in run("letter", tmp_path / "paper.yaml").stdout


def test_control_c_says_how_to_go_on(tmp_path):
    child = wizard(tmp_path)
    reply(child, "title?", "A study\r")
    reply(child, "would you expect", "\x03")
    child.expect_exact("To go on: mlappraise review study.yaml")
    assert read_study(tmp_path / "study.yaml").resume_at == "expected.auc"


def test_without_a_terminal_it_points_to_the_study_file(tmp_path):
    done = run("review", "mine.yaml", cwd=tmp_path, input="")
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "needs a terminal" in done.stderr
    assert "mine.yaml" in done.stderr


def test_a_stray_sentence_answers_nothing_and_a_new_number_replaces_the_old(tmp_path):
    (tmp_path / "study.yaml").write_text("title: x\nexpected: {auc: 0.70}\nresume_at: expected.auc\n")
    child = wizard(tmp_path, "--quick")
    reply(child, "would you expect", "0.75\r")
    for question in (
        "model predict?",
        "kind of outcome",
        "main model?",
        "How was it tested?",
        "Which scores",
    ):
        reply(child, question, "\r")
    reply(child, "healthy controls?", "they were young\r")
    reply(child, "is not one of the keys", "\x03")
    child.expect(pexpect.EOF)
    study = read_study(tmp_path / "study.yaml")
    assert (study.expected.auc.text, study.design.distilled_sample) == ("0.75", None)
    assert study.resume_at == "design.distilled_sample"


def test_typed_text_is_not_left_behind_unwarned_and_a_refused_value_can_be_skipped(tmp_path):
    up, down = "\x1b[A", "\x1b[B"
    child = wizard(tmp_path, "--quick")
    reply(child, "title?", f"A long title{up}")
    reply(child, "not saved yet", "\r")
    reply(child, "would you expect", f"high{down}")
    reply(child, "is not a number", down)
    reply(child, "model predict?", "\x03")
    child.expect(pexpect.EOF)
    study = read_study(tmp_path / "study.yaml")
    assert (study.title, study.expected.auc) == ("A long title", None)


def test_another_paper_under_the_manuscripts_name_stops_the_review(tmp_path):
    (tmp_path / "paper.md").write_text("# Predicting sepsis in intensive care\n\nThe AUC was 0.81.\n")
    run("draft", "paper.md", cwd=tmp_path)
    (tmp_path / "paper.md").write_text("# Forecasting delirium after hip surgery\n\nThe AUC was 0.66.\n")
    wizard(tmp_path, file="paper.md").expect_exact("seems to be another paper")
    assert "0.66" not in (tmp_path / "paper.yaml").read_text()
    reply(wizard(tmp_path, "--same-paper", file="paper.md"), "?", "\x03")
    assert "0.66" in (tmp_path / "paper.yaml").read_text()


def test_a_pasted_table_is_shown_before_it_is_saved(tmp_path):
    (tmp_path / "study.yaml").write_text("title: A\nresume_at: card.scores\n")
    table = "Model\tAUC\r(95% CI)\tSensitivity\rSVM\t0.80 (0.75-0.85)\t87%\r"
    child = wizard(tmp_path)
    reply(child, "Or paste a table", f"\x1b[200~{table}\x1b[201~")
    reply(child, "AUC 0.80 (0.75 to 0.85); sensitivity 87%", "n")
    reply(child, "Nothing was added", "")
    assert not read_study(tmp_path / "study.yaml").results
    child.send(f"\x1b[200~{table}\x1b[201~")
    reply(child, "Add 1 result", "y")
    reply(child, "The results are saved", "\x03")
    [result] = read_study(tmp_path / "study.yaml").results
    assert (result.model, str(result.metrics["sensitivity"])) == ("svm", "87%")


def test_guesses_are_not_left_unwarned_and_are_confirmed_and_undone_with_one_key(tmp_path):
    (path := tmp_path / "study.yaml").write_text(
        "title: A\nresume_at: short.answers.core.model-available\n"
        "suggested: {files: [a.pdf], digests: ['0']}\n"
    )
    child = wizard(tmp_path)
    reply(child, "our guesses", "\x1b[B")
    reply(child, "counts yet", "y")
    reply(child, "Saved: Reported", "z")
    reply(child, "Undone: Access to the model", "")
    assert not read_study(path).answers
    child.send("\r")
    reply(child, "Your letter", "q")
    child.expect(pexpect.EOF)
    assert {entry.answer for entry in read_study(path).answers["core"].values()} == {"not-reported"}


def test_finishing_shows_a_reworded_comment_that_later_answers_have_outdated(tmp_path):
    (tmp_path / "study.yaml").write_text(
        "title: A\nresume_at: expected.auc\nanswers: {core: {calibration: no}}\n"
        "comments: {edits: {item-calibration: {text: Plot it., basis: abcdef0123}}}\n"
    )
    child = wizard(tmp_path)
    reply(child, "would you expect", "\tr")
    reply(child, "1 to look at again", "n")
    child.expect_exact("-o study-letter.docx")


@pytest.mark.parametrize(("key", "asked"), [("v", "How was it tested?"), ("f", "predict from?")])
def test_a_cards_keys_win_over_the_general_ones(tmp_path, key, asked):
    draft = "{results: [{quote: AUC 0.8, values: {auc: 0.8, validation: split}}], facts: [%s]}"
    inputs = "{quote: ECGs, key: inputs, value: ECGs}"
    (tmp_path / "study.yaml").write_text(f"title: A\nexpected: {{auc: 0.7}}\nsuggested: {draft % inputs}\n")
    child = wizard(tmp_path)
    reply(child, "Is this the main result?", key)
    reply(child, asked, "\x03")
    assert child.expect(pexpect.EOF) == 0
