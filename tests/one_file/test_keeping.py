"""In mlappraise.html nothing is lost, and nothing leaves."""

import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support import EXAMPLES

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright, from the test extra").expect
from one_file.driving import BUILT, Window  # noqa: E402

STUDY = EXAMPLES / "invented-too-good.yaml"
FILL_THE_DISK = """() => {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") };
  window.freeTheDisk = () => { IDBObjectStore.prototype.put = put };
}"""
SLOW_REPLIES = """() => {
  const { json } = Response.prototype;
  Response.prototype.json = function () {
    return new Promise((done) => setTimeout(done, 500)).then(() => json.call(this));
  };
}"""
COUNT_HELD = """async () => {
  const entries = Object.entries({ ...sessionStorage, ...localStorage });
  let count = entries.filter((entry) => /invented/.test(entry)).length;
  const outcome = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  for (const { name } of await indexedDB.databases()) {
    const database = await outcome(indexedDB.open(name));
    for (const store of database.objectStoreNames) {
      count += await outcome(database.transaction(store).objectStore(store).count());
    }
    database.close();
  }
  return count;
}"""
# A picker cannot be driven. The browser's private folder, which only a served page has, stands in.
PICK_FOLDER = """window.showDirectoryPicker = async () =>
  (await navigator.storage.getDirectory()).getDirectoryHandle("reviews", { create: true })"""
READ = "async (name) => (await (await (await showDirectoryPicker()).getFileHandle(name)).getFile()).text()"
WRITE = """async ([name, text]) => {
  const file = await (await showDirectoryPicker()).getFileHandle(name, { create: true });
  await new Blob([text]).stream().pipeTo(await file.createWritable());
}"""


