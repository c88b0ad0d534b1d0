"""The judgements, flags and figures speak of the main model, and of what the reviewer really said."""

import io
import zipfile

import pytest

from mlappraise.appraisal.appraise import appraise
from mlappraise.rendering.figures.auc import auc_figure
from mlappraise.rendering.letter.compose import BlockStyle, LetterBlock, to_authors, to_editor
from mlappraise.rendering.letter.formats import plain_text
from mlappraise.rendering.letter.word import docx
from mlappraise.rendering.report.clinic_ladder import ladder_of
from mlappraise.rendering.report.front import FrontPage
from mlappraise.rules.screening.wording import about, label_in
from mlappraise.study.reading import parse_study


def appraised(main="validation: split, auc: 0.74", *others, baseline="no", rest=""):
    results = [f"model: main, {main}", *(f"model: other, {other}" for other in others)]
    return appraise(
        parse_study(
            "title: Falls\n"
            f"models: {{main: {{primary: yes}}, other: {{baseline: {baseline}}}}}\n"
            "samples: {all: {n: 400, events: 120}}\n"
            f"results: [{', '.join(f'{{sample: all, {result}}}' for result in results)}]\n{rest}"
        )
    )


def rules(flags):
    return {flag.rule for flag in flags}


@pytest.mark.parametrize("baseline", ["yes", "no"])
@pytest.mark.parametrize("validation", ["external", "temporal", "split"])
def test_another_models_test_does_not_count_for_the_main_one(baseline, validation):
    found = appraised(
        "validation: apparent, auc: 0.8", f"validation: {validation}, auc: 0.7", baseline=baseline
    )
    assert {"apparent-only", "no-external-validation"} <= rules(found.flags)
    answers = [
        found.core.by_id[id].answer for id in ("held-out-test", "external-validation", "enough-test-data")
    ]
    assert answers == ["no", "no", "not-applicable"]
    assert found.evidence == "apparent"
    assert "reviewer" not in found.evidence_meaning


def test_the_main_models_lack_of_a_test_is_not_held_against_another():
    rest = "answers: {core/other: {calibration: yes}}"
    found = appraised("validation: apparent, auc: 0.8", "validation: external, auc: 0.7", rest=rest)
    assert found.assessments["core/other"].by_id["held-out-test"].answer != "no"


def test_the_reviewer_is_cited_for_an_answer_of_their_own():
    found = appraised("validation: apparent, auc: 0.8", rest="answers: {core: {held-out-test: yes}}")
    assert found.evidence_meaning.endswith("the reviewer says.")


def test_an_unstated_validation_is_put_down_to_the_paper():
    assert appraised("auc: 0.8, not_reported: validation").evidence_meaning.startswith(
        "The paper does not say"
    )
    assert appraised("auc: 0.8").evidence_meaning == "How the main model was tested is not known."


@pytest.mark.parametrize(
    ("answer", "is_settled"),
    [("yes", True), ("no", False), ("{answer: yes, basis: passed auc-too-good}", False)],
)
def test_only_the_reviewers_own_yes_settles_a_high_result(answer, is_settled):
    rest = f"expected: {{auc: 0.8}}\nanswers: {{core: {{believable: {answer}}}}}"
    found, high = appraised("validation: split, auc: 0.97", rest=rest), {"auc-too-good", "exceeds-benchmark"}
    assert high <= rules(found.findings.dismissed if is_settled else found.flags)
    assert ("far above" not in plain_text([*to_authors(found), *to_editor(found)]).lower()) is is_settled


def test_a_weak_comparator_is_no_main_flag():
    rows = "validation: split, auc: 0.74", "validation: split, auc: 0.52"
    assert "chance-not-excluded" not in rules(appraised(*rows, baseline="yes").flags)
    unmarked = appraised(*rows)
    assert "chance-not-excluded" in rules(unmarked.flags)
    assert "chance-not-excluded" not in {flag.group.rule.id for flag in FrontPage(unmarked).flags}
    needs = {gap.rule: gap.needs for gap in unmarked.findings.not_checked}
    assert "marked as the simple baseline" in needs["no-gain-over-baseline"]


@pytest.mark.parametrize(
    ("outcome", "is_drawn"), [("30-day mortality", False), ("stroke or death", True), ("delirium", True)]
)
def test_no_ceiling_is_assumed_for_death(outcome, is_drawn):
    found = appraised(rest=f"outcome: {outcome}")
    assert ("Ceiling" in auc_figure(found).svg(680, 200)) is is_drawn
    assert ("kappa" in str(found.ceiling)) is is_drawn


def test_the_ladder_keeps_to_the_headlines_label():
    main, other = (
        "validation: split, auc: 0.74, label: Fracture",
        "validation: split, auc: 0.95, label: Any fall",
    )
    ladder = ladder_of(appraised(main, other, "validation: split, auc: 0.70, label: Fracture"))
    assert [rung.internal.auc.value for rung in ladder.rungs] == [0.74, 0.70]
    assert ladder_of(appraised(main, other)) is None


def test_the_editor_gets_a_count_of_many_lesser_items():
    answers = ", ".join(f"{state.item.id}: yes" for state in appraised().core.items if state.item.critical)
    found = appraised(
        rest=f"answers: {{core: {{representative: no, eligibility: no, calibration: no, {answers}}}}}"
    )
    assert "Of the items that are not critical, 4 are not met." in plain_text(to_editor(found))
    assert any(reason.startswith("Items not met") for reason in found.reasons)


@pytest.mark.parametrize(
    ("label", "words"),
    [
        ("BMI, OR", "the odds ratio of BMI"),
        ("Age, years, HR", 'the hazard ratio of "Age, years"'),
        ("Age", '"Age"'),
    ],
)
def test_a_ratio_is_named_in_words(label, words):
    message = about(label, "the limits are reversed.")
    assert (message, label_in(message)) == (f"For {words}, the limits are reversed.", label)


def test_word_keeps_a_number_with_its_name():
    blocks = [LetterBlock(BlockStyle.PARAGRAPH, "It has few (n = 40) in all (p. 3).")]
    body = zipfile.ZipFile(io.BytesIO(docx(blocks))).read("word/document.xml").decode()
    assert "few (n\xa0=\xa040) in all (p.\xa03)" in body
    assert "\xa0" not in plain_text(blocks)


def test_the_appendix_holds_only_what_the_comment_does_not_say():
    message = "The total is 90, but the groups add up to 95."
    sums = "20 + 25 + 50 = 95, from the first, the second and the third group of the table in turn"
    finding = (
        f"{{decision: confirmed, rule: column-size-mismatch, severity: error, consequence: result, "
        f"message: '{message}', "
        f"working: '{sums}', ask: Please check., places: [{{quote: '90', page: 4}}]}}"
    )
    letter = plain_text(to_authors(appraised(rest=f"findings: {{a: {finding}}}")))
    assert (letter.count(message), letter.count(sums)) == (1, 1)
