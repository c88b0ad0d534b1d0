"""The exchange between the page and the file, without a browser."""

import errno
import os
import random
import re
import shutil
from dataclasses import replace

import pytest
from web.serving import Tab, kill_while_saving

from mlappraise.guide.review import Review
from mlappraise.intake.limits import MAX_PASTED_RESULTS
from mlappraise.settings import DEFAULT_SETTINGS
from mlappraise.study.reading import read_study
from mlappraise.web.screen import Screen
from support import EXAMPLES


def test_an_answer_is_on_disk_when_it_is_acknowledged(server, study):
    Tab(server, "study.yaml", "results").answer("results.0.auc", "0.80 (0.70 to 0.90)")
    assert str(read_study(study).results[0].metrics["auc"]) == "0.80 (95% CI 0.70 to 0.90)"
    assert study.read_text().startswith("# Every fact here is invented")


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("results.0.auc", "0.8 (0.7"),
        ("results.0.sensitivity", "0."),
        ("results.9.auc", "0.8"),
        ("results.alike", "9"),
        ("results.paste", "no table"),
        ("answers.core.sites", "perhaps"),
        ("judgements.core.splitting", "low"),
        ("unknown", "1"),
    ],
)
def test_a_refused_answer_leaves_the_file_alone(server, study, question, value):
    before = study.read_bytes()
    assert Tab(server, "study.yaml").answer(question, value)["refusal"]
    assert study.read_bytes() == before


def test_an_item_that_is_switched_off_takes_no_answer(server, folder):
    (folder / "a.yaml").write_text("title: A\nchecklists: [probast-ai]\n")
    tab, control = (
        Tab(server, "a.yaml", "answers.probast-ai"),
        'data-question="answers.probast-ai.dev-1.1" value',
    )
    assert control in tab.html
    html = tab.answer("answers.probast-ai.develops", "no")["html"]
    assert "Not needed" in html
    assert control not in html


def test_a_change_from_an_editor_is_never_overwritten(server, study):
    tab = Tab(server, "study.yaml")
    study.write_text(edited := study.read_text() + "year: 1999\n")
    reply = tab.answer("year", "2020")
    assert reply["stale"]
    assert 'value="1999"' in reply["html"]
    assert study.read_text() == edited


def test_moving_about_changes_no_file_and_is_no_conflict_for_another_tab(server, study):
    first, second = Tab(server, "study.yaml"), Tab(server, "study.yaml", "flags")
    before = study.read_bytes()
    assert "html" in second.sync(moved=True)
    assert study.read_bytes() == before
    assert "stale" not in first.answer("year", "2020")


def test_a_file_that_an_editor_broke_is_reported_and_kept(server, study):
    tab = Tab(server, "study.yaml")
    study.write_text("title: A\nresluts: []\n")
    assert tab.answer("year", "2020")["problem"].startswith("study.yaml, line 2")
    assert study.read_text() == "title: A\nresluts: []\n"
    assert "resluts" in server.get("home").text


