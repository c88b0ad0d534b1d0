"""The pooling page: what `pool` offers, as a form beside its result."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from flask import Blueprint, Response, redirect, request
from flask.typing import ResponseReturnValue

from mlappraise.base.errors import InputError
from mlappraise.base.prose import sentence
from mlappraise.synthesis.columns import Column
from mlappraise.synthesis.pooling.groups import FEWEST_STUDIES
from mlappraise.synthesis.pooling.measures import QUANTITIES, TABLE, measure_key
from mlappraise.synthesis.pooling.selection import Options, UnchosenError
from mlappraise.synthesis.pooling.study_set import StudySet
from mlappraise.web.conditions import ConditionForm, requested_filter
from mlappraise.web.documents import document_response
from mlappraise.web.equal_results import EqualResults, requested
from mlappraise.web.figure_page import FIGURE_KINDS, figure_response
from mlappraise.web.selections import chosen_key, chosen_set
from mlappraise.web.workspace import render_page, workspace

if TYPE_CHECKING:
    from mlappraise.rendering.pool.view import PoolPlot, PoolView

routes = Blueprint("pool_page", __name__)

_MEASURE_WORDS = {key: sentence(measure.name) for key, measure in QUANTITIES.items()} | {
    "auc": "AUC or C-index",
    "oe_ratio": "Observed to expected events (O/E)",
    TABLE.key: "Sensitivity and specificity together",
}
_FIGURE_FIELDS = ("figure", "width", "millimetres", "order", "title")


@dataclass
class _Pooling:
    """Works out what the request asks for, and keeps what the form needs even if that fails."""

    studies: StudySet
    measure: str = ""
    equal: EqualResults = field(default_factory=EqualResults)

    def run(self) -> tuple["PoolView", list["PoolPlot"]]:
        from mlappraise.rendering.pool.groups import view_of
        from mlappraise.rendering.pool.plots import plots_of
        from mlappraise.synthesis.pooling.analysis import Plan, analyse, usual_measure

        given, settings = request.args, workspace().settings
        options = Options(
            settings.thresholds,
            keep_all="keep_all" in given,
            exclude=requested("exclude"),
            where=requested_filter(),
            all_results=given.get("results") == "all",
        )
        studies = self.studies.choosing(options)
        self.measure = measure_key(given["measure"]) if given.get("measure") else usual_measure(studies)
        is_one_number = self.measure != TABLE.key
        studies = replace(
            studies, options=replace(options, all_results=options.all_results and is_one_number)
        )
        plan = Plan(
            self.measure,
            Column(given["group"]) if given.get("group") else None,
            given.get("fewest", FEWEST_STUDIES, type=int),
            [Column(name) for name in requested("by") if is_one_number],
            is_one_number and "leave_one_out" in given,
            given.get("correction") != "single",
        )
        analysis = self.equal.settle(
            lambda taken: analyse(replace(studies, options=taken), plan), studies.options
        )
        return view_of(analysis), plots_of(analysis, (studies, settings) if "lights" in given else None)


@routes.route("/pooling", methods=["GET", "POST"])
def pooling() -> ResponseReturnValue:
    if request.method == "POST":
        return redirect(f"pooling?{urlencode({'studies': chosen_key()})}", 303)
    work = _Pooling(chosen_set())
    plots: list[PoolPlot] = []
    page, refusal, unchosen = None, "", list[str]()
    try:
        view, plots = work.run()
        page = view.page(plots)
    except UnchosenError as error:
        unchosen = list(error.choices)
    except InputError as error:
        refusal = workspace().describe(error)
    query, form = _query(), ConditionForm(list(work.studies.files()))
    return render_page(
        "pool",
        given=request.args,
        query=query,
        page=page,
        saving={plot.chart.name: f"pooled-figure.form?{query}&figure={at}" for at, plot in enumerate(plots)},
        refusal=refusal,
        unchosen=unchosen,
        equal=work.equal,
        form=form,
        papers=list(work.studies.papers),
        measures=_MEASURE_WORDS,
        measure=work.measure or request.args.get("measure"),
        of_tables=work.measure == TABLE.key,
        fewest=FEWEST_STUDIES,
    )


@routes.route("/pooled.<any(view, html, pdf):kind>", methods=["GET", "POST"])
def pooled(kind: str) -> Response:
    view, plots = _Pooling(chosen_set()).run()
    return document_response(view.html(plots, workspace().settings), "pooled", kind)


@routes.get(f"/pooled-figure.{FIGURE_KINDS}")
def figure(kind: str) -> ResponseReturnValue:
    plots, position = _Pooling(chosen_set()).run()[1], request.args.get("figure", 0, type=int)
    if not 0 <= position < len(plots):
        raise InputError("The pool no longer has this figure. Go back, and reload its page.")
    return figure_response(plots[position].chart, kind, f"pooling?{_query()}")


def _query() -> str:
    return urlencode([pair for pair in request.args.items(multi=True) if pair[0] not in _FIGURE_FIELDS])
