import base64
import json
from urllib.parse import urljoin

import pytest
from web.serving import Tab
from web.test_browser import field, open_step, saved

from mlappraise.intake.documents.document import Document
from mlappraise.intake.revisions import doubt_about_supplement
from mlappraise.intake.supplements import papers_by_supplement
from mlappraise.study.reading import read_study
from support import EXAMPLES

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright, from the test extra").expect

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, content] of files) {
    dataTransfer.items.add(new File([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))], name));
  }
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
PDF = (EXAMPLES / "invented-manuscript.pdf").read_bytes()
SUPPLEMENT = (
    b"Results\n\nIn the external cohort, the boosted model reached an AUC of 0.66 (95% CI 0.60-0.72). "
    b"Of those screened, 31/33 (80.5%) had delirium.\n"
)


@pytest.fixture
def drafted(page, server, folder):
    values = {"validation": "split", "where": "Table 2", "n": "500", "events": "60"}
    scores = {"Random forest": ".84", "SVM": ".81", "Logistic regression": ".83"}
    results = [
        {"quote": name, "values": {"model": name, "auc": auc, **values}} for name, auc in scores.items()
    ]
    samples = [{"n": "511", "events": "65", "role": "test", "name": "test", "quote": "Of 511, 65 had it."}]
    study = {"title": "A", "suggested": {"results": results, "samples": samples}}
    (folder / "study.yaml").write_text(json.dumps(study))
    open_step(page, server, "results")
    expect(page.locator("#card")).to_be_focused()
    return folder / "study.yaml"


def test_enter_takes_the_card_its_table_and_the_comparator(page, drafted):
    for then in ("Accept the ticked rows", "Use Logistic regression"):
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name=then)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_label("Logistic regression, on the same people")).to_be_checked()
    saved(page)
    study = read_study(drafted)
    assert (len(study.results), study.models["logistic-regression"].baseline) == (3, True)


def test_the_card_is_corrected_in_place_and_survives_a_reload(page, drafted):
    page.keyboard.press("1")
    expect(field(page, "card.model")).to_have_value("SVM")
    page.click('[id="card.n"] [data-others]')
    page.get_by_role("button", name="511 (65 events)").first.click()
    expect(field(page, "card.events")).to_have_value("65")
    page.click('[id="card.validation"] summary')
    page.get_by_role("button", name="External").click()
    expect(page.locator('[id="card.validation"] summary')).to_have_text("External")
    page.reload()
    assert not read_study(drafted).results
    field(page, "card.outcome").fill("sepsis")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#fold-0")).to_contain_text("External validation · n = 511")
    assert read_study(drafted).outcome == "sepsis"


def test_a_card_with_a_refused_value_is_not_accepted(page, drafted):
    field(page, "card.n").fill("many")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#card .error")).to_be_visible()
    page.click("#accept-card")
    expect(field(page, "card.n")).to_be_focused()
    assert not read_study(drafted).results


def test_leaving_out_is_undone_and_an_unticked_row_stays_out(page, drafted):
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Leave out").click()
    page.get_by_role("button", name="Bring back").click()
    page.get_by_role("checkbox", name="SVM").uncheck()
    page.get_by_role("button", name="Accept the ticked rows").click()
    expect(page.locator(".drafted")).to_contain_text("1 accepted, 1 left out")
    assert list(read_study(drafted).models) == ["random-forest", "logistic-regression"]


def test_a_model_is_renamed_and_a_sample_removed(page, drafted):
    page.keyboard.press("Enter")
    page.click("#names summary")
    page.get_by_label("Name of the model Random forest").fill("WardWatch")
    page.keyboard.press("Enter")
    expect(page.locator("#fold-0")).to_contain_text("WardWatch")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Remove test set").click()
    expect(page.locator("#fold-0")).to_contain_text("Which rows?")


def test_nine_metrics_and_the_counts_fit_and_cut_offs_are_told_apart(page, server, folder):
    names = (
        "auc",
        "auprc",
        "sensitivity",
        "specificity",
        "ppv",
        "npv",
        "accuracy",
        "balanced_accuracy",
        "f1",
    )
    scores = dict.fromkeys(names, "0.876 (0.812 to 0.913)")
    results = [{**scores, "threshold": cut_off} for cut_off in ("0.2", "0.5")]
    (folder / "study.yaml").write_text(json.dumps({"title": "A", "task": "multiclass", "results": results}))
    open_step(page, server, "results")
    field(page, "results.1.events").fill("40")
    page.keyboard.press("Enter")
    saved(page)
    assert read_study(folder / "study.yaml").results[1].events == 40
    boxes = [cell.bounding_box() for cell in page.locator("#row-0 td").all()]
    assert len(boxes) == 11
    assert len({box["y"] for box in boxes}) == 1
    assert boxes[-1]["x"] + boxes[-1]["width"] < 1280
    overflowing = "cells => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).length"
    assert page.locator("#grid, #grid .shown, #grid thead th:not(.unseen)").evaluate_all(overflowing) == 0
    expect(page.locator(".fold")).to_contain_text(["cut-off 0.2", "cut-off 0.5"])


