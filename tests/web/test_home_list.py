"""Searching, sorting and ticking on the home page."""

import pytest
from web.home import contents

from mlappraise.study.editing import StudyFile

expect = pytest.importorskip("playwright.sync_api").expect

STUDIES = {
    "s1": "title: Sepsis on the ward\nauthors: Müller K, Sørensen B, O’Brien T\nyear: 2001",
    "s2": "title: Clinical falls\nauthors: Mueller A\nyear: 2015\nanswers: {core: {split-by-person: no}}",
    "s3": "title: XGBoost for sepsis\nauthors: Li X, Weiß J\nyear: 2001\nanswers: {core: {sites: no}}",
    "s4": "title: Łódź cohort\nsuggested: {facts: [{key: authors, value: Çelik E, quote: Çelik}]}",
    "s5": "title: 脓毒症预测\nshown_as: Ábalos 1999",
}
SEARCHES = {
    "Müller 2001": [1],
    "2001 muller": [1],
    "Mu\u0308ller et al. (2001)": [1],
    "muller2001": [1],
    "Mueller": [1, 2],
    "Müller": [1, 2],
    "sorensen obrien": [1],
    "O'Brien": [1],
    "li": [3],
    "weiss": [3],
    "boost": [3],
    "ward sepsis": [1],
    "lodz celik": [4],
    "预测": [5],
    "high concern": [2],
    "Müller 1999": [],
    "": [1, 2, 3, 4, 5],
}


@pytest.fixture
def home(page, server, folder):
    for name, text in STUDIES.items():
        (folder / f"{name}.yaml").write_text(text, encoding="utf-8")
    page.goto(f"{server.address}home")
    return page


def numbers(page, state=":visible"):
    boxes = page.locator(f"#studies tbody [type=checkbox][value]{state}")
    return [int(name[-6]) for name in boxes.evaluate_all("(boxes) => boxes.map((box) => box.value)")]


def test_a_search_ignores_accents_case_and_order(home):
    for query, found in SEARCHES.items():
        home.get_by_label("Search").fill(query)
        assert numbers(home) == found, query


def test_columns_sort_both_ways_with_the_unknown_last(home):
    for column, order in (("Study", [5, 3, 4, 2, 1]), ("Year", [5, 1, 3, 2, 4]), ("Year", [2, 1, 3, 5, 4])):
        home.get_by_role("button", name=column, exact=True).click()
        assert numbers(home) == order
    expect(home.locator("[aria-sort=descending]")).to_have_text("Year")
    home.get_by_role("button", name="Design and plausibility").click()
    assert numbers(home)[0] == 2


def test_ticks_search_and_order_survive_a_visit_to_a_study(home):
    home.get_by_label("Search").fill("2001")
    home.get_by_role("button", name="Study", exact=True).click()
    home.get_by_label("Choose s1.yaml").check()
    for come_back in (home.go_back, home.get_by_text("All studies").click):
        home.get_by_role("link", name="XGBoost").click()
        home.wait_for_url("**/study?*")
        come_back()
        expect(home.get_by_label("Search")).to_have_value("2001")
        assert (numbers(home), numbers(home, ":checked")) == ([3, 1], [1])
        expect(home.locator("#together [name=files]")).to_have_value("s1.yaml")


def test_tick_all_takes_what_the_search_shows_and_only_that_is_removed(home, folder):
    home.get_by_label("Search").fill("sepsis")
    home.get_by_label("Tick all that are shown").check()
    home.get_by_label("Search").fill("ward")
    home.get_by_text("Remove the 2 ticked (1 not shown)").click()
    expect(home.locator("#alerts")).to_contain_text("2 studies (Müller 2001; Li 2001)")
    assert list(contents(folder)) == ["s2.yaml", "s4.yaml", "s5.yaml"]
    assert numbers(home) == [2, 4, 5]


def test_one_papers_ratings_stand_together_with_the_consensus_last(home, folder):
    (folder / "a7.yaml").write_text("title: Sepsis on the ward\nid: s1\nrater: consensus")
    (folder / "z6.yaml").write_text("title: Sepsis on the ward\nid: s1\nrater: Zoë")
    home.reload()
    home.get_by_label("Search").fill("zoe")
    assert numbers(home) == [1, 6, 7]
    home.get_by_label("Tick all ratings of").check()
    assert numbers(home, ":checked") == [1, 6, 7]


def test_a_subfolder_is_told_from_its_namesake(home, server, folder):
    for name in ("review/s6", "review-2/s7"):
        (folder / name).parent.mkdir()
        (folder / f"{name}.yaml").write_text("title: A")
    home.goto(f"{server.address}home?filter=review/")
    assert numbers(home) == [6]
    home.get_by_text("Show all").click()
    home.reload()
    assert len(numbers(home)) == 7


def test_the_menu_works_from_the_keyboard(home):
    button = home.get_by_label("More for s2.yaml")
    button.press("Enter")
    expect(home.get_by_text("Start a second rating")).to_be_focused()
    home.keyboard.press("Escape")
    expect(button).to_be_focused()


@pytest.mark.parametrize(
    ("files", "papers"),
    [
        ({"ana": "title: Sepsis on surgical wards", "ben": "title: Sepsis on surgical wards"}, 1),
        ({"paper": "title: Sepsis", "ben": "title: Sepsis\nrater: Ben"}, 1),
        ({"ana/li": "title: Sepsis on wards", "ben/li": "title: Sepsis on the wards\nrater: Ben"}, 1),
        ({"li-2020": "title: Sepsis on surgical wards", "li-2020-2": "title: Sepsis on surgical wards"}, 2),
        ({"a": "title: Untitled paper", "b": "title: Untitled paper"}, 2),
        ({"a": "title: Li (training)\ndoi: 10.1/a", "b": "title: Li (external)\ndoi: 10.1/a"}, 2),
        ({"march/paper": "title: Sepsis\nrater: Ana", "april/paper": "title: Falls\nrater: Ben"}, 2),
    ],
)
def test_which_files_are_one_paper(server, folder, files, papers):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / f"{name}.yaml").write_text(text)
    assert server.get("home").text.count("<tbody") == papers


def test_all_listed_counts_studies_and_not_their_ratings(home, folder):
    for rater in ("Ana", "Ben"):
        (folder / f"{rater}.yaml").write_text(f"title: Rated twice\nid: twice\nrater: {rater}\n")
    home.reload()
    expect(home.locator("#chosen")).to_contain_text("All 6 listed")


def test_a_settled_consensus_is_opened_and_not_settled_further(server, folder):
    for rater, answer in (("Ana", "yes"), ("Ben", "no")):
        text = f"title: A\nid: a\nrater: {rater}\nanswers: {{core: {{sites: {answer}}}}}\n"
        (folder / f"{rater}.yaml").write_text(text)
    server.form("consensus", files="Ana.yaml\nBen.yaml")
    assert "Go on settling" in server.get("home").text
    StudyFile.open(folder / "a-consensus.yaml").save({("disputed",): None})
    assert "Open the consensus" in server.get("home").text
