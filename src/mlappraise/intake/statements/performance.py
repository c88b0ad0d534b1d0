"""A paper's results as performance rows: each number with its place, and the sample that was found for it."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator

from mlappraise.intake.documents.document import Document, Section
from mlappraise.intake.evidence.paper import Paper
from mlappraise.intake.evidence.results import PaperResult
from mlappraise.intake.evidence.stated import StatedResult
from mlappraise.intake.statements.performance_joins import add_derived_scores, add_matrices
from mlappraise.intake.statements.places import with_lead_in
from mlappraise.intake.statements.tables import LONGEST_LABEL, PlacedTable
from mlappraise.rules.reported import Reported
from mlappraise.rules.screening.performance_rows import Performance, PerformanceRow
from mlappraise.settings import Thresholds
from mlappraise.study.facts import CELLS
from mlappraise.study.fields import Averaged, Validation
from mlappraise.study.places import Place, Source
from mlappraise.study.suggested import Consequence

_ASSUMED_PREVALENCE = re.compile(
    r"(?i)(?:assum|adjust|hypothetical|standardi[sz]|theoretical|simulat|correct).{0,60}prevalence"
    r"|prevalence.{0,30}(?:adjust|assum|correct|was set)|Bayes\W{0,2}s? (?:theorem|rule|formula)"
)
_OF_SEVERAL_TABLES = re.compile(
    r"(?i)\b(?:pooled|summary (?:sens|estim)|meta-analy|stratum|interval likelihood)"
)
_OF_ALL_ROWS = re.compile(r"(?i)[^:]*\b(?:overall|total|all classes)\b[^:]*:")
"""Such a row may be the mean of the others."""
_COMPARED = re.compile(r"(?i)\brelative (?:sens|spec|PPV|NPV|positive|negative)|ity ratio")
_AT_A_PREVALENCE = re.compile(r"(?i)prevalence|pre-?test probability|base rate")
_MEAN_RATES = re.compile(r"(?i)\b(?:mean|average|median) (?:sensitivit|specificit)")
_OF_READERS = re.compile(
    r"(?i)\b(?:readers|raters|experts|observers|clinicians|physicians|\w{1,20}ologists)\b"
)
_CUTOFF = re.compile(
    r"(?i)cut[ -]?(?:off|point)|threshold|\bat (?:an? |the )?(?:\d|fixed|sens|spec)|[<>≤≥] ?\d"
)


def performance_in(paper: Paper, thresholds: Thresholds | None = None) -> Iterator[Performance]:
    documents = {document.file: document for document in paper.documents}
    own = paper.own_sentences
    abstract = " ".join(sentence.text for sentence in own if sentence.section is Section.ABSTRACT)
    in_abstract = set(re.findall(r"\d+", abstract.replace(",", "")))
    is_undivided = set(paper.design.kinds) <= {Validation.APPARENT}
    has_mean_rates = any(_MEAN_RATES.search(sentence.text) for sentence in own)
    rows = {}
    for result in paper.results:
        if _COMPARED.search(result.fullest.source.quote):
            continue
        row = rows[result.fullest] = _row(result, documents, is_headline=result is paper.results[0])
        if not result.stage and Validation.CROSS_VALIDATION in paper.design.kinds:
            # Nothing beside the scores says that they are of a held-out sample.
            row.validation = Validation.CROSS_VALIDATION
        if has_mean_rates and _is_of_readers(result.fullest, documents[result.fullest.source.file]):
            row.averaged = Averaged.CLASSES
        is_counted = str(row.n) in in_abstract and bool(result.stated_in(Section.ABSTRACT))
        row.is_of_only_cohort = is_undivided and is_counted
    add_matrices(rows)
    passages: dict[Hashable, list[PerformanceRow]] = defaultdict(list)
    for stated in filter(rows.__contains__, paper.statements):
        if stated.scores and stated.places:
            place = next(iter(stated.places.values()))
            passages[stated.source.file, place.block, place.cell is None and stated.source.quote].append(
                rows[stated]
            )
    for passage in passages.values():
        if passage[0].is_in_table:
            add_derived_scores(passage, documents[passage[0].source.file])
    yield Performance(
        list(passages.values()),
        thresholds or Thresholds(),
        is_binary=sum(sentence.has("multiclass") for sentence in own) < 2,
        assumes_prevalence=any(
            _ASSUMED_PREVALENCE.search(sentence.text)
            for sentence in own
            if "revalence" in sentence.text or "Bayes" in sentence.text
        ),
    )


def _row(result: PaperResult, documents: dict[str | None, Document], *, is_headline: bool) -> PerformanceRow:
    stated = result.fullest
    document = documents[stated.source.file]
    sources = {key: [_source(stated, place, document)] for key, place in stated.places.items()}
    for repeat in result.telling[1:]:
        for key, place in repeat.places.items():
            if key in sources and len(repeat.scores) > 1:
                sources[key].append(_source(repeat, place, documents[repeat.source.file]))
    is_in_table = stated.section is Section.TABLE
    is_in_abstract = any(telling.section is Section.ABSTRACT for telling in result.telling)
    names = (stated.model, stated.sample, stated.label, stated.threshold and f"cut-off {stated.threshold}")
    averaged = next(filter(None, (statement.averaged for statement in result.statements)), None)
    if is_in_table and _OF_ALL_ROWS.match(stated.source.quote):
        averaged = averaged or Averaged.FOLDS
    adjusted = ("ppv", "npv") if _AT_A_PREVALENCE.search(stated.source.quote) else ()
    return PerformanceRow(
        ", ".join(name[:LONGEST_LABEL] for name in names if name) if is_in_table else "",
        {key: score for key, score in stated.scores.items() if key not in adjusted},
        stated.source,
        sources,
        Consequence.HEADLINE if is_headline or is_in_abstract else Consequence.RESULT,
        cells=_cells(stated),
        n=result.n,
        events=result.events,
        has_own_n="n" in stated.counts,
        has_own_events=stated.counts.keys() >= {"n", "events"},
        sample=(stated.sample, stated.label, stated.stage),
        averaged=Averaged.CLASSES if _is_of_several_tables(stated, document) else averaged,
        validation=result.validation,
        is_in_table=is_in_table,
    )


def _cells(stated: StatedResult) -> dict[str, int]:
    """The printed counts. Those of a fraction that misses its own percentage are another rule's business."""
    cells = {key: stated.counts[key] for key in CELLS if key in stated.counts}
    if cells and stated.scores and stated.places.keys().isdisjoint(cells):
        scores = {key: score.value for key, score in stated.scores.items()}
        return {} if Reported.exact({**scores, **cells}, None, None).missed_by_cells() else cells
    return cells


def _is_of_several_tables(stated: StatedResult, document: Document) -> bool:
    """Whether the scores are pooled over studies, or may have been taken at different cut-offs."""
    if stated.section is not Section.TABLE:
        quote = stated.source.quote
        return bool(_OF_SEVERAL_TABLES.search(quote)) or len(_CUTOFF.findall(quote)) > 2
    caption = document.tables[stated.source.places[0].block].caption
    return bool(_OF_SEVERAL_TABLES.search(f"{caption[:400]} {stated.source.quote}"))


def _is_of_readers(stated: StatedResult, document: Document) -> bool:
    """Whether its table is of several human readers, each with a two-by-two table of their own."""
    return stated.section is Section.TABLE and bool(
        _OF_READERS.search(document.tables[stated.source.places[0].block].caption[:400])
    )


def _source(stated: StatedResult, place: Place, document: Document) -> Source:
    """One number: its cell, or itself with the few words before it."""
    if place.cell:
        placed = PlacedTable(document.tables[place.block], place.block, document.file)
        return placed.marking(*place.cell, (place.start, place.end), document.text_at(place)[:LONGEST_LABEL])
    quote = with_lead_in(document.text_at(place), place.start, place.end)
    return stated.source._replace(quote=quote, places=(place,))
