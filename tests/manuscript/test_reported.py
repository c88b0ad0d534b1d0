import pytest

from mlappraise.intake.drafting import draft_from
from mlappraise.study.places import places_in
from mlappraise.study.suggested import Topic
from support import EXAMPLES, run, run_json

EXAMPLE = EXAMPLES / "invented-manuscript.pdf"
SHOWN = {
    "calibration": [
        "Calibration of the model was assessed in tenths of risk.",
        "The Hosmer–Lemeshow test was not significant.",
        "There was no evidence of miscalibration in the validation cohort.",
        "Calibration plots were drawn for each model, but net benefit was not assessed.",
        "The model was well calibrated.",
    ],
    "missing": [
        "Missing values were imputed by chained equations.",
        "Patients with missing laboratory values were excluded.",
        "We did a complete-case analysis.",
        "Missing values were not imputed.",
    ],
    "tuning": [
        "Hyperparameters were chosen by five-fold cross-validation.",
        "We ran a grid search over the depth of the trees.",
        "The optimal λ was determined by ten-fold cross-validation.",
        "The random forest was fitted with default settings.",
    ],
    "rebalancing": [
        "SMOTE was applied to the training set.",
        "We used class weights in the loss.",
        "Controls were randomly removed to give equal numbers in both groups.",
        "Patients without the outcome were undersampled in the training set.",
        "Features were not scaled and the minority class was oversampled.",
    ],
    "code": [
        "The code is available at https://github.com/example/model.",
        "Our scripts are on GitHub.",
        "The data are not public, but the analysis code is freely available.",
        "The data are available on request, and the code is available at https://github.com/example/model.",
        "The code will be available at https://github.com/example/model.",
    ],
    "data": [
        "The data are available from the corresponding author on reasonable request.",
        "The data cannot be shared, to protect the patients.",
        "We used a publicly available dataset.",
    ],
    "decision_curve": [
        "Clinical usefulness was assessed by decision curve analysis.",
        "Net benefit was higher than that of treating everyone.",
    ],
    "sample_size": [
        "The sample size was calculated as Riley et al. advise.",
        "We required ten events per variable.",
        "With 80% power to detect an AUC of 0.7, 120 patients were needed.",
    ],
    "baseline": [
        "We compared the AUC of the model with that of the SOFA score.",
        "The network outperformed three radiologists in accuracy.",
        "We fitted a logistic regression and a random forest.",
    ],
    "subgroups": [
        "The performance of the model was assessed in subgroups of age and sex.",
        "The AUC was similar across age groups.",
    ],
    "model": [
        "An online calculator is available at https://example.org/risk.",
        "We constructed a nomogram from the final model.",
        "We arrived at logit(p) = −3.1 + 0.04 × age + 1.20 × shock.",
        "The trained model weights are available on GitHub.",
    ],
}
NOT_SHOWN = {
    "calibration": [
        "We did not assess the calibration of the model.",
        "Calibration and net benefit of the model were not assessed.",
        "Neither discrimination nor calibration of the model was examined.",
        "Future studies should assess the calibration of the model.",
        "Smith et al. found that their model was well calibrated.",
        "Calibration of the scanner was checked daily with a phantom (model 3).",
        "Concentrations were read from a calibration curve.",
        "Calibration curves were prepared from six standards in a validation run.",
    ],
    "missing": [
        "Genotypes were imputed to a reference panel.",
        "Previous studies imputed missing values with the mean.",
        "Missing teeth were counted by a dentist.",
        "The handling of missing data was not reported.",
        "Censoring has been addressed using multiple imputation (12).",
    ],
    "tuning": [
        "The weights were optimized with Adam at a learning rate of 0.001.",
        "The pretrained network was fine-tuned on the training set.",
        "Hyperparameter tuning will be explored in future work.",
    ],
    "rebalancing": [
        "No oversampling or class weights were used.",
        "We did not use SMOTE, despite the class imbalance.",
        "We kept the class imbalance rather than oversampling.",
        "The signal was downsampled to 100 Hz.",
        "The survey used oversampling of older adults.",
    ],
    "code": [
        "The code is available on request.",
        "The code is available from the corresponding author upon reasonable request.",
        "The ICD-10 codes are provided in the Supplementary Material.",
        "The code that we used to train and evaluate all of the models is not publicly available.",
        "The code will be made publicly available.",
        "Implementation details are provided in the Supplementary Material.",
        "The data are available at https://example.org, and the code is available on request.",
        "We used the XGBoost implementation available at https://github.com/dmlc/xgboost.",
    ],
    "data": [
        "Outcome data were available for 310 patients.",
        "The images in this article are included in the article's Creative Commons licence.",
        "Data came from a SEER Light recorder.",
        "We used a freely available package for the data.",
    ],
    "decision_curve": [
        "Decision curve analysis was not performed.",
        "A decision curve analysis was beyond the scope of this study.",
    ],
    "sample_size": [
        "No formal sample size calculation was performed.",
        "We did not perform a power calculation, since all patients were included.",
        "The sample size was calculated for the treatment effect in the parent trial.",
        "Spectral power analysis was calculated in each band.",
        "The sample size was 200.",
        "A complete-case analysis keeps sufficient statistical power.",
    ],
    "baseline": [
        "Baseline characteristics were compared between the groups.",
        "The SOFA score was higher than 8 in most patients.",
        "Adding layers improved the performance of the model.",
        "We report the accuracy to allow comparison with the existing literature.",
        "We did not compare the accuracy of the model with that of clinicians.",
    ],
    "subgroups": [
        "We did not assess the performance of the model in subgroups.",
        "Subgroup analyses gave similar odds ratios.",
    ],
    "model": [
        "The trained model is available on request.",
        "A web application will be developed in future work.",
    ],
}


