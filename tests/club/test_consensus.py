"""A consensus: what it carries, settling it, late votes, and its record."""

import html
import random
import shutil

import pypdfium2
import pytest

from mlappraise.appraisal.opening import appraise_file
from mlappraise.base.errors import InputError
from mlappraise.checklist.loading import load_checklist
from mlappraise.guide.review import Review
from mlappraise.guide.walk import Walk
from mlappraise.rendering.club.record import record_html
from mlappraise.rendering.document import render_pdf
from mlappraise.settings import DEFAULT_SETTINGS
from mlappraise.study.editing import StudyFile
from mlappraise.study.reading import read_study
from mlappraise.synthesis.raters.comparison import compare_files
from mlappraise.synthesis.raters.consensus import save_consensus
from mlappraise.synthesis.raters.late_votes import with_late_votes
from support import EXAMPLES, needs_pango, run

LEAK = "oversampling-after-split"


def start(folder, *more):
    return run(
        "compare", "replies", "--study", "leader.yaml", "--consensus", "agreed.yaml", *more, cwd=folder
    )


def walk_of(folder):
    return Walk(Review.open(folder / "agreed.yaml", (), DEFAULT_SETTINGS))


def state(folder):
    """The core answers, and the votes on each open point."""
    study = read_study(folder / "agreed.yaml")
    answers = {id: entry.answer for id, entry in study.answers.get("core", {}).items()}
    return answers, {
        dispute.key[-1]: sorted(vote.value for vote in dispute.votes) for dispute in study.disputed
    }


@pytest.fixture
def started(tmp_path, reply):
    reply("Ana", {LEAK: "no", "sites": "no", "believable": "yes", "eligibility": "yes"}, auc="0.7")
    reply("Ben", {LEAK: "no", "sites": "no", "believable": "no", "eligibility": "yes"}, auc="0.8")
    reply("Cleo", {LEAK: "yes", "sites": "yes", "eligibility": "yes"}, auc="0.72")
    assert start(tmp_path).returncode == 0
    return tmp_path


def test_it_has_the_leaders_facts_findings_and_passages_but_no_name_or_private_word(tmp_path, leader, reply):
    passage = {"quote": "We applied SMOTE.", "page": 1, "items": {LEAK: 0}}
    StudyFile.open(leader).save(
        {
            ("rater",): "Dr Leader",
            ("suggested",): {"files": ["paper.pdf"], "item_passages": [passage]},
            ("comments",): {"private": "secret", "editor": "secret"},
            ("answers", "core", LEAK, "private"): "secret",
        }
    )
    reply("Quentin", {LEAK: "no"})
    reply("Xenia", {LEAK: "yes"})
    start(tmp_path)
    agreed, own = StudyFile.open(tmp_path / "agreed.yaml"), read_study(leader)
    assert (agreed.study.results, agreed.study.findings) == (own.results, own.findings)
    assert [word for word in ("Quentin", "Xenia", "Leader", "secret") if word in agreed.text] == []
    assert [found.quote for found in walk_of(tmp_path).current.passages] == ["We applied SMOTE."]


def test_the_majority_is_taken_at_once_and_a_tie_is_asked(started):
    walk = walk_of(started)
    assert walk.current.text == "Take the majority on 2 points?"
    walk.answer(walk.current, "yes")
    assert state(started) == (
        {"eligibility": "yes", LEAK: "no", "sites": "no"},
        {"believable": ["no", "yes"]},
    )
    assert (walk.current.offers, walk.current.choices[0].label) == ([], "Yes (1 vote)")
    walk.answer(walk.current, "no")
    walk.answer(walk.current, "Not for our ward yet.")
    assert walk.current is None
    assert read_study(started / "agreed.yaml").consensus.conclusion == "Not for our ward yet."


def test_one_by_one_each_majority_is_offered(started):
    walk = walk_of(started)
    walk.answer(walk.current, "no")
    assert [(offer.value, offer.source) for offer in walk.current.offers] == [("no", "the majority")]
    assert len(state(started)[1]) == 3


