"""The manual is run, so that it cannot drift from the product."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mlappraise.appraisal.opening import appraise_file
from mlappraise.cli.app import COMMANDS
from support import EXAMPLES, ROOT, needs_pango, run

PAGES = sorted((ROOT / "docs").glob("*.md"))


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


@needs_pango
@pytest.mark.skipif(os.name == "nt", reason="the commands are written for a POSIX shell")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")], ids=lambda page: page.stem)
def test_the_commands_that_a_page_shows_work(page, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    script = "".join(blocks(page, "sh"))
    done = subprocess.run(
        ["bash", "-ex"], input=script, cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


@needs_pango
def test_the_python_example_works(tmp_path, monkeypatch, capsys):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    (code,) = blocks(ROOT / "docs" / "reviewing.md", "python")
    exec(code, {})
    assert capsys.readouterr().out.startswith("some-concern ['matrix-inconsistent'")
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")


def test_the_study_file_shown_is_valid(tmp_path):
    (tmp_path / "shown.yaml").write_text(blocks(ROOT / "docs" / "study-file.md", "yaml")[0], encoding="utf-8")
    appraisal = appraise_file(tmp_path / "shown.yaml")
    assert [flag.rule for flag in appraisal.findings.dismissed] == ["auc-too-good"]
    assert not any(each.orphans for each in appraisal.assessments.values())


def test_the_rules_page_is_current():
    page = runpy.run_path(str(ROOT / "docs" / "write_rules.py"))["page"]
    assert (ROOT / "docs" / "rules.md").read_text(encoding="utf-8") == page(), "run docs/write_rules.py"


@pytest.mark.parametrize("name", [name for section in COMMANDS.values() for name in section])
def test_every_command_has_an_example_and_is_in_the_manual(name):
    assert f"mlappraise {name}" in " ".join(run(name, "--help").stdout.partition("Example")[2].split())
    assert any(f"mlappraise {name}" in page.read_text(encoding="utf-8") for page in PAGES)


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    readme = ROOT / "README.md"
    for page in (readme, *PAGES):
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
    assert all(f"docs/{page.name}" in readme.read_text(encoding="utf-8") for page in PAGES)
