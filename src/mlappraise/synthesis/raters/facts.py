"""What several raters took from one paper, fact by fact."""

from collections.abc import Container, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args, get_origin

from pydantic.fields import FieldInfo

from mlappraise.base.errors import KeyPath
from mlappraise.base.model import Word
from mlappraise.base.prose import sentence
from mlappraise.study.facts import Claim, Result
from mlappraise.study.fields import NOT_STATED, ModelName, SampleName
from mlappraise.study.metrics import METRIC_KEYS, METRICS, Estimate, OtherInterval
from mlappraise.study.printed import Approximate, Printed, read_number
from mlappraise.study.row_marks import UNNAMED_SAMPLE, without_row_mark
from mlappraise.study.rows import VALIDATION_LABELS, headline_candidates
from mlappraise.synthesis.raters.keys import fact_fields
from mlappraise.synthesis.raters.matching import Match, Matches, shared_names
from mlappraise.synthesis.raters.votes import Ballot, Point, PointKind, Rater

_SPREADS = {"ci": "interval", "se": "standard error", "sd": "SD"}


def fact_points(raters: Sequence[Rater], matches: Matches) -> list[Point]:
    """Wording, such as a title or a description, is no fact to disagree on."""
    facts = _Facts(raters, matches)
    points = [
        *facts.of_study(),
        *facts.of_samples(),
        *facts.of_models(),
        *facts.of_results(),
        *facts.of_claims(),
    ]
    return [point for point in (*points, *facts.of_expectations()) if point.votes]


class _Facts:
    def __init__(self, raters: Sequence[Rater], matches: Matches) -> None:
        self.raters, self.matches = raters, matches
        self.studies = dict(enumerate(rater.study for rater in raters))
        self.sample_names = [shared_names(matches.samples, rater) for rater in self.studies]
        self.model_names = [shared_names(matches.models, rater) for rater in self.studies]
        # A matched result is a copy with shared names, but it holds the very `metrics` of its original.
        self.rows = {id(row.result.metrics): row for rater in raters for row in rater.appraisal.rows}
        # A result that is the headline only by standing first is nobody's choice.
        self.with_headline = [
            at for at, rater in enumerate(raters) if len(headline_candidates(rater.appraisal.rows)) == 1
        ]

    def point(self, key: KeyPath, subject: str, values: Mapping[int, Any], **more: Any) -> Point:
        ballots = [
            _ballot(self.raters[rater].name, value) for rater, value in values.items() if value is not None
        ]
        return replace(Point(PointKind.FACT, key, subject, str(key[-1]).replace("_", " "), ballots), **more)

    def of_entry(
        self, key: KeyPath, subject: str, entries: Match[Any], apart: Container[str] = ()
    ) -> Iterator[Point]:
        """A point for each fact that the schema has for these entries, but for those compared `apart`."""
        if not entries:
            return
        for name, field in fact_fields(type(next(iter(entries.values())))).items():
            if name not in apart:
                values = {rater: getattr(entry, name) for rater, entry in entries.items()}
                yield from self.of_field((*key, name), subject, field, values)

    def of_field(self, key: KeyPath, subject: str, field: FieldInfo, values: Match[Any]) -> Iterator[Point]:
        if all(value == field.default for value in values.values()):
            return
        types = (field.annotation, *get_args(field.annotation))
        example = next((value for value in values.values() if value), None)
        if get_origin(field.annotation) is dict:
            for column in dict.fromkeys(column for cells in values.values() for column in cells):
                yield self.point((*key, column), subject, {at: own.get(column) for at, own in values.items()})
        elif isinstance(example, tuple) and isinstance(example[0], Word):
            yield self.point(key, subject, {at: "+".join(sorted(own)) or None for at, own in values.items()})
        elif isinstance(example, tuple):
            for side in range(len(example)):
                title = f"{field.title or key[-1]} {side + 1}"
                sides = {at: own and own[side] for at, own in values.items()}
                yield self.point((*key, side), subject, sides, title=title, is_required=True)
        elif SampleName in types or ModelName in types:
            # Each rater may call it something else.
            names = self.sample_names if SampleName in types else self.model_names
            yield self.point(key, subject, {at: names[at].get(own, own) for at, own in values.items()})
        elif field.annotation is bool:
            yield self.point(key, subject, {at: own for at, own in values.items() if self.marks_any(at, key)})
        else:
            yield self.point(key, subject, values, is_required=field.is_required())

    def marks_any(self, rater: int, key: KeyPath) -> bool:
        """A rater who marks no model as primary has not said that this one is not."""
        if len(key) < 3:
            return True
        section = getattr(self.studies[rater], str(key[0]))
        entries = section.values() if isinstance(section, dict) else section
        return any(getattr(entry, str(key[-1])) for entry in entries)

    def of_study(self) -> Iterator[Point]:
        yield from self.of_entry((), "Study", self.studies)
        for name in ("design", "reference_standard"):
            parts = {rater: getattr(study, name) for rater, study in self.studies.items()}
            yield from self.of_entry((name,), name.replace("_", " ").capitalize(), parts)

    def of_samples(self) -> Iterator[Point]:
        for name, match in self.matches.samples.items():
            entries = {rater: self.studies[rater].samples[own] for rater, own in match.items()}
            shown = next(iter(entries.values())).shown_as(name)
            subject = sentence(shown) if without_row_mark(name) == UNNAMED_SAMPLE else f"Sample {name}"
            yield from self.of_entry(("samples", name), subject, entries)

    def of_models(self) -> Iterator[Point]:
        for name, match in self.matches.models.items():
            entries = {rater: self.studies[rater].models[own] for rater, own in match.items()}
            yield from self.of_entry(("models", name), f"Model {name}", entries)

    def of_results(self) -> Iterator[Point]:
        for position, match in enumerate(self.matches.results):
            key, subject = ("results", position), _result_name(next(iter(match.values())))
            wheres = {self.raters[rater].name: result.where for rater, result in match.items()}
            for point in self.of_result(key, subject, match):
                yield replace(
                    point, ballots=[replace(each, where=wheres.get(each.rater)) for each in point.ballots]
                )

    def of_result(self, key: KeyPath, subject: str, match: Match[Result]) -> Iterator[Point]:
        for name in ("model", "sample"):
            shared = {rater: getattr(result, name) for rater, result in match.items()}
            yield self.point((*key, name), subject, shared, is_required=True)
        yield from self.of_entry(
            key, subject, match, ("model", "sample", "headline", "n", "events", "metrics")
        )
        rows = {rater: self.rows[id(result.metrics)] for rater, result in match.items()}
        if len(self.matches.results) > 1 and any(row.is_headline for row in rows.values()):
            marks = {at: at in rows and rows[at].is_headline for at in self.with_headline}
            yield self.point((*key, "headline"), subject, marks)
        for count in ("n", "events"):
            if any(getattr(result, count) is not None for result in match.values()):
                own = {rater: getattr(result, count) for rater, result in match.items()}
                counts = {
                    at: getattr(rows[at], count) if value is None else value for at, value in own.items()
                }
                yield self.point((*key, count), subject, counts)
        for metric in dict.fromkeys(name for result in match.values() for name in result.metrics):
            estimates = {
                rater: each.metrics[metric] for rater, each in match.items() if metric in each.metrics
            }
            yield from self.of_metric(key, subject, metric, estimates)

    def of_metric(
        self, key: KeyPath, subject: str, metric: str, estimates: Match[Estimate]
    ) -> Iterator[Point]:
        label = METRICS[metric].label
        if len({estimate.value.is_percentage for estimate in estimates.values()}) > 1:
            # A spread is read on the scale of its estimate, so all must be on one.
            estimates = {rater: Estimate(*map(_as_fraction, each)) for rater, each in estimates.items()}
        yield self.point(
            (*key, metric), subject, {at: each.value for at, each in estimates.items()}, title=label
        )
        for part, title in _SPREADS.items():
            spreads = {rater: getattr(estimate, part) for rater, estimate in estimates.items()}
            if part == "ci":
                spreads |= {rater: str(each.other_ci) for rater, each in estimates.items() if each.other_ci}
            yield self.point(
                (*key, f"{metric}_{part}"), subject, spreads, title=f"{label} {title}", needs=(*key, metric)
            )

    def of_claims(self) -> Iterator[Point]:
        for position, match in enumerate(self.matches.claims):
            key, subject = ("claims", position), _claim_name(next(iter(match.values())))
            yield from self.of_entry(key, subject, match)

    def of_expectations(self) -> Iterator[Point]:
        expected = {rater: study.expected for rater, study in self.studies.items()}
        sources = {self.raters[rater].name: each.source for rater, each in expected.items()}
        for point in self.of_entry(("expected",), "Expected", expected):
            ballots = [replace(ballot, note=sources[ballot.rater]) for ballot in point.ballots]
            point = replace(point, kind=PointKind.EXPECTATION, ballots=ballots)
            if (name := str(point.key[-1])) in METRIC_KEYS:
                metric, part = METRIC_KEYS[name]
                title = f"{METRICS[metric].label} {_SPREADS.get(part, '')}".strip()
                point = replace(point, title=title, needs=("expected", metric) if part in _SPREADS else None)
            yield point


