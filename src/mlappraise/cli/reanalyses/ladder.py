"""`reanalyse ladder`."""

from pathlib import Path
from typing import Annotated

import typer

from mlappraise.base.errors import InputError
from mlappraise.cli.calculators.shared import BASE_RATE, PROBABILITY, number
from mlappraise.cli.options import ForceOption, Format, FormatOption, SettingsOption, file_option
from mlappraise.cli.reanalyses import shared
from mlappraise.cli.reanalyses.shared import column
from mlappraise.stats.bayes import TEST_TREAT, WAIT_TEST

MAX_FOLDS = 100


def ladder(
    data: shared.DataArgument,
    outcome: shared.OutcomeOption,
    external: Annotated[
        Path | None, file_option("Rows from elsewhere, with the same columns.", "--external")
    ] = None,
    positive: shared.PositiveOption = None,
    predictors: Annotated[list[str] | None, column("--predictor", "Use only these. May be repeated.")] = None,
    ignored: Annotated[list[str] | None, column("--ignore", "Use all but these. May be repeated.")] = None,
    chosen: Annotated[
        list[str] | None, column("--chosen", "The simple rungs' predictors, best first. May be repeated.")
    ] = None,
    interactions: Annotated[
        bool, typer.Option("--interactions", help="Give the LASSO every two-way product.")
    ] = False,
    person: shared.PersonOption = None,
    base_rate: Annotated[
        float | None,
        number(PROBABILITY, "The base rate to update to. Default: the external rows'.", *BASE_RATE),
    ] = None,
    wait_test: Annotated[float, number(PROBABILITY, "The risk under which to wait.")] = WAIT_TEST,
    test_treat: Annotated[float, number(PROBABILITY, "The risk above which to treat.")] = TEST_TREAT,
    folds: Annotated[
        int, typer.Option(min=2, max=MAX_FOLDS, metavar="NUMBER", help="For cross-validation.")
    ] = 10,
    seed: shared.SeedOption = 1,
    missing: shared.MissingOption = None,
    study: shared.StudyOption = None,
    result: shared.ResultOption = None,
    output: shared.ReportOption = None,
    force: ForceOption = False,
    output_format: FormatOption = Format.TEXT,
    settings: SettingsOption = None,
) -> None:
    """Find out whether a complex model was needed.

    Fits eight models, from the base rate to the LASSO, and validates each in the same way.

    \b
    Example:
      mlappraise reanalyse ladder train.csv --external other.csv --outcome y
    """
    if wait_test > test_treat:
        raise InputError("--wait-test must not be above --test-treat.")
    if base_rate and not external:
        raise InputError("--base-rate updates the predictions for other rows. Give those with --external.")
    delivery = shared.Delivery.open(
        "ladder", output_format, output, force, settings, study, result, data, external
    )

    from mlappraise.reanalysis.ladder import LadderRequest, analyse_ladder
    from mlappraise.reanalysis.model_comparison import ValidationPlan
    from mlappraise.reanalysis.recording import record_ladder
    from mlappraise.rendering.reanalysis.ladder import ladder_page

    plan = ValidationPlan(folds, seed, base_rate, (wait_test, test_treat))
    request = LadderRequest(
        outcome=outcome,
        positive=positive,
        external=external,
        predictors=predictors or (),
        ignored=ignored or (),
        chosen=chosen or (),
        person=person,
        interactions=interactions,
        plan=plan,
        missing=missing or (),
    )
    found = analyse_ladder(data, request, shared.asker())
    record = record_ladder(delivery.study, result, found) if delivery.study else None
    delivery.deliver(found.summary(), ladder_page(found), record)
