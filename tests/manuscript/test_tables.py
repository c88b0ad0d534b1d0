"""The table reader, through pasted text. Bars stand for tabs here."""

import random

import pytest

from mlappraise.base.errors import InputError
from mlappraise.intake.limits import MAX_PASTED_CHARACTERS
from mlappraise.intake.pasted import results_from_text
from mlappraise.study.reading import build_study


def read(*lines):
    return results_from_text("\n".join(lines).replace("|", "\t"))


def test_metrics_across():
    assert read(
        "Model|AUROC (95% CI)|Sens, %|PPV (%)|Brier|p",
        "LASSO|0.90 (0.85–0.95)|87.0|1.5|0.110|0.04",
        "Forest|0.8*|—|12|NA|<0.001",
    ) == [
        {
            "model": "LASSO",
            "auc": "0.90",
            "auc_ci": ["0.85", "0.95"],
            "sensitivity": "87.0%",
            "ppv": "1.5%",
            "brier": "0.110",
        },
        {"model": "Forest", "auc": "0.8", "ppv": "12%"},
    ]


def test_metrics_down_with_their_samples():
    assert read(
        "|Training set (n = 700)|External test set (n = 1,200)",
        "AUC|0.95|0.81",
        "95% CI|0.93-0.97|0.78-0.84",
        "Recall|0.9|0.7",
    ) == [
        {
            "sample": "Training set",
            "n": "700",
            "auc": "0.95",
            "auc_ci": ["0.93", "0.97"],
            "sensitivity": "0.9",
            "validation": "apparent",
        },
        {
            "sample": "External test set",
            "n": "1200",
            "auc": "0.81",
            "auc_ci": ["0.78", "0.84"],
            "sensitivity": "0.7",
            "validation": "external",
        },
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ("|Train|Train|Test|Test", "Model|AUC|F1|AUC|F1", "SVM|0.91|0.81|0.72|0.62"),
        ("|Train||Test|", "Model|AUC|F1|AUC|F1", "SVM|0.91|0.81|0.72|0.62"),
        ("Model|AUC||F1|", "|Train|Test|Train|Test", "SVM|0.91|0.72|0.81|0.62"),
        ("Model|Set|AUC|F1", "SVM|Train|0.91|0.81", "|Test|0.72|0.62"),
        ("Model|AUC|F1", "Train||", "SVM|0.91|0.81", "Test||", "SVM|0.72|0.62"),
        ("Set|AUC|F1", "SVM", "Train|0.91|0.81", "Test|0.72|0.62"),
        ("Model|Metric|Train|Test", "SVM|AUC|0.91|0.72", "|F1|0.81|0.62"),
        ("Model|Train AUC|Test AUC|Train F1|Test F1", "SVM|0.91|0.72|0.81|0.62"),
        ("Model Set AUC F1", "SVM Train 0.91 0.81", "SVM Test 0.72 0.62"),
    ],
)
def test_every_layout_of_one_table_gives_the_same_results(lines):
    found = [(each["model"][:3], each["validation"], each["auc"], each["f1"]) for each in read(*lines)]
    assert found == [("SVM", "apparent", "0.91", "0.81"), ("SVM", "split", "0.72", "0.62")]


@pytest.mark.parametrize(
    ("header", "cell", "values"),
    [
        ("AUC", "0.85 ± 0.02", {"auc": "0.85", "auc_sd": "0.02", "averaged": "folds"}),
        ("AUC (SE)", "0.85 (0.02)", {"auc": "0.85", "auc_se": "0.02"}),
        ("AUC", "0.85 (0.02)", {"auc": "0.85"}),
        ("AUC (IQR)", "0.85 (0.80-0.90)", {"auc": "0.85"}),
        ("AUC", "0·85 [0·80, 0·90]", {"auc": "0.85", "auc_ci": ["0.80", "0.90"]}),
        ("AUC", "0,85 (0,80; 0,90)", {"auc": "0,85", "auc_ci": ["0,80", "0,90"]}),
        ("AUC", "0.85 0.80-0.90", {"auc": "0.85", "auc_ci": ["0.80", "0.90"]}),
        ("Accuracya|Average precision", "0.85|0.40", {"accuracy": "0.85", "auprc": "0.40"}),
        ("AUC|Correlation in the test set (SE)", "0.85|0.40 (0.02)", {"auc": "0.85"}),
        ("AUC", "０.８５（0.80，0.90）", {"auc": "0.85", "auc_ci": ["0.80", "0.90"]}),
        ("Pre|Rec", "0.8|0.7", {"ppv": "0.8", "sensitivity": "0.7"}),
        ("Pre|Post|AUC", "0.8|0.7|0.6", {"auc": "0.6"}),
        ("AUC (mg·h/L)|F1", "64.8|0.6", {"f1": "0.6"}),
        ("AUC|F1", "5,316|0.6", {"f1": "0.6"}),
        ("AUC|Lower|Upper", "0.85|0.80|0.90", {"auc": "0.85", "auc_ci": ["0.80", "0.90"]}),
        ("AUC|ΔAUC", "0.85|0.30", {"auc": "0.85"}),
        ("Sensitivity", "93.9% (31/33)", {"sensitivity": "93.9%", "tp": "31", "fn": "2"}),
        ("Specificity", "40/50 (80.0)", {"specificity": "80.0%", "tn": "40", "fp": "10"}),
        ("Sensitivity/Specificity", "0.8/0.7", {"sensitivity": "0.8", "specificity": "0.7"}),
        ("AUC|SE|SP", "0.85|0.81|0.72", {"auc": "0.85", "sensitivity": "0.81", "specificity": "0.72"}),
        ("AUC|SE", "0.85|0.02", {"auc": "0.85", "auc_se": "0.02"}),
        ("N|TP|FP|FN|TN", "100|20|10|5|65", {"n": "100", "tp": "20", "fp": "10", "fn": "5", "tn": "65"}),
        ("Cut-off|Accuracy", "0.3|104%", {"threshold": "0.3", "accuracy": "104%"}),
        ("Macro F1", "0.61", {"f1": "0.61", "label": "Macro", "averaged": "classes"}),
    ],
)
def test_cells(header, cell, values):
    assert read(f"Model|{header}", f"A|{cell}") == [{"model": "A", **values}]


