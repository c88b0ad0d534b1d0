"""The home page, what is brought in, and what is made of several studies."""

import re
import shutil

import pytest
from web.serving import Tab

from mlappraise.study.reading import read_study
from support import EXAMPLES, run

PDF = (EXAMPLES / "invented-manuscript.pdf").read_bytes()


def test_the_home_page_follows_the_files(server, folder, study):
    assert "High concern" in server.get("home").text
    study.write_text("title: Another paper\n")
    (folder / "settings.yaml").write_text("name: A journal\n")
    html = server.get("home").text
    assert "Another paper" in html
    assert "High concern" not in html
    assert "settings.yaml" not in html


def test_settling_differences_again_goes_on_with_the_same_consensus(server, folder):
    shutil.copytree(EXAMPLES / "club", folder, dirs_exist_ok=True)
    first = server.form("consensus", files="a.yaml\nb.yaml").headers["Location"]
    again = server.form("consensus", files="\n".join(each.name for each in folder.iterdir()))
    assert again.headers["Location"] == first


def test_a_removed_folder_is_not_shown_as_an_empty_one(server, folder):
    folder.rmdir()
    assert "moved or removed" in server.get("home").text


def test_the_home_page_follows_a_changed_checklist(server, folder):
    (folder / "a.yaml").write_text("title: A\nchecklists: [own.yaml]\n")
    for base, items in (("probast", 80), ("quadas-2", 71)):
        (folder / "own.yaml").write_text(f"id: own\nextends: {base}\n")
        assert f" of {items}<" in server.get("home").text


def test_dropping_a_manuscript_again_returns_to_its_study(server, folder):
    assert server.upload("My Paper.pdf", PDF).json == server.upload("My Paper.pdf", PDF).json
    assert sorted(each.name for each in folder.iterdir()) == ["my-paper.pdf", "my-paper.yaml"]


def test_a_supplement_adds_its_results_and_offers_none_twice(server, folder):
    server.upload("paper.pdf", PDF)
    tab = Tab(server, "paper.yaml", "results")
    tab.answer("card", "accept")
    for table in set(re.findall(r'data-action="(tables[^"]*)"', tab.html)):
        tab.answer(table, "leave-out")
    text = (
        b"Results\n\nIn the external cohort, the boosted model reached an AUC of 0.66 (95% CI 0.60-0.72).\n"
    )
    assert server.upload("Extra.txt", text, "attach", file="paper.yaml").status == 200
    suggested = read_study(folder / "paper.yaml").suggested
    assert suggested.files == ("paper.pdf", "extra.txt")
    assert [each.values["auc"] for each in suggested.results] == ["0.66"]


def test_attaching_a_manuscript_keeps_the_answers(server, study):
    before = study.read_text()
    server.upload("paper.pdf", PDF, "attach", file="study.yaml")
    assert study.read_text().startswith(before)
    assert read_study(study).suggested.results


def test_only_an_example_can_be_opened_as_one(server, folder):
    assert server.form("example", name="../pyproject.toml").status == 404
    assert server.form("example", name="kessler-2017.yaml").status == 303
    assert (folder / "kessler-2017.yaml").read_bytes() == (EXAMPLES / "kessler-2017.yaml").read_bytes()


@pytest.mark.parametrize(
    ("route", "command"),
    [
        ("overview.html", ["batch", "--no-reports"]),
        ("pooled.html", ["pool"]),
        ("comparison.html", ["compare"]),
    ],
)
def test_a_folders_document_is_the_commands(server, folder, route, command):
    if command == ["compare"]:
        shutil.copytree(EXAMPLES / "club", folder, dirs_exist_ok=True)
    else:
        run("import", EXAMPLES / "review-sheet.csv", "-o", folder)
    run(*command, folder, "-o", expected := folder.parent / "expected.html")
    files = "\r\n".join(sorted(path.name for path in folder.glob("*.yaml")))
    assert server.form(route, files=files).body == expected.read_bytes()


def test_the_confidential_comment_is_in_no_document_for_the_authors(server, study):
    secret = read_study(study).comments.editor
    routes = ("report.html", "letter.txt", "letter.md", "editor.txt")
    assert [secret in server.get(route, file="study.yaml").text for route in routes] == [0, 0, 0, 1]


def test_a_letter_holds_nothing_private_even_in_its_file_name(server, folder):
    (folder / "zqana.yaml").write_text(
        "title: On sepsis\nrater: zqana\ncomments: {editor: zqeditor}\nresults: [{auc: 0.99}]\n"
        "notice: 'Public. The flag \"A\" stands. Some raters dismissed it: zqreason'\n"
        "dismissed: [{rule: auc-too-good, reason: zqreason}]\n"
    )
    for kind in ("txt", "md"):
        reply = server.get(f"letter.{kind}", file="zqana.yaml")
        assert f"on-sepsis-letter.{kind}" in reply.headers["Content-Disposition"]
        assert ("Public." in reply.text, "zq" in reply.text) == (True, False)


def test_a_pool_that_needs_a_choice_goes_on_once_the_first_result_is_made_the_headline(page, server, folder):
    results = (
        "results:\n  - {label: old, auc: 0.60, auc_se: 0.02}\n  - {label: new, auc: 0.85, auc_se: 0.02}\n"
    )
    (folder / "ash.yaml").write_text(f"title: Ash\n{results}")
    (folder / "birch.yaml").write_text("title: Birch\nresults: [{auc: 0.70, auc_se: 0.02}]\n")
    files = "ash.yaml\r\nbirch.yaml"
    assert "Make this the headline result" in server.form("pooled.view", files=files).text
    page.goto(f"{server.address}study?file=ash.yaml&step=results")
    page.locator("#fold-0").click()
    page.get_by_role("button", name="Make this the headline result").click()
    page.get_by_role("button", name="Make this the headline result").wait_for(state="detached")
    assert "0.60 (0.56–0.64)" in server.form("pooled.view", files=files).text


def test_a_consensus_is_saved_among_its_raters_files(server, folder):
    shutil.copytree(EXAMPLES / "club", folder / "review")
    server.form("consensus", files="review/a.yaml\nreview/b.yaml")
    assert [path.parent.name for path in folder.rglob("*consensus.yaml")] == ["review"]
