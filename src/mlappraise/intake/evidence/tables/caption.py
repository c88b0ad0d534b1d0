"""What a table's caption and notes say about all of its scores."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from mlappraise.intake.documents.document import CAPTION, Paragraph, Table
from mlappraise.intake.evidence.tables import words
from mlappraise.intake.evidence.tables.labels import BRACKETS, SIZE
from mlappraise.intake.limits import LONGEST_QUOTE
from mlappraise.intake.vocabulary import algorithms_in, cues_in, mentions_in, spans_of
from mlappraise.study.averaging import averaging_in
from mlappraise.study.fields import Averaged
from mlappraise.study.metric_names import metric_mentions
from mlappraise.study.notation import Legend, integer_in, legend_of
from mlappraise.study.stages import Stage, stage_mentions

_SENTENCE_END = re.compile(r"(?<=[\w)%]{2})(?<!\bvs)(?<!\bal)\. (?!\d)")
_SENTENCE_BREAK = re.compile(r"(?<=\.) (?=[A-Z])")
_PRESENT = r"(?:shows|lists|gives|reports|presents|summari[sz]es|compares|displays) "
_PRESENTED = r"(?:shown|listed|given|reported|presented|summari[sz]ed|compared|displayed)"
_CELLS_ARE = words.Words(
    r"(?:values|data|numbers|cells|results|entries|figures)(?: \w+){0,3} "
    r"(?:are|represent|show|indicate|denote)"
)
_EVERYDAY_ACCURACY = words.Words(r"(?:diagnostic|predictive|prognostic|discriminat\w+) accurac\w+")
_MEAN_OF = words.Words(r"(?:mean|average|median)s?(?: \(?(?:test|validation|cross.validat\w+|model)\)?)?")
_MEAN_SCORES = words.Words(
    r"(?:mean|average|median)s? (?:\S+ )?(?:performances?|results|metrics|scores|values|over|across)"
    r"|averaged|(?:mean|average)s? ?(?:±|\+/-|\(S[DE]|and (?:standard|S[DE]|9\d))\S*"
    r"|(?:are|as|is) (?:the )?(?:mean|average|median)s?"
    r"|(?:over|across|of|from) (?:\w+ ){1,3}(?:runs|seeds|folds|repetitions|repeats|splits|imputations)"
)
_ONE_THRESHOLD = re.compile(
    r"(?i)(?:threshold|cut[- ]?(?:off|point))(?: value| probability)?(?: of| was| is| =|:)? ?\(?"
    r"([<>≤≥]? ?\d*\.?\d+%?)(?!\.?\d|%|,? (?:and|or|to) |, ?\d| (?:sens|spec))"
)
_BY_GROUP = words.Words(
    r"stratified (?:by|according)|(?:by|across|per|each|individual|different) (?:\w+ )?"
    r"(?:age|sex|gender|race|site|hospital|institution|cent(?:er|re)|severity|population)s?"
)
_BY_CLASS = words.Words(
    r"(?:by|across|per|each|individual|different)[- ](?:\w+ )?"
    r"(?:class(?:es)?|categor\w+|(?:outcome|label|task|disease|condition|(?:sub)?type|diagnos[ie])s?)|class.?wise"
)
_NO_VALIDATION = re.compile(r"(?i)bias.corrected(?= (?:and acc|(?:bootstrap )?(?:9\d|CI|conf)))")


@dataclass(frozen=True)
class Caption:
    text: str
    notes: str
    label: str | None = None
    paragraphs: Sequence[Paragraph] = ()
    """Those of its document."""

    @classmethod
    def of(cls, table: Table, paragraphs: Sequence[Paragraph] = ()) -> "Caption":
        number = CAPTION.match(table.caption)
        text = table.caption[number.end("label") if number else 0 :].lstrip(" .:|–—-")
        return cls(text[:LONGEST_QUOTE], table.notes[:LONGEST_QUOTE], table.label, paragraphs)

    @cached_property
    def _sentences(self) -> list[str]:
        return [*_SENTENCE_END.split(self.text), *_SENTENCE_END.split(self.notes)]

    @property
    def title(self) -> str:
        """Its first sentence."""
        return self._sentences[0]

    @cached_property
    def legend(self) -> Legend:
        return legend_of(f"{self.text} {self.notes}")

    @cached_property
    def metric(self) -> str | None:
        """The one metric of "AUCs by site", or of a note such as "Values are C-statistics"."""
        for sentence in self._descriptions():
            plain = _EVERYDAY_ACCURACY.pattern.sub("", sentence)
            if keys := {mention.key for mention in metric_mentions(plain)}:
                is_doubtful = (
                    words.NOT_THE_METRIC.occur_in(plain)
                    or words.OTHER_MEASURE.occur_in(re.sub(r"(?i)standard error|number of", "", plain))
                    or words.DIFFERENCE.open(plain)
                    or words.P_VALUE.open(plain)
                )
                return keys.pop() if len(keys) == 1 and not is_doubtful else None
        return None

    def _descriptions(self) -> Iterator[str]:
        """What says what the cells are. After a title of "performance", also "Table 2 shows the AUCs"."""
        yield from filter(_CELLS_ARE.occur_in, self._sentences)
        yield self.title
        if not self.label or "performance" not in cues_in(self.title):
            return
        label = re.escape(self.label)
        presents = re.compile(rf"^{label} {_PRESENT}|\b(?:is|are) {_PRESENTED} in {label}\.?$")
        for paragraph in self.paragraphs:
            if self.label in paragraph.text:
                yield from filter(presents.search, _SENTENCE_BREAK.split(paragraph.text))

    @cached_property
    def model(self) -> str | None:
        """The only algorithm that it names, as printed."""
        if len(algorithms_in(self.title)) != 1:
            return None
        start, end = spans_of(mentions_in(self.title), self.title, "algorithms.")[0]
        noun = re.match(r"(?i) (?:machine|network|boosting|regression|forest)s?\b", self.title[end:])
        return self.title[start:end] + (noun[0] if noun else "")

    @cached_property
    def averaged(self) -> Averaged | None:
        """From "Mean AUC" or "averaged over 10 runs", and not from "mean arterial pressure"."""
        if any(averaging_in(sentence) is Averaged.CLASSES for sentence in self._sentences):
            return Averaged.CLASSES
        for sentence in self._sentences:
            after_mean = {match.end() + 1 for match in _MEAN_OF.pattern.finditer(sentence)}
            starts = {mention.start for mention in metric_mentions(sentence)}
            if after_mean & starts or _MEAN_SCORES.occur_in(sentence):
                return Averaged.FOLDS
        return None

    @cached_property
    def threshold(self) -> str | None:
        found = _ONE_THRESHOLD.findall(self.text)
        return found[0].strip() if len(found) == 1 else None

    @cached_property
    def _stages(self) -> set[Stage]:
        text = _NO_VALIDATION.sub("", self.text)
        stages = {mention.stage for mention in stage_mentions(text)}
        # "In the discovery and TCIA test cohorts" names two, though only one in full.
        for mention in stage_mentions(text, is_label=True):
            if mention.stage is Stage.TRAINING and text.startswith((" and ", ", "), mention.end):
                stages.add(Stage.TRAINING)
        return stages

    def stage(self, own: Stage | None) -> Stage | None:
        """A result's stage, given that of its labels. The caption speaks for it if it names only one."""
        if Stage.CROSS_VALIDATION in self._stages:
            is_only_resampled = self._stages <= {Stage.CROSS_VALIDATION, Stage.TRAINING, Stage.INTERNAL}
            if own is Stage.VALIDATION or (not own and is_only_resampled):
                return Stage.CROSS_VALIDATION
        if own:
            return own
        if Stage.EXTERNAL in self._stages and not re.search(r"(?i)internal|training", self.text):
            return Stage.EXTERNAL
        return min(self._stages) if len(self._stages) == 1 else None

    @cached_property
    def n(self) -> int | None:
        """The size in "in the test set (n = 300)"."""
        samples = list(stage_mentions(self.text))
        size = SIZE.match(self.text[samples[0].end :].lstrip()) if len(samples) == 1 else None
        if not size or size[0][-1] not in ")]" or self.lists_training_sizes:
            return None
        return integer_in(size[1])

    @cached_property
    def lists_subgroups(self) -> bool:
        return "subgroup" in cues_in(self.title) or _BY_GROUP.occur_in(self.title)

    @cached_property
    def lists_classes(self) -> bool:
        return _BY_CLASS.occur_in(self.title)

    @cached_property
    def lists_training_sizes(self) -> bool:
        return words.TRAINING_SIZE.occur_in(self.text)

    @cached_property
    def is_about_other_work(self) -> bool:
        # A citation in brackets is that of a method, and makes no table of other studies.
        return "other_work" in cues_in(re.sub(r"et al\b", "", BRACKETS.sub("", self.title)))
