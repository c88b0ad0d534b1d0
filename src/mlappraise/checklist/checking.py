"""Faults in a checklist file that its schema cannot see: repeated ids, and names that lead nowhere."""

from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass, replace
from functools import cached_property

from mlappraise.base.errors import KeyPath, Problem, suggest
from mlappraise.checklist.conditions import Reference, looked_ahead_to, read_condition, read_links
from mlappraise.checklist.facts import FACTS, RULE_STATES
from mlappraise.checklist.schema import CORE, LINKS, Checklist, Item, fold_id
from mlappraise.rules.runner import unknown_rule

MAX_ITEMS = 500

Finder = Callable[[str], Checklist | None]


def checklist_problems(
    own: Checklist, base: Checklist | None, whole: Checklist, find: Finder
) -> list[Problem]:
    """`own` is the file as written, whose keys the problems carry, and `whole` is what it amounts to."""
    if len(whole.items) > MAX_ITEMS or len(own.items) > MAX_ITEMS:
        return [Problem(f"A checklist can have at most {MAX_ITEMS} items.", "Split it into several.")]
    problems = [*_repeated_ids(own), *_bad_removals(own, base)]
    if not whole.size:
        problems.append(
            Problem("The checklist has no items.", 'Add "items:", each with an id and a question.')
        )
    checker = _Checker(whole, lambda id: base if base and id == base.id else find(id))
    keys, written = {}, {}
    for key, item in _written_items(own):
        keys[fold_id(item.id)], written[fold_id(item.id)] = key, item.model_fields_set
        problems += [replace(problem, key=(*key, *problem.key)) for problem in checker.bad_links(item)]
    for item in whole.items:
        # An inherited item can only have been broken by what the extension removed.
        key = keys.get(fold_id(item.id), ("remove",))
        found = checker.problems(item, written.get(fold_id(item.id), set()))
        problems += [replace(problem, key=(*key, *problem.key)) for problem in found]
    return list(dict.fromkeys(problems))


def _written_items(own: Checklist) -> list[tuple[KeyPath, Item]]:
    return [
        (("domains", domain_number, "items", item_number), item)
        for domain_number, domain in enumerate(own.domains)
        for item_number, item in enumerate(domain.items)
    ]


def _repeated_ids(own: Checklist) -> Iterator[Problem]:
    domains: list[tuple[KeyPath, str]] = [(("domains", n), domain.id) for n, domain in enumerate(own.domains)]
    items = [(key, item.id) for key, item in _written_items(own)]
    for kind, entries in (("domains", domains), ("items", items)):
        seen = set()
        for key, id in entries:
            if fold_id(id) in seen:
                yield Problem(f'Two {kind} have the id "{id}".', "Rename one.", key=key)
            seen.add(fold_id(id))
    for key, id in domains:
        if fold_id(id).rpartition("-")[2] in ("overall", "applicability"):
            yield Problem(f'"{id}" is kept for a rating.', "Give the domain another id.", key=key)


def _bad_removals(own: Checklist, base: Checklist | None) -> Iterator[Problem]:
    if base is None:
        if own.remove:
            yield Problem("There is nothing to remove items from.", 'Add "extends: …".', key=("remove",))
        return
    for id in own.remove:
        if not base.item(id) or base.row_id(id) != id:
            yield replace(_no_such_item(id, base), key=("remove",))


def _no_such_item(id: str, checklist: Checklist) -> Problem:
    return Problem(
        f'{checklist.title} has no item "{id}".', suggest(id, [item.id for item in checklist.items])
    )


@dataclass(frozen=True)
class _Checker:
    checklist: Checklist
    find: Finder

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {fold_id(item.id): position for position, item in enumerate(self.checklist.items)}

    def problems(self, item: Item, written: Set[str]) -> Iterator[Problem]:
        """An inherited proposal or derivation that no longer fits is never made, and is no fault."""
        if not item.question:
            yield Problem(f'Item "{item.id}" has no question.', 'Add "question: …".')
        found = {
            "rules": list(filter(None, map(unknown_rule, item.rules))),
            "skip_if": [problem for text in item.skip_if for problem in self._bad_condition(text, item)],
        }
        for name, before in (("derive", item), ("propose", None)):
            entries = getattr(item, name) if name in written else ()
            found[name] = [problem for _, text in entries for problem in self._bad_condition(text, before)]
            found[name] += [problem for word, _ in entries for problem in _bad_word(word, item)]
        yield from (replace(problem, key=(name,)) for name, problems in found.items() for problem in problems)

    def bad_links(self, item: Item) -> Iterator[Problem]:
        for name in LINKS:
            texts = getattr(item, name)
            if name != "passes_with" and any(len(read_links(text, "")) > 1 for text in texts):
                yield Problem(f'"{name}" takes no "and".', "List the items, as in [a, b].", key=(name,))
            for link in (link for text in texts for link in read_links(text, self.checklist.id)):
                yield from (replace(problem, key=(name,)) for problem in self._bad_link(link))

    def _bad_condition(self, text: str, before: Item | None) -> Iterator[Problem]:
        """Answers are worked out in order, so a condition that counts can only look back from `before`."""
        condition = read_condition(text, self.checklist.id)
        for statement in condition.statements:
            state, _, rule = statement.partition(" ")
            if state in RULE_STATES:
                yield from filter(None, [unknown_rule(rule)])
            elif statement not in FACTS:
                advice = f'{suggest(statement, FACTS)} An answer is written "ITEM is yes".'
                yield Problem(f'"{statement}" is not a known fact.', advice)
        for link, word in condition.answers:
            owner = self._owner(link)
            if problems := list(self._bad_link(link)):
                yield from problems
            elif before and not (owner is self.checklist and self._is_known_by(link, before)):
                advice = 'Name an earlier item of this checklist, or use "propose".'
                yield Problem(f'Item "{before.id}" cannot depend on "{link.item}".', advice)
            elif owner and (source := owner.item(link.item)):
                yield from _bad_word(word, source)

    def _is_known_by(self, link: Reference, item: Item) -> bool:
        is_earlier = self._positions[link.item] < self._positions[fold_id(item.id)]
        core = self.find(CORE)
        return is_earlier or bool(core and link in looked_ahead_to(core))

    def _owner(self, link: Reference) -> Checklist | None:
        return self.checklist if link.checklist == self.checklist.id else self.find(link.checklist)

    def _bad_link(self, link: Reference) -> Iterator[Problem]:
        if (owner := self._owner(link)) and not owner.item(link.item):
            yield _no_such_item(link.item, owner)
        elif owner and (row := owner.row_id(link.item)) != link.item:
            yield Problem(f'"{link.item}" is one kind of performance.', f'Name the whole item, "{row}".')
        elif not owner:
            advice = 'Write it as in "core/calibration". "mlappraise checklists" lists the ids.'
            yield Problem(f'There is no built-in checklist "{link.checklist}".', advice)


def _bad_word(word: str, item: Item) -> Iterator[Problem]:
    words = [option.word for option in item.options]
    if word not in words:
        yield Problem(f'"{word}" is not an answer to item "{item.id}".', f"Use one of: {', '.join(words)}.")
