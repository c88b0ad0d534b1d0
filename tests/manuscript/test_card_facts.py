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
