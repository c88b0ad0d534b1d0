"""Ticked reasons, which make a comment particular, and the lists that keep a letter short."""

import pytest
from letter.test_sendable_letters import SPLIT, appraised, comments, letter

from mlappraise.base.errors import InputError
from mlappraise.comments.arranging import arranged_letter
from mlappraise.comments.editing import Operation, operation_changes, operations_for, rewording_changes
from mlappraise.guide.review import Review
from mlappraise.rendering.report.page import render_report
from mlappraise.settings import DEFAULT_SETTINGS

GAPS = "calibration: no, subgroups: no, intervals: no"


@pytest.fixture
def review(tmp_path):
    (path := tmp_path / "study.yaml").write_text(f"title: A\n{SPLIT}answers: {{core: {{{GAPS}}}}}\n")
    return Review.open(path, (), DEFAULT_SETTINGS)


def ids(review):
    return [comment.id for comment in arranged_letter(review.appraisal).numbered]


def do(review, id, operation):
    return review.save(operation_changes(arranged_letter(review.appraisal), id, operation))


def test_a_reason_takes_the_place_of_the_stock_sentence():
    text = comments(SPLIT, "test-data-untouched: {answer: no, because: cut-off}")[
        "item-test-data-untouched"
    ].text
    assert "A cut-off was chosen" in text
    assert "scaling" not in text


def test_reasons_that_are_names_make_one_sentence():
    text = letter(SPLIT, "confounders: {answer: partly, because: [Sex, age]}")
    assert "without the outcome, such as age and sex." in text


@pytest.mark.parametrize(("answer", "is_doubt"), [("no", False), ("partly", True)])
def test_a_reason_for_partly_is_put_as_a_doubt(answer, is_doubt):
    text = letter(SPLIT, f"outcome-not-in-predictors: {{answer: {answer}, because: afterwards}}")
    assert ("It seems that some of the predictors were recorded" in text) == is_doubt


def test_reasons_with_one_remedy_ask_for_it_once():
    text = letter(SPLIT, "selection-method: {answer: no, because: [one-by-one, stepwise, categorised]}")
    assert text.count("penalised method") == 1


def test_an_unclear_comparison_group_is_a_major_comment_of_its_own():
    assert comments(f"{SPLIT}design: {{distilled_sample: unclear}}\n")["item-realistic-controls"].is_major


def test_a_quotation_stands_with_its_page_in_the_letter_and_the_report():
    answer = "conclusions-supported: {answer: no, because: use, quotes: {text: It is ready., where: p. 9}}"
    assert 'has not been shown. The manuscript says: "It is ready" (p. 9).' in letter(SPLIT, answer)
    assert "It is ready&#34; (p. 9)" in render_report(appraised(SPLIT, answer))


def test_reasons_and_quotations_say_nothing_once_the_answer_is_yes():
    answer = "conclusions-supported: {answer: yes, because: use, quotes: It is ready.}"
    for text in (letter(SPLIT, answer), render_report(appraised(SPLIT, answer))):
        assert "It is ready" not in text
        assert "claim a use" not in text


def test_predictors_that_come_too_late_are_a_major_point():
    found = [
        comments(SPLIT, f"prediction-moment: {{answer: no, because: {id}}}") for id in ("horizon", "too-late")
    ]
    assert [one["item-prediction-moment"].is_major for one in found] == [False, True]


def test_an_unknown_reason_is_refused_with_the_known_ones(review):
    with pytest.raises(InputError, match=r"(?s)not a reason.*age, sex"):
        review.save({("answers", "core", "confounders"): {"answer": "no", "because": ["height"]}})


def test_leaks_are_one_comment_with_one_request():
    text = letter(SPLIT, "tuning-after-split: no, imputation-after-split: no, selection-after-split: no")
    comment = text.partition("1. ")[2].partition("\n2. ")[0]
    assert (comment.count("\n- "), comment.count("Please"), comment.count("AUC of 0.78")) == (3, 1, 1)


@pytest.mark.parametrize("other", ["selection-after-split: partly", "test-data-untouched: no"])
def test_a_partial_leak_or_a_cut_off_is_not_said_to_inflate_the_auc(other):
    text = letter(SPLIT, f"tuning-after-split: partly, {other}")
    assert "0.78" not in text.partition("1. ")[2]


def test_a_leak_that_is_only_asked_about_is_not_listed_as_a_fact():
    text = letter(SPLIT, "tuning-after-split: not-reported, selection-after-split: not-reported")
    assert "were not kept" not in text


def test_a_list_is_split_up_and_put_together_again(review):
    before = ids(review)
    assert "further-analyses" in before
    split = do(review, "further-analyses", Operation.SPLIT)
    assert set(ids(split)) - set(before) == {"item-calibration", "item-subgroups", "item-intervals"}
    promoted = do(split, "item-calibration", Operation.PROMOTE)
    joined = do(promoted, "item-subgroups", Operation.JOIN)
    assert ids(joined) == ["item-calibration", *before]
    assert "calibration" not in arranged_letter(joined.appraisal).points["further-analyses"].text


