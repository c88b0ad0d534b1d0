"""Each step of the three users' jobs, on a small input and on one ten times as large.

The times are CPU time within one process on one core, since start-up would hide the growth.
Pages are asked of the application that `serve` and mlappraise.html share.
"""

import contextlib
import gc
import io
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from bench_draft import bound_together
from bench_sheets import write_sheet
from bench_web import write_study
from varied_studies import write_varied

from harness import ROOT, Comparison, shared
from mlappraise.checklist.loading import load_checklist
from mlappraise.cli.app import app
from mlappraise.cli.wizard import letter_page, page
from mlappraise.cli.wizard.letter_session import LetterSession
from mlappraise.cli.wizard.session import Session
from mlappraise.guide.review import Review
from mlappraise.guide.together import CONFIRM
from mlappraise.guide.walk import Walk
from mlappraise.rendering.document import render_pdf
from mlappraise.settings import DEFAULT_SETTINGS
from mlappraise.web.embedded import embedded_app

sys.path.append(str(ROOT / "tests"))
from web.serving import Client, Reply, Tab

from support import reply_text

Steps = Iterator[tuple[str, Callable[[], object]]]
"""Only the callables are timed. Each runs once, before the next is asked for."""
LIMIT = 12
"""Ten, and a fifth for the noise of a single timing."""
STUDY = "study.yaml"


class Browser(Client):
    """Without a socket, on the current folder."""

    def __init__(self) -> None:
        self.client = embedded_app(Path.cwd()).test_client()

    def request(self, method, path, body=None, headers=None) -> Reply:
        reply = self.client.open(path, method=method, data=body, headers=headers, follow_redirects=True)
        assert reply.status_code == 200, (path, reply.text)
        return Reply(reply.status_code, reply.headers, reply.data)

    def answer(self, step: str, question: str, value: str = "", **more: str) -> Callable[[], None]:
        tab = Tab(self, STUDY, step)

        def save() -> None:
            before = tab.revision
            reply = tab.answer(question, value, **more)
            assert tab.revision != before, reply.get("refusal")

        return save


def commands(*lines: str) -> Steps:
    def run(line: str) -> None:
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()) as errors:
            assert not app(line.split(), standalone_mode=False), errors.getvalue()

    return ((f"`{line}`", partial(run, line)) for line in lines)


def pages_of(browser: Browser, query: str, *routes: str) -> Steps:
    for route in routes:
        address = f"{route}{'&' if '?' in route else '?'}{query}"
        yield f"browser: {route}", partial(browser.request, "GET", address)


def short_path(browser: Browser) -> Steps:
    """Every screen and a decision on each, and then the letter."""

    def draw(session: Session) -> None:
        page.body(session, 78)

    def decide(session: Session) -> None:
        session.choose(next(iter(session.choices))) if session.choices else session.enter("A new title")
        draw(session)

    review = Review.open(Path(STUDY), (), DEFAULT_SETTINGS)
    steps = [(step.key, questions) for step, questions in review.by_step if step.is_short]
    yield from pages_of(browser, f"file={STUDY}", *(f"study?step={key}" for key, _ in steps))
    yield "browser: a checklist answer", browser.answer("design", "answers.core.sites", "no")
    yield "browser: adding a comment", browser.answer("finish", "letter.add")
    yield "browser: rewording it", browser.answer("finish", "letter.own-1.text", "Please give the units.")
    yield "browser: dropping the comment", browser.answer("finish", "letter.own-1.drop")
    yield "browser: undo", browser.answer("finish", "undo")
    session = Session(Walk(Review.open(Path(STUDY), (), DEFAULT_SETTINGS)))
    for key, questions in steps:
        if questions:
            session.walk.go_to(questions[0].id)
            yield f"wizard: a decision under {key}", partial(decide, session)
    yield "wizard: the letter", lambda: letter_page.rows(LetterSession(session.walk.review), 78)
    yield from commands(f"letter {STUDY} -o letter.docx", f"report {STUDY} -o report.html")


