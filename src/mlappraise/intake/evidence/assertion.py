"""Whether a sentence says that something was done, or only denies it or leaves it to the future."""

import re
from collections.abc import Iterator

from mlappraise.base.words import words_of
from mlappraise.intake.evidence.search import padded, padded_words


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_CLAUSE_END = re.compile(r";| (?:but|whereas|although|though|because|while|however|so|therefore)\b")
_CLAUSE_WORDS = _words("was were is are did we has have had")
_NEGATIONS = _words("no not neither nor never none without lack lacks lacked lacking absence cannot unable t")
_FALSE_NEGATIONS = _words("only significant significantly evidence sign signs differ difference differences")
"""After "no" or "not", these report a finding: "no evidence of miscalibration"."""
_ALTERNATIVES = (" instead of ", " rather than ")
_DOING = (
    *("assess", "evaluat", "perform", "used", "appli", "conduct", "done", "report", "examin", "calculat"),
    *("comput", "test", "check", "carried", "attempt", "undertak", "employ", "possible", "feasible", "made"),
    *("availab", "need", "requir", "necessary", "includ", "consider", "tuned", "optimi", "provid", "plot"),
    *("investigat", "explor", "implement", "measur", "analy", "estimat", "present", "determin", "compar"),
)
_LEFT_UNDONE = (" lacking ", " beyond the scope ", " outside the scope ", " omitted ", " unnecessary ")
_PLANS = (
    *(" future ", " will ", " should ", " must ", " further stud", " further work ", " further research "),
    *(" plan to ", " intend to ", " remains to ", " remain to ", " yet to ", " warrant", " next step"),
    *(" is needed ", " are needed ", " could be ", " could have ", " could improve ", " may improve "),
    *(" might ", " would be ", " would have ", " encourage", " we suggest ", " recommend", " describe how "),
)
REACH = 8
"""How many words may stand between a negation and what it denies."""


def contexts(text: str, terms: list[str]) -> Iterator[tuple[str, str]]:
    """The words of its clause before and after each term, in lower case, with a space at either end."""
    for clause in _clauses(text):
        for term in terms:
            before, found, after = clause.partition(padded(term))
            if found:
                yield f"{before} ", f" {after.partition(' ')[2] if term[-1] == '*' else after}"


def is_denied(before: str, after: str) -> bool:
    """True around "calibration" in "we did not assess calibration" and "calibration was not assessed"."""
    following = ""
    for word in reversed(before.split()[-REACH - 1 :]):
        if word in _NEGATIONS and following not in _FALSE_NEGATIONS:
            return True
        if word in _CLAUSE_WORDS:
            break
        following = word
    if before.startswith((" no ", " neither ", " none ")) and _CLAUSE_WORDS.isdisjoint(before.split()):
        return True
    words = after.split()[: 2 * REACH]
    for place, word in enumerate(words):
        if word in ("not", "never", "cannot") and any(
            verb.startswith(_DOING) for verb in words[place : place + 3]
        ):
            return not {"that", "which", "who", "when", "if"}.intersection(words[:place])
    return any(phrase in before[-30:] for phrase in _ALTERNATIVES) or any(
        phrase in after[:70] for phrase in _LEFT_UNDONE
    )


def is_planned(before: str, after: str) -> bool:
    """True around "calibration" in "future work should assess calibration"."""
    text = before + after[:60]
    return any(phrase in text for phrase in _PLANS)


def _clauses(text: str) -> Iterator[str]:
    """Each as padded words. "A and B were not done" is one, and "A was done and B was not" is two."""
    for part in _CLAUSE_END.split(text):
        clause: list[str] = []
        words = words_of(part)
        for place, word in enumerate(words):
            starts_clause = word == "and" and _has_subject_and_verb(words[place + 1 : place + 6])
            if starts_clause and not _CLAUSE_WORDS.isdisjoint(clause):
                yield padded_words(clause)
                clause = []
            else:
                clause.append(word)
        yield padded_words(clause)


def _has_subject_and_verb(words: list[str]) -> bool:
    return words[:1] == ["we"] or (
        _CLAUSE_WORDS.isdisjoint(words[:1]) and not _CLAUSE_WORDS.isdisjoint(words)
    )
