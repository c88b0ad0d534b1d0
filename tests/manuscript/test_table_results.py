"""Which numbers of a table make one result, and what it is called. Bars stand between cells."""

import random
from dataclasses import replace

import pytest

from mlappraise.intake.documents.document import Paragraph, Table
from mlappraise.intake.evidence.tables.results import read_table
from mlappraise.study.metrics import metric_keys
from mlappraise.study.stages import Stage


def table(*lines, caption="", notes="", header_rows=0):
    rows = [line.lstrip(">").split("|") for line in lines]
    width = max(map(len, rows))
    indents = {number: 1 for number, line in enumerate(lines) if line.startswith(">>")}
    rows = [row + [""] * (width - len(row)) for row in rows]
    return Table(caption, rows, header_rows=header_rows, notes=notes, indents=indents)


def results(*lines, **details):
    return read_table(table(*lines, **details)).results


def numbers(*lines, **details):
    return [metric_keys(result.scores) | result.counts for result in results(*lines, **details)]


def fields(names, *lines, **details):
    found = [tuple(getattr(result, name) for name in names.split()) for result in results(*lines, **details)]
    return [row[0] if len(row) == 1 else row for row in found]


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        (
            "TPR|O/E|Harrell's C",
            "0.8|1.05|0.78",
            {"sensitivity": "0.8", "oe_ratio": "1.05", "c_index": "0.78"},
        ),
        ("Mean absolute error (years)|R²", "3.2|0.7", {"mae": "3.2", "r2": "0.7"}),
        ("P|R|F1", "0.8|0.7|0.75", {"ppv": "0.8", "sensitivity": "0.7", "f1": "0.75"}),
        ("AUC|P|R", "0.8|0.7|0.75", {"auc": "0.8"}),
        ("AUC1|Recall²", "0.8|0.4", {"auc": "0.8", "sensitivity": "0.4"}),
        (
            "AUC|Recall (hit ratio)|F1 (adjusted)",
            "0.8|0.7|0.6",
            {"auc": "0.8", "sensitivity": "0.7", "f1": "0.6"},
        ),
        ("Pre|Post|Acc|AUC", "0.5|0.6|0.7|0.8", {"accuracy": "0.7", "auc": "0.8"}),
        ("ROC|PR", "0.8|0.4", {"auc": "0.8", "auprc": "0.4"}),
        ("Sensibility|Speci- ficity", "0.8|0.7", {"sensitivity": "0.8", "specificity": "0.7"}),
        ("+PV|−PV|LR(+)", "0.8|0.7|3.1", {"ppv": "0.8", "npv": "0.7", "lr_positive": "3.1"}),
        ("Sensitivity|1 − Specificity", "0.8|0.3", {"sensitivity": "0.8"}),
        ("Sensitivity|False positive rate (1-specificity)", "0.8|0.3", {"sensitivity": "0.8"}),
        ("AUC|Youden index (sensitivity + specificity − 1)", "0.8|0.5", {"auc": "0.8"}),
        ("AUC|Partial AUC|Scaled Brier score", "0.8|0.6|0.3", {"auc": "0.8"}),
        ("AUC|AUC difference|P for AUC|Change in sensitivity", "0.8|0.3|0.4|0.5", {"auc": "0.8"}),
        ("Inter-rater kappa|Model accuracy (AUC)", "0.9|0.8", {"auc": "0.8"}),
        ("Precision/Recall/F1", "0.8/0.7/0.75", {"ppv": "0.8", "sensitivity": "0.7", "f1": "0.75"}),
        ("Sensitivity (specificity)", "0.8 (0.7)", {"sensitivity": "0.8", "specificity": "0.7"}),
        ("Sensitivity, n (%)", "45 (90.0)", {"sensitivity": "90.0%"}),
        ("Sensitivity, n (%)", "45 (90.0*)", {"sensitivity": "90.0%"}),
        ("Sensitivity", "45 (>99%)", {"sensitivity": ">99%"}),
        ("NPV", "45 (90%, 95% CI 78-97)", {"npv": "90%", "npv_ci": ["78%", "97%"]}),
        ("NPV, n (%)", "45 (90) [78-97]", {"npv": "90%", "npv_ci": ["78%", "97%"]}),
        ("Sensitivity", "85 (90% specificity)", {"sensitivity": "85%"}),
        ("Sensitivity", "85 (at 90%)", {"sensitivity": "85%"}),
        ("AUC|Sensitivity", "0.9|31/33", {"auc": "0.9", "tp": 31, "fn": 2}),
        ("Events/N|AUC", "45/300|0.8", {"auc": "0.8", "events": 45, "n": 300}),
        ("AUC", "0.85 (SD 0.02)", {"auc": "0.85", "auc_sd": "0.02"}),
        ("AUC", "0.85 (0.8-0.9), p<0.001", {"auc": "0.85", "auc_ci": ["0.8", "0.9"]}),
        ("AUC|AUC 95% CI", "0.85|0.8-0.9", {"auc": "0.85", "auc_ci": ["0.8", "0.9"]}),
        ("AUC|95% CI|95% CI", "0.85|0.8|0.9", {"auc": "0.85", "auc_ci": ["0.8", "0.9"]}),
        ("AUC|AUC lower|AUC upper", "0.85|0.8|0.9", {"auc": "0.85", "auc_ci": ["0.8", "0.9"]}),
        ("AUC|OR|95% CI", "0.85|2.1|1.8-2.9", {"auc": "0.85"}),
        ("AUC|Difference|95% CI", "0.85|0.1|0.05-0.2", {"auc": "0.85"}),
        (
            "Area|Std. Error|Asymptotic Sig.|Lower Bound|Upper Bound",
            ".85|.03|.000|.79|.91",
            {"auc": ".85", "auc_se": ".03", "auc_ci": [".79", ".91"]},
        ),
        (
            "AUC|Sensitivity|Specificity",
            "1.08|104%|-0.2",
            {"auc": "108%", "sensitivity": "104%", "specificity": "-0.2"},
        ),
        ("Sensitivity (%)|PPV (%)", "85.0|0.8", {"sensitivity": "85.0%", "ppv": "0.8%"}),
        ("Sensitivity (%)|PPV (%)", "0.85|0.8", {"sensitivity": "0.85", "ppv": "0.8"}),
    ],
)
def test_headers_and_cells(header, cells, expected):
    assert numbers(f"Model|{header}", f"A|{cells}") == [expected]


