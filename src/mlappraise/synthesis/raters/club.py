"""What a journal club sees on the wall: the paper's facts, the members' votes, and what to talk about."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

from mlappraise.appraisal.appraise import Appraisal, appraise
from mlappraise.rules.rule import Flag, Severity
from mlappraise.study.comments import Comments
from mlappraise.study.facts import Expected
from mlappraise.study.findings import FindingDecision
from mlappraise.study.metrics import Estimate
from mlappraise.study.opinions import Answer, Dismissal
from mlappraise.synthesis.raters.comparison import RatedPaper, opinions_of
from mlappraise.synthesis.raters.talking_points import TalkingPoint, points_to_discuss
from mlappraise.synthesis.raters.votes import Point, PointKind


@dataclass(frozen=True)
class Meeting:
    paper: RatedPaper
    appraisal: Appraisal
    """The leader's. Without a leader, what most raters hold."""
    votes: list[Point]
    """On each question that anyone answered, in the order of asking."""

    @property
    def reported(self) -> Estimate | None:
        """The headline's AUC or C-index."""
        return self.appraisal.headline.discrimination if self.appraisal.headline else None

    @property
    def topics(self) -> list[TalkingPoint]:
        return points_to_discuss(self.appraisal, self.votes, list(self.paper.guesses.values()))


def meeting_on(paper: RatedPaper) -> Meeting:
    votes = [point for point in opinions_of(paper.points) if point.votes]
    return Meeting(paper, paper.leader.appraisal if paper.leader else _common_view(paper, votes), votes)


def established_flags(appraisal: Appraisal) -> list[Flag]:
    """Screening's confirmed findings, and then the errors and concerns in the numbers that were entered."""
    # The benchmark is one person's guess.
    flags = [flag for flag in appraisal.flags if flag.rule != "exceeds-benchmark"]
    ranked = [(flag.finding.rank, flag) for flag in flags if flag.finding]
    found = [flag for _, flag in sorted(ranked, key=itemgetter(0))]
    return [*found, *(flag for flag in flags if not flag.finding and flag.severity is not Severity.NOTE)]


def _common_view(paper: RatedPaper, votes: Sequence[Point]) -> Appraisal:
    """The most typical rater's facts with the majority's answers, and nobody's own words.

    A flag stands only if most of the files with facts raise it: one person's slip is not the paper's.
    """
    appraisals = [rater.appraisal for rater in paper.raters]
    with_facts = [
        own for own in appraisals if own.rows or own.study.samples or own.study.findings
    ] or appraisals
    raised = Counter(rule for own in with_facts for rule in {flag.rule for flag in own.flags})
    rare = {rule for rule, files in raised.items() if 2 * files <= len(with_facts)}
    aucs = Counter(map(_headline_auc, with_facts))
    typical = max(
        with_facts,
        key=lambda own: (
            bool(own.headline),
            aucs[_headline_auc(own)] if _headline_auc(own) else 0,
            -sum(flag.rule in rare and flag.severity is Severity.ERROR for flag in own.flags),
        ),
    )
    answers: dict[str, dict[str, Answer]] = {}
    for point in votes:
        if point.item and point.majority and point.key[1] in typical.assessments:
            answers.setdefault(str(point.key[1]), {})[point.item.id] = Answer.model_construct(
                answer=point.majority.value
            )
    rejected = {
        point.key[1]
        for point in paper.points
        if point.kind is PointKind.FINDING
        and any(vote.value == FindingDecision.REJECTED for vote in point.votes)
    }
    study = typical.study
    common = {
        "answers": answers,
        "judgements": {},
        "comments": Comments.model_construct(),
        "expected": Expected.model_construct(prevalence=study.expected.prevalence),
        "findings": {id: finding for id, finding in study.findings.items() if id not in rejected},
        "dismissed": (
            *study.dismissed,
            *(Dismissal.model_construct(rule=rule, reason="Few files raise it.") for rule in rare),
        ),
    }
    return appraise(study.model_copy(update=common), typical.checklists, typical.settings)


def _headline_auc(appraisal: Appraisal) -> float | None:
    row = appraisal.headline
    return row.discrimination.value.value if row and row.discrimination else None
