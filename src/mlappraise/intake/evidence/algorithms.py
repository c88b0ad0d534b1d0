"""The algorithms that a paper says it used. `sentences` are its own throughout."""

from collections import defaultdict

from mlappraise.intake.documents.document import Section
from mlappraise.intake.evidence.sentences import Sentence
from mlappraise.study.suggested import SuggestedFact

MOST_ALGORITHMS = 8
FEWEST_MENTIONS = 2
CLEAR_LEAD = 1.5

_GENERAL = {
    "neural network": ("convolutional neural network", "recurrent neural network"),
    "gradient boosting": ("XGBoost", "LightGBM"),
}
_FAMILIES = (
    {"neural network", *_GENERAL["neural network"]},
    {"gradient boosting", *_GENERAL["gradient boosting"], "decision tree", "ensemble"},
    {"random forest", "decision tree", "ensemble"},
    {"logistic regression", "LASSO", "elastic net", "ridge regression"},
)


def find_algorithms(sentences: list[Sentence]) -> list[SuggestedFact]:
    return [fact for fact, _ in _ranked_algorithms(sentences)]


def leading_algorithm(sentences: list[Sentence]) -> SuggestedFact | None:
    """The one that the paper names far more than any of another family."""
    ranked = _ranked_algorithms(sentences)
    if not ranked:
        return None
    first, score = ranked[0]
    family = next((family for family in _FAMILIES if first.value in family), {first.value})
    rival = max((score for fact, score in ranked if fact.value not in family), default=0)
    return first if score >= max(CLEAR_LEAD * rival, FEWEST_MENTIONS) else None


def _ranked_algorithms(sentences: list[Sentence]) -> list[tuple[SuggestedFact, int]]:
    """Each with its number of sentences, of which the abstract's count fourfold."""
    uses: dict[str, list[Sentence]] = defaultdict(list)
    # A page's footer, such as "Ann Neurol … doi:", names no algorithm.
    for sentence in (sentence for sentence in sentences if " doi:" not in sentence.text):
        for name in sorted({mention.algorithm for mention in sentence.mentions} - {""}):
            uses[name].append(sentence)
    scores = {
        name: sum(4 if use.section is Section.ABSTRACT else 1 for use in found)
        for name, found in uses.items()
    }
    for general, particular in _GENERAL.items():
        if general in scores and (best := max(scores.get(name, 0) for name in particular)):
            scores[general] = min(scores[general], best - 1)
    likeliest = sorted(scores, key=lambda name: -scores[name])[:MOST_ALGORITHMS]
    return [
        (SuggestedFact(key="algorithm", value=name, **uses[name][0].source().passage()), scores[name])
        for name in likeliest
    ]
