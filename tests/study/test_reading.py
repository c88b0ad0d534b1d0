import json
import random

import jsonschema
import pytest
import yaml

from mlappraise.appraisal.appraise import appraise
from mlappraise.base.errors import InputError, InputWarning
from mlappraise.base.files import decode
from mlappraise.base.json_schema import json_schema
from mlappraise.study.reading import parse_study, read_study
from mlappraise.study.rows import rows_of
from mlappraise.study.schema import Study
from support import EXAMPLES, SHARED, needs_shared, study_from


def problems_in(text):
    with pytest.raises(InputError) as caught:
        study_from(text)
    return caught.value


@needs_shared
def test_every_reference_paper_loads():
    studies = [read_study(path) for path in sorted((SHARED / "papers").glob("*.yaml"))]
    assert len(studies) >= 16
    assert all(study.results for study in studies)


def test_scalars_mean_what_was_typed():
    study = study_from("""
        id: 0123
        results: [{label: "80:20", threshold: 4.10, auc: 0.90}]
        answers: {probast: {4.1: no, 4.10: Probably Yes}}
    """)
    (result,) = study.results
    assert (study.id, result.threshold, result.metrics["auc"].value.decimals) == ("0123", "4.10", 2)
    answers = {key: each.answer for key, each in study.answers["probast"].items()}
    assert answers == {"4.1": "no", "4.10": "probably-yes"}


def test_keys_names_and_words_ignore_case():
    study = study_from("""
        Reference Standard: {Kappa: .85}
        SAMPLES: {Clinic: {N: 100}, other: {}}
        Results: [{Sample: clinic, Validation: Cross Validation, AUC: 87, AUC_CI: 80-92}]
    """)
    (row,) = rows_of(study)
    assert (row.n, row.validation, row.reference_kappa.value) == (100, "cross-validation", 0.85)
    assert [limit.value for limit in row.metrics["auc"].ci] == [0.80, 0.92]


def test_every_error_comes_at_once_with_file_line_and_suggestion():
    error = problems_in("""\
        samples:
          clinic: {n: many}
        results:
          - sample: clinik
            sensitivty: 0.8
            validation: extrnal
        year: 2020
        year: 2021
    """)
    assert [problem.line for problem in error.problems] == [3, 5, 6, 7, 9]
    for expected in ("study.yaml, line 3", '"clinic"?', '"sensitivity"?', '"external"?', "appears twice"):
        assert expected in str(error)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("samples: {a: {n: 1,949}}", "double quotes"),
        ("results:\n  - auc: >0.99", '">0.99"'),
        ("results: [{auc: >0.99}]", '">0.99"'),
        ("outcome: Deep learning: a study", "colon"),
        ("results: [{auc: 0.9, auc_ci: [0,88, 0,93]}]", "decimal comma"),
        ("results: [{sensitivity: 87, ppv: 0.5}]", "0.5% or 50%"),
        ("results: [{auc: 87%, auc_ci: [0.80, 0.92]}]", "not on the scale"),
        ("results: [{auc_se: 0.1}]", 'no "auc"'),
        ("samples: {a: {}, b: {}}\nresults: [{auc: 0.7}]", "say which"),
        ("samples: {a: {part_of: b}, b: {part_of: a}}", "part of itself"),
        ("results: [{id: a}, {id: A}]", "Rename one"),
        ("results: [{auc_ci: [1, 2], auc-ci: [1, 2]}]", "twice"),
        ("results: [{auc: 80.0, auc_se: 0.016}]", "0.016% or 1.6%"),
        ("results: [{auc: 0.80, auc_sd: 1.6}]", "1.6%"),
        (
            "samples: {" + "".join(f"s{n}: {{part_of: s{n + 1}}}, " for n in range(20)) + "s20: {}}",
            "16 parts",
        ),
        ("format: 2", "Upgrade"),
        ("year:\xa02020\ndoi: x", "no-break space"),
        ("doi:\xa0x\nyear: 1", "no-break space"),
        ("```", "code fence"),
        ("design:\n\tshared_method: no", "tab"),
        ("outcome: a\x0cb", "control character"),
        ("outcome: &a x\ndoi: *a", "Aliases"),
        ("outcome: " + "[" * 100_000, "deeper than 32"),
        ("---\ntitle: Another", "second document"),
    ],
    ids=lambda value: value[:30],
)
def test_a_trap_gets_its_own_advice(text, advice):
    error = problems_in(text)
    assert advice in str(error)
    assert error.problems[0].line >= 2


def test_a_hash_that_cuts_a_note_short_warns():
    with pytest.warns(InputWarning, match='line 2: "#3 in the table" is read as a comment'):
        study_from("outcome: item #3 in the table")


