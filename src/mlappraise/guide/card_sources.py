"""What the manuscript offers for each part of the card, and where it says so."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain

from mlappraise.checklist.algorithms import guidance_for
from mlappraise.guide.card_parts import COUNTS, with_events
from mlappraise.guide.draft_wording import position_of
from mlappraise.guide.question import Offer
from mlappraise.study.fields import Validation
from mlappraise.study.printed import count_or_none
from mlappraise.study.rows import NEW_DATA, Row
from mlappraise.study.stages import HELD_OUT_STAGES, Stage
from mlappraise.study.suggested import Passage, Suggested, SuggestedFact, SuggestedResult, SuggestedSample

_MOST_OFFERS = 5
_RAREST = 0.01
_HELD_OUT = (Validation.SPLIT, *NEW_DATA)
_FACT_KEYS = {"model": "algorithm"}
_FITTED = re.compile(r"(?i)model|nomogram|classifier|signature|panel|combin|score|\+")
_DATA_SOURCE = re.compile(r"(?i)\b(?:mimic|eicu|nhanes|seer|adni|biobank|database|registry|cohort)\b")
_CITATION = re.compile(r"[(\[]\d{1,3}(?:(?:, ?| ?[-–] ?)\d{1,3})*[)\]]")
SINGLE_MARKER = Offer("1", "a single marker, with no model fitted")


def sizes_of(suggested: Suggested, n: str) -> list[SuggestedSample]:
    return [size for size in suggested.samples if n and count_or_none(size.n) == count_or_none(n)]


def model_name(suggested: Suggested, draft: SuggestedResult) -> str | None:
    """What a sentence can call the draft's model, if that is the likely headline's."""
    main = next((model.name for model in suggested.models if model.role == "main"), None)
    names = (fact.value for fact in suggested.facts if fact.key == "model")
    return next(names, None) if draft.values.get("model") in (main, None) else None


def may_be_a_marker(row: Row) -> bool:
    """Whether nothing shows that a model was fitted: neither its name, nor a test apart from training."""
    name = row.model_name or ""
    is_fitted = _FITTED.search(name) or guidance_for(row.model.algorithm or name)
    return bool(name) and not is_fitted and row.validation in (None, Validation.APPARENT)


def names_a_source(inputs: str) -> bool:
    """True of `MIMIC-III`, but not of `vital signs in the MIMIC-III database`."""
    return bool(_DATA_SOURCE.search(inputs)) and not re.search(r" (?:in|from|of) ", inputs)


def training_size(suggested: Suggested, tested: str) -> SuggestedSample | None:
    """The likeliest. One that is smaller than the test set is more often a fold or a class."""
    sizes = (size for size in suggested.samples if size.stage is Stage.TRAINING)
    first = next(sizes, None)
    return first if first and (count_or_none(first.n) or 0) > (count_or_none(tested) or 0) / 2 else None


def offers_for(
    name: str, texts: Mapping[str, str], suggested: Suggested, draft: SuggestedResult | None = None
) -> list[Offer]:
    """Values other than the card's, the likeliest first."""
    if name in ("n", "training"):
        offers = _sizes(suggested, name, texts["validation"], draft if name == "n" else None)
    elif name == "events":
        offers = _events(suggested, texts["n"], texts[name])
    elif name == "training_events":
        offers = chain(_events_left(suggested, texts), _events(suggested, texts["training"], texts[name]))
    else:
        offers = _facts(suggested, name)
    unique: dict[str, Offer] = {}
    for offer in offers:
        unique.setdefault(offer.value.partition(" (")[0].casefold(), offer)
    unique.pop(texts[name].casefold(), None)
    return list(unique.values())[:_MOST_OFFERS]


def _facts(suggested: Suggested, name: str) -> Iterator[Offer]:
    if name == "model":
        yield from (Offer(fact.value, "", fact) for fact in suggested.facts if fact.key == "model")
        yield from (Offer(model.name, "", model) for model in suggested.models)
    keys = (_FACT_KEYS.get(name, name), *(["predictors"] if name == "candidate_predictors" else []))
    yield from (Offer(fact.value, "", fact) for key in keys for fact in suggested.facts if fact.key == key)


def _sizes(
    suggested: Suggested, name: str, validation: str, draft: SuggestedResult | None
) -> Iterator[Offer]:
    def rank(size: SuggestedSample) -> tuple[bool, bool]:
        stage, is_whole = size.stage, size.is_whole
        if name == "n" and validation in _HELD_OUT:
            return stage not in HELD_OUT_STAGES, not (stage or is_whole)
        return stage is not Stage.TRAINING and not (is_whole and name == "n"), not (stage or is_whole)

    for size in sorted(suggested.samples, key=lambda size: (not _has_classes_in(size, draft), rank(size))):
        yield Offer(with_events(size.n, size.events), size.paper_name, size)


