"""Starting each paper's consensus, and adding late votes or the leader's corrections to it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from mlappraise.base.errors import InputError
from mlappraise.base.prose import counted, first_few
from mlappraise.cli.output import as_typed, tell

if TYPE_CHECKING:
    from mlappraise.appraisal.appraise import Appraisal
    from mlappraise.settings import Settings
    from mlappraise.synthesis.raters.comparison import Comparison, RatedPaper


def appraise_up_to_date(path: Path, checklists: Sequence[str] | None, settings: "Settings") -> "Appraisal":
    """A club's consensus first takes what its leader has corrected. Without that file it keeps its facts."""
    from mlappraise.appraisal.opening import appraise_file

    appraisal = appraise_file(path, checklists, settings)
    name = appraisal.study.consensus and appraisal.study.consensus.facts_from
    if not (name and (source := path.parent / name).is_file()):
        return appraisal
    from mlappraise.study.editing import StudyFile
    from mlappraise.synthesis.raters.leaders_facts import leads, with_leaders_changes

    file, leader = StudyFile.open(path), StudyFile.open(source)
    if not leads(leader.study, file.study) or with_leaders_changes(file, leader) is file:
        return appraisal
    tell(f"{path} now has the facts that you changed in {source}.")
    return appraise_file(path, checklists, settings)


def check_consensus(comparison: "Comparison", target: Path) -> None:
    """Before any output is written. A folder may hold earlier papers' files, and still takes the new ones."""
    from mlappraise.synthesis.raters.consensus import consensus_paths

    if consensus_paths(comparison.papers, target) == [target] and target.exists():
        raise _exists(comparison.papers[0], target)


def save_consensuses(
    comparison: "Comparison", target: Path, *, names: bool, update: bool
) -> tuple[list[str], list[str]]:
    """What was saved, and what could not be."""
    from mlappraise.study.editing import StudyFile
    from mlappraise.synthesis.raters.consensus import consensus_paths, save_consensus
    from mlappraise.synthesis.raters.late_votes import with_late_votes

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


def _exists(paper: "RatedPaper", path: Path) -> InputError:
    from mlappraise.study.reading import read_study
    from mlappraise.synthesis.raters.late_votes import is_consensus_on, late_raters

    cause = "This file exists already, and was left as it is."
    with suppress(InputError):
        if is_consensus_on(study := read_study(path), paper) and (late := late_raters(study, paper.raters)):
            names = first_few([rater.name for rater in late], between=", ")
            lacks = "lacks" if study.consensus else "may lack"
            cause += f" It {lacks} the votes of {names}: add them with --update."
    return InputError(cause, source=path)