def test_a_metric_named_by_two_header_rows():
    assert numbers(
        "|AUC|AUC|Predictive value|Predictive value", "|ROC|PR|Positive|Negative", "A|0.9|0.4|0.5|0.8"
    ) == [{"auc": "0.9", "auprc": "0.4", "ppv": "0.5", "npv": "0.8"}]


@pytest.mark.parametrize("fraction", [".87", "0.87"])
def test_a_fraction_in_a_column_of_percentages_stays_one(fraction):
    found = numbers("Model|Sensitivity (%)", "A|91.0", f"B|{fraction}", "C|78.5")
    assert [row["sensitivity"] for row in found] == ["91.0%", fraction, "78.5%"]


def test_percentages_that_fall_under_one_stay_percentages():
    found = numbers("Cut-off|Specificity", "1|92.1", "2|26.8", "3|1.04", "4|0.21")
    assert [row["specificity"] for row in found] == ["92.1%", "26.8%", "1.04%", "0.21%"]


@pytest.mark.parametrize("label", ["", "95% CI"])
def test_intervals_on_a_row_of_their_own(label):
    assert numbers("Model|AUC|F1", "A|0.85|0.6", f"{label}|(0.8-0.9)|(0.5-0.7)", "B|0.7|0.4") == [
        {"auc": "0.85", "auc_ci": ["0.8", "0.9"], "f1": "0.6", "f1_ci": ["0.5", "0.7"]},
        {"auc": "0.7", "f1": "0.4"},
    ]


@pytest.mark.parametrize(
    ("lines", "caption"),
    [
        (("|Survivors|Died", "WBC|9.1|12.4", "NLR|3.2|8.1", "Platelets|210|160", "CRP|12|80"), ""),
        (("|Survivors|Died", "NLR|3.2|8.1", "PLR|150|210"), ""),
        (("Group|NLR|PLR", "Died|3.2|150"), ""),
        (("|A|B", "Age|61|63", "High-sensitivity CRP|2.1|3.4", "Insulin sensitivity|0.5|0.6"), ""),
        (("|A|B", "Age|61|63", "BMI|24|26", "MAP|71|80", "PPV (%)|12|15"), ""),
        (("Dose|AUC (ng·h/ml)", "10 mg|64.8"), ""),
        (("Dose|AUC0-24 (ng h/mL)", "10 mg|64.8"), ""),
        (("Dose|Cmax|AUC", "10 mg|12.1|64.8"), ""),
        (("Group|Glucose AUC", "Obese|1204"), ""),
        (("|Drug|Placebo", "AUC|66.5 ± 27.1|80.2 ± 30.3"), "Table 2. Pain scores"),
        (("|Before|After", "Story recall|0.41|0.56", "Speed|12|14"), "Table 2. Cognitive performance"),
        (("Ingredient|F1|F2", "Drug (g)|2.8|3.1"), "Table 1. Formulations"),
        (("Level|Accuracy (%)|Precision (%)", "0.2|97.5|4.1"), "Table 1. The assay in plasma"),
        (("Feature|Kappa", "Size|0.72"), "Table 3. Intra-observer reliability of the diagnosis"),
        (("|A|B", "Age|0.91|0.85"), "Table 2. Sensitivity analysis of hazard ratios"),
        (("|A|B", "Age|0.91|0.85"), "Table 2. P values for the comparison of AUCs"),
        (("|RF|SVM", "RF|–|0.52", "SVM|0.52|–"), "Table 2. Pairwise comparison of AUCs"),
        (("|A|B", "CT|45.1|62.0"), "Table 2. Diagnostic accuracy of imaging"),
    ],
)
def test_tables_without_scores(lines, caption):
    assert results(*lines, caption=caption) == []