def _ballot(rater: str, value: Any) -> Ballot:
    text = _text(value)
    return Ballot(rater, text, _meaning(value), text)


def _text(value: Any) -> str:
    if isinstance(value, tuple):
        return " to ".join(map(str, value))
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _meaning(value: Any) -> Hashable:
    if isinstance(value, tuple):
        return tuple(map(_meaning, value))
    if isinstance(value, Printed):
        return value.relation, value.value
    if isinstance(value, int):
        return isinstance(value, Approximate), int(value)
    try:
        return _meaning(read_number(value))
    except ValueError:
        return " ".join(str(value).casefold().split())


def _as_fraction(number: Any) -> Any:
    if isinstance(number, OtherInterval):
        return OtherInterval(number.level, _as_fraction(number.low), _as_fraction(number.high))
    if isinstance(number, tuple):
        return tuple(map(_as_fraction, number))
    # Without its sign, 104% would be refused as ambiguous.
    if number is None or not number.is_percentage or number.value > 1:
        return number
    return read_number(f"{number.relation}{number.value:.{number.decimals}f}")


def _result_name(result: Result) -> str:
    details = ", ".join(
        filter(None, (result.validation and VALIDATION_LABELS[result.validation], result.label))
    )
    sample = None if result.sample in (UNNAMED_SAMPLE, NOT_STATED) else result.sample
    name = " on ".join(filter(None, (result.model, sample))) or result.id or "Result"
    return f"{name} ({details})" if details else name


def _claim_name(claim: Claim) -> str:
    return f"Claim {claim.label or claim.id or claim.kind}"
