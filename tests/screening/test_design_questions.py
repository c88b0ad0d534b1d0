"""Each design question, with wording that must raise it and near wording that must not."""

import pytest

from mlappraise.checklist.loading import load_checklist
from mlappraise.intake.documents.reading import read_document
from mlappraise.intake.drafting import draft_from
from mlappraise.intake.evidence.paper import read_paper
from mlappraise.intake.screening import screen_paper

SPLIT = "The data were randomly split into a training set and a test set."


@pytest.fixture
def hints(tmp_path):
    def hints(**sections):
        parts = [f"{name.capitalize()}\n\n{text}" for name, text in sections.items()]
        (tmp_path / "paper.txt").write_text("\n\n".join(["An invented study", *parts]), encoding="utf-8")
        return draft_from(tmp_path / "paper.txt").summary()["hints"]

    return hints


def questions(hints):
    return [hint["question"] for hint in hints]


@pytest.mark.parametrize(
    ("item", "suspect", "sound"),
    [
        (
            "oversampling-after-split",
            f"We balanced the classes with SMOTE. {SPLIT}",
            f"We balanced the training set alone with SMOTE. {SPLIT}",
        ),
        (
            "selection-after-split",
            f"{SPLIT} Feature selection was run on the entire dataset.",
            f"We did not do any feature selection. {SPLIT}",
        ),
        (
            "imputation-after-split",
            f"Missing values were imputed before splitting the data. {SPLIT}",
            f"{SPLIT} Missing values were imputed with the median.",
        ),
        ("realistic-controls", "We recruited 40 healthy controls.", "We recruited consecutive patients."),
        (
            "split-by-person",
            f"We used 900 images from 120 patients. {SPLIT}",
            "We used 900 images from 120 patients. The data were split at the patient level.",
        ),
        (
            "external-validation",
            "Patients were randomly divided into a training set and an external validation set.",
            "We randomly divided them into training and internal test sets, with an external validation.",
        ),
        (
            "tuning-after-split",
            "The threshold was chosen on the test set.",
            "The threshold was chosen by cross-validation and then applied on the test set.",
        ),
    ],
)
def test_wording(hints, item, suspect, sound):
    (hint,) = hints(methods=suspect)
    assert hint["item"] == item
    assert item in {each.id for each in load_checklist("core").items}
    assert hint["quote"] in suspect
    assert hint["question"].endswith("?")
    assert not hints(methods=sound)


def test_an_abstract_that_leads_with_a_training_result(hints):
    results = "The AUC was 0.97 in the training set and 0.74 in the test set."
    (question,) = questions(hints(abstract="The AUC was 0.97.", methods=SPLIT, results=results))
    assert "0.97 seems to be a training result" in question
    assert not questions(hints(abstract="The AUC was 0.74.", methods=SPLIT, results=results))


def test_an_abstract_whose_figure_stands_nowhere_else(hints):
    (question,) = questions(hints(abstract="The AUC was 0.91.", results="The AUC was 0.842."))
    assert "0.91 come from? It was not found" in question
    assert not questions(hints(abstract="The AUC was 0.84.", results="The AUC was 84.2%."))


def test_a_random_part_that_is_later_called_external(hints):
    split = "Patients were randomly divided into a training cohort and a validation cohort."
    (hint,) = hints(methods=f"{split} The validation cohort served for external validation.")
    assert hint["item"] == "external-validation"
    assert not hints(methods=f"{split} An external validation cohort came from a second hospital.")


@pytest.mark.parametrize(
    ("abstract", "more", "is_asked"),
    [
        ("We trained a random forest.", "", True),
        ("We fitted a logistic regression.", "", False),
        ("We trained a random forest.", "Performance was also estimated by cross-validation.", False),
    ],
)
def test_the_optimism_bootstrap_for_a_model_that_can_memorise(hints, abstract, more, is_asked):
    found = questions(hints(abstract=abstract, methods=f"We corrected for optimism by the bootstrap. {more}"))
    assert ["optimism bootstrap" in question for question in found] == [True] * is_asked


@pytest.mark.parametrize(
    ("methods", "is_asked"),
    [
        ("This was a case-control study.", True),
        ("This was a cohort study.", False),
        ("This was a case-control study. Predictive values used an assumed prevalence of 2%.", False),
    ],
)
def test_predictive_values_from_cases_and_controls(hints, methods, is_asked):
    found = questions(hints(methods=methods, results="The AUC was 0.81 and the PPV 88%."))
    assert ["PPV of 88% may be from a case-control" in question for question in found] == [True] * is_asked


@pytest.mark.parametrize(
    ("methods", "is_asked"),
    [
        ("We followed a cohort of 900 relatively healthy adults.", False),
        ("We recruited 200 healthy volunteers, and predicted their sleep stages.", False),
        ("The patients were otherwise healthy adults awaiting surgery.", False),
        ("We recruited 40 children with autism and 40 typically developing children.", True),
        ("We recruited 40 healthy adults and 30 adults with asthma.", True),
        ("Samples came from healthy subjects and cancer patients.", True),
        ("We analysed 60 recordings from 30 patients with epilepsy and 30 patients with syncope.", False),
        ("We analysed 90 recordings from 30 patients with epilepsy and 30 patients with syncope.", True),
    ],
)
def test_who_is_in_the_sample(hints, methods, is_asked):
    assert bool(hints(methods=methods)) is is_asked


@pytest.mark.parametrize(
    ("step", "is_asked"),
    [
        ("We upsampled the smaller class to balance the groups.", True),
        ("A decoder then upsampled each feature map twice.", False),
    ],
)
def test_upsampled_images_are_no_oversampling(tmp_path, step, is_asked):
    split = "The data were randomly split into a training set and a test set."
    (tmp_path / "paper.txt").write_text(f"An invented study\n\nMethods\n\n{step} {split}", encoding="utf-8")
    findings = screen_paper(read_paper([read_document(tmp_path / "paper.txt")])).findings
    assert any(finding.item == "oversampling-after-split" for finding in findings) is is_asked
