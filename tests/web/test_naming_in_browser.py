"""Saying which thing a reason means, and quoting any passage, in real Chromium."""

import pytest
from web.test_browser import expect, open_step, question, saved
from web.test_letter_in_browser import attach, control, ids_in, sent

from mlappraise.study.reading import read_study

PAPER = b"# An invented study\n\n## Methods\n\nWe removed <all> outliers by eye, and then went home.\n"


@pytest.fixture
def eligibility(page, server, folder):
    (folder / "study.yaml").write_text("title: A\n")
    attach(server, "paper.md", PAPER)
    open_step(page, server, "design")
    (item := question(page, "short.answers.core.eligibility")).focus()
    return item


def answer(folder):
    return read_study(folder / "study.yaml").answers["core"]["eligibility"]


def select(page):
    page.locator("#pages p", has_text="We removed").evaluate(
        "({ firstChild }) => getSelection().setBaseAndExtent(firstChild, 3, firstChild, 33)"
    )
    expect(page.get_by_role("button", name="Comment on this passage")).to_be_visible()


def test_a_ticked_reason_asks_which_without_taking_the_keys(page, folder, eligibility):
    many, later = eligibility.get_by_label("How many?"), eligibility.get_by_label("What happened?")
    page.keyboard.press("n")
    expect(many).to_be_hidden()
    page.keyboard.type("13")
    expect(later).to_be_visible()
    expect(eligibility).to_be_focused()
    page.keyboard.type("t40 or 1 in 2\nany <b>nap</b>")
    expect(eligibility.locator(".preview")).to_contain_text("(any <b>nap</b>)")
    page.keyboard.press("Enter")
    expect(question(page, "short.answers.core.clinical-need")).to_be_focused()
    saved(page)
    assert (answer(folder).answer, answer(folder).because) == ("no", ("incomplete", "hindsight"))

    page.reload()
    expect(many).to_have_value("40 or 1 in 2")
    page.click("#undo")
    expect(later).to_have_value("")
    eligibility.get_by_label("Left out for missing or poor data").uncheck()
    expect(many).to_be_hidden()
    saved(page)
    assert "40 or" not in sent(folder / "study.yaml")


def test_a_selection_is_quoted_for_the_current_answer_only_if_that_finds_fault(page, folder, eligibility):
    select(page)
    expect(page.locator("#quote-for-answer")).to_be_hidden()
    expect(page.locator("#quote-in-comment")).to_be_hidden()
    eligibility.get_by_label("Partly").check()
    select(page)
    page.get_by_role("button", name="Quote it for “Inclusion and exclusion”").click()
    expect(eligibility.get_by_label("Quote “removed <all> outliers by eye” (Methods)")).to_be_checked()
    expect(eligibility).to_be_focused()
    expect(page.locator("#selection")).to_be_hidden()
    page.keyboard.press("2")
    saved(page)
    assert answer(folder).because == ("hard-cases",)
    assert '"removed <all> outliers by eye" (Methods)' in sent(folder / "study.yaml")


def test_a_selection_is_attached_to_a_proposed_comment_without_rewording_it(page, server, study):
    attach(server, "paper.md", PAPER)
    open_step(page, server, "finish")
    select(page)
    page.get_by_text("Quote it in…").click()
    page.locator("#quote-in-comment button").nth(1).click()
    id = ids_in(study)[1]
    expect(control(page, id, "quote")).to_have_value("removed <all> outliers by eye,")
    edit = read_study(study).comments.edits[id]
    assert (edit.where, edit.text) == ("Methods", None)
    assert 'The manuscript says: "removed <all> outliers by eye" (Methods).' in sent(study)
