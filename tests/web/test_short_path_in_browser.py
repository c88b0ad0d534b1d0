"""The short path in real Chromium: keys, the screen of guesses, and undoing."""

import pytest
from web.test_browser import expect, field, go, open_step, question, saved

from mlappraise.study.reading import read_study

PAPER = """An invented study of fever

Methods

We enrolled 300 adults at one clinic, and fitted a logistic regression to their signs.

Results

The AUC was 0.80. Calibration was assessed for the model with a plot.

Women and men were scored apart, and the AUC was alike in both sexes.
"""


@pytest.fixture
def drafted(server, folder):
    server.upload("study.txt", PAPER.encode())
    return folder / "study.yaml"


def answers(path):
    return {id: entry.answer for id, entry in read_study(path).answers.get("core", {}).items()}


def test_keys_answer_one_question_after_another_and_skip(page, server, folder):
    (path := folder / "study.yaml").write_text("title: A\n")
    open_step(page, server, "design")
    expect(question(page, "design.distilled_sample")).to_be_focused()
    for key in ("n", "u", "ArrowDown", "ArrowDown", "y"):
        page.keyboard.press(key)
    saved(page)
    design = read_study(path).design
    assert (design.distilled_sample, design.shared_method) == ("no", "unclear")
    assert answers(path) == {"clinical-need": "yes"}


def test_a_note_that_is_typed_answers_nothing(page, server, folder):
    (path := folder / "study.yaml").write_text("title: A\n")
    open_step(page, server, "design")
    item = question(page, "short.answers.core.representative")
    item.locator(".extras summary").nth(1).click()
    item.locator("textarea").first.press_sequentially("any nap")
    saved(page)
    assert answers(path) == {"representative": None}


def test_a_guess_is_checked_corrected_confirmed_and_undone(page, server, drafted):
    before = drafted.read_bytes()
    open_step(page, server, "reporting")
    expect(page.locator("#questions .lead")).to_contain_text("our guesses")
    question(page, "short.answers.core.code-available").get_by_text("Check", exact=True).click()
    expect(page.locator("#searched")).to_contain_text("No passage")
    page.get_by_label("Words to search the paper for").fill("nothing, wom")
    page.keyboard.press("Enter")
    expect(page.locator("#searched")).to_contain_text("Women and men")
    assert drafted.read_bytes() == before

    question(page, "short.answers.core.code-available").get_by_label("Partly").check()
    saved(page)
    expect(page.locator("#searched")).to_contain_text("Women and men")
    page.click("#confirm")
    expect(page.locator("#onward .primary")).to_contain_text("Next")
    given = answers(drafted)
    assert (given["calibration"], given["code-available"], given["model-available"]) == (
        "yes",
        "partly",
        "not-reported",
    )

    go(page, "Paper")
    page.reload()
    page.click("#undo")
    expect(page.locator("#step-Reporting")).to_have_attribute("aria-current", "step")
    assert answers(drafted) == {"code-available": "partly"}
    page.keyboard.press("Control+z")
    expect(page.locator("#undo")).to_be_disabled()
    expect(page.locator("#rows :checked")).to_have_count(0)
    assert drafted.read_bytes() == before


def test_all_that_was_typed_in_one_visit_to_a_field_is_undone_at_once(page, server, folder):
    (path := folder / "study.yaml").write_text("title: A\nauthors: First\n")
    open_step(page, server, "paper")
    for text in ("Sec", "Second"):
        field(page, "authors").fill(text)
        saved(page)
    page.click("#undo")
    expect(field(page, "authors")).to_have_value("First")
    assert path.read_text() == "title: A\nauthors: First\n"


def test_a_checklist_is_shown_a_domain_at_a_time_with_its_proposals(page, server, folder):
    (path := folder / "study.yaml").write_text(
        "title: A\nchecklists: [probast]\nanswers: {core: {eligibility: no, features-available: no}}\n"
    )
    open_step(page, server, "answers.probast")
    expect(question(page, "answers.probast.2.3")).to_have_count(0)
    page.click("#confirm")
    page.get_by_role("link", name="Next").click()
    expect(question(page, "answers.probast.2.3")).to_be_visible()
    assert list(read_study(path).answers["probast"]) == ["1.2"]


def test_reasons_are_ticked_by_key_or_click_and_outlast_a_reload(page, server, folder):
    (path := folder / "study.yaml").write_text("title: A\n")
    open_step(page, server, "design")
    item = question(page, "short.answers.core.representative")
    expect(item.locator(".ticks")).to_be_hidden()
    for key in ("n", "n", "1", "n", "2", "Enter", "y"):
        page.keyboard.press(key)
    item.get_by_label("A narrower range").check()
    saved(page)
    assert answers(path) == {"representative": "no", "eligibility": "yes"}
    assert read_study(path).answers["core"]["representative"].because == ("selected", "narrow")
    page.reload()
    item.get_by_label("Only those who were tested").uncheck()
    saved(page)
    assert read_study(path).answers["core"]["representative"].because == ("narrow",)
    expect(item.locator(".preview")).to_contain_text("The sample comes from a narrower range of people")