def test_a_full_disk_is_a_failure_to_retry_and_no_fault_of_the_answer(server, study, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    tab, before = Tab(server, "study.yaml"), study.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "No space left" in tab.answer("year", "2020")["problem"]
        assert tab.sync(moved=True)["html"]
    assert list(study.parent.iterdir()) == [study]
    assert study.read_bytes() == before
    tab.answer("year", "2020")
    assert read_study(study).year == "2020"


def test_a_killed_server_loses_no_acknowledged_answer(study):
    delays = random.Random(7)
    for _ in range(3):
        acknowledged, saved = kill_while_saving(study, delays.uniform(0.2, 0.4))
        assert saved - acknowledged in (0, 1)
    assert saved > 12, "the example's own value is 12, so nothing was ever saved"


@pytest.mark.parametrize(
    ("question", "value", "place"),
    [
        ("answers.core.sites", "yes", "step=answers.core.dataset#answers.core.sites"),
        ("results.0.where", "p. 2", "step=results&row=0#results.0.where"),
        ("comments.editor", "Fine", "step=finish#comments.editor"),
    ],
)
def test_a_new_launch_leads_to_the_last_answer(server, study, question, value, place):
    assert server.get("").headers["Location"] == "home"
    Tab(server, "study.yaml").answer(question, value)
    onward = server.request("GET", server.get("").headers["Location"])
    assert onward.headers["Location"] == f"study?file=study.yaml&{place}"


def test_only_the_pieces_that_changed_are_sent(server, study):
    tab = Tab(server, "study.yaml", "design")
    whole = tab.html.count('class="question"')
    sent = tab.answer("short.answers.core.censoring", "no")["html"].count('class="question"')
    assert whole > 10
    assert 1 <= sent <= 2


def test_a_piece_that_is_not_sent_again_has_not_changed(server, study, monkeypatch):
    drawn, piece = {}, Screen.piece

    def always_drawn(screen, id, *inputs, caller):
        html = piece(replace(screen, held=()), id, *inputs, caller=caller)
        drawn.setdefault((id, inputs), set()).add(html)
        return html

    monkeypatch.setattr(Screen, "piece", always_drawn)
    server.upload("paper.pdf", (EXAMPLES / "invented-manuscript.pdf").read_bytes(), "attach", file=study.name)
    chance = random.Random(3)
    for step in ("paper", "design", "results", "reporting", "details", "answers.core.splitting") * 2:
        tab = Tab(server, "study.yaml", step, row=0, side="findings")
        for _ in range(12):
            controls = re.findall(r'data-(?:question|action)="([^"]*)"(?: value="([^"]*)")?', tab.html)
            question, value = chance.choice([pair for pair in controls if not pair[0].startswith("letter.")])
            reply = tab.answer(question, value or chance.choice(["", "0.6", "40"]), follow_up="yes")
            assert "problem" not in reply, question
    assert len(drawn) > 100
    assert [id for (id, _), versions in drawn.items() if len(versions) > 1] == []


def test_every_question_of_the_guide_has_a_place(server, folder):
    shutil.copy(EXAMPLES / "youngstrom-2018.yaml", path := folder / "a.yaml")
    Tab(server, "a.yaml", "checklists").answer("checklists.more", "probast-ai")
    review = Review.open(path, (), DEFAULT_SETTINGS)
    pages = [Tab(server, "a.yaml", step.key).html for step, _ in review.by_step]
    pages += [Tab(server, "a.yaml", "results", row=row.position).html for row in review.appraisal.rows]
    offered = set(re.findall(r'data-(?:question|action)="([^"]*)"', "".join(pages)))
    # The grid has its own ways to add and pick a result, and an accepted card has only its parts left.
    assert review.questions.keys() - offered == {"results.more", "one-result", "card"}


def test_a_pasted_table_adds_each_model_once(server, folder):
    (folder / "a.yaml").write_text("title: A\nresults: [{auc: 0.6}]\n")
    table = "Model\tAUC\tSensitivity\nSVM\t0.91 (0.88-0.94)\t0.80\nKNN\t0.77\t0.60\nSVM\t0.70\t0.20"
    tab = Tab(server, "a.yaml", "results")
    tab.answer("results.paste", table)
    assert "row=1" in tab.query
    saved = read_study(folder / "a.yaml")
    assert [(each.model, str(each.metrics["auc"].value)) for each in saved.results[1:]] == [
        ("svm", "0.91"),
        ("knn", "0.77"),
        ("svm", "0.70"),
    ]
    assert saved.results[0].model not in ("svm", "knn")
    too_long = "Model\tAUC\n" + "".join(
        f"M{each}\t0.{700 + each}\n" for each in range(MAX_PASTED_RESULTS + 1)
    )
    assert str(MAX_PASTED_RESULTS) in tab.answer("results.paste", too_long)["refusal"]


def test_rows_are_spread_only_to_results_that_could_share_them(server, folder):
    (folder / "a.yaml").write_text(
        "title: A\nsamples: {test: {n: 90}, other: {n: 50}}\nresults:\n"
        "- {sample: test, validation: split}\n- {sample: not-stated}\n"
        "- {sample: not-stated, validation: external}\n- {sample: other}\n"
    )
    Tab(server, "a.yaml", "results").answer("results.alike", "0")
    assert [(each.sample, each.validation) for each in read_study(folder / "a.yaml").results[1:]] == [
        ("test", "split"),
        ("not-stated", "external"),
        ("other", None),
    ]


def test_a_checklist_can_be_removed_until_it_holds_an_answer(server, study):
    tab = Tab(server, "study.yaml", "checklists")
    for id in ("dome", "probast"):
        tab.answer("checklists.more", id)
    tab.answer("answers.probast.1.1", "yes")
    assert tab.answer("checklists.remove", "probast")["refusal"]
    tab.answer("checklists.remove", "dome")
    assert read_study(study).checklists == ("probast",)
