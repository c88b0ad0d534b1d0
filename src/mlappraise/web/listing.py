"""The folder's studies, as the home page lists them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.appraisal.judgements import Numbers, Verdict
from mlappraise.checklist.ratings import Rating
from mlappraise.checklist.schema import CORE
from mlappraise.guide.paper import UNTOUCHED_KEYS
from mlappraise.intake.revisions import drafted_fact
from mlappraise.settings import Settings
from mlappraise.study.disputed import Consensus
from mlappraise.synthesis.batch.ratings import leading_plot, lights_of
from mlappraise.synthesis.batch.running import ScoredFile, Unscored, appraise_many
from mlappraise.synthesis.batch.strips import RISK_OF_BIAS, checklists_used, strips_of
from mlappraise.synthesis.labels import is_called, name_of, year_of
from mlappraise.synthesis.same_paper import citations_of, was_made_from
from mlappraise.synthesis.standing import votes_digest
from mlappraise.web.folder import Folder


class ListedStudy(NamedTuple):
    title: str
    name: str
    id: str
    has_own_title: bool
    rater: str | None
    verdict: Verdict
    numbers: Numbers
    answered: int
    items: int
    shown_as: str | None
    authors: str
    year: str
    """Both as drafted, until the first answer has saved them."""
    manuscripts: tuple[str, ...]
    manuscript_digest: str | None
    is_untouched_draft: bool
    is_blind: bool
    reply_digest: str | None
    asked: str | None
    """The checklist that a reply answers."""
    votes: str | None
    """Of a file that names its rater, the digest by which a consensus knows it."""
    consensus: Consensus | None
    is_disputed: bool
    checklists: frozenset[str]
    citations: frozenset[str]
    risk: Rating | None
    """The worst overall risk of bias, of a study that was rated with another checklist than the core one."""

    @property
    def has_leader(self) -> bool:
        """True of a reply and of a club's consensus."""
        return bool(self.reply_digest or (self.consensus and self.consensus.club))


Outcomes = dict[tuple[str, int, int, int], ScoredFile[ListedStudy] | Unscored]
"""By a file's name, inode, size and time of change."""


def line_of(appraisal: Appraisal) -> ListedStudy:
    study, assessments = appraisal.study, appraisal.assessments.values()
    answered, items = sum(each.answered for each in assessments), sum(each.total for each in assessments)
    if study.reply:
        # Only the member's own, without those that follow from them.
        answered = sum(bool(given.answer) for group in study.answers.values() for given in group.values())
    name, suggested = name_of(study), study.suggested
    return ListedStudy(
        study.title,
        name,
        study.id,
        not is_called(study.title, name, ()),
        study.rater,
        appraisal.verdict,
        appraisal.numbers,
        answered,
        items,
        study.shown_as,
        study.authors or drafted_fact(suggested, "authors") or "",
        str(year_of(study.year or drafted_fact(suggested, "year"), name) or ""),
        suggested.files if suggested else (),
        suggested.digests[0] if suggested and suggested.digests else None,
        study.model_fields_set <= UNTOUCHED_KEYS,
        study.blind and answered < items,
        study.reply.digest if study.reply else None,
        study.reply.checklist if study.reply else None,
        votes_digest(study) if study.rater and not study.consensus else None,
        study.consensus,
        bool(study.disputed),
        frozenset(assessment.checklist.id for assessment in assessments),
        citations_of(study),
        _risk_of_bias(appraisal),
    )


def _risk_of_bias(appraisal: Appraisal) -> Rating | None:
    if not set(checklists_used(appraisal.study)) - {CORE}:
        return None
    plot = leading_plot(lights_of([strips_of(appraisal)], {0: 0}))
    columns = [at for at, aspect in plot.overall_columns.items() if aspect == RISK_OF_BIAS] if plot else []
    return plot.of_paper(0).ratings[columns[0]] if plot and columns else None


class Listing:
    """Remembers each study's line for as long as no file that it could depend on changes."""

    def __init__(self) -> None:
        self._known: Outcomes = {}

    def outcomes(
        self, folder: Folder, checklists: Sequence[str], settings: Settings
    ) -> list[ScoredFile[ListedStudy] | Unscored]:
        stamps = [
            (name, each.st_ino, each.st_size, each.st_mtime_ns) for name, each in folder.studies().items()
        ]
        # A file that is no study may be a checklist that studies use. One that failed is tried again.
        others = {stamp for stamp, each in self._known.items() if isinstance(each, Unscored)}
        kept = self._known if others <= set(stamps) else {}
        known: Outcomes = {stamp: each for stamp, each in kept.items() if isinstance(each, ScoredFile)}
        new = [stamp for stamp in stamps if stamp not in known]
        known |= zip(
            new, appraise_many([name for name, *_ in new], line_of, checklists, settings), strict=True
        )
        self._known = {stamp: known[stamp] for stamp in stamps}
        return _cited_as_by_leaders([known[stamp] for stamp in stamps])


def _cited_as_by_leaders(
    outcomes: list[ScoredFile[ListedStudy] | Unscored],
) -> list[ScoredFile[ListedStudy] | Unscored]:
    """A club's files take their leader's present name, title and DOI, so that a correction parts none."""
    leaders: dict[str, list[ScoredFile[ListedStudy]]] = {}
    for file in outcomes:
        if isinstance(file, ScoredFile) and not file.digest.has_leader:
            leaders.setdefault(file.signature.id, []).append(file)

    def cited(file: ScoredFile[ListedStudy]) -> ScoredFile[ListedStudy]:
        same_id = leaders.get(file.signature.id, [])
        for leader in sorted(same_id, key=lambda leader: leader.signature.doi != file.signature.doi):
            if was_made_from(file.signature, leader.digest.id, leader.digest.citations):
                signature = leader.signature._replace(rater=file.signature.rater)
                line = file.digest._replace(name=leader.digest.name, title=leader.digest.title)
                return replace(file, signature=signature, digest=line)
        return file

    return [cited(own) if isinstance(own, ScoredFile) and own.digest.has_leader else own for own in outcomes]
