"""The journal club's page: the pack, the replies, the slides and the record."""

from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from flask import Blueprint, Response, redirect, request
from flask.typing import ResponseReturnValue

from mlappraise.appraisal.opening import appraise_file
from mlappraise.base.errors import InputError
from mlappraise.checklist.loading import built_in_ids, checklists_for, load_checklist
from mlappraise.checklist.schema import CORE
from mlappraise.study.editing import StudyFile
from mlappraise.study.schema import STUDY_SUFFIXES
from mlappraise.synthesis.reply_fit import Other
from mlappraise.synthesis.same_paper import is_consensus
from mlappraise.web.documents import document_response, stem_for
from mlappraise.web.dropping import take_study
from mlappraise.web.intake import uploaded
from mlappraise.web.relabelling import include_file
from mlappraise.web.removal import removal_named, remove_studies, restore
from mlappraise.web.selections import chosen_studies
from mlappraise.web.settling import follow_leader
from mlappraise.web.workspace import address_of, render_page, study_path, workspace

if TYPE_CHECKING:
    from mlappraise.synthesis.raters.roll import LeftOut
    from mlappraise.web.club import Club

routes = Blueprint("club", __name__)


def _club() -> "Club":
    from mlappraise.web.club import open_club

    return open_club(workspace(), study_path(), request.values.getlist("dropped"))


def _back(club: "Club", part: str, query: str = "") -> ResponseReturnValue:
    return redirect(f"{address_of('club', club.leader.path)}{query}#{part}", 303)


def _addable_checklist(found: "LeftOut") -> str | None:
    """The one that a reply answers, if it is built in."""
    reply = found.rater.study.reply
    return reply.checklist if reply and reply.checklist in built_in_ids() else None


@routes.get("/club")
def club() -> str:
    from mlappraise.rendering.comparison import own_words
    from mlappraise.rendering.report.clinic import clinic_section
    from mlappraise.synthesis.raters.comparison import MAX_RATERS

    club = _club()
    own = [assessment.checklist for assessment in club.leader.appraisal.assessments.values()]
    checklists = {checklist.id: checklist for checklist in own}
    checklists |= {id: load_checklist(id) for id in built_in_ids() if id not in checklists}
    can_meet = 0 < len(club.roll.raters) <= MAX_RATERS
    includable = (own for own in club.roll.left_out if own.other is Other.PAPER or _addable_checklist(own))
    return render_page(
        "club",
        club=club,
        checklists=list(checklists.values()),
        needs=clinic_section(club.leader.appraisal).needs,
        can_meet=can_meet,
        most_members=MAX_RATERS,
        own_words=own_words(club.comparison.papers[0], names=False) if can_meet else {},
        dropped=request.args.getlist("dropped"),
        removed=removal_named(workspace().folder, request.args.get("removed")),
        includable=[workspace().folder.name_of(found.rater.path) for found in includable],
    )


@routes.get("/club-<any(form, key):page>.<any(view, html):kind>")
def pack(page: str, kind: str) -> Response:
    from mlappraise.rendering.club.pack import form_html, key_html

    current = workspace()
    id, _, extent = request.args.get("asked", "core/quick").partition("/")
    added = [id] if id in built_in_ids() else []
    appraisal = appraise_file(study_path(), [*(current.checklists or ()), *added], current.settings)
    if id not in appraisal.assessments:
        raise InputError("Add this checklist to your own appraisal first.")
    render = form_html if page == "form" else key_html
    html = render(appraisal, checklist=appraisal.assessments[id].checklist, quick=extent == "quick")
    # Two checklists' forms must not be mistaken for each other among the downloads.
    return document_response(html, stem_for(appraisal.study, page if id == CORE else f"{id}-{page}"), kind)


@routes.post("/club-replies")
def replies() -> dict[str, list[str]]:
    """Takes a file or pasted text. Says who was `added`, any `notes` and `problems`, and the `files`."""
    from mlappraise.intake.replies.reading import parse_replies
    from mlappraise.intake.replies.saving import ReplyFolder

    current, leader, name = workspace(), study_path(), request.args["name"]
    if Path(name).suffix.lower() in STUDY_SUFFIXES:
        return _take_study(name)
    study = current.appraise(leader).study
    checklists = checklists_for(study, current.checklists, current.settings, leader.parent)
    read = parse_replies([(name, uploaded())], study, checklists)
    said = {"added": [], "notes": read.notes, "problems": list(map(str, read.problems)), "files": []}
    with current.folder.writing:
        stored = ReplyFolder(leader.parent)
        for reply in read.replies:
            saved, rater = stored.save([reply]), reply.study.rater or ""
            said["files"] += map(current.folder.name_of, (*saved.written, *saved.unchanged))
            said["notes"] += saved.notes
            if saved.written:
                # The page itself lists those that do not count.
                said["added"] += (
                    [rater] if not reply.mismatch or reply.mismatch.other is Other.VERSION else []
                )
            elif not saved.notes:
                said["notes"].append(f"The reply from {rater} was here already, and is kept once.")
    return said


