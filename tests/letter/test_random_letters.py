"""What must hold of the letter for any study. Notes, private notes and keys each hold a word of their own."""

import copy
import json
import random
import re

import pytest
from letter.test_sendable_letters import strengths

from mlappraise.appraisal.appraise import appraise
from mlappraise.appraisal.summary import summary
from mlappraise.checklist.loading import load_checklist
from mlappraise.checklist.options import FAULTS, SHORTFALLS
from mlappraise.comments.proposing import proposed_comments
from mlappraise.rendering.letter.compose import to_authors, to_editor
from mlappraise.rendering.letter.formats import plain_text
from mlappraise.rendering.report.page import render_report
from mlappraise.study.reading import build_study
from support import run

INSTRUMENTS = ("probast-ai", "probast", "leakage", "tripod-ai", "quadas-2", "metrics")
CORE = load_checklist("core")
SEEDS = range(40)
NOTE = re.compile(r"zqnote\d+x")


def random_study(seed):
    rng = random.Random(seed)
    numbers = iter(range(10_000))

    def answers(checklist, share):
        given = {}
        for item in load_checklist(checklist).items:
            if rng.random() < share and not item.condition:
                given[item.id] = {"answer": rng.choice(item.options).word, "private": "zqprivate"}
                given[item.id]["because"] = [reason.id for reason in item.reasons if rng.random() < 0.3]
                if rng.random() < 0.4:
                    shape = rng.choice(["{}", "Please see {}.", "It is {}. See above.", "Why {}?"])
                    given[item.id]["note"] = shape.format(f"zqnote{next(numbers)}x")
        return given

    def result(model, sample, validation):
        rates = {
            name: f"{rng.uniform(0.5, 0.99):.2f}" for name in ("auc", "sensitivity", "specificity", "ppv")
        }
        kept = dict(rng.sample(sorted(rates.items()), rng.randint(1, 4)))
        return {"model": model, "sample": sample, "validation": validation, **kept}

    def sample(name, **more):
        n = rng.choice([40, 300, 5000])
        return {
            "name": name,
            "n": str(n),
            "events": str(rng.randint(5, n // 2)),
            "subjects": str(n - 5),
            **more,
        }

    return {
        "title": "A study",
        "design": {"distilled_sample": rng.choice(["yes", "no"]), "shared_method": rng.choice(["yes", "no"])},
        "expected": {"prevalence": "1%", "auc": "0.7"},
        "samples": {"zqkey-a": sample("Leeds"), "zqkey-b": sample("York", part_of="zqkey-a")},
        "models": {
            "zqkey-c": {"algorithm": "lasso", "trained_on": "zqkey-a", "candidate_predictors": "90"},
            "zqkey-d": {"name": "Age alone", "baseline": rng.choice(["yes", "no"])},
        },
        "results": [
            result(model, sample, validation)
            for model in ("zqkey-c", "zqkey-d")
            for sample, validation in (("zqkey-a", "cross-validation"), ("zqkey-b", "external"))
            if rng.random() < 0.7
        ],
        "answers": {
            "core": answers("core", rng.choice([0.1, 0.5, 1])),
            **{id: answers(id, 0.4) for id in rng.sample(INSTRUMENTS, 2)},
        },
        "comments": {"private": "zqprivate"},
    }


def appraised(tree):
    return appraise(build_study(copy.deepcopy(tree)))


def letter(appraisal):
    return plain_text(to_authors(appraisal))


@pytest.mark.parametrize("seed", SEEDS)
def test_every_note_on_a_shortfall_is_said_exactly_once_and_no_other(seed):
    appraisal = appraised(random_study(seed))
    states = [state for assessment in appraisal.assessments.values() for state in assessment.items]
    written = {
        word for state in states if state.outcome in SHORTFALLS for word in NOTE.findall(state.note or "")
    }
    assert sorted(NOTE.findall(letter(appraisal))) == sorted(written)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_note_that_was_copied_about_is_said_once_and_goes_when_it_is_deleted(seed):
    rng, tree = random.Random(seed), random_study(seed)
    entries = [entry for group in tree["answers"].values() for entry in group.values()]
    for entry in (holders := rng.sample(entries, 4)):
        entry["note"] = "The zqcopy was made first."
    assert letter(appraised(tree)).count("zqcopy") <= 1
    for entry in holders:
        del entry["note"]
    appraisal = appraised(tree)
    assert "zqcopy" not in letter(appraisal) + plain_text(to_editor(appraisal))


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_is_both_praised_and_blamed_and_nothing_is_said_twice(seed):
    appraisal = appraised(random_study(seed))
    comments, text = proposed_comments(appraisal), letter(appraisal)
    praised = [item for item in CORE.items if item.strength in strengths(appraisal)]
    for item in praised:
        assert all(item.id not in comment.items and comment.heading != item.title for comment in comments)
        assert item.problem not in text
        assert {flag.rule for flag in appraisal.flags if flag.severity != "note"}.isdisjoint(item.rules)
    assert len({comment.id for comment in comments}) == len(comments)
    assert len({(comment.text, *comment.bullets) for comment in comments}) == len(comments)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_ticked_reason_is_said_once_and_only_while_its_answer_is_a_fault(seed):
    tree = random_study(seed)
    appraisal = appraised(tree)
    text = letter(appraisal)
    for state in appraisal.core.items:
        ticked = tree["answers"]["core"].get(state.item.id, {}).get("because", ())
        for reason in (reason for reason in state.item.reasons if reason.problem):
            is_due = reason.id in ticked and state.outcome in FAULTS
            assert text.count(reason.problem.replace("{which}", "")[1:-1]) == is_due, reason.id


@pytest.mark.parametrize("seed", SEEDS)
def test_the_letter_agrees_with_the_verdict(seed):
    appraisal = appraised(random_study(seed))
    comments = proposed_comments(appraisal)
    raised = {item for comment in comments for item in comment.items}
    major = {item for comment in comments if comment.is_major for item in comment.items}
    failed = [state.item for state in appraisal.core.items if state.answer == "no" and not state.is_echo]
    assert {item.id for item in failed} <= raised
    assert {item.id for item in failed if item.critical} <= major
    if appraisal.verdict == "high-concern" or appraisal.numbers == "headline-affected":
        assert comments[0].is_major


@pytest.mark.parametrize("seed", SEEDS)
def test_no_key_or_private_note_is_in_either_letter(seed):
    appraisal = appraised(random_study(seed))
    assert not re.search("zqkey|zqprivate|None", letter(appraisal) + plain_text(to_editor(appraisal)))


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_no_private_note_is_in_the_report_or_the_json(seed):
    appraisal = appraised(random_study(seed))
    assert "zqprivate" not in render_report(appraisal) + json.dumps(summary(appraisal), default=str)


def test_no_private_note_is_exported(tmp_path):
    (folder := tmp_path / "studies").mkdir()
    for seed in range(3):
        tree = random_study(seed)
        tree["results"] = [{"model": "zqkey-c", "sample": "zqkey-a", "auc": f"0.7{seed}"}]
        (folder / f"{seed}.yaml").write_text(json.dumps(tree | {"title": f"Study {seed}"}), encoding="utf-8")
    for command, name in (
        (("batch",), "all.csv"),
        (("batch",), "all.html"),
        (("export", "--to", "metamisc"), "aucs.csv"),
    ):
        assert run(*command, folder, "-o", tmp_path / name).returncode == 0
        assert "zqprivate" not in (tmp_path / name).read_text(encoding="utf-8")
