"""What a person says of a sheet's columns holds for that worksheet, and for its corrections."""

import openpyxl
import pytest

from mlappraise.base.errors import InputError
from mlappraise.checklist.loading import load_checklist
from mlappraise.intake.sheets.column_names import PARTS
from mlappraise.intake.sheets.importing import import_sheet
from mlappraise.intake.sheets.key_words import KEY_WORDS, PART_WORDS, STAGE_WORDS
from mlappraise.intake.sheets.mapping import IGNORE, KEEP, KEYS, typed_choices
from mlappraise.intake.sheets.saved_mapping import NO_MAPPING, save_mapping
from mlappraise.intake.sheets.sheet_file import open_sheet
from mlappraise.study.stages import Stage
from support import SHARED, needs_shared, run, run_json

SHEET = "Study,Area,Error,Notes\nLi 2020,0.71,0.02,a\nWu 2019,0.82,0.03,b\nAbe 2001,0.66,0.04,c\n"
MAPPING = {"Area": "auc", "Error": "auc_se", "Notes": "ignore"}
DOMAINS = "Study,Stage,Participants,Predictors,Truth,Analysis\n"


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(path)
    return path


def saved(path, mapping, text=None, checklists=()):
    if text:
        path.write_text(text)
    sheet = open_sheet(path)
    return save_mapping(sheet, typed_choices(sheet.tables, mapping, checklists))


def first_results(read):
    return read.values[0]["results"]


def test_every_key_part_and_stage_has_words():
    assert ({*KEY_WORDS, KEEP, IGNORE}, set(PART_WORDS), set(STAGE_WORDS)) == (
        set(KEYS),
        {"", *PARTS},
        {"", *Stage},
    )


def test_a_mapping_can_address_one_worksheet(tmp_path):
    path = workbook(
        tmp_path / "b.xlsx",
        First="Study,AUC,F1\nLi,0.7,0.5",
        Second="Study,AUC,F1\nWu,0.8,0.6",
        Sites="Study,Country\nLi,Peru",
    )
    results = [values["results"] for values in import_sheet(path, {"second!F1": "ignore"}).values]
    assert results == [[{"auc": "0.7", "f1": "0.5"}], [{"auc": "0.8"}]]
    read = import_sheet(path, {"Second!": "ignore", "Sites!": "read", "First!C": "keep"})
    assert [(study.title, study.covariates) for study in read.studies] == [
        ("Li", {"F1": "0.5", "Country": "Peru"})
    ]
    assert not import_sheet(path, {"Country": "ignore"}).studies[0].covariates
    with pytest.raises(InputError, match='Did you mean "Second"'):
        import_sheet(path, {"Secnd!F1": "ignore"})


def test_a_rating_mapped_without_its_part_follows_each_rows_stage(imported):
    text = f"{DOMAINS}Li,development,Low,Low,High,Low\nLi,evaluation,Low,Low,Unclear,Low\n"
    (ratings,) = imported(text, {"Truth": "probast-ai:outcome"}).values[0]["judgements"].values()
    assert (ratings["dev-outcome"], ratings["eval-outcome"], len(ratings)) == ("high", "unclear", 8)


def test_two_columns_never_fill_one_rating_in_silence(imported):
    text = "Study,Participants,Predictors,Outcome,Analysis,Second look\nLi,Low,Low,Low,Low,High\n"
    read = imported(text, {"Second look": "probast:analysis"})
    assert read.values[0]["judgements"]["probast"]["analysis"] == "high"
    assert [use.header for use in read.columns if use.why_not] == ["Analysis"]


def test_a_domain_that_is_unclear_throughout_is_still_a_domain(imported):
    text = "Study,participants,predictors,target_condition_or_outcome,analysis\nLi,low,low,unclear,high\n"
    read = imported(text, checklists=[load_checklist("probast")])
    assert read.values[0]["judgements"]["probast"]["outcome"] == "unclear"


def test_a_count_that_is_often_one_is_no_sample_size(imported):
    read = imported("Study,AUC,n\nA1,0.7,1\nA2,0.8,2\nB1,0.6,1\n")
    assert (read.studies[0].samples, read.studies[0].covariates) == ({}, {"n": "1"})


def test_a_saved_mapping_is_a_few_plain_lines_and_keeps_their_comments(tmp_path):
    path = saved(tmp_path / "sheet.csv", {"B": "auc"}, SHEET)
    assert path.read_text().splitlines()[1:3] == ["columns:", "  Area: auc"]
    path.write_text(path.read_text().replace("auc\n", "auc  # Asked Li\n"))
    assert "# Asked Li" in saved(tmp_path / "sheet.csv", MAPPING).read_text()