def test_blood_counts_may_be_predictors():
    assert fields("model", "Marker|AUC", "NLR|0.71", "PLR|0.64") == ["NLR", "PLR"]
    assert numbers("|Men|Women", "AUC", "NLR|0.71|0.64", "CRP|0.8|0.7")[0] == {"auc": "0.71"}


@pytest.mark.parametrize(
    "details", [{"caption": "Table 2. AUCs by day"}, {"notes": "Values are areas under the ROC curve."}]
)
def test_the_metric_of_a_caption_or_note(details):
    lines = ("|Day|Day|", "Model|1|2|P value", "A|0.87|1|0.51", "No. of patients|90|80|")
    assert fields("model label", *lines, header_rows=2, **details) == [("A", "Day 1"), ("A", "Day 2")]


def test_scores_at_different_thresholds_stay_apart():
    lines = ("Model|AUC|Sensitivity at 90% specificity|Specificity at 90% sensitivity", "A|0.9|0.7|0.6")
    assert numbers(*lines) == [{"auc": "0.9", "sensitivity": "0.7"}, {"auc": "0.9", "specificity": "0.6"}]
    assert fields("threshold", *lines) == ["at 90% specificity", "at 90% sensitivity"]


@pytest.mark.parametrize(
    ("first", "second"), [("Rule-out", "Rule-in"), ("Class 0", "Class 1"), ("Men", "Women"), ("SVM", "LASSO")]
)
def test_different_metrics_under_different_headings_stay_apart(first, second):
    assert numbers(
        f"|{first}|{first}|{second}|{second}", "|Sensitivity|NPV|Specificity|PPV", "A|0.9|0.8|0.7|0.6"
    ) == [
        {"sensitivity": "0.9", "npv": "0.8"},
        {"specificity": "0.7", "ppv": "0.6"},
    ]


def test_the_accuracy_in_a_classification_report_is_no_f1():
    assert numbers("|precision|recall|f1-score", "0|0.9|0.8|0.85", "accuracy|||0.89")[1] == {
        "accuracy": "0.89"
    }


@pytest.mark.parametrize("repeated", ["", "0.8"])
def test_one_accuracy_for_three_classes_is_a_result_of_its_own(repeated):
    lines = ("Model|Class|Recall|Accuracy", "RF|A|0.9|0.8", f"|B|0.7|{repeated}", f"|C|0.6|{repeated}")
    assert fields("model label", *lines) == [("RF", "A"), ("RF", None), ("RF", "B"), ("RF", "C")]
    assert numbers(*lines)[:2] == [{"sensitivity": "0.9"}, {"accuracy": "0.8"}]


def test_kinds_of_metric_are_no_headings():
    assert numbers("|Discrimination|Calibration|Calibration", "|AUC|Slope|Intercept", "A|0.8|0.9|0.1") == [
        {"auc": "0.8", "calibration_slope": "0.9", "calibration_intercept": "0.1"}
    ]


def test_a_training_auc_is_not_joined_to_scores_of_no_named_sample():
    assert len(results("Model|Training AUC|Sensitivity", "A|0.9|0.7")) == 2


@pytest.mark.parametrize(
    "lines",
    [
        ("Training set|AUC|F1", "SVM|0.9|0.8", "Test set|AUC|F1", "SVM|0.7|0.6"),
        ("Training set", "Model|AUC|F1", "SVM|0.9|0.8", "Test set", "Model|AUC|F1", "SVM|0.7|0.6"),
        ("Model|AUC|F1", "|Training set|Training set", "SVM|0.9|0.8", "|Test set|Test set", "SVM|0.7|0.6"),
        (
            "|Training set|Training set",
            "Model|AUC|F1",
            "SVM|0.9|0.8",
            "|Test set|Test set",
            "Model|AUC|F1",
            "SVM|0.7|0.6",
        ),
        ("Model|AUC|F1", "SVM (training set)|0.9|0.8", "SVM (test set)|0.7|0.6"),
        ("Model|AUC (train)|F1 (train)|AUC (test)|F1 (test)", "SVM|0.9|0.8|0.7|0.6"),
        ("Model|train_auc|train_f1|test_auc|test_f1", "SVM|0.9|0.8|0.7|0.6"),
        ("|SVM", "Training set", "AUC|0.9", "F1|0.8", "Test set", "AUC|0.7", "F1|0.6"),
        ("|Training|Test", "AUC", "SVM|0.9|0.7", "F1", "SVM|0.8|0.6"),
    ],
)
def test_layouts_of_one_table(lines):
    assert numbers(*lines) == [{"auc": "0.9", "f1": "0.8"}, {"auc": "0.7", "f1": "0.6"}]
    assert fields("model stage label", *lines) == [("SVM", "training", None), ("SVM", "test", None)]


