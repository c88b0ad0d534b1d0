"""The studies that a person names for pooling, and what enters the pool from each."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from mlappraise.base.errors import InputError, suggest
from mlappraise.base.prose import listed
from mlappraise.study.reading import read_study
from mlappraise.study.rows import Row, rows_of
from mlappraise.study.schema import STUDY_SUFFIXES, Study
from mlappraise.synthesis.labels import NamedFile, about, is_called, paper_names
from mlappraise.synthesis.pooling.all_results import all_results_of
from mlappraise.synthesis.pooling.candidates import Contribution, contribution_of, handle_of, tags_of
from mlappraise.synthesis.pooling.inputs import Input, Measure
from mlappraise.synthesis.pooling.members import Member, Selection
from mlappraise.synthesis.pooling.selection import (
    DEFAULT_OPTIONS,
    EXCLUDED,
    Choice,
    LeftOutStudy,
    Options,
    Picks,
    pick,
)
from mlappraise.synthesis.same_paper import Signature, signature_of
from mlappraise.synthesis.standing import late_files
from mlappraise.synthesis.study_paths import other_kind

RowsByPaper = Mapping[str, Sequence[Sequence[Row]]]
"""Under a paper's name, the rows of each of its files."""


@dataclass(frozen=True)
class StudySet:
    papers: dict[str, list[Study]]
    """Under a name of its own, each paper's files."""
    errors: list[InputError] = field(default_factory=list)
    """Of the files that could not be read."""
    notes: Sequence[str] = ()
    excluded: Sequence[LeftOutStudy] = ()
    excluded_cohorts: Collection[str] = ()
    options: Options = DEFAULT_OPTIONS

    def files(self) -> Iterator[Study]:
        return (file for files in self.papers.values() for file in files)

    @cached_property
    def rows(self) -> RowsByPaper:
        """Those that the filter keeps."""
        return {paper: list(map(self.options.where.rows, files)) for paper, files in self.papers.items()}

    @property
    def unused(self) -> list[LeftOutStudy]:
        """The files that could not be read, and the papers that were excluded."""
        unread = [
            LeftOutStudy(Path(error.source or "").name, f"The file cannot be read. {error.problems[0]}")
            for error in self.errors
        ]
        return [*unread, *self.excluded]

    def without(self, labels: Collection[str], reason: str) -> "StudySet":
        papers = {label: files for label, files in self.papers.items() if label not in labels}
        excluded = [LeftOutStudy(label, reason) for label in self.papers if label in labels]
        return replace(self, papers=papers, excluded=[*self.excluded, *excluded])

    def choosing(self, options: Options) -> "StudySet":
        """Raises InputError for a filter that cannot be meant."""
        options.where.check(self.files)
        return replace(self, options=options).excluding(options.exclude)

    def excluding(self, names: Sequence[str]) -> "StudySet":
        """Without the papers of these names or ids. Any other name must turn out to be a cohort's label."""
        found = {
            name: [
                label
                for label, files in self.papers.items()
                if is_called(name, label, (file.id for file in files))
            ]
            for name in names
        }
        cohorts = [name.strip() for name, labels in found.items() if not labels]
        papers = {label for labels in found.values() for label in labels}
        return replace(self.without(papers, EXCLUDED), excluded_cohorts=cohorts)

    def contributions(
        self, paper: str, measure: Measure[Input], rows: RowsByPaper | None = None
    ) -> list[Contribution[Input]]:
        options = self.options
        files = [
            all_results_of(study, measure, options.thresholds, own)
            if options.all_results
            else contribution_of(study, measure, options.thresholds, options.prefer, own, options.take)
            for study, own in zip(self.papers[paper], (rows or self.rows)[paper], strict=True)
        ]
        for at in late_files(self.papers[paper]):
            files[at] = replace(files[at], is_late=True)
        return files

    def picks(self, measure: Measure[Input], rows: RowsByPaper) -> Picks[Input]:
        papers = {paper: self.contributions(paper, measure, rows) for paper in rows}
        return pick(papers, self.options, {name.casefold() for name in self.excluded_cohorts})

    def check_names(self, picks: Collection[Picks[Input]]) -> None:
        """Raises InputError for an excluded or a preferred name that nothing has."""
        left_out = {label.casefold() for found in picks for label, _ in found.left_out}
        for name in self.excluded_cohorts:
            if name.casefold() not in left_out:
                labels = [*self.papers, *(taken.label for found in picks for taken in found.picks)]
                raise InputError(f'There is no study "{name}". {suggest(name, dict.fromkeys(labels))}')
        for name in self.options.prefer:
            files = {tag for file in self.files() for tag in (handle_of(file), (file.rater or "").casefold())}
            if (folded := name.strip().casefold()) not in self._tags and folded not in files - {""}:
                known = sorted({*self._tags, *files} - {""}, key=lambda tag: ("#" in tag, tag))
                raise InputError(f'No result or rater is called "{name}". {suggest(folded, known)}')

    @cached_property
    def _tags(self) -> Counter[str]:
        """How many papers have a result of each name."""
        return Counter(
            tag
            for files in self.papers.values()
            for tag in {tag for file in files for row in rows_of(file) for tag in tags_of(file, row)}
        )

    def selection_of(self, found: Picks[Input]) -> Selection[Input]:
        """Without what concerns the whole set: unread files, exclusions and the sheet's notes."""
        files = {(taken.paper, taken.file) for taken in found.picks}
        rows = {(paper, at, row.position): row for paper, at in files for row in self.rows[paper][at]}
        members = [
            Member(
                taken.label,
                taken.paper,
                self.papers[taken.paper][taken.file],
                rows[taken.paper, taken.file, taken.input.chosen.position],
                taken.input,
            )
            for taken in found.picks
        ]
        notes = [*self._not_as_preferred(members), *found.notes]
        return Selection(members, found.left_out, notes, (), self.options)

    def _not_as_preferred(self, members: Sequence[Member[Input]]) -> list[str]:
        preferred = {tag for name in self.options.prefer if self._tags[tag := name.strip().casefold()] > 1}
        if not preferred or self.options.all_results:
            return []
        others = [
            member.label for member in members if preferred.isdisjoint(tags_of(member.study, member.row))
        ]
        return about(
            others, "These give another result than the preferred one", "Exclude any that do not belong."
        )

    def choice_of_file(self, paper: str, file: int, groups: Sequence[str]) -> Choice:
        study = self.papers[paper][file]
        return Choice(handle_of(study), f"in {listed(dict.fromkeys(groups))} by {study.rater or 'one rater'}")


