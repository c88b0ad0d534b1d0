"""What the slides say. That they fit is tested in a browser, in web/test_club_in_browser.py."""

import html
import re

import pypdfium2
import pytest

from mlappraise.appraisal.opening import appraise_file
from mlappraise.checklist.loading import load_checklist
from mlappraise.rendering.club.record import record_html
from mlappraise.study.editing import StudyFile
from mlappraise.synthesis.raters.club import established_flags, meeting_on
from mlappraise.synthesis.raters.comparison import compare_files
from mlappraise.synthesis.raters.talking_points import talking_points
from support import EXAMPLES, needs_pango, run, run_json

LEAK = "oversampling-after-split"
CORE = load_checklist("core")


def texts_of(path):
    """Each slide's words."""
    sections = re.findall(r'<section class="slide">(.*?)</section>', path.read_text("utf-8"), re.DOTALL)
    return [" ".join(html.unescape(re.sub(r"<[^>]*>", " ", section)).split()) for section in sections]


def slides(folder, *more):
    done = run("compare", "replies", "--study", "leader.yaml", "--slides", "slides.html", *more, cwd=folder)
    assert done.returncode == 0, done.stderr
    return texts_of(folder / "slides.html")


@pytest.fixture
def members(tmp_path, reply):
    reply("Quentin", {LEAK: "no", "tuning-after-split": "yes"}, auc="0.70", notes={LEAK: "Says Quentin."})
    reply("Xenia", {LEAK: "no", "tuning-after-split": "no"}, auc="0.80", question="Xenia asks why.")
    reply("Yusuf", {LEAK: "no", "tuning-after-split": "yes"}, auc="0.72")
    return tmp_path


def test_the_meeting_from_the_paper_to_the_points_to_discuss(members):
    paper, guesses, differ, agree, found, at_study, at_home, points = slides(members)
    assert "Delirium within five days" in paper
    assert "0.84" not in paper
    assert "AUC of 0.72 (the median of 3 guesses, from 0.70 to 0.80)" in guesses
    assert "AUC of 0.84 (95% CI 0.78 to 0.90)" in guesses
    assert f"{CORE.item('tuning-after-split').question} 2 yes, 1 no" in differ
    assert f"{CORE.item(LEAK).question} 3 no" in agree
    assert "21/75 is 28.0%, but 38.0% is printed." in found
    # Sensitivity 0.80 and specificity 0.76, at 75 in 300 and at 10%.
    assert "200 found 50 missed 180 falsely alarmed 570 rightly cleared" in at_study
    assert "80 found 20 missed 216 falsely alarmed 684 rightly cleared" in at_home
    assert re.search("1 Main concern: Timing of class reb.* 2 Scores fit no.* 3 We differ: Data used", points)
    assert "Please" not in points


def test_no_name_is_in_the_source_unless_names_are_asked_for(members, leader):
    StudyFile.open(leader).save({("rater",): "Zelda", ("answers", "core", LEAK, "private"): "Zelda thinks"})
    done = run("compare", "replies", "--study", leader, "--slide", "s.html", "-o", "c.html", cwd=members)
    assert done.returncode == 0
    assert not re.search("(?i)quentin|xenia|yusuf|zelda", (members / "s.html").read_text(encoding="utf-8"))
    assert "Yusuf" not in (members / "c.html").read_text(encoding="utf-8") + done.stdout.partition("\n\n")[2]
    named = " ".join(slides(members, "--names"))
    assert "Yes: Quentin, Yusuf · No: Xenia" in named
    assert "0.70 Quentin, 0.72 Yusuf, 0.80 Xenia" in named


def test_raters_own_files_leave_no_name_either(tmp_path):
    for name in ("quentin", "xenia"):
        own = "answers: {core: {sites: {answer: no, note: By X.}}}\ncomments: {own: {a: By X.}}"
        (tmp_path / f"{name}.yaml").write_text(f"title: A study\n{own}".replace("X", name))
    assert run("compare", ".", "--slide", "s.html", cwd=tmp_path).returncode == 0
    assert not re.search("quentin|xenia", (tmp_path / "s.html").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("decision", "counted"), [("rejected", False), (None, True)])
def test_only_a_confirmed_finding_is_told(members, leader, decision, counted):
    StudyFile.open(leader).save({("findings", "long-episodes", "decision"): decision})
    text = " ".join(slides(members))
    assert "21/75" not in text
    assert ("1 possible finding that nobody has checked" in text) is counted


def test_the_points_are_the_letters_as_the_leader_left_it(leader):
    own = {"heading": "One ward", "text": "All came from one ward.", "level": "major"}
    edits = {
        "own": {"ward": own},
        "order": ["own-ward", "rest"],
        "edits": {f"item-{LEAK}": {"dropped": True}},
    }
    StudyFile.open(leader).save({("comments",): edits})
    points = talking_points(appraise_file(leader))
    assert points[0][:3] == ("One ward", "All came from one ward.", True)
    assert all(point.item != LEAK for point in points)


