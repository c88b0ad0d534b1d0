"""How a paper validated its models, as its wording gives it away."""

import re
from dataclasses import dataclass

from mlappraise.intake.documents.document import Section
from mlappraise.intake.evidence.cohorts import Cohorts
from mlappraise.intake.evidence.periods import dated_samples
from mlappraise.intake.evidence.sentences import Sentence
from mlappraise.intake.vocabulary import algorithms_in, cues_in, mentions_in, positions_of
from mlappraise.study.fields import Validation
from mlappraise.study.stages import HELD_OUT_STAGES, Stage

REGRESSIONS = {"logistic regression", "Cox regression", "linear regression", "LASSO", "discriminant analysis"}
_TEST = {Stage.TEST, Stage.SPLIT}
_VALIDATION = {Stage.VALIDATION, Stage.INTERNAL}

_MACHINE_LEARNING = re.compile(r"(?i)machine[ -]learning|artificial intelligence|natural language processing")
_VALIDATION_OF = re.compile(
    r"(?i)(?<!and )(?:(?:external|prospective|independent) validation (?:of|study)|validity of)"
)
_SHARE = re.compile(r"\d ?%|\b\d{1,2} ?[:/] ?\d{1,2}\b|\bhal(?:f|ves)\b|\bthirds?\b")
_DIVIDING = re.compile(r"\b(?:divid|partition|allocat)")
_NESTED = re.compile(r"(?i)nested|outer (?:loop|fold)|leave.one")
_EVALUATING = re.compile(r"(?i)performance|evaluat|results|estimat|assess|report")
_TUNING = re.compile(r"(?i)tun(?:e|ing)|parameter|optimi[sz]|select|lambda|λ|penalty|determin")
_ACRONYM = re.compile(r"\b[a-z]?[A-Z]{2}[\w-]*")
_CLAUSE_END = re.compile(r";|\b(?:whereas|while|and)\b")
_ONE_OF_MANY = re.compile(r"\b(?:folds?|each (?:split|iteration))\b")
_ANOTHER_SAMPLE = re.compile(
    r"[Ii]nternal|;|\b(?:while|whereas|another|additional|separate|then)\b|external.{0,80} from "
)
_SAMPLE = r"(?:cohort|set|data|sample|group)"
_EXTERNAL_SAMPLE = re.compile(rf"(?i)(?:external|independent) (?:\w+ )?{_SAMPLE}")
_VALIDATION_SAMPLE = re.compile(rf"(?:validation|test|testing) {_SAMPLE}")
_BY_DATE = re.compile(
    r"(?:split|divided|partitioned|separated)(?: \w+)? "
    r"(?:temporally|chronologically|by (?:\w+ )?(?:date|year))"
    r"|(?:temporal(?:ly)?|chronological(?:ly)?|time-based) (?:split|divided|partition)"
    r"|(?:tested|validated|evaluated) on (?:\w+ ){0,3}the (?:last|final|most recent) (?:\w+ )?(?:year|month)"
)
_ENROLLED_LATER = re.compile(
    r"(?:subsequently|later|thereafter) (?:\w+ly )?(?:enrolled|recruited)"
    r"|(?:enrolled|recruited) (?:later|afterwards)"
    r"|\b[Aa]fter (?:the )?(?:discovery|development|derivation|model)\b.{0,150}(?:enrolled|recruited)"
)
_TEMPORAL_AND_EXTERNAL = re.compile(
    r"(?i)(?:temporal|external)\w*(?: \w+){0,2},? and (?:\w+ )?(?:temporal|external)"
)


@dataclass(frozen=True)
class ValidationDesign:
    kinds: dict[Validation, Sentence]
    """Each kind of validation that was done, the most held-out first, with the sentence that says so."""
    is_described: bool
    """False for a table that came without its paper."""
    builds_model: bool
    uses_machine_learning: bool
    names_a_learner: bool
    """It uses machine learning, be that said only in its methods."""
    is_about_published_score: bool
    is_survival: bool
    algorithms: list[str]
    """Those of the abstract."""
    external_sources: set[str]
    """The acronyms of data sets that served for external validation alone."""


