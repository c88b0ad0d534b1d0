"""Performance rows. Every table is invented, and its sound rows are worked out here from four counts."""

import json
import random
from pathlib import Path

import pytest

from mlappraise.intake.documents.document import Document, Paragraph, Section, Table
from mlappraise.intake.drafting import draft_documents
from mlappraise.intake.evidence.paper import read_paper
from mlappraise.intake.screening import screen_paper
from mlappraise.settings import Thresholds
from mlappraise.study.metrics import METRICS

MATRIX = "matrix-inconsistent"
COUNTS = {"XGBoost": (64, 48, 16, 272), "Random forest": (57, 35, 23, 285), "SVM": (69, 90, 11, 230)}
COUNTS |= {"Logistic regression": (50, 61, 30, 259), "Naive Bayes": (73, 131, 7, 189)}
COHORT = "We randomly split 1,400 patients into a training set (n = 1,000) and a test set (n = 400). "
COHORT += "In the test set, 80 (20.0%) patients died."
RATES = ["Sensitivity", "Specificity"]
FOUR = [*RATES, "PPV", "NPV"]


def scores(tp, fp, fn, tn):
    se, sp, ppv = tp / (tp + fn), tn / (tn + fp), tp / (tp + fp)
    values = {"Sensitivity": se, "Recall": se, "Specificity": sp, "PPV": ppv, "Precision": ppv}
    values |= {
        "NPV": tn / (tn + fn),
        "Accuracy": (tp + tn) / (tp + fp + fn + tn),
        "F1": 2 * se * ppv / (se + ppv),
    }
    values |= {"LR+": se / (1 - sp), "LR-": (1 - se) / sp, "DOR": tp * tn / (fp * fn)}
    return {name: f"{value:.3f}" for name, value in (values | {"Youden index": se + sp - 1}).items()}


def table(columns, change=None, *, only=None, caption="Performance in the test set", counts=COUNTS):
    """`change` takes a row's sound scores, and gives those to print in their place."""
    rows = [["Model", *columns]]
    for model, cells in counts.items():
        printed = scores(*cells)
        printed |= change(printed) if change and only in (None, model) else {}
        rows.append([model, *(printed[column] for column in columns)])
    return Table(f"Table 2. {caption}", rows)


def paper(*tables, **sections):
    paragraphs = [Paragraph(text, section=Section(name)) for name, text in sections.items()]
    return read_paper([Document(paragraphs, list(tables))])


def screen(*tables, **sections):
    return screen_paper(paper(*tables, **sections))


def found(screening):
    return [finding for finding in screening.findings if finding.severity != "note"]


def cells_of(finding):
    return {place.cell for source in finding.sources for place in source.places}


def test_sound_rows_hold():
    screening = screen(table([*FOUR, "Accuracy", "F1", "LR+", "LR-", "DOR", "Youden index"]), methods=COHORT)
    assert not found(screening) and not screening.unread
    assert sum(held.numbers for held in screening.held[MATRIX]) == 5 * 10


@pytest.mark.parametrize("methods", [COHORT, "We studied sepsis."])
@pytest.mark.parametrize("columns", [FOUR, FOUR[:3], [*FOUR, "Accuracy"]])
def test_predictive_values_that_repeat_the_rates_are_one_finding(methods, columns):
    copied = table(columns, lambda row: {"PPV": row["Sensitivity"], "NPV": row["Specificity"]})
    [finding] = found(screen(copied, methods=methods))
    assert finding.rule == MATRIX and "PPV repeats Sensitivity" in finding.message
    assert cells_of(finding) >= {(row, 3) for row in range(1, 6)}


def test_a_ppv_that_repeats_the_sensitivity_in_the_text():
    text = "In the test set, sensitivity was 80.0%, specificity 85.0%, PPV 80.0% and NPV 85.0%."
    [finding] = found(screen(methods=COHORT, results=text))
    assert "PPV = 64 / (64 + 48) = 57.1%" in finding.working


def test_as_many_false_positives_as_false_negatives_is_no_copy():
    counts = {"SVM": (64, 16, 16, 304), "XGBoost": (57, 23, 23, 297), "Random forest": (69, 11, 11, 309)}
    for methods in (COHORT, "We studied sepsis."):
        assert not found(screen(table(FOUR, counts=counts), methods=methods))


