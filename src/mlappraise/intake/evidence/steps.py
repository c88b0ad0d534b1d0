"""Steps that are worded like learning from the outcome, and are not."""

from mlappraise.intake.evidence.search import holds, padded_words
from mlappraise.intake.evidence.sentences import Sentence
from mlappraise.intake.vocabulary import sentence_words


def is_blind_filter(sentence: Sentence) -> bool:
    """Whether it drops predictors only for being rare, constant or missing, which cannot leak the outcome."""
    words = padded_words(sentence_words(sentence.text))
    return holds(words, "blind_filter") and not holds(words, "by_outcome")


def resamples_a_signal(sentence: Sentence) -> bool:
    """Whether what it upsamples is an image or a recording, and no class."""
    words = padded_words(sentence_words(sentence.text))
    return holds(words, "signal") and not (holds(words, "imbalance") or holds(words, "synthetic_rows"))
