"""Colleagues' files and members' replies, dropped on the home page."""

import pytest
from web.home import contents, drop
from web.serving import Tab

from mlappraise.settings import Settings, Thresholds
from mlappraise.study.reading import read_study
from mlappraise.web.app import create_app
from mlappraise.web.folder import Folder
from mlappraise.web.workspace import Workspace
from support import EXAMPLES, reply_text

expect = pytest.importorskip("playwright.sync_api").expect

MEMBER = (EXAMPLES / "club" / "b.yaml").read_bytes()
SEPSIS, FALLS = "Predicting sepsis on the ward from vital signs", "Falls in care homes"


@pytest.fixture
def leaders(folder):
    (folder / "march").mkdir()
    (folder / "march" / "sepsis.yaml").write_text(f"title: {SEPSIS}\nauthors: Müller K\nyear: 2001\n")
    (folder / "falls.yaml").write_text(f"title: {FALLS}\n")


def replies_in(folder):
    studies = (
        (path.parent.name, read_study(path)) for path in folder.glob("**/*.yaml") if "/." not in str(path)
    )
    return sorted((place, study.id, study.rater) for place, study in studies if study.reply)


def test_looking_through_a_members_file_changes_nothing_and_it_votes_once(page, server, folder):
    page.goto(f"{server.address}home")
    drop(page, {"b.yaml": MEMBER})
    page.wait_for_url("**/study?file=b.yaml*")
    for step in ("Results", "Design", "Flags"):
        page.locator(f"#step-{step}").click()
        expect(page.locator("#screen")).to_have_attribute("data-step", step.lower())
    page.get_by_text("All studies").click()
    page.wait_for_url("**/home")
    drop(page, {"b (1).yaml": MEMBER})
    expect(page.locator("#alerts")).to_contain_text("here already")
    assert contents(folder) == {"b.yaml": MEMBER}


@pytest.mark.parametrize(
    "stored", [MEMBER + b"resume_at: letter\n", b"\xef\xbb\xbf# Sent\r\n" + MEMBER.replace(b"\n", b"\r\n")]
)
def test_the_original_is_known_in_a_copy_that_differs_in_no_answer(server, folder, stored):
    (folder / "stored.yaml").write_bytes(stored)
    server.upload("b.yaml", MEMBER)
    assert contents(folder) == {"stored.yaml": stored}


def test_the_original_is_known_after_it_was_renamed_and_worked_on(server, folder):
    server.upload("b.yaml", MEMBER)
    Tab(server, "b.yaml").answer("year", "2020")
    server.form("rename?file=b.yaml", name="Okafor 2020", title="Another wording")
    server.upload("b.yaml", MEMBER)
    assert list(contents(folder)) == ["okafor-2020.yaml"]


def test_a_removed_file_can_be_dropped_again_though_another_has_its_name(server, folder):
    server.upload("paper.yaml", b"title: A\n")
    server.form("remove", files="paper.yaml")
    server.form("new", title="Paper")
    assert server.upload("paper.yaml", b"title: A\n").json["address"] == "study?file=paper-2.yaml"


def test_equal_answers_by_two_raters_or_on_two_papers_are_all_kept(server, folder):
    for title, rater in (("A", "Ana"), ("A", "Ben"), ("B", "Ana")):
        server.upload(
            "mine.yaml", f"title: {title}\nrater: {rater}\nanswers: {{core: {{sites: no}}}}".encode()
        )
    assert len(contents(folder)) == 3


@pytest.mark.parametrize(
    ("choice", "years"),
    [("Use the new one", ["2020"]), ("Keep both", ["2020", None]), ("Leave it out", [None])],
)
def test_a_second_version_from_one_rater_is_asked_about(page, server, folder, choice, years):
    (folder / "b.yaml").write_bytes(MEMBER)
    page.goto(f"{server.address}home")
    drop(page, {"b.yaml": MEMBER + b"year: 2020\n", "other.yaml": "title: Other"})
    page.get_by_text(choice).click()
    expect(page.locator("#studies")).to_contain_text("other.yaml")
    assert [read_study(path).year for path in sorted(folder.glob("b*.yaml"))] == years


@pytest.mark.usefixtures("leaders")
def test_many_replies_go_to_their_papers_and_each_counts_once(page, server, folder):
    ana = reply_text("Ana", {"sites": "no"}, title=SEPSIS)
    files = {
        "ana.txt": ana,
        "ana (1).txt": ana,
        "chat.txt": reply_text("Ben", title="Müller 2001", named_by="member")
        + reply_text("<i>Cem", title=FALLS.upper()),
        "cut.txt": ana[:60],
    }
    stored = [("march", "sepsis", "Ana"), ("march", "sepsis", "Ben"), ("reviews", "falls", "<i>Cem")]
    for told in ("Added to “Müller 2001”: 2 replies (Ana, Ben).", "The reply from <i>Cem was here already"):
        page.goto(f"{server.address}home")
        drop(page, files)
        expect(page.locator("#alert-news")).to_contain_text(told)
        expect(page.locator("#alert-upload")).to_contain_text("cut.txt")
        expect(page.locator("#studies tbody")).to_have_count(2)
        assert replies_in(folder) == stored
    assert not list(folder.glob("*.txt"))


@pytest.mark.usefixtures("leaders")
def test_a_pasted_reply_is_taken_and_a_later_one_replaces_it(page, server, folder):
    page.goto(f"{server.address}home")
    paste = """(text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }"""
    page.evaluate(paste, "Hi!\n" + reply_text("Ana", {"sites": "no"}, title=FALLS))
    expect(page.locator("#alerts")).to_contain_text("1 reply (Ana)")
    later = reply_text("Ana", {"sites": "yes"}, title=FALLS, sent="2024-06-01T12:00:00")
    assert "only the latest" in server.upload("ana.txt", later.encode()).json["notes"][0]
    assert replies_in(folder) == [("reviews", "falls", "Ana")]