@pytest.mark.parametrize(
    ("columns", "change", "cause", "marked"),
    [
        (FOUR, lambda row: {"NPV": f"{1 - float(row['NPV']):.3f}"}, "really 1 − NPV", 4),
        (
            ["Recall", "Precision", "F1", "Accuracy"],
            lambda row: {"F1": row["Accuracy"], "Accuracy": row["F1"]},
            "had changed places",
            3,
        ),
        ([*RATES, "LR+", "LR-"], lambda row: {"LR+": row["LR-"], "LR-": row["LR+"]}, "changed places", 3),
        ([*RATES, "LR+"], lambda row: {"LR+": f"{float(row['LR+']) / 4:.2f}"}, "do not follow", 3),
        ([*FOUR, "F1"], lambda row: {"F1": f"{float(row['F1']) + 0.2:.3f}"}, "F1 were left out", 5),
    ],
)
def test_a_cause_that_runs_through_a_table_is_said_once(columns, change, cause, marked):
    [finding] = found(screen(table(columns, change)))
    assert cause in finding.message
    assert cells_of(finding) >= {(row, marked) for row in range(1, 6)}


@pytest.mark.parametrize(
    ("column", "printed", "right"),
    [("F1", "0.777", "0.57"), ("DOR", "61.03", "16.03"), ("Youden index", "0.518", "0.581")],
)
def test_one_misprint_is_marked_first(column, printed, right):
    columns = ["Recall", "Specificity", "Precision", column]
    [finding] = found(screen(table(columns, lambda _: {column: printed}, only="SVM")))
    assert (finding.rule, finding.severity, finding.sources[0].quote) == (MATRIX, "error", printed)
    assert finding.sources[0].places[0].cell == (3, 4)
    assert "SVM" in finding.message and "Recall 0.86" in finding.message and right[:3] in finding.message


def test_a_small_gap_that_a_mean_would_explain_is_no_finding():
    assert not found(screen(table([*RATES, "PPV", "F1"], lambda _: {"F1": "0.584"}, only="SVM")))
    assert found(screen(table([*RATES, "PPV", "F1"], lambda _: {"F1": "0.684"}, only="SVM")))


def test_a_row_of_means_under_exact_rows_is_left_alone():
    sound = table([*FOUR, "F1"])
    means = [f"{sum(map(float, column)) / 5:.3f}" for column in list(zip(*sound.rows[1:], strict=True))[1:]]
    assert not found(screen(Table(sound.caption, [*sound.rows, ["Overall", *means]])))


def test_scores_that_may_be_means_over_small_folds_get_more_room():
    skewed = table([*FOUR, "F1"], lambda row: {"F1": f"{float(row['F1']) - 0.06:.3f}"})
    assert found(screen(skewed))
    assert not found(screen(Table("Table 2. Mean performance over ten folds", skewed.rows)))


def test_a_youden_column_of_cut_offs_is_left_alone():
    assert not found(screen(table([*RATES, "Youden index"], lambda _: {"Youden index": "0.21"})))


def test_an_inferred_cohort_counts_only_if_other_rows_fit_it():
    columns = [*RATES, "PPV"]
    [finding] = found(screen(table(columns, lambda _: {"PPV": "0.734"}, only="SVM"), methods=COHORT))
    assert "a sample of 400 (80 with the outcome)" in finding.message
    balanced = {model: (4 * tp, fp, 4 * fn, tn) for model, (tp, fp, fn, tn) in COUNTS.items()}
    screening = screen(table(columns, counts=balanced), methods=COHORT)
    assert not found(screening)
    assert "may be the wrong sample" in screening.unread[0]


def test_a_confusion_matrix_is_joined_to_its_row():
    rows = [["", "Predicted positive", "Predicted negative"], ["Actual positive", "64", "16"]]
    matrix = Table("Table 3. Confusion matrix", [*rows, ["Actual negative", "48", "272"]])
    text = "The model had a sensitivity of 80.0%, a specificity of 85.0% and a PPV of {}."
    assert not found(screen(matrix, results=text.format("57.1%")))
    [finding] = found(screen(matrix, results=text.format("75.1%")))
    assert "64 / (64 + 48) = 57.1%" in finding.working
    assert "Table 3" in [source.where for source in finding.sources]


@pytest.mark.parametrize(("sensitivity", "alarms"), [("0.99", 1), ("0.98", 0), ("0.97", 0), ("0.96", 0)])
def test_a_sensitivity_that_no_count_gives(sensitivity, alarms):
    abstract = (
        "We aimed to predict mortality. A total of 70 patients were included, of whom 40 (57.1%) died. "
    )
    abstract += f"Lactate had an AUC of 0.97, a sensitivity of {sensitivity} and a specificity of 0.90."
    assert ["39 ÷ 40" in finding.working for finding in found(screen(abstract=abstract))] == [True] * alarms


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("The AUC was 1.08.", "out-of-range"),
        ("The AUC was 0.62, with a sensitivity of 0.89 and a specificity of 0.91.", "auc-vs-operating-point"),
        ("Sensitivity was 60%, specificity 70% and accuracy 80%.", MATRIX),
        ("The relative sensitivity of the new test was 1.58.", None),
        ("PPVs were low, from 1.5 to 8.0%.", None),
        ("The pooled sensitivity was 0.80, specificity 0.90 and positive likelihood ratio 5.1.", None),
        ("Sensitivity was 0.71, specificity 0.90, precision 0.73 and accuracy 0.70.", None),
    ],
)
def test_sentences(text, rule):
    assert [finding.rule for finding in found(screen(results=text))] == [rule] * bool(rule)


