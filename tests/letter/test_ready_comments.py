"""The library of ready comments: its wording, what suggests one, and adding one to a letter."""

import re
from pathlib import Path

import pytest

from mlappraise.appraisal.appraise import appraise
from mlappraise.base.errors import InputError
from mlappraise.base.model import fold_word
from mlappraise.checklist.ready_comments import ready_comments
from mlappraise.comments.arranging import arranged_letter
from mlappraise.comments.editing import Operation, new_comment, operation_changes, rewording_changes
from mlappraise.comments.phrases import sentences_of
from mlappraise.comments.ready import MOST_SUGGESTED, STATES, Library
from mlappraise.intake.documents.document import Section
from mlappraise.intake.drafting import draft_from
from mlappraise.rendering.letter.compose import to_authors, to_editor
from mlappraise.rendering.letter.formats import plain_text
from mlappraise.study.editing import StudyFile
from mlappraise.study.reading import parse_study

STUDY = """\
title: A study
models: {main: {name: FALLS-7}}
samples: {test: {n: 400, events: 120}}
results: [{model: main, sample: test, validation: split, auc: 0.74}]
answers: {core: {calibration: yes, code-available: no}}
"""
PASSAGE = {"quote": "Results: Fit was good by the Hosmer-Lemeshow test.", "page": 4}


class Reviewer:
    def __init__(self, *cued, text=STUDY):
        self.file = StudyFile(Path("study.yaml"), text, parse_study(text))
        if cued:
            self.save({("suggested",): {"cues": {id: dict(PASSAGE) for id in cued}}})

    def save(self, changes):
        self.file = self.file.edited(changes)

    @property
    def letter(self):
        return arranged_letter(appraise(self.file.study))

    @property
    def library(self):
        return Library(appraise(self.file.study), self.letter)

    @property
    def suggested(self):
        return [offer.id for offer in self.library.suggested]

    @property
    def sent(self):
        return plain_text(to_authors(appraise(self.file.study)))

    def add(self, id, **how):
        self.save(self.library.adding(id, **how))

    def do(self, id, operation, target=""):
        self.save(operation_changes(self.letter, id, Operation(operation), target))


def test_each_names_an_item_a_state_and_sections_that_exist():
    items = appraise(parse_study(STUDY)).core.by_id
    for comment in ready_comments():
        assert comment.item is None or comment.item in items, comment.id
        assert comment.when is None or comment.when in STATES, comment.id
        assert set(comment.sections) <= set(Section) - {Section.REFERENCES}, comment.id
    assert {comment.when for comment in ready_comments()} == {None, *STATES}


def test_each_is_distinct_and_is_two_to_four_sentences_with_a_request():
    comments = ready_comments()
    assert len({comment.id for comment in comments}) == len(comments)
    assert len({comment.heading for comment in comments}) == len(comments)
    for comment in comments:
        assert comment.id == fold_word(comment.id)
        assert 2 <= len(sentences_of(comment.text)) <= 4, comment.id
        assert "please " in comment.text.lower(), comment.id
        assert not re.search(r"[{}\n]|(?:^|\. )the model", comment.text.replace("{model}", "the model"))


def test_each_term_is_written_as_the_search_reads_it():
    for comment in ready_comments():
        cued = (term for cue in comment.cues for term in re.split(", | & -?", cue))
        for term in (*cued, *comment.absent, *comment.said):
            assert re.fullmatch(r"[a-z\d]+(?: [a-z\d]+)*\*?", term), (comment.id, term)


def cues_of(tmp_path, **sections):
    paper = tmp_path / "paper.md"
    parts = (f"## {name.capitalize()}\n\n{text}\n\n" for name, text in sections.items())
    paper.write_text("# Predicting falls at home\n\n" + "".join(parts), encoding="utf-8")
    return {id: passage.quote for id, passage in draft_from(paper).suggested.cues.items()}


def test_drafting_keeps_the_sentence_that_suggests_a_comment(tmp_path):
    tested = "We judged the fit of the model with the Hosmer–Lemeshow test."
    assert cues_of(tmp_path, methods=f"We followed 300 adults for a year. {tested}") == {
        "hosmer-lemeshow": tested
    }


@pytest.mark.parametrize(
    "sections",
    [
        {
            "abstract": "We predicted falls.",
            "introduction": "Models of falls are often judged by the Hosmer-Lemeshow test.",
            "methods": "We followed 300 adults.",
        },
        {"methods": "We did not use the Hosmer-Lemeshow test to judge the fit of the model."},
        {"discussion": "Brown et al. judged the fit of their model with the Hosmer-Lemeshow test."},
        {
            "methods": "We followed 300 adults.",
            "references": "1. Hosmer D. A test of fit for logistic regression.",
        },
    ],
)
def test_what_the_authors_did_not_do_suggests_nothing(tmp_path, sections):
    assert cues_of(tmp_path, **sections) == {}


def test_a_request_is_not_suggested_where_the_paper_meets_it_elsewhere(tmp_path):
    slope = "In the later cohort of patients the calibration slope was 0.91."
    assert "calibration-in-the-large" in cues_of(tmp_path, results=slope)
    assert not cues_of(tmp_path, results=f"{slope} The intercept was 0.02.")


