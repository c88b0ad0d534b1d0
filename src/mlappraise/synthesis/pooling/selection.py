"""Deciding what enters a pool: each group of people once, and never by the order of files or rows."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Generic, NamedTuple

from mlappraise.base.errors import InputError
from mlappraise.base.prose import counted, first_few
from mlappraise.settings import DEFAULT_SETTINGS, Thresholds
from mlappraise.synthesis.filters import NO_FILTER, Filter
from mlappraise.synthesis.labels import about
from mlappraise.synthesis.pooling.candidates import TAKE_WORDS, Candidate, Contribution, Take, that_count
from mlappraise.synthesis.pooling.inputs import Input, fullest
from mlappraise.synthesis.standing import outdated_notes

MOST_CHOICES_NAMED = 20
MOST_LINES_FOR_A_REASON = 4
EXCLUDED = "It was excluded on request."
_ONE_RESULT = (
    "Each study gives one result{}: its headline or, if that cannot be used, the most held-out usable "
    "result of the same model and outcome. Separate cohorts of one study give one each."
)
CHOOSE_RESULT = (
    'Choose one result of each: with "yes" in a column Headline of the sheet, "headline: yes" in its study '
    'file, or "Make this the headline result" in the browser. '
    "If they are separate cohorts, name the studies apart."
)
CHOOSE_RATER = (
    "Where files differ, settle them with compare --consensus and review, or take one file of each study. "
    'In a sheet, add a row whose Rater is "consensus".'
)


class Choice(NamedTuple):
    handle: str
    """What to prefer, to make it."""
    description: str


class UnchosenError(InputError):
    """Some study has several candidates, and nobody has chosen among them."""

    choices: Mapping[str, Sequence[Choice]] = MappingProxyType({})
    """By the study's name."""


@dataclass(frozen=True)
class Options:
    thresholds: Thresholds = DEFAULT_SETTINGS.thresholds
    prefer: Sequence[str] = ()
    """Names of models, cohorts, raters and the like, which decide among equal candidates."""
    keep_all: bool = False
    """Pool scores on training data, and repeats of another study's numbers, as well."""
    exclude: Sequence[str] = ()
    """Names or ids of studies, or labels of cohorts."""
    where: Filter = NO_FILTER
    take: Take | None = None
    all_results: bool = False

    def rule(self, *, in_groups: bool = False) -> str:
        """Which results count, in words."""
        sentences = [
            self.where and f"Only results whose {self.where} were considered.",
            "Every result of a study counts."
            if self.all_results
            else _ONE_RESULT.format(" to each group" if in_groups else ""),
            self.take
            and not self.all_results
            and f"Of results with an equal claim it gives {TAKE_WORDS[self.take]}.",
            not self.keep_all and "A score on training data is not pooled with other scores.",
        ]
        return " ".join(sentence for sentence in sentences if isinstance(sentence, str))


DEFAULT_OPTIONS = Options()


class LeftOutStudy(NamedTuple):
    study: str
    reason: str


def by_reason(left_out: Sequence[LeftOutStudy]) -> list[tuple[list[str], str]]:
    """Each study with its reason, but together where many share one."""
    names: dict[str, list[str]] = {}
    for study, reason in left_out:
        names.setdefault(reason, []).append(study)
    return [
        (line, reason)
        for reason, studies in names.items()
        for line in ([studies] if len(studies) > MOST_LINES_FOR_A_REASON else [[study] for study in studies])
    ]


def reason_lines(left_out: Sequence[LeftOutStudy]) -> list[str]:
    return [f"{first_few(studies)}: {reason}" for studies, reason in by_reason(left_out)]


@dataclass(frozen=True)
class Pick(Generic[Input]):
    label: str
    paper: str
    file: int
    """Its place among the paper's files."""
    input: Input


@dataclass
class Picks(Generic[Input]):
    picks: list[Pick[Input]] = field(default_factory=list)
    left_out: list[LeftOutStudy] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unchosen: dict[str, list[Choice]] = field(default_factory=dict)
    """For each paper that awaits a choice, its candidates."""
    ways: set[str] = field(default_factory=set)

    def require_choices(self) -> None:
        if not self.unchosen:
            return
        lines = [
            f"{paper}: {first_few([choice.description for choice in choices])}"
            for paper, choices in sorted(self.unchosen.items())
        ]
        more = [f"And {len(lines) - MOST_CHOICES_NAMED:,} more."] if lines[MOST_CHOICES_NAMED:] else []
        error = UnchosenError(
            f"{counted(len(lines), 'study has', 'studies have')} several results with an equal claim, "
            "and none was chosen.",
            *lines[:MOST_CHOICES_NAMED],
            *more,
            *sorted(self.ways),
        )
        error.choices = self.unchosen
        raise error


