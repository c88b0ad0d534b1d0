"""Untidy sheets, followed to what a paper would print of them."""

import re

import docx
import openpyxl
import pytest

from mlappraise.appraisal.opening import appraise_file
from mlappraise.intake.sheets.saving import update_studies
from mlappraise.intake.sheets.updating.planning import plan_import
from mlappraise.intake.sheets.updating.same_study import same_names
from mlappraise.intake.sheets.updating.summary import summary_of
from mlappraise.rendering.report.page import render_report
from mlappraise.study.reading import read_study
from mlappraise.study.rows import rows_of
from mlappraise.synthesis.labels import name_of
from mlappraise.synthesis.pooling.analysis import pool_effects
from mlappraise.synthesis.pooling.selection import UnchosenError
from mlappraise.synthesis.pooling.study_set import set_of_studies
from support import run, run_json, save_studies

TWO_RATERS = """Study,Rater,Model,N,Events,AUC
Li 2020,AB,LR,200,40,0.71
Li 2020,AB,RF,200,40,0.75
Li 2020,JB,LR,200,40,0.71
Li 2020,JB,RF,200,40,0.75
Wu 2021,AB,LR,300,50,0.80
"""


@pytest.fixture
def folder(imported, tmp_path):
    def saved(text):
        save_studies(imported(text), tmp_path / "studies")
        return tmp_path / "studies"

    return saved


@pytest.fixture
def tables(folder, tmp_path):
    """The rows of each table in Word, and all the text around them."""

    def written(text, *options):
        assert run("batch", folder(text), "-o", tmp_path / "tables.docx", *options).returncode == 0
        word = docx.Document(tmp_path / "tables.docx")
        rows = [[[cell.text for cell in row.cells] for row in table.rows] for table in word.tables]
        return rows, "\n".join(paragraph.text for paragraph in word.paragraphs)

    return written


def sizes(read):
    return [row.n for study in read.studies for row in rows_of(study)]


@pytest.mark.parametrize("header", ["N", "Sample size"])
@pytest.mark.parametrize(
    ("given", "scored"), [((200, 950), [200, 950]), ((800, 900), [800, 900]), ((1000, 1200), [None, None])]
)
def test_n_beside_a_training_size_is_the_number_scored_unless_it_could_be_the_total(
    imported, header, given, scored
):
    read = imported(
        f"Study,Training n,{header},AUC\nLi 2020,800,{given[0]},0.8\nWu 2021,900,{given[1]},0.7\n"
    )
    assert sizes(read) == scored
    assert any("may count the whole study" in note for note in read.notes) == (None in scored)


@pytest.mark.parametrize(
    ("header", "cells", "names"),
    [
        ("Setting", "ICU|ED|ICU", ["Study 1", "Study 2", "Study 3"]),
        ("Country", "UK|Peru|Mali", ["Study 1", "Study 2", "Study 3"]),
        ("Organ", "Lung|Liver|Lung", ["Study 1", "Study 2", "Study 3"]),
        ("Autor", "Li|Li|Wu", ["Li", "Wu"]),
        ("Quelle", "Li 2020|Wu 2021|Li 2020", ["Li 2020", "Wu 2021"]),
    ],
)
def test_a_column_of_categories_is_not_taken_for_the_names(imported, header, cells, names):
    rows = "".join(f"{cell},{at}00,0.{at + 5}\n" for at, cell in enumerate(cells.split("|"), 1))
    assert list(map(name_of, imported(f"{header},N,AUC\n{rows}").studies)) == names


@pytest.mark.parametrize(
    ("counts", "ages", "expected"),
    [
        (("12.000", "300"), ("61,5", "55,2"), [12000, 300]),
        (("12.000", "300"), ("61.5", "55.2"), [None, 300]),
        (("120.000", "300.000"), ("61,5", "55,2"), [None, None]),
    ],
)
def test_any_column_of_decimals_shows_what_a_point_in_a_count_means(imported, counts, ages, expected):
    rows = "".join(
        f"S{at} 2020;{n};0.8;{age}\n" for at, (n, age) in enumerate(zip(counts, ages, strict=True))
    )
    assert sizes(imported(f"Study;N;AUC;Mean age\n{rows}")) == expected


def test_round_thousands_beside_decimal_commas(imported):
    assert sizes(imported("Study;N;AUC\nLi 2020;12.000;0,8\nWu 2021;300;0,7\n")) == [12000, 300]