def test_a_dropped_list_does_not_come_back_as_its_last_member(review):
    review = do(review, "further-analyses", Operation.DROP)
    review = review.save({("answers", "core", id): "yes" for id in ("subgroups", "intervals")})
    arranged = arranged_letter(review.appraisal)
    assert "item-calibration" not in arranged.points
    assert [point.id for point in arranged.to_look_at] == ["further-analyses"]


def test_a_reworded_list_cannot_be_split_which_would_lose_the_words(review):
    review = review.save(
        rewording_changes(arranged_letter(review.appraisal), "further-analyses", "text", "Mine.")
    )
    arranged = arranged_letter(review.appraisal)
    assert Operation.SPLIT not in operations_for(arranged, arranged.points["further-analyses"])


def test_a_doubt_about_confounding_claims_no_difference():
    for answer in ("no", "partly"):
        text = comments(SPLIT, f"confounders: {{answer: {answer}, because: age}}")["item-confounders"].text
        assert text.startswith("The model may owe")


def test_a_request_follows_its_problem_and_not_the_quotation():
    answer = "outcome-not-in-predictors: {answer: no, because: defines, quotes: Lithium was a predictor.}"
    text = comments(SPLIT, answer)["item-outcome-not-in-predictors"].text
    assert text.index("Lithium") < text.index("At least one predictor") < text.index("without any such")


def test_a_surprising_result_is_called_so_once():
    text = letter(f"{SPLIT}expected: {{auc: 0.55}}\n", "believable: {answer: no, because: too-high}")
    assert "far above the 0.55" in text
    assert "surprisingly high" not in text


def test_predictive_values_are_asked_for_once():
    study = "results: [{sensitivity: 0.8, specificity: 0.8, n: 400, events: 200, validation: split}]\n"
    study += "expected: {prevalence: 5%}\n"
    found = comments(study, "representative: {answer: no, because: enriched}")
    assert [id for id, comment in found.items() if "predictive values" in comment.text] == [
        "item-representative"
    ]
    assert "5%" in found["item-representative"].text


def test_a_leaky_and_unsound_selection_is_one_comment():
    found = comments(SPLIT, "selection-after-split: no, selection-method: no")
    assert "item-selection-method" not in found
    assert "also favours chance findings" in found["item-selection-after-split"].text


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (
            "prediction-moment: {answer: no, because: after-start, which: {after-start: day 3 lactate.}}",
            "information used (day 3 lactate) appears to become known",
        ),
        (
            "conclusions-supported: {answer: no, because: [use, reach], which: {use: triage}}",
            "has not been shown (triage) and reach beyond",
        ),
        (
            "prediction-moment: {answer: no, because: horizon, which: {after-start: lactate}}",
            "how far ahead the model looks, and",
        ),
    ],
)
def test_a_reason_names_what_it_means_only_while_it_is_ticked(answer, said):
    text = letter(SPLIT, answer)
    assert said in text
    assert text.count("lactate") == said.count("lactate")


def test_each_reason_that_asks_which_has_one_place_for_the_answer():
    for state in appraised(SPLIT).core.items:
        for reason in state.item.reasons:
            assert reason.problem.count("{which}") == bool(reason.which and reason.problem), reason.id


def test_a_doubt_asks_for_a_remedy_only_if_it_is_founded():
    text = letter(SPLIT, "tuning-after-split: {answer: partly, because: winner}")
    assert "If so, please choose the model within the training data" in text


def test_a_list_of_doubts_accuses_nobody():
    text = letter(SPLIT, "tuning-after-split: partly, selection-after-split: not-reported")
    assert "I am not sure that" in text
    assert "were not kept" not in text


def test_what_a_paper_states_outright_is_not_hedged():
    assert "It seems" not in letter(SPLIT, "missing-handled: {answer: partly, because: constant}")


@pytest.mark.parametrize(
    ("because", "is_major"), [("unaccounted", False), ("[unaccounted, hindsight]", True)]
)
def test_a_gap_in_the_account_of_exclusions_is_minor(because, is_major):
    found = comments(SPLIT, f"eligibility: {{answer: no, because: {because}}}")
    assert found["item-eligibility"].is_major == is_major


def test_silence_on_imputation_alone_is_minor():
    assert not comments(SPLIT, "imputation-after-split: not-reported")["unreported-separation"].is_major


def test_a_comment_that_outlasts_its_answer_still_bars_the_praise():
    kept = f"{SPLIT}comments: {{edits: {{item-representative: {{text: Only volunteers were studied.}}}}}}\n"
    assert "The sample reflects" in letter(SPLIT, "representative: yes")
    assert "The sample reflects" not in letter(kept, "representative: yes")
