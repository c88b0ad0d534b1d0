"""The reviewer's edits to the letter: by hand in the study file, and through each operation."""

import html
import json
import random
import re
import shutil
import textwrap
from pathlib import Path

import pytest

from mlappraise.appraisal.appraise import appraise
from mlappraise.appraisal.opening import appraise_file
from mlappraise.base.errors import InputError
from mlappraise.base.yaml_text import document
from mlappraise.comments.arranging import arrange, arranged_letter
from mlappraise.comments.editing import (
    Operation,
    merge_targets,
    new_comment,
    operation_changes,
    operations_for,
    rewording_changes,
)
from mlappraise.comments.proposal import ProposedComment
from mlappraise.rendering.letter.compose import to_authors, to_editor
from mlappraise.rendering.letter.formats import plain_text
from mlappraise.rendering.report.page import render_report
from mlappraise.study.editing import StudyFile
from mlappraise.study.reading import parse_study
from mlappraise.synthesis.raters.comparison import compare_files
from mlappraise.synthesis.raters.consensus import save_consensus
from support import EXAMPLES, ROOT, run, study_from


def proposal(id, fact="no", wording="Please mend"):
    """Those from `a` to `c` are major."""
    return ProposedComment(id, id < "d", id.upper(), f"{wording} {id} ({fact}).", basis=[fact])


class Desk:
    """A study file in memory, and proposals that a test can change."""

    def __init__(self, ids="abcdef", comments=""):
        text = "title: A study\n" + (comments and "comments:\n" + textwrap.indent(comments, "  ") + "\n")
        self.file = StudyFile(Path("study.yaml"), text, parse_study(text))
        self.proposals = {id: proposal(id) for id in ids}

    @property
    def letter(self):
        proposals = [self.proposals[id] for id in sorted(self.proposals)]
        return arrange(proposals, self.file.study.comments, summary="A model.", strengths="It is large.")

    @property
    def order(self):
        """Such as `ab|cd`, with a bar between the major and the minor comments."""
        numbered = self.letter.numbered
        return "|".join("".join(c.id for c in numbered if c.is_major is major) for major in (True, False))

    @property
    def marked(self):
        return [point.id for point in self.letter.to_look_at]

    def lines(self, id):
        return next(comment.lines for comment in self.letter.comments if comment.id == id)

    def save(self, changes):
        self.file = self.file.edited(changes)

    def do(self, id, operation, target=""):
        self.save(operation_changes(self.letter, id, Operation(operation), target))

    def write(self, id, text, field="text"):
        self.save(rewording_changes(self.letter, id, field, text))

    def add(self, text, **citation):
        id, changes = new_comment(self.letter, **citation)
        self.save(changes)
        self.write(id, text)
        return id


def test_moving_promoting_and_demoting():
    desk = Desk()
    for id, operation, order in [
        ("c", "up", "acb|def"),
        ("d", "down", "acb|edf"),
        ("f", "promote", "acbf|ed"),
        ("a", "demote", "cbf|aed"),
        ("e", "drop", "cbf|ad"),
        ("d", "up", "cbf|da"),
        ("e", "restore", "cbf|dae"),
        ("e", "top", "cbf|eda"),
        ("f", "top", "fcb|eda"),
        ("c", "top", "cfb|eda"),
        ("d", "top", "cfb|dea"),
    ]:
        desk.do(id, operation)
        assert desk.order == order
    with pytest.raises(InputError, match="cannot be done"):
        desk.do("c", "up")


def test_what_is_put_back_leaves_no_edit_behind():
    desk = Desk()
    for there, back in [("drop", "restore"), ("demote", "promote"), ("merge", "unmerge")]:
        desk.do("b", there, "a")
        desk.do("b", back)
    desk.write("c", "Mine.")
    desk.write("c", proposal("c").text)
    assert desk.file.study.comments.edits == {}


@pytest.mark.parametrize(
    ("order", "new", "expected"),
    [("e f h", "d", "defh"), ("h e f", "g", "hefg"), ("f g i d", "h", "fghid"), ("i d e g h", "f", "idefgh")],
)
def test_a_new_proposal_goes_where_it_contradicts_the_ranking_least(order, new, expected):
    assert Desk([*order.split(), new], f"order: [{order.replace(' ', ', ')}]").order == f"|{expected}"


