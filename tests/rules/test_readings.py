"""An error is raised only when no innocent reading fits."""

import json
import random

import pytest
from sklearn.metrics import precision_recall_fscore_support

from mlappraise.appraisal.appraise import appraise
from mlappraise.appraisal.opening import appraise_file
from mlappraise.appraisal.summary import summary
from mlappraise.base.errors import InputError
from mlappraise.base.yaml_text import document
from mlappraise.comments.proposing import proposed_comments
from mlappraise.rules.dismissal import dismissal_entry
from mlappraise.rules.runner import is_arithmetic
from mlappraise.stats.confusion import SCORES, Matrix
from mlappraise.stats.matrix_averages import AverageSearch
from mlappraise.stats.matrix_slice import Limit, StepBudget
from mlappraise.study.reading import build_study, parse_study
from support import SHARED, flags_of, needs_shared, study_from

RULE = "matrix-inconsistent"
HONEST = {
    "class-weighted": "n: 200, events: 40, accuracy: 0.86, ppv: 0.87, sensitivity: 0.86, f1: 0.86",
    "macro": "n: 200, events: 40, accuracy: 0.86, ppv: 0.78, sensitivity: 0.80, f1: 0.79",
    "micro": "n: 200, events: 40, accuracy: 0.865, ppv: 0.865, sensitivity: 0.865, f1: 0.865",
    "means": "n: 150, events: 31, accuracy: 0.7907, sensitivity: 0.8258, specificity: 0.7815",
    "padded": "n: 200, events: 40, sensitivity: 70.00%, specificity: 90.00%, ppv: 64.00%, npv: 92.00%",
    "rounded": "n: 37, events: 12, sensitivity: 0.92, specificity: 0.96, ppv: 0.915, npv: 0.962",
    "other-class": "n: 185, events: 150, sensitivity: .743, specificity: .800, ppv: .464, accuracy: .789",
    "half-cell": "n: 40, events: 20, sensitivity: .900, specificity: 1.000, lr_positive: 37.0",
}


def study(result, validation="split"):
    return f"results:\n- {{validation: {validation}, {result}}}"


def appraisal_of(result):
    return appraise(study_from(study(result)))


@pytest.mark.parametrize("kind", HONEST)
def test_the_reading_leads_and_no_number_is_blamed(kind):
    (flag,) = flags_of(study(HONEST[kind]), RULE)
    assert (flag.severity, flag.readings[0].key) == ("concern", kind)
    assert kind == "means" or flag.message.startswith(f"These numbers would fit if {flag.readings[0].text}")
    assert (flag.values["mending"], flag.values["nearest"]) == ([], None)
    assert "printed:" not in flag.message + flag.working


@pytest.mark.parametrize("kind", HONEST)
def test_the_letter_asks_a_minor_question(kind):
    (point,) = [point for point in proposed_comments(appraisal_of(HONEST[kind])) if RULE in point.id]
    assert not point.is_major
    assert not any(word in point.heading + point.text for word in ("misprint", "mistyped", "check", "must"))


@pytest.mark.parametrize("validation", ["apparent", "split", "temporal", "external", "null"])
def test_a_clash_names_its_scores_and_speaks_of_folds_only_where_there_may_be_some(validation):
    (flag,) = flags_of(study(HONEST["means"], validation), RULE)
    assert flag.severity == "concern"
    assert "accuracy 0.7907, sensitivity 0.8258 and specificity 0.7815" in flag.message
    assert ("folds" in flag.message) == (validation == "null")


@pytest.mark.parametrize("kind", HONEST)
def test_a_reading_can_be_accepted_or_ruled_out(kind):
    assert appraisal_of(f"{HONEST[kind]}, explained_by: {kind}").numbers == "consistent"
    assert appraisal_of(f"{HONEST[kind]}, ruled_out: all").numbers == "headline-affected"
    (flag,) = flags_of(study(f"{HONEST[kind]}, ruled_out: [{kind}]"), RULE)
    assert all(kind not in reading.kinds for reading in flag.readings)


