"""The jobs of a reviewer, a club's leader and a systematic reviewer, in mlappraise.html."""

import io
import re

import docx
import pytest

from support import EXAMPLES, SHARED, needs_shared, reply_text, run, run_json

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright, from the test extra").expect
from one_file.driving import Window  # noqa: E402

# Headless browsers have no print dialog.
NOTE_PRINTING = """new MutationObserver(() => {
  const view = document.getElementById("printing")?.contentWindow;
  if (view) view.print = () => (window.printed = [document.title, view.document.body.textContent]);
}).observe(document.body, { childList: true })"""


def test_from_a_dropped_pdf_to_a_saved_letter_and_on_after_a_restart(launch, tmp_path):
    with launch() as context:
        window = Window(context)
        page = window.page
        window.drop(EXAMPLES / "invented-manuscript.pdf")
        window.answer("expected.auc", "0.72")
        window.go("Screening")
        expect(page.locator('.page[data-number="2"] mark').first).to_be_in_viewport()
        assert page.locator('.page[data-number="2"] img').evaluate("(picture) => picture.naturalWidth") > 500
        window.shell.keyboard.press("y")
        expect(page.locator("#judgements")).to_contain_text("2 findings to decide")
        window.go("Results")
        page.get_by_role("button", name="Accept").first.click()
        expect(page.locator("#grid")).to_be_visible()
        window.go("Letter")
        page.locator("#show-report").click()
        preview = page.frame_locator("#report-preview")
        expect(preview.locator("h1")).to_contain_text("Predicting delirium")
        window.answer("comments.authors", "Is the cohort ≥ 18 years old?")
        expect(preview.locator("body")).to_contain_text("Is the cohort ≥ 18 years old?")

        letter = window.download(page.get_by_label("Letter to the authors as Word"))
        text = "\n".join(paragraph.text for paragraph in docx.Document(io.BytesIO(letter)).paragraphs)
        assert "Is the cohort ≥ 18 years old?" in " ".join(text.split())
        assert "0.870" in text
        report = window.download(page.get_by_label("Report as HTML"))
        (study := tmp_path / "invented-manuscript.yaml").write_bytes(
            window.download(page.get_by_label("Study file as YAML"))
        )
        run("report", study, "-o", tmp_path / "report.html")
        assert report == (tmp_path / "report.html").read_bytes()

        window.shell.evaluate(NOTE_PRINTING)
        page.get_by_label("Report as PDF").click()
        expect(page.locator("#alerts")).to_contain_text("Save as PDF")
        title, printed = window.shell.wait_for_function("window.printed").json_value()
        assert "Predicting delirium" in title
        assert "Is the cohort ≥ 18 years old?" in printed

    with launch() as context:
        window = Window(context)
        window.go("Letter")
        expect(window.field("comments.authors")).to_have_value("Is the cohort ≥ 18 years old?")
        assert (
            window.everything()["invented-manuscript.pdf"]
            == (EXAMPLES / "invented-manuscript.pdf").read_bytes()
        )


def test_back_forward_reload_and_a_fragment(window):
    page, shell = window.page, window.shell
    window.drop(EXAMPLES / "invented-too-good.yaml")
    window.visit("study?file=invented-too-good.yaml&step=finish#downloads")
    expect(page.locator("#downloads")).to_be_in_viewport()
    window.go("Design")
    window.go("Letter")
    shell.go_back()
    expect(page.locator("#step-Design")).to_have_attribute("aria-current", "step")
    shell.reload()
    expect(page.locator("#step-Design")).to_have_attribute("aria-current", "step")
    shell.go_forward()
    expect(page.locator("#step-Letter")).to_have_attribute("aria-current", "step")
    window.settled()
    page.get_by_role("link", name="All studies").click()
    expect(page.locator("h1")).to_have_text("Your studies")
    shell.go_back()
    expect(page.locator("#step-Letter")).to_have_attribute("aria-current", "step")
    window.visit("study?file=missing.yaml")
    expect(page.locator("main")).to_contain_text('There is no file "missing.yaml"')
    assert shell.title() == "mlappraise"


def test_a_word_manuscript_is_screened_and_marked(window, tmp_path):
    document = docx.Document()
    document.add_heading("Predicting falls", 0)
    document.add_heading("Results", 1)
    document.add_paragraph(
        "A fall occurred in 21/75 (38.0%) of the patients. The AUC was 0.81 in the test set."
    )
    document.save(tmp_path / "falls.docx")
    window.drop(tmp_path / "falls.docx")
    window.go("Screening")
    expect(window.page.locator(".finding")).to_contain_text("21/75 is 28.0%")
    expect(window.page.locator("#pages mark").first).to_be_visible()


