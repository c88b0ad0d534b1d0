"""A sheet is corrected in words, made into studies once, and then updates them."""

import re

import pytest
from sheets.test_mapping import workbook
from web.test_accessibility import AXE, findings

from mlappraise.intake.sheets.importing import import_sheet
from mlappraise.study.reading import read_study
from mlappraise.synthesis.labels import name_of

SHEET = """Study,Area,Lower,Top,N
Li 2020,0.71,0.65,0.77,100
Wu 2019,0.82,0.75,0.88,300
Abe 2001,0.66,0.6,0.7,90
"""
RESULTS = SHEET.replace("Area", "AUC").replace("Top", "Upper")
RATINGS = "Study,Phase,One,Two\nLi 2020,development,low,yes\nLi 2020,evaluation,high,no\n"


def drop(page, server, *sheets):
    page.goto(f"{server.address}home")
    files = [{"name": name, "mimeType": "text/csv", "buffer": text.encode()} for name, text in sheets]
    page.set_input_files("input[type=file]", files)
    page.wait_for_url("**/import?*")


def settle(page):
    page.wait_for_selector("#import:not([aria-busy=true])")


def choose(page, label, words, within=None):
    (within or page).get_by_label(label).first.select_option(label=words)
    settle(page)


def confirm(page):
    page.click("#confirm")
    page.wait_for_url("**/home*")


def first_row(page):
    return page.locator(".first-rows tbody tr").first.locator("td").all_inner_texts()


def studies(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.yaml"))


def is_accessible(page):
    page.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))")
    return not AXE.is_file() or findings(page) == []


def test_a_metric_its_limit_and_its_stage_are_chosen_in_words(page, server, folder):
    drop(page, server, ("sheet.csv", SHEET))
    for header in ("Area", "Top"):
        choose(page, f"Read {header} as", "AUC")
        choose(page, f"Stage of {header}", "external validation")
    choose(page, "Which number Top holds", "upper limit")
    choose(page, "Stage of N", "external validation")
    assert first_row(page) == ["Li 2020", "0.71", "0.65", "0.77", "100"]
    assert not [words for words in page.locator("option").all_inner_texts() if re.search("_|:[a-z]", words)]
    assert is_accessible(page)
    confirm(page)
    study = read_study(folder / "sheet/li-2020.yaml")
    (result,) = study.results
    assert (result.validation, study.samples[result.sample].n) == ("external", 100)
    assert [limit.text for limit in result.metrics["auc"].ci] == ["0.65", "0.77"]
    assert import_sheet(folder / "sheet.csv").studies[0].results == study.results


def test_a_checklist_its_rating_and_its_item_are_chosen_in_words(page, server, folder):
    drop(page, server, ("sheet.csv", RATINGS))
    choose(page, re.compile("^Checklist"), "PROBAST+AI")
    choose(page, "Read One as", "Outcome: risk of bias")
    choose(page, "Read Two as", "1.1 Sources of the data")
    assert first_row(page) == ["Li 2020", "development", "Low concern", "Yes"]
    confirm(page)
    study = read_study(folder / "sheet/li-2020.yaml")
    ratings = {key: found.rating for group in study.judgements.values() for key, found in group.items()}
    answers = {key: found.answer for group in study.answers.values() for key, found in group.items()}
    assert (ratings, answers) == (
        {"dev-outcome": "low", "eval-outcome": "high"},
        {"dev-1.1": "yes", "eval-1.1": "no"},
    )


def test_a_column_is_skipped_on_one_worksheet_and_a_worksheet_whole(page, server, folder):
    sheets = {name: f"Study,AUC,F1\n{name} 2020,0.7,0.5" for name in ("Li", "Wu", "Abe")}
    workbook(folder / "book.xlsx", **sheets)
    page.goto(f"{server.address}home")
    page.click("text=book.xlsx")
    choose(page, "Read F1 as", "Skip this column", page.get_by_role("region", name="Worksheet Wu"))
    page.get_by_role("region", name="Worksheet Abe").get_by_label("Read this worksheet").uncheck()
    settle(page)
    assert is_accessible(page)
    confirm(page)
    metrics = {name: list(read_study(folder / name).results[0].metrics) for name in studies(folder)}
    assert metrics == {"book/li-2020.yaml": ["auc", "f1"], "book/wu-2020.yaml": ["auc"]}


def test_two_sheets_dropped_together_each_get_their_turn(page, server, folder):
    drop(page, server, ("results.csv", RESULTS), ("bias.csv", "Study,probast:overall\nLi 2020,high\n"))
    page.click("#confirm")
    page.get_by_label("Add it to the same studies in results").check()
    settle(page)
    confirm(page)
    study = read_study(folder / "results/li-2020.yaml")
    assert (len(studies(folder)), len(study.results), list(study.judgements)) == (3, 1, ["probast"])


