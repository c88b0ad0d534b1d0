"""What would stop a reviewer from sending a letter: untruths, repetition and a wrong order."""

import pytest

from mlappraise.appraisal.appraise import appraise
from mlappraise.checklist.loading import load_checklist
from mlappraise.comments.phrases import cited, within_sentence
from mlappraise.comments.proposing import proposed_comments
from mlappraise.comments.strengths import praised_items
from mlappraise.comments.summary import proposed_summary
from mlappraise.rendering.letter.compose import to_authors
from mlappraise.rendering.letter.formats import plain_text
from support import study_from

SPLIT = "results: [{auc: 0.78, n: 900, events: 200, validation: split}]\n"
BAD_LIMIT = "results: [{auc: 0.84, auc_ci: [0.812, 8.71], n: 900, events: 200, validation: split}]\n"


def appraised(text="", answers=""):
    return appraise(study_from(f"{text}answers: {{core: {{{answers}}}}}\n"))


def comments(text="", answers=""):
    return {comment.id: comment for comment in proposed_comments(appraised(text, answers))}


def strengths(appraisal):
    return [item.strength for item in praised_items(appraisal, proposed_comments(appraisal))]


def letter(text="", answers=""):
    return plain_text(to_authors(appraised(text, answers)))


def finding(name, message, *quotes, rule="fraction-mismatch", more="severity: concern, consequence: result"):
    places = ", ".join(f'{{quote: "{quote}", page: {page}}}' for page, quote in enumerate(quotes, 1))
    return (
        f'  {name}: {{decision: confirmed, rule: {rule}, message: "{message}", {more}, places: [{places}]}}\n'
    )


def question(item, quote):
    more = f"severity: note, consequence: result, item: {item}"
    return "findings:\n" + finding("q", "Was it?", quote, rule="step-before-split", more=more)


def models(*results):
    names = "models: {a: {algorithm: Random forest, primary: yes}, b: {algorithm: Cox model}}\n"
    return names + "results:\n" + "".join(f"  - {{{result}, where: Table 2}}\n" for result in results)


def test_intervals_that_are_partly_right_are_not_called_missing():
    study = "results: [{auc: 0.71 (0.71-0.71), validation: split}]\n"
    text = comments(study, "intervals: partly")["item-intervals"].text
    assert "0.71 to 0.71" in text
    assert "Only some" not in text


@pytest.mark.parametrize(
    ("study", "answers", "is_estimated"),
    [(SPLIT, "", True), (BAD_LIMIT, "", False), (SPLIT, ", repeated-predictions: no", False)],
)
def test_no_interval_is_estimated_beside_a_printed_one_or_for_repeated_scores(study, answers, is_estimated):
    assert ("I estimate" in letter(study, f"intervals: partly{answers}")) == is_estimated


@pytest.mark.parametrize(("answer", "is_said"), [("no", True), ("yes", True), ("not-applicable", False)])
def test_the_summary_says_when_people_are_scored_repeatedly(answer, is_said):
    assert ("repeatedly" in proposed_summary(appraised(SPLIT, f"repeated-predictions: {answer}"))) == is_said


def test_an_impossible_limit_is_one_minor_comment_and_an_impossible_estimate_a_major_one():
    found = finding("x", "8.71 is over 1.", "AUC 0.84 (0.812-8.71)", rule="impossible-limit")
    (comment,) = (one for one in comments(f"{BAD_LIMIT}findings:\n{found}").values() if "8.71" in one.text)
    assert not comment.is_major
    assert comments("results: [{auc: 140%, sensitivity: 0.8}]\n")["rule-out-of-range"].is_major


def test_doubts_about_counts_are_one_list_without_scraps_of_sentences():
    found = finding("a", "30/90 is 33%, not 43%.", "aged 61; 30 (43%) of 90", "aged 61; 30 (43%) of 90")
    found += finding("b", "8/10 is 80%, not 60%.", "8 (60%)")
    (comment,) = comments(f"findings:\n{found}").values()
    assert len(comment.bullets) == 2
    assert "Pages 1 and 2: 30/90 is 33%, not 43%." in comment.bullets


