"""A ZIP file of studies that is dropped on the home page."""

import io
import random
import shutil
import zipfile

import pytest
from damaging import damaged_bytes, damaged_text

from mlappraise.base.archives import archive_of
from mlappraise.web.backup import backup_of
from mlappraise.web.folder import Folder
from mlappraise.web.removal import removals

WORK = {
    "a.yaml": b"title: A\n",
    "a.pdf": b"%PDF",
    "review/b.yaml": b"title: B\n",
    "review/.mlappraise-imports": b"{}",
}
REMOVED = {"c.yaml": b"title: C\n", "review/.removed/d.yaml": b"title: D\n"}


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def packed_with(method):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        archive.writestr("a.yaml", "title: A\n")
    return packed.getvalue()


def backup_after_removing(server, folder):
    """Of WORK, a file that an update set aside, and a removed study. The folder is left empty."""
    server.upload("Work.zip", archive_of([*WORK.items(), *REMOVED.items()]))
    server.form("remove", files="c.yaml")
    backup = backup_of(Folder(folder.resolve()))
    shutil.rmtree(folder)
    folder.mkdir()
    return backup


def bring_back(server, folder):
    (removal,) = removals(Folder(folder.resolve()))
    assert "Bring back C" in server.get("home").text
    server.form("restore", removal=removal.path.name)


def test_removed_studies_can_be_brought_back_from_a_backup(server, folder):
    backup = backup_after_removing(server, folder)
    assert "under Removed" in server.upload("Work.zip", backup).json["notes"][1]
    assert server.upload("Work.zip", backup).json["notes"] == ["Work.zip was unpacked."]
    assert not (folder / "c.yaml").exists()
    bring_back(server, folder)
    assert files_in(folder) == WORK | REMOVED


@pytest.mark.parametrize(
    ("top", "place"), [("", "work"), ("Studies/", "Studies")], ids=["taken", "packed again"]
)
def test_a_removed_study_comes_back_beside_the_others_of_its_backup(server, folder, top, place):
    with zipfile.ZipFile(io.BytesIO(backup_after_removing(server, folder))) as archive:
        backup = archive_of((top + name, archive.read(name)) for name in archive.namelist())
    (folder / "a.pdf").write_bytes(b"another paper")
    server.upload("Work.zip", backup)
    bring_back(server, folder)
    unpacked = {f"{place}/{name}": raw for name, raw in (WORK | REMOVED).items()}
    assert files_in(folder) == {"a.pdf": b"another paper"} | unpacked


@pytest.mark.parametrize("name", ["Müller.yaml", "王.yaml", "Li\u202f2020.yaml"])
def test_names_as_macos_writes_them_are_unpacked(server, folder, name):
    stand_in = "x" * len(name.encode())
    server.upload(
        "Work.zip", archive_of([(stand_in, b"title: A\n")]).replace(stand_in.encode(), name.encode())
    )
    assert files_in(folder) == {name: b"title: A\n"}


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_no_damage_gives_a_fault_an_altered_file_or_one_outside(server, folder):
    chance, statuses = random.Random(1), set()
    work = WORK | {".removed/1/.what": b"C", ".removed/1/c.yaml": b"title: C\n"}
    for _ in range(150):
        renamed = archive_of((damaged_text(name, chance), raw) for name, raw in work.items())
        reply = server.upload(
            "Work.zip", chance.choice([renamed, damaged_bytes(archive_of(work.items()), chance)])
        )
        statuses.add(reply.status)
        assert set(files_in(folder).values()) <= (set(work.values()) if reply.status == 200 else set())
        shutil.rmtree(folder)
        assert not list(folder.parent.iterdir())
        folder.mkdir()
    assert statuses == {200, 422}


def test_a_backup_comes_back_whole_and_once(server, folder):
    server.upload("Work.zip", archive_of(WORK.items()))
    assert files_in(folder) == WORK
    server.upload("Work.zip", backup_of(Folder(folder.resolve())))
    assert files_in(folder) == WORK


def test_no_file_is_replaced_and_studies_stay_with_their_manuscripts(server, folder):
    (folder / "a.pdf").write_bytes(b"another paper")
    for said in ("subfolder work", "was unpacked"):
        assert said in server.upload("Work.zip", archive_of(WORK.items())).json["notes"][0]
        assert files_in(folder) == {"a.pdf": b"another paper"} | {
            f"work/{name}": raw for name, raw in WORK.items()
        }


def test_only_our_kinds_of_file_are_unpacked_and_only_inside(server, folder):
    names = [
        "../out.yaml",
        f"{folder.parent}/out.yaml",
        "..\\out.yaml",
        "C:out.yaml",
        "run.py",
        ".git/x.yaml",
        "__MACOSX/._a.yaml",
    ]
    server.upload("Work.zip", archive_of((name, b"title: A\n") for name in [*names, "a.yaml"]))
    assert list(files_in(folder.parent)) == ["reviews/a.yaml"]


