import random
import textwrap
from email.message import EmailMessage

import pytest

from mlappraise.appraisal.opening import appraise_file
from mlappraise.checklist.loading import load_checklist
from mlappraise.intake.replies.reading import parse_replies
from mlappraise.intake.replies.saving import save_replies
from mlappraise.study.reading import read_study
from mlappraise.synthesis.reply_fit import Other
from support import reply_text, run, run_json, study_from


def read(*texts, **context):
    return parse_replies([(f"{at}.txt", text.encode()) for at, text in enumerate(texts)], **context)


def test_a_reply_becomes_an_ordinary_study_file(tmp_path):
    text = reply_text("Ana Müller", {"sites": "no"}, auc="0,70", notes={"sites": "One site"}, id="ash")
    (path,) = save_replies(read(text).replies, tmp_path).written
    study = read_study(path)
    assert path.name == "ash-ana-muller.yaml"
    assert (study.title, study.id, study.rater) == ("A study", "ash", "Ana Müller")
    assert str(study.expected.auc) == "0.70"
    assert (study.answers["core"]["sites"].answer, study.answers["core"]["sites"].note) == ("no", "One site")


ANA = reply_text(
    "Ana Müller", {"sites": "no", "calibration": "yes"}, auc="0.7", notes={"sites": '“One” > "two"\n- x'}
)
BEN = reply_text("Ben", {"sites": "yes"})


def names(replies):
    return [reply.study.rater for reply in replies.replies]


def quoted(text, mark, width):
    return "\n".join(mark + line for line in textwrap.wrap(" ".join(text.split()), width))


@pytest.mark.parametrize(
    "text",
    [
        f"Hi, here’s my “MLAPPRAISE REPLY 1” thing:\n\n“{ANA.strip()}”\n\nSent from my phone",
        quoted(ANA, "> ", 31),
        quoted(quoted(ANA, "> ", 50), ">> ", 13),
        ANA.replace("\n", "\r\n").replace(" ", "\xa0"),
        ANA.replace("\n", ""),
        "\u200b".join(ANA),
        f"```\n{ANA}```",
        ANA.replace("\n", "=\n"),
        ANA + "On Monday, Ana wrote:\n" + quoted(ANA, "> ", 70),
        ANA[:200] + "\nSorry, again:\n" + ANA,
    ],
)
def test_what_mail_and_chat_do_to_a_reply_changes_nothing(text):
    replies = read(text)
    assert [reply.values for reply in replies.replies] == [read(ANA).replies[0].values]
    assert (replies.notes, replies.problems) == ([], [])
    assert replies.replies[0].study.answers["core"]["sites"].note == '“One” > "two"\n- x'


@pytest.mark.parametrize("encoding", ["quoted-printable", "base64", "8bit"])
@pytest.mark.parametrize("name", ["mail.eml", "mail.txt"])
def test_a_saved_mail_gives_its_body_and_its_attachment(encoding, name):
    mail = EmailMessage()
    mail.set_content(f"Grüße\n{ANA}", cte=encoding)
    mail.add_alternative("<div>" + ANA.replace("\n", "<br>&nbsp;") + "</div>", subtype="html", cte=encoding)
    mail.add_attachment(BEN.encode(), "application", "octet-stream", filename="reply-ben.txt")
    clean = mail.as_bytes()
    from_notepad = [clean.decode().encode(codec) for codec in ("utf-8-sig", "utf-16")]
    for raw in (clean, clean.replace(b": base64", b": base64 "), b"\r\n" + clean, *from_notepad):
        replies = parse_replies([(name, raw)])
        assert (names(replies), replies.notes, replies.problems) == (["Ana Müller", "Ben"], [], [])


@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        (ANA[:250] + "… Read more", "The reply from Ana Müller is cut short"),
        (ANA[:200] + ANA[261:], "The reply from Ana Müller was changed on its way"),
        (ANA[100:], "The start of a reply is missing"),
        (ANA.replace("REPLY 1", "REPLY 2"), "later release"),
        (reply_text("Ana", checklist=["core"]), "not written by a form"),
        (reply_text("Ana", concern="x" * 400_000), "longer than the limit"),
    ],
    ids=range(6),
)
def test_a_damaged_reply_is_named_and_costs_no_other(damaged, cause):
    replies = read(f"{BEN}{damaged}\n{reply_text('Cy', {'sites': 'no'})}")
    assert names(replies) == ["Ben", "Cy"]
    (problem,) = replies.problems
    assert cause in str(problem)


def test_no_damage_gives_other_answers_or_passes_in_silence():
    chance, whole = random.Random(17), read(ANA).replies[0].values
    for _ in range(400):
        start = chance.randrange(len(ANA))
        end = start + chance.choice([0, 1, 4, 60, 999])
        inserted = "".join(chance.choices('Ab9+/ >\n=é\0,"', k=chance.choice([0, 1, 4])))
        replies = read(ANA[:start] + inserted + ANA[end:])
        assert [reply.values for reply in replies.replies] == [whole] or (
            replies.problems and not replies.replies
        )


