"""Changing values in YAML text while every other character stays where it is.

Round-trip libraries rewrite the whole file: they rewrap lines, and drop comments inside braces and after
a removed entry. So the parser only says where each entry stands, and the new one is spliced in.
"""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import yaml

from mlappraise.base.errors import InputError, KeyPath
from mlappraise.base.yaml_loader import Loader
from mlappraise.base.yaml_text import as_text, entry, inline
from mlappraise.base.yaml_tree import fold_key, parse_tree

Changes = Mapping[KeyPath, Any]
"""New values by key path: text, or dicts and lists of it. None removes; a list's length appends."""

_LINE_BREAK = re.compile("[\n\r\x85\u2028\u2029]")
_UNSAFE = "The file is laid out in a way that cannot be edited safely, so nothing was saved."


def value_at(tree: Any, key: KeyPath) -> Any:
    """The value as typed, or None."""
    for part in key:
        if isinstance(tree, dict):
            tree = tree.get(_spelling_in(tree, part))
        else:
            is_entry = isinstance(tree, list) and isinstance(part, int) and part < len(tree)
            tree = tree[part] if is_entry else None
    return tree


def _spelling_in(mapping: Mapping[str, Any], key: str | int) -> str:
    if (wanted := str(key)) in mapping:
        return wanted
    return next((typed for typed in mapping if fold_key(typed) == fold_key(wanted)), wanted)


def edited_text(text: str, changes: Changes) -> str:
    edited = re.sub("\r\n?", "\n", text)
    tree, outline = parse_tree(edited)[0] or {}, None
    try:
        for key, value in changes.items():
            if change := _apply(tree, key, as_text(value)):
                outline = outline or _Outline(edited)
                outline.splice(*change)
    except yaml.YAMLError as error:
        raise InputError(_UNSAFE) from error
    edited = str(outline or edited)
    if (parse_tree(edited)[0] or {}) != tree:
        raise InputError(_UNSAFE)
    return edited.replace("\n", next((end for end in ("\r\n", "\n", "\r") if end in text), "\n"))


def changed_tree(tree: Mapping[str, Any], changes: Changes) -> dict[str, Any]:
    """A copy of the values, as they would read back after the changes."""
    changed: dict[str, Any] = json.loads(json.dumps(tree))  # Several times as fast as `deepcopy`.
    for key, value in changes.items():
        _apply(changed, key, as_text(value))
    return changed


def _apply(tree: Any, key: KeyPath, value: Any) -> tuple[KeyPath, Any] | None:
    """Change the tree. Returns the one entry to rewrite, spelled as in the file, with its new value."""
    head, *rest = key
    slot: Any = _spelling_in(tree, head) if isinstance(tree, dict) else min(int(head), len(tree))
    child = value_at(tree, (slot,))
    if rest and child and isinstance(child, dict | list):
        inner = _apply(child, tuple(rest), value)
        return inner and ((slot, *inner[0]), inner[1]) if child else ((slot,), child)
    if value is None:
        if rest or child is None:
            return None
        del tree[slot]
        return (slot,), None
    for part in reversed(rest):
        value = [value] if isinstance(part, int) else {part: value}
    if value == child:
        return None
    if isinstance(tree, list):
        tree[slot : slot + 1] = [value]
    else:
        tree[slot] = value
    return (slot,), value


class _Outline:
    """YAML text cut into the lines of each entry, so that a change parses its own entry and not the file.

    At depth 0 the entries are the document's. At depth 1 the text is one of those, such as `results:`.
    """

    def __init__(self, text: str, depth: int = 0) -> None:
        self.depth = depth
        self._cut(text)

    def __str__(self) -> str:
        return "".join(map(str, (self.heading, *self.entries, self.rest)))

    def _cut(self, text: str) -> None:
        """An entry takes the comments above it. What stands in braces is not cut."""
        source = _Source(text)
        heading, block = source.block_at(self.depth)
        entries = _entries(block) if block else {}
        ends = [heading, *(source.line_end(node) for _, node in entries.values())]
        self.names, self.indent = list(entries), _indent_of(block) if block else ""
        self.entries: list[str | _Outline] = [source.text[start:end] for start, end in pairwise(ends)]
        self.heading, self.rest = source.text[:heading], source.text[ends[-1] :]

    def splice(self, key: KeyPath, value: Any) -> None:
        name, is_deeper = key[self.depth], len(key) > self.depth + 1
        if not self.entries:
            self._cut(_Source(str(self)).spliced(key, value))
        elif (position := self._position_of(name)) == len(self.entries):
            self.names.append(name)
            self.entries.append(f"{self.indent}{entry(_lead(name), value, len(key), self.indent)}\n")
        elif is_deeper and self.depth == 0:
            section = self.entries[position]
            self.entries[position] = section = _Outline(section, 1) if isinstance(section, str) else section
            section.splice(key, value)
        else:
            own_key = (key[0], 0, *key[2:]) if isinstance(name, int) else key
            lines = _Source(f"{self.heading}{self.entries[position]}").spliced(own_key, value)
            self.entries[position] = lines.removeprefix(self.heading)
            if value is None and not is_deeper:
                self._forget(position)

    def _position_of(self, name: str | int) -> int:
        return name if isinstance(name, int) else [*self.names, name].index(name)

    def _forget(self, position: int) -> None:
        """The comments that a removed entry has left go with whatever follows."""
        comments = self.entries.pop(position)
        del self.names[position]
        if position < len(self.entries):
            self.entries[position] = f"{comments}{self.entries[position]}"
        else:
            self.rest = f"{comments}{self.rest}"


