"""What the proposed comments say, and in what order."""

import io
import re

import docx
import pytest
from letter.test_sendable_letters import strengths

from mlappraise.appraisal.appraise import appraise
from mlappraise.appraisal.opening import appraise_file
from mlappraise.checklist.loading import load_checklist
from mlappraise.comments.phrases import sentences_of, within_sentence
from mlappraise.comments.proposing import proposed_comments
from mlappraise.comments.summary import proposed_summary
from mlappraise.rendering.letter.compose import to_authors, to_editor
from mlappraise.rendering.letter.formats import letter_file, plain_text
from mlappraise.rendering.report.front import FrontPage
from mlappraise.rendering.report.page import render_report
from support import EXAMPLES, study_from

CORE_ITEMS = load_checklist("core").items
SPLIT = "results: [{auc: 0.78, n: 900, events: 200, validation: split}]\n"


def appraised(text):
    return appraise(study_from(text))


def comments(text):
    return {comment.id: comment for comment in proposed_comments(appraised(text))}


def letter(text):
    return plain_text(to_authors(appraised(text)))


def core(answers):
    return f"answers: {{core: {{{answers}}}}}\n"


def test_a_note_stands_alone_before_the_request():
    (comment,) = comments(core("missing-handled: {answer: no, note: Gaps were set to 0, where: 4}")).values()
    note, request = sentences_of(comment.text)
    assert (note, request[:6]) == ("Gaps were set to 0 (p. 4).", "Please")


def test_a_note_that_asks_needs_no_request_of_ours():
    (comment,) = comments(core("calibration: {answer: no, note: Please plot it by site.}")).values()
    assert comment.text == "Please plot it by site."


@pytest.mark.parametrize("answer", ["yes", "harmless", "not-applicable", "''"])
@pytest.mark.parametrize("note", ["Please name the scanner.", "One scanner was used."])
def test_a_note_reaches_the_authors_only_on_a_shortfall(answer, note):
    text = letter(core(f"consistent-measurement: {{answer: {answer}, note: {note}}}"))
    assert note not in text
    assert letter(core(f"consistent-measurement: {{answer: no, note: {note}}}")).count(note) == 1


def test_a_note_that_was_copied_to_other_checklists_is_said_once():
    copy = "{answer: no, note: SMOTE came first.}"
    text = letter(f"""
        answers:
          core: {{oversampling-after-split: {copy}, missing-handled: {{answer: no, note: Gaps were zeroed.}}}}
          probast-ai: {{eval-4.5: {copy}, dev-2.2: {{answer: no, note: SMOTE came first. Gaps were zeroed.}}}}
          reforms: {{6a: {copy}}}
    """)
    assert (text.count("SMOTE came first"), text.count("Gaps were zeroed")) == (1, 1)


def test_an_item_that_is_asked_of_development_and_evaluation_is_one_comment():
    assert len(comments("answers: {probast-ai: {dev-1.1: no, eval-1.1: no}}")) == 1


@pytest.mark.parametrize(("item", "count"), [("dev-1.2", 2), ("dev-1.3", 1)])
def test_a_core_fault_speaks_only_for_the_items_that_fail_with_it(item, count):
    assert (
        len(comments(f"answers: {{core: {{representative: no}}, probast-ai: {{{item}: probably-no}}}}"))
        == count
    )


def test_an_overruled_design_fact_is_praised_and_not_blamed():
    text = letter("design: {distilled_sample: yes}\n" + core("realistic-controls: yes"))
    assert ("clinically realistic" in text, "healthy controls" in text) == (True, False)


def test_what_another_checklist_blames_is_not_praised():
    study = "answers: {core: {reference-reliable: yes}, probast-ai: {dev-3.1: %s}}"
    assert [bool(strengths(appraised(study % answer))) for answer in ("yes", "no")] == [True, False]


def test_resampling_is_not_praised_beside_a_leak():
    assert strengths(appraised(core("resampling-sound: yes, selection-after-split: no"))) == []


def test_a_domain_that_is_rated_high_reaches_the_letter_with_its_reason():
    study = "judgements: {core: {subjects: {rating: high, reason: Only trial volunteers took part}}}\n"
    (comment,) = comments(study + core("representative: yes")).values()
    assert comment.is_major
    assert comment.text.startswith("Only trial volunteers took part. Please")
    assert strengths(appraised(study + core("representative: yes"))) == []


@pytest.mark.parametrize("answers", ["", core("intervals: yes")])
def test_intervals_are_not_praised_while_the_main_measure_has_none(answers):
    result = "results: [{auc: 0.80, sensitivity: 0.75 (0.70-0.80), n: 900, events: 300, validation: split}]\n"
    assert "uncertainty" not in letter(result + answers)


