"""A paper as cohorts, models and results. Every sentence here is invented."""

import random

import pytest

from mlappraise.intake.drafting import draft_from
from mlappraise.study.metrics import METRICS
from mlappraise.study.places import places_in

SPLIT = "We randomly split 1,000 patients into a training set (n = 700) and a test set (n = 300)."


def headline(draft, *keys):
    return tuple(draft.suggested.results[0].values.get(key) for key in keys)


def scores(draft):
    return [{key: text for key, text in r.values.items() if key in METRICS} for r in draft.suggested.results]


def models(draft):
    return {result.values["auc"]: result.values.get("model") for result in draft.suggested.results}


def test_the_headline_is_joined_from_abstract_text_and_tables(draft_text):
    draft = draft_text(
        abstract="We trained XGBoost to predict delirium. Its AUC in the test set was 0.84.",
        methods=SPLIT,
        results="Table 1. Patients\n\nVariable\tTraining set (n = 700)\tTest set (n = 300)\n"
        "Male\t350 (50.0)\t141 (47.0)\nDelirium\t140 (20.0)\t57 (19.0)\n\n"
        "Table 2. Performance in the test set\n\nModel\tAUC (95% CI)\n"
        "Logistic regression\t0.781 (0.72-0.84)\nXGBoost\t0.843 (0.79-0.89)\nSVM\t0.802 (0.74-0.86)",
    )
    keys = "auc", "auc_ci", "model", "validation", "n", "events"
    assert headline(draft, *keys) == ("0.843", ["0.79", "0.89"], "XGBoost", "split", "300", "57")
    assert [result.values["auc"] for result in draft.suggested.results] == ["0.843", "0.802", "0.781"]
    cohorts = {(sample.n, sample.events, sample.role, sample.part_of) for sample in draft.suggested.samples}
    assert cohorts == {
        ("1000", None, "all", None),
        ("700", "140", "training", "1000"),
        ("300", "57", "test", "1000"),
    }
    roles = {model.name: model.role for model in draft.suggested.models}
    assert roles == {"XGBoost": "main", "SVM": "comparator", "Logistic regression": "comparator"}


@pytest.mark.parametrize(
    ("abstract", "methods", "validation"),
    [
        ("Serum lactate predicted death with an AUC of 0.74.", "We drew ROC curves.", "apparent"),
        ("The SOFA score predicted death with an AUC of 0.74.", "We drew ROC curves.", "external"),
        ("We developed a nomogram. Its AUC was 0.74.", "We fitted it by logistic regression.", "apparent"),
        ("A random forest had an AUC of 0.74.", "We drew ROC curves.", None),
        (
            "A random forest had an AUC of 0.74.",
            "Performance was estimated by cross-validation.",
            "cross-validation",
        ),
        ("A random forest had an AUC of 0.74.", f"{SPLIT} It was tuned by cross-validation.", "split"),
        (
            "A random forest had an AUC of 0.74 on held-out data.",
            "We used nested cross-validation. In each round one part was held out as the test set.",
            "cross-validation",
        ),
        (
            "A random forest had an AUC of 0.74 in the test set.",
            "The training set covered 2015 to 2018, and the test set covered 2019.",
            "temporal",
        ),
        (
            "We developed a score. Its AUC in the validation cohort was 0.74.",
            "It was validated at another hospital.",
            "external",
        ),
    ],
)
def test_how_the_headline_was_validated(draft_text, abstract, methods, validation):
    draft = draft_text(abstract=abstract, methods=methods)
    assert headline(draft, "validation") == (validation,)
    assert draft.summary()["external_validation"] is (validation == "external")


@pytest.mark.parametrize(
    ("results", "events"),
    [
        ("We included 400 patients, and 60 (15.0%) died.", "60"),
        ("We included 400 patients. Mortality was 15.0% (n = 60).", "60"),
        ("We included 400 patients. Mortality was 15%. The 60 non-survivors were older.", "60"),
        ("We included 400 patients: 340 survivors and 60 non-survivors.", "60"),
        (
            "We included 400 patients.\n\nTable 1. All\n\n\tSurvivors (n = 340)\tDied (n = 60)\nAge\t61\t70",
            "60",
        ),
        ("We included 400 patients. Of these, 220 (55%) were men and 120 (30%) had positive cultures.", None),
        ("We included 400 patients. Among the 90 in shock, 30 (33%) died.", None),
    ],
)
def test_events_need_arithmetic_that_ties_them_to_the_cohort(draft_text, results, events):
    draft = draft_text(abstract="Lactate predicted mortality with an AUC of 0.74.", results=results)
    assert headline(draft, "n", "events") == ("400", events)