def test_a_caption_may_name_the_metric_and_the_sample():
    found = read("Table 3. AUCs in the test set", "Model|Men|Women|p", "A|0.81|0.79|0.45")
    assert [(each["label"], each["auc"], each["where"], each["validation"]) for each in found] == [
        ("Men", "0.81", "Table 3", "split"),
        ("Women", "0.79", "Table 3", "split"),
    ]


def test_a_blood_test_is_no_test_set():
    assert read("|AUC", "Blood test|0.84") == [{"model": "Blood test", "auc": "0.84"}]


def test_other_studies_rows_are_left_out():
    assert read("Study|AUC", "Study A et al. [3]|0.91", "Ours|0.84") == [{"model": "Ours", "auc": "0.84"}]


def test_text_copied_from_a_pdf_has_only_spaces():
    assert read(
        "Model AUC (95% CI) Positive predictive value",
        "Model 2 0.90 (0.85 to 0.95) 41%",
        "Random forest 0.8 –",
    ) == [
        {"model": "Model 2", "auc": "0.90", "auc_ci": ["0.85", "0.95"], "ppv": "41%"},
        {"model": "Random forest", "auc": "0.8"},
    ]


def test_excel_quotes_a_header_of_two_lines():
    assert read('Model|"AUC\r\n(95% CI)"', "A|0.9\r") == [{"model": "A", "auc": "0.9"}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Model AUC Sensitivity Specificity\nA 0.9 0.8 0.7\nB 0.9 0.7", "do not fall into columns"),
        ("A\t0.9\t0.8", "No metric was recognised"),
        ("", "do not fall into columns"),
        ("x" * (MAX_PASTED_CHARACTERS + 1), "limit"),
    ],
    ids=["a gap", "no header", "empty", "too long"],
)
def test_what_cannot_be_read_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        results_from_text(text)


def test_any_table_gives_valid_results_or_a_clear_error():
    pieces = [
        "AUC",
        "Sens",
        "F1 (%)",
        "95% CI",
        "N",
        "TP",
        "SD",
        "Lower",
        "Cut-off",
        "Test",
        "SVM",
        "",
        "",
        "—",
        "MCC",
    ]
    pieces += [
        "0.85",
        "1.5",
        "87",
        "104%",
        "-0.2",
        "0.8-0.9",
        "0.85 (80-90)",
        "3/0 (5)",
        "1,234",
        "٣",
        "0.7±",
        "(n = 0)",
        "RMSE",
    ]
    generator = random.Random(1)
    results = 0
    for _ in range(1500):
        width, separator = generator.randint(1, 5), generator.choice(["\t", "\t", " ", "|"])
        rows = [generator.choices(pieces, k=width) for _ in range(generator.randint(1, 5))]
        try:
            found = results_from_text("\n".join(map(separator.join, rows)))
        except InputError:
            continue
        own = [
            {key: each for key, each in values.items() if key not in ("model", "sample")} for values in found
        ]
        results += len(build_study({"title": "A", "results": own}).results)
    assert results > 100


@pytest.mark.parametrize("place", ["Izmir", "İzmir"])
def test_a_letter_that_grows_in_lower_case_does_not_shift_a_name(draft_text, place):
    in_table = read(f"Table 1. Performance in {place} of XGBoost", "Set|AUC", "Test|0.81")
    assert [result["model"] for result in in_table] == ["XGBoost"]
    drafted = draft_text(abstract=f"In {place}, the random forest had an AUC of 0.81.").suggested
    assert [result.values["model"] for result in drafted.results] == ["random forest"]