@pytest.mark.parametrize(
    ("name", "values", "bearing", "is_major"),
    [
        ("sensitivity", ("0.96", "0.91"), "headline", True),
        ("AUC", ("0.87", "0.78"), "result", True),
        ("AUC", ("0.67", "0.76"), "result", False),
        ("AUC", ("0.78", "0.79"), "trivial", False),
        ("odds ratio", ("1.28", "1.82"), "headline", False),
    ],
)
def test_two_values_are_a_major_comment_if_they_are_the_main_results(name, values, bearing, is_major):
    message = f"The {name} is {values[0]} in the abstract, but {values[1]} in Table 2"
    quotes, more = (
        (f"its {name} of {value}" for value in values),
        f"severity: concern, consequence: {bearing}",
    )
    found = finding("a", f"{message}.", *quotes, rule="printed-twice", more=more)
    (comment,) = (one for one in comments(f"{SPLIT}findings:\n{found}").values() if "Table 2" in one.text)
    assert (comment.text, comment.is_major) == (f"{message} (see pages 1 and 2).", is_major)
    assert not comment.working


def test_overlap_and_a_shared_source_are_one_comment():
    found = comments("design: {shared_method: yes}\n", "outcome-not-in-predictors: partly")
    assert ["same source" in comment.text for comment in found.values()] == [True]


def test_a_known_fault_comes_before_a_silence_unless_the_text_points_to_a_leak():
    answers = "confounders: no, selection-after-split: not-reported"
    assert next(iter(comments("", answers))) == "item-confounders"
    assert next(iter(comments(question("selection-after-split", "We chose ten."), answers))) == (
        "unreported-separation"
    )


def test_only_the_step_in_doubt_is_doubted():
    (comment,) = comments("", "tuning-after-split: not-reported").values()
    assert ("part in tuning." in comment.text, "outcome" in comment.text) == (True, False)


def test_a_long_passage_is_cited_and_a_page_is_given_once():
    answers = "selection-after-split: {answer: no, where: 1}"
    short, long = (letter(question("selection-after-split", "word " * n), answers) for n in (5, 50))
    assert ("word" in short, "word" in long) == (True, False)
    assert short.count("p. 1") == long.count("p. 1") == 1


def test_external_validation_is_major_when_the_conclusions_overreach():
    answers = ("yes", "no", "{answer: no, because: causes}", "{answer: partly, because: reach}")
    found = [comments(SPLIT, f"conclusions-supported: {answer}") for answer in answers]
    assert [one["item-external-validation"].is_major for one in found] == [False, True, False, True]


def test_a_high_result_that_the_reviewer_believes_draws_no_comment():
    study = "expected: {auc: 0.70}\nresults: [{auc: 0.93, n: 900, events: 300, validation: external}]\n"
    assert comments(study, "")["item-believable"].is_major
    assert "item-believable" not in comments(study, "believable: yes")


def test_an_outcome_of_unknown_reliability_has_its_own_comment():
    assert list(comments("", "reference-reliable: not-reported")) == ["item-reference-reliable"]


@pytest.mark.parametrize(
    ("main", "rival", "is_raised"),
    [
        ("", "auc: 0.79, validation: split", True),
        ("", "auc: 0.79, validation: split, sample: not-stated", True),
        ("", "auc: 0.74, validation: split", False),
        ("", "auc: 0.79, validation: apparent", False),
        ("", "auc: 0.79, validation: split, outcome: death", False),
        (", p_vs_baseline: 0.01", "auc: 0.79, validation: split", False),
    ],
)
def test_a_close_rival_on_the_same_test_needs_a_paired_comparison(main, rival, is_raised):
    study = models(f"model: a, auc: 0.81, validation: split, headline: yes{main}", f"model: b, {rival}")
    assert ("close to the 0.79 for the Cox model" in letter(study)) == is_raised