def test_the_outcome_is_death_at_the_horizon_that_the_paper_predicts(draft_text):
    table = (
        "Table 1. All\n\nVariable\tAll (n = 400)\n90-day mortality\t80 (20.0)\n30-day mortality\t60 (15.0)"
    )
    draft = draft_text(abstract="Lactate predicted 30-day mortality with an AUC of 0.74.", results=table)
    assert headline(draft, "n", "events") == ("400", "60")


def test_scores_choose_the_only_cohort_that_they_fit(draft_text):
    draft = draft_text(
        methods="We validated it at other hospitals. One external cohort had 31 cases and 42 controls. "
        "Another external cohort had 27 cases and 48 controls. "
        "A third external cohort had 23 cases and 58 controls.",
        results="In external validation the AUC was 0.88, sensitivity 82.6% and specificity 84.5%.",
    )
    assert headline(draft, "n", "events") == ("81", "23")


def test_of_two_cohorts_that_are_as_likely_neither_is_given(draft_text):
    draft = draft_text(
        methods="We validated it at other hospitals. One external cohort had 310 patients. "
        "Another external cohort had 290 patients.",
        results="In external validation the AUC was 0.88.",
    )
    assert headline(draft, "validation", "n") == ("external", None)


def test_another_outcome_does_not_get_the_headlines_events(draft_text):
    draft = draft_text(
        abstract="Lactate predicted mortality. The AUC was 0.74 for death and 0.68 for readmission.",
        results="We included 400 patients, and 60 (15.0%) died.",
    )
    found = [(r.values["label"], r.values.get("events")) for r in draft.suggested.results]
    assert found == [("death", "60"), ("readmission", None)]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("XGBoost had an AUC of 0.85, compared with 0.71 for the SOFA score.", ["XGBoost", "SOFA score"]),
        (
            "The nomogram (AUC 0.85) outperformed the clinical model (AUC 0.71).",
            ["nomogram", "clinical model"],
        ),
        ("The nomogram was better than qSOFA (AUC 0.85 vs 0.71).", ["nomogram", "qSOFA"]),
        ("The AUCs of the imaging and clinical models were 0.85 and 0.71.", ["imaging", "clinical model"]),
        ("The AUC was 0.85 for RiskNet and 0.71 for radiologists.", ["RiskNet", "radiologists"]),
        ("Both did well (AUC: CNN, 0.85; RiskNet, 0.71).", ["CNN", "RiskNet"]),
        ("XGBoost had an AUC of 0.85, higher than usual care (0.71).", ["XGBoost", "comparator"]),
        ("XGBoost beat the SVM, with AUCs of 0.85 and 0.71 in the test and training sets.", ["XGBoost"] * 2),
        ("XGBoost had an AUC of 0.85 in the first cohort versus 0.71 in the second cohort.", ["XGBoost"] * 2),
    ],
)
def test_each_value_gets_its_own_model(draft_text, sentence, expected):
    assert models(draft_text(results=sentence)) == dict(zip(("0.85", "0.71"), expected, strict=True))


