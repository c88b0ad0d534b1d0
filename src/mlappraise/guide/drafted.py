"""Accepting the other results that drafting found, a table at a time."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from mlappraise.base.digests import short_digest
from mlappraise.base.errors import InputError
from mlappraise.base.prose import counted, listed
from mlappraise.base.words import words_of
from mlappraise.base.yaml_edit import Changes
from mlappraise.guide.accepting import adding_drafts
from mlappraise.guide.draft_wording import draft_name, draft_scores, draft_subject, in_words
from mlappraise.guide.drafts import accepted_drafts, cohort_of, is_of_other_cohort, moved
from mlappraise.guide.one_result import picking_choices, picking_question
from mlappraise.guide.question import Choice, Edit, Line, Offer, Question, ReviewState
from mlappraise.guide.renaming import removing_results
from mlappraise.guide.results import SECTION
from mlappraise.guide.retyped import standing_draft
from mlappraise.study.places import places_in
from mlappraise.study.rows import VALIDATION_LABELS
from mlappraise.study.suggested import SuggestedResult

_BESIDE, _ELSEWHERE = "Beside it in the text", "Elsewhere in the text"
_MOST_BESIDE = 3
_LINES_SHOWN = 6
_MOST_NAMED = 4
_SHARED_KEYS = ("model", "sample", "label", "validation")


@dataclass(frozen=True)
class DraftedTable:
    """The drafts of one table, or some from the text, without the one on the card."""

    title: str
    waiting: list[SuggestedResult]
    accepted: list[SuggestedResult]
    left_out: list[SuggestedResult]
    is_near: bool
    """It bears on the main result, and so is on the short path."""
    likely: list[SuggestedResult]
    """The waiting rows that come ticked."""

    @property
    def id(self) -> str:
        return f"tables.{short_digest(ascii(self.title), 6)}"

    @property
    def shared(self) -> list[str]:
        """The keys that all waiting rows have alike, which are then said once."""
        rows = self.waiting if len(self.waiting) > 1 else []
        return [key for key in _SHARED_KEYS if len({str(row.values.get(key)) for row in rows}) == 1]

    @property
    def about(self) -> str:
        own = {*_SHARED_KEYS, "outcome", "threshold"} - set(self.shared)
        return draft_subject(self.waiting[0], own) if self.waiting else ""

    def name_of(self, draft: SuggestedResult) -> str:
        return draft_name(draft, self.shared)

    @property
    def unseen(self) -> str:
        """What sets apart the rows that a short list leaves out, so that none is accepted unawares."""
        shown, hidden = self.waiting[:_LINES_SHOWN], self.waiting[_LINES_SHOWN:]
        kinds = Counter(VALIDATION_LABELS.get(row.values.get("validation"), "not stated") for row in hidden)
        tests = [] if "validation" in self.shared else [f"{count} {kind}" for kind, count in kinds.items()]
        seen, unseen = (
            [
                str(row.values[key])
                for key in ("sample", "outcome", "label")
                for row in rows
                if key in row.values
            ]
            for rows in (shown, hidden)
        )
        names = [name for name in dict.fromkeys(unseen) if name not in seen]
        rest = [counted(len(names) - _MOST_NAMED, "other")] if names[_MOST_NAMED:] else []
        return "; ".join(filter(None, (", ".join(tests), ", ".join((*names[:_MOST_NAMED], *rest)))))


def tables_of(at: ReviewState) -> list[DraftedTable]:
    """Those near the main result first. There are none until there is a main result."""
    suggested, headline = at.suggested, at.appraisal.headline
    if not headline:
        return []
    own, standing = accepted_drafts(at.appraisal.study).get(headline.position), standing_draft(at)
    main = standing or own
    piles = suggested.results, suggested.accepted, suggested.left_out
    # The draft whose scores were typed onto the card would give the main result twice.
    shown = [own, *([standing] if standing in suggested.results else [])]
    drafts = sorted((draft for pile in piles for draft in pile if draft not in shown), key=_printed_order)
    in_text = [draft for draft in drafts if not _table_name(draft)]
    beside = _beside(standing, in_text) if standing else []
    groups: dict[str, list[SuggestedResult]] = {}
    for draft in drafts:
        groups.setdefault(_table_name(draft) or (_BESIDE if draft in beside else _ELSEWHERE), []).append(
            draft
        )
    near = [*_nearest_table(main, groups), _BESIDE]
    tables, outcome = [], at.appraisal.study.outcome or ""
    for title, rows in groups.items():
        waiting, accepted, left_out = ([row for row in rows if row in pile] for pile in piles)
        # Stray sentences repeat one another, and seldom say whose numbers they give.
        likely = [
            row for row in waiting if title != _ELSEWHERE and not (main and _may_differ(main, row, outcome))
        ]
        tables.append(DraftedTable(title, waiting, accepted, left_out, title in near, likely))
    return sorted(tables, key=lambda table: (not table.is_near, table.title in (_BESIDE, _ELSEWHERE)))


def _table_name(draft: SuggestedResult) -> str:
    """Empty for a result in running text. A draft of 0.1.0 has no places, and is told by its `where`."""
    where, places = str(draft.values.get("where") or ""), places_in(draft.marks or "")
    is_in_table = places[0].cell if places else where.lower().startswith("table")
    return ", ".join(filter(None, (where or "A table", draft.file))) if is_in_table else ""


def _printed_order(draft: SuggestedResult) -> tuple[object, ...]:
    places = [(place.block, place.cell or (), place.start) for place in places_in(draft.marks or "")]
    return draft.file or "", draft.page or 0, places[:1], draft.quote


def _lead_score(draft: SuggestedResult) -> tuple[str, str]:
    return next(iter(draft_scores(draft, in_full=False).items()), ("", ""))


def _may_differ(main: SuggestedResult, draft: SuggestedResult, outcome: str) -> bool:
    """Whether it may be for another outcome than the main result."""
    own, other = main.values, draft.values
    if other.get("outcome") not in (None, own.get("outcome")):
        return True
    if named := _content_words(own.get("label")) & _content_words(outcome):
        return "label" in other and not named <= _content_words(other["label"])
    # Another paragraph may have turned to another outcome or time, without saying so in each sentence.
    is_stray = not (_table_name(draft) or _table_name(main) or are_together(main, draft))
    return is_stray and other.get("validation") == own.get("validation") and not cohort_of(draft)


def _content_words(text: object) -> set[str]:
    return {word for word in words_of(str(text or "").lower()) if len(word) > 3 or word.isdecimal()}


def are_together(main: SuggestedResult, draft: SuggestedResult) -> bool:
    """Whether they are in one paragraph or, where that is not known, on one page."""
    own, other = (
        (row.file, [place.block for place in places_in(row.marks or "")[:1]] or row.page)
        for row in (main, draft)
    )
    return own == other


def _bears_on(main: SuggestedResult, draft: SuggestedResult) -> bool:
    """Whether it gives the same score for the same model in another test, or for another in the same."""
    own, other = main.values, draft.values
    is_same_model = other.get("model") in (None, own.get("model"))
    is_elsewhere = is_of_other_cohort(main, draft)
    is_same_test = other.get("validation") == own.get("validation") and not is_elsewhere
    is_alike = other.get("label") in (None, own.get("label")) or (is_elsewhere and "sample" not in other)
    return _lead_score(main)[0] in draft_scores(draft) and is_alike and is_same_model != is_same_test


def _beside(main: SuggestedResult, in_text: Sequence[SuggestedResult]) -> list[SuggestedResult]:
    """One for each model and test. Of several, only one in the main result's paragraph can be told."""
    alike: dict[tuple[object, ...], list[SuggestedResult]] = {}
    for draft in in_text:
        # In a paper that names its models, a sentence that names none may be about any of them.
        cohort = is_of_other_cohort(main, draft) and cohort_of(draft)
        is_placed = (
            "model" in draft.values or "model" not in main.values or (cohort and draft.quote == main.quote)
        )
        if is_placed and _bears_on(main, draft):
            key = draft.values.get("model"), draft.values.get("validation"), cohort
            alike.setdefault(key, []).append(draft)
    nearest = ([row for row in drafts if are_together(main, row)] or drafts for drafts in alike.values())
    return [drafts[0] for drafts in nearest if len(drafts) == 1][:_MOST_BESIDE]