@pytest.fixture
def listener():
    """A server of the test's own, which has the built file and notes every request."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(BUILT.read_bytes() if self.path == "/mlappraise.html" else b"")

        do_POST = do_GET

        def log_message(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{running.server_port}", asked
        running.shutdown()


def at_letter(window):
    window.drop(STUDY)
    window.go("Letter")


def test_saved_is_shown_only_for_what_is_stored(window):
    at_letter(window)
    window.shell.evaluate(FILL_THE_DISK)
    window.field("comments.authors").fill("While the disk was full.")
    expect(window.page.locator("#saving")).to_have_text("1 change not saved")
    expect(window.page.locator("#alerts")).to_contain_text("no room left")
    assert "While the disk" not in window.text_of(f"study.yaml?file={STUDY.name}")
    window.shell.evaluate("freeTheDisk()")
    window.saved()
    window.shell.reload()
    expect(window.field("comments.authors")).to_have_value("While the disk was full.")


def test_two_tabs_keep_each_others_work_until_everything_is_removed(window):
    at_letter(window)
    other = Window(window.shell.context, window.shell.url)
    other.run(
        "Object.defineProperty(document, 'hidden', { value: true }) && null"
    )  # It does not look for changes.
    window.answer("comments.authors", "From the first tab.")
    other.field("comments.editor").fill("From the second tab.")
    other.page.get_by_role("button", name="Save mine").click()
    other.saved()
    stored = window.everything()[STUDY.name].decode()
    assert "From the first tab." in stored
    assert "From the second tab." in stored

    assert window.shell.evaluate(COUNT_HELD) > 0
    window.shell.get_by_role("button", name="Remove everything…").click()
    window.shell.locator("#erase-now").click()
    for tab in (window, other):
        expect(tab.page.locator("h1")).to_have_text("Appraise a prediction paper")
        assert tab.shell.evaluate(COUNT_HELD) == 0


def test_the_browsers_history_names_no_file_and_still_leads_back(window):
    at_letter(window)
    step = window.page.locator("h1").inner_text()
    window.page.get_by_role("link", name="All studies").click()
    expect(window.page.locator("h1")).to_have_text("Your studies")
    window.shell.go_back()
    expect(window.page.locator("h1")).to_have_text(step)
    visits = window.shell.context.new_cdp_session(window.shell).send("Page.getNavigationHistory")["entries"]
    assert len(visits) > 3
    assert [visit for visit in visits if "invented" in str(visit).lower()] == []


def test_the_download_of_everything_goes_into_either_edition(launch, server, folder, tmp_path):
    with launch() as context:
        window = Window(context)
        window.drop(EXAMPLES / "invented-manuscript.pdf")
        window.answer("expected.auc", "0.72")
        (backup := tmp_path / "backup.zip").write_bytes(window.download(window.shell.locator("#download")))
        window.shell.evaluate("document.getElementById('erase-now').click()")
        expect(window.page.locator("h1")).to_have_text("Appraise a prediction paper")
        window.settled()
        window.drop(backup)
        window.visit("study?file=invented-manuscript.yaml&step=paper")
        expect(window.field("expected.auc")).to_have_value("0.72")
        expect(window.page.locator(".page img").first).not_to_have_js_property("naturalWidth", 0)
    server.upload(backup.name, backup.read_bytes())
    with zipfile.ZipFile(io.BytesIO(backup.read_bytes())) as archive:
        for name in ("invented-manuscript.yaml", "invented-manuscript.pdf"):
            assert (folder / name).read_bytes() == archive.read(name)


def test_the_download_of_everything_has_the_last_words_typed_or_says_so(window):
    window.drop(STUDY)
    window.visit(f"study?file={STUDY.name}&step=finish")
    notes = window.page.get_by_role("textbox", name="Private notes")
    # The second answer waits behind the first, so that the download would overtake it.
    window.shell.evaluate(SLOW_REPLIES)
    window.page.get_by_role("textbox", name="Confidential to the editor").fill("First words")
    notes.fill("Last words")
    assert b"Last words" in window.everything()[STUDY.name]

    asked = []
    window.shell.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    window.shell.evaluate(FILL_THE_DISK)
    notes.fill("Words with no room")
    assert STUDY.name in window.everything()
    assert "not saved" in asked[0]


def test_a_folder_gets_ordinary_files_and_loses_none(launch, listener):
    address, _ = listener
    with launch(allowed=[address]) as context:
        context.add_init_script(PICK_FOLDER)
        window = Window(context, f"{address}/mlappraise.html")
        shell = window.shell
        at_letter(window)
        window.answer("comments.authors", "Before the move.")
        shell.evaluate(WRITE, ["Other.YAML", "title: Another paper\n"])
        shell.get_by_role("button", name="Keep it in a folder").click()
        expect(shell.locator("#place")).to_contain_text("saved in the folder “reviews”")
        expect(window.page.locator("main")).to_contain_text("Another paper")
        assert "Before the move." in shell.evaluate(READ, STUDY.name)

        # On Windows and macOS this name would be that of the other file.
        window.run(
            "fetch('new', { method: 'POST', body: new URLSearchParams({ title: 'Other' }) }).then(() => null)"
        )
        assert "title: Other" in shell.evaluate(READ, "other-2.yaml")

        window.visit(f"study?file={STUDY.name}&step=finish")
        window.answer("comments.authors", "After the move.")
        edited = shell.evaluate(READ, STUDY.name).replace("After the move.", "Edited by another program.")
        shell.evaluate(WRITE, [STUDY.name, edited])
        expect(window.field("comments.authors")).to_have_value("Edited by another program.")
        shell.reload()
        expect(window.field("comments.authors")).to_have_value("Edited by another program.")

        # The browser kept no copy. What it is then given must not replace the folder's file.
        shell.get_by_role("button", name="Stop using the folder").click()
        expect(window.page.locator("h1")).to_have_text("Appraise a prediction paper")
        window.settled()
        window.drop(STUDY)
        shell.get_by_role("button", name="Keep it in a folder").click()
        expect(shell.locator("#notice")).to_contain_text("from-browser")
        assert shell.evaluate(READ, STUDY.name) == edited


def test_the_policy_lets_no_request_out(launch, listener):
    address, asked = listener
    from_anywhere = """async (address) => {
      const request = new XMLHttpRequest();
      request.open("GET", `${address}/request`);
      await new Promise((done) => { request.onloadend = done; request.send() });
      await import(`${address}/module.js`).catch(() => {});
    }"""
    from_a_page = """async (address) => {
      navigator.sendBeacon(`${address}/beacon`, "text");
      const tags = [["img", "src"], ["script", "src"], ["iframe", "src"], ["link", "href"]];
      await Promise.all(tags.map(([tag, attribute]) => new Promise((done) => {
        const element = document.createElement(tag);
        Object.assign(element, { rel: "stylesheet", onload: done, onerror: done });
        element.setAttribute(attribute, `${address}/${tag}`);
        document.body.append(element);
      })));
    }"""
    with launch(is_policy_tested=True) as context:
        window = Window(context)
        [worker] = window.shell.workers
        worker.evaluate(from_anywhere, address)
        for frame in window.shell.frames:
            frame.evaluate(from_anywhere, address)
            frame.evaluate(from_a_page, address)
        assert asked == []
        # A page without the policy does get through.
        unguarded = context.new_page()
        unguarded.goto(address)
        unguarded.evaluate(from_a_page, address)
        assert {"/img", "/script", "/iframe", "/link"} <= set(asked)