def test_the_summary_names_the_rivals_as_a_sentence_would():
    study = models("model: a, auc: 0.81, validation: split", "model: b, auc: 0.70, validation: split")
    assert proposed_summary(appraised(study)) == (
        "The manuscript reports on a model, using a random forest. I take the main result to be an AUC of "
        "0.81 in the test set. This compares with 0.70 for the Cox model."
    )
    assert within_sentence("Glasgow Coma Scale") == "Glasgow Coma Scale"


def test_an_unlike_sample_is_told_what_depends_on_its_prevalence():
    study = "results: [{auc: 0.8, auprc: 0.70, n: 400, events: 160, validation: split}]\n"
    assert "as common as it is here (160 of 400)" in letter(study, "representative: no")


def test_terms_of_access_that_were_given_are_not_asked_for():
    assert "Please say" not in letter("", "data-available: partly")
    assert "Please make the data available" in letter("", "data-available: not-reported")


@pytest.mark.parametrize(
    ("result", "item"),
    [
        ("n: 160, events: 60, validation: split", "enough-test-data"),
        ("n: 900, events: 300, validation: apparent", "enough-test-data"),
        ("n: 900, events: 300, validation: apparent", "tuning-after-split"),
    ],
)
def test_a_yes_that_the_results_belie_is_not_praised(result, item):
    assert strengths(appraised("", f"{item}: yes"))
    assert not strengths(appraised(f"results: [{{auc: 0.8, {result}}}]\n", f"{item}: yes"))


def test_what_most_papers_do_is_not_praised_in_the_letter():
    assert "STRENGTHS" not in letter("", "same-moment: yes, prediction-moment: yes, data-available: yes")


def test_many_unreported_details_are_gathered_by_subject():
    items = [item.id for item in load_checklist("core").items if item.option("not-reported")]
    bullets = comments("", ", ".join(f"{id}: not-reported" for id in items))["unreported-details"].bullets
    (missing,) = (bullet for bullet in bullets if "missing" in bullet)
    assert missing.count("Please") == 2


def test_a_page_joins_the_figure_that_a_note_names():
    assert cited("Chosen on the test set (Figure 2).", ["5"]) == "Chosen on the test set (Figure 2, p. 5)."


@pytest.mark.parametrize(
    "study",
    [
        "samples: {zq: {n: 100, events: 120}}\n",
        "samples: {zq: {n: 100}, zqa: {n: 80, part_of: zq}, zqb: {n: 70, part_of: zq}}\n",
        "samples: {zq: {n: 100, subjects: 40}}\n",
        "results: [{auc: 0.80 (0.799-0.801), n: 50, validation: split}]\n",
        "results: [{tp: 10, fp: 10, fn: 10, tn: 10, n: 50}]\n",
    ],
)
def test_the_authors_read_neither_our_keys_nor_of_rows(study):
    text = letter(study)
    assert "Please" in text
    assert ("zq" in text, "rows" in text) == (False, False)


def test_a_partial_leak_is_not_said_to_have_reached_the_test_set():
    text = comments(SPLIT, "selection-after-split: partly")["item-selection-after-split"].text
    assert "then tested" not in text
    assert "0.78" not in text


def test_a_test_set_at_the_same_site_is_not_denied_to_be_later():
    assert "period" not in comments(SPLIT)["item-external-validation"].text


@pytest.mark.parametrize(
    ("measure", "is_said"), [("sensitivity", False), ("specificity", True), ("auc", True)]
)
def test_healthy_controls_are_not_said_to_inflate_sensitivity(measure, is_said):
    study = f"results: [{{{measure}: 0.7, validation: split}}]\n"
    assert ("expect less" in letter(study, "realistic-controls: no")) == is_said


@pytest.mark.parametrize(("expected", "is_said"), [(0.65, True), (0.77, False)])
def test_doubt_cites_the_reviewers_expectation_and_no_literature(expected, is_said):
    text = comments(f"{SPLIT}expected: {{auc: {expected}}}\n", "believable: no")["item-believable"].text
    assert "earlier evidence" not in text
    assert (str(expected) in text) == is_said


