import json
import shutil

import pytest

from mlappraise.base.errors import InputError
from mlappraise.guide.results import new_result
from mlappraise.intake.drafting import draft_from
from mlappraise.intake.limits import LONGEST_QUOTE, MAX_RESULTS
from mlappraise.intake.saving_drafts import draft_study_file
from support import EXAMPLES, run, run_json

EXAMPLE = EXAMPLES / "invented-manuscript.pdf"


def test_json_gives_what_was_found_and_writes_nothing(tmp_path):
    found = run_json("draft", shutil.copy(EXAMPLE, tmp_path))
    assert found["title"].startswith("Predicting delirium after hip surgery")
    assert (found["doi"], found["headline_auc"], found["abstract_aucs"]) == (None, 0.84, [0.84, 0.81])
    assert set(found["sample_sizes"][:3]) == {1200, 900, 300}
    assert found["external_validation"] is False
    assert found["evidence"]["imputation"][0]["page"] == 1
    assert "imputed with the median" in found["evidence"]["imputation"][0]["quote"]
    assert all(len(each["quote"]) <= LONGEST_QUOTE for some in found["evidence"].values() for each in some)
    assert [path.name for path in tmp_path.iterdir()] == [EXAMPLE.name]


def test_the_slip_is_a_finding_and_counts_for_nothing(tmp_path):
    done = run("draft", EXAMPLE, "-o", tmp_path / "study.yaml")
    assert "expect about Accuracy 0.770" in " ".join(done.stdout.split())
    assert "Sensitivity 0.800, Specificity 0.760" in " ".join(done.stdout.split())
    checked = run_json("check", tmp_path / "study.yaml")
    assert (checked["flags"], checked["numbers"]) == ([], "not-checked")
    assert str(EXAMPLES) not in (tmp_path / "study.yaml").read_text(encoding="utf-8")


def test_drafting_again_replaces_only_the_suggestions(tmp_path):
    own = "# My notes\ntitle: My own title\nsamples:\n  all: {n: 1199}  # recounted\n"
    path = tmp_path / "study.yaml"
    path.write_text(f"{own}suggested:\n  notices: [stale]\nyear: 2020\n", encoding="utf-8")
    saved = draft_study_file(EXAMPLE, [], path)
    assert saved.text.startswith(own)
    assert saved.text.endswith("year: 2020\n")
    assert saved.study.suggested == draft_from(EXAMPLE).suggested
    assert draft_study_file(EXAMPLE, [], path).text == saved.text


def test_drafting_again_offers_no_accepted_result_unless_its_numbers_differ(tmp_path):
    path = tmp_path / "study.yaml"
    saved = draft_study_file(EXAMPLE, [], path)
    first, *others = saved.study.suggested.results
    saved.save(new_result(saved.study, first.values))
    saved = draft_study_file(EXAMPLE, [], path)
    assert list(saved.study.suggested.results) == others
    saved.save({("results", 0, "auc"): "0.51"})
    assert list(draft_study_file(EXAMPLE, [], path).study.suggested.results) == [first, *others]


@pytest.mark.parametrize(("name", "text"), [("other.yaml", "jobs: [build]\n"), ("notes.txt", "title: A\n")])
def test_a_file_that_is_no_study_is_left_alone(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError):
        draft_study_file(EXAMPLE, [], tmp_path / name)
    assert (tmp_path / name).read_text() == text


def test_a_folder_is_drafted_past_a_bad_file(tmp_path):
    shutil.copy(EXAMPLE, tmp_path / "a.pdf")
    (tmp_path / "a.txt").write_text("Another paper of the same name")
    (tmp_path / "broken.pdf").write_text("Please sign in")
    (tmp_path / "~$lock.docx").write_text("")
    done = run("draft", tmp_path, "-o", tmp_path / "studies", "--format", "json")
    assert done.returncode == 2
    assert "[3/3]" in done.stderr
    assert [(each["file"], "error" in each) for each in json.loads(done.stdout)] == [
        ("a.pdf", False),
        ("a.txt", False),
        ("broken.pdf", True),
    ]
    assert sorted(path.name for path in (tmp_path / "studies").iterdir()) == ["a.pdf.yaml", "a.txt.yaml"]


def test_results_past_the_limit_get_a_notice(draft_text):
    rows = "\n".join(f"Model {number}\t0.{600 + number}" for number in range(MAX_RESULTS + 5))
    suggested = draft_text(results=f"Model\tAUC\n{rows}").suggested
    assert len(suggested.results) == MAX_RESULTS
    assert f"more than {MAX_RESULTS} results" in suggested.notices[0]


def test_sharing_the_work_with_another_core_gives_the_same_draft(monkeypatch):
    alone = draft_from(EXAMPLE).summary()
    monkeypatch.setattr("mlappraise.intake.drafting.LONG_PAPER", 0)
    monkeypatch.setattr("mlappraise.intake.evidence.paper.LONG_PAPER", 0)
    assert alone["findings"]
    assert draft_from(EXAMPLE).summary() == alone
