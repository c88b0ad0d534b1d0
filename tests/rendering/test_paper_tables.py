import io
import random

import docx
import openpyxl
import pytest

from mlappraise.appraisal.appraise import appraise
from mlappraise.intake.sheets.importing import import_sheet
from mlappraise.rendering.figures.layout import Order
from mlappraise.rendering.overview.page import render_overview
from mlappraise.rendering.paper.content import paper_of
from mlappraise.rendering.paper.files import tables_file
from mlappraise.study.reading import build_study
from mlappraise.synthesis.batch.review import SystematicReview, entry_of
from mlappraise.synthesis.columns import Column
from support import EXAMPLES, SHARED, needs_shared, run, run_r


def review_of(studies, *columns):
    entries = [entry_of(appraise(study), list(map(Column, columns))) for study in studies]
    return SystematicReview(entries, ["x.yaml"] * len(entries), [])


def study(id="Li 2020", **keys):
    return build_study({"title": id, "id": id, **keys})


def table_of(review, name):
    return next(table for table in paper_of(review).tables if table.name == name)


def columns_of(review, name):
    table = table_of(review, name)
    return {
        f"{heading.group} {heading.title}".strip(): [str(row.cells[at]) for row in table.rows]
        for at, heading in enumerate(table.headings)
    }


def summary_of(review):
    """By the first word of its part and its own label, each row's other cells."""
    rows, part = {}, ""
    for row in table_of(review, "Summary").rows:
        if row.is_section:
            part = row.cells[0].text.split()[1]
        else:
            rows[part, row.cells[0].text] = [str(cell) for cell in row.cells[1:]]
    return rows


def imported(tmp_path, text):
    (tmp_path / "sheet.csv").write_text(text, encoding="utf-8")
    return import_sheet(tmp_path / "sheet.csv").studies


def test_not_reported_and_not_extracted_differ(tmp_path):
    sheet = "Study,Model,N,Events,AUC,Sensitivity,Setting\n"
    sheet += "A 2020,m,100,NR,0.8,,not stated\nB 2020,m,200,,.7,NR,\n"
    review = review_of(
        imported(tmp_path, sheet + "C 2020,m,300,30,75%,0.9,Ward\nC 2020,k,300,30,NR,0.8,Ward\n")
    )
    results, studies = columns_of(review, "Performance"), columns_of(review, "Study characteristics")
    assert results["Events"] == ["NR", "–", "30", "30"]
    assert results["Sensitivity"] == ["–", "NR", "0.90", "0.80"]
    assert results["AUC"] == ["0.80", "0.70", "0.75", "NR"]
    assert (studies["Setting"], studies["Events"]) == (["NR", "–", "Ward"], ["NR", "–", "30"])
    assert summary_of(review)["results", "Events"][2:] == ["2", "1", "1"]


def test_nothing_is_assumed():
    samples = {"all": {"n": "1000", "events": "100"}, "test": {"n": "200", "part_of": "all"}}
    result = {"sample": "test", "validation": "split", "auc": "0.80"}
    review = review_of(
        [study(samples=samples, models={"m": {"candidate_predictors": "10"}}, results=[result])]
    )
    assert columns_of(review, "Study characteristics")["n"] == ["1,000"]
    assert columns_of(review, "Performance").keys() == {"Study", "Model", "Validation", "n", "AUC"}
    assert columns_of(review, "Model characteristics").keys() == {
        "Study",
        "Model",
        "Predictors Candidate",
        "Validation",
    }


@pytest.mark.parametrize(("events", "ratios"), [("90", ["4.5", "18.0"]), ("260", ["2.0", "8.0"])])
def test_events_per_predictor_come_from_the_smaller_class_of_the_training_sample(events, ratios):
    model = {"trained_on": "s", "candidate_predictors": "20", "predictors": "5"}
    review = review_of([study(samples={"s": {"n": "300", "events": events}}, models={"m": model})])
    columns = columns_of(review, "Model characteristics")
    assert columns["Events per predictor Candidate"] + columns["Events per predictor Final"] == ratios


def test_calculated_and_impossible_values_are_marked_and_only_values_enter_a_median():
    results = [
        {"tp": "8", "fp": "10", "fn": "2", "tn": "30"},
        *({"auc": auc} for auc in ("104%", ">0.9", "0.70")),
    ]
    review = review_of([study(results=results)])
    columns = columns_of(review, "Performance")
    assert [columns[name][0] for name in ("n", "Events", "Sensitivity", "Specificity")] == [
        "50†",
        "10†",
        "0.80†",
        "0.75†",
    ]
    assert columns["AUC"] == ["–", "1.04‡", ">0.90", "0.70"]
    assert summary_of(review)["results", "AUC"][0] == "0.70"
    assert [note[0] for note in table_of(review, "Performance").notes[1:]] == ["†", "‡"]


