"""Answers, facts, flags, notes and judgements stay in step as a review is changed."""

import html
import random

import pytest

from mlappraise.base.errors import InputError
from mlappraise.checklist.loading import load_checklist
from mlappraise.cli.wizard.session import Session
from mlappraise.guide.review import Review, edit_for
from mlappraise.guide.walk import Walk
from mlappraise.rendering.report.page import render_report
from mlappraise.settings import DEFAULT_SETTINGS
from mlappraise.study.reading import read_study
from support import run

CORE = load_checklist("core")
NO_LEAKS = {("answers", "core", item.id): "yes" for item in CORE.items if item.critical}
SPLIT = "results: [{validation: split, auc: 0.75}]\n"
TOO_GOOD = "results: [{validation: split, auc: 0.98}]\n"
FEW_EVENTS = """samples: {a: {n: 200, events: 30}}
models: {m: {trained_on: a, candidate_predictors: 40}}
results: [{validation: cross-validation, auc: 0.75}]
"""


@pytest.fixture
def opened(tmp_path):
    def open_with(text="", *checklists):
        (tmp_path / "study.yaml").write_text(f"title: x\n{text}", encoding="utf-8")
        return Review.open(tmp_path / "study.yaml", checklists, DEFAULT_SETTINGS)

    return open_with


def answered(review, id, value, reason=""):
    question = review.questions.get(id) or review.questions[f"answers.core.{id}"]
    return review.save(edit_for(question, value, reason).changes)


def noted(review, id, text, field="note"):
    return review.save(review.questions[id].remarks.change(field, text))


def confirmed(review, id):
    return answered(review, id, review.questions[id].offers[0].value)


def state(review, id):
    _, key, item = id.split(".", 2)
    return review.appraisal.assessments[key].by_id[item]


def rules(review):
    return {flag.rule for flag in review.appraisal.flags}


def documents(review):
    """The letter and the report, as text."""
    letter = " ".join(run("letter", review.file.path).stdout.split())
    return letter, html.unescape(render_report(review.appraisal))


@pytest.mark.parametrize(
    ("word", "verdict", "rating"),
    [
        ("no", "high-concern", "high"),
        ("partly", "some-concern", "some"),
        ("harmless", "low-concern", "low"),
    ],
)
def test_the_verdict_and_the_domain_respect_how_far_a_critical_item_fails(opened, word, verdict, rating):
    review = opened().save(NO_LEAKS)
    for id in ("missing-reported", "missing-handled"):
        review = answered(review, id, "yes")
    appraisal = answered(review, "imputation-after-split", word).appraisal
    assert (appraisal.verdict, appraisal.core.summary()["domains"]["imputation"]) == (verdict, rating)
    assert "imput" in " ".join(appraisal.reasons)


@pytest.mark.parametrize(
    ("item", "fact", "rule"),
    [
        ("realistic-controls", "distilled_sample", "distilled-sample"),
        ("independent-sources", "shared_method", "shared-method"),
    ],
)
def test_a_design_fact_and_its_item_cannot_disagree(opened, item, fact, rule):
    review = opened(f"{TOO_GOOD}design: {{{fact}: yes}}\n")
    assert review.appraisal.verdict == "high-concern"
    review = answered(review, item, "yes")
    assert (review.file.tree["design"][fact], review.appraisal.verdict) == ("no", "incomplete")
    review = answered(noted(review, f"answers.core.{item}", "Kept."), f"design.{fact}", "yes")
    now = review.appraisal.core.by_id[item]
    assert (now.answer, now.note, rule in rules(review)) == ("no", "Kept.", True)

    by_hand = opened(f"{TOO_GOOD}design: {{{fact}: yes}}\nanswers: {{core: {{{item}: yes}}}}\n")
    assert rule not in rules(by_hand)
    assert by_hand.questions[f"design.{fact}"].value == "no"


def test_a_harmless_overlap_keeps_the_fact_and_raises_no_concern(opened):
    review = answered(
        opened(f"{TOO_GOOD}design: {{shared_method: yes}}\n"), "independent-sources", "harmless"
    )
    assert (review.appraisal.study.design.shared_method, review.appraisal.verdict) == ("yes", "incomplete")
    assert "shared-method" not in rules(review)


def test_overruling_a_derived_no_sets_its_flag_aside_until_the_answer_is_cleared(opened):
    review = answered(opened(FEW_EVENTS), "enough-data", "yes")
    assert "few-events" not in rules(review)
    assert 'The answer on "Size of the training sample" is "Yes".' in documents(review)[1]
    assert "few-events" in rules(answered(review, "enough-data", ""))


def test_a_yes_does_not_settle_an_arithmetic_flag(opened):
    review = opened("results: [{validation: split, auc: 0.75, auc_ci: [0.80, 0.90]}]\n")
    assert "ci-excludes-estimate" in rules(answered(review, "intervals", "yes"))