def test_nested_headings():
    lines = ("Model|AUC", "Test set", "Men", "SVM|0.9", "Women", "SVM|0.8", "External set", "Men", "SVM|0.7")
    assert fields("stage label", *lines) == [("test", "Men"), ("test", "Women"), ("external", "Men")]


def test_a_table_folded_in_two():
    assert fields("model", "Marker|AUC|Marker|AUC", "CRP|0.7|PCT|0.8") == ["CRP", "PCT"]


@pytest.mark.parametrize("heading", ["", "Model", "Outcome"])
def test_outcomes_and_horizons_are_labels(heading):
    assert fields("model label", f"{heading}|AUC", "Death|0.9", "7 days|0.8") == [
        (None, "Death"),
        (None, "7 days"),
    ]


@pytest.mark.parametrize(
    ("printed", "name"),
    [
        ("SVM*, mean (95% CI)", "SVM"),
        ("SVM (CI 95%)", "SVM"),
        ("SVM (linear", "SVM (linear)"),
        ("SVM linear)", "SVM linear"),
        ("ΔSOFA score", "ΔSOFA score"),
        ("Change in lactate", "Change in lactate"),
        ("Mean platelet volume", "Mean platelet volume"),
        ("Fecal immunochemical test", "Fecal immunochemical test"),
        ("Self-training CNN", "Self-training CNN"),
    ],
)
def test_names_of_models(printed, name):
    assert fields("model stage", f"Model|{printed}|Forest", "AUC|0.9|0.8", "F1|0.7|0.6")[0] == (name, None)


def test_rows_that_differ_are_told_apart():
    assert fields("label", "Model|Horizon|AUC", "A|1|0.9", "A|5|0.8") == ["Horizon 1", "Horizon 5"]
    assert fields("label", "Model|AUC", "A|0.9", "A|0.8") == ["1 of 2", "2 of 2"]


@pytest.mark.parametrize(
    ("lines", "caption", "expected"),
    [
        (("Score|Sensitivity", "≥2|0.9", "≥3|0.8"), "", ["≥2", "≥3"]),
        (("Age|Sensitivity", "<65|0.9", "≥65|0.8"), "", [None, None]),
        (("Model|Optimal cut-off (ng/mL)|Sensitivity", "A|>2.5|0.9"), "", [">2.5"]),
        (
            ("|A", "Threshold = 0.2", "Sensitivity|0.9", "Threshold = 0.5", "Sensitivity|0.7"),
            "",
            ["0.2", "0.5"],
        ),
        (("Cut-off|Metric|A", "0.2|Sensitivity|0.9", "|PPV|0.3", "0.5|Sensitivity|0.7"), "", ["0.2", "0.5"]),
        (("Model|Sensitivity", "A|0.9"), "Table 1. Performance at a threshold of 0.3", ["0.3"]),
        (("Model|Sensitivity", "A|0.9"), "Table 1. Performance at a threshold of 0.3 or 0.5", [None]),
    ],
)
def test_thresholds(lines, caption, expected):
    assert fields("threshold", *lines, caption=caption) == expected


@pytest.mark.parametrize(
    ("lines", "caption", "expected"),
    [
        (("|AUC", "Test set (n = 300)|0.9", "External set (1,200 patients)|0.8"), "", [300, 1200]),
        (("Subgroup|AUC", "Overall (n = 300)|0.9", "Men (n = 120)|0.8"), "", [300, 120]),
        (("|AUC", "Test set (n = 1,000; 120 events)|0.9"), "", [1000]),
        (("Subgroup|N|AUC", "Men|120|0.9", "Women|180|0.8"), "", [120, 180]),
        (("Model|AUC", "SVM|0.9"), "Table 2. Performance in the test set (n = 300)", [300]),
        (("|Test set (n = 300)", "|AUC", "Overall|0.9", "Men|0.8"), "", [300, None]),
        (("Model|Annotated images|AUC", "CNN|N = 1040|0.9", "|N = 2081|0.8"), "", [None, None]),
        (
            ("Model|N|AUC", "CNN|500|0.9", "CNN|900|0.8"),
            "Table 2. Effect of the training set size",
            [None, None],
        ),
        (("Model|N|AUC", "LASSO|12|0.9", "SVM|140|0.8"), "", [None, None]),
        (("Model|AUC", "LASSO (n = 12)|0.9"), "", [None]),
        (("Class|N|Precision|Recall", "Naevus|400|0.9|0.8", "Melanoma|60|0.7|0.6"), "", [None, None]),
        (("|Sensitivity|Specificity", "Melanoma (n = 60)|0.7|0.6"), "", [None]),
        (("Cut-off|No. of patients|NPV", "0.1|55|0.98", "0.2|135|0.93"), "", [None, None]),
        (("Model|Sensitivity (n = 50)|Specificity (n = 90)", "A|0.9|0.8"), "", [None]),
        (("||Men|Women", "Model|N|AUC|AUC", "A|300|0.9|0.8"), "", [None, None]),
    ],
)
def test_only_the_rows_scored_are_n(lines, caption, expected):
    assert [row.get("n") for row in numbers(*lines, caption=caption)] == expected


