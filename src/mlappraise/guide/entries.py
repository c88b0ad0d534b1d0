"""Changing a study file's answers and ratings, so that no two of its entries come to disagree."""

from collections.abc import Sequence
from typing import Any

from mlappraise.base.errors import KeyPath
from mlappraise.base.model import fold_word
from mlappraise.base.yaml_edit import Changes, value_at
from mlappraise.checklist.copies import CopiedNote, copied_notes
from mlappraise.checklist.layering import by_scope
from mlappraise.checklist.options import FAULTS, SHORTFALLS
from mlappraise.checklist.overruling import DESIGN_FACTS, design_fact_for
from mlappraise.checklist.schema import CORE, fold_id
from mlappraise.checklist.scopes import read_scope
from mlappraise.checklist.states import ItemState
from mlappraise.guide.question import Edit, ReviewState
from mlappraise.study.fields import YesNo
from mlappraise.study.suggested import Passage

_SHOWN_BY_A_TERM = (
    *("realistic-controls", "missing-handled", "imputation-after-split"),
    *("oversampling-after-split", "selection-after-split", "tuning-after-split"),
)
"""Core items whose passage names the very step. Any other's is only near the point, so is not cited."""


def entry_key(at: ReviewState, section: str, assessment_key: str, id: str) -> KeyPath:
    """Where the file keeps an answer or a rating, however it spells the checklist and the id."""
    study = at.appraisal.study
    groups = {
        typed: group
        for typed, group in getattr(study, section).items()
        if (scope := read_scope(typed, study.models)) and scope.key == assessment_key
    }
    held = (
        (section, key, typed)
        for key, group in groups.items()
        for typed in group
        if fold_id(typed) == fold_id(id)
    )
    return next(held, (section, next(iter(groups), assessment_key), id))


def entry_changes(at: ReviewState, key: KeyPath, word_key: str, values: dict[str, Any]) -> Changes:
    """Change an entry that is either a bare word, or a mapping with that word under `word_key`."""
    old = value_at(at.tree, key)
    if isinstance(old, dict):
        kept = {name.lower(): value for name, value in old.items()} | values
        return {(*key, name): value for name, value in values.items()} if any(kept.values()) else {key: None}
    new = {name: value for name, value in {word_key: old, **values}.items() if value}
    return {key: new.get(word_key) if new.keys() <= {word_key} else new}


def answer_changes(at: ReviewState, key: KeyPath, values: dict[str, Any]) -> Changes:
    """Also removes copied notes, which could not be told for copies once their original has changed."""
    study, checklists = at.appraisal.study, at.appraisal.checklists
    changes: dict[KeyPath, Any] = {}
    for copy in copied_notes(checklists, by_scope(study.answers, study)):
        if (copy_key := entry_key(at, "answers", copy.scope.key, copy.item)) != key:
            basis = at.typed((*copy_key, "basis")) or _basis_of(at, copy)
            changes |= entry_changes(at, copy_key, "answer", {"note": copy.own_words, "basis": basis})
    return {**changes, **entry_changes(at, key, "answer", values)}


def _basis_of(at: ReviewState, copy: CopiedNote) -> str:
    """The answers that came with the note. Empty if the reviewer has since taken the other side here."""
    assessments = at.appraisal.assessments
    own = assessments[copy.scope.key].state_of(copy.item)
    sources = {link: assessments[link.checklist].state_of(link.item) for link in copy.originals}
    return " and ".join(
        f"{link} is {state.answer}"
        for link, state in sources.items()
        if own.answer and state.answer and (own.outcome in SHORTFALLS) == (state.outcome in SHORTFALLS)
    )


def implied_design(at: ReviewState, key: KeyPath, word: str) -> Changes:
    """The design fact that follows from this answer, if it is to one of the core items that have one."""
    section, scope, id = (*map(str, key), "", "")[:3]
    item = at.appraisal.core.checklist.item(id) if (section, fold_word(scope)) == ("answers", CORE) else None
    if not (item and item.id in DESIGN_FACTS):
        return {}
    option = item.option(word)
    return {("design", DESIGN_FACTS[item.id].key): option and design_fact_for(option)}


def page_of(passages: Sequence[Passage]) -> str:
    """Of the first, as the letter cites it: `p. 4`. Empty if it has none."""
    if not (passages and passages[0].page):
        return ""
    return f"{'Supplement, ' if passages[0].file else ''}p. {passages[0].page}"


def page_changes(state: ItemState, passages: Sequence[Passage], *, is_fault: bool) -> dict[str, Any]:
    """A fault takes the page of the passage beside it, and gives that up again when it is withdrawn."""
    if not (state.item.id in _SHOWN_BY_A_TERM and (page := page_of(passages))):
        return {}
    if is_fault:
        return {} if state.where else {"where": page}
    return {"where": None} if state.where == page and state.outcome in FAULTS and not state.note else {}


def design_fact_edit(at: ReviewState, item_id: str, value: str) -> Edit:
    """Sets a design fact. An answer to its core item that now contradicts it goes, and any note stays."""
    changes: dict[KeyPath, Any] = {("design", DESIGN_FACTS[item_id].key): value}
    if not (state := at.appraisal.core.by_id.get(item_id)):
        return Edit(changes)
    values = page_changes(state, at.suggested.passages_for(item_id), is_fault=value == YesNo.YES)
    if state.option and not state.derived_from and design_fact_for(state.option) != value:
        values |= {"answer": None, "basis": None}
    if values:
        changes |= answer_changes(at, entry_key(at, "answers", CORE, item_id), values)
    return Edit(changes)
