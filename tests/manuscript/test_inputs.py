"""What a model is drafted to predict from. All papers are invented."""

import pytest

from mlappraise.intake.drafting import draft_from

NEUTRAL, PLAIN = "A study of older adults", "We built a model to predict delirium."


@pytest.mark.parametrize(
    ("title", "abstract", "inputs"),
    [
        ("Detecting pneumonia on chest X-rays", PLAIN, "radiographs"),
        (
            "Predicting stroke from ECG and retinal photographs",
            PLAIN,
            "electrocardiograms and retinal photographs",
        ),
        ("An ECG model for echocardiography-confirmed stenosis", PLAIN, "electrocardiograms"),
        ("Predicting kidney injury in patients undergoing CT", PLAIN, None),
        ("Predicting the need for MRI in back pain", PLAIN, None),
        (NEUTRAL, "We trained a model to predict falls using a short questionnaire.", "questionnaires"),
        (NEUTRAL, "Vital signs and age were used to predict sepsis.", "vital signs"),
        (NEUTRAL, "We enrolled patients from electronic health records to build a model.", None),
        (NEUTRAL, "We built a model, and the reference standard was based on MRI.", None),
        (NEUTRAL, f"Models based on ultrasound are costly. {PLAIN}", None),
    ],
)
def test_inputs_are_drafted_only_where_they_are_sure(tmp_path, title, abstract, inputs):
    (tmp_path / "paper.md").write_text(f"# {title}\n\n## Abstract\n\n{abstract}\n\n## Methods\n\nNo more.\n")
    assert draft_from(tmp_path / "paper.md").fact("inputs") == inputs