def manuscript() -> Steps:
    yield from commands(
        "screen paper.pdf",
        "screen paper.pdf -o marked.pdf",
        "screen paper.pdf -o list.html",
        f"draft paper.pdf -o {STUDY}",
    )
    browser, pdf = Browser(), Path("paper.pdf").read_bytes()
    Path("paper.pdf").unlink()
    Path(STUDY).unlink()
    yield "browser: dropping the PDF", partial(browser.upload, "paper.pdf", pdf)
    Path("paper.yaml").rename(STUDY)
    yield from pages_of(browser, f"file={STUDY}&name=paper.pdf", "manuscript?text=1", "marks", "held")
    yield from pages_of(browser, f"file={STUDY}&name=paper.pdf", "page.png?page=1", "words?page=1")
    yield "browser: search", partial(browser.form, f"search?file={STUDY}", words="calibrat, missing")
    yield "browser: confirming a list", browser.answer("reporting", f"{CONFIRM}.reporting", CONFIRM)
    yield from short_path(browser)
    yield from commands(f"draft paper.pdf -o {STUDY} --same-paper")


def pages(count: int) -> Steps:
    bound_together(sorted(shared("papers").glob("*.pdf")), count, Path("paper.pdf"))
    yield from manuscript()


def findings(count: int) -> Steps:
    chance = random.Random(str(Path.cwd()))
    lines = ["<h1>Predicting relapse from routine records</h1><h2>Results</h2>"]
    for ward in range(count):
        part, whole, ratio = chance.randint(20, 60), chance.randint(100, 900), chance.uniform(2, 5)
        slips = (
            f"{part}/{whole} ({100 * part / whole + 10:.1f}%) relapsed",
            f"the odds ratio was {ratio:.2f} (95% CI {ratio + 1:.2f}–{ratio + 3:.2f})",
        )
        lines.append(f"<p>On ward {ward}, {slips[ward % 2]}. {'We followed them for a year. ' * 10}</p>")
    Path("paper.pdf").write_bytes(render_pdf("".join(lines)))
    yield from manuscript()