@pytest.mark.parametrize(
    ("kind", "severity"),
    [("macro", "error"), ("class-weighted", "error"), ("padded", "concern"), ("rounded", "concern")],
)
def test_one_table_rules_out_only_the_averages(kind, severity):
    assert flags_of(study(f"{HONEST[kind]}, averaged: no"), RULE)[0].severity == severity


def test_accepting_a_reading_that_does_not_fit_clears_nothing():
    assert appraisal_of(f"{HONEST['macro']}, explained_by: padded").numbers == "queried"
    assert (
        appraisal_of(f"{HONEST['macro'].replace('0.79', '0.39')}, explained_by: macro").numbers
        == "headline-affected"
    )


@pytest.mark.parametrize(
    ("stance", "ppv", "numbers"),
    [
        ("explained_by: macro", "0.79", "consistent"),
        ("explained_by: macro", "0.30", "queried"),
        ("explained_by: macro", "0.10", "headline-affected"),
        ("explained_by: means", "0.10", "queried"),
        ("averaged: classes", "0.30", "not-checked"),
    ],
)
def test_an_accepted_reading_holds_only_while_it_fits(stance, ppv, numbers):
    scores = f"n: 3235, events: 274, sensitivity: 0.85, specificity: 0.85, ppv: {ppv}"
    assert appraisal_of(f"{scores}, {stance}").numbers == numbers


@pytest.mark.parametrize("average", ["macro", "weighted"])
@pytest.mark.parametrize("table", [(3, 33, 4, 80), (30, 140, 10, 820), (210, 40, 390, 1360)])
def test_f1_may_be_the_harmonic_mean_of_two_class_averages(table, average):
    tp, _, fn, tn = table
    ppv, recall, *_ = precision_recall_fscore_support(
        [1, 0, 1, 0], [1, 1, 0, 0], sample_weight=table, average=average
    )
    rest = f"n: {sum(table)}, events: {tp + fn}, accuracy: {(tp + tn) / sum(table):.3f}"
    rest += f", sensitivity: {recall:.3f}, ppv: {ppv:.3f}"
    f1 = 2 * ppv * recall / (ppv + recall)
    assert appraisal_of(f"{rest}, f1: {f1:.3f}, explained_by: {average}").numbers == "consistent"
    assert appraisal_of(f"{rest}, f1: {f1 + 0.07:.3f}, explained_by: {average}").numbers != "consistent"


@pytest.mark.parametrize("average", ["macro", "weighted"])
@pytest.mark.parametrize("cells", [("tp", "fp"), ("tp", "fn"), ("tp", "fp", "fn")])
def test_leaving_out_n_never_turns_a_class_average_into_an_error(cells, average):
    table = Matrix(28, 16, 12, 144)
    ppv, recall, f1, _ = precision_recall_fscore_support(
        [1, 0, 1, 0], [1, 1, 0, 0], sample_weight=table, average=average
    )
    counts = ", ".join(f"{cell}: {getattr(table, cell)}" for cell in cells)
    scores = f"sensitivity: {recall:.3f}, ppv: {ppv:.3f}, f1: {f1:.3f}"
    assert appraisal_of(f"{counts}, {scores}").numbers == "queried"


def test_a_round_rate_may_be_the_cutoffs_target():
    # All 9 events and 17 of the 31 others: the first cut-off to reach 90% finds everyone.
    scores = "n: 40, events: 9, specificity: 0.55, ppv: 0.39, npv: 1.00, accuracy: 0.65"
    (flag,) = flags_of(study(f"{scores}, sensitivity: 0.90"), RULE)
    assert (flag.severity, flag.readings[0].key) == ("concern", "target")
    assert appraisal_of(f"{scores}, sensitivity: 0.90, explained_by: target").numbers == "consistent"
    for no_target in ("0.91", "0.80"):
        assert appraisal_of(f"{scores}, sensitivity: {no_target}").numbers == "headline-affected"


@pytest.mark.parametrize(("stance", "is_said"), [("", True), (", averaged: no", False)])
def test_an_error_says_that_class_averages_were_tried_if_they_were(stance, is_said):
    scores = "n: 3235, events: 274, sensitivity: 0.78, specificity: 0.78, ppv: 0.83, npv: 0.78"
    (flag,) = flags_of(study(scores + stance), RULE)
    assert (flag.severity, "averages over the two classes" in flag.working) == ("error", is_said)


