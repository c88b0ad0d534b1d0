"""Adding ready comments in real Chromium."""

import pytest
from web.test_letter_in_browser import control, ids_in, open_letter, press, saved, sent

from mlappraise.study.editing import StudyFile

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright, from the test extra").expect

CUES = {"poor-calibration": {"quote": "Calibration was <b>poor</b> in the later years.", "page": 4}}


def offer(page, id):
    return page.locator(f'[id="ready.{id}"]')


def test_a_suggestion_is_added_with_its_quotation_outlasts_a_reload_and_is_undone(page, server, study):
    StudyFile.open(study).save({("suggested",): {"cues": CUES}})
    original = sent(study)
    open_letter(page, server)
    page.get_by_role("link", name="Ready comments").click()
    suggestion = page.locator("#ready-suggested .ready").first
    expect(suggestion).to_be_in_viewport()
    expect(suggestion).to_contain_text("p. 4 Calibration was <b>poor</b>")
    suggestion.get_by_role("button", name="Add with the quotation").dblclick()
    link = suggestion.get_by_role("link", name="Added as comment")
    expect(link).to_be_focused()
    expect(link).to_be_in_viewport()
    major = sent(study).partition("MINOR COMMENTS")[0]
    assert major.count('says: "Calibration was <b>poor</b> in the later years" (p. 4). The predicted') == 1
    page.reload()
    expect(suggestion.get_by_role("button", name="Add")).to_have_count(0)
    link.click()
    expect(control(page, "own-poor-calibration", "text")).to_be_in_viewport()
    press(page, "own-poor-calibration", "top")
    assert ids_in(study)[0] == "own-poor-calibration"
    for _ in range(2):
        page.locator("#undo").click()
        saved(page)
    expect(suggestion.get_by_role("button", name="Add as major")).to_be_visible()
    assert sent(study) == original


def test_the_filter_unfolds_what_matches_and_outlasts_adding(page, server, study):
    before = ids_in(study)
    open_letter(page, server)
    expect(offer(page, "ethics")).to_be_hidden()
    field = page.get_by_label("Filter the ready comments")
    field.fill("Ethics exempted")
    expect(page.locator(".ready:visible")).to_have_count(1)
    offer(page, "ethics").get_by_role("button").press("Enter")
    expect(offer(page, "ethics").get_by_role("link")).to_be_focused()
    expect(page.locator(".ready:visible")).to_have_count(1)
    assert ids_in(study) == [*before, "own-ethics"]
    field.fill("zebra")
    expect(page.get_by_text("No comment has these words.")).to_be_visible()
    field.fill("")
    expect(offer(page, "ethics")).to_be_hidden()
    expect(page.locator("#ready summary").first).to_be_visible()


def test_a_second_tab_cannot_add_it_again(page, server, study):
    other = page.context.new_page()
    for tab in (page, other):
        open_letter(tab, server)
        tab.get_by_label("Filter the ready comments").fill("ethics")
    offer(page, "ethics").get_by_role("button").click()
    expect(offer(page, "ethics").get_by_role("link")).to_be_visible()
    other.evaluate("document.getElementById('letter.ready.ethics')?.click()")
    expect(offer(other, "ethics").get_by_role("link")).to_be_visible()
    assert sent(study).count("Ethical approval is unclear") == 1