def test_a_suggestion_changes_no_document_or_judgement():
    plain, cued = (appraise(reviewer.file.study) for reviewer in (Reviewer(), Reviewer("hosmer-lemeshow")))
    assert (to_authors(plain), to_editor(plain)) == (to_authors(cued), to_editor(cued))
    assert plain.verdict == cued.verdict


def test_a_few_are_suggested_the_likeliest_first_and_all_the_rest_are_listed():
    library = Reviewer(*(comment.id for comment in ready_comments()), "no-longer-there").library
    others = [offer for group in library.others.values() for offer in group]
    assert [offer.ready.weight for offer in library.suggested] == [3] * MOST_SUGGESTED
    assert sorted(offer.id for offer in (*library.suggested, *others)) == sorted(library.offers)


def test_the_state_of_the_study_suggests_one_or_rules_it_out():
    assert Reviewer("single-split").suggested == ["single-split"]
    assert Reviewer("single-split", text=STUDY.replace("split", "bootstrap")).suggested == []
    rare = STUDY.replace("120", "20").replace("auc: 0.74", "accuracy: 0.99")
    assert Reviewer(text=rare).library.offers["accuracy-rare-outcome"].reason
    assert not Reviewer(text=rare.replace("events: 20", "events: 200")).suggested


def test_what_the_letter_says_is_not_suggested_although_it_may_quote_it():
    reviewer = Reviewer("hosmer-lemeshow")
    reviewer.save(new_comment(reviewer.letter, text='Where is "the Hosmer-Lemeshow test" shown?')[1])
    assert reviewer.suggested == ["hosmer-lemeshow"]
    reviewer.save(new_comment(reviewer.letter, text="The Hosmer-Lemeshow test is weak.")[1])
    assert reviewer.suggested == []


def test_an_added_one_has_the_papers_name_its_level_and_its_quotation_if_wanted():
    reviewer = Reviewer("single-split", "hosmer-lemeshow")
    assert "The calibration of the predictions is assessed." in reviewer.sent
    reviewer.add("hosmer-lemeshow", is_quoted=True)
    reviewer.add("single-split")
    major, minor = reviewer.sent.split("MINOR COMMENTS")
    assert "Validation rests on one random split. The result of" in major
    assert "report that estimate for FALLS-7." in major
    assert (
        'calibration. The manuscript says: "Fit was good by the Hosmer-Lemeshow test" (p. 4). This' in minor
    )
    assert "The calibration of the predictions is assessed." not in major
    assert reviewer.suggested == ["single-split", "hosmer-lemeshow"]


@pytest.mark.parametrize("name", ["XGBoost", "Model 2", "Clinical"])
def test_a_method_or_a_label_is_not_taken_for_the_models_name(name):
    offer = Reviewer(text=STUDY.replace("FALLS-7", name)).library.offers["single-split"]
    assert offer.text.endswith("for the model.")


def test_adding_again_never_doubles_it_or_loses_the_reviewers_words():
    reviewer = Reviewer()
    reviewer.add("ethics")
    reviewer.save(rewording_changes(reviewer.letter, "own-ethics", "text", "Who approved it?"))
    with pytest.raises(InputError, match="of your letter already"):
        reviewer.add("ethics")
    reviewer.do("own-ethics", "drop")
    reviewer.add("ethics")
    assert reviewer.sent.count("Who approved it?") == 1
    host = reviewer.letter.numbered[0].id
    reviewer.do("own-ethics", "merge", host)
    assert reviewer.library.offers["ethics"].added.id == host
    reviewer.do(host, "drop")
    reviewer.add("ethics")
    assert reviewer.sent.count("Who approved it?") == 1


def test_one_that_was_renamed_in_the_file_is_known_by_its_heading():
    own = "comments: {own: {1: {heading: Ethical approval is unclear, text: Who approved it?}}}\n"
    assert Reviewer(text=STUDY + own).library.offers["ethics"].added.id == "own-1"


@pytest.mark.parametrize(
    ("topic", "events", "is_suggested"),
    [("code", 120, True), ("sample_size", 120, False), ("code", 900, False)],
)
def test_a_sample_size_is_queried_only_if_modest_and_not_justified(topic, events, is_suggested):
    reviewer = Reviewer(text=STUDY.replace("n: 400, events: 120", f"n: 4000, events: {events}"))
    reviewer.save({("suggested",): {"reported": {topic: dict(PASSAGE)}}})
    assert ("sample-size-unjustified" in reviewer.suggested) == is_suggested


def test_the_filter_puts_headings_first():
    assert Reviewer().library.matching("threshold is not")[0].id == "threshold-not-given"


def test_a_cohort_from_the_same_institution_leaves_the_praise_for_an_external_test():
    reviewer = Reviewer(text=STUDY.replace("split", "external"))
    reviewer.add("same-institution")
    assert "The model was tested on external data." in reviewer.sent


def test_a_small_external_sample_suggests_its_comment():
    external = STUDY.replace("split", "external")
    assert "small-external-sample" not in Reviewer(text=external).suggested
    assert "small-external-sample" in Reviewer(text=external.replace("120", "20")).suggested
