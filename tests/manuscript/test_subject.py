"""The model, outcome and population that are drafted for the letter's summary. All papers are invented."""

import random

import pytest

from mlappraise.intake.drafting import draft_from

PLAIN = "We built a model to predict delirium."
NEUTRAL = "A study of routine hospital records"


@pytest.fixture
def drafted(tmp_path):
    def draft(title, abstract, methods="Nothing more.", results="Nothing more."):
        text = (
            f"# {title}\n\n## Abstract\n\n{abstract}\n\n## Methods\n\n{methods}\n\n## Results\n\n{results}\n"
        )
        (tmp_path / "paper.md").write_text(text, encoding="utf-8")
        return draft_from(tmp_path / "paper.md")

    return draft


@pytest.mark.parametrize(
    ("title", "population"),
    [
        ("Predicting delirium in adults with hip fracture: a cohort study", "adults with hip fracture"),
        ("Predicting delirium in Korean children using machine learning", "Korean children"),
        ("Predicting Delirium Among Patients With Chronic Hepatitis B", "patients with chronic hepatitis B"),
        ("A score predicts delirium in adults with burns and improves triage scores", "adults with burns"),
        ("Predicting delirium in patients after a fall with networks", "patients after a fall"),
        ("Predicting delirium after liver transplantation", "patients after liver transplantation"),
        ("Predicting delirium in chronic kidney disease", "patients with chronic kidney disease"),
        ("Predicting delirium in women on haemodialysis", "women on haemodialysis"),
        ("Predicting delirium in patients with missing data", None),
        ("Diagnosis of delirium from speech in patients with delirium", None),
        ("Predicting delirium in patients", None),
    ],
)
def test_the_population_in_a_title(drafted, title, population):
    assert drafted(title, PLAIN).fact("population") == population


@pytest.mark.parametrize(
    ("sentence", "population"),
    [
        (
            "We included 300 consecutive patients undergoing hip surgery in 2019.",
            "patients undergoing hip surgery",
        ),
        (
            "We enrolled 1,200 adults admitted to intensive care with sepsis between 2015 and 2019.",
            "adults admitted to intensive care with sepsis",
        ),
        ("A cohort (N = 90) of previously homeless men was followed.", "previously homeless men"),
        (
            "Heart failure (HF) is common. Participants were 412 patients with HF aged 65 years or older.",
            "patients with heart failure aged 65 years or older",
        ),
        (
            "We analysed notes from 800 patients seen in our memory clinic.",
            "patients seen in a memory clinic",
        ),
        (
            "We recruited 40 children with delirium and 38 typically developing children.",
            "children with delirium and typically developing children",
        ),
        (
            "Sera were compared between delirium, dementia and 30 healthy controls.",
            "people with delirium and healthy controls",
        ),
        ("We used the records from the Tromsø Heart Study.", "participants in the Tromsø Heart Study"),
        ("We used 9,000 chest radiographs.", "chest radiographs"),
        ("We studied 80 medical and surgical patients.", "medical and surgical patients"),
        ("We included 80 participants with a PHQ-9 ≥ 10.", None),
        ("It is common in patients with burns.", None),
        ("We excluded 20 patients with burns.", None),
        ("Of these, 20 patients (10%) with burns died.", None),
        ("We enrolled 60 patients with delirium.", None),
        ("We aimed to identify patients with poor sleep.", None),
    ],
)
def test_the_population_in_an_abstract(drafted, sentence, population):
    assert drafted(NEUTRAL, f"{PLAIN} {sentence}").fact("population") == population


@pytest.mark.parametrize(
    ("methods", "population"),
    [
        ("We enrolled women undergoing caesarean section.", "women undergoing caesarean section"),
        ("The label included patients with a past episode.", None),
        ("We used MIMIC-IV. Access to MIMIC is free.", "patients in the MIMIC database"),
    ],
)
def test_the_methods_give_the_population_if_the_abstract_does_not(drafted, methods, population):
    assert drafted(NEUTRAL, PLAIN, methods).fact("population") == population


