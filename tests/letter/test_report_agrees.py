"""The report and the club's key say what the finished letter says, whatever the reviewer did to it."""

import random
import re
from functools import partial
from html import unescape

import pytest
from letter.test_random_letters import appraised, random_study

from mlappraise.appraisal.appraise import appraise
from mlappraise.checklist.options import SHORTFALLS
from mlappraise.comments.arranging import BULLET, arranged_letter
from mlappraise.rendering.club.pack import key_html
from mlappraise.rendering.letter.compose import to_authors, to_editor
from mlappraise.rendering.letter.excerpt import LetterExcerpt
from mlappraise.rendering.letter.formats import plain_text
from mlappraise.rendering.report.page import render_report
from support import study_from

REQUEST = re.compile(r"Please (?:see zqnote\w+|[^.?]*)")
SEEDS = range(25)


def text_of(html):
    html = re.sub(r"(?s)<style>.*?</style>|</?(?:b|a|bdi|span)\b[^>]*>", "", html)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def finished_review(seed):
    """A random study whose comments were reworded, dropped, merged, moved and added to."""
    rng, tree = random.Random(seed), random_study(seed)
    ids = [comment.id for comment in arranged_letter(appraised(tree)).comments]
    edits = {}
    for at, id in enumerate(ids):
        choices = [
            {"text": f"Please mend zqreworded{at}x.\n- A bullet, zqbullet{at}x."},
            {"dropped": "yes"},
            {"level": rng.choice(["major", "minor"])},
            {"merged_into": rng.choice(ids)},
        ]
        if rng.random() < 0.6:
            edits[id] = rng.choice(choices)
    tree["comments"] |= {
        "editor": "zqeditor",
        "edits": edits,
        "own": {"a": {"text": "Please add zqown.", "level": "major"}},
        "order": rng.sample(ids, len(ids) // 2),
        "strengths": rng.choice([{}, {"text": "It has zqpraise."}, {"dropped": "yes"}]),
    }
    return appraised(tree)


def letter_text(appraisal):
    return " ".join(f"{block.lead} {block.text}" for block in to_authors(appraisal))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_report_has_the_letters_comments_in_their_order_and_at_their_level(seed):
    appraisal = finished_review(seed)
    report, comments = text_of(render_report(appraisal)), arranged_letter(appraisal).numbered
    expected = []
    for level, is_major in (("Major", True), ("Minor", False)):
        if members := [comment for comment in comments if comment.is_major == is_major]:
            expected.append(f"{level} comments")
            expected += [text for comment in members for text in (comment.lead, *comment.lines)]
    assert " ".join(text.removeprefix(BULLET) for text in expected) in report
    assert all(report.count(word) == 1 for word in re.findall(r"zq(?:reworded|note)\d+x", " ".join(expected)))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("render", [render_report, key_html])
def test_no_request_praise_or_confidence_goes_beyond_the_letter(seed, render):
    appraisal = finished_review(seed)
    document, letter = text_of(render(appraisal)), letter_text(appraisal)
    states = (state for assessment in appraisal.assessments.values() for state in assessment.items)
    # A note on an answer that finds no fault is for the report alone.
    allowed = " ".join([letter, *(state.note or "" for state in states if state.outcome not in SHORTFALLS)])
    assert [request for request in REQUEST.findall(document) if request not in allowed] == []
    praise = [item.strength for item in appraisal.core.checklist.items if item.strength]
    assert [text for text in praise if text in document and text not in letter] == []
    assert not re.search("zqprivate|zqeditor", document)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_editor_is_told_of_every_major_comment(seed):
    appraisal = finished_review(seed)
    [told] = [block.text for block in to_editor(appraisal) if block.lead == "My major comments:"]
    assert '"Please add zqown"' in told
    major = [comment for comment in arranged_letter(appraisal).numbered if comment.is_major]
    assert all(comment.heading in told for comment in major)


ANSWERED = """
    answers: {core: {eligibility: {answer: no, note: Forty are missing. Please find them.}}}
    comments: {edits: {item-eligibility: %s}}
"""


@pytest.mark.parametrize("render", [render_report, partial(key_html, quick=False)])
def test_a_reworded_comment_takes_the_place_of_the_note(render):
    text = text_of(render(appraise(study_from(ANSWERED % "{text: Are forty missing?}"))))
    assert "See comment 1" in text
    assert "Are forty missing?" in text
    assert "Forty are missing" not in text


def test_a_dropped_comment_keeps_its_grounds_in_the_report():
    text = text_of(render_report(appraise(study_from(ANSWERED % "{dropped: yes}"))))
    assert "Forty are missing." in text
    assert "find them" not in text


def test_a_long_comment_without_a_heading_is_named_by_its_first_words():
    text = "- One two three four five six seven eight nine ten eleven twelve, thirteen."
    study = study_from(f"comments: {{own: {{a: {{text: '{text}', where: '3', level: major}}}}}}")
    assert ': "One two three four five six seven eight nine ten eleven twelve ...' in plain_text(
        to_editor(appraise(study))
    )


@pytest.mark.parametrize(
    ("source", "label"), [("", "Expected 0.95"), (", source: A review", "Benchmark 0.95")]
)
def test_only_an_expected_auc_with_a_source_is_a_benchmark(source, label):
    study = study_from(f"expected: {{auc: 0.95{source}}}\nresults: [{{auc: 0.96, validation: split}}]")
    text = text_of(render_report(appraise(study)))
    assert label in text
    assert text.lower().count("benchmark") == text.count("Benchmark 0.95")


def test_a_model_goes_by_the_name_that_its_key_was_made_from():
    study = study_from("models: {news-2: {algorithm: NEWS 2}}\nresults: [{model: news-2, auc: 0.7}]")
    assert "news-2" not in text_of(render_report(appraise(study)))


def test_a_note_points_to_its_own_comment_and_not_to_one_that_starts_alike():
    appraisal = appraise(
        study_from("""
            answers:
              core:
                selection-after-split: {answer: no, note: Step 12}
                subgroups: {answer: no, note: Step 1}
        """)
    )
    account = LetterExcerpt(appraisal).account_of(appraisal.core.by_id["subgroups"])
    assert "Step 12" not in " ".join(account.comment.lines)