def test_a_reworded_comment_stands_when_its_facts_change_and_is_marked_until_kept_or_replaced():
    desk = Desk()
    for id in "ab":
        desk.write(id, f"My {id}.")
    desk.proposals["a"] = proposal("a", wording="A later release says: mend")
    assert desk.marked == []
    desk.proposals |= {id: proposal(id, "partly") for id in "abc"}
    desk.write("a", "My a, longer.")
    assert (desk.marked, desk.lines("a"), desk.lines("b")) == (["a", "b"], ["My a, longer."], ["My b."])
    desk.do("a", "keep")
    desk.do("b", "take")
    assert (desk.marked, desk.lines("a"), desk.lines("b")) == (
        [],
        ["My a, longer."],
        ["Please mend b (partly)."],
    )


def test_a_reworded_comment_outlasts_its_proposal_with_its_heading_and_level():
    desk = Desk()
    desk.write("a", "Mine.")
    desk.do("b", "drop")
    del desk.proposals["a"], desk.proposals["b"]
    assert (desk.order, desk.marked, desk.letter.numbered[1].lead) == ("ca|def", ["a"], "2. A.")
    desk.do("a", "keep")
    assert desk.marked == []
    desk.proposals["a"] = proposal("a")
    assert desk.marked == ["a"]


def test_a_dropped_comment_stays_out_but_is_marked_when_there_is_more_to_it():
    desk = Desk()
    desk.do("a", "drop")
    desk.proposals["a"] = proposal("a", "a second error")
    assert (desk.order, desk.marked) == ("bc|def", ["a"])


def test_merged_comments_are_held_fixed_and_can_be_fused_and_parted():
    desk = Desk()
    desk.do("e", "merge", "a")
    desk.proposals["e"] = proposal("e", "partly")
    assert (desk.lines("a"), desk.marked) == (["Please mend a (no).", "Please mend e (no)."], ["e"])
    with pytest.raises(InputError, match="needs its first text"):
        desk.write("a", "")
    desk.write("a", "Both.")
    desk.write("e", "")
    assert (desk.lines("a"), desk.letter.left_out) == (["Both."], [])
    desk.do("e", "unmerge")
    assert (desk.order, desk.lines("a"), desk.lines("e")) == ("abc|def", ["Both."], ["Please mend e (no)."])


@pytest.mark.parametrize(
    ("citation", "text", "lines"),
    [
        (
            {"where": "4", "quote": "we  left\nout"},
            "Why?",
            ['The manuscript says: "we left out" (p. 4). Why?'],
        ),
        (
            {"where": "Table 2", "quote": "All fell."},
            "Why?",
            ['The manuscript says: "All fell" (Table 2). Why?'],
        ),
        ({"quote": "“None was lost.”"}, "- Why?", ['The manuscript says: "None was lost".', "- Why?"]),
        ({"quote": "a “rare” child’s,"}, "Why?", ["The manuscript says: \"a 'rare' child's\". Why?"]),
        ({"where": "table 2"}, "- One\n\n- Two", ["Table 2:", "- One", "- Two"]),
        ({}, "Why?", ["Why?"]),
        ({"where": "4", "quote": "we left out"}, "", []),
    ],
)
def test_an_own_comment_opens_with_its_page_and_passage(citation, text, lines):
    desk = Desk()
    assert desk.lines(desk.add(text, **citation)) == lines


@pytest.mark.parametrize("id", ["a", "own-7"])
def test_words_typed_for_a_comment_that_has_just_gone_are_kept(id):
    desk = Desk("b")
    desk.write(id, "Typed in another tab.")
    assert desk.lines(id) == ["Typed in another tab."]


def test_edits_written_by_hand_in_short_and_in_any_spelling_survive_operations():
    desk = Desk(
        comments="Summary: Mine.\nown: {My Point: Why?}\n"
        "edits: {A: My a., b: {Merged into: c}, c: {merged_into: B}}"
    )
    desk.do("summary", "drop")
    desk.do("summary", "restore")
    desk.do("a", "demote")
    desk.do("own-my-point", "promote")
    assert desk.order == "bown-my-point|adef"
    assert (desk.letter.summary.lines, desk.lines("a"), desk.lines("own-my-point")) == (
        ["Mine."],
        ["My a."],
        ["Why?"],
    )
    assert desk.lines("b") == ["Please mend b (no).", "Please mend c (no)."]


