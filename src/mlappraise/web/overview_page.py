"""Many studies together: their overview, and the tables and figures for a paper."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from mlappraise.base.errors import InputError
from mlappraise.rendering.figures.layout import ORDER_WORDS, Layout, Order
from mlappraise.synthesis.batch.extraction import pickable_columns
from mlappraise.synthesis.batch.running import ScoredFile, appraise_many, readable_studies
from mlappraise.synthesis.columns import Column
from mlappraise.web.conditions import ConditionForm, requested_filter
from mlappraise.web.documents import document_response, download
from mlappraise.web.figure_page import FIGURE_KINDS, figure_response
from mlappraise.web.selections import chosen_key, chosen_studies, names_around
from mlappraise.web.workspace import render_page, workspace

if TYPE_CHECKING:
    from mlappraise.synthesis.batch.review import SystematicReview

routes = Blueprint("overview", __name__)

MOST_ROWS_SHOWN = 40


def chosen_review(
    suffix: str, columns: Sequence[Column] | None = None
) -> tuple["SystematicReview", list[str]]:
    """With each entry's file name. `columns` asks for what the tables need."""
    from mlappraise.rendering.overview.page import check_size
    from mlappraise.synthesis.batch.review import SystematicReview, entry_of

    current, paths = workspace(), chosen_studies()
    check_size(len(paths), suffix)
    where = requested_filter()
    digest = partial(entry_of, columns=columns)
    outcomes = list(appraise_many(list(map(str, paths)), digest, current.checklists, current.settings, where))
    files = [current.folder.name_of(outcome.file) for outcome in outcomes if isinstance(outcome, ScoredFile)]
    return SystematicReview.of(outcomes, str(where), names_around(paths)), files


def _address(page: str, **more: str) -> str:
    """Of a page about the same studies, with the same choices."""
    kept = [
        (name, value)
        for name, value in request.args.items(multi=True)
        if name not in ("studies", "figure", "source")
    ]
    return f"{page}?{urlencode([('studies', chosen_key()), *kept, *more.items()])}"


def _to_own_address() -> ResponseReturnValue:
    """A browser cannot go back to the answer to a form."""
    chosen_studies()
    return redirect(_address(request.path.strip("/")), 303)


@routes.route("/overview.<any(view, html, pdf):kind>", methods=["GET", "POST"])
def overview(kind: str) -> ResponseReturnValue:
    from mlappraise.rendering.overview.page import render_overview

    if request.method == "POST" and kind == "view":
        return _to_own_address()
    review, files = chosen_review(".pdf" if kind == "pdf" else ".html")
    if kind != "view":
        return document_response(render_overview(review, workspace().settings), "overview", kind)
    links = [f"report.view?{urlencode({'file': name})}" for name in files]
    saving = _address("overview-figure.form", figure="")
    return document_response(render_overview(review, workspace().settings, links, saving), "overview", kind)


@routes.get(f"/overview-figure.{FIGURE_KINDS}")
def figure(kind: str) -> ResponseReturnValue:
    from mlappraise.rendering.overview.charts import charts_named, overview_charts

    charts = overview_charts(chosen_review(".html")[0], workspace().settings)
    back = "tables.view" if request.args.get("source") == "tables" else "overview.view"
    return figure_response(charts_named(charts, request.args.get("figure", ""))[0], kind, _address(back))


@routes.route("/<any(tables, overview):stem>.<any(docx, xlsx):kind>", methods=["GET", "POST"])
def tables_file(stem: str, kind: str) -> ResponseReturnValue:
    from mlappraise.rendering.paper.files import tables_file

    review, _ = chosen_review(f".{kind}", _picked_columns())
    return download(tables_file(review, _order(), f".{kind}"), f"{stem}.{kind}")


@routes.route("/tables.view", methods=["GET", "POST"])
def tables() -> ResponseReturnValue:
    from mlappraise.rendering.overview.charts import overview_charts
    from mlappraise.rendering.paper.content import paper_of

    if request.method == "POST":
        return _to_own_address()
    studies = list(readable_studies(list(map(str, chosen_studies()))))
    paper, charts, refusal = None, [], ""
    try:
        review, _ = chosen_review(".html", _picked_columns())
        paper, charts = paper_of(review, _order()), overview_charts(review, workspace().settings)
    except InputError as error:  # The form stays, so that a condition can be taken back.
        refusal = workspace().describe(error)
    return render_page(
        "paper",
        paper=paper,
        refusal=refusal,
        given=request.args,
        address=_address,
        form=ConditionForm(studies),
        columns=pickable_columns(studies),
        orders=ORDER_WORDS,
        figures=[chart.name for chart in charts],
        most_rows=MOST_ROWS_SHOWN,
    )


def _picked_columns() -> list[Column]:
    return [Column(name) for name in request.args.getlist("add")]


def _order() -> Order:
    return Layout.chosen(order=request.args.get("rows", Order.NAME)).order
