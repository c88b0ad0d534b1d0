import csv
import io
import random

import openpyxl
import pytest
from damaging import damaged_sheet

from mlappraise.base.errors import InputError
from mlappraise.checklist.loading import built_in_ids, load_checklist
from mlappraise.intake.grids.table import Column
from mlappraise.intake.replies.reading import holds_replies, parse_replies
from mlappraise.intake.replies.saving import save_replies
from mlappraise.intake.replies.survey_times import read_times
from mlappraise.intake.sheets.cells import read_guess
from mlappraise.intake.sheets.importing import import_sheet
from mlappraise.intake.sheets.question_columns import question_columns
from mlappraise.study.reading import build_study, read_study
from support import EXAMPLES, run, run_json

CORE = load_checklist("core")
SPLIT, EXTERNAL = (CORE.item(id).question for id in ("split-by-person", "external-validation"))
GUESS = "What AUC do you expect?"
VOTES = {
    "Ana": ("0.75", {"split-by-person": "yes", "external-validation": "no"}),
    "Ben": ("80%", {"split-by-person": "harmless", "external-validation": "not-reported"}),
}
ANA, BEN = ["0,75", "Yes", "No"], ["80", "No, but shown to be harmless", "Not reported"]
GOOGLE = [
    ["Timestamp", "Your name", GUESS, SPLIT, EXTERNAL],
    ["2024/05/01 3:08:44 PM GMT+1", "Ana", *ANA],
    ["2024/05/02 9:00:00 AM GMT+1", "Ben", *BEN],
]
MICROSOFT = [
    [
        "ID",
        "Start time",
        "Completion time",
        "Email",
        "Name",
        "Name2",
        GUESS,
        f"{SPLIT} *",
        f"2.\xa0{EXTERNAL}",
    ],
    ["1", "5/1/24 15:00:00", "5/1/24 15:08:44", "anonymous", "", "Ana", *ANA],
    ["2", "5/2/24 8:00:00", "5/2/24 9:00:00", "anonymous", "", "Ben", *BEN],
]
QUALTRICS = [
    ["EndDate", "Status", "ResponseId", "Q1", "Q2", "Q3_1", "Q3_2"],
    ["End Date", "Response Type", "Response ID", "Name", GUESS, f"Design - {SPLIT}", f"Design - {EXTERNAL}"],
    [f'{{"ImportId":"{id}"}}' for id in ("endDate", "status", "_recordId", "QID1", "QID2", "QID3", "QID4")],
    ["2024-04-30 10:00:00", "Survey Preview", "R_0", "Leader", *BEN],
    ["2024-05-01 15:08:44", "IP Address", "R_1", "Ana", *ANA],
    ["2024-05-02 09:00:00", "IP Address", "R_2", "Ben", *BEN],
]
GRID = [["Zeitstempel", "Name", "Expected AUC", f"Design [{SPLIT}]", f"Design [{EXTERNAL}]"], *GOOGLE[1:]]
BY_HAND = [["Rater", "AUC that you expect (before reading)", SPLIT, EXTERNAL], ["Ana", *ANA], ["Ben", *BEN]]