def test_a_paper_dropped_with_its_supplement_is_one_study(page, server, folder):
    page.goto(server.address)
    files = {"Appendix 1.txt": SUPPLEMENT, "Paper.pdf": PDF}
    page.evaluate(DROP, [[name, base64.b64encode(content).decode()] for name, content in files.items()])
    page.wait_for_selector("#screen")
    [study] = folder.glob("*.yaml")
    assert read_study(study).suggested.files == ("paper.pdf", "appendix-1.txt")


@pytest.mark.parametrize(
    ("names", "paired"),
    [
        (["main.pdf", "mmc1.docx", "sheet.csv"], {"mmc1.docx": "main.pdf"}),
        (["s12911-020-1.pdf", "12911_MOESM1_ESM.docx"], {"12911_MOESM1_ESM.docx": "s12911-020-1.pdf"}),
        (["pone.01.pdf", "pone.02.pdf", "pone.02.s001.docx"], {"pone.02.s001.docx": "pone.02.pdf"}),
        (["Li.docx", "LiSupplement.docx"], {"LiSupplement.docx": "Li.docx"}),
        (["smith.pdf", "jones.pdf", "supplement.pdf"], {}),
        (["appendicitis.pdf", "support-vector.pdf", "supply.pdf"], {}),
        (["appendix.pdf"], {}),
    ],
)
def test_a_supplement_is_told_by_its_name(names, paired):
    assert papers_by_supplement(names) == paired


def test_another_paper_joins_a_study_only_if_the_reviewer_says_so(page, server, folder):
    server.upload("paper.pdf", PDF)
    before = read_study(folder / "paper.yaml").suggested
    other = b"# Radiographs of the hand reveal rheumatoid arthritis\n\n## Abstract\n\nThe AUC was 0.73.\n"
    page.goto(server.address)
    page.goto(urljoin(page.url, "study?file=paper.yaml&step=results"))
    for button, files in (("Leave it out", ()), ("Add it as a supplement", ("other.md",))):
        page.evaluate(DROP, [["other.md", base64.b64encode(other).decode()]])
        expect(page.get_by_text('another paper: its title is "Radiographs of the hand')).to_be_visible()
        assert not (folder / "other.md").exists()
        page.get_by_role("button", name=button).click()
        expect(page.locator("option", has_text="other.md")).to_have_count(len(files))
        assert read_study(folder / "paper.yaml").suggested.files == ("paper.pdf", *files)
    Tab(server, "paper.yaml", "results").answer("supplements.remove", "other.md", follow_up="yes")
    assert read_study(folder / "paper.yaml").suggested == before


@pytest.mark.parametrize(
    ("details", "is_doubted"),
    [
        ({"title": "Supplementary methods and further tables"}, False),
        ({"title": "Supplementary methods and further tables", "doi": "10.1000/own.1.s001"}, False),
        ({"title": "Supplement to: Predicting delirium after surgery", "doi": "10.1000/data.7"}, False),
        ({"title": "Predicting sepsis in children", "doi": "10.1000/own.12"}, True),
        ({"doi": "10.1000/other.2"}, True),
    ],
)
def test_a_supplement_is_told_from_another_paper(details, is_doubted):
    manuscript = Document([], details={"title": "Predicting delirium after surgery", "doi": "10.1000/own.1"})
    assert bool(doubt_about_supplement(Document([], details=details), manuscript)) == is_doubted


def test_a_wrong_supplement_is_removed_with_its_findings(server, folder):
    server.upload("paper.pdf", PDF)
    before = read_study(folder / "paper.yaml").suggested
    server.upload("extra.txt", SUPPLEMENT, "attach", file="paper.yaml")
    findings = read_study(folder / "paper.yaml").suggested.findings
    [own] = [finding for finding in findings if finding.places[0].file]
    tab = Tab(server, "paper.yaml", "results")
    tab.answer(f"findings.{own.id}.decision", "confirmed")
    assert "refusal" not in tab.answer("supplements.remove", "extra.txt", follow_up="yes")
    study = read_study(folder / "paper.yaml")
    assert (study.suggested, study.findings) == (before, {})
    assert (folder / "extra.txt").exists()
