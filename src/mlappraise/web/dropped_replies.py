"""Members' replies that are dropped on the home page: each goes to its paper."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from mlappraise.base.errors import InputError
from mlappraise.checklist.loading import checklists_for
from mlappraise.checklist.schema import Checklist
from mlappraise.intake.replies.reading import holds_replies, parse_replies
from mlappraise.intake.replies.saving import ReplyFolder
from mlappraise.intake.replies.studies import ReadReply
from mlappraise.study.reading import build_study, read_study
from mlappraise.study.reply import NamedBy
from mlappraise.study.schema import Study
from mlappraise.synthesis.labels import name_of
from mlappraise.synthesis.reply_fit import is_about
from mlappraise.synthesis.same_paper import signature_of, was_made_from
from mlappraise.web.papers import ListedPaper, Rating
from mlappraise.web.workspace import Workspace


@dataclass
class TakenReplies:
    files: list[Path] = field(default_factory=list)
    added: list[tuple[str, str]] = field(default_factory=list)
    """Whose reply, and the paper that it went to. That is empty if no study here is about it."""
    notes: list[str] = field(default_factory=list)


def take_replies(current: Workspace, name: str, content: bytes) -> TakenReplies | None:
    """None for a file that is no reply or survey. Raises InputError if none of its replies can be read."""
    general = checklists_for(build_study({"title": "-"}), current.checklists, current.settings)
    if not holds_replies(name, content, general):
        return None
    read = parse_replies([(name, content)], None, general)
    if not read.replies and read.problems:
        raise read.problems[0]
    taken = TakenReplies(notes=[str(problem) for problem in read.problems])
    with current.folder.writing:
        papers = current.papers()
        known = {rating.digest.reply_digest: rating for paper in papers for rating in paper.ratings}
        by_leader: dict[str | None, set[str | None]] = {}
        for reply in read.replies:
            if earlier := known.get(_digest(reply)):
                taken.files.append(Path(earlier.file))
                taken.notes.append(f"The reply from {reply.study.rater} was here already, and counts once.")
            else:
                leader = _leader_of(reply, papers)
                by_leader.setdefault(leader.file if leader else None, set()).add(_digest(reply))
        for file, digests in by_leader.items():
            _store(current, (name, content), Path(file) if file else None, digests, general, taken)
    return taken


def _digest(reply: ReadReply) -> str:
    return (reply.study.reply and reply.study.reply.digest) or "?"


def _leader_of(reply: ReadReply, papers: Sequence[ListedPaper]) -> Rating | None:
    """A survey names no paper, so it goes to one only if there is no other."""
    leads = [paper.lead for paper in papers if not paper.has_only_replies]
    if reply.study.reply and reply.study.reply.paper_named_by is NamedBy.NOBODY:
        return leads[0] if len(leads) == 1 else None
    own = signature_of(reply.study)
    fitting = [
        lead
        for lead in leads
        if is_about(reply.study, _citation(lead)) or was_made_from(own, lead.digest.id, lead.digest.citations)
    ]
    fitting = [lead for lead in fitting if lead.signature.title == own.title] or fitting
    fitting = [lead for lead in fitting if lead.signature.id == own.id] or fitting
    return fitting[0] if len(fitting) == 1 else None


def _citation(lead: Rating) -> Study:
    line = lead.digest
    keys = {"title": line.title, "id": line.id, "doi": lead.signature.doi, "shown_as": line.name}
    return Study.model_construct(None, **keys)


def _store(
    current: Workspace,
    file: tuple[str, bytes],
    leader: Path | None,
    digests: set[str | None],
    general: Sequence[Checklist],
    taken: TakenReplies,
) -> None:
    """Reads the file again with its paper in mind, whose own checklists then apply."""
    study, place = (read_study(leader), leader.parent) if leader else (None, current.folder.root)
    checklists = checklists_for(study, current.checklists, current.settings, place) if study else general
    read = parse_replies([file], study, checklists)
    replies = [reply for reply in read.replies if _digest(reply) in digests]
    taken.notes += [*read.notes, *(reply.mismatch.message for reply in replies if reply.mismatch)]
    stored = ReplyFolder(place)
    for reply in replies:
        if study and study.shown_as:
            reply = replace(reply, values=reply.values | {"shown_as": study.shown_as})
        try:
            saved = stored.save([reply])
        except InputError as error:
            taken.notes.append(f"The reply from {reply.study.rater} was not added. {error.problems[0]}")
            continue
        taken.files += [*saved.written, *saved.unchanged]
        taken.notes += saved.notes
        if saved.written:
            taken.added.append((reply.study.rater or "", name_of(study) if study else ""))
