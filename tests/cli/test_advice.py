"""A command that a message proposes can be pasted as it stands."""

import shlex
from pathlib import PureWindowsPath

from mlappraise.cli import output
from support import EXAMPLES, run


def test_a_name_with_a_space_stays_one_argument(tmp_path):
    name = "Li's paper 2020.yaml"
    for command in (
        ["draft", EXAMPLES / "invented-manuscript.pdf", "-o", name],
        ["compare", EXAMPLES / "club", "--consensus", f"agreed on {name}"],
    ):
        advice = run(*command, cwd=tmp_path).stderr.partition("mlappraise review ")[2].splitlines()[0]
        assert shlex.split(advice) == [command[-1]]


def test_windows_gets_no_single_quotes_which_its_prompt_would_pass_on(monkeypatch):
    monkeypatch.setattr(output, "IS_WINDOWS", True)
    paths = PureWindowsPath("C:/reviews/li.yaml"), PureWindowsPath("C:/My reviews/li.yaml")
    assert output.as_typed(*paths) == r'C:\reviews\li.yaml "C:\My reviews\li.yaml"'