def pairs(by_topic):
    return [(topic, sentence) for topic, sentences in by_topic.items() for sentence in sentences]


@pytest.mark.parametrize(("topic", "sentence"), pairs(SHOWN))
def test_a_topic_is_quoted(draft_text, topic, sentence):
    assert draft_text(methods=f"It rained all week. {sentence}").suggested.reported[topic].quote == sentence


@pytest.mark.parametrize(("topic", "sentence"), pairs(NOT_SHOWN))
def test_denials_plans_other_studies_and_look_alikes_are_not_a_yes(draft_text, topic, sentence):
    assert topic not in draft_text(methods=sentence).suggested.reported


def test_what_the_introduction_says_of_the_field_is_not_a_yes(draft_text):
    general = "SMOTE is often used for class imbalance. Decision curves show the net benefit of a model."
    assert not draft_text(introduction=general, methods="It rained all week.").suggested.reported


@pytest.mark.parametrize(
    ("results", "is_reported"),
    [
        ("In the test set the AUC was 0.84 (95% CI 0.78–0.90).", True),
        ("In the test set the AUC was 0.84 (SE 0.03).", True),
        ("In the test set the AUC was 0.84. Confidence intervals for each AUC are in Figure 2.", True),
        ("In the test set the AUC was 0.84. The odds ratio was 2.1 (95% CI 1.4–3.0).", False),
        ("In the training set the AUC was 0.91 (95% CI 0.88–0.94). In the test set the AUC was 0.84.", False),
        ("In the test set the AUC was 0.84. We did not compute confidence intervals for the AUC.", False),
    ],
)
def test_the_interval_must_be_the_headline_s(draft_text, results, is_reported):
    assert ("intervals" in draft_text(results=results).suggested.reported) is is_reported


def test_a_simpler_model_in_a_table_is_a_baseline(draft_text):
    table = "Table 1. Scores\n\nModel\tAUC\nXGBoost\t0.84\nLogistic regression\t0.81\n"
    assert "0.81" in draft_text(results=table).suggested.reported["baseline"].quote


@pytest.mark.parametrize("heading", ["Data availability\n\n", "Data Availability Statement: "])
@pytest.mark.parametrize("before", ["Funding\n\nNone.", "References\n\n1. Smith J. A paper. 2020."])
def test_availability_is_found_in_back_matter_and_after_the_references(draft_text, before, heading):
    notes = f"{heading}Ask the registry.\n\nThe code is available at https://github.com/example/model."
    draft = draft_text(methods="It rained all week.", results=f"It cleared.\n\n{before}\n\n{notes}")
    reported = draft.suggested.reported
    assert reported["data"].quote.endswith("Ask the registry.")
    ((paragraph, start, end, _),) = places_in(reported["code"].marks)
    assert draft.paper.documents[0].paragraphs[paragraph].text[start:end] == reported["code"].quote


def test_a_note_under_a_pdf_s_table_is_searched(make_pdf):
    note = "Missing values were imputed by chained equations."
    rows = "<tr><td>Factor<td>OR<td>P<tr><td>Age<td>1.04<td>0.01<tr><td>Smoking<td>2.31<td>0.20"
    prose = f"<p>{'It rained on the ward all week, and then it cleared up again. ' * 6}</p>"
    table = f"<p>Table 1. Odds.</p><table>{rows}</table><p style='font-size: 7pt; margin: 3pt 0'>{note}</p>"
    draft = draft_from(make_pdf(f"<h2>Results</h2>{prose}{table}{prose}"))
    assert draft.suggested.reported["missing"].quote == note


def test_a_cited_repository_is_not_the_authors_code(draft_text):
    cited = "1. Smith J. Source code of a toolbox. Available from: https://github.com/example/toolbox."
    assert not draft_text(methods="It rained all week.", references=cited).suggested.reported


def test_a_statement_in_a_jats_footnote_is_found(tmp_path):
    path = tmp_path / "paper.xml"
    path.write_text(
        "<article><front><article-meta><custom-meta-group><custom-meta>"
        "<meta-name>Data Availability</meta-name>"
        "<meta-value>All relevant data are within the paper.</meta-value></custom-meta></custom-meta-group>"
        "</article-meta></front><body><sec><title>Methods</title><p>It rained all week.</p></sec></body>"
        "<back><fn-group><fn><p>The code is available at https://github.com/example/model.</p></fn></fn-group>"
        "</back></article>",
        encoding="utf-8",
    )
    assert set(draft_from(path).suggested.reported) == {"code", "data"}


def test_the_command_answers_every_topic(tmp_path):
    reported = run_json("draft", EXAMPLE)["reported"]
    assert list(reported) == list(Topic)
    assert reported["decision_curve"] == {"answer": "not-found", "page": None, "quote": None}
    assert (reported["missing"]["answer"], reported["missing"]["page"]) == ("yes", 1)
    assert "imputed with the median" in reported["missing"]["quote"]
    overview = " ".join(run("draft", EXAMPLE, "-o", tmp_path / "study.yaml").stdout.split())
    found, not_found = overview.split("Reports")[1].split("Not found")
    assert "missing data" in found
    assert "a decision curve" in not_found