def set_of_files(paths: Sequence[Path], names: Mapping[Signature, str] = {}) -> StudySet:
    studies, errors = read_studies(paths)
    return set_of_studies(list(studies.values()), errors, names)


def read_studies(paths: Sequence[Path]) -> tuple[dict[Path, Study], list[InputError]]:
    """The studies by their files, and the errors of the rest. Settings and checklists are passed over."""
    studies, errors = {}, []
    for path in paths:
        try:
            studies[path] = read_study(path)
        except InputError as error:
            if path.suffix.lower() not in STUDY_SUFFIXES or not other_kind(path):
                errors.append(error)
    return studies, errors


def set_of_studies(
    studies: Sequence[Study], errors: Sequence[InputError] = (), names: Mapping[Signature, str] = {}
) -> StudySet:
    """`names` are the `paper_names` of a larger set, of which these studies are some."""
    signatures = [signature_of(study) for study in studies]
    if not all(signature in names for signature in signatures):
        names = paper_names(map(NamedFile.of, studies))
    papers: dict[str, list[Study]] = {}
    for signature, study in zip(signatures, studies, strict=True):
        papers.setdefault(names[signature], []).append(study)
    return StudySet({name: sorted(files, key=signature_of) for name, files in papers.items()}, list(errors))


def select(studies: StudySet, measure: Measure[Input]) -> Selection[Input]:
    """Raises UnchosenError if a study has equal candidates."""
    found = studies.picks(measure, studies.rows)
    studies.check_names([found])
    found.require_choices()
    selection = studies.selection_of(found)
    return replace(
        selection,
        left_out=[*studies.unused, *selection.left_out],
        notes=[*selection.notes, *look_alike(selection.members)],
        sheet_notes=studies.notes,
    )


def look_alike(members: Iterable[Member[Input]]) -> list[str]:
    papers = {member.paper: member.study for member in members}
    signatures = {label: signature_of(study) for label, study in papers.items()}
    counts = Counter(signature.doi or signature.title for signature in signatures.values())
    alike = [label for label, signature in signatures.items() if counts[signature.doi or signature.title] > 1]
    return about(
        alike,
        "These share a DOI, title or name, yet count separately",
        "If they are one study, give them one id.",
    )
