import random
from unittest.mock import Mock

import pytest

from mlappraise.base.errors import InputError
from mlappraise.guide import review
from mlappraise.guide.paper import UNTITLED
from mlappraise.guide.pasting import adding_results
from mlappraise.guide.review import Review
from mlappraise.guide.walk import Walk
from mlappraise.settings import DEFAULT_SETTINGS
from support import EXAMPLES


@pytest.fixture
def start(tmp_path):
    def start(text=f"title: {UNTITLED}\n", **options):
        if text:
            (tmp_path / "study.yaml").write_text(text, encoding="utf-8")
        return Walk(Review.open(tmp_path / "study.yaml", (), DEFAULT_SETTINGS), **options)

    return start


def answer(walk, id, value, follow_up=""):
    walk.answer(walk.review.questions[id], value, follow_up)
    return walk.review.appraisal.study


def go_through(walk, answers):
    """Gives these answers, skips the rest, and returns what was asked."""
    asked = []
    while question := walk.current:
        asked.append(question)
        if question.id in answers:
            walk.answer(question, *answers[question.id].split("|"))
        else:
            walk.skip(question)
    return asked


HEADLINE = {"card.validation": "split", "card.scores": ".8", "card.n": "200"}


def test_facts_come_first_and_the_expected_auc_before_the_reported_one(start):
    ids = [question.id for question in go_through(start(), HEADLINE)]
    assert (
        ids.index("expected.auc") < ids.index("card.scores") < ids.index("short.answers.core.clinical-need")
    )


def test_what_is_derived_is_not_asked(start):
    shown = go_through(start(), HEADLINE | {"design.distilled_sample": "no"})
    ids = [question.id for question in shown if question.is_open]
    assert {"short.answers.core.realistic-controls", "short.answers.core.external-validation"}.isdisjoint(ids)
    assert "short.answers.core.representative" in ids


def test_the_quick_pass_is_short_and_has_every_critical_item(start):
    walk = start(quick=True)
    critical = {
        f"short.answers.core.{item.id}"
        for item in walk.review.appraisal.core.checklist.items
        if item.critical
    }
    asked = go_through(walk, HEADLINE | {"design.distilled_sample": "no"})
    numbers = [each for each in asked if not each.choices and each.id != "title"]
    assert len(asked) - len(numbers) <= 15
    assert critical <= {each.id for each in asked}
    assert {"card.scores", "card.events"} <= {each.id for each in numbers}


def test_a_flag_shows_the_moment_its_number_is_in(start):
    walk = start()
    answer(walk, "card.validation", "external")
    answer(walk, "card.scores", "0.97 (0.95 to 0.99)")
    assert [flag.rule for flag in walk.new_flags] == ["auc-too-good"]


def test_a_new_walk_resumes_after_skipped_questions(start):
    walk = start()
    walk.answer(walk.current, "A study")
    for _ in range(2):
        walk.skip(walk.current)
    assert start(None).current.id == walk.current.id == "card.task"


@pytest.mark.parametrize("text", ["title: x\n", "title: x\nresume_at: year\n"])
def test_looking_through_a_file_does_not_change_it(start, text):
    walk = start(text)
    walk.skip(walk.current)
    walk.back(walk.current)
    walk.answer(walk.review.questions["claims.more"], "no")
    while walk.current:
        walk.skip(walk.current)
    assert walk.review.file.path.read_text() == text


def test_an_answer_is_appraised_once_and_a_move_not_at_all(start, monkeypatch):
    walk = start()
    monkeypatch.setattr(review, "appraise_checked", counting := Mock(wraps=review.appraise_checked))
    walk.answer(walk.current, "A study")
    walk.skip(walk.current)
    assert counting.call_count == 1


def test_adding_a_sample_or_model_leaves_earlier_results_theirs(start):
    walk = start("title: x\nsamples: {only: {n: 90}}\nmodels: {m: {}}\nresults: [{auc: .7}]\n")
    answer(walk, "results.more", "new", "Random forest")
    study = answer(walk, "results.1.sample", "new", "40")
    assert [(each.model, each.sample) for each in study.results] == [("m", "only"), ("random-forest", "all")]


def test_a_note_survives_a_change_of_answer(start):
    walk, id = start(), "answers.core.calibration"
    answer(walk, id, "no")
    walk.remark(walk.review.questions[id], "note", "No plot, #3: none")
    saved = answer(walk, id, "not-reported").answers["core"]["calibration"]
    assert (saved.answer, saved.note) == ("not-reported", "No plot, #3: none")


def test_other_numbers_are_typed_as_pairs_and_can_be_taken_back(start):
    walk = start("title: x\nresults: [{auc: .7}]\n")
    (result,) = answer(walk, "results.0.other", "F1 0,71 (0.6 to 0.8), TP=21; calibration slope 0.9").results
    assert (result.tp, result.metrics["f1"].ci[0].value, result.metrics["calibration_slope"].value.value) == (
        21,
        0.6,
        0.9,
    )
    (result,) = answer(walk, "results.0.other", "tp 21").results
    assert (result.tp, list(result.metrics)) == (21, ["auc"])


