"""A pool is the same in any order of rows, columns and files, and from a sheet or its import."""

import csv
import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from mlappraise.base.errors import InputError
from mlappraise.intake.sheets.importing import import_sheet
from mlappraise.rendering.pool.forests import forest_of
from mlappraise.study.reading import read_study
from mlappraise.synthesis.columns import Column
from mlappraise.synthesis.pooling.analysis import Plan, analyse, pool_effects
from mlappraise.synthesis.pooling.selection import Options, UnchosenError
from mlappraise.synthesis.pooling.study_set import set_of_files, set_of_studies
from support import ROOT, SHARED, in_one_piece, needs_shared, run, run_json, save_studies, study_from

CASES = Path(__file__).parent / "cases"
OTHERS = "Birch 2021,LR,500,50,0.75\nCedar 2022,LR,600,60,0.70\n"


@pytest.fixture
def pooled(imported):
    def pool(text, *moderators, **options):
        studies = set_of_studies(imported(text).studies)
        return pool_effects(
            replace(studies, options=Options(**options)), moderators=list(map(Column, moderators))
        )

    return pool


def aucs(pool):
    return {study.member.label: study.member.input.value for study in pool.results}


def outcome(studies):
    """Every pooled number, or the kind of refusal."""
    try:
        summary = analyse(studies, Plan()).summary()
    except InputError as error:
        return type(error), len(error.problems)
    numbers = [
        {key: value for key, value in row.items() if key not in ("id", "result")}
        for row in summary["studies"]
    ]
    # A study without a name is numbered in the order of the rows.
    numbers = [row | {"study": ""} if row["study"].startswith("Study ") else row for row in numbers]
    return summary | {
        "studies": sorted(map(json.dumps, numbers)),
        "outliers": sorted(summary.get("outliers", ())),
        "left_out": sorted(map(json.dumps, summary["left_out"])),
        "notes": len(summary["notes"]),
    }


