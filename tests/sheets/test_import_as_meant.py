"""Rows and cells that look like data and are none, and wording that changes what a number means."""

from pathlib import Path

import pytest
import xlsxwriter

from mlappraise.appraisal.appraise import appraise
from mlappraise.checklist.loading import load_checklist
from mlappraise.intake.sheets.importing import import_sheet
from mlappraise.rules.rule import Severity

THREE = "Study,N,Events,AUC\nA 2020,500,100,0.80\nB 2020,300,60,0.65\nC 2020,300,60,0.75\n"


def results(read):
    return [result for values in read.values for result in values.get("results", [])]


def workbook(tmp_path, fill):
    with xlsxwriter.Workbook(path := tmp_path / "book.xlsx") as book:
        sheet = book.add_worksheet("Data")
        for number, row in enumerate([["Study", "N", "AUC"], ["A", 200, 0.7], ["B", 300, 0.8]]):
            sheet.write_row(number, 0, row)
        fill(book, sheet)
    return import_sheet(path)


@pytest.mark.parametrize(
    "name",
    [
        "Total (95% CI)",
        "TOTAL:",
        '"Subtotal (I² = 45%, p = 0.03)"',
        "Overall (random effects)",
        "Random-effects model",
        "RE Model",
        "Weighted mean",
        "All studies (k = 3)",
        "Pooled C statistic",
        "Prediction interval",
        "",
    ],
)
def test_a_summary_row_is_left_out_and_named(imported, name):
    read = imported(f"{THREE}{name},1100,220,0.74\n")
    assert (len(results(read)), [cell.row for cell in read.left_out]) == (3, [5])


@pytest.mark.parametrize(
    "name", ["Overall 1962", "Sum et al. (2020)", "Mean (2019)", "Pooled Cohort Equations"]
)
def test_a_study_may_be_named_like_a_summary(imported, name):
    assert len(imported(f"{THREE}{name},900,90,0.74\n").studies) == 4


def test_a_subgroup_called_overall_is_no_summary(imported):
    assert len(results(imported("Subgroup,Study,AUC\nOverall,Li 2020,0.8\nWomen,Li 2020,0.7\n"))) == 2


@pytest.mark.parametrize("mark", ['""""', "〃", "”", "ditto", "Same as above", "ibid."])
def test_a_ditto_mark_repeats_the_cell_above(imported, mark):
    written = imported("Study,N,AUC\nA,50,0.8\nA,50,0.7\nA,60,0.6\n").values
    assert imported(f"Study,N,AUC\nA,50,0.8\n{mark},{mark},0.7\n{mark},60,0.6\n").values == written


@pytest.mark.parametrize(
    ("row", "named"),
    [
        ("400,40,-99", ["AUC"]),
        ("400,40,999", ["AUC"]),
        ("400,40,99", ["AUC"]),
        ("400,40,-1", ["AUC"]),
        ("400,999,0.7", ["Events"]),
        ("9999,9999,0.7", ["N", "Events"]),
        ("999,40,999", ["N", "AUC"]),
        ("999,99,0.7", []),
        ("400,40,99%", []),
    ],
)
def test_a_missing_code_is_named_and_is_no_number(imported, row, named):
    assert [cell.column for cell in imported(f"{THREE}D 2020,{row}\n").left_out] == named


def test_99_among_percentages_is_a_value(imported):
    assert not imported("Study,Sens\nA,87\nB,99\n").left_out


@pytest.mark.parametrize(
    ("name", "averaged"),
    [("weighted-headers", "classes"), ("mean-headers", "folds"), ("repeated-splits", "folds")],
)
def test_honest_averages_draw_no_error(imported, case, name, averaged):
    read = imported(case(name))
    assert (results(read)[0]["averaged"], read.left_out) == (averaged, [])
    assert not [
        flag for study in read.studies for flag in appraise(study).flags if flag.severity is Severity.ERROR
    ]


@pytest.mark.parametrize(
    ("text", "averaged"),
    [
        ("Study,Macro F1\nA,0.8", "classes"),
        ("Study,f1_weighted\nA,0.8", "classes"),
        ("Study,Weighted-average recall\nA,0.8", "classes"),
        ("Study,Year,Weighted,\n,,Precision,Recall\nA,2020,0.8,0.7", "classes"),
        ("Study,Year,F1,\n,,Macro,SD\nA,2020,0.8,0.01", "classes"),
        ("Study,F1\nA,0.8 (macro)", "classes"),
        ("Study,Metric,Value\nA,macro F1,0.8", "classes"),
        ("Study,Averaging,F1\nA,weighted,0.8", "classes"),
        ("Study,Accuracy over 10 runs\nA,0.8", "folds"),
        ('Study,Validation,AUC\nA,"hold-out, mean of 5 seeds",0.8', "folds"),
        ("Study,Averaged,Mean AUC\nA,no,0.8", "no"),
        ("Study,Mean age,AUC\nA,61,0.8", None),
        ("Study,Average precision\nA,0.8", None),
        ("Study,Mean absolute error\nA,0.8", None),
        ("Study,Macro F1,AUC\nA,,0.8\nB,0.7,0.8", None),
    ],
)
def test_averaging_is_taken_from_the_wording(imported, text, averaged):
    assert results(imported(text))[0].get("averaged") == averaged