@needs_shared
def test_ten_papers_give_what_the_installed_program_gives(window, server, folder):
    papers = [*sorted(SHARED.glob("papers/*.pdf"))[:7], *sorted(SHARED.glob("papers/*.xml"))[:3]]
    assert len(papers) == 10
    for paper in papers:
        # Its drafted study holds every finding, and its labelled study is judged.
        window.visit("home")
        window.drop(paper)
        server.upload(paper.name, paper.read_bytes())
        drafted = f"{paper.stem}.yaml"
        assert window.text_of(f"study.yaml?file={drafted}") == (folder / drafted).read_text("utf-8")

        labelled = folder / f"labelled-{drafted}"
        labelled.write_bytes(paper.with_suffix(".yaml").read_bytes())
        window.visit("home")
        window.drop(labelled)
        window.visit(f"study?file={labelled.name}&step=finish")
        checked = run_json("check", labelled)
        for judgement in ("verdict", "numbers", "evidence"):
            shown = window.page.locator(f"[data-{judgement}]").first
            expect(shown).to_have_attribute(f"data-{judgement}", checked[judgement])
        for document in ("report.html", "letter.txt"):
            assert (
                window.text_of(f"{document}?file={labelled.name}")
                == server.get(document, file=labelled.name).text
            )
    assert sum("findings:" in path.read_text("utf-8") for path in folder.glob("*.yaml")) >= 2


def test_a_sheet_is_imported_viewed_and_pooled(window, tmp_path):
    page, shell = window.page, window.shell
    window.drop(EXAMPLES / "review-sheet.csv")
    page.locator("#confirm").click()
    expect(page.locator("h1")).to_have_text("Your studies")
    window.settled()
    run("import", EXAMPLES / "review-sheet.csv", "-o", tmp_path / "studies")
    run("batch", tmp_path / "studies", "-o", tmp_path / "tables.docx")
    tables = window.download(
        page.get_by_role("group", name="For the paper").get_by_role("button", name="Word")
    )
    assert len(docx.Document(io.BytesIO(tables)).tables) == len(
        docx.Document(tmp_path / "tables.docx").tables
    )
    assert window.download(page.get_by_role("button", name="Excel")).startswith(b"PK")

    page.get_by_role("group", name="Overview").get_by_role("button", name="View").click()
    page.get_by_label("Risk of bias").select_option("high")
    expect(page.locator(".studies tr:visible a")).to_have_count(3)
    page.get_by_role("link", name="Study C").click()
    expect(page.locator("h1")).to_contain_text("Study C")
    shell.go_back()
    expect(page.locator(".studies tr:visible a")).to_have_count(3)
    page.get_by_role("link", name="Save this figure").first.click()
    expect(page.locator("#preview")).to_have_js_property("complete", True)
    expect(page.locator("#preview")).not_to_have_js_property("naturalWidth", 0)
    assert b"<svg" in window.download(page.get_by_text("Save SVG"))
    expect(page.get_by_text("PNG")).to_have_count(0)

    window.visit("home")
    page.get_by_role("button", name="Choose and export").click()
    run("export", tmp_path / "studies", "--to", "robvis", "-o", tmp_path / "robvis.csv")
    exported = window.download(page.get_by_role("link", name="Save robvis.csv"))
    assert exported == (tmp_path / "robvis.csv").read_bytes()

    window.visit("home")
    page.get_by_role("button", name="Choose and pool").click()
    run("pool", tmp_path / "studies", "-o", tmp_path / "pooled.html")
    pooled = window.download(page.get_by_role("link", name="Save as a web page")).decode()
    numbers = re.compile(r"\b0\.\d+")
    assert numbers.findall(pooled) == numbers.findall((tmp_path / "pooled.html").read_text("utf-8"))


def test_a_leader_runs_a_club(window, tmp_path):
    page = window.page
    window.drop(EXAMPLES / "invented-too-good.yaml")
    window.visit("club?file=invented-too-good.yaml")
    assert b"<script>" in window.download(page.get_by_role("button", name="Download the form"))
    title = run_json("check", EXAMPLES / "invented-too-good.yaml")["title"]
    replies = [
        reply_text(name, {"calibration": word}, title=title) for name, word in (("Ana", "yes"), ("Ben", "no"))
    ]
    page.locator("#pasted").fill("\n".join(replies))
    page.get_by_role("button", name="Add the pasted replies").click()
    expect(page.locator("#roll")).to_contain_text("2 members have replied")
    page.get_by_role("button", name="Project the slides").click()
    expect(window.shell).to_have_url(re.compile(r"slides\.view.*#1$"))
    window.shell.keyboard.press("ArrowRight")
    expect(window.shell).to_have_url(re.compile(r"slides\.view.*#2$"))
    window.shell.go_back()
    page.get_by_role("button", name="Settle and conclude").click()
    expect(page.locator("#step-Disputes")).to_be_visible()
