import random

import pytest

from mlappraise.base.errors import InputError
from mlappraise.base.yaml_edit import edited_text
from mlappraise.rules.dismissal import dismissal_entry
from mlappraise.rules.runner import all_rules, run_rules
from mlappraise.settings import DEFAULT_SETTINGS, Thresholds
from mlappraise.study.metrics import METRICS
from mlappraise.study.reading import build_study
from support import findings_of, flags_of, study_from

TRAINED = (
    "models: {m: {trained_on: a, candidate_predictors: 10}}\nsamples: {a: {n: 500, events: %s}, b: {}}\n"
)
BASELINE = (
    "models: {m: {}, b: {baseline: yes}}\nresults:\n- {model: b, validation: split, auc: .7, auc_se: .02}\n"
)
INTERNAL = "results:\n- {validation: cross-validation, auc: .902, auc_se: .013}\n"
SURVIVAL = "task: survival\n"
AT_5_PERCENT = "validation: split, n: 400, events: 200, sensitivity: .80, specificity: .60, accuracy: .61"

# Rule, study, and the severities that it must raise.
CASES = [
    ("auc-too-good", "results: [{auc: .896}]", ["concern"]),
    ("auc-too-good", "results: [{auc: .895}]", []),
    ("auc-too-good", "results: [{auc: 1.00}]", ["concern"]),
    ("auc-too-good", "task: survival\nresults: [{c_index: .95}]", ["concern"]),
    ("auc-too-good", "results: [{auc: .95, validation: apparent}, {auc: .8, validation: split}]", ["note"]),
    ("auc-too-good", "expected: {auc: .92}\nresults: [{auc: .95}]", ["note"]),
    ("auc-too-good", "expected: {auc: .75}\nresults: [{auc: .95}]", ["concern"]),
    ("auc-too-good", "results: [{sensitivity: .9, specificity: .9}]", ["concern"]),
    ("auc-too-good", "results: [{tp: 90, fn: 10, tn: 90, fp: 10}]", ["concern"]),
    ("auc-too-good", "results: [{sensitivity: 100%, specificity: .3, n: 40, events: 10}]", []),
    ("auc-too-good", "results: [{sensitivity: 1.00, specificity: .05, n: 4000, events: 2000}]", []),
    (
        "chance-not-excluded",
        SURVIVAL + "results: [{validation: split, c_index: .62, n: 400, events: 380}]",
        [],
    ),
    (
        "chance-not-excluded",
        SURVIVAL + "results: [{validation: split, c_index: .62, n: 400, events: 9}]",
        ["concern"],
    ),
    ("matrix-inconsistent", f"results: [{{{AT_5_PERCENT}, prevalence: 5%}}]", []),
    ("matrix-inconsistent", f"results: [{{{AT_5_PERCENT}}}]", ["error"]),
    (
        "matrix-inconsistent",
        "results: [{validation: split, tp: 5, fp: 0, fn: 5, tn: 90, lr_positive: 91.0}]",
        ["concern"],
    ),
    ("auc-ceiling", "reference_standard: {kappa: .85}\nresults: [{auc: .926}]", ["concern"]),
    ("auc-ceiling", "reference_standard: {kappa: .85}\nresults: [{auc: .925}]", []),
    ("auc-ceiling", "results: [{auc: .99, outcome: other, reference_kappa: .6}]", ["concern"]),
    ("exceeds-benchmark", "expected: {auc: .70}\nresults: [{auc: .86}]", ["concern"]),
    ("exceeds-benchmark", "expected: {auc: .70}\nresults: [{auc: .83}]", []),
    ("distilled-sample", "design: {distilled_sample: yes}", ["concern"]),
    ("distilled-sample", "design: {distilled_sample: no}", []),
    ("shared-method", "design: {shared_method: yes}", ["concern"]),
    ("apparent-only", "results: [{validation: apparent}]", ["concern"]),
    ("apparent-only", "results: [{validation: apparent}, {validation: bootstrap}]", []),
    ("no-external-validation", "results: [{validation: split}]", ["note"]),
    ("no-external-validation", "results: [{validation: split}, {validation: temporal}]", []),
    ("validation-gap", INTERNAL + "- {validation: external, auc: .801, auc_se: .024}", ["note"]),
    ("validation-gap", INTERNAL + "- {validation: external, auc: .801, n: 511, events: 65}", ["note"]),
    ("validation-gap", INTERNAL + "- {validation: external, auc: .87, auc_se: .024}", []),
    ("validation-gap", INTERNAL + "- {validation: external, auc: .70}", ["note"]),
    ("chance-not-excluded", "results: [{validation: split, auc: .6, auc_ci: [.50, .70]}]", ["concern"]),
    ("chance-not-excluded", "results: [{validation: split, auc: .6, auc_ci: [.51, .70]}]", []),
    ("chance-not-excluded", "results: [{validation: split, auc: .65, n: 30, events: 10}]", ["concern"]),
    ("few-events", TRAINED % 99, ["concern"]),
    ("few-events", TRAINED % 100, []),
    ("few-events", TRAINED % 450, ["concern"]),
    ("few-events", "task: survival\n" + TRAINED % 450, []),
    ("few-events", TRAINED % 99 + "results: [{sample: b, validation: split, n: 200, events: 100}]", ["note"]),
    ("small-test-set", "results: [{validation: split, n: 500, events: 99}]", ["note"]),
    ("small-test-set", "results: [{validation: split, n: 500, events: 29}]", ["concern"]),
    ("small-test-set", "results: [{validation: split, n: 200, events: 100}]", []),
    ("small-test-set", "results: [{validation: split, n: 199}]", ["note"]),
    ("accuracy-vs-base-rate", "results: [{accuracy: .90, n: 100, events: 10}]", ["concern"]),
    ("accuracy-vs-base-rate", "results: [{accuracy: .85, auc: .8, n: 100, events: 10}]", ["note"]),
    ("accuracy-vs-base-rate", "results: [{accuracy: .91, n: 100, events: 10}]", []),
    ("clustered-rows", "samples: {a: {n: 900, subjects: 12}}", ["note"]),
    ("clustered-rows", "samples: {a: {n: 12, subjects: 12}}", []),
    (
        "best-of-many",
        "models_tried: 20\nresults: [{validation: split, auc: .75, n: 50, events: 15}]",
        ["concern"],
    ),
    ("best-of-many", "models_tried: 20\nresults: [{validation: split, auc: .76, n: 50, events: 15}]", []),
    ("no-gain-over-baseline", BASELINE + "- {model: m, validation: split, auc: .73, auc_se: .02}", ["note"]),
    ("no-gain-over-baseline", BASELINE + "- {model: m, validation: split, auc: .80, auc_se: .02}", []),
    (
        "no-gain-over-baseline",
        BASELINE + "- {model: m, validation: split, auc: .72, p_vs_baseline: <.05}",
        [],
    ),
    ("miscalibrated", "results: [{validation: external, calibration_slope: .79}]", ["note"]),
    ("miscalibrated", "results: [{validation: external, calibration_slope: .8, oe_ratio: 1.25}]", []),
    ("miscalibrated", "results: [{validation: external, calibration_slope: <0.7}]", ["note"]),
]


