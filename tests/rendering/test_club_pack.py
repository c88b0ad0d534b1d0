import html
import re

import pypdfium2
import pytest

from mlappraise.appraisal.appraise import appraise
from mlappraise.appraisal.opening import appraise_file
from mlappraise.checklist.loading import load_checklist
from mlappraise.rendering.club.pack import form_html, key_html
from mlappraise.rendering.document import render_pdf
from mlappraise.rendering.worksheet import worksheet_html
from support import EXAMPLES, needs_pango, run, study_from

LEADER = EXAMPLES / "club" / "a.yaml"
FACTS = "outcome: Relapse\nresults: [{auc: 0.917, where: Table 3}]\n"
OPINIONS = """\
rater: Lee
expected: {auc: 0.613}
design: {distilled_sample: yes}
answers:
  core:
    selection-after-split: {answer: no, note: Ranked on all rows., private: SECRET, where: p. 5}
    tuning-after-split: not-applicable
comments: {editor: SECRET, private: SECRET}
suggested:
  item_passages: [{quote: We ranked <all> predictors., page: 5, items: {selection-after-split: 0}}]
  findings:
    - {rule: fraction-mismatch, severity: error, consequence: detail, message: 21/75 is 28%.,
       places: [{quote: 38%}]}
"""


@pytest.mark.parametrize("quick", [True, False])
def test_the_form_is_the_same_whatever_the_leader_answered(quick):
    forms = [form_html(appraise(study_from(text)), quick=quick) for text in (FACTS, FACTS + OPINIONS)]
    assert forms[0] == forms[1]
    assert "Relapse" in forms[0]


def test_the_form_does_not_say_how_the_result_was_validated():
    forms = {
        form_html(appraise(study_from(f"results: [{{auc: 0.8, validation: {validation}}}]")))
        for validation in ("apparent", "external")
    }
    assert len(forms) == 1


def test_the_key_has_the_main_flaw_first_and_nothing_confidential():
    key = key_html(appraise(study_from(FACTS + OPINIONS)))
    draw_out, answers, findings, comments = re.split("<h2>", key)[1:]
    question = load_checklist("core").item("selection-after-split").question
    assert question in draw_out.split("</li>")[0]
    assert "Ranked on all rows." in answers
    assert "We ranked &lt;all&gt; predictors." in answers
    assert "21/75 is 28%." in findings.partition("To verify")[2]
    assert "Ranked on all rows" in comments
    assert "SECRET" not in key


def test_a_paper_without_faults_or_results_still_has_a_pack():
    appraisal = appraise(study_from("task: regression"))
    assert 'name="auc"' not in form_html(appraisal)
    assert key_html(appraisal).count("<li>") >= 3


def test_the_pack_is_written_to_a_folder_and_its_quick_form_is_small(tmp_path):
    for again in ([], ["--quick"]):
        assert run("worksheet", "--study", LEADER, *again, "-o", tmp_path / "club").returncode == 0
    assert sorted(path.name for path in (tmp_path / "club").glob("*.html")) == ["form.html", "key.html"]
    assert (tmp_path / "club" / "form.html").stat().st_size < 100_000


def test_a_second_rater_gets_the_form_alone_for_any_checklist(tmp_path):
    (tmp_path / "ours.yaml").write_text('items: [{id: ethics, question: "Was there <b>consent</b>?"}]')
    assert run("worksheet", "ours.yaml", "--study", LEADER, "-o", "b.html", cwd=tmp_path).returncode == 0
    (form,) = tmp_path.glob("**/*.html")
    assert "Was there &lt;b&gt;consent" in form.read_text(encoding="utf-8")


def test_the_key_follows_the_forms_checklist():
    probast = load_checklist("probast-ai")
    key = html.unescape(key_html(appraise_file(LEADER, ["probast-ai"]), checklist=probast, quick=False))
    assert all(item.question in key for item in probast.items)


@needs_pango
def test_on_paper_the_quick_form_is_two_pages_and_shows_no_result():
    for page in (form_html(appraise(study_from(FACTS))), worksheet_html(load_checklist("core"), quick=True)):
        texts = [sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(render_pdf(page))]
        assert len(texts) == 2
        assert "What AUC do you expect?" in texts[0]
        assert not re.search(r"0\.917|Hand back|preview|Page(?! and notes| [0-9])", "".join(texts))
