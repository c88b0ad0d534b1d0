"""The counts that the main result's card offers. Every sentence here is invented."""

import pytest


@pytest.mark.parametrize(
    ("sentence", "candidates", "others"),
    [
        ("We considered 40 candidate predictors, and kept 6 variables.", ["40"], ["6"]),
        ("Of 1,284 initial text features, 342 were selected.", ["1284"], []),
        ("A total of 95 spectral features were computed.", [], ["95"]),
        ("Table 2 lists features, and 12 of the variables were binary.", [], []),
        ("A weight of 0.25 shrank features that were rare.", [], []),
    ],
)
def test_only_wording_makes_a_count_that_of_candidate_predictors(draft_text, sentence, candidates, others):
    draft = draft_text(methods=sentence)
    assert (draft.facts("candidate_predictors"), draft.facts("predictors")) == (candidates, others)


def test_a_count_of_events_keeps_its_own_sentence(draft_text):
    draft = draft_text(results="We included 400 patients. In all, 60 (15.0%) patients died.")
    [events] = [fact for fact in draft.suggested.facts if fact.key == "events"]
    assert (events.value, events.quote) == ("60", "In all, 60 (15.0%) patients died.")


@pytest.mark.parametrize(
    ("sentence", "events"),
    [
        ("In all, 54 had delirium.", ["54"]),
        ("They had a 21-fold risk of delirium.", []),
        ("They had 21 times the odds of delirium.", []),
        ("We used a scale [54] for delirium.", []),
        ("Hypothesis 4 on delirium held.", []),
    ],
)
def test_ratios_citations_and_numbered_names_are_not_offered_as_events(draft_text, sentence, events):
    assert draft_text(abstract="We aimed to predict delirium.", results=sentence).facts("events") == events


@pytest.mark.parametrize(
    ("methods", "results", "averaged"),
    [
        ("All results were averaged over folds.", "The AUC was 0.81.", "folds"),
        ("The results come from two ensembles that were averaged.", "The AUC was 0.81.", None),
        ("A weighted average combines the four classifiers' scores.", "The AUC was 0.81.", None),
        ("We report the weighted average F1 of the combined model.", "The AUC was 0.81.", "classes"),
        ("We used a forest.", "Scores above the population mean were found with an AUC of 0.81.", None),
    ],
)
def test_only_a_mean_of_scores_marks_them_as_averaged(draft_text, methods, results, averaged):
    assert (
        draft_text(methods=methods, results=results).suggested.results[0].values.get("averaged") == averaged
    )


def results_of(draft):
    return [result.values for result in draft.suggested.results]


MARKERS = """We studied 200 patients. The best marker was ferritin, with an AUC of 0.88 (Table 1).

Table 1. Areas under the curve

| Marker | AUC |
|---|---|
| Ferritin | 0.88 |
| SOFA | 0.74 |
| Age | 0.66 |
| Albumin | 0.61 |"""


def test_a_published_score_among_markers_is_tested_as_they_are_and_none_is_a_regression(draft_text):
    draft = draft_text(methods="We used logistic regression to find risk factors.", results=MARKERS)
    assert [result["validation"] for result in results_of(draft)] == ["apparent"] * 4
    assert draft.fact("model") == "Ferritin"


def test_a_learner_that_only_the_methods_name_is_not_taken_for_unvalidated(draft_text):
    draft = draft_text(
        abstract="We looked at the breath of 200 patients.",
        methods="Random forest models were grown.",
        results="The best one had an AUC of 0.83.",
    )
    assert "validation" not in results_of(draft)[0]


def test_averaging_over_folds_is_not_said_of_a_single_test_set(draft_text):
    draft = draft_text(
        methods="We randomly split 900 patients into a training set (n = 600) and a test set (n = 300). "
        "We report the mean AUC across folds of cross-validation.",
        results="In cross-validation the AUC was 0.84. In the test set the AUC was 0.79.",
    )
    assert {result["auc"]: result.get("averaged") for result in results_of(draft)} == {
        "0.84": "folds",
        "0.79": None,
    }


def test_two_of_three_groups_are_not_the_whole_sample(draft_text):
    draft = draft_text(
        abstract="We included 300 patients.",
        results="Of these, 80 had asthma, 120 had bronchitis, and 100 had no illness.\n\n"
        "We tried to distinguish well people from those with asthma. The model had an AUC of 0.83.",
    )
    assert "n" not in results_of(draft)[0]


def test_an_outcome_ends_before_the_next_verb_and_a_database_is_no_input(draft_text):
    draft = draft_text(abstract="We built a model to predict delirium, and evaluate falls, in MIMIC-IV.")
    assert (draft.fact("outcome"), draft.fact("inputs")) == ("delirium", "hospital records")


def test_the_exclusion_for_a_later_event_comes_first(draft_text):
    later = "Those who died before the second scan were also excluded."
    draft = draft_text(methods=f"The exclusion criteria were pregnancy and a recent stroke. {later}")
    assert draft.suggested.passages_for("eligibility")[0].quote == later


def test_claims_of_equivalence_and_of_wide_use_are_among_the_conclusions(draft_text):
    equal = "The cheap swab and the biopsy were equally accurate in our hands."
    wide = "The developed chart might be widely used on hospital wards."
    draft = draft_text(
        abstract=f"{equal} We saw that swabs are liked by most of the nurses. "
        "Swabs can help on the ward and may be promising for many people there. "
        "They can be used at home too, by those who wish it.",
        discussion=wide,
    )
    assert {equal, wide} <= {
        passage.quote for passage in draft.suggested.passages_for("conclusions-supported")
    }


@pytest.mark.parametrize(("model", "n"), [("Lactate-d1", "300"), ("Lactate-d5", "260")])
def test_a_score_of_a_later_day_does_not_get_the_size_at_enrolment(draft_text, model, n):
    draft = draft_text(
        abstract="We enrolled 300 patients to predict death. In all, 90 (30.0%) patients died.",
        results="On day 5, 260 patients were included in the analysis.\n\n"
        f"Table 1. Accuracy\nModel\tAUC\tSensitivity\n{model}\t0.81\t0.70\nAge\t0.61\t0.50",
    )
    [values] = [values for values in results_of(draft) if values.get("model") == model]
    assert (values.get("n"), values.get("events")) == (n, "90" if n == "300" else None)


def test_a_division_in_shares_is_a_split_whatever_else_was_cross_validated(draft_text):
    draft = draft_text(
        methods="We chose to divide the records between a training set (75%) and a validation set (25%). "
        "Five-fold cross-validation gave a curve of the error.",
        results="The AUC was 0.81 in the test set.",
    )
    assert results_of(draft)[0]["validation"] == "split"


def test_one_group_among_many_larger_ones_is_not_the_whole_sample(draft_text):
    others = " ".join(f"Another clinic gave {n} patients." for n in (41, 53, 67, 72, 88, 97, 115))
    draft = draft_text(methods=f"We included 24 patients. A total of 24 patients were analysed. {others}")
    assert draft.suggested.samples[0].n == "24"
    assert not any(sample.is_whole for sample in draft.suggested.samples)


def test_counts_of_taxa_are_not_events(draft_text):
    results = "In all, 54 OTUs were found only in delirium."
    assert draft_text(abstract="We aimed to predict delirium.", results=results).facts("events") == []
