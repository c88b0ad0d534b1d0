"""Many studies side by side: what the overview and the tables show of each, and of all."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

from mlappraise.appraisal.appraise import Appraisal
from mlappraise.appraisal.judgements import Evidence, Numbers, Verdict
from mlappraise.base.errors import InputError, suggest
from mlappraise.base.prose import first_few
from mlappraise.checklist.ratings import Rating
from mlappraise.checklist.schema import CORE
from mlappraise.rules.rule import SEVERITY_ORDER, Severity
from mlappraise.study.fields import Validation
from mlappraise.study.precision import classes_of
from mlappraise.study.reading import read_study
from mlappraise.study.rows import Row, headline_candidates
from mlappraise.synthesis.batch.cells import DERIVED
from mlappraise.synthesis.batch.extraction import Extraction, extraction_of
from mlappraise.synthesis.batch.ratings import Lights, leading_plot, lights_of
from mlappraise.synthesis.batch.running import ScoredFile, Unscored
from mlappraise.synthesis.batch.strips import Strip, checklists_used, strips_of
from mlappraise.synthesis.columns import Column
from mlappraise.synthesis.labels import NamedFile, distinct, is_called, name_of, paper_names
from mlappraise.synthesis.pooling.candidates import Contribution, cohort_names, contribution_of, that_count
from mlappraise.synthesis.pooling.inputs import Effect
from mlappraise.synthesis.pooling.measures import AUC
from mlappraise.synthesis.pooling.selection import Picks, pick
from mlappraise.synthesis.same_paper import Signature, signature_of
from mlappraise.synthesis.standing import late_files, outdated_notes


class Headline(NamedTuple):
    name: str = ""
    validation: Validation | None = None
    n: int | None = None
    events: int | None = None
    auc: float | None = None
    auc_low: float | None = None
    auc_high: float | None = None
    sensitivity: float | None = None
    specificity: float | None = None
    accuracy: float | None = None
    printed_auc: str = ""
    printed_interval: str = ""


class Entry(NamedTuple):
    id: str
    title: str
    name: str
    year: str | None
    doi: str | None
    verdict: Verdict
    numbers: Numbers
    evidence: Evidence
    answered: int
    items: int
    """Of all its checklists together."""
    headline: Headline
    """Where several results have an equal claim, only what they have in common."""
    equals: tuple[Headline, ...]
    """Those results, if there are several."""
    are_cohorts: bool
    flags: dict[str, Severity]
    """Each rule that raised a flag, with its worst."""
    strips: tuple[Strip, ...]
    signature: Signature
    to_pool: Contribution[Effect]
    uses_core: bool
    """Whether the core checklist has an answer or a rating."""
    extraction: Extraction | None

    def flagged(self, severity: str) -> int:
        return sum(each == severity for each in self.flags.values())

    @property
    def has_own_title(self) -> bool:
        """False where the title is only its name again, as `Li_2020` is."""
        return not is_called(self.title, self.name, ())

    @property
    def shown_auc(self) -> str:
        has_several = any(headline.printed_auc for headline in self.equals)
        return self.headline.printed_auc or ("several" if has_several else "")


class OverallRating(NamedTuple):
    rating: Rating
    mark: str
    """`*` if it is derived."""


class Outlier(NamedTuple):
    paper: str
    auc: float
    residual: float


def entry_of(appraisal: Appraisal, columns: Sequence[Column] | None = None) -> Entry:
    """A digest for `appraise_many`. With `columns`, even none, it holds what the paper's tables need."""
    study, assessments = appraisal.study, appraisal.assessments.values()
    flags: dict[str, Severity] = {}
    for flag in appraisal.flags:
        flags.setdefault(flag.rule, flag.severity)
    rows = headline_candidates(appraisal.kept_rows)
    rows = [row for row in rows if row.discrimination] or rows
    headlines = sorted(map(_headline, rows), key=lambda headline: headline.name)
    return Entry(
        id=study.id,
        title=study.title,
        name=name_of(study),
        year=study.year,
        doi=study.doi,
        verdict=appraisal.verdict,
        numbers=appraisal.numbers,
        evidence=appraisal.evidence,
        answered=sum(each.answered for each in assessments),
        items=sum(each.total for each in assessments),
        headline=_in_common(headlines),
        equals=tuple(headlines) if len(headlines) > 1 else (),
        are_cohorts=cohort_names(rows) is not None,
        flags=flags,
        strips=strips_of(appraisal),
        signature=signature_of(study),
        to_pool=contribution_of(study, AUC, appraisal.settings.thresholds, rows=appraisal.kept_rows),
        uses_core=CORE in checklists_used(study),
        extraction=None if columns is None else extraction_of(appraisal, columns),
    )


