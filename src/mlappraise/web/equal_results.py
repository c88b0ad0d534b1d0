"""Choosing among a study's equal results, as a form holds it (`web/equal_results.html.j2`)."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from flask import request

from mlappraise.synthesis.pooling.candidates import TAKE_WORDS, Take
from mlappraise.synthesis.pooling.selection import Choice, Options, UnchosenError
from mlappraise.web.conditions import EMPTY, ConditionForm

Outcome = TypeVar("Outcome")


@dataclass
class EqualResults:
    choices: Mapping[str, Sequence[Choice]] = field(default_factory=dict)
    """For each study with equal results, whether or not one has been chosen."""
    take_words = TAKE_WORDS

    def settle(self, work: Callable[[Options], Outcome], options: Options) -> Outcome:
        """What `work` gives, with the request's choices if it needs any. May raise UnchosenError."""
        try:
            return work(options)
        except UnchosenError as error:
            self.choices = error.choices
        # A choice that was made under other conditions may no longer be among those offered.
        offered = {choice.handle for choices in self.choices.values() for choice in choices}
        prefer = [*(handle for handle in requested("choose") if handle in offered), *requested("prefer")]
        take = next((take for take in Take if take == request.args.get("take")), None)
        return work(replace(options, prefer=prefer, take=take))

    @staticmethod
    def preferable(form: ConditionForm) -> dict[str, list[str]]:
        """Under each column's name in words, the values by which results or raters can be preferred."""
        columns = ("model", "outcome", "sample", "label", "threshold", "rater")
        return {
            form.columns[column]: [value for value in form.values(column) if value != EMPTY]
            for column in columns
            if column in form.columns
        }


def requested(name: str) -> list[str]:
    """The distinct values of a field that a form holds several times."""
    return list(dict.fromkeys(filter(None, request.args.getlist(name))))
