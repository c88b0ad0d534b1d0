"""Which of a checklist's judgements a header names: `Index test`, `rob_IT`, `D2` or `app_overall`."""

import re
from dataclasses import replace

from mlappraise.checklist.assessment import blank_assessment
from mlappraise.checklist.schema import Checklist, fold_id
from mlappraise.checklist.states import DomainState, JudgementState
from mlappraise.intake.grids.table import Column
from mlappraise.intake.sheets.column_names import stage_in, words_of

_FILLER_WORDS = (
    "risk of bias rob domain d and or the regarding concern concerns judgement judgment rating assessment "
    "applicability app appl applic ac ca probast quadas ai quality "
    "verdict decision conclusion grade level final"
)
FILLER = frozenset(_FILLER_WORDS.split())

_APPLICABILITY = re.compile(r"\b(?:applic\w*|app|appl|ac|ca)\b")
_BIAS = re.compile(
    r"\b(?:bias|rob|applic\w*|app|ac|overall|probast|quadas|domain|d [0-9]|participants?|predictors|analysis"
    r"|outcome|patient selection|index test|reference standard|flow)\b"
)
_STAGES = {"training": "dev", "validation": "eval"}


def speaks_of_bias(column: Column) -> bool:
    return bool(_BIAS.search(words_of(column.label)))


def number_in(column: Column) -> int | None:
    """The domain's number, where the header gives nothing else."""
    words = _own_words(column.name)
    return int(words[0]) if len(words) == 1 and re.fullmatch("[0-9]", words[0]) else None


def judgements_of(
    columns: list[Column], checklist: Checklist, loosely: bool
) -> dict[Column, list[JudgementState]]:
    """Of the columns that name any. By custom, a domain's second column holds its applicability."""
    found = {column: _judgements_named(column, checklist, loosely) for column in columns}
    labels = [column.label.lower() for column in columns]
    again = {
        column: _judgements_named(replace(column, group="Applicability"), checklist, loosely)
        for position, column in enumerate(columns)
        if found[column] and not column.group and labels[position] in labels[:position]
    }
    # Two raters side by side would also repeat the domain that has no applicability.
    if len(again) > 1 and all(again.values()):
        found |= again
    return {column: states for column, states in found.items() if states}


def _judgements_named(column: Column, checklist: Checklist, loosely: bool) -> list[JudgementState]:
    """One for each part of the checklist that the header leaves open.

    `loosely` is for a checklist that is known to be the one: a number or one shared word will then do.
    """
    blank = blank_assessment(checklist)
    header = words_of(column.name)
    is_applicability = bool(_APPLICABILITY.search(header) or _is_only_applicability(column.group))
    words = _own_words(column.name) or _own_words(column.group.rpartition(" / ")[2])
    stage = _STAGES.get(stage_in(words_of(column.label))[0], "")
    parts = list(dict.fromkeys(each.part for each in checklist.domains))
    states: list[JudgementState | None] = []
    for part in [name for name in parts if fold_id(name or "").startswith(stage)] or parts:
        domains = [each for each in blank.domains if each.domain.part == part]
        if "overall" in words or (not words and speaks_of_bias(column)):
            name = "overall-applicability" if is_applicability else "overall"
            key = f"{fold_id(part)}-{name}" if part else name
            states += [each for each in blank.overall if each.key == key]
        elif domain := _domain_named(words, domains, loosely):
            states.append(domain.applicability if is_applicability else domain.judgement)
    return [state for state in states if state and state.options]


def _is_only_applicability(group: str) -> bool:
    """A header over both halves, "Risk of bias and applicability", tells nothing."""
    nearest = [words_of(each) for each in reversed(group.split(" / "))]
    told = next((each for each in nearest if re.search("applic|bias|rob", each)), "")
    return "applic" in told and not re.search("bias|rob", told)


def _own_words(header: str) -> list[str]:
    text = re.sub(r"\b(?:quadas [23]|dev|development|eval|evaluation)\b", "", words_of(header))
    return [word.removesuffix("s") if len(word) > 3 else word for word in text.split() if word not in FILLER]


def _domain_named(words: list[str], domains: list[DomainState], loosely: bool) -> DomainState | None:
    named = {_stem(word) for word in words if not word.isdecimal()}
    if not named:
        is_numbered = loosely and len(words) == 1 and 0 < int(words[0][:3]) <= len(domains)
        return domains[int(words[0]) - 1] if is_numbered else None
    titles = [[_stem(word) for word in _own_words(each.domain.title)] for each in domains]
    for fits in (named.issubset, named.issuperset, named.intersection)[: 3 if loosely else 2]:
        found = [
            domain
            for domain, title in zip(domains, titles, strict=True)
            if fits(title) or named == {"".join(word[0] for word in title)}
        ]
        if len(found) == 1:
            return found[0]
    return None


def _stem(word: str) -> str:
    """One spelling for analysis and analyses."""
    return word[:6]