def test_any_content_gives_a_file_that_opens_or_a_message(tmp_path):
    chance = random.Random(17)
    odd = [
        "",
        " ",
        "null",
        "~",
        "yes",
        "a: b",
        "- x",
        "../..",
        "a/b",
        "\0",
        "\u202e",
        "'\"",
        "{x}",
        "#",
        "CON",
        "😀",
        "x" * 199,
    ]
    keys = ["name", "title", "id", "doi", "checklist", "version", "sent", "sender", "auc", "concern"]
    for at in range(150):
        entered = {key: chance.choice(odd) for key in chance.sample(keys, 3)}
        entered |= {key: {chance.choice([*odd, "sites"]): chance.choice(odd)} for key in ("notes", "reasons")}
        entered["ratings"] = {chance.choice([*odd, "low"]): [chance.choice([*odd, "dataset"])]}
        replies = read(reply_text(answers={chance.choice([*odd, "sites"]): chance.choice(odd)}, **entered))
        assert len(replies.replies) + len(replies.problems) == 1
        for path in save_replies(replies.replies, tmp_path / str(at)).written:
            assert path.parent == tmp_path / str(at)
            assert appraise_file(path).study == replies.replies[0].study


def test_a_members_later_reply_counts_in_whatever_order_they_come(tmp_path):
    later = reply_text("ana muller", {"sites": "yes"}, sent="2024-05-02T08:00:00")
    for texts in ((ANA, later), (later, ANA)):
        replies = read(*texts)
        assert names(replies) == ["ana muller"]
        assert "answered more than once" in replies.notes[0]
    (first,) = save_replies(read(ANA).replies, tmp_path).written
    assert save_replies(read(ANA).replies, tmp_path).unchanged == [first]
    saved = save_replies(read(later).replies, tmp_path)
    assert (
        save_replies(read(ANA).replies, tmp_path).unchanged == saved.written == list(tmp_path.glob("*.yaml"))
    )
    assert read_study(tmp_path / ".removed" / first.name).rater == "Ana Müller"


def test_names_that_differ_in_a_vowel_sign_are_two_members():
    assert len(read(*map(reply_text, ["रीना", "राना", "Na"])).replies) == 3


@pytest.mark.parametrize("name", ["", "Anonymous", "-"])
def test_members_without_names_are_told_apart(name):
    texts = [reply_text(name, {"sites": "no"}, sender=sender) for sender in ("aaa111", "bbb222", "aaa111")]
    assert names(read(*texts)) == ["Anonymous aaa111", "Anonymous bbb222"]


@pytest.mark.parametrize(
    ("entered", "other"),
    [
        ({}, None),
        ({"title": "Ash 2020", "named_by": "member"}, None),
        ({"title": "https://doi.org/10.1000/ABC", "named_by": "member"}, None),
        ({"version": load_checklist("core").version}, None),
        ({"title": "Another study", "id": "study"}, Other.PAPER),
        ({"doi": "10.1000/other"}, Other.PAPER),
        ({"checklist": "probast"}, Other.CHECKLIST),
        ({"checklist": "our-own"}, Other.CHECKLIST),
        ({"version": "00000000"}, Other.VERSION),
    ],
)
def test_a_reply_to_something_else_is_named_as_such(entered, other):
    leader = study_from("authors: Ash et al.\nyear: 2020\ndoi: 10.1000/abc")
    (reply,) = read(reply_text("Ana", {"sites": "no"}, **entered), leader=leader).replies
    assert (reply.mismatch and reply.mismatch.other) == other
    assert (reply.study.doi == leader.doi) == (other is not Other.PAPER)
    assert other is None or "Ana" in reply.mismatch.message


def test_an_answer_that_the_checklist_no_longer_has_is_named():
    replies = read(reply_text("Ana", {"sites": "sometimes", "calibration": "no"}, version="00000000"))
    assert list(replies.replies[0].study.answers["core"]) == ["calibration"]
    assert '"sometimes"' in replies.notes[0]


def test_import_saves_the_whole_replies_and_names_the_others(tmp_path):
    (tmp_path / "inbox").mkdir()
    (tmp_path / "inbox" / "chat.txt").write_text(ANA + BEN[:150], encoding="utf-16")
    (tmp_path / "inbox" / "agenda.txt").write_text("Lunch at noon")
    done = run("import", "inbox", "-o", "club", cwd=tmp_path)
    assert done.returncode == 2
    assert "The reply from Ben is cut short" in done.stderr
    assert [read_study(path).rater for path in (tmp_path / "club").glob("*.yaml")] == ["Ana Müller"]


def test_import_says_when_replies_are_to_different_things(tmp_path):
    texts = [ANA, BEN, reply_text("Cy", title="Last week's"), reply_text("Di", checklist="probast")]
    (tmp_path / "chat.txt").write_text("".join(texts), encoding="utf-8")
    notes = run_json("import", tmp_path / "chat.txt")["notes"]
    assert notes == [
        "The replies are about different papers: A study (Ana Müller, Ben, Di); Last week's (Cy).",
        "The replies answer different checklists: core (Ana Müller, Ben, Cy); probast (Di).",
    ]
