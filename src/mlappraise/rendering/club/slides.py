"""The slides of a journal club's meeting. They hold no member's name or words, unless names are asked for."""

from collections.abc import Iterator
from typing import NamedTuple

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.base.prose import counted, first_few, sentence
from mlappraise.comments.names import place_of, setting, size
from mlappraise.comments.phrases import prose
from mlappraise.rendering.chances import chance
from mlappraise.rendering.club import layout
from mlappraise.rendering.club.layout import WIDTH, Part, Row, Slide, Style, Text, slides_for, split, wide
from mlappraise.rendering.club.votes import name_rows, vote_slides
from mlappraise.rendering.club.wording import byline, expected_sentence, people_sentence, reported_sentence
from mlappraise.rendering.document import render_html
from mlappraise.rendering.figures.expectation import expectation_figure
from mlappraise.rendering.figures.icon_array import PEOPLE, projected_icon_array
from mlappraise.rendering.palette import Light, light_of
from mlappraise.rendering.report.clinic import ENTER_BASE_RATE, clinic_section
from mlappraise.rendering.svg.text import line_count, shorten
from mlappraise.rules.rule import Flag, Severity
from mlappraise.rules.runner import grouped, rule_named
from mlappraise.settings import DEFAULT_SETTINGS, Settings
from mlappraise.synthesis.raters.club import Meeting, established_flags, meeting_on
from mlappraise.synthesis.raters.comparison import Comparison

_LABEL_WIDTH, _NUMBER_WIDTH, _FOOTER_WIDTH = 170, 30, 820
_NO_PASS = "That does not show that the paper is sound."
_OWN_CHECKS = "No finding in the manuscript is confirmed. This comes from checking the entered results."
_MOST_OF_A_RULE = 2
"""Of the flags that one rule raises on the entered numbers, as it may on every row of a table."""


class Deck(NamedTuple):
    """One paper's slides."""

    footer: str
    slides: list[Slide]


def slides_html(comparison: Comparison, settings: Settings = DEFAULT_SETTINGS, *, names: bool = False) -> str:
    decks = [deck_for(meeting_on(paper), names=names) for paper in comparison.papers]
    title = comparison.papers[0].study.title if len(decks) == 1 else counted(len(decks), "paper")
    return render_html("club/slides.html.j2", settings, title=title, decks=decks, layout=layout)


def deck_for(meeting: Meeting, *, names: bool) -> Deck:
    appraisal = meeting.appraisal
    slides = [
        *slides_for("The paper", list(_paper(meeting, names))),
        *slides_for("What we expected, and what was reported", list(_guesses(meeting, names))),
        *vote_slides(meeting.votes, len(meeting.paper.raters), names=names),
        *_screening(appraisal),
        *_in_practice(appraisal),
        *slides_for("To discuss", list(_to_discuss(meeting))),
    ]
    return Deck(shorten(" ".join(appraisal.study.title.split()), _FOOTER_WIDTH, Style.ASIDE.size), slides)


def _paper(meeting: Meeting, names: bool) -> Iterator[Row]:
    """Without its result, which the next slide reveals."""
    study, row = meeting.appraisal.study, meeting.appraisal.headline
    is_long = line_count(study.title, WIDTH, Style.TITLE.size, bold=True) > 2
    title = Text(Style.LONG_TITLE if is_long else Style.TITLE, study.title, 5)
    yield wide(title, Text(Style.ASIDE, byline(study), 1), Text(Style.ASIDE, study.notice or "", 2))
    tested = ", ".join(filter(None, (setting(row), size(row)))) if row else ""
    members = counted(len(meeting.paper.raters), "member")
    if names:
        members += f": {first_few([rater.name for rater in meeting.paper.raters], between=', ')}"
    facts = {
        "Outcome": sentence(study.outcome or ""),
        "People": sentence(study.population or ""),
        "Model": row and (row.model.name or sentence(row.model.algorithm or "")),
        "Tested": sentence(tested),
        "Voting": members,
    }
    for label, fact in facts.items():
        if fact:
            yield split(
                _LABEL_WIDTH, [Text(Style.LABEL, label)], [Text(Style.TEXT, fact, 1 if is_long else 2)]
            )


def _guesses(meeting: Meeting, names: bool) -> Iterator[Row]:
    guesses = meeting.paper.guesses
    reported, expected = reported_sentence(meeting.appraisal), expected_sentence(list(guesses.values()))
    if not (reported or expected):
        return
    parts: list[Part] = [
        Text(Style.LEAD, expected or "Nobody gave an expected AUC.", 2),
        Text(Style.LEAD, reported or "No result of the paper has been entered.", 2),
    ]
    if guesses or meeting.reported:
        parts.append(expectation_figure(list(guesses.values()), meeting.reported, WIDTH, Style.TEXT.size))
    yield wide(*parts)
    if names:
        yield from name_rows("Guesses", [f"{guess.value:.2f} {name}" for name, guess in guesses.items()])
        yield from name_rows(
            "No guess", [own.name for own in meeting.paper.raters if own.name not in guesses]
        )