def test_a_validation_in_a_supplement_gives_one_statement_of_evidence(opened):
    review = answered(opened(SPLIT), "external-validation", "yes")
    assert review.appraisal.evidence == "external"
    assert "no-external-validation" not in rules(review)
    assert all("only within its own sample" not in text for text in documents(review))


def test_what_the_reviewer_denies_is_no_external_validation(opened):
    review = opened("results: [{validation: external, auc: 0.75}]\n")
    assert answered(review, "external-validation", "no").appraisal.evidence == "internal"


def test_a_comparators_external_result_does_not_answer_for_the_main_model(opened):
    appraisal = opened(
        "models: {new: {primary: yes}, old: {baseline: yes}}\n"
        "results: [{model: new, validation: split, auc: 0.8, headline: yes},"
        " {model: old, validation: external, auc: 0.7}]\n"
    ).appraisal
    assert (appraisal.evidence, appraisal.core.by_id["external-validation"].answer) == ("internal", "no")


def test_the_authors_paired_test_can_be_entered(opened):
    review = opened(
        "samples: {test: {n: 300, events: 60}}\nmodels: {new: {primary: yes}, old: {baseline: yes}}\n"
        "results: [{model: new, validation: split, auc: 0.80}, {model: old, validation: split, auc: 0.76}]\n"
    )
    assert "no-gain-over-baseline" in rules(review)
    review = answered(review, "readings.0.p_vs_baseline", "0.01")
    assert "no-gain-over-baseline" not in rules(review)
    assert review.questions["readings.0.p_vs_baseline"].value == "0.01"


@pytest.mark.parametrize(("rating", "verdict"), [("high", "high-concern"), ("some", "some-concern")])
def test_a_core_rating_reaches_the_verdict_with_its_reason(opened, rating, verdict):
    review = opened().save(NO_LEAKS)
    assert review.appraisal.verdict == "low-concern"
    appraisal = answered(review, "judgements.core.dataset", rating, "One scanner for each group.").appraisal
    assert appraisal.verdict == verdict
    assert appraisal.reasons == [f'"The data set" was rated {rating} concern: One scanner for each group.']


def test_a_low_rating_does_not_hide_a_critical_failure(opened):
    review = answered(opened(), "split-by-person", "no")
    assert (
        answered(review, "judgements.core.splitting", "low", "No matter.").appraisal.verdict == "high-concern"
    )


@pytest.mark.parametrize("id", ["core.dataset", "probast.analysis", "probast.overall"])
def test_a_rating_before_its_items_is_asked_for_a_reason_and_saved_without_one(opened, id):
    review, (checklist, domain) = opened("", "probast"), id.split(".")
    assert all("Why?" in choice.follow_up for choice in review.questions[f"judgements.{id}"].choices)
    rated = answered(review, f"judgements.{id}", "low")
    assert rated.file.tree["judgements"] == {checklist: {domain: "low"}}


@pytest.mark.parametrize("domain", ["analysis", "overall"])
def test_a_rating_that_overrules_the_answers_needs_its_reason(opened, domain):
    review = opened("answers: {probast: {'4.1': no}}", "probast")
    with pytest.raises(InputError, match="Why"):
        answered(review, f"judgements.probast.{domain}", "low")


def test_the_wizard_saves_a_rating_before_it_asks_why(opened):
    id, session = "judgements.probast.analysis", Session(Walk(opened("", "probast")))

    def rate_high():
        session.walk.go_to(id)
        session.choose("h")
        assert "Why?" in session.prompt.label
        return read_study(session.walk.review.file.path).judgements["probast"]["analysis"]

    assert rate_high().rating == "high"
    session.enter("")
    assert not session.prompt
    assert session.question.id != id
    assert rate_high().reason is None
    session.enter("Few events.")
    assert rate_high().reason == session.prefilled == "Few events."


LEAK, CORE_LEAK, NOTE = "answers.probast-ai.eval-4.5", "answers.core.split-by-person", "Slices were shuffled."


def test_a_confirmed_proposal_takes_no_note_and_follows_its_source(opened):
    review = noted(answered(opened(SPLIT, "probast-ai"), CORE_LEAK, "no"), CORE_LEAK, NOTE)
    review = confirmed(review, LEAK)
    assert (state(review, LEAK).answer, review.file.text.count(NOTE)) == ("no", 1)
    reopened = answered(review, CORE_LEAK, "yes")
    assert reopened.questions[LEAK].is_open
    assert "what it rested on has changed" in reopened.questions[LEAK].hint
    assert state(answered(reopened, CORE_LEAK, "no"), LEAK).answer == "no"