def assert_independent_of_order(header, rows, tmp_path, chance, blocks=None):
    """`blocks` are runs of columns that belong together, such as a metric and its limits."""
    blocks = blocks or [[position] for position in range(len(header[-1]))]
    outcomes = []
    for turn in range(3):
        order = [position for block in blocks for position in block]
        with (path := tmp_path / "sheet.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([row[position] for position in order] for row in (*header, *rows))
        read = import_sheet(path)
        files = save_studies(read, tmp_path / f"{chance.random()}-{turn}").written
        outcomes += [
            outcome(set_of_studies(read.studies)),
            outcome(set_of_files(chance.sample(files, len(files)))),
        ]
        rows, blocks = chance.sample(rows, len(rows)), chance.sample(blocks, len(blocks))
    assert all(other == outcomes[0] for other in outcomes), (header, rows)
    return outcomes[0]


@pytest.mark.parametrize("seed", range(3))
def test_a_random_sheet_pools_alike_in_any_order_and_after_import(tmp_path, seed):
    chance, pools = random.Random(seed), 0
    extras = {
        "Model": ["LR", "lr", "RF", ""],
        "Algorithm": ["lasso", "", ""],
        "Validation": ["external", "split", "apparent", "10-fold CV", ""],
        "Cohort": ["Leeds", "York", "Training set", "Test set", ""],
        "Headline": ["yes", "", "", ""],
        "Rater": ["A", "B", "consensus"],
        "Year": ["2020", "2021", ""],
        "Outcome": ["death", "stroke"],
        "Baseline model": ["yes", "", ""],
        "Distilled sample": ["yes", "no"],
        "SE": ["0.02", "0.03", ""],
        "Setting": ["clinic", "ward"],
    }
    for _ in range(25):
        columns = {
            "Study": ["Ash", "Birch", "Cedar", "Dogwood", "Elm", "Fir"],
            "N": ["200", "413", "500", "977"],
            "Events": ["20", "41"],
            "AUC": ["0.62", "0.71", "0.80 (0.74-0.85)", "0.86", "1.00"],
        } | dict(chance.sample(sorted(extras.items()), 3))
        rows = [[chance.choice(cells) for cells in columns.values()] for _ in range(6)]
        pools += isinstance(assert_independent_of_order([list(columns)], rows, tmp_path, chance), dict)
    assert 5 < pools < 25


@needs_shared
@pytest.mark.parametrize(
    "path", [pytest.param(path, id=path.stem) for path in sorted(SHARED.glob("sheets/*.csv"))]
)
def test_other_peoples_sheets_pool_alike_in_any_order_and_after_import(tmp_path, path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    depth = 2 if path.stem == "dl_eeg_items" else 1
    # These name their studies by position alone, or head their columns in groups.
    is_fixed = path.stem.startswith(("dl_eeg", "predictr"))
    blocks = [list(range(len(rows[0])))] if is_fixed else None
    assert_independent_of_order(rows[:depth], rows[depth:], tmp_path, random.Random(0), blocks)


@needs_shared
def test_the_23_cohorts_of_euroscore_keep_their_own_covariates(tmp_path):
    read = import_sheet(SHARED / "sheets" / "metamisc_euroscore.csv")
    pool = pool_effects(set_of_files(save_studies(read, tmp_path).written), moderators=[Column("mean.age")])
    assert (len(pool.results), pool.regressions[0].summary()["k"], aucs(pool)["Wang (sample of 818)"]) == (
        23,
        23,
        0.642,
    )


def test_a_total_is_not_pooled_and_ditto_rows_are_their_studys_cohorts(pooled, case):
    assert list(aucs(pooled(case("total-row")))) == ["A 2020", "B 2020", "C 2020"]
    assert aucs(pooled(case("ditto"))) == {
        "A 2020 (sample of 500)": 0.8,
        "A 2020 (sample of 200)": 0.78,
        "B 2020 (sample of 310)": 0.66,
        "B 2020 (sample of 300)": 0.65,
        "C 2020": 0.75,
    }


@pytest.mark.parametrize("word", ["apparent", "training set", "resubstitution"])
def test_a_training_score_is_left_out_beside_others(pooled, case, word):
    text = case("apparent").replace("apparent", word)
    pool = pooled(text)
    assert (round(pool.estimate, 3), [study for study, _ in pool.selection.left_out]) == (0.707, ["C 2021"])
    assert round(pooled(text, keep_all=True).estimate, 3) == 0.852
    assert "Scored on training data" in pooled(text.replace("external", word)).notes[0]


def test_a_second_report_of_one_analysis_counts_once(pooled, case):
    pool = pooled(case("same-cohort-twice"))
    assert list(aucs(pool)) == ["Ash 2020", "Birch 2021"]
    assert "as Ash 2020" in dict(pool.selection.left_out)["Ash 2021"]
    other_model = case("same-cohort-twice").replace("611,0.842,0.825", "611,0.832,0.815", 1)
    assert "with another study: Ash 2020; Ash 2021" in pooled(other_model).notes[0]


def test_equal_aucs_have_a_prediction_interval(pooled, case):
    # predict(rma(rep(qlogis(.8), 3), sei = c(.04, .05, .06) / .16), transf = plogis)
    assert pooled(case("equal-aucs")).prediction == pytest.approx((0.740181, 0.848859), abs=1e-5)


def test_the_forest_has_printed_intervals_and_marks_derived_ones(pooled, case):
    pool = pooled(case("interval-replaced") + "Dogwood 2023,700,70,0.77,,\n")
    forest = forest_of(pool)
    assert [row.marks for row in forest.rows] == ["‡", "", "", "†"]
    assert "0.75 (0.68–0.81)" in str(in_one_piece(forest))
    assert "Ash 2020 prints 0.91 (95% CI 0.80 to 0.89)" in str(in_one_piece(forest))
    assert "Ash 2020, 0.91 (95% CI 0.80 to 0.89)" in pool.notes[0]


@pytest.mark.parametrize(
    "rows",
    [
        "Ash 2020,LR,400,40,0.60\nAsh 2020,RF,400,40,0.85\n",
        "Ash 2020,LR,400,40,0.60\nAsh 2020,LR,400,80,0.85\n",
        "Ash 2020,LR,400,40,0.60\nAsh 2020,RF,400,40,1.00\n",
        "Ash 2020,LR,400,40,0.60\nAsh 2020,LR,250,25,0.62\nAsh 2020,LR,150,15,0.58\n",
    ],
    ids=["two models", "the same people", "one unusable", "a whole and its parts"],
)
def test_equal_candidates_stop_the_pool(pooled, rows):
    with pytest.raises(UnchosenError, match=r"Ash 2020: .*AUC 0\.60"):
        pooled(f"Study,Model,N,Events,AUC\n{rows}{OTHERS}")


def test_rows_that_repeat_one_auc_need_no_choice(pooled):
    rows = "Ash 2020,5,400,40,0.60\nAsh 2020,8,400,40,0.60 (0.51-0.68)\n"
    first = pooled(f"Study,Cut-off,N,Events,AUC\n{rows}{OTHERS}").results[0].member.input
    assert first.printed_ci == (0.51, 0.68)


def test_each_way_to_choose_that_the_refusal_names_works(tmp_path, case):
    sheet, folder, new = CASES / "first-row-wins.csv", tmp_path / "studies", [0.85, 0.83, 0.87]

    def taken(*arguments):
        return [study["auc"] for study in run_json("pool", *arguments)["studies"]]

    run("import", sheet, "-o", folder)
    refusal = run("pool", folder)
    assert refusal.returncode == 2
    assert all(
        way in refusal.stderr for way in ("Old score", "New model", "Headline", "--prefer", "--exclude")
    )
    assert run("export", folder, "--to", "metamisc", "-o", tmp_path / "aucs.csv").returncode == 2
    assert taken(sheet, "--prefer", "new model") == taken(folder, "--prefer", "1y") == new
    marked = case("first-row-wins").replace("Horizon", "Headline").replace("30d", "").replace("1y", "yes")
    (tmp_path / "marked.csv").write_text(marked)
    assert taken(tmp_path / "marked.csv") == new
    for path in sorted(folder.glob("*.yaml"))[:2]:
        path.write_text(
            path.read_text().replace("- model: New model", "- headline: yes\n    model: New model")
        )
    assert taken(folder, "--exclude", "Cedar 2022") == new[:2]


def test_raters_who_differ_are_settled_by_a_consensus_row_or_a_preference(pooled):
    text = f"Study,Rater,N,Events,AUC\nAsh 2020,A,400,40,0.60\nAsh 2020,B,400,40,0.66\n{OTHERS}"
    with pytest.raises(UnchosenError, match="consensus"):
        pooled(text)
    assert aucs(pooled(text, prefer=["b"]))["Ash 2020"] == 0.66
    assert aucs(pooled(f"{text}Ash 2020,Consensus,400,40,0.63\n"))["Ash 2020"] == 0.63


def test_a_consensus_does_not_turn_the_first_result_into_a_choice(tmp_path):
    rows = "".join(f"Ash 2020,{rater},{model}\n" for rater in "AB" for model in ("LR,0.6,30d", "RF,0.8,1y"))
    (tmp_path / "sheet.csv").write_text(f"Study,Rater,Model,AUC,Horizon\n{rows}")
    run("import", tmp_path / "sheet.csv", "-o", tmp_path / "studies")
    run("compare", tmp_path / "studies", "--consensus", tmp_path / "consensus.yaml")
    results = read_study(tmp_path / "consensus.yaml").results
    assert [(result.headline, result.covariates["Horizon"]) for result in results] == [
        (False, "30d"),
        (False, "1y"),
    ]


def test_one_cohort_can_be_excluded(imported, case):
    studies = set_of_studies(imported(case("ditto")).studies).excluding(["a 2020 (sample of 200)", "B 2020"])
    assert list(aucs(pool_effects(studies))) == ["A 2020 (sample of 500)", "C 2020"]


def test_cohorts_keep_their_own_judgements_and_design(pooled):
    text = "Study,N,Events,AUC,Distilled sample,probast:analysis\n"
    text += "A,200,20,0.9,yes,high\nA,300,30,0.7,no,low\nB,400,40,0.72,no,low\nC,500,50,0.71,no,low\n"
    for regression in pooled(text, "distilled_sample", "probast:analysis").regressions:
        assert sorted((level["k"], round(level["auc"], 1)) for level in regression.summary()["levels"]) == [
            (1, 0.9),
            (3, 0.7),
        ]


def test_files_that_the_first_release_imported_are_pooled_by_the_same_rule():
    cohorts = study_from("""
        samples: {sample: {n: 900, events: 90}, sample (row 7): {n: 300, events: 20}}
        results: [{sample: sample, auc: 0.72}, {sample: sample (row 7), auc: 0.64}]
    """)
    assert list(aucs(pool_effects(set_of_studies([cohorts]))).values()) == [0.72, 0.64]
    two_models = read_study(ROOT / "tests" / "stored" / "format-1" / "imported-two-models.yaml")
    with pytest.raises(UnchosenError, match="New model"):
        pool_effects(set_of_studies([cohorts, two_models]))


def test_settings_decide_when_an_interval_over_folds_is_too_narrow(tmp_path):
    (sheet := tmp_path / "sheet.csv").write_text(
        "Study,Validation,N,Events,AUC\nA,5-fold CV,200,50,0.80 (0.79-0.81)\nB,external,300,60,0.7\n"
    )
    (settings := tmp_path / "house.yaml").write_text("thresholds: {narrow_interval: 0.05}\n")
    sources = [
        run_json("pool", sheet, *more)["studies"][0]["se_from"] for more in ([], ["--settings", settings])
    ]
    assert sources == ["counts", "interval"]
