"""A paste's cells, from its HTML and from its plain text. ⇥ is a tab here, and ⏎ a line break."""

import random

import pytest

from mlappraise.base.errors import InputError
from mlappraise.intake.documents.cells import table_of
from mlappraise.intake.grids.clipboard import bare_numbers, read_clipboard
from mlappraise.intake.limits import MAX_HTML_ELEMENTS, MAX_PASTED_HTML, MAX_XML_DEPTH
from mlappraise.intake.pasted import results_from_table, results_from_text

ROWS = [["Model", "AUC (95% CI)", "Sensitivity", "Specificity"], ["SVM", "0.80 (0.75-0.85)", "87%", "52%"]]
HTML = {
    "word": """<html><head><style><!-- p.MsoNormal {margin:0cm} --></style></head><body><!--StartFragment-->
<table class=MsoTableGrid><tr><td><p class=MsoNormal>Model<o:p></o:p></p></td>
<td><p>AUC</p><p>(95%
CI)</p></td><td><p>Sensitivity</p></td><td><p>Specificity</p></td></tr>
<tr><td><p>SVM<span style='display:none;mso-hide:all'> draft</span></p></td>
<td><p><s>0.91</s>0.80<br>(0.75-0.85)</p></td>
<td><p>87%<span style='position:relative;top:-4.0pt'>1</span></p></td>
<td><p>52%<a href="#_ftn1"><span><![if !supportFootnotes]>[1]<![endif]></span></a></p></td></tr>
<![if !supportMisalignedColumns]><tr height=0><td></td><td></td><td></td><td></td></tr><![endif]></table>""",
    "excel": """<style>.font5 {vertical-align:super}</style><col span=4>
<tr><td>Model<td>AUC<br style="mso-data-placement:same-cell">(95% CI)<td>Sensitivity<td>Specificity
<tr><td>SVM<td>0.80 (0.75-0.85)<font class=font5>2</font><td x:num=0.87>87%<td>52%""",
    "google docs": """<b id="docs-internal-guid-1"><div><table><colgroup><col></colgroup><tbody>
<tr><td><p><span>Model</span></p></td><td><p><span>AUC</span><br><span>(95% CI)</span></p></td>
<td><p>Sensitivity</p></td><td><p>Specificity</p></td></tr><tr><td style="vertical-align:top"><p>SVM</p></td>
<td><p><span style="vertical-align:baseline">0.80</span><span style="vertical-align:super">3</span>
(0.75-0.85)</p></td><td>87%</td><td>52%</td></tr></tbody></table></div></b>""",
    "journal": """<table><thead><tr><th>Model</th><th>AUC <div>(95% CI)</div></th><th>Sensitivity</th>
<th>Specificity</th></tr></thead></table><table><tbody><tr><th>SVM<script>alert(1)</script></th>
<td><span aria-hidden="true">0.80</span><math><mn>0.80</mn></math> (0.75-0.85)</td>
<td>87%<a href="https://example.test/a#ref4">4</a></td><td>52%</td></tr></tbody></table>""",
}


def typed(text):
    return text.replace("⇥", "\t").replace("⏎", "\n")


def rows_of(text, html=""):
    return table_of(read_clipboard(typed(text), html)).rows


@pytest.mark.parametrize("program", HTML)
def test_the_html_shows_where_cells_end(program):
    assert rows_of("whatever the text is", HTML[program]) == ROWS


def test_a_caption_spans_and_notes_come_with_the_html():
    html = """<p>Table 2. In the test set</p><table><tr><td rowspan=2>Model<td colspan=2>Men<tr><td>AUC<td>F1
    <tr><td>&lt;b&gt;A<td>0.8<td>0.7</table><p>Data are means.</p><p>We then went on.</p>"""
    table = table_of(read_clipboard("", html))
    assert (table.label, table.header_rows, table.notes) == ("Table 2", 2, "Data are means.")
    assert table.rows == [["Model", "Men", "Men"], ["Model", "AUC", "F1"], ["<b>A", "0.8", "0.7"]]


@pytest.mark.parametrize(
    "text",
    [
        "Model⇥AUC⏎(95% CI)⇥Sensitivity⇥Specificity⏎SVM⇥0.80 (0.75-0.85)⇥87%⇥52%",
        "Model⇥AUC (95% CI)⇥Sensitivity⇥Specificity⏎SVM⇥0.80⏎(0.75-0.85)⇥87%⇥52%⏎",
        "Model⇥AUC⏎(95% CI)⇥Sensitivity⇥Specificity⏎SVM⇥0.80⏎⏎(0.75-0.85)⇥87%⇥52%",
        "Model AUC⏎(95% CI) Sensitivity Specificity⏎SVM 0.80 (0.75-0.85) 87% 52%",
        "Model⇥AUC (95%⏎CI)⇥Sensitivity⇥Specificity⏎SVM⇥0.80 (0.75-⏎0.85)⇥87%⇥52%",
        "Model⇥AUC\v(95% CI)⇥Sensitivity⇥Specificity\r⏎SVM⇥0.80\v(0.75-0.85)⇥87%⇥52%\r⏎",
        'Model⇥"AUC⏎(95% CI)"⇥Sensitivity⇥Specificity\r⏎SVM⇥"0.80⏎(0.75-0.85)"⇥87%⇥52%\r⏎',
    ],
)
def test_a_wrapped_cell_shifts_no_column(text):
    assert rows_of(text, "<p>HTML without a table</p>") == ROWS
    [values] = results_from_text(typed(text))
    assert (values["auc"], values["sensitivity"], values["specificity"]) == ("0.80", "87%", "52%")


