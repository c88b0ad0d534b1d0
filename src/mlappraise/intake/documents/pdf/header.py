"""A table's header: where it ends, and which columns each heading stands over."""

import re
from itertools import pairwise

from mlappraise.intake.documents.pdf.cells import PdfCell, Row
from mlappraise.intake.documents.pdf.columns import Lines, nearest, touched
from mlappraise.intake.documents.pdf.phrases import Phrase, Span
from mlappraise.intake.documents.pdf.rulings import Rulings, joined
from mlappraise.study.notation import open_brackets

LONGEST_HEADER = 12
"""In lines."""
_NO_DATA = re.compile(r"CI|^[≥≤>]")
_MEASURE = re.compile(r"[-−]?[\d.,]+%? ?[(±] ?[\d.]+(?! ?% ?CI)|[-−]?\d*\.\d\d")


def header_length(lines: Lines, rulings: Rulings, size: float) -> int:
    """How many of the lines are the header: those over the first full ruling, or over the first values."""
    left, right = min(line[0].left for line in lines), max(line[-1].right for line in lines)
    ruled = [
        position
        for position, (upper, lower) in enumerate(pairwise(lines), 1)
        if any(
            line.start < left + 2 * size and line.end > right - 3 * size
            for line in joined(rulings.between(upper[0].y, lower[0].y - size / 2), size)
        )
    ]
    valued = next((position for position, line in enumerate(lines) if _is_data(line)), len(lines))
    first = next((at for at in ruled if any(len(line) > 1 for line in lines[:at])), len(lines))
    # Headings may be numbers, but then they are the top line or have no label before them.
    data = [at for at in range(valued, first) if _is_data(lines[at])]
    may_head = all(not (_has_measures(lines[at]) or (at and lines[at][0].left < left + size)) for at in data)
    if (
        first <= min(LONGEST_HEADER, len(lines) - 1, max(len(lines) * 2 // 3, 5))
        and len(data) < 2
        and may_head
    ):
        # A ruling under spanning headings may run across the whole table.
        lacks_columns = max(map(len, lines[:first])) < max(map(len, lines)) - 1
        lacks_label = len(lines[first]) > 1 and lines[first][0].left > left + 4 * size
        lower = [
            at for at in ruled if first < at <= valued < len(lines) and max(map(len, lines[first:at])) > 1
        ] or [first + 1]
        length = lower[-1] if valued > first and (lacks_columns or lacks_label) else first
    elif valued < min(LONGEST_HEADER + 1, len(lines)):
        length = valued or int(not _has_measures(lines[0]))
    else:
        length = 1
    # A heading for the first group of rows, or the start of a long label, is no header.
    while length > 1 and length != first and len(lines[length - 1]) == 1:
        phrase = lines[length - 1][0]
        if length - 1 not in ruled and (phrase.left > left + 2 * size or phrase.starts_mid_phrase):
            break
        length -= 1
    return length


def sections_of(lines: Lines, rulings: Rulings, size: float) -> list[Lines]:
    """The lines, cut wherever a new header starts: one caption may stand over several tables."""
    length = header_length(lines, rulings, size)
    names = {phrase.text for line in lines[:length] for phrase in line if not phrase.is_numeric}
    cuts = [0]
    for position in range(length + 1, len(lines) - length if length else 0):
        header = lines[position : position + length]
        repeated = names & {phrase.text for line in header for phrase in line}
        has_stub = lines[0][0].text in repeated
        if position <= cuts[-1] + length or not (
            has_stub or (len(repeated) > 1 and len(header[0]) >= min(len(lines[0]), 2))
        ):
            continue
        around = lines[position - 2 : position], lines[position + length : position + length + 3]
        if not any(map(_has_measures, header)) and all(any(map(_has_measures, side)) for side in around):
            cuts.append(position)
    return [lines[start:end] for start, end in pairwise([*cuts, len(lines)])]


def _is_data(line: list[Phrase]) -> bool:
    """Whether it has values, other than the `0 1 2 3` that may head a score's columns."""
    values = [phrase.text for phrase in line[1:] if phrase.starts_value and not _NO_DATA.search(phrase.text)]
    start = int(values[0]) if len(values) > 2 and values[0] in ["0", "1", "2"] else None
    return bool(values) and (start is None or values[:3] != [str(start + step) for step in range(3)])


def _has_measures(line: list[Phrase]) -> bool:
    """Headings may be numbers too, but seldom have both decimals and brackets, or many decimals."""
    return any(_MEASURE.match(phrase.text) for phrase in line[1:])


class PdfHeader:
    """Read from the bottom up, since the lower headings show which columns an upper one spans."""

    def __init__(self, lines: Lines, columns: list[Span], rulings: Rulings, size: float) -> None:
        self.columns, self.rulings, self.size = list(columns), rulings, size
        self.stacks: list[list[PdfCell]] = [[] for _ in columns]
        """Each column's headings, the lowest first."""
        self._first_drawn = 0
        for line in reversed(lines):
            self._add(line)
            self._first_drawn = min(phrase.order for phrase in line)
        self._cover_bare_columns()

    def rows(self) -> list[Row]:
        """A column with fewer headings than others has its top one repeated."""
        depth = max(map(len, self.stacks))
        return [
            {column: stack[min(level, len(stack) - 1)] for column, stack in enumerate(self.stacks) if stack}
            for level in reversed(range(depth))
        ]

    def _add(self, line: list[Phrase]) -> None:
        spans = [self._span(line, position) for position in range(len(line))]
        for phrase, span in zip(line, spans, strict=True):
            below = self.stacks[span[0]][-1] if self.stacks[span[0]] else None
            y = below.phrases[0].y if below else 0
            if (
                below
                and below.columns == span
                and not self.rulings.between(phrase.y, y - self.size / 2, phrase.middle)
            ):
                below.phrases.append(phrase)
                below.phrases.sort(key=lambda part: (round(part.y / 2), part.left))
            else:
                cell = PdfCell([phrase], span)
                for column in span:
                    self.stacks[column].append(cell)

    def _span(self, line: list[Phrase], position: int) -> range:
        phrase = line[position]
        home = nearest(phrase, self.columns)
        alone = range(home, home + 1)
        first = nearest(line[position - 1], self.columns) + 1 if position else 0
        last = nearest(line[position + 1], self.columns) if position + 1 < len(line) else len(self.columns)
        if not self.stacks[home] or not first <= home < last:
            return alone
        below = self.stacks[home][-1]
        under = below.phrases[0]
        free = self._free(home, first, last)
        underlines = self.rulings.between(phrase.y, under.y - self.size / 2, phrase.middle)
        goes_on = under.starts_mid_phrase or phrase.text[-1] in "\ufffe,=" or open_brackets(phrase.text) > 0
        # A line's last heading is also drawn just before the first heading of the line under it.
        may_end_line = position + 1 == len(line) and under.order == self._first_drawn and not goes_on
        follows = under.order == phrase.order + 1 or under.text == "(%)"
        if follows and phrase.is_aligned(under) and not (underlines or may_end_line):
            return below.columns
        if walled := self._walled(phrase, line, free):
            return walled
        if underlines:
            _, start, end = underlines[0]
            free = self._within(start, end, free) or alone
            is_own = sum(start < other.middle < end for other in line) == 1
            if is_own and (start > self.columns[0][1] or len(line) == 1):
                return range(max(free.start, min(home, 1)), free.stop)
        if group := self._repeating_group(line, position):
            return group
        # If the first column's only heading is on this line, every column's heading starts on it.
        is_top = not self.stacks[0] and nearest(line[0], self.columns) == 0
        is_narrow = len(touched(phrase, self.columns)) <= len(below.columns)
        if not underlines and phrase.is_aligned(under) and (goes_on or (is_narrow and not is_top)):
            return below.columns
        if abs(phrase.left - under.left) < 1.5 and home:
            return range(home, free.stop)
        return self._centred(phrase, free, home)

    def _free(self, home: int, first: int, last: int) -> range:
        """The columns around `home` that have a lower heading."""
        start, stop = home, home + 1
        while start > max(first, 1) and self.stacks[start - 1]:
            start -= 1
        while stop < last and self.stacks[stop] and home:
            stop += 1
        return range(start, stop)

    def _within(self, left: float, right: float, columns: range) -> range | None:
        inside = [column for column in columns if left < sum(self.columns[column]) / 2 < right]
        return range(inside[0], inside[-1] + 1) if inside else None

    def _walled(self, phrase: Phrase, line: list[Phrase], free: range) -> range | None:
        """The columns between the upright lines on either side, if the phrase is alone there."""
        walls = self.rulings.walls(self.columns[0][1], self.columns[-1][0], phrase.y - self.size / 3)
        left = max((wall for wall in walls if wall < phrase.middle), default=self.columns[0][0] - self.size)
        right = min((wall for wall in walls if wall > phrase.middle), default=self.columns[-1][1] + self.size)
        is_alone = sum(left < other.middle < right for other in line) == 1
        return self._within(left, right, free) if len(walls) > 1 and is_alone else None

    def _repeating_group(self, line: list[Phrase], position: int) -> range | None:
        """`Model, AUC, F1, AUC, F1` has two groups, each under a heading of its own."""
        names = [" ".join(part.text for part in stack[-1].phrases) if stack else "" for stack in self.stacks]
        # The "value" that ends both predictive values starts no group.
        repeated = next((name for name in names if name not in ("", "value") and names.count(name) > 1), None)
        starts = [column for column, name in enumerate(names) if name == repeated]
        groups = [range(start, stop) for start, stop in pairwise(starts)]
        if not groups or min(map(len, groups)) < 2:
            return None
        groups.append(range(starts[-1], min(starts[-1] + len(groups[-1]), len(names))))
        over = [[other for other in line if nearest(other, self.columns) in group] for group in groups]
        # The same words over every group are the first line of a longer heading.
        if any(len(phrases) != 1 for phrases in over) or len({phrases[0].text for phrases in over}) == 1:
            return None
        return next(
            (group for group, phrases in zip(groups, over, strict=True) if line[position] in phrases), None
        )

    def _centred(self, phrase: Phrase, free: range, home: int) -> range:
        """The widest run of columns that has the phrase in its middle, or else the best centred."""

        def misfit(span: range) -> tuple[float, int]:
            ends = self.stacks[span[0]][-1].phrases[0], self.stacks[span[-1]][-1].phrases[0]
            left, right = (
                min(self.columns[span[0]][0], ends[0].left),
                max(self.columns[span[-1]][1], ends[1].right),
            )
            return max(abs((left + right) / 2 - phrase.middle), self.size), -len(span)

        starts, stops = range(free.start, home + 1)[-12:], range(home + 1, free.stop + 1)[:12]
        return min((range(start, stop) for start in starts for stop in stops), key=misfit)

    def _cover_bare_columns(self) -> None:
        """One heading may stand over two columns, as `OR (95% CI)` does."""
        for cell in [stack[0] for stack in self.stacks if stack]:
            for phrase in cell.phrases:
                for column in touched(phrase, self.columns):
                    if column and not self.stacks[column]:
                        self.stacks[column] = self.stacks[cell.columns[0]]