class _Source:
    """YAML text, and where its nodes stand in it."""

    def __init__(self, text: str) -> None:
        self.text = text if text.endswith("\n") or not text else text + "\n"
        self.line_starts = [0, *(match.end() for match in _LINE_BREAK.finditer(self.text))]

    def block_at(self, depth: int) -> tuple[int, Any]:
        """Where the entries at this depth start, and their node. None if in braces, or a key is repeated."""
        node: Any = yaml.compose(self.text, Loader)
        start = 0
        if depth:
            name, node = node.value[0]
            if not self.text.startswith(":", self._end(name)):  # Such as `? key`, with its colon below.
                return 0, None
            start = self.line_end(name)
        is_block = isinstance(node, yaml.CollectionNode) and not node.flow_style
        return (start, node) if is_block and len(_entries(node)) == len(node.value) else (0, None)

    def line_end(self, node: Any) -> int:
        """Where the line after the node's last one starts."""
        return self.text.index("\n", self._end(node)) + 1

    def spliced(self, key: KeyPath, value: Any) -> str:
        parent: Any = yaml.compose(self.text, Loader)
        if not parent or not parent.value:
            return self.text + entry(_lead(key[0]), value, 1, "") + "\n"
        for part in key[:-1]:
            parent = _entries(parent)[part][1]
        entries = _entries(parent)
        if value is None:
            return self._removed(parent, list(entries.values()), list(entries).index(key[-1]))
        indent = _indent_of(parent)
        if key[-1] in entries:
            name, node = entries[key[-1]]
            start, end = self._entry_start(parent, name, node), self._end(node)
            lead = "-" if name is None else self.text[start : self._end(name)] + ":"
            return self._replaced(start, end, _written(parent, lead, value, len(key), indent), node)
        new = _written(parent, _lead(key[-1]), value, len(key), indent)
        last = [*entries.values()][-1][1]
        if parent.flow_style:
            end = self._end_in_braces(last)
            return f"{self.text[:end]}, {new}{self.text[end:]}"
        end = self.line_end(last)
        return f"{self.text[:end]}{indent}{new}\n{self.text[end:]}"

    def _removed(self, parent: Any, entries: list[tuple[Any, Any]], position: int) -> str:
        name, node = entries[position]
        start, end = self._entry_start(parent, name, node), self._end(node)
        if parent.flow_style and position + 1 < len(entries):
            end = self._entry_start(parent, *entries[position + 1])
        elif parent.flow_style and position:
            start = self._end_in_braces(entries[position - 1][1])
        else:
            line_start, line_end = self.text.rfind("\n", 0, start) + 1, self.text.index("\n", end) + 1
            if (self.text[line_start:start] + self.text[end:line_end]).isspace():
                start, end = line_start, line_end
            elif name and position + 1 < len(entries) and self.text[line_start:start].strip() == "-":
                end = self._entry_start(parent, *entries[position + 1])  # The next key moves up to the dash.
        return self._replaced(start, end, "", node, name)

    def _replaced(self, start: int, end: int, new: str, *nodes: Any) -> str:
        """Comments from the replaced stretch move to lines of their own above it."""
        between, position = [], start
        for scalar in sorted((inner for node in nodes for inner in _scalars(node)), key=self._start):
            between.append(self.text[position : self._start(scalar)])
            position = self._end(scalar)
        comments = re.findall(r"(?<=\s)#.*", "\n".join([*between, self.text[position:end]]))
        line_start = self.text.rfind("\n", 0, start) + 1
        kept = "".join(f"{comment}\n" for comment in comments)
        return self.text[:line_start] + kept + self.text[line_start:start] + new + self.text[end:]

    def _start(self, node: Any) -> int:
        return self._offset(node.start_mark)

    def _offset(self, mark: Any) -> int:
        return int(self.line_starts[mark.line] + mark.column)

    def _entry_start(self, parent: Any, name: Any, node: Any) -> int:
        if name or parent.flow_style:
            return self._start(name or node)
        return self.text.rindex("-", 0, self._start(node))

    def _end(self, node: Any) -> int:
        # A block's own end mark lies past the comments and blank lines that follow it.
        while not isinstance(node, yaml.ScalarNode) and not node.flow_style:
            node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
        end = self._offset(node.end_mark)
        while self.text[end - 1].isspace():
            end -= 1
        return end

    def _end_in_braces(self, node: Any) -> int:
        """A key without a value needs the space after its colon."""
        end = self._end(node)
        return end + (self.text[end - 1] == ":" and self.text[end].isspace())


def _entries(node: Any) -> dict[str | int, tuple[Any, Any]]:
    """A collection's key nodes (None in a list) and value nodes."""
    if isinstance(node, yaml.MappingNode):
        return {name.value: (name, child) for name, child in node.value}
    return {position: (None, child) for position, child in enumerate(node.value)}


def _indent_of(collection: Any) -> str:
    first = collection.value[0][0] if isinstance(collection, yaml.MappingNode) else collection
    return " " * int(first.start_mark.column)


def _lead(name: str | int) -> str:
    return "-" if isinstance(name, int) else f"{inline(name)}:"


def _scalars(node: Any) -> Iterator[Any]:
    if isinstance(node, yaml.ScalarNode):
        yield node
    elif node is not None:
        for pair in _entries(node).values():
            for child in pair:
                yield from _scalars(child)


def _written(parent: Any, lead: str, value: Any, depth: int, indent: str) -> str:
    if parent.flow_style:
        return inline(value) if lead == "-" else f"{lead} {inline(value)}"
    return entry(lead, value, depth, indent)
