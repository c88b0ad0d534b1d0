"""What is found in running text. Every sentence here is invented."""

import pytest

from mlappraise.study.metrics import METRIC_KEYS

AUCS = {
    "The model had an AUC of 0·87 (95% CI 0·82–0·91).": [0.87],
    "The AUROC was 89.2% (95% CI, 85.1% to 93.3%), and the sensitivity was 81%.": [0.892],
    "The areas under the ROC curves were 0.91, 0.88 and 0.79, respectively (p < 0.001).": [0.91, 0.88, 0.79],
    "The area under the receiver-operating characteristic curve (ROC-AUC) was .84 ± .03.": [0.84],
    "The AUC, accuracy, sensitivity, and specificity were 0.93, 0.88, 0.85, and 0.90.": [0.93],
    "Accuracy, precision, recall, and AUC were 0.71, 0.72, 0.73, and 0.74, respectively.": [0.74],
    "It reached 0.85 AUC, 84.6% sensitivity and 79% specificity.": [0.85],
    "AUCs ranged from 0.71 to 0.86, and the odds ratio was 0.45.": [0.71, 0.86],
    "Adding age raised the AUC by 0.03 (AUC = 0.81 vs. 0.78, P = 0.42).": [0.81, 0.78],
    "The AUC was 0.82 (accuracy 0.77) for the model and 0.69 (accuracy 0.61) for the score.": [0.82, 0.69],
    "The AUC was 0.80 at a cut-off of 0.35, with a calibration slope of 0.96.": [0.8],
    "The precision-recall AUC was 0.41 and the area under the precision-recall curve 0.44.": [],
    "AUROC/AUPRC were 0.94/0.56, with a median AUC of 0.90 (IQR 0.88-0.92).": [0.94, 0.9],
    "The C-index was 0.74, and every model had an AUC > 0.70.": [],
    "The model (AUC: 0.912, 95%CI: 0.871-0.953) beat the score (AUC: 0.801, 95%CI: 0.74-0.86).": [
        0.912,
        0.801,
    ],
    "The area under the curve [AUC] was 0.88 [0.81, 0.95] with an F1 score of 0.67.": [0.88],
    "The 1-, 3- and 5-year AUCs were 0.81, 0.78 and 0.75 in 62.5% of the sample.": [0.81, 0.78, 0.75],
    "The AUC was 0.76 (SD 0.04), and 35.2% of patients were flagged.": [0.76],
    "The ROC and PR AUCs were 0.81 and 0.64, respectively.": [0.81],
    "Areas under the curve were 0.77 and 0.71.": [0.77, 0.71],
    "The AUC was.876 in adults.": [0.876],
    "The AUC of the 0.5 mm slices was 0.83.": [0.83],
    "The ROC curve analysis gave an area of 0.79 and a Hosmer-Lemeshow p-value of 0.52.": [],
    "The AUC was 0.88 and the Hosmer-Lemeshow test gave 0.52.": [0.88],
    "The AUC was 0.91, with an MSE of 0.31 and an AP of 0.62.": [0.91],
    "The AUC (0.90) and Sen (0.85) were higher than before.": [0.9],
}


@pytest.mark.parametrize(("sentence", "aucs"), AUCS.items())
def test_the_abstracts_aucs(draft_text, sentence, aucs):
    assert draft_text(abstract=sentence, introduction="Study A found an AUC of 0.55.").abstract_aucs == aucs


def numbers_of(draft):
    return [{k: v for k, v in each.values.items() if k in METRIC_KEYS} for each in draft.suggested.results]


def test_a_sentences_metrics_make_one_result_with_their_printed_digits(draft_text):
    draft = draft_text(
        results="The AUC was 0.90 (95% CI 0.85-0.950), with 80.0% sensitivity and a PPV of .41."
    )
    assert numbers_of(draft) == [
        {"auc": "0.90", "auc_ci": ["0.85", "0.950"], "sensitivity": "80.0%", "ppv": ".41"}
    ]


def test_names_and_values_that_do_not_pair_off_give_nothing(draft_text):
    assert numbers_of(draft_text(results="Sensitivity and specificity were 0.81, 0.72 and 0.90.")) == []


def test_other_studies_and_references_are_left_out(draft_text):
    draft = draft_text(
        abstract="We built a model.",
        introduction="A score reached an AUC of 0.71 in 450 patients.",
        results="Our AUC was 0.80 in 200 patients. A previous study had an AUC of 0.62 in 90 patients.",
        discussion="Others reached an AUC of 0.93 in 5,000 patients.",
        references="1. Study A. Random forest with an AUC of 0.99 in 70 patients.",
    )
    assert numbers_of(draft) == [{"auc": "0.80"}]
    assert [sample.n for sample in draft.suggested.samples] == ["200"]
    assert draft.facts("algorithm") == []


@pytest.mark.parametrize(
    ("methods", "first"),
    [
        ("Of 5,000 patients screened, a total of 1 234 patients were included.", ("1234", None, None)),
        ("Three hundred and twelve women were enrolled in 2019.", ("312", None, None)),
        ("We included 400 adults, of whom 220 (55%) were male and 60 (15.0%) died.", ("400", "60", None)),
        ("We included 400 adults, of whom 220 (55%) were male.", ("400", None, None)),
        ("The test set (n = 150) was kept apart.", ("150", None, "test")),
        ("We used 640 consecutive chest radiographs for training.", ("640", None, "training")),
        ("We studied 80 patients with asthma and 45 healthy controls.", ("125", "80", "cases plus controls")),
        ("We used 1000 bootstrap samples and more than 30,000 notes.", ("~30000", None, None)),
        ("In total, 2010 patients were included.", ("2010", None, None)),
    ],
)
def test_the_likeliest_sample(draft_text, methods, first):
    sample = draft_text(methods=methods).suggested.samples[0]
    assert (sample.n, sample.events, sample.name) == first


@pytest.mark.parametrize(
    ("methods", "kinds"),
    [
        ("The model was tested on patients from another hospital.", ["external"]),
        ("We validated the signature in the independent validation set GSE00001.", ["external"]),
        ("Patients from centre B formed the external test set.", ["external"]),
        ("The model was validated in an independent cohort from a second institution.", ["external"]),
        ("No external validation was done. We used 10-fold cross-validation.", ["cross-validation"]),
        ("External validation is needed.", []),
        ("Patients were randomly divided into a training set and an external validation set.", ["split"]),
        ("After the discovery study, 40 more patients were enrolled as a validation cohort.", ["temporal"]),
        ("The data were split chronologically into a training set and a test set.", ["temporal"]),
        ("Patients subsequently enrolled at another hospital formed the validation cohort.", ["external"]),
        ("We did a temporal external validation on the following year.", ["temporal"]),
        ("External validation used patients admitted later to the same hospital.", ["temporal"]),
        ("Patients were divided into training (70%) and testing (30%) sets.", ["split"]),
        ("Intervals came from the bootstrap. The assay's CV was 4%.", []),
        ("Internal validation used 200 bootstrap resamples.", ["bootstrap"]),
    ],
)
def test_kinds_of_validation(draft_text, methods, kinds):
    assert draft_text(methods=methods).facts("validation") == kinds


def test_algorithms_come_likeliest_first_and_kappa_is_the_raters(draft_text):
    draft = draft_text(
        abstract="We trained XGBoost.",
        methods="We also tried an SVM. Inter-rater agreement was high (Cohen's κ = .83).",
    )
    assert draft.facts("algorithm") == ["XGBoost", "support vector machine"]
    assert draft.fact("reference_standard.kappa") == ".83"
    assert not draft.suggested.results