@pytest.mark.parametrize(("rule", "text", "severities"), CASES)
def test_a_rule_fires_only_past_its_limit(rule, text, severities):
    findings = findings_of(text)
    assert [flag.severity for flag in findings.flags if flag.rule == rule] == severities
    assert rule in findings.checked


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("auc-too-good", 'results: [{auc: "<0.95"}]'),
        ("auc-ceiling", "results: [{auc: .99}]"),
        ("auc-ceiling", "reference_standard: {kappa: .5}\nresults: [{auc: .99, outcome: death}]"),
        ("exceeds-benchmark", "results: [{auc: .99}]"),
        ("distilled-sample", "design: {distilled_sample: unclear}"),
        ("apparent-only", "results: [{validation: apparent}, {auc: .7}]"),
        ("no-external-validation", "results: [{auc: .7}]"),
        ("validation-gap", "results: [{validation: apparent, auc: .99}, {validation: external, auc: .6}]"),
        ("chance-not-excluded", "results: [{validation: split, auc: .55, auc_sd: .2}]"),
        ("chance-not-excluded", 'results: [{validation: split, auc: ">0.5", n: 1000, events: 500}]'),
        ("matrix-inconsistent", f"results: [{{{AT_5_PERCENT}, accuracy_sd: .02}}]"),
        ("small-test-set", "results: [{validation: split, n: 200}]"),
        ("miscalibrated", 'results: [{validation: external, calibration_slope: ">0.7", oe_ratio: <1.4}]'),
        ("miscalibrated", 'results: [{validation: external, calibration_slope: ">0.9"}]'),
    ],
)
def test_a_missing_input_is_listed_and_never_a_pass(rule, text):
    findings = findings_of(text)
    assert rule in {gap.rule for gap in findings.not_checked} - findings.checked


def test_ppv_is_restated_at_the_expected_base_rate():
    text = "expected: {prevalence: 1%}\nresults: [{sensitivity: .9, specificity: .9, n: 200, events: 100}]"
    (flag,) = flags_of(text, "ppv-at-base-rate")
    assert flag.values["ppv"] == pytest.approx(9 / (9 + 99))


def test_a_borrowed_prevalence_is_said_to_be_one():
    text = """
        samples: {all: {n: 1000, events: 100}, test: {n: 300, part_of: all}}
        results: [{sample: test, validation: split}]
    """
    (flag,) = flags_of(text, "small-test-set")
    assert "about 30 with the outcome" in flag.message
    assert "estimated from the prevalence" in flag.working


