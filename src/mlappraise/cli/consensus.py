"""`compare --consensus`: starting each paper's consensus, or adding late votes to it."""

from contextlib import suppress
from pathlib import Path

from mlappraise.base.errors import InputError
from mlappraise.base.prose import counted, first_few
from mlappraise.cli.output import as_typed
from mlappraise.study.editing import StudyFile
from mlappraise.study.reading import read_study
from mlappraise.synthesis.raters.comparison import Comparison, RatedPaper
from mlappraise.synthesis.raters.consensus import consensus_paths, save_consensus
from mlappraise.synthesis.raters.late_votes import is_consensus_on, late_raters, with_late_votes


def check_consensus(comparison: Comparison, target: Path) -> None:
    """Before any output is written. A folder may hold earlier papers' files, and still takes the new ones."""
    if consensus_paths(comparison.papers, target) == [target] and target.exists():
        raise _exists(comparison.papers[0], target)


def save_consensuses(
    comparison: Comparison, target: Path, *, names: bool, update: bool
) -> tuple[list[str], list[str]]:
    """What was saved, and what could not be."""
    saved, problems = [], []
    for paper, path in zip(comparison.papers, consensus_paths(comparison.papers, target), strict=True):
        try:
            if not path.exists():
                verb, file = "Wrote", save_consensus(paper, path, names=names)
            elif update:
                verb, file = "Updated", with_late_votes(StudyFile.open(path), paper, names=names)
            else:
                raise _exists(paper, path)
        except InputError as error:
            problems.append(str(error))
        else:
            open_points = len(file.study.disputed)
            advice = (
                f"Settle its {counted(open_points, 'open point')} with: mlappraise review {as_typed(path)}"
            )
            saved.append(f"{verb} {path}. {advice if open_points else 'Nothing in it is open.'}")
    return saved, problems


def _exists(paper: RatedPaper, path: Path) -> InputError:
    cause = "This file exists already, and was left as it is."
    with suppress(InputError):
        if is_consensus_on(study := read_study(path), paper) and (late := late_raters(study, paper.raters)):
            names = first_few([rater.name for rater in late], between=", ")
            lacks = "lacks" if study.consensus else "may lack"
            cause += f" It {lacks} the votes of {names}: add them with --update."
    return InputError(cause, source=path)
