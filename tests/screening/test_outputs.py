"""The marked copy and the list of findings. Poppler, where it is installed, is the independent reader."""

import base64
import ctypes
import io
import re
import shutil
import subprocess

import pypdfium2 as pdfium
import pypdfium2.raw as raw
import pytest
from PIL import Image, ImageChops, ImageStat

from mlappraise.cli.screening.text import screening_text
from mlappraise.intake.documents.reading import read_document
from mlappraise.rendering.screening.excerpts import excerpts_of
from mlappraise.rendering.screening.marked_copy import marked_copy
from mlappraise.rendering.screening.summary import screen_files
from mlappraise.rules.rule import Severity
from mlappraise.rules.screening.finding import Finding
from mlappraise.study.places import Source
from mlappraise.study.suggested import Consequence
from support import EXAMPLES, needs_pango, run

EXAMPLE = EXAMPLES / "invented-manuscript.pdf"
MISPRINT = "21/75 (38.0%)"
needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler")


def wide_text(getter, *arguments):
    buffer = (ctypes.c_ushort * 4000)()
    length = getter(*arguments, buffer, ctypes.sizeof(buffer))
    return bytes(buffer)[: length - 2].decode("utf-16-le")


def annotations(content):
    """The page, kind, comment and the text under each."""
    found = []
    with pdfium.PdfDocument(content) as pdf:
        for number, page in enumerate(pdf, 1):
            for index in range(raw.FPDFPage_GetAnnotCount(page)):
                annotation, under = raw.FPDFPage_GetAnnot(page, index), []
                for position in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
                    raw.FPDFAnnot_GetAttachmentPoints(annotation, position, quad := raw.FS_QUADPOINTSF())
                    area = quad.x3 + 1.5, quad.y3 + 1.5, quad.x2 - 1.5, quad.y2 - 1.5
                    under.append(page.get_textpage().get_text_bounded(*area).strip())
                comment = wide_text(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
                found.append((number, raw.FPDFAnnot_GetSubtype(annotation), comment, " ".join(under)))
                raw.FPDFPage_CloseAnnot(annotation)
    return found


def highlighted(content):
    return [
        (page, under) for page, kind, _, under in annotations(content) if kind == raw.FPDF_ANNOT_HIGHLIGHT
    ]


def only(screened, *sources):
    """With one finding, at these places."""
    finding = Finding(Severity.CONCERN, Consequence.DETAIL, "Odd.", list(sources), rule="fraction-mismatch")
    screened.screening.findings[:] = [finding]
    return screened


def only_the_fraction(path):
    screened = screen_files([path])
    findings = screened.screening.findings
    findings[:] = [finding for finding in findings if finding.rule == "fraction-mismatch"]
    return screened


def turned(path, rotation, *, is_cropped=False):
    with pdfium.PdfDocument(EXAMPLE) as pdf:
        for page in pdf:
            page.set_rotation(rotation)
            if is_cropped:
                page.set_cropbox(40, 25, 570, 800)
        pdf.save(path)
    return path


def yellow_box(picture):
    red, _, blue = picture.convert("RGB").split()
    return ImageChops.subtract(red, blue).point(lambda level: 255 * (level > 60)).getbbox()


def picture_of(crop):
    return Image.open(io.BytesIO(base64.b64decode(crop.uri.partition(",")[2])))


def test_the_highlight_covers_the_numbers_and_its_comment_has_the_working():
    content = marked_copy(only_the_fraction(EXAMPLE)).content
    assert highlighted(content) == [(1, MISPRINT)]
    summary, comment = (comment for _, _, comment, _ in annotations(content))
    assert "21 ÷ 75 = 28.0%" in comment
    assert "says nothing of whether the study is sound" in summary


@needs_poppler
@pytest.mark.parametrize("is_cropped", [False, True])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_another_reader_draws_the_highlight_on_the_numbers(tmp_path, rotation, is_cropped):
    marked = tmp_path / "marked.pdf"
    source = turned(tmp_path / "paper.pdf", rotation, is_cropped=is_cropped)
    marked.write_bytes(marked_copy(only_the_fraction(source)).content)
    drawn = subprocess.check_output(["pdftoppm", "-l", "1", "-r", "72", "-cropbox", marked])
    left, top, right, bottom = yellow_box(Image.open(io.BytesIO(drawn)))
    words = subprocess.check_output(["pdftotext", "-l", "1", "-cropbox", "-bbox", marked, "-"], text=True)
    boxes = re.findall(r'xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.+?)<', words)
    under = [
        word
        for x0, y0, x1, y1, word in boxes
        if left < (float(x0) + float(x1)) / 2 < right and top < (float(y0) + float(y1)) / 2 < bottom
    ]
    assert sorted(under) == sorted(MISPRINT.split())


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_turned_page_is_read_as_the_upright_one(tmp_path, rotation):
    paths = EXAMPLE, turned(tmp_path / "paper.pdf", rotation)
    upright, sideways = ([paragraph.text for paragraph in read_document(path).paragraphs] for path in paths)
    assert sideways == upright


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_crop_is_upright_on_a_turned_page(tmp_path, rotation):
    paths = EXAMPLE, turned(tmp_path / "paper.pdf", rotation)
    plain, other = (picture_of(excerpts_of(only_the_fraction(path))[0][0]) for path in paths)
    assert plain.height < plain.width < 700
    # Shrunk, since the letters may fall on other pixels.
    marks = [picture.crop(yellow_box(picture)).convert("L").resize((40, 4)) for picture in (plain, other)]
    alike, upside_down = (
        ImageStat.Stat(ImageChops.difference(marks[0], marks[1].rotate(angle))).mean[0] for angle in (0, 180)
    )
    assert alike < upside_down / 1.5


def test_the_pages_and_earlier_comments_stay_as_they_were(tmp_path):
    commented = tmp_path / "commented.pdf"
    commented.write_bytes(marked_copy(only(screen_files([EXAMPLE]), Source("0.647", 2, None))).content)
    before, after = commented.read_bytes(), marked_copy(only_the_fraction(commented)).content
    assert set(annotations(before)) < set(annotations(after))
    for old, new in zip(pdfium.PdfDocument(EXAMPLE), pdfium.PdfDocument(after), strict=True):
        assert bytes(old.render().buffer) == bytes(new.render(draw_annots=False).buffer)


def test_every_place_of_a_family_is_marked_and_shown():
    sources = Source("0.647", 2, None), Source("0.491", 2, None), Source("kappa 0.82", 1, None)
    screened = only(screen_files([EXAMPLE]), *sources)
    assert highlighted(marked_copy(screened).content) == [(1, "kappa 0.82"), (2, "0.647"), (2, "0.491")]
    assert [quote for crop in excerpts_of(screened)[0] for quote in crop.quotes] == [
        source.quote for source in sources
    ]


@pytest.mark.parametrize("quote", ["0.999 (0.1)", "0.760"])
def test_a_place_that_is_missing_or_ambiguous_gets_a_note_and_no_highlight(quote):
    copy = marked_copy(only(screen_files([EXAMPLE]), Source(quote, 2, None)))
    assert [(page, kind) for page, kind, _, _ in annotations(copy.content)][1:] == [(2, raw.FPDF_ANNOT_TEXT)]
    assert "no. 1" in copy.remarks[0]


def test_a_design_question_stands_apart_and_counts_as_no_mismatch():
    screened = only(screen_files([EXAMPLE]), Source("kappa 0.82", 1, None, "Methods, p. 1"))
    (question,) = screened.screening.findings
    question.severity, question.rule = Severity.NOTE, "auc-too-good"
    text = " ".join(screening_text(screened).split())
    assert "found no mismatch" in text
    assert "Questions about the design 1. Methods, p. 1:" in text
    assert "Findings" not in text
    assert annotations(marked_copy(screened).content)[1][2].startswith("1. Question:")


def test_a_finding_in_a_supplement_is_a_note_on_the_first_page(tmp_path):
    (tmp_path / "extra.txt").write_text(
        "Results\n\nCough was seen in 10/40 (52.0%) of them.", encoding="utf-8"
    )
    done = run("screen", EXAMPLE, "extra.txt", "-o", "marked.pdf", cwd=tmp_path)
    assert "In a supplement" in done.stderr
    found = annotations((tmp_path / "marked.pdf").read_bytes())
    ((page, kind, comment, _),) = (annotation for annotation in found if "10 ÷ 40" in annotation[2])
    assert (page, kind, "extra.txt" in comment) == (1, raw.FPDF_ANNOT_TEXT, True)


def test_the_list_marks_a_row_or_a_sentence_and_keeps_text_as_text(tmp_path):
    rows = "".join(f"| {name} | 1.{at}0 (1.05-1.90) |\n" for at, name in enumerate("ABCDEF", 3))
    (tmp_path / "paper.md").write_text(
        "# Fever <script>alert(1)</script> in invented children\n\n## Results\n\n"
        "Fever & cough were seen in 21/75 (38.0%) of those <5 years.\n\nTable 1. Odds ratios.\n\n"
        f"| Factor | OR (95% CI) |\n|---|---|\n{rows}| Age <b | 3.40 (1.05-1.90) |\n",
        encoding="utf-8",
    )
    (tmp_path / "journal.yaml").write_text("name: Invented <Journal>\n", encoding="utf-8")
    run("screen", "paper.md", "-o", "list.html", "--settings", "journal.yaml", cwd=tmp_path)
    html = (tmp_path / "list.html").read_text(encoding="utf-8")
    assert f"Fever &amp; cough were seen in <mark>{MISPRINT}</mark> of those &lt;5 years." in html
    assert re.search(r"<td>Age &lt;b</td>\s*<td><mark>3.40 \(1.05-1.90\)</mark>", html)
    assert "<th>OR (95% CI)</th>" in html
    assert "Invented &lt;Journal&gt;" in html
    assert not re.search(r"<script|(?:src|href)=\"(?!#|data:)", html)


@needs_pango
def test_the_list_as_a_pdf_does_not_replace_a_marked_copy(tmp_path):
    run("screen", EXAMPLE, "-o", "marked.pdf", cwd=tmp_path)
    assert run("screen", EXAMPLE, "-o", "marked.pdf", cwd=tmp_path).returncode == 0
    assert run("screen", EXAMPLE, "-o", "marked.pdf", "--as-list", cwd=tmp_path).returncode == 2
    run("screen", EXAMPLE, "-o", "list.pdf", "--as-list", cwd=tmp_path)
    pages = list(pdfium.PdfDocument(tmp_path / "list.pdf"))
    assert "21 ÷ 75 = 28.0%" in "".join(page.get_textpage().get_text_range() for page in pages)
    assert list(pages[0].get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
