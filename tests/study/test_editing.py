import copy
import os
import random
import re
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
import yaml

from mlappraise.base.errors import InputError
from mlappraise.base.yaml_edit import edited_text, value_at
from mlappraise.base.yaml_tree import parse_tree
from mlappraise.study.editing import StaleFileError, StudyFile

TYPED = """\
# My reading of the paper
Title: A study   # from the cover
samples:
    clinic: {n: "1,949", events: 080}
results:
- auc: 0.90      # Table 2
  label: '80:20'
# Answers come last
answers:
    probast:
        4.1: no
        4.10: yes
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "study.yaml").write_text(TYPED)
    return StudyFile.open(tmp_path / "study.yaml")


def test_saving_changes_only_what_was_asked(file):
    file.save({("answers", "probast", "4.1"): "yes"})
    assert file.path.read_text() == TYPED.replace("4.1: no", "4.1: yes")


def test_a_key_is_found_in_the_writers_letter_case(file):
    assert file.save({("title",): "Renamed"}).text.splitlines()[1] == "Title: Renamed   # from the cover"


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_line_ends_are_kept(end):
    changes = {("design", "b"): None, ("year",): "2020"}
    edited = edited_text(f"design:{end}  a: 1{end}  b: 2{end}", changes)
    assert edited == f"design:{end}  a: 1{end}year: 2020{end}"


@pytest.mark.parametrize(
    "changes",
    [
        {("results", 0, "label"): None},
        {("results", 0): None},
        {("results", 0, "auc"): None},
        {("results", 0): {"auc": "0.5"}},
        {("results",): None},
        {("results", 1): {"auc": "0.5"}},
    ],
)
def test_comments_on_other_lines_outlive_any_change(file, changes):
    text = file.save(changes).text
    assert "# Answers come last" in text.splitlines()
    assert text.startswith("# My reading")


def test_the_next_key_moves_up_when_an_entrys_first_is_removed():
    assert edited_text("r:\n  - a: 1\n    b: 2\n", {("r", 0, "a"): None}) == "r:\n  - b: 2\n"


def test_comments_inside_braces_are_kept():
    text = "title: a\nresults:\n  - {auc: 0.90,   # from the figure\n     ppv: 0.20}\n"
    assert edited_text(text, {("year",): "2020"}) == text + "year: 2020\n"
    assert "# from the figure" in edited_text(text, {("results", 0, "ppv"): "0.25"})


def test_an_invalid_change_writes_nothing(file):
    with pytest.raises(InputError, match="not a number"):
        file.save({("results", 0, "auc"): "high"})
    assert file.path.read_text() == TYPED


def test_a_change_made_elsewhere_is_never_overwritten(file):
    file.path.write_text(TYPED + "year: 2020\n")
    with pytest.raises(StaleFileError):
        file.save({("doi",): "10.1/x"})
    assert file.path.read_text() == TYPED + "year: 2020\n"


def test_creating_never_replaces(file):
    with pytest.raises(InputError, match="exists already"):
        StudyFile.create(file.path, {"title": "Another"})
    assert file.path.read_text() == TYPED


def test_a_full_disk_destroys_nothing(file, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(InputError, match="No space left"):
        file.save({("year",): "2020"})
    assert [path.read_text() for path in file.path.parent.iterdir()] == [TYPED]


def test_any_text_comes_back_as_it_was_saved():
    rng = random.Random(4)
    pieces = [*"a0 -.:,#'\"\\{}[]>|&*!%@`?~=\n\té王\x0c\x85\u2028😀", "null", "---", "<<", ": ", " #"]
    for _ in range(300):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 5)))
        changes = {("outcome",): text, ("answers", "core", "k" + text): {"note": text}}
        tree, _ = parse_tree(edited_text(TYPED, changes))
        assert (tree["outcome"], value_at(tree, ("answers", "core", "k" + text, "note"))) == (text, text)


LAYOUTS = """\
# one
title: "Muñoz 王"   # two
empty:
nothing: {}
notes: |
  a # that is text

  and more

list:
  - a: 1   # three
    b: [1, 2,   # four
        3]
  # five
  - {a: 1, b: {c: 2},  # six
     d: }
  -
    - x
    - 'y'
flat:
- one  # seven
- two:
    deep: long text
      on two lines
# eight
last: end"""


def paths_in(tree, key=()):
    children = tree.items() if isinstance(tree, dict) else enumerate(tree) if isinstance(tree, list) else ()
    for name, child in children:
        if child is not None:
            yield (*key, name)
        yield from paths_in(child, (*key, name))
    if isinstance(tree, dict | list):
        yield (*key, "new" if isinstance(tree, dict) else len(tree))


def test_random_edits_of_any_layout_keep_every_comment_and_other_value():
    rng = random.Random(8)
    values = [
        None,
        None,
        "0.90",
        "a: #b",
        ["1", "2"],
        {"k": "v"},
        {"k": [{"x": "1", "y": ["2"]}], "z": "3"},
        [],
    ]
    for _ in range(150):
        text, (expected, _), steps = LAYOUTS, parse_tree(LAYOUTS), []
        for _ in range(8):
            *above, last = key = rng.choice(list(paths_in(expected)))
            parent, value = value_at(expected, above), copy.deepcopy(rng.choice(values))
            text = edited_text(text, {key: value})
            steps.append((key, copy.deepcopy(value)))
            if isinstance(parent, list):
                parent[last : last + 1] = [] if value is None else [value]
            elif value is None:
                parent.pop(last, None)
            else:
                parent[last] = value
            assert (parse_tree(text)[0] or {}) == expected
        assert all(comment in text for comment in re.findall(r"# \w+$", LAYOUTS, re.MULTILINE))
        if len(dict(steps)) == len(steps):
            at_once = edited_text(LAYOUTS, dict(steps))
            assert sorted(at_once.splitlines()) == sorted(text.splitlines())


def test_many_changes_parse_the_file_a_few_times_and_not_once_each(monkeypatch):
    text = "results:\n" + "  - {auc: 0.80, sample: test}\n" * 200
    parsed, compose = [], yaml.compose
    monkeypatch.setattr(yaml, "compose", lambda text, loader: parsed.append(text) or compose(text, loader))
    changes = {("results", row, "sample"): "other" for row in range(200)}
    changes |= {("results", row): {"auc": "0.70"} for row in range(200, 300)}
    assert edited_text(text, changes) == text.replace("test", "other") + "  - auc: 0.70\n" * 100
    assert sum(map(len, parsed)) < 5 * len(text)


def add_covariates(path, writer):
    """The keys whose saving was acknowledged."""
    kept = []
    for number in range(15):
        changes = {("covariates", f"{writer}{number}"): "x"}
        try:
            if writer in "ab":
                StudyFile.open(path).update(lambda _, changes=changes: changes)
            else:
                StudyFile.open(path).save(changes)
        except StaleFileError:
            continue
        kept.append(f"{writer}{number}")
    return kept


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_of_saves_at_the_same_moment_each_is_kept_or_refused(tmp_path, pool):
    path = StudyFile.create(tmp_path / "study.yaml", {"title": "A"}).path
    with pool(4) as writers:
        kept = list(writers.map(add_covariates, [path] * 4, "abcd"))
    assert set(StudyFile.open(path).study.covariates) == {key for keys in kept for key in keys}
    assert len(kept[0]) == len(kept[1]) == 15