def test_a_narrow_interval_needs_a_printed_n():
    rows = [["Model", "AUC (95% CI)"], ["XGBoost", "0.850 (0.848-0.852)"]]
    sized = paper(Table("Table 2. Performance in the test set (n = 400)", rows))
    assert not found(screen_paper(sized, Thresholds(narrow_interval=0.01)))
    [finding] = found(screen_paper(sized))
    assert finding.rule == "ci-too-narrow"
    assert not found(screen(Table("Table 2. Performance in the test set", rows), methods=COHORT))


@pytest.mark.parametrize(
    ("columns", "cells"),
    [
        (["AUC (95% CI)", *RATES], ["0.850 (0.848-0.852)", "80% (64/80)", "85% (272/320)"]),
        (["AUC (95% CI)", "TP", "FP", "FN", "TN"], ["0.850 (0.848-0.852)", "64", "48", "16", "272"]),
    ],
)
def test_a_narrow_interval_beside_counts_but_no_n_is_a_doubt(columns, cells):
    screening = screen(Table("Table 2. Performance", [["Model", *columns], ["XGBoost", *cells]]))
    assert not found(screening)
    assert "too narrow for the printed counts" in screening.unread[0]


def test_a_draft_screens_with_the_thresholds_that_it_is_given():
    rows = [["Model", "AUC (95% CI)"], ["XGBoost", "0.850 (0.848-0.852)"]]
    documents = paper(Table("Table 2. Performance in the test set (n = 400)", rows)).documents

    def rules(thresholds):
        return [finding.rule for finding in draft_documents([], documents, thresholds).suggested.findings]

    assert "ci-too-narrow" in rules(Thresholds())
    assert "ci-too-narrow" not in rules(Thresholds(narrow_interval=0.01))


def test_rows_of_different_sites_do_not_get_the_whole_cohort():
    rows = [["Cohort", "AUC"], ["Boston", "0.81"], ["Leeds", "0.77"]]
    methods = "We included 3,600 patients. We used 10-fold cross-validation."
    assert [result.n for result in paper(Table("Table 2. AUC", rows), methods=methods).results] == [
        None,
        None,
    ]
    assert paper(Table("Table 2. AUC", rows[:2]), methods=methods).results[0].n == 3600


def test_honest_styles_raise_nothing_though_the_paper_does_not_name_them():
    lines = (Path(__file__).parents[1] / "simulated" / "styles.jsonl").read_text().splitlines()
    honest = [report for report in map(json.loads, lines) if report["style"] != "planted"]
    for report in random.Random(1).sample(honest, 120):
        printed = {METRICS[key].label: score for key, score in report["scores"].items() if key in METRICS}
        rows = [
            ["Model", "N", "Events", *printed],
            ["SVM", str(report["n"]), str(report["events"]), *printed.values()],
        ]
        assert not found(screen(Table("Table 2. Performance in the test set", rows))), report


def test_thousands_of_faulty_rows_give_a_notice():
    chance = random.Random(2)
    rows = [[f"Model {at}", *(f"{chance.uniform(0.5, 1):.3f}" for _ in range(5))] for at in range(2500)]
    read = paper(Table("Table 2. Performance", [["Model", *FOUR, "F1"], *rows]))
    assert screen_paper(read).unread


@pytest.mark.parametrize(
    ("auc", "ppv", "is_queried"), [("0.85", "0.31", False), ("0.85", "0.60", True), ("0.79", "0.60", False)]
)
def test_one_models_cutoffs_share_a_prevalence(auc, ppv, is_queried):
    # Of 100 with the outcome and 400 without, 60 and 40, 80 and 100, then 90 and 200 test positive.
    rows = [["Cut-off", "AUC", *RATES, "PPV"], ["0.5", "0.85", "0.60", "0.90", "0.60"]]
    rows += [["0.3", "0.85", "0.80", "0.75", "0.44"], ["0.1", auc, "0.90", "0.50", ppv]]
    findings = found(screen(Table("Table 2. Performance at three cut-offs", rows)))
    assert [finding.rule for finding in findings] == ["cutoffs-need-two-prevalences"] * is_queried
    assert not findings or "45.5% (cut-off 0.1)" in findings[0].message