def test_consistent_first_says_what_was_dismissed():
    wrong = study("n: 511, events: 65, sensitivity: .87, specificity: .52, ppv: .25")
    appraisal = appraise(study_from(f"{wrong}\ndismissed: [{{rule: {RULE}, reason: Another cut-off.}}]"))
    assert appraisal.numbers_meaning.startswith("Leaves aside 1 error that the reviewer dismissed.")


@pytest.mark.parametrize("size", ["", "n: 40, "])
def test_a_half_added_to_each_cell_needs_no_class_sizes(size):
    (flag,) = flags_of(
        study(f"{size}sensitivity: .900, specificity: 1.000, lr_positive: 37.0, averaged: no"), RULE
    )
    assert flag.readings[0].key == "half-cell"


def test_counts_summed_over_runs():
    (flag,) = flags_of(study("n: 200, events: 50, tp: 200, fp: 150, fn: 50, tn: 600, ppv: .57"), RULE)
    assert (flag.severity, flag.readings[0].text) == ("concern", "the counts are summed over 5 runs")
    assert (
        appraisal_of("n: 200, events: 50, tp: 200, fp: 150, fn: 50, tn: 600, ppv: .75").flags[0].severity
        == "error"
    )


def test_an_unknown_reading_is_refused():
    with pytest.raises(InputError, match="padded"):
        appraisal_of("auc: .8, ruled_out: paded")


def test_a_likelihood_ratio_from_a_rounded_rate_that_is_not_printed():
    # 22 of 23 is .96 when rounded, and .89 / (1 − .96) = 22.25.
    (flag,) = flags_of(study("n: 32, events: 9, sensitivity: .89, lr_positive: 22.25, averaged: no"), RULE)
    assert (flag.severity, flag.readings[0].key) == ("concern", "rounded")
    assert "specificity 0.96" in flag.working


def test_weighted_means_over_folds_lead_with_that_reading():
    result = "n: 3790, events: 750, accuracy: .7704, sensitivity: .7704, specificity: .6622, averaged: folds"
    (flag,) = flags_of(study(result), "averages-inconsistent")
    assert flag.readings[0].key == "class-weighted"


@pytest.mark.parametrize("average", ["weighted", "macro"])
def test_the_table_behind_a_class_average_is_found_and_really_gives_it(average):
    def averages(table):
        scores = precision_recall_fscore_support(
            [1, 0, 1, 0], [1, 1, 0, 0], sample_weight=table, average=average, zero_division=0
        )
        return dict(zip(("ppv", "sensitivity", "f1"), scores, strict=False))

    rng = random.Random(3)
    for _ in range(30):
        size = 10 ** rng.randint(1, 5)
        table = [rng.randint(1, size * weight) for weight in (2, 1, 1, 6)]
        n, events = sum(table), table[0] + table[2]
        limits = [
            Limit(name, *[round(score * 1000)] * 2, 1000).widened(1)
            for name, score in averages(table).items()
        ]
        search = AverageSearch(
            limits, ("ppv", "sensitivity", "f1"), average == "weighted", n, StepBudget(10**7)
        )
        found = search.find(rng.choice([(events, events), (0, n)]), (0, n))
        assert found.n == n
        assert averages(found) == pytest.approx(averages(table), abs=0.00151)