def rater(name, auc, rating, **more):
    result = {"auc": auc, "n": "100"}
    return study(rater=name, results=[result], judgements={"probast": {"analysis": rating}}, **more)


def test_several_raters_are_one_study():
    files = [rater("A", "0.80", "low", outcome="Death"), rater("B", "0.70", "high")]
    assert columns_of(review_of(files), "Performance") == {
        "Study": ["Li 2020"],
        "n": ["100"],
        "AUC": ["Raters differ"],
    }
    assert columns_of(review_of(files), "Study characteristics")["Outcome"] == ["Death"]
    assert columns_of(review_of(files), "PROBAST ratings")["Risk of bias Analysis"] == ["Raters differ"]
    settled = review_of([*files, rater("consensus", "0.80", "high")])
    assert columns_of(settled, "Performance")["AUC"] == ["0.80"]
    assert columns_of(settled, "PROBAST ratings")["Risk of bias Analysis"] == ["High"]


def test_raters_who_list_different_results_are_named_and_not_counted_twice():
    files = [study(rater=name, results=[{"label": name + at, "auc": "0.8"} for at in "12"]) for name in "AB"]
    table = table_of(review_of([*files, study("b", results=[{"auc": "0.7"}])]), "Performance")
    assert (len(table.rows), "Li 2020" in table.notes[0]) == (1, True)


def test_a_picked_column_stands_with_the_rows_that_it_describes(tmp_path):
    sheet = "Study,Model,AUC,Country,Horizon\nA 2020,m,0.8,Peru,1\nA 2020,k,0.7,Peru,5\nB 2020,m,0.6,peru,2\n"
    review = review_of(imported(tmp_path, sheet), "Country", "Horizon")
    assert list(columns_of(review, "Study characteristics")) == ["Study", "Models", "Country"]
    assert columns_of(review, "Performance")["Horizon"] == ["1", "5", "2"]
    assert summary_of(review)["studies", "Peru"][0] == "2 (100%)"
    assert summary_of(review)["results", "Horizon"][:2] == ["2 (1.5–3.5)", "1–5"]


def test_methods_claim_only_what_was_rated():
    paper = paper_of(review_of([rater("A", "0.8", "low")]))
    assert "Risk of bias was rated with PROBAST [2] in 1 study." in paper.methods
    assert "10.7326/M18-1376" in paper.references[1]
    assert "pplicability" not in str(paper)


def test_word_and_the_workbook_hold_the_same_and_text_stays_text():
    odd = study("odd", outcome="=1+1 <w:b/> & \x0c", results=[{"n": "1200", "auc": "0.90"}])
    review = review_of([*import_sheet(EXAMPLES / "review-sheet.csv").studies, odd])
    document = docx.Document(io.BytesIO(tables_file(review, Order.GIVEN, ".docx")))
    book = openpyxl.load_workbook(io.BytesIO(tables_file(review, Order.GIVEN, ".xlsx")))
    paper = paper_of(review)
    for table, in_word in zip(paper.tables, document.tables, strict=True):
        lines = book[table.name].iter_rows(min_row=2, values_only=True)
        for row, word_row, line in zip(table.rows, in_word.rows[-len(table.rows) :], lines, strict=False):
            texts = list(map(str, row.cells))
            assert [cell.text for cell in word_row.cells][: len(texts)] == texts
            assert [f"{cell:,}" if isinstance(cell, int) else cell or "" for cell in line][
                : len(texts)
            ] == texts
    assert "=1+1 <w:b/> &" in [cell.text for cell in document.tables[0].rows[-1].cells]
    assert book["Methods"]["A2"].value in [paragraph.text for paragraph in document.paragraphs]


def test_a_review_with_probast_alone_opens_with_it(tmp_path):
    run("import", EXAMPLES / "review-sheet.csv", "-o", tmp_path / "in")
    (tmp_path / "in" / "unrated.yaml").write_text(
        "title: Unrated\nresults: [{auc: 0.7, validation: external}]\n"
    )
    printed = run("batch", tmp_path / "in").stdout
    assert "PROBAST" in printed.splitlines()[0]
    run("batch", tmp_path / "in", "-o", tmp_path / "out.xlsx")
    assert openpyxl.load_workbook(tmp_path / "out.xlsx").active.title == "PROBAST"
    run("batch", tmp_path / "in", "-o", tmp_path / "out.html", "--no-reports")
    html = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert html.index("<h2") == html.index('<h2 id="checklist-1"><bdi>PROBAST')
    assert not any("Incomplete" in text or "Core checklist" in text for text in (html, printed.title()))


