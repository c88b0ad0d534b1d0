"""Screening's findings in a review: deciding on them, what they then count in, and drafting again."""

import re
import shutil
import subprocess
import sys

import pytest

from mlappraise.appraisal.appraise import appraise
from mlappraise.guide.review import Review, edit_for
from mlappraise.guide.walk import Walk
from mlappraise.intake.saving_drafts import draft_study_file
from mlappraise.rendering.letter.compose import to_authors
from mlappraise.rendering.report.page import render_report
from mlappraise.settings import DEFAULT_SETTINGS
from mlappraise.study.findings import listed_findings
from mlappraise.synthesis.raters.comparison import compare_files
from mlappraise.synthesis.raters.consensus import save_consensus
from mlappraise.synthesis.revision import revision
from support import run, run_json, study_from

FIRST = "The rule found 31/33 (80.5%) of the cases."
SECOND = "Fever was noted in 12/80 (51%) at admission."
THIRD = "A cough was noted in 20/50 (89%) at discharge."
SOUND = "The rule found 31/33 (93.9%) of the cases."


def write_paper(folder, *results, methods="We enrolled adults."):
    parts = ["An invented study of an invented outcome", "Methods", methods, "Results", *results]
    (folder / "paper.txt").write_text("\n\n".join(parts), encoding="utf-8")


def drafted(folder, *results, supplements=(), name="study.yaml", **sections):
    write_paper(folder, *results, **sections)
    draft_study_file(folder / "paper.txt", supplements, folder / name)
    return opened(folder / name)


def opened(path):
    return Review.open(path, (), DEFAULT_SETTINGS)


def decide(review, printed, decision):
    [question] = (
        question
        for question in review.questions.values()
        if question.section == "Screening" and printed in question.passages[0].quote
    )
    return review.save(edit_for(question, decision).changes)


def fraction_in(text):
    return re.search(r"\d+/\d+", text)[0]


def states(review):
    """By the fraction that each finding quotes."""
    listed = listed_findings(review.appraisal.study)
    return {fraction_in(entry.finding.places[0].quote): entry.state for entry in listed}


def letter(appraisal):
    return "\n".join(f"{block.lead} {block.text}" for block in to_authors(appraisal))


def finding(name, severity="error", consequence="detail", quote="7 (90%)", **more):
    """An entry of a study's `findings`, confirmed unless said otherwise."""
    values = {"decision": "confirmed", "rule": "fraction-mismatch", "message": f"About {name}."} | more
    places = values.pop("places", f'[{{quote: "{quote}", page: 4, where: Table 2}}]')
    fields = "".join(f'{key}: "{value}", ' for key, value in values.items())
    return f"  {name}: {{{fields}severity: {severity}, consequence: {consequence}, places: {places}}}\n"


def appraised(*findings, rest=""):
    return appraise(study_from(f"{rest}\nfindings:\n{''.join(findings)}"))


FITTING_ROW = "results: [{n: 200, events: 50, sensitivity: 0.80, specificity: 0.90, accuracy: 0.875}]"
CLASHING_ROW = FITTING_ROW.replace("0.875", "0.935, ruled_out: all")


def test_a_finding_counts_only_while_it_is_confirmed(tmp_path):
    review = drafted(tmp_path, FIRST, SECOND)
    untouched = review.appraisal.study
    for decision, counts in [("", False), ("confirmed", True), ("rejected", False), ("", False)]:
        review = decide(review, "31/33", decision)
        appraisal = review.appraisal
        assert (appraisal.numbers, len(appraisal.flags)) == (("queried", 1) if counts else ("not-checked", 0))
        assert ("93.9%" in letter(appraisal), "93.9%" in render_report(appraisal)) == (counts, counts)
        assert "12/80" not in letter(appraisal) + render_report(appraisal)
        assert list(states(review)) == ["31/33", "12/80"]
    assert set(review.appraisal.study.suggested.findings) == set(untouched.suggested.findings)
    assert not review.appraisal.study.findings