def test_a_column_can_be_mapped_to_averaged(imported):
    assert results(imported("Study,How,F1\nA,macro,0.8\n", {"How": "averaged"}))[0]["averaged"] == "classes"


def test_one_fold_is_a_split(imported, case):
    for text in (case("one-fold"), "Study,Validation,Folds,AUC\nA,CV,1,0.8\n"):
        (result,) = results(imported(text))
        assert (result["validation"], result.get("folds")) == ("split", None)


def test_text_under_a_merged_cell_is_not_read():
    read = import_sheet(Path(__file__).parent / "cases" / "text-under-merge.xlsx")
    assert [result["auc"] for result in results(read)] == ["0.70", "0.80", "0.75"]
    assert [study.samples["sample"].n for study in read.studies] == [400, 500, 600]


def test_a_formula_that_was_never_calculated_is_named(tmp_path):
    read = workbook(tmp_path, lambda _, sheet: sheet.write_formula("C3", "=4/5"))
    assert [result["auc"] for result in results(read)] == ["0.7"]
    assert "never calculated" in read.notes[0]


def test_names_from_uncalculated_formulas_do_not_make_one_study_of_all(tmp_path):
    read = workbook(
        tmp_path, lambda _, sheet: [sheet.write_formula(cell, '="Li "&2020') for cell in ("A2", "A3")]
    )
    assert (len(read.studies), [cell.row for cell in read.left_out]) == (2, [2, 3])


def test_hidden_rows_and_worksheets_are_named(tmp_path):
    def fill(book, sheet):
        sheet.set_row(2, options={"hidden": True})
        book.add_worksheet("Old").hide()

    hidden_sheet, hidden_row = workbook(tmp_path, fill).notes
    assert '"Old" is hidden' in hidden_sheet
    assert "like the others: 3." in hidden_row


def test_rows_that_share_a_name_are_pointed_out(imported, case):
    assert "one study each: Ash 2020; Birch 2021." in imported(case("same-name")).notes[-1]


def test_a_level_that_the_given_checklist_lacks_costs_one_cell(imported, case):
    read = imported(case("moderate"), checklists=[load_checklist("probast")])
    assert [len(values["judgements"]["probast"]) for values in read.values] == [3, 4]
    assert [(cell.row, cell.text) for cell in read.left_out] == [(2, "Moderate")]


@pytest.mark.parametrize(
    ("header", "limits"),
    [("95% CI", ["0.75-0.85", "0.60-0.70"]), ("Lower,Upper", ["0.75,0.85", "0.60,0.70"])],
)
@pytest.mark.parametrize(
    ("sensitivities", "specificities", "owners"),
    [
        (["0.60", "0.90"], ["0.95", "0.50"], {"auc_ci"}),
        (["0.60", "0.90"], ["0.74", "0.59"], {"auc_ci"}),
        (["0.60", "0.90"], ["0.95", "0.62"], {"specificity_ci"}),
        (["0.78", "0.62"], ["0.95", "0.50"], set()),
    ],
    ids=["only the AUC fits", "near misses", "one misprint", "two fit"],
)
def test_an_interval_after_several_metrics_goes_by_its_cells(
    imported, header, limits, sensitivities, specificities, owners
):
    rows = zip(["A 2020", "B 2021"], ["0.80", "0.65"], sensitivities, specificities, limits, strict=True)
    read = imported(f"Study,AUC,Sensitivity,Specificity,{header}\n" + "\n".join(map(",".join, rows)))
    assert {key for result in results(read) for key in result if key.endswith("_ci")} == owners
    assert any("which metric" in note for note in read.notes) == (not owners)


@pytest.mark.parametrize("name", ["sheet.csv", "sheet.xlsx"])
def test_an_accent_is_the_same_however_it_is_stored(tmp_path, name):
    rows = [
        ["Study", "Model", "Fla\u0308che"],
        ["A 2020", "R\u00e9seau", "0.8"],
        ["A 2020", "Re\u0301seau", "0.7"],
    ]
    (tmp_path / "sheet.csv").write_text("\n".join(map(",".join, rows)), encoding="utf-8")
    with xlsxwriter.Workbook(tmp_path / "sheet.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    for header in ("Fl\u00e4che", "Fla\u0308che"):
        assert list(import_sheet(tmp_path / name, {header: "auc"}).values[0]["models"]) == ["R\u00e9seau"]


def test_a_raised_digit_numbers_no_domain(imported):
    read = imported("Study,²,Outcome,Analysis\nA 2020,Low,Low,High\n", name="probast.csv")
    assert read.values[0]["judgements"]["probast"] == {"outcome": "low", "analysis": "high"}