@pytest.mark.parametrize(
    ("label", "header", "wording", "expected"),
    [
        ("Weighted avg", "F1", "", "classes"),
        ("Mean of 5 folds", "F1", "", "folds"),
        ("A", "Mean F1", "", "folds"),
        ("A", "Macro F1, mean (95% CI)", "", "classes"),
        ("A", "F1", "Average performance of the models", "folds"),
        ("A", "F1", "Results over 100 random splits", "folds"),
        ("A", "F1", "Scores are macro-averaged", "classes"),
        ("Mean arterial pressure", "F1", "", None),
        ("A", "Mean absolute error", "", None),
        ("A", "Average precision", "", None),
        ("A", "F1 (harmonic mean)", "", None),
        ("A", "F1", "Performance at a median follow-up of 3 years", None),
        ("A", "F1", "Intervals come from 2000 bootstrap iterations. MAP, mean arterial pressure", None),
    ],
)
def test_averaged(label, header, wording, expected):
    for place in ("caption", "notes"):
        assert fields("averaged", f"Model|{header}", f"{label}|0.8", **{place: wording}) == [expected]


def test_best_comparators_and_subgroups():
    assert fields("is_best is_comparator", "Model|AUC", "ResNet|0.8", "Proposed|0.9") == [
        (False, True),
        (True, False),
    ]
    lines = ("Model|AUC", "XGBoost|0.9", "SOFA|0.7", "SOFA + lactate|0.8", "Radiologist 1|0.8")
    assert fields("is_comparator", *lines) == [False, True, False, True]
    assert fields("is_subgroup", "|AUC", "Overall|0.9", "Women|0.8", "Age ≥ 65|0.7") == [False, True, True]


@pytest.mark.parametrize("heading", ["Model", "Score", "Study", ""])
def test_rows_that_cite_a_score_or_name_a_clinic_are_kept(heading):
    names = ["Framingham (2008)", "qSOFA [12]", "Low-prevalence clinic"]
    found = results(f"{heading}|AUC", *(f"{name}|0.8" for name in names))
    assert [result.model or result.label for result in found] == names


@pytest.mark.parametrize(
    ("heading", "other", "caption"),
    [
        ("Method", "Abel et al. [3]", ""),
        ("Reference", "[12]", ""),
        ("Study", "Abel (2019)", ""),
        ("Method", "CNN", "Table 5. Comparison of our model with previous studies"),
    ],
)
def test_other_studies_rows_are_left_out_with_the_cause(heading, other, caption):
    read = read_table(table(f"{heading}|AUC", f"{other}|0.91", "This study|0.84", caption=caption))
    assert [result.scores["auc"].value.text for result in read.results] == ["0.84"]
    assert read.left_out == [f'"{other}" was left out: it is another study\'s.']


def test_authors_may_name_a_data_set():
    assert fields("sample", "Data set|AUC", "Abel et al.|0.9") == ["Abel et al."]


def test_nothing_is_dropped_in_silence():
    read = read_table(
        table("Model|N|AUC|Youden", "A|90|0.9|0.5", "B|90|0. 8|0.4", "C|90||", "Difference||0.1|")
    )
    assert [result.model for result in read.results] == ["A"]
    assert read.unread == ['B: AUC "0. 8" could not be read.']
    assert sorted(sentence.split()[0] for sentence in read.left_out) == [
        '"C"',
        '"Difference"',
        '"Youden"',
        "B:",
    ]


def test_a_header_that_is_set_over_the_wrong_column():
    assert fields("model", "Model|AUC|", "Test set|Nomogram|0.74", "|SOFA|0.65") == ["Nomogram", "SOFA"]


def test_a_remark_on_one_metric_divides_no_result():
    assert numbers("|Test set (n = 90)|Test set (n = 90)", "Model|C-index|5-year AUC", "A|0.7|0.8") == [
        {"c_index": "0.7", "auc": "0.8", "n": 90}
    ]


def test_no_counts_where_the_negated_class_is_the_one_predicted():
    lines = ("Observed|Non-responder|Responder", "Non-responder|9|1", "Responder|3|6")
    assert results(*lines, caption="Table 1. Predicting response")
    assert not results(*lines, caption="Table 1. Predicting non-response")


def test_a_legend_on_the_second_row_of_a_header():
    assert numbers(
        "Model|AUC|F1|PPV|PPV", "|(95% CI)|(SD)|Mean|(SD)", "A|0.8 (0.7-0.9)|0.6 (0.1)|0.5|0.2"
    ) == [
        {"auc": "0.8", "auc_ci": ["0.7", "0.9"], "f1": "0.6", "f1_sd": "0.1", "ppv": "0.5", "ppv_sd": "0.2"}
    ]