def test_a_dismissal_needs_a_reason_and_can_be_undone(start):
    walk, id = start("title: x\ndesign: {shared_method: yes}\n"), "flags.0.shared-method"
    with pytest.raises(InputError, match="Why"):
        answer(walk, id, "dismiss")
    answer(walk, id, "dismiss", "It is the task.")
    assert not walk.review.appraisal.flags
    assert not answer(walk, id, "keep").dismissed


SITES = [
    {"sample": "Training set", "validation": "apparent", "auc": ".9"},
    {"sample": "Hospital A", "validation": "external", "auc": ".8"},
    {"sample": "Hospital B", "validation": "external", "auc": ".7"},
]


def test_pasted_results_keep_the_names_of_samples_that_were_tested_alike(start):
    review = start("title: x").review
    study = review.save(adding_results(review.file.tree, SITES).changes).appraisal.study
    assert [result.label for result in study.results] == [None, "Hospital A", "Hospital B"]


def test_a_table_can_be_pasted_beside_models_that_have_nothing_but_a_name(start):
    review = start("title: x\nmodels:\n  lasso:\n  forest:\nresults: [{model: lasso, auc: 0.70}]").review
    pasted = [{"model": "SVM", "auc": "0.80"}, {"model": "Forest", "auc": "0.75"}]
    study = review.save(adding_results(review.file.tree, pasted).changes).appraisal.study
    assert [result.model for result in study.results] == ["lasso", "svm", "forest"]


def test_a_consensus_file_asks_only_what_is_disputed(start):
    walk = start("""title: x
disputed:
  - key: [answers, core, calibration]
    votes: [{rater: A, value: yes}, {rater: B, value: no, note: No plot.}]
  - {key: [samples, test, n], votes: [{rater: A, value: 100}, {rater: B, value: 110}]}
""")
    asked = go_through(
        walk, {"disputed.answers.core.calibration": "no", "disputed.samples.test.n": "other:|105"}
    )
    study = walk.review.appraisal.study
    assert (len(asked), study.disputed, study.samples["test"].n) == (2, (), 105)
    assert study.answers["core"]["calibration"].note == "No plot."


def test_an_edit_made_meanwhile_is_kept(start):
    walk = start()
    walk.review.file.path.write_text("title: Edited by hand\n")
    with pytest.raises(InputError, match="changed elsewhere"):
        answer(walk, "year", "2020")
    study = answer(walk, "year", "2020")
    assert (study.title, study.year) == ("Edited by hand", "2020")


@pytest.mark.parametrize("example", [None, "invented-too-good.yaml"])
def test_any_keys_leave_a_file_that_opens(start, example):
    rng = random.Random(9)
    walk = start((EXAMPLES / example).read_text(encoding="utf-8")) if example else start()
    texts = ["", "0.8", "87%", "120", "30", "yes", "a, b: #c", "F1 .5", "1.5", "0.7 (SE 0.1)", "-1"]
    saved = 0
    for _ in range(150):
        questions = [
            each for each in walk.questions if not each.id.startswith("answers") or rng.random() < 0.1
        ]
        question = walk.current if walk.current and rng.random() < 0.7 else rng.choice(questions)
        value = rng.choice([each.value for each in question.choices] or texts)
        try:
            walk.answer(question, value, rng.choice(texts))
            saved += 1
        except InputError as error:
            assert "cannot be edited safely" not in str(error)
    assert saved > 50
    assert start(None).review.file.text == walk.review.file.text


def test_back_returns_to_the_question_just_answered_and_not_to_a_rating(start):
    walk = start()
    answer(walk, "answers.core.use-in-practice", "no")
    walk.back(walk.current)
    assert walk.current.id == "answers.core.use-in-practice"


def test_after_a_jump_a_size_just_typed_is_not_asked_again(start):
    walk = start("title: x\nresults: [{auc: .7, validation: split}]\n")
    walk.go_to("results.0.sample")
    walk.answer(walk.current, "new", "188")
    assert walk.current.id == "samples.test.events"


def test_choosing_a_sample_replaces_the_count_that_came_with_a_result(start):
    walk = start("title: x\nsamples: {a: {n: 90}, b: {}}\nresults: [{sample: not-stated, n: 300, auc: .7}]\n")
    answer(walk, "results.0.sample", "sample:a")
    assert walk.review.appraisal.headline.n == 90


@pytest.mark.parametrize("main", ["{primary: yes}", "{algorithm: support vector machine}"])
def test_the_first_drafted_result_joins_the_main_model(start, main):
    draft = "{quote: q, values: {model: SVM, auc: .7}}"
    walk = start(f"title: x\nmodels: {{main: {main}}}\nsuggested: {{results: [{draft}]}}\n")
    assert list(answer(walk, "card", "accept").models) == ["main"]


def test_a_result_that_fits_shows_its_table_and_the_ppv_that_was_left_out(start):
    walk = start("title: x\nresults: [{validation: split, n: 100, events: 20, sensitivity: .800}]\n")
    answer(walk, "results.0.specificity", ".900")
    implied = walk.implied_by(walk.review.questions["results.0.specificity"])
    assert "16 true positives, 8 false positives" in implied
    assert "PPV 0.667" in implied
