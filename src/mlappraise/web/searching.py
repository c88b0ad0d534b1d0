"""Searching a study's manuscript and supplements, to check that something is really not reported."""

from flask import Blueprint, request

from mlappraise.intake.searching import MOST_SHOWN, matching, sentence_passages, table_passages
from mlappraise.web.intake import manuscripts_of, refuse_another_paper
from mlappraise.web.read_manuscripts import document_at
from mlappraise.web.workspace import render_page, study_path, workspace

routes = Blueprint("searching", __name__)


@routes.post("/search")
def search() -> str:
    study, words = workspace().review(study_path()).file, request.form["words"]
    found = []
    for position, path in enumerate(manuscripts_of(study.path)):
        refuse_another_paper(path, study)
        document = document_at(path, is_supplement=position > 0)
        found += matching([*sentence_passages(document), *table_passages(document)], words)
    return render_page("search", passages=found[:MOST_SHOWN], count=len(found))