@pytest.mark.parametrize("written", ["review\\b.yaml", "./review/b.yaml", ".\\review\\b.yaml"])
def test_names_as_windows_tools_write_them_are_unpacked(server, folder, written):
    reply = server.upload("Work.zip", archive_of([(written, b"title: B\n")]))
    assert reply.json["notes"] == ["Work.zip was unpacked."]
    assert files_in(folder) == {"review/b.yaml": b"title: B\n"}


@pytest.mark.parametrize(
    ("name", "content", "note"),
    [
        ("b: c.yaml", b"title: B\n", "for a name or folder that cannot be used here: b: c.yaml"),
        ("../b.yaml", b"title: B\n", "for a name or folder that cannot be used here: b.yaml"),
        ("A.yaml", b"title: B\n", "as a second file of the same name: A.yaml"),
        ("./a.yaml", b"title: B\n", "as a second file of the same name: a.yaml"),
        ("big.txt", b"0" * 1001, "as larger than 0.001 MB: big.txt"),
    ],
    ids=["colon", "outside", "case", "twice", "large"],
)
def test_a_file_that_is_left_out_is_named(server, folder, monkeypatch, name, content, note):
    monkeypatch.setattr("mlappraise.web.backup.MAX_MANUSCRIPT_BYTES", 1000)
    reply = server.upload("Work.zip", archive_of([("a.yaml", b"title: A\n"), (name, content)]))
    assert reply.json["notes"] == ["Work.zip was unpacked.", f"Left out, {note}."]
    assert files_in(folder) == {"a.yaml": b"title: A\n"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (archive_of(WORK.items())[:-30], "damaged"),
        (archive_of(WORK.items()).replace(b"PK\x03\x04", b"XX\x03\x04"), "damaged"),
        (archive_of([("photo.jpg", b"")]), "holds no study"),
        (archive_of([("paper.pdf", b"%PDF")]), "Unpack it, and drop"),
        (archive_of([("", b"title: A\n")]), "holds no study"),
        (packed_with(zipfile.ZIP_BZIP2), "packed in an unusual way"),
        (archive_of([("a.yaml", b"title: A\n"), ("a.yaml/b.yaml", b"title: B\n")]), "damaged"),
    ],
)
def test_a_useless_archive_is_refused_and_leaves_nothing(server, folder, content, message):
    assert message in server.upload("Work.zip", content).json["problem"]
    assert not files_in(folder)


def present(folder):
    return {name: raw for name, raw in files_in(folder).items() if not name.startswith(".removed/")}


@pytest.mark.parametrize(("here", "zipped"), [("", "reviews/"), ("reviews/", ""), ("", "a/b/"), ("r/", "r/")])
def test_work_comes_back_to_its_place_whichever_folder_was_compressed(server, folder, here, zipped):
    first = WORK | {"sheet.csv": b"Study\nB\n", ".mlappraise-former": b"{}"}
    server.upload("Work.zip", archive_of((here + name, raw) for name, raw in first.items()))
    later = first | {
        "sheet.csv": b"Study,Year\nB,2020\n",
        "review/.mlappraise-imports": b"{ }",
        "review/b.yaml": b"title: B\nyear: 2020\nrater: Ana\n",
        "review/b-ben.yaml": b"title: B\nid: b\nrater: Ben\n",
        "new/c.yaml": b"title: C\n",
    }
    back = archive_of((zipped + name, raw) for name, raw in (later | {".mlappraise-former": b"{ }"}).items())
    assert "review/b.yaml" in server.upload("Back.zip", back).json["question"]
    server.upload("Back.zip", back, versions="replace")
    assert "question" not in server.upload("Back.zip", back).json
    assert present(folder) == {here + name: raw for name, raw in later.items()}
    assert [path.read_bytes() for path in folder.glob(".removed/**/sheet.csv")] == [first["sheet.csv"]]


@pytest.mark.parametrize("content", [b"title: A\nrater: Ben\n", b"title: Another paper\n"])
def test_a_colleagues_folder_stays_apart(server, folder, content):
    server.upload("Work.zip", archive_of(WORK.items()))
    theirs = {"ben/a.yaml": content, "ben/a.pdf": WORK["a.pdf"]}
    server.upload("Ben.zip", archive_of(theirs.items()))
    assert files_in(folder) == WORK | theirs


def test_a_study_that_was_renamed_elsewhere_takes_its_own_place(server, folder):
    server.upload("Work.zip", archive_of(WORK.items()))
    server.form("rename?file=a.yaml", name="Hip")
    renamed = present(folder)
    shutil.rmtree(folder)
    folder.mkdir()
    server.upload("Work.zip", archive_of(WORK.items()))
    assert "a.yaml" in server.upload("Back.zip", archive_of(renamed.items())).json["question"]
    server.upload("Back.zip", archive_of(renamed.items()), versions="replace")
    assert present(folder) == renamed
    assert [path.read_bytes() for path in folder.glob(".removed/*/a.yaml")] == [WORK["a.yaml"]]