def test_whatever_is_not_taken_is_named_once():
    text = "Model⇥AUC⇥F1⇥Time (s)⏎Men⏎SVM⇥0.8⇥about half⇥12⏎KNN⇥failed⇥NA⇥NA⏎Forest⇥0.7⇥–⇥3"
    pasted = results_from_table(table_of(read_clipboard(typed(text))))
    assert [values["auc"] for values in pasted.results] == ["0.8", "0.7"]
    assert [sentence.split('"')[1] for sentence in pasted.left_out] == ["Time (s)", "KNN", "about half"]


def test_word_copies_a_merged_heading_as_one_cell():
    rows = rows_of("Model⇥Training⇥Test⏎⇥AUC⇥F1⇥AUC⇥F1⏎SVM⇥0.9⇥0.8⇥0.7⇥0.6")
    assert rows[0] == ["Model", "Training", "Training", "Test", "Test"]


@pytest.mark.parametrize(
    ("text", "html", "cause"),
    [
        ("Model⇥Training⇥Test⏎⇥AUC⇥F1⇥AUC⏎SVM⇥0.9⇥0.8⇥0.7", "", '"Model Training Test" are not certain'),
        ("Model⇥N⇥AUC⏎SVM⇥100⇥0.8⏎Forest⇥0.7", "", '"Forest 0.7" are not certain'),
        ("Model⇥Set⇥AUC⏎SVM⇥Train⇥0.8⏎Test⇥0.7", "", '"Test 0.7" are not certain'),
        ("Model⇥AUC⇥F1⏎SVM⇥0.8⏎0.02⇥0.7", "", "are not certain"),
        ("Model Accuracy⏎Sensitivity⏎SVM 80 87", "", "do not fall into columns"),
        ("", HTML["word"] * 2, "2 tables"),
        ("", "<table><tr><td>Model<td>AUC<tr><td>A<td>0.8<td>0.7", "fewer cells"),
        ("", "<table><tr><td colspan=30000>1", "limit of 20,000 cells"),
        ("", "<div>" * (MAX_XML_DEPTH + 1), "too deeply"),
        ("", "<br>" * (MAX_HTML_ELEMENTS + 1), "too large"),
        ("", " " * (MAX_PASTED_HTML + 1), "limit"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_certain_is_refused(text, html, cause):
    with pytest.raises(InputError, match=cause):
        rows_of(text, html)


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("⇥0.7⏎0.6⇥–⏎", [["", "0.7"], ["0.6", ""]]),
        ("0.7⏎⏎0.6⏎", [["0.7"], [""], ["0.6"]]),
        ("0.7⇥0.5⏎⇥⏎0.6⇥0.4", [["0.7", "0.5"], ["", ""], ["0.6", "0.4"]]),
        ("0.80⏎(0.75-0.85)⇥87%", [["0.80 (0.75-0.85)", "87%"]]),
        ("Model⇥AUC⏎A⇥0.8", None),
    ],
)
def test_bare_numbers_keep_their_places(text, cells):
    assert bare_numbers(read_clipboard(typed(text))) == cells


def test_wherever_cells_are_wrapped_a_table_is_read_rightly_or_refused():
    generator = random.Random(2)
    headers = [
        "AUC (95% CI)",
        "Positive predictive value",
        "F1 score",
        "Sensitivity, %",
        "NPV",
        "Brier Score",
    ]
    values = ["0.81 (0.75 to 0.85)", "0.72 ± 0.02", "0.63", "", "0.54 0.50–0.58", "94% (31/33)"]
    read = 0
    for _ in range(1000):
        width = generator.randint(1, 4)
        names = generator.sample(["SVM", "Random forest", "Model 2", "qSOFA [12]"], generator.randint(1, 3))
        rows = [["Model", *generator.sample(headers, width)]]
        rows += [[name, "0.9", *generator.choices(values, k=width - 1)] for name in names]
        text = "\n".join(
            "\t".join(
                [
                    row[0],
                    *("".join(generator.choice(" \n") if c == " " else c for c in cell) for cell in row[1:]),
                ]
            )
            for row in rows
        )
        try:
            found = rows_of(text)
        except InputError:
            continue
        read += 1
        # The last word of a header may pass for the heading of a group, which moves no number.
        assert [row[1:] for row in found[1:] if any(row[1:])] == [row[1:] for row in rows[1:]], text
        assert all(wanted.startswith(got) for got, wanted in zip(found[0], rows[0], strict=True)), text
    assert read > 600


def test_the_best_scores_of_a_markdown_table_may_be_bold():
    pasted = results_from_text("| Model | AUC | F1 |\n|---|---|---|\n| **SVM** | **0.90** | _0.8_ |")
    assert pasted == [{"model": "SVM", "auc": "0.90", "f1": "0.8"}]


@pytest.mark.parametrize("separator", [",", ";", ", "])
def test_the_text_of_a_csv_file_can_be_pasted(separator):
    assert [list(row) for row in rows_of("⏎".join(map(separator.join, ROWS)))] == ROWS


@pytest.mark.parametrize(
    "text", ["Model,AUC⏎SVM,0,80", "Model,AUC,F1⏎SVM,0.8 (0.7,0.9)", "So, it goes⏎on, and on"]
)
def test_commas_that_may_part_no_cells_are_refused(text):
    with pytest.raises(InputError, match="do not fall into columns"):
        rows_of(text)