@pytest.mark.usefixtures("leaders")
@pytest.mark.parametrize(("title", "is_guessed"), [("Sepsis from vital signs", True), ("that one", False)])
def test_an_oddly_titled_reply_is_offered_for_inclusion(page, server, folder, title, is_guessed):
    reply = reply_text("Ana", {"sites": "no"}, title=title)
    page.goto(f"{server.address}home")
    drop(page, {"ana.txt": reply})
    page.locator(".advice a").click()
    expect(page.get_by_label("Which paper")).to_have_value("march/sepsis.yaml" if is_guessed else "")
    page.get_by_label("Which paper").select_option("march/sepsis.yaml")
    page.get_by_role("button", name="Include").dblclick()
    expect(page.locator("#studies tbody")).to_have_count(2)
    server.upload("ana.txt", reply.encode())
    assert replies_in(folder) == [("march", "sepsis", "Ana")]


@pytest.mark.parametrize(
    ("other", "is_offered"),
    [
        ("title: Predicting sepsis\nrater: Ben", True),
        ("title: Muller et al. (2001)\nrater: Ben", True),
        ("title: Muller 2001\nrater: Ben", True),
        ("title: Predicting sepsis\nrater: Ana", False),
        ("title: Predicting sepsis\nrater: Ben\nyear: 2015", False),
        ("title: Predicting sepsis\nrater: Ben\ndoi: 10.1/other", False),
        ("title: Predicting delirium on the ward from vital signs\nrater: Ben", False),
    ],
)
def test_a_shortened_title_is_pointed_out_unless_it_must_be_another_paper(server, folder, other, is_offered):
    (folder / "a.yaml").write_text(
        f"title: {SEPSIS}\nrater: Ana\nauthors: Müller K\nyear: 2001\ndoi: 10.1/a\n"
    )
    (folder / "b.yaml").write_text(other)
    assert ("include?file=b.yaml&amp;paper=a.yaml" in server.get("home").text) == is_offered


def test_a_rater_who_came_after_the_consensus_is_named_on_the_home_page(server, folder):
    files = {f"{name}.yaml": (EXAMPLES / "club" / f"{name}.yaml").read_bytes() for name in "abc"}
    late = files.pop("c.yaml")
    for name, content in files.items():
        server.upload(name, content)
    server.form("consensus", files="\n".join(files))
    server.form("rename?file=a.yaml", name="Okafor 2022", title="Relapse and phones")
    assert "consensus lacks" not in server.get("home").text
    server.upload("c.yaml", late)
    assert "lacks the latest answers of <bdi>C</bdi>." in server.get("home").text


def test_a_survey_goes_to_the_only_paper_and_else_waits_to_be_included(server, folder):
    survey = "Timestamp,Name,What AUC do you expect?\n2024-05-01 12:00,{},0.7\n2024-05-01 12:05,{},0.8\n"
    (folder / "falls.yaml").write_text(f"title: {FALLS}\n")
    server.upload("survey.csv", survey.format("Ana", "Ben").encode())
    (folder / "sepsis.yaml").write_text(f"title: {SEPSIS}\n")
    address = server.upload("next.csv", survey.format("Cem", "Dee").encode()).json["address"]
    assert "Include in a paper" in server.get("home").text
    server.form(address.replace("home?at", "include?file"), paper="sepsis.yaml")
    papers = [(id, rater) for _, id, rater in replies_in(folder)]
    assert papers == [("falls", "Ana"), ("falls", "Ben"), ("sepsis", "Cem"), ("sepsis", "Dee")]


def test_a_mistaken_inclusion_can_be_brought_back(server, folder):
    (folder / "a.yaml").write_text(f"title: {FALLS}\n")
    (folder / "b.yaml").write_text(own := f"title: {SEPSIS}\nrater: Ben\n")
    server.form("include?file=b.yaml", paper="a.yaml")
    [removal] = (folder / ".removed").iterdir()
    server.form("remove", files="b.yaml")
    server.form("restore", removal=removal.name)
    assert (folder / "b.yaml").read_text() == own


NARROW = b"""<article><front><article-meta><title-group><article-title>Predicting falls on the ward
</article-title></title-group></article-meta></front><body><sec><title>Results</title><table-wrap>
<label>Table 2</label><caption><p>Performance in the test set (n = 400)</p></caption><table>
<thead><tr><th>Model</th><th>AUC (95% CI)</th></tr></thead>
<tbody><tr><td>XGBoost</td><td>0.850 (0.848-0.852)</td></tr></tbody></table>
</table-wrap></sec></body></article>"""


@pytest.mark.parametrize(
    ("thresholds", "rules"), [(Thresholds(), ["ci-too-narrow"]), (Thresholds(narrow_interval=0.01), [])]
)
def test_a_manuscript_is_screened_with_the_settings_of_the_launch(folder, thresholds, rules):
    client = create_app(
        Workspace(Folder(folder.resolve()), (), Settings(thresholds=thresholds))
    ).test_client()
    client.post("/upload?name=falls.xml", data=NARROW)
    client.post("/second-rating?file=falls.yaml", data={"rater": "Ben"})
    drafts = [read_study(path).suggested for path in folder.glob("*.yaml")]
    assert [[finding.rule for finding in draft.findings] for draft in drafts] == [rules, rules]
