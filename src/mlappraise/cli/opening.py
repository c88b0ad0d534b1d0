"""Opening the study file that a command is given."""

from collections.abc import Sequence
from pathlib import Path

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.appraisal.opening import appraise_checked, appraise_file
from mlappraise.cli.output import tell
from mlappraise.settings import Settings


def appraise_up_to_date(
    path: Path, checklists: Sequence[str] | None, settings: Settings, *, saves: bool = False
) -> Appraisal:
    """A club's consensus is read with what its leader has corrected. Without that file it keeps its facts."""
    appraisal = appraise_file(path, checklists, settings)
    name = appraisal.study.consensus and appraisal.study.consensus.facts_from
    if not (name and (source := path.parent / name).is_file()):
        return appraisal
    from mlappraise.study.editing import StudyFile
    from mlappraise.synthesis.raters.leaders_facts import following_leader, leads

    file, leader = StudyFile.open(path), StudyFile.open(source)
    if not leads(leader.study, file.study) or (edited := following_leader(file, leader)) is file:
        return appraisal
    if saves:
        file.replace_with(edited)
    tell(f"{path} {'now has' if saves else 'is read with'} the facts that you changed in {source}.")
    return appraise_checked(edited.study, path.parent, checklists, settings)