@pytest.mark.parametrize("name", ["sheet.csv", "sheet (1).csv", "final.tsv"])
def test_a_corrected_sheet_finds_the_mapping_whatever_was_inserted(tmp_path, imported, name):
    saved(tmp_path / "sheet.csv", MAPPING, SHEET)
    rows = [line.split(",") for line in SHEET.replace("0.71", "0.70").splitlines()]
    text = "\n".join(",".join([row[0], "Site" if row[0] == "Study" else "ICU", *row[:0:-1]]) for row in rows)
    read = imported(text, name=name)
    assert (first_results(read), read.studies[0].covariates) == (
        [{"auc_se": "0.02", "auc": "0.70"}],
        {"Site": "ICU"},
    )
    assert "sheet.mapping" in read.remarks[0]


def test_another_sheet_with_the_same_headers_does_not_take_it(tmp_path, imported):
    text = "Study,D1,D2,D3,D4\nLi,Low,Low,High,Low\nWu,Low,High,Low,Low\n"
    saved(tmp_path / "review probast.csv", {}, text, ["probast"])
    assert list(imported(text, name="review quadas-2.csv").values[0]["judgements"]) == ["quadas-2"]
    saved(tmp_path / "sheet.csv", MAPPING, SHEET)
    with pytest.raises(InputError, match="No column was recognised"):
        imported("Study,Area,Error,Notes\nKim 2012,45,3,x\n", name="wards.csv")


def test_options_overrule_a_saved_mapping(tmp_path, imported):
    saved(tmp_path / "sheet.csv", {"Area": "auc"}, SHEET)
    assert first_results(imported(SHEET, {"Error": "auc"})) == [{"auc": "0.02"}]
    with pytest.raises(InputError, match="No column was recognised"):
        imported(SHEET, mapping_file=NO_MAPPING)


def test_a_header_that_is_gone_is_named_and_never_taken_for_a_letter(tmp_path, imported):
    saved(tmp_path / "sheet.csv", {"C": "c_index"}, "Study,F1,C\nLi,0.5,0.7\n")
    read = imported("Study,F1,Age\nLi,0.5,0.9\n")
    assert first_results(read) == [{"f1": "0.5"}]
    assert 'a column "C"' in read.remarks[1]


def test_repeated_and_missing_headers_are_told_apart(tmp_path, imported):
    saved(tmp_path / "sheet.csv", {"C": "auc", "D": "f1"}, "Study,Score,Score,,N\nLi,0.5,0.7,0.6,90\n")
    read = imported("Study,Site,Score,Score,,N\nLi,ICU,0.5,0.7,0.6,90\n")
    assert first_results(read) == [{"sample": "sample", "auc": "0.7", "f1": "0.6"}]


def test_a_renamed_worksheet_keeps_its_mapping(tmp_path):
    saved(
        workbook(path := tmp_path / "b.xlsx", Old="Study,AUC\nLi 2020,0.5", Data=SHEET),
        {"Old!": "ignore", "Area": "auc"},
    )
    workbook(path, Extracted=SHEET, Old="Study,AUC\nLi 2020,0.5")
    assert first_results(import_sheet(path)) == [{"auc": "0.71"}]


def test_a_mistyped_mapping_names_its_file(tmp_path, imported):
    (tmp_path / "sheet.mapping").write_text("columns:\n  Area: aucc\n")
    with pytest.raises(InputError, match=r'sheet\.mapping: .* Did you mean "auc"'):
        imported(SHEET)


def test_a_mapping_saved_by_import_serves_pool(tmp_path):
    (sheet := tmp_path / "sheet.csv").write_text(SHEET)
    options = ["--map", "Area=auc", "--map", "Error=auc_se"]
    expected = run_json("pool", sheet, *options)
    run_json("import", sheet, *options, "--save-mapping")
    assert run_json("pool", sheet) | {"notes": []} == expected | {"notes": []}


@needs_shared
@pytest.mark.parametrize("name", ["dl_eeg_items.csv", "speech_psychiatry.xlsx", "predictr_tripod.csv"])
def test_a_preview_fits_a_screen_with_its_doubts_first(name):
    lines = run("import", SHARED / "sheets" / name).stdout.splitlines()
    assert (lines[0].startswith("In doubt"), len(lines) <= 30) == (True, True)


def test_a_checklists_name_may_be_in_capitals(tmp_path):
    (tmp_path / "sheet.csv").write_text("Study,D1,D2,D3,D4\nLi 2020,Low,Low,High,Low\n")
    (tmp_path / "sheet.mapping").write_text("checklist: PROBAST\n")
    assert import_sheet(tmp_path / "sheet.csv").values[0]["judgements"]["probast"]["outcome"] == "high"