def test_an_abbreviation_and_its_long_form_are_one_model(draft_text):
    draft = draft_text(
        methods="We fitted a random forest (RF).",
        results="The random forest model had an AUC of 0.91 in the training set.\n\n"
        "Table 2. The test set\n\nModel\tAUC\nRF\t0.85\nSVM\t0.71",
    )
    assert models(draft) == {"0.91": "RF", "0.85": "RF", "0.71": "SVM"}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The AUC was 0.85 (90% CI 0.80-0.90).", [{"auc": "0.85"}]),
        ("The AUC was 0.85* (0.80-0.90).", [{"auc": "0.85"}]),
        ("The AUC was 0.85 (0.83e0.87).", [{"auc": "0.85"}]),
        (
            "The sensitivity, specificity and AUC were 81.2%, 79.0% and 0.88, respectively.",
            [{"sensitivity": "81.2%", "specificity": "79.0%", "auc": "0.88"}],
        ),
        (
            "The AUC, sensitivity and specificity were 0.88 (0.84–0.92), 81% and 79%, respectively.",
            [{"auc": "0.88", "sensitivity": "81%", "specificity": "79%"}],
        ),
        ("Harrell's C was 0.78.", [{"c_index": "0.78"}]),
        ("The C-statistic was 0.78.", [{"auc": "0.78"}]),
        ("The Cox model's C-statistic was 0.78.", [{"c_index": "0.78"}]),
        ("The TPR was 0.78.", [{"sensitivity": "0.78"}]),
        ("The O/E was 1.08.", [{"oe_ratio": "1.08"}]),
        ("The mean absolute error was 3.2.", [{"mae": "3.2"}]),
        ("The median NLR was 4.2, and the PLR 150.5.", []),
        ("The AUC was 64.8 ng·h/ml.", []),
        ("The AUC was 0.84 μg·h/mL, and the Cmax was low.", []),
        ("The curves show the AUC 0.00 0.25 0.50 0.75 1.00 Sensitivity", []),
        ("It had the highest accuracy (AUC 0.85).", [{"auc": "0.85"}]),
        ("There was an increase in AUC of 0.27.", []),
        (
            "It held for death (slope: 0.99; AUC: 0.80) and for stroke (CS: 0.91; AUC: 0.76).",
            [{"auc": "0.80"}, {"auc": "0.76"}],
        ),
        (
            "The AUC was 0,84 (95% CI 0,80–0,88); sensitivity was 78,5%; specificity was 0,71.",
            [{"auc": "0,84", "sensitivity": "78,5%", "specificity": "0,71"}],
        ),
    ],
)
def test_the_scores_of_a_sentence(draft_text, sentence, expected):
    assert scores(draft_text(results=sentence)) == expected


def test_an_impossible_value_is_kept_and_flagged(draft_text):
    draft = draft_text(results="The AUC was -0.82, the sensitivity was 1.04 and the specificity was 0.70.")
    assert scores(draft) == [{"auc": "-0.82", "sensitivity": "1.04", "specificity": "0.70"}]
    assert [finding.rule for finding in draft.suggested.findings] == ["out-of-range"] * 2


def test_a_number_with_a_stray_space_gets_a_notice(draft_text):
    draft = draft_text(results="The AUC was 0. 85, the sensitivity was 0.78 and the specificity was 0.71.")
    assert scores(draft) == [{"sensitivity": "0.78", "specificity": "0.71"}]
    assert draft.suggested.notices == ("A number with a space after its point could not be read (Results).",)


def test_a_spaced_size_is_one_number_and_a_rough_one_no_discrepancy(draft_text):
    draft = draft_text(
        methods="We included 18 223 stays. The training set held roughly 27,000 notes.",
        results="The training set held 27,527 notes.",
    )
    assert {sample.n for sample in draft.suggested.samples} == {"18223", "~27000", "27527"}
    assert not draft.suggested.findings


def test_marks_point_at_the_very_numbers_in_any_sentence(draft_text):
    words = [
        "AUC",
        "sensitivity",
        "and",
        "was",
        "of",
        "in the test set",
        "XGBoost",
        "vs",
        "(",
        ")",
        ",",
        ";",
        "for",
    ]
    words += [
        "0.85",
        "81.2%",
        "(95% CI 0.80-0.90)",
        "41 (85%)",
        "31/33 (94%)",
        "± 0.02",
        "n = 120",
        "1",
        "died",
    ]
    generator = random.Random(1)
    sentences = (
        "The " + " ".join(generator.choices(words, k=generator.randint(3, 14))) + "." for _ in range(1500)
    )
    draft = draft_text(results=" ".join(sentences))
    paragraphs = draft.paper.documents[0].paragraphs
    assert len(draft.paper.statements) > 200
    for stated in draft.paper.statements:
        marked = [
            paragraphs[at.block].text[at.start : at.end] for at in places_in(stated.source.passage()["marks"])
        ]
        assert marked == [estimate.value.text for estimate in stated.scores.values()]