@pytest.mark.parametrize(
    ("result", "numbers"),
    [
        ("n: 50, events: 20, sensitivity: 1, specificity: 0, accuracy: 0.90", "headline-affected"),
        ("n: 50, events: 20, sensitivity: 1, fn: 15", "headline-affected"),
        ("n: 50, events: 20, sensitivity: .50, specificity: .80, lr_negative: 0", "headline-affected"),
        ("auc: 1, sensitivity: .55, specificity: .70, n: 200, events: 100", "headline-affected"),
        ("n: 500, events: 250, sensitivity: 1, fn: 1", "consistent"),
        ("n: 50, events: 25, sensitivity: 1, specificity: 0.8, fn: 1", "consistent"),
        ("n: 50, events: 25, sensitivity: 1.0, specificity: 0.8, fn: 1", "consistent"),
        ("n: 500, events: 50, sensitivity: 1.0, specificity: 0.85, fn: 0", "consistent"),
        ("n: 500, events: 50, sensitivity: 1.0, specificity: 0.80, lr_positive: 5.0", "consistent"),
        *(
            (f"n: 500, events: 50, specificity: 0.85, averaged: no, {rest}", "headline-affected")
            for ends, cell in ((("1", "1.0", "1.00", "100%"), "fn"), (("0", "0.0", "0.00", "0%"), "tp"))
            for rest in (f"sensitivity: {end}, {cell}: 4, ruled_out: all" for end in ends)
        ),
    ],
)
def test_a_bare_1_or_0_is_the_end_of_the_scale(result, numbers):
    assert appraisal_of(result).numbers == numbers


@pytest.mark.parametrize(
    ("result", "numbers", "words"),
    [
        ("validation: bootstrap, auc: .8, auc_ci: [.7, .9], ppv: .79, tp: 3066, fp: 550", "queried", ""),
        ("validation: bootstrap, ppv: .85, tp: 3066, fp: 550", "not-checked", "1 result"),
        (
            "validation: cv, auc: .8, auc_ci: [.7, .9], sensitivity: .87, specificity: .52",
            "not-checked",
            "table",
        ),
        ("auc: .8, auc_ci: [.7, .9], sensitivity: .87, specificity: .52, ppv: .25", "not-checked", "table"),
        ("n: 1000, accuracy: .85", "not-checked", "Too few"),
        ("auc: .812, balanced_accuracy: .7", "not-checked", "Too few"),
        ("auc: .8, auc_ci: [.7, .9]", "consistent", "intervals, but no two-by-two table"),
        ("n: 511, sensitivity: .87, specificity: .52, ppv: .25", "consistent", "events unknown"),
        (f"validation: cv, {HONEST['means']}", "consistent", "two-by-two table"),
    ],
)
def test_consistent_says_what_was_checked_and_needs_the_table(result, numbers, words):
    printed = summary(appraise(study_from(f"results: [{{{result}}}]")))
    assert printed["numbers"] == numbers
    assert words in printed["numbers_meaning"]


def test_the_json_holds_the_implied_table():
    printed = summary(appraisal_of("n: 147, events: 23, sensitivity: .913, specificity: .960"))
    assert printed["implied"] == [
        {"result": 0, "matrix": {"tp": 21, "fp": 5, "fn": 2, "tn": 119}, "unique": True}
    ]
    assert printed["numbers_checked"] == [RULE]
    assert not summary(appraisal_of("n: 550, events: 241, sensitivity: .92, specificity: .64"))["implied"][0][
        "unique"
    ]


NESTED = """
samples:
  cohort: {n: 1000, events: 200}
  train: {n: 700, events: 140, part_of: cohort}
  test: {n: 300, events: 60, part_of: cohort}
  women: {n: 520, events: 110, part_of: cohort}
"""
SPLIT = "models: {m: {trained_on: train}}\nresults: [{sample: test, validation: split, auc: .7}]"


@pytest.mark.parametrize(
    ("text", "severities"),
    [
        (NESTED, ["concern"]),
        (NESTED + SPLIT, ["concern"]),
        (NESTED.replace("520,", "520, overlaps: yes,"), []),
        (NESTED.replace("520,", "520, overlaps: no,"), ["error"]),
        (NESTED.replace("520,", "1520, overlaps: yes,"), ["error"]),
        (NESTED.replace("520,", "520, overlaps: yes,").replace("300", "350"), ["concern"]),
        (NESTED.replace("300", "350") + SPLIT, ["error"]),
        (NESTED.replace("700, events: 140", "1120, events: 560") + SPLIT, ["concern"]),
    ],
)
def test_parts_are_an_error_only_if_known_to_be_separate(text, severities):
    assert [flag.severity for flag in flags_of(text, "parts-exceed-whole")] == severities