def test_thresholds_come_from_the_settings():
    findings = run_rules(study_from("results: [{auc: .93}]"), Thresholds(too_good_z=1.1))
    assert "auc-too-good" in findings.checked - {flag.rule for flag in findings.flags}


def test_a_dismissal_follows_its_result_and_lapses_with_its_numbers():
    text = "results:\n- {label: first, auc: .95}\n- {label: second, auc: .96}\n"
    entry = dismissal_entry(flags_of(text, "auc-too-good")[1], "Imaging reaches this.")
    dismissed = edited_text(text, {("dismissed", 0): entry})
    reordered = findings_of(dismissed.replace("results:\n", "results:\n- {label: new, auc: .7}\n"))
    assert [flag.row.result.label for flag in reordered.dismissed] == ["second"]
    changed = findings_of(dismissed.replace("auc: .96", "auc: .99"))
    assert (len(changed.dismissed), len(changed.lapsed)) == (0, 1)


def test_every_rule_explains_itself():
    for rule in all_rules().values():
        assert {"Why it matters", "Method", "Source"} <= rule.sections.keys(), rule.id


def test_no_mix_of_extreme_values_breaks_a_rule():
    rng = random.Random(7)
    numbers = [
        "0",
        "0.00",
        ".5",
        "1",
        "1.000",
        "100%",
        "104%",
        "-0.2",
        ">0.99",
        "<0.01",
        "~0.8",
        ".87",
        ".001",
    ]
    counts = ["0", "1", "2", "30", "100", "~50", "999999999999"]
    words = {
        "validation": ["apparent", "split", "cross-validation", "bootstrap", "temporal", "external"],
        "averaged": ["no", "folds", "classes"],
        **dict.fromkeys(["n", "events", "tp", "fp", "fn", "tn", "folds"], counts),
        **dict.fromkeys(["reference_kappa", "prevalence", "p_vs_baseline"], numbers),
    }

    def some(options, share):
        return {key: rng.choice(values) for key, values in options.items() if rng.random() < share}

    def result():
        metrics = some(dict.fromkeys(METRICS, numbers), 0.2) | some({"auc": numbers}, 0.6)
        spreads = some({f"{name}_se": numbers for name in metrics}, 0.2)
        spreads |= some({f"{name}_ci": [rng.choices(numbers[:5], k=2)] for name in metrics}, 0.05)
        return {
            "model": rng.choice("ab"),
            "sample": rng.choice("ab"),
            **some(words, 0.3),
            **metrics,
            **spreads,
        }

    raised = set()
    for _ in range(1500):
        sizes = dict.fromkeys(["n", "events", "subjects"], counts)
        values = {
            "title": "x",
            **some({"task": ["binary", "survival", "regression", "multiclass"], "models_tried": counts}, 0.4),
            "reference_standard": some({"kappa": numbers}, 0.5),
            "expected": some({"auc": [".5", ".001"], "auc_se": ["0", ".1"], "prevalence": [".01"]}, 0.5),
            "samples": {"a": some(sizes, 0.7), "b": {"part_of": "a", **some(sizes, 0.5)}},
            "models": {
                "a": {"trained_on": "b", **some({"predictors": counts}, 0.7)},
                "b": {"baseline": "yes"},
            },
            "results": [result() for _ in range(3)],
        }
        try:
            study = build_study(values)
        except InputError:
            continue
        raised |= {flag.rule for flag in run_rules(study, DEFAULT_SETTINGS.thresholds).flags}
    assert len(raised) >= 15


@pytest.mark.parametrize(
    ("beside", "origin"),
    [
        ("auc_ci: 90% CI 0.49 to 0.67", "the 90% CI 0.49 to 0.67"),
        ("auc_ci: 90% CI 0.49 to 0.67, n: 1000, events: 400", "the 90% CI 0.49 to 0.67"),
        ("auc_se: 0.05, n: 1000, events: 400", "the standard error of 0.05"),
        ("auc_se: 0.00, n: 40, events: 10", "10 with the outcome and 30 without (Hanley and McNeil)"),
    ],
)
def test_the_working_names_what_an_implied_interval_came_from(beside, origin):
    [flag] = flags_of(f"results: [{{validation: split, auc: 0.58, {beside}}}]", "chance-not-excluded")
    assert flag.working == f"The interval follows from {origin}."


@pytest.mark.parametrize("level", [90, 95, 99])
def test_an_impossible_limit_is_named_at_any_level_and_is_no_sign_of_guessing(level):
    study = f"results: [{{validation: split, auc: 0.85 ({level}% CI 0.80 to 8.9)}}]"
    assert [flag.values for flag in flags_of(study, "out-of-range")] == [{"auc_ci": 8.9}]
    assert not flags_of(study, "chance-not-excluded")
