"""Whatever is done to a file, its reader gives a result or a message."""

import io
import json
import random
from email.message import EmailMessage

import openpyxl
import pytest
from damaging import damaged_bytes, damaged_part, damaged_sheet, damaged_text, damaged_tree, damaged_xml
from manuscript.test_formats import JATS, PLAIN, word_file

from mlappraise.appraisal.appraise import appraise
from mlappraise.base.errors import InputError
from mlappraise.intake.drafting import draft_from
from mlappraise.intake.pasted import results_from_text
from mlappraise.intake.replies.reading import parse_replies
from mlappraise.intake.sheets.importing import import_sheet
from mlappraise.intake.sheets.mapping import KEYS
from mlappraise.rendering.letter.compose import to_authors
from mlappraise.study.reading import parse_study
from support import EXAMPLES, reply_text

pytestmark = pytest.mark.filterwarnings("ignore::mlappraise.base.errors.InputWarning")

SHEET = "Study,N,Area,95% CI,Outcome\nLi 2020,100,0.71,0.6-0.8,Low\nWu 2019,300,0.82,0.7-0.9,High\n"
HTML = """<table><tr><th rowspan="2">Model</th><th colspan="2" style="text-indent:2em">Test set</th></tr>
<tr><th>AUC</th><th>F1</th></tr><tr><td>SVM</td><td>0.84<sup>a</sup></td><td>0.60</td></tr></table>"""
ABSURD_CODE = f"&#{'9' * 5000};"


def outcomes(attempt, times=150):
    """Which of `read` and `refused` come up, when `attempt` is given a seeded generator each time."""
    found = set()
    for seed in range(times):
        try:
            attempt(random.Random(seed))
            found.add("read")
        except InputError:
            found.add("refused")
    return found


@pytest.fixture
def written(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


def test_a_saved_mapping(written):
    sheet, columns = written("sheet.csv", SHEET), {"Area": "auc", "Outcome": "probast:outcome"}
    mapping = {"checklist": "probast", "columns": columns, "worksheets": {"": {"read": "yes"}}}

    def attempt(chance):
        written("sheet.mapping", json.dumps(damaged_tree(mapping, chance, KEYS), ensure_ascii=False))
        assert import_sheet(sheet).studies

    assert outcomes(attempt) == {"read", "refused"}


def test_a_sheet(written):
    text = (EXAMPLES / "review-sheet.csv").read_text(encoding="utf-8")

    def attempt(chance):
        damage = chance.choice([damaged_sheet, damaged_text])
        assert import_sheet(written("probast.csv", damage(text, chance))).studies

    assert outcomes(attempt, 60) == {"read", "refused"}


def test_the_parts_of_a_workbook(written):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Study", "N", "AUC"], ["Li 2020", 100, 0.71], [None, "=B2", 0.82]):
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(file)

    def attempt(chance):
        content = damaged_part(file.getvalue(), chance, r"(?:sheet1|workbook|styles|Strings)\.xml$")
        assert import_sheet(written("sheet.xlsx", content)).studies

    assert outcomes(attempt, 100) == {"read", "refused"}


def test_the_text_of_a_word_file(written, tmp_path):
    content = word_file(tmp_path).read_bytes()

    def attempt(chance):
        damaged = damaged_part(content, chance, r"document\.xml$")
        draft_from(
            written("paper.docx", damaged if chance.random() < 0.8 else damaged_bytes(damaged, chance))
        )

    assert outcomes(attempt, 30) == {"read", "refused"}


def test_jats(written):
    xml = JATS.replace("&ndash;", "-")

    def attempt(chance):
        draft_from(written("paper.xml", chance.choice([damaged_xml, damaged_xml, damaged_text])(xml, chance)))

    assert outcomes(attempt, 100) == {"read", "refused"}


def test_an_empty_line_before_the_xml_does_no_harm(written):
    assert draft_from(written("paper.xml", f"\r\n{JATS}")).abstract_aucs == [0.84]


def test_markdown_is_always_read(written):
    text = f"{PLAIN}\n{ABSURD_CODE}\n\n| Model | AUC |\n|---|---|\n| **RF** | $0.7$^a^ |\n\n{HTML}\n"

    def attempt(chance):
        assert draft_from(written("paper.md", damaged_text(text, chance))).suggested.results

    assert outcomes(attempt, 50) == {"read"}


def test_a_paste():
    def attempt(chance):
        assert results_from_text("", damaged_text(damaged_xml(HTML, chance).decode(), chance))
        assert results_from_text(damaged_text("Model\tAUC\tF1\nSVM\t0.84 (0.7-0.9)\t0.60\n", chance))

    assert outcomes(attempt, 400) == {"read", "refused"}
    with pytest.raises(InputError, match="damaged"):
        results_from_text("", HTML.replace("SVM", ABSURD_CODE))


def test_a_saved_mail():
    mail = EmailMessage()
    mail.set_content(f"<p>{reply_text()}{ABSURD_CODE}</p>", subtype="html", cte="base64")
    mail.add_attachment(b"x", "application", "pdf", filename="résumé.pdf")
    mail.set_boundary("part")
    assert parse_replies([("mail.eml", mail.as_bytes().replace(b"utf-8''", b"a\0b''"))]).replies

    def attempt(chance):
        read = parse_replies([("mail.eml", damaged_text(mail.as_string(), chance).encode())])
        if not read.replies:
            raise read.problems[0]

    assert outcomes(attempt) == {"read", "refused"}


def test_the_comments_of_a_study_file():
    comments = {
        "summary": "Mine.",
        "strengths": {"dropped": "yes"},
        "edits": {"item-calibration": {"text": "A plot, please.", "level": "major", "merged_into": "own-a"}},
        "own": {"a": {"text": "Units?", "where": "4"}, "b": {"text": "- Doses?", "merged_into": "own-a"}},
        "order": ["own-a", "rest"],
    }
    words = ["own-a", "own-b", "item-calibration", "rest", "summary", "minor", "merged_into", "dropped"]

    def attempt(chance):
        damaged = json.dumps(damaged_tree(comments, chance, words), ensure_ascii=False)
        text = f"title: A\nanswers: {{core: {{calibration: no}}}}\ncomments: {damaged}\n"
        assert to_authors(appraise(parse_study(text, "study.yaml")))

    assert outcomes(attempt) == {"read", "refused"}