def test_auc_may_be_a_fraction_beside_bare_percentages():
    (result,) = study_from("results: [{auc: 0.8, sensitivity: 87, sensitivity_se: 2}]").results
    assert result.metrics["auc"].value.value == 0.8
    assert result.metrics["sensitivity"].se.value == 0.02


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_load_as_windows_saves_them(tmp_path, encoding):
    path = tmp_path / "müller.yaml"
    path.write_bytes("title: Muñoz’s model\r\nresults:\r\n- auc: 0·87\r\n".encode(encoding))
    study = read_study(path)
    assert (study.id, study.title) == ("müller", "Muñoz’s model")


def test_valid_utf8_is_never_taken_for_another_encoding():
    rng = random.Random(10)
    for _ in range(500):
        text = "title: " + "".join(rng.choices("ëîôçöéñüß’“–·±κ王 abc", k=rng.randint(1, 12)))
        assert decode(text.encode()) == text


@pytest.mark.parametrize(
    "authors",
    [
        "van Dam et al.",
        "A. B. van Dam, C. Other",
        "van Dam AB; Other C",
        "[van Dam, Other]",
        "Anna van Dam, Chen Li, Omar Said",
    ],
)
def test_the_short_name_is_surname_and_year(authors):
    assert study_from(f"authors: {authors}\nyear: 2020").short_name == "van Dam 2020"


@pytest.mark.parametrize(
    ("authors", "name"),
    [
        ("ANNA LOE, SUSAN MURRAY, CHEN WU", "Loe"),
        ("A. B. SMITH, C. WU", "Smith"),
        ("LOE AB, MURRAY S", "LOE"),
    ],
)
def test_a_short_surname_in_capitals_is_not_taken_for_initials(authors, name):
    assert study_from(f"authors: {authors}\nyear: 2020").short_name == f"{name} 2020"


def test_an_oversized_file_is_refused(tmp_path):
    (tmp_path / "big.yaml").write_text("title: " + "x" * 5_000_000)
    with pytest.raises(InputError, match="limit of 5 MB"):
        read_study(tmp_path / "big.yaml")


@pytest.mark.parametrize(
    ("results", "position"),
    [
        ("{model: b, validation: external}, {model: a, validation: split}, {model: a}", 1),
        ("{model: a, validation: apparent}, {model: a}", 1),
        ("{model: a, validation: bootstrap}, {model: a, validation: cross-validation}", 0),
        ("{model: a, validation: external}, {model: c, validation: apparent, headline: yes}", 1),
        ("{model: c, validation: external}, {model: b, validation: apparent}", 1),
    ],
)
def test_the_headline(results, position):
    study = study_from(
        f"models: {{a: {{primary: yes}}, b: {{}}, c: {{baseline: yes}}}}\nresults: [{results}]"
    )
    assert [row.position for row in rows_of(study) if row.is_headline] == [position]


def test_a_second_outcome_or_a_subgroup_inherits_no_events():
    plain, other, subgroup = rows_of(
        study_from("""
            reference_standard: {kappa: 0.8}
            samples: {all: {n: 100, events: 30}}
            results: [{}, {outcome: death}, {n: 40}]
        """)
    )
    assert (plain.events, other.events, subgroup.events) == (30, None, None)
    assert (other.n, other.reference_kappa, subgroup.n) == (100, None, 40)


def test_impossible_values_are_withheld_but_a_wald_overshoot_is_kept():
    wrong, wald = rows_of(
        study_from("""
            results:
              - {sensitivity: 104%, auc: 0.92, auc_ci: [0.91, 9.22], n: 10, events: 11}
              - {auc: 0.95, auc_ci: [0.88, 1.02]}
        """)
    )
    assert (list(wrong.metrics), wrong.metrics["auc"].ci, wrong.events) == (["auc"], None, None)
    assert wald.metrics["auc"].ci[1].value == 1.02


def test_the_json_schema_accepts_the_examples_and_rejects_a_wrong_key():
    validator = jsonschema.Draft202012Validator(json_schema(Study))
    for path in [*EXAMPLES.glob("*.yaml"), *SHARED.glob("papers/*.yaml")]:
        validator.validate(json.loads(json.dumps(yaml.safe_load(path.read_text(encoding="utf-8")))))
    assert not validator.is_valid({"title": "x", "results": [{"aucc": 0.9}]})


@pytest.mark.filterwarnings("ignore::mlappraise.base.errors.InputWarning")
def test_a_damaged_file_gives_an_appraisal_or_an_input_error():
    rng = random.Random(3)
    texts = [path.read_text(encoding="utf-8") for path in sorted(EXAMPLES.glob("*.yaml"))]
    scraps = [*"{}[]:,-#&*!|>'\"%0159 \n", "~", "null", ": []", ": {}", "0.0", "100%", "-1", "999999999999"]
    outcomes = set()
    for _ in range(1500):
        text = rng.choice(texts).partition("answers:")[0]
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(text))
            text = text[:start] + rng.choice(scraps) + text[start + rng.randint(0, 4) :]
        try:
            outcomes.add(appraise(parse_study(text, "study.yaml")).verdict)
        except InputError:
            outcomes.add("refused")
    assert {"refused", "incomplete"} <= outcomes