@pytest.mark.parametrize(
    ("methods", "expected"),
    [
        (
            "Visits were randomly split into train (n = 640), validate (n = 200) and test (n = 160).",
            ("160", None),
        ),
        (f"{SPLIT} This left 300 patients (41 cases) in the test set.", ("300", "41")),
        (
            "We trained on 900 patients. The test set had 312 patients. "
            "We analysed 305 patients (44 positive, 261 negative) in the test set.",
            ("305", "44"),
        ),
    ],
)
def test_the_size_and_events_of_a_test_set(draft_text, methods, expected):
    draft = draft_text(abstract="We trained XGBoost. Its AUC in the test set was 0.84.", methods=methods)
    assert headline(draft, "n", "events") == expected


def test_an_abstracts_counted_share_is_the_outcome_but_its_women_are_not(draft_text):
    abstract = "We included 400 patients. Of these, {} The marker's AUC was 0.81."
    shares = {"52 (13.0%) went back to theatre.": "52", "180 (45.0%) were women.": None}
    for sentence, events in shares.items():
        assert headline(draft_text(abstract=abstract.format(sentence)), "events") == (events,)


def test_an_auc_among_the_methods_is_no_headline_beside_one_in_the_results(draft_text):
    draft = draft_text(methods="That approach reached an AUC of 0.93.", results="The AUC was 0.82.")
    assert headline(draft, "auc") == ("0.82",)


@pytest.mark.parametrize(
    ("groups", "events"),
    [
        ("Intact (n = 70)\tImpaired (n = 30)", "30"),
        ("Men (n = 70)\tWomen (n = 30)", None),
        ("Arm A (n = 70)\tArm B (n = 30)", None),
    ],
)
def test_the_smaller_of_two_compared_groups_has_the_outcome(draft_text, groups, events):
    draft = draft_text(
        abstract="We included 100 patients. The marker's AUC was 0.81.",
        results=f"Table 1. Patients\n\nVariable\t{groups}\n"
        "Age\t70.1 (5.2)\t74.3 (6.0)\nBMI\t25.0 (3.1)\t24.2 (3.3)",
    )
    assert headline(draft, "n", "events") == ("100", events)


def test_a_rounded_auc_is_neither_of_two_rows_that_it_could_be(draft_text):
    draft = draft_text(
        abstract="The network's average AUC was 0.97.",
        results="Table 2. Performance\n\nRhythm\tAUC\nFlutter\t0.973\nBlock\t0.968\nSinus\t0.981",
    )
    assert headline(draft, "auc", "label") == ("0.97", None)


def test_an_earlier_studys_auc_does_not_take_this_samples_stage(draft_text):
    sentence = "The AUC in the validation cohort was 0.80, compared with 0.85 in the first study."
    assert headline(draft_text(results=sentence), "auc") == ("0.80",)
    sentence = "The AUC in the validation cohort was 0.80, compared with the original cohort at 0.85."
    assert headline(draft_text(results=sentence), "auc") == ("0.80",)


def test_a_test_of_published_scores_is_not_called_apparent(tmp_path):
    (paper := tmp_path / "paper.md").write_text(
        "# Two warning scores, validated on the ward\n\n## Abstract\n\nWe followed 400 patients.\n\n"
        "## Methods\n\nWe drew ROC curves.\n\n## Results\n\n"
        "Table 1. Discrimination\n\n"
        "| Model | AUC |\n|---|---|\n| Alpha index | 0.74 |\n| Beta index | 0.71 |\n"
    )
    assert {result.values.get("validation") for result in draft_from(paper).suggested.results} == {None}


def test_a_size_mentioned_in_passing_is_not_taken_for_the_test_sets(draft_text):
    draft = draft_text(
        abstract="We included 9,000 patients. The AUC in the test set was 0.81.",
        methods="We enrolled 9,000 patients. Each reader saw a part of the test set (112 records).",
    )
    assert "n" not in draft.suggested.results[0].values


def test_roughly_covers_both_of_two_round_sizes(draft_text):
    draft = draft_text(methods="We included roughly 27,000 and 42,000 patients from two hospitals.")
    assert "~42000" in [sample.n for sample in draft.suggested.samples]