def test_any_grid_gives_results_whose_places_are_in_it():
    pieces = (
        "AUC;Sens/Spec;F1;(95% CI);SD;N;TP;Cut-off;Test set;SVM;Mean;Class;Predicted;Actual;Yes;No;(n = 40)"
    )
    pieces += ";;;;0.85;0.8/0.7;87;12 (4%);0.8-0.9;31/33;TP = 4;(;Ours;AUC: 0.8, F1: 0.7"
    generator, found = random.Random(3), 0
    for _ in range(1500):
        width = generator.randint(1, 5)
        rows = [generator.choices(pieces.split(";"), k=width) for _ in range(generator.randint(1, 6))]
        caption = generator.choice(["", "Table 1. AUCs of the SVM", "Table 1. Confusion matrix"])
        read = read_table(Table(caption, rows, header_rows=generator.randrange(len(rows))))
        for result in read.results:
            marked = [
                rows[place.cell[0]][place.cell[1]][place.start : place.end] for place in result.source.places
            ]
            assert all(
                any(estimate.value.text.rstrip("%") in text for text in marked)
                for estimate in result.scores.values()
            )
            found += 1
    assert found > 100


def test_a_first_row_of_words_is_no_part_of_the_header():
    assert fields("model label", "Model|AUC|F1", "KNN|failed|failed", "SVM|0.8|0.7") == [("SVM", None)]


@pytest.mark.parametrize("piece", ["AUC", "( ", "n = 1 ", "at a ", "-", "1"])
def test_long_labels_are_read(piece):
    text = piece * (50_000 // len(piece))
    assert results(
        f"{text}|AUC|{text}", f"x{text}|0.9|{text}", f"|{text}|", "B|0.8|", caption=text, notes=text
    )


def test_a_column_of_possible_ranges_is_no_unread_score():
    read = read_table(table("Metric|Scale|SVM", "AUC|0.5–1|0.9", "F1|0–1|0.8"))
    assert (len(read.results), read.unread, len(read.left_out)) == (1, [], 1)


def test_scores_named_within_a_cell():
    assert numbers(
        "Score|Died|Statistics", "High|153|χ² = 45.2, sensitivity = 93.9%, specificity = 38.2%"
    ) == [{"sensitivity": "93.9%", "specificity": "38.2%"}]


MATRIX = {"tp": 40, "fp": 15, "fn": 10, "tn": 135}


@pytest.mark.parametrize(
    "lines",
    [
        ("|Actual positive|Actual negative", "Predicted positive|40|15", "Predicted negative|10|135"),
        ("|Predicted negative|Predicted positive", "Actual negative|135|15", "Actual positive|10|40"),
        (
            "|Reference standard|Reference standard|",
            "Test|+|−|Total",
            "+|40|15|55",
            "−|10|135|145",
            "Total|50|150|200",
        ),
        (
            "||Predicted|Predicted",
            "||Cancer|No cancer",
            "Actual|Cancer|40 (80%)|10 (20%)",
            "|No cancer|15 (10%)|135 (90%)",
        ),
        (
            "|Pathology|Pathology|Pathology|Pathology",
            "|Malignant|Malignant|Benign|Benign",
            "Model|n|%|n|%",
            "Malignant|40|80|15|10",
            "Benign|10|20|135|90",
        ),
        ("Predicted|Non-survivors|Survivors", "Non-survivors|40|15", "Survivors|10|135"),
        ("|Positive|Negative", "Positive|TP = 40|FN = 10", "Negative|15 (FP)|135 (TN)"),
        ("|Predicted 0|Predicted 1", "True 0|135|15", "True 1|10|40"),
        ("|Predicted|Predicted|", "Observed|No|Yes|Percentage correct", "No|135|15|90.0", "Yes|10|40|80.0"),
    ],
)
def test_confusion_matrices(lines):
    assert numbers(*lines) == [MATRIX]
    assert fields("model label", *lines) == [(None, None)]


def test_confusion_matrices_side_by_side_and_stacked():
    lines = (
        "|SVM|SVM|Random forest|Random forest",
        "|Predicted yes|Predicted no|Predicted yes|Predicted no",
        *("Training set", "Actual yes|90|10|95|5", "Actual no|20|280|25|275"),
        *("Test set", "Actual yes|40|10|42|8", "Actual no|15|135|30|120"),
    )
    assert fields("model stage", *lines) == [
        (model, stage) for stage in ("training", "test") for model in ("SVM", "Random forest")
    ]
    assert numbers(*lines)[2] == MATRIX


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (("|Positive|Negative", "Positive|40|15", "Negative|10|135"), "which side is predicted"),
        (("Actual/Predicted|Yes|No", "Yes|40|15", "No|10|135"), "which side is predicted"),
        (("|Predicted A|Predicted B", "Actual A|40|15", "Actual B|10|135"), "which class is positive"),
        (("|Predicted yes (%)|Predicted no (%)", "Actual yes|80|20", "Actual no|10|90"), "holds counts"),
        (("Actual|Normal|Mild|Severe", "Normal|40|5|1", "Mild|4|30|6", "Severe|0|3|20"), "of 3 classes"),
    ],
)
def test_a_doubtful_confusion_matrix_gives_a_notice(lines, cause):
    read = read_table(table(*lines, caption="Table 3. Confusion matrix"))
    assert read.results == []
    assert cause in read.unread[0]


