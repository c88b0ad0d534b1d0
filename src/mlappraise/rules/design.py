"""Features of a study's design that inflate performance."""

from collections.abc import Iterator

from mlappraise.rules.rule import PASSED, Case, Flag, Needs, RuleResult, Severity, plausibility
from mlappraise.study.fields import Validation, YesNo
from mlappraise.study.rows import NEW_DATA


@plausibility.of_study(
    "distilled-sample",
    "Clear cases against healthy controls",
    severity=Severity.CONCERN,
    needs="design.distilled_sample, as yes or no",
)
def distilled_sample(case: Case) -> Iterator[RuleResult]:
    """Clear cases were set against healthy controls.

    Why it matters: in a clinic the people without the condition are unwell too, and the cases are less clear.
    Leaving out the hard decisions raises sensitivity, specificity and AUC.
    Method: raised when you answer `design.distilled_sample` with yes.
    Source: Youngstrom, Salcedo, Frazier and Perez Algorta 2019, J Clin Child Adolesc Psychol.
    """
    if case.study.design.distilled_sample is YesNo.NO:
        yield PASSED
    elif case.study.design.distilled_sample is YesNo.YES:
        yield Flag(
            Severity.CONCERN,
            "Clear cases were compared with healthy controls, which is easier than any decision in a clinic.",
            ask="Please test the model on people in whom the diagnosis is in question, or state that the "
            "results are an upper limit for clinical use.",
        )


@plausibility.of_study(
    "shared-method",
    "Predictors and outcome share a source",
    severity=Severity.CONCERN,
    needs="design.shared_method, as yes or no",
)
def shared_method(case: Case) -> Iterator[RuleResult]:
    """The predictors and the outcome come from one informant, instrument or record.

    Why it matters: two measures from one source agree partly because of the source. That part does not
    carry over to an independent outcome.
    Method: raised when you answer `design.shared_method` with yes.
    Limits: sometimes the overlap is the task, as when a diagnosis is to be extracted from notes. Dismiss
    the flag with that reason.
    Source: Youngstrom, Salcedo, Frazier and Perez Algorta 2019, J Clin Child Adolesc Psychol.
    """
    if case.study.design.shared_method is YesNo.NO:
        yield PASSED
    elif case.study.design.shared_method is YesNo.YES:
        yield Flag(
            Severity.CONCERN,
            "The predictors and the outcome come from one source, so some of their agreement is built in.",
            ask="Please report performance against an outcome from an independent source, or without the "
            "predictors that share the outcome's source.",
        )


@plausibility.of_study(
    "apparent-only",
    "Scored only on training data",
    severity=Severity.CONCERN,
    needs="each result's validation",
)
def apparent_only(case: Case) -> Iterator[RuleResult]:
    """The main model was scored only on the data that it was fitted to.

    Why it matters: a flexible model can memorise its training data, so these numbers say little about
    new patients.
    Method: raised when every result of the headline's model has `validation: apparent`.
    Source: Grzenda et al. 2021, Am J Psychiatry; Youngstrom et al. 2018, Clin Psychol Sci.
    """
    if any(row.is_held_out for row in case.main_rows):
        yield PASSED
    elif {row.validation for row in case.main_rows} == {Validation.APPARENT}:
        yield Flag(
            Severity.CONCERN,
            "The main model was scored only on the data that it was fitted to, which flatters it.",
            ask="Please report performance from cross-validation or bootstrapping that repeats every "
            "modelling step, or from new data.",
        )


@plausibility.of_study(
    "no-external-validation",
    "Not yet tested on new data",
    severity=Severity.NOTE,
    needs="the headline result's validation",
)
def no_external_validation(case: Case) -> Iterator[RuleResult]:
    """The main model has not been tested on data from an independent source.

    Why it matters: a random split shares its setting, equipment and referral pattern with the training
    data. Performance usually falls when those change.
    Method: raised when the headline result's validation is known, and no result of its model is
    external or temporal. Sites held out of one data set count as a split.
    Source: Grzenda et al. 2021, Am J Psychiatry; Youngstrom et al. 2018, Clin Psychol Sci.
    """
    if any(row.validation in NEW_DATA for row in case.main_rows):
        yield PASSED
    elif case.headline and case.headline.validation:
        yield Flag(
            Severity.NOTE,
            "The main model has not been tested on data from an independent source, so its performance "
            "elsewhere is unknown.",
            ask="Please validate the model at another institution, or limit the conclusions to the setting "
            "studied.",
        )


@plausibility.of_study(
    "clustered-rows", "Several records per person", severity=Severity.NOTE, needs="a sample's n and subjects"
)
def clustered_rows(case: Case) -> Iterator[RuleResult]:
    """A sample has more rows than people.

    Why it matters: if one person's records fall on both sides of a split, the model can recognise the
    person in place of the condition. Intervals that treat them as independent are also too narrow.
    Method: raised when a sample's `subjects` is smaller than its `n`.
    Source: Kapoor and Narayanan 2023, Patterns (leakage type L3.2).
    """
    for name, sample in case.study.samples.items():
        if sample.subjects is None:
            continue
        if sample.n is None:
            yield Needs("the number of rows (n) beside the number of people")
        elif sample.subjects >= sample.n:
            yield PASSED
        else:
            rows = f"{sample.n:,} records" + (f" (one per {sample.unit})" if sample.unit else "")
            yield Flag(
                Severity.NOTE,
                f'Sample "{sample.shown_as(name)}" has {rows} from {sample.subjects:,} people.',
                ask="Please confirm that the data were split by person, and that the intervals allow for "
                "repeated records.",
                values={"sample": name, "n": sample.n, "subjects": sample.subjects},
            )