def test_a_late_reply_is_named_and_then_added_without_losing_what_was_settled(started, reply):
    walk = walk_of(started)
    walk.answer(walk.current, "yes")
    StudyFile.open(started / "agreed.yaml").save({("consensus", "conclusion"): "Our words."})
    late = {LEAK: "no", "sites": "yes", "believable": "no", "calibration": "no"}
    reply("Dev", late, notes={LEAK: "See the methods."}, auc="0.9")
    before, refused = state(started), start(started)
    assert (refused.returncode, "lacks the votes of Dev" in refused.stderr, state(started)) == (
        2,
        True,
        before,
    )
    assert start(started, "--update").returncode == 0
    assert state(started) == (
        {"eligibility": "yes", LEAK: "no", "sites": "no", "calibration": "no"},
        {"believable": ["no", "no", "yes"], "sites": ["no", "no", "yes", "yes"]},
    )
    study = read_study(started / "agreed.yaml")
    assert (study.consensus.conclusion, len(study.consensus.expected_aucs)) == ("Our words.", 4)
    assert study.answers["core"][LEAK].note == "See the methods."
    offers = walk_of(started).review.questions["disputed.answers.core.sites"].offers
    assert [(offer.value, offer.source) for offer in offers] == [("no", "what was agreed before")]
    text = (started / "agreed.yaml").read_text()
    assert (start(started, "--update").returncode, (started / "agreed.yaml").read_text()) == (0, text)


def test_a_removed_reply_leaves_the_open_points(started):
    (started / "replies" / "Cleo.txt").unlink()
    start(started, "--update")
    assert state(started) == (
        {"eligibility": "yes", LEAK: "no", "sites": "no"},
        {"believable": ["no", "yes"]},
    )


def test_no_other_file_is_updated(started):
    before = (started / "leader.yaml").read_text()
    done = run(
        "compare", "replies", "--study", "leader.yaml", "--consensus", "leader.yaml", "--update", cwd=started
    )
    assert (done.returncode, (started / "leader.yaml").read_text()) == (2, before)


@pytest.mark.parametrize("late", range(3))
def test_a_late_rater_leaves_the_same_points_open_as_a_punctual_one(tmp_path, late):
    paths = sorted((EXAMPLES / "club").glob("*.yaml"))
    early = save_consensus(compare_files(paths[:late] + paths[late + 1 :]).papers[0], tmp_path / "early.yaml")
    [paper] = compare_files(paths).papers
    updated, whole = with_late_votes(early, paper, names=True), save_consensus(paper, tmp_path / "whole.yaml")

    def open_votes(file):
        disputes = (dispute for dispute in file.study.disputed if dispute.key[0] != "expected")
        return sorted(sorted((vote.rater, vote.value) for vote in dispute.votes) for dispute in disputes)

    assert open_votes(updated) == open_votes(whole)
    assert {id: entry.answer for id, entry in whole.study.answers["core"].items()}.items() <= {
        id: entry.answer for id, entry in updated.study.answers["core"].items()
    }.items()


def test_a_late_raters_own_sample_and_result_join_the_consensus(tmp_path):
    first = "title: A\nsamples: {test: {n: 90}}\nresults: [{sample: test, validation: split, auc: 0.8}]\n"
    last = """title: A
samples: {abroad: {n: 500}, held-out: {n: 90, events: 30}}
results: [{sample: abroad, validation: external, auc: 0.7}, {sample: held-out, validation: split, auc: 0.81}]
"""
    for rater, text in {"a": first, "b": first, "c": last}.items():
        (tmp_path / f"{rater}.yaml").write_text(f"{text}rater: {rater}")
    paths = sorted(tmp_path.iterdir())
    early = save_consensus(compare_files(paths[:2]).papers[0], tmp_path / "agreed.yaml")
    study = with_late_votes(early, compare_files(paths).papers[0], names=True).study
    assert {name: (sample.n, sample.events) for name, sample in study.samples.items()} == {
        "test": (90, 30),
        "abroad": (500, None),
    }
    assert [str(result.metrics["auc"]) for result in study.results] == ["0.8", "0.7"]
    assert ("results", "0", "auc") in [dispute.key for dispute in study.disputed]
    with pytest.raises(InputError, match="no consensus of these raters"):
        with_late_votes(early, compare_files(sorted((EXAMPLES / "club").iterdir())).papers[0], names=True)


