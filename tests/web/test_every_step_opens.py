"""No manuscript may leave a step of the short path unable to open."""

import pytest
from web.serving import Tab

from mlappraise.guide.main_result import ACCEPT, CARD
from support import SHARED, needs_shared

STEPS = ("paper", "screening", "results", "design", "reporting", "finish")
PAPERS = sorted(path for path in SHARED.glob("*papers/*") if path.suffix in (".pdf", ".xml"))


def statuses(server, file):
    return {step: server.get("study", file=file, step=step).status for step in STEPS}


def test_a_guess_may_rest_on_a_passage_that_bears_on_several_items(server, folder):
    (folder / "study.yaml").write_text(
        "title: A\nsuggested:\n  files: [a.pdf]\n  digests: [abc]\n  code_on_request: yes\n"
        "  item_passages: [{quote: Code is shared on request., items: {code-available: 1}}]\n"
    )
    page = server.get("study", file="study.yaml", step="reporting")
    assert page.status == 200
    assert "Code is shared on request." in page.text


@needs_shared
@pytest.mark.parametrize("paper", PAPERS, ids=[paper.stem for paper in PAPERS])
def test_every_step_opens_before_and_after_the_main_result_is_accepted(server, folder, paper):
    server.upload(paper.name, paper.read_bytes())
    (file,) = (path.name for path in folder.glob("*.yaml"))
    assert statuses(server, file) == dict.fromkeys(STEPS, 200)
    Tab(server, file, "results").answer(CARD, ACCEPT)
    assert statuses(server, file) == dict.fromkeys(STEPS, 200)
