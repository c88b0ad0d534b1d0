"""The club's pages, without a browser."""

import shutil

import pytest

from mlappraise.appraisal.opening import appraise_file
from mlappraise.base.archives import archive_of
from mlappraise.study.editing import StudyFile
from mlappraise.study.reading import read_study
from support import EXAMPLES, reply_text


@pytest.fixture
def leader(folder):
    return shutil.copy(EXAMPLES / "meeting" / "leader.yaml", folder / "leader.yaml")


def test_a_corrected_fact_reaches_the_consensus_and_its_record_even_after_a_renaming(server, folder, leader):
    text = reply_text("Ana", {"sites": "no"}, title=read_study(leader).title)
    server.upload("ana.txt", text.encode(), route="club-replies", file="leader.yaml")
    server.form("club-settle?file=leader.yaml")
    [agreed] = folder.glob("*consensus.yaml")
    StudyFile.open(leader).save({("results", 0, "auc"): "0.83", ("rater",): "Lea"})
    assert "an AUC of 0.83 " in server.get("record.html", file=agreed.name).text
    server.form("rename?file=leader.yaml", name="Hip")
    StudyFile.open(folder / "hip-lea.yaml").save({("outcome",): "Corrected"})
    server.get("study", file="hip-consensus.yaml", step="disputes")
    assert read_study(folder / "hip-consensus.yaml").outcome == "Corrected"


def test_a_flaw_without_votes_can_be_settled(server, folder, leader):
    text = reply_text("Ana", {"sites": "no"}, title=read_study(leader).title)
    server.upload("ana.txt", text.encode(), route="club-replies", file="leader.yaml")
    server.form("club-settle?file=leader.yaml")
    [agreed] = folder.glob("*consensus.yaml")
    assert "nobody has voted on it" in server.get("study", file=agreed.name, step="disputes").text


def test_a_form_can_ask_a_checklist_that_the_study_does_not_use(server, leader):
    before = leader.read_text("utf-8")
    assert '<option value="probast">' in server.get("club", file="leader.yaml").text
    form = server.get("club-form.html", file="leader.yaml", asked="probast")
    assert "Probably yes" in form.text
    assert "-probast-form.html" in form.headers["Content-Disposition"]
    assert server.get("club-form.html", file="leader.yaml", asked="leader.yaml").status == 422
    assert leader.read_text("utf-8") == before


DRAFTED = {"title": "RANDOM FORESTS FOR RELAPSE: draft of 3 May", "doi": "10.1000/template"}
CORRECTED = {"title": "Predicting exacerbations in lung disease", "doi": "10.1000/final"}


def add_reply(server, name, route="club-replies", **entered):
    text = reply_text(name, **{"answers": {"sites": "no"}, "id": "paper", "sender": name} | DRAFTED | entered)
    server.upload(f"{name}.txt", text.encode(), route=route, file="paper.yaml")


@pytest.fixture
def met(server, folder):
    """A drafted study whose club has two replies and a consensus."""
    facts = [{"key": key, "value": value, "quote": value} for key, value in DRAFTED.items()]
    leader = StudyFile.create(folder / "paper.yaml", DRAFTED | {"suggested": {"facts": facts}})
    for name in ("Ana", "Ben"):
        add_reply(server, name)
    server.form("club-settle?file=paper.yaml")
    return leader


@pytest.mark.parametrize("keys", [["title"], ["doi"], ["title", "doi"]])
def test_a_corrected_citation_keeps_the_club_together(server, folder, met, keys):
    met.save({(key,): CORRECTED[key] for key in keys} | {("authors",): "Loe A", ("year",): "2025"})
    add_reply(server, "Ana", answers={"sites": "yes"}, sent="2024-06-01T12:00:00")
    add_reply(server, "Cy", route="upload")
    home, club = server.get("home").text, server.get("club", file="paper-ben.yaml").text
    assert "1 study" in home
    assert "Loe 2025<" in home
    assert "3 members have replied" in club
    server.form("club-settle?file=paper.yaml")
    [agreed] = map(read_study, folder.glob("*consensus*.yaml"))
    assert agreed.consensus.votes["core"]["sites"] == {"no": 2, "yes": 1}
    assert [getattr(agreed, key) for key in keys] == [CORRECTED[key] for key in keys]