def test_the_commands_need_no_manuscript(tmp_path):
    review = decide(drafted(tmp_path, FIRST, SECOND), "31/33", "confirmed")
    (tmp_path / "paper.txt").unlink()
    checked = run_json("check", review.file.path)
    [flag] = checked["flags"]
    assert (fraction_in(flag["places"][0]["quote"]), checked["findings_waiting"]) == ("31/33", 1)
    assert flag["message"] in run("letter", review.file.path).stdout
    assert flag["rule"] in [rule["rule"] for rule in run_json("explain")]
    assert run("batch", tmp_path, "-o", tmp_path / "all.html").returncode == 0


def test_draft_shows_the_findings_and_keeps_them_among_the_hints(tmp_path):
    write_paper(tmp_path, FIRST)
    assert "31/33 is 93.9%" in run("draft", tmp_path / "paper.txt").stdout
    found = run_json("draft", tmp_path / "paper.txt")
    assert [fraction_in(finding["places"][0]["quote"]) for finding in found["findings"]] == ["31/33"]
    assert [hint["question"] for hint in found["hints"]] == [found["findings"][0]["message"]]


def test_check_imports_no_screening_rule_until_a_finding_is_confirmed(tmp_path):
    path = drafted(tmp_path, FIRST).file.path
    command = [sys.executable, "-v", "-m", "mlappraise", "check", path]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert "import 'mlappraise.rules.runner'" in done.stderr
    assert "mlappraise.rules.screening." not in done.stderr
    assert "None raised" not in done.stdout


@pytest.mark.parametrize(
    ("entry", "numbers"),
    [
        (finding("a", "error", "headline"), "headline-affected"),
        (finding("a", "error", "result"), "correction-needed"),
        (finding("a", "concern", "headline"), "queried"),
        (finding("a", "concern", "trivial"), "queried"),
        (finding("a", "note", "result"), "consistent"),
        (finding("a", "concern", rule="a-rule-of-another-release"), "queried"),
        (finding("a", "note", item="split-by-person"), "consistent"),
        (finding("a", decision="rejected"), "consistent"),
        (finding("a", gone="yes"), "consistent"),
        (finding("a", decision=""), "not-checked"),
    ],
)
def test_the_numbers_judgement(entry, numbers):
    appraisal = appraised(entry, rest=FITTING_ROW)
    assert appraisal.numbers == numbers
    assert appraisal.reasons == appraise(study_from(FITTING_ROW)).reasons


def test_the_letter_ranks_by_consequence_and_gives_every_place():
    family = '[{quote: "10 (25%)", page: 3}, {quote: "30 (75%)", page: 2, file: my doubts.docx}]'
    text = letter(
        appraised(
            finding("detail", working="7 ÷ 10 = 70%", ask="Please correct it."),
            finding("family", "concern", "result", places=family),
            finding("main", "error", "headline", "AUC 1.2"),
        )
    )
    assert text.index("main") < text.index("Minor comments") < text.index("family") < text.index("detail")
    assert 'Table 2, page 4: "7 (90%)". About detail. To check: 7 ÷ 10 = 70%.' in text
    assert text.count("Numbers to check") == 1
    assert 'Page 3: "10 (25%)".' in text
    assert 'Supplement, page 2: "30 (75%)".' in text
    assert "my doubts" not in text


@pytest.mark.parametrize("rule", ["matrix-inconsistent", "fraction-mismatch"])
@pytest.mark.parametrize(("quote", "comments"), [("80.0% 90.0% 93.5%", 1), ("0.80 0.61 0.77", 2)])
def test_a_row_that_is_also_a_result_draws_one_comment(rule, quote, comments):
    appraisal = appraised(finding("row", "concern", "result", quote, rule=rule), rest=CLASHING_ROW)
    errors_and_concerns = [flag for flag in appraisal.flags if flag.finding or flag.severity == "error"]
    assert len(errors_and_concerns) == comments
    assert appraisal.numbers == "headline-affected"
    assert letter(appraisal).count("0.935") == letter(appraise(study_from(CLASHING_ROW))).count("0.935")
    assert letter(appraisal).partition("Appendix: calculations")[0].count("page 4") == 1


