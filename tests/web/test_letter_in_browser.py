"""Editing the letter in real Chromium."""

import re
import zipfile

import pytest
from web.serving import Tab
from web.test_accessibility import AXE, findings

from mlappraise.appraisal.opening import appraise_file
from mlappraise.comments.arranging import arranged_letter
from mlappraise.intake.documents.pdf.pages import quote_boxes
from mlappraise.rendering.letter.compose import to_authors
from mlappraise.rendering.letter.formats import plain_text
from mlappraise.study.editing import StudyFile
from mlappraise.study.reading import read_study
from support import EXAMPLES

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright, from the test extra").expect

NOTE = {("answers", "core", "calibration"): {"answer": "no", "note": "Only a Hosmer-Lemeshow test is given."}}


def open_letter(page, server, step="finish"):
    page.goto(f"{server.address}study?file=study.yaml&step={step}")


def control(page, id, name):
    return page.locator(f'[id="letter.{id}.{name}"]')


def saved(page):
    expect(page.locator("#saving")).to_have_text("All changes saved")


def press(page, id, name):
    control(page, id, name).press("Enter")
    saved(page)


def ids_in(study):
    return [comment.id for comment in arranged_letter(appraise_file(study)).numbered]


def sent(study):
    return plain_text(to_authors(appraise_file(study)))


def attach(server, name, content):
    server.upload(name, content, "attach", file="study.yaml")


def test_an_open_merge_menu_lists_the_other_comments_and_outlasts_a_save(page, server, study):
    first, *others = ids_in(study)
    open_letter(page, server)
    control(page, first, "merge").click()
    targets = page.locator(".merging[open] button")
    expect(targets).to_have_count(len(others))
    control(page, first, "text").fill("My own words.")
    targets.first.focus()
    saved(page)
    assert targets.evaluate_all("(buttons) => buttons.map((button) => button.value)") == others
    page.keyboard.press("Enter")
    saved(page)
    assert ids_in(study) == others
    assert "My own words." in sent(study)


def test_every_operation_by_keyboard_and_undone_again_after_a_reload(page, server, study):
    original, (first, second, third, *rest) = sent(study), ids_in(study)
    open_letter(page, server)
    press(page, first, "down")
    expect(control(page, first, "down")).to_be_focused()
    assert ids_in(study) == [second, first, third, *rest]
    control(page, third, "text").fill("My own words.\n- <b>One</b> & two")
    page.keyboard.press("Alt+Shift+ArrowUp")
    saved(page)
    control(page, third, "heading").fill("Mine")
    press(page, second, "demote")
    expect(control(page, second, "promote")).to_be_focused()
    assert re.search(
        r"MAJOR COMMENTS\n\n1\. Mine\. My own words\..*\n\n- <b>One</b> & two\n\n2\. ", sent(study)
    )
    press(page, first, "drop")
    expect(control(page, first, "restore")).to_be_focused()
    assert first not in ids_in(study)
    press(page, first, "restore")
    press(page, first, "merge")
    page.get_by_role("button", name="1. Mine").press("Enter")
    expect(page.get_by_label("Text of part 2 of comment 1", exact=True)).to_be_focused()
    assert first not in ids_in(study)
    press(page, first, "unmerge")
    page.get_by_role("button", name="Add a comment").press("Enter")
    expect(control(page, "own-1", "text")).to_be_focused()
    page.keyboard.type("Please give the units.")
    saved(page)
    assert sent(study).count(f"\n{len(rest) + 4}. Please give the units.\n") == 1

    page.reload()
    expect(control(page, third, "text")).to_have_value("My own words.\n- <b>One</b> & two")
    for _ in range(11):
        page.locator("#undo").press("Enter")
        saved(page)
    expect(page.locator("#undo")).to_be_disabled()
    assert sent(study) == original


def test_what_is_typed_just_before_a_reload_is_in_the_file_or_stops_the_reload(page, server, study):
    open_letter(page, server)
    page.on("dialog", lambda dialog: dialog.dismiss())
    control(page, "summary", "text").click()
    control(page, "summary", "text").fill("Typed in haste.")
    page.evaluate("location.reload()")
    saved(page)
    page.reload()
    expect(control(page, "summary", "text")).to_have_value("Typed in haste.")


def test_two_tabs_on_one_comment_lose_neither_text_unasked(page, server, study):
    first, second, *_ = ids_in(study)
    open_letter(page, server)
    other = page.context.new_page()
    open_letter(other, server)
    # Held back, so that the other tab cannot learn of the change before it is typed in.
    other.route("**/sync?*", lambda route: route.abort())
    control(page, first, "text").fill("From the first tab.")
    press(page, second, "drop")
    control(other, first, "text").fill("From the second tab.")
    control(other, second, "text").fill("For the dropped one.")
    other.unroute("**/sync?*")
    expect(other.locator("#alert-conflict")).to_contain_text("the file’s: “From the first tab.”")
    expect(control(other, first, "text")).to_have_value("From the second tab.")
    assert "From the first tab." in sent(study)
    other.get_by_role("button", name="Save mine").click()
    saved(other)
    assert all(text in sent(study) for text in ("From the second tab.", "For the dropped one."))
    page.bring_to_front()
    expect(control(page, first, "text")).to_have_value("From the second tab.")