def _screening(appraisal: Appraisal) -> Iterator[Slide]:
    """Only what the leader confirmed is told. What is still undecided is counted."""
    suggested, flags = appraisal.study.suggested, established_flags(appraisal)
    is_screened = bool(appraisal.study.findings or (suggested and (suggested.digests or suggested.findings)))
    if not (is_screened or appraisal.rows or flags):
        return
    rows = [_flag_row(flag, appraisal) for flag in flags if flag.finding]
    for group in grouped(flag for flag in flags if not flag.finding):
        shown, more = group.flags[:_MOST_OF_A_RULE], len(group.flags) - _MOST_OF_A_RULE
        rows += [_flag_row(flag, appraisal, more if flag is shown[-1] else 0) for flag in shown]
    waiting = len(appraisal.findings.waiting)
    if not rows:
        found = "The entered numbers raise no concern."
        if waiting or appraisal.study.findings:
            found = "No finding has been confirmed."
        elif is_screened and suggested and suggested.checked:
            found = "Screening found nothing to query."
        elif is_screened:
            found = "Screening checked none of the paper's numbers."
        rows = [wide(Text(Style.LEAD, found), Text(Style.TEXT, f"{appraisal.numbers_meaning} {_NO_PASS}"))]
    remarks = prose(
        "" if is_screened else "The manuscript itself was not screened.",
        _OWN_CHECKS if is_screened and flags and not any(flag.finding for flag in flags) else "",
        f"Not shown: {counted(waiting, 'possible finding')} that nobody has checked yet." if waiting else "",
    )
    heading = "What screening found" if is_screened else "What the checks found"
    yield from slides_for(heading, [*rows, wide(Text(Style.ASIDE, remarks))])


def _flag_row(flag: Flag, appraisal: Appraisal, more: int = 0) -> Row:
    is_question = flag.severity is Severity.NOTE or flag.has_innocent_reading
    label = "Question" if is_question else sentence(flag.severity)
    light = Light.UNCLEAR if is_question else light_of(flag.severity)
    place = flag.subject if flag.finding else place_of(flag, appraisal) or rule_named(flag.rule).title
    if flag.finding and flag.finding.is_design_question:
        place = ": ".join(filter(None, (place, f"“{flag.finding.places[0].quote}”")))
    aside = " · ".join(filter(None, (place, f"and {more:,} more like it" if more > 0 else "")))
    details = [Text(Style.TEXT, flag.message, 5), Text(Style.ASIDE, aside, 2)]
    return split(_LABEL_WIDTH, [Text(Style.LABEL, label, light=light)], details)


def _in_practice(appraisal: Appraisal) -> Iterator[Slide]:
    clinic, heading = clinic_section(appraisal), f"What it means for {PEOPLE:,} people"
    if not clinic.row:
        return
    sensitivity, specificity = clinic.rates
    basis = f"{sentence(clinic.row.name_in_paper)}: sensitivity {sensitivity}, specificity {specificity}."
    cautions = prose(clinic.warning, *(note for note in clinic.notes if note != ENTER_BASE_RATE))
    for at in clinic.settings:
        figure = projected_icon_array(at.tally, Style.TEXT.size)
        beside = [
            Text(Style.HEADING, people_sentence(at), 5),
            Text(Style.TEXT, at.reading, 3),
            Text(Style.ASIDE, basis, 4),
        ]
        rows = [
            split(round(figure.width), [figure], beside, is_ruled=False),
            wide(Text(Style.ASIDE, cautions, 8)),
        ]
        yield from slides_for(f"{heading}, at the {at.name} base rate of {chance(at.prevalence)}", rows)


def _to_discuss(meeting: Meeting) -> Iterator[Row]:
    for number, topic in enumerate(meeting.topics, 1):
        heading = f"Main concern: {topic.heading}" if number == 1 and topic.is_major else topic.heading
        parts = [
            Text(Style.HEADING, heading.removesuffix(": "), 2),
            Text(Style.TEXT, topic.text, 3 if topic.tally else 4),
            Text(Style.ASIDE, topic.tally and prose(topic.question, f"Our votes: {topic.tally}"), 3),
        ]
        yield split(_NUMBER_WIDTH, [Text(Style.HEADING, str(number))], parts)