@pytest.mark.parametrize(
    ("quote", "is_twin"),
    [("80% (86% to 90%)", True), ("12/80 (51%)", False), ("80/86", False), ("0.80 and 0.7", False)],
)
def test_numbers_that_agree_by_chance_hide_no_flag(quote, is_twin):
    appraisal = appraised(finding("other", quote=quote), rest="results: [{auc: 0.80 (0.86 to 0.90)}]")
    assert ("ci-excludes-estimate" not in [flag.rule for flag in appraisal.flags]) is is_twin


def test_a_flag_that_a_finding_speaks_for_is_neither_passed_nor_resolved():
    row = "results: [{auc: 0.80 (0.86 to 0.90)}]"
    typed, confirmed = appraise(study_from(row)), appraised(finding("a", quote="0.80 (0.86-0.90)"), rest=row)
    assert "Interval misses its own estimate" not in render_report(confirmed)
    for old, new in [(typed, confirmed), (confirmed, typed)]:
        assert [flag.status for flag in revision(old, new).flags if flag.severity == "error"] == ["open"]


def test_a_design_question_is_a_comment_or_else_backs_its_failed_item():
    question = finding("rows", "note", quote="We split the scans at random.", item="split-by-person")
    assert "About rows." in letter(appraised(question))
    failed = letter(appraised(question, rest="answers: {core: {split-by-person: no}}"))
    assert (failed.count("We split the scans"), "About rows." in failed) == (1, False)


def test_healthy_controls_are_shown_at_the_design_question(tmp_path):
    methods = "We recruited 60 patients with depression and 60 healthy controls."
    review = drafted(tmp_path, "The AUC was 0.91.", methods=methods)
    [hint] = review.questions["design.distilled_sample"].hints
    assert "healthy controls" in hint.quote


def test_a_confirmed_finding_can_be_dismissed_like_any_flag(tmp_path):
    review = decide(decide(drafted(tmp_path, FIRST, SECOND), "31/33", "confirmed"), "12/80", "confirmed")
    [flag] = (each for each in review.questions.values() if each.section == "Flags" and "31/33" in each.text)
    review = review.save(edit_for(flag, "dismiss", "The authors have explained it.").changes)
    assert ("31/33" in letter(review.appraisal), "12/80" in letter(review.appraisal)) == (False, True)


@pytest.mark.parametrize("quick", [False, True])
def test_findings_follow_the_expectation(tmp_path, quick):
    walk = Walk(drafted(tmp_path, FIRST), quick=quick)
    sections = list(dict.fromkeys(question.section for question in walk.questions))
    assert sections[:4] == ["The paper", "Screening", "The main result", "Design"]


@pytest.fixture
def decided(tmp_path):
    return decide(decide(drafted(tmp_path, FIRST, SECOND), "31/33", "confirmed"), "12/80", "rejected")


def test_drafting_again_changes_nothing(decided, tmp_path):
    assert drafted(tmp_path, FIRST, SECOND).appraisal.study == decided.appraisal.study


def test_decisions_follow_their_numbers_through_a_revision(decided, tmp_path):
    revised = drafted(tmp_path, THIRD, SECOND, "A new paragraph.", FIRST.replace("The rule", "Our model"))
    assert states(revised) == {"20/50": "waiting", "12/80": "rejected", "31/33": "confirmed"}
    [before], [after] = decided.appraisal.flags, revised.appraisal.flags
    assert before.finding.places[0].marks != after.finding.places[0].marks


def test_a_corrected_finding_is_gone_and_comes_back_with_its_numbers(decided, tmp_path):
    revised = drafted(tmp_path, SOUND, SECOND)
    assert (states(revised)["31/33"], revised.appraisal.flags) == ("gone", [])
    assert "80.5%" not in letter(revised.appraisal)
    assert "Gone from the revised manuscript" in render_report(revised.appraisal)
    assert states(drafted(tmp_path, FIRST, SECOND))["31/33"] == "confirmed"


def test_a_finding_that_is_printed_once_more_keeps_its_decision(decided, tmp_path):
    revised = drafted(tmp_path, SECOND, FIRST, f"In short: {FIRST}")
    assert states(revised) == {"12/80": "rejected", "31/33": "confirmed"}
    assert [len(flag.finding.places) for flag in revised.appraisal.flags] == [2]


