import pytest

from mlappraise.intake.documents.document import Paragraph
from mlappraise.intake.documents.front_matter import front_matter
from mlappraise.study.authors import first_surname


@pytest.mark.parametrize("surname", ["du Toit", "van der Berg", "de la Cruz", "dos Santos", "ten Hove"])
def test_a_surname_with_particles_is_read_from_the_byline_and_names_the_study(surname):
    byline = f"Anna {surname}, Omar bin Said, Chen Li"
    details = front_matter([Paragraph("Predicting sepsis from routine blood tests"), Paragraph(byline)])
    assert details["authors"] == byline
    assert first_surname(details["authors"]) == surname
