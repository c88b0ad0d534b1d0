import json
import random
import re
import shutil
from html.parser import HTMLParser

import pypdfium2
import pytest

from mlappraise.appraisal.appraise import appraise
from mlappraise.appraisal.opening import appraise_file
from mlappraise.checklist.loading import load_checklist
from mlappraise.rendering.document import render_pdf
from mlappraise.rendering.report.front import MAX_MAIN_FLAGS, FrontPage
from mlappraise.rendering.report.page import render_report
from mlappraise.settings import Settings
from mlappraise.study.reading import parse_study
from support import EXAMPLES, SHARED, needs_pango, needs_shared, run, study_from

MARKUP = '<img src="x.png"><!--screen-->{{ 7 * 7 }}'
NAMES = ["Müller-Ødegård", "北京大学第六医院队列", "مستشفى الملك فيصل", MARKUP, "W" * 70]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.ids, self._texts = set(), [], set(), []
        self.feed(re.sub(r"(?s)<style>.*?</style>", "", html))
        self.text = " ".join("".join(self._texts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]
        self.ids |= {value for name, value in attributes if name == "id"}
        self._texts.append(" " if tag in ("td", "th", "p", "li", "text") else "")

    def handle_data(self, data):
        self._texts.append(data)


def text_of(study, **options):
    return Page(render_report(appraise(study_from(study), **options))).text


def crowded_study(seed, results=30):
    """Long, many-scripted and marked-up text in every field, and numbers that raise many flags."""
    draw = random.Random(seed)

    def words(most):
        return " ".join(
            draw.choices([*NAMES, *["prediction", "of", "Outcomes"] * 4], k=draw.randint(1, most))
        )

    def answers(checklist):
        items = load_checklist(checklist).items
        return {item.id: {"answer": draw.choice(item.options).word, "where": MARKUP} for item in items}

    study = {key: words(40) for key in ("title", "authors", "doi", "notice", "outcome")} | {
        "reference_standard": {"kappa": "0.70", "kappa_source": words(30), "description": MARKUP},
        "design": {"distilled_sample": "yes", "shared_method": "yes"},
        "expected": {"auc": "0.62", "prevalence": "5%", "source": words(20)},
        "samples": {name: {"n": 200, "events": 40, "unit": MARKUP} for name in NAMES},
        "models": {name: {"algorithm": MARKUP, "trained_on": name, "predictors": 90} for name in NAMES},
        "results": [
            {
                "model": draw.choice(NAMES),
                "sample": draw.choice(NAMES),
                "validation": draw.choice(["apparent", "split", "bootstrap", "temporal", "external"]),
                "label": f"row{number}x",
                "auc": f"{draw.uniform(0.55, 0.99):.3f}",
                "sensitivity": "0.87",
                "specificity": "0.52",
                "ppv": draw.choice(["0.31", "0.55"]),
                "where": MARKUP,
            }
            for number in range(results)
        ],
        "answers": {"core": answers("core") | {"gone": {"note": MARKUP}}, "quadas-2": answers("quadas-2")},
        "dismissed": [{"rule": "shared-method", "reason": MARKUP}],
        "comments": {"authors": MARKUP},
    }
    return parse_study(json.dumps(study, ensure_ascii=False), "crowded.yaml")


def pages_of(html):
    return [page.get_textpage() for page in pypdfium2.PdfDocument(render_pdf(html))]


def test_the_command_writes_html_beside_the_study(tmp_path):
    study = shutil.copy(EXAMPLES / "youngstrom-2018.yaml", tmp_path)
    done = run("report", study)
    assert (done.returncode, done.stdout) == (0, "")
    html = (tmp_path / "youngstrom-2018.html").read_text(encoding="utf-8")
    assert str(tmp_path) not in html
    text = Page(html).text
    for expected in ("model-labelled", "Ceiling 0.925", "auc-too-good", ".902", "validation-gap", ".801"):
        assert expected in text
    assert "About the algorithm: Penalised regression" in text
    assert "Hanley and McNeil 1982, Radiology." in text


@pytest.mark.parametrize(("name", "output"), [("study.yaml", "study.yaml"), ("study.html", None)])
def test_the_report_never_replaces_the_study(tmp_path, name, output):
    (tmp_path / name).write_text("title: Mine")
    done = run("report", name, *(["-o", output] if output else []), cwd=tmp_path)
    assert done.returncode == 2
    assert (tmp_path / name).read_text() == "title: Mine"


def test_a_studys_text_stays_text_and_every_link_stays_inside():
    page = Page(render_report(appraise(crowded_study(0))))
    assert page.tags.isdisjoint({"img", "script"})
    assert MARKUP in page.text
    assert set(page.links) - {f"#{id}" for id in page.ids} == {"data:,"}


@needs_pango
@pytest.mark.parametrize("seed", range(5))
def test_page_one_fits_one_sheet(seed):
    html = render_report(appraise(crowded_study(seed, results=1 + 7 * seed)))
    [page] = pages_of(html.partition("</section>")[0])
    assert "Ceiling 0.850" in page.get_text_range()


@needs_pango
def test_thirty_results_are_all_printed_and_nothing_is_clipped():
    pages = pages_of(render_report(appraise(crowded_study(9))))
    text = re.sub(r"\s", "", "".join(page.get_text_range() for page in pages))
    assert all(f"row{number}x" in text for number in range(30))
    assert "北京大学第六医院队列" in text
    assert "part2of2" in text
    for page in pages:
        boxes = [page.get_rect(number) for number in range(page.count_rects())]
        assert all(left > 38 and right < 558 and bottom > 15 for left, bottom, right, _ in boxes)


def test_page_one_has_at_most_five_flags():
    results = "results: [{validation: split, auc: 0.99, n: 40, events: 5, accuracy: 0.5}]"
    design = "design: {distilled_sample: yes, shared_method: yes}\nexpected: {auc: 0.6}\n"
    front = FrontPage(appraise(study_from(design + results)))
    assert len(front.flags) == MAX_MAIN_FLAGS
    assert front.more_flags > 0


def test_the_rater_and_the_comment_to_the_editor_never_appear():
    study = study_from("rater: Quillfeather\ncomments: {authors: Thank you., editor: Reject quietly.}")
    html = render_report(appraise(study))
    assert "Thank you." in html
    assert "Quillfeather" not in html
    assert "Reject quietly" not in html


def test_dismissals_stay_with_their_reasons():
    text = text_of("""
        design: {shared_method: yes}
        dismissed:
          - {rule: shared-method, reason: That is the task.}
          - {rule: few-events, reason: An old reason.}
    """)
    assert "No flag stands" in text
    assert "Dismissed: That is the task." in text
    assert re.search("Lapsed: Few events.*An old reason.", text)


def test_a_fitting_result_shows_its_matrix_and_the_ppv_left_out():
    # 21 of 23 and 119 of 124, from McFall and Treat 1999.
    text = text_of(
        "results: [{validation: split, n: 147, events: 23, sensitivity: 0.913, specificity: 0.960}]"
    )
    assert "Positive 21 5 Negative 2 119" in text
    assert "PPV 0.808" in text
    assert "Headline result, result 1 (held-out split): sensitivity 0.913; specificity 0.960." in text


def test_an_impossible_value_is_printed_as_entered_but_not_plotted():
    text = text_of("results: [{auc: 104%}]")
    assert "AUC 104%" in text
    assert "Chance 0.5" not in text


def test_what_was_not_checked_is_put_without_file_keys():
    gaps = (
        text_of("results: [{auc: 0.8}]").partition("neither found nor ruled out")[2].partition("The study")[0]
    )
    assert "needs an expected AUC" in gaps
    assert not re.search(r"\w_\w|\b(design|expected)\.\w", gaps)


def test_an_unanswered_checklist_takes_no_table():
    html = render_report(appraise(study_from("checklists: [tripod-ai]")))
    assert re.search(r"0 of \d+ items answered", html.partition(">TRIPOD+AI</h2>")[2])
    assert 'class="fixed answers"' not in html


def test_ratings_say_whose_they_are_and_applicability_stands_apart():
    text = text_of("""
        models: {a: {}, b: {}}
        answers:
          probast: {"1.1": {answer: no, note: A case-control design., where: p. 3}, "9.9": yes}
          probast/b: {"4.1": probably-no}
        judgements:
          probast: {participants: {rating: low, reason: Nested in a cohort.}, outcome-applicability: high}
          custom-rob2: {d1: serious}
    """)
    assert "over the suggested “high risk”. Nested in a cohort." in text
    assert "Overall applicability: × High concern" in text
    assert re.search(r"See comment \d\. × No p\. 3", text)
    assert text.count("A case-control design") == 1
    assert re.search(r"PROBAST \(b\) \d+ of .*4\.1 .* Probably no", text)
    assert "probast, 9.9 Yes" in text
    assert "d1 Serious" in text


def test_reporting_guidelines_are_counted_and_only_metrics_is_scored():
    text = text_of("""
        answers:
          stard-2015: {"1": {answer: yes, where: p. 1}, "2": partly, "3": not-applicable}
          metrics: {"1": yes}
    """)
    assert "STARD 2015: 1 of 33 items reported, 31 not assessed." in text
    assert "1 of 33 applicable items reported; 1 partly reported; 31 not assessed." in text
    assert len(re.findall(r"Score [\d.]+%", text)) == 1
    assert "It is provisional" in text


def test_unconfirmed_figures_stay_outside_the_judgements():
    text = text_of("""
        suggested:
          results: [{quote: From the abstract, page: 1, values: {auc: "0.80", auc_ci: ["0.85", "0.90"]}}]
    """)
    assert "Not checked Too few numbers" in text
    assert "1 result was read automatically" in text
    assert "lies outside its own interval" not in text


def test_recomputed_values_stand_beside_the_reported():
    text = text_of("""
        results: [{id: main, auc: 0.90}]
        recomputed: [{analysis: predictions, result: main, metrics: {auc: 0.812}}]
    """)
    assert "AUC 0.90 0.812" in text


def test_a_changed_threshold_is_marked_and_moves_the_line():
    text = text_of("results: [{auc: 0.8}]", settings=Settings(thresholds={"too_good_z": 0.5}))
    assert "0.5 (changed from 0.8)" in text
    assert "Unusually high above 0.769" in text


@needs_shared
def test_every_real_paper_has_a_report():
    for path in (SHARED / "papers").glob("*.yaml"):
        appraisal = appraise_file(path)
        text = Page(render_report(appraisal)).text
        assert all(" ".join(flag.message.split()) in text for flag in appraisal.flags)
        assert not re.search(r"\bNone\b(?! counts)|\bnan\b", text)
