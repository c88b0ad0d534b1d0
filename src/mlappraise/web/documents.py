"""Reports and letters, to look at or to download. None is written into the folder."""

import io
import re

from flask import Blueprint, Response, send_file

from mlappraise.base.file_names import FileNames
from mlappraise.rendering.document import render_pdf
from mlappraise.rendering.letter.compose import to_authors, to_editor
from mlappraise.rendering.letter.formats import letter_file
from mlappraise.study.schema import Study
from mlappraise.web.selections import chosen_studies
from mlappraise.web.workspace import study_path, workspace

routes = Blueprint("documents", __name__)

_OWN_POLICY = re.compile(r'http-equiv="Content-Security-Policy" content="([^"]*)"')


def download(content: bytes, name: str) -> Response:
    return send_file(io.BytesIO(content), as_attachment=True, download_name=" ".join(name.split()))


def stem_for(study: Study, document: str) -> str:
    """By the title, since a download is sent on, and a study file is often named after its rater."""
    return f"{FileNames().new(study.title)}-{document}"


def document_response(html: str, stem: str, kind: str) -> Response:
    """`view` shows it, under the policy that the document states for itself."""
    if kind != "view":
        return download(
            render_pdf(html) if kind == "pdf" else html.encode(errors="replace"), f"{stem}.{kind}"
        )
    policy = _OWN_POLICY.findall(html)[0]
    return Response(html, headers={"Content-Security-Policy": f"{policy}; frame-ancestors 'self'"})


@routes.get("/report.<any(view, html, pdf):kind>")
def report(kind: str) -> Response:
    from mlappraise.rendering.report.page import render_report

    path = study_path()
    return document_response(render_report(workspace().appraise(path)), f"{path.stem}-report", kind)


@routes.get("/<any(letter, editor):reader>.<any(txt, md, docx):kind>")
def letter(reader: str, kind: str) -> Response:
    appraisal = workspace().appraise(study_path())
    blocks = (to_authors if reader == "letter" else to_editor)(appraisal)
    name = "letter" if reader == "letter" else "confidential-to-editor"
    return download(letter_file(blocks, f".{kind}"), f"{stem_for(appraisal.study, name)}.{kind}")


@routes.get("/study.yaml")
def study_file() -> Response:
    file = workspace().review(study_path()).file
    return download(file.text.encode(), file.path.name)


@routes.post("/comparison.<any(view, html, pdf):kind>")
def comparison(kind: str) -> Response:
    from mlappraise.rendering.comparison import comparison_html
    from mlappraise.synthesis.raters.comparison import compare_files

    current = workspace()
    compared = compare_files(chosen_studies(), current.checklists, current.settings)
    return document_response(comparison_html(compared, current.settings), "comparison", kind)
