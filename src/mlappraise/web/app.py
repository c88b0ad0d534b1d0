"""The Flask application: its pages, its files, and what it says when something goes wrong."""

import mimetypes

from flask import Flask, Response, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException, InternalServerError, RequestEntityTooLarge

from mlappraise.base.digests import short_digest
from mlappraise.base.errors import InputError
from mlappraise.base.files import DATA_FOLDER, MEGABYTE
from mlappraise.intake.documents.reading import MANUSCRIPT_SUFFIXES
from mlappraise.rendering.document import environment, render_html
from mlappraise.web import (
    backup,
    club_page,
    documents,
    dropping,
    export_page,
    home_page,
    import_page,
    intake,
    letter_step,
    manuscript_pane,
    marks,
    overview_page,
    paper_pages,
    pasting,
    pool_page,
    removing,
    searching,
    selecting,
    settling,
    study_page,
)
from mlappraise.web.folder import NoSuchFileError
from mlappraise.web.tables import shown_rows
from mlappraise.web.workspace import Workspace, render_page, workspace

MAX_REQUEST_BYTES = 10 * MEGABYTE
"""Of anything but an upload."""


def create_app(current: Workspace) -> Flask:
    # Windows' registry can call a script plain text, which browsers then refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__, static_folder=DATA_FOLDER / "templates" / "web" / "static")
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES)
    app.extensions["workspace"] = current
    pages = (home_page, paper_pages, removing, import_page, study_page, overview_page, pool_page, documents)
    for module in (
        *pages,
        club_page,
        settling,
        dropping,
        export_page,
        intake,
        manuscript_pane,
        marks,
        pasting,
        searching,
        selecting,
    ):
        app.register_blueprint(module.routes)
    app.add_url_rule("/style.css", view_func=_style)
    app.register_error_handler(InputError, _input_error)
    app.register_error_handler(ValidationError, lambda _: _problem("The request is malformed.", 400))
    app.register_error_handler(HTTPException, _http_error)
    environment().filters["shown_rows"] = shown_rows
    environment().globals.update(
        study_page.TEMPLATE_HELPERS | letter_step.TEMPLATE_HELPERS,
        max_upload_bytes=intake.MAX_UPLOAD_BYTES,
        upload_suffixes=(*dropping.UPLOAD_SUFFIXES, ".eml", backup.BACKUP_SUFFIX),
        manuscript_suffixes=MANUSCRIPT_SUFFIXES,
        fingerprint=lambda path: short_digest(bytes(path)),
    )
    return app


def _style() -> Response:
    return Response(render_html("web/style.css.j2"), mimetype="text/css")


def _input_error(error: InputError) -> ResponseReturnValue:
    return _problem(workspace().describe(error), 404 if isinstance(error, NoSuchFileError) else 422)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    message = error.description or error.name
    if isinstance(error, RequestEntityTooLarge):
        message = f"This is larger than the limit of {(request.max_content_length or 0) / MEGABYTE:g} MB."
    elif isinstance(error, InternalServerError):
        message = "A fault in mlappraise stopped this. Please report what its window shows."
    return _problem(message, error.code or 500)


def _problem(message: str, status: int) -> ResponseReturnValue:
    is_page = "text/html" in request.headers.get("Accept", "")
    return (render_page("problem", message=message) if is_page else {"problem": message}), status
