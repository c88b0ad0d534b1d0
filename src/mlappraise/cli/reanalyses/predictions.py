"""`reanalyse predictions`."""

from pathlib import Path
from typing import Annotated

import typer

from mlappraise.base.errors import InputError
from mlappraise.cli import utility_options as utility
from mlappraise.cli.calculators.shared import BASE_RATE, PROBABILITY, number
from mlappraise.cli.options import ForceOption, Format, FormatOption, SettingsOption, file_option
from mlappraise.cli.reanalyses import shared
from mlappraise.cli.reanalyses.shared import column
from mlappraise.study.printed import Printed, read_quantity


def predictions(
    data: shared.DataArgument,
    outcome: shared.OutcomeOption,
    scores: Annotated[list[str], column("--score", "A model's scores. Repeat it to compare models.")],
    positive: shared.PositiveOption = None,
    reverse: Annotated[bool, typer.Option("--reverse", help="Low scores mean high risk.")] = False,
    threshold: Annotated[
        str | None,
        typer.Option(metavar="NUMBER", help="Call this or more positive (or less, with --reverse)."),
    ] = None,
    base_rates: Annotated[
        list[float] | None, number(PROBABILITY, "A base rate for the cut-offs. May be repeated.", *BASE_RATE)
    ] = None,
    hit: utility.HitOption = 1,
    miss: utility.MissOption = 0,
    false_alarm: utility.FalseAlarmOption = 0,
    correct_rejection: utility.CorrectRejectionOption = 1,
    by: Annotated[list[str] | None, column("--by", "Show these subgroups. May be repeated.")] = None,
    person: shared.PersonOption = None,
    split: Annotated[
        str | None, column("--split", "Marks training and test rows. Only test rows count.")
    ] = None,
    test_label: Annotated[str | None, typer.Option(metavar="LABEL", help="What marks the test rows.")] = None,
    training: Annotated[
        Path | None, file_option("The training rows, to look for overlap.", "--training")
    ] = None,
    versus: Annotated[
        Path | None, file_option("Other people's rows, for an unpaired comparison.", "--versus")
    ] = None,
    missing: shared.MissingOption = None,
    study: shared.StudyOption = None,
    result: shared.ResultOption = None,
    output: shared.ReportOption = None,
    force: ForceOption = False,
    output_format: FormatOption = Format.TEXT,
    settings: SettingsOption = None,
) -> None:
    """Check a model's scores against the outcomes.

    Gives discrimination, calibration, net benefit, cut-offs and subgroups.

    \b
    Example:
      mlappraise reanalyse predictions data.csv --outcome y --score p --study study.yaml
    """
    from mlappraise.reanalysis.predictions import PredictionsRequest, analyse_predictions, is_from_0_to_1
    from mlappraise.rendering.reanalysis.predictions import predictions_page

    if split and training:
        raise InputError("Give the training rows either with --split or with --training.")
    if test_label and not split:
        raise InputError("--test-label names a label of the column given with --split.")
    delivery = shared.Delivery.open(
        "predictions", output_format, output, force, settings, study, result, data, training, versus
    )
    cutoff = None if threshold is None else _cutoff(threshold)
    request = PredictionsRequest(
        outcome=outcome,
        scores=scores,
        positive=positive,
        reverse=reverse,
        threshold=cutoff.value if cutoff else None,
        base_rates=base_rates or (),
        utilities=utility.checked_utilities(hit, miss, false_alarm, correct_rejection),
        by=by or (),
        person=person,
        split=split,
        test_label=test_label,
        training=training,
        versus=versus,
        missing=missing or (),
    )
    found, record = analyse_predictions(data, request, shared.asker()), None
    if cutoff and cutoff.is_percentage and not is_from_0_to_1(found.tally):
        raise InputError(
            f"--threshold {cutoff} is a risk, but the scores are not. Give it on their scale, without %."
        )
    if delivery.study:
        from mlappraise.reanalysis.recording import record_predictions

        record = record_predictions(delivery.study, result, found, cutoff)
    delivery.deliver(found.summary(), predictions_page(found), record)


def _cutoff(text: str) -> Printed:
    try:
        return read_quantity(text)
    except ValueError as error:
        raise InputError(f"--threshold: {error}") from error
