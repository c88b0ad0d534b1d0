"""Comments on printed numbers that do not agree. Long workings go to the appendix, and slips in one list."""

from collections.abc import Iterator, Sequence

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.base.digests import short_digest
from mlappraise.base.prose import MAX_NAMED, counted, first_few, listed, sentence
from mlappraise.checklist.options import SHORTFALLS
from mlappraise.comments import ranking
from mlappraise.comments.matters import flag_basis
from mlappraise.comments.names import main_measure, main_result, place_of, placed
from mlappraise.comments.phrases import cited, full_stop, prose, sentences_of
from mlappraise.comments.proposal import ProposedComment
from mlappraise.rules.rule import Flag, Severity
from mlappraise.rules.runner import FlagGroup, grouped, is_arithmetic, rule_named
from mlappraise.rules.screening.wording import Family, about, label_in
from mlappraise.study.findings import SLIPS_MESSAGE, numbers_in, quoted
from mlappraise.study.metric_names import metric_mentions
from mlappraise.study.suggested import Consequence, FindingPlace, SuggestedFinding

_SMALL = (Consequence.DETAIL, Consequence.TRIVIAL)
_TWO_VALUES = "printed-twice"
_MOST_SPELLED_OUT = 4
_LONGEST_INLINE_WORKING = 70
_CONTRADICTIONS = ("interval-contradicts-p", "coefficient-mismatch", "estimate-outside-interval")
_FEWEST_TO_DOUBT_A_TABLE = 3

Confirmed = tuple[Flag, SuggestedFinding]


def number_comments(appraisal: Appraisal) -> Iterator[ProposedComment]:
    found = [
        (flag, flag.finding)
        for flag in appraisal.flags
        if flag.finding and not flag.finding.is_design_question
    ]
    found.sort(key=lambda pair: pair[1].rank)
    for in_table in _doubtful_tables(found):
        yield _on_table(in_table, appraisal)
        found = [pair for pair in found if pair not in in_table]
    slips = []
    for flag, finding in found:
        if _is_slip(flag, finding) and not _doubles_headline(flag, appraisal):
            slips.append((flag, finding))
        else:
            yield _on_finding(flag, finding, appraisal)
    if slips:
        yield _on_slips(slips, appraisal)
    own = [flag for flag in appraisal.flags if not flag.finding]
    for group in grouped(flag for flag in own if is_arithmetic(flag.rule) and not flag.has_innocent_reading):
        if _is_worth_raising(group, appraisal):
            yield _on_clash(group, appraisal)
    for group in grouped(flag for flag in own if flag.has_innocent_reading):
        yield _on_innocent_reading(group, appraisal)


def _doubtful_tables(found: Sequence[Confirmed]) -> list[list[Confirmed]]:
    """The findings of each table whose estimates contradict themselves too often for a misprint."""
    by_table: dict[str, list[Confirmed]] = {}
    for flag, finding in found:
        table = _part(finding.places[0])
        if finding.rule in _CONTRADICTIONS and finding.consequence not in _SMALL and "table" in table.lower():
            by_table.setdefault(table, []).append((flag, finding))
    return [
        in_table
        for in_table in by_table.values()
        if sum(1 + _family(flag).more for flag, _ in in_table) >= _FEWEST_TO_DOUBT_A_TABLE
    ]


def _is_slip(flag: Flag, finding: SuggestedFinding) -> bool:
    """Whether a line in a list does it justice: it is small, or a doubt that is told in a sentence."""
    is_brief = flag.severity is not Severity.ERROR and not _workings(flag)[1]
    return not flag.row and (finding.consequence in _SMALL or is_brief)


def _is_worth_raising(group: FlagGroup, appraisal: Appraisal) -> bool:
    if group.severity is not Severity.NOTE:
        return True
    answered = (state for state in appraisal.core.items if state.option and not state.derived_from)
    is_settled = any(
        group.rule.id in state.item.rules and state.outcome not in SHORTFALLS for state in answered
    )
    return not (is_settled or group.flags[0].is_routine)


def _on_finding(flag: Flag, finding: SuggestedFinding, appraisal: Appraisal) -> ProposedComment:
    text = prose(_statement(flag, finding), _workings(flag)[0], _request(flag))
    title = rule_named(flag.rule).title
    return _comment(_id(finding), title, text, [], _appendix(flag, finding), [flag], appraisal)


def _on_table(found: Sequence[Confirmed], appraisal: Appraisal) -> ProposedComment:
    flags, first = [flag for flag, _ in found], found[0][1]
    lines = [prose(_statement(flag, finding), _workings(flag)[0]) for flag, finding in found]
    request = "Please check these rows, and the rest of the table, against the output of the analysis."
    text, bullets = (request, lines) if lines[1:] else (prose(*lines, request), [])
    working = [line for pair in found for line in _appendix(*pair)]
    titles = {rule_named(flag.rule).title for flag in flags}
    heading = titles.pop() if len(titles) == 1 else "Estimates that contradict themselves"
    return _comment(_id(first), heading, text, bullets, working, flags, appraisal, ranking.OTHER_CONCERN)