@pytest.mark.parametrize(("accuracy", "is_said"), [(0.76, True), (0.85, False)])
def test_accuracy_under_the_larger_groups_share_is_no_evidence_of_added_value(accuracy, is_said):
    rates = f"accuracy: {accuracy}, sensitivity: {accuracy}, specificity: {accuracy}"
    study = f"task: binary\nresults: [{{{rates}, n: 500, events: 400, validation: split}}]\n"
    assert ("the larger group (80.0%)" in letter(study, "simple-baseline: no")) == is_said


def test_clinical_benefit_names_both_errors():
    study = "task: binary\nresults: [{sensitivity: 80%, specificity: 65%, validation: split}]\n"
    text = comments(study, "clinical-benefit: no")["item-clinical-benefit"].text
    assert "misses about 20% of cases and wrongly flags about 35%" in text


@pytest.mark.parametrize(("events", "is_first"), [(15, True), (35, False)])
def test_a_tiny_test_outweighs_a_partial_leak(events, is_first):
    study = f"results: [{{auc: 0.86, n: {2 * events}, events: {events}, validation: split}}]\n"
    first = next(iter(comments(study, "selection-after-split: partly").values()))
    assert ("The test sample has" in first.text) == is_first


@pytest.mark.parametrize(("events", "is_major"), [(35, True), (80, False)])
def test_a_test_too_small_to_fix_a_rate_is_a_major_comment(events, is_major):
    study = f"results: [{{sensitivity: 0.8, n: {2 * events}, events: {events}, validation: split}}]\n"
    (comment,) = (one for one in comments(study).values() if one.heading == "Size of the test sample")
    assert comment.is_major == is_major


def test_early_imputation_follows_the_design_and_stands_by_the_other_mild_leak():
    answers = "imputation-after-split: no, test-data-untouched: no, realistic-controls: no"
    assert list(comments(SPLIT, answers))[:3] == [
        "item-realistic-controls",
        "item-test-data-untouched",
        "item-imputation-after-split",
    ]


def test_an_unreported_cut_off_is_asked_once_with_the_other_steps():
    found = comments(SPLIT, "tuning-after-split: not-reported, test-data-untouched: not-reported")
    assert "tuning or choosing the cut-off" in found["unreported-separation"].text
    assert "unreported-details" not in found


@pytest.mark.parametrize(
    ("name", "as_main", "as_rival"),
    [
        ("classification tree", "a model, using a classification tree", "the classification tree"),
        ("Artificial neural network", "a model, using an artificial neural network", "the artificial neural"),
        ("Neuro-fuzzy technology", "a model, using neuro-fuzzy technology", "neuro-fuzzy technology"),
        ("Cox regression", "a model, using Cox regression", "Cox regression"),
        ("XGBoost", "a model, using XGBoost", "XGBoost"),
        ("Kp-specific SOFA", 'a model ("Kp-specific SOFA")', "Kp-specific SOFA"),
        ("Glasgow Coma Scale", "the Glasgow Coma Scale", "the Glasgow Coma Scale"),
        ("Our nomogram", "a nomogram", "the nomogram"),
        ("comparator", "a comparator", "the comparator"),
    ],
)
def test_a_model_is_named_in_good_english(name, as_main, as_rival):
    text = proposed_summary(
        appraised(
            f"models: {{a: {{algorithm: {name}, primary: yes}}, b: {{algorithm: {name}}}}}\n"
            "results: [{model: a, auc: 0.81, validation: split}, {model: b, auc: 0.70, validation: split}]\n"
        )
    )
    assert text.startswith(f"The manuscript reports on {as_main}.")
    assert f"0.70 for {as_rival}" in text