def results(count: int) -> Steps:
    write_study(Path(STUDY).resolve(), count)
    write_study(Path("revised.yaml").resolve(), count + 1)
    browser = Browser()
    yield "browser: a changed AUC", browser.answer("results", "results.0.auc", "0.97")
    yield from pages_of(browser, f"file={STUDY}", "study?step=flags")
    yield from short_path(browser)
    yield from commands(
        f"report {STUDY} -o report.pdf", f"diff {STUDY} revised.yaml", f"worksheet --study {STUDY} -o club"
    )
    table = "Model\tAUC\tF1\n" + "".join(f"Forest {row}\t0.8{row}\t0.7{row}\n" for row in range(count // 3))
    yield "browser: pasting a third more", browser.answer("results", "results.paste", table)
    yield (
        "browser: removing a sample",
        browser.answer("results", "names.remove", "samples.test", follow_up="yes"),
    )


def comments(count: int) -> Steps:
    own = (
        f"    c{number}: {{text: Please explain step {number} of the analysis.}}\n" for number in range(count)
    )
    text = write_study(Path(STUDY).resolve(), 4).read_text(encoding="utf-8")
    Path(STUDY).write_text(f"{text}comments:\n  own:\n{''.join(own)}", encoding="utf-8")
    yield from short_path(Browser())


def replies(count: int) -> Steps:
    chance, leader = random.Random(count), ROOT / "examples" / "meeting" / "leader.yaml"
    Path(STUDY).write_bytes(leader.read_bytes())
    title = Review.open(leader, (), DEFAULT_SETTINGS).appraisal.study.title
    items = [item for domain in load_checklist("core").domains for item in domain.items]
    texts = [
        reply_text(
            f"Member {number}",
            {item.id: chance.choice(item.options[:2]).word for item in items},
            title=title,
            concern=f"Concern {number}",
        )
        for number in range(count)
    ]
    Path("replies.txt").write_text("".join(texts), encoding="utf-8")
    yield from commands(
        f"compare replies.txt --study {STUDY} -o comparison.html",
        f"compare replies.txt --study {STUDY} --slides slides.html",
        f"compare replies.txt --study {STUDY} --consensus agreed.yaml",
        f"compare replies.txt --study {STUDY} --slides slides.pdf",
        "record agreed.yaml",
    )
    browser, pasted = Browser(), "".join(texts).encode()
    yield "browser: pasting them", partial(browser.upload, "replies.txt", pasted, "club-replies", file=STUDY)
    yield from pages_of(browser, f"file={STUDY}", "club", "slides.html")
    yield "browser: to the consensus", partial(browser.form, f"club-settle?file={STUDY}")


def rows(count: int) -> Steps:
    sheet = write_sheet(Path("sheet.csv"), count)
    yield from pages_of(Browser(), "file=sheet.csv", "import")
    yield from commands("import sheet.csv -o studies")
    sheet.write_bytes(sheet.read_bytes().replace(b"Peru", b"Chile").replace(b"Study 1", b"Trial 1"))
    yield from pages_of(Browser(), "file=sheet.csv", "import?after=correcting")
    yield from commands(
        "import sheet.csv -o studies --update --yes",
        "batch studies -o tables.docx",
        "batch studies -o tables.xlsx",
        "batch studies -o overview.html --no-reports --figures figures",
        "pool studies --group country -o groups.html",
        "pool studies --by validation --by n -o regression.html",
        "pool studies --leave-one-out -o without.html",
        "pool studies --measure 2x2 -o tables.html",
        "export studies --to robvis -o robvis.csv",
    )


def studies(count: int) -> Steps:
    names = "\n".join(path.as_posix() for path in write_varied(Path("studies"), count).iterdir())
    yield from commands("pool studies --all-results --by validation -o pooled.html")
    browser = Browser()
    yield from pages_of(browser, "", "home?visit=first", "home?visit=later")
    for route in ("overview.view", "tables.view", "pooling"):
        yield f"browser: {route}", partial(browser.form, route, files=names)
    yield from pages_of(browser, "file=studies/study-1.yaml", "rename", "club", "everything.zip")
    yield "browser: one more study", partial(browser.form, "example", name="invented-too-good.yaml")
    backup = browser.get("everything.zip").body
    yield "browser: removing all", partial(browser.form, "remove", files=names)
    yield "browser: restoring the backup", partial(browser.upload, "backup.zip", backup)


SMALL = {findings: 10, results: 30, comments: 20, replies: 6, rows: 50, studies: 50, pages: 12}


def cpu_seconds(job: Callable[[int], Steps], size: int, scratch: Path) -> dict[str, float]:
    seconds = {}
    with contextlib.chdir(tempfile.mkdtemp(dir=scratch)):
        for name, step in job(size):
            gc.collect()
            start = time.process_time()
            step()
            seconds[name] = time.process_time() - start
    return seconds


def comparisons(scratch: Path) -> Iterator[Comparison]:
    cores, collecting = os.sched_getaffinity(0), gc.get_threshold()
    os.sched_setaffinity(0, [min(cores)])
    gc.set_threshold(100_000)  # As the command and mlappraise.html do.
    try:
        for job, size in SMALL.items():
            # The first round imports the modules, and compiles the templates.
            _, small, large = (cpu_seconds(job, count, scratch) for count in (size - 1, size, 10 * size))
            for name in (name for name in large if name in small):
                what = f"{name}, {10 * size} {job.__name__}"
                yield Comparison(what, str(size), large[name], small[name], LIMIT)
    finally:
        os.sched_setaffinity(0, cores)
        gc.set_threshold(*collecting)
