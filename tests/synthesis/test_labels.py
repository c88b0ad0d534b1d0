import csv
import random

import pytest

from mlappraise.study.model_names import model_names
from mlappraise.study.reading import build_study
from mlappraise.synthesis.labels import NamedFile, is_called, name_of, paper_names
from support import run, run_json

LONG = "Predicting readmission after heart surgery from the notes of nurses"


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        *(
            ({"title": title}, "Müller 2020")
            for title in (
                "Müller_2020",
                "Müller2020",
                "Müller (2020)",
                "Müller, 2020",
                "Müller et al. (2020)",
                "Müller et al., 2020",
                "Müller_et_al_2020",
                "Müller & Bell 2020",
                "Müller, A., & Bell, B. (2020, May). Predicting stroke. J Stroke, 3, 1999-2004.",
                "Müller AB, Bell B. Predicting stroke at the bedside. J Stroke. 2020;3:12-19.",
            )
        ),
        ({"title": "van der Berg2019b"}, "van der Berg 2019b"),
        ({"title": "Comin2007-Marrugat"}, "Comin 2007 (Marrugat)"),
        ({"title": "dong2018"}, "Dong 2018"),
        (
            {"title": LONG, "authors": "Damien Lekkas, N. Bell", "year": "2021", "id": "lekkas-2021"},
            "Lekkas 2021",
        ),
        ({"title": LONG, "authors": "Di Dedda, Bell", "year": "2013", "id": "dedda-2013"}, "Di Dedda 2013"),
        ({"title": "Study 12"}, "Study 12"),
        ({"title": "The 2020 cohort"}, "The 2020 cohort"),
        ({"title": LONG, "authors": "A. Li, B. Bell", "year": "2021"}, "Li 2021"),
        ({"title": LONG, "id": "li-2021"}, "Li 2021"),
        ({"title": LONG, "id": "paper-7"}, "Predicting readmission after heart…"),
        (
            {"title": "Stroke, sepsis and death in hospitals from 2010 onwards"},
            "Stroke, sepsis and death in hospitals…",
        ),
    ],
)
def test_one_style_of_name(keys, name):
    assert name_of(build_study(keys)) == name


def names_of(*papers):
    files = [NamedFile.of(build_study({"authors": "Li", "year": "2020"} | keys)) for keys in papers]
    shuffled = random.Random(1).sample(files, len(files))
    assert paper_names(shuffled) == paper_names(files)
    return [paper_names(files)[file.signature] for file in files]


def test_twins_get_letters_by_title_and_keep_a_letter_of_their_own():
    assert names_of({"id": "x", "title": "Zebras"}, {"id": "y", "title": "Ants"}) == ["Li 2020b", "Li 2020a"]
    assert names_of(
        {"id": "li2020c", "title": "A"}, {"id": "x", "title": "B"}, {"id": "y", "title": "C", "year": "2020a"}
    ) == ["Li 2020c", "Li 2020b", "Li 2020a"]


def test_a_name_without_a_letter_gets_one_beside_a_twin_that_has():
    assert names_of({"id": "x", "title": "A"}, {"id": "y", "title": "B", "year": "2020b"}) == [
        "Li 2020a",
        "Li 2020b",
    ]


def test_raters_of_one_paper_are_no_twins():
    first, second = (
        {"id": "x", "title": "A", "rater": "P"},
        {"id": "y", "title": "A", "rater": "Q", "year": None},
    )
    assert names_of(first, second) == ["Li 2020", "Li 2020"]


def test_a_study_is_found_by_its_old_spelling_but_a_twin_needs_its_letter():
    assert is_called("Li_2020", "Li 2020", [])
    assert not is_called("Li 2020", "Li 2020a", ["li2020a"])


def test_models_lose_their_row_numbers():
    models = {"CNN": {}, "CNN (row 4)": {}, "SVM (row 9)": {}}
    models |= {"LR": {"predictors": "6"}, "LR (row 7)": {"predictors": "9"}}
    assert list(model_names(build_study({"title": "A", "models": models})).values()) == [
        ("CNN", "CNN", "assessment 1"),
        ("CNN", "CNN", "assessment 2"),
        ("SVM (row 9)", "SVM", ""),
        ("LR", "LR, 6 predictors", ""),
        ("LR (row 7)", "LR, 9 predictors", ""),
    ]


def test_a_citation_in_capitals_is_named_like_the_others():
    title = "HIGUCHI, M., & SATO, K. (2018). An invented paper on the voice in mood disorders"
    assert name_of(build_study({"title": title, "id": "x"})) == "Higuchi 2018"


def test_compare_gives_the_name_that_the_tables_give(tmp_path):
    for rater in "ab":
        (tmp_path / f"{rater}.yaml").write_text(f"title: Li_2020\nid: li-2020\nrater: {rater}\n")
    assert run("compare", tmp_path).stdout.startswith("Li 2020: ")


def test_every_command_gives_the_same_name_under_a_filter(tmp_path):
    for id, author, title, outcome in (
        ("a", "Li", "Ants", "x"),
        ("b", "Li", "Bees", "y"),
        ("c", "Abe", "C", "y"),
    ):
        (tmp_path / f"{id}.yaml").write_text(
            f"title: {title}\nauthors: {author}\nyear: 2020\noutcome: {outcome}\n"
            f"results: [{{auc: 0.7{ord(id)}, auc_se: 0.02}}]\njudgements: {{probast: {{analysis: low}}}}\n"
        )
    where, expected = ("--where", "outcome=y"), {"Li 2020b", "Abe 2020"}
    assert {study["study"] for study in run_json("pool", tmp_path, *where)["studies"]} == expected
    for number, command in enumerate(
        (["batch"], ["export", "--to", "robvis"], ["export", "--to", "metamisc"])
    ):
        run(*command, tmp_path, *where, "-o", output := tmp_path / f"{number}.csv")
        assert {row[0] for row in list(csv.reader(output.open(encoding="utf-8-sig")))[1:]} == expected
