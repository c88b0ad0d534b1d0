"""The export page: what `export` writes, as downloads beside a form."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from flask import Blueprint, Response, redirect, request
from flask.typing import ResponseReturnValue

from mlappraise.base.errors import InputError
from mlappraise.checklist.schema import CORE
from mlappraise.rendering.exports.writing import Export
from mlappraise.synthesis.pooling.selection import Options, UnchosenError
from mlappraise.web.conditions import ConditionForm, requested_filter
from mlappraise.web.documents import download
from mlappraise.web.equal_results import EqualResults, requested
from mlappraise.web.overview_page import chosen_review
from mlappraise.web.selections import chosen_key, chosen_set, chosen_studies, names_around
from mlappraise.web.workspace import render_page, workspace

if TYPE_CHECKING:
    from mlappraise.rendering.exports.tools import Tool

routes = Blueprint("export_page", __name__)

_TOOL_WORDS = {
    "robvis": "robvis: risk of bias",
    "metadta": "MetaDTA: two-by-two tables",
    "mada": "mada: two-by-two tables",
    "metamisc": "metamisc: AUCs",
}


@dataclass
class _Exporting:
    """Works out what the request asks for, and keeps what the form needs even if that fails."""

    equal: EqualResults = field(default_factory=EqualResults)
    checklists: dict[str, str] = field(default_factory=dict)
    """The titles of those with ratings, by id."""
    checklist: str | None = None

    @property
    def tool(self) -> "Tool":
        from mlappraise.rendering.exports.tools import Tool

        return next((tool for tool in Tool if tool == request.args.get("to")), Tool.ROBVIS)

    def run(self) -> Export:
        from mlappraise.rendering.exports.tools import Tool, results_for

        if self.tool is Tool.ROBVIS:
            return self._ratings()
        paths, settings = chosen_studies(), workspace().settings
        names, keep_all = names_around(paths), "keep_all" in request.args
        options = Options(settings.thresholds, (), keep_all, requested("exclude"), requested_filter())
        return self.equal.settle(lambda taken: results_for(self.tool, paths, settings, taken, names), options)

    def _ratings(self) -> Export:
        from mlappraise.rendering.exports.robvis import for_robvis

        review = chosen_review(".csv")[0].narrowed(requested("rater"), requested("exclude"))
        self.checklists = {plot.checklist: plot.title for plot in review.lights if not plot.is_blank}
        asked = request.args.get("checklist")
        self.checklist = min(self.checklists, key=lambda id: (id != asked, id == CORE), default=None)
        return for_robvis(review, self.checklist, "weights" in request.args)

    def file_names(self, export: Export) -> dict[str, Path]:
        return export.paths(Path(f"{self.tool}.csv"))


@routes.route("/exporting", methods=["GET", "POST"])
def exporting() -> ResponseReturnValue:
    if request.method == "POST":
        return redirect(f"exporting?{urlencode({'studies': chosen_key()})}", 303)
    studies, work = chosen_set(), _Exporting()
    export, refusal, unchosen = Export(), "", list[str]()
    try:
        export = work.run()
    except UnchosenError as error:
        unchosen = list(error.choices)
    except InputError as error:
        refusal = workspace().describe(error)
    return render_page(
        "export",
        given=request.args,
        query=urlencode(list(request.args.items(multi=True))),
        work=work,
        export=export,
        refusal=refusal,
        unchosen=unchosen,
        form=ConditionForm(list(studies.files())),
        papers=list(studies.papers),
        raters=sorted({study.rater for study in studies.files() if study.rater}),
        tools=_TOOL_WORDS,
    )


@routes.get("/exported.csv")
def exported() -> Response:
    work, table = _Exporting(), request.args.get("table", "")
    export = work.run()
    if table not in export.tables:
        raise InputError("The export no longer has this table. Go back, and reload its page.")
    return download(export.csv(table).encode(errors="replace"), work.file_names(export)[table].name)