def test_a_sheets_headers_serve_its_imported_files(folder, tmp_path):
    ratings = ["low", "high", "low"]
    rows = "".join(
        f"S{at},{rater},{30 + at},5,7,60,{rating},low,low,high\n"
        for at, rating in enumerate(ratings)
        for rater in "AB"
    )
    studies = folder(f"Study,Rater,TP,FP,FN,TN,rob_PS,rob_IT,rob_RS,rob_FT\n{rows}")
    for source in (tmp_path / "sheet.csv", studies, studies / "a"):
        assert run_json("pool", source, "--where", "rob_PS=low", "--measure", "sensitivity")["k"] == 2
    assert "Appraised 1 study" in run("batch", studies, "--where", "rob_PS=high").stderr
    run("export", studies, "--to", "mada", "--where", "rob_PS=low", "-o", tmp_path / "out.csv")
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 3


def test_raters_copies_count_once_and_are_offered_once(imported):
    read = imported(TWO_RATERS)
    assert (read.papers, read.results) == (2, 3)
    with pytest.raises(UnchosenError) as error:
        pool_effects(set_of_studies(read.studies))
    assert len(error.value.choices["Li 2020"]) == 2


def test_a_change_says_whose_file_it_is_in(imported, folder):
    summary = summary_of(plan_import(imported(TWO_RATERS), studies := folder(TWO_RATERS)))
    assert not summary.changed
    summary = summary_of(plan_import(imported(TWO_RATERS.replace("0.75", "0.76")), studies))
    assert [change.subject for change in summary.changed] == ["Li 2020 (AB)", "Li 2020 (JB)"]
    assert summary.sentence == "2 changes to 1 study."


def test_a_second_sheet_on_the_same_papers_adds_no_model(imported, folder):
    studies = folder("Study,Model,Algorithm,AUC\nLi 2020,big,CNN,0.8\nWu 2021,small,RNN,0.7\n")
    for _ in range(2):
        items = imported("Study,Architecture,Country\nLi 2020,CNN,UK\nWu 2021,LSTM,Peru\n", name="items.csv")
        plan = plan_import(items, studies)
        assert [change.in_sheet for change in summary_of(plan).kept] == ["LSTM"]
        update_studies(plan)
    read = [read_study(path) for path in sorted(studies.glob("*.yaml"))]
    assert [(*study.models, study.covariates["Country"]) for study in read] == [
        ("big", "UK"),
        ("small", "Peru"),
    ]


def test_a_model_rated_on_each_validation_is_one_model_with_its_worst_rating(tables):
    rows, text = tables(
        "Study,Model,Algorithm,Validation,AUC,probast:overall\n"
        "Li 2020,Risk,Lasso,bootstrap,0.8,low\nLi 2020,Risk,Lasso,external,0.7,high\n"
    )
    assert "(1 model and 2 results)" in text
    assert rows[1][-1][:3] + rows[1][-1][-1:] == ["Li 2020", "Risk", "Lasso", "High"]
    assert [(row[1], row[-1]) for row in rows[4][-2:]] == [
        ("Risk, bootstrap, evaluation", "Low"),
        ("Risk, external validation, evaluation", "High"),
    ]


def test_a_studys_samples_are_named_and_words_spelt_one_way(tables):
    rows, _ = tables(
        "Study,Setting,Validation,N,Events,AUC\nLi 2020,ICU,10-fold CV,500,50,0.8\n"
        "Li 2020,ICU,external,900,70,0.7\nWu 2021,icu,external,300,30,0.7\n"
    )
    assert [row[:5] for row in rows[0][1:]] == [
        ["Li 2020", "ICU", "Development\nExternal", "500\n900", "50\n70"],
        ["Wu 2021", "ICU", "External", "300", "30"],
    ]
    assert ["Size of the largest sample", "600 (450–750)"] in [row[:2] for row in rows[-1]]


def test_a_picked_column_is_counted_over_studies_without_results_too(tables):
    rows, text = tables(
        "Study,N,Disorder\nLi 2020,50,Mania\nLi 2020,60,Anxiety\nWu 2021,70,Mania\nAbe 2019,80,Mania\n",
        *("--column", "Disorder"),
    )
    assert ["Mania", "3 (100%)"] in [row[:2] for row in rows[-1]]
    assert "Analyses: 2 results" in text and "Performance:" not in text


def test_a_consensus_keeps_its_studys_place_in_the_traffic_lights(folder, tmp_path):
    studies = folder("Study,Rater,probast:overall\nAbe 2019,A,low\nAbe 2019,consensus,low\nWu 2021,A,high\n")
    run("batch", studies, "--figures", tmp_path / "figures")
    svg = (tmp_path / "figures" / "probast-traffic-lights.svg").read_text(encoding="utf-8")
    assert svg.index(">Abe 2019<") < svg.index(">Wu 2021<")