def _has_classes_in(size: SuggestedSample, draft: SuggestedResult | None) -> bool:
    """Whether the result's own row or sentence counts this sample's cases, and its others too."""
    n, events = count_or_none(size.n), count_or_none(size.events)
    return bool(draft and n and events and all(_counts(str(part), draft) for part in (events, n - events)))


def _events_left(suggested: Suggested, texts: Mapping[str, str]) -> Iterator[Offer]:
    """The events of the sample that was split, without those that were held out."""
    training, tested, events = (count_or_none(texts.get(key)) for key in ("training", "n", "events"))
    if training and tested and events:
        for whole in sizes_of(suggested, str(training + tested)):
            if 0 < (left := (count_or_none(whole.events) or 0) - events) < training:
                yield Offer(str(left), f"{whole.events} in all, less the {events} tested", whole)


def _events(suggested: Suggested, n: str, events: str) -> Iterator[Offer]:
    total, own = count_or_none(n), count_or_none(events)
    for size in sizes_of(suggested, n):
        if size.events:
            yield Offer(size.events, "", _events_source(suggested, size.events, size))
    if total and own is not None and own < total:
        yield Offer(str(total - own), "the other class")
    # A count with no part in the design is often that of one class.
    unplaced = (Offer(size.n, "", size) for size in suggested.samples if not (size.role or size.name))
    for offer in (*(Offer(fact.value, "", fact) for fact in _stated_events(suggested)), *unplaced):
        if not total or _RAREST * total < (count_or_none(offer.value) or 0) < total:
            yield offer


def _counts(count: str, passage: Passage) -> bool:
    """Whether it prints the count other than as a citation may be: `(9, 34-36)`, `[12]`."""
    return (
        position_of(count, passage.model_copy(update={"quote": _CITATION.sub("", passage.quote)})) is not None
    )


def _stated_events(suggested: Suggested) -> list[SuggestedFact]:
    return [fact for fact in suggested.facts if fact.key == "events" and _counts(fact.value, fact)]


def _count_source(count: str, *passages: Passage) -> Passage | None:
    """Of passages in which drafting read this very count: the same digits elsewhere may be anything."""
    return next((passage for passage in passages if position_of(count, passage) is not None), None)


def _events_source(suggested: Suggested, events: str, *likely: Passage) -> Passage | None:
    stated = (
        fact for fact in _stated_events(suggested) if count_or_none(fact.value) == count_or_none(events)
    )
    return _count_source(events, *likely, *stated, *sizes_of(suggested, events))


def source_of(
    name: str, texts: Mapping[str, str], suggested: Suggested, draft: SuggestedResult | None
) -> Passage | None:
    """The passage that gives the part's present value."""
    text, own = texts[name], [draft] if draft else []
    if not text or name in ("scores", "label"):
        return draft if name == "scores" and text else None
    if name in COUNTS and name != "candidate_predictors":
        sizes = sizes_of(suggested, texts["training" if name.startswith("training") else "n"])
        count = count_or_none(text)
        read = [draft for draft in own if count_or_none(draft.values.get(name)) == count]
        if name in ("n", "training"):
            return _count_source(text, *read, *sizes) or next(iter(sizes), None)
        return _events_source(
            suggested, text, *read, *(size for size in sizes if count_or_none(size.events) == count)
        )
    if name == "model":
        passages = (*own, *suggested.models, *suggested.facts)
        if own_words := next(
            (passage for passage in passages if text.casefold() in passage.quote.casefold()), None
        ):
            return own_words
    alike = (offer for offer in _facts(suggested, name) if offer.value.casefold() == text.casefold())
    return next((offer.passage for offer in alike), None)


def doubt_about(name: str, texts: Mapping[str, str], suggested: Suggested) -> str:
    """Why a drafted part deserves a second look, if it does."""
    is_said = any(fact.key == "validation" for fact in suggested.facts)
    if name == "validation" and texts[name] == Validation.APPARENT and not is_said:
        return "A guess: we found no mention of validation."
    n, count = count_or_none(texts["n"]), count_or_none(texts[name])
    if name == "events" and n and count and count > n / 2:
        return "Over half: is this the class with the outcome?"
    if name != "n" or not n:
        return ""
    own = sizes_of(suggested, texts["n"])
    if texts["validation"] == Validation.SPLIT and any(size.is_whole for size in own):
        return "This seems to be the whole sample, not its held-out part."
    stages = {size.stage for size in own} - {None}
    alike = (size for size in suggested.samples if size not in own and size.stage in stages)
    # A far smaller one is a class or a subgroup.
    rivals = [size.n for size in alike if (count_or_none(size.n) or 0) > n / 2]
    return f"The paper also gives {' and '.join(rivals[:2])} for such a sample." if rivals else ""