@pytest.mark.parametrize(
    ("title", "abstract", "outcome"),
    [
        ("A model of postoperative delirium", "It is common.", "postoperative delirium"),
        (NEUTRAL, "We aimed to predict the risk of developing delirium using vital signs.", "delirium"),
        (NEUTRAL, "We aimed to predict delirium across the ward.", "delirium"),
        (NEUTRAL, "We sought to identify patients at high risk of 30-day readmission.", "30-day readmission"),
        (NEUTRAL, "Acute kidney injury (AKI) is common. The primary outcome was AKI.", "acute kidney injury"),
        ("Predicting Heart Failure From Notes", "Many had heart failure.", "heart failure"),
        ("Predicting Crohn’s Disease From Stool", "It is common.", "Crohn’s disease"),
        ("Real-time prediction of the response to lithium in mania", "It is rare.", "response to lithium"),
        ("Ultrasound enhances preterm birth prediction", "It is common.", "preterm birth"),
        ("Thyroid cancer diagnosis of patients with thyroid nodules", "They are common.", "thyroid cancer"),
        ("Identification of serum amyloid as a biomarker", "We aimed to detect gout.", "gout"),
        ("Discrimination between gout and septic arthritis", "It is hard.", "gout versus septic arthritis"),
        ("Identifying serum biomarkers with deep learning", "We assess model performance.", None),
        ("A model to identify hospitalised, older adults", "All were hospitalised.", None),
        (NEUTRAL, "Age predicts frailty.", None),
    ],
)
def test_the_outcome(drafted, title, abstract, outcome):
    assert drafted(title, abstract).fact("outcome") == outcome


def test_other_phrases_follow_the_likeliest_with_their_sentences(drafted):
    sentence = "We enrolled 90 veterans receiving opioids to predict falls and fractures."
    draft = drafted("Predicting delirium in adults with cancer", sentence)
    assert draft.facts("population") == ["adults with cancer", "veterans receiving opioids"]
    assert [fact.quote for fact in draft.suggested.facts if fact.key == "population"][1] == sentence


def table(*names):
    rows = "".join(f"| {name} | 0.{90 - 5 * place} | 0.80 |\n" for place, name in enumerate(names))
    return f"Table 1. Performance\n\n| Model | AUC | Sensitivity |\n|---|---|---|\n{rows}"


FOREST = "We trained a random forest (RF). The random forest had 500 trees."


@pytest.mark.parametrize(
    ("methods", "results", "name"),
    [
        (FOREST, table("RF", "SVM"), "random forest"),
        (FOREST, table("Cases vs. controls", "Mild vs. severe"), "random forest"),
        (FOREST, table("Imaging", "Random forest"), "imaging model"),
        (FOREST, table("Ensemble", "RF"), "ensemble model"),
        (FOREST, table("SleepNet (ours)", "RF"), "SleepNet"),
        (FOREST, table("Results using SVM", "RF"), "support vector machine"),
        (FOREST, table("SleepNet", "RF"), "SleepNet"),
        (FOREST, "The AUC was 0.90.", "random forest"),
        (f"{FOREST} We also tried XGBoost. XGBoost was tuned.", "The AUC was 0.90.", None),
    ],
)
def test_the_main_model_gets_a_name_that_a_sentence_can_use(drafted, methods, results, name):
    assert drafted(NEUTRAL, PLAIN, methods, results).fact("model") == name


def test_no_jumble_of_words_gives_a_phrase_with_a_loose_end(drafted):
    jumble = (
        "we predict prediction of risk delirium response to in among 40 patients women with and or the our ( "
        ") , healthy controls admitted undergoing aged years hospital at identify suspected after population"
    )
    words = jumble.split()
    chance, found = random.Random(3), 0
    for _ in range(60):
        title, *sentences = (" ".join(chance.choices(words, k=12)).capitalize() for _ in range(12))
        draft = drafted(title, ". ".join(sentences))
        for phrase in (*draft.facts("outcome"), *draft.facts("population")):
            found += 1
            assert phrase.split()[-1] not in (
                "of",
                "to",
                "in",
                "with",
                "and",
                "or",
                "the",
                "at",
                "after",
                "a",
            )
            assert "(" not in phrase
    assert found > 30