def test_an_external_validation_in_a_supplement_is_stated_one_way():
    appraisal = appraised(SPLIT + core("external-validation: yes"))
    texts = plain_text([*to_authors(appraisal), *to_editor(appraisal)]) + render_report(appraisal)
    assert "tested on data from another place" in texts
    assert not re.search("only within its own sample|Please validate", plain_text(to_authors(appraisal)))
    assert "only within its own sample" not in texts


@pytest.mark.parametrize("answers", ["", core("imbalance-handled: yes"), core("imbalance-handled: no")])
def test_a_ppv_that_collapses_at_the_expected_base_rate_is_a_major_comment(answers):
    # 0.8 × 0.01 / (0.8 × 0.01 + 0.4 × 0.99) = 2%
    study = (
        "expected: {prevalence: 1%}\nresults: [{sensitivity: 0.80, specificity: 0.60, n: 500, events: 370}]\n"
    )
    (comment,) = (
        comment for comment in comments(study + answers).values() if "2% of positive" in comment.text
    )
    assert comment.is_major


BASELINE = """
    models: {zq-main: {algorithm: boosted trees, primary: yes}, zq-simple: {name: age and sex, baseline: yes}}
    samples: {zq-rows: {n: 300, events: 150, subjects: 200, unit: visit}}
    results:
      - {model: zq-main, auc: 0.66, validation: split, %s}
      - {model: zq-simple, auc: 0.62, validation: split}
"""


def test_no_gain_over_a_baseline_leads_the_letter_and_is_not_praised():
    appraisal = appraised(BASELINE % "" + "    " + core("tuning-after-split: partly"))
    first = proposed_comments(appraisal)[0]
    assert first.is_major
    assert "0.62 of the baseline (age and sex)" in first.text
    assert not any("compared" in strength for strength in strengths(appraisal))


def test_a_paired_test_that_the_authors_ran_is_not_asked_for():
    assert "compare the two" in letter(BASELINE % "")
    unclear = letter(BASELINE % "p_vs_baseline: 0.21")
    assert ("p = 0.21" in unclear, "compare the two" in unclear) == (True, False)
    assert "not clearly above" not in letter(BASELINE % "p_vs_baseline: 0.01")


def test_an_interval_that_is_printed_is_not_asked_for():
    study = "results: [{auc: %s, n: 400, events: 200, validation: split}]"
    asked = ["give this interval" in letter(study % auc) for auc in ("0.53", "0.53 (0.47-0.59)")]
    assert asked == [True, False]


def test_a_fault_that_is_shown_to_be_harmless_draws_no_request():
    assert "person" in letter(BASELINE % "")
    assert "person" not in letter(BASELINE % "" + "    " + core("split-by-person: harmless"))


@pytest.mark.parametrize(
    "item", [item for item in CORE_ITEMS if item.option("partly")], ids=lambda item: item.id
)
def test_what_is_partly_done_is_not_called_absent(item):
    text = letter(core(f"{item.id}: partly"))
    assert "Please" in text
    assert item.problem not in text
    assert "only in part." not in text


@pytest.mark.parametrize("answer", ["no", "not-reported", "partly"])
def test_a_comment_on_any_one_answer_has_two_to_four_sentences(answer):
    for item in (item for item in CORE_ITEMS if item.option(answer)):
        for comment in comments(SPLIT + core(f"{item.id}: {answer}")).values():
            assert 2 <= len(sentences_of(comment.text)) <= 4, comment.text
            assert "Please" in " ".join([comment.text, *comment.bullets])


def test_a_leak_names_the_result_that_it_inflates_and_only_once():
    study = "results: [{auc: 0.70, validation: external}, {auc: 0.88, validation: cross-validation}]\n"
    text = letter(study + core("calibration: no, tuning-after-split: no, selection-after-split: no"))
    assert text.partition("MAJOR")[2].count("AUC of 0.88 in cross-validation") == 1
    assert text.index("Predictors were selected") < text.index("was tuned") < text.index("Calibration")


def test_related_gaps_are_one_comment_each():
    gaps = "code-available: not-reported, data-available: partly, model-available: no, "
    found = comments(core(gaps + "missing-reported: no, tuning-described: partly, eligibility: not-reported"))
    assert (list(found), len(found["unreported-details"].bullets)) == (
        ["unreported-details", "availability"],
        3,
    )
    assert "obtain the code or the fitted model. Access to the data is limited" in found["availability"].text


def test_an_answer_that_only_echoes_another_is_no_second_comment():
    assert len(comments(core("metric-suitable: no"))) == 1


def slip(name, quote):
    place = f'{{quote: "{quote}", page: 4}}'
    facts = f"rule: fraction-mismatch, severity: error, consequence: detail, places: [{place}]"
    return f"  {name}: {{decision: confirmed, message: About {name}., {facts}}}\n"


