"""YAML as dicts, lists and text, so that `0.90`, `80:20` and `no` stay what was typed."""

import re
import warnings
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml
from yaml import MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent, SequenceStartEvent

from mlappraise.base.errors import InputError, InputWarning, KeyPath, Problem
from mlappraise.base.files import MEGABYTE
from mlappraise.base.yaml_loader import Loader

MAX_YAML_BYTES = 5 * MEGABYTE
MAX_DEPTH = 32
EMPTY_WORDS = frozenset({"", "~", "null", "Null", "NULL"})

_QUOTE_IT = "Put the value in double quotes."
_TOO_DEEP = f"The file nests deeper than {MAX_DEPTH} levels."
_HASH_IN_TEXT = re.compile(r" #[^\s#]")


def parse_tree(text: str, source: Path | str | None = None) -> tuple[Any, list[Problem]]:
    """The document (an empty value is None), and the duplicate keys in it."""
    try:
        tree, duplicates = _build(Loader(text), source)
    except yaml.MarkedYAMLError as error:
        raise InputError(_syntax_problem(error, text), source=source) from error
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        problem = Problem("There is an invisible control character.", "Retype the line.", line)
        raise InputError(problem, source=source) from error
    if _HASH_IN_TEXT.search(text):
        _warn_of_cut_text(text, source)
    return tree, duplicates


def _build(loader: Any, source: Path | str | None) -> tuple[Any, list[Problem]]:
    # Building from events is twice as fast as `yaml.load`, and sees aliases, depth and duplicates.
    documents: list[Any] = []
    duplicates: list[Problem] = []
    parents: list[tuple[Any, set[str]]] = []
    container: Any = documents
    seen: set[str] = set()
    key: str | None = None
    for event in iter(loader.get_event, None):
        kind = type(event)
        value: Any
        if kind is ScalarEvent:
            value = event.value
            if key is None and type(container) is dict:
                key = value
                if (folded := value.lower()) in seen:
                    cause = f'The key "{value}" appears twice.'
                    duplicates.append(Problem(cause, "Keep one, or rename one.", event.start_mark.line + 1))
                seen.add(folded)
                continue
            if value in EMPTY_WORDS and not (event.style and value):
                value = None
        elif kind is MappingEndEvent or kind is SequenceEndEvent:
            container, seen = parents.pop()
            continue
        elif kind is MappingStartEvent or kind is SequenceStartEvent:
            if len(parents) >= MAX_DEPTH:
                raise _refusal(_TOO_DEEP, "", event, source)
            if key is None and type(container) is dict:
                raise _refusal("A bracket or brace stands where a key should.", _QUOTE_IT, event, source)
            value = {} if kind is MappingStartEvent else []
        elif kind is yaml.AliasEvent:
            advice = "Write the value out, in double quotes if it starts with *."
            raise _refusal("Aliases (*name) are not supported.", advice, event, source)
        elif kind is yaml.DocumentStartEvent and documents:
            raise _refusal("A second document starts here.", "Keep one to a file.", event, source)
        else:
            continue
        if key is None:
            container.append(value)
        else:
            container[key] = value
            key = None
        if kind is not ScalarEvent:
            parents.append((container, seen))
            container, seen = value, set()
    return (documents[0] if documents else None), duplicates


def _refusal(cause: str, suggestion: str, event: Any, source: Path | str | None) -> InputError:
    return InputError(Problem(cause, suggestion, event.start_mark.line + 1), source=source)


def _syntax_problem(error: yaml.MarkedYAMLError, text: str) -> Problem:
    mark = error.problem_mark or error.context_mark
    if error.context_mark and re.search("quoted scalar|simple key", error.context or ""):
        mark = error.context_mark
    number = mark.line if mark else 0
    line = "".join(text.split("\n")[number : number + 1])
    if re.search(r"[:,\[]\s*>\S|:\s+> +\S", line):
        return Problem('A value starts with ">".', 'Put it in double quotes, as in ">0.99".', number + 1)
    if line.startswith("```"):
        return Problem(
            "The text is wrapped in a Markdown code fence.", "Delete the lines of ```.", number + 1
        )
    # The parser may stumble over this one only on a later line.
    if space := re.search(r"^ *(?:[\w-]+:|-)?\xa0", text, re.MULTILINE):
        place = text.count("\n", 0, space.start()) + 1
        return Problem("A no-break space stands where a space should.", "Retype the spaces.", place)
    if "\t" in line[: len(line) - len(line.lstrip())]:
        return Problem("The line is indented with a tab.", "Indent with spaces.", number + 1)
    if "mapping values" in str(error.problem) and len(re.findall(r":(?:\s|$)", line)) > 1:
        return Problem("The value contains a colon.", _QUOTE_IT, number + 1)
    if "nesting" in str(error.problem):
        return Problem(_TOO_DEEP, line=number + 1)
    advice = "Check the indentation, brackets and quotes here and just above; quote text with punctuation."
    return Problem(f"This is not valid YAML ({error.problem}).", advice, number + 1)


def _warn_of_cut_text(text: str, source: Path | str | None) -> None:
    lines = text.split("\n")
    for event in yaml.parse(text, Loader):
        if isinstance(event, ScalarEvent) and not event.style and (end := event.end_mark):
            rest = "".join(lines[end.line : end.line + 1])[end.column :]
            if _HASH_IN_TEXT.match(rest.removeprefix(":")):
                cause = f'"{rest.strip(": ")[:40].strip()}" is read as a comment.'
                problem = Problem(cause, "If it belongs to the value, quote the value.", end.line + 1)
                warnings.warn(str(InputError(problem, source=source)), InputWarning, stacklevel=1)


def fold_key(key: str) -> str:
    """One spelling for `Reference standard`, `reference-standard` and `reference_standard`."""
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def with_lines(problems: Iterable[Problem], text: str) -> list[Problem]:
    """The problems in file order, each with the line of its key."""
    lines: dict[KeyPath, int] = {}
    _note_lines(yaml.compose(text, Loader), (), lines)
    located = [replace(problem, line=problem.line or _line_of(problem.key, lines)) for problem in problems]
    return sorted(located, key=lambda problem: problem.line or 0)


def _note_lines(node: yaml.Node | None, key: KeyPath, lines: dict[KeyPath, int]) -> None:
    if isinstance(node, yaml.MappingNode):
        for name, child in node.value:
            lines[(*key, fold_key(name.value))] = name.start_mark.line + 1
            _note_lines(child, (*key, fold_key(name.value)), lines)
    elif isinstance(node, yaml.SequenceNode):
        for position, child in enumerate(node.value):
            lines[(*key, position)] = child.start_mark.line + 1
            _note_lines(child, (*key, position), lines)


def _line_of(key: KeyPath, lines: dict[KeyPath, int]) -> int:
    found: KeyPath = ()
    for part in key:
        # A schema may group keys under a name that the file does not have.
        longer = (*found, fold_key(part) if isinstance(part, str) else part)
        found = longer if longer in lines else found
    return lines.get(found, 1)
