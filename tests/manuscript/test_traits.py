"""Which questions a short review may leave out, from the manuscript to `guide.relevance`."""

import pytest

from mlappraise.guide.question import ReviewState
from mlappraise.guide.relevance import exemption, likely_answer, what_is_lacking
from mlappraise.guide.review import Review, edit_for
from mlappraise.intake.saving_drafts import save_draft
from mlappraise.settings import DEFAULT_SETTINGS
from mlappraise.study.suggested import Trait

ABSTRACT = "We built a score to predict in-hospital mortality."
PLAIN = "We fitted a logistic regression on age, lactate and blood pressure in 900 patients."
SIGNS = {
    "imputation": [
        "Missing values were imputed by chained equations.",
        "Missing laboratory values were replaced by the median.",
        "The last observation was carried forward.",
        "The outcome was not imputed, but the predictors were imputed with missForest.",
    ],
    "rebalancing": [
        "SMOTE was applied.",
        "We randomly selected an equal number of survivors.",
        "The classes were balanced before training.",
    ],
    "selection": [
        "Variables with p < 0.05 were entered.",
        "We used backward elimination.",
        "The ten most important features were kept.",
    ],
    "tuning": ["We ran a grid search.", "We also trained a random forest."],
    "several-rows": ["There were 1,400 admissions.", "Each patient gave several swabs."],
    "follow-up": ["Patients were followed up for a year.", "We also fitted a Cox model."],
    "repeated-predictions": ["The score was updated hourly.", "An alert was raised above 20%."],
    "case-control": [
        "We also recruited healthy volunteers.",
        "Controls were matched on age.",
        "Patients with and without gout were compared.",
    ],
    "judged-outcome": ["Causes of death were adjudicated by a panel."],
}


@pytest.fixture
def review_of(draft_text, tmp_path):
    def review(**sections):
        draft = draft_text(**{"abstract": ABSTRACT, "methods": PLAIN, **sections})
        return Review.open(save_draft(draft, tmp_path / "study.yaml").path, (), DEFAULT_SETTINGS)

    return review


def exempt(review):
    at = ReviewState(review.file.tree, review.appraisal)
    return {id: found for id in review.questions if (found := exemption(at, id))}


@pytest.mark.parametrize(("trait", "sign"), [(trait, sign) for trait in SIGNS for sign in SIGNS[trait]])
def test_any_sign_of_a_trait_keeps_its_questions(draft_text, trait, sign):
    assert trait in draft_text(abstract=ABSTRACT, methods=PLAIN).suggested.lacks
    assert trait not in draft_text(abstract=ABSTRACT, methods=f"{PLAIN} {sign}").suggested.lacks


@pytest.mark.parametrize(
    "sections",
    [
        {"methods": f"{PLAIN} Missing values were not imputed. Oversampling was not used."},
        {"methods": f"{PLAIN} We did a complete-case analysis."},
        {"methods": f"{PLAIN} We allowed for a 20% dropout rate among the patients."},
        {"methods": f"{PLAIN} Our choice of predictors can be repeated in other settings."},
        {"introduction": "Earlier studies used SMOTE and multiple imputation.", "methods": PLAIN},
    ],
)
def test_a_denial_or_another_study_is_no_sign(draft_text, sections):
    assert set(draft_text(abstract=ABSTRACT, **sections).suggested.lacks) == set(Trait)


def test_an_abstract_alone_rules_nothing_out(draft_text):
    assert draft_text(abstract=f"{ABSTRACT} {PLAIN}").suggested.lacks == ()


def test_kappa_is_left_out_only_for_death(review_of, draft_text):
    assert "reference_standard.kappa" not in review_of().questions
    diagnosis = draft_text(abstract="We built a score to detect depression.", methods=PLAIN)
    assert Trait.JUDGED_OUTCOME not in diagnosis.suggested.lacks


def test_exemptions_count_only_once_they_are_confirmed(review_of):
    review = review_of().save({("answers", "core", "outcome-not-in-predictors"): "yes"})
    assert review.appraisal.verdict == "incomplete"
    for id, found in exempt(review).items():
        review = review.save(edit_for(review.questions[id], found.answer).changes)
    assert review.appraisal.verdict == "low-concern"
    assert review.appraisal.core.by_id["split-by-person"].answer == "not-applicable"


def test_the_sentence_names_each_trait_once(review_of):
    found = exempt(review_of())
    chosen = [found[f"answers.core.{item}"] for item in ("repeated-predictions", "same-moment")]
    assert (
        what_is_lacking(chosen)
        == "The paper seems to have no repeated predictions or separate control group."
    )
    imputation = found["answers.core.imputation-after-split"]
    assert what_is_lacking([imputation]) == "The paper seems to have no imputation."


@pytest.mark.parametrize(
    ("changes", "question"),
    [
        ({("task",): "survival"}, "answers.core.censoring"),
        ({("samples", "all"): {"n": "900", "subjects": "300"}}, "answers.core.split-by-person"),
        (
            {("models", "m"): {"candidate_predictors": "40", "predictors": "3"}},
            "answers.core.selection-after-split",
        ),
        ({("design", "distilled_sample"): "yes"}, "answers.core.same-moment"),
    ],
)
def test_what_the_reviewer_entered_outweighs_silence(review_of, changes, question):
    review = review_of()
    assert question in exempt(review)
    assert question not in exempt(review.save(changes))


def test_without_a_manuscript_everything_is_asked(tmp_path):
    (tmp_path / "study.yaml").write_text("title: A study\n", encoding="utf-8")
    review = Review.open(tmp_path / "study.yaml", (), DEFAULT_SETTINGS)
    assert exempt(review) == {}
    assert likely_answer(ReviewState(review.file.tree, review.appraisal), "calibration") is None


@pytest.mark.parametrize(
    ("statement", "answer"),
    [
        ("The data are available at https://example.org/data.", "yes"),
        ("The data are available from the corresponding author on reasonable request.", "partly"),
        ("The data cannot be shared.", "partly"),
        ("It rained.", "not-reported"),
    ],
)
def test_data_on_request_are_not_taken_for_available(review_of, statement, answer):
    review = review_of(methods=f"{PLAIN} {statement}")
    assert likely_answer(ReviewState(review.file.tree, review.appraisal), "data-available") == answer