@pytest.mark.parametrize(
    ("comments", "message"),
    [
        ("edits: {own-1: {dropped: yes}}", 'line 3.*under "own"'),
        ("edits: {Summary: Mine.}", 'line 3.*under "comments" itself'),
        ("own: {my point: One., my_point: Two.}", 'This is "my point" again'),
        ("edits: {a: {level: majr}}", 'Did you mean "major"'),
    ],
)
def test_an_edit_that_would_be_lost_or_misread_is_refused(comments, message):
    with pytest.raises(InputError, match=message):
        Desk(comments=comments)


AWKWARD = ["{}", "{}: no # yes", '"{}"\n- {{a}}, [b]', "王 {}\n\n<b>&amp;", "- {}", "null\n{}"]


@pytest.mark.parametrize("seed", range(25))
def test_any_run_of_edits_loses_no_words_shows_each_comment_once_and_numbers_in_order(seed):
    rng, desk, written, dropped = random.Random(seed), Desk(), {}, set()
    for turn in range(40):
        letter, chance = desk.letter, rng.random()
        point = rng.choice(list(letter.points.values()))
        comment, text = letter.comment_of(point), rng.choice(AWKWARD).format(f"word{turn}x")
        if chance < 0.2:
            id = rng.choice("abcdefgh")
            desk.proposals[id] = proposal(id, f"fact {turn}")
            desk.proposals.pop(rng.choice("abcdefgh"), None)
        elif chance < 0.4:
            desk.write(point.id, text)
            written[point.id] = text
            dropped.discard(point.id)
        elif chance < 0.5:
            written[desk.add(text)] = text
        else:
            operation = rng.choice(operations_for(letter, point))
            target = rng.choice(merge_targets(letter, comment)).id if operation is Operation.MERGE else ""
            desk.do(point.id, operation, target)
            if operation is Operation.TAKE:
                written.pop(point.id, None)
            if operation is Operation.DROP:
                dropped.add(point.id)
        letter = desk.letter
        assert {id: letter.points[id].text for id in written} == written
        ids = [point.id for comment in letter.comments for point in comment.points]
        assert len(ids) == len(set(ids))
        assert set(ids) >= desk.proposals.keys()
        assert [comment.number for comment in letter.numbered] == list(range(1, len(letter.numbered) + 1))
        assert re.fullmatch("(True)*(False)*", "".join(str(c.is_major) for c in letter.numbered))
        sent = " ".join(
            line for part in (letter.summary, letter.strengths, *letter.numbered) for line in part.lines
        )
        for id, text in written.items():
            host = letter.comment_of(letter.points[id])
            may_be_out = id in dropped or (host and host.id in dropped)
            assert sent.count(re.search(r"word\d+x", text)[0]) in ((0, 1) if may_be_out else (1,))


# Through the real proposals, documents and commands


def test_the_example_of_the_manual_does_what_it_says():
    page = (ROOT / "docs" / "study-file.md").read_text(encoding="utf-8")
    (shown,) = re.findall(r"^```yaml\n(comments:.*?)^```", page, re.MULTILINE | re.DOTALL)
    answers = (
        "answers: {core: {calibration: no, simple-baseline: no, missing-reported: no, clinical-need: yes}}\n"
    )
    appraisal = appraise(study_from(answers + shown))
    assert [[point.id for point in comment.points] for comment in arranged_letter(appraisal).numbered] == [
        ["item-calibration", "item-simple-baseline"],
        ["own-units"],
    ]
    text = plain_text(to_authors(appraisal))
    assert "Your summary, in place of ours.\n\nGeneral remarks" in text
    assert "1. Calibration. Please add a calibration plot.\n" in text
    assert (
        '2. The manuscript says: "creatinine of 1.2" (p. 4). Please give the units.\n\n- A line that' in text
    )
    assert "STRENGTHS" not in text


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(EXAMPLES / "invented-too-good.yaml", tmp_path / "study.yaml"))


def test_the_letter_command_names_what_needs_another_look_and_how_to_keep_it(path):
    file = StudyFile.open(path)
    file = file.save(
        rewording_changes(arranged_letter(appraise_file(path)), "item-calibration", "text", "Mine.")
    )
    assert "Look again" not in run("letter", path).stderr
    note = {"answer": "no", "note": "Only a Hosmer-Lemeshow test is given."}
    file = file.save(
        {("answers", "core", "calibration"): note, ("comments", "edits", "item-calibraton", "dropped"): True}
    )
    done = run("letter", path, "--format", "json")
    said, result = " ".join(done.stderr.split()), json.loads(done.stdout)
    (entry,) = (entry for entry in result["comments"] if entry["needs_look"])
    assert f"{entry['number']}. {entry['heading']}. Mine.\n" in result["text"]
    assert re.search(f"Look again at comment {entry['number']}.*Now proposed:.*Hosmer-Lemeshow", said)
    assert 'id "item-calibraton", so that edit does nothing. Did you mean "item-calibration"?' in said
    file.save({("comments", "edits", "item-calibration", "basis"): re.search(r'"basis: (\w+)"', said)[1]})
    done = run("letter", path, "--ids")
    assert "Look again" not in done.stderr
    assert re.search(rf"^{entry['number']} +minor +item-calibration ", done.stdout, re.MULTILINE)