def _id(finding: SuggestedFinding) -> str:
    """Pages and marks change with a revision, and the numbers stay."""
    return f"finding-{finding.rule}-{short_digest(ascii(sorted(quoted(finding))), 6)}"


def _family(flag: Flag) -> Family:
    return Family.of(flag.message, flag.working)


def _request(flag: Flag) -> str:
    if not (flag.ask.startswith("Please") and _family(flag).more):
        return flag.ask
    return f"In each case, p{flag.ask[1:].replace('this row', 'the row')}"


def _with_rows_named(flag: Flag) -> str:
    """`… The table has 2 more of this kind, for "Age" and "Sex".`"""
    family = _family(flag)
    labels = list(dict.fromkeys(filter(None, map(label_in, family.others))))
    if not labels:
        return flag.message
    _, comma, column = label_in(family.first).rpartition(", ")
    if comma and all(label.endswith(comma + column) for label in labels):
        labels = [label.removesuffix(comma + column) for label in labels]
    names = [f'"{label}"' for label in labels[:MAX_NAMED]]
    are_all = len(names) == family.more
    return f"{flag.message.removesuffix('.')}, {'for' if are_all else 'among them'} {listed(names)}."


def _appendix(flag: Flag, finding: SuggestedFinding) -> list[str]:
    """Each line says what it is about, since the reviewer may reword the comment."""
    if not _workings(flag)[1]:
        return []
    family, place = _family(flag), _cited(finding.places[0])
    sums = list(map(full_stop, family.sums))
    if not family.more and any("(printed: " in line for line in sums):
        first = about(label_in(family.first), prose(*sums))  # The sum cites the printed numbers itself.
    else:
        first = prose(family.first, *(f"To check: {line}" for line in sums[:1]), *sums[1:])
    return [f"{place}: {first}" if place else first, *family.others]


def _on_slips(slips: Sequence[Confirmed], appraisal: Appraisal) -> ProposedComment:
    bullets, working, asked = [], [], set()
    for flag, finding in slips:
        inline, lines = _workings(flag)
        if finding.message == SLIPS_MESSAGE:
            bullets += lines
        else:
            is_asked = finding.consequence in _SMALL or len(slips) == 1 or flag.ask in asked
            bullets.append(prose(_statement(flag, finding), inline, "" if is_asked else _request(flag)))
            asked.add(flag.ask)
            working += _appendix(flag, finding)
    text = "Please check these numbers, which I could not reconcile."
    if len(bullets) == 1:
        text, bullets = prose(bullets[0], _request(slips[0][0])), []
    flags = [flag for flag, _ in slips]
    name = ranking.MISPRINTS if all(finding.consequence in _SMALL for _, finding in slips) else ""
    return _comment("misprints", "Numbers to check", text, bullets, working, flags, appraisal, name)


def _on_clash(group: FlagGroup, appraisal: Appraisal) -> ProposedComment:
    flags = [flag for flag in group.flags if flag.severity is group.severity]
    lines, working = [], []
    for flag in flags[:_MOST_SPELLED_OUT]:
        inline, long = _workings(flag) if group.severity is not Severity.NOTE else ("", [])
        lines.append(prose(placed(flag, flag.message, appraisal), inline))
        if len(flags) > 1:
            working += [placed(flag, line, appraisal) for line in long]
        else:
            steps = [step for line in long for step in sentences_of(line)]
            working += [*(placed(flag, step, appraisal) for step in steps[:1]), *steps[1:]]
    text, bullets = _with_request(lines, flags, appraisal)
    return _comment(f"rule-{group.rule.id}", group.rule.title, text, bullets, working, flags, appraisal)


def _on_innocent_reading(group: FlagGroup, appraisal: Appraisal) -> ProposedComment:
    """A minor question, with no word of a fault."""
    lines = [placed(flag, flag.message, appraisal) for flag in group.flags[:_MOST_SPELLED_OUT]]
    heading = "How the samples relate" if group.flags[0].may_overlap else "How the scores were calculated"
    text, bullets = _with_request(lines, group.flags, appraisal)
    return _comment(
        f"reading-{group.rule.id}", heading, text, bullets, [], group.flags, appraisal, ranking.OTHER
    )


def _with_request(lines: list[str], flags: Sequence[Flag], appraisal: Appraisal) -> tuple[str, list[str]]:
    """The text and its bullets: one case runs on, and several are listed."""
    if rest := flags[len(lines) :]:
        places = [place for place in dict.fromkeys(place_of(flag, appraisal) for flag in rest) if place]
        where = f" ({first_few(places)})" if places else ""
        lines = [*lines, f"The same applies in {counted(len(rest), 'other case')}{where}."]
    lines = list(dict.fromkeys(lines))
    return (flags[0].ask, lines) if len(lines) > 1 else (prose(*lines, flags[0].ask), [])