def test_another_paper_under_the_same_file_name_is_only_offered_the_replies(server, folder, met):
    met.path.unlink()
    StudyFile.create(met.path, CORRECTED)
    club = server.get("club", file="paper.yaml").text
    assert "Nobody has replied yet" in club
    assert "Count all 2" in club
    assert "View the record" not in club


def test_only_a_reply_that_would_count_is_called_late(server, met):
    add_reply(server, "Wendy", checklist="probast", answers={"1.1": "yes"})
    assert "lacks the latest" not in server.get("home").text
    add_reply(server, "Larry")
    assert "lacks the latest answers of <bdi>Larry</bdi>" in server.get("home").text


@pytest.mark.parametrize("is_zipped", [False, True])
def test_the_leaders_file_comes_back_corrected_in_its_own_place(server, folder, met, is_zipped):
    before = met.path.read_bytes()
    corrected = before + b"outcome: Corrected\n"
    name, raw = "paper.yaml", corrected
    if is_zipped:
        files = {path.name: path.read_bytes() for path in folder.glob("*.yaml")}
        name, raw = "work.zip", archive_of((files | {"paper.yaml": corrected}).items())
    names = sorted(folder.glob("[!.]*"))
    assert "paper.yaml" in server.upload(name, raw).json["question"]
    assert met.path.read_bytes() == before
    server.upload(name, raw, versions="replace")
    assert (sorted(folder.glob("[!.]*")), met.path.read_bytes()) == (names, corrected)
    assert [path.read_bytes() for path in folder.glob(".removed/*/paper.yaml")] == [before]
    server.get("study", file="paper-consensus.yaml", step="disputes")
    assert read_study(folder / "paper-consensus.yaml").outcome == "Corrected"


@pytest.mark.parametrize("name", ["paper.yaml", "work.zip"])
def test_another_paper_of_the_same_file_name_replaces_nothing(server, met, name):
    before, other = met.path.read_bytes(), b"title: Something else\n"
    raw = archive_of([("paper.yaml", other)]) if name == "work.zip" else other
    assert "question" not in server.upload(name, raw, versions="replace").json
    assert met.path.read_bytes() == before


def test_a_second_copy_of_the_club_gives_its_leader_no_vote(server, folder, met):
    files = {path.name: path.read_bytes() for path in folder.glob("*.yaml")}
    files["paper.yaml"] += b"answers: {core: {sites: yes}}\n"
    server.upload("work.zip", archive_of(files.items()), versions="both")
    for leader in ("paper.yaml", "work/paper.yaml"):
        assert "2 members have replied" in server.get("club", file=leader).text


def test_a_members_unnamed_draft_of_the_same_manuscript_is_a_vote(server, met):
    theirs = met.path.read_bytes() + b"answers: {core: {sites: yes}}\n"
    server.upload("paper.yaml", theirs, route="club-replies", file="paper.yaml")
    assert "3 members have replied" in server.get("club", file="paper.yaml").text


def test_the_list_counts_a_members_own_answers_and_none_that_follow_from_them(server, folder, leader):
    answers = {"oversampling-after-split": "no", "realistic-controls": "no", "sites": "no"}
    text = reply_text("Ana", answers, title=read_study(leader).title)
    server.upload("ana.txt", text.encode(), route="club-replies", file="leader.yaml")
    [reply] = folder.rglob("*ana*.yaml")
    StudyFile.open(reply).save({("results",): [{"validation": "apparent", "auc": "0.8"}]})
    assert appraise_file(reply).core.answered > len(answers)
    assert ">3 answers<" in server.get("home").text