def test_correcting_a_number_marks_every_reworded_comment_that_was_proposed_with_it(path):
    file, letter = StudyFile.open(path), arranged_letter(appraise_file(path))
    for point in letter.points.values():
        file = file.save(rewording_changes(letter, point.id, "text", f"{point.text} Thank you."))
    assert arranged_letter(appraise(file.save({("year",): "1999"}).study)).to_look_at == []
    corrected = StudyFile.open(path).save({("results", 0, "auc"): "0.97"})
    marked = {point.id for point in arranged_letter(appraise(corrected.study)).to_look_at}
    citing = {point.id for point in letter.points.values() if "AUC of 0.98" in point.text}
    assert len(citing) > 2
    assert citing <= marked
    assert "item-calibration" not in marked


def test_the_editor_and_the_report_are_told_of_a_dropped_comment(path):
    letter = arranged_letter(appraise_file(path))
    worst = letter.numbered[0]
    StudyFile.open(path).save(operation_changes(letter, worst.id, Operation.DROP))
    appraisal = appraise_file(path)
    assert worst.lines[0] not in plain_text(to_authors(appraisal))
    for text in (plain_text(to_editor(appraisal)), html.unescape(render_report(appraisal))):
        assert re.search(f"Left out of the letter to the authors.*{worst.heading}", text, re.DOTALL)


def test_private_and_dropped_words_reach_no_output_and_a_consensus_takes_only_what_was_sent(tmp_path):
    paths = []
    for name in "ab":
        comments = {
            "private": "zqsecret",
            "summary": {"text": "zqsecret", "dropped": True},
            "own": {
                "zqsecret-name": f"Point of {name}.",
                "same": "Shared point.",
                "x": {"text": "zqsecret", "dropped": True},
            },
            "edits": {"item-calibration": f"Wording of {name}."},
        }
        paths.append(StudyFile.open(Path(shutil.copy(EXAMPLES / "club" / f"{name}.yaml", tmp_path))).path)
        StudyFile.open(paths[-1]).save({("comments",): comments})
    (paper,) = compare_files(paths).papers
    agreed = save_consensus(paper, tmp_path / "agreed.yaml")
    assert [entry.text for entry in agreed.study.comments.own.values()] == [
        "Point of a.",
        "Shared point.",
        "Point of b.",
    ]
    appraisal = appraise_file(paths[0])
    shown = [
        agreed.text,
        render_report(appraisal),
        *(plain_text(to(appraisal)) for to in (to_authors, to_editor)),
    ]
    for command in (("compare", *paths), ("diff", *paths), ("batch", *paths), ("check", paths[0])):
        shown.append(run(*command, "--format", "json").stdout)
    assert all(shown)
    assert [text[:80] for text in shown if "zqsecret" in text] == []
    assert "Wording of" not in agreed.text


def test_drafting_again_keeps_every_edit(tmp_path):
    paper = tmp_path / "paper.txt"
    paper.write_text("An invented study of fever\n\nResults\n\nIt found 31/33 (80.5%).\n")
    comments = {"private": "Mine.", "own": {"1": {"text": "Why?", "where": "2"}}, "order": ["own-1", "rest"]}
    (tmp_path / "paper.yaml").write_text(
        document({"title": "An invented study of fever", "comments": comments})
    )
    assert run("draft", paper, "-o", tmp_path / "paper.yaml").returncode == 0
    file = StudyFile.open(tmp_path / "paper.yaml")
    assert (file.tree["comments"], bool(file.study.suggested.findings)) == (comments, True)


def test_a_major_comment_stays_major_when_merged_into_a_minor_one():
    desk = Desk()
    desk.do("a", Operation.MERGE, "e")
    major, minor = desk.order.split("|")
    assert (sorted(major), minor) == (["b", "c", "e"], "df")
