"""Whether a paper's consensus still stands for its raters' files."""

from collections.abc import Sequence

from mlappraise.base.digests import short_digest
from mlappraise.study.digest import study_digest
from mlappraise.study.schema import Study
from mlappraise.synthesis.labels import about
from mlappraise.synthesis.same_paper import is_consensus

_NO_VOTE = {
    *("id", "title", "shown_as", "doi", "blind", "resume_at"),
    *("suggested", "comments", "recomputed", "reply", "consensus"),
}
"""What may change in a rater's file while their votes stay the same."""


def votes_digest(study: Study) -> str:
    """The same for two copies of a file, and different once a vote or a note has changed."""
    votes, reply = study_digest(study, without=_NO_VOTE), study.reply
    # Namesakes may answer alike.
    return short_digest(votes + reply.sender, len(votes)) if reply and reply.sender else votes


def late_files(files: Sequence[Study]) -> list[int]:
    """The positions of one paper's files that came or changed after its raters' consensus was made.

    Empty for a club's consensus, and for one that does not say what it was made from.
    """
    records = [file.consensus for file in files if file.consensus and not file.consensus.club]
    counted = {digest for record in records for digest in record.raters}
    voters = (at for at, file in enumerate(files) if counted and not (is_consensus(file) or file.reply))
    return [at for at in voters if votes_digest(files[at]) not in counted]


def outdated_notes(papers: Sequence[str]) -> list[str]:
    return about(
        papers,
        "A rater's file has changed since the consensus, so only what the two agree on counts",
        'Add the changes with "Go on settling", or with compare --consensus --update.',
    )
