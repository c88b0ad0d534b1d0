"""Text, dicts and lists as YAML that a person can read and that gives the same text back."""

import json
import re
from collections.abc import Mapping
from typing import Any

from mlappraise.base.yaml_tree import EMPTY_WORDS

_INDENT = "  "
_LONGEST_INLINE = 100
_SAFE_WITHOUT_QUOTES = re.compile(r"(?!-\s|-$|---|\.\.\.)[\w.~+(-][\w .%/()+'–-]*(?<! )")
_UNSAFE_IN_QUOTES = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def as_text(value: Any) -> Any:
    """The value as it reads back: every scalar text, and no key without a value."""
    if type(value) is str and value.isascii():  # Nearly every value, and the tests below are slow.
        return value or None
    if isinstance(value, Mapping):
        return {as_text(key): as_text(child) for key, child in value.items() if child is not None}
    if isinstance(value, list | tuple):
        return [as_text(child) for child in value]
    if isinstance(value, bool):
        return "yes" if value else "no"
    return None if value is None or value == "" else str(value).encode(errors="replace").decode()


def document(values: Mapping[str, Any]) -> str:
    return "".join(entry(f"{inline(key)}:", value, 1, "") + "\n" for key, value in as_text(values).items())


def inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inline(key)}: {inline(child)}" for key, child in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    if value and _SAFE_WITHOUT_QUOTES.fullmatch(value) and value not in EMPTY_WORDS:
        return str(value)
    quoted = json.dumps(value or "", ensure_ascii=False)
    return _UNSAFE_IN_QUOTES.sub(lambda match: f"\\u{ord(match[0]):04x}", quoted)


def entry(lead: str, value: Any, depth: int, indent: str) -> str:
    """A block entry that starts with `lead` (`key:` or `-`), whose later lines carry `indent`."""
    if _fits_one_line(value, depth):
        return f"{lead} {inline(value)}"
    inner = indent + _INDENT
    if isinstance(value, dict):
        lines = [entry(f"{inline(key)}:", child, depth + 1, inner) for key, child in value.items()]
    else:
        lines = [entry("-", child, depth + 1, inner) for child in value]
    return lead + (" " if lead == "-" else f"\n{inner}") + f"\n{inner}".join(lines)


def _fits_one_line(value: Any, depth: int) -> bool:
    if not value or not isinstance(value, dict | list):
        return True
    children = value.values() if isinstance(value, dict) else value
    is_flat = not any(isinstance(child, dict) for child in children)
    return depth > 2 and is_flat and len(inline(value)) <= _LONGEST_INLINE
