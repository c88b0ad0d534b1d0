"""A PDF's text layer may differ from what its page shows. What is shown counts."""

import random
import re

import pytest

from mlappraise.intake.documents.reading import read_document

SENTENCE = "The ward staff recorded each of these observations in the usual way, as they always do. "
GLYPHS = {
    "−": "minus",
    "–": "endash",
    "±": "plusminus",
    "=": "equal",
    "+": "plus",
    "<": "less",
    ">": "greater",
}
GLYPHS |= {"×": "multiply", "≤": "lessequal", "≥": "greaterequal", "♣": "club"}
CAPTION = "BT /F1 10 Tf 60 700 Td (Table 2. Performance of the models in the test set) Tj ET "


@pytest.fixture
def drawn(tmp_path):
    """Reads a page of drawing commands. In font F2, `A` shows `sign` while its text layer says `code`."""

    def read(commands, sign="−", code="2", form=""):
        mapping = "1 begincodespacerange <00> <FF> endcodespacerange "
        mapping += f"1 beginbfchar <41> <{ord(code):04X}> endbfchar"
        font = "Symbol" if sign in "≤≥♣" else "Helvetica"
        fonts = "/Font << /F1 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> /F2 5 0 R >>"
        objects = [
            "<< /Type /Catalog /Pages 2 0 R >>",
            "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R "
            f"/Resources << {fonts} /XObject << /X 7 0 R >> >> >>",
            f"<< /Length {len(commands)} >> stream\n{commands}\nendstream",
            f"<< /Type /Font /Subtype /Type1 /BaseFont /{font} /ToUnicode 6 0 R "
            f"/Encoding << /Differences [65 /{GLYPHS[sign]}] >> >>",
            f"<< /Length {len(mapping)} >> stream\n{mapping}\nendstream",
            f"<< /Subtype /Form /BBox [0 0 595 842] /Resources << {fonts} >> "
            f"/Length {len(form)} >> stream\n{form}\nendstream",
        ]
        body = "".join(f"{number} 0 obj {text} endobj\n" for number, text in enumerate(objects, 1))
        (tmp_path / "paper.pdf").write_text(
            f"%PDF-1.4\n{body}trailer << /Root 1 0 R >>\n%%EOF", encoding="ascii"
        )
        return read_document(tmp_path / "paper.pdf")

    return read


def shown(text, sign):
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    return "/F1 10 Tf (" + escaped.replace(sign, ") Tj /F2 10 Tf (A) Tj /F1 10 Tf (") + ") Tj"


def table(rows, sign="−", top=680):
    return " ".join(
        f"BT {60 + 130 * column} {top - 16 * number} Td {shown(cell, sign)} ET"
        for number, row in enumerate(rows)
        for column, cell in enumerate(row)
    )


@pytest.mark.parametrize("turn", ["", "0 1 -1 0 750 0 cm "], ids=["upright", "sideways"])
@pytest.mark.parametrize(
    ("text", "sign", "code"),
    [
        ("−0.35", "−", "2"),
        ("−12", "−", "2"),
        ("−0.35", "−", "\x04"),
        ("−0.35", "−", "\x02"),
        ("0.85 (0.83–0.87)", "–", "e"),
        ("45.3±12.1", "±", "6"),
        ("45.3 ± 12.1", "±", "\x03"),
        ("45.3 ± 12.1", "±", "\uf0b1"),
        ("n = 268", "=", "¼"),
        ("n=268", "=", "5"),
        ("n = 268", "=", "\x02"),
        ("HPV+", "+", "þ"),
        ("P <0.001", "<", ","),
        ("P > 0.05", ">", "."),
        ("4 × 10", "×", "\x01"),
        ("Age ≥65", "≥", "$"),
        ("P ≤ 0.01", "≤", "#"),
    ],
)
def test_a_sign_is_read_as_it_is_drawn(drawn, text, sign, code, turn):
    rows = [["Model", "AUC", "Other"], ["Forest", "0.84", text], ["Lasso", "20.35", "26.1"]]
    prose = f"BT 60 740 Td {shown(f'It was {text} in the cohort, against 20.35 and 45.3612.', sign)} ET "
    document = drawn(turn + prose + CAPTION + table(rows, sign), sign, code)
    assert document.tables[0].rows == rows
    assert document.paragraphs[0].text == f"It was {text} in the cohort, against 20.35 and 45.3612."


def test_an_unknown_sign_before_a_number_is_reported(drawn):
    document = drawn(
        CAPTION + table([["Model", "AUC", "MCC"], ["Forest", "0.84", "♣0.35"]], "♣"), "♣", "\x04"
    )
    assert document.tables[0].rows[1][2] == "\ufffd0.35"
    assert document.notices == ["A sign before a number on page 1 could not be read, and may be a minus."]


ROWS = [["Model", "AUC", "Sensitivity"], ["Forest", "0.84", "0.78"], ["Boosted trees", "0.86", "0.80"]]


@pytest.mark.parametrize(
    "stamp",
    [
        "48 Tf .7 .7 -.7 .7 150 640 Tm",
        "10 Tf .87 .5 -.5 .87 330 648 Tm",
        "60 Tf 100 648 Td",
        "40 Tf 0 1 -1 0 200 400 Tm",
    ],
    ids=["slanted", "small", "level", "upright"],
)
@pytest.mark.parametrize("is_first", [True, False])
def test_a_watermark_costs_no_row(drawn, stamp, is_first):
    parts = [CAPTION + table(ROWS), f"BT /F1 {stamp} (For Peer Review Only) Tj ET"]
    assert drawn(" ".join(parts[:: -1 if is_first else 1])).tables[0].rows == ROWS


