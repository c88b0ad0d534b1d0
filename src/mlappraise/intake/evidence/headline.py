"""Which of a paper's results is its headline, and which are its likeliest rivals."""

from collections.abc import Callable

from mlappraise.intake.documents.document import Section
from mlappraise.intake.evidence.design import ValidationDesign
from mlappraise.intake.evidence.results import PaperResult
from mlappraise.intake.vocabulary import cues_in
from mlappraise.study.fields import Validation
from mlappraise.study.metrics import DISCRIMINATION
from mlappraise.study.rows import HELD_OUT_RANK
from mlappraise.study.stages import HELD_OUT_STAGES, Stage

RIVALS = 2

Signs = tuple[int, ...]
"""What speaks for a result as the headline, the weightiest first."""


def likeliest(results: list[PaperResult], design: ValidationDesign) -> list[PaperResult]:
    """The main model's most held-out AUC, then its rivals with other values."""
    with_metric = ([result for result in results if name in result.fullest.scores] for name in DISCRIMINATION)
    pool = next(filter(None, with_metric), results)
    signs_of = _signs(pool, design)
    signs = {result: signs_of(result) for result in pool}
    chosen: list[PaperResult] = []
    while signs and len(chosen) <= RIVALS:
        strongest = max(signs.values())
        chosen.append(_leader([result for result, own in signs.items() if own == strongest]))
        signs = {
            result: own
            for result, own in signs.items()
            if result not in chosen and _score(result) != _score(chosen[-1])
        }
    return chosen


def _signs(pool: list[PaperResult], design: ValidationDesign) -> Callable[[PaperResult], Signs]:
    in_abstract = [result for result in pool if result.stated_in(Section.ABSTRACT)]
    abstract = [statement for result in in_abstract for statement in result.stated_in(Section.ABSTRACT)]
    staged_sentences = {statement.source.quote for statement in abstract if statement.stage}
    leading = [result for result in in_abstract if not _is_aside(result, design)]
    praised = [
        result for result in leading if any(stated.is_best for stated in result.stated_in(Section.ABSTRACT))
    ]
    main_models = {result.model for result in praised if result.model} or {
        result.model for result in leading if result.model
    }
    has_held_out = any(result.stage and result.validation is not Validation.APPARENT for result in pool)
    has_external = any(result.validation is Validation.EXTERNAL for result in leading)
    has_test_set = any(result.stage in (Stage.TEST, Stage.SPLIT) for result in pool)
    has_parts = set(design.kinds) != {Validation.CROSS_VALIDATION}
    places = {
        where: at for at, where in enumerate(dict.fromkeys(result.fullest.source.where for result in pool))
    }

    def signs(result: PaperResult) -> Signs:
        own = result.stated_in(Section.ABSTRACT)
        is_in_text = any(statement.section is not Section.TABLE for statement in result.statements)
        is_main = result.model in main_models or not (main_models and result.model)
        # A published score is external by nature, and no better a headline for that.
        is_one_sample = not design.builds_model and not result.stage
        rank = HELD_OUT_RANK[None if is_one_sample else result.validation]
        is_vague = own and (own[0].source.quote not in staged_sentences or result.stage is Stage.VALIDATION)
        if has_parts and rank and is_vague:
            # An abstract that does not say which sample it means is seldom giving its weaker evidence.
            rank = max(rank, HELD_OUT_RANK[Validation.SPLIT])
        # The abstract leads, unless it gives only training results or leaves out an external one.
        is_left_out = (
            result.validation is Validation.EXTERNAL
            and result.stage is not None
            and not has_external
            and (is_in_text or result.model in main_models or all(statement.stage for statement in abstract))
        )
        is_lead = is_left_out or (
            bool(own) and (result.validation is not Validation.APPARENT or not has_held_out)
        )
        return (
            not _is_aside(result, design),
            is_lead,
            any(statement.section is not Section.METHODS for statement in result.statements),
            bool(own) or not _may_be_a_tick(result),
            rank,
            bool(own) or result.stage in HELD_OUT_STAGES,
            is_main,
            bool(own) and own[0].stage is not None,
            # Beside a test set, a validation set served for tuning.
            result.stage is not Stage.VALIDATION or not has_test_set,
            is_in_text,
            bool(own or result.stated_in(Section.RESULTS)),
            any(statement.is_best for statement in own or result.statements),
            # Later tables and pages hold the side analyses.
            0 if own else -places[result.fullest.source.where],
        )

    return signs


def _is_aside(result: PaperResult, design: ValidationDesign) -> bool:
    """Whether it is a comparator's or a subgroup's."""
    statements = result.stated_in(Section.ABSTRACT) or result.statements
    cues = cues_in(result.model or "")
    is_extended = any(statement.is_best for statement in statements)
    is_published = "clinicians" in cues or (design.builds_model and "known_score" in cues and not is_extended)
    return is_published or all(statement.is_comparator or statement.is_subgroup for statement in statements)


def _leader(equals: list[PaperResult]) -> PaperResult:
    """The best among rival models, and the first among outcomes or cohorts."""
    in_abstract = sorted(
        (statement.source.places, position)
        for position, result in enumerate(equals)
        for statement in result.stated_in(Section.ABSTRACT)
    )
    quotes = [statement.source.quote for result in equals for statement in result.stated_in(Section.ABSTRACT)]
    are_outcomes = len({result.fullest.label for result in equals} - {None}) == len(equals)
    names_rivals = any("best" in cues_in(quote) and " also " not in quote for quote in quotes) or (
        not are_outcomes and any(quote.count("model") > 1 or "rivals" in cues_in(quote) for quote in quotes)
    )
    if not in_abstract or names_rivals or len({result.model for result in equals} - {None}) > 1:
        return max(equals, key=_score)
    return equals[in_abstract[0][1]]


def _may_be_a_tick(result: PaperResult) -> bool:
    """The 0.6 of a figure's axis can stand beside "AUC" in a PDF's text."""
    auc = result.fullest.discrimination
    return auc is not None and auc.decimals < 2


def _score(result: PaperResult) -> float:
    scores = result.fullest.scores
    return next(
        (scores[name].value.value for name in (*DISCRIMINATION, "accuracy", *scores) if name in scores), 0
    )
