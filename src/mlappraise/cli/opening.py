"""Opening the study file that a command is given."""

from collections.abc import Sequence
from pathlib import Path

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.appraisal.opening import appraise_file
from mlappraise.cli.output import tell
from mlappraise.settings import Settings


def appraise_up_to_date(path: Path, checklists: Sequence[str] | None, settings: Settings) -> Appraisal:
    """A club's consensus first takes what its leader has corrected. Without that file it keeps its facts."""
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
