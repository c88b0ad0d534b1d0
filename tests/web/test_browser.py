"""The workspace in real Chromium."""

import base64
import re
import shutil
import zipfile

import pytest
from web.serving import Launch

from mlappraise.study.reading import read_study
from support import EXAMPLES, needs_pango, run_json

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright, from the test extra").expect

DROP = """([name, content]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(content), (each) => each.charCodeAt(0))], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
PASTE = """(field, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def open_step(page, server, step):
    page.goto(f"{server.address}study?file=study.yaml&step={step}")


def field(page, question):
    return page.locator(f'[id="{question}:value"]')


def question(page, id):
    return page.locator(f'[id="{id}"]')


def go(page, tab):
    page.click(f"#step-{tab}")
    expect(page.locator(f"#step-{tab}")).to_have_attribute("aria-current", "step")


def saved(page):
    expect(page.locator("#saving")).to_have_text("All changes saved")


def download(page, label):
    with page.expect_download() as started:
        page.get_by_label(label).click()
    return started.value


def test_from_a_dropped_pdf_to_the_report_and_the_letter(page, server, folder):
    page.goto(server.address)
    page.evaluate(
        DROP, ["Paper.pdf", base64.b64encode((EXAMPLES / "invented-manuscript.pdf").read_bytes()).decode()]
    )
    field(page, "expected.auc").fill("0.72")
    assert "0.84" not in page.inner_text("#screen"), "the reported AUC would anchor the expected one"
    go(page, "Details")
    page.get_by_role("button", name="Use 0.82").click()
    expect(page.locator('.page[data-number="1"] mark').first).to_be_in_viewport()
    go(page, "Results")
    page.click('[id="card.scores"] .quote')
    expect(page.locator('.page[data-number="2"] mark').first).to_be_in_viewport()
    page.get_by_role("button", name="Accept").first.click()
    expect(page.locator("#grid")).to_be_visible()
    # The misprinted accuracy does not fit these events, so they wait for the reviewer.
    page.locator('[id="card.events"]').get_by_role("button", name="75", exact=True).click()
    expect(page.locator("#judgements")).to_contain_text("Headline affected")
    go(page, "Design")
    item = question(page, "short.answers.core.oversampling-after-split")
    item.get_by_label("No", exact=True).check()
    item.get_by_text("Note", exact=True).click()
    item.get_by_label("Note for the report").fill("SMOTE came before the split.")
    page.click("#show-findings")
    expect(page.locator("#ceiling")).to_contain_text("Expected 0.72")
    saved(page)

    checked = run_json("check", folder / "paper.yaml")
    assert checked["verdict"] == "high-concern"
    for judgement in ("verdict", "numbers", "evidence"):
        assert page.get_attribute(f"[data-{judgement}]", f"data-{judgement}") == checked[judgement]
    shown = {each.get_attribute("data-rule"): each.text_content() for each in page.locator(".found").all()}
    assert shown.keys() == {flag["rule"] for flag in checked["flags"]}
    assert all(flag["message"] in shown[flag["rule"]] for flag in checked["flags"])

    go(page, "Letter")
    page.click("#show-report")
    expect(page.frame_locator("#report-preview").locator("h1")).to_contain_text("Predicting delirium")
    field(page, "comments.authors").fill("Typed just before the download.")
    with zipfile.ZipFile(download(page, "Letter to the authors as Word").path()) as letter:
        text = letter.read("word/document.xml").decode()
    assert "Typed just before the download." in text
    assert "SMOTE came before the split (p.\N{NO-BREAK SPACE}1)." in text
    report = download(page, "Report as HTML")
    assert "SMOTE came before the split" in report.path().read_text(encoding="utf-8")


@needs_pango
def test_the_report_as_a_pdf(page, server, study):
    open_step(page, server, "finish")
    report = download(page, "Report as PDF")
    assert report.suggested_filename == "study-report.pdf"
    assert report.path().read_bytes().startswith(b"%PDF")


def test_typing_keeps_its_focus_caret_and_place(page, server, study):
    open_step(page, server, "results")
    cell = field(page, "results.0.auc")
    cell.fill("0.6 ")
    expect(page.locator("#ceiling")).to_contain_text("0.6")
    saved(page)
    place, before = cell.bounding_box()["y"], study.read_bytes()
    page.keyboard.type("(0.5")
    expect(page.locator(".error")).to_contain_text("Not saved")
    expect(cell).to_have_value("0.6 (0.5")
    assert study.read_bytes() == before
    page.keyboard.type(" to 0.7)")
    saved(page)
    expect(cell).to_be_focused()
    assert cell.bounding_box()["y"] == pytest.approx(place, abs=1)
    assert str(read_study(study).results[0].metrics["auc"]) == "0.6 (95% CI 0.5 to 0.7)"


def test_nothing_can_be_typed_before_it_could_be_saved(page, server, study):
    waiting = []
    page.route("**/outbox.js", lambda route: waiting.append(route))
    with page.expect_request("**/outbox.js"):
        page.goto(f"{server.address}study?file=study.yaml&step=paper", wait_until="commit")
    expect(field(page, "year")).to_be_attached()
    expect(field(page, "year")).to_be_hidden()
    waiting[0].continue_()
    expect(field(page, "year")).to_be_visible()


def test_an_invalid_value_survives_a_move_and_warns_on_leaving(page, server, study):
    open_step(page, server, "paper")
    field(page, "expected.auc").click()
    field(page, "expected.auc").fill("seven")
    go(page, "Design")
    expect(page.locator("#alerts")).to_contain_text("seven")
    page.go_back()
    expect(field(page, "expected.auc")).to_have_value("seven")
    with page.expect_event("dialog") as warning:
        page.close(run_before_unload=True)
    assert warning.value.type == "beforeunload"
    warning.value.dismiss()


def test_answers_given_while_a_save_is_slow_all_arrive_in_order(page, server, study):
    open_step(page, server, "paper")
    waiting = []
    page.route("**/sync*", lambda route: waiting.append(route), times=1)
    for id, value in [("year", "2001"), ("authors", "Study A"), ("doi", "10.1/a"), ("year", "2002")]:
        field(page, id).fill(value)
        field(page, id).press("Enter")
    assert read_study(study).year is None
    waiting[0].continue_()
    saved(page)
    now = read_study(study)
    assert (now.year, now.authors, now.doi) == ("2002", "Study A", "10.1/a")


@pytest.mark.parametrize(("button", "winner"), [("Save mine", "Second"), ("Discard mine", "First")])
def test_a_conflict_between_two_tabs_keeps_both_until_the_person_decides(page, server, study, button, winner):
    second = page.context.new_page()
    open_step(page, server, "paper")
    open_step(second, server, "paper")
    waiting = []
    second.route("**/sync*", lambda route: waiting.append(route), times=1)
    field(second, "authors").fill("Second")
    field(second, "authors").press("Enter")
    field(page, "year").fill("1999")
    field(page, "authors").fill("First")
    saved(page)
    waiting[0].continue_()
    expect(second.locator("#alerts")).to_contain_text(re.compile("Not saved.*“Second”.*“First”", re.DOTALL))
    expect(field(second, "authors")).to_have_value("Second")
    expect(field(second, "year")).to_have_value("1999")
    assert read_study(study).authors == "First"
    second.get_by_role("button", name=button).click()
    saved(second)
    expect(field(second, "authors")).to_have_value(winner)
    assert (read_study(study).authors, read_study(study).year) == (winner, "1999")


def test_a_value_typed_for_a_result_that_has_moved_is_not_saved_to_another(page, server, folder):
    first, second = "- {label: first, auc: 0.71}\n", "- {label: second, auc: 0.72}\n"
    (path := folder / "study.yaml").write_text(f"title: A\nresults:\n{first}{second}")
    open_step(page, server, "results")
    field(page, "results.0.auc").fill("0.9 (")
    expect(page.locator(".error")).to_be_visible()
    path.write_text(edited := f"title: A\nresults:\n{second}")
    page.keyboard.type("0.8 to 1.0)")
    expect(page.locator("#alerts")).to_contain_text("type it again")
    expect(page.get_by_role("button", name="Save mine")).to_have_count(0)
    assert path.read_text() == edited


def same_named(*aucs):
    return "title: A\nresults:\n" + "".join(f"- {{label: twin, auc: {auc}}}\n" for auc in aucs)


def type_while_changed_elsewhere(page, path, cell, changed):
    waiting = []
    page.route("**/sync*", lambda route: waiting.append(route), times=1)
    with page.expect_request("**/sync*"):
        field(page, cell).fill("0.6")
    path.write_text(changed)
    expect(page.locator("#saving")).to_have_text("Saving…")
    waiting[0].continue_()


@pytest.mark.parametrize(
    ("aucs", "position"),
    [((0.72, 0.73), 0), ((0.73, 0.71, 0.72), 2), ((0.71, 0.79, 0.73), 1), ((0.70, 0.71, 0.72, 0.73), 2)],
    ids=["removed", "reordered", "edited", "inserted"],
)
def test_among_rows_of_one_name_a_value_goes_to_its_own(page, server, folder, aucs, position):
    (path := folder / "study.yaml").write_text(same_named(0.71, 0.72, 0.73))
    open_step(page, server, "results")
    type_while_changed_elsewhere(page, path, "results.1.sensitivity", same_named(*aucs))
    expect(page.get_by_role("button", name="Save mine")).to_be_visible()
    expect(field(page, f"results.{position}.sensitivity")).to_be_focused()
    page.get_by_role("button", name="Save mine").click()
    saved(page)
    results = read_study(path).results
    assert [at for at, result in enumerate(results) if "sensitivity" in result.metrics] == [position]


def test_a_value_for_a_removed_row_reaches_no_namesake_even_after_a_second_change(page, server, folder):
    (path := folder / "study.yaml").write_text(same_named(0.71, 0.72, 0.73))
    open_step(page, server, "results")
    type_while_changed_elsewhere(page, path, "results.1.sensitivity", same_named(0.71, 0.73))
    expect(page.locator("#alerts")).to_contain_text("type it again")
    path.write_text(changed := same_named(0.75, 0.73))
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(field(page, "results.0.auc")).to_have_value("0.75")
    expect(page.get_by_role("button", name="Save mine")).to_have_count(0)
    assert path.read_text() == changed


def test_the_unfolded_row_stays_unfolded_when_it_moves(page, server, folder):
    (path := folder / "study.yaml").write_text(same_named(0.71, 0.72, 0.73))
    open_step(page, server, "results&row=1")
    path.write_text(same_named(0.72, 0.73))
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#unfolded-0")).to_be_visible()


def test_a_killed_server_is_announced_and_its_successor_takes_over(page, folder, study):
    with Launch(folder) as first:
        open_step(page, first, "design")
        question(page, "short.answers.core.confounders").get_by_label("Yes").check()
        saved(page)
        place = page.evaluate("questions.scrollTop")
        page.reload()
        page.wait_for_function(f"() => questions.scrollTop === {place}")
    question(page, "short.answers.core.eligibility").get_by_label("Yes").check()
    expect(page.locator("#alerts")).to_contain_text("Not saved. mlappraise is not running")
    with Launch(folder, first.port) as second:
        assert second.base != first.base
        expect(page.locator("#alerts")).to_contain_text("Open the address in its window")
        new_tab = page.context.new_page()
        new_tab.goto(second.address)
        expect(question(new_tab, "short.answers.core.confounders").get_by_label("Yes")).to_be_focused()
        saved(page)
        assert read_study(study).answers["core"]["eligibility"].answer == "yes"
        expect(page.locator("#alerts")).to_be_empty()


def test_the_grid_takes_tables_and_loses_rows(page, server, study):
    open_step(page, server, "results")
    field(page, "results.0.auc").evaluate(PASTE, "Model\tAUC\tF1\r\nSVM\t0.71\t0.5\r\nKNN\t0.66\t0.4\r\n")
    page.get_by_role("button", name="Add 2 results").click()
    expect(field(page, "results.2.f1")).to_have_value("0.4")
    field(page, "results.1.sensitivity").evaluate(PASTE, "0.61\t0.62\n0.63\t0.64\n")
    page.get_by_role("button", name="Fill the cells").click()
    saved(page)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove this result").click()
    expect(field(page, "results.1.auc")).to_have_value("0.66")
    expect(page.locator("#questions :focus")).to_have_count(1)
    last = read_study(study).results[-1]
    assert (last.model, str(last.metrics["sensitivity"]), str(last.metrics["specificity"])) == (
        "knn",
        "0.63",
        "0.64",
    )


def test_dismissing_and_overriding_by_keyboard(page, server, study):
    open_step(page, server, "flags")
    page.locator("#flag-shared-method summary").press("Enter")
    expect(page.locator("#flag-shared-method input")).to_be_focused()
    page.keyboard.type("That is the task.\n")
    expect(page.locator("#dismissed-shared-method")).to_contain_text("That is the task.")
    expect(page.locator("#questions :focus")).to_have_count(1)
    page.get_by_role("button", name="Restore this flag").press("Enter")
    expect(page.locator("#flag-shared-method")).to_be_visible()
    page.locator("#step-Checklists").press("Enter")
    expect(question(page, "answers.core.clinical-need")).to_be_visible()
    expect(page.locator("#questions :focus")).to_have_count(1)
    page.locator("#domains summary").press("Enter")
    page.get_by_role("link", name="Splitting and resampling").press("Enter")
    rating = question(page, "judgements.core.splitting")
    rating.locator(":checked").press("ArrowLeft")
    expect(rating).to_contain_text("Not saved")
    page.keyboard.press("Tab")
    page.keyboard.type("Corrected since.\n")
    saved(page)
    now = read_study(study)
    assert (now.dismissed, now.judgements["core"]["splitting"].reason) == ((), "Corrected since.")


def test_a_rating_that_overrules_nothing_is_saved_at_the_click(page, server, study):
    study.write_text("title: A\n")
    open_step(page, server, "flags")
    go(page, "Checklists")
    page.locator("#domains summary").click()
    page.get_by_role("link", name="Splitting and resampling").click()
    rating = question(page, "judgements.core.splitting")
    rating.locator("label", has=page.locator('[value="high"]')).click()
    saved(page)
    [given] = read_study(study).judgements["core"].values()
    assert (given.rating, given.reason) == ("high", None)
    rating.get_by_label("Why?").fill("One site.")
    page.keyboard.press("Tab")
    saved(page)
    page.reload()
    expect(rating.get_by_label("Why?")).to_have_value("One site.")


def test_text_in_a_box_is_saved_on_moving_on(page, server, study):
    open_step(page, server, "flags")
    for rule in ("shared-method", "distilled-sample", "auc-too-good"):
        page.locator(f"#flag-{rule} summary").first.click()
        page.locator(f"#flag-{rule} input").first.fill(f"Not {rule}")
    expect(page.locator("#saving")).to_contain_text("not saved yet")
    page.locator("#flag-auc-too-good summary").first.click()
    go(page, "Results")
    reasons = {each.reason for each in read_study(study).dismissed}
    assert reasons == {"Not shared-method", "Not distilled-sample"}

    page.click("#fold-0")
    page.get_by_text("Type the number of rows").click()
    page.get_by_label("How many rows were scored? Write").fill("many")
    page.get_by_role("button", name="Done").click()
    expect(page.locator(".error")).to_contain_text("many")
    page.get_by_label("How many rows were scored? Write").fill("432")
    page.get_by_role("button", name="Done").click()
    expect(page.locator(".unfolded")).to_have_count(0)
    expect(page.locator("#fold-0")).to_contain_text("n = 432")
    saved(page)


def test_a_model_is_named_by_its_whole_algorithm(page, server, folder):
    page.goto(server.address)
    page.get_by_text("Start without a manuscript").click()
    page.get_by_label("The paper’s title").fill("Study A")
    page.keyboard.press("Enter")
    go(page, "Details")
    field(page, "model.algorithm").fill("ran")
    page.wait_for_timeout(700)
    page.keyboard.type("dom forest")
    page.keyboard.press("Tab")
    saved(page)
    assert list(read_study(folder / "study-a.yaml").models) == ["random-forest"]


def test_raters_are_compared_and_their_differences_settled(page, server, folder):
    shutil.copytree(EXAMPLES / "club", folder, dirs_exist_ok=True)
    page.goto(server.address)
    with page.context.expect_page() as opened:
        page.get_by_role("group", name="Compare raters").get_by_text("View").click()
    expect(opened.value.locator("body")).to_contain_text("disagree")
    page.get_by_text("Settle differences").click()
    page.wait_for_selector(".question")
    disputes = page.locator(".question").count()
    page.locator("button.choice").first.click()
    expect(page.locator(".question")).to_have_count(disputes - 1)
    assert len(read_study(next(folder.glob("*consensus.yaml"))).disputed) == disputes - 1
    for left in reversed(range(1, disputes)):
        expect(page.locator("#questions .lead")).to_contain_text(f"{left} left")
        page.locator("button.choice").first.click()
    expect(page.locator("#alerts")).to_contain_text("All differences are settled")


def test_text_stays_text(page, server, folder):
    text = "</textarea></title>\\\"'><img src=x class=injected>{{ 7*7 }}"
    (folder / "paper.txt").write_text(f"{text}\n")
    (folder / "study.yaml").write_text(
        f'''
title: "{text}"
rater: "{text}"
samples: {{"{text}": {{n: 50}}}}
models: {{"{text}": {{algorithm: "{text}"}}}}
results: [{{auc: 0.99, validation: split, label: "{text}", where: "{text}"}}]
answers: {{core: {{sites: {{answer: no, note: "{text}"}}}}}}
comments: {{authors: "{text}"}}
suggested:
  files: [paper.txt, "{text}"]
  facts: [{{key: doi, value: "{text}", quote: "{text}"}}]
  results: [{{quote: "{text}", values: {{model: "{text}", auc: "{text}"}}}}]
  hints: [{{quote: "{text}", question: "{text}", item: sites}}]
'''
    )
    steps = ["paper", "results&row=0&side=findings", "answers.core", "flags", "finish&side=letter"]
    for address in ["home", *(f"study?file=study.yaml&step={step}" for step in steps)]:
        page.goto(server.address + address)
        expect(page.locator("#pages .text, #studies")).to_contain_text("class=injected>{{ 7*7 }}")
        assert not page.locator(".injected").count()


def test_a_reading_is_ruled_out_and_a_lapsed_dismissal_removed(page, server, study):
    study.write_text(
        "title: x\n"
        "results: [{validation: split, n: 200, events: 40, accuracy: .86, ppv: .78, "
        "sensitivity: .80, f1: .79}]\n"
        "dismissed: [{rule: auc-too-good, reason: Imaging., numbers: {auc: .95}}]\n",
        encoding="utf-8",
    )
    open_step(page, server, "flags")
    page.get_by_text("It rules out every such reading").click()
    expect(page.locator("[data-numbers]")).to_contain_text("Headline affected")
    page.get_by_role("button", name="Remove it").click()
    expect(page.get_by_text("Lapsed dismissals")).to_have_count(0)
    saved(page)
    now = read_study(study)
    assert (now.dismissed, now.results[0].ruled_out) == ((), ("macro",))


def test_a_file_dropped_while_another_is_read_is_added_too(page, server, folder):
    page.goto(server.address)
    held = []
    page.route("**/upload?*first*", lambda route: held.append(route))
    # The second drop is slow to start, as it is behind the first in mlappraise.html.
    with page.expect_request("**/upload?*first*"):
        page.evaluate(DROP, ["first.yaml", base64.b64encode(b"title: First\n").decode()])
    page.evaluate("""() => {
      const send = fetch;
      window.fetch = (...given) => new Promise((done) => setTimeout(done, 1000)).then(() => send(...given));
    }""")
    page.evaluate(DROP, ["second.yaml", base64.b64encode(b"title: Second\n").decode()])
    held[0].continue_()
    expect(page.get_by_role("heading", name="2 studies")).to_be_visible(timeout=15_000)
    assert sorted(path.name for path in folder.glob("*.yaml")) == ["first.yaml", "second.yaml"]