def test_a_corrected_sheet_is_an_update_with_the_same_mapping(page, server, folder):
    drop(page, server, ("sheet.csv", SHEET))
    choose(page, "Read Area as", "AUC")
    confirm(page)
    for name, old in (("li-2020", "0.71"), ("wu-2019", "0.82")):
        path = folder / f"sheet/{name}.yaml"
        path.write_text(path.read_text().replace(old, "0.79"))
    drop(page, server, ("sheet.csv", SHEET.replace("0.66", "0.67").replace("0.82", "0.81")))
    rows = [row.split("\t")[:4] for row in page.locator(".changes tbody tr").all_inner_texts()]
    assert rows == [
        ["Wu 2019", "AUC", "0.79", "0.81"],
        ["Li 2020", "AUC", "0.79", "0.71"],
        ["Abe 2001", "AUC", "0.66", "0.67"],
    ]
    assert is_accessible(page)
    page.get_by_label("Take the sheet’s for Wu 2019").check()
    confirm(page)
    aucs = [read_study(folder / name).results[0].metrics["auc"].value.text for name in studies(folder)]
    assert dict(zip(studies(folder), aucs, strict=True)) == {
        "sheet/.removed/wu-2019.yaml": "0.79",
        "sheet/abe-2001.yaml": "0.67",
        "sheet/li-2020.yaml": "0.79",
        "sheet/wu-2019.yaml": "0.81",
    }


def form_of(server, address):
    """What a click on the page's button sends, where no column was chosen."""
    pattern = r'<input type="(?:hidden|radio" id="into-1)" name="(layout|plan|into)" value="([^"]*)"'
    return dict(re.findall(pattern, server.request("GET", address).text), confirm="")


@pytest.mark.parametrize("text", [RESULTS, "Study,Rater,AUC\nLi,A,0.7\nLi,B,0.8\nLi,C,0.6\n"])
def test_a_double_click_creates_once_and_updates_once(server, folder, text):
    for version in (text, text.replace("0.7", "0.5")):
        address = server.upload("sheet.csv", version.encode()).json["address"]
        fields = form_of(server, address)
        assert [server.form(address, **fields).status for _ in range(2)] == [303, 303]
        assert [name.split("/")[0] for name in studies(folder)] == ["sheet"] * 3
    assert any("auc: 0.5" in (folder / name).read_text() for name in studies(folder))


def test_only_the_changes_that_were_shown_are_confirmed(server, folder):
    address = server.upload("sheet.csv", RESULTS.encode()).json["address"]
    server.form(address, **form_of(server, address))
    fields = form_of(server, address)
    (folder / "sheet.csv").write_text(RESULTS.replace("0.71", "0.70"))
    for into in ("sheet", "../elsewhere"):
        assert "nothing was saved" in server.form(address, **fields | {"into": into}).text
    assert "0.71" in (folder / "sheet/li-2020.yaml").read_text()


DOMAINS = "Study,PROBAST participants,PROBAST predictors,PROBAST outcome,PROBAST analysis\n"
RATED = DOMAINS + "Li et al. (S01),low,low,low,high\nWu,low,low,low,low\nAbe,low,unclear,low,low\n"


@pytest.mark.parametrize("step", [1, -1], ids=["results first", "ratings first"])
def test_ratings_in_a_file_of_their_own_join_the_results_and_are_listed(page, server, folder, step):
    for sheet in [("results.csv", RESULTS), ("bias.csv", RATED)][::step] * 2:
        drop(page, server, sheet)
        confirm(page)
    joined = [read_study(folder / name) for name in studies(folder)]
    assert [(name_of(study), len(study.results), list(study.judgements)) for study in joined] == [
        (name, 1, ["probast"]) for name in ("Abe 2001", "Li 2020", "Wu 2019")
    ]
    page.get_by_role("button", name="Risk of bias").click()
    risks = page.locator("#studies tbody td:nth-of-type(3)").all_inner_texts()
    assert [re.sub(r"^\W+", "", risk) for risk in risks] == ["High risk", "Unclear", "Low risk"]


def test_two_reviews_that_each_have_a_li_2020_are_counted_apart(page, server, folder):
    other = "Study,N,AUC\nLi 2020,50,0.9\nDiaz 2015,60,0.7\nEze 2016,70,0.8\n"
    for sheet in (("falls.csv", RESULTS), ("sepsis.csv", other), ("sepsis.csv", other)):
        drop(page, server, sheet)
        confirm(page)
    page.get_by_role("button", name="Show all").click()
    assert page.locator(".list-head h2").inner_text() == "6 studies"
    assert page.get_by_role("link", name="Li 2020", exact=True).count() == 2
