"""Wording that only looks like a step, a trait, a size or the main model's score. All text is invented."""

import pytest

from mlappraise.intake.evidence.periods import dated_samples

SPLIT = "The patients were randomly split into a training set and a test set."
FILTER = "Only genera present in a tenth of the stools were kept for feature selection."
SELECTING = "Feature selection was then done with the Boruta algorithm on the remaining genera."


def quotes(draft, item):
    return [passage.quote for passage in draft.suggested.passages_for(item)]


@pytest.mark.parametrize(
    ("step", "item"),
    [
        ("The decoder then upsamples the feature maps to the size of the input.", None),
        ("Each recording was upsampled to 500 Hz before it was filtered.", None),
        ("The minority class was upsampled before the input layer.", "oversampling-after-split"),
        ("We upsampled the patients who died to match the survivors.", "oversampling-after-split"),
        (FILTER, None),
        ("Feature selection dropped every variable with near zero variance.", None),
        ("Feature selection dropped rare genera and then applied the lasso.", "selection-after-split"),
        (SELECTING, "selection-after-split"),
    ],
)
def test_only_a_step_that_can_leak_is_queried(draft_text, step, item):
    findings = draft_text(methods=f"{step} {SPLIT}").suggested.findings
    assert [finding.item for finding in findings] == ([item] if item else [])


@pytest.mark.parametrize("item", ["selection-method", "selection-after-split"])
def test_the_passage_on_selection_is_the_step_that_sees_the_outcome(draft_text, item):
    assert quotes(draft_text(methods=f"{FILTER} {SELECTING}"), item) == [SELECTING]


@pytest.mark.parametrize(
    ("sentence", "trait", "has_it"),
    [
        ("Swabs were posted to the laboratory for next day delivery.", "repeated-predictions", False),
        ("The risk was predicted anew each day of the stay.", "repeated-predictions", True),
        ("These bacteria have a part in the progression of gum disease.", "follow-up", False),
        ("The outcome was progression to dementia.", "follow-up", True),
        ("We report the balanced accuracy for the three classes.", "rebalancing", False),
        ("A balanced dataset was created.", "rebalancing", True),
    ],
)
def test_a_trait_needs_more_than_its_word(draft_text, sentence, trait, has_it):
    assert (trait not in draft_text(methods=sentence).suggested.lacks) is has_it


def test_samples_of_the_1990s_are_dated(draft_text):
    methods = "The training set was recruited from 1991 to 1994, and the test set from 1996 to 1998."
    dated = dated_samples(draft_text(methods=methods).paper.sentences)
    assert [(sample.is_training, sample.first[0]) for sample in dated] == [(True, 1991), (False, 1996)]


def test_the_count_behind_a_rate_is_no_sample(draft_text):
    found = draft_text(results="In the test set, sensitivity was 45 (90%).").suggested
    assert not found.samples
    assert (found.results[0].values["sensitivity"], found.results[0].values.get("n")) == ("90%", None)


@pytest.mark.parametrize(
    ("sentence", "is_on_request"),
    [
        ("Our analysis code is available upon reasonable request.", True),
        ("The scripts can be had from the corresponding author.", True),
        ("The code is not available, even on request.", False),
        ("The ICD codes are available on request.", False),
        ("The data are available on request.", False),
        ("Our code is available at https://github.com/a/b, and the data on request.", False),
    ],
)
def test_code_on_request(draft_text, sentence, is_on_request):
    assert draft_text(methods=sentence).suggested.code_on_request is is_on_request


def test_a_comparators_score_is_not_the_headline(draft_text):
    results = (
        "The AUC was lower than that of CRP (CRP AUC 0.93, p = 0.01). The random forest had an AUC of 0.84."
    )
    assert draft_text(results=results).headline_auc == 0.84


@pytest.mark.parametrize(
    ("sentence", "models"),
    [
        (
            "The AUC was higher for the GUT than CRP (GUT AUC: 0.83, CRP AUC: 0.74).",
            {"0.83": "GUT", "0.74": "CRP"},
        ),
        ("We classified patients treated with MTX with an AUC of 0.72.", {"0.72": None}),
        ("Clinical data alone gave an AUC of 0.61.", {"0.61": "Clinical data"}),
    ],
)
def test_each_score_has_its_own_models_name(draft_text, sentence, models):
    results = draft_text(results=sentence).suggested.results
    assert {result.values["auc"]: result.values.get("model") for result in results} == models


def test_the_discussions_promises_are_offered_on_the_conclusions(draft_text):
    lead = "Conclusions: The score showed moderate discrimination in the adults whom we studied."
    promises = [
        "It is a short score that can be applied in clinical practice.",
        "Our tool can prevent falls.",
    ]
    others = (
        "Exercise can prevent falls in this age group [12]. Future work may show that it can reduce costs."
    )
    draft = draft_text(abstract=lead, discussion=f"{others} {' '.join(promises)}")
    assert quotes(draft, "conclusions-supported") == [lead, *promises]


def test_sentences_that_date_the_predictors_are_offered_on_the_moment(draft_text):
    dating = [
        "All variables were recorded within the first 24 h of the stay.",
        "Where urea was lacking, the value measured on day 2-3 was taken.",
    ]
    assert sorted(quotes(draft_text(methods=" ".join(dating)), "prediction-moment")) == dating


def test_a_saliency_map_says_nothing_of_how_the_outcome_was_established(draft_text):
    draft = draft_text(methods="Saliency maps were drawn for fifty scans with the primary outcome.")
    assert not quotes(draft, "reference-reliable")
