"""From a manuscript to the suggestions in a study file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mlappraise.base.parallel import meanwhile
from mlappraise.intake.documents.document import Document, Section
from mlappraise.intake.documents.invented import invented_document
from mlappraise.intake.documents.reading import read_documents, shown_name
from mlappraise.intake.evidence.algorithms import find_algorithms
from mlappraise.intake.evidence.cohorts import MOST_COHORTS, Cohort
from mlappraise.intake.evidence.cues import find_cues
from mlappraise.intake.evidence.facts import find_facts
from mlappraise.intake.evidence.paper import LONG_PAPER, Paper, read_paper
from mlappraise.intake.evidence.passages import core_items, passages_by_domain, passages_by_item
from mlappraise.intake.evidence.reported import find_reported, offers_code_on_request, restricts_data
from mlappraise.intake.evidence.results import PaperResult
from mlappraise.intake.evidence.search import SentenceIndex
from mlappraise.intake.evidence.traits import absent_traits
from mlappraise.intake.limits import LONGEST_QUOTE, MAX_FINDINGS, MAX_RESULTS
from mlappraise.intake.screening import screen_paper
from mlappraise.intake.stored_findings import digest_of, stored
from mlappraise.settings import Thresholds
from mlappraise.study.fields import Validation
from mlappraise.study.stages import Stage
from mlappraise.study.suggested import (
    Suggested,
    SuggestedFact,
    SuggestedFinding,
    SuggestedModel,
    SuggestedResult,
    SuggestedSample,
    Topic,
)


@dataclass(frozen=True)
class Draft:
    suggested: Suggested
    paper: Paper
    sentence_index: SentenceIndex

    @property
    def headline_auc(self) -> float | None:
        auc = self.paper.results[0].scores.get("auc") if self.paper.results else None
        return auc.value.value if auc else None

    @property
    def abstract_aucs(self) -> list[float]:
        in_abstract = (
            stated.scores for stated in self.paper.statements if stated.section is Section.ABSTRACT
        )
        return list(dict.fromkeys(scores["auc"].value.value for scores in in_abstract if "auc" in scores))

    def facts(self, key: str) -> list[str]:
        return [fact.value for fact in self.suggested.facts if fact.key == key]

    def fact(self, key: str) -> str | None:
        return next(iter(self.facts(key)), None)

    def summary(self) -> dict[str, Any]:
        """What `draft --format json` prints."""
        found = self.suggested.model_dump(exclude={"item_passages"}, exclude_none=True)
        hints = [finding.as_hint() for finding in self.suggested.findings]
        return {
            **{key: self.fact(key) for key in ("title", "authors", "year", "doi")},
            "headline_auc": self.headline_auc,
            "abstract_aucs": self.abstract_aucs,
            "sample_sizes": [int(sample.n.lstrip("~")) for sample in self.suggested.samples],
            "algorithms": self.facts("algorithm"),
            "validation": self.facts("validation"),
            "external_validation": "external" in self.facts("validation"),
            "reported": {topic.value: _answer(found["reported"].get(topic)) for topic in Topic},
            "lacks": list(self.suggested.lacks),
            "evidence": passages_by_domain(self.sentence_index),
            "item_evidence": {
                item: [passage.model_dump(exclude={"items"}) for passage in self.suggested.passages_for(item)]
                for item in core_items()
            },
            **{key: found[key] for key in ("samples", "models", "results", "checked", "findings", "notices")},
            "hints": [hint.model_dump(exclude_none=True) for hint in hints],
            "tables": [
                {"label": table.label, "page": table.page, "file": document.file, "rows": table.rows}
                for document in self.paper.documents
                for table in document.tables
            ],
        }


def draft_from(
    manuscript: Path, supplements: Sequence[Path] = (), thresholds: Thresholds | None = None
) -> Draft:
    paths = [manuscript, *supplements]
    return draft_documents(paths, read_documents(paths), thresholds)


def draft_documents(
    paths: Sequence[Path], documents: list[Document], thresholds: Thresholds | None = None
) -> Draft:
    """The first is the manuscript, and the others are its supplements."""
    paper = read_paper(documents)
    is_long = len(paper.sentences) > LONG_PAPER
    with meanwhile(lambda: _screened(paper, thresholds), is_worth_it=is_long) as screened:
        index = SentenceIndex(paper.sentences)
        reported = find_reported(paper, index)
        item_passages = passages_by_item(index, reported)
        lacks = absent_traits(paper, index)
        digests = tuple(map(digest_of, paths))
        checked, findings, notices = screened()
    if len(paper.results) > MAX_RESULTS:
        notices.append(f"There are more than {MAX_RESULTS} results, and only the first are suggested.")
    results = paper.results[:MAX_RESULTS]
    whole = paper.cohorts.whole()
    suggested = Suggested(
        files=tuple(map(shown_name, paths)),
        digests=digests,
        facts=tuple(_facts(paper)),
        samples=tuple(_sample(cohort, whole) for cohort in paper.cohorts.all[:MOST_COHORTS]),
        models=tuple(_models(results)),
        results=tuple(_result(result, is_headline=result is results[0]) for result in results),
        reported=reported,
        data_restricted=Topic.DATA in reported and restricts_data(reported[Topic.DATA].quote),
        code_on_request=Topic.CODE not in reported and offers_code_on_request(item_passages),
        lacks=lacks,
        item_passages=item_passages,
        cues=find_cues(index),
        checked=checked,
        findings=findings,
        notices=tuple(notices),
    )
    return Draft(suggested, paper, index)


def warm_up() -> None:
    """Loads all that drafting needs, which is worth doing while a file is still being read."""
    draft_documents([], [invented_document()])


def _screened(
    paper: Paper, thresholds: Thresholds | None
) -> tuple[int, tuple[SuggestedFinding, ...], list[str]]:
    """How many numbers were checked, the findings to store, and notices of what was not read or kept."""
    screening = screen_paper(paper, thresholds)
    findings = {finding.id: finding for finding in map(stored, screening.findings[:MAX_FINDINGS])}
    notices = list(dict.fromkeys(screening.unread))
    if len(screening.findings) > MAX_FINDINGS:
        notices.append(f"There are more than {MAX_FINDINGS} findings, and only the weightiest are kept.")
    return screening.checked, tuple(findings.values()), notices


def _answer(passage: dict[str, Any] | None) -> dict[str, Any]:
    return {"answer": "yes" if passage else "not-found", "page": None, "quote": None, **(passage or {})}


def _facts(paper: Paper) -> Iterator[SuggestedFact]:
    yield from _details(paper.documents[0])
    yield from find_algorithms(paper.own_sentences)
    for kind, sentence in paper.design.kinds.items():
        yield SuggestedFact(key="validation", value=kind.value, **sentence.source().passage())
    headline = next(iter(paper.results), None)
    is_external = headline is not None and (
        headline.validation is Validation.EXTERNAL or paper.design.is_about_published_score
    )
    if headline and is_external and Validation.EXTERNAL not in paper.design.kinds:
        # A published score that is tested on new patients.
        yield SuggestedFact(key="validation", value=Validation.EXTERNAL, **headline.fullest.source.passage())
    yield from find_facts(paper)


def _details(document: Document) -> Iterator[SuggestedFact]:
    opening = document.paragraphs[:100]
    first_page = opening[0].page if opening else None
    for key, value in document.details.items():
        page = next((paragraph.page for paragraph in opening if value[:12] in paragraph.text), first_page)
        yield SuggestedFact(key=key, value=value, quote=value[:LONGEST_QUOTE], page=page)


def _sample(cohort: Cohort, whole: Cohort | None) -> SuggestedSample:
    stage = Stage.TEST if cohort.stage is Stage.SPLIT else cohort.stage
    return SuggestedSample(
        n=f"~{cohort.n}" if cohort.is_rough else str(cohort.n),
        events=None if cohort.events is None else str(cohort.events),
        name=cohort.name or (stage and stage.value),
        role="all" if cohort is whole else stage and stage.value,
        part_of=str(cohort.part_of.n) if cohort.part_of else None,
        **cohort.source.passage(),
    )


def _models(results: list[PaperResult]) -> Iterator[SuggestedModel]:
    first = {result.model: result for result in reversed(results)}
    for name in dict.fromkeys(result.model for result in results):
        if name:
            role = "main" if name == results[0].model else "comparator"
            yield SuggestedModel(name=name, role=role, **first[name].fullest.source.passage())


def _result(result: PaperResult, *, is_headline: bool) -> SuggestedResult:
    values = result.values() | ({"headline": "yes"} if is_headline else {})
    return SuggestedResult(values=values, **result.fullest.source.passage())