def _nearest_table(main: SuggestedResult | None, groups: dict[str, list[SuggestedResult]]) -> list[str]:
    """The main result's own table, else the first that bears on it, else the first on the same people."""
    tables = [title for title in groups if title not in (_BESIDE, _ELSEWHERE)]
    if not main:
        return tables[:1]
    if _table_name(main) in tables:
        return [_table_name(main)]
    near = (
        title
        for is_near in (_bears_on, _is_same_test)
        for title in tables
        if any(is_near(main, row) for row in groups[title])
    )
    return list(islice(near, 1))


def _is_same_test(main: SuggestedResult, draft: SuggestedResult) -> bool:
    own, other = ([result.values.get(key) for key in ("validation", "n")] for result in (main, draft))
    return all(own) and own == other


def drafted_questions(at: ReviewState) -> Iterator[Question]:
    """The tables that the short path leaves out, after a list in which to find one result."""
    if len(rows := at.appraisal.rows) > 1:
        yield picking_question(at, rows)
    yield from (table_question(at, table) for table in tables_of(at) if not table.is_near)


def table_question(at: ReviewState, table: DraftedTable) -> Question:
    rows = table.waiting

    def decide(value: str, numbers: str) -> Edit:
        if value in ("", "again"):
            return Edit(moved(at.suggested, {"results": table.left_out}), table.id)
        if value == "leave-out":
            return Edit(moved(at.suggested, {"left_out": rows}) if rows else _taken_back(at, table))
        offered = rows if rows or table.accepted else table.left_out
        left = [offered[number - 1] for number in _numbers(numbers if value == "some" else "", len(offered))]
        if value == "likely":
            left = [row for row in rows if row not in table.likely]
        taken = [row for row in offered if row not in left]
        return Edit(adding_drafts(at, taken) | moved(at.suggested, {"accepted": taken, "left_out": left}))

    some = Choice("some", "Accept all but some", "u", "Which rows are to be left out? Such as 2, 5-7:")
    doubted = [str(number) for number, row in enumerate(rows, 1) if row not in table.likely]
    likely = Choice("likely", f"Leave out {listed(doubted)}: another outcome? (Enter)", "e")
    usual = "" if not table.likely else "likely" if doubted else "accept"
    again = Choice("again", f"Look again at the {len(table.left_out)} left out", "a")
    brief = [
        Line(f"{number}. {table.name_of(row)}", in_words(islice(draft_scores(row, in_full=False).items(), 1)))
        for number, row in enumerate(rows[:_LINES_SHOWN], 1)
    ]
    more = Line(f"and {len(rows) - len(brief)} more", "? lists them all", warning=table.unseen)
    drafts = accepted_drafts(at.appraisal.study) if table.accepted else {}
    accepted = [row for row in at.appraisal.rows if drafts.get(row.position) in table.accepted]
    return Question(
        table.id,
        SECTION,
        f"{table.title}: accept {counted(len(rows), 'more result')}?" if rows else table.title,
        decide,
        value="" if rows else "accept" if table.accepted else "leave-out",
        about=table.about,
        title=table.title,
        lines=[*brief, more] if rows[_LINES_SHOWN:] else brief,
        choices=(
            Choice(
                "accept",
                "Accept all (Enter)" if usual == "accept" else "Accept all",
                "y",
                short_label="Accept all",
            ),
            *([likely] if usual == "likely" else []),
            *([some] if len(rows) > 1 else []),
            Choice("leave-out", "Leave out", "n"),
            *([again] if table.left_out else []),
            *picking_choices(at, accepted, "p"),
        ),
        help=[
            (f"{number}. {table.name_of(row)}", in_words(draft_scores(row).items()))
            for number, row in enumerate(rows, 1)
        ],
        offers=[Offer(usual, "")] if usual else [],
        quick=table.is_near,
    )


def _taken_back(at: ReviewState, table: DraftedTable) -> Changes:
    drafts = accepted_drafts(at.appraisal.study)
    return removing_results(at, [position for position in drafts if drafts[position] in table.accepted])


def _numbers(text: str, highest: int) -> list[int]:
    """`2, 5-7` as [2, 5, 6, 7]."""
    numbers: set[int] = set()
    for word in re.sub(r"\s*[-–]\s*", "-", text).replace(",", " ").split():
        match = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", word)
        if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= highest:
            raise InputError(f'"{word[:20]}" is no row from 1 to {highest}. Write them like 2, 5-7.')
        numbers.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return sorted(numbers)