def _in_common(headlines: list[Headline]) -> Headline:
    if len(headlines) < 2:
        return headlines[0] if headlines else Headline()
    columns: dict[str, set[Any]] = dict(
        zip(Headline._fields, map(set, zip(*headlines, strict=True)), strict=True)
    )
    shared = {name: values.pop() for name, values in columns.items() if len(values) == 1}
    return Headline(**shared)._replace(
        name=f"several: {first_few([headline.name for headline in headlines])}"
    )


def _headline(row: Row) -> Headline:
    def exact(metric: str) -> float | None:
        printed = row.value(metric)
        return printed.value if printed and printed.relation not in ("<", ">") else None

    auc, classes = row.discrimination, classes_of(row)
    counted = classes if classes and not classes.assumed else None
    low, high = auc.ci if auc and auc.ci else (None, None)
    return Headline(
        name=row.name,
        validation=row.validation,
        n=counted.positives + counted.negatives if counted else row.n,
        events=counted.positives if counted else row.events,
        auc=exact("auc" if "auc" in row.metrics else "c_index"),
        auc_low=low.value if low else None,
        auc_high=high.value if high else None,
        sensitivity=exact("sensitivity"),
        specificity=exact("specificity"),
        accuracy=exact("accuracy"),
        printed_auc=str(auc.value) if auc else "",
        printed_interval=f"{low} to {high}" if low else "",
    )