def _take_study(name: str) -> dict[str, list[str]]:
    taken = take_study(name, uploaded(), is_members=True)
    if "question" in taken:
        return {"problems": [f"{taken['question']} To replace that, remove it first."]}
    notes = taken.get("notes", [])
    return {"added": [] if notes else [name], "notes": notes, "files": [taken["study"]]}


@routes.post("/club-include")
def include() -> ResponseReturnValue:
    """A reply on another paper takes this one's title. Another checklist joins the leader's."""
    folder = workspace().folder
    with folder.writing:
        club, paths = (
            _club(),
            [folder.file(name, STUDY_SUFFIXES) for name in request.form["reply"].splitlines()],
        )
        for found in (found for found in club.roll.left_out if found.rater.path in paths):
            file = StudyFile.open(club.leader.path)
            if found.other is Other.PAPER:
                include_file(folder, workspace().papers(), found.rater.path, file.path)
            elif (id := _addable_checklist(found)) and id not in file.study.checklists:
                file.save({("checklists", len(file.study.checklists)): id})
    return _back(club, "replies")


@routes.post("/club-remove")
def remove() -> ResponseReturnValue:
    current = workspace()
    with current.folder.writing:
        club, path = _club(), current.folder.file(request.form["reply"], STUDY_SUFFIXES)
        listed = (*club.roll.raters, *(found.rater for found in club.roll.left_out))
        if not (rater := next((rater for rater in listed if rater.path == path), None)):
            raise InputError("This file is not among the club's replies.")
        removal = remove_studies(current, [path], f"the reply from {rater.name}")
    return _back(club, "replies", f"&{urlencode({'removed': removal.path.name})}")


@routes.post("/club-undo")
def undo() -> ResponseReturnValue:
    folder = workspace().folder
    with folder.writing:
        if removal := removal_named(folder, request.form["removed"]):
            restore(folder, removal)
    return _back(_club(), "replies")


@routes.route("/slides.<any(view, html, pdf):kind>", methods=["GET", "POST"])
def slides(kind: str) -> Response:
    """Of a club, or of the raters whose files the home page's form names."""
    from mlappraise.rendering.club.slides import slides_html
    from mlappraise.synthesis.raters.comparison import compare_files

    current = workspace()
    if request.method == "GET":
        compared = _club().comparison
    else:
        compared = compare_files(chosen_studies(), current.checklists, current.settings)
        if compared.errors or compared.left_out or not compared.papers:
            reasons = [
                *map(current.describe, compared.errors),
                *(found.message for found in compared.left_out),
            ]
            raise InputError(*reasons, "Tick the files of two or more raters on a paper, and no others.")
    html = slides_html(compared, current.settings, names="names" in request.args)
    return document_response(html, stem_for(compared.papers[0].study, "slides"), kind)


@routes.post("/club-settle")
def settle() -> ResponseReturnValue:
    """Starts the consensus, or brings it up to date with the replies, and opens it."""
    from mlappraise.synthesis.raters.consensus import save_consensus
    from mlappraise.synthesis.raters.late_votes import with_late_votes

    folder = workspace().folder
    with folder.writing:
        club = _club()
        [paper], file = club.comparison.papers, club.consensus
        if not file:
            path = folder.free_path(f"{paper.study.id} consensus", ".yaml", club.leader.path.parent)
            file = save_consensus(paper, path, names=False)
        elif club.late or club.withdrawn:
            file = with_late_votes(file, paper, names=False)
    return redirect(f"{address_of('study', file.path)}&step=disputes", 303)


@routes.get("/record.<any(view, html, pdf):kind>")
def record(kind: str) -> Response:
    from mlappraise.rendering.club.record import record_html

    follow_leader(study_path())
    appraisal = workspace().appraise(study_path())
    if not is_consensus(appraisal.study):
        raise InputError("This is no consensus file. Start one on the journal club's page.")
    return document_response(record_html(appraisal), stem_for(appraisal.study, "record"), kind)
