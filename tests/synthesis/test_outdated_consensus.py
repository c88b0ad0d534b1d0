"""A rater's file is corrected after the consensus was settled, as an updated sheet does."""

import docx
import pytest

from mlappraise.study.editing import StudyFile
from mlappraise.synthesis.raters.comparison import compare_files
from mlappraise.synthesis.raters.consensus import save_consensus
from mlappraise.synthesis.raters.late_votes import with_late_votes
from support import run, run_json

LI = "title: Li 2020\nid: li-2020\n"
RESULT = "results: [{{auc: {}, n: 200, events: 40}}]\n"
RATING = "judgements: {{probast: {{participants: {}, analysis: high}}}}\n"
PARTICIPANTS = ("judgements", "probast", "participants")


def paper_in(folder):
    return compare_files([folder / "li.yaml", folder / "li-bk.yaml"]).papers[0]


@pytest.fixture(params=["rater: AM\n", ""], ids=["named", "unnamed"])
def folder(tmp_path, request):
    """Two raters differed on one rating of Li 2020, and have settled it."""
    folder = tmp_path / "studies"
    folder.mkdir()
    (folder / "li.yaml").write_text(LI + request.param + RESULT.format("0.65") + RATING.format("low"))
    (folder / "li-bk.yaml").write_text(LI + "rater: BK\n" + RATING.format("high"))
    (folder / "wu.yaml").write_text("title: Wu 2021\n" + RESULT.format("0.80"))
    agreed = save_consensus(paper_in(folder), folder / "li-consensus.yaml")
    agreed.save({PARTICIPANTS: "high", ("disputed",): None})
    return folder


def tables_of(folder):
    assert run("batch", folder, "-o", folder.parent / "tables.docx").returncode == 0
    word = docx.Document(folder.parent / "tables.docx")
    cells = [cell.text for table in word.tables for row in table.rows for cell in row.cells]
    return cells, "\n".join(paragraph.text for paragraph in word.paragraphs)


def test_the_old_number_is_neither_printed_nor_pooled(folder):
    cells, text = tables_of(folder)
    assert "0.65" in cells
    assert "Raters differ" not in cells
    assert "changed since the consensus" not in text
    StudyFile.open(folder / "li.yaml").save({("results", 0, "auc"): "0.67"})
    cells, text = tables_of(folder)
    assert "0.65" not in cells
    assert "Raters differ" in cells
    assert "changed since the consensus" in text
    stopped = run("pool", folder)
    assert stopped.returncode == 2
    assert "changed since the consensus" in " ".join(stopped.stderr.split())
    assert run("pool", folder, "--prefer", "consensus").returncode == 0


def test_a_change_to_something_else_does_not_stop_the_pool(folder):
    before = run_json("pool", folder)["auc"]
    StudyFile.open(folder / "li-bk.yaml").save({("judgements", "probast", "analysis"): "low"})
    assert run_json("pool", folder)["auc"] == before


@pytest.mark.parametrize(
    ("key", "value", "reopened"),
    [(("results", 0, "auc"), "0.67", ("results", "0", "auc")), (PARTICIPANTS, "unclear", PARTICIPANTS)],
)
def test_adding_the_change_reopens_only_the_point_whose_votes_changed(folder, key, value, reopened):
    StudyFile.open(folder / "li.yaml").save({key: value})
    agreed = with_late_votes(StudyFile.open(folder / "li-consensus.yaml"), paper_in(folder), names=True)
    assert [dispute.key for dispute in agreed.study.disputed] == [reopened]


def test_papers_with_one_rater_so_far_are_not_called_strays_of_the_one_with_two(folder):
    for name in ("Abe 2001", "Diaz 2015"):
        (folder / f"{name}.yaml").write_text(f"title: {name}\n")
    comparison = compare_files(sorted(folder.iterdir()))
    assert (len(comparison.papers), len(comparison.single), comparison.left_out) == (1, 3, [])
