"""The letter's first paragraph: what was studied, in whom, and what was found."""

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.base.prose import listed
from mlappraise.comments.names import (
    is_a_method,
    is_scored_repeatedly,
    is_single_marker,
    main_measure,
    main_result,
    method_in_sentence,
    model_called,
    score,
    setting,
    size,
)
from mlappraise.comments.phrases import prose, with_article, within_sentence
from mlappraise.comments.rivals import rivals_of, scores_of
from mlappraise.study.facts import Model
from mlappraise.study.fields import Averaged, Task
from mlappraise.study.metrics import METRICS
from mlappraise.study.rows import Row
from mlappraise.study.schema import Study

_MOST_OTHER_TESTS = 2
_AT_CUT_OFF = ("sensitivity", "specificity")


def proposed_summary(appraisal: Appraisal) -> str:
    """Only what the reviewer entered or confirmed, so it may be empty."""
    row = main_result(appraisal)
    if not row:
        return _aim(appraisal.study, None)
    repeated = "Each person is scored repeatedly." if is_scored_repeatedly(appraisal) else ""
    rivals = rivals_of(row, appraisal)
    compared = f"This compares with {scores_of(rivals)}." if rivals else ""
    if len(rivals) > 1 and all(score(rival) == score(row) for rival in rivals):
        compared = f"It is the same for {listed(map(model_called, rivals))}."
    aim = _aim(appraisal.study, row.model)
    return prose(aim, repeated, _finding(row), compared, _other_tests(row, appraisal))


def _aim(study: Study, model: Model | None) -> str:
    method = (model.algorithm or model.name) if model else None
    if not (study.outcome or study.population or study.inputs or method):
        return _whole_sample(study)
    subject, using = "a model", ""
    if model and method and is_single_marker(model):
        subject = f'a single marker ("{method}")'
    elif method and is_a_method(method):
        using = f", using {method_in_sentence(method, is_new=True)}"
    elif method:
        called = method_in_sentence(method)
        subject = called if called.startswith("the ") else f'a model ("{method}")'
        if called.startswith("the ") and called.islower():
            subject = with_article(called.removeprefix("the "))
    if study.inputs:
        using = f", based on {within_sentence(study.inputs)}{using.replace(',', ' and', 1)}"
    parts = (
        f"The manuscript reports on {subject}",
        study.outcome and f"for {within_sentence(study.outcome)}",
        study.population and f"in {within_sentence(study.population)}",
    )
    return prose(f"{' '.join(filter(None, parts))}{using}.", _whole_sample(study))


def _whole_sample(study: Study) -> str:
    """The sample that the others are parts of, if the file has exactly one."""
    wholes = {sample.part_of for sample in study.samples.values()} & {
        key for key, sample in study.samples.items() if sample.n and not sample.part_of
    }
    if len(wholes) != 1:
        return ""
    sample = study.samples[wholes.pop() or ""]
    people = f" from {sample.subjects:,} people" if sample.subjects and sample.subjects != sample.n else ""
    events = "" if sample.events is None else f" ({sample.events:,} with the outcome)"
    return f"It draws on {sample.n:,} records{events}{people}."


def _other_tests(main: Row, appraisal: Appraisal) -> str:
    """Other held-out results under the main model's name, if they are few and can be told apart."""
    if not main.discrimination:
        return ""
    others = [
        (row.discrimination.value, _place_of_test(row, main))
        for row in appraisal.rows
        if row.discrimination
        and row.discrimination_name == main.discrimination_name
        and row.is_held_out
        and row.test != main.test
        and _subject(row) == _subject(main)
    ]
    places = {place for _, place in others} - {""}
    if not 0 < len(places) == len(others) <= _MOST_OTHER_TESTS:
        return ""
    return f"The paper also reports {listed(f'{value} {place}' for value, place in others)}."


def _subject(row: Row) -> tuple[object, ...]:
    return row.result.model, row.result.outcome, row.averaged


def _place_of_test(row: Row, main: Row) -> str:
    if row.result.label != main.result.label:
        return f'for "{row.result.label}"' if row.result.label else ""
    if row.validation != main.validation:
        return setting(row)
    return f'in the sample "{row.sample.name}"' if row.sample.name else ""


def _finding(row: Row) -> str:
    if not (measure := main_measure(row)):
        return ""
    label, estimate = measure
    rates = [
        f"{with_article(METRICS[name].label)} of {rate.value}"
        for name in _AT_CUT_OFF
        if (rate := row.metrics.get(name)) and rate is not estimate
    ]
    parts = (f"{with_article(label)} of {estimate}", setting(row), size(row) and f"({size(row)})")
    at_cut_off = f", with {listed(rates)}" if rates else ""
    if row.averaged is Averaged.CLASSES:
        at_cut_off = ", averaged over the classes" if row.task is Task.MULTICLASS else ""
    return f"I take the main result to be {' '.join(filter(None, parts))}{at_cut_off}."