def test_small_misprints_are_one_list():
    (comment,) = comments(f"findings:\n{slip('age', '7 (90%)')}{slip('sex', '3 (10%)')}").values()
    assert (comment.is_major, len(comment.bullets)) == (False, 2)


def test_a_passage_that_the_reviewer_never_confirmed_is_not_quoted():
    found = "suggested: {item_passages: [{quote: We split the scans, items: {split-by-person: 0}}]}\n"
    assert "We split" not in letter(found + core("split-by-person: no"))


def test_a_long_working_is_in_the_appendix_under_its_comments_number():
    text = plain_text(to_authors(appraise_file(EXAMPLES / "invented-too-good.yaml")))
    body, appendix = text.split("APPENDIX")
    (number,) = re.findall(r"^(\d+)\. .*in the appendix", body, re.MULTILINE)
    assert f"Comment {number}." in appendix
    assert ("29 / (29 + 1)" in body, "29 / (29 + 1)" in appendix) == (False, True)


def test_the_summary_says_what_in_whom_and_what_was_found():
    study = "    outcome: Delirium\n    population: Older adults after surgery" + BASELINE % ""
    assert proposed_summary(appraised(study)) == (
        "The manuscript reports on a model for delirium in older adults after surgery, using boosted trees. "
        "I take the main result to be an AUC of 0.66 in the test set (n = 300; 150 with "
        "the outcome). This compares with 0.62 for age and sex."
    )


@pytest.mark.parametrize(
    "name", ["COVID-19", "Parkinson's disease", "Korean adults", "ICU death", "Down syndrome"]
)
def test_a_proper_name_keeps_its_capital_within_a_sentence(name):
    assert within_sentence(name) == name


def test_a_letter_without_comments_says_so():
    assert letter("outcome: death").endswith("a model for death.\n\nI have no specific requests.\n")


def test_word_numbers_the_comments_itself():
    blocks = to_authors(appraised(SPLIT + core("calibration: no, split-by-person: no")))
    paragraphs = docx.Document(io.BytesIO(letter_file(blocks, ".docx"))).paragraphs
    numbered = [paragraph for paragraph in paragraphs if paragraph.style.element.xpath(".//w:numPr")]
    assert [paragraph.runs[0].text for paragraph in numbered] == [
        "Splitting by person. ",
        "External validation. ",
        "Calibration. ",
    ]
    headings = [paragraph.text for paragraph in paragraphs if paragraph.style.name == "Heading 1"]
    assert {"Summary", "Major comments", "Minor comments"} <= set(headings)


def test_page_one_of_the_report_shows_every_instrument_whole():
    appraisal = appraised("""
        judgements:
          probast-ai: {development-overall: high, development-overall-applicability: low,
                       evaluation-overall: high, evaluation-overall-applicability: unclear}
          probast: {overall: high, overall-applicability: low}
        answers: {tripod-ai: {"1": yes}}
    """)
    shown = FrontPage(appraisal).instruments
    assert sorted(text.partition(":")[0] for text in shown) == ["PROBAST", "PROBAST+AI", "TRIPOD+AI"]
    assert not any("…" in text for text in shown)


def test_swapped_scores_are_told_by_the_papers_names_and_printed_counts_are_not_asked_for():
    text = letter("""
        models: {zq-a: {algorithm: lasso, primary: yes}, zq-b: {algorithm: forest}}
        samples: {zq-c: {n: 200, events: 100}}
        results:
          - {model: zq-a, ppv: 0.600, npv: 0.600, tp: 80, fp: 30, fn: 20, tn: 70, ruled_out: all}
          - {model: zq-b, tp: 60, fp: 40, fn: 40, tn: 60}
    """)
    assert "the counts of forest" in text
    assert not re.search("zq|four counts", text)


def test_a_test_too_small_to_beat_chance_is_one_comment_with_one_interval():
    found = comments("results: [{auc: 0.62, n: 40, events: 20, validation: external}]")
    (comment,) = found.values()
    assert (comment.is_major, comment.text.count("interval")) == (True, 1)
    assert "20 with the outcome" in comment.text


def test_an_average_over_classes_is_called_one_and_set_beside_the_weakest_class():
    text = letter("""
        task: multiclass
        results:
          - {auc: 0.85, sensitivity: 0.88, averaged: classes, validation: split, headline: yes}
          - {label: Home, sensitivity: 0.92, validation: split}
          - {label: Rehab, sensitivity: 0.61, validation: split}
        answers: {core: {conclusions-supported: no}}
    """)
    assert "averaged over the classes" in text
    assert 'the sensitivity for "Rehab" is only 0.61' in text
