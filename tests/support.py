"""What tests in every folder share."""

import base64
import ctypes.util
import json
import math
import shutil
import subprocess
import sys
import textwrap
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from mlappraise.intake.sheets.saving import add_studies
from mlappraise.intake.sheets.updating.planning import plan_import
from mlappraise.rendering.figures.layout import IN_PAGE
from mlappraise.rules.runner import run_rules
from mlappraise.settings import DEFAULT_SETTINGS
from mlappraise.study.reading import parse_study

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the reference material in ../shared")
needs_pango = pytest.mark.skipif(not ctypes.util.find_library("pango-1.0"), reason="PDFs need Pango")


def symlink(link, target):
    """Makes the link, or skips the test: Windows allows links only in its Developer Mode."""
    try:
        link.symlink_to(target)
    except OSError:
        if sys.platform != "win32":
            raise
    if not link.is_symlink():
        pytest.skip("needs symbolic links")


def study_from(text):
    """A study from indented YAML, with a title supplied."""
    return parse_study("title: A study\n" + textwrap.dedent(text), "study.yaml")


def findings_of(text):
    return run_rules(study_from(text), DEFAULT_SETTINGS.thresholds)


def flags_of(text, rule):
    return [flag for flag in findings_of(text).flags if flag.rule == rule]


def run(*arguments, **options):
    """The real command, in a process of its own."""
    command = [sys.executable, "-m", "mlappraise", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)


def run_json(*arguments, **options):
    done = run(*arguments, "--format", "json", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def run_r(script, *packages, **options):
    """The lines that an R script prints. Skips the test without R or one of the packages."""
    if not shutil.which("Rscript"):
        pytest.skip("needs R")
    attach = "".join(f"if (!require({name}, quietly = TRUE)) quit(status = 77)\n" for name in packages)
    done = subprocess.run(
        ["Rscript", "-"], input=attach + script, capture_output=True, encoding="utf-8", timeout=300, **options
    )
    if done.returncode == 77:
        pytest.skip(f"needs the R packages {', '.join(packages)}")
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def oracle_cases(name):
    """Parameters for a test, one for each case of an oracle file, each with the file's `tolerance`."""
    oracle = json.loads((ROOT / "tests" / "oracles" / f"{name}.json").read_text(encoding="utf-8"))
    return [
        pytest.param(case | {"tolerance": oracle["tolerance"]}, id=case["id"]) for case in oracle["cases"]
    ]


def assert_matches(case, actual):
    """Compare values, keyed by their dotted paths in the case's `expected`, at the oracle's tolerance."""
    assert actual
    for path, value in actual.items():
        expected = case["expected"]
        for key in path.split("."):
            expected = expected[key]
        _assert_close(value, expected, case["tolerance"]["fields"].get(path, case["tolerance"]), path)


def _assert_close(value, expected, tolerance, path):
    if isinstance(expected, list):
        for each, wanted in zip(value, expected, strict=True):
            _assert_close(each, wanted, tolerance, path)
    elif expected is None:
        assert value is None or not math.isfinite(value), path
    else:
        assert abs(value - expected) <= tolerance["abs"] + tolerance["rel"] * abs(expected), (path, value)


def reply_text(name="Ana", answers=None, **entered):
    """What a member's form hands back, written without its script. `answers` is {item: word}."""
    by_word = {}
    for id, word in (answers or {}).items():
        by_word.setdefault(word, []).append(id)
    usual = {"title": "A study", "named_by": "leader", "checklist": "core", "sent": "2024-05-01T12:00:00"}
    raw = json.dumps({"name": name, **usual, "answers": by_word, **entered}, separators=(",", ":")).encode()
    code = base64.b64encode(raw + zlib.crc32(raw).to_bytes(4)).decode().rstrip("=")
    return f"MLAPPRAISE REPLY 1\n{textwrap.fill(code, 60)}\nEND OF REPLY\n"


def in_one_piece(forest, layout=IN_PAGE):
    [figure] = forest.pages(replace(layout, page_height_mm=None))
    return figure


def save_studies(imported, folder):
    return add_studies(plan_import(imported, folder))