@pytest.mark.parametrize(
    "lines",
    [
        ("|Real needle|Real needle", "Felt|Yes|No", "Yes|35|14", "No|10|1"),
        ("|Disease|No disease", "Smoking", "Yes|40|15", "No|10|135"),
        ("|Model positive|Model negative", "Test positive|40|15", "Test negative|10|135"),
        ("|Predicted positive|Predicted negative", "Diabetes", "Yes|40|15", "No|10|135"),
    ],
)
def test_other_two_by_two_tables_give_no_counts(lines):
    assert results(*lines) == []


def test_each_place_holds_its_number_however_the_table_is_turned():
    generator = random.Random(2)
    forms = ["{}", "{} (0.10-0.99)", "{}*", "{} ± 0.02", "31/33 ({})"]
    for _ in range(60):
        metrics = generator.sample(["AUC", "Sensitivity", "PPV", "F1", "Accuracy"], generator.randint(2, 4))
        values = [[f"0.{generator.randint(50, 98)}" for _ in metrics] for _ in range(generator.randint(1, 4))]
        rows = [["Model", *metrics]]
        rows += [
            [f"M{at}", *(generator.choice(forms).format(value) for value in row)]
            for at, row in enumerate(values)
        ]
        for grid in (rows, [list(column) for column in zip(*rows, strict=True)]):
            marked = [
                [
                    grid[place.cell[0]][place.cell[1]][place.start : place.end]
                    for place in result.source.places
                ]
                for result in read_table(Table("", grid)).results
            ]
            assert marked == values


def test_places_within_a_cell():
    grid = table("Model|Sens/Spec|PPV, n (%)", "A|0.8 / 0.8|45 (90.0)")
    (result,) = read_table(grid, 3).results
    assert list(map(str, result.source.places)) == ["t3.1.1:0-3", "t3.1.1:6-9", "t3.1.2:4-8"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Model|AUC (train/test)", "Forest|0.90/0.80"],
        ["Model|Training / test AUC", "Forest|0.90 (0.88-0.92) / 0.80 (0.70-0.90)"],
        ["Model|Training (validation) AUC", "Forest|0.90 (0.80)"],
        ["Model|AUC, test set (training set)", "Forest|0.80 (0.90)"],
        ["Model|AUC", "Training/test cohort", "Forest|0.90/0.80"],
        ["Measure|Forest", "Testing set (training set)", "AUC|0.80 (0.90)"],
    ],
)
def test_a_cell_may_hold_a_value_for_each_of_two_samples(lines):
    found = results(*lines)
    assert {
        (result.model, result.stage is Stage.TRAINING, result.scores["auc"].value.text) for result in found
    } == {
        ("Forest", True, "0.90"),
        ("Forest", False, "0.80"),
    }
    for result in found:
        [place] = result.source.places
        cell = table(*lines).rows[place.cell[0]][place.cell[1]]
        assert cell[place.start : place.end] == result.scores["auc"].value.text


@pytest.mark.parametrize(
    "lines",
    [
        ["Model|Training (validation) AUC", "Forest|0.90 (0.02)"],
        ["Model|Training (validation) AUC", "Forest|0.90 (0.85-0.95)"],
        ["Model|Sensitivity (training/test)", "Forest|45/50 (90%)"],
    ],
)
def test_a_spread_or_a_fraction_is_no_second_sample(lines):
    assert len(results(*lines)) == 1


def test_one_value_under_two_samples_is_named_and_given_to_neither():
    read = read_table(table("Model|AUC (train/test)", "Forest|0.9/0.8", "Lasso|0.8/0.7", "SVM|0.75"))
    assert {result.model for result in read.results} == {"Forest", "Lasso"}
    assert read.unread and all('"0.75"' in problem for problem in read.unread)


@pytest.mark.parametrize(
    "header",
    ["Model 1|Model 2|AUC 1|AUC 2|p", "Model A|Model B|AUC (A)|AUC (B)|p", "Method1|Method2|AUC1|AUC2|p"],
)
def test_numbered_scores_go_with_the_models_of_their_number(header):
    found = results(header, "Forest|Lasso|0.90|0.80|0.01")
    assert [(result.model, result.label, result.scores["auc"].value.text) for result in found] == [
        ("Forest", None, "0.90"),
        ("Lasso", None, "0.80"),
    ]