def test_a_blank_horizon_parts_no_cohorts_of_other_sizes(imported):
    sheet = (
        "Study,N,Events,C-index,Horizon\nLi 2020,{},40,0.7,\nLi 2020,1000,90,0.8,5\nWu 2021,300,50,0.6,5\n"
    )
    pool = pool_effects(set_of_studies(imported(sheet.format(400)).studies))
    assert (len(pool.results), pool.measure.name) == (3, "C-index")
    with pytest.raises(UnchosenError, match="sample of 1,000") as error:
        pool_effects(set_of_studies(imported(sheet.format(980)).studies))
    assert "(row" not in str(error.value)


def test_a_long_grouped_forest_becomes_pictures_of_a_page_each(tmp_path):
    rows = "".join(f"S{at} 2020,{model},{200 + at},40,0.{60 + at}\n" for at in range(30) for model in "AB")
    (tmp_path / "sheet.csv").write_text(f"Study,Model,N,Events,AUC\n{rows}")
    run("pool", tmp_path / "sheet.csv", "--group", "model", "--figures", tmp_path, "--width", "single")
    pages = [path.read_text(encoding="utf-8") for path in sorted(tmp_path.glob("forest-plot-*.svg"))]
    assert len(pages) > 1
    assert sum(page.count(" 2020<") for page in pages) == 60
    # The last group's heterogeneity stands under its diamond, and the test of all groups under the axis.
    assert pages[-1].rindex("τ² =") < pages[-1].rindex(">AUC<") < pages[-1].index("difference")


@pytest.mark.parametrize(
    ("header", "cell", "printed"),
    [
        ("AUC", "0.679281", "0.679"),
        ("AUC", "0.7955", "0.796"),
        ("AUC", "0.5 (0.47-0.56)", "0.50 (0.47–0.56)"),
        ("AUC", "0.7604 (0.747458-0.7751)", "0.760 (0.747–0.775)"),
        ("AUC", "0.925 (0.914-0.94)", "0.93 (0.91–0.94)"),
        ("AUC", "0.8 (0.796-0.804)", "0.800 (0.796–0.804)"),
        ("AUC", "0.9996", "0.9996"),
        ("AUC", "0.99 (0.98-0.999)", "0.990 (0.980–0.999)"),
        ("AUC", "0.979 (0.953-1)", "0.979 (0.953–1.000)"),
        ("AUC", "0.82 (SE 0.015811388)", "0.82 (SE\u00a00.016)"),
        ("AUC", "0.8 (SE 0.005712)", "0.80 (SE\u00a00.0057)"),
        ("O/E ratio", "1.190940846", "1.191"),
        ("Calibration intercept", "-0.00042", "−0.0004"),
        ("RMSE", "12.5", "12.5"),
        ("RMSE", "12.53871", "12.539"),
    ],
)
def test_an_estimate_is_rounded_as_a_journal_would_print_it(tables, header, cell, printed):
    rows, _ = tables(f"Study,N,{header}\nLi 2020,200,{cell}\nWu 2021,300,{cell}\n")
    assert rows[1][-1][-1] == printed


def test_no_table_figure_or_report_shows_a_key_that_import_made_up(folder, tmp_path):
    name = "Esbenshade 2020 Retrospective Vanderbilt Cohort"
    studies = folder(
        "Study,Model,Outcome,N,Events,AUC\n"
        f"{name},LR,Death,200,40,0.71\n{name},LR,Stroke,200,40,0.75\n{name},RF,Death,300,50,0.96\n"
    )
    (path,) = studies.glob("*.yaml")
    assert name_of(read_study(path)) == name
    assert [row.name for row in rows_of(read_study(path))] == [
        "LR on sample of 200 (Death)",
        "LR on sample of 200 (Stroke)",
        "RF on sample of 300 (Death)",
    ]
    for command, source in (("report", path), ("batch", studies)):
        assert run(command, source, "-o", tmp_path / f"{command}.html").returncode == 0
        page = (tmp_path / f"{command}.html").read_text("utf-8")
        assert "RF on sample of 300" in page
        assert not re.search(r"row [0-9]|Choice\(|handle=", page)


def test_a_row_number_stays_where_nothing_else_tells_two_results_apart(imported):
    (study,) = imported("Study,Model,N,AUC\nLi 2020,LR,200,0.71\nLi 2020,LR,200,0.75\n").studies
    assert [row.label for row in rows_of(study)] == ["row 2", "row 3"]


