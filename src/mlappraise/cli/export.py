"""`export`: study files in, another tool's input out."""

from pathlib import Path
from typing import Annotated

import typer

from mlappraise.base.errors import InputError
from mlappraise.checklist.assessment import FOREIGN_PREFIX
from mlappraise.checklist.loading import load_checklist
from mlappraise.cli.app import command_line
from mlappraise.cli.choosing import (
    ExcludeOption,
    KeepAllOption,
    PreferOption,
    TakeOption,
    WhereOption,
    filter_of,
    imported_headers,
    offering_choices,
)
from mlappraise.cli.options import ForceOption, SettingsOption, output_option, paths_argument
from mlappraise.cli.output import tell
from mlappraise.rendering.exports.robvis import for_robvis
from mlappraise.rendering.exports.tools import Tool, results_for
from mlappraise.rendering.exports.writing import Export
from mlappraise.rendering.outputs import Outputs
from mlappraise.settings import Settings, read_settings
from mlappraise.synthesis.batch.review import SystematicReview, entry_of
from mlappraise.synthesis.batch.running import ScoredFile, appraise_many, names_before
from mlappraise.synthesis.pooling.selection import Options
from mlappraise.synthesis.study_paths import find_study_files

app = command_line()


@app.command(epilog="Example: mlappraise export examples --to metamisc -o aucs.csv")
def export(
    paths: Annotated[list[str], paths_argument()],
    to: Annotated[Tool, typer.Option(case_sensitive=False, help="The tool that will read it.")],
    output: Annotated[Path, output_option("A .csv file.")],
    checklist: Annotated[
        str | None, typer.Option(metavar="ID", help="For robvis: whose ratings, if several have some.")
    ] = None,
    weights: Annotated[
        bool, typer.Option("--weights", help="For robvis: add a Weight column, all 1.")
    ] = False,
    where: WhereOption = None,
    exclude: ExcludeOption = None,
    prefer: PreferOption = None,
    take: TakeOption = None,
    keep_all: KeepAllOption = False,
    force: ForceOption = False,
    settings: SettingsOption = None,
) -> None:
    """Write judgements for robvis, two-by-two tables for MetaDTA or mada, or AUCs for metamisc."""
    files = find_study_files(paths)
    outputs = Outputs(force=force, studies=files, inputs=[checklist], settings=settings)
    outputs.claim(output, "export", [".csv"])
    house = read_settings(settings)
    conditions = filter_of(where, imported_headers(files))
    options = Options(house.thresholds, prefer or (), keep_all, exclude or (), conditions, take)
    with offering_choices():
        if to is Tool.ROBVIS:
            result = _ratings(files, checklist, weights, house, options)
        else:
            result = results_for(to, files, house, options)
    for note in result.notes:
        tell(note)
    targets = result.paths(output)
    with outputs:
        for path in list(targets.values())[1:]:
            outputs.claim(path, "export", [".csv"])
        for table, path in targets.items():
            outputs.write(path, result.csv(table))
    for table, path in targets.items():
        tell(f"Wrote {path}: {result.size(table)}.")
        if result.r_calls.get(table):
            tell("\n    ".join(["  In R:", *result.r_code(table, path)]))
    if result.problems:
        raise InputError(*result.problems)


def _ratings(
    files: list[Path], checklist: str | None, weights: bool, settings: Settings, options: Options
) -> Export:
    added = [checklist] if checklist and not checklist.startswith(FOREIGN_PREFIX) else []
    outcomes = appraise_many(list(map(str, files)), entry_of, added, settings, options.where)
    studies = (each for each in outcomes if isinstance(each, ScoredFile) or each.is_fault)
    review = SystematicReview.of(studies, names=names_before(options.where, list(map(str, files))))
    review = review.narrowed(options.prefer, options.exclude)
    return for_robvis(review, load_checklist(added[0]).id if added else checklist, weights)