def test_verdicts_stay_where_the_core_checklist_was_answered():
    both = study(answers={"core": {"calibration": "yes"}}, judgements={"probast": {"analysis": "low"}})
    html = render_overview(review_of([both]))
    assert html.index("Incomplete") < html.index('<h2 id="checklist-1">')


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("-o", "t.docx", "--column", "Setings"), 'Did you mean "Setting"'),
        (("-o", "t.csv", "--column", "Setting"), "tables.docx"),
        (("--width", "single"), "--figures DIR"),
        (("--figures", "f", "--title", "T"), "--figure: PROBAST summary"),
        (("--figures", "f", "--figure", "forest"), "There are: PROBAST summary"),
    ],
)
def test_an_option_that_cannot_be_met_is_refused_and_nothing_is_written(tmp_path, options, cause):
    (tmp_path / "a.yaml").write_text(
        "title: A\ncovariates: {Setting: x}\njudgements: {probast: {analysis: low}}\n"
    )
    done = run("batch", "a.yaml", *options, cwd=tmp_path)
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["a.yaml"]


def test_picking_a_column_that_is_shown_anyway_changes_nothing(tmp_path):
    (tmp_path / "a.yaml").write_text("title: A\ncovariates: {Setting: x}\nresults: [{n: 90, auc: 0.80}]\n")
    run("batch", "a.yaml", "-o", "plain.docx", cwd=tmp_path)
    run(
        "batch",
        "a.yaml",
        "-o",
        "picked.docx",
        "--column=N",
        "--column=AUROC",
        "--column=setting",
        cwd=tmp_path,
    )
    assert (tmp_path / "plain.docx").read_bytes() == (tmp_path / "picked.docx").read_bytes()


def numbers_in(cells):
    median, quartiles = cells[0].rstrip(")").split(" (")
    low, high = cells[1].split("–")
    first, third = quartiles.split("–")
    return [float(text.replace(",", "")) for text in (low, first, median, third, high, cells[2])]


def assert_as_in_r(summary, setup, expressions):
    script = "".join(
        f"x <- na.omit({code}); cat(quantile(x), length(x), '\\n')\n" for code in expressions.values()
    )
    for label, line in zip(expressions, run_r(f"options(digits = 12); {setup}\n{script}"), strict=True):
        cells = summary["results", label]
        decimals = len(cells[1].rpartition(".")[2]) if "." in cells[1] else 2
        expected = list(map(float, line.split()))
        if "." not in cells[1]:
            # From 100 on, a count's quartile is a whole number.
            expected = [int(number + 0.5) if number >= 100 else number for number in expected]
        assert numbers_in(cells) == pytest.approx(expected, abs=0.501 * 10**-decimals), label


def test_medians_and_quartiles_are_those_of_r(tmp_path):
    chance = random.Random(16)
    lines = [
        f"S{at // 2},m{at},{chance.randint(50, 90_000)},{chance.choice(['', 7, 30, 41])},"
        f"0.{chance.randint(600, 990)}"
        for at in range(26)
    ]
    summary = summary_of(review_of(imported(tmp_path, "\n".join(["Study,Model,N,Events,AUC", *lines]))))
    expressions = {"Sample size": "d$N", "Events": "d$Events", "AUC": "d$AUC"}
    assert_as_in_r(summary, f"d <- read.csv('{(tmp_path / 'sheet.csv').as_posix()}')", expressions)


@needs_shared
@pytest.mark.parametrize(
    ("name", "expressions"),
    [
        ("metamisc_euroscore", {"Sample size": "d$n", "Events": "d$n.events", "C-index": "d$c.index"}),
        ("metamisc_framingham", {"C-index": "d$c.index", "Sample size": "d$n[!is.na(d$c.index)]"}),
        ("metadta_qa_cov", {"Events": "d$TP + d$FN", "Specificity": "d$TN / (d$TN + d$FP)"}),
    ],
)
def test_real_reviews_sum_up_as_in_r(name, expressions):
    sheet = SHARED / "sheets" / f"{name}.csv"
    assert_as_in_r(
        summary_of(review_of(import_sheet(sheet).studies)),
        f"d <- read.csv('{sheet.as_posix()}')",
        expressions,
    )