@dataclass
class SystematicReview:
    entries: list[Entry]
    files: list[str]
    """Each entry's file, named from the folder that holds them all, so that no local path shows."""
    problems: list[tuple[str, str]]
    """Files that were not scored or that repeat another, each with the cause."""
    where: str = ""
    """The filter in words, such as `outcome is death`."""
    given_names: Mapping[Signature, str] = field(default_factory=dict)
    """The `paper_names` of all the studies, where these are only some."""

    @classmethod
    def of(
        cls,
        outcomes: Iterable[ScoredFile[Entry] | Unscored],
        where: str = "",
        names: Mapping[Signature, str] = {},
    ) -> Self:
        every = list(outcomes)
        start = len(_common_folder([each.file for each in every]))
        scored = [each for each in every if isinstance(each, ScoredFile)]
        problems = [(each.file[start:], cause) for each in every if (cause := problem_of(each, start))]
        files = [each.file[start:] for each in scored]
        review = cls([each.digest for each in scored], files, problems, where, names)
        review._mark_late([Path(each.file) for each in scored])
        return review

    def _mark_late(self, paths: Sequence[Path]) -> None:
        """Only the files of papers with a consensus are read again, which spares the others a digest."""
        if not any(entry.to_pool.is_settled for entry in self.entries):
            return
        for files in self.files_by_paper.values():
            if len(files) > 1 and any(self.entries[at].to_pool.is_settled for at in files):
                for late in late_files([read_study(paths[at]) for at in files]):
                    entry = self.entries[files[late]]
                    self.entries[files[late]] = entry._replace(to_pool=replace(entry.to_pool, is_late=True))

    @cached_property
    def outdated(self) -> list[str]:
        """A note on the papers whose consensus lacks a rater's changes, if there are any."""
        papers = self.papers.items()
        return outdated_notes(
            [name for name, files in papers if any(self.entries[at].to_pool.is_late for at in files)]
        )

    def narrowed(self, raters: Sequence[str], exclude: Sequence[str]) -> Self:
        """Without the papers of these names or ids, and with each paper's first rater of these, if any."""
        papers = dict(self.papers)
        for name in exclude:
            found = [
                paper
                for paper, files in self.papers.items()
                if is_called(name, paper, (self.entries[at].id for at in files))
            ]
            if not found:
                raise InputError(f'There is no study "{name}". {suggest(name, self.papers)}')
            papers = {paper: files for paper, files in papers.items() if paper not in found}
        for name in raters:
            own = {
                at
                for at, entry in enumerate(self.entries)
                if entry.signature.rater == name.strip().casefold()
            }
            if not own:
                known = sorted({entry.to_pool.rater for entry in self.entries} - {""})
                raise InputError(f'There is no rater "{name}". {suggest(name, known)}')
            papers = {paper: sorted(own.intersection(files)) or files for paper, files in papers.items()}
        kept = sorted(at for files in papers.values() for at in files)
        entries, paths = [self.entries[at] for at in kept], [self.files[at] for at in kept]
        return replace(self, entries=entries, files=paths, given_names=self._paper_names)

    @cached_property
    def _paper_names(self) -> Mapping[Signature, str]:
        if all(entry.signature in self.given_names for entry in self.entries):
            return self.given_names
        return paper_names(NamedFile(entry.signature, entry.name, entry.id) for entry in self.entries)

    @cached_property
    def files_by_paper(self) -> dict[str, list[int]]:
        """Under each paper's name, the positions of all its files."""
        papers: dict[str, list[int]] = {}
        for position, entry in enumerate(self.entries):
            papers.setdefault(self._paper_names[entry.signature], []).append(position)
        return papers

    @cached_property
    def names(self) -> list[str]:
        """Of the files: with the rater's, where a paper has several."""
        names = {}
        for paper, files in self.files_by_paper.items():
            for position in files:
                rater = self.entries[position].to_pool.rater
                names[position] = f"{paper} ({rater})" if rater and len(files) > 1 else paper
        return distinct([names[position] for position in range(len(self.entries))])

    @cached_property
    def papers(self) -> dict[str, list[int]]:
        """Under each paper's name, the positions of the files that count: see `that_count`."""
        return {
            name: [files[at] for at in that_count([self.entries[position].to_pool for position in files])]
            for name, files in self.files_by_paper.items()
        }

    @cached_property
    def lights(self) -> list[Lights]:
        papers = {position: paper for paper, files in enumerate(self.papers.values()) for position in files}
        plots = lights_of([entry.strips for entry in self.entries], papers)
        # Else a few unrated studies would bring pages of the core checklist into a review that never used it.
        return (
            plots
            if self.uses_core or not leading_plot(plots)
            else [plot for plot in plots if plot.checklist != CORE]
        )

    @cached_property
    def uses_core(self) -> bool:
        return any(entry.uses_core for entry in self.entries)

    @cached_property
    def instrument(self) -> Lights | None:
        """The plot of the checklist that the review chose, if it chose one besides the core list."""
        return leading_plot(self.lights)

    @cached_property
    def opens_with_instrument(self) -> bool:
        """Whether more studies were rated with that than with the core list."""
        with_core = sum(any(self.entries[at].uses_core for at in files) for files in self.papers.values())
        return bool(self.instrument and len(self.instrument.by_paper()) > with_core)

    @property
    def shows_verdicts(self) -> bool:
        return self.uses_core or not self.instrument

    @cached_property
    def overall_ratings(self) -> dict[str, list[OverallRating]]:
        """Under a heading such as `Risk of bias`, each file's worst. Empty unless it opens with them."""
        if not (self.opens_with_instrument and (plot := self.instrument)):
            return {}
        by_file = replace(plot, papers={position: position for position in range(len(self.entries))})
        rows = [by_file.of_paper(position) for position in range(len(self.entries))]
        return {
            title: [
                OverallRating(row.ratings[at], DERIVED * (plot.headings[at].key in row.derived))
                for row in rows
            ]
            for at, title in plot.overall_columns.items()
        }

    @cached_property
    def pooled(self) -> Picks[Effect]:
        """What `pool` would take, without the studies at which it would stop."""
        return pick({name: [self.entries[at].to_pool for at in files] for name, files in self.papers.items()})

    @cached_property
    def outliers(self) -> dict[int, Outlier]:
        """By the position of each file that has it, an AUC that stands apart from the rest."""
        picks = self.pooled.picks
        if len(picks) < 3:
            return {}
        from mlappraise.synthesis.pooling.fitting import outliers_among

        residuals = outliers_among([taken.input for taken in picks])
        return {
            position: Outlier(picks[at].paper, picks[at].input.value, residuals[at])
            for at in sorted(residuals, key=lambda at: abs(residuals[at]))
            for position in self.papers[picks[at].paper]
            if self.entries[position].to_pool.inputs
        }

    def tally(self, judgement: str) -> Counter[Any]:
        """The papers by `verdict`, `numbers` or `evidence`. None counts those whose raters differ."""
        given = ({getattr(self.entries[at], judgement) for at in files} for files in self.papers.values())
        return Counter(words.pop() if len(words) == 1 else None for words in given)

    @cached_property
    def flag_counts(self) -> dict[str, Counter[Severity]]:
        """For each rule, the papers by their worst flag from it. The gravest and commonest come first."""
        counts: dict[str, Counter[Severity]] = {}
        for files in self.papers.values():
            flags = [self.entries[position].flags for position in files]
            for rule in {rule for own in flags for rule in own}:
                worst = min((own[rule] for own in flags if rule in own), key=SEVERITY_ORDER.__getitem__)
                counts.setdefault(rule, Counter())[worst] += 1

        def rank(rule: str) -> tuple[int, int, str]:
            return min(map(SEVERITY_ORDER.__getitem__, counts[rule])), -counts[rule].total(), rule

        return {rule: counts[rule] for rule in sorted(counts, key=rank)}

    def row_name(self, position: int, strip: Strip) -> str:
        return f"{self.names[position]} ({strip.scope})" if strip.scope else self.names[position]


def problem_of(outcome: ScoredFile[Any] | Unscored, start: int = 0) -> str | None:
    """`start` is how much of another file's name to leave off."""
    if isinstance(outcome, Unscored):
        return outcome.error
    if outcome.duplicate_of:
        first = outcome.duplicate_of[start:]
        return f"It has the id and rater of {first}. Both were scored: remove one, or change its id or rater."
    return None


def _common_folder(files: list[str]) -> str:
    shared = os.path.commonprefix(files)  # noqa: RUF071 (cut back to a whole folder below)
    return shared[: max(shared.rfind("/"), shared.rfind(os.sep)) + 1]
