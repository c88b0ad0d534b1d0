import pytest

from mlappraise.appraisal.appraise import appraise
from mlappraise.appraisal.opening import appraise_file
from mlappraise.base.errors import InputError
from mlappraise.checklist.loading import load_checklist
from support import EXAMPLES, study_from

CRITICAL = [item.id for domain in load_checklist("core").domains for item in domain.items if item.critical]
SOUND = "results: [{validation: external, auc: .75, n: 1000, events: 300}]\n"
TOO_GOOD = "results: [{validation: external, auc: .97, n: 1000, events: 300}]\n"
TYPO = "{validation: external, n: 511, events: 65, sensitivity: .87, specificity: .52, ppv: .25}"


def answered(**changes):
    answers = dict.fromkeys(CRITICAL, "yes") | {key.replace("_", "-"): word for key, word in changes.items()}
    return "answers:\n  core:\n" + "".join(f"    {key}: {word}\n" for key, word in answers.items())


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (SOUND + answered(), "low-concern"),
        (SOUND, "incomplete"),
        (SOUND + answered(split_by_person=""), "incomplete"),
        (SOUND + answered(split_by_person="not-applicable"), "low-concern"),
        (SOUND + answered(split_by_person="not-reported"), "some-concern"),
        (SOUND + answered(split_by_person="no", tuning_after_split=""), "high-concern"),
        (SOUND + answered(calibration="no"), "some-concern"),
        (TOO_GOOD + answered(), "some-concern"),
        (TOO_GOOD + "design: {distilled_sample: yes}", "high-concern"),
        (TOO_GOOD + "design: {shared_method: yes}", "high-concern"),
        (TOO_GOOD + "design: {shared_method: yes}\nexpected: {auc: .96}", "incomplete"),
        (
            TOO_GOOD + "design: {shared_method: yes}\ndismissed: [{rule: shared-method, reason: x}]",
            "incomplete",
        ),
        ("results: [{validation: apparent, auc: .97}]", "high-concern"),
        (f"results: [{TYPO.replace('511', '5110').replace('65', '650')}]\n" + answered(), "low-concern"),
    ],
)
def test_the_verdict(text, verdict):
    assert appraise(study_from(text)).verdict == verdict


def test_reporting_a_drop_on_new_data_costs_nothing():
    results = "results: [{validation: split, auc: .88, n: 1000, events: 300}, " + SOUND.partition("[")[2]
    appraisal = appraise(study_from(results + answered()))
    assert [flag.rule for flag in appraisal.flags] == ["validation-gap"]
    assert appraisal.verdict == "low-concern"


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        (f"results: [{TYPO}]", "headline-affected"),
        ("samples: {a: {n: 10, events: 11}}\nresults: [{auc: .7}]", "headline-affected"),
        (f"results: [{{auc: .7, headline: yes}}, {TYPO}]", "correction-needed"),
        ("results: [{auc: .800, auc_ci: [.799, .801], n: 100, events: 50}]", "queried"),
        (f"results: [{TYPO.replace('.25', '.21')}]", "consistent"),
        ("results: [{auc: .7}]", "not-checked"),
    ],
)
def test_the_numbers_judgement(text, numbers):
    assert appraise(study_from(text)).numbers == numbers


@pytest.mark.parametrize(
    ("results", "evidence"),
    [
        ("{model: a, validation: split, headline: yes}, {model: a, validation: external}", "external"),
        ("{model: a, validation: bootstrap}, {model: b, validation: external}", "internal"),
        ("{model: a, validation: apparent}", "apparent"),
        ("{model: a}", "unknown"),
        ("", "unknown"),
    ],
)
def test_evidence_is_the_headline_models_furthest_stage(results, evidence):
    study = study_from(f"models: {{a: {{primary: yes}}, b: {{}}}}\nresults: [{results}]")
    assert appraise(study).evidence == evidence


def test_a_wrong_answer_word_is_reported_with_its_line(tmp_path):
    (tmp_path / "a.yaml").write_text("title: x\nanswers:\n  core:\n    calibration: yse\n")
    with pytest.raises(InputError, match=r'a\.yaml, line 4: "yse" .* yes, partly, no'):
        appraise_file(tmp_path / "a.yaml")


def test_errors_in_facts_and_in_answers_come_together(tmp_path):
    (tmp_path / "a.yaml").write_text("title: x\nfoo: 1\nanswers: {core: {calibration: maybe}}\n")
    with pytest.raises(InputError) as caught:
        appraise_file(tmp_path / "a.yaml")
    assert [problem.line for problem in caught.value.problems] == [2, 3]


def test_a_misspelt_rule_in_a_dismissal_is_an_error(tmp_path):
    (tmp_path / "a.yaml").write_text("title: x\ndismissed:\n- {rule: auc-too-god, reason: x}\n")
    with pytest.raises(InputError, match=r'line 3: .*"auc-too-good"'):
        appraise_file(tmp_path / "a.yaml")


def severities(name):
    return {flag.rule: flag.severity for flag in appraise_file(EXAMPLES / f"{name}.yaml").flags}


def test_youngstrom_2018():
    appraisal = appraise_file(EXAMPLES / "youngstrom-2018.yaml")
    flags = {flag.rule: flag for flag in appraisal.flags}
    assert (appraisal.ceiling.auc, appraisal.ceiling.assumed) == (0.925, False)
    high = next(flag for flag in appraisal.findings.dismissed if flag.rule == "auc-too-good")
    assert (high.severity, high.values["auc"], high.is_overruled) == ("note", 0.902, True)
    assert flags["validation-gap"].values["external"] == 0.801
    assert flags["matrix-inconsistent"].row.result.sample == "community"
    assert "ci-too-narrow" not in flags


def test_grzendas_studies():
    assert "auc-too-good" not in severities("chekroud-2016")
    assert "no-external-validation" not in severities("kessler-2017")
    assert severities("rumshisky-2016")["no-external-validation"] == "note"
