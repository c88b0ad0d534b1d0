"""From a manuscript's misprints to the comments on them. Every sentence and table here is invented."""

import pytest

from mlappraise.appraisal.appraise import appraise
from mlappraise.comments.arranging import arranged_letter
from mlappraise.intake.documents.reading import read_document
from mlappraise.intake.evidence.paper import read_paper
from mlappraise.intake.screening import screen_paper
from mlappraise.rendering.letter.compose import to_authors
from mlappraise.rendering.letter.formats import plain_text
from mlappraise.study.reading import build_study

SOUND = [
    "Age\t1.50 (1.10–2.05)\t0.010",
    "Sex\t2.00 (1.25–3.20)\t0.004",
    "Fever\t1.20 (0.90–1.60)\t0.21",
    "Cough\t3.00 (1.50–6.00)\t0.002",
    "Rash\t1.10 (0.80–1.51)\t0.56",
]
CONTRADICTORY = [
    "Pulse\t1.80 (1.40–2.31)\t0.400",
    "Urea\t1.05 (0.90–1.22)\t0.001",
    "Sodium\t2.50 (1.80–3.47)\t0.300",
]


@pytest.fixture
def screen(tmp_path):
    def screen(**sections):
        parts = [f"{name.capitalize()}\n\n{text}" for name, text in sections.items()]
        (tmp_path / "paper.txt").write_text("\n\n".join(["An invented study", *parts]), encoding="utf-8")
        return screen_paper(read_paper([read_document(tmp_path / "paper.txt")])).findings

    return screen


def table(header, *rows):
    return "\n".join(["Table 2. Factors\n", header, *rows])


def ratios(*rows):
    return table("Variable\tOR (95% CI)\tP value", *SOUND, *rows)


def confirmed(findings, **comments):
    entries = {
        f"finding-{at}": {
            **{
                key: str(getattr(found, key)) for key in ("rule", "severity", "consequence", "message", "ask")
            },
            "working": found.working,
            "places": [{"quote": source.quote, "where": source.where} for source in found.sources],
            "decision": "confirmed",
        }
        for at, found in enumerate(findings)
    }
    return appraise(build_study({"title": "A study", "findings": entries, "comments": comments}))


def test_several_contradictions_in_a_table_are_a_major_comment_that_names_the_rows(screen):
    [comment] = arranged_letter(confirmed(screen(results=ratios(*CONTRADICTORY)))).numbered
    assert comment.is_major
    assert (
        'The table has 2 more of this kind, for "Urea" and "Sodium". Please check these rows'
        in comment.lines[0]
    )


def test_contradictions_of_different_kinds_count_together(screen):
    findings = screen(results=ratios(*CONTRADICTORY[:2], "Sodium\t4.50 (1.80–3.47)\t0.001"))
    [comment] = arranged_letter(confirmed(findings)).numbered
    assert comment.is_major
    assert len(comment.lines) == 4


def test_two_contradictions_stay_minor(screen):
    comments = arranged_letter(confirmed(screen(results=ratios(*CONTRADICTORY[:2])))).numbered
    assert comments
    assert not any(comment.is_major for comment in comments)


def test_the_request_on_a_family_of_details_is_for_each_case(screen):
    [family] = screen(results=ratios(*CONTRADICTORY))
    family.consequence = "detail"
    assert "In each case, please check the interval" in plain_text(to_authors(confirmed([family])))


@pytest.mark.parametrize(
    ("text", "pointers"),
    [
        ("Some rows are wrong.", 1),
        ("Some rows are wrong (see the appendix).", 0),
        ("See Appendix Table 3.", 1),
    ],
)
def test_the_appendix_stands_alone_after_a_rewording_and_is_pointed_to_once(screen, text, pointers):
    findings = screen(results=ratios(*CONTRADICTORY))
    [comment] = arranged_letter(confirmed(findings)).numbered
    letter = plain_text(to_authors(confirmed(findings, edits={comment.id: {"text": text}})))
    assert letter.count("(The calculation is in the appendix.)") == pointers
    first = "For the odds ratio of Pulse, the interval 1.40 to 2.31 excludes 1, but p is printed as 0.400."
    assert f"Table 2: {first} To check: z = " in letter
    assert "- For the odds ratio of Urea" in letter


def test_a_measures_name_has_no_quotation_marks(screen):
    [finding] = screen(results="The specificity was 0.843 (95% CI 0.811–0.843).")
    assert finding.message.startswith("For the specificity, 0.843 equals a limit")


@pytest.mark.parametrize(
    ("abstract", "is_explained"),
    [
        ("In the 2,400 patients who were followed, there were 540 deaths (mortality 22.5%).", True),
        ("In the 2,400 patients who were followed, there were 540 admissions.", False),
        ("In the 1,200 patients who were followed, there were 270 deaths (mortality 22.5%).", False),
    ],
)
def test_another_count_explains_a_percentage_only_beside_it_and_its_whole(screen, abstract, is_explained):
    [finding] = screen(abstract=abstract, results="In all, 470/2,400 (22.5%) died.")
    assert ("fits the count of 540 that is given in the abstract" in finding.message) is is_explained


@pytest.mark.parametrize(
    ("row", "total"),
    [
        ("Site (%) (arm/leg/trunk)\t20.0/50.0/60.0\t25.0/45.0/30.0\t22.5/47.5/30.0", "130.0%"),
        ("Site (arm/leg)\t70%/50%\t40%/60%\t45%/55%", "120%"),
        ("Site (%) (arm/leg/trunk)\t20.0/50.0/34.0\t25.0/45.0/30.0\t22.5/47.5/30.0", None),
        ("Site (%) (arm/leg/trunk)\t20.0/50.0/10.0\t25.0/45.0/30.0\t22.5/47.5/30.0", None),
        ("Drugs (%) (a/b/c)\t20.0/50.0/60.0\t25.0/45.0/30.0\t22.5/47.5/45.0", None),
        ("Sex (men/women), n (%)\t50/50\t40/60\t90/110", None),
        ("Sex (men/women)\t50/50\t40/60\t90/110", None),
    ],
)
def test_percentages_over_100_are_queried_where_other_columns_make_100(screen, row, total):
    findings = screen(results=table("Variable\tTreated\tControls\tAll", "Age\t61.2\t60.4\t60.8", row))
    assert [finding.message.rpartition(" ")[2] for finding in findings] == ([f"{total}."] if total else [])
