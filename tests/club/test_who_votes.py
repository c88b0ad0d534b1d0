"""`compare` counts each member once, and names whoever it does not count."""

import shutil

import pytest

from mlappraise.study.reading import read_study
from mlappraise.synthesis.titles import titles_are_alike
from support import EXAMPLES, reply_text, run, run_json

TITLE = "Forecasting relapse of depression from phone sensor data"


def club(folder, *more):
    return run("compare", "replies", "--study", "leader.yaml", *more, cwd=folder)


def club_json(folder, *more):
    return run_json("compare", "replies", "--study", "leader.yaml", *more, cwd=folder)


def test_files_messages_a_survey_and_a_study_file_are_taken_at_once(tmp_path, leader, reply):
    title = read_study(leader).title
    reply("Ana", {"sites": "no"})
    messages = (reply_text(name, {"sites": "yes"}, title=title) for name in ("Ben", "Cleo"))
    (tmp_path / "replies" / "chat.txt").write_text("See you on Friday\n".join(messages))
    (tmp_path / "replies" / "survey.csv").write_text(
        "Timestamp,Your name,What AUC do you expect?,Was the finished model tested on data from another "
        "place or a later period?\n2024-05-01 10:00,Dev,0.7,No\n"
    )
    (tmp_path / "replies" / "eva.yaml").write_text(
        f'title: "{title}"\nrater: Eva\nsamples: {{test: {{n: 999}}}}\nanswers: {{core: {{sites: no}}}}'
    )
    shutil.copy(leader, tmp_path / "replies" / "my copy.yaml")
    summary = club_json(tmp_path, "--consensus", "agreed.yaml")
    assert sorted(summary["raters"]) == ["Ana", "Ben", "Cleo", "Dev", "Eva"]
    assert [(point["key"][-1], len(point["votes"])) for point in summary["disagreements"]] == [("sites", 4)]
    assert read_study(tmp_path / "agreed.yaml").samples == read_study(leader).samples


def test_the_leader_breaks_no_tie_and_contradicts_nobody(tmp_path, reply):
    for name in ("Ana", "Ben"):
        reply(name, {"oversampling-after-split": "yes", "calibration": "yes"})
    summary = club_json(tmp_path, "--consensus", "agreed.yaml")
    assert (summary["disagreements"], summary["items"]) == ([], 2)
    answers = read_study(tmp_path / "agreed.yaml").answers["core"]
    assert {id: entry.answer for id, entry in answers.items()} == {
        "oversampling-after-split": "yes",
        "calibration": "yes",
    }


def test_a_reply_votes_once_as_a_file_a_copy_and_an_imported_study(tmp_path, reply):
    first = reply("Ana", {"sites": "no"})
    reply("Ben", {"sites": "no"})
    shutil.copy(first, first.with_name("Ana (1).txt"))
    assert run("import", first, "-o", "replies", cwd=tmp_path).returncode == 0
    assert sorted(club_json(tmp_path)["raters"]) == ["Ana", "Ben"]


def test_a_later_reply_replaces_the_earlier_and_is_named(tmp_path, reply):
    reply("Ana", {"sites": "yes"}, file="a.txt", sent="2024-05-02T09:00:00")
    reply("Ana", {"sites": "no"}, file="b.txt")
    reply("Ben", {"sites": "yes"})
    summary = club_json(tmp_path)
    assert (summary["raters"], summary["disagreements"]) == (["Ana", "Ben"], [])
    assert "Ana answered more than once" in summary["notes"][0]


def test_a_raters_file_that_was_looked_through_is_still_one_vote(tmp_path):
    shutil.copytree(EXAMPLES / "club", tmp_path, dirs_exist_ok=True)
    (tmp_path / "a again.yaml").write_text((tmp_path / "a.yaml").read_text() + "resume_at: finish\n")
    assert run_json("compare", tmp_path)["raters"] == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("entered", "said"),
    [
        ({"title": "Sepsis in the night"}, 'another paper: "Sepsis in the night"'),
        ({"title": "Delirium paper", "id": "", "named_by": "member"}, 'another paper: "Delirium paper"'),
        ({"checklist": "probast"}, "another checklist: PROBAST"),
    ],
)
def test_a_reply_to_something_else_is_named_and_can_be_included(tmp_path, reply, entered, said):
    reply("Ana", {"sites": "no"})
    reply("Zoë Ng", {"1.1": "yes"} if "checklist" in entered else {"sites": "no"}, **entered)
    done = club(tmp_path, "--slides", "slides.html")
    assert done.returncode == 0
    assert said in " ".join(done.stderr.split())
    assert "--include 'Zoë Ng'" in " ".join(done.stderr.split())
    assert [found["rater"] for found in club_json(tmp_path)["left_out"]] == ["Zoë Ng"]
    assert club_json(tmp_path, "--include", "zoe ng")["raters"] == ["Ana", "Zoë Ng"]


