"""Ways to damage a file at random. Each takes the content and a seeded `random.Random`."""

import copy
import csv
import io
import re
import zipfile
from xml.etree import ElementTree

from mlappraise.base.archives import archive_of

WORDS = [
    *(
        "",
        " ",
        "0",
        "1",
        "-1",
        "0.5",
        "1.5",
        "100%",
        "999",
        "1e999",
        "9" * 30,
        "9" * 5000,
        "nan",
        "1/0",
        "²",
        "٣",
    ),
    *("yes", "no", "none", "-", "?", "a/b", "a:b", "../x.yaml", "/", ".", "{0}", "%s", "<b>", "\\", "(", '"'),
    *("\0", "\x1b", "\n", "a\nb", "\u2028", "\uffff", "İ", "é", "王", "😀", "x" * 300, "a " * 300),
]


def damaged_bytes(content, chance):
    """A few bytes changed, lost or repeated, most often near either end, where formats keep their tables."""
    content = bytearray(content)
    for _ in range(chance.randint(1, 3)):
        near = chance.randrange(min(len(content), 300))
        at = chance.choice([near, len(content) - 1 - near, chance.randrange(len(content))])
        byte = bytes([chance.choice([0, 1, 8, 12, 14, 128, 255, chance.randrange(256)])])
        content[at : at + 1] = chance.choice([byte, byte, byte, byte, b"", content[at : at + 9]])
    return bytes(content)


def damaged_text(text, chance):
    """Words, signs and lines are lost, repeated, moved or replaced."""
    for _ in range(chance.randint(1, 3)):
        parts = chance.choice([text.splitlines(keepends=True), re.findall(r"[\w.]+|\W", text)]) or [""]
        at = chance.randrange(len(parts))
        parts[at] = chance.choice(["", parts[at] * 2, chance.choice(parts), chance.choice(WORDS)])
        text = "".join(parts)
    return text


def damaged_tree(tree, chance, words=()):
    """Of YAML or JSON that stays well-formed: keys and values are lost, or swapped for any others."""
    tree = copy.deepcopy(tree)
    for _ in range(chance.choice([1, 1, 1, 2, 3])):
        if not (places := list(_places(tree))):
            break
        (parent, key), (other, other_key) = chance.choice(places), chance.choice(places)
        word = chance.choice(chance.choice([WORDS, words or WORDS, [str(other_key)]]))
        value = chance.choice([*[word] * 5, [word], {word: word}, {}, [], None, other[other_key]])
        if (change := chance.random()) < 0.65:
            parent[key] = copy.deepcopy(value)
        elif change < 0.85 and isinstance(parent, dict):
            parent[word] = parent.pop(key)
        else:
            del parent[key]
    return tree


def _places(tree):
    for key in tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ():
        yield tree, key
        yield from _places(tree[key])


def damaged_xml(content, chance):
    """It stays well-formed: elements are lost, emptied, moved, renamed, or given odd text or attributes."""
    root = ElementTree.fromstring(content)
    for _ in range(chance.randint(1, 4)):
        elements = list(root.iter())
        element, other = chance.choice(elements), chance.choice(elements)
        word = chance.choice([word for word in WORDS if word.isprintable()])
        match chance.randrange(7):
            case 0 if len(element):
                element.remove(chance.choice(element))
            case 1:
                element.clear()
            case 2:
                element.insert(chance.randint(0, len(element)), copy.deepcopy(other))
            case 3:
                element.tag = other.tag
            case 4:
                element.text = word
            case _ if owners := [owner for owner in elements if owner.attrib]:
                owner = chance.choice(owners)
                chance.choice([owner, owner, element]).set(chance.choice(owner.keys()), word)
    return ElementTree.tostring(root)


def damaged_part(content, chance, pattern):
    """A DOCX or XLSX file in which one of the parts whose names match is damaged."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = chance.choice([name for name in parts if re.search(pattern, name)])
    return archive_of((parts | {name: damaged_xml(parts[name], chance)}).items())


def damaged_sheet(text, chance):
    """Of CSV that stays well-formed: cells and whole columns are replaced, and rows repeated or lost."""
    rows = list(csv.reader(io.StringIO(text)))
    for _ in range(chance.randint(1, 4)):
        row, column = chance.choice(rows), chance.randrange(len(rows[0]))
        word = chance.choice(chance.choice([WORDS, WORDS, chance.choice(rows)]))
        if (change := chance.random()) < 0.6:
            row[column] = word
        elif change < 0.8:
            for row in rows[1:]:
                row[column] = word
        elif change < 0.9:
            rows.append(list(row))
        elif len(rows) > 2:
            rows.remove(row)
    written = io.StringIO()
    csv.writer(written).writerows(rows)
    return written.getvalue()