def find_design(title: str, sentences: list[Sentence], cohorts: Cohorts) -> ValidationDesign:
    """`sentences` are the paper's own."""
    abstract = [sentence for sentence in sentences if sentence.section is Section.ABSTRACT] or sentences[:20]
    texts = [title, *(sentence.text for sentence in abstract)]
    algorithms = algorithms_in(" ".join(texts))
    is_learnt = bool(set(algorithms) - REGRESSIONS or _MACHINE_LEARNING.search(" ".join(texts)))
    only_validates = bool(_VALIDATION_OF.search(title)) and not _says_it_builds(title)
    builds_model = not only_validates and (is_learnt or any(map(_says_it_builds, texts)))
    is_about_published_score = not builds_model and (
        "known_score" in cues_in(title) or "valid" in title.lower()
    )
    folded = next(filter(_is_cross_validation, sentences), None)
    external = next(iter(_external(sentences, cohorts)), None)
    temporal = next(filter(_is_temporal, sentences), None if external else _held_out_later(sentences))
    split = _split(sentences, cohorts, has_new_data=bool(external or temporal))
    if temporal and not any(
        sentence.has("random_split") or _SHARE.search(sentence.text)
        for sentence in filter(_is_split, sentences)
        if not _BY_DATE.search(sentence.text)
    ):
        split = None  # The data were divided by date.
    evidence = {
        Validation.EXTERNAL: external,
        Validation.TEMPORAL: temporal,
        Validation.SPLIT: split,
        Validation.CROSS_VALIDATION: None if is_about_published_score else folded,
        Validation.BOOTSTRAP: next(filter(_is_bootstrap, sentences), None),
    }
    return ValidationDesign(
        {kind: sentence for kind, sentence in evidence.items() if sentence},
        is_described=any(sentence.section is not Section.CAPTION for sentence in sentences),
        builds_model=builds_model,
        uses_machine_learning=is_learnt,
        names_a_learner=is_learnt or any(map(_names_a_learner, sentences)),
        is_about_published_score=is_about_published_score,
        is_survival=any(sentence.has("survival_model") for sentence in sentences),
        algorithms=algorithms,
        external_sources=_external_sources(sentences),
    )


def _names_a_learner(sentence: Sentence) -> bool:
    is_method = sentence.section is Section.METHODS and "model" in sentence.text
    return is_method and bool(set(algorithms_in(sentence.text)) - REGRESSIONS)


def _says_it_builds(text: str) -> bool:
    mentions = mentions_in(text)
    verbs, nouns = positions_of(mentions, "building"), positions_of(mentions, "model_noun")
    return any(-4 <= noun - verb <= 8 for verb in verbs for noun in nouns)


def _split(sentences: list[Sentence], cohorts: Cohorts, *, has_new_data: bool) -> Sentence | None:
    """Each fold has a "test set" too, so where folds gave the results, a split must have a size."""
    held_out = [cohort for cohort, _ in cohorts.of_stages(*_TEST, *_VALIDATION)]
    adds_up = any(cohort.part_of for cohort in held_out)
    described = [sentence for sentence in sentences if sentence.stages and _is_split(sentence)]
    if not adds_up and any(map(_evaluates_by_folds, sentences)):
        is_large = any(
            sentence.has("random_split") and _SHARE.search(sentence.text) for sentence in described
        )
        return described[0] if is_large and held_out else None
    if described or not (adds_up or (held_out and not has_new_data)):
        return next(iter(described), None)
    stages, quotes = _TEST | _VALIDATION, held_out[0].quotes
    naming = (sentence for sentence in sentences if sentence.stages & stages or sentence.text in quotes)
    return next(naming, None)


def _evaluates_by_folds(sentence: Sentence) -> bool:
    """As opposed to tuning by them."""
    if not _is_cross_validation(sentence) or Stage.TRAINING in sentence.stages:
        return False
    return bool(_NESTED.search(sentence.text)) or (
        bool(_EVALUATING.search(sentence.text)) and not _TUNING.search(sentence.text)
    )


def _held_out_later(sentences: list[Sentence]) -> Sentence | None:
    """One that dates the held-out rows from the training rows' last year on."""
    dated = list(dated_samples(sentences))
    training = [sample for sample in dated if sample.is_training]
    held_out = [sample for sample in dated if not sample.is_training]
    if not (training and held_out):
        return None
    starts, ends = [sample.first[0] for sample in training], [sample.last[0] for sample in training]
    is_later = all(sample.first[0] >= max(ends) and sample.last[0] > min(starts) for sample in held_out)
    return held_out[0].sentence if is_later else None


def _external_sources(sentences: list[Sentence]) -> set[str]:
    external: set[str] = set()
    others: set[str] = set()
    for sentence in (sentence for sentence in sentences if sentence.stages or "trained" in sentence.text):
        for clause in _CLAUSE_END.split(sentence.text):
            if re.search(r"(?i)\b(?:train|develop|deriv|internal|random)", clause):
                others.update(_ACRONYM.findall(clause))
            elif "external_use" in cues_in(clause):
                external.update(_ACRONYM.findall(clause))
    return external - others


def _is_temporal(sentence: Sentence) -> bool:
    is_enrolled_later = (
        sentence.stages.intersection(HELD_OUT_STAGES)
        and _ENROLLED_LATER.search(sentence.text)
        and not sentence.has("other_site", "random_split")
    )
    is_named = Stage.TEMPORAL in sentence.stages or _is_later_only(sentence) or is_enrolled_later
    is_by_date = sentence.has("split", "validating") and _BY_DATE.search(sentence.text)
    return bool((is_named and sentence.has("validating")) or is_by_date) and not sentence.has("not_done")