@pytest.mark.parametrize("word", ["yes", "no", "harmless"])
def test_a_note_reaches_the_authors_on_a_shortfall_and_a_private_one_nobody(opened, word):
    review = noted(
        noted(answered(opened(SPLIT), CORE_LEAK, word), CORE_LEAK, NOTE), CORE_LEAK, "Ask Sam.", "private"
    )
    assert review.questions[CORE_LEAK].remarks.private == "Ask Sam."
    counts = [(text.count(NOTE), "Ask Sam" in text) for text in documents(review)]
    assert counts == [(int(word == "no"), False), (1, False)]
    assert "Ask Sam" not in run("check", review.file.path, "--format", "json").stdout
    assert answered(review, CORE_LEAK, "").questions[CORE_LEAK].remarks.private == "Ask Sam."


def test_healthy_controls_that_an_earlier_draft_noticed_stand_at_the_design_question(opened):
    review = opened(
        "suggested: {hints: [{question: Healthy, quote: 40 volunteers, item: realistic-controls}]}"
    )
    assert [hint.quote for hint in review.questions["design.distilled_sample"].hints] == ["40 volunteers"]


def test_an_answer_of_ones_own_is_never_reopened(opened):
    review = answered(answered(opened(SPLIT, "probast-ai"), CORE_LEAK, "no"), LEAK, "probably-no")
    assert state(answered(review, CORE_LEAK, "yes"), LEAK).answer == "probably-no"


def test_dismissing_a_flag_reopens_the_proposals_that_rested_on_it(opened):
    ids = ["answers.probast-ai.dev-4.1", "answers.probast.4.1"]
    review = opened(FEW_EVENTS, "probast-ai", "probast")
    for id in ids:
        review = confirmed(review, id)
    assert [state(review, id).outcome for id in ids] == ["fail", "fail"]
    flag = next(id for id in review.questions if id.startswith("flags.") and id.endswith("few-events"))
    review = answered(review, flag, "dismiss", "The model was pretrained.")
    assert [state(review, id).outcome for id in ids] == ["unanswered", "unanswered"]


def test_what_rested_on_a_reopened_answer_is_reopened_too(opened):
    first, second = "answers.probast-ai.dev-3.4", "answers.probast-ai.eval-3.4"
    review = opened(
        "answers:\n  probast: {'3.6': yes}\n  probast-ai:\n"
        "    dev-3.4: {answer: no, basis: probast/3.6 is no}\n"
        "    eval-3.4: {answer: no, basis: probast-ai/dev-3.4 is no}\n"
    )
    assert [state(review, id).answer for id in (first, second)] == [None, None]


COPIED = f"""{SPLIT}answers:
  core:
    split-by-person: {{answer: no, note: {NOTE}}}
    tuning-after-split: {{answer: no, note: C was chosen on the test set.}}
    sites: {{answer: no, note: Unclear}}
    portable: {{answer: no, note: Unclear}}
  probast-ai:
    eval-4.5: {{answer: no, note: {NOTE} C was chosen on the test set. Both matter.}}
"""


def test_a_note_that_an_earlier_release_copied_stands_once(opened):
    review = opened(COPIED)
    assert state(review, LEAK).note == "Both matter."
    assert state(review, "answers.core.portable").note == "Unclear"
    assert [text.count(NOTE) for text in documents(review)] == [1, 1]


def test_so_does_one_that_came_by_a_link_that_is_gone(opened):
    given = "{answer: no, note: Only the AUC has one.}"
    review = opened(f"answers: {{core: {{intervals: {given}}}, metrics: {{'21': {given}}}}}")
    assert state(review, "answers.metrics.21").note is None


@pytest.mark.parametrize("new", ["", "Patients were not kept apart."])
def test_such_a_copy_follows_its_original(opened, new):
    review = noted(opened(COPIED), CORE_LEAK, new)
    assert NOTE not in review.file.text
    assert (state(review, LEAK).answer, state(review, LEAK).note) == ("no", "Both matter.")
    assert state(answered(review, CORE_LEAK, "yes"), LEAK).answer is None


@pytest.mark.parametrize("seed", range(3))
def test_confirming_every_proposal_repeats_no_note_and_reopens_nothing(opened, seed):
    chance = random.Random(seed)
    review = opened(FEW_EVENTS, "probast", "probast-ai", "tripod-ai", "leakage").save(
        {
            ("answers", "core", item.id): {"answer": chance.choice(item.options).word, "note": f"Note {at}."}
            for at, item in enumerate(CORE.items)
        }
    )
    for _ in range(3):
        offered = [question for question in review.questions.values() if question.proposal]
        edits = (question.answer(question.proposal.value, "") for question in offered)
        review = review.save({key: value for edit in edits for key, value in edit.changes.items()})
    states = [state for assessment in review.appraisal.assessments.values() for state in assessment.items]
    assert review.file.text.count("basis:") > 10
    assert sum(bool(state.note) for state in states) == len(CORE.items) == review.file.text.count("Note ")
    assert [state.item.id for state in states if state.is_reopened] == []
