"""Who may speak to the server, and which files it will touch."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from web.serving import Tab

from mlappraise.web import app, intake
from support import EXAMPLES, run, symlink

PDF = EXAMPLES / "invented-manuscript.pdf"


def test_listens_on_loopback_only(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize("path", ["/", "/home", "/wrong/home", "/static/study.js", "/%C3%A9/", "//home"])
def test_nothing_is_served_without_the_secret(server, study, path):
    reply = server.request("GET", path)
    assert reply.status == 403
    assert server.base not in reply.text


def test_the_secret_is_in_no_page_and_no_cookie(server, study):
    for reply in (server.get("home"), server.get("study", file="study.yaml", step="finish")):
        assert reply.status == 200
        assert server.base.strip("/") not in reply.text + str(reply.headers)
        assert "Set-Cookie" not in reply.headers


def test_the_address_given_to_the_browser_works_once(server):
    ticket = urlsplit(server.gate.one_time_address).path
    assert server.request("GET", ticket).headers["Location"] == server.base
    assert server.request("GET", ticket).status == 403


@pytest.mark.parametrize("host", ["example.test:{}", "127.0.0.1.example.test:{}", "127.0.0.1"])
def test_another_host_name_is_refused(server, host):
    headers = {"Host": host.format(server.port), "Origin": None}
    assert server.request("GET", "home", headers=headers).status == 403


@pytest.mark.parametrize("origin", ["http://example.test", "http://127.0.0.1:1", "null", None])
def test_a_change_from_another_origin_is_refused(server, folder, origin):
    assert server.request("POST", "upload?name=a.yaml", "title: A", {"Origin": origin}).status == 403
    assert not list(folder.iterdir())


@pytest.mark.parametrize("route", ["home", "report.view", "missing"])
def test_pages_carry_a_strict_policy_and_are_not_cached(server, study, route):
    headers = server.get(route, file="study.yaml").headers
    policy = dict(part.split(" ", 1) for part in headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == "'none'"
    assert "unsafe" not in policy.get("script-src", "")
    assert policy["frame-ancestors"] in ("'none'", "'self'")
    assert headers["Cache-Control"] == "no-store"


@pytest.fixture
def outside(folder):
    """A neighbouring folder whose name starts like the served one, with links into it."""
    other = folder.with_name("reviews-private")
    other.mkdir()
    (other / "secret.yaml").write_text("title: Hidden words\n")
    (other / "secret.txt").write_text("Hidden words\n")
    (other / "list.yaml").write_text("id: mine\ntitle: Hidden words\nextends: probast\n")
    for name in ("secret.yaml", "secret.txt", "list.yaml"):
        symlink(folder / f"link-{name}", other / name)
    symlink(folder / "door", other)
    return other


NAMES = ["../reviews-private/{}", "{outside}/{}", "link-{}", "door/{}", "door/../reviews-private/{}", "\0{}"]


@pytest.mark.parametrize("name", NAMES)
def test_no_study_outside_the_folder_is_read_or_written(server, outside, name):
    file = name.format("secret.yaml", outside=outside)
    for route in ("study", "report.html", "letter.txt", "study.yaml"):
        assert server.get(route, file=file).status == 404
    assert server.form("overview.view", files=file).status == 404
    assert server.upload("a.txt", b"Some text.", "attach", file=file).status == 404
    assert "Hidden words" not in server.get("home").text
    assert len(list(outside.iterdir())) == 3


@pytest.mark.parametrize("name", NAMES[:-1])
def test_a_study_cannot_name_a_file_outside_the_folder(server, folder, outside, name):
    text, checklist = (name.format(each, outside=outside) for each in ("secret.txt", "list.yaml"))
    (folder / "a.yaml").write_text(f"title: A\nsuggested: {{files: ['{text}']}}\n")
    assert server.get("manuscript", file="a.yaml", name=text).status == 404
    assert server.get("import", file=text).status == 404
    (folder / "b.yaml").write_text(f"title: B\nchecklists: ['{checklist}']\n")
    (folder / "own.yaml").write_text(f"id: own\nextends: '{checklist}'\n")
    (folder / "c.yaml").write_text("title: C\nchecklists: [own.yaml]\n")
    for file in ("b.yaml", "c.yaml"):
        assert server.get("study", file=file, step="answers.core").status == 422


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows keeps no pipes in folders")
def test_a_pipe_among_the_studies_blocks_nothing(server, folder):
    os.mkfifo(folder / "pipe.yaml")
    assert server.get("home").status == 200
    assert server.get("study", file="pipe.yaml").status == 404


@pytest.mark.parametrize("name", ["../up.yaml", "..\\up.yaml", "/tmp/up.yaml", "UP.YAML"])
def test_an_upload_lands_in_the_folder_whatever_its_name(server, folder, name):
    assert server.upload(name, b"title: A").json["address"] == "study?file=up.yaml"
    assert list(folder.parent.rglob("*.yaml")) == [folder / "up.yaml"]


def test_an_upload_replaces_no_file_and_follows_no_link(server, folder):
    (folder / "paper.pdf").write_bytes(b"mine")
    symlink(folder / "paper-2.pdf", folder.parent / "elsewhere.pdf")
    (folder / "paper-3.yaml").write_text("title: Mine\n")
    address = server.upload("paper.pdf", PDF.read_bytes()).json["address"]
    assert address == "study?file=paper-3-2.yaml"
    assert (folder / "paper.pdf").read_bytes() == b"mine"
    assert (folder / "paper-3.yaml").read_text() == "title: Mine\n"
    assert not (folder.parent / "elsewhere.pdf").exists()


@pytest.mark.parametrize(
    ("name", "cause"), [("a.pdf", "not a PDF"), ("a.exe", "cannot be read"), ("a.yaml", "should be")]
)
def test_a_useless_upload_is_explained_and_not_kept(server, folder, name, cause):
    assert cause in server.upload(name, b"Nonsense").json["problem"]
    assert not list(folder.iterdir())


@pytest.mark.parametrize(
    ("route", "limit"), [("upload?name=a.pdf", intake.MAX_UPLOAD_BYTES), ("sync", app.MAX_REQUEST_BYTES)]
)
def test_a_request_past_its_limit_is_refused_unread(server, folder, route, limit):
    reply = server.request("POST", route, headers={"Content-Length": str(limit + 1)})
    assert reply.status == 413
    assert f"{limit // 1_000_000} MB" in reply.json["problem"]
    assert not list(folder.iterdir())


@pytest.mark.parametrize("body", ["", "[]", '{"revision": 1}', '{"revision": "", "answer": {}}'])
def test_a_malformed_exchange_is_refused(server, study, body):
    assert server.request("POST", "sync?file=study.yaml", body).status == 400


def test_a_study_in_a_subfolder_finds_its_manuscript(server, folder):
    (folder / "Übersicht 1").mkdir()
    shutil.copy(PDF, folder / "Übersicht 1" / "my paper.pdf")
    (folder / "Übersicht 1" / "a&b.yaml").write_text("title: A\n")
    file = "Übersicht 1/a&b.yaml"
    assert server.get("page.png", file=file, name="my paper.pdf", page=1).body.startswith(b"\x89PNG")
    assert "refusal" not in Tab(server, file).answer("year", "2020")


def test_a_port_in_use_and_a_file_for_a_folder_are_explained(server, study):
    for arguments, cause in (([study.parent, "--port", server.port], "in use"), ([study], "is a file")):
        done = run("serve", "--no-browser", *arguments)
        assert done.returncode == 2
        assert cause in done.stderr