def test_the_quick_pass_of_a_sheet_shows_its_votes_and_claims_no_agreement_on_ratings(tmp_path):
    (tmp_path / "quick.csv").write_text(
        "Study,Rater,core:tuning-after-split,core:selection-after-split,core:external-validation\n"
        "Ash 2020,A,yes,yes,no\nAsh 2020,B,no,no,no\n"
    )
    assert run("import", "quick.csv", "-o", "club", cwd=tmp_path).returncode == 0
    summary = run_json("compare", "club", "--slide", "slides.html", cwd=tmp_path)
    assert [(row["name"], row["items"]) for row in summary["agreement"]] == [("Core checklist: answers", 3)]
    text = " ".join(texts_of(tmp_path / "slides.html"))
    for id, tally in {"tuning-after-split": "1 yes, 1 no", "external-validation": "2 no"}.items():
        assert f"{CORE.item(id).question} {tally}" in text
    assert "Not rated" not in text


def test_without_a_leader_the_majoritys_concerns_lead():
    meeting = meeting_on(compare_files(sorted((EXAMPLES / "club").glob("*.yaml"))).papers[0])
    # All found the result implausible, and most the sample narrow. On selection they split three ways.
    assert str(meeting.reported.value) == "0.92"
    assert [topic.item for topic in meeting.topics] == [
        "believable",
        "representative",
        "selection-after-split",
    ]


@pytest.mark.parametrize("slipped", range(3))
def test_one_raters_slip_in_typing_is_not_put_to_the_club_as_the_papers(tmp_path, slipped):
    for at in range(3):
        events = 500 if at == slipped else 50
        (tmp_path / f"{at}.yaml").write_text(f"title: A\nsamples: {{s: {{n: 200, events: {events}}}}}")
    meeting = meeting_on(compare_files(sorted(tmp_path.iterdir())).papers[0])
    assert (established_flags(meeting.appraisal), meeting.appraisal.study.samples["s"].events) == ([], 50)


@needs_pango
def test_the_pdf_has_each_slide_on_a_page_of_16_by_9(members):
    shown = slides(members)
    run("compare", "replies", "--study", "leader.yaml", "--slides", "slides.pdf", cwd=members)
    pages = pypdfium2.PdfDocument(members / "slides.pdf")
    assert [page.get_size() for page in pages] == [(960, 540)] * len(shown)
    assert "Main concern" in pages[len(shown) - 1].get_textpage().get_text_range()


@pytest.mark.parametrize(
    ("facts", "said"),
    [
        ("", "No result of the paper has been entered."),
        ("results: [{auc: 1.00, validation: split}]", "Reported 1.00"),
        ("results: [{auc: 0.31, validation: split}]", "Why is the AUC so much lower"),
        ("results: [{auc: 170%}]", "No result of the paper has been entered."),
        ("task: survival\nresults: [{c_index: 0.74}]", "a C-index of 0.74"),
        ("results: [{accuracy: 0.9}]", "no AUC, but an accuracy of 0.9"),
        ("results: [{auc: 0.8, label: a}, {auc: 0.7, label: b}]", "The first of 2 main results"),
    ],
)
def test_any_kind_of_result_is_told_as_what_it_is(tmp_path, leader, reply, facts, said):
    leader.write_text(f"title: A study\n{facts}")
    reply("Ana", {}, title="A study", auc="0.7")
    assert said in " ".join(slides(tmp_path, "--consensus", "agreed.yaml"))
    assert "We expected an AUC of 0.70 (1 guess)" in record_html(appraise_file(tmp_path / "agreed.yaml"))


def test_votes_under_a_flaw_come_with_their_question(members):
    assert f"{CORE.item(LEAK).question} Our votes: 3 no" in slides(members)[-1]


@pytest.mark.parametrize(("checked", "said"), [("12", "found nothing to query"), (None, "checked none of")])
def test_screening_that_found_nothing_says_whether_it_checked_anything(members, leader, checked, said):
    changes = {
        ("findings",): None,
        ("results",): None,
        ("models",): None,
        ("suggested",): {"digests": ["0123456789ab"]} | ({"checked": checked} if checked else {}),
    }
    StudyFile.open(leader).save(changes)
    assert any(f"Screening {said}" in slide for slide in slides(members))


def test_a_lone_reply_needs_no_word_on_its_checklist(tmp_path, reply):
    item = load_checklist("probast").items[1]
    reply("Raj", {item.id: "no"}, checklist="probast")
    assert any(item.question in slide for slide in slides(tmp_path))
    done = run("compare", "replies", "--study", "leader.yaml", cwd=tmp_path)
    assert "The replies answer PROBAST" in done.stdout


def test_a_paper_with_only_an_auc_gets_no_slide_on_a_thousand_people(members, leader):
    StudyFile.open(leader).save({("results",): [{"model": "forest", "auc": "0.84", "sample": "all"}]})
    assert [text for text in slides(members) if "1,000 people" in text] == []