def test_a_changed_answer_marks_a_reworded_comment_which_can_be_kept_or_replaced(page, server, study):
    open_letter(page, server)
    control(page, "item-calibration", "text").fill("Mine.")
    saved(page)
    StudyFile.open(study).save(NOTE)
    expect(page.locator(".look-again")).to_contain_text("Hosmer-Lemeshow")
    expect(control(page, "item-calibration", "text")).to_have_value("Mine.")
    press(page, "item-calibration", "keep")
    expect(page.locator("#look-again")).to_have_count(0)
    assert "Hosmer" not in sent(study)
    press(page, "item-calibration", "take")
    assert "Hosmer" in control(page, "item-calibration", "text").input_value()


@pytest.mark.skipif(not AXE.is_file(), reason="needs axe-core: set AXE_CORE to its axe.min.js")
@pytest.mark.parametrize("step", ["finish", "design&comment=own-1"])
def test_every_state_of_a_comment_is_accessible(page, server, study, step):
    first, second, third, *_ = ids_in(study)
    edits = {
        first: {"text": "Mine.", "basis": "old"},
        second: {"merged_into": first},
        third: {"dropped": True},
    }
    StudyFile.open(study).save({("comments",): {"edits": edits, "own": {"1": {"where": "1", "quote": "A"}}}})
    open_letter(page, server, step)
    control(page, "own-1", "text").focus()
    page.evaluate("document.querySelector('.merging')?.setAttribute('open', '')")
    assert findings(page) == []


def test_a_passage_dragged_over_on_a_pdf_page_starts_a_comment_beside_any_step(page, server, study):
    attach(server, "paper.pdf", (EXAMPLES / "invented-manuscript.pdf").read_bytes())
    words = server.get("words", file="study.yaml", name="paper.pdf", page=2).json["words"][20:45]
    open_letter(page, server, "paper")
    sheet = page.locator('.page[data-number="2"]')
    sheet.locator("img").evaluate("(picture) => ((picture.loading = 'eager'), picture.decode())")
    sheet.evaluate("(sheet) => sheet.scrollIntoView()")
    area = sheet.bounding_box()
    for word, button in ((words[-1], page.mouse.down), (words[0], page.mouse.up)):
        box = word["boxes"][0]
        across, down = box["left"] + box["width"] / 2, box["top"] + box["height"] / 2
        page.mouse.move(area["x"] + across * area["width"], area["y"] + down * area["height"], steps=3)
        button()
    page.get_by_role("button", name="Comment on this passage").click()
    expect(control(page, "own-1", "text")).to_be_focused()
    page.keyboard.type("Why not?")
    saved(page)
    page.reload()
    expect(control(page, "own-1", "text")).to_have_value("Why not?")
    page.get_by_role("link", name="Done", exact=True).click()
    expect(page.locator("#new-comment")).to_have_count(0)
    own = read_study(study).comments.own["1"]
    assert (own.where, own.quote, own.text) == ("2", " ".join(word["text"] for word in words), "Why not?")


def test_the_words_of_a_page_stand_where_a_search_for_them_finds_them(server, study):
    attach(server, "paper.pdf", (EXAMPLES / "invented-manuscript.pdf").read_bytes())
    words = server.get("words", file="study.yaml", name="paper.pdf", page=1).json["words"]
    texts = [word["text"] for word in words]
    unique = [word for word in words if word["text"].isalpha() and len(word["text"]) > 9]
    unique = [word for word in unique if " ".join(texts).lower().count(word["text"].lower()) == 1]
    assert len(unique) > 3
    for word in unique:
        found = quote_boxes(study.parent / "paper.pdf", 1, word["text"])
        assert word["boxes"][0] == pytest.approx(found[0]._asdict())


def test_a_passage_selected_in_text_without_pages_is_cited_by_its_heading(page, server, study):
    attach(server, "paper.md", b"# An invented study\n\n## Methods\n\nWe removed all outliers by eye.\n")
    open_letter(page, server)
    page.locator("#pages p", has_text="We removed").evaluate(
        "({ firstChild }) => getSelection().setBaseAndExtent(firstChild, 3, firstChild, 23)"
    )
    page.get_by_role("button", name="Comment on this passage").click()
    expect(control(page, "own-1", "text")).to_be_focused()
    page.keyboard.type("How many?")
    saved(page)
    assert 'The manuscript says: "removed all outliers" (Methods). How many?' in sent(study)
    page.click("#step-Design")
    expect(page.locator("#sheet, #new-comment")).to_have_count(0)


def test_the_clipboard_and_the_download_hold_the_last_words_typed_and_nothing_private(page, server, study):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    open_letter(page, server)
    page.get_by_role("textbox", name="Private notes").fill("zqsecret")
    control(page, "strengths", "text").fill("Clearly written.")
    page.get_by_label("Copy: Letter to the authors").click()
    expect(page.locator("#alert-copy")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == sent(study)
    with page.expect_download() as started:
        page.get_by_label("Letter to the authors as Word").click()
    body = zipfile.ZipFile(started.value.path()).read("word/document.xml").decode()
    assert ("Clearly written." in body, "zqsecret" in body) == (True, False)
    assert read_study(study).comments.private == "zqsecret"


def test_an_edit_written_by_hand_is_marked_once_an_answer_changes_under_it(server, study):
    StudyFile.open(study).save({("comments", "edits"): {"item-calibration": "By hand."}})
    tab = Tab(server, "study.yaml", "finish")
    assert "Look again" not in tab.html
    tab.answer("answers.core.calibration", "yes")
    assert "no longer proposed" in tab.html
    assert "By hand." in sent(study)