def test_text_that_a_placed_figure_hides_is_left_out(drawn):
    def lines(word):
        return " ".join(f"BT /F1 10 Tf 60 {780 - 12 * n} Td ({word} {SENTENCE}) Tj ET" for n in range(4))

    stale = lines("Stale") + " " + table([["Forest", "0.91", "0.88"]] * 3)
    document = drawn(f"{lines('Final')} {CAPTION}{table(ROWS)} q 0 0 9 9 re W n /X Do Q", form=stale)
    assert document.tables[0].rows == ROWS
    assert not any("Stale" in paragraph.text for paragraph in document.paragraphs)


@pytest.mark.parametrize(
    ("marked", "read"),
    [
        ("an AUC of 0.85<sup>12</sup> in all", "an AUC of 0.85 in all"),
        ("an AUC of 0.85.<sup>3,4</sup> In all", "an AUC of 0.85. In all"),
        ("a cohort of 120<sup>7</sup> in all", "a cohort of 120 in all"),
        ("a share of 85%<sup>1–3</sup> in all", "a share of 85% in all"),
        ("an R<sup>2</sup> of 0.4 per kg/m<sup>2</sup> in all", "an R2 of 0.4 per kg/m2 in all"),
        ("P = 2 × 10<sup>−8</sup> in all", "P = 2 × 10⁻⁸ in all"),
    ],
)
def test_a_citation_is_no_digit_but_a_power_stays(make_pdf, marked, read):
    [paragraph] = read_document(make_pdf(f"<p>The ward staff found {marked}. {SENTENCE}</p>")).paragraphs
    assert paragraph.text == f"The ward staff found {read}. {SENTENCE}".strip()


def test_a_paragraph_is_whole_across_a_footnote_a_page_and_a_figure(make_pdf):
    start, end = (
        f"{SENTENCE * 3}In the test set the classifier had an",
        f"AUC of 0.84. {SENTENCE * 2}".strip(),
    )
    small = "<p style='font-size: 7pt; break-{}: page'>{}</p>".format
    between = small("after", "A footnote stands at the foot.") + small("inside", "Figure 1. The curves.")
    full = "style='text-align: justify; text-align-last: justify'"
    body = f"<h2>Results</h2><p {full}>{start}</p>{between}<p>{end}</p>"
    paragraph = read_document(make_pdf(body)).paragraphs[1]
    assert paragraph.text == f"{start} {end}"
    assert (paragraph.page, paragraph.page_at(paragraph.text.index("0.84"))) == (1, 2)


def test_an_abstract_that_is_drawn_after_the_body_is_the_abstract(drawn):
    def lines(top, size, text, count):
        return f"BT /F1 {size} Tf 60 {top} Td " + f"({text}) Tj 0 -13 Td " * count + "ET "

    summary = "Our network told the two tumours apart in slides from three other hospitals as well. "
    title = lines(780, 18, "Predicting relapse after discharge with a random forest", 1)
    document = drawn(lines(560, 9, SENTENCE, 24) + lines(720, 10, summary, 6) + title)
    abstract = " ".join(
        paragraph.text for paragraph in document.paragraphs if paragraph.section == "abstract"
    )
    assert "two tumours" in abstract
    assert "ward staff" not in abstract


def test_a_drop_capital_is_no_title(drawn):
    title = "Predicting relapse after discharge with a random forest"
    commands = f"BT /F1 18 Tf 60 780 Td ({title}) Tj /F1 14 Tf 0 -24 Td (A multicentre study) Tj ET "
    commands += f"BT /F1 40 Tf 60 680 Td (T) Tj /F1 10 Tf 26 20 Td ({SENTENCE[1:]}) Tj ET"
    assert drawn(commands).details["title"] == f"{title}: A multicentre study"


def test_any_scatter_of_cells_gives_even_rows_and_loses_no_number(drawn):
    texts = [
        "Model",
        "AUC",
        "F1",
        "and so",
        "(n =",
        "0.8{n}",
        "0.7{n} (0.6-",
        "(0.{n})",
        "1{n} (4.0)",
        "-",
        "Table 3.",
    ]
    for seed in range(150):
        generator = random.Random(seed)
        step, pieces, numbers = generator.choice([5, 12, 16]), [], set()
        for n in range(100, 100 + generator.choice([3, 10, 40])):
            x, y = (
                60 + generator.choice([8, 45, 90]) * generator.randrange(5),
                686 - step * generator.randrange(9),
            )
            text = generator.choice(texts).format(n=n)
            numbers.update(re.findall(str(n), text))
            pieces.append(f"BT {x} {y} Td {shown(text, '−')} ET")
            pieces += [f"{x} {y - 3} m {generator.choice([f'500 {y - 3}', f'{x} 700'])} l S"] * (
                seed % 3 == n % 5
            )
        document = drawn(CAPTION + " ".join(pieces))
        assert all(len(set(map(len, found.rows))) <= 1 for found in document.tables)
        read = [cell for found in document.tables for row in found.rows for cell in row]
        read = "|".join(read + [paragraph.text for paragraph in document.paragraphs])
        is_reported = document.notices or not all(found.rows for found in document.tables)
        assert is_reported or all(number in read for number in numbers), seed


def test_a_ligature_without_a_character_is_no_hyphen(drawn):
    first = shown("The classi♣cation had a wide con♣dence inter-", "♣")
    page = f"BT 60 700 Td {first} 0 -12 Td (val in all groups.) Tj ET"
    (paragraph,) = drawn(page, sign="♣", code="\0").paragraphs
    assert paragraph.text == "The classification had a wide confidence interval in all groups."
