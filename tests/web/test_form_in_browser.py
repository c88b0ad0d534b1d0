"""The members' form, opened from a file on a phone's screen."""

import pypdfium2
import pytest
from web.test_accessibility import AXE, findings

from mlappraise.appraisal.appraise import appraise
from mlappraise.appraisal.opening import appraise_file
from mlappraise.checklist.loading import load_checklist
from mlappraise.intake.replies.reading import parse_replies, read_replies
from mlappraise.rendering.club.pack import form_html, key_html
from mlappraise.rendering.worksheet import worksheet_html
from mlappraise.study.reading import build_study
from support import EXAMPLES

LEADER = appraise_file(EXAMPLES / "club" / "a.yaml")
MARKUP = """</textarea></script><img src=x onerror="alert(1)"> 'a' & “b” {{ c }} 😀"""


@pytest.fixture(scope="module")
def browser(chromium):
    with chromium() as running:
        yield running


@pytest.fixture
def phone(browser, tmp_path):
    """Opens HTML as a file. Fails its test on a script error, or on a request for anything else."""
    faults, opened = [], set()
    context = browser.new_context(viewport={"width": 320, "height": 568}, is_mobile=True, has_touch=True)
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    context.on("request", lambda sent: sent.url in opened or faults.append(sent.url))

    def open_file(html, name="form.html"):
        (tmp_path / name).write_text(html, encoding="utf-8")
        opened.add(address := (tmp_path / name).as_uri())
        page = context.new_page()
        page.goto(address)
        return page

    open_file.context, open_file.faults = context, faults
    yield open_file
    context.close()
    assert not faults


def tick(page, item, word, kind="answer"):
    page.check(f'[name="{kind}:{item}"][value="{word}"]')


def write(page, name, text):
    field = page.locator(f'[name="{name}"]')
    if not field.is_visible():
        page.locator("details", has=field).locator("summary").click()
    field.fill(text)


def handed_back(page):
    page.click("#copy")
    (reply,) = parse_replies([("message.txt", page.input_value("#reply").encode())]).replies
    return reply.study


def printed(page):
    return " ".join(sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(page.pdf()))


def test_the_file_and_the_message_are_one_reply(phone, tmp_path):
    page = phone(form_html(LEADER))
    write(page, "name", "Ana Müller")
    write(page, "auc", "0,75")
    tick(page, "split-by-person", "harmless")
    tick(page, "believable", "no")
    write(page, "page:believable", "Table 3")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    with page.expect_download() as saving:
        page.click("#save")
    saving.value.save_as(saved := tmp_path / saving.value.suggested_filename)
    (reply,) = read_replies([saved], LEADER.study).replies
    study = reply.study
    assert (saved.name, reply.mismatch) == ("reply-ana-müller-phone-relapse.txt", None)
    assert (study.id, study.rater, str(study.expected.auc)) == ("phone-relapse", "Ana Müller", "0.75")
    assert {id: (given.answer, given.where) for id, given in study.answers["core"].items()} == {
        "split-by-person": ("harmless", None),
        "believable": ("no", "Table 3"),
    }
    assert handed_back(page) == study


def test_the_result_waits_for_a_guess_and_is_never_printed(phone):
    page = phone(form_html(LEADER))
    for no_guess in ("", "7"):
        write(page, "auc", no_guess)
        page.click("#go-on")
        assert "0.92" not in page.inner_text("body")
    write(page, "auc", "0.7")
    page.click("#go-on")
    page.reload()
    assert "0.92" in page.inner_text("body")
    assert not page.is_editable("[name=auc]")
    assert "0.92" not in printed(page)


def test_the_guess_can_be_skipped(phone):
    page = phone(form_html(LEADER))
    write(page, "auc", "no idea")
    page.click("#skip-guess")
    assert "0.92" in page.inner_text("body")
    assert handed_back(page).expected.auc is None


def test_a_half_finished_form_is_kept_for_its_own_paper_until_cleared(phone):
    page = phone(form_html(LEADER))
    tick(page, "believable", "no")
    write(page, "note:believable", "Too good")
    first = handed_back(page)
    page.close()
    other = phone(form_html(appraise(build_study({"title": "Another paper"}))))
    assert other.locator(":checked").count() == 0
    page = phone(form_html(LEADER), "form (1).html")
    assert page.is_visible("#kept")
    assert handed_back(page) == first
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#kept .clear")
    assert page.evaluate("localStorage.length") == 0
    assert page.input_value("#reply") == ""
    cleared = handed_back(page)
    assert (cleared.answers, cleared.rater == first.rater) == ({}, False)


def test_a_tick_can_be_undone(phone):
    page = phone(form_html(LEADER))
    tick(page, "believable", "no")
    page.get_by_role("button", name="Undo").click()
    page.reload()
    assert handed_back(page).answers == {}


def test_without_storage_it_says_so_and_still_hands_back(phone):
    phone.context.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
    page = phone(form_html(LEADER))
    tick(page, "believable", "no")
    assert page.is_visible("#not-kept")
    assert handed_back(page).answers["core"]["believable"].answer == "no"


def test_a_viewer_without_scripts_warns_and_shows_no_result(browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.set_content(form_html(LEADER))
        assert page.is_visible("#inert")
        assert not page.is_visible("#result")
        assert page.get_by_role("radio").first.is_visible()


def test_text_stays_text(phone):
    page = phone(form_html(appraise(build_study({"title": MARKUP, "id": MARKUP, "outcome": MARKUP}))))
    for name in ("name", "note:believable", "question"):
        write(page, name, MARKUP)
    page.reload()
    study = handed_back(page)
    assert {study.title, study.rater, study.answers["core"]["believable"].note, study.reply.question} == {
        MARKUP
    }
    assert page.locator("img").count() == 0


def test_a_filled_form_prints_its_long_notes_whole(phone):
    page = phone(form_html(LEADER))
    write(page, "note:believable", "word " * 80 + "FINIS")
    page.click("details[open] summary")
    assert "FINIS" in printed(page)


def test_a_second_rater_names_the_paper_and_rates_domains(phone):
    page = phone(worksheet_html(load_checklist("probast-ai")))
    tick(page, "eval-4.2-external", "probably-no")
    tick(page, "eval-analysis", "high", "rating")
    write(page, "reason:eval-analysis", "Few events")
    page.click("#copy")
    assert not page.is_visible("#reply")
    write(page, "title", "Ash 2020")
    assessment = appraise(study := handed_back(page)).assessments["probast-ai"]
    assert (study.id, assessment.orphans) == ("ash-2020", [])
    assert assessment.state_of("eval-4.2-external").answer == "probably-no"
    assert (assessment.domains[-1].rating.word, assessment.domains[-1].reason) == ("high", "Few events")


def test_the_content_policy_stops_a_request(phone, server):
    page = phone(form_html(LEADER))
    attempt = "address => fetch(address, {mode: 'no-cors'}).then(() => 'sent', () => 'stopped')"
    assert page.evaluate(attempt, server.address) == "stopped"
    assert any("Content Security" in str(fault) for fault in phone.faults)
    phone.faults.clear()


@pytest.mark.skipif(not AXE.is_file(), reason="needs axe-core: set AXE_CORE to its axe.min.js")
def test_no_serious_accessibility_finding(phone):
    form = phone(form_html(LEADER))
    assert findings(form) == []
    form.click("#skip-guess")
    tick(form, "believable", "no")
    form.click("#copy")
    form.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))")
    assert findings(form) == []
    assert findings(phone(key_html(LEADER), "key.html")) == []
    assert findings(phone(worksheet_html(load_checklist("quadas-2")), "blank.html")) == []
