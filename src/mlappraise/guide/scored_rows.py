"""Which rows a result was scored on. Papers leave it unclear, and a wrong guess raises a false error."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from mlappraise.base.yaml_edit import Changes
from mlappraise.guide.models import INEXACT, SAMPLE_QUESTIONS, sample_keys
from mlappraise.guide.naming import new_sample, usual_sample_name
from mlappraise.guide.question import Choice, Edit, Question, ReviewState
from mlappraise.rules.implied import fits_sample
from mlappraise.rules.rule import Severity
from mlappraise.rules.runner import is_arithmetic, run_rules
from mlappraise.settings import Thresholds
from mlappraise.study.facts import Sample
from mlappraise.study.fields import NOT_STATED, Validation
from mlappraise.study.printed import count_or_none
from mlappraise.study.rows import Row, counts_of
from mlappraise.study.schema import Study

_NEW_NAMES = {Validation.EXTERNAL: "external", Validation.TEMPORAL: "later", Validation.SPLIT: "test"}
_MOST_CANDIDATES = 5
_CORRECTION = 0.2
"""A retyped n that differs by more than this share is taken for another set of rows."""
_OWN = "own"
_HOW_MANY = f"How many rows were scored? {INEXACT}"
_FITS = {True: " (the numbers fit)", False: " (the numbers do not fit)", None: ""}


class _Size(NamedTuple):
    n: int | None
    events: int | None
    fits: bool | None
    """Whether the result's numbers fit a table of this size. None if that cannot be told."""


def sample_questions(at: ReviewState, row: Row, shared: dict[str, Any]) -> Iterator[Question]:
    yield _which_sample(at, row, shared)
    study, name = at.appraisal.study, row.result.sample
    if name not in study.samples:
        return
    # Counts of a sample that was entered for something else are asked there, and only once.
    is_own = all(model.trained_on != name for model in study.models.values()) and row is next(
        other for other in at.appraisal.rows if other.result.sample == name
    )
    for key in sample_keys(study.task) if is_own else ():
        text, hint = SAMPLE_QUESTIONS[key]
        path = ("samples", str(name), key)
        yield at.fact(path, text=text.format("were scored"), hint=hint, **shared)


def _which_sample(at: ReviewState, row: Row, shared: dict[str, Any]) -> Question:
    study, key = at.appraisal.study, ("results", row.position, "sample")
    has_own_count = row.result.n is not None and row.result.sample not in study.samples
    own = _OWN if has_own_count else ""
    entered = {
        name: _size_for(row, study.samples, sample.n, sample.events) for name, sample in study.samples.items()
    }
    known = {size.n for size in entered.values()}
    found = [
        (drafted, _size_for(row, study.samples, n, count_or_none(drafted.events)))
        for drafted in at.suggested.samples
        if (n := count_or_none(drafted.n)) not in known
    ]
    found = sorted(found, key=lambda pair: pair[1].fits is False)[:_MOST_CANDIDATES]

    def choose(value: str, size: str) -> Edit:
        if value == _OWN:
            return Edit({})
        # The result's own counts would otherwise overrule the sample that is chosen in their place.
        is_replaced = has_own_count or (value == "new" and row.result.n is not None)
        replaced: Changes = {(*key[:2], count): None for count in ("n", "events") if is_replaced}
        if value.startswith("sample:") or value in ("", NOT_STATED):
            return Edit({**replaced, key: value.removeprefix("sample:") or NOT_STATED})
        events = events_kept(row.n, row.events, size) if value == "new" else None
        if events is not None and row.result.n is None and _has_sample_to_itself(at, row):
            return Edit({("samples", str(row.result.sample), "n"): size})
        candidate = None if value == "new" else found[int(value)][0]
        wish = (candidate and candidate.name) or _NEW_NAMES.get(row.validation or Validation.APPARENT, "all")
        shown = candidate and candidate.paper_name
        counts = {"n": candidate.n, "events": candidate.events} if candidate else {"n": size}
        if events is not None:
            counts["events"] = str(events)
        name, changes = new_sample(
            study, wish, {"name": shown or usual_sample_name(row.validation), **counts}
        )
        return Edit({**changes, **replaced, key: name})

    # That every size fits would say nothing.
    tells_apart = any(size.fits is False for size in (*entered.values(), *(size for _, size in found)))

    def described(size: _Size) -> str:
        events = "" if size.events is None else f", {size.events:,} with the outcome"
        fit = _FITS[size.fits if tells_apart else None]
        return f"{size.n:,} rows{events}{fit}" if size.n else "size not entered"

    return at.fact(
        key,
        text="Which rows was this result scored on?",
        hint="The arithmetic is checked against this count, so do not guess.",
        choices=(
            *([Choice(_OWN, f"The {row.result.n:,} given with the result", "g")] if has_own_count else ()),
            Choice("new", "Type the number of rows", "o", _HOW_MANY),
            Choice(NOT_STATED, "The paper does not say, or I am not sure", "u"),
            *(
                Choice(f"sample:{name}", f"{study.samples[name].shown_as(name)}: {described(size)}")
                for name, size in entered.items()
            ),
            *(
                Choice(str(number), described(size), passage=drafted)
                for number, (drafted, size) in enumerate(found)
            ),
        ),
        value=f"sample:{row.result.sample}" if row.result.sample in study.samples else own,
        answer=choose,
        **shared,
    )


def _has_sample_to_itself(at: ReviewState, row: Row) -> bool:
    """Whether the sample's size can be retyped without changing what anything else rests on."""
    study, name = at.appraisal.study, row.result.sample
    users = [
        *(model.trained_on for model in study.models.values()),
        *(sample.part_of for sample in study.samples.values()),
        *(result.sample for result in study.results),
    ]
    return name in study.samples and users.count(name) == 1


def _size_for(row: Row, samples: Mapping[str, Sample], n: int | None, events: int | None) -> _Size:
    # As `counts_of` would have it: a result's own counts stand, unless choosing a sample replaces them.
    result = row.result
    keeps_counts = result.n is None or result.sample in samples
    sample = Sample.model_construct(n=n, events=events)
    scored = counts_of(
        result if keeps_counts else result.model_copy(update={"n": None, "events": None}), sample
    )
    return _Size(n, events, fits_sample(row, scored[0], scored[1]) if scored[0] else None)


def events_kept(old_n: int | None, events: int | None, n: str) -> int | None:
    """The events, if retyping their n as this looks like a correction and not like other rows."""
    if (size := count_or_none(n)) is None:
        return None
    is_near = old_n is None or abs(size - old_n) <= _CORRECTION * old_n
    return events if is_near and (events or 0) <= size else None


def clashes_of(study: Study, thresholds: Thresholds) -> dict[int, set[tuple[str, Severity]]]:
    """By a result's position, the errors and concerns that its arithmetic raises."""
    clashes: dict[int, set[tuple[str, Severity]]] = {}
    for flag in run_rules(study, thresholds).flags:
        if flag.row and is_arithmetic(flag.rule) and flag.severity is not Severity.NOTE:
            clashes.setdefault(flag.row.position, set()).add((flag.rule, flag.severity))
    return clashes
