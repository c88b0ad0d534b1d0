"""The short path: its order, what it leaves out, the screen of guesses, going on, and undoing."""

import json
import random
import shutil

import pytest

from mlappraise.base.errors import InputError
from mlappraise.cli.wizard import page
from mlappraise.cli.wizard.session import Session
from mlappraise.guide.review import Review
from mlappraise.guide.walk import ONWARD, Walk
from mlappraise.intake.saving_drafts import draft_study_file
from mlappraise.rules.runner import grouped
from mlappraise.settings import DEFAULT_SETTINGS
from mlappraise.study.findings import SLIPS_TITLE
from mlappraise.study.reading import read_study
from support import EXAMPLES, run

FACTS = {"authors": "A. Author", "year": "2024", "doi": "10.1000/abc"}
DRAFT = {
    "title": "An invented study",
    "suggested": {
        "files": ["paper.pdf"],
        "digests": ["0"],
        "facts": [{"key": key, "value": value, "quote": value} for key, value in FACTS.items()],
        "reported": {"calibration": {"quote": "Calibration was plotted.", "page": 4}},
        "lacks": ["imputation", "follow-up"],
    },
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "study.yaml"


@pytest.fixture
def start(path):
    def start(values=DRAFT, **options):
        if values:
            lines = (f"{key}: {json.dumps(value)}\n" for key, value in values.items())
            path.write_text("".join(lines), encoding="utf-8")
        return Walk(Review.open(path, (), DEFAULT_SETTINGS), **options)

    return start


def skip_to_the_letter(walk):
    shown = []
    while walk.current:
        shown.append(walk.current)
        walk.skip(walk.current)
    return shown


def answers(path):
    return {id: entry.answer for id, entry in read_study(path).answers.get("core", {}).items()}


def test_the_steps_come_in_the_promised_order_and_end_before_the_full_checklist(path):
    draft_study_file(EXAMPLES / "invented-manuscript.pdf", (), path)
    before = path.read_bytes()
    shown = skip_to_the_letter(Walk(Review.open(path, (), DEFAULT_SETTINGS)))
    sections = list(dict.fromkeys(question.section for question in shown))
    assert shown[0].id == "expected.auc"
    assert sections == ["The paper", "Screening", "The main result", "Design", "What the paper reports"]
    assert path.read_bytes() == before


def test_the_citation_is_saved_with_the_first_answer_and_stays_as_it_is_corrected(start, path):
    walk = start()
    assert FACTS.keys().isdisjoint(question.id for question in skip_to_the_letter(walk))
    assert (walk.review.questions["year"].value, read_study(path).year) == ("2024", None)
    walk.answer(walk.review.questions["authors"], "")
    walk.answer(walk.review.questions["expected.auc"], "0.7")
    study = read_study(path)
    assert (study.authors, study.year, study.doi) == (None, "2024", "10.1000/abc")


def test_what_cannot_apply_is_one_question_and_stays_unanswered_until_that_is(start, path):
    walk = start()
    ids = [question.id for question in skip_to_the_letter(walk)]
    assert not any("imputation" in id or "censoring" in id for id in ids)
    assert answers(path) == {}
    walk.answer(walk.review.questions["left-out"], "yes")
    assert answers(path) == dict.fromkeys(("censoring", "imputation-after-split"), "not-applicable")
    walk.answer(walk.review.questions["left-out"], "")
    assert answers(path) == {}


def test_a_wrong_guess_of_what_cannot_apply_leads_to_those_questions(start):
    walk = start()
    walk.answer(walk.review.questions["left-out"], "no")
    ids = [question.id.rpartition(".")[2] for question in skip_to_the_letter(walk)]
    assert ids[:2] == ["censoring", "imputation-after-split"]


def test_guesses_count_only_once_confirmed_and_a_correction_is_kept(start, path):
    walk = start()
    walk.go_to("short.answers.core.simple-baseline")
    assert walk.current.proposal.value == "not-reported"
    assert "outperform" in walk.current.search
    walk.answer(walk.current, "yes")
    assert answers(path) == {"simple-baseline": "yes"}
    walk.confirm(walk.together)
    given = answers(path)
    assert [given[id] for id in ("simple-baseline", "calibration", "subgroups")] == [
        "yes",
        "yes",
        "not-reported",
    ]
    assert walk.current is None


def test_correcting_the_last_row_does_not_leave_the_other_guesses_behind(start):
    walk = start()
    walk.go_to(last := "short.answers.core.model-available")
    walk.answer(walk.current, "yes")
    assert walk.current.id == last


@pytest.mark.parametrize(
    "values", [{"title": "Typed"}, {"title": "Of 0.1.0", "suggested": {"files": ["paper.pdf"]}}], ids=str
)
def test_nothing_is_guessed_of_a_paper_that_was_not_searched(start, values):
    shown = skip_to_the_letter(start(values))
    assert not any(question.proposal or question.search for question in shown if question.together)
    assert {"short.answers.core.imputation-after-split", "short.answers.core.calibration"} <= {
        question.id for question in shown
    }


def test_a_topic_that_was_not_found_but_is_mentioned_is_quoted_and_not_guessed(tmp_path, path):
    (paper := tmp_path / "paper.txt").write_text(
        "An invented study of fever\n\nResults\n\nThe baseline model, of age and sex, reached 0.6.\n"
    )
    draft_study_file(paper, (), path)
    row = Review.open(path, (), DEFAULT_SETTINGS).questions["short.answers.core.simple-baseline"]
    assert "The baseline model" in row.passages[0].quote
    assert row.proposal is None


@pytest.mark.parametrize(
    ("id", "item", "fault", "none"),
    [
        ("design.distilled_sample", "realistic-controls", "yes", "no"),
        ("short.answers.core.tuning-after-split", "tuning-after-split", "no", "yes"),
    ],
)
def test_a_fault_found_beside_a_passage_is_cited_with_its_page(start, path, id, item, fault, none):
    passages = [{"quote": "Controls were volunteers.", "page": 7, "items": {item: 1}}]
    walk = start({"title": "x", "suggested": {"files": ["paper.pdf"], "item_passages": passages}})
    walk.answer(walk.review.questions[id], fault)
    assert "(p. 7)" in run("letter", path).stdout
    walk.answer(walk.review.questions[id], none)
    assert "where" not in path.read_text()


def test_what_the_results_imply_can_be_overruled_and_a_paired_test_named(start, path):
    results = [
        {"model": model, "auc": auc, "validation": "split", "n": 200, "events": 50}
        for model, auc in (("forest", "0.81"), ("score", "0.80"))
    ]
    models = {"forest": {"primary": True}, "score": {"baseline": True}}
    walk = start({"title": "x", "models": models, "results": results})
    assert "short.readings.0.p_vs_baseline" in [question.id for question in skip_to_the_letter(walk)]
    row = walk.review.questions["short.answers.core.external-validation"]
    assert (row.together, row.label_of(row.value)) == ("reporting", "Not done")
    walk.answer(row, "yes")
    assert answers(path) == {"external-validation": "yes"}


def test_going_on_is_offered_once_and_asks_what_was_skipped_but_not_what_was_answered(start):
    walk = start()
    walk.answer(walk.review.questions["short.answers.core.representative"], "no")
    skip_to_the_letter(walk)
    assert walk.offer_to_go_on()
    walk.answer(ONWARD, "yes")
    still_open = {question.id for question in skip_to_the_letter(walk) if question.is_open}
    assert "answers.core.clinical-need" in still_open
    assert "answers.core.representative" not in still_open
    assert not walk.offer_to_go_on()


def test_whoever_stops_at_the_letter_can_go_on_later(start):
    walk = start()
    walk.answer(walk.current, "0.7")
    skip_to_the_letter(walk)
    walk.offer_to_go_on()
    walk.answer(ONWARD, "no")
    assert (walk.current, walk.is_finished) == (None, True)
    assert start(None).current is ONWARD


@pytest.mark.parametrize(
    ("place", "resumed"),
    [
        ("year", "year"),
        ("model.algorithm", "expected.auc"),
        ("answers.core.sites",) * 2,
        ("gone", "expected.auc"),
    ],
)
def test_a_place_stored_by_the_first_release_is_resumed_sensibly(start, place, resumed):
    assert start({"title": "x", "resume_at": place}).current.id == resumed


def test_a_domains_proposals_are_confirmed_together_and_no_other_domains(start, path):
    core = {"features-available": "no", "eligibility": "no"}
    walk = start({"title": "x", "checklists": ["probast"], "answers": {"core": core}})
    walk.go_to("answers.probast.2.1")
    proposed = {question.id.removeprefix("answers.probast.") for question in walk.together.proposed}
    assert walk.review.questions["answers.probast.1.2"].proposal
    walk.confirm(walk.together)
    assert read_study(path).answers["probast"].keys() == proposed == {"2.3"}
    assert walk.current.id == "answers.probast.2.1"


def test_undoing_everything_gives_back_every_earlier_text(path):
    shutil.copy(EXAMPLES / "invented-too-good.yaml", path)
    rng, review = random.Random(4), Review.open(path, (), DEFAULT_SETTINGS)
    texts = []
    for _ in range(30):
        question = rng.choice([question for question in review.questions.values() if question.choices])
        choice, before = rng.choice(question.choices), path.read_bytes()
        try:
            review = review.save(question.answer(choice.value, "yes").changes)
        except InputError:
            continue
        if path.read_bytes() != before:
            texts.append(before)
    assert len(texts) > 15
    for text in reversed(texts):
        review = review.undo()
        assert path.read_bytes() == text
    with pytest.raises(InputError, match="nothing to undo"):
        review.undo()


def test_undo_returns_to_its_question_and_takes_back_a_whole_screen(start, path):
    walk = start()
    walk.go_to("short.answers.core.calibration")
    walk.confirm(walk.together)
    assert walk.undo().startswith("Confirm ")
    assert (answers(path), walk.current.together) == ({}, "reporting")


def test_undo_never_discards_a_change_made_elsewhere(start, path):
    walk = start()
    walk.answer(walk.current, "0.7")
    path.write_text(edited := path.read_text() + "rater: A\n")
    for cause in ("changed elsewhere", "nothing to undo"):
        with pytest.raises(InputError, match=cause):
            walk.undo()
    assert path.read_text() == edited


def test_gathered_slips_are_not_named_after_their_first_rule(start):
    slips = {
        "rule": "fraction-mismatch",
        "severity": "concern",
        "consequence": "trivial",
        "message": "Two slips.",
    }
    walk = start({"title": "x", "suggested": {"findings": [{**slips, "places": [{"quote": "1/3 (34%)"}]}]}})
    walk.answer(next(question for question in walk.questions if question.section == "Screening"), "confirmed")
    assert [group.title for group in grouped(walk.review.appraisal.flags)] == [SLIPS_TITLE]


@pytest.mark.parametrize("item", ["confounders", "censoring", "representative", "conclusions-supported"])
def test_a_passage_that_is_only_near_the_point_is_cited_only_if_the_reviewer_takes_its_page(
    start, path, item
):
    passages = [{"quote": "Subgroups were followed up.", "page": 7, "items": {item: 1}}]
    walk = start({"title": "x", "suggested": {"files": ["paper.pdf"], "item_passages": passages}})
    walk.answer(walk.review.questions[f"short.answers.core.{item}"], "no")
    assert (answers(path), "p. 7" in run("letter", path).stdout) == ({item: "no"}, False)
    session = Session(walk)
    session.back()
    session.remark("where")
    session.enter(session.prefilled)
    assert "(p. 7)" in run("letter", path).stdout


@pytest.mark.parametrize(("said", "is_asked"), [("external", True), ("split", False)])
def test_a_paper_that_speaks_of_new_data_is_not_taken_to_have_none(start, path, said, is_asked):
    facts = [{"key": "validation", "value": said, "quote": "We validated it."}]
    walk = start(
        {"title": "x", "results": [{"auc": ".8", "validation": "split"}], "suggested": {"facts": facts}}
    )
    asked = [question for question in skip_to_the_letter(walk) if question.id == "external-validation"]
    assert bool(asked) == is_asked
    for question in asked:
        walk.answer(question, "yes")
    assert walk.review.appraisal.evidence == ("external" if is_asked else "internal")


def test_a_model_that_may_be_printed_in_the_paper_is_not_guessed_to_be_missing(start):
    passages = [{"quote": "Table 3 gives the coefficients.", "page": 7, "items": {"model-available": 1}}]
    walk = start({"title": "x", "suggested": DRAFT["suggested"] | {"item_passages": passages}})
    assert walk.review.questions["short.answers.core.model-available"].proposal is None


def test_enter_passes_over_a_lists_answered_rows(start):
    passages = [{"quote": "The Brier score was .1.", "page": 7, "items": {"subgroups": 1}}]
    session = Session(start({"title": "x", "suggested": DRAFT["suggested"] | {"item_passages": passages}}))
    session.walk.go_to("short.answers.core.intervals")
    session.enter("")
    assert session.question.id == "short.answers.core.subgroups"
    session.enter("")
    assert session.walk.current is None


def test_a_jump_says_when_it_lands_on_an_answer(start):
    session = Session(start({"title": "x", "design": {"distilled_sample": "no"}}))
    session.open_menu()
    assert list(session.choices)[:2] == ["l", "r"]
    session.choose(next(key for key, choice in session.choices.items() if choice.label.startswith("Design")))
    assert "has its answer" in session.status


def test_a_passage_that_screening_quotes_is_shown_once(start):
    passage = {"quote": "Controls were volunteers.", "page": 7}
    suggested = {
        "files": ["paper.pdf"],
        "hints": [passage | {"item": "realistic-controls", "question": "Healthy?"}],
        "item_passages": [passage | {"items": {"realistic-controls": 1}}],
    }
    session = Session(start({"title": "x", "suggested": suggested, "resume_at": "design.distilled_sample"}))
    assert sum("volunteers" in text for _, text in page.body(session, 78)) == 1


def test_a_no_waits_for_its_reasons_and_a_quotation(start, path):
    passage = {"quote": "The model is ready for use.", "page": 9, "items": {"conclusions-supported": 1}}
    walk = start({**DRAFT, "suggested": {**DRAFT["suggested"], "item_passages": [passage]}})
    session = Session(walk)
    walk.go_to(asked := "short.answers.core.conclusions-supported")
    assert not session.ticks
    for key in "n1272":
        session.choose(key)
    assert walk.current.id == asked
    assert "7 [x] Quote “The model is ready for use.” (p. 9)" in str(page.body(session, 78))
    answer = read_study(path).answers["core"]["conclusions-supported"]
    assert (answer.answer, answer.because, answer.quotes[0].where) == ("no", ("use",), "p. 9")
    assert "→ The conclusions claim a use in care" in str(page.body(session, 78))
    session.enter("")
    assert walk.current.id != asked


def test_the_full_checklist_offers_the_same_reasons(start, path):
    session = Session(walk := start(DRAFT))
    walk.go_to("answers.core.reference-reliable")
    for key in "n6":
        session.choose(key)
    assert read_study(path).answers["core"]["reference-reliable"].because == ("unequal",)


@pytest.mark.parametrize(
    ("result", "needless"),
    [
        ({"auc": "0.8", "n": "2000", "events": "400"}, set()),
        ({"auc": "0.8", "n": "200", "events": "40"}, {"subgroups"}),
        ({"accuracy": "0.8", "n": "2000", "events": "400"}, {"calibration"}),
    ],
)
def test_what_an_expert_would_not_ask_for_is_guessed_not_to_apply(start, result, needless):
    walk = start({**DRAFT, "suggested": {**DRAFT["suggested"], "reported": {}}, "results": [result]})
    guesses = {question.id: question.proposal.value for question in walk.questions if question.proposal}
    assert {
        id.rpartition(".")[2] for id, value in guesses.items() if value == "not-applicable" and "short" in id
    } == needless


NEW_DATA_ROW = "short.answers.core.external-validation"


def test_a_test_on_new_data_is_guessed_although_the_validation_is_not_stated(start):
    walk = start({**DRAFT, "results": [{"auc": ".8", "not_reported": "validation"}]})
    row = walk.review.questions[NEW_DATA_ROW]
    assert row.label_of(row.proposal.value) == "Not done"
    assert {"Not done", "Not reported"} <= {choice.label for choice in row.choices}


def test_a_test_on_new_data_is_left_open_where_the_paper_speaks_of_one(start):
    facts = [{"key": "validation", "value": "external", "quote": "We validated it abroad."}]
    suggested = DRAFT["suggested"] | {"facts": facts}
    walk = start({"title": "x", "suggested": suggested, "results": [{"auc": ".8", "validation": "split"}]})
    row = walk.review.questions[NEW_DATA_ROW]
    assert (row.value, row.proposal, row.passages[0].quote) == ("", None, "We validated it abroad.")