def test_the_record_has_the_closing_words_the_verdict_and_the_votes(started):
    walk = walk_of(started)
    walk.answer(walk.current, "yes")
    done = run("record", "agreed.yaml", "--conclusion", "<b>Not</b> yet & not here.", cwd=started)
    assert "1 open point" in done.stderr
    page = (started / "agreed-record.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Not&lt;/b&gt; yet &amp; not here." in page
    expected = ["3 members, with 1 point still open", "High concern", "2 of 3", "AUC of 0.72", "AUC of 0.84"]
    assert [text for text in expected if text not in html.unescape(page)] == []
    assert "rebalanced before the data were split" in page
    assert "Cleo" not in page


def test_the_record_shows_the_answer_that_a_reopened_point_still_has(started, reply):
    reply("Dev", {LEAK: "yes"})
    walk = walk_of(started)
    walk.answer(walk.current, "yes")
    start(started, "--update")
    run("record", "agreed.yaml", cwd=started)
    rows = (started / "agreed-record.html").read_text(encoding="utf-8").split("<tr>")
    [row] = (row for row in rows if "SMOTE" in row)
    assert ("No<" in row, ">open<" in row, "Still open" in row) == (True, True, False)


def test_only_a_consensus_has_a_record(leader):
    before = leader.read_text()
    done = run("record", leader, "--conclusion", "Words")
    assert (done.returncode, leader.read_text()) == (2, before)


@needs_pango
@pytest.mark.parametrize(("checklist", "closing"), [("core", 0), ("core", 1500), ("tripod-ai", 600)])
def test_the_record_is_one_page_however_much_was_asked(tmp_path, leader, reply, checklist, closing):
    rng, words = random.Random(checklist), "Many long words about a paper. "
    long = {("title",): words * 20, ("authors",): words * 20, ("notice",): words * 20, ("doi",): "10.1000/x"}
    StudyFile.open(leader).save(long)
    for name in ("Ana", "Ben", "Cleo"):
        items = load_checklist(checklist).items
        answers = {item.id: rng.choice(item.options[:3]).word for item in items}
        reply(name, answers, checklist=checklist, doi="10.1000/x", notes=dict.fromkeys(answers, words * 5))
    start(tmp_path)
    walk = walk_of(tmp_path)
    walk.answer(walk.current, "yes")
    walk.review.file.save({("consensus", "conclusion"): (words * 60)[:closing] + "\nThe end."})
    (page,) = pypdfium2.PdfDocument(render_pdf(record_html(appraise_file(tmp_path / "agreed.yaml"))))
    assert "The end." in page.get_textpage().get_text_range()


def test_raters_without_a_leader_get_a_record_too(tmp_path):
    shutil.copytree(EXAMPLES / "club", tmp_path / "club")
    run("compare", "club", "--consensus", "agreed.yaml", cwd=tmp_path)
    assert run("record", "agreed.yaml", cwd=tmp_path).returncode == 0
    assert "The consensus of 3 raters" in (tmp_path / "agreed-record.html").read_text(encoding="utf-8")


def test_a_note_without_a_vote_is_not_shown_as_a_voters(tmp_path, reply):
    reply("Ana", {LEAK: "no"})
    reply("Ben", {LEAK: "yes"})
    reply("Cleo", {"sites": "yes"}, notes={LEAK: "I cannot tell."})
    start(tmp_path)
    assert walk_of(tmp_path).current.hint == "From a rater who did not vote: I cannot tell."


OURS = "id: ours\ntitle: Ours\nitems:\n  - {id: fair, question: Is it fair}\n"


@pytest.fixture
def rated_with_ours(tmp_path):
    """Ana and Ben each have a folder, with a copy of the team's checklist."""
    for rater, ending in (("ana", "\n"), ("ben", "\r\n")):
        values = {"title": "A study", "checklists": ["ours.yaml"], "answers": {"ours": {"fair": "yes"}}}
        StudyFile.create(tmp_path / rater / "study.yaml", {**values, "rater": rater})
        (tmp_path / rater / "ours.yaml").write_text(OURS, newline=ending)
    return compare_files(sorted(tmp_path.glob("*/study.yaml"))).papers[0]


@pytest.mark.parametrize("place", [".", "agreed", "ana"])
def test_a_consensus_opens_with_the_raters_own_checklist_wherever_it_is(tmp_path, rated_with_ours, place):
    agreed = save_consensus(rated_with_ours, tmp_path / place / "agreed.yaml")
    assert appraise_file(agreed.path).assessments["ours"].by_id["fair"].answer == "yes"


def test_another_file_of_the_checklists_name_is_not_replaced(tmp_path, rated_with_ours):
    other = StudyFile.create(tmp_path / "agreed" / "ours.yaml", {"title": "Our own study"})
    with pytest.raises(InputError, match="differs"):
        save_consensus(rated_with_ours, tmp_path / "agreed" / "agreed.yaml")
    assert read_study(other.path).title == "Our own study"


def test_a_raters_added_comment_still_bars_the_praise_of_its_item(tmp_path):
    own = "comments: {own: {a: {text: The risks are too high., item: calibration}}}\n"
    for name, more in (("a", own), ("b", "")):
        text = f"title: A\nrater: {name}\nanswers: {{core: {{calibration: yes}}}}\n{more}"
        (tmp_path / f"{name}.yaml").write_text(text)
    run("compare", "a.yaml", "b.yaml", "--consensus", "agreed.yaml", cwd=tmp_path)
    letter = run("letter", tmp_path / "agreed.yaml").stdout
    assert "The risks are too high." in letter
    assert "calibration of the predictions is assessed" not in letter
