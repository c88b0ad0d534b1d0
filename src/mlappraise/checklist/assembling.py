"""From a checklist as written to one ready for use: extensions merged, and defaults filled in."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from mlappraise.base.model import FileModel
from mlappraise.base.words import words_of
from mlappraise.checklist.conditions import read_links
from mlappraise.checklist.options import CONDITION_SCALE, NOT_APPLICABLE, Option
from mlappraise.checklist.performance import Performance
from mlappraise.checklist.schema import CORE, KIND_DEFAULTS, Checklist, Domain, Item, fold_id

BORROWED_HELP = ("why", "where", "good", "bad", "problem", "request", "not_reported_request", "rules")
"""What an item takes from its equivalent in the core checklist, unless it has its own."""
_HELP_ON_THE_TOPIC = ("why", "where")
_ONE_WAY_LINKS = ("passes_with", "fails_with")
_PERFORMANCE_CONDITIONS = {kind.condition for kind in Performance}
_LATER_CORE_DOMAINS = frozenset({"timing", "conclusions", "availability"})
"""These came after release 0.1.0, so a journal's file may already use their items' ids for its own."""

M = TypeVar("M", bound=FileModel)


def merged(own: Checklist, base: Checklist | None, file_name: str) -> Checklist:
    """Without an id of its own, an extension takes the place of its base, and so keeps its answers."""
    if base is None:
        id = own.id or "-".join(words_of(file_name)) or "checklist"
        return _rebuilt(own, id=id, title=own.title or file_name)
    id = own.id or base.id
    changes = {fold_id(item.id): item for item in own.items}
    removed = set(map(fold_id, own.remove))
    if base.id == CORE and id != CORE:
        # The core checklist is always on, so its items need no second copy.
        removed |= {fold_id(item.id) for item in base.items} - changes.keys()
    namesakes = _namesakes(own, base)
    removed |= namesakes
    domains = {}
    for domain in base.domains:
        kept = [item for item in domain.items if fold_id(item.id) not in removed]
        items = tuple(_inherited(item, changes, None if id == base.id else base.id) for item in kept)
        domains[fold_id(domain.id)] = domain.model_copy(update={"items": items})
    for domain in own.domains:
        earlier = domains.get(fold_id(domain.id))
        items = (
            *(earlier.items if earlier else ()),
            *(item for item in domain.items if not base.item(item.id) or fold_id(item.id) in namesakes),
        )
        changed = _overlaid(earlier, domain) if earlier else domain
        domains[fold_id(domain.id)] = changed.model_copy(update={"items": items})
    written = {name: getattr(own, name) for name in own.model_fields_set}
    in_use = tuple(
        domain for domain in domains.values() if {item.id for item in domain.items} - _PERFORMANCE_CONDITIONS
    )
    return _rebuilt(base, **written | {"id": id, "domains": in_use, "notes": (*base.notes, *own.notes)})


def _namesakes(own: Checklist, base: Checklist) -> set[str]:
    """The folded ids of the file's own questions that a later core item has too. The file's are kept."""
    homes = {
        item.id: domain.id
        for domain in (base.domains if base.id == CORE else ())
        for item in domain.items
        if domain.id in _LATER_CORE_DOMAINS
    }
    return {
        id
        for domain in own.domains
        for item in domain.items
        if item.question and (id := fold_id(item.id)) in homes
        if own.options or homes[id] != fold_id(domain.id)
    }


def _inherited(item: Item, changes: Mapping[str, Item], source: str | None) -> Item:
    if change := changes.get(fold_id(item.id)):
        if change.model_fields_set & {"same_as", "all_of", "described_in"}:
            # Whoever says what an item amounts to has replaced its looser links too.
            item = item.model_copy(update=dict.fromkeys(_ONE_WAY_LINKS, ()))
        item = _overlaid(item, change)
    return item.model_copy(update={"same_as": (f"{source}/{item.id}", *item.same_as)}) if source else item


def _overlaid(earlier: M, later: M) -> M:
    return earlier.model_copy(update={name: getattr(later, name) for name in later.model_fields_set - {"id"}})


def _rebuilt(checklist: Checklist, **changes: Any) -> Checklist:
    """`model_copy` would also copy the cached properties, which the changes make stale."""
    values = {name: getattr(checklist, name) for name in Checklist.model_fields}
    return Checklist.model_construct(**values | changes)


def completed(checklist: Checklist, core: Checklist | None) -> Checklist:
    options, judgement = KIND_DEFAULTS[checklist.kind]
    options, judgement = checklist.options or options, checklist.judgement or judgement
    domains = tuple(_completed_domain(domain, options, judgement, core) for domain in checklist.domains)
    return _rebuilt(checklist, judgement=judgement, domains=domains)


def _completed_domain(
    domain: Domain, options: tuple[Option, ...], judgement: str, core: Checklist | None
) -> Domain:
    items = tuple(_completed_item(item, domain, options, core) for item in domain.items)
    defaults = {"title": domain.title or domain.id, "judgement": domain.judgement or judgement}
    return domain.model_copy(update={**defaults, "items": items})


def _completed_item(item: Item, domain: Domain, options: tuple[Option, ...], core: Checklist | None) -> Item:
    options = CONDITION_SCALE if item.condition else item.options or options
    if item.optional and all(option.word != NOT_APPLICABLE.word for option in options):
        options = (*options, NOT_APPLICABLE)
    # A domain's own condition must stay answerable once it has switched the domain off.
    is_own_switch = item.condition and item.id not in _PERFORMANCE_CONDITIONS
    skip_if = item.skip_if if is_own_switch else tuple(dict.fromkeys((*domain.skip_if, *item.skip_if)))
    borrowed = _borrowed(item, core) if core else {}
    return item.model_copy(
        update={**borrowed, "options": options, "title": item.title or item.question, "skip_if": skip_if}
    )


def _borrowed(item: Item, core: Checklist) -> dict[str, Any]:
    """A core item's words for a failure are true here only if a failure here is also one there."""
    lenders = (
        (_in_core(item.same_as, core)[:1], BORROWED_HELP),
        (_in_core(item.passes_with, core), BORROWED_HELP),
        (_in_core(item.fails_with, core), _HELP_ON_THE_TOPIC),
    )
    for twins, names in lenders:
        if len(twins) == 1:
            return {name: getattr(item, name) or getattr(twins[0], name) for name in names}
    return {}


def _in_core(texts: Iterable[str], core: Checklist) -> list[Item]:
    links = (link for text in texts for link in read_links(text, "") if link.checklist == CORE)
    return [item for link in links if (item := core.item(link.item))]