def test_a_strict_cut_off_is_no_evidence_of_a_high_auc():
    appraisal = appraise(
        study_from("""
        samples: {train: {n: 632, events: 83}, test: {n: 271, events: 36}}
        models: {m: {trained_on: train, candidate_predictors: 10}}
        results: [{sample: test, validation: split, sensitivity: 0.36, specificity: 1.00}]
        """)
    )
    (flag,) = [flag for flag in appraisal.flags if flag.rule == "auc-too-good"]
    assert (flag.severity, appraisal.verdict) == ("note", "incomplete")
    assert "0.92" not in flag.message


@pytest.mark.parametrize(
    ("rates", "severity"),
    [((".99", ".40"), "note"), ((".83", ".83"), "concern"), ((".85", ".99"), "concern")],
)
def test_d_prime_still_speaks_where_no_spread_explains_it(rates, severity):
    (flag,) = flags_of(study("sensitivity: {}, specificity: {}".format(*rates)), "auc-too-good")
    assert flag.severity == severity


def test_few_events_in_another_model_do_not_make_the_verdict_high():
    text = """
    samples: {a: {n: 2000, events: 500}}
    models: {small: {predictors: 5}, wide: {predictors: 400}}
    results: [{model: %s, validation: split, n: 150, events: 50, auc: .95}]
    """
    assert appraise(study_from(text % "small")).verdict == "incomplete"
    assert appraise(study_from(text % "wide")).verdict == "high-concern"


@pytest.mark.parametrize(
    ("result", "is_remarked"),
    [
        ("sensitivity: 85%, specificity: 60%, accuracy: 62.5%", False),
        ("sensitivity: 85%, accuracy: 62.5%", False),
        ("threshold: sensitivity of 85%, accuracy: 62.5%", False),
        ("sensitivity: 10%, specificity: 98%, accuracy: 89.2%", True),
        ("sensitivity: 85%, specificity: 10%, accuracy: 17.5%", True),
        ("accuracy: 62.5%", True),
    ],
)
def test_accuracy_given_up_for_sensitivity_draws_no_remark(result, is_remarked):
    assert bool(flags_of(study(f"n: 1000, events: 100, {result}"), "accuracy-vs-base-rate")) is is_remarked


@needs_shared
@pytest.mark.parametrize(
    ("paper", "expected"),
    [
        ("he-2008", ["error", "concern"]),
        ("ke-2024", ["error", "error"]),
        ("shaw-2025", ["error"]),
        ("singh-2025", ["concern"]),
        ("sumsion-2025", ["error", "error"]),
        ("zhang-2014", ["concern"] * 3),
    ],
)
def test_findings_in_published_papers_stay_flagged(paper, expected):
    flags = appraise_file(SHARED / "papers" / f"{paper}.yaml").flags
    assert [
        flag.severity for flag in flags if is_arithmetic(flag.rule) and flag.severity != "note"
    ] == expected


def test_any_flag_can_be_shown_and_is_covered_by_its_own_dismissal():
    rng = random.Random(11)
    numbers = [
        "0",
        "1",
        "0.00",
        "1.000",
        ".5",
        "0,87",
        "52%",
        "70.00%",
        ".8421",
        ">.99",
        "<.01",
        "~.8",
        "-.2",
    ]
    facts = {
        "averaged": ["no", "folds", "classes"],
        "validation": ["split", "cv", "bootstrap"],
        "explained_by": ["macro", "means", "padded"],
        **dict.fromkeys(("n", "events", *Matrix._fields), ("0", "1", "7", "20", "511", "~60", "40000")),
    }
    flagged = 0
    for _ in range(150):
        result = {name: rng.choice(numbers) for name in rng.sample([*SCORES, "auc"], rng.randint(1, 5))}
        result |= {
            name: rng.choice(facts[name]) for name in rng.sample([*facts, "n", "n"], rng.randint(0, 5))
        }
        values = {"title": "A", "results": [result]}
        appraisal = appraise(build_study(values))
        assert json.dumps(summary(appraisal))
        entries = [dismissal_entry(flag, "Seen.") for flag in appraisal.flags]
        findings = appraise(parse_study(document(values | {"dismissed": entries}))).findings
        assert (findings.flags, findings.lapsed) == ([], []), result
        flagged += len(entries)
    assert flagged > 100