def test_gathered_slips_keep_their_decision_as_they_shrink_and_grow(tmp_path):
    slips = ["It was 300/1000 (30.3%).", "It was 400/1000 (40.3%).", "It was 200/1000 (20.3%)."]
    first = decide(drafted(tmp_path, *slips[:2]), "300/1000", "confirmed")
    assert states(drafted(tmp_path, slips[1])) == {"400/1000": "confirmed"}
    grown = drafted(tmp_path, slips[2], slips[1])
    assert states(grown) == {"200/1000": "waiting", "400/1000": "confirmed"}
    [flag] = decide(grown, "200/1000", "confirmed").appraisal.flags
    assert len(flag.finding.places) == 2
    assert [flag.status for flag in revision(first.appraisal, grown.appraisal).flags] == ["open"]


def test_a_supplement_adds_findings_and_leaving_it_out_resolves_none(decided, tmp_path):
    (supplement := tmp_path / "extra.txt").write_text(f"Results\n\n{THIRD}")
    review = drafted(tmp_path, FIRST, SECOND, supplements=[supplement])
    assert states(review) == {"31/33": "confirmed", "12/80": "rejected", "20/50": "waiting"}
    decide(review, "20/50", "confirmed")
    assert states(drafted(tmp_path, FIRST, SECOND))["20/50"] == "confirmed"
    supplement.write_text("Results\n\nA cough was noted in 20/50 (40%) at discharge.")
    assert states(drafted(tmp_path, FIRST, SECOND, supplements=[supplement]))["20/50"] == "gone"


def changes(old, new):
    return {fraction_in(flag.message): flag.status for flag in revision(old, new).flags}


@pytest.mark.parametrize("from_a_copy", [True, False])
def test_diff_says_what_was_resolved_stays_open_or_is_new(decided, tmp_path, from_a_copy):
    old = decide(decided, "12/80", "confirmed")
    if from_a_copy:
        shutil.copy(old.file.path, tmp_path / "second.yaml")
    new = drafted(tmp_path, THIRD, SOUND, SECOND, name="second.yaml")
    assert changes(old.appraisal, new.appraisal) == {"31/33": "resolved", "12/80": "open"}
    new = decide(decide(new, "20/50", "confirmed"), "12/80", "rejected")
    expected = {"31/33": "resolved", "12/80": "dismissed", "20/50": "introduced"}
    assert changes(old.appraisal, new.appraisal) == expected


def test_a_study_that_was_not_screened_resolves_nothing(decided):
    assert changes(decided.appraisal, appraise(study_from(""))) == {"31/33": "not-rechecked"}


def test_a_consensus_keeps_what_is_agreed_and_asks_the_rest(tmp_path):
    votes = {"ann": ("confirmed", "confirmed", "rejected"), "bob": ("confirmed", "rejected", "")}
    for rater, decisions in votes.items():
        review = drafted(tmp_path, FIRST, SECOND, THIRD, name=f"{rater}.yaml")
        for printed, decision in zip(("31/33", "12/80", "20/50"), decisions, strict=True):
            review = decide(review, printed, decision)
    [paper] = compare_files([tmp_path / "ann.yaml", tmp_path / "bob.yaml"]).papers
    assert [(point.kind, point.title[:5]) for point in paper.disagreements] == [("finding", "12/80")]
    consensus = opened(save_consensus(paper, tmp_path / "agreed.yaml").path)
    assert states(consensus) == {"31/33": "confirmed", "12/80": "waiting", "20/50": "rejected"}
    walk = Walk(consensus)
    assert [choice.label for choice in walk.current.choices] == [
        "Yes, confirm it (ann)",
        "No, reject it (bob)",
    ]
    walk.answer(walk.current, "confirmed")
    text = letter(walk.review.appraisal)
    assert [word in text for word in ("31/33", "12/80", "20/50", "bob")] == [True, True, False, False]


@pytest.mark.parametrize(("first", "is_corrected"), [(SOUND, True), (FIRST, False)])
def test_diff_says_that_corrected_numbers_are_corrected(decided, tmp_path, first, is_corrected):
    (old := tmp_path / "old.yaml").write_text(decided.file.text, encoding="utf-8")
    said = run("diff", old, drafted(tmp_path, first, SECOND).file.path).stdout
    assert ("-> corrected" in said, "-> not-checked" in said) == (is_corrected, False)