def _is_cross_validation(sentence: Sentence) -> bool:
    """On its own, "CV" may be a coefficient of variation."""
    return any(
        stage is Stage.CROSS_VALIDATION and end - start > 2 for stage, start, end in sentence.stage_mentions
    )


def _is_bootstrap(sentence: Sentence) -> bool:
    """Most bootstraps only give an interval, and validate nothing."""
    return Stage.BOOTSTRAP in sentence.stages or (sentence.has("bootstrap") and sentence.has("internal"))


def _is_split(sentence: Sentence) -> bool:
    stages = sentence.stages
    is_in_shares = _DIVIDING.search(sentence.text) and _SHARE.search(sentence.text)
    if Stage.TRAINING in stages and (sentence.has("split", "random_split") or is_in_shares):
        is_split = bool(stages & (_TEST | _VALIDATION)) or (
            Stage.EXTERNAL in stages and sentence.has("random_split")
        )
    else:
        is_split = bool(stages & _TEST) and sentence.has("split")
    return is_split and Stage.CROSS_VALIDATION not in stages and not _ONE_OF_MANY.search(sentence.text)


def random_split_called_external(sentences: list[Sentence]) -> Sentence | None:
    splits = [
        sentence for sentence in sentences if sentence.has("random_split") and not sentence.has("other_site")
    ]
    for sentence in splits:
        if "external" in sentence.text.partition("random")[2] and not _ANOTHER_SAMPLE.search(sentence.text):
            return sentence
    # Otherwise: the split made a "validation cohort", and only that one serves "for external validation".
    called = [
        sentence
        for sentence in sentences
        if sentence.has("external_use") and not sentence.has("random_split")
    ]
    has_own_sample = any(
        sentence.has("other_site", "public_source") or _EXTERNAL_SAMPLE.search(sentence.text)
        for sentence in called
    )
    if has_own_sample or not any(_VALIDATION_SAMPLE.search(sentence.text) for sentence in splits):
        return None
    return next((sentence for sentence in called if _VALIDATION_SAMPLE.search(sentence.text)), None)


def _external(sentences: list[Sentence], cohorts: Cohorts) -> list[Sentence]:
    """Only data from another site or source count, whatever the paper calls them."""
    done = [sentence for sentence in sentences if not _is_denied(sentence)]
    elsewhere = [sentence for sentence in done if sentence.has("other_site") and sentence.has("validating")]
    called = [sentence for sentence in done if sentence.has("external_use") and sentence.has("validating")]
    # A sentence that cites others may only be naming the idea.
    called = [sentence for sentence in called if not re.search(r"external validation ?\[\d", sentence.text)]
    randomised = {
        stage for sentence in sentences if sentence.has("random_split") for stage in sentence.stages
    }
    is_only_a_word = (
        not cohorts.of_stages(Stage.EXTERNAL)
        and randomised & {Stage.VALIDATION, Stage.INTERNAL, Stage.TEST} == {Stage.VALIDATION}
        and not any(_EXTERNAL_SAMPLE.search(said.text) or " from " in said.text for said in called)
    )
    if is_only_a_word or any(map(_is_later_only, called)) or random_split_called_external(sentences):
        called = []
    trained_on = {
        name for sentence in sentences if Stage.TRAINING in sentence.stages for name in _sources(sentence)
    }
    return elsewhere + called + [sentence for sentence in done if _names_public_source(sentence, trained_on)]


def _sources(sentence: Sentence) -> set[str]:
    named = {mention.term for mention in sentence.mentions if mention.group == "cues.public_source"}
    return named | set(re.findall(r"GSE\d+", sentence.text))


def _is_later_only(sentence: Sentence) -> bool:
    """Called external, but from the same place. "Temporal and external validation" is two things."""
    return (
        sentence.has("external_use")
        and sentence.has("same_site")
        and not (sentence.has("other_site") or _TEMPORAL_AND_EXTERNAL.search(sentence.text))
    )


def _names_public_source(sentence: Sentence, trained_on: set[str]) -> bool:
    """Validation on a named public data set, as opposed to a part of the one that the model learnt from."""
    if Stage.EXTERNAL in sentence.stages:
        return bool(_sources(sentence))
    is_part = sentence.has("split", "random_split") or Stage.TRAINING in sentence.stages
    return Stage.VALIDATION in sentence.stages and not is_part and bool(_sources(sentence) - trained_on)


def _is_denied(sentence: Sentence) -> bool:
    """Whether "no", "future" or "needed" stands near the words about validation."""
    about = positions_of(sentence.mentions, "external_use", "other_site")
    doubts = positions_of(sentence.mentions, "not_done")
    return any(-9 <= doubt - position <= 7 for position in about for doubt in doubts)
