"""A corrected sheet updates its studies, and takes nothing that a person has put there."""

import copy
import csv
import io
import json
import random
import shutil

import pytest
from damaging import damaged_tree

from mlappraise.base import files
from mlappraise.intake.sheets.saving import update_studies
from mlappraise.intake.sheets.updating.planning import plan_import
from mlappraise.intake.sheets.updating.record import RECORD_NAME, remember, sources_in
from mlappraise.intake.sheets.updating.summary import summary_of
from mlappraise.study.editing import StudyFile
from mlappraise.study.reading import read_study
from mlappraise.study.row_marks import without_row_mark
from mlappraise.study.rows import rows_of
from mlappraise.synthesis.columns import Column
from support import ROOT, run, run_json, save_studies

SHEET = """Study,Model,N,Events,AUC,Sensitivity,Setting
Li 2020,LR,100,20,0.71,0.61,ICU
Li 2020,RF,120,30,0.82,0.72,ICU
Wu 2019,SVM,300,40,0.93,0.83,Ward
"""


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "studies"


@pytest.fixture
def update(imported, folder):
    """Imports or updates from CSV text, and returns the changes that were shown."""

    def updated(text, sheet_wins=False, name="sheet.csv"):
        plan = plan_import(imported(text, name=name), folder)
        assert not update_studies(plan, lambda *_: sheet_wins).problems
        return summary_of(plan)

    return updated


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def annotate(path):
    path.write_text(f"# Mine\n{path.read_text()}comments: {{editor: Check this}}\n")


def lines(changes):
    return [(change.study, change.place, change.in_file, change.in_sheet) for change in changes]