def test_the_accuracy_of_two_classes_is_that_of_either_and_of_three_is_not():
    two = ("|Class 0|Class 0|Class 1|Class 1|", "Model|Precision|Recall|Precision|Recall|Accuracy")
    assert numbers(*two, "Forest|0.9|0.8|0.5|0.7|0.78", header_rows=2) == [
        {"ppv": "0.9", "sensitivity": "0.8", "accuracy": "0.78"},
        {"ppv": "0.5", "sensitivity": "0.7", "accuracy": "0.78"},
    ]
    three = ("|Class 0|Class 1|Class 2|", "Model|Recall|Recall|Recall|Accuracy", "Forest|0.9|0.8|0.5|0.78")
    assert {"accuracy": "0.78"} in numbers(*three, header_rows=2)


def test_a_size_and_its_share_under_a_sample_are_its_n():
    lines = ("|Train|Test", "|(n = 1,600; 80%)|(n = 400; 20%)", "|AUC|AUC", "Forest|0.9|0.8")
    assert [row["n"] for row in numbers(*lines, header_rows=3)] == [1600, 400]


def test_scores_that_span_two_rows_are_one_result():
    source = table(
        "Model|Group|Sensitivity|Specificity", "Forest|Low risk|0.8|0.7", "Forest|High risk|0.8|0.7"
    )
    [result] = read_table(replace(source, spans={(1, column): (2, 1) for column in (0, 2, 3)})).results
    assert (result.model, result.label) == ("Forest", None)


def test_counts_that_were_read_are_not_called_an_unread_matrix():
    lines = (
        "Days|7|14",
        "True positives|30|31",
        "False positives|5|6",
        "False negatives|8|7",
        "True negatives|50|49",
    )
    read = read_table(table(*lines, caption="Table 3. Confusion matrices"))
    assert (len(read.results), read.unread) == (2, [])


def test_the_models_may_stand_in_the_last_column():
    assert fields("model", "AUC|F1|Model", "0.8|0.7|Full", "0.7|0.6|Reduced") == ["Full", "Reduced"]


def test_a_quotation_says_a_heading_once():
    [result] = results("|Test set|Test set", "Model|AUC|F1", "SVM|0.8|0.7", header_rows=2)
    assert result.source.quote == "SVM: Test set AUC 0.8; F1 0.7"


def test_a_predictor_called_se_is_no_standard_error():
    found = numbers(
        "Sign|Sensitivity|PPV", "Coma|0.7 (0.6–0.8)|0.5 (0.4–0.6)", "SE|0.4 (0.3–0.5)|0.9 (0.8–1.0)"
    )
    assert [(row["sensitivity"], "sensitivity_se" in row) for row in found] == [
        ("0.7", False),
        ("0.4", False),
    ]


def test_a_method_called_rmse_in_a_table_of_aucs():
    rows = "Selection|Forest", "None|0.71", "MAE|0.74", "RMSE|0.69"
    found = numbers(*rows, caption="Table 2. AUC of each way to select features")
    assert found == [{"auc": "0.71"}, {"auc": "0.74"}, {"auc": "0.69"}]


def test_a_lone_auc_in_percent_that_is_called_performance():
    found = numbers("Scanner|Scans|Performance on referral (AUC)", "Old|877|91.2", caption="Table 1. Scans")
    assert [list(row) for row in found] == [["auc"]]


def test_an_integrated_auc():
    assert numbers("Model|iAUC", "Cox|0.78") == [{"auc": "0.78"}]
    assert not numbers("Meal|Glucose iAUC", "Rice|182.4", caption="Table 2. Glucose after each meal")


@pytest.mark.parametrize(
    ("caption", "expected"),
    [
        ("Table 2. Macro average performance", {"auc": "0.9", "sensitivity": "0.8", "specificity": "0.8"}),
        ("Table 2. Performance", {"auc": "0.9"}),
    ],
)
def test_one_value_for_sensitivity_and_specificity(caption, expected):
    assert numbers("Model|AUC|Recall, Specificity", "Lasso|0.9|0.8", caption=caption) == [expected]


@pytest.mark.parametrize(
    ("sentence", "count"),
    [
        ("Table 3 shows the AUC of each set of features.", 2),
        ("The AUCs are listed in Table 3.", 2),
        ("Table 3 shows the AUC and the sensitivity.", 0),
        ("Table 30 shows the AUC of each set of features.", 0),
        ("The best AUC was high (Table 3).", 0),
    ],
)
def test_a_metric_that_only_the_text_names(sentence, count):
    scores = table("Outcome|Notes|Vitals", "Death|0.77|0.81", caption="Table 3. Predictive performance")
    found = read_table(scores, paragraphs=[Paragraph(f"We fitted two models. {sentence}")]).results
    assert [list(result.scores) for result in found] == [["auc"]] * count


def test_a_heading_over_the_models_is_no_model():
    rows = "Imputation|Model Type|Model Type", "Imputation|LogR|RPART", "Mean|0.74|0.69", "Median|0.75|0.70"
    assert "Model Type" not in fields("model", *rows, caption="Table 2. AUC of each model", header_rows=2)