def pick(
    papers: Mapping[str, Sequence[Contribution[Input]]],
    options: Options = DEFAULT_OPTIONS,
    excluded_cohorts: Collection[str] = (),
) -> Picks[Input]:
    """`papers` holds each paper's files under its name. `excluded_cohorts` are labels, in lower case."""
    found = Picks[Input]()
    stand_ins, by_rule, contested = [], [], []
    for paper, files in papers.items():
        if (file := _agreed_file(paper, files, options, found)) is None:
            continue
        is_missed = any(other.is_filtered_out for other in files)
        contested += [paper] if is_missed and files[file].inputs and not files[file].is_settled else []
        for candidate in files[file].candidates:
            label = f"{paper} ({candidate.cohort})" if candidate.cohort else paper
            if excluded_cohorts and label.casefold() in excluded_cohorts:
                found.left_out.append(LeftOutStudy(label, EXCLUDED))
            elif isinstance(candidate.input, str):
                found.left_out.append(LeftOutStudy(label, candidate.input))
            else:
                found.picks.append(Pick(label, paper, file, candidate.input))
                stand_ins += [label] if candidate.stands_in else []
                by_rule += [label] if candidate.is_by_rule else []
    if not options.keep_all:
        _leave_out(found, _on_training_data(found.picks))
        _leave_out(found, _repeats(found.picks))
    cohorts = Counter(taken.paper for taken in found.picks)
    found.notes = [
        *about(
            [paper for paper, count in cohorts.items() if count > 1 and not options.all_results],
            "These have results on different samples, which count as separate cohorts",
            "If they describe the same people, mark one as the headline.",
        ),
        *about(
            [paper for paper in cohorts if len(papers[paper]) > 1],
            "Several files are about one study, and count once",
        ),
        *about(
            contested, "Only some of their raters have a result that belongs here", "Settle which is right."
        ),
        *about(stand_ins, "Another result stands in for the headline"),
        *about(
            by_rule,
            f"These have equal results, and give {TAKE_WORDS[options.take or Take.MEDIAN]}",
            "The best of several flatters a study." if options.take is Take.HIGHEST else "",
        ),
        *_of_one_size(found.picks),
        *about(
            [taken.label for taken in found.picks if taken.input.chosen.is_on_training_data],
            "Scored on training data, which flatters a model",
        ),
    ]
    return found


def _agreed_file(
    paper: str, files: Sequence[Contribution[Input]], options: Options, found: Picks[Input]
) -> int | None:
    """The file that speaks for the paper. None, with an entry in `found.unchosen`, if a choice is needed."""
    # What the raters have settled stands, even if it is that there is nothing to pool.
    places = sorted(that_count(files), key=lambda at: (files[at].is_disputed, files[at].rater.casefold()))
    for name in options.prefer:
        places = [at for at in places if _is_meant(files[at], name.strip().casefold())] or places
    usable = [at for at in places if files[at].inputs]
    is_open = any(files[at].needs_choice for at in usable)
    differ = len(usable) > 1 and not _agree([files[at].inputs for at in usable])
    most_detailed = max(usable or places, key=lambda at: sum(taken.detail for taken in files[at].inputs))
    if not (is_open or differ):
        return most_detailed
    found.ways |= {way for way, applies in ((CHOOSE_RESULT, is_open), (CHOOSE_RATER, differ)) if applies}
    found.ways.update(outdated_notes([paper]) if differ and any(file.is_late for file in files) else ())
    offered = usable if differ else [at for at in (most_detailed, *usable) if files[at].needs_choice][:1]
    found.unchosen[paper] = [choice for at in offered for choice in _choices(files[at], differ)]
    return None


def _is_meant(file: Contribution[Input], name: str) -> bool:
    return name in (file.rater.casefold(), file.handle) or name.rpartition("#")[0] == file.handle


def _choices(file: Contribution[Input], has_rivals: bool) -> list[Choice]:
    rater = f" by {file.rater}" if file.rater and has_rivals else ""
    if not file.needs_choice:
        return [
            Choice(file.handle, first_few(list(map(_described, file.candidates)), between=" and ") + rater)
        ]
    return [Choice(candidate.handle, _described(candidate) + rater) for candidate in file.candidates]


def _agree(files: list[list[Input]]) -> bool:
    """Whether raters have the same numbers. One may have left out an interval that another entered."""
    ordered = (sorted(inputs, key=lambda taken: taken.values) for inputs in files)
    return len(set(map(len, files))) <= 1 and all(map(fullest, zip(*ordered, strict=True)))


def _described(candidate: Candidate[Input]) -> str:
    shown = "unusable" if isinstance(candidate.input, str) else candidate.input
    return f"{candidate.name}, {shown}".removeprefix(", ")


def _leave_out(found: Picks[Input], reasons: dict[str, str]) -> None:
    found.picks = [taken for taken in found.picks if taken.label not in reasons]
    found.left_out += map(LeftOutStudy._make, reasons.items())


def _on_training_data(picks: Sequence[Pick[Input]]) -> dict[str, str]:
    """None, if no study has anything better."""
    labels = [taken.label for taken in picks if taken.input.chosen.is_on_training_data]
    reason = "It was scored on its training data, which flatters a model."
    return dict.fromkeys(labels, reason) if len(labels) < len(picks) else {}


def _repeats(picks: Sequence[Pick[Input]]) -> dict[str, str]:
    """Two reports of one analysis. The first by name stays."""
    firsts: dict[object, Pick[Input]] = {}
    reasons = {}
    for taken in sorted(
        (taken for taken in picks if taken.input.is_distinctive), key=lambda taken: taken.label
    ):
        first = firsts.setdefault((taken.input.counts, taken.input.values), taken)
        if first.paper != taken.paper:
            reasons[taken.label] = (
                f"It has the very same counts and result as {first.label}, so they count once."
            )
    return reasons


def _of_one_size(picks: Sequence[Pick[Input]]) -> list[str]:
    cohorts = dict.fromkeys(
        (taken.paper, taken.input.counts) for taken in picks if taken.input.counts.are_distinctive
    )
    sizes = Counter(counts for _, counts in cohorts)
    return about(
        list(dict.fromkeys(paper for paper, counts in cohorts if sizes[counts] > 1)),
        "These share their numbers of people and events with another study",
        "If they describe the same people, exclude all but one.",
    )