def _comment(
    id: str,
    heading: str,
    text: str,
    bullets: Sequence[str],
    working: Sequence[str],
    flags: Sequence[Flag],
    appraisal: Appraisal,
    name: str = "",
) -> ProposedComment:
    """`name` ranks it. Without one, the flags do."""
    if any(_undoes_headline(flag) or _doubles_headline(flag, appraisal) for flag in flags):
        name = ranking.HEADLINE_ERROR
    rank = ranking.rank_of(
        [name or (ranking.OTHER if flags[0].severity is Severity.NOTE else ranking.CORRECTION)]
    )
    rules = {raised.rule for flag in flags for raised in (flag, *flag.twins)}
    items = {state.item.id for state in appraisal.core.items if rules.intersection(state.item.rules)}
    basis = [fact for flag in flags for fact in flag_basis(flag)]
    said = (
        _statement(flag, flag.finding) if flag.finding else placed(flag, flag.message, appraisal)
        for flag in flags
    )
    gist = prose(*said)
    return ProposedComment(
        id, ranking.is_major(rank), heading, text, bullets, working, basis, rank, items, gist
    )


def _undoes_headline(flag: Flag) -> bool:
    """An impossible limit beside a possible estimate is a misprint, and leaves the result standing."""
    is_limit = any(
        raised.rule == "out-of-range" and key.endswith("_ci")
        for raised in (flag, *flag.twins)
        for key in raised.values
    )
    return flag.severity is Severity.ERROR and flag.is_on_headline and not is_limit


def _doubles_headline(flag: Flag, appraisal: Appraisal) -> bool:
    """Whether the main score, or one in the abstract, has another value elsewhere, by more than a digit."""
    if not (flag.rule == _TWO_VALUES and flag.finding) or flag.finding.consequence in _SMALL:
        return False
    main = main_result(appraisal)
    measure = main_measure(main) if main else None
    is_main_score = bool(measure and _says_it_all(flag.message, str(measure[1].value)))
    is_a_score = any(metric_mentions(place.quote) for place in flag.finding.places)
    return is_main_score or (flag.is_on_headline and is_a_score)


def _workings(flag: Flag) -> tuple[str, list[str]]:
    """A sum that is short enough for the comment, or else the lines for the appendix."""
    lines = [full_stop(line) for line in flag.working.splitlines() if line.strip()]
    if len(lines) != 1 or len(lines[0]) > _LONGEST_INLINE_WORKING:
        return "", lines
    return "" if _says_it_all(flag.message, lines[0]) else f"To check: {lines[0]}", []


def _statement(flag: Flag, finding: SuggestedFinding) -> str:
    """Its place and message. The printed words are quoted only if the message has none of their numbers."""
    message = _with_rows_named(flag)
    quotes = " ".join(place.quote for place in finding.places)
    is_placed = all(map(_cited, finding.places)) or _says_it_all(flag.message, quotes)
    if not (is_placed and numbers_in(flag.message)):
        return prose(*_quotations(finding), message)
    if flag.rule == _TWO_VALUES:
        pages = _pages(finding.places)  # The message names both places itself.
        return cited(message, [pages and f"see {pages}"])
    by_part: dict[str, list[FindingPlace]] = {}
    for place in finding.places:
        by_part.setdefault(_part(place), []).append(place)
    first, *others = (
        sentence(", ".join(filter(None, (part, _pages(places))))) for part, places in by_part.items()
    )
    where = f"{first} (also {'; '.join(others)})" if others and all(others) else first
    return f"{where}: {message}" if first else message


def _part(place: FindingPlace) -> str:
    """`Table 2` or `Results`, without the page."""
    return sentence(place.model_copy(update={"page": None}).cited())


def _pages(places: Sequence[FindingPlace]) -> str:
    """`page 2`, `pages 2 and 5`, or "" if there are none or they are of several files."""
    pages = sorted({place.page for place in places if place.page})
    if not pages or len({place.file for place in places}) > 1:
        return ""
    return f"{'pages' if pages[1:] else 'page'} {listed(pages)}"


def _quotations(finding: SuggestedFinding) -> list[str]:
    """One for each table or page: `Table 2, page 5: "31 (80.5%)" and "2 (19.5%)".`"""
    by_place: dict[str, dict[str, None]] = {}
    for place in finding.places:
        by_place.setdefault(_cited(place) or "As printed", {})[f'"{place.quote}"'] = None
    return [full_stop(f"{place}: {_some_of(list(quotes))}") for place, quotes in by_place.items()]


def _some_of(quotes: list[str]) -> str:
    """A family can be a whole column, which the message names."""
    return listed(quotes) if len(quotes) <= MAX_NAMED else first_few(quotes, between=", ")


def _cited(place: FindingPlace) -> str:
    return sentence(place.cited(page_word="page"))


def _says_it_all(message: str, other: str) -> bool:
    printed = numbers_in(other.partition("±")[0])
    return bool(printed) and set(printed) <= set(numbers_in(message))