def test_a_baseline_without_a_name_is_the_simpler_model():
    text = letter(
        "models: {a: {primary: yes}, comparator: {baseline: yes}}\nresults:\n"
        "  - {model: a, auc: 0.65, validation: split, p_vs_baseline: 0.39}\n"
        "  - {model: comparator, auc: 0.63, validation: split}\n"
    )
    assert "0.63 for the simpler model" in text
    assert "0.63 of the simpler model" in text


def test_a_study_without_healthy_controls_is_not_praised_for_its_comparison_group():
    assert "comparison group" not in letter("design: {distilled_sample: no}\n")


TEMPORAL = "results: [{auc: 0.78, n: 900, events: 200, validation: temporal}]\n"


def test_a_test_on_later_data_is_not_taken_for_another_site():
    text = letter(TEMPORAL)
    assert text.count("Please validate the model at another institution") == 1
    assert "another place" not in text


@pytest.mark.parametrize(("answer", "requests"), [("yes", 0), ("no", 1)])
def test_the_answer_on_sites_takes_the_place_of_that_request(answer, requests):
    text = letter(TEMPORAL, f"sites: {answer}")
    assert text.count("limit the conclusions") == requests
    assert ("tested on data from a later period" in text) == (not requests)


def test_silence_on_the_validation_is_a_major_comment():
    comment = comments("results: [{auc: 0.84}]\n", "held-out-test: not-reported")["item-held-out-test"]
    assert comment.is_major
    assert comment.text.startswith("I could not tell how the performance was estimated.")


def test_resampling_has_no_test_sample():
    text = letter("results: [{auc: 0.8, n: 120, events: 25, validation: cross-validation}]\n")
    assert "25 with the outcome" in text
    assert "test sample" not in text.lower()


def test_few_events_beside_a_large_test_are_a_minor_point_and_end_the_praise_of_size():
    study = (
        "samples: {a: {n: 1200, events: 340}, b: {n: 500, events: 150}}\n"
        "models: {m: {trained_on: a, candidate_predictors: 48}}\n"
        "results: [{model: m, sample: b, auc: 0.75, validation: split}]\n"
    )
    assert not comments(study)["item-enough-data"].is_major
    assert "large enough to estimate" not in letter(study)


def test_the_summary_gives_the_inputs_and_the_papers_name_for_its_test():
    study = (
        "outcome: delirium\ninputs: EEG\nmodels: {m: {algorithm: XGBoost}}\n"
        "samples: {a: {name: Validation cohort}, b: {name: Emergency visits}}\n"
        "results:\n  - {model: m, sample: a, auc: 0.84, validation: split, headline: yes}\n"
        "  - {model: m, sample: b, auc: 0.80, validation: external}\n"
    )
    assert proposed_summary(appraised(study)) == (
        "The manuscript reports on a model for delirium, based on EEG and using XGBoost. "
        "I take the main result to be an AUC of 0.84 in the validation cohort. "
        "The paper also reports 0.80 in external validation."
    )
    labelled = study.replace("validation: external", "validation: split, label: ED cohort")
    assert proposed_summary(appraised(labelled)).endswith('reports 0.80 for "ED cohort".')


def test_a_single_marker_is_not_called_a_trained_model():
    study = "models: {m: {name: CRP, candidate_predictors: 1}}\n"
    study += "results: [{model: m, auc: 0.9, validation: apparent}]\n"
    assert proposed_summary(appraised(study)) == (
        'The manuscript reports on a single marker ("CRP"). '
        "I take the main result to be an AUC of 0.9 in the study's own sample."
    )


def test_counts_are_not_attributed_to_the_page_of_the_scores():
    text = comments("results: [{auc: 1, n: 9, events: 3, validation: split, where: Table 5}]\n")[
        "item-enough-test-data"
    ].text
    assert "3 with the outcome" in text
    assert "Table 5" not in text
    assert "80%" not in text


def test_a_merged_comment_keeps_the_heading_that_states_its_point():
    own = "{a: {text: First.}, b: {heading: Predictors were removed by hand, text: Why?, merged_into: own-a}}"
    assert "Predictors were removed by hand. Why?" in letter(f"comments: {{own: {own}}}\n")