def texts(folder):
    return {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*.yaml")}


def test_a_correction_changes_one_value_and_no_other_character(update, folder):
    update(SHEET)
    annotate(path := folder / "li-2020.yaml")
    edit(path, "auc: 0.82", "AUC:   0.82  # Table 2")
    before = path.read_text()
    summary = update(SHEET.replace("0.82", "0.80"), name="sheet corrected.csv")
    assert (lines(summary.changed), summary.kept) == ([("Li 2020", "RF: AUC", "0.82", "0.80")], [])
    assert path.read_text() == before.replace("0.82  #", "0.80  #").replace("AUC:   ", "AUC: ")


def test_an_edited_value_is_kept_and_named_until_the_sheet_is_told_to_win(update, folder):
    update(SHEET)
    edit(path := folder / "li-2020.yaml", "0.82", "0.85")
    edit(path, "0.61", "0.66")
    corrected = SHEET.replace("0.82", "0.80").replace("0.71", "0.70")
    summary = update(corrected)
    assert [(change.place, change.kept) for change in summary.kept] == [
        ("RF: AUC", "changed in both the file and the sheet"),
        ("LR: Sensitivity", "edited since the import"),
    ]
    assert [str(result.metrics["auc"]) for result in read_study(path).results] == ["0.70", "0.85"]
    assert len(update(corrected).kept) == 2
    mine = path.read_text()
    update(corrected, sheet_wins=True)
    assert (folder / ".removed/li-2020.yaml").read_text() == mine
    assert [str(result.metrics["auc"]) for result in read_study(path).results] == ["0.70", "0.80"]


def test_inserted_and_sorted_rows_change_nothing_else(update, folder):
    update(SHEET)
    before = texts(folder)
    header, *rows = SHEET.splitlines()
    summary = update("\n".join([header, "Abe 2001,LR,50,5,0.6,0.5,Ward", *reversed(rows)]))
    assert (summary.added, summary.changed, summary.kept) == (["Abe 2001"], [], [])
    assert texts(folder).items() > before.items()


def test_a_renamed_study_and_model_keep_their_file_and_answers(update, folder):
    update(SHEET)
    path = folder / "li-2020.yaml"
    path.write_text(path.read_text() + "answers:\n  probast/RF:\n    1.1: {answer: no, note: Registry}\n")
    summary = update(SHEET.replace("Li 2020", "Lee 2021").replace("RF", "Forest"))
    assert (summary.added, summary.removed, summary.kept) == ([], [], [])
    study = read_study(path)
    assert (study.title, [row.model_name for row in rows_of(study)]) == ("Lee 2021", ["LR", "Forest"])
    assert study.answers[f"probast/{study.results[1].model}"]["1.1"].note == "Registry"
    # The name that it left can be another paper's.
    update(SHEET.replace("Li 2020", "Lee 2021").replace("RF", "Forest") + "Li 2020,NN,77,7,0.55,0.45,GP\n")
    assert (read_study(path), read_study(folder / "li-2020-2.yaml").title) == (study, "Li 2020")


def test_like_ratings_do_not_make_a_new_study_the_removed_one(update, folder):
    header = "Study,Participants,Predictors,Outcome,Analysis\nStudy 1,Low,Low,High,Low\n"
    update(f"{header}Study 8,Low,Low,Low,Low\n")
    annotate(folder / "study-8.yaml")
    summary = update(f"{header}Study 9,Low,Low,Low,Low\n")
    assert (summary.added, [change.study for change in summary.kept]) == (["Study 9"], ["Study 8"])


def test_namesakes_that_change_places_keep_their_files(update, folder):
    rows = ["Li 2020,10.1/a,0.7,100", "Li 2020,10.1/b,0.8,200"]
    update("\n".join(["Study,DOI,AUC,N", *rows]))
    before = texts(folder)
    assert update("\n".join(["Study,DOI,AUC,N", *reversed(rows)])).sentence.startswith("Nothing")
    assert texts(folder) == before


def test_a_removed_study_is_set_aside_unless_it_was_worked_on(update, folder):
    update(SHEET + "Abe 2001,LR,50,5,0.6,0.5,Ward\n")
    annotate(folder / "abe-2001.yaml")
    before = texts(folder)
    summary = update(SHEET.rpartition("Wu")[0])
    assert (summary.removed, [change.study for change in summary.kept]) == (["Wu 2019"], ["Abe 2001"])
    before[".removed/wu-2019.yaml"] = before.pop("wu-2019.yaml")
    assert texts(folder) == before


def test_what_a_person_deleted_or_moved_stays_so(update, folder):
    update(SHEET)
    (folder / "wu-2019.yaml").unlink()
    path = (folder / "li-2020.yaml").rename(folder / "sepsis.yaml")
    StudyFile.open(path).save({("results", 0): None})
    summary = update(SHEET.replace("0.82", "0.80"))
    assert sorted(change.place for change in summary.kept) == ["Result (LR)", "The whole study"]
    assert list(texts(folder)) == ["sepsis.yaml"]
    assert [str(result.metrics["auc"]) for result in read_study(path).results] == ["0.80"]


def test_a_rating_changes_beside_its_reason_and_never_takes_it_away(update, folder):
    sheet = "Study,Participants,Predictors,Outcome,Analysis\nLi,Low,Low,High,High\nWu,Low,Low,Low,Low\n"
    update(sheet)
    edit(path := folder / "li.yaml", "outcome: high", "outcome: {rating: high, reason: Unblinded}")
    edit(path, "analysis: high", "analysis: {rating: high, reason: Few events}")
    summary = update(sheet.replace("High,High", "Unclear,"))
    assert lines(summary.changed) == [("Li", "PROBAST, Outcome: risk of bias", "high", "unclear")]
    assert lines(summary.kept) == [("Li", "PROBAST, Analysis: risk of bias", "high", "")]
    ratings = read_study(path).judgements["probast"]
    assert [ratings[key].reason for key in ("outcome", "analysis")] == ["Unblinded", "Few events"]


def test_a_result_typed_in_keeps_its_model_when_the_sheet_adds_another(update, folder):
    update(SHEET)
    StudyFile.open(path := folder / "wu-2019.yaml").save({("results", 1): {"label": "men", "auc": "0.66"}})
    update(SHEET + "Wu 2019,NN,310,41,0.77,0.67,Ward\n")
    assert [(row.model_name, row.n) for row in rows_of(read_study(path))] == [("SVM", 300)] * 2 + [
        ("NN", 310)
    ]


@pytest.mark.parametrize("record", [None, "{", '{"sources": [{"key": 1}]}'])
def test_without_a_record_no_value_is_replaced(update, folder, record):
    update(SHEET)
    (folder / RECORD_NAME).write_text(record) if record else (folder / RECORD_NAME).unlink()
    before = texts(folder)
    corrected = SHEET.replace("0.82", "0.80").replace("Wu 2019", "Woo 2019")
    summary = update(corrected)
    assert lines(summary.kept) == [
        ("Li 2020", "RF: AUC", "0.82", "0.80"),
        ("Woo 2019", "Title", "Wu 2019", "Woo 2019"),
    ]
    assert texts(folder) == before
    assert {change.kept for change in update(corrected).kept} == {"nothing records what was imported"}
    # From now on, what agreed with the sheet is known to be the sheet's.
    assert lines(update(corrected.replace("0.71", "0.70")).changed) == [
        ("Li 2020", "LR: AUC", "0.71", "0.70")
    ]


def test_a_study_that_the_first_release_imported_is_updated_safely(update, folder):
    folder.mkdir()
    path = shutil.copy(ROOT / "tests/stored/format-1/imported.yaml", folder / "study-a.yaml")
    before = path.read_text()
    summary = update(
        "Study,Model,Validation,N,Events,AUC,Country\n"
        "Study A,Logistic regression,external,820,164,0.78,Peru\n"
    )
    assert lines(summary.kept) == [("Study A", "AUC", "0.76", "0.78")]
    assert path.read_text() == before.replace("Primary care\n", "Primary care\n  Country: Peru\n")


def test_a_second_sheet_adds_to_the_studies_and_neither_undoes_the_other(update, folder):
    ratings = "Study,Participants,Predictors,Outcome,Analysis\nLi 2020,Low,Low,Low,High\n"
    update(SHEET)
    assert not update(ratings, name="bias.csv").removed
    assert lines(update(SHEET.replace("0.82", "0.80")).changed) == [("Li 2020", "RF: AUC", "0.82", "0.80")]
    study = read_study(folder / "li-2020.yaml")
    assert (study.judgements["probast"]["analysis"].rating, len(study.results)) == ("high", 2)


def test_another_raters_sheet_is_no_correction(update, folder):
    for rater in ("Ann", "Bob"):
        summary = update(f"Study,Rater,AUC,N\nLi,{rater},0.8,100\nWu,{rater},0.7,200\n", name=f"{rater}.csv")
    assert (summary.added, summary.changed, summary.removed) == (["Li", "Wu"], [], [])
    assert sorted(texts(folder)) == ["bob/li.yaml", "bob/wu.yaml", "li.yaml", "wu.yaml"]


def test_a_record_leads_to_no_file_outside_its_folder(update, folder):
    update(SHEET)
    outside = (folder / "wu-2019.yaml").rename(folder.parent / "wu-2019.yaml")
    (source,) = sources_in(folder)
    source.studies["../wu-2019.yaml"] = source.studies.pop("wu-2019.yaml")
    remember(folder, source)
    update(SHEET.replace("0.93", "0.90"))
    assert "0.93" in outside.read_text()


def test_no_damage_to_the_record_replaces_an_edit_or_loses_a_file(update, folder):
    update(SHEET)
    edit(folder / "wu-2019.yaml", "0.93", "0.95")
    before, record, chance = texts(folder), (folder / RECORD_NAME).read_text(), random.Random(1)
    damaged = [json.dumps(damaged_tree(json.loads(record), chance)) for _ in range(60)]
    # The last would pass the edit off as the sheet's earlier value.
    for text in [*damaged, record.replace('"0.93"', '"0.95"')]:
        (folder / RECORD_NAME).write_text(text)
        update(SHEET)
        assert texts(folder) == before


def test_a_file_that_changes_after_the_preview_is_left_alone(imported, folder):
    save_studies(imported(SHEET), folder)
    plan = plan_import(imported(SHEET.replace("0.82", "0.80").rpartition("Wu")[0]), folder)
    for path in folder.glob("*.yaml"):
        annotate(path)
    before = texts(folder)
    assert len(update_studies(plan).problems) == 2
    assert texts(folder) == before


def test_the_command_shows_the_changes_and_remembers_its_options(tmp_path, folder):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text(SHEET.replace("AUC", "Area"))
    assert "earlier import" in run("import", sheet, "-o", folder, "--update").stderr
    run_json("import", sheet, "-o", folder, "--map", "Area=auc")
    edit(sheet, "0.82", "0.80")
    before = texts(folder)
    refused = run("import", sheet, "-o", folder, "--map", "Area=auc")
    assert (refused.returncode, "--update" in refused.stderr, texts(folder)) == (2, True, before)
    done = run("import", sheet, "-o", folder, "--update")
    assert all("Li 2020, RF: AUC: 0.82 → 0.80" in shown.stdout for shown in (refused, done))
    assert texts(folder) == before | {"li-2020.yaml": before["li-2020.yaml"].replace("0.82", "0.80")}
    again = run_json("import", sheet, "-o", folder, "--update")
    assert (again["changes"], again["updated"], len(again["unchanged"])) == ([], [], 2)


# Random sheets, corrections and edits. Each row has a tag of its own, by which the test follows it.

FIELDS = ["Study", "Model", "Validation", "N", "Events", "AUC", "Sensitivity", "Tag", "probast:analysis"]


def random_row(chance, study, serial):
    return {
        "Study": study,
        "Model": chance.choice(["LR", "RF", "SVM"]),
        "Validation": chance.choice(["external", "split"]),
        "N": str(chance.choice([500, 600 + serial])),
        "Events": "50",
        "AUC": f"0.{6000 + serial * 7}",
        "Sensitivity": f"0.{5000 + serial * 11}",
        "Tag": f"t{serial}",
        "probast:analysis": chance.choice(["low", "low", "low", "high"]),
    }


def random_rows(chance):
    studies = ["Abe 2001", "Kim 2012", "Ruiz 2023"]
    return [
        random_row(chance, study, serial)
        for serial, study in enumerate(studies + chance.choices(studies, k=5))
    ]


def corrected(chance, rows, serial):
    """One change to a row at most, so that a person too could tell which row is which."""
    rows = copy.deepcopy(rows)
    for row in rows:
        serial += 1
        if chance.random() < 0.4:
            key = chance.choice(["Model", "Validation", "N", "AUC", "Sensitivity", "probast:analysis"])
            row[key] = random_row(chance, "", serial)[key]
    if len(rows) > 4 and chance.random() < 0.5:
        removable = [row for row in rows if sum(other["Study"] == row["Study"] for other in rows) > 1]
        rows.remove(chance.choice(removable))
    elif chance.random() < 0.7:
        rows.append(random_row(chance, chance.choice(rows)["Study"], serial + 1))
    chance.shuffle(rows)
    return rows


def as_csv(rows):
    writer = csv.DictWriter(text := io.StringIO(), FIELDS)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def rows_in(folder):
    """The files' results as the rows of a sheet, by tag."""
    found = {}
    for study in map(read_study, folder.glob("*.yaml")):
        for row in rows_of(study):
            result, tag = row.result, (study.covariates | row.result.covariates)["Tag"]
            scopes = (f"probast/{result.model}/evaluation", f"probast/{result.model}", "probast")
            rating = next(
                study.judgements[scope]["analysis"] for scope in scopes if scope in study.judgements
            )
            scores = [result.metrics[name] for name in ("auc", "sensitivity")]
            cells = [
                study.title,
                without_row_mark(row.model_name),
                result.validation,
                row.n,
                row.events,
                *scores,
            ]
            assert tag not in found
            found[tag] = dict(zip(FIELDS, map(str, [*cells, tag, rating.rating]), strict=True))
    return found


@pytest.mark.parametrize("seed", range(25))
def test_files_follow_any_run_of_corrections_and_keep_every_edit(update, folder, seed):
    chance = random.Random(seed)
    update(as_csv(rows := random_rows(chance)))
    for path in sorted(folder.glob("*.yaml"))[:2]:
        annotate(path)
    file = StudyFile.open(folder / "abe-2001.yaml")
    tag = (file.study.covariates | file.study.results[0].covariates)["Tag"]
    file.save({("results", 0, "auc"): "0.999", ("results", 0, "where"): "Table 9"})
    for turn in range(1, 4):
        earlier, rows = rows, corrected(chance, rows, turn * 30)
        if not any(row["Tag"] == tag for row in rows):
            rows = earlier
        summary = update(as_csv(rows))
        assert rows_in(folder) == {
            row["Tag"]: row | ({"AUC": "0.999"} if row["Tag"] == tag else {}) for row in rows
        }
        assert [change.in_file for change in summary.kept] == ["0.999"]
        after = texts(folder), (folder / RECORD_NAME).read_text()
        assert not update(as_csv(rows)).changed
        assert (texts(folder), (folder / RECORD_NAME).read_text()) == after
    text = file.path.read_text()
    assert all(mine in text for mine in ("# Mine\n", "where: Table 9", "comments: {editor: Check this}"))


def meaning(study):
    """All that a study says, without its names for samples and models, or its order."""
    headers = ["model", "outcome", "sample", "validation", "n", "events", "predictors", "auc", "Site"]
    rows = [
        [Column(header).cell(study, row) for header in (*headers, "probast:analysis")]
        for row in rows_of(study)
    ]
    return sorted(rows), len(study.samples), len(study.models)


@pytest.mark.parametrize("seed", range(25))
def test_an_annotated_file_ends_as_a_fresh_import_however_the_sheet_changed(update, imported, folder, seed):
    chance = random.Random(seed)
    cells = {
        "Model": ["LR", "RF", ""],
        "Outcome": ["death", "stroke", ""],
        "Cohort": ["Lima", "Training", ""],
        "Validation": ["external", "split", ""],
        "N": ["100", "200", ""],
        "Events": ["10", "20", ""],
        "Predictors": ["5", "9", ""],
        "AUC": ["0.6", "0.7", "0.8", "0.9"],
        "Site": ["ICU", "Ward", ""],
        "probast:analysis": ["low", "high"],
    }
    rows = [{header: chance.choice(words) for header, words in cells.items()} for _ in range(5)]
    headers = [header for header in cells if header == "AUC" or chance.random() < 0.6]
    for turn in range(4):
        for row in chance.choices(rows, k=4):
            header = chance.choice(headers)
            row[header] = chance.choice(cells[header])
        chosen = chance.sample(rows, chance.randint(1, 5))
        text = "\n".join(
            [",".join(["Study", *headers]), *(",".join(["Li", *map(row.get, headers)]) for row in chosen)]
        )
        assert not update(text).kept
        if not turn:
            annotate(folder / "li.yaml")
        assert meaning(read_study(folder / "li.yaml")) == meaning(imported(text).studies[0])
        assert update(text).sentence.startswith("Nothing")


class Killed(BaseException):
    pass


@pytest.mark.parametrize("seed", range(12))
def test_an_update_cut_short_leaves_whole_files_and_the_next_one_finishes_it(
    update, folder, monkeypatch, seed
):
    chance = random.Random(seed)
    update(as_csv(rows := random_rows(chance)))
    for path in sorted(folder.glob("*.yaml"))[1:]:
        annotate(path)
    before, rows = texts(folder), [*corrected(chance, rows, 30), random_row(chance, "New 2024", 99)]
    shutil.copytree(folder, start := folder.with_name("start"))
    update(as_csv(rows))
    after, replace = texts(folder), files.Path.replace
    for survived in range(sum(after[name] != before.get(name) for name in after) + 1):
        shutil.rmtree(folder)
        shutil.copytree(start, folder)
        turns = iter(range(survived))

        def dying(source, target, turns=turns):
            if next(turns, None) is None:
                raise Killed
            return replace(source, target)

        with monkeypatch.context() as patch, pytest.raises(Killed):
            patch.setattr(files.Path, "replace", dying)
            update(as_csv(rows))
        assert all(text in (before.get(name), after[name]) for name, text in texts(folder).items())
        assert not update(as_csv(rows)).kept
        assert rows_in(folder) == {row["Tag"]: row for row in rows}
        assert len(json.loads((folder / RECORD_NAME).read_text())["sources"]) == 1