def as_csv(rows, separator=",", encoding="utf-8-sig"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def read(rows, **context):
    return parse_replies([("Club (Responses).csv", as_csv(rows))], **context)


def votes(studies):
    return {
        study.rater: (
            study.expected.auc and str(study.expected.auc),
            {id: given.answer for id, given in study.answers.get("core", {}).items()},
        )
        for study in studies
    }


def votes_in(replies):
    return votes(reply.study for reply in replies.replies)


@pytest.mark.parametrize("rows", [GOOGLE, MICROSOFT, QUALTRICS, GRID, BY_HAND])
@pytest.mark.parametrize(
    ("name", "save"),
    [("s.csv", as_csv), ("s.xlsx", as_xlsx), ("s.tsv", lambda rows: as_csv(rows, "\t", "utf-16"))],
)
def test_each_services_export_gives_the_same_votes(rows, name, save):
    assert holds_replies(name, save(rows))
    replies = parse_replies([(name, save(rows))])
    assert votes_in(replies) == VOTES
    assert (len(replies.notes), replies.problems) == (1 if rows is QUALTRICS else 0, [])


def test_a_survey_is_imported_as_replies_to_the_leaders_paper(tmp_path):
    (tmp_path / "s.csv").write_bytes(as_csv(GOOGLE))
    leader = EXAMPLES / "club" / "a.yaml"
    written = run_json("import", "s.csv", "--study", leader, "-o", "club", cwd=tmp_path)["written"]
    studies = [read_study(tmp_path / name) for name in written]
    assert votes(studies) == VOTES
    assert {(study.id, study.title) for study in studies} == {("phone-relapse", read_study(leader).title)}
    assert "2 had been imported before" in run("import", "s.csv", "-o", "club", cwd=tmp_path).stdout


@pytest.mark.parametrize("rows", [MICROSOFT, QUALTRICS, BY_HAND])
def test_import_tells_a_survey_from_a_reviews_sheet(tmp_path, rows):
    (tmp_path / "s.csv").write_bytes(as_csv(rows))
    assert votes(map(build_study, run_json("import", tmp_path / "s.csv")["studies"])) == VOTES


@pytest.mark.parametrize("member", [["Your name"], []])
def test_rows_on_one_paper_stay_separate_votes(member):
    rows = [
        ["Paper", *member, *GOOGLE[0][2:]],
        *(["Ash 2020", *row[2 - len(member) :]] for row in GOOGLE[1:]),
    ]
    assert holds_replies("s.csv", as_csv(rows))
    replies = read(rows)
    assert list(votes_in(replies).values()) == list(VOTES.values())
    assert {reply.study.id for reply in replies.replies} == {"ash-2020"}


def test_a_sheet_of_guesses_gives_expectations_and_no_result(tmp_path):
    (tmp_path / "s.csv").write_text("Study,Rater,Expected AUC\nAsh 2020,A,0.7\nAsh 2020,B,0.8\n")
    studies = import_sheet(tmp_path / "s.csv").studies
    assert votes(studies) == {"A": ("0.7", {}), "B": ("0.8", {})}
    assert [study.results for study in studies] == [(), ()]


def test_a_reviews_sheet_can_be_headed_by_the_questions_too(tmp_path):
    rows = [
        ["Timestamp", "Study", "Rater", "AUC", *GOOGLE[0][2:]],
        ["2024-05-01", "Ash 2020", "Ana", "0.9", *ANA],
    ]
    (tmp_path / "s.csv").write_bytes(as_csv(rows))
    assert not holds_replies("s.csv", as_csv(rows))
    (study,) = import_sheet(tmp_path / "s.csv").studies
    assert votes([study]) == {"Ana": VOTES["Ana"]}
    assert str(study.results[0].metrics["auc"].value) == "0.9"


@pytest.mark.parametrize(
    "text",
    [
        (EXAMPLES / "review-sheet.csv").read_text(encoding="utf-8"),
        "Timestamp,Study,Reviewer,probast:analysis\n2024-05-01,Ash 2020,A,low\n",
        "Source,probast:analysis\nAsh 2020,low\n",
        "Name,probast:analysis\nAsh 2020,low\n",
        "We thank the reviewers. END OF REPLY",
    ],
)
def test_other_files_are_not_taken_for_replies(text):
    assert not holds_replies("file.csv", text.encode())


def test_a_member_who_answered_twice_counts_by_the_later_row_and_is_named():
    replies = read([*GOOGLE, ["2024/05/01 11:59:00 AM GMT+1", "ana ", *BEN]])
    assert votes_in(replies) == VOTES
    (note,) = replies.notes
    assert note.startswith("Ana answered more than once")


def test_an_address_tells_namesakes_apart_and_joins_one_members_spellings():
    rows = [
        ["Sam", "a@example.org"],
        ["Sam", "b@example.org"],
        ["Jo", "j@example.org"],
        ["Jo Li", "J@example.org"],
    ]
    replies = read([["Name", "Email", GUESS], *([*row, "0.7"] for row in rows)])
    assert list(votes_in(replies)) == ["Sam (a@example.org)", "Sam (b@example.org)", "Jo Li"]


def test_equal_rows_without_names_each_vote_once_however_often_they_are_exported(tmp_path):
    rows = [["Timestamp", GUESS, SPLIT, EXTERNAL], *[["2024-05-01 10:00", *ANA]] * 2]
    assert len(save_replies(read(rows).replies, tmp_path).written) == 2
    later = parse_replies([("Export of 3 May.csv", as_csv([*rows, ["2024-05-03 10:00", *BEN]]))])
    saved = save_replies(later.replies, tmp_path)
    assert (len(saved.written), len(saved.unchanged)) == (1, 2)


def test_what_cannot_be_used_is_named_and_the_rest_counts():
    header = [*GOOGLE[0], f"{SPLIT} - Comments", "Lunch", "Greatest concern"]
    rows = [
        ["", "Ana", "0.7-0.8", "Yes", "Maybe", "p. 4", "Soup", "Leakage"],
        ["2024-05-01", "Cy"],
        GOOGLE[2],
    ]
    replies = read([header, *rows])
    study = replies.replies[0].study
    assert votes([study]) == {"Ana": (None, {"split-by-person": "yes", "external-validation": None})}
    assert [given.note for given in study.answers["core"].values()] == ["p. 4", "Maybe"]
    assert study.reply.concern == "Leakage"
    for words in ('"0.7-0.8"', '"Maybe" is no answer', '"Lunch"', "Cy answered nothing"):
        assert sum(words in note for note in replies.notes) == 1


def test_an_altered_question_is_shown_beside_ours():
    altered = "Was the final model tested on data from another place or a later time?"
    replies = read([[*GOOGLE[0][:-1], altered], *GOOGLE[1:]])
    assert votes_in(replies) == VOTES
    assert replies.notes == [f'"{altered}" was read as "{EXTERNAL}"']


def test_an_export_of_codes_is_refused_with_its_cause():
    (problem,) = read([["Timestamp", "Name", SPLIT], ["2024-05-01", "Ana", "1"]]).problems
    assert isinstance(problem, InputError)
    assert "words, not codes" in str(problem)


def item_for(header):
    return next((item.id for item in question_columns([Column(0, header)], [])[1].values()), None)


@pytest.mark.parametrize(
    ("header", "id"),
    [
        ("Q4. were all of each persons data kept on one side of the split", "split-by-person"),
        ("Was each person’s data kept on one side of the split?", "split-by-person"),
        (f"{SPLIT} Answer yes if there is one row per person.", "split-by-person"),
        (f"External validation: {EXTERNAL}", "external-validation"),
        ("Was the final model tested on data from another place or a later time?", "external-validation"),
        ("If missing values were filled in, was the rule for filling them lea...", "imputation-after-split"),
        (
            "Were the people without the condition like those a clinician must tell apart from cases?",
            "realistic-controls",
        ),
        # The wording of release 0.1.0.
        (
            "Does that measure suit the clinical purpose, without favouring a useless model?",
            "metric-suitable",
        ),
        # A yes to any of these would be the opposite of a yes to ours.
        (CORE.item("oversampling-after-split").question.replace("after", "before"), None),
        (CORE.item("imputation-after-split").question.replace("training", "test"), None),
        (CORE.item("tuning-after-split").question.replace("without", "with"), None),
        (CORE.item("confounders").also_asked_as[0].replace("unlikely", "likely"), None),
        ("Was the finished model never tested on data from another place or a later period?", None),
        ("Were all of each person's data kept on both sides of the split?", None),
        ("Are the people studied unlike those on whom the model would be used?", None),
        ("Were missing values handled in a way that is likely to bias the results?", None),
        ("Did you enjoy reading the paper?", None),
    ],
)
def test_a_header_is_known_when_lightly_altered_but_not_when_turned_round(header, id):
    assert item_for(header) == id


@pytest.mark.parametrize("id", built_in_ids())
def test_every_checklist_is_recognised_by_its_questions(id):
    checklist = load_checklist(id)
    found, items = question_columns(
        [Column(at, item.question) for at, item in enumerate(checklist.items)], []
    )
    assert (found.id, [item.id for item in items.values()]) == (id, [item.id for item in checklist.items])


def test_a_question_that_lost_a_word_is_never_taken_for_another():
    chance, found = random.Random(17), 0
    for item in CORE.items:
        words = item.question.split()
        del words[chance.randrange(len(words))]
        id = item_for(" ".join(words))
        assert id in (item.id, None)
        found += bool(id)
    assert found > 0.85 * len(CORE.items)


@pytest.mark.parametrize(
    ("cells", "times"),
    [
        (["30/04/2024 23:10", "01/05/2024 08:00"], ["2024-04-30T23:10:00", "2024-05-01T08:00:00"]),
        (["02/05/2024", "03/05/2024"], ["2024-05-02T00:00:00", "2024-05-03T00:00:00"]),
        (["5/2/24 12:05 AM", "5/3/24 12:05 PM"], ["2024-05-02T00:05:00", "2024-05-03T12:05:00"]),
        (["01.05.2024 15:08:44", "soon", "99/99/2024"], ["2024-05-01T15:08:44", "", ""]),
        (["May 2, 2024 3:08 PM", "Monday, April 29, 2024"], ["2024-05-02T15:08:00", "2024-04-29T00:00:00"]),
        (["2 Sept. 2024 at 9:05", "03-May-24"], ["2024-09-02T09:05:00", "2024-05-03T00:00:00"]),
        (["45413", "45413,75"], ["2024-05-01T00:00:00", "2024-05-01T18:00:00"]),
    ],
)
def test_times_are_read_in_each_countrys_order(cells, times):
    assert read_times(cells) == times


@pytest.mark.parametrize("row", [["Average", "", "0.775", "", ""], ["", "Total", "1.55", "2", "2"]])
def test_a_row_that_sums_up_the_replies_is_no_member(row):
    replies = read([*GOOGLE, row])
    assert votes_in(replies) == VOTES
    assert replies.notes == ["Rows that seem to sum up the others were left out: 4."]
    assert "Sum" in votes_in(read([*BY_HAND, ["Sum", *ANA]]))


def test_a_damaged_export_gives_replies_or_a_message():
    chance = random.Random(1)
    for _ in range(100):
        text = damaged_sheet(as_csv(chance.choice([GOOGLE, QUALTRICS]), encoding="utf-8").decode(), chance)
        replies = parse_replies([("club.csv", text.encode())])
        assert replies.replies or replies.problems


def test_a_guess_is_read_as_people_type_it():
    typed = [".8", "0,75", "75", "82.5 %", "about 0.7", "~0.80?", "AUC = 0.9"]
    assert list(map(read_guess, typed)) == [".8", "0.75", "75%", "82.5%", "0.7", "0.80", "0.9"]
    for text in ("0.7-0.8", ">0.8", "7", "1.2", "0.0", "100", "-0.7", "AUC > 0.8", "high"):
        with pytest.raises(ValueError, match="between 0 and 1"):
            read_guess(text)