def test_rows_of_ratings_on_their_own_worksheet_are_no_models(tmp_path):
    domains = ["Participants", "Predictors", "Outcome", "Analysis"]
    results = [["Study", "AUC"], ["Li 2020", 0.7], ["Wu 2021", 0.8]]
    ratings = [["Study", *domains], ["Li 2020", *["Low"] * 4], ["Li 2020", *["High"] * 4]]
    book = openpyxl.Workbook()
    for name, rows in (("Results", results), ("risk_assess", ratings)):
        worksheet = book.create_sheet(name)
        for row in rows:
            worksheet.append(row)
    book.save(tmp_path / "sheet.xlsx")
    assert run("import", tmp_path / "sheet.xlsx", "-o", tmp_path / "studies").returncode == 0
    assert run("batch", tmp_path / "studies", "-o", tmp_path / "tables.docx").returncode == 0
    word = docx.Document(tmp_path / "tables.docx")
    cells = {cell.text.lower() for table in word.tables for row in table.rows for cell in row.cells}
    assert {"assessment 1", "assessment 2"} <= cells
    assert not [cell for cell in cells if "risk_assess" in cell or "unnamed" in cell]
    assert "Data from 2 studies (2 results)" in "\n".join(paragraph.text for paragraph in word.paragraphs)
    report = render_report(appraise_file(tmp_path / "studies" / "li-2020.yaml"))
    assert "PROBAST (assessment 2)" in report
    assert not re.search("risk_assess|unnamed model", report)


def test_a_report_tells_the_copies_of_a_model_apart_by_their_results(folder):
    studies = folder(
        "Study,Model,Validation,AUC,probast:analysis\n"
        "Li 2020,Lasso,split,0.8,high\nLi 2020,Lasso,external,0.7,low\n"
    )
    report = render_report(appraise_file(studies / "li-2020.yaml"))
    assert "PROBAST (Lasso, external validation, evaluation)" in report
    assert not re.search(r"row \d", report)


@pytest.mark.parametrize(
    ("header", "metric", "averaged"), [("mean_metric", "AUC", None), ("Mean metric", "Mean AUC", "folds")]
)
def test_a_column_of_estimates_is_no_mean_over_folds_by_its_header(folder, header, metric, averaged):
    studies = folder(f"Study,metric,{header}\nLi 2020,{metric},0.8\n")
    [result] = read_study(studies / "li-2020.yaml").results
    assert (result.metrics["auc"].value.text, result.averaged) == ("0.8", averaged)


def test_a_sample_of_unknown_use_is_not_named_by_a_dash(tables):
    rows = tables(
        "Study,Sample,Validation,N,Events,AUC\nLi 2020,A,external,300,40,0.7\nLi 2020,B,,200,30,0.8\n"
    )
    assert "External\\nNot stated" in str(rows)


@pytest.mark.parametrize(
    ("ids", "others", "same"),
    [
        ("peng-2020", "peng-et-al-s01", {"peng-2020": "peng-et-al-s01"}),
        ("van-der-berg", "van-der-berg-2019a", {"van-der-berg": "van-der-berg-2019a"}),
        ("liu-2023 liu-2024", "liu-et-al-2024-s05", {"liu-2024": "liu-et-al-2024-s05"}),
        ("liu-2023 liu-2024", "liu", {}),
        ("liu", "liu-2023 liu-2024", {}),
        ("liu-2023", "liu-2024 li-2023 liu-2023-icu", {}),
        ("study-1", "study-2", {}),
    ],
)
def test_names_in_two_sheets_are_one_paper_only_where_no_other_could_be_meant(ids, others, same):
    assert same_names(ids.split(), others.split()) == same


def test_a_column_that_may_count_the_people_is_asked_about_while_none_does(imported):
    sheet = "Study,N analysed (cases),Number of patients with sepsis,No. of sites,AUC\nLi 2020,162,40,3,0.7\n"
    assert [use.letter for use in imported(sheet).columns if use.why_not] == ["B", "C"]
    assert [use.letter for use in imported(sheet, {"B": "n"}).columns if use.why_not] == ["C"]
    assert not imported(sheet, {"B": "n", "C": "events"}).notes


def test_a_year_in_the_name_can_be_filtered_by_and_those_left_out_share_a_line(folder, tmp_path):
    studies = folder("Study,N,Events,AUC\n" + "".join(f"Li {2010 + n},20{n},40,0.7{n}\n" for n in range(9)))
    done = run("export", studies, "--to", "metamisc", "--where", "year>=2016", "-o", tmp_path / "aucs.csv")
    assert len((tmp_path / "aucs.csv").read_text("utf-8").splitlines()) == 1 + 3
    assert (done.stdout + done.stderr).count("Left out") == 1