def test_the_checklist_that_was_handed_out_counts_though_the_leader_did_not_answer_it(tmp_path, reply):
    reply("Ana", {"1.1": "yes"}, checklist="probast")
    reply("Ben", {"1.1": "no"}, checklist="probast")
    summary = club_json(tmp_path, "--consensus", "agreed.yaml")
    assert [point["key"] for point in summary["disagreements"]] == [["answers", "probast", "1.1"]]
    assert run("record", "agreed.yaml", cwd=tmp_path).returncode == 0


def test_a_damaged_reply_is_named_and_stops_the_consensus_but_not_the_slides(tmp_path, reply):
    reply("Ana", {"sites": "no"})
    path = reply("Ben", {"sites": "no"})
    path.write_text(path.read_text()[:120])
    done = club(tmp_path, "--slides", "slides.html", "--consensus", "agreed.yaml")
    assert (done.returncode, "The reply from Ben is cut short" in done.stderr) == (2, True)
    assert [path.name for path in tmp_path.glob("[sa]*")] == ["slides.html"]


def test_a_name_that_nobody_has_is_refused(tmp_path, reply):
    reply("Ana", {"sites": "no"})
    done = club(tmp_path, "--include", "Anna")
    assert (done.returncode, 'Did you mean "Ana"?' in done.stderr) == (2, True)


@pytest.mark.parametrize("form", [[], ["--format", "json"]])
def test_a_rater_with_a_shortened_title_is_named_beside_the_consensus(tmp_path, form):
    for rater, title in {"Ana": TITLE, "Ben": TITLE, "Cleo": "Forecasting relapse"}.items():
        (tmp_path / f"{rater}.yaml").write_text(f"title: {title}\nrater: {rater}")
    files = ["Ana.yaml", "Ben.yaml", "Cleo.yaml"]
    done = run("compare", *files, "--consensus", "agreed.yaml", *form, cwd=tmp_path)
    assert "Not counted: The file of Cleo" in done.stderr
    assert run_json("compare", *files, "--include", "Cleo", cwd=tmp_path)["raters"] == ["Ana", "Ben", "Cleo"]


@pytest.mark.parametrize(
    ("title", "is_alike"),
    [
        ("Forecasting relapse of depr", True),
        ("Relapse from phone data", True),
        ("Forcasting relaps of depression from phone sensor data.", True),
        ("Relapse using the phone data", True),
        ("Data", False),
        ("Forecasting sepsis from vital signs", False),
    ],
)
def test_which_titles_are_alike(title, is_alike):
    assert titles_are_alike(title, TITLE) is titles_are_alike(TITLE, title) is is_alike


@pytest.mark.parametrize(("name", "answer"), [("Sam", "yes"), ("sam ", "yes"), ("Sam", "no")])
@pytest.mark.parametrize("is_imported", [False, True])
def test_namesakes_each_vote_and_each_can_change_their_mind(tmp_path, reply, name, answer, is_imported):
    reply("Sam", {"sites": "partly"}, file="a.txt", sender="aaa111")
    reply("Sam", {"sites": "no"}, file="b.txt", sender="aaa111", sent="2024-05-02T09:00:00")
    reply(name, {"sites": answer}, file="c.txt", sender="bbb222", sent="2024-05-03T09:00:00")
    if is_imported:
        for text in sorted((tmp_path / "replies").iterdir()):
            assert run("import", text, "-o", "replies", cwd=tmp_path).returncode == 0
            text.unlink()
    summary = club_json(tmp_path, "--consensus", "agreed.yaml")
    record = read_study(tmp_path / "agreed.yaml").consensus
    assert record.votes["core"]["sites"] == ({"no": 2} if answer == "no" else {"no": 1, "yes": 1})
    assert len(set(summary["raters"])) == len(set(record.raters)) == 2
    assert "count as 2 members" in summary["notes"][-1]
    assert "of 2024-05-02 09:00" in summary["notes"][-1]
